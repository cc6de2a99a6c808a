//! Ending a command from outside.

use crate::machine::{MIGRATING, Machine, PASSING, wait_until};
use crate::reports::outcomes;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;

/// Each signal that ends a command in good order, with its number.
const SIGNALS: [(&str, i32); 8] = [
    ("HUP", 1),
    ("INT", 2),
    ("QUIT", 3),
    ("USR1", 10),
    ("USR2", 12),
    ("ALRM", 14),
    ("TERM", 15),
    ("XCPU", 24),
];

fn send(signal: &str, process: &Child) {
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -{signal} {}", process.id())])
            .status()
            .unwrap()
            .success()
    );
}

fn end(signal: &str, mut process: Child) -> ExitStatus {
    send(signal, &process);
    let waiter = std::thread::spawn(move || process.wait().unwrap());
    wait_until("it ends", || waiter.is_finished());
    waiter.join().unwrap()
}

fn start(machine: &Machine, line: &str) -> Child {
    // Whatever started these tests may ignore SIGHUP.
    let mut command = machine.command("env");
    command.args(["--default-signal", machine.program]).args(line.split(' '));
    command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap()
}

/// Signals the parent while its second test hangs in the driver.
fn interrupt(signal: &str) -> (Machine, ExitStatus) {
    let machine = Machine::with_pocl().faulty("hang");
    let tests =
        format!("--exact {PASSING} {MIGRATING} alloc_limits::size::maximum --driver vendors/pocl.icd");
    let parent =
        start(&machine, &format!("test {tests} --jobs 1 --json r.jsonl --junit r.xml --html r.html"));
    wait_until("the driver hangs", || machine.has_fired());
    assert!(machine.has_processes());
    let status = end(signal, parent);
    (machine, status)
}

#[test]
fn each_signal_leaves_valid_reports_and_nothing_else() {
    for (signal, number) in SIGNALS {
        let (machine, status) = interrupt(signal);
        assert_eq!(status.code(), Some(128 + number));
        machine.assert_nothing_is_left();
        assert_eq!(machine.statuses(), ["pass", "not_run", "not_run"]);
        assert_eq!(machine.lines("end")[0]["exit_code"], 128 + number);
        assert_eq!(outcomes(&machine.junit()), ["skipped", "pass", "skipped", "error"]);
        assert!(machine.read("r.html").contains("<h1>INCOMPLETE"));
    }
}

#[test]
fn sigkill_leaves_the_finished_results_and_reports_that_are_no_pass() {
    let (machine, status) = interrupt("KILL");
    assert_eq!(status.signal(), Some(9));
    wait_until("the worker ends itself", || !machine.has_processes());
    machine.assert_nothing_is_left();
    assert_eq!((machine.statuses(), outcomes(&machine.junit())), (vec!["pass".into()], vec!["error".into()]));
}

#[test]
fn under_nohup_a_hang_up_ends_nothing() {
    let machine = Machine::modelled().with("MODEL_TESTS", "100");
    let mut command = machine.command("nohup");
    let mut run =
        command.args([machine.program, "test", "model::plain"]).stdout(Stdio::null()).spawn().unwrap();
    wait_until("a test runs", || machine.path("ran").exists());
    send("HUP", &run);
    assert!(run.wait().unwrap().success());
}

#[test]
fn a_test_that_had_failed_when_it_was_interrupted_is_not_run_and_says_so() {
    let machine = Machine::modelled();
    let parent = start(&machine, "test model::stuck --json r.jsonl");
    wait_until("it has failed", || machine.path("ran").exists());
    assert_eq!(end("TERM", parent).code(), Some(143));
    assert_eq!(machine.statuses(), ["not_run"]);
    machine.run(&["report", "r.jsonl"]).expect(2, "had failed by then: expected 1, got 2");
}

#[test]
fn an_interrupted_run_says_so_beside_its_failures() {
    let machine = Machine::modelled().with("MODEL_FAIL", "plain::t000").with("MODEL_HANG", "plain::t001");
    let parent = start(&machine, "test model::plain --jobs 1 --json r.jsonl --junit r.xml");
    wait_until("a test hangs", || {
        std::fs::read_to_string(machine.path("ran")).is_ok_and(|ran| ran.contains("t001"))
    });
    end("TERM", parent);
    assert_eq!(outcomes(&machine.junit()), ["failure", "skipped", "skipped", "skipped", "error"]);
    assert!(machine.read("r.jsonl").contains("FAILED, 1 test; INCOMPLETE, the run was interrupted"));
}

#[test]
fn an_interrupted_measurement_keeps_its_finished_rows() {
    for command in ["peak", "peak -d cpu", "bandwidth -dma"] {
        let machine = Machine::with_pocl();
        let parent = start(&machine, &format!("{command} --json r.jsonl"));
        let has_row =
            || std::fs::read_to_string(machine.path("r.jsonl")).is_ok_and(|text| text.contains("\"test\""));
        wait_until("a row is written", has_row);
        assert_eq!(end("TERM", parent).code(), Some(143), "{command}");
        machine.assert_nothing_is_left();
        assert!(machine.statuses().iter().all(|status| status != "fail"));
        machine.run(&["report", "r.jsonl"]).expect(2, "the run did not end: the run was interrupted");
    }
}

#[test]
fn a_signal_is_heard_while_a_file_or_the_reader_of_the_output_is_awaited() {
    let machine = Machine::modelled().with("MODEL_TESTS", "3000");
    machine.shell("mkfifo pipe.yaml").expect(0, "");
    for line in ["test --expect pipe.yaml", "report pipe.yaml", "test model::plain"] {
        machine.write("r.xml", "");
        let parent = start(&machine, &format!("{line} --junit r.xml"));
        wait_until("it has the report", || !machine.junit().is_empty());
        // Nobody reads the lines of the tests, which fill the pipe.
        let size = || machine.path("ran").metadata().map_or(0, |file| file.len());
        wait_until("it is stuck", || {
            let before = size();
            std::thread::sleep(Duration::from_secs(1));
            !line.contains("model") || (before > 0 && size() == before)
        });
        assert_eq!(end("TERM", parent).code(), Some(143), "{line}");
        machine.assert_nothing_is_left();
        assert!(machine.junit().contains("the run was interrupted"), "{line}");
    }
}

#[test]
fn a_run_that_each_signal_breaks_at_random_moments_ends_as_an_unbroken_one() {
    const RUN: &str = "test model::plain --jobs 2 --resume r.jsonl --junit r.xml --expect known.yaml";
    let some = |first: usize| {
        Vec::from_iter((first..400).step_by(20).map(|at| format!("plain::t{at:03}"))).join(",")
    };
    let machine = Machine::modelled()
        .with("MODEL_TESTS", "400")
        .with("MODEL_FAIL", some(3))
        .with("MODEL_CRASH", some(7));
    machine.write(
        "known.yaml",
        "version: 1\nexpectations: [{ tests: 'model::plain::t1*', status: flake, reason: bug }]",
    );
    // The tests that have finished, with all that the whole lines of the file say of their outcomes.
    let finished = || -> BTreeMap<String, String> {
        let text = std::fs::read_to_string(machine.path("r.jsonl")).unwrap_or_default();
        let lines = text.lines().filter_map(|line| serde_json::from_str::<serde_json::Value>(line).ok());
        let tests = lines.filter(|line| line["type"] == "test" && line["status"] != "not_run");
        let outcome = ["status", "failure_count", "flaky", "warnings"];
        tests
            .map(|line| (line["id"].to_string(), outcome.map(|key| line[key].to_string()).join(" ")))
            .collect()
    };
    let run = || machine.run(&Vec::from_iter(RUN.split(' '))).expect(1, "360 passed");
    run();
    let (unbroken, junit) = (finished(), outcomes(&machine.take("r.xml")));
    machine.take("r.jsonl");

    let (mut rng, mut done) = (ChaCha8Rng::seed_from_u64(1), BTreeMap::new());
    for (round, (signal, number)) in SIGNALS.into_iter().chain([("KILL", 9); 2]).cycle().take(30).enumerate()
    {
        let mut parent = start(&machine, RUN);
        let mut lines = BufReader::new(parent.stdout.take().unwrap()).lines().map_while(Result::ok);
        // Every third falls while it starts, which is when the file is written anew.
        let (awaited, longest) = if round % 3 == 0 { (0, 300_000) } else { (rng.random_range(1..15), 5000) };
        let mut printed: Vec<String> = lines.by_ref().take(awaited).collect();
        std::thread::sleep(Duration::from_micros(rng.random_range(0..longest)));
        let status = end(signal, parent);
        printed.extend(lines);
        let is_over = status.code() == Some(1) && finished() == unbroken;
        assert!(
            status.code() == Some(128 + number) || status.signal() == Some(number) || is_over,
            "{status}"
        );

        let (before, now) = (std::mem::replace(&mut done, finished()), finished());
        let mut passed = printed.iter().filter_map(|line| line.strip_prefix("PASS ")?.split(' ').next());
        assert!(passed.all(|id| now.contains_key(&format!("{id:?}"))), "round {round}");
        assert!(before.keys().all(|id| now.contains_key(id)), "round {round}");
        assert!(now.iter().all(|(id, outcome)| unbroken[id] == *outcome), "round {round}");
    }
    assert!(!done.is_empty());
    run().expect(1, &format!("resumed after {}\n", done.len()));
    assert_eq!((finished(), outcomes(&machine.junit())), (unbroken, junit));
    assert_eq!((machine.statuses().len(), machine.lines("end").len()), (400, 1));
    machine.take("ran");
    run().expect(1, "resumed after 400");
    assert!(!machine.path("ran").exists());
}
