//! Signals and waits: their payloads, their events and the order that they give to commands.

use super::handover::Handover;
use super::{at_once, binary, expect_payload, signal, test, wait};
use crate::support::runtime::answers::{Answers, named};
use crate::support::runtime::gate::{expect_complete, open_during};
use crate::support::runtime::names::COMMAND_TYPES;
use clproof_harness::cl::Query;
use clproof_harness::{Check, Need, Test, TestContext};
use opencl_sys::*;

const SIGNAL: &str = "cl_khr_semaphore, clEnqueueSignalSemaphoresKHR: it signals each of its semaphores, once its events and the commands before it are complete";
const WAIT: &str = "cl_khr_semaphore, clEnqueueWaitSemaphoresKHR: it completes once its events are complete and each of its semaphores is signalled";
const PAYLOAD: &str = "cl_khr_semaphore, CL_SEMAPHORE_PAYLOAD_KHR: a binary semaphore has 1 from its signal until its wait, and otherwise 0";

pub fn tests() -> Vec<Test> {
    let events = "cl_khr_semaphore, Waiting On and Signaling Semaphores: the event identifies the command";
    let ignored = "cl_khr_semaphore, Waiting On and Signaling Semaphores: the payloads of binary semaphores are ignored";
    let released = "cl_khr_semaphore, clReleaseSemaphoreKHR: a semaphore is deleted only once its commands have finished";
    let plain = [
        test("signal::events", events, have_events),
        test("signal::payload", PAYLOAD, change_the_payload),
        test("signal::payload_while_held_back", PAYLOAD, leaves_the_payload_until_it_runs),
        test("signal::several", SIGNAL, signals_each),
        test("signal::payload_list", ignored, ignore_payloads),
    ];
    let with_kernels = [
        test("order::two_queues", WAIT, orders_two_queues),
        test("order::out_of_order_queue", WAIT, orders_one_queue).needs(Need::OutOfOrder),
        test("order::signal_wait_list", SIGNAL, |cx| waits_for_events(cx, true)),
        test("order::wait_wait_list", WAIT, |cx| waits_for_events(cx, false)),
        test("order::several", WAIT, waits_for_each),
        test("order::back_and_forth", WAIT, is_used_again).chatty(),
        test("lifetime::released_while_pending", released, outlives_its_release),
    ];
    plain.into_iter().chain(with_kernels.map(|test| test.needs(Need::Compiler))).collect()
}

fn have_events(cx: &TestContext) -> Check {
    let (queue, semaphore) = (cx.queue(), binary(cx)?);
    let signalled = queue.event_of(|queue| signal(queue, &[&semaphore]))?;
    let waited = queue.event_of(|queue| wait(queue, &[&semaphore]))?;
    queue.finish()?;
    for (name, event, kind) in [
        ("the signal", signalled, CL_COMMAND_SEMAPHORE_SIGNAL_KHR),
        ("the wait", waited, CL_COMMAND_SEMAPHORE_WAIT_KHR),
    ] {
        cx.case(name, || {
            let answers = Answers::of(cx, &event);
            answers.named(named!(CL_EVENT_COMMAND_TYPE), COMMAND_TYPES, kind);
            answers.handles(named!(CL_EVENT_COMMAND_QUEUE), "its queue", &[queue.address()]);
            answers.handles(named!(CL_EVENT_CONTEXT), "its context", &[cx.address()]);
            expect_complete(cx, "after clFinish", &event)
        });
    }
    Ok(())
}

fn change_the_payload(cx: &TestContext) -> Check {
    let (semaphore, bystander) = (binary(cx)?, binary(cx)?);
    expect_payload(cx, "of a new semaphore", &semaphore, 0);
    for round in ["first", "second"] {
        signal(at_once(cx), &[&semaphore])?;
        expect_payload(cx, &format!("after the {round} signal"), &semaphore, 1);
        expect_payload(cx, "of a semaphore that was never signalled", &bystander, 0);
        wait(at_once(cx), &[&semaphore])?;
        expect_payload(cx, &format!("after the {round} wait"), &semaphore, 0);
    }
    Ok(())
}

fn leaves_the_payload_until_it_runs(cx: &TestContext) -> Check {
    let (semaphore, gate) = (binary(cx)?, cx.user_event()?);
    let (payload, was_shut) = open_during(cx, &gate, &[], || {
        let signalled = cx.queue().after(&[&gate]).event_of(|queue| signal(queue, &[&semaphore]))?;
        let payload: u64 = semaphore.scalar(CL_SEMAPHORE_PAYLOAD_KHR)?;
        let was_shut = gate.status()? != CL_COMPLETE;
        signalled.wait()?;
        Ok((payload, was_shut))
    })?;
    wait(at_once(cx), &[&semaphore])?;
    // A signal may block the host until it has run, and then nothing was seen.
    if was_shut { cx.expect_eq("the payload while the signal is held back", 0, payload) } else { Ok(()) }
}

/// A semaphore that the signal missed would hold its wait for ever, so the payloads are checked first.
fn signals_each(cx: &TestContext) -> Check {
    let semaphores = [binary(cx)?, binary(cx)?, binary(cx)?];
    signal(at_once(cx), &semaphores.each_ref())?;
    for (place, semaphore) in semaphores.iter().enumerate() {
        expect_payload(cx, &format!("of entry {place} after one signal of three"), semaphore, 1);
    }
    if !cx.has_failed() {
        wait(at_once(cx), &semaphores.each_ref())?;
        for (place, semaphore) in semaphores.iter().enumerate() {
            expect_payload(cx, &format!("of entry {place} after one wait for three"), semaphore, 0);
        }
    }
    Ok(())
}

/// The wait's value is the lower, so that a driver which compares them does not wait for ever.
fn ignore_payloads(cx: &TestContext) -> Check {
    let semaphore = binary(cx)?;
    at_once(cx).signal_semaphores(&[&semaphore], &[7], None)?;
    expect_payload(cx, "after a signal with the payload 7", &semaphore, 1);
    at_once(cx).wait_semaphores(&[&semaphore], &[1], None)?;
    expect_payload(cx, "after a wait with the payload 1", &semaphore, 0);
    Ok(())
}

fn orders_two_queues(cx: &TestContext) -> Check {
    let (words, semaphore, other) = (Handover::new(cx)?, binary(cx)?, cx.create_queue(0)?);
    for round in ["a launch behind a wait", "a launch behind the semaphore's second wait"] {
        words.expect_held(round, |gate| {
            words.slow_step(cx.queue(), &[gate])?;
            signal(cx.queue(), &[&semaphore])?;
            wait(other.queue(), &[&semaphore])?;
            Ok(other.queue().event_of(|queue| words.step(queue))?)
        })?;
    }
    Ok(())
}

/// Only the semaphore links the wait to the signal.
fn orders_one_queue(cx: &TestContext) -> Check {
    let (words, semaphore) = (Handover::new(cx)?, binary(cx)?);
    let own = cx.create_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)?;
    let queue = own.queue();
    words.expect_held("a launch that waits for a wait's event", |gate| {
        signal(queue.after(&[&words.slow_step(queue, &[gate])?]), &[&semaphore])?;
        let waited = queue.event_of(|queue| wait(queue, &[&semaphore]))?;
        Ok(queue.after(&[&waited]).event_of(|queue| words.step(queue))?)
    })
}

/// The event of a slow step on another queue is in the wait list of the signal, or else of the wait.
fn waits_for_events(cx: &TestContext, in_the_signal: bool) -> Check {
    let (words, semaphore, other, done) =
        (Handover::new(cx)?, binary(cx)?, cx.create_queue(0)?, cx.user_event()?);
    done.complete()?;
    (0..2).try_for_each(|place| {
        words.expect_held(&format!("entry {place} of the wait list is held back"), |gate| {
            let (stepped, mut list) = (words.slow_step(cx.queue(), &[gate])?, vec![&*done]);
            cx.queue().flush()?;
            list.insert(place, &stepped);
            let (free, held) = (other.queue(), other.queue().after(&list));
            signal(if in_the_signal { held } else { free }, &[&semaphore])?;
            wait(if in_the_signal { free } else { held }, &[&semaphore])?;
            Ok(free.event_of(|queue| words.step(queue))?)
        })
    })
}

fn waits_for_each(cx: &TestContext) -> Check {
    let (words, other) = (Handover::new(cx)?, cx.create_queue(0)?);
    (0..3).try_for_each(|late| {
        let semaphores = [binary(cx)?, binary(cx)?, binary(cx)?];
        for early in (0..3).filter(|&early| early != late) {
            signal(at_once(cx), &[&semaphores[early]])?;
        }
        words.expect_held(&format!("entry {late} of three semaphores is signalled late"), |gate| {
            words.slow_step(cx.queue(), &[gate])?;
            signal(cx.queue(), &[&semaphores[late]])?;
            wait(other.queue(), &semaphores.each_ref())?;
            Ok(other.queue().event_of(|queue| words.step(queue))?)
        })
    })
}

/// Two queues take turns, with no wait by the host. Each signal follows the last wait for its semaphore.
fn is_used_again(cx: &TestContext) -> Check {
    let (words, semaphores, other) = (Handover::new(cx)?, [binary(cx)?, binary(cx)?], cx.create_queue(0)?);
    let queues = [cx.queue(), other.queue()];
    for turn in 0..300 {
        let (own, next, semaphore) = (queues[turn % 2], queues[1 - turn % 2], &semaphores[turn % 2]);
        if turn % 25 == 0 {
            words.slow_step(own, &[]).map(drop)?
        } else {
            words.step(own)?
        }
        signal(own, &[semaphore])?;
        wait(next, &[semaphore])?;
    }
    queues.iter().try_for_each(|queue| queue.flush())?;
    queues.iter().try_for_each(|queue| queue.finish())?;
    words.expect("300 launches that take turns on two queues")
}

fn outlives_its_release(cx: &TestContext) -> Check {
    let (words, semaphore, other) = (Handover::new(cx)?, binary(cx)?, cx.create_queue(0)?);
    words.expect_held("a launch behind a wait whose semaphore was released", |gate| {
        words.slow_step(cx.queue(), &[gate])?;
        signal(cx.queue(), &[&semaphore])?;
        wait(other.queue(), &[&semaphore])?;
        drop(semaphore);
        Ok(other.queue().event_of(|queue| words.step(queue))?)
    })
}
