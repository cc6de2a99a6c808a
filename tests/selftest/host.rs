//! The host's trouble is told apart from the device's.

use crate::machine::{MIGRATING, Machine, PASSING, POCL, Run, wait_until};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::Stdio;

/// Runs a shell line as a user to whom limits and permissions apply, which they do not to root.
fn unprivileged(machine: &Machine, line: &str) -> Run {
    let mut command = machine.command("bash");
    if machine.path("").metadata().unwrap().uid() == 0 {
        machine
            .shell(r#"{ [ -e clproof ] || cp "$0" clproof; } && chmod 777 . tmp && chmod -R a+rX vendors"#)
            .expect(0, "");
        // Each test has a user of its own, whose processes are counted apart.
        let user = 50_000 + machine.path("").metadata().unwrap().ino() as u32 % 10_000;
        command.uid(user).gid(user).args(["-c", line, "./clproof"]);
    } else {
        command.args(["-c", line, machine.program]);
    }
    let unset = ["POCL_CACHE_DIR", "XDG_CACHE_HOME"];
    unset
        .into_iter()
        .fold(command.env("HOME", machine.path("")), |own, name| own.env_remove(name))
        .output()
        .unwrap()
        .into()
}

/// Raises a limit until the command passes. Below that it must name the limit, and never blame the device.
fn sweep(option: &str, values: impl IntoIterator<Item = u64>, command: &str) {
    let (machine, mut named) = (Machine::with_pocl(), 0);
    for value in values {
        let run = unprivileged(&machine, &format!("ulimit -{option} {value}; exec $0 {command}"));
        if run.code == Some(0) {
            break;
        }
        run.expect(2, &format!("ulimit -{option}"));
        named += 1;
    }
    assert!(named > 0, "the lowest limit was enough");
}

const TESTS: &str = "test --jobs 4 --timeout 20 objects::threads::own_queues algorithms::scan::hillis_steele events::held_back::read";
const TRANSFORM: &str = "fft -x 64 --timeout 20";

#[test]
fn too_few_descriptors_are_named() {
    [TESTS, TRANSFORM].into_iter().for_each(|command| sweep("n", (6..40).step_by(3), command));
}

#[test]
fn too_few_processes_are_named() {
    [TESTS, TRANSFORM].into_iter().for_each(|command| sweep("u", (2..40).step_by(3), command));
}

/// The workers that had taken the processes may be gone by the time that the parent looks.
#[test]
fn a_crash_under_a_very_low_limit_on_processes_is_not_the_devices() {
    let machine = Machine::with_pocl().faulty("crash");
    machine.shell(&format!("ulimit -u 63; exec $0 test --exact {MIGRATING}")).expect(2, "ulimit -u is 63");
}

#[test]
fn too_little_memory_is_named() {
    [TESTS, TRANSFORM]
        .into_iter()
        .for_each(|command| sweep("v", (200_000..1_000_000).step_by(200_000), command));
}

#[test]
fn too_little_room_for_the_drivers_files_is_named() {
    [TESTS, TRANSFORM].into_iter().for_each(|command| sweep("f", [4], command));
}

#[test]
fn limits_that_are_not_met_excuse_no_crash() {
    let machine = Machine::with_pocl().faulty("crash");
    machine
        .shell(&format!("ulimit -n 256 -v 64000000 -f 1000000; $0 test --exact {MIGRATING}"))
        .expect(1, "CRASH");
}

#[test]
fn a_home_that_cannot_be_written_is_named() {
    let machine = Machine::with_pocl();
    unprivileged(&machine, &format!("HOME=/proc $0 test --driver {POCL}"))
        .expect(2, "set HOME or XDG_CACHE_HOME");
    unprivileged(&machine, "HOME=/proc $0 devices").expect(2, "below /proc, which cannot be written");
}

#[test]
fn users_share_the_lock_whatever_their_umask() {
    let machine = Machine::with_pocl();
    machine.shell(&format!("umask 077; $0 test {PASSING}")).expect(0, "1 passed");
    let locks = ["tmp/clproof-host.lock", "tmp/clproof-host.gate"].map(|name| machine.path(name));
    assert!(locks.iter().all(|lock| lock.metadata().unwrap().permissions().mode() & 0o444 == 0o444));
    assert_eq!(unprivileged(&machine, &format!("$0 test {PASSING}")).expect(0, "1 passed").stderr, "");
    // As an earlier release made them.
    machine.shell("chmod 0 tmp/clproof-host.*").expect(0, "");
    unprivileged(&machine, &format!("$0 test {PASSING}")).expect(0, "is closed to you");
}

#[test]
fn a_wait_for_the_lock_names_its_holder() {
    let machine = Machine::with_pocl().faulty("hang");
    let mut holder = machine
        .clproof(&["test", "--exact", MIGRATING, "--timeout", "120"])
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    wait_until("the driver hangs", || machine.has_fired());
    let errors = std::fs::File::create(machine.path("errors")).unwrap();
    let mut waiter =
        machine.clproof(&["fft", "-x", "16"]).stdout(Stdio::null()).stderr(errors).spawn().unwrap();
    wait_until("it says so", || {
        machine.read("errors").contains(&format!("waiting for process {}", holder.id()))
    });
    holder.kill().and_then(|()| holder.wait()).unwrap();
    assert!(waiter.wait().unwrap().success());
}

#[test]
fn a_test_that_times_out_with_no_company_and_no_retries_runs_once() {
    let machine = Machine::modelled().with("MODEL_HANG", "plain::t000");
    let run = ["model::plain::t000", "--timeout", "2", "--jobs", "1"];
    machine.test(&[&run[..], &["--retries", "0"]].concat()).expect(1, "TIMEOUT");
    assert_eq!(machine.take("ran"), "plain::t000\n");
    machine.test(&run).expect(0, "ended when run again alone");
    assert!(machine.lines("test")[0]["seconds"].as_f64().unwrap() > 2.0);
}
