//! The kernels of `clproof burn`. Each checks its own results, and keeps a log of the wrong ones.

/// `sweep`, which checks one pattern of memory and leaves the next.
pub const SWEEP: &str =
    concat!(include_str!("../memory/address_pattern.cl"), include_str!("log.cl"), include_str!("sweep.cl"));

/// `multiply`, in which each work-group makes the same product of matrices.
pub const PRODUCT: &str = concat!(include_str!("log.cl"), include_str!("product.cl"));
