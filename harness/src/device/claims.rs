//! How a device claims each [`Need`].

use super::ImageType;
use super::{Capabilities, Need};
use crate::cl::{CallError, Version};
use clproof_reference::types::Scalar;
use opencl_sys::*;
use regex::Regex;

/// The features of OpenCL C 3.0 that every compiler of 2.0 has.
const FEATURES_OF_2_0: [&str; 9] = [
    "__opencl_c_atomic_order_acq_rel",
    "__opencl_c_atomic_order_seq_cst",
    "__opencl_c_atomic_scope_all_devices",
    "__opencl_c_atomic_scope_device",
    "__opencl_c_device_enqueue",
    "__opencl_c_generic_address_space",
    "__opencl_c_pipes",
    "__opencl_c_program_scope_global_variables",
    "__opencl_c_work_group_collective_functions",
];

impl Capabilities {
    /// Whether the device claims to meet a need, or the error of a query on which that depends.
    pub fn has(&self, need: Need) -> Result<bool, CallError> {
        let lists = |names: &[String], name: &str| names.iter().any(|own| own.eq_ignore_ascii_case(name));
        let extension = |name| self.has(Need::Extension(name));
        let matches = |pattern, name: &str| Regex::new(pattern).is_ok_and(|regex| regex.is_match(name));
        let is_2_x = || self.version().map(|version| version.0 == 2);
        // A device with one compute unit may list a way to partition it, and still fail to.
        let partition =
            |way| Ok(self.partitions.as_ref()?.contains(&way) && self.max_sub_devices.get()? >= 2);
        Ok(match need {
            Need::Version(major, minor) => self.version()? >= Version(major, minor),
            Need::Extension(name) => lists(self.extensions.as_ref()?, name),
            Need::Compiler => self.compiler.get()?,
            Need::Fp64 | Need::Type(Scalar::F64) => extension("cl_khr_fp64")?,
            Need::Fp16 | Need::Type(Scalar::F16) => extension("cl_khr_fp16")?,
            Need::Type(Scalar::I64 | Scalar::U64) => !self.embedded.get()? || extension("cles_khr_int64")?,
            Need::Type(_) => true,
            Need::Not(need) => !self.has(*need)?,

            Need::OpenClC(major, minor) => {
                let version = Version(major, minor);
                self.full_opencl_c()? >= version || self.opencl_c_versions.as_ref()?.contains(&version)
            }
            Need::OpenClCOrLater(major, minor) => self.newest_opencl_c()? >= Version(major, minor),
            Need::Feature(name) if self.version()? < Version(3, 0) => {
                FEATURES_OF_2_0.contains(&name) && self.full_opencl_c()? >= Version(2, 0)
            }
            Need::Feature(name) => lists(self.opencl_c_features.as_ref()?, name),
            Need::Linker => self.compiler.get()? && self.linker.get()?,
            Need::Il => self.version()? >= Version(2, 1) && !self.il_versions.as_ref()?.is_empty(),
            Need::SpirV => !self.spirv_versions()?.is_empty(),
            Need::SpirVVersion(major, minor) => self.spirv_versions()?.contains(&Version(major, minor)),
            Need::BuiltInKernels => self.built_in_kernels.get()?,
            Need::NativeKernels => self.execution.get()? & CL_EXEC_NATIVE_KERNEL != 0,
            Need::CorrectlyRoundedDivideSqrt => {
                self.fp_config(Scalar::F32)? & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT != 0
            }
            Need::GenericAddressSpace => is_2_x()? || self.generic_address_space.get()?,
            Need::GlobalVariables => self.global_variables.get()?,
            Need::SubGroups => self.sub_groups.get()?,
            Need::SubGroupFunctions => {
                self.has(Need::OpenClCOrLater(2, 0))?
                    && (self.has(Need::Feature("__opencl_c_subgroups"))? || extension("cl_khr_subgroups")?)
            }
            Need::NonUniformWorkGroups => {
                self.has(Need::OpenClCOrLater(2, 0))?
                    && (self.version()? < Version(3, 0) || self.non_uniform_work_groups.get()?)
            }

            Need::Images => self.images.get()?,
            // Only an embedded device may leave a type out, which it does with limits of 0.
            Need::ImageType(code) => {
                let Some(kind) = ImageType::ALL.iter().find(|kind| kind.code == code) else {
                    return Ok(false);
                };
                self.images.get()?
                    && self.version()? >= kind.since()
                    && !(self.embedded.get()? && self.image_limits(code)?.contains(&0))
            }
            Need::ReadWriteImages => self.read_write_images.get()?,
            Need::Image2dFromBuffer => is_2_x()? || extension("cl_khr_image2d_from_buffer")?,
            Need::Svm => self.svm.get()? != 0,
            Need::SvmCapabilities(bits) => self.svm.get()? & bits == bits,
            Need::ExtensionBits(query, bits) => self.extension_bits(query)? & bits == bits,
            Need::Pipes => is_2_x()? || self.pipes.get()?,

            Need::OutOfOrder => self.queue_properties.get()? & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE != 0,
            Need::DeviceEnqueue => is_2_x()? || self.device_enqueue.get()? & CL_DEVICE_QUEUE_SUPPORTED != 0,
            Need::ReplaceableDefaultQueue if is_2_x()? => self.version()? >= Version(2, 1),
            Need::ReplaceableDefaultQueue => {
                self.device_enqueue.get()? & CL_DEVICE_QUEUE_REPLACEABLE_DEFAULT != 0
            }
            Need::Timers => self.host_timer.get()?,
            Need::PartitionEqually => return partition(CL_DEVICE_PARTITION_EQUALLY),
            Need::PartitionByCounts => return partition(CL_DEVICE_PARTITION_BY_COUNTS),
            Need::PartitionByAffinity => return partition(CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN),

            Need::FullProfile => !self.embedded.get()?,
            Need::AddressBits(bits) => self.address_bits()?.min(usize::BITS) >= bits,
            Need::WorkGroupSize(items) => self.max_work_group_size.get()? >= items,
            Need::ParameterSize(bytes) => self.max_parameter_size.get()? >= bytes,
            Need::SharedHostMemory => self.shares_host_memory.get()?,
            Need::NativeSpeed => !self.simulator.get()?,
            Need::Cpu => self.cpu.get()?,
            Need::SecondDevice => self.second_device.get()?,
            Need::PlatformExtension(name) => lists(self.platform_extensions.as_ref()?, name),
            Need::Functions(name) => {
                extension(name)? && clproof_extensions::is_known(name, self.extension_version(name)?)
            }
            Need::PlatformName(pattern) => matches(pattern, self.platform_name.as_ref()?),
            Need::DeviceName(pattern) => matches(pattern, self.name.as_ref()?),
        })
    }

    /// The scalar types that the device computes with.
    pub fn types(&self) -> Result<Vec<Scalar>, CallError> {
        let claimed =
            |&scalar: &Scalar| self.has(Need::Type(scalar)).map(|has| has.then_some(scalar)).transpose();
        Scalar::ALL.iter().filter_map(claimed).collect()
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;
    use crate::device::queried::Queried::Answered;

    /// A device with no optional feature, which refuses every query that is not answered here.
    pub(crate) fn device(version: Version, opencl_c: Version, extensions: &[&str]) -> Capabilities {
        let listed = if version >= Version(3, 0) { vec![opencl_c, version] } else { Vec::new() };
        Capabilities {
            version: Answered(version),
            embedded: Answered(false),
            extensions: Answered(extensions.iter().map(|&name| name.to_owned()).collect()),
            opencl_c: Answered(opencl_c),
            opencl_c_versions: Answered(listed),
            opencl_c_features: Answered(Vec::new()),
            pipes: Answered(false),
            ..Capabilities::default()
        }
    }

    #[test]
    fn the_api_and_the_language_agree_on_pipes() {
        let (old, new) = (Version(1, 2), Version(2, 0));
        for (version, opencl_c, has) in [(old, old, false), (new, new, true), (Version(3, 0), old, false)] {
            for need in [Need::Pipes, Need::Feature("__opencl_c_pipes")] {
                assert_eq!(device(version, opencl_c, &[]).has(need), Ok(has), "{need} in {version}");
            }
        }
    }

    #[test]
    fn opencl_c_3_0_is_later_than_2_0_but_does_not_include_it() {
        let device = device(Version(3, 0), Version(1, 2), &[]);
        assert_eq!(device.newest_opencl_c(), Ok(Version(3, 0)));
        let needs =
            [Need::OpenClC(1, 1), Need::OpenClC(2, 0), Need::OpenClCOrLater(2, 0), Need::OpenClC(3, 0)];
        assert_eq!(needs.map(|need| device.has(need).unwrap()), [true, false, true, true]);
    }

    #[test]
    fn an_embedded_device_needs_an_extension_for_long() {
        let embedded = |extensions| Capabilities {
            embedded: Answered(true),
            ..device(Version(1, 2), Version(1, 2), extensions)
        };
        assert_eq!(embedded(&["cl_khr_fp64_x"]).types().unwrap().len(), 7);
        assert_eq!(embedded(&["cles_khr_int64"]).has(Need::Type(Scalar::U64)), Ok(true));
    }

    #[test]
    fn spirv_versions_are_picked_from_the_intermediate_languages() {
        let names = ["Other_1.0", "SPIR-V_1.2", "SPIR-V_x"].map(str::to_owned).into();
        let device = Capabilities { il_versions: Answered(names), ..Capabilities::default() };
        assert_eq!(device.spirv_versions(), Ok(vec![Version(1, 2)]));
        assert_eq!(device.has(Need::SpirVVersion(1, 0)), Ok(false));
    }

    #[test]
    fn a_refusal_reaches_the_parent_and_is_neither_yes_nor_no() {
        let sent = serde_json::to_string(&device(Version(1, 2), Version(1, 2), &[])).unwrap();
        let device: Capabilities = serde_json::from_str(&sent).unwrap();
        for need in [Need::Images, Need::Images.absent()] {
            assert_eq!(device.has(need).unwrap_err().to_string(), "CL_INVALID_VALUE from clGetDeviceInfo");
        }
    }
}
