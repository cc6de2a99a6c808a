//! Commands that move an image's elements. Origins and regions reach the driver unchecked; only the
//! host's side must be in bounds.
#![allow(unsafe_code)]

use super::call::{CallError, call, create, note_release_error};
use super::journal::{self, Place};
use super::queue::enqueue;
use super::{Buffer, HostMemory, Image, Queue};
use std::ffi::c_void;

/// An origin or a region, in elements.
type Triple = [usize; 3];

/// The bytes from one row to the next and from one slice to the next, for pitches that may be 0.
fn strides(
    region: Triple,
    [row, slice]: [usize; 2],
    element_size: usize,
    rows_are_slices: bool,
) -> [usize; 2] {
    let row = row.max(region[0].saturating_mul(element_size));
    if rows_are_slices { [slice.max(row), 0] } else { [row, slice.max(row.saturating_mul(region[1]))] }
}

/// The bytes of host memory that a region spans, or `usize::MAX` if those are too many to count.
pub(super) fn host_extent(
    region: Triple,
    pitches: [usize; 2],
    element_size: usize,
    rows_are_slices: bool,
) -> usize {
    let [row, slice] = strides(region, pitches, element_size, rows_are_slices);
    let before_last = |axis: usize, stride| region[axis].saturating_sub(1).saturating_mul(stride);
    before_last(2, slice)
        .saturating_add(before_last(1, row))
        .saturating_add(region[0].saturating_mul(element_size))
}

impl Image {
    fn strides(&self, region: Triple, pitches: [usize; 2]) -> [usize; 2] {
        strides(region, pitches, self.element_size, self.rows_are_slices)
    }

    fn host_side(&self, host: &HostMemory, region: Triple, pitches: [usize; 2]) -> *mut c_void {
        let extent = host_extent(region, pitches, self.element_size, self.rows_are_slices);
        assert!(extent <= host.size(), "the region leaves the host's memory");
        host.pointer()
    }
}

impl<'a> Queue<'a> {
    /// `clEnqueueReadImage`, with a row pitch and a slice pitch. The bytes are there on return.
    pub fn read_image(
        &self,
        image: &Image,
        origin: Triple,
        region: Triple,
        pitches: [usize; 2],
        into: &HostMemory,
    ) -> Result<(), CallError> {
        self.needing_result().read_image_into(image, origin, region, pitches, into)
    }

    /// As [`read_image`](Self::read_image), but under [`Wait::Later`](super::Wait::Later) it is left in the queue.
    pub fn read_image_into(
        &self,
        image: &Image,
        origin: Triple,
        region: Triple,
        pitches: [usize; 2],
        into: &HostMemory,
    ) -> Result<(), CallError> {
        let (mem, [row, slice], host) = (image.memory.mem, pitches, image.host_side(into, region, pitches));
        self.hold(into);
        enqueue!(
            self,
            clEnqueueReadImage(mem, self.blocking(), origin.as_ptr(), region.as_ptr(), row, slice, host)
        )
    }

    /// `clEnqueueWriteImage`, with a row pitch and a slice pitch.
    pub fn write_image(
        &self,
        image: &Image,
        origin: Triple,
        region: Triple,
        pitches: [usize; 2],
        from: &HostMemory,
    ) -> Result<(), CallError> {
        let (mem, [row, slice], host) = (image.memory.mem, pitches, image.host_side(from, region, pitches));
        self.hold(from);
        enqueue!(
            self,
            clEnqueueWriteImage(mem, self.blocking(), origin.as_ptr(), region.as_ptr(), row, slice, host)
        )
    }

    /// `clEnqueueCopyImage`.
    pub fn copy_image(
        &self,
        source: &Image,
        from: Triple,
        target: &Image,
        to: Triple,
        region: Triple,
    ) -> Result<(), CallError> {
        enqueue!(
            self,
            clEnqueueCopyImage(
                source.memory.mem,
                target.memory.mem,
                from.as_ptr(),
                to.as_ptr(),
                region.as_ptr()
            )
        )
    }

    /// `clEnqueueFillImage`, with the bits of four components. They are overwritten once the call returns.
    pub fn fill_image(
        &self,
        image: &Image,
        colour: [u32; 4],
        origin: Triple,
        region: Triple,
    ) -> Result<(), CallError> {
        let passing = HostMemory::new(bytemuck::bytes_of(&colour), 0);
        self.submit("clEnqueueFillImage", |event| {
            let (queue, mem, list) = (self.handle(), image.memory.mem, self.wait_list());
            let (colour, origin, region) = (passing.pointer(), origin.as_ptr(), region.as_ptr());
            let enqueued = call!(clEnqueueFillImage(
                queue,
                mem,
                colour,
                origin,
                region,
                list.count(),
                list.pointer(),
                event
            ));
            passing.write(0, &[0x3d; 16]);
            enqueued
        })
    }

    /// `clEnqueueCopyImageToBuffer`.
    pub fn copy_image_to_buffer(
        &self,
        image: &Image,
        origin: Triple,
        region: Triple,
        buffer: &Buffer,
        offset: usize,
    ) -> Result<(), CallError> {
        enqueue!(
            self,
            clEnqueueCopyImageToBuffer(
                image.memory.mem,
                buffer.mem,
                origin.as_ptr(),
                region.as_ptr(),
                offset
            )
        )
    }

    /// `clEnqueueCopyBufferToImage`.
    pub fn copy_buffer_to_image(
        &self,
        buffer: &Buffer,
        offset: usize,
        image: &Image,
        origin: Triple,
        region: Triple,
    ) -> Result<(), CallError> {
        enqueue!(
            self,
            clEnqueueCopyBufferToImage(
                buffer.mem,
                image.memory.mem,
                offset,
                origin.as_ptr(),
                region.as_ptr()
            )
        )
    }

    /// `clEnqueueMapImage`. The region is usable on return.
    pub fn map_image(
        &self,
        image: &'a Image,
        flags: u64,
        origin: Triple,
        region: Triple,
    ) -> Result<ImageMapping<'a>, CallError> {
        self.enqueue_image_map(self.needing_result(), image, flags, origin, region)
    }

    /// `clEnqueueMapImage`, not blocking and left in the queue.
    pub fn map_image_later(
        &self,
        image: &'a Image,
        flags: u64,
        origin: Triple,
        region: Triple,
    ) -> Result<super::Pending<ImageMapping<'a>>, CallError> {
        super::Pending::on(self, |queue| self.enqueue_image_map(queue, image, flags, origin, region))
    }

    /// `queue` is this one, with the way to wait for the map.
    fn enqueue_image_map(
        &self,
        queue: Queue<'_>,
        image: &'a Image,
        flags: u64,
        origin: Triple,
        region: Triple,
    ) -> Result<ImageMapping<'a>, CallError> {
        let mut pitches = [usize::MAX; 2];
        let pointer = queue.submit("clEnqueueMapImage", |event| {
            let list = queue.wait_list();
            create!(clEnqueueMapImage(
                queue.handle(),
                image.memory.mem,
                queue.blocking(),
                flags,
                origin.as_ptr(),
                region.as_ptr(),
                &raw mut pitches[0],
                &raw mut pitches[1],
                list.count(),
                list.pointer(),
                event
            ))
        })?;
        Ok(ImageMapping { queue: Queue::new(self.state).waiting(self.wait), image, pointer, region, pitches })
    }
}

/// A region of an image that the host has mapped. Dropping it unmaps it.
pub struct ImageMapping<'a> {
    queue: Queue<'a>,
    image: &'a Image,
    pointer: *mut c_void,
    region: Triple,
    pitches: [usize; 2],
}

impl ImageMapping<'_> {
    /// The pointer that the driver returned, as a number.
    pub fn address(&self) -> usize {
        self.pointer.addr()
    }

    /// The row pitch and slice pitch that the driver returned; `usize::MAX` where it wrote none.
    pub fn pitches(&self) -> [usize; 2] {
        self.pitches
    }

    /// The region's elements, tightly packed. The region must lie in the image, and the pitches be sound.
    pub fn read(&self) -> Vec<u8> {
        journal::note_unkept_load(Place::Mapping, self.address());
        // SAFETY: the map has completed, so the driver vouches for each row until the unmap.
        let row = |start: *mut u8| unsafe { std::slice::from_raw_parts(start, self.row_size()) };
        self.rows().map(row).collect::<Vec<_>>().concat()
    }

    /// Stores tightly packed elements in the region, which must be mapped for writing.
    pub fn write(&mut self, bytes: &[u8]) {
        journal::note_unkept_store(Place::Mapping, self.address());
        for (start, row) in self.rows().zip(bytes.chunks(self.row_size())) {
            // SAFETY: as in `read`, and no chunk is longer than a row.
            unsafe { start.copy_from_nonoverlapping(row.as_ptr(), row.len()) }
        }
    }

    fn row_size(&self) -> usize {
        self.region[0] * self.image.element_size
    }

    fn rows(&self) -> impl Iterator<Item = *mut u8> {
        let ([_, height, depth], [row, slice]) = (self.region, self.image.strides(self.region, self.pitches));
        (0..height * depth)
            .map(move |at| self.pointer.cast::<u8>().wrapping_add(at % height * row + at / height * slice))
    }
}

impl Drop for ImageMapping<'_> {
    fn drop(&mut self) {
        enqueue!(self.queue, clEnqueueUnmapMemObject(self.image.memory.mem, self.pointer))
            .unwrap_or_else(note_release_error);
    }
}
