//! The commands that copy, fill, map, migrate and free shared memory.

use super::grains::{GRAINS, allocate, test_each};
use crate::support::runtime::names::{MAP_FLAGS, MIGRATION_FLAGS};
use crate::support::shared_memory::Store;
use clproof_harness::cl::{FreeCall, Queue, Wait};
use clproof_harness::engine::Sharing;
use clproof_harness::{Check, Harm, Harms, Need, Test, TestContext, eventually, settle};
use opencl_sys::*;
use rand::{Rng, RngExt};

const SIZE: usize = 20_000;

pub fn tests() -> Vec<Test> {
    let allocated = &GRAINS[..2];
    let migrations = test_each("migrate", "OpenCL API, clEnqueueSVMMigrateMem", allocated, migrate);
    let groups = [
        test_each("copy", "OpenCL API, clEnqueueSVMMemcpy", &GRAINS, copy),
        test_each("fill", "OpenCL API, clEnqueueSVMMemFill", &GRAINS, fill),
        test_each("map", "OpenCL API, clEnqueueSVMMap and clEnqueueSVMUnmap", allocated, map),
        test_each("free", "OpenCL API, clEnqueueSVMFree", allocated, free),
        migrations.into_iter().map(|test| test.needs(Need::Version(2, 1))).collect(),
    ];
    groups.into_iter().flatten().map(Test::chatty).collect()
}

fn copy(cx: &TestContext<'_>, grain: Sharing) -> Check {
    let mut rng = cx.rng();
    // Any host memory may be one side of a copy.
    let sides = [
        ("SVM to SVM", grain, grain),
        ("the host to SVM", Sharing::System, grain),
        ("SVM to the host", grain, Sharing::System),
    ];
    for (name, from, to) in sides {
        let (source, mut target) =
            (Store::random(cx, from, SIZE, &mut rng)?, Store::random(cx, to, SIZE, &mut rng)?);
        for (&wait, size) in Wait::ALL.iter().zip([4097, 1, SIZE, 333]) {
            let [from, to] = [(); 2].map(|()| rng.random_range(0..=SIZE - size));
            cx.case(format_args!("{name}, {size} bytes from {from} to {to}, {wait:?}"), || {
                cx.queue().waiting(wait).svm_copy(target.at(to), source.at(from), size)?;
                target.expect(to, &source.expected[from..][..size]);
                if grain != Sharing::Coarse && wait != Wait::Later {
                    cx.expect_bytes("once the copy is complete", &target.expected, &target.at(0).read(SIZE))?;
                }
                target.verify("the target")
            });
        }
        source.verify("the source")?;
    }
    let mut store = Store::random(cx, grain, SIZE, &mut rng)?;
    cx.queue().svm_copy(store.at(1000), store.at(0), 1000)?;
    store.expected.copy_within(..1000, 1000);
    store.verify("a copy to the bytes just after its source")
}

fn fill(cx: &TestContext<'_>, grain: Sharing) -> Check {
    let mut rng = cx.rng();
    let mut store = Store::random(cx, grain, SIZE, &mut rng)?;
    for (size, &wait) in [1, 2, 4, 8, 16, 32, 64, 128].into_iter().zip(Wait::ALL.iter().cycle()) {
        let (offset, count) = (size * rng.random_range(1..20), rng.random_range(1..100));
        let mut pattern = vec![0; size];
        rng.fill_bytes(&mut pattern);
        cx.case(format_args!("{count} patterns of {size} bytes at {offset}, {wait:?}"), || {
            cx.queue().waiting(wait).svm_fill(store.at(offset), &pattern, count * size)?;
            store.expect(offset, &pattern.repeat(count));
            store.verify("the memory")
        });
    }
    Ok(())
}

/// A map of a part shows what commands wrote, and its unmap gives them what the host wrote.
fn map(cx: &TestContext<'_>, grain: Sharing) -> Check {
    let mut rng = cx.rng();
    let mut store = Store::random(cx, grain, SIZE, &mut rng)?;
    let ways = [CL_MAP_READ, CL_MAP_WRITE, CL_MAP_READ | CL_MAP_WRITE, CL_MAP_WRITE_INVALIDATE_REGION];
    for (flags, &wait) in ways.into_iter().flat_map(|flags| Wait::ALL.iter().map(move |wait| (flags, wait))) {
        let (offset, size, byte) =
            (rng.random_range(0..SIZE / 2), rng.random_range(1..SIZE / 2), rng.random::<u8>());
        cx.case(format_args!("{size} bytes at {offset}, flags {}, {wait:?}", MAP_FLAGS.of(flags)), || {
            let queue = cx.queue().waiting(wait);
            cx.queue().svm_fill(store.at(offset), &[byte], size.div_ceil(2))?;
            store.expect(offset, &vec![byte; size.div_ceil(2)]);
            queue.svm_map(store.at(offset), flags, size)?;
            let seen = store.at(offset).read(size);
            let was = store.expected[offset..][..size].to_vec();
            if flags != CL_MAP_READ {
                store.at(offset).write(&vec![!byte; size]);
                store.expect(offset, &vec![!byte; size]);
            }
            queue.svm_unmap(store.at(offset))?;
            if flags != CL_MAP_WRITE_INVALIDATE_REGION {
                cx.expect_bytes("the mapped bytes", &was, &seen)?;
            }
            verify_by_copy(cx, &store, &mut rng)
        });
    }
    Ok(())
}

/// Checks the memory as commands see it.
fn verify_by_copy(cx: &TestContext<'_>, store: &Store<'_>, rng: &mut impl Rng) -> Check {
    let mut copy = Store::random(cx, Sharing::System, SIZE, rng)?;
    cx.queue().svm_copy(copy.at(0), store.at(0), SIZE)?;
    copy.expect(0, &store.expected);
    copy.verify("a copy of the memory")
}

fn migrate(cx: &TestContext<'_>, grain: Sharing) -> Check {
    let mut rng = cx.rng();
    let (mut first, second) =
        (Store::random(cx, grain, SIZE, &mut rng)?, Store::random(cx, grain, SIZE, &mut rng)?);
    for flags in [0, CL_MIGRATE_MEM_OBJECT_HOST] {
        for sizes in [&[][..], &[0, 0], &[5000, SIZE - 777]] {
            cx.case(format_args!("flags {}, sizes {sizes:?}", MIGRATION_FLAGS.of(flags)), || {
                first.write(100, &[rng.random(); 5000])?;
                cx.queue().svm_migrate(&[first.at(0), second.at(777)], sizes, flags)?;
                verify_by_copy(cx, &first, &mut rng)?;
                second.verify("the second allocation")
            });
        }
    }
    cx.queue().svm_migrate(&[first.at(0)], &[], CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED)?;
    second.verify("an allocation that was not migrated")
}

fn free(cx: &TestContext<'_>, grain: Sharing) -> Check {
    const USER_DATA: usize = 0x1234_5678;
    let (queue, flags): (Queue<'_>, _) = (cx.queue(), grain.flags().unwrap_or(0));
    let pair = || [4096, 100].map(|size| allocate(cx, flags, size, 0)).into_iter().collect::<Check<Vec<_>>>();
    queue.waiting(Wait::Event).svm_free(pair()?)?;

    let (kept, gate) = (pair()?, cx.user_event()?);
    let starts: Vec<_> = kept.iter().map(|svm| svm.start()).collect();
    FreeCall::take_all();
    let enqueued =
        queue.after(&[&gate]).svm_free_by_function(&starts, USER_DATA).and_then(|()| queue.flush());
    settle();
    let mut calls = FreeCall::take_all();
    gate.complete()?;
    enqueued?;
    queue.finish()?;
    cx.expect_eq("calls before the wait list was complete", 0, calls.len()).harms(Harm::WrongResult)?;
    eventually(|| {
        calls.extend(FreeCall::take_all());
        Ok(!calls.is_empty())
    })?;
    let seen: Vec<_> = calls.into_iter().map(|call| (call.queue, call.pointers, call.user_data)).collect();
    let expected = (queue.address(), starts.iter().map(|start| start.address()).collect(), USER_DATA);
    cx.expect_eq("the queue, pointers and user data of each call", vec![expected], seen).harms(Harm::Breaks)
}
