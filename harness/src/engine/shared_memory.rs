//! Shared memory of each kind, and how the host reaches it.

use super::POISON;
use super::sharing::{Origin, Sharing};
use crate::cl::{Buffer, CallError, Context, HostMemory, Kernel, Query, Svm, SvmPointer, Usm};
use crate::{Check, Failure, Kind, skip};
use opencl_sys::*;
use std::ops::Range;

enum Allocation<'a> {
    Driver(Svm<'a>),
    System(HostMemory),
    Unified(Usm<'a>),
    /// With its address on the device.
    Buffer(Buffer, usize),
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
        let allocation = match sharing.origin() {
            Origin::Svm(_, Some(flags)) => {
                Allocation::Driver(context.svm(flags | CL_MEM_READ_WRITE, size, 0)?.ok_or_else(refused)?)
            }
            Origin::Usm(_, Some(kind)) => {
                Allocation::Unified(context.unified_memory()?.allocate(kind, None, size, 0)?)
            }
            Origin::Svm(_, None) | Origin::Usm(_, None) => Allocation::System(HostMemory::new(bytes, 0)),
            Origin::Buffer => {
                let properties = Some(Buffer::WITH_DEVICE_ADDRESS);
                let buffer =
                    context.create_buffer_with_properties(properties, CL_MEM_READ_WRITE, size, None)?;
                let address = usize::try_from(buffer.scalar::<u64>(CL_MEM_DEVICE_ADDRESS_EXT)?);
                Allocation::Buffer(
                    buffer,
                    address.or_else(|_| skip("the device's address is too wide for the host"))?,
                )
            }
        };
        let memory = Self { context, allocation, sharing };
        memory.write(0, bytes).map(|()| memory)
    }

    /// The place so many bytes from its start.
    pub fn at(&self, offset: usize) -> SvmPointer<'_> {
        match &self.allocation {
            Allocation::Driver(svm) => svm.start().plus(offset),
            Allocation::System(host) => SvmPointer::from(host).plus(offset),
            Allocation::Unified(usm) => usm.start().plus(offset),
            Allocation::Buffer(buffer, address) => {
                SvmPointer::on_device(*address, buffer.size()).plus(offset)
            }
        }
    }

    /// The allocation, if `clSVMAlloc` made it.
    pub fn svm(&self) -> Option<&Svm<'a>> {
        if let Allocation::Driver(svm) = &self.allocation { Some(svm) } else { None }
    }

    /// The buffer, if it is one with a device address.
    pub fn buffer(&self) -> Option<&Buffer> {
        if let Allocation::Buffer(buffer, _) = &self.allocation { Some(buffer) } else { None }
    }

    /// Makes the place so many bytes from its start a kernel's argument, by the function for its kind.
    pub fn set_as_argument(&self, kernel: &Kernel, index: u32, offset: usize) -> Result<(), CallError> {
        let at = self.at(offset);
        match self.sharing.origin() {
            Origin::Svm(..) => kernel.set_svm_arg(index, at),
            Origin::Usm(..) => self.context.unified_memory()?.set_arg(kernel, index, at),
            Origin::Buffer => kernel.set_device_address_arg(index, at.address() as u64),
        }
    }

    /// Stores bytes as the host.
    pub fn write(&self, offset: usize, bytes: &[u8]) -> Check {
        match self.buffer() {
            Some(buffer) => Ok(self.context.queue().write(buffer, offset, bytes)?),
            None if self.sharing == Sharing::UsmDevice => {
                self.copy(self.at(offset), (&HostMemory::new(bytes, 0)).into(), bytes.len())
            }
            None => self.visit(CL_MAP_WRITE, offset..offset + bytes.len(), |at| at.write(bytes)),
        }
    }

    /// Reads bytes as the host.
    pub fn read(&self, range: Range<usize>) -> Check<Vec<u8>> {
        if self.at(0).is_on_host() {
            return self.visit(CL_MAP_READ, range.clone(), |at| at.read(range.len()));
        }
        let host = HostMemory::new(&vec![POISON; range.len()], 0);
        match self.buffer() {
            Some(buffer) => self.context.queue().read_into(buffer, range.start, &host)?,
            None => self.copy((&host).into(), self.at(range.start), range.len())?,
        }
        match host.guards_intact() {
            true => Ok(host.read(0..range.len())),
            false => Err(Failure::new(Kind::WrongData, "no write outside the host's memory", "one").into()),
        }
    }

    /// The host reaches a device allocation only through copies.
    fn copy(&self, to: SvmPointer<'_>, from: SvmPointer<'_>, size: usize) -> Check {
        Ok(self.context.unified_memory()?.copy(self.context.queue(), to, from, size)?)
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
