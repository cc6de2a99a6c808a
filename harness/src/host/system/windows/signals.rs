//! What stands for signals: the console's events get the numbers of POSIX, and an exception keeps its own code.
#![allow(unsafe_code)]

use super::{checked, terminate};
use std::io;
use std::process::{Child, ExitStatus};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, mpsc};
use windows_sys::Win32::Foundation::*;
use windows_sys::Win32::System::Console::*;
use windows_sys::Win32::System::Diagnostics::Debug::*;

const SIGHUP: i32 = 1;
pub(crate) const SIGINT: i32 = 2;
const SIGQUIT: i32 = 3;
/// The exit code of a worker that we end.
pub(crate) const SIGKILL: i32 = 9;
const SIGTERM: i32 = 15;
/// These two never come.
pub(crate) const SIGXCPU: i32 = 24;
pub(crate) const SIGXFSZ: i32 = 25;

/// Ctrl-Break and the closing of the console reach the workers too.
pub(crate) const ENDING: [i32; 1] = [STATUS_CONTROL_C_EXIT];

const EXCEPTIONS: [(NTSTATUS, &str); 11] = [
    (STATUS_ACCESS_VIOLATION, "STATUS_ACCESS_VIOLATION"),
    (STATUS_BREAKPOINT, "STATUS_BREAKPOINT"),
    (STATUS_CONTROL_C_EXIT, "STATUS_CONTROL_C_EXIT"),
    (STATUS_DATATYPE_MISALIGNMENT, "STATUS_DATATYPE_MISALIGNMENT"),
    (STATUS_HEAP_CORRUPTION, "STATUS_HEAP_CORRUPTION"),
    (STATUS_ILLEGAL_INSTRUCTION, "STATUS_ILLEGAL_INSTRUCTION"),
    (STATUS_INTEGER_DIVIDE_BY_ZERO, "STATUS_INTEGER_DIVIDE_BY_ZERO"),
    (STATUS_INTEGER_OVERFLOW, "STATUS_INTEGER_OVERFLOW"),
    (STATUS_IN_PAGE_ERROR, "STATUS_IN_PAGE_ERROR"),
    (STATUS_STACK_BUFFER_OVERRUN, "STATUS_STACK_BUFFER_OVERRUN, as from abort"),
    (STATUS_STACK_OVERFLOW, "STATUS_STACK_OVERFLOW"),
];

pub(crate) fn catch_signals(caught: &Arc<AtomicUsize>) -> io::Result<impl Iterator<Item = i32> + use<>> {
    static HEARER: Mutex<Option<(Arc<AtomicUsize>, mpsc::Sender<i32>)>> = Mutex::new(None);

    /// The system starts a thread for it.
    extern "system" fn hear(event: u32) -> i32 {
        let signal = match event {
            CTRL_C_EVENT => SIGINT,
            CTRL_BREAK_EVENT => SIGQUIT,
            CTRL_CLOSE_EVENT => SIGHUP,
            _ => SIGTERM,
        };
        if let Some((caught, sender)) = &*HEARER.lock().unwrap_or_else(PoisonError::into_inner) {
            caught.store(signal as usize, SeqCst);
            let _ = sender.send(signal);
        }
        // After the other events the process is ended as soon as this returns, with its reports unwritten.
        if ![SIGINT, SIGQUIT].contains(&signal) {
            loop {
                std::thread::park();
            }
        }
        TRUE
    }

    let (sender, signals) = mpsc::channel();
    *HEARER.lock().unwrap_or_else(PoisonError::into_inner) = Some((Arc::clone(caught), sender));
    // SAFETY: the handler has the type that is asked for, and any thread may run it.
    checked(unsafe { SetConsoleCtrlHandler(Some(hear), TRUE) })?;
    Ok(signals.into_iter())
}

/// The console sends a child its own events.
pub(crate) fn pass_on(_signal: i32, _: &Child) -> io::Result<()> {
    Ok(())
}

/// The exception that ended a process. Their codes have the top bit set; `exit(-1)` and its like are none.
pub(crate) fn signal_of(status: ExitStatus) -> Option<i32> {
    status.code().filter(|&code| code < -0xffff)
}

pub(crate) fn signal_name(signal: i32) -> String {
    let known = EXCEPTIONS.iter().find(|(code, _)| *code == signal);
    known.map_or(format!("exception {signal:#x}"), |(_, name)| (*name).to_owned())
}

/// An exception that nothing handles is told, and ends the process with its code and without a dialog.
pub(crate) fn on_crash(tell: fn(i32)) {
    static TELL: OnceLock<fn(i32)> = OnceLock::new();

    unsafe extern "system" fn filter(exception: *const EXCEPTION_POINTERS) -> i32 {
        // SAFETY: the system gives a whole record.
        let code = unsafe { (*(*exception).ExceptionRecord).ExceptionCode };
        // An overflow leaves too little of the stack for that.
        TELL.get().filter(|_| code != STATUS_STACK_OVERFLOW).inspect(|tell| tell(code));
        terminate(code);
        EXCEPTION_EXECUTE_HANDLER
    }

    TELL.get_or_init(|| tell);
    // SAFETY: the first only sets flags, and the filter has the type that is asked for.
    unsafe {
        SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX);
        SetUnhandledExceptionFilter(Some(filter));
    }
}
