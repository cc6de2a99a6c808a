//! Pages of host memory between two that no access may touch.
#![allow(unsafe_code)]

use rustix::mm::{MapFlags, MprotectFlags, ProtFlags, mmap_anonymous, mprotect, munmap};
use std::ptr::{NonNull, null_mut};

pub(crate) use rustix::param::page_size;

pub(crate) struct FencedPages {
    /// The first byte after the inaccessible page in front.
    pub start: NonNull<u8>,
    /// The bytes up to the inaccessible page behind.
    pub size: usize,
}

impl FencedPages {
    /// The fewest pages that hold `size` bytes. Like any allocation, it panics if the host has no memory.
    pub fn new(size: usize) -> Self {
        let (page, size) = (page_size(), size.next_multiple_of(page_size()));
        // SAFETY: the system chooses the address, so the mapping replaces nothing.
        let mapped =
            unsafe { mmap_anonymous(null_mut(), size + 2 * page, ProtFlags::empty(), MapFlags::PRIVATE) };
        let start = mapped.expect("the host has memory").wrapping_byte_add(page);
        // SAFETY: the range lies in the new mapping, which nothing else knows.
        let opened = unsafe { mprotect(start, size, MprotectFlags::READ | MprotectFlags::WRITE) };
        opened.expect("the host has memory");
        Self { start: NonNull::new(start.cast()).expect("a page lies before it"), size }
    }
}

impl Drop for FencedPages {
    fn drop(&mut self) {
        let page = page_size();
        // SAFETY: this is the whole mapping that `new` made, and its owner has no more use for it.
        let _ = unsafe { munmap(self.start.as_ptr().wrapping_sub(page).cast(), self.size + 2 * page) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::os::fd::AsRawFd;
    use std::os::unix::net::UnixStream;

    unsafe extern "C" {
        fn write(file: i32, bytes: *const u8, count: usize) -> isize;
    }

    #[test]
    fn only_the_bytes_between_the_fences_can_be_read() {
        let (pages, (socket, _peer)) = (FencedPages::new(5), UnixStream::pair().unwrap());
        let can_read = |offset: isize| {
            // SAFETY: the system checks the address, and gives an error where a program would get a signal.
            unsafe { write(socket.as_raw_fd(), pages.start.as_ptr().wrapping_offset(offset), 1) == 1 }
        };
        let end = pages.size as isize;
        assert_eq!([-1, 0, end - 1, end].map(can_read), [false, true, true, false]);
    }
}
