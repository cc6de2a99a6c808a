//! No earlier report outlives a command that names its path, and no output is lost unnoticed.

use crate::machine::{MIGRATING, Machine, PASSING, Run, wait_until};
use crate::reports::outcomes;
use std::process::Stdio;

const REPORTS: &str = "--json r.jsonl --junit r.xml --html r.html";

/// Runs a shell line in which `$0` is the program.
fn after_a_green_run(machine: &Machine, line: &str) -> Run {
    machine.shell(&format!("$0 test {PASSING} {REPORTS} && cp r.jsonl green.jsonl")).expect(0, "1 passed");
    machine.shell(line)
}

#[test]
fn a_run_that_cannot_be_made_replaces_each_of_its_reports() {
    let machine = Machine::with_pocl();
    let paths = "junit: r.xml\njson: r.jsonl\nhtml: r.html\n";
    machine.write("paths.yaml", paths);
    machine.write("typo.yaml", &format!("{paths}levle: full"));
    machine.write("broken.yaml", &format!("{paths}skip: [a"));
    for (line, cause) in [
        (format!("$0 test --seed x {REPORTS}"), "--seed"),
        (format!("$0 test {} --no-such-option", REPORTS.replace(" r.", "=r.")), "--no-such-option"),
        (format!("$0 tset {REPORTS}"), "tset"),
        (format!("CLPROOF_LEVEL=ful $0 test {REPORTS}"), "ful"),
        ("CLPROOF_JSON=r.jsonl CLPROOF_JUNIT=r.xml CLPROOF_HTML=r.html $0 test --jobs 0".into(), "--jobs"),
        ("$0 test --config paths.yaml --seed x".into(), "--seed"),
        ("$0 test --config typo.yaml".into(), "levle"),
        ("$0 test --config broken.yaml".into(), "not YAML"),
        (format!("$0 fuzz --duration never {REPORTS}"), "--duration"),
        (format!("$0 report green.jsonl {REPORTS} --csv paths.yaml/r.csv"), "cannot write"),
        (format!("$0 report green.jsonl {REPORTS} --markdown green.jsonl"), "one of the files to read"),
        (format!("$0 report green.jsonl {REPORTS} --no-such-option"), "--no-such-option"),
    ] {
        after_a_green_run(&machine, &line).expect(2, cause);
        assert_eq!(outcomes(&machine.junit()), ["error"], "{line}");
        assert!(machine.read("r.html").contains("INCOMPLETE"), "{line}");
        machine.run(&["report", "r.jsonl"]).expect(2, "could not be made").expect(2, cause);
    }
    after_a_green_run(&machine, "$0 test --junit paths.yaml/r.xml --json r.jsonl").expect(2, "cannot write");
    machine.run(&["report", "r.jsonl"]).expect(2, "could not be made");
}

#[test]
fn so_does_a_measurement_or_a_comparison() {
    let machine = Machine::with_pocl();
    for line in [
        "fft --device gpu",
        "fft -x 0",
        "fft -x many",
        "peak --device gpu",
        "peak no_such_row",
        "peak -i 0",
        "peak -d cpu no_such_row",
        "bandwidth --device gpu",
        "bandwidth --flags absent",
        "bandwidth -nb many",
    ] {
        after_a_green_run(&machine, &format!("$0 {line} --json r.jsonl")).expect(2, "error");
        machine.run(&["report", "r.jsonl"]).expect(2, "could not be made");
    }
    for line in ["gone.jsonl green.jsonl", "green.jsonl green.jsonl --history gone", "green.jsonl"] {
        after_a_green_run(&machine, &format!("$0 compare {line} --html r.html")).expect(2, "error");
        assert!(machine.read("r.html").contains("INCOMPLETE"), "{line}");
    }
    let run = machine.shell("$0 test --seed x --json r.jsonl; $0 compare green.jsonl r.jsonl");
    assert!(!run.expect(2, "could not be made").stdout.contains("no regression"));
}

#[test]
fn a_mistake_in_the_command_line_loses_no_file() {
    let machine = Machine::with_pocl();
    for line in [
        "test --resume r.jsonl --json r.jsonl --seed x",
        "test --only-failed . --json r.jsonl --seed x",
        "test --list --json r.jsonl --seed x",
        "test --expect r.jsonl --html r.jsonl",
        "report --json r.jsonl",
        "report --html r.jsonl",
        "report r.jsonl --json r.jsonl --no-such-option",
        "bandwidth --flags r.jsonl --json r.jsonl",
    ] {
        after_a_green_run(&machine, &format!("$0 {line}")).expect(2, "error");
        assert_eq!(machine.read("r.jsonl"), machine.read("green.jsonl"), "{line}");
    }
    machine.write("t/k.cl", "-DA");
    for line in [
        "test --from t --html t/k.cl",
        "test --seed x --junit t/k.cl",
        "bandwidth --flags t/k.cl --dump t/k.cl",
    ] {
        machine.shell(&format!("$0 {line}")).expect(2, "error");
        assert_eq!(machine.read("t/k.cl"), "-DA", "{line}");
    }
    after_a_green_run(&machine, "CLPROOF_JUNIT=r.xml $0 reprot r.jsonl").expect(2, "reprot");
    assert_eq!(outcomes(&machine.junit()), ["pass"]);
    after_a_green_run(&machine, "$0 test --json r.jsonl --resume").expect(2, "kept as r.jsonl.old");
    assert_eq!(machine.read("r.jsonl.old"), machine.read("green.jsonl"));
}

#[test]
fn output_that_cannot_be_written_is_an_error() {
    let machine = Machine::with_pocl();
    after_a_green_run(&machine, "true");
    let test = format!("test {PASSING}");
    for line in ["report r.jsonl", "compare r.jsonl r.jsonl", "devices", "info", "test --list", &test] {
        machine.shell(&format!("$0 {line} >/dev/full")).expect(2, "cannot write the output");
    }
    machine.test(&[PASSING, "--html", "/dev/full"]).expect(2, "No space left");
    assert_eq!(machine.lines("end")[0]["exit_code"], 2);
}

#[test]
fn a_closed_pipe_ends_nothing_and_the_reports_are_written() {
    let machine = Machine::with_pocl();
    let closed = |line: &str, errors: fn(std::io::PipeWriter) -> Stdio| -> Run {
        let (_, writer) = std::io::pipe().unwrap();
        let mut command = machine.clproof(&Vec::from_iter(line.split(' ')));
        command.stdout(writer.try_clone().unwrap()).stderr(errors(writer)).output().unwrap().into()
    };
    assert_eq!(closed("test --list", |_| Stdio::piped()).expect(0, "").stderr, "");
    for format in ["--format json", "--format pretty", "--quiet"] {
        closed(&format!("test {PASSING} {REPORTS} {format}"), Stdio::from).expect(0, "");
        assert_eq!(outcomes(&machine.take("r.xml")), ["pass"]);
    }
    closed("report gone.jsonl", Stdio::from).expect(2, "");
}

#[test]
fn a_second_run_is_refused_the_files_of_the_first() {
    let machine = Machine::with_pocl().faulty("hang");
    let mut first =
        machine.clproof(&["test", "--exact", MIGRATING, "--resume", "r.jsonl", "--junit", "r.xml"]);
    let mut first = first.stdout(Stdio::null()).spawn().unwrap();
    wait_until("the driver hangs", || machine.has_fired());
    let held = [machine.read("r.jsonl"), machine.junit()];
    let test = format!("test {PASSING}");
    let runs = [
        (&*test, "--json r.jsonl"),
        (&test, "--resume r.jsonl"),
        (&test, "--junit r.xml"),
        ("peak no_row", "--json r.jsonl"),
    ]
    .map(|(command, option)| machine.shell(&format!("$0 {command} {option}")));
    first.kill().and_then(|()| first.wait()).unwrap();
    runs.into_iter().for_each(|run| drop(run.expect(2, "is writing it")));
    assert_eq!([machine.read("r.jsonl"), machine.junit()], held);
    assert_eq!(outcomes(&machine.junit()), ["error"]);
}

#[test]
fn the_file_of_a_transform_is_read_like_any_results() {
    let machine = Machine::with_pocl();
    let released = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/3639ea4/outputs/fft.json");
    machine.run(&["fft", "-x", "16", "-b", "2", "--json", "f.json"]).expect(0, "PASS");
    for file in ["f.json", released] {
        machine.run(&["report", file, "--json", "r.jsonl"]).expect(0, "1 passed");
        assert_eq!(machine.lines("test")[0]["id"], "fft::command::clproof_x_16_b_2");
        machine.run(&["compare", file, "r.jsonl"]).expect(0, "1 test compared, and 1 speed");
    }
    machine.write("f.json", &machine.read("f.json").replace("\"pass\"", "\"fail\""));
    machine.run(&["report", "f.json"]).expect(1, "1 failed");
}

#[test]
fn a_panic_leaves_the_finished_rows_and_no_worker() {
    let machine = Machine::modelled();
    machine.run(&["panic", "r.jsonl"]).expect(2, "clproof itself failed: the model gives up");
    machine.run(&["report", "r.jsonl"]).expect(2, "the run did not end").expect(2, "1 passed");
    machine.assert_nothing_is_left();
}
