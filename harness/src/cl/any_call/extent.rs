//! How many bytes of host memory a rectangle or an image spans. A size that overflows is `usize::MAX`.

use super::relation::{Argument, Count};
use super::value::WORD;
use crate::cl::image_transfer::host_extent;
use crate::cl::query::{Family, answer};
use crate::cl::{Ask, Query, RectSide};
use opencl_sys::*;
use std::mem::offset_of;

/// Four channels of 32 bits. It stands in for the size of an element that is not known.
const MAX_ELEMENT_SIZE: usize = 16;

fn triple(argument: Argument<'_>) -> [usize; 3] {
    argument.sizes(3).try_into().unwrap_or_default()
}

/// The host's side of a rectangle.
pub(super) fn rectangle(
    origin: Argument<'_>,
    region: Argument<'_>,
    row: impl Count,
    slice: impl Count,
) -> usize {
    RectSide { origin: triple(origin), row_pitch: row.count(), slice_pitch: slice.count() }
        .end(triple(region))
}

/// The host's side of a region of an image. The driver is asked about the image only if `host` is too
/// small for the largest elements.
pub(super) fn image_region(
    host: Argument<'_>,
    image: Argument<'_>,
    region: Argument<'_>,
    row: impl Count,
    slice: impl Count,
) -> usize {
    let extent = |element, is_1d_array| {
        host_extent(triple(region), [row.count(), slice.count()], element, is_1d_array)
    };
    let largest = extent(MAX_ELEMENT_SIZE, false).max(extent(MAX_ELEMENT_SIZE, true));
    let (Some(image), true) = (image.value.object(), host.value.size().is_some_and(|size| size < largest))
    else {
        return if image.value.is_null() { 0 } else { largest };
    };
    let object = Family(|name, ask: Ask| answer!(ask, clGetMemObjectInfo(image.handle, name)));
    let image = Family(|name, ask: Ask| answer!(ask, clGetImageInfo(image.handle, name)));
    match (image.scalar(CL_IMAGE_ELEMENT_SIZE), object.scalar::<u32>(CL_MEM_TYPE)) {
        (Ok(element), Ok(kind)) => extent(element, kind == CL_MEM_OBJECT_IMAGE1D_ARRAY),
        _ => largest,
    }
}

/// The `host_ptr` of an image, whose last row and last slice are whole.
pub(super) fn whole_image(
    format: Argument<'_>,
    width: impl Count,
    height: impl Count,
    slices: impl Count,
    row: impl Count,
    slice: impl Count,
) -> usize {
    let Some(format) = format.bytes(size_of::<cl_image_format>()) else { return 0 };
    let row =
        row.count().max(width.count().saturating_mul(element_size(bytemuck::pod_read_unaligned(&format))));
    slice.count().max(row.saturating_mul(height.count().max(1))).saturating_mul(slices.count().max(1))
}

/// The same for a `cl_image_desc`, of which each type of image uses its own fields.
pub(super) fn described_image(format: Argument<'_>, description: Argument<'_>) -> usize {
    let Some(bytes) = description.bytes(size_of::<cl_image_desc>()) else { return 0 };
    macro_rules! field {
        ($name:ident) => {
            bytemuck::pod_read_unaligned::<usize>(&bytes[offset_of!(cl_image_desc, $name)..][..WORD])
        };
    }
    let (height, depth, layers) = (field!(image_height), field!(image_depth), field!(image_array_size));
    let (height, slices) = match bytemuck::pod_read_unaligned(&bytes[..size_of::<cl_mem_object_type>()]) {
        CL_MEM_OBJECT_IMAGE1D | CL_MEM_OBJECT_IMAGE1D_BUFFER => (1, 1),
        CL_MEM_OBJECT_IMAGE1D_ARRAY => (1, layers),
        CL_MEM_OBJECT_IMAGE2D => (height, 1),
        CL_MEM_OBJECT_IMAGE2D_ARRAY => (height, layers),
        _ => (height, depth),
    };
    whole_image(
        format,
        field!(image_width),
        height,
        slices,
        field!(image_row_pitch),
        field!(image_slice_pitch),
    )
}

fn element_size(codes: [u32; 2]) -> usize {
    clproof_reference::images::Format::from_codes(codes).map_or(MAX_ELEMENT_SIZE, |format| format.size)
}
