//! The set of right answers for one result, and whether a value is in it.

use super::Scalar;
use super::big::{Big, big};

/// The right answers for one component of a result.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Expected {
    /// The specification leaves it open.
    Any,
    Bits(u64),
    EitherBits(u64, u64),
    /// The sign and the low seven bits of the quotient of `remquo`.
    Quotient {
        negative: bool,
        low_bits: u64,
    },
    QuietNan,
    /// A float that needs no rounding. The sign of zero counts, and any NaN stands for a NaN.
    Exactly(f64),
    /// Any of these floats, which rounding gave.
    Rounded(Vec<f64>),
    Near(Near),
}

/// Within `bound` units of a real number, which is `value + offset * unit`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Near {
    pub value: f64,
    pub offset: f64,
    pub unit: f64,
    /// Infinite where accuracy is implementation-defined.
    pub bound: f64,
    /// How many units the reference itself may be off.
    pub doubt: f64,
}

impl Near {
    /// Within so many ULP of a reference computed in `f64`.
    pub fn ulps(scalar: Scalar, value: f64, bound: f64) -> Self {
        let unit = scalar.ulp(value);
        Self { value, offset: 0.0, unit, bound, doubt: 1.01 * (Scalar::F64.ulp(value) / unit) }
    }

    /// Within an absolute error, which is counted in ULP of 1.
    pub fn absolute(scalar: Scalar, value: f64, error: f64) -> Self {
        let unit = scalar.epsilon();
        Self { value, offset: 0.0, unit, bound: error / unit, doubt: 0.0 }
    }

    /// With no bound. The error is measured in ULP of the value or of 1, whichever is greater.
    pub fn unbounded(scalar: Scalar, value: f64) -> Self {
        Self { value, offset: 0.0, unit: scalar.ulp(value.abs().max(1.0)), bound: f64::INFINITY, doubt: 0.0 }
    }

    /// The same bound around a precise reference.
    pub fn around(self, exact: Big) -> Self {
        let value = exact.to_f64().clamp(f64::MIN, f64::MAX);
        Self { value, offset: ((exact - big(value)) / big(self.unit)).to_f64(), doubt: 0.0, ..self }
    }

    /// How many units `actual` is off.
    pub fn error(&self, scalar: Scalar, actual: f64) -> f64 {
        let error = if actual.is_infinite() {
            // Infinity stands for the value after the greatest, and for all beyond.
            let (sign, greatest) = (actual.signum(), scalar.max_finite());
            let short = (greatest - self.value * sign) / self.unit + scalar.ulp(greatest) / self.unit;
            if short.is_nan() { short } else { (short - self.offset * sign).max(0.0) }
        } else {
            ((actual - self.value) / self.unit - self.offset).abs()
        };
        if error.is_nan() { f64::INFINITY } else { error }
    }

    /// Whether a value within the bound is subnormal, and so may be flushed.
    fn reaches_subnormals(&self, scalar: Scalar) -> bool {
        self.value.abs() - (self.bound + self.doubt) * self.unit < scalar.min_normal()
    }
}

fn same(expected: f64, actual: f64) -> bool {
    expected.to_bits() == actual.to_bits() || (expected.is_nan() && actual.is_nan())
}

impl Expected {
    pub fn integer(scalar: Scalar, value: i128) -> Self {
        Self::Bits(scalar.wrap(value))
    }

    pub fn accepts(&self, scalar: Scalar, bits: u64) -> bool {
        match self {
            Self::Any => true,
            Self::Bits(expected) => bits == *expected,
            Self::EitherBits(one, other) => bits == *one || bits == *other,
            Self::Quotient { negative, low_bits } => {
                let quotient = scalar.integer(bits);
                quotient.unsigned_abs() as u64 % 128 == *low_bits
                    && (quotient == 0 || (quotient < 0) == *negative)
            }
            Self::QuietNan => scalar.real(bits).is_nan() && bits & scalar.quiet_bit() != 0,
            Self::Exactly(value) => same(*value, scalar.real(bits)),
            Self::Rounded(values) => values.iter().any(|&value| same(value, scalar.real(bits))),
            Self::Near(near) => near.error(scalar, scalar.real(bits)) <= near.bound,
        }
    }

    /// Whether a right answer is subnormal before rounding. With `or_zero`, zeros count too.
    pub fn may_flush(&self, scalar: Scalar, or_zero: bool) -> bool {
        let counts = |value: f64| or_zero || value != 0.0;
        match self {
            Self::Exactly(value) => counts(*value) && value.abs() < scalar.min_normal(),
            // Rounding may have taken a subnormal value up to the least normal one.
            Self::Rounded(values) => {
                values.iter().any(|&value| counts(value) && value.abs() <= scalar.min_normal())
            }
            Self::Near(near) => near.reaches_subnormals(scalar),
            _ => false,
        }
    }

    /// How many ULP a float is off, and how many it may be. Other results have no such measure.
    pub fn error(&self, scalar: Scalar, bits: u64) -> Option<(f64, f64)> {
        let actual = scalar.real(bits);
        let from =
            |value: f64| if same(value, actual) { 0.0 } else { (actual - value).abs() / scalar.ulp(value) };
        match self {
            Self::Exactly(value) => Some((from(*value), 0.0)),
            Self::Rounded(values) => Some((values.iter().map(|&value| from(value)).reduce(f64::min)?, 0.0)),
            Self::Near(near) => Some((near.error(scalar, actual), near.bound)),
            _ => None,
        }
    }

    /// The right answers in words.
    pub fn show(&self, scalar: Scalar) -> String {
        let float = |value: f64| scalar.show(scalar.nearest(value));
        match self {
            Self::Any => "anything".to_owned(),
            Self::Bits(bits) => scalar.show(*bits),
            Self::EitherBits(one, other) => format!("{} or {}", scalar.show(*one), scalar.show(*other)),
            Self::Quotient { negative, low_bits } => {
                format!("{}{low_bits} in the low seven bits", if *negative { "-" } else { "" })
            }
            Self::QuietNan => "a quiet NaN".to_owned(),
            Self::Exactly(value) if value.is_nan() => "NaN".to_owned(),
            Self::Exactly(value) => float(*value),
            Self::Rounded(values) => {
                let mut words: Vec<_> =
                    values.iter().map(|&value| Self::Exactly(value).show(scalar)).collect();
                words.dedup();
                words.join(" or ")
            }
            Self::Near(near) if near.unit == scalar.ulp(near.value) => {
                // A value past the greatest `f64` is that one, with an offset.
                let value =
                    if near.offset.abs() > 1.0 { near.value + near.offset * near.unit } else { near.value };
                format!("{} within {} ULP", float(value), (near.bound * 100.0).round() / 100.0)
            }
            Self::Near(near) => format!("{} within {:.3e}", float(near.value), near.bound * near.unit),
        }
    }
}
