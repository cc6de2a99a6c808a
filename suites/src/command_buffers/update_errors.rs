//! Invalid calls of mutable dispatch. A refused update must change nothing.

use super::dispatch::{Bench, Dispatch, FIRST, INPUT, SECOND, launch_test};
use super::flagged;
use super::needs::{FIELDS, only_if, updatable};
use super::updates::{ARGUMENTS, BUFFER_ASSERTS, GLOBAL, LOCAL, MUTABLE, NO_MORE_GROUPS};
use super::updates::{any_field, changed, one_launch, towards};
use crate::support::runtime::UNASSIGNED;
use clproof_harness::cl::{
    Arg, CallError, CommandBuffer, Flaw, List, MutableCommand, Query, SvmPointer, Update,
};
use clproof_harness::{Check, Harm, Harms, Need, Test, skip};
use opencl_sys::*;

const RULE: &str = "cl_khr_command_buffer_mutable_dispatch, clUpdateMutableCommandsKHR: its errors, after which no update is kept";
const RECORDING: &str = "cl_khr_command_buffer_mutable_dispatch, clCommandNDRangeKernelKHR: its errors";
const EXEC_INFO: u64 = CL_MUTABLE_DISPATCH_EXEC_INFO_KHR;
const UPDATABLE: u64 = CL_MUTABLE_DISPATCH_UPDATABLE_FIELDS_KHR;

/// A name, the fields that must be updatable, the right codes, a flaw, and what else is done to a valid update.
type Row = (&'static str, u64, &'static [i32], Option<Flaw>, fn(&mut Update));

#[rustfmt::skip]
const ROWS: &[Row] = &[
    ("null_types", 0, &[CL_INVALID_VALUE], Some(Flaw::NullList(List::ConfigTypes)), |_| {}),
    ("unknown_type", 0, &[CL_INVALID_VALUE], Some(Flaw::UnknownEntry(List::ConfigTypes)), |_| {}),
    ("null_configs", 0, &[CL_INVALID_VALUE], Some(Flaw::NullList(List::Configs)), |_| {}),
    ("no_configs", 0, &[CL_INVALID_VALUE], Some(Flaw::ZeroCount(List::Configs)), |_| {}),
    ("null_config", 0, &[CL_INVALID_VALUE], Some(Flaw::NullEntry(List::Configs)), |_| {}),
    ("null_command", 0, &[CL_INVALID_MUTABLE_COMMAND_KHR], Some(Flaw::NullOperand), |_| {}),
    ("other_dimensions", 0, &[CL_INVALID_OPERATION], None, |update| update.dimensions = 2),
    ("null_args", ARGUMENTS, &[CL_INVALID_VALUE], Some(Flaw::NullList(List::Args)), |_| {}),
    ("no_args", ARGUMENTS, &[CL_INVALID_VALUE], Some(Flaw::ZeroCount(List::Args)), |_| {}),
    // Without shared virtual memory, these four are also invalid operations.
    ("null_svm_args", ARGUMENTS, &[CL_INVALID_VALUE, CL_INVALID_OPERATION], Some(Flaw::NullList(List::SvmArgs)), add_svm_arg),
    ("no_svm_args", ARGUMENTS, &[CL_INVALID_VALUE, CL_INVALID_OPERATION], Some(Flaw::ZeroCount(List::SvmArgs)), add_svm_arg),
    ("null_exec_infos", EXEC_INFO, &[CL_INVALID_VALUE, CL_INVALID_OPERATION], Some(Flaw::NullList(List::ExecInfos)), add_exec_info),
    ("no_exec_infos", EXEC_INFO, &[CL_INVALID_VALUE, CL_INVALID_OPERATION], Some(Flaw::ZeroCount(List::ExecInfos)), add_exec_info),
    ("unknown_exec_info", EXEC_INFO, &[CL_INVALID_VALUE, CL_INVALID_OPERATION], None, |update| update.exec_infos.push((UNASSIGNED, vec![0; 4]))),
    ("arg_index", ARGUMENTS, &[CL_INVALID_ARG_INDEX], None, |update| update.args.push((8, Arg::value(1_u32)))),
    ("arg_size", ARGUMENTS, &[CL_INVALID_ARG_SIZE], None, |update| update.args.push((1, Arg::value(1_u8)))),
    ("uneven_local_size", LOCAL, &[CL_INVALID_WORK_GROUP_SIZE, CL_INVALID_OPERATION], None, |update| update.local = Some([5, 1, 1])),
    ("uneven_global_size", GLOBAL, &[CL_INVALID_WORK_GROUP_SIZE, CL_INVALID_OPERATION], None, |update| update.global = Some([7, 4, 2])),
];

pub fn tests() -> Vec<Test> {
    let rows = ROWS.iter().map(|row| {
        launch_test(format!("errors::update::{}", row.0), RULE, |bench| refuses(bench, row))
            .needs_that(|device| updatable(device, row.1))
    });
    let others = [
        launch_test("errors::update::keeps_nothing", RULE, keeps_nothing),
        launch_test("errors::update::null", RULE, refuses_null),
        launch_test("errors::update::not_finalized", RULE, refuses_while_recording),
        launch_test("errors::update::not_mutable", RULE, refuses_without_the_flag),
        launch_test("errors::update::foreign_command", RULE, refuses_a_foreign_command),
        launch_test("errors::update::fixed_field", RULE, refuses_fixed_fields),
        launch_test("errors::launch::assertion_without_local_size", RECORDING, refuses_free_groups),
        launch_test("errors::launch::unsupported_field", RECORDING, refuses_unsupported_fields).needs_that(
            |device| {
                let fields = device.command_buffers()?.updatable_fields;
                only_if(FIELDS.iter().any(|(field, _)| fields & field == 0), "a field that cannot be updated")
            },
        ),
    ];
    rows.chain(others).map(|test| test.needs_that(any_field)).collect()
}

/// Only a program that has made an invalid call sees an update that was wrongly kept.
fn expect_unchanged(bench: &Bench, commands: &CommandBuffer<'_>, launches: &[Dispatch]) -> Check {
    bench.expect_run("a run after the refusal", commands, launches).harms(Harm::InvalidCall)
}

fn add_svm_arg(update: &mut Update) {
    update.args.retain(|(index, _)| *index != INPUT);
    update.svm_args.push((INPUT, SvmPointer::NULL));
}

fn add_exec_info(update: &mut Update) {
    update.exec_infos.push((CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM, CL_FALSE.to_ne_bytes().into()));
}

/// Updates two launches in one call. Only the second config is spoilt, unless the flaw lies in each.
fn attempt(
    bench: &Bench,
    &(_, _, _, flaw, spoil): &Row,
) -> Check<(CommandBuffer<'static>, Result<(), CallError>)> {
    let mut commands = flagged(bench.cx, &bench.queue, MUTABLE)?;
    let (first, second) = (
        bench.record_mutable(&mut commands, FIRST, None)?,
        bench.record_mutable(&mut commands, SECOND, None)?,
    );
    commands.finalize()?;
    let mut spoilt = bench.update(SECOND, towards(bench, SECOND, FIRST)?);
    spoil(&mut spoilt);
    let updates = [(&first, bench.update(FIRST, towards(bench, FIRST, SECOND)?)), (&second, spoilt)];
    let result = bench.cx.invalid_call(|| commands.update(&updates, flaw));
    Ok((commands, result))
}

fn refuses(bench: &Bench, row: &Row) -> Check {
    bench.cx.expect_error(attempt(bench, row)?.1, row.2)
}

/// It leaves out the rows with NULL pointers, on which a driver may crash. Each row's code has a test of its own.
fn keeps_nothing(bench: &Bench) -> Check {
    for row @ &(name, fields, _, flaw, _) in ROWS {
        if matches!(flaw, None | Some(Flaw::UnknownEntry(_)))
            && updatable(bench.cx.capabilities(), fields).is_ok()
        {
            bench.cx.case(name, || match attempt(bench, row)? {
                (commands, Err(_)) => expect_unchanged(bench, &commands, &[FIRST, SECOND]),
                (_, Ok(())) => skip("needs an update that is refused"),
            });
        }
    }
    Ok(())
}

fn refuses_null(bench: &Bench) -> Check {
    let (cx, (commands, command)) = (bench.cx, one_launch(bench, MUTABLE, FIRST, None)?);
    let (null, updates) = (cx.null_command_buffer()?, [(&command, bench.update(FIRST, FIRST))]);
    let codes = [CL_INVALID_COMMAND_BUFFER_KHR, CL_INVALID_MUTABLE_COMMAND_KHR];
    cx.case("an update of a NULL command buffer", || {
        cx.expect_refusal(|| null.update(&updates, None), &codes)
    });
    cx.doing("a query of a NULL command");
    let query = || MutableCommand::null(&commands).bytes(CL_MUTABLE_COMMAND_COMMAND_TYPE_KHR);
    cx.expect_refusal(query, &[CL_INVALID_MUTABLE_COMMAND_KHR])
}

fn refuses_while_recording(bench: &Bench) -> Check {
    let mut commands = flagged(bench.cx, &bench.queue, MUTABLE)?;
    let command = bench.record_mutable(&mut commands, FIRST, None)?;
    let updates = [(&command, bench.update(FIRST, towards(bench, FIRST, SECOND)?))];
    bench.cx.expect_refusal(|| commands.update(&updates, None), &[CL_INVALID_OPERATION])?;
    commands.finalize()?;
    expect_unchanged(bench, &commands, &[FIRST])
}

fn refuses_without_the_flag(bench: &Bench) -> Check {
    bench.cx.case("no configs", || {
        let mut commands = flagged(bench.cx, &bench.queue, 0)?;
        commands.finalize()?;
        bench.cx.expect_refusal(|| commands.update(&[], None), &[CL_INVALID_OPERATION])
    });
    // The handle is of no use to a valid program.
    let recorded = one_launch(bench, 0, FIRST, None).harms(Harm::InvalidCall);
    let (commands, command) = recorded.map_err(|stop| stop.after("asking for a launch's handle"))?;
    let updates = [(&command, bench.update(FIRST, towards(bench, FIRST, SECOND)?))];
    bench.cx.expect_refusal(|| commands.update(&updates, None), &[CL_INVALID_OPERATION])?;
    expect_unchanged(bench, &commands, &[FIRST])
}

fn refuses_a_foreign_command(bench: &Bench) -> Check {
    let ((commands, _), (other, foreign)) =
        (one_launch(bench, MUTABLE, FIRST, None)?, one_launch(bench, MUTABLE, FIRST, None)?);
    let updates = [(&foreign, bench.update(FIRST, towards(bench, FIRST, SECOND)?))];
    bench.cx.expect_refusal(|| commands.update(&updates, None), &[CL_INVALID_MUTABLE_COMMAND_KHR])?;
    expect_unchanged(bench, &other, &[FIRST])
}

/// The launch is recorded with every field that the device can update, but one.
fn refuses_fixed_fields(bench: &Bench) -> Check {
    let (cx, all) = (bench.cx, bench.cx.capabilities().command_buffers()?.updatable_fields);
    let refuses = |field: u64, update: Update| {
        let (commands, command) = one_launch(bench, MUTABLE, FIRST, Some(&[UPDATABLE, all & !field]))?;
        cx.expect_refusal(|| commands.update(&[(&command, update)], None), &[CL_INVALID_OPERATION])?;
        expect_unchanged(bench, &commands, &[FIRST])
    };
    for (field, name) in FIELDS {
        let mut update = bench.update(FIRST, changed(FIRST, SECOND, field));
        if field == EXEC_INFO {
            add_exec_info(&mut update);
        }
        cx.case(format_args!("without {name}"), || refuses(field, update));
    }
    if cx.has(Need::Svm)? {
        let mut update = bench.update(FIRST, FIRST);
        add_svm_arg(&mut update);
        cx.case("an SVM pointer without CL_MUTABLE_DISPATCH_ARGUMENTS_KHR", || refuses(ARGUMENTS, update));
    }
    Ok(())
}

fn refuses_free_groups(bench: &Bench) -> Check {
    let (cx, free) = (bench.cx, Dispatch { local: None, ..FIRST });
    cx.case("asserted for the command buffer", || {
        let properties = [CL_COMMAND_BUFFER_FLAGS_KHR, MUTABLE, BUFFER_ASSERTS, NO_MORE_GROUPS];
        let mut commands = cx.create_command_buffer(&[bench.queue.queue()], Some(&properties), None)?;
        cx.expect_refusal(|| bench.record_mutable(&mut commands, free, None), &[CL_INVALID_VALUE])
    });
    cx.case("asserted for the launch", || {
        let (mut commands, properties) =
            (flagged(cx, &bench.queue, MUTABLE)?, [CL_MUTABLE_DISPATCH_ASSERTS_KHR, NO_MORE_GROUPS]);
        cx.expect_refusal(
            || bench.record_mutable(&mut commands, free, Some(&properties)),
            &[CL_INVALID_VALUE],
        )
    });
    Ok(())
}

fn refuses_unsupported_fields(bench: &Bench) -> Check {
    let (cx, supported) = (bench.cx, bench.cx.capabilities().command_buffers()?.updatable_fields);
    for (field, name) in FIELDS.into_iter().filter(|(field, _)| supported & field == 0) {
        cx.case(name, || {
            let mut commands = flagged(cx, &bench.queue, MUTABLE)?;
            cx.expect_refusal(
                || bench.record_mutable(&mut commands, FIRST, Some(&[UPDATABLE, field])),
                &[CL_INVALID_OPERATION],
            )
        });
    }
    Ok(())
}
