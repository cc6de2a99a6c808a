//! A result counts only for the files, options, program and driver that gave it.

use crate::machine::{Machine, kernel_test};

const RESUME: [&str; 5] = ["test", "--from", "t", "--resume", "r.jsonl"];
const KNOWN: &str = "version: 1\nexpectations: [{ tests: 'yaml::a::*', reason: bug 7 }]";

fn with_two_tests() -> Machine {
    let machine = Machine::with_pocl();
    ["t/a.yaml", "t/b.yaml"].into_iter().for_each(|name| machine.write(name, &kernel_test(1)));
    machine
}

#[test]
fn a_test_whose_file_has_changed_is_run_again_and_no_other() {
    let machine = with_two_tests();
    machine.run(&RESUME).expect(0, "2 passed");
    machine.write("t/b.yaml", &kernel_test(1).replace('\n', "\r\n"));
    machine.run(&RESUME).expect(0, "resumed after 2");
    machine.write("t/a.yaml", &kernel_test(2));
    let run = machine.run(&RESUME).expect(1, "resumed after 1");
    run.expect(1, "1 finished test must run again, after a change in the tests' files");
}

#[test]
fn so_is_one_whose_source_header_or_array_has_changed() {
    let npy = |value: char| {
        format!("\u{1}NUMPY\u{1}\0:\0{:<58}{value}", "{'descr':'|u1','fortran_order':False,'shape':(1,)}")
    };
    let source = "#include \"inner/one.h\"\nkernel void k(global uchar *x) { *x += ONE + TWO; }";
    let test = "source_file: k.cl\noptions: -I more\nglobal: 1\nargs: [{ buffer: uchar, data: { npy: a.npy }, expect: 68 }]";
    let machine = Machine::with_pocl().with("POCL_KERNEL_CACHE", "0");
    let write = |name: &str, text: &str| {
        machine.write(name, "");
        let magic = |byte: (usize, u8)| if name.ends_with("npy") && byte == (0, 1) { 0x93 } else { byte.1 };
        std::fs::write(machine.path(name), Vec::from_iter(text.bytes().enumerate().map(magic))).unwrap();
    };
    let files = [
        ("t/k.cl", source.to_owned(), source.replace("+=", "-=")),
        (
            "t/inner/one.h",
            "#define H <two.h>\n#include H\n#define ONE 1".into(),
            "#define ONE 1\n#define TWO 3".into(),
        ),
        ("more/two.h", "#define TWO 2".into(), "#define TWO 4".into()),
        ("t/a.npy", npy('A'), npy('B')),
    ];
    write("t/a.yaml", test);
    files.iter().for_each(|(name, right, _)| write(name, right));
    for (name, right, wrong) in &files {
        machine.run(&RESUME).expect(0, "1 passed");
        write(name, wrong);
        machine.run(&RESUME).expect(1, "1 failed");
        write(name, right);
    }
}

#[test]
fn so_is_one_whose_expectations_or_floors_have_changed() {
    let machine = with_two_tests();
    machine.write("t/a.yaml", &kernel_test(2));
    machine.write("known.yaml", KNOWN);
    machine.run(&[&RESUME[..], &["--expect", "known.yaml"]].concat()).expect(0, "1 with known defects");
    machine.write("moved.yaml", &format!("# A comment changes nothing.\n{KNOWN}"));
    machine.run(&[&RESUME[..], &["--expect", "moved.yaml"]].concat()).expect(0, "resumed after 2");
    machine.run(&RESUME).expect(1, "resumed after 1").expect(1, "a change in the expectations");

    let machine = with_two_tests();
    machine.run(&RESUME).expect(0, "2 passed");
    let floor = ["--floor", "{ test: 'yaml::b::*', at_least: 1 GB/s }"];
    machine
        .run(&[&RESUME[..], &floor].concat())
        .expect(1, "resumed after 1")
        .expect(1, "a change in the floors");
}

#[test]
fn every_test_is_run_again_by_another_program_or_driver_or_with_other_options() {
    let machine = with_two_tests();
    machine.run(&RESUME).expect(0, "2 passed");
    machine.run(&[&RESUME[..], &["--repeat", "2"]].concat()).expect(0, "2 finished tests must run again");
    let repeated = machine.read("r.jsonl");
    machine.run(&RESUME).expect(0, "a change in --repeat (2, then none)");
    assert_eq!(machine.read("r.jsonl.2.old"), repeated);
    machine
        .run(&["report", "r.jsonl", "r.jsonl.2.old"])
        .expect(0, "differs from the first results in --repeat");
    let machine = machine.with("POCL_EXTRA_BUILD_FLAGS", "-DA");
    machine.run(&RESUME).expect(0, "a change in the drivers' variables");
    let mut machine = machine.faulty("crash");
    machine.run(&RESUME).expect(0, "a change in the drivers' libraries");
    machine.program = Machine::modelled().program;
    machine.run(&RESUME).expect(0, "a change in the build of clproof");
    // As an earlier release wrote it.
    machine.write("r.jsonl", &machine.read("r.jsonl").replace("\"basis\"", "\"unknown\""));
    machine.run(&RESUME).expect(0, "without digests").expect(0, "2 passed");
}

#[test]
fn a_file_with_only_its_first_line_is_resumed() {
    let machine = with_two_tests();
    machine.run(&RESUME).expect(0, "2 passed");
    machine.write("r.jsonl", machine.read("r.jsonl").split_inclusive('\n').next().unwrap());
    machine.run(&RESUME).expect(0, "2 passed");
}

#[test]
fn shards_of_different_runs_are_not_merged() {
    let machine = with_two_tests();
    machine.write("known.yaml", KNOWN);
    let shard = |index: &str, more: &[&str]| {
        let (shard, file) = (format!("{index}/2"), format!("shards/{index}.jsonl"));
        machine
            .run(&[&["test", "--from", "t", "--shard", &shard, "--json", &file], more].concat())
            .expect(0, "");
    };
    shard("1", &[]);
    for (more, cause) in [
        (&["--strict"][..], "--strict (false, then true)"),
        (&["--memory-divisor", "4"], "the memory divisor (2, then 4)"),
        (&["--fail-on", "breaks"], "--fail-on"),
        (&["--expect", "known.yaml"], "the expectations"),
    ] {
        shard("2", more);
        machine.run(&["report", "shards"]).expect(2, "the shards are of different runs").expect(2, cause);
    }
    shard("2", &[]);
    machine.run(&["report", "shards"]).expect(0, "2 passed");
    let newer = machine.read("shards/2.jsonl").replace("\"driver_version\":\"", "\"driver_version\":\"9");
    machine.write("shards/2.jsonl", &newer);
    machine.run(&["report", "shards"]).expect(2, "differ in the driver's version");
}

#[test]
fn a_comparison_does_not_take_a_changed_test_for_a_fix() {
    let machine = with_two_tests();
    machine.write("t/a.yaml", &kernel_test(2));
    machine.run(&["test", "--from", "t", "--json", "old.jsonl"]).expect(1, "1 failed");
    machine.write("t/a.yaml", &kernel_test(1));
    machine.run(&["test", "--from", "t", "--json", "new.jsonl", "--strict"]).expect(0, "2 passed");
    let run =
        machine.run(&["compare", "old.jsonl", "new.jsonl"]).expect(0, "after a change in the tests' files");
    assert!(!run.expect(0, "the runs differ in --strict (false, then true)").stdout.contains("Fixes"));
    machine.run(&["compare", "new.jsonl", "old.jsonl"]).expect(1, "REGRESSED, 1 new failure");
}

#[test]
fn a_word_of_a_later_release_is_never_a_pass_and_costs_no_other_result() {
    let machine = with_two_tests();
    machine.run(&RESUME).expect(0, "2 passed");
    machine.write("r.jsonl", &machine.read("r.jsonl").replacen("\"pass\"", "\"splendid\"", 1));
    machine.run(&["report", "r.jsonl"]).expect(2, "the word `splendid`").expect(2, "0 skipped; 1 not run");
    machine.run(&RESUME).expect(0, "resumed after 1");
}
