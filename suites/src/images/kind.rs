//! The six types of image.

use clproof_harness::cl::ImageSpec;
use clproof_harness::{Check, ImageType, Need, TestContext, skip};
use clproof_reference::images::{Format, Region, Shape};
use opencl_sys::*;
use rand::{Rng, RngExt};
use std::fmt;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ImageKind {
    pub code: u32,
    pub shape: Shape,
    /// The size of a test image: odd, unequal, and of at least 256 elements.
    pub extent: [usize; 3],
}

/// A format that the device reports, and flags with which it does.
#[derive(Clone)]
pub struct Listed {
    pub format: Format,
    pub flags: u64,
}

const fn kind(code: u32, extent: [usize; 3]) -> ImageKind {
    let of = ImageType::of(code);
    ImageKind { code, shape: Shape { dimensions: of.dimensions(), layered: of.layered }, extent }
}

impl ImageKind {
    pub const LINE: Self = kind(CL_MEM_OBJECT_IMAGE1D, [261, 1, 1]);
    pub const BUFFER: Self = kind(CL_MEM_OBJECT_IMAGE1D_BUFFER, [261, 1, 1]);
    pub const LINES: Self = kind(CL_MEM_OBJECT_IMAGE1D_ARRAY, [37, 7, 1]);
    pub const PLANE: Self = kind(CL_MEM_OBJECT_IMAGE2D, [19, 15, 1]);
    pub const PLANES: Self = kind(CL_MEM_OBJECT_IMAGE2D_ARRAY, [11, 7, 4]);
    pub const VOLUME: Self = kind(CL_MEM_OBJECT_IMAGE3D, [9, 6, 5]);
    /// Those with storage of their own, which samplers take, come first.
    pub const ALL: [Self; 6] =
        [Self::PLANE, Self::VOLUME, Self::LINE, Self::LINES, Self::PLANES, Self::BUFFER];

    /// How many coordinates it has.
    pub fn axes(self) -> usize {
        self.shape.dimensions + usize::from(self.shape.layered)
    }

    pub fn need(self) -> Need {
        Need::ImageType(self.code)
    }

    /// Those of `kinds` that the device has.
    pub fn claimed(cx: &TestContext<'_>, kinds: &[Self]) -> Check<Vec<Self>> {
        let claimed = |&kind: &Self| cx.has(kind.need()).map(|has| has.then_some(kind)).transpose();
        kinds.iter().filter_map(claimed).collect()
    }

    /// The greatest size in each coordinate.
    pub fn limits(self, cx: &TestContext<'_>) -> Check<[usize; 3]> {
        Ok(cx.capabilities().image_limits(self.code)?)
    }

    /// The formats with a known layout that the device reports for any of `accesses`.
    pub fn formats(self, cx: &TestContext<'_>, accesses: &[u64]) -> Check<Vec<Listed>> {
        let mut formats = Vec::<Listed>::new();
        for &access in accesses {
            let flags = if access == CL_MEM_KERNEL_READ_AND_WRITE { CL_MEM_READ_WRITE } else { access };
            for format in cx.image_formats(access, self.code)?.into_iter().filter_map(Format::from_codes) {
                if formats.iter().all(|listed| listed.format != format) {
                    formats.push(Listed { format, flags });
                }
            }
        }
        if formats.is_empty() {
            skip(format!("no format is reported for such {self} images"))
        } else {
            Ok(formats)
        }
    }

    /// Every format, for commands of the host.
    pub fn all_formats(self, cx: &TestContext<'_>) -> Check<Vec<Listed>> {
        self.formats(cx, &[CL_MEM_READ_WRITE, CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY])
    }

    /// One format of four bytes that every full device has, or else the first.
    pub fn plain_format(self, cx: &TestContext<'_>) -> Check<Listed> {
        let formats = self.all_formats(cx)?;
        let plain = formats.iter().find(|listed| listed.format.codes == [CL_RGBA, CL_UNSIGNED_INT8]);
        Ok(plain.unwrap_or(&formats[0]).clone())
    }

    pub fn spec<'a>(self, listed: &Listed, extent: [usize; 3]) -> ImageSpec<'a> {
        let (size, array_size) = ImageType::of(self.code).sizes(extent);
        ImageSpec {
            flags: listed.flags,
            format: listed.format.codes,
            element_size: listed.format.size,
            kind: self.code,
            size,
            array_size,
            ..ImageSpec::default()
        }
    }

    /// Whether it has a slice pitch.
    pub fn has_slices(self) -> bool {
        self.shape.layered || self == Self::VOLUME
    }

    /// A row and a slice pitch with room to spare for a region of this size, and the strides of
    /// its second and third coordinates that they give.
    pub fn padded(self, format: &Format, size: [usize; 3]) -> ([usize; 2], [usize; 2]) {
        let row = (size[0] + 3) * format.size;
        match self {
            Self::LINES => ([row, row], [row, 0]),
            _ if self.has_slices() => ([row, row * (size[1] + 2)], [row, row * (size[1] + 2)]),
            _ => ([row, 0], [row, 0]),
        }
    }

    /// A region of a test image that touches no edge, and has more than one element each way.
    pub fn inner_region(self, rng: &mut impl Rng) -> Region {
        let mut region = Region::whole([1; 3]);
        for axis in 0..self.axes() {
            region.size[axis] = rng.random_range(2..self.extent[axis] - 1);
            region.origin[axis] = rng.random_range(1..self.extent[axis] - region.size[axis]);
        }
        region
    }
}

impl fmt::Display for ImageKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(ImageType::of(self.code).name)
    }
}
