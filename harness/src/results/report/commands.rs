//! `clproof report` and `clproof compare`.

use super::digest::Digest;
use super::output::{Format, Output, same_file, unwritable};
use super::summary;
use crate::results::compare::compare;
use crate::results::expectations;
use crate::results::{Results, RunLine, files_in, merge};
use crate::{Error, printable};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// How many lines each list of changes has at most in a terminal.
const NAMED: usize = 1000;

/// Merge results files, and write reports of them
#[derive(Debug, clap::Args)]
pub struct ReportOptions {
    /// Results files, or folders in which to find .jsonl files
    #[arg(value_name = "RESULTS", required = true)]
    results: Vec<PathBuf>,
    /// Write one self-contained HTML page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write Markdown, as for a job's summary
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,
    /// Write a JUnit XML report
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write deqp-runner's results.csv
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write the merged results as one results file
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Add the unexpected failures to this expectations file, keeping what you wrote in it
    #[arg(long, value_name = "FILE")]
    update_expect: Option<PathBuf>,
    #[command(flatten)]
    explored: Explored,
}

#[derive(Debug, clap::Args)]
struct Explored {
    /// Results of the same tests with another seed, whose failures are listed as finds; repeatable
    #[arg(long, value_name = "PATH")]
    explored: Vec<PathBuf>,
}

impl Explored {
    /// The files that are no results of the run itself, though they may lie among them.
    fn files(&self) -> Result<Vec<PathBuf>, Error> {
        files_in(&self.explored)
    }

    /// A run that explores may be cut short, and what it found until then still counts.
    fn add_to(&self, digest: &mut Digest<'_>) {
        let explored = merge(&self.files().unwrap_or_default());
        explored
            .run
            .problems
            .iter()
            .for_each(|problem| eprintln!("warning: --explored: {}", printable(problem)));
        digest.explored(&explored);
    }
}

/// Say what changed between two runs; exit code 1 on a regression
#[derive(Debug, clap::Args)]
pub struct CompareOptions {
    /// The earlier results: a file, or a folder of files to merge
    old: PathBuf,
    /// The later results, likewise
    new: PathBuf,
    /// Other earlier runs, a file each or a folder of them, which show how much speeds vary; repeatable
    #[arg(long, value_name = "PATH")]
    history: Vec<PathBuf>,
    /// By how much a time must grow, at least, to be a slow-down [default: 15, and 50 on a CPU]
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    tolerance: Option<f64>,
    /// Write the later run's HTML page, with the changes at the top
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write its Markdown, likewise
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,
    #[command(flatten)]
    explored: Explored,
}

fn percent(text: &str) -> Result<f64, &'static str> {
    let number = text.trim_end_matches('%').parse::<f64>().ok().filter(|number| *number >= 0.0);
    number.map(|number| number / 100.0).ok_or("give a number that is 0 or more")
}

fn asked<const N: usize>(options: [(Format, &Option<PathBuf>); N]) -> Vec<(Format, &Path)> {
    options.into_iter().filter_map(|(format, path)| Some((format, path.as_deref()?))).collect()
}

/// A report must not be written over results.
fn protect(inputs: &[PathBuf], outputs: &[(Format, &Path)]) -> Result<(), Error> {
    for &(format, path) in outputs {
        if inputs.iter().any(|input| same_file(input, path)) {
            return Err(unwritable(path, "it is one of the results to read"));
        } else if format != Format::Json && path.extension().is_some_and(|end| end == "jsonl") {
            return Err(unwritable(
                path,
                format!("{} takes the file to write, and this name is for results", format.option()),
            ));
        }
    }
    Ok(())
}

/// Results that cannot be found are a problem of the run, so that its reports still replace earlier green ones.
fn gather(paths: &[PathBuf], outputs: &[(Format, &Path)], explored: &Explored) -> Results {
    match files_in(paths).and_then(|files| Ok((files, explored.files()?))) {
        Ok((mut files, explored)) => {
            files.retain(|file| !explored.iter().any(|own| same_file(file, own)));
            // What an earlier call wrote into the same folder.
            files.retain(|file| !outputs.iter().any(|(_, output)| same_file(file, output)));
            merge(&files)
        }
        Err(error) => Results {
            run: RunLine { problems: vec![error.to_string()], ..RunLine::now() },
            ..Results::default()
        },
    }
}

/// A reader that stops early, as `head` does, must not cost the files or the exit code.
fn print(text: &str) {
    let _ = std::io::stdout().write_all(text.as_bytes());
}

fn whole(results: &Results) -> Result<(), Error> {
    if results.run.problems.is_empty() { Ok(()) } else { Err(Error::Usage(results.run.problems.join("\n"))) }
}

impl ReportOptions {
    /// Prints the summary and writes the reports. The exit code is that of one run with all these
    /// results. If any are missing the reports say so, and that is then the error.
    pub fn run(&self) -> Result<ExitCode, Error> {
        let asked = asked([
            (Format::Html, &self.html),
            (Format::Markdown, &self.markdown),
            (Format::Junit, &self.junit),
            (Format::Csv, &self.csv),
            (Format::Json, &self.json),
        ]);
        protect(&self.results, &asked)?;
        protect(&self.explored.explored, &asked)?;
        let results = gather(&self.results, &asked, &self.explored);
        let (outputs, mut digest) = (Output::create_all(&asked)?, Digest::of(&results, false));
        self.explored.add_to(&mut digest);
        if !results.devices.is_empty() {
            print(&summary::text(&digest));
        }
        Output::write_all(&outputs, &digest)?;
        whole(&results)?;
        let Some(path) = &self.update_expect else { return Ok(digest.verdict.code.into()) };
        let done = expectations::update(path, &results)
            .map_err(|cause| Error::Usage(format!("--update-expect {}: {cause}", path.display())))?;
        print(&format!("{}\n", printable(&done)));
        Ok(ExitCode::SUCCESS)
    }
}

impl CompareOptions {
    /// Prints the changes and writes the reports. The exit code is 1 on a regression.
    pub fn run(&self) -> Result<ExitCode, Error> {
        let asked = asked([(Format::Html, &self.html), (Format::Markdown, &self.markdown)]);
        let paths = [self.old.clone(), self.new.clone()];
        protect(&paths, &asked)?;
        protect(&self.explored.explored, &asked)?;
        let [old, new] = [&paths[..1], &paths[1..]].map(|path| gather(path, &[], &self.explored));
        let mut digest = Digest::of(&new, false);
        self.explored.add_to(&mut digest);
        if old.records().next().is_none() {
            let cause = format!("{} has no results to compare with", self.old.display());
            return Err(whole(&old).err().unwrap_or(Error::Usage(cause)));
        }
        for problem in &old.run.problems {
            eprintln!("warning: the earlier run is incomplete: {}", printable(problem));
        }
        let comparison = compare(&old, &new, &self.earlier_speeds(&paths)?, self.tolerance);
        let finds = Some(&digest.finds).filter(|finds| !finds.findings.is_empty());
        print(
            &comparison.sections.iter().chain(finds).map(|section| section.text(NAMED)).collect::<String>(),
        );
        print(&format!("\ncomparison: {}; {}\n", comparison.headline, comparison.extent));
        let code = u8::from(comparison.has_regressed);
        digest.comparison = Some(comparison);
        Output::write_all(&Output::create_all(&asked)?, &digest)?;
        whole(&new).map(|()| code.into())
    }

    /// The history's runs, without those that are compared, and with only the records that have speeds.
    fn earlier_speeds(&self, compared: &[PathBuf]) -> Result<Vec<Results>, Error> {
        let compared = files_in(compared).unwrap_or_default();
        let mut runs = Vec::new();
        for file in files_in(&self.history)? {
            if compared.iter().any(|own| same_file(own, &file)) {
                continue;
            }
            let mut run = merge(&[file]);
            if run.devices.is_empty() {
                run.run
                    .problems
                    .iter()
                    .for_each(|problem| eprintln!("warning: --history: {}", printable(problem)));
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
