//! The bit-fields in which a device says how much of an extension it has.

use opencl_sys::*;

pub(super) const CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT: u32 = 0x4231;
pub(super) const CL_DEVICE_DOUBLE_FP_ATOMIC_CAPABILITIES_EXT: u32 = 0x4232;
pub(super) const CL_DEVICE_HALF_FP_ATOMIC_CAPABILITIES_EXT: u32 = 0x4233;

/// A device query of an extension.
pub(super) struct BitField {
    pub extension: &'static str,
    pub query: u32,
    name: &'static str,
    /// What each bit stands for, by its position.
    bits: &'static [(u32, &'static str)],
}

const ACCESS: &[(u32, &str)] =
    &[(0, "access"), (1, "atomic access"), (2, "concurrent access"), (3, "concurrent atomic access")];
const ATOMICS: &[(u32, &str)] = &[
    (0, "global loads and stores"),
    (1, "global addition"),
    (2, "global minimum and maximum"),
    (16, "local loads and stores"),
    (17, "local addition"),
    (18, "local minimum and maximum"),
];
const SCOPES: &[(u32, &str)] =
    &[(0, "the device's scope"), (1, "a work-group's scope"), (2, "a sub-group's scope")];

macro_rules! bit_fields {
    ($($extension:literal, $bits:ident: [$($query:ident)*])*) => {
        pub(super) const BIT_FIELDS: &[BitField] =
            &[$($(BitField { extension: $extension, query: $query, name: stringify!($query), bits: $bits },)*)*];
    };
}

bit_fields! {
    "cl_intel_unified_shared_memory", ACCESS: [
        CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL CL_DEVICE_DEVICE_MEM_CAPABILITIES_INTEL
        CL_DEVICE_SINGLE_DEVICE_SHARED_MEM_CAPABILITIES_INTEL CL_DEVICE_CROSS_DEVICE_SHARED_MEM_CAPABILITIES_INTEL
        CL_DEVICE_SHARED_SYSTEM_MEM_CAPABILITIES_INTEL
    ]
    "cl_ext_float_atomics", ATOMICS: [
        CL_DEVICE_HALF_FP_ATOMIC_CAPABILITIES_EXT CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT
        CL_DEVICE_DOUBLE_FP_ATOMIC_CAPABILITIES_EXT
    ]
    "cl_khr_kernel_clock", SCOPES: [CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR]
}

/// Some bits of a query, as the words that follow "needs".
pub(super) fn words(query: u32, wanted: u64) -> String {
    let Some(BitField { extension, name, bits, .. }) = BIT_FIELDS.iter().find(|field| field.query == query)
    else {
        return format!("the bits {wanted:#x} of the query {query:#x}");
    };
    let named = bits.iter().filter(|(bit, _)| wanted >> bit & 1 != 0).map(|(_, words)| *words);
    format!("{extension} with {} in {name}", Vec::from_iter(named).join(" and "))
}
