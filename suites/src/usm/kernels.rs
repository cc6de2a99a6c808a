//! Kernels reach unified shared memory through arguments, and through pointers that they load.
//!
//! Tests of `clSetKernelArgMemPointerINTEL` and `clSetKernelExecInfo` themselves launch without the engine.

use super::kinds::{ALL, ALLOCATED, ANY_POINTER, claimed, test, test_each};
use crate::support::runtime::expect_that;
use crate::support::runtime::gate::open_during;
use crate::support::shared_memory::kernels::{
    LISTS, NODES, arguments, atomics, kernel, linked_lists, lists, lists_across,
};
use crate::support::shared_memory::{Store, random_bytes};
use bytemuck::cast_slice;
use clproof_harness::cl::{Arg, CallError, HostMemory, Kernel, SvmPointer};
use clproof_harness::engine::{BuiltKernel, Execution, NdRange, Object, Sharing, Source};
use clproof_harness::{Check, Harm, Harms, Need, Test, TestContext};
use clproof_kernels::usm::POINTERS;
use opencl_sys::*;

const SIZE: usize = 4096;

pub fn tests() -> Vec<Test> {
    let (setting, listed) =
        ("clSetKernelArgMemPointerINTEL", "clSetKernelExecInfo: CL_KERNEL_EXEC_INFO_USM_PTRS_INTEL");
    let on_host = [Sharing::UsmHost, Sharing::UsmShared, Sharing::UsmCrossDevice, Sharing::UsmSystem];
    let concurrent = with_capability(
        test_each(
            "concurrent_atomics",
            "CL_UNIFIED_SHARED_MEMORY_CONCURRENT_ATOMIC_ACCESS_INTEL",
            &on_host,
            atomics,
        ),
        &on_host,
        CL_UNIFIED_SHARED_MEMORY_CONCURRENT_ATOMIC_ACCESS_INTEL,
    );
    let groups = [
        test_each("arguments", setting, ALL, arguments),
        test_each(
            "constant",
            "clSetKernelArgMemPointerINTEL: the parameter may point to constant memory",
            ALL,
            constant,
        ),
        test_each(
            "replaced",
            "clSetKernelArgMemPointerINTEL: launches use the pointer until another is set",
            ALL,
            replaced,
        ),
        test_each("pointers", listed, ALL, linked_lists),
        test_each("indirect", "clSetKernelExecInfo: the flags for indirect access", ALLOCATED, indirect),
        with_capability(
            test_each("atomics", "CL_UNIFIED_SHARED_MEMORY_ATOMIC_ACCESS_INTEL", ALL, counted),
            ALL,
            CL_UNIFIED_SHARED_MEMORY_ATOMIC_ACCESS_INTEL,
        ),
        concurrent
            .into_iter()
            .map(|test| test.needs(Need::Feature("__opencl_c_atomic_scope_all_devices")))
            .collect(),
        vec![
            test("pointers::mixed", listed, |cx| lists_across(cx, &claimed(cx, ALL)?.repeat(2)))
                .needs(Sharing::UsmDevice.need()),
            test(
                "arguments::values",
                "clSetKernelArgMemPointerINTEL: NULL is valid, and since version 1.1.0 any pointer is",
                values,
            ),
        ],
    ];
    groups.into_iter().flatten().map(|test| test.needs(Need::Compiler)).collect()
}

/// Has the test of each kind need a further bit among that kind's capabilities.
fn with_capability(tests: Vec<Test>, kinds: &[Sharing], bit: u64) -> Vec<Test> {
    let queries = kinds.iter().filter_map(|kind| kind.usm_query());
    tests.into_iter().zip(queries).map(|(test, query)| test.needs(Need::ExtensionBits(query, bit))).collect()
}

/// A kernel of `pointers.cl`.
pub fn pointer_kernel(cx: &TestContext<'_>, name: &str) -> Check<BuiltKernel> {
    Source::new(POINTERS, "").build_once(cx)?.kernel(name)
}

pub fn inverse(bytes: &[u8]) -> Vec<u8> {
    bytes.iter().map(|byte| !byte).collect()
}

fn constant(cx: &TestContext<'_>, kind: Sharing) -> Check {
    let (execution, kernel, bytes) =
        (Execution::new(cx), pointer_kernel(cx, "invert_constant")?, random_bytes(512, &mut cx.rng()));
    let source = execution.add(Object::shared(kind, &bytes).named("from"))?;
    [0, 131].into_iter().try_for_each(|offset| {
        let launch =
            execution.launch(&kernel).with(Object::buffer(256).named("to")).pointer(Some((&source, offset)));
        launch.run(&NdRange::free(&[256]))?["to"]
            .expect_bytes(format_args!("from the offset {offset}"), &inverse(&bytes[offset..][..256]))
    })
}

fn counted(cx: &TestContext<'_>, kind: Sharing) -> Check {
    const EACH: u32 = 1 << 14;
    let (first, launch) = ([5, 6, 7, 8_u32], Execution::new(cx).launch(&pointer_kernel(cx, "count")?));
    let outcome = launch
        .with(Object::shared(kind, cast_slice(&first)).named("counters"))
        .run(&NdRange::free(&[4 * EACH as usize]))?;
    outcome["counters"].expect_bytes("the counters", cast_slice(&first.map(|count| count + 3 * EACH)))
}

/// Launches that wait in the queue have the pointers that were set when they were enqueued. A pointer
/// stays set for the next launch, and can take the place of a buffer or give way to one.
pub fn replaced(cx: &TestContext<'_>, kind: Sharing) -> Check {
    let (mut rng, kernel) = (cx.rng(), kernel(cx, "invert")?);
    let (source, mut target) =
        (Store::random(cx, kind, 2 * SIZE, &mut rng)?, Store::random(cx, kind, 5 * SIZE, &mut rng)?);
    let plain = random_bytes(SIZE, &mut rng);
    let (buffer, gate) = (cx.buffer_from(0, &plain)?, cx.user_event()?);
    let [first, second] = [0, SIZE].map(|offset| &source.expected[offset..][..SIZE]);
    for (turn, input) in [first, first, second, &plain, first].into_iter().enumerate() {
        match turn {
            0 | 4 => source.memory.set_as_argument(&kernel, 1, 0)?,
            2 => source.memory.set_as_argument(&kernel, 1, SIZE)?,
            3 => kernel.set_arg(1, &(&buffer).into())?,
            _ => {}
        }
        target.memory.set_as_argument(&kernel, 0, turn * SIZE)?;
        cx.queue().after(&[&gate]).launch(&kernel, &[], &[SIZE], None)?;
        target.expect(turn * SIZE, &inverse(input));
    }
    open_during(cx, &gate, &[], || Ok(cx.queue().finish()?))?;
    target.verify("the outputs of five launches")?;
    source.verify("their input")
}

/// With the flag for its kind, a kernel may reach an allocation that is in no list, even one that is made later.
fn indirect(cx: &TestContext<'_>, kind: Sharing) -> Check {
    let (mut rng, kernel) = (cx.rng(), kernel(cx, "walk")?);
    let flag = match kind {
        Sharing::UsmHost => CL_KERNEL_EXEC_INFO_INDIRECT_HOST_ACCESS_INTEL,
        Sharing::UsmDevice => CL_KERNEL_EXEC_INFO_INDIRECT_DEVICE_ACCESS_INTEL,
        _ => CL_KERNEL_EXEC_INFO_INDIRECT_SHARED_ACCESS_INTEL,
    };
    [CL_FALSE, CL_TRUE].iter().try_for_each(|value| kernel.set_exec_info(flag, &value.to_ne_bytes()))?;
    for launch in ["the first launch", "a second launch, on new allocations"] {
        cx.case(launch, || {
            let mut stores =
                (0..4).map(|_| Store::random(cx, kind, NODES, &mut rng)).collect::<Check<Vec<_>>>()?;
            let lists = lists(&Vec::from_iter(stores.iter().map(|store| store.at(0).address())));
            for (store, [before, after]) in stores.iter_mut().zip(&lists) {
                store.write(0, before)?;
                store.expect(0, after);
            }
            stores[0].memory.set_as_argument(&kernel, 0, 0)?;
            cx.queue().launch(&kernel, &[], &[LISTS], None)?;
            stores
                .iter()
                .enumerate()
                .try_for_each(|(step, store)| store.verify(&format!("the nodes of allocation {step}")))
        });
    }
    Ok(())
}

/// Checks that a kernel sees the address that `set` makes its argument at the given index.
pub fn expect_seen(
    cx: &TestContext<'_>,
    address: u64,
    set: impl FnOnce(&Kernel, u32) -> Result<(), CallError>,
) -> Check {
    let (kernel, words) = (pointer_kernel(cx, "tell_address")?, cx.buffer_from(0, &[0xa5; 8])?);
    kernel.set_args(&[(&words).into(), (&words).into(), Arg::value(0_u32), Arg::Local(4)])?;
    set(&kernel, 1)?;
    cx.queue().launch(&kernel, &[], &[1], None)?;
    let is_same =
        cx.queue().read_all(&words)? == cast_slice::<_, u8>(&[address as u32, (address >> 32) as u32]);
    expect_that(cx, is_same, "the address that was set, in the kernel", "another").harms(Harm::WrongResult)
}

fn values(cx: &TestContext<'_>) -> Check {
    let (usm, host) = (cx.unified_memory()?, HostMemory::new(&[0; 64], 0));
    let seen = |at: SvmPointer<'_>| {
        expect_seen(cx, at.address() as u64, |kernel, index| usm.set_arg(kernel, index, at))
    };
    cx.case("NULL", || seen(SvmPointer::NULL));
    cx.case("the last byte of an allocation", || {
        seen(Store::random(cx, Sharing::UsmDevice, SIZE, &mut cx.rng())?.at(SIZE - 1))
    });
    if ANY_POINTER.holds(cx.capabilities())? {
        cx.case("the system's memory", || seen((&host).into()));
        let list = host.address().to_ne_bytes();
        cx.case("the system's memory in the list of pointers", || {
            Ok(pointer_kernel(cx, "tell_address")?
                .set_exec_info(CL_KERNEL_EXEC_INFO_USM_PTRS_INTEL, &list)?)
        });
    }
    Ok(())
}
