//! The extensions that tests exercise in some of their sub-cases, and so do not declare as a need.

/// The start of the tests' ids, and their extensions. An extension that only adds queries is exercised by their test.
pub const EXERCISED: &[(&str, &[&str])] = &[
    ("atomics::atom::int", &["cl_khr_global_int32_base_atomics", "cl_khr_global_int32_extended_atomics"]),
    ("atomics::atom::int", &["cl_khr_local_int32_base_atomics", "cl_khr_local_int32_extended_atomics"]),
    ("atomics::atom::long", &["cl_khr_int64_base_atomics", "cl_khr_int64_extended_atomics"]),
    ("buffer_flags::", &["cl_khr_byte_addressable_store"]),
    ("command_buffers::update::", &["cl_khr_command_buffer_mutable_dispatch"]),
    ("device_info::agreement::lists_with_versions", &["cl_khr_extended_versioning"]),
    ("device_info::values::", &["cl_khr_device_uuid", "cl_khr_pci_bus_info", "cl_khr_spirv_queries"]),
    ("device_info::values::vendor_extensions", &["cl_intel_device_attribute_query"]),
    ("images::create::from_buffer::2d", &["cl_khr_image2d_from_buffer"]),
    ("images::kernel::write::2d", &["cl_khr_depth_images", "cl_khr_srgb_image_writes"]),
    ("integer::bit", &["cl_khr_extended_bit_ops"]),
    ("integer::dot", &["cl_khr_integer_dot_product"]),
    ("integer::", &["cles_khr_int64"]),
    ("math::", &["cl_khr_fp16", "cl_khr_fp64"]),
    ("objects::platform::listed", &["cl_khr_icd"]),
    ("programs::spirv::", &["cl_khr_il_program"]),
    ("semaphores::opaque_fd::", &["cl_khr_external_semaphore_opaque_fd"]),
    ("semaphores::sync_fd::", &["cl_khr_external_semaphore_sync_fd"]),
    ("usm::device_address::arguments", &["cl_ext_buffer_device_address"]),
    ("work_items::sub_group::block_io::", &["cl_intel_subgroup_local_block_io"]),
    ("work_items::sub_group::uniform::", &["cl_khr_subgroups", "cl_khr_subgroup_extended_types"]),
    ("work_items::sub_group::exchange::", &["cl_khr_subgroup_shuffle", "cl_khr_subgroup_shuffle_relative"]),
    ("work_items::sub_group::exchange::", &["cl_khr_subgroup_ballot", "cl_khr_subgroup_rotate"]),
    (
        "work_items::sub_group::divergent::",
        &["cl_khr_subgroup_clustered_reduce", "cl_khr_subgroup_non_uniform_vote"],
    ),
    ("work_items::sub_group::divergent::", &["cl_khr_subgroup_non_uniform_arithmetic"]),
    ("work_items::work_group::", &["cl_khr_work_group_uniform_arithmetic"]),
];
