//! From a failure to its cause: `--only-failed`, `--repeat`, `--trace`, backtraces and `--wrapper`.

use crate::machine::{MIGRATING, Machine, PASSING, Run};
use serde_json::{Value, json};
use std::time::{Duration, Instant};

const PLAIN: &str = "model::plain::";
const SECOND: &str = "model::plain::t001";

impl Machine {
    /// `clproof test` on what failed in `results`.
    fn rerun(&self, results: &str, args: &[&str]) -> Run {
        self.run(&[&["test", "--only-failed", results, "--json", "r.jsonl"], args].concat())
    }

    /// `ID@INDEX` of each test in the results file, sorted.
    fn tested(&self) -> Vec<String> {
        let name = |line: &Value| {
            format!("{}@{}", line["id"].as_str().unwrap(), &line["device"].as_str().unwrap()[..1])
        };
        let mut names = Vec::from_iter(self.lines("test").iter().map(name));
        names.sort();
        names
    }

    fn only_record(&self) -> Value {
        let [record] = <[_; 1]>::try_from(self.lines("test")).expect("one test ran");
        record
    }

    /// One with PoCL under the layer of `crashing_layer.c`.
    fn crashing() -> Self {
        let machine = Self::with_pocl();
        machine.write("layer.c", include_str!("crashing_layer.c"));
        machine.write("stuck.c", "void stay_in_constructor(void);\n__attribute__((constructor)) void stay(void) { stay_in_constructor(); }");
        let layer = machine.path("layer.so");
        for (name, libraries) in [("layer", &[][..]), ("stuck", &[&layer])] {
            let mut compiler = machine.command("cc");
            compiler.args(["-shared", "-fPIC", "-w", &format!("{name}.c"), "-o", &format!("{name}.so")]);
            Run::from(compiler.args(libraries).output().unwrap()).expect(0, "");
        }
        machine.with("OPENCL_LAYERS", layer)
    }
}

#[test]
fn only_what_failed_runs_again_with_the_settings_that_it_had() {
    let machine = Machine::modelled().with("MODEL_FAIL", "plain::t001").with("MODEL_CRASH", "plain::t003");
    let settings = ["--seed", "7", "--level", "full", "--memory-divisor", "64", "--strict"];
    machine
        .run(&[&["test", PLAIN, "--json", "old/first.jsonl"], &settings[..]].concat())
        .expect(1, "2 failed");
    let had = |machine: &Machine| {
        let run = machine.lines("run").remove(0);
        json!([run["seed"], run["level"], run["memory_divisor"], run["strict"]])
    };
    machine.rerun("old", &[]).expect(1, "2 tests");
    assert_eq!(machine.tested(), ["model::plain::t001@0", "model::plain::t003@0"]);
    assert_eq!(had(&machine), json!([7, "full", 64, true]));

    // The default values outrank the results too, wherever they are given.
    let fixed = machine.with("MODEL_FAIL", "").with("CLPROOF_LEVEL", "quick");
    fixed.write("config.yaml", "only_failed: old/first.jsonl\nmemory_divisor: 2\n");
    fixed
        .run(&["test", "t001", "--config", "config.yaml", "--seed", "1", "--json", "r.jsonl"])
        .expect(0, "1 passed");
    assert_eq!(had(&fixed), json!([1, "quick", 2, true]));
    fixed.rerun("old", &["t002"]).expect(2, "no failed test is among those selected");

    fixed.run(&["test", PLAIN, "--json", "old/second.jsonl"]).expect(1, "1 failed");
    fixed.rerun("old", &[]).expect(2, "its runs do not have one --seed");
}

#[test]
fn results_without_a_failure_are_no_pass_and_results_are_never_written_over() {
    let machine = Machine::modelled().with("MODEL_FAIL", "plain::t001");
    machine.run(&["test", "model::plain::t000", "--json", "green.jsonl"]).expect(0, "1 passed");
    machine.rerun("green.jsonl", &[]).expect(2, "no test failed there");
    machine.rerun("missing.jsonl", &[]).expect(2, "cannot read the results");

    machine.run(&["test", PLAIN, "--json", "old/r.jsonl"]).expect(1, "1 failed");
    let before = machine.read("old/r.jsonl");
    for (results, option) in [("old/r.jsonl", "--json"), ("old", "--junit"), ("old", "--resume")] {
        machine
            .run(&["test", "--only-failed", results, option, "./old/r.jsonl"])
            .expect(2, "would write over it");
    }
    assert_eq!(machine.read("old/r.jsonl"), before);
}

#[test]
fn each_device_runs_its_own_failures_and_a_lost_one_is_missed() {
    let machine = Machine::with_two_drivers().faulty("crash");
    machine.run(&["test", "--exact", MIGRATING, PASSING, "--json", "old.jsonl"]).expect(1, "1 failed");
    machine.rerun("old.jsonl", &[]).expect(1, "1 test,");
    assert!(!machine.only_record()["device"].as_str().unwrap().contains("oclgrind"));
    std::fs::remove_file(machine.path("vendors/pocl.icd")).unwrap();
    machine.rerun("old.jsonl", &[]).expect(2, "the device is not here");

    // A device that was not in the run is given all that failed.
    let machine = Machine::with_two_drivers().faulty("crash");
    machine.run(&["test", MIGRATING, "--platform", "Portable", "--json", "old.jsonl"]).expect(1, "1 failed");
    machine.rerun("old.jsonl", &[]).expect(1, "2 tests,");
}

#[test]
fn a_test_from_a_file_needs_its_from() {
    let machine = Machine::with_pocl().faulty("crash");
    let wrong = "source: 'kernel void k(global int *x) { *x = 1; }'\nglobal: 1\nargs: [{ buffer: int, count: 1, expect: [2] }]\n";
    machine.run_own(&[("a.yaml", wrong)], &["--with-suites", "yaml::", MIGRATING]).expect(1, "2 failed");
    let failed = machine.tested();
    machine.write("old.jsonl", &machine.take("r.jsonl"));
    machine.rerun("old.jsonl", &[]).expect(2, "perhaps --from is missing");
    assert_eq!(machine.statuses(), ["crash"]);
    machine.rerun("old.jsonl", &["--from", "own"]).expect(1, "2 failed");
    assert_eq!(machine.tested(), failed);
}

#[test]
fn a_find_of_fuzz_runs_again_with_its_own_seed() {
    let machine = Machine::with_pocl().faulty("swizzled_store_sorts_its_lanes");
    let fuzz = |seed: u32| {
        let options = ["--seed", &seed.to_string(), "--duration", "1ms", "--jobs", "1", "--json", "r.jsonl"];
        machine.run(&[&["fuzz", "random_programs::vectors"], &options[..]].concat()).code
    };
    assert!((1..10).any(|seed| fuzz(seed) == Some(1)), "the fault shows");
    let find = machine.lines("test").remove(0);
    machine.write("old.jsonl", &machine.take("r.jsonl"));
    machine.rerun("old.jsonl", &[]).expect(1, "1 failed");
    let told = |record: &Value| json!([record["id"], record["failures"][0]["input"], record["repeat"]]);
    assert_eq!(told(&machine.only_record()), told(&find));
}

#[test]
fn a_rare_hang_counts_among_repeated_runs() {
    let machine = Machine::modelled().with("MODEL_HANG", "plain::t001");
    machine.test(&[SECOND, "--repeat", "3", "--timeout", "2"]).expect(1, "1 of 3 runs failed");
}

#[test]
fn repeated_runs_leave_one_record_that_counts_the_failures() {
    let machine = Machine::modelled().with("MODEL_FLAKE", "plain::t001").with("MODEL_CRASH", "plain::t002");
    let run = machine.run(&["test", PLAIN, "--repeat", "5", "--jobs", "1", "--json", "r.jsonl"]);
    run.expect(1, "3 of 5 runs failed").expect(1, "0 of 5 runs failed").expect(1, "--repeat 5");
    let told =
        |line: &Value| json!([line["status"], line["runs"]["made"], line["runs"]["failed"], line["flaky"]]);
    assert_eq!(
        Value::from_iter(machine.lines("test").iter().map(told)),
        json!([["pass", 5, 0, null], ["fail", 5, 3, true], ["crash", 5, 5, null], ["pass", 5, 0, null]])
    );
    assert_eq!(machine.take("ran").lines().count(), 20);
    machine.test(&[SECOND, "--repeat", "50", "--fail-fast"]).expect(1, "1 of 1 run failed");
}

#[test]
fn a_trace_ends_with_the_call_that_crashed_or_hung() {
    for (fault, more) in [("crash", &[][..]), ("hang", &["--timeout", "2"])] {
        let machine = Machine::with_pocl().faulty(fault);
        let run =
            machine.test(&[&[MIGRATING, "--trace", "--retries", "0"], more].concat()).expect(1, MIGRATING);
        let last = run.stderr.lines().last().unwrap();
        assert!(last.starts_with("clEnqueueMigrateMemObjects(command_queue=0x"), "{last}");
        assert!(last.contains("mem_objects=[0x"), "{last}");
        // Known defects and random programs go by what the driver printed.
        assert_eq!(machine.only_record()["output"], "");
    }
}

#[test]
fn a_trace_has_names_and_a_result_for_each_call() {
    let machine = Machine::with_pocl();
    let trace = machine
        .run(&["test", PASSING, MIGRATING, "objects::command_buffer", "--trace"])
        .expect(0, "passed")
        .stderr;
    for words in [
        &format!("# {PASSING}\n"),
        "param_name=CL_DEVICE_NAME",
        "flags=CL_MIGRATE_MEM_OBJECT_HOST",
        "  -> CL_INVALID_BUFFER_SIZE, NULL\n",
        "clFinalizeCommandBufferKHR(command_buffer=0x",
        "clReleaseKernel(kernel=0x",
        "global_work_size=[",
    ] {
        assert!(trace.contains(words), "{words} is not in:\n{trace}");
    }
    let count = |start| trace.lines().filter(|line| line.starts_with(start)).count();
    assert_eq!(count("cl"), count("  -> "));
    assert_eq!(machine.test(&[PASSING]).stderr, "");
}

#[test]
fn a_crash_shows_the_drivers_frames() {
    let mut machine = Machine::crashing();
    let call = json!(["clEnqueueMigrateMemObjects"]);
    for (way, signal, function, suspects) in [
        ("write", "SIGSEGV", "write_to_null", &call),
        ("abort", "SIGABRT", "give_up", &call),
        // Rust aborts when one of its own threads overflows.
        ("overflow", "SIGABRT", "recurse", &call),
        ("write in a thread", "SIGSEGV", "write_to_null", &Value::Null),
        ("overflow in a thread", "SIGSEGV", "recurse", &Value::Null),
    ] {
        machine = machine.with("WAY", way);
        let run = machine.test(&[MIGRATING, "--retries", "0"]).expect(1, "backtrace:\n");
        let failure = machine.only_record()["failures"][0].take();
        assert_eq!(
            (&failure["actual"], &failure["suspects"]),
            (&format!("a crash ({signal})").into(), suspects),
            "{way}"
        );
        let frames = failure["backtrace"].as_array().unwrap().iter().map(|frame| frame.as_str().unwrap());
        let frame = frames.into_iter().find(|frame| !frame.contains("libc.so")).unwrap();
        assert!(
            frame.contains("layer.so+0x") && frame.contains(&format!(" {function}+0x")),
            "{way}: {frame}"
        );
        assert!(run.stdout.contains(frame) && machine.junit().contains(frame));
    }
}

#[test]
fn a_hang_shows_its_call_and_the_drivers_frames() {
    let machine = Machine::with_pocl().faulty("hang");
    machine
        .test(&[MIGRATING, "--timeout", "2", "--retries", "0"])
        .expect(1, "got no answer in 2 s")
        .expect(1, "libclproof_faults.so+0x")
        .expect(1, "backtrace:\n    in the test's call of clEnqueueMigrateMemObjects");
}

#[test]
fn a_stack_that_cannot_be_walked_is_still_the_same_crash() {
    let mut machine = Machine::crashing();
    for way in ["smash", "abort under the linker's lock"] {
        machine = machine.with("WAY", way);
        let start = Instant::now();
        machine.test(&[MIGRATING, "--retries", "0"]).expect(1, "got a crash (SIGABRT)\n");
        assert!(start.elapsed() < Duration::from_secs(60), "{way}");
        assert_eq!(
            machine.only_record()["failures"][0]["suspects"][0],
            "clEnqueueMigrateMemObjects",
            "{way}"
        );
    }
}

#[test]
fn the_crash_handler_blames_no_driver_that_goes_on() {
    let mut machine = Machine::crashing();
    for way in ["leave a thread", "abort in a child"] {
        machine = machine.with("WAY", way);
        machine.test(&[MIGRATING]).expect(0, "1 passed");
    }
}

#[test]
fn gdb_stops_in_the_driver_each_time_that_it_runs_the_test() {
    let machine = Machine::crashing().with("WAY", "write");
    // The pause is longer than the time-out.
    let gdb = "gdb -nx -batch -ex run -ex 'shell sleep 2' -ex 'bt 1' -ex run -ex 'bt 1' --args";
    let run =
        machine.test(&[MIGRATING, "--wrapper", gdb, "--timeout", "1"]).expect(1, "ended under its wrapper");
    let is_top = |line: &&str| line.starts_with("#0") && line.contains("write_to_null");
    assert_eq!(run.stdout.lines().filter(is_top).count(), 2, "{}", run.stdout);
    assert_eq!(machine.statuses(), ["crash"]);
}

#[test]
fn a_wrapper_runs_one_test_once_and_is_waited_for() {
    let machine = Machine::modelled().with("MODEL_CRASH", "plain::t001");
    let wrapper = r#"sh -c '"$@"; code=$?; sleep 0.2; echo "the worker gave $code"' sh"#;
    machine.test(&[PASSING, "--wrapper", wrapper]).expect(0, "the worker gave 0");
    machine.test(&[SECOND, "--wrapper", wrapper]).expect(1, "got a crash (SIGABRT)");
    assert_eq!(machine.read("ran").lines().count(), 1);
    machine.test(&[PASSING, SECOND, "--wrapper", wrapper]).expect(2, "2 are selected");
    machine.test(&[PASSING, "--wrapper", "true"]).expect(2, "true ended without running the worker");
    machine.test(&[PASSING, "--wrapper", "./missing"]).expect(2, "./missing could not start");
}
