//! Programs from SPIR-V.

use super::binaries::binary_of;
use super::source::expect_state;
use crate::support::runtime::answers::{Answers, named};
use crate::support::runtime::expect_that;
use crate::support::runtime::words::{FACTOR, expect_advances};
use clproof_harness::cl::{Program, Query};
use clproof_harness::{Check, Need, Test, TestContext};
use clproof_kernels::runtime::spirv::{FACTOR_ID, advance};
use opencl_sys::*;

pub fn tests() -> Vec<Test> {
    let rule =
        "OpenCL API, clCreateProgramWithIL: a module of a version in CL_DEVICE_IL_VERSION gives a program";
    let constants = "OpenCL API, clSetProgramSpecializationConstant: the next build uses the last value set";
    let tests = [
        Test::new("spirv::each_version", rule, each_version),
        Test::new("spirv::binary", rule, binary),
        Test::new("spirv::compile_and_link", rule, linked).needs(Need::Linker),
        Test::new("spirv::specialization", constants, specialization).needs(Need::Version(2, 2)),
    ];
    tests.map(|test| test.needs(Need::Il).needs(Need::SpirV)).into()
}

/// The module in each version that the device claims.
fn modules(cx: &TestContext) -> Check<Vec<(u8, Vec<u8>)>> {
    let (versions, bits) = (cx.capabilities().spirv_versions()?, cx.capabilities().address_bits()?);
    Ok(versions
        .into_iter()
        .map(|version| version.1 as u8)
        .map(|minor| (minor, advance(bits, minor)))
        .collect())
}

fn program(cx: &TestContext) -> Check<Program> {
    Ok(cx.program_from_il(&modules(cx)?[0].1)?)
}

fn each_version(cx: &TestContext) -> Check {
    for (minor, module) in modules(cx)? {
        cx.case(format_args!("SPIR-V 1.{minor}"), || {
            let program = cx.program_from_il(&module)?;
            let info = program.info();
            Answers::of(cx, &info).judged(named!(CL_PROGRAM_IL), |id| {
                let il = info.bytes(id)?;
                expect_that(
                    cx,
                    il == module,
                    format!("the {} bytes given", module.len()),
                    format!("{} others", il.len()),
                )
            });
            program.build("")?;
            expect_state(cx, &program, CL_BUILD_SUCCESS, CL_PROGRAM_BINARY_TYPE_EXECUTABLE)?;
            expect_advances(cx, cx, &program, FACTOR)
        });
    }
    Ok(())
}

fn binary(cx: &TestContext) -> Check {
    let program = program(cx)?;
    program.build("")?;
    let loaded = cx.program_from_binary(&binary_of(cx, &program)?)?;
    loaded.build("")?;
    expect_advances(cx, cx, &loaded, FACTOR)
}

fn linked(cx: &TestContext) -> Check {
    let object = program(cx)?;
    object.compile("", &[])?;
    expect_advances(cx, cx, &cx.link("", &[&object])?, FACTOR)
}

/// Two programs of one module, which a cache must tell apart.
fn specialization(cx: &TestContext) -> Check {
    for factor in [5u32, 0x0102_0307] {
        let program = program(cx)?;
        cx.case(format_args!("the value {factor:#x}"), || {
            program.specialize(FACTOR_ID, &11u32.to_ne_bytes())?;
            program.specialize(FACTOR_ID, &factor.to_ne_bytes())?;
            program.build("")?;
            expect_advances(cx, cx, &program, factor)
        });
    }
    Ok(())
}
