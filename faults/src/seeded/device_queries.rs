//! Platform and device queries that give a wrong answer.

use opencl_sys::*;

use super::extensions::{NAME_VERSION, retain_names};
use crate::abi::calls::*;
use crate::abi::host;
use crate::abi::query::{Destination, Query};
use crate::rules::Table;

type Device = DeviceInfo;
type Platform = PlatformInfo;

pub fn add(t: &mut Table) {
    sizes(t);
    errors(t);
    values(t);
    minimums(t);
    agreement(t);
    extension_queries(t);
}

fn asks<Q: Query>(param: cl_uint) -> impl Fn(&Q) -> bool + Copy {
    move |query| query.param() == param
}

fn reads<Q: Query>(param: cl_uint) -> impl Fn(&Q) -> bool + Copy {
    move |query| query.param() == param && !query.destination().value.is_null()
}

fn sizes(t: &mut Table) {
    t.add("partition_properties_in_four_bytes").invent::<Device>(CL_DEVICE_PARTITION_PROPERTIES, &[0; 4]);
    t.add("printf_size_as_uint").answer::<Device>(CL_DEVICE_PRINTF_BUFFER_SIZE, |value| value.truncate(4));
    t.add("cache_line_as_size_t")
        .answer::<Device>(CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE, |value| value.resize(8, 0));
    t.add("bool_in_one_byte")
        .answer::<Device>(CL_DEVICE_PREFERRED_INTEROP_USER_SYNC, |value| value.truncate(1));
    t.add("vendor_without_nul").answer::<Platform>(CL_PLATFORM_VENDOR, |text| text.retain(|&byte| byte != 0));
    t.add("work_item_sizes_one_short")
        .answer::<Device>(CL_DEVICE_MAX_WORK_ITEM_SIZES, |sizes| sizes.truncate(2 * size_of::<usize>()));
    t.add("query_writes_past_its_size").after(reads::<Device>(CL_DEVICE_MAX_CLOCK_FREQUENCY), |q| {
        host::store(q.value.cast::<u32>().wrapping_add(1), 0)
    });
    t.add("size_ret_echoes_the_buffer")
        .after(reads::<Device>(CL_DEVICE_VENDOR), |q| host::store(q.size_ret, q.size));
    t.add("size_ret_unset_without_a_buffer")
        .instead(|q: &Device| q.param == CL_DEVICE_GLOBAL_MEM_CACHE_SIZE && q.value.is_null(), |_| Ok(()));
    t.add("query_writes_nothing").instead(reads::<Device>(CL_DEVICE_PROFILING_TIMER_RESOLUTION), |q| {
        let mut elsewhere = vec![0_u8; q.size];
        q.redirect(Destination { value: elsewhere.as_mut_ptr().cast(), ..q.destination() }).forward()
    });
}

fn errors(t: &mut Table) {
    t.add("short_buffer_truncates_name").on_error(
        reads::<Device>(CL_DEVICE_NAME),
        CL_INVALID_VALUE,
        truncate,
    );
    t.add("short_buffer_truncates_platform_extensions").on_error(
        reads::<Platform>(CL_PLATFORM_EXTENSIONS),
        CL_INVALID_VALUE,
        truncate,
    );
    t.add("short_buffer_wrong_code").on_error(
        reads::<Device>(CL_DEVICE_LOCAL_MEM_SIZE),
        CL_INVALID_VALUE,
        |_| Err(CL_INVALID_ARG_SIZE),
    );
    t.add("roomy_buffer_refused").refuse(
        |q: &Device| reads(CL_DEVICE_MAX_SAMPLERS)(q) && q.size > size_of::<cl_uint>(),
        CL_INVALID_VALUE,
    );
    t.add("unknown_device_query_succeeds").on_error(
        |q: &Device| q.fetch().is_err(),
        CL_INVALID_VALUE,
        |q| q.destination().reply(&[]),
    );
    t.add("unknown_platform_query_wrong_code").on_error(
        |q: &Platform| q.fetch().is_err(),
        CL_INVALID_VALUE,
        |_| Err(CL_INVALID_OPERATION),
    );
    t.add("device_list_without_room_accepted").on_error(
        |c: &DeviceIds| !c.devices.is_null(),
        CL_INVALID_VALUE,
        |_| Ok(()),
    );
    t.add("device_list_ignores_type")
        .edit(|c: &DeviceIds| c.kind == CL_DEVICE_TYPE_ACCELERATOR, |c| c.kind = CL_DEVICE_TYPE_ALL);
    t.add("pipe_query_refused").refuse(asks::<Device>(CL_DEVICE_PIPE_MAX_PACKET_SIZE), CL_INVALID_VALUE);
    t.add("query_crashes_without_size_ret").instead(
        |q: &Device| q.param == CL_DEVICE_PARTITION_MAX_SUB_DEVICES && q.size_ret.is_null(),
        |_| host::segfault(),
    );
}

/// Gives as much of the answer as fits.
fn truncate(query: impl Query) -> Outcome {
    let (answer, to) = (query.fetch()?, query.destination());
    to.reply(&answer[..to.size.min(answer.len())])
}

fn values(t: &mut Table) {
    t.add("c_version_without_c")
        .text::<Device>(CL_DEVICE_OPENCL_C_VERSION, |text| text.replacen(" C ", " ", 1));
    t.add("platform_version_without_space")
        .text::<Platform>(CL_PLATFORM_VERSION, |text| text.chars().take("OpenCL 3.0".len()).collect());
    t.add("platform_profile_misspelt").text::<Platform>(CL_PLATFORM_PROFILE, |text| text.replace('_', " "));
    t.add("device_type_includes_default")
        .number::<Device>(CL_DEVICE_TYPE, |kind| kind | CL_DEVICE_TYPE_DEFAULT);
    t.add("true_is_all_ones").number::<Device>(CL_DEVICE_LINKER_AVAILABLE, |_| u64::MAX);
    t.add("cache_type_out_of_range").number::<Device>(CL_DEVICE_GLOBAL_MEM_CACHE_TYPE, |_| 3);
    t.add("local_memory_type_none").number::<Device>(CL_DEVICE_LOCAL_MEM_TYPE, |_| CL_NONE.into());
    t.add("extension_listed_twice")
        .answer::<Device>(CL_DEVICE_EXTENSIONS_WITH_VERSION, |list| list.extend_from_within(..NAME_VERSION));
    t.add("root_device_is_its_own_parent").instead(asks::<Device>(CL_DEVICE_PARENT_DEVICE), |q| {
        q.destination().reply(&q.object.addr().to_ne_bytes())
    });
}

fn minimums(t: &mut Table) {
    t.add("local_memory_below_minimum").number::<Device>(CL_DEVICE_LOCAL_MEM_SIZE, |_| (32 << 10) - 16);
    t.add("constant_args_below_minimum").number::<Device>(CL_DEVICE_MAX_CONSTANT_ARGS, |_| 7);
    t.add("largest_allocation_below_minimum")
        .number::<Device>(CL_DEVICE_MAX_MEM_ALLOC_SIZE, |size| size.min(1 << 30) - 4096);
    t.add("base_alignment_in_bytes").number::<Device>(CL_DEVICE_MEM_BASE_ADDR_ALIGN, |bits| bits / 8);
    t.add("write_images_at_old_minimum").number::<Device>(CL_DEVICE_MAX_WRITE_IMAGE_ARGS, |_| 8);
    t.add("double_config_without_fma").number::<Device>(CL_DEVICE_DOUBLE_FP_CONFIG, |bits| bits & !CL_FP_FMA);
    t.add("fences_without_acquire_release")
        .number::<Device>(CL_DEVICE_ATOMIC_FENCE_CAPABILITIES, |bits| bits & !CL_DEVICE_ATOMIC_ORDER_ACQ_REL);
    t.add("required_extension_missing")
        .retain_extensions(|name| name != "cl_khr_local_int32_extended_atomics");
    t.add("c_versions_without_1_0").answer::<Device>(CL_DEVICE_OPENCL_C_ALL_VERSIONS, |list| {
        let oldest = make_version(1, 0, 0).to_ne_bytes();
        *list = list
            .chunks(NAME_VERSION)
            .filter(|entry| !entry.starts_with(&oldest))
            .flatten()
            .copied()
            .collect();
    });
}

fn agreement(t: &mut Table) {
    t.add("numeric_version_disagrees")
        .number::<Device>(CL_DEVICE_NUMERIC_VERSION, |_| make_version(2, 2, 0).into());
    t.add("platform_numeric_version_disagrees")
        .number::<Platform>(CL_PLATFORM_NUMERIC_VERSION, |_| make_version(1, 2, 0).into());
    t.add("extension_lists_disagree").answer::<Device>(CL_DEVICE_EXTENSIONS_WITH_VERSION, |list| {
        retain_names(list, |name| name != "cl_khr_int64_base_atomics");
    });
    t.add("platform_extension_lists_disagree")
        .text::<Platform>(CL_PLATFORM_EXTENSIONS, |list| format!("{list} cl_example_unversioned"));
    t.add("built_in_kernel_lists_disagree")
        .text::<Device>(CL_DEVICE_BUILT_IN_KERNELS, |list| format!("example.unversioned;{list}"));
    t.add("images_without_their_feature").answer::<Device>(CL_DEVICE_OPENCL_C_FEATURES, |list| {
        retain_names(list, |name| name != "__opencl_c_images")
    });
    t.add("doubles_without_their_extension").retain_extensions(|name| name != "cl_khr_fp64");
    t.add("half_width_without_halves").number::<Device>(CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF, |_| 8);
    t.add("pipe_limit_without_pipes").number::<Device>(CL_DEVICE_MAX_PIPE_ARGS, |_| 16);
    t.add("extension_macro_undefined").prelude("#undef cl_khr_int64_base_atomics");
    t.add("wrong_byte_order").number::<Device>(CL_DEVICE_ENDIAN_LITTLE, |little| little ^ 1);
}

fn extension_queries(t: &mut Table) {
    t.add("nv_registers_as_size_t")
        .invent::<Device>(CL_DEVICE_REGISTERS_PER_BLOCK_NV, &65536_u64.to_ne_bytes())
        .add_nv_attributes();
    t.add("nv_warp_size_zero").invent::<Device>(CL_DEVICE_WARP_SIZE_NV, &[0; 4]).add_nv_attributes();
    t.add("nv_overlap_counts_engines")
        .invent::<Device>(CL_DEVICE_GPU_OVERLAP_NV, &3_u32.to_ne_bytes())
        .add_nv_attributes();
    t.add("nv_integrated_refused")
        .refuse(asks::<Device>(CL_DEVICE_INTEGRATED_MEMORY_NV), CL_INVALID_VALUE)
        .add_nv_attributes();
    t.add("pci_bus_info_without_domain")
        .invent::<Device>(CL_DEVICE_PCI_BUS_INFO_KHR, &[0; 12])
        .add_extension("cl_khr_pci_bus_info");
}
