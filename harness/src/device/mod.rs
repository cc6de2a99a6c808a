//! Drivers and devices: what each is, and what it can do.

pub(crate) mod driver;
mod facts;
mod locality;

pub(crate) use driver::Driver;
pub use facts::DeviceFacts;
pub(crate) use facts::{PlatformFacts, list_platforms};
pub use locality::NearDevice;
