//! How far the tests count, and buffers of words that show which of many commands went wrong.

pub use crate::support::runtime::words::mark;
use crate::support::runtime::words::{FACTOR, advance_kernel};
use bytemuck::{cast_slice, pod_read_unaligned};
use clproof_harness::cl::{Arg, Buffer, CallError, Context, Image, ImageCall, ImageSpec, Kernel, Queue};
use clproof_harness::{Check, Failure, Kind, Level, Need, TestContext};
use opencl_sys::{CL_MEM_OBJECT_IMAGE2D, CL_RGBA, CL_UNSIGNED_INT8};
use std::fmt::Display;
use std::ops::Range;

/// The size at `quick`, or that of the higher levels.
pub fn by_level<T>(cx: &TestContext, quick: T, full: T) -> T {
    if cx.level() == Level::Quick { quick } else { full }
}

/// A count that a counter of so many bits cannot hold, with room to see what follows its wrap.
pub const fn past(bits: u32) -> usize {
    (1 << bits) + 64
}

/// An interpreter takes a millisecond for a launch, or for a command of a deep queue, so it gets about 2^12.
pub fn affordable(cx: &TestContext, count: usize) -> Check<usize> {
    Ok(if cx.has(Need::NativeSpeed)? { count } else { count.min(past(12)) })
}

/// `0..count` in pieces of `size`.
pub fn batches(count: usize, size: usize) -> impl Iterator<Item = Range<usize>> {
    (0..count).step_by(size).map(move |start| start..count.min(start + size))
}

/// So many objects, each made of its number.
pub fn several<T>(
    count: usize,
    make: impl FnMut(usize) -> Result<T, CallError>,
) -> Result<Vec<T>, CallError> {
    (0..count).map(make).collect()
}

pub fn marks(count: usize) -> Vec<u32> {
    (0..count).map(mark).collect()
}

pub fn zeros(context: &Context, words: usize) -> Result<Buffer, CallError> {
    context.buffer_from(0, &vec![0; 4 * words])
}

/// An image of one row, in a format that every device with images has.
pub fn row_image(context: &Context, width: usize) -> Result<Image, CallError> {
    let (format, size) = ([CL_RGBA, CL_UNSIGNED_INT8], [width, 1, 1]);
    let spec = ImageSpec { format, element_size: 4, kind: CL_MEM_OBJECT_IMAGE2D, size, ..Default::default() };
    context.image(&spec, ImageCall::Legacy)
}

/// Checks rows of `width` words, one for each `what`, and names the first that is wrong.
pub fn expect_rows(
    cx: &TestContext,
    what: impl Display,
    width: usize,
    expected: &[u32],
    actual: &[u8],
) -> Check {
    let actual: Vec<u32> = actual.chunks(4).map(pod_read_unaligned).collect();
    cx.ensure(expected == actual, || {
        let rows = expected.chunks(width).zip(actual.chunks(width)).enumerate();
        let mut wrong = rows.filter(|(_, (expected, actual))| expected != actual);
        let (row, (right, got)) = wrong.next().expect("the lengths are equal");
        let word = (0..width).find(|&word| right[word] != got[word]).expect("a word differs");
        let is_stale = row > 0 && got[word] == expected[(row - 1) * width + word];
        let remark = if is_stale { ", as for the one before" } else { "" };
        let actual = format!("{:#x}{remark} ({} more are wrong)", got[word], wrong.count());
        let place = if width > 1 { format!(", word {word}") } else { String::new() };
        Failure::new(Kind::WrongData, format!("{:#x}", right[word]), actual).input(format_args!(
            "{what} {} of {}{place}",
            row + 1,
            expected.len() / width
        ))
    })
}

/// One word, which each launch moves on. Its value shows a launch that is lost, repeated or out of order.
pub struct Tally {
    kernel: Kernel,
    word: Buffer,
    launches: usize,
    expected: u32,
}

impl Tally {
    pub fn new(context: &Context) -> Result<Self, CallError> {
        let (kernel, word) = (advance_kernel(context)?, zeros(context, 1)?);
        kernel.set_args(&[(&word).into(), (&word).into()])?;
        Ok(Self { kernel, word, launches: 0, expected: 0 })
    }

    /// The kernel, whose argument 2 each launch sets.
    pub fn kernel(&self) -> &Kernel {
        &self.kernel
    }

    pub fn launch(&mut self, queue: Queue) -> Result<(), CallError> {
        let salt = mark(self.launches);
        self.kernel.set_arg(2, &Arg::value(salt))?;
        self.launches += 1;
        self.expected = self.expected.wrapping_mul(FACTOR).wrapping_add(salt);
        queue.launch(&self.kernel, &[], &[1], Some(&[1]))
    }

    pub fn expect(&self, cx: &TestContext, queue: Queue) -> Check {
        let what = format_args!("a word that {} launches have changed in turn", self.launches);
        cx.expect_bytes(what, cast_slice(&[self.expected]), &queue.read_all(&self.word)?)
    }
}
