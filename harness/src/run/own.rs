//! What kernel tests add to a run: their files, other devices' outputs before a trial, and a reproducer after it.

use super::plan::Planned;
use super::pool::{Attempt, Try};
use super::{Run, TestOptions};
use crate::own::{Errand, Heading, KernelTest, Own, Peer, Task, digest, load, write_reproducer};
use crate::results::expectations::Subject;
use crate::results::record::Record;
use crate::{Error, Failure, Kind, Suite, Test, printable};
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// File systems take 255 bytes, and an extension follows.
const LONGEST_STEM: usize = 200;

/// The suites to run, and the mistakes in the files that `--from` could not read.
pub(super) fn suites(
    built_in: Vec<Suite>,
    options: &TestOptions,
) -> Result<(Vec<Suite>, Vec<String>), Error> {
    if let Some(folder) = options.repro.as_ref().filter(|_| !options.list) {
        let probe = std::fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder));
        probe.map_err(|error| Error::Usage(format!("--repro {}: {error}", folder.display())))?;
    }
    if options.from.is_empty() {
        return Ok((built_in, Vec::new()));
    }
    let loaded = load(&options.from, options.settings().seed)?;
    loaded.mistakes.iter().for_each(|mistake| eprintln!("error: {}", printable(mistake)));
    Ok((loaded.suites, loaded.mistakes))
}

impl Run {
    /// A test that compares devices, with the outputs of the others at hand.
    pub(super) fn with_peers(&self, planned: &Planned) -> Result<Option<Test>, String> {
        let Some(own) = self.comparison(&planned.test) else { return Ok(None) };
        let (_, all) = own.outputs.get_or_init(|| self.outputs(&planned.test, own)).as_ref()?;
        let itself = self.targets[planned.target].to_string();
        let peers = all.iter().filter(|peer| peer.device != itself).cloned().collect();
        Ok(Some(errand(&planned.test, &own.errand.test, Task::Judge(peers))))
    }

    pub(super) fn comparison<'a>(&self, test: &'a Test) -> Option<&'a Own> {
        test.own.as_deref().filter(|own| self.targets.len() > 1 && own.errand.test.compares())
    }

    /// Runs it on every device that may run it. One that fails here has its own trial to say so.
    fn outputs(&self, test: &Test, own: &Own) -> Result<(TempDir, Vec<Peer>), String> {
        let scratch = tempfile::tempdir().map_err(|error| format!("no folder for the outputs: {error}"))?;
        let mut peers = Vec::new();
        for (index, target) in self.targets.iter().enumerate() {
            let device = self.options.name_of(target);
            let expected =
                self.expectations.about(Subject { id: &test.id, device: &device, facts: target.facts() });
            let is_avoided = expected.to_avoid().is_some() && !self.options.strict;
            if test.unmet_need(target.capabilities()).is_some() || expected.skip().is_some() || is_avoided {
                continue;
            }
            let folder = scratch.path().join(index.to_string());
            let keep = errand(test, &own.errand.test, Task::Keep(folder.clone()));
            let Ok(Attempt { failures, skip, .. }) = self.attempt_on(&keep, index, Try::Again) else {
                continue;
            };
            match failures.first() {
                Some(failure) if failure.kind == Kind::Shortfall => return Err(failure.to_string()),
                None if skip.is_none() => peers.push(Peer { device: target.to_string(), folder }),
                _ => {}
            }
        }
        Ok((scratch, peers))
    }

    /// Takes the reproducers off a record, and writes the first if `--repro` asks for it.
    pub(super) fn reproduce(&self, planned: &Planned, record: &mut Record) {
        let examples = record.known_defects.iter_mut().filter_map(|defect| defect.example.as_mut());
        examples.for_each(|failure| failure.reproducer = None);
        let take = |failure: &mut Failure| Some((failure.reproducer.take()?, failure.clone()));
        let all: Vec<_> = record.failures.iter_mut().filter_map(take).collect();
        let Some(folder) = self.options.repro.as_ref().filter(|_| record.status.is_failure()) else { return };
        let outcome = match all.first() {
            Some((reproducer, failure)) => self.write(planned, folder, reproducer, failure),
            None => Err("no one kernel with a known result shows this failure".into()),
        };
        match outcome {
            Ok(path) => record.reproducer = path.display().to_string(),
            Err(cause) => record.warnings.push(format!("no reproducer was written: {cause}")),
        }
    }

    fn write(
        &self,
        planned: &Planned,
        folder: &Path,
        reproducer: &str,
        failure: &Failure,
    ) -> Result<PathBuf, String> {
        let decode = |text: &str| serde_json::from_str::<KernelTest>(text).map_err(|error| error.to_string());
        let (mut test, target) = (decode(reproducer)?, &self.targets[planned.target]);
        let mut remarks = vec![
            format!("{} failed on {target}, of {}:", planned.test.id, target.facts().platform),
            failure.to_string(),
            format!("Rule: {}", failure.rule),
        ];
        // A kernel that hangs would only do so again.
        if failure.kind != Kind::Timeout {
            let alone = self.attempt_on(&errand(&planned.test, &test, Task::Cut), planned.target, Try::Again);
            let again =
                alone.iter().flat_map(|attempt| &attempt.failures).find(|own| own.kind == failure.kind);
            match again.and_then(|again| again.reproducer.as_ref()) {
                Some(smaller) => test = decode(smaller)?,
                None => remarks.push(
                    "This was not seen to fail by itself: the failure may need more of the test.".into(),
                ),
            }
        }
        let heading = Heading { stem: stem(&planned.name), device: target.facts().name.clone(), remarks };
        write_reproducer(folder, &heading, test).map_err(|error| format!("{}: {error}", folder.display()))
    }
}

fn errand(of: &Test, test: &KernelTest, task: Task) -> Test {
    Errand { test: test.clone(), task }.into_test(&of.id, PathBuf::new())
}

/// A file name for `ID@DEVICE`, which no other has.
fn stem(name: &str) -> String {
    let stem = name.replace("::", ".").replace('@', ".on.");
    if stem.len() <= LONGEST_STEM {
        return stem;
    }
    format!("{}.{:016x}", &stem[..LONGEST_STEM], digest(name))
}
