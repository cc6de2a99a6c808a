//! Several jobs in one worker, which saves a context and its programs for each.

use super::Target;
use crate::run::Turn;
use crate::run::worker::{Reply, Request, Watch, Worker};
use crate::{Error, Job};
use serde::Serialize;
use serde::de::DeserializeOwned;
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

impl Session<'_> {
    /// Runs a job. After one that failed, crashed or timed out, the next gets a new worker.
    pub fn run<I: Serialize, O: DeserializeOwned>(&mut self, job: &Job<I, O>, input: &I) -> Result<O, Error> {
        let failed = |cause: &dyn Display| Error::Job(format!("{}: {cause}", self.target));
        let input = serde_json::to_value(input).map_err(|error| Error::Usage(error.to_string()))?;
        let mut worker = match self.worker.take() {
            Some(worker) => worker,
            None => self.target.open(self.timeout, Watch::default()).map_err(|end| failed(&end))?.0,
        };
        match worker.ask(&Request::Job { name: job.name.to_owned(), input }, self.timeout, |_| {}) {
            Ok(Reply::Output(output)) => {
                self.worker = Some(worker);
                serde_json::from_value(output).map_err(|error| failed(&error))
            }
            Ok(Reply::Error(error)) => Err(failed(&error)),
            Ok(other) => unreachable!("{other:?} answers no job"),
            Err(end) => Err(failed(&format!("{end}\n{}", worker.take_output()))),
        }
    }
}
