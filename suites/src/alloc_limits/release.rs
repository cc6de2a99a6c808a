//! Memory comes back after release, and the buffers that get it next stay apart.

use super::pattern::{Contents, Painter};
use super::proof::{Trouble, Try, host_budget};
use clproof_harness::cl::{Buffer, Wait};
use clproof_harness::{Check, Failure, Kind, Need, Test, TestContext, byte_size, resident_memory, skip};
use rand::RngExt;

const RULE: &str = "OpenCL API, clReleaseMemObject: an object is deleted when its count is zero and its commands have finished";

pub fn tests() -> Vec<Test> {
    vec![
        Test::new("release::device_memory", RULE, device_memory)
            .needs(Need::Compiler)
            .needs(Need::Version(1, 1))
            .alone()
            .hazardous(),
        Test::new("release::host_memory", RULE, host_memory).alone().hazardous(),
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
    let mut size = device
        .max_alloc_size(cx.memory_divisor().min(64))?
        .min(if on_host { host_budget() / 4 } else { isize::MAX as u64 })
        .max(1 << 16) as usize;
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
    let (resident, mut passed, mut key) = (resident_memory(), 0, 0);
    while passed <= total + total / 4 {
        key += 1;
        // A driver may free lazily, so it gets a second chance.
        match round(size, key).or_else(|trouble| {
            if matches!(trouble, Trouble::OutOfMemory(_)) {
                cx.queue().finish().map_err(Trouble::from).and_then(|()| round(size, key))
            } else {
                Err(trouble)
            }
        }) {
            Ok(()) => passed += size as u64,
            // The first buffer finds the size that is free at all.
            Err(Trouble::OutOfMemory(_)) if passed == 0 && size as u64 > total / 1024 => size /= 2,
            Err(Trouble::OutOfMemory(error)) => {
                let input = format!(
                    "a buffer of {size} bytes, after {} in buffers of that size were released",
                    byte_size(passed)
                );
                return Err(Failure::from(error).input(input).into());
            }
            Err(trouble) => return Err(trouble.into()),
        }
        if on_host {
            expect_bounded(cx, resident, passed, (3 * size as u64).max(1 << 30))?;
        }
    }
    cx.metric("allocated_in_turn", "B", passed as f64, None);
    Ok(())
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
    })
}

/// A driver may keep a pool of freed memory, but one that grows with each buffer of one size is a leak.
fn host_memory(cx: &TestContext) -> Check {
    const ROUNDS: u64 = 16;
    if !cx.device().shares_host_memory()? {
        return skip("the device's memory is not the host's");
    }
    let size = cx.device().max_alloc_size(1)?.min(host_budget() / ROUNDS).min(32 << 20);
    let bytes = Contents::Pattern(1).bytes(0..size as usize);
    let round =
        || -> Check { Ok(cx.queue().waiting(Wait::Finish).write(&cx.buffer(0, bytes.len())?, 0, &bytes)?) };
    // The first rounds let the driver start its threads and pools.
    (0..2).try_for_each(|_| round())?;
    let before = resident_memory();
    (0..ROUNDS).try_for_each(|_| round())?;
    expect_bounded(cx, before, ROUNDS * size, (ROUNDS * size / 2).max(64 << 20))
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
