//! A command buffer whose result tells how many times it ran, and what ran between.

use super::{flagged, test};
use crate::support::runtime::words::{
    Churn, FACTOR, SIZE, WORDS, advance, advance_kernel, advanced, expect_words, guarded, noise,
};
use clproof_harness::cl::{Arg, Buffer, Command, CommandBuffer, Kernel, OwnQueue, Queue, Recording};
use clproof_harness::{Check, Need, Test, TestContext};
use std::fmt::Display;

/// The salt of a run, in the list of what has happened.
pub const RUN: u32 = 9;

/// A test that uses a [`Counter`].
pub fn counter_test(
    name: &str,
    rule: &str,
    body: impl Fn(&TestContext) -> Check + Send + Sync + 'static,
) -> Test {
    test(name, rule, body).needs(Need::Compiler)
}

/// Words that each run and each ordinary launch advance, with a result that depends on their order.
pub struct Counter<'a> {
    cx: &'a TestContext<'a>,
    state: Buffer,
    next: Buffer,
    recorded: Kernel,
    ordinary: Kernel,
    churn: Option<Churn>,
}

impl<'a> Counter<'a> {
    pub fn new(cx: &'a TestContext<'a>) -> Check<Self> {
        let (state, next) = (guarded(cx, &noise(1))?, guarded(cx, &noise(2))?);
        Ok(Self {
            cx,
            state,
            next,
            recorded: advance_kernel(cx)?,
            ordinary: advance_kernel(cx)?,
            churn: None,
        })
    }

    /// One whose runs keep the device busy before they touch the words.
    pub fn slow(cx: &'a TestContext<'a>) -> Check<Self> {
        Ok(Self { churn: Some(Churn::new(cx)?), ..Self::new(cx)? })
    }

    /// The [steps](Churn::steps) that a run takes before it touches the words.
    pub fn slow_steps(&self) -> u64 {
        self.churn.as_ref().map_or(0, Churn::steps)
    }

    /// Records one run's commands: a launch, and a copy of its result back to its input.
    pub fn record<'c>(&self, commands: &mut CommandBuffer<'c>) -> Check {
        let mut last = None;
        let mut then = |command: Command<'_, 'c>| -> Check {
            last =
                Some(commands.record(command, Recording { after: last.as_slice(), ..Default::default() })?);
            Ok(())
        };
        if let Some(churn) = &self.churn {
            then(churn.command())?;
        }
        self.recorded.set_args(&[(&self.state).into(), (&self.next).into(), Arg::value(RUN)])?;
        then(Command::Launch { kernel: &self.recorded, offset: None, global: &[WORDS], local: None })?;
        then(Command::Copy { from: (&self.next, 0), to: (&self.state, 0), size: SIZE })
    }

    /// A finalized command buffer with these flags. Drop it before the counter.
    pub fn commands(&self, queue: &OwnQueue, flags: u64) -> Check<CommandBuffer<'static>> {
        let mut commands = flagged(self.cx, queue, flags)?;
        self.record(&mut commands)?;
        commands.finalize()?;
        Ok(commands)
    }

    /// Enqueues an ordinary launch that advances the words.
    pub fn advance(&self, queue: Queue<'_>, salt: u32) -> Check {
        Ok(advance(queue, &self.ordinary, &self.state, &self.state, salt)?)
    }

    /// Checks that exactly the runs and launches with these salts have happened, in this order.
    pub fn expect(&self, when: impl Display, salts: &[u32]) -> Check {
        let expected = salts.iter().fold(noise(1), |words, &salt| advanced(&words, FACTOR, salt));
        expect_words(self.cx, when, &expected, &self.state)
    }
}
