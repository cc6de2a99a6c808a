//! `clproof` with one more suite, `model`, whose speeds and failures follow from variables instead of
//! from a clock or a driver. The tests of nightly runs use it, so that none of them depends on timing.

use clap::Parser;
use clproof_harness::{
    Better, Check, CompareOptions, Error, Failure, Invocation, Kind, MeasurementFile, Metric, NightlyOptions,
    ReportOptions, Selection, Suite, Test, TestContext, TestOptions, parse_command_line, supervise,
};
use rand::RngExt;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

const RULE: &str = "the model";

#[derive(Parser)]
enum Command {
    Test(Box<TestOptions>),
    Report(ReportOptions),
    Compare(CompareOptions),
    Nightly(NightlyOptions),
    Panic { file: PathBuf },
}

fn main() -> ExitCode {
    clproof_harness::serve_if_worker(suites);
    supervise(|| match parse_command_line(std::env::args_os().collect()) {
        Command::Test(options) => Ok(clproof_harness::run_tests(suites(), *options, Invocation::Program)),
        Command::Nightly(options) => options.run(suites),
        Command::Report(options) => options.run(),
        Command::Compare(options) => options.run(),
        Command::Panic { file } => panic_after_a_row(&file),
    })
}

fn panic_after_a_row(path: &Path) -> Result<ExitCode, Error> {
    let target = &Selection::default().devices()?[0];
    let mut file = MeasurementFile::create(path)?;
    file.start(&target.label(), target.facts());
    file.add("model::rows::first", 1.0, Ok(vec![Metric::new("count", "rows", 1.0)]));
    panic!("the model gives up")
}

fn suites() -> Vec<Suite> {
    // Like a user's own tests, these are known only at run time.
    let count = std::env::var("MODEL_TESTS").map_or(4, |count| count.parse().expect("a count"));
    let plain = (0..count).map(|at| format!("plain::t{at:03}"));
    let plain = plain.map(|name| Test::new(name.clone(), RULE, move |cx| as_told(cx, &name)));
    let speeds = ["upload", "download", "copy", "compute"]
        .map(|name| Test::new(format!("speed::{name}"), RULE, move |cx| speed(cx, name)).alone());
    let others = [
        Test::new("build::log", RULE, failed_build),
        Test::new("devices::meet", RULE, meet),
        Test::new("stuck::after_a_failure", RULE, stuck),
        Test::new("seeded::even", RULE, even),
        Test::new("invalid::crashes", RULE, |cx| cx.expect_refusal::<()>(|| std::process::abort(), &[-1])),
        Test::new("invalid::crashes_later", RULE, crashes_after_a_refusal),
    ];
    let mut suites = clproof_suites::all();
    suites.push(Suite::new("model", plain.chain(speeds).chain(others)));
    suites
}

fn is_named(variable: &str, name: &str) -> bool {
    std::env::var(variable).is_ok_and(|names| names.split(',').any(|own| own == name))
}

/// Adds a line to the file `ran`, and gives how many like it there are then.
fn note_run(name: &str) -> usize {
    let mut log = File::options().create(true).append(true).open("ran").expect("the folder is writable");
    log.write_all(format!("{name}\n").as_bytes()).expect("the folder is writable");
    fs::read_to_string("ran").expect("it was just written").lines().filter(|line| *line == name).count()
}

fn as_told(cx: &TestContext, name: &str) -> Check {
    let runs = note_run(name);
    // Long enough for a kill to land within a test as well as between two.
    std::thread::sleep(Duration::from_millis(3));
    if is_named("MODEL_CRASH", name) {
        std::process::abort();
    }
    if is_named("MODEL_HANG", name) && runs == 1 {
        std::thread::sleep(std::time::Duration::MAX);
    }
    // Such a test fails, and so does each that its process runs after it.
    static IS_DAMAGED: AtomicBool = AtomicBool::new(false);
    if IS_DAMAGED.fetch_or(is_named("MODEL_DAMAGE", name), Ordering::Relaxed) {
        return Err(Failure::new(Kind::WrongData, "1", "rubbish").into());
    }
    let fails = is_named("MODEL_FAIL", name)
        || is_named("MODEL_DAMAGE", name)
        || (is_named("MODEL_FLAKE", name) && runs % 2 == 1);
    cx.ensure(!fails, || Failure::new(Kind::WrongData, "1", "2"))
}

/// 50 GB/s, or 40 if it is named as slow. Each seed moves a whole run by up to 3%, which is
/// much more than its samples' spread, and one sample is held up.
fn speed(cx: &TestContext, name: &str) -> Check {
    note_run(name);
    let mut rng = cx.rng();
    let run = if is_named("MODEL_SLOW", name) { 40.0 } else { 50.0 } * rng.random_range(0.97..1.03);
    let mut samples: Vec<f64> = (0..9).map(|_| run * rng.random_range(0.998..1.002)).collect();
    samples[rng.random_range(0..9)] /= 10.0;
    cx.record(Metric::speed(name, "GB/s", Better::Higher, samples).on_curve(name, 1 << 20));
    cx.expect_eq("the model", true, true)
}

/// Fails with about half of all seeds.
fn even(cx: &TestContext) -> Check {
    cx.ensure(cx.rng().random_bool(0.5), || Failure::new(Kind::WrongData, "heads", "tails"))
}

fn stuck(cx: &TestContext) -> Check {
    cx.report(Failure::new(Kind::WrongData, "1", "2"));
    note_run("stuck");
    std::thread::sleep(Duration::MAX);
    Ok(())
}

fn crashes_after_a_refusal(cx: &TestContext) -> Check {
    let _ = cx.invalid_call(|| cx.buffer(0, 0));
    std::process::abort()
}

/// The compiler repeats these words in its log.
fn failed_build(cx: &TestContext) -> Check {
    let source = "#error </pre></script><img src=x onerror=\"document.title='ran'\"> ]]> ``` \x1b[31m\x07\n";
    Ok(cx.build(source, "").map(drop)?)
}

/// Passes only if another process runs it at the same time.
fn meet(cx: &TestContext) -> Check {
    let (room, own) = (Path::new("room"), PathBuf::from(std::process::id().to_string()));
    fs::create_dir_all(room.join(own)).expect("the folder is writable");
    while room.read_dir().expect("it was just made").count() < 2 {
        std::thread::sleep(Duration::from_millis(5));
    }
    cx.expect_eq("those present", 2, room.read_dir().expect("it was just made").count())
}
