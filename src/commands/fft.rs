//! `clproof fft`: verifies and times one batch of transforms, with clFFT-client's options.

use crate::commands::{info, print};
use clproof_harness::{Clock, Error, Selection, Timing, TransformFile, printable};
use clproof_suites::fft::{Report, Request};
use serde_json::json;
use std::num::NonZeroU64;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

/// The version of the `--json` file.
const FORMAT: u32 = 1;

/// Verify and time a Fourier transform, with clFFT-client's options
#[derive(clap::Args)]
#[command(args_override_self = true)]
pub struct Options {
    #[command(flatten)]
    selection: Selection,
    /// Choose among GPUs only; a --device index then counts among them
    #[arg(short, long, group = "kind")]
    gpu: bool,
    /// Choose among CPUs only
    #[arg(short, long, group = "kind")]
    cpu: bool,
    /// Choose among all devices, as by default
    #[arg(short, long, group = "kind")]
    all: bool,
    /// Print the facts of every device, and do nothing else
    #[arg(short = 'i', long)]
    clinfo: bool,
    /// Print the facts of the chosen device first
    #[arg(long = "printChosen")]
    print_chosen: bool,
    /// Print the version, and do nothing else
    #[arg(short, long)]
    version: bool,
    /// Write the result to this file too
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// The time allowed for the whole measurement
    #[arg(long, value_name = "SECONDS", default_value = "3600")]
    timeout: NonZeroU64,
    #[command(flatten)]
    request: Request,
}

pub fn run(options: &Options) -> Result<ExitCode, Error> {
    if options.version {
        return print(crate::commands::VERSION);
    }
    let file = options.json.as_deref().filter(|_| !options.clinfo);
    let file = file.map(|path| TransformFile::create_beside(path, &options.request.files())).transpose()?;
    options.request.check()?;
    let kind = [(options.gpu, "gpu"), (options.cpu, "cpu")].into_iter().find(|(set, _)| *set);
    let targets = options.selection.clone().among(kind.map(|(_, kind)| kind)).devices()?;
    if options.clinfo {
        return info::show(&targets, false);
    }
    let target = &targets[0];
    if options.print_chosen {
        info::show(&targets[..1], false)?;
    }
    print(&format!("device   {target}\n"))?;
    let (mut result, text) = match options.request.run(target, Duration::from_secs(options.timeout.get())) {
        Ok(report) => (json!(report), describe(&report)),
        Err(Error::Job(cause)) => (json!({ "failure": cause }), format!("failure  {}\n", printable(&cause))),
        Err(refusal) => return Err(refusal),
    };
    let passed = result["failure"].is_null();
    if let Some(file) = file {
        result["format"] = json!(FORMAT);
        result["device"] = json!(target.facts());
        result["status"] = json!(if passed { "pass" } else { "fail" });
        result["label"] = json!(target.label());
        file.finish(&result)?;
    }
    print(&format!("{text}verdict  *****{}*****\n", if passed { "PASS" } else { "FAIL" }))?;
    Ok(ExitCode::from(u8::from(!passed)))
}

fn describe(report: &Report) -> String {
    let mut text = format!("problem  {}\n", report.problem);
    let engine = format!("{:?}", report.engine).to_lowercase();
    text += &match report.kernels.zip(report.passes) {
        Some((kernels, passes)) => {
            let (kernels, plural) =
                (format!("{kernels:?}").to_lowercase(), if passes == 1 { "" } else { "es" });
            format!("engine   {engine}, {kernels}, {passes} pass{plural}\n")
        }
        None => format!("engine   {engine}\n"),
    };
    let error = report.error.map_or("not finite".into(), |error| format!("{error:.2e}"));
    text += &format!("error    {error} (relative L2; at most {:.2e})\n", report.bound);
    if let Some((time, copy)) = report.time.as_ref().zip(report.copy_time.as_ref()) {
        text += &format!("time     {}\n", describe_time(time));
        text += &format!("speed    {:.2} GFLOPS\n", report.operations / time.median * 1e-9);
        text += &format!("copy     {}\n", describe_time(copy));
        text += &format!("ratio    {:.2} times the copy's time\n", time.median / copy.median);
    }
    if let Some(failure) = &report.failure {
        text += &format!("failure  {}\n", printable(failure));
    }
    text
}

fn describe_time(time: &Timing) -> String {
    let clock =
        if time.clock == Clock::Device { "device's clock" } else { "host's clock: the device's is unsound" };
    let (median, spread, samples) = (time.median * 1e3, time.spread * 1e3, time.samples.len());
    format!("{median:.4} ms +- {spread:.4} (median of {samples} x {} runs, {clock})", time.runs_per_sample)
}
