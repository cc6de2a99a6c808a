//! Every command moves exactly its bytes, or is refused, on every valid flag set.

use super::scripts::{self, Pair, Script};
use super::{PLACEMENTS, SIZE, sets_placed};
use crate::support::buffers::command::can_test;
use crate::support::buffers::fixture::BufferFixture;
use clproof_harness::{Check, Level, Need, Test, TestContext};
use clproof_reference::buffers::{MapFlags, MemFlags, Op, Ruling, Side};
use rand::RngExt;

const ANY: Need = Need::Version(1, 0);
const RECT: Need = Need::Version(1, 1);

/// Each group of tests: its name, its commands, what it needs, and its clause.
pub const COMMANDS: [(&str, Script, Need, &str); 10] = [
    (
        "read",
        scripts::reads,
        ANY,
        "OpenCL API, clEnqueueReadBuffer: reads `size` bytes from `offset`, and no others",
    ),
    (
        "write",
        scripts::writes,
        ANY,
        "OpenCL API, clEnqueueWriteBuffer: writes `size` bytes at `offset`, and no others",
    ),
    (
        "read_rect",
        scripts::rect_reads,
        RECT,
        "OpenCL API, clEnqueueReadBufferRect: reads the region that origins and pitches give; a pitch of 0 is tight",
    ),
    (
        "write_rect",
        scripts::rect_writes,
        RECT,
        "OpenCL API, clEnqueueWriteBufferRect: writes the region that origins and pitches give; a pitch of 0 is tight",
    ),
    (
        "copy",
        scripts::copies,
        ANY,
        "OpenCL API, clEnqueueCopyBuffer: copies `size` bytes, whatever the buffers' access flags",
    ),
    (
        "copy_rect",
        scripts::rect_copies,
        RECT,
        "OpenCL API, clEnqueueCopyBufferRect: copies the region that origins and pitches give, whatever the access flags",
    ),
    (
        "fill",
        scripts::fills,
        Need::Version(1, 2),
        "OpenCL API, clEnqueueFillBuffer: repeats the pattern over the region, whatever the access flags; the pattern may be reused on return",
    ),
    (
        "map",
        scripts::maps,
        ANY,
        "OpenCL API, clEnqueueMapBuffer: a mapping holds the latest bytes, and the unmap keeps what the host stored",
    ),
    (
        "migrate",
        scripts::migrations,
        Need::Version(1, 2),
        "OpenCL API, clEnqueueMigrateMemObjects: migration keeps the contents",
    ),
    (
        "kernel",
        scripts::kernels,
        Need::Compiler,
        "OpenCL API, Memory Flags: a kernel reads and writes a buffer as its flags allow, and other bytes are kept",
    ),
];

const COHERENCE: &str =
    "OpenCL API, Execution Model: in an in-order queue, each command sees all that earlier ones stored";
const LARGE: &str =
    "OpenCL API, Buffer Objects: a command moves exactly `size` bytes, at any size and offset";

pub fn tests() -> Vec<Test> {
    let mut tests = Vec::new();
    for (name, placement) in PLACEMENTS {
        tests.extend(COMMANDS.map(|(group, script, need, rule)| {
            Test::new(format!("{group}::{name}"), rule, move |cx| {
                each_set(cx, placement, |fixture, pair, turn| scripted(fixture, pair, script, turn))
            })
            .needs(need)
            .chatty()
        }));
        tests.push(
            Test::new(format!("coherence::{name}"), COHERENCE, move |cx| {
                each_set(cx, placement, |fixture, pair, _| coherence(cx, fixture, pair))
            })
            .needs(RECT)
            .chatty(),
        );
        tests.push(Test::new(format!("large::{name}"), LARGE, move |cx| large(cx, placement)).needs(RECT));
    }
    let rule = "OpenCL API, Alignment of Application Data Types: host_ptr need only be aligned for the types that kernels use";
    tests.push(Test::new("unaligned::use_host_ptr", rule, unaligned).needs(RECT).chatty());
    let rule = "OpenCL API, clEnqueueReadBufferRect, clEnqueueWriteBufferRect and clEnqueueCopyBufferRect: a region is in bounds when all its bytes are";
    for (name, side, region) in [
        ("last_row", Side { origin: [6, 123, 0], pitches: [31, 0] }, [1, 10, 1]),
        ("last_slice", Side { origin: [0, 0, 2], pitches: [30, 120] }, [30, 2, 3]),
    ] {
        tests.push(
            Test::new(format!("rect_bounds::{name}"), rule, move |cx| ends_with_buffer(cx, side, region))
                .needs(RECT),
        );
    }
    tests
}

fn each_set(
    cx: &TestContext,
    placement: MemFlags,
    body: impl Fn(&mut BufferFixture, Pair, usize) -> Check,
) -> Check {
    let mut rng = cx.rng();
    for (turn, flags) in sets_placed(cx, placement)?.into_iter().enumerate() {
        let mut fixture = BufferFixture::new(cx, rng.random());
        cx.case(format_args!("A is {flags}"), || {
            let pair = Pair {
                subject: fixture.buffer(flags, SIZE)?,
                other: fixture.buffer(MemFlags::COPY_HOST_PTR, SIZE)?,
                size: SIZE,
            };
            body(&mut fixture, pair, turn)?;
            fixture.verify_all()
        });
    }
    Ok(())
}

/// A driver may make a buffer real at its first use, so each set starts at another command.
fn scripted(fixture: &mut BufferFixture, pair: Pair, script: Script, turn: usize) -> Check {
    let mut ops = script(pair);
    let first = turn % ops.len();
    ops.rotate_left(first);
    fixture.play(ops).map(drop)
}

/// Each way to store, then each way to load, with nothing between them that would refresh a stale copy.
fn coherence(cx: &TestContext, fixture: &mut BufferFixture, pair: Pair) -> Check {
    let valid = |fixture: &BufferFixture, op: &Op| {
        can_test(cx, &fixture.model, op).map(|can| can && fixture.model.rule(op) == Ruling::Valid)
    };
    for (turn, reader) in scripts::readers(pair, 1001).into_iter().enumerate() {
        for writer in scripts::writers(pair, 1001, turn) {
            if !valid(fixture, &writer)? || !valid(fixture, &reader)? {
                continue;
            }
            let (store, load) = (fixture.step(writer), fixture.step(reader));
            let indirect = matches!(reader, Op::Copy { .. } | Op::CopyRect { .. } | Op::Kernel { .. });
            let agreed = cx.case(format_args!("{store}, then {load}"), || {
                fixture.perform(store)?;
                fixture.perform(load)?;
                if indirect { fixture.verify(pair.other) } else { Ok(()) }
            });
            if !agreed {
                [pair.subject, pair.other].into_iter().try_for_each(|object| fixture.restore(object))?;
            }
        }
    }
    Ok(())
}

/// Drivers change to staging, DMA or threads at sizes of their own, and cut transfers into pieces.
fn large(cx: &TestContext, placement: MemFlags) -> Check {
    let wanted: usize = if cx.level() == Level::Quick { 4 << 20 } else { 64 << 20 };
    let top = wanted.min(cx.device().max_alloc_size(4)? as usize);
    let mut rng = cx.rng();
    for size in [(1 << 16) + 1, (1 << 20) - 1, top + 3].into_iter().filter(|&size| size <= top + 3) {
        let mut fixture = BufferFixture::new(cx, rng.random());
        cx.case(format_args!("A is {placement} and of {} bytes", size + 200), || {
            let (a, b) = (
                fixture.buffer(placement, size + 200)?,
                fixture.buffer(MemFlags::COPY_HOST_PTR, size + 200)?,
            );
            let (region, rows) = ([1021, size / 2 / 1031, 2], Side { origin: [5, 0, 0], pitches: [1031, 0] });
            let host = Side::default();
            fixture.play([
                Op::Read { at: (a, 7), size },
                Op::Write { at: (a, 33), size },
                Op::Copy { at: (a, 1), to: (b, 64), size },
                Op::Fill { at: (a, 16), size: size / 16 * 16, pattern: 16 },
                Op::Copy { at: (b, 3), to: (a, 2), size },
                Op::ReadRect { at: (a, rows), host, region },
                Op::WriteRect { at: (a, rows), host, region },
                Op::CopyRect { at: (b, host), to: (a, rows), region },
                Op::Map { at: (a, 11), size, flags: MapFlags::READ | MapFlags::WRITE },
                Op::Map { at: (a, 99), size, flags: MapFlags::WRITE_INVALIDATE_REGION },
                Op::Kernel { at: (b, 0), to: (a, 9), size, constant: false },
                Op::Migrate { object: a, to_host: true },
                Op::Fill { at: (a, 5), size, pattern: 1 },
            ])?;
            fixture.verify_all()
        });
    }
    Ok(())
}

/// A rectangle whose last byte is the buffer's: its last row or slice need not be a whole pitch.
fn ends_with_buffer(cx: &TestContext, own: Side, region: [usize; 3]) -> Check {
    let (mut fixture, host) = (BufferFixture::new(cx, cx.rng().random()), Side::default());
    let at = (fixture.buffer(MemFlags::empty(), own.end(region))?, own);
    let far = (fixture.buffer(MemFlags::empty(), SIZE)?, host);
    fixture.play([
        Op::ReadRect { at, host, region },
        Op::CopyRect { at: far, to: at, region },
        Op::WriteRect { at, host, region },
        Op::CopyRect { at, to: far, region },
    ])?;
    fixture.verify_all()
}

fn unaligned(cx: &TestContext) -> Check {
    let mut rng = cx.rng();
    for skew in [1, 4, 4093] {
        let mut fixture = BufferFixture::new(cx, rng.random());
        cx.case(format_args!("A is USE_HOST_PTR at {skew} bytes into a page"), || {
            let pair = Pair {
                subject: fixture.skewed_buffer(MemFlags::USE_HOST_PTR, SIZE, skew)?,
                other: fixture.buffer(MemFlags::COPY_HOST_PTR, SIZE)?,
                size: SIZE,
            };
            // A wider pattern stands for a type that the memory is not aligned for.
            fixture.play(
                COMMANDS
                    .into_iter()
                    .flat_map(|(_, script, ..)| script(pair))
                    .filter(|op| !matches!(op, Op::Fill { pattern: 2.., .. })),
            )?;
            fixture.verify_all()
        });
    }
    Ok(())
}
