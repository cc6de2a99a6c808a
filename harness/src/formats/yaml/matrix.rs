//! `matrix`: one test for each combination of some values, which stand in for `$name`.

use crate::formats::Mistake;
use crate::text::limits::{MAX_TESTS, MAX_WEIGHT};
use crate::text::tree::{Field, Fields, Node, Shape, too_heavy};
use crate::text::typed_file::folded;
use regex::Regex;
use std::sync::LazyLock;

static VARIABLE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\$(?:\((\w+)\)|\{(\w+)\}|(\w+))").expect("the pattern is valid"));

/// One value of each axis.
#[derive(Clone, Default)]
pub(super) struct Combination {
    /// What it adds to the test's id.
    pub labels: Vec<String>,
    variables: Vec<(String, Node)>,
}

pub(super) fn too_many(line: usize) -> Mistake {
    Mistake::new(line, format!("this makes more than {MAX_TESTS} tests"))
}

pub(super) fn combinations(matrix: &Node) -> Result<Vec<Combination>, Mistake> {
    let mut all = vec![Combination::default()];
    for Field { key, line, value } in matrix.fields()?.entries {
        let choices: Vec<_> =
            value.items().iter().map(|item| choice(&key, item)).collect::<Result<_, _>>()?;
        let count = all.len() * choices.len();
        if count == 0 {
            return Err(Mistake::new(line, format!("`{key}` has no values, so no test would run")));
        } else if count > MAX_TESTS {
            return Err(too_many(line));
        } else if count.saturating_mul(matrix.weight) > MAX_WEIGHT {
            return Err(too_heavy(line));
        }
        all = all.iter().flat_map(|own| choices.iter().map(|choice| own.and(choice))).collect();
    }
    Ok(all)
}

/// A value of an axis. A map gives several variables at once, and its first value is the label.
fn choice(axis: &str, item: &Node) -> Result<Combination, Mistake> {
    let variables: Vec<_> = match item.is_map() {
        true => item.fields()?.entries.into_iter().map(|entry| (entry.key, entry.value)).collect(),
        false => vec![(axis.to_owned(), item.clone())],
    };
    let first = variables.first().ok_or_else(|| item.mistake("this gives no value"))?;
    let words = first.1.items().iter().map(Node::text).collect::<Result<Vec<_>, _>>()?;
    Ok(Combination { labels: vec![words.join("x")], variables })
}

impl Combination {
    fn and(&self, other: &Self) -> Self {
        Self {
            labels: [&self.labels[..], &other.labels].concat(),
            variables: [&self.variables[..], &other.variables].concat(),
        }
    }

    pub fn apply(&self, fields: &Fields) -> Result<Fields, Mistake> {
        let mut fields = fields.clone();
        for entry in
            fields.entries.iter_mut().filter(|entry| entry.key != "matrix" && !self.labels.is_empty())
        {
            entry.value = self.node(&entry.value)?;
        }
        Ok(fields)
    }

    fn node(&self, node: &Node) -> Result<Node, Mistake> {
        let children = |nodes: &[Node]| {
            let mut weight = 0;
            let child = |child| {
                let child = self.node(child)?;
                weight += child.weight;
                if weight > MAX_WEIGHT { Err(too_heavy(node.line)) } else { Ok(child) }
            };
            nodes.iter().map(child).collect::<Result<_, _>>()
        };
        let shape = match &node.shape {
            Shape::List(nodes) => Shape::List(children(nodes)?),
            Shape::Map(nodes) => Shape::Map(children(nodes)?),
            Shape::Text(text, style) if text.contains('$') => match VARIABLE.find(text) {
                // A variable that stands alone may be a list or a map.
                Some(whole) if whole.len() == text.len() => self.value(whole.as_str(), node)?.shape.clone(),
                _ => Shape::Text(self.text(text, node)?.into(), *style),
            },
            _ => return Ok(node.clone()),
        };
        Node::new(node.line, shape)
    }

    fn text(&self, text: &str, node: &Node) -> Result<String, Mistake> {
        let (mut filled, mut done) = (String::new(), 0);
        for variable in VARIABLE.find_iter(text) {
            filled += &text[done..variable.start()];
            filled += self.value(variable.as_str(), node)?.text()?;
            done = variable.end();
            if filled.len() > MAX_WEIGHT {
                return Err(too_heavy(node.line));
            }
        }
        Ok(filled + &text[done..])
    }

    fn value(&self, variable: &str, node: &Node) -> Result<&Node, Mistake> {
        let name = folded(variable.trim_matches(['$', '(', ')', '{', '}']));
        let found = self.variables.iter().find(|(own, _)| *own == name);
        found
            .map(|(_, value)| value)
            .ok_or_else(|| node.mistake(format!("the matrix has no `{name}` for {variable}")))
    }
}
