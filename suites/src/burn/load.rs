//! Keeping a device at one kind of work for a step, and recording its speed and its sensors.

use super::log::Log;
use clproof_harness::{Better, Check, Metric, Sensors, TestContext, stopwatch};

/// Long enough for a card's reading of its power, which may be the mean of a second, to be of this work.
const STEP_SECONDS: f64 = 1.2;

/// Repeats a batch of commands, whose kernels write to the log. `enqueue` gives the amount of work in one, in billions.
/// Without a unit, the speed means nothing and is not recorded.
pub fn sustain(
    cx: &TestContext<'_>,
    log: &Log,
    unit: Option<&str>,
    mut enqueue: impl FnMut() -> Check<f64>,
) -> Check {
    let (mut seconds, mut amount) = (0.0, 0.0);
    while seconds < STEP_SECONDS && !cx.has_failed() {
        let (took, own) = stopwatch(|| enqueue().and_then(|own| log.check(cx).map(|()| own)))?;
        (seconds, amount) = (seconds + took, amount + own);
    }
    if let Some(unit) = unit.filter(|_| !cx.has_failed()) {
        cx.record(Metric::speed("speed", unit, Better::Higher, vec![amount / seconds]));
    }
    // The sensors are read under a batch of their own, since that may take longer than the batch.
    if let Some(sensors) = Sensors::of(cx.device()).filter(|_| !cx.has_failed()) {
        enqueue()?;
        cx.queue().flush()?;
        sensors.record(cx);
        log.check(cx)?;
    }
    Ok(())
}
