//! Atomic functions: alone, under contention, and as what orders other accesses.

mod floating;
mod operations;
mod ordering;
mod table;

use clproof_harness::Suite;

pub(crate) fn suite() -> Suite {
    let groups = [operations::tests(), floating::tests(), ordering::tests()];
    Suite::new("atomics", groups.into_iter().flatten()).known_defects(include_str!("known_defects.yaml"))
}
