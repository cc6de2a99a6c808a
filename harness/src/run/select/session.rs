//! Several jobs in one worker, which saves a context and its programs for each.

use super::Target;
use crate::run::Turn;
use crate::run::worker::{End, Reply, Request, Watch, Worker};
use crate::{Error, Job};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::fmt::Display;
use std::time::Duration;

/// A device on which no test runs for as long as this lives.
pub struct Session<'a> {
    worker: Option<Worker>,
    target: &'a Target,
    timeout: Duration,
    _turn: Turn,
}

impl Target {
    /// Waits until the device is free. Each job may then take `timeout`.
    pub fn session(&self, timeout: Duration) -> Result<Session<'_>, Error> {
        let turn = Turn::take(self.facts(), true).map_err(|error| Error::Usage(error.to_string()))?;
        Ok(Session { worker: None, target: self, timeout, _turn: turn })
    }

    /// Runs a job in a worker process of its own, while no test runs on the device.
    pub fn run<I: Serialize, O: DeserializeOwned>(
        &self,
        job: &Job<I, O>,
        input: &I,
        timeout: Duration,
    ) -> Result<O, Error> {
        self.session(timeout)?.run(job, input)
    }
}

/// What the driver said, where the output holds a failure in which it refused a valid call.
fn refusal_in(output: &Value) -> Option<&str> {
    match output {
        Value::Object(keys) if output["kind"] == "refused" => keys.get("actual")?.as_str(),
        Value::Object(keys) => keys.values().find_map(refusal_in),
        Value::Array(items) => items.iter().find_map(refusal_in),
        _ => None,
    }
}

impl Session<'_> {
    /// Runs a job. After one that failed, crashed or timed out, the next gets a new worker.
    pub fn run<I: Serialize, O: DeserializeOwned>(&mut self, job: &Job<I, O>, input: &I) -> Result<O, Error> {
        let failed = |cause: &dyn Display| Error::Job(format!("{}: {cause}", self.target));
        let ended = |end: End, output: &str| match end {
            End::Host(_) | End::Interrupted => Error::Usage(end.to_string()),
            _ => failed(&format!("{end}\n{output}").trim_end()),
        };
        let input = serde_json::to_value(input).map_err(|error| Error::Usage(error.to_string()))?;
        let mut worker = match self.worker.take() {
            Some(worker) => worker,
            None => self.target.open(self.timeout, Watch::default()).map_err(|end| ended(end, ""))?.0,
        };
        match worker.ask(&Request::Job { name: job.name.to_owned(), input }, self.timeout, |_| {}) {
            Ok(Reply::Output(output)) => {
                // A job may give its failures as part of its output.
                if let Some(cause) = refusal_in(&output).and_then(|said| {
                    Some(format!("{}; the worker gave: {said}", worker.strain().shortage(said)?))
                }) {
                    return Err(Error::Usage(cause));
                }
                self.worker = Some(worker);
                serde_json::from_value(output).map_err(|error| failed(&error))
            }
            Ok(Reply::Error(error)) => Err(ended(worker.blame(End::Died(error)), "")),
            Ok(other) => unreachable!("{other:?} answers no job"),
            Err(end) => Err(ended(worker.blame(end), &worker.take_output())),
        }
    }
}
