//! The vector types of OpenCL C.

use super::Scalar;
use serde::{Deserialize, Serialize};
use std::fmt;

/// A vector type, or a scalar for the width 1. It displays as its name in OpenCL C.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Vector {
    /// The type of its components.
    pub scalar: Scalar,
    /// How many those are.
    pub width: usize,
}

impl Scalar {
    /// Its vector of `width` components.
    pub const fn vector(self, width: usize) -> Vector {
        Vector { scalar: self, width }
    }
}

impl From<Scalar> for Vector {
    fn from(scalar: Scalar) -> Self {
        scalar.vector(1)
    }
}

impl Vector {
    /// The widths of the types that are no scalars.
    pub const WIDTHS: [usize; 5] = [2, 3, 4, 8, 16];

    /// Reads a name such as `float4` or `unsigned int`, in any letter case.
    pub fn parse(text: &str) -> Result<Self, String> {
        let name = text.trim().to_ascii_lowercase().replace("unsigned ", "u");
        let (stem, digits) = name.split_at(name.trim_end_matches(|c: char| c.is_ascii_digit()).len());
        let scalar = Scalar::ALL.iter().find(|scalar| scalar.name() == stem);
        let width = match digits {
            "" => Some(1),
            _ => Self::WIDTHS.into_iter().find(|width| width.to_string() == digits),
        };
        let vector = scalar.zip(width).map(|(scalar, width)| scalar.vector(width));
        vector.ok_or_else(|| {
            format!("{text:?} is no scalar or vector type of OpenCL C, such as uint or float4")
        })
    }

    /// `sizeof`, which is also its alignment. A vector of three takes the room of four.
    #[inline]
    pub fn size(self) -> usize {
        self.width.next_power_of_two() * self.scalar.size()
    }

    /// Where a component lies in an array of the type, in bytes. Components are counted through all elements.
    #[inline]
    pub fn offset(self, component: usize) -> usize {
        component / self.width * self.size() + component % self.width * self.scalar.size()
    }
}

impl fmt::Display for Vector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.scalar.name())?;
        if self.width == 1 { Ok(()) } else { write!(f, "{}", self.width) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_reads_back_in_any_case() {
        for scalar in Scalar::ALL {
            for vector in [1].into_iter().chain(Vector::WIDTHS).map(|width| scalar.vector(width)) {
                assert_eq!(Vector::parse(&vector.to_string().to_uppercase()), Ok(vector));
            }
        }
        assert_eq!(Vector::parse(" Unsigned int "), Ok(Scalar::U32.into()));
        for bad in ["", "4", "float1", "float5", "float04", "unsigned float", "size_t", "é2"] {
            assert!(Vector::parse(bad).is_err(), "{bad}");
        }
    }

    #[test]
    fn components_of_three_leave_a_gap() {
        assert_eq!([0, 2, 3, 7].map(|component| Scalar::I16.vector(3).offset(component)), [0, 4, 8, 18]);
    }
}
