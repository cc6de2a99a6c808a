//! Right answers and the OpenCL specification's rules, computed without OpenCL.
