//! The loader, and the drivers that the registry names.

use crate::host::system::DriverChoice;
use std::path::PathBuf;
use windows_registry::{Key, LOCAL_MACHINE};

pub(crate) const LOADER: &str = "OpenCL.dll";
pub(crate) const LOADER_ADVICE: &str = "OpenCL.dll comes with the driver of a GPU";
pub(crate) const DRIVER_ADVICE: &str =
    "To get a driver, install your GPU's from its maker, or Intel's OpenCL runtime for the processor";
pub(crate) const DRIVER_CHOICE: DriverChoice = DriverChoice::Filter;
pub(crate) const CLFFT: &str = "clFFT.dll";

/// The name of each value is a library, which is in use if the value is 0.
const VENDORS: &str = r"SOFTWARE\Khronos\OpenCL\Vendors";
/// The classes of display adapters and of software components, where a current driver of a GPU names its library.
const CLASSES: [&str; 2] =
    ["{4d36e968-e325-11ce-bfc1-08002be10318}", "{5c4c3332-344d-483c-8739-259e934c9cc8}"];
const LIBRARY_VALUE: &str = "OpenCLDriverName";

pub(crate) fn registered_drivers() -> Vec<PathBuf> {
    let mut names = vendors().unwrap_or_default();
    names.extend(CLASSES.into_iter().filter_map(of_devices).flatten());
    names.sort();
    names.dedup();
    names.into_iter().filter(|name| !name.is_empty()).map(PathBuf::from).collect()
}

fn vendors() -> Option<Vec<String>> {
    let key = LOCAL_MACHINE.open(VENDORS).ok()?;
    Some(key.values().ok()?.map(|(name, _)| name).filter(|name| key.get_u32(name) == Ok(0)).collect())
}

fn of_devices(class: &str) -> Option<Vec<String>> {
    let key = LOCAL_MACHINE.open(format!(r"SYSTEM\CurrentControlSet\Control\Class\{class}")).ok()?;
    let library = |device: Key| {
        let first_of_list = |_| device.get_multi_string(LIBRARY_VALUE).ok()?.into_iter().next();
        device.get_string(LIBRARY_VALUE).map_or_else(first_of_list, Some)
    };
    Some(key.keys().ok()?.filter_map(|device| library(key.open(device).ok()?)).collect())
}
