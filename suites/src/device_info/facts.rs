//! A device's answers, fetched when first needed, and the truth of conditions about them.

use super::layout::Decoded;
use super::rule::{Atom, Clause, Condition, Operand, Relation};
use super::table::{Row, TABLE};
use super::value::Value;
use clproof_harness::Failure;
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

/// What is known of one query.
#[derive(Debug, Clone)]
pub enum Fact {
    /// The device's version and extensions do not include it.
    Absent,
    /// Whether it exists depends on an answer that is broken.
    Undecided,
    Broken(Failure),
    Known(Rc<Decoded>),
}

type Source<'a> = Box<dyn Fn(&Row) -> Result<Decoded, Failure> + 'a>;

/// Only the queries that a test needs are made, so one that crashes the driver costs few tests.
pub struct Facts<'a> {
    source: Source<'a>,
    seen: RefCell<HashMap<String, Fact>>,
}

impl<'a> Facts<'a> {
    pub fn new(source: impl Fn(&Row) -> Result<Decoded, Failure> + 'a) -> Self {
        Self { source: Box::new(source), seen: RefCell::default() }
    }

    pub fn get(&self, name: &str) -> Fact {
        if let Some(fact) = self.seen.borrow().get(name) {
            return fact.clone();
        }
        let row = TABLE.row(name);
        let fact = match self.truth(&row.when) {
            None => Fact::Undecided,
            Some(false) => Fact::Absent,
            Some(true) => {
                (self.source)(row).map_or_else(Fact::Broken, |decoded| Fact::Known(Rc::new(decoded)))
            }
        };
        self.seen.borrow_mut().insert(name.to_owned(), fact.clone());
        fact
    }

    pub fn value(&self, name: &str) -> Option<Value> {
        match self.get(name) {
            Fact::Known(decoded) => Some(decoded.value.clone()),
            _ => None,
        }
    }

    pub fn names(&self, name: &str) -> Option<Vec<String>> {
        Some(self.value(name)?.names(TABLE.row(name).versioned_names))
    }

    /// The names in one list that another lacks.
    pub fn missing(&self, part: &str, whole: &str) -> Option<Vec<String>> {
        let (mut part, whole) = (self.names(part)?, self.names(whole)?);
        part.retain(|name| !whole.contains(name));
        Some(part)
    }

    /// The names that a list has more than once.
    pub fn repeated(&self, name: &str) -> Option<Vec<String>> {
        let mut seen = std::collections::HashSet::new();
        Some(self.names(name)?.into_iter().filter(|name| !seen.insert(name.clone())).collect())
    }

    /// The elements of an answer that do not stand in a relation to an operand.
    pub fn out_of_bounds(&self, name: &str, relation: Relation, operand: &Operand) -> Option<Vec<Value>> {
        let (bound, compares) = (self.operand(operand)?, &TABLE.row(name).compares);
        let mut outside = Vec::new();
        for element in self.value(name)?.elements() {
            let exempt =
                matches!((element, compares), (Value::Named(name, _), Some(only)) if !only.is_match(name));
            if !exempt && !relation.holds(element.number()?, bound) {
                outside.push(element.clone());
            }
        }
        Some(outside)
    }

    fn operand(&self, operand: &Operand) -> Option<u64> {
        match operand {
            Operand::Literal(number) => Some(*number),
            Operand::Query(query, divisor) => Some(self.value(query)?.number()? / divisor),
        }
    }

    pub fn holds(&self, condition: Option<&Condition>) -> bool {
        condition.is_some_and(|condition| self.truth(condition) == Some(true))
    }

    /// `None` where it depends on a broken answer, which is reported once, under its own query.
    pub fn truth(&self, condition: &Condition) -> Option<bool> {
        let all =
            |clauses: &Vec<Clause>| settle(false, clauses.iter().map(|clause| self.clause_truth(clause)));
        settle(true, condition.alternatives.iter().map(all))
    }

    pub fn clause_truth(&self, clause: &Clause) -> Option<bool> {
        self.atom_truth(&clause.atom).map(|truth| truth != clause.negated)
    }

    /// A query that the device does not have is not set and holds no name, and cannot be compared.
    fn atom_truth(&self, atom: &Atom) -> Option<bool> {
        let absent = |query: &str| matches!(self.get(query), Fact::Absent);
        let numbers =
            |query: &str| self.value(query)?.elements().iter().map(Value::number).collect::<Option<Vec<_>>>();
        let number = |operand| self.operand(operand);
        Some(match atom {
            Atom::Term(term) => self.truth(term)?,
            Atom::IsSet(query) => !absent(query) && self.value(query)?.is_set(),
            Atom::HasName(query, name) => !absent(query) && self.names(query)?.contains(name),
            Atom::HasNumber(query, operand) => numbers(query)?.contains(&number(operand)?),
            Atom::Within(part, whole) => self.missing(part, whole)?.is_empty(),
            Atom::Unique(query) => self.repeated(query)?.is_empty(),
            Atom::PowerOfTwo(query) => numbers(query)?.iter().all(|number| number.is_power_of_two()),
            Atom::Compare(query, relation, operand) => {
                self.out_of_bounds(query, *relation, operand)?.is_empty()
            }
            Atom::Count(query, relation, operand) => {
                relation.holds(self.value(query)?.elements().len() as u64, number(operand)?)
            }
            Atom::ExtensionVersion(extension, least) => {
                const LIST: &str = "CL_DEVICE_EXTENSIONS_WITH_VERSION";
                let fits = |entry: &Value| matches!(entry, Value::Named(name, version) if name == extension && version >= least);
                !absent(LIST) && self.value(LIST)?.elements().iter().any(fits)
            }
        })
    }
}

/// Three-valued `or` (where `decisive` is true) or `and`.
fn settle(decisive: bool, truths: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    let mut result = Some(!decisive);
    for truth in truths {
        match truth {
            Some(truth) if truth == decisive => return Some(decisive),
            Some(_) => {}
            None => result = None,
        }
    }
    result
}
