//! The kinds of memory that kernels take by address, and which calls belong to each.

use crate::Need;
use crate::cl::UsmKind;
use opencl_sys::*;
use serde::{Deserialize, Serialize};

/// A kind of shared virtual memory, or of other memory that a kernel takes by its address.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Sharing {
    /// A coarse-grained buffer.
    Coarse,
    /// A fine-grained buffer.
    Fine,
    /// A fine-grained buffer with atomics.
    FineAtomics,
    /// The system's own memory.
    System,
    /// The system's own memory with atomics.
    SystemAtomics,
    /// A host allocation of `cl_intel_unified_shared_memory`.
    UsmHost,
    /// A device allocation of that extension.
    UsmDevice,
    /// A shared allocation for the device.
    UsmShared,
    /// A shared allocation for no device in particular.
    UsmCrossDevice,
    /// The system's own memory, given to that extension's functions.
    UsmSystem,
    /// A buffer of `cl_ext_buffer_device_address`.
    DeviceAddress,
}

/// Where memory comes from. `None` stands for the system's allocator.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    /// The `CL_DEVICE_SVM_*` bits that it needs, and its flags for `clSVMAlloc`.
    Svm(u64, Option<u64>),
    /// The device query that has its capabilities, and its allocator.
    Usm(u32, Option<UsmKind>),
    /// `clCreateBufferWithProperties`.
    Buffer,
}

/// How `clSetKernelExecInfo` tells a kernel of memory that it reaches through stored pointers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Declaration {
    pub id: u32,
    pub name: &'static str,
    /// Whether the value is a list of addresses, and not `CL_TRUE`.
    pub is_list: bool,
}

impl Sharing {
    pub(crate) const NAMES: [(&'static str, Self); 11] = [
        ("coarse", Self::Coarse),
        ("fine", Self::Fine),
        ("fine_atomics", Self::FineAtomics),
        ("system", Self::System),
        ("system_atomics", Self::SystemAtomics),
        ("usm_host", Self::UsmHost),
        ("usm_device", Self::UsmDevice),
        ("usm_shared", Self::UsmShared),
        ("usm_cross_device", Self::UsmCrossDevice),
        ("usm_system", Self::UsmSystem),
        ("device_address", Self::DeviceAddress),
    ];

    pub(crate) fn origin(self) -> Origin {
        let (fine, system) = (CL_DEVICE_SVM_FINE_GRAIN_BUFFER, CL_DEVICE_SVM_FINE_GRAIN_SYSTEM);
        match self {
            Self::Coarse => Origin::Svm(CL_DEVICE_SVM_COARSE_GRAIN_BUFFER, Some(0)),
            Self::Fine => Origin::Svm(fine, Some(CL_MEM_SVM_FINE_GRAIN_BUFFER)),
            Self::FineAtomics => Origin::Svm(
                fine | CL_DEVICE_SVM_ATOMICS,
                Some(CL_MEM_SVM_FINE_GRAIN_BUFFER | CL_MEM_SVM_ATOMICS),
            ),
            Self::System => Origin::Svm(system, None),
            Self::SystemAtomics => Origin::Svm(system | CL_DEVICE_SVM_ATOMICS, None),
            Self::UsmHost => Origin::Usm(CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL, Some(UsmKind::Host)),
            Self::UsmDevice => Origin::Usm(CL_DEVICE_DEVICE_MEM_CAPABILITIES_INTEL, Some(UsmKind::Device)),
            Self::UsmShared => {
                Origin::Usm(CL_DEVICE_SINGLE_DEVICE_SHARED_MEM_CAPABILITIES_INTEL, Some(UsmKind::Shared))
            }
            Self::UsmCrossDevice => {
                Origin::Usm(CL_DEVICE_CROSS_DEVICE_SHARED_MEM_CAPABILITIES_INTEL, Some(UsmKind::CrossDevice))
            }
            Self::UsmSystem => Origin::Usm(CL_DEVICE_SHARED_SYSTEM_MEM_CAPABILITIES_INTEL, None),
            Self::DeviceAddress => Origin::Buffer,
        }
    }

    /// What a device must have for it.
    pub fn need(self) -> Need {
        match self.origin() {
            Origin::Svm(capabilities, _) => Need::SvmCapabilities(capabilities),
            Origin::Usm(query, _) => Need::ExtensionBits(query, CL_UNIFIED_SHARED_MEMORY_ACCESS_INTEL),
            Origin::Buffer => Need::Functions("cl_ext_buffer_device_address"),
        }
    }

    /// Its flags for `clSVMAlloc`, or `None` for memory that comes from elsewhere.
    pub fn flags(self) -> Option<u64> {
        if let Origin::Svm(_, flags) = self.origin() { flags } else { None }
    }

    /// Its kind, if a function of `cl_intel_unified_shared_memory` allocates it.
    pub fn usm_kind(self) -> Option<UsmKind> {
        if let Origin::Usm(_, kind) = self.origin() { kind } else { None }
    }

    /// The device query that has its capabilities, if it is unified shared memory.
    pub fn usm_query(self) -> Option<u32> {
        if let Origin::Usm(query, _) = self.origin() { Some(query) } else { None }
    }

    pub(crate) fn declaration(self) -> Declaration {
        macro_rules! by {
            ($name:ident, $is_list:literal) => {
                Declaration { id: $name, name: stringify!($name), is_list: $is_list }
            };
        }
        match self.origin() {
            Origin::Svm(_, Some(_)) => by!(CL_KERNEL_EXEC_INFO_SVM_PTRS, true),
            Origin::Svm(_, None) => by!(CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM, false),
            Origin::Usm(_, Some(_)) => by!(CL_KERNEL_EXEC_INFO_USM_PTRS_INTEL, true),
            // The system's memory counts as a shared allocation.
            Origin::Usm(_, None) => by!(CL_KERNEL_EXEC_INFO_INDIRECT_SHARED_ACCESS_INTEL, false),
            Origin::Buffer => by!(CL_KERNEL_EXEC_INFO_DEVICE_PTRS_EXT, true),
        }
    }
}
