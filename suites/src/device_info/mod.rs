//! What a platform and a device say of themselves is well formed, legal, consistent and true.
//!
//! The queries and their rules are data, in `queries.yaml`.

mod arguments;
mod calls;
pub(crate) mod compiler;
mod device_ids;
mod facts;
mod judge;
mod layout;
mod limits;
mod reading;
mod report;
mod rule;
mod table;
#[cfg(test)]
mod tests;
mod value;
mod values;

pub use report::{DESCRIBE, Entry, Topic};

use clproof_harness::Suite;

pub(crate) fn suite() -> Suite {
    // Those that build a program come first, since they take longest.
    let building = compiler::tests().chain(arguments::tests()).chain(limits::tests());
    let tests = building.chain(values::tests()).chain(calls::tests()).chain(device_ids::tests());
    Suite::new("device_info", tests).known_defects(include_str!("known_defects.yaml")).job(&DESCRIBE)
}
