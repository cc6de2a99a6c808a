//! The geometry of rectangular transfers.

use std::fmt;
use std::ops::Range;

/// Where a rectangle lies in a buffer or in host memory.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Side {
    /// Bytes, rows and slices before it.
    pub origin: [usize; 3],
    /// The row pitch and the slice pitch; 0 means tightly packed.
    pub pitches: [usize; 2],
}

impl Side {
    pub(super) fn effective_pitches(&self, region: [usize; 3]) -> [usize; 2] {
        let or = |given, default| if given == 0 { default } else { given };
        let row = or(self.pitches[0], region[0]);
        [row, or(self.pitches[1], row.saturating_mul(region[1]))]
    }

    /// Whether the region is not empty and the pitches suit it.
    pub(super) fn suits(&self, region: [usize; 3]) -> bool {
        let [row, slice] = self.effective_pitches(region);
        !region.contains(&0)
            && row >= region[0]
            && slice >= row.saturating_mul(region[1])
            && slice.is_multiple_of(row)
    }

    /// Whether the slice pitch is too short or no multiple of the row pitch, but not both.
    pub(super) fn has_one_slice_fault(&self, region: [usize; 3]) -> bool {
        let [row, slice] = self.effective_pitches(region);
        (slice < row.saturating_mul(region[1])) == slice.is_multiple_of(row)
    }

    /// One past the rectangle's last byte, or `usize::MAX` where that overflows.
    pub fn end(&self, region: [usize; 3]) -> usize {
        let [row, slice] = self.effective_pitches(region);
        let reach = |axis: usize, pitch: usize| {
            self.origin[axis].saturating_add(region[axis].saturating_sub(1)).saturating_mul(pitch)
        };
        reach(2, slice).saturating_add(reach(1, row)).saturating_add(reach(0, 1)).saturating_add(1)
    }

    /// Where the rectangle would end if its last row and slice were whole pitches.
    pub fn padded_end(&self, region: [usize; 3]) -> usize {
        let first = Self { pitches: self.effective_pitches(region), ..*self }.end([1; 3]) - 1;
        first.saturating_add(self.effective_pitches(region)[1].saturating_mul(region[2]))
    }

    /// The bytes of each row, in rising order.
    pub(super) fn rows(&self, region: [usize; 3]) -> impl Iterator<Item = Range<usize>> + use<> {
        let ([row, slice], [x, y, z]) = (self.effective_pitches(region), self.origin);
        let starts =
            (z..z + region[2]).flat_map(move |z| (y..y + region[1]).map(move |y| z * slice + y * row + x));
        starts.map(move |start| start..start + region[0])
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "origin {:?} pitches {:?}", self.origin, self.pitches)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn pitches_of_zero_pack_tightly() {
        let side = Side { origin: [1, 1, 1], pitches: [0, 0] };
        assert_eq!(side.rows([3, 2, 2]).collect::<Vec<_>>(), [10..13, 13..16, 16..19, 19..22]);
        let padded = Side { origin: [1, 0, 0], pitches: [5, 0] };
        assert_eq!(padded.rows([3, 2, 2]).collect::<Vec<_>>(), [1..4, 6..9, 11..14, 16..19]);
        assert_eq!((padded.end([3, 2, 2]), padded.padded_end([3, 2, 2])), (19, 21));
    }

    #[test]
    fn short_or_ragged_pitches_do_not_suit() {
        let suits = |pitches| Side { origin: [0; 3], pitches }.suits([3, 2, 2]);
        assert_eq!([[4, 12], [2, 0], [4, 4], [4, 9], [0, 7]].map(suits), [true, false, false, false, false]);
        assert!(!Side::default().suits([3, 0, 1]));
        let one_fault = |pitches| Side { origin: [0; 3], pitches }.has_one_slice_fault([3, 2, 2]);
        assert_eq!([[4, 8], [4, 4], [4, 9], [4, 5]].map(one_fault), [false, true, true, false]);
    }

    proptest! {
        #![proptest_config(crate::seeded())]
        #[test]
        fn rows_are_apart_and_stop_at_the_end(origin in [0..9usize, 0..9, 0..9], region in [1..9usize, 1..9, 1..9], pad in [0..4usize, 0..4]) {
            let row = region[0] + pad[0];
            let side = Side { origin, pitches: [row, row * (region[1] + pad[1])] };
            let rows: Vec<_> = side.rows(region).collect();
            prop_assert!(side.suits(region) && rows.windows(2).all(|pair| pair[0].end <= pair[1].start));
            prop_assert_eq!(rows.iter().map(Range::len).sum::<usize>(), region.iter().product::<usize>());
            prop_assert_eq!(rows.last().unwrap().end, side.end(region));
        }
    }
}
