//! `--resume`: taking over the finished tests of a run that was cut short.

use crate::Error;
use crate::results::basis::{Basis, Difference, Part};
use crate::results::record::{Record, Status};
use crate::results::{Device, Results, RunLine, Stored, keep_a_copy};
use crate::text::{counted, listed};
use std::collections::BTreeSet;
use std::path::Path;

/// Puts into `results`, which has this run's settings and devices and no records yet, those of the file whose
/// basis is unchanged. `basis_of` gives that of a test on the device with this place.
pub(super) fn take_over(
    path: &Path,
    results: &mut Results,
    basis_of: impl Fn(usize, &str) -> Basis,
) -> Result<(), Error> {
    let problem = |cause: String| Error::Usage(format!("--resume {}: {cause}", path.display()));
    let Some(Stored { results: earlier, damage, .. }) = Stored::read(path).map_err(problem)? else {
        return Ok(());
    };
    if let Some(cause) = damage {
        return Err(problem(format!("{cause}. Take that line out, and its test is run again")));
    } else if earlier.records().all(|record| record.status == Status::NotRun) {
        return Ok(());
    } else if let Some((what, was, is)) = other_run(&earlier, results) {
        return Err(problem(format!(
            "that run had {what} {was}, and this one has {is}. Give the same options and tests, or another file"
        )));
    }
    // A test may be held against another device, so a change to any counts for all.
    let pairs = earlier.devices.iter().zip(&results.devices);
    let bases = Vec::from_iter(
        pairs.map(|(was, is)| (Basis::of(&earlier.run, &was.facts), Basis::of(&results.run, &is.facts))),
    );
    let differences =
        bases.iter().flat_map(|(was, is)| was.differences(is)).filter(|own| !own.part.is_of_a_test());
    let mut changes = BTreeSet::from_iter(differences.map(|difference| difference.to_string()));
    let (all_changed, mut dropped) = (!changes.is_empty(), 0);
    for (at, (device, earlier)) in results.devices.iter_mut().zip(earlier.devices).enumerate() {
        let mut still_holds = |record: &Record| {
            let now = basis_of(at, &record.id);
            changes.extend(
                record.basis.changed_parts(&now).filter(|_| !all_changed).map(|part| part.name().into()),
            );
            let holds = !all_changed && record.basis == now;
            dropped += usize::from(!holds);
            holds
        };
        device.records = earlier.records;
        device.records.retain(|record| record.status != Status::NotRun && still_holds(record));
    }
    if dropped > 0 {
        let (count, changes) = (counted(dropped, "finished test"), listed(changes, usize::MAX - 1));
        crate::host::streams::warn(&format!("--resume: {count} must run again, after a change in {changes}"));
    }
    if all_changed {
        keep_a_copy(path)?;
    } else {
        results.run.started = earlier.run.started;
    }
    results.seconds = results.records().map(|record| record.seconds).sum();
    Ok(())
}

/// What shows that the file is another run's, whose results are not to be thrown away: a name, and its two values.
fn other_run(earlier: &Results, now: &Results) -> Option<(&'static str, String, String)> {
    let (was, is) = (Basis::of_run(&earlier.run), Basis::of_run(&now.run));
    let setting = was.differences(&is).find(|difference| difference.part <= Part::FailOn);
    let scope = scope(earlier).into_iter().zip(scope(now)).find_map(|((what, was), (_, is))| {
        was.zip(is).filter(|(was, is)| was != is).map(|(was, is)| (what, was, is))
    });
    setting.map(|Difference { part, was, is }| (part.name(), was, is)).or(scope)
}

/// Which tests a run has, and on which devices.
fn scope(results: &Results) -> [(&'static str, Option<String>); 4] {
    fn shown(value: Option<impl ToString>) -> Option<String> {
        Some(value.map_or("none".into(), |value| value.to_string()))
    }
    let RunLine { tests, shard, plan, .. } = &results.run;
    let device = |device: &Device| format!("{} (driver {})", device.name, device.facts.driver_version);
    [
        ("the shard", shown(*shard)),
        ("the devices", Some(results.devices.iter().map(device).collect::<Vec<_>>().join(" and "))),
        ("a count of tests of", shown(*tests)),
        ("tests with the digest", plan.clone()),
    ]
}
