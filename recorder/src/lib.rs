//! The library that `clproof record` puts between an application and its OpenCL driver, and the messages that it sends.
//!
//! This is internal to clproof, and may change in any release.
#![doc(hidden)]
#![allow(missing_docs)]

#[cfg(unix)]
#[cfg_attr(not(as_library), allow(dead_code))]
mod library;
pub mod message;
mod wire;

pub use wire::Wire;

/// The shared library. It is empty on a system for which there is none.
#[cfg(not(as_library))]
pub static LIBRARY: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/recorder.so"));
