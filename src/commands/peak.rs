//! `clproof peak`: the most that a device or the host's processor does.

use crate::commands::figures::{self, Sheet};
use crate::commands::peak_cpu::{self, OwnPeaks};
use crate::commands::print;
use clproof_cpu::Mix;
use clproof_harness::{Error, Selection};
use clproof_suites::peak::Measurement;
use std::num::NonZeroU64;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

/// What is measured.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Subject {
    /// An OpenCL device
    Opencl,
    /// The host's processor itself, without OpenCL
    Cpu,
}

/// Measure arithmetic, memory and launches at their peak
#[derive(clap::Args)]
pub struct Options {
    /// Measure only the rows whose ids hold one of these, such as compute::f32 or caches
    #[arg(value_name = "FILTER")]
    filters: Vec<String>,
    /// What to measure
    #[arg(short = 'd', long, value_enum, ignore_case = true, default_value = "opencl")]
    target: Subject,
    /// With -d cpu, the core to measure on [default: the first that is allowed]
    #[arg(short = 'i', long, visible_alias = "dev-id", value_name = "CORE")]
    core: Option<usize>,
    /// Measure operations in this proportion, such as "fma.f32*2 + add.i32"; repeatable
    #[arg(long, value_name = "MIX")]
    mix: Vec<Mix>,
    /// Name the rows and the operations of a mix, and do nothing else
    #[arg(long)]
    list: bool,
    /// Write a results file too
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// The time allowed for each row
    #[arg(long, value_name = "SECONDS", default_value = "600")]
    timeout: NonZeroU64,
    #[command(flatten)]
    selection: Selection,
}

pub fn run(options: &Options) -> Result<ExitCode, Error> {
    match options.target {
        Subject::Cpu if options.list => peak_cpu::list(&options.filters),
        Subject::Cpu => peak_cpu::run(&peak_cpu::Request {
            core: options.core,
            mixes: &options.mix,
            filters: &options.filters,
            json: options.json.as_deref(),
        }),
        Subject::Opencl if options.list => check_has_no_core(options).and_then(|()| list()),
        Subject::Opencl => measure_device(options),
    }
}

fn check_has_no_core(options: &Options) -> Result<(), Error> {
    let advice = "-i names a core, for -d cpu; --device picks an OpenCL device";
    options.core.map_or(Ok(()), |_| Err(Error::Usage(advice.to_owned())))
}

fn list() -> Result<ExitCode, Error> {
    let rows: String = Measurement::all().iter().map(|row| format!("  {}\n", row.id())).collect();
    let operations: String = Measurement::operations().iter().map(|name| format!("  {name}\n")).collect();
    print(&format!("rows\n{rows}operations; all but atomics may end in x2, x4, x8 or x16\n{operations}"))
}

/// The rows that the filters name, then the mixes. With neither, every row.
fn chosen(options: &Options) -> Result<Vec<Measurement>, Error> {
    let mut rows = Measurement::all();
    let matches = |row: &Measurement, filter: &String| row.id().contains(&filter.to_lowercase());
    if let Some(filter) = options.filters.iter().find(|filter| !rows.iter().any(|row| matches(row, filter))) {
        return Err(Error::Usage(format!("no row matches {filter:?}; --list names them")));
    }
    if !(options.filters.is_empty() && options.mix.is_empty()) {
        rows.retain(|row| options.filters.iter().any(|filter| matches(row, filter)));
    }
    rows.into_iter().map(Ok).chain(options.mix.iter().map(Measurement::of_mix)).collect()
}

fn measure_device(options: &Options) -> Result<ExitCode, Error> {
    let mut sheet = Sheet::new(options.json.as_deref(), &[])?;
    check_has_no_core(options)?;
    let measurements = chosen(options)?;
    let target = &options.selection.devices()?[0];
    sheet.start(target);
    print(&format!("device  {target}\n"))?;
    let mut own_peaks = if target.facts().kind == "cpu" { OwnPeaks::new() } else { None };
    print(&own_peaks.as_ref().map(OwnPeaks::note).unwrap_or_default())?;
    let mut session = target.session(Duration::from_secs(options.timeout.get()))?;
    let mut heading = "";
    for measurement in &measurements {
        let id = measurement.id();
        // The many rows of single operations stand under one heading.
        let own = if id.starts_with("peak::operation::") { "peak::operation" } else { id };
        if std::mem::replace(&mut heading, own) != own {
            print(&format!("\n{own}\n"))?;
        }
        let mut found = measurement.run(&mut session);
        if let (Some(own_peaks), Ok(found)) = (&mut own_peaks, &mut found) {
            found.metrics.iter_mut().for_each(|metric| own_peaks.limit(metric));
        }
        sheet.add(id, found, |found| match &found.metrics[..] {
            [] if found.failures.is_empty() && found.skipped.is_empty() => "  holds\n".to_owned(),
            metrics => figures::list(metrics, figures::line),
        })?;
    }
    sheet.finish(target)
}
