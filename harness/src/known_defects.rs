//! Known defects: failures that a driver is recorded as having, with the clause that it breaks.

use crate::devices::DeviceFacts;
use crate::{Failure, Kind, Suite};
use regex::Regex;
use serde::Deserialize;

const FORMAT: u32 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    version: u32,
    expectations: Vec<Entry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Entry {
    /// Part of the platform's name.
    driver: String,
    pub versions: Versions,
    /// Ids, in which `*` stands for any text.
    tests: Vec<Glob>,
    #[serde(default)]
    status: Outcome,
    /// False for a defect that hangs or harms the device: only `--strict` then runs the test.
    #[serde(default = "yes")]
    provoke: bool,
    /// Searched for in the failure's one-line form.
    message: Pattern,
    pub reason: String,
    pub clause: String,
}

fn yes() -> bool {
    true
}

impl Entry {
    fn names(&self, device: &DeviceFacts, id: &str) -> bool {
        device.platform.to_lowercase().contains(&self.driver.to_lowercase())
            && self.tests.iter().any(|glob| glob.matches(id))
    }
}

#[derive(Deserialize, Default, PartialEq)]
#[serde(rename_all = "snake_case")]
enum Outcome {
    #[default]
    Fail,
    Crash,
    Timeout,
}

/// Both ends are included, and `to: "22.3"` covers 22.3.6.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Versions {
    pub from: String,
    pub to: String,
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Pattern(Regex);

impl TryFrom<String> for Pattern {
    type Error = regex::Error;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Regex::new(&format!("(?s){text}")).map(Self)
    }
}

#[derive(Deserialize)]
struct Glob(String);

impl Glob {
    fn matches(&self, id: &str) -> bool {
        wildmatch::WildMatch::new(&self.0).matches(id)
    }
}

/// The first dotted number in a driver's version: `3.1+debian` gives 3, 1.
fn numbers(version: &str) -> Vec<u64> {
    let mut runs = version.split(|c: char| !c.is_ascii_digit() && c != '.');
    let run = runs.find(|run| run.starts_with(|c: char| c.is_ascii_digit())).unwrap_or_default();
    run.split('.').map_while(|part| part.parse().ok()).collect()
}

impl Versions {
    fn contain(&self, version: &str) -> bool {
        let (version, to) = (numbers(version), numbers(&self.to));
        numbers(&self.from) <= version && version[..version.len().min(to.len())] <= to[..]
    }
}

/// What is known of one failure.
pub(crate) enum Knowledge<'a> {
    Known(&'a Entry),
    /// It is recorded for other versions of the same driver.
    OtherVersion(&'a Entry),
    New,
}

#[derive(Default)]
pub(crate) struct KnownDefects(Vec<Entry>);

impl KnownDefects {
    /// Those that the suites ship. Each must name tests of its suite.
    pub fn of(suites: &[Suite]) -> Result<Self, String> {
        let mut all = Vec::new();
        for suite in suites {
            let Some(yaml) = suite.known_defects else { continue };
            let problem = |problem| format!("the known defects of {}: {problem}", suite.name);
            let entries = Self::parse(yaml).map_err(problem)?.0;
            let unused = |glob: &&Glob| !suite.tests.iter().any(|test| glob.matches(&test.id));
            if let Some(Glob(glob)) = entries.iter().flat_map(|entry| &entry.tests).find(unused) {
                return Err(problem(format!("{glob} names no test")));
            }
            all.extend(entries);
        }
        Ok(Self(all))
    }

    pub fn parse(yaml: &str) -> Result<Self, String> {
        let file: File = serde_yaml::from_str(yaml).map_err(|error| error.to_string())?;
        if file.version != FORMAT {
            return Err(format!("format version {} is not {FORMAT}", file.version));
        }
        for Entry { versions, reason, clause, message, .. } in &file.expectations {
            if numbers(&versions.from).is_empty() || !versions.contain(&versions.from) {
                return Err(format!("{:?} to {:?} is no range of versions", versions.from, versions.to));
            } else if reason.is_empty() || clause.is_empty() || message.0.is_match("") {
                return Err(format!(
                    "the entry {reason:?} needs a reason, a clause and a message that tells it apart"
                ));
            }
        }
        Ok(Self(file.expectations))
    }

    /// The defect for whose sake a test is not to be run on this device.
    pub fn to_avoid(&self, device: &DeviceFacts, id: &str) -> Option<&Entry> {
        self.0.iter().find(|entry| {
            !entry.provoke && entry.names(device, id) && entry.versions.contain(&device.driver_version)
        })
    }

    pub fn look_up(&self, device: &DeviceFacts, id: &str, failure: &Failure) -> Knowledge<'_> {
        let outcome = match failure.kind {
            Kind::Harness => return Knowledge::New,
            Kind::Crash => Outcome::Crash,
            Kind::Timeout => Outcome::Timeout,
            _ => Outcome::Fail,
        };
        let message = failure.to_string();
        let alike = self.0.iter().filter(|entry| {
            entry.status == outcome && entry.names(device, id) && entry.message.0.is_match(&message)
        });
        let mut knowledge = Knowledge::New;
        for entry in alike {
            if entry.versions.contain(&device.driver_version) {
                return Knowledge::Known(entry);
            }
            knowledge = Knowledge::OtherVersion(entry);
        }
        knowledge
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;
    use proptest::prelude::*;

    pub const SAMPLE: &str = r#"
version: 1
expectations:
  - driver: acme
    versions: { from: "2.9", to: "3.1" }
    tests: [s::g::*]
    message: "^size 0: .* got CL_SUCCESS"
    reason: empty buffers are accepted
    clause: OpenCL API, clCreateBuffer
"#;

    pub fn acme(version: &str) -> DeviceFacts {
        DeviceFacts {
            platform: "Acme OpenCL".into(),
            driver_version: version.into(),
            ..DeviceFacts::default()
        }
    }

    fn verdict(device: &DeviceFacts, id: &str, kind: Kind, input: &str) -> &'static str {
        let failure = Failure::new(kind, "an error", "CL_SUCCESS").input(input);
        match KnownDefects::parse(SAMPLE).unwrap().look_up(device, id, &failure) {
            Knowledge::Known(_) => "known",
            Knowledge::OtherVersion(_) => "other version",
            Knowledge::New => "new",
        }
    }

    #[test]
    fn driver_version_test_outcome_and_message_must_all_match() {
        for (version, expected) in [
            ("3.1+debian", "known"),
            ("3.1.7", "known"),
            ("2.10", "known"),
            ("3.10", "other version"),
            ("2.8", "other version"),
            ("", "other version"),
        ] {
            assert_eq!(verdict(&acme(version), "s::g::a", Kind::WrongError, "size 0"), expected, "{version}");
        }
        let stranger = DeviceFacts { platform: "Other".into(), ..acme("3.1") };
        assert_eq!(verdict(&stranger, "s::g::a", Kind::WrongError, "size 0"), "new");
        assert_eq!(verdict(&acme("3.1"), "s::h::a", Kind::WrongError, "size 0"), "new");
        assert_eq!(verdict(&acme("3.1"), "s::g::a", Kind::Crash, "size 0"), "new");
        assert_eq!(verdict(&acme("3.1"), "s::g::a", Kind::WrongError, "size 1"), "new");
    }

    #[test]
    fn a_harmful_defect_is_avoided_only_in_its_versions() {
        let harmful =
            KnownDefects::parse(&SAMPLE.replace("    reason:", "    provoke: false\n    reason:")).unwrap();
        let avoided = |version, id| harmful.to_avoid(&acme(version), id).is_some();
        assert_eq!(
            [avoided("3.1", "s::g::a"), avoided("3.2", "s::g::a"), avoided("3.1", "s::h::a")],
            [true, false, false]
        );
        assert!(KnownDefects::parse(SAMPLE).unwrap().to_avoid(&acme("3.1"), "s::g::a").is_none());
    }

    #[test]
    fn loose_entries_are_refused() {
        for (from, to, cause) in [
            ("version: 1", "version: 2", "format version 2"),
            ("\"3.1\"", "\"1.0\"", "no range"),
            ("^size 0: .* got CL_SUCCESS", ".*", "tells it apart"),
            ("^size 0", "(", "regex parse error"),
            ("reason:", "why:", "line 8"),
        ] {
            let error = KnownDefects::parse(&SAMPLE.replace(from, to)).err().unwrap();
            assert!(error.contains(cause), "{error}");
        }
        let suite = Suite::new("s", []).known_defects(SAMPLE);
        assert!(KnownDefects::of(&[suite]).err().unwrap().contains("s::g::* names no test"));
    }

    proptest! {
        #![proptest_config(crate::seeded())]
        #[test]
        fn versions_order_as_numbers(mut three in any::<[(u8, u8); 3]>(), suffix in "(|\\+debian|-rc1|\\.7)") {
            three.sort_unstable();
            let [low, middle, high] = three.map(|(major, minor)| format!("{major}.{minor}"));
            let range = |from: &str, to: &str| Versions { from: from.into(), to: to.into() };
            let dressed = format!("{middle}{suffix}");
            prop_assert!(range(&low, &high).contain(&dressed));
            prop_assert_eq!(range(&low, &middle).contain(&high), middle == high);
            prop_assert_eq!(range(&middle, &high).contain(&low), middle == low);
        }
    }
}
