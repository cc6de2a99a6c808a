//! The options of `clproof burn`.

use crate::run::{Invocation, Mode, TestOptions, run};
use crate::text::duration;
use crate::{Selection, Suite};
use std::num::NonZeroU64;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

/// Load the selected devices at once, and check every result
#[derive(Debug, Clone, clap::Parser)]
#[command(mut_args = crate::run::command::unless_empty)]
pub struct BurnOptions {
    /// Take only the steps whose id holds any of these, such as memory, arithmetic::f32 or link
    #[arg(value_name = "FILTER")]
    filters: Vec<String>,
    #[command(flatten)]
    selection: Selection,
    /// How long to go on, such as 90s, 10m or 2h; each step is taken at least once
    #[arg(long, value_name = "TIME", value_parser = duration, default_value = "2m", env = "CLPROOF_DURATION")]
    duration: Duration,
    /// Stop all devices at the first error
    #[arg(long, env = "CLPROOF_FAIL_FAST", value_parser = clap::builder::BoolishValueParser::new())]
    fail_fast: bool,
    /// Cover the free memory divided by this
    #[arg(long, value_name = "N", default_value = "1", env = "CLPROOF_MEMORY_DIVISOR")]
    memory_divisor: NonZeroU64,
    /// The seed of the patterns and the operands
    #[arg(long, value_name = "N", env = "CLPROOF_SEED", default_value_t = 1)]
    seed: u64,
    /// The time allowed for one step, which usually takes a second or two [default: 5m]
    #[arg(long, value_name = "TIME", value_parser = duration, env = "CLPROOF_TIMEOUT")]
    timeout: Option<Duration>,
    /// A name for this machine or pool, which stands before its devices' names in reports
    #[arg(long, value_name = "NAME", value_parser = crate::run::options::runner, env = "CLPROOF_RUNNER")]
    runner: Option<String>,
    /// Write a JUnit XML report
    #[arg(long, value_name = "FILE", env = "CLPROOF_JUNIT")]
    junit: Option<PathBuf>,
    /// Write the results as JSON Lines
    #[arg(long, value_name = "FILE", env = "CLPROOF_JSON")]
    json: Option<PathBuf>,
    /// Write the results as one self-contained HTML page, with plots over time
    #[arg(long, value_name = "FILE", env = "CLPROOF_HTML")]
    html: Option<PathBuf>,
    /// Print only errors and the summary
    #[arg(short, long)]
    quiet: bool,
}

impl BurnOptions {
    /// Takes the suite's tests as its steps, and gives the exit code as [`run_tests`](crate::run_tests) does.
    pub fn run(self, steps: Suite) -> ExitCode {
        let options = TestOptions {
            filters: self.filters,
            selection: self.selection,
            fail_fast: self.fail_fast,
            memory_divisor: self.memory_divisor,
            seed: self.seed,
            timeout: self.timeout,
            runner: self.runner,
            junit: self.junit,
            json: self.json,
            html: self.html,
            quiet: self.quiet,
            ..TestOptions::plain()
        };
        run(vec![steps], options, Invocation::Program, Mode::Burn(self.duration))
    }
}
