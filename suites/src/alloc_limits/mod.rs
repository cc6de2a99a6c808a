//! The memory that a device advertises can be allocated, holds every byte, and comes back.

mod capacity;
mod far_commands;
mod pattern;
mod proof;
mod refusals;
mod release;

use clproof_harness::Suite;

pub(crate) fn suite() -> Suite {
    // Release comes first: memory that earlier tests had leaked would look like memory that was never free.
    let groups = [release::tests(), refusals::tests(), capacity::tests(), far_commands::tests()];
    Suite::new("alloc_limits", groups.into_iter().flatten()).known_defects(include_str!("known_defects.yaml"))
}
