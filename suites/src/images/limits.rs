//! Images as large, and kernels with as many of them, as the device advertises.

use super::fixture::{create, picture};
use super::kind::{ImageKind, Listed};
use super::programs::{KernelImage, Kernels, UNREAD, whole_places};
use super::{test, test_each};
use crate::support::footprint::allocated;
use clproof_harness::cl::{CallError, HostMemory, ImageSpec, Query};
use clproof_harness::engine::{Execution, NdRange, Object, Source};
use clproof_harness::{Check, Failure, Kind, Level, Need, Test, TestContext, byte_size, free_host_memory};
use clproof_kernels::images::ARGUMENTS;
use clproof_reference::images::{Format, Picture, Region};
use opencl_sys::*;

const SIZES: &str =
    "OpenCL API, Device Queries: the greatest width, height, depth and array size of an image";
/// The bytes that a 1D image buffer may take at `quick`.
const QUICK_BYTES: u64 = 64 << 20;

pub fn tests() -> Vec<Test> {
    let largest = test_each("limits::largest", SIZES, &ImageKind::ALL, largest);
    let groups = [
        test_each("limits::longest", SIZES, &ImageKind::ALL, longest),
        test_each(
            "limits::too_long",
            "OpenCL API, clCreateImage: a size above the device's greatest is CL_INVALID_IMAGE_SIZE",
            &ImageKind::ALL,
            too_long,
        ),
        largest.into_iter().map(|test| test.level(Level::Full).alone()).collect(),
        vec![
            test(
                "limits::arguments",
                "OpenCL API, Device Queries: the most image and sampler arguments",
                arguments,
            )
            .needs(Need::Compiler)
            .level(Level::Full),
        ],
    ];
    groups.into_iter().flatten().collect()
}

/// A test image with one coordinate made `size`.
fn stretched(kind: ImageKind, axis: usize, size: usize) -> [usize; 3] {
    std::array::from_fn(|other| if other == axis { size } else { kind.extent[other].min(2) })
}

/// The bytes that one image may take.
fn room(cx: &TestContext<'_>) -> Check<u64> {
    let room = cx.device().max_alloc_size(cx.memory_divisor())?;
    let room = if cx.device().shares_host_memory()? { room.min(free_host_memory() / 2) } else { room };
    Ok(if cx.level() == Level::Quick { room.min(QUICK_BYTES) } else { room })
}

fn longest(cx: &TestContext<'_>, kind: ImageKind) -> Check {
    let (listed, limits) = (kind.plain_format(cx)?, kind.limits(cx)?);
    for (axis, &limit) in limits.iter().enumerate().take(kind.axes()) {
        let others = Region::whole(stretched(kind, axis, 1)).count() * listed.format.size;
        let extent = stretched(kind, axis, limit.min(room(cx)? as usize / others));
        cx.case(format_args!("size {extent:?}"), || holds_its_ends(cx, kind, &listed, extent));
    }
    Ok(())
}

/// The largest image of the widest format that fits in the allocation limit over the divisor.
fn largest(cx: &TestContext<'_>, kind: ImageKind) -> Check {
    let formats = kind.formats(cx, &[CL_MEM_READ_ONLY])?;
    let listed = formats.iter().max_by_key(|listed| listed.format.size).expect("there are formats");
    let (mut extent, elements) = (kind.limits(cx)?, room(cx)? as usize / listed.format.size);
    while extent
        .iter()
        .try_fold(1_usize, |count, &size| count.checked_mul(size))
        .is_none_or(|count| count > elements)
    {
        let longest = extent.iter_mut().max().expect("there are three");
        *longest -= longest.div_ceil(8);
    }
    cx.case(format_args!("{}, size {extent:?}", listed.format), || holds_its_ends(cx, kind, listed, extent));
    Ok(())
}

/// Writes an element at each corner and in the middle, and has the host and a kernel read them all.
fn holds_its_ends(cx: &TestContext<'_>, kind: ImageKind, listed: &Listed, extent: [usize; 3]) -> Check {
    let (format, bytes) = (&listed.format, Region::whole(extent).count() * listed.format.size);
    let corners = Region::whole([2; 3])
        .positions()
        .map(|corner| std::array::from_fn(|axis| corner[axis] * (extent[axis] - 1)));
    let mut positions: Vec<[usize; 3]> = corners.chain([extent.map(|size| size / 2)]).collect();
    positions.sort_unstable();
    positions.dedup();
    let marks = picture(format, [positions.len(), 1, 1], &mut cx.rng());
    let fill = || -> Result<_, CallError> {
        let buffer = (kind == ImageKind::BUFFER).then(|| cx.buffer(0, bytes)).transpose()?;
        let image = create(cx, &ImageSpec { memory: buffer.as_ref(), ..kind.spec(listed, extent) })?;
        for (&position, mark) in positions.iter().zip(marks.bytes.chunks(format.size)) {
            cx.queue().write_image(&image, position, [1; 3], [0, 0], &HostMemory::new(mark, 0))?;
        }
        Ok((image, buffer))
    };
    let (image, _buffer) = match fill() {
        Err(error) if error.is_out_of_memory() => {
            return cx.ensure(false, || {
                Failure::new(Kind::Shortfall, format!("an image of {}", byte_size(bytes as u64)), error)
            });
        }
        filled => filled?,
    };
    for (&position, mark) in positions.iter().zip(marks.bytes.chunks(format.size)) {
        let host = HostMemory::new(&vec![0; format.size], 0);
        cx.queue().read_image(&image, position, [1; 3], [0, 0], &host)?;
        cx.expect_bytes(format_args!("element {position:?}"), mark, &host.read(0..format.size))?;
    }
    if cx.has(Need::Version(1, 2))? && cx.has(Need::Compiler)? {
        Kernels::new(cx, kind, "fetch")?.each(std::slice::from_ref(listed), |_, access| {
            let execution = Execution::new(cx);
            let image =
                KernelImage { handle: execution.adopt(image.memory())?, execution, picture: marks.clone() };
            let colours =
                access.run(&image, &whole_places(&positions), &vec![UNREAD; positions.len()], |launch| {
                    launch
                })?;
            let index = |position: &[usize; 3]| positions.binary_search(position).expect("it is one of them");
            access.expect(format, &positions, (&colours, 0), false, |position| {
                format.read(marks.element([index(position), 0, 0]), true)
            })
        });
    }
    Ok(())
}

fn too_long(cx: &TestContext<'_>, kind: ImageKind) -> Check {
    let (listed, limits) = (kind.plain_format(cx)?, kind.limits(cx)?);
    // Where a buffer that holds the image is too large, a small one makes the descriptor invalid as well.
    let bytes = limits[0].saturating_add(1).saturating_mul(listed.format.size);
    let bytes = if bytes as u64 <= cx.device().max_alloc_size(1)?.min(256 << 20) { bytes } else { 4096 };
    let buffer = (kind == ImageKind::BUFFER).then(|| allocated(cx.buffer(0, bytes))).transpose()?;
    let codes = [CL_INVALID_IMAGE_SIZE, CL_INVALID_IMAGE_DESCRIPTOR];
    for (axis, &limit) in limits.iter().enumerate().take(kind.axes()) {
        let extent = stretched(kind, axis, limit.saturating_add(1));
        let spec = ImageSpec { memory: buffer.as_ref(), ..kind.spec(&listed, extent) };
        cx.case(format_args!("size {extent:?}"), || cx.expect_refusal(|| create(cx, &spec), &codes));
    }
    Ok(())
}

fn arguments(cx: &TestContext<'_>) -> Check {
    // Each argument takes at most 8 bytes of the parameters, and two are for other things.
    let most = (cx.device().max_parameter_size()? / 8 - 2).min(256);
    let count = |query| cx.device().scalar::<u32>(query).map(|count| (count as usize).min(most));
    let [reads, writes, samplers] = [
        count(CL_DEVICE_MAX_READ_IMAGE_ARGS)?,
        count(CL_DEVICE_MAX_WRITE_IMAGE_ARGS)?,
        count(CL_DEVICE_MAX_SAMPLERS)?,
    ];
    let list = |(name, count): (&str, usize)| {
        format!(
            "#define {name}(each) {}\n",
            (0..count).map(|at| format!("each({at})")).collect::<Vec<_>>().join(" ")
        )
    };
    let lists = [("READ_IMAGES", reads), ("WRITE_IMAGES", writes), ("SAMPLERS", samplers)].map(list).concat();
    let program = Source::new(lists + ARGUMENTS, "").build(cx)?;
    let format = Format::from_codes([CL_RGBA, CL_UNSIGNED_INT32]).expect("it is a core format");
    let words = |values: &mut dyn Iterator<Item = usize>| {
        values.flat_map(|value| (value as u32).to_le_bytes()).collect::<Vec<_>>()
    };
    let element = |value: usize| Picture {
        format: format.clone(),
        extent: [1; 3],
        bytes: words(&mut [value; 4].into_iter()),
    };
    let input = |value| {
        Object::image(CL_MEM_OBJECT_IMAGE2D, &format, [1; 3], &element(value).bytes).flags(CL_MEM_READ_ONLY)
    };
    let sampler = |at: usize| {
        Object::sampler(false, [CL_ADDRESS_CLAMP, CL_ADDRESS_CLAMP_TO_EDGE][at % 2], CL_FILTER_NEAREST)
    };
    let (out, one) = (|bytes: &[u8]| Object::buffer_from(bytes).named("out"), NdRange::free(&[1]));
    cx.case(format_args!("{reads} images to read"), || {
        let launch = program.launch("read_all")?.with(out(&vec![0; 4 * reads]));
        let launch = (1..=reads).fold(launch, |launch, value| launch.with(input(value))).with(sampler(0));
        launch.run(&one)?["out"].expect_bytes("what was read", &words(&mut (1..=reads)))
    });
    cx.case(format_args!("{writes} images to write"), || {
        let execution = Execution::new(cx);
        let image = |_| KernelImage::new(&execution, ImageKind::PLANE, CL_MEM_WRITE_ONLY, element(0));
        let mut images = (0..writes).map(image).collect::<Check<Vec<_>>>()?;
        let launch = execution.launch(&program.kernel("write_all")?).with(out(&words(&mut (1..=writes))));
        images.iter().fold(launch, |launch, image| launch.object(&image.handle)).run(&one)?;
        (1_u32..)
            .zip(&mut images)
            .try_for_each(|(value, image)| image.verify_colours(cx, [([0; 3], [value.into(); 4])]))
    });
    cx.case(format_args!("{samplers} samplers"), || {
        let launch = program.launch("sample_all")?.with(out(&vec![9; 4 * samplers]));
        let launch = (0..samplers).fold(launch, |launch, at| launch.with(sampler(at))).with(input(1));
        launch.run(&one)?["out"]
            .expect_bytes("what each read outside the image", &words(&mut (0..samplers).map(|at| at % 2)))
    });
    Ok(())
}
