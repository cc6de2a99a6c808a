//! What a launch costs, and whether the device's timer can be believed.

use crate::support::speed::stream::Stream;
use crate::support::speed::{Bench, Class, LaunchCounter, call_time, core_rate};
use clproof_harness::{Check, NearDevice, stopwatch, timer_disagreement};

/// On a GPU the samples are the fastest of so many batches, or of as many as fit in so many seconds.
const BATCHES: usize = 200;
const SECONDS: f64 = 1.0;

pub(super) fn timer(bench: &Bench<'_>) -> Check {
    let counter = LaunchCounter::new(&Stream::new(bench)?)?;
    bench.verify(0, timer_disagreement(bench, |queue| counter.launch_event(queue))?)?;
    counter.verify()
}

pub(super) fn latency(bench: &Bench<'_>) -> Check {
    let (_near, counter) = (NearDevice::stay(bench.device()), LaunchCounter::new(&Stream::new(bench)?)?);
    let launches: u32 = if bench.class == Class::Simulator { 2 } else { 100 };
    let samples = bench.samples().get();
    let (queue, profiling) = (bench.queue(), bench.profiling_queue()?);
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
    let and_finish = || counter.launch(queue).and_then(|()| Ok(queue.finish()?));
    // Each gives the seconds of all the launches in a batch.
    let ways: [(&str, &dyn Fn() -> Check<f64>); 3] = [
        ("queued to start", &|| (0..launches).map(until_start).sum()),
        ("launch and finish", &|| on_host(&and_finish)),
        ("back to back", &|| on_host(&|| counter.launch(queue))),
    ];
    let is_timer_unsound = timer_disagreement(bench, |queue| counter.launch_event(queue))?.is_some();
    if is_timer_unsound {
        bench.warn("the time from queued to start is left out, since the timer is unsound".to_owned());
    }
    let ways = &ways[usize::from(is_timer_unsound)..];
    ways.iter().try_for_each(|(_, batch)| batch().map(drop))?;
    // The ways take turns, so that each has batches from all over the measurement.
    let (mut times, mut core_rates) = (vec![Vec::new(); ways.len()], Vec::new());
    let mut spent = 0.0;
    while core_rates.len() < samples
        || bench.class == Class::Gpu && core_rates.len() < BATCHES && spent < SECONDS
    {
        for ((_, batch), times) in ways.iter().zip(&mut times) {
            let seconds = batch()?;
            times.push(seconds / f64::from(launches));
            spent += seconds;
        }
        core_rates.push(core_rate()?);
    }
    counter.verify()?;
    for ((name, _), times) in ways.iter().zip(times) {
        bench.record_steady(call_time(name, &times, &core_rates, samples))?;
    }
    Ok(())
}
