//! The OpenCL call that a thread is making: a crash names it, and `--trace` prints it.

use super::trace::{self, Traced};
use clproof_extensions::Argument;
use std::cell::{Cell, RefCell};

thread_local!(static RUNNING: Cell<Option<&'static str>> = const { Cell::new(None) });

/// The entry point that this thread is in. A signal handler may ask.
pub(crate) fn running_call() -> Option<&'static str> {
    RUNNING.get()
}

/// One call, from before its first argument is evaluated until it has returned.
pub(super) struct Running {
    /// The call that this one interrupts, as that of a callback does.
    outer: Option<&'static str>,
    traced: Option<Box<RefCell<Traced>>>,
}

impl Running {
    /// Each of the `count` arguments then goes through [`pass`](Self::pass).
    pub fn start(call: &'static str, count: usize) -> Self {
        Self::with_names(call, count, None)
    }

    /// For a call whose arguments are at hand, with their parameters' names.
    pub fn with(call: &'static str, names: &'static [&'static str], arguments: &[Argument]) -> Self {
        let running = Self::with_names(call, arguments.len(), Some(names));
        arguments.iter().for_each(|&argument| _ = running.pass(argument));
        running
    }

    fn with_names(call: &'static str, count: usize, names: Option<&'static [&'static str]>) -> Self {
        let traced = trace::is_on().then(|| Box::new(RefCell::new(Traced::new(call, count, names))));
        Self { outer: RUNNING.replace(Some(call)), traced }
    }

    /// Gives the next argument back. The last one has the call printed.
    #[inline]
    pub fn pass<T: Copy + Into<Argument>>(&self, argument: T) -> T {
        if let Some(traced) = &self.traced {
            traced.borrow_mut().add(argument.into());
        }
        argument
    }

    /// Gives back what the call returned.
    pub fn end<T: Returned>(self, result: T) -> T {
        if let Some(traced) = &self.traced {
            traced.borrow().end(result.argument());
        }
        result
    }

    /// Ends a call whose result the caller has put into words.
    pub fn end_with(self, result: &str) {
        if self.traced.is_some() {
            trace::print_result(result);
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        RUNNING.set(self.outer);
    }
}

/// What an entry point returns: its code, a pointer, or nothing.
pub(super) trait Returned {
    fn argument(&self) -> Option<Argument>;
}

impl Returned for i32 {
    fn argument(&self) -> Option<Argument> {
        Some((*self).into())
    }
}

impl<T> Returned for *mut T {
    fn argument(&self) -> Option<Argument> {
        Some((*self).into())
    }
}

impl Returned for () {
    fn argument(&self) -> Option<Argument> {
        None
    }
}
