//! Launches of one kernel that differ in one small thing, which a cache of launches must notice.

use super::fixture::{expect_rows, mark, marks, several, zeros};
use bytemuck::{bytes_of, cast_slice, cast_slice_mut};
use clproof_harness::cl::{Arg, Buffer, Kernel, Query, Wait};
use clproof_harness::{Check, Need, Test, TestContext};
use clproof_kernels::endurance::ECHO;
use opencl_sys::CL_DEVICE_MAX_WORK_ITEM_SIZES;

const BLOCK_WORDS: usize = 16;

pub fn tests() -> Vec<Test> {
    let argument = "OpenCL API, clSetKernelArg: a launch takes the value that was set last";
    let contents = "OpenCL API, Memory Consistency: a kernel sees what earlier commands of its in-order queue have stored";
    let range =
        "OpenCL API, clEnqueueNDRangeKernel: the work-items are those of this launch's offset and sizes";
    let tests = [
        Test::new("cache::argument_byte", argument, each_byte),
        Test::new("cache::buffer_argument", argument, buffers),
        Test::new("cache::buffer_contents", contents, buffer_contents),
        Test::new("cache::range", range, ranges),
    ];
    tests.map(|test| test.needs(Need::Compiler).needs(Need::Version(1, 1))).into()
}

/// The kernel `echo`, and what its launches must have stored. An argument is set only when it changes.
pub struct Echo<'a> {
    cx: &'a TestContext<'a>,
    kernel: Kernel,
    row: Buffer,
    all: Buffer,
    block: Vec<u32>,
    expected: Vec<u32>,
}

impl<'a> Echo<'a> {
    const WIDTH: usize = BLOCK_WORDS + 2;

    /// One with room for so many launches. Its pointers are not yet set.
    pub fn new(cx: &'a TestContext<'a>, launches: usize) -> Check<Self> {
        let (kernel, block) = (cx.program(ECHO, "")?.kernel("echo")?, marks(BLOCK_WORDS));
        let (row, all) = (zeros(cx, Self::WIDTH)?, zeros(cx, launches * Self::WIDTH)?);
        kernel.set_args(&[(&row).into(), Arg::Bytes(cast_slice(&block).to_vec())])?;
        Ok(Self { cx, kernel, row, all, block, expected: Vec::new() })
    }

    /// Sets the `global` pointer, which is 0, or the `constant` one.
    pub fn point(&self, pointer: usize, buffer: &Buffer) -> Check {
        Ok(self.kernel.set_arg(2 + pointer as u32, &buffer.into())?)
    }

    /// `words` are what the two pointers must lead to.
    pub fn launch(&mut self, words: [u32; 2]) -> Check {
        self.cx.queue().launch(&self.kernel, &[], &[1], Some(&[1]))?;
        self.cx.queue().copy(&self.row, 0, &self.all, 4 * self.expected.len(), self.row.size())?;
        self.expected.extend(self.block.iter().chain(&words));
        Ok(())
    }

    pub fn expect(&self) -> Check {
        expect_rows(self.cx, "launch", Self::WIDTH, &self.expected, &self.cx.queue().read_all(&self.all)?)
    }
}

/// One bit of a vector changes from each launch to the next, in each byte in turn.
fn each_byte(cx: &TestContext) -> Check {
    let (mut echo, word) = (Echo::new(cx, 4 * BLOCK_WORDS + 1)?, zeros(cx, 1)?);
    (0..2).try_for_each(|pointer| echo.point(pointer, &word))?;
    echo.launch([0; 2])?;
    for byte in 0..4 * BLOCK_WORDS {
        cast_slice_mut::<_, u8>(&mut echo.block)[byte] ^= 1 << (byte % 8);
        echo.kernel.set_arg(1, &Arg::Bytes(cast_slice(&echo.block).to_vec()))?;
        echo.launch([0; 2])?;
    }
    echo.expect()
}

/// One pointer changes at a time, among buffers of one size.
fn buffers(cx: &TestContext) -> Check {
    let (mut echo, mut chosen) = (Echo::new(cx, 60)?, [0; 2]);
    let buffers = several(5, |at| cx.buffer_from(0, bytes_of(&mark(at))))?;
    (0..2).try_for_each(|pointer| echo.point(pointer, &buffers[0]))?;
    for launch in 0..60 {
        let pointer = launch % 2;
        chosen[pointer] = (chosen[pointer] + 1 + pointer) % buffers.len();
        echo.point(pointer, &buffers[chosen[pointer]])?;
        echo.launch(chosen.map(mark))?;
    }
    echo.expect()
}

/// No argument is set again. A write or a copy changes what one pointer leads to.
fn buffer_contents(cx: &TestContext) -> Check {
    let (mut echo, mut words) = (Echo::new(cx, 60)?, [0; 2]);
    let (buffers, source) = (several(2, |_| zeros(cx, 1))?, cx.buffer_from(0, cast_slice(&marks(60)))?);
    (0..2).try_for_each(|pointer| echo.point(pointer, &buffers[pointer]))?;
    for launch in 0..60 {
        let (pointer, queue) = (launch % 2, cx.queue().waiting(Wait::Later));
        words[pointer] = mark(launch);
        if launch % 3 == 0 {
            queue.copy(&source, 4 * launch, &buffers[pointer], 0, 4)?;
        } else {
            queue.write(&buffers[pointer], 0, bytes_of(&words[pointer]))?;
        }
        echo.launch(words)?;
    }
    echo.expect()
}

/// The ranges have the same numbers in other dimensions, or differ in one number.
fn ranges(cx: &TestContext) -> Check {
    let (kernel, limits) =
        (cx.program(ECHO, "")?.kernel("shape")?, cx.device().array::<usize>(CL_DEVICE_MAX_WORK_ITEM_SIZES)?);
    let two = if kernel.work_group_size()? > 1 && limits.iter().all(|&limit| limit > 1) { 2 } else { 1 };
    let ranges = [
        ([0, 0, 0], [4, 2, 2], [two, 1, 1]),
        ([0, 0, 0], [4, 2, 2], [1, two, 1]),
        ([0, 0, 0], [4, 2, 2], [1, 1, two]),
        ([0, 0, 0], [2, 4, 2], [1, 1, two]),
        ([0, 0, 0], [2, 2, 4], [1, 1, two]),
        ([1, 0, 0], [2, 2, 4], [1, 1, two]),
        ([0, 1, 0], [2, 2, 4], [1, 1, two]),
        ([0, 0, 1], [2, 2, 4], [1, 1, two]),
        ([0, 0, 0], [2, 2, 4], [1, 1, two]),
        ([0, 0, 0], [4, 2, 2], [two, 1, 1]),
    ];
    let mut ranges = Vec::from_iter(ranges.map(|(offset, global, local)| (Some(offset), global, local, 3)));
    // What a launch leaves out, the offsets or a dimension, must not come from the launch before.
    for (offset, dimensions) in [(None, 3), (Some([1, 2, 3]), 2), (None, 2), (Some([1, 2, 3]), 1), (None, 1)]
    {
        let before = if offset.is_none() { dimensions } else { 3 };
        ranges.push((Some([1, 2, 3]), [2, 2, 4], [1, 1, two], before));
        ranges.push((offset, [2, 2, 4], [1, 1, two], dimensions));
    }
    let (row, all, mut expected) = (zeros(cx, 9)?, zeros(cx, 9 * ranges.len())?, Vec::new());
    kernel.set_args(&[(&row).into()])?;
    for (offset, mut global, mut local, dimensions) in ranges {
        let given = offset.as_ref().map(|offset| &offset[..dimensions]);
        cx.queue().launch_at(&kernel, &[], given, &global[..dimensions], Some(&local[..dimensions]))?;
        let mut offset = offset.unwrap_or_default();
        (dimensions..3).for_each(|axis| (offset[axis], global[axis], local[axis]) = (0, 1, 1));
        cx.queue().copy(&row, 0, &all, 4 * expected.len(), row.size())?;
        let last = [0, 1, 2].map(|axis| offset[axis] + global[axis] - 1);
        expected.extend([last, global, local].as_flattened().iter().map(|&number| number as u32));
    }
    expect_rows(
        cx,
        "the last id, the global size and the local size of launch",
        9,
        &expected,
        &cx.queue().read_all(&all)?,
    )
}
