//! A mapped region of a buffer.
#![allow(unsafe_code)]

use super::call::{CallError, create, note_release_error};
use super::journal::{self, Place};
use super::queue::enqueue;
use super::{Buffer, Event, Queue};
use std::ffi::c_void;
use std::ptr::null_mut;

/// A region that the host has mapped. Dropping it unmaps it.
pub struct Mapping<'a> {
    queue: Queue<'a>,
    buffer: &'a Buffer,
    pointer: *mut c_void,
    /// Zero where the driver mapped a region outside the buffer, which must not be touched.
    size: usize,
}

/// A mapping whose map may not have completed, so its bytes are out of reach.
pub struct Pending<M> {
    mapping: M,
    event: Event,
}

/// That of a buffer.
pub type PendingMapping<'a> = Pending<Mapping<'a>>;

impl<M> Pending<M> {
    pub(super) fn on(
        queue: &Queue<'_>,
        map: impl FnOnce(Queue<'_>) -> Result<M, CallError>,
    ) -> Result<Self, CallError> {
        let mut mapping = None;
        let event = queue.event_of(|queue| map(queue).map(|made| mapping = Some(made)))?;
        Ok(Self { mapping: mapping.expect("the map was enqueued"), event })
    }

    /// The event of the map.
    pub fn event(&self) -> &Event {
        &self.event
    }

    /// Waits for the map to complete.
    pub fn wait(self) -> Result<M, CallError> {
        self.event.wait().map(|()| self.mapping)
    }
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
        let pointer = self.needing_result().enqueue_map(buffer, flags, offset, size)?;
        Ok(self.mapping(buffer, pointer, offset, size))
    }

    /// `clEnqueueMapBuffer`, not blocking and left in the queue.
    pub fn map_later(
        &self,
        buffer: &'a Buffer,
        flags: u64,
        offset: usize,
        size: usize,
    ) -> Result<PendingMapping<'a>, CallError> {
        Pending::on(self, |queue| {
            Ok(self.mapping(buffer, queue.enqueue_map(buffer, flags, offset, size)?, offset, size))
        })
    }

    fn enqueue_map(
        &self,
        buffer: &Buffer,
        flags: u64,
        offset: usize,
        size: usize,
    ) -> Result<*mut c_void, CallError> {
        let (queue, blocking, list) = (self.handle(), self.blocking(), self.wait_list());
        let (waits, list) = (list.count(), list.pointer());
        self.submit("clEnqueueMapBuffer", |event| {
            create!(clEnqueueMapBuffer(queue, buffer.mem, blocking, flags, offset, size, waits, list, event))
        })
    }

    fn mapping(&self, buffer: &'a Buffer, pointer: *mut c_void, offset: usize, size: usize) -> Mapping<'a> {
        let inside = offset.checked_add(size).is_some_and(|end| end <= buffer.size());
        let queue = Queue::new(self.state).waiting(self.wait);
        Mapping { queue, buffer, pointer, size: if inside { size } else { 0 } }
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
        self.as_slice().to_vec()
    }

    /// The region where it lies. No command may write it meanwhile.
    pub fn as_slice(&self) -> &[u8] {
        // SAFETY: the map has completed, so the driver vouches for `size` bytes until the unmap.
        journal::loaded(Place::Mapping, unsafe {
            std::slice::from_raw_parts(self.pointer.cast::<u8>(), self.size)
        })
    }

    /// The region itself, for work that a copy would slow down. No other mapping may overlap it.
    pub fn bytes(&mut self) -> &mut [u8] {
        journal::note_unkept_store(Place::Mapping, self.address());
        // SAFETY: as in `read`. The driver leaves a mapped region to the host, and the borrow ends before the unmap.
        unsafe { std::slice::from_raw_parts_mut(self.pointer.cast::<u8>(), self.size) }
    }

    /// Stores `bytes` at `offset` in the region, which must be mapped for writing.
    pub fn write(&mut self, offset: usize, bytes: &[u8]) {
        assert!(offset <= self.size && bytes.len() <= self.size - offset, "write outside the mapping");
        journal::note_store(Place::Mapping, self.pointer.addr() + offset, bytes);
        // SAFETY: as in `read`, and the range was just checked.
        unsafe { self.pointer.cast::<u8>().add(offset).copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) }
    }

    /// `clEnqueueUnmapMemObject`.
    pub fn unmap(mut self) -> Result<(), CallError> {
        self.release()
    }

    /// `clEnqueueUnmapMemObject` on another queue, or with another wait list or way to wait.
    pub fn unmap_on(mut self, queue: Queue<'_>) -> Result<(), CallError> {
        let pointer = std::mem::replace(&mut self.pointer, null_mut());
        enqueue!(queue, clEnqueueUnmapMemObject(self.buffer.mem, pointer))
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
