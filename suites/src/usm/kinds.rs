//! The kinds of unified shared memory, and tests of each.

use crate::support::runtime::revision::Revision;
use clproof_harness::cl::UsmKind;
use clproof_harness::engine::Sharing::{self, *};
use clproof_harness::{Check, Need, Test, TestContext};

pub const EXTENSION: &str = "cl_intel_unified_shared_memory";
/// A kernel may be given a pointer to no allocation.
pub const ANY_POINTER: Revision = Revision(EXTENSION, (1, 1, 0));
/// The flags of a migration may be 0.
pub const MIGRATES_WITHOUT_FLAGS: Revision = Revision(EXTENSION, (1, 2, 0));
pub const ALL: &[Sharing] = &[UsmHost, UsmDevice, UsmShared, UsmCrossDevice, UsmSystem];
/// The kinds that the extension's own functions allocate.
pub const ALLOCATED: &[Sharing] = &[UsmHost, UsmDevice, UsmShared, UsmCrossDevice];

/// What ids and failures call a kind.
pub fn name(kind: Sharing) -> &'static str {
    match kind {
        UsmHost => "host",
        UsmDevice => "device",
        UsmShared => "shared",
        UsmCrossDevice => "cross_device",
        _ => "system",
    }
}

/// The function that allocates one of [`ALLOCATED`].
pub fn allocator(kind: Sharing) -> UsmKind {
    kind.usm_kind().expect("the extension allocates it")
}

/// The kinds among `kinds` that the device can access.
pub fn claimed(cx: &TestContext<'_>, kinds: &[Sharing]) -> Check<Vec<Sharing>> {
    kinds.iter().filter_map(|&kind| cx.has(kind.need()).map(|has| has.then_some(kind)).transpose()).collect()
}

/// A test of the extension's `clause`.
pub fn test(
    name: impl Into<String>,
    clause: &str,
    body: impl Fn(&TestContext<'_>) -> Check + Send + Sync + 'static,
) -> Test {
    Test::new(name, format!("{EXTENSION}, {clause}"), body).needs(Need::Functions(EXTENSION))
}

/// A test `group::KIND` for each of `kinds`.
pub fn test_each(
    group: &str,
    clause: &str,
    kinds: &[Sharing],
    body: fn(&TestContext<'_>, Sharing) -> Check,
) -> Vec<Test> {
    let of = |&kind: &Sharing| {
        test(format!("{group}::{}", name(kind)), clause, move |cx| body(cx, kind)).needs(kind.need())
    };
    kinds.iter().map(of).collect()
}
