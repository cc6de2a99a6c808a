//! A device, and the facts about it that every suite needs.

use super::call::call;
use super::query::answer;
use super::{Answer, Ask, CallError, Platform, Query, Version};
use opencl_sys::*;

/// An OpenCL device. [`Query`] gives any fact that has no method here.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Device {
    pub(super) id: cl_device_id,
    pub(super) platform: Platform,
}

impl Query for Device {
    fn ask(&self, name: u32, ask: Ask) -> Answer {
        if QUERY_FILTER.with_borrow(|filter| filter.as_ref().is_some_and(|allows| !allows(name))) {
            return Answer::of("clGetDeviceInfo", ask, |_, _, _| Ok(CL_INVALID_VALUE));
        }
        answer!(ask, clGetDeviceInfo(self.id, name))
    }
}

type QueryFilter = std::rc::Rc<dyn Fn(u32) -> bool>;

thread_local!(static QUERY_FILTER: std::cell::RefCell<Option<QueryFilter>> = const { std::cell::RefCell::new(None) });

/// Runs `body`, in which a query of a device that `allows` denies is refused without reaching the driver.
pub(crate) fn filtering_queries<T>(allows: QueryFilter, body: impl FnOnce() -> T) -> T {
    QUERY_FILTER.set(Some(allows));
    let result = body();
    QUERY_FILTER.set(None);
    result
}

impl Device {
    /// The platform that listed it.
    pub fn platform(&self) -> Platform {
        self.platform
    }

    /// The handle as a number, to compare with a query's answer.
    pub fn address(&self) -> usize {
        self.id.addr()
    }

    /// `CL_DEVICE_NAME`.
    pub fn name(&self) -> Result<String, CallError> {
        self.string(CL_DEVICE_NAME)
    }

    /// `CL_DEVICE_VERSION`, as the driver words it.
    pub fn version_string(&self) -> Result<String, CallError> {
        self.string(CL_DEVICE_VERSION)
    }

    /// The OpenCL version that the device supports.
    pub fn version(&self) -> Result<Version, CallError> {
        let text = self.version_string()?;
        Version::parse(&text)
            .ok_or_else(|| CallError::malformed("clGetDeviceInfo", format!("CL_DEVICE_VERSION is {text:?}")))
    }

    /// `CL_DEVICE_IL_VERSION`; empty where the device has no such query.
    pub fn il_version(&self) -> Result<String, CallError> {
        if self.version()? >= Version(2, 1) || self.has_extension("cl_khr_il_program")? {
            self.string(CL_DEVICE_IL_VERSION)
        } else {
            Ok(String::new())
        }
    }

    /// The names in `CL_DEVICE_EXTENSIONS`.
    pub fn extensions(&self) -> Result<Vec<String>, CallError> {
        Ok(self.string(CL_DEVICE_EXTENSIONS)?.split_whitespace().map(str::to_owned).collect())
    }

    /// Whether the device reports this extension, as a whole word.
    pub fn has_extension(&self, name: &str) -> Result<bool, CallError> {
        Ok(self.extensions()?.iter().any(|extension| extension == name))
    }

    /// An extension's major, minor and patch version, if the device has it and gives versions.
    pub fn extension_version(&self, name: &str) -> Result<Option<(u32, u32, u32)>, CallError> {
        Ok(self.extension_versions()?.into_iter().find_map(|(own, version)| (own == name).then_some(version)))
    }

    /// Each extension with its version; none if the device gives no versions.
    pub(crate) fn extension_versions(&self) -> Result<Vec<(String, clproof_extensions::Version)>, CallError> {
        if self.version()? < Version(3, 0) && !self.has_extension("cl_khr_extended_versioning")? {
            return Ok(Vec::new());
        }
        Ok(clproof_extensions::name_versions(&self.bytes(CL_DEVICE_EXTENSIONS_WITH_VERSION)?))
    }

    /// `domain:bus:device.function`, where it has `cl_khr_pci_bus_info`.
    pub(crate) fn pci_address(&self) -> Option<String> {
        self.has_extension("cl_khr_pci_bus_info").ok().filter(|&has| has)?;
        let [domain, bus, slot, function] =
            self.scalar::<[u32; 4]>(opencl_sys::CL_DEVICE_PCI_BUS_INFO_KHR).ok()?;
        Some(format!("{domain:04x}:{bus:02x}:{slot:02x}.{function:x}"))
    }

    /// Whether it is of type `CL_DEVICE_TYPE_CPU`.
    pub fn is_cpu(&self) -> Result<bool, CallError> {
        Ok(self.scalar::<u64>(CL_DEVICE_TYPE)? & CL_DEVICE_TYPE_CPU != 0)
    }

    /// Whether it is the Oclgrind interpreter, on which a large launch takes hours.
    pub fn is_simulator(&self) -> Result<bool, CallError> {
        Ok(self.platform.string(CL_PLATFORM_NAME)? == "Oclgrind")
    }

    /// Whether its buffers take the host's memory.
    pub fn shares_host_memory(&self) -> Result<bool, CallError> {
        // The query is deprecated from 2.0 on, so a refusal is no error.
        let unified = self.scalar::<u32>(CL_DEVICE_HOST_UNIFIED_MEMORY).is_ok_and(|unified| unified != 0);
        // Mesa's software rasteriser calls itself a GPU in some versions.
        Ok(unified || self.is_cpu()? || self.name()?.starts_with("llvmpipe"))
    }

    /// `CL_DEVICE_MAX_PARAMETER_SIZE`, in bytes.
    pub fn max_parameter_size(&self) -> Result<usize, CallError> {
        self.scalar(CL_DEVICE_MAX_PARAMETER_SIZE)
    }

    /// `CL_DEVICE_MAX_MEM_ALLOC_SIZE` over `divisor`, which leaves memory for the system.
    pub fn max_alloc_size(&self, divisor: u64) -> Result<u64, CallError> {
        self.divided(CL_DEVICE_MAX_MEM_ALLOC_SIZE, divisor)
    }

    /// `CL_DEVICE_GLOBAL_MEM_SIZE` over `divisor`.
    pub fn global_mem_size(&self, divisor: u64) -> Result<u64, CallError> {
        self.divided(CL_DEVICE_GLOBAL_MEM_SIZE, divisor)
    }

    /// `CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE` over `divisor`.
    pub fn max_constant_buffer_size(&self, divisor: u64) -> Result<u64, CallError> {
        self.divided(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, divisor)
    }

    /// `CL_DEVICE_MEM_BASE_ADDR_ALIGN` in bytes; the query gives bits.
    pub fn base_alignment(&self) -> Result<usize, CallError> {
        Ok((self.scalar::<u32>(CL_DEVICE_MEM_BASE_ADDR_ALIGN)? as usize / 8).max(1))
    }

    /// `clGetHostTimer`, in nanoseconds.
    pub fn host_timer(&self) -> Result<u64, CallError> {
        let mut host = 0;
        call!(clGetHostTimer(self.id, &raw mut host)).map(|()| host)
    }

    /// `clGetDeviceAndHostTimer`: the device's time and the host's, in nanoseconds.
    pub fn device_and_host_timer(&self) -> Result<(u64, u64), CallError> {
        let (mut device, mut host) = (0, 0);
        call!(clGetDeviceAndHostTimer(self.id, &raw mut device, &raw mut host)).map(|()| (device, host))
    }

    fn divided(&self, name: u32, divisor: u64) -> Result<u64, CallError> {
        Ok(self.scalar::<u64>(name)? / divisor.max(1))
    }
}
