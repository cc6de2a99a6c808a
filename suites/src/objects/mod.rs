//! Contexts, queues, samplers and sub-devices; the life of every object; many devices and threads.

mod command_buffer;
mod contexts;
mod devices;
mod lifetime;
mod platform;
mod queues;
mod samplers;
mod threads;

use clproof_harness::Suite;

pub(crate) fn suite() -> Suite {
    let groups = [
        platform::tests(),
        contexts::tests(),
        queues::tests(),
        samplers::tests(),
        command_buffer::tests(),
        lifetime::tests(),
        devices::tests(),
        threads::tests(),
    ];
    Suite::new("objects", groups.into_iter().flatten()).known_defects(include_str!("known_defects.yaml"))
}
