//! The types of image.

use crate::cl::Version;
use opencl_sys::*;

/// One of the six types of image. This is internal to clproof's own crates.
#[doc(hidden)]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ImageType {
    /// Its name in OpenCL C, between `image` and `_t`.
    pub name: &'static str,
    /// `image_type`.
    pub code: u32,
    /// Whether it is an array.
    pub layered: bool,
    /// The query for the limit of each coordinate that it has.
    pub limits: &'static [u32],
}

const WIDTH: u32 = CL_DEVICE_IMAGE2D_MAX_WIDTH;
const HEIGHT: u32 = CL_DEVICE_IMAGE2D_MAX_HEIGHT;
const LAYERS: u32 = CL_DEVICE_IMAGE_MAX_ARRAY_SIZE;
const VOLUME: &[u32] =
    &[CL_DEVICE_IMAGE3D_MAX_WIDTH, CL_DEVICE_IMAGE3D_MAX_HEIGHT, CL_DEVICE_IMAGE3D_MAX_DEPTH];

impl ImageType {
    pub const ALL: [Self; 6] = [
        Self::new("1d", CL_MEM_OBJECT_IMAGE1D, false, &[WIDTH]),
        Self::new("1d_buffer", CL_MEM_OBJECT_IMAGE1D_BUFFER, false, &[CL_DEVICE_IMAGE_MAX_BUFFER_SIZE]),
        Self::new("1d_array", CL_MEM_OBJECT_IMAGE1D_ARRAY, true, &[WIDTH, LAYERS]),
        Self::new("2d", CL_MEM_OBJECT_IMAGE2D, false, &[WIDTH, HEIGHT]),
        Self::new("2d_array", CL_MEM_OBJECT_IMAGE2D_ARRAY, true, &[WIDTH, HEIGHT, LAYERS]),
        Self::new("3d", CL_MEM_OBJECT_IMAGE3D, false, VOLUME),
    ];

    const fn new(name: &'static str, code: u32, layered: bool, limits: &'static [u32]) -> Self {
        Self { name, code, layered, limits }
    }

    /// The one with this `image_type`.
    pub const fn of(code: u32) -> Self {
        let mut at = 0;
        while Self::ALL[at].code != code {
            at += 1;
        }
        Self::ALL[at]
    }

    /// Its coordinates in space.
    pub const fn dimensions(self) -> usize {
        self.limits.len() - self.layered as usize
    }

    /// The width, height, depth and array size in the descriptor of an image with this extent.
    pub fn sizes(self, extent: [usize; 3]) -> ([usize; 3], usize) {
        let size = std::array::from_fn(|axis| if axis < self.dimensions() { extent[axis] } else { 0 });
        (size, if self.layered { extent[self.dimensions()] } else { 0 })
    }

    /// The first OpenCL that has it.
    pub fn since(self) -> Version {
        Version(1, if [CL_MEM_OBJECT_IMAGE2D, CL_MEM_OBJECT_IMAGE3D].contains(&self.code) { 0 } else { 2 })
    }
}
