//! Data for transfers and memory kernels: word `i` is `i * SLOPE + salt`. No two words are equal, no page
//! is zero, and the sum of a block has a closed form, so that gigabytes can be checked at once.

const SLOPE: u32 = 0x9e37_79b1;
/// The rows of a block.
const ROWS: u32 = 8;

/// The word at an index.
pub fn word(index: usize, salt: u32) -> u32 {
    (index as u32).wrapping_mul(SLOPE).wrapping_add(salt)
}

/// Stores the ramp in whole words.
pub fn fill(bytes: &mut [u8], salt: u32) {
    for (index, place) in bytes.as_chunks_mut::<4>().0.iter_mut().enumerate() {
        *place = word(index, salt).to_ne_bytes();
    }
}

/// How many words are not the ramp's.
pub fn count_wrong(bytes: &[u8], salt: u32) -> usize {
    let words = bytes.as_chunks::<4>().0.iter().enumerate();
    words.filter(|&(index, found)| u32::from_ne_bytes(*found) != word(index, salt)).count()
}

/// The wrapping sum of the words.
pub fn sum(bytes: &[u8]) -> u32 {
    bytes.as_chunks::<4>().0.iter().fold(0, |sum, word| sum.wrapping_add(u32::from_ne_bytes(*word)))
}

/// The line that a pointer chase from line 0 is at after `steps`. `lines` is a power of two.
pub fn chased(lines: u32, steps: u64) -> u32 {
    (0..steps % u64::from(lines))
        .fold(0u32, |line, _| line.wrapping_mul(1_664_525).wrapping_add(1_013_904_223))
        & (lines - 1)
}

/// How the work-groups of a launch go through a ramp. Each reads its own blocks, then `further` ones.
#[derive(Debug, Clone, Copy)]
pub struct Walk {
    /// The length of the ramp.
    pub words: u32,
    /// The words of a vector.
    pub lanes: u32,
    /// The work-groups.
    pub groups: u32,
    /// The work-items of each.
    pub group_size: u32,
    /// Whether all work-items of a group read the same vectors.
    pub broadcast: bool,
    /// The blocks that each group reads after its own. It must be 0 if there is no whole block.
    pub further: u32,
    /// Group `g` goes on by `1 + leap * g` blocks each time.
    pub leap: u32,
}

impl Walk {
    fn stride(&self) -> u32 {
        if self.broadcast { 1 } else { self.group_size }
    }

    /// The words of a block.
    pub fn block_words(&self) -> u32 {
        ROWS * self.stride() * self.lanes
    }

    /// The whole blocks.
    pub fn blocks(&self) -> u32 {
        self.words / self.block_words()
    }

    /// The bytes that all work-items of a launch load.
    pub fn bytes_read(&self) -> f64 {
        let blocks = f64::from(self.blocks()) + f64::from(self.groups) * f64::from(self.further);
        let tail = self.words % self.block_words();
        4.0 * (blocks * f64::from(ROWS * self.group_size * self.lanes) + f64::from(tail))
    }

    fn sum_of_blocks(&self, first: u32, step: u32, count: u32) -> u128 {
        let blocks = self.blocks().max(1);
        let step = step % blocks;
        let next = |&at: &u32| Some(if at + step >= blocks { at + step - blocks } else { at + step });
        std::iter::successors(Some(first % blocks), next)
            .take(count as usize)
            .map(u64::from)
            .sum::<u64>()
            .into()
    }

    /// One more than the sum of the words that each work-item reads.
    pub fn sums(&self, salt: u32) -> Vec<u32> {
        let (blocks, items) = (self.blocks(), self.groups * self.group_size);
        let (share, spare) = (blocks / self.groups, blocks % self.groups);
        let (rows, lanes, stride) = (u128::from(ROWS), u128::from(self.lanes), u128::from(self.stride()));
        let mut sums = Vec::with_capacity(items as usize);
        for group in 0..self.groups {
            let count = share + u32::from(group < spare) + self.further;
            let numbers = self.sum_of_blocks(group * share + group.min(spare), 1 + self.leap * group, count);
            let count = u128::from(count);
            let within_block = lanes * lanes * stride * triangle(rows) + rows * triangle(lanes);
            let indices =
                (numbers * rows * lanes * u128::from(self.block_words()) + count * within_block) as u32;
            let read = (count * rows * lanes) as u32;
            let at_place = |place: u32| {
                let indices = indices.wrapping_add(read.wrapping_mul(place * self.lanes));
                indices.wrapping_mul(SLOPE).wrapping_add(read.wrapping_mul(salt)).wrapping_add(1)
            };
            sums.extend((0..self.group_size).map(|item| at_place(if self.broadcast { 0 } else { item })));
        }
        for (nth, index) in (blocks * self.block_words()..self.words).enumerate() {
            let sum = &mut sums[nth % items as usize];
            *sum = sum.wrapping_add(word(index as usize, salt));
        }
        sums
    }
}

/// The sum of `0..count`.
fn triangle(count: u128) -> u128 {
    count * count.saturating_sub(1) / 2
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    /// The indices that a work-item reads, one by one.
    fn indices(walk: &Walk, id: u32) -> Vec<u32> {
        let (group, blocks) = (id / walk.group_size, walk.blocks());
        let place = if walk.broadcast { 0 } else { id % walk.group_size };
        let owned = |group| blocks / walk.groups + u32::from(group < blocks % walk.groups);
        let first: u32 = (0..group).map(owned).sum();
        let mut indices = Vec::new();
        for block in
            (0..owned(group) + walk.further).map(|nth| (first + nth * (1 + walk.leap * group)) % blocks)
        {
            for row in 0..ROWS {
                let vector = (block * ROWS + row) * walk.stride() + place;
                indices.extend(vector * walk.lanes..(vector + 1) * walk.lanes);
            }
        }
        let items = (walk.groups * walk.group_size) as usize;
        indices.extend((blocks * walk.block_words() + id..walk.words).step_by(items));
        indices
    }

    proptest! {
        #![proptest_config(crate::seeded())]
        #[test]
        fn sums_match_the_walk(
            (words, lanes, groups, group_size) in (0..3000u32, 0..5u32, 1..7u32, 1..5u32),
            (broadcast, further, leap, salt) in (any::<bool>(), 0..8u32, 0..3u32, any::<u32>()),
        ) {
            let mut walk = Walk { words, lanes: 1 << lanes, groups, group_size, broadcast, further, leap };
            walk.further = if walk.blocks() == 0 { 0 } else { further };
            let read: Vec<_> = (0..groups * group_size).map(|id| indices(&walk, id)).collect();
            let add = |sum: u32, &index: &u32| sum.wrapping_add(word(index as usize, salt));
            prop_assert_eq!(walk.sums(salt), read.iter().map(|own| own.iter().fold(1, add)).collect::<Vec<_>>());
            prop_assert_eq!(walk.bytes_read(), 4.0 * read.concat().len() as f64);
            if !broadcast && walk.further == 0 && leap == 0 {
                let mut all = read.concat();
                all.sort_unstable();
                prop_assert_eq!(all, (0..words).collect::<Vec<_>>());
            }
        }
    }

    #[test]
    fn another_salt_changes_every_word() {
        let mut bytes = [0; 64];
        fill(&mut bytes, 7);
        assert_eq!((count_wrong(&bytes, 7), count_wrong(&bytes, 8)), (0, 16));
        assert_eq!(sum(&bytes), SLOPE.wrapping_mul(120).wrapping_add(16 * 7));
    }

    #[test]
    fn a_chase_meets_every_line_once() {
        let mut lines: Vec<_> = (0..64).map(|steps| chased(64, steps)).collect();
        assert_eq!(chased(64, 64 + 5), lines[5]);
        lines.sort_unstable();
        assert_eq!(lines, (0..64).collect::<Vec<_>>());
    }
}
