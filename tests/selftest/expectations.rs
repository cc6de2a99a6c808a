//! Expectations, flakes, configuration files and floors.

use crate::machine::{Machine, Run};

const PLAIN: [&str; 6] = ["test", "model::plain", "--jobs", "1", "--json", "r.jsonl"];

fn plain(machine: &Machine, args: &[&str]) -> Run {
    machine.run(&[&PLAIN, args].concat())
}

/// Each test's status in deqp-runner's words.
fn csv(machine: &Machine) -> Vec<String> {
    machine.run(&["report", "r.jsonl", "--csv", "results.csv"]);
    machine.read("results.csv").lines().map(|line| line.split(',').nth(1).unwrap().to_owned()).collect()
}

fn troubled() -> Machine {
    Machine::modelled()
        .with("MODEL_FAIL", "plain::t000")
        .with("MODEL_CRASH", "plain::t001")
        .with("MODEL_FLAKE", "plain::t002")
}

#[test]
fn only_an_unexpected_failure_is_run_again_and_an_unlisted_flake_fails_the_run() {
    let machine = troubled();
    plain(&machine, &[]).expect(1, "FLAKE model::plain::t002").expect(1, "FAILED, 3 tests (1 flaky)");
    assert_eq!(csv(&machine), ["Fail", "Crash", "Flake", "Pass"]);
    assert_eq!(machine.take("ran").lines().count(), 7);
    plain(&machine, &["--retries", "0"]).expect(1, "FAILED, 3 tests.");
    assert_eq!(machine.take("ran").lines().count(), 4);
}

#[test]
fn a_written_file_turns_the_run_green_until_there_is_news() {
    let machine = troubled();
    plain(&machine, &[]).expect(1, "3 failed");
    let update = ["report", "r.jsonl", "--update-expect", "expect.yaml"];
    machine.run(&update).expect(0, "3 expectations added, 0 removed");
    machine.take("ran");
    plain(&machine, &["--expect", "expect.yaml"]).expect(0, "no new failures");
    assert_eq!(csv(&machine), ["ExpectedFail", "ExpectedFail", "KnownFlake", "Pass"]);
    assert_eq!(machine.take("ran").lines().count(), 4);
    plain(&machine, &["--expect", "expect.yaml", "--strict"]).expect(1, "3 failed");

    let machine = machine.with("MODEL_FAIL", "plain::t001").with("MODEL_CRASH", "").with("MODEL_FLAKE", "");
    plain(&machine, &["--expect", "expect.yaml"])
        .expect(1, "it fails differently than expected (crash)")
        .expect(1, "1 test passed, against expect.yaml:3")
        .expect(1, "--expect expect.yaml");
    assert_eq!(csv(&machine), ["UnexpectedImprovement(Pass)", "Fail", "Pass", "Pass"]);
    machine.run(&update).expect(0, "1 expectation added, 1 removed");
    plain(&machine, &["--expect", "expect.yaml"]).expect(0, "no new failures");
}

#[test]
fn mesas_lists_are_read_as_they_are() {
    let machine = troubled();
    machine.write(
        "pocl-fails.txt",
        "# Bug 7\nmodel::plain::t000,Fail\nmodel::plain::t001,Crash\ndEQP-VK.api.gone,Fail\n",
    );
    machine.write("pocl-flakes.txt", "t00[2]\n");
    machine.write("pocl-skips.txt", "# Takes an hour\nplain::.*3$\n");
    let lists = ["--expect", "pocl-fails.txt", "--expect", "pocl-flakes.txt", "--expect", "pocl-skips.txt"];
    plain(&machine, &lists)
        .expect(0, "known defect: Bug 7")
        .expect(0, "Takes an hour (pocl-skips.txt:2)")
        .expect(0, "dEQP-VK.api.gone: pocl-fails.txt:4 names no test");
    assert_eq!(csv(&machine), ["ExpectedFail", "ExpectedFail", "KnownFlake", "Skip"]);
}

#[test]
fn stored_files_of_format_1_work_however_they_are_saved() {
    let machine = troubled();
    for save in [str::to_owned, |text: &str| {
        format!("\u{feff}{}", text.replace("status: crash", "Status: CRASH").replace('\n', "\r\n"))
    }] {
        machine.write("fleet/config.yaml", &save(include_str!("../fixtures/config-1.yaml")));
        machine.write("fleet/expect.yaml", &save(include_str!("../fixtures/expect-1.yaml")));
        machine
            .run(&["test", "--config", "fleet/config.yaml"])
            .expect(0, "8 tests, level full, seed 7")
            .expect(0, "fleet/expect.yaml:23 is for no device or driver version here");
        assert_eq!(csv(&machine)[..5], ["ExpectedFail", "ExpectedFail", "KnownFlake", "Skip", "Pass"]);
        machine.take("ran");
    }
    let machine = machine.with("CLPROOF_SEED", "8");
    machine.run(&["test", "t003", "--config", "fleet/config.yaml", "--list"]).expect(0, "t003@");
    machine.run(&["test", "upload", "--exact", "--config", "fleet/config.yaml"]).expect(2, "no test matches");
    machine
        .run(&["test", "model::speed", "--config", "fleet/config.yaml"])
        .expect(0, "4 tests, level full, seed 8");
}

#[test]
fn a_bad_file_stops_the_run_with_its_line_and_leaves_no_green_report() {
    let machine = Machine::modelled();
    machine.write("bad.yaml", "version: 1\nexpectations:\n  - tests: a\n    reason: b\n    tests: c\n");
    plain(&machine, &["--expect", "bad.yaml"])
        .expect(2, "--expect bad.yaml: ")
        .expect(2, "`tests` is repeated from line 3 at line 5");
    plain(&machine, &["--config", "bad.yaml"]).expect(2, "unknown key `expectations`").expect(2, "at line 2");
    machine.run(&["report", "r.jsonl"]).expect(2, "the run could not be made: --config bad.yaml");
    plain(&machine, &["--floor", "{test: model::sped::*, at_least: 1 GB/s}"]).expect(2, "names no test");
}

#[test]
fn a_floor_is_missed_by_three_slow_runs_and_its_repeat_command_misses_it_too() {
    let machine = Machine::modelled().with("MODEL_SLOW", "upload");
    machine.write(
        "c.yaml",
        "filters: model::speed\njson: r.jsonl\nfloors:\n  - { test: model::speed::*, at_least: 45 GB/s }\n",
    );
    let run = machine
        .run(&["test", "--config", "c.yaml"])
        .expect(1, "upload\n  expected at least 45 GB/s, got 40")
        .expect(1, "3 passed");
    assert_eq!(machine.take("ran").matches("upload").count(), 3);
    let command = run.stdout.lines().find_map(|line| line.trim().strip_prefix("again: ")).unwrap();
    Run::from(machine.command("sh").args(["-c", command]).output().unwrap())
        .expect(1, "floor missed: model::speed::upload");
    assert_eq!(machine.statuses().len(), 4);
}
