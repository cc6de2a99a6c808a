//! A kernel's output: poisoned before the launch, with guard words behind it.

use bytemuck::cast_slice;
use clproof_harness::cl::{Buffer, CallError};
use clproof_harness::{Check, TestContext};
use opencl_sys::{CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY};
use rand::Rng;

const POISON: u32 = 0xa5a5_a5a5;
const GUARD: [u32; 16] = [POISON; 16];

pub fn random_words(cx: &TestContext<'_>, count: usize) -> Vec<u32> {
    let mut rng = cx.rng();
    (0..count).map(|_| rng.next_u32()).collect()
}

pub fn input(cx: &TestContext<'_>, words: &[u32]) -> Result<Buffer, CallError> {
    cx.buffer_from(CL_MEM_READ_ONLY, cast_slice(words))
}

/// The `count` words that a launch leaves in the buffer that it is given.
pub fn output_of(
    cx: &TestContext<'_>,
    count: usize,
    launch: impl FnOnce(&Buffer) -> Result<(), CallError>,
) -> Check<Vec<u32>> {
    let buffer = cx.buffer_from(CL_MEM_WRITE_ONLY, cast_slice(&vec![POISON; count + GUARD.len()]))?;
    launch(&buffer)?;
    let bytes = cx.queue().read_all(&buffer)?;
    let (words, guard) = bytes.split_at(4 * count);
    cx.expect_bytes("the guard behind the output", cast_slice(&GUARD), guard)?;
    Ok(words.chunks(4).map(bytemuck::pod_read_unaligned).collect())
}

pub fn expect_output(
    cx: &TestContext<'_>,
    expected: &[u32],
    launch: impl FnOnce(&Buffer) -> Result<(), CallError>,
) -> Check {
    let actual = output_of(cx, expected.len(), launch)?;
    cx.expect_bytes("the kernel's output", cast_slice(expected), cast_slice(&actual))
}
