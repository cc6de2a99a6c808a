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
