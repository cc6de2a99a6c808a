//! `--resume`, and disks that fill.

use crate::machine::Machine;
use std::collections::BTreeSet;

const RUN: [&str; 6] = ["test", "model::plain", "--jobs", "2", "--resume", "r.jsonl"];

/// The tests that have a whole line in the results file.
fn finished(machine: &Machine) -> BTreeSet<String> {
    let text = std::fs::read_to_string(machine.path("r.jsonl")).unwrap_or_default();
    let lines = text.lines().filter_map(|line| serde_json::from_str::<serde_json::Value>(line).ok());
    lines.filter_map(|line| Some(line["id"].as_str()?.to_owned())).collect()
}

#[test]
fn a_torn_line_and_tests_not_run_are_run_again() {
    let machine = Machine::modelled().with("MODEL_FAIL", "plain::t001");
    let run = ["test", "model::plain", "--jobs", "1", "--resume", "r.jsonl", "--junit", "r.xml"];
    machine.run(&[&run[..], &["--fail-fast"]].concat()).expect(1, "2 not run");
    let text = machine.read("r.jsonl");
    machine.write("r.jsonl", &text[..text.len() - 20]);
    machine.run(&["report", "r.jsonl"]).expect(2, "the run did not end");
    machine.take("ran");
    machine.run(&run).expect(1, "3 passed");
    assert_eq!(machine.take("ran"), "plain::t002\nplain::t003\n");
    assert_eq!(crate::reports::outcomes(&machine.junit()), ["pass", "failure", "pass", "pass"]);
}

#[test]
fn another_runs_file_is_refused_and_left_as_it_is() {
    let machine = Machine::modelled();
    machine.run(&RUN).expect(0, "4 passed");
    let before = machine.read("r.jsonl");
    for (more, cause) in [
        (&["--seed", "2"][..], "that run had the seed 1, and this one has 2"),
        (&["--shard", "1/2"], "the shard none"),
        (&["model::speed"], "a count of tests of 4"),
        (&["model::speed::copy", "--skip", "t000"], "digest"),
        (&["--driver", crate::machine::oclgrind()], "the devices"),
        (&["--device", "gpu", "--json", "./r.jsonl"], "no such device"),
        (&["--junit", "r.jsonl"], "the same file"),
    ] {
        machine.run(&[&RUN, more].concat()).expect(2, cause);
        assert_eq!(machine.read("r.jsonl"), before);
    }
    machine.write("r.jsonl", "my notes");
    machine.run(&RUN).expect(2, "no results file");
    assert_eq!(machine.read("r.jsonl"), "my notes");
}

#[test]
fn a_full_disk_ends_the_run_with_a_clear_error_and_it_can_be_resumed() {
    let machine = Machine::modelled().with("MODEL_TESTS", "100");
    // A limit on the size of files stands in for the disk.
    let limited = |blocks: &str| machine.shell(&format!("ulimit -f {blocks}; exec $0 {}", RUN.join(" ")));
    limited("12")
        .expect(2, "cannot write the report r.jsonl: File too large")
        .expect(2, "the results file cannot be written");
    let kept = finished(&machine);
    assert!((1..100).contains(&kept.len()) && machine.take("ran").lines().count() <= kept.len() + 2);
    limited("4").expect(2, "cannot write the report r.jsonl");
    assert_eq!(finished(&machine), kept);
    machine.run(&RUN).expect(0, "100 passed");
    for option in ["--html", "--junit", "--markdown", "--csv", "--json"] {
        machine
            .run(&["report", "r.jsonl", option, "/dev/full"])
            .expect(2, "/dev/full: No space left on device");
    }
}
