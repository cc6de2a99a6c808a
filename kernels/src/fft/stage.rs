//! The stages of Stockham's algorithm on a line of one or several axes.

use std::ops::Range;

/// The first element of a butterfly, if each has `radix` elements that lie `distance` apart.
pub(super) fn spread(butterfly: usize, distance: usize, radix: usize) -> usize {
    butterfly / distance * distance * radix + butterfly % distance
}

/// Butterflies that join `radix` transforms of length `done` along one axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stage {
    pub radix: usize,
    pub done: usize,
    /// The distance between neighbours along the axis.
    pub inner: usize,
    /// The distance between a butterfly's inputs.
    pub gather: usize,
}

impl Stage {
    /// The stages for the radices of each axis, from the innermost on. Those of the outermost axis
    /// come first and last, as neighbouring butterflies have neighbouring elements there.
    pub fn sequence(axes: &[&[usize]]) -> Vec<Self> {
        let (mut stages, mut inner, mut earlier) = (Vec::new(), 1, 0);
        for radices in axes {
            let (whole, mut done) = (inner * radices.iter().product::<usize>(), 1);
            earlier = stages.len();
            for &radix in *radices {
                stages.push(Self { radix, done, inner, gather: whole / radix });
                done *= radix;
            }
            inner = whole;
        }
        let last = stages.len() - 1;
        stages[..last].rotate_left(earlier);
        stages
    }

    /// The distance between a butterfly's outputs.
    pub fn scatter(self) -> usize {
        self.done * self.inner
    }

    /// The elements in each of the [`windows`](Self::windows) but the last, which may have fewer.
    pub fn window_size(self, length: usize, rounds: usize) -> usize {
        self.radix.div_ceil(rounds) * (length / self.radix)
    }

    /// Divides a line between the `rounds` of an exchange before this stage, so that each input of
    /// a butterfly comes in the same round for all work-items. Lines of several axes take one round.
    pub fn windows(self, length: usize, rounds: usize) -> impl Iterator<Item = Range<usize>> {
        let size = self.window_size(length, rounds);
        (0..length).step_by(size).map(move |start| start..length.min(start + size))
    }
}
