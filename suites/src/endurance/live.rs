//! Very many objects of one kind at once, each of which must keep its own state.

use super::fixture::{affordable, batches, by_level, expect_rows, mark, marks, past, row_image, zeros};
use crate::support::footprint::allocated;
use bytemuck::{bytes_of, cast_slice};
use clproof_harness::cl::{Arg, CallError, HostMemory, Query, Wait};
use clproof_harness::{Check, Failure, Harm, Harms, Kind, Need, Test, TestContext};
use clproof_kernels::runtime::ADVANCE;
use opencl_sys::*;

pub fn tests() -> Vec<Test> {
    let test = |name: &str, call: &str, body: fn(&TestContext) -> Check| {
        let rule =
            format!("OpenCL API, {call}: each call gives an object of its own, or runs out of resources");
        Test::new(format!("live::{name}"), rule, body).needs(Need::Version(1, 1)).hazardous()
    };
    vec![
        test("buffers", "clCreateBuffer", buffers),
        test("sub_buffers", "clCreateSubBuffer", sub_buffers),
        test("images", "clCreateImage", images).needs(Need::Images),
        test("samplers", "clCreateSampler", samplers).needs(Need::Images),
        test("queues", "clCreateCommandQueue", queues),
        test("programs", "clCreateProgramWithSource", programs),
        test("kernels", "clCreateKernel", kernels).needs(Need::Compiler),
        test("user_events", "clCreateUserEvent", user_events),
    ]
}

/// So many objects, or as many as the driver has room for. Fewer is legal, and a warning.
fn up_to<T>(cx: &TestContext, count: usize, make: impl Fn(usize) -> Result<T, CallError>) -> Check<Vec<T>> {
    let mut objects = Vec::new();
    while objects.len() < count {
        match make(objects.len()) {
            Err(error) if error.is_out_of_memory() && !objects.is_empty() => {
                let actual = format!("{}, and then {error}", objects.len());
                cx.report(Failure::new(Kind::Shortfall, format!("{count} objects at once"), actual));
                // The commands that use them need room too.
                objects.truncate(objects.len().div_ceil(2));
                break;
            }
            object => objects.push(object?),
        }
    }
    Ok(objects)
}

/// A GPU takes over 0.1 ms for each memory object or user event.
fn many(cx: &TestContext) -> Check<usize> {
    Ok(past(if cx.has(Need::Cpu)? { 16 } else { by_level(cx, 12, 16) }))
}

/// Uses each object with its number, and waits now and then. A driver may run out only at an object's first use.
fn use_each<T>(
    cx: &TestContext,
    objects: &[T],
    command: impl Fn(usize, &T) -> Result<(), CallError>,
) -> Check {
    batches(objects.len(), 1024).try_for_each(|mut batch| {
        allocated(batch.try_for_each(|at| command(at, &objects[at])).and_then(|()| cx.queue().finish()))
    })
}

fn buffers(cx: &TestContext) -> Check {
    let buffers = up_to(cx, many(cx)?, |at| cx.buffer_from(0, bytes_of(&mark(at))))?;
    let all = zeros(cx, buffers.len())?;
    use_each(cx, &buffers, |at, buffer| cx.queue().copy(buffer, 0, &all, 4 * at, 4))?;
    expect_rows(cx, "buffer", 1, &marks(buffers.len()), &cx.queue().read_all(&all)?)
}

/// They start at 251 places of one parent, and are only read.
fn sub_buffers(cx: &TestContext) -> Check {
    let words = cx.device().base_alignment()?.div_ceil(4);
    let (parent, first) = (cx.buffer_from(0, cast_slice(&marks(251 * words)))?, |at| at % 251 * words);
    let parts = up_to(cx, past(by_level(cx, 12, 16)), |at| parent.sub_buffer(0, 4 * first(at), 4))?;
    let all = zeros(cx, parts.len())?;
    use_each(cx, &parts, |at, part| cx.queue().copy(part, 0, &all, 4 * at, 4))?;
    let expected = Vec::from_iter((0..parts.len()).map(|at| mark(first(at))));
    expect_rows(cx, "sub-buffer", 1, &expected, &cx.queue().read_all(&all)?)
}

fn images(cx: &TestContext) -> Check {
    let images = up_to(cx, past(by_level(cx, 10, 15)), |_| row_image(cx, 1))?;
    let queue = cx.queue().waiting(Wait::Later);
    use_each(cx, &images, |at, image| {
        queue.write_image(image, [0; 3], [1; 3], [0; 2], &HostMemory::new(bytes_of(&mark(at)), 0))
    })?;
    let hosts = Vec::from_iter(images.iter().map(|_| HostMemory::new(&[0; 4], 0)));
    use_each(cx, &images, |at, image| queue.read_image_into(image, [0; 3], [1; 3], [0; 2], &hosts[at]))?;
    let actual = Vec::from_iter(hosts.iter().flat_map(|host| host.read(0..4)));
    expect_rows(cx, "image", 1, &marks(images.len()), &actual)
}

fn samplers(cx: &TestContext) -> Check {
    let mode = |at: usize| [CL_ADDRESS_CLAMP, CL_ADDRESS_CLAMP_TO_EDGE, CL_ADDRESS_REPEAT][at % 3];
    let samplers = up_to(cx, past(16), |at| cx.sampler(true, mode(at), CL_FILTER_NEAREST))?;
    samplers.iter().enumerate().try_for_each(|(at, sampler)| {
        let what = format_args!("the addressing mode of sampler {}", at + 1);
        cx.expect_eq(what, mode(at), sampler.scalar(CL_SAMPLER_ADDRESSING_MODE)?)
    })
}

/// Each has a buffer of its own, since queues that change one buffer at once are undefined.
fn queues(cx: &TestContext) -> Check {
    let queues = up_to(cx, past(8), |_| Ok((cx.create_queue(0)?, zeros(cx, 1)?)))?;
    use_each(cx, &queues, |at, (own, word)| {
        own.queue().waiting(Wait::Later).write(word, 0, bytes_of(&mark(at)))
    })?;
    queues.iter().try_for_each(|(own, _)| own.queue().flush())?;
    queues.iter().try_for_each(|(own, _)| own.queue().finish())?;
    let all = zeros(cx, queues.len())?;
    use_each(cx, &queues, |at, (_, word)| cx.queue().copy(word, 0, &all, 4 * at, 4))?;
    expect_rows(cx, "the write of queue", 1, &marks(queues.len()), &cx.queue().read_all(&all)?)
}

fn programs(cx: &TestContext) -> Check {
    let source = |at| format!("// Program {at}\n");
    let programs = up_to(cx, past(16), |at| cx.program_from_source(&source(at)))?;
    programs.iter().enumerate().try_for_each(|(at, program)| {
        let actual = program.info().string(CL_PROGRAM_SOURCE)?;
        cx.expect_eq("a program's source", source(at).trim(), actual.trim()).harms(Harm::WrongResult)
    })
}

/// All have their arguments before the first is launched. Each stores its salt in a word of its own.
fn kernels(cx: &TestContext) -> Check {
    let (program, count) = (cx.program(ADVANCE, "")?, affordable(cx, past(by_level(cx, 12, 16)))?);
    let (from, to) = (zeros(cx, count)?, zeros(cx, count)?);
    let kernels = up_to(cx, count, |at| {
        let kernel = program.kernel("advance")?;
        kernel.set_args(&[(&from).into(), (&to).into(), Arg::value(mark(at))]).map(|()| kernel)
    })?;
    use_each(cx, &kernels, |at, kernel| cx.queue().launch_at(kernel, &[], Some(&[at]), &[1], Some(&[1])))?;
    expect_rows(cx, "kernel", 1, &marks(kernels.len()), &cx.queue().read_all(&to)?[..4 * kernels.len()])
}

fn user_events(cx: &TestContext) -> Check {
    let events = up_to(cx, many(cx)?, |_| cx.user_event())?;
    events.iter().step_by(3).try_for_each(|event| event.complete())?;
    events.iter().enumerate().try_for_each(|(at, event)| {
        let expected = if at % 3 == 0 { CL_COMPLETE } else { CL_SUBMITTED };
        let what = format_args!("the status of user event {}, with every third complete", at + 1);
        cx.expect_eq(what, expected, event.status()?).harms(Harm::WrongResult)
    })
}
