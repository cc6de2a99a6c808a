//! Tests of each kind of shared memory.

use clproof_harness::cl::Svm;
use clproof_harness::engine::Sharing;
use clproof_harness::{Check, Failure, Kind, Need, Test, TestContext};

/// The kinds without atomics. Those of `clSVMAlloc` come first.
pub const GRAINS: [Sharing; 3] = [Sharing::Coarse, Sharing::Fine, Sharing::System];

/// A test that needs a kind of sharing.
pub fn test(
    name: String,
    rule: &str,
    grain: Sharing,
    body: impl Fn(&TestContext<'_>, Sharing) -> Check + Send + Sync + 'static,
) -> Test {
    Test::new(name, rule, move |cx| body(cx, grain)).needs(Need::Version(2, 0)).needs(grain.need())
}

/// A test `group::GRAIN` for each of `grains`.
pub fn test_each(
    group: &str,
    rule: &str,
    grains: &[Sharing],
    body: fn(&TestContext<'_>, Sharing) -> Check,
) -> Vec<Test> {
    let name = |grain: Sharing| match grain {
        Sharing::Coarse => "coarse",
        Sharing::Fine | Sharing::FineAtomics => "fine",
        _ => "system",
    };
    grains.iter().map(|&grain| test(format!("{group}::{}", name(grain)), rule, grain, body)).collect()
}

pub fn allocate<'a>(cx: &'a TestContext<'_>, flags: u64, size: usize, alignment: u32) -> Check<Svm<'a>> {
    let refused = || Failure::new(Kind::Refused, format!("{size} bytes from clSVMAlloc"), "NULL").into();
    cx.svm(flags, size, alignment)?.ok_or_else(refused)
}
