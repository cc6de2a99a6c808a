//! How many of some faults the level `smoke` catches.

use std::collections::BTreeSet;

use clproof_faults::{Driver, Entry, Kind, catalogue};

use crate::run::Run;
use crate::score::print_run;

const OPTIONS: [&str; 6] = ["--level", "smoke", "--fail-fast", "--no-reduce", "--timeout", "20"];
/// Its tests run with less memory than the others, so they are tried only for its own faults.
const APART: &str = "alloc_limits::";

fn run(driver: Driver, fault: Option<&str>, filters: &[&str], skipped: &[&str]) -> Result<Run, String> {
    let skips = skipped.iter().flat_map(|filter| ["--skip", filter]);
    Run::under(driver, fault, filters, &Vec::from_iter(skips.chain(OPTIONS)))
}

/// The fault's own suite first, which is quicker, and then the others if it may `widen`.
fn catches(fault: &Entry, suite: &str, widen: bool) -> Result<bool, String> {
    let (name, own) = (Some(fault.name.as_str()), format!("{suite}::"));
    let mut tried = run(fault.driver, name, &[&own], &[])?;
    if widen && tried.first_catch().is_none() {
        tried.append(run(fault.driver, name, &[], &[&own, APART])?);
    }
    let catch = tried.first_catch().filter(|_| tried.fired);
    print_run(fault, &tried, catch.map_or("MISSED", |record| &record.id), "");
    Ok(catch.is_some())
}

/// Prints a row for each fault, and the score.
pub fn score(names: &[String], widen: bool) -> Result<(), String> {
    let all = catalogue();
    let find = |name: &String| match all.iter().find(|entry| entry.name == *name) {
        Some(entry @ Entry { kind: Kind::Suite(suite), .. }) => Ok((entry, suite)),
        _ => Err(format!("the catalogue has no fault named {name:?}")),
    };
    let faults = names.iter().map(find).collect::<Result<Vec<_>, _>>()?;
    for driver in BTreeSet::from_iter(faults.iter().map(|(fault, _)| fault.driver)) {
        for (filters, skipped) in [(&[][..], &[APART][..]), (&[APART], &[])] {
            if let Some(blame) = run(driver, None, filters, skipped)?.blame() {
                return Err(format!("the driver must pass without a fault: {blame}"));
            }
        }
    }
    let mut caught = 0;
    for (fault, suite) in &faults {
        caught += usize::from(catches(fault, suite, widen)?);
    }
    println!("\nsmoke catches {caught} of {}", faults.len());
    Ok(())
}
