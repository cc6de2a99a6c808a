//! Each command moves exactly its region, in every format.

use super::fixture::{ImageFixture, PADDING, expect_guards, picture};
use super::kind::{ImageKind, Listed};
use super::{test, test_each};
use crate::support::runtime::Convention;
use crate::support::runtime::names::MAP_FLAGS;
use clproof_harness::cl::{HostMemory, Queue, Wait};
use clproof_harness::{Check, Failure, Harm, Harms, Kind, Level, Need, Test, TestContext};
use clproof_reference::images::{Format, Region};
use opencl_sys::*;
use rand::rngs::ChaCha8Rng;
use rand::{Rng, RngExt};

const COPY: &str = "OpenCL API, clEnqueueCopyImage";
const FILL: &str =
    "OpenCL API, clEnqueueFillImage: the region gets the colour, converted to the image's format";

/// One test image, and how this round's commands are given.
struct Round<'a> {
    cx: &'a TestContext<'a>,
    queue: Queue<'a>,
    kind: ImageKind,
    listed: &'a Listed,
    fixture: ImageFixture<'a>,
    region: Region,
    rng: &'a mut ChaCha8Rng,
    /// Counts the rounds, so that options can take turns.
    turn: usize,
}

pub fn tests() -> Vec<Test> {
    let each = |group, rule, body| test_each(group, rule, &ImageKind::ALL, body);
    let fills = each("fill", FILL, |cx, kind| {
        let rules = Convention::new(
            "a kernel would store that, but no rule says how a fill rounds or that it saturates",
        );
        rounds(cx, kind, |round| fill(round, &rules))
    });
    let groups = [
        each("read_write", "OpenCL API, clEnqueueReadImage and clEnqueueWriteImage", |cx, kind| {
            rounds(cx, kind, read_write)
        }),
        each("copy", COPY, |cx, kind| rounds(cx, kind, copy)),
        each("buffer", "OpenCL API, Copying Between Image and Buffer Objects", |cx, kind| {
            rounds(cx, kind, through_buffer)
        }),
        each("map", "OpenCL API, clEnqueueMapImage", |cx, kind| {
            let no_slices = Convention::new("the rule names 1D and 2D images, but not 1D image buffers");
            rounds(cx, kind, |round| map(round, &no_slices))
        }),
        fills.into_iter().map(|test| test.needs(Need::Version(1, 2))).collect(),
        vec![test("copy::between_types", COPY, between_types)],
    ];
    groups.into_iter().flatten().map(Test::chatty).collect()
}

/// Runs `body` on each format. Most regions lie inside; some are the whole image or its last element.
fn rounds(cx: &TestContext<'_>, kind: ImageKind, body: impl Fn(Round<'_>) -> Check) -> Check {
    let (mut rng, formats) = (cx.rng(), kind.all_formats(cx)?);
    let repeats = if cx.level() == Level::Quick { 1 } else { 12 };
    let regions = formats.iter().flat_map(|listed| std::iter::repeat_n((listed, None), repeats));
    let last = Region { origin: kind.extent.map(|size| size - 1), size: [1; 3] };
    let plain = kind.plain_format(cx)?;
    let edges = [Region::whole(kind.extent), last].map(|region| (&plain, Some(region)));
    for (turn, (listed, region)) in regions.chain(edges).enumerate() {
        let region = region.unwrap_or_else(|| kind.inner_region(&mut rng));
        let wait = Wait::ALL[rng.random_range(0..Wait::ALL.len())];
        cx.case(format_args!("{}, {region}, {wait:?}", listed.format), || {
            let fixture = ImageFixture::random(cx, kind, listed, &mut rng)?;
            body(Round {
                cx,
                queue: cx.queue().waiting(wait),
                kind,
                listed,
                fixture,
                region,
                rng: &mut rng,
                turn,
            })
        });
    }
    Ok(())
}

fn read_write(Round { cx, queue, kind, listed, mut fixture, region, rng, turn }: Round<'_>) -> Check {
    let row = region.size[0] * listed.format.size;
    let (padded, strides) = kind.padded(&listed.format, region.size);
    let layouts = [
        (padded, strides),
        ([0, 0], [row, row * region.size[1]]),
        ([padded[0], 0], [padded[0], padded[0] * region.size[1]]),
    ];
    // Each round has padding on at least one of its commands.
    let ((pitches, strides), source) = (layouts[turn % 3], picture(&listed.format, region.size, rng));
    cx.case(format_args!("a read with the pitches {pitches:?}"), || {
        let expected = fixture.picture.spread(region, strides, PADDING);
        let host = HostMemory::new(&vec![PADDING; expected.len()], 0);
        queue.read_image(&fixture.image, region.origin, region.size, pitches, &host)?;
        cx.expect_bytes("the host's memory", &expected, &host.read(0..host.size()))?;
        expect_guards(cx, &host)
    });
    let (pitches, strides) = layouts[(turn + 2) % 3];
    cx.case(format_args!("a write with the pitches {pitches:?}"), || {
        let host = HostMemory::new(&source.spread(Region::whole(region.size), strides, PADDING), 0);
        queue.write_image(&fixture.image, region.origin, region.size, pitches, &host)?;
        fixture.picture.put(region, &source.bytes);
        fixture.verify()
    });
    Ok(())
}

fn copy(Round { cx, queue, kind, listed, mut fixture, region, rng, .. }: Round<'_>) -> Check {
    let source = ImageFixture::random(cx, kind, listed, rng)?;
    let origin = std::array::from_fn(|axis| rng.random_range(0..=kind.extent[axis] - region.size[axis]));
    cx.doing(format_args!("from {origin:?}"));
    queue.copy_image(&source.image, origin, &fixture.image, region.origin, region.size)?;
    fixture.picture.put(region, &source.picture.get(Region { origin, ..region }));

    // Two parts of one image that lie side by side do not overlap.
    let size = [kind.extent[0] / 4, kind.extent[1], kind.extent[2]];
    let beside = Region { origin: [size[0], 0, 0], size };
    queue.copy_image(&fixture.image, beside.origin, &fixture.image, [0; 3], size)?;
    fixture.picture.put(Region::whole(size), &fixture.picture.get(beside));
    fixture.verify()
}

fn between_types(cx: &TestContext<'_>) -> Check {
    let mut rng = cx.rng();
    let kinds = ImageKind::claimed(cx, &ImageKind::ALL)?;
    for (&from, &to) in
        kinds.iter().flat_map(|from| kinds.iter().map(move |to| (from, to))).filter(|(from, to)| from != to)
    {
        cx.case(format_args!("{from} to {to}"), || {
            let source = ImageFixture::random(cx, from, &from.plain_format(cx)?, &mut rng)?;
            let mut target = ImageFixture::random(cx, to, &to.plain_format(cx)?, &mut rng)?;
            let [a, b] = [from, to].map(|kind| kind.inner_region(&mut rng));
            // The rows of a 1D array are images, which pair with nothing else.
            let paired = if from == ImageKind::LINES || to == ImageKind::LINES { 1 } else { 2 };
            let size =
                std::array::from_fn(|axis| if axis < paired { a.size[axis].min(b.size[axis]) } else { 1 });
            cx.queue().copy_image(&source.image, a.origin, &target.image, b.origin, size)?;
            target.picture.put(Region { size, ..b }, &source.picture.get(Region { size, ..a }));
            target.verify()
        });
    }
    Ok(())
}

fn through_buffer(Round { cx, queue, listed, mut fixture, region, rng, .. }: Round<'_>) -> Check {
    let (count, element) = (region.count(), listed.format.size);
    let mut bytes = picture(&listed.format, [2 * count + 8, 1, 1], rng).bytes;
    let buffer = cx.buffer_from(0, &bytes)?;
    let [to, from] = [3 * element, (count + 5) * element];
    queue.copy_image_to_buffer(&fixture.image, region.origin, region.size, &buffer, to)?;
    bytes[to..][..count * element].copy_from_slice(&fixture.picture.get(region));
    queue.copy_buffer_to_image(&buffer, from, &fixture.image, region.origin, region.size)?;
    fixture.picture.put(region, &bytes[from..][..count * element]);
    cx.case(format_args!("to a buffer at {to}"), || {
        cx.expect_bytes("", &bytes, &cx.queue().read_all(&buffer)?)
    });
    cx.case(format_args!("from a buffer at {from}"), || fixture.verify());
    Ok(())
}

fn fill(
    Round { cx, queue, listed, mut fixture, region, rng, turn, .. }: Round<'_>,
    kernels_rules: &Convention,
) -> Check {
    for (name, awkward) in [("a colour in range", false), ("a colour out of range", true)] {
        let colour = listed.format.colour(turn, &mut || rng.next_u32(), awkward);
        cx.case(name, || {
            queue.fill_image(
                &fixture.image,
                colour.map(|component| listed.format.to_word(component)),
                region.origin,
                region.size,
            )?;
            fixture.verify_fill(region, colour, Format::misfilled)?;
            kernels_rules.check(cx, || fixture.verify_fill(region, colour, Format::misstored));
            Ok(())
        });
    }
    Ok(())
}

fn map(
    Round { cx, queue, kind, listed, mut fixture, region, rng, turn }: Round<'_>,
    of_buffers: &Convention,
) -> Check {
    let ways = [CL_MAP_READ | CL_MAP_WRITE, CL_MAP_WRITE, CL_MAP_READ, CL_MAP_WRITE_INVALIDATE_REGION];
    let count = if !cx.has(Need::Version(1, 2))? { 3 } else { 4 };
    let flags = ways[turn % count];
    let mut mapping = queue.map_image(&fixture.image, flags, region.origin, region.size)?;
    let ([row, slice], least_row) = (mapping.pitches(), region.size[0] * listed.format.size);
    let least_slice = if kind == ImageKind::LINES { least_row } else { row.saturating_mul(region.size[1]) };
    let pitches =
        || Failure::new(Kind::WrongFact, "pitches that hold the region", format!("{:?}", [row, slice]));
    let slices_fit = !kind.has_slices() || (least_slice..1 << 30).contains(&slice);
    let sound = cx.case("the map", || {
        cx.ensure((least_row..1 << 30).contains(&row) && slices_fit, pitches).harms(Harm::WrongResult)
    });
    let no_slices = || cx.expect_eq("image_slice_pitch", 0, slice);
    if sound && kind == ImageKind::BUFFER {
        of_buffers.check(cx, no_slices);
    } else if sound && !kind.has_slices() {
        cx.case("the map", no_slices);
    }
    // One row is found without any pitch.
    if !sound && kind.axes() > 1 {
        return Ok(());
    }
    if flags != CL_MAP_WRITE_INVALIDATE_REGION {
        cx.expect_bytes(
            format_args!("the mapping with the flags {}", MAP_FLAGS.of(flags)),
            &fixture.picture.get(region),
            &mapping.read(),
        )?;
    }
    if flags != CL_MAP_READ {
        let elements = picture(&listed.format, region.size, rng).bytes;
        mapping.write(&elements);
        fixture.picture.put(region, &elements);
    }
    drop(mapping);
    fixture.verify()
}
