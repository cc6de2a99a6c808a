//! `cl_khr_command_buffer`: commands that are recorded once and enqueued many times.

use super::Extension;
use crate::cl::call::{list_pointer, note_release_error};
use crate::cl::{Arg, Buffer, CallError, Context, Kernel, OwnQueue, Queue};
use clproof_extensions::{
    CommandCopyBuffer, CommandCopyBufferBefore095, CommandNdRangeKernel, CreateCommandBuffer,
    EnqueueCommandBuffer, FinalizeCommandBuffer, Function, ReleaseCommandBuffer,
};
use opencl_sys::{cl_command_buffer_khr, cl_sync_point_khr};
use std::marker::PhantomData;
use std::ptr::null;

/// A command buffer for one queue. It borrows the objects that its commands use.
pub struct CommandBuffer<'a> {
    handle: cl_command_buffer_khr,
    extension: Extension,
    used: PhantomData<&'a Buffer>,
}

/// Names a recorded command, so that later commands of its command buffer can wait for it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct SyncPoint(cl_sync_point_khr);

impl Context {
    /// `clCreateCommandBufferKHR`, with no properties.
    pub fn command_buffer<'a>(&self, queue: &'a OwnQueue) -> Result<CommandBuffer<'a>, CallError> {
        let (extension, queue) =
            (Extension::of::<CreateCommandBuffer>(self.device())?, queue.queue().handle());
        let call = CreateCommandBuffer { num_queues: 1, queues: &raw const queue, properties: null() };
        // SAFETY: the list has one live queue.
        let handle = unsafe { extension.create(call) }?;
        Ok(CommandBuffer { handle, extension, used: PhantomData })
    }
}

impl<'a> CommandBuffer<'a> {
    /// Sets a kernel's arguments and records a launch, by `clCommandNDRangeKernelKHR`.
    pub fn launch(
        &mut self,
        kernel: &'a Kernel,
        args: &[Arg<'a>],
        global: &[usize],
        after: &[SyncPoint],
    ) -> Result<SyncPoint, CallError> {
        kernel.set_args(args)?;
        let call = |sync_point| CommandNdRangeKernel {
            command_buffer: self.handle,
            kernel: kernel.kernel.get(),
            work_dim: global.len() as u32,
            global_work_size: global.as_ptr(),
            num_sync_points_in_wait_list: after.len() as u32,
            sync_point_wait_list: list_pointer(after).cast(),
            sync_point,
            ..Default::default()
        };
        // SAFETY: the objects are live, and each array has as many entries as its count says.
        unsafe { self.record(call) }
    }

    /// Records a copy, by `clCommandCopyBufferKHR`. Offsets and the size reach the driver unchecked.
    pub fn copy(
        &mut self,
        source: &'a Buffer,
        from: usize,
        target: &'a Buffer,
        to: usize,
        size: usize,
        after: &[SyncPoint],
    ) -> Result<SyncPoint, CallError> {
        macro_rules! call {
            ($signature:ident) => {
                |sync_point| $signature {
                    command_buffer: self.handle,
                    src_buffer: source.mem,
                    dst_buffer: target.mem,
                    src_offset: from,
                    dst_offset: to,
                    size,
                    num_sync_points_in_wait_list: after.len() as u32,
                    sync_point_wait_list: list_pointer(after).cast(),
                    sync_point,
                    ..Default::default()
                }
            };
        }
        // SAFETY: the objects are live, and the wait list has as many entries as its count says.
        unsafe {
            if self.extension.has::<CommandCopyBufferBefore095>() {
                self.record(call!(CommandCopyBufferBefore095))
            } else {
                self.record(call!(CommandCopyBuffer))
            }
        }
    }

    /// `clFinalizeCommandBufferKHR`.
    pub fn finalize(&mut self) -> Result<(), CallError> {
        // SAFETY: the command buffer is live.
        unsafe { self.extension.call(FinalizeCommandBuffer { command_buffer: self.handle }) }
    }

    /// Makes a call that records a command, given where to put its sync-point.
    ///
    /// # Safety
    /// The other pointers among its arguments are valid.
    unsafe fn record<F: Function<Made = ()>>(
        &self,
        call: impl FnOnce(*mut cl_sync_point_khr) -> F,
    ) -> Result<SyncPoint, CallError> {
        let mut sync_point = 0;
        // SAFETY: the sync-point outlives the call, and the caller vouches for the rest.
        unsafe { self.extension.call(call(&raw mut sync_point)) }.map(|()| SyncPoint(sync_point))
    }
}

impl Queue<'_> {
    /// `clEnqueueCommandBufferKHR`.
    pub fn enqueue_command_buffer(&self, commands: &CommandBuffer<'_>) -> Result<(), CallError> {
        self.submit(EnqueueCommandBuffer::SIGNATURE.name, |event| {
            let (mut queue, list) = (self.handle(), self.wait_list());
            let call = EnqueueCommandBuffer {
                num_queues: 1,
                queues: &raw mut queue,
                command_buffer: commands.handle,
                num_events_in_wait_list: list.count(),
                event_wait_list: list.pointer(),
                event,
            };
            // SAFETY: the objects are live, and each list has as many entries as its count says.
            unsafe { commands.extension.call(call) }
        })
    }
}

impl Drop for CommandBuffer<'_> {
    fn drop(&mut self) {
        // SAFETY: this holds the one reference. The driver keeps a command buffer that has yet to finish.
        unsafe { self.extension.call(ReleaseCommandBuffer { command_buffer: self.handle }) }
            .unwrap_or_else(note_release_error);
    }
}
