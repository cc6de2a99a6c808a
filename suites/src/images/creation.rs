//! Each way to create an image gives the right elements and the right answers to queries.

use super::fixture::{ImageFixture, PADDING, create, expect_guards, picture};
use super::kind::{ImageKind, Listed};
use super::{test, test_each};
use crate::support::runtime::names::MEMORY_TYPES;
use crate::support::runtime::names::expect_named;
use crate::support::runtime::{Convention, expect_that};
use clproof_harness::cl::{HostMemory, Image, ImageCall, ImageSpec, Query, Version};
use clproof_harness::{Check, Need, Test, TestContext, skip};
use clproof_reference::buffers::MemFlags;
use clproof_reference::images::{Format, Picture, Region};
use opencl_sys::*;

const CREATE: &str = "OpenCL API, Creating Image Objects, and Image Descriptor";
const PITCHES: &str = "the specification prescribes that only since revision 3.0.11";
const PLACEMENTS: [(&str, u64); 5] = [
    ("no host flag", 0),
    ("ALLOC_HOST_PTR", CL_MEM_ALLOC_HOST_PTR),
    ("COPY_HOST_PTR", CL_MEM_COPY_HOST_PTR),
    ("ALLOC_HOST_PTR | COPY_HOST_PTR", CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR),
    ("USE_HOST_PTR", CL_MEM_USE_HOST_PTR),
];
/// The orders of an image and of a view of it.
const VIEWS: [[u32; 2]; 3] = [[CL_RGBA, CL_sRGBA], [CL_BGRA, CL_sBGRA], [CL_R, CL_DEPTH]];

pub fn tests() -> Vec<Test> {
    let own_storage = &ImageKind::ALL[..5];
    let mut tests =
        test_each("create::host_memory", CREATE, own_storage, |cx, kind| each_way(cx, kind, holds_elements));
    tests.extend(test_each(
        "query",
        "OpenCL API, clGetImageInfo and clGetMemObjectInfo",
        own_storage,
        |cx, kind| {
            let pitches = Convention::new(PITCHES);
            each_way(cx, kind, |cx, made| answers_queries(cx, made, &pitches))
        },
    ));
    let of_buffer = |kind| test_each("create::from_buffer", CREATE, &[kind], from_buffer).remove(0);
    tests.extend([
        of_buffer(ImageKind::BUFFER),
        of_buffer(ImageKind::PLANE).needs(Need::Image2dFromBuffer),
        test("create::from_image", CREATE, from_image)
            .needs(Need::Extension("cl_khr_image2d_from_buffer"))
            .needs(Need::Version(2, 0)),
        test(
            "absent::2d_from_buffer",
            "OpenCL API, OpenCL 3.0 Backwards Compatibility: Creating 2D Images From Buffers",
            no_2d_from_buffer,
        )
        .needs(Need::Version(3, 0))
        .needs(Need::Image2dFromBuffer.absent()),
    ]);
    tests
}

/// An image, and all that it was made from.
struct Made<'a> {
    kind: ImageKind,
    spec: ImageSpec<'a>,
    /// Those of the host's memory.
    strides: [usize; 2],
    fixture: ImageFixture<'a>,
}

/// Creates images with each placement, with and without pitches. Entry points and formats take turns.
fn each_way(
    cx: &TestContext<'_>,
    kind: ImageKind,
    check: impl Fn(&TestContext<'_>, Made<'_>) -> Check,
) -> Check {
    let (version, mut rng) = (cx.capabilities().version()?, cx.rng());
    let mut entries = Vec::new();
    entries.extend((version >= Version(1, 2)).then_some(ImageCall::Plain));
    entries.extend([ImageKind::PLANE, ImageKind::VOLUME].contains(&kind).then_some(ImageCall::Legacy));
    if version >= Version(3, 0) {
        entries.extend([ImageCall::WithProperties(None), ImageCall::WithProperties(Some(&[]))]);
    }
    let formats = kind.all_formats(cx)?;
    let given = |flags: u64| flags & (CL_MEM_COPY_HOST_PTR | CL_MEM_USE_HOST_PTR) != 0;
    let ways = PLACEMENTS.into_iter().flat_map(|placement| [(placement, false), (placement, true)]);
    let ways: Vec<_> = ways.filter(|&((_, flags), padded)| given(flags) || !padded).collect();
    for turn in 0..formats.len().max(ways.len() * entries.len()) {
        let (listed, ((name, flags), padded)) = (&formats[turn % formats.len()], ways[turn % ways.len()]);
        let entry = entries[turn / ways.len() % entries.len()];
        let row = kind.extent[0] * listed.format.size;
        let (pitches, strides) = if padded {
            kind.padded(&listed.format, kind.extent)
        } else {
            ([0, 0], [row, row * kind.extent[1]])
        };
        cx.case(format_args!("{}, {name}, pitches {pitches:?}, {entry:?}", listed.format), || {
            let picture = picture(&listed.format, kind.extent, &mut rng);
            let host = HostMemory::new(&picture.spread(Region::whole(kind.extent), strides, PADDING), 0);
            let host = Some(&host).filter(|_| given(flags));
            let spec =
                ImageSpec { flags: listed.flags | flags, pitches, host, ..kind.spec(listed, kind.extent) };
            check(
                cx,
                Made { kind, spec, strides, fixture: ImageFixture::of(cx, cx.image(&spec, entry)?, picture) },
            )
        });
    }
    Ok(())
}

fn holds_elements(cx: &TestContext<'_>, Made { kind, spec, strides, mut fixture }: Made<'_>) -> Check {
    if spec.host.is_none() {
        let all = HostMemory::new(&fixture.picture.bytes, 0);
        cx.queue().write_image(&fixture.image, [0; 3], kind.extent, [0, 0], &all)?;
    }
    fixture.verify()?;
    let Some(host) = spec.host.filter(|_| spec.flags & CL_MEM_USE_HOST_PTR != 0) else { return Ok(()) };

    // A map brings the latest elements to their place in the host's own memory.
    let mut rng = cx.rng();
    let region = kind.inner_region(&mut rng);
    let elements = picture(&fixture.picture.format, region.size, &mut rng).bytes;
    cx.queue().write_image(
        &fixture.image,
        region.origin,
        region.size,
        [0, 0],
        &HostMemory::new(&elements, 0),
    )?;
    fixture.picture.put(region, &elements);
    let mapping = cx.queue().map_image(&fixture.image, CL_MAP_READ, region.origin, region.size)?;
    let offset = |[x, y, z]: [usize; 3]| x * spec.element_size + y * strides[0] + z * strides[1];
    cx.expect_eq(
        "a mapping's offset from host_ptr",
        offset(region.origin),
        mapping.address().wrapping_sub(host.address()),
    )?;
    let at_home: Vec<_> =
        region.positions().map(offset).flat_map(|at| host.read(at..at + spec.element_size)).collect();
    cx.expect_bytes("the mapped region in host_ptr", &elements, &at_home)?;
    expect_guards(cx, host)
}

fn answers_queries(
    cx: &TestContext<'_>,
    Made { kind, spec, fixture, .. }: Made<'_>,
    pitches: &Convention,
) -> Check {
    expect_description(cx, kind, &spec, &fixture.image, pitches)?;
    let memory = fixture.image.memory();
    let host = spec.host.filter(|_| spec.flags & CL_MEM_USE_HOST_PTR != 0).map_or(0, HostMemory::address);
    let [given, reported] = [spec.flags, memory.scalar(CL_MEM_FLAGS)?].map(MemFlags::from_bits_retain);
    expect_that(cx, given == reported, given, reported).map_err(|stop| stop.after("CL_MEM_FLAGS"))?;
    cx.expect_eq("CL_MEM_HOST_PTR", host, memory.scalar(CL_MEM_HOST_PTR)?)?;
    let size: usize = memory.scalar(CL_MEM_SIZE)?;
    cx.expect_eq(
        "the lesser of CL_MEM_SIZE and the elements' bytes",
        fixture.picture.bytes.len(),
        size.min(fixture.picture.bytes.len()),
    )
}

/// OpenCL 3.1 returns a pitch as it was given, or else tight. Earlier ones need only leave room for the elements.
fn expect_pitches(
    cx: &TestContext<'_>,
    kind: ImageKind,
    spec: &ImageSpec<'_>,
    image: &Image,
    usual: &Convention,
) {
    let ([width, height, _], [row, slice]) = (spec.size, spec.pitches);
    let (tight, rows) = (width * spec.element_size, if kind.has_slices() { height.max(1) } else { 0 });
    let row = row.max(tight);
    for (name, query, least, expected) in [
        ("CL_IMAGE_ROW_PITCH", CL_IMAGE_ROW_PITCH, tight, row),
        ("CL_IMAGE_SLICE_PITCH", CL_IMAGE_SLICE_PITCH, tight * rows, slice.max(row * rows)),
    ] {
        cx.case(name, || {
            let actual: usize = image.scalar(query)?;
            if expected == 0 || cx.has(Need::Version(3, 1))? {
                return cx.expect_eq("", expected, actual);
            }
            expect_that(cx, actual >= least, expected, actual)?;
            usual.check(cx, || cx.expect_eq("", expected, actual));
            Ok(())
        });
    }
}

fn expect_description(
    cx: &TestContext<'_>,
    kind: ImageKind,
    spec: &ImageSpec<'_>,
    image: &Image,
    pitches: &Convention,
) -> Check {
    let [width, height, depth] = spec.size;
    let parent = spec.memory.map_or(0, |memory| memory.address());
    let mut sizes = vec![
        ("CL_IMAGE_ELEMENT_SIZE", CL_IMAGE_ELEMENT_SIZE, spec.element_size),
        ("CL_IMAGE_WIDTH", CL_IMAGE_WIDTH, width),
        ("CL_IMAGE_HEIGHT", CL_IMAGE_HEIGHT, height),
        ("CL_IMAGE_DEPTH", CL_IMAGE_DEPTH, depth),
    ];
    expect_pitches(cx, kind, spec, image, pitches);
    if cx.has(Need::Version(1, 2))? {
        sizes.extend([
            ("CL_IMAGE_ARRAY_SIZE", CL_IMAGE_ARRAY_SIZE, spec.array_size),
            ("CL_IMAGE_BUFFER", CL_IMAGE_BUFFER, parent),
        ]);
        for (name, query) in [
            ("CL_IMAGE_NUM_MIP_LEVELS", CL_IMAGE_NUM_MIP_LEVELS),
            ("CL_IMAGE_NUM_SAMPLES", CL_IMAGE_NUM_SAMPLES),
        ] {
            cx.case(name, || cx.expect_eq("", 0_u32, image.scalar(query)?));
        }
    }
    for (name, query, expected) in sizes {
        cx.case(name, || cx.expect_eq("", expected, image.scalar(query)?));
    }
    let memory = image.memory();
    cx.case("CL_MEM_ASSOCIATED_MEMOBJECT", || {
        cx.expect_eq("", parent, memory.scalar(CL_MEM_ASSOCIATED_MEMOBJECT)?)
    });
    let name = |codes| Format::from_codes(codes).map_or(format!("{codes:x?}"), |format| format.to_string());
    let format = image.scalar(CL_IMAGE_FORMAT)?;
    expect_that(cx, format == spec.format, name(spec.format), name(format))
        .map_err(|stop| stop.after("CL_IMAGE_FORMAT"))?;
    expect_named(cx, MEMORY_TYPES, "CL_MEM_TYPE", spec.kind, memory.scalar(CL_MEM_TYPE)?)?;
    cx.expect_eq("CL_MEM_CONTEXT", cx.address(), memory.scalar(CL_MEM_CONTEXT)?)
}

/// An image and its buffer each show what was written to the other.
fn from_buffer(cx: &TestContext<'_>, kind: ImageKind) -> Check {
    let mut row_length = kind.extent[0];
    if kind == ImageKind::PLANE {
        row_length = (row_length + 1)
            .next_multiple_of(cx.device().scalar::<u32>(CL_DEVICE_IMAGE_PITCH_ALIGNMENT)?.max(1) as usize);
    }
    let (mut rng, mut sizes, pitches) = (cx.rng(), Vec::new(), Convention::new(PITCHES));
    for listed in kind.all_formats(cx)?.iter().filter(|listed| listed.format.order != "DEPTH") {
        if sizes.contains(&listed.format.size) {
            continue;
        }
        sizes.push(listed.format.size);
        cx.case(&listed.format, || {
            let [mut stored, changed] =
                [(); 2].map(|()| picture(&listed.format, [row_length, kind.extent[1], 1], &mut rng));
            let (buffer, whole) = (cx.buffer(0, stored.bytes.len())?, Region::whole(kind.extent));
            let row = if kind == ImageKind::PLANE { row_length * listed.format.size } else { 0 };
            let spec =
                ImageSpec { memory: Some(&buffer), pitches: [row, 0], ..kind.spec(listed, kind.extent) };
            let seen =
                Picture { bytes: stored.get(whole), extent: kind.extent, format: listed.format.clone() };
            let fixture = ImageFixture::of(cx, create(cx, &spec)?, seen);
            expect_description(cx, kind, &spec, &fixture.image, &pitches)?;
            cx.queue().write(&buffer, 0, &stored.bytes)?;
            fixture.verify()?;

            let region = kind.inner_region(&mut rng);
            cx.queue().write_image(
                &fixture.image,
                region.origin,
                region.size,
                [0, 0],
                &HostMemory::new(&changed.get(region), 0),
            )?;
            stored.put(region, &changed.get(region));
            cx.expect_bytes(
                "the buffer after a write to the image",
                &stored.bytes,
                &cx.queue().read_all(&buffer)?,
            )
        });
    }
    Ok(())
}

fn from_image(cx: &TestContext<'_>) -> Check {
    let (kind, mut rng) = (ImageKind::PLANE, cx.rng());
    let formats = kind.all_formats(cx)?;
    let pairs = formats.iter().flat_map(|parent| formats.iter().map(move |view| (parent, view)));
    let compatible = |(parent, view): &(&Listed, &Listed)| {
        VIEWS.contains(&[parent.format.codes[0], view.format.codes[0]])
            && parent.format.codes[1] == view.format.codes[1]
    };
    let pairs: Vec<_> =
        pairs.filter(compatible).filter(|(parent, _)| parent.flags == CL_MEM_READ_WRITE).collect();
    if pairs.is_empty() {
        return skip("no two formats are views of one another");
    }
    for (parent, view) in pairs {
        cx.case(format_args!("{} as {}", parent.format, view.format), || {
            let parent = ImageFixture::random(cx, kind, parent, &mut rng)?;
            let spec = ImageSpec { memory: Some(parent.image.memory()), ..kind.spec(view, kind.extent) };
            let view = ImageFixture::of(cx, create(cx, &spec)?, picture(&view.format, kind.extent, &mut rng));
            cx.queue().write_image(
                &parent.image,
                [0; 3],
                kind.extent,
                [0, 0],
                &HostMemory::new(&view.picture.bytes, 0),
            )?;
            view.verify()
        });
    }
    Ok(())
}

fn no_2d_from_buffer(cx: &TestContext<'_>) -> Check {
    let (kind, buffer) = (ImageKind::PLANE, cx.buffer(0, 1 << 16)?);
    let spec = ImageSpec { memory: Some(&buffer), ..kind.spec(&kind.plain_format(cx)?, [256, 4, 1]) };
    cx.expect_refusal(|| create(cx, &spec), &[CL_INVALID_OPERATION])
}
