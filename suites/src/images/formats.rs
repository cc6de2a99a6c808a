//! The list of formats: it has those that are required, and no other can be created.

use super::fixture::create;
use super::kind::{ImageKind, Listed};
use super::{test, test_each};
use clproof_harness::cl::ImageSpec;
use clproof_harness::{Check, Failure, Kind, Need, Test, TestContext, skip};
use clproof_reference::images::Format;
use opencl_sys::*;

const LIST: &str = "OpenCL API, clGetSupportedImageFormats";
/// The data types that are required of the same kernel's reads and writes, and of separate ones.
const COMMON: [u32; 9] = [
    CL_UNORM_INT8,
    CL_SIGNED_INT8,
    CL_SIGNED_INT16,
    CL_SIGNED_INT32,
    CL_UNSIGNED_INT8,
    CL_UNSIGNED_INT16,
    CL_UNSIGNED_INT32,
    CL_HALF_FLOAT,
    CL_FLOAT,
];

pub fn tests() -> Vec<Test> {
    let lists = test_each(
        "formats::required",
        "OpenCL API, Minimum List of Supported Image Formats",
        &ImageKind::ALL,
        required,
    );
    let mut tests: Vec<_> = lists.into_iter().map(|test| test.needs(Need::FullProfile)).collect();
    tests.extend([
        test("formats::list", LIST, list),
        test("formats::invalid_query", LIST, invalid_query),
        test("formats::unlisted", "OpenCL API, clCreateImage: a format that no device of the context supports is CL_IMAGE_FORMAT_NOT_SUPPORTED", unlisted),
        test(
            "absent::read_write",
            "OpenCL API, OpenCL 3.0 Backwards Compatibility: Read-Write Images",
            no_read_write,
        )
        .needs(Need::Version(3, 0))
        .needs(Need::ReadWriteImages.absent()),
        Test::new(
            "absent::images",
            "OpenCL API, clCreateImage: CL_INVALID_OPERATION without image support",
            no_images,
        )
        .needs(Need::Images.absent()),
    ]);
    tests
}

fn product(orders: &[u32], data_types: &[u32]) -> Vec<[u32; 2]> {
    orders.iter().flat_map(|&order| data_types.iter().map(move |&data_type| [order, data_type])).collect()
}

fn required(cx: &TestContext<'_>, kind: ImageKind) -> Check {
    let version = cx.capabilities().version()?;
    let mut either =
        [product(&[CL_RGBA], &COMMON), vec![[CL_RGBA, CL_UNORM_INT16], [CL_BGRA, CL_UNORM_INT8]]].concat();
    let mut read = Vec::new();
    if version.0 == 2 {
        either.extend(product(&[CL_R, CL_RG], &COMMON));
        either.extend(product(&[CL_R, CL_RG, CL_RGBA], &[CL_UNORM_INT16, CL_SNORM_INT8, CL_SNORM_INT16]));
        read.extend((kind != ImageKind::BUFFER).then_some([CL_sRGBA, CL_UNORM_INT8]));
    }
    if kind.shape.dimensions == 2 && (version.0 == 2 || cx.has(Need::Extension("cl_khr_depth_images"))?) {
        either.extend(product(&[CL_DEPTH], &[CL_UNORM_INT16, CL_FLOAT]));
    }
    let mut lists = vec![("CL_MEM_READ_ONLY", CL_MEM_READ_ONLY, [either.clone(), read].concat())];
    if kind != ImageKind::VOLUME || cx.has(Need::Extension("cl_khr_3d_image_writes"))? {
        lists.push(("CL_MEM_WRITE_ONLY", CL_MEM_WRITE_ONLY, either));
        if cx.has(Need::ReadWriteImages)? {
            lists.push((
                "CL_MEM_KERNEL_READ_AND_WRITE",
                CL_MEM_KERNEL_READ_AND_WRITE,
                product(&[CL_R, CL_RGBA], &COMMON),
            ));
        }
    }
    for (name, flags, required) in lists {
        let listed = cx.image_formats(flags, kind.code)?;
        for format in required.into_iter().filter_map(Format::from_codes) {
            let missing =
                || Failure::new(Kind::WrongFact, format!("{format} in the list"), "a list without it");
            cx.case(name, || cx.ensure(listed.contains(&format.codes), missing));
        }
    }
    Ok(())
}

fn list(cx: &TestContext<'_>) -> Check {
    let (flags, kind) = (CL_MEM_READ_ONLY, CL_MEM_OBJECT_IMAGE2D);
    let (count, _) = cx.some_image_formats(flags, kind, 0)?;
    let all = cx.image_formats(flags, kind)?;
    cx.expect_eq("entries written", count, all.len())?;
    for room in [1, count + 3] {
        cx.case(format_args!("num_entries {room}"), || {
            let (again, some) = cx.some_image_formats(flags, kind, room)?;
            cx.expect_eq("num_image_formats", count, again)?;
            cx.expect_eq("entries written", room.min(count), some.len())?;
            cx.expect_eq(
                "an entry that the whole list lacks",
                None,
                some.iter().find(|format| !all.contains(format)),
            )
        });
    }
    Ok(())
}

fn invalid_query(cx: &TestContext<'_>) -> Check {
    let queries = [
        ("an unknown flag", 1 << 50, CL_MEM_OBJECT_IMAGE2D),
        ("READ_ONLY | WRITE_ONLY", CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, CL_MEM_OBJECT_IMAGE2D),
        ("the type of a buffer", CL_MEM_READ_ONLY, CL_MEM_OBJECT_BUFFER),
    ];
    for (name, flags, kind) in queries {
        cx.case(name, || cx.expect_refusal(|| cx.some_image_formats(flags, kind, 0), &[CL_INVALID_VALUE]));
    }
    Ok(())
}

fn unlisted(cx: &TestContext<'_>) -> Check {
    let kind = ImageKind::PLANE;
    let listed = kind.all_formats(cx)?;
    let unlisted: Vec<_> =
        Format::all().filter(|format| listed.iter().all(|listed| listed.format != *format)).collect();
    if unlisted.is_empty() {
        return skip("the device has every format");
    }
    for format in unlisted {
        let spec = kind.spec(&Listed { format: format.clone(), flags: CL_MEM_READ_ONLY }, kind.extent);
        // Revisions differ on which pairs are formats at all.
        let codes = [CL_IMAGE_FORMAT_NOT_SUPPORTED, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR];
        cx.case(format, || cx.expect_refusal(|| create(cx, &spec), &codes));
    }
    Ok(())
}

fn no_read_write(cx: &TestContext<'_>) -> Check {
    for kind in ImageKind::ALL {
        cx.case(kind, || {
            cx.expect_eq("formats", 0, cx.image_formats(CL_MEM_KERNEL_READ_AND_WRITE, kind.code)?.len())
        });
    }
    Ok(())
}

fn no_images(cx: &TestContext<'_>) -> Check {
    let spec = ImageSpec {
        format: [CL_RGBA, CL_UNORM_INT8],
        kind: CL_MEM_OBJECT_IMAGE2D,
        size: [4, 4, 0],
        ..ImageSpec::default()
    };
    // Such a device has no format and no size either.
    cx.expect_refusal(
        || create(cx, &spec),
        &[CL_INVALID_OPERATION, CL_IMAGE_FORMAT_NOT_SUPPORTED, CL_INVALID_IMAGE_SIZE],
    )
}
