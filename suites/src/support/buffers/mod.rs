//! Commands on real buffers beside their model, for `buffer_flags` and `endurance`.

pub mod command;
pub mod fixture;
pub mod random;
pub mod shrink;
