//! Roots of unity in double-double precision.

use num_complex::{Complex, Complex64};
use qd::Quad;

/// The powers of exp(-2 pi i / order), from two tables of about the square root of `order` entries.
#[derive(Debug)]
pub struct Roots {
    order: usize,
    coarse: Vec<Complex<Quad>>,
    fine: Vec<Complex<Quad>>,
}

impl Roots {
    /// Prepares the roots of a positive `order`.
    pub fn new(order: usize) -> Self {
        // Small orders get a coarse entry each, which keeps zeros and ones exact.
        let step = if order <= 128 { 1 } else { order.isqrt() };
        Self {
            order,
            coarse: (0..order).step_by(step).map(|power| root(power, order)).collect(),
            fine: (0..step).map(|power| root(power, order)).collect(),
        }
    }

    /// The root to any `power`, rounded to double precision.
    pub fn get(&self, power: usize) -> Complex64 {
        let exact = self.exact(power);
        Complex::new(exact.re.0, exact.im.0)
    }

    pub(super) fn exact(&self, power: usize) -> Complex<Quad> {
        let (power, step) = (power % self.order, self.fine.len());
        self.coarse[power / step] * self.fine[power % step]
    }
}

/// The angle is reduced in integers to at most an eighth of a turn, where the series is short.
fn root(power: usize, order: usize) -> Complex<Quad> {
    let quarters = (8 * power + order) / (2 * order);
    let rest = (4 * power) as f64 - (quarters * order) as f64;
    let angle = Quad::PI * Quad::from(rest) / Quad::from(2.0 * order as f64);
    let (mut sin, mut cos) = (Quad::ONE, Quad::ONE);
    for term in (1..=14_u32).rev().map(|term| f64::from(2 * term)) {
        sin = Quad::ONE - sin * angle * angle / Quad::from(term * (term + 1.0));
        cos = Quad::ONE - cos * angle * angle / Quad::from(term * (term - 1.0));
    }
    let sin = sin * angle;
    match quarters % 4 {
        0 => Complex::new(cos, -sin),
        1 => Complex::new(-sin, -cos),
        2 => Complex::new(-cos, sin),
        _ => Complex::new(sin, cos),
    }
}
