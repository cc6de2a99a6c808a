//! Pages of host memory between two that no access may touch.
#![allow(unsafe_code)]

use super::{open_pages, page_size, release_pages, reserve_pages};
use std::ptr::NonNull;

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
        let start = reserve_pages(size + 2 * page).expect("the host has memory").wrapping_byte_add(page);
        // SAFETY: the range lies in the new pages, which nothing else knows.
        unsafe { open_pages(start, size) }.expect("the host has memory");
        Self { start: NonNull::new(start.cast()).expect("a page lies before it"), size }
    }
}

impl Drop for FencedPages {
    fn drop(&mut self) {
        let page = page_size();
        // SAFETY: this is all that `new` reserved, and its owner has no more use for it.
        unsafe { release_pages(self.start.as_ptr().wrapping_sub(page).cast(), self.size + 2 * page) };
    }
}

#[cfg(all(test, unix))]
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
