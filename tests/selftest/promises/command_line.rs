//! Each released test id, subcommand and option still exists.

use super::{Facts, assert_kept, entries, lost, read, releases};
use crate::machine::Machine;

#[test]
fn each_id_is_still_listed_at_its_level() {
    let machine = Machine::with_pocl();
    let mut today = Facts::new();
    for level in ["smoke", "quick", "full", "exhaustive"] {
        let list = machine.run(&["test", "--list", "--level", level]).expect(0, "@").stdout;
        today.extend(list.lines().filter_map(|line| Some(format!("{} {level}", line.split_once('@')?.0))));
    }
    for release in releases() {
        let released = read(&release.join("ids.txt")).lines().map(str::to_owned).collect();
        assert_kept(&release, &lost(&released, &today));
    }
}

/// The subcommands and options in a help text, each with the lines that describe it.
fn described(help: &str) -> Vec<(&str, Vec<&str>)> {
    let mut entries: Vec<(&str, Vec<&str>)> = Vec::new();
    for line in help.lines().filter(|line| line.starts_with("  ")) {
        let text = line.trim();
        match entries.last_mut() {
            Some((_, lines)) if line.starts_with("       ") => lines.push(text),
            _ => {
                let (head, rest) = text.split_once("  ").unwrap_or((text, ""));
                entries.push((head, vec![rest]));
            }
        }
    }
    entries
}

/// What a help text says that a script can rely on. Descriptions and the names of values may change.
fn options(help: &str) -> Facts {
    let mut facts = Facts::new();
    for (head, lines) in described(help) {
        let (names, values): (Vec<_>, Vec<_>) = head
            .split([' ', ','])
            .filter(|word| !word.is_empty())
            .partition(|word| !word.starts_with(['<', '[']));
        let name = names.last().unwrap_or(&head);
        facts.insert(format!("{name} takes {} values", values.len()));
        facts.extend(names.iter().rev().skip(1).map(|short| format!("{name} is also {short}")));
        let listed = lines.iter().filter_map(|line| line.strip_prefix("- ")?.split(':').next());
        facts.extend(listed.map(|value| format!("{name} accepts {value}")));
        let notes = lines.iter().flat_map(|line| line.split('[').skip(1));
        for (key, text) in notes.filter_map(|note| note.split_once(']')?.0.split_once(": ")) {
            let relation = match key {
                "env" => "follows",
                "possible values" => "accepts",
                "alias" | "aliases" => "is also",
                // A longer one is a description.
                "default" if text.split(' ').count() <= 2 => "defaults to",
                _ => continue,
            };
            facts.extend(text.split(", ").map(|item| format!("{name} {relation} {item}")));
        }
    }
    facts
}

#[test]
fn each_option_keeps_its_names_values_default_and_variable() {
    let machine = Machine::bare();
    for release in releases() {
        for file in entries(&release.join("help")) {
            let today = match file.file_stem().unwrap().to_str().unwrap() {
                "clproof" => machine.run(&["--help"]),
                subcommand => machine.run(&[subcommand, "--help"]),
            };
            assert_kept(&file, &lost(&options(&read(&file)), &options(&today.expect(0, "Usage").stdout)));
        }
    }
}

#[test]
fn a_change_to_an_option_is_noticed_and_one_to_its_description_is_not() {
    for (subcommand, from, to, expected) in [
        ("clproof", "  devices  ", "  list     ", &["devices takes 0 values"][..]),
        ("test", "--strict", "--strict <HOW>", &["--strict takes 0 values"]),
        ("test", "-q, --quiet", "    --quiet", &["--quiet is also -q"]),
        ("test", "CLPROOF_SEED", "SEED", &["--seed follows CLPROOF_SEED="]),
        ("test", "- full:", "- most:", &["--level accepts full"]),
        ("test", "[default: quick]", "[default: full]", &["--level defaults to quick"]),
        ("compare", "  <OLD>  ", "  <ALL>  ", &["<OLD> takes 1 values"]),
        ("peak", "--dev-id", "--id", &["--core is also --dev-id"]),
        ("info", "Print one JSON document", "Print JSON", &[]),
    ] {
        let help = read(&releases()[0].join(format!("help/{subcommand}.txt")));
        assert!(help.contains(from), "{from}");
        assert_eq!(lost(&options(&help), &options(&help.replace(from, to))), expected);
    }
}
