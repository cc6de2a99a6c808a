//! The worker's side of a crash: it sends the thread's frames, and then dies as it would have anyway.
//!
//! `crash-handler` gives every thread a stack for signals, those of drivers too, so an overflow is seen as well.
//! Walking a damaged stack can fault, and it can wait for the dynamic linker's lock. So the signal is sent
//! first, and the parent goes by that and ends a worker that is stuck here.
#![allow(unsafe_code)]

use super::aside::{Aside, Frame};
use crate::cl::running_call;
use crash_handler::{CrashContext, CrashEventResult, CrashHandler};
use std::borrow::Cow;
use std::ffi::{CStr, c_char, c_void};
use std::sync::atomic::{AtomicBool, Ordering};

const MAX_FRAMES: usize = 64;
/// The stack for signals has only 16 KiB.
const LINE_BYTES: usize = 1024;
/// The longest path or symbol that is sent. Two of them fit in a line.
const MAX_NAME_BYTES: usize = 440;

/// Comes before any driver is loaded: one that handles signals itself then passes on those that it does not expect.
pub(super) fn install() {
    // The first walk sets the unwinder up, which a signal handler could not do.
    walk(|address| drop(frame_at(address)));
    let worker = std::process::id();
    let on_crash = move |context: &CrashContext| {
        // A process that the driver has forked is the driver's affair.
        if std::process::id() == worker {
            report(context.siginfo.ssi_signo as i32);
        }
        CrashEventResult::Handled(false)
    };
    // SAFETY: it allocates nothing, and takes no lock but the dynamic linker's.
    let event = unsafe { crash_handler::make_crash_event(on_crash) };
    if let Ok(handler) = CrashHandler::attach(event) {
        // By default it lets any process attach to one that is crashing.
        handler.set_ptracer(Some(std::os::unix::process::parent_id()));
        std::mem::forget(handler);
    }
}

fn report(signal: i32) {
    static IS_REPORTED: AtomicBool = AtomicBool::new(false);
    // The threads that run a kernel often crash together.
    if !IS_REPORTED.swap(true, Ordering::Relaxed) {
        let room = &mut [0; LINE_BYTES];
        Aside::Crash { signal, call: running_call().map(Cow::Borrowed) }.send(room);
        walk(|address| Aside::Frame(frame_at(address)).send(room));
        Aside::Unwound.send(room);
    }
}

fn walk(mut visit: impl FnMut(*const c_void)) {
    let mut count = 0;
    // SAFETY: only `install` and the first crash come here, one after the other.
    unsafe {
        backtrace::trace_unsynchronized(|frame| {
            if !frame.ip().is_null() {
                visit(frame.ip());
            }
            count += 1;
            count < MAX_FRAMES
        });
    }
}

fn frame_at(address: *const c_void) -> Frame<'static> {
    let Some(found) = look_up(address) else { return Frame::default() };
    let place = |name, start: *mut c_void| Some((name_at(name)?, address.addr().wrapping_sub(start.addr())));
    Frame {
        library: place(found.dli_fname, found.dli_fbase),
        symbol: place(found.dli_sname, found.dli_saddr),
        is_own: look_up(install as *const c_void).is_some_and(|own| own.dli_fbase == found.dli_fbase),
    }
}

fn look_up(address: *const c_void) -> Option<libc::Dl_info> {
    let mut found = std::mem::MaybeUninit::uninit();
    // SAFETY: `dladdr` does not follow the address, and has filled the struct in unless it returns 0.
    unsafe { (libc::dladdr(address, found.as_mut_ptr()) != 0).then(|| found.assume_init()) }
}

/// As much of a name from `dladdr` as is short and UTF-8.
fn name_at(name: *const c_char) -> Option<Cow<'static, str>> {
    // SAFETY: the name is terminated, and its library stays loaded while this thread's stack holds its code.
    let bytes = (!name.is_null()).then(|| unsafe { CStr::from_ptr(name) })?.to_bytes();
    Some(bytes[..bytes.len().min(MAX_NAME_BYTES)].utf8_chunks().next()?.valid().into())
}
