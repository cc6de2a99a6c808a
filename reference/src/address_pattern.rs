//! Contents that depend on their address, so that a byte in the wrong place is a wrong byte.

use rayon::prelude::*;

/// 16 MiB. Less starts no threads, whose stacks would count as the process's growth.
const BLOCKS_PER_THREAD: usize = 1 << 20;

use std::ops::Range;

/// A bijection that spreads each bit over the word.
fn mix(x: u32) -> u32 {
    let x = (x ^ (x >> 15)).wrapping_mul(0x9e37_79b1);
    x ^ (x >> 13)
}

/// The four words at byte `16 * index`. No two pairs of key and index give the same four.
fn words(key: u32, index: u64) -> [u32; 4] {
    let x = mix((index as u32).wrapping_add(mix(key)));
    let y = mix(x ^ 0x5bd1_e995).wrapping_add((index >> 32) as u32);
    [x, y, x.wrapping_mul(0x0101_0193) ^ key, !(x.wrapping_add(y))]
}

fn block(key: u32, index: u64) -> [u8; 16] {
    let mut bytes = [0; 16];
    for (place, word) in bytes.chunks_mut(4).zip(words(key, index)) {
        place.copy_from_slice(&word.to_le_bytes());
    }
    bytes
}

/// The bytes in `range` of a buffer that holds the pattern. Words are little-endian on every device.
pub fn bytes(key: u32, range: Range<u64>) -> Vec<u8> {
    let first = range.start / 16;
    let mut bytes = vec![0; (range.end.div_ceil(16) - first) as usize * 16];
    let fill = |(piece, blocks): (usize, &mut [[u8; 16]])| {
        let indices = first + (piece * BLOCKS_PER_THREAD) as u64..;
        blocks.iter_mut().zip(indices).for_each(|(own, index)| *own = block(key, index));
    };
    match bytes.as_chunks_mut().0 {
        few if few.len() <= BLOCKS_PER_THREAD => fill((0, few)),
        many => many.par_chunks_mut(BLOCKS_PER_THREAD).enumerate().for_each(fill),
    }
    bytes.drain(..(range.start % 16) as usize);
    bytes.truncate((range.end - range.start) as usize);
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashSet;

    #[test]
    fn threads_give_the_bytes_that_one_would() {
        let edge = 16 * BLOCKS_PER_THREAD as u64;
        let long = bytes(7, 21..2 * edge + 99);
        for start in [21, edge - 50, 2 * edge - 1] {
            assert_eq!(long[start as usize - 21..][..100], bytes(7, start..start + 100));
        }
    }

    #[test]
    fn blocks_differ_across_keys_and_every_power_of_two() {
        let indices = || (0..1000).chain((10..60).map(|bit| 1 << bit));
        let blocks: HashSet<_> =
            (0..50).flat_map(|key| indices().map(move |index| words(key, index))).collect();
        assert_eq!(blocks.len(), 50 * indices().count());
        assert!(!blocks.contains(&[0; 4]));
    }

    #[test]
    fn any_window_is_a_slice_of_the_whole() {
        let whole = bytes(7, 0..100);
        for (start, end) in (0..40).flat_map(|start| (start..100).map(move |end| (start, end))) {
            assert_eq!(bytes(7, start as u64..end as u64), whole[start..end]);
        }
    }
}
