//! The machine that clproof runs on.

pub(crate) mod leftovers;
pub(crate) mod shortage;
pub(crate) mod signals;
pub(crate) mod streams;
pub(crate) mod system;

mod holdings;
mod memory;
mod threads;

pub use holdings::Holdings;
pub use memory::{free_host_memory, resident_memory};
pub(crate) use signals::{INTERRUPTED, interruption};
pub(crate) use system::holder_of;
pub(crate) use threads::{in_parallel, share_out};

/// A number from a file of `/proc` or `/sys` whose lines are a key and a value.
pub(crate) fn number_in(text: &str, key: &str, radix: u32) -> Option<u64> {
    let value = text.lines().find_map(|line| line.strip_prefix(key))?.split_whitespace().next()?;
    u64::from_str_radix(value, radix).ok()
}

/// A folder with these files, which stands in for one of the system.
#[cfg(test)]
pub(crate) fn folder_of(files: &[(&str, &str)]) -> tempfile::TempDir {
    let root = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = root.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    root
}
