//! Program-scope variables, and the generic address space.

use crate::device_info::output::{expect_output, output_of};
use crate::support::kernel_test::Dialect;
use crate::support::runtime::answers::{Answers, named};
use crate::support::runtime::expect_that;
use bytemuck::cast_slice;
use clproof_harness::cl::{Arg, Program, Query};
use clproof_harness::{Check, Need, Test, TestContext};
use clproof_kernels::runtime::{CONSTANTS, GENERIC, GLOBALS};

pub fn tests() -> Vec<Test> {
    let global = "OpenCL C, Initialization and Usage for Declaration Scopes: a global variable starts at its initializer or 0, and lasts as long as its program";
    let generic = "OpenCL C, The Generic Address Space and Address Space Qualifier Functions";
    vec![
        Test::new(
            "variables::constant",
            "OpenCL C, __constant: a program-scope constant has its initializer's value",
            |cx| run(cx, &*cx.program(CONSTANTS, "")?, "constants", 1, &[0x1234_5678, 7, 22, 42]),
        ),
        Test::new("variables::global", global, globals).needs(Need::GlobalVariables),
        Test::new("generic::pointers", generic, generic_pointers).needs(Need::GenericAddressSpace),
    ]
}

fn run(cx: &TestContext, program: &Program, name: &str, number: u32, expected: &[u32]) -> Check {
    let kernel = program.kernel(name)?;
    cx.doing(name);
    expect_output(cx, expected, |out| {
        cx.queue().launch(&kernel, &[out.into(), Arg::value(number)], &[1], None)
    })
}

fn globals(cx: &TestContext) -> Check {
    let options = Dialect::newest(cx)?[0].options();
    let program = cx.build(GLOBALS, &options)?;
    cx.case("at first", || run(cx, &program, "look", 3, &[5, 0, 0, 101]));
    cx.case("after two launches of another kernel", || {
        run(cx, &program, "bump", 10, &[102])?;
        run(cx, &program, "bump", 20, &[103])?;
        run(cx, &program, "look", 3, &[35, 30, 0, 104])
    });
    cx.case("in a second program of the same source", || {
        run(cx, &cx.build(GLOBALS, &options)?, "look", 3, &[5, 0, 0, 101])
    });
    Answers::of(cx, &program).judged(named!(CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE), |id| {
        let size: usize = program.scalar(id)?;
        expect_that(cx, size >= 260, "260 bytes or more", size)
    });
    Ok(())
}

fn generic_pointers(cx: &TestContext) -> Check {
    let kernel = cx.build(GENERIC, &Dialect::newest(cx)?[0].options())?.kernel("generic_pointers")?;
    let mut actual =
        output_of(cx, 18, |out| cx.queue().launch(&kernel, &[out.into(), Arg::value(0u32)], &[1], None))?;
    let visits = [[11, 11, 0, 0, 0], [21, 0, 21, 0, 0], [31, 0, 0, 31, 0]];
    let expected = [visits.as_flattened(), &[11, 21, 31]].concat();
    // Where all memory is one, a device "can cast" any pointer to any space.
    for (visit, due) in actual.chunks_exact_mut(5).zip(visits) {
        for space in (1..4).filter(|&space| due[space] == 0) {
            if visit[space] == due[0] {
                cx.warn("to_global, to_local or to_private takes a pointer into another address space");
                visit[space] = 0;
            }
        }
    }
    cx.expect_bytes("the kernel's output", cast_slice(&expected), cast_slice(&actual))
}
