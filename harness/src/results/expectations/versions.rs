//! Ranges of driver versions.

use serde::Deserialize;
use std::cmp::Ordering;
use std::fmt;

/// Both ends are included, and `to: "22.3"` covers 22.3.6. An empty end is open.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Versions {
    pub from: String,
    pub to: String,
}

/// The first dotted number in a driver's version: `3.1` of `3.1+debian`.
pub(super) fn dotted(version: &str) -> &str {
    let mut runs = version.split(|c: char| !c.is_ascii_digit() && c != '.');
    runs.find(|run| run.starts_with(|c: char| c.is_ascii_digit())).unwrap_or_default()
}

fn numbers(version: &str) -> Vec<u64> {
    dotted(version).split('.').map_while(|part| part.parse().ok()).collect()
}

impl Versions {
    /// The least range that holds all these closed ones.
    pub(super) fn around<'a>(ranges: impl Iterator<Item = &'a Self> + Clone) -> Self {
        let from = ranges.clone().map(|range| &range.from).min_by_key(|end| numbers(end));
        let to = ranges.map(|range| &range.to).max_by_key(|end| numbers(end));
        Self { from: from.cloned().unwrap_or_default(), to: to.cloned().unwrap_or_default() }
    }

    pub(super) fn contain(&self, version: &str) -> bool {
        self.side_of(version).is_eq()
    }

    /// Whether a version lies below the range, in it or above it.
    pub(super) fn side_of(&self, version: &str) -> Ordering {
        let (version, to) = (numbers(version), numbers(&self.to));
        match () {
            () if version < numbers(&self.from) => Ordering::Less,
            () if version[..version.len().min(to.len())] > to[..] => Ordering::Greater,
            () => Ordering::Equal,
        }
    }

    /// Moves an end, if need be, so that the range has this version.
    pub(super) fn take_in(&mut self, version: &str) {
        match self.side_of(version) {
            Ordering::Less => self.from = dotted(version).to_owned(),
            Ordering::Greater => self.to = dotted(version).to_owned(),
            Ordering::Equal => {}
        }
    }

    /// Whether `met` lies outside the range on the way to `version`, or is that version.
    pub(super) fn is_parted_from(&self, version: &str, met: &str) -> bool {
        let (side, point) = (self.side_of(version), Self { from: met.to_owned(), to: met.to_owned() });
        self.side_of(met) == side && point.side_of(version) != side.reverse()
    }

    pub(super) fn check(&self) -> Result<(), String> {
        let readable = |end: &str| end.is_empty() || !numbers(end).is_empty();
        if readable(&self.from) && readable(&self.to) && self.contain(&self.from) {
            Ok(())
        } else {
            Err(format!("{:?} to {:?} is no range of versions", self.from, self.to))
        }
    }
}

impl fmt::Display for Versions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.from.as_str(), self.to.as_str()) {
            (from, "") => write!(f, "versions from {from}"),
            ("", to) => write!(f, "versions up to {to}"),
            (from, to) if from == to => write!(f, "version {from}"),
            (from, to) => write!(f, "versions {from} to {to}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::seeded())]
        #[test]
        fn versions_order_as_numbers(mut three in any::<[(u8, u8); 3]>(), suffix in "(|\\+debian|-rc1|\\.7)") {
            three.sort_unstable();
            let [low, middle, high] = three.map(|(major, minor)| format!("{major}.{minor}"));
            let range = |from: &str, to: &str| Versions { from: from.into(), to: to.into() };
            let dressed = format!("{middle}{suffix}");
            prop_assert!(range(&low, &high).contain(&dressed));
            prop_assert!(range("", &high).contain(&dressed) && range(&low, "").contain(&dressed));
            prop_assert_eq!(range(&low, &middle).contain(&high), middle == high);
            prop_assert_eq!(range(&middle, &high).contain(&low), middle == low);
        }
    }
}
