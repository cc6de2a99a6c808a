//! Cuts a problem into passes.

use std::collections::HashMap;

use clproof_reference::fft::{Direction, Layout, Problem, Side, chirp, chirp_spectrum};

use super::pass::{End, Kind, Mirror, Pairing, Pass, Step, working_length};
use super::table::Table;
use super::{Buffer, Style, Target, shape, vectors};

/// Shorter real transforms never share a line: by chance one may be far smaller than the other.
const MIN_PAIRED_BATCH: usize = 64;
/// Of the x, y, z and batch axes.
const BATCH: usize = 3;

/// The passes of one slice, and the complex elements in each scratch buffer.
pub(super) struct Route {
    pub passes: Vec<Pass>,
    pub scratch: Vec<usize>,
    pub slices: usize,
}

pub(super) fn route(problem: &Problem, target: &Target, table: &mut Table) -> Route {
    let route = Planner::route(problem, target, table, 1);
    if route.passes.len() == 1 || !stays_in_its_rows(problem) {
        return route;
    }
    let element_bytes = if problem.is_real() { 1 } else { 2 } * problem.precision.bytes();
    let wanted = (target.slice_bytes / (problem.points() * element_bytes)).max(1);
    // Slices are equal, so a batch with no divisor near the wanted size stays whole.
    match (wanted.div_ceil(2)..=wanted.min(problem.batch)).rfind(|&size| problem.batch.is_multiple_of(size)) {
        Some(size) if size < problem.batch => {
            *table = Table::default();
            Planner::route(problem, target, table, problem.batch / size)
        }
        _ => route,
    }
}

/// Whether each row's output overwrites no input but its own.
fn stays_in_its_rows(problem: &Problem) -> bool {
    let (input, output) = (&problem.input, &problem.output);
    let counts = problem.counts(Side::Input);
    let same = |axis: usize| {
        counts[axis] == 1
            || input.strides[axis] * input.layout.width() == output.strides[axis] * output.layout.width()
    };
    let along_x = if problem.is_real() { input.strides[0] == 1 && output.strides[0] == 1 } else { same(0) };
    !problem.in_place || (along_x && (1..4).all(same))
}

/// An array over x, y, z and the batch.
#[derive(Clone)]
struct Array {
    buffers: Vec<Buffer>,
    layout: Layout,
    strides: [usize; 4],
    slice_stride: usize,
}

impl Array {
    fn along(&self, axis: usize, loops: &[usize]) -> End {
        let element = Step { offset: self.strides[axis], position: 1 };
        let loops = loops.iter().map(|&other| Step { offset: self.strides[other], position: 0 }).collect();
        End { slice_stride: self.slice_stride, ..End::new(self.buffers.clone(), self.layout, element, loops) }
    }
}

struct Planner<'a> {
    problem: &'a Problem,
    target: &'a Target,
    table: &'a mut Table,
    route: Route,
    /// The scratch buffers below this hold data that is still needed.
    live: usize,
}

impl<'a> Planner<'a> {
    fn route(problem: &'a Problem, target: &'a Target, table: &'a mut Table, slices: usize) -> Route {
        let route = Route { passes: Vec::new(), scratch: Vec::new(), slices };
        let mut planner = Self { problem, target, table, route, live: 0 };
        planner.axes();
        planner.route
    }

    /// Transforms one axis after another; a real x comes first forward and last backward.
    fn axes(&mut self) {
        let problem = self.problem;
        let to_real = problem.output.layout == Layout::Real;
        let mut counts = problem.counts(if to_real { Side::Input } else { Side::Output });
        counts[BATCH] /= self.route.slices;
        let [input, output] = [Side::Input, Side::Output].map(|side| {
            let storage = problem.storage(side);
            let buffer = if side == Side::Input || problem.in_place { Buffer::Input } else { Buffer::Output };
            let buffers = (0..storage.layout.planes()).map(buffer).collect();
            let slice_stride = if self.route.slices > 1 { counts[BATCH] * storage.strides[BATCH] } else { 0 };
            Array { buffers, layout: storage.layout, strides: storage.strides, slice_stride }
        });

        // `None` is a plain copy, for output that would otherwise overwrite input not yet read.
        let needed = |axis: usize| problem.lengths[axis] > 1 || (axis == 0 && problem.is_real());
        let mut steps: Vec<_> = (0..3).filter(|&axis| needed(axis)).map(Some).collect();
        let safe = stays_in_its_rows(problem);
        steps.resize(steps.len().max(if safe { 1 } else { 2 }), None);
        if to_real {
            steps.reverse();
        }
        let middle = if safe && !to_real {
            output.clone()
        } else if steps.len() == 1 || (safe && problem.in_place) {
            input.clone()
        } else {
            let strides = [1, counts[0], counts[0] * counts[1], counts[0] * counts[1] * counts[2]];
            let buffers = vec![self.reserve(counts.iter().product())];
            Array { buffers, layout: Layout::Interleaved, strides, slice_stride: 0 }
        };

        let backward = problem.direction == Direction::Backward;
        for (number, &step) in steps.iter().enumerate() {
            let (first, last) = (number == 0, number == steps.len() - 1);
            let loops: Vec<_> = (0..4).filter(|&axis| Some(axis) != step).collect();
            let mut from = if first { &input } else { &middle }.along(step.unwrap_or(0), &loops);
            let mut to = if last { &output } else { &middle }.along(step.unwrap_or(0), &loops);
            from.conjugate = backward && first;
            if backward && last {
                (to.conjugate, to.scale) = (!to_real, (problem.points() as f64).recip());
            }
            let length = step.map_or(1, |axis| problem.lengths[axis]);
            let counts = loops.iter().map(|&axis| counts[axis]).collect();
            let pass = Pass { kind: Kind::Complex, length, counts, from, to, twiddle: None };
            let live = self.live;
            if step == Some(0) && problem.is_real() {
                self.real(pass)
            } else {
                self.complex(pass)
            }
            self.live = live;
        }
    }

    /// A long line is a matrix: transform its columns, twiddle, then transform its rows.
    fn complex(&mut self, pass: Pass) {
        if self.fits(&pass) {
            return self.route.passes.push(pass);
        }
        let Some(height) = self.first_factor(pass.length) else { return self.convolution(pass) };
        let Pass { length, counts, from, to, .. } = pass;
        let width = length / height;
        let spent = matches!(from.buffers[0], Buffer::Scratch(_)) && from.buffers != to.buffers;
        let (from, columns) = (from.dealt(width), [&counts[..], &[width]].concat());
        let matrix =
            if spent && !from.is_positional() { from.clone() } else { self.scratch(&from, height, &columns) };
        let (kind, twiddle) = (Kind::Complex, Some(length));
        self.route.passes.push(Pass {
            kind,
            length: height,
            counts: columns,
            from,
            to: matrix.clone(),
            twiddle,
        });
        let (from, to, counts) = (matrix.turned(), to.dealt(height), [&counts[..], &[height]].concat());
        self.complex(Pass { kind, length: width, counts, from, to, twiddle: None });
    }

    /// Real rows go through complex transforms in pairs wherever there are two to pair.
    fn real(&mut self, mut pass: Pass) {
        let (length, forward) = (pass.length, pass.from.layout == Layout::Real);
        if self.fits(&pass) {
            let batches = self.target.pair_batches && length >= MIN_PAIRED_BATCH;
            if let Some(index) =
                pass.counts[..if batches { 3 } else { 2 }].iter().position(|&count| count > 1)
            {
                return self.pairs(pass, Pairing { index, distance: 1 });
            }
        } else if let Some(height) = self.first_factor(length) {
            return self.long_real(pass, height);
        }
        if forward {
            pass.to.limit = Some(length / 2 + 1);
        } else {
            pass.from.mirror = Some(Mirror { length, stride: pass.from.element.offset, period: 1 });
        }
        self.complex(pass);
    }

    fn pairs(&mut self, mut pass: Pass, pairing: Pairing) {
        if pass.from.layout == Layout::Real {
            (pass.kind, pass.to.scale) = (Kind::RealToHalves(pairing), 0.5);
        } else {
            pass.kind = Kind::HalvesToReal(pairing);
        }
        self.route.passes.push(pass);
    }

    /// The columns of a real matrix have Hermitian spectra, so half of its rows say everything.
    fn long_real(&mut self, pass: Pass, height: usize) {
        let Pass { kind, length, counts, from, to, .. } = pass;
        let (width, forward) = (length / height, from.layout == Layout::Real);
        let (real, mut half) = if forward { (from, to) } else { (to, from) };
        half.mirror = Some(Mirror { length, stride: half.element.offset, period: height });
        let (real, half) = (real.dealt(width), half.dealt(height));
        let (columns, rows) = ([&counts[..], &[width]].concat(), [&counts[..], &[height / 2 + 1]].concat());
        // Pairing runs of columns, not neighbours, lets each access to the matrix cover whole sectors
        // or vectors. Backward on a GPU it would split the stores of real numbers, which costs more.
        let distance = match self.target.style {
            Style::Vectors { bytes } => bytes / self.problem.precision.bytes(),
            Style::Groups if forward => shape::SECTOR_BYTES / self.problem.precision.bytes(),
            Style::Groups => 1,
        };
        let distance = if width.is_multiple_of(2 * distance) { distance } else { 1 };
        let pairing = Pairing { index: counts.len(), distance };
        let matrix = self.scratch(&real, height / 2 + 1, &columns);
        let columns =
            |from, to| Pass { kind, length: height, counts: columns, from, to, twiddle: Some(length) };
        let rows = |from, to| Pass { kind, length: width, counts: rows, from, to, twiddle: None };
        if forward {
            self.pairs(columns(real, matrix.clone()), pairing);
            self.complex(rows(matrix.turned(), half));
        } else {
            self.complex(rows(half, matrix.clone().turned()));
            self.pairs(columns(matrix, real), pairing);
        }
    }

    /// Bluestein's algorithm for a prime factor too large for one pass.
    fn convolution(&mut self, pass: Pass) {
        let (length, padded) = (pass.length, working_length(pass.length));
        let chirp = chirp(length);
        let spectrum = self.scratch(&pass.from, padded, &pass.counts);
        let from =
            End { limit: Some(length), factors: Some(self.table.add(chirp.clone())), ..pass.from.clone() };
        let factors = Some(self.table.add(chirp_spectrum(length, padded)));
        let to = End { factors, conjugate: true, ..spectrum.clone() };
        self.complex(Pass { length: padded, from, to, ..pass.clone() });
        let factors = Some(self.table.add(chirp.iter().map(|factor| factor.conj())));
        let to =
            End { limit: pass.to.limit.or(Some(length)), factors, conjugate: !pass.to.conjugate, ..pass.to };
        self.complex(Pass { length: padded, from: spectrum, to, ..pass });
    }

    fn longest(&self, columns: bool) -> usize {
        match self.target.style {
            Style::Groups => shape::longest(self.problem.precision, self.target, columns),
            Style::Vectors { bytes } => vectors::longest(self.target, bytes),
        }
    }

    fn fits(&self, pass: &Pass) -> bool {
        working_length(pass.length) <= self.longest(pass.has_columns())
    }

    /// The first of the fewest and most even factors of `length` that each fit a pass.
    fn first_factor(&self, length: usize) -> Option<usize> {
        /// The number of passes, the longest of them, and the first factor.
        type Cut = Option<(usize, usize, usize)>;
        fn cut(length: usize, factors: &[(usize, usize)], known: &mut HashMap<usize, Cut>) -> Cut {
            if length == 1 {
                return Some((0, 0, 1));
            } else if let Some(&cut) = known.get(&length) {
                return cut;
            }
            let dividing = factors.iter().filter(|&&(factor, _)| length.is_multiple_of(factor));
            let cuts = dividing.filter_map(|&(factor, working)| {
                let (passes, longest, _) = cut(length / factor, factors, known)?;
                Some((passes + 1, longest.max(working), factor))
            });
            let best = cuts.min();
            known.insert(length, best);
            best
        }
        let longest = self.longest(true);
        let factors = (2..=longest).filter(|&factor| length.is_multiple_of(factor));
        let factors: Vec<_> =
            factors.map(|f| (f, working_length(f))).filter(|&(_, w)| w <= longest).collect();
        cut(length, &factors, &mut HashMap::new()).map(|(_, _, factor)| factor)
    }

    /// Packed scratch memory for lines of `length`, its axes nested as those of `like` are.
    fn scratch(&mut self, like: &End, length: usize, counts: &[usize]) -> End {
        let mut steps = [&like.loops[..], &[like.element]].concat();
        let counts = [counts, &[length]].concat();
        let mut order: Vec<_> = (0..steps.len()).collect();
        order.sort_by_key(|&axis| steps[axis].offset);
        let mut elements = 1;
        for axis in order {
            steps[axis].offset = elements;
            elements *= counts[axis];
        }
        let element = steps.pop().expect("the last step is the element's");
        End::new(vec![self.reserve(elements)], Layout::Interleaved, element, steps)
    }

    fn reserve(&mut self, elements: usize) -> Buffer {
        let (sizes, index) = (&mut self.route.scratch, self.live);
        sizes.resize(sizes.len().max(index + 1), 0);
        sizes[index] = sizes[index].max(elements);
        self.live += 1;
        Buffer::Scratch(index)
    }
}
