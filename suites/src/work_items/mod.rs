//! Work-items: who they are, and what they do together.

mod async_copy;
mod barriers;
mod block_io;
mod census;
mod clock;
mod collective_table;
mod collectives;
mod early_return;
mod ids;
mod local_memory;
mod required_size;

use clproof_harness::Suite;

pub(crate) fn suite() -> Suite {
    let groups = [
        census::tests(),
        ids::tests(),
        early_return::tests(),
        barriers::tests(),
        local_memory::tests(),
        async_copy::tests(),
        collectives::tests(),
        block_io::tests(),
        required_size::tests(),
        clock::tests(),
    ];
    Suite::new("work_items", groups.into_iter().flatten()).known_defects(include_str!("known_defects.yaml"))
}
