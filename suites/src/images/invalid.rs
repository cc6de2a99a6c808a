//! Invalid descriptions, regions and accesses are refused.

use super::fixture::{ImageFixture, create};
use super::kind::{ImageKind, Listed};
use super::test;
use crate::support::runtime::names::MAP_FLAGS;
use clproof_harness::cl::{Buffer, CallError, HostMemory, Image, ImageCall, ImageSpec, Queue};
use clproof_harness::{Check, Need, Test, TestContext};
use clproof_reference::buffers::MemFlags;
use clproof_reference::images::Region;
use opencl_sys::*;

const VALUE: &[i32] = &[CL_INVALID_VALUE];
/// Revisions and entry points differ on which of these a bad size or pitch is.
const DESCRIPTION: &[i32] = &[CL_INVALID_IMAGE_DESCRIPTOR, CL_INVALID_IMAGE_SIZE];

/// An error of creation: its clause, and the codes that apply.
type Error = (&'static str, &'static [i32]);

const FLAGS: Error = (
    "OpenCL API, clCreateImage: flags that are unknown, exclude each other or contradict those of the image's buffer are CL_INVALID_VALUE",
    VALUE,
);
const FORMAT: Error = (
    "OpenCL API, clCreateImage: a format that is not valid is CL_INVALID_IMAGE_FORMAT_DESCRIPTOR",
    &[CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, CL_IMAGE_FORMAT_NOT_SUPPORTED],
);
const SIZE: Error = ("OpenCL API, clCreateImage: a size of 0 is CL_INVALID_IMAGE_SIZE", DESCRIPTION);
/// Every revision lists it for `clCreateImage3D`, which is therefore the call that is made.
const PITCH: Error = (
    "OpenCL API, clCreateImage3D: a pitch without host_ptr, or one that is short or no multiple of an element or a row, is CL_INVALID_IMAGE_SIZE",
    DESCRIPTION,
);
const HOST: Error = (
    "OpenCL API, clCreateImage: host_ptr goes with USE_HOST_PTR or COPY_HOST_PTR, or is CL_INVALID_HOST_PTR",
    &[CL_INVALID_HOST_PTR],
);
/// Revision 3.0.19 dropped it, and a device does not say which revision of 3.0 it follows.
const DESCRIPTOR: &str = "OpenCL API before 3.0.19, clCreateImage: a value in image_desc that is not valid is CL_INVALID_IMAGE_DESCRIPTOR";

/// A change to a valid 3D image of 4 x 4 x 4 elements of four bytes: its name, whether a `host_ptr`
/// is passed, the change, and its error.
type Flaw = (&'static str, bool, fn(&mut ImageSpec<'_>), Error);

const FLAWS: [Flaw; 17] = [
    ("unknown_flag", false, |spec| spec.flags |= 1 << 50, FLAGS),
    ("two_accesses", false, |spec| spec.flags = CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, FLAGS),
    ("use_and_copy", true, |spec| spec.flags |= CL_MEM_USE_HOST_PTR, FLAGS),
    ("unknown_order", false, |spec| spec.format[0] = 0x0fff, FORMAT),
    ("unknown_data_type", false, |spec| spec.format[1] = 0x0fff, FORMAT),
    ("packed_rgba", false, |spec| spec.format[1] = CL_UNORM_SHORT_565, FORMAT),
    ("no_width", false, |spec| spec.size[0] = 0, SIZE),
    ("no_height", false, |spec| spec.size[1] = 0, SIZE),
    ("no_depth", false, |spec| spec.size[2] = 0, SIZE),
    ("row_pitch_without_host", false, |spec| spec.pitches[0] = 32, PITCH),
    ("slice_pitch_without_host", false, |spec| spec.pitches[1] = 128, PITCH),
    ("short_row_pitch", true, |spec| spec.pitches[0] = 12, PITCH),
    ("ragged_row_pitch", true, |spec| spec.pitches[0] = 17, PITCH),
    ("short_slice_pitch", true, |spec| spec.pitches[1] = 48, PITCH),
    ("ragged_slice_pitch", true, |spec| spec.pitches[1] = 68, PITCH),
    ("missing_host_ptr", false, |spec| spec.flags |= CL_MEM_COPY_HOST_PTR, HOST),
    ("unasked_host_ptr", true, |spec| spec.flags &= !CL_MEM_COPY_HOST_PTR, HOST),
];

/// The same for what only `clCreateImage` can be told.
const LATER_FLAWS: [Flaw; 3] = [
    (
        "unknown_type",
        false,
        |spec| spec.kind = CL_MEM_OBJECT_BUFFER,
        (DESCRIPTOR, &[CL_INVALID_IMAGE_DESCRIPTOR, CL_INVALID_VALUE]),
    ),
    ("samples", false, |spec| spec.samples = 2, (DESCRIPTOR, DESCRIPTION)),
    ("no_layers", false, |spec| spec.kind = CL_MEM_OBJECT_IMAGE2D_ARRAY, SIZE),
];

/// The flags of a buffer, and flags that an image of it may not have.
const CONTRADICTIONS: [(u64, u64); 7] = [
    (CL_MEM_WRITE_ONLY, CL_MEM_READ_ONLY),
    (CL_MEM_READ_ONLY, CL_MEM_READ_WRITE),
    (CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY),
    (0, CL_MEM_ALLOC_HOST_PTR),
    (CL_MEM_HOST_WRITE_ONLY, CL_MEM_HOST_READ_ONLY),
    (CL_MEM_HOST_READ_ONLY, CL_MEM_HOST_WRITE_ONLY),
    (CL_MEM_HOST_NO_ACCESS, CL_MEM_HOST_READ_ONLY),
];

/// What a command needs besides its image. All are far larger than any region here.
struct Others<'a> {
    queue: Queue<'a>,
    image: Image,
    buffer: Buffer,
    host: HostMemory,
}

type Command = fn(&Others<'_>, &Image, Region) -> Result<(), CallError>;

const COMMANDS: [(&str, Command); 8] = [
    ("read", |with, image, it| with.queue.read_image(image, it.origin, it.size, [0, 0], &with.host)),
    ("write", |with, image, it| with.queue.write_image(image, it.origin, it.size, [0, 0], &with.host)),
    ("map", |with, image, it| with.queue.map_image(image, CL_MAP_READ, it.origin, it.size).map(drop)),
    ("copy_from", |with, image, it| with.queue.copy_image(image, it.origin, &with.image, [0; 3], it.size)),
    ("copy_to", |with, image, it| with.queue.copy_image(&with.image, [0; 3], image, it.origin, it.size)),
    ("to_buffer", |with, image, it| {
        with.queue.copy_image_to_buffer(image, it.origin, it.size, &with.buffer, 0)
    }),
    ("from_buffer", |with, image, it| {
        with.queue.copy_buffer_to_image(&with.buffer, 0, image, it.origin, it.size)
    }),
    ("fill", |with, image, it| with.queue.fill_image(image, [0; 4], it.origin, it.size)),
];

pub fn tests() -> Vec<Test> {
    let since_1_2 = |test: Test| test.needs(Need::Version(1, 2));
    let before_3_0 = |test: Test| test.needs(Need::Version(3, 0).absent());
    let flaw = |flaw @ (name, .., (rule, _)): Flaw| {
        let test = test(format!("invalid::create::{name}"), rule, move |cx| flawed(cx, flaw))
            .needs(ImageKind::VOLUME.need());
        if rule == DESCRIPTOR { before_3_0(test) } else { test }
    };
    let mut tests: Vec<_> = FLAWS.map(flaw).into_iter().chain(LATER_FLAWS.map(flaw).map(since_1_2)).collect();
    tests.extend(COMMANDS.map(|(name, command)| {
        let rule = "OpenCL API, image commands: CL_INVALID_VALUE for an origin and region that are out of bounds or break the rules";
        let test = test(format!("invalid::region::{name}"), rule, move |cx| bad_regions(cx, command));
        if name == "fill" { since_1_2(test) } else { test }
    }));
    tests.extend([
        before_3_0(since_1_2(test("invalid::create::mip_levels", DESCRIPTOR, mip_levels))),
        since_1_2(test("invalid::create::from_buffer", FLAGS.0, from_buffer)),
        test("invalid::create::property", "OpenCL API, clCreateImageWithProperties: an unknown property is CL_INVALID_PROPERTY", unknown_property).needs(Need::Version(3, 0)),
        since_1_2(test(
            "invalid::command::host_access",
            "OpenCL API, image commands: CL_INVALID_OPERATION against the host access flags",
            host_access,
        )),
        test(
            "invalid::command::copy",
            "OpenCL API, clEnqueueCopyImage: regions of one image that overlap are CL_MEM_COPY_OVERLAP, and two formats are CL_IMAGE_FORMAT_MISMATCH",
            bad_copies,
        ),
        test(
            "invalid::command::buffer_range",
            "OpenCL API, Copying Between Image and Buffer Objects: a range past the buffer's end is CL_INVALID_VALUE",
            buffer_range,
        ),
        since_1_2(test(
            "invalid::command::own_buffer",
            "OpenCL API, Copying Between Image and Buffer Objects: a 1D image buffer with its own buffer is CL_INVALID_MEM_OBJECT",
            own_buffer,
        )),
        test(
            "invalid::command::options",
            "OpenCL API, clEnqueueReadImage and clEnqueueMapImage: a slice pitch for a 2D image, or map flags that are not valid, are CL_INVALID_VALUE",
            bad_options,
        ),
    ]);
    tests.into_iter().map(Test::hazardous).collect()
}

fn flawed(cx: &TestContext<'_>, (_, with_host, change, error): Flaw) -> Check {
    let (kind, host) = (ImageKind::VOLUME, HostMemory::new(&[0; 4096], 0));
    let mut spec = kind.spec(&kind.plain_format(cx)?, [4; 3]);
    if with_host {
        spec = ImageSpec { flags: spec.flags | CL_MEM_COPY_HOST_PTR, host: Some(&host), ..spec };
    }
    change(&mut spec);
    cx.expect_refusal(
        || if error == PITCH { cx.image(&spec, ImageCall::Legacy) } else { create(cx, &spec) },
        error.1,
    )
}

fn mip_levels(cx: &TestContext<'_>) -> Check {
    // With cl_khr_mipmap_image, no image of 4 x 4 elements has so many either.
    let spec =
        ImageSpec { mip_levels: 9, ..ImageKind::PLANE.spec(&ImageKind::PLANE.plain_format(cx)?, [4, 4, 1]) };
    cx.expect_refusal(|| create(cx, &spec), &[CL_INVALID_IMAGE_DESCRIPTOR, CL_INVALID_MIP_LEVEL])
}

fn unknown_property(cx: &TestContext<'_>) -> Check {
    let spec = ImageKind::PLANE.spec(&ImageKind::PLANE.plain_format(cx)?, [4, 4, 1]);
    cx.expect_refusal(
        || cx.image(&spec, ImageCall::WithProperties(Some(&[0x0fff, 1]))),
        &[CL_INVALID_PROPERTY],
    )
}

fn from_buffer(cx: &TestContext<'_>) -> Check {
    let (kind, listed) = (ImageKind::BUFFER, ImageKind::BUFFER.plain_format(cx)?);
    let spec = kind.spec(&listed, [16, 1, 1]);
    for (parent, flags) in CONTRADICTIONS {
        let [of_buffer, of_image] = [parent, flags].map(MemFlags::from_bits_retain);
        cx.case(format_args!("buffer flags {of_buffer}, image flags {of_image}"), || {
            let buffer = cx.buffer(parent, 4096)?;
            cx.expect_refusal(|| create(cx, &ImageSpec { flags, memory: Some(&buffer), ..spec }), VALUE)
        });
    }
    if cx.has(Need::Version(3, 0))? {
        return Ok(());
    }
    let small = cx.buffer(0, 16 * listed.format.size - 1)?;
    cx.case_under(DESCRIPTOR, "a buffer that is too small", || {
        cx.expect_refusal(|| create(cx, &ImageSpec { memory: Some(&small), ..spec }), DESCRIPTION)
    });
    cx.case_under(DESCRIPTOR, "no buffer", || {
        cx.expect_refusal(|| create(cx, &spec), &[CL_INVALID_IMAGE_DESCRIPTOR, CL_INVALID_MEM_OBJECT])
    });
    Ok(())
}

fn others<'a>(cx: &'a TestContext<'_>, kind: ImageKind, listed: &Listed) -> Check<Others<'a>> {
    const SIZE: usize = 1 << 16;
    let extent = std::array::from_fn(|axis| if axis < kind.axes() { kind.extent[axis] + 2 } else { 1 });
    let image = create(cx, &kind.spec(listed, extent))?;
    Ok(Others { queue: cx.queue(), image, buffer: cx.buffer(0, SIZE)?, host: HostMemory::new(&[0; SIZE], 0) })
}

fn bad_regions(cx: &TestContext<'_>, command: Command) -> Check {
    for kind in ImageKind::claimed(cx, &ImageKind::ALL[..5])? {
        let listed = kind.plain_format(cx)?;
        let (fixture, others) =
            (ImageFixture::random(cx, kind, &listed, &mut cx.rng())?, others(cx, kind, &listed)?);
        for axis in 0..3 {
            let size = kind.extent[axis];
            // An empty region became an error with OpenCL 1.2's rules.
            let empty = (cx.has(Need::Version(1, 2))?).then_some(("empty", 0, 0));
            for (name, origin, length) in
                [("too long", 0, size + 1), ("past the end", size, 1)].into_iter().chain(empty)
            {
                let mut region = Region::whole([1; 3]);
                (region.origin[axis], region.size[axis]) = (origin, length);
                // With mipmaps, the coordinate after the last is a level.
                let codes = if axis == kind.axes() && origin != 0 {
                    &[CL_INVALID_VALUE, CL_INVALID_MIP_LEVEL]
                } else {
                    VALUE
                };
                cx.case(format_args!("{kind}, {name}, {region}"), || {
                    cx.expect_refusal(|| command(&others, &fixture.image, region), codes)
                });
            }
        }
    }
    Ok(())
}

fn host_access(cx: &TestContext<'_>) -> Check {
    let (kind, listed) = (ImageKind::PLANE, ImageKind::PLANE.plain_format(cx)?);
    let (others, region) = (others(cx, kind, &listed)?, Region::whole(kind.extent));
    let accesses = [
        ("HOST_WRITE_ONLY", CL_MEM_HOST_WRITE_ONLY, false, true),
        ("HOST_READ_ONLY", CL_MEM_HOST_READ_ONLY, true, false),
        ("HOST_NO_ACCESS", CL_MEM_HOST_NO_ACCESS, false, false),
    ];
    let map_to_write: Command =
        |with, image, it| with.queue.map_image(image, CL_MAP_WRITE, it.origin, it.size).map(drop);
    for (access, flags, reads, writes) in accesses {
        let image =
            create(cx, &ImageSpec { flags: listed.flags | flags, ..kind.spec(&listed, kind.extent) })?;
        for (name, command) in COMMANDS.into_iter().chain([("map_to_write", map_to_write)]) {
            let allowed = match name {
                "read" | "map" => reads,
                "write" | "map_to_write" => writes,
                _ => true,
            };
            cx.case(format_args!("{access}, {name}"), || {
                let call = || command(&others, &image, region);
                if allowed { Ok(call()?) } else { cx.expect_refusal(call, &[CL_INVALID_OPERATION]) }
            });
        }
    }
    Ok(())
}

fn bad_copies(cx: &TestContext<'_>) -> Check {
    let (kind, listed) = (ImageKind::PLANE, ImageKind::PLANE.plain_format(cx)?);
    let image = create(cx, &kind.spec(&listed, kind.extent))?;
    for to in [[0, 0, 0], [3, 0, 0], [0, 3, 0], [3, 3, 0]] {
        let copied = || cx.queue().copy_image(&image, [0; 3], &image, to, [4, 4, 1]);
        cx.case(format_args!("4 x 4 elements from [0, 0, 0] to {to:?}"), || {
            cx.expect_refusal(copied, &[CL_MEM_COPY_OVERLAP])
        });
    }
    let formats = kind.all_formats(cx)?;
    // Another order with the same data type, and the reverse.
    for same in 0..2 {
        let codes = listed.format.codes;
        let Some(other) =
            formats.iter().find(|it| it.format.codes[same] == codes[same] && it.format.codes != codes)
        else {
            continue;
        };
        let target = create(cx, &kind.spec(other, kind.extent))?;
        let copied = || cx.queue().copy_image(&image, [0; 3], &target, [0; 3], [1; 3]);
        cx.case(format_args!("{} to {}", listed.format, other.format), || {
            cx.expect_refusal(copied, &[CL_IMAGE_FORMAT_MISMATCH])
        });
    }
    Ok(())
}

fn buffer_range(cx: &TestContext<'_>) -> Check {
    let (kind, listed) = (ImageKind::PLANE, ImageKind::PLANE.plain_format(cx)?);
    let (image, element) = (create(cx, &kind.spec(&listed, kind.extent))?, listed.format.size);
    let buffer = cx.buffer(0, 16 * element)?;
    for (offset, region) in [(element, [4, 4, 1]), (0, [4, 5, 1]), (16 * element, [1; 3])] {
        cx.case(format_args!("{region:?} at {offset} of {} bytes", buffer.size()), || {
            cx.case("to the buffer", || {
                cx.expect_refusal(
                    || cx.queue().copy_image_to_buffer(&image, [0; 3], region, &buffer, offset),
                    VALUE,
                )
            });
            cx.expect_refusal(
                || cx.queue().copy_buffer_to_image(&buffer, offset, &image, [0; 3], region),
                VALUE,
            )
        });
    }
    Ok(())
}

fn own_buffer(cx: &TestContext<'_>) -> Check {
    let kind = ImageKind::BUFFER;
    let ImageFixture { image, buffer, .. } =
        ImageFixture::random(cx, kind, &kind.plain_format(cx)?, &mut cx.rng())?;
    let (buffer, codes) = (buffer.expect("such an image has one"), [CL_INVALID_MEM_OBJECT]);
    cx.case("to the buffer", || {
        cx.expect_refusal(|| cx.queue().copy_image_to_buffer(&image, [0; 3], [1; 3], &buffer, 64), &codes)
    });
    cx.case("from the buffer", || {
        cx.expect_refusal(|| cx.queue().copy_buffer_to_image(&buffer, 64, &image, [0; 3], [1; 3]), &codes)
    });
    Ok(())
}

fn bad_options(cx: &TestContext<'_>) -> Check {
    let (kind, listed) = (ImageKind::PLANE, ImageKind::PLANE.plain_format(cx)?);
    let Others { queue, image, host, .. } = others(cx, kind, &listed)?;
    let (origin, region) = ([0; 3], [4, 4, 1]);
    cx.case("a read of a 2D image with a slice pitch", || {
        cx.expect_refusal(|| queue.read_image(&image, origin, region, [0, 1024], &host), VALUE)
    });
    cx.case("a write of a 2D image with a slice pitch", || {
        cx.expect_refusal(|| queue.write_image(&image, origin, region, [0, 1024], &host), VALUE)
    });
    for flags in [1 << 50, CL_MAP_READ | CL_MAP_WRITE_INVALIDATE_REGION] {
        cx.case(format_args!("a map with the flags {}", MAP_FLAGS.of(flags)), || {
            cx.expect_refusal(|| queue.map_image(&image, flags, origin, region), VALUE)
        });
    }
    Ok(())
}
