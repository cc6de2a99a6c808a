//! What `cargo test` runs: the same as `clproof test`.

use clap::Parser;
use clproof_harness::{Invocation, TestOptions};

fn main() -> std::process::ExitCode {
    clproof_harness::serve_if_worker(clproof_suites::all);
    clproof_harness::run_tests(clproof_suites::all(), TestOptions::parse(), Invocation::Cargo)
}
