//! Partitioning a device, and counted references to devices.

use super::Device;
use super::call::{CallError, call, note_release_error};
use std::ops::Deref;
use std::ptr::null_mut;

/// A count above this is garbage, and is not allocated.
const MAX_SUB_DEVICES: u32 = 1 << 16;

/// A reference to a device that is released when dropped. Copies of the [`Device`] must not outlive
/// both it and the contexts made with them.
#[derive(Debug)]
pub struct HeldDevice(Device);

impl Device {
    /// `clCreateSubDevices`: once for the number, and once with room to spare. The terminator is added.
    pub fn partition(&self, properties: &[isize]) -> Result<Vec<HeldDevice>, CallError> {
        let (list, mut count, mut made) = ([properties, &[0]].concat(), 0, 0);
        call!(clCreateSubDevices(self.id, list.as_ptr(), 0, null_mut(), &raw mut count))?;
        let mut ids = vec![null_mut(); count.min(MAX_SUB_DEVICES) as usize + 1];
        call!(clCreateSubDevices(self.id, list.as_ptr(), ids.len() as u32, ids.as_mut_ptr(), &raw mut made))?;
        ids.retain(|id| !id.is_null());
        if made != count || ids.len() != count as usize {
            let how = format!("it counted {count} sub-devices, then {made}, and gave {}", ids.len());
            return Err(CallError::malformed("clCreateSubDevices", how));
        }
        Ok(ids.into_iter().map(|id| HeldDevice(Self { id, ..*self })).collect())
    }

    /// `clRetainDevice`.
    pub fn retain(&self) -> Result<HeldDevice, CallError> {
        call!(clRetainDevice(self.id)).map(|()| HeldDevice(*self))
    }
}

impl Deref for HeldDevice {
    type Target = Device;

    fn deref(&self) -> &Device {
        &self.0
    }
}

impl Drop for HeldDevice {
    fn drop(&mut self) {
        call!(clReleaseDevice(self.0.id)).unwrap_or_else(note_release_error);
    }
}
