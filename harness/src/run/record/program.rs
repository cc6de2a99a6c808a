//! An application's program, with the headers that it had when it was built.

use super::store::{Full, Store};
use crate::engine::Source;
use crate::engine::source::Code;
use crate::formats::{included_files, with_include_folders, with_macro_folders};
use crate::text::limits::{MAX_BINARY_MIB, MAX_TEXT_MIB};
use crate::text::typed_file::read_binary_file;
use clproof_recorder::message::{self, Header};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, OnceLock};

const FOLDER: &str = "programs";
/// Where the headers that `clCompileProgram` is given stand among the others.
const GIVEN: &str = "/given";

pub(super) struct Program {
    /// The folders in its options are absolute.
    source: Source,
    headers: Vec<(PathBuf, Vec<u8>)>,
    /// Why only a binary can stand for it.
    pub binary_because: Option<String>,
    stored: OnceLock<Arc<Stored>>,
}

/// A program in a recording's folder.
pub(super) struct Stored {
    pub file: String,
    pub source: Source,
    pub binary_because: Option<String>,
}

/// The path as it lies below the copy of the root folder.
fn below_root(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in path.components() {
        match component {
            Component::Normal(name) => plain.push(name),
            Component::ParentDir => _ = plain.pop(),
            _ => {}
        }
    }
    plain
}

impl Program {
    pub fn of_binary(binary: Vec<u8>, because: &str) -> Self {
        let source = Source::of(Code::Binary(binary));
        Self {
            source,
            headers: Vec::new(),
            binary_because: Some(because.to_owned()),
            stored: OnceLock::new(),
        }
    }

    /// `folder` is the application's working folder.
    pub fn new(code: message::Code, options: &str, folder: &Path, given: Vec<Header>) -> Self {
        let text = match code {
            message::Code::Text { text } => text.replace('\0', ""),
            message::Code::Binary { binary } => {
                return Self::of_binary(
                    binary,
                    "the application loaded it so; clear the application's cache of programs to record its source",
                );
            }
            message::Code::Il { module } => {
                let source = Source { options: options.to_owned(), ..Source::of(Code::Il(module)) };
                return Self { source, headers: Vec::new(), binary_because: None, stored: OnceLock::new() };
            }
        };
        let absolute = |own: &Path| Some(folder.join(own));
        let options =
            with_macro_folders(&with_include_folders(&options.replace('\n', " "), absolute), &text, absolute);
        let mut source = Source { folder: Some(folder.to_owned()), ..Source::new(text, options) };

        // A header that is given may include files too.
        let all = source
            .with_text(given.iter().map(|header| header.text.as_str()).chain([source.text()]).collect());
        let read = |path: PathBuf| {
            Some((below_root(&std::path::absolute(&path).ok()?), read_binary_file(&path).ok()?))
        };
        let mut headers = Vec::from_iter(included_files(&all).into_iter().filter_map(read));
        if !given.is_empty() {
            source.options = format!("-I {GIVEN} {}", source.options);
        }
        let place = |name: &str| below_root(&Path::new(GIVEN).join(below_root(Path::new(name))));
        headers.extend(given.into_iter().map(|Header { name, text }| (place(&name), text.into_bytes())));
        Self { source, headers, binary_because: None, stored: OnceLock::new() }
    }

    /// Why no test can hold it.
    pub fn obstacle(&self) -> Option<&'static str> {
        let most = if self.source.text().is_empty() { MAX_BINARY_MIB } else { MAX_TEXT_MIB };
        match self.source.size() as u64 {
            0 => Some("the driver does not give its program"),
            size if size > most << 20 => Some("its program is larger than a test may have"),
            _ => None,
        }
    }

    /// Whether its OpenCL C may have variables at program scope.
    pub fn may_keep_state(&self) -> bool {
        self.binary_because.is_none() && self.source.may_keep_state()
    }

    pub fn store(&self, store: &mut Store) -> Result<Arc<Stored>, Full> {
        if let Some(stored) = self.stored.get() {
            return Ok(Arc::clone(stored));
        }
        let extension = match self.source.code {
            Code::Text(_) => "cl",
            Code::Il(_) => "spv",
            _ => "bin",
        };
        let file = store.put(FOLDER, extension, self.source.code_bytes())?;
        let source = Source { options: self.store_headers(store)?, folder: None, ..self.source.clone() };
        Ok(Arc::clone(
            self.stored.get_or_init(|| {
                Arc::new(Stored { file, source, binary_because: self.binary_because.clone() })
            }),
        ))
    }

    /// Copies them below one root, or below a new one if one of them has changed, and gives options that lead there.
    fn store_headers(&self, store: &mut Store) -> Result<String, Full> {
        let path = |root: &Path, own: &Path| Path::new(FOLDER).join(root).join(below_root(own));
        let is_free = |root: &PathBuf| {
            self.headers.iter().all(|(own, bytes)| store.has_room_for(&path(root, own), bytes))
        };
        let root = (1..)
            .map(|number| PathBuf::from(format!("headers{number}")))
            .find(is_free)
            .expect("there is no last");
        self.headers.iter().try_for_each(|(own, bytes)| store.put_at(&path(&root, own), bytes))?;

        let has_headers =
            |folder: &Path| self.headers.iter().any(|(own, _)| own.starts_with(below_root(folder)));
        let mut options = self.source.options.clone();
        if let Some(folder) = self.source.folder.as_ref().filter(|folder| has_headers(folder)) {
            options += &format!(" -I \"{}\"", folder.display());
        }
        // `-I` is found from the test's folder, and what an `#include` names from the program's.
        let options =
            with_include_folders(&options, |folder| has_headers(folder).then(|| path(&root, folder)));
        let in_macro = |folder: &Path| has_headers(folder).then(|| root.join(below_root(folder)));
        Ok(with_macro_folders(&options, self.source.text(), in_macro).trim().to_owned())
    }
}

impl Stored {
    /// As a test in that folder has it.
    pub fn source_in(&self, folder: &Path) -> Source {
        let folder = std::path::absolute(folder).unwrap_or_default();
        let options = with_include_folders(&self.source.options, |own| Some(folder.join(own)));
        Source {
            options,
            folder: self.source.text().contains("include").then(|| folder.join(FOLDER)),
            ..self.source.clone()
        }
    }
}
