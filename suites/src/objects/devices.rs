//! Sub-devices, and contexts with several devices.

use super::contexts::{expect_copies, expect_described};
use super::lifetime::counted;
use crate::support::runtime::answers::{Answers, named};
use crate::support::runtime::expect_that;
use crate::support::runtime::names::{AFFINITY_DOMAINS, BUILD_STATUSES};
use crate::support::runtime::pairs::{Parts, pair, require_two_parts, two_parts, units};
use crate::support::runtime::words::{
    FACTOR, advance, advanced, expect_advances, guarded, noise, with_guard,
};
use clproof_harness::cl::{BareContext, Build, Context, Device, Event, HeldDevice, Query};
use clproof_harness::engine::POISON;
use clproof_harness::{Check, Need, Test, TestContext, skip};
use clproof_kernels::runtime::ADVANCE;
use opencl_sys::*;
use std::hint::black_box;

pub fn tests() -> Vec<Test> {
    let parts =
        "OpenCL API, clCreateSubDevices: sub-devices have the units asked for, and work as devices do";
    let count = "OpenCL API, clRetainDevice: it counts references to a sub-device, and none to a root device";
    let outlives =
        "OpenCL API, clReleaseDevice: a device is deleted only once the objects attached to it are released";
    let shared =
        "OpenCL API, Shared OpenCL Objects: the devices of a context share buffers, programs and events";
    let each = "OpenCL API, clBuildProgram: a program is built for the devices listed, each with its own status and binary";
    let tests = [
        Test::new("sub_devices::equally", parts, equally).needs(Need::PartitionEqually),
        Test::new("sub_devices::by_counts", parts, by_counts).needs(Need::PartitionByCounts),
        Test::new("sub_devices::by_affinity", parts, by_affinity).needs(Need::PartitionByAffinity),
        Test::new("sub_devices::reference_count", count, |cx| {
            let count = |part: &HeldDevice| Ok(part.scalar(CL_DEVICE_REFERENCE_COUNT)?);
            counted(cx, two_parts(cx)?.remove(0), |part| part.retain(), count)
        })
        .needs_that(require_two_parts),
        Test::new("sub_devices::root_count", count, root_count),
        Test::new("outlives::queue_its_sub_device", outlives, queue_outlives_sub_device)
            .needs_that(require_two_parts)
            .hazardous(),
    ];
    let mut tests: Vec<_> = tests.map(|test| test.needs(Need::Version(1, 2))).into();
    for (group, root) in [("two_devices", true), ("two_sub_devices", false)] {
        let pair = move |body: fn(&TestContext, &BareContext, [Device; 2]) -> Check| {
            move |cx: &TestContext| with_pair(cx, root, body)
        };
        let both = [
            Test::new(format!("{group}::share"), shared, pair(share)),
            Test::new(format!("{group}::builds"), each, pair(builds)),
        ];
        tests.extend(both.map(|test| test.needs(Need::Compiler)).map(|test| {
            if root { test.needs(Need::SecondDevice) } else { test.needs_that(require_two_parts) }
        }));
    }
    tests
}

fn most_parts(cx: &TestContext) -> Check<usize> {
    Ok(cx.device().scalar::<u32>(CL_DEVICE_PARTITION_MAX_SUB_DEVICES)? as usize)
}

/// `kind` is `CL_DEVICE_PARTITION_TYPE` without its terminator.
fn expect_parts(cx: &TestContext, parts: &[HeldDevice], kind: Option<&[isize]>) -> Check {
    for part in parts {
        let answers = Answers::of(cx, &**part);
        answers.handles(named!(CL_DEVICE_PARENT_DEVICE), "its parent", &[cx.device().address()]);
        answers.handles(named!(CL_DEVICE_PLATFORM), "its platform", &[cx.device().platform().address()]);
        if let Some(kind) = kind {
            answers.judged(named!(CL_DEVICE_PARTITION_TYPE), |id| {
                let actual = part.array::<isize>(id)?;
                // A list of counts ends in 0 itself, which may serve as the terminator.
                if actual == kind && kind.ends_with(&[0]) {
                    Ok(())
                } else {
                    cx.expect_eq("", [kind, &[0]].concat(), actual)
                }
            });
        }
    }
    let Some(last) = parts.last() else { return expect_that(cx, false, "sub-devices", "none") };
    let context = Context::new(**last)?;
    Answers::of(cx, &context.queue()).handles(named!(CL_QUEUE_DEVICE), "the sub-device", &[last.address()]);
    expect_copies(cx, &context)?;
    cx.require(Need::Compiler)?;
    expect_advances(cx, &context, &context.build(ADVANCE, "")?, FACTOR)
}

fn expect_partition(cx: &TestContext, properties: &[isize], expected: Vec<usize>) {
    cx.case(format_args!("properties {:?}", &properties[1..]), || {
        let parts = Parts(cx.device().partition(properties)?);
        let actual = parts.iter().map(|part| units(part)).collect::<Check<Vec<_>>>()?;
        cx.expect_eq("the compute units of each", expected, actual)?;
        expect_parts(cx, &parts, Some(properties))
    });
}

fn equally(cx: &TestContext) -> Check {
    let all = units(cx.device())?;
    let mut sizes = vec![all.div_ceil(most_parts(cx)?), all / 2, all / 2 + 1];
    sizes.dedup();
    for size in sizes.into_iter().filter(|&size| size > 0 && size < all) {
        expect_partition(cx, &[CL_DEVICE_PARTITION_EQUALLY, size as isize], vec![size; all / size]);
    }
    Ok(())
}

fn by_counts(cx: &TestContext) -> Check {
    for counts in [vec![1], vec![units(cx.device())? - 1, 1]] {
        let list = counts.iter().map(|&count| count as isize);
        let properties: Vec<_> = [CL_DEVICE_PARTITION_BY_COUNTS].into_iter().chain(list).chain([0]).collect();
        expect_partition(cx, &properties, counts);
    }
    Ok(())
}

fn by_affinity(cx: &TestContext) -> Check {
    let domains: u64 = cx.device().scalar(CL_DEVICE_PARTITION_AFFINITY_DOMAIN)?;
    for domain in (0..6).map(|bit| 1 << bit).filter(|domain| domains & domain != 0) {
        cx.case(format_args!("domain {}", AFFINITY_DOMAINS.of(domain)), || {
            let properties = [CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN, domain as isize];
            let parts = match cx.device().partition(&properties) {
                Err(error) if error.code == CL_DEVICE_PARTITION_FAILED => {
                    return skip("the domain has no parts");
                }
                parts => Parts(parts?),
            };
            let (taken, all) =
                (parts.iter().map(|part| units(part)).sum::<Check<usize>>()?, units(cx.device())?);
            expect_that(cx, taken <= all, format!("at most {all} compute units"), taken)?;
            let named = domain != CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE;
            expect_parts(cx, &parts, named.then_some(&properties))
        });
    }
    Ok(())
}

fn root_count(cx: &TestContext) -> Check {
    let count = || cx.device().scalar::<u32>(CL_DEVICE_REFERENCE_COUNT);
    let held = cx.device().retain()?;
    cx.expect_eq("the count after a retain", 1, count()?)?;
    drop(held);
    cx.expect_eq("the count after a release", 1, count()?)
}

fn queue_outlives_sub_device(cx: &TestContext) -> Check {
    let context = Context::new(*two_parts(cx)?.remove(0))?;
    // The application's own memory would take the place of a sub-device that was freed.
    let _decoys = black_box(Vec::from_iter((0..8192).map(|at| vec![POISON; 16 << (at % 8)])));
    expect_copies(cx, &context)
}

fn with_pair(
    cx: &TestContext,
    root: bool,
    body: fn(&TestContext, &BareContext, [Device; 2]) -> Check,
) -> Check {
    let (platform, (devices, _parts)) = (cx.device().platform(), pair(cx, root)?);
    let context = BareContext::new(&devices, Some(&platform.as_property()))?;
    expect_described(cx, &context, &devices, Some(&platform.as_property()))?;
    body(cx, &context, devices)
}

/// The devices take turns at one buffer, and each waits for the other's event.
fn share(cx: &TestContext, context: &BareContext, devices: [Device; 2]) -> Check {
    let sides = [context.open(devices[0])?, context.open(devices[1])?];
    let (program, mut build) = (sides[0].program_from_source(ADVANCE)?, Build::from(""));
    build.all_devices = true;
    program.build(build)?;
    let (kernel, buffer) = (program.kernel("advance")?, guarded(&sides[0], &noise(1))?);
    let (mut expected, mut last) = (noise(1), None::<Event>);
    for salt in 0..9 {
        let (queue, list): (_, Vec<_>) = (sides[salt as usize % 2].queue(), last.iter().collect());
        let event = queue.after(&list).event_of(|queue| advance(queue, &kernel, &buffer, &buffer, salt))?;
        queue.flush()?;
        (expected, last) = (advanced(&expected, FACTOR, salt), Some(event));
    }
    let list: Vec<_> = last.iter().collect();
    cx.expect_bytes(
        "the buffer after nine turns",
        &with_guard(&expected),
        &sides[1].queue().after(&list).read_all(&buffer)?,
    )
}

fn builds(cx: &TestContext, context: &BareContext, devices: [Device; 2]) -> Check {
    let sides = [context.open(devices[0])?, context.open(devices[1])?];
    let first = sides[0].program_from_source(ADVANCE)?;
    let second = first.seen_from(devices[1])?;
    Answers::of(cx, &first.info()).handles(
        named!(CL_PROGRAM_DEVICES),
        "both devices",
        &devices.map(|device| device.address()),
    );
    let expect_statuses = |expected: [i32; 2]| {
        let actual: [i32; 2] =
            [first.scalar(CL_PROGRAM_BUILD_STATUS)?, second.scalar(CL_PROGRAM_BUILD_STATUS)?];
        let show = |statuses: [i32; 2]| statuses.map(|status| BUILD_STATUSES.of(status)).join(" and ");
        expect_that(cx, expected == actual, show(expected), show(actual))
            .map_err(|stop| stop.after("the status of each"))
    };
    second.build("")?;
    cx.case("built for the second device", || expect_statuses([CL_BUILD_NONE, CL_BUILD_SUCCESS]));
    first.build("")?;
    cx.case("then for the first", || {
        expect_statuses([CL_BUILD_SUCCESS; 2])?;
        let binaries = [first.binary()?, second.binary()?];
        let loaded =
            sides[0].program_from_binaries(&[(devices[1], &binaries[1]), (devices[0], &binaries[0])])?;
        let mut build = Build::default();
        build.all_devices = true;
        loaded.build(build)?;
        sides.iter().try_for_each(|side| expect_advances(cx, side, &loaded, FACTOR))
    });
    Ok(())
}
