//! `--shard K/N`: one of N parts of a run.

use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Shard {
    /// Counted from 1.
    pub index: u32,
    pub count: u32,
}

impl Shard {
    /// Its ids among `tests`, each of which comes with whether it runs alone. They are dealt like cards,
    /// so each shard gets its share of every group, and of the long tests that run alone. Nothing
    /// depends on the devices, so that shards agree wherever they run.
    pub fn pick<'a>(self, tests: impl IntoIterator<Item = (bool, &'a str)>) -> BTreeSet<&'a str> {
        let ordered = BTreeSet::from_iter(tests).into_iter();
        ordered.skip(self.index as usize - 1).step_by(self.count as usize).map(|(_, id)| id).collect()
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text.split_once('/').map(|(index, count)| (index.trim().parse(), count.trim().parse()));
        match numbers {
            Some((Ok(index), Ok(count))) if (1..=count).contains(&index) => Ok(Self { index, count }),
            _ => Err("give K/N, with K from 1 to N"),
        }
    }
}

impl TryFrom<String> for Shard {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn only_a_part_of_a_whole_is_a_shard() {
        assert_eq!("2/2".parse(), Ok(Shard { index: 2, count: 2 }));
        for bad in ["0/2", "3/2", "1", "1/0", "-1/2", "a/b"] {
            assert!(bad.parse::<Shard>().is_err(), "{bad}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded())]
        #[test]
        fn shards_are_balanced_disjoint_and_complete(
            tests in prop::collection::btree_map("[a-z]{1,4}", any::<bool>(), 0..60), count in 1..9_u32,
        ) {
            let listed = || tests.iter().map(|(id, &alone)| (alone, id.as_str()));
            // Each shard sees the tests in another order, and once for each of its devices.
            let seen_by = |index| listed().rev().chain(listed().cycle().take(index as usize * 7));
            let shards: Vec<_> = (1..=count).map(|index| Shard { index, count }.pick(seen_by(index))).collect();
            let mut all: Vec<&str> = shards.iter().flatten().copied().collect();
            all.sort_unstable();
            prop_assert!(all.iter().eq(tests.keys()));
            for only_alone in [false, true] {
                let sizes = || shards.iter().map(|ids| ids.iter().filter(|&&id| tests[id] || !only_alone).count());
                prop_assert!(sizes().max().unwrap() - sizes().min().unwrap() <= 1);
            }
        }
    }
}
