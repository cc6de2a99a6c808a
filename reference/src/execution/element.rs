//! The scalar types as memory holds them. A value is its bits, in the low end of a `u64`.

use std::cmp::Ordering;
use std::fmt;

/// How a type's bits are read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Class {
    /// Two's complement.
    Signed,
    /// Plain binary.
    Unsigned,
    /// IEEE 754, with so many stored bits of fraction.
    Float(u32),
}

/// A scalar type of OpenCL C.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Element {
    /// Its name in the language.
    pub name: &'static str,
    /// Its size in bytes.
    pub size: usize,
    /// How its bits are read.
    pub class: Class,
}

#[expect(missing_docs, reason = "each is the type of that name")]
impl Element {
    pub const CHAR: Self = Self { name: "char", size: 1, class: Class::Signed };
    pub const UCHAR: Self = Self { name: "uchar", size: 1, class: Class::Unsigned };
    pub const SHORT: Self = Self { name: "short", size: 2, class: Class::Signed };
    pub const USHORT: Self = Self { name: "ushort", size: 2, class: Class::Unsigned };
    pub const INT: Self = Self { name: "int", size: 4, class: Class::Signed };
    pub const UINT: Self = Self { name: "uint", size: 4, class: Class::Unsigned };
    pub const LONG: Self = Self { name: "long", size: 8, class: Class::Signed };
    pub const ULONG: Self = Self { name: "ulong", size: 8, class: Class::Unsigned };
    pub const HALF: Self = Self { name: "half", size: 2, class: Class::Float(10) };
    pub const FLOAT: Self = Self { name: "float", size: 4, class: Class::Float(23) };
    pub const DOUBLE: Self = Self { name: "double", size: 8, class: Class::Float(52) };
}

impl Element {
    /// Every type that has vectors.
    pub const ALL: [Self; 11] = [
        Self::CHAR,
        Self::UCHAR,
        Self::SHORT,
        Self::USHORT,
        Self::INT,
        Self::UINT,
        Self::LONG,
        Self::ULONG,
        Self::HALF,
        Self::FLOAT,
        Self::DOUBLE,
    ];

    /// The widths of vectors.
    pub const WIDTHS: [usize; 5] = [2, 3, 4, 8, 16];

    /// The name of its vector of `width`, or its own for 1.
    pub fn vector(self, width: usize) -> String {
        if width == 1 { self.name.to_owned() } else { format!("{}{width}", self.name) }
    }

    /// Whether it is a floating-point type.
    pub fn is_float(self) -> bool {
        matches!(self.class, Class::Float(_))
    }

    /// All of its bits set.
    pub fn mask(self) -> u64 {
        u64::MAX >> (64 - 8 * self.size)
    }

    /// Its highest bit set.
    pub fn sign(self) -> u64 {
        1 << (8 * self.size - 1)
    }

    /// Its greatest value, which is infinity for a floating-point type.
    pub fn greatest(self) -> u64 {
        match self.class {
            Class::Signed => self.sign() - 1,
            Class::Unsigned => self.mask(),
            Class::Float(fraction) => self.sign() - (1 << fraction),
        }
    }

    /// Its least value, which is minus infinity for a floating-point type.
    pub fn least(self) -> u64 {
        match self.class {
            Class::Signed => self.sign(),
            Class::Unsigned => 0,
            Class::Float(_) => self.sign() | self.greatest(),
        }
    }

    /// A whole number in this type. Integers wrap; a floating-point type must hold it exactly.
    pub fn from_whole(self, number: i64) -> u64 {
        let Class::Float(fraction) = self.class else { return number as u64 & self.mask() };
        let magnitude = number.unsigned_abs();
        let Some(exponent) = magnitude.checked_ilog2() else { return 0 };
        assert!(exponent <= fraction, "{number} may not be exact in {self}");
        let stored = (magnitude - (1 << exponent)) << (fraction - exponent);
        let sign = if number < 0 { self.sign() } else { 0 };
        sign | (self.bias(fraction) + u64::from(exponent)) << fraction | stored
    }

    /// The reverse of [`from_whole`](Self::from_whole).
    pub fn to_whole(self, bits: u64) -> i64 {
        let negative = bits & self.sign() != 0;
        match self.class {
            Class::Signed if negative => (bits | !self.mask()) as i64,
            Class::Signed | Class::Unsigned => bits as i64,
            Class::Float(_) if bits & !self.sign() == 0 => 0,
            Class::Float(fraction) => {
                let exponent = ((bits & !self.sign()) >> fraction) - self.bias(fraction);
                let significand = (1 << fraction) | bits & ((1 << fraction) - 1);
                let magnitude = (significand >> (u64::from(fraction) - exponent)) as i64;
                if negative { -magnitude } else { magnitude }
            }
        }
    }

    /// Orders two values, neither of them a NaN.
    pub fn compare(self, a: u64, b: u64) -> Ordering {
        let key = |bits: u64| match self.class {
            Class::Unsigned => bits,
            Class::Float(_) if bits & self.sign() != 0 => !bits & self.mask(),
            Class::Signed | Class::Float(_) => bits ^ self.sign(),
        };
        key(a).cmp(&key(b))
    }

    /// Random bits made into a value that every device moves unchanged: no NaN or subnormal.
    pub fn ordinary(self, random: u64) -> u64 {
        let bits = random & self.mask();
        match self.class {
            Class::Float(fraction) if [0, self.greatest()].contains(&(bits & self.greatest())) => {
                bits ^ 1 << fraction
            }
            _ => bits,
        }
    }

    /// The values at which signs and carries go wrong.
    pub fn special_values(self) -> Vec<u64> {
        let half = 1 << (4 * self.size);
        let own = match self.class {
            Class::Float(fraction) => {
                vec![self.sign(), self.greatest(), self.least(), self.greatest() | 1 << (fraction - 1)]
            }
            _ => vec![self.sign() - 1, self.sign(), self.sign() + 1, half / 2, half - 1, half],
        };
        [0, 1, -1, 2, -2].map(|number| self.from_whole(number)).into_iter().chain(own).collect()
    }

    fn bias(self, fraction: u32) -> u64 {
        self.greatest() >> (fraction + 1)
    }
}

impl fmt::Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn halves_have_their_ieee_bits() {
        assert_eq!([1, -2, 2047].map(|number| Element::HALF.from_whole(number)), [0x3c00, 0xc000, 0x67ff]);
        assert_eq!((Element::HALF.greatest(), Element::HALF.least()), (0x7c00, 0xfc00));
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn whole_numbers_are_rusts(number in -0xff_ffff_i64..0xff_ffff) {
            prop_assert_eq!(Element::FLOAT.from_whole(number), u64::from((number as f32).to_bits()));
            prop_assert_eq!(Element::DOUBLE.from_whole(number), (number as f64).to_bits());
            for element in [Element::INT, Element::LONG, Element::FLOAT, Element::DOUBLE] {
                prop_assert_eq!(element.to_whole(element.from_whole(number)), number);
            }
        }

        #[test]
        fn ordinary_values_are_normal_and_ordered_as_rusts(a: u32, b: u32) {
            let [x, y] = [a, b].map(|bits| Element::FLOAT.ordinary(bits.into()));
            let [left, right] = [x, y].map(|bits| f32::from_bits(bits as u32));
            prop_assert!(left.is_normal());
            prop_assert_eq!(Element::FLOAT.compare(x, y), left.total_cmp(&right));
            prop_assert_eq!(Element::INT.compare(a.into(), b.into()), (a as i32).cmp(&(b as i32)));
        }
    }
}
