//! Events: commands wait for what they should, and report their status and their times.

mod callbacks;
mod commands;
mod each_command;
mod fixture;
mod ordering;
mod profiling;
mod status;
mod store;

use clproof_harness::Suite;

pub(crate) fn suite() -> Suite {
    let groups =
        [each_command::tests(), ordering::tests(), status::tests(), callbacks::tests(), profiling::tests()];
    Suite::new("events", groups.into_iter().flatten()).known_defects(include_str!("known_defects.yaml"))
}
