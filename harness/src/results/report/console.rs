//! Progress: a bar on a terminal, a line for each test in a log.

use super::{details, reason};
use crate::results::record::{Record, Status};
use crate::results::{Device, Results};
use crate::text::counted;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::io::{IsTerminal, Write};
use std::time::Duration;

/// How often a log gets a line of progress, in a run that is measured in time.
const LOG_INTERVAL: Duration = Duration::from_secs(30);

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
    /// In a run that is measured in time: how many lines of progress a log has had.
    logged: Option<u32>,
}

impl Console {
    pub fn start(results: &Results, style: ConsoleStyle) -> Self {
        let mut console = Self { style, bar: ProgressBar::hidden(), logged: None };
        let (run, done) = (&results.run, results.records().count());
        let tests = run.tests.unwrap_or_default();
        let settings = [
            run.tests.map(|tests| counted(tests, "test")),
            run.level.map(|level| format!("level {level}")),
            run.seed.map(|seed| format!("seed {seed}")),
            run.shard.map(|shard| format!("shard {shard}")),
            (done > 0).then(|| format!("resumed after {done}")),
        ];
        let settings = settings.into_iter().flatten().collect::<Vec<_>>().join(", ");
        let line =
            |device: &Device| format!("{} ({})\n", device.title(), crate::printable(&device.facts.platform));
        let devices: String = results.devices.iter().map(line).collect();
        console.print(&format!("clproof {}: {settings}\n{devices}\n", run.clproof));
        if style != ConsoleStyle::BesideLibtest && std::io::stdout().is_terminal() {
            let look = ProgressStyle::with_template("{bar:30} {pos}/{len} {elapsed} {wide_msg}")
                .expect("the template is valid");
            console.bar =
                ProgressBar::with_draw_target(Some((tests - done) as u64), ProgressDrawTarget::stdout())
                    .with_style(look);
            console.bar.enable_steady_tick(Duration::from_millis(500));
        }
        console
    }

    fn is_log(&self) -> bool {
        self.style == ConsoleStyle::Full && self.bar.is_hidden()
    }

    pub fn hide_bar(&mut self) {
        std::mem::replace(&mut self.bar, ProgressBar::hidden()).finish_and_clear();
    }

    pub fn count_time(&mut self, duration: Duration) {
        self.logged = Some(0);
        self.bar.set_length(duration.as_secs());
        self.bar.set_style(
            ProgressStyle::with_template("{bar:20} {elapsed} {wide_msg}").expect("the template is valid"),
        );
    }

    pub fn progress(&mut self, elapsed: Duration, text: &str) {
        self.bar.set_position(elapsed.as_secs());
        self.bar.set_message(text.to_owned());
        let due = Some(elapsed.div_duration_f64(LOG_INTERVAL) as u32);
        if self.is_log() && self.logged < due {
            self.logged = due;
            self.print(&format!("{} s: {text}\n", elapsed.as_secs()));
        }
    }

    pub fn add(&self, record: &Record, device: &Device) {
        if self.logged.is_none() {
            self.bar.set_message(record.id.clone());
            self.bar.inc(1);
        }
        let (word, id) = (record.word(), &record.id);
        let every_test = self.is_log() && self.logged.is_none();
        match record.status {
            _ if self.style == ConsoleStyle::BesideLibtest => {}
            Status::Fail | Status::Crash | Status::Timeout => {
                self.print(&format!("{word} {id}   {}\n{}", device.title(), details(record)))
            }
            Status::NotRun => {}
            _ if every_test => {
                let line = format!(
                    "{word} {id}   [{}] {:.2} s   {}",
                    device.number(),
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
    pub fn print(&self, text: &str) {
        let _ = self.bar.suspend(|| match self.style {
            ConsoleStyle::BesideLibtest => std::io::stderr().write_all(text.as_bytes()),
            _ => std::io::stdout().write_all(text.as_bytes()),
        });
    }
}
