//! The files of the subcommands that measure, which reports and comparisons read like a run's.

use super::digest::Digest;
use super::output::Format;
use super::owner::Reports;
use crate::results::record::{Record, Status};
use crate::results::{Device, Results, RunLine};
use crate::{DeviceFacts, Error, Failure, Metric, Stop};
use std::path::Path;
use std::time::Instant;

/// A results file with one device, and a test's line for each group of measurements.
pub struct MeasurementFile {
    reports: Reports,
    clock: Instant,
    run: RunLine,
    /// The device's, once lines are written as they come.
    label: Option<String>,
    records: Vec<Record>,
}

fn claim(format: Format, path: &Path, inputs: &[&Path]) -> Result<Reports, Error> {
    Reports::claim(&[(format, path)], None, |_, path| {
        super::output::check_unread(path, inputs.iter().copied())
    })
}

impl MeasurementFile {
    /// Opens the file, so that a bad path is said before any work. Until it is finished, it says that it is incomplete.
    pub fn create(path: &Path) -> Result<Self, Error> {
        Self::create_beside(path, &[])
    }

    /// The same, unless it is one of the files that the command reads.
    #[doc(hidden)]
    pub fn create_beside(path: &Path, inputs: &[&Path]) -> Result<Self, Error> {
        let reports = claim(Format::Json, path, inputs)?;
        Ok(Self { reports, clock: Instant::now(), run: RunLine::now(), label: None, records: Vec::new() })
    }

    /// Names the device, so that each later line is written at once, and outlives an interruption.
    pub fn start(&mut self, label: &str, facts: &DeviceFacts) {
        self.reports.start(self.results(label, facts));
        self.label = Some(label.to_owned());
    }

    /// Adds the line of `id`, which is `suite::group::case`.
    pub fn add(&mut self, id: &str, seconds: f64, outcome: Result<Vec<Metric>, Stop>) {
        let record = match outcome {
            Ok(mut metrics) => {
                metrics.retain(Metric::is_finite);
                Record { checks: metrics.len() as u64, metrics, ..Record::new(id, "", Status::Pass) }
            }
            Err(Stop::Skip(reason)) => Record::unrun(id, "", Status::Skip, &reason),
            Err(Stop::Fail(failure)) => {
                let failures: Vec<Failure> = vec![*failure];
                Record { failures, failure_count: 1, ..Record::new(id, "", Status::Fail) }
            }
        };
        let record = Record { seconds, ..record };
        if let Some(label) = &self.label {
            self.reports.add(0, Record { device: label.clone(), ..record.clone() });
        }
        self.records.push(record);
    }

    /// Writes the file. `label` is the device's, as [`Target::label`](crate::Target::label) gives it.
    pub fn finish(self, label: &str, facts: &DeviceFacts) -> Result<(), Error> {
        let mut results = self.results(label, facts);
        (results.run.tests, results.seconds) = (Some(self.records.len()), self.clock.elapsed().as_secs_f64());
        self.reports.write(&Digest::of(&results, true))
    }

    fn results(&self, label: &str, facts: &DeviceFacts) -> Results {
        let records =
            self.records.iter().map(|record| Record { device: label.into(), ..record.clone() }).collect();
        let device = Device { name: label.to_owned(), facts: facts.clone(), records, ..Device::default() };
        Results { run: self.run.clone(), devices: vec![device], ..Results::default() }
    }
}

/// The file of `clproof fft --json`.
pub struct TransformFile(Reports);

impl TransformFile {
    /// Opens the file, unless it is one of the `inputs`. Until it is finished, its status is `not_run`.
    pub fn create_beside(path: &Path, inputs: &[&Path]) -> Result<Self, Error> {
        claim(Format::Transform, path, inputs).map(Self)
    }

    /// Writes the result.
    pub fn finish(self, result: &serde_json::Value) -> Result<(), Error> {
        self.0.write_text(&format!("{result}\n"))
    }
}
