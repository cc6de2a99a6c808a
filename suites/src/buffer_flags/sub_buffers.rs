//! Sub-buffers: every pair of parent and child flags, inheritance, and regions.

use super::queries::check_object;
use super::scripts::{self, Pair};
use super::transfers::COMMANDS;
use super::{PLACEMENTS, SIZE, known_sets, sets_placed};
use crate::support::buffers::fixture::{BufferFixture, expect_refusal};
use clproof_harness::{Check, Need, Stop, Test, TestContext, skip};
use clproof_reference::buffers::{MapFlags, MemFlags, Op, Ruling, Side};
use opencl_sys::{
    CL_INVALID_BUFFER_SIZE, CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE, CL_MISALIGNED_SUB_BUFFER_OFFSET,
};
use rand::RngExt;

/// Small enough for the constant memory of an embedded device.
const CHILD_SIZE: usize = 1021;

type Body = fn(&TestContext, MemFlags) -> Check;

const GROUPS: [(&str, Body, &str); 2] = [
    (
        "refuses",
        refuses,
        "a sub-buffer cannot gain an access that its parent lacks, nor name a host pointer flag: CL_INVALID_VALUE",
    ),
    ("inherits", inherits, "each group of flags that is left out is inherited from the parent"),
];

const REGION: &str = "a sub-buffer is the region of its parent's data store that origin and size give";
const SIBLINGS: &str = "OpenCL API, clEnqueueCopyBuffer and clEnqueueCopyBufferRect: sub-buffers of one buffer share its bytes, and a copy between them that overlaps is CL_MEM_COPY_OVERLAP";

pub fn tests() -> Vec<Test> {
    let rule = |clause| format!("OpenCL API, clCreateSubBuffer: {clause}");
    let mut tests = Vec::new();
    for (group, body, clause) in GROUPS {
        tests.extend(PLACEMENTS.map(|(name, placement)| {
            Test::new(format!("sub_buffer::{group}::{name}"), rule(clause), move |cx| body(cx, placement))
                .chatty()
        }));
    }
    // A test for each command, so that a crash in one hides no other.
    tests.extend(COMMANDS.map(|(name, script, need, _)| {
        let body =
            move |cx: &TestContext| each_origin(cx, |fixture, pair| fixture.play(script(pair)).map(drop));
        let test = Test::new(format!("sub_buffer::moves::{name}"), rule(REGION), body).needs(need);
        if name == "migrate" { test.hazardous() } else { test.chatty() }
    }));
    tests.extend(PLACEMENTS.map(|(name, placement)| {
        let rule = "OpenCL API, clEnqueueMigrateMemObjects: any valid memory object may be migrated";
        Test::new(format!("sub_buffer::to_host::{name}"), rule, move |cx| to_host(cx, placement))
            .needs(Need::Version(1, 2))
            .hazardous()
    }));
    tests.extend([
        Test::new("sub_buffer::moves::through_parent", rule(REGION), |cx| each_origin(cx, through_parent)).chatty(),
        Test::new("sub_buffer::region::bounds", rule("a region out of bounds is CL_INVALID_VALUE, and an empty one CL_INVALID_BUFFER_SIZE"), bounds),
        Test::new("sub_buffer::region::misaligned", rule("an origin that is not aligned to CL_DEVICE_MEM_BASE_ADDR_ALIGN is CL_MISALIGNED_SUB_BUFFER_OFFSET"), misaligned),
        Test::new("sub_buffer::region::nested", rule("a sub-buffer as the parent is CL_INVALID_MEM_OBJECT"), nested),
        Test::new("sub_buffer::siblings::copy", SIBLINGS, |cx| siblings(cx, false)),
Test::new("sub_buffer::siblings::copy_rect", SIBLINGS, |cx| siblings(cx, true)),
    ]);
    tests.into_iter().map(|test| test.needs(Need::Version(1, 1))).collect()
}

fn refuses(cx: &TestContext, placement: MemFlags) -> Check {
    let children = known_sets(cx)?;
    for flags in sets_placed(cx, placement)? {
        cx.case(format_args!("parent {flags}"), || {
            let mut fixture = BufferFixture::new(cx, 0);
            let parent = fixture.buffer(flags, SIZE)?;
            // Hundreds of calls that take no time: only those that fail are worth a sub-case.
            for &asked in &children {
                if let Ruling::Refused(refusals) = flags.sub_buffer_creation(asked)
                    && let Err(Stop::Fail(failure)) = expect_refusal(
                        cx,
                        || fixture.real(parent).sub_buffer(asked.bits(), 0, CHILD_SIZE),
                        &refusals,
                    )
                {
                    cx.report(failure.input(format_args!("sub-buffer flags {asked}")));
                }
            }
            Ok(())
        });
    }
    Ok(())
}

/// Each valid child answers the queries, and allows and refuses what its flags in effect say.
fn inherits(cx: &TestContext, placement: MemFlags) -> Check {
    let (children, origin, mut rng) = (known_sets(cx)?, cx.device().base_alignment()?, cx.rng());
    for flags in sets_placed(cx, placement)? {
        let mut fixture = BufferFixture::new(cx, rng.random());
        cx.case(format_args!("parent A is {flags}"), || {
            let (parent, other) =
                (fixture.buffer(flags, origin + SIZE)?, fixture.buffer(MemFlags::COPY_HOST_PTR, SIZE)?);
            for (turn, &asked) in children
                .iter()
                .filter(|&&asked| flags.sub_buffer_creation(asked) == Ruling::Valid)
                .enumerate()
            {
                let agreed = cx.case(format_args!("sub-buffer flags {asked}"), || {
                    let subject = fixture.sub_buffer(parent, asked, origin..origin + CHILD_SIZE)?;
                    check_object(cx, &fixture, subject)?;
                    let pair = Pair { subject, other, size: CHILD_SIZE };
                    // Each store has a place of its own, so one look at the end sees them all.
                    let writers = (0..8)
                        .map(|kind| scripts::writers(pair, 3 + 100 * kind, turn)[kind])
                        .filter(|op| !is_rect_copy(op));
                    let readers = scripts::readers(pair, 50).into_iter().filter(|op| {
                        !matches!(
                            op,
                            Op::Copy { .. } | Op::CopyRect { .. } | Op::Kernel { constant: true, .. }
                        )
                    });
                    for op in fixture.testable(writers.chain(readers))? {
                        let step = fixture.step(op);
                        if !cx.case(step, || fixture.perform(step)) {
                            fixture.restore(parent)?;
                        }
                    }
                    fixture.verify_all()
                });
                if !agreed {
                    [parent, other].into_iter().try_for_each(|object| fixture.restore(object))?;
                }
            }
            Ok(())
        });
    }
    Ok(())
}

/// It does not depend on any flag, and has a test of its own.
fn is_rect_copy(op: &Op) -> bool {
    matches!(op, Op::CopyRect { .. })
}

/// A sub-buffer at the start, inside and at the end of a parent of each placement.
fn each_origin(cx: &TestContext, body: impl Fn(&mut BufferFixture, Pair) -> Check) -> Check {
    let (alignment, mut rng) = (cx.device().base_alignment()?, cx.rng());
    for (_, placement) in PLACEMENTS {
        for (origin, after) in [(0, 77), (3 * alignment, 77), (alignment, 0)] {
            let mut fixture = BufferFixture::new(cx, rng.random());
            cx.case(format_args!("A is {placement}, C its {SIZE} bytes from {origin}"), || {
                let (parent, other) = (
                    fixture.buffer(placement, origin + SIZE + after)?,
                    fixture.buffer(MemFlags::COPY_HOST_PTR, SIZE)?,
                );
                let subject = fixture.sub_buffer(parent, MemFlags::empty(), origin..origin + SIZE)?;
                body(&mut fixture, Pair { subject, other, size: SIZE })?;
                fixture.verify_all()
            });
        }
    }
    Ok(())
}

/// What the host or a kernel stores through the parent, the child must see.
fn through_parent(fixture: &mut BufferFixture, pair: Pair) -> Check {
    let (parent, origin) = (fixture.model.root(pair.subject), fixture.model.origin(pair.subject));
    for (turn, reader) in scripts::readers(pair, 40).into_iter().filter(|op| !is_rect_copy(op)).enumerate() {
        let writers = scripts::writers(Pair { subject: parent, ..pair }, origin + 40, turn);
        fixture.play([writers[turn], reader, writers[writers.len() - 1], reader])?;
    }
    Ok(())
}

/// The first command on a sub-buffer migrates it to the host.
fn to_host(cx: &TestContext, placement: MemFlags) -> Check {
    for origin in [3 * cx.device().base_alignment()?, 0] {
        cx.case(format_args!("A is {placement}, B its {CHILD_SIZE} bytes from {origin}"), || {
            let mut fixture = BufferFixture::new(cx, 0);
            let parent = fixture.buffer(placement, origin + CHILD_SIZE + 77)?;
            let object = fixture.sub_buffer(parent, MemFlags::empty(), origin..origin + CHILD_SIZE)?;
            if fixture.play([Op::Migrate { object, to_host: true }])? { fixture.verify_all() } else { Ok(()) }
        });
    }
    Ok(())
}

fn bounds(cx: &TestContext) -> Check {
    let step = cx.device().base_alignment()?;
    let parent = cx.buffer(0, 4 * step)?;
    let regions = [
        (0, 4 * step + 1, CL_INVALID_VALUE),
        (step, 3 * step + 1, CL_INVALID_VALUE),
        (4 * step, 1, CL_INVALID_VALUE),
        (0usize.wrapping_sub(step), 2 * step, CL_INVALID_VALUE),
        (2 * step, 0usize.wrapping_sub(step), CL_INVALID_VALUE),
        (0, 0, CL_INVALID_BUFFER_SIZE),
        (step, 0, CL_INVALID_BUFFER_SIZE),
    ];
    for (origin, size, code) in regions {
        cx.case(format_args!("origin {origin} size {size} of {} bytes", 4 * step), || {
            cx.expect_refusal(|| parent.sub_buffer(0, origin, size), &[code])
        });
    }
    for (origin, size) in [(0, 4 * step), (3 * step, step), (step, 1)] {
        cx.case(format_args!("origin {origin} size {size} of {} bytes", 4 * step), || {
            Ok(parent.sub_buffer(0, origin, size).map(drop)?)
        });
    }
    Ok(())
}

fn misaligned(cx: &TestContext) -> Check {
    let step = cx.device().base_alignment()?;
    if step == 1 {
        return skip("every origin is aligned on this device");
    }
    let parent = cx.buffer(0, 4 * step)?;
    for origin in [1, step / 2, 2 * step - 1] {
        cx.case(format_args!("origin {origin} with an alignment of {step} bytes"), || {
            cx.expect_refusal(|| parent.sub_buffer(0, origin, 1), &[CL_MISALIGNED_SUB_BUFFER_OFFSET])
        });
    }
    Ok(())
}

fn nested(cx: &TestContext) -> Check {
    let parent = cx.buffer(0, SIZE)?;
    let child = parent.sub_buffer(0, 0, 1000)?;
    cx.expect_refusal(|| child.sub_buffer(0, 0, 100), &[CL_INVALID_MEM_OBJECT])
}

fn siblings(cx: &TestContext, rect: bool) -> Check {
    let step = cx.device().base_alignment()?.next_multiple_of(256);
    for (salt, (_, placement)) in (0..).zip(PLACEMENTS) {
        let mut fixture = BufferFixture::new(cx, salt << 16);
        cx.case(
            format_args!(
                "A is {placement}; B, C and D are its bytes from 0, {step} and {}, each {} long",
                2 * step,
                2 * step
            ),
            || {
                let parent = fixture.buffer(placement, 4 * step)?;
                let mut part =
                    |first| fixture.sub_buffer(parent, MemFlags::empty(), first * step..(first + 2) * step);
                let (low, middle, high) = (part(0)?, part(1)?, part(2)?);
                let rows = |x| Side { origin: [x, 0, 0], pitches: [16, 64] };
                fixture.play(
                    [
                        Op::Copy { at: (low, 3), to: (high, 3), size: step + 9 },
                        Op::CopyRect { at: (high, rows(100)), to: (low, rows(100)), region: [5, 3, 2] },
                        Op::Write { at: (low, step + 1), size: 99 },
                        Op::Read { at: (middle, 0), size: 2 * step },
                        Op::Map { at: (middle, step), size: 77, flags: MapFlags::WRITE },
                        Op::Map { at: (high, 0), size: 99, flags: MapFlags::READ },
                        Op::Copy { at: (low, step), to: (middle, 9), size: 10 },
                        Op::CopyRect { at: (low, rows(step)), to: (middle, rows(4)), region: [5, 3, 2] },
                    ]
                    .into_iter()
                    .filter(|op| is_rect_copy(op) == rect),
                )?;
                fixture.verify_all()
            },
        );
    }
    Ok(())
}
