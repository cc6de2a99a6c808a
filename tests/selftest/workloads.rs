//! YAML tests with objects, steps and other oracles than stated values.

use crate::machine::{MIGRATING, Machine, PASSING};
use std::fs;

const FILL: &str = "source: |\n  kernel void fill(global int *x, int a) { x[get_global_id(0)] = a; }\n";

fn example(name: &str) -> String {
    fs::read_to_string(format!("{}/examples/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn each_example_workload_fails_with_a_wrong_kernel() {
    let spoiled = |name, right: &str, wrong: &str| {
        assert!(example(name).contains(right));
        (name, example(name).replace(right, wrong))
    };
    let files = [
        ("reduction.yaml", example("reduction.yaml")),
        spoiled("reduction.cl", "gap > 0", "gap > 1"),
        spoiled("blur.yaml", "CLAMP_TO_EDGE", "CLAMP"),
        ("blur.cl", example("blur.cl")),
        spoiled("particles.yaml", "it->age++", "it->age += 2"),
        spoiled("printf.yaml", "%.1f", "%.2f"),
    ];
    let machine = Machine::with_pocl();
    machine
        .run_own(&files.each_ref().map(|(name, text)| (*name, text.as_str())), &[])
        .expect(1, "first[0]\n  expected 496, got 240")
        .expect(1, "as the reference gives")
        .expect(1, "blurred(0, 0).s3\n  expected 255, got 143")
        .expect(1, "particles[0].age\n  expected 2, got 4")
        .expect(1, "expected \"item 0 has 0.5\", got \"item 0 has 0.50\"");
    assert_eq!(machine.statuses(), ["fail"; 5]);
}

#[test]
fn an_argument_that_does_not_suit_its_parameter_is_the_tests_mistake() {
    let taking = |parameter: &str, argument: &str| {
        format!(
            "source: |\n  typedef struct {{ char c; int i; }} S;\n  kernel void k({parameter}) {{}}\nglobal: 1\nargs: [{argument}]\n"
        )
    };
    let (image, short) = (
        "{ image: { type: 1d, order: RGBA, channel: FLOAT, size: 1 } }",
        "{ struct: [{ type: char, value: 1 }] }",
    );
    let files = [
        ("a.yaml", taking("S s", short), "a struct of 8 bytes for `S s`, got members that take 1"),
        (
            "b.yaml",
            taking("global S *s", "{ buffer: { struct: [{ type: int }] } }"),
            "got members that take 4",
        ),
        ("c.yaml", taking("int i", short), "for `int i`, got a struct"),
        ("d.yaml", taking("read_only image2d_t i", image), "got a 1d image"),
        ("e.yaml", taking("global int *p", image), "for `global int* p`, got a 1d image"),
        ("f.yaml", taking("read_only image2d_t i", "{ sampler: {} }"), "got a sampler"),
        (
            "h.yaml",
            taking("write_only image1d_t i", &image.replace("} }", "}, access: read_only }")),
            "image that is read_only",
        ),
        ("g.yaml", taking("sampler_t s", "{ buffer: int }"), "got a buffer of int"),
    ];
    let machine = Machine::with_pocl();
    let run = machine.run_own(&files.each_ref().map(|(name, text, _)| (*name, text.as_str())), &[]);
    files.iter().fold(run, |run, (name, _, said)| {
        run.expect(1, said).expect(1, &format!("a mistake at own/{name}:5"))
    });
}

#[test]
fn what_the_device_cannot_have_is_a_skip() {
    let with = |objects: &str| {
        format!("{FILL}global: 1\nargs: [x, {{ type: int, value: 1 }}]\nobjects: {objects}\n")
    };
    let image = |rest| with(&format!("{{ x: {{ buffer: int }}, i: {{ image: {{ type: 1d, {rest} }} }} }}"));
    let files = [
        (
            "a.yaml",
            with("{ x: { sub_buffer: y, at: 1 }, y: { buffer: int, count: 2 } }"),
            "needs a sub-buffer at byte 4",
        ),
        (
            "b.yaml",
            image("order: RGB, channel: UNORM_SHORT_555, size: 1"),
            "of the format RGB UNORM_SHORT_555",
        ),
        ("c.yaml", image("order: R, channel: UNORM_INT8, size: 1e7"), "needs 1d images of [10000000]"),
        (
            "d.yaml",
            with("{ x: { buffer: int }, p: { pipe: { packet_size: 4, packets: 1 } } }"),
            "needs pipes",
        ),
        ("e.yaml", "il_file: m.spv\n".to_owned(), "needs SPIR-V 1.0"),
    ];
    let machine = Machine::with_pocl();
    machine.write("own/pass.yaml", FILL);
    fs::write(machine.path("own/m.spv"), clproof_kernels::runtime::spirv::advance(64, 0)).unwrap();
    machine
        .run_own(&files.each_ref().map(|(name, text, _)| (*name, text.as_str())), &[])
        .expect(0, "5 skipped");
    files.iter().for_each(|(_, _, said)| assert!(machine.read("r.jsonl").contains(said), "{said}"));
}

#[test]
fn an_allowed_error_is_a_warning_and_allows_no_wrong_result() {
    let test = |allowed: &str, options: &str, expected: u32| {
        format!(
            "{FILL}allow_error: {allowed}\noptions: {options}\nglobal: 1\nargs: [{{ buffer: int, expect: {expected} }}, {{ type: int, value: 1 }}]\n"
        )
    };
    let files = [
        ("a.yaml", test("[cl_build_program_failure]", "-Dint=1", 1)),
        ("b.yaml", test("true", "-Dint=1", 1)),
        ("c.yaml", test("true", "-w", 1)),
        ("d.yaml", test("true", "-w", 2)),
    ];
    let machine = Machine::with_pocl();
    machine
        .run_own(&files.each_ref().map(|(name, text)| (*name, text.as_str())), &["--jobs", "1"])
        .expect(1, "an allowed error");
    assert_eq!(machine.statuses(), ["warn", "fail", "pass", "fail"]);
}

#[test]
fn a_reference_gets_the_same_random_writes_and_must_share_a_result() {
    let test = |output: &str| {
        format!(
            "source: |\n  kernel void copy(global int *x, global int *y) {{ y[0] = x[0]; }}\nprograms: {{ plain: {{ options: -cl-opt-disable }} }}\nglobal: 1\n\
             objects: {{ x: {{ buffer: int }}, y: {{ buffer: int }}, z: {{ buffer: int }} }}\n\
             steps: [&w {{ write: x, data: {{ random: {{}} }} }}, {{ args: [x, y] }}]\nreference: [*w, {{ program: plain, args: [x, {output}] }}]\n"
        )
    };
    let machine = Machine::with_pocl();
    machine
        .run_own(&[("a.yaml", &test("y")), ("b.yaml", &test("z"))], &["--jobs", "1"])
        .expect(1, "change none of those");
    assert_eq!(machine.statuses(), ["pass", "fail"]);
}

#[test]
fn pointers_are_not_compared_between_builds_and_a_required_group_is_the_tests_to_give() {
    let files = [
        (
            "a.yaml",
            "source: kernel void k(global ulong *p) { p[0] = (ulong)(p + 1); p[1] = 7; }\nglobal: 1\nargs: [{ buffer: ulong, count: 2, svm: coarse }]",
        ),
        (
            "b.yaml",
            "source: kernel __attribute__((reqd_work_group_size(2, 1, 1))) void k() {}\nglobal: 4\nlocal: 1",
        ),
    ];
    let machine = Machine::with_pocl();
    machine
        .run_own(&files, &["--jobs", "1"])
        .expect(1, "a mistake at own/b.yaml:1\n  expected the local size [2, 1, 1]");
    assert_eq!(machine.statuses(), ["pass", "fail"]);
}

#[test]
fn a_tests_own_timeout_ends_it() {
    let test = "source: |\n  kernel void spin(volatile global int *x) { while (!*x); }\ntimeout: 1.5\nglobal: 1\nargs: [{ buffer: int, data: 0 }]\n";
    Machine::with_pocl().run_own(&[("t.yaml", test)], &["--timeout", "600"]).expect(1, "no answer in 1.5 s");
}

#[test]
fn files_run_beside_the_suites_only_when_asked() {
    let machine = Machine::with_pocl().faulty("crash");
    let filters = ["--exact", "yaml::t::1", PASSING, MIGRATING, "--jobs", "1"];
    machine.run_own(&[("t.yaml", FILL)], &filters).expect(2, "no test matches");
    machine.run_own(&[], &[&filters[..], &["--with-suites"]].concat()).expect(1, "2 passed");
    let crashed = machine.lines("test").into_iter().find(|line| line["status"] == "crash").unwrap();
    assert!(!crashed["repeat"].as_str().unwrap().contains("--from"), "{crashed}");
}
