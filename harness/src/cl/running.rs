//! The OpenCL call that a thread is making: a crash names it, `--trace` prints it, and the journal keeps it.

use super::parameters::Call;
use super::{journal, trace};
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
    watched: Option<Box<Watched>>,
}

/// A call that is traced or goes into the journal.
struct Watched {
    call: RefCell<Call>,
    /// How many arguments it takes.
    count: usize,
    /// Its number in the journal.
    number: Cell<u64>,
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
        let watched =
            || Box::new(Watched { call: RefCell::new(Call::new(call, names)), count, number: Cell::new(0) });
        let watched = (trace::is_on() || journal::is_on()).then(watched);
        watched.iter().for_each(|watched| watched.tell_if_whole());
        Self { outer: RUNNING.replace(Some(call)), watched }
    }

    /// Gives the next argument back. The last one has the call told of.
    #[inline]
    pub fn pass<T: Copy + Into<Argument>>(&self, argument: T) -> T {
        if let Some(watched) = &self.watched {
            watched.call.borrow_mut().arguments.push(argument.into());
            watched.tell_if_whole();
        }
        argument
    }

    /// Gives back what the call returned.
    pub fn end<T: Returned>(self, result: T) -> T {
        if let Some(watched) = &self.watched {
            let call = watched.call.borrow();
            if trace::is_on() {
                call.trace_end(result.argument());
            }
            call.note_end(watched.number.get(), result.argument());
        }
        result
    }

    /// Ends a call whose result the caller has put into words.
    pub fn end_with(self, result: &str) {
        if self.watched.is_some() {
            trace::print_result(result);
        }
    }
}

impl Watched {
    fn tell_if_whole(&self) {
        let call = self.call.borrow();
        if call.arguments.len() == self.count {
            if trace::is_on() {
                call.trace_start();
            }
            self.number.set(call.note_start());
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
