//! A scratch machine on which to run `clproof` as a user does: its own folder, drivers and environment.

use serde_json::Value;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::time::{Duration, Instant};
use tempfile::TempDir;

/// A test that passes on every driver, and compiles nothing.
pub const PASSING: &str = "alloc_limits::size::zero";
/// A test that calls `clEnqueueMigrateMemObjects`, where the faults `crash`, `hang` and `lost_device` strike.
pub const MIGRATING: &str = "buffer_flags::migrate::lists";

pub const POCL: &str = "/etc/OpenCL/vendors/pocl.icd";

/// Oclgrind's driver library, which its package does not register. It is an OpenCL 1.2 device.
pub fn oclgrind() -> &'static str {
    let paths = ["/usr/lib/oclgrind/liboclgrind-rt-icd.so", "/usr/lib/liboclgrind-rt-icd.so"];
    paths.into_iter().find(|path| Path::new(path).exists()).expect("Oclgrind is installed")
}

/// A YAML test that passes only if it expects 1.
pub fn kernel_test(expected: u8) -> String {
    let args = format!("args: [{{ buffer: int, data: 1, expect: {expected} }}]");
    format!("source: 'kernel void k(global int *x) {{}}'\nglobal: 1\n{args}\n")
}

#[track_caller]
pub fn wait_until(what: &str, done: impl Fn() -> bool) {
    let start = Instant::now();
    while !done() {
        assert!(start.elapsed() < Duration::from_secs(120), "waited in vain until {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

pub struct Machine {
    pub program: &'static str,
    folder: TempDir,
    variables: BTreeMap<&'static str, PathBuf>,
}

impl Machine {
    /// One with no driver registered.
    pub fn bare() -> Self {
        let machine = Self {
            program: env!("CARGO_BIN_EXE_clproof"),
            folder: tempfile::tempdir().unwrap(),
            variables: BTreeMap::new(),
        };
        let (vendors, scratch) = (machine.path("vendors"), machine.path("tmp"));
        [&vendors, &scratch].into_iter().for_each(|folder| std::fs::create_dir(folder).unwrap());
        machine.with("OCL_ICD_VENDORS", vendors).with("TMPDIR", scratch)
    }

    pub fn with_pocl() -> Self {
        let machine = Self::bare();
        std::fs::copy(POCL, machine.path("vendors/pocl.icd")).expect("PoCL is installed");
        machine
    }

    /// One with PoCL 7.1, which has SPIR-V.
    pub fn with_current_pocl() -> Self {
        let test = std::thread::current();
        let is_marked = test.name().is_some_and(|name| name.contains("on_current_pocl"));
        assert!(is_marked, "ci/test knows the tests that need PoCL 7.1 by `on_current_pocl` in their names");
        let machine = Self::bare();
        std::fs::copy(
            clproof_faults::Driver::CurrentPocl.locate().unwrap(),
            machine.path("vendors/pocl.icd"),
        )
        .unwrap();
        machine
    }

    /// One with PoCL, whose `clproof` has the suite of `tests/model.rs` too.
    pub fn modelled() -> Self {
        Self { program: env!("CARGO_BIN_EXE_clproof-model"), ..Self::with_pocl() }
    }

    pub fn with_two_drivers() -> Self {
        let machine = Self::with_pocl();
        std::fs::write(machine.path("vendors/oclgrind.icd"), oclgrind()).unwrap();
        machine
    }

    pub fn with(mut self, variable: &'static str, value: impl Into<PathBuf>) -> Self {
        self.variables.insert(variable, value.into());
        self
    }

    /// Installs the program as `clproof`, in the folder `bin`.
    pub fn with_program_on_path(self) -> Self {
        let folder = self.path("bin");
        std::fs::create_dir(&folder).unwrap();
        std::os::unix::fs::symlink(self.program, folder.join("clproof")).unwrap();
        self.with("PATH", format!("{}:{}", folder.display(), std::env::var("PATH").unwrap()))
    }

    /// Gives PoCL a fault of the catalogue.
    pub fn faulty(self, fault: &str) -> Self {
        let log = self.path("fired");
        self.with("OPENCL_LAYERS", clproof_faults::layer_path().unwrap())
            .with("CLPROOF_FAULT", fault)
            .with("CLPROOF_FAULT_LOG", log)
            .with("CLPROOF_FAULT_PLATFORM", "Portable")
    }

    pub fn has_fired(&self) -> bool {
        self.path("fired").metadata().is_ok_and(|log| log.len() > 0)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), text).unwrap();
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Reads a file and removes it.
    #[track_caller]
    pub fn take(&self, name: &str) -> String {
        let text = self.read(name);
        std::fs::remove_file(self.path(name)).unwrap();
        text
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        for (name, _) in std::env::vars_os() {
            if ["CLPROOF_", "OCL_ICD_", "OPENCL_"]
                .iter()
                .any(|prefix| name.to_string_lossy().starts_with(prefix))
            {
                command.env_remove(name);
            }
        }
        command.envs(&self.variables).current_dir(self.folder.path());
        command
    }

    pub fn clproof(&self, args: &[&str]) -> Command {
        let mut command = self.command(self.program);
        command.args(args);
        command
    }

    pub fn run(&self, args: &[&str]) -> Run {
        self.clproof(args).output().unwrap().into()
    }

    /// Runs a line of bash, in which `$0` is the program.
    pub fn shell(&self, line: &str) -> Run {
        self.command("bash").args(["-c", line, self.program]).output().unwrap().into()
    }

    /// Whether any living process was started on this machine.
    pub fn has_processes(&self) -> bool {
        let mark = self.path("tmp").display().to_string();
        let processes = std::fs::read_dir("/proc").unwrap().flatten();
        let mut environments =
            processes.filter_map(|process| std::fs::read(process.path().join("environ")).ok());
        environments.any(|environment| String::from_utf8_lossy(&environment).contains(&mark))
    }

    /// No process, and no temporary file but the device's locks.
    #[track_caller]
    pub fn assert_nothing_is_left(&self) {
        assert!(!self.has_processes());
        let names = self.path("tmp").read_dir().unwrap().map(|entry| entry.unwrap().file_name());
        let left = Vec::from_iter(names.filter(|name| !name.to_string_lossy().starts_with("clproof-host.")));
        assert!(left.is_empty(), "{left:?}");
    }

    /// `clproof test` with both reports, on tests named in full.
    pub fn test(&self, args: &[&str]) -> Run {
        self.run(&[&["test", "--exact", "--json", "r.jsonl", "--junit", "r.xml"], args].concat())
    }

    /// The lines of one type in the results file.
    pub fn lines(&self, kind: &str) -> Vec<Value> {
        self.read("r.jsonl")
            .lines()
            .map(|line| serde_json::from_str::<Value>(line).unwrap())
            .filter(|line| line["type"] == kind)
            .collect()
    }

    /// The status of each test in the results file, in the order that they ended.
    pub fn statuses(&self) -> Vec<String> {
        self.lines("test").iter().map(|line| line["status"].as_str().unwrap().to_owned()).collect()
    }

    pub fn junit(&self) -> String {
        self.read("r.xml")
    }
}

#[derive(Debug)]
pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Self { code: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }
}

impl Run {
    /// Asserts the exit code, and that either stream holds the words.
    #[track_caller]
    pub fn expect(self, code: i32, words: &str) -> Self {
        let said = self.stdout.contains(words) || self.stderr.contains(words);
        assert!(
            self.code == Some(code) && said,
            "expected {code} and {words:?}, got {:?}:\n{}{}",
            self.code,
            self.stdout,
            self.stderr
        );
        self
    }
}
