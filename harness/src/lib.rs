//! Devices, safe OpenCL calls, workers and reports for clproof.
