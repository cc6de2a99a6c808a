//! Tests of the `clproof` program itself. They need an OpenCL device.

mod info;
