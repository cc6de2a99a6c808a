//! The rule that tells a leak from a cache.
//!
//! Rounds run in stages, each as long as all before it. They go on for as long as something grows, up to a
//! horizon. What still grows there, in each quarter of the last stage, is a leak.

/// What is watched, and how much of it means anything.
pub struct Resource {
    pub name: &'static str,
    /// The least rise from one quarter to the next that counts: in all, and for each round.
    pub step: u64,
    pub step_per_round: u64,
    /// After this much growth the rounds end early, before the host runs out.
    pub ceiling: u64,
}

impl Resource {
    fn step(&self, stage: usize) -> u64 {
        self.step.max(self.step_per_round * (stage / QUARTERS) as u64)
    }
}

/// How many rounds to run. `horizon` is 4 or 5 times a power of two, and at least 8.
#[derive(Debug, Clone, Copy)]
pub struct Pace {
    /// Even if nothing grows.
    pub least: usize,
    /// While something does. A cache that is full after five eighths of these is never called a leak.
    pub horizon: usize,
}

/// Growth that has not levelled off.
#[derive(Debug, PartialEq)]
pub struct Leak {
    /// The index of the resource.
    pub resource: usize,
    pub rounds: usize,
    /// Over the last stage.
    pub per_round: f64,
    pub has_hit_ceiling: bool,
    /// Otherwise it grew in each of the last three stages, but in steps too rare for each quarter to have one.
    pub is_steady: bool,
}

const QUARTERS: usize = 4;

/// The least that was held in each quarter of a stage. What a driver frees late raises only some samples.
type Floors = [u64; QUARTERS];

/// `run` does so many more rounds, and gives the amount of each resource. It is told when the stage is the last.
pub fn find_leaks<const N: usize, E>(
    resources: &[Resource; N],
    pace: Pace,
    mut run: impl FnMut(usize, bool) -> Result<[u64; N], E>,
) -> Result<Vec<Leak>, E> {
    let mut done = pace.horizon / 2;
    while done.is_multiple_of(4 * QUARTERS) {
        done /= 2;
    }
    let start = run(done, false)?;
    let (mut before, mut growing) = (start, [0; N]);
    loop {
        let (stage, is_last) = (done, 2 * done >= pace.horizon);
        let samples = if stage.is_multiple_of(2 * QUARTERS) { 2 } else { 1 };
        let mut floors = [[u64::MAX; QUARTERS]; N];
        for sample in 0..QUARTERS * samples {
            for (floors, amount) in floors.iter_mut().zip(run(stage / QUARTERS / samples, is_last)?) {
                floors[sample / samples] = amount.min(floors[sample / samples]);
            }
        }
        done += stage;
        let latest = floors.map(|floors| floors[QUARTERS - 1]);
        let step = |at: usize| resources[at].step(stage);
        let leaks =
            |at: &usize| floors[*at][0] >= before[*at] + step(*at) && is_steady(floors[*at], step(*at));
        (0..N).for_each(|at| {
            growing[at] = if latest[at] >= before[at] + 2 * step(at) { growing[at] + 1 } else { 0 }
        });
        let steps_up = |at: &usize| {
            is_last
                && growing[*at] >= 3
                && rise(floors[*at]) >= 2 * step(*at)
                && floors[*at][QUARTERS - 1] > floors[*at][1]
        };
        let is_over = |at: usize| latest[at].saturating_sub(start[at]) >= resources[at].ceiling;
        if is_last || (0..N).filter(leaks).any(is_over) {
            let leak = |at: usize| Leak {
                resource: at,
                rounds: done,
                per_round: rise(floors[at]) as f64 / (stage - stage / QUARTERS) as f64,
                has_hit_ceiling: is_over(at),
                is_steady: leaks(&at),
            };
            let found = (0..N).filter(|at| leaks(at) || steps_up(at));
            return Ok(found.filter(|&at| is_last || is_over(at)).map(leak).collect());
        }
        if done >= pace.least && (0..N).all(|at| rise(floors[at]) < 2 * step(at)) {
            return Ok(Vec::new());
        }
        before = latest;
    }
}

fn rise(floors: Floors) -> u64 {
    floors[QUARTERS - 1].saturating_sub(floors[0])
}

/// Each quarter must have a fair share of the rise, so that noise around one large step is not steady.
fn is_steady(floors: Floors, step: u64) -> bool {
    floors.windows(2).all(|pair| pair[1].saturating_sub(pair[0]) >= step.max(rise(floors) / 12))
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    const PACE: Pace = Pace { least: 2048, horizon: 32768 };
    const HEAP: Resource = Resource { name: "heap", step: 512, step_per_round: 4, ceiling: 1 << 40 };

    /// The leaks and the rounds of a driver that holds `held(rounds)`, and up to `noise` more.
    fn watch(
        resource: Resource,
        pace: Pace,
        noise: u64,
        seed: u64,
        held: impl Fn(u64) -> u64,
    ) -> (Vec<Leak>, u64) {
        let (mut rng, mut rounds) = (ChaCha8Rng::seed_from_u64(seed), 0);
        let leaks = find_leaks(&[resource], pace, |more, _| {
            rounds += more as u64;
            Ok::<_, ()>([(1 << 30) + held(rounds) + rng.random_range(0..=noise)])
        });
        (leaks.unwrap().into_iter().filter(|leak| leak.is_steady).collect(), rounds)
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn a_steady_leak_is_found_with_its_rate(rate in 16..100_000u64, noise in 0..200u64, seed: u64) {
            let (leaks, _) = watch(HEAP, PACE, noise * rate, seed, |rounds| rate * rounds);
            prop_assert_eq!(leaks.len(), 1);
            prop_assert!((leaks[0].per_round / rate as f64 - 1.0).abs() < 0.05);
        }

        #[test]
        fn a_leak_in_chunks_is_found(period in 1..700u64, rate in 16..4096u64) {
            prop_assert_eq!(watch(HEAP, PACE, 0, 0, |rounds| rounds / period * period * rate).0.len(), 1);
        }

        #[test]
        fn a_leak_behind_a_cache_is_found(entries in 0..20_000u64, size in 0..100_000u64, rate in 16..4096u64) {
            let held = |rounds: u64| rounds.min(entries.min(16_384)) * size + rounds * rate;
            prop_assert_eq!(watch(HEAP, PACE, 0, 0, held).0.len(), 1);
        }

        #[test]
        fn a_bounded_cache_is_no_leak(entries in 0..=20_480u64, size in 1..100_000u64, noise in 0..16_000u64, seed: u64) {
            prop_assert_eq!(watch(HEAP, PACE, noise, seed, |rounds| rounds.min(entries) * size).0, []);
        }

        #[test]
        fn a_pool_that_is_emptied_now_and_then_is_no_leak(period in 1..4096u64, size in 1..100_000u64) {
            prop_assert_eq!(watch(HEAP, PACE, 0, 0, |rounds| rounds % period * size).0, []);
        }

        #[test]
        fn a_few_steps_are_no_leak(steps in prop::collection::vec((0..32_768u64, 1..1u64 << 26), 0..4), noise in 0..16_000u64, seed: u64) {
            let held = |rounds| steps.iter().filter(|step| step.0 <= rounds).map(|step| step.1).sum();
            prop_assert_eq!(watch(HEAP, Pace { least: PACE.horizon, ..PACE }, noise, seed, held).0, []);
        }

        #[test]
        fn noise_is_no_leak(noise in 0..1u64 << 26, seed: u64) {
            prop_assert_eq!(watch(HEAP, PACE, noise, seed, |_| 0).0, []);
        }
    }

    #[test]
    fn only_growth_costs_more_than_the_least_rounds() {
        assert_eq!(watch(HEAP, PACE, 0, 0, |_| 0).1, 2048);
        assert_eq!(watch(HEAP, PACE, 0, 0, |rounds| 64 * rounds).1, 32768);
        for horizon in [8, 256, 320] {
            assert_eq!(
                watch(HEAP, Pace { least: 8, horizon }, 0, 0, |rounds| 4096 * rounds).1,
                horizon as u64
            );
        }
    }

    #[test]
    fn a_leak_in_rare_steps_is_told_apart() {
        let mut rounds = 0;
        let leaks = find_leaks(&[HEAP], Pace { least: 16384, horizon: 16384 }, |more, _| {
            rounds += more as u64;
            Ok::<_, ()>([rounds / 3000 * 1_000_000])
        });
        assert!(matches!(leaks.unwrap()[..], [Leak { is_steady: false, .. }]));
    }

    #[test]
    fn a_leak_of_descriptors_ends_before_they_run_out() {
        let descriptors = Resource { name: "descriptors", step: 1, step_per_round: 0, ceiling: 200 };
        let (leaks, rounds) = watch(descriptors, PACE, 0, 0, |rounds| 2 * rounds);
        assert_eq!((leaks.len(), rounds), (1, 128));
    }
}
