//! The memory that a device advertises can be allocated, holds every byte, and comes back.

mod capacity;
mod far_commands;
mod pattern;
mod proof;
mod refusals;
mod release;

use clproof_harness::Suite;

pub(crate) fn suite() -> Suite {
    let groups = [refusals::tests(), capacity::tests(), release::tests(), far_commands::tests()];
    Suite::new("alloc_limits", groups.into_iter().flatten()).known_defects(include_str!("known_defects.yaml"))
}
