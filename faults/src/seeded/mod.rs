//! How each entry of the catalogue behaves.

mod runner;

use crate::rules::Table;

/// Every fault and oddity.
pub fn table() -> Table {
    let mut table = Table::default();
    runner::add(&mut table);
    table
}
