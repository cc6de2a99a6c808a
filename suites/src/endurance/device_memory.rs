//! Rounds of each kind of object that takes a card's memory, while its free memory is watched.

use super::fixture::{by_level, row_image, zeros};
use super::growth::{Pace, Resource, find_leaks};
use crate::support::runtime::words::{advance, advance_kernel};
use clproof_harness::cl::{HostMemory, Wait};
use clproof_harness::{Check, Harm, Harms, Need, Sensors, Test, TestContext, byte_size, skip};

/// A card hands out memory in blocks of some mebibytes, so smaller objects would take long to show.
const SIZE: usize = 256 << 10;
const WIDTH: usize = 2048;
const TAKEN: Resource =
    Resource { name: "device memory", step: 1 << 20, step_per_round: 256, ceiling: 512 << 20 };

/// It runs alone, since the other tests take and free that memory too.
pub fn test() -> Test {
    let rule =
        "OpenCL API, clReleaseMemObject and clReleaseCommandQueue: what nothing needs any more is deleted";
    Test::new("leak::device_memory", rule, rounds).needs(Need::Version(1, 1)).needs(Need::Compiler).alone()
}

fn rounds(cx: &TestContext) -> Check {
    let is_own = !cx.device().shares_host_memory()?;
    let Some(sensors) = Sensors::of(cx.device()).filter(|own| is_own && own.free_memory().is_some()) else {
        return skip("needs a card with its own memory, whose free bytes NVML or Linux tells");
    };
    let pace = by_level(cx, Pace { least: 256, horizon: 2048 }, Pace { least: 4096, horizon: 16384 });
    let (row, has_images) = (HostMemory::new(&[1; 4 * WIDTH], 0), cx.has(Need::Images)?);
    let (words, mut taken) = (zeros(cx, SIZE / 4)?, 0);
    let round = || -> Check {
        let (own, buffer) = (cx.create_queue(0)?, cx.buffer(0, SIZE)?);
        let queue = own.queue().waiting(Wait::Later);
        advance(queue, &advance_kernel(cx)?, &words, &buffer, 1)?;
        if has_images {
            queue.write_image(&row_image(cx, WIDTH)?, [0; 3], [WIDTH, 1, 1], [0; 2], &row)?;
        }
        let mut word = [0; 4];
        own.queue().read(&buffer, 0, &mut word)?;
        cx.expect_eq("the kernel's result", 1, u32::from_ne_bytes(word)).harms(Harm::WrongResult)
    };
    let leaks = find_leaks(&[TAKEN], pace, |rounds, _| -> Check<_> {
        (0..rounds).try_for_each(|_| round())?;
        taken = sensors.free_memory().map_or(taken, |free| u64::MAX / 2 - free);
        Ok([taken])
    })?;
    for leak in leaks.iter().filter(|leak| leak.is_steady) {
        cx.warn(format_args!(
            "{}: {} more is taken with each round, still after {} rounds; it is a leak, unless another process took it",
            TAKEN.name,
            byte_size(leak.per_round as u64),
            leak.rounds
        ));
    }
    Ok(())
}
