//! Choosing devices and tests, and what is said when there are none.

use crate::machine::{Machine, PASSING, POCL, kernel_test, oclgrind};
use std::collections::BTreeSet;

const NEEDS_3_0: &str = "buffer_flags::create::unknown_property";

#[test]
fn no_loader_no_platform_and_no_device_are_told_apart() {
    let machine = Machine::with_pocl();
    std::fs::write(machine.path("libOpenCL.so.1"), "").unwrap();
    let folder = machine.path("");
    machine.with("LD_LIBRARY_PATH", folder).run(&["test"]).expect(2, "no OpenCL loader");
    Machine::bare()
        .run(&["test"])
        .expect(2, "no OpenCL platform")
        .expect(2, "apt-get install pocl-opencl-icd");
    Machine::bare().run(&["devices"]).expect(2, "no OpenCL platform");
    Machine::with_pocl()
        .faulty("no_devices")
        .run(&["test"])
        .expect(2, "no OpenCL device on the platform Portable Computing Language");
}

#[test]
fn a_platform_without_a_device_is_listed_and_harms_no_other() {
    let machine = Machine::with_two_drivers().faulty("no_devices");
    machine
        .run(&["devices"])
        .expect(0, "Portable Computing Language has no device")
        .expect(0, "[0] Oclgrind");
    machine.test(&[PASSING]).expect(0, "1 passed");
    machine.test(&[PASSING, "--platform", "portable"]).expect(2, "no OpenCL device on the platform");
}

#[test]
fn a_wrong_selector_shows_what_there_is() {
    let machine = Machine::with_pocl();
    machine
        .run(&["test", "--device", "7"])
        .expect(2, "--device 7: no device has that index")
        .expect(2, "[0] ");
    machine.run(&["test", "--device", "gpu"]).expect(2, "--device gpu: no such device");
    machine.run(&["test", "--platform", "3"]).expect(2, "[0] Portable Computing Language");
    machine
        .run(&["test", "--driver", "libnothing.so"])
        .expect(2, "--driver libnothing.so: no OpenCL platform");
    machine.run(&["test", "--driver", "no/such.icd"]).expect(2, "--driver no/such.icd: No such file");
    for bad in [
        ["--jobs", "0"],
        ["--timeout", "0"],
        ["--memory-divisor", "0"],
        ["--level", "most"],
        ["--device", ""],
    ] {
        machine.run(&["test", bad[0], bad[1]]).expect(2, bad[0]);
    }
}

#[test]
fn a_filter_that_matches_nothing_is_an_error_even_beside_a_good_one() {
    let machine = Machine::with_pocl();
    machine.run(&["test", "ftt"]).expect(2, "no test matches \"ftt\"").expect(2, "buffer_flags");
    machine.run(&["test", PASSING, "ftt"]).expect(2, "no test matches \"ftt\"");
    machine.run(&["test", PASSING, "--skip", "zero"]).expect(2, "no test matches");
    machine.run(&["test", "max_alloc::undivided"]).expect(2, "add --level full");
}

#[test]
fn a_list_names_each_test_on_each_device_and_exact_takes_either_form() {
    let machine = Machine::with_two_drivers();
    let list = machine
        .run(&["test", "--list", "--format", "terse", PASSING])
        .expect(0, "-oclgrind-simulator: test\n");
    let names: Vec<&str> = list.stdout.lines().map(|line| line.strip_suffix(": test").unwrap()).collect();
    assert!(names.len() == 2 && names[0].starts_with(&format!("{PASSING}@0-")), "{names:?}");
    machine.test(&[names[1]]).expect(0, "1 passed");
    machine.test(&[PASSING]).expect(0, "2 passed");
    let count = |level| machine.run(&["test", "--list", "--level", level]).stdout.lines().count();
    assert!(count("quick") < count("FULL"));
}

#[test]
fn a_driver_is_used_alone_registered_or_not() {
    let run = Machine::with_pocl().run(&["devices", "--driver", oclgrind()]).expect(0, "[0] Oclgrind");
    assert!(!run.stdout.contains("Portable"));
    Machine::bare().test(&[PASSING, "--driver", POCL, "--driver", oclgrind()]).expect(0, "2 passed");
}

#[test]
fn an_unregistered_gpu_library_is_pointed_out() {
    let machine = Machine::with_pocl();
    let library = machine.path("libnvidia-opencl.so.1");
    std::fs::write(&library, "").unwrap();
    let folder = library.parent().unwrap();
    machine
        .with("LD_LIBRARY_PATH", folder)
        .test(&[PASSING])
        .expect(0, &format!("--driver {}", library.display()));
}

#[test]
fn variables_stand_in_for_options_and_options_win() {
    let machine = Machine::with_two_drivers()
        .with("CLPROOF_DEVICE", "oclgrind")
        .with("CLPROOF_SEED", "5")
        .with("CLPROOF_STRICT", "1");
    machine.test(&[PASSING]).expect(0, "1 test, level quick, seed 5").expect(0, "Oclgrind");
    assert_eq!(machine.lines("run")[0]["strict"], true);
    machine.test(&[PASSING, "--device", "all", "--seed", "6"]).expect(0, "2 tests, level quick, seed 6");
}

#[test]
fn a_device_that_skips_everything_is_no_pass_unless_one_test_was_named() {
    let machine = Machine::with_two_drivers();
    machine.run(&["test", NEEDS_3_0, "--junit", "r.xml"]).expect(2, "skipped every test");
    assert!(machine.junit().contains("<error message="));
    machine.test(&[NEEDS_3_0, "--device", "oclgrind"]).expect(0, "needs OpenCL 3.0");
    let ignored =
        machine.run(&["test", "--list", "--ignored", "--format", "terse", NEEDS_3_0]).expect(0, "oclgrind");
    assert_eq!(ignored.stdout.lines().count(), 1);
}

#[test]
fn smoke_has_a_part_of_the_quick_tests_from_every_suite() {
    let machine = Machine::with_pocl();
    let [smoke, quick] = ["smoke", "quick"].map(|level| {
        let list = machine.run(&["test", "--list", "--level", level]).stdout;
        BTreeSet::from_iter(list.lines().filter_map(|line| Some(line.split_once('@')?.0.to_owned())))
    });
    assert_eq!(smoke, include_str!("../../suites/src/smoke.txt").lines().map(str::to_owned).collect());
    assert!(smoke.is_subset(&quick) && smoke.len() < quick.len() / 3);
    let suites = |ids: &BTreeSet<String>| {
        BTreeSet::from_iter(ids.iter().map(|id| id.split("::").next().map(str::to_owned)))
    };
    assert_eq!(suites(&smoke), suites(&quick));
    assert!(quick.iter().filter(|id| id.contains("::smoke::")).all(|id| smoke.contains(id)));
    machine.test(&["--level", "smoke", "math::sin::f32"]).expect(2, "add --level quick");
}

#[test]
fn a_test_is_the_same_at_smoke_and_a_comparison_misses_none_of_the_others() {
    let machine = Machine::with_pocl();
    let run = |level: &str| {
        let (file, filters) =
            (format!("{level}.jsonl"), ["buffer_flags::copy::device", "alloc_limits::size::"]);
        let other = ["math::sin::f32"].into_iter().filter(|_| level == "quick");
        let options = ["test", "--level", level, "--json", "r.jsonl"].into_iter().chain(filters).chain(other);
        let run = machine.run(&Vec::from_iter(options)).expect(0, "");
        assert_eq!(run.stdout.contains("This was the level smoke"), level == "smoke");
        machine.write(&file, &machine.read("r.jsonl"));
        let lines = machine.lines("test");
        lines.iter().find(|line| line["id"] == filters[0]).unwrap()["checks"].clone()
    };
    assert_eq!(run("smoke"), run("quick"));
    let compared = machine.run(&["compare", "quick.jsonl", "smoke.jsonl"]).expect(0, "the levels differ");
    assert!(!compared.stdout.contains("Missing"), "{}", compared.stdout);
}

#[test]
fn a_users_own_tests_run_at_smoke_and_raise_no_level() {
    let machine = Machine::with_pocl();
    machine.run_own(&[("t.yaml", &kernel_test(1))], &["--level", "smoke"]).expect(0, "1 passed");
    let listed = machine.run_own(&[], &["--with-suites", "--list"]).expect(0, "math::sin::f32").stdout;
    assert!(listed.contains("yaml::t") && !listed.contains("every_f32"));
}
