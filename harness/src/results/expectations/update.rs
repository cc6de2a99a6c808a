//! Writing a run's failures into an expectations file. It is edited as text, so all that the user wrote stays.

use super::entry::{Expectation, Outcome, Subject};
use super::mesa::List;
use super::versions::dotted;
use super::yaml::{self, FORMAT, Layout};
use crate::results::Results;
use crate::results::record::Record;
use crate::text::counted;
use crate::text::typed_file;
use crate::{Kind, printable};
use std::collections::BTreeSet;
use std::io::Write;
use std::path::Path;

/// How a written reason starts. An entry whose reason the user has changed is the user's.
const UNEXPLAINED: &str = "not yet explained: ";
const MAX_REASON: usize = 160;
/// A message is written only if it can be this short.
const MAX_MESSAGE: usize = 300;

/// Adds an entry for each unexplained failure, takes out written entries that now pass, and says what it did.
pub(crate) fn update(path: &Path, results: &Results) -> Result<String, String> {
    if List::of(path)?.is_some() {
        return Err("only a YAML file can be updated; --csv writes a list for deqp-runner".into());
    }
    let mut old = if path.exists() { typed_file::read(path)? } else { String::new() };
    if typed_file::without_mark(&old).trim().is_empty() {
        old = format!("version: {FORMAT}\nexpectations:\n");
    }
    let (new, added, removed) = updated(&old, results)?;
    replace(path, &new).map_err(|error| error.to_string())?;
    Ok(format!("{}: {} added, {removed} removed", path.display(), counted(added, "expectation")))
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

/// The new text, and how many entries were added and removed.
fn updated(old: &str, results: &Results) -> Result<(String, usize, usize), String> {
    let entries = yaml::parse(old)?;
    let layout = Layout::of(old)
        .filter(|layout| layout.entries.len() == entries.len())
        .ok_or("to be updated, the list needs `expectations:` on a line, and a `- ` before each entry")?;
    let mut lines: Vec<String> = old.split_inclusive('\n').map(str::to_owned).collect();
    let line_end = if old.contains("\r\n") { "\r\n" } else { "\n" };

    let unexplained = subjects(results).filter(|(subject, record)| {
        record.is_news(results.run.strict == Some(true)) && !is_explained(&entries, *subject, record)
    });
    let additions: BTreeSet<_> = unexplained.map(|(subject, record)| written(subject, record)).collect();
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
    for (entry, range) in entries.iter().zip(&layout.entries) {
        let annotated = lines[range.start - 1..range.end].iter().any(|line| line.contains('#'));
        if entry.reason.starts_with(UNEXPLAINED) && !annotated && now_passes(entry, results) {
            lines[range.clone()].fill(String::new());
            removed += 1;
        }
    }
    lines.insert(last + 1, added);

    let new = lines.concat();
    match yaml::parse(&new) {
        Ok(read) if read.len() == entries.len() + additions.len() - removed => {
            Ok((new, additions.len(), removed))
        }
        _ => Err("entries cannot be added to the list as it is laid out; the file is left as it was".into()),
    }
}

fn is_explained(entries: &[Expectation], subject: Subject<'_>, record: &Record) -> bool {
    let own: Vec<_> =
        entries.iter().filter(|entry| entry.names(subject) && entry.has_version(subject.facts)).collect();
    let ending = Outcome::ending(&record.failures);
    own.iter().any(|entry| entry.status == Outcome::Skip)
        || record.failures.iter().all(|failure| own.iter().any(|entry| entry.explains(failure, ending)))
}

/// A flake passes on most nights, so that proves nothing.
fn now_passes(entry: &Expectation, results: &Results) -> bool {
    let mut own = subjects(results)
        .filter(|(subject, _)| entry.names(*subject) && entry.has_version(subject.facts))
        .peekable();
    entry.status < Outcome::Flake && own.peek().is_some() && own.all(|(_, record)| record.status.is_pass())
}

/// The lines of a new entry, and the line of its reason.
fn written(subject: Subject<'_>, record: &Record) -> (Vec<String>, String) {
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
    }
    // A record spells out only its first failures, and the entry must cover them all.
    if status == Outcome::Fail && record.failure_count == record.failures.len() {
        let kinds: BTreeSet<Kind> = record.failures.iter().map(|failure| failure.kind).collect();
        keys.push(format!(
            "kinds: {}",
            serde_json::json!(kinds).to_string().replace('"', "").replace(',', ", ")
        ));
        keys.extend(message(record).map(|message| format!("message: {}", quoted(&message))));
    }
    let first = record.failures.first().map(ToString::to_string).unwrap_or_default();
    // Brackets count toward the file's limit of nesting, and a `#` would pass for the user's comment.
    let words = first.lines().next().unwrap_or_default().chars().filter(|c| !"[]{}#".contains(*c));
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
