//! The file of `clproof fft --json`, which is one JSON object, read as a run of one test.

use super::record::{Record, Status};
use super::{Device, EndLine, Results, RunLine};
use crate::{Better, DeviceFacts, Failure, Kind, Metric, Timing};
use serde::Deserialize;

/// The keys that tell it from a results file are those that it must have.
#[derive(Deserialize)]
pub(super) struct Transform {
    format: u32,
    status: Status,
    device: Option<DeviceFacts>,
    label: Option<String>,
    problem: Option<String>,
    engine: Option<String>,
    failure: Option<String>,
    error: Option<f64>,
    bound: Option<f64>,
    operations: Option<f64>,
    time: Option<Timing>,
}

/// What the file holds while there is no result, and if none comes.
pub(super) fn unmade(cause: &str) -> String {
    format!("{}\n", serde_json::json!({ "format": 1, "status": Status::NotRun, "failure": cause }))
}

impl Transform {
    pub fn into_run(self) -> (Results, Option<EndLine>) {
        let Self { format, status, failure, .. } = self;
        let (failure, mut run) = (failure.unwrap_or_default(), RunLine { format, ..RunLine::default() });
        let end =
            Some(EndLine { exit_code: u8::from(!status.is_pass()), verdict: failure.clone(), seconds: 0.0 });
        let Some(facts) = self.device.filter(|_| status != Status::NotRun) else {
            return (Results { run, ..Results::default() }, end);
        };
        let kind = if self.problem.is_some() { Kind::WrongData } else { Kind::Crash };
        let words = [self.engine, self.problem].map(Option::unwrap_or_default).join(" ");
        let words = words.split(|own: char| !own.is_ascii_alphanumeric() && own != '.');
        let case = Vec::from_iter(words.filter(|word| !word.is_empty())).join("_");
        let id = format!("fft::command::{}", if case.is_empty() { "unknown" } else { &case });
        let name = self.label.unwrap_or_else(|| facts.label(0));
        let mut record = Record { checks: 1, ..Record::new(&id, &name, Status::Pass) };
        if !status.is_pass() {
            record.status = if kind == Kind::Crash { Status::Crash } else { Status::Fail };
            (record.failures, record.failure_count) =
                (vec![Failure::new(kind, "a right transform", failure)], 1);
        }
        record
            .metrics
            .extend(self.error.map(|error| Metric::new("error", "relative L2", error).limited(self.bound)));
        if let Some((time, operations)) =
            self.time.filter(|time| !time.samples.is_empty()).zip(self.operations)
        {
            let microseconds = time.samples.iter().map(|seconds| seconds * 1e6).collect();
            record.metrics.push(Metric::speed("time", "us", Better::Lower, microseconds));
            record.metrics.push(Metric::new("speed", "GFLOPS", operations / time.median * 1e-9));
        }
        record.metrics.retain(Metric::is_finite);
        run.tests = Some(1);
        let devices = vec![Device { name, facts, records: vec![record], ..Device::default() }];
        (Results { run, devices, ..Results::default() }, end)
    }
}
