//! Ranges and work-groups of awkward sizes.

use crate::support::kernel_test::{Dialect, test};
use clproof_harness::engine::{Launch, NdRange, Scalar, Source, isolated};
use clproof_harness::{Check, Level, Need, Test, TestContext};
use clproof_kernels::capacity::RANGES;

const RULE: &str = "OpenCL API, clEnqueueNDRangeKernel: each work-item of any range runs once, in work-groups that divide it";

/// Global sizes that have no good divisor. `quick` takes the first [`QUICK_FREE`].
const FREE: &[&[usize]] = &[
    &[4099],
    &[131_101],
    // More work-groups of one item than 16 bits count, in dimensions where some devices have no more.
    &[1, 65_537],
    &[1, 1, 65_537],
    &[2 * 8209],
    &[251, 257],
    &[37, 41, 43],
    &[1_000_003],
    &[67 * 67],
    &[59_049],
    &[65_535],
    &[65_537, 3],
    &[3, 65_537],
    &[2, 4099, 2],
    &[1, 1, 4096],
    &[1024, 1024],
    &[127, 1, 127],
];
const QUICK_FREE: usize = 6;
const MAX_SWEPT: usize = 130;

/// The work-group is the largest of this shape that the kernel allows, with each size made a prime.
const PRIME_GROUPS: &[&[usize]] =
    &[&[usize::MAX], &[3, 5, usize::MAX], &[1, usize::MAX], &[1, 1, usize::MAX], &[31, 31]];

#[derive(Clone, Copy)]
enum Kernel {
    Plain,
    WithBarrier,
}

pub(super) fn tests() -> Vec<Test> {
    let default = Dialect::DEFAULT[0];
    let non_uniform = |cx: &TestContext<'_>| free(cx, Kernel::WithBarrier, Dialect::newest(cx)?[0]);
    vec![
        test("ranges::free_group", RULE, move |cx| free(cx, Kernel::Plain, default)),
        test("ranges::free_group_barrier", RULE, move |cx| free(cx, Kernel::WithBarrier, default)),
        test("ranges::free_group_non_uniform", RULE, non_uniform).needs(Need::NonUniformWorkGroups),
        test("ranges::prime_groups", RULE, prime_groups),
        test("ranges::many_groups", RULE, many_groups),
        test("ranges::every_global_size", RULE, every_global_size).level(Level::Full),
        test("ranges::every_local_size", RULE, every_local_size).level(Level::Full),
    ]
}

fn launch<'a>(cx: &'a TestContext<'a>, kernel: Kernel, dialect: Dialect) -> Check<Launch<'a>> {
    Source::new(RANGES, dialect.options()).build_once(cx)?.launch(match kernel {
        Kernel::Plain => "visit",
        Kernel::WithBarrier => "visit_across_barrier",
    })
}

fn check(cx: &TestContext<'_>, kernel: Kernel, dialect: Dialect, range: &NdRange) {
    isolated(cx, range, || {
        let items = range.items();
        let launch = launch(cx, kernel, dialect)?.memory("out", Scalar::U32, &vec![0; items]);
        let launch = match kernel {
            Kernel::Plain => launch,
            Kernel::WithBarrier => launch.output("mail", Scalar::U32, items),
        };
        let expected: Vec<_> = (1..=items as u64).collect();
        launch.run(range)?["out"].expect(Scalar::U32, 0, &expected, |id| format!("work-item {id}"))
    });
}

fn free(cx: &TestContext<'_>, kernel: Kernel, dialect: Dialect) -> Check {
    let sizes = if cx.level() == Level::Quick { &FREE[..QUICK_FREE] } else { FREE };
    sizes.iter().for_each(|global| check(cx, kernel, dialect, &NdRange::free(global)));
    Ok(())
}

fn prime_groups(cx: &TestContext<'_>) -> Check {
    let (kernel, dialect) = (Kernel::WithBarrier, Dialect::DEFAULT[0]);
    for wanted in if cx.level() == Level::Quick { &PRIME_GROUPS[..2] } else { PRIME_GROUPS } {
        let local: Vec<_> =
            launch(cx, kernel, dialect)?.fit(wanted, 0)?.into_iter().map(prime_up_to).collect();
        check(cx, kernel, dialect, &NdRange::of_groups(&[3, 2], &local));
    }
    Ok(())
}

/// More work-groups than 16 bits count, in each dimension in turn.
fn many_groups(cx: &TestContext<'_>) -> Check {
    for groups in [[65_537, 1, 1], [1, 65_537, 1], [1, 1, 65_537]] {
        check(cx, Kernel::Plain, Dialect::DEFAULT[0], &NdRange::of_groups(&groups, &[1; 3]));
    }
    Ok(())
}

/// The greatest prime that is no greater than `limit`, or else 1.
fn prime_up_to(limit: usize) -> usize {
    let is_prime = |number: &usize| (2..=number.isqrt()).all(|divisor| !number.is_multiple_of(divisor));
    (2..=limit).rev().find(is_prime).unwrap_or(1)
}

fn every_global_size(cx: &TestContext<'_>) -> Check {
    (1..=MAX_SWEPT).for_each(|size| check(cx, Kernel::Plain, Dialect::DEFAULT[0], &NdRange::free(&[size])));
    Ok(())
}

fn every_local_size(cx: &TestContext<'_>) -> Check {
    let (kernel, dialect) = (Kernel::WithBarrier, Dialect::DEFAULT[0]);
    let most = launch(cx, kernel, dialect)?.fit(&[MAX_SWEPT], 0)?[0];
    (1..=most).for_each(|size| check(cx, kernel, dialect, &NdRange::of_groups(&[3], &[size])));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_prime_below() {
        assert_eq!([1, 2, 4, 25, 1024, 4096].map(prime_up_to), [1, 2, 3, 23, 1021, 4093]);
    }
}
