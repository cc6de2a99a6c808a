//! Finding, numbering and selecting devices, without loading a driver in this process.

mod listing;
mod selection;
mod selector;
mod session;
mod target;

pub use selection::Selection;
pub use session::Session;
pub use target::Target;
