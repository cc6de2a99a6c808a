//! The host's copy of one side's buffers.

use num_complex::Complex64;
use rayon::prelude::*;

use super::{Layout, Precision, Problem, Side};

/// Bytes after the last element, which no transform may touch.
const GUARD_BYTES: usize = 256;
/// So many words in a row are each a different NaN, alone and as the upper half of a double.
const PAYLOADS: usize = 1 << 19;

/// The bytes of one side's buffers, gaps and guard included.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    /// One buffer, or those of the real and of the imaginary parts.
    pub planes: Vec<Vec<u8>>,
}

impl Image {
    /// The size of each plane of a side.
    pub fn plane_bytes(problem: &Problem, side: Side) -> usize {
        problem.buffer_bytes(side) + GUARD_BYTES
    }

    /// Buffers full of NaNs whose payloads tell their addresses: a stray read spoils the result,
    /// and a stray copy shows.
    pub fn poisoned(problem: &Problem, side: Side) -> Self {
        let plane = |_| {
            let mut bytes = vec![0; Self::plane_bytes(problem, side)];
            bytes.as_chunks_mut().0.par_chunks_mut(PAYLOADS).for_each(|words| {
                words.iter_mut().zip(0x7ff8_0000_u32..).for_each(|(word, nan)| *word = nan.to_ne_bytes());
            });
            bytes
        };
        Self { planes: (0..problem.storage(side).layout.planes()).map(plane).collect() }
    }

    /// An input whose elements are `value` of their x, y, z and batch, asked for with x fastest.
    pub fn input(problem: &Problem, mut value: impl FnMut([usize; 4]) -> Complex64) -> Self {
        Self::filled(problem, &mut value)
    }

    /// Not generic, so that the loop is compiled in this crate, which is always optimised.
    fn filled(problem: &Problem, value: &mut dyn FnMut([usize; 4]) -> Complex64) -> Self {
        let mut image = Self::poisoned(problem, Side::Input);
        for batch in 0..problem.batch {
            problem.indices(Side::Input, batch).for_each(|at| image.set(problem, Side::Input, at, value(at)));
        }
        image
    }

    /// The element at x, y, z and batch.
    #[inline(always)]
    pub fn get(&self, problem: &Problem, side: Side, at: [usize; 4]) -> Complex64 {
        let part = |(plane, index): (usize, usize)| match problem.precision {
            Precision::Single => f32::from_ne_bytes(self.planes[plane].as_chunks().0[index]).into(),
            Precision::Double => f64::from_ne_bytes(self.planes[plane].as_chunks().0[index]),
        };
        let (re, im) = places(problem, side, at);
        Complex64::new(part(re), im.map_or(0.0, part))
    }

    /// Stores an element, rounded to the problem's precision. A real side drops the imaginary part.
    #[inline(always)]
    pub fn set(&mut self, problem: &Problem, side: Side, at: [usize; 4], value: Complex64) {
        let mut part = |(plane, index): (usize, usize), value: f64| match problem.precision {
            Precision::Single => self.planes[plane].as_chunks_mut().0[index] = (value as f32).to_ne_bytes(),
            Precision::Double => self.planes[plane].as_chunks_mut().0[index] = value.to_ne_bytes(),
        };
        let (re, im) = places(problem, side, at);
        part(re, value.re);
        if let Some(im) = im {
            part(im, value.im);
        }
    }

    /// The plane and offset of the first byte that differs from `other`'s.
    pub fn first_difference(&self, other: &Self) -> Option<(usize, usize)> {
        let plane = self.planes.iter().zip(&other.planes).position(|(a, b)| a != b)?;
        Some((plane, self.planes[plane].iter().zip(&other.planes[plane]).position(|(a, b)| a != b)?))
    }

    /// The plane and byte offset of the first number that differs from `before` though it is no part
    /// of an output element, nor of an input element that a transform in place may use up.
    pub fn stray_write(&self, before: &Self, problem: &Problem) -> Option<(usize, usize)> {
        let bytes = problem.precision.bytes();
        let mut free = vec![false; self.planes[0].len() / bytes];
        for side in [Side::Output].into_iter().chain(problem.in_place.then_some(Side::Input)) {
            let (storage, width) = (problem.storage(side), problem.storage(side).layout.width());
            let [length, height, depth, batches] = problem.counts(side);
            let (run, runs) = if storage.strides[0] == 1 { (length, 1) } else { (1, length) };
            for row in 0..height * depth * batches {
                for x in 0..runs {
                    let at = [x, row % height, row / height % depth, row / height / depth];
                    free[storage.offset(at) * width..][..run * width].fill(true);
                }
            }
        }
        self.planes.iter().zip(&before.planes).enumerate().find_map(|(plane, (after, before))| {
            let changed = |index: usize| after[index * bytes..][..bytes] != before[index * bytes..][..bytes];
            let index =
                free.par_iter().enumerate().position_first(|(index, free)| !free && changed(index))?;
            Some((plane, index * bytes))
        })
    }
}

/// The plane and index of an element's real part, and of its imaginary part if it has one.
#[inline(always)]
fn places(problem: &Problem, side: Side, at: [usize; 4]) -> ((usize, usize), Option<(usize, usize)>) {
    let storage = problem.storage(side);
    let offset = storage.offset(at);
    match storage.layout {
        Layout::Real => ((0, offset), None),
        Layout::Planar | Layout::HermitianPlanar => ((0, offset), Some((1, offset))),
        Layout::Interleaved | Layout::HermitianInterleaved => ((0, 2 * offset), Some((0, 2 * offset + 1))),
    }
}
