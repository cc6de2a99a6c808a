//! One run of clproof on a good driver, with or without a fault.

use std::fmt::{self, Display};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::RwLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use clproof_faults::Driver;
use serde::Deserialize;

/// The suite for which PoCL has a fixed global memory, and the GiB: the sizes tested are then the same on
/// every machine. Not for the others, since it takes its image sizes below their minimum.
const SMALL_MEMORY: (&str, &str) = ("alloc_limits", "2");
/// The suites that get the machine to themselves: one needs the memory, and one the cores for a race.
const ALONE: [&str; 3] = ["alloc_limits", "atomics", "memory_model"];
/// The one fault that only a time-out can catch, and the seconds that it is given.
const HANG: (&str, &str) = ("hang", "10");
/// What a worker prints if the layer has a bug. The crash that follows is no catch.
const LAYER_PANIC: &str = "panicked at faults/";

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Line {
    Test(Record),
    #[serde(other)]
    Other,
}

#[derive(Deserialize)]
pub struct Record {
    pub id: String,
    pub status: String,
    failures: Vec<Failure>,
    output: String,
}

#[derive(Deserialize)]
struct Failure {
    kind: String,
    input: String,
    expected: String,
    actual: String,
    rule: String,
    harm: Option<String>,
}

impl Record {
    pub fn passed(&self) -> bool {
        self.status == "pass"
    }

    pub fn failed(&self) -> bool {
        ["fail", "crash", "timeout"].contains(&self.status.as_str())
    }

    /// A test that panics or checks nothing has failed, but has not found the fault.
    pub fn catches(&self) -> bool {
        self.failed() && self.failures.iter().any(|failure| failure.kind != "harness")
    }

    pub fn harm(&self) -> Option<&str> {
        self.failures.iter().find_map(|failure| failure.harm.as_deref())
    }

    /// Its harm, unless that is one which any valid program suffers.
    pub fn lesser_harm(&self) -> Option<&str> {
        self.harm().filter(|harm| !["wrong_result", "breaks"].contains(harm))
    }
}

impl Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(Failure { input, expected, actual, rule, .. }) = self.failures.first() else {
            return f.write_str(&self.status);
        };
        let message = format!("{input}: expected {expected}, got {actual} ({rule})");
        f.write_str(&message.trim_start_matches(": ").replace(char::is_control, " "))
    }
}

#[derive(Default)]
pub struct Run {
    pub fired: bool,
    pub seconds: f64,
    /// In the order in which the tests ended.
    pub records: Vec<Record>,
}

impl Run {
    /// Runs `clproof test FILTERS OPTIONS`. It is an error if that could not make its run.
    pub fn under(
        driver: Driver,
        fault: Option<&str>,
        filters: &[&str],
        options: &[&str],
    ) -> Result<Self, String> {
        static MACHINE: RwLock<()> = RwLock::new(());
        let runs = |suite| filters.iter().any(|filter| filter.starts_with(suite));
        let alone = ALONE.into_iter().any(runs);
        let _turn = (alone.then(|| MACHINE.write()), (!alone).then(|| MACHINE.read()));

        let folder = tempfile::tempdir().map_err(|error| format!("no temporary folder: {error}"))?;
        let (log, results) = (folder.path().join("fired"), folder.path().join("results.jsonl"));
        let mut command = Command::new(env!("CARGO_BIN_EXE_clproof"));
        for (name, _) in
            std::env::vars_os().filter(|(name, _)| name.as_encoded_bytes().starts_with(b"CLPROOF_"))
        {
            command.env_remove(name);
        }
        // A broken compiler may write its dumps to the current folder.
        command
            .current_dir(&folder)
            .arg("test")
            .args(filters)
            .args(options)
            .arg("--driver")
            .arg(driver.locate()?)
            .arg("--json")
            .arg(&results);
        // A recorded catcher passes without its fault, so no known defect needs telling apart.
        if options.contains(&"--exact") && fault.is_some() {
            command.arg("--no-reduce");
        }
        if fault == Some(HANG.0) {
            command.args(["--timeout", HANG.1]);
        }
        if runs(SMALL_MEMORY.0) {
            command.env("POCL_MEMORY_LIMIT", SMALL_MEMORY.1);
        }
        if driver == Driver::CurrentPocl {
            command.env("POCL_CACHE_DIR", own_cache());
        }
        command
            .env("OPENCL_LAYERS", clproof_faults::layer_path().map_err(|error| error.to_string())?)
            .env("CLPROOF_FAULT", fault.or(driver.oddity()).unwrap_or_default())
            .env("CLPROOF_FAULT_LOG", &log)
            // The first failure is the catch, so a second run would only take time.
            .env("CLPROOF_RETRIES", "0");

        let start = Instant::now();
        let Output { status, stderr, .. } = command.output().map_err(|error| format!("clproof: {error}"))?;
        let seconds = start.elapsed().as_secs_f64();
        if !matches!(status.code(), Some(0 | 1)) {
            return Err(format!("clproof ended with {status}: {}", String::from_utf8_lossy(&stderr).trim()));
        }
        let mut records = vec![];
        for line in fs::read_to_string(&results).map_err(|error| format!("no results: {error}"))?.lines() {
            if let Line::Test(record) =
                serde_json::from_str(line).map_err(|error| format!("{line}: {error}"))?
            {
                records.push(record);
            }
        }
        if let Some(record) = records.iter().find(|record| record.output.contains(LAYER_PANIC)) {
            return Err(format!("the layer itself failed in {}: {}", record.id, record.output.trim()));
        }
        if status.success() && records.iter().any(Record::failed) {
            return Err("a test failed, and clproof exited with 0".into());
        }
        Ok(Self { fired: log.exists(), seconds, records })
    }

    /// Runs the tests that any filter matches.
    pub fn of_all(driver: Driver, fault: Option<&str>, filters: &[String]) -> Result<Self, String> {
        let mut all = Self::default();
        let (small, others): (Vec<_>, Vec<_>) =
            filters.iter().map(String::as_str).partition(|filter| filter.starts_with(SMALL_MEMORY.0));
        for filters in [small, others].iter().filter(|filters| !filters.is_empty()) {
            all.append(Self::under(driver, fault, filters, &[])?);
        }
        Ok(all)
    }

    pub fn append(&mut self, later: Self) {
        self.fired |= later.fired;
        self.seconds += later.seconds;
        self.records.extend(later.records);
    }

    pub fn first_catch(&self) -> Option<&Record> {
        self.records.iter().find(|record| record.catches())
    }

    /// The first test that failed or could not run, with its message.
    pub fn blame(&self) -> Option<String> {
        let failed = self.records.iter().find(|record| record.failed());
        let record = failed.or_else(|| self.records.iter().find(|record| record.status == "not_run"))?;
        Some(format!("{}: {record}", record.id))
    }
}

/// A compiler cache that no other thread's runs use. PoCL 7.1 orders a program's variables anew in each build, so two
/// processes that build one program at once can leave kernels of both orders in a cache, and those crash from then on.
fn own_cache() -> PathBuf {
    static THREADS: AtomicUsize = AtomicUsize::new(0);
    thread_local!(static NUMBER: usize = THREADS.fetch_add(1, Ordering::Relaxed));
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(NUMBER.with(|number| format!("pocl-cache-{number}")))
}

/// The `suite::group` of a test's id.
pub fn group(id: &str) -> &str {
    id.match_indices("::").nth(1).map_or(id, |(end, _)| &id[..end])
}
