//! The objects of a kernel test, as data.

use super::Sharing;
use super::tolerance::Tolerance;
use super::values::{Part, Values};
use clproof_reference::images::Format;
use clproof_reference::types::{Scalar, Vector};
use opencl_sys::*;
use serde::{Deserialize, Serialize};

/// The most bytes in all the objects of a test that a file holds.
pub(crate) const MAX_BYTES: usize = 1 << 30;

/// What memory holds where a test gives it nothing. In every floating-point type it is a normal number.
pub const POISON: u8 = 0xa5;

pub(crate) const BYTE: Vector = Vector { scalar: Scalar::U8, width: 1 };

/// The description of a buffer, an image, shared memory, a pipe or a sampler.
/// [`Execution::add`](super::Execution::add) creates it.
///
/// Its serialised form is for clproof's own workers, and may change in any release.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Object {
    /// What failures call it. Without a name it has that of the first parameter that takes it.
    pub(crate) name: String,
    pub(crate) place: String,
    pub(crate) kind: ObjectKind,
    /// The memory flags.
    pub(crate) flags: u64,
    pub(crate) contents: Contents,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum ObjectKind {
    Buffer,
    /// A buffer that is too large to fill or read.
    Unfilled,
    /// The part of an earlier buffer from the byte `origin` on.
    SubBuffer {
        parent: usize,
        origin: usize,
    },
    Image(ImageShape),
    Shared(Sharing),
    Pipe {
        packet_size: u32,
        packets: u32,
    },
    Sampler {
        normalized: bool,
        addressing: u32,
        filter: u32,
    },
    /// A memory object that the suite made itself, which no reproducer can make again.
    Adopted,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct ImageShape {
    /// `image_type`.
    pub kind: u32,
    /// The channel order and data type.
    pub format: [u32; 2],
    /// The size in each coordinate, the layers of an array among them. Those that it lacks are 1.
    pub extent: [usize; 3],
}

/// The type in which the host holds an element of an image: a component for each channel, or one
/// for all if they are packed.
pub(crate) fn element_type(format: &Format) -> Vector {
    let scalar = format.stored_as();
    Vector { scalar, width: format.size / scalar.size() }
}

/// Which parameters some memory suits.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Typing {
    /// Those of its own scalar type.
    Exact,
    /// Any.
    Bytes,
    /// Those of a struct of so many bytes.
    Struct(usize),
}

/// The elements of an object, of a value or of local memory.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Contents {
    pub of: Vector,
    pub typing: Typing,
    pub count: usize,
    pub data: Vec<Part>,
    pub expect: Vec<Part>,
    pub tolerance: Tolerance,
}

impl Contents {
    pub fn new(of: Vector, count: usize) -> Self {
        let (data, expect, tolerance) = Default::default();
        Self { of, typing: Typing::Exact, count, data, expect, tolerance }
    }

    pub fn untyped(size: usize) -> Self {
        Self { typing: Typing::Bytes, ..Self::new(BYTE, size) }
    }

    pub fn from_bytes(bytes: &[u8]) -> Self {
        Self { data: vec![Part::from_bytes(0, bytes)], ..Self::untyped(bytes.len()) }
    }

    pub fn size(&self) -> usize {
        self.count * self.of.size()
    }

    /// Its type, as a test file names it.
    pub fn type_name(&self) -> String {
        match self.typing {
            Typing::Exact => self.of.to_string(),
            Typing::Bytes | Typing::Struct(_) => "bytes".into(),
        }
    }

    /// All of it as one part.
    pub fn whole(&self, values: Values) -> Part {
        Part::whole(self.of, self.count, values)
    }

    /// The integer members of a struct must be exact, whatever the others may be.
    pub fn tolerance_of(&self, part: &Part) -> Tolerance {
        if part.member.is_some() && !part.of.scalar.is_float() {
            Tolerance::default()
        } else {
            self.tolerance
        }
    }

    /// What it holds at first, but for the addresses in it.
    pub fn start(&self) -> Result<Vec<u8>, String> {
        self.start_with_guard(0)
    }

    pub fn start_with_guard(&self, guard: usize) -> Result<Vec<u8>, String> {
        let mut bytes = vec![POISON; self.size() + guard];
        let mut plain = self.data.iter().filter(|part| part.target().is_none());
        plain.try_for_each(|part| part.write(&mut bytes)).map(|()| bytes)
    }

    /// Makes it `bytes`, which suit a parameter of any type.
    pub fn forget_type(&mut self) {
        (self.count, self.of, self.typing) = (self.size(), BYTE, Typing::Bytes);
    }
}

/// `count`, if an object may have so many elements.
pub(crate) fn checked_count(of: Vector, count: usize) -> Result<usize, String> {
    match count {
        0 => Err("a buffer needs at least one element".into()),
        _ if count > MAX_BYTES / of.size() => {
            Err(format!("{count} elements of {of} take more than {} GiB", MAX_BYTES >> 30))
        }
        _ => Ok(count),
    }
}

impl Object {
    pub(crate) fn new(kind: ObjectKind, contents: Contents) -> Self {
        Self { name: String::new(), place: String::new(), kind, flags: CL_MEM_READ_WRITE, contents }
    }

    /// A buffer of `size` bytes of [`POISON`]. Unless kernels may only read it, guard bytes follow it.
    pub fn buffer(size: usize) -> Self {
        Self::new(ObjectKind::Buffer, Contents::untyped(size))
    }

    /// A buffer that starts as `bytes`.
    pub fn buffer_from(bytes: &[u8]) -> Self {
        Self::new(ObjectKind::Buffer, Contents::from_bytes(bytes))
    }

    /// Shared virtual memory that starts as `bytes`, with guard bytes after it.
    pub fn shared(sharing: Sharing, bytes: &[u8]) -> Self {
        Self::new(ObjectKind::Shared(sharing), Contents::from_bytes(bytes))
    }

    /// An image of the `image_type` `kind`, which starts as the tightly packed `bytes`. `extent` has
    /// its size in each coordinate, with the layers of an array after its dimensions, and then 1.
    pub fn image(kind: u32, format: &Format, extent: [usize; 3], bytes: &[u8]) -> Self {
        let mut contents = Contents::new(element_type(format), extent.iter().product());
        assert_eq!(bytes.len(), contents.size(), "the bytes are not those of the image");
        contents.data.push(contents.whole(Values::Bytes(bytes.to_vec())));
        Self::new(ObjectKind::Image(ImageShape { kind, format: format.codes, extent }), contents)
    }

    /// An empty pipe with room for so many packets.
    pub fn pipe(packet_size: u32, packets: u32) -> Self {
        Self::new(ObjectKind::Pipe { packet_size, packets }, Contents::untyped(0))
    }

    /// A sampler, with the arguments of `clCreateSampler`.
    pub fn sampler(normalized: bool, addressing: u32, filter: u32) -> Self {
        Self::new(ObjectKind::Sampler { normalized, addressing, filter }, Contents::untyped(0))
    }

    /// Gives it the name that failures and reproducers call it by.
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Gives a buffer or an image other memory flags than `CL_MEM_READ_WRITE`.
    pub fn flags(self, flags: u64) -> Self {
        Self { flags, ..self }
    }

    /// Whether the host can read and write its elements.
    pub(crate) fn has_elements(&self) -> bool {
        use ObjectKind::*;
        matches!(self.kind, Buffer | SubBuffer { .. } | Image(_) | Shared(_))
    }

    /// Whether a kernel that takes it may change it.
    pub(crate) fn is_writable(&self) -> bool {
        self.flags & CL_MEM_READ_ONLY == 0 && !matches!(self.kind, ObjectKind::Sampler { .. })
    }
}
