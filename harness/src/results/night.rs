//! The files of a nightly run: a folder for each shard, and the history of whole nights.

use super::basis::digest_of_file;
use super::{Replacement, Results, ResultsFile, RunLine, Stored};
use crate::Error;
use crate::host::streams::warn;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

pub(crate) const RESULTS: &str = "results.jsonl";
pub(crate) const EXPLORED: &str = "explored.jsonl";
/// A results file with no end, which makes every report of its folder incomplete.
const UNFINISHED: &str = "unfinished.jsonl";
/// It holds the digest of the results that a report has read. Its time is when their night is over.
const REPORTED: &str = "reported";
/// For so long, a night that lacked shards or could not be compared can be mended and reported again.
const TIME_TO_MEND: Duration = Duration::from_secs(12 * 3600);
const NIGHT: &str = "night-";
/// Beside a night of the history, the file with this ending has the digests of its shards, one to a line.
const SHARDS: &str = "shards";

fn cannot(action: &str, path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |error| Error::Usage(format!("cannot {action} {}: {error}", path.display()))
}

fn remove_if_there(path: &Path) -> Result<(), Error> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(cannot("remove", path)(error)),
        _ => Ok(()),
    }
}

/// The folder of one shard.
pub(crate) struct ShardFolder<'a>(pub &'a Path);

impl ShardFolder<'_> {
    /// From now until [`Self::finish`], the results here are not taken for tonight's.
    pub fn start(&self) -> Result<(), Error> {
        let mark = self.0.join(UNFINISHED);
        let unended = Results { run: RunLine::now(), ..Results::default() };
        fs::create_dir_all(self.0)
            .and_then(|()| ResultsFile(File::create(&mark)?).start(&unended))
            .map_err(cannot("write", &mark))?;
        // `--resume` must not go on from an earlier night.
        let earlier = self.is_over().then_some(RESULTS);
        let mut old = earlier.into_iter().chain([REPORTED, EXPLORED, "explored.xml", "explored.html"]);
        old.try_for_each(|name| remove_if_there(&self.0.join(name)))
    }

    pub fn finish(&self) -> Result<(), Error> {
        remove_if_there(&self.0.join(UNFINISHED))
    }

    pub fn digest(&self) -> Option<String> {
        digest_of_file(&self.0.join(RESULTS)).ok().map(Option::unwrap_or_default)
    }

    fn mark(&self) -> PathBuf {
        self.0.join(REPORTED)
    }

    fn is_reported(&self) -> bool {
        fs::read_to_string(self.mark()).is_ok_and(|digest| Some(digest) == self.digest())
    }

    /// Whether its results are those of a night that is over.
    pub fn is_over(&self) -> bool {
        let age = || self.mark().metadata().ok()?.modified().ok()?.elapsed().ok();
        self.is_reported() && age().is_some_and(|age| age > TIME_TO_MEND)
    }

    /// A whole night is over at once. A folder that cannot be written gets no mark.
    pub fn note_report(&self, is_whole: bool) {
        if !self.is_reported() {
            let _ = fs::write(self.mark(), self.digest().unwrap_or_default());
        }
        if is_whole {
            let long_ago = SystemTime::now() - 2 * TIME_TO_MEND;
            let _ =
                File::options().write(true).open(self.mark()).and_then(|mark| mark.set_modified(long_ago));
        }
    }
}

/// The folder of earlier nights, a results file each.
pub(crate) struct History<'a>(pub &'a Path);

/// What tonight is held against.
#[derive(Default)]
pub(crate) struct Past {
    /// Those that can be read, the oldest first.
    pub nights: Vec<PathBuf>,
    /// A job that is tried again has added tonight already. That is no earlier night.
    retried: Option<PathBuf>,
    /// The digests of the shards of all earlier nights. A copy of a shard's folder has no mark to tell that it is old.
    pub shards: BTreeSet<String>,
}

impl History<'_> {
    /// The oldest first.
    fn nights(&self) -> Result<Vec<PathBuf>, Error> {
        let entries = match self.0.read_dir() {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.and_then(Iterator::collect::<io::Result<Vec<_>>>),
        };
        let is_night = |name: &str| name.starts_with(NIGHT) && name.ends_with(".jsonl");
        let entries = entries.map_err(cannot("read", self.0))?.into_iter();
        let mut nights = Vec::from_iter(
            entries
                .filter(|entry| entry.file_name().to_str().is_some_and(is_night))
                .map(|entry| entry.path()),
        );
        nights.sort();
        Ok(nights)
    }

    /// The history before a night of these shards.
    pub fn before(&self, shards: &BTreeSet<String>) -> Result<Past, Error> {
        let shards_of = |night: &PathBuf| {
            let lines = fs::read_to_string(night.with_extension(SHARDS)).unwrap_or_default();
            BTreeSet::from_iter(lines.lines().map(str::to_owned))
        };
        let mut nights = self.nights()?;
        let retried = nights.pop_if(|last| !shards.is_empty() && shards_of(last) == *shards);
        let shards = nights.iter().flat_map(shards_of).collect();
        let is_readable = |night: &PathBuf| {
            let cause =
                Stored::read(night).map_or_else(Some, |read| read.is_none().then(|| "it is empty".into()));
            cause.map(|cause| warn(&format!("{} is passed over: {cause}", night.display()))).is_none()
        };
        nights.retain(is_readable);
        Ok(Past { nights, retried, shards })
    }

    /// Adds a night, and then removes all but the latest `keep`.
    pub fn add(
        &self,
        tonight: &Path,
        shards: &BTreeSet<String>,
        past: &Past,
        keep: usize,
    ) -> Result<(), Error> {
        let path = self.0.join(format!("{NIGHT}{}.jsonl", chrono::Utc::now().format("%Y%m%dT%H%M%S.%f")));
        let write = || {
            let mut file = Replacement::of(&path)?;
            fs::write(
                path.with_extension(SHARDS),
                String::from_iter(shards.iter().map(|own| format!("{own}\n"))),
            )?;
            io::copy(&mut File::open(tonight)?, &mut file).and_then(|_| file.commit())
        };
        write().map_err(cannot("write", &path))?;
        past.retried.iter().try_for_each(|night| remove(night))?;
        self.nights()?.iter().rev().skip(keep).try_for_each(|night| remove(night))
    }
}

fn remove(night: &Path) -> Result<(), Error> {
    remove_if_there(night).and(remove_if_there(&night.with_extension(SHARDS)))
}
