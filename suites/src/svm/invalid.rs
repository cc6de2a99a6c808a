//! Invalid calls are refused, and a device without SVM refuses all.

use super::grains::test;
use crate::support::runtime::names::BOOLEANS;
use crate::support::runtime::names::expect_named;
use crate::support::shared_memory::Store;
use crate::support::shared_memory::kernels::kernel;
use clproof_harness::cl::{CallError, HostMemory, Query, Queue, SvmPointer, code_name};
use clproof_harness::engine::Sharing;
use clproof_harness::{Check, Failure, Kind, Need, Test, TestContext};
use opencl_sys::*;

const SIZE: usize = 4096;
const NULL: SvmPointer<'_> = SvmPointer::NULL;

type Call = fn(Queue<'_>, SvmPointer<'_>) -> Result<(), CallError>;

/// Each invalid command on an allocation of `SIZE` bytes: its name, its flaw in words, the call and its error.
const COMMANDS: [(&str, &str, Call, i32); 16] = [
    ("copy_to_null", "a copy to NULL", |queue, at| queue.svm_copy(NULL, at, 16), CL_INVALID_VALUE),
    ("copy_from_null", "a copy from NULL", |queue, at| queue.svm_copy(at, NULL, 16), CL_INVALID_VALUE),
    (
        "copy_overlaps_forwards",
        "a copy whose ranges overlap",
        |queue, at| queue.svm_copy(at.plus(15), at, 16),
        CL_MEM_COPY_OVERLAP,
    ),
    (
        "copy_overlaps_backwards",
        "a copy whose ranges overlap",
        |queue, at| queue.svm_copy(at, at.plus(15), 16),
        CL_MEM_COPY_OVERLAP,
    ),
    ("fill_null", "a fill of NULL", |queue, _| queue.svm_fill(NULL, &[0; 4], 16), CL_INVALID_VALUE),
    (
        "fill_misaligned",
        "a fill at an address that is not aligned to its pattern",
        |queue, at| queue.svm_fill(at.plus(2), &[0; 4], 16),
        CL_INVALID_VALUE,
    ),
    (
        "fill_empty_pattern",
        "a pattern of no bytes",
        |queue, at| queue.svm_fill(at, &[], 16),
        CL_INVALID_VALUE,
    ),
    (
        "fill_odd_pattern",
        "a pattern whose size is no power of two",
        |queue, at| queue.svm_fill(at, &[0; 3], 12),
        CL_INVALID_VALUE,
    ),
    (
        "fill_long_pattern",
        "a pattern of over 128 bytes",
        |queue, at| queue.svm_fill(at, &[0; 256], 256),
        CL_INVALID_VALUE,
    ),
    (
        "fill_ragged_size",
        "a fill that is no multiple of its pattern",
        |queue, at| queue.svm_fill(at, &[0; 4], 18),
        CL_INVALID_VALUE,
    ),
    ("map_null", "a map of NULL", |queue, _| queue.svm_map(NULL, CL_MAP_READ, 16), CL_INVALID_VALUE),
    ("map_nothing", "a map of no bytes", |queue, at| queue.svm_map(at, CL_MAP_READ, 0), CL_INVALID_VALUE),
    (
        "map_unknown_flag",
        "a map with an unknown flag",
        |queue, at| queue.svm_map(at, 1 << 50, 16),
        CL_INVALID_VALUE,
    ),
    ("unmap_null", "an unmap of NULL", |queue, _| queue.svm_unmap(NULL), CL_INVALID_VALUE),
    (
        "migrate_nothing",
        "a migration of no pointers",
        |queue, _| queue.svm_migrate(&[], &[], 0),
        CL_INVALID_VALUE,
    ),
    (
        "migrate_past_the_end",
        "a migration of a range that leaves its allocation",
        |queue, at| queue.svm_migrate(&[at.plus(16)], &[64 * SIZE], 0),
        CL_INVALID_VALUE,
    ),
];

/// A valid form of each command, for a device that has no SVM.
const VALID: [(&str, Call); 6] = [
    ("clEnqueueSVMMemcpy", |queue, at| queue.svm_copy(at, at.plus(16), 16)),
    ("clEnqueueSVMMemFill", |queue, at| queue.svm_fill(at, &[0], 16)),
    ("clEnqueueSVMMap", |queue, at| queue.svm_map(at, CL_MAP_READ, 16)),
    ("clEnqueueSVMUnmap", |queue, at| queue.svm_unmap(at)),
    ("clEnqueueSVMMigrateMem", |queue, at| queue.svm_migrate(&[at], &[], 0)),
    ("clEnqueueSVMFree", |queue, at| queue.svm_free_by_function(&[at], 0)),
];

pub fn tests() -> Vec<Test> {
    let absence = "OpenCL API, OpenCL 3.0 Backwards Compatibility: Shared Virtual Memory";
    let command = |(name, condition, call, code): (&str, &str, Call, i32)| {
        let rule = format!("OpenCL API, Shared Virtual Memory: {condition} is {}", code_name(code));
        let test = test(format!("invalid::{name}"), &rule, Sharing::Coarse, move |cx, grain| {
            let store = Store::random(cx, grain, SIZE, &mut cx.rng())?;
            cx.expect_refusal(|| call(cx.queue(), store.at(0)), &[code])
        });
        if name.starts_with("migrate") { test.needs(Need::Version(2, 1)) } else { test }
    };
    let others = [
        test("invalid::alloc".into(), "OpenCL API, clSVMAlloc: when it fails", Sharing::Coarse, allocations),
        test(
            "invalid::kernel".into(),
            "OpenCL API, clSetKernelArgSVMPointer and clSetKernelExecInfo: an index past the last argument is CL_INVALID_ARG_INDEX, a bad name or size CL_INVALID_VALUE, and unclaimed system memory CL_INVALID_OPERATION",
            Sharing::Coarse,
            kernels,
        )
        .needs(Need::Compiler),
        Test::new("absent::commands", absence, absent_commands)
            .needs(Need::Version(3, 0))
            .needs(Need::Svm.absent()),
        Test::new("absent::kernel", absence, absent_in_kernels)
            .needs(Need::Version(3, 0))
            .needs(Need::Svm.absent())
            .needs(Need::Compiler),
    ];
    COMMANDS.map(command).into_iter().chain(others).map(Test::hazardous).collect()
}

fn expect_null(cx: &TestContext<'_>, flags: u64, size: usize, alignment: u32) -> Check {
    cx.ensure(cx.svm(flags, size, alignment)?.is_none(), || {
        Failure::new(Kind::WrongError, "NULL from clSVMAlloc", "memory")
    })
}

fn allocations(cx: &TestContext<'_>, _: Sharing) -> Check {
    let mut cases = vec![
        ("no bytes", 0, 0, 0),
        ("an alignment of 3", 0, SIZE, 3),
        ("an unknown flag", 1 << 50, SIZE, 0),
        ("a flag of buffers", CL_MEM_ALLOC_HOST_PTR, SIZE, 0),
        ("two accesses", CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, SIZE, 0),
        ("atomics without the fine grain", CL_MEM_SVM_ATOMICS, SIZE, 0),
    ];
    let too_large = usize::try_from(cx.device().max_alloc_size(1)?).ok().and_then(|size| size.checked_add(1));
    cases.extend(too_large.map(|size| ("more than the largest allocation", 0, size, 0)));
    for (name, grain) in
        [("the fine grain, unclaimed", Sharing::Fine), ("atomics, unclaimed", Sharing::FineAtomics)]
    {
        if !cx.has(grain.need())? {
            cases.extend(grain.flags().map(|flags| (name, flags, SIZE, 0)));
        }
    }
    for (name, flags, size, alignment) in cases {
        cx.case(name, || expect_null(cx, flags, size, alignment));
    }
    Ok(())
}

fn kernels(cx: &TestContext<'_>, grain: Sharing) -> Check {
    let (kernel, store) = (kernel(cx, "invert")?, Store::random(cx, grain, SIZE, &mut cx.rng())?);
    let (pointer, yes) = (store.at(0).address().to_ne_bytes(), CL_TRUE.to_ne_bytes());
    cx.case("an argument past the last", || {
        cx.expect_refusal(|| kernel.set_svm_arg(2, store.at(0)), &[CL_INVALID_ARG_INDEX])
    });
    cx.case("an unknown name", || {
        cx.expect_refusal(|| kernel.set_exec_info(0x0fff, &pointer), &[CL_INVALID_VALUE])
    });
    cx.case("part of a pointer", || {
        cx.expect_refusal(
            || kernel.set_exec_info(CL_KERNEL_EXEC_INFO_SVM_PTRS, &pointer[..3]),
            &[CL_INVALID_VALUE],
        )
    });
    if !cx.has(Sharing::System.need())? {
        let asked = || kernel.set_exec_info(CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM, &yes);
        cx.case("system memory, unclaimed", || cx.expect_refusal(asked, &[CL_INVALID_OPERATION]));
    }
    Ok(())
}

fn absent_commands(cx: &TestContext<'_>) -> Check {
    let host = HostMemory::new(&[0; SIZE], 0);
    cx.case("clSVMAlloc", || expect_null(cx, CL_MEM_READ_WRITE, SIZE, 0));
    cx.case("clSVMFree", || Ok(cx.free_null_svm()?));
    for (name, call) in VALID {
        cx.case(name, || cx.expect_refusal(|| call(cx.queue(), (&host).into()), &[CL_INVALID_OPERATION]));
    }
    let buffer = cx.create_buffer(CL_MEM_USE_HOST_PTR, SIZE, Some(&host))?;
    expect_named(cx, BOOLEANS, "CL_MEM_USES_SVM_POINTER", CL_FALSE, buffer.scalar(CL_MEM_USES_SVM_POINTER)?)
}

fn absent_in_kernels(cx: &TestContext<'_>) -> Check {
    let (host, codes) = (HostMemory::new(&[0; SIZE], 0), [CL_INVALID_OPERATION]);
    let kernel = kernel(cx, "invert")?;
    cx.case("clSetKernelArgSVMPointer", || {
        cx.expect_refusal(|| kernel.set_svm_arg(0, (&host).into()), &codes)
    });
    cx.expect_refusal(
        || kernel.set_exec_info(CL_KERNEL_EXEC_INFO_SVM_PTRS, &host.address().to_ne_bytes()),
        &codes,
    )
}
