//! Calling the loader's entry points, and what comes back when they refuse.

use super::call_log::log_call;
use super::running::{Returned, Running};
use cl3::error_codes::DLOPEN_FUNCTION_NOT_AVAILABLE;
use opencl_sys::{CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_OUT_OF_HOST_MEMORY, CL_OUT_OF_RESOURCES, CL_SUCCESS};
use std::cell::RefCell;
use std::ffi::c_void;
use std::ops::Deref;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// The codes by which a driver may run out of memory.
pub(crate) const OUT_OF_MEMORY: [i32; 3] =
    [CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_OUT_OF_RESOURCES, CL_OUT_OF_HOST_MEMORY];

/// An OpenCL call that did not succeed.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{} from {call}{}{detail}", if *.gave_no_success { "a malformed result".into() } else { code_name(*.code) }, if .detail.is_empty() { "" } else { ": " })]
#[non_exhaustive]
pub struct CallError {
    /// The entry point.
    pub call: &'static str,
    /// What it returned. `CL_SUCCESS` here means that its result was malformed.
    pub code: i32,
    /// A build log, or how the result was malformed. Often empty.
    pub detail: String,
    /// Whether the call whose result is malformed gave another code than `CL_SUCCESS`, or none.
    pub(crate) gave_no_success: bool,
}

impl CallError {
    pub(super) fn new(call: &'static str, code: i32) -> Self {
        Self { call, code, detail: String::new(), gave_no_success: false }
    }

    pub(super) fn malformed(call: &'static str, detail: impl Into<String>) -> Self {
        Self { detail: detail.into(), ..Self::new(call, CL_SUCCESS) }
    }

    /// A refusal that is malformed, so that its code must not pass for the right one.
    pub(super) fn malformed_refusal(call: &'static str, detail: impl Into<String>) -> Self {
        Self { gave_no_success: true, ..Self::malformed(call, detail) }
    }

    pub(super) fn no_signature(call: &'static str, reason: String) -> Self {
        Self { detail: reason, ..Self::new(call, NO_SIGNATURE) }
    }

    /// Whether an extension function was not called, since the device lacks the extension or has it in a
    /// version whose signatures are not known. `detail` says which. With `?`, it makes a test a skip.
    pub fn has_no_signature(&self) -> bool {
        self.code == NO_SIGNATURE
    }

    /// Whether the call was not made, since the OpenCL loader is older than the entry point.
    pub fn is_unknown_to_loader(&self) -> bool {
        self.code == DLOPEN_FUNCTION_NOT_AVAILABLE
    }

    /// Whether this is one of the three codes by which a driver may run out of memory.
    pub fn is_out_of_memory(&self) -> bool {
        OUT_OF_MEMORY.contains(&self.code)
    }
}

/// The code of a call that was not made for want of a signature. No OpenCL code is positive.
const NO_SIGNATURE: i32 = 0x5a5a_5a5b;

/// The specification's name for an error code, or its number where it has none.
pub fn code_name(code: i32) -> String {
    match cl3::error_codes::error_text(code) {
        _ if code == NO_SIGNATURE => "no answer".to_owned(),
        "UNKNOWN_ERROR" => format!("error {code}"),
        name => name.to_owned(),
    }
}

/// The OpenCL loader, or why it cannot be opened.
pub(crate) fn loader() -> Result<&'static cl3::OpenClRuntime, String> {
    cl3::load_library().as_ref().map_err(ToString::to_string)
}

pub(super) fn status(call: &'static str, code: i32) -> Result<(), CallError> {
    if code == CL_SUCCESS { Ok(()) } else { Err(CallError::new(call, code)) }
}

/// Makes a call through `cl3`, which gives `None` where the loader lacks the entry point.
pub(super) fn made<T: Returned>(
    call: &'static str,
    argument_count: usize,
    make: impl FnOnce(&cl3::OpenClRuntime, &Running) -> Option<T>,
) -> Result<T, CallError> {
    let (api, running) = started(call, argument_count)?;
    let result = make(api, &running);
    ended(call, running, result)
}

fn started(call: &'static str, count: usize) -> Result<(&'static cl3::OpenClRuntime, Running), CallError> {
    log_call(call);
    let api = loader().map_err(|_| CallError::new(call, DLOPEN_FUNCTION_NOT_AVAILABLE))?;
    Ok((api, Running::start(call, count)))
}

fn ended<T: Returned>(call: &'static str, running: Running, result: Option<T>) -> Result<T, CallError> {
    let Some(result) = result else {
        running.end_with("not made: the loader lacks this entry point");
        return Err(CallError::new(call, DLOPEN_FUNCTION_NOT_AVAILABLE));
    };
    Ok(running.end(result))
}

/// Calls an entry point and gives its raw result. The caller keeps the pointers valid.
macro_rules! raw {
    ($name:ident($($arg:expr),* $(,)?)) => {
        $crate::cl::call::made(stringify!($name), <[&str]>::len(&[$(stringify!($arg)),*]), |api, _running| {
            api.$name($(_running.pass($arg)),*)
        })
    };
}

/// Calls an entry point that returns its code.
macro_rules! call {
    ($name:ident($($arg:expr),* $(,)?)) => {
        $crate::cl::call::raw!($name($($arg),*))
            .and_then(|code| $crate::cl::call::status(stringify!($name), code))
    };
}

/// Calls an entry point that returns a pointer and takes `errcode_ret` last.
macro_rules! create {
    ($name:ident($($arg:expr),* $(,)?)) => {{
        let mut code = $crate::cl::call::UNSET;
        $crate::cl::call::raw!($name($($arg),*, &raw mut code))
            .and_then(|pointer| $crate::cl::call::created(stringify!($name), pointer, code))
    }};
}

pub(super) use {call, create, raw};

/// No OpenCL code is positive, so this shows an `errcode_ret` that was never written.
pub(super) const UNSET: i32 = 0x5a5a_5a5a;

pub(super) fn created<T>(call: &'static str, pointer: *mut T, code: i32) -> Result<*mut T, CallError> {
    match (code, pointer.is_null()) {
        (CL_SUCCESS, false) => Ok(pointer),
        (CL_SUCCESS, true) => Err(CallError::malformed(call, "it returned NULL")),
        (UNSET, _) => Err(CallError::malformed_refusal(call, "it left errcode_ret unwritten")),
        (_, true) => Err(CallError::new(call, code)),
        // A link that has begun gives a program, even if it fails.
        (opencl_sys::CL_LINK_PROGRAM_FAILURE, false) if call == "clLinkProgram" => {
            Err(CallError::new(call, code))
        }
        (_, false) => Err(CallError::malformed_refusal(
            call,
            format!("it set {} but did not return NULL", code_name(code)),
        )),
    }
}

/// A list as OpenCL takes it: NULL if it is empty.
pub(super) fn list_pointer<T>(list: &[T]) -> *const T {
    if list.is_empty() { std::ptr::null() } else { list.as_ptr() }
}

thread_local! {
    static RELEASE_ERRORS: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

/// Keeps an error from a destructor, which has no caller to return it to.
pub(super) fn note_release_error(error: impl ToString) {
    RELEASE_ERRORS.with_borrow_mut(|errors| errors.push(error.to_string()));
}

/// The errors that destructors have met since the last call.
pub(crate) fn take_release_errors() -> Vec<String> {
    RELEASE_ERRORS.take()
}

/// An `opencl3` type, and the entry point that its destructor calls.
pub(super) trait Released {
    const BY: &'static str;

    fn handle(&self) -> *mut c_void;
}

impl Released for opencl3::context::Context {
    const BY: &'static str = "clReleaseContext";

    fn handle(&self) -> *mut c_void {
        self.get()
    }
}

impl Released for opencl3::command_queue::CommandQueue {
    const BY: &'static str = "clReleaseCommandQueue";

    fn handle(&self) -> *mut c_void {
        self.get()
    }
}

impl Released for opencl3::kernel::Kernel {
    const BY: &'static str = "clReleaseKernel";

    fn handle(&self) -> *mut c_void {
        self.get()
    }
}

impl Released for opencl3::event::Event {
    const BY: &'static str = "clReleaseEvent";

    fn handle(&self) -> *mut c_void {
        self.get()
    }
}

/// An `opencl3` object. Its destructor panics when the release fails; this one notes the error.
pub(super) struct Owned<T: Released>(Option<T>);

impl<T: Released> Owned<T> {
    pub(super) fn new(object: T) -> Self {
        Self(Some(object))
    }
}

impl<T: Released> Deref for Owned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0.as_ref().expect("only the destructor takes the object")
    }
}

impl<T: Released> Drop for Owned<T> {
    fn drop(&mut self) {
        log_call(T::BY);
        let running = Running::start(T::BY, 1);
        running.pass(T::handle(self));
        match catch_unwind(AssertUnwindSafe(|| drop(self.0.take()))) {
            Ok(()) => _ = running.end(CL_SUCCESS),
            Err(panic) => {
                let error = crate::text::panic_text(&*panic);
                running.end_with(&error);
                note_release_error(error);
            }
        }
    }
}
