//! Creating queues, and what they say of themselves.

use crate::support::runtime::answers::{Answers, named};
use crate::support::runtime::names::QUEUE_PROPERTIES;
use crate::support::runtime::names::expect_named;
use crate::support::runtime::words::{SIZE, expect_words, guarded, noise};
use clproof_harness::cl::{Query, Queue};
use clproof_harness::{Check, Need, Test, TestContext};
use opencl_sys::*;

pub fn tests() -> Vec<Test> {
    let info = "OpenCL API, clGetCommandQueueInfo: a queue has the context, device and properties that it was created with";
    let set = "OpenCL API, clSetCommandQueueProperty: it changes the properties, or after OpenCL 1.0 may return an error";
    vec![
        Test::new("queue::bits", info, from_bits).chatty(),
        Test::new("queue::property_list", info, from_list).needs(Need::Version(2, 0)).chatty(),
        Test::new(
            "queue::many",
            "OpenCL API, Multiple Host Threads: a context can have several queues",
            many,
        )
        .chatty(),
        Test::new("queue::set_property", set, set_property),
    ]
}

fn supported_bits(cx: &TestContext) -> Check<Vec<u64>> {
    let mut sets = vec![0, CL_QUEUE_PROFILING_ENABLE];
    if cx.has(Need::OutOfOrder)? {
        sets.extend([0, CL_QUEUE_PROFILING_ENABLE].map(|bits| bits | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE));
    }
    Ok(sets)
}

/// `list` is `CL_QUEUE_PROPERTIES_ARRAY`.
fn expect_queue(cx: &TestContext, queue: Queue, bits: u64, list: &[u64]) -> Check {
    let answers = Answers::of(cx, &queue);
    answers.handles(named!(CL_QUEUE_CONTEXT), "its context", &[cx.address()]);
    answers.handles(named!(CL_QUEUE_DEVICE), "its device", &[cx.device().address()]);
    answers.named(named!(CL_QUEUE_PROPERTIES), QUEUE_PROPERTIES, bits);
    if cx.has(Need::Version(3, 0))? {
        answers.array(named!(CL_QUEUE_PROPERTIES_ARRAY), list);
        if !cx.has(Need::DeviceEnqueue)? {
            answers.handles(named!(CL_QUEUE_DEVICE_DEFAULT), "NULL", &[0]);
        }
    }
    let (a, b) = (guarded(cx, &noise(1))?, guarded(cx, &noise(2))?);
    let event = queue.event_of(|queue| queue.copy(&a, 0, &b, 0, SIZE))?;
    event.wait()?;
    expect_words(cx, "a copy on the queue", &noise(1), &b)?;
    let end = || event.profiling().scalar::<u64>(CL_PROFILING_COMMAND_END);
    if bits & CL_QUEUE_PROFILING_ENABLE == 0 {
        return cx.expect_refusal(end, &[CL_PROFILING_INFO_NOT_AVAILABLE]);
    }
    Ok(end().map(drop)?)
}

fn from_bits(cx: &TestContext) -> Check {
    for bits in supported_bits(cx)? {
        cx.case(format_args!("properties {}", QUEUE_PROPERTIES.of(bits)), || {
            expect_queue(cx, cx.create_queue(bits)?.queue(), bits, &[])
        });
    }
    Ok(())
}

fn from_list(cx: &TestContext) -> Check {
    cx.case("properties NULL", || expect_queue(cx, cx.create_queue_with_properties(None)?.queue(), 0, &[]));
    cx.case("an empty list", || {
        expect_queue(cx, cx.create_queue_with_properties(Some(&[]))?.queue(), 0, &[0])
    });
    for bits in supported_bits(cx)? {
        cx.case(format_args!("properties {}", QUEUE_PROPERTIES.of(bits)), || {
            let list = [CL_QUEUE_PROPERTIES.into(), bits, 0];
            expect_queue(cx, cx.create_queue_with_properties(Some(&list[..2]))?.queue(), bits, &list)
        });
    }
    Ok(())
}

/// Data passes through all of them in turn.
fn many(cx: &TestContext) -> Check {
    let mut queues = Vec::new();
    while queues.len() < 40 {
        match cx.create_queue(0) {
            Err(error) if error.is_out_of_memory() && queues.len() >= 2 => {
                cx.warn(format_args!("only {} more queues could be created: {error}", queues.len()));
                break;
            }
            queue => queues.push(queue?),
        }
    }
    let mut holder = guarded(cx, &noise(0))?;
    for (salt, own) in (1..).zip(&queues) {
        let next = guarded(cx, &noise(salt))?;
        own.queue().copy(&holder, 0, &next, 0, SIZE)?;
        own.queue().finish()?;
        holder = next;
    }
    let addresses: std::collections::HashSet<_> = queues.iter().map(|own| own.queue().address()).collect();
    cx.expect_eq("different handles", queues.len(), addresses.len())?;
    expect_words(cx, "the last copy", &noise(0), &holder)
}

fn set_property(cx: &TestContext) -> Check {
    let own = cx.create_queue(0)?;
    cx.doing("clSetCommandQueueProperty");
    let bits = match own.queue().set_property(CL_QUEUE_PROFILING_ENABLE, true) {
        Err(_) if cx.has(Need::Version(1, 1))? => 0,
        old => cx.expect_eq("old_properties", 0, old?).map(|()| CL_QUEUE_PROFILING_ENABLE)?,
    };
    expect_named(
        cx,
        QUEUE_PROPERTIES,
        "CL_QUEUE_PROPERTIES afterwards",
        bits,
        own.queue().scalar(CL_QUEUE_PROPERTIES)?,
    )
}
