//! The detection score: each fault against a whole suite, with no hint of where to look.

use std::collections::{BTreeMap, BTreeSet};
use std::process::ExitCode;

use clproof_faults::{Entry, Kind, catalogue};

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

/// Prints the table for `names`, or for the whole catalogue. It fails on a miss or a blamed oddity.
pub fn score(names: &[String], mut catchers: Catchers, record: bool) -> ExitCode {
    let mut entries = catalogue();
    let is_named = |entry: &Entry, name: &String| entry.name == *name || heading(entry) == Some(name);
    entries.retain(|entry| heading(entry).is_some());
    if let Some(name) = names.iter().find(|name| !entries.iter().any(|entry| is_named(entry, name))) {
        eprintln!("error: the catalogue has no fault, oddity or suite named {name:?} to score");
        return ExitCode::from(2);
    }
    entries.retain(|entry| names.is_empty() || names.iter().any(|name| is_named(entry, name)));

    let mut unproved = match groups_that_pass(&entries) {
        Ok(groups) => groups,
        Err(error) => {
            eprintln!("error: the driver must pass without a fault: {error}");
            return ExitCode::from(2);
        }
    };

    let mut tally: BTreeMap<&str, (usize, usize)> = BTreeMap::new();
    print_row(["fault", "fired", "seconds", "first test that caught it"], "");
    for entry in &entries {
        let right = match &entry.kind {
            Kind::Suite(suite) => score_fault(entry, suite, &mut catchers, &mut unproved),
            _ => score_oddity(entry),
        };
        let (good, all) = tally.entry(heading(entry).unwrap_or_default()).or_default();
        (*good, *all) = (*good + usize::from(right), *all + 1);
    }

    println!();
    for (heading, (good, all)) in &tally {
        println!("{heading}: {good} of {all} {}", if *heading == ODDITIES { "pass" } else { "caught" });
    }
    let unproved: Vec<_> = unproved.into_iter().collect();
    println!(
        "groups that none of these faults made fail: {}",
        if unproved.is_empty() { "none".into() } else { unproved.join(", ") }
    );
    if record {
        catchers.save();
    }
    if tally.values().all(|(good, all)| good == all) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// A filter for each suite that these entries have faults for.
fn suites(entries: &[Entry]) -> Vec<String> {
    let names: BTreeSet<_> = entries.iter().filter_map(heading).filter(|&suite| suite != ODDITIES).collect();
    names.iter().map(|suite| format!("{suite}::")).collect()
}

/// Runs the entries' suites without a fault, and gives their groups.
fn groups_that_pass(entries: &[Entry]) -> Result<BTreeSet<String>, String> {
    let run = Run::of_all(None, &suites(entries))?;
    run.blame()
        .map_or_else(|| Ok(run.records.iter().map(|record| group(&record.id).to_owned()).collect()), Err)
}

fn score_fault(fault: &Entry, suite: &str, catchers: &mut Catchers, unproved: &mut BTreeSet<String>) -> bool {
    let filter = format!("{suite}::");
    // Once every group has failed, nothing is learnt after the first catch.
    let stop_early = !unproved.iter().any(|group| group.starts_with(&filter));
    let run = match Run::under(Some(&fault.name), &filter, if stop_early { &["--fail-fast"] } else { &[] }) {
        Ok(run) => run,
        Err(error) => return print_error(fault, &error),
    };
    let Some(catch) = run.first_catch().filter(|_| run.fired) else {
        print_run(fault, &run, "MISSED", &run.blame().unwrap_or_else(|| fault.does.clone()));
        return false;
    };
    print_run(fault, &run, &catch.id, &catch.to_string());
    // A record that still holds is kept: it may have been chosen for its message or its speed.
    let holds = |id| run.records.iter().any(|record| record.id == id && record.catches());
    if !catchers.of(&fault.name).is_some_and(holds) {
        catchers.set(&fault.name, &catch.id);
    }
    for record in run.records.iter().filter(|record| record.catches()) {
        unproved.remove(group(&record.id));
    }
    true
}

/// An oddity is scored against every test, not only those that it touches.
fn score_oddity(oddity: &Entry) -> bool {
    let run = match Run::of_all(Some(&oddity.name), &suites(&catalogue())) {
        Ok(run) => run,
        Err(error) => return print_error(oddity, &error),
    };
    let blame = run.blame();
    let verdict = if blame.is_some() {
        "BLAMED"
    } else if run.fired {
        "none: it is legal"
    } else {
        "UNTRIED"
    };
    print_run(oddity, &run, verdict, blame.as_deref().unwrap_or_default());
    blame.is_none() && run.fired
}

fn print_error(entry: &Entry, error: &str) -> bool {
    print_row([&entry.name, "", "", "NO RUN"], error);
    false
}

fn print_run(entry: &Entry, run: &Run, verdict: &str, message: &str) {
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
