//! Pages of host memory, and reading at an address that may be bad.
#![allow(unsafe_code)]

use super::checked;
use std::ffi::c_void;
use std::io;
use std::ptr::{null, null_mut, without_provenance};
use windows_sys::Win32::System::Diagnostics::Debug::ReadProcessMemory;
use windows_sys::Win32::System::Memory::*;
use windows_sys::Win32::System::Threading::GetCurrentProcess;

/// It is the same on x86 and on Arm.
pub(crate) fn page_size() -> usize {
    4096
}

/// No access may touch them yet.
pub(crate) fn reserve_pages(size: usize) -> io::Result<*mut c_void> {
    // SAFETY: the system chooses the address, so the pages replace nothing.
    let start = unsafe { VirtualAlloc(null(), size, MEM_RESERVE, PAGE_NOACCESS) };
    checked((!start.is_null()).into()).map(|()| start)
}

/// Lets them be read and written.
///
/// # Safety
/// The range lies in pages that the caller has reserved.
pub(crate) unsafe fn open_pages(start: *mut c_void, size: usize) -> io::Result<()> {
    // SAFETY: the caller vouches for the range.
    let is_open = size == 0 || !unsafe { VirtualAlloc(start, size, MEM_COMMIT, PAGE_READWRITE) }.is_null();
    checked(is_open.into())
}

/// # Safety
/// The range is one whole reservation, which nothing uses any more.
pub(crate) unsafe fn release_pages(start: *mut c_void, _size: usize) {
    // SAFETY: the caller vouches for the range.
    unsafe { VirtualFree(start, 0, MEM_RELEASE) };
}

pub(crate) fn read_own_memory(address: usize, bytes: &mut [u8]) -> bool {
    let (from, to) = (without_provenance(address), bytes.as_mut_ptr().cast());
    // SAFETY: the system checks the address, and writes no more than `bytes` holds.
    unsafe { ReadProcessMemory(GetCurrentProcess(), from, to, bytes.len(), null_mut()) != 0 }
}
