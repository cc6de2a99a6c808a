//! The results file of a subcommand that measures, so that reports and comparisons read it like a run's.

use super::digest::Digest;
use super::output::{Format, Output};
use crate::results::record::{Record, Status};
use crate::results::{Device, Results, RunLine};
use crate::{DeviceFacts, Error, Failure, Metric, Stop};
use std::path::Path;
use std::time::Instant;

/// A results file with one device, and a test's line for each group of measurements.
pub struct MeasurementFile {
    output: Output,
    clock: Instant,
    run: RunLine,
    records: Vec<Record>,
}

impl MeasurementFile {
    /// Opens the file, so that a bad path is said before any work.
    pub fn create(path: &Path) -> Result<Self, Error> {
        let output = Output::create(Format::Json, path)?;
        Ok(Self { output, clock: Instant::now(), run: RunLine::now(), records: Vec::new() })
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
        self.records.push(Record { seconds, ..record });
    }

    /// Writes the file. `label` is the device's, as [`Target::label`](crate::Target::label) gives it.
    pub fn finish(mut self, label: &str, facts: &DeviceFacts) -> Result<(), Error> {
        self.records.iter_mut().for_each(|record| record.device = label.to_owned());
        let run = RunLine { tests: Some(self.records.len()), ..self.run };
        let device = Device {
            name: label.to_owned(),
            facts: facts.clone(),
            records: self.records,
            ..Device::default()
        };
        let seconds = self.clock.elapsed().as_secs_f64();
        let results = Results { run, devices: vec![device], seconds, ..Results::default() };
        Output::write_all(&[self.output], &Digest::of(&results, true))
    }
}
