//! The options of `clproof test` and `cargo test`.

use super::config::Given;
use super::floors::Floor;
use super::plan::Planned;
use super::worker::{Watch, Wrapper};
use crate::results::Shard;
use crate::results::expectations::Subject;
use crate::results::report::{ConsoleStyle, Format};
use crate::results::{Device, RunLine};
use crate::suite::Settings;
use crate::text::shell_word;
use crate::text::typed_file::keyword;
use crate::{Error, Harm, Level, Selection, Target};
use clap::builder::{BoolishValueParser, PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{CommandFactory, FromArgMatches, ValueEnum};
use libtest_mimic::{ColorSetting, FormatSetting};
use std::ffi::OsString;
use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The name of the one entry that stands for a machine without OpenCL.
pub(super) const NO_DEVICE: &str = "no_opencl_device";
const DEFAULT_DIVISOR: NonZeroU64 = NonZeroU64::new(2).unwrap();
/// The workers of a device by default, if there are cores for them. Compiling goes side by side, but each
/// worker's context takes some of the device's memory.
const DEFAULT_JOBS: std::ops::RangeInclusive<usize> = 4..=16;
const MEMORY_FOR_A_JOB: u64 = 2 << 30;

/// Each job is a process with a compiler and a context, so more than this would only exhaust the host.
fn most_jobs() -> usize {
    (8 * std::thread::available_parallelism().map_or(1, usize::from)).max(32)
}

/// How the user started the run, which is how a repeat command starts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Invocation {
    /// `cargo test --`
    Cargo,
    /// `clproof test`
    Program,
}

/// Run the suites on the selected devices
#[derive(Debug, Clone, clap::Args)]
#[command(mut_args = super::command::unless_empty)]
pub struct TestOptions {
    // First, since clap takes each value out of the matches as it fills a field.
    #[command(flatten)]
    pub(super) given: Given,
    /// Run the tests whose id holds any of these; with an @, the whole ID@DEVICE is searched
    #[arg(value_name = "FILTER")]
    pub(super) filters: Vec<String>,
    #[command(flatten)]
    pub(super) selection: Selection,
    /// How much to cover
    #[arg(long, value_enum, ignore_case = true, default_value = "quick", env = "CLPROOF_LEVEL")]
    pub(super) level: Level,
    /// Run the YAML and piglit tests in this file or folder, in place of the built-in suites; repeatable
    #[arg(long, value_name = "PATH", env = "CLPROOF_FROM")]
    pub(super) from: Vec<PathBuf>,
    /// Run the built-in suites as well as the tests of --from
    #[arg(long, env = "CLPROOF_WITH_SUITES", value_parser = BoolishValueParser::new())]
    pub(super) with_suites: bool,
    /// Write each failed test into this folder, cut down, as a C program, and a kernel test as YAML too
    #[arg(long, value_name = "DIR", env = "CLPROOF_REPRO")]
    pub(super) repro: Option<PathBuf>,
    /// Write a JUnit XML report
    #[arg(long, value_name = "FILE", env = "CLPROOF_JUNIT")]
    pub(super) junit: Option<PathBuf>,
    /// Write the results as JSON Lines, as the run goes
    #[arg(long, value_name = "FILE", env = "CLPROOF_JSON")]
    pub(super) json: Option<PathBuf>,
    /// Write the results as one self-contained HTML page
    #[arg(long, value_name = "FILE", env = "CLPROOF_HTML")]
    pub(super) html: Option<PathBuf>,
    /// Take options from this YAML file; those given here outrank it
    #[arg(long, value_name = "FILE", env = "CLPROOF_CONFIG")]
    pub(super) config: Option<PathBuf>,
    /// Expected failures, flakes and skips: YAML, or Mesa's fails, flakes or skips list; repeatable
    #[arg(long, value_name = "FILE", env = "CLPROOF_EXPECT")]
    pub(super) expect: Vec<PathBuf>,
    /// A limit on a measurement, as in --config: '{test: ID, at_least: 45 GB/s}'; repeatable
    #[arg(long = "floor", value_name = "FLOOR")]
    pub(super) floors: Vec<Floor>,
    /// How often an unexpected failure is run again, to see whether it is a flake
    #[arg(long, value_name = "N", default_value_t = 1, env = "CLPROOF_RETRIES")]
    pub(super) retries: u8,
    /// Run each test this often, in place of --retries, and count the runs that fail
    #[arg(long, value_name = "N", env = "CLPROOF_REPEAT")]
    pub(super) repeat: Option<NonZeroU32>,
    /// Run only what failed in this results file or folder, with its seed, level and memory divisor
    #[arg(long, value_name = "RESULTS", env = "CLPROOF_ONLY_FAILED")]
    pub(super) only_failed: Option<PathBuf>,
    /// Run only the Kth of N parts, counted from 1
    #[arg(long, value_name = "K/N")]
    pub(super) shard: Option<Shard>,
    /// Write the results to this file, and go on from those that it holds already
    #[arg(long, value_name = "FILE")]
    pub(super) resume: Option<PathBuf>,
    /// A name for this machine or pool, which stands before its devices' names in reports
    #[arg(long, value_name = "NAME", value_parser = runner, env = "CLPROOF_RUNNER")]
    pub(super) runner: Option<String>,
    /// The seed of all random inputs
    #[arg(long, value_name = "N", default_value_t = 1, env = "CLPROOF_SEED")]
    pub(super) seed: u64,
    /// The time allowed for one test [default: 300 at smoke and quick, 3600 above]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, env = "CLPROOF_TIMEOUT")]
    pub(super) timeout: Option<Duration>,
    /// Tests to run at once [default: the processor's cores, at most 4 to 16 a device, by its memory]
    #[arg(long, alias = "test-threads", value_name = "N", env = "CLPROOF_JOBS")]
    pub(super) jobs: Option<NonZeroUsize>,
    /// Start no test after the first failure
    #[arg(long, env = "CLPROOF_FAIL_FAST", value_parser = BoolishValueParser::new())]
    pub(super) fail_fast: bool,
    /// Fail only on harm this grave or graver: wrong_result, breaks, edge_case, wrong_fact or invalid_call
    #[arg(long, value_name = "HARM", default_value = "any", value_parser = least_harm, env = "CLPROOF_FAIL_ON")]
    pub(super) fail_on: Harm,
    /// Test memory limits divided by this
    #[arg(long, value_name = "N", default_value_t = DEFAULT_DIVISOR, env = "CLPROOF_MEMORY_DIVISOR")]
    pub(super) memory_divisor: NonZeroU64,
    /// Fail on known defects, on memory proved short, and on a driver that cannot be listed
    #[arg(long, env = "CLPROOF_STRICT", value_parser = BoolishValueParser::new())]
    pub(super) strict: bool,
    /// Report a random program that fails at once, without reducing it or matching its shape to known defects
    #[arg(long)]
    pub(super) no_reduce: bool,
    /// List the tests and run none
    #[arg(long)]
    pub(super) list: bool,
    /// A filter must be a whole ID or ID@DEVICE
    #[arg(long)]
    pub(super) exact: bool,
    /// Leave out the tests that this filter matches; repeatable
    #[arg(long, value_name = "FILTER")]
    pub(super) skip: Vec<String>,
    /// Only the tests that need something the device lacks
    #[arg(long)]
    pub(super) ignored: bool,
    /// Print results in one of libtest's formats
    #[arg(long, value_parser = libtest_format(), ignore_case = true)]
    pub(super) format: Option<FormatSetting>,
    /// Pass on what drivers print
    #[arg(long, aliases = ["no-capture", "show-output"])]
    pub(super) nocapture: bool,
    /// Print each OpenCL call with its arguments, and then its result; tests run one at a time
    #[arg(long)]
    pub(super) trace: bool,
    /// Run one test in the foreground, with no time limit, under a program such as 'gdb --args' or valgrind
    #[arg(long, value_name = "COMMAND")]
    pub(super) wrapper: Option<Wrapper>,
    /// Print only failures and the summary
    #[arg(short, long)]
    pub(super) quiet: bool,
    // What editors and test runners pass to any libtest program.
    #[arg(long, value_enum, hide = true)]
    pub(super) color: Option<ColorSetting>,
    #[arg(short = 'Z', hide = true)]
    pub(super) unstable_flags: Option<String>,
    #[arg(long, hide = true)]
    pub(super) include_ignored: bool,
}

impl CommandFactory for TestOptions {
    fn command() -> clap::Command {
        <Self as clap::Args>::augment_args(clap::Command::new(env!("CARGO_PKG_NAME")))
    }

    fn command_for_update() -> clap::Command {
        <Self as clap::Args>::augment_args_for_update(clap::Command::new(env!("CARGO_PKG_NAME")))
    }
}

/// A refused command line leaves no earlier report at the paths that it names.
impl clap::Parser for TestOptions {
    fn parse() -> Self {
        super::parse_command_line(std::env::args_os().collect())
    }
}

fn least_harm(word: &str) -> Result<Harm, String> {
    let choices = || format!("give {} or any", Harm::ALL.map(Harm::keyword).join(", "));
    if word.eq_ignore_ascii_case("any") {
        Ok(Harm::InvalidCall)
    } else {
        keyword(word).map_err(|_| choices())
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("give a number of seconds above 0")
}

/// libtest-mimic's formats, in words of our own.
fn libtest_format() -> impl TypedValueParser<Value = FormatSetting> {
    let formats = [
        ("pretty", "A line for each test"),
        ("terse", "A character for each test"),
        ("json", "A JSON object for each event"),
    ];
    PossibleValuesParser::new(formats.map(|(name, help)| PossibleValue::new(name).help(help)))
        .try_map(|name| FormatSetting::from_str(&name, true))
}

pub(super) fn runner(name: &str) -> Result<String, &'static str> {
    let allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"_-.".contains(&byte);
    let valid = (1..=64).contains(&name.len()) && name.bytes().all(allowed);
    valid.then(|| name.to_owned()).ok_or("give up to 64 letters, digits, _, - and .")
}

impl TestOptions {
    /// The defaults, whatever the environment says.
    pub(super) fn plain() -> Self {
        let matches = Self::command().mut_args(|option| option.env(None)).get_matches_from(["test"]);
        Self::from_arg_matches(&matches).expect("no option is required")
    }

    /// These options, with those of the `--config` file beneath them.
    pub(super) fn configured(&self) -> Result<Self, Error> {
        self.config.as_ref().map_or_else(|| Ok(self.clone()), |path| self.given.over(path))
    }

    pub(super) fn outputs(&self) -> Vec<(Format, &Path)> {
        Format::asked(&self.junit, &self.json, &self.html)
    }

    /// These options, with the files that a `--config` with a mistake still names.
    pub(super) fn with_paths_of_config(mut self) -> Self {
        let Self { junit, json, html, resume, only_failed, config, .. } = &mut self;
        for (id, path) in [
            ("junit", junit),
            ("json", json),
            ("html", html),
            ("resume", resume),
            ("only_failed", only_failed),
        ] {
            *path = path.take().or_else(|| super::config::path_in(config.as_ref()?, id));
        }
        self
    }

    /// The files and folders that the run reads.
    pub(super) fn inputs(&self) -> impl Iterator<Item = &Path> {
        self.from.iter().chain(&self.expect).chain(&self.config).map(PathBuf::as_path)
    }

    pub(super) fn keeps_results(&self) -> bool {
        !self.list && (self.json.is_some() || self.resume.is_some())
    }

    pub(super) fn floors_for(&self, subject: Subject<'_>) -> Vec<&Floor> {
        self.floors.iter().filter(|floor| floor.applies(subject)).collect()
    }

    /// The device's name in reports.
    pub(super) fn name_of(&self, target: &Target) -> String {
        Device::name_of(self.runner.as_deref(), &target.label())
    }

    pub(super) fn run_line(&self) -> RunLine {
        RunLine {
            level: Some(self.level),
            seed: Some(self.seed),
            memory_divisor: Some(self.memory_divisor.get()),
            strict: Some(self.strict),
            fail_on: Some(self.fail_on).filter(|&harm| harm != Harm::InvalidCall),
            runner: self.runner.clone(),
            shard: self.shard,
            ..RunLine::now()
        }
    }

    pub(super) fn settings(&self) -> Settings {
        Settings {
            seed: self.seed,
            level: self.level,
            memory_divisor: self.memory_divisor.get(),
            reproduces: self.repro.is_some(),
        }
    }

    pub(super) fn watch(&self) -> Watch<'_> {
        Watch { echo: self.nocapture, trace: self.trace, wrapper: self.wrapper.as_ref(), variables: None }
    }

    /// Whether a trace or a wrapper writes to the terminal while a test runs.
    pub(super) fn shares_terminal(&self) -> bool {
        self.trace || self.wrapper.is_some()
    }

    pub(super) fn time_limit(&self) -> Duration {
        self.timeout.unwrap_or(Duration::from_secs(if self.level <= Level::Quick { 300 } else { 3600 }))
    }

    pub(super) fn jobs(&self, targets: &[Target]) -> usize {
        let most = |target: &Target| {
            let memory = target.facts().limits.get("CL_DEVICE_GLOBAL_MEM_SIZE").copied().unwrap_or(0);
            ((memory / MEMORY_FOR_A_JOB) as usize).clamp(*DEFAULT_JOBS.start(), *DEFAULT_JOBS.end())
        };
        let cores = || {
            std::thread::available_parallelism()
                .map_or(1, |cores| cores.get().min(targets.iter().map(most).sum()))
        };
        let jobs = self.jobs.map_or_else(cores, NonZeroUsize::get);
        if self.shares_terminal() { 1 } else { jobs.min(most_jobs()) }
    }

    /// Whether this is `cargo test` with nothing asked of it.
    pub(super) fn is_bare(&self, invocation: Invocation) -> bool {
        invocation == Invocation::Cargo
            && self.selection.is_default()
            && (self.from.is_empty() && self.only_failed.is_none())
            && self.filters.iter().all(|filter| filter == NO_DEVICE)
            && (self.outputs().is_empty() && self.resume.is_none() && self.shard.is_none() && !self.strict)
    }

    pub(super) fn console_style(&self) -> ConsoleStyle {
        match (self.format, self.quiet) {
            (Some(_), _) => ConsoleStyle::BesideLibtest,
            (None, true) => ConsoleStyle::Quiet,
            (None, false) => ConsoleStyle::Full,
        }
    }

    /// A shell line that runs one test again, with every option that can change its result.
    /// `from` is the `--from` that found it, and `peers` are the devices that it is compared with.
    pub(super) fn repeat_command(
        &self,
        invocation: Invocation,
        Planned { test, seed, .. }: &Planned,
        from: Option<&Path>,
        target: &Target,
        peers: &[Target],
        floors: &[&Floor],
    ) -> String {
        let mut words: Vec<OsString> = match invocation {
            Invocation::Cargo => ["cargo", "test", "--"].map(OsString::from).into(),
            Invocation::Program => {
                vec![std::env::args_os().next().unwrap_or_else(|| "clproof".into()), "test".into()]
            }
        };
        let name = if peers.is_empty() { test.id.clone() } else { format!("{}@{}", test.id, target.label()) };
        words.extend(["--exact".into(), name.into()]);
        words.extend(from.iter().flat_map(|root| ["--from".into(), root.into()]));
        words.extend(self.selection.arguments_for(target));
        let others = peers.iter().filter(|peer| peer.index() != target.index());
        words.extend(others.flat_map(|peer| ["--device".into(), peer.index().to_string().into()]));
        let options = [
            ("--seed", Some(seed.to_string())),
            ("--level", (self.level != Level::Quick).then(|| self.level.to_string())),
            (
                "--memory-divisor",
                (self.memory_divisor != DEFAULT_DIVISOR).then(|| self.memory_divisor.to_string()),
            ),
            ("--repeat", self.repeat.map(|count| count.to_string())),
            ("--timeout", self.timeout.map(|timeout| timeout.as_secs_f64().to_string())),
        ];
        words.extend(
            options.into_iter().filter_map(|(name, value)| Some([name.into(), value?.into()])).flatten(),
        );
        words.extend(self.expect.iter().flat_map(|path| ["--expect".into(), path.into()]));
        // An expectation may name a device with its runner.
        let runner = self.runner.iter().filter(|_| !self.expect.is_empty());
        words.extend(runner.flat_map(|runner| ["--runner".into(), runner.into()]));
        words.extend(floors.iter().flat_map(|floor| ["--floor".into(), floor.to_string().into()]));
        words.extend(self.strict.then(|| "--strict".into()));
        Vec::from_iter(words.iter().map(|word| shell_word(word))).join(" ")
    }
}
