//! One trip through global memory: which lines it reads, what it does to them, where they go.

use clproof_reference::fft::{Layout, prime_factors};

use super::Buffer;
use super::table::Factors;

/// Lengths with a larger prime factor may go through Bluestein's algorithm; on a CPU they all do.
pub(super) const MAX_PRIME: usize = 13;

/// The lines that a [rotation](Pass::rotated_loop) aligns.
pub(super) const ROTATION: usize = 32;

pub(super) fn largest_prime(length: usize) -> usize {
    prime_factors(length).pop().unwrap_or(1)
}

/// The fewest points of a cyclic convolution that transforms `length` by Bluestein's algorithm. The
/// chirp is symmetric, so its two ends may share a point.
pub(super) fn shortest_convolution(length: usize) -> usize {
    2 * length - 2
}

/// A length that any device can transform in place of `length`: itself, or that of a convolution.
pub(super) fn working_length(length: usize) -> usize {
    if largest_prime(length) <= MAX_PRIME {
        return length;
    }
    let padded = |odd: usize| odd * shortest_convolution(length).div_ceil(odd).next_power_of_two();
    padded(1).min(padded(3)).min(padded(5))
}

/// What one step of an index adds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    /// To the address, in elements.
    pub offset: usize,
    /// To the position along the axis that is being transformed, which may take several passes.
    pub position: usize,
}

impl Step {
    pub fn times(self, factor: usize) -> Self {
        Self { offset: self.offset * factor, position: self.position * factor }
    }
}

/// Half a spectrum, seen as a whole one: past the middle lie the conjugates of stored elements.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mirror {
    /// The length of the whole spectrum.
    pub length: usize,
    /// The stride of its stored half.
    pub stride: usize,
    /// Only positions up to half of this, modulo this, are computed.
    pub period: usize,
}

/// Where a pass reads or writes, and what happens to an element on the way.
#[derive(Clone, Debug)]
pub(super) struct End {
    /// One buffer, or two for a planar layout.
    pub buffers: Vec<Buffer>,
    pub layout: Layout,
    /// From one element of a line to the next.
    pub element: Step,
    /// The stride of each of the pass's [inner axes](Pass::inner).
    pub inner: Vec<usize>,
    /// One step for each of the pass's loops.
    pub loops: Vec<Step>,
    /// Elements from one slice of the batch to the next.
    pub slice_stride: usize,
    /// Memory holds the conjugates. Backward transforms are forward ones between two such ends.
    pub conjugate: bool,
    /// Multiplies what is stored.
    pub scale: f64,
    /// Positions from here on read as zero and are not stored.
    pub limit: Option<usize>,
    pub mirror: Option<Mirror>,
    /// What each position is multiplied by.
    pub factors: Option<Factors>,
}

impl End {
    /// An end that only moves elements.
    pub fn new(buffers: Vec<Buffer>, layout: Layout, element: Step, loops: Vec<Step>) -> Self {
        Self {
            buffers,
            layout,
            element,
            inner: Vec::new(),
            loops,
            slice_stride: 0,
            conjugate: false,
            scale: 1.0,
            limit: None,
            mirror: None,
            factors: None,
        }
    }

    /// Whether an element's fate depends on its position.
    pub fn is_positional(&self) -> bool {
        self.limit.is_some() || self.mirror.is_some() || self.factors.is_some()
    }

    /// The shortest stride within a line.
    pub fn least_stride(&self) -> usize {
        self.inner.iter().fold(self.element.offset, |least, &stride| least.min(stride))
    }

    /// Splits each line into `ways` shorter ones, of every `ways`th element. A new last loop counts them.
    pub fn decimated(mut self, ways: usize) -> Self {
        self.loops.push(self.element);
        self.element = self.element.times(ways);
        self
    }

    /// Lines run along the last loop instead, and that loop along the old lines.
    pub fn transposed(mut self) -> Self {
        std::mem::swap(&mut self.element, self.loops.last_mut().expect("a decimated end has a loop"));
        self
    }
}

/// Which real rows share a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pairing {
    /// The loop along which they lie.
    pub index: usize,
    /// How many steps apart. Beyond 1, twice this divides the loop's count.
    pub distance: usize,
}

/// What a pass computes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Complex,
    /// Two real rows make one complex line. Its spectrum is split into their two half spectra, doubled.
    RealToHalves(Pairing),
    /// The reverse: two half spectra make one line, whose transform is two real rows.
    HalvesToReal(Pairing),
}

/// Forward transforms of one length, for every index of a nest of loops.
#[derive(Clone, Debug)]
pub(super) struct Pass {
    pub kind: Kind,
    /// The elements of a line.
    pub length: usize,
    /// A line may be a block of several axes, each of which is transformed. These are the lengths of
    /// all but the outermost, which [`End::element`] and the twiddle refer to, from the innermost on.
    pub inner: Vec<usize>,
    /// The trip count of each loop.
    pub counts: Vec<usize>,
    pub from: End,
    pub to: End,
    /// Multiplies element k of the spectrum by the root of this order to the power j k, where j is
    /// the index of the last loop. This joins the passes of a long transform.
    pub twiddle: Option<usize>,
    /// Multiplies the spectrum by the row of these that the last loop counts, conjugates it, and
    /// transforms it again, before any twiddle. This is the middle of a long convolution.
    pub filter: Option<Factors>,
}

impl Pass {
    pub fn new(length: usize, counts: Vec<usize>, from: End, to: End) -> Self {
        Self { kind: Kind::Complex, length, inner: Vec::new(), counts, from, to, twiddle: None, filter: None }
    }

    /// Transforms along some of the loops too, by making them axes of the line.
    pub fn joined(mut self, loops: &[usize]) -> Self {
        let mut axes = vec![(self.length, self.from.element, self.to.element)];
        for &index in loops {
            let count = std::mem::replace(&mut self.counts[index], 1);
            axes.insert(0, (count, self.from.loops[index], self.to.loops[index]));
            self.length *= count;
        }
        // A twiddled axis must be the outermost, and a real one the innermost.
        let is_real = self.kind != Kind::Complex;
        let movable = axes.len() - usize::from(self.twiddle.is_some() || is_real);
        axes[..movable].sort_by_key(|(_, from, _)| from.offset);
        axes.rotate_right(usize::from(is_real));
        (_, self.from.element, self.to.element) = axes.pop().expect("the pass has an axis of its own");
        for (count, from, to) in axes {
            self.inner.push(count);
            self.from.inner.push(from.offset);
            self.to.inner.push(to.offset);
        }
        self
    }

    /// Makes one loop of any two that nest without a gap at both ends, which saves divisions.
    pub fn flattened(mut self) -> Self {
        let needs_last = self.twiddle.is_some() || self.filter.is_some();
        let mut free = self.loop_order();
        free.retain(|&index| {
            self.paired_along(index).is_none() && !(needs_last && index == self.counts.len() - 1)
        });
        let Some((&(mut inner), rest)) = free.split_first() else { return self };
        for &outer in rest {
            let nests = |end: &End| {
                let (whole, step) = (end.loops[inner].times(self.counts[inner]), end.loops[outer]);
                whole.offset == step.offset && (whole.position == step.position || !end.is_positional())
            };
            if nests(&self.from) && nests(&self.to) {
                self.counts[inner] *= std::mem::replace(&mut self.counts[outer], 1);
            } else {
                inner = outer;
            }
        }
        self
    }

    /// The lengths of a line's axes, from the innermost on.
    pub fn axes(&self) -> Vec<usize> {
        [&self.inner[..], &[self.length / self.inner.iter().product::<usize>()]].concat()
    }

    /// Those at `end`, where a half spectrum has half of the first.
    fn axes_at(&self, end: &End) -> Vec<usize> {
        let mut axes = self.axes();
        if self.rows() == 2 && end.layout != Layout::Real {
            axes[0] = axes[0] / 2 + 1;
        }
        axes
    }

    /// The length and stride of a line's axes at `end`. Those that nest without a gap count as one.
    pub fn strides(&self, end: &End) -> Vec<(usize, usize)> {
        let mut merged: Vec<(usize, usize)> = Vec::new();
        for (length, &stride) in
            self.axes_at(end).into_iter().zip(end.inner.iter().chain([&end.element.offset]))
        {
            match merged.last_mut() {
                Some((inner, step)) if *inner * *step == stride => *inner *= length,
                _ => merged.push((length, stride)),
            }
        }
        merged
    }

    /// The elements of a row, from the first on, that can be in memory at `end`.
    pub fn stored(&self, end: &End) -> usize {
        match end.limit {
            Some(limit) => self.length.min(limit.div_ceil(end.element.position)),
            None => self.axes_at(end).iter().product(),
        }
    }

    fn pairing(&self) -> Option<Pairing> {
        match self.kind {
            Kind::Complex => None,
            Kind::RealToHalves(pairing) | Kind::HalvesToReal(pairing) => Some(pairing),
        }
    }

    /// The distance between a line's two rows, if they lie along this loop.
    pub fn paired_along(&self, index: usize) -> Option<usize> {
        self.pairing().filter(|pairing| pairing.index == index).map(|pairing| pairing.distance)
    }

    /// Elements from a line's first row to its second.
    pub fn row_stride(&self, end: &End) -> usize {
        self.pairing().map_or(0, |pairing| pairing.distance * end.loops[pairing.index].offset)
    }

    /// The rows in a line.
    pub fn rows(&self) -> usize {
        if self.kind == Kind::Complex { 1 } else { 2 }
    }

    /// The lines along one loop.
    pub fn lines_along(&self, index: usize) -> usize {
        if self.paired_along(index).is_some() { self.counts[index].div_ceil(2) } else { self.counts[index] }
    }

    pub fn lines(&self) -> usize {
        (0..self.counts.len()).map(|index| self.lines_along(index)).product()
    }

    /// The loops that make more than one line, in the order that numbers the lines. The first is
    /// chosen so that neighbouring lines are neighbours in memory where a line's elements are not.
    pub fn loop_order(&self) -> Vec<usize> {
        let mut order: Vec<_> = (0..self.counts.len()).filter(|&index| self.lines_along(index) > 1).collect();
        let strided = order.iter().any(|&index| self.to.loops[index].offset < self.to.least_stride());
        let leader = if strided { &self.to } else { &self.from };
        order.sort_by_key(|&index| leader.loops[index].offset);
        order
    }

    /// Whether neighbouring lines lie closer together at `end` than a line's elements do.
    pub fn is_columns(&self, end: &End) -> bool {
        self.loop_order().first().is_some_and(|&first| end.loops[first].offset < end.least_stride())
    }

    /// The padding of real arrays puts each transform's rows at another alignment. Where adjacent
    /// real columns are stored, this is the loop whose lines can be renumbered in a rotation, so
    /// that every group's stores begin on a boundary all the same.
    pub fn rotated_loop(&self) -> Option<usize> {
        let Kind::HalvesToReal(Pairing { index, distance: 1 }) = self.kind else { return None };
        let (order, to) = (self.loop_order(), &self.to);
        let fits = order.first() == Some(&index)
            && to.loops[index].offset == 1
            && [self.counts[index], to.element.offset].iter().all(|count| count.is_multiple_of(2 * ROTATION))
            && order[1..].iter().all(|&outer| to.loops[outer].offset.is_multiple_of(2));
        fits.then_some(index)
    }

    pub fn has_columns(&self) -> bool {
        self.is_columns(&self.from) || self.is_columns(&self.to)
    }

    pub fn is_in_place(&self) -> bool {
        self.from.buffers == self.to.buffers
    }
}
