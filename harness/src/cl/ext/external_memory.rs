//! `cl_khr_external_memory`: acquiring and releasing memory objects.

use super::flaw::operand;
use super::{Extension, Flaw, List};
use crate::cl::{Buffer, CallError, Device, Queue};
use clproof_extensions::{EnqueueAcquireExternalMemObjects, EnqueueReleaseExternalMemObjects, Function};

/// The two commands have the same parameters.
macro_rules! command {
    ($(#[$doc:meta])* $method:ident, $row:ident) => {
        $(#[$doc])*
        /// `device` is the queue's. An empty list is NULL.
        pub fn $method(&self, device: &Device, objects: &[&Buffer], flaw: Option<Flaw>) -> Result<(), CallError> {
            let extension = Extension::of::<$row>(device)?;
            self.submit($row::SIGNATURE.name, |event| {
                let handles = List::Objects.handles(objects.iter().map(|object| object.mem), flaw);
                let events = List::Events.handles(self.wait_list().handles(), flaw);
                let (num_mem_objects, mem_objects) = List::Objects.pass(&handles, flaw);
                let (num_events_in_wait_list, event_wait_list) = List::Events.pass(&events, flaw);
                let command_queue = operand(self.handle(), flaw);
                let call = $row { command_queue, num_mem_objects, mem_objects, num_events_in_wait_list, event_wait_list, event };
                // SAFETY: each object is live or NULL, and each count is within its list.
                unsafe { extension.call(call) }
            })
        }
    };
}

impl Queue<'_> {
    command!(
        /// `clEnqueueAcquireExternalMemObjectsKHR`.
        acquire_external, EnqueueAcquireExternalMemObjects
    );
    command!(
        /// `clEnqueueReleaseExternalMemObjectsKHR`.
        release_external, EnqueueReleaseExternalMemObjects
    );
}
