//! What a worker finds out about platforms and devices, for selecting them and for reports.

use super::Capabilities;
use crate::cl::{Device, Platform, Query};
use opencl_sys::*;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The facts that identify a device. One that the driver refuses to give is empty: reporting that
/// is a test's job, and must not stop the listing.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DeviceFacts {
    /// `CL_DEVICE_NAME`.
    pub name: String,
    /// `CL_PLATFORM_NAME`.
    pub platform: String,
    /// `CL_DEVICE_VERSION`.
    pub version: String,
    /// `CL_DRIVER_VERSION`.
    pub driver_version: String,
    /// `gpu`, `accelerator`, `cpu` or `custom`.
    pub kind: String,
    /// 32 hexadecimal digits, where the device has `cl_khr_device_uuid`.
    pub uuid: Option<String>,
    /// `domain:bus:device.function`, where the device has `cl_khr_pci_bus_info`.
    pub pci: Option<String>,
    pub(crate) extensions: Vec<String>,
    pub(crate) compiler: bool,
    pub(crate) shares_host_memory: bool,
    /// Numbers that change when a device loses memory or units, or its driver sets other limits.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) limits: BTreeMap<String, u64>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PlatformFacts {
    pub name: String,
    pub devices: Vec<(DeviceFacts, Capabilities)>,
    /// Why its devices could not be listed.
    pub error: Option<String>,
}

impl DeviceFacts {
    /// The `DEVICE` of `ID@DEVICE`, for a device with this index.
    pub(crate) fn label(&self, index: usize) -> String {
        let name = self.name.to_lowercase().replace("(r)", "").replace("(tm)", "");
        let words = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).take(3);
        words.fold(index.to_string(), |label, word| format!("{label}-{}", &word[..word.len().min(16)]))
    }

    fn of(device: &Device, capabilities: &Capabilities, platform: &str) -> Self {
        let extensions = capabilities.extensions.as_ref().cloned().unwrap_or_default();
        let has = |name: &str| extensions.iter().any(|extension| extension == name);
        let bits = device.scalar::<u64>(CL_DEVICE_TYPE).unwrap_or_default();
        // Oclgrind claims every type at once, and must not stand in for a lost GPU.
        let kinds = [
            (CL_DEVICE_TYPE_CPU, "cpu"),
            (CL_DEVICE_TYPE_GPU, "gpu"),
            (CL_DEVICE_TYPE_ACCELERATOR, "accelerator"),
        ];
        let uuid = has("cl_khr_device_uuid").then(|| device.scalar::<[u8; 16]>(CL_DEVICE_UUID_KHR).ok());
        Self {
            name: device.name().unwrap_or_default().trim().to_owned(),
            platform: platform.to_owned(),
            version: device.version_string().unwrap_or_default(),
            driver_version: device.string(CL_DRIVER_VERSION).unwrap_or_default(),
            kind: kinds.iter().find(|(bit, _)| bits & bit != 0).map_or("custom", |(_, kind)| kind).to_owned(),
            uuid: uuid.flatten().map(|bytes| format!("{:032x}", u128::from_be_bytes(bytes))),
            pci: device.pci_address(),
            compiler: capabilities.compiler.get().unwrap_or(true),
            shares_host_memory: capabilities.shares_host_memory.get().unwrap_or(true),
            extensions,
            limits: limits(device),
        }
    }
}

fn limits(device: &Device) -> BTreeMap<String, u64> {
    let narrow = |query| device.scalar::<u32>(query).ok().map(u64::from);
    let wide = |query| device.scalar::<u64>(query).ok();
    let size = |query| device.scalar::<usize>(query).ok().map(|size| size as u64);
    // Drivers give a processor's clock as it is at the moment.
    let clock = narrow(CL_DEVICE_MAX_CLOCK_FREQUENCY).filter(|_| device.is_cpu() == Ok(false));
    let limits = [
        ("CL_DEVICE_MAX_COMPUTE_UNITS", narrow(CL_DEVICE_MAX_COMPUTE_UNITS)),
        ("CL_DEVICE_MAX_CLOCK_FREQUENCY", clock),
        ("CL_DEVICE_ERROR_CORRECTION_SUPPORT", narrow(CL_DEVICE_ERROR_CORRECTION_SUPPORT)),
        ("CL_DEVICE_GLOBAL_MEM_SIZE", wide(CL_DEVICE_GLOBAL_MEM_SIZE)),
        ("CL_DEVICE_MAX_MEM_ALLOC_SIZE", wide(CL_DEVICE_MAX_MEM_ALLOC_SIZE)),
        ("CL_DEVICE_LOCAL_MEM_SIZE", wide(CL_DEVICE_LOCAL_MEM_SIZE)),
        ("CL_DEVICE_MAX_WORK_GROUP_SIZE", size(CL_DEVICE_MAX_WORK_GROUP_SIZE)),
    ];
    limits.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))).collect()
}

/// Every platform that this process's loader knows. It loads drivers, so only a worker calls it.
pub(crate) fn list_platforms(
    capabilities_of: impl Fn(&Device) -> Capabilities,
) -> Result<Vec<PlatformFacts>, String> {
    crate::cl::loader()
        .map_err(|error| format!("no OpenCL loader ({error}); {}", crate::host::system::LOADER_ADVICE))?;
    let platforms = Platform::chosen().map_err(|error| format!("the platforms cannot be listed: {error}"))?;
    let describe = |platform: &Platform| {
        let name = platform.string(CL_PLATFORM_NAME).unwrap_or_default();
        let found = platform.devices(CL_DEVICE_TYPE_ALL);
        let read = |device| {
            let capabilities = capabilities_of(device);
            (DeviceFacts::of(device, &capabilities, &name), capabilities)
        };
        let devices = found.iter().flatten().map(read).collect();
        PlatformFacts { name, devices, error: found.err().map(|error| error.to_string()) }
    };
    Ok(platforms.iter().map(describe).collect())
}
