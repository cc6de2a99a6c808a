//! The list of driver defects, from every suite's `known_defects.yaml`.

use crate::{in_repository, rewrite, rewriting, split, test_ids};
use serde::Deserialize;
use serde_json::Value;
use std::collections::BTreeMap;
use std::fmt::Write;
use std::process::Command;
use wildmatch::WildMatch;

const PAGE: &str = "docs/driver-defects.md";

#[derive(Deserialize)]
struct File {
    expectations: Vec<KnownDefect>,
}

#[derive(Deserialize)]
struct KnownDefect {
    driver: String,
    versions: Versions,
    device: Option<String>,
    tests: Vec<String>,
    status: Option<String>,
    provoke: Option<bool>,
    reason: String,
    clause: String,
    shown_by: Option<String>,
    shown_when: Option<String>,
}

#[derive(Deserialize)]
struct Versions {
    from: String,
    to: String,
}

impl Versions {
    /// An end with fewer numbers covers all that start with them.
    fn include(&self, version: &str) -> bool {
        let numbers =
            |text: &str| Vec::from_iter(text.split('.').map(|number| number.parse::<u32>().unwrap()));
        let (from, version, to) = (numbers(&self.from), numbers(version), numbers(&self.to));
        from <= version && version[..to.len().min(version.len())] <= to[..]
    }
}

fn entries() -> Vec<KnownDefect> {
    let suites = std::fs::read_dir(in_repository("suites/src")).unwrap();
    let mut files: Vec<_> = suites.map(|suite| suite.unwrap().path().join("known_defects.yaml")).collect();
    files.sort();
    let read = |file| serde_yaml::from_str::<File>(&std::fs::read_to_string(file).unwrap()).unwrap();
    files.into_iter().filter(|file| file.exists()).flat_map(|file| read(file).expectations).collect()
}

/// Text that stays text in a Markdown table.
fn cell(text: &str) -> String {
    let mut cell = String::new();
    for character in text.split_whitespace().collect::<Vec<_>>().join(" ").chars() {
        if "\\|*<[`".contains(character) {
            cell.push('\\');
        }
        cell.push(character);
    }
    cell.replace("__", "\\_\\_")
}

/// The arguments that show a defect. `levels` has each level with its tests, lowest first.
fn selection(entry: &KnownDefect, levels: &[(&str, Vec<String>)]) -> Result<String, String> {
    let shown_by = entry.shown_by.as_ref().unwrap_or(&entry.tests[0]);
    let id = shown_by.split(' ').next().unwrap_or_default();
    let Some((level, _)) = levels.iter().find(|(_, ids)| ids.iter().any(|own| own == id)) else {
        return Err(format!("{id} is no test; name one with shown_by"));
    };
    if !entry.tests.iter().any(|pattern| WildMatch::new(pattern).matches(id)) {
        return Err(format!("{id} is not among its tests"));
    }
    let implied = *level == "quick" || shown_by.contains("--level");
    Ok(if implied { shown_by.clone() } else { format!("{shown_by} --level {level}") })
}

fn row(entry: &KnownDefect, levels: &[(&str, Vec<String>)]) -> String {
    let Versions { from, to } = &entry.versions;
    let versions = if from == to { from.clone() } else { format!("{from} to {to}") };
    let outcome = match (entry.status.as_deref(), entry.provoke) {
        (_, Some(false)) => " **Only `--strict` runs this.**",
        (Some("crash"), _) => " **Crash.**",
        (Some("timeout"), _) => " **Hang.**",
        _ => "",
    };
    let selection = selection(entry, levels).unwrap_or_else(|error| panic!("{}: {error}", entry.reason));
    let command = format!("clproof test --strict --platform '{}' --exact {selection}", entry.driver);
    let (reason, clause) = (cell(entry.reason.trim_end_matches('.')), cell(&entry.clause));
    let when = entry.shown_when.as_ref().map(|when| format!(", if {}", cell(when))).unwrap_or_default();
    format!("| {versions} | {reason}.{outcome} | {clause} | `{command}`{when} |")
}

fn list() -> String {
    let levels = ["quick", "full", "exhaustive"].map(|level| (level, test_ids(level)));
    let mut drivers = BTreeMap::<String, Vec<KnownDefect>>::new();
    for entry in entries() {
        drivers.entry(entry.driver.to_lowercase()).or_default().push(entry);
    }
    let mut list = String::new();
    for entries in drivers.values() {
        writeln!(
            list,
            "\n## {}\n\n| version | defect | clause | command |\n|---|---|---|---|",
            entries[0].driver
        )
        .unwrap();
        entries.iter().for_each(|entry| writeln!(list, "{}", row(entry, &levels)).unwrap());
    }
    list + "\n"
}

#[test]
fn the_list_is_current() {
    let list = list();
    if rewriting() {
        rewrite(PAGE, &list);
    }
    assert!(split(PAGE)[1] == list, "{PAGE} is out of date: run ci/docs");
}

/// The status of the one test that `selection` runs, and the reasons of its known defects.
fn shown(entry: &KnownDefect, selection: &str, options: &str) -> (String, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    let results = folder.path().join("results.jsonl");
    let output = Command::new(env!("CARGO_BIN_EXE_clproof"))
        .args(["test", "--strict", "--retries", "0", "--platform", &entry.driver, "--exact"])
        .args(selection.split(' ').chain(options.lines()))
        // A hang would otherwise take an hour at `full`.
        .args(if entry.status.as_deref() == Some("timeout") { &["--timeout", "120"][..] } else { &[] })
        .arg("--json")
        .arg(&results)
        .current_dir(&folder)
        .output()
        .unwrap();
    assert!(matches!(output.status.code(), Some(0 | 1)), "{}", String::from_utf8_lossy(&output.stderr));
    let text = std::fs::read_to_string(results).unwrap();
    let mut lines = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let record = lines.find(|line| line["type"] == "test").expect("the command runs a test");
    let defects = record["known_defects"].as_array().into_iter().flatten();
    let word = |value: &Value| value.as_str().unwrap().to_owned();
    (word(&record["status"]), defects.map(|defect| word(&defect["reason"])).collect())
}

#[test]
#[ignore = "ci/defects runs it, for one driver"]
fn each_command_shows_its_defect() {
    let [platform, version, options] = ["PLATFORM", "VERSION", "OPTIONS"]
        .map(|name| std::env::var(format!("CLPROOF_DEFECTS_{name}")).expect("ci/defects sets it"));
    let levels = ["quick", "full", "exhaustive"].map(|level| (level, test_ids(level)));
    let mut own = entries();
    own.retain(|entry| platform.contains(&entry.driver) && entry.versions.include(&version));
    assert!(!own.is_empty(), "no defect is listed for {platform} {version}");
    let (mut results, mut hidden) = (BTreeMap::new(), 0);
    for entry in &own {
        let reason = &entry.reason;
        let selection = selection(entry, &levels).unwrap();
        // A command that any entry holds back may hang the device.
        let id = selection.split(' ').next().unwrap_or_default();
        let holds_back = |other: &KnownDefect| {
            other.provoke == Some(false)
                && other.tests.iter().any(|pattern| WildMatch::new(pattern).matches(id))
        };
        if own.iter().any(holds_back) {
            println!("held back: {selection}: {reason}");
            continue;
        }
        let (status, reasons) =
            results.entry(selection.clone()).or_insert_with(|| shown(entry, &selection, &options));
        match &entry.device {
            _ if reasons.contains(reason) => {}
            Some(device) => println!("only on {device}: {selection}: {reason}"),
            None if status == "skip" => println!("a skip on this device: {selection}: {reason}"),
            None if entry.shown_when.is_some() => {
                println!("its condition does not hold: {selection}: {reason}")
            }
            None => {
                println!("NOT SHOWN ({status}): {selection}: {reason}");
                hidden += 1;
            }
        }
    }
    assert_eq!(hidden, 0, "of {} commands, so many do not show their defect", own.len());
}

#[test]
fn a_range_of_versions_includes_its_ends() {
    let range = Versions { from: "3.1".into(), to: "22.3".into() };
    assert_eq!(
        ["3.0", "3.1", "7", "22.3.6", "22.10"].map(|version| range.include(version)),
        [false, true, true, true, false]
    );
}

#[test]
fn a_command_names_one_of_its_entrys_tests() {
    let ids = |ids: &[&str]| ids.iter().map(|id| id.to_string()).collect();
    let levels = [("quick", ids(&["s::a::first"])), ("full", ids(&["s::a::first", "s::b::long"]))];
    let selected = |keys: &str| {
        let entry =
            format!("{{ driver: d, versions: {{ from: '1', to: '1' }}, reason: r, clause: c, {keys} }}");
        selection(&serde_yaml::from_str(&entry).unwrap(), &levels)
    };
    assert_eq!(selected("tests: ['s::a::first']").unwrap(), "s::a::first");
    assert_eq!(selected("tests: ['s::*'], shown_by: 's::b::long'").unwrap(), "s::b::long --level full");
    assert_eq!(
        selected("tests: ['s::*'], shown_by: 's::a::first --seed 2'").unwrap(),
        "s::a::first --seed 2"
    );
    assert!(selected("tests: ['s::*']").unwrap_err().contains("shown_by"));
    assert!(selected("tests: ['s::a::*'], shown_by: 's::b::long'").unwrap_err().contains("not among"));
}

#[test]
fn a_cell_holds_no_markup() {
    assert_eq!(cell("a | b\n  <c> __d"), r"a \| b \<c> \_\_d");
}
