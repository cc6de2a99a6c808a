//! What two runs that were made on different bases can say of each other.

use super::Change;
use crate::Level;
use crate::results::RunLine;
use crate::results::basis::{Basis, Difference, Part};
use crate::results::record::Record;
use crate::suite::Setting;
use crate::text::listed;

/// The earlier and the later value of each setting that differs.
#[derive(Default)]
pub(super) struct Differences {
    seeds: Option<(u64, u64)>,
    levels: Option<(Level, Level)>,
    /// Whether the later run tried only what had failed.
    only_failed: bool,
    /// The other options and inputs. A new driver or build is what a comparison is for.
    others: Vec<Difference>,
    /// Whether both runs tell each test's basis.
    has_bases: bool,
}

impl Differences {
    pub fn between(old: &RunLine, new: &RunLine) -> Self {
        let is_other = |Difference { part, .. }: &Difference| {
            !matches!(part, Part::Seed | Part::Level) && !part.is_of_an_installation()
        };
        let has_bases = !old.basis.is_empty() && !new.basis.is_empty();
        let others = Basis::of_run(old).differences(&Basis::of_run(new)).filter(is_other).collect();
        Self {
            others,
            has_bases,
            // Two runs of `clproof fuzz` name each program by its own seed.
            seeds: old.seed.zip(new.seed).filter(|(old, now)| old != now && new.fuzz_seconds.is_none()),
            levels: old.level.zip(new.level).filter(|(old, new)| old != new),
            only_failed: new.only_failed,
        }
    }

    pub fn words(&self) -> impl Iterator<Item = String> {
        let seeds = self.seeds.map(|(old, new)| format!("the seeds differ ({old}, then {new})"));
        seeds
            .into_iter()
            .chain(self.levels.map(|(old, new)| format!("the levels differ ({old}, then {new})")))
            .chain(self.only_failed.then(|| "the later run tried only what had failed".to_owned()))
            .chain(
                (!self.others.is_empty()).then(|| format!("the runs differ in {}", listed(&self.others, 20))),
            )
    }

    /// Which of a test's own inputs have changed, if any have.
    pub fn of_test(&self, before: Option<&Record>, now: &Record) -> Option<String> {
        let before = before.filter(|before| self.has_bases && before.basis != now.basis)?;
        Some(listed(before.basis.changed_parts(&now.basis).map(Part::name), 20))
    }

    /// Whether the later run was not meant to have this test. `has_suite` says that it has others of the suite.
    pub fn leave_out(&self, before: &Record, has_suite: bool) -> bool {
        let is_above = |(_, new): (Level, Level)| match before.follows {
            Some(_) => before.level.unwrap_or(Level::Quick) > new,
            // A file of an earlier release has no levels of tests, but every suite has tests at the lowest.
            None => has_suite && self.is_lower(),
        };
        self.levels.is_some_and(is_above) || (self.only_failed && before.failures.is_empty())
    }

    fn is_lower(&self) -> bool {
        self.levels.is_some_and(|(old, new)| new < old)
    }

    /// Whether a change may come of the settings alone. A test that read neither was the same test in both runs.
    pub fn explain(&self, change: Change, before: Option<&Record>, now: &Record) -> bool {
        let before_says = before.filter(|before| before.follows.is_some());
        let follows =
            |setting| now.may_follow(setting) || before_says.is_some_and(|before| before.may_follow(setting));
        let by_seed = self.seeds.is_some() && before.is_some() && follows(Setting::Seed);
        let is_other = |(old, new): (Level, Level)| old.within_a_test() != new.within_a_test();
        let by_level = self
            .levels
            .is_some_and(|levels| before.is_none() || (is_other(levels) && follows(Setting::Level)));
        // Another test or a lower bar mends nothing in the driver. What they make fail is still news.
        let by_inputs = self.of_test(before, now).is_some();
        // A higher level includes a lower one, so it takes no failure away.
        match change {
            Change::NewFailure | Change::NewlyKnown => by_seed || (by_level && !self.is_lower()),
            Change::Fixed => by_inputs || by_seed || (by_level && self.is_lower()),
            Change::Slower | Change::Faster | Change::Unmeasured => by_level,
            _ => false,
        }
    }
}
