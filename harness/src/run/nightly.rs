//! `clproof nightly`: what a pipeline runs on each GPU machine, and once after them all.

use super::{Invocation, TestOptions, run_tests};
use crate::host::streams::warn;
use crate::results::night::{EXPLORED, RESULTS, ShardFolder};
use crate::results::report::NightReport;
use crate::{Error, Level, Suite};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Run and report a night of a pipeline; `clproof init` writes one. Internal to clproof's own crates
#[derive(Debug, clap::Args)]
#[command(about = "Run a shard of a nightly pipeline, or report its night", long_about = None)]
#[command(mut_args = super::command::unless_empty)]
pub struct NightlyOptions {
    #[command(subcommand)]
    step: Step,
    /// Fail unless this program has exactly this version
    #[arg(long, value_name = "VERSION", env = "CLPROOF_PIN", global = true)]
    pin: Option<String>,
}

#[derive(Debug, clap::Subcommand)]
enum Step {
    /// Run the tests of a night, or one shard of them; by default on GPUs, at the level full
    Run(Box<NightRun>),
    Report(NightReport),
}

#[derive(Debug, clap::Args)]
#[command(mut_args = super::command::unless_empty)]
struct NightRun {
    /// The folder for results.jsonl and junit.xml
    folder: PathBuf,
    /// Then run the tests again with this seed. What fails only there is a find, and leaves the exit code as it is
    #[arg(long, value_name = "SEED", env = "NIGHTLY_EXPLORE")]
    explore: Option<u64>,
    #[command(flatten)]
    tests: TestOptions,
}

impl NightlyOptions {
    /// Takes the step, and gives its exit code.
    pub fn run(self, suites: fn() -> Vec<Suite>) -> Result<ExitCode, Error> {
        let own = env!("CARGO_PKG_VERSION");
        let wrong_version = self.pin.filter(|pin| pin.trim() != own).map(|pin| {
            format!("the pipeline is pinned to clproof {pin}, but this is {own}; install that version, or change CLPROOF_PIN")
        });
        match self.step {
            Step::Run(night) => night.run(suites, wrong_version),
            Step::Report(report) => report.run(wrong_version),
        }
    }
}

/// For a command line that clap has refused: the folder that it names must not keep an earlier night's green files.
pub(super) fn refuse(words: &[OsString], cause: &str) {
    let leading = Vec::from_iter(
        words.iter().take_while(|word| !word.as_encoded_bytes().starts_with(b"-")).map(Path::new),
    );
    match leading[..] {
        [step, folder, ..] if step == "run" && folder.join(RESULTS).exists() => {
            _ = ShardFolder(folder).start()
        }
        [step, _, _, folder, ..] if step == "report" && folder.is_dir() => NightReport::refuse(folder, cause),
        _ => {}
    }
}

impl NightRun {
    fn run(self, suites: fn() -> Vec<Suite>, refusal: Option<String>) -> Result<ExitCode, Error> {
        let (shard, output) = (ShardFolder(&self.folder), |name| Some(self.folder.join(name)));
        if self.tests.list {
            return Ok(run_tests(suites(), self.options()?, Invocation::Program));
        }
        shard.start()?;
        let with_outputs =
            |options| TestOptions { json: output(RESULTS), junit: output("junit.xml"), ..options };
        let fixed = match refusal.map_or_else(|| self.options(), |cause| Err(Error::Usage(cause))) {
            Ok(options) => with_outputs(options),
            // The folder's results then say why there are none.
            Err(error) => {
                return super::claim_reports(&with_outputs(self.tests.clone()))?.or_abandon(Err(error));
            }
        };
        let has_verdict = |code| [ExitCode::SUCCESS, ExitCode::FAILURE].contains(&code);
        let code = run_tests(suites(), fixed.clone(), Invocation::Program);
        if !has_verdict(code) {
            return Ok(code);
        }
        shard.finish()?;
        if let Some(seed) = self.explore {
            let (json, junit, html) = (output(EXPLORED), output("explored.xml"), output("explored.html"));
            let exploring = TestOptions { seed, json, junit, html, resume: None, ..fixed };
            if !has_verdict(run_tests(suites(), exploring, Invocation::Program)) {
                warn("the exploring run did not end, so it may have missed finds");
            }
        }
        Ok(code)
    }

    /// Those of the command line and the config, over a night's defaults.
    fn options(&self) -> Result<TestOptions, Error> {
        if let Some(option) = ["json", "junit"].into_iter().find(|id| self.tests.given.is_typed(id)) {
            let folder = self.folder.display();
            return Err(Error::Usage(format!(
                "--{option} is for `clproof test`; a night writes its results into {folder}"
            )));
        }
        let mut options = TestOptions { config: None, list: self.tests.list, ..self.tests.configured()? };
        if !options.given.has("level") {
            options.level = Level::Full;
        }
        // A machine that has lost its GPU must not pass on its processor.
        if !options.given.has("device") {
            options.selection = options.selection.with_device("gpu")?;
        }
        Ok(options)
    }
}
