//! What runs inside the application. It passes every call on, and copies the objects of chosen launches before and after.
//!
//! Pointers come from the application, which vouches for them as the OpenCL API demands.

mod connection;
mod dispatch;
mod entry;
mod events;
mod hooks;
mod kernels;
mod launch;
mod objects;
mod programs;
mod snapshot;

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Any OpenCL object.
type Handle = usize;

/// The hooks of every launch look handles up, so the hash is one multiplication.
type ByHandle<T> = HashMap<Handle, T, BuildHasherDefault<HandleHasher>>;

#[derive(Default)]
struct HandleHasher(u64);

impl Hasher for HandleHasher {
    fn write(&mut self, _: &[u8]) {
        unreachable!("only handles are hashed")
    }

    fn write_usize(&mut self, handle: usize) {
        self.0 = (handle as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(26);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

const fn by_handle<T>() -> Mutex<ByHandle<T>> {
    Mutex::new(HashMap::with_hasher(BuildHasherDefault::new()))
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
