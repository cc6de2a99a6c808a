//! Legal devices that have less than the driver beneath. Each reports less, and refuses the rest.

use opencl_sys::*;

use super::extensions::retain_names;
use crate::abi::calls::*;
use crate::abi::host::{self, load_text};
use crate::abi::query::Query;
use crate::compiler::build_with;
use crate::kernels::{argument_count, constants, parameter_bytes};
use crate::objects::{number, size};
use crate::rules::{Fault, Table};
use crate::watchdog;

type Device = DeviceInfo;

const WITHOUT_DOUBLES: &str = "#undef cl_khr_fp64\n#undef __opencl_c_fp64\n\
    #define double no_double\n#define double2 no_double\n#define double4 no_double";

/// What PoCL has from version 5 on, and neither an OpenCL 1.2 device nor a bare one may keep.
const NEWER: &str = "cl_khr_il_program cl_khr_subgroups cl_khr_subgroup_ballot cl_khr_subgroup_shuffle \
    cl_intel_subgroups cl_intel_required_subgroup_size cl_intel_unified_shared_memory cl_ext_float_atomics \
    __opencl_c_subgroups __opencl_c_generic_address_space __opencl_c_program_scope_global_variables";

fn undefine(macros: &str) -> String {
    macros.split_whitespace().map(|name| format!("#undef {name}\n")).collect()
}

pub fn add(t: &mut Table) {
    t.add("opencl_1_2").opencl_1_2("", "");
    t.add("embedded_profile")
        .embedded_profile()
        .add_extension("cles_khr_int64")
        .prelude("#define __EMBEDDED_PROFILE__ 1\n#define cles_khr_int64 1");
    t.add("integrated_gpu")
        .as_gpu()
        .limit_memory(2 << 30, 512 << 20)
        .limit_device_groups(256, watchdog::launch);
    t.add("phone_gpu")
        .as_gpu()
        .embedded_profile()
        .limit_memory(256 << 20, 64 << 20)
        .no_64_bit_types()
        .limit_device_groups(16, watchdog::launch);
    t.add("minimum_limits")
        .lower(&[(CL_DEVICE_PRINTF_BUFFER_SIZE, 1 << 20), (CL_DEVICE_MAX_WRITE_IMAGE_ARGS, 64)])
        .limit_memory(128 << 20, 32 << 20)
        .limit_kernels(KernelLimits { local: 32 << 10, constant: 64 << 10, constants: 8, parameters: 1024 })
        .limit_device_groups(1, Launch::forward);
    t.add("odd_memory_sizes").limit_memory((400 << 20) + 12_346, (101 << 20) + 4_102);
    t.add("work_groups_of_48").limit_device_groups(48, Launch::forward);
    t.add("kernels_allow_small_work_groups")
        .limit_kernel_groups(|required| required.max(16), Launch::forward);
    t.add("no_optional_features").no_optional_features();
    // The option flushes doubles as well, which is never legal, so this device has none.
    t.add("flushes_subnormals")
        .number::<Device>(CL_DEVICE_SINGLE_FP_CONFIG, |bits| bits & !CL_FP_DENORM)
        .instead(|_: &Build| true, |c| build_with(c, "-cl-denorms-are-zero"))
        .retain_extensions(|name| name != "cl_khr_fp64")
        .answer::<Device>(CL_DEVICE_OPENCL_C_FEATURES, |list| {
            retain_names(list, |name| name != "__opencl_c_fp64")
        })
        .no_doubles()
        .prelude(WITHOUT_DOUBLES);
    t.add("nv_attributes").add_nv_attributes();
    t.add("unknown_extension").add_extension("cl_example_unknown").prelude("#define cl_example_unknown 1");
    t.add("extensions_reordered_and_padded").text::<Device>(CL_DEVICE_EXTENSIONS, |list| {
        list.split_whitespace().rev().map(|name| format!("{name}  ")).collect()
    });
}

struct KernelLimits {
    local: usize,
    constant: usize,
    constants: usize,
    parameters: usize,
}

/// The size of work-group that a kernel's source requires; 0 if it requires none.
fn required_items(kernel: cl_kernel) -> usize {
    let sizes = WorkGroupInfo::ask(kernel, std::ptr::null_mut(), CL_KERNEL_COMPILE_WORK_GROUP_SIZE);
    sizes.chunks(size_of::<usize>()).map(|size| number(size) as usize).product()
}

impl Fault {
    fn lower(&mut self, limits: &[(cl_device_info, usize)]) -> &mut Self {
        for &(param, limit) in limits {
            self.number::<Device>(param, move |value| value.min(limit as u64));
        }
        self
    }

    fn zero(&mut self, params: &[cl_device_info]) -> &mut Self {
        self.lower(&params.iter().map(|&param| (param, 0)).collect::<Vec<_>>())
    }

    fn limit_memory(&mut self, global: usize, largest: usize) -> &mut Self {
        self.lower(&[(CL_DEVICE_GLOBAL_MEM_SIZE, global), (CL_DEVICE_MAX_MEM_ALLOC_SIZE, largest)])
            .lower(&[(CL_DEVICE_IMAGE_MAX_BUFFER_SIZE, largest / 16)])
            .refuse(move |c: &Create| c.size > largest, CL_INVALID_BUFFER_SIZE)
            .refuse(move |c: &CreateWithProperties| c.size > largest, CL_INVALID_BUFFER_SIZE)
            .refuse(move |c: &SvmAlloc| c.size > largest, CL_INVALID_BUFFER_SIZE)
            .refuse(
                move |c: &CreateImage| {
                    host::load(c.shape).is_some_and(|shape| shape.image_width > largest / 16)
                },
                CL_INVALID_IMAGE_SIZE,
            )
    }

    fn limit_kernels(&mut self, limits: KernelLimits) -> &mut Self {
        self.lower(&[
            (CL_DEVICE_LOCAL_MEM_SIZE, limits.local),
            (CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, limits.constant),
            (CL_DEVICE_MAX_CONSTANT_ARGS, limits.constants),
            (CL_DEVICE_MAX_PARAMETER_SIZE, limits.parameters),
        ]);
        let exceeds = move |c: &Launch| {
            let constants = constants(c.kernel);
            c.fact(CL_KERNEL_LOCAL_MEM_SIZE) > limits.local
                || constants.len() > limits.constants
                || constants.iter().any(|&buffer| size(buffer) > limits.constant)
                || parameter_bytes(c.kernel, argument_count(c.kernel)) > limits.parameters
        };
        self.track_arguments().refuse(exceeds, CL_OUT_OF_RESOURCES)
    }

    fn limit_device_groups(&mut self, items: usize, launch: fn(Launch) -> Outcome) -> &mut Self {
        self.lower(&[
            (CL_DEVICE_MAX_WORK_GROUP_SIZE, items),
            (CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, items),
        ])
        .invent::<Device>(CL_DEVICE_MAX_WORK_ITEM_SIZES, &items.to_ne_bytes().repeat(3))
        .number::<WorkGroupInfo>(CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, move |it| it.min(items as u64))
        .limit_kernel_groups(move |_| items, launch)
    }

    /// `limit` gives a kernel's largest work-group from the size that its source requires. `launch` makes those that fit.
    fn limit_kernel_groups(
        &mut self,
        limit: impl Fn(usize) -> usize + Copy + Send + Sync + 'static,
        launch: fn(Launch) -> Outcome,
    ) -> &mut Self {
        let limit = move |kernel| limit(required_items(kernel));
        self.instead(
            |q: &WorkGroupInfo| q.param == CL_KERNEL_WORK_GROUP_SIZE,
            move |q| q.destination().reply(&limit(q.object).min(number(&q.fetch()?) as usize).to_ne_bytes()),
        )
        .refuse(move |c: &Launch| c.group_items() > limit(c.kernel), CL_INVALID_WORK_GROUP_SIZE)
        .instead(
            |c: &Launch| c.local.is_null() && required_items(c.kernel) == 0,
            move |c| {
                let width = c.global_size().first().copied().unwrap_or(1);
                let local =
                    [(1..=limit(c.kernel)).rfind(|&items| width.is_multiple_of(items)).unwrap_or(1), 1, 1];
                launch(Launch { local: local.as_ptr(), ..c })
            },
        )
        .rule(move |c| Some(launch(c)))
    }

    fn embedded_profile(&mut self) -> &mut Self {
        self.text::<PlatformInfo>(CL_PLATFORM_PROFILE, |_| "EMBEDDED_PROFILE".into())
            .text::<Device>(CL_DEVICE_PROFILE, |_| "EMBEDDED_PROFILE".into())
            .lower(&[
                (CL_DEVICE_PRINTF_BUFFER_SIZE, 1024),
                (CL_DEVICE_MAX_SAMPLERS, 8),
                (CL_DEVICE_MAX_READ_IMAGE_ARGS, 8),
            ])
            .limit_kernels(KernelLimits { local: 1024, constant: 1024, constants: 4, parameters: 256 })
    }

    /// An embedded device of OpenCL 1.2, the last version in which 64-bit addresses do not call for 64-bit integers.
    /// A program that names such a type does not build.
    fn no_64_bit_types(&mut self) -> &mut Self {
        const GONE: &str = "cl_khr_fp64 __opencl_c_fp64 cl_khr_int64 __opencl_c_int64 cl_khr_int64_base_atomics \
            cl_khr_int64_extended_atomics";
        let types = ["long", "ulong", "double"].into_iter().flat_map(|name| {
            ["", "2", "3", "4", "8", "16"].map(|width| format!("#define {name}{width} no_{name}\n"))
        });
        self.no_doubles()
            .zero(&[CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG, CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG])
            .opencl_1_2(GONE, &(String::from_iter(types) + "#define __EMBEDDED_PROFILE__ 1\n"))
    }

    /// The processor says that it is a GPU, and is found as one.
    pub(super) fn as_gpu(&mut self) -> &mut Self {
        const BOTH: u64 = CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU;
        let is_one = |kind: u64| ![0, BOTH].contains(&(kind & BOTH));
        self.number::<Device>(CL_DEVICE_TYPE, |_| CL_DEVICE_TYPE_GPU)
            .edit(move |c: &DeviceIds| is_one(c.kind), |c| c.kind ^= BOTH)
            .edit(move |c: &CreateContextFromType| is_one(c.kind), |c| c.kind ^= BOTH)
    }

    fn no_doubles(&mut self) -> &mut Self {
        self.zero(&[
            CL_DEVICE_DOUBLE_FP_CONFIG,
            CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE,
            CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE,
        ])
    }

    /// It also lacks the extensions and macros of `gone`, and its programs start with `prelude`.
    fn opencl_1_2(&mut self, gone: &'static str, prelude: &str) -> &mut Self {
        let version = |text: &str| format!("OpenCL 1.2 {}", text.splitn(3, ' ').nth(2).unwrap_or_default());
        let newer = CL_DEVICE_IMAGE_PITCH_ALIGNMENT..=CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED;
        self.text::<PlatformInfo>(CL_PLATFORM_VERSION, version)
            .text::<Device>(CL_DEVICE_VERSION, version)
            .refuse(move |q: &Device| newer.contains(&q.param), CL_INVALID_VALUE)
            .refuse(
                |q: &PlatformInfo| {
                    (CL_PLATFORM_HOST_TIMER_RESOLUTION..=CL_PLATFORM_EXTENSIONS_WITH_VERSION)
                        .contains(&q.param)
                },
                CL_INVALID_VALUE,
            )
            .refuse(
                |q: &MemInfo| [CL_MEM_USES_SVM_POINTER, CL_MEM_PROPERTIES].contains(&q.param),
                CL_INVALID_VALUE,
            )
            .refuse(
                |c: &CreateImage| {
                    host::load(c.shape)
                        .is_some_and(|shape| shape.num_mip_levels != 0 || shape.num_samples != 0)
                },
                CL_INVALID_IMAGE_DESCRIPTOR,
            )
            .on_error(|_: &CreateImage| true, CL_INVALID_MEM_OBJECT, |_| Err(CL_INVALID_IMAGE_DESCRIPTOR))
            .refuse(|_: &CreateWithProperties| true, CL_INVALID_OPERATION)
            .refuse(|_: &CreateQueueWithProperties| true, CL_INVALID_OPERATION)
            .refuse(
                |c: &Launch| {
                    c.global.is_null() || host::load_all(c.global, c.dimensions.min(3) as usize).contains(&0)
                },
                CL_INVALID_GLOBAL_WORK_SIZE,
            )
            .retain_extensions(move |name| {
                !NEWER.split_whitespace().chain(gone.split_whitespace()).any(|own| own == name)
            })
            .prelude(
                undefine(NEWER)
                    + &undefine(gone)
                    + prelude
                    + "#undef __OPENCL_VERSION__\n#define __OPENCL_VERSION__ 120",
            )
            .rule(|c: Build| match load_text(c.options) {
                options if options.contains("-cl-std=CL1.") => None,
                options if options.contains("-cl-std=") => Some(Err(CL_INVALID_BUILD_OPTIONS)),
                _ => Some(build_with(c, "-cl-std=CL1.2")),
            })
    }

    fn no_optional_features(&mut self) -> &mut Self {
        const GONE: &str = "cl_khr_3d_image_writes cl_khr_int64_base_atomics cl_khr_int64_extended_atomics \
            cl_khr_spir __IMAGE_SUPPORT__ __opencl_c_images __opencl_c_3d_image_writes __opencl_c_read_write_images \
            __opencl_c_atomic_order_acq_rel __opencl_c_atomic_order_seq_cst __opencl_c_atomic_scope_device \
            __opencl_c_atomic_scope_all_devices";
        const ATOMICS: u64 = CL_DEVICE_ATOMIC_ORDER_RELAXED | CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP;

        self.no_doubles()
            .zero(&[
                CL_DEVICE_IMAGE_SUPPORT,
                CL_DEVICE_MAX_READ_IMAGE_ARGS,
                CL_DEVICE_MAX_WRITE_IMAGE_ARGS,
                CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS,
                CL_DEVICE_IMAGE2D_MAX_WIDTH,
                CL_DEVICE_IMAGE2D_MAX_HEIGHT,
                CL_DEVICE_IMAGE3D_MAX_WIDTH,
                CL_DEVICE_IMAGE3D_MAX_HEIGHT,
                CL_DEVICE_IMAGE3D_MAX_DEPTH,
                CL_DEVICE_IMAGE_MAX_BUFFER_SIZE,
                CL_DEVICE_IMAGE_MAX_ARRAY_SIZE,
                CL_DEVICE_MAX_SAMPLERS,
                CL_DEVICE_SVM_CAPABILITIES,
                CL_DEVICE_PARTITION_MAX_SUB_DEVICES,
                CL_DEVICE_MAX_NUM_SUB_GROUPS,
                CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS,
                CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT,
                CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE,
                CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE,
            ])
            .invent::<Device>(CL_DEVICE_IL_VERSION, b"\0")
            .invent::<Device>(CL_DEVICE_ILS_WITH_VERSION, &[])
            .invent::<Device>(CL_DEVICE_PARTITION_PROPERTIES, &0_usize.to_ne_bytes())
            .number::<Device>(CL_DEVICE_SINGLE_FP_CONFIG, |bits| {
                bits & (CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN | CL_FP_DENORM)
            })
            .number::<Device>(CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES, |_| ATOMICS)
            .number::<Device>(CL_DEVICE_ATOMIC_FENCE_CAPABILITIES, |_| {
                ATOMICS | CL_DEVICE_ATOMIC_ORDER_ACQ_REL
            })
            .invent::<Device>(CL_DEVICE_BUILT_IN_KERNELS, b"\0")
            .invent::<Device>(CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION, &[])
            .retain_extensions(|name| name.contains("_int32_") || name == "cl_khr_byte_addressable_store")
            .answer::<Device>(CL_DEVICE_OPENCL_C_FEATURES, |list| {
                retain_names(list, |name| name == "__opencl_c_int64")
            })
            .refuse(|q: &Device| q.param > CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED, CL_INVALID_VALUE)
            .gate(|entry| {
                let absent = ["Image", "CreateSampler", "SVM", SetExecInfo::NAME]
                    .iter()
                    .any(|part| entry.contains(part));
                if absent && entry != ImageFormats::NAME { Err(CL_INVALID_OPERATION) } else { Ok(()) }
            })
            .refuse(|_: &CreateSubDevices| true, CL_INVALID_VALUE)
            .refuse(|c: &Build| load_text(c.options).contains("-cl-fp32-correctly"), CL_BUILD_PROGRAM_FAILURE)
            .instead(
                |_: &ImageFormats| true,
                |c| {
                    host::store(c.count, 0);
                    Ok(())
                },
            )
            .prelude(undefine(GONE) + &undefine(NEWER) + WITHOUT_DOUBLES)
    }
}
