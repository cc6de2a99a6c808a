//! The worker's side of a crash: it sends the thread's frames, and then dies as it would have anyway.
//! A worker that hangs is asked for its frames in the same form.
//!
//! `crash-handler` gives every thread a stack for signals, those of drivers too, so an overflow is seen as well.
//! Walking a damaged stack can fault, and it can wait for the dynamic linker's lock. So the signal is sent
//! first, and the parent goes by that and ends a worker that is stuck here.
#![allow(unsafe_code)]

use super::aside::{Aside, Frame};
use crate::cl::running_call;
use crash_handler::{CrashContext, CrashEventResult, CrashHandler};
use rustix::process::{Pid, Signal, kill_process};
use std::borrow::Cow;
use std::ffi::{CStr, c_char, c_int, c_void};
use std::mem::transmute;
use std::ptr::{null, null_mut};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize, Ordering};

const MAX_FRAMES: usize = 64;
/// The stack for signals has only 16 KiB.
const LINE_BYTES: usize = 1024;
/// The longest path or symbol that is sent. Two of them fit in a line.
const MAX_NAME_BYTES: usize = 440;

/// It has a worker say where it is. A process that has no handler for this signal ignores it.
const WHERE: Signal = Signal::URG;

type InfoHandler = extern "C" fn(c_int, *mut libc::siginfo_t, *mut c_void);

static WORKER: AtomicU32 = AtomicU32::new(0);
static OWN_ON_ABORT: AtomicUsize = AtomicUsize::new(0);
/// A driver's handler, and whether it is an [`InfoHandler`].
static DRIVER_ON_ABORT: OnceLock<(usize, bool)> = OnceLock::new();

/// Comes before any driver is loaded: one that handles signals itself then passes on those that it does not expect.
pub(super) fn install() {
    // The first walk sets the unwinder up, which a signal handler could not do.
    walk(drop);
    WORKER.store(std::process::id(), Ordering::Relaxed);
    let on_crash = |context: &CrashContext| {
        let signal = context.siginfo.ssi_signo as i32;
        report(signal);
        // A fault comes again when its instruction does, but the thread would go on after a trap.
        if signal == libc::SIGTRAP {
            let _ = signal_hook::low_level::raise(signal);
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
    OWN_ON_ABORT.store(abort_action().sa_sigaction, Ordering::Relaxed);
    // SAFETY: as for a crash.
    let _ = unsafe { signal_hook::low_level::register(WHERE.as_raw(), || report(WHERE.as_raw())) };
}

/// For the parent. Linux gives the signal to the worker's first thread, which runs the tests. Returns whether it was sent.
pub(super) fn ask_for_frames(worker: &std::process::Child) -> bool {
    kill_process(Pid::from_child(worker), WHERE).is_ok()
}

/// Takes over from a handler of SIGABRT that a driver has set, as LLVM does. When such a handler returns, `abort`
/// ends the process without calling ours.
pub(super) fn follow_driver() {
    if DRIVER_ON_ABORT.get().is_some() {
        return;
    }
    let mut action = abort_action();
    if ![OWN_ON_ABORT.load(Ordering::Relaxed), libc::SIG_DFL, libc::SIG_IGN].contains(&action.sa_sigaction) {
        DRIVER_ON_ABORT.get_or_init(|| (action.sa_sigaction, action.sa_flags & libc::SA_SIGINFO != 0));
        action.sa_sigaction = on_abort as InfoHandler as usize;
        action.sa_flags |= libc::SA_SIGINFO;
        // SAFETY: the handler has the type that the flag asks for.
        unsafe { libc::sigaction(libc::SIGABRT, &raw const action, null_mut()) };
    }
}

fn abort_action() -> libc::sigaction {
    // SAFETY: zeros are a valid value of the struct, and with no new action the call only fills it in.
    unsafe {
        let mut action = std::mem::zeroed();
        libc::sigaction(libc::SIGABRT, null(), &raw mut action);
        action
    }
}

/// The driver's handler comes first, since one that recovers never returns.
extern "C" fn on_abort(signal: c_int, info: *mut libc::siginfo_t, context: *mut c_void) {
    match DRIVER_ON_ABORT.get() {
        // SAFETY: the driver has set this function with SA_SIGINFO, which gives it this type.
        Some(&(handler, true)) => unsafe { transmute::<usize, InfoHandler>(handler)(signal, info, context) },
        // SAFETY: the driver has set it without.
        Some(&(handler, false)) => unsafe { transmute::<usize, extern "C" fn(c_int)>(handler)(signal) },
        None => {}
    }
    report(signal);
}

fn report(signal: i32) {
    static IS_REPORTED: AtomicBool = AtomicBool::new(false);
    // A process that the driver has forked is the driver's affair. The threads of a kernel often crash together.
    if std::process::id() == WORKER.load(Ordering::Relaxed) && !IS_REPORTED.swap(true, Ordering::Relaxed) {
        let room = &mut [0; LINE_BYTES];
        Aside::Crash { signal, call: running_call().map(Cow::Borrowed) }.send(room);
        walk(|frame| Aside::Frame(frame).send(room));
        Aside::Unwound.send(room);
    }
}

fn walk(mut visit: impl FnMut(Frame<'static>)) {
    // The first frame that is not ours is the code by which a signal handler returns.
    let (mut count, mut handler_return, mut is_interrupted) = (0, None, false);
    let step = |frame: &backtrace::Frame| {
        let address = frame.ip();
        if address.is_null() {
            return false;
        }
        // Other frames give where their call returns to, which may lie in the next function.
        let frame = frame_at(address.wrapping_byte_sub(usize::from(!is_interrupted)));
        is_interrupted = !frame.is_own && *handler_return.get_or_insert(address) == address;
        visit(frame);
        count += 1;
        count < MAX_FRAMES
    };
    // SAFETY: only `install` and the first report come here, one after the other.
    unsafe { backtrace::trace_unsynchronized(step) };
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
