//! Giving one command of the model to a device.

use crate::support::memory_kernels::{can_invert, invert_with};
use clproof_harness::cl::{Buffer, CallError, Context, Mapping, Program, Queue, RectSide, Wait};
use clproof_harness::{Check, Need, TestContext};
use clproof_reference::buffers::{MapFlags, Model, Object, Op, Ruling, Side};
use clproof_reference::types::Scalar;
use opencl_sys::CL_MIGRATE_MEM_OBJECT_HOST;
use std::fmt;

/// A command, how it is waited for, and the salt of its data.
#[derive(Clone, Copy)]
pub struct Step {
    pub op: Op,
    pub wait: Wait,
    pub salt: u32,
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let manner = match self.wait {
            Wait::Event => " (with an event)",
            Wait::Finish => " (then clFinish)",
            Wait::Later => " (not blocking)",
            _ => "",
        };
        write!(f, "{}{manner}", self.op)
    }
}

/// Whether the command is defined, and exists on the device.
pub fn can_test(cx: &TestContext, model: &Model, op: &Op) -> Check<bool> {
    Ok(model.rule(op) != Ruling::Undefined
        && match *op {
            _ if op.is_invalid_since_3_1() => cx.has(Need::Version(3, 1))?,
            Op::Fill { pattern: 128, .. } if !cx.has(Need::Type(Scalar::I64))? => false,
            Op::Fill { .. } | Op::Migrate { .. } => cx.has(Need::Version(1, 2))?,
            Op::Map { flags, .. } => {
                cx.has(Need::Version(1, 2))? || !flags.contains(MapFlags::WRITE_INVALIDATE_REGION)
            }
            Op::Kernel { at, constant, size, .. } => {
                can_invert(cx, size)?
                    && (!constant
                        || model.size(at.0) as u64 <= cx.capabilities().max_constant_buffer_size()?)
            }
            _ => true,
        })
}

/// `built` is as for [`invert_with`].
/// `buffers` are the model's objects, and `host` has [`Op::host_size`] bytes. The outer result is the call's.
/// The inner one is that of `look`, which sees a mapping before the host stores to it.
pub fn enqueue<E>(
    context: &Context,
    built: Option<&Program>,
    queue: Queue<'_>,
    buffers: &[Buffer],
    op: &Op,
    host: &mut [u8],
    look: impl FnOnce((Object, usize), MapFlags, &Mapping) -> Result<(), E>,
) -> Result<Result<(), E>, CallError> {
    let side = |side: Side| RectSide {
        origin: side.origin,
        row_pitch: side.pitches[0],
        slice_pitch: side.pitches[1],
    };
    let real = |object: Object| &buffers[object.0];
    match *op {
        Op::Read { at, .. } => queue.read(real(at.0), at.1, host),
        Op::Write { at, .. } => queue.write(real(at.0), at.1, host),
        Op::ReadRect { at, host: to, region } => {
            queue.read_rect(real(at.0), side(at.1), host, side(to), region)
        }
        Op::WriteRect { at, host: from, region } => {
            queue.write_rect(host, side(from), real(at.0), side(at.1), region)
        }
        Op::Copy { at, to, size } => queue.copy(real(at.0), at.1, real(to.0), to.1, size),
        Op::CopyRect { at, to, region } => {
            queue.copy_rect(real(at.0), side(at.1), real(to.0), side(to.1), region)
        }
        Op::Fill { at, size, .. } => queue.fill(real(at.0), host, at.1, size),
        Op::Migrate { object, to_host } => {
            queue.migrate(&[real(object)], if to_host { CL_MIGRATE_MEM_OBJECT_HOST } else { 0 })
        }
        Op::Kernel { at, to, size, constant } => {
            invert_with(context, built, queue, [(real(at.0), at.1), (real(to.0), to.1)], size, constant)
        }
        Op::Map { at, size, flags } => {
            let mut mapping = queue.map(real(at.0), flags.bits(), at.1, size)?;
            let checked = look(at, flags, &mapping);
            mapping.write(size - host.len(), host);
            return mapping.unmap().map(|()| checked);
        }
    }
    .map(Ok)
}
