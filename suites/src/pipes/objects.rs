//! Creating pipes and asking about them.

use super::test;
use crate::support::runtime::names::MEMORY_TYPES;
use crate::support::runtime::names::expect_named;
use clproof_harness::cl::{Ask, Query, code_name};
use clproof_harness::{Check, Failure, Kind, Need, Test, TestContext};
use clproof_reference::buffers::MemFlags;
use opencl_sys::*;

const DEFAULT_FLAGS: u64 = CL_MEM_READ_WRITE | CL_MEM_HOST_NO_ACCESS;

pub fn tests() -> Vec<Test> {
    vec![
        test("object::queries", "OpenCL API, clGetPipeInfo and clGetMemObjectInfo", queries),
        test("invalid::create", "OpenCL API, clCreatePipe: bad flags or any property are CL_INVALID_VALUE, and a size or count of 0 or a packet past the limit is CL_INVALID_PIPE_SIZE", invalid_creation).hazardous(),
        test("invalid::query", "OpenCL API, clGetPipeInfo: an unknown query, or too little room for the value, is CL_INVALID_VALUE", invalid_queries).hazardous(),
        Test::new("absent::calls", "OpenCL API, OpenCL 3.0 Backwards Compatibility: Pipes", absent)
            .needs(Need::Version(3, 0))
            .needs(Need::Pipes.absent()),
    ]
}

fn queries(cx: &TestContext<'_>) -> Check {
    let largest: u32 = cx.device().scalar(CL_DEVICE_PIPE_MAX_PACKET_SIZE)?;
    for (flags, size, packets) in [(0, 4, 100), (DEFAULT_FLAGS, 1, 1), (CL_MEM_HOST_NO_ACCESS, largest, 3)] {
        cx.case(
            format_args!("flags {}, {packets} packets of {size} bytes", MemFlags::from_bits_retain(flags)),
            || {
                let pipe = cx.pipe(flags, size, packets, &[])?;
                cx.expect_eq("CL_PIPE_PACKET_SIZE", size, pipe.pipe_info().scalar(CL_PIPE_PACKET_SIZE)?)?;
                cx.expect_eq("CL_PIPE_MAX_PACKETS", packets, pipe.pipe_info().scalar(CL_PIPE_MAX_PACKETS)?)?;
                if cx.has(Need::Version(3, 0))? {
                    cx.expect_eq(
                        "the size of CL_PIPE_PROPERTIES",
                        0,
                        pipe.pipe_info().bytes(CL_PIPE_PROPERTIES)?.len(),
                    )?;
                }
                expect_named(cx, MEMORY_TYPES, "CL_MEM_TYPE", CL_MEM_OBJECT_PIPE, pipe.scalar(CL_MEM_TYPE)?)?;
                cx.expect_eq("CL_MEM_CONTEXT", cx.address(), pipe.scalar(CL_MEM_CONTEXT)?)
            },
        );
    }
    Ok(())
}

fn invalid_creation(cx: &TestContext<'_>) -> Check {
    let largest: u32 = cx.device().scalar(CL_DEVICE_PIPE_MAX_PACKET_SIZE)?;
    let cases: [(_, _, _, _, &[isize], _); 6] = [
        ("READ_ONLY", CL_MEM_READ_ONLY, 4, 4, &[], CL_INVALID_VALUE),
        ("an unknown flag", 1 << 50, 4, 4, &[], CL_INVALID_VALUE),
        ("a property", 0, 4, 4, &[0x0fff, 1, 0], CL_INVALID_VALUE),
        ("empty packets", 0, 0, 4, &[], CL_INVALID_PIPE_SIZE),
        ("packets past the limit", 0, largest.wrapping_add(1), 4, &[], CL_INVALID_PIPE_SIZE),
        ("no packets", 0, 4, 0, &[], CL_INVALID_PIPE_SIZE),
    ];
    for (name, flags, size, packets, properties, code) in cases {
        cx.case(name, || cx.expect_refusal(|| cx.pipe(flags, size, packets, properties), &[code]));
    }
    Ok(())
}

fn invalid_queries(cx: &TestContext<'_>) -> Check {
    let pipe = cx.pipe(0, 4, 4, &[])?;
    cx.case("an unknown name", || cx.expect_refusal(|| pipe.pipe_info().bytes(0x0fff), &[CL_INVALID_VALUE]));
    cx.case("too little room", || {
        let code = pipe.pipe_info().ask(CL_PIPE_MAX_PACKETS, Ask::value(3)).code;
        cx.ensure(code == CL_INVALID_VALUE, || {
            Failure::new(Kind::WrongError, "CL_INVALID_VALUE", code_name(code))
        })
    });
    Ok(())
}

fn absent(cx: &TestContext<'_>) -> Check {
    // Every packet is past such a device's limit of 0 as well.
    cx.case("clCreatePipe", || {
        cx.expect_refusal(|| cx.pipe(0, 4, 4, &[]), &[CL_INVALID_OPERATION, CL_INVALID_PIPE_SIZE])
    });
    let buffer = cx.buffer(0, 64)?;
    cx.case("clGetPipeInfo of a buffer", || {
        cx.expect_refusal(|| buffer.pipe_info().bytes(CL_PIPE_PACKET_SIZE), &[CL_INVALID_MEM_OBJECT])
    });
    Ok(())
}
