//! Images: formats, commands, kernels' reads and writes, samplers, limits and refusals.

mod access;
mod creation;
mod fixture;
mod formats;
mod invalid;
mod kind;
mod limits;
mod programs;
mod sampling;
mod transfers;

use crate::support::runtime::feature::Feature;
use clproof_harness::cl::Query;
use clproof_harness::{Check, Suite, Test, TestContext};
use kind::ImageKind;
use opencl_sys::CL_DEVICE_PROFILE;

pub(crate) fn suite() -> Suite {
    let groups = [
        sampling::tests(),
        access::tests(),
        formats::tests(),
        creation::tests(),
        transfers::tests(),
        limits::tests(),
        invalid::tests(),
    ];
    Suite::new("images", groups.into_iter().flatten()).known_defects(include_str!("known_defects.yaml"))
}

fn is_embedded(cx: &TestContext<'_>) -> Check<bool> {
    Ok(cx.device().string(CL_DEVICE_PROFILE)? != "FULL_PROFILE")
}

/// A test that needs images.
fn test(
    name: impl Into<String>,
    rule: &str,
    body: impl Fn(&TestContext<'_>) -> Check + Send + Sync + 'static,
) -> Test {
    Test::new(name, rule, move |cx| Feature::Images.require(cx).and_then(|()| body(cx)))
}

/// A test `group::TYPE` for each of `kinds`.
fn test_each(
    group: &str,
    rule: &str,
    kinds: &[ImageKind],
    body: fn(&TestContext<'_>, ImageKind) -> Check,
) -> Vec<Test> {
    let of = |&kind: &ImageKind| {
        test(format!("{group}::{kind}"), rule, move |cx| kind.require(cx).and_then(|()| body(cx, kind)))
    };
    kinds.iter().map(of).collect()
}
