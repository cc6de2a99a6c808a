//! Work that does not fit in memory is a skip, whether that is seen before or the driver says so.

use clproof_harness::cl::{CallError, Device};
use clproof_harness::{Check, byte_size, free_host_memory, skip};

/// The bytes that some work takes.
pub(crate) struct Footprint {
    pub largest_buffer: u64,
    pub on_device: u64,
    pub on_host: u64,
}

impl Footprint {
    /// The first limit that it passes, in words: `needs 2 GiB in one buffer, and 1 GiB can be had`.
    pub fn lack(&self, device: &Device) -> Result<Option<String>, CallError> {
        let shared = if device.shares_host_memory()? { self.on_device } else { 0 };
        let limits = [
            (self.largest_buffer, device.max_alloc_size(1)?, "in one buffer"),
            (self.on_device, device.global_mem_size(1)?, "of global memory"),
            (self.on_host + shared, free_host_memory(), "of the host's memory"),
        ];
        Ok(limits.into_iter().find(|(needed, limit, _)| needed > limit).map(|(needed, limit, what)| {
            format!("needs {} {what}, and {} can be had", byte_size(needed), byte_size(limit))
        }))
    }
}

/// A skip where the driver has no more memory, which is legal.
pub(crate) fn allocated<T>(result: Result<T, CallError>) -> Check<T> {
    match result {
        Err(error) if error.is_out_of_memory() => skip(format!("the device is out of memory: {error}")),
        result => Ok(result?),
    }
}
