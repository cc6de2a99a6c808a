//! Shared virtual memory.
#![allow(unsafe_code)]

use super::call::{CallError, call, create, list_pointer, note_release_error, raw};
use super::journal::{self, Place};
use super::queue::enqueue;
use super::{Buffer, Context, HostMemory, Kernel, Queue};
use opencl_sys::{CL_MEM_USE_HOST_PTR, cl_command_queue};
use std::ffi::c_void;
use std::ptr::{null_mut, with_exposed_provenance_mut};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering};

/// An allocation of `clSVMAlloc`. Dropping it waits for the context's queues, and frees it.
pub struct Svm<'a> {
    pub(super) context: &'a Context,
    pub(super) pointer: *mut c_void,
    pub(super) size: usize,
}

/// A place in shared or host memory, or NULL.
#[derive(Clone, Copy)]
pub struct SvmPointer<'a> {
    pointer: *mut c_void,
    /// The bytes from here to the allocation's end.
    room: usize,
    host: Option<&'a HostMemory>,
    /// False for an address that only the device may follow.
    is_on_host: bool,
}

/// One call of the function that was given to `clEnqueueSVMFree`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct FreeCall {
    /// The queue's handle, as a number.
    pub queue: usize,
    /// The pointers, as numbers.
    pub pointers: Vec<usize>,
    /// `user_data`, as a number.
    pub user_data: usize,
}

static FREE_CALLS: Mutex<Vec<FreeCall>> = Mutex::new(Vec::new());

impl FreeCall {
    /// The calls made in this process since the last time.
    pub fn take_all() -> Vec<Self> {
        std::mem::take(&mut FREE_CALLS.lock().expect("no holder panics"))
    }
}

unsafe extern "C" fn record_free(
    queue: cl_command_queue,
    count: u32,
    list: *mut *mut c_void,
    user_data: *mut c_void,
) {
    // SAFETY: the driver passes a list of `count` pointers.
    let pointers = (0..count as usize).map(|at| unsafe { list.add(at).read() }.addr()).collect();
    let call = FreeCall { queue: queue.addr(), pointers, user_data: user_data.addr() };
    FREE_CALLS.lock().expect("no holder panics").push(call);
}

impl Context {
    /// `clSVMAlloc`, which refuses by returning NULL.
    pub fn svm(&self, flags: u64, size: usize, alignment: u32) -> Result<Option<Svm<'_>>, CallError> {
        let pointer = raw!(clSVMAlloc(self.context.get(), flags, size, alignment))?;
        Ok((!pointer.is_null()).then(|| Svm { context: self, pointer, size }))
    }

    /// `clSVMFree` of NULL.
    pub fn free_null_svm(&self) -> Result<(), CallError> {
        raw!(clSVMFree(self.context.get(), null_mut()))
    }
}

impl Svm<'_> {
    /// Its first byte.
    pub fn start(&self) -> SvmPointer<'_> {
        SvmPointer::new(self.pointer, self.size, true)
    }

    /// Runs `body` on a buffer that has all of it as its `CL_MEM_USE_HOST_PTR`.
    pub fn as_buffer<T>(&self, body: impl FnOnce(&Buffer) -> T) -> Result<T, CallError> {
        let mem = create!(clCreateBuffer(
            self.context.context.get(),
            CL_MEM_USE_HOST_PTR,
            self.size,
            self.pointer
        ))?;
        Ok(body(&Buffer::holding(mem, 0, self.size, None)))
    }
}

impl Drop for Svm<'_> {
    fn drop(&mut self) {
        // If the queues cannot be finished, a command may still use the memory, which is then left.
        if !self.pointer.is_null() && self.context.finish().is_ok() {
            raw!(clSVMFree(self.context.context.get(), self.pointer)).unwrap_or_else(note_release_error);
        }
    }
}

impl<'a> From<&'a HostMemory> for SvmPointer<'a> {
    fn from(host: &'a HostMemory) -> Self {
        Self { pointer: host.pointer(), room: host.size(), host: Some(host), is_on_host: true }
    }
}

impl SvmPointer<'_> {
    /// The null pointer.
    pub const NULL: Self = Self::new(null_mut(), 0, true);

    pub(super) const fn new(pointer: *mut c_void, room: usize, is_on_host: bool) -> Self {
        Self { pointer, room, host: None, is_on_host }
    }

    /// The start of a buffer that has this address on the device.
    pub(crate) fn on_device(address: usize, size: usize) -> Self {
        Self::new(std::ptr::without_provenance_mut(address), size, false)
    }

    /// Whether the host may follow it.
    pub fn is_on_host(self) -> bool {
        self.is_on_host
    }

    /// The place so many bytes further on.
    pub fn plus(self, bytes: usize) -> Self {
        Self { pointer: self.spanning(bytes).wrapping_byte_add(bytes), room: self.room - bytes, ..self }
    }

    /// The pointer as a number.
    pub fn address(self) -> usize {
        self.pointer.addr()
    }

    /// A copy of the bytes here. Coarse-grained memory must be mapped.
    pub fn read(self, size: usize) -> Vec<u8> {
        assert!(self.is_on_host && size <= self.room, "read outside the allocation");
        // SAFETY: the range lies in an allocation that outlives this pointer.
        journal::loaded(Place::Shared, unsafe { std::slice::from_raw_parts(self.pointer.cast::<u8>(), size) })
            .to_vec()
    }

    /// Stores bytes here. Coarse-grained memory must be mapped for writing.
    pub fn write(self, bytes: &[u8]) {
        assert!(self.is_on_host && bytes.len() <= self.room, "write outside the allocation");
        journal::note_store(Place::Shared, self.pointer.addr(), bytes);
        // SAFETY: as in `read`.
        unsafe { self.pointer.cast::<u8>().copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) }
    }

    /// Adds to the word here atomically, and gives what it held. The memory must have SVM atomics.
    pub fn fetch_add(self, value: u32) -> u32 {
        journal::note_unkept_store(Place::Shared, self.address());
        let word = self.pointer.cast::<u32>();
        assert!(self.is_on_host && self.room >= 4 && word.is_aligned(), "no word lies here");
        // SAFETY: the word is aligned and in the allocation, and the device changes it only atomically.
        unsafe { AtomicU32::from_ptr(word) }.fetch_add(value, Ordering::SeqCst)
    }

    pub(super) fn spanning(self, size: usize) -> *mut c_void {
        assert!(self.pointer.is_null() || size <= self.room, "the range leaves the allocation");
        self.pointer
    }

    /// The pointer for a command of `queue` that touches `size` bytes.
    pub(super) fn lent(self, queue: &Queue<'_>, size: usize) -> *mut c_void {
        self.host.into_iter().for_each(|host| queue.hold(host));
        self.spanning(size)
    }
}

impl Queue<'_> {
    /// `clEnqueueSVMMemcpy`.
    pub fn svm_copy(&self, to: SvmPointer<'_>, from: SvmPointer<'_>, size: usize) -> Result<(), CallError> {
        enqueue!(self, clEnqueueSVMMemcpy(self.blocking(), to.lent(self, size), from.lent(self, size), size))
    }

    /// `clEnqueueSVMMemFill`. The pattern's memory is overwritten as soon as the call returns, as is allowed.
    pub fn svm_fill(&self, to: SvmPointer<'_>, pattern: &[u8], size: usize) -> Result<(), CallError> {
        let passing = HostMemory::new(pattern, 0);
        self.submit("clEnqueueSVMMemFill", |event| {
            let (queue, to, from, list) =
                (self.handle(), to.lent(self, size), passing.pointer(), self.wait_list());
            let enqueued = call!(clEnqueueSVMMemFill(
                queue,
                to,
                from,
                pattern.len(),
                size,
                list.count(),
                list.pointer(),
                event
            ));
            passing.write(0, &vec![0x3d; pattern.len()]);
            enqueued
        })
    }

    /// `clEnqueueSVMMap`. The region is usable on return.
    pub fn svm_map(&self, at: SvmPointer<'_>, flags: u64, size: usize) -> Result<(), CallError> {
        self.needing_result().svm_map_later(at, flags, size)
    }

    /// As [`svm_map`](Self::svm_map), but under [`Wait::Later`](super::Wait::Later) it is left in the queue.
    pub fn svm_map_later(&self, at: SvmPointer<'_>, flags: u64, size: usize) -> Result<(), CallError> {
        enqueue!(self, clEnqueueSVMMap(self.blocking(), flags, at.lent(self, size), size))
    }

    /// `clEnqueueSVMUnmap`.
    pub fn svm_unmap(&self, at: SvmPointer<'_>) -> Result<(), CallError> {
        enqueue!(self, clEnqueueSVMUnmap(at.lent(self, 0)))
    }

    /// `clEnqueueSVMMigrateMem`. An empty list is NULL, and sizes are not checked.
    pub fn svm_migrate(
        &self,
        starts: &[SvmPointer<'_>],
        sizes: &[usize],
        flags: u64,
    ) -> Result<(), CallError> {
        assert!(sizes.is_empty() || sizes.len() == starts.len(), "a size for each pointer");
        let pointers: Vec<_> = starts.iter().map(|start| start.lent(self, 0).cast_const()).collect();
        enqueue!(
            self,
            clEnqueueSVMMigrateMem(
                pointers.len() as u32,
                list_pointer(&pointers),
                list_pointer(sizes),
                flags
            )
        )
    }

    /// `clEnqueueSVMFree` with no function, so that the driver frees them.
    pub fn svm_free(&self, mut allocations: Vec<Svm<'_>>) -> Result<(), CallError> {
        let take = |svm: &mut Svm<'_>| std::mem::replace(&mut svm.pointer, null_mut()).cast_const();
        let pointers: Vec<_> = allocations.iter_mut().map(take).collect();
        enqueue!(self, clEnqueueSVMFree(pointers.len() as u32, list_pointer(&pointers), None, null_mut()))
    }

    /// `clEnqueueSVMFree` with a function that frees nothing, and records a [`FreeCall`].
    pub fn svm_free_by_function(&self, starts: &[SvmPointer<'_>], user_data: usize) -> Result<(), CallError> {
        let pointers: Vec<_> = starts.iter().map(|start| start.lent(self, 0).cast_const()).collect();
        let (count, user_data) = (pointers.len() as u32, with_exposed_provenance_mut(user_data));
        enqueue!(self, clEnqueueSVMFree(count, list_pointer(&pointers), Some(record_free), user_data))
    }
}

impl Kernel {
    /// `clSetKernelArgSVMPointer`. The memory must outlive the launches.
    pub fn set_svm_arg(&self, index: u32, pointer: SvmPointer<'_>) -> Result<(), CallError> {
        call!(clSetKernelArgSVMPointer(self.kernel.get(), index, pointer.pointer))
    }

    /// `clSetKernelExecInfo`, with the value as its bytes.
    pub fn set_exec_info(&self, name: u32, value: &[u8]) -> Result<(), CallError> {
        let aligned = HostMemory::new(value, 0);
        call!(clSetKernelExecInfo(self.kernel.get(), name, value.len(), aligned.pointer()))
    }
}
