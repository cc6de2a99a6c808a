//! The ways to see a long line as a matrix, whose columns take one pass and whose rows the rest.

use std::collections::HashMap;

use super::pass::{MAX_PRIME, largest_prime, shortest_convolution, working_length};
use super::tiling::smooth_lengths;

/// How many heights are tried for two passes, and for three.
const TRIED: [usize; 2] = [6, 3];
/// Two passes of lines shorter than this are never worth a third.
const LONG_LINE: usize = 256;
/// How many heights are tried for each width of a convolution, and how many times higher than wide it may be.
const PADDED_HEIGHTS: usize = 3;
const MAX_ASPECT: usize = 8;

/// The first of the fewest and most even factors of `length` that are at most `longest` once padded.
pub(super) fn evenest(length: usize, longest: usize) -> Option<usize> {
    /// The number of passes, the longest of them, and the first factor.
    type Cut = Option<(usize, usize, usize)>;
    fn cut(length: usize, factors: &[(usize, usize)], known: &mut HashMap<usize, Cut>) -> Cut {
        if length == 1 {
            return Some((0, 0, 1));
        } else if let Some(&cut) = known.get(&length) {
            return cut;
        }
        let dividing = factors.iter().filter(|&&(factor, _)| length.is_multiple_of(factor));
        let cuts = dividing.filter_map(|&(factor, working)| {
            let (passes, longest, _) = cut(length / factor, factors, known)?;
            Some((passes + 1, longest.max(working), factor))
        });
        let best = cuts.min();
        known.insert(length, best);
        best
    }
    let factors = (2..=longest).filter(|&factor| length.is_multiple_of(factor));
    let factors: Vec<_> = factors.map(|f| (f, working_length(f))).filter(|&(_, w)| w <= longest).collect();
    cut(length, &factors, &mut HashMap::new()).map(|(_, _, factor)| factor)
}

/// The heights up to `longest` that are worth an estimate of their cost. `joined` are the elements
/// that other axes bring to a column and to a row.
pub(super) fn heights(length: usize, joined: [usize; 2], longest: usize) -> Vec<usize> {
    if largest_prime(length) > MAX_PRIME.max(longest / 2) {
        return Vec::new();
    } else if length / longest > longest * longest {
        // The ways multiply with each pass, and only a small device needs this many.
        return evenest(length, longest).into_iter().collect();
    }
    let mut divisors: Vec<_> =
        (2..=(longest / joined[0]).min(length / 2)).filter(|&height| length.is_multiple_of(height)).collect();
    let points = (length * joined[0] * joined[1]) as f64;
    let mut heights = Vec::new();
    for (passes, tried) in (2..).zip(TRIED).take(if points > LONG_LINE.pow(2) as f64 { 2 } else { 1 }) {
        let distance =
            |height: usize| (((height * joined[0]) as f64).ln() - points.ln() / f64::from(passes)).abs();
        divisors.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        heights.extend(divisors.drain(..tried.min(divisors.len())));
    }
    heights
}

/// Heights and widths of matrices that hold the convolution for a line of `length`. `longest`
/// are the limits of a column and of a row.
pub(super) fn convolutions(length: usize, longest: [usize; 2]) -> Vec<(usize, usize)> {
    let least = shortest_convolution(length);
    let widths = (4..=longest[1].ilog2()).map(|power| 1 << power);
    let widths = widths.filter(|&width| width < least && least <= MAX_ASPECT * width * width);
    let matrices = widths.flat_map(|width| {
        smooth_lengths(least.div_ceil(width)).take(PADDED_HEIGHTS).map(move |height| (height, width))
    });
    matrices.filter(|&(height, _)| height <= longest[0]).collect()
}
