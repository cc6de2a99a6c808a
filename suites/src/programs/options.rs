//! Build options, and the macros that they and the compiler define.

use crate::support::output::{output, stored};
use crate::support::runtime::expect_that;
use crate::support::runtime::header_folder::HeaderFolder;
use clproof_harness::cl::{Query, Version};
use clproof_harness::engine::{NdRange, Source};
use clproof_harness::{Check, Harm, Harms, Level, Need, Test, TestContext, skip};
use clproof_kernels::runtime::OPTIONS;
use opencl_sys::*;
use std::hash::{BuildHasher, RandomState};

/// Options that must be taken and change nothing in `options.cl`, with the version that has each.
const HARMLESS: [(&str, Version); 9] = [
    ("-cl-opt-disable", Version(1, 0)),
    ("-cl-denorms-are-zero", Version(1, 0)),
    ("-cl-mad-enable", Version(1, 0)),
    ("-cl-no-signed-zeros", Version(1, 0)),
    ("-cl-unsafe-math-optimizations", Version(1, 0)),
    ("-cl-kernel-arg-info", Version(1, 2)),
    ("-cl-uniform-work-group-size", Version(2, 0)),
    ("-g", Version(2, 0)),
    ("-cl-no-subgroup-ifp", Version(2, 1)),
];

pub fn tests() -> Vec<Test> {
    let rule = |what: &str| format!("OpenCL API, Compiler Options: {what}");
    let taken = rule("the standard options must be supported");
    vec![
        Test::new("options::none", "OpenCL C, Preprocessor Directives and Macros", |cx| {
            expect_report(cx, "", |_| ())
        }),
        Test::new("options::define", rule("-D defines a macro, as 1 or as the tokens given"), define),
        Test::new(
            "options::include",
            rule("-I adds a directory to search, which may be in double quotes"),
            include,
        ),
        Test::new("options::harmless", &taken, harmless_together),
        Test::new("options::each_harmless", &taken, each_harmless).level(Level::Full),
        Test::new(
            "options::fast_relaxed_math",
            rule("-cl-fast-relaxed-math defines __FAST_RELAXED_MATH__"),
            |cx| expect_report(cx, "-cl-fast-relaxed-math -cl-finite-math-only", |report| report.relaxed = 1),
        ),
        Test::new(
            "options::single_precision_constant",
            rule("-cl-single-precision-constant makes literals floats"),
            |cx| expect_report(cx, "-cl-single-precision-constant", |report| report.literal_size = 4),
        ),
        Test::new("options::warnings", rule("-w inhibits warnings, and -Werror makes them errors"), warnings),
        Test::new(
            "options::correctly_rounded",
            rule("-cl-fp32-correctly-rounded-divide-sqrt builds where it is claimed, and only there"),
            correctly_rounded,
        )
        .needs(Need::Version(1, 2)),
        Test::new(
            "options::unsupported_language",
            rule("-cl-std with a version that the device lacks fails"),
            unsupported_language,
        )
        .needs(Need::Version(1, 1)),
    ]
}

/// What the kernel `report` stores.
struct Report {
    plain: u32,
    sum: u32,
    last: u32,
    included: u32,
    relaxed: u32,
    literal_size: u32,
}

/// Checks every macro, given how the options change them.
fn expect_report(cx: &TestContext, options: &str, change: impl FnOnce(&mut Report)) -> Check {
    let literal_size = if cx.has(Need::Fp64)? { 8 } else { 4 };
    let mut report = Report { plain: 0, sum: 0, last: 0, included: 0, relaxed: 0, literal_size };
    change(&mut report);
    let expected = [
        ("PLAIN", report.plain),
        ("SUM * 10", report.sum),
        ("LAST", report.last),
        ("INCLUDED", report.included),
        ("__FAST_RELAXED_MATH__", report.relaxed),
        ("__EMBEDDED_PROFILE__", (!cx.has(Need::FullProfile)?).into()),
        ("sizeof(1.0)", report.literal_size),
        ("__LINE__", 1009),
        ("sizeof(__FILE__)", "clproof.cl\0".len() as u32),
        ("1.5f * 4.0f + 2.0f", 8),
    ];
    let launch = Source::new(OPTIONS, options).build(cx)?.launch("report")?;
    let actual =
        stored(launch.with(output(expected.len())).bytes(&1.5f32.to_ne_bytes()), &NdRange::free(&[1]))?;
    for ((name, expected), actual) in expected.into_iter().zip(actual) {
        cx.case(name, || cx.expect_eq("", expected, actual).harms(Harm::WrongResult));
    }
    Ok(())
}

/// The last macro follows 5,000 characters of others.
fn define(cx: &TestContext) -> Check {
    let padding: String = (0..250).map(|at| format!(" -D CLPROOF_UNUSED_{at}")).collect();
    let options = format!("  -D PLAIN   -D SUM=1+2{padding} -D LAST=(7==7)*9 ");
    expect_report(cx, &options, |report| (report.plain, report.sum, report.last) = (1, 21, 9))
}

/// The header changes between the builds, which a cache of programs must notice.
fn include(cx: &TestContext) -> Check {
    let folder = HeaderFolder::new()?;
    let path = &folder.path;
    for (value, name, quote) in [(41, "plain", ""), (42, "changed", ""), (43, "quoted", "\"")] {
        folder.write("included.h", &format!("#define INCLUDED {value}\n"))?;
        if quote.is_empty() || cx.has(Need::Version(2, 2))? {
            let options = format!("-D INCLUDING -I {path}/none -I {quote}{path}{quote}");
            cx.case(name, || expect_report(cx, &options, |report| report.included = value));
        }
    }
    Ok(())
}

fn harmless(cx: &TestContext) -> Check<Vec<&'static str>> {
    let version = cx.capabilities().version()?;
    Ok(HARMLESS.iter().filter(|option| option.1 <= version).map(|option| option.0).collect())
}

fn harmless_together(cx: &TestContext) -> Check {
    let options = harmless(cx)?;
    if cx.build(OPTIONS, &options.join(" ")).is_err() {
        each_harmless(cx)?;
    }
    if cx.has_failed() { Ok(()) } else { expect_report(cx, &options.join(" "), |_| ()) }
}

fn each_harmless(cx: &TestContext) -> Check {
    for option in harmless(cx)? {
        cx.case(option, || expect_report(cx, option, |_| ()));
    }
    Ok(())
}

fn warnings(cx: &TestContext) -> Check {
    // A program that comes from a driver's cache may have no log, so no run repeats a source.
    let source = format!("{OPTIONS}\nconstant int unique_{:x} = 0;\n", RandomState::new().hash_one(()));
    let warns = |options| -> Check<bool> {
        Ok(cx.build(&source, options)?.string(CL_PROGRAM_BUILD_LOG)?.contains("clproof_warns_here"))
    };
    // `#warning` is no part of C99.
    if warns("-D WARNING") != Ok(true) {
        return skip("the compiler logs no #warning");
    }
    cx.case("-w", || expect_that(cx, !warns("-D WARNING -w")?, "a log without the warning", "the warning"));
    cx.case("-Werror", || {
        cx.expect_error(cx.build(&source, "-D WARNING -Werror"), &[CL_BUILD_PROGRAM_FAILURE])
    });
    Ok(())
}

const REFUSED: [i32; 2] = [CL_BUILD_PROGRAM_FAILURE, CL_INVALID_BUILD_OPTIONS];

fn correctly_rounded(cx: &TestContext) -> Check {
    let option = "-cl-fp32-correctly-rounded-divide-sqrt";
    if cx.device().scalar::<u64>(CL_DEVICE_SINGLE_FP_CONFIG)? & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT == 0 {
        return cx.expect_refusal(|| cx.build(OPTIONS, option), &REFUSED);
    }
    expect_report(cx, option, |_| ())
}

fn unsupported_language(cx: &TestContext) -> Check {
    let supported = crate::device_info::compiler::languages(cx);
    // The device's version has the option for each of these, and none has it for 9.9.
    let known = [Version(1, 2), Version(2, 0), Version(3, 0), Version(3, 1)].into_iter();
    let version = cx.capabilities().version()?;
    for language in
        known.filter(|language| *language <= version && !supported.contains(language)).chain([Version(9, 9)])
    {
        let option = format!("-cl-std=CL{language}");
        cx.case(&option, || cx.expect_refusal(|| cx.build(OPTIONS, &option), &REFUSED));
    }
    Ok(())
}
