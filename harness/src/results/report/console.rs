//! Progress: a bar on a terminal, a line for each test in a log.

use super::{details, reason};
use crate::host::streams;
use crate::results::record::{Record, Status};
use crate::results::{Device, Results};
use crate::text::counted;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::io::IsTerminal;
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

pub(crate) struct Console {
    /// The title and the number of each device.
    devices: Vec<(String, String)>,
    style: ConsoleStyle,
    bar: ProgressBar,
    /// In a run that is measured in time: how many lines of progress a log has had.
    logged: Option<u32>,
}

impl Console {
    pub fn start(results: &Results, style: ConsoleStyle) -> Self {
        let devices =
            results.devices.iter().map(|device| (device.title(), device.number().to_owned())).collect();
        let mut console = Self { devices, style, bar: ProgressBar::hidden(), logged: None };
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

    /// Leaves the terminal to a trace or a debugger, which a progress bar would draw over.
    pub fn hide_bar(&mut self) {
        std::mem::replace(&mut self.bar, ProgressBar::hidden()).finish_and_clear();
    }

    /// Has the progress measured in time, for a run whose tests are not counted beforehand.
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

    /// `device` is its place among the run's.
    pub fn add(&self, device: usize, record: &Record) {
        let (title, number) = &self.devices[device];
        if self.logged.is_none() {
            self.bar.set_message(record.id.clone());
            self.bar.inc(1);
        }
        let (word, id) = (record.word(), &record.id);
        let every_test = self.is_log() && self.logged.is_none();
        match record.status {
            _ if self.style == ConsoleStyle::BesideLibtest => {}
            Status::Fail | Status::Crash | Status::Timeout => {
                self.print(&format!("{word} {id}   {title}\n{}", details(record)))
            }
            Status::NotRun => {}
            _ if every_test => {
                let line = format!("{word} {id}   [{number}] {:.2} s   {}", record.seconds, reason(record));
                self.print(&format!("{}\n", line.trim_end()));
            }
            _ => {}
        }
    }

    pub fn finish(&self, summary: &str) {
        self.bar.finish_and_clear();
        self.print(summary);
    }

    pub fn print(&self, text: &str) {
        self.bar.suspend(|| match self.style {
            ConsoleStyle::BesideLibtest => streams::print_error(text),
            _ => streams::print(text),
        });
    }
}
