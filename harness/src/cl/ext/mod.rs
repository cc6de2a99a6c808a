//! Safe calls of extension functions: one file an extension. The signatures are in `clproof-extensions`.
#![allow(unsafe_code)]

mod buffer_device_address;
mod command_buffer;
mod external_memory;
mod external_semaphore;
mod flaw;
mod lent;
mod mutable_dispatch;
mod recording;
mod semaphore;
mod suggested_local_work_size;
mod unified_shared_memory;

pub use command_buffer::CommandBuffer;
pub use external_semaphore::SemaphoreFd;
pub use flaw::{Flaw, List};
pub use mutable_dispatch::{MutableCommand, Update};
pub use recording::{Command, Recording, SyncPoint};
pub use semaphore::Semaphore;
pub use unified_shared_memory::{UnifiedMemory, Usm, UsmKind};

use super::call::{CallError, UNSET, created, status};
use super::call_log::log_call;
use super::running::Running;
use super::{Answer, Ask, Device, Platform};
use clproof_extensions::{Function, Signature, Version, reported};
use std::ffi::c_void;
use std::ptr::NonNull;

/// An extension as one device reports it, which decides the signatures of its functions.
#[derive(Clone, Copy)]
struct Extension {
    name: &'static str,
    platform: Platform,
    version: Option<Version>,
}

impl Extension {
    /// The extension that `F` belongs to.
    fn of<F: Function>(device: &Device) -> Result<Self, CallError> {
        let Signature { name: call, extension: name, .. } = F::SIGNATURE;
        if !device.has_extension(name)? {
            return Err(CallError::no_signature(call, format!("needs {name}")));
        }
        Ok(Self { name, platform: device.platform, version: device.extension_version(name)? })
    }

    /// Whether the device's version has the function with this signature.
    fn has<F: Function>(&self) -> bool {
        F::SIGNATURE.extension == self.name && F::SIGNATURE.covers(self.version)
    }

    fn address<F: Function>(&self) -> Result<NonNull<c_void>, CallError> {
        let call = F::SIGNATURE.name;
        if !self.has::<F>() {
            let reason = format!("needs a known signature of {call}; {}", reported(self.name, self.version));
            return Err(CallError::no_signature(call, reason));
        }
        NonNull::new(self.platform.function(call)?).ok_or_else(|| {
            CallError::malformed(
                "clGetExtensionFunctionAddressForPlatform",
                format!("it gave NULL for {call}"),
            )
        })
    }

    /// Calls a function that returns its code.
    ///
    /// # Safety
    /// The pointers among the arguments are valid as the extension demands.
    unsafe fn call<F: Function<Made = ()>>(&self, call: F) -> Result<(), CallError> {
        let (address, mut code) = (self.address::<F>()?, UNSET);
        log_call(F::SIGNATURE.name);
        let running = Running::with(F::SIGNATURE.name, F::PARAMETERS, call.arguments().as_ref());
        // SAFETY: `address` has checked the version, and the caller vouches for the arguments.
        unsafe { call.call(address, &mut code) };
        status(F::SIGNATURE.name, running.end(code))
    }

    /// Makes a query, given `param_value_size`, `param_value` and `param_value_size_ret`.
    ///
    /// # Safety
    /// Its other arguments are valid as the extension demands.
    unsafe fn ask<F: Function<Made = ()>>(
        &self,
        ask: Ask,
        call: impl FnOnce(usize, *mut c_void, *mut usize) -> F,
    ) -> Answer {
        Answer::of(F::SIGNATURE.name, ask, |size, value, size_ret| {
            // SAFETY: `Answer` owns the memory of these three, and the caller vouches for the rest.
            unsafe { self.call(call(size, value, size_ret)) }.map(|()| opencl_sys::CL_SUCCESS)
        })
    }

    /// Calls a function that returns a pointer and takes `errcode_ret` last.
    ///
    /// # Safety
    /// As for [`call`](Self::call).
    unsafe fn create<F: Function<Made = *mut c_void>>(&self, call: F) -> Result<*mut c_void, CallError> {
        let (address, mut code) = (self.address::<F>()?, UNSET);
        log_call(F::SIGNATURE.name);
        let running = Running::with(F::SIGNATURE.name, F::PARAMETERS, call.arguments().as_ref());
        // SAFETY: as in `call`.
        let made = unsafe { call.call(address, &mut code) };
        running.end_with(&format!("{}, {made:p}", super::code_name(code)));
        created(F::SIGNATURE.name, made, code)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use clproof_extensions::{CommandCopyBuffer, GetKernelSuggestedLocalWorkSize};

    #[test]
    fn no_address_is_given_for_another_signature() {
        let at = |version| Extension {
            name: "cl_khr_command_buffer",
            platform: Platform(std::ptr::null_mut()),
            version,
        };
        for (version, words) in [
            (Some((0, 9, 4)), "the device has cl_khr_command_buffer 0.9.4"),
            (Some((2, 0, 0)), "the device has cl_khr_command_buffer 2.0.0"),
            (None, "the device gives no version of cl_khr_command_buffer"),
        ] {
            let error = at(version).address::<CommandCopyBuffer>().unwrap_err();
            assert!(error.has_no_signature());
            assert_eq!(error.detail, format!("needs a known signature of clCommandCopyBufferKHR; {words}"));
        }
        assert!(!at(Some((1, 0, 0))).has::<GetKernelSuggestedLocalWorkSize>());
    }
}
