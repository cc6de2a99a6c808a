//! The scalar types of OpenCL C.

use super::float::Rounding;
use serde::{Deserialize, Serialize};
use std::cmp::Ordering;
use std::fmt;

/// A built-in scalar type. It displays as its name in OpenCL C.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Scalar {
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    F16,
    F32,
    F64,
}

use Scalar::*;

/// How a scalar's bits are read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ScalarKind {
    /// Two's complement.
    Signed,
    /// Plain binary.
    Unsigned,
    /// IEEE 754.
    Float,
}

impl Scalar {
    /// Every type.
    pub const ALL: &[Self] = &[I8, U8, I16, U16, I32, U32, I64, U64, F16, F32, F64];
    pub(crate) const INTEGERS: &[Self] = &[I8, U8, I16, U16, I32, U32, I64, U64];
    pub(crate) const SIGNED: &[Self] = &[I8, I16, I32, I64];
    pub(crate) const FLOATS: &[Self] = &[F16, F32, F64];

    /// The type of a kind that has `size` bytes.
    pub fn of(kind: ScalarKind, size: usize) -> Option<Self> {
        Self::ALL.iter().copied().find(|scalar| scalar.kind() == kind && scalar.size() == size)
    }

    /// Its name in OpenCL C.
    pub fn name(self) -> &'static str {
        ["char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "half", "float", "double"]
            [self as usize]
    }

    /// Its name in a test's id.
    pub fn id(self) -> &'static str {
        ["i8", "u8", "i16", "u16", "i32", "u32", "i64", "u64", "f16", "f32", "f64"][self as usize]
    }

    /// The name of its vector of `width` components, or its own for 1.
    pub fn vector_name(self, width: usize) -> String {
        self.vector(width).to_string()
    }

    /// Its size in bytes.
    #[inline]
    pub fn size(self) -> usize {
        [1, 1, 2, 2, 4, 4, 8, 8, 2, 4, 8][self as usize]
    }

    /// How its bits are read.
    pub fn kind(self) -> ScalarKind {
        match self {
            I8 | I16 | I32 | I64 => ScalarKind::Signed,
            U8 | U16 | U32 | U64 => ScalarKind::Unsigned,
            F16 | F32 | F64 => ScalarKind::Float,
        }
    }

    /// Whether it is `half`, `float` or `double`.
    pub fn is_float(self) -> bool {
        matches!(self, F16 | F32 | F64)
    }

    pub(crate) fn is_signed(self) -> bool {
        self.kind() == ScalarKind::Signed
    }

    /// Its size in bits.
    pub fn bits(self) -> u32 {
        self.size() as u32 * 8
    }

    /// All of its bits set.
    pub fn mask(self) -> u64 {
        u64::MAX >> (64 - self.bits())
    }

    /// Its highest bit set, which is the sign if it has one.
    pub fn top_bit(self) -> u64 {
        1 << (self.bits() - 1)
    }

    /// The signed integer type of the same size.
    pub(crate) fn signed(self) -> Self {
        Self::SIGNED[self.size().ilog2() as usize]
    }

    /// The unsigned integer type of the same size.
    pub fn unsigned(self) -> Self {
        [U8, U16, U32, U64][self.size().ilog2() as usize]
    }

    /// The type after C's integer promotions.
    pub fn promoted(self) -> Self {
        if !self.is_float() && self.size() < 4 { I32 } else { self }
    }

    /// The least value of an integer type.
    pub fn least(self) -> i128 {
        if self.is_signed() { -i128::from(self.top_bit()) } else { 0 }
    }

    /// The greatest value of an integer type.
    pub fn greatest(self) -> i128 {
        self.least() + i128::from(self.mask())
    }

    /// The least and the greatest value of an integer type.
    pub fn bounds(self) -> (i128, i128) {
        (self.least(), self.greatest())
    }

    /// The bits of its least value, which is minus infinity for a floating-point type.
    pub fn least_bits(self) -> u64 {
        if self.is_float() { self.top_bit() | self.infinity() } else { self.wrap(self.least()) }
    }

    /// The bits of its greatest value, which is infinity for a floating-point type.
    pub fn greatest_bits(self) -> u64 {
        if self.is_float() { self.infinity() } else { self.wrap(self.greatest()) }
    }

    pub(crate) fn holds(self, value: i128) -> bool {
        (self.least()..=self.greatest()).contains(&value)
    }

    /// The value of an integer's bits.
    pub fn integer(self, bits: u64) -> i128 {
        let negative = self.is_signed() && bits & self.top_bit() != 0;
        i128::from(bits) - (i128::from(negative) << self.bits())
    }

    /// The bits of an integer, modulo the type's range.
    pub fn wrap(self, value: i128) -> u64 {
        value as u64 & self.mask()
    }

    pub(crate) fn saturate(self, value: i128) -> i128 {
        value.clamp(self.least(), self.greatest())
    }

    /// The bits of a whole number. Integers wrap; a floating-point type must hold it exactly.
    pub fn from_whole(self, number: i64) -> u64 {
        if !self.is_float() {
            return self.wrap(number.into());
        }
        assert!(number.unsigned_abs() >> self.precision() == 0, "{number} may not be exact in {self}");
        self.round_parts(number < 0, number.unsigned_abs(), 0, Rounding::NearestEven)
    }

    /// The reverse of [`from_whole`](Self::from_whole).
    pub fn to_whole(self, bits: u64) -> i64 {
        if self.is_float() { self.real(bits) as i64 } else { self.integer(bits) as i64 }
    }

    /// The value at the start of `bytes`, which are little-endian.
    #[inline]
    pub fn load(self, bytes: &[u8]) -> u64 {
        bytes[..self.size()].iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte))
    }

    /// The bytes of an array of values. Internal to clproof's own crates.
    #[doc(hidden)]
    pub fn pack(self, values: &[u64]) -> Vec<u8> {
        let mut bytes = vec![0; values.len() * self.size()];
        values.iter().zip(bytes.chunks_mut(self.size())).for_each(|(&bits, place)| self.store(bits, place));
        bytes
    }

    /// Writes a value to the start of `bytes`.
    #[inline]
    pub fn store(self, bits: u64, bytes: &mut [u8]) {
        bytes[..self.size()].copy_from_slice(&bits.to_le_bytes()[..self.size()]);
    }

    /// Whether `low <= high` holds of two values: never with a NaN, and always of two zeros.
    pub fn in_order(self, low: u64, high: u64) -> bool {
        if self.is_float() {
            self.real(low) <= self.real(high)
        } else {
            self.integer(low) <= self.integer(high)
        }
    }

    /// Orders two values, neither of them a NaN. Minus zero comes before zero.
    pub fn compare(self, a: u64, b: u64) -> Ordering {
        let key = |bits: u64| match self.kind() {
            ScalarKind::Unsigned => bits,
            ScalarKind::Float if bits & self.top_bit() != 0 => !bits & self.mask(),
            ScalarKind::Signed | ScalarKind::Float => bits ^ self.top_bit(),
        };
        key(a).cmp(&key(b))
    }

    /// A value in words. A float's digits are enough to tell its bits.
    pub fn show(self, bits: u64) -> String {
        if !self.is_float() {
            return self.integer(bits).to_string();
        }
        let value = self.real(bits);
        let digits = if self == F64 { format!("{value:?}") } else { format!("{:?}", value as f32) };
        if value.is_nan() {
            format!("NaN ({bits:#x})")
        } else if self.is_subnormal(value) {
            format!("{digits} (subnormal)")
        } else {
            digits
        }
    }

    /// A value as an OpenCL C constant of this type.
    pub fn literal(self, bits: u64) -> String {
        let name = self.name();
        match self {
            F16 | F32 | F64 => self.float_literal(bits),
            // The least value has no literal: its magnitude does not fit.
            I32 if bits == self.top_bit() => "(-2147483647 - 1)".to_owned(),
            I64 if bits == self.top_bit() => "(-9223372036854775807L - 1)".to_owned(),
            I32 => format!("({})", self.integer(bits)),
            I64 => format!("({}L)", self.integer(bits)),
            U32 => format!("{bits}u"),
            U64 => format!("{bits}UL"),
            I8 | U8 | I16 | U16 => format!("(({name}){})", self.integer(bits)),
        }
    }

    fn float_literal(self, bits: u64) -> String {
        let (name, value) = (self.name(), self.real(bits));
        let sign = if bits & self.top_bit() == 0 { "" } else { "-" };
        let (mantissa, exponent) = self.parts(bits);
        match self {
            // The macro `NAN` has no prescribed sign or payload.
            _ if value.is_nan() => format!("as_{name}({})", self.unsigned().literal(bits)),
            _ if value.is_infinite() => format!("(({name}){sign}INFINITY)"),
            F16 => format!("((half){sign}{mantissa:#x}p{exponent}f)"),
            F32 => format!("({sign}{mantissa:#x}p{exponent}f)"),
            _ => format!("({sign}{mantissa:#x}p{exponent})"),
        }
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn halves_have_their_ieee_bits() {
        assert_eq!([1, -2, 2047].map(|number| F16.from_whole(number)), [0x3c00, 0xc000, 0x67ff]);
        assert_eq!((F16.greatest_bits(), F16.least_bits()), (0x7c00, 0xfc00));
    }

    #[test]
    fn zeros_are_in_order_and_nans_are_not() {
        let (zero, minus_zero, nan) = (0, F32.top_bit(), F32.nearest(f64::NAN));
        assert!(F32.in_order(zero, minus_zero) && !F32.in_order(nan, nan));
        assert!(I8.in_order(0xff, 0) && !U8.in_order(0xff, 0));
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn whole_numbers_are_rusts(number in -0xff_ffff_i64..0xff_ffff) {
            prop_assert_eq!(F32.from_whole(number), u64::from((number as f32).to_bits()));
            prop_assert_eq!(F64.from_whole(number), (number as f64).to_bits());
            for scalar in [I32, I64, F32, F64] {
                prop_assert_eq!(scalar.to_whole(scalar.from_whole(number)), number);
            }
        }

        #[test]
        fn ordinary_values_are_normal_and_ordered_as_rusts(a: u32, b: u32) {
            let [x, y] = [a, b].map(|bits| F32.ordinary(bits.into()));
            let [left, right] = [x, y].map(|bits| f32::from_bits(bits as u32));
            prop_assert!(left.is_normal());
            prop_assert_eq!(F32.compare(x, y), left.total_cmp(&right));
            prop_assert_eq!(I32.compare(a.into(), b.into()), (a as i32).cmp(&(b as i32)));
        }

        #[test]
        fn a_store_writes_its_own_bytes_and_loads_back(scalar in prop::sample::select(Scalar::ALL), bits: u64) {
            let mut bytes = [0xa5; 9];
            scalar.store(bits, &mut bytes);
            prop_assert_eq!((bytes[0], scalar.load(&bytes)), (bits as u8, bits & scalar.mask()));
            prop_assert!(bytes[scalar.size()..].iter().all(|&byte| byte == 0xa5));
        }

        #[test]
        fn a_unit_reaches_the_next_value(bits in 0..0x7f7f_ffff_u32) {
            let value = f32::from_bits(bits);
            prop_assert_eq!(F32.ulp(value.into()), f64::from(value.next_up() - value));
        }
    }
}
