//! The link alone: reads and writes between the host's memory and plain buffers.

use super::host;
use crate::compat::bandwidth_options::Memory;
use crate::support::footprint::allocated;
use crate::support::speed::stream::{Stream, wrong_words};
use clproof_harness::cl::Buffer;
use clproof_harness::{Better, Check, Metric, byte_size, measure_on_host, median_and_spread, stopwatch};
use clproof_reference::speed::ramp;
use opencl_sys::{CL_MAP_READ, CL_MAP_WRITE, CL_MEM_ALLOC_HOST_PTR, CL_MEM_READ_WRITE};

use std::num::NonZeroUsize;

const SENT: u32 = 0x5eed_0002;
const FETCHED: u32 = 0x5eed_0003;
const STALE: u32 = 0x5eed_0004;
const PAGE: usize = 4096;

impl Memory {
    pub const ALL: [Self; 2] = [Self::Pinned, Self::Pageable];

    pub fn name(self) -> &'static str {
        if self == Self::Pinned { "pinned" } else { "pageable" }
    }
}

/// How transfers are issued.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Blocking,
    /// So many without blocking, then one wait.
    BackToBack(usize),
    /// So many each way, on two queues.
    BothWays(usize),
}

impl Mode {
    fn count(self) -> usize {
        match self {
            Self::Blocking => 1,
            Self::BackToBack(count) | Self::BothWays(count) => count,
        }
    }

    fn series(self) -> Vec<Series> {
        let is_blocking = self == Self::Blocking;
        let series = |name, writes, reads| Series { name, writes, reads, is_blocking, ..Series::default() };
        match self {
            Self::Blocking => vec![series("write", 1, 0), series("read", 0, 1)],
            Self::BackToBack(count) => {
                vec![series("write, back to back", count, 0), series("read, back to back", 0, count)]
            }
            Self::BothWays(count) => vec![series("write and read at once", count, count)],
        }
    }
}

/// The transfers that make one sample of a figure, and the GB/s measured so far.
#[derive(Default)]
struct Series {
    name: &'static str,
    writes: usize,
    reads: usize,
    is_blocking: bool,
    rates: Vec<f64>,
    host_copies: Vec<f64>,
}

impl Series {
    fn rate(&self, name: &str) -> Metric {
        let host_copy = (!self.host_copies.is_empty()).then(|| median_and_spread(&self.host_copies).0);
        Metric::speed(name, "GB/s", Better::Higher, self.rates.clone()).beside(host_copy)
    }
}

/// Every transfer of a run has a target of its own, so that none can stand in for another.
struct Link<'a> {
    stream: &'a Stream<'a>,
    source: &'a [u8],
    device_targets: Vec<Buffer>,
    device_source: Buffer,
    host_targets: Vec<&'a mut [u8]>,
}

/// Records the rates of `bytes` a transfer.
pub(super) fn measure(
    stream: &Stream<'_>,
    memory: Memory,
    modes: &[Mode],
    bytes: usize,
    samples: NonZeroUsize,
) -> Check {
    let count = modes.iter().map(|mode| mode.count()).max().unwrap_or(1);
    let control =
        || stream.bench.require_room(0, 0, (count + 2) * bytes).and_then(|()| host::Control::new(bytes, 1));
    let mut control = (memory == Memory::Pageable).then(control).transpose()?;
    // Other work can halve the speed of the host's memory for longer than all of one figure's samples take.
    let later = if memory == Memory::Pageable { samples.get() / 2 } else { 0 };
    let passes = [samples.get() - later, later].into_iter().filter_map(NonZeroUsize::new);
    with_link(stream, memory, bytes, count, |link| {
        let mut all =
            Vec::from_iter(modes.iter().flat_map(|mode| mode.series()).map(|series| (series, Ok(()))));
        for samples in passes {
            for (series, outcome) in all.iter_mut().filter(|(_, outcome)| outcome.is_ok()) {
                *outcome = link.extend(series, samples, control.as_mut());
            }
        }
        for (series, outcome) in all {
            let name = format!("{} {}", memory.name(), series.name);
            stream.bench.part(&name, || {
                let rate = outcome.map(|()| series.rate(&name))?;
                if memory == Memory::Pinned || series.is_blocking {
                    return stream.bench.record_steady(rate);
                }
                // A thread of the driver's copies these, on whichever core it is given.
                stream.bench.record(rate);
                Ok(())
            });
        }
    })
}

/// Records blocking transfers at each power of four from 1 KiB, and at `largest`.
pub(super) fn sweep(
    stream: &Stream<'_>,
    memories: &[Memory],
    largest: usize,
    samples: NonZeroUsize,
) -> Check {
    let bench = stream.bench;
    let sizes = std::iter::successors(Some(1usize << 10), |bytes| Some(4 * bytes));
    for bytes in sizes.take_while(|&bytes| bytes < largest).chain([largest]) {
        for &memory in memories {
            with_link(stream, memory, bytes, 1, |link| {
                for mut series in Mode::Blocking.series() {
                    let curve = format!("{} {}", memory.name(), series.name);
                    let name = format!("{curve} of {}", byte_size(bytes as u64));
                    bench.part(&name, || {
                        link.extend(&mut series, samples, None)?;
                        bench.record(series.rate(&name).on_curve(curve, bytes as u64));
                        Ok(())
                    });
                }
            })?;
        }
    }
    Ok(())
}

fn with_link(
    stream: &Stream<'_>,
    memory: Memory,
    bytes: usize,
    count: usize,
    body: impl FnOnce(&mut Link<'_>),
) -> Check {
    let bench = stream.bench;
    let (slot, slots) = (bytes.next_multiple_of(PAGE), count + 1);
    let pinned_bytes = if memory == Memory::Pinned { slots * slot } else { 0 };
    bench.require_room(bytes, slots * bytes + pinned_bytes, slots * slot)?;
    let use_all = |mut arrays: Vec<&mut [u8]>| -> Check {
        let source = arrays.pop().expect("there is a slot for the source");
        ramp::fill(source, SENT);
        let device_targets = (0..count).map(|_| stream.ramp(bytes, STALE)).collect::<Check<_>>()?;
        let device_source = stream.ramp(bytes, FETCHED)?;
        let host_targets = arrays.iter_mut().map(|array| &mut **array).collect();
        body(&mut Link { stream, source, device_targets, device_source, host_targets });
        Ok(())
    };
    if memory == Memory::Pageable {
        let mut array = host::array(slots * slot, STALE)?;
        return use_all(array.chunks_mut(slot).map(|slot| &mut slot[..bytes]).collect());
    }
    let create = |_| allocated(bench.buffer(CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, bytes));
    let buffers = (0..slots).map(create).collect::<Check<Vec<_>>>()?;
    let map = |buffer| allocated(bench.queue().map(buffer, CL_MAP_READ | CL_MAP_WRITE, 0, bytes));
    let mut mappings = buffers.iter().map(map).collect::<Check<Vec<_>>>()?;
    use_all(mappings.iter_mut().map(|mapping| mapping.bytes()).collect())?;
    drop(mappings);
    Ok(bench.queue().finish()?)
}

impl Link<'_> {
    /// Adds so many verified samples to the series.
    fn extend(
        &mut self,
        series: &mut Series,
        samples: NonZeroUsize,
        mut control: Option<&mut host::Control>,
    ) -> Check {
        let Series { writes, reads, is_blocking, ref mut rates, ref mut host_copies, .. } = *series;
        let (stream, bench, bytes) = (self.stream, self.stream.bench, self.source.len());
        let (device_targets, host_targets) =
            (&self.device_targets[..writes], &mut self.host_targets[..reads]);
        host_targets.iter_mut().for_each(|target| ramp::fill(target, STALE));
        let timing = measure_on_host(samples, || {
            host_copies.extend(control.as_mut().map(|control| control.rate(self.source)).transpose()?);
            device_targets.iter().try_for_each(|target| stream.fill(target, STALE))?;
            host_targets.iter_mut().for_each(|target| spoil_marks(target));
            let ups: Vec<_> = device_targets.iter().map(|target| (target, self.source)).collect();
            let mut downs: Vec<_> =
                host_targets.iter_mut().map(|target| (&self.device_source, &mut **target)).collect();
            let (seconds, ()) = stopwatch(|| {
                if !is_blocking {
                    return allocated(bench.transfer_at_once(&ups, &mut downs));
                }
                ups.iter().try_for_each(|(to, from)| allocated(bench.queue().write(to, 0, from)))?;
                downs.iter_mut().try_for_each(|(from, to)| allocated(bench.queue().read(from, 0, to)))?;
                // A blocking write may return once the driver has a copy of its own.
                Ok(bench.queue().finish()?)
            })?;
            device_targets
                .iter()
                .try_for_each(|target| stream.expect("a buffer after a write", target, bytes, SENT))?;
            for target in host_targets.iter() {
                let (all, right) =
                    (marks(bytes).count(), marks(bytes).filter(|&at| is_fetched(target, at)).count());
                bench.verify(
                    4 * all,
                    (right < all).then(|| wrong_words("a word of each page after a read", all, right)),
                )?;
            }
            Ok(seconds)
        })?;
        host_targets
            .iter()
            .try_for_each(|target| host::expect(bench, "the host's memory after a read", target, FETCHED))?;
        rates.extend(timing.samples.iter().map(|seconds| ((writes + reads) * bytes) as f64 * 1e-9 / seconds));
        Ok(())
    }
}

/// The offsets of the words that show whether each read came: one a page, and the last. Going through
/// all of them between runs would take longer than the runs.
fn marks(bytes: usize) -> impl Iterator<Item = usize> {
    (0..bytes).step_by(PAGE).chain([bytes - 4])
}

fn spoil_marks(target: &mut [u8]) {
    marks(target.len())
        .for_each(|at| target[at..at + 4].copy_from_slice(&ramp::word(at / 4, STALE).to_ne_bytes()));
}

fn is_fetched(target: &[u8], at: usize) -> bool {
    target[at..at + 4] == ramp::word(at / 4, FETCHED).to_ne_bytes()
}
