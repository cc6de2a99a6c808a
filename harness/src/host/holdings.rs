//! What this process holds of the host's resources, for tests that look for leaks.

use super::{number_in, resident_memory};

/// Each amount is `None` where the system does not tell. Internal to clproof's own crates.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Holdings {
    /// Open file descriptors.
    pub descriptors: Option<u64>,
    /// Threads.
    pub threads: Option<u64>,
    /// Regions of the address space: the lines of `/proc/self/maps`.
    pub mappings: Option<u64>,
    /// The bytes that `malloc` has given out and not got back, modulo 4 GiB.
    pub heap: Option<u64>,
    /// The bytes of resident memory.
    pub resident: Option<u64>,
    /// The bytes of address space.
    pub address_space: Option<u64>,
}

impl Holdings {
    /// Whether the system tells enough to find a leak by.
    pub const ARE_COUNTED: bool = super::system::IS_LINUX;

    /// What it holds now. The heap first gives up its free pages, so that they do not count as resident.
    pub fn now() -> Self {
        let heap = trimmed_heap();
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let lines = |text: Vec<u8>| text.iter().filter(|&&byte| byte == b'\n').count() as u64;
        let kibibytes = |key| number_in(&status, key, 10).map(|amount| amount << 10);
        Self {
            heap,
            resident: kibibytes("VmRSS:").or_else(|| Some(resident_memory())),
            address_space: kibibytes("VmSize:"),
            threads: number_in(&status, "Threads:", 10),
            descriptors: std::fs::read_dir("/dev/fd").ok().map(|open| open.count() as u64),
            mappings: std::fs::read("/proc/self/maps").ok().map(lines),
        }
    }
}

/// `mallinfo2` has wider fields, but would keep clproof from building with a glibc before 2.33.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code)]
fn trimmed_heap() -> Option<u64> {
    // SAFETY: neither takes a pointer, and both lock the heap.
    let heap = unsafe {
        libc::malloc_trim(0);
        libc::mallinfo()
    };
    Some(heap.uordblks.wrapping_add(heap.hblkhd).cast_unsigned().into())
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
fn trimmed_heap() -> Option<u64> {
    None
}
