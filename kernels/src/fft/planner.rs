//! Cuts a problem into passes. For a GPU it tries several ways and keeps the cheapest.
//!
//! This file slices the batch and orders the axes; [`decompositions`] has the ways to transform one axis.

mod decompositions;
mod scratch;
mod search;

use std::cmp::Reverse;

use clproof_reference::fft::{Direction, Layout, Problem, Side};

use super::pass::{End, Pass, Step};
use super::tiling::Tiling;
use super::{Buffer, Style, Target, cost};
use scratch::Scratch;
use search::{LowerBound, Planner};

/// Of the x, y, z and batch axes.
const BATCH: usize = 3;

/// The passes of one slice of the batch, and the memory between them.
#[derive(Clone)]
pub(super) struct Route {
    /// Each with its tiling, if the kernels are for work-groups.
    pub passes: Vec<(Pass, Option<Tiling>)>,
    pub scratch: Scratch,
    pub slices: usize,
    /// The estimated time of the passes on a GPU; infinite if the route has been abandoned.
    pub cost: f64,
}

pub(super) fn route(problem: &Problem, target: &Target) -> Route {
    let route = cheapest_route(problem, target, 1, cost::least);
    if route.passes.len() == 1 || !stays_in_its_rows(problem) {
        return route;
    }
    let element_bytes = if problem.is_real() { 1 } else { 2 } * problem.precision.bytes();
    let wanted = (target.slice_bytes / (problem.points() * element_bytes)).max(1);
    // Slices are equal, so a batch with no divisor near the wanted size stays whole.
    match (wanted.div_ceil(2)..=wanted.min(problem.batch)).rfind(|&size| problem.batch.is_multiple_of(size)) {
        Some(size) if size < problem.batch => {
            cheapest_route(problem, target, problem.batch / size, cost::least)
        }
        _ => route,
    }
}

/// The cheapest route for one of `slices` equal parts of the batch.
pub(super) fn cheapest_route(
    problem: &Problem,
    target: &Target,
    slices: usize,
    lower_bound: LowerBound,
) -> Route {
    let mut planner = Planner::new(problem, target, slices, lower_bound);
    planner
        .cheapest(planner.axis_groupings(), |planner, (main_axis, joined)| planner.axes(main_axis, &joined));
    assert!(!planner.is_abandoned(), "short passes and convolutions make any length");
    planner.route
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

impl Planner<'_> {
    /// Each choice of a main axis and of the axes that join it. Those that join the most come first.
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
            let buffers = vec![self.route.scratch.reserve(counts.iter().product())];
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
            let live = self.route.scratch.live;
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
            self.route.scratch.live = live;
        }
    }
}
