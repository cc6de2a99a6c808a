//! Kernels that are recorded in command buffers.

/// `report`, `late` and `follow`.
pub const SOURCE: &str = include_str!("recorded.cl");
/// `sample` and `sample_at_edge`.
pub const IMAGES: &str = include_str!("images.cl");
/// `say`.
pub const PRINTS: &str = include_str!("prints.cl");
/// `parent`, in OpenCL C 2.0 or later.
pub const ENQUEUES: &str = include_str!("enqueues.cl");
