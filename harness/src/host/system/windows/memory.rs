//! Fenced pages, and reading at an address that may be bad.
#![allow(unsafe_code)]

use std::ptr::{NonNull, null, null_mut, without_provenance};
use windows_sys::Win32::System::Diagnostics::Debug::ReadProcessMemory;
use windows_sys::Win32::System::Memory::*;
use windows_sys::Win32::System::Threading::GetCurrentProcess;

/// It is the same on x86 and on Arm.
pub(crate) fn page_size() -> usize {
    4096
}

pub(crate) struct FencedPages {
    pub start: NonNull<u8>,
    pub size: usize,
}

impl FencedPages {
    pub fn new(size: usize) -> Self {
        let (page, size) = (page_size(), size.next_multiple_of(page_size()));
        // SAFETY: the system chooses the address, so the range replaces nothing.
        let reserved = unsafe { VirtualAlloc(null(), size + 2 * page, MEM_RESERVE, PAGE_NOACCESS) };
        assert!(!reserved.is_null(), "the host has memory");
        let start = reserved.wrapping_byte_add(page);
        // SAFETY: the pages lie in the new range, which nothing else knows.
        let is_open =
            size == 0 || !unsafe { VirtualAlloc(start, size, MEM_COMMIT, PAGE_READWRITE) }.is_null();
        assert!(is_open, "the host has memory");
        Self { start: NonNull::new(start.cast()).expect("a page lies before it"), size }
    }
}

impl Drop for FencedPages {
    fn drop(&mut self) {
        // SAFETY: this is the whole range that `new` reserved, and its owner has no more use for it.
        unsafe { VirtualFree(self.start.as_ptr().wrapping_sub(page_size()).cast(), 0, MEM_RELEASE) };
    }
}

pub(crate) fn read_own_memory(address: usize, bytes: &mut [u8]) -> bool {
    let (from, to) = (without_provenance(address), bytes.as_mut_ptr().cast());
    // SAFETY: the system checks the address, and writes no more than `bytes` holds.
    unsafe { ReadProcessMemory(GetCurrentProcess(), from, to, bytes.len(), null_mut()) != 0 }
}
