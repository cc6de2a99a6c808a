//! What tests need of a device's command buffers, and the versions in which the rules changed.

pub use crate::support::runtime::only_if;
use crate::support::runtime::revision::Revision;
use clproof_harness::{Capabilities, Check, Need};
use opencl_sys::*;

pub const BASE: &str = "cl_khr_command_buffer";
pub const MUTABLE: &str = "cl_khr_command_buffer_mutable_dispatch";

/// Skips on a device that lacks something.
pub type Needs = fn(&Capabilities) -> Check;

/// Finalizing twice is an error.
pub const FINALIZES_ONCE: Revision = Revision(BASE, (0, 9, 1));
/// `CL_COMMAND_BUFFER_CONTEXT_KHR`.
pub const CONTEXT_QUERY: Revision = Revision(BASE, (0, 9, 2));
/// A launch captures its kernel's arguments. Earlier texts do not say when they are read.
pub const CAPTURES: Revision = Revision(BASE, (0, 9, 2));
/// A command buffer holds a reference to its queue.
pub const RETAINS_QUEUES: Revision = Revision(BASE, (0, 9, 3));
/// Copies and fills of shared virtual memory.
pub const SVM_COMMANDS: Revision = Revision(BASE, (0, 9, 4));
/// Every recording function takes properties.
pub const COMMAND_PROPERTIES: Revision = Revision(BASE, (0, 9, 5));
/// A substituted queue may have other properties than the one that was recorded to.
pub const ANY_SUBSTITUTE: Revision = Revision(BASE, (0, 9, 7));
/// There is no pending state, and a run may be enqueued behind an unfinished one without a flag.
pub const NO_PENDING_STATE: Revision = Revision(BASE, (0, 9, 8));
/// A `work_dim` of 0 in an update means no change.
pub const ZERO_WORK_DIM: Revision = Revision(MUTABLE, (0, 9, 4));
/// A launch may be recorded before its arguments are set.
pub const LATE_ARGUMENTS: Revision = Revision(MUTABLE, (0, 9, 5));

/// The fields of a launch that an update may change.
pub const FIELDS: [(u64, &str); 5] = [
    (CL_MUTABLE_DISPATCH_GLOBAL_OFFSET_KHR, "CL_MUTABLE_DISPATCH_GLOBAL_OFFSET_KHR"),
    (CL_MUTABLE_DISPATCH_GLOBAL_SIZE_KHR, "CL_MUTABLE_DISPATCH_GLOBAL_SIZE_KHR"),
    (CL_MUTABLE_DISPATCH_LOCAL_SIZE_KHR, "CL_MUTABLE_DISPATCH_LOCAL_SIZE_KHR"),
    (CL_MUTABLE_DISPATCH_ARGUMENTS_KHR, "CL_MUTABLE_DISPATCH_ARGUMENTS_KHR"),
    (CL_MUTABLE_DISPATCH_EXEC_INFO_KHR, "CL_MUTABLE_DISPATCH_EXEC_INFO_KHR"),
];

/// Whether the device has a `CL_COMMAND_BUFFER_CAPABILITY_*` bit.
pub fn is_capable(device: &Capabilities, bit: u64) -> Check<bool> {
    Ok(device.command_buffers()?.capabilities & bit != 0)
}

pub fn simultaneous_use(device: &Capabilities) -> Check {
    let is_claimed = is_capable(device, CL_COMMAND_BUFFER_CAPABILITY_SIMULTANEOUS_USE_KHR)?;
    only_if(is_claimed, "CL_COMMAND_BUFFER_CAPABILITY_SIMULTANEOUS_USE_KHR")
}

pub fn out_of_order(device: &Capabilities) -> Check {
    device.require(Need::OutOfOrder)?;
    let supported = device.command_buffers()?.supported_queue_properties;
    only_if(supported & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE != 0, "command buffers on out-of-order queues")
}

pub fn in_order(device: &Capabilities) -> Check {
    let required = device.command_buffers()?.required_queue_properties;
    only_if(required & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE == 0, "command buffers on in-order queues")
}

pub fn svm_commands(device: &Capabilities) -> Check {
    device.require(Need::Svm)?;
    SVM_COMMANDS.require(device)
}

/// Needs mutable dispatch that can update each of `fields`.
pub fn updatable(device: &Capabilities, fields: u64) -> Check {
    device.require(Need::Functions(MUTABLE))?;
    let missing = fields & !device.command_buffers()?.updatable_fields;
    FIELDS.iter().try_for_each(|&(field, name)| only_if(missing & field == 0, name))
}
