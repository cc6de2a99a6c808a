//! Faults and oddities in Intel's unified shared memory, and in buffers' device addresses.

use std::collections::BTreeSet;
use std::ffi::c_void;
use std::ptr::null;
use std::sync::Mutex;

use clproof_extensions::*;
use opencl_sys::*;

use crate::abi::calls::*;
use crate::abi::host::copy;
use crate::abi::query::Query;
use crate::objects::{handle, number, parent};
use crate::rules::Table;

pub fn add(t: &mut Table) {
    allocations(t);
    queries(t);
    commands(t);
    kernels(t);
    oddities(t);
}

fn ask(context: cl_context, ptr: *const c_void, param_name: cl_mem_info_intel) -> Vec<u8> {
    GetMemAllocInfo { context, ptr, param_name, ..Default::default() }.fetch().unwrap_or_default()
}

/// The start of the allocation that holds `ptr`; null if there is none.
fn base(context: cl_context, ptr: *const c_void) -> *mut c_void {
    handle(&ask(context, ptr, CL_MEM_ALLOC_BASE_PTR_INTEL))
}

fn is_interior(context: cl_context, ptr: *const c_void) -> bool {
    let base = base(context, ptr);
    !base.is_null() && base.cast_const() != ptr
}

fn allocations(t: &mut Table) {
    const SHIFT: usize = 64;
    /// The driver's address of each allocation that the application has `SHIFT` bytes further on.
    static SHIFTED: Mutex<BTreeSet<usize>> = Mutex::new(BTreeSet::new());
    let forget = |ptr: *mut c_void| SHIFTED.lock().unwrap().remove(&ptr.addr().wrapping_sub(SHIFT));

    t.add("usm_default_alignment_is_64")
        .instead(
            |c: &SharedMemAlloc| c.alignment == 0 && c.size > 0,
            |c| {
                let real =
                    SharedMemAlloc { size: c.size.saturating_add(SHIFT), alignment: 128, ..c }.forward()?;
                SHIFTED.lock().unwrap().insert(real.addr());
                Ok(real.wrapping_byte_add(SHIFT))
            },
        )
        .edit(move |c: &MemFree| forget(c.ptr), |c| c.ptr = c.ptr.wrapping_byte_sub(SHIFT))
        .edit(move |c: &MemBlockingFree| forget(c.ptr), |c| c.ptr = c.ptr.wrapping_byte_sub(SHIFT))
        .rule(|c: GetMemAllocInfo| {
            let real =
                Some(base(c.context, c.ptr).addr()).filter(|real| SHIFTED.lock().unwrap().contains(real))?;
            let answer = match c.param_name {
                CL_MEM_ALLOC_BASE_PTR_INTEL => real + SHIFT,
                CL_MEM_ALLOC_SIZE_INTEL => number(&c.fetch().ok()?) as usize - SHIFT,
                _ => return None,
            };
            Some(c.destination().reply(&answer.to_ne_bytes()))
        });
    t.add("usm_odd_alignment_accepted").edit(
        |c: &DeviceMemAlloc| (3..128).contains(&c.alignment) && !c.alignment.is_power_of_two(),
        |c| c.alignment = c.alignment.next_power_of_two(),
    );
    t.add("usm_blocking_free_does_not_wait").instead(
        |c: &MemBlockingFree| !c.ptr.is_null(),
        |c| MemFree { context: c.context, ptr: c.ptr }.forward(),
    );
}

fn queries(t: &mut Table) {
    t.add("usm_size_counts_from_the_pointer").instead(
        |c: &GetMemAllocInfo| c.param_name == CL_MEM_ALLOC_SIZE_INTEL && is_interior(c.context, c.ptr),
        |c| {
            let offset = c.ptr.addr() - base(c.context, c.ptr).addr();
            c.destination().reply(&(number(&c.fetch()?) as usize - offset).to_ne_bytes())
        },
    );
    t.add("usm_last_byte_is_unknown").edit(
        |c: &GetMemAllocInfo| {
            let size = number(&ask(c.context, c.ptr, CL_MEM_ALLOC_SIZE_INTEL)) as usize;
            size > 1 && c.ptr.addr() == base(c.context, c.ptr).addr() + size - 1
        },
        // No allocation holds a literal.
        |c| c.ptr = c"".as_ptr().cast(),
    );
    t.add("usm_flags_read_zero").number::<GetMemAllocInfo>(CL_MEM_ALLOC_FLAGS_INTEL as cl_uint, |_| 0);
    t.add("plain_buffer_has_a_device_address").on_error(
        |c: &MemInfo| c.param == CL_MEM_DEVICE_ADDRESS_EXT && parent(c.object).is_none(),
        CL_INVALID_OPERATION,
        |c| c.destination().reply(&0_u64.to_ne_bytes()),
    );
}

fn commands(t: &mut Table) {
    t.add("usm_fill_repeats_64_bytes")
        .edit(|c: &EnqueueMemFill| c.pattern_size == 128, |c| c.pattern_size = 64);
    t.add("usm_fill_ignores_its_wait_list").edit(
        |c: &EnqueueMemFill| c.num_events_in_wait_list > 0 && !c.event_wait_list.is_null(),
        |c| (c.num_events_in_wait_list, c.event_wait_list) = (0, null()),
    );
    t.add("usm_skewed_copy_drops_its_tail").edit(
        |c: &EnqueueMemcpy| {
            c.dst_ptr.addr() % 4 != c.src_ptr.addr() % 4 && c.size > 64 && !c.size.is_multiple_of(4)
        },
        |c| c.size -= c.size % 4,
    );
    t.add("usm_copy_with_events_does_not_block").edit(
        |c: &EnqueueMemcpy| c.blocking != CL_FALSE && c.num_events_in_wait_list > 0,
        |c| c.blocking = CL_FALSE,
    );
    t.add("usm_overlapping_copy_accepted").on_error(
        |c: &EnqueueMemcpy| c.dst_ptr.addr() < c.src_ptr.addr(),
        CL_MEM_COPY_OVERLAP,
        |c| {
            let (queue, waits, wait_list) = (c.command_queue, c.num_events_in_wait_list, c.event_wait_list);
            Marker { queue, waits, wait_list, event: c.event }.forward()
        },
    );
    t.add("usm_migration_to_host_discards").instead(
        |c: &EnqueueMigrateMem| c.flags == CL_MIGRATE_MEM_OBJECT_HOST,
        |c| {
            let EnqueueMigrateMem { command_queue, size, num_events_in_wait_list, event_wait_list, .. } = c;
            c.forward()?;
            let zero = 0_u8;
            EnqueueMemFill {
                command_queue,
                dst_ptr: c.ptr.cast_mut(),
                pattern: (&raw const zero).cast(),
                pattern_size: 1,
                size,
                num_events_in_wait_list,
                event_wait_list,
                ..Default::default()
            }
            .forward()
        },
    );
}

fn kernels(t: &mut Table) {
    let context = |kernel| handle(&KernelInfo::ask(kernel, CL_KERNEL_CONTEXT));
    t.add("usm_host_argument_loses_its_offset").edit(
        move |c: &SetKernelArgMemPointer| {
            is_interior(context(c.kernel), c.arg_value)
                && ask(context(c.kernel), c.arg_value, CL_MEM_ALLOC_TYPE_INTEL)
                    == CL_MEM_TYPE_HOST_INTEL.to_ne_bytes()
        },
        move |c| c.arg_value = base(context(c.kernel), c.arg_value),
    );
    t.add("usm_null_argument_refused")
        .refuse(|c: &SetKernelArgMemPointer| c.arg_value.is_null(), CL_INVALID_ARG_VALUE);
    t.add("usm_only_one_indirect_pointer").refuse(
        |c: &SetExecInfo| c.param == CL_KERNEL_EXEC_INFO_USM_PTRS_INTEL && c.size > size_of::<usize>(),
        CL_INVALID_VALUE,
    );
    t.add("device_pointer_rounded_down")
        .edit(|c: &SetKernelArgDevicePointer| !c.arg_value.is_multiple_of(16), |c| c.arg_value &= !15);
}

/// Fills the start of a new allocation. PoCL's CPU device keeps every kind in the host's memory.
fn soil(allocation: Outcome<*mut c_void>, size: usize) -> Outcome<*mut c_void> {
    let junk = vec![0xa5_u8; size.min(1 << 20)];
    allocation.inspect(|&start| copy(junk.as_ptr(), start, junk.len()))
}

fn oddities(t: &mut Table) {
    t.add("new_usm_holds_junk")
        .instead(|_: &HostMemAlloc| true, |c| soil(c.forward(), c.size))
        .instead(|_: &DeviceMemAlloc| true, |c| soil(c.forward(), c.size))
        .instead(|_: &SharedMemAlloc| true, |c| soil(c.forward(), c.size));
    t.add("no_shared_usm")
        .number::<DeviceInfo>(CL_DEVICE_SINGLE_DEVICE_SHARED_MEM_CAPABILITIES_INTEL, |_| 0)
        .refuse(|_: &SharedMemAlloc| true, CL_INVALID_OPERATION)
        .refuse(
            |c: &SetExecInfo| c.param == CL_KERNEL_EXEC_INFO_INDIRECT_SHARED_ACCESS_INTEL,
            CL_INVALID_OPERATION,
        );
}
