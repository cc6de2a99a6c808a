//! Programs that are invalid, or too large for any device. They are built and never launched.

use crate::support::kernel_test::test;
use clproof_harness::Level::{Full, Quick};
use clproof_harness::cl::{Program, Query};
use clproof_harness::engine::{Source, isolated};
use clproof_harness::{Check, Failure, Kind, Level, Need, Reproducer, Test, TestContext};
use clproof_kernels::capacity::INVALID;
use opencl_sys::{CL_BUILD_PROGRAM_FAILURE, CL_PROGRAM_BUILD_LOG};

const NO_CRASH: &str = "OpenCL API, clBuildProgram: a build succeeds, or is CL_BUILD_PROGRAM_FAILURE";
const ERROR: &str =
    "OpenCL C, where it names a compilation error; C99 4, for #error: the program is not translated";
const DIAGNOSTIC: &str = "C99 5.1.1.3: breaking a syntax rule or a constraint gives a diagnostic";

/// What the specification asks of a compiler.
#[derive(Clone, Copy, PartialEq)]
enum Demand {
    /// The build fails.
    Error,
    /// The build fails, or has something in its log.
    Diagnostic,
    /// The program is unsupported. To build it is legal, but leaves its author in the dark.
    Unsupported,
    /// Either answer is good.
    Nothing,
}

/// A test's name, its demand, and the macros of `invalid.cl` that it tries at each level.
type Group = (&'static str, Demand, &'static [&'static str], &'static [&'static str]);

const GROUPS: &[Group] = &[
    ("direct_recursion", Demand::Unsupported, &["DIRECT_RECURSION"], &["UNUSED_RECURSION"]),
    ("mutual_recursion", Demand::Unsupported, &["MUTUAL_RECURSION"], &[]),
    ("kernel_recursion", Demand::Unsupported, &["KERNEL_RECURSION"], &[]),
    ("barrier_recursion", Demand::Unsupported, &["BARRIER_RECURSION"], &[]),
    ("compilation_errors", Demand::Error, &["COMPONENT_ADDRESS", "CONSTANT_STORE"], &["VECTOR_CAST"]),
    (
        "constraints",
        Demand::Diagnostic,
        &["REPEATED_LABEL", "STRUCT_WITHIN_ITSELF"],
        &["MISSING_LABEL", "NEGATIVE_ARRAY", "ARGUMENT_COUNT"],
    ),
    (
        "restrictions",
        Demand::Unsupported,
        &["FUNCTION_POINTER", "VARIABLE_LENGTH_ARRAY"],
        &[
            "BIT_FIELD",
            "VARIADIC_FUNCTION",
            "KERNEL_RESULT",
            "PRIVATE_POINTER_ARGUMENT",
            "EVENT_ARGUMENT",
            "KERNEL_NAMED_MAIN",
        ],
    ),
    ("definitions", Demand::Unsupported, &["UNDEFINED_FUNCTION"], &["UNDEFINED_VARIABLE", "REPEATED_KERNEL"]),
    ("irreducible_loop", Demand::Nothing, &["IRREDUCIBLE_LOOP"], &[]),
    (
        "oversized",
        Demand::Nothing,
        &["HUGE_PRIVATE_ARRAY", "HUGE_LOCAL_ARRAY"],
        &["OVERFLOWING_ARRAY", "HUGE_ARGUMENT", "HUGE_WORK_GROUP", "EMPTY_WORK_GROUP"],
    ),
];

/// What is wrong with a text, its level, its demand, and what it has after a valid program.
type Text = (&'static str, Level, Demand, fn() -> String);

const TEXTS: &[Text] = &[
    ("a function with no closing brace", Quick, Demand::Diagnostic, || "void open(void) { if (1) {\n".into()),
    ("2,000 errors", Quick, Demand::Diagnostic, || "constant int = ;\n".repeat(2000)),
    ("an error that quotes %s%n", Quick, Demand::Error, || format!("#error {}\n", "%s%n".repeat(500))),
    ("an error in a line of 100,000 characters", Full, Demand::Error, || {
        format!("#error {}\n", "e".repeat(100_000))
    }),
    ("a comment that never ends", Full, Demand::Nothing, || "/* and so on\n".into()),
    ("a string that never ends", Full, Demand::Nothing, || "constant char text[] = \"and so on\n".into()),
    ("#if with no #endif", Full, Demand::Diagnostic, || "#if 1\n".into()),
    ("a header that does not exist", Full, Demand::Diagnostic, || "#include \"no_such_header.h\"\n".into()),
    ("control characters", Full, Demand::Nothing, || ('\u{1}'..='\u{ff}').collect()),
    ("5,000 open braces", Full, Demand::Diagnostic, || format!("void open(void)\n{}", "{\n".repeat(5000))),
];

pub(super) fn tests() -> Vec<Test> {
    let of = |&(name, demand, quick, full): &Group| {
        let body = move |cx: &TestContext<'_>| {
            let further = if cx.level() > Quick { full } else { &[] };
            quick.iter().chain(further).for_each(|flaw| flawed(cx, flaw, demand));
            Ok(())
        };
        test(format!("invalid::{name}"), rule(demand), body)
    };
    let image = |cx: &TestContext<'_>| {
        flawed(cx, "READ_ONLY_IMAGE_STORE", Demand::Error);
        Ok(())
    };
    let others = [
        test("invalid::image_access", ERROR, image).needs(Need::Images).level(Full),
        test("invalid::text", NO_CRASH, texts),
        test("invalid::valid_without_flaws", NO_CRASH, valid_without_flaws),
    ];
    GROUPS.iter().map(of).chain(others).map(Test::hazardous).collect()
}

fn rule(demand: Demand) -> &'static str {
    match demand {
        Demand::Error => ERROR,
        Demand::Diagnostic => DIAGNOSTIC,
        Demand::Unsupported | Demand::Nothing => NO_CRASH,
    }
}

/// Without this, the other tests would pass on a driver that refused the source for some other reason.
fn valid_without_flaws(cx: &TestContext<'_>) -> Check {
    cx.expect_eq("the number of kernels", 1, Source::new(INVALID, "").build(cx)?.kernels()?.len())
}

fn flawed(cx: &TestContext<'_>, flaw: &str, demand: Demand) {
    let source = format!("#define {flaw}\n{INVALID}");
    isolated(cx, flaw, || check(cx, &source, demand));
}

fn texts(cx: &TestContext<'_>) -> Check {
    for (flaw, _, demand, text) in TEXTS.iter().filter(|text| text.1 <= cx.level()) {
        isolated(cx, flaw, || check(cx, &format!("{INVALID}{}", text()), *demand));
    }
    Ok(())
}

fn check(cx: &TestContext<'_>, source: &str, demand: Demand) -> Check {
    let program = cx.program_from_source(source)?;
    match cx.suspecting(|| Reproducer::new(source, ""), || cx.invalid_call(|| program.build(""))) {
        Err(error) if error.is_out_of_memory() => {}
        Err(error) => cx.expect_error::<()>(Err(error), &[CL_BUILD_PROGRAM_FAILURE])?,
        Ok(()) => accepted(cx, &program, demand)?,
    }
    cx.ensure(cx.takes_commands(), || {
        Failure::new(Kind::Refused, "a context that still takes commands", "an error")
    })
}

fn accepted(cx: &TestContext<'_>, program: &Program, demand: Demand) -> Check {
    let is_silent = program.string(CL_PROGRAM_BUILD_LOG)?.trim().is_empty();
    let wrong = |expected, actual| Failure::new(Kind::WrongError, expected, actual).rule(rule(demand));
    cx.ensure(demand != Demand::Error, || wrong("CL_BUILD_PROGRAM_FAILURE", "CL_SUCCESS"))?;
    cx.ensure(demand != Demand::Diagnostic || !is_silent, || {
        wrong("a diagnostic", "CL_SUCCESS and an empty log")
    })?;
    if demand == Demand::Unsupported && is_silent {
        cx.warn("it builds with no diagnostic, though OpenCL C does not support it");
    }
    // Some drivers put off their back end until one of these calls. Any answer but a crash is good.
    cx.doing("after the build succeeded");
    program.kernels().iter().flatten().for_each(|kernel| _ = kernel.work_group_size());
    _ = program.binary();
    Ok(())
}
