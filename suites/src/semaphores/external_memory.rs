//! `cl_khr_external_memory`, without any external memory: OpenCL has no way to export some.

use crate::support::runtime::answers::{Answers, named};
use crate::support::runtime::gate::{expect_complete, open_during};
use crate::support::runtime::names::COMMAND_TYPES;
use crate::support::runtime::revision::Revision;
use crate::support::runtime::wait_lists::WAIT_LIST_FLAWS;
use clproof_harness::cl::{Buffer, CallError, Device, Flaw, List, Queue};
use clproof_harness::{Check, Need, Test, TestContext};
use opencl_sys::*;

const EXTENSION: &str = "cl_khr_external_memory";
/// A list of devices needs an external handle.
const DEVICES_NEED_A_HANDLE: Revision = Revision(EXTENSION, (0, 9, 1));

type Enqueue = fn(Queue<'_>, &Device, &[&Buffer], Option<Flaw>) -> Result<(), CallError>;

#[rustfmt::skip]
const COMMANDS: [(&str, &str, u32, Enqueue); 2] = [
    ("acquire", "clEnqueueAcquireExternalMemObjectsKHR", CL_COMMAND_ACQUIRE_EXTERNAL_MEM_OBJECTS_KHR, |queue, device, objects, flaw| queue.acquire_external(device, objects, flaw)),
    ("release", "clEnqueueReleaseExternalMemObjectsKHR", CL_COMMAND_RELEASE_EXTERNAL_MEM_OBJECTS_KHR, |queue, device, objects, flaw| queue.release_external(device, objects, flaw)),
];

/// A name, whether an ordinary buffer is given, a flaw, and the right codes.
type Mistake = (&'static str, bool, Option<Flaw>, &'static [i32]);

#[rustfmt::skip]
const MISTAKES: [Mistake; 5] = [
    ("ordinary_buffer", true, None, &[CL_INVALID_MEM_OBJECT]),
    ("null_object", true, Some(Flaw::NullEntry(List::Objects)), &[CL_INVALID_MEM_OBJECT]),
    ("null_objects", true, Some(Flaw::NullList(List::Objects)), &[CL_INVALID_VALUE]),
    ("zero_count", true, Some(Flaw::ZeroCount(List::Objects)), &[CL_INVALID_VALUE]),
    ("null_queue", false, Some(Flaw::NullOperand), &[CL_INVALID_COMMAND_QUEUE]),
];

pub fn tests() -> Vec<Test> {
    let mut tests = Vec::new();
    let wait_lists: [Mistake; 3] =
        WAIT_LIST_FLAWS.map(|(name, _, flaw)| (name, false, Some(flaw), &[CL_INVALID_EVENT_WAIT_LIST][..]));
    for (command, function, kind, enqueue) in COMMANDS {
        let rule = format!("{EXTENSION}, {function}: with no objects, it completes after its wait list");
        let nothing = Test::new(format!("external_memory::{command}::nothing"), &rule, move |cx| {
            waits(cx, enqueue, kind)
        });
        tests.push(nothing.needs(Need::Functions(EXTENSION)));
        let rule = format!("{EXTENSION}, {function}: its errors");
        tests.extend(MISTAKES.into_iter().chain(wait_lists).map(|mistake| {
            Test::new(format!("external_memory::{command}::{}", mistake.0), &rule, move |cx| {
                refuses(cx, enqueue, mistake)
            })
            .needs(Need::Functions(EXTENSION))
        }));
    }
    let rule = "cl_khr_external_memory, clCreateBufferWithProperties: a list of devices without an external handle is CL_INVALID_PROPERTY";
    let devices = Test::new("external_memory::devices_without_handle", rule, refuses_devices_alone);
    tests.push(
        devices
            .needs(Need::Functions(EXTENSION))
            .needs(Need::Version(3, 0))
            .needs_that(|device| DEVICES_NEED_A_HANDLE.require(device)),
    );
    tests.into_iter().map(Test::hazardous).collect()
}

fn waits(cx: &TestContext, enqueue: Enqueue, kind: u32) -> Check {
    let gate = cx.user_event()?;
    let event = cx.queue().after(&[&gate]).event_of(|queue| enqueue(queue, cx.device(), &[], None))?;
    open_during(cx, &gate, &[&event], || Ok(event.wait()?))?;
    let answers = Answers::of(cx, &event);
    answers.named(named!(CL_EVENT_COMMAND_TYPE), COMMAND_TYPES, kind);
    answers.handles(named!(CL_EVENT_COMMAND_QUEUE), "its queue", &[cx.queue().address()]);
    expect_complete(cx, "after clWaitForEvents", &event)
}

fn refuses(cx: &TestContext, enqueue: Enqueue, (_, has_buffer, flaw, codes): Mistake) -> Check {
    let (buffer, event) = (cx.buffer(0, 64)?, cx.user_event()?);
    event.complete()?;
    let objects = Vec::from_iter(has_buffer.then_some(&buffer));
    cx.expect_refusal(|| enqueue(cx.queue().after(&[&event]), cx.device(), &objects, flaw), codes)
}

fn refuses_devices_alone(cx: &TestContext) -> Check {
    let properties = [CL_MEM_DEVICE_HANDLE_LIST_KHR, cx.device().address() as u64, 0];
    cx.expect_refusal(
        || cx.create_buffer_with_properties(Some(&properties), 0, 64, None),
        &[CL_INVALID_PROPERTY],
    )
}
