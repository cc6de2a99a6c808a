//! The machine that clproof runs on.

pub(crate) mod leftovers;
pub(crate) mod shortage;
pub(crate) mod signals;
pub(crate) mod streams;

mod holdings;
mod locks;
mod memory;
mod threads;

pub use holdings::Holdings;
pub(crate) use locks::holder_of;
pub use memory::{free_host_memory, resident_memory};
pub(crate) use signals::{INTERRUPTED, interruption};
pub(crate) use threads::{in_parallel, share_out};

/// A number from a file of `/proc` whose lines are a key and a value.
fn number_in(text: &str, key: &str, radix: u32) -> Option<u64> {
    let value = text.lines().find_map(|line| line.strip_prefix(key))?.split_whitespace().next()?;
    u64::from_str_radix(value, radix).ok()
}
