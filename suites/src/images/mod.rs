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

use clproof_harness::{Check, Need, Suite, Test, TestContext};
use kind::ImageKind;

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

/// A test that needs images.
fn test(
    name: impl Into<String>,
    rule: &str,
    body: impl Fn(&TestContext<'_>) -> Check + Send + Sync + 'static,
) -> Test {
    Test::new(name, rule, body).needs(Need::Images)
}

/// A test `group::TYPE` for each of `kinds`.
fn test_each(
    group: &str,
    rule: &str,
    kinds: &[ImageKind],
    body: fn(&TestContext<'_>, ImageKind) -> Check,
) -> Vec<Test> {
    let of = |&kind: &ImageKind| {
        test(format!("{group}::{kind}"), rule, move |cx| body(cx, kind)).needs(kind.need())
    };
    kinds.iter().map(of).collect()
}
