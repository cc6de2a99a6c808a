//! `cl_intel_unified_shared_memory`: memory that the host, commands and kernels name by pointers.

use super::{Extension, Flaw, List};
use crate::cl::call::{list_pointer, note_release_error};
use crate::cl::query::Family;
use crate::cl::{Answer, Ask, CallError, Context, HostMemory, Kernel, Query, Queue, SvmPointer};
use clproof_extensions::{
    DeviceMemAlloc, EnqueueMemAdvise, EnqueueMemFill, EnqueueMemcpy, EnqueueMigrateMem, Function,
    GetMemAllocInfo, HostMemAlloc, MemBlockingFree, MemFree, SetKernelArgMemPointer, SharedMemAlloc,
};
use opencl_sys::{CL_SUCCESS, cl_context};
use std::ffi::c_void;
use std::ptr::{null_mut, without_provenance};

/// Who owns an allocation of unified shared memory.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum UsmKind {
    /// `clHostMemAllocINTEL`.
    Host,
    /// `clDeviceMemAllocINTEL`. The host reaches it only through commands.
    Device,
    /// `clSharedMemAllocINTEL` for the context's device.
    Shared,
    /// `clSharedMemAllocINTEL` with a NULL device.
    CrossDevice,
}

/// The extension's functions, for one context.
#[derive(Clone, Copy)]
pub struct UnifiedMemory<'a> {
    context: &'a Context,
    extension: Extension,
    flaw: Option<Flaw>,
}

/// An allocation of unified shared memory. Dropping it waits for the context's queues, and frees it.
pub struct Usm<'a> {
    functions: UnifiedMemory<'a>,
    kind: UsmKind,
    pointer: *mut c_void,
    size: usize,
}

/// Enqueues a command, given its row and the arguments beside the queue, the wait list and the event.
macro_rules! enqueue {
    ($functions:expr, $queue:expr, $row:ident { $($arguments:tt)* }) => {
        $queue.submit($row::SIGNATURE.name, |event| {
            let events = List::Events.handles($queue.wait_list().handles(), $functions.flaw);
            let (num_events_in_wait_list, event_wait_list) = List::Events.pass(&events, $functions.flaw);
            let command_queue = $functions.unless(Flaw::NullOperand, $queue.handle());
            let call = $row { command_queue, num_events_in_wait_list, event_wait_list, event, $($arguments)* };
            // SAFETY: `lent` has checked each range, and keeps host memory until the queue is finished.
            // Every other pointer is live or NULL, and the extension gives an error for each NULL.
            unsafe { $functions.extension.call(call) }
        })
    };
}

impl Context {
    /// The functions of `cl_intel_unified_shared_memory`.
    pub fn unified_memory(&self) -> Result<UnifiedMemory<'_>, CallError> {
        Ok(UnifiedMemory { context: self, extension: Extension::of::<MemFree>(self.device())?, flaw: None })
    }
}

impl<'a> UnifiedMemory<'a> {
    /// The same functions, whose calls all have a flaw.
    pub fn flawed(self, flaw: Flaw) -> Self {
        Self { flaw: Some(flaw), ..self }
    }

    /// Allocates memory. The terminator of `properties` is added, and `None` passes NULL.
    pub fn allocate(
        self,
        kind: UsmKind,
        properties: Option<&[u64]>,
        size: usize,
        alignment: u32,
    ) -> Result<Usm<'a>, CallError> {
        assert!(properties.is_none_or(|list| list.len().is_multiple_of(2)), "a value for each property");
        let list = properties.map(|list| [list, &[0]].concat()).unwrap_or_default();
        let (extension, context, properties) = (self.extension, self.handle(), list_pointer(&list));
        let own = self.unless(Flaw::NullDevice, self.context.device().id);
        let device = if kind == UsmKind::CrossDevice { null_mut() } else { own };
        // SAFETY: the handles are live or NULL, and the list has its terminator.
        let pointer = unsafe {
            match kind {
                UsmKind::Host => extension.create(HostMemAlloc { context, properties, size, alignment }),
                UsmKind::Device => {
                    extension.create(DeviceMemAlloc { context, device, properties, size, alignment })
                }
                _ => extension.create(SharedMemAlloc { context, device, properties, size, alignment }),
            }
        }?;
        Ok(Usm { functions: Self { flaw: None, ..self }, kind, pointer, size })
    }

    /// Frees NULL, by `clMemBlockingFreeINTEL` or `clMemFreeINTEL`.
    #[doc(hidden)]
    pub fn free_null(self, blocking: bool) -> Result<(), CallError> {
        // SAFETY: NULL may be freed.
        unsafe { self.free(null_mut(), blocking) }
    }

    /// Frees a pointer that no allocation can have returned: the one 128 bytes after `at`.
    #[doc(hidden)]
    pub fn free_inside(self, at: SvmPointer<'_>, blocking: bool) -> Result<(), CallError> {
        // SAFETY: the pointer lies inside live memory, so the extension has the call refused.
        unsafe { self.free(at.plus(128).spanning(1), blocking) }
    }

    /// Answers `clGetMemAllocInfoINTEL` for any address.
    pub fn info(self, address: usize) -> impl Query {
        Family(move |param_name, ask: Ask| {
            Answer::of(
                GetMemAllocInfo::SIGNATURE.name,
                ask,
                |param_value_size, param_value, param_value_size_ret| {
                    let (context, ptr) = (self.handle(), without_provenance(address));
                    let call = GetMemAllocInfo {
                        context,
                        ptr,
                        param_name,
                        param_value_size,
                        param_value,
                        param_value_size_ret,
                    };
                    // SAFETY: the driver does not follow `ptr`, and `Answer` owns the other pointers.
                    unsafe { self.extension.call(call) }.map(|()| CL_SUCCESS)
                },
            )
        })
    }

    /// `clSetKernelArgMemPointerINTEL`. The memory must outlive the launches.
    pub fn set_arg(self, kernel: &Kernel, index: u32, at: SvmPointer<'_>) -> Result<(), CallError> {
        let kernel = self.unless(Flaw::NullOperand, kernel.kernel.get());
        // SAFETY: the kernel is live or NULL, and the call only keeps the pointer.
        unsafe {
            self.extension.call(SetKernelArgMemPointer {
                kernel,
                arg_index: index,
                arg_value: at.spanning(0),
            })
        }
    }

    /// `clEnqueueMemcpyINTEL`.
    pub fn copy(
        self,
        queue: Queue<'_>,
        to: SvmPointer<'_>,
        from: SvmPointer<'_>,
        size: usize,
    ) -> Result<(), CallError> {
        let (dst_ptr, src_ptr) = (to.lent(&queue, size), from.lent(&queue, size));
        enqueue!(self, queue, EnqueueMemcpy { blocking: queue.blocking(), dst_ptr, src_ptr, size })
    }

    /// `clEnqueueMemFillINTEL`. The pattern's memory is overwritten as soon as the call returns, as is allowed.
    pub fn fill(
        self,
        queue: Queue<'_>,
        to: SvmPointer<'_>,
        pattern: &[u8],
        size: usize,
    ) -> Result<(), CallError> {
        let (passing, pattern_size) = (HostMemory::new(pattern, 0), pattern.len());
        let (dst_ptr, pattern) = (to.lent(&queue, size), self.unless(Flaw::NullPattern, passing.pointer()));
        let enqueued = enqueue!(self, queue, EnqueueMemFill { dst_ptr, pattern, pattern_size, size });
        passing.write(0, &vec![0x3d; pattern_size]);
        // A driver that reads the pattern late then gives wrong bytes, and does not crash.
        queue.hold(&passing);
        enqueued
    }

    /// `clEnqueueMigrateMemINTEL`.
    pub fn migrate(
        self,
        queue: Queue<'_>,
        at: SvmPointer<'_>,
        size: usize,
        flags: u64,
    ) -> Result<(), CallError> {
        enqueue!(self, queue, EnqueueMigrateMem { ptr: at.lent(&queue, size), size, flags })
    }

    /// `clEnqueueMemAdviseINTEL`.
    pub fn advise(
        self,
        queue: Queue<'_>,
        at: SvmPointer<'_>,
        size: usize,
        advice: u32,
    ) -> Result<(), CallError> {
        enqueue!(self, queue, EnqueueMemAdvise { ptr: at.lent(&queue, size), size, advice })
    }

    /// # Safety
    /// If `ptr` is an allocation, nothing uses it afterwards.
    unsafe fn free(self, ptr: *mut c_void, blocking: bool) -> Result<(), CallError> {
        let context = self.handle();
        // SAFETY: the context is live or NULL, and the caller vouches for the pointer.
        unsafe {
            match blocking {
                true => self.extension.call(MemBlockingFree { context, ptr }),
                false => self.extension.call(MemFree { context, ptr }),
            }
        }
    }

    fn handle(self) -> cl_context {
        self.unless(Flaw::NullOperand, self.context.context.get())
    }

    /// The pointer, or NULL if that is the calls' flaw.
    fn unless<T>(self, flaw: Flaw, pointer: *mut T) -> *mut T {
        if self.flaw == Some(flaw) { null_mut() } else { pointer }
    }
}

impl Usm<'_> {
    /// Its first byte.
    pub fn start(&self) -> SvmPointer<'_> {
        SvmPointer::new(self.pointer, self.size, self.kind != UsmKind::Device)
    }

    /// `clMemFreeINTEL`, once the context's queues are finished.
    pub fn free(mut self) -> Result<(), CallError> {
        self.free_when_idle()
    }

    /// `clMemBlockingFreeINTEL`, which does its own waiting.
    pub fn free_blocking(mut self) -> Result<(), CallError> {
        // SAFETY: the allocation is consumed, and the driver waits for the commands that use it.
        unsafe { self.functions.free(std::mem::take(&mut self.pointer), true) }
    }

    /// If the queues cannot be finished, a command may still use the memory, which is then left.
    fn free_when_idle(&mut self) -> Result<(), CallError> {
        let pointer = std::mem::take(&mut self.pointer);
        if pointer.is_null() || self.functions.context.finish().is_err() {
            return Ok(());
        }
        // SAFETY: no command is left, and the pointer has been taken.
        unsafe { self.functions.free(pointer, false) }
    }
}

impl Drop for Usm<'_> {
    fn drop(&mut self) {
        self.free_when_idle().unwrap_or_else(note_release_error);
    }
}
