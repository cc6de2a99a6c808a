//! `clproof record`: running an application with the recorder in it, and writing what that sends as tests.

mod application;
mod launch;
mod options;
mod program;
mod recording;
mod store;
mod summary;
mod typing;

pub use options::RecordOptions;

use super::Selection;
use super::task_runner::{Exchange, TaskRunner};
use crate::Error;
use crate::engine::element_types::Descriptions;
use crate::engine::model::{KernelTest, origin};
use crate::engine::{Action, Source};
use crate::host::streams::print_error;
use recording::{Recorded, Recording};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::process::ExitCode;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

/// The time for the three builds that tell a program's types.
const DESCRIBING_TIME: Duration = Duration::from_secs(600);

impl RecordOptions {
    /// Gives the application's own exit code.
    pub fn run(self) -> Result<ExitCode, Error> {
        if clproof_recorder::LIBRARY.is_empty() {
            return Err(Error::Usage("recording works only on Linux".into()));
        }
        let shared = Arc::new(Mutex::new(Some(Recording::new(&self)?)));
        let ending = application::run(&self, &shared)?;
        let mut recording =
            shared.lock().unwrap_or_else(PoisonError::into_inner).take().expect("only this takes it");
        // The tests are written at once, and again with their types, so that an interruption now loses none.
        recording.write_tests();
        self.give_types(&mut recording);
        recording.write_tests();
        let summary = recording.finish(&self, &ending);
        print_error(summary);
        Ok(ExitCode::from(ending.code))
    }

    /// Asks each program's compiler, on the device that it was recorded on where that is listed.
    fn give_types(&self, recording: &mut Recording) {
        let mut kernels = BTreeMap::<_, (Source, BTreeSet<String>)>::new();
        for launch in recording.launches.values() {
            let source = || (launch.program.source_in(&self.output), BTreeSet::new());
            kernels.entry(key(launch)).or_insert_with(source).1.insert(launch.kernel.clone());
        }
        let selection = Selection::of_drivers(self.driver.clone());
        let devices = if kernels.is_empty() { Vec::new() } else { selection.devices().unwrap_or_default() };
        let mut runners =
            Vec::from_iter(devices.into_iter().map(|target| TaskRunner::new(target, BTreeMap::new())));
        let mut all = BTreeMap::new();
        for (key, (source, names)) in kernels {
            let is_own = |runner: &TaskRunner| {
                origin(&runner.target.facts().name, &runner.target.facts().driver_version) == key.2
            };
            let own = runners.iter().position(is_own).or((!source.text().is_empty()).then_some(0));
            let described = own.and_then(|own| describe(runners.get_mut(own)?, source, names));
            all.extend(described.map(|described| (key, described)));
        }
        recording.retain(|launch| {
            match all.get(&key(launch)).and_then(|kernels| kernels.get(&launch.kernel)) {
                Some(parameters) => typing::give_types(&mut launch.case, parameters, &self.output)
                    .map(|()| launch.is_typed = true),
                None => Ok(()),
            }
        });
    }
}

/// What tells a launch's program, as it was built, from the others.
fn key(launch: &Recorded) -> (String, String, String) {
    (launch.program.file.clone(), launch.program.source.options.clone(), launch.origin.clone())
}

fn describe(runner: &mut TaskRunner, source: Source, kernels: BTreeSet<String>) -> Option<Descriptions> {
    let exchange = Exchange::new().ok()?;
    let (test, file) =
        (KernelTest { sources: vec![source], ..KernelTest::default() }, exchange.path("types"));
    runner
        .run(&test, Action::Describe(Vec::from_iter(kernels), file.clone()), DESCRIBING_TIME, false)
        .ok()?;
    serde_json::from_slice(&std::fs::read(file).ok()?).ok()
}

fn unwritable(folder: &Path, error: &std::io::Error) -> String {
    format!("{} cannot be written: {}", folder.display(), crate::host::shortage::explain(error))
}
