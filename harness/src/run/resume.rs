//! `--resume`: taking over the finished tests of a run that was cut short.

use super::pool::was_interrupted;
use crate::results::record::Status;
use crate::results::{Device, Results, RunLine, Stored};
use crate::{Error, Harm};
use std::path::Path;

/// Puts the finished tests of the file into `results`, which has this run's settings and devices and no records yet.
pub(super) fn take_over(path: &Path, results: &mut Results) -> Result<(), Error> {
    let problem = |cause: String| Error::Usage(format!("--resume {}: {cause}", path.display()));
    if !path.exists() {
        return Ok(());
    } else if !path.is_file() {
        return Err(problem("this is not a plain file".into()));
    }
    // A run that could not be made has nothing to go on from.
    let stored = Stored::read(path).map_err(problem)?.filter(|stored| stored.results.run.tests.is_some());
    let Some(Stored { results: earlier, damage, .. }) = stored else { return Ok(()) };
    if let Some(cause) = damage {
        return Err(problem(format!("{cause}. Take that line out, and its test is run again")));
    }
    let (was, is) = (description(&earlier), description(results));
    if let Some(((what, was), (_, is))) = was.iter().zip(&is).find(|((_, was), (_, is))| differ(was, is)) {
        let [was, is] = [was, is].map(|value| value.as_deref().unwrap_or_default());
        return Err(problem(format!(
            "that run had {what} {was}, and this one has {is}. Give the same options, or another file"
        )));
    }
    results.run.started = earlier.run.started;
    for (device, earlier) in results.devices.iter_mut().zip(earlier.devices) {
        device.records = earlier.records;
        device.records.retain(|record| record.status != Status::NotRun && !was_interrupted(record));
    }
    results.seconds = results.records().map(|record| record.seconds).sum();
    Ok(())
}

/// What an older release did not write cannot differ.
fn differ(was: &Option<String>, is: &Option<String>) -> bool {
    was.is_some() && was != is
}

/// All that must be the same for two parts to be one run.
fn description(results: &Results) -> [(&'static str, Option<String>); 9] {
    fn shown(value: Option<impl ToString>) -> Option<String> {
        Some(value.map_or("none".into(), |value| value.to_string()))
    }
    let RunLine { level, seed, memory_divisor, strict, fail_on, tests, shard, plan, .. } = &results.run;
    let device = |device: &Device| format!("{} (driver {})", device.name, device.facts.driver_version);
    [
        ("the level", shown(*level)),
        ("the seed", shown(*seed)),
        ("the memory divisor", shown(*memory_divisor)),
        ("--strict", shown(*strict)),
        ("--fail-on", shown(Some(fail_on.map_or("any", Harm::keyword)))),
        ("the shard", shown(*shard)),
        ("the devices", Some(results.devices.iter().map(device).collect::<Vec<_>>().join(" and "))),
        ("a count of tests of", shown(*tests)),
        ("tests with the digest", plan.clone()),
    ]
}
