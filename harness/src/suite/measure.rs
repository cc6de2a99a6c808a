//! Timing work on a device: warm-up, samples sized to the timer, median and spread. The device's
//! timestamps are used only where the host's clock bears them out.

use crate::Check;
use crate::cl::{Context, Query, Queue};
use crate::suite::median_and_spread;
use opencl_sys::CL_DEVICE_PROFILING_TIMER_RESOLUTION;
use serde::{Deserialize, Serialize};
use std::cell::Cell;
use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

/// Long enough for an idle GPU to raise its clocks.
const WARM_UP: Duration = Duration::from_millis(50);
/// A sample lasts at least this many seconds, and this many ticks of the device's timer.
const MIN_SAMPLE: f64 = 1e-3;
const MIN_TICKS: f64 = 1000.0;
const MAX_RUNS_PER_SAMPLE: usize = 1000;
/// By how much one trial of a size may exceed the last.
const MAX_GROWTH: f64 = 8.0;
/// How far two sound clocks may drift apart, as a ratio.
const DRIFT: f64 = 1.02;
/// The host also counts submitting and waking up, so the device may see only this part of its time.
const MIN_SHARE: f64 = 0.25;

thread_local! {
    /// A device that has just been measured needs no warming up.
    static LAST_MEASURED: Cell<Option<Instant>> = const { Cell::new(None) };
}

/// Where a time came from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Clock {
    /// The device's timestamps, which agreed with the host's clock.
    Device,
    /// The host's clock, since the timestamps were missing or did not agree with it. Such a time
    /// includes submitting the work and waiting for it.
    Host,
}

/// The time that one run of some work takes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Timing {
    /// The median of the samples, in seconds.
    pub median: f64,
    /// Half the distance between their quartiles, in seconds.
    pub spread: f64,
    /// The mean seconds a run of each sample, in the order taken.
    pub samples: Vec<f64>,
    /// The runs in each sample.
    pub runs_per_sample: usize,
    /// The clock that was read.
    pub clock: Clock,
}

impl Timing {
    fn of(samples: Vec<f64>, runs_per_sample: usize, clock: Clock) -> Self {
        let (median, spread) = median_and_spread(&samples);
        Self { median, spread, samples, runs_per_sample, clock }
    }
}

/// Times the commands that `work` enqueues. Before every run, those of the warm-up too, `prepare`
/// enqueues whatever is not to be timed. Both must use the queue that they are given, which is
/// idle on return; nothing orders it after the context's other queue.
pub fn measure(
    context: &Context,
    samples: NonZeroUsize,
    mut prepare: impl FnMut(Queue<'_>) -> Check,
    mut work: impl FnMut(Queue<'_>) -> Check,
) -> Check<Timing> {
    let warm = LAST_MEASURED.get().is_some_and(|end| end.elapsed() < WARM_UP);
    let queue = context.profiling_queue().unwrap_or_else(|_| context.queue());
    let mut trial = Trial { queue, prepare: &mut prepare, work: &mut work };
    // The first run may compile and commit memory, so it does not count even as warm-up.
    let mut fastest = trial.on_host(1)?;
    let start = Instant::now();
    loop {
        fastest = fastest.min(trial.on_host(1)?);
        if warm || start.elapsed() >= WARM_UP {
            break;
        }
    }
    let tick =
        context.device().scalar::<usize>(CL_DEVICE_PROFILING_TIMER_RESOLUTION).unwrap_or(0) as f64 * 1e-9;
    let runs = runs_per_sample(fastest, tick);
    let spans = (0..samples.get()).map(|_| trial.on_device(runs)).collect::<Check<Option<Vec<_>>>>()?;
    LAST_MEASURED.set(Some(Instant::now()));
    if let Some(spans) = spans.filter(|spans| clocks_agree(spans, tick)) {
        return Ok(Timing::of(
            spans.iter().map(|span| span.work / runs as f64).collect(),
            runs,
            Clock::Device,
        ));
    }
    Ok(Timing::of((0..samples.get()).map(|_| trial.on_host(runs)).collect::<Check<_>>()?, runs, Clock::Host))
}

/// The seconds that `work` takes on the host's clock, and its result.
pub fn stopwatch<T>(work: impl FnOnce() -> Check<T>) -> Check<(f64, T)> {
    let start = Instant::now();
    let result = work()?;
    Ok((start.elapsed().as_secs_f64().max(f64::MIN_POSITIVE), result))
}

/// Samples work that the host takes part in, such as a transfer. `run` gives the [`stopwatch`] seconds
/// of its timed part, so that it can prepare and verify around that. A sample is one run, and the
/// first run is left out.
pub fn measure_on_host(samples: NonZeroUsize, mut run: impl FnMut() -> Check<f64>) -> Check<Timing> {
    run()?;
    Ok(Timing::of((0..samples.get()).map(|_| run()).collect::<Check<_>>()?, 1, Clock::Host))
}

/// The size, from 1 to `most`, at which the commands that `work` enqueues take about `seconds`. It is
/// approached from below, so that no launch can come near a display's watchdog.
pub fn size_for(
    context: &Context,
    seconds: f64,
    most: u32,
    mut work: impl FnMut(Queue<'_>, u32) -> Check,
) -> Check<u32> {
    let queue = context.queue();
    let mut time = |size| stopwatch(|| work(queue, size).and_then(|()| Ok(queue.finish()?))).map(|run| run.0);
    let mut size = 1;
    while size < most {
        let mut took = time(size)?;
        if took > seconds / 2.0 {
            // That run may have compiled, or been held up.
            took = took.min(time(size)?);
        }
        let fitting = (f64::from(size) * (seconds / took).clamp(1.0, MAX_GROWTH)) as u32;
        size = fitting.min(most);
        if took * MAX_GROWTH > seconds {
            break;
        }
    }
    Ok(size)
}

fn runs_per_sample(run: f64, tick: f64) -> usize {
    ((MIN_SAMPLE.max(MIN_TICKS * tick) / run).ceil() as usize).clamp(1, MAX_RUNS_PER_SAMPLE)
}

/// The seconds of one sample.
#[derive(Debug, Clone, Copy)]
struct Span {
    /// In the timed commands, by the device's clock.
    work: f64,
    /// From the first command to the last, by the device's clock.
    device: f64,
    /// Around all that, by the host's.
    host: f64,
}

/// The device can never see more time than the host; a busy host may see much more, but not always.
fn clocks_agree(spans: &[Span], tick: f64) -> bool {
    spans.iter().all(|span| span.work > 0.0 && span.device <= span.host * DRIFT + tick)
        && spans.iter().any(|span| span.device >= span.host * MIN_SHARE)
}

struct Trial<'a> {
    queue: Queue<'a>,
    prepare: &'a mut dyn FnMut(Queue<'_>) -> Check,
    work: &'a mut dyn FnMut(Queue<'_>) -> Check,
}

impl Trial<'_> {
    /// The mean seconds of a run.
    fn on_host(&mut self, runs: usize) -> Check<f64> {
        let mut total = Duration::ZERO;
        for _ in 0..runs {
            (self.prepare)(self.queue)?;
            self.queue.finish()?;
            let start = Instant::now();
            (self.work)(self.queue)?;
            self.queue.finish()?;
            total += start.elapsed();
        }
        Ok(total.as_secs_f64() / runs as f64)
    }

    /// Markers stand around the work, so that it may be any commands. `None` if they carry no
    /// timestamps, or time runs backwards.
    fn on_device(&mut self, runs: usize) -> Check<Option<Span>> {
        let start = Instant::now();
        let mut markers = vec![self.queue.marker()];
        for _ in 0..runs {
            (self.prepare)(self.queue)?;
            markers.push(self.queue.marker());
            (self.work)(self.queue)?;
            markers.push(self.queue.marker());
        }
        self.queue.finish()?;
        let host = start.elapsed().as_secs_f64();
        let ends: Result<Vec<_>, _> =
            markers.into_iter().map(|marker| marker?.timestamps().map(|at| at.end)).collect();
        Ok(ends.ok().filter(|ends| ends.is_sorted()).map(|ends| Span {
            work: ends[1..].chunks(2).map(|run| run[1] - run[0]).sum::<u64>() as f64 * 1e-9,
            device: (ends[2 * runs] - ends[0]) as f64 * 1e-9,
            host,
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_outlier_moves_neither_median_nor_spread() {
        let timing = Timing::of(vec![3.0, 1000.0, 1.0, 2.0, 4.0], 1, Clock::Host);
        assert_eq!((timing.median, timing.spread), (3.0, 1.0));
        assert_eq!(Timing::of(vec![1.0, 2.0], 1, Clock::Host).median, 1.5);
        assert_eq!(Timing::of(vec![7.0], 1, Clock::Host).spread, 0.0);
    }

    #[test]
    fn short_work_and_coarse_timers_get_more_runs() {
        assert_eq!(runs_per_sample(0.5, 1e-9), 1);
        assert_eq!(runs_per_sample(3e-4, 1e-9), 4);
        assert_eq!(runs_per_sample(0.3, 1e-3), 4);
        assert_eq!(runs_per_sample(0.0, 0.0), MAX_RUNS_PER_SAMPLE);
    }

    #[test]
    fn timestamps_in_the_wrong_unit_or_standing_still_are_not_believed() {
        let scaled = |by: f64| [1.0, 30.0].map(|host| Span { work: 0.5 * by, device: 0.9 * by, host });
        assert!(clocks_agree(&scaled(1.0), 1e-9));
        for wrong in [1000.0, 2.0, 0.1, 0.001, 0.0] {
            assert!(!clocks_agree(&scaled(wrong), 1e-9), "{wrong}");
        }
    }
}
