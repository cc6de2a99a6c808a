//! The files of reports: opened before any work, and written from a digest.

use super::digest::Digest;
use super::{deqp, html, junit, markdown};
use crate::Error;
use crate::results::{EndLine, ResultsFile};
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    Junit,
    Json,
    Html,
    Markdown,
    Csv,
}

impl Format {
    pub(super) fn option(self) -> String {
        format!("--{self:?}").to_lowercase()
    }
}

pub(super) struct Output {
    pub format: Format,
    pub path: PathBuf,
    pub file: File,
}

pub(super) fn unwritable(path: &Path, error: impl std::fmt::Display) -> Error {
    Error::Usage(format!("cannot write the report {}: {error}", path.display()))
}

/// Whether two paths name one file, which need not exist yet.
pub(crate) fn same_file(one: &Path, other: &Path) -> bool {
    let whole = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
    whole(one).is_some() && whole(one) == whole(other)
}

/// Some file systems say only now that they are full. A pipe or a terminal has nothing to store.
pub(super) fn sync(file: &File) -> io::Result<()> {
    if file.metadata()?.is_file() { file.sync_data() } else { Ok(()) }
}

impl Output {
    pub fn create(format: Format, path: &Path) -> Result<Self, Error> {
        let file = path.parent().map_or(Ok(()), std::fs::create_dir_all).and_then(|()| File::create(path));
        Ok(Self { format, path: path.to_owned(), file: file.map_err(|error| unwritable(path, error))? })
    }

    pub fn create_all(asked: &[(Format, &Path)]) -> Result<Vec<Self>, Error> {
        let mut outputs: Vec<Self> = Vec::new();
        for &(format, path) in asked {
            if let Some(other) = outputs.iter().find(|other| same_file(&other.path, path)) {
                let options = format!("{} and {} name the same file", other.format.option(), format.option());
                return Err(unwritable(path, options));
            }
            outputs.push(Self::create(format, path)?);
        }
        Ok(outputs)
    }

    /// Writes every one, and gives the first error.
    pub fn write_all(outputs: &[Self], digest: &Digest<'_>) -> Result<(), Error> {
        let written = outputs
            .iter()
            .map(|output| output.write(digest).map_err(|error| unwritable(&output.path, error)));
        written.collect::<Vec<_>>().into_iter().collect()
    }

    fn write(&self, digest: &Digest<'_>) -> io::Result<()> {
        let mut file = BufWriter::with_capacity(1 << 16, &self.file);
        match self.format {
            Format::Junit => junit::write(&mut file, digest)?,
            Format::Html => html::write(&mut file, digest)?,
            Format::Markdown => file.write_all(markdown::text(digest).as_bytes())?,
            Format::Csv => deqp::write(&mut file, digest.results)?,
            Format::Json => {
                let mut results = ResultsFile(&mut file);
                results.start(digest.results)?;
                results.end(&end_line(digest))?;
            }
        }
        file.flush()?;
        sync(&self.file)
    }
}

pub(super) fn end_line(digest: &Digest<'_>) -> EndLine {
    EndLine {
        exit_code: digest.verdict.code,
        verdict: digest.verdict.line(),
        seconds: digest.results.seconds,
    }
}
