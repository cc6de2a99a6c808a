//! The arguments of the kernels that are wanted, and which launches are chosen. Every launch pays for what is here.

use super::connection::{choice, send, stop};
use super::{ByHandle, Handle, HandleHasher, by_handle, locked};
use crate::message::Message;
use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault};
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

/// An argument as the application has set it.
#[derive(Clone, Default)]
pub enum Given<Bytes = Vec<u8>> {
    /// Not at all, or through an extension.
    #[default]
    Unseen,
    Value(Bytes),
    Size(usize),
    Shared,
}

/// What the kernels of one name share.
pub struct Function {
    pub name: String,
    chosen: AtomicU64,
}

#[derive(Clone)]
pub struct Kernel {
    pub function: Arc<Function>,
    pub arguments: Vec<Given>,
    /// Whether it may reach shared memory that is none of its arguments.
    pub follows_pointers: bool,
}

/// `None` for those that are not wanted.
static FUNCTIONS: Mutex<BTreeMap<String, Option<Arc<Function>>>> = Mutex::new(BTreeMap::new());
/// A kernel stays until another has its handle, or enough of its launches are chosen.
static KERNELS: Mutex<ByHandle<Kernel>> = by_handle();
/// How many of those have each hash, so that a kernel which is not wanted takes no lock.
static COUNTS: [AtomicU32; 4096] = [const { AtomicU32::new(0) }; _];
static LAUNCHES: AtomicU64 = AtomicU64::new(0);

fn count_of(handle: Handle) -> &'static AtomicU32 {
    &COUNTS[BuildHasherDefault::<HandleHasher>::new().hash_one(handle) as usize % COUNTS.len()]
}

fn may_be_wanted(handle: Handle) -> bool {
    count_of(handle).load(Relaxed) > 0 && choice().is_some()
}

pub fn add(kernel: Handle, name: &str) {
    let ask = |name: &String| {
        let is_wanted = choice().is_some() && send(&Message::Kernel { name: name.clone() });
        is_wanted.then(|| Arc::new(Function { name: name.clone(), chosen: AtomicU64::new(0) }))
    };
    let function = locked(&FUNCTIONS).entry(name.to_owned()).or_insert_with_key(ask).clone();
    put(kernel, function.map(|function| Kernel { function, arguments: Vec::new(), follows_pointers: false }));
}

pub fn clone(kernel: Handle, clone: Handle) {
    let own = locked(&KERNELS).get(&kernel).cloned();
    put(clone, own);
}

fn put(handle: Handle, kernel: Option<Kernel>) {
    let mut all = locked(&KERNELS);
    if all.remove(&handle).is_some() {
        count_of(handle).fetch_sub(1, Relaxed);
    }
    if let Some(kernel) = kernel {
        all.insert(handle, kernel);
        count_of(handle).fetch_add(1, Relaxed);
    }
}

pub fn set(kernel: Handle, index: u32, given: Given<&[u8]>) {
    if !may_be_wanted(kernel) {
        return;
    }
    let mut all = locked(&KERNELS);
    let Some(Kernel { arguments, .. }) = all.get_mut(&kernel) else { return };
    arguments.resize(arguments.len().max(index as usize + 1), Given::Unseen);
    match (&mut arguments[index as usize], given) {
        (Given::Value(old), Given::Value(new)) => new.clone_into(old),
        (old, Given::Value(new)) => *old = Given::Value(new.to_vec()),
        (old, Given::Size(size)) => *old = Given::Size(size),
        (old, Given::Shared) => *old = Given::Shared,
        (old, Given::Unseen) => *old = Given::Unseen,
    }
}

pub fn follows_pointers(kernel: Handle) {
    locked(&KERNELS).entry(kernel).and_modify(|kernel| kernel.follows_pointers = true);
}

/// Counts a launch. If it is chosen, this gives its number and its kernel.
pub fn choose(handle: Handle) -> Option<(u64, Kernel)> {
    let (choice, number) = (choice()?, LAUNCHES.fetch_add(1, Relaxed) + 1);
    if number > choice.last {
        stop();
    }
    if !(choice.first..=choice.last).contains(&number) || !may_be_wanted(handle) {
        return None;
    }
    let kernel = locked(&KERNELS).get(&handle)?.clone();
    let has_room = kernel.function.chosen.fetch_add(1, Relaxed) < choice.each;
    if !has_room {
        put(handle, None);
    }
    has_room.then_some((number, kernel))
}
