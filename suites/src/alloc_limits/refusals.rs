//! Where valid sizes end: zero and the maximum plus one are refused, and the maximum is not.

use super::proof::host_budget;
use clproof_harness::cl::{Buffer, CallError, HostMemory, Query};
use clproof_harness::{Check, Failure, Kind, Need, Test, TestContext, skip};
use opencl_sys::*;

const RULE: &str = "OpenCL API, clCreateBuffer: a size of zero, or one above CL_DEVICE_MAX_MEM_ALLOC_SIZE, is CL_INVALID_BUFFER_SIZE, and no other is";

const PLACEMENTS: [(&str, u64); 3] =
    [("0", 0), ("READ_ONLY", CL_MEM_READ_ONLY), ("ALLOC_HOST_PTR", CL_MEM_ALLOC_HOST_PTR)];

pub fn tests() -> Vec<Test> {
    vec![
        Test::new("size::zero", RULE, zero),
        Test::new("size::above_maximum", RULE, above_maximum).alone(),
        Test::new("size::maximum", RULE, maximum).alone(),
    ]
}

/// Runs a check on each entry point that makes buffers.
fn each_call(
    cx: &TestContext,
    (name, flags): (&str, u64),
    size: usize,
    is_valid: bool,
    check: impl Fn(Result<Buffer, CallError>) -> Check,
) -> Check {
    let host =
        (flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR) != 0).then(|| HostMemory::new(&[0; 64], 0));
    let make = |call: &dyn Fn() -> _| check(if is_valid { call() } else { cx.invalid_call(call) });
    cx.case(format_args!("clCreateBuffer, flags {name}, size {size}"), || {
        make(&|| cx.create_buffer(flags, size, host.as_ref()))
    });
    if cx.has(Need::Version(3, 0))? {
        cx.case(format_args!("clCreateBufferWithProperties, flags {name}, size {size}"), || {
            make(&|| cx.create_buffer_with_properties(None, flags, size, host.as_ref()))
        });
    }
    Ok(())
}

fn zero(cx: &TestContext) -> Check {
    let with_host_ptr = [("USE_HOST_PTR", CL_MEM_USE_HOST_PTR), ("COPY_HOST_PTR", CL_MEM_COPY_HOST_PTR)];
    PLACEMENTS.into_iter().chain(with_host_ptr).try_for_each(|flags| {
        each_call(cx, flags, 0, false, |created| cx.expect_error(created, &[CL_INVALID_BUFFER_SIZE]))
    })
}

fn above_maximum(cx: &TestContext) -> Check {
    let Some(above) =
        cx.device().max_alloc_size(1)?.checked_add(1).and_then(|above| usize::try_from(above).ok())
    else {
        return skip("the host cannot name a larger size");
    };
    each_call(cx, PLACEMENTS[0], above, false, |created| {
        cx.expect_error(created, &[CL_INVALID_BUFFER_SIZE])
    })?;
    // Sizes whose low bits look valid. No machine has them, so running out of memory applies as well.
    let codes = [
        CL_INVALID_BUFFER_SIZE,
        CL_MEM_OBJECT_ALLOCATION_FAILURE,
        CL_OUT_OF_RESOURCES,
        CL_OUT_OF_HOST_MEMORY,
    ];
    for size in
        [usize::MAX, usize::MAX / 2 + 4097, usize::MAX / 4096 + 4097].into_iter().filter(|&size| size > above)
    {
        PLACEMENTS.into_iter().try_for_each(|flags| {
            each_call(cx, flags, size, false, |created| cx.expect_error(created, &codes))
        })?;
    }
    Ok(())
}

/// The buffer is never used, so on most drivers it takes no memory.
fn maximum(cx: &TestContext) -> Check {
    let maximum = cx.device().max_alloc_size(1)?;
    let Some(size) = usize::try_from(maximum).ok() else { return skip("the host cannot name the size") };
    if cx.device().shares_host_memory()? && maximum > host_budget() {
        return skip("the host cannot spare the largest allocation, should the driver commit it at once");
    }
    each_call(cx, PLACEMENTS[0], size, true, |created| match created {
        Ok(buffer) => cx.expect_eq("CL_MEM_SIZE", size, buffer.scalar(CL_MEM_SIZE)?),
        Err(error) => {
            cx.ensure(error.is_out_of_memory(), || error.clone().into())?;
            Err(Failure::new(Kind::Shortfall, "a buffer", error).into())
        }
    })
}
