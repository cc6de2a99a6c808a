//! What follows once a driver is blamed: a way around the fault, the known defect that it is, a reproducer and a report.

use super::checker::{Checked, Checker};
use super::comparison::Comparison;
use super::observe::{Ending, observe};
use super::variants::{Text, unoptimised};
use super::{DiagnoseOptions, reduce};
use crate::engine::kept::Outputs;
use crate::engine::model::KernelTest;
use crate::engine::tolerance::Tolerance;
use crate::engine::{Action, Source, UNOPTIMISED};
use crate::formats::{Heading, with_own_headers, write_reproducer};
use crate::results::expectations::{Expectations, Knowledge, Outcome, Subject};
use crate::run::kernel_tests::stem;
use crate::run::task_runner::TaskRunner;
use crate::{Error, Failure, Kind, printable};
use std::time::{Duration, Instant};

/// The known defects of compilers are listed for the tests of this suite, which are users' kernels as much as any.
const LIKE_A_USERS: &str = "random_programs::users::kernel";
/// A fault that comes and goes must not pass for one that is avoided.
const RUNS: usize = 3;
/// Words of the source, and what the list of known defects calls them.
const CONTROL: [(&[&str], &str); 8] = [
    (&["barrier", "work_group_barrier"], "barrier"),
    (&["break"], "break"),
    (&["continue"], "continue"),
    (&["goto"], "goto"),
    (&["if"], "if"),
    (&["for", "while"], "loop"),
    (&["return"], "return"),
    (&["switch"], "switch"),
];

pub(super) struct Fault<'a> {
    pub id: &'a str,
    pub test: KernelTest,
    /// What the test should give.
    pub right: Outputs,
    pub device: &'a mut TaskRunner,
    pub checker: &'a mut Checker,
    pub options: &'a DiagnoseOptions,
}

/// How a run is wrong, unless it is right but for rounding. With `is_fine`, rounding counts too.
fn symptom(test: &KernelTest, ending: &Ending, right: &Outputs, is_fine: bool) -> Option<Kind> {
    let Some(ours) = ending.outputs() else { return ending.failure().map(|failure| failure.kind) };
    let comparison = Comparison::new(test, ours);
    let agree = if is_fine { Comparison::agree } else { Comparison::agree_but_for_rounding };
    (!agree(&comparison, ours, right)).then_some(Kind::WrongData)
}

impl Fault<'_> {
    /// Gives the sentences that follow the evidence.
    pub fn follow_up(mut self, evidence: &[String], known: &Expectations) -> Result<Vec<String>, Error> {
        let start = Instant::now();
        let ending = observe(self.device, &self.test)?;
        let gross = symptom(&self.test, &ending, &self.right, false);
        let (is_fine, facts) = (gross.is_none(), self.device.target.facts().clone());
        let expected = known.about(Subject { id: LIKE_A_USERS, device: "", facts: &facts });
        let mut sentences = Vec::new();
        let mut said = if let Ending::Failed(_, printed) = &ending { printed.clone() } else { String::new() };

        // A kernel that hangs is run no more than it must be.
        if symptom(&self.test, &ending, &self.right, true).is_some_and(|kind| kind != Kind::Timeout) {
            if is_avoided(self.device, &unoptimised(&self.test), &self.right, is_fine)? {
                sentences.push(format!("The build option {UNOPTIMISED} avoids the fault."));
            }
            for variables in expected.workarounds() {
                if is_avoided(
                    &mut TaskRunner::new(self.device.target.clone(), variables.clone()),
                    &self.test,
                    &self.right,
                    is_fine,
                )? {
                    let words =
                        Vec::from_iter(variables.iter().map(|(name, value)| format!("{name}={value}")))
                            .join(" ");
                    sentences.push(format!("Setting {words} avoids the fault."));
                    said += &format!("; it is right with {words}");
                }
            }
            if let Some(kind) = gross.filter(|_| !self.options.no_reduce) {
                self.reduce(kind, start.elapsed())?;
            }
        }

        let failure = Failure::new(gross.unwrap_or(Kind::WrongData), "", said);
        let defect = |failure: &Failure| match expected.look_up(failure, Outcome::of(failure)) {
            Knowledge::Known(entry) | Knowledge::OtherVersion(entry) => {
                Some(format!("of {} of this driver: {}", entry.versions, entry.reason))
            }
            _ => None,
        };
        let alike = || {
            defect(&failure.clone().input(shape(&Text::of(&self.test))))
                .map(|words| format!("The kernel resembles those that show a known defect {words}."))
        };
        sentences
            .extend(defect(&failure).map(|words| format!("It is a known defect {words}.")).or_else(alike));
        let written = self.write(&[evidence, &sentences].concat(), is_fine, gross == Some(Kind::Timeout))?;
        Ok([sentences, vec![written]].concat())
    }

    fn reduce(&mut self, kind: Kind, time_of_a_run: Duration) -> Result<(), Error> {
        let deadline = Instant::now() + self.options.reduce_for;
        // A smaller program need not compute what the test expects.
        let mut base = Comparison::of_all(&self.test).comparing(&self.test);
        base.sources = base.sources.iter().map(with_own_headers).collect();
        base.timeout = base.timeout.min(Some(Duration::from_secs(3) + 2 * time_of_a_run));
        for index in 0..base.sources.len() {
            let text = base.sources[index].text().to_owned();
            reduce::smallest(&text, deadline, |smaller| {
                let mut candidate = base.clone();
                candidate.sources[index] =
                    Source { origin: String::new(), ..base.sources[index].with_text(smaller.to_owned()) };
                // The device gets only what has ended on Oclgrind.
                let Checked::Clean(Ending::Outputs(right)) = self.checker.check(&candidate)? else {
                    return Ok(false);
                };
                let fails =
                    symptom(&candidate, &observe(self.device, &candidate)?, &right, false) == Some(kind);
                if fails {
                    (self.test, self.right) =
                        (KernelTest { timeout: self.test.timeout, ..candidate.clone() }, right);
                    base = candidate;
                }
                Ok(fails)
            })?;
        }
        Ok(())
    }

    /// Writes the reproducer and the report, and says where they are.
    fn write(&mut self, evidence: &[String], is_fine: bool, hangs: bool) -> Result<String, Error> {
        let mut test = Comparison::of_all(&self.test).stating(&self.test, &self.right);
        for (object, bytes) in test.cases.iter_mut().flat_map(|case| &mut case.objects).zip(&self.right.bytes)
        {
            let contents = &mut object.contents;
            if let Some(part) = contents.expect.iter().find(|part| part.of.scalar.is_float() && !is_fine) {
                contents.tolerance = Tolerance::for_rounding(part.of.scalar, part.values_in(bytes));
            }
        }
        let (limit, mut last) = (test.timeout.expect("each is given one"), None);
        for action in [Action::Hint, Action::Reduce].into_iter().take(if hangs { 1 } else { 2 }) {
            let Some(mut failure) =
                self.device.run(&test, action, limit, true)?.failures.into_iter().min_by_key(|own| own.kind)
            else {
                break;
            };
            let Some(smaller) = failure.reproducer.take().and_then(|text| serde_json::from_str(&text).ok())
            else {
                break;
            };
            (test, last) = (smaller, Some(failure));
            self.device.restart();
        }
        let Some(failure) = last else {
            return Ok(
                "No reproducer was written: the fault did not come back, or no file can hold the test."
                    .into(),
            );
        };

        let (target, folder) = (&self.device.target, &self.options.repro);
        let (facts, stem) = (target.facts(), stem(&format!("{}@{}", self.id, target.label())));
        let heading = Heading {
            stem: stem.clone(),
            device: facts.name.clone(),
            remarks: vec![
                format!("{} fails on {target}, of {}:", self.id, facts.platform),
                failure.to_string(),
            ],
        };
        let fenced = |text: &str| {
            let fence = "`".repeat(text.split(|c| c != '`').map(str::len).max().unwrap_or(0).max(2) + 1);
            format!(
                "{fence}\n{}\n{fence}\n",
                Vec::from_iter(text.lines().map(|line| printable(&line.replace('\t', "    ")))).join("\n")
            )
        };
        let program = |source: &Source| match source.options.as_str() {
            "" => fenced(source.text()),
            options => format!("{}\nIts build options are:\n\n{}", fenced(source.text()), fenced(options)),
        };
        let about = format!(
            "device:   {}\nplatform: {}\nversion:  {}\ndriver:   {}",
            facts.name, facts.platform, facts.version, facts.driver_version
        );
        let report = format!(
            "# A valid kernel fails ({})\n\n{}\n## How to see it\n\n{}\nThe program exits with 0 if the result is right, and with 1 if it is wrong. Here it shows:\n\n{}\n\
             ## The kernel\n\n{}\n## Why this is the driver's fault\n\nThis was found with the kernel as it was given. Where the kernel above is a reduced one, Oclgrind finds that valid too.\n\n{}",
            failure.kind,
            fenced(&about),
            fenced(&format!("cc {stem}.c -lOpenCL -lm && ./a.out")),
            fenced(&[vec![failure.to_string()], failure.backtrace.clone()].concat().join("\n")),
            String::from_iter(test.sources.iter().map(program)),
            fenced(&evidence.join("\n")),
        );
        let path = folder.join(format!("{stem}.md"));
        let written = std::fs::create_dir_all(folder)
            .and_then(|()| write_reproducer(folder, &heading, test))
            .and_then(|_| std::fs::write(&path, report));
        written.map_err(|error| Error::Usage(format!("--repro {}: {error}", folder.display())))?;
        Ok(format!("The report to send is {}, with a reproducer in C and in YAML beside it.", path.display()))
    }
}

fn is_avoided(
    device: &mut TaskRunner,
    test: &KernelTest,
    right: &Outputs,
    is_fine: bool,
) -> Result<bool, Error> {
    for _ in 0..RUNS {
        let ending = observe(device, test)?;
        if ending.outputs().is_none() || symptom(test, &ending, right, is_fine).is_some() {
            return Ok(false);
        }
    }
    Ok(true)
}

/// As a search words a program's shape, as far as the words of its text can tell that.
fn shape(text: &Text) -> String {
    let has = |(words, _): &&(&[&str], _)| words.iter().any(|word| text.has_word(word));
    let mut control = Vec::from_iter(CONTROL.iter().filter(has).map(|(_, name)| *name));
    control.extend(text.has_barrier_in_a_loop().then_some("barrier in a loop"));
    control.sort_unstable();
    let data = ["double", "float"].into_iter().filter(|name| text.has_word_from(&[name]));
    format!("shape: control [{}] data [{}]", control.join(", "), Vec::from_iter(data).join(", "))
}
