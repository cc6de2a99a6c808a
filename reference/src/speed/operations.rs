//! The operations whose speed is measured, and what a chain of each must end on.
//!
//! A step feeds on the one before, and keeps its value normal and away from fast paths where it can.
//! The bounds here only tell work that was done from work that was not: they are wider than the
//! specification's for any profile.

use crate::compat::speed::types_of;
use crate::types::Scalar::{self, *};
use std::fmt;
use std::ops::RangeInclusive;

/// The values that chains start from. They are odd, so that products never vanish.
pub const SEEDS: [u32; 16] = [1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31];

/// A step of `(x, y)`, given the operands and the type's bits.
type IntegerStep = fn([u64; 2], [u64; 2], u32) -> [u64; 2];

#[derive(Debug, Clone, Copy)]
enum Model {
    /// A step of `x`, given the operands, and its relative error in units of the type's epsilon.
    Real {
        operands: [f32; 2],
        step: fn(f64, f64, f64) -> f64,
        error: f64,
    },
    Integer {
        operands: [u64; 2],
        step: IntegerStep,
    },
}

/// An operation on some types.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Operation {
    /// As the user names it.
    pub name: &'static str,
    /// The types that it has. Integers are unsigned, so that they may wrap.
    pub scalars: &'static [Scalar],
    /// The same, as they were first released.
    pub types: &'static [super::Scalar],
    /// The operations that a step counts for: 2 for a multiply-add.
    pub weight: u32,
    /// Whether a step may be a library routine or a trip to memory, and not an instruction.
    pub heavy: bool,
    model: Model,
}

const fn real(
    name: &'static str,
    operands: [f32; 2],
    error: f64,
    step: fn(f64, f64, f64) -> f64,
) -> Operation {
    Operation::new(name, Model::Real { operands, step, error }).on(&[F16, F32, F64])
}

/// Its steps draw every start towards one value, so errors do not add up.
const fn function(name: &'static str, operands: [f32; 2], step: fn(f64, f64, f64) -> f64) -> Operation {
    Operation { heavy: true, ..real(name, operands, 32.0, step) }
}

const fn native(name: &'static str, operands: [f32; 2], step: fn(f64, f64, f64) -> f64) -> Operation {
    real(name, operands, 131_072.0, step).on(&[F32])
}

const fn integer(name: &'static str, operands: [u64; 2], step: IntegerStep) -> Operation {
    Operation::new(name, Model::Integer { operands, step }).on(&[U8, U16, U32, U64])
}

const fn atomic(name: &'static str) -> Operation {
    Operation { heavy: true, ..integer(name, [0, 3], |[x, cell], _, _| [cell, cell + x]).on(&[U32]) }
}

/// Odd in every width, with bits set all over.
const MULTIPLIER: u64 = 0xd134_2543_de82_efd5;

impl Operation {
    /// Every operation. A name may come twice, with other types.
    pub const ALL: &[Self] = &[
        // Those with no error count in whole numbers that even `half` holds exactly.
        real("add", [1.0, 0.0], 0.0, |x, a, _| x + a),
        real("mul", [1.0 + 1.0 / 256.0, 0.0], 1.0, |x, a, _| x * a),
        Self { weight: 2, ..real("mad", [1.0, 0.0], 0.0, |x, a, _| x * a + a) },
        Self { weight: 2, ..real("fma", [1.0, 0.0], 0.0, |x, a, _| x * a + a) },
        Self { heavy: true, ..real("div", [37.0, 0.0], 4.0, |x, a, _| a / x) },
        function("sqrt", [1.0, 0.0], |x, a, _| (x + a).sqrt()),
        function("rsqrt", [1.0, 0.0], |x, a, _| (x + a).sqrt().recip()),
        function("exp", [0.0, 0.0], |x, _, _| (-x).exp()),
        function("log", [3.0, 0.0], |x, a, _| (x + a).ln()),
        function("sin", [1.0, 0.0], |x, a, _| (x + a).sin()),
        function("cos", [0.0, 0.0], |x, _, _| x.cos()),
        function("pow", [1.0, 0.375], |x, a, b| (x + a).powf(b)),
        native("native_divide", [1.0, 3.0], |x, a, b| b / (x + a)),
        native("native_sqrt", [1.0, 0.0], |x, a, _| (x + a).sqrt()),
        native("native_exp", [0.0, 0.0], |x, _, _| (-x).exp()),
        native("native_log", [3.0, 0.0], |x, a, _| (x + a).ln()),
        native("native_sin", [1.0, 0.0], |x, a, _| (x + a).sin()),
        // To the integer type of the same size, and back.
        Self { weight: 2, heavy: true, ..real("convert", [1.0, 0.0], 0.0, |x, a, _| x + a) },
        integer("add", [0, 3], |[x, y], _, _| [x.wrapping_add(y), x]),
        integer("mul", [0, MULTIPLIER], |[x, y], _, _| [x.wrapping_mul(y), x]),
        Self {
            weight: 2,
            ..integer("mad", [MULTIPLIER, 3], |[x, _], [a, b], _| [x.wrapping_mul(a).wrapping_add(b), 0])
        },
        // Beyond 24 bits the result is the implementation's choice.
        Self { weight: 2, ..integer("mad24", [1, 4099], |[x, _], [a, b], _| [x * a + b, 0]).on(&[U32]) },
        Self {
            heavy: true,
            ..integer("mul_hi", [MULTIPLIER, MULTIPLIER], |[x, _], [a, b], bits| {
                [(((u128::from(x) * u128::from(a)) >> bits) as u64).wrapping_add(b), 0]
            })
        },
        Self { heavy: true, ..integer("div", [MULTIPLIER, 3], |[x, _], [a, b], _| [a / x + b, 0]) },
        atomic("atomic_add"),
        atomic("local_atomic_add"),
    ];

    const fn new(name: &'static str, model: Model) -> Self {
        Self { name, scalars: &[], types: &[], weight: 1, heavy: false, model }
    }

    const fn on(self, scalars: &'static [Scalar]) -> Self {
        Self { scalars, types: types_of(scalars), ..self }
    }

    /// Whether its accuracy is the implementation's choice, so that no result is wrong.
    pub fn is_native(&self) -> bool {
        self.name.starts_with("native_")
    }

    /// Its two operands as the kernel reads them, in two words each. A real one takes only one, and the
    /// second word is the bias: counting goes the same from any start that the type holds exactly.
    pub fn operands(&self, scalar: Scalar) -> [u32; 4] {
        match self.model {
            Model::Real { operands: [a, b], error, .. } => {
                let bias = if error == 0.0 && scalar != F16 { 0.125 / scalar.epsilon() } else { 0.0 };
                [a, bias as f32, b, 0.0].map(f32::to_bits)
            }
            Model::Integer { operands: [a, b], .. } => {
                [a as u32, (a >> 32) as u32, b as u32, (b >> 32) as u32]
            }
        }
    }

    /// What `laps` laps of `steps` steps from each of `seeds` add up to.
    pub fn sum(&self, scalar: Scalar, seeds: impl Iterator<Item = u32>, steps: u32, laps: u32) -> Total {
        // Many chains share a seed.
        let mut counts = std::collections::BTreeMap::new();
        seeds.for_each(|seed| *counts.entry(seed).or_insert(0u32) += laps);
        match self.model {
            Model::Real { operands, step, error } => {
                let (mut low, mut high) = (0.0, 0.0);
                for (&seed, &count) in &counts {
                    let end = real_lap(seed, steps, error * scalar.epsilon(), |x| {
                        step(x, operands[0].into(), operands[1].into())
                    });
                    low += end.start() * f64::from(count);
                    high += end.end() * f64::from(count);
                }
                // The kernel adds in `float`, and may round each sum towards zero.
                let slack = f64::from(counts.values().sum::<u32>() + 8) * F32.epsilon();
                Total::Within(low * (1.0 - slack)..=high * (1.0 + slack))
            }
            Model::Integer { operands, step } => {
                let operands = operands.map(|operand| operand & scalar.mask());
                let next = |state, _| step(state, operands, scalar.bits()).map(|value| value & scalar.mask());
                Total::Exactly(counts.into_iter().fold(0, |total, (seed, count)| {
                    let [end, _] = (0..steps).fold([seed.into(), operands[1]], next);
                    total.wrapping_add(((end ^ (end >> 32)) as u32).wrapping_mul(count))
                }))
            }
        }
    }
}

/// Where a lap may end, if each step errs by at most the share `error`. A step is monotonic over so
/// short a range, or at a peak, where it changes by less than the error.
fn real_lap(seed: u32, steps: u32, error: f64, step: impl Fn(f64) -> f64) -> RangeInclusive<f64> {
    let (mut low, mut high) = (f64::from(seed), f64::from(seed));
    for _ in 0..steps {
        let ends = [step(low), step(high)];
        (low, high) = (ends[0].min(ends[1]), ends[0].max(ends[1]));
        (low, high) = (low - low.abs() * error, high + high.abs() * error);
    }
    low..=high
}

/// The word that a work-item must give.
#[derive(Debug, Clone, PartialEq)]
pub enum Total {
    /// This integer.
    Exactly(u32),
    /// A `float` in this range.
    Within(RangeInclusive<f64>),
}

impl Total {
    /// Whether the word is right.
    pub fn admits(&self, word: u32) -> bool {
        match self {
            Self::Exactly(total) => word == *total,
            Self::Within(range) => range.contains(&f32::from_bits(word).into()),
        }
    }

    /// A word, read as this kind of total.
    pub fn show(&self, word: u32) -> String {
        match self {
            Self::Exactly(_) => word.to_string(),
            Self::Within(_) => f32::from_bits(word).to_string(),
        }
    }
}

impl fmt::Display for Total {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exactly(total) => write!(f, "{total}"),
            Self::Within(range) => write!(f, "{} to {}", *range.start() as f32, *range.end() as f32),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn every() -> impl Iterator<Item = (&'static Operation, Scalar, u32)> {
        Operation::ALL.iter().flat_map(|operation| {
            operation
                .scalars
                .iter()
                .map(move |&scalar| (operation, scalar, if operation.heavy { 105 } else { 875 }))
        })
    }

    #[test]
    fn float_arithmetic_lies_within_its_range() {
        for (operation, _, steps) in every().filter(|&(_, scalar, _)| scalar == F32) {
            let Model::Real { operands: [a, b], step, .. } = operation.model else { unreachable!() };
            let lap = |seed| (0..steps).fold(seed as f32, |x, _| step(x.into(), a.into(), b.into()) as f32);
            let sum: f32 = (0..50).flat_map(|_| SEEDS).map(lap).sum();
            let total = operation.sum(F32, SEEDS.into_iter(), steps, 50);
            assert!(total.admits(sum.to_bits()), "{}: {sum} is not {total}", operation.name);
        }
    }

    #[test]
    fn a_quarter_of_the_laps_or_none_is_told_apart() {
        for (operation, scalar, steps) in every() {
            let total = |laps| operation.sum(scalar, SEEDS.into_iter(), steps, laps);
            let short = match total(1) {
                Total::Exactly(word) => word,
                Total::Within(range) => ((range.start() * range.end()).sqrt() as f32).to_bits(),
            };
            assert!(!total(4).admits(short) && !total(4).admits(0), "{}.{scalar}", operation.name);
        }
    }

    #[test]
    fn laps_stay_where_results_are_defined() {
        let largest = |name: &str, scalar| {
            let (operation, ..) = every().find(|(own, of, _)| own.name == name && *of == scalar).unwrap();
            operation.sum(scalar, [31].into_iter(), 875, 1)
        };
        assert!(matches!(largest("mad", F16), Total::Within(range) if *range.end() < 2048.0));
        assert!(matches!(largest("mul", F16), Total::Within(range) if *range.end() < 65504.0));
        assert!(matches!(largest("mad24", U32), Total::Exactly(end) if end < 1 << 23));
    }
}
