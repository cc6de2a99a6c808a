//! What a driver that crashes, hangs, babbles or vanishes costs a run.

use crate::machine::{MIGRATING, Machine, PASSING, Run};

/// With one job, these run before and after [`MIGRATING`].
const BEFORE: &str = PASSING;
const AFTER: &str = "alloc_limits::size::above_maximum";
const THREE: [&str; 5] = [BEFORE, MIGRATING, AFTER, "--jobs", "1"];

#[test]
fn a_crash_costs_one_test() {
    let machine = Machine::with_pocl().faulty("crash");
    machine.test(&THREE).expect(1, "got a crash (SIGSEGV)").expect(1, "A to E, one of each placement");
    assert_eq!(machine.statuses(), ["pass", "crash", "pass"]);
}

#[test]
fn a_hang_costs_one_test_and_is_tried_again_alone() {
    let machine = Machine::with_pocl().faulty("hang");
    machine.test(&[&THREE[..], &["--timeout", "5"]].concat()).expect(1, "got no answer in 5 s");
    assert_eq!(machine.statuses(), ["pass", "timeout", "pass"]);
    assert_eq!(std::fs::read_to_string(machine.path("fired")).unwrap().lines().count(), 2);
}

#[test]
fn garbage_costs_nothing_and_shows_only_when_asked_for() {
    let machine = Machine::with_pocl().faulty("garbage");
    let run = machine.test(&THREE).expect(0, "3 passed");
    assert!(machine.has_fired() && !(run.stdout + &run.stderr).contains(['\0', '\x1b']));
    machine.test(&[PASSING, "--nocapture"]).expect(0, "\0");
}

#[test]
fn fail_fast_starts_nothing_after_a_failure() {
    let machine = Machine::with_pocl().faulty("crash");
    machine.test(&[&THREE[..], &["--fail-fast"]].concat()).expect(1, "--fail-fast");
    assert_eq!(machine.statuses(), ["pass", "crash", "not_run"]);
}

#[test]
fn a_lost_device_ends_its_own_run_and_the_other_goes_on() {
    let machine = Machine::with_two_drivers().faulty("lost_device");
    let later = ["alloc_limits::size::maximum", "alloc_limits::release::host_memory"];
    machine.test(&[&[BEFORE, MIGRATING, "--jobs", "1"][..], &later].concat()).expect(1, "the device is lost");
    let of = |simulator: bool| -> Vec<String> {
        let lines = machine.lines("test").into_iter().zip(machine.statuses());
        lines
            .filter(|(line, _)| line["device"].as_str().unwrap().contains("oclgrind") == simulator)
            .map(|(_, status)| status)
            .collect()
    };
    assert_eq!(of(false), ["pass", "fail", "crash", "not_run"]);
    assert_eq!(of(true)[..3], ["pass", "pass", "pass"]);
}

#[test]
fn a_driver_that_crashes_while_listed_hides_no_other() {
    let machine = Machine::with_two_drivers().faulty("listing_crash");
    machine.test(&[PASSING]).expect(0, "pocl.icd is left out").expect(0, "[0] Oclgrind");
    machine.test(&[PASSING, "--strict"]).expect(2, "SIGSEGV");
}

#[test]
fn a_query_that_crashes_costs_only_the_tests_that_depend_on_it() {
    let machine = Machine::with_pocl().faulty("query_crash");
    machine
        .test(&[PASSING, "svm::copy::coarse", "--jobs", "1"])
        .expect(1, "crashes on the device query 0x1053");
    let mut statuses = machine.statuses();
    statuses.sort();
    assert_eq!(statuses, ["fail", "pass"]);
}

#[test]
fn the_repeat_command_fails_the_same_way() {
    let machine = Machine::with_two_drivers().faulty("crash");
    // A name that a shell would split and expand.
    let driver = "my $driver's.icd";
    std::fs::copy(crate::machine::POCL, machine.path(driver)).unwrap();
    let options =
        ["--driver", crate::machine::oclgrind(), "--driver", driver, "--seed", "9", "--memory-divisor", "64"];
    let first = machine.test(&[&THREE[..2], &options].concat()).expect(1, "again: ");
    let command = first.stdout.lines().find_map(|line| line.trim().strip_prefix("again: ")).unwrap();
    let again = Run::from(machine.command("sh").args(["-c", command]).output().unwrap())
        .expect(1, "1 test, level quick, seed 9");
    let failure = |run: &Run| {
        run.stdout
            .lines()
            .skip_while(|line| !line.starts_with("CRASH"))
            .take(5)
            .collect::<Vec<_>>()
            .join("\n")
    };
    assert!(failure(&first).contains("SIGSEGV"));
    assert_eq!(failure(&again), failure(&first));
}

#[test]
fn a_compiler_that_crashes_on_one_type_hides_no_other() {
    let machine = Machine::with_pocl().faulty("compiler_crashes_on_one_type");
    machine.test(&["integer::rotate::every_type", "--retries", "0"]).expect(1, "CRASH");
    let record = machine.lines("test").remove(0);
    let inputs = |kind: &str| -> Vec<&str> {
        let failures =
            record["failures"].as_array().unwrap().iter().filter(|failure| failure["kind"] == kind);
        failures.map(|failure| failure["input"].as_str().unwrap()).collect()
    };
    let (crashed, refused) = (inputs("crash"), inputs("refused"));
    assert!(matches!(crashed[..], [one] if one.starts_with("r = rotate(a, b) with ushort a")), "{crashed:?}");
    let is_one_call = |input: &&str| input.contains("long16 a") && !input.contains("more calls");
    assert!(!refused.is_empty() && refused.iter().all(is_one_call), "{refused:?}");
    assert!(record["checks"].as_u64().unwrap() > 50, "{record}");
}

/// Each test of the model fails as soon as its process has run one that damages it.
#[test]
fn tests_that_are_known_to_fail_share_a_gpus_worker_and_none_is_blamed_for_another() {
    let ids = ["model::plain::t000", "model::plain::t001", "model::plain::t002", "model::plain::t003"];
    let known = format!(
        "version: 1\nexpectations:\n  - {{ tests: [{}], message: got 2, reason: a bug }}",
        ids[..3].join(", ")
    );
    let workers = |machine: Machine| {
        let machine =
            machine.with("MODEL_FAIL", "plain::t000,plain::t002").with("MODEL_DAMAGE", "plain::t001");
        machine.write("known.yaml", &known);
        let options = ["--expect", "known.yaml", "--jobs", "1", "--trace"];
        let run = machine.test(&[&ids[..], &options].concat()).expect(0, "1 passed");
        assert_eq!(machine.statuses(), ["known_defect", "known_defect", "known_defect", "pass"]);
        (
            run.stderr.matches("a new worker opens").count(),
            machine.read("ran").lines().count(),
            machine.read("r.jsonl").matches("only after another test's known defect").count(),
        )
    };
    assert_eq!(workers(Machine::modelled()), (4, 4, 0));
    assert_eq!(workers(Machine::modelled().faulty("discrete_gpu")), (3, 5, 1));
}

#[test]
fn the_watchdog_of_a_played_gpu_ends_a_long_launch() {
    let machine = Machine::with_pocl().faulty("integrated_gpu");
    let kernel = "kernel void spin(volatile global int *x) { while (*x == 0) {} }";
    machine.write(
        "spin.yaml",
        &format!("source: '{kernel}'\nglobal: 1\nargs: [{{ buffer: int, data: 0, expect: 0 }}]\n"),
    );
    machine
        .run(&["test", "--from", "spin.yaml", "--device", "gpu", "--retries", "0"])
        .expect(1, "the watchdog ended a launch");
}

#[test]
fn a_crash_in_listing_is_traced_to_a_driver_under_opencl_vendor_path() {
    let machine = Machine::with_pocl().faulty("listing_crash");
    machine
        .shell("mv vendors own; OCL_ICD_VENDORS= OPENCL_VENDOR_PATH=$PWD/own $0 devices")
        .expect(2, "/own/");
}

#[test]
fn on_current_pocl_intels_runtime_for_processors_does_not_stand_for_its_gpu_driver() {
    for (platform, is_missed) in [("Intel(R) OpenCL", true), ("Intel(R) OpenCL Graphics", false)] {
        let machine = Machine::with_current_pocl().with("POCL_PLATFORM_NAME_OVERRIDE", platform);
        machine.write("lib/intel-opencl/libigdrcl.so", "");
        let run = machine.shell("LD_LIBRARY_PATH=$PWD/lib $0 devices").expect(0, platform);
        assert_eq!((run.stdout + &run.stderr).contains("libigdrcl.so"), is_missed);
    }
}
