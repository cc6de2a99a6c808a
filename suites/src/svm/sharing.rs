//! The host and kernels see the same bytes at the same addresses.

use super::store::{Grain, Store, allocate, test_each};
use crate::support::kernel_test::Dialect;
use clproof_harness::cl::{Buffer, Kernel, Query, SvmPointer, Wait};
use clproof_harness::{Check, Failure, Kind, Need, Test, TestContext};
use clproof_kernels::svm::SOURCE;
use opencl_sys::*;

const SHARING: &str = "OpenCL API, Shared Virtual Memory, and Memory Consistency for SVM Allocations";
const WORD: usize = size_of::<usize>();
/// A node of `shared.cl`: the next one, the one before, and a value.
const NODE: usize = 3 * WORD;

pub fn tests() -> Vec<Test> {
    let with_atomics =
        test_each("atomics", SHARING, &[Grain::FINE.with_atomics(), Grain::SYSTEM.with_atomics()], atomics);
    let with_kernels = [
        test_each("arguments", "OpenCL API, clSetKernelArgSVMPointer", &Grain::ALL, arguments),
        test_each("pointers", SHARING, &Grain::ALL, linked_lists),
        test_each(
            "buffer",
            "OpenCL API, clCreateBuffer with an SVM pointer; CL_MEM_USES_SVM_POINTER",
            &Grain::ALL[..2],
            buffer,
        ),
        with_atomics
            .into_iter()
            .map(|test| test.needs(Need::Feature("__opencl_c_atomic_scope_all_devices")))
            .collect(),
    ];
    let with_kernels = with_kernels.into_iter().flatten().map(|test| test.needs(Need::Compiler));
    with_kernels.chain(test_each("alloc", "OpenCL API, clSVMAlloc", &Grain::ALL[..2], alignments)).collect()
}

pub fn kernel(cx: &TestContext<'_>, name: &str) -> Check<Kernel> {
    let mut options = Dialect::newest(cx)?[0].options();
    if name == "take_tickets" {
        options += " -DSCOPE=memory_scope_all_svm_devices";
    }
    Ok(cx.program(SOURCE, &options)?.kernel(name)?)
}

fn alignments(cx: &TestContext<'_>, grain: Grain) -> Check {
    let largest = if cx.capabilities().types()?.iter().any(|scalar| scalar.size() == 8) { 128 } else { 64 };
    let mut live = Vec::new();
    for (turn, alignment) in [0, 1, 2, 4, 8, 16, 32, 64, largest].repeat(4).into_iter().enumerate() {
        let access = [0, CL_MEM_READ_WRITE, CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY][turn % 4];
        let size = 1 + 37 * turn;
        cx.case(format_args!("{size} bytes with the flags {access:#x}, aligned to {alignment}"), || {
            let svm = allocate(cx, grain.flags.unwrap_or(0) | access, size, alignment)?;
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
        });
    }
    Ok(cx.free_null_svm()?)
}

/// Pointers into the middle of allocations, and NULL.
fn arguments(cx: &TestContext<'_>, grain: Grain) -> Check {
    let (mut rng, kernel) = (cx.rng(), kernel(cx, "invert")?);
    let (mut source, mut target) =
        (Store::random(cx, grain, 9000, &mut rng)?, Store::random(cx, grain, 9000, &mut rng)?);
    for (to, from) in [(0, Some(0)), (4099, Some(131)), (77, None)] {
        cx.case(format_args!("to the offset {to} from {from:?}"), || {
            // The kernel must see what the host has written since the last launch.
            source.write(500, &[to as u8; 100])?;
            kernel.set_svm_arg(0, target.at(to))?;
            kernel.set_svm_arg(1, from.map_or(SvmPointer::NULL, |from| source.at(from)))?;
            cx.queue().launch(&kernel, &[], &[4096], None)?;
            let bytes: Vec<_> =
                (0..4096).map(|at| from.map_or(0, |from| !source.expected[from + at])).collect();
            target.expect(to, &bytes);
            target.verify("the kernel's output")
        });
    }
    source.verify("the kernel's input")
}

/// Lists whose nodes lie in allocations that are no argument of the kernel.
fn linked_lists(cx: &TestContext<'_>, grain: Grain) -> Check {
    const LISTS: usize = 64;
    let (mut rng, kernel) = (cx.rng(), kernel(cx, "walk")?);
    let mut stores =
        (0..4).map(|_| Store::random(cx, grain, LISTS * NODE, &mut rng)).collect::<Check<Vec<_>>>()?;
    let starts: Vec<_> = stores.iter().map(|store| store.at(0).address()).collect();
    // A list has one node in each allocation, at another place in each.
    let offset = |list: usize, step: usize| (list + 7 * step) % LISTS * NODE;
    let address = |list, step: usize| starts.get(step).map_or(0, |start| start + offset(list, step));
    for (step, store) in stores.iter_mut().enumerate() {
        let (mut before, mut after) = (vec![0; 3 * LISTS], vec![0; 3 * LISTS]);
        for list in 0..LISTS {
            let (at, next, previous) =
                (offset(list, step) / WORD, address(list, step + 1), address(list, step.wrapping_sub(1) % 8));
            before[at..at + 3].copy_from_slice(&[next, 1, list + 1]);
            after[at..at + 3].copy_from_slice(&[next, previous, (list + 1) * (step + 1)]);
        }
        store.write(0, bytemuck::cast_slice(&before))?;
        store.expect(0, bytemuck::cast_slice(&after));
    }
    kernel.set_svm_arg(0, stores[0].at(0))?;
    match grain.flags {
        Some(_) => kernel.set_exec_info(CL_KERNEL_EXEC_INFO_SVM_PTRS, bytemuck::cast_slice(&starts[1..]))?,
        None => kernel.set_exec_info(CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM, &CL_TRUE.to_ne_bytes())?,
    }
    cx.queue().launch(&kernel, &[], &[LISTS], None)?;
    stores
        .iter()
        .enumerate()
        .try_for_each(|(step, store)| store.verify(&format!("the nodes of allocation {step}")))
}

fn buffer(cx: &TestContext<'_>, grain: Grain) -> Check {
    let (mut rng, kernel) = (cx.rng(), kernel(cx, "invert")?);
    let mut store = Store::random(cx, grain, 4096, &mut rng)?;
    let (plain, inverse) =
        (cx.buffer_from(0, &store.expected)?, store.expected.iter().map(|byte| !byte).collect::<Vec<_>>());
    let uses = |buffer: &Buffer| buffer.scalar::<u32>(CL_MEM_USES_SVM_POINTER);
    cx.case("an ordinary buffer", || cx.expect_eq("CL_MEM_USES_SVM_POINTER", CL_FALSE, uses(&plain)?));
    store.svm().as_buffer(|buffer| -> Check {
        cx.case("a buffer of SVM", || cx.expect_eq("CL_MEM_USES_SVM_POINTER", CL_TRUE, uses(buffer)?));
        cx.expect_bytes("the buffer", &store.expected, &cx.queue().read_all(buffer)?)?;
        Ok(cx.queue().waiting(Wait::Finish).launch(
            &kernel,
            &[buffer.into(), (&plain).into()],
            &[4096],
            None,
        )?)
    })??;
    store.expect(0, &inverse);
    store.verify("the SVM after a kernel wrote the buffer")
}

/// The host and a kernel take tickets from one counter at once. Neither waits for the other.
fn atomics(cx: &TestContext<'_>, grain: Grain) -> Check {
    const EACH: usize = 1 << 18;
    let (mut rng, kernel) = (cx.rng(), kernel(cx, "take_tickets")?);
    let (mut counter, taken) = (Store::random(cx, grain, 64, &mut rng)?, cx.buffer(0, 4 * EACH)?);
    kernel.set_arg(1, &(&taken).into())?;
    kernel.set_svm_arg(0, counter.at(0))?;
    // The first launch may have to compile.
    cx.queue().launch(&kernel, &[], &[EACH], None)?;
    counter.write(0, &[0; 4])?;
    cx.queue().launch(&kernel, &[], &[EACH], None)?;
    cx.queue().flush()?;
    let mut tickets: Vec<_> = (0..EACH).map(|_| counter.at(0).fetch_add(1)).collect();
    tickets.extend(cx.queue().read_all(&taken)?.chunks(4).map(bytemuck::pod_read_unaligned::<u32>));
    tickets.sort_unstable();
    let stray = (0..).zip(tickets).find(|(place, ticket)| place != ticket);
    cx.ensure(stray.is_none(), || {
        let (place, ticket) = stray.unwrap_or_default();
        Failure::new(Kind::WrongData, format!("each ticket once, and so {place} next"), ticket)
    })?;
    counter.expect(0, &(2 * EACH as u32).to_ne_bytes());
    counter.verify("the counter")
}
