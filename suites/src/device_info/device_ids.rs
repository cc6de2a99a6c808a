//! `clGetDeviceIDs` agrees with what the devices say of themselves.

use clproof_harness::cl::{Device, Query, Version};
use clproof_harness::{Check, Failure, Harm, Harms, Kind, Test, TestContext};
use opencl_sys::*;

pub fn tests() -> [Test; 3] {
    [
        Test::new("device_ids::by_type", "OpenCL API, clGetDeviceIDs: the Device Types table", by_type),
        Test::new(
            "device_ids::list_length",
            "OpenCL API, clGetDeviceIDs: num_entries and num_devices",
            list_length,
        ),
        Test::new(
            "device_ids::errors",
            "OpenCL API, clGetDeviceIDs: a list of no entries, or neither a list nor a count, is CL_INVALID_VALUE, and an unknown type is CL_INVALID_DEVICE_TYPE",
            errors,
        ),
    ]
}

fn sorted(devices: &[Device]) -> Vec<usize> {
    let mut addresses: Vec<_> = devices.iter().map(Device::address).collect();
    addresses.sort_unstable();
    addresses
}

fn by_type(cx: &TestContext<'_>) -> Check {
    let platform = cx.device().platform();
    let all = platform.devices(CL_DEVICE_TYPE_ALL)?;
    cx.case("CL_DEVICE_PLATFORM", || {
        cx.expect_eq(
            "the platform that listed the device",
            platform.address(),
            cx.device().scalar(CL_DEVICE_PLATFORM)?,
        )
    });
    let mut types = vec![
        ("CL_DEVICE_TYPE_CPU", CL_DEVICE_TYPE_CPU),
        ("CL_DEVICE_TYPE_GPU", CL_DEVICE_TYPE_GPU),
        ("CL_DEVICE_TYPE_ACCELERATOR", CL_DEVICE_TYPE_ACCELERATOR),
        ("CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU", CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU),
    ];
    // Before OpenCL 3.0, CL_DEVICE_TYPE_ALL left out the custom devices.
    if Version::parse(&platform.string(CL_PLATFORM_VERSION)?) >= Some(Version(3, 0)) {
        types.push(("CL_DEVICE_TYPE_CUSTOM", CL_DEVICE_TYPE_CUSTOM));
    }
    for (name, kind) in types {
        cx.case(name, || {
            let mut matching = Vec::new();
            for device in &all {
                if device.scalar::<u64>(CL_DEVICE_TYPE)? & kind != 0 {
                    matching.push(*device);
                }
            }
            if matching.is_empty() {
                let none = |room, list| {
                    cx.expect_error(platform.device_list(kind, room, list, true), &[CL_DEVICE_NOT_FOUND])
                };
                return none(0, false).and_then(|()| none(1, true)).harms(Harm::WrongFact);
            }
            cx.expect_eq(
                "the devices whose CL_DEVICE_TYPE matches",
                sorted(&matching),
                sorted(&platform.devices(kind)?),
            )
        });
    }
    cx.case("CL_DEVICE_TYPE_DEFAULT", || {
        let default = platform.devices(CL_DEVICE_TYPE_DEFAULT)?;
        cx.expect_eq("number of devices", 1, default.len())?;
        cx.expect_eq("listed under CL_DEVICE_TYPE_ALL", true, all.contains(&default[0]))?;
        let custom = default[0].scalar::<u64>(CL_DEVICE_TYPE)? == CL_DEVICE_TYPE_CUSTOM;
        cx.ensure(!custom || all.len() == 1, || {
            Failure::new(Kind::WrongFact, "a device that is not custom", "a custom one")
        })
    });
    Ok(())
}

fn list_length(cx: &TestContext<'_>) -> Check {
    let platform = cx.device().platform();
    let all = platform.devices(CL_DEVICE_TYPE_ALL)?;
    let (known, total) = (sorted(&all), all.len() as u32);
    cx.expect_eq("devices listed twice", 0, known.windows(2).filter(|pair| pair[0] == pair[1]).count())?;
    for (entries, counted) in [(1, true), (total, false), (total + 3, true)] {
        cx.case(format!("num_entries {entries}"), || {
            let list = platform.device_list(CL_DEVICE_TYPE_ALL, entries, true, counted)?;
            cx.expect_eq("num_devices", counted.then_some(total), list.count)?;
            cx.ensure(!list.overran, || {
                Failure::new(Kind::WrongData, "nothing written past num_entries", "handles written there")
            })?;
            let returned = entries.min(total) as usize;
            let valid = list.handles[..returned].iter().filter(|handle| known.contains(handle)).count();
            cx.expect_eq("devices returned", returned, valid)
        });
    }
    Ok(())
}

fn errors(cx: &TestContext<'_>) -> Check {
    let list =
        |kind, entries, devices, counted| cx.device().platform().device_list(kind, entries, devices, counted);
    cx.case("num_entries 0 with a list", || {
        cx.expect_refusal(|| list(CL_DEVICE_TYPE_ALL, 0, true, true), &[CL_INVALID_VALUE])
    });
    cx.case("neither a list nor a count", || {
        cx.expect_refusal(|| list(CL_DEVICE_TYPE_ALL, 1, false, false), &[CL_INVALID_VALUE])
    });
    // No device matches an invalid type either, so both errors apply.
    for kind in [0, 1 << 40] {
        cx.case(format!("device_type {kind:#x}"), || {
            cx.expect_refusal(|| list(kind, 1, true, true), &[CL_INVALID_DEVICE_TYPE, CL_DEVICE_NOT_FOUND])
        });
    }
    Ok(())
}
