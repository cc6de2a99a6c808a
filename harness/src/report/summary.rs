//! The end of a run: a table by suite and device, what went wrong, and the verdict.

use super::reason;
use crate::record::{Record, Status};
use crate::text::counted;
use crate::{Target, printable};
use comfy_table::{CellAlignment, Table, presets};
use std::collections::{BTreeMap, BTreeSet};

/// How many failed tests, and how many warnings, the summary names.
const NAMED: usize = 30;

const COLUMNS: [(&str, &[Status]); 6] = [
    ("pass", &[Status::Pass]),
    ("warn", &[Status::Warn]),
    ("skip", &[Status::Skip]),
    ("known", &[Status::KnownDefect]),
    ("fail", &[Status::Fail, Status::Crash, Status::Timeout]),
    ("not run", &[Status::NotRun]),
];

pub(super) struct Verdict {
    pub code: u8,
    pub line: String,
    /// What is wrong with the run as a whole, though no test failed for it.
    pub problems: Vec<String>,
}

fn count<'a>(records: impl IntoIterator<Item = &'a Record>, statuses: &[Status]) -> usize {
    records.into_iter().filter(|record| statuses.contains(&record.status)).count()
}

impl Verdict {
    pub fn of(records: &[Record], targets: &[Target], may_skip: bool, signal: Option<u8>) -> Self {
        let [passed, warned, skipped, known, failed, not_run] =
            COLUMNS.map(|(_, statuses)| count(records, statuses));
        let mut problems = Vec::new();
        if let Some(record) =
            records.iter().find(|record| record.status == Status::NotRun).filter(|_| failed == 0)
        {
            problems.push(printable(&record.skipped.join("; ")));
        }
        for (target, label) in targets.iter().map(|target| (target, target.label())) {
            let own = || records.iter().filter(|record| record.device == label);
            if !may_skip && own().next().is_some() && own().all(|record| record.status == Status::Skip) {
                problems.push(format!("{target} skipped every test, so nothing is proved of it"));
            }
        }
        let defects: BTreeSet<_> = records
            .iter()
            .flat_map(|record| record.known_defects.iter().map(|defect| (&record.device, &defect.reason)))
            .collect();
        let (code, headline) = match () {
            () if failed > 0 => (1, format!("FAILED, {}", counted(failed, "test"))),
            () if !problems.is_empty() => (2, format!("INCOMPLETE, {}", problems.join("; "))),
            () if known > 0 => (0, format!("no new failures, {}", counted(defects.len(), "known defect"))),
            () => (0, "ok".to_owned()),
        };
        let passed = passed + warned;
        let counts = format!(
            "{passed} passed ({warned} with warnings); {failed} failed; {known} with known defects; {skipped} skipped; {not_run} not run"
        );
        Self {
            code: signal.map_or(code, |signal| 128 + signal),
            line: format!("{headline}. {counts}"),
            problems,
        }
    }
}

pub(super) fn text(records: &[Record], targets: &[Target], verdict: &Verdict, seconds: f64) -> String {
    let mut text = String::new();
    for (target, label) in targets.iter().map(|target| (target, target.label())) {
        let own: Vec<&Record> = records.iter().filter(|record| record.device == label).collect();
        if !own.is_empty() {
            text += &format!("\n{target}\n{}\n{}", table(&own), findings(&own));
        }
    }
    text + &format!("\ntest result: {}; finished in {seconds:.2}s\n", verdict.line)
}

fn table(records: &[&Record]) -> String {
    let mut table = Table::new();
    table
        .load_preset(presets::NOTHING)
        .set_header(["suite"].into_iter().chain(COLUMNS.map(|(name, _)| name)).chain(["seconds"]));
    for suite in records.chunk_by(|a, b| a.suite() == b.suite()) {
        let counts = COLUMNS.map(|(_, statuses)| count(suite.iter().copied(), statuses).to_string());
        let seconds = format!("{:.1}", suite.iter().map(|record| record.seconds).sum::<f64>());
        table.add_row([suite[0].suite().to_owned()].into_iter().chain(counts).chain([seconds]));
    }
    table.column_iter_mut().skip(1).for_each(|column| column.set_cell_alignment(CellAlignment::Right));
    table.trim_fmt()
}

/// Failures, gravest first; then known defects, warnings and why tests were not run.
fn findings(records: &[&Record]) -> String {
    let mut failed: Vec<_> =
        records.iter().filter_map(|record| Some((record.gravest()?, &record.id))).collect();
    failed.sort();
    let mut defects = BTreeMap::new();
    for record in records {
        for defect in &record.known_defects {
            defects.entry(&defect.reason).or_insert((&record.id, 0)).1 += 1;
        }
    }
    let warned = records.iter().filter(|record| !record.status.is_failure() && !record.warnings.is_empty());
    let not_run: BTreeSet<_> = records
        .iter()
        .filter(|record| record.status == Status::NotRun)
        .map(|record| reason(record))
        .collect();
    let lists: [Vec<String>; 4] = [
        failed.iter().map(|(kind, id)| format!("{kind}: {id}")).collect(),
        defects
            .iter()
            .map(|(reason, (id, tests))| {
                format!(
                    "known defect: {reason} ({id}{})",
                    if *tests > 1 { format!(" and {} more", tests - 1) } else { String::new() }
                )
            })
            .collect(),
        warned.map(|record| format!("warning: {}: {}", record.id, record.warnings[0])).collect(),
        not_run.into_iter().collect(),
    ];
    let mut text = String::new();
    for list in lists {
        text.extend(list.iter().take(NAMED).map(|line| format!(" {}\n", printable(line))));
        if list.len() > NAMED {
            text += &format!(" and {} more\n", list.len() - NAMED);
        }
    }
    text
}
