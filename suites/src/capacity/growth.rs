//! Programs that grow in one way past what a compiler must take. It may refuse them, but not crash or miscompile.

use super::refusal::Refusal;
use super::steps::{self, Generator, Piece};
use crate::support::kernel_test::{Dialect, test};
use clproof_harness::Level::{Full, Quick};
use clproof_harness::cl::Query;
use clproof_harness::engine::isolated;
use clproof_harness::{Check, Level, Need, Test, TestContext};
use clproof_kernels::capacity::{declarations, memory, options, preprocessor, statements};
use opencl_sys::{CL_DEVICE_LOCAL_MEM_SIZE, CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE};

const RULE: &str =
    "OpenCL API, clBuildProgram: a valid program builds and runs as written, or a call returns an error";

/// A test's name, its level, its sizes, what they count, and its fragment. `quick` takes the first size.
type Growth = (&'static str, Level, &'static [usize], &'static str, Generator);

/// Slowness breaks no rule, so the sizes stay below those at which a compiler that works takes minutes.
const PROGRAMS: &[Growth] = &[
    ("long::statements", Quick, &[1000, 5000], "statements", statements::straight),
    ("long::sum", Quick, &[2000, 20_000], "terms", statements::sum),
    ("long::commas", Full, &[500, 5000], "operands", statements::commas),
    ("long::line", Full, &[70_000, 1_100_000], "characters in a line", preprocessor::line),
    ("long::string", Full, &[4096, 60_000], "characters in a string", memory::string),
    ("long::dense_switch", Full, &[1100], "case labels", statements::dense_switch),
    ("long::sparse_switch", Quick, &[300, 1100], "scattered case labels", statements::sparse_switch),
    ("long::else_if", Quick, &[130, 300], "branches of else if", statements::else_ifs),
    ("long::conditional_operators", Full, &[130, 520], "operators", statements::conditional_operators),
    ("many::macros", Full, &[4095, 70_000], "macros", preprocessor::macros),
    ("many::macro_parameters", Full, &[300, 2000], "parameters", preprocessor::macro_parameters),
    ("many::variables", Full, &[1100, 3000], "live variables", declarations::variables),
    ("many::members", Full, &[1100, 5000], "members", declarations::members),
    ("many::enumerators", Full, &[1100, 70_000], "enumeration constants", declarations::enumerators),
    ("many::parameters", Full, &[300, 1100], "parameters of a function", declarations::parameters),
    ("many::functions", Full, &[1100, 4095], "functions", declarations::functions),
    ("many::labels", Quick, &[130, 1100], "labels", statements::gotos),
    ("many::constant_variables", Quick, &[130, 1100], "constant arrays", memory::constant_variables),
    ("many::local_variables", Quick, &[130, 1100], "local variables", memory::local_variables),
    ("many::barriers", Quick, &[72, 260], "barriers", memory::barriers),
    ("many::barrier_branches", Full, &[6], "branches with barriers", memory::barrier_branches),
    ("deep::blocks", Full, &[250, 10_000], "levels of blocks", statements::blocks),
    ("deep::branches", Full, &[130, 250, 10_000], "levels of if", statements::branches),
    ("deep::loops", Quick, &[12, 40], "levels of loops", statements::loops),
    ("deep::barrier_loops", Full, &[2, 4], "levels of loops with barriers", memory::barrier_loops),
    ("deep::parentheses", Quick, &[1000, 250, 10_000], "levels of parentheses", statements::parentheses),
    ("deep::structs", Full, &[70, 130], "levels of structs", declarations::nested_structs),
    ("deep::declarators", Full, &[70, 300], "pointer or array declarators", declarations::declarators),
    ("deep::conditionals", Full, &[300, 10_000], "levels of #if", preprocessor::conditionals),
    ("deep::macros", Full, &[300, 10_000], "levels of macros", preprocessor::macro_chain),
];

const OPTIONS: &[Growth] = &[
    ("options::many_macros", Quick, &[1000, 10_000], "-D options", options::macros),
    ("options::long_value", Quick, &[5000, 300, 200_000], "characters in a -D value", options::long_value),
    ("options::many_folders", Full, &[300, 5000], "-I options", options::folders),
    ("options::long_folder", Full, &[300, 5000], "characters in a -I path", options::long_folder),
    ("options::repeated", Full, &[300, 10_000], "times -cl-mad-enable", options::repeated),
    ("options::spaces", Full, &[5000, 200_000], "spaces", options::spaces),
];

/// Levels of calls. `quick` takes the first.
const CALL_DEPTHS: &[usize] = &[70, 130];

/// The greatest array that is tried at `quick` and above it, in bytes.
const MAX_ARRAY: [u64; 2] = [64 << 10, 4 << 20];
/// Local memory that is left for the kernel's argument, and for the driver's own needs.
const SPARE_LOCAL: u64 = 512;

pub(super) fn tests() -> Vec<Test> {
    let of = |&(name, level, sizes, unit, generate): &Growth, refusal| {
        let body = move |cx: &TestContext<'_>| {
            let sizes = if cx.level() == Quick { &sizes[..1] } else { sizes };
            check(cx, sizes, unit, generate, Dialect::DEFAULT, refusal)
        };
        test(name, RULE, body).level(level).hazardous()
    };
    let [optimised, unoptimised] = Dialect::DEFAULT;
    let others = [
        test("deep::calls", RULE, move |cx| calls(cx, optimised)).hazardous(),
        // It is a test of its own, since one compiler never ends it and a time-out ends a test.
        test("deep::calls_unoptimised", RULE, move |cx| calls(cx, unoptimised)).level(Full).hazardous(),
        test("arrays::constant", RULE, constant_array),
        test("arrays::local", RULE, local_array),
        test("arrays::global", RULE, global_array)
            .needs(Need::GlobalVariables)
            .needs(Need::OpenClCOrLater(2, 0)),
    ];
    let programs = PROGRAMS.iter().map(|growth| of(growth, Refusal::OF_PROGRAM));
    programs.chain(OPTIONS.iter().map(|growth| of(growth, Refusal::OF_OPTIONS))).chain(others).collect()
}

/// Every size is optimised. Above `quick`, the first is also built without optimisation.
fn check(
    cx: &TestContext<'_>,
    sizes: &[usize],
    unit: &str,
    generate: Generator,
    [optimised, unoptimised]: [Dialect; 2],
    refusal: Refusal,
) -> Check {
    let plain = (cx.level() > Quick).then_some((sizes[0], unoptimised));
    for (size, dialect) in sizes.iter().map(|&size| (size, optimised)).chain(plain) {
        try_size(cx, size, unit, generate, dialect, refusal);
    }
    Ok(())
}

fn try_size(
    cx: &TestContext<'_>,
    size: usize,
    unit: &str,
    generate: Generator,
    dialect: Dialect,
    refusal: Refusal,
) {
    isolated(cx, format_args!("{dialect}, {size} {unit}"), || {
        refusal.allow(cx, steps::check(cx, &[Piece::new(size, unit, generate(size))], dialect))
    });
}

fn calls(cx: &TestContext<'_>, dialect: Dialect) -> Check {
    for &depth in if cx.level() == Quick { &CALL_DEPTHS[..1] } else { CALL_DEPTHS } {
        try_size(cx, depth, "levels of calls", declarations::calls, dialect, Refusal::OF_PROGRAM);
    }
    Ok(())
}

/// An array as large as the device's `limit`, as far as the level allows.
fn array(cx: &TestContext<'_>, limit: u64, generate: Generator, dialects: [Dialect; 2]) -> Check {
    let bytes = limit.min(MAX_ARRAY[usize::from(cx.level() > Quick)]);
    check(cx, &[(bytes as usize / 4).max(1)], "words", generate, dialects, Refusal::OF_PROGRAM)
}

fn constant_array(cx: &TestContext<'_>) -> Check {
    array(cx, cx.capabilities().max_constant_buffer_size()?, memory::constant_array, Dialect::DEFAULT)
}

fn local_array(cx: &TestContext<'_>) -> Check {
    let limit: u64 = cx.device().scalar(CL_DEVICE_LOCAL_MEM_SIZE)?;
    array(cx, limit.saturating_sub(SPARE_LOCAL), memory::local_array, Dialect::DEFAULT)
}

fn global_array(cx: &TestContext<'_>) -> Check {
    let limit: usize = cx.device().scalar(CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE)?;
    array(cx, limit as u64, memory::global_array, Dialect::newest(cx)?)
}
