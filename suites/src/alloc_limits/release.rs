//! Memory comes back after release, and the buffers that get it next stay apart.

use super::pattern::{Contents, Painter};
use super::proof::{Trouble, Try, host_budget};
use clproof_harness::cl::{Buffer, Wait};
use clproof_harness::{Check, Failure, Harm, Kind, Need, Test, TestContext, byte_size, resident_memory};
use rand::RngExt;

const RULE: &str = "OpenCL API, clReleaseMemObject: an object is deleted when its count is zero and its commands have finished";
const MIN_ROUND: usize = 64 << 10;

pub fn tests() -> Vec<Test> {
    vec![
        Test::new("release::device_memory", RULE, device_memory)
            .needs(Need::Compiler)
            .needs(Need::Version(1, 1))
            .alone()
            .hazardous(),
        Test::new("release::host_memory", RULE, host_memory)
            .needs(Need::SharedHostMemory)
            .alone()
            .hazardous(),
        Test::new(
            "release::reuse",
            "OpenCL API, Memory Objects: live buffers share no byte, and each keeps its own",
            reuse,
        )
        .chatty(),
    ]
}

/// One buffer at a time, until more has passed through than the device has.
fn device_memory(cx: &TestContext) -> Check {
    let (device, painter) = (cx.device(), Painter::new(cx, cx.queue(), false)?);
    let (on_host, total) = (device.shares_host_memory()?, device.global_mem_size(1)?);
    let wanted = device
        .max_alloc_size(cx.memory_divisor().min(64))?
        .min(if on_host { host_budget() / 4 } else { isize::MAX as u64 })
        .max(MIN_ROUND as u64) as usize;
    // Where the memory is the host's, a leak would take the machine down: there only the ends are touched.
    let sparse = on_host || device.is_simulator()?;
    let round = |size: usize, key| -> Try {
        let buffer = cx.buffer(0, size)?;
        for range in
            if sparse { vec![0..4096, size - 4096..size] } else { std::iter::once(0..size).collect() }
        {
            painter.write(&buffer, range, key)?;
        }
        painter.verify(&buffer, size - 4096..size, Contents::Pattern(key))
    };
    let resident = resident_memory();
    let size = size_that_fits(cx, wanted, |size| round(size, 0))?;
    let (mut passed, mut key) = (size as u64, 0);
    while passed <= total + total / 4 {
        key += 1;
        fits_again(cx, size, passed, || round(size, key))?;
        passed += size as u64;
        if on_host {
            expect_bounded(cx, resident, passed, (3 * size as u64).max(1 << 30))?;
        }
    }
    cx.metric("allocated_in_turn", "B", passed as f64, None);
    Ok(())
}

/// Halves `size` until a first round finds that much free. Running out is legal here.
fn size_that_fits(cx: &TestContext, mut size: usize, round: impl Fn(usize) -> Try) -> Check<usize> {
    loop {
        match round(size) {
            Err(Trouble::OutOfMemory(_)) if size >= 2 * MIN_ROUND => size /= 2,
            outcome => return Ok(outcome.map(|()| size)?),
        }
        // The failed commands may give their error once more.
        let _ = cx.queue().finish();
    }
}

/// What fitted once must fit after its release. A driver may free lazily, so it gets a second chance.
fn fits_again(cx: &TestContext, size: usize, released: u64, round: impl Fn() -> Try) -> Check {
    let outcome = match round() {
        Err(Trouble::OutOfMemory(_)) => cx.queue().finish().map_err(Trouble::from).and_then(|()| round()),
        outcome => outcome,
    };
    let Err(Trouble::OutOfMemory(error)) = outcome else { return Ok(outcome?) };
    let input = format!(
        "a buffer of {size} bytes, after {} in buffers of that size were released",
        byte_size(released)
    );
    Err(Failure::from(error).input(input).into())
}

fn expect_bounded(cx: &TestContext, before: u64, released: u64, allowance: u64) -> Check {
    let growth = resident_memory().saturating_sub(before);
    cx.ensure(growth <= allowance, || {
        let input = format!(
            "the process's resident memory, after {} in buffers were used and released",
            byte_size(released)
        );
        Failure::new(
            Kind::WrongFact,
            format!("growth of at most {}", byte_size(allowance)),
            byte_size(growth),
        )
        .input(input)
        .with_harm(Harm::Breaks)
    })
}

/// A driver may keep a pool of freed memory, but one that grows with each buffer of one size is a leak.
fn host_memory(cx: &TestContext) -> Check {
    const ROUNDS: u64 = 16;
    let wanted = cx.device().max_alloc_size(1)?.min(host_budget() / ROUNDS).min(32 << 20) as usize;
    let bytes = Contents::Pattern(1).bytes(0..wanted);
    let round = |size| -> Try {
        Ok(cx.queue().waiting(Wait::Finish).write(&cx.buffer(0, size)?, 0, &bytes[..size])?)
    };
    // The first rounds let the driver start its threads and pools.
    let size = size_that_fits(cx, wanted, round)?;
    let again = |rounds: u64| fits_again(cx, size, rounds * size as u64, || round(size));
    again(1)?;
    let (before, passed) = (resident_memory(), ROUNDS * size as u64);
    (2..2 + ROUNDS).try_for_each(again)?;
    expect_bounded(cx, before, passed, (passed / 2).max(64 << 20))
}

/// Many small buffers, of which some are released and replaced, as an allocator sees in real programs.
fn reuse(cx: &TestContext) -> Check {
    const LIVE: usize = 300;
    let (mut rng, queue) = (cx.rng(), cx.queue().waiting(Wait::Later));
    let mut create = || -> Check<(Buffer, u32)> {
        let (scale, key) = (rng.random_range(0..15), rng.random());
        let buffer = cx.buffer(0, rng.random_range(1 << scale..=2 << scale))?;
        queue.write(&buffer, 0, &Contents::Pattern(key).bytes(0..buffer.size()))?;
        Ok((buffer, key))
    };
    let mut live = (0..LIVE).map(|_| create()).collect::<Check<Vec<_>>>()?;
    for stride in [2, 3] {
        live = live
            .into_iter()
            .enumerate()
            .filter(|(index, _)| index % stride != 0)
            .map(|(_, kept)| kept)
            .collect();
        queue.finish()?;
        while live.len() < LIVE {
            live.push(create()?);
        }
    }
    live.iter().enumerate().try_for_each(|(index, (buffer, key))| {
        let name = format!("buffer {} of {LIVE}, of {} bytes", index + 1, buffer.size());
        cx.expect_bytes(name, &Contents::Pattern(*key).bytes(0..buffer.size()), &cx.queue().read_all(buffer)?)
    })
}
