//! How every command starts and ends, so that its reports and its exit code tell the truth.

use super::config::path_in;
use crate::Error;
use crate::host::signals::{self, Phase};
use crate::host::system::os_string;
use crate::host::{INTERRUPTED, interruption, leftovers, shortage, streams};
use crate::results::report::{Format, Reports, check_unread, identity};
use crate::results::{Stored, keep_a_copy};
use std::ffi::OsString;
use std::panic::catch_unwind;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

/// Runs a command, and gives its exit code. After an error, a panic or a signal, its reports hold what has
/// finished and say that they are incomplete, and no worker or temporary file is left.
pub fn supervise(command: impl FnOnce() -> Result<ExitCode, Error>) -> ExitCode {
    let _phase = Phase::Command.enter();
    // Without the thread that watches, a signal is still heard while tests run.
    if let Err(error) = signals::catch(end_at_once) {
        streams::warn(&format!("a signal may be heard late: {}", shortage::explain(&error)));
    }
    let (start, outcome) = (Some(Instant::now()), Error::of_any_panic(command));
    match (interruption(), outcome.and_then(|code| streams::check().map(|()| code))) {
        (Some(signal), _) => {
            Reports::abandon_all(INTERRUPTED, 128 + signal, start);
            ExitCode::from(128 + signal)
        }
        (None, Ok(code)) => code,
        (None, Err(error)) => {
            // What made the command panic may do so again.
            let _ = catch_unwind(|| Reports::abandon_all(&error.to_string(), error.exit_code(), start));
            error.report()
        }
    }
}

/// For a command that is reading, measuring or stuck, and does not look out for a signal.
fn end_at_once(signal: u8) -> ! {
    let _ = catch_unwind(|| Reports::abandon_all(INTERRUPTED, 128 + signal, None));
    leftovers::remove_all();
    std::process::exit(i32::from(128 + signal))
}

/// Writes to standard output. A reader that stops early is no error.
pub fn print(text: &str) -> Result<(), Error> {
    streams::print(text);
    streams::check()
}

/// An empty variable, as a pipeline gives for an input that is left blank, counts as unset.
pub(super) fn unless_empty(option: clap::Arg) -> clap::Arg {
    let is_empty = option.get_env().and_then(std::env::var_os).is_some_and(|value| value.is_empty());
    if is_empty { option.env(None) } else { option }
}

/// Parses a command line as clap does. If that ends the process with an error, the reports that it names say so first.
pub fn parse_command_line<T: clap::Parser>(words: Vec<OsString>) -> T {
    T::try_parse_from(&words).unwrap_or_else(|error| {
        if error.use_stderr() {
            let program = T::command();
            let subcommand = words.get(1).and_then(|word| program.find_subcommand(word));
            let words = words.get(1 + usize::from(subcommand.is_some())..).unwrap_or_default();
            // A mistyped subcommand may have been any, so only the paths that are typed with it count.
            let has_variables = subcommand.is_some() || !program.has_subcommands();
            let meant = subcommand.or(program.find_subcommand("test")).unwrap_or(&program);
            match meant.get_name() {
                "nightly" => super::nightly::refuse(words, &cause_of(&error)),
                _ => Refused { command: meant, words, has_variables }.replace_reports(&cause_of(&error)),
            }
        }
        error.exit()
    })
}

/// The first paragraph of clap's message, as one line.
pub(super) fn cause_of(error: &clap::Error) -> String {
    let text = error.to_string();
    let cause = text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
    cause.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A command line that clap has refused, read for its reports alone.
struct Refused<'a> {
    command: &'a clap::Command,
    words: &'a [OsString],
    has_variables: bool,
}

impl Refused<'_> {
    /// The place of the word that holds an option's value, and that value.
    fn typed(&self, long: &str) -> Option<(usize, OsString)> {
        let name = format!("--{long}");
        let options = self.words.iter().take_while(|word| *word != "--").enumerate();
        let value = |(at, word): (usize, &'_ OsString)| match word
            .as_encoded_bytes()
            .strip_prefix(name.as_bytes())?
        {
            [] => self
                .words
                .get(at + 1)
                .filter(|next| !next.as_encoded_bytes().starts_with(b"-"))
                .map(|next| (at + 1, next.clone())),
            [b'=', value @ ..] => Some((at, os_string(value))),
            _ => None,
        };
        options.filter_map(value).last()
    }

    /// From the command line, the environment or the config.
    fn path(&self, long: &str) -> Option<PathBuf> {
        let mut options = self.command.get_arguments();
        let option =
            options.find(|option| option.get_long() == Some(long) && option.get_action().takes_values())?;
        let given = self
            .typed(long)
            .map(|(_, value)| value)
            .or_else(|| std::env::var_os(option.get_env().filter(|_| self.has_variables)?));
        let configured =
            || path_in(&self.path("config").filter(|_| long != "config")?, option.get_id().as_str());
        given.map(PathBuf::from).or_else(|| (long != "config").then(configured)?).filter(|path| *path != *"")
    }

    fn replace_reports(&self, cause: &str) {
        if self.words.iter().any(|word| word == "--list") {
            return;
        }
        let json = if self.command.get_name() == "fft" { Format::Transform } else { Format::Json };
        let formats = [Format::Junit, json, Format::Html, Format::Markdown, Format::Csv];
        let long = |format: Format| format.option()[2..].to_owned();
        let paths = Vec::from_iter(
            formats.into_iter().filter_map(|format| Some((format, self.path(&long(format))?))),
        );
        let places = formats.map(|format| self.typed(&long(format)).map(|(at, _)| at));
        // Any other word may name a file that was to be read.
        let others = self.words.iter().enumerate().filter(|(at, _)| !places.contains(&Some(*at)));
        let others =
            others.filter_map(|(_, word)| word.as_encoded_bytes().rsplit(|&byte| byte == b'=').next());
        let mut read = Vec::from_iter(others.map(|word| PathBuf::from(os_string(word))));
        // As in `clproof report --json results.jsonl`.
        let lacks_input = self.command.get_positionals().any(clap::Arg::is_required_set)
            && !read.iter().any(|path| path.exists());
        read.extend(["resume", "config"].into_iter().filter_map(|long| self.path(long)));
        let failed = self.path("only-failed").map(|root| identity(&root));
        let check = |format, path: &Path| {
            check_unread(path, read.iter().map(PathBuf::as_path))?;
            let is_read = failed.as_ref().is_some_and(|root| identity(path).starts_with(root));
            match holds_results(path) {
                true if is_read || lacks_input || format != json => Err(Error::Usage(cause.to_owned())),
                // The mistake may be in the very option that was to go on from these.
                true => keep_a_copy(path),
                false => Ok(()),
            }
        };
        for (format, path) in &paths {
            // Opening a pipe would wait for its reader.
            if path.is_file() || !path.exists() {
                let claimed = Reports::claim(&[(*format, path)], None, check);
                let _ =
                    claimed.and_then(|reports| reports.or_abandon::<()>(Err(Error::Usage(cause.to_owned()))));
            }
        }
    }
}

fn holds_results(path: &Path) -> bool {
    Stored::read(path)
        .is_ok_and(|stored| stored.is_some_and(|stored| stored.results.records().next().is_some()))
}
