//! Runs clproof on a driver made bad by the fault layer. See docs/faults.md.

mod catchers;
mod run;
mod score;
mod smoke;

use std::process::ExitCode;

use clap::Parser;
use clproof_faults::{Driver, Entry, Kind, catalogue};
use libtest_mimic::{Arguments, Failed, Trial};

use crate::catchers::Catchers;
use crate::run::Run;

/// These oddities have a driver compile whole suites anew, so they are left to `ci/slow`.
const SLOW: [&str; 7] = [
    "embedded_profile",
    "kernels_allow_small_work_groups",
    "minimum_limits",
    "never_contracts",
    "no_optional_features",
    "spirv_hints_ignored",
    "work_groups_of_48",
];

/// Checks each fault against the test recorded as catching it, and each oddity against the tests that it touches
#[derive(Parser)]
struct Options {
    /// Instead, run whole suites under these faults, oddities or suites' faults (all by default), and print a table.
    /// NAME=FILTER,FILTER tries those tests first, and stops at the first catch
    #[arg(long, value_name = "NAME", num_args = 0..)]
    score: Option<Vec<String>>,
    /// Score, and record in the catalogue the tests that caught the faults
    #[arg(long, value_name = "NAME", num_args = 0.., conflicts_with = "score")]
    record: Option<Vec<String>>,
    /// After a miss in a fault's own filters, leave the rest of its suite untried; with --smoke, the other suites
    #[arg(long)]
    no_widen: bool,
    /// Instead, run the level smoke under these faults, and count those that it catches
    #[arg(long, value_name = "NAME", num_args = 1.., conflicts_with_all = ["score", "record"])]
    smoke: Option<Vec<String>>,
    /// Count as ignored the faults and oddities that need PoCL 7.1
    #[arg(long)]
    without_current_pocl: bool,
    #[command(flatten)]
    libtest: Arguments,
}

fn main() -> ExitCode {
    let Options { score, record, no_widen, smoke, without_current_pocl, mut libtest } = Options::parse();
    if let Some(names) = smoke {
        return smoke::score(&names, !no_widen)
            .map_or_else(|error| score::refuse(&error), |()| ExitCode::SUCCESS);
    }
    let catchers = Catchers::load();
    if let Some(names) = score.as_ref().or(record.as_ref()) {
        return score::score(names, catchers, record.is_some(), !no_widen);
    }
    let mut trials = vec![];
    for entry in catalogue() {
        let catcher = catchers.of(&entry.name).map(str::to_owned);
        let harm = catchers.harm(&entry.name).map(str::to_owned);
        let is_ignored = SLOW.contains(&entry.name.as_str())
            || (without_current_pocl && entry.driver == Driver::CurrentPocl);
        let trial = match entry.kind.clone() {
            Kind::Suite(_) => {
                Trial::test(format!("caught::{}", entry.name), move || caught(&entry, catcher, harm))
            }
            Kind::Touches(filters) => {
                let relied_on = catchers.on_top_of(&entry.name);
                Trial::test(format!("passes::{}", entry.name), move || passes(&entry, &filters, &relied_on))
            }
            // The runner's own tests use the others.
            _ => continue,
        };
        trials.push(trial.with_ignored_flag(is_ignored));
    }
    trials.push(Trial::test("records_name_only_faults", move || catchers.check_names()));
    // Each run starts a compiler of its own.
    libtest.test_threads.get_or_insert(2);
    libtest_mimic::run(&libtest, trials).exit_code()
}

fn caught(fault: &Entry, catcher: Option<String>, recorded_harm: Option<String>) -> Result<(), Failed> {
    let name = &fault.name;
    let catcher = catcher.ok_or(format!("no test is recorded as catching it: run with --record {name}"))?;
    let run = Run::under(fault.driver, Some(name), &[&catcher], &["--exact"])?;
    match (run.fired, run.first_catch()) {
        (false, _) => Err(format!("it never fired in {catcher}").into()),
        (true, None) => {
            Err(format!("{} misses it, though {} ({})", catcher, fault.does, fault.clause).into())
        }
        // A graver harm is no fault of clproof's: a fault may also crash the driver, now and then.
        (true, Some(catch)) => match catch.lesser_harm() {
            Some(harm) if Some(harm) != recorded_harm.as_deref() => {
                Err(format!("{catcher} takes it for a mere {harm}, though {}: {catch}", fault.does).into())
            }
            _ => Ok(()),
        },
    }
}

/// The tests that are `relied_on` must pass outright: a skip would say nothing about them.
fn passes(oddity: &Entry, filters: &[String], relied_on: &[String]) -> Result<(), Failed> {
    let run = Run::of_all(oddity.driver, Some(&oddity.name), filters)?;
    if let Some(blame) = run.blame() {
        return Err(format!("a legal driver is blamed ({}): {blame}", oddity.clause).into());
    }
    if !run.fired {
        return Err(format!("it never fired in {}", filters.join(", ")).into());
    }
    match relied_on.iter().find(|&id| !run.records.iter().any(|record| record.id == *id && record.passed())) {
        Some(id) => Err(format!("{id} is recorded as catching a fault, but does not pass without it").into()),
        None => Ok(()),
    }
}
