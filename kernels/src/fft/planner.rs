//! Cuts a problem into passes. For a GPU it tries several ways and keeps the cheapest.

use std::cmp::Reverse;

use clproof_reference::fft::{Direction, Layout, Problem, Side};

use super::pass::{End, Kind, MAX_PRIME, Mirror, Pairing, Pass, Step, largest_prime, working_length};
use super::table::Factors;
use super::tiling::Tiling;
use super::{Buffer, Style, Target, cost, cuts, tiling, vectors};

/// Shorter real transforms never share a line: by chance one may be far smaller than the other.
const MIN_PAIRED_BATCH: usize = 64;
/// Of the x, y, z and batch axes.
const BATCH: usize = 3;

/// The passes of one slice, and the complex elements in each scratch buffer.
#[derive(Clone)]
pub(super) struct Route {
    /// Each with its tiling, if the kernels are for work-groups.
    pub passes: Vec<(Pass, Option<Tiling>)>,
    pub scratch: Vec<usize>,
    pub slices: usize,
}

pub(super) fn route(problem: &Problem, target: &Target) -> Route {
    let route = Planner::route(problem, target, 1);
    if route.passes.len() == 1 || !stays_in_its_rows(problem) {
        return route;
    }
    let element_bytes = if problem.is_real() { 1 } else { 2 } * problem.precision.bytes();
    let wanted = (target.slice_bytes / (problem.points() * element_bytes)).max(1);
    // Slices are equal, so a batch with no divisor near the wanted size stays whole.
    match (wanted.div_ceil(2)..=wanted.min(problem.batch)).rfind(|&size| problem.batch.is_multiple_of(size)) {
        Some(size) if size < problem.batch => Planner::route(problem, target, problem.batch / size),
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

/// The axes that are transformed within the first and within the last pass of another, the *main
/// axis*, and so need no pass of their own. A single pass counts as the last.
type JoinedAxes = [Vec<usize>; 2];

#[derive(Clone)]
struct Planner<'a> {
    problem: &'a Problem,
    target: &'a Target,
    route: Route,
    /// The scratch buffers below this hold data that is still needed.
    live: usize,
    /// That of the route so far; infinite once it has failed.
    cost: f64,
    /// The route fails at this cost, for which there is another.
    ceiling: f64,
}

impl<'a> Planner<'a> {
    fn route(problem: &'a Problem, target: &'a Target, slices: usize) -> Route {
        let route = Route { passes: Vec::new(), scratch: Vec::new(), slices };
        let mut planner = Self { problem, target, route, live: 0, cost: 0.0, ceiling: f64::INFINITY };
        planner.cheapest(planner.axis_groupings(), |planner, (main_axis, joined)| {
            planner.axes(main_axis, &joined)
        });
        assert!(planner.cost.is_finite(), "short passes and convolutions make any length");
        planner.route
    }

    /// Continues the route in each of several ways, and keeps the first of the cheapest.
    fn cheapest<T>(&mut self, ways: impl IntoIterator<Item = T>, go: impl Fn(&mut Self, T)) {
        let mut best = Self { cost: f64::INFINITY, ..self.clone() };
        // Kernels for CPUs have no model of their cost, so they take the first way.
        for way in ways.into_iter().take(if self.target.style == Style::Groups { usize::MAX } else { 1 }) {
            let mut trial = Self { ceiling: self.ceiling.min(best.cost), ..self.clone() };
            go(&mut trial, way);
            if trial.cost < best.cost {
                best = trial;
            }
        }
        *self = Self { ceiling: self.ceiling, ..best };
    }

    /// Whether the route can take `passes` more like `pass`; if not, it fails. Most ways end here,
    /// before the search for their tilings.
    fn affords(&mut self, passes: usize, pass: &Pass) -> bool {
        if self.cost + passes as f64 * cost::least(pass, self.problem.precision) >= self.ceiling {
            self.cost = f64::INFINITY;
        }
        self.cost.is_finite()
    }

    fn push(&mut self, pass: Pass) {
        if !self.affords(1, &pass) {
            return;
        }
        if self.target.style != Style::Groups {
            return self.route.passes.push((pass, None));
        }
        let pass = pass.flattened();
        match Tiling::choose(&pass, self.problem.precision, self.target) {
            Some((tiling, cost)) => {
                self.cost += cost;
                self.route.passes.push((pass, Some(tiling)));
            }
            None => self.cost = f64::INFINITY,
        }
    }

    /// Each axis that could take others into its passes, with each choice of those; the most first.
    fn axis_groupings(&self) -> Vec<(usize, JoinedAxes)> {
        let (problem, mut groupings) = (self.problem, vec![(0, JoinedAxes::default())]);
        let is_real = |axis: usize| axis == 0 && problem.is_real();
        let axes = (0..3).filter(|&axis| problem.lengths[axis] > 1 && self.target.style == Style::Groups);
        for main_axis in axes.clone() {
            let mut choices = vec![JoinedAxes::default()];
            for other in axes.clone().filter(|&axis| axis != main_axis && !is_real(axis)) {
                let without = choices.clone();
                // A real axis can be joined by others only if it takes a single pass.
                for pass in usize::from(is_real(main_axis))..2 {
                    choices.extend(without.iter().cloned().map(|mut joined| {
                        joined[pass].push(other);
                        joined
                    }));
                }
            }
            groupings.extend(choices.into_iter().skip(1).map(|joined| (main_axis, joined)));
        }
        groupings.sort_by_key(|(_, [first, last])| (Reverse(first.len() + last.len()), first.len()));
        groupings
    }

    /// Transforms one axis after another; a real x comes first forward and last backward.
    fn axes(&mut self, main_axis: usize, joined: &JoinedAxes) {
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
        let is_joined = |axis: usize| joined.iter().any(|joined| joined.contains(&axis));
        let mut steps: Vec<_> = (0..3).filter(|&axis| needed(axis) && !is_joined(axis)).map(Some).collect();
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
            let pass = Pass::new(length, counts, from, to);
            let live = self.live;
            let loops_of = |axes: &Vec<usize>| -> Vec<usize> {
                (0..loops.len())
                    .filter(|&index| step == Some(main_axis) && axes.contains(&loops[index]))
                    .collect()
            };
            let joined = joined.each_ref().map(loops_of);
            if step == Some(0) && problem.is_real() {
                self.real(pass, &joined[1])
            } else {
                self.complex_with(pass, &joined)
            }
            self.live = live;
        }
    }

    fn complex(&mut self, pass: Pass) {
        self.complex_with(pass, &JoinedAxes::default());
    }

    /// Here `joined` are numbers of the pass's loops.
    fn complex_with(&mut self, pass: Pass, joined: &JoinedAxes) {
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
        self.cheapest(ways, |planner, way| match way {
            Way::Whole => planner.push(pass.clone().joined(&joined[1])),
            _ if !planner.affords(2, &pass) => {}
            Way::Matrix { height, transposed } => planner.matrix(pass.clone(), height, transposed, joined),
            Way::Convolution => planner.convolution(&pass),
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
            self.scratch(&to, width, &rows).transposed()
        } else if may_overwrite_input && !from.is_positional() {
            from.clone()
        } else {
            self.scratch(&from, height, &columns)
        };
        let columns = Pass { twiddle: Some(length), ..Pass::new(height, columns, from, matrix.clone()) };
        self.push(columns.joined(&joined[0]));
        if self.cost.is_finite() {
            self.complex_with(
                Pass::new(width, rows, matrix.transposed(), to),
                &[Vec::new(), joined[1].clone()],
            );
        }
    }

    /// Real rows go through complex transforms in pairs wherever there are two to pair.
    fn real(&mut self, pass: Pass, joined: &[usize]) {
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
        self.cheapest(ways, |planner, way| {
            let mut pass = pass.clone();
            match way {
                Way::Pairs(index) => return planner.pairs(pass, Pairing { index, distance: 1 }, joined),
                Way::Matrix(_) if !planner.affords(2, &pass) => return,
                Way::Matrix(height) => return planner.long_real(pass, height),
                Way::Complex if pass.from.layout == Layout::Real => pass.to.limit = Some(length / 2 + 1),
                Way::Complex => {
                    pass.from.mirror = Some(Mirror { length, stride: pass.from.element.offset, period: 1 });
                }
            }
            planner.complex(pass);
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
        let matrix = self.scratch(&real, height / 2 + 1, &columns);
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
        let matrix = self.scratch(&from, height, &columns);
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
        let spectrum = self.scratch(&pass.from, padded, &pass.counts);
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
