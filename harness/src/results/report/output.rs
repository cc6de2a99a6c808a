//! The file of one report: claimed before any work, and written from a digest.

use super::digest::Digest;
use super::{deqp, html, junit, markdown};
use crate::Error;
use crate::host::shortage::explain;
use crate::results::{EndLine, ResultsFile, replacement, transform};
use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

/// The endings of the files that tests consist of.
const SOURCES: [&str; 8] = ["yaml", "yml", "cl", "h", "inc", "npy", "spv", "program_test"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    Junit,
    Json,
    Html,
    Markdown,
    Csv,
    /// What `clproof fft --json` writes.
    Transform,
}

impl Format {
    /// The files that a command's `--junit`, `--json` and `--html` name.
    pub fn asked<'a>(
        junit: &'a Option<PathBuf>,
        json: &'a Option<PathBuf>,
        html: &'a Option<PathBuf>,
    ) -> Vec<(Self, &'a Path)> {
        let asked = [(Self::Junit, junit), (Self::Json, json), (Self::Html, html)];
        asked.into_iter().filter_map(|(format, path)| Some((format, path.as_deref()?))).collect()
    }

    pub fn option(self) -> String {
        format!("--{:?}", if self == Self::Transform { Self::Json } else { self }).to_lowercase()
    }
}

pub(super) struct Output {
    pub format: Format,
    pub path: PathBuf,
    pub file: File,
    /// False for a pipe or a terminal, which is written once and may be shared.
    pub is_stored: bool,
}

pub(super) fn unwritable(path: &Path, error: impl std::fmt::Display) -> Error {
    Error::Usage(format!("cannot write the report {}: {error}", path.display()))
}

/// What two paths of one file have in common. It need not exist yet.
pub(crate) fn identity(path: &Path) -> PathBuf {
    path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.to_owned())
}

pub(crate) fn same_file(one: &Path, other: &Path) -> bool {
    identity(one) == identity(other)
}

/// Refuses a report that would take the place of one of these.
pub(crate) fn check_unread<'a>(path: &Path, mut inputs: impl Iterator<Item = &'a Path>) -> Result<(), Error> {
    let own = identity(path);
    if inputs.any(|input| identity(input) == own) {
        Err(unwritable(path, "it is one of the files to read"))
    } else {
        Ok(())
    }
}

impl Output {
    /// Opens the file and keeps other runs from it, but leaves it as it is.
    pub fn claim(format: Format, path: &Path) -> Result<Self, Error> {
        // A test may name further files, which are known only once it has been read.
        let is_source = |ending: &std::ffi::OsStr| SOURCES.iter().any(|own| ending.eq_ignore_ascii_case(own));
        if path.extension().is_some_and(is_source) && path.is_file() {
            return Err(unwritable(path, "by its name it is a test, a source or an array, and no report"));
        }
        let claim = || {
            path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
            // These may lead to a plain file, which something else writes too.
            let is_shared =
                ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|own| path.starts_with(own));
            let file =
                File::options().create(true).write(true).append(is_shared).truncate(false).open(path)?;
            let is_stored = !is_shared && file.metadata()?.is_file();
            if is_stored {
                replacement::lock(&file, path)?;
            }
            Ok(Self { format, path: path.to_owned(), file, is_stored })
        };
        claim().map_err(|error| unwritable(path, explain(&error)))
    }

    /// Writes in the place of all that it holds.
    pub fn rewrite(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
        if self.is_stored {
            self.file
                .set_len(0)
                .and_then(|()| (&self.file).rewind())
                .map_err(|error| unwritable(&self.path, error))?;
        }
        self.append(true, write)
    }

    /// With `is_durable` it is on the disk afterwards. Some file systems say only then that they are full.
    pub fn append(
        &self,
        is_durable: bool,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Error> {
        let mut file = BufWriter::with_capacity(1 << 16, &self.file);
        let written = write(&mut file).and_then(|()| file.flush());
        // What could not be written is not tried again.
        drop(file.into_parts());
        match written.and_then(|()| if is_durable && self.is_stored { self.file.sync_data() } else { Ok(()) })
        {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(unwritable(&self.path, error)),
            _ => Ok(()),
        }
    }

    pub fn write(&self, digest: &Digest<'_>) -> Result<(), Error> {
        self.rewrite(|file| match self.format {
            Format::Junit => junit::write(file, digest),
            Format::Html => html::write(file, digest),
            Format::Markdown => file.write_all(markdown::text(digest).as_bytes()),
            Format::Csv => deqp::write(file, digest.results),
            Format::Json => {
                let mut results = ResultsFile(file);
                results.start(digest.results).and_then(|()| results.end(&end_line(digest)))
            }
            Format::Transform => {
                file.write_all(transform::unmade(&digest.verdict.problems.join("; ")).as_bytes())
            }
        })
    }
}

pub(super) fn end_line(digest: &Digest<'_>) -> EndLine {
    EndLine {
        exit_code: digest.verdict.code,
        verdict: digest.verdict.line(),
        seconds: digest.results.seconds,
    }
}
