//! Several mappings at once, and unmapping what was not mapped.

use super::{PLACEMENTS, SIZE};
use crate::support::buffers::fixture::noise;
use clproof_harness::cl::{Buffer, HostMemory};
use clproof_harness::{Check, Failure, Need, Test, TestContext};
use opencl_sys::{CL_INVALID_OPERATION, CL_INVALID_VALUE, CL_MAP_READ, CL_MAP_WRITE};

pub fn tests() -> Vec<Test> {
    let test = |name: &str, rule: &str, body: Body| {
        Test::new(format!("mappings::{name}"), format!("OpenCL API, {rule}"), move |cx| {
            each_placement(cx, body)
        })
    };
    vec![
        test(
            "overlapping_reads",
            "Accessing Mapped Regions: regions mapped for reading may overlap, and commands may read them",
            overlapping_reads,
        ),
        test(
            "disjoint_writes",
            "Accessing Mapped Regions: regions apart may be mapped for writing at once",
            disjoint_writes,
        ),
        test(
            "overlapping_writes",
            "clEnqueueMapBuffer: overlapping regions mapped for writing are CL_INVALID_OPERATION",
            overlapping_writes,
        )
        .needs(Need::Version(1, 2)),
        test(
            "unmap_stranger",
            "clEnqueueUnmapMemObject: a pointer that no map of this object returned is CL_INVALID_VALUE",
            unmap_stranger,
        )
        .hazardous(),
    ]
}

/// Takes a buffer and the bytes that it holds.
type Body = fn(&TestContext, &Buffer, Vec<u8>) -> Check;

fn each_placement(cx: &TestContext, body: Body) -> Check {
    for (salt, (_, flags)) in (0..).zip(PLACEMENTS) {
        cx.case(format_args!("flags {flags}"), || {
            let host = flags.takes_host_ptr().then(|| HostMemory::new(&[0; SIZE], 0));
            let (buffer, bytes) = (cx.create_buffer(flags.bits(), SIZE, host.as_ref())?, noise(salt, SIZE));
            cx.queue().write(&buffer, 0, &bytes)?;
            body(cx, &buffer, bytes)
        });
    }
    Ok(())
}

fn overlapping_reads(cx: &TestContext, buffer: &Buffer, bytes: Vec<u8>) -> Check {
    let map = |offset, size| cx.queue().map(buffer, CL_MAP_READ, offset, size);
    let (first, second, same) = (map(3, 1000)?, map(501, 3000)?, map(3, 1000)?);
    cx.expect_bytes("the first mapping", &bytes[3..1003], &first.read())?;
    cx.expect_bytes("a read while mapped", &bytes, &cx.queue().read_all(buffer)?)?;
    first.unmap()?;
    cx.queue().finish()?;
    cx.expect_bytes(
        "an overlapping mapping, after the first is unmapped",
        &bytes[501..3501],
        &second.read(),
    )?;
    cx.expect_bytes(
        "a mapping of the same region, after the first is unmapped",
        &bytes[3..1003],
        &same.read(),
    )?;
    second.unmap()?;
    same.unmap().map_err(|error| {
        Failure::from(error).input("the second unmap of a region that was mapped twice").into()
    })
}

fn disjoint_writes(cx: &TestContext, buffer: &Buffer, mut bytes: Vec<u8>) -> Check {
    let mut mappings = Vec::new();
    for range in [5..106, 106..2001, 3000..SIZE] {
        let mut mapping = cx.queue().map(buffer, CL_MAP_WRITE, range.start, range.len())?;
        bytes[range.clone()].iter_mut().for_each(|byte| *byte = !*byte);
        mapping.write(0, &bytes[range]);
        mappings.push(mapping);
    }
    mappings.swap(0, 1);
    mappings.into_iter().try_for_each(|mapping| mapping.unmap())?;
    cx.expect_bytes("the contents after three mappings", &bytes, &cx.queue().read_all(buffer)?)
}

fn overlapping_writes(cx: &TestContext, buffer: &Buffer, _: Vec<u8>) -> Check {
    let _first = cx.queue().map(buffer, CL_MAP_WRITE, 0, 1000)?;
    cx.expect_refusal(|| cx.queue().map(buffer, CL_MAP_WRITE, 500, 1000), &[CL_INVALID_OPERATION])
}

fn unmap_stranger(cx: &TestContext, buffer: &Buffer, _: Vec<u8>) -> Check {
    cx.case("nothing mapped", || {
        cx.expect_refusal(|| cx.queue().unmap_stranger(buffer), &[CL_INVALID_VALUE])
    });
    let _mapping = cx.queue().map(buffer, CL_MAP_READ, 0, 1000)?;
    cx.case("another pointer mapped", || {
        cx.expect_refusal(|| cx.queue().unmap_stranger(buffer), &[CL_INVALID_VALUE])
    });
    Ok(())
}
