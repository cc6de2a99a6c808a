//! Finds the cheapest route by branch and bound.

use clproof_reference::fft::{Precision, Problem};

use super::super::pass::Pass;
use super::super::tiling::Tiling;
use super::super::{Style, Target};
use super::{Route, Scratch};

/// A cost that no tiling of a pass goes below.
pub(super) type LowerBound = fn(&Pass, Precision) -> f64;

/// A route that is being built. Each alternative is tried on a clone.
#[derive(Clone)]
pub(super) struct Planner<'a> {
    pub problem: &'a Problem,
    pub target: &'a Target,
    pub route: Route,
    /// The cost of the best alternative found so far. A route that reaches it cannot win, and is abandoned.
    ceiling: f64,
    lower_bound: LowerBound,
}

impl<'a> Planner<'a> {
    pub fn new(problem: &'a Problem, target: &'a Target, slices: usize, lower_bound: LowerBound) -> Self {
        let route = Route { passes: Vec::new(), scratch: Scratch::default(), slices, cost: 0.0 };
        Self { problem, target, route, ceiling: f64::INFINITY, lower_bound }
    }

    /// Continues the route in each of several ways, and keeps the first of the cheapest.
    pub fn cheapest<T>(&mut self, ways: impl IntoIterator<Item = T>, go: impl Fn(&mut Self, T)) {
        let mut best = self.clone();
        best.abandon();
        // Kernels for CPUs have no model of their cost, so they take the first way.
        for way in ways.into_iter().take(if self.target.style == Style::Groups { usize::MAX } else { 1 }) {
            let mut trial = Self { ceiling: self.ceiling.min(best.route.cost), ..self.clone() };
            go(&mut trial, way);
            if trial.route.cost < best.route.cost {
                best = trial;
            }
        }
        *self = Self { ceiling: self.ceiling, ..best };
    }

    fn abandon(&mut self) {
        self.route.cost = f64::INFINITY;
    }

    pub fn is_abandoned(&self) -> bool {
        self.route.cost.is_infinite()
    }

    /// Abandons the route if `passes` more, each moving as many bytes as `pass`, must bring it to the
    /// ceiling. Most ways end here, before the search for their tilings.
    pub fn prune(&mut self, passes: usize, pass: &Pass) {
        if self.route.cost + passes as f64 * (self.lower_bound)(pass, self.problem.precision) >= self.ceiling
        {
            self.abandon();
        }
    }

    /// Appends a pass, or abandons the route if the pass does not fit the target or costs too much.
    pub fn push(&mut self, pass: Pass) {
        self.prune(1, &pass);
        if self.is_abandoned() {
            return;
        }
        if self.target.style != Style::Groups {
            return self.route.passes.push((pass, None));
        }
        let pass = pass.flattened();
        match Tiling::choose(&pass, self.problem.precision, self.target) {
            Some((tiling, cost)) => {
                self.route.cost += cost;
                self.route.passes.push((pass, Some(tiling)));
            }
            None => self.abandon(),
        }
    }
}
