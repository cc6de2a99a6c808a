//! YAML as a tree in which every node knows its line, and every scalar is the text that was typed.

mod build;
mod deserialize;
mod events;
mod libyaml;
#[cfg(test)]
mod tests;

pub(crate) use build::parse;
pub(crate) use events::Syntax;

use super::limits::{MAX_DEPTH, MAX_WEIGHT};
use super::typed_file::{Mistake, folded};
use std::collections::HashMap;
use std::rc::Rc;

/// What a node counts for, beside its text.
const NODE_WEIGHT: usize = 8;

#[derive(Debug, Clone)]
pub(crate) struct Node {
    pub line: usize,
    pub shape: Shape,
    /// Its size with every alias spelled out.
    pub weight: usize,
    depth: usize,
}

#[derive(Debug, Clone)]
pub(crate) enum Shape {
    /// As after a key that has no value.
    Empty,
    Text(Rc<str>, Style),
    List(Rc<[Node]>),
    /// Keys and values in turn.
    Map(Rc<[Node]>),
}

/// How a scalar was typed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    Plain,
    Quoted,
    /// After `|` or `>`.
    Block,
}

pub(crate) fn too_heavy(line: usize) -> Mistake {
    Mistake::new(
        line,
        format!("with aliases and matrices spelled out, this is over {} MiB", MAX_WEIGHT >> 20),
    )
}

fn too_deep(line: usize) -> Mistake {
    Mistake::new(line, format!("this is nested more than {MAX_DEPTH} deep"))
}

impl Node {
    pub fn new(line: usize, shape: Shape) -> Result<Self, Mistake> {
        let (weight, depth) = match &shape {
            Shape::Empty => (0, 0),
            Shape::Text(text, _) => (text.len(), 0),
            Shape::List(nodes) | Shape::Map(nodes) => (
                nodes.iter().fold(0, |weight: usize, node| weight.saturating_add(node.weight)),
                nodes.iter().map(|node| node.depth + 1).max().unwrap_or(0),
            ),
        };
        match () {
            () if weight > MAX_WEIGHT => Err(too_heavy(line)),
            () if depth > MAX_DEPTH => Err(too_deep(line)),
            () => Ok(Self { line, shape, weight: weight + NODE_WEIGHT, depth }),
        }
    }

    pub fn mistake(&self, cause: impl Into<String>) -> Mistake {
        Mistake::new(self.line, cause)
    }

    pub fn text(&self) -> Result<&str, Mistake> {
        match &self.shape {
            Shape::Text(text, _) => Ok(text),
            Shape::Empty => Err(self.mistake("a value is missing")),
            _ => Err(self.mistake("expected one value here, not a list or keys")),
        }
    }

    /// Its text, which is empty after a key that has no value.
    pub fn text_or_nothing(&self) -> Result<&str, Mistake> {
        if matches!(self.shape, Shape::Empty) { Ok("") } else { self.text() }
    }

    pub fn truth(&self) -> Result<bool, Mistake> {
        match () {
            () if self.is("true") || self.is("yes") => Ok(true),
            () if self.is("false") || self.is("no") => Ok(false),
            () => Err(self.mistake("expected true or false")),
        }
    }

    /// Whether it is this keyword, in any letter case.
    pub fn is(&self, keyword: &str) -> bool {
        self.text().is_ok_and(|text| text.trim().eq_ignore_ascii_case(keyword))
    }

    /// Reads its text with a function, whose error gets the line.
    pub fn read<T>(&self, read: impl FnOnce(&str) -> Result<T, String>) -> Result<T, Mistake> {
        read(self.text()?).map_err(|cause| self.mistake(cause))
    }

    /// The items of a list. Anything else is a list of one.
    pub fn items(&self) -> &[Self] {
        match &self.shape {
            Shape::List(nodes) => nodes,
            _ => std::slice::from_ref(self),
        }
    }

    /// The same, but none after a key that has no value.
    pub fn items_or_nothing(&self) -> &[Self] {
        if matches!(self.shape, Shape::Empty) { &[] } else { self.items() }
    }

    pub fn is_map(&self) -> bool {
        matches!(self.shape, Shape::Map(_))
    }

    fn pairs(&self) -> Result<&[Self], Mistake> {
        if let Shape::Map(nodes) = &self.shape {
            Ok(nodes)
        } else {
            Err(self.mistake("expected keys with their values"))
        }
    }

    /// A map with any keys.
    pub fn fields(&self) -> Result<Fields, Mistake> {
        let (mut entries, mut lines) = (Vec::new(), HashMap::new());
        for pair in self.pairs()?.chunks_exact(2) {
            let (key, line) = (folded(pair[0].text()?), pair[0].line);
            if let Some(first) = lines.insert(key.clone(), line) {
                return Err(Mistake::new(line, format!("the key `{key}` is repeated from line {first}")));
            }
            entries.push(Field { key, line, value: pair[1].clone() });
        }
        Ok(Fields { line: self.line, entries })
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Field {
    pub key: String,
    pub line: usize,
    pub value: Node,
}

/// A map whose keys are in lower case.
#[derive(Debug, Clone)]
pub(crate) struct Fields {
    pub line: usize,
    pub entries: Vec<Field>,
}

impl Fields {
    /// Refuses any key but these.
    pub fn only(self, keys: &[&str]) -> Result<Self, Mistake> {
        match self.entries.iter().find(|entry| !keys.contains(&entry.key.as_str())) {
            Some(Field { key, line, .. }) => {
                Err(Mistake::new(*line, format!("unknown key `{key}`, expected one of {}", keys.join(", "))))
            }
            None => Ok(self),
        }
    }

    pub fn entry(&self, key: &str) -> Option<&Field> {
        self.entries.iter().find(|entry| entry.key == key)
    }

    /// A key with no value is as good as absent.
    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entry(key).map(|entry| &entry.value).filter(|value| !matches!(value.shape, Shape::Empty))
    }

    pub fn read<T>(
        &self,
        key: &str,
        read: impl FnOnce(&str) -> Result<T, String>,
    ) -> Result<Option<T>, Mistake> {
        self.get(key).map(|node| node.read(read)).transpose()
    }

    pub fn require(&self, key: &str) -> Result<&Node, Mistake> {
        self.get(key).ok_or_else(|| Mistake::new(self.line, format!("`{key}` is missing")))
    }

    /// The one of these keys that it has.
    pub fn one_of(&self, keys: &[&'static str]) -> Result<(&'static str, &Node), Mistake> {
        let found: Vec<_> = keys.iter().filter_map(|&key| Some((key, self.get(key)?))).collect();
        match found[..] {
            [one] => Ok(one),
            _ => Err(Mistake::new(self.line, format!("give exactly one of {}", keys.join(", ")))),
        }
    }
}
