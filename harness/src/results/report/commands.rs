//! `clproof report` and `clproof compare`.

use super::digest::Digest;
use super::output::{Format, check_unread, identity, unwritable};
use super::owner::Reports;
use super::summary;
use crate::host::streams::{self, print, warn};
use crate::results::basis::digest_of_file;
use crate::results::compare::compare;
use crate::results::expectations;
use crate::results::{Results, RunLine, files_in, merge};
use crate::{Error, printable};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// How many lines each list of changes has at most in a terminal.
const NAMED: usize = 1000;

/// Merge results files, and write reports of them
#[derive(Debug, clap::Args)]
pub struct ReportOptions {
    /// Results files, or folders in which to find .jsonl files
    #[arg(value_name = "RESULTS", required = true)]
    pub(super) results: Vec<PathBuf>,
    /// Write one self-contained HTML page
    #[arg(long, value_name = "FILE")]
    pub(super) html: Option<PathBuf>,
    /// Write Markdown, as for a job's summary
    #[arg(long, value_name = "FILE")]
    pub(super) markdown: Option<PathBuf>,
    /// Write a JUnit XML report
    #[arg(long, value_name = "FILE")]
    pub(super) junit: Option<PathBuf>,
    /// Write deqp-runner's results.csv
    #[arg(long, value_name = "FILE")]
    pub(super) csv: Option<PathBuf>,
    /// Write the merged results as one results file
    #[arg(long, value_name = "FILE")]
    pub(super) json: Option<PathBuf>,
    /// Add the unexpected failures to this expectations file, keeping what you wrote in it
    #[arg(long, value_name = "FILE")]
    pub(super) update_expect: Option<PathBuf>,
    #[command(flatten)]
    pub(super) explored: Explored,
}

#[derive(Debug, clap::Args)]
pub(super) struct Explored {
    /// Results of the same tests with another seed, whose failures are listed as finds; repeatable
    #[arg(long, value_name = "PATH")]
    pub(super) explored: Vec<PathBuf>,
}

impl Explored {
    /// The files that are no results of the run itself, though they may lie among them.
    fn files(&self) -> Result<Vec<PathBuf>, Error> {
        files_in(&self.explored)
    }

    /// A run that explores may be cut short, and what it found until then still counts.
    fn add_to(&self, digest: &mut Digest<'_>) {
        let explored = merge(&self.files().unwrap_or_default());
        explored.run.problems.iter().for_each(|problem| warn(&format!("--explored: {problem}")));
        digest.explored(&explored);
    }
}

/// Say what changed between two runs; exit code 1 on a regression
#[derive(Debug, clap::Args)]
pub struct CompareOptions {
    /// The earlier results: a file, or a folder of files to merge
    pub(super) old: PathBuf,
    /// The later results, likewise
    pub(super) new: PathBuf,
    /// Other earlier runs, a file each or a folder of them, which show how much speeds vary; repeatable
    #[arg(long, value_name = "PATH")]
    pub(super) history: Vec<PathBuf>,
    #[command(flatten)]
    pub(super) tolerance: Tolerance,
    /// Write the later run's HTML page, with the changes at the top
    #[arg(long, value_name = "FILE")]
    pub(super) html: Option<PathBuf>,
    /// Write its Markdown, likewise
    #[arg(long, value_name = "FILE")]
    pub(super) markdown: Option<PathBuf>,
    #[command(flatten)]
    pub(super) explored: Explored,
}

#[derive(Debug, Clone, Copy, clap::Args)]
pub(super) struct Tolerance {
    /// By how much a time must grow, at least, to be a slow-down [default: 15, and 50 on a CPU]
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    tolerance: Option<f64>,
}

fn percent(text: &str) -> Result<f64, &'static str> {
    let number = text.trim_end_matches('%').parse::<f64>().ok().filter(|number| *number >= 0.0);
    number.map(|number| number / 100.0).ok_or("give a number that is 0 or more")
}

fn asked<const N: usize>(options: [(Format, &Option<PathBuf>); N]) -> Vec<(Format, &Path)> {
    options.into_iter().filter_map(|(format, path)| Some((format, path.as_deref()?))).collect()
}

/// A report must not be written over results.
fn claim<'a>(
    asked: &[(Format, &Path)],
    inputs: impl Iterator<Item = &'a PathBuf> + Clone,
) -> Result<Reports, Error> {
    Reports::claim(asked, None, |format, path| {
        check_unread(path, inputs.clone().map(PathBuf::as_path))?;
        if format != Format::Json && path.extension().is_some_and(|end| end == "jsonl") {
            let cause = format!("{} takes the file to write, and this name is for results", format.option());
            return Err(unwritable(path, cause));
        }
        Ok(())
    })
}

/// Results that cannot be found are a problem of the run, so that its reports still replace earlier green ones.
fn gather(paths: &[PathBuf], outputs: &[(Format, &Path)], explored: &Explored) -> Results {
    match files_in(paths).and_then(|files| Ok((files, explored.files()?))) {
        Ok((mut files, explored)) => {
            // The reports may lie in the same folder.
            let left_out =
                explored.iter().map(PathBuf::as_path).chain(outputs.iter().map(|(_, output)| *output));
            let left_out = HashSet::<_>::from_iter(left_out.map(identity));
            files.retain(|file| !left_out.contains(&identity(file)));
            merge(&files)
        }
        Err(error) => Results {
            run: RunLine { problems: vec![error.to_string()], ..RunLine::now() },
            ..Results::default()
        },
    }
}

fn whole(results: &Results) -> Result<(), Error> {
    if results.run.problems.is_empty() { Ok(()) } else { Err(Error::Usage(results.run.problems.join("\n"))) }
}

impl ReportOptions {
    /// Prints the summary and writes the reports. The exit code is that of one run with all these
    /// results. If any are missing the reports say so, and that is then the error.
    pub fn run(&self) -> Result<ExitCode, Error> {
        self.merge(Vec::new()).map(ExitCode::from)
    }

    /// `problems` are added to those of the results.
    pub(super) fn merge(&self, problems: Vec<String>) -> Result<u8, Error> {
        let asked = asked([
            (Format::Html, &self.html),
            (Format::Markdown, &self.markdown),
            (Format::Junit, &self.junit),
            (Format::Csv, &self.csv),
            (Format::Json, &self.json),
        ]);
        let reports =
            claim(&asked, self.results.iter().chain(&self.explored.explored).chain(&self.update_expect))?;
        let mut results = gather(&self.results, &asked, &self.explored);
        results.run.problems.extend(problems);
        let mut digest = Digest::of(&results, false);
        self.explored.add_to(&mut digest);
        let written = reports.write(&digest);
        if !results.devices.is_empty() {
            print(summary::text(&digest));
        }
        written.and(whole(&results)).and(streams::check())?;
        let Some(path) = &self.update_expect else { return Ok(digest.verdict.code) };
        let done = expectations::update(path, &results)
            .map_err(|cause| Error::Usage(format!("--update-expect {}: {cause}", path.display())))?;
        print(format!("{}\n", printable(&done)));
        streams::check().map(|()| 0)
    }
}

impl CompareOptions {
    /// Prints the changes and writes the reports. The exit code is 1 on a regression.
    pub fn run(&self) -> Result<ExitCode, Error> {
        self.compare().map(ExitCode::from)
    }

    pub(super) fn compare(&self) -> Result<u8, Error> {
        let asked = asked([(Format::Html, &self.html), (Format::Markdown, &self.markdown)]);
        let inputs = [&self.old, &self.new].into_iter().chain(&self.history).chain(&self.explored.explored);
        let reports = claim(&asked, inputs)?;
        reports.or_abandon(self.compare_into(&reports))
    }

    fn compare_into(&self, reports: &Reports) -> Result<u8, Error> {
        let paths = [self.old.clone(), self.new.clone()];
        let [old, new] = [&paths[..1], &paths[1..]].map(|path| gather(path, &[], &self.explored));
        let mut digest = Digest::of(&new, false);
        self.explored.add_to(&mut digest);
        if old.records().next().is_none() {
            let cause = format!("{} has no results to compare with", self.old.display());
            return Err(whole(&old).err().unwrap_or(Error::Usage(cause)));
        }
        for problem in &old.run.problems {
            warn(&format!("the earlier run is incomplete: {problem}"));
        }
        let comparison = compare(&old, &new, &self.earlier_speeds(&paths)?, self.tolerance.tolerance);
        let finds = Some(&digest.finds).filter(|finds| !finds.findings.is_empty());
        let lists: String =
            comparison.sections.iter().chain(finds).map(|section| section.text(NAMED)).collect();
        // What is missing from the later run may be what has regressed.
        let is_open = digest.verdict.code == 2 && !(comparison.has_regressed && new.run.problems.is_empty());
        let headline = if is_open { &digest.verdict.headline } else { &comparison.headline };
        let text = format!("{lists}\ncomparison: {headline}; {}\n", comparison.extent);
        let code = if is_open { 2 } else { u8::from(comparison.has_regressed) };
        digest.comparison = Some(comparison);
        let written = reports.write(&digest);
        print(text);
        written.and(whole(&new)).and(streams::check()).map(|()| code)
    }

    /// The history's runs, each once, without those that are compared, and with only the records that have speeds.
    fn earlier_speeds(&self, compared: &[PathBuf]) -> Result<Vec<Results>, Error> {
        // A copy of the new run would hide its own slow-downs. A pipe can be read only once.
        let contents = |file: &Path| file.is_file().then(|| digest_of_file(file).ok()?).flatten();
        let mut seen =
            HashSet::<_>::from_iter(files_in(compared).iter().flatten().filter_map(|file| contents(file)));
        let mut runs = Vec::new();
        for file in files_in(&self.history)? {
            if contents(&file).is_some_and(|digest| !seen.insert(digest)) {
                continue;
            }
            let mut run = merge(&[file]);
            if run.devices.is_empty() {
                run.run.problems.iter().for_each(|problem| warn(&format!("--history: {problem}")));
                continue;
            }
            for device in &mut run.devices {
                device.records.retain(|record| record.metrics.iter().any(|metric| metric.better.is_some()));
                device.records.shrink_to_fit();
            }
            runs.push(run);
        }
        Ok(runs)
    }
}
