//! A record of the callbacks that a driver has called.

use super::expect_that;
use clproof_harness::cl::{CallError, Callback, Called};
use clproof_harness::{Check, Harm, Harms, TestContext, eventually, settle};
use std::sync::{Arc, Mutex};

/// Each call has the tag that its callback was made with.
#[derive(Clone, Default)]
pub struct CallbackLog(Arc<Mutex<Vec<(i32, Called)>>>);

impl CallbackLog {
    pub fn callback(&self, tag: i32) -> Callback {
        let log = self.clone();
        Callback::new(move |called| log.push(tag, called))
    }

    pub fn push(&self, tag: i32, called: Called) {
        self.0.lock().expect("no holder panics").push((tag, called));
    }

    pub fn calls(&self) -> Vec<(i32, Called)> {
        self.0.lock().expect("no holder panics").clone()
    }

    fn count(&self) -> usize {
        self.0.lock().expect("no holder panics").len()
    }

    /// Waits for so many calls, for as long as more keep coming.
    fn wait_for(&self, count: usize) -> Check {
        let mut seen = self.count();
        while seen < count && eventually(|| Ok(self.count() > seen))? {
            seen = self.count();
        }
        Ok(())
    }

    /// Checks that so many calls come, and forgets them.
    pub fn drain(&self, cx: &TestContext, count: usize) -> Check {
        self.wait_for(count)?;
        let calls = self.0.lock().expect("no holder panics").drain(..).count();
        cx.expect_eq("the callbacks that were called", count, calls).harms(Harm::Breaks)
    }

    /// Checks that so many calls have come in all, and no more.
    pub fn expect_count(&self, cx: &TestContext, what: &str, count: usize) -> Check {
        self.wait_for(count)?;
        settle();
        cx.expect_eq(what, count, self.count()).harms(Harm::Breaks)
    }

    /// Checks that no callback comes, though the driver is given time.
    pub fn expect_none(&self, cx: &TestContext, when: &str) -> Check {
        settle();
        let count = self.calls().len();
        expect_that(cx, count == 0, format!("no callback {when}"), count).harms(Harm::Breaks)
    }

    /// Checks that the callbacks of `tags` come once each, in any order, and are given `object`.
    pub fn expect_each(&self, cx: &TestContext, tags: &[i32], object: usize) -> Check<Vec<(i32, Called)>> {
        eventually(|| Ok(self.calls().len() >= tags.len()))?;
        settle();
        let calls = self.calls();
        let (mut expected, mut actual) = (tags.to_vec(), calls.iter().map(|call| call.0).collect::<Vec<_>>());
        expected.sort_unstable();
        actual.sort_unstable();
        cx.expect_eq("the callbacks that were called", expected, actual).harms(Harm::Breaks)?;
        let own = calls.iter().all(|(_, called)| called.object == object);
        expect_that(cx, own, "a callback to be given its own object", "another handle")
            .harms(Harm::Breaks)?;
        Ok(calls)
    }

    /// Registers three destructor callbacks.
    pub fn stack(register: impl Fn(Callback) -> Result<(), CallError>) -> Check<Self> {
        let log = Self::default();
        (1..=3).try_for_each(|tag| register(log.callback(tag)))?;
        Ok(log)
    }

    /// Checks that the callbacks of [`stack`](Self::stack) come, the last first.
    pub fn expect_unstacked(&self, cx: &TestContext, object: usize) -> Check {
        let order: Vec<_> = self.expect_each(cx, &[1, 2, 3], object)?.iter().map(|call| call.0).collect();
        cx.expect_eq("the order of the callbacks", vec![3, 2, 1], order).harms(Harm::Breaks)
    }
}
