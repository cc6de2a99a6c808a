//! Program-scope variables, and the generic address space.

use crate::support::kernel_test::Dialect;
use crate::support::output::{expect_stored, output, stored};
use crate::support::runtime::answers::{Answers, named};
use crate::support::runtime::expect_that;
use bytemuck::cast_slice;
use clproof_harness::cl::Query;
use clproof_harness::engine::{Built, Execution, NdRange, Source};
use clproof_harness::{Check, Need, Test, TestContext};
use clproof_kernels::runtime::{CONSTANTS, GENERIC, GLOBALS};

pub fn tests() -> Vec<Test> {
    let global = "OpenCL C, Initialization and Usage for Declaration Scopes: a global variable starts at its initializer or 0, and lasts as long as its program";
    let generic = "OpenCL C, The Generic Address Space and Address Space Qualifier Functions";
    vec![
        Test::new(
            "variables::constant",
            "OpenCL C, __constant: a program-scope constant has its initializer's value",
            constants,
        ),
        Test::new("variables::global", global, globals).needs(Need::GlobalVariables),
        Test::new("generic::pointers", generic, generic_pointers).needs(Need::GenericAddressSpace),
    ]
}

fn constants(cx: &TestContext) -> Check {
    cx.doing("constants");
    let launch = Source::new(CONSTANTS, "").build_once(cx)?.launch("constants")?.with(output(4)).uint(1);
    expect_stored(launch, &NdRange::free(&[1]), &[0x1234_5678, 7, 22, 42])
}

fn globals(cx: &TestContext) -> Check {
    let (execution, source) = (Execution::new(cx), Source::new(GLOBALS, Dialect::newest(cx)?[0].options()));
    let run = |program: &Built<'_>, name: &str, number: usize, expected: &[u32]| {
        cx.doing(name);
        let launch = execution.launch(&program.kernel(name)?).with(output(expected.len())).uint(number);
        expect_stored(launch, &NdRange::free(&[1]), expected)
    };
    let program = source.clone().build(cx)?;
    cx.case("at first", || run(&program, "look", 3, &[5, 0, 0, 101]));
    cx.case("after two launches of another kernel", || {
        run(&program, "bump", 10, &[102])?;
        run(&program, "bump", 20, &[103])?;
        run(&program, "look", 3, &[35, 30, 0, 104])
    });
    cx.case("in a second program of the same source", || run(&source.build(cx)?, "look", 3, &[5, 0, 0, 101]));
    Answers::of(cx, &*program).judged(named!(CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE), |id| {
        let size: usize = program.scalar(id)?;
        expect_that(cx, size >= 260, "260 bytes or more", size)
    });
    Ok(())
}

fn generic_pointers(cx: &TestContext) -> Check {
    let launch =
        Source::new(GENERIC, Dialect::newest(cx)?[0].options()).build(cx)?.launch("generic_pointers")?;
    let mut actual = stored(launch.with(output(18)).uint(0), &NdRange::free(&[1]))?;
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
