//! What an application that counts bytes relies on.

use clproof_harness::engine::{NdRange, Scalar, Source};
use clproof_harness::{Check, Need, Suite, Test, TestContext};
use opencl_sys::{CL_INVALID_VALUE, CL_MEM_READ_WRITE};
use rand::RngExt;

const SOURCE: &str = include_str!("histogram.cl");
const BINS: usize = 256;

pub fn suite() -> Suite {
    let atomic = "OpenCL C, Atomic Functions: atomic_inc loses no increment";
    let bounded = "OpenCL API, clEnqueueReadBuffer: a region out of bounds is CL_INVALID_VALUE";
    let tests = [
        Test::new("count::random_bytes", atomic, counts).needs(Need::Compiler).needs(Need::Version(1, 1)),
        Test::new("read::past_the_last_bin", bounded, refuses_a_read_past_the_end),
    ];
    Suite::new("histogram", tests)
}

/// The device's counts are the host's. The engine guards the bins, and gives a failure its reproducer.
fn counts(cx: &TestContext) -> Check {
    let program = Source::new(SOURCE, "").build(cx)?;
    let mut rng = cx.rng();
    for length in [1, 1000, 1 << 16] {
        cx.case(format_args!("{length} bytes"), || {
            let bytes: Vec<u64> = (0..length).map(|_| rng.random_range(0..BINS as u64)).collect();
            let mut expected = [0; BINS];
            bytes.iter().for_each(|&byte| expected[byte as usize] += 1);

            let launch =
                program.launch("count")?.input(Scalar::U8, &bytes).memory("bins", Scalar::U32, &[0; BINS]);
            let outcome = launch.run(&NdRange::free(&[length]))?;
            outcome["bins"].expect(Scalar::U32, 0, &expected, |bin| format!("the bin {bin}"))
        });
    }
    Ok(())
}

fn refuses_a_read_past_the_end(cx: &TestContext) -> Check {
    let bins = cx.buffer_from(CL_MEM_READ_WRITE, &[0; 4 * BINS])?;
    cx.expect_refusal(|| cx.queue().read(&bins, 4 * BINS, &mut [0; 4]), &[CL_INVALID_VALUE])
}
