//! The owner of a command's reports. From the moment that it has them, each says that it is incomplete; and however the
//! command ends, they hold what has finished.

use super::digest::Digest;
use super::output::{Format, Output, end_line, same_file, unwritable};
use super::summary;
use crate::Error;
use crate::results::record::{Record, Status};
use crate::results::{EndLine, Replacement, Results, ResultsFile, RunLine};
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError};
use std::time::{Duration, Instant};

/// What a report says until it is written, and so what a kill leaves.
const UNFINISHED: &str = "the run did not end: it is still going, or it was killed";

/// How long a report that is being written may hold up the end of the process.
const PATIENCE: Duration = Duration::from_secs(20);

/// Those of this process that may be unfinished, and when each was claimed.
static CLAIMED: Mutex<Vec<(Instant, Reports)>> = Mutex::new(Vec::new());

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    // After a panic, too, the reports are to be written.
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Clone)]
pub(crate) struct Reports(Arc<Mutex<State>>);

struct State {
    /// Written when the run is over.
    outputs: Vec<Output>,
    /// The results files that get each line as soon as it is known.
    journals: Vec<Output>,
    /// The file of `--resume`, which stays as it is until the run starts.
    resume: Option<Output>,
    /// Whether each line is on the disk before the next, so that a power cut can tear only the last.
    is_durable: bool,
    has_started: bool,
    results: Results,
    clock: Instant,
    /// The first, which ends the run.
    error: Option<Error>,
}

fn of_a_problem(problem: &str) -> Results {
    Results { run: RunLine { problems: vec![problem.to_owned()], ..RunLine::now() }, ..Results::default() }
}

impl Reports {
    /// Takes the files over, so that a bad path is said before any work. `check` refuses a file that is to be
    /// read. Even after an error, none of the others holds an earlier report.
    pub fn claim(
        asked: &[(Format, &Path)],
        resume: Option<&Path>,
        check: impl Fn(Format, &Path) -> Result<(), Error>,
    ) -> Result<Self, Error> {
        let is_dropped = |(_, reports): &mut (_, Self)| Arc::strong_count(&reports.0) == 1;
        locked(&CLAIMED).extract_if(.., is_dropped).for_each(|(_, reports)| reports.abandon(UNFINISHED, 2));
        let reports = Self(Arc::new(Mutex::new(State {
            outputs: Vec::new(),
            journals: Vec::new(),
            resume: None,
            is_durable: resume.is_some(),
            has_started: false,
            results: Results { run: RunLine::now(), ..Results::default() },
            clock: Instant::now(),
            error: None,
        })));
        locked(&CLAIMED).push((Instant::now(), reports.clone()));
        let mut outcomes = Vec::new();
        if let Some(path) = resume {
            let claimed = match path.exists() && !path.is_file() {
                true => Err(Error::Usage(format!("--resume {}: this is not a plain file", path.display()))),
                false => check(Format::Json, path).and_then(|()| Output::claim(Format::Json, path)),
            };
            outcomes.push(claimed.map(|output| reports.state().resume = Some(output)));
        }
        for (at, &(format, path)) in asked.iter().enumerate() {
            let earlier = asked[..at].iter().find(|(_, other)| same_file(other, path));
            let other = match resume.is_some_and(|resume| same_file(resume, path)) {
                true if format == Format::Json => continue,
                true => Some("--resume".to_owned()),
                false => earlier.map(|(format, _)| format.option()),
            };
            outcomes.push(match other {
                Some(other) => {
                    Err(unwritable(path, format!("{other} and {} name the same file", format.option())))
                }
                None => {
                    check(format, path).and_then(|()| reports.mark_unfinished(Output::claim(format, path)?))
                }
            });
        }
        reports.or_abandon(outcomes.into_iter().collect::<Result<(), _>>()).map(|()| reports)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        locked(&self.0)
    }

    fn mark_unfinished(&self, output: Output) -> Result<(), Error> {
        let mut state = self.state();
        let marked = match output.format {
            _ if !output.is_stored => Ok(()),
            Format::Json => output.rewrite(|file| ResultsFile(file).start(&state.results)),
            _ => output.write(&Digest::of(&of_a_problem(UNFINISHED), false)),
        };
        state.outputs.push(output);
        marked
    }

    /// `results` has the run's settings and devices, and the records that it resumes from.
    pub fn start(&self, results: Results) {
        self.state().start(results);
    }

    pub fn has_write_error(&self) -> bool {
        self.state().error.is_some()
    }

    /// `device` is its place among the run's.
    pub fn add(&self, device: usize, record: Record) {
        let mut state = self.state();
        let is_durable = state.is_durable && record.status != Status::NotRun;
        state.append(is_durable, |file| ResultsFile(file).add(&record));
        state.results.devices[device].records.push(record);
    }

    /// Writes the files of a run of tests, and gives its summary and its exit code. `may_skip` lets a device skip everything.
    pub fn finish(&self, may_skip: bool, signal: Option<u8>) -> (String, Result<u8, Error>) {
        let mut state = self.state();
        let results = state.take_results();
        let mut digest = Digest::of(&results, may_skip);
        signal.into_iter().for_each(|signal| digest.verdict.interrupt(signal));
        let closed = state.close(&digest, &end_line(&digest));
        (summary::text(&digest), closed.map(|()| digest.verdict.code))
    }

    /// Writes the files whole, in the place of the lines that they have got so far.
    pub(super) fn write(&self, digest: &Digest<'_>) -> Result<(), Error> {
        let state = &mut *self.state();
        state.outputs.append(&mut state.journals);
        state.close(digest, &end_line(digest))
    }

    /// Writes a text of the command's own making.
    pub(super) fn write_text(&self, text: &str) -> Result<(), Error> {
        self.state()
            .outputs
            .drain(..)
            .try_for_each(|output| output.rewrite(|file| file.write_all(text.as_bytes())))
    }

    /// After an error, the files say why they are incomplete.
    pub fn or_abandon<T>(&self, outcome: Result<T, Error>) -> Result<T, Error> {
        outcome.inspect_err(|error| self.abandon(&error.to_string(), 2))
    }

    fn abandon(&self, cause: &str, code: u8) {
        self.state().abandon(cause, code);
    }

    /// Ends all reports of this process that are unfinished, or those claimed `since` then. Any thread may call it.
    pub fn abandon_all(cause: &str, code: u8, since: Option<Instant>) {
        let (all, start) = (locked(&CLAIMED).clone(), Instant::now());
        for (_, Self(state)) in all.iter().filter(|(claimed, _)| Some(*claimed) >= since) {
            loop {
                match state.try_lock() {
                    Ok(mut state) => break state.abandon(cause, code),
                    Err(TryLockError::Poisoned(state)) => break state.into_inner().abandon(cause, code),
                    Err(TryLockError::WouldBlock) if start.elapsed() > PATIENCE => break,
                    Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(5)),
                }
            }
        }
    }
}

impl State {
    fn start(&mut self, results: Results) {
        (self.results, self.has_started) = (results, true);
        let RunLine { tests, fuzz_seconds, .. } = self.results.run;
        // A measurement's first line gets its count only at the end, and a pipe cannot be written again.
        let is_journal = |output: &mut Output| {
            output.format == Format::Json && (output.is_stored || tests.is_some() || fuzz_seconds.is_some())
        };
        for output in Vec::from_iter(self.outputs.extract_if(.., is_journal)) {
            let started = output.rewrite(|file| ResultsFile(file).start(&self.results));
            self.keep(started.map(|()| output));
        }
        // The earlier results stay whole until the new file has them all.
        if let Some(output) = self.resume.take() {
            let _locked = crate::host::system::keep_while_replaced(output.file);
            let replaced = Replacement::of(&output.path).and_then(|replacement| {
                let mut file = ResultsFile(replacement);
                file.start(&self.results).and_then(|()| file.0.commit())
            });
            let file = replaced.map_err(|error| unwritable(&output.path, error));
            self.keep(file.map(|file| Output { file, ..output }));
        }
    }

    /// A journal is not written again after an error, since its last line may be torn.
    fn keep(&mut self, journal: Result<Output, Error>) {
        match journal {
            Ok(journal) => self.journals.push(journal),
            Err(error) => drop(self.error.get_or_insert(error)),
        }
    }

    fn append(&mut self, is_durable: bool, write: impl Fn(&mut dyn Write) -> io::Result<()>) {
        for journal in std::mem::take(&mut self.journals) {
            self.keep(journal.append(is_durable, &write).map(|()| journal));
        }
    }

    fn take_results(&mut self) -> Results {
        let empty = self.results.devices.iter().map(|_| Default::default()).collect();
        let mut results =
            std::mem::replace(&mut self.results, Results { devices: empty, ..Results::default() });
        results.sort();
        results.seconds += self.clock.elapsed().as_secs_f64();
        results
    }

    /// Writes every file, gives them up, and gives the first error.
    fn close(&mut self, digest: &Digest<'_>, end: &EndLine) -> Result<(), Error> {
        for output in std::mem::take(&mut self.outputs) {
            if let Err(error) = Error::of_any_panic(|| output.write(digest)) {
                // Half a report could be read as a whole one. A results file tells that it has no end.
                if output.is_stored && output.format != Format::Json {
                    let _ = output.write(&Digest::of(&of_a_problem(&error.to_string()), false));
                }
                self.error.get_or_insert(error);
            }
        }
        let exit_code = if self.error.is_some() { end.exit_code.max(2) } else { end.exit_code };
        self.append(true, |file| {
            ResultsFile(file).end(&EndLine { exit_code, verdict: end.verdict.clone(), ..*end })
        });
        (self.journals, self.resume) = (Vec::new(), None);
        self.error.take().map_or(Ok(()), Err)
    }

    /// The cause outranks any error here.
    fn abandon(&mut self, cause: &str, code: u8) {
        self.resume.take_if(|output| output.file.metadata().is_ok_and(|file| file.len() > 0));
        if !self.has_started {
            self.start(Results { run: RunLine::now(), ..Results::default() });
        }
        let mut results = self.take_results();
        results.run.problems.push(cause.to_owned());
        if !self.outputs.is_empty() || !self.journals.is_empty() {
            let mut digest = Digest::of(&results, false);
            digest.verdict.code = code;
            let _ = self.close(&digest, &EndLine { verdict: cause.to_owned(), ..end_line(&digest) });
        }
    }
}
