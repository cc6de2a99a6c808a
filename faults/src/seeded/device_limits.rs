//! Limits that a device advertises and cannot meet.

use opencl_sys::*;

use crate::abi::calls::*;
use crate::abi::host::load_all;
use crate::commands::{invert, tamper};
use crate::kernels::{argument_count, constants, local_argument_bytes, parameter_bytes, space};
use crate::objects::{context_limit, device_limit, handle, size};
use crate::rules::Table;

pub fn add(t: &mut Table) {
    t.add("parameter_block_smaller_than_advertised").track_arguments().refuse(
        |c: &Launch| {
            let limit = device_limit(c.queue, CL_DEVICE_MAX_PARAMETER_SIZE);
            parameter_bytes(c.kernel, argument_count(c.kernel)) > limit - 32
        },
        CL_OUT_OF_RESOURCES,
    );
    t.add("parameter_block_end_is_garbled").track_arguments().instead(ends_the_parameter_block, |c| {
        let mut value = load_all(c.value.cast::<u8>(), c.size);
        invert(&mut value[c.size.saturating_sub(4)..]);
        SetArg { value: value.as_ptr().cast(), ..c }.forward()
    });
    t.add("local_memory_smaller_than_advertised").track_arguments().refuse(
        |c: &Launch| {
            c.fact(CL_KERNEL_LOCAL_MEM_SIZE).max(local_argument_bytes(c.kernel))
                > device_limit(c.queue, CL_DEVICE_LOCAL_MEM_SIZE) - 1024
        },
        CL_OUT_OF_RESOURCES,
    );
    t.add("constant_buffer_end_is_garbled").track_arguments().instead(
        |c: &Launch| largest_constant(c).is_some(),
        |c| {
            if let Some(buffer) = largest_constant(&c) {
                tamper(c.queue, buffer, size(buffer) - 4..size(buffer), invert);
            }
            c.forward()
        },
    );
    t.add("fewer_constant_args_than_advertised").track_arguments().refuse(
        |c: &Launch| constants(c.kernel).len() == device_limit(c.queue, CL_DEVICE_MAX_CONSTANT_ARGS),
        CL_OUT_OF_RESOURCES,
    );
    t.add("largest_work_group_refused").refuse(
        |c: &Launch| c.group_items() == c.fact(CL_KERNEL_WORK_GROUP_SIZE),
        CL_INVALID_WORK_GROUP_SIZE,
    );
    t.add("third_dimension_smaller_than_advertised").refuse(
        |c: &Launch| c.local_size().get(2).is_some_and(|&depth| depth > 64),
        CL_INVALID_WORK_ITEM_SIZE,
    );
}

/// Whether a value reaches into the last 16 bytes of the largest parameter block.
fn ends_the_parameter_block(c: &SetArg) -> bool {
    let context = handle(&KernelInfo::ask(c.kernel, CL_KERNEL_CONTEXT));
    space(c.kernel, c.index) == CL_KERNEL_ARG_ADDRESS_PRIVATE
        && !c.value.is_null()
        && parameter_bytes(c.kernel, c.index + 1) + 16 > context_limit(context, CL_DEVICE_MAX_PARAMETER_SIZE)
}

fn largest_constant(c: &Launch) -> Option<cl_mem> {
    let limit = device_limit(c.queue, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE);
    constants(c.kernel).into_iter().find(|&buffer| size(buffer) == limit)
}
