//! Drivers and devices: what each is, and what it can do.

mod capabilities;
mod claims;
mod command_buffers;
pub(crate) mod driver;
mod extension_bits;
mod facts;
mod image_type;
mod interned;
mod locality;
mod need;
mod queried;

pub use capabilities::Capabilities;
#[cfg(test)]
pub(crate) use claims::tests::device as test_device;
pub use command_buffers::CommandBufferClaims;
pub(crate) use driver::Driver;
pub use facts::DeviceFacts;
pub(crate) use facts::{PlatformFacts, list_platforms};
#[doc(hidden)]
pub use image_type::ImageType;
pub use locality::NearDevice;
pub use need::Need;
