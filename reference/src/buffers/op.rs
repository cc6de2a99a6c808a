//! One command on buffers, as data.

use super::Side;
use std::fmt;

/// A buffer or sub-buffer of a [`Model`](super::Model), by its order of creation. It displays as a letter.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Object(pub usize);

impl fmt::Display for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", (b'A' + (self.0 % 26) as u8) as char)
    }
}

bitflags::bitflags! {
    /// `cl_map_flags`.
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub struct MapFlags: u64 {
        /// The region holds the latest bytes.
        const READ = 1 << 0;
        /// The region holds the latest bytes, and what the host stores is kept.
        const WRITE = 1 << 1;
        /// What the host stores is kept, and the rest of the region is undefined.
        const WRITE_INVALIDATE_REGION = 1 << 2;
    }
}

/// A command, valid or not. Offsets and sizes are in bytes; `at` and `to` pair an object with a place in it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs, reason = "the fields are the parameters of the entry point that each variant names")]
pub enum Op {
    /// `clEnqueueReadBuffer`.
    Read { at: (Object, usize), size: usize },
    /// `clEnqueueWriteBuffer`.
    Write { at: (Object, usize), size: usize },
    /// `clEnqueueReadBufferRect`.
    ReadRect { at: (Object, Side), host: Side, region: [usize; 3] },
    /// `clEnqueueWriteBufferRect`.
    WriteRect { at: (Object, Side), host: Side, region: [usize; 3] },
    /// `clEnqueueCopyBuffer`.
    Copy { at: (Object, usize), to: (Object, usize), size: usize },
    /// `clEnqueueCopyBufferRect`.
    CopyRect { at: (Object, Side), to: (Object, Side), region: [usize; 3] },
    /// `clEnqueueFillBuffer`, with a pattern of so many bytes.
    Fill { at: (Object, usize), size: usize, pattern: usize },
    /// `clEnqueueMapBuffer`, a look and a store as the flags allow, and the unmap.
    Map { at: (Object, usize), size: usize, flags: MapFlags },
    /// `clEnqueueMigrateMemObjects`, which keeps the contents.
    Migrate { object: Object, to_host: bool },
    /// A kernel that stores the complement of each byte that it loads, through a `constant` pointer or a `global` one.
    Kernel { at: (Object, usize), to: (Object, usize), size: usize, constant: bool },
}

impl Op {
    /// Whether only OpenCL 3.1 makes it an error. Up to revision 3.0.19, a read's or write's slice
    /// pitch was an error only when it was too short *and* no multiple of the row pitch.
    pub fn is_invalid_since_3_1(&self) -> bool {
        matches!(*self, Self::ReadRect { at: (_, side), host, region } | Self::WriteRect { at: (_, side), host, region }
            if side.has_one_slice_fault(region) || host.has_one_slice_fault(region))
    }

    /// The bytes of host memory that the command is given, or, for a map, that the host stores.
    pub fn host_size(&self) -> usize {
        match *self {
            Self::Read { size, .. } | Self::Write { size, .. } => size,
            // Enough for any reading of pitches that do not suit.
            Self::ReadRect { host, region, .. } | Self::WriteRect { host, region, .. } => {
                let row = host.pitches[0].max(region[0]);
                Side { pitches: [row, host.pitches[1].max(row * region[1])], ..host }.end(region)
            }
            Self::Fill { pattern, .. } => pattern,
            Self::Map { size, flags, .. } if flags.contains(MapFlags::WRITE_INVALIDATE_REGION) => size,
            // The rest of a region mapped for writing must survive.
            Self::Map { size, flags, .. } if flags.contains(MapFlags::WRITE) => size - size / 3,
            _ => 0,
        }
    }
}

impl fmt::Display for Op {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Read { at: (object, offset), size } => {
                write!(f, "clEnqueueReadBuffer of {object} offset {offset} size {size}")
            }
            Self::Write { at: (object, offset), size } => {
                write!(f, "clEnqueueWriteBuffer of {object} offset {offset} size {size}")
            }
            Self::ReadRect { at: (object, side), host, region } => {
                write!(f, "clEnqueueReadBufferRect of {object} {side} to host {host} region {region:?}")
            }
            Self::WriteRect { at: (object, side), host, region } => {
                write!(f, "clEnqueueWriteBufferRect of {object} {side} from host {host} region {region:?}")
            }
            Self::Copy { at, to, size } => write!(
                f,
                "clEnqueueCopyBuffer of {} offset {} to {} offset {} size {size}",
                at.0, at.1, to.0, to.1
            ),
            Self::CopyRect { at, to, region } => write!(
                f,
                "clEnqueueCopyBufferRect of {} {} to {} {} region {region:?}",
                at.0, at.1, to.0, to.1
            ),
            Self::Fill { at: (object, offset), size, pattern } => write!(
                f,
                "clEnqueueFillBuffer of {object} offset {offset} size {size} pattern size {pattern}"
            ),
            Self::Map { at: (object, offset), size, flags } => {
                write!(f, "clEnqueueMapBuffer of {object} offset {offset} size {size} for ")?;
                bitflags::parser::to_writer(&flags, f)
            }
            Self::Migrate { object, to_host } => write!(
                f,
                "clEnqueueMigrateMemObjects of {object} to the {}",
                if to_host { "host" } else { "device" }
            ),
            Self::Kernel { at, to, size, constant } => {
                let space = if constant { "constant" } else { "global" };
                write!(
                    f,
                    "a kernel from {space} {} offset {} to {} offset {} size {size}",
                    at.0, at.1, to.0, to.1
                )
            }
        }
    }
}
