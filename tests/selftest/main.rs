//! Tests of the `clproof` program itself. They need PoCL, Oclgrind, gdb and Chromium, which `ci/test` installs.

mod bandwidth;
mod broken_drivers;
mod debugging;
mod expectations;
mod extensions;
mod fft;
mod fuzz;
mod info;
mod interruption;
mod kernels;
mod machine;
mod needs;
mod nights;
mod own_tests;
mod page;
mod peak;
mod peak_cpu;
mod promises;
mod reports;
mod reproducers;
mod resume;
mod selection;
mod stored;
mod verdict;
mod workloads;
