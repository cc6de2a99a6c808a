//! `clproof info` and the `device_info` suite, run as a user runs them, on PoCL.

use crate::machine::Machine;
use serde_json::Value;

fn stdout_of(args: &[&str]) -> String {
    let run = Machine::with_pocl().run(args);
    assert_eq!(run.code, Some(0), "{}{}", run.stdout, run.stderr);
    run.stdout
}

fn first_device() -> Value {
    let document: Value = serde_json::from_str(&stdout_of(&["info", "--json", "--device", "0"])).unwrap();
    assert_eq!(document["version"], 1);
    assert_eq!(document["devices"].as_array().map(Vec::len), Some(1));
    document["devices"][0].clone()
}

#[test]
fn json_gives_each_fact_in_its_own_type() {
    let device = first_device();
    let facts = &device["facts"];
    assert_eq!((&device["index"], &device["error"]), (&Value::from(0), &Value::Null));
    assert_eq!(facts["CL_DEVICE_NAME"].as_str().map(str::trim), device["name"].as_str());
    assert!(facts["CL_PLATFORM_VERSION"].as_str().unwrap().starts_with("OpenCL "));
    assert_eq!(facts["CL_DEVICE_AVAILABLE"], true);
    assert!(facts["CL_DEVICE_TYPE"][0].as_str().unwrap().starts_with("CL_DEVICE_TYPE_"));
    assert!(
        facts["CL_DEVICE_EXTENSIONS"].as_array().unwrap().contains(&"cl_khr_byte_addressable_store".into())
    );
    assert_eq!(
        facts["CL_DEVICE_MAX_WORK_ITEM_SIZES"].as_array().map(|sizes| sizes.len() as u64),
        Some(facts["CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS"].as_u64().unwrap())
    );
}

#[test]
fn text_shows_the_same_facts_as_json() {
    let (device, text) = (first_device(), stdout_of(&["info", "--device", "0"]));
    let names = text.lines().filter_map(|line| line.strip_prefix("    ")?.split(' ').next());
    let mut shown: Vec<_> = names.filter(|name| !name.is_empty()).collect();
    let keys = ["facts", "unanswered"].into_iter().flat_map(|part| device[part].as_object().unwrap().keys());
    let mut expected: Vec<_> = keys.map(String::as_str).collect();
    shown.sort_unstable();
    expected.sort_unstable();
    assert_eq!(shown, expected);
    assert!(text.contains(&format!("  {} bytes (", device["facts"]["CL_DEVICE_LOCAL_MEM_SIZE"])), "{text}");
}

#[test]
fn a_missing_device_prints_no_document() {
    let run = Machine::with_pocl().run(&["info", "--json", "--device", "999"]);
    assert_eq!((run.code, run.stdout.as_str()), (Some(2), ""));
    assert!(run.stderr.contains("999"));
}

#[test]
fn the_suite_finds_nothing_new() {
    let text = stdout_of(&["test", "device_info", "--device", "0"]);
    assert!(text.contains("PASS device_info::limits::local_memory"), "{text}");
}
