//! The test suites of clproof: one folder each.

pub mod bandwidth;
pub mod device_info;
mod exercised;
pub mod fft;
pub mod peak;

mod algorithms;
mod alloc_limits;
mod api_errors;
mod atomics;
mod buffer_flags;
mod burn;
mod capacity;
mod command_buffers;
mod compat;
mod conversions;
mod device_enqueue;
mod endurance;
mod events;
mod images;
mod integer;
mod math;
mod memory_model;
mod objects;
mod pipes;
mod programs;
mod random_programs;
mod relational;
mod semaphores;
mod spirv;
mod support;
mod svm;
mod usm;
mod vectors;
mod work_items;

#[doc(hidden)]
pub use burn::burn_steps;
pub use support::speed::Findings;

use clproof_harness::Suite;

/// The tests of the level `smoke`, which `bench/smoke.py` chooses.
const SMOKE: &str = include_str!("smoke.txt");

/// Every suite, in the order that a run takes them.
pub fn all() -> Vec<Suite> {
    let suites = [
        // One line a suite.
        algorithms::suite(),
        alloc_limits::suite(),
        api_errors::suite(),
        atomics::suite(),
        bandwidth::suite(),
        buffer_flags::suite(),
        capacity::suite(),
        command_buffers::suite(),
        device_enqueue::suite(),
        device_info::suite(),
        endurance::suite(),
        events::suite(),
        fft::suite(),
        images::suite(),
        memory_model::suite(),
        objects::suite(),
        peak::suite(),
        pipes::suite(),
        programs::suite(),
        random_programs::suite(),
        semaphores::suite(),
        spirv::suite(),
        svm::suite(),
        usm::suite(),
        vectors::suite(),
        work_items::suite(),
        math::suite(),
        conversions::suite(),
        integer::suite(),
        relational::suite(),
    ];
    let exercising =
        |suite| exercised::EXERCISED.iter().fold(suite, |suite: Suite, row| suite.exercises(row.0, row.1));
    let smoke = SMOKE.lines().collect();
    suites.map(exercising).map(|suite| suite.smoke(&smoke)).into()
}
