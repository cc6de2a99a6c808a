//! Every fact of a device, decoded, for `clproof info`.

use super::facts::Fact;
use super::reading;
use super::table::{Row, TABLE};
use super::value::Value;
use clproof_harness::cl::Context;
use clproof_harness::{Check, Job, byte_size, printable};
use serde::{Deserialize, Serialize};

/// Asks a device and its platform every query that their versions and extensions include.
pub const DESCRIBE: Job<(), Vec<Topic>> = Job::new("device_info", describe);

/// The facts under one heading.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Topic {
    /// The heading.
    pub title: String,
    /// The facts, of which there is at least one.
    pub entries: Vec<Entry>,
}

/// One query. No text in it holds a control character.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entry {
    /// The query's name in the specification.
    pub name: String,
    /// The answer for programs, or why there is none.
    pub value: Result<serde_json::Value, String>,
    /// The same for people: at least one line.
    pub lines: Vec<String>,
}

fn describe(context: &Context, (): ()) -> Check<Vec<Topic>> {
    let facts = reading::facts(context.device());
    let entry = |row: &Row| {
        let (value, lines) = match facts.get(&row.name) {
            Fact::Absent | Fact::Undecided => return None,
            Fact::Known(decoded) => (Ok(decoded.value.to_json()), lines(&decoded.value, row.unit.as_deref())),
            Fact::Broken(failure) => {
                let problem = printable(&failure.to_string());
                (Err(problem.clone()), vec![format!("<no answer: {problem}>")])
            }
        };
        Some(Entry { name: row.name.clone(), value, lines })
    };
    let topics = TABLE.sections.iter().map(|section| Topic {
        title: section.title.clone(),
        entries: section.rows.iter().filter_map(entry).collect(),
    });
    Ok(topics.filter(|topic| !topic.entries.is_empty()).collect())
}

pub(super) fn lines(value: &Value, unit: Option<&str>) -> Vec<String> {
    let mut lines = match (value, unit) {
        (Value::Number(number), Some("hex")) => vec![format!("{number:#x}")],
        (Value::Number(number @ 1024..), Some("bytes")) => {
            vec![format!("{number} bytes ({})", byte_size(*number))]
        }
        (Value::Number(number), Some(unit)) => vec![format!("{number} {unit}")],
        (Value::Flags(_, names), _) => names.clone(),
        (Value::Record(fields), _) => fields.iter().map(|(name, field)| format!("{name}: {field}")).collect(),
        (Value::List(numbers), _) if matches!(numbers[..], [Value::Number(_), ..]) => numbers
            .chunks(12)
            .map(|row| row.iter().map(Value::to_string).collect::<Vec<_>>().join(" "))
            .collect(),
        (Value::List(elements), _) => elements.iter().map(Value::to_string).collect(),
        (other, _) => vec![other.to_string()],
    };
    if lines.iter().all(String::is_empty) {
        lines = vec!["(none)".to_owned()];
    }
    lines
}
