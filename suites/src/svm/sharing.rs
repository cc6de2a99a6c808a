//! The host and kernels see the same bytes at the same addresses.

use super::store::{GRAINS, Store, allocate, random_bytes, test_each};
use crate::support::kernel_test::Dialect;
use crate::support::runtime::names::BOOLEANS;
use crate::support::runtime::names::expect_named;
use clproof_harness::cl::{Buffer, Query};
use clproof_harness::engine::{BuiltKernel, Execution, NdRange, Object, Scalar, Sharing, Source};
use clproof_harness::{Check, Failure, Harm, Harms, Kind, Need, Test, TestContext};
use clproof_kernels::svm::SOURCE;
use clproof_reference::buffers::MemFlags;
use opencl_sys::*;

const SHARING: &str = "OpenCL API, Shared Virtual Memory, and Memory Consistency for SVM Allocations";
const WORD: usize = size_of::<usize>();
/// A node of `shared.cl`: the next one, the one before, and a value.
const NODE: usize = 3 * WORD;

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

pub fn kernel(cx: &TestContext<'_>, name: &str) -> Check<BuiltKernel> {
    let mut options = Dialect::newest(cx)?[0].options();
    if name == "take_tickets" {
        options += " -DSCOPE=memory_scope_all_svm_devices";
    }
    Source::new(SOURCE, options).build_once(cx)?.kernel(name)
}

fn alignments(cx: &TestContext<'_>, grain: Sharing) -> Check {
    let largest = if cx.capabilities().types()?.iter().any(|scalar| scalar.size() == 8) { 128 } else { 64 };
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

/// Pointers into the middle of allocations. No clause lets such an argument be NULL.
fn arguments(cx: &TestContext<'_>, grain: Sharing) -> Check {
    let (mut rng, execution, kernel) = (cx.rng(), Execution::new(cx), kernel(cx, "invert")?);
    let [mut input, mut output] = [(); 2].map(|()| random_bytes(9000, &mut rng));
    let source = execution.add(Object::shared(grain, &input).named("from"))?;
    let target = execution.add(Object::shared(grain, &output).named("to"))?;
    for (to, from) in [(0, 0), (4099, 131), (77, 4001)] {
        cx.case(format_args!("to the offset {to} from {from}"), || {
            // The kernel must see what the host has written since the last launch.
            input[500..600].fill(to as u8);
            execution.write(&source, 500, &input[500..600])?;
            let launch = execution.launch(&kernel).pointer(Some((&target, to)));
            launch.pointer(Some((&source, from))).enqueue(&NdRange::free(&[4096]))?;
            (0..4096).for_each(|at| output[to + at] = !input[from + at]);
            execution.read(&target)?.expect_bytes("the kernel's output", &output)
        });
    }
    execution.read(&source)?.expect_bytes("the kernel's input", &input)
}

/// Lists whose nodes lie in allocations that are no argument of the kernel.
fn linked_lists(cx: &TestContext<'_>, grain: Sharing) -> Check {
    const LISTS: usize = 64;
    let (mut rng, execution, kernel) = (cx.rng(), Execution::new(cx), kernel(cx, "walk")?);
    let allocation =
        |_| execution.add(Object::shared(grain, &random_bytes(LISTS * NODE, &mut rng)).named("nodes"));
    let allocations = (0..4).map(allocation).collect::<Check<Vec<_>>>()?;
    // A list has one node in each allocation, at another place in each.
    let offset = |list: usize, step: usize| (list + 7 * step) % LISTS * NODE;
    let address = |list, step: usize| {
        allocations.get(step).map_or(0, |nodes| nodes.shared().at(offset(list, step)).address())
    };
    let mut expected = Vec::new();
    for (step, nodes) in allocations.iter().enumerate() {
        let (mut before, mut after) = (vec![0; 3 * LISTS], vec![0; 3 * LISTS]);
        for list in 0..LISTS {
            let (at, next, previous) =
                (offset(list, step) / WORD, address(list, step + 1), address(list, step.wrapping_sub(1) % 8));
            before[at..at + 3].copy_from_slice(&[next, 1, list + 1]);
            after[at..at + 3].copy_from_slice(&[next, previous, (list + 1) * (step + 1)]);
        }
        execution.write(nodes, 0, bytemuck::cast_slice(&before))?;
        expected.push(after);
    }
    execution.launch(&kernel).object(&allocations[0]).enqueue(&NdRange::free(&[LISTS]))?;
    allocations.iter().zip(expected).enumerate().try_for_each(|(step, (nodes, after))| {
        execution
            .read(nodes)?
            .expect_bytes(format_args!("the nodes of allocation {step}"), bytemuck::cast_slice(&after))
    })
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

/// The host and a kernel take tickets from one counter at once. Neither waits for the other.
fn atomics(cx: &TestContext<'_>, grain: Sharing) -> Check {
    const EACH: usize = 1 << 18;
    let (execution, kernel) = (Execution::new(cx), kernel(cx, "take_tickets")?);
    let mut bytes = random_bytes(64, &mut cx.rng());
    let counter = execution.add(Object::shared(grain, &bytes).named("counter"))?;
    let taken = execution.add(Object::buffer(4 * EACH).named("tickets"))?;
    let launch =
        || execution.launch(&kernel).object(&counter).object(&taken).enqueue(&NdRange::free(&[EACH]));
    // The first launch may have to compile.
    launch()?;
    execution.write(&counter, 0, &[0; 4])?;
    launch()?;
    cx.queue().flush()?;
    let mut tickets: Vec<u64> = (0..EACH).map(|_| counter.shared().at(0).fetch_add(1).into()).collect();
    tickets.extend(execution.read(&taken)?.values(Scalar::U32, 0, EACH));
    tickets.sort_unstable();
    let stray = (0..).zip(tickets).find(|(place, ticket)| place != ticket);
    cx.ensure(stray.is_none(), || {
        let (place, ticket) = stray.unwrap_or_default();
        Failure::new(Kind::WrongData, format!("each ticket once, and so {place} next"), ticket)
    })?;
    bytes[..4].copy_from_slice(&(2 * EACH as u32).to_ne_bytes());
    // No reproducer can take the host's tickets.
    cx.expect_bytes("the counter", &bytes, execution.read(&counter)?.bytes())
}
