//! Entry points that `cl3` does not offer, or that a platform gives by name.
#![allow(unsafe_code)]

use super::call::{CallError, call, loader, raw, status};
use super::call_log::log_call;
use super::running::Running;
use super::{Kernel, Platform, Queue};
use crate::host::system;
use cl3::error_codes::DLOPEN_FUNCTION_NOT_AVAILABLE;
use dlopen2::raw::Library;
use opencl_sys::cl_command_queue;
use std::ffi::{CString, c_char, c_void};
use std::ptr::null;
use std::sync::LazyLock;

type SetQueueProperty = unsafe extern "C" fn(cl_command_queue, u64, u32, *mut u64) -> i32;
type FunctionAddress = unsafe extern "C" fn(*const c_char) -> *mut c_void;

/// The loader that `cl3` has opened, which is known by this name wherever it lies.
static LOADER: LazyLock<Option<Library>> =
    LazyLock::new(|| loader().ok().and_then(|_| Library::open(system::LOADER).ok()));

/// # Safety
/// `F` is the type of a pointer to the entry point.
unsafe fn exported<F>(call: &'static str) -> Result<F, CallError> {
    // SAFETY: the caller vouches for the type, and the library is never closed.
    let function = LOADER.as_ref().and_then(|library| unsafe { library.symbol(call) }.ok());
    function.inspect(|_| log_call(call)).ok_or(CallError::new(call, DLOPEN_FUNCTION_NOT_AVAILABLE))
}

pub(super) fn loader_has(call: &str) -> bool {
    // SAFETY: the address is not used.
    LOADER.as_ref().is_some_and(|library| unsafe { library.symbol::<*const c_void>(call) }.is_ok())
}

impl Platform {
    /// Whether `clGetExtensionFunctionAddressForPlatform` gives an address for this name.
    pub fn has_function(&self, name: &str) -> Result<bool, CallError> {
        Ok(!self.function(name)?.is_null())
    }

    /// Whether `clGetExtensionFunctionAddress`, of OpenCL 1.0, gives an address for this name.
    pub fn any_has_function(name: &str) -> Result<bool, CallError> {
        let name = CString::new(name).expect("a name holds no NUL");
        let call = "clGetExtensionFunctionAddress";
        // SAFETY: the type is the specification's.
        let function = unsafe { exported::<FunctionAddress>(call) }?;
        let running = Running::with(call, &["func_name"], &[name.as_ptr().into()]);
        // SAFETY: the name is terminated.
        Ok(!running.end(unsafe { function(name.as_ptr()) }).is_null())
    }

    pub(super) fn function(&self, name: &str) -> Result<*mut c_void, CallError> {
        let name = CString::new(name).expect("a name holds no NUL");
        raw!(clGetExtensionFunctionAddressForPlatform(self.0, name.as_ptr()))
    }
}

impl Queue<'_> {
    /// `clSetCommandQueueProperty`, of OpenCL 1.0. It gives `old_properties`.
    pub fn set_property(&self, properties: u64, enable: bool) -> Result<u64, CallError> {
        let (call, mut old) = ("clSetCommandQueueProperty", u64::MAX);
        // SAFETY: the type is the specification's.
        let function = unsafe { exported::<SetQueueProperty>(call) }?;
        let (queue, enable, place) = (self.handle(), u32::from(enable), &raw mut old);
        let names = &["command_queue", "properties", "enable", "old_properties"];
        let running =
            Running::with(call, names, &[queue.into(), properties.into(), enable.into(), place.into()]);
        // SAFETY: the queue is live, and so is `old`.
        let code = running.end(unsafe { function(queue, properties, enable, place) });
        status(call, code).map(|()| old)
    }

    /// `clGetKernelSuggestedLocalWorkSize`, of OpenCL 3.1.
    pub fn suggested_local_size(&self, kernel: &Kernel, global: &[usize]) -> Result<Vec<usize>, CallError> {
        let (mut local, dimensions) = (vec![0; global.len()], global.len() as u32);
        let (kernel, global, out) = (kernel.kernel.get(), global.as_ptr(), local.as_mut_ptr());
        call!(clGetKernelSuggestedLocalWorkSize(self.handle(), kernel, dimensions, null(), global, out))?;
        Ok(local)
    }
}
