//! The subcommands: each has a file with its options and its printing.

mod bandwidth;
mod fft;
mod figures;
mod info;
mod init;
mod manual;
mod peak;
mod peak_cpu;

use clap::Parser;
use clproof_harness::{
    BurnOptions, CompareOptions, DiagnoseOptions, Error, FuzzOptions, Invocation, NightlyOptions,
    RecordOptions, ReportOptions, Selection, TestOptions, parse_command_line, supervise,
};
use std::process::ExitCode;

const VERSION: &str = concat!("clproof ", env!("CARGO_PKG_VERSION"), "\n");

/// Tells whether an OpenCL device gives right answers
#[derive(Parser)]
#[command(version)]
enum Command {
    Test(Box<TestOptions>),
    Fuzz(Box<FuzzOptions>),
    Burn(Box<BurnOptions>),
    /// List the devices, with the numbers that --device takes
    Devices(Selection),
    Info(info::Options),
    Fft(Box<fft::Options>),
    Report(ReportOptions),
    Compare(CompareOptions),
    #[command(hide = true)]
    Manual(manual::Options),
    Bandwidth(Box<bandwidth::Options>),
    Peak(Box<peak::Options>),
    Diagnose(Box<DiagnoseOptions>),
    Record(RecordOptions),
    Init(init::Options),
    Nightly(NightlyOptions),
}

/// Runs the subcommand that the command line names.
pub fn run() -> ExitCode {
    supervise(|| match parse_command_line(bandwidth::rewritten(std::env::args_os())) {
        Command::Test(options) => {
            Ok(clproof_harness::run_tests(clproof_suites::all(), *options, Invocation::Program))
        }
        Command::Fuzz(options) => Ok(options.run(clproof_suites::all())),
        Command::Burn(options) => Ok(options.run(clproof_suites::burn_steps())),
        Command::Devices(selection) => selection.overview().and_then(|text| print(&text)),
        Command::Info(options) => info::run(&options),
        Command::Fft(options) => fft::run(&options),
        Command::Report(options) => options.run(),
        Command::Compare(options) => options.run(),
        Command::Record(options) => options.run(),
        Command::Diagnose(options) => options.run(&clproof_suites::all()),
        Command::Init(options) => init::run(&options),
        Command::Nightly(options) => options.run(clproof_suites::all),
        Command::Manual(options) => manual::run(&options),
        Command::Bandwidth(options) => bandwidth::run(&options),
        Command::Peak(options) => peak::run(&options),
    })
}

/// Writes a subcommand's output. A reader that stops early, as `head` does, is no error.
fn print(text: &str) -> Result<ExitCode, Error> {
    clproof_harness::print(text).map(|()| ExitCode::SUCCESS)
}
