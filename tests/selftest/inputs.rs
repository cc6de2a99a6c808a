//! Users' files and variables: ordinary ones are accepted, and those past a limit are refused before memory is spent.

use crate::machine::{Machine, PASSING, kernel_test};
use std::os::unix::fs::PermissionsExt;

#[test]
fn files_past_a_limit_are_refused_within_little_memory_and_time() {
    let machine = Machine::with_pocl();
    let patterns = Vec::from_iter((0..20_000).map(|at| format!("a{at}"))).join(",");
    let aliases = "- *e\n".repeat(20_000);
    machine.write(
        "aliases.yaml",
        &format!("version: 1\nexpectations:\n- &e {{reason: x, tests: [{patterns}]}}\n{aliases}"),
    );
    machine.write("config.yaml", &format!("skip: [&a {}{}]", "x".repeat(1_000_000), ",*a".repeat(20_000)));
    machine.write("flakes.txt", &"\\w{150}\n".repeat(20_000));
    let nested =
        format!("{{'descr': {}{}, 'fortran_order': False, 'shape': (1,), }}", "[".repeat(30), "]".repeat(30));
    let nested = [&b"\x93NUMPY\x01\0"[..], &[nested.len() as u8, 0], nested.as_bytes()].concat();
    std::fs::write(machine.path("nested.npy"), nested).unwrap();
    std::fs::write(machine.path("long.npy"), b"\x93NUMPY\x02\0\xff\xff\xff\xff{").unwrap();
    machine.shell("mkfifo pipe.npy").expect(0, "");
    for name in ["nested", "long", "pipe"] {
        let test = kernel_test(1).replace("data: 1", &format!("data: {{ npy: {name}.npy }}"));
        machine.write(&format!("{name}.yaml"), &test);
    }
    for (line, cause) in [
        ("test --expect aliases.yaml", "over 64 MiB at line"),
        ("fuzz --expect aliases.yaml", "over 64 MiB at line"),
        ("test --config config.yaml", "over 64 MiB at line 1"),
        ("test --expect flakes.txt", "8000000 states"),
        ("test --from nested.yaml", "nested.yaml:3: nested.npy: its type is a structure"),
        ("test --from long.yaml", "over 1024 bytes"),
        ("test --from pipe.yaml", "not a plain file"),
        ("fft --input nested.npy", "its type is a structure"),
        ("fft --input long.npy", "over 1024 bytes"),
    ] {
        machine.shell(&format!("ulimit -v 1500000 -t 20; timeout -s KILL 120 $0 {line}")).expect(2, cause);
    }
}

#[test]
fn many_patterns_and_jobs_cost_little() {
    let machine = Machine::with_pocl();
    machine.write("flakes.txt", &String::from_iter((0..20_000).map(|at| format!("suite{at}::.*x{at}\n"))));
    for options in ["--expect flakes.txt", "--jobs 100000"] {
        // Only the parent's processor time counts here, so a busy machine makes no difference.
        machine
            .shell(&format!("ulimit -t 10; timeout -s KILL 120 $0 test {PASSING} {options}"))
            .expect(0, "1 passed");
    }
}

#[test]
fn merge_keys_and_grouped_digits_are_read_in_each_kind_of_yaml() {
    let machine = Machine::with_pocl();
    let tests =
        "tests:\n- &t { name: a, args: [{ buffer: int, data: 1_000, expect: 1000 }] }\n- { <<: *t, name: b }";
    machine.write("t.yaml", &format!("{}{tests}", kernel_test(1)));
    machine.write("c.yaml", "<<: { from: t.yaml, seed: 2 }\nseed: 1_000\nexpect: e.yaml");
    let entries = "- &e { tests: x, status: skip, reason: slow }\n- { <<: *e, tests: 'yaml::t::b' }";
    machine.write("e.yaml", &format!("version: 1\nexpectations:\n{entries}"));
    machine
        .run(&["test", "--config", "c.yaml"])
        .expect(0, "seed 1000")
        .expect(0, "1 passed")
        .expect(0, "1 skipped");
}

#[test]
fn an_empty_variable_counts_as_unset() {
    let machine = Machine::with_pocl();
    let help = ["test", "fuzz"].map(|command| machine.run(&[command, "--help"]).stdout).concat();
    let names = help.split("[env: ").skip(1).filter_map(|rest| rest.split('=').next());
    let empty = String::from_iter(names.chain(["CLPROOF_CALL_LOG"]).map(|name| format!("{name}= ")));
    assert!(empty.contains("CLPROOF_DEVICE= ") && empty.contains("CLPROOF_DURATION= "));
    machine.shell(&format!("{empty} $0 test {PASSING}")).expect(0, "1 passed");
    machine.shell(&format!("{empty} $0 devices")).expect(0, "[0]");
    machine.shell(&format!("{empty} $0 fuzz no_such_family")).expect(2, "no test matches");
}

#[test]
fn a_floor_may_be_in_another_unit() {
    let machine = Machine::modelled();
    let floor = |bound: &str| {
        machine.test(&["model::speed::copy", "--floor", &format!("{{ test: model::*, {bound} }}")])
    };
    floor("at_least: 40000 MB/s").expect(0, "1 passed");
    floor("at_least: 0.1 TB/s").expect(1, "expected at least 0.1 TB/s, got 0.0");
}

#[test]
fn an_update_through_a_link_keeps_the_link_and_the_mode() {
    let machine = Machine::with_pocl();
    machine.write("t.yaml", &kernel_test(2));
    machine.run(&["test", "--from", "t.yaml", "--json", "r.jsonl"]).expect(1, "1 failed");
    let links =
        "touch real.yaml && chmod 664 real.yaml && ln -s real.yaml link.yaml && ln -s new.yaml ahead.yaml";
    machine.shell(links).expect(0, "");
    for (link, file) in [("link.yaml", "real.yaml"), ("ahead.yaml", "new.yaml")] {
        machine
            .shell(&format!("umask 077; $0 report r.jsonl --update-expect {link}"))
            .expect(0, "1 expectation added");
        assert!(machine.path(link).is_symlink() && machine.read(file).contains("yaml::t::1"));
    }
    assert_eq!(machine.path("real.yaml").metadata().unwrap().permissions().mode() & 0o777, 0o664);
}

#[test]
fn an_odd_path_is_spelled_out_and_its_command_runs_again() {
    let machine = Machine::with_pocl();
    machine.write("t.yaml", &kernel_test(2));
    for name in [r"caf\351", r"a\342\200\256b", r"two\nlines"] {
        let line = format!(r#"d=$(printf '{name}') && mkdir "$d" && cp t.yaml "$d" && $0 test --from "$d""#);
        let run = machine.shell(&line).expect(1, "1 failed");
        assert!(!run.stdout.contains('\u{202e}'));
        let again = run.stdout.lines().find_map(|line| line.trim().strip_prefix("again: ")).unwrap();
        machine.shell(again).expect(1, "expected 2, got 1");
    }
}
