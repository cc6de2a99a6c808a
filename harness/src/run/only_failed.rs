//! `--only-failed`: the tests that failed in earlier results, and the settings that they failed with.

use super::TestOptions;
use super::fuzz::seed_of_find;
use super::plan::Planned;
use crate::results::compare::counterparts;
use crate::results::record::{Record, group_of};
use crate::results::report::{identity, same_file};
use crate::results::{Device, Results, RunLine, files_in, merge};
use crate::text::{counted, listed};
use crate::{Error, Kind};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::num::NonZeroU64;
use std::path::Path;

/// How many tests a message names.
const NAMED: usize = 3;

pub(super) struct Failed {
    results: Results,
    /// The first line of each file that has a failure.
    runs: Vec<RunLine>,
}

/// Gives a check that refuses a report which would take the place of results that are to be read.
pub(super) fn protection(options: &TestOptions) -> impl Fn(&Path) -> Result<(), Error> {
    let root =
        options.only_failed.as_ref().map(|root| (files_in(std::slice::from_ref(root)), identity(root)));
    move |path| {
        let is_read = match &root {
            None => false,
            Some((Ok(files), _)) => files.iter().any(|file| same_file(file, path)),
            Some((Err(_), root)) => path.exists() && identity(path).starts_with(root),
        };
        let advice = "and this run would write over it. Give the new report another name";
        if is_read {
            Err(Error::Usage(format!("--only-failed reads {}, {advice}", path.display())))
        } else {
            Ok(())
        }
    }
}

/// What `--fail-on` let pass counts too.
fn has_failed(record: &Record) -> bool {
    record.status.is_failure() || record.was_tolerated()
}

fn failures(device: &Device) -> impl Iterator<Item = &Record> {
    device.records.iter().filter(|record| has_failed(record))
}

impl Failed {
    /// Reads the results, if the option is given, and takes from them the settings that the user has not given.
    pub fn read(options: &mut TestOptions) -> Result<Option<Self>, Error> {
        let Some(root) = options.only_failed.clone() else { return Ok(None) };
        let problem = |cause: String| Error::Usage(format!("--only-failed {}: {cause}", root.display()));
        let mut files = files_in(std::slice::from_ref(&root))?;
        // This run's own results may lie in the same folder.
        files.retain(|file| !options.json.iter().chain(&options.resume).any(|own| same_file(own, file)));
        let has_failure = |results: &Results| results.records().any(has_failed);
        let results = merge(&files);
        if !has_failure(&results) {
            let causes = results.run.problems.iter().map(|cause| format!("\n{cause}"));
            return Err(problem(format!(
                "no test failed there, so none is run{}",
                String::from_iter(causes)
            )));
        }
        if results.run.burn_seconds.is_some() {
            return Err(problem("these are the results of a burn, which `clproof burn` repeats".into()));
        } else if results.records().any(|record| record.blame.is_some()) {
            return Err(problem(
                "these are the results of a diagnosis, which `clproof diagnose` repeats".into(),
            ));
        }
        for cause in &results.run.problems {
            crate::host::streams::warn(&format!("--only-failed may miss failures: {cause}"));
        }
        let each = files.chunks(1).map(merge).filter(has_failure);
        let failed = Self { runs: each.map(|results| results.run).collect(), results };
        failed.settle(options).map_err(problem)?;
        Ok(Some(failed))
    }

    fn settle(&self, options: &mut TestOptions) -> Result<(), String> {
        options.seed = self.setting(options, "seed", |run| run.seed)?.unwrap_or(options.seed);
        options.level = self.setting(options, "level", |run| run.level)?.unwrap_or(options.level);
        let divisor = self.setting(options, "memory_divisor", |run| NonZeroU64::new(run.memory_divisor?))?;
        options.memory_divisor = divisor.unwrap_or(options.memory_divisor);
        // Otherwise a known defect that failed there would end green here.
        options.strict |=
            !options.given.has("strict") && self.runs.iter().any(|run| run.strict == Some(true));
        options.with_suites = true;
        Ok(())
    }

    /// The value that all runs of tests had, unless the user gives one. Each find of `clproof fuzz` has its own seed.
    fn setting<T: Ord>(
        &self,
        options: &TestOptions,
        id: &str,
        of: impl Fn(&RunLine) -> Option<T>,
    ) -> Result<Option<T>, String> {
        let mut values =
            BTreeSet::from_iter(self.runs.iter().filter(|run| run.fuzz_seconds.is_none()).map(of));
        match values.pop_first().filter(|_| !options.given.has(id)) {
            None => Ok(None),
            Some(Some(value)) if values.is_empty() => Ok(Some(value)),
            Some(_) => {
                let option = format!("--{}", id.replace('_', "-"));
                Err(format!("its runs do not have one {option}. Give that option, or the results of one run"))
            }
        }
    }

    /// What failed, out of every test on every device of the `new` run. What cannot be run is a problem of that run.
    pub fn pick(
        &self,
        all: &[Planned],
        new: &mut Results,
        options: &TestOptions,
    ) -> Result<Vec<Planned>, Error> {
        let sources = self.sources(new);
        let (mut picked, mut missing) = (Vec::new(), BTreeMap::<&str, BTreeSet<&str>>::new());
        for (target, sources) in sources.iter().enumerate() {
            let own = Vec::from_iter(all.iter().filter(|planned| planned.target == target));
            let by_id = HashMap::<_, _>::from_iter(own.iter().map(|&planned| (planned.id(), planned)));
            let records = sources.iter().flat_map(|source| failures(source));
            for (id, record) in BTreeMap::from_iter(records.map(|record| (record.id.as_str(), record))) {
                let name = format!("{id}@{}", new.devices[target].name);
                // As in `clproof fuzz`, the first search of a family stands for all.
                let find = || {
                    let is_of_family = |planned: &&&Planned| {
                        planned.test.search.is_some() && group_of(planned.id()) == group_of(id)
                    };
                    let (seed, first) = (seed_of_find(id)?, *own.iter().find(is_of_family)?);
                    Some(Planned { name: name.clone(), seed, ..first.clone() })
                };
                let cause = match by_id.get(id).map(|&planned| planned.clone()).or_else(find) {
                    _ if !options.selects(&name) => continue,
                    None => "no test has such an id, so perhaps --from is missing",
                    Some(planned) if planned.test.level > options.level => "a higher --level is needed",
                    Some(_) if record.gravest() == Some(Kind::Floor) && options.floors.is_empty() => {
                        "a floor was missed, and this run has no --floor"
                    }
                    Some(planned) => {
                        picked.push(planned);
                        continue;
                    }
                };
                missing.entry(cause).or_default().insert(id);
            }
        }
        // A user who selects devices means to leave the others out.
        let is_taken = |old: &Device| sources.iter().flatten().any(|source| source.name == old.name);
        for old in self.results.devices.iter().filter(|old| options.selection.is_default() && !is_taken(old))
        {
            let selected =
                failures(old).filter(|record| options.selects(&format!("{}@{}", record.id, old.name)));
            for record in selected {
                let cause = "the device is not here; --device leaves it out";
                missing.entry(cause).or_default().insert(&record.id);
            }
        }
        let problem = |(cause, ids): (&str, BTreeSet<&str>)| {
            let named = listed(&ids, NAMED);
            format!("{} cannot be run again ({named}): {cause}", counted(ids.len(), "failed test"))
        };
        let problems = Vec::from_iter(missing.into_iter().map(problem));
        if picked.is_empty() {
            let causes = problems.iter().map(|problem| format!("\n{problem}"));
            let causes = String::from_iter(causes);
            return Err(Error::Usage(format!(
                "--only-failed: no failed test is among those selected{causes}"
            )));
        }
        new.run.problems.extend(problems);
        new.run.only_failed = true;
        Ok(picked)
    }

    /// For each device, those of the results whose failures it runs: itself, or all if it is not among them.
    fn sources(&self, new: &Results) -> Vec<Vec<&Device>> {
        let (paired, olds) = (counterparts(new, &self.results), &self.results.devices);
        let is_paired = |old: &Device| paired.iter().flatten().any(|paired| paired.name == old.name);
        let of = |own: &Option<&Device>| match own {
            // A device that was in several runs is in the results several times.
            Some(own) => olds
                .iter()
                .filter(|old| old.name == own.name || (old.facts.name == own.facts.name && !is_paired(old)))
                .collect(),
            None => olds.iter().collect(),
        };
        paired.iter().map(of).collect()
    }
}
