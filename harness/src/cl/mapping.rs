//! A mapped region of a buffer.
#![allow(unsafe_code)]

use super::call::{CallError, create, note_release_error};
use super::queue::enqueue;
use super::{Buffer, Queue};
use std::ffi::c_void;
use std::ptr::{null, null_mut};

/// A region that the host has mapped. Dropping it unmaps it.
pub struct Mapping<'a> {
    queue: Queue<'a>,
    buffer: &'a Buffer,
    pointer: *mut c_void,
    /// Zero where the driver mapped a region outside the buffer, which must not be touched.
    size: usize,
}

impl<'a> Queue<'a> {
    /// `clEnqueueMapBuffer`. The region is usable on return.
    pub fn map(
        &self,
        buffer: &'a Buffer,
        flags: u64,
        offset: usize,
        size: usize,
    ) -> Result<Mapping<'a>, CallError> {
        let queue = self.needing_result();
        let pointer = queue.submit("clEnqueueMapBuffer", |event| {
            create!(clEnqueueMapBuffer(
                queue.handle(),
                buffer.mem,
                queue.blocking(),
                flags,
                offset,
                size,
                0,
                null(),
                event
            ))
        })?;
        let inside = offset.checked_add(size).is_some_and(|end| end <= buffer.size());
        Ok(Mapping { queue: *self, buffer, pointer, size: if inside { size } else { 0 } })
    }

    /// `clEnqueueUnmapMemObject` with a pointer that no map of this buffer returned.
    pub fn unmap_stranger(&self, buffer: &Buffer) -> Result<(), CallError> {
        let stranger = vec![0u8; buffer.size()];
        let pointer = stranger.as_ptr().cast_mut().cast();
        self.state.lent.borrow_mut().push(stranger);
        enqueue!(self, clEnqueueUnmapMemObject(buffer.mem, pointer))
    }
}

impl Mapping<'_> {
    /// The pointer that the driver returned, as a number.
    pub fn address(&self) -> usize {
        self.pointer.addr()
    }

    /// A copy of the region.
    pub fn read(&self) -> Vec<u8> {
        // SAFETY: the map has completed, so the driver vouches for `size` bytes until the unmap.
        unsafe { std::slice::from_raw_parts(self.pointer.cast::<u8>(), self.size) }.to_vec()
    }

    /// Stores `bytes` at `offset` in the region, which must be mapped for writing.
    pub fn write(&mut self, offset: usize, bytes: &[u8]) {
        assert!(offset <= self.size && bytes.len() <= self.size - offset, "write outside the mapping");
        // SAFETY: as in `read`, and the range was just checked.
        unsafe { self.pointer.cast::<u8>().add(offset).copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) }
    }

    /// `clEnqueueUnmapMemObject`.
    pub fn unmap(mut self) -> Result<(), CallError> {
        self.release()
    }

    fn release(&mut self) -> Result<(), CallError> {
        let pointer = std::mem::replace(&mut self.pointer, null_mut());
        if pointer.is_null() {
            return Ok(());
        }
        enqueue!(self.queue, clEnqueueUnmapMemObject(self.buffer.mem, pointer))
    }
}

impl Drop for Mapping<'_> {
    fn drop(&mut self) {
        self.release().unwrap_or_else(note_release_error);
    }
}
