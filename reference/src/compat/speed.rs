//! `speed::Scalar`, in terms of [`types::Scalar`].

use crate::speed::{Operation, Total};
use crate::types::{self, Scalar::*};
use std::fmt;

/// A type of operand. Integers are unsigned, so that they may wrap. New code uses [`types::Scalar`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Scalar {
    /// Whether it is a floating-point type.
    pub real: bool,
    /// Its size.
    pub bits: u32,
}

const fn real(bits: u32) -> Scalar {
    Scalar { real: true, bits }
}

const fn integer(bits: u32) -> Scalar {
    Scalar { real: false, bits }
}

impl Scalar {
    /// Every type.
    pub const ALL: [Self; 7] =
        [real(16), real(32), real(64), integer(8), integer(16), integer(32), integer(64)];

    /// Its name in OpenCL C.
    pub fn c_name(self) -> &'static str {
        self.scalar().name()
    }

    fn scalar(self) -> types::Scalar {
        match (self.real, self.bits) {
            (true, 16) => F16,
            (true, 32) => F32,
            (true, _) => F64,
            (false, 8) => U8,
            (false, 16) => U16,
            (false, 32) => U32,
            (false, _) => U64,
        }
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.real { 'f' } else { 'i' }, self.bits)
    }
}

/// The field [`Operation::types`] of an operation that has these scalars.
pub(crate) const fn types_of(scalars: &[types::Scalar]) -> &'static [Scalar] {
    match scalars {
        [F16, F32, F64] => const { &[real(16), real(32), real(64)] },
        [F32] => const { &[real(32)] },
        [U8, U16, U32, U64] => const { &[integer(8), integer(16), integer(32), integer(64)] },
        [U32] => const { &[integer(32)] },
        _ => panic!("this set of types needs a line here"),
    }
}

impl Operation {
    /// [`operands`](Self::operands), for a [`Scalar`].
    pub fn operand_words(&self, scalar: Scalar) -> [u32; 4] {
        self.operands(scalar.scalar())
    }

    /// [`sum`](Self::sum), for a [`Scalar`].
    pub fn total(&self, scalar: Scalar, seeds: impl Iterator<Item = u32>, steps: u32, laps: u32) -> Total {
        self.sum(scalar.scalar(), seeds, steps, laps)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_lists_of_an_operations_types_agree() {
        for operation in Operation::ALL {
            assert_eq!(operation.types.iter().map(|own| own.scalar()).collect::<Vec<_>>(), operation.scalars);
        }
    }
}
