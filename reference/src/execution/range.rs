//! ND-ranges, and how they divide into work-groups.

use std::array::from_fn;
use std::fmt;

/// The sizes of a launch.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct NdRange {
    /// `global_work_offset`, or NULL.
    pub offset: Option<Vec<usize>>,
    /// `global_work_size`.
    pub global: Vec<usize>,
    /// `local_work_size`, or NULL.
    pub local: Option<Vec<usize>>,
}

/// One work-group of a range.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Group {
    /// Its id in each dimension.
    pub id: [usize; 3],
    /// Its own size, which is less than the enqueued one at the far edges of a non-uniform range.
    pub size: [usize; 3],
}

impl Group {
    /// How many work-items it has.
    pub fn items(&self) -> usize {
        self.size.iter().product()
    }

    /// Their local ids, in linear order.
    pub fn local_ids(&self) -> impl Iterator<Item = [usize; 3]> + use<> {
        coordinates(self.size)
    }
}

impl NdRange {
    /// A range whose work-groups the driver chooses.
    pub fn free(global: &[usize]) -> Self {
        Self { offset: None, global: global.to_vec(), local: None }
    }

    /// So many work-groups of the size `local`. Numbers for further dimensions are left out.
    pub fn of_groups(groups: &[usize], local: &[usize]) -> Self {
        let count = |dimension| groups.get(dimension).unwrap_or(&1);
        let global = local.iter().enumerate().map(|(dimension, size)| size * count(dimension)).collect();
        Self { offset: None, global, local: Some(local.to_vec()) }
    }

    /// The same with a last, smaller work-group in each dimension where one can be smaller.
    pub fn non_uniform(mut self) -> Self {
        let local = self.local_size();
        self.global.iter_mut().zip(local).for_each(|(global, local)| *global += local / 2);
        self
    }

    /// The offset in three dimensions.
    pub fn global_offset(&self) -> [usize; 3] {
        padded(self.offset.as_deref().unwrap_or_default(), 0)
    }

    /// The global size in three dimensions.
    pub fn global_size(&self) -> [usize; 3] {
        padded(&self.global, 1)
    }

    /// The enqueued local size in three dimensions, which must be known.
    pub fn local_size(&self) -> [usize; 3] {
        padded(self.local.as_deref().expect("the local size is known"), 1)
    }

    /// The number of work-groups in three dimensions.
    pub fn group_counts(&self) -> [usize; 3] {
        from_fn(|dimension| self.global_size()[dimension].div_ceil(self.local_size()[dimension]))
    }

    /// How many work-items it has.
    pub fn items(&self) -> usize {
        self.global.iter().product()
    }

    /// Its work-groups, in linear order.
    pub fn groups(&self) -> impl Iterator<Item = Group> + use<> {
        let (global, local) = (self.global_size(), self.local_size());
        coordinates(self.group_counts())
            .map(move |id| Group { id, size: from_fn(|at| local[at].min(global[at] - id[at] * local[at])) })
    }
}

fn padded(sizes: &[usize], rest: usize) -> [usize; 3] {
    from_fn(|dimension| sizes.get(dimension).copied().unwrap_or(rest))
}

fn coordinates([width, height, depth]: [usize; 3]) -> impl Iterator<Item = [usize; 3]> {
    (0..width * height * depth).map(move |at| [at % width, at / width % height, at / width / height])
}

impl fmt::Display for NdRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "global {:?}", self.global)?;
        match &self.local {
            Some(local) => write!(f, " local {local:?}")?,
            None => write!(f, " local NULL")?,
        }
        self.offset.iter().try_for_each(|offset| write!(f, " offset {offset:?}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashSet;

    #[test]
    fn a_non_uniform_range_has_eight_sizes_of_group_that_hold_every_item() {
        let range = NdRange::of_groups(&[2, 1, 3], &[4, 3, 5]).non_uniform();
        assert_eq!(range.global, [10, 4, 17]);
        assert_eq!(range.groups().map(|group| group.size).collect::<HashSet<_>>().len(), 8);
        assert_eq!(range.groups().map(|group| group.local_ids().count()).sum::<usize>(), range.items());
    }
}
