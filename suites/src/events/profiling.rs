//! Timestamps and timers. Every bound holds however slow or busy the machine is.

use crate::support::runtime::answers::{Answers, named};
use crate::support::runtime::expect_that;
use crate::support::runtime::gate::open_during;
use crate::support::runtime::words::{Churn, SIZE, guarded, noise};
use clproof_harness::cl::{Event, Query, Timestamps};
use clproof_harness::{Check, Elapsed, Need, Test, TestContext, across_a_pause};
use opencl_sys::*;

/// How far, in nanoseconds, two clocks that are "reasonably synchronized" may disagree.
const SKEW: u64 = 2_000_000;

pub fn tests() -> Vec<Test> {
    let rule = "OpenCL API, clGetEventProfilingInfo: a timestamp is the device's time in nanoseconds when the command reached that stage";
    let pending =
        "OpenCL API, clGetEventProfilingInfo: CL_PROFILING_INFO_NOT_AVAILABLE until the command is complete";
    let timers = "OpenCL API, clGetDeviceAndHostTimer and clGetHostTimer: nanoseconds, in the timebases of events and of each other";
    vec![
        Test::new("profiling::queries", rule, queries),
        Test::new("profiling::units", rule, units),
        Test::new("profiling::queued_while_held", rule, queued_while_held).needs(Need::Version(1, 1)),
        Test::new("profiling::kernels", rule, kernels).needs(Need::Compiler),
        Test::new("profiling::markers", rule, markers).needs(Need::Compiler).needs(Need::Version(1, 1)),
        Test::new("profiling::pending", pending, not_yet_available).needs(Need::Version(1, 1)),
        Test::new("timers::units", timers, timer_units).needs(Need::Timers),
        Test::new("timers::timebases", timers, timebases).needs(Need::Timers),
    ]
}

pub fn resolution(cx: &TestContext) -> Check<u64> {
    Ok(cx.device().scalar::<usize>(CL_DEVICE_PROFILING_TIMER_RESOLUTION)? as u64)
}

pub fn expect_in_order(cx: &TestContext, event: &Event) -> Check<Timestamps> {
    let stamps = event.timestamps()?;
    let Timestamps { queued, submit, start, end, .. } = stamps;
    for (earlier, later, names) in [
        (queued, submit, "QUEUED <= SUBMIT"),
        (submit, start, "SUBMIT <= START"),
        (start, end, "START <= END"),
    ] {
        expect_that(cx, earlier <= later, names, format!("{earlier} and {later}"))?;
    }
    Ok(stamps)
}

/// How far readings of the device's clock that come by different ways may disagree.
pub fn slack(cx: &TestContext) -> Check<u64> {
    Ok(SKEW.saturating_add(resolution(cx)?))
}

pub fn expect_between(cx: &TestContext, what: &str, [before, reading, after]: [u64; 3], slack: u64) -> Check {
    let fits = (before.saturating_sub(slack)..=after.saturating_add(slack)).contains(&reading);
    expect_that(cx, fits, format!("{what} from {before} to {after}"), reading)
}

/// A complete copy on the profiling queue.
fn profiled_copy(cx: &TestContext) -> Check<Event> {
    let (a, b) = (guarded(cx, &noise(1))?, guarded(cx, &noise(2))?);
    let event = cx.profiling_queue()?.event_of(|queue| queue.copy(&a, 0, &b, 0, SIZE))?;
    event.wait()?;
    Ok(event)
}

/// Checks two readings of a clock against the host's, to 5%.
fn expect_elapsed(
    cx: &TestContext,
    what: &str,
    [from, to]: [u64; 2],
    host: Elapsed,
    resolution: u64,
) -> Check {
    let slack = SKEW.saturating_add(resolution.saturating_mul(2));
    let least = (host.least - host.least / 20).saturating_sub(slack);
    let most = (host.most + host.most / 20).saturating_add(slack);
    let span = i128::from(to) - i128::from(from);
    let fits = (i128::from(least)..=i128::from(most)).contains(&span);
    expect_that(cx, fits, format!("{what} to differ by {least} to {most} ns"), span)
}

fn queries(cx: &TestContext) -> Check {
    let event = profiled_copy(cx)?;
    let (stamps, profiling) = (expect_in_order(cx, &event)?, event.profiling());
    // The same again after another command: they are no reading of the present time.
    profiled_copy(cx)?;
    let answers = Answers::of(cx, &profiling);
    answers.value(named!(CL_PROFILING_COMMAND_QUEUED), stamps.queued);
    answers.value(named!(CL_PROFILING_COMMAND_SUBMIT), stamps.submit);
    answers.value(named!(CL_PROFILING_COMMAND_START), stamps.start);
    answers.value(named!(CL_PROFILING_COMMAND_END), stamps.end);
    if cx.has(Need::Version(2, 0))? {
        let exact = !cx.has(Need::DeviceEnqueue)?;
        answers.judged(named!(CL_PROFILING_COMMAND_COMPLETE), |id| {
            let complete: u64 = profiling.scalar(id)?;
            let (fits, expected) = if exact {
                (complete == stamps.end, "END, on a device that cannot enqueue")
            } else {
                (complete >= stamps.end, "END or later")
            };
            expect_that(
                cx,
                fits,
                expected,
                format!("END {:+}", i128::from(complete) - i128::from(stamps.end)),
            )
        });
    }
    Ok(())
}

fn units(cx: &TestContext) -> Check {
    let stamps = || Ok(profiled_copy(cx)?.timestamps()?);
    stamps()?;
    let (first, second, host) = across_a_pause(stamps, |_| stamps())?;
    for (name, pair) in [
        ("QUEUED", [first.queued, second.queued]),
        ("SUBMIT", [first.submit, second.submit]),
        ("START", [first.start, second.start]),
        ("END", [first.end, second.end]),
    ] {
        cx.case(name, || expect_elapsed(cx, "two commands across a pause", pair, host, resolution(cx)?));
    }
    Ok(())
}

fn queued_while_held(cx: &TestContext) -> Check {
    let (a, b, queue) = (guarded(cx, &noise(1))?, guarded(cx, &noise(2))?, cx.profiling_queue()?);
    let gate = cx.user_event()?;
    let (_, stamps, host) = across_a_pause(
        || Ok(queue.after(&[&gate]).event_of(|queue| queue.copy(&a, 0, &b, 0, SIZE))?),
        |event| {
            gate.complete()?;
            expect_in_order(cx, event)
        },
    )?;
    expect_elapsed(
        cx,
        "QUEUED and START of a held command",
        [stamps.queued, stamps.start],
        host,
        resolution(cx)?,
    )
}

fn kernels(cx: &TestContext) -> Check {
    let (churn, queue, resolution) = (Churn::new(cx)?, cx.profiling_queue()?, resolution(cx)?);
    let events =
        (0..3).map(|_| queue.event_of(|queue| churn.launch(queue))).collect::<Result<Vec<_>, _>>()?;
    let mut previous_end = 0;
    for event in &events {
        let Timestamps { start, end, .. } = expect_in_order(cx, event)?;
        // No processor does 40 dependent operations in a nanosecond.
        let least = (churn.steps() / 10).saturating_sub(resolution);
        let expected = format!("{least} ns or more for {} dependent steps", churn.steps());
        expect_that(cx, end - start >= least, expected, end - start)?;
        let overlap = u64::saturating_sub(previous_end, start);
        let expected = "a start after the end of the kernel before, in an in-order queue";
        expect_that(cx, overlap <= resolution, expected, format!("{overlap} ns earlier"))?;
        previous_end = end;
    }
    Ok(())
}

fn markers(cx: &TestContext) -> Check {
    let (churn, queue, resolution) = (Churn::new(cx)?, cx.profiling_queue()?, resolution(cx)?);
    // The kernel is held, so that the second marker is enqueued before it has run.
    let gate = cx.user_event()?;
    let events =
        [queue.marker()?, queue.after(&[&gate]).event_of(|queue| churn.launch(queue))?, queue.marker()?];
    open_during(cx, &gate, &[&events[2]], || Ok(events[2].wait()?))?;
    let (before, kernel, after) = (events[0].timestamps()?, events[1].timestamps()?, events[2].timestamps()?);
    for (earlier, later, expected) in [
        (before.end, kernel.start, "a marker to end before the next kernel starts"),
        (kernel.end, after.end, "a marker to end after the kernel before it"),
    ] {
        let excess = earlier.saturating_sub(later);
        expect_that(cx, excess <= resolution, expected, format!("the reverse, by {excess} ns"))?;
    }
    Ok(())
}

fn not_yet_available(cx: &TestContext) -> Check {
    let (a, b, queue) = (guarded(cx, &noise(1))?, guarded(cx, &noise(2))?, cx.profiling_queue()?);
    let gate = cx.user_event()?;
    let event = queue.after(&[&gate]).event_of(|queue| queue.copy(&a, 0, &b, 0, SIZE))?;
    for (name, id) in [
        named!(CL_PROFILING_COMMAND_QUEUED),
        named!(CL_PROFILING_COMMAND_SUBMIT),
        named!(CL_PROFILING_COMMAND_START),
        named!(CL_PROFILING_COMMAND_END),
    ] {
        cx.case(name, || {
            cx.expect_refusal(|| event.profiling().scalar::<u64>(id), &[CL_PROFILING_INFO_NOT_AVAILABLE])
        });
    }
    open_during(cx, &gate, &[&event], || Ok(event.wait()?))
}

fn host_resolution(cx: &TestContext) -> Check<u64> {
    Ok(cx.device().platform().scalar(CL_PLATFORM_HOST_TIMER_RESOLUTION)?)
}

fn timer_units(cx: &TestContext) -> Check {
    let (of_host, of_device) = (host_resolution(cx)?, resolution(cx)?);
    let read = || Ok((cx.device().host_timer()?, cx.device().device_and_host_timer()?));
    let ((alone, (device, host)), (later_alone, (later_device, later_host)), elapsed) =
        across_a_pause(read, |_| read())?;
    for (name, pair, resolution) in [
        ("clGetHostTimer", [alone, later_alone], of_host),
        ("host_timestamp", [host, later_host], of_host),
        ("device_timestamp", [device, later_device], of_device),
    ] {
        cx.case(name, || expect_elapsed(cx, "two readings across a pause", pair, elapsed, resolution));
    }
    Ok(())
}

fn timebases(cx: &TestContext) -> Check {
    let (of_host, device) = (host_resolution(cx)?, cx.device());
    cx.case("clGetDeviceAndHostTimer between two of clGetHostTimer", || {
        expect_between(
            cx,
            "host_timestamp",
            [device.host_timer()?, device.device_and_host_timer()?.1, device.host_timer()?],
            of_host,
        )
    });
    cx.case("a command between two of clGetDeviceAndHostTimer", || {
        let before = device.device_and_host_timer()?.0;
        let stamps = profiled_copy(cx)?.timestamps()?;
        let (after, slack) = (device.device_and_host_timer()?.0, slack(cx)?);
        expect_between(cx, "QUEUED", [before, stamps.queued, after], slack)?;
        expect_between(cx, "END", [before, stamps.end, after], slack)
    });
    Ok(())
}
