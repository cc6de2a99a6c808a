//! Creating and releasing buffers.

use super::call::{CallError, call, create, note_release_error};
use super::callback::on_object;
use super::query::answer;
use super::usage::note_use;
use super::{Answer, Ask, Callback, Context, HostMemory, Query};
use opencl_sys::{
    CL_BUFFER_CREATE_TYPE_REGION, CL_MEM_ALLOC_HOST_PTR, CL_MEM_COPY_HOST_PTR, CL_MEM_USE_HOST_PTR,
    cl_buffer_region, cl_mem,
};
use std::ptr::{null, null_mut};

/// A buffer or a sub-buffer. It answers `clGetMemObjectInfo` through [`Query`].
#[derive(Debug)]
pub struct Buffer {
    pub(super) mem: cl_mem,
    size: usize,
}

impl Context {
    /// A buffer with no host pointer.
    pub fn buffer(&self, flags: u64, size: usize) -> Result<Buffer, CallError> {
        self.create_buffer(flags, size, None)
    }

    /// A buffer that starts as a copy of `bytes`: `CL_MEM_COPY_HOST_PTR` is added to `flags`.
    pub fn buffer_from(&self, flags: u64, bytes: &[u8]) -> Result<Buffer, CallError> {
        assert!(flags & CL_MEM_USE_HOST_PTR == 0, "a slice cannot be lent to the driver");
        let (flags, host) = (flags | CL_MEM_COPY_HOST_PTR, bytes.as_ptr().cast_mut().cast());
        note_placement(flags);
        let mem = create!(clCreateBuffer(self.context.get(), flags, bytes.len(), host))?;
        Ok(Buffer { mem, size: bytes.len() })
    }

    /// `clCreateBuffer` with exactly these arguments, valid or not.
    pub fn create_buffer(
        &self,
        flags: u64,
        size: usize,
        host: Option<&HostMemory>,
    ) -> Result<Buffer, CallError> {
        note_placement(flags);
        let mem = create!(clCreateBuffer(self.context.get(), flags, size, host_pointer(host, size)))?;
        Ok(Buffer::holding(mem, flags, size, host))
    }

    /// `clCreateBufferWithProperties`, of OpenCL 3.0. The list's terminator is added; `None` passes NULL.
    pub fn create_buffer_with_properties(
        &self,
        properties: Option<&[u64]>,
        flags: u64,
        size: usize,
        host: Option<&HostMemory>,
    ) -> Result<Buffer, CallError> {
        let list = properties.map(|list| [list, &[0]].concat());
        let (list, pointer) = (list.as_ref().map_or(null(), Vec::as_ptr), host_pointer(host, size));
        let mem = create!(clCreateBufferWithProperties(self.context.get(), list, flags, size, pointer))?;
        Ok(Buffer::holding(mem, flags, size, host))
    }
}

/// Drivers have a separate path for each of these.
fn note_placement(flags: u64) {
    let placements = [
        (CL_MEM_USE_HOST_PTR, "CL_MEM_USE_HOST_PTR"),
        (CL_MEM_ALLOC_HOST_PTR, "CL_MEM_ALLOC_HOST_PTR"),
        (CL_MEM_COPY_HOST_PTR, "CL_MEM_COPY_HOST_PTR"),
    ];
    placements.into_iter().filter(|(flag, _)| flags & flag != 0).for_each(|(_, name)| note_use(name));
}

pub(super) fn host_pointer(host: Option<&HostMemory>, size: usize) -> *mut std::ffi::c_void {
    host.map_or(null_mut(), |host| {
        assert!(size <= host.size(), "the host memory is smaller than the buffer");
        host.pointer()
    })
}

impl Buffer {
    pub(super) fn holding(mem: cl_mem, flags: u64, size: usize, host: Option<&HostMemory>) -> Self {
        if let Some(host) = host.filter(|_| flags & CL_MEM_USE_HOST_PTR != 0) {
            // The memory is the driver's until the destructor callback. If that cannot be set, as in
            // OpenCL 1.0, the share is never given back, which is safe.
            let (callback, share) = host.lend();
            let _ = call!(clSetMemObjectDestructorCallback(mem, Some(callback), share));
        }
        Self { mem, size }
    }

    /// `clCreateSubBuffer` with exactly these arguments, valid or not.
    pub fn sub_buffer(&self, flags: u64, origin: usize, size: usize) -> Result<Self, CallError> {
        let region = cl_buffer_region { origin, size };
        let region = (&raw const region).cast();
        let mem = create!(clCreateSubBuffer(self.mem, flags, CL_BUFFER_CREATE_TYPE_REGION, region))?;
        Ok(Self { mem, size })
    }

    /// The size that it was created with, in bytes.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The handle as a number, to compare with a query's answer.
    pub fn address(&self) -> usize {
        self.mem.addr()
    }

    /// `clSetMemObjectDestructorCallback`.
    pub fn on_destruction(&self, callback: Callback) -> Result<(), CallError> {
        call!(clSetMemObjectDestructorCallback(self.mem, Some(on_object), callback.user_data()))
    }

    /// Another reference to the same buffer, by `clRetainMemObject`.
    pub fn retain(&self) -> Result<Self, CallError> {
        call!(clRetainMemObject(self.mem))?;
        Ok(Self { mem: self.mem, size: self.size })
    }
}

impl Query for Buffer {
    fn ask(&self, name: u32, ask: Ask) -> Answer {
        answer!(ask, clGetMemObjectInfo(self.mem, name))
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        call!(clReleaseMemObject(self.mem)).unwrap_or_else(note_release_error);
    }
}
