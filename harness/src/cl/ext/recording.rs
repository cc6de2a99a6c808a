//! `cl_khr_command_buffer`: recording each kind of command, in the signature of the device's version.

use super::command_buffer::Reference;
use super::flaw::operand;
use super::{CommandBuffer, Flaw, List, MutableCommand};
use crate::cl::{Arg, Buffer, CallError, Image, Kernel, Queue, RectSide, SvmPointer};
use clproof_extensions::*;
use opencl_sys::cl_sync_point_khr;
use std::ptr::{null, null_mut};

type Triple = [usize; 3];

/// Names a recorded command, so that later commands of its command buffer can wait for it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct SyncPoint(cl_sync_point_khr);

impl SyncPoint {
    /// Another sync-point, which is invalid in a command buffer that has given only this one.
    #[doc(hidden)]
    pub fn other(self) -> Self {
        Self(self.0.wrapping_add(1000))
    }
}

/// A command to record. Places and sizes in buffers and images reach the driver unchecked.
/// The driver retains the objects of `'o`; the shared memory of `'a` must outlive the command buffer.
#[derive(Clone, Copy)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are the parameters of the function that each variant names")]
pub enum Command<'o, 'a> {
    /// `clCommandBarrierWithWaitListKHR`.
    Barrier,
    /// `clCommandCopyBufferKHR`.
    Copy { from: (&'o Buffer, usize), to: (&'o Buffer, usize), size: usize },
    /// `clCommandCopyBufferRectKHR`.
    CopyRect { from: (&'o Buffer, RectSide), to: (&'o Buffer, RectSide), region: Triple },
    /// `clCommandFillBufferKHR`.
    Fill { to: (&'o Buffer, usize), pattern: &'o [u8], size: usize },
    /// `clCommandCopyBufferToImageKHR`.
    BufferToImage { from: (&'o Buffer, usize), to: (&'o Image, Triple), region: Triple },
    /// `clCommandCopyImageKHR`.
    CopyImage { from: (&'o Image, Triple), to: (&'o Image, Triple), region: Triple },
    /// `clCommandCopyImageToBufferKHR`.
    ImageToBuffer { from: (&'o Image, Triple), to: (&'o Buffer, usize), region: Triple },
    /// `clCommandFillImageKHR`.
    FillImage { to: (&'o Image, Triple), colour: [u32; 4], region: Triple },
    /// `clCommandSVMMemcpyKHR`.
    SvmCopy { from: SvmPointer<'a>, to: SvmPointer<'a>, size: usize },
    /// `clCommandSVMMemFillKHR`.
    SvmFill { to: SvmPointer<'a>, pattern: &'o [u8], size: usize },
    /// `clCommandNDRangeKernelKHR`, with the arguments that the kernel has. Their objects must outlive the runs.
    Launch {
        kernel: &'o Kernel,
        offset: Option<&'o [usize]>,
        global: &'o [usize],
        local: Option<&'o [usize]>,
    },
}

/// The arguments that every recording function has.
#[derive(Clone, Copy, Default)]
pub struct Recording<'r> {
    /// `sync_point_wait_list`.
    pub after: &'r [SyncPoint],
    /// `command_queue`, which is NULL unless it is given.
    pub queue: Option<Queue<'r>>,
    /// `properties`, without the terminator. Before version 0.9.5, only a launch has them.
    pub properties: Option<&'r [u64]>,
    /// What is spoilt on purpose.
    pub flaw: Option<Flaw>,
}

impl<'a> CommandBuffer<'a> {
    /// Records a command. Each array that the driver was given is zeroed when the call returns.
    pub fn record(&mut self, command: Command<'_, 'a>, how: Recording<'_>) -> Result<SyncPoint, CallError> {
        let mut sync_point = 0;
        self.reference.record(command, how, Some(&mut sync_point), None).map(|()| SyncPoint(sync_point))
    }

    /// As [`record`](Self::record), with a NULL `sync_point`.
    pub fn record_unnamed(&mut self, command: Command<'_, 'a>, how: Recording<'_>) -> Result<(), CallError> {
        self.reference.record(command, how, None, None)
    }

    /// As [`record`](Self::record), but asks for the `mutable_handle`.
    pub fn record_mutable(
        &mut self,
        command: Command<'_, 'a>,
        how: Recording<'_>,
    ) -> Result<MutableCommand, CallError> {
        let mut handle = null_mut();
        self.reference.record(command, how, None, Some(&mut handle))?;
        Ok(MutableCommand::new(handle, self))
    }

    /// Sets a kernel's arguments and records a launch, whose work-group size the driver chooses.
    pub fn launch(
        &mut self,
        kernel: &'a Kernel,
        args: &[Arg<'a>],
        global: &[usize],
        after: &[SyncPoint],
    ) -> Result<SyncPoint, CallError> {
        kernel.set_args(args)?;
        let launch = Command::Launch { kernel, offset: None, global, local: None };
        self.record(launch, Recording { after, ..Default::default() })
    }

    /// Records a copy between buffers.
    pub fn copy(
        &mut self,
        source: &'a Buffer,
        from: usize,
        target: &'a Buffer,
        to: usize,
        size: usize,
        after: &[SyncPoint],
    ) -> Result<SyncPoint, CallError> {
        let copy = Command::Copy { from: (source, from), to: (target, to), size };
        self.record(copy, Recording { after, ..Default::default() })
    }
}

impl Reference {
    fn record(
        &self,
        command: Command<'_, '_>,
        Recording { after, queue, properties, flaw }: Recording<'_>,
        sync_point: Option<&mut cl_sync_point_khr>,
        mutable_handle: Option<&mut opencl_sys::cl_mutable_command_khr>,
    ) -> Result<(), CallError> {
        let Self { extension, lent, .. } = self;
        let after: Vec<_> = after.iter().map(|point| point.0).collect();
        let (count, list) = List::SyncPoints.pass(&after, flaw);
        let list = if list.is_null() { list } else { lent.array(&after) };
        let sync_point = sync_point.map_or(null_mut(), std::ptr::from_mut);
        let mutable_handle = mutable_handle.map_or(null_mut(), std::ptr::from_mut);
        let properties = lent.properties(properties);

        macro_rules! call {
            ($new:ident | $old:ident { $($own:tt)* }) => {
                if extension.has::<$old>() { call!($old { $($own)* }) } else { call!($new { properties, $($own)* }) }
            };
            ($row:ident { $($own:tt)* }) => {{
                let call = $row {
                    command_buffer: self.handle,
                    command_queue: queue.map_or(null_mut(), |queue| queue.handle()),
                    num_sync_points_in_wait_list: count,
                    sync_point_wait_list: list,
                    sync_point,
                    mutable_handle,
                    $($own)*
                };
                // SAFETY: each object is live or NULL, each array is as long as the function reads, and
                // `spanning` keeps shared memory within its allocation.
                unsafe { extension.call(call) }
            }};
        }
        let recorded = match command {
            Command::Barrier => call!(CommandBarrierWithWaitList | CommandBarrierWithWaitListBefore095 {}),
            Command::Copy { from, to, size } => call!(
                CommandCopyBuffer
                    | CommandCopyBufferBefore095 {
                        src_buffer: operand(from.0.mem, flaw),
                        dst_buffer: to.0.mem,
                        src_offset: from.1,
                        dst_offset: to.1,
                        size
                    }
            ),
            Command::CopyRect { from, to, region } => call!(
                CommandCopyBufferRect
                    | CommandCopyBufferRectBefore095 {
                        src_buffer: operand(from.0.mem, flaw),
                        dst_buffer: to.0.mem,
                        src_origin: lent.array(&from.1.origin),
                        dst_origin: lent.array(&to.1.origin),
                        region: lent.array(&region),
                        src_row_pitch: from.1.row_pitch,
                        src_slice_pitch: from.1.slice_pitch,
                        dst_row_pitch: to.1.row_pitch,
                        dst_slice_pitch: to.1.slice_pitch
                    }
            ),
            Command::Fill { to, pattern, size } => call!(
                CommandFillBuffer
                    | CommandFillBufferBefore095 {
                        buffer: operand(to.0.mem, flaw),
                        offset: to.1,
                        size,
                        pattern: lent.array(pattern).cast(),
                        pattern_size: pattern.len()
                    }
            ),
            Command::BufferToImage { from, to, region } => call!(
                CommandCopyBufferToImage
                    | CommandCopyBufferToImageBefore095 {
                        src_buffer: operand(from.0.mem, flaw),
                        dst_image: to.0.memory.mem,
                        src_offset: from.1,
                        dst_origin: lent.array(&to.1),
                        region: lent.array(&region)
                    }
            ),
            Command::CopyImage { from, to, region } => call!(
                CommandCopyImage
                    | CommandCopyImageBefore095 {
                        src_image: operand(from.0.memory.mem, flaw),
                        dst_image: to.0.memory.mem,
                        src_origin: lent.array(&from.1),
                        dst_origin: lent.array(&to.1),
                        region: lent.array(&region)
                    }
            ),
            Command::ImageToBuffer { from, to, region } => call!(
                CommandCopyImageToBuffer
                    | CommandCopyImageToBufferBefore095 {
                        src_image: operand(from.0.memory.mem, flaw),
                        dst_buffer: to.0.mem,
                        src_origin: lent.array(&from.1),
                        dst_offset: to.1,
                        region: lent.array(&region)
                    }
            ),
            Command::FillImage { to, colour, region } => call!(
                CommandFillImage
                    | CommandFillImageBefore095 {
                        image: operand(to.0.memory.mem, flaw),
                        fill_color: lent.array(&colour).cast(),
                        origin: lent.array(&to.1),
                        region: lent.array(&region)
                    }
            ),
            Command::SvmCopy { from, to, size } => call!(
                CommandSVMMemcpy
                    | CommandSVMMemcpyBefore095 {
                        dst_ptr: operand(to.spanning(size), flaw),
                        src_ptr: from.spanning(size),
                        size
                    }
            ),
            Command::SvmFill { to, pattern, size } => call!(
                CommandSVMMemFill
                    | CommandSVMMemFillBefore095 {
                        svm_ptr: operand(to.spanning(size), flaw),
                        size,
                        pattern: lent.array(pattern).cast(),
                        pattern_size: pattern.len()
                    }
            ),
            Command::Launch { kernel, offset, global, local } => {
                let sizes = |sizes: Option<&[usize]>| {
                    assert!(
                        sizes.is_none_or(|sizes| sizes.len() == global.len()),
                        "sizes of unequal dimensions"
                    );
                    sizes.map_or(null(), |sizes| lent.array(sizes))
                };
                call!(CommandNdRangeKernel {
                    properties,
                    kernel: operand(kernel.kernel.get(), flaw),
                    work_dim: global.len() as u32,
                    global_work_offset: sizes(offset),
                    global_work_size: lent.array(global),
                    local_work_size: sizes(local)
                })
            }
        };
        lent.take_back();
        recorded
    }
}
