//! The records and tables of the processor's instructions and mixes.

use super::{Record, usage};
use crate::commands::print;
use clproof_cpu::{Combination, Cores, Peak, Sample};
use clproof_harness::{Better, Error, Metric, skip};
use std::collections::{BTreeMap, HashSet};
use std::time::Instant;

const PER_CYCLE: &str = "per_cycle";

/// Each metric, with its heading.
const COLUMNS: [(&str, &str); 6] = [
    (PER_CYCLE, "per cycle"),
    ("flops", "GFLOPS"),
    ("ops", "GOPS"),
    ("bandwidth", "GB/s"),
    ("latency_cycles", "latency"),
    ("latency", "in ns"),
];

/// The metrics of each combination, by its name.
type Measured = BTreeMap<String, Vec<Metric>>;

pub fn id(combination: &Combination) -> String {
    format!("peak::cpu::{}", combination.name())
}

/// Measures and prints the rows, and each of the user's mixes beside its parts.
pub fn measure(core: &Cores, rows: &[Combination], mixes: &[Combination]) -> Result<Vec<Record>, Error> {
    let parts = mixes.iter().flat_map(Combination::parts).map(|(part, _)| part);
    let mut all: Vec<Combination> = rows.iter().cloned().chain(parts).chain(mixes.iter().cloned()).collect();
    let mut names = HashSet::new();
    all.retain(|combination| names.insert(combination.name()));
    let (present, absent): (Vec<_>, Vec<_>) = all.into_iter().partition(|row| row.check().is_ok());

    let start = Instant::now();
    let peaks = if present.is_empty() { Vec::new() } else { core.peaks(&present).map_err(usage)? };
    // Their samples are taken in turn.
    let seconds = start.elapsed().as_secs_f64() / present.len() as f64;
    let measured: Measured =
        present.iter().zip(peaks).map(|(row, peak)| (row.name(), metrics(row, &peak))).collect();

    print(&table(&present, &measured))?;
    print(&skipped(&absent))?;
    for mix in mixes.iter().filter(|mix| mix.parts().len() > 1) {
        print(&beside_parts(mix, &measured))?;
    }

    let record = |row: &Combination| match row.check() {
        Ok(()) => Record { id: id(row), seconds, outcome: Ok(measured[&row.name()].clone()) },
        Err(lack) => Record { id: id(row), seconds: 0.0, outcome: skip(lack.to_string()) },
    };
    Ok(present.iter().chain(&absent).map(record).collect())
}

fn metrics(combination: &Combination, peak: &Peak) -> Vec<Metric> {
    let rate = |name, unit, amount: usize, time: fn(&Sample) -> f64| {
        let samples = peak.throughput.iter().map(|sample| amount as f64 / time(sample)).collect();
        (amount > 0).then(|| Metric::speed(name, unit, Better::Higher, samples))
    };
    let latency = |name, unit, time: fn(&Sample) -> f64| {
        let samples = peak.latency.iter().map(time).collect();
        (!peak.latency.is_empty()).then(|| Metric::speed(name, unit, Better::Lower, samples))
    };
    let work = combination.work();
    let metrics = [
        rate(PER_CYCLE, "instructions/cycle", combination.size(), |sample| sample.cycles),
        rate("per_ns", "instructions/ns", combination.size(), |sample| sample.nanoseconds),
        rate("flops", "GFLOPS", work.flops, |sample| sample.nanoseconds),
        rate("ops", "GOPS", work.ops, |sample| sample.nanoseconds),
        rate("bandwidth", "GB/s", work.bytes, |sample| sample.nanoseconds),
        latency("latency_cycles", "cycles", |sample| sample.cycles),
        latency("latency", "ns", |sample| sample.nanoseconds),
    ];
    metrics.into_iter().flatten().collect()
}

fn value(measured: &Measured, combination: &Combination, name: &str) -> Option<f64> {
    measured[&combination.name()].iter().find(|metric| metric.name == name).map(|metric| metric.value)
}

fn table(rows: &[Combination], measured: &Measured) -> String {
    let Some(width) = rows.iter().map(|row| row.name().len().max(12)).max() else { return String::new() };
    let line = |name: &str, cells: [String; 6]| {
        let cells = cells.map(|cell| format!("{cell:>11}")).concat();
        format!("{name:width$}{}\n", cells.trim_end())
    };
    let mut text = format!("\n{}", line("instruction", COLUMNS.map(|(_, heading)| heading.to_owned())));
    for row in rows {
        let cell =
            |(name, _)| value(measured, row, name).map(|value| format!("{value:.2}")).unwrap_or_default();
        text += &line(&row.name(), COLUMNS.map(cell));
    }
    text
}

/// A paragraph for each missing extension.
fn skipped(rows: &[Combination]) -> String {
    let mut by_feature = BTreeMap::<_, Vec<_>>::new();
    for row in rows {
        if let Err(clproof_cpu::Error::Lacks { feature, .. }) = row.check() {
            by_feature.entry(feature).or_default().push(row.name());
        }
    }
    let paragraph = |(feature, names): (&str, Vec<String>)| {
        let lines: String = names.chunks(5).map(|names| format!("  {}\n", names.join(" "))).collect();
        format!("\nskipped, as the processor lacks {feature}:\n{lines}")
    };
    by_feature.into_iter().map(paragraph).collect()
}

fn beside_parts(mix: &Combination, measured: &Measured) -> String {
    let per_cycle = |row: &Combination| value(measured, row, PER_CYCLE).unwrap_or(f64::NAN);
    let cycles = mix.size() as f64 / per_cycle(mix);
    let alone = mix.parts().into_iter().map(|(part, count)| count as f64 / per_cycle(&part));
    let (overlapped, in_turn) = (alone.clone().fold(0.0, f64::max), alone.sum::<f64>());

    let mut text = format!("\n{}\n", mix.name());
    text += &format!(
        "  a group takes {cycles:.2} cycles: {overlapped:.2} if its parts overlapped fully, {in_turn:.2} if not at all\n"
    );
    text += &format!("  {:20}{:>11}{:>11}\n", "per cycle", "in the mix", "alone");
    for ((part, count), waits) in mix.parts().into_iter().zip(mix.waits()) {
        let chain = waits * value(measured, &part, "latency_cycles").unwrap_or_default();
        let starved = chain > 0.95 * cycles && cycles > 1.05 * overlapped;
        let note = if starved { "  may be short of registers, rather than of ports" } else { "" };
        text +=
            &format!("  {:20}{:11.2}{:11.2}{note}\n", part.name(), count as f64 / cycles, per_cycle(&part));
    }
    text
}
