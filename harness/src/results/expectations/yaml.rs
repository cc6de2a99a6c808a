//! The YAML form of expectations, and where each entry stands in its text.

use super::Budget;
use super::entry::Expectation;
use crate::text::tree::{self, Syntax};
use crate::text::typed_file::without_mark;
use std::ops::Range;

pub(super) const FORMAT: &str = "1";

pub(super) fn parse(yaml: &str) -> Result<Vec<Expectation>, String> {
    let file = tree::parse(yaml, Syntax::Settings)?.ok_or("the file is empty")?;
    let keys = file.fields()?.only(&["version", "expectations"])?;
    let known =
        |text: &str| (text == FORMAT).then_some(()).ok_or(format!("format version {text} is not {FORMAT}"));
    keys.require("version")?.read(known)?;
    let list = keys.entry("expectations").ok_or_else(|| file.mistake("`expectations` is missing"))?;
    let (mut entries, mut budget) = (Vec::new(), Budget::default());
    for node in list.value.items_or_nothing() {
        let entry: Expectation = node.deserialize()?;
        entry.check().and_then(|()| budget.spend(&entry)).map_err(|cause| node.mistake(cause))?;
        entries.push(entry);
    }
    Ok(entries)
}

/// Reads a user's file, and gives each entry its place.
pub(super) fn parse_placed(yaml: &str, file: &str) -> Result<Vec<Expectation>, String> {
    let mut entries = parse(yaml)?;
    let layout = Layout::of(yaml).filter(|layout| layout.entries.len() == entries.len());
    for (at, entry) in entries.iter_mut().enumerate() {
        entry.place = Some(match &layout {
            Some(layout) => format!("{file}:{}", layout.entries[at].start + 1),
            None => format!("{file}, entry {}", at + 1),
        });
    }
    Ok(entries)
}

/// The lines, counted from 0, of a list that is written with dashes.
pub(super) struct Layout {
    /// The line of `expectations:`.
    pub heading: usize,
    /// Each entry's lines, without the comments and empty lines that follow it.
    pub entries: Vec<Range<usize>>,
    /// The spaces before a dash.
    pub indent: usize,
}

impl Layout {
    pub fn of(yaml: &str) -> Option<Self> {
        let mut lines = without_mark(yaml).lines().enumerate();
        let (heading, _) = lines.find(|(_, line)| line.to_lowercase().starts_with("expectations"))?;
        let mut layout = Self { heading, entries: Vec::new(), indent: 2 };
        for (at, line) in lines {
            let content = line.trim_start();
            let indent = line.len() - content.len();
            let has_dash = content.split_whitespace().next() == Some("-");
            match layout.entries.last_mut() {
                _ if content.is_empty() || content.starts_with('#') => {}
                Some(last) if indent > layout.indent => last.end = at + 1,
                _ if has_dash => {
                    layout.indent = indent;
                    layout.entries.push(at..at + 1);
                }
                _ => break,
            }
        }
        Some(layout)
    }
}
