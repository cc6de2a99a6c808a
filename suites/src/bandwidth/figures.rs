//! From the loop's times to figures: each step's rate, and the fastest way to move data.

use super::cycle::{self, Plan, Role, Step, Transfer};
use super::flags::{Flags, PERSISTENT_EXTENSION};
use crate::support::speed::call_time;
use crate::support::speed::stream::Stream;
use clproof_harness::{Better, Check, Metric, Need, median_and_spread};

/// Copying so many bytes takes longer than any call's latency hides.
const PROBE_BYTES: usize = 64 << 20;
const MAX_PROBES: usize = 4;
const PAGE: usize = 4096;
/// No link to a host moves more bytes a second.
const FASTEST_LINK: f64 = 512e9;

/// Records each step of the loop, without its first `skipped` times.
pub(super) fn steps(stream: &Stream<'_>, plan: &Plan, skipped: usize) -> Check {
    let has_maps = plan.transfer.maps_in_each_loop();
    // A core can be busy for longer than one such run takes, so there is one on each side of the loop.
    let time_maps = || match plan.zero_copy_loops / 2 {
        loops @ 1.. if has_maps => run_on_one_page(stream, plan, plan.bytes, loops),
        _ => Ok(Vec::new()),
    };
    let before = time_maps();
    let (bench, steps) = (stream.bench, cycle::run(stream, &Plan { has_control: true, ..*plan })?);
    // A failure with full buffers says more, so it comes first.
    let mut timed_again = before?;
    let free = if has_maps { zero_copy_steps(stream, plan)? } else { Vec::new() };
    for (step, later) in timed_again.iter_mut().zip(time_maps()?) {
        step.seconds.extend(later.seconds);
        step.host_rates.extend(later.host_rates);
    }
    for step in &steps {
        let micros = step.seconds.iter().map(|seconds| seconds * 1e6).collect();
        bench.log(Metric::speed(step.name, "us", Better::Lower, micros));
        let (kept, host_rates) = (&step.seconds[skipped..], &step.host_rates[skipped..]);
        let rate = rate(step.name, step.bytes, kept.iter().copied());
        bench.record_steady(if free.contains(&step.name) {
            let again = timed_again
                .iter()
                .find(|again| again.name == step.name && !grows_with_data(kept, &again.seconds));
            let (tries, core_rates) = again.map_or((kept, host_rates), |own| (&own.seconds, &own.host_rates));
            call_time(&format!("{} (zero-copy)", step.name), tries, core_rates, kept.len())
        } else if step.role == Role::Host {
            rate.after_copies(host_rates.to_vec())
        } else {
            rate.beside(step.is_pageable(plan).then(|| median_and_spread(host_rates).0))
        })?;
    }
    Ok(())
}

/// Whether a map that copies nothing still pays for each page in use, say by flushing a cache.
fn grows_with_data(when_full: &[f64], on_one_page: &[f64]) -> bool {
    sorted(when_full)[0] > 4.0 * median_and_spread(on_one_page).0
}

/// A loop that maps `bytes`, of which only a page holds data.
fn run_on_one_page(stream: &Stream<'_>, plan: &Plan, bytes: usize, loops: u32) -> Check<Vec<Step>> {
    let plan = Plan { bytes, live: PAGE, loops, repeats: 1, burst: 1, kernel_loops: 1, ..*plan };
    // The host checks a word for each work-item, which would take longer than all the rest.
    cycle::run(&Stream { groups: 1, ..stream.clone() }, &plan)
        .map_err(|stop| stop.after("with one page in use"))
}

fn rate(name: impl Into<String>, bytes: f64, seconds: impl Iterator<Item = f64>) -> Metric {
    Metric::speed(name, "GB/s", Better::Higher, seconds.map(|seconds| bytes * 1e-9 / seconds).collect())
}

/// The maps and unmaps that copy nothing. No query says so, and at a small size a copy is lost in
/// the latency; so the same loop runs on large and on small buffers with the same flags.
fn zero_copy_steps(stream: &Stream<'_>, plan: &Plan) -> Check<Vec<&'static str>> {
    // Some drivers share memory only if its size is a multiple of a line or a page.
    let probe = |bytes: usize| run_on_one_page(stream, plan, bytes + plan.bytes % PAGE, 5);
    let bytes = stream.bench.affordable(PROBE_BYTES, 3)?;
    let (mut free, small) = (Vec::new(), probe(PAGE)?);
    for _ in 0..MAX_PROBES {
        let mut settled = true;
        for (large, small) in probe(bytes)?.iter().zip(&small).filter(|(step, _)| step.role == Role::Map) {
            let times = sorted(&large.seconds);
            if copies_nothing(bytes as f64, times[0], sorted(&small.seconds)[0]) {
                free.push(large.name);
            }
            // A copy takes the same time each time; a call that waited for a busy host does not.
            settled &= free.contains(&large.name) || times[2] < 1.1 * times[0];
        }
        if settled {
            break;
        }
    }
    Ok(free)
}

fn sorted(seconds: &[f64]) -> Vec<f64> {
    let mut seconds = seconds.to_vec();
    seconds.sort_by(f64::total_cmp);
    seconds
}

fn copies_nothing(bytes: f64, seconds: f64, seconds_for_a_page: f64) -> bool {
    seconds < (bytes / FASTEST_LINK).max(2.0 * seconds_for_a_page)
}

/// Records, for each placement and call, the rate from an array of the host's to a kernel and back. The
/// kernel's access counts, since a driver may put a transfer off until then, or leave the data on the host.
/// A name is `direction, placement, call`, with `, in place` where the host's own copy is left out.
pub(super) fn ways(stream: &Stream<'_>, base: &Plan, skipped: usize) -> Check {
    let bench = stream.bench;
    let persistent = bench.capabilities.has(Need::Extension(PERSISTENT_EXTENSION))?.then_some(Some(6));
    for placement in [None, Some(5), Some(3)].into_iter().chain(persistent) {
        let flags =
            |access| Flags::numbered(&[Some(access), placement].into_iter().flatten().collect::<Vec<_>>());
        let place = placement.map_or("no flag".to_owned(), |number| Flags::numbered(&[number]).to_string());
        for transfer in Transfer::ALL {
            let way = format!("{place}, {}", transfer.name());
            let third = Plan::new(transfer, base.bytes, base.loops).third;
            let plan = Plan { transfer, input: flags(0), output: flags(1), third, kernel_loops: 1, ..*base };
            bench.part(&way, || {
                let steps = cycle::run(stream, &plan)?;
                for (to_device, direction) in [(true, "to the device"), (false, "to the host")] {
                    for (with_host, suffix) in [(true, ""), (false, ", in place")] {
                        let counts = |step: &&Step| {
                            step.to_device == to_device && (with_host || step.role != Role::Host)
                        };
                        let total = |turn| steps.iter().filter(counts).map(|step| step.seconds[turn]).sum();
                        let seconds = (skipped..plan.loops as usize).map(total);
                        bench.record(rate(format!("{direction}, {way}{suffix}"), plan.bytes as f64, seconds));
                    }
                }
                Ok(())
            });
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cost_for_each_page_is_told_from_a_cold_cache() {
        let on_one_page = [3.0, 3.1, 9.0];
        assert!(grows_with_data(&[50.0, 40.0], &on_one_page) && !grows_with_data(&[50.0, 8.0], &on_one_page));
    }

    #[test]
    fn a_copy_over_any_link_is_told_from_a_slow_call() {
        let bytes = PROBE_BYTES as f64;
        assert!(copies_nothing(bytes, 1e-4, 1e-5) && copies_nothing(bytes, 1.2e-3, 1e-3));
        for rate in [3e9, 55e9, 450e9] {
            assert!(!copies_nothing(bytes, 1e-5 + bytes / rate, 1e-5), "{rate}");
        }
    }
}
