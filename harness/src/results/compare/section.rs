//! Lists of findings, which every report shows in the same words.

use crate::text::shortened;
use crate::{Harm, printable};
use serde::Serialize;
use std::fmt;

const MAX_TEXT: usize = 400;

/// One line of a list. Its parts are fit to show, and any may be empty.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct Finding {
    pub device: String,
    pub test: String,
    pub text: String,
    pub harm: Option<Harm>,
}

impl Finding {
    pub fn new(device: &str, test: &str, text: impl fmt::Display) -> Self {
        let text = printable(&shortened(text.to_string().trim(), MAX_TEXT));
        Self { device: device.to_owned(), test: printable(&shortened(test, MAX_TEXT)), text, harm: None }
    }

    pub fn of_harm(self, harm: Option<Harm>) -> Self {
        Self { harm, ..self }
    }

    /// By which findings are ordered. One with no harm comes last.
    pub fn gravity(&self) -> u8 {
        Harm::rank(self.harm)
    }

    /// Its text, after its harm.
    pub fn words(&self) -> String {
        self.harm.map_or_else(|| self.text.clone(), |harm| format!("{harm}: {}", self.text))
    }

    /// `ID@DEVICE`, or whichever of them it has.
    pub fn subject(&self) -> String {
        let separator = if self.test.is_empty() || self.device.is_empty() { "" } else { "@" };
        format!("{}{separator}{}", self.test, self.device)
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.subject(), if self.text.is_empty() { "" } else { ": " }, self.words())
    }
}

pub(crate) struct Section {
    pub title: &'static str,
    /// Whether each of its findings is a regression.
    pub is_bad: bool,
    /// Whether its findings are about another run's records than the report has.
    pub is_of_another_run: bool,
    pub findings: Vec<Finding>,
}

impl Section {
    pub fn new(title: &'static str, findings: Vec<Finding>) -> Self {
        Self { title, is_bad: false, is_of_another_run: false, findings }
    }

    /// For a terminal: the title, and at most `most` lines.
    pub fn text(&self, most: usize) -> String {
        let mut text = format!("\n{} ({})\n", self.title, self.findings.len());
        text.extend(self.findings.iter().take(most).map(|finding| format!(" {finding}\n")));
        if self.findings.len() > most {
            text += &format!(" and {} more\n", self.findings.len() - most);
        }
        text
    }
}
