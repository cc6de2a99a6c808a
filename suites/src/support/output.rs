//! Kernels whose output is some words.

use bytemuck::cast_slice;
use clproof_harness::cl::{Buffer, CallError};
use clproof_harness::engine::{Execution, Launch, NdRange, Object, Output};
use clproof_harness::{Check, TestContext};
use opencl_sys::{CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY};
use rand::Rng;

/// What failures call it.
const OUTPUT: &str = "the kernel's output";

pub fn random_words(cx: &TestContext<'_>, count: usize) -> Vec<u32> {
    let mut rng = cx.rng();
    (0..count).map(|_| rng.next_u32()).collect()
}

pub fn input(cx: &TestContext<'_>, words: &[u32]) -> Result<Buffer, CallError> {
    cx.buffer_from(CL_MEM_READ_ONLY, cast_slice(words))
}

/// Room for `count` words, which a kernel only writes.
pub fn output(count: usize) -> Object {
    Object::buffer(4 * count).flags(CL_MEM_WRITE_ONLY).named(OUTPUT)
}

fn words(output: &Output<'_>) -> Vec<u32> {
    output.bytes().chunks(4).map(bytemuck::pod_read_unaligned).collect()
}

/// The words that a launch stores in its [`output`].
pub fn stored(launch: Launch<'_>, range: &NdRange) -> Check<Vec<u32>> {
    Ok(words(&launch.run(range)?[OUTPUT]))
}

pub fn expect_stored(launch: Launch<'_>, range: &NdRange, expected: &[u32]) -> Check {
    launch.run(range)?[OUTPUT].expect_bytes(OUTPUT, cast_slice(expected))
}

/// For a test of the calls that launch a kernel: the `count` words that they leave in the buffer that they are given.
pub fn output_of(
    cx: &TestContext<'_>,
    count: usize,
    launch: impl FnOnce(&Buffer) -> Result<(), CallError>,
) -> Check<Vec<u32>> {
    let execution = Execution::new(cx);
    let object = execution.add(output(count))?;
    launch(object.buffer())?;
    Ok(words(&execution.read(&object)?))
}

pub fn expect_output(
    cx: &TestContext<'_>,
    expected: &[u32],
    launch: impl FnOnce(&Buffer) -> Result<(), CallError>,
) -> Check {
    let actual = output_of(cx, expected.len(), launch)?;
    cx.expect_bytes(OUTPUT, cast_slice(expected), cast_slice(&actual))
}
