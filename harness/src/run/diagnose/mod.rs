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
use crate::host::interruption;
use crate::host::signals::Phase;
use crate::host::streams::print_error;
use crate::results::expectations::Expectations;
use crate::results::record::{Blame, Record};
use crate::results::report::{Format, Reports, check_unread};
use crate::results::{Device, Results, RunLine, is_id_character};
use crate::{Error, Kind, Suite, printable};
use checker::Checker;
use fault::Fault;
use judge::{Judge, Judged};
use observe::observe;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;
use verdict::Verdict;

const NOT_INSTALLED: &str = match crate::host::system::IS_LINUX {
    true => "Oclgrind is not installed. On Debian and Ubuntu this installs it: sudo apt-get install oclgrind",
    false => "Oclgrind is looked for only on Linux.",
};
/// How many launches of one kernel are diagnosed, unless all are asked for.
const MAX_LAUNCHES: usize = 10;
const TURNED_OFF: &str = "Oclgrind was turned off.";
const UNTRIED: &str =
    "This launch was not diagnosed, since earlier ones of its kernel were. --all takes every one.";

/// One case of a test, with a time limit.
struct Subject {
    id: String,
    test: KernelTest,
    /// The steps that give its expected values, as a test of their own.
    reference: Option<KernelTest>,
    /// How its replay failed, by device, if it is a recorded launch.
    symptoms: HashMap<usize, Kind>,
}

impl Subject {
    fn new(id: String, test: KernelTest, reference: Option<KernelTest>) -> Self {
        Self { id, test, reference, symptoms: HashMap::new() }
    }
}

/// An id that a results file can hold, and that is not `taken`. A case may have any name, even that of another.
fn id_in_reports(id: &str, taken: &mut HashSet<String>) -> String {
    let plain = id.replace(|character| !is_id_character(character), "_");
    let mut names = [plain.clone()].into_iter().chain((2..).map(|number| format!("{plain} {number}")));
    names.find(|name| taken.insert(name.clone())).expect("the numbers have no end")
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
        let reports =
            Reports::claim(&Format::asked(&self.junit, &self.json, &self.html), None, |_, path| {
                check_unread(path, self.paths.iter().chain(&self.oclgrind).map(PathBuf::as_path))
            })?;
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

        let names = Vec::from_iter(devices.iter().map(|device| device.target.label()));
        let in_reports = |(device, name): (&TaskRunner, &String)| Device {
            name: name.clone(),
            facts: device.target.facts().clone(),
            ..Device::default()
        };
        let tests = Some(subjects.len() * devices.len());
        reports.start(Results {
            run: RunLine { seed: Some(self.seed), tests, problems: mistakes, ..RunLine::now() },
            devices: devices.iter().zip(&names).map(in_reports).collect(),
            ..Results::default()
        });

        let mut counts = BTreeMap::<Blame, usize>::new();
        let (mut tries, mut untried, mut ids) = (HashMap::new(), 0, HashSet::new());
        for Subject { id, mut test, reference, symptoms } in
            subjects.into_iter().take_while(|_| !reports.has_write_error())
        {
            let (reported_id, mut clock) = (id_in_reports(&id, &mut ids), Instant::now());
            let mut report = |at: usize, verdict: &Verdict| {
                let seconds = std::mem::replace(&mut clock, Instant::now()).elapsed().as_secs_f64();
                reports.add(at, Record { seconds, ..verdict.record(&reported_id, &names[at]) });
            };
            // `None` once a launch of this kernel has a verdict that its later ones would only repeat.
            let mut unlimited = Some(0);
            let tries = kernel_of(&test)
                .filter(|_| !self.all)
                .map_or(&mut unlimited, |kernel| tries.entry(kernel).or_insert(Some(0)));
            match tries {
                Some(count @ ..MAX_LAUNCHES) => *count += 1,
                _ => {
                    untried += usize::from(tries.is_some());
                    for at in 0..names.len() {
                        report(
                            at,
                            &Blame::Undecided.since([UNTRIED.into()]).showing(symptoms.get(&at).copied()),
                        );
                    }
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
                // A verdict on the kernel holds for every device.
                device.map_or(0..names.len(), |at| at..at + 1).for_each(|at| report(at, &verdict));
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
        reports.finish(false, interruption()).1.map(ExitCode::from)
    }

    fn subjects(&self, id: String, test: &KernelTest) -> Vec<Subject> {
        let with = |cases| KernelTest { cases, timeout: test.timeout.or(Some(self.timeout)), ..test.clone() };
        let mut all =
            Vec::from_iter(test.cases.is_empty().then(|| Subject::new(id.clone(), with(Vec::new()), None)));
        for case in &test.cases {
            let id = if test.cases.len() > 1 { format!("{id} ({})", case.name) } else { id.clone() };
            let reference = (!case.reference.is_empty()).then(|| {
                let mut own = Case { steps: case.reference.clone(), reference: Vec::new(), ..case.clone() };
                own.objects
                    .iter_mut()
                    .for_each(|object| object.contents.expect.retain(|part| part.values == Values::Same));
                with(vec![own])
            });
            all.extend(
                reference.clone().map(|test| Subject::new(format!("{id} (its reference)"), test, None)),
            );
            all.push(Subject::new(id, with(vec![Case { reference: Vec::new(), ..case.clone() }]), reference));
        }
        all
    }
}

/// Replays the recorded launches, and keeps those of each kernel that differ on some device, or else its first.
fn choose_launches(mut subjects: Vec<Subject>, devices: &mut [TaskRunner]) -> Result<Vec<Subject>, Error> {
    let recorded = Vec::from_iter((0..subjects.len()).filter(|&at| subjects[at].test.recorded_on.is_some()));
    for (place, device) in devices.iter_mut().enumerate().filter(|_| recorded.len() > 1) {
        let (mut wrong, mut skipped) = (Vec::new(), 0);
        for &at in &recorded {
            let test = &subjects[at].test;
            let attempt = device.run(test, Action::Hint, test.timeout.expect("each is given one"), false)?;
            skipped += usize::from(attempt.skip.is_some());
            if let Some(kind) = attempt.failures.iter().map(|failure| failure.kind).min() {
                device.restart();
                subjects[at].symptoms.insert(place, kind);
                wrong.push(subjects[at].id.clone());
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
    let differs = |subject: &Subject| !subject.symptoms.is_empty();
    let mut seen = HashSet::<_>::from_iter(
        subjects.iter().filter(|subject| differs(subject)).filter_map(|subject| kernel_of(&subject.test)),
    );
    subjects.retain(|subject| {
        differs(subject) || kernel_of(&subject.test).is_none_or(|kernel| seen.insert(kernel))
    });
    Ok(subjects)
}
