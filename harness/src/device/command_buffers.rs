//! What a device claims about its command buffers.

use super::Capabilities;
use crate::cl::{CallError, Device, Query};
use opencl_sys::*;
use serde::{Deserialize, Serialize};

/// Until version 0.9.6, this capability stood for out-of-order queues.
const CAPABILITY_OUT_OF_ORDER: u64 = 1 << 3;

/// A device's answers to the queries of `cl_khr_command_buffer` and of its mutable dispatch.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[doc(hidden)]
pub struct CommandBufferClaims {
    /// The bits of `CL_DEVICE_COMMAND_BUFFER_CAPABILITIES_KHR`.
    pub capabilities: u64,
    /// The properties that a command buffer's queue must have.
    pub required_queue_properties: u64,
    /// The properties that it may have.
    pub supported_queue_properties: u64,
    /// The bits of `CL_DEVICE_MUTABLE_DISPATCH_CAPABILITIES_KHR`; none without its extension.
    pub updatable_fields: u64,
}

impl CommandBufferClaims {
    pub(super) fn read(device: &Device) -> Result<Self, CallError> {
        let capabilities = device.scalar(CL_DEVICE_COMMAND_BUFFER_CAPABILITIES_KHR)?;
        let supported_queue_properties =
            if device.extension_version("cl_khr_command_buffer")? >= Some((0, 9, 6)) {
                device.scalar(CL_DEVICE_COMMAND_BUFFER_SUPPORTED_QUEUE_PROPERTIES_KHR)?
            } else if capabilities & CAPABILITY_OUT_OF_ORDER != 0 {
                CL_QUEUE_PROFILING_ENABLE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE
            } else {
                CL_QUEUE_PROFILING_ENABLE
            };
        let is_mutable = device.has_extension("cl_khr_command_buffer_mutable_dispatch")?;
        Ok(Self {
            capabilities,
            required_queue_properties: device
                .scalar(CL_DEVICE_COMMAND_BUFFER_REQUIRED_QUEUE_PROPERTIES_KHR)?,
            supported_queue_properties,
            updatable_fields: if is_mutable {
                device.scalar(CL_DEVICE_MUTABLE_DISPATCH_CAPABILITIES_KHR)?
            } else {
                0
            },
        })
    }
}

impl Capabilities {
    /// What its command buffers can do; nothing without `cl_khr_command_buffer`.
    pub fn command_buffers(&self) -> Result<CommandBufferClaims, CallError> {
        self.command_buffers.get()
    }
}
