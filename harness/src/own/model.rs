//! A kernel test, whichever kind of file it came from.

use super::needs::Requirement;
use super::number::Type;
use super::tolerance::Tolerance;
use super::values::{Part, Values};
use crate::cl::Version;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

/// The most bytes in all the buffers of one launch.
pub(super) const MAX_BYTES: usize = 1 << 30;
/// What a buffer holds where the test gives it nothing.
pub(super) const POISON: u8 = 0xa5;

/// A program, and what to launch from it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct KernelTest {
    /// `FILE:LINE`.
    pub(super) place: String,
    pub(super) source: String,
    /// A `#line` directive, so that the compiler's messages point into the user's file.
    pub(super) origin: String,
    /// Stands in the place of the source.
    pub(super) binary: Option<Vec<u8>>,
    pub(super) options: String,
    /// Where `#include` finds the files beside the source.
    pub(super) folder: Option<PathBuf>,
    pub(super) needs: Vec<Requirement>,
    /// The build must fail, with this text in its log.
    pub(super) build_error: Option<String>,
    pub(super) piglit: Option<Piglit>,
    pub(super) launches: Vec<Launch>,
}

/// Marks a test as piglit's, and bounds the version of OpenCL C that it is built as.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Piglit {
    pub least: Option<Version>,
    pub most: Option<Version>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Launch {
    pub place: String,
    /// What failures call it, where a test has several.
    pub name: String,
    /// Without one, the program must have just one kernel.
    pub kernel: Option<String>,
    pub global: Vec<usize>,
    pub local: Option<Vec<usize>>,
    pub offset: Option<Vec<usize>>,
    pub arguments: Vec<Argument>,
    /// Each buffer with expected values must not have them.
    pub must_differ: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Argument {
    pub place: String,
    pub given: Given,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) enum Given {
    Value(Part),
    Memory(Memory),
    Local(Type, usize),
    /// A pointer that is NULL.
    Null,
    Sampler {
        normalized: bool,
        addressing: u32,
        filter: u32,
    },
}

/// The shape of a 2D image.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Picture {
    pub width: usize,
    pub height: usize,
    /// The channel order and data type.
    pub format: [u32; 2],
}

/// A buffer, or an image.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Memory {
    pub of: Type,
    pub count: usize,
    pub data: Vec<Part>,
    pub expect: Vec<Part>,
    pub tolerance: Tolerance,
    pub picture: Option<Picture>,
}

impl Memory {
    pub fn new(of: Type, count: usize) -> Self {
        Self {
            of,
            count,
            data: Vec::new(),
            expect: Vec::new(),
            tolerance: Tolerance::default(),
            picture: None,
        }
    }

    pub fn size(&self) -> usize {
        self.count * self.of.size()
    }

    /// What it holds before the launch.
    pub fn start(&self) -> Result<Vec<u8>, String> {
        let mut bytes = vec![POISON; self.size()];
        self.data.iter().try_for_each(|part| part.write(&mut bytes)).map(|()| bytes)
    }
}

impl Launch {
    /// Each buffer, with its index among the arguments.
    pub fn memories(&self) -> impl Iterator<Item = (usize, &Memory)> {
        self.arguments.iter().enumerate().filter_map(|(index, argument)| match &argument.given {
            Given::Memory(memory) => Some((index, memory)),
            _ => None,
        })
    }

    pub fn memories_mut(&mut self) -> impl Iterator<Item = (usize, &mut Memory)> {
        self.arguments.iter_mut().enumerate().filter_map(|(index, argument)| match &mut argument.given {
            Given::Memory(memory) => Some((index, memory)),
            _ => None,
        })
    }

    /// Each part that has expected values, with its buffer and that buffer's index.
    pub fn expectations(&self) -> impl Iterator<Item = (usize, &Memory, &Part)> {
        self.memories()
            .flat_map(|(index, memory)| memory.expect.iter().map(move |part| (index, memory, part)))
    }

    pub fn compares(&self) -> bool {
        self.expectations().any(|(_, _, part)| part.values == Values::Same)
    }

    /// Only piglit's tests have images and samplers.
    pub fn has_images(&self) -> bool {
        let is_sampler = |argument: &Argument| matches!(argument.given, Given::Sampler { .. });
        self.arguments.iter().any(is_sampler) || self.memories().any(|(_, memory)| memory.picture.is_some())
    }

    /// Why it is past the limits, if it is.
    pub fn check_size(&self) -> Result<(), String> {
        let items = self.global.iter().try_fold(1usize, |items, &size| items.checked_mul(size));
        let mut ends = self.global.iter().zip(self.offset.iter().flatten());
        if items.is_none() || ends.any(|(size, offset)| size.checked_add(*offset).is_none()) {
            return Err("the launch has more work-items than a size_t can count".into());
        } else if self.memories().map(|(_, memory)| memory.size() as u64).sum::<u64>() > MAX_BYTES as u64 {
            return Err(format!("the buffers take more than {} GiB together", MAX_BYTES >> 30));
        }
        Ok(())
    }
}

/// `count`, if a buffer may have so many elements.
pub(super) fn checked_count(of: Type, count: usize) -> Result<usize, String> {
    match count {
        0 => Err("a buffer needs at least one element".into()),
        _ if count > MAX_BYTES / of.size() => {
            Err(format!("{count} elements of {of} take more than {} GiB", MAX_BYTES >> 30))
        }
        _ => Ok(count),
    }
}

impl KernelTest {
    /// Whether its results are held against those of other devices.
    pub fn compares(&self) -> bool {
        self.launches.iter().any(Launch::compares)
    }
}
