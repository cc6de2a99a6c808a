//! Each kind of command that changes memory, with valid examples at awkward places and sizes.

use super::needs;
use super::scene::{PIXEL, Scene, pixels};
use clproof_harness::{Capabilities, Check, ImageType, Need};
use clproof_reference::buffers::{Object, Op, Side};
use opencl_sys::*;

/// The bytes of each buffer and piece of shared memory.
const SIZE: usize = 5 * 1024;

/// The objects that a command works on.
#[derive(Clone, Copy, PartialEq)]
pub enum Memory {
    Buffers,
    SubBuffers,
    /// Of a `CL_MEM_OBJECT_IMAGE*` type.
    Images(u32),
    Svm,
}

pub struct CommandKind {
    pub name: &'static str,
    pub function: &'static str,
    /// Each that it can work on, the plainest first.
    pub memories: &'static [Memory],
    /// Adds objects to the scene, and gives commands on them.
    pub examples: fn(&mut Scene, Memory) -> Check<Vec<Op>>,
}

const BUFFERS: &[Memory] = &[Memory::Buffers, Memory::SubBuffers];
const IMAGES: &[Memory] = &[
    Memory::Images(CL_MEM_OBJECT_IMAGE2D),
    Memory::Images(CL_MEM_OBJECT_IMAGE1D),
    Memory::Images(CL_MEM_OBJECT_IMAGE1D_ARRAY),
    Memory::Images(CL_MEM_OBJECT_IMAGE2D_ARRAY),
    Memory::Images(CL_MEM_OBJECT_IMAGE3D),
];

#[rustfmt::skip]
pub const KINDS: &[CommandKind] = &[
    CommandKind { name: "copy", function: "clCommandCopyBufferKHR", memories: BUFFERS, examples: copies },
    CommandKind { name: "copy_rect", function: "clCommandCopyBufferRectKHR", memories: BUFFERS, examples: rects },
    CommandKind { name: "fill", function: "clCommandFillBufferKHR", memories: BUFFERS, examples: fills },
    CommandKind { name: "buffer_to_image", function: "clCommandCopyBufferToImageKHR", memories: IMAGES, examples: to_images },
    CommandKind { name: "copy_image", function: "clCommandCopyImageKHR", memories: IMAGES, examples: image_copies },
    CommandKind { name: "image_to_buffer", function: "clCommandCopyImageToBufferKHR", memories: IMAGES, examples: from_images },
    CommandKind { name: "fill_image", function: "clCommandFillImageKHR", memories: IMAGES, examples: image_fills },
    CommandKind { name: "svm_copy", function: "clCommandSVMMemcpyKHR", memories: &[Memory::Svm], examples: copies },
    CommandKind { name: "svm_fill", function: "clCommandSVMMemFillKHR", memories: &[Memory::Svm], examples: fills },
    CommandKind { name: LAUNCH, function: "clCommandNDRangeKernelKHR", memories: &[Memory::Buffers, Memory::SubBuffers, Memory::Svm], examples: launches },
];

pub const LAUNCH: &str = "launch";

impl CommandKind {
    pub fn needs(&self, memory: Memory, device: &Capabilities) -> Check {
        match memory {
            Memory::Svm if self.name == LAUNCH => device.require(Need::Svm)?,
            Memory::Svm => needs::svm_commands(device)?,
            Memory::Images(kind) => device.require(Need::ImageType(kind))?,
            Memory::Buffers | Memory::SubBuffers => {}
        }
        if self.name == LAUNCH { device.require(Need::Compiler) } else { Ok(()) }
    }
}

impl Memory {
    pub fn name(self) -> String {
        match self {
            Self::Buffers => "buffers".to_owned(),
            Self::SubBuffers => "sub_buffers".to_owned(),
            Self::Images(kind) => format!("image{}", ImageType::of(kind).name),
            Self::Svm => "svm".to_owned(),
        }
    }

    fn add(self, scene: &mut Scene) -> Check<Object> {
        match self {
            Self::Buffers => scene.buffer(SIZE),
            Self::SubBuffers => scene.sub_buffer(SIZE),
            Self::Images(kind) => scene.image(kind, self.image_size()),
            Self::Svm => scene.svm(SIZE),
        }
    }

    /// `values` in the coordinates that its images have, and `rest` in the others.
    fn cut(self, values: [usize; 3], rest: usize) -> [usize; 3] {
        let coordinates = if let Self::Images(kind) = self { ImageType::of(kind).limits.len() } else { 0 };
        std::array::from_fn(|axis| if axis < coordinates { values[axis] } else { rest })
    }

    fn image_size(self) -> [usize; 3] {
        self.cut([19, 9, 6], 1)
    }

    /// Two places in an image and a region in bytes that fits at both: a part, the whole, and one pixel.
    fn windows(self) -> [(Side, Side, [usize; 3]); 3] {
        let (size, last) = (self.image_size(), self.image_size().map(|size| size - 1));
        [([1, 2, 3], [5, 4, 1], [11, 3, 2]), ([0; 3], [0; 3], size), (last, [0; 3], [1; 3])].map(
            |(one, other, region)| {
                let [width, height, depth] = self.cut(region, 1);
                (
                    pixels(size, self.cut(one, 0)),
                    pixels(size, self.cut(other, 0)),
                    [PIXEL * width, height, depth],
                )
            },
        )
    }
}

/// Tightly packed pixels at an offset in a buffer.
pub fn packed(buffer: Object, offset: usize) -> (Object, Side) {
    (buffer, Side { origin: [offset, 0, 0], pitches: [0; 2] })
}

fn copies(scene: &mut Scene, memory: Memory) -> Check<Vec<Op>> {
    let (a, b) = (memory.add(scene)?, memory.add(scene)?);
    let copies =
        [(3, b, 70, 1001), (0, b, 0, SIZE), (SIZE - 1, b, 0, 1), (1, b, SIZE - 4099, 4099), (5, a, 261, 256)];
    Ok(copies.map(|(from, target, to, size)| Op::Copy { at: (a, from), to: (target, to), size }).into())
}

fn rects(scene: &mut Scene, memory: Memory) -> Check<Vec<Op>> {
    let (a, b) = (memory.add(scene)?, memory.add(scene)?);
    let side = |origin, pitches| Side { origin, pitches };
    let rects = [
        (side([1, 2, 3], [23, 23 * 7]), side([4, 1, 2], [31, 31 * 9]), [13, 5, 3]),
        (side([2, 1, 1], [0, 0]), side([3, 2, 0], [17, 0]), [9, 4, 2]),
        (side([7, 0, 0], [40, 0]), side([0; 3], [0, 0]), [1, 33, 1]),
    ];
    Ok(rects.map(|(from, to, region)| Op::CopyRect { at: (a, from), to: (b, to), region }).into())
}

fn fills(scene: &mut Scene, memory: Memory) -> Check<Vec<Op>> {
    let a = memory.add(scene)?;
    let parts = [4, 1, 2, 8, 16, 32, 64, 128].map(|pattern| Op::Fill {
        at: (a, 3 * pattern),
        size: 29 * pattern,
        pattern,
    });
    let whole = Op::Fill { at: (a, 0), size: SIZE, pattern: 8 };
    scene.fixture.borrow().testable(parts.into_iter().chain([whole]))
}

fn launches(scene: &mut Scene, memory: Memory) -> Check<Vec<Op>> {
    let (a, b) = (memory.add(scene)?, memory.add(scene)?);
    let launch = |to, size, constant| Op::Kernel { at: (a, 3), to, size, constant };
    let constant = (memory != Memory::Svm).then(|| launch((b, 1), 77, true));
    scene
        .fixture
        .borrow()
        .testable([launch((b, 70), 1001, false), launch((a, 3), 500, false)].into_iter().chain(constant))
}

fn to_images(scene: &mut Scene, memory: Memory) -> Check<Vec<Op>> {
    let (buffer, image) = (scene.buffer(SIZE)?, memory.add(scene)?);
    Ok(memory
        .windows()
        .map(|(side, _, region)| Op::CopyRect { at: packed(buffer, 28), to: (image, side), region })
        .into())
}

fn from_images(scene: &mut Scene, memory: Memory) -> Check<Vec<Op>> {
    let (image, buffer) = (memory.add(scene)?, scene.buffer(SIZE)?);
    Ok(memory
        .windows()
        .map(|(side, _, region)| Op::CopyRect { at: (image, side), to: packed(buffer, 28), region })
        .into())
}

fn image_copies(scene: &mut Scene, memory: Memory) -> Check<Vec<Op>> {
    let (a, b) = (memory.add(scene)?, memory.add(scene)?);
    Ok(memory.windows().map(|(from, to, region)| Op::CopyRect { at: (a, from), to: (b, to), region }).into())
}

fn image_fills(scene: &mut Scene, memory: Memory) -> Check<Vec<Op>> {
    let image = memory.add(scene)?;
    Ok(memory
        .windows()
        .map(|(side, _, region)| Op::WriteRect { at: (image, side), host: Side::default(), region })
        .into())
}
