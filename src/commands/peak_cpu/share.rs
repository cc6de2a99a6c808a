//! The processor's own peaks, as the limits of an OpenCL device that runs on it.

use clproof_cpu::{Combination, Cores};
use clproof_harness::Metric;
use std::collections::HashMap;

/// The rates of all the cores together, each measured when it is first needed.
pub struct OwnPeaks {
    cores: Cores,
    rates: HashMap<String, Option<f64>>,
}

impl OwnPeaks {
    /// There are none on an architecture without a table, or where threads cannot be pinned.
    pub fn new() -> Option<Self> {
        clproof_cpu::instructions().ok()?;
        Some(Self { cores: Cores::all().ok()?, rates: HashMap::new() })
    }

    /// Says what the limits are.
    pub fn note(&self) -> String {
        let cores = self.cores.numbers().len();
        format!("shares are of the processor's own peak, measured on the cores allowed ({cores})\n")
    }

    /// Sets the limit of a rate named like `mad.f32x8`, if the processor has that operation.
    pub fn limit(&mut self, metric: &mut Metric) {
        if !matches!(metric.unit.as_str(), "GFLOPS" | "GIOPS") {
            return;
        }
        let widths = ["x2", "x4", "x8", "x16"];
        let scalar = widths.iter().find_map(|width| metric.name.strip_suffix(width)).unwrap_or(&metric.name);
        let measure = || self.cores.best_rate(&Combination::equivalents(scalar)).ok().flatten();
        metric.limit = metric.limit.or(*self.rates.entry(scalar.to_owned()).or_insert_with(measure));
    }
}
