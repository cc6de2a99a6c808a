//! What a report says first: harm and likely causes; and known defects on a new version of a driver.

use crate::machine::{Machine, PASSING};
use serde_json::Value;

const INVALID: &str = "buffer_flags::invalid::fill";

fn harms(machine: &Machine) -> Vec<Value> {
    machine.lines("test").iter().map(|line| line["failures"][0]["harm"].clone()).collect()
}

#[test]
fn harm_follows_from_what_the_test_did() {
    for (fault, test, harm) in [
        ("fill_swaps_a_two_byte_pattern", "buffer_flags::fill::device", "wrong_result"),
        ("fill_refused_on_read_only", "buffer_flags::fill::device", "breaks"),
        ("fill_ignores_its_wait_list", "events::held_back::fill", "wrong_result"),
        ("atan2_ignores_minus_zero", "math::atan2::f32", "edge_case"),
        ("misaligned_fill_accepted", INVALID, "invalid_call"),
        ("", "model::invalid::crashes", "invalid_call"),
        ("", "model::invalid::crashes_later", "breaks"),
    ] {
        let machine = Machine::modelled().faulty(fault);
        machine.test(&[test, "--retries", "0"]).expect(1, "harm:  ");
        assert_eq!(harms(&machine), [harm], "{fault} {test}");
    }
}

#[test]
fn fail_on_passes_lesser_harm_and_still_tells_of_it() {
    let machine = Machine::modelled().faulty("misaligned_fill_accepted").with("MODEL_FAIL", "plain::t000");
    machine
        .test(&[INVALID, "--fail-on", "Breaks"])
        .expect(0, "No test of this run saw a valid program get wrong results, crash")
        .expect(0, "mishandled invalid calls (1 new failure)")
        .expect(0, "1 failure below the harm that fails the run");
    assert_eq!(
        (machine.statuses(), crate::reports::outcomes(&machine.junit())),
        (vec!["warn".into()], vec!["pass".into()])
    );
    machine.run(&["report", "r.jsonl"]).expect(0, "1 likely cause: clEnqueueFillBuffer");
    machine.run(&["test", "--only-failed", "r.jsonl"]).expect(1, "FAILED, 1 test");
    machine.test(&[INVALID, "--fail-on", "invalid-call"]).expect(1, "FAILED, 1 test");
    machine.test(&[INVALID, "model::plain::t000", "--fail-on", "wrong_result"]).expect(1, "FAILED, 1 test");
    machine.test(&[INVALID, "--fail-on", "crash"]).expect(2, "give wrong_result, breaks");
}

#[test]
fn a_users_own_test_does_not_count_against_the_device() {
    let machine = Machine::with_pocl();
    let test = "source: 'kernel void k(global int *x) { *x = 1; }'\nglobal: 1\nargs: [{ buffer: int, data: 0, expect: 2 }]";
    machine.write("wrong.yaml", test);
    let run = machine.run(&["test", "--from", "wrong.yaml"]).expect(1, "1 of your own tests failed");
    assert!(!run.stdout.contains("valid program can") && !run.stdout.contains("program get wrong results"));
    machine.write("wrong.yaml", &test.replace("*x = 1", "*y = 1"));
    let tolerant = ["test", "--from", "wrong.yaml", "--fail-on", "wrong_result"];
    assert!(
        !machine.run(&tolerant).expect(0, "1 of your own tests failed").stdout.contains("valid program can")
    );
}

#[test]
fn every_format_opens_with_the_harm_and_one_fault_is_one_cause() {
    let machine = Machine::with_pocl().faulty("fill_swaps_a_two_byte_pattern");
    let sentences =
        ["A valid program can get wrong results on this device", "1 likely cause: clEnqueueFillBuffer"];
    let run = machine.run(&["test", "buffer_flags::", "--quiet", "--retries", "0", "--json", "r.jsonl"]);
    run.expect(1, sentences[0]).expect(1, sentences[1]).expect(1, "  smallest: ");
    machine.run(&["report", "r.jsonl", "--junit", "r.xml", "--markdown", "r.md", "--html", "r.html"]);
    for file in ["r.xml", "r.md", "r.html"] {
        let text = machine.read(file);
        let before_any_test = &text[..text.find("buffer_flags::").unwrap()];
        assert!(sentences.iter().all(|sentence| before_any_test.contains(sentence)), "{file}");
    }
}

#[test]
fn an_entry_for_an_earlier_version_is_carried_over_and_then_widened() {
    let machine = Machine::modelled().with("MODEL_FAIL", "plain::t000");
    let entries = "version: 1\nexpectations:\n  - tests: [model::plain::t000, model::plain::t001]\n    versions: { from: 0.1, to: 0.2 }\n    reason: bug 7\n";
    machine.write("expect.yaml", &format!("{entries}    carry_over: true\n"));
    let run =
        || machine.test(&["model::plain::t000", "model::plain::t001", PASSING, "--expect", "expect.yaml"]);
    run()
        .expect(0, "bug 7 [carried over from versions 0.1 to 0.2]")
        .expect(0, "Expected failures that now pass (1)");
    machine
        .run(&["report", "r.jsonl", "--update-expect", "expect.yaml"])
        .expect(0, "0 expectations added, 0 removed, 1 widened");
    assert!(!run().expect(0, "known defect: bug 7").stdout.contains("carried over"));

    machine.write("expect.yaml", entries);
    run().expect(1, "this is a known defect of versions 0.1 to 0.2");
    machine
        .run(&["report", "r.jsonl", "--update-expect", "expect.yaml"])
        .expect(0, "0 expectations added, 0 removed, 1 widened");
    run().expect(0, "no new failures");
}
