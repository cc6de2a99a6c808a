//! `--repro`: each reproducer, as YAML and as C, fails where the test did and passes on a right driver.

use crate::machine::{Machine, Run};
use std::fs;
use std::path::{Path, PathBuf};

/// The one reproducer of the last run, with its C program compiled beside it.
pub fn written(machine: &Machine) -> PathBuf {
    let lines = machine.lines("test");
    let yaml = machine.path(lines.iter().find_map(|line| line["reproducer"].as_str()).expect("there is one"));
    compiled(machine, &yaml);
    yaml
}

/// Compiles the C program beside a reproducer.
pub fn compiled(machine: &Machine, yaml: &Path) {
    let mut compiler = machine.command("cc");
    compiler.args(["-std=c99", "-Wall", "-Wextra", "-Werror"]).arg(yaml.with_extension("c"));
    compiler.arg("-o").arg(yaml.with_extension("out")).args(["-lOpenCL", "-lm"]);
    Run::from(compiler.output().unwrap()).expect(0, "");
    assert!(!fs::read_to_string(yaml).unwrap().contains("not seen to fail"));
}

#[track_caller]
pub fn expect_both_forms(machine: &Machine, yaml: &Path, code: i32) {
    machine.run(&["test", "--retries", "0", "--from", yaml.to_str().unwrap()]).expect(code, "test result");
    let mut program = machine.command(yaml.with_extension("out").to_str().unwrap());
    Run::from(program.current_dir(yaml.parent().unwrap()).output().unwrap())
        .expect(code, if code == 0 { "PASS" } else { "FAIL" });
}

#[test]
fn large_data_and_headers_go_along_and_a_sum_is_not_cut() {
    let machine = Machine::with_pocl();
    let test = "source: |\n  #include \"sum.h\"\nglobal: 2\nargs:\n\
                - { buffer: short3, count: 50000, data: { range: { start: 1, step: 0 } } }\n\
                - { buffer: int, expect: [150000, 150001] }\n";
    let header = "#pragma once\n#include \"sum.h\"\nkernel void sum(global short3 *x, global int *y) { // \"??/\" */\n\
                  int s = 0; for (int i = 0; i < 50000; i++) s += x[i].x + x[i].y + x[i].z;\n\
                  y[get_global_id(0)] = s + (__OPENCL_VERSION__ == 120) * get_global_id(0); }";
    machine
        .run_own(&[("t.yaml", test), ("sum.h", header)], &["--repro", "out"])
        .expect(1, "repro: out/yaml.t.1.on.");
    fs::remove_dir_all(machine.path("own")).unwrap();
    let yaml = written(&machine);
    expect_both_forms(&machine, &yaml, 1);
    let other = Machine::bare();
    fs::write(other.path("vendors/oclgrind.icd"), crate::machine::oclgrind()).unwrap();
    expect_both_forms(&other, &yaml, 0);
}

#[test]
fn a_kernel_that_optimising_changes_is_cut_to_one_item() {
    let machine = Machine::with_pocl();
    let test = "source: |\n  kernel void k(global float *x) {\n    int i = get_global_id(0);\n\
                \x20 #ifdef __OPTIMIZE__\n    x[i] += i == 5;\n  #endif\n    x[i] *= 2;\n  }\n\
                global: 8\nargs: [{ buffer: float, data: { range: {} } }]\n";
    let said = "x[5]\n  expected 10.0 as with -cl-opt-disable, got 12.0";
    machine.run_own(&[("t.yaml", test)], &["--repro", "out"]).expect(1, said);
    let yaml = written(&machine);
    let text = fs::read_to_string(&yaml).unwrap();
    assert!(
        text.contains("global: [1]\noffset: [5]") && text.contains("at: 5, count: 1, values: [5.0]"),
        "{text}"
    );
    expect_both_forms(&machine, &yaml, 1);
}

#[test]
fn a_piglit_test_gives_one_too_though_its_types_are_not_the_kernels() {
    let machine = Machine::with_pocl();
    let test = "[config]\n[test]\nkernel_name: k\narg_out: 0 buffer int[1] -2\narg_in: 1 int -1\n\
                [program source]\nkernel void k(global uint *x, uint a) { *x = a; }";
    machine
        .run_own(&[("t.program_test", test)], &["--repro", "out", "--runner", "one"])
        .expect(1, "expected -2, got -1");
    expect_both_forms(&machine, &written(&machine), 1);
}

/// Holds the last run's reproducer against the faulty driver and a right one, and gives its YAML.
#[track_caller]
fn fails_only_with_the_fault(faulty: &Machine) -> String {
    let yaml = written(faulty);
    expect_both_forms(faulty, &yaml, 1);
    expect_both_forms(&Machine::with_pocl(), &yaml, 0);
    fs::read_to_string(yaml).unwrap()
}

#[test]
fn a_users_test_is_cut_to_the_input_that_a_fault_spoils() {
    let machine = Machine::with_pocl().faulty("sin_just_past_its_bound");
    let sines: Vec<_> = (250..260).map(|x| f64::from(x).sin()).collect();
    let test = format!(
        "source: |\n  kernel void k(global float *x) {{ x[get_global_id(0)] = sin(x[get_global_id(0)]); }}\n\
         global: 10\ntolerance: {{ ulp: 4 }}\n\
         args: [{{ buffer: float, data: {{ range: {{ start: 250 }} }}, expect: {sines:?} }}]\n"
    );
    machine.run_own(&[("t.yaml", &test)], &["--repro", "out"]).expect(1, "x[7]");
    let text = fails_only_with_the_fault(&machine);
    assert!(text.contains("global: [1]\noffset: [7]") && text.contains("values: [257.0]"), "{text}");
}

#[test]
fn a_wrong_built_in_is_cut_to_one_call() {
    let machine = Machine::with_pocl().faulty("round_adds_a_half");
    machine
        .test(&["math::round::f32", "--repro", "out", "--retries", "0"])
        .expect(1, "repro: out/math.round.f32");
    let text = fails_only_with_the_fault(&machine);
    assert!(text.contains("0.49999997]") && text.matches("round(").count() == 2, "{text}");
}

#[test]
fn a_launch_of_the_other_language_suites_is_written_whole() {
    let machine = Machine::with_pocl().faulty("vec_step_of_three_is_three");
    machine
        .test(&["vectors::layout::sizes", "--repro", "out", "--retries", "0"])
        .expect(1, "repro: out/vectors");
    fails_only_with_the_fault(&machine);
}

#[test]
fn a_wrong_read_or_write_of_an_image_is_written_with_its_image_and_sampler() {
    for (fault, test, words) in [
        ("mirrored_repeat_only_repeats", "images::sampler::argument::2d", "addressing: MIRRORED_REPEAT"),
        ("unorm_write_truncates", "images::kernel::write::2d", "channel: UNORM_INT8"),
    ] {
        let machine = Machine::with_pocl().faulty(fault);
        machine.test(&[test, "--repro", "out", "--retries", "0"]).expect(1, "repro: out/images");
        let text = fails_only_with_the_fault(&machine);
        // The other launches on that image could not change the value.
        assert!(text.contains(words) && !text.contains("steps:"), "{text}");
    }
}

#[test]
fn a_failure_in_shared_memory_is_written_with_the_hosts_writes() {
    let machine = Machine::with_pocl().faulty("svm_argument_loses_its_offset");
    machine.test(&["svm::arguments::coarse", "--repro", "out", "--retries", "0"]).expect(1, "repro: out/svm");
    let text = fails_only_with_the_fault(&machine);
    assert!(text.contains("- write: from_0") && text.contains("{ object: to_1, byte: 4099 }"), "{text}");
}

/// The kernels are wrong on PoCL and right on Oclgrind, which has OpenCL 1.2.
#[test]
fn steps_structs_sub_buffers_and_text_go_along_and_idle_steps_do_not() {
    let source = "source: |\n  typedef struct { char c; float4 f; } S;\n\
        \x20 kernel void add(global int *x, S s) { x[get_global_id(0)] += s.c + (__OPENCL_VERSION__ != 120); }\n\
        \x20 kernel void say(global int *x) { printf(\"x is %d\\n\", *x); }\n";
    let steps = "steps:\n- { kernel: add, global: 2, args: [idle, &s { struct: [{ type: char, value: 2 }, { type: float4, value: 0 }] }] }\n\
        - { write: x, data: [{ at: 256, values: [5, 6] }] }\n- { kernel: add, global: 2, args: [half, *s] }\n";
    let objects = |expect| {
        format!(
            "objects: {{ idle: {{ buffer: int, data: [0, 0] }}, x: {{ buffer: int, count: 512, data: 0 }}, half: {{ sub_buffer: x, at: 256, count: 2{expect} }} }}\n"
        )
    };
    let printing = "- { kernel: say, global: 1, args: [half], printf: x is 7 }\n";
    for (test, said) in [
        (format!("{source}{}{steps}", objects(", expect: [7, 8]")), "half[0]\n  expected 7, got 8"),
        (format!("{source}{}{steps}{printing}", objects("")), "expected \"x is 7\", got \"x is 8\""),
    ] {
        let machine = Machine::with_pocl();
        machine.run_own(&[("t.yaml", &test)], &["--repro", "out"]).expect(1, said);
        let yaml = written(&machine);
        assert!(!fs::read_to_string(&yaml).unwrap().contains("idle"));
        expect_both_forms(&machine, &yaml, 1);
        let other = Machine::bare();
        fs::write(other.path("vendors/oclgrind.icd"), crate::machine::oclgrind()).unwrap();
        expect_both_forms(&other, &yaml, 0);
    }
}

#[test]
fn a_wrong_pointer_is_expected_by_its_object_and_not_by_its_number() {
    let test = "source: |\n  kernel void link(global ulong *p) { *(global ulong *)p[0] = (ulong)(p + STEP); }\n\
                options: -DSTEP=2\nglobal: 1\nargs: [p]\nobjects:\n\
                \x20 p: { buffer: ulong, count: 2, svm: coarse, data: [{ at: 0, address: q }] }\n\
                \x20 q: { buffer: ulong, svm: coarse, expect: { address: { object: p, byte: 8 } } }\n";
    let machine = Machine::with_pocl();
    machine.run_own(&[("t.yaml", test)], &["--repro", "out"]).expect(1, "q[0]");
    expect_both_forms(&machine, &written(&machine), 1);
    machine.run_own(&[("t.yaml", &test.replace("STEP=2", "STEP=1"))], &[]).expect(0, "1 passed");
}

#[test]
fn a_large_write_and_a_sub_buffer_of_structs_go_along() {
    let test = "source: |\n  typedef struct { int a; } S;\n  kernel void k(global S *s, global int *x) { s->a = x[49999] + 1; }\n\
                objects: { all: { buffer: { struct: [{ type: int, data: 0 }] }, count: 512 }, x: { buffer: int, count: 50000 },\n\
                \x20 half: { sub_buffer: all, at: 256, expect: [{ at: 0, type: int, values: [49999] }] } }\n\
                steps: [{ write: x, data: { range: {} } }, { global: 1, args: [half, x] }]\n";
    let machine = Machine::with_pocl();
    machine.run_own(&[("t.yaml", test)], &["--repro", "out"]).expect(1, "got 50000");
    let yaml = written(&machine);
    assert!(fs::metadata(yaml.with_extension("c")).unwrap().len() < 30_000);
    expect_both_forms(&machine, &yaml, 1);
    machine.run(&["test", "--from", yaml.to_str().unwrap()]).expect(1, "got 50000");
}

#[test]
fn a_failure_of_the_host_api_becomes_its_calls_in_c() {
    for (fault, test, words) in [
        (
            "copy_accepts_another_context",
            "api_errors::clEnqueueCopyBuffer::foreign_dst_buffer",
            "judge_code(status == CL_INVALID_CONTEXT",
        ),
        ("crash", crate::machine::MIGRATING, "clEnqueueMigrateMemObjects"),
        ("fill_ignores_sub_buffer_origin", "buffer_flags::sub_buffer::moves::fill", "clEnqueueFillBuffer"),
        ("queue_hides_out_of_order", "objects::queue::bits", "CL_QUEUE_PROPERTIES"),
        (
            "callback_on_finished_event_dropped",
            "events::callback::complete::after",
            "a callback has run 0 times",
        ),
    ] {
        let faulty = Machine::with_pocl().faulty(fault);
        faulty.test(&[test, "--repro", "out"]).expect(1, "repro: out/");
        let source = written(&faulty);
        assert!(fs::read_to_string(&source).unwrap().contains(words), "{fault}");
        let run = |machine: &Machine| {
            Run::from(machine.command(source.with_extension("out").to_str().unwrap()).output().unwrap())
        };
        assert!(![Some(0), Some(2)].contains(&run(&faulty).code), "{fault}");
        run(&Machine::with_pocl()).expect(0, "PASS");
    }
}
