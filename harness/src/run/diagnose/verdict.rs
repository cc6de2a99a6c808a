//! Who is at fault, and the evidence.

use crate::results::record::{Blame, Record, Status};
use crate::text::printable_lines;
use crate::{Failure, Kind};

const RULE: &str = "clproof diagnose: a valid kernel gives the results that its test expects";

impl Blame {
    pub(super) fn since(self, evidence: impl IntoIterator<Item = String>) -> Verdict {
        Verdict { blame: self, evidence: Vec::from_iter(evidence), symptom: None }
    }
}

#[derive(Debug, Clone)]
pub(super) struct Verdict {
    pub blame: Blame,
    /// Sentences, the weightiest first.
    pub evidence: Vec<String>,
    /// How the device failed the test, whoever is at fault.
    pub symptom: Option<Kind>,
}

impl Verdict {
    /// Takes this symptom, unless it has one.
    pub fn showing(self, symptom: Option<Kind>) -> Self {
        Self { symptom: self.symptom.or(symptom), ..self }
    }

    pub fn text(&self, id: &str, device: &str) -> String {
        let lines = self.evidence.iter().map(|sentence| format!("  {}\n", printable_lines(sentence, "  ")));
        format!("{}\n{}\n", format!("{}: {id}   {device}", self.blame).trim_end(), String::from_iter(lines))
    }

    pub fn record(&self, id: &str, device: &str) -> Record {
        let first = self.evidence.first().cloned().unwrap_or_default();
        let failure = |kind, expected| Failure::new(kind, expected, &first).rule(RULE);
        let failure = match (self.blame, self.symptom) {
            (Blame::Kernel, _) => Some(failure(Kind::Harness, "a kernel and a test with no mistake")),
            (Blame::Driver, symptom) => {
                let failure = failure(symptom.unwrap_or(Kind::WrongData), "the right results");
                Some(Failure { harm: failure.harm(), ..failure })
            }
            (Blame::Undecided, Some(kind @ (Kind::WrongData | Kind::Crash | Kind::Timeout))) => {
                Some(failure(kind, "the test's results"))
            }
            _ => None,
        };
        let failures = Vec::from_iter(failure);
        let status = match self.blame {
            _ if !failures.is_empty() => Status::of_failures(&failures),
            Blame::None => Status::Pass,
            _ => Status::Warn,
        };
        Record {
            failure_count: failures.len(),
            failures,
            warnings: Vec::from_iter((status == Status::Warn).then_some(first)),
            blame: Some(self.blame),
            evidence: self.evidence.clone(),
            ..Record::new(id, device, status)
        }
    }
}
