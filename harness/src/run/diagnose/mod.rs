//! `clproof diagnose`: whether a kernel or the driver is at fault. `docs/diagnose.md` has the reasoning.

mod checker;
mod comparison;
mod doubts;
mod experiments;
mod fault;
mod judge;
mod latitude;
mod observe;
mod options;
mod reduce;
mod variants;
mod verdict;

pub use options::DiagnoseOptions;

use super::print;
use super::task_runner::TaskRunner;
use crate::engine::Action;
use crate::engine::model::{Case, KernelTest};
use crate::engine::values::Values;
use crate::formats::load;
use crate::host::signals::Phase;
use crate::host::streams::print_error;
use crate::results::expectations::Expectations;
use crate::{Error, Suite, printable};
use checker::Checker;
use fault::Fault;
use judge::{Judge, Judged};
use observe::observe;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::process::ExitCode;
use verdict::Blame;

const NOT_INSTALLED: &str =
    "Oclgrind is not installed. On Debian and Ubuntu this installs it: sudo apt-get install oclgrind";
/// How many launches of one kernel are diagnosed, unless all are asked for.
const MAX_LAUNCHES: usize = 10;
const TURNED_OFF: &str = "Oclgrind was turned off.";

/// One case of a test, with a time limit.
struct Subject {
    id: String,
    test: KernelTest,
    /// The steps that give its expected values, as a test of their own.
    reference: Option<KernelTest>,
}

/// What tells a recorded launch's kernel from the others.
fn kernel_of(test: &KernelTest) -> Option<(Option<String>, String, String)> {
    let kernel =
        test.cases.iter().flat_map(Case::dispatches).next().and_then(|dispatch| dispatch.kernel.clone());
    test.recorded_on
        .as_ref()
        .map(|_| (kernel, test.sources[0].origin.clone(), test.sources[0].options.clone()))
}

impl DiagnoseOptions {
    /// The suites give the known defects.
    pub fn run(self, suites: &[Suite]) -> Result<ExitCode, Error> {
        let (found, mistakes) = load(&self.paths, self.seed)?;
        mistakes.iter().for_each(|mistake| print_error(format!("error: {}\n", printable(mistake))));
        let is_wanted =
            |id: &String| self.filter.is_empty() || self.filter.iter().any(|filter| id.contains(filter));
        let mut subjects = Vec::from_iter(
            found
                .iter()
                .flat_map(|found| self.subjects(found.id(), &found.test))
                .filter(|own| is_wanted(&own.id)),
        );
        if subjects.is_empty() {
            return Err(Error::Usage(format!(
                "no test's id holds {}; the first is {}",
                self.filter.join(" or "),
                found[0].id()
            )));
        }
        let known = Expectations::of(suites).map_err(Error::Usage)?;
        let mut devices = Vec::from_iter(
            self.selection.devices()?.into_iter().map(|target| TaskRunner::new(target, BTreeMap::new())),
        );
        let mut checker = match self.oclgrind.clone().or_else(checker::installed) {
            _ if self.no_oclgrind => Err(TURNED_OFF),
            Some(library) => Ok(Checker::new(&library)?),
            None => Err(NOT_INSTALLED),
        };
        let _phase = Phase::Tests.enter();
        if !self.all {
            subjects = choose_launches(subjects, &mut devices)?;
        }

        let mut counts = BTreeMap::<Blame, usize>::new();
        let (mut tries, mut untried) = (HashMap::new(), 0);
        for Subject { id, mut test, reference } in subjects {
            // `None` once a launch of this kernel has a verdict that its later ones would only repeat.
            let mut unlimited = Some(0);
            let tries = kernel_of(&test)
                .filter(|_| !self.all)
                .map_or(&mut unlimited, |kernel| tries.entry(kernel).or_insert(Some(0)));
            match tries {
                Some(count @ ..MAX_LAUNCHES) => *count += 1,
                _ => {
                    untried += usize::from(tries.is_some());
                    continue;
                }
            }
            if let Some(reference) = reference {
                let on_checker =
                    checker.as_mut().ok().map(|checker| checker.outputs(&reference)).transpose()?.flatten();
                let outputs = if on_checker.is_some() {
                    on_checker
                } else {
                    observe(&mut devices[0], &reference)?.outputs().cloned()
                };
                outputs.iter().for_each(|outputs| comparison::state(&mut test.cases[0], outputs));
            }
            let all = Judge {
                test: &test,
                devices: &mut devices,
                checker: checker.as_mut().map_err(|cause| *cause),
            }
            .judge()?;
            for Judged { device, mut verdict, fault } in all {
                let name = device.map(|at| devices[at].target.to_string()).unwrap_or_default();
                let mut outcome = Ok(());
                if let (Some(at), Some((test, right)), Ok(checker)) = (device, fault, &mut checker) {
                    let fault =
                        Fault { id: &id, test, right, device: &mut devices[at], checker, options: &self };
                    outcome =
                        fault.follow_up(&verdict.evidence, &known).map(|more| verdict.evidence.extend(more));
                }
                // The verdict stands even if its reproducer cannot be written.
                print(&verdict.text(&printable(&id), &name)).and(outcome)?;
                *counts.entry(verdict.blame).or_default() += 1;
                *tries = tries.filter(|_| verdict.blame < Blame::Kernel);
            }
        }
        if untried > 0 {
            let sentence = format!(
                "{untried} more launches differ from the recording, and were not diagnosed. --all takes every one."
            );
            print(&Blame::Undecided.since([sentence]).text("the rest", ""))?;
            *counts.entry(Blame::Undecided).or_default() += 1;
        }
        let tally = Blame::ALL.map(|blame| format!("{} {blame}", counts.get(&blame).unwrap_or(&0)));
        print(&format!("diagnosis: {}\n", tally.join("; ")))?;
        Ok(ExitCode::from(if mistakes.is_empty() {
            counts.keys().last().map_or(2, |blame| blame.exit_code())
        } else {
            2
        }))
    }

    fn subjects(&self, id: String, test: &KernelTest) -> Vec<Subject> {
        let with = |cases| KernelTest { cases, timeout: test.timeout.or(Some(self.timeout)), ..test.clone() };
        let mut all = Vec::from_iter(test.cases.is_empty().then(|| Subject {
            id: id.clone(),
            test: with(Vec::new()),
            reference: None,
        }));
        for case in &test.cases {
            let id = if test.cases.len() > 1 { format!("{id} ({})", case.name) } else { id.clone() };
            let reference = (!case.reference.is_empty()).then(|| {
                let mut own = Case { steps: case.reference.clone(), reference: Vec::new(), ..case.clone() };
                own.objects
                    .iter_mut()
                    .for_each(|object| object.contents.expect.retain(|part| part.values == Values::Same));
                with(vec![own])
            });
            all.extend(reference.clone().map(|test| Subject {
                id: format!("{id} (its reference)"),
                test,
                reference: None,
            }));
            all.push(Subject {
                id,
                test: with(vec![Case { reference: Vec::new(), ..case.clone() }]),
                reference,
            });
        }
        all
    }
}

/// Replays the recorded launches, and keeps those of each kernel that differ on some device, or else its first.
fn choose_launches(subjects: Vec<Subject>, devices: &mut [TaskRunner]) -> Result<Vec<Subject>, Error> {
    let recorded = Vec::from_iter((0..subjects.len()).filter(|&at| subjects[at].test.recorded_on.is_some()));
    let mut differs = vec![false; subjects.len()];
    for device in devices.iter_mut().filter(|_| recorded.len() > 1) {
        let (mut wrong, mut skipped) = (Vec::new(), 0);
        for &at in &recorded {
            let test = &subjects[at].test;
            let attempt = device.run(test, Action::Hint, test.timeout.expect("each is given one"), false)?;
            skipped += usize::from(attempt.skip.is_some());
            if !attempt.failures.is_empty() {
                device.restart();
                differs[at] = true;
                wrong.push(&subjects[at].id);
            }
        }
        let first = wrong.first().map(|id| format!(" The first is {id}.")).unwrap_or_default();
        let skipped = if skipped > 0 { format!(" It cannot run {skipped}.") } else { String::new() };
        print(&format!(
            "On {}, {} of {} launches differ from the recording.{first}{skipped}\n\n",
            device.target,
            wrong.len(),
            recorded.len()
        ))?;
    }
    let mut seen = HashSet::<_>::from_iter(
        recorded.iter().filter(|&&at| differs[at]).filter_map(|&at| kernel_of(&subjects[at].test)),
    );
    let is_kept = |(at, subject): &(usize, Subject)| {
        differs[*at] || kernel_of(&subject.test).is_none_or(|kernel| seen.insert(kernel))
    };
    Ok(subjects.into_iter().enumerate().filter(is_kept).map(|(_, subject)| subject).collect())
}
