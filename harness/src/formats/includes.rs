//! The files that a program may include.

use crate::engine::Source;
use crate::text::typed_file;
use regex::{Captures, Regex};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// Any name in quotes or angle brackets counts, since a macro may hand it to `#include`.
static NAME: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"["<]([^"<>\n\\]{1,255})\\?[">]"#).expect("the pattern is valid"));

/// An option that names a folder, with or without quotes: `-I`, or `-D` for a macro that an `#include` starts with.
static OPTION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(^|\s)(-I\s*|-D\s*(\w+)=)(?:"([^"]+)"|([^\s"]+))"#).expect("the pattern is valid")
});

/// A file that an `#include` names from a macro on, as in `#include QUOTED(FOLDER/file.h)`.
static BY_MACRO: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"#\s*include\s[^"<\n]*?\b(\w+)/([\w./-]+)"#).expect("the pattern is valid")
});

/// `place` is given the macro's name, if the option has one, and the folder.
fn with_folders(options: &str, mut place: impl FnMut(Option<&str>, &Path) -> Option<PathBuf>) -> String {
    let placed = |found: &Captures<'_>| {
        let folder = found.get(4).or(found.get(5)).map_or("", |folder| folder.as_str());
        match place(found.get(3).map(|name| name.as_str()), Path::new(folder))
            .as_deref()
            .and_then(Path::to_str)
        {
            Some(folder) if folder.contains(' ') => format!("{}{}\"{folder}\"", &found[1], &found[2]),
            Some(folder) => format!("{}{}{folder}", &found[1], &found[2]),
            None => found[0].to_owned(),
        }
    };
    OPTION.replace_all(options, placed).into_owned()
}

/// The options, with another folder in each `-I` for which `place` gives one.
pub(crate) fn with_include_folders(options: &str, mut place: impl FnMut(&Path) -> Option<PathBuf>) -> String {
    with_folders(options, |name, folder| name.is_none().then(|| place(folder))?)
}

/// Likewise for each macro that an `#include` of `text` takes as its folder.
pub(crate) fn with_macro_folders(
    options: &str,
    text: &str,
    place: impl Fn(&Path) -> Option<PathBuf>,
) -> String {
    let is_used = |name: &str| BY_MACRO.captures_iter(text).any(|found| found[1] == *name);
    with_folders(options, |name, folder| name.is_some_and(is_used).then(|| place(folder))?)
}

/// Where a compiler looks for a program's headers.
pub(super) fn include_folders(source: &Source) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    with_include_folders(&source.options, |folder| {
        folders.push(folder.to_owned());
        None
    });
    folders.into_iter().chain(source.folder.clone()).collect()
}

/// Each file that its text or its options name, wherever a compiler would look, and those that they name in turn.
pub(crate) fn included_files(source: &Source) -> Vec<PathBuf> {
    if !source.text().contains("include") && !source.options.contains("include") {
        return Vec::new();
    }
    let mut macros = HashMap::new();
    with_folders(&source.options, |name, folder| {
        macros.extend(name.map(|name| (name.to_owned(), folder.to_owned())));
        None
    });
    let names_in = |text: &str| {
        let by_macro =
            BY_MACRO.captures_iter(text).filter_map(|found| Some(macros.get(&found[1])?.join(&found[2])));
        Vec::from_iter(NAME.captures_iter(text).map(|found| PathBuf::from(&found[1])).chain(by_macro))
    };
    let words = shlex::split(&source.options).unwrap_or_default();
    let forced = words.windows(2).filter(|pair| pair[0] == "-include").map(|pair| PathBuf::from(&pair[1]));
    let first = [names_in(source.text()), names_in(&source.options), forced.collect()].concat();
    let folders = [include_folders(source), vec![".".into()]].concat();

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_folders_are_moved() {
        let (options, moved) =
            (r#"-Ia -I "b c" -D AT=d -DMODE=e -w-Ix"#, |folder: &Path| Some(Path::new("/t").join(folder)));
        assert_eq!(with_include_folders(options, moved), r#"-I/t/a -I "/t/b c" -D AT=d -DMODE=e -w-Ix"#);
        let text = "#include QUOTED(AT/x.h)\nint half = MODE/2;";
        assert_eq!(with_macro_folders(options, text, moved), r#"-Ia -I "b c" -D AT=/t/d -DMODE=e -w-Ix"#);
    }
}
