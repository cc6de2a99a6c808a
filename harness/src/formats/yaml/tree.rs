//! YAML as a tree in which every node knows its line, and every scalar is the text that was typed.

use crate::formats::Mistake;
use crate::text::typed_file::folded;
use saphyr_parser::{Event, Parser, ScalarStyle, StrInput};
use std::collections::HashMap;
use std::rc::Rc;

const MAX_DEPTH: usize = 32;
/// The most that a file may grow to, through aliases and matrices.
pub(super) const MAX_WEIGHT: usize = 64 << 20;
/// What a node counts for, beside its text.
const NODE_WEIGHT: usize = 8;

#[derive(Debug, Clone)]
pub(super) struct Node {
    pub line: usize,
    pub shape: Shape,
    /// Its size with every alias spelled out.
    pub weight: usize,
    depth: usize,
}

#[derive(Debug, Clone)]
pub(super) enum Shape {
    /// As after a key that has no value.
    Empty,
    Text(Rc<str>, ScalarStyle),
    List(Rc<[Node]>),
    /// Keys and values in turn.
    Map(Rc<[Node]>),
}

pub(super) fn too_heavy(line: usize) -> Mistake {
    Mistake::new(
        line,
        format!("with aliases and matrices spelled out, this is over {} MiB", MAX_WEIGHT >> 20),
    )
}

fn too_deep(line: usize) -> Mistake {
    Mistake::new(line, format!("this is nested more than {MAX_DEPTH} deep"))
}

struct Builder<'a> {
    text: &'a str,
    parser: Parser<'a, StrInput<'a>>,
    anchors: HashMap<usize, Node>,
}

pub(super) fn parse(text: &str) -> Result<Node, Mistake> {
    let mut builder = Builder { text, parser: Parser::new_from_str(text), anchors: HashMap::new() };
    let mut documents = std::iter::from_fn(|| builder.node(0).transpose())
        .filter(|node| !node.as_ref().is_ok_and(|node| matches!(node.shape, Shape::Empty)));
    let first = documents.next().unwrap_or(Err(Mistake::new(1, "the file holds no test")))?;
    match documents.next().transpose()? {
        Some(second) => Err(second.mistake("a file is one YAML document; list several tests under `tests`")),
        None => Ok(first),
    }
}

impl Builder<'_> {
    /// The next node; none at the end of a collection or of the text.
    fn node(&mut self, depth: usize) -> Result<Option<Node>, Mistake> {
        let (event, line) = loop {
            match self.parser.next() {
                None => return Ok(None),
                Some(Err(error)) if error.info().contains("recursion") => {
                    return Err(too_deep(error.marker().line()));
                }
                Some(Err(error)) => {
                    let has_odd_space =
                        self.text.lines().take(error.marker().line()).any(|line| line.contains('\u{a0}'));
                    let hint =
                        if has_odd_space { "; there is a non-breaking space here or above" } else { "" };
                    return Err(Mistake::new(
                        error.marker().line(),
                        format!("not YAML: {}{hint}", error.info()),
                    ));
                }
                Some(Ok((Event::StreamStart | Event::DocumentStart(_) | Event::DocumentEnd, _))) => {}
                Some(Ok((event, span))) => break (event, span.start.line()),
            }
        };
        let (shape, anchor) = match event {
            _ if depth > MAX_DEPTH => return Err(too_deep(line)),
            Event::Scalar(text, ..) if text.contains('\0') => {
                return Err(Mistake::new(line, "there is a NUL"));
            }
            Event::Scalar(text, ScalarStyle::Plain, anchor, _) if ["", "~"].contains(&&*text) => {
                (Shape::Empty, anchor)
            }
            Event::Scalar(text, style, anchor, _) => (Shape::Text(text.into(), style), anchor),
            Event::SequenceStart(anchor, _) => (Shape::List(self.children(depth)?), anchor),
            Event::MappingStart(anchor, _) => (Shape::Map(self.children(depth)?), anchor),
            Event::Alias(anchor) => {
                let node = self.anchors.get(&anchor).cloned();
                return node.map(Some).ok_or(Mistake::new(line, "an alias stands inside what it names"));
            }
            _ => return Ok(None),
        };
        let node = Node::new(line, shape)?;
        if anchor != 0 {
            self.anchors.insert(anchor, node.clone());
        }
        Ok(Some(node))
    }

    fn children(&mut self, depth: usize) -> Result<Rc<[Node]>, Mistake> {
        std::iter::from_fn(|| self.node(depth + 1).transpose()).collect()
    }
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

    pub fn is_map(&self) -> bool {
        matches!(self.shape, Shape::Map(_))
    }

    /// A map with any keys.
    pub fn fields(&self) -> Result<Fields, Mistake> {
        let Shape::Map(nodes) = &self.shape else {
            return Err(self.mistake("expected keys with their values"));
        };
        let (mut entries, mut lines) = (Vec::new(), HashMap::new());
        for pair in nodes.chunks_exact(2) {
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
pub(super) struct Field {
    pub key: String,
    pub line: usize,
    pub value: Node,
}

/// A map whose keys are in lower case.
#[derive(Debug, Clone)]
pub(super) struct Fields {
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
