//! Small buffers of words with guards behind them, and the kernel `advance` that works on them.

use bytemuck::cast_slice;
use clproof_harness::cl::{Arg, Buffer, CallError, Command, Context, Kernel, Program, Queue};
use clproof_harness::engine::{BuiltKernel, Execution, NdRange, Object};
use clproof_harness::{Check, TestContext};
use clproof_kernels::runtime::{ADVANCE, CHURN};
use std::fmt::Display;

pub const WORDS: usize = 64;
/// The bytes of [`WORDS`] words.
pub const SIZE: usize = 4 * WORDS;
/// What `advance` multiplies by, unless it is built with another.
pub const FACTOR: u32 = 3;
const GUARD: [u32; 16] = [0xc3c3_c3c3; 16];

/// Words that differ from one another and from those of any other salt.
pub fn noise(salt: u32) -> Vec<u32> {
    (0..WORDS).map(|at| mark(salt as usize * WORDS + at)).collect()
}

/// A word that is not 0, and differs for each number.
pub fn mark(number: usize) -> u32 {
    (number as u32 + 1).wrapping_mul(0x9e37_79b9)
}

pub fn advanced(words: &[u32], factor: u32, salt: u32) -> Vec<u32> {
    words.iter().map(|word| word.wrapping_mul(factor).wrapping_add(salt)).collect()
}

/// `words` and the guard, as the bytes of a whole buffer.
pub fn with_guard(words: &[u32]) -> Vec<u8> {
    cast_slice(&[words, &GUARD].concat()).to_vec()
}

pub fn guarded(context: &Context, words: &[u32]) -> Result<Buffer, CallError> {
    context.buffer_from(0, &with_guard(words))
}

/// Checks a buffer that [`guarded`] made in the test's context.
pub fn expect_words(cx: &TestContext, what: impl Display, expected: &[u32], buffer: &Buffer) -> Check {
    cx.expect_bytes(what, &with_guard(expected), &cx.queue().read_all(buffer)?)
}

pub fn advance_kernel(context: &Context) -> Result<Kernel, CallError> {
    context.program(ADVANCE, "")?.kernel("advance")
}

pub fn advance(
    queue: Queue,
    kernel: &Kernel,
    from: &Buffer,
    to: &Buffer,
    salt: u32,
) -> Result<(), CallError> {
    queue.launch(kernel, &[from.into(), to.into(), Arg::value(salt)], &[WORDS], None)
}

/// Checks that a program of `context` has an `advance` that multiplies by `factor`.
pub fn expect_advances(cx: &TestContext, context: &Context, program: &Program, factor: u32) -> Check {
    expect_kernel_advances(cx, context, program.kernel("advance")?, factor)
}

pub fn expect_kernel_advances(cx: &TestContext, context: &Context, kernel: Kernel, factor: u32) -> Check {
    let [from, to] = [1, 2].map(|salt| Object::buffer_from(cast_slice(&noise(salt))));
    let launch = Execution::in_context(cx, context).launch(&BuiltKernel::adopt(kernel));
    let outcome = launch.with(from).with(to.named("to")).uint(9).run(&NdRange::free(&[WORDS]))?;
    outcome["to"].expect_bytes("the kernel's output", cast_slice(&advanced(&noise(1), factor, 9)))
}

/// A launch that keeps the device busy for a millisecond or so.
pub struct Churn {
    kernel: Kernel,
    data: Buffer,
    rounds: u32,
}

impl Churn {
    /// It has run once, since some drivers compile at the first launch.
    pub fn new(cx: &TestContext) -> Check<Self> {
        let rounds = if cx.device().is_simulator()? { 100 } else { 60_000 };
        let churn =
            Self { kernel: cx.program(CHURN, "")?.kernel("churn")?, data: guarded(cx, &[1])?, rounds };
        churn.launch(cx.queue())?;
        cx.queue().finish()?;
        Ok(churn)
    }

    pub fn launch(&self, queue: Queue) -> Result<(), CallError> {
        queue.launch(&self.kernel, &[(&self.data).into(), Arg::value(self.rounds)], &[1], None)
    }

    /// The launch, for a command buffer. The kernel has had its arguments since its first run.
    pub fn command<'a>(&self) -> Command<'_, 'a> {
        Command::Launch { kernel: &self.kernel, offset: None, global: &[1], local: None }
    }

    /// Its steps, each of four operations that need the one before.
    pub fn steps(&self) -> u64 {
        16 * u64::from(self.rounds)
    }
}
