//! `clproof fft` as a user runs it, with NumPy and clFFT as independent witnesses.

use crate::machine::{Machine, Run};
use serde_json::Value;

const PASS: &str = "*****PASS*****";

fn fft(machine: &Machine, options: &str) -> Run {
    machine.run(&["fft", "-p", "1"].into_iter().chain(options.split_whitespace()).collect::<Vec<_>>())
}

/// Debian's NumPy belongs to Debian's Python, whichever comes first on the path.
fn numpy(machine: &Machine, script: &str) {
    let script = format!("import numpy as np\n{script}\nprint('done')");
    Run::from(machine.command("/usr/bin/python3").args(["-c", &script]).output().unwrap()).expect(0, "done");
}

#[test]
fn outputs_agree_with_numpy() {
    let machine = Machine::with_pocl();
    for (options, shape, dtype, transform, tolerance) in [
        ("-x 60 -b 9", "9, 60", "complex64", "fft(x)", 5e-7),
        (
            "-x 6 -y 17 -z 4 -b 2 --double --inv",
            "2, 4, 17, 6",
            "complex128",
            "ifftn(x, axes=(1, 2, 3))",
            2e-15,
        ),
        ("-x 10 -y 3 --inLayout 5 --outLayout 4 -o --osX 2", "1, 3, 10", "float32", "rfft2(x)", 5e-7),
        ("-x 14 -y 5 --inLayout 3 --outLayout 5 --double", "1, 5, 8", "complex128", "irfft2(x)", 2e-15),
    ] {
        let noise = format!("np.random.default_rng(1).normal(size=({shape}, 2)) @ [1, 1j]");
        let part = if dtype.starts_with("float") { ".real" } else { "" };
        numpy(&machine, &format!("np.save('x.npy', ({noise}){part}.astype(np.{dtype}))"));
        for kernels in ["groups", "vectors"] {
            fft(&machine, &format!("{options} --kernels {kernels} --input x.npy --output y.npy"))
                .expect(0, PASS);
            let comparison = format!(
                "x, y = np.load('x.npy'), np.load('y.npy')\n\
                 right = np.fft.{transform}\n\
                 assert y.shape == right.shape and y.real.dtype == x.real.dtype\n\
                 assert np.linalg.norm(y - right) < {tolerance:e} * np.linalg.norm(right)"
            );
            numpy(&machine, &comparison);
        }
    }
}

#[test]
fn a_users_real_transforms_do_not_disturb_each_other() {
    let machine = Machine::with_pocl();
    numpy(&machine, "np.save('x.npy', np.outer([1e10, 0, 1e-10, 1], np.sin(np.arange(128))).astype('f4'))");
    fft(&machine, "-x 128 -b 4 --inLayout 5 --outLayout 3 --input x.npy").expect(0, PASS);
}

#[test]
fn an_output_that_overflows_fails_and_is_not_timed() {
    let machine = Machine::with_pocl();
    numpy(&machine, "np.save('x.npy', np.full(4, 3e38, 'c8'))");
    let run = fft(&machine, "-x 4 --input x.npy").expect(1, "*****FAIL*****").expect(1, "element (0, 0, 0)");
    assert!(!run.stdout.contains(PASS) && !run.stdout.contains("GFLOPS"));
}

#[test]
fn the_result_is_printed_and_saved_and_the_kernels_dumped() {
    let machine = Machine::with_pocl();
    let options = "-c --platform 0 --device 0 --printChosen --lenX 16 --batchSize 100 -p 3 -d --json r.json";
    fft(&machine, options).expect(0, PASS).expect(0, "GFLOPS").expect(0, "CL_DEVICE_MAX_COMPUTE_UNITS");
    let result: Value = serde_json::from_slice(&std::fs::read(machine.path("r.json")).unwrap()).unwrap();
    assert_eq!((&result["status"], &result["problem"]), (&"pass".into(), &"-x 16 -b 100".into()));
    assert_eq!(result["operations"], 5.0 * 16.0 * 4.0 * 100.0);
    assert_eq!(result["time"]["samples"].as_array().unwrap().len(), 3);
    assert!((1e-8..2e-7).contains(&result["error"].as_f64().unwrap()));
    assert!(std::fs::read_to_string(machine.path("clproof-fft.cl")).unwrap().contains("void fft_pass0"));
}

#[test]
fn facts_and_version_run_no_transform() {
    let machine = Machine::with_pocl();
    for (option, words) in [("-i", "CL_DEVICE_MAX_COMPUTE_UNITS"), ("-v", "clproof "), ("-h", "--outLayout")]
    {
        assert!(!fft(&machine, option).expect(0, words).stdout.contains(PASS));
    }
}

#[test]
fn clfft_meets_the_same_check() {
    let machine = Machine::with_pocl();
    fft(&machine, "--engine clfft -x 12 -b 5 --inv -o --isX 2 --outLayout 2")
        .expect(0, PASS)
        .expect(0, "GFLOPS");
    fft(&machine, "--engine clfft -x 17").expect(2, "clFFT refuses");
}

#[test]
fn a_refusal_names_the_option() {
    let machine = Machine::with_pocl();
    for (options, words) in [
        ("-x 8 -b 2 -o --oD 7", "--oD 7 makes two batches overlap"),
        ("-x 0", "--lenX"),
        ("--inLayout 6", "--inLayout"),
        ("--inLayout 3", "--inLayout 3 with --outLayout 1"),
        ("--inLayout 5 --outLayout 4", "--outPlace"),
        ("-x 1000003 -b 1000000", "--batchSize"),
        ("--input missing.npy", "--input missing.npy"),
        ("--output no/such.npy", "--output"),
        ("--json /dev/null/r.json", "cannot write the report"),
        ("-g", "--gpu"),
        ("--engine clfft -d", "--dumpKernels"),
    ] {
        assert!(!fft(&machine, options).expect(2, words).stdout.contains("*****"));
    }
}
