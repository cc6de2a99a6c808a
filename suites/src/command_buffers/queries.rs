//! `clGetCommandBufferInfoKHR` and `clGetMutableCommandInfoKHR`.

use super::counter::{Counter, counter_test};
use super::dispatch::{Bench, Dispatch, FIRST, SECOND, launch_test};
use super::enqueue::start;
use super::{flagged, needs, queue_with, test, updates};
use crate::support::runtime::answers::{Answers, named};
use crate::support::runtime::names::COMMAND_TYPES;
use crate::support::runtime::{UNASSIGNED, expect_that};
use clproof_harness::cl::{CommandBuffer, MutableCommand, Query};
use clproof_harness::{Check, Test, TestContext};
use opencl_sys::*;

/// The names of the states. From version 0.9.8, the value 2 stands for a launch that lacks arguments.
const STATES: [&str; 3] = ["recording", "executable", "pending or finalized"];
const STATE_PENDING: u32 = 2;

pub fn tests() -> Vec<Test> {
    let rule = "cl_khr_command_buffer, clGetCommandBufferInfoKHR";
    let mutable = "cl_khr_command_buffer_mutable_dispatch, clGetMutableCommandInfoKHR";
    vec![
        test("query::queue_and_context", rule, gives_its_queue),
        test("query::properties", rule, gives_its_properties),
        counter_test("query::state", rule, gives_its_state),
        launch_test("query::mutable_command", mutable, describes_the_command)
            .needs_that(|device| needs::updatable(device, 0)),
        launch_test("query::mutable_ranges", mutable, gives_the_ranges)
            .needs_that(|device| needs::updatable(device, 0)),
    ]
}

pub fn expect_state(cx: &TestContext, when: &str, commands: &CommandBuffer<'_>, expected: u32) -> Check {
    let name = |state: u32| format!("{state} ({})", STATES.get(state as usize).unwrap_or(&"no state"));
    let actual = commands.scalar(CL_COMMAND_BUFFER_STATE_KHR)?;
    expect_that(cx, actual == expected, name(expected), name(actual))
        .map_err(|stop| stop.after(format_args!("the state {when}")))
}

fn gives_its_queue(cx: &TestContext) -> Check {
    let queue = queue_with(cx, 0)?;
    let commands = flagged(cx, &queue, 0)?;
    let answers = Answers::of(cx, &commands);
    answers.value(named!(CL_COMMAND_BUFFER_NUM_QUEUES_KHR), 1_u32);
    answers.handles(named!(CL_COMMAND_BUFFER_QUEUES_KHR), "its queue", &[queue.queue().address()]);
    answers.value(named!(CL_COMMAND_BUFFER_REFERENCE_COUNT_KHR), 1_u32);
    answers.value(named!(CL_COMMAND_BUFFER_STATE_KHR), CL_COMMAND_BUFFER_STATE_RECORDING_KHR);
    if needs::CONTEXT_QUERY.holds(cx.capabilities())? {
        answers.handles(named!(CL_COMMAND_BUFFER_CONTEXT_KHR), "its context", &[cx.address()]);
    }
    cx.case("an unknown query", || cx.expect_refusal(|| commands.bytes(UNASSIGNED), &[CL_INVALID_VALUE]));
    Ok(())
}

fn gives_its_properties(cx: &TestContext) -> Check {
    let (queue, device) = (queue_with(cx, 0)?, cx.capabilities());
    let mut lists = vec![vec![], vec![CL_COMMAND_BUFFER_FLAGS_KHR, 0]];
    let flags = [
        (needs::simultaneous_use(device), CL_COMMAND_BUFFER_SIMULTANEOUS_USE_KHR),
        (needs::updatable(device, 0), CL_COMMAND_BUFFER_MUTABLE_KHR),
    ];
    lists.extend(
        flags
            .iter()
            .filter(|(need, _)| need.is_ok())
            .map(|&(_, flag)| vec![CL_COMMAND_BUFFER_FLAGS_KHR, flag]),
    );
    for list in lists {
        cx.case(format_args!("properties {list:x?}"), || {
            let commands = cx.create_command_buffer(&[queue.queue()], Some(&list), None)?;
            Answers::of(cx, &commands)
                .array(named!(CL_COMMAND_BUFFER_PROPERTIES_ARRAY_KHR), &[&list[..], &[0]].concat());
            Ok(())
        });
    }
    let actual: Vec<u64> = flagged(cx, &queue, 0)?.array(CL_COMMAND_BUFFER_PROPERTIES_ARRAY_KHR)?;
    expect_that(
        cx,
        matches!(actual[..], [] | [0]),
        "nothing or a terminator for NULL properties",
        format_args!("{actual:x?}"),
    )
}

fn gives_its_state(cx: &TestContext) -> Check {
    let (counter, queue) = (Counter::new(cx)?, queue_with(cx, 0)?);
    let mut commands = flagged(cx, &queue, 0)?;
    counter.record(&mut commands)?;
    expect_state(cx, "with recorded commands", &commands, CL_COMMAND_BUFFER_STATE_RECORDING_KHR)?;
    commands.finalize()?;
    expect_state(cx, "after finalizing", &commands, CL_COMMAND_BUFFER_STATE_EXECUTABLE_KHR)?;
    let gate = cx.user_event()?;
    start(queue.queue(), &commands, &[&gate])?;
    let has_no_pending = needs::NO_PENDING_STATE.holds(cx.capabilities())?;
    let held = if has_no_pending { CL_COMMAND_BUFFER_STATE_EXECUTABLE_KHR } else { STATE_PENDING };
    cx.case("", || expect_state(cx, "while a run is held back", &commands, held));
    gate.complete()?;
    queue.queue().finish()?;
    expect_state(cx, "after clFinish", &commands, CL_COMMAND_BUFFER_STATE_EXECUTABLE_KHR)
}

fn describes_the_command(bench: &Bench) -> Check {
    let cx = bench.cx;
    let mut commands = flagged(cx, &bench.queue, CL_COMMAND_BUFFER_MUTABLE_KHR)?;
    let fields = cx.capabilities().command_buffers()?.updatable_fields;
    let given = bench.record_mutable(
        &mut commands,
        FIRST,
        Some(&[CL_MUTABLE_DISPATCH_UPDATABLE_FIELDS_KHR, fields]),
    )?;
    let plain = bench.record_mutable(&mut commands, SECOND, None)?;
    commands.finalize()?;
    let answers = Answers::of(cx, &given);
    answers.handles(
        named!(CL_MUTABLE_COMMAND_COMMAND_QUEUE_KHR),
        "its queue",
        &[bench.queue.queue().address()],
    );
    answers.handles(
        named!(CL_MUTABLE_COMMAND_COMMAND_BUFFER_KHR),
        "its command buffer",
        &[commands.address()],
    );
    answers.named(named!(CL_MUTABLE_COMMAND_COMMAND_TYPE_KHR), COMMAND_TYPES, CL_COMMAND_NDRANGE_KERNEL);
    answers.handles(named!(CL_MUTABLE_DISPATCH_KERNEL_KHR), "its kernel", &[bench.kernel.address()]);
    let properties = named!(CL_MUTABLE_COMMAND_PROPERTIES_ARRAY_KHR);
    answers.array(properties, &[CL_MUTABLE_DISPATCH_UPDATABLE_FIELDS_KHR, fields, 0]);
    cx.case("NULL properties", || {
        Answers::of(cx, &plain).array::<u64>(properties, &[]);
        Ok(())
    });
    cx.case("an unknown query", || cx.expect_refusal(|| given.bytes(UNASSIGNED), &[CL_INVALID_VALUE]));
    Ok(())
}

fn gives_the_ranges(bench: &Bench) -> Check {
    let cx = bench.cx;
    let expect = |when: &str, command: &MutableCommand, dispatch: Dispatch| {
        cx.case(when, || {
            let (answers, count) = (Answers::of(cx, command), dispatch.dimensions);
            answers.value(named!(CL_MUTABLE_DISPATCH_DIMENSIONS_KHR), count as u32);
            answers.array(
                named!(CL_MUTABLE_DISPATCH_GLOBAL_WORK_OFFSET_KHR),
                &dispatch.offset.unwrap_or_default()[..count],
            );
            answers.array(named!(CL_MUTABLE_DISPATCH_GLOBAL_WORK_SIZE_KHR), &dispatch.global[..count]);
            answers.array(
                named!(CL_MUTABLE_DISPATCH_LOCAL_WORK_SIZE_KHR),
                &dispatch.local.unwrap_or_default()[..count],
            );
            Ok(())
        })
    };
    let (flat, free) =
        (Dispatch { dimensions: 2, ..FIRST }, Dispatch { offset: None, local: None, ..SECOND });
    let mut commands = flagged(cx, &bench.queue, CL_COMMAND_BUFFER_MUTABLE_KHR)?;
    let (given, left_out) =
        (bench.record_mutable(&mut commands, flat, None)?, bench.record_mutable(&mut commands, free, None)?);
    commands.finalize()?;
    expect("as recorded", &given, flat);
    expect("recorded with no offset or local size", &left_out, free);
    let updated = updates::changed(flat, SECOND, cx.capabilities().command_buffers()?.updatable_fields);
    commands.update(&[(&given, bench.update(flat, updated))], None)?;
    expect("after an update", &given, updated);
    Ok(())
}
