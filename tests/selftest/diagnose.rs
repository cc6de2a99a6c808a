//! `clproof diagnose`.

use crate::machine::{Machine, Run, kernel_test, wait_until};
use crate::reproducers::{compiled, expect_both_forms};
use serde_json::Value;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Stdio;

/// A verdict, and the exit code that goes with it.
type Verdict = (&'static str, i32);
const NONE: Verdict = ("none", 0);
const DRIVER: Verdict = ("driver", 1);
const KERNEL: Verdict = ("kernel", 1);
const UNDECIDED: Verdict = ("undecided", 0);
/// Where the device has missed the expected values.
const UNDECIDED_MISS: Verdict = ("undecided", 1);

impl Run {
    /// Asserts that every test has this verdict, and that the output holds the words.
    #[track_caller]
    fn finds(self, (blame, code): Verdict, words: &str) -> Self {
        let verdicts = self.stdout.lines().filter_map(|line| Some(line.split_once(": yaml::")?.0));
        assert_eq!(BTreeSet::from_iter(verdicts), [blame].into(), "{self:?}");
        self.expect(code, words)
    }
}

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
        let run = run.finds(if path.ends_with("cluster-means.yaml") { UNDECIDED } else { KERNEL }, "");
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
    machine.run(&["diagnose", folder("mended").to_str().unwrap()]).finds(NONE, "0 undecided; 30 none");
    let run =
        machine.run(&["diagnose", folder("allowed").to_str().unwrap()]).finds(NONE, "0 undecided; 8 none");
    for allowed in ["ULP bound of exp and sin", "-cl-denorms-are-zero", "native_cos"] {
        assert!(run.stdout.contains(allowed), "{}", run.stdout);
    }
    let slots = with_body("y[atomic_inc(x) - 1] = i;", ", expect: [7, 6, 5, 4, 3, 2, 1, 0]");
    machine.diagnose(&slots, &[]).finds(NONE, "the order of atomic operations");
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
        machine.diagnose(&with_body(body, expect), &[]).finds(KERNEL, said);
    }
    machine
        .diagnose(&kernel_test(1).replace("int,", "float,"), &[])
        .finds(KERNEL, "an argument for `global int* x`");
}

#[test]
fn mistakes_that_only_an_optimiser_punishes_are_not_the_drivers() {
    let machine = Machine::with_pocl();
    let test = |source: &str, args: &str| {
        let objects = "{ a: { buffer: int, count: 256, data: 0 }, part: { sub_buffer: a, count: 8 }, y: { buffer: int } }";
        format!("source: '{source}'\nobjects: {objects}\nglobal: 1\nargs: [{args}]\n")
    };
    for (source, args, verdict, said) in [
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
        machine.diagnose(&test(source, args), &[]).finds(verdict, said);
    }
}

#[test]
fn a_freedom_excuses_only_what_it_can_do() {
    let machine = Machine::with_pocl();
    machine
        .diagnose(&with_body("y[atomic_inc(x) - 1] = i;", ", expect: 99"), &[])
        .finds(UNDECIDED_MISS, "no bound shows it");
    let relaxed = with_body("y[i] = (float)x[i];\n#ifdef __FAST_RELAXED_MATH__\ny[i] = 999;\n#endif", "");
    machine
        .diagnose(&(relaxed + "options: -cl-fast-relaxed-math"), &[])
        .finds(UNDECIDED, "no bound shows it");
    let sum = "volatile global int *to = y;\nint old;\ndo old = *to; while (atomic_cmpxchg(to, old, old + x[i]) != old);";
    machine.diagnose(&with_body(sum, ", count: 1, data: 0, expect: 8"), &[]).finds(NONE, "the expected ones");
}

#[test]
fn older_and_newer_languages_are_checked_too() {
    for version in ["1.1", "3.0"] {
        let test = with_body("local int t[8];\ny[i] = t[i];", "") + "options: -cl-std=CL" + version;
        Machine::with_pocl()
            .diagnose(&test, &[])
            .finds(KERNEL, "t.yaml:5: memory is read that was never written");
    }
}

#[test]
fn a_value_that_is_loaded_and_dropped_is_no_mistake() {
    let quotient = with_body("int q = 7 / (x[i] - 1);\ny[i] = x[i] > 1 ? q : 1;", ", expect: 1");
    Machine::with_pocl().diagnose(&quotient, &[]).finds(UNDECIDED, "t.yaml:4: an integer is divided by zero");
    let body = "local int t[9];\nt[i] = x[i];\nbarrier(CLK_LOCAL_MEM_FENCE);\nint next = t[i + 1];\ny[i] = i < 7 ? next : 1;";
    Machine::with_pocl().diagnose(&with_body(body, ", expect: 1"), &[]).finds(NONE, "the expected ones");
}

#[test]
fn without_oclgrind_devices_show_what_they_can_and_no_driver_is_blamed() {
    let machine = Machine::with_pocl();
    for (body, verdict, said) in [
        ("y[i - 1] = x[i];", KERNEL, "4 bytes before the start of y"),
        ("y[i] = x[i + 1];", KERNEL, "the bytes around its buffers"),
        ("y[i] += x[i];", KERNEL, "never written"),
        ("y[0] = i;", UNDECIDED, "the order of its work-items"),
        ("y[i] = x[i];", UNDECIDED, "were left out"),
    ] {
        machine.diagnose(&with_body(body, ""), &["--no-oclgrind"]).finds(verdict, said);
    }
    let faulty = Machine::with_pocl().faulty("do_loop_is_tested_first");
    faulty
        .diagnose(&with_body(DO_LOOP, ", expect: 4"), &["--no-oclgrind"])
        .finds(UNDECIDED_MISS, "4 is expected");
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
    run.finds(DRIVER, "y[0] is 3 here, and 4 on Oclgrind").finds(DRIVER, "The report to send is repro/");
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
    faulty.diagnose(&with_body(DO_LOOP, ""), &[]).finds(UNDECIDED, "Another driver that takes a side");
}

#[test]
fn an_option_that_avoids_the_fault_is_named() {
    let body = "y[i] = x[i];\n#ifdef __OPTIMIZE__\ny[i] += i == 5;\n#endif";
    let run = Machine::with_pocl().diagnose(&with_body(body, ""), &["--no-reduce"]);
    run.finds(DRIVER, "The build option -cl-opt-disable avoids the fault");
}

const REPORTS: [&str; 6] = ["--json", "r.jsonl", "--junit", "r.xml", "--html", "r.html"];

#[test]
fn each_verdict_is_a_record_in_every_report_and_only_a_drivers_fault_has_a_harm() {
    let machine = Machine::with_pocl().faulty("do_loop_is_tested_first");
    let missed = with_body("y[atomic_inc(x) - 1] = i;", ", expect: 99");
    for (test, blame, status, harm) in [
        (with_body(DO_LOOP, ", expect: 4"), "driver", "fail", Some("wrong_result")),
        (with_body("y[i] = x[i + 1];", ""), "kernel", "fail", None),
        (missed, "undecided", "fail", None),
        (with_body(DO_LOOP, ""), "undecided", "warn", None),
        (kernel_test(1), "none", "pass", None),
    ] {
        let code = i32::from(status == "fail");
        machine.diagnose(&test, &[&REPORTS[..], &["--no-reduce"]].concat()).finds((blame, code), "");
        let [record] = &machine.lines("test")[..] else { panic!("{}", machine.read("r.jsonl")) };
        assert_eq!([&record["blame"], &record["status"]], [blame, status]);
        assert_eq!(record["failures"][0]["harm"].as_str(), harm);
        assert_eq!(machine.lines("end")[0]["exit_code"], code);

        let again = machine
            .run(&["report", "r.jsonl", "--json", "again.jsonl", "--markdown", "r.md"])
            .expect(code, "");
        assert!(
            machine
                .read("again.jsonl")
                .lines()
                .any(|line| serde_json::from_str::<Value>(line).unwrap() == *record)
        );
        for text in [machine.junit(), machine.read("r.html")] {
            assert!(text.contains(&format!("blame: {blame}")), "{text}");
            for sentence in record["evidence"].as_array().unwrap() {
                let start = sentence.as_str().unwrap().split(['\'', '/', '\n']).next().unwrap();
                assert!(text.contains(start), "{start}");
            }
        }
        for text in [machine.junit(), machine.read("r.html"), machine.read("r.md"), again.stdout] {
            assert_eq!(text.contains("A valid program can"), blame == "driver", "{text}");
            assert!(!text.contains("the kernel may be at fault"), "{text}");
        }
    }
}

#[test]
fn a_kernels_verdict_stands_for_each_device_and_any_name_of_a_case_can_be_read_back() {
    let machine = Machine::with_two_drivers();
    let case = "[test]\nname: a, \"b\" @ é\narg_out: 0 buffer int[1] 1\n";
    let config = "[config]\nkernel_name: k\ndimensions: 1\nglobal_size: 1 0 0\n";
    machine.write(
        "t.cl",
        &format!("/*!\n{config}{case}{case}!*/\nkernel void k(global int *x) {{ x[1] = 1; }}\n"),
    );
    machine.run(&[&["diagnose", "t.cl"], &REPORTS[..]].concat()).expect(1, "2 kernel");
    assert!(machine.lines("test").iter().all(|record| record["blame"] == "kernel"));
    machine.run(&["report", "r.jsonl"]).expect(1, "FAILED, 4 tests");
}

#[test]
fn reports_replace_no_input_and_say_when_they_are_incomplete() {
    let machine = Machine::with_pocl();
    machine.diagnose(&kernel_test(1), &["--json", "t.yaml"]).expect(2, "one of the files to read");
    assert_eq!(machine.read("t.yaml"), kernel_test(1));
    machine.diagnose(&kernel_test(1), &[&["missing.yaml"], &REPORTS[..]].concat()).expect(2, "none: yaml::t");
    machine.run(&["report", "r.jsonl"]).expect(2, "INCOMPLETE, missing.yaml");

    machine.take("r.jsonl");
    machine.write("u.yaml", &with_body("while (((volatile global int *)x)[i]) {}", ""));
    let mut command = machine.clproof(&[&["diagnose", "t.yaml", "u.yaml"], &REPORTS[..]].concat());
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let has_verdict =
        || std::fs::read_to_string(machine.path("r.jsonl")).is_ok_and(|text| text.contains("blame"));
    wait_until("the first test has its verdict", has_verdict);
    machine.shell(&format!("kill -TERM {}", child.id())).expect(0, "");
    Run::from(child.wait_with_output().unwrap()).expect(143, "none: yaml::t");
    assert_eq!(machine.statuses(), ["pass"]);
    for text in [machine.junit(), machine.read("r.html")] {
        assert!(text.contains("blame: none") && text.contains("the run was interrupted"), "{text}");
    }
    machine.run(&["report", "r.jsonl"]).expect(2, "results for 1 of 2 tests");
    machine.assert_nothing_is_left();
}
