//! `clUpdateMutableCommandsKHR`: later runs have what an update gave, and all else stays.

use super::dispatch::{Bench, Dispatch, FIRST, INPUT, SECOND, input_word, launch_test};
use super::enqueue::start;
use super::flagged;
use super::needs::{self, only_if, updatable};
use super::queries::expect_state;
use super::scene::svm;
use crate::support::runtime::gate::open_during;
use clproof_harness::cl::{CommandBuffer, MutableCommand, Recording, Update};
use clproof_harness::{Capabilities, Check, Need, Stop, Test};
use opencl_sys::*;

pub const OFFSET: u64 = CL_MUTABLE_DISPATCH_GLOBAL_OFFSET_KHR;
pub const GLOBAL: u64 = CL_MUTABLE_DISPATCH_GLOBAL_SIZE_KHR;
pub const LOCAL: u64 = CL_MUTABLE_DISPATCH_LOCAL_SIZE_KHR;
pub const ARGUMENTS: u64 = CL_MUTABLE_DISPATCH_ARGUMENTS_KHR;
pub const MUTABLE: u64 = CL_COMMAND_BUFFER_MUTABLE_KHR;
/// `opencl-sys` 0.6 has another value than the registry for `CL_COMMAND_BUFFER_MUTABLE_DISPATCH_ASSERTS_KHR`.
pub const BUFFER_ASSERTS: u64 = 0x12b7;
pub const NO_MORE_GROUPS: u64 = CL_MUTABLE_DISPATCH_ASSERT_NO_ADDITIONAL_WORK_GROUPS_KHR;

const RULE: &str = "cl_khr_command_buffer_mutable_dispatch, clUpdateMutableCommandsKHR: an update changes what it names, in that command alone, for all later runs";

/// A name, the fields that change, and the launch as it is recorded and after each update.
#[rustfmt::skip]
const WALKS: &[(&str, u64, &[Dispatch])] = &[
    ("values", ARGUMENTS, &[FIRST, Dispatch { salt: 2, ..FIRST }, Dispatch { salt: 3, ..FIRST }]),
    ("buffers", ARGUMENTS, &[FIRST, Dispatch { out: 1, ..FIRST }, Dispatch { out: 1, input: Some(1), ..FIRST }, FIRST]),
    ("null_buffer", ARGUMENTS, &[FIRST, Dispatch { input: None, ..FIRST }, FIRST]),
    ("local_memory", ARGUMENTS, &[FIRST, Dispatch { room: 96, ..FIRST }, FIRST]),
    ("offset", OFFSET, &[FIRST, Dispatch { offset: SECOND.offset, ..FIRST }, Dispatch { offset: Some([0; 3]), ..FIRST }]),
    ("offset_from_null", OFFSET, &[Dispatch { offset: None, ..FIRST }, FIRST]),
    ("global_size", GLOBAL, &[FIRST, Dispatch { global: SECOND.global, ..FIRST }, Dispatch { global: [2, 2, 1], ..FIRST }]),
    ("global_size_with_free_groups", GLOBAL, &[Dispatch { local: None, ..FIRST }, Dispatch { local: None, global: [7, 3, 1], ..FIRST }]),
    ("local_size", LOCAL, &[FIRST, Dispatch { local: SECOND.local, ..FIRST }, FIRST]),
    ("local_size_from_null", LOCAL, &[Dispatch { local: None, ..FIRST }, FIRST]),
    // Neither new size suits the other's old one.
    ("both_sizes", GLOBAL | LOCAL, &[FIRST, Dispatch { global: [9, 1, 1], local: Some([3, 1, 1]), ..FIRST }, FIRST]),
    ("one_dimension", OFFSET | GLOBAL, &[Dispatch { dimensions: 1, ..FIRST }, Dispatch { dimensions: 1, offset: SECOND.offset, global: SECOND.global, ..FIRST }]),
];

pub fn tests() -> Vec<Test> {
    let walks = WALKS.iter().map(|&(name, fields, walk)| {
        launch_test(format!("update::{name}"), RULE, move |bench| follows(bench, fields, walk))
            .needs_that(move |device| updatable(device, fields))
    });
    let any = |name, body: fn(&Bench) -> Check| {
        launch_test(format!("update::{name}"), RULE, body).needs_that(any_field)
    };
    let others = [
        any("several_commands", changes_only_the_named),
        any("before_the_first_run", accumulates),
        any("nothing", changes_nothing),
        any("many_times", changes_many_times).chatty(),
        any("while_pending", spares_an_earlier_run)
            .needs_that(|device| updatable(device, ARGUMENTS))
            .needs_that(needs::simultaneous_use),
        any("ranges_while_pending", spares_earlier_ranges).needs_that(needs::simultaneous_use),
        any("kernel_is_left_alone", leaves_the_kernel_alone)
            .needs_that(|device| updatable(device, ARGUMENTS)),
        any("svm_argument", takes_svm).needs(Need::Svm).needs_that(|device| updatable(device, ARGUMENTS)),
        any("no_additional_work_groups", keeps_an_assertion).needs_that(|device| updatable(device, GLOBAL)),
        any("zero_work_dim", keeps_the_dimensions).needs_that(|device| needs::ZERO_WORK_DIM.require(device)),
        any("late_arguments", takes_late_arguments)
            .needs_that(|device| updatable(device, ARGUMENTS))
            .needs_that(|device| needs::LATE_ARGUMENTS.require(device)),
    ];
    walks.chain(others).collect()
}

pub fn any_field(device: &Capabilities) -> Check {
    updatable(device, 0)?;
    only_if(
        device.command_buffers()?.updatable_fields & (OFFSET | GLOBAL | LOCAL | ARGUMENTS) != 0,
        "updates of ranges or arguments",
    )
}

/// `old` with those `fields` of `new`. It keeps its output and dimensions.
pub fn changed(old: Dispatch, new: Dispatch, fields: u64) -> Dispatch {
    let from = |field| if fields & field != 0 { new } else { old };
    let Dispatch { salt, input, room, .. } = from(ARGUMENTS);
    Dispatch {
        salt,
        input,
        room,
        offset: from(OFFSET).offset,
        global: from(GLOBAL).global,
        local: from(LOCAL).local,
        ..old
    }
}

/// `old` with as much of `new` as the device can update.
pub fn towards(bench: &Bench, old: Dispatch, new: Dispatch) -> Check<Dispatch> {
    Ok(changed(old, new, bench.cx.capabilities().command_buffers()?.updatable_fields))
}

/// A finalized command buffer with one launch, whose `properties` default to every updatable field.
pub fn one_launch(
    bench: &Bench,
    flags: u64,
    dispatch: Dispatch,
    properties: Option<&[u64]>,
) -> Check<(CommandBuffer<'static>, MutableCommand)> {
    let mut commands = flagged(bench.cx, &bench.queue, flags)?;
    let command = bench.record_mutable(&mut commands, dispatch, properties)?;
    commands.finalize()?;
    Ok((commands, command))
}

fn follows(bench: &Bench, fields: u64, walk: &[Dispatch]) -> Check {
    let (commands, command) =
        one_launch(bench, MUTABLE, walk[0], Some(&[CL_MUTABLE_DISPATCH_UPDATABLE_FIELDS_KHR, fields]))?;
    bench.expect_run("before any update", &commands, &walk[..1])?;
    for (number, pair) in (1..).zip(walk.windows(2)) {
        commands.update(&[(&command, bench.update(pair[0], pair[1]))], None)?;
        (1..=2).try_for_each(|run| {
            bench.expect_run(format_args!("run {run} after update {number}"), &commands, &pair[1..])
        })?;
    }
    Ok(())
}

/// Both launches were recorded from one kernel.
fn changes_only_the_named(bench: &Bench) -> Check {
    let mut commands = flagged(bench.cx, &bench.queue, MUTABLE)?;
    let (first, second) = (
        bench.record_mutable(&mut commands, FIRST, None)?,
        bench.record_mutable(&mut commands, SECOND, None)?,
    );
    commands.finalize()?;
    let (new_first, new_second) = (towards(bench, FIRST, SECOND)?, towards(bench, SECOND, FIRST)?);
    commands.update(&[(&second, bench.update(SECOND, new_second))], None)?;
    bench.expect_run("an update of the second of two launches", &commands, &[FIRST, new_second])?;
    commands.update(
        &[(&second, bench.update(new_second, SECOND)), (&first, bench.update(FIRST, new_first))],
        None,
    )?;
    bench.expect_run("one update of both launches", &commands, &[new_first, SECOND])?;
    commands.update(&[(&first, bench.update(new_first, FIRST))], None)?;
    bench.expect_run("an update of the first of two launches", &commands, &[FIRST, SECOND])
}

/// Each field changes in a call of its own, with no run between them.
fn accumulates(bench: &Bench) -> Check {
    let ((commands, command), mut now) = (one_launch(bench, MUTABLE, FIRST, None)?, FIRST);
    let goal = towards(bench, FIRST, SECOND)?;
    for field in [ARGUMENTS, OFFSET, GLOBAL, LOCAL] {
        let next = changed(now, goal, field);
        commands.update(&[(&command, bench.update(now, next))], None)?;
        now = next;
    }
    bench.expect_run("an update of each field in turn", &commands, &[goal])
}

fn changes_nothing(bench: &Bench) -> Check {
    let (commands, command) = one_launch(bench, MUTABLE, FIRST, None)?;
    commands.update(&[(&command, bench.update(FIRST, FIRST))], None)?;
    bench.expect_run("a config that names no field", &commands, &[FIRST])?;
    commands.update(&[], None).map_err(|error| Stop::from(error).after("no configs"))?;
    bench.expect_run("no configs", &commands, &[FIRST])
}

fn changes_many_times(bench: &Bench) -> Check {
    let ((commands, command), mut now) = (one_launch(bench, MUTABLE, FIRST, None)?, FIRST);
    for number in 1..=300 {
        let base = if number % 2 == 0 { FIRST } else { SECOND };
        let next =
            towards(bench, now, Dispatch { salt: number, offset: Some([number as usize, 1, 2]), ..base })?;
        commands.update(&[(&command, bench.update(now, next))], None)?;
        bench.expect_run(format_args!("update {number}"), &commands, &[next])?;
        now = next;
    }
    Ok(())
}

fn spares_an_earlier_run(bench: &Bench) -> Check {
    let (commands, command) =
        one_launch(bench, MUTABLE | CL_COMMAND_BUFFER_SIMULTANEOUS_USE_KHR, FIRST, None)?;
    let (new, gate) = (Dispatch { out: 1, ..towards(bench, FIRST, SECOND)? }, bench.cx.user_event()?);
    let first = start(bench.queue.queue(), &commands, &[&gate])?;
    // The gate opens in any case, so an update that waits for the run does not hang.
    open_during(bench.cx, &gate, &[&first], || {
        commands.update(&[(&command, bench.update(FIRST, new))], None)?;
        Ok(start(bench.queue.queue(), &commands, &[&first])?.wait()?)
    })?;
    bench.expect_reports("a run that was enqueued before an update, and one after it", &[FIRST, new])
}

fn spares_earlier_ranges(bench: &Bench) -> Check {
    let (commands, command) =
        one_launch(bench, MUTABLE | CL_COMMAND_BUFFER_SIMULTANEOUS_USE_KHR, FIRST, None)?;
    let (new, gate) = (towards(bench, FIRST, changed(FIRST, SECOND, !ARGUMENTS))?, bench.cx.user_event()?);
    let first = start(bench.queue.queue(), &commands, &[&gate])?;
    open_during(bench.cx, &gate, &[&first], || {
        commands.update(&[(&command, bench.update(FIRST, new))], None)?;
        Ok(first.wait()?)
    })?;
    bench.expect_reports("a run that was enqueued before an update", &[FIRST])?;
    bench.expect_run("the next run", &commands, &[new])
}

fn leaves_the_kernel_alone(bench: &Bench) -> Check {
    let (commands, command) = one_launch(bench, MUTABLE, FIRST, None)?;
    let new = Dispatch { out: 1, ..changed(FIRST, SECOND, ARGUMENTS) };
    commands.update(&[(&command, bench.update(FIRST, new))], None)?;
    bench.expect_run("after an update", &commands, &[new])?;
    bench.expect_ordinary_launch("an ordinary launch of the kernel after an update", FIRST)?;
    // Nor does an update take its other arguments from the kernel.
    bench.kernel.set_args(&bench.args(Dispatch { salt: 5, ..FIRST }))?;
    let last = Dispatch { input: Some(0), ..new };
    commands.update(&[(&command, bench.update(new, last))], None)?;
    bench.expect_run("an update of one argument after clSetKernelArg of others", &commands, &[last])
}

fn takes_svm(bench: &Bench) -> Check {
    let shared = svm(bench.cx, bytemuck::bytes_of(&[input_word(2), input_word(3)]))?;
    let (commands, command) = one_launch(bench, MUTABLE, FIRST, None)?;
    let mut now = FIRST;
    for (input, offset) in [(2, 0), (3, 4)] {
        let next = Dispatch { salt: input as u32, ..FIRST };
        let update =
            Update { svm_args: vec![(INPUT, shared.start().plus(offset))], ..bench.update(now, next) };
        commands.update(&[(&command, update)], None)?;
        let when = format_args!("a pointer {offset} bytes into shared memory");
        bench.expect_run(when, &commands, &[Dispatch { input: Some(input), ..next }])?;
        now = next;
    }
    commands.update(&[(&command, bench.update(Dispatch { input: None, ..now }, now))], None)?;
    bench.expect_run("a buffer in the place of the pointer", &commands, &[now])
}

/// The number of work-groups may fall and rise again, as far as the recorded one.
fn keeps_an_assertion(bench: &Bench) -> Check {
    let (large, cx) = (Dispatch { global: SECOND.global, ..FIRST }, bench.cx);
    let (flags, of_launch) = (
        [CL_COMMAND_BUFFER_FLAGS_KHR, MUTABLE, BUFFER_ASSERTS, NO_MORE_GROUPS],
        [CL_MUTABLE_DISPATCH_ASSERTS_KHR, NO_MORE_GROUPS],
    );
    for (name, flags, of_launch) in
        [("the command buffer", &flags[..], None), ("the launch", &flags[..2], Some(&of_launch[..]))]
    {
        cx.case(format_args!("asserted for {name}"), || {
            let mut commands = cx.create_command_buffer(&[bench.queue.queue()], Some(flags), None)?;
            let command = bench.record_mutable(&mut commands, large, of_launch)?;
            commands.finalize()?;
            [(large, FIRST), (FIRST, large)].into_iter().try_for_each(|(old, new)| {
                commands.update(&[(&command, bench.update(old, new))], None)?;
                bench.expect_run(format_args!("the global size {:?}", new.global), &commands, &[new])
            })
        });
    }
    Ok(())
}

fn keeps_the_dimensions(bench: &Bench) -> Check {
    let ((commands, command), new) =
        (one_launch(bench, MUTABLE, FIRST, None)?, towards(bench, FIRST, SECOND)?);
    commands.update(&[(&command, Update { dimensions: 0, ..bench.update(FIRST, new) })], None)?;
    bench.expect_run("an update with a work_dim of 0", &commands, &[new])
}

fn takes_late_arguments(bench: &Bench) -> Check {
    let (cx, mut commands) = (bench.cx, flagged(bench.cx, &bench.queue, MUTABLE)?);
    let how = Recording {
        properties: Some(&[CL_MUTABLE_DISPATCH_UPDATABLE_FIELDS_KHR, ARGUMENTS]),
        ..Default::default()
    };
    let command = commands.record_mutable(FIRST.command(&bench.kernel), how)?;
    commands.finalize()?;
    expect_state(cx, "while a launch lacks arguments", &commands, CL_COMMAND_BUFFER_STATE_FINALIZED_KHR)?;
    cx.expect_refusal(|| bench.queue.queue().enqueue_command_buffer(&commands), &[CL_INVALID_OPERATION])?;
    let update = Update { args: (0..).zip(bench.args(FIRST)).collect(), ..bench.update(FIRST, FIRST) };
    commands.update(&[(&command, update)], None)?;
    expect_state(cx, "once all arguments are set", &commands, CL_COMMAND_BUFFER_STATE_EXECUTABLE_KHR)?;
    bench.expect_run("arguments that were set after finalizing", &commands, &[FIRST])
}
