//! Weighing the evidence on one test: first against the kernel, and only then against each driver.

use super::checker::{Checked, Checker, Finding};
use super::comparison::Comparison;
use super::doubts::Difference;
use super::experiments::{Sign, sign_of_a_mistake};
use super::latitude::{Against, Latitude};
use super::observe::{Ending, observe};
use super::variants::{Text, unoptimised};
use super::verdict::Verdict;
use crate::engine::UNOPTIMISED;
use crate::engine::kept::Outputs;
use crate::engine::model::{KernelTest, origin};
use crate::results::record::Blame;
use crate::run::task_runner::TaskRunner;
use crate::text::{counted, listed, shortened};
use crate::{Error, Failure, Kind};

const CLEAN: &str = "Oclgrind finds no access out of bounds, race, read of unwritten memory, divergent barrier or undefined arithmetic, but for overflow in vectors, which it does not check.";
const LEFT_OUT: &str = "Some or all of the checks for accesses out of bounds, races, reads of unwritten memory, divergent barriers and undefined arithmetic";
const EXPERIMENTS: &str =
    "Guards, other poison, repeats, other group sizes and the reverse order of work-items show no mistake.";
const ANOTHER_DRIVER: &str =
    "Another driver that takes a side would settle it: give each with --driver, or select more devices.";
const NO_LAUNCH: &str = "The program builds, here and on Oclgrind, but nothing is launched. Give it `global` and `args` in a YAML test.";
const RECORD_AGAIN: &str = "The same driver gave other results when it was recorded, and agrees with Oclgrind now. Its fault may come \
    and go, or the application may have changed an object during the launch. Record it again.";
const NOT_AS_EXPECTED: &str =
    "Oclgrind gives the same, so the kernel does not compute what the test expects: one of the two is wrong.";
const MAY_BE_DROPPED: &str =
    "If the kernel never uses that value, all is well. If it does, it is right here only by luck.";
/// How many mistakes of a kernel are shown. Later ones often follow from the first.
const SHOWN: usize = 3;
/// A defect may come and go.
const RUNS: usize = 3;

/// The verdict on a test, for one device or for all.
pub(super) struct Judged {
    pub device: Option<usize>,
    pub verdict: Verdict,
    /// Where the device's driver is at fault: the test as it fails, and what it should give.
    pub fault: Option<(KernelTest, Outputs)>,
}

pub(super) struct Judge<'a> {
    pub test: &'a KernelTest,
    pub devices: &'a mut [TaskRunner],
    /// Or why there is none, as a sentence.
    pub checker: Result<&'a mut Checker, &'a str>,
}

/// What all the runs of the test gave.
struct Runs {
    text: Text,
    /// By device.
    plain: Vec<Ending>,
    unoptimised: Vec<Ending>,
}

fn on_all(blame: Blame, evidence: impl IntoIterator<Item = String>) -> Vec<Judged> {
    vec![Judged { device: None, verdict: blame.since(evidence), fault: None }]
}

/// Such as `a crash (SIGSEGV), running k`.
fn brief(failure: &Failure) -> String {
    let doing = if failure.input.is_empty() { String::new() } else { format!(" ({})", failure.input) };
    match failure.kind {
        Kind::WrongData | Kind::Harness => failure.to_string(),
        _ => format!("{}{doing}", shortened(failure.actual.trim(), 600)),
    }
}

/// The symptom, if these are not the test's expected values.
fn miss(test: &KernelTest, outputs: &Outputs) -> Option<Kind> {
    Comparison::new(test, outputs).unmet(outputs).map(|_| Kind::WrongData)
}

impl Judge<'_> {
    pub fn judge(&mut self) -> Result<Vec<Judged>, Error> {
        let test = self.test;
        if test.build_error.is_some() || test.cases.iter().any(|case| case.must_differ) {
            return Ok(on_all(
                Blame::Undecided,
                ["The test expects a failure. `clproof test --from` runs it.".to_owned()],
            ));
        }
        let checked = match &mut self.checker {
            Ok(checker) => checker.check(test)?,
            Err(cause) => Checked::Unchecked((*cause).to_owned()),
        };
        // A kernel with a mistake is kept from the devices, which it might hang.
        let (checked, dropped) = match checked {
            Checked::Mistakes(findings) => {
                let more = (findings.len() > SHOWN).then(|| {
                    format!("There may be more at {}.", counted(findings.len() - SHOWN, "other place"))
                });
                return Ok(on_all(
                    Blame::Kernel,
                    findings.iter().take(SHOWN).map(|finding| finding.sentence(test)).chain(more),
                ));
            }
            Checked::Clean(ending) => (Ok(ending), None),
            Checked::Dropped(ending, finding) => (Ok(ending), Some(finding.sentence(test))),
            Checked::Unchecked(cause) => (Err(cause), None),
        };
        let plain = self.on_each(test)?;
        if let Some(error) = self.error_of_all_compilers(&plain)? {
            return Ok(on_all(
                Blame::Kernel,
                [error.sentence(test), "No compiler here takes the program.".into()],
            ));
        } else if let Some(judged) = refusal_by_all(&plain, checked.as_ref().ok()) {
            return Ok(judged);
        }
        let runs = Runs { text: Text::of(test), plain, unoptimised: self.on_each(&unoptimised(test))? };
        let signs = if checked.is_ok() { Vec::new() } else { self.signs(&runs)? };
        if let (Err(cause), Some(sentence)) = (&checked, self.agreed_sign(&signs)) {
            return Ok(on_all(Blame::Kernel, [sentence, cause.clone()]));
        }
        let mut all = Vec::new();
        for at in 0..self.devices.len() {
            let (verdict, fault) = match (&runs.plain[at], &checked) {
                (Ending::Skipped(reason), _) => (
                    Blame::Undecided.since([format!(
                        "This device cannot run the test: it {}.",
                        reason.trim_start_matches("it ")
                    )]),
                    None,
                ),
                (_, Err(cause)) => {
                    (self.unchecked(at, &runs, cause, signs.get(at).and_then(Option::as_ref))?, None)
                }
                (Ending::Failed(failure, _), Ok(checked)) => self.failure(at, &runs, failure, checked),
                (Ending::Outputs(own), Ok(Ending::Outputs(right))) => self.results(at, &runs, own, right)?,
                (Ending::Outputs(_), Ok(checked)) => {
                    let seen = checked.failure().map(brief).unwrap_or_default();
                    (
                        Blame::Undecided.since([
                            format!("It ends well here, but not on Oclgrind: {seen}."),
                            ANOTHER_DRIVER.into(),
                        ]),
                        None,
                    )
                }
            };
            let verdict = verdict.showing(match &runs.plain[at] {
                Ending::Outputs(own) => miss(test, own),
                ending => ending.failure().map(|failure| failure.kind),
            });
            all.push(match (&dropped, verdict.blame) {
                (None, _) => Judged { device: Some(at), verdict, fault },
                (Some(dropped), blame) => {
                    let (blame, remark) = match blame {
                        Blame::Driver => (Blame::Kernel, "That value may be the cause."),
                        Blame::Kernel => (blame, MAY_BE_DROPPED),
                        _ => (Blame::Undecided, MAY_BE_DROPPED),
                    };
                    Judged {
                        device: Some(at),
                        verdict: blame
                            .since([dropped.clone(), verdict.evidence[0].clone(), remark.into()])
                            .showing(verdict.symptom),
                        fault: None,
                    }
                }
            });
        }
        Ok(all)
    }

    fn on_each(&mut self, test: &KernelTest) -> Result<Vec<Ending>, Error> {
        self.devices.iter_mut().map(|device| observe(device, test)).collect()
    }

    /// The first error, if each device's compiler names one, and there are two compilers or Oclgrind's is one too.
    fn error_of_all_compilers(&mut self, endings: &[Ending]) -> Result<Option<Finding>, Error> {
        let tried =
            Vec::from_iter((0..endings.len()).filter(|&at| !matches!(endings[at], Ending::Skipped(_))));
        let errors = tried
            .iter()
            .map(|&at| endings[at].build_log().and_then(Finding::of_build))
            .collect::<Option<Vec<_>>>();
        let Some(error) = errors.and_then(|errors| errors.into_iter().next()) else { return Ok(None) };
        let has_second = self.others(tried[0]).any(|other| tried.contains(&other));
        let is_agreed = match &mut self.checker {
            Ok(checker) => !checker.builds(self.test)?,
            Err(_) => has_second,
        };
        Ok(is_agreed.then_some(error))
    }

    /// The devices whose drivers are others than this one's and than the checker.
    fn others(&self, at: usize) -> impl Iterator<Item = usize> {
        let driver = |at: usize| {
            (&self.devices[at].target.facts().platform, &self.devices[at].target.facts().driver_version)
        };
        (0..self.devices.len())
            .filter(move |&other| driver(other) != driver(at) && driver(other).0 != "Oclgrind")
    }

    /// How the evidence names each other run of the test, and how that ended.
    fn witnesses<'r>(&self, at: usize, runs: &'r Runs) -> Vec<(String, &'r Ending)> {
        let others =
            self.others(at).map(|other| (self.devices[other].target.to_string(), &runs.plain[other]));
        let own = [
            (format!("this driver with {UNOPTIMISED}"), &runs.unoptimised[at]),
            ("this driver without that option".into(), &runs.plain[at]),
        ];
        own.into_iter().chain(others).collect()
    }

    fn signs(&mut self, runs: &Runs) -> Result<Vec<Option<Sign>>, Error> {
        self.devices.iter_mut().map(|device| sign_of_a_mistake(device, self.test, &runs.text)).collect()
    }

    /// A sign that two drivers show, or that is enough and that no device lacks.
    fn agreed_sign(&self, signs: &[Option<Sign>]) -> Option<String> {
        let is_agreed = |at: usize, sign: &Sign| {
            let platform = |at: usize| &self.devices[at].target.facts().platform;
            self.others(at).any(|other| signs[other].is_some() && platform(other) != platform(at))
                || (sign.is_enough && signs.iter().all(Option::is_some))
        };
        signs.iter().enumerate().find_map(|(at, sign)| {
            sign.as_ref().filter(|sign| is_agreed(at, sign)).map(|sign| sign.sentence.clone())
        })
    }

    /// No driver is blamed for a kernel that was not checked.
    fn unchecked(
        &mut self,
        at: usize,
        runs: &Runs,
        cause: &str,
        sign: Option<&Sign>,
    ) -> Result<Verdict, Error> {
        let left_out = [cause.to_owned(), format!("{LEFT_OUT} were left out, and would settle it.")];
        let undecided =
            |evidence: Vec<String>| Ok(Blame::Undecided.since(evidence.into_iter().chain(left_out.clone())));
        let Some(own) = runs.plain[at].outputs() else {
            let ends = self
                .witnesses(at, runs)
                .into_iter()
                .filter(|(_, ending)| ending.outputs().is_some())
                .map(|(name, _)| name);
            let ends = Some(listed(ends, 4))
                .filter(|names| !names.is_empty())
                .map(|names| format!("It ends well on {names}."));
            return undecided(
                runs.plain[at]
                    .failure()
                    .map(|failure| format!("The driver gives {}.", brief(failure)))
                    .into_iter()
                    .chain(ends)
                    .collect(),
            );
        };
        if let Some(sign) = sign {
            return undecided(vec![
                sign.sentence.clone(),
                format!("A driver's defect can look the same. {ANOTHER_DRIVER}"),
            ]);
        }
        let comparison = Comparison::new(self.test, own);
        let differs = |(name, ending): (String, &Ending)| {
            let theirs = ending.outputs().filter(|theirs| !comparison.agree_but_for_rounding(own, theirs))?;
            comparison.difference(own, theirs, &format!("on {name}"))
        };
        let (difference, unmet) =
            (self.witnesses(at, runs).into_iter().find_map(differs), comparison.unmet(own));
        let mut latitude = Latitude {
            test: self.test,
            text: &runs.text,
            comparison: &comparison,
            device: &mut self.devices[at],
            checker: None,
        };
        let allowed = unmet.as_ref().map(|_| latitude.explain(own, Against::Stated)).transpose()?.flatten();
        let found = match (unmet, allowed) {
            (Some(unmet), Some(allowed)) if allowed.is_certain => allowed.after(&format!("{unmet}.")),
            (None, _) if comparison.has_stated() && difference.is_none() => {
                "The results are the expected ones.".into()
            }
            (unmet, _) => {
                let seen =
                    Vec::from_iter(unmet.into_iter().chain(difference).map(|words| format!("{words}.")));
                let agreement =
                    seen.is_empty().then(|| "The results are the same in every run and build.".to_owned());
                return undecided(seen.into_iter().chain(agreement).chain([EXPERIMENTS.into()]).collect());
            }
        };
        Ok(Blame::None.since([
            found,
            EXPERIMENTS.into(),
            cause.to_owned(),
            format!("{LEFT_OUT} were left out."),
        ]))
    }

    /// The test did not end well on the device, and Oclgrind finds nothing wrong with it.
    fn failure(
        &self,
        at: usize,
        runs: &Runs,
        failure: &Failure,
        checked: &Ending,
    ) -> (Verdict, Option<(KernelTest, Outputs)>) {
        let seen = format!("The driver gives {}.", brief(failure));
        let ends = Vec::from_iter(
            self.witnesses(at, runs)
                .into_iter()
                .filter(|(_, ending)| ending.outputs().is_some())
                .map(|(name, _)| name),
        );
        let Some(right) = checked.outputs() else {
            return (
                Blame::Undecided.since([
                    seen,
                    format!("Oclgrind gives {}.", checked.failure().map(brief).unwrap_or_default()),
                    ANOTHER_DRIVER.into(),
                ]),
                None,
            );
        };
        let support = format!("It ends well on {}.", listed(["Oclgrind".to_owned()].iter().chain(&ends), 5));
        let doubt = match runs.plain[at].build_log() {
            Some(log) if Finding::of_build(log).is_some() || log.contains("CL_INVALID_") => Some(
                "Compilers differ in the extensions, options and lax code that they take. If that is valid OpenCL C for this device, the driver is at fault.",
            ),
            _ if failure.kind == Kind::Harness => Some("The test does not suit this device."),
            _ if ["CL_OUT_OF_", "_ALLOCATION_"].iter().any(|code| failure.actual.contains(code)) => Some(
                "A driver may run out of resources. If a smaller launch fails too, the driver is at fault.",
            ),
            _ if failure.kind == Kind::WrongData && ends.is_empty() => Some(ANOTHER_DRIVER),
            _ => None,
        };
        match doubt {
            Some(doubt) => (Blame::Undecided.since([seen, support, doubt.into()]), None),
            None => {
                (Blame::Driver.since([seen, support, CLEAN.into()]), Some((self.test.clone(), right.clone())))
            }
        }
    }

    /// The test ended on the device and on Oclgrind, which finds nothing wrong with it.
    fn results(
        &mut self,
        at: usize,
        runs: &Runs,
        own: &Outputs,
        right: &Outputs,
    ) -> Result<(Verdict, Option<(KernelTest, Outputs)>), Error> {
        let test = self.test;
        let mut tries = vec![(String::new(), test.clone(), own.clone())];
        for _ in (1..RUNS).filter(|_| !test.cases.is_empty()) {
            let again = observe(&mut self.devices[at], test)?;
            if let Some(failure) = again.failure() {
                let (verdict, fault) = self.failure(at, runs, failure, &Ending::Outputs(right.clone()));
                return Ok((verdict.showing(Some(failure.kind)), fault));
            }
            tries.extend(
                again
                    .outputs()
                    .filter(|again| *again != own)
                    .map(|again| ("In some runs, ".into(), test.clone(), again.clone())),
            );
        }
        let symptom = tries.iter().find_map(|(.., ours)| miss(test, ours));
        let other_build = runs.unoptimised[at].outputs().filter(|other| *other != own);
        tries.extend(
            other_build.map(|other| (format!("With {UNOPTIMISED}, "), unoptimised(test), other.clone())),
        );

        self.weigh(at, runs, tries, own, right).map(|(verdict, fault)| (verdict.showing(symptom), fault))
    }

    /// Each of `tries` has the words for when it was seen, the test as it ran, and its outputs.
    fn weigh(
        &mut self,
        at: usize,
        runs: &Runs,
        tries: Vec<(String, KernelTest, Outputs)>,
        own: &Outputs,
        right: &Outputs,
    ) -> Result<(Verdict, Option<(KernelTest, Outputs)>), Error> {
        let (test, mut remarks) = (self.test, Vec::new());
        for (when, variant, ours) in tries {
            let comparison = Comparison::new(test, &ours);
            let Some(difference) = comparison.difference(&ours, right, "on Oclgrind") else { continue };
            let seen = format!("{when}{difference}.");
            let explanation = self
                .latitude(at, &variant, runs, &comparison, right)
                .explain(&ours, Against::Checker(right))?;
            if let Some(explanation) = explanation {
                if !explanation.is_certain {
                    return Ok((Blame::Undecided.since([explanation.after(&seen), CLEAN.into()]), None));
                }
                remarks.extend(remarks.is_empty().then(|| explanation.after(&seen)));
                continue;
            }
            let difference =
                Difference { test: &variant, text: &runs.text, comparison: &comparison, ours: &ours, right };
            let is_right_unoptimised =
                runs.unoptimised[at].outputs().is_some_and(|own| comparison.agree(own, right));
            if let Some(promise) = difference.broken_promise(&mut self.devices[at])? {
                return Ok((Blame::Kernel.since([promise, seen]), None));
            } else if let Some(doubt) = difference.doubt(&mut self.devices[at], is_right_unoptimised)? {
                return Ok((Blame::Undecided.since([seen, doubt, CLEAN.into()]), None));
            }
            // A witness may round in its own way, but must be clearly on one side.
            let is_gross = !comparison.agree_but_for_rounding(&ours, right);
            let sides_with = |theirs: &Outputs, side: &Outputs| {
                comparison.agree(theirs, side)
                    || (is_gross && comparison.agree_but_for_rounding(theirs, side))
            };
            let witnesses = self
                .witnesses(at, runs)
                .into_iter()
                .filter(|(_, ending)| ending.outputs().is_some_and(|theirs| sides_with(theirs, right)));
            let is_stated = comparison.has_stated() && sides_with(&comparison.stated_near(right), right);
            let stated = is_stated.then(|| {
                test.recorded_on
                    .as_ref()
                    .map_or("the expected values".into(), |origin| format!("the recording from {origin}"))
            });
            let support = Vec::from_iter(stated.into_iter().chain(witnesses.map(|(name, _)| name)));
            if !support.is_empty() {
                let evidence = [
                    seen,
                    format!("Oclgrind's results are borne out by {}.", listed(support, 5)),
                    CLEAN.into(),
                ];
                return Ok((Blame::Driver.since(evidence), Some((variant, right.clone()))));
            }
            let platform = |at: usize| &self.devices[at].target.facts().platform;
            let is_ally = |&other: &usize| {
                platform(other) != platform(at)
                    && runs.plain[other].outputs().is_some_and(|theirs| sides_with(theirs, &ours))
            };
            match self.others(at).find(is_ally) {
                Some(ally) => remarks.push(format!(
                    "{seen} {} agrees with this device, and outvotes Oclgrind.",
                    self.devices[ally].target
                )),
                None => {
                    let doubt = "Nothing else bears Oclgrind out, and it has defects of its own.";
                    return Ok((
                        Blame::Undecided.since([seen, CLEAN.into(), format!("{doubt} {ANOTHER_DRIVER}")]),
                        None,
                    ));
                }
            }
        }
        Ok((self.expectation(at, runs, own, right, remarks)?, None))
    }

    /// The device is right by Oclgrind, so any difference from the stated values is not its fault.
    fn expectation(
        &mut self,
        at: usize,
        runs: &Runs,
        own: &Outputs,
        right: &Outputs,
        remarks: Vec<String>,
    ) -> Result<Verdict, Error> {
        let (test, comparison) = (self.test, Comparison::new(self.test, own));
        let Some(unmet) =
            comparison.unmet(own).filter(|_| remarks.is_empty() || comparison.unmet(right).is_some())
        else {
            let agreement = match () {
                () if test.cases.is_empty() => {
                    return Ok(Blame::Undecided.since([NO_LAUNCH.into()]));
                }
                () if comparison.has_stated() && test.recorded_on.is_none() => {
                    "The results are the expected ones."
                }
                () => "The results are those that Oclgrind gives.",
            };
            let first = if remarks.is_empty() { vec![agreement.to_owned()] } else { remarks };
            return Ok(Blame::None.since(first.into_iter().chain([CLEAN.into()])));
        };
        if let Some(explanation) =
            self.latitude(at, test, runs, &comparison, right).explain(own, Against::Stated)?
        {
            let advice = explanation
                .is_certain
                .then(|| "Give the result a tolerance, or expect any value of it.".to_owned());
            let blame = if explanation.is_certain { Blame::None } else { Blame::Undecided };
            return Ok(blame.since(
                [explanation.after(&format!("{unmet}."))].into_iter().chain(advice).chain([CLEAN.into()]),
            ));
        }
        let (facts, seen) = (self.devices[at].target.facts(), format!("{unmet}."));
        let meets = self
            .witnesses(at, runs)
            .into_iter()
            .find(|(_, ending)| ending.outputs().is_some_and(|theirs| comparison.unmet(theirs).is_none()));
        let (blame, reason) = match (&test.recorded_on, meets) {
            (Some(recorded_on), _) if *recorded_on == origin(&facts.name, &facts.driver_version) => {
                (Blame::Undecided, RECORD_AGAIN.into())
            }
            (Some(recorded_on), _) => (
                Blame::Undecided,
                format!(
                    "This device agrees with Oclgrind, so the recording's driver may be at fault: {recorded_on}. Diagnose the recording there to settle it."
                ),
            ),
            (None, Some((name, _))) => (
                Blame::Undecided,
                format!(
                    "Oclgrind agrees with this device, but {name} gives the expected values. {ANOTHER_DRIVER}"
                ),
            ),
            (None, None) => (Blame::Kernel, NOT_AS_EXPECTED.into()),
        };
        Ok(blame.since([seen, reason, CLEAN.into()]))
    }

    fn latitude<'r>(
        &'r mut self,
        at: usize,
        test: &'r KernelTest,
        runs: &'r Runs,
        comparison: &'r Comparison,
        right: &'r Outputs,
    ) -> Latitude<'r> {
        let checker = self.checker.as_deref_mut().ok().map(|checker| (checker, right));
        Latitude { test, text: &runs.text, comparison, device: &mut self.devices[at], checker }
    }
}

/// The verdict where every device, and Oclgrind if it ran, finds the same fault with the test.
fn refusal_by_all(endings: &[Ending], checked: Option<&Ending>) -> Option<Vec<Judged>> {
    let all =
        Vec::from_iter(endings.iter().chain(checked).filter(|ending| !matches!(ending, Ending::Skipped(_))));
    let failure = all.first()?.failure()?;
    let is_shared = all.iter().all(|ending| ending.failure().is_some_and(|own| own.kind == failure.kind));
    let is_own = failure.kind == Kind::Harness || (failure.kind == Kind::WrongData && checked.is_some());
    (is_shared && is_own).then(|| on_all(Blame::Kernel, [format!("{failure}.")]))
}
