//! Creating queues on the device, and choosing the default one.

use super::{DEFAULT, ON_DEVICE, device_queue, has_two_queues, test};
use crate::support::runtime::names::QUEUE_PROPERTIES;
use crate::support::runtime::names::expect_named;
use crate::support::runtime::wrong_kind;
use clproof_harness::cl::{Context, Query};
use clproof_harness::{Check, Need, Test, TestContext, skip};
use opencl_sys::*;

const CREATE: &str = "OpenCL API, clCreateCommandQueueWithProperties and clGetCommandQueueInfo";
const REPLACE: &str = "OpenCL API, clSetDefaultDeviceCommandQueue";
const BAD_PROPERTIES: &[i32] = &[CL_INVALID_VALUE, CL_INVALID_QUEUE_PROPERTIES];

pub fn tests() -> Vec<Test> {
    vec![
        test("queue::sizes", CREATE, sizes),
        test("queue::default", CREATE, one_default),
        test("queue::replace_default", REPLACE, replace_default).needs(Need::Version(2, 1)),
        test("invalid::size", "OpenCL API, clCreateCommandQueueWithProperties: a CL_QUEUE_SIZE above the device's greatest is CL_INVALID_VALUE or CL_INVALID_QUEUE_PROPERTIES", too_large).hazardous(),
        wrong_kind("invalid::host_command"),
        Test::new(
            "absent::calls",
            "OpenCL API, OpenCL 3.0 Backwards Compatibility: Device-Side Enqueue",
            absent,
        )
        .needs(Need::Version(3, 0))
        .needs(Need::DeviceEnqueue.absent()),
    ]
}

fn sizes(cx: &TestContext<'_>, context: &Context) -> Check {
    let preferred: u32 = cx.device().scalar(CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE)?;
    let greatest: u32 = cx.device().scalar(CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE)?;
    for (size, properties) in [
        (None, ON_DEVICE),
        (Some(preferred), ON_DEVICE | CL_QUEUE_PROFILING_ENABLE),
        (Some(greatest), ON_DEVICE),
    ] {
        cx.case(format_args!("size {size:?}, properties {}", QUEUE_PROPERTIES.of(properties)), || {
            let mut list = vec![CL_QUEUE_PROPERTIES.into(), properties];
            list.extend(size.into_iter().flat_map(|size| [CL_QUEUE_SIZE, size]).map(u64::from));
            let own = context.device_queue(&list)?;
            cx.expect_eq("CL_QUEUE_SIZE", size.unwrap_or(preferred), own.queue().scalar(CL_QUEUE_SIZE)?)?;
            expect_named(
                cx,
                QUEUE_PROPERTIES,
                "CL_QUEUE_PROPERTIES",
                properties,
                own.queue().scalar(CL_QUEUE_PROPERTIES)?,
            )?;
            cx.expect_eq("CL_QUEUE_CONTEXT", context.address(), own.queue().scalar(CL_QUEUE_CONTEXT)?)
        });
    }
    Ok(())
}

fn expect_default(cx: &TestContext<'_>, context: &Context, address: usize) -> Check {
    if !cx.has(Need::Version(2, 1))? {
        return Ok(());
    }
    cx.expect_eq("CL_QUEUE_DEVICE_DEFAULT", address, context.queue().scalar(CL_QUEUE_DEVICE_DEFAULT)?)
}

/// Asking for the default queue again gives the same one.
fn one_default(cx: &TestContext<'_>, context: &Context) -> Check {
    let (first, second) = (device_queue(context, DEFAULT)?, device_queue(context, DEFAULT)?);
    cx.expect_eq("the second default queue", first.queue().address(), second.queue().address())?;
    drop(first);
    expect_default(cx, context, second.queue().address())
}

fn replace_default(cx: &TestContext<'_>, context: &Context) -> Check {
    let first = device_queue(context, DEFAULT)?;
    if !cx.has(Need::ReplaceableDefaultQueue)? {
        return cx
            .expect_refusal(|| context.set_default_device_queue(first.queue()), &[CL_INVALID_OPERATION]);
    }
    let second = has_two_queues(cx)?.then(|| device_queue(context, ON_DEVICE)).transpose()?;
    for own in second.iter().chain([&first]) {
        context.set_default_device_queue(own.queue())?;
        expect_default(cx, context, own.queue().address())?;
    }
    Ok(())
}

fn too_large(cx: &TestContext<'_>, context: &Context) -> Check {
    let greatest: u32 = cx.device().scalar(CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE)?;
    let Some(size) = greatest.checked_add(1) else { return skip("no size is too large") };
    let list = [CL_QUEUE_PROPERTIES.into(), ON_DEVICE, CL_QUEUE_SIZE.into(), size.into()];
    cx.expect_refusal(|| context.device_queue(&list), BAD_PROPERTIES)
}

fn absent(cx: &TestContext<'_>) -> Check {
    let queue = cx.queue();

    cx.case("CL_QUEUE_SIZE", || {
        cx.expect_refusal(|| queue.bytes(CL_QUEUE_SIZE), &[CL_INVALID_COMMAND_QUEUE])
    });
    cx.case("the default queue", || expect_default(cx, cx, 0));
    // The queue given is not one on the device either.
    let codes = [CL_INVALID_OPERATION, CL_INVALID_COMMAND_QUEUE];
    cx.case("clSetDefaultDeviceCommandQueue", || {
        cx.expect_refusal(|| cx.set_default_device_queue(queue), &codes)
    });
    cx.case("a queue on the device", || cx.expect_refusal(|| device_queue(cx, ON_DEVICE), BAD_PROPERTIES));
    Ok(())
}
