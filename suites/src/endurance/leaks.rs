//! Rounds of creating, using and releasing one kind of object, while the process's resources are watched.

use super::fixture::{batches, by_level, row_image, several, zeros};
use super::growth::{Leak, Pace, Resource, find_leaks};
use crate::support::footprint::allocated;
use crate::support::runtime::callback_log::CallbackLog;
use crate::support::runtime::words::{advance, advance_kernel};
use clproof_harness::cl::{
    Arg, Buffer, CallError, Callback, Context, Event, HostMemory, Program, Query, Queue, Wait,
};
use clproof_harness::{
    Check, Failure, Harm, Holdings, Kind, Level, Need, Test, TestContext, byte_size, settle, skip,
};
use clproof_kernels::endurance::{ECHO, VALUE};
use clproof_kernels::runtime::{ADVANCE, BROKEN};
use opencl_sys::*;

/// The bytes of each memory object.
const SIZE: usize = 4096;
/// The rounds between two waits for the device.
const BATCH: usize = 32;
/// The least bytes for each round that count as growth: the smallest block of `malloc`, in one round of eight.
const FINE: u64 = 4;
/// The bytes of a small program, and of a page.
const COARSE: u64 = 4096;
/// Growth over fewer rounds may be that of a cache, so it is only a warning. Less than [`COARSE`] needs more rounds.
const DECISIVE_ROUNDS: usize = 256;
const DECISIVE_ROUNDS_IF_SMALL: usize = 2048;

/// The indexes of [`resources`] from which they are bytes, and from which any other leak makes them grow too.
const HEAP: usize = 3;
const RESIDENT: usize = 4;

/// Fewer than `least_bytes` for each round are not looked for.
fn resources(least_bytes: u64) -> [Resource; 6] {
    let cores = std::thread::available_parallelism().map_or(1, usize::from) as u64;
    [
        ("file descriptors", 1, 0, 200),
        ("threads", 1, 0, 200 + 2 * cores),
        ("memory mappings", 2, 0, 16_000),
        ("heap memory", 512, least_bytes, 512 << 20),
        ("resident memory", 256 << 10, least_bytes.max(64), 512 << 20),
        ("address space", 1 << 20, least_bytes.max(256), 256 << 30),
    ]
    .map(|(name, step, step_per_round, ceiling)| Resource { name, step, step_per_round, ceiling })
}

fn amounts() -> [u64; 6] {
    let Holdings { descriptors, threads, mappings, heap, resident, address_space } = Holdings::now();
    [descriptors, threads, mappings, heap, resident, address_space].map(Option::unwrap_or_default)
}

pub fn tests() -> Vec<Test> {
    let test = |name: &str, clause: &str, body: fn(&TestContext) -> Check| {
        let rule = format!("OpenCL API, {clause}: what nothing needs any more is deleted");
        let counted = move |cx: &TestContext| match Holdings::ARE_COUNTED {
            true => body(cx),
            false => skip("needs Linux, which counts what a process holds"),
        };
        Test::new(format!("leak::{name}"), rule, counted).needs(Need::Version(1, 1)).hazardous()
    };
    let memory = |name, body| test(name, "clReleaseMemObject", body);
    let command =
        |name, body| test(name, "Execution Model, on a command that has ended and has no event left", body);
    let program = |name, body| test(name, "clReleaseProgram", body).needs(Need::Compiler);
    vec![
        program("work_group_sizes", work_group_sizes),
        program("programs", |cx| sources(cx, BRIEF)),
        program("binaries", |cx| binaries(cx, BRIEF)),
        program("small::programs", |cx| sources(cx, close(DECISIVE_ROUNDS_IF_SMALL))).level(Level::Full),
        program("small::binaries", |cx| binaries(cx, close(4096))).level(Level::Full),
        program("linked_programs", linked_programs).needs(Need::Linker).level(Level::Full),
        program("failed_builds", failed_builds).level(Level::Full),
        program("distinct_programs", distinct_programs).level(Level::Full),
        program("unbuilt_programs", |cx| {
            in_batches(cx, |count| several(count, |_| cx.program_from_source(VALUE)))
        }),
        test("contexts", "clReleaseContext", contexts).slow(),
        test("queues", "clReleaseCommandQueue", queues),
        memory("buffers", |cx| buffers(cx, || cx.buffer(0, SIZE))),
        memory("alloc_host_ptr", |cx| buffers(cx, || cx.buffer_from(CL_MEM_ALLOC_HOST_PTR, &[1; SIZE]))),
        memory("use_host_ptr", |cx| {
            buffers(cx, || cx.create_buffer(CL_MEM_USE_HOST_PTR, SIZE, Some(&HostMemory::new(&[1; SIZE], 0))))
        }),
        memory("sub_buffers", sub_buffers),
        memory("destructor_callbacks", destructor_callbacks),
        memory("images", images).needs(Need::Images),
        memory("pipes", |cx| in_batches(cx, |count| several(count, |_| cx.pipe(0, 16, 64, &[]))))
            .needs(Need::Pipes),
        test("mappings", "clEnqueueUnmapMemObject", mappings),
        test("samplers", "clReleaseSampler", |cx| {
            in_batches(cx, |count| several(count, |_| cx.sampler(false, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST)))
        })
        .needs(Need::Images),
        test("svm", "clSVMFree", svm).needs(Need::Svm).slow(),
        test("kernels", "clReleaseKernel", kernels).needs(Need::Compiler),
        command("launches", launches).needs(Need::Compiler),
        command("transfers", transfers),
        command("fills", fills).needs(Need::Version(1, 2)),
        command("events", events),
        command("event_callbacks", event_callbacks),
        command("user_events", user_events),
    ]
}

/// Has `run` do as many rounds at a time as it is told, and checks that nothing grows without end.
fn expect_level(
    cx: &TestContext,
    pace: Pace,
    least_bytes: u64,
    run: &mut dyn FnMut(usize) -> Check,
) -> Check {
    let resources = resources(least_bytes);
    let leaks = find_leaks(&resources, pace, |rounds, is_last| -> Check<_> {
        run(rounds)?;
        cx.queue().finish()?;
        if is_last {
            settle();
        }
        Ok(amounts())
    })?;
    let mut failures = Vec::new();
    for Leak { resource, rounds, per_round, has_hit_ceiling, is_steady } in leaks {
        let name = resources[resource].name;
        let rate = if resource < HEAP { format!("{per_round:.2}") } else { byte_size(per_round as u64) };
        let ending = if has_hit_ceiling { ", where the test stopped to spare the host" } else { "" };
        let growth = format!("{rate} more with each round, still after {rounds} rounds{ending}");
        let is_small = resource >= HEAP && per_round < COARSE as f64;
        let decisive = if is_small { DECISIVE_ROUNDS_IF_SMALL } else { DECISIVE_ROUNDS };
        if !is_steady {
            // Pools and the allocator take large steps of their own, so only the heap's bytes in use say enough.
            if resource == HEAP {
                let advice = by_level(cx, "; --level full runs longer", "");
                cx.warn(format_args!("{name}: {growth}, but in a few steps{advice}"));
            }
        } else if resource >= RESIDENT && !failures.is_empty() {
            // It only repeats the leak before it.
        } else if rounds < decisive && !has_hit_ceiling {
            cx.warn(format_args!("{name}: {growth}; that is too few to tell a leak from a cache"));
        } else {
            let failure = Failure::new(Kind::WrongFact, "growth that levels off", growth);
            failures.push(
                failure
                    .input(format_args!("the process's {name}"))
                    .with_harm(Harm::Breaks)
                    .suspecting("a leak"),
            );
        }
    }
    cx.expect_none(failures);
    Ok(())
}

/// For cheap objects. `batch` makes and uses so many, and they are released once their commands are done.
fn in_batches<T>(cx: &TestContext, batch: impl FnMut(usize) -> Result<T, CallError>) -> Check {
    in_batches_then(cx, cheap_pace(cx)?, batch, |_| Ok(()))
}

fn cheap_pace(cx: &TestContext) -> Check<Pace> {
    // A card may wait for its turn in each round, to pin memory or to copy it.
    let least = if cx.has(Need::Cpu)? { 1 << 11 } else { 1 << 8 };
    Ok(by_level(cx, Pace { least, horizon: 1 << 14 }, Pace { least: 1 << 14, horizon: 1 << 17 }))
}

/// `after` follows the release of each batch.
fn in_batches_then<T>(
    cx: &TestContext,
    pace: Pace,
    mut batch: impl FnMut(usize) -> Result<T, CallError>,
    after: impl Fn(usize) -> Check,
) -> Check {
    expect_level(cx, pace, FINE, &mut |rounds| {
        batches(rounds, BATCH).try_for_each(|rounds| {
            let objects = batch(rounds.len())?;
            cx.queue().finish()?;
            drop(objects);
            after(rounds.len())
        })
    })
}

fn later<'a>(cx: &'a TestContext) -> Queue<'a> {
    cx.queue().waiting(Wait::Later)
}

/// A GPU takes tenths of a second for each context. A round makes no buffer, since few rounds cannot fill a pool of those.
fn contexts(cx: &TestContext) -> Check {
    let pace = if cx.has(Need::Cpu)? {
        by_level(cx, Pace { least: 64, horizon: 1 << 14 }, Pace { least: 1024, horizon: 1 << 14 })
    } else {
        by_level(cx, Pace { least: 8, horizon: 8 }, Pace { least: 32, horizon: 256 })
    };
    expect_level(cx, pace, FINE, &mut |rounds| {
        (0..rounds).try_for_each(|_| {
            let context = Context::new(*cx.device())?;
            Ok(context.queue().marker()?.wait()?)
        })
    })
}

fn queues(cx: &TestContext) -> Check {
    let pace = by_level(cx, Pace { least: 128, horizon: 1 << 14 }, Pace { least: 2048, horizon: 1 << 14 });
    let targets = several(4, |_| cx.buffer(0, SIZE))?;
    expect_level(cx, pace, FINE, &mut |rounds| {
        batches(rounds, targets.len()).try_for_each(|rounds| {
            let queues = several(rounds.len(), |at| cx.create_queue([0, CL_QUEUE_PROFILING_ENABLE][at % 2]))?;
            for (own, target) in queues.iter().zip(&targets) {
                own.queue().waiting(Wait::Later).write(target, 0, &[1; 64])?;
            }
            Ok(())
        })
    })
}

fn buffers(cx: &TestContext, make: impl Fn() -> Result<Buffer, CallError>) -> Check {
    let source = zeros(cx, SIZE / 4)?;
    in_batches(cx, |count| several(count, |_| used(cx, &source, make()?)))
}

/// A driver may commit a buffer only at its first use.
fn used(cx: &TestContext, source: &Buffer, buffer: Buffer) -> Result<Buffer, CallError> {
    later(cx).copy(source, 0, &buffer, 0, buffer.size()).map(|()| buffer)
}

fn sub_buffers(cx: &TestContext) -> Check {
    let parent = zeros(cx, SIZE / 4)?;
    buffers(cx, || parent.sub_buffer(0, 0, SIZE / 2))
}

/// Callbacks that a slow thread still owes are no leak, so each batch waits for its own.
fn with_callbacks<T>(cx: &TestContext, batch: impl Fn(usize, Callback) -> Result<T, CallError>) -> Check {
    let calls = CallbackLog::default();
    let callback = calls.callback(0);
    in_batches_then(cx, cheap_pace(cx)?, |count| batch(count, callback), |count| calls.drain(cx, count))
}

fn destructor_callbacks(cx: &TestContext) -> Check {
    let source = zeros(cx, SIZE / 4)?;
    with_callbacks(cx, |count, callback| {
        several(count, |_| {
            let buffer = cx.buffer(0, SIZE)?;
            buffer.on_destruction(callback)?;
            used(cx, &source, buffer)
        })
    })
}

fn images(cx: &TestContext) -> Check {
    let (width, elements) = (SIZE / 4, HostMemory::new(&[1; SIZE], 0));
    in_batches(cx, |count| {
        several(count, |_| {
            let image = row_image(cx, width)?;
            later(cx).write_image(&image, [0; 3], [width, 1, 1], [0; 2], &elements).map(|()| image)
        })
    })
}

/// With `CL_MEM_ALLOC_HOST_PTR`, a map may not fail with `CL_MAP_FAILURE`.
fn mappings(cx: &TestContext) -> Check {
    let (buffer, queue) = (cx.buffer_from(CL_MEM_ALLOC_HOST_PTR, &[0; BATCH * SIZE])?, later(cx));
    in_batches(cx, |count| {
        let flags = [CL_MAP_READ, CL_MAP_WRITE];
        let pending = several(count, |at| queue.map_later(&buffer, flags[at % 2], at * SIZE, SIZE))?;
        queue.finish()?;
        pending.into_iter().try_for_each(|pending| pending.wait()?.unmap())
    })
}

fn svm(cx: &TestContext) -> Check {
    let source = HostMemory::new(&[1; SIZE], 0);
    if allocated(cx.svm(CL_MEM_READ_WRITE, SIZE, 0))?.is_none() {
        return skip("clSVMAlloc gives no memory");
    }
    // A card maps each allocation for the host too, which takes milliseconds.
    let cheap = cheap_pace(cx)?;
    let pace = if cx.has(Need::Cpu)? { cheap } else { Pace { horizon: cheap.horizon / 8, ..cheap } };
    // A buffer in use shifts the allocations within the driver's blocks, as in a real program.
    let buffer = cx.buffer(0, SIZE)?;
    cx.queue().write(&buffer, 0, &[0; SIZE])?;
    let batch = |count| {
        let shared = several(count, |_| cx.svm(CL_MEM_READ_WRITE, SIZE, 0))?;
        shared
            .iter()
            .flatten()
            .try_for_each(|own| later(cx).svm_copy(own.start(), (&source).into(), SIZE))?;
        Ok(shared)
    };
    in_batches_then(cx, pace, batch, |_| Ok(()))
}

fn kernels(cx: &TestContext) -> Check {
    let (program, word) = (cx.program(ADVANCE, "")?, zeros(cx, 1)?);
    in_batches(cx, |count| {
        several(count, |_| {
            let kernel = program.kernel("advance")?;
            let arguments = [(&word).into(), (&word).into(), Arg::value(1_u32)];
            later(cx).launch(&kernel, &arguments, &[1], Some(&[1])).map(|()| kernel)
        })
    })
}

fn launches(cx: &TestContext) -> Check {
    let (kernel, word) = (advance_kernel(cx)?, zeros(cx, 1)?);
    let arguments = [(&word).into(), (&word).into(), Arg::value(1_u32)];
    in_batches(cx, |count| several(count, |_| later(cx).launch(&kernel, &arguments, &[1], Some(&[1]))))
}

fn transfers(cx: &TestContext) -> Check {
    let (one, other, host) = (zeros(cx, 16)?, zeros(cx, 16)?, HostMemory::new(&[1; 64], 0));
    in_batches(cx, |count| {
        several(count, |_| {
            later(cx).write_from(&one, 0, &host)?;
            later(cx).copy(&one, 0, &other, 0, 64)?;
            later(cx).read_into(&other, 0, &host)
        })
    })
}

fn fills(cx: &TestContext) -> Check {
    let buffer = zeros(cx, 16)?;
    in_batches(cx, |count| several(count, |_| later(cx).fill(&buffer, &[1; 16], 0, 64)))
}

/// So many copies within `words`, each with the last one's event in its wait list.
fn chained(cx: &TestContext, words: &Buffer, count: usize) -> Result<Vec<Event>, CallError> {
    let mut events = Vec::new();
    for _ in 0..count {
        let last = Vec::from_iter(events.last());
        let event = cx.queue().after(&last).event_of(|queue| queue.copy(words, 0, words, 4, 4))?;
        events.push(event);
    }
    Ok(events)
}

fn events(cx: &TestContext) -> Check {
    let words = zeros(cx, 2)?;
    in_batches(cx, |count| chained(cx, &words, count))
}

fn event_callbacks(cx: &TestContext) -> Check {
    let words = zeros(cx, 2)?;
    with_callbacks(cx, |count, callback| {
        chained(cx, &words, count)?.iter().try_for_each(|event| event.on_status(CL_COMPLETE, callback))
    })
}

fn user_events(cx: &TestContext) -> Check {
    let (from, to) = (zeros(cx, 1)?, zeros(cx, 1)?);
    in_batches(cx, |count| {
        let gates = several(count, |_| cx.user_event())?;
        later(cx).after(&Vec::from_iter(gates.iter().map(|gate| &**gate))).copy(&from, 0, &to, 0, 4)?;
        gates.iter().try_for_each(|gate| gate.complete())?;
        Ok(gates)
    })
}

/// A pace for builds, and the least bytes for each that are looked for.
type Scrutiny = (Pace, u64);

/// A small leak takes thousands of builds to tell from a cache. So most tests look only for one as large as a program.
const BRIEF: Scrutiny = (Pace { least: 16, horizon: 256 }, COARSE);

/// Code that differs in each round fills any cache of code. One of 1,024 entries is full before this horizon.
const DISTINCT_CODES: usize = 1280;

/// Looks for the smallest leak in so many builds.
fn close(builds: usize) -> Scrutiny {
    (Pace { least: builds, horizon: builds }, FINE)
}

/// `make` builds a program with `advance`, given the round.
fn programs(
    cx: &TestContext,
    (pace, least_bytes): Scrutiny,
    make: impl Fn(usize) -> Result<Program, CallError>,
) -> Check {
    let (words, mut numbers) = (zeros(cx, SIZE / 4)?, 0..);
    expect_level(cx, pace, least_bytes, &mut |rounds| {
        numbers.by_ref().take(rounds).try_for_each(|round| {
            let kernel = make(round)?.kernel("advance")?;
            Ok(advance(cx.queue().waiting(Wait::Finish), &kernel, &words, &words, 1)?)
        })
    })
}

fn sources(cx: &TestContext, scrutiny: Scrutiny) -> Check {
    programs(cx, scrutiny, |_| cx.build(ADVANCE, ""))
}

fn binaries(cx: &TestContext, scrutiny: Scrutiny) -> Check {
    let binary = cx.program(ADVANCE, "")?.binary()?;
    programs(cx, scrutiny, |_| {
        cx.program_from_binary(&binary).and_then(|program| program.build("").map(|()| program))
    })
}

fn linked_programs(cx: &TestContext) -> Check {
    programs(cx, BRIEF, |_| {
        let object = cx.program_from_source(ADVANCE)?;
        object.compile("", &[])?;
        cx.link("", &[&object])
    })
}

fn distinct_programs(cx: &TestContext) -> Check {
    programs(cx, (Pace { least: 80, horizon: DISTINCT_CODES }, COARSE), |round| {
        cx.build(ADVANCE, &format!("-D FACTOR={round}"))
    })
}

fn failed_builds(cx: &TestContext) -> Check {
    expect_level(cx, BRIEF.0, BRIEF.1, &mut |rounds| {
        // Whether it fails as it should is for the `programs` suite to say.
        (0..rounds)
            .try_for_each(|_| Ok(cx.program_from_source(BROKEN).map(|program| _ = program.build(""))?))
    })
}

/// Some drivers compile a kernel anew for each work-group size, far faster than they build a new program.
/// Each round launches with a new size. They may keep that code while the program lives, so it is released.
fn work_group_sizes(cx: &TestContext) -> Check {
    let (to, limits) = (zeros(cx, 9)?, cx.device().array::<usize>(CL_DEVICE_MAX_WORK_ITEM_SIZES)?);
    let most = cx.program(ECHO, "")?.kernel("shape")?.work_group_size()?.min(128);
    let rows = (1..=most).flat_map(|z| (1..=most / z).map(move |y| (y, z)));
    let shapes = rows.flat_map(|(y, z)| (1..=most / y / z).map(move |x| [x, y, z]));
    let fits = |shape: &[usize; 3]| shape.iter().zip(&limits).all(|(size, limit)| size <= limit);
    let mut shapes = shapes.filter(fits).cycle();
    let pace = Pace { least: by_level(cx, 80, 320), horizon: DISTINCT_CODES };
    expect_level(cx, pace, COARSE / 2, &mut |rounds| {
        let kernel = cx.build(ECHO, "")?.kernel("shape")?;
        for shape in shapes.by_ref().take(rounds) {
            later(cx).launch(&kernel, &[(&to).into()], &shape, Some(&shape))?;
        }
        Ok(cx.queue().finish()?)
    })
}
