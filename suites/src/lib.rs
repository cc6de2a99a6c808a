//! The test suites of clproof: one folder each.

pub mod device_info;

use clproof_harness::Suite;

/// Every suite, in the order that a run takes them.
pub fn all() -> Vec<Suite> {
    vec![
        // One line a suite.
        device_info::suite(),
    ]
}
