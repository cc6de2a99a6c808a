//! Changing a device's extensions in both of the lists that report them.

use opencl_sys::*;

use crate::abi::calls::{DeviceInfo, FunctionAddress, PlatformInfo};
use crate::abi::extensions::supply;
use crate::abi::query::Query;
use crate::objects::text;
use crate::rules::{Fault, Shared};

/// The size of a `cl_name_version`.
pub const NAME_VERSION: usize = size_of::<cl_name_version>();
const DEVICE_LISTS: [cl_uint; 2] = [CL_DEVICE_EXTENSIONS, CL_DEVICE_EXTENSIONS_WITH_VERSION];
const PLATFORM_LISTS: [cl_uint; 2] = [CL_PLATFORM_EXTENSIONS, CL_PLATFORM_EXTENSIONS_WITH_VERSION];

/// Keeps the entries of a `cl_name_version` array whose names pass `keep`.
pub fn retain_names(list: &mut Vec<u8>, keep: impl Fn(&str) -> bool) {
    let kept = list.chunks(NAME_VERSION).filter(|entry| keep(&text(&entry[size_of::<cl_version>()..])));
    *list = kept.flatten().copied().collect();
}

impl Fault {
    /// Reports one more extension, at version 1.0.0.
    pub fn add_extension(&mut self, name: &'static str) -> &mut Self {
        self.list_extensions::<DeviceInfo>(DEVICE_LISTS, &[name])
    }

    /// Reports extensions for the platform and its devices, at version 1.0.0, and gives out their
    /// functions, each of which needs a rule.
    pub fn supply_extensions(&mut self, names: &'static [&'static str]) -> &mut Self {
        self.list_extensions::<DeviceInfo>(DEVICE_LISTS, names)
            .list_extensions::<PlatformInfo>(PLATFORM_LISTS, names)
            .rule(|call: FunctionAddress| names.iter().find_map(|name| supply(call, name, (1, 0, 0))))
    }

    fn list_extensions<Q: Query>(&mut self, [plain, versioned]: [cl_uint; 2], names: &[&str]) -> &mut Self {
        let entry = |name: &&str| {
            let mut entry = [&make_version(1, 0, 0).to_ne_bytes(), name.as_bytes()].concat();
            entry.resize(NAME_VERSION, 0);
            entry
        };
        let (words, entries) = (names.join(" "), Vec::from_iter(names.iter().flat_map(entry)));
        self.text::<Q>(plain, move |list| format!("{list} {words}"))
            .answer::<Q>(versioned, move |list| list.extend(&entries))
    }

    /// Reports only the extensions that pass `keep`.
    pub fn retain_extensions(&mut self, keep: impl Fn(&str) -> bool + Copy + Shared) -> &mut Self {
        let words =
            move |list: &str| list.split_whitespace().filter(|name| keep(name)).collect::<Vec<_>>().join(" ");
        self.text::<DeviceInfo>(CL_DEVICE_EXTENSIONS, words)
            .answer::<DeviceInfo>(CL_DEVICE_EXTENSIONS_WITH_VERSION, move |list| retain_names(list, keep))
    }

    /// Adds `cl_nv_device_attribute_query` with plausible values. Earlier rules win over these.
    pub fn add_nv_attributes(&mut self) -> &mut Self {
        for (param, value) in [
            (CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV, 9),
            (CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV, 0),
            (CL_DEVICE_REGISTERS_PER_BLOCK_NV, 65536),
            (CL_DEVICE_WARP_SIZE_NV, 32),
            (CL_DEVICE_GPU_OVERLAP_NV, CL_TRUE),
            (CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV, CL_FALSE),
            (CL_DEVICE_INTEGRATED_MEMORY_NV, CL_TRUE),
        ] {
            self.invent::<DeviceInfo>(param, &value.to_ne_bytes());
        }
        self.add_extension("cl_nv_device_attribute_query")
    }
}
