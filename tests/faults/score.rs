//! The detection score: each fault against its suite, and each oddity against all of them.

use std::collections::{BTreeMap, BTreeSet};
use std::process::ExitCode;

use clproof_faults::{Driver, Entry, Kind, catalogue};

use crate::catchers::Catchers;
use crate::run::{Run, group};

const ODDITIES: &str = "oddities";

/// The suite that should catch a fault; or "oddities".
fn heading(entry: &Entry) -> Option<&str> {
    match &entry.kind {
        Kind::Suite(suite) => Some(suite),
        Kind::Touches(_) => Some(ODDITIES),
        _ => None,
    }
}

/// A name from the command line, and the filters after its `=`.
fn parse(request: &str) -> (&str, Vec<String>) {
    match request.split_once('=') {
        Some((name, filters)) => (name, filters.split(',').map(str::to_owned).collect()),
        None => (request, vec![]),
    }
}

/// The entries that the requests name, each with the filters that narrow it.
fn select(requests: &[String]) -> Result<Vec<(Entry, Vec<String>)>, String> {
    let all: Vec<_> = catalogue().into_iter().filter(|entry| heading(entry).is_some()).collect();
    let requests: Vec<_> = requests.iter().map(|request| parse(request)).collect();
    let is_named = |entry: &Entry, name| entry.name == name || heading(entry) == Some(name);
    for (name, filters) in &requests {
        if !all.iter().any(|entry| is_named(entry, name)) {
            return Err(format!("the catalogue has no fault, oddity or suite named {name:?} to score"));
        }
        if filters.iter().any(String::is_empty) {
            return Err(format!("{name} has an empty filter"));
        }
    }
    let with_filters = |entry: Entry| match requests.iter().find(|(name, _)| is_named(&entry, name)) {
        Some((_, filters)) => Some((entry, filters.clone())),
        None => requests.is_empty().then_some((entry, vec![])),
    };
    Ok(all.into_iter().filter_map(with_filters).collect())
}

/// Prints the table for `requests`, or for the whole catalogue. It fails on a miss or a blamed oddity.
pub fn score(requests: &[String], catchers: Catchers, record: bool, widen: bool) -> ExitCode {
    let prepared = select(requests).and_then(|entries| {
        entries.iter().try_for_each(|(entry, _)| entry.driver.locate().map(drop))?;
        let whole = entries.iter().filter(|(_, filters)| filters.is_empty()).map(|(entry, _)| entry);
        Ok((Scorer::new(&Vec::from_iter(whole), catchers, widen)?, entries))
    });
    let (mut scorer, entries) = match prepared {
        Ok(prepared) => prepared,
        Err(error) => return refuse(&error),
    };

    let mut tally: BTreeMap<&str, (usize, usize)> = BTreeMap::new();
    print_row(["fault", "fired", "seconds", "first test that caught it"], "");
    for (entry, filters) in &entries {
        let right = match &entry.kind {
            Kind::Suite(suite) => scorer.fault(entry, suite, filters),
            _ => score_oddity(entry, filters),
        };
        let right = right.unwrap_or_else(|error| print_error(entry, &error));
        let (good, all) = tally.entry(heading(entry).unwrap_or_default()).or_default();
        (*good, *all) = (*good + usize::from(right), *all + 1);
    }

    println!();
    for (heading, (good, all)) in &tally {
        println!("{heading}: {good} of {all} {}", if *heading == ODDITIES { "pass" } else { "caught" });
    }
    if !scorer.unproved.is_empty() {
        println!(
            "groups that none of these faults made fail: {}",
            Vec::from_iter(scorer.unproved).join(", ")
        );
    }
    if record {
        scorer.catchers.save();
    }
    if tally.values().all(|(good, all)| good == all) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

pub fn refuse(error: &str) -> ExitCode {
    eprintln!("error: {error}");
    ExitCode::from(2)
}

/// A filter for each suite that these entries have faults for.
fn suites<'a>(entries: impl Iterator<Item = &'a Entry>) -> Vec<String> {
    let names: BTreeSet<_> = entries.filter_map(heading).filter(|&suite| suite != ODDITIES).collect();
    names.iter().map(|suite| format!("{suite}::")).collect()
}

struct Scorer {
    catchers: Catchers,
    widen: bool,
    /// The tests that have run on a driver without a fault, and did not fail.
    sound: BTreeSet<(Driver, String)>,
    /// The groups of the whole suites that no fault has made fail yet.
    unproved: BTreeSet<String>,
}

impl Scorer {
    /// Runs the suites of the `whole` entries without a fault, on the drivers that those need.
    fn new(whole: &[&Entry], catchers: Catchers, widen: bool) -> Result<Self, String> {
        let mut sound = BTreeSet::new();
        for driver in BTreeSet::from_iter(whole.iter().map(|entry| entry.driver)) {
            let filters = suites(whole.iter().copied().filter(|entry| entry.driver == driver));
            sound.extend(sound_tests(driver, &Run::of_all(driver, None, &filters)?)?);
        }
        let unproved = sound.iter().map(|(_, id)| group(id).to_owned()).collect();
        Ok(Self { catchers, widen, sound, unproved })
    }

    /// Runs the tests of `filters` until one fails; without a catch, or without filters, the rest of the suite.
    fn search(&self, fault: &Entry, suite: &str, filters: &[String]) -> Result<Run, String> {
        const FIRST_CATCH: [&str; 3] = ["--fail-fast", "--jobs", "1"];
        let (name, whole) = (Some(fault.name.as_str()), format!("{suite}::"));
        if filters.is_empty() {
            // Once every group has failed, nothing is learnt after the first catch.
            let stop_early = !self.unproved.iter().any(|group| group.starts_with(&whole));
            return Run::under(
                fault.driver,
                name,
                &[&whole],
                if stop_early { &["--fail-fast"] } else { &[] },
            );
        }
        let filters: Vec<_> = filters.iter().map(String::as_str).collect();
        let mut run = Run::under(fault.driver, name, &filters, &FIRST_CATCH)?;
        if self.widen && run.first_catch().is_none() && !filters.contains(&whole.as_str()) {
            let skips = filters.iter().flat_map(|filter| ["--skip", filter]);
            run.append(Run::under(fault.driver, name, &[&whole], &Vec::from_iter(skips.chain(FIRST_CATCH)))?);
        }
        Ok(run)
    }

    fn fault(&mut self, fault: &Entry, suite: &str, filters: &[String]) -> Result<bool, String> {
        let mut run = self.search(fault, suite, filters)?;
        run.records.retain(|record| record.id.split("::").next() == Some(suite));
        let Some(catch) = run.first_catch().filter(|_| run.fired) else {
            print_run(fault, &run, "MISSED", &run.blame().unwrap_or_else(|| fault.does.clone()));
            return Ok(false);
        };
        let catcher = (fault.driver, catch.id.clone());
        if !self.sound.contains(&catcher) {
            let without = Run::under(fault.driver, None, &[&catch.id], &["--exact"])?;
            self.sound.extend(sound_tests(fault.driver, &without)?);
        }
        if !self.sound.contains(&catcher) {
            return Err(format!("{} does not pass without the fault", catch.id));
        }
        print_run(fault, &run, &catch.id, &catch.to_string());
        // A record that still holds is kept: it may have been chosen for its message or its speed.
        let recorded = self.catchers.of(&fault.name);
        let kept = run.records.iter().find(|record| Some(record.id.as_str()) == recorded && record.catches());
        self.catchers.set(&fault.name, kept.unwrap_or(catch));
        for record in run.records.iter().filter(|record| record.catches()) {
            self.unproved.remove(group(&record.id));
        }
        Ok(true)
    }
}

/// The tests of a run without a fault. It is an error if one failed. On an emulation, only those
/// that passed count, since the others may have skipped for the lack of it.
fn sound_tests(driver: Driver, run: &Run) -> Result<BTreeSet<(Driver, String)>, String> {
    match run.blame() {
        Some(blame) => Err(format!("the driver must pass without a fault: {blame}")),
        None => {
            let sound = run.records.iter().filter(|record| driver.oddity().is_none() || record.passed());
            Ok(sound.map(|record| (driver, record.id.clone())).collect())
        }
    }
}

/// Without filters, an oddity is scored against every test, not only those that it touches.
fn score_oddity(oddity: &Entry, filters: &[String]) -> Result<bool, String> {
    let all = suites(catalogue().iter());
    let run =
        Run::of_all(oddity.driver, Some(&oddity.name), if filters.is_empty() { &all } else { filters })?;
    let blamed = run.blame().is_some();
    let verdict = match (blamed, run.fired) {
        (true, _) => "BLAMED",
        (false, true) => "none: it is legal",
        (false, false) => "UNTRIED",
    };
    print_run(oddity, &run, verdict, "");
    for record in run.records.iter().filter(|record| record.failed() || record.status == "not_run") {
        println!("    {}: {record}", record.id);
    }
    Ok(!blamed && run.fired)
}

fn print_error(entry: &Entry, error: &str) -> bool {
    print_row([&entry.name, "", "", "NO RUN"], error);
    false
}

pub fn print_run(entry: &Entry, run: &Run, verdict: &str, message: &str) {
    print_row(
        [&entry.name, if run.fired { "yes" } else { "no" }, &format!("{:.1}", run.seconds), verdict],
        message,
    );
}

fn print_row([name, fired, seconds, verdict]: [&str; 4], message: &str) {
    println!("{name:<44} {fired:<5} {seconds:>7}  {verdict}");
    if !message.is_empty() {
        println!("    {message}");
    }
}
