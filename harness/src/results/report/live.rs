//! The reporters of a run as it goes.

use super::console::{Console, ConsoleStyle};
use super::digest::Digest;
use super::output::{Format, Output, end_line, same_file, sync, unwritable};
use super::summary;
use crate::Error;
use crate::results::record::Record;
use crate::results::{EndLine, Replacement, Results, ResultsFile, RunLine};
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

/// A results file that gets each line as soon as it is known.
struct Journal {
    path: PathBuf,
    /// The first error ends the writing, and with it the run.
    file: io::Result<ResultsFile<File>>,
    /// Whether each line is on the disk before the next, so that a power cut can tear only the last.
    is_durable: bool,
}

impl Journal {
    /// The earlier results stay whole until the new file has them all.
    fn resuming(path: PathBuf, results: &Results) -> Self {
        let file = Replacement::of(&path).and_then(|replacement| {
            let mut file = ResultsFile(replacement);
            file.start(results)?;
            file.0.commit().map(ResultsFile)
        });
        Self { path, file, is_durable: true }
    }

    fn write(&mut self, write: impl FnOnce(&mut ResultsFile<File>) -> io::Result<()>) {
        let Ok(file) = &mut self.file else { return };
        if let Err(error) = write(file).and_then(|()| if self.is_durable { sync(&file.0) } else { Ok(()) }) {
            self.file = Err(error);
        }
    }

    fn end(mut self, end: &EndLine) -> Result<(), Error> {
        self.write(|file| file.end(end));
        self.file.and_then(|file| sync(&file.0)).map_err(|error| unwritable(&self.path, error))
    }
}

pub(crate) struct Reports {
    journals: Vec<Journal>,
    /// Written when the run is over.
    outputs: Vec<Output>,
    resume: Option<PathBuf>,
    console: Option<Console>,
    results: Results,
    clock: Instant,
}

impl Reports {
    /// Opens the files, so that a bad path is said before any work. The one to resume is left as it is.
    pub fn create(asked: &[(Format, &Path)], resume: Option<&Path>) -> Result<Self, Error> {
        let (resumed, others): (Vec<_>, Vec<_>) =
            asked.iter().partition(|(_, path)| resume.is_some_and(|resume| same_file(resume, path)));
        if let Some((format, path)) = resumed.iter().find(|(format, _)| *format != Format::Json) {
            return Err(unwritable(path, format!("{} and --resume name the same file", format.option())));
        }
        let (journals, outputs): (Vec<_>, _) =
            Output::create_all(&others)?.into_iter().partition(|output| output.format == Format::Json);
        let journal =
            |Output { path, file, .. }| Journal { path, file: Ok(ResultsFile(file)), is_durable: false };
        Ok(Self {
            journals: journals.into_iter().map(journal).collect(),
            outputs,
            resume: resume.map(Path::to_owned),
            console: None,
            results: Results { run: RunLine::now(), ..Results::default() },
            clock: Instant::now(),
        })
    }

    /// Leaves valid files that say why nothing ran. The caller reports `error`, which outranks any here.
    pub fn abandon(mut self, error: &Error) {
        self.resume.take_if(|path| path.exists());
        self.start_journals();
        for journal in self.journals {
            let _ = journal.end(&EndLine { exit_code: 2, verdict: error.to_string(), seconds: 0.0 });
        }
        self.results.run.problems.push(error.to_string());
        let _ = Output::write_all(&self.outputs, &Digest::of(&self.results, false));
    }

    /// `results` has the run's settings and devices, and the records that it resumes from.
    pub fn start(&mut self, results: Results, style: ConsoleStyle) {
        self.results = results;
        self.start_journals();
        self.console = Some(Console::start(&self.results, style));
    }

    fn start_journals(&mut self) {
        self.journals.iter_mut().for_each(|journal| journal.write(|file| file.start(&self.results)));
        self.journals.extend(self.resume.take().map(|path| Journal::resuming(path, &self.results)));
    }

    pub fn has_write_error(&self) -> bool {
        self.journals.iter().any(|journal| journal.file.is_err())
    }

    /// `device` is its place among the run's.
    pub fn add(&mut self, device: usize, record: Record) {
        self.journals.iter_mut().for_each(|journal| journal.write(|file| file.add(&record)));
        let device = &mut self.results.devices[device];
        self.console.iter().for_each(|console| console.add(&record, device));
        device.records.push(record);
    }

    /// Leaves the terminal to a trace or a debugger, which a progress bar would draw over.
    pub fn hide_bar(&mut self) {
        self.console.iter_mut().for_each(Console::hide_bar);
    }

    /// Has the progress measured in time, for a run whose tests are not counted beforehand.
    pub fn count_time(&mut self, duration: Duration) {
        self.console.iter_mut().for_each(|console| console.count_time(duration));
    }

    pub fn progress(&mut self, elapsed: Duration, text: String) {
        self.console.iter_mut().for_each(|console| console.progress(elapsed, &text));
    }

    /// Prints whole lines.
    pub fn say(&self, text: &str) {
        self.console.iter().for_each(|console| console.print(text));
    }

    /// Writes the summary and the files, and gives the exit code. `may_skip` lets a device skip everything.
    pub fn finish(&mut self, may_skip: bool, signal: Option<u8>) -> Result<ExitCode, Error> {
        self.results.sort();
        self.results.seconds += self.clock.elapsed().as_secs_f64();
        let mut digest = Digest::of(&self.results, may_skip);
        digest.verdict.code = signal.map_or(digest.verdict.code, |signal| 128 + signal);
        let ended: Vec<_> = self.journals.drain(..).map(|journal| journal.end(&end_line(&digest))).collect();
        self.console.take().expect("the run was started").finish(&summary::text(&digest));
        let written = Output::write_all(&self.outputs, &digest);
        ended.into_iter().chain([written]).collect::<Result<(), Error>>().map(|()| digest.verdict.code.into())
    }
}
