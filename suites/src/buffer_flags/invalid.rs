//! Commands with bad arguments are refused with the right code, and change nothing.

use super::SIZE;
use super::scripts::{Pair, Script};
use crate::support::buffers::fixture::BufferFixture;
use clproof_harness::{Check, Need, Test, TestContext};
use clproof_reference::buffers::{MapFlags, MemFlags, Op, Ruling, Side};
use opencl_sys::CL_INVALID_VALUE;
use rand::RngExt;

/// Each test: the command's name in ids, its entry point, the version that has it, its bad calls, and what they break.
const COMMANDS: [(&str, &str, u32, Script, &str); 8] = [
    ("read", "clEnqueueReadBuffer", 0, reads, "a region out of bounds is CL_INVALID_VALUE"),
    ("write", "clEnqueueWriteBuffer", 0, writes, "a region out of bounds is CL_INVALID_VALUE"),
    ("read_rect", "clEnqueueReadBufferRect", 1, rect_reads, RECT_ERRORS),
    ("write_rect", "clEnqueueWriteBufferRect", 1, rect_writes, RECT_ERRORS),
    (
        "copy",
        "clEnqueueCopyBuffer",
        0,
        copies,
        "a region out of bounds is CL_INVALID_VALUE, and regions that overlap are CL_MEM_COPY_OVERLAP",
    ),
    (
        "copy_rect",
        "clEnqueueCopyBufferRect",
        1,
        rect_copies,
        "a bad region or pitch is CL_INVALID_VALUE, and regions that overlap are CL_MEM_COPY_OVERLAP",
    ),
    (
        "fill",
        "clEnqueueFillBuffer",
        2,
        fills,
        "a region out of bounds, a pattern size that is no power of two up to 128, or an offset or size that is no multiple of it, is CL_INVALID_VALUE",
    ),
    (
        "map",
        "clEnqueueMapBuffer",
        0,
        maps,
        "a region that is empty or out of bounds, or flags that are not valid, are CL_INVALID_VALUE",
    ),
];

const RECT_ERRORS: &str = "a region that is empty or out of bounds, a pitch that is too small, or a slice pitch that is no multiple of the row pitch, is CL_INVALID_VALUE";

pub fn tests() -> Vec<Test> {
    let mut tests = Vec::new();
    for (name, call, minor, script, errors) in COMMANDS {
        // A driver that takes an offset that wraps around may well crash, which must not hide the rest.
        for (group, wrapping) in [("invalid", false), ("wrapping_offset", true)] {
            let test =
                Test::new(format!("{group}::{name}"), format!("OpenCL API, {call}: {errors}"), move |cx| {
                    refused(cx, script, wrapping)
                });
            let test = test.needs(Need::Version(1, minor));
            tests.push(if wrapping { test.hazardous() } else { test.chatty() });
        }
    }
    let rule = "OpenCL API, clEnqueueMigrateMemObjects: an empty list or an unknown flag is CL_INVALID_VALUE";
    tests.push(Test::new("invalid::migrate", rule, migrations).needs(Need::Version(1, 2)));
    tests
}

fn refused(cx: &TestContext, script: Script, wrapping: bool) -> Check {
    let mut rng = cx.rng();
    let mut play = |name: &str, flags, part: bool| {
        let mut fixture = BufferFixture::new(cx, rng.random());
        cx.case(name, || {
            // A sub-buffer's bounds are its own, though its parent goes on.
            let origin = cx.device().base_alignment()?;
            let whole = fixture.buffer(flags, if part { origin + 2 * SIZE } else { SIZE })?;
            let other = fixture.buffer(MemFlags::COPY_HOST_PTR, SIZE)?;
            let subject = if part {
                fixture.sub_buffer(whole, MemFlags::empty(), origin..origin + SIZE)?
            } else {
                whole
            };
            let ops: Vec<Op> = script(Pair { subject, other, size: SIZE })
                .into_iter()
                .filter(|op| wraps(op) == wrapping)
                .collect();
            assert!(
                ops.iter().all(|op| matches!(fixture.model.rule(op), Ruling::Refused(_))),
                "a valid call among the invalid"
            );
            // What a command did after it was wrongly accepted is no second defect.
            if fixture.play(ops)? { fixture.verify_all() } else { Ok(()) }
        });
    };
    // A driver that takes a wrapping offset stores just before the buffer. In the application's memory
    // or a parent buffer that harms nothing, so the result does not depend on the state of a heap.
    let placements = [MemFlags::USE_HOST_PTR, MemFlags::empty(), MemFlags::ALLOC_HOST_PTR];
    for flags in placements.into_iter().take(if wrapping { 1 } else { 3 }) {
        play(&format!("A is {flags} and of {SIZE} bytes"), flags, false);
    }
    if cx.has(Need::Version(1, 1))? {
        play(&format!("C is a sub-buffer of A and of {SIZE} bytes"), MemFlags::empty(), true);
    }
    Ok(())
}

/// An offset whose sum with a small size is small again.
const WRAPS: usize = usize::MAX - 3;

fn wraps(op: &Op) -> bool {
    match *op {
        Op::Read { at, .. } | Op::Write { at, .. } | Op::Fill { at, .. } | Op::Map { at, .. } => {
            at.1 == WRAPS
        }
        Op::Copy { at, to, .. } => at.1 == WRAPS || to.1 == WRAPS,
        Op::ReadRect { at, .. } | Op::WriteRect { at, .. } => at.1.origin[0] == WRAPS,
        Op::CopyRect { at, to, .. } => at.1.origin[0] == WRAPS || to.1.origin[0] == WRAPS,
        Op::Migrate { .. } | Op::Kernel { .. } => false,
    }
}

/// Offsets and sizes that pass the end by as little as can be, and one whose end wraps around.
fn beyond(size: usize) -> [(usize, usize); 5] {
    [(0, size + 1), (1, size), (size - 1, 2), (size, 1), (WRAPS, 8)]
}

/// Sides that do not suit their region, wherever they lie.
fn bad_shapes() -> [(Side, [usize; 3]); 7] {
    let side = |pitches| Side { origin: [0; 3], pitches };
    [
        (side([8, 32]), [0, 2, 2]),
        (side([8, 32]), [4, 0, 2]),
        (side([8, 32]), [4, 2, 0]),
        (side([3, 0]), [4, 2, 2]),
        (side([8, 8]), [4, 2, 2]),
        (side([8, 17]), [4, 2, 2]),
        (side([8, 9]), [4, 2, 2]),
    ]
}

/// Those, and sides that leave a buffer of `size` bytes along each axis.
fn bad_sides(size: usize) -> impl Iterator<Item = (Side, [usize; 3])> {
    let side = |origin, pitches| Side { origin, pitches };
    let outside = [
        (side([size - 3, 0, 0], [0, 0]), [4, 1, 1]),
        (side([0, 0, 0], [size - 3, 0]), [4, 2, 1]),
        (side([1, 0, 0], [4, size / 4 * 4]), [3, 1, 2]),
        (side([0, size / 4, 0], [4, 0]), [4, 1, 1]),
        (side([0, 0, size / 8], [4, 8]), [4, 2, 1]),
        (side([WRAPS, 0, 0], [0, 0]), [8, 1, 1]),
    ];
    bad_shapes().into_iter().chain(outside)
}

/// The buffer's side, the host's side and the region, with one of the sides bad.
fn bad_transfers(size: usize) -> impl Iterator<Item = (Side, Side, [usize; 3])> {
    let own = bad_sides(size).map(|(own, region)| (own, Side::default(), region));
    own.chain(bad_shapes().into_iter().skip(3).map(|(host, region)| (Side::default(), host, region)))
}

fn reads(pair: Pair) -> Vec<Op> {
    beyond(pair.size).map(|(offset, size)| Op::Read { at: (pair.subject, offset), size }).into()
}

fn writes(pair: Pair) -> Vec<Op> {
    beyond(pair.size).map(|(offset, size)| Op::Write { at: (pair.subject, offset), size }).into()
}

fn rect_reads(pair: Pair) -> Vec<Op> {
    bad_transfers(pair.size)
        .map(|(own, host, region)| Op::ReadRect { at: (pair.subject, own), host, region })
        .collect()
}

fn rect_writes(pair: Pair) -> Vec<Op> {
    bad_transfers(pair.size)
        .map(|(own, host, region)| Op::WriteRect { at: (pair.subject, own), host, region })
        .collect()
}

fn copies(Pair { subject, other, size }: Pair) -> Vec<Op> {
    let outside = beyond(size).into_iter().flat_map(|(offset, size)| {
        [((subject, offset), (other, 0), size), ((other, 0), (subject, offset), size)]
    });
    let overlapping = [(0, 0, 1), (10, 109, 100), (109, 10, 100), (0, 1, size - 1)]
        .map(|(from, to, size)| ((subject, from), (subject, to), size));
    outside.chain(overlapping).map(|(at, to, size)| Op::Copy { at, to, size }).collect()
}

fn rect_copies(Pair { subject, other, size }: Pair) -> Vec<Op> {
    let far = (other, Side::default());
    let bad = bad_sides(size)
        .flat_map(|(side, region)| [((subject, side), far, region), (far, (subject, side), region)]);
    let block = |origin, pitches| (subject, Side { origin, pitches });
    let within = [
        (block([0, 0, 0], [20, 100]), block([7, 3, 1], [20, 100])),
        (block([7, 3, 1], [20, 100]), block([0, 0, 0], [20, 100])),
        (block([0, 0, 0], [20, 100]), block([0, 0, 9], [30, 150])),
    ];
    bad.chain(within.map(|(at, to)| (at, to, [8, 4, 2])))
        .map(|(at, to, region)| Op::CopyRect { at, to, region })
        .collect()
}

fn fills(Pair { subject, size, .. }: Pair) -> Vec<Op> {
    let outside = beyond(size).map(|(offset, size)| (offset, size, 1));
    let ill_formed = [(0, 12, 3), (0, 48, 24), (0, 512, 256), (2, 8, 4), (4, 6, 4), (0, 4, 8), (0, 8, 0)];
    outside
        .into_iter()
        .chain(ill_formed)
        .map(|(offset, size, pattern)| Op::Fill { at: (subject, offset), size, pattern })
        .collect()
}

fn maps(Pair { subject, size, .. }: Pair) -> Vec<Op> {
    let outside =
        beyond(size).into_iter().chain([(5, 0)]).map(|(offset, size)| (offset, size, MapFlags::READ));
    let discard = MapFlags::WRITE_INVALIDATE_REGION;
    let flags = [
        MapFlags::READ | discard,
        MapFlags::WRITE | discard,
        MapFlags::READ | MapFlags::from_bits_retain(1 << 50),
    ];
    outside
        .chain(flags.map(|flags| (0, 8, flags)))
        .map(|(offset, size, flags)| Op::Map { at: (subject, offset), size, flags })
        .collect()
}

fn migrations(cx: &TestContext) -> Check {
    let buffer = cx.buffer(0, SIZE)?;
    cx.case("no objects", || cx.expect_refusal(|| cx.queue().migrate(&[], 0), &[CL_INVALID_VALUE]));
    cx.case("flags with bit 50", || {
        cx.expect_refusal(|| cx.queue().migrate(&[&buffer], 1 << 50), &[CL_INVALID_VALUE])
    });
    Ok(())
}
