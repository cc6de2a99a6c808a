//! Objects that are made just after another's release, and so are likely to get its address.
//! Nothing that a driver remembers of the old one may show in the new.

use super::arguments::Echo;
use super::fixture::{by_level, expect_rows, mark, marks, row_image, zeros};
use crate::support::runtime::callback_log::CallbackLog;
use bytemuck::{bytes_of, cast_slice};
use clproof_harness::cl::{Arg, Buffer, CallError, HostMemory, Query, Wait};
use clproof_harness::{Check, Harm, Harms, Need, Test, TestContext};
use clproof_kernels::endurance::SAMPLE;
use clproof_kernels::runtime::ADVANCE;
use opencl_sys::*;

pub fn tests() -> Vec<Test> {
    let test = |name: &str, call: &str, body: fn(&TestContext) -> Check| {
        let rule = format!("OpenCL API, {call}: a new object has only the state that it is given");
        Test::new(format!("reuse::{name}"), rule, body).needs(Need::Version(1, 1)).chatty()
    };
    vec![
        test("buffers", "clCreateBuffer", buffers).needs(Need::Compiler),
        test("sub_buffers", "clCreateSubBuffer", sub_buffers).needs(Need::Compiler),
        test("host_memory", "clCreateBuffer", host_memory).needs(Need::Compiler),
        test("images_and_samplers", "clCreateImage and clCreateSampler", images_and_samplers)
            .needs(Need::Compiler)
            .needs(Need::Images),
        test("kernels", "clCreateKernel", kernels).needs(Need::Compiler),
        test("queues", "clCreateCommandQueue", queues),
        test("events", "clCreateUserEvent", events),
    ]
}

fn rounds(cx: &TestContext) -> usize {
    by_level(cx, 48, 1000)
}

/// One kernel is given one buffer after another. `make` gives the round's buffer and its first word.
fn arguments(cx: &TestContext, mut make: impl FnMut(usize) -> Result<(Buffer, u32), CallError>) -> Check {
    let mut echo = Echo::new(cx, rounds(cx))?;
    for round in 0..rounds(cx) {
        let (buffer, word) = make(round)?;
        cx.expect_eq("CL_MEM_SIZE", buffer.size(), buffer.scalar(CL_MEM_SIZE)?)?;
        (0..2).try_for_each(|pointer| echo.point(pointer, &buffer))?;
        echo.launch([word; 2])?;
        cx.queue().finish()?;
    }
    echo.expect()
}

/// The sizes differ, so that a handle that comes back need not come with the same storage.
fn buffers(cx: &TestContext) -> Check {
    arguments(cx, |round| {
        let words = vec![mark(round); [1, 1, 200, 16, 64][round % 5]];
        Ok((cx.buffer_from(0, cast_slice(&words))?, words[0]))
    })
}

fn sub_buffers(cx: &TestContext) -> Check {
    let words = cx.device().base_alignment()?.div_ceil(4);
    let parent = cx.buffer_from(0, cast_slice(&marks(7 * words)))?;
    arguments(cx, |round| Ok((parent.sub_buffer(0, 4 * (round % 7 * words), 4)?, mark(round % 7 * words))))
}

/// The same host memory, with other bytes, is given to each buffer. It is the host's again once a buffer is deleted.
fn host_memory(cx: &TestContext) -> Check {
    let host = HostMemory::new(&[0; 256], 0);
    let mut echo = Echo::new(cx, 12)?;
    for round in 0..12 {
        host.write(0, bytes_of(&mark(round)));
        let flags = [CL_MEM_USE_HOST_PTR, CL_MEM_COPY_HOST_PTR][round / 3 % 2];
        let (buffer, calls) = (cx.create_buffer(flags, host.size(), Some(&host))?, CallbackLog::default());
        buffer.on_destruction(calls.callback(0))?;
        (0..2).try_for_each(|pointer| echo.point(pointer, &buffer))?;
        echo.launch([mark(round); 2])?;
        cx.queue().finish()?;
        // A driver that keeps an argument alive fails `objects::destructor::kernel_argument`.
        let other = zeros(cx, 1)?;
        (0..2).try_for_each(|pointer| echo.point(pointer, &other))?;
        drop(buffer);
        calls.expect_count(cx, "the destructor's calls", 1)?;
    }
    echo.expect()
}

/// The kernel reads just beyond a row, where one sampler gives the last element and the other the border.
fn images_and_samplers(cx: &TestContext) -> Check {
    let (kernel, to) = (cx.program(SAMPLE, "")?.kernel("sample")?, zeros(cx, rounds(cx))?);
    let mut expected = Vec::new();
    for round in 0..rounds(cx) {
        let (width, is_to_edge) = (1 + round % 5, round % 3 > 0);
        let (image, elements) =
            (row_image(cx, width)?, Vec::from_iter((0..4 * width).map(|at| (round + at) as u8 | 1)));
        let mode = if is_to_edge { CL_ADDRESS_CLAMP_TO_EDGE } else { CL_ADDRESS_CLAMP };
        let sampler = cx.sampler(false, mode, CL_FILTER_NEAREST)?;
        let host = HostMemory::new(&elements, 0);
        cx.queue().waiting(Wait::Later).write_image(&image, [0; 3], [width, 1, 1], [0; 2], &host)?;
        let arguments =
            [(&to).into(), Arg::value(round as u32), image.memory().into(), Arg::Sampler(&sampler)];
        cx.queue().waiting(Wait::Finish).launch(&kernel, &arguments, &[1], Some(&[1]))?;
        expected.push(if is_to_edge { elements[4 * (width - 1)].into() } else { 0 });
    }
    expect_rows(cx, "launch", 1, &expected, &cx.queue().read_all(&to)?)
}

/// Kernels of two programs take turns. They have the same name and parameters.
fn kernels(cx: &TestContext) -> Check {
    let programs = [(3, cx.program(ADVANCE, "")?), (5, cx.program(ADVANCE, "-D FACTOR=5")?)];
    let (from, to) = (cx.buffer_from(0, cast_slice(&marks(rounds(cx))))?, zeros(cx, rounds(cx))?);
    let mut expected = Vec::new();
    for round in 0..rounds(cx) {
        let (factor, program) = &programs[round.count_ones() as usize % 2];
        let (queue, arguments) =
            (cx.queue().waiting(Wait::Finish), [(&from).into(), (&to).into(), Arg::value(1_u32)]);
        queue.launch_at(&program.kernel("advance")?, &arguments, Some(&[round]), &[1], Some(&[1]))?;
        expected.push(mark(round).wrapping_mul(*factor).wrapping_add(1));
    }
    expect_rows(cx, "kernel", 1, &expected, &cx.queue().read_all(&to)?)
}

fn queues(cx: &TestContext) -> Check {
    let to = zeros(cx, rounds(cx))?;
    for round in 0..rounds(cx) {
        let properties = [0, CL_QUEUE_PROFILING_ENABLE][round.count_ones() as usize % 2];
        let own = cx.create_queue(properties)?;
        cx.expect_eq("CL_QUEUE_PROPERTIES", properties, own.queue().scalar(CL_QUEUE_PROPERTIES)?)?;
        let write = own.queue().event_of(|queue| queue.write(&to, 4 * round, bytes_of(&mark(round))))?;
        if properties != 0 {
            write.timestamps()?;
        }
        write.wait()?;
    }
    expect_rows(cx, "the write of queue", 1, &marks(rounds(cx)), &cx.queue().read_all(&to)?)
}

/// A new event has neither the status nor the callbacks of an old one, which every other round has.
fn events(cx: &TestContext) -> Check {
    let (from, to, calls) = (zeros(cx, 1)?, zeros(cx, 1)?, CallbackLog::default());
    for round in 0..rounds(cx) {
        let gate = cx.user_event()?;
        let copy = cx.queue().after(&[&gate]).event_of(|queue| queue.copy(&from, 0, &to, 0, 4))?;
        let (of_gate, of_copy) = (gate.status(), copy.status());
        let registered = if round % 2 == 0 { copy.on_status(CL_COMPLETE, calls.callback(0)) } else { Ok(()) };
        gate.complete().and(registered)?;
        cx.queue().finish()?;
        cx.expect_eq("the status of a new user event", CL_SUBMITTED, of_gate?).harms(Harm::WrongResult)?;
        cx.expect_eq("whether a command is held back by it", true, of_copy? > CL_RUNNING)
            .harms(Harm::WrongResult)?;
    }
    calls.expect_count(cx, "the callbacks' calls", rounds(cx) / 2)
}
