//! Pages of host memory, straight from the system.
#![allow(unsafe_code)]

use rustix::mm::{MapFlags, MprotectFlags, ProtFlags, mmap_anonymous, mprotect, munmap};
use std::ffi::c_void;
use std::io;
use std::ptr::null_mut;

pub(crate) use rustix::param::page_size;

/// No access may touch them yet.
pub(crate) fn reserve_pages(size: usize) -> io::Result<*mut c_void> {
    // SAFETY: the system chooses the address, so the pages replace nothing.
    Ok(unsafe { mmap_anonymous(null_mut(), size, ProtFlags::empty(), MapFlags::PRIVATE) }?)
}

/// Lets them be read and written.
///
/// # Safety
/// The range lies in pages that the caller has reserved.
pub(crate) unsafe fn open_pages(start: *mut c_void, size: usize) -> io::Result<()> {
    // SAFETY: the caller vouches for the range.
    Ok(unsafe { mprotect(start, size, MprotectFlags::READ | MprotectFlags::WRITE) }?)
}

/// # Safety
/// The range is one whole reservation, which nothing uses any more.
pub(crate) unsafe fn release_pages(start: *mut c_void, size: usize) {
    // SAFETY: the caller vouches for the range.
    let _ = unsafe { munmap(start, size) };
}
