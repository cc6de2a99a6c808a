//! Written by `ci/freeze`; never edit it. Each line uses a released public item as a program may have done.
//! If one does not compile, that program breaks too: restore the item, if need be in its crate's `compat` module.
#![allow(warnings, clippy::all)]

// clproof_cpu::Access
const _: () = { use clproof_cpu::Access::{Read, Write, Copy, Latency}; };
const _: () = { use clproof_cpu::Access::*; assert!(Read as i128 == 0 && Write as i128 == 1 && Copy as i128 == 2 && Latency as i128 == 3); };
const _: () = { fn held(value: &clproof_cpu::Access) { match value {
    clproof_cpu::Access::Read => { }
    clproof_cpu::Access::Write => { }
    clproof_cpu::Access::Copy => { }
    clproof_cpu::Access::Latency => { }
} } };
const _: () = { fn held(value: clproof_cpu::Access) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_cpu::Combination
const _: () = { fn held(value: &clproof_cpu::Combination) { match value { clproof_cpu::Combination { .. } => { } } } };
const _: fn(&clproof_cpu::Mix) -> Result<clproof_cpu::Combination, clproof_cpu::Error> = <clproof_cpu::Combination>::new;
const _: fn() -> Result<Vec<clproof_cpu::Combination>, clproof_cpu::Error> = <clproof_cpu::Combination>::standard;
const _: fn(&str) -> Vec<clproof_cpu::Combination> = <clproof_cpu::Combination>::equivalents;
const _: fn(&clproof_cpu::Combination) -> String = <clproof_cpu::Combination>::name;
const _: fn(&clproof_cpu::Combination) -> Vec<(clproof_cpu::Combination, usize)> = <clproof_cpu::Combination>::parts;
const _: fn(&clproof_cpu::Combination) -> usize = <clproof_cpu::Combination>::size;
const _: fn(&clproof_cpu::Combination) -> clproof_cpu::Work = <clproof_cpu::Combination>::work;
const _: fn(&clproof_cpu::Combination) -> Result<(), clproof_cpu::Error> = <clproof_cpu::Combination>::check;
const _: fn(&clproof_cpu::Combination) -> Vec<f64> = <clproof_cpu::Combination>::waits;
const _: () = { fn held(value: clproof_cpu::Combination) -> impl Clone + Send + Sync + Unpin { value } };

// clproof_cpu::Cores
const _: () = { fn held(value: &clproof_cpu::Cores) { match value { clproof_cpu::Cores { .. } => { } } } };
const _: fn(Option<usize>) -> Result<clproof_cpu::Cores, clproof_cpu::Error> = <clproof_cpu::Cores>::one;
const _: fn() -> Result<clproof_cpu::Cores, clproof_cpu::Error> = <clproof_cpu::Cores>::all;
const _: () = { fn held<'lent>(_: &'lent clproof_cpu::Cores) { let _: fn(&'lent clproof_cpu::Cores) -> &'lent [usize] = <clproof_cpu::Cores>::numbers; } };
const _: fn(&clproof_cpu::Cores, clproof_cpu::Access, usize) -> Result<Vec<clproof_cpu::Point>, clproof_cpu::Error> = <clproof_cpu::Cores>::memory;
const _: fn(&clproof_cpu::Cores, &[clproof_cpu::Combination]) -> Result<Vec<clproof_cpu::Peak>, clproof_cpu::Error> = <clproof_cpu::Cores>::peaks;
const _: fn(&clproof_cpu::Cores) -> Result<Vec<f64>, clproof_cpu::Error> = <clproof_cpu::Cores>::clock;
const _: fn(&clproof_cpu::Cores, &[clproof_cpu::Combination]) -> Result<Option<f64>, clproof_cpu::Error> = <clproof_cpu::Cores>::best_rate;
const _: () = { fn held(value: clproof_cpu::Cores) -> impl Send + Sync + Unpin { value } };

// clproof_cpu::Error
const _: () = { use clproof_cpu::Error::{Architecture, NoSuchCore, CoreNotAllowed, UnknownInstruction, Lacks, System}; };
const _: () = { fn held(value: &clproof_cpu::Error) { match value {
    clproof_cpu::Error::Architecture => { }
    clproof_cpu::Error::NoSuchCore { core: f0, allowed: f1 } => { let _: *const usize = &raw const *f0; let _: *const String = &raw const *f1; }
    clproof_cpu::Error::CoreNotAllowed { core: f0, allowed: f1 } => { let _: *const usize = &raw const *f0; let _: *const String = &raw const *f1; }
    clproof_cpu::Error::UnknownInstruction { name: f0, close: f1 } => { let _: *const String = &raw const *f0; let _: *const Option<&'static str> = &raw const *f1; }
    clproof_cpu::Error::Lacks { name: f0, feature: f1 } => { let _: *const &'static str = &raw const *f0; let _: *const &'static str = &raw const *f1; }
    clproof_cpu::Error::System(f0) => { let _: *const String = &raw const *f0; }
    _ => {}
} } };
const _: () = { fn held(value: clproof_cpu::Error) -> impl Send + Sync + Unpin + std::error::Error + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_cpu::Instruction
const _: () = { fn held(value: &clproof_cpu::Instruction) { match value { clproof_cpu::Instruction { .. } => { } } } };
const _: () = { fn held<'lent>(_: &'lent clproof_cpu::Instruction) { let _: fn(&'lent clproof_cpu::Instruction) -> &'lent str = <clproof_cpu::Instruction>::name; } };
const _: () = { fn held<'lent>(_: &'lent clproof_cpu::Instruction) { let _: fn(&'lent clproof_cpu::Instruction) -> &'lent str = <clproof_cpu::Instruction>::syntax; } };
const _: fn(&clproof_cpu::Instruction) -> Option<&'static str> = <clproof_cpu::Instruction>::lacks;
const _: () = { fn held(value: clproof_cpu::Instruction) -> impl Send + Sync + Unpin { value } };

// clproof_cpu::Mix
const _: () = { fn held(value: &clproof_cpu::Mix) { match value { clproof_cpu::Mix { .. } => { } } } };
const _: () = { fn held<'lent>(a0: &'lent clproof_cpu::Mix) -> impl ExactSizeIterator<Item = (&'lent str, u32)> + Clone { <clproof_cpu::Mix>::terms(a0) } };
const _: () = { fn held(value: clproof_cpu::Mix) -> impl Clone + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + std::panic::UnwindSafe + std::str::FromStr<Err = clproof_cpu::MixError> { value } };

// clproof_cpu::MixError
const _: () = { use clproof_cpu::MixError::{TooLong, MissingTerm, Malformed, Count, TooManyTerms}; };
const _: () = { fn held(value: &clproof_cpu::MixError) { match value {
    clproof_cpu::MixError::TooLong => { }
    clproof_cpu::MixError::MissingTerm => { }
    clproof_cpu::MixError::Malformed(f0) => { let _: *const String = &raw const *f0; }
    clproof_cpu::MixError::Count(f0) => { let _: *const String = &raw const *f0; }
    clproof_cpu::MixError::TooManyTerms => { }
    _ => {}
} } };
const _: () = { fn held(value: clproof_cpu::MixError) -> impl Clone + Eq + PartialEq + Send + Sync + Unpin + std::error::Error + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_cpu::Peak
const _: () = { fn held(value: &clproof_cpu::Peak) { match value { clproof_cpu::Peak { throughput: f0, latency: f1, .. } => { let _: *const Vec<clproof_cpu::Sample> = &raw const *f0; let _: *const Vec<clproof_cpu::Sample> = &raw const *f1; } } } };
const _: () = { fn held(value: clproof_cpu::Peak) -> impl Clone + Default + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_cpu::Point
const _: () = { fn held(value: &clproof_cpu::Point) { match value { clproof_cpu::Point { bytes: f0, samples: f1, .. } => { let _: *const usize = &raw const *f0; let _: *const Vec<f64> = &raw const *f1; } } } };
const _: () = { fn held(value: clproof_cpu::Point) -> impl Clone + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_cpu::Sample
const _: () = { fn held(value: &clproof_cpu::Sample) { match value { clproof_cpu::Sample { nanoseconds: f0, cycles: f1, .. } => { let _: *const f64 = &raw const *f0; let _: *const f64 = &raw const *f1; } } } };
const _: () = { fn held(value: clproof_cpu::Sample) -> impl Clone + Copy + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_cpu::Work
const _: () = { fn held(value: &clproof_cpu::Work) { match value { clproof_cpu::Work { flops: f0, ops: f1, bytes: f2, .. } => { let _: *const usize = &raw const *f0; let _: *const usize = &raw const *f1; let _: *const usize = &raw const *f2; } } } };
const _: () = { fn held(value: clproof_cpu::Work) -> impl Clone + Copy + Default + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_cpu::instructions
const _: fn() -> Result<&'static [clproof_cpu::Instruction], clproof_cpu::Error> = clproof_cpu::instructions;

// clproof_cpu::suggestion
const _: () = { fn held<S: AsRef<str>, Impl0: IntoIterator<Item = S>>() { let _: fn(&str, Impl0) -> Option<S> = clproof_cpu::suggestion::<S>; } };

// clproof_faults::Entry
const _: () = { fn held(value: &clproof_faults::Entry) { match value { clproof_faults::Entry { name: f0, does: f1, clause: f2, report: f3, kind: f4, .. } => { let _: *const String = &raw const *f0; let _: *const String = &raw const *f1; let _: *const String = &raw const *f2; let _: *const Option<String> = &raw const *f3; let _: *const clproof_faults::Kind = &raw const *f4; } } } };
const _: () = { fn held(value: clproof_faults::Entry) -> impl Clone + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };
const _: () = { fn held<'de>(value: clproof_faults::Entry) -> impl serde::Deserialize<'de> { value } };

// clproof_faults::Kind
const _: () = { use clproof_faults::Kind::{Suite, Touches, Runner}; };
const _: () = { fn held(value: &clproof_faults::Kind) { match value {
    clproof_faults::Kind::Suite(f0) => { let _: *const String = &raw const *f0; }
    clproof_faults::Kind::Touches(f0) => { let _: *const Vec<String> = &raw const *f0; }
    clproof_faults::Kind::Runner(f0) => { let _: *const String = &raw const *f0; }
    _ => {}
} } };
const _: () = { fn held(value: clproof_faults::Kind) -> impl Clone + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };
const _: () = { fn held<'de>(value: clproof_faults::Kind) -> impl serde::Deserialize<'de> { value } };

// clproof_faults::catalogue
const _: fn() -> Vec<clproof_faults::Entry> = clproof_faults::catalogue;

// clproof_faults::layer_path
const _: fn() -> std::io::Result<std::path::PathBuf> = clproof_faults::layer_path;

// clproof_harness::Better
const _: () = { use clproof_harness::Better::{Higher, Lower}; };
const _: () = { use clproof_harness::Better::*; assert!(Higher as i128 == 0 && Lower as i128 == 1); };
const _: () = { fn held(value: &clproof_harness::Better) { match value {
    clproof_harness::Better::Higher => { }
    clproof_harness::Better::Lower => { }
} } };
const _: () = { fn held(value: clproof_harness::Better) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };
const _: () = { fn held<'de>(value: clproof_harness::Better) -> impl serde::Deserialize<'de> { value } };

// clproof_harness::Check
const _: () = { fn held<T>(value: clproof_harness::Check<T>) -> Result<T, clproof_harness::Stop> { value } };
const _: () = { fn held(value: clproof_harness::Check) -> Result<(), clproof_harness::Stop> { value } };

// clproof_harness::Clock
const _: () = { use clproof_harness::Clock::{Device, Host}; };
const _: () = { fn held(value: &clproof_harness::Clock) { match value {
    clproof_harness::Clock::Device => { }
    clproof_harness::Clock::Host => { }
    _ => {}
} } };
const _: () = { fn held(value: clproof_harness::Clock) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };
const _: () = { fn held<'de>(value: clproof_harness::Clock) -> impl serde::Deserialize<'de> { value } };

// clproof_harness::CompareOptions
const _: () = { fn held(value: &clproof_harness::CompareOptions) { match value { clproof_harness::CompareOptions { .. } => { } } } };
const _: fn(&clproof_harness::CompareOptions) -> Result<std::process::ExitCode, clproof_harness::Error> = <clproof_harness::CompareOptions>::run;
const _: () = { fn held(value: clproof_harness::CompareOptions) -> impl Send + Sync + Unpin + clap::Args + clap::FromArgMatches + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_harness::DeviceFacts
const _: () = { fn held(value: &clproof_harness::DeviceFacts) { match value { clproof_harness::DeviceFacts { name: f0, platform: f1, version: f2, driver_version: f3, kind: f4, uuid: f5, pci: f6, .. } => { let _: *const String = &raw const *f0; let _: *const String = &raw const *f1; let _: *const String = &raw const *f2; let _: *const String = &raw const *f3; let _: *const String = &raw const *f4; let _: *const Option<String> = &raw const *f5; let _: *const Option<String> = &raw const *f6; } } } };
const _: () = { fn held(value: clproof_harness::DeviceFacts) -> impl Clone + Default + Eq + PartialEq + Send + Sync + Unpin + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };
const _: () = { fn held<'de>(value: clproof_harness::DeviceFacts) -> impl serde::Deserialize<'de> { value } };

// clproof_harness::Elapsed
const _: () = { fn held(value: &clproof_harness::Elapsed) { match value { clproof_harness::Elapsed { least: f0, most: f1, .. } => { let _: *const u64 = &raw const *f0; let _: *const u64 = &raw const *f1; } } } };
const _: () = { fn held(value: clproof_harness::Elapsed) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_harness::Error
const _: () = { use clproof_harness::Error::{NoDevice, Usage, Job}; };
const _: () = { fn held(value: &clproof_harness::Error) { match value {
    clproof_harness::Error::NoDevice(f0) => { let _: *const String = &raw const *f0; }
    clproof_harness::Error::Usage(f0) => { let _: *const String = &raw const *f0; }
    clproof_harness::Error::Job(f0) => { let _: *const String = &raw const *f0; }
    _ => {}
} } };
const _: fn(&clproof_harness::Error) -> std::process::ExitCode = <clproof_harness::Error>::report;
const _: () = { fn held(value: clproof_harness::Error) -> impl Send + Sync + Unpin + std::error::Error + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_harness::Failure
const _: () = { fn held(value: &clproof_harness::Failure) { match value { clproof_harness::Failure { kind: f0, input: f1, expected: f2, actual: f3, rule: f4, .. } => { let _: *const clproof_harness::Kind = &raw const *f0; let _: *const String = &raw const *f1; let _: *const String = &raw const *f2; let _: *const String = &raw const *f3; let _: *const String = &raw const *f4; } } } };
const _: () = { fn held<Impl0: std::fmt::Display, Impl1: std::fmt::Display>() { let _: fn(clproof_harness::Kind, Impl0, Impl1) -> clproof_harness::Failure = <clproof_harness::Failure>::new; } };
const _: () = { fn held<Impl0: std::fmt::Display>() { let _: fn(clproof_harness::Failure, Impl0) -> clproof_harness::Failure = <clproof_harness::Failure>::input; } };
const _: () = { fn held<Impl0: std::fmt::Display>() { let _: fn(clproof_harness::Failure, Impl0) -> clproof_harness::Failure = <clproof_harness::Failure>::rule; } };
const _: () = { fn held(value: clproof_harness::Failure) -> impl Clone + Eq + From<clproof_harness::cl::CallError> + PartialEq + Send + Sync + Unpin + serde::Serialize + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };
const _: () = { fn held<'de>(value: clproof_harness::Failure) -> impl serde::Deserialize<'de> { value } };
const _: () = { fn held(value: clproof_harness::Stop) -> impl From<clproof_harness::Failure> { value } };

// clproof_harness::Invocation
const _: () = { use clproof_harness::Invocation::{Cargo, Program}; };
const _: () = { fn held(value: &clproof_harness::Invocation) { match value {
    clproof_harness::Invocation::Cargo => { }
    clproof_harness::Invocation::Program => { }
    _ => {}
} } };
const _: () = { fn held(value: clproof_harness::Invocation) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_harness::Job
const _: () = { fn held<I, O>(value: &clproof_harness::Job<I, O>) { match value { clproof_harness::Job { .. } => { } } } };
const _: () = { fn held<I, O>(_: &'static str) { let _: fn(&'static str, fn(&clproof_harness::cl::Context, I) -> clproof_harness::Check<O>) -> clproof_harness::Job<I, O> = <clproof_harness::Job<I, O>>::new; } };
const _: () = { const fn held<I, O>(a0: &'static str, a1: fn(&clproof_harness::cl::Context, I) -> clproof_harness::Check<O>) -> clproof_harness::Job<I, O> { <clproof_harness::Job<I, O>>::new(a0, a1) } };
const _: () = { fn held<I, O>(value: clproof_harness::Job<I, O>) -> impl Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_harness::Kind
const _: () = { use clproof_harness::Kind::{WrongData, Crash, Timeout, Refused, WrongFact, WrongError, Shortfall, Harness, Floor}; };
const _: () = { fn held(value: &clproof_harness::Kind) { match value {
    clproof_harness::Kind::WrongData => { }
    clproof_harness::Kind::Crash => { }
    clproof_harness::Kind::Timeout => { }
    clproof_harness::Kind::Refused => { }
    clproof_harness::Kind::WrongFact => { }
    clproof_harness::Kind::WrongError => { }
    clproof_harness::Kind::Shortfall => { }
    clproof_harness::Kind::Harness => { }
    clproof_harness::Kind::Floor => { }
    _ => {}
} } };
const _: () = { fn held(value: clproof_harness::Kind) -> impl Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + Unpin + serde::Serialize + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };
const _: () = { fn held<'de>(value: clproof_harness::Kind) -> impl serde::Deserialize<'de> { value } };

// clproof_harness::Level
const _: () = { use clproof_harness::Level::{Quick, Full, Exhaustive}; };
const _: () = { fn held(value: &clproof_harness::Level) { match value {
    clproof_harness::Level::Quick => { }
    clproof_harness::Level::Full => { }
    clproof_harness::Level::Exhaustive => { }
    _ => {}
} } };
const _: () = { fn held(value: clproof_harness::Level) -> impl Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + Unpin + clap::ValueEnum + serde::Serialize + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };
const _: () = { fn held<'de>(value: clproof_harness::Level) -> impl serde::Deserialize<'de> { value } };

// clproof_harness::MeasurementFile
const _: () = { fn held(value: &clproof_harness::MeasurementFile) { match value { clproof_harness::MeasurementFile { .. } => { } } } };
const _: fn(&std::path::Path) -> Result<clproof_harness::MeasurementFile, clproof_harness::Error> = <clproof_harness::MeasurementFile>::create;
const _: fn(&mut clproof_harness::MeasurementFile, &str, f64, Result<Vec<clproof_harness::Metric>, clproof_harness::Stop>) = <clproof_harness::MeasurementFile>::add;
const _: fn(clproof_harness::MeasurementFile, &str, &clproof_harness::DeviceFacts) -> Result<(), clproof_harness::Error> = <clproof_harness::MeasurementFile>::finish;
const _: () = { fn held(value: clproof_harness::MeasurementFile) -> impl Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_harness::Metric
const _: () = { fn held(value: &clproof_harness::Metric) { match value { clproof_harness::Metric { name: f0, unit: f1, value: f2, spread: f3, better: f4, samples: f5, point: f6, limit: f7, input: f8, .. } => { let _: *const String = &raw const *f0; let _: *const String = &raw const *f1; let _: *const f64 = &raw const *f2; let _: *const Option<f64> = &raw const *f3; let _: *const Option<clproof_harness::Better> = &raw const *f4; let _: *const Vec<f64> = &raw const *f5; let _: *const Option<(String, u64)> = &raw const *f6; let _: *const Option<f64> = &raw const *f7; let _: *const Option<String> = &raw const *f8; } } } };
const _: () = { fn held<Impl0: Into<String>>() { let _: fn(Impl0, &str, f64) -> clproof_harness::Metric = <clproof_harness::Metric>::new; } };
const _: () = { fn held<Impl0: Into<String>>() { let _: fn(Impl0, &str, clproof_harness::Better, Vec<f64>) -> clproof_harness::Metric = <clproof_harness::Metric>::speed; } };
const _: () = { fn held<Impl0: Into<String>>() { let _: fn(Impl0, &str, f64, &clproof_harness::Timing) -> clproof_harness::Metric = <clproof_harness::Metric>::rate; } };
const _: () = { fn held<Impl0: Into<String>>() { let _: fn(clproof_harness::Metric, Impl0, u64) -> clproof_harness::Metric = <clproof_harness::Metric>::on_curve; } };
const _: fn(clproof_harness::Metric, Option<f64>) -> clproof_harness::Metric = <clproof_harness::Metric>::limited;
const _: () = { fn held<Impl0: Into<String>>() { let _: fn(clproof_harness::Metric, Impl0) -> clproof_harness::Metric = <clproof_harness::Metric>::at; } };
const _: () = { fn held(value: clproof_harness::Metric) -> impl Clone + PartialEq + Send + Sync + Unpin + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };
const _: () = { fn held<'de>(value: clproof_harness::Metric) -> impl serde::Deserialize<'de> { value } };

// clproof_harness::NearDevice
const _: () = { fn held(value: &clproof_harness::NearDevice) { match value { clproof_harness::NearDevice { .. } => { } } } };
const _: fn(&clproof_harness::cl::Device) -> Option<clproof_harness::NearDevice> = <clproof_harness::NearDevice>::stay;
const _: () = { fn held(value: clproof_harness::NearDevice) -> impl Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_harness::Need
const _: () = { use clproof_harness::Need::{Version, Extension, Compiler, Fp64, Fp16}; };
const _: () = { fn held(value: &clproof_harness::Need) { match value {
    clproof_harness::Need::Version(f0, f1) => { let _: *const u32 = &raw const *f0; let _: *const u32 = &raw const *f1; }
    clproof_harness::Need::Extension(f0) => { let _: *const &'static str = &raw const *f0; }
    clproof_harness::Need::Compiler => { }
    clproof_harness::Need::Fp64 => { }
    clproof_harness::Need::Fp16 => { }
    _ => {}
} } };
const _: () = { fn held(value: clproof_harness::Need) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_harness::ReportOptions
const _: () = { fn held(value: &clproof_harness::ReportOptions) { match value { clproof_harness::ReportOptions { .. } => { } } } };
const _: fn(&clproof_harness::ReportOptions) -> Result<std::process::ExitCode, clproof_harness::Error> = <clproof_harness::ReportOptions>::run;
const _: () = { fn held(value: clproof_harness::ReportOptions) -> impl Send + Sync + Unpin + clap::Args + clap::FromArgMatches + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_harness::Reproducer
const _: () = { fn held(value: &clproof_harness::Reproducer) { match value { clproof_harness::Reproducer { .. } => { } } } };
const _: fn(&str, &str) -> clproof_harness::Reproducer = <clproof_harness::Reproducer>::new;
const _: fn(clproof_harness::Reproducer, &str, Option<&[usize]>, &[usize], Option<&[usize]>) -> clproof_harness::Reproducer = <clproof_harness::Reproducer>::launch;
const _: fn(clproof_harness::Reproducer, &[u8]) -> clproof_harness::Reproducer = <clproof_harness::Reproducer>::value;
const _: fn(clproof_harness::Reproducer, usize) -> clproof_harness::Reproducer = <clproof_harness::Reproducer>::local;
const _: fn(clproof_harness::Reproducer, usize, &[u8]) -> clproof_harness::Reproducer = <clproof_harness::Reproducer>::buffer;
const _: fn(clproof_harness::Reproducer, usize, &str, &[u8]) -> clproof_harness::Reproducer = <clproof_harness::Reproducer>::holding;
const _: fn(clproof_harness::Reproducer, usize, usize, &str, &[(u64, u64)]) -> clproof_harness::Reproducer = <clproof_harness::Reproducer>::expecting;
const _: () = { fn held(value: clproof_harness::Reproducer) -> impl Clone + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_harness::Selection
const _: () = { fn held(value: &clproof_harness::Selection) { match value { clproof_harness::Selection { .. } => { } } } };
const _: fn(clproof_harness::Selection, &str) -> Result<clproof_harness::Selection, clproof_harness::Error> = <clproof_harness::Selection>::with_device;
const _: fn(clproof_harness::Selection, Option<&'static str>) -> clproof_harness::Selection = <clproof_harness::Selection>::among;
const _: fn(&clproof_harness::Selection) -> Result<Vec<clproof_harness::Target>, clproof_harness::Error> = <clproof_harness::Selection>::devices;
const _: fn(&clproof_harness::Selection) -> Result<String, clproof_harness::Error> = <clproof_harness::Selection>::overview;
const _: () = { fn held(value: clproof_harness::Selection) -> impl Clone + Default + Send + Sync + Unpin + clap::Args + clap::FromArgMatches + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_harness::Session
const _: () = { fn held<'a>(value: &clproof_harness::Session<'a>) { match value { clproof_harness::Session { .. } => { } } } };
const _: () = { fn held<'own, I: serde::Serialize, O: serde::de::DeserializeOwned>(_: &mut clproof_harness::Session<'own>) { let _: fn(&mut clproof_harness::Session<'own>, &clproof_harness::Job<I, O>, &I) -> Result<O, clproof_harness::Error> = <clproof_harness::Session<'own>>::run::<I, O>; } };
const _: () = { fn held<'a>(value: clproof_harness::Session<'a>) -> impl Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_harness::Stop
const _: () = { use clproof_harness::Stop::{Fail, Skip}; };
const _: () = { fn held(value: &clproof_harness::Stop) { match value {
    clproof_harness::Stop::Fail(f0) => { let _: *const Box<clproof_harness::Failure> = &raw const *f0; }
    clproof_harness::Stop::Skip(f0) => { let _: *const String = &raw const *f0; }
    _ => {}
} } };
const _: () = { fn held(value: clproof_harness::Stop) -> impl Clone + Eq + From<clproof_harness::Failure> + From<clproof_harness::cl::CallError> + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_harness::Suite
const _: () = { fn held(value: &clproof_harness::Suite) { match value { clproof_harness::Suite { .. } => { } } } };
const _: () = { fn held<Impl0: IntoIterator<Item = clproof_harness::Test>>(_: &'static str) { let _: fn(&'static str, Impl0) -> clproof_harness::Suite = <clproof_harness::Suite>::new; } };
const _: fn(clproof_harness::Suite, &'static str) -> clproof_harness::Suite = <clproof_harness::Suite>::known_defects;
const _: () = { fn held<I: serde::de::DeserializeOwned + 'static, O: serde::Serialize + 'static>() { let _: fn(clproof_harness::Suite, &clproof_harness::Job<I, O>) -> clproof_harness::Suite = <clproof_harness::Suite>::job::<I, O>; } };
const _: () = { fn held(value: clproof_harness::Suite) -> impl Send + Sync + Unpin { value } };

// clproof_harness::Target
const _: () = { fn held(value: &clproof_harness::Target) { match value { clproof_harness::Target { .. } => { } } } };
const _: () = { fn held<'lent>(_: &'lent clproof_harness::Target) { let _: fn(&'lent clproof_harness::Target, std::time::Duration) -> Result<clproof_harness::Session<'lent>, clproof_harness::Error> = <clproof_harness::Target>::session; } };
const _: () = { fn held<I: serde::Serialize, O: serde::de::DeserializeOwned>() { let _: fn(&clproof_harness::Target, &clproof_harness::Job<I, O>, &I, std::time::Duration) -> Result<O, clproof_harness::Error> = <clproof_harness::Target>::run::<I, O>; } };
const _: fn(&clproof_harness::Target) -> usize = <clproof_harness::Target>::index;
const _: () = { fn held<'lent>(_: &'lent clproof_harness::Target) { let _: fn(&'lent clproof_harness::Target) -> &'lent clproof_harness::DeviceFacts = <clproof_harness::Target>::facts; } };
const _: fn(&clproof_harness::Target) -> String = <clproof_harness::Target>::label;
const _: () = { fn held(value: clproof_harness::Target) -> impl Clone + Send + Sync + Unpin + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_harness::Test
const _: () = { fn held(value: &clproof_harness::Test) { match value { clproof_harness::Test { .. } => { } } } };
const _: () = { fn held<Impl0: Into<String>, Impl1: Into<String>, Impl2: Fn(&clproof_harness::TestContext<'_>) -> clproof_harness::Check + Send + Sync + 'static>() { let _: fn(Impl0, Impl1, Impl2) -> clproof_harness::Test = <clproof_harness::Test>::new; } };
const _: fn(clproof_harness::Test, clproof_harness::Need) -> clproof_harness::Test = <clproof_harness::Test>::needs;
const _: fn(clproof_harness::Test, clproof_harness::Level) -> clproof_harness::Test = <clproof_harness::Test>::level;
const _: fn(clproof_harness::Test) -> clproof_harness::Test = <clproof_harness::Test>::alone;
const _: fn(clproof_harness::Test) -> clproof_harness::Test = <clproof_harness::Test>::chatty;
const _: fn(clproof_harness::Test) -> clproof_harness::Test = <clproof_harness::Test>::hazardous;
const _: fn(clproof_harness::Test) -> clproof_harness::Test = <clproof_harness::Test>::contained;
const _: () = { fn held(value: clproof_harness::Test) -> impl Send + Sync + Unpin { value } };

// clproof_harness::TestContext
const _: () = { fn held<'a>(value: &clproof_harness::TestContext<'a>) { match value { clproof_harness::TestContext { .. } => { } } } };
const _: () = { fn held<'a>(_: &clproof_harness::TestContext<'a>) { let _: fn(&clproof_harness::TestContext<'a>) -> bool = <clproof_harness::TestContext<'a>>::has_failed; } };
const _: () = { fn held<'a>(_: &clproof_harness::TestContext<'a>) { let _: fn(&clproof_harness::TestContext<'a>) -> clproof_harness::Level = <clproof_harness::TestContext<'a>>::level; } };
const _: () = { fn held<'a>(_: &clproof_harness::TestContext<'a>) { let _: fn(&clproof_harness::TestContext<'a>) -> u64 = <clproof_harness::TestContext<'a>>::memory_divisor; } };
const _: () = { fn held<'a>(_: &clproof_harness::TestContext<'a>) { let _: fn(&clproof_harness::TestContext<'a>) -> rand::rngs::ChaCha8Rng = <clproof_harness::TestContext<'a>>::rng; } };
const _: () = { fn held<'a, Impl0: std::fmt::Display, Impl1: FnOnce() -> clproof_harness::Check>(_: &clproof_harness::TestContext<'a>) { let _: fn(&clproof_harness::TestContext<'a>, Impl0, Impl1) -> bool = <clproof_harness::TestContext<'a>>::case; } };
const _: () = { fn held<'a, Impl0: std::fmt::Display, Impl1: FnOnce() -> clproof_harness::Check>(_: &clproof_harness::TestContext<'a>) { let _: fn(&clproof_harness::TestContext<'a>, &str, Impl0, Impl1) -> bool = <clproof_harness::TestContext<'a>>::case_under; } };
const _: () = { fn held<'a, Impl0: std::fmt::Display>(_: &clproof_harness::TestContext<'a>) { let _: fn(&clproof_harness::TestContext<'a>, Impl0) = <clproof_harness::TestContext<'a>>::doing; } };
const _: () = { fn held<'a>(_: &clproof_harness::TestContext<'a>) { let _: fn(&clproof_harness::TestContext<'a>, clproof_harness::Failure) = <clproof_harness::TestContext<'a>>::report; } };
const _: () = { fn held<'a, Impl0: FnOnce() -> clproof_harness::Reproducer>(_: &clproof_harness::TestContext<'a>) { let _: fn(&clproof_harness::TestContext<'a>, clproof_harness::Failure, Impl0) -> clproof_harness::Failure = <clproof_harness::TestContext<'a>>::reproducible; } };
const _: () = { fn held<'a, T, Impl0: FnOnce() -> clproof_harness::Reproducer, Impl1: FnOnce() -> T>(_: &clproof_harness::TestContext<'a>) { let _: fn(&clproof_harness::TestContext<'a>, Impl0, Impl1) -> T = <clproof_harness::TestContext<'a>>::suspecting::<T>; } };
const _: () = { fn held<'a, Impl0: std::fmt::Display>(_: &clproof_harness::TestContext<'a>) { let _: fn(&clproof_harness::TestContext<'a>, Impl0) = <clproof_harness::TestContext<'a>>::warn; } };
const _: () = { fn held<'a, Impl0: Into<String>>(_: &clproof_harness::TestContext<'a>) { let _: fn(&clproof_harness::TestContext<'a>, Impl0, &str, f64, Option<f64>) = <clproof_harness::TestContext<'a>>::metric; } };
const _: () = { fn held<'a>(_: &clproof_harness::TestContext<'a>) { let _: fn(&clproof_harness::TestContext<'a>, clproof_harness::Metric) = <clproof_harness::TestContext<'a>>::record; } };
const _: () = { fn held<'a, Impl0: FnOnce() -> clproof_harness::Failure>(_: &clproof_harness::TestContext<'a>) { let _: fn(&clproof_harness::TestContext<'a>, bool, Impl0) -> clproof_harness::Check = <clproof_harness::TestContext<'a>>::ensure; } };
const _: () = { fn held<'a, T: PartialEq + std::fmt::Debug, Impl0: std::fmt::Display>(_: &clproof_harness::TestContext<'a>) { let _: fn(&clproof_harness::TestContext<'a>, Impl0, T, T) -> clproof_harness::Check = <clproof_harness::TestContext<'a>>::expect_eq::<T>; } };
const _: () = { fn held<'a, T>(_: &clproof_harness::TestContext<'a>) { let _: fn(&clproof_harness::TestContext<'a>, Result<T, clproof_harness::cl::CallError>, &[i32]) -> clproof_harness::Check = <clproof_harness::TestContext<'a>>::expect_error::<T>; } };
const _: () = { fn held<'a, Impl0: std::fmt::Display>(_: &clproof_harness::TestContext<'a>) { let _: fn(&clproof_harness::TestContext<'a>, Impl0, &[u8], &[u8]) -> clproof_harness::Check = <clproof_harness::TestContext<'a>>::expect_bytes; } };
const _: () = { fn held<'a>(value: clproof_harness::TestContext<'a>) -> impl Unpin { value } };
const _: () = { fn held<'own>(value: clproof_harness::TestContext<'own>) -> impl std::ops::Deref<Target = clproof_harness::cl::Context> { value } };

// clproof_harness::TestOptions
const _: () = { fn held(value: &clproof_harness::TestOptions) { match value { clproof_harness::TestOptions { .. } => { } } } };
const _: () = { fn held(value: clproof_harness::TestOptions) -> impl Clone + Send + Sync + Unpin + clap::Args + clap::CommandFactory + clap::FromArgMatches + clap::Parser + std::fmt::Debug { value } };

// clproof_harness::Timing
const _: () = { fn held(value: &clproof_harness::Timing) { match value { clproof_harness::Timing { median: f0, spread: f1, samples: f2, runs_per_sample: f3, clock: f4, .. } => { let _: *const f64 = &raw const *f0; let _: *const f64 = &raw const *f1; let _: *const Vec<f64> = &raw const *f2; let _: *const usize = &raw const *f3; let _: *const clproof_harness::Clock = &raw const *f4; } } } };
const _: () = { fn held(value: clproof_harness::Timing) -> impl Clone + PartialEq + Send + Sync + Unpin + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };
const _: () = { fn held<'de>(value: clproof_harness::Timing) -> impl serde::Deserialize<'de> { value } };

// clproof_harness::across_a_pause
const _: () = { fn held<A, B, Impl0: FnOnce() -> clproof_harness::Check<A>, Impl1: FnOnce(&A) -> clproof_harness::Check<B>>() { let _: fn(Impl0, Impl1) -> clproof_harness::Check<(A, B, clproof_harness::Elapsed)> = clproof_harness::across_a_pause::<A, B>; } };

// clproof_harness::byte_size
const _: fn(u64) -> String = clproof_harness::byte_size;

// clproof_harness::cl
use clproof_harness::cl as _;

// clproof_harness::cl::Answer
const _: () = { fn held(value: &clproof_harness::cl::Answer) { match value { clproof_harness::cl::Answer { call: f0, code: f1, size: f2, bytes: f3, overran: f4, .. } => { let _: *const &'static str = &raw const *f0; let _: *const i32 = &raw const *f1; let _: *const Option<usize> = &raw const *f2; let _: *const Vec<u8> = &raw const *f3; let _: *const bool = &raw const *f4; } } } };
const _: () = { fn held(value: clproof_harness::cl::Answer) -> impl Clone + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_harness::cl::Arg
const _: () = { use clproof_harness::cl::Arg::{Buffer, Bytes, Local, Null, Sampler}; };
const _: () = { fn held<'a>(value: &clproof_harness::cl::Arg<'a>) { match value {
    clproof_harness::cl::Arg::Buffer(f0) => { let _: *const &'a clproof_harness::cl::Buffer = &raw const *f0; }
    clproof_harness::cl::Arg::Bytes(f0) => { let _: *const Vec<u8> = &raw const *f0; }
    clproof_harness::cl::Arg::Local(f0) => { let _: *const usize = &raw const *f0; }
    clproof_harness::cl::Arg::Null => { }
    clproof_harness::cl::Arg::Sampler(f0) => { let _: *const &'a clproof_harness::cl::Sampler = &raw const *f0; }
    _ => {}
} } };
const _: () = { fn held<'own, Impl0: bytemuck::Pod>() { let _: fn(Impl0) -> clproof_harness::cl::Arg<'own> = <clproof_harness::cl::Arg<'own>>::value; } };
const _: () = { fn held<'a>(value: clproof_harness::cl::Arg<'a>) -> impl Clone + From<&'a clproof_harness::cl::Buffer> + From<&'a clproof_harness::cl::Image> + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_harness::cl::Ask
const _: () = { fn held(value: &clproof_harness::cl::Ask) { match value { clproof_harness::cl::Ask { size: f0, value: f1, size_ret: f2, poison: f3 } => { let _: *const usize = &raw const *f0; let _: *const bool = &raw const *f1; let _: *const bool = &raw const *f2; let _: *const u8 = &raw const *f3; } } } };
const _: () = { const fn held() -> clproof_harness::cl::Ask { <clproof_harness::cl::Ask>::SIZE } };
const _: fn(usize) -> clproof_harness::cl::Ask = <clproof_harness::cl::Ask>::value;
const _: () = { const fn held(a0: usize) -> clproof_harness::cl::Ask { <clproof_harness::cl::Ask>::value(a0) } };
const _: () = { fn held(value: clproof_harness::cl::Ask) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_harness::cl::BareContext
const _: () = { fn held(value: &clproof_harness::cl::BareContext) { match value { clproof_harness::cl::BareContext { .. } => { } } } };
const _: fn(&[clproof_harness::cl::Device], Option<&[isize]>) -> Result<clproof_harness::cl::BareContext, clproof_harness::cl::CallError> = <clproof_harness::cl::BareContext>::new;
const _: fn(clproof_harness::cl::Platform, u64) -> Result<clproof_harness::cl::BareContext, clproof_harness::cl::CallError> = <clproof_harness::cl::BareContext>::from_type;
const _: fn(&clproof_harness::cl::BareContext) -> usize = <clproof_harness::cl::BareContext>::address;
const _: fn(&clproof_harness::cl::BareContext) -> Result<clproof_harness::cl::BareContext, clproof_harness::cl::CallError> = <clproof_harness::cl::BareContext>::retain;
const _: fn(&clproof_harness::cl::BareContext, clproof_harness::cl::Device) -> Result<clproof_harness::cl::Context, clproof_harness::cl::CallError> = <clproof_harness::cl::BareContext>::open;
const _: fn(&clproof_harness::cl::BareContext, clproof_harness::cl::Callback) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::BareContext>::on_destruction;
const _: () = { fn held(value: clproof_harness::cl::BareContext) -> impl Send + Sync + Unpin + clproof_harness::cl::Query + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_harness::cl::Buffer
const _: () = { fn held(value: &clproof_harness::cl::Buffer) { match value { clproof_harness::cl::Buffer { .. } => { } } } };
const _: fn(&clproof_harness::cl::Buffer, u64, usize, usize) -> Result<clproof_harness::cl::Buffer, clproof_harness::cl::CallError> = <clproof_harness::cl::Buffer>::sub_buffer;
const _: fn(&clproof_harness::cl::Buffer) -> usize = <clproof_harness::cl::Buffer>::size;
const _: fn(&clproof_harness::cl::Buffer) -> usize = <clproof_harness::cl::Buffer>::address;
const _: fn(&clproof_harness::cl::Buffer, clproof_harness::cl::Callback) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Buffer>::on_destruction;
const _: fn(&clproof_harness::cl::Buffer) -> Result<clproof_harness::cl::Buffer, clproof_harness::cl::CallError> = <clproof_harness::cl::Buffer>::retain;
const _: () = { fn held(a0: &clproof_harness::cl::Buffer) -> impl clproof_harness::cl::Query { <clproof_harness::cl::Buffer>::pipe_info(a0) } };
const _: () = { fn held(value: clproof_harness::cl::Buffer) -> impl Send + Sync + Unpin + clproof_harness::cl::Query + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };
const _: () = { fn held<'a>(value: clproof_harness::cl::Arg<'a>) -> impl From<&'a clproof_harness::cl::Buffer> { value } };
const _: () = { fn held(value: clproof_harness::cl::Value) -> impl From<clproof_harness::cl::Buffer> { value } };

// clproof_harness::cl::Build
const _: () = { fn held<'a>(value: &clproof_harness::cl::Build<'a>) { match value { clproof_harness::cl::Build { options: f0, all_devices: f1, notify: f2, .. } => { let _: *const Option<&'a str> = &raw const *f0; let _: *const bool = &raw const *f1; let _: *const Option<clproof_harness::cl::Callback> = &raw const *f2; } } } };
const _: () = { fn held<'a>(value: clproof_harness::cl::Build<'a>) -> impl Clone + Copy + Default + From<&'a str> + Send + Sync + Unpin { value } };

// clproof_harness::cl::CallError
const _: () = { fn held(value: &clproof_harness::cl::CallError) { match value { clproof_harness::cl::CallError { call: f0, code: f1, detail: f2, .. } => { let _: *const &'static str = &raw const *f0; let _: *const i32 = &raw const *f1; let _: *const String = &raw const *f2; } } } };
const _: fn(&clproof_harness::cl::CallError) -> bool = <clproof_harness::cl::CallError>::is_unknown_to_loader;
const _: fn(&clproof_harness::cl::CallError) -> bool = <clproof_harness::cl::CallError>::is_out_of_memory;
const _: () = { fn held(value: clproof_harness::cl::CallError) -> impl Clone + Eq + PartialEq + Send + Sync + Unpin + std::error::Error + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };
const _: () = { fn held(value: clproof_harness::Failure) -> impl From<clproof_harness::cl::CallError> { value } };
const _: () = { fn held(value: clproof_harness::Stop) -> impl From<clproof_harness::cl::CallError> { value } };

// clproof_harness::cl::Callback
const _: () = { fn held(value: &clproof_harness::cl::Callback) { match value { clproof_harness::cl::Callback { .. } => { } } } };
const _: () = { fn held<Impl0: Fn(clproof_harness::cl::Called) + Send + Sync + 'static>() { let _: fn(Impl0) -> clproof_harness::cl::Callback = <clproof_harness::cl::Callback>::new; } };
const _: () = { fn held(value: clproof_harness::cl::Callback) -> impl Clone + Copy + Send + Sync + Unpin { value } };

// clproof_harness::cl::Called
const _: () = { fn held(value: &clproof_harness::cl::Called) { match value { clproof_harness::cl::Called { object: f0, status: f1, .. } => { let _: *const usize = &raw const *f0; let _: *const Option<i32> = &raw const *f1; } } } };
const _: () = { fn held(value: clproof_harness::cl::Called) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_harness::cl::ClfftPlan
const _: () = { fn held(value: &clproof_harness::cl::ClfftPlan) { match value { clproof_harness::cl::ClfftPlan { .. } => { } } } };
const _: fn(&clproof_harness::cl::Context, &clproof_harness::cl::ClfftProblem) -> Result<clproof_harness::cl::ClfftPlan, String> = <clproof_harness::cl::ClfftPlan>::new;
const _: fn(&clproof_harness::cl::ClfftPlan, clproof_harness::cl::Queue<'_>, &[clproof_harness::cl::Buffer], &[clproof_harness::cl::Buffer]) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::ClfftPlan>::enqueue;
const _: () = { fn held(value: clproof_harness::cl::ClfftPlan) -> impl Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_harness::cl::ClfftProblem
const _: () = { fn held(value: &clproof_harness::cl::ClfftProblem) { match value { clproof_harness::cl::ClfftProblem { lengths: f0, batch: f1, double: f2, backward: f3, in_place: f4, layouts: f5, strides: f6 } => { let _: *const Vec<usize> = &raw const *f0; let _: *const usize = &raw const *f1; let _: *const bool = &raw const *f2; let _: *const bool = &raw const *f3; let _: *const bool = &raw const *f4; let _: *const [i32; 2] = &raw const *f5; let _: *const [[usize; 4]; 2] = &raw const *f6; } } } };
const _: () = { fn held(value: clproof_harness::cl::ClfftProblem) -> impl Clone + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_harness::cl::Context
const _: () = { fn held(value: &clproof_harness::cl::Context) { match value { clproof_harness::cl::Context { .. } => { } } } };
const _: fn(&clproof_harness::cl::Context, &str, &[(&str, clproof_harness::cl::Value)], clproof_harness::cl::Outputs) -> Result<Option<clproof_harness::cl::Value>, clproof_harness::cl::CallError> = <clproof_harness::cl::Context>::call;
const _: fn(&clproof_harness::cl::Context) -> Result<clproof_harness::cl::BareContext, clproof_harness::cl::CallError> = <clproof_harness::cl::Context>::bare;
const _: fn(&clproof_harness::cl::Context, u64, usize) -> Result<clproof_harness::cl::Buffer, clproof_harness::cl::CallError> = <clproof_harness::cl::Context>::buffer;
const _: fn(&clproof_harness::cl::Context, u64, &[u8]) -> Result<clproof_harness::cl::Buffer, clproof_harness::cl::CallError> = <clproof_harness::cl::Context>::buffer_from;
const _: fn(&clproof_harness::cl::Context, u64, usize, Option<&clproof_harness::cl::HostMemory>) -> Result<clproof_harness::cl::Buffer, clproof_harness::cl::CallError> = <clproof_harness::cl::Context>::create_buffer;
const _: fn(&clproof_harness::cl::Context, Option<&[u64]>, u64, usize, Option<&clproof_harness::cl::HostMemory>) -> Result<clproof_harness::cl::Buffer, clproof_harness::cl::CallError> = <clproof_harness::cl::Context>::create_buffer_with_properties;
const _: fn(clproof_harness::cl::Device) -> Result<clproof_harness::cl::Context, clproof_harness::cl::CallError> = <clproof_harness::cl::Context>::new;
const _: () = { fn held<'lent>(_: &'lent clproof_harness::cl::Context) { let _: fn(&'lent clproof_harness::cl::Context) -> Result<&'lent clproof_harness::cl::Context, clproof_harness::cl::CallError> = <clproof_harness::cl::Context>::other_context; } };
const _: () = { fn held<'lent>(_: &'lent clproof_harness::cl::Context) { let _: fn(&'lent clproof_harness::cl::Context) -> &'lent clproof_harness::cl::Device = <clproof_harness::cl::Context>::device; } };
const _: fn(&clproof_harness::cl::Context) -> usize = <clproof_harness::cl::Context>::address;
const _: () = { fn held<'lent>(_: &'lent clproof_harness::cl::Context) { let _: fn(&'lent clproof_harness::cl::Context) -> clproof_harness::cl::Queue<'lent> = <clproof_harness::cl::Context>::queue; } };
const _: () = { fn held<'lent>(_: &'lent clproof_harness::cl::Context) { let _: fn(&'lent clproof_harness::cl::Context) -> Result<clproof_harness::cl::Queue<'lent>, clproof_harness::cl::CallError> = <clproof_harness::cl::Context>::profiling_queue; } };
const _: fn(&clproof_harness::cl::Context, &str, &str) -> Result<std::rc::Rc<clproof_harness::cl::Program>, clproof_harness::cl::CallError> = <clproof_harness::cl::Context>::program;
const _: fn(&clproof_harness::cl::Context) -> bool = <clproof_harness::cl::Context>::takes_commands;
const _: fn(&clproof_harness::cl::Context, &[u64]) -> Result<clproof_harness::cl::DeviceQueue, clproof_harness::cl::CallError> = <clproof_harness::cl::Context>::device_queue;
const _: fn(&clproof_harness::cl::Context, clproof_harness::cl::Queue<'_>) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Context>::set_default_device_queue;
const _: fn(&clproof_harness::cl::Context) -> Result<clproof_harness::cl::UserEvent, clproof_harness::cl::CallError> = <clproof_harness::cl::Context>::user_event;
const _: fn(&clproof_harness::cl::Context, &clproof_harness::cl::ImageSpec<'_>, clproof_harness::cl::ImageCall<'_>) -> Result<clproof_harness::cl::Image, clproof_harness::cl::CallError> = <clproof_harness::cl::Context>::image;
const _: fn(&clproof_harness::cl::Context, u64, u32, usize) -> Result<(usize, Vec<[u32; 2]>), clproof_harness::cl::CallError> = <clproof_harness::cl::Context>::some_image_formats;
const _: fn(&clproof_harness::cl::Context, u64, u32) -> Result<Vec<[u32; 2]>, clproof_harness::cl::CallError> = <clproof_harness::cl::Context>::image_formats;
const _: fn(&clproof_harness::cl::Context, &[(&clproof_harness::cl::Buffer, &[u8])], &mut [(&clproof_harness::cl::Buffer, &mut [u8])]) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Context>::transfer_at_once;
const _: fn(&clproof_harness::cl::Context, u64) -> Result<clproof_harness::cl::OwnQueue, clproof_harness::cl::CallError> = <clproof_harness::cl::Context>::create_queue;
const _: fn(&clproof_harness::cl::Context, Option<&[u64]>) -> Result<clproof_harness::cl::OwnQueue, clproof_harness::cl::CallError> = <clproof_harness::cl::Context>::create_queue_with_properties;
const _: fn(&clproof_harness::cl::Context, u64, u32, u32, &[isize]) -> Result<clproof_harness::cl::Buffer, clproof_harness::cl::CallError> = <clproof_harness::cl::Context>::pipe;
const _: fn(&clproof_harness::cl::Context, &str, &str) -> Result<clproof_harness::cl::Program, clproof_harness::cl::CallError> = <clproof_harness::cl::Context>::build;
const _: fn(&clproof_harness::cl::Context, &str) -> Result<clproof_harness::cl::Program, clproof_harness::cl::CallError> = <clproof_harness::cl::Context>::program_from_source;
const _: fn(&clproof_harness::cl::Context, &[&str], Option<&[usize]>) -> Result<clproof_harness::cl::Program, clproof_harness::cl::CallError> = <clproof_harness::cl::Context>::program_from_strings;
const _: fn(&clproof_harness::cl::Context, &[u8]) -> Result<clproof_harness::cl::Program, clproof_harness::cl::CallError> = <clproof_harness::cl::Context>::program_from_binary;
const _: fn(&clproof_harness::cl::Context, &[(clproof_harness::cl::Device, &[u8])]) -> Result<clproof_harness::cl::Program, clproof_harness::cl::CallError> = <clproof_harness::cl::Context>::program_from_binaries;
const _: fn(&clproof_harness::cl::Context, &[u8]) -> Result<clproof_harness::cl::Program, clproof_harness::cl::CallError> = <clproof_harness::cl::Context>::program_from_il;
const _: fn(&clproof_harness::cl::Context, &str) -> Result<clproof_harness::cl::Program, clproof_harness::cl::CallError> = <clproof_harness::cl::Context>::program_from_built_in_kernels;
const _: () = { fn held<'a, Impl0: Into<clproof_harness::cl::Build<'a>>>() { let _: fn(&clproof_harness::cl::Context, Impl0, &[&clproof_harness::cl::Program]) -> Result<clproof_harness::cl::Program, clproof_harness::cl::CallError> = <clproof_harness::cl::Context>::link; } };
const _: fn(&clproof_harness::cl::Context, bool, u32, u32) -> Result<clproof_harness::cl::Sampler, clproof_harness::cl::CallError> = <clproof_harness::cl::Context>::sampler;
const _: fn(&clproof_harness::cl::Context, Option<&[u64]>) -> Result<clproof_harness::cl::Sampler, clproof_harness::cl::CallError> = <clproof_harness::cl::Context>::sampler_with_properties;
const _: () = { fn held<'lent>(_: &'lent clproof_harness::cl::Context) { let _: fn(&'lent clproof_harness::cl::Context, u64, usize, u32) -> Result<Option<clproof_harness::cl::Svm<'lent>>, clproof_harness::cl::CallError> = <clproof_harness::cl::Context>::svm; } };
const _: fn(&clproof_harness::cl::Context) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Context>::free_null_svm;
const _: () = { fn held(value: clproof_harness::cl::Context) -> impl Unpin { value } };

// clproof_harness::cl::Device
const _: () = { fn held(value: &clproof_harness::cl::Device) { match value { clproof_harness::cl::Device { .. } => { } } } };
const _: fn(&clproof_harness::cl::Device) -> clproof_harness::cl::Platform = <clproof_harness::cl::Device>::platform;
const _: fn(&clproof_harness::cl::Device) -> usize = <clproof_harness::cl::Device>::address;
const _: fn(&clproof_harness::cl::Device) -> Result<String, clproof_harness::cl::CallError> = <clproof_harness::cl::Device>::name;
const _: fn(&clproof_harness::cl::Device) -> Result<String, clproof_harness::cl::CallError> = <clproof_harness::cl::Device>::version_string;
const _: fn(&clproof_harness::cl::Device) -> Result<clproof_harness::cl::Version, clproof_harness::cl::CallError> = <clproof_harness::cl::Device>::version;
const _: fn(&clproof_harness::cl::Device) -> Result<String, clproof_harness::cl::CallError> = <clproof_harness::cl::Device>::il_version;
const _: fn(&clproof_harness::cl::Device) -> Result<Vec<String>, clproof_harness::cl::CallError> = <clproof_harness::cl::Device>::extensions;
const _: fn(&clproof_harness::cl::Device, &str) -> Result<bool, clproof_harness::cl::CallError> = <clproof_harness::cl::Device>::has_extension;
const _: fn(&clproof_harness::cl::Device, &str) -> Result<Option<(u32, u32, u32)>, clproof_harness::cl::CallError> = <clproof_harness::cl::Device>::extension_version;
const _: fn(&clproof_harness::cl::Device) -> Result<bool, clproof_harness::cl::CallError> = <clproof_harness::cl::Device>::is_cpu;
const _: fn(&clproof_harness::cl::Device) -> Result<bool, clproof_harness::cl::CallError> = <clproof_harness::cl::Device>::is_simulator;
const _: fn(&clproof_harness::cl::Device) -> Result<bool, clproof_harness::cl::CallError> = <clproof_harness::cl::Device>::shares_host_memory;
const _: fn(&clproof_harness::cl::Device) -> Result<usize, clproof_harness::cl::CallError> = <clproof_harness::cl::Device>::max_parameter_size;
const _: fn(&clproof_harness::cl::Device, u64) -> Result<u64, clproof_harness::cl::CallError> = <clproof_harness::cl::Device>::max_alloc_size;
const _: fn(&clproof_harness::cl::Device, u64) -> Result<u64, clproof_harness::cl::CallError> = <clproof_harness::cl::Device>::global_mem_size;
const _: fn(&clproof_harness::cl::Device, u64) -> Result<u64, clproof_harness::cl::CallError> = <clproof_harness::cl::Device>::max_constant_buffer_size;
const _: fn(&clproof_harness::cl::Device) -> Result<usize, clproof_harness::cl::CallError> = <clproof_harness::cl::Device>::base_alignment;
const _: fn(&clproof_harness::cl::Device) -> Result<u64, clproof_harness::cl::CallError> = <clproof_harness::cl::Device>::host_timer;
const _: fn(&clproof_harness::cl::Device) -> Result<(u64, u64), clproof_harness::cl::CallError> = <clproof_harness::cl::Device>::device_and_host_timer;
const _: fn(&clproof_harness::cl::Device, u32) -> Result<Vec<std::ffi::CString>, clproof_harness::cl::CallError> = <clproof_harness::cl::Device>::spirv_names;
const _: fn(&clproof_harness::cl::Device, &[isize]) -> Result<Vec<clproof_harness::cl::HeldDevice>, clproof_harness::cl::CallError> = <clproof_harness::cl::Device>::partition;
const _: fn(&clproof_harness::cl::Device) -> Result<clproof_harness::cl::HeldDevice, clproof_harness::cl::CallError> = <clproof_harness::cl::Device>::retain;
const _: () = { fn held(value: clproof_harness::cl::Device) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + clproof_harness::cl::Query + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };
const _: () = { fn held(value: clproof_harness::cl::Value) -> impl From<clproof_harness::cl::Device> { value } };

// clproof_harness::cl::DeviceList
const _: () = { fn held(value: &clproof_harness::cl::DeviceList) { match value { clproof_harness::cl::DeviceList { count: f0, handles: f1, overran: f2, .. } => { let _: *const Option<u32> = &raw const *f0; let _: *const Vec<usize> = &raw const *f1; let _: *const bool = &raw const *f2; } } } };
const _: () = { fn held(value: clproof_harness::cl::DeviceList) -> impl Clone + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_harness::cl::DeviceQueue
const _: () = { fn held(value: &clproof_harness::cl::DeviceQueue) { match value { clproof_harness::cl::DeviceQueue { .. } => { } } } };
const _: () = { fn held<'lent>(_: &'lent clproof_harness::cl::DeviceQueue) { let _: fn(&'lent clproof_harness::cl::DeviceQueue) -> clproof_harness::cl::Queue<'lent> = <clproof_harness::cl::DeviceQueue>::queue; } };
const _: () = { fn held(value: clproof_harness::cl::DeviceQueue) -> impl Send + Unpin { value } };

// clproof_harness::cl::Event
const _: () = { fn held(value: &clproof_harness::cl::Event) { match value { clproof_harness::cl::Event { .. } => { } } } };
const _: fn(&clproof_harness::cl::Event) -> usize = <clproof_harness::cl::Event>::address;
const _: fn(&clproof_harness::cl::Event) -> Result<clproof_harness::cl::Event, clproof_harness::cl::CallError> = <clproof_harness::cl::Event>::retain;
const _: fn(&clproof_harness::cl::Event) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Event>::wait;
const _: fn(&[&clproof_harness::cl::Event]) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Event>::wait_all;
const _: fn(&clproof_harness::cl::Event) -> Result<i32, clproof_harness::cl::CallError> = <clproof_harness::cl::Event>::status;
const _: fn(&clproof_harness::cl::Event, i32, clproof_harness::cl::Callback) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Event>::on_status;
const _: () = { fn held(a0: &clproof_harness::cl::Event) -> impl clproof_harness::cl::Query { <clproof_harness::cl::Event>::profiling(a0) } };
const _: fn(&clproof_harness::cl::Event) -> Result<clproof_harness::cl::Timestamps, clproof_harness::cl::CallError> = <clproof_harness::cl::Event>::timestamps;
const _: () = { fn held(value: clproof_harness::cl::Event) -> impl Send + Sync + Unpin + clproof_harness::cl::Query + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };
const _: () = { fn held(value: clproof_harness::cl::Value) -> impl From<clproof_harness::cl::Event> { value } };

// clproof_harness::cl::FreeCall
const _: () = { fn held(value: &clproof_harness::cl::FreeCall) { match value { clproof_harness::cl::FreeCall { queue: f0, pointers: f1, user_data: f2, .. } => { let _: *const usize = &raw const *f0; let _: *const Vec<usize> = &raw const *f1; let _: *const usize = &raw const *f2; } } } };
const _: fn() -> Vec<clproof_harness::cl::FreeCall> = <clproof_harness::cl::FreeCall>::take_all;
const _: () = { fn held(value: clproof_harness::cl::FreeCall) -> impl Clone + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_harness::cl::HeldDevice
const _: () = { fn held(value: &clproof_harness::cl::HeldDevice) { match value { clproof_harness::cl::HeldDevice { .. } => { } } } };
const _: () = { fn held(value: clproof_harness::cl::HeldDevice) -> impl Send + Sync + Unpin + std::fmt::Debug + std::ops::Deref<Target = clproof_harness::cl::Device> + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_harness::cl::HostMemory
const _: () = { fn held(value: &clproof_harness::cl::HostMemory) { match value { clproof_harness::cl::HostMemory { .. } => { } } } };
const _: fn(&[u8], usize) -> clproof_harness::cl::HostMemory = <clproof_harness::cl::HostMemory>::new;
const _: fn(&clproof_harness::cl::HostMemory) -> usize = <clproof_harness::cl::HostMemory>::address;
const _: fn(&clproof_harness::cl::HostMemory) -> usize = <clproof_harness::cl::HostMemory>::size;
const _: fn(&clproof_harness::cl::HostMemory, usize, &[u8]) = <clproof_harness::cl::HostMemory>::write;
const _: fn(&clproof_harness::cl::HostMemory, std::ops::Range<usize>) -> Vec<u8> = <clproof_harness::cl::HostMemory>::read;
const _: fn(&clproof_harness::cl::HostMemory) -> bool = <clproof_harness::cl::HostMemory>::guards_intact;
const _: () = { fn held(value: clproof_harness::cl::HostMemory) -> impl Clone + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };
const _: () = { fn held<'a>(value: clproof_harness::cl::SvmPointer<'a>) -> impl From<&'a clproof_harness::cl::HostMemory> { value } };

// clproof_harness::cl::Image
const _: () = { fn held(value: &clproof_harness::cl::Image) { match value { clproof_harness::cl::Image { .. } => { } } } };
const _: () = { fn held<'lent>(_: &'lent clproof_harness::cl::Image) { let _: fn(&'lent clproof_harness::cl::Image) -> &'lent clproof_harness::cl::Buffer = <clproof_harness::cl::Image>::memory; } };
const _: () = { fn held(value: clproof_harness::cl::Image) -> impl Send + Sync + Unpin + clproof_harness::cl::Query + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };
const _: () = { fn held<'a>(value: clproof_harness::cl::Arg<'a>) -> impl From<&'a clproof_harness::cl::Image> { value } };

// clproof_harness::cl::ImageCall
const _: () = { use clproof_harness::cl::ImageCall::{Plain, Legacy, WithProperties}; };
const _: () = { fn held<'a>(value: &clproof_harness::cl::ImageCall<'a>) { match value {
    clproof_harness::cl::ImageCall::Plain => { }
    clproof_harness::cl::ImageCall::Legacy => { }
    clproof_harness::cl::ImageCall::WithProperties(f0) => { let _: *const Option<&'a [u64]> = &raw const *f0; }
    _ => {}
} } };
const _: () = { fn held<'a>(value: clproof_harness::cl::ImageCall<'a>) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_harness::cl::ImageMapping
const _: () = { fn held<'a>(value: &clproof_harness::cl::ImageMapping<'a>) { match value { clproof_harness::cl::ImageMapping { .. } => { } } } };
const _: () = { fn held<'own>(_: &clproof_harness::cl::ImageMapping<'own>) { let _: fn(&clproof_harness::cl::ImageMapping<'own>) -> usize = <clproof_harness::cl::ImageMapping<'own>>::address; } };
const _: () = { fn held<'own>(_: &clproof_harness::cl::ImageMapping<'own>) { let _: fn(&clproof_harness::cl::ImageMapping<'own>) -> [usize; 2] = <clproof_harness::cl::ImageMapping<'own>>::pitches; } };
const _: () = { fn held<'own>(_: &clproof_harness::cl::ImageMapping<'own>) { let _: fn(&clproof_harness::cl::ImageMapping<'own>) -> Vec<u8> = <clproof_harness::cl::ImageMapping<'own>>::read; } };
const _: () = { fn held<'own>(_: &mut clproof_harness::cl::ImageMapping<'own>) { let _: fn(&mut clproof_harness::cl::ImageMapping<'own>, &[u8]) = <clproof_harness::cl::ImageMapping<'own>>::write; } };
const _: () = { fn held<'a>(value: clproof_harness::cl::ImageMapping<'a>) -> impl Unpin { value } };

// clproof_harness::cl::ImageSpec
const _: () = { fn held<'a>(value: &clproof_harness::cl::ImageSpec<'a>) { match value { clproof_harness::cl::ImageSpec { flags: f0, format: f1, element_size: f2, kind: f3, size: f4, array_size: f5, pitches: f6, mip_levels: f7, samples: f8, memory: f9, host: f10 } => { let _: *const u64 = &raw const *f0; let _: *const [u32; 2] = &raw const *f1; let _: *const usize = &raw const *f2; let _: *const u32 = &raw const *f3; let _: *const [usize; 3] = &raw const *f4; let _: *const usize = &raw const *f5; let _: *const [usize; 2] = &raw const *f6; let _: *const u32 = &raw const *f7; let _: *const u32 = &raw const *f8; let _: *const Option<&'a clproof_harness::cl::Buffer> = &raw const *f9; let _: *const Option<&'a clproof_harness::cl::HostMemory> = &raw const *f10; } } } };
const _: () = { fn held<'a>(value: clproof_harness::cl::ImageSpec<'a>) -> impl Clone + Copy + Default + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_harness::cl::Kernel
const _: () = { fn held(value: &clproof_harness::cl::Kernel) { match value { clproof_harness::cl::Kernel { .. } => { } } } };
const _: fn(&clproof_harness::cl::Kernel, &[clproof_harness::cl::Arg<'_>]) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Kernel>::set_args;
const _: fn(&clproof_harness::cl::Kernel, u32, &clproof_harness::cl::Arg<'_>) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Kernel>::set_arg;
const _: fn(&clproof_harness::cl::Kernel) -> usize = <clproof_harness::cl::Kernel>::address;
const _: fn(&clproof_harness::cl::Kernel) -> Result<clproof_harness::cl::Kernel, clproof_harness::cl::CallError> = <clproof_harness::cl::Kernel>::retain;
const _: fn(&clproof_harness::cl::Kernel) -> Result<clproof_harness::cl::Kernel, clproof_harness::cl::CallError> = <clproof_harness::cl::Kernel>::cloned;
const _: () = { fn held(a0: &clproof_harness::cl::Kernel) -> impl clproof_harness::cl::Query { <clproof_harness::cl::Kernel>::info(a0) } };
const _: () = { fn held(a0: &clproof_harness::cl::Kernel, a1: u32) -> impl clproof_harness::cl::Query { <clproof_harness::cl::Kernel>::arg_info(a0, a1) } };
const _: () = { fn held(a0: &clproof_harness::cl::Kernel, a1: &[usize]) -> impl clproof_harness::cl::Query { <clproof_harness::cl::Kernel>::sub_group_info(a0, a1) } };
const _: fn(&clproof_harness::cl::Kernel) -> Result<usize, clproof_harness::cl::CallError> = <clproof_harness::cl::Kernel>::work_group_size;
const _: fn(&clproof_harness::cl::Kernel) -> Result<u64, clproof_harness::cl::CallError> = <clproof_harness::cl::Kernel>::local_mem_size;
const _: fn(&clproof_harness::cl::Kernel, u32, clproof_harness::cl::SvmPointer<'_>) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Kernel>::set_svm_arg;
const _: fn(&clproof_harness::cl::Kernel, u32, &[u8]) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Kernel>::set_exec_info;
const _: () = { fn held(value: clproof_harness::cl::Kernel) -> impl Send + Unpin + clproof_harness::cl::Query + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };
const _: () = { fn held(value: clproof_harness::cl::Value) -> impl From<clproof_harness::cl::Kernel> { value } };

// clproof_harness::cl::Mapping
const _: () = { fn held<'a>(value: &clproof_harness::cl::Mapping<'a>) { match value { clproof_harness::cl::Mapping { .. } => { } } } };
const _: () = { fn held<'own>(_: &clproof_harness::cl::Mapping<'own>) { let _: fn(&clproof_harness::cl::Mapping<'own>) -> usize = <clproof_harness::cl::Mapping<'own>>::address; } };
const _: () = { fn held<'own>(_: &clproof_harness::cl::Mapping<'own>) { let _: fn(&clproof_harness::cl::Mapping<'own>) -> Vec<u8> = <clproof_harness::cl::Mapping<'own>>::read; } };
const _: () = { fn held<'own, 'lent>(_: &'lent clproof_harness::cl::Mapping<'own>) { let _: fn(&'lent clproof_harness::cl::Mapping<'own>) -> &'lent [u8] = <clproof_harness::cl::Mapping<'own>>::as_slice; } };
const _: () = { fn held<'own, 'lent>(_: &'lent mut clproof_harness::cl::Mapping<'own>) { let _: fn(&'lent mut clproof_harness::cl::Mapping<'own>) -> &'lent mut [u8] = <clproof_harness::cl::Mapping<'own>>::bytes; } };
const _: () = { fn held<'own>(_: &mut clproof_harness::cl::Mapping<'own>) { let _: fn(&mut clproof_harness::cl::Mapping<'own>, usize, &[u8]) = <clproof_harness::cl::Mapping<'own>>::write; } };
const _: () = { fn held<'own>(_: clproof_harness::cl::Mapping<'own>) { let _: fn(clproof_harness::cl::Mapping<'own>) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Mapping<'own>>::unmap; } };
const _: () = { fn held<'own>(_: clproof_harness::cl::Mapping<'own>, _: clproof_harness::cl::Queue<'_>) { let _: fn(clproof_harness::cl::Mapping<'own>, clproof_harness::cl::Queue<'_>) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Mapping<'own>>::unmap_on; } };
const _: () = { fn held<'a>(value: clproof_harness::cl::Mapping<'a>) -> impl Unpin { value } };

// clproof_harness::cl::Outputs
const _: () = { use clproof_harness::cl::Outputs::{Given, Null}; };
const _: () = { use clproof_harness::cl::Outputs::*; assert!(Given as i128 == 0 && Null as i128 == 1); };
const _: () = { fn held(value: &clproof_harness::cl::Outputs) { match value {
    clproof_harness::cl::Outputs::Given => { }
    clproof_harness::cl::Outputs::Null => { }
} } };
const _: () = { fn held(value: clproof_harness::cl::Outputs) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_harness::cl::OwnQueue
const _: () = { fn held(value: &clproof_harness::cl::OwnQueue) { match value { clproof_harness::cl::OwnQueue { .. } => { } } } };
const _: () = { fn held<'lent>(_: &'lent clproof_harness::cl::OwnQueue) { let _: fn(&'lent clproof_harness::cl::OwnQueue) -> clproof_harness::cl::Queue<'lent> = <clproof_harness::cl::OwnQueue>::queue; } };
const _: fn(clproof_harness::cl::OwnQueue) = <clproof_harness::cl::OwnQueue>::release_unfinished;
const _: () = { fn held(value: clproof_harness::cl::OwnQueue) -> impl Send + Unpin { value } };

// clproof_harness::cl::Pending
const _: () = { fn held<M>(value: &clproof_harness::cl::Pending<M>) { match value { clproof_harness::cl::Pending { .. } => { } } } };
const _: () = { fn held<'lent, M>(_: &'lent clproof_harness::cl::Pending<M>) { let _: fn(&'lent clproof_harness::cl::Pending<M>) -> &'lent clproof_harness::cl::Event = <clproof_harness::cl::Pending<M>>::event; } };
const _: () = { fn held<M>() { let _: fn(clproof_harness::cl::Pending<M>) -> Result<M, clproof_harness::cl::CallError> = <clproof_harness::cl::Pending<M>>::wait; } };
const _: () = { fn held<M>(value: clproof_harness::cl::Pending<M>) -> impl Send where M: Send { value } };
const _: () = { fn held<M>(value: clproof_harness::cl::Pending<M>) -> impl Sync where M: Sync { value } };
const _: () = { fn held<M>(value: clproof_harness::cl::Pending<M>) -> impl Unpin where M: Unpin { value } };
const _: () = { fn held<M>(value: clproof_harness::cl::Pending<M>) -> impl std::panic::UnwindSafe where M: std::panic::UnwindSafe { value } };
const _: () = { fn held<M>(value: clproof_harness::cl::Pending<M>) -> impl std::panic::RefUnwindSafe where M: std::panic::RefUnwindSafe { value } };

// clproof_harness::cl::PendingMapping
const _: () = { fn held<'a>(value: clproof_harness::cl::PendingMapping<'a>) -> clproof_harness::cl::Pending<clproof_harness::cl::Mapping<'a>> { value } };

// clproof_harness::cl::Platform
const _: () = { fn held(value: &clproof_harness::cl::Platform) { match value { clproof_harness::cl::Platform { .. } => { } } } };
const _: fn(&clproof_harness::cl::Platform) -> [isize; 2] = <clproof_harness::cl::Platform>::as_property;
const _: fn(&clproof_harness::cl::Platform, &str) -> Result<bool, clproof_harness::cl::CallError> = <clproof_harness::cl::Platform>::has_function;
const _: fn(&str) -> Result<bool, clproof_harness::cl::CallError> = <clproof_harness::cl::Platform>::any_has_function;
const _: fn(&clproof_harness::cl::Platform, u64, u32, bool, bool) -> Result<clproof_harness::cl::DeviceList, clproof_harness::cl::CallError> = <clproof_harness::cl::Platform>::device_list;
const _: fn() -> Result<Vec<clproof_harness::cl::Platform>, clproof_harness::cl::CallError> = <clproof_harness::cl::Platform>::all;
const _: fn(&clproof_harness::cl::Platform, u64) -> Result<Vec<clproof_harness::cl::Device>, clproof_harness::cl::CallError> = <clproof_harness::cl::Platform>::devices;
const _: fn(&clproof_harness::cl::Platform) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Platform>::unload_compiler;
const _: fn() -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Platform>::unload_any_compiler;
const _: fn(&clproof_harness::cl::Platform) -> usize = <clproof_harness::cl::Platform>::address;
const _: () = { fn held(value: clproof_harness::cl::Platform) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + clproof_harness::cl::Query + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };
const _: () = { fn held(value: clproof_harness::cl::Value) -> impl From<clproof_harness::cl::Platform> { value } };

// clproof_harness::cl::Printed
const _: () = { fn held(value: &clproof_harness::cl::Printed) { match value { clproof_harness::cl::Printed { .. } => { } } } };
const _: fn() -> std::io::Result<clproof_harness::cl::Printed> = <clproof_harness::cl::Printed>::capture;
const _: fn(&mut clproof_harness::cl::Printed) -> std::io::Result<String> = <clproof_harness::cl::Printed>::text;
const _: () = { fn held(value: clproof_harness::cl::Printed) -> impl Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_harness::cl::Program
const _: () = { fn held(value: &clproof_harness::cl::Program) { match value { clproof_harness::cl::Program { .. } => { } } } };
const _: fn(&clproof_harness::cl::Program) -> usize = <clproof_harness::cl::Program>::address;
const _: fn(&clproof_harness::cl::Program) -> Result<clproof_harness::cl::Program, clproof_harness::cl::CallError> = <clproof_harness::cl::Program>::retain;
const _: fn(&clproof_harness::cl::Program, clproof_harness::cl::Device) -> Result<clproof_harness::cl::Program, clproof_harness::cl::CallError> = <clproof_harness::cl::Program>::seen_from;
const _: () = { fn held<'a, Impl0: Into<clproof_harness::cl::Build<'a>>>() { let _: fn(&clproof_harness::cl::Program, Impl0) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Program>::build; } };
const _: () = { fn held<'a, Impl0: Into<clproof_harness::cl::Build<'a>>>() { let _: fn(&clproof_harness::cl::Program, Impl0, &[(&str, &clproof_harness::cl::Program)]) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Program>::compile; } };
const _: () = { fn held(a0: &clproof_harness::cl::Program) -> impl clproof_harness::cl::Query { <clproof_harness::cl::Program>::info(a0) } };
const _: fn(&clproof_harness::cl::Program) -> Result<Vec<u8>, clproof_harness::cl::CallError> = <clproof_harness::cl::Program>::binary;
const _: fn(&clproof_harness::cl::Program) -> Result<Vec<Vec<u8>>, clproof_harness::cl::CallError> = <clproof_harness::cl::Program>::binaries;
const _: fn(&clproof_harness::cl::Program, u32, &[u8]) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Program>::specialize;
const _: fn(&clproof_harness::cl::Program, clproof_harness::cl::Callback) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Program>::on_release;
const _: fn(&clproof_harness::cl::Program, &str) -> Result<clproof_harness::cl::Kernel, clproof_harness::cl::CallError> = <clproof_harness::cl::Program>::kernel;
const _: fn(&clproof_harness::cl::Program) -> Result<Vec<clproof_harness::cl::Kernel>, clproof_harness::cl::CallError> = <clproof_harness::cl::Program>::kernels;
const _: () = { fn held(value: clproof_harness::cl::Program) -> impl Send + Sync + Unpin + clproof_harness::cl::Query + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };
const _: () = { fn held(value: clproof_harness::cl::Value) -> impl From<clproof_harness::cl::Program> { value } };

// clproof_harness::cl::Query
const _: () = { fn held<Any: clproof_harness::cl::Query>() { let _: fn(&Any, u32, clproof_harness::cl::Ask) -> clproof_harness::cl::Answer = <Any as clproof_harness::cl::Query>::ask; } };
const _: () = { fn held<Any: clproof_harness::cl::Query>() { let _: fn(&Any, u32) -> Result<Vec<u8>, clproof_harness::cl::CallError> = <Any as clproof_harness::cl::Query>::bytes; } };
const _: () = { fn held<Any: clproof_harness::cl::Query>() { let _: fn(&Any, u32) -> Result<String, clproof_harness::cl::CallError> = <Any as clproof_harness::cl::Query>::string; } };
const _: () = { fn held<Any: clproof_harness::cl::Query, T: bytemuck::Pod>() where Any: Sized { let _: fn(&Any, u32) -> Result<T, clproof_harness::cl::CallError> = <Any as clproof_harness::cl::Query>::scalar::<T>; } };
const _: () = { fn held<Any: clproof_harness::cl::Query, T: bytemuck::Pod>() where Any: Sized { let _: fn(&Any, u32) -> Result<Vec<T>, clproof_harness::cl::CallError> = <Any as clproof_harness::cl::Query>::array::<T>; } };
const _: () = { struct Outside; impl clproof_harness::cl::Query for Outside { fn ask(self: &Self, name: u32, ask: clproof_harness::cl::Ask) -> clproof_harness::cl::Answer { loop {} } } };
const _: Option<&dyn clproof_harness::cl::Query> = None;
const _: () = { fn held(value: clproof_harness::cl::BareContext) -> impl clproof_harness::cl::Query { value } };
const _: () = { fn held(value: clproof_harness::cl::Buffer) -> impl clproof_harness::cl::Query { value } };
const _: () = { fn held(value: clproof_harness::cl::Device) -> impl clproof_harness::cl::Query { value } };
const _: () = { fn held(value: clproof_harness::cl::Event) -> impl clproof_harness::cl::Query { value } };
const _: () = { fn held(value: clproof_harness::cl::Image) -> impl clproof_harness::cl::Query { value } };
const _: () = { fn held(value: clproof_harness::cl::Kernel) -> impl clproof_harness::cl::Query { value } };
const _: () = { fn held(value: clproof_harness::cl::Platform) -> impl clproof_harness::cl::Query { value } };
const _: () = { fn held(value: clproof_harness::cl::Program) -> impl clproof_harness::cl::Query { value } };
const _: () = { fn held<'own>(value: clproof_harness::cl::Queue<'own>) -> impl clproof_harness::cl::Query { value } };
const _: () = { fn held(value: clproof_harness::cl::Sampler) -> impl clproof_harness::cl::Query { value } };

// clproof_harness::cl::Queue
const _: () = { fn held<'a>(value: &clproof_harness::cl::Queue<'a>) { match value { clproof_harness::cl::Queue { .. } => { } } } };
const _: () = { fn held<'own>(_: &clproof_harness::cl::Queue<'own>) { let _: fn(&clproof_harness::cl::Queue<'own>, u64, bool) -> Result<u64, clproof_harness::cl::CallError> = <clproof_harness::cl::Queue<'own>>::set_property; } };
const _: () = { fn held<'own>(_: &clproof_harness::cl::Queue<'own>) { let _: fn(&clproof_harness::cl::Queue<'own>, &clproof_harness::cl::Kernel, &[usize]) -> Result<Vec<usize>, clproof_harness::cl::CallError> = <clproof_harness::cl::Queue<'own>>::suggested_local_size; } };
const _: () = { fn held<'own>(_: &clproof_harness::cl::Queue<'own>) { let _: fn(&clproof_harness::cl::Queue<'own>, &clproof_harness::cl::Kernel, &[usize]) -> Result<Vec<usize>, clproof_harness::cl::CallError> = <clproof_harness::cl::Queue<'own>>::suggested_local_size_khr; } };
const _: () = { fn held<'a>(_: &clproof_harness::cl::Queue<'a>) { let _: fn(&clproof_harness::cl::Queue<'a>, &clproof_harness::cl::Image, [usize; 3], [usize; 3], [usize; 2], &clproof_harness::cl::HostMemory) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Queue<'a>>::read_image; } };
const _: () = { fn held<'a>(_: &clproof_harness::cl::Queue<'a>) { let _: fn(&clproof_harness::cl::Queue<'a>, &clproof_harness::cl::Image, [usize; 3], [usize; 3], [usize; 2], &clproof_harness::cl::HostMemory) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Queue<'a>>::read_image_into; } };
const _: () = { fn held<'a>(_: &clproof_harness::cl::Queue<'a>) { let _: fn(&clproof_harness::cl::Queue<'a>, &clproof_harness::cl::Image, [usize; 3], [usize; 3], [usize; 2], &clproof_harness::cl::HostMemory) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Queue<'a>>::write_image; } };
const _: () = { fn held<'a>(_: &clproof_harness::cl::Queue<'a>) { let _: fn(&clproof_harness::cl::Queue<'a>, &clproof_harness::cl::Image, [usize; 3], &clproof_harness::cl::Image, [usize; 3], [usize; 3]) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Queue<'a>>::copy_image; } };
const _: () = { fn held<'a>(_: &clproof_harness::cl::Queue<'a>) { let _: fn(&clproof_harness::cl::Queue<'a>, &clproof_harness::cl::Image, [u32; 4], [usize; 3], [usize; 3]) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Queue<'a>>::fill_image; } };
const _: () = { fn held<'a>(_: &clproof_harness::cl::Queue<'a>) { let _: fn(&clproof_harness::cl::Queue<'a>, &clproof_harness::cl::Image, [usize; 3], [usize; 3], &clproof_harness::cl::Buffer, usize) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Queue<'a>>::copy_image_to_buffer; } };
const _: () = { fn held<'a>(_: &clproof_harness::cl::Queue<'a>) { let _: fn(&clproof_harness::cl::Queue<'a>, &clproof_harness::cl::Buffer, usize, &clproof_harness::cl::Image, [usize; 3], [usize; 3]) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Queue<'a>>::copy_buffer_to_image; } };
const _: () = { fn held<'a>(_: &clproof_harness::cl::Queue<'a>, _: &'a clproof_harness::cl::Image) { let _: fn(&clproof_harness::cl::Queue<'a>, &'a clproof_harness::cl::Image, u64, [usize; 3], [usize; 3]) -> Result<clproof_harness::cl::ImageMapping<'a>, clproof_harness::cl::CallError> = <clproof_harness::cl::Queue<'a>>::map_image; } };
const _: () = { fn held<'a>(_: &clproof_harness::cl::Queue<'a>, _: &'a clproof_harness::cl::Image) { let _: fn(&clproof_harness::cl::Queue<'a>, &'a clproof_harness::cl::Image, u64, [usize; 3], [usize; 3]) -> Result<clproof_harness::cl::Pending<clproof_harness::cl::ImageMapping<'a>>, clproof_harness::cl::CallError> = <clproof_harness::cl::Queue<'a>>::map_image_later; } };
const _: () = { fn held<'a>(_: &clproof_harness::cl::Queue<'a>, _: &'a clproof_harness::cl::Buffer) { let _: fn(&clproof_harness::cl::Queue<'a>, &'a clproof_harness::cl::Buffer, u64, usize, usize) -> Result<clproof_harness::cl::Mapping<'a>, clproof_harness::cl::CallError> = <clproof_harness::cl::Queue<'a>>::map; } };
const _: () = { fn held<'a>(_: &clproof_harness::cl::Queue<'a>, _: &'a clproof_harness::cl::Buffer) { let _: fn(&clproof_harness::cl::Queue<'a>, &'a clproof_harness::cl::Buffer, u64, usize, usize) -> Result<clproof_harness::cl::PendingMapping<'a>, clproof_harness::cl::CallError> = <clproof_harness::cl::Queue<'a>>::map_later; } };
const _: () = { fn held<'a>(_: &clproof_harness::cl::Queue<'a>) { let _: fn(&clproof_harness::cl::Queue<'a>, &clproof_harness::cl::Buffer) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Queue<'a>>::unmap_stranger; } };
const _: () = { fn held<'own>(_: &clproof_harness::cl::Queue<'own>) { let _: fn(&clproof_harness::cl::Queue<'own>, &clproof_harness::cl::Buffer, &clproof_harness::cl::Buffer, usize) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Queue<'own>>::native_copy; } };
const _: () = { fn held<'own>(_: &clproof_harness::cl::Queue<'own>) { let _: fn(&clproof_harness::cl::Queue<'own>) -> Result<clproof_harness::cl::OwnQueue, clproof_harness::cl::CallError> = <clproof_harness::cl::Queue<'own>>::retain; } };
const _: () = { fn held<'a>(_: clproof_harness::cl::Queue<'a>) { let _: fn(clproof_harness::cl::Queue<'a>, clproof_harness::cl::Wait) -> clproof_harness::cl::Queue<'a> = <clproof_harness::cl::Queue<'a>>::waiting; } };
const _: () = { fn held<'a>(_: clproof_harness::cl::Queue<'a>, _: &'a [&'a clproof_harness::cl::Event]) { let _: fn(clproof_harness::cl::Queue<'a>, &'a [&'a clproof_harness::cl::Event]) -> clproof_harness::cl::Queue<'a> = <clproof_harness::cl::Queue<'a>>::after; } };
const _: () = { fn held<'a, Impl0: FnOnce(clproof_harness::cl::Queue<'_>) -> Result<(), clproof_harness::cl::CallError>>(_: &clproof_harness::cl::Queue<'a>) { let _: fn(&clproof_harness::cl::Queue<'a>, Impl0) -> Result<clproof_harness::cl::Event, clproof_harness::cl::CallError> = <clproof_harness::cl::Queue<'a>>::event_of; } };
const _: () = { fn held<'a>(_: &clproof_harness::cl::Queue<'a>) { let _: fn(&clproof_harness::cl::Queue<'a>) -> usize = <clproof_harness::cl::Queue<'a>>::address; } };
const _: () = { fn held<'a>(_: &clproof_harness::cl::Queue<'a>) { let _: fn(&clproof_harness::cl::Queue<'a>) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Queue<'a>>::flush; } };
const _: () = { fn held<'a>(_: &clproof_harness::cl::Queue<'a>) { let _: fn(&clproof_harness::cl::Queue<'a>) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Queue<'a>>::finish; } };
const _: () = { fn held<'a>(_: &clproof_harness::cl::Queue<'a>, _: &[clproof_harness::cl::Arg<'_>]) { let _: fn(&clproof_harness::cl::Queue<'a>, &clproof_harness::cl::Kernel, &[clproof_harness::cl::Arg<'_>], &[usize], Option<&[usize]>) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Queue<'a>>::launch; } };
const _: () = { fn held<'a>(_: &clproof_harness::cl::Queue<'a>, _: &[clproof_harness::cl::Arg<'_>]) { let _: fn(&clproof_harness::cl::Queue<'a>, &clproof_harness::cl::Kernel, &[clproof_harness::cl::Arg<'_>], Option<&[usize]>, &[usize], Option<&[usize]>) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Queue<'a>>::launch_at; } };
const _: () = { fn held<'a>(_: &clproof_harness::cl::Queue<'a>) { let _: fn(&clproof_harness::cl::Queue<'a>, &clproof_harness::cl::Kernel, &[usize], Option<&[usize]>) -> Result<clproof_harness::cl::Event, clproof_harness::cl::CallError> = <clproof_harness::cl::Queue<'a>>::launch_event; } };
const _: () = { fn held<'a>(_: &clproof_harness::cl::Queue<'a>, _: &[clproof_harness::cl::Arg<'_>]) { let _: fn(&clproof_harness::cl::Queue<'a>, &clproof_harness::cl::Kernel, &[clproof_harness::cl::Arg<'_>]) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Queue<'a>>::task; } };
const _: () = { fn held<'a>(_: &clproof_harness::cl::Queue<'a>) { let _: fn(&clproof_harness::cl::Queue<'a>) -> Result<clproof_harness::cl::Event, clproof_harness::cl::CallError> = <clproof_harness::cl::Queue<'a>>::marker; } };
const _: () = { fn held<'a>(_: &clproof_harness::cl::Queue<'a>) { let _: fn(&clproof_harness::cl::Queue<'a>) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Queue<'a>>::marker_with_wait_list; } };
const _: () = { fn held<'a>(_: &clproof_harness::cl::Queue<'a>) { let _: fn(&clproof_harness::cl::Queue<'a>) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Queue<'a>>::barrier; } };
const _: () = { fn held<'a>(_: &clproof_harness::cl::Queue<'a>) { let _: fn(&clproof_harness::cl::Queue<'a>) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Queue<'a>>::barrier_with_wait_list; } };
const _: () = { fn held<'a>(_: &clproof_harness::cl::Queue<'a>) { let _: fn(&clproof_harness::cl::Queue<'a>, &[&clproof_harness::cl::Event]) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Queue<'a>>::wait_for_events; } };
const _: () = { fn held<'own>(_: &clproof_harness::cl::Queue<'own>, _: clproof_harness::cl::SvmPointer<'_>, _: clproof_harness::cl::SvmPointer<'_>) { let _: fn(&clproof_harness::cl::Queue<'own>, clproof_harness::cl::SvmPointer<'_>, clproof_harness::cl::SvmPointer<'_>, usize) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Queue<'own>>::svm_copy; } };
const _: () = { fn held<'own>(_: &clproof_harness::cl::Queue<'own>, _: clproof_harness::cl::SvmPointer<'_>) { let _: fn(&clproof_harness::cl::Queue<'own>, clproof_harness::cl::SvmPointer<'_>, &[u8], usize) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Queue<'own>>::svm_fill; } };
const _: () = { fn held<'own>(_: &clproof_harness::cl::Queue<'own>, _: clproof_harness::cl::SvmPointer<'_>) { let _: fn(&clproof_harness::cl::Queue<'own>, clproof_harness::cl::SvmPointer<'_>, u64, usize) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Queue<'own>>::svm_map; } };
const _: () = { fn held<'own>(_: &clproof_harness::cl::Queue<'own>, _: clproof_harness::cl::SvmPointer<'_>) { let _: fn(&clproof_harness::cl::Queue<'own>, clproof_harness::cl::SvmPointer<'_>, u64, usize) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Queue<'own>>::svm_map_later; } };
const _: () = { fn held<'own>(_: &clproof_harness::cl::Queue<'own>, _: clproof_harness::cl::SvmPointer<'_>) { let _: fn(&clproof_harness::cl::Queue<'own>, clproof_harness::cl::SvmPointer<'_>) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Queue<'own>>::svm_unmap; } };
const _: () = { fn held<'own>(_: &clproof_harness::cl::Queue<'own>, _: &[clproof_harness::cl::SvmPointer<'_>]) { let _: fn(&clproof_harness::cl::Queue<'own>, &[clproof_harness::cl::SvmPointer<'_>], &[usize], u64) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Queue<'own>>::svm_migrate; } };
const _: () = { fn held<'own>(_: &clproof_harness::cl::Queue<'own>, _: Vec<clproof_harness::cl::Svm<'_>>) { let _: fn(&clproof_harness::cl::Queue<'own>, Vec<clproof_harness::cl::Svm<'_>>) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Queue<'own>>::svm_free; } };
const _: () = { fn held<'own>(_: &clproof_harness::cl::Queue<'own>, _: &[clproof_harness::cl::SvmPointer<'_>]) { let _: fn(&clproof_harness::cl::Queue<'own>, &[clproof_harness::cl::SvmPointer<'_>], usize) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Queue<'own>>::svm_free_by_function; } };
const _: () = { fn held<'own>(_: &clproof_harness::cl::Queue<'own>) { let _: fn(&clproof_harness::cl::Queue<'own>, &clproof_harness::cl::Buffer, usize, &mut [u8]) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Queue<'own>>::read; } };
const _: () = { fn held<'own>(_: &clproof_harness::cl::Queue<'own>) { let _: fn(&clproof_harness::cl::Queue<'own>, &clproof_harness::cl::Buffer) -> Result<Vec<u8>, clproof_harness::cl::CallError> = <clproof_harness::cl::Queue<'own>>::read_all; } };
const _: () = { fn held<'own>(_: &clproof_harness::cl::Queue<'own>) { let _: fn(&clproof_harness::cl::Queue<'own>, &clproof_harness::cl::Buffer, usize, &[u8]) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Queue<'own>>::write; } };
const _: () = { fn held<'own>(_: &clproof_harness::cl::Queue<'own>) { let _: fn(&clproof_harness::cl::Queue<'own>, &clproof_harness::cl::Buffer, usize, &clproof_harness::cl::HostMemory) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Queue<'own>>::read_into; } };
const _: () = { fn held<'own>(_: &clproof_harness::cl::Queue<'own>) { let _: fn(&clproof_harness::cl::Queue<'own>, &clproof_harness::cl::Buffer, usize, &clproof_harness::cl::HostMemory) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Queue<'own>>::write_from; } };
const _: () = { fn held<'own>(_: &clproof_harness::cl::Queue<'own>) { let _: fn(&clproof_harness::cl::Queue<'own>, &clproof_harness::cl::Buffer, clproof_harness::cl::RectSide, &mut [u8], clproof_harness::cl::RectSide, [usize; 3]) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Queue<'own>>::read_rect; } };
const _: () = { fn held<'own>(_: &clproof_harness::cl::Queue<'own>) { let _: fn(&clproof_harness::cl::Queue<'own>, &clproof_harness::cl::Buffer, clproof_harness::cl::RectSide, &clproof_harness::cl::HostMemory, clproof_harness::cl::RectSide, [usize; 3]) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Queue<'own>>::read_rect_into; } };
const _: () = { fn held<'own>(_: &clproof_harness::cl::Queue<'own>) { let _: fn(&clproof_harness::cl::Queue<'own>, &[u8], clproof_harness::cl::RectSide, &clproof_harness::cl::Buffer, clproof_harness::cl::RectSide, [usize; 3]) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Queue<'own>>::write_rect; } };
const _: () = { fn held<'own>(_: &clproof_harness::cl::Queue<'own>) { let _: fn(&clproof_harness::cl::Queue<'own>, &clproof_harness::cl::Buffer, usize, &clproof_harness::cl::Buffer, usize, usize) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Queue<'own>>::copy; } };
const _: () = { fn held<'own>(_: &clproof_harness::cl::Queue<'own>) { let _: fn(&clproof_harness::cl::Queue<'own>, &clproof_harness::cl::Buffer, clproof_harness::cl::RectSide, &clproof_harness::cl::Buffer, clproof_harness::cl::RectSide, [usize; 3]) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Queue<'own>>::copy_rect; } };
const _: () = { fn held<'own>(_: &clproof_harness::cl::Queue<'own>) { let _: fn(&clproof_harness::cl::Queue<'own>, &clproof_harness::cl::Buffer, &[u8], usize, usize) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Queue<'own>>::fill; } };
const _: () = { fn held<'own>(_: &clproof_harness::cl::Queue<'own>) { let _: fn(&clproof_harness::cl::Queue<'own>, &[&clproof_harness::cl::Buffer], u64) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::Queue<'own>>::migrate; } };
const _: () = { fn held<'a>(value: clproof_harness::cl::Queue<'a>) -> impl Clone + Copy + Unpin { value } };
const _: () = { fn held<'own>(value: clproof_harness::cl::Queue<'own>) -> impl clproof_harness::cl::Query { value } };

// clproof_harness::cl::RectSide
const _: () = { fn held(value: &clproof_harness::cl::RectSide) { match value { clproof_harness::cl::RectSide { origin: f0, row_pitch: f1, slice_pitch: f2 } => { let _: *const [usize; 3] = &raw const *f0; let _: *const usize = &raw const *f1; let _: *const usize = &raw const *f2; } } } };
const _: () = { fn held(value: clproof_harness::cl::RectSide) -> impl Clone + Copy + Default + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_harness::cl::Sampler
const _: () = { fn held(value: &clproof_harness::cl::Sampler) { match value { clproof_harness::cl::Sampler { .. } => { } } } };
const _: fn(&clproof_harness::cl::Sampler) -> Result<clproof_harness::cl::Sampler, clproof_harness::cl::CallError> = <clproof_harness::cl::Sampler>::retain;
const _: () = { fn held(value: clproof_harness::cl::Sampler) -> impl Unpin + clproof_harness::cl::Query + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };
const _: () = { fn held(value: clproof_harness::cl::Value) -> impl From<clproof_harness::cl::Sampler> { value } };

// clproof_harness::cl::Svm
const _: () = { fn held<'a>(value: &clproof_harness::cl::Svm<'a>) { match value { clproof_harness::cl::Svm { .. } => { } } } };
const _: () = { fn held<'own, 'lent>(_: &'lent clproof_harness::cl::Svm<'own>) { let _: fn(&'lent clproof_harness::cl::Svm<'own>) -> clproof_harness::cl::SvmPointer<'lent> = <clproof_harness::cl::Svm<'own>>::start; } };
const _: () = { fn held<'own, T, Impl0: FnOnce(&clproof_harness::cl::Buffer) -> T>(_: &clproof_harness::cl::Svm<'own>) { let _: fn(&clproof_harness::cl::Svm<'own>, Impl0) -> Result<T, clproof_harness::cl::CallError> = <clproof_harness::cl::Svm<'own>>::as_buffer::<T>; } };
const _: () = { fn held<'a>(value: clproof_harness::cl::Svm<'a>) -> impl Unpin { value } };

// clproof_harness::cl::SvmPointer
const _: () = { fn held<'a>(value: &clproof_harness::cl::SvmPointer<'a>) { match value { clproof_harness::cl::SvmPointer { .. } => { } } } };
const _: () = { const fn held<'own>() -> clproof_harness::cl::SvmPointer<'own> { <clproof_harness::cl::SvmPointer<'own>>::NULL } };
const _: () = { fn held<'own>(_: clproof_harness::cl::SvmPointer<'own>) { let _: fn(clproof_harness::cl::SvmPointer<'own>, usize) -> clproof_harness::cl::SvmPointer<'own> = <clproof_harness::cl::SvmPointer<'own>>::plus; } };
const _: () = { fn held<'own>(_: clproof_harness::cl::SvmPointer<'own>) { let _: fn(clproof_harness::cl::SvmPointer<'own>) -> usize = <clproof_harness::cl::SvmPointer<'own>>::address; } };
const _: () = { fn held<'own>(_: clproof_harness::cl::SvmPointer<'own>) { let _: fn(clproof_harness::cl::SvmPointer<'own>, usize) -> Vec<u8> = <clproof_harness::cl::SvmPointer<'own>>::read; } };
const _: () = { fn held<'own>(_: clproof_harness::cl::SvmPointer<'own>) { let _: fn(clproof_harness::cl::SvmPointer<'own>, &[u8]) = <clproof_harness::cl::SvmPointer<'own>>::write; } };
const _: () = { fn held<'own>(_: clproof_harness::cl::SvmPointer<'own>) { let _: fn(clproof_harness::cl::SvmPointer<'own>, u32) -> u32 = <clproof_harness::cl::SvmPointer<'own>>::fetch_add; } };
const _: () = { fn held<'a>(value: clproof_harness::cl::SvmPointer<'a>) -> impl Clone + Copy + From<&'a clproof_harness::cl::HostMemory> + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_harness::cl::Timestamps
const _: () = { fn held(value: &clproof_harness::cl::Timestamps) { match value { clproof_harness::cl::Timestamps { queued: f0, submit: f1, start: f2, end: f3, .. } => { let _: *const u64 = &raw const *f0; let _: *const u64 = &raw const *f1; let _: *const u64 = &raw const *f2; let _: *const u64 = &raw const *f3; } } } };
const _: () = { fn held(value: clproof_harness::cl::Timestamps) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_harness::cl::UserEvent
const _: () = { fn held(value: &clproof_harness::cl::UserEvent) { match value { clproof_harness::cl::UserEvent { .. } => { } } } };
const _: fn(&clproof_harness::cl::UserEvent, i32) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::UserEvent>::set;
const _: fn(&clproof_harness::cl::UserEvent) -> Result<(), clproof_harness::cl::CallError> = <clproof_harness::cl::UserEvent>::complete;
const _: () = { fn held(value: clproof_harness::cl::UserEvent) -> impl Send + Sync + Unpin + std::ops::Deref<Target = clproof_harness::cl::Event> + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };
const _: () = { fn held(value: clproof_harness::cl::Value) -> impl From<clproof_harness::cl::UserEvent> { value } };

// clproof_harness::cl::Value
const _: () = { fn held(value: &clproof_harness::cl::Value) { match value { clproof_harness::cl::Value { .. } => { } } } };
const _: fn(i64) -> clproof_harness::cl::Value = <clproof_harness::cl::Value>::number;
const _: fn() -> clproof_harness::cl::Value = <clproof_harness::cl::Value>::function;
const _: fn(&[u8]) -> clproof_harness::cl::Value = <clproof_harness::cl::Value>::bytes;
const _: fn(Vec<clproof_harness::cl::Value>) -> clproof_harness::cl::Value = <clproof_harness::cl::Value>::list;
const _: fn(&clproof_harness::cl::Context) -> Result<clproof_harness::cl::Value, clproof_harness::cl::CallError> = <clproof_harness::cl::Value>::context;
const _: fn(&clproof_harness::cl::Context) -> Result<clproof_harness::cl::Value, clproof_harness::cl::CallError> = <clproof_harness::cl::Value>::queue;
const _: fn(&clproof_harness::cl::Context, usize) -> Result<clproof_harness::cl::Value, clproof_harness::cl::CallError> = <clproof_harness::cl::Value>::svm;
const _: () = { fn held(value: clproof_harness::cl::Value) -> impl Clone + From<clproof_harness::cl::Buffer> + From<clproof_harness::cl::Device> + From<clproof_harness::cl::Event> + From<clproof_harness::cl::Kernel> + From<clproof_harness::cl::Platform> + From<clproof_harness::cl::Program> + From<clproof_harness::cl::Sampler> + From<clproof_harness::cl::UserEvent> + Unpin { value } };

// clproof_harness::cl::Version
const _: () = { fn held(value: &clproof_harness::cl::Version) { match value { clproof_harness::cl::Version(f0, f1) => { let _: *const u32 = &raw const *f0; let _: *const u32 = &raw const *f1; } } } };
const _: fn(&str) -> Option<clproof_harness::cl::Version> = <clproof_harness::cl::Version>::parse;
const _: () = { fn held(value: clproof_harness::cl::Version) -> impl Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + Unpin + serde::Serialize + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };
const _: () = { fn held<'de>(value: clproof_harness::cl::Version) -> impl serde::Deserialize<'de> { value } };

// clproof_harness::cl::Wait
const _: () = { use clproof_harness::cl::Wait::{Blocking, Event, Finish, Later}; };
const _: () = { fn held(value: &clproof_harness::cl::Wait) { match value {
    clproof_harness::cl::Wait::Blocking => { }
    clproof_harness::cl::Wait::Event => { }
    clproof_harness::cl::Wait::Finish => { }
    clproof_harness::cl::Wait::Later => { }
    _ => {}
} } };
const _: () = { const fn held() -> &'static [clproof_harness::cl::Wait] { <clproof_harness::cl::Wait>::ALL } };
const _: () = { fn held(value: clproof_harness::cl::Wait) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_harness::cl::code_name
const _: fn(i32) -> String = clproof_harness::cl::code_name;

// clproof_harness::cl::parameters_of
const _: fn(&str) -> Option<&'static [&'static str]> = clproof_harness::cl::parameters_of;

// clproof_harness::eventually
const _: () = { fn held<Impl0: FnMut() -> clproof_harness::Check<bool>>() { let _: fn(Impl0) -> clproof_harness::Check<bool> = clproof_harness::eventually; } };

// clproof_harness::free_host_memory
const _: fn() -> u64 = clproof_harness::free_host_memory;

// clproof_harness::measure
const _: () = { fn held<Impl0: FnMut(clproof_harness::cl::Queue<'_>) -> clproof_harness::Check, Impl1: FnMut(clproof_harness::cl::Queue<'_>) -> clproof_harness::Check>() { let _: fn(&clproof_harness::cl::Context, std::num::NonZeroUsize, Impl0, Impl1) -> clproof_harness::Check<clproof_harness::Timing> = clproof_harness::measure; } };

// clproof_harness::measure_on_host
const _: () = { fn held<Impl0: FnMut() -> clproof_harness::Check<f64>>() { let _: fn(std::num::NonZeroUsize, Impl0) -> clproof_harness::Check<clproof_harness::Timing> = clproof_harness::measure_on_host; } };

// clproof_harness::printable
const _: fn(&str) -> String = clproof_harness::printable;

// clproof_harness::read_typed_file
const _: fn(&std::path::Path) -> Result<String, String> = clproof_harness::read_typed_file;

// clproof_harness::resident_memory
const _: fn() -> u64 = clproof_harness::resident_memory;

// clproof_harness::run_tests
const _: fn(Vec<clproof_harness::Suite>, clproof_harness::TestOptions, clproof_harness::Invocation) -> std::process::ExitCode = clproof_harness::run_tests;

// clproof_harness::serve_if_worker
const _: fn(fn() -> Vec<clproof_harness::Suite>) = clproof_harness::serve_if_worker;

// clproof_harness::settle
const _: fn() = clproof_harness::settle;

// clproof_harness::size_for
const _: () = { fn held<Impl0: FnMut(clproof_harness::cl::Queue<'_>, u32) -> clproof_harness::Check>() { let _: fn(&clproof_harness::cl::Context, f64, u32, Impl0) -> clproof_harness::Check<u32> = clproof_harness::size_for; } };

// clproof_harness::skip
const _: () = { fn held<T, Impl0: Into<String>>() { let _: fn(Impl0) -> clproof_harness::Check<T> = clproof_harness::skip::<T>; } };

// clproof_harness::stopwatch
const _: () = { fn held<T, Impl0: FnOnce() -> clproof_harness::Check<T>>() { let _: fn(Impl0) -> clproof_harness::Check<(f64, T)> = clproof_harness::stopwatch::<T>; } };

// clproof_harness::timer_disagreement
const _: () = { fn held<Impl0: Fn(clproof_harness::cl::Queue<'_>) -> clproof_harness::Check<clproof_harness::cl::Event>>() { let _: fn(&clproof_harness::cl::Context, Impl0) -> clproof_harness::Check<Option<clproof_harness::Failure>> = clproof_harness::timer_disagreement; } };

// clproof_kernels::device_enqueue
use clproof_kernels::device_enqueue as _;

// clproof_kernels::device_enqueue::SOURCE
const _: &str = clproof_kernels::device_enqueue::SOURCE;

// clproof_kernels::device_info
use clproof_kernels::device_info as _;

// clproof_kernels::device_info::ARGUMENT_LISTS
const _: &str = clproof_kernels::device_info::ARGUMENT_LISTS;

// clproof_kernels::device_info::LIMITS
const _: &str = clproof_kernels::device_info::LIMITS;

// clproof_kernels::device_info::PARAMETER_BLOCK
const _: &str = clproof_kernels::device_info::PARAMETER_BLOCK;

// clproof_kernels::device_info::PREDEFINED
const _: &str = clproof_kernels::device_info::PREDEFINED;

// clproof_kernels::execution
use clproof_kernels::execution as _;

// clproof_kernels::execution::ASYNC_COPY
const _: &str = clproof_kernels::execution::ASYNC_COPY;

// clproof_kernels::execution::ATOMIC_OPERATIONS
const _: &str = clproof_kernels::execution::ATOMIC_OPERATIONS;

// clproof_kernels::execution::ATOMIC_STATICS
const _: &str = clproof_kernels::execution::ATOMIC_STATICS;

// clproof_kernels::execution::BARRIERS
const _: &str = clproof_kernels::execution::BARRIERS;

// clproof_kernels::execution::CENSUS
const _: &str = clproof_kernels::execution::CENSUS;

// clproof_kernels::execution::COLLECTIVES
const _: &str = clproof_kernels::execution::COLLECTIVES;

// clproof_kernels::execution::COMPONENTS
const _: &str = clproof_kernels::execution::COMPONENTS;

// clproof_kernels::execution::EARLY_RETURN
const _: &str = clproof_kernels::execution::EARLY_RETURN;

// clproof_kernels::execution::FAR_LOAD_STORE
const _: &str = clproof_kernels::execution::FAR_LOAD_STORE;

// clproof_kernels::execution::IDS
const _: &str = clproof_kernels::execution::IDS;

// clproof_kernels::execution::LAYOUT
const _: &str = clproof_kernels::execution::LAYOUT;

// clproof_kernels::execution::LOAD_STORE
const _: &str = clproof_kernels::execution::LOAD_STORE;

// clproof_kernels::execution::LOCAL_MEMORY
const _: &str = clproof_kernels::execution::LOCAL_MEMORY;

// clproof_kernels::execution::ORDERING
const _: &str = clproof_kernels::execution::ORDERING;

// clproof_kernels::execution::PRELUDE
const _: &str = clproof_kernels::execution::PRELUDE;

// clproof_kernels::execution::STRUCTS
const _: &str = clproof_kernels::execution::STRUCTS;

// clproof_kernels::fft
use clproof_kernels::fft as _;

// clproof_kernels::fft::Buffer
const _: () = { use clproof_kernels::fft::Buffer::{Input, Output, Scratch, Table}; };
const _: () = { fn held(value: &clproof_kernels::fft::Buffer) { match value {
    clproof_kernels::fft::Buffer::Input(f0) => { let _: *const usize = &raw const *f0; }
    clproof_kernels::fft::Buffer::Output(f0) => { let _: *const usize = &raw const *f0; }
    clproof_kernels::fft::Buffer::Scratch(f0) => { let _: *const usize = &raw const *f0; }
    clproof_kernels::fft::Buffer::Table => { }
} } };
const _: () = { fn held(value: clproof_kernels::fft::Buffer) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_kernels::fft::Launch
const _: () = { fn held(value: &clproof_kernels::fft::Launch) { match value { clproof_kernels::fft::Launch { kernel: f0, summary: f1, buffers: f2, groups: f3, group_size: f4, local_bytes: f5 } => { let _: *const String = &raw const *f0; let _: *const String = &raw const *f1; let _: *const Vec<clproof_kernels::fft::Buffer> = &raw const *f2; let _: *const usize = &raw const *f3; let _: *const usize = &raw const *f4; let _: *const usize = &raw const *f5; } } } };
const _: () = { fn held(value: clproof_kernels::fft::Launch) -> impl Clone + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_kernels::fft::Plan
const _: () = { fn held(value: &clproof_kernels::fft::Plan) { match value { clproof_kernels::fft::Plan { source: f0, table: f1, scratch_bytes: f2, launches: f3, slices: f4 } => { let _: *const String = &raw const *f0; let _: *const Vec<u8> = &raw const *f1; let _: *const Vec<usize> = &raw const *f2; let _: *const Vec<clproof_kernels::fft::Launch> = &raw const *f3; let _: *const usize = &raw const *f4; } } } };
const _: fn(&clproof_reference::fft::Problem, &clproof_kernels::fft::Target) -> clproof_kernels::fft::Plan = <clproof_kernels::fft::Plan>::new;
const _: () = { fn held(value: clproof_kernels::fft::Plan) -> impl Clone + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_kernels::fft::RESET
const _: &str = clproof_kernels::fft::RESET;

// clproof_kernels::fft::Style
const _: () = { use clproof_kernels::fft::Style::{Groups, Vectors}; };
const _: () = { fn held(value: &clproof_kernels::fft::Style) { match value {
    clproof_kernels::fft::Style::Groups => { }
    clproof_kernels::fft::Style::Vectors { bytes: f0 } => { let _: *const usize = &raw const *f0; }
} } };
const _: () = { fn held(value: clproof_kernels::fft::Style) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_kernels::fft::Target
const _: () = { fn held(value: &clproof_kernels::fft::Target) { match value { clproof_kernels::fft::Target { style: f0, group_size: f1, local_bytes: f2, slice_bytes: f3, pair_batches: f4 } => { let _: *const clproof_kernels::fft::Style = &raw const *f0; let _: *const usize = &raw const *f1; let _: *const usize = &raw const *f2; let _: *const usize = &raw const *f3; let _: *const bool = &raw const *f4; } } } };
const _: () = { const fn held() -> usize { <clproof_kernels::fft::Target>::LEAST_LOCAL_BYTES } };
const _: () = { fn held(value: clproof_kernels::fft::Target) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_kernels::images
use clproof_kernels::images as _;

// clproof_kernels::images::ACCESS
const _: &str = clproof_kernels::images::ACCESS;

// clproof_kernels::images::ARGUMENTS
const _: &str = clproof_kernels::images::ARGUMENTS;

// clproof_kernels::language
use clproof_kernels::language as _;

// clproof_kernels::language::Call
const _: () = { fn held<'a>(value: &clproof_kernels::language::Call<'a>) { match value { clproof_kernels::language::Call { operation: f0, width: f1, scalars: f2, literals: f3, rows: f4 } => { let _: *const &'a clproof_reference::language::Operation = &raw const *f0; let _: *const usize = &raw const *f1; let _: *const String = &raw const *f2; let _: *const String = &raw const *f3; let _: *const std::rc::Rc<clproof_reference::language::Rows> = &raw const *f4; } } } };
const _: () = { fn held<'own>(_: &clproof_kernels::language::Call<'own>) { let _: fn(&clproof_kernels::language::Call<'own>) -> usize = <clproof_kernels::language::Call<'own>>::items; } };
const _: () = { fn held<'own>(_: &clproof_kernels::language::Call<'own>) { let _: fn(&clproof_kernels::language::Call<'own>, usize) -> clproof_kernels::language::Call<'own> = <clproof_kernels::language::Call<'own>>::only; } };
const _: () = { fn held<'own>(_: &clproof_kernels::language::Call<'own>) { let _: fn(&clproof_kernels::language::Call<'own>, usize) -> String = <clproof_kernels::language::Call<'own>>::result_type; } };
const _: () = { fn held<'own>(_: &clproof_kernels::language::Call<'own>) { let _: fn(&clproof_kernels::language::Call<'own>, Option<&[u64]>) -> String = <clproof_kernels::language::Call<'own>>::describe; } };
const _: () = { fn held<'a>(value: clproof_kernels::language::Call<'a>) -> impl Clone + Unpin { value } };

// clproof_kernels::language::ENTRY
const _: &str = clproof_kernels::language::ENTRY;

// clproof_kernels::language::Layout
const _: () = { fn held(value: &clproof_kernels::language::Layout) { match value { clproof_kernels::language::Layout { source: f0, input: f1, arrays: f2, output_size: f3, results: f4, guards: f5, .. } => { let _: *const String = &raw const *f0; let _: *const Vec<u8> = &raw const *f1; let _: *const Vec<(std::ops::Range<usize>, clproof_reference::language::Scalar)> = &raw const *f2; let _: *const usize = &raw const *f3; let _: *const Vec<Vec<std::ops::Range<usize>>> = &raw const *f4; let _: *const Vec<std::ops::Range<usize>> = &raw const *f5; } } } };
const _: fn(&[clproof_kernels::language::Call<'_>], usize) -> clproof_kernels::language::Layout = <clproof_kernels::language::Layout>::new;
const _: fn(&clproof_kernels::language::Call<'_>, usize) -> clproof_kernels::language::Layout = <clproof_kernels::language::Layout>::sweep;
const _: () = { fn held(value: clproof_kernels::language::Layout) -> impl Default + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_kernels::memory
use clproof_kernels::memory as _;

// clproof_kernels::memory::SOURCE
const _: &str = clproof_kernels::memory::SOURCE;

// clproof_kernels::pipes
use clproof_kernels::pipes as _;

// clproof_kernels::pipes::SOURCE
const _: &str = clproof_kernels::pipes::SOURCE;

// clproof_kernels::runtime
use clproof_kernels::runtime as _;

// clproof_kernels::runtime::ADVANCE
const _: &str = clproof_kernels::runtime::ADVANCE;

// clproof_kernels::runtime::ARGUMENTS
const _: &str = clproof_kernels::runtime::ARGUMENTS;

// clproof_kernels::runtime::BROKEN
const _: &str = clproof_kernels::runtime::BROKEN;

// clproof_kernels::runtime::CALLEES
const _: &str = clproof_kernels::runtime::CALLEES;

// clproof_kernels::runtime::CALLER
const _: &str = clproof_kernels::runtime::CALLER;

// clproof_kernels::runtime::CHURN
const _: &str = clproof_kernels::runtime::CHURN;

// clproof_kernels::runtime::CONSTANTS
const _: &str = clproof_kernels::runtime::CONSTANTS;

// clproof_kernels::runtime::GENERIC
const _: &str = clproof_kernels::runtime::GENERIC;

// clproof_kernels::runtime::GLOBALS
const _: &str = clproof_kernels::runtime::GLOBALS;

// clproof_kernels::runtime::IDLE
const _: &str = clproof_kernels::runtime::IDLE;

// clproof_kernels::runtime::IDLE_IMAGES
const _: &str = clproof_kernels::runtime::IDLE_IMAGES;

// clproof_kernels::runtime::INNER
const _: &str = clproof_kernels::runtime::INNER;

// clproof_kernels::runtime::OPTIONS
const _: &str = clproof_kernels::runtime::OPTIONS;

// clproof_kernels::runtime::OUTER
const _: &str = clproof_kernels::runtime::OUTER;

// clproof_kernels::runtime::PARAMETERS
const _: &str = clproof_kernels::runtime::PARAMETERS;

// clproof_kernels::runtime::PRINTF
const _: &str = clproof_kernels::runtime::PRINTF;

// clproof_kernels::runtime::SIGNATURES
const _: &str = clproof_kernels::runtime::SIGNATURES;

// clproof_kernels::runtime::SUB_GROUPS
const _: &str = clproof_kernels::runtime::SUB_GROUPS;

// clproof_kernels::runtime::spirv
use clproof_kernels::runtime::spirv as _;

// clproof_kernels::runtime::spirv::FACTOR_ID
const _: u32 = clproof_kernels::runtime::spirv::FACTOR_ID;

// clproof_kernels::runtime::spirv::advance
const _: fn(u32, u8) -> Vec<u8> = clproof_kernels::runtime::spirv::advance;

// clproof_kernels::speed
use clproof_kernels::speed as _;

// clproof_kernels::speed::CHAINS
const _: &str = clproof_kernels::speed::CHAINS;

// clproof_kernels::speed::STREAM
const _: &str = clproof_kernels::speed::STREAM;

// clproof_kernels::svm
use clproof_kernels::svm as _;

// clproof_kernels::svm::SOURCE
const _: &str = clproof_kernels::svm::SOURCE;

// clproof_reference::address_pattern
use clproof_reference::address_pattern as _;

// clproof_reference::address_pattern::bytes
const _: fn(u32, std::ops::Range<u64>) -> Vec<u8> = clproof_reference::address_pattern::bytes;

// clproof_reference::buffers
use clproof_reference::buffers as _;

// clproof_reference::buffers::MapFlags
const _: () = { fn held(value: &clproof_reference::buffers::MapFlags) { match value { clproof_reference::buffers::MapFlags { .. } => { } } } };
const _: () = { const fn held() -> clproof_reference::buffers::MapFlags { <clproof_reference::buffers::MapFlags>::READ } };
const _: () = { const fn held() -> clproof_reference::buffers::MapFlags { <clproof_reference::buffers::MapFlags>::WRITE } };
const _: () = { const fn held() -> clproof_reference::buffers::MapFlags { <clproof_reference::buffers::MapFlags>::WRITE_INVALIDATE_REGION } };
const _: fn() -> clproof_reference::buffers::MapFlags = <clproof_reference::buffers::MapFlags>::empty;
const _: () = { const fn held() -> clproof_reference::buffers::MapFlags { <clproof_reference::buffers::MapFlags>::empty() } };
const _: fn() -> clproof_reference::buffers::MapFlags = <clproof_reference::buffers::MapFlags>::all;
const _: () = { const fn held() -> clproof_reference::buffers::MapFlags { <clproof_reference::buffers::MapFlags>::all() } };
const _: fn(&clproof_reference::buffers::MapFlags) -> u64 = <clproof_reference::buffers::MapFlags>::bits;
const _: () = { const fn held(a0: &clproof_reference::buffers::MapFlags) -> u64 { <clproof_reference::buffers::MapFlags>::bits(a0) } };
const _: fn(u64) -> Option<clproof_reference::buffers::MapFlags> = <clproof_reference::buffers::MapFlags>::from_bits;
const _: () = { const fn held(a0: u64) -> Option<clproof_reference::buffers::MapFlags> { <clproof_reference::buffers::MapFlags>::from_bits(a0) } };
const _: fn(u64) -> clproof_reference::buffers::MapFlags = <clproof_reference::buffers::MapFlags>::from_bits_truncate;
const _: () = { const fn held(a0: u64) -> clproof_reference::buffers::MapFlags { <clproof_reference::buffers::MapFlags>::from_bits_truncate(a0) } };
const _: fn(u64) -> clproof_reference::buffers::MapFlags = <clproof_reference::buffers::MapFlags>::from_bits_retain;
const _: () = { const fn held(a0: u64) -> clproof_reference::buffers::MapFlags { <clproof_reference::buffers::MapFlags>::from_bits_retain(a0) } };
const _: fn(&str) -> Option<clproof_reference::buffers::MapFlags> = <clproof_reference::buffers::MapFlags>::from_name;
const _: fn(&clproof_reference::buffers::MapFlags) -> bool = <clproof_reference::buffers::MapFlags>::is_empty;
const _: () = { const fn held(a0: &clproof_reference::buffers::MapFlags) -> bool { <clproof_reference::buffers::MapFlags>::is_empty(a0) } };
const _: fn(&clproof_reference::buffers::MapFlags) -> bool = <clproof_reference::buffers::MapFlags>::is_all;
const _: () = { const fn held(a0: &clproof_reference::buffers::MapFlags) -> bool { <clproof_reference::buffers::MapFlags>::is_all(a0) } };
const _: fn(&clproof_reference::buffers::MapFlags, clproof_reference::buffers::MapFlags) -> bool = <clproof_reference::buffers::MapFlags>::intersects;
const _: () = { const fn held(a0: &clproof_reference::buffers::MapFlags, a1: clproof_reference::buffers::MapFlags) -> bool { <clproof_reference::buffers::MapFlags>::intersects(a0, a1) } };
const _: fn(&clproof_reference::buffers::MapFlags, clproof_reference::buffers::MapFlags) -> bool = <clproof_reference::buffers::MapFlags>::contains;
const _: () = { const fn held(a0: &clproof_reference::buffers::MapFlags, a1: clproof_reference::buffers::MapFlags) -> bool { <clproof_reference::buffers::MapFlags>::contains(a0, a1) } };
const _: fn(&mut clproof_reference::buffers::MapFlags, clproof_reference::buffers::MapFlags) = <clproof_reference::buffers::MapFlags>::insert;
const _: fn(&mut clproof_reference::buffers::MapFlags, clproof_reference::buffers::MapFlags) = <clproof_reference::buffers::MapFlags>::remove;
const _: fn(&mut clproof_reference::buffers::MapFlags, clproof_reference::buffers::MapFlags) = <clproof_reference::buffers::MapFlags>::toggle;
const _: fn(&mut clproof_reference::buffers::MapFlags, clproof_reference::buffers::MapFlags, bool) = <clproof_reference::buffers::MapFlags>::set;
const _: fn(clproof_reference::buffers::MapFlags, clproof_reference::buffers::MapFlags) -> clproof_reference::buffers::MapFlags = <clproof_reference::buffers::MapFlags>::intersection;
const _: () = { const fn held(a0: clproof_reference::buffers::MapFlags, a1: clproof_reference::buffers::MapFlags) -> clproof_reference::buffers::MapFlags { <clproof_reference::buffers::MapFlags>::intersection(a0, a1) } };
const _: fn(clproof_reference::buffers::MapFlags, clproof_reference::buffers::MapFlags) -> clproof_reference::buffers::MapFlags = <clproof_reference::buffers::MapFlags>::union;
const _: () = { const fn held(a0: clproof_reference::buffers::MapFlags, a1: clproof_reference::buffers::MapFlags) -> clproof_reference::buffers::MapFlags { <clproof_reference::buffers::MapFlags>::union(a0, a1) } };
const _: fn(clproof_reference::buffers::MapFlags, clproof_reference::buffers::MapFlags) -> clproof_reference::buffers::MapFlags = <clproof_reference::buffers::MapFlags>::difference;
const _: () = { const fn held(a0: clproof_reference::buffers::MapFlags, a1: clproof_reference::buffers::MapFlags) -> clproof_reference::buffers::MapFlags { <clproof_reference::buffers::MapFlags>::difference(a0, a1) } };
const _: fn(clproof_reference::buffers::MapFlags, clproof_reference::buffers::MapFlags) -> clproof_reference::buffers::MapFlags = <clproof_reference::buffers::MapFlags>::symmetric_difference;
const _: () = { const fn held(a0: clproof_reference::buffers::MapFlags, a1: clproof_reference::buffers::MapFlags) -> clproof_reference::buffers::MapFlags { <clproof_reference::buffers::MapFlags>::symmetric_difference(a0, a1) } };
const _: fn(clproof_reference::buffers::MapFlags) -> clproof_reference::buffers::MapFlags = <clproof_reference::buffers::MapFlags>::complement;
const _: () = { const fn held(a0: clproof_reference::buffers::MapFlags) -> clproof_reference::buffers::MapFlags { <clproof_reference::buffers::MapFlags>::complement(a0) } };
const _: fn(&clproof_reference::buffers::MapFlags) -> bitflags::iter::Iter<clproof_reference::buffers::MapFlags> = <clproof_reference::buffers::MapFlags>::iter;
const _: () = { const fn held(a0: &clproof_reference::buffers::MapFlags) -> bitflags::iter::Iter<clproof_reference::buffers::MapFlags> { <clproof_reference::buffers::MapFlags>::iter(a0) } };
const _: fn(&clproof_reference::buffers::MapFlags) -> bitflags::iter::IterNames<clproof_reference::buffers::MapFlags> = <clproof_reference::buffers::MapFlags>::iter_names;
const _: () = { const fn held(a0: &clproof_reference::buffers::MapFlags) -> bitflags::iter::IterNames<clproof_reference::buffers::MapFlags> { <clproof_reference::buffers::MapFlags>::iter_names(a0) } };
const _: () = { fn held(value: clproof_reference::buffers::MapFlags) -> impl Clone + Copy + Eq + IntoIterator<Item = clproof_reference::buffers::MapFlags, IntoIter = bitflags::iter::Iter<clproof_reference::buffers::MapFlags>> + PartialEq + Send + Sync + Unpin + bitflags::Flags<Bits = u64> + std::fmt::Binary + std::fmt::Debug + std::fmt::LowerHex + std::fmt::Octal + std::fmt::UpperHex + std::iter::Extend<clproof_reference::buffers::MapFlags> + std::iter::FromIterator<clproof_reference::buffers::MapFlags> + std::ops::BitAnd<Output = clproof_reference::buffers::MapFlags> + std::ops::BitAndAssign + std::ops::BitOr<Output = clproof_reference::buffers::MapFlags> + std::ops::BitOrAssign + std::ops::BitXor<Output = clproof_reference::buffers::MapFlags> + std::ops::BitXorAssign + std::ops::Not<Output = clproof_reference::buffers::MapFlags> + std::ops::Sub<Output = clproof_reference::buffers::MapFlags> + std::ops::SubAssign + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_reference::buffers::MemFlags
const _: () = { fn held(value: &clproof_reference::buffers::MemFlags) { match value { clproof_reference::buffers::MemFlags { .. } => { } } } };
const _: () = { const fn held() -> clproof_reference::buffers::MemFlags { <clproof_reference::buffers::MemFlags>::READ_WRITE } };
const _: () = { const fn held() -> clproof_reference::buffers::MemFlags { <clproof_reference::buffers::MemFlags>::WRITE_ONLY } };
const _: () = { const fn held() -> clproof_reference::buffers::MemFlags { <clproof_reference::buffers::MemFlags>::READ_ONLY } };
const _: () = { const fn held() -> clproof_reference::buffers::MemFlags { <clproof_reference::buffers::MemFlags>::USE_HOST_PTR } };
const _: () = { const fn held() -> clproof_reference::buffers::MemFlags { <clproof_reference::buffers::MemFlags>::ALLOC_HOST_PTR } };
const _: () = { const fn held() -> clproof_reference::buffers::MemFlags { <clproof_reference::buffers::MemFlags>::COPY_HOST_PTR } };
const _: () = { const fn held() -> clproof_reference::buffers::MemFlags { <clproof_reference::buffers::MemFlags>::HOST_WRITE_ONLY } };
const _: () = { const fn held() -> clproof_reference::buffers::MemFlags { <clproof_reference::buffers::MemFlags>::HOST_READ_ONLY } };
const _: () = { const fn held() -> clproof_reference::buffers::MemFlags { <clproof_reference::buffers::MemFlags>::HOST_NO_ACCESS } };
const _: fn() -> clproof_reference::buffers::MemFlags = <clproof_reference::buffers::MemFlags>::empty;
const _: () = { const fn held() -> clproof_reference::buffers::MemFlags { <clproof_reference::buffers::MemFlags>::empty() } };
const _: fn() -> clproof_reference::buffers::MemFlags = <clproof_reference::buffers::MemFlags>::all;
const _: () = { const fn held() -> clproof_reference::buffers::MemFlags { <clproof_reference::buffers::MemFlags>::all() } };
const _: fn(&clproof_reference::buffers::MemFlags) -> u64 = <clproof_reference::buffers::MemFlags>::bits;
const _: () = { const fn held(a0: &clproof_reference::buffers::MemFlags) -> u64 { <clproof_reference::buffers::MemFlags>::bits(a0) } };
const _: fn(u64) -> Option<clproof_reference::buffers::MemFlags> = <clproof_reference::buffers::MemFlags>::from_bits;
const _: () = { const fn held(a0: u64) -> Option<clproof_reference::buffers::MemFlags> { <clproof_reference::buffers::MemFlags>::from_bits(a0) } };
const _: fn(u64) -> clproof_reference::buffers::MemFlags = <clproof_reference::buffers::MemFlags>::from_bits_truncate;
const _: () = { const fn held(a0: u64) -> clproof_reference::buffers::MemFlags { <clproof_reference::buffers::MemFlags>::from_bits_truncate(a0) } };
const _: fn(u64) -> clproof_reference::buffers::MemFlags = <clproof_reference::buffers::MemFlags>::from_bits_retain;
const _: () = { const fn held(a0: u64) -> clproof_reference::buffers::MemFlags { <clproof_reference::buffers::MemFlags>::from_bits_retain(a0) } };
const _: fn(&str) -> Option<clproof_reference::buffers::MemFlags> = <clproof_reference::buffers::MemFlags>::from_name;
const _: fn(&clproof_reference::buffers::MemFlags) -> bool = <clproof_reference::buffers::MemFlags>::is_empty;
const _: () = { const fn held(a0: &clproof_reference::buffers::MemFlags) -> bool { <clproof_reference::buffers::MemFlags>::is_empty(a0) } };
const _: fn(&clproof_reference::buffers::MemFlags) -> bool = <clproof_reference::buffers::MemFlags>::is_all;
const _: () = { const fn held(a0: &clproof_reference::buffers::MemFlags) -> bool { <clproof_reference::buffers::MemFlags>::is_all(a0) } };
const _: fn(&clproof_reference::buffers::MemFlags, clproof_reference::buffers::MemFlags) -> bool = <clproof_reference::buffers::MemFlags>::intersects;
const _: () = { const fn held(a0: &clproof_reference::buffers::MemFlags, a1: clproof_reference::buffers::MemFlags) -> bool { <clproof_reference::buffers::MemFlags>::intersects(a0, a1) } };
const _: fn(&clproof_reference::buffers::MemFlags, clproof_reference::buffers::MemFlags) -> bool = <clproof_reference::buffers::MemFlags>::contains;
const _: () = { const fn held(a0: &clproof_reference::buffers::MemFlags, a1: clproof_reference::buffers::MemFlags) -> bool { <clproof_reference::buffers::MemFlags>::contains(a0, a1) } };
const _: fn(&mut clproof_reference::buffers::MemFlags, clproof_reference::buffers::MemFlags) = <clproof_reference::buffers::MemFlags>::insert;
const _: fn(&mut clproof_reference::buffers::MemFlags, clproof_reference::buffers::MemFlags) = <clproof_reference::buffers::MemFlags>::remove;
const _: fn(&mut clproof_reference::buffers::MemFlags, clproof_reference::buffers::MemFlags) = <clproof_reference::buffers::MemFlags>::toggle;
const _: fn(&mut clproof_reference::buffers::MemFlags, clproof_reference::buffers::MemFlags, bool) = <clproof_reference::buffers::MemFlags>::set;
const _: fn(clproof_reference::buffers::MemFlags, clproof_reference::buffers::MemFlags) -> clproof_reference::buffers::MemFlags = <clproof_reference::buffers::MemFlags>::intersection;
const _: () = { const fn held(a0: clproof_reference::buffers::MemFlags, a1: clproof_reference::buffers::MemFlags) -> clproof_reference::buffers::MemFlags { <clproof_reference::buffers::MemFlags>::intersection(a0, a1) } };
const _: fn(clproof_reference::buffers::MemFlags, clproof_reference::buffers::MemFlags) -> clproof_reference::buffers::MemFlags = <clproof_reference::buffers::MemFlags>::union;
const _: () = { const fn held(a0: clproof_reference::buffers::MemFlags, a1: clproof_reference::buffers::MemFlags) -> clproof_reference::buffers::MemFlags { <clproof_reference::buffers::MemFlags>::union(a0, a1) } };
const _: fn(clproof_reference::buffers::MemFlags, clproof_reference::buffers::MemFlags) -> clproof_reference::buffers::MemFlags = <clproof_reference::buffers::MemFlags>::difference;
const _: () = { const fn held(a0: clproof_reference::buffers::MemFlags, a1: clproof_reference::buffers::MemFlags) -> clproof_reference::buffers::MemFlags { <clproof_reference::buffers::MemFlags>::difference(a0, a1) } };
const _: fn(clproof_reference::buffers::MemFlags, clproof_reference::buffers::MemFlags) -> clproof_reference::buffers::MemFlags = <clproof_reference::buffers::MemFlags>::symmetric_difference;
const _: () = { const fn held(a0: clproof_reference::buffers::MemFlags, a1: clproof_reference::buffers::MemFlags) -> clproof_reference::buffers::MemFlags { <clproof_reference::buffers::MemFlags>::symmetric_difference(a0, a1) } };
const _: fn(clproof_reference::buffers::MemFlags) -> clproof_reference::buffers::MemFlags = <clproof_reference::buffers::MemFlags>::complement;
const _: () = { const fn held(a0: clproof_reference::buffers::MemFlags) -> clproof_reference::buffers::MemFlags { <clproof_reference::buffers::MemFlags>::complement(a0) } };
const _: fn(&clproof_reference::buffers::MemFlags) -> bitflags::iter::Iter<clproof_reference::buffers::MemFlags> = <clproof_reference::buffers::MemFlags>::iter;
const _: () = { const fn held(a0: &clproof_reference::buffers::MemFlags) -> bitflags::iter::Iter<clproof_reference::buffers::MemFlags> { <clproof_reference::buffers::MemFlags>::iter(a0) } };
const _: fn(&clproof_reference::buffers::MemFlags) -> bitflags::iter::IterNames<clproof_reference::buffers::MemFlags> = <clproof_reference::buffers::MemFlags>::iter_names;
const _: () = { const fn held(a0: &clproof_reference::buffers::MemFlags) -> bitflags::iter::IterNames<clproof_reference::buffers::MemFlags> { <clproof_reference::buffers::MemFlags>::iter_names(a0) } };
const _: () = { const fn held() -> clproof_reference::buffers::MemFlags { <clproof_reference::buffers::MemFlags>::KERNEL_ACCESS } };
const _: () = { const fn held() -> clproof_reference::buffers::MemFlags { <clproof_reference::buffers::MemFlags>::PLACEMENT } };
const _: () = { const fn held() -> clproof_reference::buffers::MemFlags { <clproof_reference::buffers::MemFlags>::HOST_ACCESS } };
const _: () = { fn held() -> impl Iterator<Item = clproof_reference::buffers::MemFlags> { <clproof_reference::buffers::MemFlags>::every_set() } };
const _: fn(clproof_reference::buffers::MemFlags) -> bool = <clproof_reference::buffers::MemFlags>::is_valid;
const _: fn(clproof_reference::buffers::MemFlags) -> bool = <clproof_reference::buffers::MemFlags>::takes_host_ptr;
const _: fn(clproof_reference::buffers::MemFlags) -> bool = <clproof_reference::buffers::MemFlags>::host_reads;
const _: fn(clproof_reference::buffers::MemFlags) -> bool = <clproof_reference::buffers::MemFlags>::host_writes;
const _: fn(clproof_reference::buffers::MemFlags) -> bool = <clproof_reference::buffers::MemFlags>::kernel_reads;
const _: fn(clproof_reference::buffers::MemFlags) -> bool = <clproof_reference::buffers::MemFlags>::kernel_writes;
const _: fn(clproof_reference::buffers::MemFlags, bool) -> clproof_reference::buffers::Ruling = <clproof_reference::buffers::MemFlags>::creation;
const _: fn(clproof_reference::buffers::MemFlags, clproof_reference::buffers::MemFlags) -> clproof_reference::buffers::Ruling = <clproof_reference::buffers::MemFlags>::sub_buffer_creation;
const _: fn(clproof_reference::buffers::MemFlags, clproof_reference::buffers::MemFlags) -> clproof_reference::buffers::MemFlags = <clproof_reference::buffers::MemFlags>::inherited_by;
const _: fn(clproof_reference::buffers::MemFlags, clproof_reference::buffers::MemFlags) -> bool = <clproof_reference::buffers::MemFlags>::may_be_reported_as;
const _: () = { fn held(value: clproof_reference::buffers::MemFlags) -> impl Clone + Copy + Eq + IntoIterator<Item = clproof_reference::buffers::MemFlags, IntoIter = bitflags::iter::Iter<clproof_reference::buffers::MemFlags>> + PartialEq + Send + Sync + Unpin + bitflags::Flags<Bits = u64> + std::fmt::Binary + std::fmt::Debug + std::fmt::Display + std::fmt::LowerHex + std::fmt::Octal + std::fmt::UpperHex + std::iter::Extend<clproof_reference::buffers::MemFlags> + std::iter::FromIterator<clproof_reference::buffers::MemFlags> + std::ops::BitAnd<Output = clproof_reference::buffers::MemFlags> + std::ops::BitAndAssign + std::ops::BitOr<Output = clproof_reference::buffers::MemFlags> + std::ops::BitOrAssign + std::ops::BitXor<Output = clproof_reference::buffers::MemFlags> + std::ops::BitXorAssign + std::ops::Not<Output = clproof_reference::buffers::MemFlags> + std::ops::Sub<Output = clproof_reference::buffers::MemFlags> + std::ops::SubAssign + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_reference::buffers::Model
const _: () = { fn held(value: &clproof_reference::buffers::Model) { match value { clproof_reference::buffers::Model { .. } => { } } } };
const _: fn(&mut clproof_reference::buffers::Model, clproof_reference::buffers::MemFlags, Vec<u8>) -> clproof_reference::buffers::Object = <clproof_reference::buffers::Model>::buffer;
const _: fn(&mut clproof_reference::buffers::Model, clproof_reference::buffers::Object, clproof_reference::buffers::MemFlags, std::ops::Range<usize>) -> clproof_reference::buffers::Object = <clproof_reference::buffers::Model>::sub_buffer;
const _: () = { fn held(a0: &clproof_reference::buffers::Model) -> impl Iterator<Item = clproof_reference::buffers::Object> + use<> { <clproof_reference::buffers::Model>::objects(a0) } };
const _: fn(&clproof_reference::buffers::Model, clproof_reference::buffers::Object) -> clproof_reference::buffers::MemFlags = <clproof_reference::buffers::Model>::flags;
const _: fn(&clproof_reference::buffers::Model, clproof_reference::buffers::Object) -> clproof_reference::buffers::Object = <clproof_reference::buffers::Model>::root;
const _: fn(&clproof_reference::buffers::Model, clproof_reference::buffers::Object) -> usize = <clproof_reference::buffers::Model>::origin;
const _: fn(&clproof_reference::buffers::Model, clproof_reference::buffers::Object) -> usize = <clproof_reference::buffers::Model>::size;
const _: () = { fn held<'lent>(_: &'lent clproof_reference::buffers::Model) { let _: fn(&'lent clproof_reference::buffers::Model, clproof_reference::buffers::Object) -> &'lent [u8] = <clproof_reference::buffers::Model>::bytes; } };
const _: fn(&clproof_reference::buffers::Model, &clproof_reference::buffers::Op) -> clproof_reference::buffers::Ruling = <clproof_reference::buffers::Model>::rule;
const _: fn(&mut clproof_reference::buffers::Model, &clproof_reference::buffers::Op, &mut [u8]) = <clproof_reference::buffers::Model>::apply;
const _: () = { fn held(value: clproof_reference::buffers::Model) -> impl Clone + Default + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_reference::buffers::Object
const _: () = { fn held(value: &clproof_reference::buffers::Object) { match value { clproof_reference::buffers::Object(f0) => { let _: *const usize = &raw const *f0; } } } };
const _: () = { fn held(value: clproof_reference::buffers::Object) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_reference::buffers::Op
const _: () = { use clproof_reference::buffers::Op::{Read, Write, ReadRect, WriteRect, Copy, CopyRect, Fill, Map, Migrate, Kernel}; };
const _: () = { fn held(value: &clproof_reference::buffers::Op) { match value {
    clproof_reference::buffers::Op::Read { at: f0, size: f1 } => { let _: *const (clproof_reference::buffers::Object, usize) = &raw const *f0; let _: *const usize = &raw const *f1; }
    clproof_reference::buffers::Op::Write { at: f0, size: f1 } => { let _: *const (clproof_reference::buffers::Object, usize) = &raw const *f0; let _: *const usize = &raw const *f1; }
    clproof_reference::buffers::Op::ReadRect { at: f0, host: f1, region: f2 } => { let _: *const (clproof_reference::buffers::Object, clproof_reference::buffers::Side) = &raw const *f0; let _: *const clproof_reference::buffers::Side = &raw const *f1; let _: *const [usize; 3] = &raw const *f2; }
    clproof_reference::buffers::Op::WriteRect { at: f0, host: f1, region: f2 } => { let _: *const (clproof_reference::buffers::Object, clproof_reference::buffers::Side) = &raw const *f0; let _: *const clproof_reference::buffers::Side = &raw const *f1; let _: *const [usize; 3] = &raw const *f2; }
    clproof_reference::buffers::Op::Copy { at: f0, to: f1, size: f2 } => { let _: *const (clproof_reference::buffers::Object, usize) = &raw const *f0; let _: *const (clproof_reference::buffers::Object, usize) = &raw const *f1; let _: *const usize = &raw const *f2; }
    clproof_reference::buffers::Op::CopyRect { at: f0, to: f1, region: f2 } => { let _: *const (clproof_reference::buffers::Object, clproof_reference::buffers::Side) = &raw const *f0; let _: *const (clproof_reference::buffers::Object, clproof_reference::buffers::Side) = &raw const *f1; let _: *const [usize; 3] = &raw const *f2; }
    clproof_reference::buffers::Op::Fill { at: f0, size: f1, pattern: f2 } => { let _: *const (clproof_reference::buffers::Object, usize) = &raw const *f0; let _: *const usize = &raw const *f1; let _: *const usize = &raw const *f2; }
    clproof_reference::buffers::Op::Map { at: f0, size: f1, flags: f2 } => { let _: *const (clproof_reference::buffers::Object, usize) = &raw const *f0; let _: *const usize = &raw const *f1; let _: *const clproof_reference::buffers::MapFlags = &raw const *f2; }
    clproof_reference::buffers::Op::Migrate { object: f0, to_host: f1 } => { let _: *const clproof_reference::buffers::Object = &raw const *f0; let _: *const bool = &raw const *f1; }
    clproof_reference::buffers::Op::Kernel { at: f0, to: f1, size: f2, constant: f3 } => { let _: *const (clproof_reference::buffers::Object, usize) = &raw const *f0; let _: *const (clproof_reference::buffers::Object, usize) = &raw const *f1; let _: *const usize = &raw const *f2; let _: *const bool = &raw const *f3; }
} } };
const _: fn(&clproof_reference::buffers::Op) -> bool = <clproof_reference::buffers::Op>::is_invalid_since_3_1;
const _: fn(&clproof_reference::buffers::Op) -> usize = <clproof_reference::buffers::Op>::host_size;
const _: () = { fn held(value: clproof_reference::buffers::Op) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_reference::buffers::Refusal
const _: () = { use clproof_reference::buffers::Refusal::{CopyOverlap, InvalidValue, InvalidHostPtr, InvalidOperation}; };
const _: () = { fn held(value: &clproof_reference::buffers::Refusal) { match value {
    clproof_reference::buffers::Refusal::CopyOverlap => { }
    clproof_reference::buffers::Refusal::InvalidValue => { }
    clproof_reference::buffers::Refusal::InvalidHostPtr => { }
    clproof_reference::buffers::Refusal::InvalidOperation => { }
    _ => {}
} } };
const _: () = { fn held(value: clproof_reference::buffers::Refusal) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_reference::buffers::Ruling
const _: () = { use clproof_reference::buffers::Ruling::{Valid, Refused, Undefined}; };
const _: () = { fn held(value: &clproof_reference::buffers::Ruling) { match value {
    clproof_reference::buffers::Ruling::Valid => { }
    clproof_reference::buffers::Ruling::Refused(f0) => { let _: *const Vec<clproof_reference::buffers::Refusal> = &raw const *f0; }
    clproof_reference::buffers::Ruling::Undefined => { }
} } };
const _: () = { fn held(value: clproof_reference::buffers::Ruling) -> impl Clone + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_reference::buffers::Side
const _: () = { fn held(value: &clproof_reference::buffers::Side) { match value { clproof_reference::buffers::Side { origin: f0, pitches: f1 } => { let _: *const [usize; 3] = &raw const *f0; let _: *const [usize; 2] = &raw const *f1; } } } };
const _: fn(&clproof_reference::buffers::Side, [usize; 3]) -> usize = <clproof_reference::buffers::Side>::end;
const _: fn(&clproof_reference::buffers::Side, [usize; 3]) -> usize = <clproof_reference::buffers::Side>::padded_end;
const _: () = { fn held(value: clproof_reference::buffers::Side) -> impl Clone + Copy + Default + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_reference::execution
use clproof_reference::execution as _;

// clproof_reference::execution::Class
const _: () = { use clproof_reference::execution::Class::{Signed, Unsigned, Float}; };
const _: () = { fn held(value: &clproof_reference::execution::Class) { match value {
    clproof_reference::execution::Class::Signed => { }
    clproof_reference::execution::Class::Unsigned => { }
    clproof_reference::execution::Class::Float(f0) => { let _: *const u32 = &raw const *f0; }
} } };
const _: () = { fn held(value: clproof_reference::execution::Class) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_reference::execution::Element
const _: () = { fn held(value: &clproof_reference::execution::Element) { match value { clproof_reference::execution::Element { name: f0, size: f1, class: f2 } => { let _: *const &'static str = &raw const *f0; let _: *const usize = &raw const *f1; let _: *const clproof_reference::execution::Class = &raw const *f2; } } } };
const _: () = { const fn held() -> clproof_reference::execution::Element { <clproof_reference::execution::Element>::CHAR } };
const _: () = { const fn held() -> clproof_reference::execution::Element { <clproof_reference::execution::Element>::UCHAR } };
const _: () = { const fn held() -> clproof_reference::execution::Element { <clproof_reference::execution::Element>::SHORT } };
const _: () = { const fn held() -> clproof_reference::execution::Element { <clproof_reference::execution::Element>::USHORT } };
const _: () = { const fn held() -> clproof_reference::execution::Element { <clproof_reference::execution::Element>::INT } };
const _: () = { const fn held() -> clproof_reference::execution::Element { <clproof_reference::execution::Element>::UINT } };
const _: () = { const fn held() -> clproof_reference::execution::Element { <clproof_reference::execution::Element>::LONG } };
const _: () = { const fn held() -> clproof_reference::execution::Element { <clproof_reference::execution::Element>::ULONG } };
const _: () = { const fn held() -> clproof_reference::execution::Element { <clproof_reference::execution::Element>::HALF } };
const _: () = { const fn held() -> clproof_reference::execution::Element { <clproof_reference::execution::Element>::FLOAT } };
const _: () = { const fn held() -> clproof_reference::execution::Element { <clproof_reference::execution::Element>::DOUBLE } };
const _: () = { const fn held() -> [clproof_reference::execution::Element; 11] { <clproof_reference::execution::Element>::ALL } };
const _: () = { const fn held() -> [usize; 5] { <clproof_reference::execution::Element>::WIDTHS } };
const _: fn(clproof_reference::execution::Element, usize) -> String = <clproof_reference::execution::Element>::vector;
const _: fn(clproof_reference::execution::Element) -> bool = <clproof_reference::execution::Element>::is_float;
const _: fn(clproof_reference::execution::Element) -> u64 = <clproof_reference::execution::Element>::mask;
const _: fn(clproof_reference::execution::Element) -> u64 = <clproof_reference::execution::Element>::sign;
const _: fn(clproof_reference::execution::Element) -> u64 = <clproof_reference::execution::Element>::greatest;
const _: fn(clproof_reference::execution::Element) -> u64 = <clproof_reference::execution::Element>::least;
const _: fn(clproof_reference::execution::Element, i64) -> u64 = <clproof_reference::execution::Element>::from_whole;
const _: fn(clproof_reference::execution::Element, u64) -> i64 = <clproof_reference::execution::Element>::to_whole;
const _: fn(clproof_reference::execution::Element, u64, u64) -> std::cmp::Ordering = <clproof_reference::execution::Element>::compare;
const _: fn(clproof_reference::execution::Element, u64) -> u64 = <clproof_reference::execution::Element>::ordinary;
const _: fn(clproof_reference::execution::Element) -> Vec<u64> = <clproof_reference::execution::Element>::special_values;
const _: () = { fn held(value: clproof_reference::execution::Element) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_reference::execution::Group
const _: () = { fn held(value: &clproof_reference::execution::Group) { match value { clproof_reference::execution::Group { id: f0, size: f1 } => { let _: *const [usize; 3] = &raw const *f0; let _: *const [usize; 3] = &raw const *f1; } } } };
const _: fn(&clproof_reference::execution::Group) -> usize = <clproof_reference::execution::Group>::items;
const _: () = { fn held(a0: &clproof_reference::execution::Group) -> impl Iterator<Item = [usize; 3]> + use<> { <clproof_reference::execution::Group>::local_ids(a0) } };
const _: () = { fn held(value: clproof_reference::execution::Group) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_reference::execution::NdRange
const _: () = { fn held(value: &clproof_reference::execution::NdRange) { match value { clproof_reference::execution::NdRange { offset: f0, global: f1, local: f2 } => { let _: *const Option<Vec<usize>> = &raw const *f0; let _: *const Vec<usize> = &raw const *f1; let _: *const Option<Vec<usize>> = &raw const *f2; } } } };
const _: fn(&[usize]) -> clproof_reference::execution::NdRange = <clproof_reference::execution::NdRange>::free;
const _: fn(&[usize], &[usize]) -> clproof_reference::execution::NdRange = <clproof_reference::execution::NdRange>::of_groups;
const _: fn(clproof_reference::execution::NdRange) -> clproof_reference::execution::NdRange = <clproof_reference::execution::NdRange>::non_uniform;
const _: fn(&clproof_reference::execution::NdRange) -> [usize; 3] = <clproof_reference::execution::NdRange>::global_offset;
const _: fn(&clproof_reference::execution::NdRange) -> [usize; 3] = <clproof_reference::execution::NdRange>::global_size;
const _: fn(&clproof_reference::execution::NdRange) -> [usize; 3] = <clproof_reference::execution::NdRange>::local_size;
const _: fn(&clproof_reference::execution::NdRange) -> [usize; 3] = <clproof_reference::execution::NdRange>::group_counts;
const _: fn(&clproof_reference::execution::NdRange) -> usize = <clproof_reference::execution::NdRange>::items;
const _: () = { fn held(a0: &clproof_reference::execution::NdRange) -> impl Iterator<Item = clproof_reference::execution::Group> + use<> { <clproof_reference::execution::NdRange>::groups(a0) } };
const _: () = { fn held(value: clproof_reference::execution::NdRange) -> impl Clone + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_reference::execution::atomic
use clproof_reference::execution::atomic as _;

// clproof_reference::execution::atomic::Conflict
const _: () = { use clproof_reference::execution::atomic::Conflict::{Unbalanced, Unreached}; };
const _: () = { fn held(value: &clproof_reference::execution::atomic::Conflict) { match value {
    clproof_reference::execution::atomic::Conflict::Unbalanced { value: f0, found: f1, stored: f2 } => { let _: *const u64 = &raw const *f0; let _: *const usize = &raw const *f1; let _: *const usize = &raw const *f2; }
    clproof_reference::execution::atomic::Conflict::Unreached(f0) => { let _: *const u64 = &raw const *f0; }
} } };
const _: () = { fn held(value: clproof_reference::execution::atomic::Conflict) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::error::Error + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_reference::execution::atomic::Operation
const _: () = { use clproof_reference::execution::atomic::Operation::{Add, Sub, Inc, Dec, Min, Max, And, Or, Xor, Exchange, Load, Store}; };
const _: () = { use clproof_reference::execution::atomic::Operation::*; assert!(Add as i128 == 0 && Sub as i128 == 1 && Inc as i128 == 2 && Dec as i128 == 3 && Min as i128 == 4 && Max as i128 == 5 && And as i128 == 6 && Or as i128 == 7 && Xor as i128 == 8 && Exchange as i128 == 9 && Load as i128 == 10 && Store as i128 == 11); };
const _: () = { fn held(value: &clproof_reference::execution::atomic::Operation) { match value {
    clproof_reference::execution::atomic::Operation::Add => { }
    clproof_reference::execution::atomic::Operation::Sub => { }
    clproof_reference::execution::atomic::Operation::Inc => { }
    clproof_reference::execution::atomic::Operation::Dec => { }
    clproof_reference::execution::atomic::Operation::Min => { }
    clproof_reference::execution::atomic::Operation::Max => { }
    clproof_reference::execution::atomic::Operation::And => { }
    clproof_reference::execution::atomic::Operation::Or => { }
    clproof_reference::execution::atomic::Operation::Xor => { }
    clproof_reference::execution::atomic::Operation::Exchange => { }
    clproof_reference::execution::atomic::Operation::Load => { }
    clproof_reference::execution::atomic::Operation::Store => { }
} } };
const _: fn(clproof_reference::execution::atomic::Operation, clproof_reference::execution::Element, u64, u64) -> u64 = <clproof_reference::execution::atomic::Operation>::apply;
const _: () = { fn held(value: clproof_reference::execution::atomic::Operation) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_reference::execution::atomic::Step
const _: () = { fn held(value: &clproof_reference::execution::atomic::Step) { match value { clproof_reference::execution::atomic::Step { found: f0, left: f1 } => { let _: *const Option<u64> = &raw const *f0; let _: *const u64 = &raw const *f1; } } } };
const _: () = { fn held(value: clproof_reference::execution::atomic::Step) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_reference::execution::atomic::check_history
const _: fn(u64, &[clproof_reference::execution::atomic::Step], u64) -> Result<(), clproof_reference::execution::atomic::Conflict> = clproof_reference::execution::atomic::check_history;

// clproof_reference::execution::collective
use clproof_reference::execution::collective as _;

// clproof_reference::execution::collective::Collective
const _: () = { use clproof_reference::execution::collective::Collective::{Reduce, Inclusive, Exclusive, Clustered, Broadcast, BroadcastFirst, Shuffle, ShuffleXor, ShuffleUp, ShuffleDown, Rotate, Elect, AllEqual, Ballot, InverseBallot, BitExtract, BitCount, BitsInclusive, BitsExclusive, LowestBit, HighestBit, Mask}; };
const _: () = { fn held(value: &clproof_reference::execution::collective::Collective) { match value {
    clproof_reference::execution::collective::Collective::Reduce(f0) => { let _: *const clproof_reference::execution::collective::Operator = &raw const *f0; }
    clproof_reference::execution::collective::Collective::Inclusive(f0) => { let _: *const clproof_reference::execution::collective::Operator = &raw const *f0; }
    clproof_reference::execution::collective::Collective::Exclusive(f0) => { let _: *const clproof_reference::execution::collective::Operator = &raw const *f0; }
    clproof_reference::execution::collective::Collective::Clustered(f0, f1) => { let _: *const clproof_reference::execution::collective::Operator = &raw const *f0; let _: *const usize = &raw const *f1; }
    clproof_reference::execution::collective::Collective::Broadcast => { }
    clproof_reference::execution::collective::Collective::BroadcastFirst => { }
    clproof_reference::execution::collective::Collective::Shuffle => { }
    clproof_reference::execution::collective::Collective::ShuffleXor => { }
    clproof_reference::execution::collective::Collective::ShuffleUp => { }
    clproof_reference::execution::collective::Collective::ShuffleDown => { }
    clproof_reference::execution::collective::Collective::Rotate(f0) => { let _: *const Option<usize> = &raw const *f0; }
    clproof_reference::execution::collective::Collective::Elect => { }
    clproof_reference::execution::collective::Collective::AllEqual => { }
    clproof_reference::execution::collective::Collective::Ballot => { }
    clproof_reference::execution::collective::Collective::InverseBallot => { }
    clproof_reference::execution::collective::Collective::BitExtract => { }
    clproof_reference::execution::collective::Collective::BitCount => { }
    clproof_reference::execution::collective::Collective::BitsInclusive => { }
    clproof_reference::execution::collective::Collective::BitsExclusive => { }
    clproof_reference::execution::collective::Collective::LowestBit => { }
    clproof_reference::execution::collective::Collective::HighestBit => { }
    clproof_reference::execution::collective::Collective::Mask(f0) => { let _: *const &'static [std::cmp::Ordering] = &raw const *f0; }
} } };
const _: fn(clproof_reference::execution::collective::Collective, clproof_reference::execution::Element, &clproof_reference::execution::collective::Team<'_>) -> Vec<Option<Vec<u64>>> = <clproof_reference::execution::collective::Collective>::results;
const _: () = { fn held(value: clproof_reference::execution::collective::Collective) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_reference::execution::collective::Member
const _: () = { fn held<'a>(value: &clproof_reference::execution::collective::Member<'a>) { match value { clproof_reference::execution::collective::Member { value: f0, pick: f1, active: f2 } => { let _: *const &'a [u64] = &raw const *f0; let _: *const usize = &raw const *f1; let _: *const bool = &raw const *f2; } } } };
const _: () = { fn held<'a>(value: clproof_reference::execution::collective::Member<'a>) -> impl Clone + Copy + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_reference::execution::collective::Operator
const _: () = { use clproof_reference::execution::collective::Operator::{Add, Mul, Min, Max, And, Or, Xor, LogicalAnd, LogicalOr, LogicalXor}; };
const _: () = { use clproof_reference::execution::collective::Operator::*; assert!(Add as i128 == 0 && Mul as i128 == 1 && Min as i128 == 2 && Max as i128 == 3 && And as i128 == 4 && Or as i128 == 5 && Xor as i128 == 6 && LogicalAnd as i128 == 7 && LogicalOr as i128 == 8 && LogicalXor as i128 == 9); };
const _: () = { fn held(value: &clproof_reference::execution::collective::Operator) { match value {
    clproof_reference::execution::collective::Operator::Add => { }
    clproof_reference::execution::collective::Operator::Mul => { }
    clproof_reference::execution::collective::Operator::Min => { }
    clproof_reference::execution::collective::Operator::Max => { }
    clproof_reference::execution::collective::Operator::And => { }
    clproof_reference::execution::collective::Operator::Or => { }
    clproof_reference::execution::collective::Operator::Xor => { }
    clproof_reference::execution::collective::Operator::LogicalAnd => { }
    clproof_reference::execution::collective::Operator::LogicalOr => { }
    clproof_reference::execution::collective::Operator::LogicalXor => { }
} } };
const _: () = { fn held(value: clproof_reference::execution::collective::Operator) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_reference::execution::collective::Team
const _: () = { fn held<'a>(value: &clproof_reference::execution::collective::Team<'a>) { match value { clproof_reference::execution::collective::Team { members: f0, pick: f1, widest: f2 } => { let _: *const Vec<clproof_reference::execution::collective::Member<'a>> = &raw const *f0; let _: *const usize = &raw const *f1; let _: *const usize = &raw const *f2; } } } };
const _: () = { fn held<'a>(value: clproof_reference::execution::collective::Team<'a>) -> impl Clone + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_reference::execution::layout
use clproof_reference::execution::layout as _;

// clproof_reference::execution::layout::Field
const _: () = { fn held(value: &clproof_reference::execution::layout::Field) { match value { clproof_reference::execution::layout::Field { path: f0, element: f1, width: f2, offset: f3 } => { let _: *const String = &raw const *f0; let _: *const clproof_reference::execution::Element = &raw const *f1; let _: *const usize = &raw const *f2; let _: *const usize = &raw const *f3; } } } };
const _: () = { fn held(value: clproof_reference::execution::layout::Field) -> impl Clone + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_reference::execution::layout::Shape
const _: () = { use clproof_reference::execution::layout::Shape::{Vector, Array, Struct, Packed, Union}; };
const _: () = { fn held(value: &clproof_reference::execution::layout::Shape) { match value {
    clproof_reference::execution::layout::Shape::Vector(f0, f1) => { let _: *const clproof_reference::execution::Element = &raw const *f0; let _: *const usize = &raw const *f1; }
    clproof_reference::execution::layout::Shape::Array(f0, f1) => { let _: *const Box<clproof_reference::execution::layout::Shape> = &raw const *f0; let _: *const usize = &raw const *f1; }
    clproof_reference::execution::layout::Shape::Struct(f0) => { let _: *const Vec<clproof_reference::execution::layout::Shape> = &raw const *f0; }
    clproof_reference::execution::layout::Shape::Packed(f0) => { let _: *const Vec<clproof_reference::execution::layout::Shape> = &raw const *f0; }
    clproof_reference::execution::layout::Shape::Union(f0) => { let _: *const Vec<clproof_reference::execution::layout::Shape> = &raw const *f0; }
} } };
const _: fn(&clproof_reference::execution::layout::Shape) -> usize = <clproof_reference::execution::layout::Shape>::size;
const _: fn(&clproof_reference::execution::layout::Shape) -> usize = <clproof_reference::execution::layout::Shape>::alignment;
const _: fn(&clproof_reference::execution::layout::Shape) -> Vec<clproof_reference::execution::layout::Field> = <clproof_reference::execution::layout::Shape>::fields;
const _: fn(&clproof_reference::execution::layout::Shape, &str) -> String = <clproof_reference::execution::layout::Shape>::declare;
const _: () = { fn held(value: clproof_reference::execution::layout::Shape) -> impl Clone + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_reference::fft
use clproof_reference::fft as _;

// clproof_reference::fft::Complex64
const _: fn(clproof_reference::fft::Complex64) -> num_complex::Complex64 = |value| value;

// clproof_reference::fft::Direction
const _: () = { use clproof_reference::fft::Direction::{Forward, Backward}; };
const _: () = { use clproof_reference::fft::Direction::*; assert!(Forward as i128 == 0 && Backward as i128 == 1); };
const _: () = { fn held(value: &clproof_reference::fft::Direction) { match value {
    clproof_reference::fft::Direction::Forward => { }
    clproof_reference::fft::Direction::Backward => { }
} } };
const _: () = { fn held(value: clproof_reference::fft::Direction) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_reference::fft::Element
const _: () = { fn held(value: &clproof_reference::fft::Element) { match value { clproof_reference::fft::Element { at: f0, expected: f1, actual: f2, peak: f3, error: f4 } => { let _: *const [usize; 4] = &raw const *f0; let _: *const num_complex::Complex64 = &raw const *f1; let _: *const num_complex::Complex64 = &raw const *f2; let _: *const f64 = &raw const *f3; let _: *const f64 = &raw const *f4; } } } };
const _: () = { fn held(value: clproof_reference::fft::Element) -> impl Clone + Copy + Default + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_reference::fft::Image
const _: () = { fn held(value: &clproof_reference::fft::Image) { match value { clproof_reference::fft::Image { planes: f0 } => { let _: *const Vec<Vec<u8>> = &raw const *f0; } } } };
const _: fn(&clproof_reference::fft::Problem, clproof_reference::fft::Side) -> usize = <clproof_reference::fft::Image>::plane_bytes;
const _: fn(&clproof_reference::fft::Problem, clproof_reference::fft::Side) -> clproof_reference::fft::Image = <clproof_reference::fft::Image>::poisoned;
const _: () = { fn held<Impl0: FnMut([usize; 4]) -> num_complex::Complex64>() { let _: fn(&clproof_reference::fft::Problem, Impl0) -> clproof_reference::fft::Image = <clproof_reference::fft::Image>::input; } };
const _: fn(&clproof_reference::fft::Image, &clproof_reference::fft::Problem, clproof_reference::fft::Side, [usize; 4]) -> num_complex::Complex64 = <clproof_reference::fft::Image>::get;
const _: fn(&mut clproof_reference::fft::Image, &clproof_reference::fft::Problem, clproof_reference::fft::Side, [usize; 4], num_complex::Complex64) = <clproof_reference::fft::Image>::set;
const _: fn(&clproof_reference::fft::Image, &clproof_reference::fft::Image) -> Option<(usize, usize)> = <clproof_reference::fft::Image>::first_difference;
const _: fn(&clproof_reference::fft::Image, &clproof_reference::fft::Image, &clproof_reference::fft::Problem) -> Option<(usize, usize)> = <clproof_reference::fft::Image>::stray_write;
const _: () = { fn held(value: clproof_reference::fft::Image) -> impl Clone + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_reference::fft::Layout
const _: () = { use clproof_reference::fft::Layout::{Interleaved, Planar, HermitianInterleaved, HermitianPlanar, Real}; };
const _: () = { use clproof_reference::fft::Layout::*; assert!(Interleaved as i128 == 1 && Planar as i128 == 2 && HermitianInterleaved as i128 == 3 && HermitianPlanar as i128 == 4 && Real as i128 == 5); };
const _: () = { fn held(value: &clproof_reference::fft::Layout) { match value {
    clproof_reference::fft::Layout::Interleaved => { }
    clproof_reference::fft::Layout::Planar => { }
    clproof_reference::fft::Layout::HermitianInterleaved => { }
    clproof_reference::fft::Layout::HermitianPlanar => { }
    clproof_reference::fft::Layout::Real => { }
} } };
const _: () = { const fn held() -> [clproof_reference::fft::Layout; 5] { <clproof_reference::fft::Layout>::ALL } };
const _: fn(clproof_reference::fft::Layout) -> bool = <clproof_reference::fft::Layout>::is_hermitian;
const _: fn(clproof_reference::fft::Layout) -> usize = <clproof_reference::fft::Layout>::planes;
const _: fn(clproof_reference::fft::Layout) -> usize = <clproof_reference::fft::Layout>::width;
const _: fn(clproof_reference::fft::Layout, clproof_reference::fft::Layout, bool) -> bool = <clproof_reference::fft::Layout>::leads_to;
const _: () = { fn held(value: clproof_reference::fft::Layout) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_reference::fft::Precision
const _: () = { use clproof_reference::fft::Precision::{Single, Double}; };
const _: () = { use clproof_reference::fft::Precision::*; assert!(Single as i128 == 0 && Double as i128 == 1); };
const _: () = { fn held(value: &clproof_reference::fft::Precision) { match value {
    clproof_reference::fft::Precision::Single => { }
    clproof_reference::fft::Precision::Double => { }
} } };
const _: fn(clproof_reference::fft::Precision) -> usize = <clproof_reference::fft::Precision>::bytes;
const _: fn(clproof_reference::fft::Precision) -> f64 = <clproof_reference::fft::Precision>::epsilon;
const _: () = { fn held(value: clproof_reference::fft::Precision) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_reference::fft::Problem
const _: () = { fn held(value: &clproof_reference::fft::Problem) { match value { clproof_reference::fft::Problem { lengths: f0, batch: f1, precision: f2, direction: f3, in_place: f4, input: f5, output: f6 } => { let _: *const [usize; 3] = &raw const *f0; let _: *const usize = &raw const *f1; let _: *const clproof_reference::fft::Precision = &raw const *f2; let _: *const clproof_reference::fft::Direction = &raw const *f3; let _: *const bool = &raw const *f4; let _: *const clproof_reference::fft::Storage = &raw const *f5; let _: *const clproof_reference::fft::Storage = &raw const *f6; } } } };
const _: fn([usize; 3], usize) -> clproof_reference::fft::Problem = <clproof_reference::fft::Problem>::new;
const _: fn(clproof_reference::fft::Problem) -> Result<clproof_reference::fft::Problem, clproof_reference::fft::Refusal> = <clproof_reference::fft::Problem>::checked;
const _: () = { fn held<'lent>(_: &'lent clproof_reference::fft::Problem) { let _: fn(&'lent clproof_reference::fft::Problem, clproof_reference::fft::Side) -> &'lent clproof_reference::fft::Storage = <clproof_reference::fft::Problem>::storage; } };
const _: fn(&clproof_reference::fft::Problem, clproof_reference::fft::Side) -> [usize; 4] = <clproof_reference::fft::Problem>::counts;
const _: fn(&clproof_reference::fft::Problem) -> usize = <clproof_reference::fft::Problem>::points;
const _: fn(&clproof_reference::fft::Problem) -> bool = <clproof_reference::fft::Problem>::is_real;
const _: fn(&clproof_reference::fft::Problem, clproof_reference::fft::Side) -> usize = <clproof_reference::fft::Problem>::buffer_bytes;
const _: () = { fn held(a0: &clproof_reference::fft::Problem, a1: clproof_reference::fft::Side, a2: usize) -> impl Iterator<Item = [usize; 4]> + use<> { <clproof_reference::fft::Problem>::indices(a0, a1, a2) } };
const _: () = { fn held(value: clproof_reference::fft::Problem) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_reference::fft::Refusal
const _: () = { fn held(value: &clproof_reference::fft::Refusal) { match value { clproof_reference::fft::Refusal { .. } => { } } } };
const _: () = { fn held(value: clproof_reference::fft::Refusal) -> impl Clone + Eq + PartialEq + Send + Sync + Unpin + std::error::Error + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_reference::fft::Roots
const _: () = { fn held(value: &clproof_reference::fft::Roots) { match value { clproof_reference::fft::Roots { .. } => { } } } };
const _: fn(usize) -> clproof_reference::fft::Roots = <clproof_reference::fft::Roots>::new;
const _: fn(&clproof_reference::fft::Roots, usize) -> num_complex::Complex64 = <clproof_reference::fft::Roots>::get;
const _: () = { fn held(value: clproof_reference::fft::Roots) -> impl Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_reference::fft::Side
const _: () = { use clproof_reference::fft::Side::{Input, Output}; };
const _: () = { use clproof_reference::fft::Side::*; assert!(Input as i128 == 0 && Output as i128 == 1); };
const _: () = { fn held(value: &clproof_reference::fft::Side) { match value {
    clproof_reference::fft::Side::Input => { }
    clproof_reference::fft::Side::Output => { }
} } };
const _: fn(clproof_reference::fft::Side) -> [&'static str; 4] = <clproof_reference::fft::Side>::stride_options;
const _: () = { fn held(value: clproof_reference::fft::Side) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_reference::fft::Storage
const _: () = { fn held(value: &clproof_reference::fft::Storage) { match value { clproof_reference::fft::Storage { layout: f0, strides: f1 } => { let _: *const clproof_reference::fft::Layout = &raw const *f0; let _: *const [usize; 4] = &raw const *f1; } } } };
const _: fn(clproof_reference::fft::Layout) -> clproof_reference::fft::Storage = <clproof_reference::fft::Storage>::packed;
const _: fn(&clproof_reference::fft::Storage, [usize; 4]) -> usize = <clproof_reference::fft::Storage>::offset;
const _: () = { fn held(value: clproof_reference::fft::Storage) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_reference::fft::Verdict
const _: () = { fn held(value: &clproof_reference::fft::Verdict) { match value { clproof_reference::fft::Verdict { error: f0, worst_batch: f1, worst_element: f2 } => { let _: *const f64 = &raw const *f0; let _: *const (usize, f64) = &raw const *f1; let _: *const clproof_reference::fft::Element = &raw const *f2; } } } };
const _: () = { fn held(value: clproof_reference::fft::Verdict) -> impl Clone + Copy + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_reference::fft::chirp
const _: fn(usize) -> Vec<num_complex::Complex64> = clproof_reference::fft::chirp;

// clproof_reference::fft::chirp_spectrum
const _: fn(usize, usize) -> Vec<num_complex::Complex64> = clproof_reference::fft::chirp_spectrum;

// clproof_reference::fft::error_bound
const _: fn(&clproof_reference::fft::Problem) -> f64 = clproof_reference::fft::error_bound;

// clproof_reference::fft::judge
const _: fn(&clproof_reference::fft::Problem, &clproof_reference::fft::Image, &clproof_reference::fft::Image) -> clproof_reference::fft::Verdict = clproof_reference::fft::judge;

// clproof_reference::fft::judging_bytes
const _: fn(&clproof_reference::fft::Problem) -> u64 = clproof_reference::fft::judging_bytes;

// clproof_reference::fft::prime_factors
const _: fn(usize) -> Vec<usize> = clproof_reference::fft::prime_factors;

// clproof_reference::images
use clproof_reference::images as _;

// clproof_reference::images::Addressing
const _: () = { use clproof_reference::images::Addressing::{None, ClampToEdge, Clamp, Repeat, MirroredRepeat}; };
const _: () = { use clproof_reference::images::Addressing::*; assert!(None as i128 == 0 && ClampToEdge as i128 == 1 && Clamp as i128 == 2 && Repeat as i128 == 3 && MirroredRepeat as i128 == 4); };
const _: () = { fn held(value: &clproof_reference::images::Addressing) { match value {
    clproof_reference::images::Addressing::None => { }
    clproof_reference::images::Addressing::ClampToEdge => { }
    clproof_reference::images::Addressing::Clamp => { }
    clproof_reference::images::Addressing::Repeat => { }
    clproof_reference::images::Addressing::MirroredRepeat => { }
} } };
const _: () = { fn held(value: clproof_reference::images::Addressing) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_reference::images::Bounds
const _: () = { fn held(value: &clproof_reference::images::Bounds) { match value { clproof_reference::images::Bounds { low: f0, high: f1, or_zero: f2 } => { let _: *const f64 = &raw const *f0; let _: *const f64 = &raw const *f1; let _: *const bool = &raw const *f2; } } } };
const _: fn(f64) -> clproof_reference::images::Bounds = <clproof_reference::images::Bounds>::exactly;
const _: fn(clproof_reference::images::Bounds, f64) -> bool = <clproof_reference::images::Bounds>::admit;
const _: () = { fn held(value: clproof_reference::images::Bounds) -> impl Clone + Copy + Send + Sync + Unpin + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_reference::images::Encoding
const _: () = { use clproof_reference::images::Encoding::{Unorm, Snorm, Srgb, Signed, Unsigned, Float}; };
const _: () = { use clproof_reference::images::Encoding::*; assert!(Unorm as i128 == 0 && Snorm as i128 == 1 && Srgb as i128 == 2 && Signed as i128 == 3 && Unsigned as i128 == 4 && Float as i128 == 5); };
const _: () = { fn held(value: &clproof_reference::images::Encoding) { match value {
    clproof_reference::images::Encoding::Unorm => { }
    clproof_reference::images::Encoding::Snorm => { }
    clproof_reference::images::Encoding::Srgb => { }
    clproof_reference::images::Encoding::Signed => { }
    clproof_reference::images::Encoding::Unsigned => { }
    clproof_reference::images::Encoding::Float => { }
} } };
const _: () = { fn held(value: clproof_reference::images::Encoding) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_reference::images::Format
const _: () = { fn held(value: &clproof_reference::images::Format) { match value { clproof_reference::images::Format { codes: f0, order: f1, data_type: f2, encoding: f3, size: f4, .. } => { let _: *const [u32; 2] = &raw const *f0; let _: *const &'static str = &raw const *f1; let _: *const &'static str = &raw const *f2; let _: *const clproof_reference::images::Encoding = &raw const *f3; let _: *const usize = &raw const *f4; } } } };
const _: fn([u32; 2]) -> Option<clproof_reference::images::Format> = <clproof_reference::images::Format>::from_codes;
const _: () = { fn held() -> impl Iterator<Item = clproof_reference::images::Format> { <clproof_reference::images::Format>::all() } };
const _: fn(&clproof_reference::images::Format) -> bool = <clproof_reference::images::Format>::is_integer;
const _: fn(&clproof_reference::images::Format, u128, bool) -> [clproof_reference::images::Bounds; 4] = <clproof_reference::images::Format>::read;
const _: fn(&clproof_reference::images::Format) -> [clproof_reference::images::Bounds; 4] = <clproof_reference::images::Format>::border;
const _: fn(&clproof_reference::images::Format, [f64; 4], u128) -> Option<(usize, u32)> = <clproof_reference::images::Format>::misstored;
const _: () = { fn held<Impl0: FnMut() -> u32>() { let _: fn(&clproof_reference::images::Format, usize, &mut Impl0, bool) -> u128 = <clproof_reference::images::Format>::element; } };
const _: () = { fn held<Impl0: FnMut() -> u32>() { let _: fn(&clproof_reference::images::Format, usize, &mut Impl0, bool) -> [f64; 4] = <clproof_reference::images::Format>::colour; } };
const _: fn(&clproof_reference::images::Format, f64) -> u32 = <clproof_reference::images::Format>::to_word;
const _: fn(&clproof_reference::images::Format, u32) -> f64 = <clproof_reference::images::Format>::from_word;
const _: () = { fn held(value: clproof_reference::images::Format) -> impl Clone + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_reference::images::Picture
const _: () = { fn held(value: &clproof_reference::images::Picture) { match value { clproof_reference::images::Picture { format: f0, extent: f1, bytes: f2 } => { let _: *const clproof_reference::images::Format = &raw const *f0; let _: *const [usize; 3] = &raw const *f1; let _: *const Vec<u8> = &raw const *f2; } } } };
const _: () = { fn held<Impl0: FnMut() -> u32>() { let _: fn(&clproof_reference::images::Format, [usize; 3], &mut Impl0, bool) -> clproof_reference::images::Picture = <clproof_reference::images::Picture>::random; } };
const _: fn(&clproof_reference::images::Picture, [usize; 3]) -> u128 = <clproof_reference::images::Picture>::element;
const _: fn(&clproof_reference::images::Picture, clproof_reference::images::Region) -> Vec<u8> = <clproof_reference::images::Picture>::get;
const _: fn(&mut clproof_reference::images::Picture, clproof_reference::images::Region, &[u8]) = <clproof_reference::images::Picture>::put;
const _: fn(&clproof_reference::images::Picture, clproof_reference::images::Region, [usize; 2], u8) -> Vec<u8> = <clproof_reference::images::Picture>::spread;
const _: fn(&clproof_reference::images::Picture, &[u8]) -> Option<[usize; 3]> = <clproof_reference::images::Picture>::first_difference;
const _: () = { fn held(value: clproof_reference::images::Picture) -> impl Clone + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_reference::images::Region
const _: () = { fn held(value: &clproof_reference::images::Region) { match value { clproof_reference::images::Region { origin: f0, size: f1 } => { let _: *const [usize; 3] = &raw const *f0; let _: *const [usize; 3] = &raw const *f1; } } } };
const _: fn([usize; 3]) -> clproof_reference::images::Region = <clproof_reference::images::Region>::whole;
const _: fn(clproof_reference::images::Region) -> usize = <clproof_reference::images::Region>::count;
const _: () = { fn held(a0: clproof_reference::images::Region) -> impl Iterator<Item = [usize; 3]> { <clproof_reference::images::Region>::positions(a0) } };
const _: () = { fn held(value: clproof_reference::images::Region) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_reference::images::Sampler
const _: () = { fn held(value: &clproof_reference::images::Sampler) { match value { clproof_reference::images::Sampler { normalized: f0, addressing: f1, linear: f2 } => { let _: *const bool = &raw const *f0; let _: *const clproof_reference::images::Addressing = &raw const *f1; let _: *const bool = &raw const *f2; } } } };
const _: fn() -> Vec<clproof_reference::images::Sampler> = <clproof_reference::images::Sampler>::all;
const _: fn(clproof_reference::images::Sampler) -> bool = <clproof_reference::images::Sampler>::is_exact;
const _: fn(clproof_reference::images::Sampler, &clproof_reference::images::Picture, clproof_reference::images::Shape, [f32; 3], bool) -> [clproof_reference::images::Bounds; 4] = <clproof_reference::images::Sampler>::sample;
const _: () = { fn held(value: clproof_reference::images::Sampler) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_reference::images::Shape
const _: () = { fn held(value: &clproof_reference::images::Shape) { match value { clproof_reference::images::Shape { dimensions: f0, layered: f1 } => { let _: *const usize = &raw const *f0; let _: *const bool = &raw const *f1; } } } };
const _: () = { fn held(value: clproof_reference::images::Shape) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_reference::language
use clproof_reference::language as _;

// clproof_reference::language::Answers
const _: () = { fn held(value: &clproof_reference::language::Answers) { match value { clproof_reference::language::Answers { scalar: f0, spans: f1, .. } => { let _: *const clproof_reference::language::Scalar = &raw const *f0; let _: *const Vec<(u64, u64)> = &raw const *f1; } } } };
const _: () = { fn held(value: clproof_reference::language::Answers) -> impl Clone + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_reference::language::Entry
const _: () = { fn held(value: &clproof_reference::language::Entry) { match value { clproof_reference::language::Entry { name: f0, family: f1, section: f2, types: f3, .. } => { let _: *const String = &raw const *f0; let _: *const &'static str = &raw const *f1; let _: *const &'static str = &raw const *f2; let _: *const &'static [clproof_reference::language::Scalar] = &raw const *f3; } } } };
const _: fn(&clproof_reference::language::Entry, clproof_reference::language::Scalar, &clproof_reference::language::Profile) -> Vec<clproof_reference::language::Operation> = <clproof_reference::language::Entry>::operations;
const _: () = { fn held(value: clproof_reference::language::Entry) -> impl Send + Sync + Unpin { value } };

// clproof_reference::language::Findings
const _: () = { fn held(value: &clproof_reference::language::Findings) { match value { clproof_reference::language::Findings { .. } => { } } } };
const _: () = { fn held<'lent>(_: &'lent clproof_reference::language::Findings) { let _: fn(&'lent clproof_reference::language::Findings) -> Option<&'lent clproof_reference::language::Worst> = <clproof_reference::language::Findings>::worst; } };
const _: fn(&mut clproof_reference::language::Findings) -> Vec<clproof_reference::language::Wrong> = <clproof_reference::language::Findings>::take_wrong;
const _: () = { fn held(value: clproof_reference::language::Findings) -> impl Clone + Default + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_reference::language::NAMES
const _: [char; 4] = clproof_reference::language::NAMES;

// clproof_reference::language::Operand
const _: () = { fn held(value: &clproof_reference::language::Operand) { match value { clproof_reference::language::Operand { scalar: f0, lanes: f1, .. } => { let _: *const clproof_reference::language::Scalar = &raw const *f0; let _: *const usize = &raw const *f1; } } } };
const _: () = { fn held(value: clproof_reference::language::Operand) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_reference::language::Operation
const _: () = { fn held(value: &clproof_reference::language::Operation) { match value { clproof_reference::language::Operation { variant: f0, code: f1, arguments: f2, results: f3, widths: f4, mixed_forms: f5, scalars: f6, language: f7, heavy: f8, minor: f9, cases: f10, literals: f11, .. } => { let _: *const String = &raw const *f0; let _: *const String = &raw const *f1; let _: *const Vec<clproof_reference::language::Operand> = &raw const *f2; let _: *const Vec<clproof_reference::language::Operand> = &raw const *f3; let _: *const &'static [usize] = &raw const *f4; let _: *const &'static [&'static str] = &raw const *f5; let _: *const &'static str = &raw const *f6; let _: *const (u32, u32) = &raw const *f7; let _: *const bool = &raw const *f8; let _: *const bool = &raw const *f9; let _: *const Vec<Vec<u64>> = &raw const *f10; let _: *const Vec<(usize, u64)> = &raw const *f11; } } } };
const _: fn(&clproof_reference::language::Operation, &[u64], &clproof_reference::language::Wrong) -> clproof_reference::language::Answers = <clproof_reference::language::Operation>::answers;
const _: fn(&clproof_reference::language::Operation, usize, &mut clproof_reference::language::Rng) -> clproof_reference::language::Rows = <clproof_reference::language::Operation>::rows;
const _: fn(&clproof_reference::language::Operation) -> Vec<Vec<u64>> = <clproof_reference::language::Operation>::ordinary_rows;
const _: fn(&clproof_reference::language::Operation, usize, &mut clproof_reference::language::Rng) -> clproof_reference::language::Rows = <clproof_reference::language::Operation>::literal_rows;
const _: fn(&clproof_reference::language::Operation, &clproof_reference::language::Rows, usize, &str) -> clproof_reference::language::Rows = <clproof_reference::language::Operation>::sharing;
const _: fn(&clproof_reference::language::Operation, &clproof_reference::language::Rows, usize, &[u64]) -> Option<clproof_reference::language::Rows> = <clproof_reference::language::Operation>::fixing;
const _: fn(&clproof_reference::language::Operation, &clproof_reference::language::Rows, &clproof_reference::language::Rows, Option<&clproof_reference::language::Rows>, &mut clproof_reference::language::Findings) = <clproof_reference::language::Operation>::judge;
const _: fn(&clproof_reference::language::Operation, usize) -> std::ops::Range<usize> = <clproof_reference::language::Operation>::place;
const _: fn(&clproof_reference::language::Operation, &[u64]) -> bool = <clproof_reference::language::Operation>::allows;
const _: fn(&clproof_reference::language::Operation, usize) -> bool = <clproof_reference::language::Operation>::takes_value;
const _: fn(&clproof_reference::language::Operation, &[u64]) -> String = <clproof_reference::language::Operation>::show_row;
const _: fn(&clproof_reference::language::Operation, &[u64], usize) -> String = <clproof_reference::language::Operation>::show_argument;
const _: fn(&clproof_reference::language::Operation) -> bool = <clproof_reference::language::Operation>::sweeps;
const _: () = { fn held<T, Impl0: FnOnce() -> T>() { let _: fn(&clproof_reference::language::Operation, u32, &[&[u8]], &mut clproof_reference::language::Findings, Impl0) -> T = <clproof_reference::language::Operation>::judge_sweep::<T>; } };
const _: () = { fn held(value: clproof_reference::language::Operation) -> impl Send + Sync + Unpin { value } };

// clproof_reference::language::Profile
const _: () = { fn held(value: &clproof_reference::language::Profile) { match value { clproof_reference::language::Profile { language: f0, embedded: f1, types: f2, flushed: f3, toward_zero: f4, finite_only: f5, exact_division: f6, bit_operations: f7, dot_products: f8, packed_dot_products: f9, .. } => { let _: *const (u32, u32) = &raw const *f0; let _: *const bool = &raw const *f1; let _: *const Vec<clproof_reference::language::Scalar> = &raw const *f2; let _: *const Vec<clproof_reference::language::Scalar> = &raw const *f3; let _: *const Vec<clproof_reference::language::Scalar> = &raw const *f4; let _: *const Vec<clproof_reference::language::Scalar> = &raw const *f5; let _: *const bool = &raw const *f6; let _: *const bool = &raw const *f7; let _: *const bool = &raw const *f8; let _: *const bool = &raw const *f9; } } } };
const _: () = { fn held(value: clproof_reference::language::Profile) -> impl Clone + Default + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_reference::language::RESULT_NAMES
const _: [char; 2] = clproof_reference::language::RESULT_NAMES;

// clproof_reference::language::Rng
const _: () = { fn held(value: clproof_reference::language::Rng) -> rand::rngs::ChaCha8Rng { value } };

// clproof_reference::language::Rows
const _: () = { fn held(value: &clproof_reference::language::Rows) { match value { clproof_reference::language::Rows { .. } => { } } } };
const _: () = { const fn held() -> usize { <clproof_reference::language::Rows>::BLOCK } };
const _: fn(usize, Vec<u64>) -> clproof_reference::language::Rows = <clproof_reference::language::Rows>::new;
const _: fn(&clproof_reference::language::Rows) -> usize = <clproof_reference::language::Rows>::count;
const _: () = { fn held<'lent>(_: &'lent clproof_reference::language::Rows) { let _: fn(&'lent clproof_reference::language::Rows, usize) -> &'lent [u64] = <clproof_reference::language::Rows>::row; } };
const _: () = { fn held<'lent>(a0: &'lent clproof_reference::language::Rows) -> impl Iterator<Item = &'lent [u64]> { <clproof_reference::language::Rows>::iter(a0) } };
const _: fn(&clproof_reference::language::Rows, std::ops::Range<usize>, clproof_reference::language::Scalar) -> Vec<u8> = <clproof_reference::language::Rows>::column;
const _: fn(&mut clproof_reference::language::Rows, std::ops::Range<usize>, clproof_reference::language::Scalar, &[u8]) = <clproof_reference::language::Rows>::set_column;
const _: () = { fn held(value: clproof_reference::language::Rows) -> impl Clone + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_reference::language::Scalar
const _: () = { use clproof_reference::language::Scalar::{I8, U8, I16, U16, I32, U32, I64, U64, F16, F32, F64}; };
const _: () = { use clproof_reference::language::Scalar::*; assert!(I8 as i128 == 0 && U8 as i128 == 1 && I16 as i128 == 2 && U16 as i128 == 3 && I32 as i128 == 4 && U32 as i128 == 5 && I64 as i128 == 6 && U64 as i128 == 7 && F16 as i128 == 8 && F32 as i128 == 9 && F64 as i128 == 10); };
const _: () = { fn held(value: &clproof_reference::language::Scalar) { match value {
    clproof_reference::language::Scalar::I8 => { }
    clproof_reference::language::Scalar::U8 => { }
    clproof_reference::language::Scalar::I16 => { }
    clproof_reference::language::Scalar::U16 => { }
    clproof_reference::language::Scalar::I32 => { }
    clproof_reference::language::Scalar::U32 => { }
    clproof_reference::language::Scalar::I64 => { }
    clproof_reference::language::Scalar::U64 => { }
    clproof_reference::language::Scalar::F16 => { }
    clproof_reference::language::Scalar::F32 => { }
    clproof_reference::language::Scalar::F64 => { }
} } };
const _: fn(clproof_reference::language::Scalar) -> f64 = <clproof_reference::language::Scalar>::epsilon;
const _: () = { const fn held() -> &'static [clproof_reference::language::Scalar] { <clproof_reference::language::Scalar>::ALL } };
const _: fn(clproof_reference::language::Scalar) -> &'static str = <clproof_reference::language::Scalar>::name;
const _: fn(clproof_reference::language::Scalar) -> &'static str = <clproof_reference::language::Scalar>::id;
const _: fn(clproof_reference::language::Scalar, usize) -> String = <clproof_reference::language::Scalar>::vector_name;
const _: fn(clproof_reference::language::Scalar) -> usize = <clproof_reference::language::Scalar>::size;
const _: fn(clproof_reference::language::Scalar) -> bool = <clproof_reference::language::Scalar>::is_float;
const _: fn(clproof_reference::language::Scalar) -> clproof_reference::language::Scalar = <clproof_reference::language::Scalar>::unsigned;
const _: fn(clproof_reference::language::Scalar, u64) -> String = <clproof_reference::language::Scalar>::show;
const _: fn(clproof_reference::language::Scalar, u64) -> String = <clproof_reference::language::Scalar>::literal;
const _: () = { fn held(value: clproof_reference::language::Scalar) -> impl Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + Unpin + std::fmt::Debug + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_reference::language::Worst
const _: () = { fn held(value: &clproof_reference::language::Worst) { match value { clproof_reference::language::Worst { error: f0, bound: f1, row: f2, .. } => { let _: *const f64 = &raw const *f0; let _: *const f64 = &raw const *f1; let _: *const Vec<u64> = &raw const *f2; } } } };
const _: () = { fn held(value: clproof_reference::language::Worst) -> impl Clone + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_reference::language::Wrong
const _: () = { fn held(value: &clproof_reference::language::Wrong) { match value { clproof_reference::language::Wrong { at: f0, slot: f1, expected: f2, actual: f3, bits: f4, error: f5, count: f6, .. } => { let _: *const usize = &raw const *f0; let _: *const usize = &raw const *f1; let _: *const String = &raw const *f2; let _: *const String = &raw const *f3; let _: *const u64 = &raw const *f4; let _: *const Option<f64> = &raw const *f5; let _: *const u64 = &raw const *f6; } } } };
const _: () = { fn held(value: clproof_reference::language::Wrong) -> impl Clone + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_reference::language::conversions
use clproof_reference::language::conversions as _;

// clproof_reference::language::conversions::entries
const _: fn() -> Vec<clproof_reference::language::Entry> = clproof_reference::language::conversions::entries;

// clproof_reference::language::conversions::half_storage
const _: fn() -> Vec<clproof_reference::language::Entry> = clproof_reference::language::conversions::half_storage;

// clproof_reference::language::integer
use clproof_reference::language::integer as _;

// clproof_reference::language::integer::entries
const _: fn() -> Vec<clproof_reference::language::Entry> = clproof_reference::language::integer::entries;

// clproof_reference::language::math
use clproof_reference::language::math as _;

// clproof_reference::language::math::entries
const _: fn() -> Vec<clproof_reference::language::Entry> = clproof_reference::language::math::entries;

// clproof_reference::language::math::greatest_dividend
const _: fn() -> Vec<clproof_reference::language::Entry> = clproof_reference::language::math::greatest_dividend;

// clproof_reference::language::math::relaxed
const _: fn() -> Vec<clproof_reference::language::Entry> = clproof_reference::language::math::relaxed;

// clproof_reference::language::relational
use clproof_reference::language::relational as _;

// clproof_reference::language::relational::entries
const _: fn() -> Vec<clproof_reference::language::Entry> = clproof_reference::language::relational::entries;

// clproof_reference::speed
use clproof_reference::speed as _;

// clproof_reference::speed::Operation
const _: () = { fn held(value: &clproof_reference::speed::Operation) { match value { clproof_reference::speed::Operation { name: f0, types: f1, weight: f2, heavy: f3, .. } => { let _: *const &'static str = &raw const *f0; let _: *const &'static [clproof_reference::speed::Scalar] = &raw const *f1; let _: *const u32 = &raw const *f2; let _: *const bool = &raw const *f3; } } } };
const _: () = { const fn held() -> &'static [clproof_reference::speed::Operation] { <clproof_reference::speed::Operation>::ALL } };
const _: fn(&clproof_reference::speed::Operation) -> bool = <clproof_reference::speed::Operation>::is_native;
const _: fn(&clproof_reference::speed::Operation, clproof_reference::speed::Scalar) -> [u32; 4] = <clproof_reference::speed::Operation>::operand_words;
const _: () = { fn held<Impl0: Iterator<Item = u32>>() { let _: fn(&clproof_reference::speed::Operation, clproof_reference::speed::Scalar, Impl0, u32, u32) -> clproof_reference::speed::Total = <clproof_reference::speed::Operation>::total; } };
const _: () = { fn held(value: clproof_reference::speed::Operation) -> impl Clone + Copy + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_reference::speed::SEEDS
const _: [u32; 16] = clproof_reference::speed::SEEDS;

// clproof_reference::speed::Scalar
const _: () = { fn held(value: &clproof_reference::speed::Scalar) { match value { clproof_reference::speed::Scalar { real: f0, bits: f1 } => { let _: *const bool = &raw const *f0; let _: *const u32 = &raw const *f1; } } } };
const _: () = { const fn held() -> [clproof_reference::speed::Scalar; 7] { <clproof_reference::speed::Scalar>::ALL } };
const _: fn(clproof_reference::speed::Scalar) -> &'static str = <clproof_reference::speed::Scalar>::c_name;
const _: () = { fn held(value: clproof_reference::speed::Scalar) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_reference::speed::Total
const _: () = { use clproof_reference::speed::Total::{Exactly, Within}; };
const _: () = { fn held(value: &clproof_reference::speed::Total) { match value {
    clproof_reference::speed::Total::Exactly(f0) => { let _: *const u32 = &raw const *f0; }
    clproof_reference::speed::Total::Within(f0) => { let _: *const std::ops::RangeInclusive<f64> = &raw const *f0; }
} } };
const _: fn(&clproof_reference::speed::Total, u32) -> bool = <clproof_reference::speed::Total>::admits;
const _: fn(&clproof_reference::speed::Total, u32) -> String = <clproof_reference::speed::Total>::show;
const _: () = { fn held(value: clproof_reference::speed::Total) -> impl Clone + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_reference::speed::ramp
use clproof_reference::speed::ramp as _;

// clproof_reference::speed::ramp::Walk
const _: () = { fn held(value: &clproof_reference::speed::ramp::Walk) { match value { clproof_reference::speed::ramp::Walk { words: f0, lanes: f1, groups: f2, group_size: f3, broadcast: f4, further: f5, leap: f6 } => { let _: *const u32 = &raw const *f0; let _: *const u32 = &raw const *f1; let _: *const u32 = &raw const *f2; let _: *const u32 = &raw const *f3; let _: *const bool = &raw const *f4; let _: *const u32 = &raw const *f5; let _: *const u32 = &raw const *f6; } } } };
const _: fn(&clproof_reference::speed::ramp::Walk) -> u32 = <clproof_reference::speed::ramp::Walk>::block_words;
const _: fn(&clproof_reference::speed::ramp::Walk) -> u32 = <clproof_reference::speed::ramp::Walk>::blocks;
const _: fn(&clproof_reference::speed::ramp::Walk) -> f64 = <clproof_reference::speed::ramp::Walk>::bytes_read;
const _: fn(&clproof_reference::speed::ramp::Walk, u32) -> Vec<u32> = <clproof_reference::speed::ramp::Walk>::sums;
const _: () = { fn held(value: clproof_reference::speed::ramp::Walk) -> impl Clone + Copy + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };

// clproof_reference::speed::ramp::chased
const _: fn(u32, u64) -> u32 = clproof_reference::speed::ramp::chased;

// clproof_reference::speed::ramp::count_wrong
const _: fn(&[u8], u32) -> usize = clproof_reference::speed::ramp::count_wrong;

// clproof_reference::speed::ramp::fill
const _: fn(&mut [u8], u32) = clproof_reference::speed::ramp::fill;

// clproof_reference::speed::ramp::sum
const _: fn(&[u8]) -> u32 = clproof_reference::speed::ramp::sum;

// clproof_reference::speed::ramp::word
const _: fn(usize, u32) -> u32 = clproof_reference::speed::ramp::word;

// clproof_suites::Findings
const _: () = { fn held(value: &clproof_suites::Findings) { match value { clproof_suites::Findings { metrics: f0, log: f1, failures: f2, warnings: f3, skipped: f4, verified: f5, .. } => { let _: *const Vec<clproof_harness::Metric> = &raw const *f0; let _: *const Vec<clproof_harness::Metric> = &raw const *f1; let _: *const Vec<clproof_harness::Failure> = &raw const *f2; let _: *const Vec<String> = &raw const *f3; let _: *const Vec<String> = &raw const *f4; let _: *const u64 = &raw const *f5; } } } };
const _: () = { fn held(value: clproof_suites::Findings) -> impl Clone + Default + Send + Sync + Unpin + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };
const _: () = { fn held<'de>(value: clproof_suites::Findings) -> impl serde::Deserialize<'de> { value } };

// clproof_suites::all
const _: fn() -> Vec<clproof_harness::Suite> = clproof_suites::all;

// clproof_suites::bandwidth
use clproof_suites::bandwidth as _;

// clproof_suites::bandwidth::Code
const _: () = { fn held(value: &clproof_suites::bandwidth::Code) { match value { clproof_suites::bandwidth::Code { .. } => { } } } };
const _: fn(String, Option<Vec<u8>>) -> clproof_suites::bandwidth::Code = <clproof_suites::bandwidth::Code>::new;
const _: fn(&clproof_suites::bandwidth::Code, &mut clproof_harness::Session<'_>, bool) -> Result<(f64, Vec<u8>), clproof_harness::Error> = <clproof_suites::bandwidth::Code>::prepare;
const _: () = { fn held(value: clproof_suites::bandwidth::Code) -> impl Clone + Default + Send + Sync + Unpin + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };
const _: () = { fn held<'de>(value: clproof_suites::bandwidth::Code) -> impl serde::Deserialize<'de> { value } };

// clproof_suites::bandwidth::Part
const _: () = { use clproof_suites::bandwidth::Part::{Host, Cycle, Link, Sweep, Fastest}; };
const _: () = { fn held(value: &clproof_suites::bandwidth::Part) { match value {
    clproof_suites::bandwidth::Part::Host => { }
    clproof_suites::bandwidth::Part::Cycle => { }
    clproof_suites::bandwidth::Part::Link => { }
    clproof_suites::bandwidth::Part::Sweep => { }
    clproof_suites::bandwidth::Part::Fastest => { }
    _ => {}
} } };
const _: () = { fn held(value: clproof_suites::bandwidth::Part) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };
const _: () = { fn held<'de>(value: clproof_suites::bandwidth::Part) -> impl serde::Deserialize<'de> { value } };

// clproof_suites::bandwidth::Request
const _: () = { fn held(value: &clproof_suites::bandwidth::Request) { match value { clproof_suites::bandwidth::Request { .. } => { } } } };
const _: fn(&clproof_suites::bandwidth::Request) -> Result<(), clproof_harness::Error> = <clproof_suites::bandwidth::Request>::check;
const _: fn(&clproof_suites::bandwidth::Request) -> Vec<clproof_suites::bandwidth::Part> = <clproof_suites::bandwidth::Request>::parts;
const _: fn(&clproof_suites::bandwidth::Request, clproof_suites::bandwidth::Part) -> String = <clproof_suites::bandwidth::Request>::id;
const _: fn(&clproof_suites::bandwidth::Request, clproof_suites::bandwidth::Part) -> String = <clproof_suites::bandwidth::Request>::describe;
const _: fn(&clproof_suites::bandwidth::Request, &mut clproof_harness::Session<'_>, &clproof_suites::bandwidth::Code, clproof_suites::bandwidth::Part) -> Result<clproof_suites::Findings, clproof_harness::Error> = <clproof_suites::bandwidth::Request>::run;
const _: () = { fn held(value: clproof_suites::bandwidth::Request) -> impl Clone + Send + Sync + Unpin + clap::Args + clap::FromArgMatches + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };
const _: () = { fn held<'de>(value: clproof_suites::bandwidth::Request) -> impl serde::Deserialize<'de> { value } };

// clproof_suites::device_info
use clproof_suites::device_info as _;

// clproof_suites::device_info::DESCRIBE
const _: clproof_harness::Job<(), Vec<clproof_suites::device_info::Topic>> = clproof_suites::device_info::DESCRIBE;

// clproof_suites::device_info::Entry
const _: () = { fn held(value: &clproof_suites::device_info::Entry) { match value { clproof_suites::device_info::Entry { name: f0, value: f1, lines: f2, .. } => { let _: *const String = &raw const *f0; let _: *const Result<serde_json::Value, String> = &raw const *f1; let _: *const Vec<String> = &raw const *f2; } } } };
const _: () = { fn held(value: clproof_suites::device_info::Entry) -> impl Clone + PartialEq + Send + Sync + Unpin + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };
const _: () = { fn held<'de>(value: clproof_suites::device_info::Entry) -> impl serde::Deserialize<'de> { value } };

// clproof_suites::device_info::Topic
const _: () = { fn held(value: &clproof_suites::device_info::Topic) { match value { clproof_suites::device_info::Topic { title: f0, entries: f1, .. } => { let _: *const String = &raw const *f0; let _: *const Vec<clproof_suites::device_info::Entry> = &raw const *f1; } } } };
const _: () = { fn held(value: clproof_suites::device_info::Topic) -> impl Clone + PartialEq + Send + Sync + Unpin + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };
const _: () = { fn held<'de>(value: clproof_suites::device_info::Topic) -> impl serde::Deserialize<'de> { value } };

// clproof_suites::fft
use clproof_suites::fft as _;

// clproof_suites::fft::Engine
const _: () = { use clproof_suites::fft::Engine::{Clproof, Clfft}; };
const _: () = { fn held(value: &clproof_suites::fft::Engine) { match value {
    clproof_suites::fft::Engine::Clproof => { }
    clproof_suites::fft::Engine::Clfft => { }
    _ => {}
} } };
const _: () = { fn held(value: clproof_suites::fft::Engine) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + clap::ValueEnum + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };
const _: () = { fn held<'de>(value: clproof_suites::fft::Engine) -> impl serde::Deserialize<'de> { value } };

// clproof_suites::fft::Kernels
const _: () = { use clproof_suites::fft::Kernels::{Groups, Vectors}; };
const _: () = { fn held(value: &clproof_suites::fft::Kernels) { match value {
    clproof_suites::fft::Kernels::Groups => { }
    clproof_suites::fft::Kernels::Vectors => { }
    _ => {}
} } };
const _: () = { fn held(value: clproof_suites::fft::Kernels) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + clap::ValueEnum + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };
const _: () = { fn held<'de>(value: clproof_suites::fft::Kernels) -> impl serde::Deserialize<'de> { value } };

// clproof_suites::fft::ProblemOptions
const _: () = { fn held(value: &clproof_suites::fft::ProblemOptions) { match value { clproof_suites::fft::ProblemOptions { .. } => { } } } };
const _: () = { fn held(value: clproof_suites::fft::ProblemOptions) -> impl Clone + Send + Sync + Unpin + clap::Args + clap::CommandFactory + clap::FromArgMatches + clap::Parser + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };
const _: () = { fn held<'de>(value: clproof_suites::fft::ProblemOptions) -> impl serde::Deserialize<'de> { value } };

// clproof_suites::fft::Report
const _: () = { fn held(value: &clproof_suites::fft::Report) { match value { clproof_suites::fft::Report { problem: f0, engine: f1, kernels: f2, passes: f3, error: f4, bound: f5, failure: f6, operations: f7, time: f8, copy_time: f9, .. } => { let _: *const String = &raw const *f0; let _: *const clproof_suites::fft::Engine = &raw const *f1; let _: *const Option<clproof_suites::fft::Kernels> = &raw const *f2; let _: *const Option<usize> = &raw const *f3; let _: *const Option<f64> = &raw const *f4; let _: *const f64 = &raw const *f5; let _: *const Option<String> = &raw const *f6; let _: *const f64 = &raw const *f7; let _: *const Option<clproof_harness::Timing> = &raw const *f8; let _: *const Option<clproof_harness::Timing> = &raw const *f9; } } } };
const _: () = { fn held(value: clproof_suites::fft::Report) -> impl Clone + Send + Sync + Unpin + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };
const _: () = { fn held<'de>(value: clproof_suites::fft::Report) -> impl serde::Deserialize<'de> { value } };

// clproof_suites::fft::Request
const _: () = { fn held(value: &clproof_suites::fft::Request) { match value { clproof_suites::fft::Request { .. } => { } } } };
const _: fn(&clproof_suites::fft::Request) -> Result<(), clproof_harness::Error> = <clproof_suites::fft::Request>::check;
const _: fn(&clproof_suites::fft::Request, &clproof_harness::Target, std::time::Duration) -> Result<clproof_suites::fft::Report, clproof_harness::Error> = <clproof_suites::fft::Request>::run;
const _: () = { fn held(value: clproof_suites::fft::Request) -> impl Clone + Send + Sync + Unpin + clap::Args + clap::FromArgMatches + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };
const _: () = { fn held<'de>(value: clproof_suites::fft::Request) -> impl serde::Deserialize<'de> { value } };

// clproof_suites::peak
use clproof_suites::peak as _;

// clproof_suites::peak::Measurement
const _: () = { fn held(value: &clproof_suites::peak::Measurement) { match value { clproof_suites::peak::Measurement { .. } => { } } } };
const _: fn() -> Vec<clproof_suites::peak::Measurement> = <clproof_suites::peak::Measurement>::all;
const _: fn(&clproof_cpu::Mix) -> Result<clproof_suites::peak::Measurement, clproof_harness::Error> = <clproof_suites::peak::Measurement>::of_mix;
const _: fn() -> Vec<String> = <clproof_suites::peak::Measurement>::operations;
const _: () = { fn held<'lent>(_: &'lent clproof_suites::peak::Measurement) { let _: fn(&'lent clproof_suites::peak::Measurement) -> &'lent str = <clproof_suites::peak::Measurement>::id; } };
const _: fn(&clproof_suites::peak::Measurement, &mut clproof_harness::Session<'_>) -> Result<clproof_suites::Findings, clproof_harness::Error> = <clproof_suites::peak::Measurement>::run;
const _: () = { fn held(value: clproof_suites::peak::Measurement) -> impl Clone + Send + Sync + Unpin + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value } };
const _: () = { fn held<'de>(value: clproof_suites::peak::Measurement) -> impl serde::Deserialize<'de> { value } };
