//! Who is at fault, and the evidence.

use crate::text::printable_lines;
use std::fmt::{self, Display};

/// The later ones decide the exit code.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Blame {
    None,
    Undecided,
    Kernel,
    Driver,
}

impl Blame {
    pub const ALL: [Self; 4] = [Self::Driver, Self::Kernel, Self::Undecided, Self::None];

    pub fn exit_code(self) -> u8 {
        match self {
            Self::None => 0,
            Self::Driver => 1,
            Self::Kernel => 3,
            Self::Undecided => 4,
        }
    }

    pub fn since(self, evidence: impl IntoIterator<Item = String>) -> Verdict {
        Verdict { blame: self, evidence: Vec::from_iter(evidence) }
    }
}

impl Display for Blame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

#[derive(Debug, Clone)]
pub(super) struct Verdict {
    pub blame: Blame,
    /// Sentences, the weightiest first.
    pub evidence: Vec<String>,
}

impl Verdict {
    pub fn text(&self, id: &str, device: &str) -> String {
        let lines = self.evidence.iter().map(|sentence| format!("  {}\n", printable_lines(sentence, "  ")));
        format!("{}\n{}\n", format!("{}: {id}   {device}", self.blame).trim_end(), String::from_iter(lines))
    }
}
