//! Seeded random problems: every layout, placement and nesting of strides, on devices of any size.

use super::Limits;
use clproof_reference::fft::{Direction, Layout, Precision, Problem, Side, Storage};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, RngExt};

const MAX_POINTS: usize = 1 << 16;

pub(super) fn problem(rng: &mut impl Rng, double: bool) -> Problem {
    let (mut lengths, mut room) = ([1; 3], MAX_POINTS);
    let dimensions = pick(rng, &[1, 1, 1, 2, 2, 3]);
    for (axis, length) in lengths.iter_mut().enumerate().take(dimensions) {
        *length = self::length(rng, room >> (3 * (dimensions - 1 - axis)));
        room /= *length;
    }
    lengths[..dimensions].shuffle(rng);
    let in_place = rng.random();
    let input = pick(rng, &[&Layout::ALL[..], &[Layout::Real]].concat());
    let outputs = Layout::ALL.into_iter().filter(|&output| input.leads_to(output, false));
    let output = pick(rng, &outputs.collect::<Vec<_>>());
    let mut problem = Problem {
        lengths,
        batch: rng.random_range(1..=(2 * room).min(40)),
        precision: if rng.random() && double { Precision::Double } else { Precision::Single },
        direction: pick(rng, &[Direction::Forward, Direction::Backward]),
        in_place: in_place && input.leads_to(output, true),
        input: Storage::packed(input),
        output: Storage::packed(output),
    };
    problem.input.strides = strides(rng, problem.counts(Side::Input));
    let shared = problem.in_place && !problem.is_real() && rng.random_ratio(3, 4);
    problem.output.strides =
        if shared { problem.input.strides } else { strides(rng, problem.counts(Side::Output)) };
    problem.checked().expect("nested strides never overlap")
}

/// Half the time, those of a small device.
pub(super) fn limits(rng: &mut impl Rng) -> Limits {
    let small = Limits {
        group_size: Some(pick(rng, &[1, 7, 16, 64, 100])),
        local_bytes: Some(pick(rng, &[1, 4, 16]) << 10),
        slice_bytes: Some(pick(rng, &[1, 64, 4096]) << 10),
    };
    pick(rng, &[small, Limits::default()])
}

fn pick<T: Copy>(rng: &mut impl Rng, choices: &[T]) -> T {
    *choices.choose(rng).expect("there is a choice")
}

/// A power of two, a product of small primes, or any number; short and long are equally likely.
fn length(rng: &mut impl Rng, most: usize) -> usize {
    let ceiling = 1 << rng.random_range(1..=most.max(2).ilog2());
    match rng.random_range(0..4) {
        0 => ceiling,
        1 => rng.random_range(ceiling / 2..=ceiling),
        _ => (0..16).fold(1, |length, _| match length * pick(rng, &[2, 2, 3, 3, 5, 7, 11, 13]) {
            longer if longer <= ceiling => longer,
            _ => length,
        }),
    }
}

/// Packed; or nested in the usual or any order, with gaps.
fn strides(rng: &mut impl Rng, counts: [usize; 4]) -> [usize; 4] {
    let (mut strides, mut order) = ([0; 4], [0, 1, 2, 3]);
    match rng.random_range(0..3) {
        0 => return strides,
        1 => order.shuffle(rng),
        _ => {}
    }
    let mut next = pick(rng, &[1, 1, 2, 3]);
    for axis in order {
        strides[axis] = next;
        next = next * counts[axis] + pick(rng, &[0, 0, 1, 6]);
    }
    strides
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::SeedableRng;
    use std::collections::HashSet;

    #[test]
    fn samples_cover_every_pairing_and_survive_their_own_options() {
        let mut rng = rand::rngs::ChaCha8Rng::seed_from_u64(1);
        let mut pairings = HashSet::new();
        for problem in (0..500).map(|_| problem(&mut rng, true)) {
            assert_eq!(super::super::parse_problem(&problem.to_string()), Ok(problem));
            pairings.insert((problem.input.layout as u8, problem.output.layout as u8, problem.in_place));
        }
        assert_eq!(pairings.len(), 12);
    }
}
