//! Which tests run on which device.

use super::only_failed::Failed;
use super::{Mode, TestOptions};
use crate::results::Results;
use crate::results::record::group_of;
use crate::text::{counted, listed};
use crate::{Error, Suite, Target, Test};
use std::collections::BTreeSet;
use std::hash::Hasher;
use std::sync::Arc;

/// How many groups are suggested for a filter that matches nothing.
const NEAR_GROUPS: usize = 6;

/// One test on one device.
#[derive(Clone)]
pub(super) struct Planned {
    /// `ID@DEVICE`.
    pub name: String,
    pub test: Arc<Test>,
    /// The device's place among those selected.
    pub target: usize,
    /// The run's, but for a search that is repeated with others.
    pub seed: u64,
}

impl Planned {
    /// Whether its device lacks something that it needs.
    pub fn is_skipped(&self, targets: &[Target]) -> bool {
        self.test.unmet_need(targets[self.target].capabilities()).is_some()
    }

    /// The id of its record: the test's, but for a find of `clproof fuzz` that is run again.
    pub fn id(&self) -> &str {
        id_in(&self.name)
    }
}

fn id_in(name: &str) -> &str {
    name.split_once('@').map_or(name, |(id, _)| id)
}

/// A filter without an `@` sees only the id of `ID@DEVICE`, so that a device's name cannot match by chance.
fn matches(name: &str, filter: &str, exact: bool) -> bool {
    let name = if filter.contains('@') { name } else { id_in(name) };
    if exact { name == filter } else { name.contains(filter) }
}

impl TestOptions {
    /// Whether the filters and `--skip` keep this `ID@DEVICE`.
    pub(super) fn selects(&self, name: &str) -> bool {
        let any = |filters: &[String]| filters.iter().any(|filter| matches(name, filter, self.exact));
        (self.filters.is_empty() || any(&self.filters)) && !any(&self.skip)
    }
}

pub(super) struct Plan {
    /// Those of this shard.
    pub tests: Vec<Planned>,
    /// Of the ids of all shards' tests, so that parts of different runs are not taken for a whole.
    pub digest: String,
}

/// `results` has the run's devices, and gets a problem where a test that `failed` cannot be run.
pub(super) fn plan(
    suites: Vec<Suite>,
    targets: &[Target],
    options: &TestOptions,
    mode: Mode,
    failed: Option<&Failed>,
    results: &mut Results,
) -> Result<Plan, Error> {
    let names: Vec<&str> = suites.iter().map(|suite| suite.name).collect();
    let tests: Vec<Arc<Test>> = suites.into_iter().flat_map(|suite| suite.tests).map(Arc::new).collect();
    let mut planned = Vec::new();
    for (target, label) in targets.iter().map(|target| options.name_of(target)).enumerate() {
        planned.extend(tests.iter().map(|test| Planned {
            name: format!("{}@{label}", test.id),
            test: Arc::clone(test),
            target,
            seed: options.seed,
        }));
    }
    if let Some(failed) = failed {
        planned = failed.pick(&planned, results, options)?;
    }
    // Each filter must match: a mistyped one among good ones would leave its tests out unseen.
    for filter in options.filters.iter().filter(|_| !options.list) {
        let levels: Vec<_> = planned
            .iter()
            .filter(|test| matches(&test.name, filter, options.exact))
            .map(|planned| planned.test.level)
            .collect();
        let advice = match levels.iter().min() {
            Some(&lowest) if lowest <= options.level => continue,
            Some(lowest) => format!(
                " at the level {}; add --level {lowest} for the {} above it",
                options.level,
                counted(levels.len(), "test")
            ),
            None if failed.is_some() => " among those that failed".into(),
            None if matches!(mode, Mode::Burn(_)) => {
                format!(
                    ". The steps are {}",
                    Vec::from_iter(tests.iter().map(|test| test.id.as_str())).join(", ")
                )
            }
            None if tests.iter().all(|test| test.search.is_some()) => {
                let families = tests.iter().filter_map(|test| group_of(&test.id).rsplit("::").next());
                format!(". The families are {}", Vec::from_iter(BTreeSet::from_iter(families)).join(", "))
            }
            None => match near_groups(&tests, filter) {
                near if near.is_empty() => {
                    format!(". The suites are {}; --list shows their tests", names.join(", "))
                }
                near => {
                    let inexact = if options.exact { ", without --exact" } else { "" };
                    format!(". You may mean {}{inexact}", listed(near, NEAR_GROUPS))
                }
            },
        };
        return Err(Error::Usage(format!("no test matches {filter:?}{advice}")));
    }
    planned.retain(|planned| {
        planned.test.level <= options.level
            && options.selects(&planned.name)
            && (!options.ignored || planned.is_skipped(targets))
    });
    // Test runners ask for the list of ignored tests, and that may well be empty.
    if planned.is_empty() && !(options.list && options.ignored) {
        return Err(Error::Usage(
            "no test matches the filters, --skip and --ignored together at this level".into(),
        ));
    }
    let is_unfiltered = options.filters.is_empty() && options.from.is_empty() && failed.is_none();
    for device in &mut results.devices {
        device.is_unfiltered = is_unfiltered && matches!(mode, Mode::Test);
    }
    let digest = digest(&planned);
    if let Some(shard) = options.shard {
        let own = shard.pick(planned.iter().map(|planned| (planned.test.alone, planned.test.id.as_str())));
        let own: BTreeSet<String> = own.into_iter().map(str::to_owned).collect();
        if own.is_empty() && !options.list {
            return Err(Error::Usage(format!("--shard {shard} is empty: there are fewer tests than shards")));
        }
        planned.retain(|planned| own.contains(&planned.test.id));
    }
    if options.wrapper.is_some() && planned.len() > 1 && !options.list {
        return Err(Error::Usage(format!(
            "--wrapper runs one test on one device, and {} are selected. Name one with --exact and --device",
            planned.len()
        )));
    }
    Ok(Plan { tests: planned, digest })
}

/// The groups whose ids or extensions have the filter's letters and digits, whatever their case and punctuation.
fn near_groups(tests: &[Arc<Test>], filter: &str) -> Vec<String> {
    let bare = |text: &str| text.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "");
    let wanted = bare(filter);
    let has_it = |text: &str| bare(text).contains(&wanted);
    let is_near =
        |test: &&Arc<Test>| !wanted.is_empty() && (has_it(&test.id) || test.all_extensions().any(has_it));
    let groups: BTreeSet<_> = tests.iter().filter(is_near).map(|test| group_of(&test.id)).collect();
    let suites: BTreeSet<_> = groups.iter().filter_map(|group| group.split("::").next()).collect();
    let starts = if groups.len() > NEAR_GROUPS { suites } else { groups };
    starts.into_iter().map(|start| format!("{start}::")).collect()
}

fn digest(planned: &[Planned]) -> String {
    let mut hasher = fnv::FnvHasher::default();
    for id in planned.iter().map(|planned| &planned.test.id).collect::<BTreeSet<_>>() {
        hasher.write(id.as_bytes());
        hasher.write(b"\n");
    }
    format!("{:016x}", hasher.finish())
}
