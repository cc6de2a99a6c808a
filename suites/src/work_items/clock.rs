//! `cl_khr_kernel_clock`: a work-item never sees a clock go back.

use crate::support::kernel_test::{Dialect, Template, test};
use crate::support::runtime::{Convention, expect_that};
use clproof_harness::engine::Built;
use clproof_harness::{Check, Harm, Harms, Need, Test, TestContext};
use clproof_kernels::execution::CLOCK;
use clproof_reference::execution::NdRange;
use clproof_reference::types::Scalar;
use opencl_sys::*;

const ITEMS: usize = 64;
/// A clock with few bits may wrap around during one launch, but not during each of so many.
const TRIES: usize = 3;

// covers: clock_read_*
const SCOPES: [(&str, u64); 3] = [
    ("device", CL_DEVICE_KERNEL_CLOCK_SCOPE_DEVICE_KHR),
    ("work_group", CL_DEVICE_KERNEL_CLOCK_SCOPE_WORK_GROUP_KHR),
    ("sub_group", CL_DEVICE_KERNEL_CLOCK_SCOPE_SUB_GROUP_KHR),
];

pub fn tests() -> Vec<Test> {
    let rule = "OpenCL C, Kernel Clock Functions: a clock's count only increases, and the hilo form gives the same count";
    let of = |(scope, bit): (&'static str, u64)| {
        test(format!("clock::{scope}"), rule, move |cx| check(cx, scope))
            .needs(Need::Extension("cl_khr_kernel_clock"))
            .needs(Need::ExtensionBits(CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR, bit))
            .needs(Need::Type(Scalar::U64))
    };
    SCOPES.map(of).into()
}

fn check(cx: &TestContext<'_>, scope: &str) -> Check {
    let ticking = Convention::new("a clock's rate is the implementation's choice");
    for dialect in Dialect::newest(cx)? {
        let template = Template::new(CLOCK, dialect)
            .define("WHOLE", format_args!("clock_read_{scope}"))
            .define("HALVES", format_args!("clock_read_hilo_{scope}"));
        template.run(cx, |built| {
            let mut samples = sampled(built)?;
            for _ in 1..TRIES {
                if going_back(&samples).is_some() {
                    samples = sampled(built)?;
                }
            }
            let wrong = going_back(&samples);
            let found = format!("{:x?} in hexadecimal", wrong.unwrap_or_default());
            expect_that(
                cx,
                wrong.is_none(),
                "four samples in order, the middle two from the hilo form",
                found,
            )
            .harms(Harm::WrongResult)?;
            let ticks = (0..3).all(|gap| samples.chunks(4).any(|own| own[gap] != own[gap + 1]));
            ticking.check(cx, || {
                expect_that(
                    cx,
                    ticks,
                    "a clock that advances during a long loop",
                    "equal samples in every work-item",
                )
            });
            Ok(())
        });
    }
    Ok(())
}

fn sampled(built: &Built<'_>) -> Check<Vec<u64>> {
    let launch =
        built.launch("sample")?.output("samples", Scalar::U64, 4 * ITEMS).output("state", Scalar::U32, ITEMS);
    Ok(launch.uint(5000).run(&NdRange::free(&[ITEMS]))?["samples"].values(Scalar::U64, 0, 4 * ITEMS))
}

/// The samples of the first work-item whose own are not in order. They may wrap around from the greatest value.
fn going_back(samples: &[u64]) -> Option<&[u64]> {
    samples.chunks(4).find(|own| {
        let since_first = Vec::from_iter(own.iter().map(|sample| sample.wrapping_sub(own[0])));
        !since_first.is_sorted() || since_first[3] >> 63 != 0
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_may_stand_or_wrap_but_not_go_back() {
        assert_eq!(going_back(&[5, 5, 5, 5, u64::MAX - 1, u64::MAX, 0, 7]), None);
        for wrong in [[5, 7, 6, 8], [5, 5, 5, 4], [5, 6 << 32, 7 << 32, 8]] {
            assert!(going_back(&wrong).is_some());
        }
    }
}
