//! Expected failures, flakes and skips: the known defects that ship with the suites, and the user's own.

mod entry;
mod mesa;
mod pattern;
mod update;
mod versions;
mod yaml;

pub(crate) use entry::{Expectation, Outcome, Subject, holds, is_device};
pub(crate) use pattern::TestPattern;
pub(crate) use update::update;

use crate::results::record::{Listed, suite_of};
use crate::results::{Device, ExpectationLine};
use crate::text::limits::{MAX_PATTERNS, MAX_STATES, MAX_WEIGHT};
use crate::text::typed_file;
use crate::{DeviceFacts, Error, Failure, Suite};
use pattern::{Index, too_many_states};
use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::sync::OnceLock;
use versions::Versions;

/// What is known of one failure.
pub(crate) enum Knowledge<'a> {
    Known(&'a Expectation),
    /// It is recorded for other versions of the same driver, and is not carried over to this one.
    OtherVersion(&'a Expectation),
    /// The user expects the test to fail, but not like this.
    Different(&'a Expectation),
    New,
}

/// What the entries of one file take so far.
#[derive(Default)]
struct Budget {
    patterns: usize,
    states: usize,
    /// Results repeat an entry's reason for each of its patterns.
    reasons: usize,
}

impl Budget {
    fn spend(&mut self, entry: &Expectation) -> Result<(), String> {
        let expressions = entry.tests.iter().filter_map(TestPattern::expression).chain(&entry.message);
        self.states += expressions.map(|expression| expression.states).sum::<usize>();
        self.patterns += entry.tests.len();
        self.reasons = self.reasons.saturating_add(entry.reason.len().saturating_mul(entry.tests.len()));
        match () {
            () if self.patterns > MAX_PATTERNS => Err(format!("there are more than {MAX_PATTERNS} patterns")),
            () if self.states > MAX_STATES => Err(too_many_states()),
            () if self.reasons > MAX_WEIGHT => {
                Err(format!("with a reason for each pattern, this is over {} MiB", MAX_WEIGHT >> 20))
            }
            () => Ok(()),
        }
    }
}

/// The places of an entry, and of a pattern in it.
type PatternPlace = (usize, usize);

pub(crate) struct Expectations {
    /// Those that ship come first.
    entries: Vec<Expectation>,
    index: OnceLock<Index<PatternPlace>>,
}

impl Expectations {
    fn new(entries: Vec<Expectation>) -> Self {
        Self { entries, index: OnceLock::new() }
    }

    /// The known defects that the suites ship. Each must name tests of its suite.
    pub fn of(suites: &[Suite]) -> Result<Self, String> {
        let mut all = Vec::new();
        for suite in suites {
            let Some(yaml) = suite.known_defects else { continue };
            let problem = |problem| format!("the known defects of {}: {problem}", suite.name);
            let entries = Self::shipped(yaml).map_err(problem)?.entries;
            let unused = |glob: &&TestPattern| !suite.tests.iter().any(|test| glob.matches(&test.id, ""));
            if let Some(glob) = entries.iter().flat_map(|entry| &entry.tests).find(unused) {
                return Err(problem(format!("{} names no test", glob.text)));
            }
            all.extend(entries);
        }
        Ok(Self::new(all))
    }

    /// These speak for every user, so they must be narrower than a user's own.
    pub fn shipped(yaml: &str) -> Result<Self, String> {
        let entries = yaml::parse(yaml)?;
        for Expectation { driver, versions, status, message, reason, clause, .. } in &entries {
            let complete = [driver, &versions.from, &versions.to, clause].iter().all(|key| !key.is_empty());
            if !complete
                || *status == Outcome::Skip
                || message.as_ref().is_none_or(|text| text.matches_empty_text())
            {
                return Err(format!(
                    "the entry {reason:?} needs a driver, versions, a clause and a message that tells it apart"
                ));
            }
        }
        Ok(Self::new(entries))
    }

    /// Adds a user's file: YAML, or one of Mesa's lists.
    pub fn read(&mut self, path: &Path) -> Result<(), Error> {
        let added = typed_file::read(path).and_then(|text| self.add(path, &text));
        added.map_err(|cause| Error::Usage(format!("--expect {}: {cause}", path.display())))
    }

    /// The same, from the file's text.
    pub fn add(&mut self, path: &Path, text: &str) -> Result<(), String> {
        let file = path.display().to_string();
        self.entries.extend(match mesa::List::of(path)? {
            Some(list) => list.parse(text, &file)?,
            None => yaml::parse_placed(text, &file)?,
        });
        self.index.take();
        Ok(())
    }

    fn patterns(&self) -> impl Iterator<Item = (PatternPlace, &TestPattern)> + Clone {
        let entries = self.entries.iter().enumerate();
        entries.flat_map(|(at, entry)| (0..).map(move |own| (at, own)).zip(&entry.tests))
    }

    /// The patterns that match a test, in their order.
    fn matching(&self, id: &str, device: &str) -> Vec<PatternPlace> {
        let mut places = self.index.get_or_init(|| Index::new(self.patterns())).candidates(id, device);
        places.retain(|&(entry, own)| self.entries[entry].tests[own].matches(id, device));
        places
    }

    /// The places of the entries about this test and device, in whatever version.
    fn naming(&self, subject: Subject<'_>) -> Vec<usize> {
        let mut places =
            Vec::from_iter(self.matching(subject.id, subject.device).into_iter().map(|(at, _)| at));
        places.dedup();
        places.retain(|&at| self.entries[at].is_about(subject.facts));
        places
    }

    /// Each pattern of the user's, with what it says of the outcome of its tests.
    pub fn effects(&self) -> impl Iterator<Item = String> {
        let own = self.entries.iter().filter(|entry| entry.place.is_some());
        own.flat_map(|entry| entry.tests.iter().map(|test| test.text.clone()).chain([entry.effect()]))
    }

    /// The entries about one test on one device.
    pub fn about(&self, subject: Subject<'_>) -> Expected<'_> {
        let named = self.naming(subject).into_iter().map(|at| &self.entries[at]);
        let (mut current, other_versions): (Vec<_>, _) =
            named.partition(|entry| self.holds_for(entry, subject.facts));
        current.sort_by_key(|entry| !entry.has_version(subject.facts));
        Expected { all: self, current, other_versions }
    }

    /// Whether an entry has the driver's version, or is carried over to it. A shipped defect stops at a version
    /// that has been tested and lacks it. Those are the ends of the ranges in its own suite, and the driver's oldest
    /// and newest in any, since only some suites have run on the versions between.
    fn holds_for(&self, entry: &Expectation, facts: &DeviceFacts) -> bool {
        let is_mended_on_the_way = || {
            let shipped = self.entries.iter().take_while(|other| other.place.is_none());
            let shipped = shipped.filter(|other| other.driver == entry.driver);
            let whole = Versions::around(shipped.clone().map(|other| &other.versions));
            let own =
                shipped.filter(|other| suite_of(&other.tests[0].text) == suite_of(&entry.tests[0].text));
            let mut tested =
                own.map(|other| &other.versions).chain([&whole]).flat_map(|range| [&range.from, &range.to]);
            tested.any(|tested| entry.versions.is_parted_from(&facts.driver_version, tested))
        };
        entry.has_version(facts)
            || (entry.may_carry_to(facts) && (entry.place.is_some() || !is_mended_on_the_way()))
    }

    /// For each pattern of the user's, whether anything here matches it. `suites` are all, whatever is selected.
    pub fn survey(&self, suites: &[Suite], devices: &[Device]) -> Vec<ExpectationLine> {
        let mut used = HashSet::new();
        let names_devices = self.patterns().any(|(_, pattern)| pattern.text.contains('@'));
        for device in devices.iter().take(if names_devices { devices.len() } else { 1 }) {
            let tests = suites.iter().flat_map(|suite| &suite.tests);
            used.extend(tests.flat_map(|test| self.matching(&test.id, &device.name)));
        }
        let line = |(at, test): (PatternPlace, &TestPattern)| {
            let entry = &self.entries[at.0];
            let fits = |facts| entry.is_about(facts) && self.holds_for(entry, facts);
            Some(ExpectationLine {
                place: entry.place.clone()?,
                pattern: test.text.clone(),
                reason: entry.reason.clone(),
                names_a_test: used.contains(&at),
                fits_a_device: devices.iter().any(|device| fits(&device.facts)),
            })
        };
        self.patterns().filter_map(line).collect()
    }
}

/// What is expected of one test on one device.
pub(crate) struct Expected<'a> {
    all: &'a Expectations,
    /// Those that are carried over come last.
    current: Vec<&'a Expectation>,
    other_versions: Vec<&'a Expectation>,
}

impl<'a> Expected<'a> {
    /// Whether no entry holds for the test on this version of its driver.
    pub fn is_empty(&self) -> bool {
        self.current.is_empty()
    }

    /// Whether each entry says how its failure reads, and so would not cover just any.
    pub fn names_its_failures(&self) -> bool {
        self.current.iter().all(|entry| entry.message.is_some())
    }

    pub fn skip(&self) -> Option<&'a Expectation> {
        self.current.iter().copied().find(|entry| entry.status == Outcome::Skip)
    }

    /// What the user's entries say of the test's outcome.
    pub fn effects(&self) -> impl Iterator<Item = String> {
        self.current.iter().filter(|entry| entry.place.is_some()).map(|entry| entry.effect())
    }

    /// The defect for whose sake the test is not to be run.
    pub fn to_avoid(&self) -> Option<&'a Expectation> {
        self.current.iter().copied().find(|entry| !entry.provoke)
    }

    /// The variables that turn a shipped defect off. A user's file is data, and sets none.
    pub fn workarounds(&self) -> impl Iterator<Item = &'a BTreeMap<String, String>> {
        let shipped = self.current.iter().filter(|entry| entry.place.is_none());
        shipped.map(|entry| &entry.workaround).filter(|variables| !variables.is_empty())
    }

    /// The shipped defects that are carried over from another version, and that this test shows if they are still there.
    pub fn shown_here(&self, subject: Subject<'_>) -> impl Iterator<Item = &'a Expectation> {
        let is_shown = move |entry: &&Expectation| {
            entry.place.is_none() && !entry.has_version(subject.facts) && entry.is_always_shown_by(subject.id)
        };
        self.current.iter().copied().filter(is_shown)
    }

    /// The user's entries that say that the test always fails.
    fn promised(&self) -> impl Iterator<Item = &'a Expectation> {
        self.current.iter().copied().filter(|entry| entry.place.is_some() && entry.status < Outcome::Flake)
    }

    pub fn look_up(&self, failure: &Failure, ending: Outcome) -> Knowledge<'a> {
        let explaining = |entries: &[&'a Expectation]| {
            entries.iter().copied().find(|entry| entry.explains(failure, ending))
        };
        None.or_else(|| explaining(&self.current).map(Knowledge::Known))
            .or_else(|| explaining(&self.other_versions).map(Knowledge::OtherVersion))
            .or_else(|| self.promised().next().map(Knowledge::Different))
            .unwrap_or(Knowledge::New)
    }

    /// The user's patterns that expect the test to fail, and whether it failed as each says.
    pub fn listed(&self, subject: Subject<'_>, failures: &[Failure]) -> Vec<Listed> {
        let ending = Outcome::ending(failures);
        let promised: HashSet<_> = self.promised().map(std::ptr::from_ref).collect();
        let listed = |(at, own): PatternPlace| {
            let entry =
                Some(&self.all.entries[at]).filter(|&entry| promised.contains(&std::ptr::from_ref(entry)))?;
            Some(Listed {
                place: entry.place.clone()?,
                pattern: entry.tests[own].text.clone(),
                met: failures.iter().any(|failure| entry.explains(failure, ending)),
            })
        };
        self.all.matching(subject.id, subject.device).into_iter().filter_map(listed).collect()
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;
    use crate::{DeviceFacts, Kind};

    pub const SAMPLE: &str = r#"
version: 1
expectations:
  - driver: acme opencl
    versions: { from: "2.9", to: "3.1" }
    tests: [s::g::*]
    message: "^size 0: .* got CL_SUCCESS"
    reason: empty buffers are accepted
    clause: OpenCL API, clCreateBuffer
"#;

    pub fn acme(version: &str) -> DeviceFacts {
        DeviceFacts {
            name: "Acme Rocket 9".into(),
            platform: "Acme OpenCL".into(),
            driver_version: version.into(),
            ..DeviceFacts::default()
        }
    }

    /// A user's file with one entry for `s::g::a`, which has these keys too.
    pub fn own(keys: &str) -> Expectations {
        let yaml = format!("version: 1\nexpectations:\n  - {{ tests: s::g::a, reason: bug 7, {keys} }}");
        Expectations::new(yaml::parse_placed(&yaml, "own.yaml").unwrap())
    }

    fn verdict(all: &Expectations, facts: &DeviceFacts, id: &str, kind: Kind, input: &str) -> &'static str {
        let failure = Failure::new(kind, "an error", "CL_SUCCESS").input(input);
        match all.about(Subject { id, device: "0-acme", facts }).look_up(&failure, Outcome::of(&failure)) {
            Knowledge::Known(_) => "known",
            Knowledge::OtherVersion(_) => "other version",
            Knowledge::Different(_) => "different",
            Knowledge::New => "new",
        }
    }

    #[test]
    fn driver_version_test_outcome_and_message_must_all_match() {
        let all = &Expectations::shipped(SAMPLE).unwrap();
        for (version, expected) in [
            ("3.1+debian", "known"),
            ("3.1.7", "known"),
            ("2.10", "known"),
            ("3.10", "known"),
            ("2.8", "known"),
            ("", "other version"),
        ] {
            assert_eq!(
                verdict(all, &acme(version), "s::g::a", Kind::WrongError, "size 0"),
                expected,
                "{version}"
            );
        }
        let stranger = DeviceFacts { platform: "Other".into(), ..acme("3.1") };
        assert_eq!(verdict(all, &stranger, "s::g::a", Kind::WrongError, "size 0"), "new");
        assert_eq!(verdict(all, &acme("3.1"), "s::h::a", Kind::WrongError, "size 0"), "new");
        assert_eq!(verdict(all, &acme("3.1"), "s::g::a", Kind::Crash, "size 0"), "new");
        assert_eq!(verdict(all, &acme("3.1"), "s::g::a", Kind::Harness, "size 0"), "new");
        assert_eq!(verdict(all, &acme("3.1"), "s::g::a", Kind::WrongError, "size 1"), "new");
    }

    #[test]
    fn each_key_of_a_users_entry_narrows_it() {
        for (keys, kind, expected) in [
            ("", Kind::WrongData, "known"),
            ("", Kind::Crash, "different"),
            ("Status: CRASH", Kind::Crash, "known"),
            ("status: crash", Kind::WrongData, "different"),
            ("status: flake", Kind::Timeout, "known"),
            ("status: flake, message: other", Kind::Timeout, "new"),
            ("kinds: [Wrong-Data]", Kind::WrongData, "known"),
            ("kinds: refused", Kind::WrongData, "different"),
            ("device: rocket\u{a0}9", Kind::WrongData, "known"),
            ("device: rocket 8", Kind::WrongData, "new"),
            ("versions: { from: 3.10 }", Kind::WrongData, "other version"),
            ("versions: { from: 3.10 }, carry_over: true", Kind::WrongData, "known"),
            ("versions: { To: 3.10 }", Kind::WrongData, "known"),
        ] {
            assert_eq!(verdict(&own(keys), &acme("3.2"), "s::g::a", kind, ""), expected, "{keys}, {kind}");
        }
    }

    #[test]
    fn a_shipped_defect_is_carried_over_only_as_far_as_the_next_tested_version() {
        let other = |version, tests| {
            SAMPLE
                .split_once("expectations:")
                .unwrap()
                .1
                .replace("s::g", tests)
                .replace("2.9", version)
                .replace("3.1", version)
        };
        let all = &Expectations::shipped(
            &[
                SAMPLE.into(),
                other("5", "s::h"),
                other("4", "t::g"),
                other("1.5", "t::g"),
                other("7", "t::g"),
            ]
            .concat(),
        )
        .unwrap();
        let known =
            |facts: &DeviceFacts| verdict(all, facts, "s::g::a", Kind::WrongError, "size 0") == "known";
        assert!(["1.6", "2.8", "3.2", "4.99"].into_iter().all(|version| known(&acme(version))));
        assert!(!["1.0", "1.5.2", "5.0", "5.3", "6"].into_iter().any(|version| known(&acme(version))));
        assert!(!known(&DeviceFacts { platform: "Acme OpenCL Graphics".into(), ..acme("3.2") }));
    }

    #[test]
    fn a_harmful_defect_stays_held_back_on_a_new_version() {
        let harmful = &SAMPLE.replace("    reason:", "    provoke: false\n    reason:");
        let avoided = |yaml, version, id| {
            let subject = Subject { id, device: "0-acme", facts: &acme(version) };
            Expectations::shipped(yaml).unwrap().about(subject).to_avoid().is_some()
        };
        assert!(avoided(harmful, "3.1", "s::g::a"));
        assert!(avoided(harmful, "3.2", "s::g::a") && !avoided(harmful, "3.1", "s::h::a"));
        assert!(!avoided(SAMPLE, "3.1", "s::g::a"));
    }

    #[test]
    fn only_a_shipped_entry_sets_variables() {
        let count = |all: Expectations| {
            all.about(Subject { id: "s::g::a", device: "0-acme", facts: &acme("3.1") }).workarounds().count()
        };
        let shipped = SAMPLE.replace("    reason:", "    workaround: { ACME_FAST: '0' }\n    reason:");
        assert_eq!(
            [Expectations::shipped(&shipped).unwrap(), own("workaround: { ACME_FAST: '0' }")].map(count),
            [1, 0]
        );
    }

    #[test]
    fn loose_entries_are_refused() {
        for (from, to, cause) in [
            ("version: 1", "version: 2", "format version 2"),
            ("\"3.1\"", "\"1.0\"", "no range of versions at line 4"),
            ("^size 0: .* got CL_SUCCESS", ".*", "tells it apart"),
            (", to: \"3.1\"", "", "needs a driver, versions"),
            ("^size 0", "(", "regex parse error"),
            ("reason:", "why:", "line 8"),
            ("clause:", "Reason:", "repeated from line 8 at line 9"),
            ("clause:", "status:", "expected one of `fail`"),
        ] {
            let error = Expectations::shipped(&SAMPLE.replace(from, to)).err().unwrap();
            assert!(error.contains(cause), "{error}");
        }
        let suite = Suite::new("s", []).known_defects(SAMPLE);
        assert!(Expectations::of(&[suite]).err().unwrap().contains("s::g::* names no test"));
    }
}
