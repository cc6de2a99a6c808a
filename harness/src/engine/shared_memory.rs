//! Shared virtual memory of each kind, and how the host reaches it.

use crate::cl::{Context, HostMemory, Svm, SvmPointer};
use crate::{Check, Failure, Kind, Need};
use opencl_sys::*;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// A kind of shared virtual memory.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Sharing {
    /// A coarse-grained buffer.
    Coarse,
    /// A fine-grained buffer.
    Fine,
    /// A fine-grained buffer with atomics.
    FineAtomics,
    /// The system's own memory.
    System,
    /// The system's own memory with atomics.
    SystemAtomics,
}

impl Sharing {
    pub(crate) const NAMES: [(&'static str, Self); 5] = [
        ("coarse", Self::Coarse),
        ("fine", Self::Fine),
        ("fine_atomics", Self::FineAtomics),
        ("system", Self::System),
        ("system_atomics", Self::SystemAtomics),
    ];

    /// What a device must have for it.
    pub fn need(self) -> Need {
        Need::SvmCapabilities(self.capabilities())
    }

    pub(crate) fn capabilities(self) -> u64 {
        match self {
            Self::Coarse => CL_DEVICE_SVM_COARSE_GRAIN_BUFFER,
            Self::Fine => CL_DEVICE_SVM_FINE_GRAIN_BUFFER,
            Self::FineAtomics => CL_DEVICE_SVM_FINE_GRAIN_BUFFER | CL_DEVICE_SVM_ATOMICS,
            Self::System => CL_DEVICE_SVM_FINE_GRAIN_SYSTEM,
            Self::SystemAtomics => CL_DEVICE_SVM_FINE_GRAIN_SYSTEM | CL_DEVICE_SVM_ATOMICS,
        }
    }

    /// Its flags for `clSVMAlloc`, or `None` for the system's own memory.
    pub fn flags(self) -> Option<u64> {
        match self {
            Self::Coarse => Some(0),
            Self::Fine => Some(CL_MEM_SVM_FINE_GRAIN_BUFFER),
            Self::FineAtomics => Some(CL_MEM_SVM_FINE_GRAIN_BUFFER | CL_MEM_SVM_ATOMICS),
            Self::System | Self::SystemAtomics => None,
        }
    }
}

enum Allocation<'a> {
    Driver(Svm<'a>),
    System(HostMemory),
}

/// Shared memory that the host reads and writes by the rules of its kind, once the queue is idle.
pub struct SharedMemory<'a> {
    context: &'a Context,
    allocation: Allocation<'a>,
    pub(super) sharing: Sharing,
}

impl<'a> SharedMemory<'a> {
    /// Memory that starts as `bytes`.
    pub fn new(context: &'a Context, sharing: Sharing, bytes: &[u8]) -> Check<Self> {
        let size = bytes.len();
        let refused = || Failure::new(Kind::Refused, format!("{size} bytes from clSVMAlloc"), "NULL");
        let allocation = match sharing.flags() {
            Some(flags) => {
                Allocation::Driver(context.svm(flags | CL_MEM_READ_WRITE, size, 0)?.ok_or_else(refused)?)
            }
            None => Allocation::System(HostMemory::new(bytes, 0)),
        };
        let memory = Self { context, allocation, sharing };
        memory.write(0, bytes).map(|()| memory)
    }

    /// The place so many bytes from its start.
    pub fn at(&self, offset: usize) -> SvmPointer<'_> {
        match &self.allocation {
            Allocation::Driver(svm) => svm.start().plus(offset),
            Allocation::System(host) => SvmPointer::from(host).plus(offset),
        }
    }

    /// The allocation, unless it is the system's.
    pub fn svm(&self) -> Option<&Svm<'a>> {
        if let Allocation::Driver(svm) = &self.allocation { Some(svm) } else { None }
    }

    /// Stores bytes as the host.
    pub fn write(&self, offset: usize, bytes: &[u8]) -> Check {
        self.visit(CL_MAP_WRITE, offset..offset + bytes.len(), |at| at.write(bytes))
    }

    /// Reads bytes as the host.
    pub fn read(&self, range: Range<usize>) -> Check<Vec<u8>> {
        self.visit(CL_MAP_READ, range.clone(), |at| at.read(range.len()))
    }

    /// Only coarse-grained memory is mapped.
    fn visit<T>(&self, flags: u64, range: Range<usize>, body: impl FnOnce(SvmPointer<'_>) -> T) -> Check<T> {
        let (queue, at) = (self.context.queue(), self.at(range.start));
        if self.sharing != Sharing::Coarse {
            queue.finish()?;
            return Ok(body(at));
        }
        queue.svm_map(at, flags, range.len())?;
        let result = body(at);
        queue.svm_unmap(at)?;
        Ok(result)
    }
}

impl Drop for SharedMemory<'_> {
    /// A kernel may still be using the system's memory. The worker reports a queue that fails.
    fn drop(&mut self) {
        let _ = self.context.queue().finish();
    }
}
