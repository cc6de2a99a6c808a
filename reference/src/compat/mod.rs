//! Released items that [`crate::types`] has replaced. They keep their paths and signatures, and only convert.

pub mod element;
pub mod layout;
pub mod speed;
