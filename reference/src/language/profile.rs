//! The facts of a device that decide what its compiler must give.

use super::Scalar;
use super::expected::Expected;
use crate::types::float::Rounding;

/// What a device has, and which liberties it may take.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Profile {
    /// Its newest version of OpenCL C.
    pub language: (u32, u32),
    /// Whether it has the embedded profile.
    pub embedded: bool,
    /// The types that it computes with.
    pub types: Vec<Scalar>,
    /// The types whose subnormal values it may flush to zero.
    pub flushed: Vec<Scalar>,
    /// The types that lack `CL_FP_ROUND_TO_NEAREST`.
    pub toward_zero: Vec<Scalar>,
    /// The types that lack `CL_FP_INF_NAN`.
    pub finite_only: Vec<Scalar>,
    /// Whether programs are built with `-cl-fp32-correctly-rounded-divide-sqrt`.
    pub exact_division: bool,
    /// Whether it has the extended bit operations.
    pub bit_operations: bool,
    /// Whether it has integer dot products of `char4` and `uchar4`.
    pub dot_products: bool,
    /// Whether it has integer dot products of bytes packed in a `uint`.
    pub packed_dot_products: bool,
}

/// A device that has everything and takes no liberty.
impl Default for Profile {
    fn default() -> Self {
        Self {
            language: (3, 1),
            embedded: false,
            types: Scalar::ALL.to_vec(),
            flushed: Vec::new(),
            toward_zero: Vec::new(),
            finite_only: Vec::new(),
            exact_division: false,
            bit_operations: true,
            dot_products: true,
            packed_dot_products: true,
        }
    }
}

impl Profile {
    /// The modes that stand for a type's default one. A device that need not round to nearest still may.
    pub(super) fn default_modes(&self, scalar: Scalar) -> &'static [Rounding] {
        if self.toward_zero.contains(&scalar) {
            &[Rounding::NearestEven, Rounding::TowardZero]
        } else {
            &[Rounding::NearestEven]
        }
    }
}

impl Scalar {
    /// The results of rounding `value` in any of `modes`.
    pub(super) fn roundings(self, value: f64, modes: &[Rounding]) -> impl Iterator<Item = f64> {
        modes.iter().map(move |&mode| self.real(self.round(value, mode)))
    }

    pub(super) fn rounded(self, value: f64, modes: &[Rounding]) -> Expected {
        Expected::Rounded(self.roundings(value, modes).collect())
    }
}
