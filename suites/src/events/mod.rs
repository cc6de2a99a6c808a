//! Events: commands wait for what they should, and report their status and their times.

mod callbacks;
mod each_command;
mod ordering;
mod profiling;
mod status;

use clproof_harness::Suite;

pub(crate) fn suite() -> Suite {
    let groups =
        [each_command::tests(), ordering::tests(), status::tests(), callbacks::tests(), profiling::tests()];
    Suite::new("events", groups.into_iter().flatten()).known_defects(include_str!("known_defects.yaml"))
}
