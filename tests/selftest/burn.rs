//! `clproof burn`.

use crate::machine::{Machine, Run, wait_until};
use serde_json::Value;

impl Machine {
    /// On a small part of the memory.
    fn burn(&self, options: &[&str]) -> Run {
        self.run(&[&["burn", "--memory-divisor", "128", "--json", "r.jsonl"], options].concat())
    }
}

fn metric<'a>(record: &'a Value, name: &str) -> &'a Value {
    record["metrics"].as_array().unwrap().iter().find(|metric| metric["name"] == name).unwrap()
}

#[test]
fn a_healthy_device_takes_every_step_however_short_the_time() {
    let machine = Machine::with_pocl();
    machine.burn(&["--duration", "1ms", "--html", "r.html", "--junit", "r.xml"]).expect(0, "7 passed");
    for record in machine.lines("test") {
        assert!(record["checks"].as_u64() > Some(0) && metric(&record, "errors")["value"] == 0.0, "{record}");
    }
    assert!(machine.read("r.html").contains("burn: GFLOPS over time"));
    machine.run(&["report", "r.jsonl", "--json", "again.jsonl"]).expect(0, "7 passed");
    assert!(machine.read("again.jsonl").contains("\"times\":["));
    machine.assert_nothing_is_left();
}

#[test]
fn each_fault_of_the_hardware_is_located() {
    for (fault, steps, place, what) in [
        ("stuck_bit", "memory", "byte 0x12340 of buffer 2", "wrong in bit 21"),
        ("addresses_alias", "memory", "byte 0x10000 of buffer 2", "written to byte 0x90000 of buffer 2"),
        ("rare_flip", "memory", "byte 0x12340 of buffer", "wrong in bit 21"),
        ("rare_wrong_product", "f32", "work-group 1, work-item 3", "wrong in"),
        ("link_flips_a_bit", "link", "from the device", "byte 0x12340 of buffer 0"),
    ] {
        let machine = Machine::with_pocl().faulty(fault);
        machine.burn(&[steps, "--duration", "5m", "--fail-fast"]).expect(1, place).expect(1, what);
    }
}

#[test]
fn errors_that_begin_late_are_counted_and_placed_in_time() {
    let machine = Machine::with_pocl().faulty("bit_sticks_when_hot");
    machine.burn(&["patterns", "--duration", "5m", "--fail-fast"]).expect(1, "errors in all: ");
    machine.run(&["test", "--only-failed", "r.jsonl"]).expect(2, "the results of a burn");
    machine.run(&["burn", "nothing"]).expect(2, "The steps are burn::memory::patterns, ");
    let records = machine.lines("test");
    let errors = metric(&records[0], "errors");
    let points = errors["times"].as_array().unwrap().iter().zip(errors["samples"].as_array().unwrap());
    assert!(
        points.clone().all(|(time, count)| time.as_f64() > Some(5.0) || count == 0.0)
            && errors["value"] != 0.0
    );
}

#[test]
fn a_crash_is_an_error_and_work_that_is_not_done_is_no_pass() {
    Machine::with_pocl().faulty("launch_crashes").burn(&["--duration", "5m"]).expect(1, "SIGSEGV");
    Machine::with_pocl()
        .faulty("launches_do_nothing")
        .burn(&["--duration", "5m", "--fail-fast"])
        .expect(1, "0 that ended");
    Machine::bare().burn(&["--driver", crate::machine::oclgrind()]).expect(2, "7 skipped");
}

#[test]
fn an_interrupted_burn_keeps_its_measurements_and_is_no_pass() {
    let machine = Machine::with_pocl().faulty("trace");
    let options =
        ["burn", "link", "patterns", "--memory-divisor", "128", "--json", "r.jsonl", "--duration", "1h"];
    let child = machine.clproof(&options).stdout(std::process::Stdio::null()).spawn().unwrap();
    let has_second_step = || {
        std::fs::read_to_string(machine.path("calls.log"))
            .is_ok_and(|log| log.contains("read blocking=1 size=33554432"))
    };
    wait_until("the second step starts", has_second_step);
    machine.shell(&format!("kill -INT {}", child.id())).expect(0, "");
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(130));
    assert_eq!(machine.statuses(), ["not_run", "not_run"]);
    assert!(metric(&machine.lines("test")[0], "speed")["value"].as_f64() > Some(0.0));
    machine.assert_nothing_is_left();
}
