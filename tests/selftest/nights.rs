//! Whole nights, through the scripts that the pipelines call.

use crate::machine::{MIGRATING, Machine, PASSING, Run};
use std::collections::BTreeSet;

const SHARDS: [&str; 3] = ["1/3", "2/3", "3/3"];
const TESTS: [&str; 4] = ["model::plain", "model::speed", PASSING, MIGRATING];

fn script(machine: &Machine, name: &str, args: &[&str]) -> Run {
    let mut command = machine.command(&format!("{}/ci/{name}", env!("CARGO_MANIFEST_DIR")));
    command.arg(machine.program).args(args).output().unwrap().into()
}

fn run_shards(machine: Machine, seed: u32, shards: &[&str]) -> Machine {
    let machine = machine.with("NIGHTLY_DEVICE", "cpu").with("CLPROOF_SEED", seed.to_string());
    let config = concat!(env!("CARGO_MANIFEST_DIR"), "/ci/fleet/config.yaml");
    for shard in shards {
        let options =
            [&format!("shards/{}", &shard[..1]), "--shard", shard, "--config", config, "--runner", "pool"];
        script(&machine, "nightly", &[&options[..], &TESTS].concat());
    }
    machine
}

fn report(machine: &Machine) -> Run {
    script(machine, "nightly-report", &["shards", "history", "report"])
}

/// The lists of a comparison: each title, and the test of each line.
fn changes(run: &Run) -> Vec<&str> {
    let lines = run.stdout.lines().skip_while(|line| !line.starts_with("test result:")).skip(1);
    let lines = lines.filter(|line| !line.is_empty() && !line.starts_with("comparison:"));
    lines.map(|line| line.split('@').next().unwrap().trim()).collect()
}

#[test]
fn a_fault_and_a_slow_down_on_the_second_night_are_all_that_is_reported() {
    let machine = run_shards(Machine::modelled(), 1, &SHARDS);
    report(&machine).expect(0, "10 passed").expect(0, "no earlier night");

    let machine = run_shards(machine.faulty("crash").with("MODEL_SLOW", "download"), 2, &SHARDS);
    // The model's noise is that of a GPU, though its device is a processor.
    let run = script(&machine, "nightly-report", &["shards", "history", "report", "--tolerance", "15"])
        .expect(1, "REGRESSED, 1 new failure, 1 slow-down; 10 tests compared, and 4 speeds");
    assert_eq!(changes(&run), ["New failures (1)", MIGRATING, "Slow-downs (1)", "model::speed::download"]);
    for page in ["report/summary.md", "report/report.html"] {
        assert!(machine.read(page).contains("clproof: REGRESSED, 1 new failure, 1 slow-down"));
    }
    let outcomes = crate::reports::outcomes(&machine.read("report/junit.xml"));
    assert_eq!((outcomes.len(), outcomes.iter().filter(|outcome| *outcome != "pass").count()), (10, 1));
}

#[test]
fn unchanged_nights_give_no_alarm_and_ten_are_kept() {
    let mut machine = Machine::modelled();
    for night in 0..=10 {
        machine = run_shards(machine, night, &["1/1"]);
        let run = script(&machine, "nightly-report", &["shards", "history", "report", "--tolerance", "15"]);
        let words = if night == 0 {
            "no earlier night".into()
        } else {
            format!("4 speeds against {night} earlier run")
        };
        let run = run.expect(0, &words);
        assert!(night == 0 || changes(&run).is_empty(), "{}", run.stdout);
    }
    assert_eq!(machine.path("history").read_dir().unwrap().count(), 2 * 10);
}

/// Ten runs of `bandwidth`, `peak` and `fft::speed`, one after another on one H200, with their numbers rounded.
/// What the host takes part in differs among them by up to three times.
fn recorded(night: usize) -> String {
    format!("{}/tests/fixtures/h200/{night}.jsonl", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn ten_recorded_runs_of_a_gpu_give_no_false_alarm_with_or_without_history() {
    let machine = Machine::bare();
    for new in 0..10 {
        let history: Vec<String> = (0..new).map(|night| format!("--history={}", recorded(night))).collect();
        for old in (0..10).filter(|&old| old != new) {
            let files = [recorded(old), recorded(new)];
            let mut args = vec!["compare", &files[0], &files[1]];
            machine.run(&args).expect(0, "no regression; 14 tests compared, and 45 speeds");
            if old + 1 == new {
                args.extend(history.iter().map(String::as_str));
                machine.run(&args).expect(0, &format!("45 speeds against {new} earlier run"));
            }
        }
    }
}

#[test]
fn copies_of_a_run_add_nothing_to_the_history() {
    let (machine, files) = (Machine::bare(), [0, 1, 2].map(recorded));
    let mut args = vec!["compare", &files[0], &files[1], "--history", &files[2]];
    for (file, copy) in files.iter().zip(["old.jsonl", "new.jsonl", "other.jsonl"]) {
        std::fs::copy(file, machine.path(copy)).unwrap();
        args.extend(["--history", copy]);
    }
    machine.run(&args).expect(0, "45 speeds against 2 earlier runs");
}

#[test]
fn among_that_noise_a_transform_a_fifth_slower_is_found() {
    let machine = Machine::bare();
    let slowed = |line: &str| {
        let mut line: serde_json::Value = serde_json::from_str(line).unwrap();
        if line["id"] == "fft::speed::single" {
            let speed = &mut line["metrics"][0];
            let slow = |number: &serde_json::Value| number.as_f64().unwrap() / 1.2;
            speed["samples"] = speed["samples"].as_array().unwrap().iter().map(slow).collect();
            speed["value"] = slow(&speed["value"]).into();
        }
        format!("{line}\n")
    };
    machine.write("new.jsonl", &machine.read(&recorded(9)).lines().map(slowed).collect::<String>());
    machine
        .run(&["compare", &recorded(8), "new.jsonl"])
        .expect(1, "Slow-downs (1)\n fft::speed::single@pool/0-nvidia-h200: length 256");
}

#[test]
fn a_missing_shard_or_a_lost_gpu_is_an_error_and_stays_out_of_the_history() {
    let machine = run_shards(Machine::modelled(), 1, &["1/3", "3/3"]);
    report(&machine).expect(2, "is missing shard 2/3");
    assert!(machine.read("report/junit.xml").contains("run_is_complete"));
    machine.run(&["report", "report/results.jsonl"]).expect(2, "is missing shard 2/3");

    let machine = run_shards(machine, 2, &["2/3"]);
    report(&machine).expect(2, "differ in the seed (1, then 2)");

    let machine = machine.with("NIGHTLY_DEVICE", "");
    script(&machine, "nightly", &["shards/2"]).expect(2, "--device gpu: no such device");
    report(&machine).expect(2, "the run could not be made: --device gpu");
    assert!(!machine.path("history").exists());
}

#[test]
fn a_night_that_did_not_take_place_is_not_green() {
    let machine = run_shards(Machine::modelled(), 1, &["1/1"]);
    report(&machine).expect(0, "no earlier night");
    report(&machine).expect(2, "1 of the shards did not run since the last report");
    assert_eq!(machine.path("history").read_dir().unwrap().count(), 2);
    // A job that is tried again gets the shards anew.
    machine.take("shards/1/reported");
    report(&machine).expect(0, "no earlier night");

    let machine = run_shards(machine, 2, &["1/1"]);
    script(&machine, "nightly-report", &["shards", "history", "report", "--tolerence"])
        .expect(2, "--tolerence");
    report(&machine).expect(0, "against 1 earlier run");

    let half = run_shards(Machine::modelled(), 1, &["1/2"]);
    report(&half).expect(2, "is missing shard 2/2");
    half.shell("touch -d '13 hours ago' shards/1/reported").expect(0, "");
    report(&run_shards(half, 1, &["2/2"])).expect(2, "did not run since the last report");

    let resumed = ["shards/1", PASSING, "--resume", "shards/1/results.jsonl"];
    for mistake in [&["--seed", "x"][..], &["--seed", "3"]] {
        script(&machine, "nightly", &resumed).expect(0, "1 passed");
        script(&machine, "nightly", &[&resumed[..], mistake].concat()).expect(2, "seed");
        assert!(!report(&machine).expect(2, "the run did not end").stdout.contains("no regression"));
    }
    script(&machine, "nightly", &resumed).expect(0, "1 passed");
    let mut machine = machine;
    let program = std::mem::replace(&mut machine.program, "no-such-program");
    script(&machine, "nightly", &["shards/1"]).expect(127, "");
    machine.program = program;
    report(&machine).expect(2, "unfinished.jsonl: the run did not end");
}

#[test]
fn the_shards_of_all_suites_are_balanced_disjoint_and_complete() {
    let machine = Machine::with_pocl();
    let list = |args: &[&str]| -> Vec<String> {
        let run = machine.run(&[&["test", "--list", "--format", "terse"], args].concat()).expect(0, ": test");
        run.stdout.lines().map(str::to_owned).collect()
    };
    let (all, shards) = (list(&[]), SHARDS.map(|shard| list(&["--shard", shard])));
    assert_eq!(shards.concat().len(), all.len());
    assert_eq!(BTreeSet::from_iter(shards.concat()), BTreeSet::from_iter(all.clone()));
    assert!(shards.iter().all(|shard| shard.len().abs_diff(all.len() / 3) <= 1));
    machine.test(&[PASSING, "--shard", "2/2"]).expect(2, "--shard 2/2 is empty");
}

#[test]
fn devices_run_side_by_side() {
    let machine = Machine::modelled();
    let drivers = ["--driver", crate::machine::POCL, "--driver", crate::machine::oclgrind()];
    let args = [&["test", "model::devices::meet", "--jobs", "2", "--timeout", "60"][..], &drivers].concat();
    machine.run(&args).expect(0, "2 passed (0 with warnings)");
}

#[test]
fn an_exploring_seed_has_finds_and_leaves_the_night_green() {
    const TEST: &str = "model::seeded::even";
    let machine = Machine::modelled();
    let seed_that = |code| {
        let ends_so = |seed: &String| machine.test(&[TEST, "--seed", seed]).code == Some(code);
        (1..40).map(|seed| seed.to_string()).find(ends_so).unwrap()
    };
    let (passes, fails) = (seed_that(0), seed_that(1));
    let machine = machine.with("NIGHTLY_DEVICE", "cpu").with("NIGHTLY_EXPLORE", &fails);
    for _night in 0..2 {
        script(
            &machine,
            "nightly",
            &["shards/1", TEST, "--seed", &passes, "--resume", "shards/1/results.jsonl"],
        )
        .expect(0, "tails");
        report(&machine).expect(0, "Finds of the exploring seed (1)").expect(0, &format!("--seed {fails}"));
        for file in ["report/summary.md", "report/junit.xml"] {
            assert!(machine.read(file).contains("The exploring seed has 1 find of its own"), "{file}");
        }
    }
    machine
        .run(&["compare", "shards/1/results.jsonl", "shards/1/explored.jsonl"])
        .expect(0, "no regression")
        .expect(0, &format!("the seeds differ ({passes}, then {fails})"));
}
