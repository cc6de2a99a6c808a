//! The commands that copy, fill, migrate and advise on unified shared memory.

use super::kinds::{ALL, ALLOCATED, MIGRATES_WITHOUT_FLAGS, allocator, claimed, name, test_each};
use crate::support::footprint::{Footprint, allocated};
use crate::support::runtime::names::MIGRATION_FLAGS;
use crate::support::shared_memory::{Store, largest_type, random_bytes};
use clproof_harness::cl::{CallError, HostMemory, Queue, SvmPointer, UnifiedMemory, Wait};
use clproof_harness::engine::{POISON, Sharing};
use clproof_harness::{Check, Level, Need, Test, TestContext, skip};
use opencl_sys::*;
use rand::{Rng, RngExt};

/// Each lies at or beside a size where a driver may change its method: a word, a vector, a page, a staging buffer.
const SIZES: [usize; 19] =
    [1, 2, 3, 4, 7, 8, 15, 16, 17, 63, 64, 65, 255, 256, 1023, 4095, 4096, 4097, 65_537];
const LARGE: usize = (4 << 20) + 3;
/// The bytes after a command's range, which it must leave alone.
const MARGIN: usize = 256;
const SIZE: usize = 20_000;

pub fn tests() -> Vec<Test> {
    let (copying, filling) = ("clEnqueueMemcpyINTEL", "clEnqueueMemFillINTEL");
    // Any device can copy to the system's memory, so that is a side of every test of copies.
    let groups = [
        test_each("copy", copying, ALLOCATED, copy),
        test_each("fill", filling, ALL, fill),
        test_each("migrate", "clEnqueueMigrateMemINTEL: it is a hint, and changes no byte", ALL, migrate),
        test_each("advise", "clEnqueueMemAdviseINTEL: it is a hint, and changes no byte", ALL, advise),
    ];
    let large = test_each(
        "past_4_gib",
        "Filling and Copying Unified Shared Memory",
        &[Sharing::UsmDevice],
        past_4_gib,
    );
    let large = large.into_iter().map(|test| test.needs(Need::AddressBits(64)).level(Level::Full).alone());
    groups.into_iter().flatten().map(Test::chatty).chain(large).collect()
}

/// Checks a store that a command has changed. A command that was waited for shows on the host with no further call.
fn verify_after(cx: &TestContext<'_>, store: &Store<'_>, is_complete: bool) -> Check {
    if is_complete && store.at(0).is_on_host() {
        cx.expect_bytes(
            "once the command is complete",
            &store.expected,
            &store.at(0).read(store.expected.len()),
        )?;
    }
    store.verify("the target")
}

fn copy(cx: &TestContext<'_>, kind: Sharing) -> Check {
    let mut rng = cx.rng();
    let sources = claimed(cx, ALLOCATED)?.into_iter().chain([Sharing::UsmSystem]);
    let mut pairs: Vec<_> =
        sources.map(|source| (source, kind)).chain([(kind, Sharing::UsmSystem)]).collect();
    pairs.extend((kind == Sharing::UsmDevice).then_some((Sharing::UsmSystem, Sharing::UsmSystem)));
    for (from, to) in pairs {
        cx.case(format_args!("{} to {}", name(from), name(to)), || copy_between(cx, from, to, &mut rng));
    }
    let (usm, mut store) = (cx.unified_memory()?, Store::random(cx, kind, SIZE, &mut rng)?);
    for (to, from) in [(1001, 0), (3000, 4001)] {
        usm.copy(cx.queue(), store.at(to), store.at(from), 1001)?;
        store.expected.copy_within(from..from + 1001, to);
    }
    store.verify("copies to the bytes just after and just before their source")
}

fn copy_between(cx: &TestContext<'_>, from: Sharing, to: Sharing, rng: &mut impl Rng) -> Check {
    let (usm, source) = (cx.unified_memory()?, Store::random(cx, from, LARGE + MARGIN, rng)?);
    let mut cases = vec![(LARGE, [5, 2])];
    for size in SIZES {
        let skew = 2 * rng.random_range(0..64) + 1;
        cases.extend([[0, 0], [skew, 128], [4, skew], [skew, skew]].map(|offsets| (size, offsets)));
    }
    for (turn, (size, [start, offset])) in cases.into_iter().enumerate() {
        let wait = Wait::ALL[(turn + turn / 4) % Wait::ALL.len()];
        cx.case(format_args!("{size} bytes from {start} to {offset}, {wait:?}"), || {
            let mut target = Store::random(cx, to, offset + size + MARGIN, rng)?;
            usm.copy(cx.queue().waiting(wait), target.at(offset), source.at(start), size)?;
            target.expect(offset, &source.expected[start..][..size]);
            verify_after(cx, &target, wait != Wait::Later)
        });
    }
    source.verify("the source")
}

fn fill(cx: &TestContext<'_>, kind: Sharing) -> Check {
    let (usm, mut rng) = (cx.unified_memory()?, cx.rng());
    for (turn, size) in (0..=largest_type(cx)?.ilog2()).map(|power| 1 << power).enumerate() {
        let counts = [1, 2, 3, 17, 255, 4096 / size, 4099, LARGE / size];
        for (count, &wait) in counts.into_iter().zip(Wait::ALL.iter().cycle().skip(turn)) {
            let offset = if count == 2 { 0 } else { size * (2 * rng.random_range(0..8) + 1) };
            let mut pattern = random_bytes(size, &mut rng);
            // A driver may have a path of its own for a pattern of one repeated byte, and must look at all of it.
            match count {
                17 => pattern[..size - 1].fill(0),
                255 => pattern.fill(0),
                _ => {}
            }
            cx.case(format_args!("{count} patterns of {size} bytes at {offset}, {wait:?}"), || {
                let mut store = Store::random(cx, kind, offset + count * size + MARGIN, &mut rng)?;
                usm.fill(cx.queue().waiting(wait), store.at(offset), &pattern, count * size)?;
                store.expect(offset, &pattern.repeat(count));
                verify_after(cx, &store, matches!(wait, Wait::Event | Wait::Finish))
            });
        }
    }
    Ok(())
}

/// Sizes and offsets that do not fit in 32 bits.
fn past_4_gib(cx: &TestContext<'_>, kind: Sharing) -> Check {
    let (far, usm) = ((1_u64 << 32) as usize, cx.unified_memory()?);
    let size = far + SIZE;
    let footprint = Footprint { largest_buffer: size as u64, on_device: 2 * size as u64, on_host: 0 };
    footprint.lack(cx.device())?.map_or(Ok(()), skip)?;
    let allocate = || allocated(usm.allocate(allocator(kind), None, size, 0));
    let (source, target, pattern) = (allocate()?, allocate()?, random_bytes(4, &mut cx.rng()));
    allocated(usm.fill(cx.queue().waiting(Wait::Finish), source.start(), &pattern, size))?;
    allocated(usm.copy(cx.queue(), target.start(), source.start(), size))?;
    for (what, memory) in [("filled", &source), ("copied", &target)] {
        for offset in [0, SIZE, far / 2, far - SIZE / 2, far] {
            let sample = HostMemory::new(&[POISON; SIZE], 0);
            usm.copy(cx.queue(), (&sample).into(), memory.start().plus(offset), SIZE)?;
            cx.expect_bytes(
                format_args!("the {what} bytes from {offset}"),
                &pattern.repeat(SIZE / 4),
                &sample.read(0..SIZE),
            )?;
        }
    }
    Ok(())
}

/// Passes on the result of a hint. Where the extension does not say that it is valid, it may be refused.
fn hinted(result: Result<(), CallError>, must_be_taken: bool) -> Check {
    match result {
        Err(error) if !must_be_taken && error.code == CL_INVALID_VALUE => Ok(()),
        result => Ok(result?),
    }
}

/// Checks that a hint keeps both what the host and what a command have written, inside its range and around it.
fn keeps_bytes(
    cx: &TestContext<'_>,
    kind: Sharing,
    hint: impl Fn(&Store<'_>, usize, usize) -> Check,
) -> Check {
    let (usm, mut rng) = (cx.unified_memory()?, cx.rng());
    for (offset, size) in [(0, SIZE), (0, 1), (777, 9000)] {
        cx.case(format_args!("{size} bytes at {offset}"), || {
            let (mut store, byte) = (Store::random(cx, kind, SIZE, &mut rng)?, rng.random());
            usm.fill(cx.queue(), store.at(5000), &[byte], 8000)?;
            store.expect(5000, &[byte; 8000]);
            hint(&store, offset, size)?;
            let mut copy = Store::random(cx, Sharing::UsmSystem, SIZE, &mut rng)?;
            usm.copy(cx.queue(), copy.at(0), store.at(0), SIZE)?;
            copy.expect(0, &store.expected);
            copy.verify("a copy of the memory")?;
            store.verify("the memory")
        });
    }
    Ok(())
}

fn migrate(cx: &TestContext<'_>, kind: Sharing) -> Check {
    let (usm, mut rng) = (cx.unified_memory()?, cx.rng());
    // The command is defined for shared allocations, and its `ptr` is the start of one.
    let is_shared = matches!(kind, Sharing::UsmShared | Sharing::UsmCrossDevice);
    for (flags, is_valid) in
        [(0, MIGRATES_WITHOUT_FLAGS.holds(cx.capabilities())?), (CL_MIGRATE_MEM_OBJECT_HOST, true)]
    {
        cx.case(format_args!("flags {}", MIGRATION_FLAGS.of(flags)), || {
            keeps_bytes(cx, kind, |store, offset, size| {
                let must_be_taken = is_shared && is_valid && offset == 0;
                hinted(usm.migrate(cx.queue(), store.at(offset), size, flags), must_be_taken)
            })
        });
    }
    cx.case("three migrations of one allocation", || {
        let store = Store::random(cx, kind, SIZE, &mut rng)?;
        for _ in 0..3 {
            hinted(usm.migrate(cx.queue(), store.at(0), SIZE, CL_MIGRATE_MEM_OBJECT_HOST), is_shared)?;
        }
        store.verify("the memory")
    });
    let (mut first, second) =
        (Store::random(cx, kind, SIZE, &mut rng)?, Store::random(cx, kind, SIZE, &mut rng)?);
    hinted(usm.migrate(cx.queue(), first.at(0), SIZE, CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED), is_shared)?;
    first.write(0, &random_bytes(SIZE, &mut rng))?;
    first.verify("memory that was written after its content became undefined")?;
    second.verify("an allocation that was not migrated")
}

/// The extension defines no advice yet, and a device may ignore or refuse any. So this gives no
/// advice at all, or if that is refused, the first value that is reserved for advice.
pub fn any_advice(
    usm: UnifiedMemory<'_>,
    queue: Queue<'_>,
    at: SvmPointer<'_>,
    size: usize,
) -> Result<(), CallError> {
    match usm.advise(queue, at, size, 0) {
        Err(error) if error.code == CL_INVALID_VALUE => usm.advise(queue, at, size, 0x4208),
        result => result,
    }
}

fn advise(cx: &TestContext<'_>, kind: Sharing) -> Check {
    let usm = cx.unified_memory()?;
    keeps_bytes(cx, kind, |store, offset, size| {
        hinted(any_advice(usm, cx.queue(), store.at(offset), size), false)
    })
}
