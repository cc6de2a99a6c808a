//! Programs from source: what they say before and after a build, and builds that fail.

use crate::support::runtime::answers::{Answers, named};
use crate::support::runtime::callback_log::CallbackLog;
use crate::support::runtime::expect_that;
use crate::support::runtime::names::expect_named;
use crate::support::runtime::names::{BINARY_TYPES, BOOLEANS, BUILD_STATUSES};
use crate::support::runtime::words::{FACTOR, expect_advances};
use clproof_harness::cl::{Ask, Build, Callback, Platform, Program, Query};
use clproof_harness::{Check, Need, Test, TestContext, settle};
use clproof_kernels::runtime::{ADVANCE, BROKEN};
use opencl_sys::*;
use std::sync::{Arc, OnceLock};

pub fn tests() -> Vec<Test> {
    let strings = "OpenCL API, clCreateProgramWithSource: the source is the strings in turn, each to its length or its terminator";
    let info = "OpenCL API, clGetProgramInfo and clGetProgramBuildInfo";
    let again =
        "OpenCL API, clBuildProgram: a program holds its latest build, made with that build's options";
    let failed = "OpenCL API, clBuildProgram: a failure is CL_BUILD_PROGRAM_FAILURE, with CL_BUILD_ERROR";
    let notify = "OpenCL API, clBuildProgram: pfn_notify is called when the build has ended, well or not";
    let unload = "OpenCL API, clUnloadPlatformCompiler: a later build loads the compiler again";
    vec![
        Test::new("source::strings", strings, from_strings),
        Test::new("source::long", strings, long_source),
        Test::new("source::unbuilt", info, unbuilt),
        Test::new("source::built", info, built),
        Test::new("build::again", again, built_again),
        Test::new("build::failure", failed, failure),
        Test::new("build::notify", notify, |cx| notified(cx, ADVANCE, CL_BUILD_SUCCESS)),
        Test::new("build::notify_failure", notify, |cx| notified(cx, BROKEN, CL_BUILD_ERROR)),
        Test::new("build::unload_compiler", unload, |cx| {
            unloaded(cx, || Ok(Platform::unload_any_compiler()?))
        }),
        Test::new("build::unload_platform_compiler", unload, |cx| {
            unloaded(cx, || Ok(cx.device().platform().unload_compiler()?))
        })
        .needs(Need::Version(1, 2)),
    ]
}

fn expect_source(cx: &TestContext, program: &Program, expected: &str) {
    Answers::of(cx, &program.info()).text_judged(named!(CL_PROGRAM_SOURCE), |source| {
        let (given, found) =
            (format!("the {} characters given", expected.len()), format!("{} others", source.len()));
        expect_that(cx, source == expected, given, found)
    });
}

fn from_strings(cx: &TestContext) -> Check {
    // The cuts lie within words.
    let (head, rest) = ADVANCE.split_at(ADVANCE.find("nel void").expect("it has a kernel"));
    let (middle, tail) = rest.split_at(rest.find("lobal_id").expect("it has an id"));
    let (long_head, long_tail) = (format!("{head}@ not source"), format!("{tail}@ not source"));
    type SourceStrings<'a> = (&'a str, &'a [&'a str], Option<&'a [usize]>);
    let forms: [SourceStrings; 3] = [
        ("no lengths", &[head, "", middle, tail], None),
        ("lengths of 0", &[head, middle, tail], Some(&[0, 0, 0])),
        ("lengths that stop early", &[&long_head, middle, &long_tail], Some(&[head.len(), 0, tail.len()])),
    ];
    for (name, strings, lengths) in forms {
        cx.case(name, || {
            let program = cx.program_from_strings(strings, lengths)?;
            expect_source(cx, &program, ADVANCE);
            program.build(Build::default())?;
            expect_advances(cx, cx, &program, FACTOR)
        });
    }
    Ok(())
}

/// The kernel follows 300,000 characters in 3,000 strings, with CRLF line ends.
fn long_source(cx: &TestContext) -> Check {
    let comment = format!("// {}\r\n", "x".repeat(95));
    let mut strings = vec![comment.as_str(); 3000];
    strings.extend(["#define FACTOR \\\r\n 5\r\n", ADVANCE.trim_end()]);
    let program = cx.program_from_strings(&strings, None)?;
    expect_source(cx, &program, &strings.concat());
    program.build("")?;
    expect_advances(cx, cx, &program, 5)
}

/// Checks what any program of the test's context says of its last build.
pub fn expect_state(cx: &TestContext, program: &Program, status: i32, binary_type: u32) -> Check {
    let info = program.info();
    let answers = Answers::of(cx, &info);
    answers.handles(named!(CL_PROGRAM_CONTEXT), "its context", &[cx.address()]);
    answers.value(named!(CL_PROGRAM_NUM_DEVICES), 1u32);
    answers.handles(named!(CL_PROGRAM_DEVICES), "its device", &[cx.device().address()]);
    let answers = Answers::of(cx, program);
    answers.named(named!(CL_PROGRAM_BUILD_STATUS), BUILD_STATUSES, status);
    if cx.has(Need::Version(1, 2))? {
        answers.named(named!(CL_PROGRAM_BINARY_TYPE), BINARY_TYPES, binary_type);
    }
    Ok(())
}

pub fn expect_options(cx: &TestContext, program: &Program, options: &str) {
    Answers::of(cx, program).text_judged(named!(CL_PROGRAM_BUILD_OPTIONS), |actual| {
        let same = options.split_whitespace().eq(actual.split_whitespace());
        expect_that(cx, same, format!("{options:?}"), format!("{actual:?}"))
    });
}

fn unbuilt(cx: &TestContext) -> Check {
    let program = cx.program_from_source(ADVANCE)?;
    expect_state(cx, &program, CL_BUILD_NONE, CL_PROGRAM_BINARY_TYPE_NONE)?;
    let answers = Answers::of(cx, &program);
    answers.text(named!(CL_PROGRAM_BUILD_OPTIONS), "");
    answers.text(named!(CL_PROGRAM_BUILD_LOG), "");
    Answers::of(cx, &program.info()).array(named!(CL_PROGRAM_BINARY_SIZES), &[0usize]);
    Ok(())
}

fn built(cx: &TestContext) -> Check {
    let program = cx.program(ADVANCE, "-D FACTOR=5")?;
    expect_state(cx, &program, CL_BUILD_SUCCESS, CL_PROGRAM_BINARY_TYPE_EXECUTABLE)?;
    expect_source(cx, &program, ADVANCE);
    expect_options(cx, &program, "-D FACTOR=5");
    Answers::of(cx, &*program).text_judged(named!(CL_PROGRAM_BUILD_LOG), |_| Ok(()));
    let info = program.info();
    let answers = Answers::of(cx, &info);
    if cx.has(Need::Version(2, 1))? {
        answers.judged(named!(CL_PROGRAM_IL), |id| {
            let answer = info.ask(id, Ask::value(8));
            let found = (answer.code, answer.size, answer.bytes == [Ask::SIZE.poison; 8]);
            cx.expect_eq(
                "the code, the size, and whether the value is untouched",
                (CL_SUCCESS, Some(0), true),
                found,
            )
        });
    }
    if cx.has(Need::Version(2, 2))? {
        answers.named(named!(CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT), BOOLEANS, CL_FALSE);
        answers.named(named!(CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT), BOOLEANS, CL_FALSE);
    }
    if cx.has(Need::Version(3, 0))? && !cx.has(Need::GlobalVariables)? {
        Answers::of(cx, &*program).value(named!(CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE), 0usize);
    }
    Ok(())
}

fn built_again(cx: &TestContext) -> Check {
    let program = cx.program_from_source(ADVANCE)?;
    for (options, factor) in [("-D FACTOR=5", 5), ("-D FACTOR=7", 7), ("", FACTOR)] {
        cx.case(format_args!("options {options:?}"), || {
            program.build(options)?;
            expect_options(cx, &program, options);
            expect_advances(cx, cx, &program, factor)?;
            Ok(cx.queue().finish()?)
        });
        // A driver may let go of a launch's kernel a moment after it is complete.
        settle();
    }
    Ok(())
}

/// What a log holds is the driver's choice.
pub fn expect_error_logged(cx: &TestContext, program: &Program) {
    let answers = Answers::of(cx, program);
    answers.named(named!(CL_PROGRAM_BUILD_STATUS), BUILD_STATUSES, CL_BUILD_ERROR);
    answers.text_judged(named!(CL_PROGRAM_BUILD_LOG), |log| {
        if !log.contains("clproof_stops_here") {
            cx.warn("the log of a failed build lacks the words of its #error");
        }
        Ok(())
    });
}

fn failure(cx: &TestContext) -> Check {
    let program = cx.program_from_source(BROKEN)?;
    cx.expect_refusal(|| program.build("-D OTHER"), &[CL_BUILD_PROGRAM_FAILURE])?;
    expect_error_logged(cx, &program);
    expect_options(cx, &program, "-D OTHER");
    cx.case("built again with the error mended", || {
        program.build("-D MENDED")?;
        expect_state(cx, &program, CL_BUILD_SUCCESS, CL_PROGRAM_BINARY_TYPE_EXECUTABLE)?;
        let log = program.string(CL_PROGRAM_BUILD_LOG)?;
        expect_that(
            cx,
            !log.contains("clproof_stops_here"),
            "the log of the last build",
            "the earlier error",
        )?;
        expect_advances(cx, cx, &program, FACTOR)
    });
    cx.case("a syntax error", || {
        cx.expect_refusal(|| cx.build(ADVANCE, "-D FACTOR=)"), &[CL_BUILD_PROGRAM_FAILURE])
    });
    Ok(())
}

/// Waits for a build that has a callback, however long it takes.
pub fn await_build(program: &Program) -> Check {
    while program.scalar::<i32>(CL_PROGRAM_BUILD_STATUS)? == CL_BUILD_IN_PROGRESS {
        settle();
    }
    Ok(())
}

fn notified(cx: &TestContext, source: &str, status: i32) -> Check {
    let (program, log) = (Arc::new(cx.program_from_source(source)?), CallbackLog::default());
    let (seen, mut build) = (Arc::new(OnceLock::new()), Build::from(""));
    let (own_log, own_seen, weak) = (log.clone(), Arc::clone(&seen), Arc::downgrade(&program));
    build.notify = Some(Callback::new(move |called| {
        own_seen.get_or_init(|| weak.upgrade().map(|program| program.scalar::<i32>(CL_PROGRAM_BUILD_STATUS)));
        own_log.push(0, called);
    }));
    match program.build(build) {
        Err(error) if status == CL_BUILD_ERROR && error.code == CL_BUILD_PROGRAM_FAILURE => {}
        other => other?,
    }
    await_build(&program)?;
    log.expect_each(cx, &[0], program.address())?;
    let seen = seen.get().cloned().flatten().expect("the callback has run while the program lived")?;
    expect_named(cx, BUILD_STATUSES, "CL_PROGRAM_BUILD_STATUS within the callback", status, seen)?;
    if status == CL_BUILD_SUCCESS { expect_advances(cx, cx, &program, FACTOR) } else { Ok(()) }
}

fn unloaded(cx: &TestContext, unload: impl Fn() -> Check) -> Check {
    let earlier = cx.program(ADVANCE, "")?;
    unload()?;
    cx.case("a program built before", || expect_advances(cx, cx, &earlier, FACTOR));
    cx.case("a program built after", || expect_advances(cx, cx, &cx.build(ADVANCE, "-D FACTOR=7")?, 7));
    Ok(())
}
