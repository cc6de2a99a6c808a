//! Kernels and their arguments.

use super::call::{CallError, Owned, call, create, list_pointer};
use super::query::{Family, answer};
use super::{Answer, Ask, Buffer, Device, Query, Sampler};
use bytemuck::Pod;
use opencl_sys::{CL_KERNEL_LOCAL_MEM_SIZE, CL_KERNEL_WORK_GROUP_SIZE, cl_kernel, cl_mem};
use std::ptr::null;

/// One argument of a kernel.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Arg<'a> {
    /// A `global` or `constant` pointer.
    Buffer(&'a Buffer),
    /// A scalar, vector or struct, as its bytes.
    Bytes(Vec<u8>),
    /// A `local` pointer to so many bytes.
    Local(usize),
    /// A `global` or `constant` pointer that is NULL, given as a NULL `arg_value`.
    Null,
    /// A `sampler_t`.
    Sampler(&'a Sampler),
}

impl Arg<'_> {
    /// A scalar, vector or struct.
    pub fn value(value: impl Pod) -> Self {
        Self::Bytes(bytemuck::bytes_of(&value).to_vec())
    }

    /// Its `arg_size` and `arg_value`.
    pub(super) fn size_and_value(&self) -> (usize, *const std::ffi::c_void) {
        match self {
            Self::Buffer(buffer) => (size_of::<cl_mem>(), (&raw const buffer.mem).cast()),
            Self::Bytes(bytes) => (bytes.len(), bytes.as_ptr().cast()),
            Self::Local(size) => (*size, null()),
            Self::Null => (size_of::<cl_mem>(), null()),
            Self::Sampler(sampler) => (size_of_val(&sampler.sampler), (&raw const sampler.sampler).cast()),
        }
    }
}

impl<'a> From<&'a Buffer> for Arg<'a> {
    fn from(buffer: &'a Buffer) -> Self {
        Self::Buffer(buffer)
    }
}

/// A kernel. It answers `clGetKernelWorkGroupInfo` through [`Query`].
pub struct Kernel {
    pub(super) kernel: Owned<opencl3::kernel::Kernel>,
    pub(super) device: Device,
}

impl Kernel {
    pub(super) fn new(kernel: cl_kernel, device: Device) -> Self {
        Self { kernel: Owned::new(opencl3::kernel::Kernel::new(kernel)), device }
    }

    /// Sets the first `args.len()` arguments.
    pub fn set_args(&self, args: &[Arg<'_>]) -> Result<(), CallError> {
        (0..).zip(args).try_for_each(|(index, arg)| self.set_arg(index, arg))
    }

    /// `clSetKernelArg`.
    pub fn set_arg(&self, index: u32, arg: &Arg<'_>) -> Result<(), CallError> {
        let (size, value) = arg.size_and_value();
        call!(clSetKernelArg(self.kernel.get(), index, size, value))
            .map_err(|error| CallError { detail: format!("argument {index}"), ..error })
    }

    /// The handle as a number, to compare with a query's answer.
    pub fn address(&self) -> usize {
        self.kernel.get().addr()
    }

    /// Another reference to the same kernel, by `clRetainKernel`.
    pub fn retain(&self) -> Result<Self, CallError> {
        call!(clRetainKernel(self.kernel.get()))?;
        Ok(Self::new(self.kernel.get(), self.device))
    }

    /// `clCloneKernel`.
    pub fn cloned(&self) -> Result<Self, CallError> {
        create!(clCloneKernel(self.kernel.get())).map(|kernel| Self::new(kernel, self.device))
    }

    /// Answers `clGetKernelInfo`.
    pub fn info(&self) -> impl Query {
        Family(|name, ask: Ask| answer!(ask, clGetKernelInfo(self.kernel.get(), name)))
    }

    /// Answers `clGetKernelArgInfo` for one argument.
    pub fn arg_info(&self, index: u32) -> impl Query {
        Family(move |name, ask: Ask| answer!(ask, clGetKernelArgInfo(self.kernel.get(), index, name)))
    }

    /// Answers `clGetKernelSubGroupInfo` for one `input_value`, which is NULL if empty.
    pub fn sub_group_info(&self, input: &[usize]) -> impl Query {
        let (kernel, size) = (self.kernel.get(), size_of_val(input));
        Family(move |name, ask: Ask| {
            let input = list_pointer(input).cast();
            answer!(ask, clGetKernelSubGroupInfo(kernel, self.device.id, name, size, input))
        })
    }

    /// The largest work-group that this kernel may run with.
    pub fn work_group_size(&self) -> Result<usize, CallError> {
        self.scalar(CL_KERNEL_WORK_GROUP_SIZE)
    }

    /// The local memory that it takes with the arguments set so far, in bytes.
    pub fn local_mem_size(&self) -> Result<u64, CallError> {
        self.scalar(CL_KERNEL_LOCAL_MEM_SIZE)
    }
}

impl Query for Kernel {
    fn ask(&self, name: u32, ask: Ask) -> Answer {
        answer!(ask, clGetKernelWorkGroupInfo(self.kernel.get(), self.device.id, name))
    }
}
