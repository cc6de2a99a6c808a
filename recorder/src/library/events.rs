//! The application's events and callbacks, as far as they keep the recorder from waiting.
#![allow(unsafe_code)]

use super::dispatch::EventCallback;
use super::snapshot::Event;
use super::{ByHandle, Handle, by_handle, locked};
use std::cell::Cell;
use std::ffi::c_void;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

/// An event of which the application has so many references.
struct Followed {
    references: usize,
    /// The launch that it stands for. Without one, it is a user event whose status is not yet set.
    launch: Option<Event>,
}

static FOLLOWED: Mutex<ByHandle<Followed>> = by_handle();
/// Most applications never have one, and pay only for reading this.
static HAS_ANY: AtomicBool = AtomicBool::new(false);

thread_local!(static IS_IN_CALLBACK: Cell<bool> = const { Cell::new(false) });

fn follow(event: Handle, launch: Option<Event>) {
    HAS_ANY.store(true, SeqCst);
    locked(&FOLLOWED).insert(event, Followed { references: 1, launch });
}

fn with_followed<T: Default>(body: impl FnOnce(&mut ByHandle<Followed>) -> T) -> T {
    if HAS_ANY.load(SeqCst) { body(&mut locked(&FOLLOWED)) } else { T::default() }
}

pub fn opened(user_event: Handle) {
    follow(user_event, None);
}

pub fn closed(user_event: Handle) {
    with_followed(|all| all.remove(&user_event));
}

/// Gives the application `event`, which answers queries as `launch` does.
pub fn stand_in(event: Event, launch: Event) -> Handle {
    let handle = event.into_handle();
    follow(handle, Some(launch));
    handle
}

/// The event that is to answer a query about this one.
pub fn behind(event: Handle) -> Handle {
    with_followed(|all| Some(all.get(&event)?.launch.as_ref()?.as_list()[0])).unwrap_or(event)
}

pub fn retain(event: Handle) {
    with_followed(|all| _ = all.entry(event).and_modify(|own| own.references += 1));
}

pub fn release(event: Handle) {
    // The launch's event is released only once the lock is given up.
    with_followed(|all| {
        let own = all.get_mut(&event)?;
        own.references -= 1;
        (own.references == 0).then(|| all.remove(&event))
    });
}

/// Whether commands may be waiting for the application itself, or for this very thread.
pub fn may_not_wait() -> bool {
    IS_IN_CALLBACK.get() || with_followed(|all| all.values().any(|own| own.launch.is_none()))
}

/// A callback and its data that call the application's own.
pub fn wrapped(callback: EventCallback, data: *mut c_void) -> (EventCallback, *mut c_void) {
    extern "C" fn outer(event: Handle, status: i32, own: *mut c_void) {
        // SAFETY: it is the box from below, and a callback runs once.
        let (callback, data) = *unsafe { Box::from_raw(own.cast::<(EventCallback, *mut c_void)>()) };
        let was = IS_IN_CALLBACK.replace(true);
        callback(event, status, data);
        IS_IN_CALLBACK.set(was);
    }
    (outer, Box::into_raw(Box::new((callback, data))).cast())
}
