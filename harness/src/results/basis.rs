//! All that decides a result, in named parts. Resuming, merging and comparing hold results against each other by it.

use super::RunLine;
use crate::{DeviceFacts, Harm};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt;
use std::hash::Hasher;
use std::io::{self, Read};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Part {
    Level,
    Seed,
    MemoryDivisor,
    Strict,
    FailOn,
    Timeout,
    Retries,
    Repeat,
    NoReduce,
    Version,
    Build,
    /// Those that a worker has loaded once it has listed the devices.
    Libraries,
    /// Those that steer a driver.
    Variables,
    DriverVersion,
    /// What the device says that it is, but for its address and its limits, which differ within a pool.
    Claims,
    /// The files of tests, with all that they include.
    Files,
    Expectations,
    Floors,
}

/// Each part's key in a results file, and its name in a sentence.
const PARTS: [(Part, &str, &str); 18] = [
    (Part::Level, "level", "the level"),
    (Part::Seed, "seed", "the seed"),
    (Part::MemoryDivisor, "memory_divisor", "the memory divisor"),
    (Part::Strict, "strict", "--strict"),
    (Part::FailOn, "fail_on", "--fail-on"),
    (Part::Timeout, "timeout", "--timeout"),
    (Part::Retries, "retries", "--retries"),
    (Part::Repeat, "repeat", "--repeat"),
    (Part::NoReduce, "no_reduce", "--no-reduce"),
    (Part::Version, "clproof", "the version of clproof"),
    (Part::Build, "build", "the build of clproof"),
    (Part::Libraries, "libraries", "the drivers' libraries"),
    (Part::Variables, "variables", "the drivers' variables"),
    (Part::DriverVersion, "driver_version", "the driver's version"),
    (Part::Claims, "claims", "the device's version or extensions"),
    (Part::Files, "files", "the tests' files"),
    (Part::Expectations, "expectations", "the expectations"),
    (Part::Floors, "floors", "the floors"),
];

impl Part {
    fn key(self) -> &'static str {
        PARTS[self as usize].1
    }

    pub fn name(self) -> &'static str {
        PARTS[self as usize].2
    }

    /// Whether each test has its own, so that a change leaves the other tests' results as they are.
    pub fn is_of_a_test(self) -> bool {
        self >= Self::Files
    }

    /// Whether it may differ among like machines that have the same versions.
    pub fn is_of_an_installation(self) -> bool {
        matches!(self, Self::Build | Self::Libraries | Self::Variables)
    }

    fn is_digest(self) -> bool {
        self.is_of_a_test() || self.is_of_an_installation() || self == Self::Claims
    }
}

/// The value of each part, or its digest. A later release may add keys.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Basis(BTreeMap<String, String>);

/// The value of a part that is not given.
const NONE: &str = "none";

impl Basis {
    /// The whole basis of a run on one device, as far as its lines tell it.
    pub fn of(run: &RunLine, facts: &DeviceFacts) -> Self {
        let claims = [&facts.platform, &facts.name, &facts.version].into_iter().chain(&facts.extensions);
        Self::of_run(run)
            .with(Part::DriverVersion, Some(&facts.driver_version))
            .with(Part::Claims, digest(claims))
    }

    pub fn of_run(run: &RunLine) -> Self {
        let age = if run.basis.is_empty() && run.seed.is_some() { " without digests" } else { "" };
        let mut basis = run.basis.clone().with(Part::FailOn, Some(run.fail_on.map_or("any", Harm::keyword)));
        // A measurement has none of these, and merged results only those that their parts agree on.
        let told = [
            (Part::Level, run.level.map(|level| level.to_string())),
            (Part::Seed, run.seed.map(|seed| seed.to_string())),
            (Part::MemoryDivisor, run.memory_divisor.map(|divisor| divisor.to_string())),
            (Part::Strict, run.strict.map(|strict| strict.to_string())),
            (Part::Version, Some(format!("{}{age}", run.clproof)).filter(|version| !version.is_empty())),
        ];
        basis.0.extend(Self::of_parts(told).0);
        basis
    }

    pub fn with(mut self, part: Part, value: Option<impl ToString>) -> Self {
        self.0.insert(part.key().into(), value.map_or(NONE.into(), |value| value.to_string()));
        self
    }

    /// Of those that have a value. Most tests have none of their own, and then their lines have no basis.
    pub fn of_parts(parts: impl IntoIterator<Item = (Part, Option<String>)>) -> Self {
        Self(parts.into_iter().filter_map(|(part, value)| Some((part.key().into(), value?))).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn without(mut self, is_left_out: impl Fn(Part) -> bool) -> Self {
        PARTS
            .iter()
            .filter(|(part, ..)| is_left_out(*part))
            .for_each(|(_, key, _)| drop(self.0.remove(*key)));
        self
    }

    /// What both say alike.
    pub fn in_common(mut self, other: &Self) -> Self {
        self.0.retain(|key, value| other.0.get(key) == Some(value));
        self
    }

    /// How another run differs, in the parts that both tell.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Difference> + 'a {
        let difference = |&(part, key, _): &(Part, &str, &str)| {
            let (was, is) = (self.0.get(key)?, other.0.get(key)?);
            (was != is).then(|| Difference { part, was: was.clone(), is: is.clone() })
        };
        PARTS.iter().filter_map(difference)
    }

    /// The parts in which another test's differs.
    pub fn changed_parts<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Part> + 'a {
        PARTS.iter().filter(|(_, key, _)| self.0.get(*key) != other.0.get(*key)).map(|(part, ..)| *part)
    }
}

pub(crate) struct Difference {
    pub part: Part,
    pub was: String,
    pub is: String,
}

/// `the seed (1, then 2)`. A digest's value would tell nothing.
impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.part.name())?;
        if self.part.is_digest() { Ok(()) } else { write!(f, " ({}, then {})", self.was, self.is) }
    }
}

/// The same on every machine. There is none of no pieces.
pub(crate) fn digest(pieces: impl IntoIterator<Item: AsRef<[u8]>>) -> Option<String> {
    let mut hasher = None;
    for piece in pieces {
        let hasher = hasher.get_or_insert_with(twox_hash::XxHash3_64::new);
        hasher.write(&(piece.as_ref().len() as u64).to_le_bytes());
        hasher.write(piece.as_ref());
    }
    hasher.map(|hasher| format!("{:016x}", hasher.finish()))
}

/// Of a file of any size.
pub(crate) fn digest_of_file(path: &std::path::Path) -> io::Result<Option<String>> {
    let (file, mut failure) = (std::fs::File::open(path)?, Ok(()));
    let block = || {
        let mut block = Vec::with_capacity(1 << 16);
        failure = (&file).take(1 << 16).read_to_end(&mut block).map(drop);
        (failure.is_ok() && !block.is_empty()).then_some(block)
    };
    let digest = digest(std::iter::from_fn(block));
    failure.map(|()| digest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_is_in_the_order_of_the_parts() {
        assert!(PARTS.iter().enumerate().all(|(at, (part, ..))| *part as usize == at));
    }

    #[test]
    fn a_digest_tells_where_its_pieces_end() {
        assert_ne!(digest(["ab", "c"]), digest(["a", "bc"]));
        assert_eq!(digest([""; 0]), None);
    }
}
