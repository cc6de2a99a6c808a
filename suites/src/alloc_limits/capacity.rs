//! Each limit, divided by the divisor, holds every byte: in as few buffers as can be, and in many.

use super::pattern::{Contents, Painter, whole_blocks, windows};
use super::proof::{Extra, Try, prove};
use clproof_harness::cl::{Buffer, CallError, Device, Wait};
use clproof_harness::{Check, Level, Need, Test, TestContext};
use opencl_sys::{CL_MEM_ALLOC_HOST_PTR, CL_MEM_READ_ONLY, CL_MEM_READ_WRITE};
use rand::RngExt;
use rand::rngs::ChaCha8Rng;

const MANY: usize = 61;

#[derive(Clone, Copy)]
struct Limit {
    name: &'static str,
    /// What the fewest buffers are called: global memory is more than one buffer can hold.
    fewest: &'static str,
    size: fn(&Device, u64) -> Result<u64, CallError>,
    constant: bool,
    rule: &'static str,
}

const MAX_ALLOC: Limit = Limit {
    name: "max_alloc",
    fewest: "one",
    size: Device::max_alloc_size,
    constant: false,
    rule: "OpenCL API, CL_DEVICE_MAX_MEM_ALLOC_SIZE: a buffer up to this size is valid, and keeps each of its bytes",
};

const LIMITS: [Limit; 3] = [
    MAX_ALLOC,
    Limit {
        name: "global_memory",
        fewest: "few",
        size: Device::global_mem_size,
        constant: false,
        rule: "OpenCL API, CL_DEVICE_GLOBAL_MEM_SIZE and Memory Objects: live buffers share no byte, and each keeps its own",
    },
    Limit {
        name: "constant_buffer",
        fewest: "one",
        size: |device, divisor| {
            Ok(device.max_constant_buffer_size(divisor)?.min(device.max_alloc_size(divisor)?))
        },
        constant: true,
        rule: "OpenCL API, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE: a kernel can read a constant buffer up to this size",
    },
];

pub fn tests() -> Vec<Test> {
    let mut tests = Vec::new();
    for limit in LIMITS {
        for (count, many) in [(limit.fewest, false), ("many", true)] {
            for (manner, wait) in [("blocking", Wait::Blocking), ("non_blocking", Wait::Event)] {
                tests.push(Test::new(format!("{}::{count}_{manner}", limit.name), limit.rule, move |cx| {
                    holds(cx, limit, cx.memory_divisor(), many, wait, 0)
                }));
            }
        }
    }
    tests.push(
        Test::new("max_alloc::undivided", MAX_ALLOC.rule, |cx| {
            holds(cx, MAX_ALLOC, 1, false, Wait::Blocking, 0)
        })
        .level(Level::Full),
    );
    let pinned = |cx: &TestContext| {
        holds(cx, MAX_ALLOC, cx.memory_divisor(), false, Wait::Blocking, CL_MEM_ALLOC_HOST_PTR)
    };
    tests.push(Test::new("max_alloc::alloc_host_ptr", MAX_ALLOC.rule, pinned).level(Level::Full));
    tests.into_iter().map(|test| test.needs(Need::Compiler).needs(Need::Version(1, 1)).alone()).collect()
}

fn holds(cx: &TestContext, limit: Limit, divisor: u64, many: bool, wait: Wait, placement: u64) -> Check {
    let (wanted, largest) = ((limit.size)(cx.device(), divisor)?, cx.device().max_alloc_size(divisor)?);
    let painter = Painter::new(cx, cx.queue().waiting(wait), limit.constant)?;
    let extra = Extra {
        host_copies: (placement != 0 && !cx.device().shares_host_memory()?).into(),
        ..Extra::default()
    };
    prove(cx, wanted, extra, |total| {
        let mut rng = cx.rng();
        let sizes = split(total, largest as usize, many, &mut rng);
        let first_key: u32 = rng.random();
        let key = |index: usize| first_key.wrapping_add(index as u32);
        // All are written before any is read, so that two that share memory show.
        let mut buffers = Vec::new();
        for (index, &size) in sizes.iter().enumerate() {
            let buffer = cx.buffer(
                placement | if limit.constant { CL_MEM_READ_ONLY } else { CL_MEM_READ_WRITE },
                size,
            )?;
            if limit.constant {
                upload(&painter, &buffer, key(index))?;
            } else {
                painter.write(&buffer, 0..size, key(index))?;
                rewrite_windows(&painter, &buffer, key(index))?;
            }
            buffers.push(buffer);
        }
        buffers.iter().enumerate().try_for_each(|(index, buffer)| {
            painter.check(
                format_args!("buffer {} of {}, of {} bytes", index + 1, sizes.len(), buffer.size()),
                buffer,
                Contents::Pattern(key(index)),
            )
        })
    })
}

/// No kernel may write a read-only buffer, so the host does, a piece at a time.
fn upload(painter: &Painter, buffer: &Buffer, key: u32) -> Try {
    const PIECE: usize = 16 << 20;
    for start in (0..buffer.size()).step_by(PIECE) {
        painter.queue.write(
            buffer,
            start,
            &Contents::Pattern(key).bytes(start..buffer.size().min(start + PIECE)),
        )?;
    }
    Ok(())
}

/// Has a kernel spoil the last window and the highest power of two, and the host put the pattern back.
fn rewrite_windows(painter: &Painter, buffer: &Buffer, key: u32) -> Try {
    let windows = windows(buffer.size());
    for window in [&windows[1], &windows[windows.len() - 1]] {
        let blocks = whole_blocks(buffer, window.clone());
        painter.write(buffer, blocks.clone(), !key)?;
        painter.queue.write(buffer, blocks.start, &Contents::Pattern(key).bytes(blocks))?;
    }
    Ok(())
}

/// Sizes that add up to `total`, none above `largest`. Many are uneven and odd.
fn split(total: usize, largest: usize, many: bool, rng: &mut ChaCha8Rng) -> Vec<usize> {
    let (mut sizes, mut left) = (Vec::new(), total);
    while left > 0 {
        let usual = total / MANY;
        let size = if many { rng.random_range(usual / 2..=usual + usual / 2) | 1 } else { largest };
        sizes.push(size.min(largest).clamp(1, left));
        left -= sizes[sizes.len() - 1];
    }
    sizes
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::SeedableRng;

    #[test]
    fn a_split_is_whole_and_within_the_largest_allocation() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for _ in 0..500 {
            let total = rng.random_range(1..1 << 36);
            let largest = total / rng.random_range(1..100) + 1;
            for many in [false, true] {
                let sizes = split(total, largest, many, &mut rng);
                assert!(
                    sizes.iter().sum::<usize>() == total
                        && sizes.iter().all(|size| (1..=largest).contains(size))
                );
                assert!(if many { sizes.len() > MANY / 2 } else { sizes.len() == total.div_ceil(largest) });
            }
        }
    }
}
