//! Patterns of tests and of messages, and finding those that match a test without trying each.

use crate::text::limits::{MAX_EXPRESSION_KIB, MAX_STATES};
use aho_corasick::{AhoCorasick, AhoCorasickKind};
use regex::{Regex, RegexBuilder};
use regex_syntax::hir::{Class, Hir, HirKind};
use std::collections::HashMap;
use std::sync::OnceLock;
use wildmatch::WildMatch;

/// A regular expression, which may match anywhere. It is compiled when it is first needed, as few are.
#[derive(Debug, Clone)]
pub(super) struct Expression {
    pub text: String,
    /// Texts that every match holds.
    pieces: Vec<Vec<u8>>,
    /// About how many states it is compiled to.
    pub states: usize,
    compiled: OnceLock<Regex>,
}

pub(super) fn too_many_states() -> String {
    format!("with their repetitions spelled out, the regular expressions take over {MAX_STATES} states")
}

impl Expression {
    pub fn new(text: String) -> Result<Self, String> {
        if text.len() > MAX_EXPRESSION_KIB << 10 {
            return Err(format!("a regular expression is longer than {MAX_EXPRESSION_KIB} KiB"));
        }
        let tree = regex_syntax::parse(&text).map_err(|error| error.to_string())?;
        let expression =
            Self { pieces: pieces(&tree), states: states(&tree), text, compiled: OnceLock::new() };
        if expression.states > MAX_STATES { Err(too_many_states()) } else { Ok(expression) }
    }

    pub fn matches_empty_text(&self) -> bool {
        self.pieces.is_empty() && self.is_match("")
    }

    pub fn is_match(&self, text: &str) -> bool {
        let compile = || RegexBuilder::new(&self.text).size_limit(usize::MAX).build();
        self.compiled.get_or_init(|| compile().expect("it was parsed and measured")).is_match(text)
    }
}

fn pieces(tree: &Hir) -> Vec<Vec<u8>> {
    match tree.kind() {
        HirKind::Literal(literal) => vec![literal.0.to_vec()],
        HirKind::Capture(capture) => pieces(&capture.sub),
        HirKind::Concat(parts) => parts.iter().flat_map(pieces).collect(),
        _ => Vec::new(),
    }
}

fn states(tree: &Hir) -> usize {
    /// Any character takes about so many, as UTF-8.
    const OF_A_CHARACTER: usize = 8;
    let below = tree.kind().subs().iter().map(states).fold(1, usize::saturating_add);
    match tree.kind() {
        HirKind::Literal(literal) => literal.0.len(),
        HirKind::Class(Class::Unicode(class)) => OF_A_CHARACTER + class.ranges().len(),
        HirKind::Class(Class::Bytes(class)) => 1 + class.ranges().len(),
        HirKind::Repetition(times) => below.saturating_mul(times.max.unwrap_or(times.min).max(1) as usize),
        _ => below,
    }
}

/// Names tests by their id or, if it holds an `@`, by `ID@DEVICE`.
#[derive(Debug, Clone, serde::Deserialize)]
#[serde(from = "String")]
pub(crate) struct TestPattern {
    pub text: String,
    form: Matcher,
}

#[derive(Debug, Clone)]
enum Matcher {
    Glob(WildMatch),
    Regex(Box<Expression>),
}

impl From<String> for TestPattern {
    fn from(text: String) -> Self {
        Self::glob(text.trim())
    }
}

impl TestPattern {
    /// `*` stands for any text.
    pub fn glob(text: &str) -> Self {
        Self { text: text.to_owned(), form: Matcher::Glob(WildMatch::new(text)) }
    }

    pub fn regex(text: &str) -> Result<Self, String> {
        Ok(Self { text: text.to_owned(), form: Matcher::Regex(Expression::new(text.to_owned())?.into()) })
    }

    pub fn matches(&self, id: &str, device: &str) -> bool {
        let matches = |name: &str| match &self.form {
            Matcher::Glob(glob) => glob.matches(name),
            Matcher::Regex(regex) => regex.is_match(name),
        };
        if self.text.contains('@') { matches(&format!("{id}@{device}")) } else { matches(id) }
    }

    pub(super) fn expression(&self) -> Option<&Expression> {
        if let Matcher::Regex(regex) = &self.form { Some(regex) } else { None }
    }

    /// Texts that every name holds which it matches.
    fn pieces(&self) -> Vec<&[u8]> {
        match self.expression() {
            Some(regex) => regex.pieces.iter().map(Vec::as_slice).collect(),
            None => {
                self.text.split(['*', '?']).filter(|piece| !piece.is_empty()).map(str::as_bytes).collect()
            }
        }
    }
}

/// Narrows many patterns down to those whose rarest piece of plain text is in a test's name.
pub(super) struct Index<K> {
    pieces: AhoCorasick,
    /// The patterns that have each of those pieces.
    having: Vec<Vec<K>>,
    /// Those that have no plain text.
    others: Vec<K>,
}

impl<K: Copy + Ord> Index<K> {
    pub fn new<'a>(patterns: impl Iterator<Item = (K, &'a TestPattern)> + Clone) -> Self {
        /// A piece costs memory for each byte, and its start tells it apart.
        const MAX_PIECE: usize = 256;
        let mut counts = HashMap::<&[u8], usize>::new();
        for piece in patterns.clone().flat_map(|(_, pattern)| pattern.pieces()) {
            *counts.entry(piece).or_default() += 1;
        }
        let (mut by_piece, mut others) = (HashMap::<_, Vec<K>>::new(), Vec::new());
        for (key, pattern) in patterns {
            match pattern.pieces().into_iter().min_by_key(|piece| (counts[piece], usize::MAX - piece.len())) {
                Some(piece) => by_piece.entry(&piece[..piece.len().min(MAX_PIECE)]).or_default().push(key),
                None => others.push(key),
            }
        }
        let (pieces, having): (Vec<_>, _) = by_piece.into_iter().unzip();
        let pieces = AhoCorasick::builder().kind(Some(AhoCorasickKind::NoncontiguousNFA)).build(pieces);
        Self { pieces: pieces.expect("the limits on files keep it small"), having, others }
    }

    /// In their order.
    pub fn candidates(&self, id: &str, device: &str) -> Vec<K> {
        let name = format!("{id}@{device}");
        let found = self.pieces.find_overlapping_iter(&name).flat_map(|found| &self.having[found.pattern()]);
        let mut keys: Vec<K> = found.chain(&self.others).copied().collect();
        keys.sort_unstable();
        keys.dedup();
        keys
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn an_expression_past_the_limits_is_refused_before_it_is_compiled() {
        assert!(Expression::new(r"(\w{1000}){1000}".into()).unwrap_err().contains("8000000 states"));
        assert!(Expression::new("a".repeat(70_000)).unwrap_err().contains("64 KiB"));
    }

    #[test]
    fn of_many_patterns_only_those_with_text_in_the_name_are_tried() {
        let patterns =
            Vec::from_iter((0..1000).map(|at| TestPattern::regex(&format!("s::.*::t{at}_")).unwrap()));
        assert_eq!(Index::new(patterns.iter().enumerate()).candidates("s::g::t17_a", "0"), [17]);
    }

    proptest! {
        #![proptest_config(crate::seeded())]
        #[test]
        fn the_index_misses_no_pattern_that_matches(
            texts in prop::collection::vec(r"(\(\?i\))?([abA@.*?|^$]|\(ab\)){0,5}", 1..30), id in "[ab]{0,5}",
        ) {
            let both = |text: &String| [TestPattern::regex(text).ok(), Some(TestPattern::glob(text))];
            let patterns: Vec<_> = texts.iter().flat_map(both).flatten().collect();
            let candidates = Index::new(patterns.iter().enumerate()).candidates(&id, "b");
            for (at, pattern) in patterns.iter().enumerate() {
                prop_assert!(!pattern.matches(&id, "b") || candidates.contains(&at), "{}", pattern.text);
            }
        }
    }
}
