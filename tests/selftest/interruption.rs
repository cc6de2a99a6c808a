//! Ending a run from outside.

use crate::machine::{MIGRATING, Machine, PASSING};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

fn wait_until(what: &str, done: impl Fn() -> bool) {
    let start = Instant::now();
    while !done() {
        assert!(start.elapsed() < Duration::from_secs(120), "waited in vain until {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// Whether any living process was started on this machine.
fn has_processes(machine: &Machine) -> bool {
    let mark = machine.path("tmp").display().to_string();
    let environments = std::fs::read_dir("/proc")
        .unwrap()
        .flatten()
        .filter_map(|process| std::fs::read(process.path().join("environ")).ok());
    environments.into_iter().any(|environment| String::from_utf8_lossy(&environment).contains(&mark))
}

/// Signals the parent while its second test hangs in the driver.
fn interrupt(signal: &str) -> (Machine, ExitStatus) {
    let machine = Machine::with_pocl().faulty("hang");
    let args = [
        "test",
        "--exact",
        PASSING,
        MIGRATING,
        "alloc_limits::size::maximum",
        "--jobs",
        "1",
        "--json",
        "r.jsonl",
        "--junit",
        "r.xml",
    ];
    let mut parent = machine.clproof(&args).stdout(Stdio::null()).spawn().unwrap();
    wait_until("the driver hangs", || machine.has_fired());
    assert!(has_processes(&machine));
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -{signal} {}", parent.id())])
            .status()
            .unwrap()
            .success()
    );
    let status = parent.wait().unwrap();
    (machine, status)
}

#[test]
fn ctrl_c_and_sigterm_leave_valid_reports_and_no_worker() {
    for (signal, code) in [("INT", 130), ("TERM", 143)] {
        let (machine, status) = interrupt(signal);
        assert_eq!(status.code(), Some(code));
        assert!(!has_processes(&machine));
        assert_eq!(machine.statuses(), ["pass", "not_run", "not_run"]);
        assert_eq!(machine.lines("end")[0]["exit_code"], code);
        assert_eq!(crate::reports::outcomes(&machine.junit()), ["skipped", "pass", "skipped", "error"]);
    }
}

#[test]
fn sigkill_leaves_the_finished_results_and_no_worker() {
    let (machine, status) = interrupt("KILL");
    assert_eq!(status.signal(), Some(9));
    wait_until("the worker ends itself", || !has_processes(&machine));
    assert_eq!(machine.statuses(), ["pass"]);
}
