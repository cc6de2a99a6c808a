//! A kernel uses the memory, work-groups and alignment that the device advertises.

use crate::support::output::{expect_output, input, output_of, random_words};
use bytemuck::cast_slice;
use clproof_harness::cl::{Arg, Buffer, Kernel, Query, Version};
use clproof_harness::{Check, Failure, Kind, Need, Stop, Test, TestContext, byte_size, skip};
use clproof_kernels::device_info::LIMITS;
use opencl_sys::*;

/// Constant buffers up to this size are checked whole, and larger ones in windows of as many bytes in all.
const CONSTANT_SAMPLE: usize = 1 << 20;
const CONSTANT_WINDOWS: usize = 64;
/// More than any device has. A larger claim is not matched with memory of the host's.
const MAX_LOCAL_MEMORY: u64 = 1 << 30;
const MAX_WORK_GROUP: usize = 1 << 22;

pub fn tests() -> impl Iterator<Item = Test> {
    const WORK_SIZES: &str = "OpenCL API, CL_DEVICE_MAX_WORK_GROUP_SIZE, CL_DEVICE_MAX_WORK_ITEM_SIZES and CL_KERNEL_WORK_GROUP_SIZE";
    [
        Test::new("limits::local_memory", "OpenCL API, CL_DEVICE_LOCAL_MEM_SIZE", local_memory),
        Test::new(
            "limits::constant_buffer",
            "OpenCL API, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE",
            constant_buffer,
        ),
        Test::new("limits::work_group_sizes", WORK_SIZES, work_group_sizes),
        Test::new(
            "limits::oversized_work_groups",
            "OpenCL API, clEnqueueNDRangeKernel: a work-group above the device's limits is CL_INVALID_WORK_GROUP_SIZE, or in one dimension CL_INVALID_WORK_ITEM_SIZE",
            oversized_work_groups,
        ),
        Test::new(
            "limits::base_alignment",
            "OpenCL API, CL_DEVICE_MEM_BASE_ADDR_ALIGN; OpenCL C, Alignment of Types",
            base_alignment,
        ),
    ]
    .into_iter()
    .map(|test| test.needs(Need::Compiler))
}

fn kernel(cx: &TestContext<'_>, name: &str) -> Check<Kernel> {
    Ok(cx.program(LIMITS, "")?.kernel(name)?)
}

/// The most work-items along each of up to three dimensions.
fn item_limits(cx: &TestContext<'_>) -> Check<[usize; 3]> {
    let sizes: Vec<usize> = cx.device().array(CL_DEVICE_MAX_WORK_ITEM_SIZES)?;
    Ok([0, 1, 2].map(|dimension| sizes.get(dimension).map_or(1, |&size| size.max(1))))
}

fn local_memory(cx: &TestContext<'_>) -> Check {
    const PROBE: u64 = 256;
    let advertised: u64 = cx.device().scalar(CL_DEVICE_LOCAL_MEM_SIZE)?;
    if !(PROBE..=MAX_LOCAL_MEMORY).contains(&advertised) {
        return skip(format!("CL_DEVICE_LOCAL_MEM_SIZE is {advertised}"));
    }
    let kernel = kernel(cx, "local_memory")?;
    let data = random_words(cx, advertised as usize / 4);
    let source = input(cx, &data)?;

    // What the kernel needs besides its argument counts against the limit.
    kernel.set_args(&[(&source).into(), (&source).into(), Arg::Local(PROBE as usize)])?;
    let own = kernel.local_mem_size()?.saturating_sub(PROBE);
    let words = advertised.saturating_sub(own) as usize / 4;
    cx.ensure(words > 0, || {
        Failure::new(Kind::WrongFact, format!("CL_KERNEL_LOCAL_MEM_SIZE below {advertised}"), own + PROBE)
    })?;
    if own > advertised / 8 {
        cx.warn(format_args!("a kernel with no local variable takes {own} of the {advertised} bytes"));
    }

    let group = [kernel.work_group_size()?.min(item_limits(cx)?[0]).clamp(1, 64)];
    let expected: Vec<_> = data[..words].iter().rev().copied().collect();
    let proved =
        cx.case(format!("a local argument of {} bytes, of {advertised} advertised", 4 * words), || {
            expect_output(cx, &expected, |out| {
                let args = [(&source).into(), out.into(), Arg::Local(4 * words), Arg::value(words as u32)];
                cx.queue().launch(&kernel, &args, &group, Some(&group))
            })
        });
    if proved {
        cx.metric("local_memory_proved", "B", 4.0 * words as f64, None);
    }
    Ok(())
}

/// The words of a buffer to write and read: all of a small one, and both ends and the way between of a large one.
fn constant_windows(words: usize) -> Vec<std::ops::Range<usize>> {
    let length = CONSTANT_SAMPLE / 4 / CONSTANT_WINDOWS;
    if words <= CONSTANT_SAMPLE / 4 {
        return std::iter::once(0..words).collect();
    }
    let start =
        |window: usize| ((words - length) as u64 * window as u64 / (CONSTANT_WINDOWS as u64 - 1)) as usize;
    (0..CONSTANT_WINDOWS).map(|window| start(window)..start(window) + length).collect()
}

fn constant_buffer(cx: &TestContext<'_>) -> Check {
    let device = cx.device();
    let advertised = device.max_constant_buffer_size(1)?.min(device.max_alloc_size(1)?);
    // The kernel's indices have 32 bits.
    let words = (advertised / 4).min(u32::MAX.into()).min(isize::MAX as u64 / 4) as usize;
    if words == 0 {
        return skip("the device has no constant memory");
    }
    let kernel = kernel(cx, "gather_constant")?;
    let windows = constant_windows(words);
    let indices: Vec<u32> = windows.iter().cloned().flatten().map(|index| index as u32).collect();
    let (data, index) = (random_words(cx, indices.len()), input(cx, &indices)?);
    let proved = cx.case(format!("a constant buffer of {} bytes", 4 * words), || {
        let mut out_of_memory = false;
        let result = expect_output(cx, &data, |out| {
            let gather = || {
                let table = cx.buffer(CL_MEM_READ_ONLY, 4 * words)?;
                for (window, part) in windows.iter().zip(data.chunks(windows[0].len())) {
                    cx.queue().write(&table, 4 * window.start, cast_slice(part))?;
                }
                cx.queue().launch(
                    &kernel,
                    &[(&table).into(), (&index).into(), out.into()],
                    &[data.len()],
                    None,
                )?;
                cx.queue().finish()
            };
            gather().inspect_err(|error| out_of_memory = error.is_out_of_memory())
        });
        match result {
            // Where constant memory is global memory, others may hold too much of it.
            Err(Stop::Fail(failure))
                if out_of_memory && advertised > device.global_mem_size(64)? && windows.len() > 1 =>
            {
                skip(format!(
                    "no room now for a constant buffer of {}: {}",
                    byte_size(advertised),
                    failure.actual
                ))
            }
            other => other,
        }
    });
    if proved {
        cx.metric("constant_buffer_proved", "B", 4.0 * words as f64, None);
    }
    Ok(())
}

/// The longest group along each dimension, and one that spreads over all three.
fn largest_shapes(most: usize, limits: [usize; 3]) -> Vec<[usize; 3]> {
    let along = |axis| [0, 1, 2].map(|dimension| if dimension == axis { most.min(limits[axis]) } else { 1 });
    let z = limits[2].min(2).min(most);
    let x = limits[0].min(most / z).min((most / z / limits[1].min(2)).max(1));
    let mut shapes = vec![along(0), along(1), along(2), [x, (most / z / x).min(limits[1]), z]];
    shapes.dedup();
    shapes
}

fn work_group_sizes(cx: &TestContext<'_>) -> Check {
    let kernel = kernel(cx, "work_items")?;
    let (own, most): (usize, usize) =
        (kernel.work_group_size()?, cx.device().scalar(CL_DEVICE_MAX_WORK_GROUP_SIZE)?);
    cx.ensure((1..=most).contains(&own), || {
        Failure::new(Kind::WrongFact, format!("1 to the device's {most}"), own)
            .input("CL_KERNEL_WORK_GROUP_SIZE")
    })?;
    for local in largest_shapes(own.min(MAX_WORK_GROUP), item_limits(cx)?) {
        cx.case(format!("two work-groups of {local:?}"), || {
            let [width, height, depth] = local;
            let rows = (0..height * depth).flat_map(|row| (0..2 * width).map(move |x| (row, x)));
            let record = |(row, x)| {
                [row * width + x % width, x / width, width * height * depth].map(|word: usize| word as u32)
            };
            let expected: Vec<u32> = rows.flat_map(record).collect();
            expect_output(cx, &expected, |out| {
                cx.queue().launch(&kernel, &[out.into()], &[2 * width, height, depth], Some(&local))
            })
        });
    }
    Ok(())
}

fn oversized_work_groups(cx: &TestContext<'_>) -> Check {
    let kernel = kernel(cx, "work_items")?;
    let (most, limits): (usize, _) = (cx.device().scalar(CL_DEVICE_MAX_WORK_GROUP_SIZE)?, item_limits(cx)?);
    if limits.into_iter().chain([most]).any(|limit| limit > MAX_WORK_GROUP) {
        return skip(format!(
            "work-groups may be larger than the {MAX_WORK_GROUP} items that this test has room for"
        ));
    }
    let too_long = |axis| [0, 1, 2].map(|dimension| if dimension == axis { limits[axis] + 1 } else { 1 });
    let width = limits[0].min(most).max(1);
    for local in [too_long(0), too_long(1), too_long(2), [width, most / width + 1, 1]] {
        let items: usize = local.iter().product();
        let mut codes = Vec::new();
        if items > kernel.work_group_size()?.min(most) {
            codes.push(CL_INVALID_WORK_GROUP_SIZE);
        }
        if local.iter().zip(limits).any(|(&size, limit)| size > limit) {
            codes.push(CL_INVALID_WORK_ITEM_SIZE);
        }
        cx.case(format!("a work-group of {local:?}, with limits of {limits:?} and {most} in all"), || {
            // Large enough for a driver that runs the kernel all the same.
            let out = cx.buffer(CL_MEM_WRITE_ONLY, 12 * items)?;
            cx.expect_refusal(|| cx.queue().launch(&kernel, &[(&out).into()], &local, Some(&local)), &codes)
        });
    }
    Ok(())
}

fn base_alignment(cx: &TestContext<'_>) -> Check {
    let kernel = kernel(cx, "locate")?;
    let alignment = cx.device().base_alignment()?.next_multiple_of(4);
    // A kernel may take any buffer as an array of the largest type, long16.
    let needed = alignment.min(128) as u32;
    let locate = |buffer: &Buffer, first: u32| {
        let seen =
            output_of(cx, 2, |out| cx.queue().launch(&kernel, &[buffer.into(), out.into()], &[1], None))?;
        cx.expect_bytes("the first word", &first.to_ne_bytes(), &seen[1].to_ne_bytes())?;
        cx.ensure(seen[0].is_multiple_of(needed), || {
            Failure::new(
                Kind::WrongFact,
                format!("an address that is a multiple of {needed}"),
                format!("one that ends in {:#x}", seen[0] & 0xfff),
            )
        })
    };
    let words = random_words(cx, alignment.clamp(1024, 1 << 20));
    // All are kept alive, so that small ones may be packed side by side.
    let mut buffers = Vec::new();
    for length in (33..=257).step_by(14) {
        let written = cx.buffer(CL_MEM_READ_WRITE, 4 * length)?;
        cx.queue().write(&written, 0, cast_slice(&words[..length]))?;
        buffers.extend([written, input(cx, &words[..length])?]);
    }
    // The first that is misplaced stands for the rest.
    buffers
        .iter()
        .find(|buffer| !cx.case(format!("a buffer of {} bytes", buffer.size()), || locate(buffer, words[0])));
    if cx.device().version()? >= Version(1, 1) {
        let parent = input(cx, &words)?;
        for origin in
            [alignment, 3 * alignment].into_iter().filter(|origin| origin + alignment <= parent.size())
        {
            cx.case(format!("a sub-buffer at {origin}"), || {
                locate(&parent.sub_buffer(0, origin, alignment)?, words[origin / 4])
            });
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn the_spread_shape_fills_a_group() {
        assert_eq!(
            largest_shapes(1024, [1024, 1024, 64]),
            [[1024, 1, 1], [1, 1024, 1], [1, 1, 64], [256, 2, 2]]
        );
        assert_eq!(largest_shapes(256, [16, 16, 1])[3], [16, 16, 1]);
        assert_eq!(largest_shapes(1, [1, 1, 1]), [[1, 1, 1]]);
    }

    proptest! {
        #![proptest_config(crate::device_info::tests::seeded())]

        #[test]
        fn shapes_are_legal(most in 1..5000usize, limits in [1..2000usize, 1..2000, 1..70]) {
            for shape in largest_shapes(most, limits) {
                prop_assert!((1..=most).contains(&shape.iter().product()));
                prop_assert!(shape.iter().zip(limits).all(|(&size, limit)| size <= limit));
            }
        }

        #[test]
        fn windows_reach_both_ends_and_never_overlap(words in prop_oneof![1..600_000usize, 1..u32::MAX as usize]) {
            let windows = constant_windows(words);
            prop_assert_eq!((windows[0].start, windows[windows.len() - 1].end), (0, words));
            prop_assert!(windows.windows(2).all(|pair| pair[0].end <= pair[1].start));
        }
    }
}
