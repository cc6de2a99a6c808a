//! Words that a slow kernel on one queue hands to a kernel on another.

use crate::support::runtime::gate::open_during;
use crate::support::runtime::words::{
    Churn, FACTOR, advance, advance_kernel, advanced, expect_words, guarded, noise,
};
use clproof_harness::cl::{Buffer, CallError, Event, Kernel, Queue};
use clproof_harness::{Check, TestContext};
use std::cell::{Cell, RefCell};

/// Each step advances the same words, with a result that depends on the order of the steps.
pub struct Handover<'a> {
    cx: &'a TestContext<'a>,
    words: Buffer,
    kernel: Kernel,
    churn: Churn,
    expected: RefCell<Vec<u32>>,
    salt: Cell<u32>,
}

impl<'a> Handover<'a> {
    /// Its kernels have run once, since some drivers compile at the first launch.
    pub fn new(cx: &'a TestContext<'a>) -> Check<Self> {
        let (words, kernel, churn) = (guarded(cx, &noise(1))?, advance_kernel(cx)?, Churn::new(cx)?);
        let handover = Self { cx, words, kernel, churn, expected: RefCell::new(noise(1)), salt: 0.into() };
        handover.step(cx.queue())?;
        handover.expect("a launch without any semaphore").map(|()| handover)
    }

    /// Enqueues a step. Steps must take effect in the order of these calls.
    pub fn step(&self, queue: Queue<'_>) -> Result<(), CallError> {
        self.salt.update(|salt| salt + 1);
        self.expected.replace_with(|words| advanced(words, FACTOR, self.salt.get()));
        advance(queue, &self.kernel, &self.words, &self.words, self.salt.get())
    }

    /// Enqueues a step behind a slow kernel that waits for `after`, and gives the step's event.
    pub fn slow_step(&self, queue: Queue<'_>, after: &[&Event]) -> Result<Event, CallError> {
        let slow = queue.after(after).event_of(|queue| self.churn.launch(queue))?;
        queue.after(&[&slow]).event_of(|queue| self.step(queue))
    }

    /// Checks the words. The steps must have finished.
    pub fn expect(&self, what: &str) -> Check {
        expect_words(self.cx, what, &self.expected.borrow(), &self.words)
    }

    /// Runs `body` with a gate, which another thread opens soon: a signal or a wait may block the host until
    /// then. Checks that the event that `body` gives does not complete before that, and then the words.
    pub fn expect_held(&self, what: &str, body: impl FnOnce(&Event) -> Check<Event>) -> Check {
        let gate = self.cx.user_event()?;
        open_during(self.cx, &gate, &[], || Ok(body(&gate)?.wait()?)).map_err(|stop| stop.after(what))?;
        self.expect(what)
    }
}
