//! JUnit and the results file.

use crate::machine::{MIGRATING, Machine, PASSING};
use roxmltree::{Document, Node};
use std::collections::HashSet;

/// PoCL and Oclgrind both have this defect.
const KNOWN: &str = "buffer_flags::mappings::overlapping_writes";

/// What Jenkins' junit-10.xsd allows of each element that we write: its parent, and the attributes that it must and may have.
const SCHEMA: [(&str, &str, &[&str], &[&str]); 9] = [
    ("testsuites", "", &[], &["name", "time", "tests", "failures", "errors"]),
    ("testsuite", "testsuites", &["name", "tests", "failures", "errors"], &["time", "skipped", "timestamp"]),
    ("properties", "testsuite", &[], &[]),
    ("property", "properties", &["name", "value"], &[]),
    ("testcase", "testsuite", &["name"], &["classname", "time"]),
    ("failure", "testcase", &[], &["type", "message"]),
    ("error", "testcase", &[], &["type", "message"]),
    ("skipped", "testcase", &[], &["type", "message"]),
    ("system-out", "testcase", &[], &[]),
];

fn name<'a>(node: Node<'a, 'a>) -> &'a str {
    node.tag_name().name()
}

/// Checks a report against the schema and for unique names, and gives each case's outcome.
pub fn outcomes(xml: &str) -> Vec<String> {
    let document = Document::parse(xml).unwrap();
    for element in document.descendants().filter(Node::is_element) {
        let (_, parent, must, may) =
            SCHEMA.iter().find(|(own, ..)| *own == name(element)).expect("the element is in the schema");
        assert_eq!(element.parent_element().map_or("", name), *parent);
        assert!(must.iter().all(|attribute| element.has_attribute(*attribute)), "{element:?}");
        assert!(
            element
                .attributes()
                .all(|attribute| must.contains(&attribute.name()) || may.contains(&attribute.name())),
            "{element:?}"
        );
    }
    let cases: Vec<Node> = document.descendants().filter(|node| name(*node) == "testcase").collect();
    assert_eq!(cases.iter().map(|case| case.attribute("name")).collect::<HashSet<_>>().len(), cases.len());
    assert_eq!(document.root_element().attribute("tests"), Some(cases.len().to_string().as_str()));
    let outcome = |case: &Node| {
        case.children()
            .map(name)
            .find(|child| ["failure", "error", "skipped"].contains(child))
            .unwrap_or("pass")
            .to_owned()
    };
    cases.iter().map(outcome).collect()
}

#[test]
fn junit_of_two_devices_shows_passes_skips_and_errors_as_such() {
    let machine = Machine::with_two_drivers().faulty("crash");
    let drivers = ["--driver", crate::machine::POCL, "--driver", crate::machine::oclgrind()];
    machine
        .test(&[&[PASSING, "buffer_flags::create::unknown_property", MIGRATING][..], &drivers].concat())
        .expect(1, "1 failed");
    assert_eq!(outcomes(&machine.junit()), ["pass", "pass", "error", "pass", "skipped", "pass"]);
    assert!(machine.junit().contains("needs OpenCL 3.0") && machine.junit().contains("again: "));
}

#[test]
fn a_known_defect_is_a_skip_with_its_clause_and_strict_makes_it_a_failure() {
    let machine = Machine::with_pocl();
    machine.test(&[KNOWN, PASSING]).expect(0, "no new failures, 1 known defect. 1 passed");
    assert_eq!(outcomes(&machine.junit()), ["pass", "skipped"]);
    assert!(machine.junit().contains("OpenCL API, clEnqueueMapBuffer"));
    machine
        .test(&[KNOWN, PASSING, "--strict"])
        .expect(1, "expected CL_INVALID_OPERATION, got CL_SUCCESS")
        .expect(1, "--seed 1 --strict");
    assert_eq!(outcomes(&machine.junit()), ["pass", "failure"]);
}

#[test]
fn a_hostile_device_name_stays_text() {
    let machine = Machine::with_pocl().faulty("hostile_name");
    let run = machine.test(&[KNOWN, "--strict"]).expect(1, r"\u{1b}");
    assert!(!run.stdout.contains(['\x1b', '\u{ffff}']));
    assert_eq!(outcomes(&machine.junit()), ["failure"]);
    assert!(machine.lines("device")[0]["name"].as_str().unwrap().contains('\x1b'));
    assert!(
        machine.lines("test")[0]["device"]
            .as_str()
            .unwrap()
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
    );
}

#[test]
fn the_results_file_has_a_version_and_a_line_for_each_test() {
    let machine = Machine::with_pocl();
    machine
        .test(&["alloc_limits::max_alloc::many_blocking", "--memory-divisor", "256"])
        .expect(0, "1 passed");
    assert_eq!(machine.lines("run")[0]["format"], 1);
    let (test, device) = (&machine.lines("test")[0], &machine.lines("device")[0]);
    assert_eq!((&test["device"], &test["status"]), (&device["device"], &"pass".into()));
    assert!(test["seconds"].as_f64().unwrap() > 0.0 && test["checks"].as_u64().unwrap() > 0);
    let metric = test["metrics"][0].as_object().unwrap();
    assert_eq!(metric.keys().collect::<Vec<_>>(), ["name", "unit", "value", "spread"]);
    let info = machine.run(&["info", "--json"]).expect(0, "facts");
    let largest = serde_json::from_str::<serde_json::Value>(&info.stdout).unwrap()["devices"][0]["facts"]["CL_DEVICE_MAX_MEM_ALLOC_SIZE"].as_u64();
    assert_eq!(metric["value"].as_f64(), Some((largest.unwrap() / 256) as f64));
}

#[test]
fn a_report_that_cannot_be_written_is_said_before_any_work() {
    let machine = Machine::with_pocl();
    let run = machine.run(&["test", "--junit", "vendors"]).expect(2, "cannot write the report vendors");
    assert_eq!(run.stdout, "");
    machine.run(&["test", "--junit", "r", "--json", "./r"]).expect(2, "the same file");
    machine.run(&["test", PASSING, "--json", "/dev/full"]).expect(2, "No space left");
}

#[test]
fn a_run_that_cannot_be_made_replaces_an_earlier_green_report() {
    let machine = Machine::with_pocl();
    machine.test(&[PASSING]).expect(0, "1 passed");
    machine.test(&[PASSING, "--device", "gpu"]).expect(2, "no such device");
    assert_eq!(outcomes(&machine.junit()), ["error"]);
    assert_eq!((machine.statuses().len(), &machine.lines("end")[0]["exit_code"]), (0, &2.into()));
}

#[test]
fn libtest_formats_keep_standard_output_to_themselves() {
    let run = Machine::with_pocl().test(&[PASSING, "--format", "json"]).expect(0, "test result: ok");
    let events: Vec<serde_json::Value> =
        run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(events.last().unwrap()["passed"], 1);
}
