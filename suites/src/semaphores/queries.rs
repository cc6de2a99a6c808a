//! `clGetSemaphoreInfoKHR`, and the reference count.

use super::{BINARY, EXTENSION, at_once, binary, signal, test, wait};
use crate::support::runtime::UNASSIGNED;
use crate::support::runtime::answers::{Answers, named};
use crate::support::runtime::revision::Revision;
use clproof_harness::cl::Query;
use clproof_harness::{Check, Test, TestContext};
use opencl_sys::*;

/// The list of devices has the name and number that it has now.
pub const DEVICE_LIST: Revision = Revision(EXTENSION, (0, 9, 1));

pub fn tests() -> Vec<Test> {
    let rule = "cl_khr_semaphore, clGetSemaphoreInfoKHR";
    let counted = "cl_khr_semaphore, clRetainSemaphoreKHR and clReleaseSemaphoreKHR: each changes the reference count by one";
    vec![
        test("query::plain", rule, |cx| answers(cx, &BINARY)),
        test("query::with_device_list", rule, |cx| {
            answers(
                cx,
                &[
                    &[CL_SEMAPHORE_DEVICE_HANDLE_LIST_KHR.into(), cx.device().address() as u64, 0],
                    &BINARY[..],
                ]
                .concat(),
            )
        })
        .needs_that(|device| DEVICE_LIST.require(device)),
        test("lifetime::retain", counted, counts_references),
    ]
}

fn answers(cx: &TestContext, properties: &[u64]) -> Check {
    let semaphore = cx.semaphore(Some(properties), None)?;
    let answers = Answers::of(cx, &semaphore);
    answers.handles(named!(CL_SEMAPHORE_CONTEXT_KHR), "its context", &[cx.address()]);
    answers.value(named!(CL_SEMAPHORE_REFERENCE_COUNT_KHR), 1_u32);
    answers.value(named!(CL_SEMAPHORE_TYPE_KHR), CL_SEMAPHORE_TYPE_BINARY_KHR);
    answers.value(named!(CL_SEMAPHORE_PAYLOAD_KHR), 0_u64);
    // The device's handle differs from run to run, so a failure shows it as all ones.
    let masked = |list: &[u64]| {
        Vec::from_iter(
            list.iter().map(|&entry| if entry == cx.device().address() as u64 { u64::MAX } else { entry }),
        )
    };
    answers.judged(named!(CL_SEMAPHORE_PROPERTIES_KHR), |id| {
        cx.expect_eq("", masked(&[properties, &[0]].concat()), masked(&semaphore.array(id)?))
    });
    if DEVICE_LIST.holds(cx.capabilities())? {
        answers.handles(named!(CL_SEMAPHORE_DEVICE_HANDLE_LIST_KHR), "its device", &[cx.device().address()]);
    }
    cx.case("an unknown query", || cx.expect_refusal(|| semaphore.bytes(UNASSIGNED), &[CL_INVALID_VALUE]));
    Ok(())
}

fn counts_references(cx: &TestContext) -> Check {
    let first = binary(cx)?;
    let second = first.retain()?;
    cx.expect_eq("the count after a retain", 2_u32, first.scalar(CL_SEMAPHORE_REFERENCE_COUNT_KHR)?)?;
    drop(first);
    cx.expect_eq("the count after a release", 1_u32, second.scalar(CL_SEMAPHORE_REFERENCE_COUNT_KHR)?)?;
    signal(at_once(cx), &[&second])?;
    Ok(wait(at_once(cx), &[&second])?)
}
