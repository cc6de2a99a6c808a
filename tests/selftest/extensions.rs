//! Extension functions are called only in the versions whose signatures are known.

use crate::machine::Machine;

const REPLAYS: &str = "objects::command_buffer::replays";

#[test]
fn a_known_version_is_tested() {
    let machine = Machine::with_pocl();
    machine.test(&[REPLAYS]).expect(0, "1 passed");
}

#[test]
fn an_unknown_version_is_a_skip_that_names_it() {
    let machine = Machine::with_pocl().faulty("command_buffers_of_a_later_version");
    machine.test(&[REPLAYS]).expect(0, "1 skipped");
    let reason = "whose signatures are known; the device has cl_khr_command_buffer 7.0.0";
    assert!(machine.read("r.jsonl").contains(reason), "{}", machine.read("r.jsonl"));
}

/// One shard of a whole run takes no time, and has the whole run's list.
#[test]
fn each_report_of_a_whole_run_lists_the_extensions_that_were_not_tested() {
    let machine = Machine::with_pocl();
    let untested = |options: &[&str]| {
        machine
            .run(&[&["test", "--json", "r.jsonl", "--shard", "1/5000"], options].concat())
            .expect(0, "claimed, and not tested: ");
        machine.lines("device")[0]["untested_extensions"].to_string()
    };
    assert!(untested(&["--skip", "command_buffer"]).contains("\"cl_khr_command_buffer\""));
    let whole = untested(&[]);
    assert!(
        whole.contains("\"cl_khr_spir\"")
            && !whole.contains("cl_khr_command_buffer")
            && !whole.contains("fp64"),
        "{whole}"
    );
    machine.run(&["report", "r.jsonl", "--markdown", "r.md", "--html", "r.html"]);
    for name in ["r.md", "r.html"] {
        assert!(machine.read(name).contains("Extensions that are claimed and were not tested"), "{name}");
    }
    machine.test(&[REPLAYS]).expect(0, "1 passed");
    assert!(!machine.read("r.jsonl").contains("untested_extensions"));
}
