//! Creating contexts, and what they say of themselves.

use crate::support::runtime::answers::{Answers, named};
use crate::support::runtime::expect_that;
use crate::support::runtime::words::{SIZE, guarded, noise, with_guard};
use clproof_harness::cl::{BareContext, Context, Device, Query};
use clproof_harness::{Check, Need, Test, TestContext, skip};
use opencl_sys::*;

pub fn tests() -> Vec<Test> {
    let info =
        "OpenCL API, clGetContextInfo: a context gives the devices and properties that it was created with";
    let by_type =
        "OpenCL API, clCreateContextFromType: the context has devices that clGetDeviceIDs gives for the type";
    let repeated = "OpenCL API, clCreateContext: duplicate devices are ignored";
    vec![
        Test::new("context::info", info, |cx| {
            expect_described(cx, &cx.bare()?, &[*cx.device()], Some(&cx.device().platform().as_property()))
        }),
        Test::new("context::null_properties", info, null_properties),
        Test::new("context::two_properties", info, two_properties).needs(Need::Version(1, 2)),
        Test::new("context::repeated_device", repeated, repeated_device).needs(Need::Version(1, 1)),
        Test::new("context::from_type::own", by_type, |cx| {
            from_type(cx, cx.device().scalar::<u64>(CL_DEVICE_TYPE)? & !CL_DEVICE_TYPE_DEFAULT)
        }),
        Test::new("context::from_type::default", by_type, |cx| from_type(cx, CL_DEVICE_TYPE_DEFAULT)),
        Test::new("context::from_type::all", by_type, |cx| from_type(cx, CL_DEVICE_TYPE_ALL)),
    ]
}

pub fn expect_described(
    cx: &TestContext,
    context: &BareContext,
    devices: &[Device],
    properties: Option<&[isize]>,
) -> Check {
    let answers = Answers::of(cx, context);
    let addresses: Vec<_> = devices.iter().map(Device::address).collect();
    answers.handles(named!(CL_CONTEXT_DEVICES), "its devices", &addresses);
    if cx.has(Need::Version(1, 1))? {
        answers.value(named!(CL_CONTEXT_NUM_DEVICES), devices.len() as u32);
    }
    answers.judged(named!(CL_CONTEXT_PROPERTIES), |id| {
        let actual = context.array::<isize>(id)?;
        let expected = properties.map(|list| [list, &[0]].concat()).unwrap_or_default();
        // Before OpenCL 3.0, a lone terminator also stands for no properties.
        let same =
            actual == expected || (properties.is_none() && actual == [0] && !cx.has(Need::Version(3, 0))?);
        let (expected, actual) = (expected.len(), actual.len());
        expect_that(
            cx,
            same,
            format!("the {expected} entries that were given"),
            format!("{actual} other entries"),
        )
    });
    Ok(())
}

pub fn expect_copies(cx: &TestContext, context: &Context) -> Check {
    let (a, b) = (guarded(context, &noise(1))?, guarded(context, &noise(2))?);
    context.queue().copy(&a, 0, &b, 0, SIZE)?;
    cx.expect_bytes("a copy in that context", &with_guard(&noise(1)), &context.queue().read_all(&b)?)
}

fn expect_usable(cx: &TestContext, context: &BareContext, properties: Option<&[isize]>) -> Check {
    expect_described(cx, context, &[*cx.device()], properties)?;
    expect_copies(cx, &context.open(*cx.device())?)
}

fn null_properties(cx: &TestContext) -> Check {
    match BareContext::new(&[*cx.device()], None) {
        Err(error) if error.code == CL_INVALID_PLATFORM => skip("the driver selects no platform by itself"),
        context => expect_usable(cx, &context?, None),
    }
}

fn two_properties(cx: &TestContext) -> Check {
    let properties = [[CL_CONTEXT_INTEROP_USER_SYNC, 0], cx.device().platform().as_property()].concat();
    expect_usable(cx, &BareContext::new(&[*cx.device()], Some(&properties))?, Some(&properties))
}

fn repeated_device(cx: &TestContext) -> Check {
    let properties = cx.device().platform().as_property();
    expect_usable(cx, &BareContext::new(&[*cx.device(); 2], Some(&properties))?, Some(&properties))
}

fn from_type(cx: &TestContext, kind: u64) -> Check {
    let platform = cx.device().platform();
    let mut devices = platform.devices(kind)?;
    if devices.is_empty() {
        return skip("the platform lists no device of this type");
    }
    let context = BareContext::from_type(platform, kind)?;
    // It may take only some of them.
    let taken = context.array::<usize>(CL_CONTEXT_DEVICES)?;
    devices.retain(|device| taken.contains(&device.address()));
    expect_that(cx, !devices.is_empty(), "a device of the type", "none")?;
    expect_described(cx, &context, &devices, Some(&platform.as_property()))?;
    // Another device's faults are for its own run to find.
    if devices.contains(cx.device()) { expect_copies(cx, &context.open(*cx.device())?) } else { Ok(()) }
}
