//! Merging results files: which of their devices are the same, and what is missing.

use super::basis::{Basis, Part};
use super::read::is_name_character;
use super::{Device, ExpectationLine, Results, RunLine, Stored};
use crate::Error;
use crate::host::streams::warn;
use crate::results::Shard;
use crate::text::{counted, listed};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

/// How many missing shards are named.
const NAMED: usize = 10;

/// The files named, and the `.jsonl` files under the folders named, each once.
pub(crate) fn files_in(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
    let mut files = Vec::new();
    for path in paths {
        let before = files.len();
        for entry in walkdir::WalkDir::new(path).follow_links(true).sort_by_file_name() {
            let entry = entry.map_err(|error| Error::Usage(format!("cannot read the results: {error}")))?;
            let is_results = entry.path().extension().is_some_and(|end| end.eq_ignore_ascii_case("jsonl"));
            if !entry.file_type().is_dir() && (entry.depth() == 0 || is_results) {
                files.push(entry.into_path());
            }
        }
        if files.len() == before {
            return Err(Error::Usage(format!("{} holds no results: no file ends in .jsonl", path.display())));
        }
    }
    let mut seen = HashSet::new();
    files.retain(|file| seen.insert(file.canonicalize().unwrap_or_else(|_| file.clone())));
    Ok(files)
}

/// Whatever is unreadable or missing becomes one of the run's problems, and the rest is kept.
pub(crate) fn merge(files: &[PathBuf]) -> Results {
    let mut merger = Merger::default();
    for path in files {
        match Stored::read(path) {
            Ok(Some(stored)) => merger.add(path, stored),
            Ok(None) => merger.problems.push(format!("{}: the file is empty", path.display())),
            Err(cause) => merger.problems.push(format!("{}: {cause}", path.display())),
        }
    }
    merger.finish()
}

/// What the shards of one run have in common.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Sharding {
    count: u32,
    plan: Option<String>,
    basis: Basis,
}

/// Only devices that are alike in all this can be one: the name in reports, the name, the platform and the driver's version.
type Likeness = [String; 4];

/// A device, while its results come in.
struct Column {
    device: Device,
    /// The first file that had it.
    file: PathBuf,
    ids: HashSet<String>,
    shards: BTreeMap<Sharding, BTreeSet<u32>>,
}

#[derive(Default)]
struct Merger {
    run: Option<RunLine>,
    /// Of the first run of tests.
    first_options: Option<Basis>,
    columns: Vec<Column>,
    /// The places of the columns of like devices: on each host, and under `None` all of them.
    places: HashMap<(Likeness, Option<String>), Vec<usize>>,
    expectations: BTreeMap<(String, String), ExpectationLine>,
    problems: Vec<String>,
    seconds: f64,
}

/// Why a file is less than a whole run.
fn shortcoming(stored: &Stored) -> Option<String> {
    let (found, planned) = (stored.results.records().count(), stored.results.run.tests);
    let planned_text = counted(planned.unwrap_or(0), "test");
    match &stored.end {
        _ if stored.damage.is_some() => stored.damage.clone(),
        end if stored.results.run.fuzz_seconds.is_some() => {
            let was_cut_short = end.as_ref().is_none_or(|end| end.exit_code > 1);
            was_cut_short.then(|| "the run ended before its time was up".to_owned())
        }
        None if planned.is_none() => Some("the run did not end".into()),
        None => Some(format!("the run did not end; it has results for {found} of {planned_text}")),
        Some(end) if planned.is_none() && found > 0 => Some(format!("the run did not end: {}", end.verdict)),
        Some(end) if planned.is_none() => Some(format!("the run could not be made: {}", end.verdict)),
        Some(_) if planned != Some(found) => Some(format!("it has results for {found} of {planned_text}")),
        Some(_) => None,
    }
}

impl Merger {
    fn add(&mut self, path: &Path, stored: Stored) {
        self.problems.extend(shortcoming(&stored).map(|cause| format!("{}: {cause}", path.display())));
        let Results { mut run, devices, expectations, seconds } = stored.results;
        self.problems.append(&mut run.problems);
        self.seconds += seconds;
        for line in expectations {
            let merged =
                self.expectations.entry((line.place.clone(), line.pattern.clone())).or_insert(line.clone());
            merged.names_a_test |= line.names_a_test;
            merged.fits_a_device |= line.fits_a_device;
        }
        for mut device in devices {
            device.hosts.extend(run.host.clone());
            self.place(device, &run, path);
        }
        // The parts of one run are held to more: see `Sharding`.
        if let Some(earlier) =
            self.first_options.as_ref().filter(|_| run.seed.is_some() && run.shard.is_none())
        {
            let others = Vec::from_iter(earlier.differences(&options_of(&run)).map(|own| own.to_string()));
            if !others.is_empty() {
                let others = listed(others, NAMED);
                warn(&format!("{} differs from the first results in {others}", path.display()));
            }
        }
        self.first_options = self.first_options.take().or_else(|| run.seed.map(|_| options_of(&run)));
        self.run = Some(match self.run.take() {
            Some(earlier) => in_common(earlier, &run),
            None => run,
        });
    }

    /// Joins a device with an earlier one that is the same and has none of its tests, or starts a column.
    fn place(&mut self, mut device: Device, run: &RunLine, path: &Path) {
        let facts = &device.facts;
        let likeness = [&device.name, &facts.name, &facts.platform, &facts.driver_version].map(String::clone);
        // A run's shards may land on any of a pool of like machines.
        let (is_pooled, basis) = (run.shard.is_some() || run.runner.is_some(), Basis::of(run, facts));
        let on =
            |host: Option<&String>| self.places.get(&(likeness.clone(), host.cloned())).into_iter().flatten();
        let same_host = |at: &&usize| device.hosts.is_subset(&self.columns[**at].device.hosts);
        let anywhere = on(None).take_while(|_| is_pooled || device.hosts.is_empty());
        let fits =
            |at: &usize| device.records.iter().all(|record| !self.columns[*at].ids.contains(&record.id));
        let found = on(device.hosts.first()).filter(same_host).chain(anywhere).copied().find(fits);
        let (records, hosts) = (std::mem::take(&mut device.records), std::mem::take(&mut device.hosts));
        let (at, is_unfiltered) = (found.unwrap_or(self.columns.len()), device.is_unfiltered);
        if found.is_none() {
            self.places.entry((likeness.clone(), None)).or_default().push(at);
            self.columns.push(Column {
                device,
                file: path.into(),
                ids: HashSet::new(),
                shards: BTreeMap::new(),
            });
        }
        let column = &mut self.columns[at];
        column.ids.extend(records.iter().map(|record| record.id.clone()));
        column.device.records.extend(records);
        column.device.is_unfiltered |= is_unfiltered;
        for host in hosts.into_iter().filter(|host| column.device.hosts.insert(host.clone())) {
            self.places.entry((likeness.clone(), Some(host))).or_default().push(at);
        }
        if let Some(Shard { index, count }) = run.shard {
            let sharding =
                Sharding { count, plan: run.plan.clone(), basis: basis.without(Part::is_of_an_installation) };
            column.shards.entry(sharding).or_default().insert(index);
        }
    }

    fn finish(mut self) -> Results {
        let hints = hints(&self.columns);
        tell_apart(&mut self.columns);
        self.problems
            .extend(self.columns.iter().zip(hints).flat_map(|(column, hint)| missing_shards(column, &hint)));
        let mut devices: Vec<Device> = self.columns.into_iter().map(|column| column.device).collect();
        for Device { name, records, .. } in &mut devices {
            records.iter_mut().for_each(|record| record.device.clone_from(name));
        }
        devices.sort_by(|a, b| a.name.cmp(&b.name));
        let run = RunLine {
            tests: Some(devices.iter().map(|device| device.records.len()).sum()),
            problems: self.problems,
            host: None,
            runner: None,
            shard: None,
            plan: None,
            ..self.run.unwrap_or_else(RunLine::now)
        };
        let expectations = self.expectations.into_values().collect();
        let mut results = Results { run, devices, expectations, seconds: self.seconds };
        results.sort();
        results
    }
}

fn options_of(run: &RunLine) -> Basis {
    Basis::of_run(run).without(|part| part.is_of_a_test() || part.is_of_an_installation())
}

fn in_common(one: RunLine, other: &RunLine) -> RunLine {
    fn agreed<T: PartialEq>(one: Option<T>, other: Option<T>) -> Option<T> {
        if one == other { one } else { None }
    }
    RunLine {
        // The file of a transform has neither.
        started: [&one.started, &other.started]
            .into_iter()
            .filter(|own| !own.is_empty())
            .min()
            .cloned()
            .unwrap_or_default(),
        clproof: if one.clproof.is_empty() { &other.clproof } else { &one.clproof }.clone(),
        basis: one.basis.clone().in_common(&other.basis),
        level: agreed(one.level, other.level),
        seed: agreed(one.seed, other.seed),
        memory_divisor: agreed(one.memory_divisor, other.memory_divisor),
        strict: agreed(one.strict, other.strict),
        fail_on: agreed(one.fail_on, other.fail_on),
        only_failed: one.only_failed && other.only_failed,
        burn_seconds: agreed(one.burn_seconds, other.burn_seconds),
        ..one
    }
}

/// Devices of one name get their host's name in front or, if that is the same too, their file's.
fn tell_apart(columns: &mut [Column]) {
    let mut namesakes = BTreeMap::<String, Vec<&mut Column>>::new();
    for column in columns {
        namesakes.entry(column.device.name.clone()).or_default().push(column);
    }
    for (name, group) in namesakes.into_iter().filter(|(_, group)| group.len() > 1) {
        let each = |word: &dyn Fn(usize, &Column) -> Option<String>| -> Option<Vec<String>> {
            let words = group.iter().enumerate().map(|(at, column)| word(at, column));
            let clean = |word: String| word.replace(|c| !is_name_character(c) || c == '/', "_");
            let words: Vec<String> = words.map(|word| word.map(clean)).collect::<Option<_>>()?;
            (words.iter().collect::<HashSet<_>>().len() == words.len()).then_some(words)
        };
        let stem = |path: &Path| Some(path.file_stem()?.to_string_lossy().into_owned());
        let words = each(&|_, column| column.device.hosts.first().cloned())
            .or_else(|| each(&|_, column| stem(&column.file)))
            .or_else(|| each(&|_, column| stem(column.file.parent()?)))
            .or_else(|| each(&|at, _| Some(format!("run{}", at + 1))))
            .expect("numbers differ");
        for (column, word) in group.into_iter().zip(words) {
            column.device.name = Device::name_of(Some(&word), &name);
        }
    }
}

/// For each column, how the shards of the devices of its name differ from each other.
fn hints(columns: &[Column]) -> Vec<String> {
    let mut by_name = HashMap::<&str, BTreeSet<&Sharding>>::new();
    columns
        .iter()
        .for_each(|column| by_name.entry(&column.device.name).or_default().extend(column.shards.keys()));
    let hint = |shardings: BTreeSet<&Sharding>| {
        let mut each = shardings.into_iter();
        let (one, other) = each.next().zip(each.next())?;
        let scope = [("their number", one.count != other.count), ("their tests", one.plan != other.plan)];
        let scope = scope.into_iter().filter(|(_, differs)| *differs).map(|(words, _)| words.to_owned());
        let all = scope.chain(one.basis.differences(&other.basis).map(|difference| difference.to_string()));
        Some(format!("; the shards are of different runs, and differ in {}", listed(all, NAMED)))
    };
    let hints =
        HashMap::<_, _>::from_iter(by_name.into_iter().map(|(name, shardings)| (name, hint(shardings))));
    columns.iter().map(|column| hints[column.device.name.as_str()].clone().unwrap_or_default()).collect()
}

fn missing_shards(column: &Column, hint: &str) -> Vec<String> {
    let mut problems = Vec::new();
    for (Sharding { count, .. }, present) in &column.shards {
        let absent = (1..=*count).filter(|index| !present.contains(index));
        let mut named: Vec<String> = absent.take(NAMED + 1).map(|index| format!("{index}/{count}")).collect();
        if let Some(more) = named.get_mut(NAMED) {
            *more = "and more".into();
        }
        if !named.is_empty() {
            problems.push(format!("{} is missing shard {}{hint}", column.device.name, named.join(", ")));
        }
    }
    problems
}

#[cfg(test)]
mod tests {
    use super::super::EndLine;
    use super::super::tests::{night, passed};
    use super::*;

    /// Each file has a name, a host, a shard or none, and one test. Gives the devices with their counts, and the problems.
    fn merged(files: &[(&str, &str, &str, &str)]) -> (Vec<String>, Vec<String>) {
        let mut merger = Merger::default();
        for &(file, host, shard, id) in files {
            let mut stored = Stored::default();
            let run = RunLine {
                host: Some(host.into()),
                shard: shard.parse().ok(),
                tests: Some(1),
                ..RunLine::now()
            };
            stored.results = Results { run, ..night([passed(id)]) };
            stored.end = Some(EndLine { exit_code: 0, verdict: "ok".into(), seconds: 1.0 });
            merger.add(Path::new(file), stored);
        }
        let results = merger.finish();
        let devices =
            results.devices.iter().map(|device| format!("{} {}", device.name, device.records.len()));
        (devices.collect(), results.run.problems)
    }

    #[test]
    fn shards_join_across_hosts_and_other_files_only_within_one() {
        let (devices, problems) = merged(&[("a", "x", "1/2", "s::g::a"), ("b", "y", "2/2", "s::g::b")]);
        assert_eq!((devices, problems.len()), (vec!["0-acme 2".to_owned()], 0));
        assert_eq!(merged(&[("a", "x", "", "s::g::a"), ("b", "x", "", "s::g::b")]).0, ["0-acme 2"]);
        assert_eq!(
            merged(&[("a", "x", "", "s::g::a"), ("b", "y", "", "s::g::b")]).0,
            ["x/0-acme 1", "y/0-acme 1"]
        );
    }

    #[test]
    fn a_test_that_ran_twice_is_kept_twice() {
        let twice = |one, other| merged(&[(one, "x", "", "s::g::a"), (other, "x", "", "s::g::a")]).0;
        assert_eq!(twice("a,1.jsonl", "b.jsonl"), ["a_1/0-acme 1", "b/0-acme 1"]);
        assert_eq!(twice("a/r.jsonl", "b/r.jsonl"), ["a/0-acme 1", "b/0-acme 1"]);
    }

    #[test]
    fn a_missing_shard_is_named_and_no_other_stands_in_for_it() {
        assert_eq!(merged(&[("a", "x", "2/3", "s::g::a")]).1, ["0-acme is missing shard 1/3, 3/3"]);
        let two_hosts =
            [("a", "x", "1/2", "s::g::a"), ("b", "y", "1/2", "s::g::a"), ("c", "y", "2/2", "s::g::b")];
        assert_eq!(merged(&two_hosts).1, ["x/0-acme is missing shard 2/2"]);
        assert!(
            merged(&[("a", "x", "1/2", "s::g::a"), ("b", "x", "2/3", "s::g::b")]).1[0].contains("differ")
        );
    }
}
