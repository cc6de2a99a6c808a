//! The ways to transform one axis: in one pass, as a matrix, as a convolution, or as pairs of real rows.

use clproof_reference::fft::Layout;

use super::super::pass::{End, Kind, MAX_PRIME, Mirror, Pairing, Pass, largest_prime, working_length};
use super::super::table::Factors;
use super::super::{Buffer, Style, cuts, tiling, vectors};
use super::{JoinedAxes, Planner};

/// Shorter real transforms never share a line: by chance one may be far smaller than the other.
const MIN_PAIRED_BATCH: usize = 64;

impl Planner<'_> {
    fn complex(&mut self, pass: Pass) {
        self.complex_with(pass, &JoinedAxes::default());
    }

    /// Here `joined` are numbers of the pass's loops.
    pub(super) fn complex_with(&mut self, pass: Pass, joined: &JoinedAxes) {
        enum Way {
            Whole,
            Matrix { height: usize, transposed: bool },
            Convolution,
        }
        let joined_points =
            joined.each_ref().map(|loops| loops.iter().map(|&index| pass.counts[index]).product());
        let mut ways = Vec::new();
        if joined[0].is_empty() && self.may_fit(&pass) {
            ways.push(Way::Whole);
        }
        for height in self.heights(pass.length, joined_points) {
            let layouts = if self.target.style == Style::Groups { &[false, true][..] } else { &[false] };
            ways.extend(layouts.iter().map(|&transposed| Way::Matrix { height, transposed }));
        }
        // The chirp's factors go by position, which in a part of a longer line is that of the whole.
        let is_whole = pass.from.element.position == 1 && pass.to.element.position == 1;
        if is_whole && joined_points == [1, 1] && largest_prime(pass.length) > MAX_PRIME {
            ways.push(Way::Convolution);
        }
        self.cheapest(ways, |planner, way| {
            planner.prune(if matches!(way, Way::Whole) { 1 } else { 2 }, &pass);
            match way {
                _ if planner.is_abandoned() => {}
                Way::Whole => planner.push(pass.clone().joined(&joined[1])),
                Way::Matrix { height, transposed } => {
                    planner.matrix(pass.clone(), height, transposed, joined)
                }
                Way::Convolution => planner.convolution(&pass),
            }
        });
    }

    /// A long line is a matrix: transform its columns, twiddle, then transform its rows. The output is
    /// its transpose, which the first pass makes if `transposed`, and else the last.
    fn matrix(&mut self, pass: Pass, height: usize, transposed: bool, joined: &JoinedAxes) {
        let Pass { length, counts, from, to, .. } = pass;
        let width = length / height;
        let may_overwrite_input = matches!(from.buffers[0], Buffer::Scratch(_)) && from.buffers != to.buffers;
        let (from, columns) = (from.decimated(width), [&counts[..], &[width]].concat());
        let (to, rows) = (to.decimated(height), [&counts[..], &[height]].concat());
        let matrix = if transposed {
            self.route.scratch.lines(&to, width, &rows).transposed()
        } else if may_overwrite_input && !from.is_positional() {
            from.clone()
        } else {
            self.route.scratch.lines(&from, height, &columns)
        };
        let columns = Pass { twiddle: Some(length), ..Pass::new(height, columns, from, matrix.clone()) };
        self.push(columns.joined(&joined[0]));
        if !self.is_abandoned() {
            self.complex_with(
                Pass::new(width, rows, matrix.transposed(), to),
                &[Vec::new(), joined[1].clone()],
            );
        }
    }

    /// Real rows go through complex transforms in pairs wherever there are two to pair.
    pub(super) fn real(&mut self, pass: Pass, joined: &[usize]) {
        enum Way {
            Pairs(usize),
            Matrix(usize),
            Complex,
        }
        let (length, fits) = (pass.length, self.may_fit(&pass));
        let points = length * joined.iter().map(|&index| pass.counts[index]).product::<usize>();
        let batches = self.target.pair_batches && points >= MIN_PAIRED_BATCH;
        let paired =
            (0..if batches { 3 } else { 2 }).find(|index| pass.counts[*index] > 1 && !joined.contains(index));
        let mut ways: Vec<_> = paired.filter(|_| fits).map(Way::Pairs).into_iter().collect();
        if joined.is_empty() {
            if !fits || self.target.style == Style::Groups {
                ways.extend(self.heights(length, [1, 1]).into_iter().map(Way::Matrix));
            }
            ways.push(Way::Complex);
        }
        let mut unpaired = pass.clone();
        if pass.from.layout == Layout::Real {
            unpaired.to.limit = Some(length / 2 + 1);
        } else {
            unpaired.from.mirror = Some(Mirror { length, stride: pass.from.element.offset, period: 1 });
        }
        self.cheapest(ways, |planner, way| match way {
            Way::Pairs(index) => planner.pairs(pass.clone(), Pairing { index, distance: 1 }, joined),
            Way::Matrix(height) => {
                // Unlike `pass`, `unpaired` moves only half a spectrum, as the matrix's passes do.
                planner.prune(2, &unpaired);
                if !planner.is_abandoned() {
                    planner.long_real(pass.clone(), height);
                }
            }
            Way::Complex => planner.complex(unpaired.clone()),
        });
    }

    fn pairs(&mut self, mut pass: Pass, pairing: Pairing, joined: &[usize]) {
        if pass.from.layout == Layout::Real {
            (pass.kind, pass.to.scale) = (Kind::RealToHalves(pairing), 0.5);
        } else {
            pass.kind = Kind::HalvesToReal(pairing);
        }
        self.push(pass.joined(joined));
    }

    /// The columns of a real matrix have Hermitian spectra, so half of its rows say everything.
    fn long_real(&mut self, pass: Pass, height: usize) {
        let Pass { length, counts, from, to, .. } = pass;
        let (width, forward) = (length / height, from.layout == Layout::Real);
        let (real, mut half) = if forward { (from, to) } else { (to, from) };
        half.mirror = Some(Mirror { length, stride: half.element.offset, period: height });
        let (real, half) = (real.decimated(width), half.decimated(height));
        let (columns, rows) = ([&counts[..], &[width]].concat(), [&counts[..], &[height / 2 + 1]].concat());
        // Pairing runs of columns, not neighbours, lets each access to the matrix cover whole sectors
        // or vectors. Backward on a GPU it would split the stores of real numbers, which costs more.
        let distance = match self.target.style {
            Style::Vectors { bytes } => bytes / self.problem.precision.bytes(),
            Style::Groups if forward => tiling::SECTOR_BYTES / self.problem.precision.bytes(),
            Style::Groups => 1,
        };
        let distance = if width.is_multiple_of(2 * distance) { distance } else { 1 };
        let pairing = Pairing { index: counts.len(), distance };
        let matrix = self.route.scratch.lines(&real, height / 2 + 1, &columns);
        let columns = |from, to| Pass { twiddle: Some(length), ..Pass::new(height, columns, from, to) };
        let rows = |from, to| Pass::new(width, rows, from, to);
        if forward {
            self.pairs(columns(real, matrix.clone()), pairing, &[]);
            self.complex(rows(matrix.transposed(), half));
        } else {
            self.complex(rows(half, matrix.clone().transposed()));
            self.pairs(columns(matrix, real), pairing, &[]);
        }
    }

    /// Bluestein's algorithm for a prime factor too large for one pass.
    fn convolution(&mut self, pass: &Pass) {
        let (length, mut pass) = (pass.length, pass.clone());
        let chirp = |conjugate| Some(Factors::Chirp { length, conjugate });
        (pass.from.limit, pass.from.factors) = (Some(length), chirp(false));
        (pass.to.limit, pass.to.factors) = (pass.to.limit.or(Some(length)), chirp(true));
        pass.to.conjugate ^= true;
        let matrices = match self.target.style {
            Style::Groups => cuts::convolutions(length, [true, false].map(|columns| self.longest(columns))),
            Style::Vectors { .. } => Vec::new(),
        };
        self.cheapest(matrices.into_iter().map(Some).chain([None]), |planner, matrix| match matrix {
            Some((height, width)) => planner.convolve_matrix(pass.clone(), height, width),
            None => planner.convolve_line(pass.clone()),
        });
    }

    /// The order of a convolution's spectrum does not matter, so the last pass of the first transform
    /// and the first of the second can be one.
    fn convolve_matrix(&mut self, pass: Pass, height: usize, width: usize) {
        let Pass { length, counts, from, to, .. } = pass;
        let (padded, from, to) = (height * width, from.decimated(width), to.decimated(width));
        let (columns, rows) = ([&counts[..], &[width]].concat(), [&counts[..], &[height]].concat());
        let matrix = self.route.scratch.lines(&from, height, &columns);
        let (twiddle, filter) = (Some(padded), Some(Factors::Spectrum { length, padded, rows: height }));
        self.push(Pass { twiddle, ..Pass::new(height, columns.clone(), from, matrix.clone()) });
        self.push(Pass {
            twiddle,
            filter,
            ..Pass::new(width, rows, matrix.clone().transposed(), matrix.clone().transposed())
        });
        self.push(Pass::new(height, columns, matrix, to));
    }

    fn convolve_line(&mut self, pass: Pass) {
        let (length, padded) = (pass.length, working_length(pass.length));
        let spectrum = self.route.scratch.lines(&pass.from, padded, &pass.counts);
        let factors = Some(Factors::Spectrum { length, padded, rows: 1 });
        let to = End { factors, conjugate: true, ..spectrum.clone() };
        self.complex(Pass { length: padded, to, ..pass.clone() });
        self.complex(Pass { length: padded, from: spectrum, ..pass });
    }

    fn longest(&self, columns: bool) -> usize {
        match self.target.style {
            Style::Groups => tiling::longest(self.problem.precision, self.target, columns),
            Style::Vectors { bytes } => vectors::longest(self.target, bytes),
        }
    }

    /// For a GPU, the search for a tiling has the last word.
    fn may_fit(&self, pass: &Pass) -> bool {
        let length =
            if self.target.style == Style::Groups { pass.length } else { working_length(pass.length) };
        length <= self.longest(pass.has_columns())
    }

    /// The heights of the matrices to try for a line of `length`.
    fn heights(&self, length: usize, joined_points: [usize; 2]) -> Vec<usize> {
        let longest = self.longest(true);
        match self.target.style {
            Style::Groups => cuts::heights(length, joined_points, longest),
            Style::Vectors { .. } => {
                cuts::evenest(length, longest).into_iter().filter(|&height| height < length).collect()
            }
        }
    }
}
