//! Host memory that a driver may keep a pointer to.
#![allow(unsafe_code)]

use super::journal::{self, Entry, Place};
use crate::host::system::FencedPages;
use std::alloc::{Layout, alloc, dealloc, handle_alloc_error};
use std::ops::Range;
use std::ptr::NonNull;
use std::sync::Arc;

const PAGE: usize = 4096;
const GUARD_BYTE: u8 = 0xc3;

struct Allocation {
    base: NonNull<u8>,
    layout: Layout,
    /// What owns the bytes, unless the allocator does.
    pages: Option<FencedPages>,
}

// SAFETY: it owns plain bytes. Another thread only ever drops it, from a destructor callback.
unsafe impl Send for Allocation {}
// SAFETY: as above; all access goes through `HostMemory`, which stays on its thread.
unsafe impl Sync for Allocation {}

impl Drop for Allocation {
    fn drop(&mut self) {
        journal::note(|| Entry::Freed { address: self.base.addr().get() });
        if self.pages.is_none() {
            // SAFETY: `base` came from `alloc` with this layout.
            unsafe { dealloc(self.base.as_ptr(), self.layout) }
        }
    }
}

/// A `host_ptr` for a buffer, with guard bytes on both sides. Clones share the bytes.
///
/// The driver may write it, so it is copied in and out and never borrowed.
#[derive(Clone)]
pub struct HostMemory {
    allocation: Arc<Allocation>,
    data: NonNull<u8>,
    start: usize,
    len: usize,
}

impl HostMemory {
    /// A copy of `bytes` that starts `skew` bytes after a page boundary.
    pub fn new(bytes: &[u8], skew: usize) -> Self {
        let start = PAGE + skew % PAGE;
        let layout = Layout::from_size_align(start + bytes.len() + PAGE, PAGE).expect("a slice's size fits");
        // SAFETY: the layout is not empty.
        let base = NonNull::new(unsafe { alloc(layout) }).unwrap_or_else(|| handle_alloc_error(layout));
        Self::within(Allocation { base, layout, pages: None }, start, bytes)
    }

    /// A copy of `bytes` that ends at the end of a page. Any access to the next page ends the process.
    #[doc(hidden)]
    pub fn at_page_end(bytes: &[u8]) -> Self {
        let pages = FencedPages::new(bytes.len());
        let layout = Layout::from_size_align(pages.size, PAGE).expect("a mapping's size fits");
        let start = pages.size - bytes.len();
        Self::within(Allocation { base: pages.start, layout, pages: Some(pages) }, start, bytes)
    }

    fn within(allocation: Allocation, start: usize, bytes: &[u8]) -> Self {
        assert!(start + bytes.len() <= allocation.layout.size());
        // SAFETY: the whole layout, and so `start`, lies in the new allocation.
        let data = unsafe {
            allocation.base.write_bytes(GUARD_BYTE, allocation.layout.size());
            allocation.base.add(start)
        };
        journal::note(|| Entry::Allocated {
            address: allocation.base.addr().get(),
            size: allocation.layout.size(),
            byte: GUARD_BYTE,
            is_fenced: allocation.pages.is_some(),
        });
        let memory = Self { allocation: Arc::new(allocation), data, start, len: bytes.len() };
        memory.write(0, bytes);
        memory
    }

    /// Where it starts, to compare with a query's answer or a mapping's address.
    pub fn address(&self) -> usize {
        self.data.addr().get()
    }

    /// Its size in bytes.
    pub fn size(&self) -> usize {
        self.len
    }

    /// Stores `bytes` at `offset`.
    pub fn write(&self, offset: usize, bytes: &[u8]) {
        assert!(offset <= self.len && bytes.len() <= self.len - offset, "write outside host memory");
        journal::note_store(Place::Host, self.address() + offset, bytes);
        // SAFETY: the range was just checked, and no reference into the allocation exists.
        unsafe { self.data.add(offset).as_ptr().copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) }
    }

    /// A copy of a range.
    pub fn read(&self, range: Range<usize>) -> Vec<u8> {
        assert!(range.end <= self.len, "read outside host memory");
        self.copy(self.start + range.start..self.start + range.end)
    }

    /// Whether the bytes before and after it are as they were made.
    pub fn guards_intact(&self) -> bool {
        [0..self.start, self.start + self.len..self.allocation.layout.size()]
            .into_iter()
            .all(|guard| self.copy(guard).iter().all(|&byte| byte == GUARD_BYTE))
    }

    fn copy(&self, range: Range<usize>) -> Vec<u8> {
        assert!(range.start <= range.end && range.end <= self.allocation.layout.size());
        // SAFETY: the range lies in the allocation, all of which `within` wrote.
        let bytes = unsafe {
            std::slice::from_raw_parts(self.allocation.base.add(range.start).as_ptr(), range.len())
        };
        journal::loaded(Place::Host, bytes).to_vec()
    }

    pub(super) fn pointer(&self) -> *mut std::ffi::c_void {
        self.data.as_ptr().cast()
    }

    /// Keeps the memory alive, and gives no access to it.
    pub(super) fn share(&self) -> Arc<dyn Send + Sync> {
        self.allocation.clone()
    }

    /// A share of the allocation, and the destructor callback that gives it up.
    pub(super) fn lend(
        &self,
    ) -> (unsafe extern "C" fn(opencl_sys::cl_mem, *mut std::ffi::c_void), *mut std::ffi::c_void) {
        unsafe extern "C" fn give_back(_: opencl_sys::cl_mem, share: *mut std::ffi::c_void) {
            // SAFETY: `share` came from `Arc::into_raw` below, and OpenCL calls a destructor once.
            drop(unsafe { Arc::from_raw(share.cast::<Allocation>()) });
        }
        (give_back, Arc::into_raw(Arc::clone(&self.allocation)).cast_mut().cast())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn holds_its_bytes_at_the_skew_asked_for() {
        let memory = HostMemory::new(&[1, 2, 3, 4], 3);
        memory.write(2, &[9, 8]);
        assert_eq!(memory.read(1..4), [2, 9, 8]);
        assert_eq!(memory.address() % PAGE, 3);
        assert!(memory.guards_intact());
    }

    #[test]
    fn memory_at_a_page_end_holds_its_bytes() {
        for size in [1, 4095, 4096, 70_001] {
            let memory = HostMemory::at_page_end(&vec![7; size]);
            assert_eq!((memory.address() + size) % crate::host::system::page_size(), 0);
            assert!(memory.read(0..size) == vec![7; size] && memory.guards_intact());
        }
    }

    #[test]
    fn a_byte_on_either_side_breaks_the_guard() {
        for offset in [-1, 4] {
            let memory = HostMemory::new(&[0; 4], 0);
            // SAFETY: a page of guard lies on each side.
            unsafe { memory.data.offset(offset).write(0) };
            assert!(!memory.guards_intact());
        }
    }
}
