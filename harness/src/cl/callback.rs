//! Functions that a driver calls back, on any thread and at any time.

use super::journal::{self, Entry};
use std::ffi::c_void;
use std::sync::Mutex;

/// What a driver passed to a callback.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Called {
    /// The object's handle, as a number.
    pub object: usize,
    /// An event's `event_command_status`.
    pub status: Option<i32>,
}

type Body = Box<dyn Fn(Called) + Send + Sync>;

/// Every body so far. None is freed, since a faulty driver may call it late or twice.
static BODIES: Mutex<Vec<&'static Body>> = Mutex::new(Vec::new());

/// A function to hand to a driver. It must not panic.
#[derive(Clone, Copy)]
pub struct Callback(&'static Body);

impl Callback {
    /// Keeps `body` for the life of the process.
    pub fn new(body: impl Fn(Called) + Send + Sync + 'static) -> Self {
        let body: &'static Body = Box::leak(Box::new(Box::new(body) as Body));
        BODIES.lock().expect("no holder panics").push(body);
        journal::note(|| Entry::Callback { data: Self(body).user_data().addr() });
        Self(body)
    }

    pub(super) fn user_data(self) -> *mut c_void {
        std::ptr::from_ref(self.0).cast_mut().cast()
    }
}

/// `user_data` is looked up and never followed, so a driver that garbles it only loses the call.
fn run(user_data: *mut c_void, called: Called) {
    let bodies = BODIES.lock().expect("no holder panics");
    let body = bodies.iter().rev().copied().find(|&body| Callback(body).user_data() == user_data);
    drop(bodies);
    if let Some(body) = body {
        journal::note(|| Entry::Called { data: user_data.addr(), status: called.status });
        body(called);
    }
}

/// The `pfn_notify` of builds and destructors.
pub(super) extern "C" fn on_object(object: *mut c_void, user_data: *mut c_void) {
    run(user_data, Called { object: object.addr(), status: None });
}

/// The `pfn_notify` of events.
pub(super) extern "C" fn on_event(event: *mut c_void, status: i32, user_data: *mut c_void) {
    run(user_data, Called { object: event.addr(), status: Some(status) });
}
