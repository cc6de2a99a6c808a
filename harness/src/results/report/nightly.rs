//! `clproof nightly report`: merging a night's shards, and comparing them with the nights before.

use super::commands::{CompareOptions, Explored, ReportOptions, Tolerance};
use crate::Error;
use crate::host::streams::print;
use crate::results::files_in;
use crate::results::night::{EXPLORED, History, RESULTS, ShardFolder};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

/// Merge a night's shards, compare them with earlier nights, and add them to those
#[derive(Debug, clap::Args)]
pub(crate) struct NightReport {
    /// The folder under which the shards' folders lie
    shards: PathBuf,
    /// The folder that keeps earlier nights
    history: PathBuf,
    /// The folder for report.html, summary.md, junit.xml, results.csv and results.jsonl
    folder: PathBuf,
    /// How many nights the history keeps
    #[arg(long, value_name = "N", default_value = "10")]
    keep: NonZeroUsize,
    /// Further earlier runs, as for `clproof compare`; repeatable
    #[arg(long = "history", value_name = "PATH")]
    other_runs: Vec<PathBuf>,
    #[command(flatten)]
    tolerance: Tolerance,
}

impl NightReport {
    /// The exit code is 1 on a failure or a regression, and 2 if results are missing. `problem` makes the night incomplete.
    pub fn run(&self, problem: Option<String>) -> Result<ExitCode, Error> {
        // Where there are none, the report says so.
        let files = files_in(std::slice::from_ref(&self.shards)).unwrap_or_default();
        let named = |name| files.iter().filter(move |file| file.ends_with(name));
        let shards = Vec::from_iter(named(RESULTS).filter_map(|file| file.parent()).map(ShardFolder));
        let explored = || Explored { explored: named(EXPLORED).cloned().collect() };
        let output = |name| Some(self.folder.join(name));
        let (html, markdown, tonight) =
            (output("report.html"), output("summary.md"), self.folder.join(RESULTS));

        let merging = ReportOptions {
            results: vec![self.shards.clone()],
            html: html.clone(),
            markdown: markdown.clone(),
            junit: output("junit.xml"),
            csv: output("results.csv"),
            json: Some(tonight.clone()),
            update_expect: None,
            explored: explored(),
        };
        // An error is said, and the other steps are still taken. Both steps find the same results missing.
        let mut said = None;
        let mut code_of = |outcome: Result<u8, Error>| {
            outcome.unwrap_or_else(|error| {
                if said.replace(error.to_string()) != Some(error.to_string()) {
                    error.report();
                }
                2
            })
        };
        let merged = code_of(merging.merge(problem.into_iter().chain(stale(&shards)).collect()));

        let history = History(&self.history);
        let compared = match history.night_before(&tonight)? {
            Some(old) => {
                let history = [&self.history].into_iter().chain(&self.other_runs).cloned().collect();
                let (new, tolerance) = (tonight.clone(), self.tolerance);
                code_of(
                    CompareOptions { old, new, history, tolerance, html, markdown, explored: explored() }
                        .compare(),
                )
            }
            None => {
                print(format!("there is no earlier night in {} to compare with\n", self.history.display()));
                0
            }
        };
        let code = merged.max(compared);
        if code < 2 {
            history.add(&tonight, self.keep.get())?;
        }
        shards.iter().for_each(|shard| shard.note_report(code < 2));
        Ok(code.into())
    }
}

/// A shard that did not start tonight has left the results of a night that is over.
fn stale(shards: &[ShardFolder<'_>]) -> Option<String> {
    let stale = Vec::from_iter(shards.iter().filter(|shard| shard.is_over()));
    Some(format!(
        "{} of the shards did not run since the last report; to report the same results again, remove {} and its like",
        stale.len(),
        stale.first()?.mark().display()
    ))
}
