//! What kernel tests add to a run: their files, other devices' outputs before a trial, and a reproducer after it.

use super::attempt::Attempt;
use super::plan::Planned;
use super::pool::{Try, Unrun, Work};
use super::{Run, TestOptions};
use crate::engine::model::KernelTest;
use crate::engine::{Action, Peer, Task};
use crate::formats::{Found, Heading, as_test, digest, load, write_reproducer};
use crate::host::leftovers::{self, Scratch};
use crate::host::streams::print_error;
use crate::results::expectations::Subject;
use crate::results::record::Record;
use crate::{Error, Failure, Kind, Suite, Test, printable};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use tempfile::TempDir;

/// File systems take 255 bytes, and an extension follows.
const MAX_STEM: usize = 200;

/// What the parent knows of a test that workers do not have built in.
pub(super) struct FileTest {
    pub test: Arc<KernelTest>,
    /// Of its file's text.
    pub digest: u64,
    /// The `--from` that found it.
    pub root: PathBuf,
    outputs: OnceLock<Result<Outputs, String>>,
}

/// The devices whose outputs a test is held against, and the folder that holds those.
struct Outputs {
    peers: Vec<Peer>,
    _folder: TempDir,
    _scratch: Scratch,
}

/// By id.
pub(super) type FileTests = HashMap<String, FileTest>;

/// The suites to run, the tests among them that files gave, and the mistakes in the files that could not be read.
pub(super) fn suites(
    built_in: Vec<Suite>,
    options: &TestOptions,
) -> Result<(Vec<Suite>, FileTests, Vec<String>), Error> {
    if let Some(folder) = options.repro.as_ref().filter(|_| !options.list) {
        let probe = std::fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder));
        probe.map_err(|error| Error::Usage(format!("--repro {}: {error}", folder.display())))?;
    }
    if options.from.is_empty() {
        return Ok((built_in, FileTests::new(), Vec::new()));
    }
    let (mut found, mistakes) = load(&options.from, options.settings().seed)?;
    mistakes.iter().for_each(|mistake| print_error(format!("error: {}\n", printable(mistake))));
    found.sort_by_key(|found| std::cmp::Reverse(found.suite));
    let mut suites = if options.with_suites { built_in } else { Vec::new() };
    let by_suite = found.chunk_by(|one, next| one.suite == next.suite);
    suites.extend(by_suite.map(|tests| Suite::new(tests[0].suite, tests.iter().map(listed))));
    let by_id = |found: Found| {
        (
            found.id(),
            FileTest { test: found.test, digest: found.digest, root: found.root, outputs: OnceLock::new() },
        )
    };
    Ok((suites, found.into_iter().map(by_id).collect(), mistakes))
}

/// What the plan needs to know of it.
/// A user who names a test wants it run, at any level.
fn listed(Found { name, test, .. }: &Found) -> Test {
    as_test(name, &format!("the test at {}", test.place), test, |_| unreachable!("its worker is sent it"))
        .level(crate::Level::Smoke)
}

impl FileTest {
    fn task(&self, action: Action) -> Task {
        Task { test: KernelTest::clone(&self.test), action }
    }
}

impl Run {
    /// What a worker is sent for a test from a file, with the outputs of any devices that it is compared with.
    pub(super) fn task_for(&self, planned: &Planned) -> Result<Option<Task>, String> {
        let mut peers = Vec::new();
        if let Some(file) = self.comparison(&planned.test) {
            let Outputs { peers: all, .. } =
                file.outputs.get_or_init(|| self.outputs(&planned.test, file)).as_ref()?;
            let itself = self.targets[planned.target].to_string();
            peers.extend(all.iter().filter(|peer| peer.device != itself).cloned());
        }
        Ok(self.files.get(&planned.test.id).map(|file| file.task(Action::Judge(peers))))
    }

    pub(super) fn comparison(&self, test: &Test) -> Option<&FileTest> {
        self.files.get(&test.id).filter(|file| self.targets.len() > 1 && file.test.compares_devices())
    }

    /// Runs it on every device that may run it. One that fails here has its own trial to say so.
    fn outputs(&self, test: &Test, file: &FileTest) -> Result<Outputs, String> {
        let unmade = |error| format!("no folder for the outputs: {error}");
        let scratch = leftovers::scratch().map_err(unmade)?;
        let own = tempfile::tempdir_in(scratch.path()).map_err(unmade)?;
        let mut peers = Vec::new();
        for (index, target) in self.targets.iter().enumerate() {
            let device = self.options.name_of(target);
            let expected = self.inputs.expectations.about(Subject {
                id: &test.id,
                device: &device,
                facts: target.facts(),
            });
            let is_avoided = expected.to_avoid().is_some() && !self.options.strict;
            if test.unmet_need(target.capabilities()).is_some() || expected.skip().is_some() || is_avoided {
                continue;
            }
            let folder = own.path().join(index.to_string());
            let keep = Work { test, task: Some(&file.task(Action::Keep(folder.clone()))) };
            let Attempt { failures, skip, .. } = match self.attempt_on(keep, index, Try::Again) {
                Ok(attempt) => attempt,
                Err(Unrun::Lost(_)) => continue,
                // Without this device's outputs the test would prove less.
                Err(Unrun::Stopped(cause)) => return Err(cause),
            };
            match failures.first() {
                Some(failure) if failure.kind == Kind::Shortfall => return Err(failure.to_string()),
                None if skip.is_none() => peers.push(Peer { device: target.to_string(), folder }),
                _ => {}
            }
        }
        Ok(Outputs { peers, _folder: own, _scratch: scratch })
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
            None => self.write_calls(planned, folder, record),
        };
        match outcome {
            Ok(path) => record.reproducer = path.display().to_string(),
            Err(cause) => record.warnings.push(format!("no reproducer was written: {cause}")),
        }
    }

    pub(super) fn heading(&self, planned: &Planned, stem: String, failure: &Failure) -> Heading {
        let target = &self.targets[planned.target];
        let first = format!("{} failed on {target}, of {}:", planned.test.id, target.facts().platform);
        let rule = if failure.rule.is_empty() { &planned.test.rule } else { &failure.rule };
        Heading {
            stem,
            device: target.facts().name.clone(),
            remarks: vec![first, failure.to_string(), format!("Rule: {rule}")],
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
        let (mut test, mut brief) = (decode(reproducer)?, failure.clone());
        // The lines between a search's first and last are the program itself.
        if let (Some(_), Some((first, rest))) = (&planned.test.search, failure.input.split_once('\n')) {
            brief.input = Failure::join(first, rest.lines().last().unwrap_or_default());
        }
        let mut heading = self.heading(planned, stem(&planned.name), &brief);
        // A kernel that hangs would only do so again, and a search has reduced its own.
        if failure.kind != Kind::Timeout && planned.test.search.is_none() {
            let task = Task { test: test.clone(), action: Action::Reduce };
            let alone =
                self.attempt_on(Work { test: &planned.test, task: Some(&task) }, planned.target, Try::Again);
            let again = alone
                .iter()
                .flat_map(|attempt| &attempt.failures)
                .find(|own| is_like(own.kind, failure.kind));
            match again.and_then(|again| again.reproducer.as_ref()) {
                Some(smaller) => test = decode(smaller)?,
                None => heading.remarks.push(
                    "This was not seen to fail by itself: the failure may need more of the test.".into(),
                ),
            }
        }
        write_reproducer(folder, &heading, test).map_err(|error| format!("{}: {error}", folder.display()))
    }
}

/// A reproducer has only values to check, so a fact that a kernel gets wrong is wrong data there.
fn is_like(reproduced: Kind, original: Kind) -> bool {
    reproduced == original || (reproduced, original) == (Kind::WrongData, Kind::WrongFact)
}

/// A file name for `ID@DEVICE` or `ID@RUNNER/DEVICE`, which no other has.
pub(super) fn stem(name: &str) -> String {
    let stem = name.replace("::", ".").replace('@', ".on.").replace('/', ".");
    let plain = stem.replace(|c: char| !c.is_ascii_alphanumeric() && !"._-".contains(c), "_");
    if plain == stem && stem.len() <= MAX_STEM {
        return stem;
    }
    format!("{}.{:016x}", &plain[..plain.len().min(MAX_STEM)], digest(name))
}
