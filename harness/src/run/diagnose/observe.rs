//! One run of a test, and how it ended.

use crate::engine::Action;
use crate::engine::kept::Outputs;
use crate::engine::model::KernelTest;
use crate::run::task_runner::{Exchange, TaskRunner};
use crate::{Error, Failure, Kind};

#[derive(Debug, Clone)]
pub(super) enum Ending {
    Outputs(Outputs),
    /// With what the driver printed.
    Failed(Box<Failure>, String),
    Skipped(String),
}

impl Ending {
    pub fn outputs(&self) -> Option<&Outputs> {
        if let Self::Outputs(outputs) = self { Some(outputs) } else { None }
    }

    pub fn failure(&self) -> Option<&Failure> {
        if let Self::Failed(failure, _) = self { Some(failure) } else { None }
    }

    /// The compiler's log, if it refused the program.
    pub fn build_log(&self) -> Option<&str> {
        let is_build =
            |call: &String| ["clBuildProgram", "clCompileProgram", "clLinkProgram"].contains(&call.as_str());
        let refusal = self
            .failure()
            .filter(|failure| failure.kind == Kind::Refused && failure.suspects.iter().any(is_build));
        refusal.map(|failure| failure.actual.as_str())
    }
}

/// The test must have a time limit.
pub(super) fn observe(runner: &mut TaskRunner, test: &KernelTest) -> Result<Ending, Error> {
    let exchange = Exchange::new()?;
    let folder = exchange.path("outputs");
    let attempt =
        runner.run(test, Action::Keep(folder.clone()), test.timeout.expect("each is given one"), false)?;
    Ok(match (attempt.failures.into_iter().min_by_key(|failure| failure.kind), attempt.skip) {
        (Some(failure), _) => Ending::Failed(Box::new(failure), attempt.output),
        (None, Some(reason)) => Ending::Skipped(reason),
        (None, None) => Ending::Outputs(
            Outputs::read(&folder).map_err(|error| Error::Usage(format!("{}: {error}", folder.display())))?,
        ),
    })
}
