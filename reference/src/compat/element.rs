//! `execution::Element`, in terms of [`Scalar`].

use crate::execution::atomic::Operation;
use crate::execution::collective::{Collective, Team};
use crate::types::{Scalar, ScalarKind, Vector};
use std::cmp::Ordering;
use std::fmt;

/// How a type's bits are read. New code uses [`ScalarKind`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Class {
    /// Two's complement.
    Signed,
    /// Plain binary.
    Unsigned,
    /// IEEE 754, with so many stored bits of fraction.
    Float(u32),
}

/// A scalar type of OpenCL C. New code uses [`Scalar`].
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
    pub const WIDTHS: [usize; 5] = Vector::WIDTHS;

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
        self.scalar().mask()
    }

    /// Its highest bit set.
    pub fn sign(self) -> u64 {
        self.scalar().top_bit()
    }

    /// Its greatest value, which is infinity for a floating-point type.
    pub fn greatest(self) -> u64 {
        self.scalar().greatest_bits()
    }

    /// Its least value, which is minus infinity for a floating-point type.
    pub fn least(self) -> u64 {
        self.scalar().least_bits()
    }

    /// A whole number in this type. Integers wrap; a floating-point type must hold it exactly.
    pub fn from_whole(self, number: i64) -> u64 {
        self.scalar().from_whole(number)
    }

    /// The reverse of [`from_whole`](Self::from_whole).
    pub fn to_whole(self, bits: u64) -> i64 {
        self.scalar().to_whole(bits)
    }

    /// Orders two values, neither of them a NaN.
    pub fn compare(self, a: u64, b: u64) -> Ordering {
        self.scalar().compare(a, b)
    }

    /// Random bits made into a value that every device moves unchanged: no NaN or subnormal.
    pub fn ordinary(self, random: u64) -> u64 {
        self.scalar().ordinary(random)
    }

    /// The values at which signs and carries go wrong.
    pub fn special_values(self) -> Vec<u64> {
        self.scalar().special_values()
    }

    pub(super) fn scalar(self) -> Scalar {
        let kind = match self.class {
            Class::Signed => ScalarKind::Signed,
            Class::Unsigned => ScalarKind::Unsigned,
            Class::Float(_) => ScalarKind::Float,
        };
        Scalar::of(kind, self.size).expect("an element is a scalar type of OpenCL C")
    }
}

impl fmt::Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl Operation {
    /// [`stores`](Self::stores), for an [`Element`].
    pub fn apply(self, element: Element, old: u64, operand: u64) -> u64 {
        self.stores(element.scalar(), old, operand)
    }
}

impl Collective {
    /// [`returns`](Self::returns), for an [`Element`].
    pub fn results(self, element: Element, team: &Team<'_>) -> Vec<Option<Vec<u64>>> {
        self.returns(element.scalar(), team)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_element_is_the_scalar_of_its_name() {
        for element in Element::ALL {
            assert_eq!(element.scalar().name(), element.name);
        }
        let size_t = Element { name: "size_t", ..Element::UINT };
        assert_eq!((size_t.vector(1), Operation::Dec.apply(size_t, 0, 0)), ("size_t".into(), 0xffff_ffff));
    }
}
