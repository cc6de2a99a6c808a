//! The `clproof` program: arguments in, calls out.

mod commands;

fn main() -> std::process::ExitCode {
    clproof_harness::serve_if_worker(|| {
        clproof_suites::all().into_iter().chain([clproof_suites::burn_steps()]).collect()
    });
    commands::run()
}
