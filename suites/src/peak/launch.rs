//! What a launch costs, and whether the device's timer can be believed.

use crate::support::speed::stream::Stream;
use crate::support::speed::{Bench, Class};
use clproof_harness::cl::{Buffer, Event, Kernel, Queue};
use clproof_harness::{
    Better, Check, Failure, Kind, Metric, NearDevice, measure_on_host, stopwatch, timer_disagreement,
};
use std::cell::Cell;
use std::num::NonZeroUsize;

/// On a GPU a sample is the fastest of so many batches, from all over the measurement. A busy host only adds time.
const BATCHES: NonZeroUsize = NonZeroUsize::new(8).unwrap();

/// One work-item that counts its launches.
struct Counter<'a> {
    bench: &'a Bench<'a>,
    kernel: Kernel,
    count: Buffer,
    launches: Cell<u32>,
}

impl<'a> Counter<'a> {
    fn new(bench: &'a Bench<'a>) -> Check<Self> {
        let (kernel, count) = (Stream::new(bench)?.program.kernel("count_launch")?, bench.zeros(1)?);
        kernel.set_args(&[(&count).into()])?;
        Ok(Self { bench, kernel, count, launches: Cell::new(0) })
    }

    fn launch(&self, queue: Queue<'_>) -> Check {
        self.launches.set(self.launches.get() + 1);
        Ok(queue.launch(&self.kernel, &[], &[1], Some(&[1]))?)
    }

    fn launch_event(&self, queue: Queue<'_>) -> Check<Event> {
        self.launches.set(self.launches.get() + 1);
        Ok(queue.launch_event(&self.kernel, &[1], Some(&[1]))?)
    }

    fn verify(&self) -> Check {
        let (launches, found) = (self.launches.get(), self.bench.words_of(&self.count)?[0]);
        let failure = || Failure::new(Kind::WrongData, format!("a count of {launches} launches"), found);
        self.bench.verify(4, (found != launches).then(failure))
    }
}

pub(super) fn timer(bench: &Bench<'_>) -> Check {
    let counter = Counter::new(bench)?;
    bench.verify(0, timer_disagreement(bench, |queue| counter.launch_event(queue))?)?;
    counter.verify()
}

pub(super) fn latency(bench: &Bench<'_>) -> Check {
    let (_near, counter) = (NearDevice::stay(bench.device()), Counter::new(bench)?);
    let launches: u32 = if bench.class == Class::Simulator { 2 } else { 100 };
    let batches = if bench.class == Class::Gpu { BATCHES } else { NonZeroUsize::MIN };
    let (queue, profiling) = (bench.queue(), bench.profiling_queue()?);
    // `batch` gives the seconds of all its launches.
    let record = |name: &str, batch: &dyn Fn() -> Check<f64>| -> Check {
        let count = bench.samples();
        let times = measure_on_host(count.saturating_mul(batches), batch)?.samples;
        counter.verify()?;
        let fastest =
            |first| times[first..].iter().step_by(count.get()).copied().fold(f64::INFINITY, f64::min);
        let samples = (0..count.get()).map(|first| fastest(first) * 1e6 / f64::from(launches)).collect();
        bench.record_steady(Metric::speed(name, "us", Better::Lower, samples))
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
        None => record("queued to start", &|| (0..launches).map(until_start).sum())?,
        Some(_) => {
            bench.warn("the time from queued to start is left out, since the timer is unsound".to_owned())
        }
    }
    record("launch and finish", &|| on_host(&|| counter.launch(queue).and_then(|()| Ok(queue.finish()?))))?;
    record("back to back", &|| on_host(&|| counter.launch(queue)))
}
