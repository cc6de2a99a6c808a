//! `clproof nightly report`: merging a night's shards, and comparing them with the nights before.

use super::commands::{CompareOptions, Explored, ReportOptions, Tolerance};
use super::output::{Format, identity, unwritable};
use super::owner::Reports;
use crate::Error;
use crate::host::streams::print;
use crate::results::night::{EXPLORED, History, Past, RESULTS, ShardFolder};
use crate::results::{Stored, files_in};
use crate::text::listed;
use std::collections::BTreeSet;
use std::fs::File;
use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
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
    /// A --runner whose results the night must have; repeatable
    #[arg(long, value_name = "NAME")]
    runner: Vec<String>,
    /// Further earlier runs, as for `clproof compare`; repeatable
    #[arg(long = "history", value_name = "PATH")]
    other_runs: Vec<PathBuf>,
    #[command(flatten)]
    tolerance: Tolerance,
}

const NAMED_RUNNERS: usize = 10;
const SUMMARY: &str = "summary.md";

/// What is written of a night, besides its results.
const PAGES: [(Format, &str); 4] = [
    (Format::Html, "report.html"),
    (Format::Markdown, SUMMARY),
    (Format::Junit, "junit.xml"),
    (Format::Csv, "results.csv"),
];

impl NightReport {
    /// The exit code is 1 on a failure or a regression, and 2 if results are missing. `problem` makes the night incomplete.
    pub fn run(&self, problem: Option<String>) -> Result<ExitCode, Error> {
        if let Some(inner) = [&self.history, &self.folder]
            .into_iter()
            .find(|own| identity(own).starts_with(identity(&self.shards)))
        {
            let cause = format!(
                "{} lies among the shards, and would be taken for one; give it a folder beside them",
                inner.display()
            );
            return Err(Error::Usage(cause));
        }
        // Where there are none, the report says so.
        let files = files_in(std::slice::from_ref(&self.shards)).unwrap_or_default();
        let named = |name| files.iter().filter(move |file| file.ends_with(name));
        let shards = Vec::from_iter(named(RESULTS).filter_map(|file| file.parent()).map(ShardFolder));
        let digests = BTreeSet::from_iter(shards.iter().filter_map(ShardFolder::digest));
        let explored = || Explored { explored: named(EXPLORED).cloned().collect() };
        let [html, markdown, junit, csv] = PAGES.map(|(_, name)| Some(self.folder.join(name)));
        let (tonight, history) = (self.folder.join(RESULTS), History(&self.history));

        let mut problems = Vec::from_iter(problem);
        let past = history
            .before(&digests)
            .inspect_err(|error| problems.push(error.to_string()))
            .unwrap_or_default();
        problems.extend(stale(&shards, &past).into_iter().chain(self.missing_runners(named(RESULTS))));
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
        let (results, json) = (vec![self.shards.clone()], Some(tonight.clone()));
        let merging = ReportOptions {
            results,
            html,
            markdown,
            junit,
            csv,
            json,
            update_expect: None,
            explored: explored(),
        };
        let merged = code_of(merging.merge(problems));

        let ReportOptions { html, markdown, explored, .. } = merging;
        let compared = code_of(match past.nights.last().cloned() {
            Some(old) => {
                let history = past.nights.iter().chain(&self.other_runs).cloned().collect();
                let (new, tolerance) = (tonight.clone(), self.tolerance);
                CompareOptions { old, new, history, tolerance, html, markdown, explored }.compare()
            }
            None => self.say_that_nothing_is_compared().map(|()| 0),
        });
        let code = merged.max(compared);
        if code < 2 {
            history.add(&tonight, &digests, &past, self.keep.get())?;
        }
        shards.iter().for_each(|shard| shard.note_report(code < 2));
        Ok(code.into())
    }

    /// Has the pages in a folder say why there is no report.
    pub fn refuse(folder: &Path, cause: &str) {
        let pages = PAGES.map(|(format, name)| (format, folder.join(name)));
        let claimed =
            Reports::claim(&pages.each_ref().map(|(format, path)| (*format, &**path)), None, |_, _| Ok(()));
        let _ = claimed.and_then(|reports| reports.or_abandon::<()>(Err(Error::Usage(cause.to_owned()))));
    }

    fn missing_runners<'a>(&self, files: impl Iterator<Item = &'a PathBuf>) -> Vec<String> {
        let files = files.filter(|_| !self.runner.is_empty());
        let present =
            BTreeSet::from_iter(files.filter_map(|file| Stored::read(file).ok()??.results.run.runner));
        let missing = self.runner.iter().filter(|runner| !present.contains(*runner));
        let found = match present.is_empty() {
            true => "no shard was run with --runner".to_owned(),
            false => format!("the shards are from {}", listed(&present, NAMED_RUNNERS)),
        };
        missing.map(|runner| format!("the runner {runner} has no results; {found}")).collect()
    }

    /// The summary has it too, since a history that is lost each night would else go unseen.
    fn say_that_nothing_is_compared(&self) -> Result<(), Error> {
        print(format!("there is no earlier night in {} to compare with\n", self.history.display()));
        let path = self.folder.join(SUMMARY);
        let note = b"\nThe history has no earlier night, so nothing was compared.\n";
        let added = File::options().append(true).open(&path).and_then(|mut summary| summary.write_all(note));
        added.map_err(|error| unwritable(&path, error))
    }
}

/// A shard that did not start tonight has left the results of a night that is over.
fn stale(shards: &[ShardFolder<'_>], past: &Past) -> Option<String> {
    let is_old =
        |shard: &&ShardFolder<'_>| shard.digest().is_some_and(|digest| past.shards.contains(&digest));
    let stale = Vec::from_iter(shards.iter().filter(|shard| shard.is_over() || is_old(shard)));
    let first = stale.first()?;
    let remedy = match stale.len() == shards.len() && first.is_over() {
        true => "to report the last night again, remove the file `reported` from each shard's folder".into(),
        false => format!("one is {}", first.0.display()),
    };
    Some(format!("{} of the shards did not run since the last report; {remedy}", stale.len()))
}
