//! `--from`: users' own kernel tests.

use crate::machine::{Machine, Run};
use std::fs;

const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples");

/// A test of `kernel void k(global int *x) { x[get_global_id(0)] = VALUE; }`, whose last line is 4.
fn writing(value: &str, args: &str) -> String {
    format!(
        "source: |\n  kernel void k(global int *x) {{ x[get_global_id(0)] = {value}; }}\nglobal: 4\nargs: {args}\n"
    )
}

impl Machine {
    /// Runs these files from the folder `own`, with the results in `r.jsonl`.
    pub fn run_own(&self, files: &[(&str, &str)], args: &[&str]) -> Run {
        fs::create_dir_all(self.path("own")).unwrap();
        files.iter().for_each(|(name, text)| fs::write(self.path("own").join(name), text).unwrap());
        self.run(&[&["test", "--from", "own", "--json", "r.jsonl", "--retries", "0"], args].concat())
    }

    /// Runs the command that the first failure gives.
    fn again(&self) -> Run {
        let failed = self.lines("test").into_iter().find(|line| line["status"] == "fail").unwrap();
        self.command("sh").args(["-c", failed["repeat"].as_str().unwrap()]).output().unwrap().into()
    }
}

#[test]
fn the_examples_pass_on_two_drivers_and_follow_the_schema() {
    let machine = Machine::with_two_drivers();
    machine.run(&["test", "--from", EXAMPLES, "--json", "r.jsonl"]).expect(0, "yaml");
    assert_eq!(machine.statuses(), ["pass"; 30]);
    let script = "import glob, json, jsonschema, sys, yaml
schema = jsonschema.Draft7Validator(json.load(open(sys.argv[1] + '/../docs/own-tests.schema.json')))
tests = [yaml.safe_load(open(path)) for path in glob.glob(sys.argv[1] + '/*.yaml')]
for test in tests: schema.validate(test)
print(len(tests), schema.is_valid({'globl': 1}), schema.is_valid({'args': [{'buffer': 'flaot'}]}))";
    Run::from(machine.command("/usr/bin/python3").args(["-c", script, EXAMPLES]).output().unwrap())
        .expect(0, "9 False False");
}

#[test]
fn a_wrong_value_is_named_and_can_be_repeated_or_expected() {
    let machine = Machine::with_pocl();
    let saved =
        format!("\u{feff}{}", writing("7", "[{ Buffer: INT, expect: [7, 7, 8, 9] }]").replace('\n', "\r\n"));
    let said = "own/my test.YML:4, x[2]\n  expected 8, got 7 (2 of 4 values differ)";
    machine.run_own(&[("my test.YML", &saved)], &[]).expect(1, said);
    machine.again().expect(1, said);
    fs::write(machine.path("fails.txt"), "yaml::my_test::1,Fail\n").unwrap();
    machine
        .run_own(&[], &["--expect", "fails.txt", "--shard", "1/1", "--resume", "part.jsonl"])
        .expect(0, "known");
}

#[test]
fn mistakes_name_their_place_and_the_other_files_still_run() {
    let machine = Machine::with_pocl();
    let files = [
        ("good.yaml", writing("7", "[{ buffer: int, expect: 7 }]"), "test result"),
        ("key.yaml", writing("7", "[{ buffer: int, expcet: 7 }]"), "own/key.yaml:4: unknown key `expcet`"),
        ("large.yaml", " ".repeat(5 << 20), "own/large.yaml: the file is larger than 4 MiB"),
        ("count.yaml", writing("7", "[]"), "own/count.yaml:4\n  expected 1 argument for the kernel k, got 0"),
        (
            "type.yaml",
            writing("7", "[{ buffer: float }]"),
            "own/type.yaml:4\n  expected an argument for `global int* x`",
        ),
        ("value.yaml", writing("7", "[{ type: long, value: 1 }]"), "got a value of long"),
        (
            "name.yaml",
            writing("7", "[]\nkernel: q"),
            "expected a kernel named q, got a program with 1 kernel: k",
        ),
        ("syntax.yaml", writing("seven", "[]"), "own/syntax.yaml:2:"),
        ("short.yaml", writing("7", "[{ buffer: int, count: 3 }]"), "no write past the end of x"),
        ("idle.yaml", writing("7", "[{ buffer: int, data: 7 }]"), "a kernel that changes no buffer"),
        ("builds.yaml", writing("7", "[]\nbuild_error: true"), "expected a build that fails, got CL_SUCCESS"),
    ];
    let mut run = machine.run_own(&files.each_ref().map(|(name, text, _)| (*name, text.as_str())), &[]);
    for (_, _, said) in files {
        run = run.expect(2, said);
    }
    assert_eq!(machine.statuses().iter().filter(|status| *status == "pass").count(), 1);
    machine.run(&["test", "--from", "absent"]).expect(2, "absent: No such file");
    machine.run(&["test", "--from", "vendors"]).expect(2, "holds no .yaml");
}

#[test]
fn what_piglit_lets_pass_is_a_warning() {
    let test = |expected: &str| {
        format!(
            "[config]\n[test]\nkernel_name: k\n{expected}\n[program source]\nkernel void k(global float *x) {{ x[0] = x[1] = 1; }}"
        )
    };
    let files = [
        ("a.program_test", test("arg_out: 0 buffer float[2] nan 1")),
        ("b.program_test", test("arg_out: 0 buffer float[1] 1")),
        ("c.program_test", test("arg_out: 0 buffer float[2] nan 2")),
        ("d.program_test", test("arg_out: 0 buffer float[2] 1 2\nexpect_test_fail: true")),
        ("e.program_test", test("arg_out: 0 buffer float[2] 1 1\nexpect_test_fail: true")),
    ];
    let machine = Machine::with_pocl();
    let run = machine.run_own(&files.each_ref().map(|(name, text)| (*name, text.as_str())), &["--jobs", "1"]);
    run.expect(1, "c.program_test:4, argument 0[1]\n  expected 2.0, got 1.0");
    assert_eq!(machine.statuses(), ["warn", "warn", "fail", "pass", "fail"]);
}

#[test]
fn piglit_tests_take_images_and_samplers() {
    let shape = "image_type 2d image_width 2 image_height 1 image_channel_order RGBA image_channel_data_type SIGNED_INT8";
    let test = format!(
        "/*!\n[config]\n[test]\nkernel_name: k\nglobal_size: 2 0 0\narg_in: 0 image char4 1 2 3 4 5 6 7 8 {shape}\n\
         arg_in: 1 sampler normalized_coords 0 addressing_mode CLAMP_TO_EDGE filter_mode NEAREST\n\
         arg_out: 2 image char4 repeat 5 6 7 8 {shape}\n!*/\n\
         kernel void k(read_only image2d_t from, sampler_t sampler, write_only image2d_t to) {{\n\
         int2 at = (int2)(get_global_id(0), 0); write_imagei(to, at, read_imagei(from, sampler, at + 1)); }}"
    );
    Machine::with_pocl().run_own(&[("t.cl", &test)], &[]).expect(0, "1 passed (0 with warnings)");
}

#[test]
fn the_device_that_disagrees_with_most_fails() {
    let machine = Machine::with_two_drivers().with("POCL_DEVICES", "basic basic");
    let test = writing("get_global_id(0) == 2 && __OPENCL_VERSION__ == 120", "[{ buffer: int }]");
    let said = "own/t.yaml:4, x[2]\n  expected 0 as on [";
    machine.run_own(&[("t.yaml", &test)], &[]).expect(1, said).expect(1, "disagrees with most devices");
    for line in machine.lines("test") {
        let is_odd = line["device"].as_str().unwrap().contains("oclgrind");
        assert_eq!(line["status"], if is_odd { "fail" } else { "warn" });
    }
    machine.again().expect(1, said);
}
