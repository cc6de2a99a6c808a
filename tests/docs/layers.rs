//! The harness's imports point down the layers that `docs/architecture.md` lists.

use crate::in_repository;
use std::collections::HashMap;
use std::path::Path;

/// Each module of the table of layers, with its height.
fn heights() -> HashMap<String, usize> {
    let page = std::fs::read_to_string(in_repository("docs/architecture.md")).unwrap();
    let rows = page.lines().skip_while(|line| !line.starts_with("| layer |")).skip(2);
    let cells: Vec<_> = rows.map_while(|row| row.split('|').nth(1)).collect();
    let modules =
        |(height, cell): (usize, &&str)| Vec::from_iter(words(cell).map(|name| (name.to_owned(), height)));
    cells.iter().rev().enumerate().flat_map(modules).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty())
}

/// The first name of each path that starts at the crate's root, outside comments.
fn imports(source: &str) -> Vec<String> {
    let code = Vec::from_iter(source.lines().filter(|line| !line.trim_start().starts_with("//"))).join("\n");
    let named = |rest: &str| -> Vec<String> {
        let paths = rest
            .strip_prefix('{')
            .map_or(vec![rest], |list| list.split('}').next().unwrap().split(',').collect());
        paths.into_iter().filter_map(|path| words(path).next()).map(str::to_owned).collect()
    };
    code.split("crate::").skip(1).flat_map(named).collect()
}

fn sources(path: &Path) -> Vec<(String, String)> {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => vec![(path.display().to_string(), std::fs::read_to_string(path).unwrap())],
    }
}

#[test]
fn no_import_points_up() {
    let mut heights = heights();
    let root = std::fs::read_to_string(in_repository("harness/src/lib.rs")).unwrap();
    for export in root.split("\npub use ").skip(1) {
        let names: Vec<_> = words(export.split(';').next().unwrap()).collect();
        let height = heights[names[0]];
        heights.extend(names[1..].iter().map(|&name| (name.to_owned(), height)));
    }
    let mut upward = Vec::new();
    for entry in std::fs::read_dir(in_repository("harness/src")).unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap();
        if module == "lib" {
            continue;
        }
        let own = *heights.get(module).unwrap_or_else(|| panic!("{module} is in no layer"));
        for (file, source) in sources(&path) {
            let higher = imports(&source)
                .into_iter()
                .filter(|name| heights.get(name).is_some_and(|&height| height > own));
            upward.extend(higher.map(|name| format!("{file} uses {name}")));
        }
    }
    assert!(upward.is_empty(), "{upward:#?}");
}

#[test]
fn imports_are_found_in_lists_and_in_code() {
    let source = "use crate::{Check,\n run::Turn};\n// crate::formats\nfn f() { crate::engine::g(a, b) }";
    assert_eq!(imports(source), ["Check", "run", "engine"]);
}
