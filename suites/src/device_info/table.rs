//! `queries.yaml`, read and checked.

use super::layout::{Base, Layout};
use super::rule::{Atom, Condition, Parser, Rule, Terms};
use regex::Regex;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::sync::LazyLock;

pub const SOURCE: &str = include_str!("queries.yaml");

pub static TABLE: LazyLock<Table> =
    LazyLock::new(|| Table::parse(SOURCE).unwrap_or_else(|problem| panic!("queries.yaml: {problem}")));

pub struct Table {
    pub sections: Vec<Section>,
    pub agreements: Vec<Agreement>,
}

pub struct Section {
    pub name: String,
    pub title: String,
    pub clause: String,
    pub rows: Vec<Row>,
}

pub struct Agreement {
    pub name: String,
    pub clause: String,
    pub when: Condition,
    pub must: Vec<Rule>,
    pub should: Vec<Rule>,
}

/// One query.
pub struct Row {
    pub name: String,
    pub id: u32,
    pub layout: Layout,
    pub unit: Option<String>,
    pub metric: Option<String>,
    pub versioned_names: bool,
    pub format: Option<Regex>,
    /// The names whose versions a rule compares, if not all.
    pub compares: Option<Regex>,
    /// When the query exists.
    pub when: Condition,
    /// When it belongs to a draft of an extension, which a driver may have implemented without it.
    pub provisional: Option<Condition>,
    /// When two answers may differ.
    pub varies: Option<Condition>,
    pub minimums: Vec<(Condition, u64)>,
    pub must: Vec<Rule>,
    pub should: Vec<Rule>,
}

/// The object that a query is put to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    Platform,
    Device,
}

impl Row {
    pub fn owner(&self) -> Owner {
        if self.name.starts_with("CL_PLATFORM_") { Owner::Platform } else { Owner::Device }
    }

    fn conditions(&self) -> impl Iterator<Item = &Condition> {
        let rules = self.must.iter().chain(&self.should).flat_map(Rule::conditions);
        let minimums = self.minimums.iter().map(|(condition, _)| condition);
        [&self.when].into_iter().chain(&self.provisional).chain(&self.varies).chain(minimums).chain(rules)
    }
}

/// Pairs whose order matters, written as a list of one-entry maps.
type Ordered = Vec<BTreeMap<String, String>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenTable {
    terms: Ordered,
    types: BTreeMap<String, WrittenType>,
    sections: Vec<WrittenSection>,
    agreements: Vec<WrittenAgreement>,
}

#[derive(Deserialize, Default)]
#[serde(deny_unknown_fields, default)]
struct WrittenType {
    base: Option<Base>,
    bits: BTreeMap<String, u64>,
    values: BTreeMap<String, u64>,
    open: bool,
    fields: Ordered,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenSection {
    name: String,
    title: String,
    clause: Option<String>,
    queries: Vec<WrittenRow>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenAgreement {
    name: String,
    clause: String,
    when: Option<String>,
    must: Vec<String>,
    #[serde(default)]
    should: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenRow {
    name: String,
    id: u32,
    #[serde(rename = "type")]
    layout: String,
    separator: Option<char>,
    unit: Option<String>,
    metric: Option<String>,
    #[serde(default)]
    versioned_names: bool,
    format: Option<String>,
    compares: Option<String>,
    when: Option<String>,
    provisional: Option<String>,
    varies: Option<String>,
    zero_unless: Option<String>,
    #[serde(default)]
    min: BTreeMap<String, u64>,
    #[serde(default)]
    must: Vec<String>,
    #[serde(default)]
    should: Vec<String>,
}

impl WrittenTable {
    fn layout(&self, name: &str) -> Result<Layout, String> {
        let sized = |name: &str| {
            Some(self.layout(name)?)
                .filter(|layout| layout.size().is_some())
                .ok_or_else(|| format!("{name} has no size"))
        };
        if let Some(element) = name.strip_suffix("[]") {
            return Ok(Layout::Array(Box::new(sized(element)?)));
        }
        let written = self.types.get(name).ok_or_else(|| format!("no type {name}"))?;
        let bits = !written.bits.is_empty();
        let members = if bits { &written.bits } else { &written.values }.clone();
        Ok(match written.base {
            Some(base) if members.is_empty() => Layout::Plain(base),
            Some(base) => Layout::Symbolic { base, members, bits, open: written.open },
            None => {
                let fields =
                    written.fields.iter().flatten().map(|(field, name)| Ok((field.clone(), sized(name)?)));
                Layout::Struct(fields.collect::<Result<_, String>>()?)
            }
        })
    }

    fn row(&self, terms: &Terms, row: &WrittenRow) -> Result<Row, String> {
        let parser = Parser { terms, subject: Some(&row.name) };
        let optional = |text: &Option<String>| text.as_deref().map(|text| parser.condition(text)).transpose();
        let pattern = |text: &Option<String>| {
            text.as_deref().map(Regex::new).transpose().map_err(|error| error.to_string())
        };
        let mut must = rules(parser, &row.must)?;
        if let Some(support) = optional(&row.zero_unless)? {
            must.push(parser.zero_unless(support)?);
        }
        let minimums = row.min.iter().map(|(when, &least)| Ok((parser.condition(when)?, least)));
        Ok(Row {
            name: row.name.clone(),
            id: row.id,
            layout: row.separator.map_or_else(|| self.layout(&row.layout), |by| Ok(Layout::Separated(by)))?,
            unit: row.unit.clone(),
            metric: row.metric.clone(),
            versioned_names: row.versioned_names,
            format: pattern(&row.format)?,
            compares: pattern(&row.compares)?,
            when: parser.condition(row.when.as_deref().unwrap_or("always"))?,
            provisional: optional(&row.provisional)?,
            varies: optional(&row.varies)?,
            minimums: minimums.collect::<Result<_, String>>()?,
            must,
            should: rules(parser, &row.should)?,
        })
    }
}

fn rules(parser: Parser<'_>, texts: &[String]) -> Result<Vec<Rule>, String> {
    texts.iter().map(|text| parser.rule(text)).collect()
}

impl Table {
    pub fn parse(yaml: &str) -> Result<Self, String> {
        let written: WrittenTable = serde_yaml::from_str(yaml).map_err(|error| error.to_string())?;
        let mut terms = Terms::new();
        for (name, text) in written.terms.iter().flatten() {
            let term = Parser { terms: &terms, subject: None }.condition(text)?;
            terms.insert(name.clone(), term);
        }
        let mut table = Self { sections: Vec::new(), agreements: Vec::new() };
        for section in &written.sections {
            let row = |row: &WrittenRow| {
                written.row(&terms, row).map_err(|problem| format!("{}: {problem}", row.name))
            };
            table.sections.push(Section {
                name: section.name.clone(),
                title: section.title.clone(),
                clause: section
                    .clause
                    .clone()
                    .unwrap_or("OpenCL API, clGetDeviceInfo: the Device Queries table".into()),
                rows: section.queries.iter().map(row).collect::<Result<_, _>>()?,
            });
        }
        let parser = Parser { terms: &terms, subject: None };
        for WrittenAgreement { name, clause, when, must, should } in written.agreements {
            let when = parser.condition(when.as_deref().unwrap_or("always"))?;
            let (must, should) = (rules(parser, &must)?, rules(parser, &should)?);
            table.agreements.push(Agreement { name, clause, when, must, should });
        }
        table.check_names()?;
        Ok(table)
    }

    /// A misspelt name would make a rule that never applies.
    fn check_names(&self) -> Result<(), String> {
        let agreements = self.agreements.iter().flat_map(|group| {
            group.must.iter().chain(&group.should).flat_map(Rule::conditions).chain([&group.when])
        });
        for atom in self.rows().flat_map(Row::conditions).chain(agreements).flat_map(Condition::atoms) {
            if let Some(name) = atom.queries().into_iter().find(|name| self.find(name).is_none()) {
                return Err(format!("no query {name}"));
            }
            if let Atom::HasName(query, name) = atom
                && self.row(query).layout.members().is_some_and(|members| !members.contains_key(name))
            {
                return Err(format!("{query} has no member {name}"));
            }
        }
        Ok(())
    }

    pub fn rows(&self) -> impl Iterator<Item = &Row> {
        self.sections.iter().flat_map(|section| &section.rows)
    }

    fn find(&self, name: &str) -> Option<&Row> {
        self.rows().find(|row| row.name == name)
    }

    pub fn row(&self, name: &str) -> &Row {
        self.find(name).unwrap_or_else(|| panic!("the table has no query {name}"))
    }
}
