//! What a device claims that it can do: its answers to the queries that decide which tests apply.

use super::ImageType;
use super::extension_bits::{self, BIT_FIELDS};
use super::queried::Queried;
use crate::cl::{CallError, Device, Query, Version};
use clproof_reference::types::Scalar;
use opencl_sys::*;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const CL_DEVICE_HALF_FP_CONFIG: u32 = 0x1033;

/// What a device claims that it can do. [`has`](Self::has) says whether that meets a [`Need`](super::Need).
///
/// Reading it never fails. Where the driver refused a query, the methods that depend on the answer
/// give its error. A query that the device's version does not have is not made, and counts as zero or empty.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(Default))]
pub struct Capabilities {
    pub(super) name: Queried<String>,
    pub(super) version: Queried<Version>,
    pub(super) embedded: Queried<bool>,
    pub(super) extensions: Queried<Vec<String>>,
    pub(super) extension_versions: Queried<BTreeMap<String, clproof_extensions::Version>>,
    pub(super) simulator: Queried<bool>,
    pub(super) cpu: Queried<bool>,
    pub(super) shares_host_memory: Queried<bool>,

    pub(super) platform_name: Queried<String>,
    pub(super) platform_extensions: Queried<Vec<String>>,
    pub(super) second_device: Queried<bool>,
    pub(super) host_timer: Queried<bool>,

    pub(super) compiler: Queried<bool>,
    pub(super) linker: Queried<bool>,
    pub(super) opencl_c: Queried<Version>,
    pub(super) opencl_c_versions: Queried<Vec<Version>>,
    pub(super) opencl_c_features: Queried<Vec<String>>,
    pub(super) il_versions: Queried<Vec<String>>,
    pub(super) built_in_kernels: Queried<bool>,

    pub(super) address_bits: Queried<u32>,
    pub(super) fp_configs: BTreeMap<Scalar, Queried<u64>>,
    pub(super) dot_products: Queried<u64>,
    pub(super) extension_bits: BTreeMap<u32, Queried<u64>>,
    pub(super) max_work_group_size: Queried<usize>,
    pub(super) max_parameter_size: Queried<usize>,
    pub(super) max_constant_buffer_size: Queried<u64>,

    pub(super) images: Queried<bool>,
    pub(super) image_limits: BTreeMap<u32, Queried<[usize; 3]>>,
    pub(super) read_write_images: Queried<bool>,
    pub(super) svm: Queried<u64>,
    pub(super) global_variables: Queried<bool>,
    pub(super) sub_groups: Queried<bool>,
    pub(super) execution: Queried<u64>,
    pub(super) queue_properties: Queried<u64>,
    pub(super) command_buffers: Queried<super::CommandBufferClaims>,
    pub(super) semaphore_types: Queried<Vec<u32>>,
    pub(super) semaphore_exports: Queried<Vec<u32>>,
    pub(super) semaphore_imports: Queried<Vec<u32>>,
    pub(super) partitions: Queried<Vec<isize>>,
    pub(super) max_sub_devices: Queried<u32>,

    // OpenCL 3.0 made these optional, and added their queries.
    pub(super) pipes: Queried<bool>,
    pub(super) generic_address_space: Queried<bool>,
    pub(super) non_uniform_work_groups: Queried<bool>,
    pub(super) device_enqueue: Queried<u64>,
}

impl Capabilities {
    /// Asks the device. A test has the answers already, in [`TestContext::capabilities`](crate::TestContext::capabilities).
    pub fn read(device: &Device) -> Self {
        let (platform, version, extensions) = (device.platform(), device.version(), device.extensions());
        let since = |major, minor| version.clone().map(|version| version >= Version(major, minor));
        let with = |name: &str| extensions.clone().map(|all| all.iter().any(|own| own == name));
        let flag = |query| device.scalar::<u32>(query).map(|value| value != 0);
        let bits = |query| device.scalar::<u64>(query);
        let limits = |kind: &ImageType| {
            let mut limits = [1; 3];
            for (limit, &query) in limits.iter_mut().zip(kind.limits) {
                *limit = device.scalar(query)?;
            }
            Ok(limits)
        };
        let image_limits =
            |kind: &ImageType| (kind.code, when(since(kind.since().0, kind.since().1), || limits(kind)));
        // `device_info` reports an answer that is no version.
        let opencl_c = || match since(1, 1)? {
            true => Ok(Version::parse(&device.string(CL_DEVICE_OPENCL_C_VERSION)?).unwrap_or(Version(1, 1))),
            false => Ok(Version(1, 0)),
        };
        Self {
            name: device.name().into(),
            embedded: device.string(CL_DEVICE_PROFILE).map(|profile| profile == "EMBEDDED_PROFILE").into(),
            extension_versions: device.extension_versions().map(BTreeMap::from_iter).into(),
            simulator: device.is_simulator().into(),
            cpu: device.scalar::<u64>(CL_DEVICE_TYPE).map(|bits| bits & CL_DEVICE_TYPE_CPU != 0).into(),
            shares_host_memory: device.shares_host_memory().into(),

            platform_name: platform.string(CL_PLATFORM_NAME).into(),
            platform_extensions: platform.string(CL_PLATFORM_EXTENSIONS).map(words).into(),
            second_device: platform
                .devices(CL_DEVICE_TYPE_ALL)
                .map(|all| all.iter().any(|own| own != device))
                .into(),
            host_timer: when(since(2, 1), || {
                Ok(platform.scalar::<u64>(CL_PLATFORM_HOST_TIMER_RESOLUTION)? > 0)
            }),

            compiler: flag(CL_DEVICE_COMPILER_AVAILABLE).into(),
            linker: when(since(1, 2), || flag(CL_DEVICE_LINKER_AVAILABLE)),
            opencl_c: opencl_c().into(),
            opencl_c_versions: when(since(3, 0), || {
                Ok(name_versions(device, CL_DEVICE_OPENCL_C_ALL_VERSIONS)?.1)
            }),
            opencl_c_features: when(
                since(3, 0),
                || Ok(name_versions(device, CL_DEVICE_OPENCL_C_FEATURES)?.0),
            ),
            il_versions: device.il_version().map(words).into(),
            built_in_kernels: when(since(1, 2), || {
                Ok(!device.string(CL_DEVICE_BUILT_IN_KERNELS)?.is_empty())
            }),

            address_bits: device.scalar(CL_DEVICE_ADDRESS_BITS).into(),
            fp_configs: BTreeMap::from([
                (Scalar::F16, when(with("cl_khr_fp16"), || bits(CL_DEVICE_HALF_FP_CONFIG))),
                (Scalar::F32, bits(CL_DEVICE_SINGLE_FP_CONFIG).into()),
                (Scalar::F64, when(with("cl_khr_fp64"), || bits(CL_DEVICE_DOUBLE_FP_CONFIG))),
            ]),
            dot_products: when(with("cl_khr_integer_dot_product"), || {
                bits(CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR)
            }),
            extension_bits: BIT_FIELDS
                .iter()
                .map(|field| (field.query, when(with(field.extension), || bits(field.query))))
                .collect(),
            max_work_group_size: device.scalar(CL_DEVICE_MAX_WORK_GROUP_SIZE).into(),
            max_parameter_size: device.max_parameter_size().into(),
            max_constant_buffer_size: device.max_constant_buffer_size(1).into(),

            images: flag(CL_DEVICE_IMAGE_SUPPORT).into(),
            image_limits: ImageType::ALL.iter().map(image_limits).collect(),
            read_write_images: when(since(2, 0), || flag(CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS)),
            svm: when(since(2, 0), || bits(CL_DEVICE_SVM_CAPABILITIES)),
            global_variables: when(since(2, 0), || {
                Ok(device.scalar::<usize>(CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE)? > 0)
            }),
            sub_groups: when(since(2, 1), || flag(CL_DEVICE_MAX_NUM_SUB_GROUPS)),
            execution: bits(CL_DEVICE_EXECUTION_CAPABILITIES).into(),
            queue_properties: bits(CL_DEVICE_QUEUE_ON_HOST_PROPERTIES).into(),
            command_buffers: when(with("cl_khr_command_buffer"), || super::CommandBufferClaims::read(device)),
            semaphore_types: when(with("cl_khr_semaphore"), || device.array(CL_DEVICE_SEMAPHORE_TYPES_KHR)),
            semaphore_exports: when(with("cl_khr_external_semaphore"), || {
                device.array(CL_DEVICE_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR)
            }),
            semaphore_imports: when(with("cl_khr_external_semaphore"), || {
                device.array(CL_DEVICE_SEMAPHORE_IMPORT_HANDLE_TYPES_KHR)
            }),
            partitions: when(since(1, 2), || device.array(CL_DEVICE_PARTITION_PROPERTIES)),
            max_sub_devices: when(since(1, 2), || device.scalar(CL_DEVICE_PARTITION_MAX_SUB_DEVICES)),

            pipes: when(since(3, 0), || flag(CL_DEVICE_PIPE_SUPPORT)),
            generic_address_space: when(since(3, 0), || flag(CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT)),
            non_uniform_work_groups: when(since(3, 0), || flag(CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT)),
            // Some drivers give this bitfield the wrong size, which is for `device_info` to report.
            device_enqueue: when(since(3, 0), || {
                Ok(device
                    .bytes(CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES)?
                    .first()
                    .map_or(0, |&bits| bits.into()))
            }),

            version: version.into(),
            extensions: extensions.into(),
        }
    }

    /// The version of OpenCL.
    pub fn version(&self) -> Result<Version, CallError> {
        self.version.get()
    }

    /// An extension's major, minor and patch version, if the device has it and gives versions.
    pub fn extension_version(&self, name: &str) -> Result<Option<(u32, u32, u32)>, CallError> {
        Ok(self.extension_versions.as_ref()?.get(name).copied())
    }

    /// `CL_DEVICE_OPENCL_C_VERSION`: the newest OpenCL C that the device has with every feature of
    /// the ones before. On a device of OpenCL 3.0 it is often 1.2.
    pub fn full_opencl_c(&self) -> Result<Version, CallError> {
        self.opencl_c.get()
    }

    /// The newest OpenCL C that the device compiles.
    pub fn newest_opencl_c(&self) -> Result<Version, CallError> {
        let full = self.full_opencl_c()?;
        Ok(self.opencl_c_versions.as_ref()?.iter().copied().fold(full, Version::max))
    }

    /// The versions of SPIR-V that the device takes, in the order in which it lists them.
    pub fn spirv_versions(&self) -> Result<Vec<Version>, CallError> {
        let version = |name: &String| Version::parse(&format!("OpenCL {}", name.strip_prefix("SPIR-V_")?));
        Ok(self.il_versions.as_ref()?.iter().filter_map(version).collect())
    }

    /// `CL_DEVICE_ADDRESS_BITS`.
    pub fn address_bits(&self) -> Result<u32, CallError> {
        self.address_bits.get()
    }

    /// The `CL_FP_*` bits of a floating-point type; none for an integer type or one that the device lacks.
    pub fn fp_config(&self, scalar: Scalar) -> Result<u64, CallError> {
        self.fp_configs.get(&scalar).map_or(Ok(0), Queried::get)
    }

    /// The bits of `CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR`; none without its extension.
    pub fn dot_products(&self) -> Result<u64, CallError> {
        self.dot_products.get()
    }

    /// `CL_DEVICE_SEMAPHORE_TYPES_KHR`; none without its extension.
    pub fn semaphore_types(&self) -> Result<&[u32], CallError> {
        self.semaphore_types.as_ref().map(Vec::as_slice)
    }

    /// The types of handle that it exports semaphores as; none without `cl_khr_external_semaphore`.
    pub fn semaphore_exports(&self) -> Result<&[u32], CallError> {
        self.semaphore_exports.as_ref().map(Vec::as_slice)
    }

    /// The types of handle that it imports semaphores from; none without `cl_khr_external_semaphore`.
    pub fn semaphore_imports(&self) -> Result<&[u32], CallError> {
        self.semaphore_imports.as_ref().map(Vec::as_slice)
    }

    /// A bit-field of unified shared memory, of floating-point atomics or of the kernel clock; none
    /// without its extension, or for any other query.
    pub fn extension_bits(&self, query: u32) -> Result<u64, CallError> {
        self.extension_bits.get(&query).map_or(Ok(0), Queried::get)
    }

    /// The bits that `cl_ext_float_atomics` reports for a type; none without it, or for an integer type.
    pub fn float_atomics(&self, scalar: Scalar) -> Result<u64, CallError> {
        match scalar {
            Scalar::F16 => self.extension_bits(extension_bits::CL_DEVICE_HALF_FP_ATOMIC_CAPABILITIES_EXT),
            Scalar::F32 => self.extension_bits(extension_bits::CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT),
            Scalar::F64 => self.extension_bits(extension_bits::CL_DEVICE_DOUBLE_FP_ATOMIC_CAPABILITIES_EXT),
            _ => Ok(0),
        }
    }

    /// `CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE`.
    pub fn max_constant_buffer_size(&self) -> Result<u64, CallError> {
        self.max_constant_buffer_size.get()
    }

    /// The greatest size in each coordinate of a `CL_MEM_OBJECT_IMAGE*` type, and 1 in those that it
    /// does not have. All are 0 for a type that the device's version lacks.
    pub fn image_limits(&self, image_type: u32) -> Result<[usize; 3], CallError> {
        self.image_limits.get(&image_type).map_or(Ok([0; 3]), Queried::get)
    }
}

/// Makes a query if the device has it.
fn when<T: Default>(
    exists: Result<bool, CallError>,
    query: impl FnOnce() -> Result<T, CallError>,
) -> Queried<T> {
    exists.and_then(|exists| if exists { query() } else { Ok(T::default()) }).into()
}

fn words(text: String) -> Vec<String> {
    text.split_whitespace().map(str::to_owned).collect()
}

/// The names and the versions in an array of `cl_name_version`.
fn name_versions(device: &Device, query: u32) -> Result<(Vec<String>, Vec<Version>), CallError> {
    let entries = clproof_extensions::name_versions(&device.bytes(query)?);
    Ok(entries.into_iter().map(|(name, (major, minor, _))| (name, Version(major, minor))).unzip())
}
