//! A device on the bench: how large its work should be, and what measuring it has found.

use crate::support::footprint::{Footprint, allocated};
use clproof_harness::cl::{Buffer, Context, Device, Query, Queue};
use clproof_harness::{
    Capabilities, Check, Clock, Failure, Kind, Metric, Stop, TestContext, Timing, free_host_memory, measure,
    skip,
};
use opencl_sys::{CL_DEVICE_MAX_COMPUTE_UNITS, CL_MEM_READ_WRITE};
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use std::fmt::Display;
use std::num::NonZeroUsize;
use std::ops::Deref;

const SAMPLES: NonZeroUsize = NonZeroUsize::new(7).unwrap();

/// What a group of measurements found.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Findings {
    /// The figures. One whose work was wrong is left out.
    pub metrics: Vec<Metric>,
    /// The times of every loop, those left out of the figures too.
    pub log: Vec<Metric>,
    /// The work that was wrong or refused.
    pub failures: Vec<Failure>,
    /// What to know when reading the figures.
    pub warnings: Vec<String>,
    /// Why some, or all, could not be measured.
    pub skipped: Vec<String>,
    /// The bytes of results that were found right.
    pub verified: u64,
}

/// The kinds of device that want work of another shape.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Class {
    /// Many narrow work-items, whose neighbours should touch neighbouring memory.
    Gpu,
    /// A few threads with wide registers.
    Cpu,
    /// Its speed means nothing, so it gets the least work that still tries each kernel.
    Simulator,
}

impl Class {
    pub fn of(device: &Device) -> Check<Self> {
        Ok(match (device.is_simulator()?, device.is_cpu()?) {
            (true, _) => Self::Simulator,
            (_, true) => Self::Cpu,
            _ => Self::Gpu,
        })
    }
}

pub(crate) struct Bench<'a> {
    context: &'a Context,
    pub capabilities: &'a Capabilities,
    pub class: Class,
    pub units: u32,
    divisor: u64,
    findings: RefCell<Findings>,
}

impl Deref for Bench<'_> {
    type Target = Context;

    fn deref(&self) -> &Context {
        self.context
    }
}

impl Bench<'_> {
    /// Takes measurements. No buffer is larger than the largest allocation over `divisor`.
    pub fn run(context: &Context, divisor: u64, body: impl FnOnce(&Bench<'_>) -> Check) -> Check<Findings> {
        Self::run_with(context, &Capabilities::read(context.device()), divisor, body)
    }

    fn run_with(
        context: &Context,
        capabilities: &Capabilities,
        divisor: u64,
        body: impl FnOnce(&Bench<'_>) -> Check,
    ) -> Check<Findings> {
        let (device, class) = (context.device(), Class::of(context.device())?);
        let units = device.scalar::<u32>(CL_DEVICE_MAX_COMPUTE_UNITS)?.max(1);
        let bench = Bench { context, capabilities, class, units, divisor, findings: RefCell::default() };
        bench.part("", || body(&bench));
        Ok(bench.findings.into_inner())
    }

    /// Takes measurements as a test.
    pub fn test(cx: &TestContext, body: impl FnOnce(&Bench<'_>) -> Check) -> Check {
        let found = Bench::run_with(cx, cx.capabilities(), cx.memory_divisor(), body)?;
        let measured = !found.metrics.is_empty();
        found.metrics.into_iter().for_each(|metric| cx.record(metric));
        found.warnings.into_iter().for_each(|warning| cx.warn(warning));
        found.failures.into_iter().for_each(|failure| cx.report(failure));
        if cx.has_failed() {
            return Ok(());
        } else if !measured && !found.skipped.is_empty() {
            return skip(found.skipped.join("; "));
        }
        for reason in found.skipped {
            cx.case("", || skip(reason));
        }
        cx.ensure(found.verified > 0, || Failure::new(Kind::Harness, "verified work", "none"))
    }

    /// One measurement among several, which goes wrong on its own.
    pub fn part(&self, name: impl Display, body: impl FnOnce() -> Check) {
        match body() {
            Ok(()) => {}
            Err(Stop::Fail(failure)) => self.findings.borrow_mut().failures.push(failure.input(name)),
            Err(other) => self.findings.borrow_mut().skipped.push(other.to_string()),
        }
    }

    /// Call it only once the work has been verified.
    pub fn record(&self, metric: Metric) {
        if let Some(limit) = metric.limit.filter(|&limit| metric.value > limit) {
            self.warn(format!(
                "{} is above the limit of {limit:.0} {} at the reported clock: the device ran faster than \
                 that clock, or the compiler found a cheaper way to the same result",
                metric.name, metric.unit
            ));
        }
        self.findings.borrow_mut().metrics.push(metric);
    }

    /// Records a speed that was taken warm. On a device that shares the host's cores or memory, no speed is steady.
    pub fn record_steady(&self, metric: Metric) -> Check {
        self.record(if self.device().shares_host_memory()? { metric } else { metric.steady() });
        Ok(())
    }

    pub fn log(&self, metric: Metric) {
        self.findings.borrow_mut().log.push(metric);
    }

    pub fn warn(&self, text: String) {
        let warnings = &mut self.findings.borrow_mut().warnings;
        if !warnings.contains(&text) {
            warnings.push(text);
        }
    }

    /// Checks `bytes` bytes of results.
    pub fn verify(&self, bytes: usize, failure: Option<Failure>) -> Check {
        failure.map_or(Ok(()), Err)?;
        self.findings.borrow_mut().verified += bytes as u64;
        Ok(())
    }

    /// Times commands with the measuring core.
    pub fn time(&self, work: impl FnMut(Queue<'_>) -> Check) -> Check<Timing> {
        self.queue().finish()?;
        let timing = measure(self, self.samples(), |_| Ok(()), work)?;
        if timing.clock == Clock::Host {
            self.warn(
                "timed on the host's clock, since it did not bear out the markers' timestamps".to_owned(),
            );
        }
        Ok(timing)
    }

    pub fn samples(&self) -> NonZeroUsize {
        if self.class == Class::Simulator { NonZeroUsize::MIN } else { SAMPLES }
    }

    /// How long a launch should take: long beside its overhead, and far below any watchdog.
    pub fn launch_seconds(&self) -> f64 {
        match self.class {
            Class::Gpu => 0.003,
            Class::Cpu => 0.008,
            Class::Simulator => 0.0,
        }
    }

    /// The largest power of two up to `wanted` of which `count` buffers fit comfortably.
    pub fn affordable(&self, wanted: usize, count: u64) -> Check<usize> {
        let device = self.device();
        let wanted = if self.class == Class::Simulator { wanted.min(1 << 14) } else { wanted };
        let mut room = device.max_alloc_size(self.divisor)?.min(device.global_mem_size(2 * count)?);
        if device.shares_host_memory()? {
            room = room.min(free_host_memory() / (4 * count));
        }
        Ok(1 << room.clamp(1 << 12, wanted.max(1 << 12) as u64).ilog2())
    }

    /// Skips work that there is no room for, before any memory is spent on it.
    pub fn require_room(&self, largest: usize, on_device: usize, on_host: usize) -> Check {
        let [largest_buffer, on_device, on_host] = [largest, on_device, on_host].map(|bytes| bytes as u64);
        let lack = Footprint { largest_buffer, on_device, on_host }.lack(self.device())?;
        lack.map_or(Ok(()), |lack| skip(format!("it {lack}")))
    }

    /// A buffer of zeros, which is ready on any queue.
    pub fn zeros(&self, words: usize) -> Check<Buffer> {
        let buffer = allocated(self.buffer(CL_MEM_READ_WRITE, 4 * words))?;
        allocated(self.queue().write(&buffer, 0, &vec![0; 4 * words]))?;
        self.queue().finish()?;
        Ok(buffer)
    }

    pub fn words_of(&self, buffer: &Buffer) -> Check<Vec<u32>> {
        let mut words = vec![0xa5a5_a5a5; buffer.size() / 4];
        self.queue().read(buffer, 0, bytemuck::cast_slice_mut(&mut words))?;
        Ok(words)
    }
}
