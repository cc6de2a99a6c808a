//! What a launch costs, and whether the device's timer can be believed.

use crate::support::speed::stream::Stream;
use crate::support::speed::{Bench, Class, LaunchCounter};
use clproof_harness::{Better, Check, Metric, NearDevice, measure_on_host, stopwatch, timer_disagreement};
use std::num::NonZeroUsize;

/// On a GPU a sample is the fastest of so many batches, from all over the measurement. A busy host only adds time.
const BATCHES: NonZeroUsize = NonZeroUsize::new(8).unwrap();

pub(super) fn timer(bench: &Bench<'_>) -> Check {
    let counter = LaunchCounter::new(&Stream::new(bench)?)?;
    bench.verify(0, timer_disagreement(bench, |queue| counter.launch_event(queue))?)?;
    counter.verify()
}

pub(super) fn latency(bench: &Bench<'_>) -> Check {
    let (_near, counter) = (NearDevice::stay(bench.device()), LaunchCounter::new(&Stream::new(bench)?)?);
    let launches: u32 = if bench.class == Class::Simulator { 2 } else { 100 };
    let batches = if bench.class == Class::Gpu { BATCHES } else { NonZeroUsize::MIN };
    let (queue, profiling) = (bench.queue(), bench.profiling_queue()?);
    // `batch` gives the seconds of all its launches.
    let speed = |name: &str, batch: &dyn Fn() -> Check<f64>| -> Check<Metric> {
        let count = bench.samples();
        let times = measure_on_host(count.saturating_mul(batches), batch)?.samples;
        counter.verify()?;
        let fastest =
            |first| times[first..].iter().step_by(count.get()).copied().fold(f64::INFINITY, f64::min);
        let samples = (0..count.get()).map(|first| fastest(first) * 1e6 / f64::from(launches)).collect();
        Ok(Metric::speed(name, "us", Better::Lower, samples))
    };
    let on_host = |launch: &dyn Fn() -> Check| {
        let all = || (0..launches).try_for_each(|_| launch()).and_then(|()| Ok(queue.finish()?));
        stopwatch(all).map(|(seconds, ())| seconds)
    };
    let until_start = |_| -> Check<f64> {
        let event = counter.launch_event(profiling)?;
        profiling.finish()?;
        let at = event.timestamps()?;
        Ok(at.start.saturating_sub(at.queued) as f64 * 1e-9)
    };
    match timer_disagreement(bench, |queue| counter.launch_event(queue))? {
        None => bench.record_steady(speed("queued to start", &|| (0..launches).map(until_start).sum())?)?,
        Some(_) => {
            bench.warn("the time from queued to start is left out, since the timer is unsound".to_owned())
        }
    }
    let and_finish = || counter.launch(queue).and_then(|()| Ok(queue.finish()?));
    bench.record_steady(speed("launch and finish", &|| on_host(&and_finish))?)?;
    // This is all the host's work, and differs by a quarter with the load on its cores.
    bench.record(speed("back to back", &|| on_host(&|| counter.launch(queue)))?);
    Ok(())
}
