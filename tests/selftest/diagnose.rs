//! `clproof diagnose`.

use crate::machine::{Machine, Run, kernel_test};
use crate::reproducers::{compiled, expect_both_forms};
use std::path::{Path, PathBuf};

const NONE: i32 = 0;
const DRIVER: i32 = 1;
const KERNEL: i32 = 3;
const UNDECIDED: i32 = 4;

fn folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/kernels").join(name)
}

impl Machine {
    fn diagnose(&self, test: &str, options: &[&str]) -> Run {
        self.write("t.yaml", test);
        self.run(&[&["diagnose", "t.yaml"], options].concat())
    }
}

/// A test of eight work-items in one group, with the buffers `x` of ones and `y` with no data.
fn with_body(body: &str, expect: &str) -> String {
    let lines = body.replace('\n', "\n    ");
    format!(
        "source: |\n  kernel void k(global int *x, global int *y) {{\n    int i = get_global_id(0);\n    {lines}\n  }}\n\
         global: 8\nlocal: 8\nargs:\n- {{ buffer: int, data: 1 }}\n- {{ buffer: int{expect} }}\n"
    )
}

#[test]
fn each_mistake_is_named_first_at_a_marked_line() {
    let (machine, mut count) = (Machine::with_pocl(), 0);
    for path in folder("mistaken").read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let run = machine.run(&["diagnose", path.to_str().unwrap()]);
        // This one's unspecified value happens to be the expected one.
        let run = run.expect(if path.ends_with("cluster-means.yaml") { UNDECIDED } else { KERNEL }, "");
        let (text, first) = (std::fs::read_to_string(&path).unwrap(), run.stdout.lines().nth(1).unwrap());
        let mut marked = (1..).zip(text.lines()).filter(|(_, line)| line.contains("MISTAKE"));
        let is_named = |(line, _)| [':', ' '].iter().any(|end| first.contains(&format!(".yaml:{line}{end}")));
        assert!(marked.any(is_named), "{}", run.stdout);
        count += 1;
    }
    assert_eq!(count, 30);
    machine.assert_nothing_is_left();
}

#[test]
fn nobody_is_blamed_for_valid_kernels_and_what_is_allowed_is_named() {
    let machine = Machine::with_pocl();
    machine.run(&["diagnose", folder("mended").to_str().unwrap()]).expect(NONE, "0 undecided; 30 none");
    let run =
        machine.run(&["diagnose", folder("allowed").to_str().unwrap()]).expect(NONE, "0 undecided; 8 none");
    for allowed in ["ULP bound of exp and sin", "-cl-denorms-are-zero", "native_cos"] {
        assert!(run.stdout.contains(allowed), "{}", run.stdout);
    }
    let slots = with_body("y[atomic_inc(x) - 1] = i;", ", expect: [7, 6, 5, 4, 3, 2, 1, 0]");
    machine.diagnose(&slots, &[]).expect(NONE, "the order of atomic operations");
}

#[test]
fn other_mistakes_of_a_kernel_or_its_test_are_its_own() {
    let machine = Machine::with_pocl();
    for (body, expect, said) in [
        ("y[i] = missing;", "", "t.yaml:4: use of undeclared identifier"),
        ("y[i] = i++ + i++;", "", "t.yaml:4: unsequenced modification"),
        ("y[i] = mul24(x[i] << 24, 3);", "", "t.yaml:4: mul24"),
        ("y[i] = (long)x[i] * LONG_MAX * 2;", "", "t.yaml:4: a signed integer overflows"),
        (
            "int best;\nif (x[i] > best) best = x[i];\ny[i] = best;",
            "",
            "t.yaml:5: a private variable is read",
        ),
        (
            "y[i] = convert_uchar4((float4)(x[i] * 400)).x;",
            "",
            "t.yaml:4: a floating-point value is converted",
        ),
        ("int4 by = x[i] - 1;\ny[i] = (7 / by).x;", "", "t.yaml:5: an integer is divided by zero"),
        ("y[i] = x[i] + 1;", ", expect: 3", "does not compute what the test expects"),
    ] {
        machine.diagnose(&with_body(body, expect), &[]).expect(KERNEL, said);
    }
    machine
        .diagnose(&kernel_test(1).replace("int,", "float,"), &[])
        .expect(KERNEL, "an argument for `global int* x`");
}

#[test]
fn mistakes_that_only_an_optimiser_punishes_are_not_the_drivers() {
    let machine = Machine::with_pocl();
    let test = |source: &str, args: &str| {
        let objects = "{ a: { buffer: int, count: 256, data: 0 }, part: { sub_buffer: a, count: 8 }, y: { buffer: int } }";
        format!("source: '{source}'\nobjects: {objects}\nglobal: 1\nargs: [{args}]\n")
    };
    for (source, args, code, said) in [
        (
            "int f(int a) { if (a) return a; } kernel void k(global int *a) { a[0] = f(a[1]); }",
            "a",
            KERNEL,
            "without returning",
        ),
        (
            "kernel void k(global int *a, global int *y) { *y = a[8]; }",
            "part, y",
            KERNEL,
            "read out of bounds",
        ),
        (
            "kernel void k(global int *restrict a, global int *restrict b, global int *y) { *a = 1; *b = 2; *y = *a; }",
            "a, a, y",
            KERNEL,
            "`restrict`",
        ),
        (
            "kernel void k(global int *a, global int *y) { a[0] = 1; ((global float *)a)[a[1]] = 2; *y = a[0]; }",
            "a, y",
            UNDECIDED,
            "may alias",
        ),
        (
            "kernel void k(global int *y) { *y = __OPENCL_VERSION__; }",
            "y",
            UNDECIDED,
            "drivers define differently",
        ),
    ] {
        machine.diagnose(&test(source, args), &[]).expect(code, said);
    }
}

#[test]
fn a_freedom_excuses_only_what_it_can_do() {
    let machine = Machine::with_pocl();
    machine
        .diagnose(&with_body("y[atomic_inc(x) - 1] = i;", ", expect: 99"), &[])
        .expect(UNDECIDED, "no bound shows it");
    let relaxed = with_body("y[i] = (float)x[i];\n#ifdef __FAST_RELAXED_MATH__\ny[i] = 999;\n#endif", "");
    machine
        .diagnose(&(relaxed + "options: -cl-fast-relaxed-math"), &[])
        .expect(UNDECIDED, "no bound shows it");
    let sum = "volatile global int *to = y;\nint old;\ndo old = *to; while (atomic_cmpxchg(to, old, old + x[i]) != old);";
    machine
        .diagnose(&with_body(sum, ", count: 1, data: 0, expect: 8"), &[])
        .expect(NONE, "the expected ones");
}

#[test]
fn older_and_newer_languages_are_checked_too() {
    for version in ["1.1", "3.0"] {
        let test = with_body("local int t[8];\ny[i] = t[i];", "") + "options: -cl-std=CL" + version;
        Machine::with_pocl()
            .diagnose(&test, &[])
            .expect(KERNEL, "t.yaml:5: memory is read that was never written");
    }
}

#[test]
fn a_value_that_is_loaded_and_dropped_is_no_mistake() {
    let quotient = with_body("int q = 7 / (x[i] - 1);\ny[i] = x[i] > 1 ? q : 1;", ", expect: 1");
    Machine::with_pocl()
        .diagnose(&quotient, &[])
        .expect(UNDECIDED, "t.yaml:4: an integer is divided by zero");
    let body = "local int t[9];\nt[i] = x[i];\nbarrier(CLK_LOCAL_MEM_FENCE);\nint next = t[i + 1];\ny[i] = i < 7 ? next : 1;";
    Machine::with_pocl().diagnose(&with_body(body, ", expect: 1"), &[]).expect(NONE, "the expected ones");
}

#[test]
fn without_oclgrind_devices_show_what_they_can_and_no_driver_is_blamed() {
    let machine = Machine::with_pocl();
    for (body, code, said) in [
        ("y[i - 1] = x[i];", KERNEL, "4 bytes before the start of y"),
        ("y[i] = x[i + 1];", KERNEL, "the bytes around its buffers"),
        ("y[i] += x[i];", KERNEL, "never written"),
        ("y[0] = i;", UNDECIDED, "the order of its work-items"),
        ("y[i] = x[i];", UNDECIDED, "were left out"),
    ] {
        machine.diagnose(&with_body(body, ""), &["--no-oclgrind"]).expect(code, said);
    }
    let faulty = Machine::with_pocl().faulty("do_loop_is_tested_first");
    faulty
        .diagnose(&with_body(DO_LOOP, ", expect: 4"), &["--no-oclgrind"])
        .expect(UNDECIDED, "4 is expected");
    machine
        .diagnose(&kernel_test(1), &["--oclgrind", crate::machine::POCL])
        .expect(2, "this is another driver");
}

const DO_LOOP: &str =
    "int idle = x[i] * 3;\nint n = 0;\nn += idle;\ndo {\n    n++;\n} while (x[i] > 5);\ny[i] = n;";

#[test]
fn a_faulty_driver_gets_a_reduced_reproducer_and_a_report() {
    let faulty = Machine::with_pocl().faulty("do_loop_is_tested_first");
    let run = faulty.diagnose(&with_body(DO_LOOP, ", expect: 4"), &["--reduce-for", "1h"]);
    run.expect(DRIVER, "y[0] is 3 here, and 4 on Oclgrind").expect(DRIVER, "The report to send is repro/");
    let files = faulty.path("repro").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let yaml = files.into_iter().find(|path| path.extension().unwrap() == "yaml").unwrap();
    let report = std::fs::read_to_string(yaml.with_extension("md")).unwrap();
    assert!(report.contains("} while") && !report.contains("idle"), "{report}");
    compiled(&faulty, &yaml);
    expect_both_forms(&faulty, &yaml, 1);
    expect_both_forms(&Machine::with_pocl(), &yaml, 0);
}

#[test]
fn oclgrind_alone_blames_no_driver() {
    let faulty = Machine::with_pocl().faulty("do_loop_is_tested_first");
    faulty.diagnose(&with_body(DO_LOOP, ""), &[]).expect(UNDECIDED, "Another driver that takes a side");
}

#[test]
fn an_option_that_avoids_the_fault_is_named() {
    let body = "y[i] = x[i];\n#ifdef __OPTIMIZE__\ny[i] += i == 5;\n#endif";
    let run = Machine::with_pocl().diagnose(&with_body(body, ""), &["--no-reduce"]);
    run.expect(DRIVER, "The build option -cl-opt-disable avoids the fault");
}
