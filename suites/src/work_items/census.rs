//! Launches with more work-items or work-groups than 16, 31 or 32 bits can count.

use crate::support::kernel_test::{Dialect, Template, test, wide};
use clproof_harness::cl::Query;
use clproof_harness::{Check, Level, Need, Test, TestContext, stopwatch};
use clproof_kernels::execution::CENSUS;
use clproof_reference::execution::NdRange;
use clproof_reference::types::Scalar;
use opencl_sys::{CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV, CL_FALSE};

const RULE: &str =
    "OpenCL API, clEnqueueNDRangeKernel: a global size may be any size_t, and each work-item runs once";
const BLOCK: usize = 1 << 16;
/// Up to so many work-items, every one is counted at every level.
const FEW: u64 = 1 << 24;
/// The longest launch on a device that may drive a display.
const MAX_SECONDS: f64 = 1.0;
/// A launch that compiles, or waits for other processes, is slow only now and then.
const MAX_TRIES: usize = 8;

/// Global and local sizes. A local size is a power of two, so that any smaller one divides as well.
type Sizes = (&'static [u64], Option<&'static [usize]>);

const MANY_GROUPS: &[Sizes] =
    &[(&[2 * 70_001], Some(&[2])), (&[2, 70_001], Some(&[2, 1])), (&[2, 1, 70_001], Some(&[2, 1, 1]))];

const CASES: [(&str, Level, &[Sizes]); 6] = [
    ("past_32_bits", Level::Quick, &[(&[(1 << 32) + (1 << 17)], Some(&[256]))]),
    ("past_31_bits", Level::Quick, &[(&[(1 << 31) + (1 << 17)], None)]),
    ("many_groups", Level::Quick, MANY_GROUPS),
    ("past_32_bits_2d", Level::Full, &[(&[1 << 16, (1 << 16) + 16], Some(&[16, 16]))]),
    ("past_32_bits_3d", Level::Full, &[(&[2048, 2048, 1028], Some(&[16, 4, 4]))]),
    ("groups_past_31_bits", Level::Exhaustive, &[(&[(1 << 31) + (1 << 17)], Some(&[1]))]),
];

pub fn tests() -> Vec<Test> {
    let of = |(name, level, cases): (&str, Level, &'static [Sizes])| {
        let test = test(format!("large::{name}"), RULE, move |cx| check(cx, cases)).level(level);
        let test = if most_items(cases) >> 32 != 0 { test.needs(Need::AddressBits(64)) } else { test };
        if most_items(cases) > FEW { test.needs(Need::NativeSpeed) } else { test }
    };
    CASES.map(of).into()
}

fn most_items(cases: &[Sizes]) -> u64 {
    cases.iter().map(|(global, _)| global.iter().product()).max().unwrap_or(0_u64)
}

fn check(cx: &TestContext<'_>, cases: &[Sizes]) -> Check {
    let most = most_items(cases);
    let may_be_ended = most > FEW && cx.level() < Level::Exhaustive && may_have_watchdog(cx)?;
    let mask = match cx.level() {
        _ if most <= FEW => 0,
        Level::Quick => 0xffff,
        Level::Full => 0xff,
        _ => 0,
    };
    Template::new(CENSUS, Dialect::DEFAULT[0]).run(cx, |built| {
        for (global, local) in cases {
            let local = local.map(|local| built.launch("census")?.fit(local, 0)).transpose()?;
            let local = local.map(|local| local.iter().map(|size| 1 << size.ilog2()).collect());
            let range =
                NdRange { offset: None, global: global.iter().map(|&size| size as usize).collect(), local };
            let count = |range: &NdRange| {
                let expected = sums(range.items(), mask);
                let launch = built.launch("census")?.words(wide(range.global_size()));
                let launch = launch.memory("sums", Scalar::U32, &vec![0; expected.len() + 1]);
                let launch = launch.uint(expected.len()).uint(mask);
                let outcome = if most > FEW { launch.may_run_out() } else { launch }.run(range)?;
                let strays = "work-items whose ids and sizes disagree with the range";
                outcome["sums"].expect(Scalar::U32, expected.len(), &[0], |_| strays)?;
                outcome["sums"].expect(Scalar::U32, 0, &expected, |at| {
                    format!("the sum for the ids from {}", at * BLOCK)
                })
            };
            cx.case(&range, || {
                if may_be_ended && !is_brief(cx, &range, &count)? {
                    cx.warn(format_args!(
                        "only parts of {range} were run, since a watchdog might end the whole; --level exhaustive runs it"
                    ));
                    return Ok(());
                }
                count(&range)
            });
        }
        Ok(())
    });
    Ok(())
}

/// Whether a launch could take two seconds here, and be ended by a display's watchdog.
fn may_have_watchdog(cx: &TestContext<'_>) -> Check<bool> {
    let is_said = cx.has(Need::Extension("cl_nv_device_attribute_query"))?;
    let is_denied = is_said && cx.device().scalar::<u32>(CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV) == Ok(CL_FALSE);
    Ok(!is_denied && !cx.has(Need::Cpu)?)
}

/// Times ever larger parts of a range, up to a quarter, and says whether the whole would be brief enough.
fn is_brief(cx: &TestContext<'_>, range: &NdRange, count: &dyn Fn(&NdRange) -> Check) -> Check<bool> {
    for divisor in [1024, 256, 64, 16, 4] {
        let (mut part, last) = (range.clone(), range.global.len() - 1);
        let group = part.local.as_ref().map_or(1, |local| local[last]);
        part.global[last] = (range.global[last] / divisor).next_multiple_of(group);
        cx.doing(format_args!("{part}, on the way to {range}"));
        let mut slow_tries = 0;
        while stopwatch(|| count(&part))?.0 > MAX_SECONDS / 4.0 {
            slow_tries += 1;
            if slow_tries == MAX_TRIES {
                return Ok(false);
            }
        }
    }
    cx.doing(range);
    Ok(true)
}

/// What the kernel adds up in each block.
fn sums(items: usize, mask: usize) -> Vec<u64> {
    let sum = |block: usize| {
        let counted = (block & mask..BLOCK.min(items - block * BLOCK)).step_by(mask + 1);
        counted.map(|place| place as u64 + 1).sum()
    };
    (0..items.div_ceil(BLOCK)).map(sum).collect()
}
