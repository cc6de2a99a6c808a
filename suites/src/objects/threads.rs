//! Calls from many host threads at once.

use crate::support::runtime::threads::all_at_once;
use crate::support::runtime::words::{
    FACTOR, SIZE, advance, advance_kernel, advanced, guarded, noise, with_guard,
};
use bytemuck::cast_slice;
use clproof_harness::cl::{CallError, Context, Kernel, Query, Queue};
use clproof_harness::{Check, Harm, Harms, Level, Need, Test, TestContext};
use clproof_kernels::runtime::ADVANCE;
use opencl_sys::CL_MEM_REFERENCE_COUNT;

const RULE: &str =
    "OpenCL API, Multiple Host Threads: all calls but those that change one kernel are thread-safe";

pub fn tests() -> Vec<Test> {
    let tests = [
        Test::new("threads::own_queues", RULE, own_queues).needs(Need::Compiler).chatty(),
        Test::new("threads::one_queue", RULE, one_queue).needs(Need::Compiler).chatty(),
        Test::new("threads::builds", RULE, builds).needs(Need::Compiler),
        Test::new("threads::own_contexts", RULE, own_contexts),
        Test::new("threads::reference_counts", RULE, reference_counts),
    ];
    tests.map(|test| test.needs(Need::Version(1, 1)).hazardous()).into()
}

/// What a buffer should hold, and what it held.
type Outcome = Result<(Vec<u8>, Vec<u8>), CallError>;

/// Starts a thread for each input, all at once, and checks what each found.
fn side_by_side<T: Send>(cx: &TestContext, inputs: Vec<T>, work: impl Fn(u32, T) -> Outcome + Sync) -> Check {
    for outcome in all_at_once(inputs, work) {
        let (expected, actual) = outcome?;
        cx.expect_bytes("a thread's buffer", &expected, &actual)?;
    }
    Ok(())
}

fn rounds(cx: &TestContext) -> u32 {
    if cx.level() == Level::Quick { 40 } else { 2000 }
}

/// Each round makes a buffer and an event, and moves the thread's words on by one step.
fn work(context: &Context, queue: Queue, kernel: &Kernel, thread: u32, rounds: u32) -> Outcome {
    let mut words = noise(thread);
    let own = guarded(context, &words)?;
    for round in 0..rounds {
        let (spare, salt) = (context.buffer(0, SIZE)?, 1000 * thread + round);
        advance(queue, kernel, &own, &spare, salt)?;
        queue.event_of(|queue| queue.copy(&spare, 0, &own, 0, SIZE))?.wait()?;
        words = advanced(&words, FACTOR, salt);
    }
    Ok((with_guard(&words), queue.read_all(&own)?))
}

fn own_queues(cx: &TestContext) -> Check {
    let (shared, device, rounds) = (cx.bare()?, *cx.device(), rounds(cx));
    let program = cx.program(ADVANCE, "")?.retain()?;
    side_by_side(cx, vec![(); 8], |thread, ()| {
        let context = shared.open(device)?;
        work(&context, context.queue(), &program.kernel("advance")?, thread, rounds)
    })
}

fn one_queue(cx: &TestContext) -> Check {
    let (shared, device, rounds, own) = (cx.bare()?, *cx.device(), rounds(cx), cx.create_queue(0)?);
    let inputs = (0..8).map(|_| Ok((own.queue().retain()?, advance_kernel(cx)?))).collect::<Check<_>>()?;
    side_by_side(cx, inputs, |thread, (own, kernel)| {
        work(&shared.open(device)?, own.queue(), &kernel, thread, rounds)
    })
}

fn builds(cx: &TestContext) -> Check {
    let (shared, device) = (cx.bare()?, *cx.device());
    side_by_side(cx, vec![3, 5, 7], |thread, factor| {
        let context = shared.open(device)?;
        let kernel = context.build(ADVANCE, &format!("-D FACTOR={factor}"))?.kernel("advance")?;
        let buffer = guarded(&context, &noise(thread))?;
        advance(context.queue(), &kernel, &buffer, &buffer, 9)?;
        Ok((with_guard(&advanced(&noise(thread), factor, 9)), context.queue().read_all(&buffer)?))
    })
}

fn own_contexts(cx: &TestContext) -> Check {
    side_by_side(cx, vec![*cx.device(); 3], |thread, device| {
        let context = Context::new(device)?;
        let buffer = guarded(&context, &noise(9))?;
        context.queue().write(&buffer, 0, cast_slice(&noise(thread)))?;
        Ok((with_guard(&noise(thread)), context.queue().read_all(&buffer)?))
    })
}

/// The test's own references keep a count that loses changes above zero.
fn reference_counts(cx: &TestContext) -> Check {
    let buffer = cx.buffer(0, SIZE)?;
    let held = (0..100_000).map(|_| buffer.retain()).collect::<Result<Vec<_>, _>>()?;
    side_by_side(cx, vec![(); 4], |_, ()| {
        (0..20_000).try_for_each(|_| buffer.retain().map(drop))?;
        Ok(Default::default())
    })?;
    let counted =
        cx.expect_eq("the count", 100_001, buffer.scalar::<u32>(CL_MEM_REFERENCE_COUNT)?).harms(Harm::Breaks);
    if counted.is_err() {
        std::mem::forget(held);
    }
    counted
}
