//! What a device lacks is known before a test runs, so that test runners can show a skip as one.

use crate::machine::{Machine, PASSING};
use std::collections::BTreeSet;

/// The ids that nextest is told are ignored.
fn ignored(machine: &Machine, filters: &[&str]) -> BTreeSet<String> {
    let run = machine.run(&[&["test", "--list", "--format", "terse", "--ignored"], filters].concat());
    assert_eq!(run.code, Some(0), "{}", run.stderr);
    run.stdout.lines().map(|line| line.split('@').next().unwrap().to_owned()).collect()
}

#[test]
fn the_tests_that_are_listed_as_ignored_are_those_that_skip() {
    let filters = [
        PASSING,
        "images::absent::",
        "images::formats::",
        "svm::alloc::",
        "pipes::order::",
        "math::sin::f64",
        "integer::bit_reverse::",
        "atomics::atom::long",
        "api_errors::clCreateSampler::",
    ];
    let machine = Machine::with_pocl().faulty("no_optional_features");
    let listed = ignored(&machine, &filters);
    machine.run(&[&["test", "--json", "r.jsonl"], &filters[..]].concat());
    let (skipped, run): (Vec<_>, Vec<_>) =
        machine.lines("test").into_iter().partition(|line| line["status"] == "skip");
    assert_eq!(listed, skipped.iter().map(|line| line["id"].as_str().unwrap().to_owned()).collect());
    assert!(listed.contains("images::formats::list") && listed.contains("svm::alloc::coarse"));
    assert!(run.iter().any(|line| line["id"] == "images::absent::images"));
}

#[test]
fn a_need_that_the_driver_answers_badly_is_a_failure_and_costs_no_other_test() {
    let filters = [PASSING, "objects::sub_devices::equally"];
    let machine = Machine::with_pocl().faulty("partition_properties_in_four_bytes");
    assert_eq!(ignored(&machine, &filters), BTreeSet::new());
    machine.test(&filters).expect(1, "query 0x1044 has 4 bytes").expect(1, "1 passed");
}
