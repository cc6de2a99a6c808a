//! Holding a device's timestamps against the host's clock, by bounds that no load on the host can break.

use crate::cl::{Context, Event, Query, Queue};
use crate::{Check, Failure, Kind, across_a_pause};
use opencl_sys::CL_DEVICE_PROFILING_TIMER_RESOLUTION;

/// How far two sound clocks may drift apart, as a ratio, and in seconds for a timer that is read late.
const DRIFT: f64 = 1.05;
const JITTER: f64 = 1e-3;
/// A clock that is being set may jump once.
const TRIES: usize = 3;

/// Runs `command` twice with a pause between. By the timestamps, the gap must be no shorter than the
/// pause, and the whole no longer than the host saw. Gives the failure if that never holds.
pub fn timer_disagreement(
    context: &Context,
    command: impl Fn(Queue<'_>) -> Check<Event>,
) -> Check<Option<Failure>> {
    let queue = context.profiling_queue()?;
    let tick = context.device().scalar::<usize>(CL_DEVICE_PROFILING_TIMER_RESOLUTION)? as f64 * 1e-9;
    let mut failure = None;
    for _ in 0..TRIES {
        let stamps = || -> Check<_> { Ok(command(queue)?.timestamps()?) };
        let (first, second, elapsed) = across_a_pause(stamps, |_| stamps())?;
        let [pause, host] = [elapsed.least, elapsed.most].map(|nanoseconds| nanoseconds as f64 * 1e-9);
        let stamps = [first.start, first.end, second.start, second.end];
        failure =
            judge(stamps.map(|at| at.wrapping_sub(first.start) as i64 as f64 * 1e-9), pause, host, tick);
        if failure.is_none() {
            break;
        }
    }
    Ok(failure)
}

/// `stamps` are the start and end of both commands, in seconds.
fn judge(stamps: [f64; 4], pause: f64, host: f64, tick: f64) -> Option<Failure> {
    let (gap, whole, slack) = (stamps[2] - stamps[1], stamps[3] - stamps[0], JITTER + 2.0 * tick);
    let ms = |seconds: f64| format!("{:.3} ms", seconds * 1e3);
    let (what, expected, actual) = if gap < pause / DRIFT - slack {
        ("the end of a command to the start of the next", format!("at least the pause of {}", ms(pause)), gap)
    } else if whole > host * DRIFT + slack {
        ("the start of a command to the end of the next", format!("at most the host's {}", ms(host)), whole)
    } else {
        return None;
    };
    Some(Failure::new(Kind::WrongFact, expected, ms(actual)).input(format!("timestamps from {what}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_unit_fails_and_a_busy_host_or_coarse_timer_does_not() {
        let scaled = |by: f64| [0.0, 0.001, 0.032, 0.033].map(|at| at * by);
        assert_eq!(judge(scaled(1.0), 0.03, 0.034, 1e-9), None);
        assert_eq!(judge(scaled(1.0), 0.03, 9.0, 1e-9), None);
        assert_eq!(judge([0.0, 0.0, 0.02, 0.02], 0.03, 0.034, 0.01), None);
        for wrong in [1000.0, 2.0, 0.5, 0.001, 0.0, -1.0] {
            assert!(judge(scaled(wrong), 0.03, 0.034, 1e-9).is_some(), "{wrong}");
        }
    }
}
