//! A buffer's bytes outlive a release while anything still needs them, and migration drops only what it may.

use super::{PLACEMENTS, SIZE};
use crate::support::buffers::fixture::{BufferFixture, noise};
use clproof_harness::cl::{HostMemory, Query, RectSide, Wait};
use clproof_harness::{Check, Need, Test, TestContext};
use clproof_reference::buffers::{MemFlags, Op};
use opencl_sys::*;

const RELEASE: &str = "OpenCL API, clReleaseMemObject: an object is deleted only when its count is zero, its commands have finished and its sub-buffers are gone";

pub fn tests() -> Vec<Test> {
    let migration = "OpenCL API, clEnqueueMigrateMemObjects: only CONTENT_UNDEFINED drops contents, and only of the objects listed";
    vec![
        Test::new(
            "lifetime::reference_count",
            "OpenCL API, clRetainMemObject: creation counts one, a retain adds one and a release takes one",
            reference_count,
        ),
        Test::new("lifetime::pending_command", RELEASE, pending_command),
        Test::new("lifetime::sub_buffer_outlives_parent", RELEASE, outlives_parent)
            .needs(Need::Version(1, 1)),
        Test::new("lifetime::parent_released_first", RELEASE, parent_released_first)
            .needs(Need::Version(1, 1))
            .hazardous(),
        Test::new("migrate::lists", migration, migrate_lists).needs(Need::Version(1, 2)),
    ]
}

/// Takes up memory that a wrong release has freed, and fills it with other bytes.
fn reuse_memory(cx: &TestContext, size: usize) -> Check<impl Sized> {
    let decoy = |salt| -> Check<_> {
        let buffer = cx.buffer(0, size)?;
        cx.queue().waiting(Wait::Later).write(&buffer, 0, &noise(salt, size))?;
        Ok(buffer)
    };
    (100..104).map(decoy).collect::<Check<Vec<_>>>()
}

fn reference_count(cx: &TestContext) -> Check {
    // A count means something only on an object that no command has used.
    let first = cx.buffer(0, SIZE)?;
    cx.expect_eq("the count of a new buffer", 1u32, first.scalar(CL_MEM_REFERENCE_COUNT)?)?;
    let second = first.retain()?;
    cx.expect_eq("the count after a retain", 2u32, first.scalar(CL_MEM_REFERENCE_COUNT)?)?;
    drop(first);
    cx.expect_eq("the count after a release", 1u32, second.scalar(CL_MEM_REFERENCE_COUNT)?)?;
    let bytes = noise(1, SIZE);
    cx.queue().write(&second, 0, &bytes)?;
    let _decoys = reuse_memory(cx, SIZE)?;
    cx.expect_bytes("the contents through the remaining reference", &bytes, &cx.queue().read_all(&second)?)
}

fn pending_command(cx: &TestContext) -> Check {
    let (size, queue) = (1 << 18, cx.queue().waiting(Wait::Later));
    let (bytes, target) = (noise(1, size), cx.buffer(0, size)?);
    let source = cx.buffer(0, size)?;
    queue.write(&source, 0, &bytes)?;
    queue.copy(&source, 0, &target, 0, size)?;
    drop(source);
    let _decoys = reuse_memory(cx, size)?;
    cx.expect_bytes("a copy whose source was released after the enqueue", &bytes, &queue.read_all(&target)?)
}

fn outlives_parent(cx: &TestContext) -> Check {
    let origin = cx.device().base_alignment()?;
    let bytes = noise(1, origin + SIZE);
    let child = cx.buffer_from(0, &bytes)?.sub_buffer(0, origin, SIZE)?;
    let _decoys = reuse_memory(cx, bytes.len())?;
    cx.expect_bytes("a sub-buffer whose parent was released", &bytes[origin..], &cx.queue().read_all(&child)?)
}

/// Sub-buffers that have been used hold more of the driver's state than new ones. These two overlap in
/// part, and one is used before its parent has been on the device.
fn parent_released_first(cx: &TestContext) -> Check {
    let (step, queue) = (cx.device().base_alignment()?, cx.queue().waiting(Wait::Finish));
    let host_access = if cx.has(Need::Version(1, 2))? { CL_MEM_HOST_WRITE_ONLY } else { 0 };
    for (salt, (_, flags)) in (0..).zip(PLACEMENTS) {
        cx.case(format_args!("parent {flags}"), || {
            let bytes = noise(salt, 3 * step + SIZE);
            let host = flags.takes_host_ptr().then(|| HostMemory::new(&bytes, 0));
            let parent = cx.create_buffer(flags.bits(), bytes.len(), host.as_ref())?;
            if host.is_none() {
                queue.write(&parent, 0, &bytes)?;
            }
            let children = [
                parent.sub_buffer(CL_MEM_READ_ONLY | host_access, 3 * step, 867)?,
                parent.sub_buffer(CL_MEM_WRITE_ONLY, 2 * step, step + 787)?,
            ];
            queue.map(&children[0], CL_MAP_WRITE, 240, 558)?.unmap()?;
            let (mut rows, side) = ([0xa5; 40], RectSide::default());
            queue.read_rect(
                &children[1],
                RectSide { origin: [8, 2, 0], ..side },
                &mut rows,
                side,
                [20, 1, 2],
            )?;
            cx.expect_bytes("a sub-buffer", &bytes[2 * step + 48..][..40], &rows)?;
            cx.expect_bytes("the parent", &bytes, &queue.read_all(&parent)?)?;
            cx.doing("clReleaseMemObject of the parent, then of its two used sub-buffers");
            drop((parent, children));
            Ok(queue.finish()?)
        });
    }
    Ok(())
}

fn migrate_lists(cx: &TestContext) -> Check {
    for (place, direction) in [("device", 0), ("host", CL_MIGRATE_MEM_OBJECT_HOST)] {
        let mut fixture = BufferFixture::new(cx, direction as u32);
        cx.case(format_args!("A to E, one of each placement, to the {place}"), || {
            let objects = PLACEMENTS
                .map(|(_, flags): (_, MemFlags)| fixture.buffer(flags, SIZE))
                .into_iter()
                .collect::<Check<Vec<_>>>()?;
            cx.queue().migrate(
                &objects.iter().map(|&object| fixture.real(object)).collect::<Vec<_>>(),
                direction,
            )?;
            fixture.verify_all()?;
            for &object in &objects {
                cx.case(format_args!("{object} alone with CONTENT_UNDEFINED, then written again"), || {
                    cx.queue().migrate(
                        &[fixture.real(object)],
                        direction | CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED,
                    )?;
                    fixture.play([Op::Write { at: (object, 0), size: SIZE }])?;
                    fixture.verify_all()
                });
            }
            Ok(())
        });
    }
    Ok(())
}
