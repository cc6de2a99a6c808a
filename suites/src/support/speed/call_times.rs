//! The time of a call that keeps one of the host's cores busy for some microseconds.
//!
//! Other work on the host makes such a call up to 1.4 times slower, at times for a second on end. That only adds
//! time, so the fastest of many tries repeat well from run to run.

use clproof_harness::{Better, Check, Metric, median_and_spread, stopwatch};
use std::hint::black_box;

/// The GB/s of a copy within the first cache, which shows how fast this thread's core is just now.
pub(crate) fn core_rate() -> Check<f64> {
    const PASSES: usize = 256;
    // Where the two lie within their pages would change the speed.
    #[repr(align(4096))]
    struct Page([u8; 1024]);
    let (from, mut to) = (Page([1; 1024]), Page([0; 1024]));
    let (from, to) = (&from.0[..], &mut to.0[..]);
    let (seconds, ()) = stopwatch(|| {
        (0..PASSES).for_each(|_| black_box(&mut *to).copy_from_slice(black_box(from)));
        Ok(())
    })?;
    Ok((PASSES * from.len()) as f64 * 1e-9 / seconds)
}

/// A time whose samples are the `count` fastest tries. A [`core_rate`] was taken beside each try, so that a comparison
/// can tell if the core was never free.
pub(crate) fn call_time(name: &str, seconds: &[f64], core_rates: &[f64], count: usize) -> Metric {
    let best = |values: &[f64], sign: f64| {
        let mut order = Vec::from_iter(0..values.len());
        order.sort_by(|&a, &b| (sign * values[a]).total_cmp(&(sign * values[b])));
        order.truncate(count);
        order.sort_unstable();
        Vec::from_iter(order.into_iter().map(|at| values[at]))
    };
    let (samples, best_rates) =
        (best(seconds, 1.0).iter().map(|time| time * 1e6).collect(), best(core_rates, -1.0));
    Metric::speed(name, "us", Better::Lower, samples).on_core(median_and_spread(&best_rates).0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fastest_tries_are_kept_in_their_order() {
        let (seconds, rates) = ([7.0, 5.0, 9.0, 3.0, 8.0, 4.0], [1.0, 2.0, 1.0, 4.0, 1.0, 3.0]);
        let time = call_time("map", &seconds, &rates, 3);
        assert_eq!(time, Metric::speed("map", "us", Better::Lower, vec![5e6, 3e6, 4e6]).on_core(3.0));
    }
}
