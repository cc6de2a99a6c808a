//! Work-group and sub-group functions.

use super::collective_table::{Calls, intel_extension};
use crate::support::collectives::{Guard, PATTERNS, Scope, judge};
use crate::support::kernel_test::{Dialect, Template, test, test_each};
use clproof_harness::{Capabilities, Check, Level, Need, Test, TestContext, skip};
use clproof_kernels::execution::COLLECTIVES;
use clproof_reference::execution::NdRange;
use clproof_reference::types::{Scalar, Vector};

const WORK_GROUP_TYPES: [Scalar; 7] =
    [Scalar::I32, Scalar::U32, Scalar::I64, Scalar::U64, Scalar::F16, Scalar::F32, Scalar::F64];

/// Adds the calls of one group of tests.
type List = fn(&mut Calls<'_>) -> Check;

pub fn tests() -> Vec<Test> {
    let groups: [(&str, Scope, List); 4] = [
        ("work_group", Scope::WorkGroup, |calls| calls.work_group()),
        ("sub_group::uniform", Scope::SubGroup, |calls| calls.sub_group()),
        ("sub_group::exchange", Scope::SubGroup, |calls| calls.exchanges(Guard::All)),
        ("sub_group::divergent", Scope::SubGroup, |calls| calls.divergent()),
    ];
    let standard = groups.into_iter().flat_map(|(group, scope, list)| tests_of(group, scope, list));
    standard.chain(Scalar::ALL.iter().flat_map(|&scalar| intel_tests(scalar))).collect()
}

/// `quick` calls the shuffles from a branch in only one type.
fn intel_tests(scalar: Scalar) -> [Test; 2] {
    let extension = intel_extension(scalar);
    let of = |group: &str, list: List| {
        let rule = format!("{extension}, New OpenCL C Functions");
        test(format!("sub_group::intel::{group}::{scalar}"), &rule, move |cx| {
            check(cx, scalar, Scope::SubGroup, list)
        })
        .needs(Need::Extension(extension))
        .needs(Need::Type(scalar))
        .needs(Need::SubGroupFunctions)
    };
    let level = if scalar == Scalar::U32 { Level::Quick } else { Level::Full };
    [of("uniform", |calls| calls.intel()), of("divergent", |calls| calls.intel_divergent()).level(level)]
}

fn tests_of(group: &str, scope: Scope, list: List) -> impl Iterator<Item = Test> {
    let (rule, types, need) = match scope {
        Scope::WorkGroup => (
            "OpenCL C, Work-group Collective Functions",
            &WORK_GROUP_TYPES[..],
            Need::Feature("__opencl_c_work_group_collective_functions"),
        ),
        Scope::SubGroup => ("OpenCL C, Sub-Group Functions", Scalar::ALL, Need::SubGroupFunctions),
    };
    let tests = test_each(group, rule, types, move |cx, scalar| check(cx, scalar, scope, list));
    tests.into_iter().zip(types).map(move |(test, &scalar)| {
        test.needs(need).needs_that(move |device| calls(device, scalar, true, list).map(drop))
    })
}

/// The calls that the device has, or a skip if there are none.
fn calls(device: &Capabilities, scalar: Scalar, thorough: bool, list: List) -> Check<Calls<'_>> {
    let mut calls = Calls::new(device, scalar, thorough);
    list(&mut calls)?;
    if calls.parts.is_empty() { skip("needs an extension that has such functions") } else { Ok(calls) }
}

fn check(cx: &TestContext<'_>, scalar: Scalar, scope: Scope, list: List) -> Check {
    let calls = calls(cx.capabilities(), scalar, cx.level() > Level::Quick, list)?;
    let types = calls.parts.iter().flat_map(|part| [part.model.argument, part.model.result]);
    let cell = types.map(Vector::size).fold(1, usize::max);
    let non_uniform = cx.has(Need::NonUniformWorkGroups)?;
    let thorough = cx.level() > Level::Quick || scalar == Scalar::I32;
    let divergent = calls.parts.iter().any(|part| part.model.guard == Guard::Active);
    let unoptimised = cx.level() > Level::Quick || thorough && !divergent;
    for dialect in Dialect::newest(cx)?.into_iter().filter(|dialect| dialect.optimised || unoptimised) {
        let source = Template::new(COLLECTIVES, dialect).define("CELL", cell);
        let source = if scope == Scope::SubGroup { source.define("SUB_GROUPS", 1) } else { source };
        source.run_parts(cx, &calls.parts, |built, parts| {
            let shapes = scope.local_sizes();
            for (at, wanted) in shapes.into_iter().enumerate().filter(|&(at, _)| at < 2 || thorough) {
                let range =
                    NdRange::of_groups(&[2 * PATTERNS], &built.launch("collectives")?.fit(wanted, 8)?);
                let range = if non_uniform && at > 0 { range.non_uniform() } else { range };
                cx.case(&range, || judge(cx, built, scope, cell, &range, parts).map(drop));
            }
            Ok(())
        });
    }
    Ok(())
}
