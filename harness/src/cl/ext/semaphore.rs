//! `cl_khr_semaphore`: creating, signalling, waiting for and querying semaphores.

use super::flaw::operand;
use super::{Extension, Flaw, List};
use crate::cl::call::{list_pointer, note_release_error};
use crate::cl::{Answer, Ask, CallError, Context, Device, Query, Queue};
use clproof_extensions::{
    CreateSemaphoreWithProperties, EnqueueSignalSemaphores, EnqueueWaitSemaphores, Function,
    GetSemaphoreInfo, ReleaseSemaphore, RetainSemaphore,
};
use opencl_sys::cl_semaphore_khr;
use std::ptr::{null, null_mut};

/// A semaphore. It answers `clGetSemaphoreInfoKHR` through [`Query`].
pub struct Semaphore {
    pub(super) handle: cl_semaphore_khr,
    pub(super) device: Device,
    extension: Extension,
}

impl Context {
    /// `clCreateSemaphoreWithPropertiesKHR`. The list's terminator is added; `None` passes NULL.
    pub fn semaphore(&self, properties: Option<&[u64]>, flaw: Option<Flaw>) -> Result<Semaphore, CallError> {
        let extension = Extension::of::<CreateSemaphoreWithProperties>(self.device())?;
        // A second terminator ends the list even if a list within it has taken the first.
        let list = properties.map(|list| [list, &[0, 0]].concat());
        let call = CreateSemaphoreWithProperties {
            context: operand(self.context.get(), flaw),
            sema_props: list.as_ref().map_or(null(), Vec::as_ptr),
        };
        // SAFETY: the context is live or NULL, and the list is terminated.
        let handle = unsafe { extension.create(call) }?;
        Ok(Semaphore { handle, device: *self.device(), extension })
    }

    /// A semaphore whose handle is NULL, for invalid calls.
    #[doc(hidden)]
    pub fn null_semaphore(&self) -> Result<Semaphore, CallError> {
        let extension = Extension::of::<CreateSemaphoreWithProperties>(self.device())?;
        Ok(Semaphore { handle: null_mut(), device: *self.device(), extension })
    }
}

impl Semaphore {
    /// The handle as a number.
    pub fn address(&self) -> usize {
        self.handle.addr()
    }

    /// Another reference to the same semaphore, by `clRetainSemaphoreKHR`.
    pub fn retain(&self) -> Result<Self, CallError> {
        // SAFETY: the semaphore is live or NULL.
        unsafe { self.extension.call(RetainSemaphore { sema_object: self.handle }) }
            .map(|()| Self { ..*self })
    }

    /// `clReleaseSemaphoreKHR` of NULL. Any other semaphore is released when it is dropped.
    #[doc(hidden)]
    pub fn release_null(&self) -> Result<(), CallError> {
        // SAFETY: the call has no pointer but NULL.
        unsafe { self.extension.call(ReleaseSemaphore::default()) }
    }
}

impl Query for Semaphore {
    fn ask(&self, param_name: u32, ask: Ask) -> Answer {
        let sema_object = self.handle;
        // SAFETY: the semaphore is live or NULL.
        unsafe {
            self.extension.ask(ask, |param_value_size, param_value, param_value_size_ret| GetSemaphoreInfo {
                sema_object,
                param_name,
                param_value_size,
                param_value,
                param_value_size_ret,
            })
        }
    }
}

impl Drop for Semaphore {
    fn drop(&mut self) {
        if !self.handle.is_null() {
            // SAFETY: this is one reference. The driver keeps a semaphore that unfinished commands use.
            unsafe { self.extension.call(ReleaseSemaphore { sema_object: self.handle }) }
                .unwrap_or_else(note_release_error);
        }
    }
}

/// The two commands have the same parameters.
macro_rules! command {
    ($(#[$doc:meta])* $method:ident, $row:ident) => {
        $(#[$doc])*
        /// `payloads` has one for each semaphore, or is empty for NULL.
        ///
        /// # Panics
        /// If there is no semaphore. [`Flaw::ZeroCount`] makes that call.
        pub fn $method(&self, semaphores: &[&Semaphore], payloads: &[u64], flaw: Option<Flaw>) -> Result<(), CallError> {
            assert!(payloads.is_empty() || payloads.len() == semaphores.len(), "a payload for each semaphore");
            self.submit($row::SIGNATURE.name, |event| {
                let handles = List::Objects.handles(semaphores.iter().map(|semaphore| semaphore.handle), flaw);
                let events = List::Events.handles(self.wait_list().handles(), flaw);
                let (num_sema_objects, sema_objects) = List::Objects.pass(&handles, flaw);
                let (num_events_in_wait_list, event_wait_list) = List::Events.pass(&events, flaw);
                let call = $row {
                    command_queue: operand(self.handle(), flaw),
                    num_sema_objects,
                    sema_objects,
                    sema_payload_list: list_pointer(payloads),
                    num_events_in_wait_list,
                    event_wait_list,
                    event,
                };
                // SAFETY: each object is live or NULL, and each count is within its lists.
                unsafe { semaphores[0].extension.call(call) }
            })
        }
    };
}

impl Queue<'_> {
    command!(
        /// `clEnqueueSignalSemaphoresKHR`.
        signal_semaphores, EnqueueSignalSemaphores
    );
    command!(
        /// `clEnqueueWaitSemaphoresKHR`. It may block until the semaphores are signalled.
        wait_semaphores, EnqueueWaitSemaphores
    );
}
