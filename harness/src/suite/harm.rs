//! What a failure means for the programs that run on the device.

use super::Kind;
use serde::{Deserialize, Serialize};
use std::fmt::{self, Display};

/// What a failure does to a program, gravest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Harm {
    /// A valid program gets wrong data, or loses data.
    WrongResult,
    /// A valid program crashes, hangs, leaks, or is refused.
    Breaks,
    /// A result is wrong only at NaN, the sign of zero or subnormals, or by less than twice an accuracy bound.
    EdgeCase,
    /// A query, a status or a return value is wrong.
    WrongFact,
    /// An invalid call gets the wrong code or none, or crashes.
    InvalidCall,
}

impl Harm {
    pub(crate) const ALL: [Self; 5] =
        [Self::WrongResult, Self::Breaks, Self::EdgeCase, Self::WrongFact, Self::InvalidCall];

    /// What a kind of failure means where the test says no more. A fault of the test itself and a floor
    /// that the user set say nothing against the driver.
    pub(crate) fn of(kind: Kind) -> Option<Self> {
        match kind {
            Kind::WrongData => Some(Self::WrongResult),
            Kind::Crash | Kind::Timeout | Kind::Refused => Some(Self::Breaks),
            Kind::WrongFact | Kind::Shortfall => Some(Self::WrongFact),
            Kind::WrongError => Some(Self::InvalidCall),
            Kind::Harness | Kind::Floor => None,
        }
    }

    /// A key to sort by: the gravest comes first, and what has no harm last.
    pub(crate) fn rank(harm: Option<Self>) -> u8 {
        harm.map_or(u8::MAX, |harm| harm as u8)
    }

    /// Whether an ordinary valid program suffers it.
    pub(crate) fn is_grave(self) -> bool {
        self <= Self::Breaks
    }

    /// For a reader who has only one failure before them.
    pub(crate) fn meaning(self) -> &'static str {
        match self {
            Self::WrongResult => "wrong result in a valid program",
            Self::Breaks => "breaks a valid program",
            Self::EdgeCase => "edge case of arithmetic",
            Self::WrongFact => "wrong fact from a query, a status or a return value",
            Self::InvalidCall => "invalid call, which a valid program never makes",
        }
    }

    /// As options and results files spell it.
    pub(crate) fn keyword(self) -> &'static str {
        match self {
            Self::WrongResult => "wrong_result",
            Self::Breaks => "breaks",
            Self::EdgeCase => "edge_case",
            Self::WrongFact => "wrong_fact",
            Self::InvalidCall => "invalid_call",
        }
    }
}

impl Display for Harm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.keyword().replace('_', " "))
    }
}
