//! The range of results of a `float` formula whose every step has the relaxed bounds.

use crate::language::Scalar::F32;
use crate::types::float::two_to;
use std::f64::consts::PI;
use std::ops::{Add, Div, Mul, Neg, Sub};

/// The least and the greatest possible value. They are NaN where a step has no bound.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Interval(pub f64, pub f64);

const UNBOUNDED: Interval = Interval(f64::NAN, f64::NAN);

pub(super) fn point(value: f64) -> Interval {
    Interval(value, value)
}

/// A constant of the formula, which is rounded.
pub(super) fn constant(value: f64) -> Interval {
    point(value).ulps(0.5)
}

impl Interval {
    fn hull(values: &[f64]) -> Self {
        if !values.iter().all(|value| value.abs() <= F32.max_finite()) {
            return UNBOUNDED;
        }
        values.iter().fold(point(values[0]), |hull, &value| Self(hull.0.min(value), hull.1.max(value)))
    }

    fn magnitude(self) -> f64 {
        self.0.abs().max(self.1.abs())
    }

    fn widened(self, error: f64) -> Self {
        Self::hull(&[self.0 - error, self.1 + error])
    }

    /// Widened by so many ULP, and to zero if it may be flushed.
    fn ulps(self, ulps: f64) -> Self {
        let wide = self.widened(ulps * F32.ulp(self.magnitude()));
        let flushable = wide.0 < F32.min_normal() && wide.1 > -F32.min_normal();
        if flushable { Self::hull(&[wide.0, wide.1, 0.0]) } else { wide }
    }

    fn monotonic(self, function: fn(f64) -> f64) -> Self {
        Self::hull(&[function(self.0), function(self.1)])
    }

    fn corners(self, other: Self, operation: fn(f64, f64) -> f64) -> Self {
        let pairs = [(self.0, other.0), (self.0, other.1), (self.1, other.0), (self.1, other.1)];
        Self::hull(&pairs.map(|(x, y)| operation(x, y)))
    }

    pub fn exp(self) -> Self {
        self.monotonic(f64::exp).ulps(4.0 + (2.0 * self.magnitude()).floor())
    }

    pub fn exp2(self) -> Self {
        self.monotonic(f64::exp2).ulps(4.0 + (2.0 * self.magnitude()).floor())
    }

    fn logarithm(self, function: fn(f64) -> f64) -> Self {
        let near_one = self.0 <= 2.0 && self.1 >= 0.5;
        self.monotonic(function).ulps(4.0).widened(if near_one { two_to(-21) } else { 0.0 })
    }

    pub fn log(self) -> Self {
        self.logarithm(f64::ln)
    }

    pub fn log2(self) -> Self {
        self.logarithm(f64::log2)
    }

    pub fn sqrt(self) -> Self {
        self.monotonic(f64::sqrt).ulps(4.0)
    }

    pub fn atan(self) -> Self {
        self.monotonic(f64::atan).ulps(4096.0)
    }

    pub fn tan(self) -> Self {
        if self.magnitude() > PI {
            return UNBOUNDED;
        }
        // Neither function has a slope above 1.
        let wave =
            |function: fn(f64) -> f64| point(function(self.0)).widened(two_to(-11) + (self.1 - self.0));
        wave(f64::sin) * (point(1.0) / wave(f64::cos))
    }
}

impl Add for Interval {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.corners(other, |x, y| x + y).ulps(1.0)
    }
}

impl Neg for Interval {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.1, -self.0)
    }
}

impl Sub for Interval {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.corners(other, |x, y| x - y).ulps(1.0)
    }
}

impl Mul for Interval {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        self.corners(other, |x, y| x * y).ulps(1.0)
    }
}

impl Div for Interval {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        let tame = |value: f64| (two_to(-62)..=two_to(62)).contains(&value.abs());
        let bounded =
            [self.0, self.1, other.0, other.1].into_iter().all(tame) && (other.0 < 0.0) == (other.1 < 0.0);
        if bounded { self.corners(other, |x, y| x / y).ulps(3.0) } else { UNBOUNDED }
    }
}
