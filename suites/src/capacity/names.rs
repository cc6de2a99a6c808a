//! Long names for everything that has one.

use super::refusal::Refusal;
use crate::support::kernel_test::test;
use crate::support::runtime::expect_that;
use clproof_harness::cl::Query;
use clproof_harness::engine::{
    Built, BuiltKernel, Execution, Launch, NdRange, Scalar, Source, isolated, together,
};
use clproof_harness::{Check, Level, Need, Test, TestContext};
use clproof_kernels::capacity::NAMES;
use opencl_sys::*;

const RULE: &str = "C99 6.4.2.1: an identifier has no maximum length; OpenCL API, clBuildProgram and clCreateKernel: \
                    a call succeeds or returns an error";
const QUERIES: &str =
    "OpenCL API, clGetKernelInfo, clGetKernelArgInfo and clGetProgramInfo: a name is returned as declared";

/// C99 5.2.4.1: the characters of an external name that every compiler keeps. Names differ within them.
const SIGNIFICANT: usize = 31;

/// The macros of `names.cl`, and the macro behind its `ONE`.
const KINDS: [&str; 12] = [
    "KERNEL",
    "FUNCTION",
    "ARGUMENT",
    "TYPE",
    "TAG",
    "MEMBER",
    "ENUMERATOR",
    "CONSTANT_VARIABLE",
    "LOCAL_VARIABLE",
    "PRIVATE_VARIABLE",
    "LABEL",
    "MACRO",
];

/// A file's name has at most 255 bytes, and a path 1,024 or 4,096. `quick` takes the first length.
const KERNEL_LENGTHS: &[usize] = &[288, SIGNIFICANT, 64, 128, 240, 253, 255, 1000, 1100, 5000, 70_000];
const OTHER_LENGTHS: &[usize] = &[1100, SIGNIFICANT, 256, 5000, 70_000];

/// Which kinds of thing have long names, and how long.
#[derive(Clone, Copy)]
struct Names<'a> {
    long: &'a [&'static str],
    length: usize,
}

impl Names<'_> {
    fn of(self, kind: &str) -> String {
        let start = format!("the_{}_", kind.to_lowercase());
        let length = if self.long.contains(&kind) { self.length } else { start.len() + 1 };
        start.chars().chain(('a'..='z').cycle()).take(length).collect()
    }

    fn build<'a>(self, cx: &'a TestContext<'a>, options: &str) -> Check<Built<'a>> {
        let define = |kind: &str| match kind {
            "MACRO" => format!("#define {0} 1\n#define ONE {0}\n", self.of(kind)),
            _ => format!("#define {kind} {}\n", self.of(kind)),
        };
        Source::new(KINDS.map(define).concat() + NAMES, options).build(cx)
    }

    fn allow(self, cx: &TestContext<'_>, result: Check) -> Check {
        if self.length <= SIGNIFICANT { Refusal::NONE } else { Refusal::OF_NAME }.allow(cx, result)
    }
}

pub(super) fn tests() -> Vec<Test> {
    let tests = [
        test("names::kernel", RULE, |cx| each_kernel_length(cx, runs)),
        test("names::kernel_from_binary", RULE, |cx| each_kernel_length(cx, runs_from_binary))
            .level(Level::Full),
        test("names::others", RULE, others),
        test("names::queries", QUERIES, queries).needs(Need::Version(1, 2)),
    ];
    tests.map(Test::hazardous).into()
}

fn lengths(cx: &TestContext<'_>, all: &'static [usize]) -> impl Iterator<Item = usize> {
    all.iter().copied().take(if cx.level() == Level::Quick { 1 } else { all.len() })
}

fn each_kernel_length(cx: &TestContext<'_>, check: fn(&TestContext<'_>, Names<'_>) -> Check) -> Check {
    for length in lengths(cx, KERNEL_LENGTHS) {
        let names = Names { long: &KINDS[..1], length };
        isolated(cx, format_args!("a kernel's name of {length} characters"), || {
            names.allow(cx, check(cx, names))
        });
    }
    Ok(())
}

/// Runs `check` with long names for all of `kinds`, and for fewer of them if it fails.
fn each_length(
    cx: &TestContext<'_>,
    kinds: &[&'static str],
    check: fn(&TestContext<'_>, Names<'_>) -> Check,
) {
    for length in lengths(cx, OTHER_LENGTHS) {
        cx.case(format_args!("names of {length} characters"), || {
            together(cx, kinds, ToString::to_string, |long| {
                let names = Names { long, length };
                names.allow(cx, check(cx, names))
            });
            Ok(())
        });
    }
}

fn others(cx: &TestContext<'_>) -> Check {
    each_length(cx, &KINDS[1..], runs);
    Ok(())
}

fn runs(cx: &TestContext<'_>, names: Names<'_>) -> Check {
    judge(names.build(cx, "")?.launch(&names.of("KERNEL"))?)
}

fn runs_from_binary(cx: &TestContext<'_>, names: Names<'_>) -> Check {
    let program = cx.program_from_binary(&names.build(cx, "")?.binary()?)?;
    program.build("")?;
    judge(Execution::new(cx).launch(&BuiltKernel::adopt(program.kernel(&names.of("KERNEL"))?)))
}

fn judge(launch: Launch<'_>) -> Check {
    let outcome =
        launch.output("out", Scalar::U32, 1).uint(25_000).uint(1).run(&NdRange::of_groups(&[1], &[1]))?;
    outcome["out"].expect(Scalar::U32, 0, &[54_321], |_| "the result")
}

fn queries(cx: &TestContext<'_>) -> Check {
    each_length(cx, &["KERNEL", "ARGUMENT", "TYPE"], |cx, names| {
        let built = names.build(cx, "-cl-kernel-arg-info")?;
        let kernel = built.kernel(&names.of("KERNEL"))?;
        let answers = [
            ("CL_PROGRAM_KERNEL_NAMES", "KERNEL", built.info().string(CL_PROGRAM_KERNEL_NAMES)?),
            ("CL_KERNEL_FUNCTION_NAME", "KERNEL", kernel.info().string(CL_KERNEL_FUNCTION_NAME)?),
            ("CL_KERNEL_ARG_NAME", "ARGUMENT", kernel.arg_info(1).string(CL_KERNEL_ARG_NAME)?),
            ("CL_KERNEL_ARG_TYPE_NAME", "TYPE", kernel.arg_info(1).string(CL_KERNEL_ARG_TYPE_NAME)?),
        ];
        for (query, kind, answer) in answers {
            cx.case(query, || expect_name(cx, &names.of(kind), &answer));
        }
        Ok(())
    });
    Ok(())
}

/// A compiler may drop the characters that are not significant.
fn expect_name(cx: &TestContext<'_>, declared: &str, answer: &str) -> Check {
    let is_kept = declared.starts_with(answer) && answer.len() >= declared.len().min(SIGNIFICANT);
    let shown = |name: &str| format!("{} characters, from {name:.40}", name.len());
    expect_that(cx, is_kept, shown(declared), shown(answer))?;
    if answer != declared {
        cx.warn(format_args!("the name is cut to {} characters", answer.len()));
    }
    Ok(())
}
