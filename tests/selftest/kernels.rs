//! Our own kernels, watched by Oclgrind.

use crate::machine::{Machine, oclgrind};

#[test]
fn no_kernel_has_a_race_or_a_bad_access() {
    let machine = Machine::bare().with("OCLGRIND_DATA_RACES", "1");
    // These make bad accesses from the host on purpose, and launch nothing.
    let skips = ["--skip", "buffer_flags::invalid::", "--skip", "buffer_flags::wrapping_offset::"];
    let run = machine
        .run(&[&["test", "--driver", oclgrind(), "--nocapture", "--quiet"][..], &skips].concat())
        .expect(0, "test result");
    // Each of its reports on a kernel has such a line.
    assert!(!run.stderr.contains("\tKernel: "), "{}", run.stderr);
}
