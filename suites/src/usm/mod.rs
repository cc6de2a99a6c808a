//! Memory that programs name by plain addresses: Intel's unified shared memory, and buffer device addresses.

mod allocations;
mod commands;
mod device_address;
mod events;
mod invalid;
mod kernels;
mod kinds;

use clproof_harness::Suite;

pub(crate) fn suite() -> Suite {
    let groups = [
        allocations::tests(),
        commands::tests(),
        kernels::tests(),
        events::tests(),
        invalid::tests(),
        device_address::tests(),
    ];
    Suite::new("usm", groups.into_iter().flatten()).known_defects(include_str!("known_defects.yaml"))
}
