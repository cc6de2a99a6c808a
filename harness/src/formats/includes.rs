//! The files that a program may include.

use crate::engine::Source;
use crate::text::typed_file;
use regex::Regex;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// Any name in quotes or angle brackets counts, since a macro may hand it to `#include`.
static NAME: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"["<]([^"<>\n\\]{1,255})\\?[">]"#).expect("the pattern is valid"));

/// Each file that its text or its options name, wherever a compiler would look, and those that they name in turn.
pub(crate) fn included_files(source: &Source) -> Vec<PathBuf> {
    if !source.text().contains("include") && !source.options.contains("include") {
        return Vec::new();
    }
    let words = shlex::split(&source.options).unwrap_or_default();
    let after = |option: &'static str| {
        let value =
            move |(at, word): (usize, &String)| word.strip_prefix(option).map(|rest| (at, rest.to_owned()));
        let values = words.iter().enumerate().filter_map(value);
        values.filter_map(|(at, rest)| if rest.is_empty() { words.get(at + 1).cloned() } else { Some(rest) })
    };
    let folders =
        Vec::from_iter(after("-I").map(PathBuf::from).chain(source.folder.clone()).chain([".".into()]));
    let names_in = |text: &str| Vec::from_iter(NAME.captures_iter(text).map(|found| found[1].to_owned()));
    let first = [names_in(source.text()), names_in(&source.options), after("-include").collect()].concat();

    let (mut found, mut seen, mut waiting) = (Vec::new(), HashSet::new(), vec![(PathBuf::from("."), first)]);
    while let Some((own_folder, names)) = waiting.pop() {
        for path in names
            .iter()
            .flat_map(|name| folders.iter().chain([&own_folder]).map(move |folder| folder.join(name)))
        {
            if path.is_file() && path.canonicalize().is_ok_and(|whole| seen.insert(whole)) {
                let text = typed_file::read_binary_file(&path).unwrap_or_default();
                waiting.push((
                    path.parent().unwrap_or(Path::new(".")).into(),
                    names_in(&String::from_utf8_lossy(&text)),
                ));
                found.push(path);
            }
        }
    }
    found
}
