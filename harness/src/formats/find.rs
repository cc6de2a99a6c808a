//! `--from`: finding test files, and giving their tests ids.

use super::{Mistake, digest, piglit, place, read_text, yaml};
use crate::engine::model::KernelTest;
use crate::{Error, Need};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use walkdir::{DirEntry, WalkDir};

const YAML: &str = "yaml";
const PIGLIT: &str = "piglit";

/// The suites of the tests that `--from` finds.
pub(crate) const USERS_SUITES: [&str; 2] = [YAML, PIGLIT];

/// Whether a test's file is named as `clproof record` names a launch. Such ids sort in the application's order.
pub(crate) fn is_recorded_launch(id: &str) -> bool {
    let number =
        id.rsplit("::").nth(1).and_then(|file| file.rsplit_once("launch-")).map(|(_, number)| number);
    number.is_some_and(|number| number.len() >= 6 && number.bytes().all(|byte| byte.is_ascii_digit()))
}

/// A test that a file gave.
pub(crate) struct Found {
    pub suite: &'static str,
    /// Its id within that suite.
    pub name: String,
    pub test: Arc<KernelTest>,
    /// The `--from` that found it.
    pub root: PathBuf,
    /// Of its file's text.
    pub digest: u64,
}

impl Found {
    pub fn id(&self) -> String {
        format!("{}::{}", self.suite, self.name)
    }
}

#[derive(Default)]
struct Loader {
    seed: u64,
    tests: Vec<Found>,
    mistakes: Vec<String>,
    files: HashSet<PathBuf>,
    /// The place of the test that has each id.
    ids: HashMap<String, String>,
}

/// The tests of every file that could be read, and what is wrong with the others. `seed` is the run's.
pub(crate) fn load(roots: &[PathBuf], seed: u64) -> Result<(Vec<Found>, Vec<String>), Error> {
    let mut loader = Loader { seed, ..Loader::default() };
    roots.iter().for_each(|root| loader.walk(root));
    if loader.tests.is_empty() {
        return Err(Error::Usage(loader.mistakes.join("\n")));
    }
    Ok((loader.tests, loader.mistakes))
}

impl Loader {
    fn walk(&mut self, root: &Path) {
        let is_shown =
            |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
        let mut has_any = false;
        for entry in
            WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_shown)
        {
            let outcome = match entry {
                Ok(entry) if entry.file_type().is_dir() => Ok(false),
                Ok(entry) => self.file(root, &entry),
                Err(error) => Err(match (error.path(), error.io_error()) {
                    (Some(path), Some(cause)) => format!("{}: {cause}", path.display()),
                    _ => error.to_string(),
                }),
            };
            has_any |= outcome != Ok(false);
            self.mistakes.extend(outcome.err());
        }
        if !has_any {
            let kinds = ".yaml, .yml or .program_test file, nor .cl file with a [config] comment";
            self.mistakes.push(format!("{}: this is or holds no {kinds}", root.display()));
        }
    }

    /// Reads a file if it is a test, and says whether it is.
    fn file(&mut self, root: &Path, entry: &DirEntry) -> Result<bool, String> {
        let path = entry.path();
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if !["yaml", "yml", "cl", "program_test"].contains(&extension.as_str())
            || !entry.file_type().is_file()
        {
            return Ok(false);
        }
        let text = read_text(path)?;
        if extension == "cl" && entry.depth() > 0 && !piglit::has_config(&text) {
            return Ok(false);
        } else if !self.files.insert(path.canonicalize().unwrap_or_else(|_| path.to_owned())) {
            return Ok(true);
        }
        let (suite, tests) = match extension.as_str() {
            "yaml" | "yml" => (YAML, yaml::read(path, &text, self.seed)),
            _ => (
                PIGLIT,
                piglit::read(path, &text, extension == "cl").map(|test| vec![(vec![extension], test)]),
            ),
        };
        let tests = tests.map_err(|Mistake { line, cause }| format!("{}: {cause}", place(path, line)))?;
        let below = path.with_extension("");
        let below: Vec<_> =
            below.iter().rev().take(entry.depth().max(1)).map(|part| part.to_string_lossy()).collect();
        let digest = digest(&text);
        for (names, mut test) in tests {
            // A file means the macro of OpenCL C 3.0, which a compiler of 2.0 does not define.
            let names_feature = test.needs.iter().any(|need| matches!(need, Need::Feature(_)));
            if names_feature && !test.needs.contains(&Need::Version(3, 0)) {
                test.needs.push(Need::Version(3, 0));
            }
            let parts = below.iter().rev().map(|part| &**part).chain(names.iter().map(String::as_str));
            let name = parts.map(id_part).collect::<Vec<_>>().join("::");
            self.add(Found { suite, name, test: Arc::new(test), root: root.to_owned(), digest });
        }
        Ok(true)
    }

    fn add(&mut self, found: Found) {
        let (id, place) = (found.id(), &found.test.place);
        if let Some(other) = self.ids.get(&id) {
            let advice = "rename one, or give --from a folder above both";
            self.mistakes.push(format!("{place}: the test at {other} has the id {id} too; {advice}"));
            return;
        }
        self.ids.insert(id, place.clone());
        self.tests.push(found);
    }
}

/// A name with `_` for each run of what an id cannot hold.
fn id_part(name: &str) -> String {
    let words = name.split(|c: char| !c.is_ascii_alphanumeric() && !"_-".contains(c));
    let part = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_");
    match () {
        () if name.is_empty() => "none".into(),
        // Names in other scripts, or such as `+` and `*`, must still differ from each other.
        () if part.is_empty() || !name.is_ascii() => format!("{part}{:08x}", digest(name) as u32),
        () => part,
    }
}
