//! `clproof info`: every fact of a device, as text or JSON.

use clproof_harness::{Error, Selection, Target, printable};
use clproof_suites::device_info::{DESCRIBE, Topic};
use serde_json::{Map, Value, json};
use std::process::ExitCode;
use std::time::Duration;

/// The version of the JSON document. Adding a key does not change it.
const FORMAT: u32 = 1;
const TIMEOUT: Duration = Duration::from_secs(60);
/// Values start in this column, or on the next line after a longer name.
const NAME_WIDTH: usize = 50;

/// Print every fact of the devices and their platforms
#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    selection: Selection,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options) -> Result<ExitCode, Error> {
    show(&options.selection.devices()?, options.json)
}

/// A device that cannot be asked costs only its own facts, and makes the exit code 1.
pub fn show(targets: &[Target], json: bool) -> Result<ExitCode, Error> {
    let reports: Vec<_> =
        targets.iter().map(|target| (target, target.run(&DESCRIBE, &(), TIMEOUT))).collect();
    let output = if json {
        let devices: Vec<_> = reports.iter().map(|(target, report)| as_json(target, report)).collect();
        format!("{:#}\n", json!({"version": FORMAT, "devices": devices}))
    } else {
        let texts =
            reports.iter().filter_map(|(target, report)| Some(as_text(target, report.as_ref().ok()?)));
        texts.collect::<Vec<_>>().join("\n")
    };
    let mut code = crate::commands::print(&output)?;
    for error in reports.iter().filter_map(|(_, report)| report.as_ref().err()) {
        code = error.report();
    }
    Ok(code)
}

fn as_text(target: &Target, topics: &[Topic]) -> String {
    let mut text = format!("{target}\n");
    for topic in topics {
        text += &format!("\n  {}\n", topic.title);
        for entry in &topic.entries {
            let mut name = entry.name.as_str();
            if name.len() > NAME_WIDTH {
                text += &format!("    {}\n", std::mem::take(&mut name));
            }
            for line in &entry.lines {
                text += &format!("    {:NAME_WIDTH$}  {line}\n", std::mem::take(&mut name));
            }
        }
    }
    text
}

fn as_json(target: &Target, report: &Result<Vec<Topic>, Error>) -> Value {
    let (mut facts, mut unanswered) = (Map::new(), Map::new());
    for entry in report.iter().flatten().flat_map(|topic| &topic.entries) {
        match &entry.value {
            Ok(value) => facts.insert(entry.name.clone(), value.clone()),
            Err(problem) => unanswered.insert(entry.name.clone(), json!(problem)),
        };
    }
    json!({
        "index": target.index(),
        "name": printable(&target.facts().name),
        "error": report.as_ref().err().map(|error| printable(&error.to_string())),
        "facts": facts,
        "unanswered": unanswered,
    })
}
