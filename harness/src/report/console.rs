//! Progress: a bar on a terminal, a line for each test in a log.

use super::{RunFacts, details, reason};
use crate::record::{Record, Status};
use crate::text::counted;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::io::{IsTerminal, Write};
use std::time::Duration;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ConsoleStyle {
    Full,
    /// Failures and the summary.
    Quiet,
    /// libtest has standard output, so the header and the summary go to standard error.
    BesideLibtest,
}

pub(super) struct Console {
    style: ConsoleStyle,
    bar: ProgressBar,
}

impl Console {
    pub fn start(facts: &RunFacts, style: ConsoleStyle) -> Self {
        let mut console = Self { style, bar: ProgressBar::hidden() };
        let (version, settings) = (env!("CARGO_PKG_VERSION"), facts.settings);
        let devices: String = facts
            .targets
            .iter()
            .map(|target| format!("{target} ({})\n", crate::printable(&target.facts().platform)))
            .collect();
        console.print(&format!(
            "clproof {version}: {}, level {}, seed {}\n{devices}\n",
            counted(facts.tests, "test"),
            settings.level,
            settings.seed
        ));
        if style != ConsoleStyle::BesideLibtest && std::io::stdout().is_terminal() {
            let look = ProgressStyle::with_template("{bar:30} {pos}/{len} {elapsed} {wide_msg}")
                .expect("the template is valid");
            console.bar =
                ProgressBar::with_draw_target(Some(facts.tests as u64), ProgressDrawTarget::stdout())
                    .with_style(look);
            console.bar.enable_steady_tick(Duration::from_millis(500));
        }
        console
    }

    pub fn add(&self, record: &Record, facts: &RunFacts) {
        self.bar.set_message(record.id.clone());
        self.bar.inc(1);
        let target = facts
            .targets
            .iter()
            .find(|target| target.label() == record.device)
            .expect("a record's device was selected");
        let (word, id) = (record.status.word(), &record.id);
        let every_test = self.style == ConsoleStyle::Full && self.bar.is_hidden();
        match record.status {
            _ if self.style == ConsoleStyle::BesideLibtest => {}
            Status::Fail | Status::Crash | Status::Timeout => {
                self.print(&format!("{word} {id}   {target}\n{}", details(record)))
            }
            Status::NotRun => {}
            _ if every_test => {
                let line = format!(
                    "{word} {id}   [{}] {:.2} s   {}",
                    target.index(),
                    record.seconds,
                    reason(record)
                );
                self.print(&format!("{}\n", line.trim_end()));
            }
            _ => {}
        }
    }

    pub fn finish(self, summary: &str) {
        self.bar.finish_and_clear();
        self.print(summary);
    }

    /// A closed pipe must not stop the run, whose files and exit code still count.
    fn print(&self, text: &str) {
        let _ = self.bar.suspend(|| match self.style {
            ConsoleStyle::BesideLibtest => std::io::stderr().write_all(text.as_bytes()),
            _ => std::io::stdout().write_all(text.as_bytes()),
        });
    }
}
