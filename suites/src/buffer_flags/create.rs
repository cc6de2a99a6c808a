//! `clCreateBuffer` with every set of flags, with and without a host pointer.

use super::{SIZE, known_sets};
use crate::support::buffers::fixture::{expect_refusal, noise};
use clproof_harness::cl::{Buffer, CallError, HostMemory, Query};
use clproof_harness::{Check, Need, Test, TestContext};
use clproof_reference::buffers::{MemFlags, Ruling};
use opencl_sys::{CL_INVALID_PROPERTY, CL_INVALID_VALUE, CL_MEM_PROPERTIES};

const RULE: &str = "OpenCL API, clCreateBuffer: flags that exclude each other are CL_INVALID_VALUE, host_ptr goes with USE_HOST_PTR or COPY_HOST_PTR or is CL_INVALID_HOST_PTR, and all else is valid";

/// Bits that the OpenCL registry gives to no version and no extension.
const UNASSIGNED_BITS: [u32; 3] = [15, 50, 63];

pub fn tests() -> Vec<Test> {
    let plain = |host_ptr| {
        move |cx: &TestContext| every_set(cx, host_ptr, |flags, host| cx.create_buffer(flags, SIZE, host))
    };
    vec![
        Test::new("create::without_host_ptr", RULE, plain(false)),
        Test::new("create::with_host_ptr", RULE, plain(true)),
        Test::new("create::with_properties", RULE, with_properties).needs(Need::Version(3, 0)),
        Test::new(
            "create::unassigned_flag",
            "OpenCL API, clCreateBuffer: a flag that is not in the Memory Flags table is CL_INVALID_VALUE",
            unassigned_flag,
        ),
        Test::new(
            "create::unknown_property",
            "OpenCL API, clCreateBufferWithProperties: an unsupported property name is CL_INVALID_PROPERTY",
            unknown_property,
        )
        .needs(Need::Version(3, 0)),
    ]
}

fn every_set(
    cx: &TestContext,
    host_ptr: bool,
    create: impl Fn(u64, Option<&HostMemory>) -> Result<Buffer, CallError>,
) -> Check {
    let bytes = noise(1, SIZE);
    for flags in known_sets(cx)? {
        cx.case(format_args!("flags {flags}, host_ptr {}", if host_ptr { "given" } else { "NULL" }), || {
            let host = host_ptr.then(|| HostMemory::new(&bytes, 0));
            let created = || create(flags.bits(), host.as_ref());
            if let Ruling::Refused(refusals) = flags.creation(host_ptr) {
                return expect_refusal(cx, created, &refusals);
            }
            let buffer = created()?;
            super::queries::expect_flags(cx, &buffer, flags)?;
            if host_ptr && flags.host_reads() {
                cx.expect_bytes("the first contents", &bytes, &cx.queue().read_all(&buffer)?)?;
            }
            Ok(())
        });
    }
    Ok(())
}

fn with_properties(cx: &TestContext) -> Check {
    for (list, name, reported) in [(None, "NULL", &[][..]), (Some(&[][..]), "{0}", &[0u64])] {
        cx.case(format_args!("clCreateBufferWithProperties, properties {name}"), || {
            for host_ptr in [false, true] {
                every_set(cx, host_ptr, |flags, host| {
                    cx.create_buffer_with_properties(list, flags, SIZE, host)
                })?;
            }
            let rule = "OpenCL API, CL_MEM_PROPERTIES: the list that was given, and no bytes for NULL";
            cx.case_under(rule, "CL_MEM_PROPERTIES", || {
                let buffer = cx.create_buffer_with_properties(list, 0, SIZE, None)?;
                cx.expect_eq("the list", reported, &buffer.array(CL_MEM_PROPERTIES)?)
            });
            Ok(())
        });
    }
    Ok(())
}

fn unassigned_flag(cx: &TestContext) -> Check {
    for bit in UNASSIGNED_BITS {
        cx.case(format_args!("flags READ_WRITE and bit {bit}"), || {
            cx.expect_refusal(|| cx.buffer(MemFlags::READ_WRITE.bits() | 1 << bit, SIZE), &[CL_INVALID_VALUE])
        });
    }
    Ok(())
}

fn unknown_property(cx: &TestContext) -> Check {
    cx.expect_refusal(
        || cx.create_buffer_with_properties(Some(&[0x7fff, 1]), 0, SIZE, None),
        &[CL_INVALID_PROPERTY],
    )
}
