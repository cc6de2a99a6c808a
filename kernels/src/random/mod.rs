//! Random programs: making and reducing the trees of [`clproof_reference::program`], and writing them as OpenCL C or SPIR-V.
//! Internal to clproof's own crates.

mod family;
mod generator;
mod print;
mod reduce;
mod repair;
mod shape;
pub mod spirv;
#[cfg(test)]
mod tests;

pub use family::{FAMILIES, Family, Feature, Profile};
pub use generator::generate;
pub use print::Listing;
pub use reduce::Reduction;
pub use shape::{Shape, shape};
