//! Working out the [`Basis`] of a run, and of each of its tests.

use super::floors::Floor;
use super::kernel_tests::FileTests;
use super::{Target, TestOptions};
use crate::formats::included_files;
use crate::host::system;
use crate::results::basis::{Basis, Part, digest, digest_of_file};
use crate::results::expectations::{Expectations, Subject};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::PathBuf;

/// What a run has read before its first test.
pub(super) struct Inputs {
    pub expectations: Expectations,
    /// By id, for each test from a file.
    files: BTreeMap<String, String>,
}

impl Inputs {
    /// The files are read again only where results are kept, since arrays may be large.
    pub fn new(expectations: Expectations, tests: &FileTests, options: &TestOptions) -> Self {
        let (mut of_files, mut files) = (HashMap::<PathBuf, String>::new(), BTreeMap::new());
        for (id, file) in tests.iter().filter(|_| options.keeps_results()) {
            let arrays = file.test.cases.iter().flat_map(|case| case.files()).cloned();
            let mut pieces = vec![format!("{:016x}", file.digest)];
            for source in &file.test.sources {
                pieces.extend(digest([source.code_bytes()]));
            }
            for path in arrays.chain(file.test.sources.iter().flat_map(included_files)) {
                let read = |path: &PathBuf| digest_of_file(path).ok().flatten().unwrap_or_default();
                pieces.push(of_files.entry(path).or_insert_with_key(read).clone());
            }
            files.extend(digest(pieces).map(|digest| (id.clone(), digest)));
        }
        Self { expectations, files }
    }

    /// The parts that a run's first line has no other key for.
    pub fn of_run(&self, options: &TestOptions, targets: &[Target]) -> Basis {
        let build = options.keeps_results().then(|| digest_of_file(&system::own_program().ok()?).ok()?);
        Basis::default()
            .with(Part::Timeout, Some(options.time_limit().as_secs_f64()))
            .with(Part::Retries, Some(options.retries))
            .with(Part::Repeat, options.repeat)
            .with(Part::NoReduce, Some(options.no_reduce))
            .with(Part::Build, build.flatten())
            .with(Part::Libraries, digest(BTreeSet::from_iter(targets.iter().flat_map(libraries))))
            .with(Part::Variables, digest(variables()))
            .with(Part::Files, digest(self.files.values()))
            .with(Part::Expectations, digest(self.expectations.effects()))
            .with(Part::Floors, digest(options.floors.iter().map(Floor::to_string)))
    }

    pub fn of_test(&self, subject: Subject<'_>, options: &TestOptions) -> Basis {
        Basis::of_parts([
            (Part::Files, self.files.get(subject.id).cloned()),
            (Part::Expectations, digest(self.expectations.about(subject).effects())),
            (Part::Floors, digest(options.floors_for(subject).into_iter().map(Floor::to_string))),
        ])
    }
}

/// The variables that steer drivers, but not those that pick a card or a cache, which a batch system may change.
fn variables() -> BTreeSet<String> {
    const STARTS: [&str; 13] = [
        "POCL_",
        "CL_",
        "OCL_",
        "OPENCL_",
        "OCLGRIND_",
        "RUSTICL_",
        "CLOVER_",
        "LP_",
        "CUDA_",
        "AMD_",
        "GPU_",
        "IGC_",
        "NEO",
    ];
    const LOCAL: [&str; 4] = ["VISIBLE", "ORDINAL", "CACHE", "DIRECTORY"];
    let steers = |name: &str| {
        STARTS.iter().any(|start| name.starts_with(start)) && !LOCAL.iter().any(|word| name.contains(word))
    };
    let own = std::env::vars_os().filter(|(name, _)| name.to_str().is_some_and(steers));
    own.map(|(name, value)| format!("{}={}", name.display(), value.display())).collect()
}

/// The name, size and time of each library that the device's first worker has loaded. These tell a driver that
/// has been built again, though its version is the same.
fn libraries(target: &Target) -> Vec<String> {
    let library = |path: PathBuf| {
        let file = path.metadata().ok()?;
        let time = chrono::DateTime::<chrono::Utc>::from(file.modified().ok()?).timestamp();
        Some(format!("{} {} {time}", path.file_name()?.display(), file.len()))
    };
    target.lister().into_iter().flat_map(system::libraries_of).filter_map(library).collect()
}
