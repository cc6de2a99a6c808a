//! The C side of the layer, and all of its `unsafe`.
//!
//! Pointers come from the application, which vouches for them as the OpenCL API demands. A fault may
//! misuse one on purpose, as a bad driver would, so nothing here is public outside the crate.

pub mod callbacks;
pub mod calls;
mod entry;
pub mod extensions;
pub mod host;
mod intercept;
pub mod pages;
pub mod query;
