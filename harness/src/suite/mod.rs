//! Tests, suites and jobs as data, and the words that a test checks and measures with.

mod check;
mod context;
mod harm;
mod measure;
mod metric;
mod needs;
mod search;
mod sensors;
mod timer_check;
mod waiting;

pub use check::{Check, Failure, Harms, Kind, Stop, skip};
pub use context::TestContext;
pub(crate) use context::{Checkpoint, Note, Setting, Settings};
pub use harm::Harm;
pub use measure::{Clock, Timing, measure, measure_on_host, size_for, stopwatch};
pub use metric::{Better, Metric, median_and_spread};
pub use search::{Care, Search};
pub(crate) use search::{Prober, SearchBody};
pub use sensors::Sensors;
pub use timer_check::timer_disagreement;
pub use waiting::{Elapsed, across_a_pause, eventually, settle};

use crate::cl::Context;
use crate::device::{Capabilities, Need};
use needs::Condition;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeSet;
use std::fmt;

/// How much a run covers. Each level includes those before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Level {
    /// A few seconds: the quick tests that catch most for their time, from every suite.
    // The others keep the numbers that they were released with.
    Smoke = -1,
    /// Every rule, on samples of its inputs.
    Quick,
    /// Long products of sizes and options, and undivided limits.
    Full,
    /// All that is affordable at all.
    Exhaustive,
}

impl Level {
    /// The level that a test's body sees. `smoke` has fewer tests than `quick`, and not smaller ones.
    pub(crate) fn within_a_test(self) -> Self {
        self.max(Self::Quick)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

type Body = Box<dyn Fn(&TestContext<'_>) -> Check + Send + Sync>;

/// One listed test.
pub struct Test {
    pub(crate) id: String,
    pub(crate) rule: String,
    pub(crate) level: Level,
    pub(crate) alone: bool,
    pub(crate) hazardous: bool,
    pub(crate) chatty: bool,
    pub(crate) slow: bool,
    pub(crate) contained: bool,
    pub(crate) body: Body,
    /// What the parent runs in the place of `body`.
    pub(crate) search: Option<SearchBody>,
    /// Its own time limit, which outranks the run's.
    pub(crate) timeout: Option<std::time::Duration>,
    needs: Vec<Condition>,
    /// Those that it exercises, beyond its needs.
    pub(crate) extensions: Vec<&'static str>,
}

impl Test {
    /// A quick test named `group::case` within its suite, which checks the clause `rule`.
    pub fn new(
        name: impl Into<String>,
        rule: impl Into<String>,
        body: impl Fn(&TestContext<'_>) -> Check + Send + Sync + 'static,
    ) -> Self {
        Self::with_body(name.into(), rule.into(), Box::new(body))
    }

    fn with_body(id: String, rule: String, body: Body) -> Self {
        Self {
            id,
            rule,
            level: Level::Quick,
            alone: false,
            hazardous: false,
            chatty: false,
            slow: false,
            contained: false,
            body,
            search: None,
            timeout: None,
            needs: Vec::new(),
            extensions: Vec::new(),
        }
    }

    /// A test whose body runs in the parent and has workers run kernels, so that it can go on after a
    /// crash or a hang. `clproof fuzz` repeats such tests with new seeds. Internal to clproof's own crates.
    #[doc(hidden)]
    pub fn search(
        name: impl Into<String>,
        rule: impl Into<String>,
        body: impl Fn(&Search<'_>) -> Check + Send + Sync + 'static,
    ) -> Self {
        Self {
            search: Some(Box::new(body)),
            ..Self::new(name, rule, |_| unreachable!("no worker is sent it"))
        }
    }

    /// Adds something that the device must have.
    pub fn needs(mut self, need: Need) -> Self {
        self.needs.push(Condition::Need(need));
        self
    }

    /// Adds a need that no [`Need`] states, such as that a table has a row for the device. The test
    /// is a skip where `check` gives one.
    pub fn needs_that(mut self, check: impl Fn(&Capabilities) -> Check + Send + Sync + 'static) -> Self {
        self.needs.push(Condition::That(Box::new(check)));
        self
    }

    /// The extensions that it needs or exercises.
    pub(crate) fn all_extensions(&self) -> impl Iterator<Item = &'static str> {
        let needed = self.plain_needs().filter_map(|need| match need {
            Need::Extension(name) | Need::Functions(name) => Some(name),
            _ => None,
        });
        needed.chain(self.extensions.iter().copied())
    }

    /// Sets the lowest level that runs it.
    pub fn level(mut self, level: Level) -> Self {
        self.level = level;
        self
    }

    /// Lets nothing else run on the device meanwhile: for tests that fill memory or measure time.
    pub fn alone(mut self) -> Self {
        self.alone = true;
        self
    }

    /// Says that the test waits for hundreds of tiny commands. A GPU gives processes time in slices,
    /// which makes such tests ten times slower side by side, so there they run one after another.
    pub fn chatty(mut self) -> Self {
        self.chatty = true;
        self
    }

    /// Says that the test may take many seconds. On a GPU it is started early, so that it does not end the run alone.
    pub fn slow(mut self) -> Self {
        self.slow = true;
        self
    }

    /// Has the worker replaced if the test fails, since a driver that fails it may have damaged itself.
    /// On a GPU, a worker that has met a known defect may first run other tests that are known to fail.
    pub fn hazardous(mut self) -> Self {
        self.hazardous = true;
        self
    }

    /// Keeps the worker after wrong data: for tests whose wrong data is a miscalculation, not bytes gone astray.
    pub fn contained(mut self) -> Self {
        self.contained = true;
        self
    }
}

/// Work that a subcommand has a worker do on a device, so that the parent never loads a driver.
///
/// Input and output travel as JSON, in which a NaN or an infinity becomes `null`.
pub struct Job<I, O> {
    pub(crate) name: &'static str,
    body: fn(&Context, I) -> Check<O>,
}

impl<I, O> Job<I, O> {
    /// A job with a name that no other has. A suite registers it with [`Suite::job`].
    pub const fn new(name: &'static str, body: fn(&Context, I) -> Check<O>) -> Self {
        Self { name, body }
    }
}

type JobBody = Box<dyn Fn(&Context, Value) -> Result<Value, String> + Send + Sync>;

/// A named set of tests, with the defects that they are known to find.
pub struct Suite {
    pub(crate) name: &'static str,
    pub(crate) tests: Vec<Test>,
    pub(crate) known_defects: Option<&'static str>,
    pub(crate) jobs: Vec<(&'static str, JobBody)>,
}

impl Suite {
    /// A suite whose tests get the ids `name::group::case`.
    pub fn new(name: &'static str, tests: impl IntoIterator<Item = Test>) -> Self {
        let tests =
            tests.into_iter().map(|test| Test { id: format!("{name}::{}", test.id), ..test }).collect();
        Self { name, tests, known_defects: None, jobs: Vec::new() }
    }

    /// Ships the text of a known-defects file with the suite.
    pub fn known_defects(mut self, yaml: &'static str) -> Self {
        self.known_defects = Some(yaml);
        self
    }

    /// Says that the tests whose ids start so exercise these extensions where a device has them. Reports list the extensions
    /// that no test exercises or needs.
    ///
    /// # Panics
    ///
    /// If `start` names this suite and none of its tests.
    pub fn exercises(mut self, start: &str, extensions: &[&'static str]) -> Self {
        let mut tests = self.tests.iter_mut().filter(|test| test.id.starts_with(start)).peekable();
        let is_own = start.split("::").next() == Some(self.name);
        assert!(!is_own || tests.peek().is_some(), "no test's id starts with {start}");
        tests.for_each(|test| test.extensions.extend(extensions));
        self
    }

    /// Has the level `smoke` run those of its tests that have one of these whole ids. Internal to clproof's own crates.
    #[doc(hidden)]
    pub fn smoke(mut self, ids: &BTreeSet<&str>) -> Self {
        self.tests
            .iter_mut()
            .filter(|test| ids.contains(&*test.id))
            .for_each(|test| test.level = Level::Smoke);
        self
    }

    /// Lets workers run a job.
    pub fn job<I: DeserializeOwned + 'static, O: Serialize + 'static>(mut self, job: &Job<I, O>) -> Self {
        let body = job.body;
        let erased = move |context: &Context, input| {
            let input = serde_json::from_value(input).map_err(|error| error.to_string())?;
            let output = body(context, input).map_err(|stop| stop.to_string())?;
            serde_json::to_value(output).map_err(|error| error.to_string())
        };
        self.jobs.push((job.name, Box::new(erased)));
        self
    }
}

/// Checks that ids are unique and well formed, and that each test names its clause.
pub(crate) fn validate(suites: &[Suite]) -> Result<(), String> {
    let mut seen = std::collections::HashSet::new();
    for Test { id, rule, .. } in suites.iter().flat_map(|suite| &suite.tests) {
        let word = |part: &str| {
            !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte))
        };
        if id.split("::").count() < 3 || !id.split("::").all(word) {
            return Err(format!("the test id {id:?} is not suite::group::case in letters, digits, _ and -"));
        } else if rule.is_empty() {
            return Err(format!("the test {id} names no rule"));
        } else if !seen.insert(id) {
            return Err(format!("two tests have the id {id}"));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(names: &[&str]) -> Result<(), String> {
        validate(&[Suite::new("s", names.iter().map(|name| Test::new(*name, "rule", |_| Ok(()))))])
    }

    #[test]
    fn ids_are_unique_and_fit_a_csv_line() {
        assert_eq!(check(&["g::a", "g::b::c"]), Ok(()));
        for bad in [&["g::a", "g::a"][..], &["a"], &["g::a b"], &["g::a,b"], &["g::"], &["g::a@0"]] {
            assert!(check(bad).is_err(), "{bad:?}");
        }
    }
}
