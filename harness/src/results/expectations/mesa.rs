//! The `fails`, `flakes` and `skips` lists of Mesa's CI, as deqp-runner reads them.

use super::{Budget, Expectation, Outcome, TestPattern};
use crate::text::shortened;
use crate::text::typed_file::plain;
use std::path::Path;

/// Each line under a comment has a copy of it.
const MAX_REASON: usize = 4000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum List {
    /// Lines of `name,Status`.
    Fails,
    /// A regular expression a line.
    Patterns(Outcome),
}

/// The word in a file's name that says which list it is.
const LISTS: [(&str, List); 5] = [
    ("fails", List::Fails),
    ("failures", List::Fails),
    ("baseline", List::Fails),
    ("flakes", List::Patterns(Outcome::Flake)),
    ("skips", List::Patterns(Outcome::Skip)),
];

const IMPROVEMENT: &str = "UnexpectedImprovement";
const STATUSES: [(&str, Option<Outcome>); 11] = [
    ("Fail", Some(Outcome::Fail)),
    ("Crash", Some(Outcome::Crash)),
    ("Timeout", Some(Outcome::Timeout)),
    ("ExpectedFail", Some(Outcome::Fail)),
    ("Flake", Some(Outcome::Flake)),
    ("KnownFlake", Some(Outcome::Flake)),
    ("Pass", None),
    ("Warn", None),
    ("Skip", None),
    ("Missing", None),
    (IMPROVEMENT, None),
];

impl List {
    /// The list that a file is, by its name; `None` for YAML.
    pub fn of(path: &Path) -> Result<Option<Self>, String> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let last_word = LISTS.iter().max_by_key(|(word, _)| name.rfind(word));
        match (name.rsplit('.').next(), last_word.filter(|(word, _)| name.contains(word))) {
            (Some("yaml" | "yml"), _) => Ok(None),
            (_, Some(&(_, list))) => Ok(Some(list)),
            (Some("csv"), None) => Ok(Some(Self::Fails)),
            (Some("txt"), None) => Err("a list's name must hold `fails`, `flakes` or `skips`".into()),
            _ => Ok(None),
        }
    }

    /// An entry's reason is the comment above it, back to the last empty line.
    pub fn parse(self, text: &str, file: &str) -> Result<Vec<Expectation>, String> {
        let (mut entries, mut comment, mut in_comment) = (Vec::new(), String::new(), false);
        let (text, mut budget) = (plain(text)?, Budget::default());
        for (number, line) in (1..).zip(text.lines().map(str::trim)) {
            let words = line.strip_prefix('#');
            if line.is_empty() || (words.is_some() && !in_comment) {
                comment.clear();
            }
            in_comment = words.is_some();
            comment.extend(
                words.map(str::trim).filter(|words| !words.is_empty()).map(|words| format!(" {words}")),
            );
            if line.is_empty() || in_comment {
                continue;
            }
            if let Some((test, status)) =
                self.line(line).map_err(|cause| format!("line {number}: {cause}"))?
            {
                let reason = match comment.trim_start() {
                    "" => format!("listed in {file}"),
                    comment => shortened(comment, MAX_REASON),
                };
                let entry = Expectation::plain(test, status, reason, format!("{file}:{number}"));
                budget.spend(&entry).map_err(|cause| format!("line {number}: {cause}"))?;
                entries.push(entry);
            }
        }
        Ok(entries)
    }

    fn line(self, line: &str) -> Result<Option<(TestPattern, Outcome)>, String> {
        if let Self::Patterns(status) = self {
            return Ok(Some((TestPattern::regex(line)?, status)));
        }
        // A spreadsheet may quote every field.
        let mut fields = line.split(',').map(|field| field.trim().trim_matches('"'));
        let (Some(name), Some(status)) = (fields.next(), fields.next()) else {
            return Err(format!("{line:?} is not `name,Status`"));
        };
        // `UnexpectedImprovement(Fail)` is a failure where a crash was listed.
        let word = match status.split_once('(') {
            Some((outer, inner)) if outer.eq_ignore_ascii_case(IMPROVEMENT) => inner.trim_end_matches(')'),
            parts => parts.map_or(status, |(outer, _)| outer),
        };
        match STATUSES.iter().find(|(known, _)| known.eq_ignore_ascii_case(word)) {
            Some(&(_, outcome)) => Ok(outcome.map(|outcome| (TestPattern::glob(name), outcome))),
            None => Err(format!("{status:?} is none of {}", STATUSES.map(|(known, _)| known).join(", "))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(list: List, text: &str) -> Result<Vec<String>, String> {
        let show = |entry: Expectation| {
            format!("{} {} {:?} {}", entry.place.unwrap(), entry.tests[0].text, entry.status, entry.reason)
        };
        Ok(list.parse(text, "f")?.into_iter().map(show).collect())
    }

    #[test]
    fn the_name_says_which_list_it_is() {
        let of = |name: &str| List::of(Path::new(name));
        assert_eq!(of("skips/rusticl-Fails.txt"), Ok(Some(List::Fails)));
        assert_eq!(of("fails-often-flakes.txt"), Ok(Some(List::Patterns(Outcome::Flake))));
        assert_eq!((of("results.csv"), of("skips.yml")), (Ok(Some(List::Fails)), Ok(None)));
        assert!(of("list.txt").is_err());
    }

    #[test]
    fn comments_become_reasons_and_passes_are_left_out() {
        let text = "\u{feff}# one\r\n# bug\r\na::b::c,Fail\r\nd::e::f, CRASH,0.5\r\n# two\r\n\"g::h::i\",\"Timeout\"\r\r\
                    j::k::l,UnexpectedImprovement(Pass)\r\nm::n::o,Fail\np::q::r,UnexpectedImprovement(Fail)";
        let expected = [
            "f:3 a::b::c Fail one bug",
            "f:4 d::e::f Crash one bug",
            "f:6 g::h::i Timeout two",
            "f:9 m::n::o Fail listed in f",
            "f:10 p::q::r Fail listed in f",
        ];
        assert_eq!(read(List::Fails, text).unwrap(), expected);
    }

    #[test]
    fn a_bad_line_is_named() {
        assert!(read(List::Fails, "\na::b::c\n").unwrap_err().starts_with("line 2: "));
        assert!(read(List::Fails, "a::b::c,Broken").unwrap_err().contains("none of Fail"));
        assert!(read(List::Patterns(Outcome::Skip), "#\n\n(").unwrap_err().starts_with("line 3: "));
    }
}
