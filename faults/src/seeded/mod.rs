//! How each entry of the catalogue behaves.

mod algorithms;
mod alloc_limits;
mod api_errors;
mod buffer_creation;
mod buffer_transfers;
mod capacity;
mod command_buffers;
mod device_limits;
mod device_queries;
mod endurance;
mod events;
mod extensions;
mod fft;
mod hardware;
mod images;
mod language;
mod measuring;
mod memory_model;
mod objects;
mod odd_behaviour;
mod odd_devices;
mod odd_runtimes;
mod optional_features;
mod programs;
mod random_programs;
mod recorded_commands;
mod runner;
mod semaphores;
mod spirv;
mod sub_buffers;
mod svm;
mod usm;

use crate::rules::Table;

/// Every fault and oddity.
pub fn table() -> Table {
    let mut table = Table::default();
    device_queries::add(&mut table);
    device_limits::add(&mut table);
    alloc_limits::add(&mut table);
    buffer_creation::add(&mut table);
    buffer_transfers::add(&mut table);
    sub_buffers::add(&mut table);
    fft::add(&mut table);
    language::add(&mut table);
    measuring::add(&mut table);
    api_errors::add(&mut table);
    objects::add(&mut table);
    command_buffers::add(&mut table);
    recorded_commands::add(&mut table);
    events::add(&mut table);
    programs::add(&mut table);
    images::add(&mut table);
    svm::add(&mut table);
    usm::add(&mut table);
    semaphores::add(&mut table);
    optional_features::add(&mut table);
    odd_runtimes::add(&mut table);
    random_programs::add(&mut table);
    spirv::add(&mut table);
    algorithms::add(&mut table);
    capacity::add(&mut table);
    endurance::add(&mut table);
    memory_model::add(&mut table);
    hardware::add(&mut table);
    runner::add(&mut table);
    odd_devices::add(&mut table);
    odd_behaviour::add(&mut table);
    table
}
