//! The records and tables of the processor's memory.

use super::{Record, usage};
use crate::commands::{figures, print};
use clproof_cpu::{Access, Cores, Point};
use clproof_harness::{Better, Error, Metric, free_host_memory};
use std::time::Instant;

/// Working sets take at most this share of the free memory.
const MEMORY_DIVISOR: u64 = 4;

const ACCESSES: [(&str, Access); 4] =
    [("read", Access::Read), ("write", Access::Write), ("copy", Access::Copy), ("latency", Access::Latency)];

/// One kind of access, against the size of the working set.
pub struct Curve {
    name: &'static str,
    access: Access,
    all_cores: bool,
}

impl Curve {
    pub fn all() -> Vec<Self> {
        let curves = |all_cores| ACCESSES.map(|(name, access)| Self { name, access, all_cores });
        [false, true].into_iter().flat_map(curves).collect()
    }

    pub fn id(&self) -> String {
        format!("peak::cpu_memory::{}::{}", if self.all_cores { "all_cores" } else { "one_core" }, self.name)
    }

    fn unit(&self) -> (&'static str, Better) {
        if self.access == Access::Latency { ("ns", Better::Lower) } else { ("GB/s", Better::Higher) }
    }

    fn metric(&self, Point { bytes, samples, .. }: Point) -> Metric {
        let (unit, better) = self.unit();
        Metric::speed(format!("{}/{bytes}", self.name), unit, better, samples)
            .on_curve(self.name, bytes as u64)
    }
}

/// Measures and prints the curves. The clock of `core` turns its latencies into cycles.
pub fn measure(
    core: &Cores,
    curves: &[Curve],
    gigahertz: f64,
    add: &mut impl FnMut(Record),
) -> Result<(), Error> {
    let (on_all, on_one): (Vec<_>, Vec<_>) = curves.iter().partition(|curve| curve.all_cores);
    if !on_one.is_empty() {
        measure_on(core, &on_one, "memory, one core", Some(gigahertz), add)?;
    }
    if !on_all.is_empty() {
        let cores = Cores::all().map_err(usage)?;
        let title =
            format!("memory, all cores together ({}), each with a set of this size", cores.numbers().len());
        measure_on(&cores, &on_all, &title, None, add)?;
    }
    Ok(())
}

fn measure_on(
    cores: &Cores,
    curves: &[&Curve],
    title: &str,
    gigahertz: Option<f64>,
    add: &mut impl FnMut(Record),
) -> Result<(), Error> {
    // A 32-bit process has less room than the machine.
    let budget = (free_host_memory().min(usize::MAX as u64) / MEMORY_DIVISOR) as usize;
    let mut shown = Vec::new();
    for curve in curves {
        let start = Instant::now();
        let points = cores.memory(curve.access, budget).map_err(usage)?;
        let metrics: Vec<Metric> = points.into_iter().map(|point| curve.metric(point)).collect();
        shown.extend(metrics.iter().cloned());
        if let (Access::Latency, Some(gigahertz)) = (curve.access, gigahertz) {
            shown.extend(metrics.iter().map(|latency| in_cycles(latency, gigahertz)));
        }
        add(Record { id: curve.id(), seconds: start.elapsed().as_secs_f64(), outcome: Ok(metrics) });
    }
    print(&format!("\n{title}\n{}", figures::list(&shown, figures::line)))?;
    Ok(())
}

fn in_cycles(latency: &Metric, gigahertz: f64) -> Metric {
    let mut cycles = Metric::new(&latency.name, "cycles", latency.value * gigahertz);
    cycles.point = latency.point.clone();
    cycles
}
