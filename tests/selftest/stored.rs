//! Results files that earlier programs wrote. They are never written again: every later release must read them.

use crate::machine::Machine;
use serde_json::Value;

fn fixture(name: &str) -> String {
    format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// The device, expectation and test lines, in one order.
pub fn contents(text: &str) -> Vec<Value> {
    let mut lines: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    lines.retain(|line| line["type"] != "run" && line["type"] != "end");
    lines.sort_by_key(|line| ["type", "device", "id", "place"].map(|key| line[key].to_string()));
    lines
}

/// Whether `read` has all that `stored` has.
pub fn keeps(stored: &Value, read: &Value) -> bool {
    match (stored, read) {
        (Value::Object(stored), _) => stored.iter().all(|(key, value)| keeps(value, &read[key])),
        (Value::Array(stored), Value::Array(read)) => {
            stored.len() == read.len() && stored.iter().zip(read).all(|(stored, read)| keeps(stored, read))
        }
        // Reading a decimal may move its last bit.
        (Value::Number(stored), Value::Number(read)) => {
            let [stored, read] = [stored, read].map(|number| number.as_f64().unwrap());
            (stored - read).abs() <= stored.abs() * 1e-14
        }
        _ => stored == read,
    }
}

#[test]
fn each_stored_file_opens_whole() {
    let machine = Machine::bare();
    for (name, code) in [("results-0697764.jsonl", 1), ("measurement-1.jsonl", 0), ("merged-1.jsonl", 1)] {
        let stored = std::fs::read_to_string(fixture(name)).unwrap();
        let end: Value = serde_json::from_str(stored.lines().last().unwrap()).unwrap();
        let reports = ["--json", "r.jsonl", "--html", "r.html", "--junit", "r.xml", "--markdown", "r.md"];
        machine.run(&[&["report", &fixture(name)][..], &reports].concat()).expect(code, "test result");
        let (stored, read) = (contents(&stored), contents(&machine.read("r.jsonl")));
        assert!(keeps(&stored.into(), &read.into()), "{name}");
        assert_eq!(machine.lines("end")[0]["exit_code"], end["exit_code"]);
        assert_eq!(crate::reports::outcomes(&machine.junit()).len(), machine.statuses().len());
        machine.run(&["compare", &fixture(name), "r.jsonl"]).expect(0, "no regression");
    }
}

#[test]
fn a_stored_shard_is_not_taken_for_a_whole_run() {
    Machine::bare().run(&["report", &fixture("shard-1.jsonl")]).expect(2, "is missing shard 2/2");
}

#[test]
fn what_is_no_results_file_is_named_and_no_report_is_written_over_one() {
    let machine = Machine::bare();
    let stored = std::fs::read_to_string(fixture("results-0697764.jsonl")).unwrap();
    machine.write("a.jsonl", &stored);
    machine.write("r.xml", "<testsuites/>\n");
    machine.run(&["report", "a.jsonl", "r.xml"]).expect(2, "r.xml: line 1: this is no results file");
    machine.run(&["report", "gone.jsonl", "--junit", "r.xml"]).expect(2, "gone.jsonl");
    assert_eq!(crate::reports::outcomes(&machine.junit()), ["error"]);
    machine.run(&["report", "tmp"]).expect(2, "tmp holds no results");
    machine.run(&["compare", "gone.jsonl", "a.jsonl"]).expect(2, "gone.jsonl");
    machine.run(&["compare", "a.jsonl", "gone.jsonl"]).expect(2, "gone.jsonl");
    machine.run(&["report", "a.jsonl", "--json", "./a.jsonl"]).expect(2, "one of the files to read");
    machine.run(&["report", "--html", "a.jsonl", "b.jsonl"]).expect(2, "--html takes the file to write");
    assert_eq!(machine.read("a.jsonl"), stored);
}
