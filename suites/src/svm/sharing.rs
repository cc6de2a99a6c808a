//! The host and kernels see the same bytes at the same addresses.

use super::grains::{GRAINS, allocate, test_each};
use crate::support::runtime::names::BOOLEANS;
use crate::support::runtime::names::expect_named;
use crate::support::shared_memory::kernels::{arguments, atomics, kernel, linked_lists};
use crate::support::shared_memory::{Store, largest_type};
use clproof_harness::cl::{Buffer, Query};
use clproof_harness::engine::{Execution, NdRange, Sharing};
use clproof_harness::{Check, Failure, Harm, Harms, Kind, Need, Test, TestContext};
use clproof_reference::buffers::MemFlags;
use opencl_sys::*;

const SHARING: &str = "OpenCL API, Shared Virtual Memory, and Memory Consistency for SVM Allocations";

pub fn tests() -> Vec<Test> {
    let with_atomics =
        test_each("atomics", SHARING, &[Sharing::FineAtomics, Sharing::SystemAtomics], atomics);
    let with_kernels = [
        test_each("arguments", "OpenCL API, clSetKernelArgSVMPointer", &GRAINS, arguments),
        test_each("pointers", SHARING, &GRAINS, linked_lists),
        test_each(
            "buffer",
            "OpenCL API, clCreateBuffer with an SVM pointer; CL_MEM_USES_SVM_POINTER",
            &GRAINS[..2],
            buffer,
        ),
        with_atomics
            .into_iter()
            .map(|test| test.needs(Need::Feature("__opencl_c_atomic_scope_all_devices")))
            .collect(),
    ];
    let with_kernels = with_kernels.into_iter().flatten().map(|test| test.needs(Need::Compiler));
    with_kernels.chain(test_each("alloc", "OpenCL API, clSVMAlloc", &GRAINS[..2], alignments)).collect()
}

fn alignments(cx: &TestContext<'_>, grain: Sharing) -> Check {
    let largest = largest_type(cx)?;
    let mut live = Vec::new();
    for (turn, alignment) in [0, 1, 2, 4, 8, 16, 32, 64, largest].repeat(4).into_iter().enumerate() {
        let access = [0, CL_MEM_READ_WRITE, CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY][turn % 4];
        let size = 1 + 37 * turn;
        cx.case(
            format_args!(
                "{size} bytes with the flags {}, aligned to {alignment}",
                MemFlags::from_bits_retain(access)
            ),
            || {
                let svm = allocate(cx, grain.flags().unwrap_or(0) | access, size, alignment)?;
                let start = svm.start().address();
                let apart = live
                    .iter()
                    .all(|(other, other_size, _)| start + size <= *other || other + other_size <= start);
                live.push((start, size, svm));
                cx.ensure(apart, || {
                    Failure::new(Kind::WrongData, "memory of its own", "some of another allocation")
                })?;
                cx.expect_eq(
                    "the address modulo the alignment",
                    0,
                    start % if alignment == 0 { largest } else { alignment } as usize,
                )
                .harms(Harm::Breaks)
            },
        );
    }
    Ok(cx.free_null_svm()?)
}

fn buffer(cx: &TestContext<'_>, grain: Sharing) -> Check {
    let (mut rng, kernel) = (cx.rng(), kernel(cx, "invert")?);
    let mut store = Store::random(cx, grain, 4096, &mut rng)?;
    let (plain, inverse) =
        (cx.buffer_from(0, &store.expected)?, store.expected.iter().map(|byte| !byte).collect::<Vec<_>>());
    let uses = |buffer: &Buffer| buffer.scalar::<u32>(CL_MEM_USES_SVM_POINTER);
    cx.case("an ordinary buffer", || {
        expect_named(cx, BOOLEANS, "CL_MEM_USES_SVM_POINTER", CL_FALSE, uses(&plain)?)
    });
    store.svm().as_buffer(|buffer| -> Check {
        cx.case("a buffer of SVM", || {
            expect_named(cx, BOOLEANS, "CL_MEM_USES_SVM_POINTER", CL_TRUE, uses(buffer)?)
        });
        cx.expect_bytes("the buffer", &store.expected, &cx.queue().read_all(buffer)?)?;
        let execution = Execution::new(cx);
        let launch =
            execution.launch(&kernel).object(&execution.adopt(buffer)?).object(&execution.adopt(&plain)?);
        launch.enqueue(&NdRange::free(&[4096]))?;
        execution.finish()
    })??;
    store.expect(0, &inverse);
    store.verify("the SVM after a kernel wrote the buffer")
}
