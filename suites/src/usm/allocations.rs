//! Allocating, describing and freeing unified shared memory.

use super::kinds::{ALLOCATED, allocator, test, test_each};
use crate::support::runtime::answers::{Answers, named};
use crate::support::runtime::expect_that;
use crate::support::runtime::gate::{expect_complete, open_during};
use crate::support::runtime::names::{USM_FLAGS, USM_TYPES, expect_named};
use crate::support::shared_memory::{Store, largest_type, random_bytes};
use clproof_harness::cl::{HostMemory, Query, Usm};
use clproof_harness::engine::{POISON, Sharing};
use clproof_harness::{Check, Failure, Harm, Harms, Kind, Test, TestContext};
use opencl_sys::*;

const SIZE: usize = 10_001;

pub fn tests() -> Vec<Test> {
    let (allocating, queries, freeing) =
        ("Allocating and Freeing Unified Shared Memory", "clGetMemAllocInfoINTEL", "Freeing Allocations");
    let others = vec![
        test(
            "alloc::required",
            "Minimum Unified Shared Memory Capabilities: a device can access device allocations",
            required,
        ),
        test("query::unknown", queries, unknown),
        test("free::null", "Freeing Allocations: nothing happens for NULL", free_null),
    ];
    let groups = [
        test_each("alloc", allocating, ALLOCATED, alignments),
        test_each("properties", "Controlling Allocations", ALLOCATED, properties),
        test_each("query", queries, ALLOCATED, queries_of),
        test_each("free", freeing, ALLOCATED, free),
        test_each(
            "blocking_free",
            "Freeing Allocations: clMemBlockingFreeINTEL waits for the commands that use the memory",
            ALLOCATED,
            blocking_free,
        ),
        others,
    ];
    groups.into_iter().flatten().map(Test::chatty).collect()
}

fn required(cx: &TestContext<'_>) -> Check {
    let access = "CL_UNIFIED_SHARED_MEMORY_ACCESS_INTEL in CL_DEVICE_DEVICE_MEM_CAPABILITIES_INTEL";
    expect_that(cx, cx.has(Sharing::UsmDevice.need())?, access, "no such bit")
}

/// A new allocation that holds `bytes`.
fn holding<'a>(
    cx: &'a TestContext<'_>,
    kind: Sharing,
    properties: Option<&[u64]>,
    alignment: u32,
    bytes: &[u8],
) -> Check<Usm<'a>> {
    let usm = cx.unified_memory()?;
    let memory = usm.allocate(allocator(kind), properties, bytes.len(), alignment)?;
    usm.copy(cx.queue(), memory.start(), (&HostMemory::new(bytes, 0)).into(), bytes.len())?;
    Ok(memory)
}

fn expect_holds(cx: &TestContext<'_>, what: &str, memory: &Usm<'_>, bytes: &[u8]) -> Check {
    let copy = HostMemory::new(&vec![POISON; bytes.len()], 0);
    cx.unified_memory()?.copy(cx.queue(), (&copy).into(), memory.start(), bytes.len())?;
    cx.expect_bytes(what, bytes, &copy.read(0..bytes.len()))
}

/// Many allocations are live at once, so that an address is not aligned by luck and none may overlap another.
fn alignments(cx: &TestContext<'_>, kind: Sharing) -> Check {
    let (largest, mut rng, mut live) = (largest_type(cx)?, cx.rng(), Vec::<(Usm<'_>, Vec<u8>)>::new());
    for (turn, alignment) in [0, 1, 2, 4, 8, 16, 32, 64, largest].repeat(6).into_iter().enumerate() {
        let size = if turn % 7 == 6 { 4096 * turn + 1 } else { 1 + 37 * turn };
        cx.case(format_args!("{size} bytes aligned to {alignment}"), || {
            let bytes = random_bytes(size, &mut rng);
            let memory = holding(cx, kind, None, alignment, &bytes)?;
            let start = memory.start().address();
            let is_apart = live.iter().all(|(other, bytes)| {
                start + size <= other.start().address() || other.start().address() + bytes.len() <= start
            });
            live.push((memory, bytes));
            cx.ensure(is_apart, || {
                Failure::new(Kind::WrongData, "memory of its own", "some of another allocation")
            })?;
            let alignment = if alignment == 0 { largest } else { alignment };
            cx.expect_eq("the address modulo the alignment", 0, start % alignment as usize)
                .harms(Harm::Breaks)
        });
    }
    live.iter().try_for_each(|(memory, bytes)| {
        expect_holds(cx, "an allocation, after all were written", memory, bytes)
    })
}

fn properties(cx: &TestContext<'_>, kind: Sharing) -> Check {
    let (usm, mut rng) = (cx.unified_memory()?, cx.rng());
    let mut all = vec![None, Some(0), Some(CL_MEM_ALLOC_WRITE_COMBINED_INTEL)];
    if matches!(kind, Sharing::UsmShared | Sharing::UsmCrossDevice) {
        for placement in
            [CL_MEM_ALLOC_INITIAL_PLACEMENT_DEVICE_INTEL, CL_MEM_ALLOC_INITIAL_PLACEMENT_HOST_INTEL]
        {
            all.extend([Some(placement), Some(placement | CL_MEM_ALLOC_WRITE_COMBINED_INTEL)]);
        }
    }
    for flags in all {
        cx.case(
            flags.map_or("an empty list".into(), |flags| format!("the flags {}", USM_FLAGS.of(flags))),
            || {
                let list = flags.map_or_else(Vec::new, |flags| vec![CL_MEM_ALLOC_FLAGS_INTEL, flags]);
                let bytes = random_bytes(SIZE, &mut rng);
                let memory = holding(cx, kind, Some(&list), 0, &bytes)?;
                expect_holds(cx, "the memory", &memory, &bytes)?;
                let answer =
                    usm.info(memory.start().address() + 5).scalar(CL_MEM_ALLOC_FLAGS_INTEL as u32)?;
                expect_named(cx, USM_FLAGS, "CL_MEM_ALLOC_FLAGS_INTEL", flags.unwrap_or(0), answer)
            },
        );
    }
    Ok(())
}

/// What the queries say of an address.
#[derive(Clone, Copy)]
struct Description {
    memory_type: u32,
    base: usize,
    size: usize,
    device: usize,
}

const UNKNOWN: Description =
    Description { memory_type: CL_MEM_TYPE_UNKNOWN_INTEL, base: 0, size: 0, device: 0 };

fn expect_described(cx: &TestContext<'_>, address: usize, expected: Description) -> Check {
    let info = cx.unified_memory()?.info(address);
    let (answers, or_null) = (Answers::of(cx, &info), |handle, what| if handle == 0 { "NULL" } else { what });
    answers.named(named!(CL_MEM_ALLOC_TYPE_INTEL), USM_TYPES, expected.memory_type);
    answers.handles(
        named!(CL_MEM_ALLOC_BASE_PTR_INTEL),
        or_null(expected.base, "the allocation's start"),
        &[expected.base],
    );
    answers.value(named!(CL_MEM_ALLOC_SIZE_INTEL), expected.size);
    answers.handles(
        named!(CL_MEM_ALLOC_DEVICE_INTEL),
        or_null(expected.device, "the device"),
        &[expected.device],
    );
    answers.named(("CL_MEM_ALLOC_FLAGS_INTEL", CL_MEM_ALLOC_FLAGS_INTEL as u32), USM_FLAGS, 0_u64);
    Ok(())
}

fn queries_of(cx: &TestContext<'_>, kind: Sharing) -> Check {
    let (usm, own) = (cx.unified_memory()?, cx.device().address());
    let (memory_type, device) = match kind {
        Sharing::UsmHost => (CL_MEM_TYPE_HOST_INTEL, 0),
        Sharing::UsmDevice => (CL_MEM_TYPE_DEVICE_INTEL, own),
        Sharing::UsmShared => (CL_MEM_TYPE_SHARED_INTEL, own),
        _ => (CL_MEM_TYPE_SHARED_INTEL, 0),
    };
    let allocate = |size| Ok((usm.allocate(allocator(kind), None, size, 0)?, size));
    for (memory, size) in &[SIZE, 3, 1 << 20].into_iter().map(allocate).collect::<Check<Vec<_>>>()? {
        let (base, size) = (memory.start().address(), *size);
        for offset in [0, size / 2, size - 1] {
            cx.case(format_args!("byte {offset} of {size}"), || {
                expect_described(cx, base + offset, Description { memory_type, base, size, device })
            });
        }
        // Another allocation may lie on either side.
        for (place, address) in [("before", base - 1), ("after", base + size)] {
            cx.case(format_args!("the byte {place} {size} bytes"), || {
                let found = usm.info(address).scalar::<usize>(CL_MEM_ALLOC_BASE_PTR_INTEL)?;
                expect_that(cx, found != base, "NULL or another allocation", "this allocation")
            });
        }
    }
    Ok(())
}

fn unknown(cx: &TestContext<'_>) -> Check {
    cx.case("NULL", || expect_described(cx, 0, UNKNOWN));
    // Where the device can access the system's memory, that counts as a shared allocation.
    if !cx.has(Sharing::UsmSystem.need())? {
        let host = HostMemory::new(&[0; 64], 0);
        cx.case("the system's memory", || expect_described(cx, host.address(), UNKNOWN));
    }
    Ok(())
}

fn expect_freed(cx: &TestContext<'_>, address: usize) -> Check {
    let answer = cx.unified_memory()?.info(address).scalar(CL_MEM_ALLOC_TYPE_INTEL)?;
    // The system may have the memory back, and then it can count as a shared allocation.
    let is_systems = answer == CL_MEM_TYPE_SHARED_INTEL && cx.has(Sharing::UsmSystem.need())?;
    let expected = if is_systems { answer } else { CL_MEM_TYPE_UNKNOWN_INTEL };
    expect_named(cx, USM_TYPES, "CL_MEM_ALLOC_TYPE_INTEL of freed memory", expected, answer)
}

/// A free ends one allocation, and leaves those that were made before and after it.
fn free(cx: &TestContext<'_>, kind: Sharing) -> Check {
    let mut rng = cx.rng();
    for (function, is_blocking) in [("clMemFreeINTEL", false), ("clMemBlockingFreeINTEL", true)] {
        cx.case(function, || {
            let before = Store::random(cx, kind, SIZE, &mut rng)?;
            let memory = holding(cx, kind, None, 0, &[1; SIZE])?;
            let (after, address) = (Store::random(cx, kind, SIZE, &mut rng)?, memory.start().address());
            if is_blocking { memory.free_blocking() } else { memory.free() }?;
            expect_freed(cx, address)?;
            let _next = holding(cx, kind, None, 0, &[2; SIZE])?;
            before.verify("an earlier allocation")?;
            after.verify("a later allocation")
        });
    }
    Ok(())
}

fn free_null(cx: &TestContext<'_>) -> Check {
    let store = Store::random(cx, Sharing::UsmDevice, SIZE, &mut cx.rng())?;
    cx.unified_memory()?.free_null(false)?;
    cx.unified_memory()?.free_null(true)?;
    store.verify("an allocation")
}

fn blocking_free(cx: &TestContext<'_>, kind: Sharing) -> Check {
    let (usm, mut rng, gate) = (cx.unified_memory()?, cx.rng(), cx.user_event()?);
    let bytes = random_bytes(SIZE, &mut rng);
    let (source, mut target) =
        (holding(cx, kind, None, 0, &bytes)?, Store::random(cx, kind, SIZE, &mut rng)?);
    let copied =
        cx.queue().after(&[&gate]).event_of(|queue| usm.copy(queue, target.at(0), source.start(), SIZE))?;
    open_during(cx, &gate, &[&copied], || {
        cx.queue().flush()?;
        Ok(source.free_blocking()?)
    })?;
    expect_complete(cx, "once the free has returned", &copied)?;
    target.expect(0, &bytes);
    target.verify("a copy from the freed memory")
}
