//! Running on the processors next to a device. Memory is placed where it is first touched, and a
//! transfer from the far socket's can be several times slower.

use crate::cl::Device;
use crate::host::system::Affinity;

/// Keeps the calling thread, and those that it starts, next to a device until it is dropped.
pub struct NearDevice {
    _affinity: Affinity,
}

impl NearDevice {
    /// `None` where the system does not say which processors are near, or allows none of them.
    pub fn stay(device: &Device) -> Option<Self> {
        Affinity::near(&device.pci_address()?).map(|_affinity| Self { _affinity })
    }
}
