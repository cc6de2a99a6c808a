//! Runs a suite of one's own, with the options of `clproof test`.

mod histogram;

use clap::Parser;
use clproof_harness::{Invocation, Suite, TestOptions};
use std::process::ExitCode;

fn suites() -> Vec<Suite> {
    vec![histogram::suite()]
}

fn main() -> ExitCode {
    // Tests run in workers, which are copies of this program.
    clproof_harness::serve_if_worker(suites);
    clproof_harness::run_tests(suites(), TestOptions::parse(), Invocation::Cargo)
}
