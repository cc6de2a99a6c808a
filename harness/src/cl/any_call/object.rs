//! An OpenCL object as an argument: its kind, and the references that calls have added to it.

use super::Value;
use crate::cl::call::{CallError, call};
use std::any::Any;
use std::cell::{Cell, RefCell};
use std::ffi::c_void;

/// The type of a handle. Buffers, images and pipes are all `Mem`, and a driver must tell them apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Platform,
    Device,
    Context,
    Queue,
    Mem,
    Sampler,
    Program,
    Kernel,
    Event,
}

impl Kind {
    fn retain(self, handle: *mut c_void) -> Result<(), CallError> {
        match self {
            Self::Platform => Ok(()),
            Self::Device => call!(clRetainDevice(handle)),
            Self::Context => call!(clRetainContext(handle)),
            Self::Queue => call!(clRetainCommandQueue(handle)),
            Self::Mem => call!(clRetainMemObject(handle)),
            Self::Sampler => call!(clRetainSampler(handle)),
            Self::Program => call!(clRetainProgram(handle)),
            Self::Kernel => call!(clRetainKernel(handle)),
            Self::Event => call!(clRetainEvent(handle)),
        }
    }

    pub(super) fn release(self, handle: *mut c_void) -> Result<(), CallError> {
        match self {
            Self::Platform => Ok(()),
            Self::Device => call!(clReleaseDevice(handle)),
            Self::Context => call!(clReleaseContext(handle)),
            Self::Queue => call!(clReleaseCommandQueue(handle)),
            Self::Mem => call!(clReleaseMemObject(handle)),
            Self::Sampler => call!(clReleaseSampler(handle)),
            Self::Program => call!(clReleaseProgram(handle)),
            Self::Kernel => call!(clReleaseKernel(handle)),
            Self::Event => call!(clReleaseEvent(handle)),
        }
    }
}

pub(super) struct Object {
    pub(super) kind: Kind,
    pub(super) handle: *mut c_void,
    /// It holds a reference, and gives that up when dropped.
    _owner: Box<dyn Any>,
    /// The references that calls have added, and may take away again.
    retained: Cell<u32>,
    /// What the driver has noted on the object without retaining it: a kernel's arguments.
    pub(super) kept: RefCell<Vec<Value>>,
}

impl Object {
    pub(super) fn new(kind: Kind, handle: *mut c_void, owner: impl Any) -> Self {
        Self { kind, handle, _owner: Box::new(owner), retained: Cell::new(0), kept: RefCell::default() }
    }

    /// Makes a call that adds a reference.
    pub(super) fn retain(&self, call: impl FnOnce() -> Result<(), CallError>) -> Result<(), CallError> {
        call().map(|()| self.retained.update(|count| count + 1))
    }

    /// Makes a call that takes a reference away. That is never the owner's: one is added if need be.
    pub(super) fn release(&self, call: impl FnOnce() -> Result<(), CallError>) -> Result<(), CallError> {
        if self.retained.get() == 0 {
            self.retain(|| self.kind.retain(self.handle))?;
        }
        call().map(|()| self.retained.update(|count| count - 1))
    }
}
