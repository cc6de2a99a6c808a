//! Values that last as long as the process, so that a `Copy` type can hold what is read at run time.

use serde::{Deserialize, Deserializer};
use std::sync::{Mutex, PoisonError};

/// A string that [`deserialize_name`] reads. Given `&'static str` itself, serde would try to borrow it.
pub(super) type Name = &'static str;

/// Each distinct value is stored once, so reading the same one again and again takes no more memory.
pub(super) struct Interner<T: ?Sized + 'static>(Mutex<Vec<&'static T>>);

impl<T: ?Sized + PartialEq> Interner<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(Vec::new()))
    }

    pub fn intern(&self, value: Box<T>) -> &'static T {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        all.iter().copied().find(|&own| *own == *value).unwrap_or_else(|| {
            let new = &*Box::leak(value);
            all.push(new);
            new
        })
    }
}

pub(super) fn name(text: &str) -> Name {
    static NAMES: Interner<str> = Interner::new();
    NAMES.intern(text.into())
}

pub(super) fn deserialize_name<'de, D: Deserializer<'de>>(from: D) -> Result<Name, D::Error> {
    String::deserialize(from).map(|text| name(&text))
}
