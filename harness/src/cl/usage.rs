//! What a test uses: entry points, flags, build options, and the built-ins of its kernels. Reports hold
//! what failing tests use against what passing ones do, to find a likely cause.

use std::cell::RefCell;
use std::collections::HashSet;

/// How the entry points start that wrappers call after the one that they wrap.
const FOLLOW_UPS: [&str; 7] = [
    "clGet",
    "clFinish",
    "clFlush",
    "clWaitForEvents",
    "clRetain",
    "clEnqueueUnmap",
    "clSetMemObjectDestructor",
];

struct Usage {
    seen: HashSet<String>,
    last_call: Option<&'static str>,
    is_watching: bool,
    tell: Box<dyn Fn(&str)>,
}

thread_local! {
    static USAGE: RefCell<Option<Usage>> = const { RefCell::new(None) };
}

/// Runs `body`, and hands `tell` each thing that this thread uses meanwhile, once and before its first use.
pub(crate) fn telling_uses<T>(tell: impl Fn(&str) + 'static, body: impl FnOnce() -> T) -> T {
    USAGE.set(Some(Usage {
        seen: HashSet::new(),
        last_call: None,
        is_watching: false,
        tell: Box::new(tell),
    }));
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

pub(crate) fn note_use(word: &str) {
    with_usage(|usage| usage.note(word));
}

pub(super) fn note_call(call: &'static str) {
    with_usage(|usage| {
        usage.note(call);
        let follows_up = usage.last_call.is_some() && FOLLOW_UPS.iter().any(|start| call.starts_with(start));
        if !(follows_up && usage.is_watching || call.starts_with("clRelease")) {
            usage.last_call = Some(call);
        }
    });
}

/// Runs `body`, after which the last call is the one that it is about, and none that only follows that up.
pub(crate) fn watching_call<T>(body: impl FnOnce() -> T) -> T {
    set_watching(true);
    let result = body();
    set_watching(false);
    result
}

fn set_watching(is_watching: bool) {
    with_usage(|usage| {
        if is_watching {
            usage.last_call = None;
        }
        usage.is_watching = is_watching;
    });
}

/// The entry point whose answer the test is most likely looking at.
pub(crate) fn last_call() -> Option<&'static str> {
    with_usage(|usage| usage.last_call)?
}
