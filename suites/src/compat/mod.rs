//! Options that belong in the program's `src/commands`, and stay here because they were released.
//!
//! Other programs can flatten these types into their own command lines, and only the crate that
//! defines a type can implement clap's traits for it. The program flattens them too, so that each
//! option is defined once. The options of a new subcommand do not go here.

pub(crate) mod bandwidth_options;
pub(crate) mod fft_options;
