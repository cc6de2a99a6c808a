//! Holds a device's answers against the table's rules, and words what is broken.

use super::facts::Facts;
use super::layout::Decoded;
use super::rule::{Atom, Condition, Rule};
use super::table::Row;
use super::value::Value;
use clproof_harness::{Failure, Kind};

#[derive(Debug, Default)]
pub struct Findings {
    /// How many rules applied.
    pub applied: usize,
    pub failures: Vec<Failure>,
    pub warnings: Vec<Failure>,
}

/// Judges the answer to one query.
pub fn answer(facts: &Facts<'_>, row: &Row, decoded: &Decoded) -> Findings {
    let mut findings = rules(facts, &row.must, &row.should);
    findings.applied += 1;
    findings.failures.extend(decoded.flaws.iter().cloned());
    if let Some(format) = &row.format {
        for name in decoded.value.names(row.versioned_names).iter().filter(|name| !format.is_match(name)) {
            findings.failures.push(Failure::new(
                Kind::WrongFact,
                format!("text of the form /{format}/"),
                format!("{name:?}"),
            ));
        }
    }
    findings.failures.extend(below_minimum(facts, row, &decoded.value));
    findings
}

pub fn rules(facts: &Facts<'_>, must: &[Rule], should: &[Rule]) -> Findings {
    let mut findings = Findings::default();
    for (rules, broken) in [(must, &mut findings.failures), (should, &mut findings.warnings)] {
        for verdict in rules.iter().filter_map(|rule| verdict(facts, rule)) {
            findings.applied += 1;
            broken.extend(verdict.err());
        }
    }
    findings
}

/// Custom devices need not reach any minimum.
fn below_minimum(facts: &Facts<'_>, row: &Row, value: &Value) -> Option<Failure> {
    let (when, least) =
        row.minimums.iter().filter(|(when, _)| facts.holds(Some(when))).max_by_key(|(_, least)| least)?;
    let low = value.elements().iter().filter_map(Value::number).any(|number| number < *least);
    let custom = || facts.names("CL_DEVICE_TYPE").is_some_and(|types| types == ["CL_DEVICE_TYPE_CUSTOM"]);
    (low && !custom())
        .then(|| Failure::new(Kind::WrongFact, format!("at least {least}{}", scope(Some(when))), value))
}

/// `None` where the rule does not apply, or rests on a broken answer.
fn verdict(facts: &Facts<'_>, rule: &Rule) -> Option<Result<(), Failure>> {
    if rule.when.is_some() && !facts.holds(rule.when.as_ref()) {
        return None;
    }
    let claim = facts.truth(&rule.claim)?;
    let wanted = rule.mirror.as_ref().map_or(Some(true), |mirror| facts.truth(mirror))?;
    if claim == wanted {
        return Some(Ok(()));
    }
    let mut expected = match rule.claim.text.as_str() {
        "it" => "a value other than false, zero or empty".to_owned(),
        "not it" => "false, zero or empty".to_owned(),
        text => text.to_owned(),
    };
    let mut seen = evidence(facts, &rule.claim);
    if let Some(mirror) = &rule.mirror {
        expected = format!("{expected} if and only if {}", mirror.text);
        seen.extend(evidence(facts, mirror));
    }
    seen.dedup();
    Some(Err(Failure::new(
        Kind::WrongFact,
        format!("`{expected}`{}", scope(rule.when.as_ref())),
        seen.join("; "),
    )))
}

fn scope(when: Option<&Condition>) -> String {
    when.filter(|when| when.text != "always").map_or(String::new(), |when| format!(" (given {})", when.text))
}

/// The answers that make a condition as true or false as it is.
fn evidence(facts: &Facts<'_>, condition: &Condition) -> Vec<String> {
    let truth = facts.truth(condition);
    let deciding =
        condition.alternatives.iter().flatten().filter(|clause| facts.clause_truth(clause) == truth);
    deciding.flat_map(|clause| describe(facts, &clause.atom)).collect()
}

fn describe(facts: &Facts<'_>, atom: &Atom) -> Vec<String> {
    let listed = |names: Option<Vec<String>>| names.unwrap_or_default().join(" ");
    match atom {
        Atom::Term(term) => evidence(facts, term),
        Atom::HasName(query, name) => {
            let has = facts.names(query).is_some_and(|names| names.contains(name));
            vec![format!("{query} {} {name}", if has { "with" } else { "without" })]
        }
        Atom::Within(part, whole) => vec![format!("{whole} without {}", listed(facts.missing(part, whole)))],
        Atom::Unique(query) => vec![format!("{query} repeating {}", listed(facts.repeated(query)))],
        Atom::Compare(query, relation, operand) if matches!(facts.value(query), Some(Value::List(_))) => {
            let outside = facts.out_of_bounds(query, *relation, operand).unwrap_or_default();
            vec![format!("{query} including {}", Value::List(outside))]
        }
        other => {
            let show = |query| {
                facts.value(query).map_or(format!("no {query}"), |value| format!("{query} = {value}"))
            };
            other.queries().into_iter().map(show).collect()
        }
    }
}
