//! The OpenCL C that clproof runs.
