//! Invalid calls of unified shared memory are refused with their codes, and change nothing.

use super::events::{COMMANDS, Command, HALF};
use super::kernels::pointer_kernel;
use super::kinds::{ALLOCATED, allocator, name, test, test_each};
use crate::support::runtime::UNASSIGNED;
use crate::support::runtime::wait_lists::WAIT_LIST_FLAWS;
use crate::support::shared_memory::{Store, largest_type};
use clproof_harness::cl::{
    CallError, Flaw, HostMemory, Query, Queue, SvmPointer, UnifiedMemory, UsmKind, code_name,
};
use clproof_harness::engine::Sharing::{self, UsmCrossDevice, UsmDevice, UsmHost, UsmShared};
use clproof_harness::{Capabilities, Check, Need, Test, TestContext, skip};
use opencl_sys::*;

const NULL: SvmPointer<'_> = SvmPointer::NULL;
const FLAGS: u64 = CL_MEM_ALLOC_FLAGS_INTEL;
const ON_DEVICE: u64 = CL_MEM_ALLOC_INITIAL_PLACEMENT_DEVICE_INTEL;
const ON_HOST: u64 = CL_MEM_ALLOC_INITIAL_PLACEMENT_HOST_INTEL;

type Call = fn(UnifiedMemory<'_>, Queue<'_>, SvmPointer<'_>) -> Result<(), CallError>;
/// An invalid call: its name, its flaw in words, the call and its error.
type Row = (&'static str, &'static str, Call, i32);

/// The calls on a device allocation.
#[rustfmt::skip]
const CALLS: [Row; 22] = [
    ("copy_to_null", "a copy to NULL", |usm, queue, at| usm.copy(queue, NULL, at, 16), CL_INVALID_VALUE),
    ("copy_from_null", "a copy from NULL", |usm, queue, at| usm.copy(queue, at, NULL, 16), CL_INVALID_VALUE),
    ("copy_overlaps_forwards", "a copy whose ranges overlap",
        |usm, queue, at| usm.copy(queue, at.plus(15), at, 16), CL_MEM_COPY_OVERLAP),
    ("copy_overlaps_backwards", "a copy whose ranges overlap",
        |usm, queue, at| usm.copy(queue, at, at.plus(15), 16), CL_MEM_COPY_OVERLAP),
    ("copy_onto_itself", "a copy whose ranges overlap", |usm, queue, at| usm.copy(queue, at, at, 16), CL_MEM_COPY_OVERLAP),
    ("fill_null", "a fill of NULL", |usm, queue, _| usm.fill(queue, NULL, &[0; 4], 16), CL_INVALID_VALUE),
    ("fill_misaligned", "a fill at an address that is not aligned to its pattern",
        |usm, queue, at| usm.fill(queue, at.plus(2), &[0; 4], 16), CL_INVALID_VALUE),
    ("fill_null_pattern", "a NULL pattern",
        |usm, queue, at| usm.flawed(Flaw::NullPattern).fill(queue, at, &[0; 4], 16), CL_INVALID_VALUE),
    ("fill_empty_pattern", "a pattern of no bytes", |usm, queue, at| usm.fill(queue, at, &[], 16), CL_INVALID_VALUE),
    ("fill_odd_pattern", "a pattern whose size is no power of two",
        |usm, queue, at| usm.fill(queue, aligned(at, 12), &[0; 12], 24), CL_INVALID_VALUE),
    ("fill_long_pattern", "a pattern that is larger than any type",
        |usm, queue, at| usm.fill(queue, aligned(at, 256), &[0; 256], 256), CL_INVALID_VALUE),
    ("fill_ragged_size", "a fill that is no multiple of its pattern",
        |usm, queue, at| usm.fill(queue, at, &[0; 4], 18), CL_INVALID_VALUE),
    ("free_inside", "a free of a pointer into an allocation", |usm, _, at| usm.free_inside(at, false), CL_INVALID_VALUE),
    ("blocking_free_inside", "a free of a pointer into an allocation", |usm, _, at| usm.free_inside(at, true), CL_INVALID_VALUE),
    ("free_system", "a free of the system's memory", |usm, _, _| usm.free_inside((&system()).into(), false), CL_INVALID_VALUE),
    ("blocking_free_system", "a free of the system's memory",
        |usm, _, _| usm.free_inside((&system()).into(), true), CL_INVALID_VALUE),
    ("query_unknown_name", "an unknown query", |usm, _, at| usm.info(at.address()).bytes(UNASSIGNED).map(drop), CL_INVALID_VALUE),
    ("null_device", "a device allocation for a NULL device",
        |usm, _, _| usm.flawed(Flaw::NullDevice).allocate(UsmKind::Device, None, 16, 0).map(drop), CL_INVALID_DEVICE),
    ("null_context::free", "a NULL context", |usm, _, _| no_handle(usm).free_null(false), CL_INVALID_CONTEXT),
    ("null_context::blocking_free", "a NULL context", |usm, _, _| no_handle(usm).free_null(true), CL_INVALID_CONTEXT),
    ("null_context::query", "a NULL context",
        |usm, _, at| no_handle(usm).info(at.address()).bytes(CL_MEM_ALLOC_TYPE_INTEL).map(drop), CL_INVALID_CONTEXT),
    ("query_unknown_name_of_null", "an unknown query", |usm, _, _| usm.info(0).bytes(UNASSIGNED).map(drop), CL_INVALID_VALUE),
];

/// It is made on a shared allocation, since a migration of any other may be refused for that alone.
#[rustfmt::skip]
const UNKNOWN_MIGRATION: Row = ("migrate_unknown_flag", "a migration with an unknown flag",
    |usm, queue, at| usm.migrate(queue, at, 16, 1 << 50), CL_INVALID_VALUE);

/// The flaws that any command can have, each with its name, its words and its error.
fn command_flaws() -> impl Iterator<Item = (&'static str, &'static str, Flaw, i32)> {
    let wait_lists = WAIT_LIST_FLAWS.map(|(name, words, flaw)| {
        // Ids never change, and this suite has its own for one flaw.
        let name = if matches!(flaw, Flaw::ZeroCount(_)) { "uncounted_wait_list" } else { name };
        (name, words, flaw, CL_INVALID_EVENT_WAIT_LIST)
    });
    [("null_queue", "a NULL queue", Flaw::NullOperand, CL_INVALID_COMMAND_QUEUE)]
        .into_iter()
        .chain(wait_lists)
}

/// The first place from `at` on whose address is a multiple of `size`, so that a fill has only one flaw.
fn aligned(at: SvmPointer<'_>, size: usize) -> SvmPointer<'_> {
    at.plus(at.address().next_multiple_of(size) - at.address())
}

fn system() -> HostMemory {
    HostMemory::new(&[0; HALF], 0)
}

fn no_handle(usm: UnifiedMemory<'_>) -> UnifiedMemory<'_> {
    usm.flawed(Flaw::NullOperand)
}

pub fn tests() -> Vec<Test> {
    let mut tests = Vec::from(CALLS.map(|row| refusal(UsmDevice, row)));
    tests.push(refusal(UsmShared, UNKNOWN_MIGRATION).needs(UsmShared.need()));
    for command in COMMANDS {
        tests.extend(command_flaws().map(|(name, words, flaw, code)| {
            let clause = format!("errors: {words} is {}", code_name(code));
            command.test(&format!("invalid::{name}"), &clause, move |cx, command| {
                flawed(cx, command, flaw, code)
            })
        }));
        tests.push(command.test(
            "invalid::foreign_event",
            "errors: an event of another context is CL_INVALID_CONTEXT",
            foreign_event,
        ));
    }
    tests.extend(test_each(
        "invalid::alloc",
        "Allocating and Freeing Unified Shared Memory: errors",
        ALLOCATED,
        allocations,
    ));
    tests.extend(test_each(
        "invalid::null_context",
        "errors: a NULL context is CL_INVALID_CONTEXT",
        &ALLOCATED[..3],
        |cx, kind| {
            let usm = no_handle(cx.unified_memory()?);
            // No device belongs to a context that is none.
            let codes: &[_] = if kind == UsmHost {
                &[CL_INVALID_CONTEXT]
            } else {
                &[CL_INVALID_CONTEXT, CL_INVALID_DEVICE]
            };
            cx.expect_refusal(|| usm.allocate(allocator(kind), None, 16, 0), codes)
        },
    ));
    tests.extend([UsmHost, UsmShared].map(|kind| {
        let clause = "errors: memory of a kind that no device has is CL_INVALID_OPERATION";
        test(format!("absent::{}", name(kind)), clause, move |cx| absent(cx, kind))
            .needs_that(move |device| require_absent(device, kind))
    }));
    tests.extend(
        [
            test("invalid::argument_index", "clSetKernelArgMemPointerINTEL: CL_INVALID_ARG_INDEX", |cx| {
                argument(cx, cx.unified_memory()?, 1, CL_INVALID_ARG_INDEX)
            }),
            test("invalid::null_kernel", "clSetKernelArgMemPointerINTEL: CL_INVALID_KERNEL", |cx| {
                argument(cx, no_handle(cx.unified_memory()?), 0, CL_INVALID_KERNEL)
            }),
        ]
        .map(|test| test.needs(Need::Compiler)),
    );
    tests.into_iter().map(Test::hazardous).collect()
}

fn refusal(kind: Sharing, (name, flaw, call, code): Row) -> Test {
    test(format!("invalid::{name}"), &format!("errors: {flaw} is {}", code_name(code)), move |cx| {
        let (usm, store) = (cx.unified_memory()?, Store::random(cx, kind, HALF, &mut cx.rng())?);
        cx.expect_refusal(|| call(usm, cx.queue(), store.at(0)), &[code])?;
        store.verify("the memory after the refusal")
    })
}

fn flawed(cx: &TestContext<'_>, command: Command, flaw: Flaw, code: i32) -> Check {
    let (usm, store, done) = (cx.unified_memory()?, command.store(cx)?, cx.user_event()?);
    done.complete()?;
    cx.expect_refusal(
        || (command.enqueue)(usm.flawed(flaw), cx.queue().after(&[&done]), store.at(0)),
        &[code],
    )
}

fn foreign_event(cx: &TestContext<'_>, command: Command) -> Check {
    let (usm, store, done) = (cx.unified_memory()?, command.store(cx)?, cx.other_context()?.user_event()?);
    done.complete()?;
    cx.expect_refusal(
        || (command.enqueue)(usm, cx.queue().after(&[&done]), store.at(0)),
        &[CL_INVALID_CONTEXT],
    )
}

fn allocations(cx: &TestContext<'_>, kind: Sharing) -> Check {
    let usm = cx.unified_memory()?;
    let refused = |flaw: &str, properties: Option<&[u64]>, size, alignment, code| {
        cx.case(flaw, || {
            cx.expect_refusal(|| usm.allocate(allocator(kind), properties, size, alignment), &[code])
        });
    };
    refused("no bytes", None, 0, 0, CL_INVALID_BUFFER_SIZE);
    if let Some(size) =
        usize::try_from(cx.device().max_alloc_size(1)?).ok().and_then(|size| size.checked_add(1))
    {
        refused("more than the largest allocation", None, size, 0, CL_INVALID_BUFFER_SIZE);
    }
    refused("an alignment of 3", None, HALF, 3, CL_INVALID_VALUE);
    refused("an alignment of 48", None, HALF, 48, CL_INVALID_VALUE);
    refused("an alignment above the largest type", None, HALF, 2 * largest_type(cx)?, CL_INVALID_VALUE);
    let mut lists: Vec<(_, &[u64])> = vec![
        ("an unknown property", &[UNASSIGNED as u64, 0]),
        ("an unknown flag", &[FLAGS, 1 << 50]),
        ("a property twice", &[FLAGS, 0, FLAGS, 0]),
        ("both placements", &[FLAGS, ON_DEVICE | ON_HOST]),
    ];
    if matches!(kind, UsmHost | UsmDevice) {
        lists.push(("a placement on the device", &[FLAGS, ON_DEVICE]));
        lists.push(("a placement on the host", &[FLAGS, ON_HOST]));
    }
    lists.into_iter().for_each(|(flaw, list)| refused(flaw, Some(list), HALF, 0, CL_INVALID_PROPERTY));
    Ok(())
}

fn require_absent(device: &Capabilities, kind: Sharing) -> Check {
    let kinds: &[_] = if kind == UsmHost { &[UsmHost] } else { &[UsmShared, UsmCrossDevice] };
    for query in kinds.iter().filter_map(|kind| kind.usm_query()) {
        if device.extension_bits(query)? != 0 {
            return skip(format!("needs a device without {} allocations", name(kind)));
        }
    }
    Ok(())
}

fn absent(cx: &TestContext<'_>, kind: Sharing) -> Check {
    let usm = cx.unified_memory()?;
    cx.expect_refusal(|| usm.allocate(allocator(kind), None, HALF, 0), &[CL_INVALID_OPERATION])
}

/// `count` has one parameter.
fn argument(cx: &TestContext<'_>, usm: UnifiedMemory<'_>, index: u32, code: i32) -> Check {
    let (kernel, store) = (pointer_kernel(cx, "count")?, Store::random(cx, UsmDevice, HALF, &mut cx.rng())?);
    cx.expect_refusal(|| usm.set_arg(&kernel, index, store.at(0)), &[code])
}
