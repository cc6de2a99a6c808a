//! A mistake in a kernel, read from Oclgrind's log or a compiler's.

use crate::engine::Source;
use crate::engine::model::KernelTest;
use crate::read_typed_file;
use crate::text::shortened;
use regex::Regex;
use std::fmt::{self, Display};
use std::path::Path;
use std::sync::LazyLock;

/// What Oclgrind calls a program that has no `#line`.
const UNNAMED: &str = "input.cl";

pub(super) const READS_UNWRITTEN: &str = "memory is read that was never written";
pub(super) const READS_PRIVATE: &str = "a private variable is read before it is given a value";

pub(super) const NO_RETURN: &str = "a function ends without returning a value";

/// By the numbers that `CLPROOF_REPORT` is given.
const REPORTED: [&str; 11] = [
    "a signed integer overflows, which C leaves undefined",
    "an integer is divided by zero, or the least one by -1, which gives an unspecified value",
    "a floating-point value is converted to an integer type that cannot hold it, which gives what the driver chooses",
    "clamp is given a minimum above its maximum, which leaves its result undefined",
    "smoothstep is given a first edge that is not below the second, which leaves its result undefined",
    "mix is given a share outside 0 to 1, which leaves its result undefined",
    "mul24 or mad24 is given a factor of more than 24 bits, which gives what the driver chooses",
    "an image is read at integer coordinates with a sampler that filters or normalises, which leaves the result undefined",
    READS_UNWRITTEN,
    READS_PRIVATE,
    NO_RETURN,
];

/// How Oclgrind's other messages start, and what they mean.
const MESSAGES: [(&str, &str); 10] = [
    ("Invalid read from write-only", "a buffer that is write-only is read"),
    ("Invalid write to read-only", "a buffer that is read-only is written"),
    ("Invalid memory load", "memory is read through a pointer that is not aligned to its type"),
    ("Invalid memory store", "memory is written through a pointer that is not aligned to its type"),
    ("Unaligned address", "an atomic function is given a pointer that is not aligned to its type"),
    (
        "Work-group divergence detected (barrier)",
        "only some work-items of a group reach this barrier, or they reach different ones",
    ),
    (
        "Work-group divergence detected (async",
        "the work-items of a group do not all make the same asynchronous copy",
    ),
    ("Work-item finished without waiting", "a work-item ends without waiting for an asynchronous copy"),
    ("Invalid wait event", "wait_group_events is given an event of no copy"),
    ("OCLGRIND FATAL ERROR", ""),
];

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

static LINE: LazyLock<Regex> = LazyLock::new(|| pattern(r"At line (\d+) \(column \d+\) of (.*):"));
static DIRECTIVE: LazyLock<Regex> = LazyLock::new(|| pattern(r#"^#line (\d+)(?: "(.*)")?$"#));
static ITEM: LazyLock<Regex> = LazyLock::new(|| pattern(r"Global(\([\d,]+\)) Local\S+ Group(\S+)"));
static ACCESS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^Invalid (read|write) of size (\d+) at (\w+) memory address 0x(\w+)"));
static RACE: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(Read|Write)-write data race at (\w+)"));
static INDEX: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^Index \((\d+)\) exceeds static array size \((\d+)"));
static DIAGNOSTIC: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?m)(?:^|: )(error: )?([^\s:][^:\n]*):(\d+):\d+(?: <[^>\n]*>)?: ((?:fatal )?error: |warning: |note: )?(.*)",
    )
});

#[derive(Debug, Clone, PartialEq)]
pub(in super::super) struct Line {
    pub file: String,
    pub number: usize,
}

#[derive(Debug, Clone)]
pub(in super::super) struct Finding {
    pub what: String,
    pub lines: Vec<Line>,
    /// The global ids of the work-items that were seen to do it.
    pub items: Vec<String>,
}

impl Finding {
    /// One whose line is not known.
    pub(super) fn anywhere(what: String) -> Self {
        Self { what, lines: Vec::new(), items: Vec::new() }
    }

    /// Whether the operation only gives an unknown value, which is harmless if it is dropped.
    pub(super) fn is_unspecified(&self) -> bool {
        REPORTED[1..8].contains(&self.what.as_str())
    }

    /// The first error in a build log that is at a line of the source.
    pub fn of_build(log: &str) -> Option<Self> {
        let is_error = |found: &regex::Captures<'_>| {
            found.get(1).is_some() || found.get(4).is_some_and(|level| level.as_str().contains("error"))
        };
        let found = DIAGNOSTIC.captures_iter(log).find(is_error)?;
        let line = Line { file: found[2].to_owned(), number: found[3].parse().ok()? };
        Some(Self { what: found[5].to_owned(), lines: vec![line], items: Vec::new() })
    }

    /// Oclgrind's compiler counts lines as if there were no `#line`, and does not say which of several programs it means.
    pub(super) fn with_directives_of(self, test: &KernelTest) -> Self {
        let renumbered = |line: Line| {
            if line.file != UNNAMED {
                return Some(line);
            }
            let [Source { origin, .. }] = &test.sources[..] else { return None };
            let found = DIRECTIVE.captures(origin.lines().last()?)?;
            let number =
                (line.number + found[1].parse::<usize>().ok()?).checked_sub(origin.lines().count() + 1)?;
            Some(Line { file: found.get(2).map_or(line.file, |name| name.as_str().into()), number })
        };
        Self { lines: self.lines.into_iter().filter_map(renumbered).collect(), ..self }
    }

    /// The different mistakes in Oclgrind's log, in their order, and what Oclgrind itself could not do.
    pub(super) fn all_in(log: &str) -> (Vec<Self>, Option<String>) {
        let mut messages = Vec::<String>::new();
        for line in log.lines().filter(|line| !line.trim().is_empty()) {
            match messages.last_mut() {
                Some(last)
                    if line.starts_with('\t')
                        || last.starts_with("OCLGRIND FATAL") && !last.contains('\n') =>
                {
                    *last += &format!("\n{line}")
                }
                _ => messages.push(line.to_owned()),
            }
        }
        let (mut findings, mut trouble) = (Vec::<Self>::new(), None);
        for message in &messages {
            match Self::of(message) {
                Some(finding) if finding.what.is_empty() => {
                    _ = trouble.get_or_insert(message.lines().nth(1).unwrap_or_default().trim().to_owned())
                }
                // What follows a failure of Oclgrind's own may come of it.
                Some(finding)
                    if trouble.is_none() && findings.iter().all(|other| other.lines != finding.lines) =>
                {
                    findings.push(finding)
                }
                _ => {}
            }
        }
        // A barrier that some work-items pass by makes races of what it should have ordered.
        findings.sort_by_key(|finding| !finding.what.contains("reach this barrier"));
        (findings, trouble)
    }

    fn of(message: &str) -> Option<Self> {
        let line = |found: regex::Captures<'_>| {
            Some(Line { file: found[2].to_owned(), number: found[1].parse().ok()? })
        };
        let mut lines = Vec::from_iter(LINE.captures_iter(message).filter_map(line));
        lines.sort_by_key(|line| line.number);
        lines.dedup();
        let (items, groups): (Vec<_>, Vec<_>) =
            ITEM.captures_iter(message).map(|found| (found[1].to_owned(), found[2].to_owned())).unzip();
        let what = if let Some(found) = ACCESS.captures(message) {
            let number = found[4]
                .strip_prefix("c1f00")
                .and_then(|number| REPORTED.get(usize::from_str_radix(number, 16).ok()?));
            let done = if &found[1] == "read" { "read" } else { "written" };
            number.map_or_else(
                || format!("{} memory is {done} out of bounds", &found[3]),
                |&what| what.to_owned(),
            )
        } else if let Some(found) = RACE.captures(message) {
            // A loop around a compare-exchange starts from a plain read, and is right whatever that gives.
            if &found[1] == "Read"
                && (message.contains("cmpxchg")
                    || (message.contains("load volatile") && message.contains("atom")))
            {
                return None;
            }
            let clash = if &found[1] == "Read" {
                "one work-item reads what another writes"
            } else {
                "two work-items write the same place"
            };
            let cause = if matches!(&groups[..], [one, other] if one != other) {
                "and nothing can order two work-groups".to_owned()
            } else {
                format!("with no barrier for {} memory between", &found[2])
            };
            format!("a race in {} memory: {clash}, {cause}", &found[2])
        } else if let Some(found) = INDEX.captures(message) {
            format!(
                "the index {} is out of bounds for an array of {}",
                found[1].parse::<u64>().ok()? as i64,
                &found[2]
            )
        } else {
            MESSAGES.iter().find(|(start, _)| message.starts_with(start))?.1.to_owned()
        };
        Some(Self { what, lines, items })
    }

    /// With the lines of the source beneath it.
    pub fn sentence(&self, test: &KernelTest) -> String {
        let own_file = test.place.rsplit_once(':').map_or(test.place.as_str(), |(file, _)| file);
        let (mut places, mut shown) = (Vec::new(), String::new());
        for Line { file, number } in &self.lines {
            let text = if file == UNNAMED {
                Ok(test.sources[0].text().to_owned())
            } else {
                read_typed_file(Path::new(file))
            };
            let text = text
                .ok()
                .and_then(|text| Some(shortened(text.lines().nth(number.checked_sub(1)?)?.trim(), 160)));
            places.push(format!("{}:{number}", if file == UNNAMED { own_file } else { file }));
            shown.extend(text.map(|text| format!("\n  {number:>4} | {}", text.replace('\t', " "))));
        }
        let place = if places.is_empty() { own_file.to_owned() } else { places.join(" and ") };
        format!("{place}: {self}.{shown}")
    }
}

impl Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.items[..] {
            [] => write!(f, "{}", self.what),
            [item] => write!(f, "{}; first in the work-item {item}", self.what),
            items => write!(f, "{}; first in the work-items {}", self.what, items.join(" and ")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_is_found_in_either_form_of_log() {
        for log in [
            "CL_BUILD_PROGRAM_FAILURE from clBuildProgram: a b.cl:2:1: warning: unused\na b.cl:7:3: error: no such name",
            "CL_BUILD_PROGRAM_FAILURE from clBuildProgram: error: a b.cl:7:3 <Spelling=x.h:1:1>: no such name",
        ] {
            let Finding { what, lines, .. } = Finding::of_build(log).unwrap();
            assert_eq!(
                (&*what, &lines[..]),
                ("no such name", &[Line { file: "a b.cl".into(), number: 7 }][..])
            );
        }
        assert!(Finding::of_build("clBuildProgram: ptxas fatal: unresolved symbol").is_none());
    }

    #[test]
    fn what_follows_a_failure_of_oclgrind_is_no_finding() {
        let read =
            "Invalid read of size 4 at local memory address 0x10\n\tAt line 3 (column 1) of a.cl:\n\t\n\n";
        let fatal =
            "OCLGRIND FATAL ERROR (x.cpp:1)\nUnsupported instruction\n\tAt line 2 (column 1) of a.cl:\n\n";
        let (findings, trouble) = Finding::all_in(&[read, read, fatal, &read.replace('3', "4")].concat());
        assert_eq!(
            Vec::from_iter(findings.iter().map(ToString::to_string)),
            ["local memory is read out of bounds"]
        );
        assert_eq!(trouble.as_deref(), Some("Unsupported instruction"));
    }
}
