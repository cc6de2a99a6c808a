//! `clproof peak -d cpu`: the host processor's own instructions and memory.

mod instructions;
mod memory;
mod share;

pub use share::OwnPeaks;

use crate::commands::print;
use clproof_cpu::{Combination, Cores, Mix, suggestion};
use clproof_harness::{Better, DeviceFacts, Error, MeasurementFile, Metric, Stop, printable};
use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

/// The device of the results file.
const LABEL: &str = "processor";
/// The clock is measured in every run.
const CLOCK: &str = "peak::cpu::clock";

/// The options of `peak` that apply to the processor.
pub struct Request<'a> {
    pub core: Option<usize>,
    pub mixes: &'a [Mix],
    pub filters: &'a [String],
    pub json: Option<&'a Path>,
}

/// A line of the results file.
struct Record {
    id: String,
    seconds: f64,
    outcome: Result<Vec<Metric>, Stop>,
}

fn usage(error: clproof_cpu::Error) -> Error {
    match error {
        clproof_cpu::Error::UnknownInstruction { .. } => {
            Error::Usage(format!("{error}\n`clproof peak -d cpu --list` names the instructions"))
        }
        _ => Error::Usage(error.to_string()),
    }
}

fn matches(name: &str, filter: &str) -> bool {
    name.contains(&filter.trim().to_ascii_lowercase())
}

/// Names the instructions that match a filter, or all.
pub fn list(filters: &[String]) -> Result<ExitCode, Error> {
    let rows = clproof_cpu::instructions().map_err(usage)?;
    check_filters(filters, &rows.iter().map(|row| row.name().to_owned()).collect::<Vec<_>>())?;
    let mut text = String::new();
    for row in rows.iter().filter(|row| filters.is_empty() || filters.iter().any(|f| matches(row.name(), f)))
    {
        let lack = row.lacks().map(|feature| format!("  (needs {feature})")).unwrap_or_default();
        text += &format!("{:20}{}{lack}\n", row.name(), row.syntax());
    }
    print(&text)
}

fn check_filters(filters: &[String], names: &[String]) -> Result<(), Error> {
    let Some(filter) = filters.iter().find(|filter| !names.iter().any(|name| matches(name, filter))) else {
        return Ok(());
    };
    let last_parts = names.iter().filter_map(|name| name.rsplit("::").next());
    let close =
        suggestion(filter, last_parts).map(|name| format!(" (did you mean {name}?)")).unwrap_or_default();
    Err(Error::Usage(format!("nothing matches {}{close}", printable(filter))))
}

/// What a request comes to.
struct Chosen {
    rows: Vec<Combination>,
    mixes: Vec<Combination>,
    curves: Vec<memory::Curve>,
}

fn choose(request: &Request) -> Result<Chosen, Error> {
    let mixes = request.mixes.iter().map(Combination::new).collect::<Result<Vec<_>, _>>().map_err(usage)?;
    mixes.iter().try_for_each(Combination::check).map_err(usage)?;

    let (mut rows, mut curves) = (Combination::standard().map_err(usage)?, memory::Curve::all());
    let ids = rows.iter().map(instructions::id).chain(curves.iter().map(memory::Curve::id));
    check_filters(request.filters, &ids.chain([CLOCK.to_owned()]).collect::<Vec<_>>())?;
    let everything = request.filters.is_empty() && mixes.is_empty();
    let wanted = |id: String| everything || request.filters.iter().any(|filter| matches(&id, filter));
    rows.retain(|row| wanted(instructions::id(row)));
    curves.retain(|curve| wanted(curve.id()));

    if mixes.is_empty() && curves.is_empty() && rows.iter().all(|row| row.check().is_err()) {
        rows.iter().try_for_each(Combination::check).map_err(usage)?;
    }
    Ok(Chosen { rows, mixes, curves })
}

pub fn run(request: &Request) -> Result<ExitCode, Error> {
    let mut file = request.json.map(MeasurementFile::create).transpose()?;
    let Chosen { rows, mixes, curves } = choose(request)?;
    let core = Cores::one(request.core).map_err(usage)?;

    let (facts, start) = (facts(core.numbers()[0]), Instant::now());
    file.iter_mut().for_each(|file| file.start(LABEL, &facts));
    let clock = Metric::speed("clock", "GHz", Better::Higher, core.clock().map_err(usage)?);
    print(&format!(
        "{}, core {}, {:.2} GHz as measured\n",
        printable(&facts.name),
        core.numbers()[0],
        clock.value
    ))?;
    let gigahertz = clock.value;
    let seconds = start.elapsed().as_secs_f64();
    let mut add = |Record { id, seconds, outcome }| {
        if let Some(file) = &mut file {
            file.add(&id, seconds, outcome);
        }
    };
    add(Record { id: CLOCK.to_owned(), seconds, outcome: Ok(vec![clock]) });
    instructions::measure(&core, &rows, &mixes)?.into_iter().for_each(&mut add);
    memory::measure(&core, &curves, gigahertz, &mut add)?;
    file.map_or(Ok(()), |file| file.finish(LABEL, &facts))?;
    Ok(ExitCode::SUCCESS)
}

fn facts(core: usize) -> DeviceFacts {
    let mut system = sysinfo::System::new();
    system.refresh_cpu_list(sysinfo::CpuRefreshKind::nothing());
    let cpu = system.cpus().iter().find(|cpu| cpu.name() == format!("cpu{core}"));
    let brand = cpu.map(|cpu| cpu.brand().trim()).filter(|brand| !brand.is_empty());

    let mut facts = DeviceFacts::default();
    facts.name = brand.unwrap_or(std::env::consts::ARCH).to_owned();
    facts.platform = "host".to_owned();
    facts.version = std::env::consts::ARCH.to_owned();
    facts.kind = "cpu".to_owned();
    facts
}
