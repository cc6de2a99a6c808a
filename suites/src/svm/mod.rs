//! Shared virtual memory, at each level that the device claims.

mod commands;
mod grains;
mod invalid;
mod sharing;

use clproof_harness::Suite;

pub(crate) fn suite() -> Suite {
    let groups = [sharing::tests(), commands::tests(), invalid::tests()];
    Suite::new("svm", groups.into_iter().flatten()).known_defects(include_str!("known_defects.yaml"))
}
