//! What the driver says about its objects. An invalid object gives zero, null or empty.

use std::ffi::c_void;
use std::ptr::null_mut;

use opencl_sys::*;

use crate::abi::calls::{Call, ContextInfo, DeviceIds, DeviceInfo, EventInfo, ImageInfo, MemInfo, QueueInfo};

/// A query's answer of 4 or 8 bytes as a number.
pub fn number(answer: &[u8]) -> u64 {
    match answer.try_into() {
        Ok(word) => u32::from_ne_bytes(word).into(),
        Err(_) => answer.first_chunk().map_or(0, |word| u64::from_ne_bytes(*word)),
    }
}

/// The first handle of a query's answer.
pub fn handle(answer: &[u8]) -> *mut c_void {
    std::ptr::with_exposed_provenance_mut(answer.first_chunk().map_or(0, |word| usize::from_ne_bytes(*word)))
}

/// A query's answer as text, up to its NUL.
pub fn text(answer: &[u8]) -> String {
    String::from_utf8_lossy(answer.split(|&byte| byte == 0).next().unwrap_or_default()).into_owned()
}

/// Whether `flags` has every one of `bits`.
pub fn has(flags: cl_bitfield, bits: cl_bitfield) -> bool {
    flags & bits == bits
}

/// A buffer's flags, with those that it inherits.
pub fn flags(buffer: cl_mem) -> cl_mem_flags {
    number(&MemInfo::ask(buffer, CL_MEM_FLAGS))
}

/// A buffer's size.
pub fn size(buffer: cl_mem) -> usize {
    number(&MemInfo::ask(buffer, CL_MEM_SIZE)) as usize
}

/// Where a sub-buffer starts in its parent; zero for a buffer.
pub fn origin(buffer: cl_mem) -> usize {
    number(&MemInfo::ask(buffer, CL_MEM_OFFSET)) as usize
}

/// A sub-buffer's parent.
pub fn parent(buffer: cl_mem) -> Option<cl_mem> {
    Some(handle(&MemInfo::ask(buffer, CL_MEM_ASSOCIATED_MEMOBJECT))).filter(|parent| !parent.is_null())
}

/// Which kind of image or buffer a memory object is.
pub fn object_type(object: cl_mem) -> cl_mem_object_type {
    number(&MemInfo::ask(object, CL_MEM_TYPE)) as cl_uint
}

/// An image's channel order and data type.
pub fn format(image: cl_mem) -> (cl_channel_order, cl_channel_type) {
    let answer = ImageInfo::ask(image, CL_IMAGE_FORMAT);
    let (order, data_type) = answer.split_at(answer.len() / 2);
    (number(order) as cl_uint, number(data_type) as cl_uint)
}

/// The command that an event stands for.
pub fn command_type(event: cl_event) -> cl_command_type {
    number(&EventInfo::ask(event, CL_EVENT_COMMAND_TYPE)) as cl_uint
}

/// An event's execution status.
pub fn status(event: cl_event) -> cl_int {
    number(&EventInfo::ask(event, CL_EVENT_COMMAND_EXECUTION_STATUS)) as cl_int
}

/// A numeric fact of the device that a queue feeds.
pub fn device_limit(queue: cl_command_queue, param: cl_device_info) -> usize {
    number(&DeviceInfo::ask(handle(&QueueInfo::ask(queue, CL_QUEUE_DEVICE)), param)) as usize
}

/// A platform's devices.
pub fn devices(platform: cl_platform_id) -> Vec<cl_device_id> {
    let list = |room, devices, count| {
        DeviceIds { platform, kind: CL_DEVICE_TYPE_ALL, room, devices, count }.forward()
    };
    let mut count = 0;
    let listed = list(0, null_mut(), &raw mut count).and_then(|()| {
        let mut devices = vec![null_mut(); count as usize];
        list(count, devices.as_mut_ptr(), null_mut()).map(|()| devices)
    });
    listed.unwrap_or_default()
}

/// A context's first device.
pub fn device(context: cl_context) -> cl_device_id {
    handle(&ContextInfo::ask(context, CL_CONTEXT_DEVICES))
}

/// A numeric fact of a context's first device.
pub fn context_limit(context: cl_context, param: cl_device_info) -> usize {
    number(&DeviceInfo::ask(device(context), param)) as usize
}

/// The platform that each kind of object belongs to.
pub mod platform_of {
    use opencl_sys::*;

    use super::handle;
    use crate::abi::calls::*;
    use crate::abi::host::load;

    pub fn device(device: cl_device_id) -> cl_platform_id {
        handle(&DeviceInfo::ask(device, CL_DEVICE_PLATFORM))
    }

    pub fn context(context: cl_context) -> cl_platform_id {
        device(super::device(context))
    }

    pub fn queue(queue: cl_command_queue) -> cl_platform_id {
        device(handle(&QueueInfo::ask(queue, CL_QUEUE_DEVICE)))
    }

    pub fn buffer(buffer: cl_mem) -> cl_platform_id {
        context(handle(&MemInfo::ask(buffer, CL_MEM_CONTEXT)))
    }

    pub fn event(event: cl_event) -> cl_platform_id {
        context(handle(&EventInfo::ask(event, CL_EVENT_CONTEXT)))
    }

    pub fn sampler(sampler: cl_sampler) -> cl_platform_id {
        context(handle(&SamplerInfo::ask(sampler, CL_SAMPLER_CONTEXT)))
    }

    pub fn program(program: cl_program) -> cl_platform_id {
        context(handle(&ProgramInfo::ask(program, CL_PROGRAM_CONTEXT)))
    }

    pub fn kernel(kernel: cl_kernel) -> cl_platform_id {
        context(handle(&KernelInfo::ask(kernel, CL_KERNEL_CONTEXT)))
    }

    pub fn properties(list: *const cl_context_properties) -> cl_platform_id {
        let mut pair = list;
        while let Some(key) = load(pair).filter(|&key| key != 0) {
            if key == CL_CONTEXT_PLATFORM {
                return load(pair.wrapping_add(1).cast()).unwrap_or_default();
            }
            pair = pair.wrapping_add(2);
        }
        std::ptr::null_mut()
    }
}
