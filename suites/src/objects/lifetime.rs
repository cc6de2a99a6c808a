//! Reference counts, destructor callbacks, and objects that outlive those that they came from.

use super::contexts::expect_copies;
use crate::support::runtime::answers::{Answers, Named, named};
use crate::support::runtime::callback_log::CallbackLog;
use crate::support::runtime::expect_that;
use crate::support::runtime::new_context;
use crate::support::runtime::words::{
    Churn, FACTOR, SIZE, advance, advance_kernel, advanced, expect_kernel_advances, expect_words, guarded,
    noise,
};
use clproof_harness::cl::{BareContext, CallError, HostMemory, Query, Version, Wait};
use clproof_harness::{Check, Need, Test, TestContext};
use clproof_kernels::runtime::ADVANCE;
use opencl_sys::*;

pub fn tests() -> Vec<Test> {
    let count = |name: &str, call: &str, body: fn(&TestContext) -> Check| {
        let rule =
            format!("OpenCL API, {call}: creation counts one, a retain adds one and a release takes one");
        Test::new(format!("reference_count::{name}"), rule, body)
    };
    let memory = "OpenCL API, clSetMemObjectDestructorCallback: the callbacks are called when the object is deleted, the last first";
    let context = "OpenCL API, clSetContextDestructorCallback: the callbacks are called when the context is deleted, the last first";
    let program = "OpenCL API, clSetProgramReleaseCallback: the callbacks are called the last first, or it is CL_INVALID_OPERATION";
    let argument = "OpenCL API, clSetKernelArg: a kernel holds no reference to its arguments";
    let outlives =
        "OpenCL API, clReleaseProgram and clReleaseKernel: an object is deleted only once nothing needs it";
    vec![
        count("context", "clRetainContext", |cx| {
            counted(cx, new_context(cx)?, BareContext::retain, |context| {
                count_of(cx, context, named!(CL_CONTEXT_REFERENCE_COUNT))
            })
        }),
        count("queue", "clRetainCommandQueue", |cx| {
            counted(
                cx,
                cx.create_queue(0)?,
                |own| own.queue().retain(),
                |own| count_of(cx, &own.queue(), named!(CL_QUEUE_REFERENCE_COUNT)),
            )
        }),
        count("sampler", "clRetainSampler", |cx| {
            let sampler = cx.sampler(false, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST)?;
            counted(
                cx,
                sampler,
                |sampler| sampler.retain(),
                |sampler| count_of(cx, sampler, named!(CL_SAMPLER_REFERENCE_COUNT)),
            )
        })
        .needs(Need::Images),
        count("program", "clRetainProgram", |cx| {
            let program = cx.program_from_source(ADVANCE)?;
            counted(
                cx,
                program,
                |program| program.retain(),
                |program| count_of(cx, &program.info(), named!(CL_PROGRAM_REFERENCE_COUNT)),
            )
        }),
        count("kernel", "clRetainKernel", |cx| {
            counted(
                cx,
                advance_kernel(cx)?,
                |kernel| kernel.retain(),
                |kernel| count_of(cx, &kernel.info(), named!(CL_KERNEL_REFERENCE_COUNT)),
            )
        })
        .needs(Need::Compiler),
        count("event", "clRetainEvent", event_count).needs(Need::Version(1, 1)),
        Test::new("destructor::buffer", memory, buffer_destructors).needs(Need::Version(1, 1)),
        Test::new("destructor::sub_buffer", memory, parent_destructors).needs(Need::Version(1, 1)),
        Test::new("destructor::pending_command", memory, pending_destructors)
            .needs(Need::Version(1, 1))
            .needs(Need::Compiler),
        Test::new("destructor::kernel_argument", argument, argument_destructors)
            .needs(Need::Version(1, 1))
            .needs(Need::Compiler),
        Test::new("destructor::context", context, context_destructors).needs(Need::Version(3, 0)),
        Test::new("destructor::program", program, program_destructors).needs(Need::Version(2, 2)),
        Test::new("outlives::kernel_its_program", outlives, kernel_outlives_program)
            .needs(Need::Compiler)
            .hazardous(),
        Test::new("outlives::launch_its_kernel", outlives, launch_outlives_kernel)
            .needs(Need::Compiler)
            .hazardous(),
    ]
}

fn count_of(cx: &TestContext, object: &impl Query, query: Named) -> Check<u32> {
    Answers::of(cx, object).judged(query, |_| Ok(()));
    Ok(object.scalar(query.1)?)
}

/// `first` is new, and nothing depends on it.
pub fn counted<T>(
    cx: &TestContext,
    first: T,
    retain: impl Fn(&T) -> Result<T, CallError>,
    count: impl Fn(&T) -> Check<u32>,
) -> Check {
    cx.expect_eq("the count of a new object", 1, count(&first)?)?;
    // More than fit in a byte.
    let mut more = (0..300).map(|_| retain(&first)).collect::<Result<Vec<_>, _>>()?;
    cx.expect_eq("the count after 300 retains", 301, count(&first)?)?;
    drop(first);
    cx.expect_eq("the count after a release", 300, count(&more[0])?)?;
    more.truncate(1);
    cx.expect_eq("the count after 300 releases", 1, count(&more[0])?)
}

/// A driver may hold references to an event that has a command or a status to come, so only changes count.
fn event_count(cx: &TestContext) -> Check {
    let event = cx.user_event()?;
    let count = || count_of(cx, &*event, named!(CL_EVENT_REFERENCE_COUNT));
    let first = count()?;
    expect_that(cx, first >= 1, "a count of 1 or more", first)?;
    let second = event.retain()?;
    cx.expect_eq("the count after a retain", first + 1, count()?)?;
    drop(second);
    cx.expect_eq("the count after a release", first, count()?)
}

fn buffer_destructors(cx: &TestContext) -> Check {
    for (name, flags, used) in
        [("unused", 0, false), ("used", 0, true), ("USE_HOST_PTR", CL_MEM_USE_HOST_PTR, true)]
    {
        cx.case(name, || {
            let host = (flags != 0).then(|| HostMemory::new(&[0; SIZE], 0));
            let buffer = cx.create_buffer(flags, SIZE, host.as_ref())?;
            let log = CallbackLog::stack(|callback| buffer.on_destruction(callback))?;
            if used {
                cx.queue().waiting(Wait::Finish).write(&buffer, 0, &[1; SIZE])?;
            }
            let (address, second) = (buffer.address(), buffer.retain()?);
            drop(buffer);
            log.expect_none(cx, "while a reference remains")?;
            drop(second);
            log.expect_unstacked(cx, address)
        });
    }
    Ok(())
}

fn parent_destructors(cx: &TestContext) -> Check {
    let parent = cx.buffer(0, SIZE)?;
    let child = parent.sub_buffer(0, 0, 16)?;
    let of_parent = CallbackLog::stack(|callback| parent.on_destruction(callback))?;
    let of_child = CallbackLog::stack(|callback| child.on_destruction(callback))?;
    let addresses = [parent.address(), child.address()];
    drop(parent);
    of_parent.expect_none(cx, "while a sub-buffer remains")?;
    drop(child);
    cx.case("the sub-buffer", || of_child.expect_unstacked(cx, addresses[1]));
    cx.case("the parent", || of_parent.expect_unstacked(cx, addresses[0]));
    Ok(())
}

/// Nothing may be released while a user event holds commands back, so slow kernels stand before the copy.
fn pending_destructors(cx: &TestContext) -> Check {
    let (churn, source, target) = (Churn::new(cx)?, guarded(cx, &noise(1))?, guarded(cx, &noise(2))?);
    let (log, address) = (CallbackLog::stack(|callback| source.on_destruction(callback))?, source.address());
    let queue = cx.queue().waiting(Wait::Later);
    (0..20).try_for_each(|_| churn.launch(queue))?;
    let earlier = queue.event_of(|queue| churn.launch(queue))?;
    churn.launch(queue)?;
    queue.copy(&source, 0, &target, 0, SIZE)?;
    drop(source);
    let early = !log.calls().is_empty() && earlier.status()? > CL_RUNNING;
    expect_that(
        cx,
        !early,
        "no callback while a command needs the buffer",
        "one before the command could start",
    )?;
    queue.finish()?;
    expect_words(cx, "the copy", &noise(1), &target)?;
    log.expect_unstacked(cx, address)
}

fn argument_destructors(cx: &TestContext) -> Check {
    let (kernel, buffer) = (advance_kernel(cx)?, cx.buffer(0, SIZE)?);
    let (log, address) = (CallbackLog::stack(|callback| buffer.on_destruction(callback))?, buffer.address());
    kernel.set_args(&[(&buffer).into()])?;
    drop(buffer);
    log.expect_unstacked(cx, address)
}

fn context_destructors(cx: &TestContext) -> Check {
    let context = new_context(cx)?;
    let (log, address) =
        (CallbackLog::stack(|callback| context.on_destruction(callback))?, context.address());
    let opened = context.open(*cx.device())?;
    drop(context);
    log.expect_none(cx, "while a reference remains")?;
    expect_copies(cx, &opened)?;
    let (own, buffer) = (opened.create_queue(0)?, opened.buffer(0, SIZE)?);
    drop(opened);
    log.expect_none(cx, "while a queue and a buffer remain")?;
    drop(own);
    log.expect_none(cx, "while a buffer remains")?;
    drop(buffer);
    log.expect_unstacked(cx, address)
}

fn program_destructors(cx: &TestContext) -> Check {
    let (program, log) = (cx.program_from_source(ADVANCE)?, CallbackLog::default());
    let first = program.on_release(log.callback(1));
    if first.is_err() && cx.capabilities().version()? != Version(2, 2) {
        return cx.expect_error(first, &[CL_INVALID_OPERATION]);
    }
    first?;
    (2..=3).try_for_each(|tag| program.on_release(log.callback(tag)))?;
    log.expect_none(cx, "while a reference remains")?;
    let address = program.address();
    drop(program);
    log.expect_unstacked(cx, address)
}

fn kernel_outlives_program(cx: &TestContext) -> Check {
    let kernel = cx.build(ADVANCE, "")?.kernel("advance")?;
    // This would take the place of a program that was freed.
    let _decoy = cx.build(ADVANCE, "-D FACTOR=5")?;
    expect_kernel_advances(cx, cx, kernel, FACTOR)
}

fn launch_outlives_kernel(cx: &TestContext) -> Check {
    let (churn, from, to) = (Churn::new(cx)?, guarded(cx, &noise(1))?, guarded(cx, &noise(2))?);
    let kernel = cx.build(ADVANCE, "")?.kernel("advance")?;
    (0..8).try_for_each(|_| churn.launch(cx.queue()))?;
    advance(cx.queue(), &kernel, &from, &to, 9)?;
    drop((kernel, from));
    expect_words(
        cx,
        "the output of a kernel released after its enqueue",
        &advanced(&noise(1), FACTOR, 9),
        &to,
    )
}
