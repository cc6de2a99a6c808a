//! Faults that need a history: leaks, counters that wrap, deep queues, stale caches and long sequences.

mod arguments;
mod builds;
mod counters;
mod depth;
mod device_memory;
mod fixture;
mod growth;
mod handover;
mod leaks;
mod live;
mod reuse;
mod sequences;

use clproof_harness::Suite;

pub(crate) fn suite() -> Suite {
    let groups = [
        leaks::tests(),
        vec![device_memory::test()],
        builds::tests(),
        arguments::tests(),
        counters::tests(),
        live::tests(),
        depth::tests(),
        reuse::tests(),
        sequences::tests(),
        handover::tests(),
    ];
    Suite::new("endurance", groups.into_iter().flatten()).known_defects(include_str!("known_defects.yaml"))
}
