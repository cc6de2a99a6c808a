//! The options of `clproof diagnose`.

use crate::Selection;
use crate::text::duration;
use std::path::PathBuf;
use std::time::Duration;

/// Tell whether a kernel or the driver is at fault
#[derive(Debug, Clone, clap::Parser)]
#[command(
    mut_args = crate::run::command::unless_empty,
    after_help = "Exit codes: 0 no test failed, 1 one did, 2 an error. The reports say who is to blame."
)]
pub struct DiagnoseOptions {
    /// YAML tests, piglit files, or a folder of them, such as a recording
    #[arg(value_name = "PATH", required = true)]
    pub(super) paths: Vec<PathBuf>,
    #[command(flatten)]
    pub(super) selection: Selection,
    /// Diagnose only the tests whose id holds this; repeatable
    #[arg(long, value_name = "TEXT")]
    pub(super) filter: Vec<String>,
    /// Diagnose every launch of a recording, and not just each kernel's first or those that differ
    #[arg(long)]
    pub(super) all: bool,
    /// Write a reproducer and a report into this folder where a driver is at fault
    #[arg(long, value_name = "DIR", env = "CLPROOF_REPRO", default_value = "repro")]
    pub(super) repro: PathBuf,
    /// Write a JUnit XML report
    #[arg(long, value_name = "FILE", env = "CLPROOF_JUNIT")]
    pub(super) junit: Option<PathBuf>,
    /// Write the results as JSON Lines, each verdict as it is reached
    #[arg(long, value_name = "FILE", env = "CLPROOF_JSON")]
    pub(super) json: Option<PathBuf>,
    /// Write the results as one self-contained HTML page
    #[arg(long, value_name = "FILE", env = "CLPROOF_HTML")]
    pub(super) html: Option<PathBuf>,
    /// How long to spend on making a reproducer's source smaller
    #[arg(long, value_name = "TIME", value_parser = duration, default_value = "30s")]
    pub(super) reduce_for: Duration,
    /// Leave a reproducer's source as it is
    #[arg(long)]
    pub(super) no_reduce: bool,
    /// The time allowed for each run of a test that gives none, under Oclgrind too
    #[arg(long, value_name = "TIME", value_parser = duration, env = "CLPROOF_TIMEOUT", default_value = "60s")]
    pub(super) timeout: Duration,
    /// The seed of the tests' random data
    #[arg(long, value_name = "N", env = "CLPROOF_SEED", default_value_t = 1)]
    pub(super) seed: u64,
    /// Oclgrind's liboclgrind-rt-icd.so [default: the one that is installed]
    #[arg(long, value_name = "PATH", env = "CLPROOF_OCLGRIND")]
    pub(super) oclgrind: Option<PathBuf>,
    /// Do without Oclgrind
    #[arg(long)]
    pub(super) no_oclgrind: bool,
}
