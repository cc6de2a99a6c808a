//! The three floating-point formats, and rounding to them in each mode.

use super::Scalar;

/// A rounding mode of IEEE 754.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rounding {
    NearestEven,
    TowardZero,
    Up,
    Down,
}

impl Rounding {
    /// Each mode with its suffix in OpenCL C.
    pub const SUFFIXES: [(&str, Self); 4] =
        [("_rte", Self::NearestEven), ("_rtz", Self::TowardZero), ("_rtp", Self::Up), ("_rtn", Self::Down)];

    pub fn to_integer(self, value: f64) -> f64 {
        match self {
            Self::NearestEven => value.round_ties_even(),
            Self::TowardZero => value.trunc(),
            Self::Up => value.ceil(),
            Self::Down => value.floor(),
        }
    }

    fn away_from_zero(self, negative: bool) -> bool {
        self == if negative { Self::Down } else { Self::Up }
    }
}

/// 2 to a power from -1074 to 1023.
pub(crate) fn two_to(exponent: i32) -> f64 {
    f64::from_bits(if exponent < -1022 { 1 << (exponent + 1074) } else { ((exponent + 1023) as u64) << 52 })
}

/// `a + b` with an odd last bit if it is inexact, so that it rounds to a narrower format as the exact sum does.
pub(crate) fn sum_to_odd(a: f64, b: f64) -> f64 {
    let sum = a + b;
    let from_b = sum - a;
    let lost = (a - (sum - from_b)) + (b - from_b);
    if !sum.is_finite() || lost == 0.0 || sum.to_bits() & 1 == 1 {
        sum
    } else if lost > 0.0 {
        sum.next_up()
    } else {
        sum.next_down()
    }
}

impl Scalar {
    /// The bits of a floating-point type's significand, with the implicit one.
    pub fn precision(self) -> i32 {
        match self {
            Self::F16 => 11,
            Self::F32 => 24,
            _ => 53,
        }
    }

    /// The exponent of a floating-point type's greatest finite value. That of its least normal one is 1 minus this.
    pub fn max_exponent(self) -> i32 {
        (1 << (self.bits() as i32 - self.precision() - 1)) - 1
    }

    /// The exponent of the least subnormal value.
    pub(crate) fn least_exponent(self) -> i32 {
        2 - self.max_exponent() - self.precision()
    }

    pub(crate) fn infinity(self) -> u64 {
        self.top_bit() - (1 << (self.precision() - 1))
    }

    pub(crate) fn quiet_bit(self) -> u64 {
        1 << (self.precision() - 2)
    }

    /// The distance from 1 to the next value of a floating-point type.
    pub fn epsilon(self) -> f64 {
        two_to(1 - self.precision())
    }

    /// The least positive normal value of a floating-point type.
    pub fn min_normal(self) -> f64 {
        two_to(1 - self.max_exponent())
    }

    pub(crate) fn max_finite(self) -> f64 {
        self.real(self.infinity() - 1)
    }

    pub(crate) fn is_subnormal(self, value: f64) -> bool {
        value != 0.0 && value.abs() < self.min_normal()
    }

    /// The distance between the format's values around `value`. At a power of two it is the wider one.
    pub fn ulp(self, value: f64) -> f64 {
        let exponent = (value.abs().to_bits() >> 52) as i32 - 1023;
        two_to(exponent.clamp(1 - self.max_exponent(), self.max_exponent()) + 1 - self.precision())
    }

    /// A finite float's magnitude as `mantissa * 2^exponent`.
    pub(crate) fn parts(self, bits: u64) -> (u64, i32) {
        let implicit = 1 << (self.precision() - 1);
        let (field, fraction) = ((bits & !self.top_bit()) / implicit, bits % implicit);
        match field {
            0 => (fraction, self.least_exponent()),
            _ => (implicit | fraction, self.least_exponent() + field as i32 - 1),
        }
    }

    /// The value of a float's bits, or that of an integer's to 53 bits.
    pub fn real(self, bits: u64) -> f64 {
        let sign = if bits & self.top_bit() == 0 { 1.0 } else { -1.0 };
        match self {
            Self::F64 => f64::from_bits(bits),
            Self::F32 => f64::from(f32::from_bits(bits as u32)).copysign(sign),
            Self::F16 => match bits & 0x7fff {
                0x7c00 => f64::INFINITY * sign,
                0x7c01.. => f64::NAN.copysign(sign),
                _ => {
                    let (mantissa, exponent) = self.parts(bits);
                    mantissa as f64 * two_to(exponent) * sign
                }
            },
            _ => self.integer(bits) as f64,
        }
    }

    /// The bits of the value of any type that is nearest to `value`.
    pub fn nearest(self, value: f64) -> u64 {
        if self.is_float() {
            self.round(value, Rounding::NearestEven)
        } else {
            self.wrap(self.saturate(value.round() as i128))
        }
    }

    pub(crate) fn round(self, value: f64, mode: Rounding) -> u64 {
        let sign = if value.is_sign_negative() { self.top_bit() } else { 0 };
        if value.is_nan() {
            sign | self.infinity() | self.quiet_bit()
        } else if value.is_infinite() {
            sign | self.infinity()
        } else {
            let (mantissa, exponent) = Self::F64.parts(value.to_bits());
            self.round_parts(sign != 0, mantissa, exponent, mode)
        }
    }

    /// Rounds `mantissa * 2^exponent`, or its negative.
    pub(crate) fn round_parts(self, negative: bool, mantissa: u64, exponent: i32, mode: Rounding) -> u64 {
        let sign = if negative { self.top_bit() } else { 0 };
        if mantissa == 0 {
            return sign;
        }
        let last_place =
            (exponent + mantissa.ilog2() as i32 + 1 - self.precision()).max(self.least_exponent());
        let kept = if last_place <= exponent {
            u128::from(mantissa) << (exponent - last_place)
        } else {
            // Past 65 dropped bits, the rest is below a half either way.
            let unit = 1u128 << (last_place - exponent).min(66);
            let (kept, rest) = (u128::from(mantissa) >> unit.ilog2(), u128::from(mantissa) & (unit - 1));
            let up = match mode {
                Rounding::NearestEven => rest > unit / 2 || (rest == unit / 2 && kept & 1 == 1),
                _ => rest != 0 && mode.away_from_zero(negative),
            };
            kept + u128::from(up)
        };
        // The implicit bit of `kept` carries into the exponent's field.
        let magnitude = (((last_place - self.least_exponent()) as u128) << (self.precision() - 1)) + kept;
        let overflows = mode == Rounding::NearestEven || mode.away_from_zero(negative);
        let most = if overflows { self.infinity() } else { self.infinity() - 1 };
        sign | magnitude.min(most.into()) as u64
    }
}
