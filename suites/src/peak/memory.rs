//! The bandwidth of each kind of memory, and bandwidth and latency against the size of the working set.

use super::limits::Limits;
use super::mix::WIDTHS;
use crate::support::footprint::allocated;
use crate::support::speed::stream::{Pass, Space, Stream};
use crate::support::speed::{Bench, Class};
use clproof_harness::cl::{Arg, Query, Queue};
use clproof_harness::{Better, Check, Failure, Kind, Metric, byte_size, size_for};
use clproof_reference::speed::ramp::{Walk, chased};
use opencl_sys::*;

const SALT: u32 = 0x5eed_0001;
const MIN_SET: usize = 4 << 10;
/// Small enough for the nearest constant cache, and for any profile's limit.
const CONSTANT_BYTES: usize = 1 << 10;
/// The chase has one pointer in so many bytes, which is two lines of a processor: it fetches pairs.
const LINE_WORDS: u32 = 32;

/// A size far beyond the caches, of which `count` buffers fit.
fn beyond_caches(bench: &Bench<'_>, count: u64) -> Check<usize> {
    let cache = bench.device().scalar::<u64>(CL_DEVICE_GLOBAL_MEM_CACHE_SIZE)? as usize;
    let wanted = if bench.device().shares_host_memory()? { 512 << 20 } else { 2 << 30 };
    let bytes = bench.affordable(wanted.max(cache.saturating_mul(8)).min(4 << 30), count)?;
    if bytes < cache.saturating_mul(2) && bench.class != Class::Simulator {
        bench.warn(format!("only {} could be had, so the caches take part", byte_size(bytes as u64)));
    }
    Ok(bytes)
}

/// A launch that ends in a fraction of a millisecond is repeated, so that the markers do not count.
fn rate(bench: &Bench<'_>, name: impl Into<String>, pass: &Pass<'_>) -> Check<Metric> {
    let repeat = |queue: Queue<'_>, times| (0..times).try_for_each(|_| pass.launch(queue));
    let times = size_for(bench, bench.launch_seconds(), 8, repeat)?;
    let timing = bench.time(|queue| repeat(queue, times))?;
    pass.verify()?;
    Ok(Metric::rate(name, "GB/s", pass.bytes * f64::from(times) * 1e-9, &timing))
}

pub(super) fn global_read(bench: &Bench<'_>, every_width: bool) -> Check {
    let best = Stream::new(bench)?;
    let data = best.ramp(beyond_caches(bench, 1)?, SALT)?;
    for lanes in WIDTHS.into_iter().filter(|&lanes| every_width || lanes == best.lanes) {
        let name = format!("read of {} B", 4 * lanes);
        bench.part(&name, || {
            let stream = Stream::with_lanes(bench, lanes)?;
            let pass = stream.reader(&data, SALT, Space::Global, stream.walk(data.size(), Space::Global))?;
            rate(bench, &name, &pass).map(|metric| bench.record(metric))
        });
    }
    Ok(())
}

pub(super) fn global_write(bench: &Bench<'_>) -> Check {
    let (stream, bytes) = (Stream::new(bench)?, beyond_caches(bench, 2)?);
    let (first, second) = (stream.ramp(bytes, !SALT)?, stream.ramp(bytes, !SALT)?);
    let write = rate(bench, "write", &stream.writer(&first, bytes, SALT, 1)?)?;
    stream.expect("the buffer that a kernel wrote", &first, bytes, SALT)?;
    bench.record(write);
    let copy = rate(bench, "copy", &stream.copier(&first, &second)?)?;
    stream.expect("the buffer that a kernel copied", &second, bytes, SALT)?;
    bench.record(copy);
    Ok(())
}

/// The rate at which every group reads a working set again and again.
fn reread(stream: &Stream<'_>, name: &str, bytes: usize, space: Space) -> Check<Metric> {
    let (bench, data) = (stream.bench, stream.ramp(bytes, SALT)?);
    // A processor's prefetcher needs its blocks in order.
    let leap = if bench.class == Class::Cpu { 0 } else { 2 };
    let reader =
        |further| stream.reader(&data, SALT, space, Walk { further, leap, ..stream.walk(bytes, space) });
    let trial = reader(0)?;
    let further =
        size_for(bench, bench.launch_seconds(), 1 << 24, |queue, further| trial.try_further(queue, further))?;
    rate(bench, name, &reader(further)?)
}

/// Few enough groups that all run at once, with blocks that fit the smallest cache.
fn resident<'a>(bench: &'a Bench<'a>) -> Check<Stream<'a>> {
    let stream = Stream::new(bench)?;
    Ok(match bench.class {
        Class::Gpu => Stream { groups: 16 * bench.units, group_size: stream.group_size.min(64), ..stream },
        _ => Stream { groups: bench.units, ..stream },
    })
}

pub(super) fn local(bench: &Bench<'_>) -> Check {
    let mut stream = resident(bench)?;
    let room = bench.device().scalar::<u64>(CL_DEVICE_LOCAL_MEM_SIZE)? as usize / 2;
    let bytes = 1 << room.clamp(512, 8 << 10).ilog2();
    while stream.walk(bytes, Space::Local).blocks() == 0 {
        stream.group_size /= 2;
    }
    let limit = Limits::of(bench)?.map(|limits| limits.local_bandwidth());
    bench.record(reread(&stream, "local read", bytes, Space::Local)?.limited(limit));
    Ok(())
}

pub(super) fn constant(bench: &Bench<'_>) -> Check {
    bench.record(reread(&resident(bench)?, "constant read", CONSTANT_BYTES, Space::Constant)?);
    Ok(())
}

/// Measures at each power of two from `smallest`.
fn curve(
    bench: &Bench<'_>,
    curve: &str,
    smallest: usize,
    measure: impl Fn(&str, usize) -> Check<Metric>,
) -> Check {
    let largest = beyond_caches(bench, 1)?.min(512 << 20);
    for bytes in (smallest.ilog2()..=largest.ilog2()).map(|power| 1usize << power) {
        let name = format!("{curve} of {}", byte_size(bytes as u64));
        bench.part(&name, || {
            measure(&name, bytes).map(|metric| bench.record(metric.on_curve(curve, bytes as u64)))
        });
    }
    Ok(())
}

pub(super) fn cache_bandwidth(bench: &Bench<'_>) -> Check {
    let stream = resident(bench)?;
    let block = 4 * stream.walk(0, Space::Global).block_words() as usize;
    curve(bench, "read", block.max(MIN_SET), |name, bytes| reread(&stream, name, bytes, Space::Global))
}

pub(super) fn cache_latency(bench: &Bench<'_>) -> Check {
    let stream = Stream::new(bench)?;
    curve(bench, "load latency", MIN_SET, |name, bytes| chase(&stream, name, bytes))
}

/// One work-item follows pointers, so each load waits for the one before.
fn chase(stream: &Stream<'_>, name: &str, bytes: usize) -> Check<Metric> {
    let (bench, lines) = (stream.bench, (bytes / 4) as u32 / LINE_WORDS);
    let (data, state) = (allocated(bench.buffer(CL_MEM_READ_WRITE, bytes))?, bench.zeros(2)?);
    let link = [(&data).into(), Arg::value(lines), Arg::value(LINE_WORDS)];
    stream.launch(bench.queue(), &stream.program.kernel("chase_link")?, &link)?;
    allocated(bench.queue().finish())?;

    let (kernel, mut all_steps, mut launches) = (stream.program.kernel("chase")?, 0, 0);
    let mut launch = |queue: Queue<'_>, steps: u32| -> Check {
        // An odd count never ends where it began.
        let steps = steps | 1;
        (all_steps, launches) = (all_steps + u64::from(steps), launches + 1);
        Ok(queue.launch(&kernel, &[(&data).into(), (&state).into(), Arg::value(steps)], &[1], Some(&[1]))?)
    };
    let steps = size_for(bench, 2.0 * bench.launch_seconds(), 1 << 24, &mut launch)? | 1;
    let timing = bench.time(|queue| launch(queue, steps))?;

    let (expected, found) = ([chased(lines, all_steps) * LINE_WORDS, launches], bench.words_of(&state)?);
    let show = |state: &[u32]| format!("word {} after {} launches", state[0], state[1]);
    bench.verify(
        8,
        (found != expected).then(|| Failure::new(Kind::WrongData, show(&expected), show(&found))),
    )?;
    let samples = timing.samples.iter().map(|seconds| seconds * 1e9 / f64::from(steps)).collect();
    Ok(Metric::speed(name, "ns", Better::Lower, samples))
}
