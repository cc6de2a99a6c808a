//! Binaries there and back, and built-in kernels.

use super::source::expect_state;
use crate::support::runtime::answers::{Answers, named};
use crate::support::runtime::expect_that;
use crate::support::runtime::words::{FACTOR, expect_advances};
use clproof_harness::cl::{Build, Context, Program, Query};
use clproof_harness::{Check, Need, Test, TestContext};
use clproof_kernels::runtime::ADVANCE;
use opencl_sys::*;

pub fn tests() -> Vec<Test> {
    let rule =
        "OpenCL API, clCreateProgramWithBinary: a binary from CL_PROGRAM_BINARIES gives the same program";
    let invalid = "OpenCL API, clCreateProgramWithBinary and clBuildProgram: bytes that are no binary are CL_INVALID_BINARY";
    vec![
        Test::new("binary::round_trip", rule, round_trip),
        Test::new("binary::other_context", rule, |cx| {
            let other = cx.other_context()?;
            expect_advances(
                cx,
                other,
                &loaded(other, &binary_of(cx, &*cx.program(ADVANCE, "")?)?, "")?,
                FACTOR,
            )
        })
        .chatty(),
        Test::new("binary::garbage", invalid, garbage).hazardous(),
    ]
}

pub fn built_in_test() -> Test {
    let rule =
        "OpenCL API, clCreateProgramWithBuiltInKernels: each of CL_DEVICE_BUILT_IN_KERNELS gives a kernel";
    Test::new("built_in::kernels", rule, built_in).needs(Need::BuiltInKernels)
}

pub fn binary_of(cx: &TestContext, program: &Program) -> Check<Vec<u8>> {
    let binary = program.binary()?;
    expect_that(cx, !binary.is_empty(), "a binary", "a size of 0")?;
    Ok(binary)
}

fn loaded<'a>(context: &Context, binary: &[u8], build: impl Into<Build<'a>>) -> Check<Program> {
    let program = context.program_from_binary(binary)?;
    program.build(build)?;
    Ok(program)
}

/// Two programs of one source, so that a binary must carry its own code.
fn round_trip(cx: &TestContext) -> Check {
    let first = cx.program(ADVANCE, "")?;
    let binaries = [binary_of(cx, &first)?, binary_of(cx, &*cx.program(ADVANCE, "-D FACTOR=5")?)?];
    Answers::of(cx, &first.info()).array(named!(CL_PROGRAM_BINARY_SIZES), &[binaries[0].len()]);
    cx.case("built with the same options", || {
        let program = loaded(cx, &binaries[0], "")?;
        expect_state(cx, &program, CL_BUILD_SUCCESS, CL_PROGRAM_BINARY_TYPE_EXECUTABLE)?;
        if cx.has(Need::Version(1, 2))? {
            Answers::of(cx, &program.info()).text(named!(CL_PROGRAM_KERNEL_NAMES), "advance");
        }
        expect_advances(cx, cx, &program, FACTOR)
    });
    cx.case("built with NULL options", || {
        let program = loaded(cx, &binaries[1], Build::default())?;
        expect_advances(cx, cx, &program, 5)?;
        cx.case("the binary of that", || {
            expect_advances(cx, cx, &loaded(cx, &binary_of(cx, &program)?, Build::default())?, 5)
        });
        Ok(())
    });
    Ok(())
}

/// A driver may look at the bytes only when it builds.
fn garbage(cx: &TestContext) -> Check {
    let built = || cx.program_from_binary(&[0x5a; 256]).and_then(|program| program.build(""));
    cx.expect_refusal(built, &[CL_INVALID_BINARY, CL_BUILD_PROGRAM_FAILURE])
}

/// What such a kernel does is the vendor's to say, so none is run.
fn built_in(cx: &TestContext) -> Check {
    let names = cx.device().string(CL_DEVICE_BUILT_IN_KERNELS)?;
    for name in names.split(';').map(str::trim).filter(|name| !name.is_empty()) {
        cx.case(name, || {
            let kernel = cx.program_from_built_in_kernels(name)?.kernel(name)?;
            cx.expect_eq("CL_KERNEL_FUNCTION_NAME", name, &kernel.info().string(CL_KERNEL_FUNCTION_NAME)?)
        });
    }
    Ok(())
}
