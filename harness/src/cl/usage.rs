//! What a test uses: entry points, flags, build options, and the built-ins of its kernels. Reports hold
//! what failing tests use against what passing ones do, to find a likely cause.

use std::cell::RefCell;
use std::collections::HashSet;

struct Usage {
    seen: HashSet<String>,
    last_call: Option<&'static str>,
    tell: Box<dyn Fn(&str)>,
}

thread_local! {
    static USAGE: RefCell<Option<Usage>> = const { RefCell::new(None) };
}

/// Runs `body`, and hands `tell` each thing that this thread uses meanwhile, once and before its first use.
pub(crate) fn telling_uses<T>(tell: impl Fn(&str) + 'static, body: impl FnOnce() -> T) -> T {
    USAGE.set(Some(Usage { seen: HashSet::new(), last_call: None, tell: Box::new(tell) }));
    let result = body();
    USAGE.set(None);
    result
}

/// A destructor may make a call while its thread ends, and the record is gone by then.
fn with_usage<T>(body: impl FnOnce(&mut Usage) -> T) -> Option<T> {
    USAGE.try_with(|usage| usage.borrow_mut().as_mut().map(body)).ok()?
}

impl Usage {
    fn note(&mut self, word: &str) {
        if !self.seen.contains(word) {
            (self.tell)(word);
            self.seen.insert(word.to_owned());
        }
    }
}

pub(super) fn note_use(word: &str) {
    with_usage(|usage| usage.note(word));
}

pub(super) fn note_call(call: &'static str) {
    with_usage(|usage| {
        usage.note(call);
        // Objects are released, and the log of a failed build is read, between a call and its check.
        let is_log = call == "clGetProgramBuildInfo"
            && matches!(usage.last_call, Some("clBuildProgram" | "clCompileProgram" | "clLinkProgram"));
        if !call.starts_with("clRelease") && !is_log {
            usage.last_call = Some(call);
        }
    });
}

/// The entry point whose answer the test is most likely looking at.
pub(crate) fn last_call() -> Option<&'static str> {
    with_usage(|usage| usage.last_call)?
}
