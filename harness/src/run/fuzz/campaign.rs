//! The accounts of a run of `clproof fuzz`: whose turn it is, and what has been found.

use crate::formats::digest;
use crate::results::record::{Record, Status, group_of};
use crate::run::plan::Planned;
use crate::run::search::PRINTED;
use crate::text::{counted, shortened};
use crate::{Kind, printable};
use std::collections::HashSet;
use std::time::Duration;

/// Seeds stay this small so that they are easy to pass on, and exact in any reader of JSON.
pub(super) const SEEDS: u64 = 1_000_000_000_000;
/// How much of a likely cause the summary shows.
const CAUSE_CHARACTERS: usize = 160;
/// How many seeds a family's record names.
const MAX_WARNINGS: usize = 100;

/// The searches of one group on one device, of which the first stands for all.
struct Family {
    planned: Planned,
    started: u64,
    running: u32,
    seconds: f64,
    /// All its programs but those that have a record of their own.
    total: Record,
    is_closed: bool,
}

/// Programs that fail for one likely cause.
struct Cause {
    device: String,
    is_known: bool,
    words: String,
    /// The id that a record of the first of them has, or would have.
    id: String,
    count: usize,
}

pub(super) struct Campaign {
    families: Vec<Family>,
    causes: Vec<Cause>,
    programs: u64,
}

/// The seed in the id that [`Campaign::count`] gives a program.
pub(in crate::run) fn seed_of_find(id: &str) -> Option<u64> {
    id.rsplit_once("::seed_")?.1.parse().ok()
}

/// A known defect is its own cause, and so is what a driver prints as it gives up. Otherwise the search names one.
fn likely_cause(record: &Record) -> String {
    let failure = &record.failures[0];
    let known = record.known_defects.iter().find(|defect| defect.example.as_ref() == Some(failure));
    let printed = failure.actual.split_once(PRINTED).filter(|_| failure.kind != Kind::WrongData);
    match (known, printed) {
        (Some(defect), _) => format!("known defect: {}", defect.reason),
        (_, Some((_, printed))) => {
            // Numbers are sizes, addresses and lines, which differ from one program to the next.
            let words = printed.split_whitespace().map(|word| word.replace(|c: char| c.is_ascii_digit(), ""));
            let mut seen = HashSet::new();
            format!(
                "{}: {}",
                failure.kind,
                words.filter(|word| seen.insert(word.clone())).collect::<Vec<_>>().join(" ")
            )
        }
        _ if failure.suspects.is_empty() => format!("{}: a program that is not fully reduced", failure.kind),
        _ => format!("{}: a program with {}", failure.kind, failure.suspects.join(", ")),
    }
}

impl Campaign {
    /// `devices` has each target's name in reports.
    pub fn new(mut planned: Vec<Planned>, devices: &[String]) -> Self {
        let mut seen = HashSet::new();
        planned.retain(|own| seen.insert((own.target, group_of(&own.test.id).to_owned())));
        // Devices take turns from the start.
        planned.sort_by(|one, other| one.test.id.cmp(&other.test.id));
        let family = |planned: Planned| {
            let id = format!("{}::all_seeds", group_of(&planned.test.id));
            let total = Record::new(&id, &devices[planned.target], Status::Pass);
            Family { planned, started: 0, running: 0, seconds: 0.0, total, is_closed: false }
        };
        Self { families: planned.into_iter().map(family).collect(), causes: Vec::new(), programs: 0 }
    }

    /// Each family gets the same time, so one whose finds take long to reduce does not starve the others.
    pub fn next(&mut self) -> Option<(usize, Planned)> {
        let spent = |family: &Family| family.seconds + f64::from(family.running);
        let open = self.families.iter_mut().enumerate().filter(|(_, family)| !family.is_closed);
        let (index, family) = open.min_by(|(_, one), (_, other)| spent(one).total_cmp(&spent(other)))?;
        let seed = digest(&format!("{} {} {}", family.started, family.planned.seed, family.total.id)) % SEEDS;
        (family.started, family.running) = (family.started + 1, family.running + 1);
        Some((index, Planned { seed, ..family.planned.clone() }))
    }

    /// Counts a program, and gives its record back, with an id of its own, if it shows a new cause.
    pub fn count(&mut self, index: usize, seed: u64, mut record: Record) -> Option<Record> {
        let family = &mut self.families[index];
        (family.running, family.seconds) = (family.running - 1, family.seconds + record.seconds);
        // What ends a test before any program is tried will do so with every seed.
        let tried_nothing =
            if record.status == Status::Skip { record.seconds == 0.0 } else { record.checks == 0 };
        family.is_closed |= tried_nothing;
        self.programs += record.checks;
        record.id = format!("{}::seed_{seed}", group_of(&record.id));
        if record.status.is_failure() {
            let Some(first) = self.tally(&record, likely_cause(&record)) else { return Some(record) };
            record.warnings = vec![format!("it failed, probably for the same cause as {first}")];
        } else {
            record.known_defects.iter().for_each(|defect| drop(self.tally(&record, defect.reason.clone())));
        }
        self.families[index].add(seed, record);
        None
    }

    /// Counts a cause, and gives the id of its first program unless this is the first.
    fn tally(&mut self, record: &Record, words: String) -> Option<String> {
        let (device, id) = (record.device.clone(), record.id.clone());
        let Some(cause) = self.causes.iter_mut().find(|cause| cause.device == device && cause.words == words)
        else {
            self.causes.push(Cause { device, is_known: !record.status.is_failure(), words, id, count: 1 });
            return None;
        };
        cause.count += 1;
        Some(cause.id.clone())
    }

    pub fn progress(&self, elapsed: Duration) -> String {
        let of = |is_known| self.causes.iter().filter(move |cause| cause.is_known == is_known);
        let [finds, known] = [false, true].map(|is_known| of(is_known).map(|cause| cause.count).sum());
        format!(
            "{} ({:.0} a minute); {} with {}; {known} known",
            counted(self.programs as usize, "program"),
            self.programs as f64 * 60.0 / elapsed.as_secs_f64(),
            counted(finds, "find"),
            counted(of(false).count(), "likely cause"),
        )
    }

    /// A line for each cause, the new and the frequent ones first.
    pub fn causes(&mut self) -> String {
        self.causes
            .sort_by_key(|cause| (cause.device.clone(), cause.is_known, std::cmp::Reverse(cause.count)));
        let line = |Cause { device, is_known, words, id, count }: &Cause| {
            let (words, known) = (
                printable(&shortened(words, CAUSE_CHARACTERS)),
                if *is_known { "known defect: " } else { "" },
            );
            format!(" {device}: {}, {known}{words} (first {id})\n", counted(*count, "program"))
        };
        self.causes.iter().map(line).collect()
    }

    /// The record of each family that has something to tell. A device whose turn never came has one that says so.
    pub fn totals(&mut self) -> Vec<(Planned, Record)> {
        let started = self.families.iter().filter(|family| family.started > 0);
        let mut told: HashSet<_> = started.map(|family| family.planned.target).collect();
        let end = |Family { planned, mut total, .. }| {
            if told.insert(planned.target) {
                (total.status, total.skipped) =
                    (Status::NotRun, vec!["the time was up before this device's turn".into()]);
            }
            total.status = match () {
                () if total.status == Status::NotRun => Status::NotRun,
                () if !total.known_defects.is_empty() => Status::KnownDefect,
                () if !total.warnings.is_empty() => Status::Warn,
                () if total.checks > 0 => Status::Pass,
                () if !total.skipped.is_empty() => Status::Skip,
                () => return None,
            };
            Some((planned, total))
        };
        self.families.drain(..).filter_map(end).collect()
    }
}

impl Family {
    fn add(&mut self, seed: u64, record: Record) {
        let total = &mut self.total;
        (total.seconds, total.checks) = (total.seconds + record.seconds, total.checks + record.checks);
        total.warnings.extend(record.warnings.iter().map(|warning| format!("seed {seed}: {warning}")));
        total.warnings.truncate(MAX_WARNINGS);
        match record.status {
            Status::NotRun => (total.status, total.skipped) = (Status::NotRun, record.skipped),
            Status::Skip if total.status != Status::NotRun => total.skipped = record.skipped,
            Status::KnownDefect => {
                for defect in record.known_defects {
                    match total.known_defects.iter_mut().find(|met| met.reason == defect.reason) {
                        Some(met) => met.count += defect.count,
                        None => total.known_defects.push(defect),
                    }
                }
            }
            _ => {}
        }
    }
}
