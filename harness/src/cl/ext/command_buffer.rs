//! `cl_khr_command_buffer`: creating, finalizing, enqueuing and querying command buffers.

use super::lent::Lent;
use super::{Extension, Flaw, List};
use crate::cl::call::note_release_error;
use crate::cl::{Answer, Ask, CallError, Context, Device, OwnQueue, Query, Queue};
use clproof_extensions::{
    CreateCommandBuffer, EnqueueCommandBuffer, FinalizeCommandBuffer, Function, GetCommandBufferInfo,
    ReleaseCommandBuffer, RetainCommandBuffer,
};
use opencl_sys::cl_command_buffer_khr;
use std::marker::PhantomData;
use std::ptr::null_mut;
use std::rc::Rc;

/// A command buffer. It borrows the memory that the driver does not keep alive for its commands,
/// and answers `clGetCommandBufferInfoKHR` through [`Query`].
pub struct CommandBuffer<'a> {
    pub(super) reference: Rc<Reference>,
    /// Invariant, or a retained copy could record memory that lives less long than the original.
    used: PhantomData<fn(&'a ()) -> &'a ()>,
}

/// One of the driver's references to a command buffer, which the handles of its commands share.
pub(super) struct Reference {
    pub handle: cl_command_buffer_khr,
    pub device: Device,
    pub extension: Extension,
    pub lent: Rc<Lent>,
}

impl Context {
    /// `clCreateCommandBufferKHR` for one queue, with no properties.
    pub fn command_buffer<'a>(&self, queue: &'a OwnQueue) -> Result<CommandBuffer<'a>, CallError> {
        self.create_command_buffer(&[queue.queue()], None, None)
    }

    /// `clCreateCommandBufferKHR` with exactly these arguments. The list's terminator is added; `None` passes NULL.
    pub fn create_command_buffer<'a>(
        &self,
        queues: &[Queue<'_>],
        properties: Option<&[u64]>,
        flaw: Option<Flaw>,
    ) -> Result<CommandBuffer<'a>, CallError> {
        let (extension, lent) =
            (Extension::of::<CreateCommandBuffer>(self.device())?, Rc::new(Lent::default()));
        let handles = List::Queues.handles(queues.iter().map(Queue::handle), flaw);
        let (num_queues, queues) = List::Queues.pass(&handles, flaw);
        let call = CreateCommandBuffer { num_queues, queues, properties: lent.properties(properties) };
        // SAFETY: each queue is live or NULL, the count is within the list, and the properties are terminated.
        let handle = unsafe { extension.create(call) }?;
        lent.take_back();
        Ok(Reference { handle, device: *self.device(), extension, lent }.into())
    }

    /// A command buffer whose handle is NULL, for invalid calls.
    #[doc(hidden)]
    pub fn null_command_buffer<'a>(&self) -> Result<CommandBuffer<'a>, CallError> {
        let extension = Extension::of::<CreateCommandBuffer>(self.device())?;
        Ok(Reference { handle: null_mut(), device: *self.device(), extension, lent: Rc::default() }.into())
    }
}

impl From<Reference> for CommandBuffer<'_> {
    fn from(reference: Reference) -> Self {
        Self { reference: Rc::new(reference), used: PhantomData }
    }
}

impl CommandBuffer<'_> {
    /// The handle as a number, to compare with a query's answer.
    pub fn address(&self) -> usize {
        self.reference.handle.addr()
    }

    /// `clFinalizeCommandBufferKHR`.
    pub fn finalize(&mut self) -> Result<(), CallError> {
        let Reference { handle, extension, .. } = *self.reference;
        // SAFETY: the command buffer is live or NULL.
        unsafe { extension.call(FinalizeCommandBuffer { command_buffer: handle }) }
    }

    /// Another reference to the same command buffer, by `clRetainCommandBufferKHR`.
    pub fn retain(&self) -> Result<Self, CallError> {
        let Reference { handle, device, extension, ref lent } = *self.reference;
        // SAFETY: the command buffer is live or NULL.
        unsafe { extension.call(RetainCommandBuffer { command_buffer: handle }) }?;
        Ok(Reference { handle, device, extension, lent: Rc::clone(lent) }.into())
    }

    /// `clReleaseCommandBufferKHR` of NULL. Any other command buffer is released when it is dropped.
    #[doc(hidden)]
    pub fn release_null(&self) -> Result<(), CallError> {
        // SAFETY: the call has no pointer but NULL.
        unsafe { self.reference.extension.call(ReleaseCommandBuffer::default()) }
    }
}

impl Query for CommandBuffer<'_> {
    fn ask(&self, param_name: u32, ask: Ask) -> Answer {
        let command_buffer = self.reference.handle;
        // SAFETY: the command buffer is live or NULL.
        unsafe {
            self.reference.extension.ask(ask, |param_value_size, param_value, param_value_size_ret| {
                GetCommandBufferInfo {
                    command_buffer,
                    param_name,
                    param_value_size,
                    param_value,
                    param_value_size_ret,
                }
            })
        }
    }
}

impl Queue<'_> {
    /// `clEnqueueCommandBufferKHR`, with this queue as its `queues`.
    pub fn enqueue_command_buffer(&self, commands: &CommandBuffer<'_>) -> Result<(), CallError> {
        self.enqueue_command_buffer_to(&[*self], commands, None)
    }

    /// `clEnqueueCommandBufferKHR` with exactly these `queues`, or NULL for none. This queue gives
    /// only the wait list and the way to wait.
    pub fn enqueue_command_buffer_to(
        &self,
        queues: &[Queue<'_>],
        commands: &CommandBuffer<'_>,
        flaw: Option<Flaw>,
    ) -> Result<(), CallError> {
        self.submit(EnqueueCommandBuffer::SIGNATURE.name, |event| {
            let handles = List::Queues.handles(queues.iter().map(Queue::handle), flaw);
            let events = List::Events.handles(self.wait_list().handles(), flaw);
            let (num_queues, queues) = List::Queues.pass(&handles, flaw);
            let (num_events_in_wait_list, event_wait_list) = List::Events.pass(&events, flaw);
            let call = EnqueueCommandBuffer {
                num_queues,
                queues: queues.cast_mut(),
                command_buffer: commands.reference.handle,
                num_events_in_wait_list,
                event_wait_list,
                event,
            };
            // SAFETY: each object is live or NULL, and each count is within its list.
            unsafe { commands.reference.extension.call(call) }
        })
    }
}

impl Drop for Reference {
    fn drop(&mut self) {
        if !self.handle.is_null() {
            // SAFETY: this is one reference. The driver keeps a command buffer that has yet to finish.
            unsafe { self.extension.call(ReleaseCommandBuffer { command_buffer: self.handle }) }
                .unwrap_or_else(note_release_error);
        }
    }
}
