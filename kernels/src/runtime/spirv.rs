//! `advance` as SPIR-V.

use crate::spirv::{Target, assemble, section};

/// The specialization constant that stands for `FACTOR`.
pub const FACTOR_ID: u32 = 7;

/// The module for a device's address bits, in SPIR-V 1.`minor`.
pub fn advance(address_bits: u32, minor: u8) -> Vec<u8> {
    assemble(section("advance").expect("there is such a section"), Target { address_bits, minor })
}
