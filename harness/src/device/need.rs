//! What a test may need of a device, and its name in files and messages.

use super::ImageType;
use super::interned::{self, Interner, Name, deserialize_name};
use clproof_reference::types::Scalar;
use serde::{Deserialize, Deserializer, Serialize};
use std::fmt;

/// What a device must have for a test to apply. Otherwise the test is a skip.
///
/// It displays as the words that follow "needs". [`Need::named`] makes one of a name that is read at run time.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Need {
    /// This OpenCL version or a later one.
    Version(u32, u32),
    /// An extension, in any letter case.
    Extension(#[serde(deserialize_with = "deserialize_name")] Name),
    /// An online compiler.
    Compiler,
    /// Double precision.
    Fp64,
    /// Half-precision arithmetic.
    Fp16,
    /// Arithmetic in a type. An embedded device may lack 64-bit integers.
    Type(Scalar),
    /// The absence of something. [`Need::absent`] makes one.
    Not(#[serde(deserialize_with = "deserialize_need")] &'static Need),

    /// A compiler that takes this very version of OpenCL C. One that has 3.0 need not have 2.0.
    OpenClC(u32, u32),
    /// A compiler whose newest OpenCL C is this version or a later one.
    OpenClCOrLater(u32, u32),
    /// A feature of the newest OpenCL C, such as `__opencl_c_pipes`. OpenCL C 2.0 has those that
    /// were not yet optional, though it has no list of them.
    Feature(#[serde(deserialize_with = "deserialize_name")] Name),
    /// A compiler and a linker.
    Linker,
    /// `clCreateProgramWithIL`, for any intermediate language.
    Il,
    /// Any version of SPIR-V, through the core function or the extension's.
    SpirV,
    /// This very version of SPIR-V.
    SpirVVersion(u32, u32),
    /// At least one built-in kernel.
    BuiltInKernels,
    /// `clEnqueueNativeKernel`.
    NativeKernels,
    /// `-cl-fp32-correctly-rounded-divide-sqrt`.
    CorrectlyRoundedDivideSqrt,
    /// The generic address space.
    GenericAddressSpace,
    /// Program-scope variables in global memory.
    GlobalVariables,
    /// Sub-groups in the host API.
    SubGroups,
    /// The sub-group functions of OpenCL C, from the core language or from `cl_khr_subgroups`.
    SubGroupFunctions,
    /// Non-uniform work-groups, for programs in the newest OpenCL C.
    NonUniformWorkGroups,

    /// Images and samplers.
    Images,
    /// Images of a `CL_MEM_OBJECT_IMAGE*` type.
    ImageType(u32),
    /// Images that one kernel both reads and writes.
    ReadWriteImages,
    /// 2D images that are made from buffers.
    Image2dFromBuffer,
    /// Shared virtual memory of any kind.
    Svm,
    /// All of these `CL_DEVICE_SVM_*` bits.
    SvmCapabilities(u64),
    /// Pipes.
    Pipes,

    /// Out-of-order queues on the host.
    OutOfOrder,
    /// Queues on the device.
    DeviceEnqueue,
    /// `clSetDefaultDeviceCommandQueue`.
    ReplaceableDefaultQueue,
    /// `clGetDeviceAndHostTimer` and `clGetHostTimer`.
    Timers,
    /// Two sub-devices or more by `CL_DEVICE_PARTITION_EQUALLY`.
    PartitionEqually,
    /// Two sub-devices or more by `CL_DEVICE_PARTITION_BY_COUNTS`.
    PartitionByCounts,
    /// Two sub-devices or more by `CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN`.
    PartitionByAffinity,

    /// The full profile, and not the embedded one.
    FullProfile,
    /// Addresses of at least so many bits, on the device and on the host.
    AddressBits(u32),
    /// Work-groups of so many work-items.
    WorkGroupSize(usize),
    /// So many bytes of kernel arguments.
    ParameterSize(usize),
    /// Buffers that take the host's memory.
    SharedHostMemory,
    /// A device that is no interpreter, on which a large launch would take hours.
    NativeSpeed,
    /// A device that runs kernels on the host's processor, so that one which never ends stops with its process.
    Cpu,
    /// Another device in the same platform.
    SecondDevice,
    /// An extension of the platform, in any letter case.
    PlatformExtension(#[serde(deserialize_with = "deserialize_name")] Name),
    /// An extension in a version whose functions clproof can call.
    Functions(#[serde(deserialize_with = "deserialize_name")] Name),
    /// A platform whose name matches a regular expression.
    PlatformName(#[serde(deserialize_with = "deserialize_name")] Name),
    /// A device whose name matches a regular expression.
    DeviceName(#[serde(deserialize_with = "deserialize_name")] Name),
    /// An extension, with all of these bits in one of its device queries: see [`Capabilities::extension_bits`](super::Capabilities::extension_bits).
    ExtensionBits(u32, u64),
}

const SVM_CAPABILITIES: [(u64, &str); 4] = [
    (opencl_sys::CL_DEVICE_SVM_COARSE_GRAIN_BUFFER, "coarse-grained SVM buffers"),
    (opencl_sys::CL_DEVICE_SVM_FINE_GRAIN_BUFFER, "fine-grained SVM buffers"),
    (opencl_sys::CL_DEVICE_SVM_FINE_GRAIN_SYSTEM, "fine-grained system SVM"),
    (opencl_sys::CL_DEVICE_SVM_ATOMICS, "SVM atomics"),
];

static NEEDS: Interner<Need> = Interner::new();

fn deserialize_need<'de, D: Deserializer<'de>>(from: D) -> Result<&'static Need, D::Error> {
    Box::deserialize(from).map(|need| NEEDS.intern(need))
}

impl Need {
    /// A need with a name that is not known until run time: `Need::named(Need::Extension, &name)`.
    pub fn named(variant: fn(&'static str) -> Self, name: &str) -> Self {
        variant(interned::name(name))
    }

    /// The need for a device that lacks this.
    pub fn absent(self) -> Self {
        Self::Not(NEEDS.intern(Box::new(self)))
    }

    /// Reads one as YAML tests give it, and as it is displayed.
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        let lower = text.split_whitespace().collect::<Vec<_>>().join(" ").to_ascii_lowercase();
        let versioned = |prefix: &str, variant: fn(u32, u32) -> Self| {
            let (major, minor) = lower.strip_prefix(prefix)?.split_once('.')?;
            Some(variant(major.parse().ok()?, minor.parse().ok()?))
        };
        let is_name = lower.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let versioned = versioned("opencl c ", Self::OpenClC)
            .or(versioned("opencl ", Self::Version))
            .or(versioned("spir-v ", Self::SpirVVersion));
        match versioned {
            Some(need) => Ok(need),
            None if lower == "64-bit integers" => Ok(Self::Type(Scalar::U64)),
            None if lower == "images" => Ok(Self::Images),
            None if lower == "cpu" || lower == "a cpu" => Ok(Self::Cpu),
            None if lower == "sub-groups" => Ok(Self::SubGroupFunctions),
            None if lower.trim_start_matches("the ") == "generic address space" => {
                Ok(Self::GenericAddressSpace)
            }
            None if lower == "spir-v" => Ok(Self::SpirV),
            None if is_name && lower.starts_with("__opencl_c_") => Ok(Self::named(Self::Feature, &lower)),
            None if is_name && (lower.starts_with("cl_") || lower.starts_with("cles_")) => {
                Ok(Self::named(Self::Extension, &lower))
            }
            None => Err(format!(
                "{text:?} is not like cl_khr_fp64, __opencl_c_pipes, OpenCL 2.0, OpenCL C 2.0 or images"
            )),
        }
    }

    /// Whether YAML tests can state it: whether [`parse`](Self::parse) reads what it displays as.
    pub(crate) fn is_portable(&self) -> bool {
        Self::parse(&self.to_string()).is_ok()
    }
}

impl fmt::Display for Need {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match *self {
            Self::Version(major, minor) => return write!(f, "OpenCL {major}.{minor}"),
            Self::Extension(name) | Self::Feature(name) => name,
            Self::Compiler => "a compiler",
            Self::Fp64 => "double precision (cl_khr_fp64)",
            Self::Fp16 | Self::Type(Scalar::F16) => "cl_khr_fp16",
            Self::Type(Scalar::F64) => "cl_khr_fp64",
            Self::Type(Scalar::I64 | Scalar::U64) => "64-bit integers",
            Self::Type(scalar) => scalar.name(),
            Self::Not(need @ Self::Version(..)) => return write!(f, "a version before {need}"),
            Self::Not(need) => return write!(f, "a device without {need}"),

            Self::OpenClC(major, minor) => return write!(f, "OpenCL C {major}.{minor}"),
            Self::OpenClCOrLater(major, minor) => return write!(f, "OpenCL C {major}.{minor} or later"),
            Self::Linker => "a compiler and a linker",
            Self::Il => "programs in an intermediate language, such as SPIR-V",
            Self::SpirV => "SPIR-V",
            Self::SpirVVersion(major, minor) => return write!(f, "SPIR-V {major}.{minor}"),
            Self::BuiltInKernels => "built-in kernels",
            Self::NativeKernels => "native kernels",
            Self::CorrectlyRoundedDivideSqrt => "CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT",
            Self::GenericAddressSpace => "the generic address space",
            Self::GlobalVariables => "program-scope global variables",
            Self::SubGroups | Self::SubGroupFunctions => "sub-groups",
            Self::NonUniformWorkGroups => "non-uniform work-groups",

            Self::Images => "images",
            Self::ImageType(code) => {
                return match ImageType::ALL.iter().find(|kind| kind.code == code) {
                    Some(kind) => write!(f, "{} images", kind.name),
                    None => write!(f, "images of the type {code:#x}"),
                };
            }
            Self::ReadWriteImages => "read-write images",
            Self::Image2dFromBuffer => "cl_khr_image2d_from_buffer",
            Self::Svm => "shared virtual memory",
            Self::SvmCapabilities(bits) => {
                let names = SVM_CAPABILITIES.iter().filter(|(bit, _)| bits & bit != 0).map(|(_, name)| *name);
                return f.write_str(&Vec::from_iter(names).join(" and "));
            }
            Self::Pipes => "pipes",
            Self::ExtensionBits(query, bits) => {
                return f.write_str(&super::extension_bits::words(query, bits));
            }

            Self::OutOfOrder => "out-of-order queues",
            Self::DeviceEnqueue => "queues on the device",
            Self::ReplaceableDefaultQueue => "a default queue on the device that can be replaced",
            Self::Timers => "device and host timers",
            Self::PartitionEqually => "CL_DEVICE_PARTITION_EQUALLY",
            Self::PartitionByCounts => "CL_DEVICE_PARTITION_BY_COUNTS",
            Self::PartitionByAffinity => "CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN",

            Self::FullProfile => "the full profile",
            Self::AddressBits(bits) => return write!(f, "{bits}-bit addresses"),
            Self::WorkGroupSize(items) => return write!(f, "work-groups of {items} work-items"),
            Self::ParameterSize(bytes) => return write!(f, "{bytes} bytes of kernel arguments"),
            Self::SharedHostMemory => "a device whose memory is the host's",
            Self::NativeSpeed => "a device that is no interpreter",
            Self::Cpu => "a CPU",
            Self::SecondDevice => "a second device in the platform",
            Self::PlatformExtension(name) => return write!(f, "{name} on the platform"),
            Self::Functions(name) => return write!(f, "{name} in a version whose signatures are known"),
            Self::PlatformName(pattern) => return write!(f, "a platform whose name matches {pattern}"),
            Self::DeviceName(pattern) => return write!(f, "a device whose name matches {pattern}"),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn files_name_needs_in_any_case_and_spacing() {
        for (text, need) in [
            ("opencl  C 2.0", Need::OpenClC(2, 0)),
            (" OpenCL 1.2", Need::Version(1, 2)),
            ("CL_KHR_fp16", Need::Extension("cl_khr_fp16")),
            ("__opencl_c_pipes", Need::Feature("__opencl_c_pipes")),
            ("Images", Need::Images),
            ("SPIR-V 1.2", Need::SpirVVersion(1, 2)),
        ] {
            assert_eq!((Need::parse(text), Need::parse(&need.to_string())), (Ok(need), Ok(need)));
        }
        for bad in ["", "fp64", "OpenCL 2", "OpenCL C", "cl_khr_fp64 cl_khr_fp16"] {
            assert!(Need::parse(bad).is_err(), "{bad}");
        }
        assert!(Need::Images.is_portable() && !Need::PlatformExtension("cl_khr_icd").is_portable());
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn any_name_travels_to_a_worker(name: String) {
            let need = Need::named(Need::DeviceName, &name).absent();
            let json = serde_json::to_string(&need).unwrap();
            prop_assert_eq!(serde_json::from_str::<Need>(&json).unwrap(), need);
        }
    }
}
