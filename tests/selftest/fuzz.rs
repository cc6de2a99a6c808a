//! `clproof fuzz`, and the reduction of random programs.

use crate::machine::{Machine, Run, oclgrind};
use crate::reproducers::{expect_both_forms, written};

fn fuzz(machine: &Machine, seed: u32, more: &[&str]) -> Run {
    machine.run(&[&["fuzz", "--seed", &seed.to_string(), "--jobs", "1", "--json", "r.jsonl"], more].concat())
}

#[test]
fn a_right_driver_passes_and_its_results_are_whole() {
    let machine = Machine::with_pocl();
    fuzz(&machine, 1, &["random_programs::integers::", "--duration", "2", "--junit", "r.xml"])
        .expect(0, "0 finds with 0 likely causes");
    let [record] = &machine.lines("test")[..] else { panic!("one family has one record") };
    assert_eq!(
        (&record["id"], &record["status"]),
        (&"random_programs::integers::all_seeds".into(), &"pass".into())
    );
    assert!(record["checks"].as_u64() >= Some(1) && machine.junit().contains("all_seeds"));
    machine.run(&["report", "r.jsonl"]).expect(0, "");
    let lines: Vec<_> = machine.read("r.jsonl").lines().map(str::to_owned).collect();
    machine.write("cut.jsonl", &(lines[..lines.len() - 1].join("\n") + "\n"));
    machine.run(&["report", "cut.jsonl"]).expect(2, "ended before its time was up");
}

#[test]
fn a_find_is_reduced_written_repeated_and_then_known_by_its_shape() {
    let machine = Machine::with_pocl().faulty("swizzled_store_sorts_its_lanes");
    // A run has one program, and not every program has such a store.
    let one = |seed| {
        (seed, fuzz(&machine, seed, &["random_programs::vectors", "--duration", "1ms", "--repro", "out"]))
    };
    let (seed, run) = (1..10).map(one).find(|(_, run)| run.code != Some(0)).expect("the fault shows");
    let run = run.expect(1, "1 find with 1 likely cause");
    let record = &machine.lines("test")[0];
    let input = record["failures"][0]["input"].as_str().unwrap();
    assert!(input.lines().count() <= 20 && run.stdout.contains("kernel void generated_"), "{input}");
    let yaml = written(&machine);
    expect_both_forms(&machine, &yaml, 1);
    expect_both_forms(&Machine::with_pocl(), &yaml, 0);

    let shape = input.lines().nth(1).unwrap().replace('[', r"\[").replace(']', r"\]");
    let known = |message: &str| {
        let entry = format!("{{ tests: 'random_programs::*', message: '{message}', reason: bug 7 }}");
        machine.write("known.yaml", &format!("version: 1\nexpectations: [{entry}]\n"));
    };
    known(&shape);
    let again: Vec<_> = record["repeat"].as_str().unwrap().split(' ').skip(1).collect();
    machine.run(&[&again[..], &["--expect", "known.yaml"]].concat()).expect(0, "known defect: bug 7");
    known(r"shape: control \[switch");
    fuzz(&machine, seed, &["random_programs::vectors", "--duration", "1ms", "--expect", "known.yaml"])
        .expect(1, "1 find with");
}

#[test]
fn on_current_pocl_a_find_in_spirv_says_that_opencl_c_is_right_and_keeps_its_module() {
    let machine = Machine::with_current_pocl().faulty("spirv_uneven_shuffle_misreads_second");
    let one = |seed| fuzz(&machine, seed, &["spirv::vectors", "--duration", "1ms", "--repro", "out"]);
    let run = (1..10).map(one).find(|run| run.code != Some(0)).expect("the fault shows");
    run.expect(1, "shape, wrong only as SPIR-V: ").expect(1, "a program with SPIR-V");
    let yaml = written(&machine);
    assert!(std::fs::read_to_string(yaml.with_extension("0.spvasm")).unwrap().contains("OpVectorShuffle"));
    expect_both_forms(&machine, &yaml, 1);
    expect_both_forms(&Machine::with_current_pocl(), &yaml, 0);
}

/// Oclgrind crashes on a rotation, which is a known defect of its own.
#[test]
fn a_crash_is_only_counted_unless_strict_and_the_run_goes_on() {
    let machine = Machine::bare();
    let arguments = [
        "fuzz",
        "::idioms::",
        "--driver",
        oclgrind(),
        "--seed",
        "1",
        "--duration",
        "3s",
        "--json",
        "r.jsonl",
    ];
    machine.run(&arguments).expect(0, "known defect");
    let total = &machine.lines("test")[0];
    assert!(total["status"] == "known_defect" && total["checks"].as_u64() > Some(1), "{total}");
    machine.run(&[&arguments[..], &["--strict"]].concat()).expect(1, "CRASH random_programs::idioms::seed_");
}

#[test]
fn a_run_that_tries_nothing_is_no_pass_and_a_bad_time_is_refused() {
    let machine = Machine::with_pocl();
    machine.run(&["fuzz", "sub_group_functions", "--duration", "1h"]).expect(2, "skipped every test");
    machine.run(&["fuzz", "reduced"]).expect(2, "no test matches");
    for time in ["0", "soon", "10 parsecs"] {
        machine.run(&["fuzz", "--duration", time]).expect(2, "give a time above 0");
    }
}

#[test]
fn an_interrupted_reduction_is_neither_a_find_nor_a_pass() {
    let machine = Machine::with_pocl().faulty("swizzled_store_sorts_its_lanes");
    let mut command = machine.command("timeout");
    command.args([
        "--preserve-status",
        "--signal=INT",
        "4",
        machine.program,
        "fuzz",
        "random_programs::vectors",
        "--jobs",
        "1",
    ]);
    let run = Run::from(command.output().unwrap()).expect(130, "the run was interrupted");
    assert!(
        !run.stdout.contains("not fully reduced") && !run.stdout.contains("did not come back"),
        "{}",
        run.stdout
    );
}
