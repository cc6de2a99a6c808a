//! Running kernel tests on a device one by one, outside a run of tests.

use super::attempt::Attempt;
use super::pool::{Pool, Work};
use super::worker::{End, Watch, Worker};
use super::{Target, TestOptions};
use crate::engine::model::KernelTest;
use crate::engine::{Action, Task};
use crate::host::leftovers::{Scratch, scratch};
use crate::host::shortage::explain;
use crate::{Error, Kind, Test};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;
use tempfile::TempDir;

/// A folder for what workers hand back, until it is dropped.
pub(super) struct Exchange(TempDir, #[expect(dead_code, reason = "it holds the folder above")] Scratch);

impl Exchange {
    pub fn new() -> Result<Self, Error> {
        let make = || scratch().and_then(|scratch| Ok(Self(tempfile::tempdir_in(scratch.path())?, scratch)));
        make().map_err(|error| Error::Usage(format!("no temporary folder: {}", explain(&error))))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }
}

pub(super) struct TaskRunner {
    pub target: Target,
    /// For its workers' environment.
    variables: BTreeMap<String, String>,
    options: TestOptions,
    worker: Option<Worker>,
}

impl TaskRunner {
    pub fn new(target: Target, variables: BTreeMap<String, String>) -> Self {
        Self { target, variables, options: TestOptions::plain(), worker: None }
    }

    /// The next task gets a new worker.
    pub fn restart(&mut self) {
        self.worker = None;
    }

    /// Failures carry reproducers if `reproduces`. A signal, or a shortage of the host, is an error.
    pub fn run(
        &mut self,
        test: &KernelTest,
        action: Action,
        limit: Duration,
        reproduces: bool,
    ) -> Result<Attempt, Error> {
        let Self { target, variables, options, worker } = self;
        if worker.is_none() {
            let watch =
                Watch { variables: Some(&*variables).filter(|all| !all.is_empty()), ..Watch::default() };
            *worker = Some(match target.open(limit, watch) {
                Ok((worker, _)) => worker,
                Err(end @ (End::Host(_) | End::Interrupted)) => return Err(Error::Usage(end.to_string())),
                Err(end) => return Err(Error::Usage(format!("{target} cannot be opened: {end}"))),
            });
        }
        options.repro = reproduces.then(PathBuf::new);
        let mut listed = Test::new("task", "", |_| unreachable!("its worker is sent a task"));
        listed.timeout = Some(limit);
        let work = Work { test: &listed, task: Some(&Task { test: test.clone(), action }) };
        let attempt = Pool::new(1, false).run_in(worker, work, target, options, || None);
        let attempt = attempt.map_err(|unrun| Error::Usage(unrun.into()))?;
        let shortage = attempt.failures.iter().find_map(|failure| match failure.kind {
            Kind::Shortfall => Some(failure.to_string()),
            Kind::WrongData => None,
            _ => attempt.strain.shortage(&format!("{}\n{}", failure.actual, attempt.output)),
        });
        attempt.cut_short.clone().or(shortage).map_or(Ok(attempt), |cause| Err(Error::Usage(cause)))
    }
}
