//! Buffers whose pages are wired wrongly, as by a bad page table. The driver gets them as
//! `CL_MEM_USE_HOST_PTR` memory, so this needs a device that uses such memory in place.

use std::ffi::c_void;
use std::fs::File;
use std::os::fd::{AsRawFd, FromRawFd};
use std::ptr::null_mut;

use opencl_sys::{CL_MEM_USE_HOST_PTR, CL_OUT_OF_HOST_MEMORY, cl_mem};

use super::calls::{Call, Create, OnDestruction, Outcome};

/// A multiple of every host's page size.
pub const PAGE: usize = 64 << 10;

/// Memory that can appear at several addresses. Touching it past `size` raises SIGBUS.
pub fn frames(size: usize) -> File {
    // SAFETY: the name is a C string.
    let descriptor = unsafe { libc::memfd_create(c"clproof-faults".as_ptr(), libc::MFD_CLOEXEC) };
    assert!(descriptor >= 0, "memfd_create: {}", std::io::Error::last_os_error());
    // SAFETY: the descriptor is new, so nothing else owns it.
    let file = unsafe { File::from_raw_fd(descriptor) };
    file.set_len(size as u64).expect("a memfd can be sized");
    file
}

/// Maps the start of `frames` for good, if the process has room. Such mappings never merge.
pub fn leak(frames: &File) {
    // SAFETY: a new mapping at an address of the kernel's choosing disturbs nothing.
    unsafe { libc::mmap(null_mut(), PAGE, libc::PROT_READ, libc::MAP_SHARED, frames.as_raw_fd(), 0) };
}

struct Mapping {
    start: *mut c_void,
    size: usize,
}

impl Drop for Mapping {
    fn drop(&mut self) {
        // SAFETY: `create` mapped this range, and the driver has done with it.
        unsafe { libc::munmap(self.start, self.size) };
    }
}

extern "C" fn unmap(_buffer: cl_mem, mapping: *mut c_void) {
    // SAFETY: `create` gave this box to the driver, which calls back once.
    drop(unsafe { Box::from_raw(mapping.cast::<Mapping>()) });
}

/// Creates a buffer in which the `length` bytes at each of `offsets` are the start of `frames`.
pub fn create(call: Create, frames: &File, length: usize, offsets: &[usize]) -> Outcome<cl_mem> {
    let access = libc::PROT_READ | libc::PROT_WRITE;
    // SAFETY: a new anonymous mapping disturbs nothing.
    let start =
        unsafe { libc::mmap(null_mut(), call.size, access, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS, -1, 0) };
    if start == libc::MAP_FAILED {
        return Err(CL_OUT_OF_HOST_MEMORY);
    }
    let mapping = Box::new(Mapping { start, size: call.size });
    for offset in offsets.iter().map(|offset| offset / PAGE * PAGE).filter(|&offset| offset < call.size) {
        let (at, length) = (start.wrapping_byte_add(offset), length.min(call.size - offset));
        // SAFETY: the range lies within the mapping made above, which nothing uses yet.
        if unsafe {
            libc::mmap(at, length, access, libc::MAP_SHARED | libc::MAP_FIXED, frames.as_raw_fd(), 0)
        } != at
        {
            return Err(CL_OUT_OF_HOST_MEMORY);
        }
    }
    let buffer = Create { flags: call.flags | CL_MEM_USE_HOST_PTR, ptr: start, ..call }.forward()?;
    OnDestruction { buffer, callback: Some(unmap), user_data: Box::into_raw(mapping).cast() }.forward()?;
    Ok(buffer)
}
