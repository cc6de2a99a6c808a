//! What the suites `math`, `conversions`, `integer` and `relational` share.
//!
//! The reference's tables give operations. For each, calls are planned in several forms, the engine
//! runs them in as few programs as it can, and the reference judges every result.

#[cfg(test)]
mod built_ins;
mod compiler;
mod plan;
mod profile;
mod report;
mod run;
mod sweep;

use super::spirv::Since;
use clproof_harness::{Capabilities, Check, Level, Need, Test, TestContext, skip};
use clproof_reference::language::{Entry, Operation, Profile, Scalar};
use compiler::Compiler;
use profile::profile;
use std::sync::Arc;

/// The family whose many shapes take longer to compile than all other functions of its suite.
const SHUFFLES: &str = "shuffles";

/// How a test's programs are built.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Build {
    Optimised,
    Unoptimised,
    /// The entries must be those with the relaxed bounds.
    Relaxed,
    Flushed,
    ExactDivision,
    /// In the newest OpenCL C, where pointer arguments may be generic.
    Newest,
}

impl Build {
    fn need(self) -> Option<Need> {
        match self {
            Self::ExactDivision => Some(Need::CorrectlyRoundedDivideSqrt),
            Self::Newest => Some(Need::OpenClCOrLater(2, 0)),
            _ => None,
        }
    }

    fn option(self) -> Option<&'static str> {
        match self {
            Self::Optimised | Self::Newest => None,
            Self::Unoptimised => Some("-cl-opt-disable"),
            Self::Relaxed => Some("-cl-fast-relaxed-math"),
            Self::Flushed => Some("-cl-denorms-are-zero"),
            Self::ExactDivision => Some("-cl-fp32-correctly-rounded-divide-sqrt"),
        }
    }
}

/// What one test covers: some entries, in those of some types that they take.
#[derive(Clone)]
pub(crate) struct Scope {
    entries: Vec<Arc<Entry>>,
    types: Vec<Scalar>,
    build: Build,
    measured: bool,
    is_narrow: bool,
    /// The first version that has its instructions, if the entries' code is SPIR-V.
    spirv: Option<Since>,
}

/// An operation, and the name under which its worst error is recorded.
struct Subject {
    operation: Operation,
    name: String,
}

/// Entries that several tests can share.
pub(crate) fn shared(entries: Vec<Entry>) -> Vec<Arc<Entry>> {
    entries.into_iter().map(Arc::new).collect()
}

/// Each family's name and entries.
pub(crate) fn families(entries: &[Arc<Entry>]) -> impl Iterator<Item = (&'static str, &[Arc<Entry>])> {
    entries.chunk_by(|one, next| one.family == next.family).map(|family| (family[0].family, family))
}

/// A test of each entry in all its types, one of each family without optimisation, and a few for `smoke`.
pub(crate) fn in_every_type(entries: Vec<Entry>) -> Vec<Test> {
    let entries = shared(entries);
    let optimised =
        |entry: &Arc<Entry>| Scope::of(entry, Scalar::ALL).test(format!("{}::every_type", entry.name));
    let unoptimised = |(family, entries)| {
        Scope::new(entries, Scalar::ALL).built(Build::Unoptimised).test(format!("unoptimised::{family}"))
    };
    let cheap = Vec::from_iter(entries.iter().filter(|entry| entry.family != SHUFFLES).cloned());
    let smoke = Scope::new(&cheap, Scalar::ALL).smoke_tests("every_type", 4);
    entries.iter().map(optimised).chain(families(&entries).map(unoptimised)).chain(smoke).collect()
}

impl Scope {
    pub fn new(entries: &[Arc<Entry>], types: &[Scalar]) -> Self {
        Self {
            entries: entries.to_vec(),
            types: types.to_vec(),
            build: Build::Optimised,
            measured: false,
            is_narrow: false,
            spirv: None,
        }
    }

    pub fn of(entry: &Arc<Entry>, types: &[Scalar]) -> Self {
        Self::new(std::slice::from_ref(entry), types)
    }

    pub fn built(self, build: Build) -> Self {
        Self { build, ..self }
    }

    /// Says that the entries' code is SPIR-V.
    pub fn in_spirv(self, since: Since) -> Self {
        Self { spirv: Some(since), ..self }
    }

    /// Has the test record the worst error of each entry.
    pub fn measured(self) -> Self {
        Self { measured: true, ..self }
    }

    /// The test that tries it on samples of its inputs.
    pub fn test(self, id: impl Into<String>) -> Test {
        self.listed(id.into(), run::samples)
    }

    /// The test that tries each operation in few forms, in a small part of the time. Its id starts with `smoke::`.
    pub fn smoke_test(self, name: &str) -> Test {
        Self { is_narrow: true, ..self }.test(format!("smoke::{name}"))
    }

    /// The same with the entries dealt out among several tests, which a host with many cores compiles side by side.
    pub fn smoke_tests(self, name: &str, count: usize) -> impl Iterator<Item = Test> {
        let takes_a_type = |entry: &&Arc<Entry>| entry.types.iter().any(|scalar| self.types.contains(scalar));
        let entries = Vec::from_iter(self.entries.iter().filter(takes_a_type).cloned());
        (0..count).map(move |part| {
            let entries = entries.iter().skip(part).step_by(count).cloned().collect();
            Self { entries, ..self.clone() }.smoke_test(&format!("part_{}::{name}", part + 1))
        })
    }

    /// The test that tries it on every `float`, if it has an operation of one `float`.
    pub fn sweep_test(self, id: impl Into<String>) -> Option<Test> {
        let sweeps = self.subjects(&Profile::default()).any(|subject| sweep::takes(&subject.operation));
        sweeps.then(|| {
            self.listed(id.into(), sweep::every_float)
                .needs(Need::NativeSpeed)
                .level(Level::Exhaustive)
                .alone()
        })
    }

    fn listed(self, id: String, body: fn(&TestContext<'_>, &run::Setup) -> Check) -> Test {
        let mut sections: Vec<_> = self.entries.iter().map(|entry| entry.section).collect();
        sections.dedup();
        let of_type = match self.types[..] {
            [Scalar::F64] => Some(Need::Fp64),
            [scalar] => Some(Need::Type(scalar)),
            _ => None,
        };
        // OpenCL C 1.0 has no vectors of three, nor stores of single bytes.
        let needs = [Need::Compiler, Need::Version(1, 1)].into_iter().chain(of_type).chain(self.build.need());
        let specification = if self.spirv.is_some() { "" } else { "OpenCL C, " };
        let (rule, scope) = (format!("{specification}{}", sections.join("; ")), self.clone());
        let test = Test::new(id, rule, move |cx| body(cx, &self.set_up(cx)?));
        let test = if scope.compiles_long() { test.slow() } else { test };
        let test = scope.spirv.into_iter().fold(test, |test, since| since.needed_by(test));
        needs.fold(test, Test::needs).needs_that(move |device| scope.require_a_subject(device)).contained()
    }

    /// Each of these can keep a compiler busy for ten seconds.
    fn compiles_long(&self) -> bool {
        let has_shuffles = self.entries.iter().any(|entry| entry.family == SHUFFLES);
        self.is_narrow || self.build == Build::Unoptimised || self.types == [Scalar::F64] || has_shuffles
    }

    fn subjects(&self, profile: &Profile) -> impl Iterator<Item = Subject> {
        let in_type = move |entry: &Entry, scalar: Scalar| {
            let subject = |operation: Operation| {
                let variant = if operation.variant.is_empty() { scalar.name() } else { &operation.variant };
                Subject { name: format!("{} {variant}", entry.name), operation }
            };
            entry.operations(scalar, profile).into_iter().map(subject).collect::<Vec<_>>()
        };
        self.entries.iter().flat_map(move |entry| {
            let types = entry.types.iter().filter(|scalar| self.types.contains(scalar));
            types.flat_map(move |&scalar| in_type(entry, scalar))
        })
    }

    fn require_a_subject(&self, device: &Capabilities) -> Check {
        match self.subjects(&profile(device, self.build)?).next() {
            Some(_) => Ok(()),
            None => {
                skip("the device lacks the types, the version of OpenCL C or the extension that this needs")
            }
        }
    }

    fn set_up(&self, cx: &TestContext<'_>) -> Check<run::Setup> {
        let profile = profile(cx.capabilities(), self.build)?;
        let subjects: Vec<_> = self.subjects(&profile).collect();
        let is_newer = subjects.iter().any(|subject| subject.operation.language >= (2, 0));
        // With no option a program is OpenCL C 1.x.
        let (major, minor) = profile.language;
        let language =
            (is_newer || self.build == Build::Newest).then(|| format!("-cl-std=CL{major}.{minor}"));
        let options: Vec<_> = self.build.option().map(str::to_owned).into_iter().chain(language).collect();
        let target = self.spirv.map(|since| since.pick(cx)).transpose()?;
        let compiler = Compiler { options: options.join(" "), target };
        Ok(run::Setup {
            subjects,
            compiler,
            build: self.build,
            measured: self.measured,
            is_narrow: self.is_narrow,
        })
    }
}
