//! From events to a tree, with aliases and merge keys resolved within the limits.

use super::events::{Event, Events, Syntax};
use super::{NODE_WEIGHT, Node, Shape, Style, too_deep, too_heavy};
use crate::text::limits::{MAX_DEPTH, MAX_WEIGHT};
use crate::text::typed_file::{Mistake, folded, plain};
use std::collections::{HashMap, HashSet};

struct Builder<'a, 'b> {
    events: &'a mut Events<'b>,
    syntax: Syntax,
    anchors: HashMap<String, Node>,
    /// The weight of all that has been read.
    spent: usize,
}

/// The one document of a file, unless that is empty.
pub(crate) fn parse(text: &str, syntax: Syntax) -> Result<Option<Node>, Mistake> {
    syntax.scan(&plain(text)?, |events| {
        let mut builder = Builder { events, syntax, anchors: HashMap::new(), spent: 0 };
        let mut documents = std::iter::from_fn(|| builder.node(0).transpose())
            .filter(|node| !node.as_ref().is_ok_and(|node| matches!(node.shape, Shape::Empty)));
        let Some(first) = documents.next().transpose()? else { return Ok(None) };
        match (documents.next().transpose()?, syntax) {
            (None, _) => Ok(Some(first)),
            (Some(second), Syntax::Settings) => Err(second.mistake("a second YAML document starts")),
            (Some(second), Syntax::Tests) => {
                Err(second.mistake("a file is one YAML document; list several tests under `tests`"))
            }
        }
    })
}

impl Builder<'_, '_> {
    /// The next node; none at the end of a collection or of the text.
    fn node(&mut self, depth: usize) -> Result<Option<Node>, Mistake> {
        let Some((event, line)) = self.events.next().transpose()? else { return Ok(None) };
        let (shape, anchor) = match event {
            _ if depth > MAX_DEPTH => return Err(too_deep(line)),
            // A driver's name, in an expectation, may hold one.
            Event::Scalar(text, ..) if self.syntax == Syntax::Tests && text.contains('\0') => {
                return Err(Mistake::new(line, "there is a NUL"));
            }
            Event::Scalar(text, Style::Plain, anchor) if text.is_empty() => (Shape::Empty, anchor),
            Event::Scalar(text, style, anchor) => {
                self.spend(text.len(), line)?;
                (Shape::Text(text.into(), style), anchor)
            }
            Event::List(anchor) => (Shape::List(self.children(depth)?.into()), anchor),
            Event::Map(anchor) => {
                let pairs = self.children(depth)?;
                (Shape::Map(self.merged(pairs)?.into()), anchor)
            }
            Event::Alias(anchor) => {
                let node = self.anchors.get(&anchor).cloned();
                let node = node.ok_or(Mistake::new(line, "an alias must come after all of what it names"))?;
                return self.spend(node.weight, line).map(|()| Some(node));
            }
            Event::End => return Ok(None),
        };
        let node = Node::new(line, shape)?;
        self.spend(NODE_WEIGHT, line)?;
        self.anchors.extend(anchor.map(|anchor| (anchor, node.clone())));
        Ok(Some(node))
    }

    fn spend(&mut self, weight: usize, line: usize) -> Result<(), Mistake> {
        self.spent += weight;
        if self.spent > MAX_WEIGHT + NODE_WEIGHT { Err(too_heavy(line)) } else { Ok(()) }
    }

    fn children(&mut self, depth: usize) -> Result<Vec<Node>, Mistake> {
        std::iter::from_fn(|| self.node(depth + 1).transpose()).collect()
    }

    /// `<<` stands for the pairs of other maps. A map's own keys outrank those, and an earlier map a later one.
    fn merged(&mut self, pairs: Vec<Node>) -> Result<Vec<Node>, Mistake> {
        let is_merge =
            |pair: &[Node]| matches!(&pair[0].shape, Shape::Text(key, Style::Plain) if &**key == "<<");
        if !pairs.chunks_exact(2).any(is_merge) {
            return Ok(pairs);
        }
        let key = |pair: &[Node]| pair[0].text().map(folded).ok();
        let mut seen: HashSet<_> = pairs.chunks_exact(2).map(key).collect();
        let mut all = Vec::new();
        for pair in pairs.chunks_exact(2) {
            if !is_merge(pair) {
                all.extend_from_slice(pair);
                continue;
            }
            for source in pair[1].items() {
                let Shape::Map(others) = &source.shape else {
                    return Err(pair[0].mistake("`<<` takes keys with their values, or a list of such"));
                };
                // Unlike an alias, a merge makes copies.
                self.spend(size_of_val(&others[..]), pair[0].line)?;
                all.extend(others.chunks_exact(2).filter(|pair| seen.insert(key(pair))).flatten().cloned());
            }
        }
        Ok(all)
    }
}
