//! Extension functions are called only in the versions whose signatures are known.

use crate::machine::{Machine, PASSING};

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

#[test]
fn each_report_of_a_whole_run_lists_the_extensions_of_which_no_test_ran() {
    let machine = Machine::with_pocl();
    // A run without filters, in which an expectation skips all but a few tests.
    let run = |kept: &str, options: &[&str]| {
        let listed = machine.run(&["test", "--list"]).stdout;
        let ids = listed.lines().filter_map(|line| Some(line.split_once('@')?.0));
        let others = Vec::from_iter(ids.filter(|id| ![kept, PASSING].contains(id))).join("', '");
        let entry = format!("{{ tests: ['{others}'], status: skip, reason: time }}");
        machine.write("skips.yaml", &format!("version: 1\nexpectations: [{entry}]\n"));
        machine.run(&[&["test", "--expect", "skips.yaml", "--json", "r.jsonl"], options].concat()).stdout
    };
    let listed = |said: &str, name: &str| {
        let line = said.lines().find_map(|line| line.strip_prefix(" claimed, and not tested: ")).expect(said);
        line.split(' ').any(|own| own == name)
    };
    assert!(listed(&run(PASSING, &[]), "cl_khr_command_buffer"));
    let said = run(REPLAYS, &[]);
    assert!(listed(&said, "cl_khr_spir") && !listed(&said, "cl_khr_command_buffer"), "{said}");
    machine.run(&["report", "r.jsonl", "--markdown", "r.md", "--html", "r.html", "--junit", "r.xml"]);
    assert!(machine.read("r.md").contains("- `cl_khr_spir`: on 0-"));
    assert!(machine.read("r.html").contains("Extensions that are claimed and were not tested"));
    assert!(machine.junit().contains(r#"name="untested_extensions""#));

    // Neither a shard nor a filtered run has the list, but the shards together do.
    for shard in ["1/2", "2/2"] {
        assert!(!run(REPLAYS, &["--shard", shard]).contains("not tested:"));
        machine.write(&format!("shards/{}.jsonl", &shard[..1]), &machine.read("r.jsonl"));
    }
    let said = machine.run(&["report", "shards"]).stdout;
    assert!(listed(&said, "cl_khr_spir") && !listed(&said, "cl_khr_command_buffer"), "{said}");
    assert!(!machine.test(&[REPLAYS]).expect(0, "1 passed").stdout.contains("not tested:"));
}

#[test]
fn an_extension_or_a_near_spelling_as_a_filter_names_the_tests() {
    let machine = Machine::with_pocl();
    machine.run(&["test", "cl_ext_float_atomics"]).expect(2, "You may mean atomics::");
    machine.test(&["SPIR-V"]).expect(2, "spirv::");
    machine.test(&["usm::"]).expect(2, ", without --exact");
}
