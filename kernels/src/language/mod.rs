//! Kernels that apply operators and built-in functions to arrays of arguments.
//!
//! Drivers pay for each program and again for each kernel, so many calls share one kernel.

mod assembly;
mod call;
mod layout;

pub use call::Call;
pub use layout::{ENTRY, Layout};
