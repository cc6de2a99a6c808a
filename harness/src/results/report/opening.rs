//! The few sentences that every report opens with: what a valid program can suffer on the device, and why tests failed.

use crate::formats::{USERS_SUITES, is_recorded_launch};
use crate::results::Device;
use crate::results::causes::Cause;
use crate::results::compare::Finding;
use crate::results::record::{Blame, KnownDefect, Record};
use crate::text::{counted, listed};
use crate::{Failure, Harm, Level, printable};
use std::collections::{BTreeMap, BTreeSet};

/// How many suites, devices or causes a sentence names.
const NAMED: usize = 5;
/// With fewer passing tests, a call that is only on the side can look like a cause.
const FEW_PASSES: usize = 10;

#[derive(serde::Serialize)]
pub(super) struct Sentence {
    pub text: String,
    /// Whether it tells of harm to a valid program.
    pub is_grave: bool,
}

/// One known defect of a device, with the tests that met it, the gravest first.
pub(super) struct MetDefect<'a> {
    pub defect: &'a KnownDefect,
    pub records: Vec<&'a Record>,
}

/// The gravest first.
pub(super) fn known_defects(device: &Device) -> Vec<MetDefect<'_>> {
    let mut all: Vec<_> = device
        .records
        .iter()
        .flat_map(|record| record.known_defects.iter().map(move |defect| (defect, record)))
        .collect();
    all.sort_by_key(|(defect, _)| (&defect.reason, Harm::rank(defect.harm())));
    let mut defects: Vec<_> = all
        .chunk_by(|(one, _), (next, _)| one.reason == next.reason)
        .map(|met| MetDefect { defect: met[0].0, records: met.iter().map(|(_, record)| *record).collect() })
        .collect();
    defects.sort_by_key(|met| (Harm::rank(met.defect.harm()), std::cmp::Reverse(met.records.len())));
    defects
}

/// All that does one kind of harm.
#[derive(Default)]
struct Account<'a> {
    failures: usize,
    defects: BTreeSet<&'a str>,
    suites: BTreeMap<&'a str, usize>,
    devices: BTreeSet<&'a str>,
}

impl Account<'_> {
    fn amount(&self) -> String {
        let parts = [(self.failures, "new failure"), (self.defects.len(), "known defect")];
        let parts =
            parts.into_iter().filter(|(count, _)| *count > 0).map(|(count, noun)| counted(count, noun));
        parts.collect::<Vec<_>>().join(" and ")
    }

    /// The suites with the most tests that show it come first.
    fn places(&self) -> String {
        let mut suites = Vec::from_iter(&self.suites);
        suites.sort_by_key(|(_, count)| std::cmp::Reverse(**count));
        listed(suites.into_iter().map(|(suite, _)| suite), NAMED)
    }
}

/// Whether it is a user's test that has failed, and may itself be at fault.
fn is_undiagnosed_own(record: &Record) -> bool {
    record.blame.is_none() && !record.failures.is_empty() && USERS_SUITES.contains(&record.suite())
}

/// `devices` each come with the causes of their failures. `finds` are those of an exploring seed.
pub(super) fn opening<'a>(
    devices: &[(&'a Device, &[Cause<'a>])],
    finds: &[&Finding],
    level: Option<Level>,
) -> Vec<Sentence> {
    let records = || devices.iter().flat_map(|(device, _)| &device.records);
    if !records().any(Record::has_run) {
        return Vec::new();
    }
    let mut accounts = BTreeMap::<Harm, Account<'_>>::new();
    let (mut carried, mut untried) = (BTreeSet::new(), 0);
    for (device, _) in devices {
        let mut count = |harm: Option<Harm>, records: &[&'a Record], defect: Option<&'a str>| {
            let Some(account) = harm.map(|harm| accounts.entry(harm).or_default()) else { return };
            account.failures += usize::from(defect.is_none());
            account.defects.extend(defect);
            account.devices.insert(&device.name);
            records.iter().for_each(|record| *account.suites.entry(record.suite()).or_default() += 1);
        };
        // Nobody has shown that a user's program is valid.
        let valid = device.records.iter().filter(|record| !is_undiagnosed_own(record));
        valid.for_each(|record| count(record.unexplained_harm(), &[record], None));
        for MetDefect { defect, records } in known_defects(device) {
            if defect.example.is_none() && !defect.carried_from.is_empty() {
                untried += records.len();
                continue;
            }
            count(defect.harm(), &records, Some(&defect.reason));
            carried.extend((!defect.carried_from.is_empty()).then_some(&defect.reason));
        }
    }

    let mut sentences = Vec::new();
    let mut say = |is_grave, text: String| sentences.push(Sentence { text: printable(&text), is_grave });
    let grave = [(Harm::WrongResult, "get wrong results"), (Harm::Breaks, "crash, hang, leak or be refused")];
    // An account has only each test's gravest harm.
    let seen =
        records().flat_map(Record::every_failure).filter_map(Failure::harm).chain(accounts.keys().copied());
    let seen = BTreeSet::from_iter(seen.chain(finds.iter().filter_map(|find| find.harm)));
    let unseen: Vec<_> =
        grave.iter().filter(|(harm, _)| !seen.contains(harm)).map(|(_, fate)| *fate).collect();
    let is_open = records().any(|record| record.blame == Some(Blame::Undecided));
    let none = (!unseen.is_empty() && !is_open)
        .then(|| format!("No test of this run saw a valid program {}.", unseen.join(", ")));
    for (account, fate) in grave.into_iter().filter_map(|(harm, fate)| Some((accounts.get(&harm)?, fate))) {
        let on = if devices.len() > 1 { listed(&account.devices, NAMED) } else { "this device".to_owned() };
        say(
            true,
            format!("A valid program can {fate} on {on}: {}, in {}.", account.amount(), account.places()),
        );
    }
    let own =
        BTreeSet::from_iter(records().filter(|record| is_undiagnosed_own(record)).map(|record| &record.id));
    if !own.is_empty() {
        let advice = "the kernel may be at fault: `clproof diagnose` tells that from a driver's fault";
        say(true, format!("{} of your own tests failed, and {advice}.", own.len()));
    }
    if let Some(first) = own.iter().find(|id| is_recorded_launch(id)) {
        say(true, format!("The first launch that differs from its recording is {first}."));
    }
    if !finds.is_empty() {
        let gravest = finds.iter().filter_map(|find| find.harm).min();
        let harm = gravest.map(|harm| format!(" (the gravest: {})", harm.meaning())).unwrap_or_default();
        let text = format!("The exploring seed has {} of its own{harm}.", counted(finds.len(), "find"));
        say(gravest.is_some_and(Harm::is_grave), text);
    }
    none.into_iter().for_each(|text| say(false, text));
    if level == Some(Level::Smoke) {
        say(
            false,
            "This was the level smoke, which misses many defects that a default run finds.".to_owned(),
        );
    }
    let lesser = [
        (Harm::EdgeCase, "edge cases of arithmetic"),
        (Harm::WrongFact, "wrong facts"),
        (Harm::InvalidCall, "mishandled invalid calls"),
    ];
    let lesser: Vec<_> = lesser
        .into_iter()
        .filter_map(|(harm, words)| Some(format!("{words} ({})", accounts.get(&harm)?.amount())))
        .collect();
    if !lesser.is_empty() {
        say(false, format!("Less grave are {}.", listed(lesser, NAMED)));
    }
    if !carried.is_empty() {
        let defects = counted(carried.len(), "known defect");
        say(false, format!("The driver's version is new to {defects}, carried over from another version."));
    }
    if untried > 0 {
        let tests = counted(untried, "test");
        say(
            false,
            format!(
                "What hung or harmed another version was not tried on this one ({tests}); --strict tries it."
            ),
        );
    }
    let mut causes: Vec<_> = devices.iter().flat_map(|(_, causes)| *causes).collect();
    causes.sort_by_key(|cause| Harm::rank(cause.harm()));
    let mut seen = BTreeSet::new();
    let names: Vec<_> = causes.iter().map(|cause| &cause.name).filter(|name| seen.insert(*name)).collect();
    if !names.is_empty() {
        let failures = counted(causes.iter().map(|cause| cause.records.len()).sum(), "failure");
        let is_grave = causes[0].harm().is_some_and(Harm::is_grave);
        say(
            is_grave,
            format!("{failures}, {}: {}.", counted(names.len(), "likely cause"), listed(names, NAMED)),
        );
        let is_guess = records().any(|record| record.blame.is_none() && !record.failures.is_empty());
        if is_guess && records().filter(|record| record.is_clean_pass()).count() < FEW_PASSES {
            say(false, "Few tests passed to compare with, so a larger run may name another cause.".into());
        }
    }
    sentences
}
