//! Results held against others: the night before, like devices, and what the user expects.

pub(crate) mod facts;
mod outliers;
mod section;
mod settings;
mod speed;
mod stale;

pub(crate) use outliers::outliers;
pub(crate) use section::{Finding, Section};
pub(crate) use speed::default_tolerance;
pub(crate) use stale::stale_expectations;

use crate::results::record::{Record, Status};
use crate::results::report::reason;
use crate::results::{Device, Results};
use crate::text::counted;
use crate::{Harm, Metric};
use settings::Differences;
use speed::Direction;
use std::collections::{BTreeMap, BTreeSet};

/// The kinds of change, in the order shown.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Change {
    NewFailure,
    Vanished,
    Slower,
    StillGone,
    Incomparable,
    Fixed,
    Faster,
    Fact,
    NewlyTolerated,
    NewlyKnown,
    StillFailing,
    Unmeasured,
    Added,
}

impl Change {
    /// Its title and, for a regression, the noun that counts it.
    fn words(self) -> (&'static str, Option<&'static str>) {
        match self {
            Self::NewFailure => ("New failures", Some("new failure")),
            Self::Vanished => ("Vanished", Some("disappearance")),
            Self::Slower => ("Slow-downs", Some("slow-down")),
            Self::StillGone => ("Devices that are still gone", None),
            Self::Incomparable => ("Changes that other settings or inputs may explain", None),
            Self::Fixed => ("Fixes", None),
            Self::Faster => ("Speed-ups", None),
            Self::Fact => ("Changed device facts", None),
            Self::NewlyTolerated => ("New failures that --fail-on lets pass", None),
            Self::NewlyKnown => ("Newly met known defects", None),
            Self::StillFailing => ("Still failing", None),
            Self::Unmeasured => ("Speeds no longer measured", None),
            Self::Added => ("Added", None),
        }
    }
}

/// What changed from one run to another.
pub(crate) struct Comparison {
    /// None is empty.
    pub sections: Vec<Section>,
    pub has_regressed: bool,
    pub headline: String,
    /// What was compared, so that silence is not taken for sameness.
    pub extent: String,
}

#[derive(Default)]
struct Changes {
    findings: BTreeMap<Change, Vec<Finding>>,
    differences: Differences,
    /// New failures that those differences may explain.
    open_failures: usize,
    tests: usize,
    speeds: usize,
    /// Those whose noise would hide a doubled time.
    noisy: usize,
}

/// `history` are further earlier runs, which show how much speeds vary. `tolerance` is a ratio.
pub(crate) fn compare(
    old: &Results,
    new: &Results,
    history: &[Results],
    tolerance: Option<f64>,
) -> Comparison {
    let mut changes = Changes { differences: Differences::between(&old.run, &new.run), ..Changes::default() };
    let befores = counterparts(new, old);
    let earlier: Vec<_> = history.iter().map(|night| counterparts(new, night)).collect();
    for (at, device) in new.devices.iter().enumerate() {
        let Some(before) = befores[at] else {
            changes.add(Change::Added, device, "", format!("the device {}", device.title()));
            changes.outcomes(&Device::default(), device);
            continue;
        };
        let nights: Vec<&Device> = earlier.iter().filter_map(|night| night[at]).chain([before]).collect();
        changes.facts(before, device);
        changes.outcomes(before, device);
        changes.speeds(&nights, device, tolerance.unwrap_or(speed::default_tolerance(&device.facts)));
    }
    for lost in unpaired(old, &befores) {
        let text = format!("the device {}, with {}", lost.title(), counted(lost.records.len(), "test"));
        changes.add(Change::Vanished, lost, "", text);
    }
    let long_gone = history.iter().zip(&earlier).map(|(night, paired)| {
        let gone_before =
            BTreeSet::from_iter(unpaired(night, &counterparts(old, night)).map(|device| &device.name));
        Vec::from_iter(unpaired(night, paired).filter(|device| gone_before.contains(&device.name)))
    });
    // A device may have another name each night, so only the fullest night is taken.
    for lost in long_gone.max_by_key(Vec::len).unwrap_or_default() {
        changes.add(Change::StillGone, lost, "", format!("the device {}", lost.title()));
    }
    // Two runs of `clproof fuzz` try other programs, so what one of them did not meet says nothing.
    if old.run.fuzz_seconds.or(new.run.fuzz_seconds).is_some() {
        changes.findings.retain(|change, findings| {
            findings.retain(|finding| {
                finding.test.is_empty() || matches!(change, Change::NewFailure | Change::StillFailing)
            });
            !findings.is_empty() && *change != Change::Added
        });
    }
    changes.conclude(history.len() + 1)
}

/// For each device of `new`, the same one in `old`. Hosts and indices may change from night to night.
pub(crate) fn counterparts<'a>(new: &Results, old: &'a Results) -> Vec<Option<&'a Device>> {
    let keys: [fn(&Device) -> Option<&str>; 4] = [
        |device| Some(&device.name),
        |device| device.facts.uuid.as_deref(),
        |device| Some(device.label()),
        |device| Some(&device.facts.name),
    ];
    if let ([only], [_]) = (&old.devices[..], &new.devices[..]) {
        return vec![Some(only)];
    }
    let (mut found, mut is_taken) = (vec![None; new.devices.len()], vec![false; old.devices.len()]);
    for key in keys {
        let mut left = BTreeMap::<&str, Vec<usize>>::new();
        for at in (0..old.devices.len()).rev().filter(|&at| !is_taken[at]) {
            key(&old.devices[at]).into_iter().for_each(|key| left.entry(key).or_default().push(at));
        }
        for (device, found) in new.devices.iter().zip(&mut found).filter(|(_, found)| found.is_none()) {
            if let Some(at) = key(device).and_then(|key| left.get_mut(key)?.pop()) {
                (*found, is_taken[at]) = (Some(&old.devices[at]), true);
            }
        }
    }
    found
}

/// The devices of `old` that are not among a later run's [`counterparts`].
fn unpaired<'a>(
    old: &'a Results,
    paired: &[Option<&'a Device>],
) -> impl Iterator<Item = &'a Device> + use<'a> {
    let kept = BTreeSet::from_iter(paired.iter().flatten().map(|&kept| &kept.name));
    old.devices.iter().filter(move |old| !kept.contains(&old.name))
}

fn metric_of<'a>(device: &'a Device, id: &str, name: &str) -> Option<&'a Metric> {
    device.record(id)?.metrics.iter().find(|metric| metric.name == name)
}

fn outcome_change(before: Option<&Record>, now: &Record) -> Option<Change> {
    let before = before.filter(|before| before.has_run());
    match (before.map(|before| before.status), now.status) {
        (_, status) if status.is_failure() => {
            let alike = before.is_some_and(|before| {
                before.status == status
                    && before.gravest() == now.gravest()
                    && before.new_harm() <= now.new_harm()
            });
            Some(if alike { Change::StillFailing } else { Change::NewFailure })
        }
        _ if now.was_tolerated() => {
            before.is_none_or(|before| before.failures.is_empty()).then_some(Change::NewlyTolerated)
        }
        (None, _) => None,
        (Some(_), Status::Skip | Status::NotRun) => Some(Change::Vanished),
        (Some(Status::KnownDefect), Status::KnownDefect) => {
            let is_graver = before.is_some_and(|before| Harm::rank(now.harm()) < Harm::rank(before.harm()));
            (is_graver && !now.flaky).then_some(Change::NewlyKnown)
        }
        (Some(_), Status::KnownDefect) => (!now.flaky).then_some(Change::NewlyKnown),
        // A flake that passes is not mended.
        (Some(was), _) => {
            (!was.is_pass() && before.is_some_and(|before| !before.flaky)).then_some(Change::Fixed)
        }
    }
}

impl Changes {
    fn add(&mut self, change: Change, device: &Device, test: &str, text: impl std::fmt::Display) {
        self.findings.entry(change).or_default().push(Finding::new(&device.name, test, text));
    }

    fn add_unless_explained(
        &mut self,
        change: Change,
        device: &Device,
        before: Option<&Record>,
        now: &Record,
        text: impl std::fmt::Display,
    ) {
        let is_explained = self.differences.explain(change, before, now);
        self.open_failures += usize::from(is_explained && change == Change::NewFailure);
        let harm = match change {
            Change::NewFailure | Change::StillFailing | Change::NewlyTolerated => now.new_harm(),
            Change::NewlyKnown => now.harm(),
            _ => None,
        };
        let inputs =
            self.differences.of_test(before, now).map(|parts| format!("after a change in {parts}: "));
        let text = format!("{}{text}", inputs.unwrap_or_default());
        let list = self.findings.entry(if is_explained { Change::Incomparable } else { change }).or_default();
        list.push(Finding::new(&device.name, &now.id, text).of_harm(harm));
    }

    fn facts(&mut self, before: &Device, device: &Device) {
        for text in facts::differences(&device.facts, &before.facts) {
            self.add(Change::Fact, device, "", text);
        }
        // In a pool, another card each night is no news.
        if let (Some(is), Some(was)) = (&device.facts.uuid, &before.facts.uuid)
            && (is != was && device.hosts == before.hosts && device.hosts.len() <= 1)
        {
            self.add(Change::Fact, device, "", format!("UUID is {is} against {was}"));
        }
    }

    fn outcomes(&mut self, before: &Device, device: &Device) {
        let mut added = 0;
        for record in &device.records {
            let earlier = before.record(&record.id);
            self.tests += usize::from(earlier.is_some());
            added += usize::from(record.has_run() && !earlier.is_some_and(Record::has_run));
            let Some(change) = outcome_change(earlier, record) else { continue };
            let words = format!("{} to {}", earlier.map_or("nothing", Record::word), record.word());
            let text = reason(if change == Change::Fixed { earlier.unwrap_or(record) } else { record });
            let text = if change == Change::StillFailing { text } else { format!("{words}; {text}") };
            self.add_unless_explained(change, device, earlier, record, text);
        }
        let gone: Vec<_> = before
            .records
            .iter()
            .filter(|record| record.has_run() && device.record(&record.id).is_none())
            .collect();
        let suites: BTreeSet<_> = device.records.iter().map(Record::suite).collect();
        let is_left_out = |gone: &&Record| self.differences.leave_out(gone, suites.contains(gone.suite()));
        let (left_out, gone): (Vec<_>, Vec<_>) = gone.into_iter().partition(is_left_out);
        if !left_out.is_empty() {
            let text =
                format!("{} that the later run was not meant to have", counted(left_out.len(), "test"));
            self.add(Change::Incomparable, device, "", text);
        }
        for gone in gone {
            self.add(Change::Vanished, device, &gone.id, format!("{} to nothing", gone.word()));
        }
        if added > 0 && !before.records.is_empty() {
            self.add(
                Change::Added,
                device,
                "",
                format!("{} that did not run before", counted(added, "test")),
            );
        }
    }

    /// The last of `nights` is the run that is compared with.
    fn speeds(&mut self, nights: &[&Device], device: &Device, tolerance: f64) {
        for record in &device.records {
            let before = nights.last().and_then(|night| night.record(&record.id));
            for metric in record.metrics.iter().filter(|metric| metric.better.is_some()) {
                let earlier = || nights.iter().filter_map(|night| metric_of(night, &record.id, &metric.name));
                let held = |direction| speed::shift(metric, earlier(), direction, tolerance);
                let (Some(slower), Some(faster)) = (held(Direction::Slower), held(Direction::Faster)) else {
                    continue;
                };
                self.speeds += 1;
                self.noisy += usize::from(slower.noise >= 2.0);
                for (change, shift) in [(Change::Slower, slower), (Change::Faster, faster)] {
                    if shift.is_real {
                        self.add_unless_explained(change, device, before, record, shift);
                    }
                }
            }
            let before = before.filter(|_| record.status.is_pass());
            for metric in
                before.iter().flat_map(|before| &before.metrics).filter(|metric| metric.better.is_some())
            {
                if record.metrics.iter().all(|own| (&own.name, &own.unit) != (&metric.name, &metric.unit)) {
                    self.add_unless_explained(Change::Unmeasured, device, before, record, &metric.name);
                }
            }
        }
    }

    fn conclude(self, earlier_runs: usize) -> Comparison {
        let regressions: Vec<String> = self
            .findings
            .iter()
            .filter_map(|(change, found)| Some(counted(found.len(), change.words().1?)))
            .collect();
        let still_gone = self.findings.get(&Change::StillGone).map_or(0, Vec::len);
        let section = |(change, mut findings): (Change, Vec<Finding>)| {
            findings.sort_by_key(Finding::gravity);
            let (title, noun) = change.words();
            Section { is_bad: noun.is_some(), ..Section::new(title, findings) }
        };
        let (tests, speeds) = (counted(self.tests, "test"), counted(self.speeds, "speed"));
        let noisy = if self.noisy > 0 {
            format!(" ({} too noisy to show a doubled time)", self.noisy)
        } else {
            String::new()
        };
        let differences: String = self.differences.words().map(|words| format!("; {words}")).collect();
        Comparison {
            sections: self.findings.into_iter().map(section).collect(),
            has_regressed: !regressions.is_empty(),
            headline: match regressions.is_empty() {
                true if self.open_failures > 0 => format!(
                    "no regression is proved, but the seed or the level may hide one in {}",
                    counted(self.open_failures, "new failure")
                ),
                true if still_gone > 0 => {
                    let verb = if still_gone == 1 { "is" } else { "are" };
                    format!("no regression, but {} {verb} still gone", counted(still_gone, "device"))
                }
                true => "no regression".into(),
                false => format!("REGRESSED, {}", regressions.join(", ")),
            },
            extent: format!(
                "{tests} compared, and {speeds} against {}{noisy}{differences}",
                counted(earlier_runs, "earlier run")
            ),
        }
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;
    use crate::Better;
    use crate::results::tests::{device, failed, fleet, night, passed};

    pub fn timed(id: &str, rate: f64) -> Record {
        Record { metrics: vec![Metric::speed("upload", "GB/s", Better::Higher, vec![rate; 3])], ..passed(id) }
    }

    fn changes(old: &Results, new: &Results) -> (bool, Vec<String>) {
        let comparison = compare(old, new, &[], None);
        let lines = comparison.sections.iter().flat_map(|section| {
            section.findings.iter().map(|finding| format!("{}: {}", section.title, finding.subject()))
        });
        (comparison.has_regressed, lines.collect())
    }

    #[test]
    fn each_change_of_outcome_has_its_list_and_only_news_is_a_regression() {
        let with = |status| Some(Record { status, ..passed("s::g::a") });
        let (pass, fail, known) = (with(Status::Pass), Some(failed("s::g::a")), with(Status::KnownDefect));
        let flake = known.clone().map(|known| Record { flaky: true, ..known });
        let harming = |harm| {
            let failures = vec![crate::Failure::new(crate::Kind::WrongData, 1, 2).with_harm(harm)];
            Some(Record { failures, ..failed("s::g::a") })
        };
        let (edge, wrong) = (harming(crate::Harm::EdgeCase), harming(crate::Harm::WrongResult));
        let known_of = |harm| {
            let defect = serde_json::json!({ "reason": "r", "clause": "c", "count": 1, "harm": harm });
            Some(Record { known_defects: vec![serde_json::from_value(defect).unwrap()], ..known.clone()? })
        };
        let tolerated = Some(Record { status: Status::Warn, ..failed("s::g::a") });
        for (before, now, regressed, title) in [
            (&pass, &fail, true, "New failures"),
            (&known, &fail, true, "New failures"),
            (&fail, &with(Status::Crash), true, "New failures"),
            (&pass, &None, true, "Vanished"),
            (&pass, &with(Status::Skip), true, "Vanished"),
            (&fail, &with(Status::NotRun), true, "Vanished"),
            (&edge, &wrong, true, "New failures"),
            (&wrong, &edge, false, "Still failing"),
            (&pass, &tolerated, false, "New failures that --fail-on lets pass"),
            (&fail, &fail, false, "Still failing"),
            (&fail, &pass, false, "Fixes"),
            (&known, &with(Status::Warn), false, "Fixes"),
            (&fail, &known, false, "Newly met known defects"),
            (&known_of(Harm::WrongFact), &known_of(Harm::Breaks), false, "Newly met known defects"),
            (&known_of(Harm::Breaks), &known_of(Harm::WrongFact), false, ""),
            (&pass, &flake, false, ""),
            (&flake, &pass, false, ""),
            (&with(Status::Skip), &None, false, ""),
        ] {
            let expected = Vec::from_iter((!title.is_empty()).then(|| format!("{title}: s::g::a@0-acme")));
            assert_eq!(
                changes(&night(before.clone()), &night(now.clone())),
                (regressed, expected),
                "{before:?} {now:?}"
            );
        }
        assert!(changes(&night([passed("s::g::b")]), &night([passed("s::g::b"), failed("s::g::a")])).0);
    }

    #[test]
    fn what_the_seed_or_the_level_may_explain_is_neither_a_regression_nor_a_fix() {
        use crate::Level::{Full, Quick};
        use crate::suite::Setting::{Level, Seed};
        const OPEN: &str = "Changes that other settings or inputs may explain";
        let (pass, fail) = (Some(passed("s::g::a")), Some(failed("s::g::a")));
        let of_full = Some(Record { level: Some(Full), ..passed("s::g::a") });
        for (follows, old, new, title) in [
            (Seed, (&pass, 1, Quick), (&fail, 2, Quick), OPEN),
            (Seed, (&fail, 1, Quick), (&pass, 2, Quick), OPEN),
            (Level, (&pass, 1, Quick), (&fail, 2, Quick), "New failures"),
            (Seed, (&pass, 1, Quick), (&fail, 1, Full), "New failures"),
            (Level, (&pass, 1, Quick), (&fail, 1, Full), OPEN),
            (Level, (&pass, 1, Full), (&fail, 1, Quick), "New failures"),
            (Level, (&fail, 1, Full), (&pass, 1, Quick), OPEN),
            (Level, (&fail, 1, Quick), (&pass, 1, Full), "Fixes"),
            (Seed, (&None, 1, Quick), (&fail, 1, Full), OPEN),
            (Seed, (&of_full, 1, Full), (&None, 1, Quick), OPEN),
            (Seed, (&pass, 1, Full), (&None, 1, Quick), "Vanished"),
            (Seed, (&pass, 1, Quick), (&None, 2, Full), "Vanished"),
        ] {
            let [old, new] = [old, new].map(|(record, seed, level)| {
                let record =
                    record.clone().map(|record| Record { follows: Some([follows].into()), ..record });
                let mut results = night(record.into_iter().chain([passed("s::g::other")]));
                (results.run.seed, results.run.level) = (Some(seed), Some(level));
                results
            });
            let Comparison { sections, extent, .. } = compare(&old, &new, &[], None);
            let titles = sections.iter().map(|section| section.title).filter(|title| *title != "Added");
            assert_eq!(Vec::from_iter(titles), [title], "{extent}");
            assert!(extent.contains(" differ ("), "{extent}");
        }
    }

    #[test]
    fn a_run_of_only_the_failed_tests_lacks_no_other() {
        let mut later = night([passed("s::g::a")]);
        later.run.only_failed = true;
        assert!(!changes(&night([failed("s::g::a"), passed("t::g::b")]), &later).0);
        assert!(changes(&night([failed("s::g::a"), failed("t::g::b")]), &later).0);
    }

    #[test]
    fn a_lost_device_is_a_regression_and_a_renamed_one_or_a_new_driver_is_not() {
        let devices = |names: &[&str]| fleet(names.iter().map(|name| device(name, [passed("s::g::a")])));
        let two = devices(&["x/0-acme", "x/1-acme"]);
        assert_eq!(changes(&two, &devices(&["x/0-acme"])), (true, vec!["Vanished: x/1-acme".into()]));
        let mut moved = devices(&["y/0-acme", "y/1-acme"]);
        moved.devices[1].facts.driver_version = "4".into();
        assert_eq!(changes(&two, &moved), (false, vec!["Changed device facts: y/1-acme".into()]));
    }

    #[test]
    fn history_excuses_a_speed_that_was_seen_before() {
        let at = |rate| night([timed("s::g::t", rate)]);
        assert_eq!(changes(&at(100.0), &at(80.0)), (true, vec!["Slow-downs: s::g::t@0-acme".into()]));
        assert_eq!(changes(&at(80.0), &at(100.0)), (false, vec!["Speed-ups: s::g::t@0-acme".into()]));
        assert!(!compare(&at(100.0), &at(80.0), &[at(82.0)], None).has_regressed);
        assert!(!compare(&at(100.0), &at(80.0), &[], Some(0.3)).has_regressed);
        assert_eq!(
            changes(&at(100.0), &night([passed("s::g::t")])).1,
            ["Speeds no longer measured: s::g::t@0-acme"]
        );
    }
}
