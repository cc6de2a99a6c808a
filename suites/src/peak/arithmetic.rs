//! Rates and latencies of operations and mixes.

use super::chains::{Aim, time};
use super::limits::Limits;
use super::mix::Term;
use crate::support::speed::Bench;
use clproof_harness::{Better, Check, Metric};

/// The rate of a mix in operations a second, where a multiply-add is two.
fn rate(bench: &Bench<'_>, name: &str, mix: &[(Term, u32)]) -> Check<Metric> {
    let timed = time(bench, mix, Aim::Throughput)?;
    let operations: f64 =
        mix.iter().zip(&timed.steps).map(|((term, _), steps)| steps * f64::from(term.operation.weight)).sum();
    let unit = match mix.iter().filter(|(term, _)| term.scalar.is_float()).count() {
        0 => "GIOPS",
        real if real == mix.len() => "GFLOPS",
        _ => "GOPS",
    };
    Ok(Metric::rate(name, unit, operations * 1e-9, &timed.timing))
}

fn throughput(bench: &Bench<'_>, term: Term) -> Check<Metric> {
    let limit = Limits::of(bench)?.and_then(|limits| limits.operations(term));
    Ok(rate(bench, &term.to_string(), &[(term, 1)])?.limited(limit))
}

fn record_throughput(bench: &Bench<'_>, term: Term) {
    bench.part(term, || throughput(bench, term).map(|metric| bench.record(metric)));
}

/// The rate at each vector width, or only at the device's own.
pub(super) fn widths(bench: &Bench<'_>, term: Term, every: bool) -> Check {
    term.require(bench.capabilities)?;
    if every {
        term.at_every_width().for_each(|term| record_throughput(bench, term));
    } else {
        record_throughput(bench, term.at_native_width(bench)?);
    }
    Ok(())
}

/// The rate at the device's own width, and the time from one scalar step to the next.
pub(super) fn operation(bench: &Bench<'_>, term: Term) -> Check {
    widths(bench, term, false)?;
    let timed = time(bench, &[(term, 1)], Aim::Latency)?;
    let samples = timed.timing.samples.iter().map(|seconds| seconds * 1e9 / timed.steps[0]).collect();
    bench.record(Metric::speed(format!("{term} latency"), "ns", Better::Lower, samples));
    Ok(())
}

/// The mix beside its parts. Parts that share no unit give about the faster of the two bounds, and
/// parts that share one the slower.
pub(super) fn mix(bench: &Bench<'_>, mix: &[(Term, u32)]) -> Check {
    let together = rate(bench, "mix", mix)?;
    let unit = together.unit.clone();
    bench.record(together);
    let (mut operations, mut in_turn, mut slowest) = (0.0, 0.0, 0.0f64);
    for &(term, count) in mix {
        let alone = throughput(bench, term)?;
        let own = f64::from(count * term.width * term.operation.weight);
        operations += own;
        in_turn += own / alone.value;
        slowest = slowest.max(own / alone.value);
        bench.record(alone);
    }
    bench.record(Metric::new("if the parts took turns", &unit, operations / in_turn));
    bench.record(Metric::new("if they overlapped fully", &unit, operations / slowest));
    Ok(())
}
