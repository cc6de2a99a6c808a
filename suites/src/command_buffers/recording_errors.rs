//! Invalid calls of the functions that record a command.

use super::dispatch::{Bench, Dispatch, FIRST, launch_test};
use super::kinds::{CommandKind, KINDS, LAUNCH, Memory};
use super::scene::{PIXEL, Scene, operands};
use super::{flagged, needs, queue_with, run, test};
use crate::support::buffers::fixture::expect_refusal;
use crate::support::runtime::UNASSIGNED;
use clproof_harness::cl::{Command, Flaw, List, Query, Recording};
use clproof_harness::{Check, Need, Test, TestContext};
use clproof_reference::buffers::{Object, Op, Ruling, Side};
use opencl_sys::*;

/// What can be wrong with a call of any recording function.
#[derive(Clone, Copy, PartialEq)]
enum Mistake {
    NullCommandBuffer,
    Finalized,
    OtherQueue,
    UnknownProperty,
    MutableHandle,
    UnknownSyncPoint,
    OtherContext,
    Flawed(Flaw),
}

const SYNC_POINTS: i32 = CL_INVALID_SYNC_POINT_WAIT_LIST_KHR;
const MISTAKES: [(&str, Mistake, i32); 10] = [
    ("null_command_buffer", Mistake::NullCommandBuffer, CL_INVALID_COMMAND_BUFFER_KHR),
    ("finalized", Mistake::Finalized, CL_INVALID_OPERATION),
    ("other_queue", Mistake::OtherQueue, CL_INVALID_COMMAND_QUEUE),
    ("unknown_property", Mistake::UnknownProperty, CL_INVALID_VALUE),
    ("mutable_handle", Mistake::MutableHandle, CL_INVALID_VALUE),
    ("unknown_sync_point", Mistake::UnknownSyncPoint, SYNC_POINTS),
    ("null_sync_points", Mistake::Flawed(Flaw::NullList(List::SyncPoints)), SYNC_POINTS),
    ("no_sync_points", Mistake::Flawed(Flaw::ZeroCount(List::SyncPoints)), SYNC_POINTS),
    ("other_context", Mistake::OtherContext, CL_INVALID_CONTEXT),
    ("null_operand", Mistake::Flawed(Flaw::NullOperand), CL_INVALID_MEM_OBJECT),
];

pub fn tests() -> Vec<Test> {
    let shared = "cl_khr_command_buffer, Recording Commands to a Command-Buffer: the errors of each function";
    let inherited = "cl_khr_command_buffer, Recording Commands to a Command-Buffer: a function has the errors of its clEnqueue function";
    let mistakes = MISTAKES.map(|(name, mistake, code)| {
        test(format!("errors::record::{name}"), shared, move |cx| refuses_in_each(cx, mistake, code))
    });
    // Regions of shared memory and of kernels that are out of bounds are undefined.
    let checked = KINDS.iter().filter(|kind| kind.name != LAUNCH && kind.memories[0] != Memory::Svm);
    let regions = checked.map(|kind| {
        test(format!("errors::regions::{}", kind.name), inherited, |cx| refuses_regions(cx, kind))
            .needs_that(|device| kind.needs(kind.memories[0], device))
    });
    let launches = [
        launch_test("errors::launch::ranges", inherited, refuses_ranges),
        launch_test("errors::launch::unset_arguments", inherited, refuses_unset_arguments)
            .needs_that(|device| needs::LATE_ARGUMENTS.require_earlier(device)),
    ];
    mistakes.into_iter().chain(regions).chain(launches).collect()
}

/// The code for a mistake in one kind of command, which is `None` for a barrier; `None` if it is no error there.
fn code_for(
    cx: &TestContext,
    kind: Option<&CommandKind>,
    mistake: Mistake,
    usual: i32,
) -> Check<Option<i32>> {
    let is_launch = kind.is_some_and(|kind| kind.name == LAUNCH);
    let is_svm = kind.is_some_and(|kind| kind.memories[0] == Memory::Svm);
    Ok(match mistake {
        Mistake::UnknownProperty if !is_launch && !needs::COMMAND_PROPERTIES.holds(cx.capabilities())? => {
            None
        }
        Mistake::MutableHandle if is_launch && cx.has(Need::Extension(needs::MUTABLE))? => None,
        Mistake::OtherContext if is_svm => None,
        Mistake::OtherContext | Mistake::Flawed(Flaw::NullOperand) if kind.is_none() => None,
        Mistake::Flawed(Flaw::NullOperand) if is_launch => Some(CL_INVALID_KERNEL),
        Mistake::Flawed(Flaw::NullOperand) if is_svm => Some(CL_INVALID_VALUE),
        _ => Some(usual),
    })
}

fn refuses_in_each(cx: &TestContext, mistake: Mistake, usual: i32) -> Check {
    if let Some(code) = code_for(cx, None, mistake, usual)? {
        cx.case("clCommandBarrierWithWaitListKHR", || refuses(cx, Command::Barrier, mistake, code));
    }
    for kind in KINDS.iter().filter(|kind| kind.needs(kind.memories[0], cx.capabilities()).is_ok()) {
        let Some(code) = code_for(cx, Some(kind), mistake, usual)? else { continue };
        cx.case(kind.function, || {
            let mut scene = Scene::new(cx);
            let op = (kind.examples)(&mut scene, kind.memories[0])?[0];
            scene.with_command(scene.step(op), |command| refuses(cx, command, mistake, code))??;
            scene.verify("a run after the refusal")
        });
    }
    Ok(())
}

/// Then it runs the command buffer, which must not have the command.
fn refuses(cx: &TestContext, command: Command<'_, '_>, mistake: Mistake, code: i32) -> Check {
    let context = if mistake == Mistake::OtherContext { cx.other_context()? } else { cx };
    let queue = context.create_queue(cx.capabilities().command_buffers()?.required_queue_properties)?;
    let (mut commands, other) = (context.command_buffer(&queue)?, queue_with(cx, 0)?);
    let valid = [commands.record(Command::Barrier, Recording::default())?];
    let (unknown, mut how) =
        ([valid[0], valid[0].other()], Recording { after: &valid, ..Default::default() });
    match mistake {
        Mistake::NullCommandBuffer => {
            let mut null = cx.null_command_buffer()?;
            return cx.expect_refusal(|| null.record(command, Recording::default()), &[code]);
        }
        Mistake::Finalized => commands.finalize()?,
        Mistake::OtherQueue => how.queue = Some(other.queue()),
        Mistake::UnknownProperty => how.properties = Some(&[UNASSIGNED as u64, 1]),
        Mistake::UnknownSyncPoint => how.after = &unknown,
        Mistake::Flawed(flaw) => how.flaw = Some(flaw),
        Mistake::MutableHandle | Mistake::OtherContext => {}
    }
    if mistake == Mistake::MutableHandle {
        cx.expect_refusal(|| commands.record_mutable(command, how), &[code])?;
    } else {
        cx.expect_refusal(|| commands.record(command, how), &[code])?;
    }
    if mistake != Mistake::Finalized {
        commands.finalize()?;
    }
    Ok(run(&queue, &commands, 1)?)
}

/// Invalid commands that are close to a valid one.
fn spoilt(op: Op, size_of: impl Fn(Object) -> usize) -> Vec<Op> {
    let past = |(object, _): (Object, usize), size| (object, size_of(object) - size + 4);
    // In whole pixels, so that the same places serve for images.
    let beyond = |(object, side): (Object, Side)| {
        (object, Side { origin: [size_of(object), side.origin[1], side.origin[2]], ..side })
    };
    match op {
        Op::Copy { at, to, size } => vec![
            Op::Copy { at: past(at, size), to, size },
            Op::Copy { at, to: past(to, size), size },
            Op::Copy { at, to: (at.0, at.1 + size - 1), size },
        ],
        Op::Fill { at, size, pattern } => vec![
            Op::Fill { at: past(at, size), size, pattern },
            Op::Fill { at: (at.0, at.1 + 1), size, pattern },
            Op::Fill { at, size: size + 1, pattern },
            Op::Fill { at: (at.0, 0), size: 12, pattern: 3 },
            Op::Fill { at: (at.0, 0), size: 256, pattern: 256 },
        ],
        Op::CopyRect { at, to, region } => vec![
            Op::CopyRect { at: beyond(at), to, region },
            Op::CopyRect { at, to: beyond(to), region },
            Op::CopyRect { at, to, region: [PIXEL, 0, 1] },
        ],
        Op::WriteRect { at, host, region } => vec![Op::WriteRect { at: beyond(at), host, region }],
        _ => Vec::new(),
    }
}

fn refuses_regions(cx: &TestContext, kind: &CommandKind) -> Check {
    let (mut scene, queue) = (Scene::new(cx), queue_with(cx, 0)?);
    let valid = (kind.examples)(&mut scene, kind.memories[0])?[0];
    for op in spoilt(valid, |object| scene.model().size(object)) {
        let Ruling::Refused(refusals) = scene.model().rule(&op) else { unreachable!("{op} is invalid") };
        cx.case(operands(op), || {
            let mut commands = flagged(cx, &queue, 0)?;
            scene.with_command(scene.step(op), |command| {
                expect_refusal(cx, || commands.record(command, Recording::default()), &refusals)
            })?
        });
    }
    Ok(())
}

fn refuses_ranges(bench: &Bench) -> Check {
    let cx = bench.cx;
    let too_many = 2 * cx.device().scalar::<usize>(CL_DEVICE_MAX_WORK_GROUP_SIZE)?;
    let huge = Dispatch { global: [too_many, 1, 1], local: Some([too_many, 1, 1]), ..FIRST };
    let rows: [(_, _, &[i32]); 3] = [
        (
            "no dimensions",
            Dispatch { dimensions: 0, ..FIRST },
            &[CL_INVALID_WORK_DIMENSION, CL_INVALID_GLOBAL_WORK_SIZE],
        ),
        (
            "a local size that does not divide",
            Dispatch { local: Some([3, 1, 1]), ..FIRST },
            &[CL_INVALID_WORK_GROUP_SIZE],
        ),
        ("a work-group that is too large", huge, &[CL_INVALID_WORK_GROUP_SIZE, CL_INVALID_WORK_ITEM_SIZE]),
    ];
    for (name, dispatch, codes) in rows {
        cx.case(name, || {
            let mut commands = flagged(cx, &bench.queue, 0)?;
            cx.expect_refusal(|| bench.record(&mut commands, dispatch), codes)
        });
    }
    Ok(())
}

fn refuses_unset_arguments(bench: &Bench) -> Check {
    let mut commands = flagged(bench.cx, &bench.queue, 0)?;
    bench.kernel.set_args(&bench.args(FIRST)[..7])?;
    let record = || commands.record(FIRST.command(&bench.kernel), Recording::default());
    bench.cx.expect_refusal(record, &[CL_INVALID_KERNEL_ARGS])
}
