//! Two devices for one context: root devices of a platform, or sub-devices.

use super::expect_that;
use clproof_harness::cl::{Device, HeldDevice, Query};
use clproof_harness::{Capabilities, Check, Need, TestContext, settle, skip};
use opencl_sys::*;
use std::ops::Deref;

/// Sub-devices that commands run on. They are released only once the driver's threads have had time
/// to let go of those commands, so that a driver which deletes them too soon fails
/// `outlives::queue_its_sub_device`, and not now and then whichever test comes next.
pub struct Parts(pub Vec<HeldDevice>);

impl Deref for Parts {
    type Target = [HeldDevice];

    fn deref(&self) -> &[HeldDevice] {
        &self.0
    }
}

impl Drop for Parts {
    fn drop(&mut self) {
        settle();
    }
}

pub fn units(device: &Device) -> Check<usize> {
    Ok(device.scalar::<u32>(CL_DEVICE_MAX_COMPUTE_UNITS)? as usize)
}

pub fn require_two_parts(device: &Capabilities) -> Check {
    if device.has(Need::PartitionByCounts)? { Ok(()) } else { device.require(Need::PartitionEqually) }
}

pub fn two_parts(cx: &TestContext) -> Check<Vec<HeldDevice>> {
    if cx.has(Need::PartitionByCounts)? {
        return Ok(cx.device().partition(&[CL_DEVICE_PARTITION_BY_COUNTS, 1, 1, 0])?);
    }
    Ok(cx.device().partition(&[CL_DEVICE_PARTITION_EQUALLY, units(cx.device())? as isize / 2])?)
}

/// The device and another `root` device, or else two of its sub-devices. Those last as long as the [`Parts`].
pub fn pair(cx: &TestContext, root: bool) -> Check<([Device; 2], Parts)> {
    let (platform, parts) = (cx.device().platform(), Parts(if root { Vec::new() } else { two_parts(cx)? }));
    let devices = if root {
        let mut others =
            platform.devices(CL_DEVICE_TYPE_ALL)?.into_iter().filter(|other| other != cx.device());
        let usable = |other: &Device| {
            [CL_DEVICE_AVAILABLE, CL_DEVICE_COMPILER_AVAILABLE]
                .iter()
                .all(|&query| other.scalar(query) == Ok(CL_TRUE))
        };
        let Some(other) = others.find(usable) else { return skip("needs a second device in the platform") };
        [*cx.device(), other]
    } else {
        expect_that(cx, parts.len() >= 2, "two sub-devices or more", parts.len())?;
        [*parts[0], *parts[1]]
    };
    Ok((devices, parts))
}
