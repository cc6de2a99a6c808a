//! Programs and files that worked with a release still work. `ci/freeze` keeps each release in `tests/released`.

mod command_line;
mod files;

// These only have to compile.
#[rustfmt::skip]
#[path = "../../released/3639ea4/api.rs"]
mod api_3639ea4;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// Statements about a program or its output, each of which can be lost by itself.
type Facts = BTreeSet<String>;

/// The folder of each release.
fn releases() -> Vec<PathBuf> {
    entries(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released"))
}

#[track_caller]
fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!paths.is_empty(), "{} is empty", folder.display());
    paths.sort();
    paths
}

#[track_caller]
fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// What a release had and today's program lacks.
#[track_caller]
fn lost(released: &Facts, today: &Facts) -> Vec<String> {
    assert!(!released.is_empty(), "nothing was read from the release's file");
    released.difference(today).cloned().collect()
}

#[track_caller]
fn assert_kept(release: &Path, lost: &[String]) {
    assert!(lost.is_empty(), "{} has what is now lost:\n{}", release.display(), lost.join("\n"));
}

#[test]
fn the_public_items_of_each_release_are_compiled() {
    for release in releases() {
        let path = format!("released/{}/api.rs\"]", release.file_name().unwrap().display());
        assert!(include_str!("mod.rs").contains(&path), "{} needs a module for {path}", file!());
    }
}
