//! The options of `clproof fuzz`.

use super::campaign::SEEDS;
use crate::run::{Invocation, Mode, TestOptions, run};
use crate::text::duration;
use crate::{Selection, Suite};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

/// Try random programs on the selected devices until the time is up
#[derive(Debug, Clone, clap::Parser)]
#[command(mut_args = crate::run::command::unless_empty)]
pub struct FuzzOptions {
    /// Try only the families of programs whose id holds any of these, such as barrier_loops or ::loops::
    #[arg(value_name = "FILTER")]
    filters: Vec<String>,
    #[command(flatten)]
    selection: Selection,
    /// How long to start new programs, such as 90s, 10m or 2h
    #[arg(long, value_name = "TIME", value_parser = duration, default_value = "10m", env = "CLPROOF_DURATION")]
    duration: Duration,
    /// The seed of all programs [default: a new one]
    #[arg(long, value_name = "N", env = "CLPROOF_SEED")]
    seed: Option<u64>,
    /// Write each new find into this folder, reduced, as a YAML test and a C program
    #[arg(long, value_name = "DIR", env = "CLPROOF_REPRO")]
    repro: Option<PathBuf>,
    /// Write a JUnit XML report
    #[arg(long, value_name = "FILE", env = "CLPROOF_JUNIT")]
    junit: Option<PathBuf>,
    /// Write the results as JSON Lines, each find as it is made
    #[arg(long, value_name = "FILE", env = "CLPROOF_JSON")]
    json: Option<PathBuf>,
    /// Write the results as one self-contained HTML page
    #[arg(long, value_name = "FILE", env = "CLPROOF_HTML")]
    html: Option<PathBuf>,
    /// Your own known defects, as for `clproof test`; repeatable
    #[arg(long, value_name = "FILE", env = "CLPROOF_EXPECT")]
    expect: Vec<PathBuf>,
    /// Leave out the families that this filter matches; repeatable
    #[arg(long, value_name = "FILTER")]
    skip: Vec<String>,
    /// The time allowed for one program [default: 20s]
    #[arg(long, value_name = "TIME", value_parser = duration, env = "CLPROOF_TIMEOUT")]
    timeout: Option<Duration>,
    /// Programs to try at once [default: the processor's cores, at most 4 to 16 a device, by its memory]
    #[arg(long, value_name = "N", env = "CLPROOF_JOBS")]
    jobs: Option<NonZeroUsize>,
    /// Report known defects as finds, and fail on them
    #[arg(long, env = "CLPROOF_STRICT", value_parser = clap::builder::BoolishValueParser::new())]
    strict: bool,
    /// Pass on what drivers print
    #[arg(long)]
    nocapture: bool,
    /// Print only finds and the summary
    #[arg(short, long)]
    quiet: bool,
}

impl FuzzOptions {
    /// Runs the searches among the suites' tests, and gives the exit code as [`run_tests`](crate::run_tests) does.
    pub fn run(self, suites: Vec<Suite>) -> ExitCode {
        let Self {
            filters,
            selection,
            duration,
            seed,
            repro,
            junit,
            json,
            html,
            expect,
            skip,
            timeout,
            jobs,
            strict,
            nocapture,
            quiet,
        } = self;
        let seed = seed.unwrap_or_else(|| fastrand::u64(..SEEDS));
        let options = TestOptions {
            filters,
            selection,
            seed,
            repro,
            junit,
            json,
            html,
            expect,
            skip,
            timeout,
            jobs,
            strict,
            nocapture,
            quiet,
            ..TestOptions::plain()
        };
        run(suites, options, Invocation::Program, Mode::Fuzz(duration))
    }
}
