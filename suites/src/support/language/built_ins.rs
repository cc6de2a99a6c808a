//! Holds the suites against the specification's list of built-in functions.

use clproof_kernels::language::{Call, Layout};
use clproof_reference::language::{Profile, Rows, conversions, integer, math, relational};
use regex::Regex;
use serde::Deserialize;
use std::collections::BTreeSet;
use std::path::Path;
use std::rc::Rc;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct List {
    sections: Vec<Section>,
    left_out: Vec<Omission>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Section {
    section: String,
    suite: String,
    names: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Omission {
    names: String,
    reason: String,
}

fn list() -> List {
    serde_yaml::from_str(include_str!("built_ins.yaml")).unwrap()
}

/// The names that a pattern such as `atom_{min,max}` stands for.
fn expand(pattern: &str) -> Vec<String> {
    let Some((before, rest)) = pattern.split_once('{') else { return vec![pattern.to_owned()] };
    let (choices, after) = rest.split_once('}').unwrap();
    choices.split(',').flat_map(|choice| expand(&format!("{before}{choice}{after}"))).collect()
}

fn names(patterns: &str) -> Vec<String> {
    patterns.split_whitespace().flat_map(expand).collect()
}

fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_').map(str::to_owned)
}

/// The words of the kernels that the engine makes from a suite's table, if it has one.
fn generated(suite: &str) -> Option<BTreeSet<String>> {
    let entries = match suite {
        "math" => math::entries(),
        "integer" => integer::entries(),
        "relational" => relational::entries(),
        "conversions" => conversions::entries().into_iter().chain(conversions::half_storage()).collect(),
        _ => return None,
    };
    let mut found = BTreeSet::new();
    for entry in &entries {
        for operation in entry.types.iter().flat_map(|&scalar| entry.operations(scalar, &Profile::default()))
        {
            let stride = operation.arguments.iter().map(|argument| argument.lanes).sum();
            let rows = Rc::new(Rows::new(stride, vec![0; stride * Rows::BLOCK]));
            let call = |&width| Call {
                operation: &operation,
                width,
                scalars: String::new(),
                literals: String::new(),
                rows: Rc::clone(&rows),
            };
            found.extend(words(
                &Layout::new(&operation.widths.iter().map(call).collect::<Vec<_>>(), 1).source,
            ));
        }
    }
    Some(found)
}

/// The text of a folder's files, without its known defects.
fn text_under(folder: &Path) -> String {
    let files = std::fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    let files = files.filter(|path| !path.ends_with("known_defects.yaml"));
    files
        .map(|path| if path.is_dir() { text_under(&path) } else { std::fs::read_to_string(path).unwrap() })
        .collect()
}

/// Whether a suite uses a name. One whose kernels are written out must have the name outside a
/// comment, or, where it builds the name from parts, in a `// covers:` line, which may use `*`.
fn user(suite: &str) -> impl Fn(&str) -> bool {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folders =
        [format!("src/{suite}"), format!("../kernels/src/{suite}"), "../kernels/src/execution".to_owned()];
    let text: String = folders.iter().map(|folder| text_under(&root.join(folder))).collect();
    let code = text
        .lines()
        .filter(|line| !line.trim_start().starts_with("# "))
        .filter_map(|line| line.split("//").next());
    let used = generated(suite).unwrap_or_else(|| code.flat_map(words).collect());
    let declared = text
        .lines()
        .filter_map(|line| line.split_once("// covers:"))
        .flat_map(|(_, names)| names.split_whitespace());
    let declared =
        Regex::new(&format!("^({})$", declared.collect::<Vec<_>>().join("|").replace('*', ".*"))).unwrap();
    move |name| used.contains(name) || declared.is_match(name)
}

#[test]
fn every_built_in_is_used_by_its_suite_or_left_out_with_a_reason() {
    let List { sections, left_out } = list();
    let mut left_out: BTreeSet<_> = left_out.iter().flat_map(|omission| names(&omission.names)).collect();
    let mut missing = Vec::new();
    for Section { section, suite, names: patterns } in sections {
        let uses = user(&suite);
        let unused = names(&patterns).into_iter().filter(|name| left_out.remove(name) == uses(name));
        missing.extend(unused.map(|name| format!("{name} ({section}, for {suite})")));
    }
    assert!(missing.is_empty(), "these are neither used nor left out, or both: {missing:#?}");
    assert!(left_out.is_empty(), "these are left out, but are no built-ins: {left_out:?}");
}

#[test]
fn the_manual_names_those_left_out() {
    let manual =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/language.md")).unwrap();
    for Omission { names, reason } in list().left_out {
        let row = manual
            .lines()
            .find(|line| line.contains(&reason))
            .unwrap_or_else(|| panic!("no row says {reason:?}"));
        names
            .split_whitespace()
            .for_each(|name| assert!(row.contains(&format!("`{name}`")), "{name} is not in {row}"));
    }
}
