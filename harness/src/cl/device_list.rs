//! One call of `clGetDeviceIDs`, with exactly the arguments given.

use super::Platform;
use super::call::{CallError, call};
use std::ptr::{null_mut, without_provenance_mut};

/// Room after the list in which to see a driver write too many handles.
const GUARD: usize = 256;
const UNWRITTEN: u32 = 0xa5a5_a5a5;

/// What a successful `clGetDeviceIDs` wrote.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct DeviceList {
    /// `num_devices`, if it was written.
    pub count: Option<u32>,
    /// All `num_entries` entries, as numbers to compare with [`Device::address`](super::Device::address).
    pub handles: Vec<usize>,
    /// Whether the call wrote beyond them.
    pub overran: bool,
}

impl Platform {
    /// Makes the call, valid or not. `devices` and `counted` say whether each pointer is given, or NULL.
    pub fn device_list(
        &self,
        kind: u64,
        entries: u32,
        devices: bool,
        counted: bool,
    ) -> Result<DeviceList, CallError> {
        let poison = without_provenance_mut(UNWRITTEN as usize);
        let (mut slots, mut count) = (vec![poison; entries as usize + GUARD], UNWRITTEN);
        let list = if devices { slots.as_mut_ptr() } else { null_mut() };
        call!(clGetDeviceIDs(
            self.0,
            kind,
            entries,
            list,
            if counted { &raw mut count } else { null_mut() }
        ))?;
        let (handles, guard) = slots.split_at(entries as usize);
        Ok(DeviceList {
            count: (count != UNWRITTEN).then_some(count),
            handles: handles.iter().map(|handle| handle.addr()).collect(),
            overran: guard.iter().any(|&slot| slot != poison),
        })
    }
}
