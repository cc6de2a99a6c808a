//! The optional parts of the host API, and how a device claims each.

use super::at_least;
use clproof_harness::cl::Query;
use clproof_harness::{Check, TestContext, skip};
use opencl_sys::*;
use serde::Deserialize;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Feature {
    BuiltInKernels,
    Compiler,
    DeviceEnqueue,
    GenericAddressSpace,
    GlobalVariables,
    Il,
    Images,
    Linker,
    NativeKernels,
    OutOfOrder,
    PartitionByAffinity,
    PartitionByCounts,
    PartitionEqually,
    ProgramDestructors,
    SubGroups,
    Svm,
    Timers,
    WorkGroupsOfTwo,
}

impl Feature {
    pub fn is_claimed(self, cx: &TestContext) -> Check<bool> {
        let device = cx.device();
        let flag = |name| device.scalar::<u32>(name).map(|value| value != 0);
        let bit = |name, bit: u64| device.scalar::<u64>(name).map(|bits| bits & bit != 0);
        // A device with one compute unit may list a way to partition it, and still fail to.
        let partition = |way| -> Check<bool> {
            Ok(at_least(cx, 1, 2)?
                && device.array::<isize>(CL_DEVICE_PARTITION_PROPERTIES)?.contains(&way)
                && device.scalar::<u32>(CL_DEVICE_PARTITION_MAX_SUB_DEVICES)? >= 2)
        };
        Ok(match self {
            Self::BuiltInKernels => {
                at_least(cx, 1, 2)? && !device.string(CL_DEVICE_BUILT_IN_KERNELS)?.is_empty()
            }
            Self::Compiler => flag(CL_DEVICE_COMPILER_AVAILABLE)?,
            // Some drivers give this bitfield the wrong size, which is for device_info to report.
            Self::DeviceEnqueue if at_least(cx, 3, 0)? => {
                device.bytes(CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES)?.iter().any(|&byte| byte != 0)
            }
            Self::DeviceEnqueue => at_least(cx, 2, 0)?,
            Self::GenericAddressSpace if at_least(cx, 3, 0)? => {
                flag(CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT)?
            }
            Self::GenericAddressSpace => at_least(cx, 2, 0)?,
            Self::GlobalVariables => {
                at_least(cx, 2, 0)? && device.scalar::<usize>(CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE)? > 0
            }
            Self::Il => at_least(cx, 2, 1)? && !device.il_version()?.trim().is_empty(),
            Self::Images => flag(CL_DEVICE_IMAGE_SUPPORT)?,
            Self::Linker => {
                at_least(cx, 1, 2)?
                    && flag(CL_DEVICE_COMPILER_AVAILABLE)?
                    && flag(CL_DEVICE_LINKER_AVAILABLE)?
            }
            Self::NativeKernels => bit(CL_DEVICE_EXECUTION_CAPABILITIES, CL_EXEC_NATIVE_KERNEL)?,
            Self::OutOfOrder => {
                bit(CL_DEVICE_QUEUE_ON_HOST_PROPERTIES, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)?
            }
            Self::PartitionByAffinity => partition(CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN)?,
            Self::PartitionByCounts => partition(CL_DEVICE_PARTITION_BY_COUNTS)?,
            Self::PartitionEqually => partition(CL_DEVICE_PARTITION_EQUALLY)?,
            Self::ProgramDestructors => at_least(cx, 2, 2)? && !at_least(cx, 3, 0)?,
            Self::SubGroups => at_least(cx, 2, 1)? && flag(CL_DEVICE_MAX_NUM_SUB_GROUPS)?,
            Self::Svm => at_least(cx, 2, 0)? && bit(CL_DEVICE_SVM_CAPABILITIES, u64::MAX)?,
            Self::Timers => {
                at_least(cx, 2, 1)? && device.platform().scalar::<u64>(CL_PLATFORM_HOST_TIMER_RESOLUTION)? > 0
            }
            Self::WorkGroupsOfTwo => device.scalar::<usize>(CL_DEVICE_MAX_WORK_GROUP_SIZE)? >= 2,
        })
    }

    /// Skips unless the device claims it.
    pub fn require(self, cx: &TestContext) -> Check {
        if self.is_claimed(cx)? { Ok(()) } else { skip(format!("needs {}", self.description())) }
    }

    /// Skips if the device claims it.
    pub fn require_absent(self, cx: &TestContext) -> Check {
        if self.is_claimed(cx)? {
            skip(format!("needs a device without {}", self.description()))
        } else {
            Ok(())
        }
    }

    fn description(self) -> &'static str {
        match self {
            Self::BuiltInKernels => "built-in kernels",
            Self::Compiler => "a compiler",
            Self::DeviceEnqueue => "device-side enqueue",
            Self::GenericAddressSpace => "the generic address space",
            Self::GlobalVariables => "program-scope global variables",
            Self::Il => "programs in an intermediate language",
            Self::Images => "images",
            Self::Linker => "a compiler and a linker",
            Self::NativeKernels => "native kernels",
            Self::OutOfOrder => "out-of-order queues",
            Self::PartitionByAffinity => "CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN",
            Self::PartitionByCounts => "CL_DEVICE_PARTITION_BY_COUNTS",
            Self::PartitionEqually => "CL_DEVICE_PARTITION_EQUALLY",
            Self::ProgramDestructors => "the program destructors of OpenCL 2.2",
            Self::SubGroups => "sub-groups",
            Self::Svm => "shared virtual memory",
            Self::Timers => "device and host timers",
            Self::WorkGroupsOfTwo => "work-groups of two items",
        }
    }
}
