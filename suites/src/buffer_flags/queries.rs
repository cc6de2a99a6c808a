//! `clGetMemObjectInfo`.

use super::{SIZE, valid_sets};
use crate::support::buffers::fixture::BufferFixture;
use crate::support::runtime::Convention;
use crate::support::runtime::names::expect_named;
use crate::support::runtime::names::{BOOLEANS, MEMORY_TYPES, Names};
use clproof_harness::cl::{Ask, Buffer, Query, Version, code_name};
use clproof_harness::{Check, Failure, Harm, Kind, Test, TestContext};
use clproof_reference::buffers::{MemFlags, Object};
use opencl_sys::*;

const RULE: &str =
    "OpenCL API, clGetMemObjectInfo: each query gives the value and type of the Memory Object Queries table";

pub fn tests() -> Vec<Test> {
    vec![
        Test::new("query::every_set", RULE, every_set),
        Test::new(
            "query::map_count",
            "OpenCL API, clGetMemObjectInfo: CL_MEM_MAP_COUNT is 0 for a new buffer, and has an answer while the buffer is mapped",
            map_count,
        ),
        Test::new(
            "query::errors",
            "OpenCL API, clGetMemObjectInfo: an unknown query, or too little room for the value, is CL_INVALID_VALUE",
            errors,
        ),
    ]
}

pub fn expect_flags(cx: &TestContext, buffer: &Buffer, flags: MemFlags) -> Check {
    let reported = MemFlags::from_bits_retain(buffer.scalar(CL_MEM_FLAGS)?);
    cx.ensure(flags.may_be_reported_as(reported), || {
        Failure::new(Kind::WrongFact, flags, reported).input("CL_MEM_FLAGS").rule(
            "OpenCL API, CL_MEM_FLAGS: the flags given at creation, with those that a sub-buffer inherits",
        )
    })
}

fn expect_host_ptr(cx: &TestContext, fixture: &BufferFixture, object: Object) -> Check {
    let (expected, actual) =
        (fixture.host_address(object).unwrap_or(0), fixture.real(object).scalar(CL_MEM_HOST_PTR)?);
    let show = |address: usize| match (address, fixture.host_address(fixture.model.root(object))) {
        (0, _) => "NULL".to_owned(),
        (_, Some(start)) => format!("host_ptr + {}", address.wrapping_sub(start) as isize),
        (_, None) => format!("{address:#x}"),
    };
    cx.ensure(actual == expected, || {
        Failure::new(Kind::WrongFact, show(expected), show(actual)).input("CL_MEM_HOST_PTR")
    })
}

/// Checks every query on a buffer or sub-buffer that is not mapped, and reports each wrong one.
pub fn check_object(cx: &TestContext, fixture: &BufferFixture, object: Object) -> Check {
    let (buffer, model, version) = (fixture.real(object), &fixture.model, cx.capabilities().version()?);
    let parent = Some(model.root(object))
        .filter(|&root| root != object)
        .map_or(0, |root| fixture.real(root).address());
    let word = |name, query, expected: u32| cx.expect_eq(name, expected, buffer.scalar(query)?);
    let named = |names: Names, name, query, expected: u32| {
        expect_named(cx, names, name, expected, buffer.scalar(query)?)
    };
    let size = |name, query, expected: usize| cx.expect_eq(name, expected, buffer.scalar(query)?);
    let since = |major, minor, check: &dyn Fn() -> Check| {
        if version >= Version(major, minor) { check() } else { Ok(()) }
    };
    let checks = [
        expect_flags(cx, buffer, model.flags(object)),
        named(MEMORY_TYPES, "CL_MEM_TYPE", CL_MEM_TYPE, CL_MEM_OBJECT_BUFFER),
        size("CL_MEM_SIZE", CL_MEM_SIZE, model.size(object)),
        expect_host_ptr(cx, fixture, object),
        word("CL_MEM_MAP_COUNT", CL_MEM_MAP_COUNT, 0),
        size("CL_MEM_CONTEXT", CL_MEM_CONTEXT, cx.address()),
        since(1, 1, &|| size("CL_MEM_ASSOCIATED_MEMOBJECT", CL_MEM_ASSOCIATED_MEMOBJECT, parent)),
        since(1, 1, &|| size("CL_MEM_OFFSET", CL_MEM_OFFSET, model.origin(object))),
        since(2, 0, &|| named(BOOLEANS, "CL_MEM_USES_SVM_POINTER", CL_MEM_USES_SVM_POINTER, CL_FALSE)),
        since(3, 0, &|| {
            cx.expect_eq("the size of CL_MEM_PROPERTIES", 0, buffer.bytes(CL_MEM_PROPERTIES)?.len())
        }),
    ];
    for failed in checks.into_iter().filter(Result::is_err) {
        cx.case_under(RULE, format_args!("clGetMemObjectInfo of {object}"), || failed);
    }
    Ok(())
}

fn every_set(cx: &TestContext) -> Check {
    for (turn, flags) in valid_sets(cx)?.into_iter().enumerate() {
        cx.case(format_args!("A is {flags}"), || {
            let mut fixture = BufferFixture::new(cx, turn as u32);
            let object = fixture.buffer(flags, SIZE + turn)?;
            check_object(cx, &fixture, object)
        });
    }
    Ok(())
}

fn map_count(cx: &TestContext) -> Check {
    let follows_maps = Convention::new("the count is only an aid to debugging, and may be stale");
    for flags in [MemFlags::empty(), MemFlags::ALLOC_HOST_PTR] {
        cx.case(format_args!("flags {flags}"), || {
            let buffer = cx.buffer(flags.bits(), SIZE)?;
            cx.expect_eq("CL_MEM_MAP_COUNT of a new buffer", 0u32, buffer.scalar(CL_MEM_MAP_COUNT)?)?;
            let count = |when: &str, expected: u32| -> Check {
                cx.queue().finish()?;
                let actual = buffer.scalar(CL_MEM_MAP_COUNT)?;
                follows_maps
                    .check(cx, || cx.expect_eq(format_args!("CL_MEM_MAP_COUNT {when}"), expected, actual));
                Ok(())
            };
            let first = cx.queue().map(&buffer, CL_MAP_WRITE, 0, 100)?;
            count("after one map", 1)?;
            let second = cx.queue().map(&buffer, CL_MAP_WRITE, 200, 100)?;
            count("after two maps", 2)?;
            first.unmap()?;
            count("after one unmap", 1)?;
            second.unmap()?;
            count("after both unmaps", 0)
        });
    }
    Ok(())
}

fn errors(cx: &TestContext) -> Check {
    let buffer = cx.buffer(0, SIZE)?;
    let calls = [
        ("the unknown query 0x11ff", 0x11ff, 64),
        ("CL_MEM_TYPE in 3 bytes", CL_MEM_TYPE, 3),
        ("CL_MEM_FLAGS in 7 bytes", CL_MEM_FLAGS, 7),
        ("CL_MEM_SIZE in 1 byte", CL_MEM_SIZE, 1),
        ("CL_MEM_HOST_PTR in 3 bytes", CL_MEM_HOST_PTR, 3),
        ("CL_MEM_MAP_COUNT in 3 bytes", CL_MEM_MAP_COUNT, 3),
        ("CL_MEM_REFERENCE_COUNT in 3 bytes", CL_MEM_REFERENCE_COUNT, 3),
        ("CL_MEM_CONTEXT in 3 bytes", CL_MEM_CONTEXT, 3),
    ];
    for (name, query, room) in calls {
        cx.case(name, || {
            let answer = buffer.ask(query, Ask::value(room));
            cx.ensure(!answer.overran, || {
                Failure::new(Kind::WrongData, "no byte written past the size given", "some")
                    .with_harm(Harm::InvalidCall)
            })?;
            cx.ensure(answer.code == CL_INVALID_VALUE, || {
                Failure::new(Kind::WrongError, "CL_INVALID_VALUE", code_name(answer.code))
            })
        });
    }
    Ok(())
}
