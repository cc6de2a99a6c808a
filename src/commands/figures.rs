//! Measurements as text, and the results file that goes with them.

use crate::commands::print;
use clproof_harness::{Error, Failure, Kind, MeasurementFile, Metric, Stop, Target, byte_size, printable};
use clproof_suites::Findings;
use comfy_table::{CellAlignment, Table, presets};
use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

/// Three significant digits, or all the whole ones.
pub fn number(value: f64) -> String {
    let decimals = (2.0 - value.abs().log10().floor()).clamp(0.0, 6.0) as usize;
    if value == 0.0 { "0".to_owned() } else { format!("{value:.decimals$}") }
}

/// A figure with its spread, and its share of the limit.
pub fn line(metric: &Metric) -> String {
    let mut line = format!("  {:<38}{:>9} {:<6}", metric.name, number(metric.value), metric.unit);
    if let Some(spread) = metric.spread.filter(|_| metric.value > 0.0) {
        line += &match spread < metric.value {
            true => format!(" +-{:>4.1}%", 100.0 * spread / metric.value),
            false => format!(" (lost in a spread of {} {})", number(spread), metric.unit),
        };
    }
    if let Some(limit) = metric.limit {
        line += &format!("  {:.1}% of {}", 100.0 * metric.value / limit, number(limit));
    }
    line.trim_end().to_owned()
}

/// A table of `(row, column, text)`, with rows and columns in the order of their first cells.
pub fn grid(corner: &str, cells: &[(String, String, String)]) -> String {
    let (mut rows, mut columns) = (Vec::new(), Vec::new());
    for (row, column, _) in cells {
        for (list, name) in [(&mut rows, row.as_str()), (&mut columns, column.as_str())] {
            if !list.contains(&name) {
                list.push(name);
            }
        }
    }
    let mut table = Table::new();
    table.load_preset(presets::NOTHING).set_header([corner].iter().chain(&columns));
    for row in rows {
        let cell =
            |&column| cells.iter().find(|cell| cell.0 == row && cell.1 == column).map_or("-", |cell| &cell.2);
        table.add_row([row].into_iter().chain(columns.iter().map(cell)));
    }
    table.column_iter_mut().skip(1).for_each(|column| column.set_cell_alignment(CellAlignment::Right));
    table.trim_fmt().lines().map(|line| format!(" {line}\n")).collect()
}

/// A line for each figure, and a table for those that lie on curves.
pub fn list(metrics: &[Metric], line: impl Fn(&Metric) -> String) -> String {
    let (mut text, mut cells) = (String::new(), Vec::new());
    for metric in metrics {
        match &metric.point {
            Some((curve, bytes)) => {
                cells.push((byte_size(*bytes), format!("{curve}, {}", metric.unit), number(metric.value)));
            }
            None => text += &(line(metric) + "\n"),
        }
    }
    if cells.is_empty() { text } else { text + &grid("size", &cells) }
}

/// The groups of measurements that a subcommand has taken.
pub struct Sheet {
    file: Option<MeasurementFile>,
    clock: Instant,
    measured: bool,
    failed: bool,
}

impl Sheet {
    /// It comes before all else, so that no earlier file outlives an error. `inputs` are not to be written over.
    pub fn new(json: Option<&Path>, inputs: &[&Path]) -> Result<Self, Error> {
        let file = json.map(|path| MeasurementFile::create_beside(path, inputs)).transpose()?;
        Ok(Self { file, clock: Instant::now(), measured: false, failed: false })
    }

    pub fn start(&mut self, target: &Target) {
        self.file.iter_mut().for_each(|file| file.start(&target.label(), target.facts()));
        self.clock = Instant::now();
    }

    pub fn has_failed(&self) -> bool {
        self.failed
    }

    /// Enters a group, and prints its figures as `show` words them, then whatever went wrong.
    pub fn add(
        &mut self,
        id: &str,
        found: Result<Findings, Error>,
        show: impl FnOnce(&Findings) -> String,
    ) -> Result<(), Error> {
        let found = match found {
            Err(Error::Job(cause)) => {
                let mut found = Findings::default();
                found.failures.push(Failure::new(Kind::Crash, "the measurement to end", cause));
                found
            }
            found => found?,
        };
        let mut text = show(&found);
        let failures: Vec<_> = found.failures.iter().map(Failure::to_string).collect();
        for (word, notes) in
            [("skipped:", &found.skipped), ("warning:", &found.warnings), ("FAILED:", &failures)]
        {
            text.extend(notes.iter().map(|note| format!("  {word} {}\n", printable(note))));
        }
        self.measured |= found.verified > 0;
        self.failed |= !failures.is_empty();
        let outcome = match found.failures.into_iter().next() {
            Some(failure) => Err(failure.into()),
            None if found.metrics.is_empty() && !found.skipped.is_empty() => {
                Err(Stop::Skip(found.skipped.join("; ")))
            }
            None => Ok(found.metrics),
        };
        let seconds = std::mem::replace(&mut self.clock, Instant::now()).elapsed().as_secs_f64();
        if let Some(file) = &mut self.file {
            file.add(id, seconds, outcome);
        }
        print(&text).map(drop)
    }

    /// Writes the file, and gives the exit code.
    pub fn finish(self, target: &Target) -> Result<ExitCode, Error> {
        self.file.map_or(Ok(()), |file| file.finish(&target.label(), target.facts()))?;
        if !self.measured && !self.failed {
            return Err(Error::Usage(
                "nothing was measured: the device skipped all that was asked for".to_owned(),
            ));
        }
        Ok(ExitCode::from(u8::from(self.failed)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spread_that_exceeds_its_figure_is_no_percentage() {
        let with_spread = |spread| {
            let mut metric = Metric::new("latency", "us", 0.2);
            metric.spread = Some(spread);
            line(&metric)
        };
        assert!(with_spread(0.01).ends_with("+- 5.0%"));
        assert!(with_spread(2.5).ends_with("(lost in a spread of 2.50 us)"));
    }
}
