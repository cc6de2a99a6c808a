//! Writing a run's failures into an expectations file. It is edited as text, so all that the user wrote stays.

use super::mesa::List;
use super::versions::{Versions, dotted};
use super::yaml::{self, FORMAT, Layout};
use super::{Expectation, Expectations, Outcome, Subject};
use crate::results::record::Record;
use crate::results::{Results, RunLine};
use crate::suite::Setting;
use crate::text::counted;
use crate::text::typed_file;
use crate::{Kind, printable};
use regex::Regex;
use std::collections::BTreeSet;
use std::io::Write;
use std::path::Path;

/// How a written reason starts. An entry whose reason the user has changed is the user's.
const UNEXPLAINED: &str = "not yet explained: ";
const MAX_REASON: usize = 160;
/// A message is written only if it can be this short.
const MAX_MESSAGE: usize = 300;

/// Adds an entry for each unexplained failure, widens those that hold for another version, takes out
/// written entries that now pass, and says what it did.
pub(crate) fn update(path: &Path, results: &Results) -> Result<String, String> {
    if List::of(path)?.is_some() {
        return Err("only a YAML file can be updated; --csv writes a list for deqp-runner".into());
    }
    let mut old = if path.exists() { typed_file::read(path)? } else { String::new() };
    if typed_file::without_mark(&old).trim().is_empty() {
        old = format!("version: {FORMAT}\nexpectations:\n");
    }
    let (wider, widened) = widened(&old, results)?;
    let (new, added, removed) = updated(&wider, results)?;
    replace(path, &new).map_err(|error| error.to_string())?;
    let widened = if widened > 0 { format!(", {widened} widened") } else { String::new() };
    Ok(format!("{}: {} added, {removed} removed{widened}", path.display(), counted(added, "expectation")))
}

/// The file is whole at every moment, so a full disk loses nothing.
fn replace(path: &Path, text: &str) -> std::io::Result<()> {
    let mut file = crate::results::Replacement::of(path)?;
    file.write_all(text.as_bytes())?;
    file.commit().map(drop)
}

fn subjects(results: &Results) -> impl Iterator<Item = (Subject<'_>, &Record)> {
    results.devices.iter().flat_map(|device| {
        let (name, facts) = (&device.name, &device.facts);
        device.records.iter().map(move |record| (Subject { id: &record.id, device: name, facts }, record))
    })
}

/// A file's entries, their places, and its lines.
fn taken_apart(text: &str) -> Result<(Expectations, Layout, Vec<String>), String> {
    let entries = yaml::parse_placed(text, "")?;
    let layout = Layout::of(text)
        .filter(|layout| layout.entries.len() == entries.len())
        .ok_or("to be updated, the list needs `expectations:` on a line, and a `- ` before each entry")?;
    Ok((Expectations::new(entries), layout, text.split_inclusive('\n').map(str::to_owned).collect()))
}

/// For each entry, the tests that it names.
fn named<'a>(all: &Expectations, results: &'a Results) -> Vec<Vec<(Subject<'a>, &'a Record)>> {
    let mut named = vec![Vec::new(); all.entries.len()];
    for (subject, record) in subjects(results) {
        all.naming(subject).into_iter().for_each(|at| named[at].push((subject, record)));
    }
    named
}

/// The text in which each entry has the versions that it was met on, and how many entries that changed.
fn widened(old: &str, results: &Results) -> Result<(String, usize), String> {
    let (all, layout, mut lines) = taken_apart(old)?;
    let mut count = 0;
    for ((entry, range), named) in all.entries.iter().zip(layout.entries).zip(named(&all, results)) {
        let mut wider = entry.versions.clone();
        for (subject, record) in named {
            let ending = record.every_failure().map(Outcome::of).max().unwrap_or_default();
            let is_met = || record.every_failure().any(|failure| entry.explains(failure, ending));
            let may_widen =
                entry.carry_over != Some(false) && !dotted(&subject.facts.driver_version).is_empty();
            if may_widen && is_met() {
                wider.take_in(&subject.facts.driver_version);
            }
        }
        let Versions { from, to } = &entry.versions;
        let text = lines[range.clone()].concat();
        let new = with_end(&with_end(&text, "from", from, &wider.from), "to", to, &wider.to);
        count += usize::from(new != text);
        lines[range.clone()].fill(String::new());
        lines[range.start] = new;
    }
    Ok((lines.concat(), count))
}

/// An entry's text with another value for one end of its versions. An end that is an alias stays as it is.
fn with_end(entry: &str, key: &str, old: &str, new: &str) -> String {
    if old == new {
        return entry.to_owned();
    }
    let pattern = format!(r#"(?is)(\bversions["']?\s*:.*?\b{key}["']?\s*:\s*["']?){}"#, regex::escape(old));
    let replace = |end: Regex| end.replace(entry, format!("${{1}}{new}")).into_owned();
    Regex::new(&pattern).map_or_else(|_| entry.to_owned(), replace)
}

/// The new text, and how many entries were added and removed.
fn updated(old: &str, results: &Results) -> Result<(String, usize, usize), String> {
    let (all, layout, mut lines) = taken_apart(old)?;
    let line_end = if old.contains("\r\n") { "\r\n" } else { "\n" };

    let unexplained = subjects(results).filter(|(subject, record)| {
        record.is_news(results.run.strict == Some(true)) && !is_explained(&all, *subject, record)
    });
    let additions: BTreeSet<_> =
        unexplained.map(|(subject, record)| written(subject, record, &results.run)).collect();
    // Like devices give the same entry but for its reason.
    let mut additions = Vec::from_iter(additions);
    additions.dedup_by(|(one, _), (other, _)| one == other);
    let mut added = String::new();
    for (keys, reason) in &additions {
        for (at, key) in keys.iter().chain([reason]).enumerate() {
            added +=
                &format!("{}{} {key}{line_end}", " ".repeat(layout.indent), if at == 0 { '-' } else { ' ' });
        }
    }

    let last = layout.entries.last().map_or(layout.heading, |lines| lines.end - 1);
    if !added.is_empty() {
        lines[layout.heading] = lines[layout.heading].replacen(" []", "", 1);
        if !lines[last].ends_with('\n') {
            lines[last] += line_end;
        }
    }
    let mut removed = 0;
    for ((entry, range), named) in all.entries.iter().zip(&layout.entries).zip(named(&all, results)) {
        let annotated = lines[range.start - 1..range.end].iter().any(|line| line.contains('#'));
        if entry.reason.starts_with(UNEXPLAINED) && !annotated && now_passes(entry, &named, &results.run) {
            lines[range.clone()].fill(String::new());
            removed += 1;
        }
    }
    lines.insert(last + 1, added);

    let new = lines.concat();
    match yaml::parse(&new) {
        Ok(read) if read.len() == all.entries.len() + additions.len() - removed => {
            Ok((new, additions.len(), removed))
        }
        _ => Err("entries cannot be added to the list as it is laid out; the file is left as it was".into()),
    }
}

fn is_explained(all: &Expectations, subject: Subject<'_>, record: &Record) -> bool {
    let holds = |entry: &&Expectation| entry.has_version(subject.facts) || entry.may_carry_to(subject.facts);
    let own: Vec<_> = all.naming(subject).into_iter().map(|at| &all.entries[at]).filter(holds).collect();
    let ending = Outcome::ending(&record.failures);
    own.iter().any(|entry| entry.status == Outcome::Skip)
        || record.failures.iter().all(|failure| own.iter().any(|entry| entry.explains(failure, ending)))
}

/// A flake passes on most nights, and a test may pass with another seed or a lower level, so these prove nothing.
fn now_passes(entry: &Expectation, named: &[(Subject<'_>, &Record)], run: &RunLine) -> bool {
    let mut own = named.iter().filter(|(subject, _)| entry.has_version(subject.facts)).peekable();
    let proves_it = |record: &Record| {
        let is_the_same = entry.shown_by.is_empty() || entry.shown_by == showing(record, run);
        is_the_same && record.is_clean_pass()
    };
    entry.status < Outcome::Flake && own.peek().is_some() && own.all(|(_, record)| proves_it(record))
}

/// The test, with the settings on which its result may depend.
fn showing(record: &Record, run: &RunLine) -> String {
    let seed = run.seed.filter(|_| record.may_follow(Setting::Seed)).map(|seed| format!(" --seed {seed}"));
    let level = run
        .level
        .filter(|_| record.may_follow(Setting::Level))
        .map(|level| format!(" --level {}", level.within_a_test()));
    [Some(record.id.clone()), seed, level].into_iter().flatten().collect()
}

/// The lines of a new entry, and the line of its reason.
fn written(subject: Subject<'_>, record: &Record, run: &RunLine) -> (Vec<String>, String) {
    let facts = subject.facts;
    let status = if record.flaky { Outcome::Flake } else { Outcome::ending(&record.failures) };
    let mut keys = vec![
        format!("tests: [{}]", quoted(subject.id)),
        format!("status: {}", status.word()),
        format!("driver: {}", quoted(&facts.platform)),
        format!("device: {}", quoted(&facts.name)),
    ];
    let version = dotted(&facts.driver_version);
    if !version.is_empty() {
        keys.push(format!("versions: {{ from: \"{version}\", to: \"{version}\" }}"));
        keys.push("carry_over: true".into());
    }
    let shown_by = Some(showing(record, run)).filter(|shown_by| *shown_by != record.id);
    keys.extend(shown_by.map(|shown_by| format!("shown_by: {}", quoted(&shown_by))));
    // A record spells out only some failures, and the entry must cover them all. One of an earlier release may lack a kind.
    let is_whole = record.failure_count == record.failures.len();
    if status == Outcome::Fail && (is_whole || record.follows.is_some()) {
        let kinds: BTreeSet<Kind> = record.failures.iter().map(|failure| failure.kind).collect();
        keys.push(format!(
            "kinds: {}",
            serde_json::json!(kinds).to_string().replace('"', "").replace(',', ", ")
        ));
        keys.extend(
            message(record).filter(|_| is_whole).map(|message| format!("message: {}", quoted(&message))),
        );
    }
    let first = record.failures.first().map(ToString::to_string).unwrap_or_default();
    // A `#` would pass for the user's comment.
    let words = first.lines().next().unwrap_or_default().chars().filter(|c| *c != '#');
    let reason = printable(&words.take(MAX_REASON).collect::<String>());
    (keys, format!("reason: {}", quoted(&format!("{UNEXPLAINED}{reason}"))))
}

/// Error codes are the same with any seed, which wrong bytes and inputs are not.
fn message(record: &Record) -> Option<String> {
    let mut codes = BTreeSet::new();
    for failure in &record.failures {
        let code = failure
            .actual
            .split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
            .find(|word| word.starts_with("CL_"));
        codes.insert(code.filter(|_| matches!(failure.kind, Kind::Refused | Kind::WrongError))?);
    }
    let message = format!("got .*({})", Vec::from_iter(codes).join("|"));
    (message.len() <= MAX_MESSAGE).then_some(message)
}

/// A YAML string in double quotes, with escapes for all that YAML would refuse or take for a line break.
fn quoted(text: &str) -> String {
    let escaped = text.chars().map(|character| match character {
        '"' | '\\' => format!("\\{character}"),
        '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}' => {
            format!("\\u{:04x}", u32::from(character))
        }
        _ if character.is_control() => format!("\\u{:04x}", u32::from(character)),
        _ => character.to_string(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::results::tests::{failed, night, passed};
    use proptest::prelude::*;

    const OWN: &str = "\u{feff}# Ours.\r\nExpectations:\r\n# The first.\r\n- tests: s::g::old  # since May\r\n  reason: |\r\n    two\r\n    - lines\r\n\r\nversion: 1";

    #[test]
    fn what_the_user_wrote_stays_and_what_was_written_goes_when_it_passes() {
        let red = night([passed("s::g::old"), failed("s::g::new")]);
        let (once, added, removed) = updated(OWN, &red).unwrap();
        assert_eq!((added, removed), (1, 0));
        assert!(once.contains("\r\n- tests: [\"s::g::new\"]\r\n  status: fail\r\n"), "{once}");
        assert_eq!(updated(&once, &red).unwrap(), (once.clone(), 0, 0));

        let green = night([passed("s::g::old"), passed("s::g::new")]);
        assert_eq!(updated(&once, &green).unwrap(), (OWN.to_owned(), 0, 1));
        assert_eq!(updated(&once, &night([passed("s::g::old")])).unwrap().2, 0);
        for edited in
            [once.replace(UNEXPLAINED, "bug 7: "), once.replace("status: fail", "status: fail # bug 7")]
        {
            assert_eq!(updated(&edited, &green).unwrap(), (edited.clone(), 0, 0));
        }
    }

    #[test]
    fn an_entry_is_widened_to_a_new_version_and_not_copied() {
        let on = |version: &str| {
            let mut red = night([failed("s::g::new")]);
            red.devices[0].facts.driver_version = version.into();
            red
        };
        let written = updated(OWN, &on("3.1")).unwrap().0;
        let typed = "version: 1\nexpectations:\n- tests: s::g::new\n  reason: 'to: 3.1'\n  Versions:\n    From: 3.1 # ours\n    To: '3.1'\n";
        for (text, version, was, is) in [
            (written.as_str(), "3.2+git", "to: \"3.1\"", "to: \"3.2\""),
            (typed, "10.0", "To: '3.1'", "To: '10.0'"),
            (typed, "2.9", "From: 3.1", "From: 2.9"),
        ] {
            let (wider, count) = widened(text, &on(version)).unwrap();
            assert_eq!((&wider, count), (&text.replace(was, is), 1));
            assert_eq!(
                (widened(&wider, &on(version)).unwrap().1, updated(&wider, &on(version)).unwrap().1),
                (0, 0)
            );
        }
        assert_eq!(widened(&format!("{typed}  status: crash"), &on("4")).unwrap().1, 0);
    }

    #[test]
    fn a_pass_with_another_seed_takes_out_only_an_entry_whose_test_has_no_seed() {
        for (follows, removed) in [(vec![Setting::Seed], 0), (vec![], 1)] {
            let with = |record, seed| {
                let mut results =
                    night([Record { follows: Some(follows.iter().copied().collect()), ..record }]);
                results.run.seed = Some(seed);
                results
            };
            let text = updated(OWN, &with(failed("s::g::new"), 1)).unwrap().0;
            assert_eq!(updated(&text, &with(passed("s::g::new"), 2)).unwrap().2, removed);
            assert_eq!(updated(&text, &with(passed("s::g::new"), 1)).unwrap().2, 1);
        }
    }

    #[test]
    fn an_empty_list_is_filled_and_one_in_brackets_is_refused() {
        let red = night([failed("s::g::new")]);
        for empty in ["version: 1\nexpectations: []", "version: 1\nexpectations:\n# none\n"] {
            assert_eq!(updated(empty, &red).unwrap().1, 1);
        }
        assert!(updated("version: 1\nexpectations: [{ tests: a, reason: b }]", &red).is_err());
    }

    proptest! {
        #![proptest_config(crate::seeded())]
        #[test]
        fn a_written_entry_explains_its_failure_whatever_the_driver_says(name in any::<Vec<char>>(), said in any::<Vec<char>>()) {
            let mut red = night([failed("s::g::new")]);
            red.devices[0].facts.name = name.into_iter().collect();
            red.devices[0].records[0].failures[0].actual = format!("CL_X {}", String::from_iter(said));
            let (text, added, _) = updated(OWN, &red).unwrap();
            prop_assert_eq!((added, updated(&text, &red).unwrap().1), (1, 0));
        }
    }
}
