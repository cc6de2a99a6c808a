//! Building programs, and the kernels in them.

use super::call::{CallError, Owned, call};
use super::query::answer;
use super::{Answer, Ask, Buffer, Context, Device, Query};
use bytemuck::Pod;
use opencl_sys::{CL_KERNEL_LOCAL_MEM_SIZE, CL_KERNEL_WORK_GROUP_SIZE, CL_PROGRAM_BUILD_LOG, cl_mem};
use std::ffi::CString;
use std::ptr::{null, null_mut};

/// A program built for one device. It answers `clGetProgramBuildInfo` through [`Query`].
pub struct Program {
    program: Owned<opencl3::program::Program>,
    device: Device,
}

impl Context {
    /// Builds a program that is used once; [`Context::program`] keeps it. An error carries the build log.
    pub fn build(&self, source: &str, options: &str) -> Result<Program, CallError> {
        let program = opencl3::program::Program::create_from_source(&self.context, source)
            .map_err(|error| CallError::new("clCreateProgramWithSource", error.0))?;
        let program = Program { program: Owned::new(program), device: *self.device() };
        let options = CString::new(options).expect("build options hold no NUL");
        // `opencl3`'s own `build` goes on to a query that OpenCL 1.1 lacks.
        let (handle, device) = (program.program.get(), &raw const program.device.id);
        match call!(clBuildProgram(handle, 1, device, options.as_ptr(), None, null_mut())) {
            Ok(()) => Ok(program),
            Err(error) => {
                let log =
                    program.string(CL_PROGRAM_BUILD_LOG).unwrap_or_else(|error| format!("no log: {error}"));
                Err(CallError { detail: log.trim().to_owned(), ..error })
            }
        }
    }
}

impl Program {
    /// A kernel of the program.
    pub fn kernel(&self, name: &str) -> Result<Kernel, CallError> {
        let kernel = opencl3::kernel::Kernel::create(&self.program, name).map_err(|error| CallError {
            detail: name.to_owned(),
            ..CallError::new("clCreateKernel", error.0)
        })?;
        Ok(Kernel { kernel: Owned::new(kernel), device: self.device })
    }
}

impl Query for Program {
    fn ask(&self, name: u32, ask: Ask) -> Answer {
        answer!(ask, clGetProgramBuildInfo(self.program.get(), self.device.id, name))
    }
}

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
}

impl Arg<'_> {
    /// A scalar, vector or struct.
    pub fn value(value: impl Pod) -> Self {
        Self::Bytes(bytemuck::bytes_of(&value).to_vec())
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
    device: Device,
}

impl Kernel {
    /// Sets the first `args.len()` arguments.
    pub fn set_args(&self, args: &[Arg<'_>]) -> Result<(), CallError> {
        for (index, arg) in (0..).zip(args) {
            let (size, value) = match arg {
                Arg::Buffer(buffer) => (size_of::<cl_mem>(), (&raw const buffer.mem).cast()),
                Arg::Bytes(bytes) => (bytes.len(), bytes.as_ptr().cast()),
                Arg::Local(size) => (*size, null()),
            };
            call!(clSetKernelArg(self.kernel.get(), index, size, value))
                .map_err(|error| CallError { detail: format!("argument {index}"), ..error })?;
        }
        Ok(())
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
