# Every platform and device query: its type, when it exists, and what its answer must satisfy.
# docs/device_info.md describes the fields and the sentences that rules are written in.
#
# The specification's tables give the minimums of OpenCL 2.0 and later. Where 1.x asked for less,
# or a rule came with 3.0, older devices are held to the older text.

terms:
  - full: CL_DEVICE_PROFILE has FULL_PROFILE
  - embedded: CL_DEVICE_PROFILE has EMBEDDED_PROFILE
  - custom: CL_DEVICE_TYPE has CL_DEVICE_TYPE_CUSTOM
  - opencl_2: 2.0+ and not 3.0+
  - compiler: CL_DEVICE_COMPILER_AVAILABLE and not custom
  - opencl_c_3: 3.0+ and compiler
  - int64: full or cles_khr_int64
  - fp64: CL_DEVICE_DOUBLE_FP_CONFIG or cl_khr_fp64 or cl_amd_fp64
  - images: CL_DEVICE_IMAGE_SUPPORT
  - pipes: opencl_2 or CL_DEVICE_PIPE_SUPPORT
  - device_queues: opencl_2 or CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES has CL_DEVICE_QUEUE_SUPPORTED
  - versioning: 3.0+ or cl_khr_extended_versioning
  - platform_versioning: platform 3.0+ or platform cl_khr_extended_versioning
  - uuids: 3.1+ or cl_khr_device_uuid

types:
  cl_bool: {base: bool}
  cl_uint: {base: u32}
  cl_int: {base: u32}
  cl_ulong: {base: u64}
  size_t: {base: size}
  cl_version: {base: version}
  cl_name_version: {base: name_version}
  cl_platform_id: {base: handle}
  cl_device_id: {base: handle}
  string: {base: string}
  string_pointers: {base: string_pointers}
  name: {base: name}
  uuid: {base: uuid}
  luid: {base: luid}
  cl_device_type:
    base: u64
    bits: {CL_DEVICE_TYPE_DEFAULT: 0, CL_DEVICE_TYPE_CPU: 1, CL_DEVICE_TYPE_GPU: 2, CL_DEVICE_TYPE_ACCELERATOR: 3,
           CL_DEVICE_TYPE_CUSTOM: 4}
  cl_device_fp_config:
    base: u64
    bits: {CL_FP_DENORM: 0, CL_FP_INF_NAN: 1, CL_FP_ROUND_TO_NEAREST: 2, CL_FP_ROUND_TO_ZERO: 3, CL_FP_ROUND_TO_INF: 4,
           CL_FP_FMA: 5, CL_FP_SOFT_FLOAT: 6, CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT: 7}
  cl_device_mem_cache_type:
    base: u32
    values: {CL_NONE: 0, CL_READ_ONLY_CACHE: 1, CL_READ_WRITE_CACHE: 2}
  cl_device_local_mem_type:
    base: u32
    values: {CL_NONE: 0, CL_LOCAL: 1, CL_GLOBAL: 2}
  cl_device_exec_capabilities:
    base: u64
    bits: {CL_EXEC_KERNEL: 0, CL_EXEC_NATIVE_KERNEL: 1}
  cl_command_queue_properties:
    base: u64
    bits: {CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE: 0, CL_QUEUE_PROFILING_ENABLE: 1, CL_QUEUE_ON_DEVICE: 2,
           CL_QUEUE_ON_DEVICE_DEFAULT: 3, CL_QUEUE_NO_SYNC_OPERATIONS_INTEL: 29,
           CL_QUEUE_THREAD_LOCAL_EXEC_ENABLE_INTEL: 31}
  cl_device_partition_property:
    base: size
    values: {none: 0, CL_DEVICE_PARTITION_EQUALLY: 0x1086, CL_DEVICE_PARTITION_BY_COUNTS: 0x1087,
             CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN: 0x1088, CL_DEVICE_PARTITION_EQUALLY_EXT: 0x4050,
             CL_DEVICE_PARTITION_BY_COUNTS_EXT: 0x4051, CL_DEVICE_PARTITION_BY_NAMES_INTEL: 0x4052,
             CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN_EXT: 0x4053}
  cl_device_partition_property_ext:
    base: u64
    open: true
    values: {CL_DEVICE_PARTITION_EQUALLY_EXT: 0x4050, CL_DEVICE_PARTITION_BY_COUNTS_EXT: 0x4051,
             CL_DEVICE_PARTITION_BY_NAMES_EXT: 0x4052, CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN_EXT: 0x4053,
             CL_AFFINITY_DOMAIN_L1_CACHE_EXT: 1, CL_AFFINITY_DOMAIN_L2_CACHE_EXT: 2, CL_AFFINITY_DOMAIN_L3_CACHE_EXT: 3,
             CL_AFFINITY_DOMAIN_L4_CACHE_EXT: 4, CL_AFFINITY_DOMAIN_NUMA_EXT: 0x10,
             CL_AFFINITY_DOMAIN_NEXT_FISSIONABLE_EXT: 0x100}
  cl_device_affinity_domain:
    base: u64
    bits: {CL_DEVICE_AFFINITY_DOMAIN_NUMA: 0, CL_DEVICE_AFFINITY_DOMAIN_L4_CACHE: 1, CL_DEVICE_AFFINITY_DOMAIN_L3_CACHE: 2,
           CL_DEVICE_AFFINITY_DOMAIN_L2_CACHE: 3, CL_DEVICE_AFFINITY_DOMAIN_L1_CACHE: 4,
           CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE: 5}
  cl_device_svm_capabilities:
    base: u64
    bits: {CL_DEVICE_SVM_COARSE_GRAIN_BUFFER: 0, CL_DEVICE_SVM_FINE_GRAIN_BUFFER: 1, CL_DEVICE_SVM_FINE_GRAIN_SYSTEM: 2,
           CL_DEVICE_SVM_ATOMICS: 3}
  cl_device_atomic_capabilities:
    base: u64
    bits: {CL_DEVICE_ATOMIC_ORDER_RELAXED: 0, CL_DEVICE_ATOMIC_ORDER_ACQ_REL: 1, CL_DEVICE_ATOMIC_ORDER_SEQ_CST: 2,
           CL_DEVICE_ATOMIC_SCOPE_WORK_ITEM: 3, CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP: 4, CL_DEVICE_ATOMIC_SCOPE_DEVICE: 5,
           CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES: 6}
  cl_device_device_enqueue_capabilities:
    base: u64
    bits: {CL_DEVICE_QUEUE_SUPPORTED: 0, CL_DEVICE_QUEUE_REPLACEABLE_DEFAULT: 1}
  cl_device_integer_dot_product_capabilities:
    base: u64
    bits: {CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_PACKED: 0, CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT: 1}
  cl_device_integer_dot_product_acceleration_properties:
    fields:
      - signed_accelerated: cl_bool
      - unsigned_accelerated: cl_bool
      - mixed_signedness_accelerated: cl_bool
      - accumulating_saturating_signed_accelerated: cl_bool
      - accumulating_saturating_unsigned_accelerated: cl_bool
      - accumulating_saturating_mixed_signedness_accelerated: cl_bool
  cl_device_pci_bus_info_khr:
    fields: [pci_domain: cl_uint, pci_bus: cl_uint, pci_device: cl_uint, pci_function: cl_uint]
  cl_device_kernel_clock_capabilities_khr:
    base: u64
    bits: {CL_DEVICE_KERNEL_CLOCK_SCOPE_DEVICE_KHR: 0, CL_DEVICE_KERNEL_CLOCK_SCOPE_WORK_GROUP_KHR: 1,
           CL_DEVICE_KERNEL_CLOCK_SCOPE_SUB_GROUP_KHR: 2}
  cl_device_terminate_capability_khr:
    base: u64
    bits: {CL_DEVICE_TERMINATE_CAPABILITY_CONTEXT_KHR: 0}
  cl_device_fp_atomic_capabilities_ext:
    base: u64
    bits: {CL_DEVICE_GLOBAL_FP_ATOMIC_LOAD_STORE_EXT: 0, CL_DEVICE_GLOBAL_FP_ATOMIC_ADD_EXT: 1,
           CL_DEVICE_GLOBAL_FP_ATOMIC_MIN_MAX_EXT: 2, CL_DEVICE_LOCAL_FP_ATOMIC_LOAD_STORE_EXT: 16,
           CL_DEVICE_LOCAL_FP_ATOMIC_ADD_EXT: 17, CL_DEVICE_LOCAL_FP_ATOMIC_MIN_MAX_EXT: 18}

  # Further extensions add members to the types below, so they are open: a value with no name is no fault.
  cl_platform_command_buffer_capabilities_khr:
    base: u64
    open: true
    bits: {CL_COMMAND_BUFFER_PLATFORM_UNIVERSAL_SYNC_KHR: 0, CL_COMMAND_BUFFER_PLATFORM_REMAP_QUEUES_KHR: 1,
           CL_COMMAND_BUFFER_PLATFORM_AUTOMATIC_REMAP_KHR: 2}
  cl_device_command_buffer_capabilities_khr:
    base: u64
    open: true
    bits: {CL_COMMAND_BUFFER_CAPABILITY_KERNEL_PRINTF_KHR: 0, CL_COMMAND_BUFFER_CAPABILITY_DEVICE_SIDE_ENQUEUE_KHR: 1,
           CL_COMMAND_BUFFER_CAPABILITY_SIMULTANEOUS_USE_KHR: 2, CL_COMMAND_BUFFER_CAPABILITY_MULTIPLE_QUEUE_KHR: 4}
  cl_mutable_dispatch_fields_khr:
    base: u64
    open: true
    bits: {CL_MUTABLE_DISPATCH_GLOBAL_OFFSET_KHR: 0, CL_MUTABLE_DISPATCH_GLOBAL_SIZE_KHR: 1,
           CL_MUTABLE_DISPATCH_LOCAL_SIZE_KHR: 2, CL_MUTABLE_DISPATCH_ARGUMENTS_KHR: 3, CL_MUTABLE_DISPATCH_EXEC_INFO_KHR: 4}
  cl_semaphore_type_khr:
    base: u32
    open: true
    values: {CL_SEMAPHORE_TYPE_BINARY_KHR: 1}
  cl_external_semaphore_handle_type_khr:
    base: u32
    open: true
    values: {CL_SEMAPHORE_HANDLE_OPAQUE_FD_KHR: 0x2055, CL_SEMAPHORE_HANDLE_OPAQUE_WIN32_KHR: 0x2056,
             CL_SEMAPHORE_HANDLE_OPAQUE_WIN32_KMT_KHR: 0x2057, CL_SEMAPHORE_HANDLE_SYNC_FD_KHR: 0x2058,
             CL_SEMAPHORE_HANDLE_D3D12_FENCE_KHR: 0x2059, CL_SEMAPHORE_HANDLE_OPAQUE_WIN32_NAME_KHR: 0x2068}
  cl_external_memory_handle_type_khr:
    base: u32
    open: true
    values: {CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR: 0x2060, CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_WIN32_KHR: 0x2061,
             CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_WIN32_KMT_KHR: 0x2062, CL_EXTERNAL_MEMORY_HANDLE_DMA_BUF_KHR: 0x2067,
             CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_WIN32_NAME_KHR: 0x2069,
             CL_EXTERNAL_MEMORY_HANDLE_ANDROID_HARDWARE_BUFFER_KHR: 0x2070}
  cl_svm_capabilities_khr:
    base: u64
    open: true
    bits: {CL_SVM_CAPABILITY_SINGLE_ADDRESS_SPACE_KHR: 0, CL_SVM_CAPABILITY_SYSTEM_ALLOCATED_KHR: 1,
           CL_SVM_CAPABILITY_DEVICE_OWNED_KHR: 2, CL_SVM_CAPABILITY_DEVICE_UNASSOCIATED_KHR: 3,
           CL_SVM_CAPABILITY_CONTEXT_ACCESS_KHR: 4, CL_SVM_CAPABILITY_HOST_OWNED_KHR: 5, CL_SVM_CAPABILITY_HOST_READ_KHR: 6,
           CL_SVM_CAPABILITY_HOST_WRITE_KHR: 7, CL_SVM_CAPABILITY_HOST_MAP_KHR: 8, CL_SVM_CAPABILITY_DEVICE_READ_KHR: 9,
           CL_SVM_CAPABILITY_DEVICE_WRITE_KHR: 10, CL_SVM_CAPABILITY_DEVICE_ATOMIC_ACCESS_KHR: 11,
           CL_SVM_CAPABILITY_CONCURRENT_ACCESS_KHR: 12, CL_SVM_CAPABILITY_CONCURRENT_ATOMIC_ACCESS_KHR: 13,
           CL_SVM_CAPABILITY_INDIRECT_ACCESS_KHR: 14}
  cl_device_unified_shared_memory_capabilities_intel:
    base: u64
    open: true
    bits: {CL_UNIFIED_SHARED_MEMORY_ACCESS_INTEL: 0, CL_UNIFIED_SHARED_MEMORY_ATOMIC_ACCESS_INTEL: 1,
           CL_UNIFIED_SHARED_MEMORY_CONCURRENT_ACCESS_INTEL: 2, CL_UNIFIED_SHARED_MEMORY_CONCURRENT_ATOMIC_ACCESS_INTEL: 3}
  cl_device_feature_capabilities_intel:
    base: u64
    open: true
    bits: {CL_DEVICE_FEATURE_FLAG_DP4A_INTEL: 0, CL_DEVICE_FEATURE_FLAG_DPAS_INTEL: 1}
  cl_command_queue_capabilities_intel:
    base: u64
    open: true
    bits: {CL_QUEUE_CAPABILITY_CREATE_SINGLE_QUEUE_EVENTS_INTEL: 0, CL_QUEUE_CAPABILITY_CREATE_CROSS_QUEUE_EVENTS_INTEL: 1,
           CL_QUEUE_CAPABILITY_SINGLE_QUEUE_EVENT_WAIT_LIST_INTEL: 2, CL_QUEUE_CAPABILITY_CROSS_QUEUE_EVENT_WAIT_LIST_INTEL: 3,
           CL_QUEUE_CAPABILITY_TRANSFER_BUFFER_INTEL: 8, CL_QUEUE_CAPABILITY_TRANSFER_BUFFER_RECT_INTEL: 9,
           CL_QUEUE_CAPABILITY_MAP_BUFFER_INTEL: 10, CL_QUEUE_CAPABILITY_FILL_BUFFER_INTEL: 11,
           CL_QUEUE_CAPABILITY_TRANSFER_IMAGE_INTEL: 12, CL_QUEUE_CAPABILITY_MAP_IMAGE_INTEL: 13,
           CL_QUEUE_CAPABILITY_FILL_IMAGE_INTEL: 14, CL_QUEUE_CAPABILITY_TRANSFER_BUFFER_IMAGE_INTEL: 15,
           CL_QUEUE_CAPABILITY_TRANSFER_IMAGE_BUFFER_INTEL: 16, CL_QUEUE_CAPABILITY_MARKER_INTEL: 24,
           CL_QUEUE_CAPABILITY_BARRIER_INTEL: 25, CL_QUEUE_CAPABILITY_KERNEL_INTEL: 26}
  cl_queue_family_properties_intel:
    fields: [properties: cl_command_queue_properties, capabilities: cl_command_queue_capabilities_intel, count: cl_uint,
             name: name]
  cl_device_scheduling_controls_capabilities_arm:
    base: u64
    open: true
    bits: {CL_DEVICE_SCHEDULING_KERNEL_BATCHING_ARM: 0, CL_DEVICE_SCHEDULING_WORKGROUP_BATCH_SIZE_ARM: 1,
           CL_DEVICE_SCHEDULING_WORKGROUP_BATCH_SIZE_MODIFIER_ARM: 2, CL_DEVICE_SCHEDULING_DEFERRED_FLUSH_ARM: 3,
           CL_DEVICE_SCHEDULING_REGISTER_ALLOCATION_ARM: 4, CL_DEVICE_SCHEDULING_WARP_THROTTLING_ARM: 5,
           CL_DEVICE_SCHEDULING_COMPUTE_UNIT_BATCH_QUEUE_SIZE_ARM: 6, CL_DEVICE_SCHEDULING_COMPUTE_UNIT_LIMIT_ARM: 7}
  cl_device_controlled_termination_capabilities_arm:
    base: u64
    open: true
    bits: {CL_DEVICE_CONTROLLED_TERMINATION_SUCCESS_ARM: 0, CL_DEVICE_CONTROLLED_TERMINATION_FAILURE_ARM: 1,
           CL_DEVICE_CONTROLLED_TERMINATION_QUERY_ARM: 2}
  cl_mem_alloc_flags_img:
    base: u64
    open: true
    bits: {CL_MEM_ALLOC_RELAX_REQUIREMENTS_IMG: 0, CL_MEM_ALLOC_GPU_WRITE_COMBINE_IMG: 1, CL_MEM_ALLOC_GPU_CACHED_IMG: 2,
           CL_MEM_ALLOC_CPU_LOCAL_IMG: 3, CL_MEM_ALLOC_GPU_LOCAL_IMG: 4, CL_MEM_ALLOC_GPU_PRIVATE_IMG: 5}
  cl_device_scheduling_controls_capabilities_img:
    base: u64
    open: true
    bits: {CL_DEVICE_WORK_GROUP_SCHEDULING_ALGORITHM_LINEAR_ORDER_IMG: 0,
           CL_DEVICE_WORK_GROUP_SCHEDULING_ALGORITHM_MORTON_ORDER_IMG: 1,
           CL_DEVICE_WORK_GROUP_SCHEDULING_ALGORITHM_TWOD_MORTON_ORDER_IMG: 2,
           CL_DEVICE_WORK_GROUP_SCHEDULING_ALGORITHM_THREED_MORTON_ORDER_IMG: 3}

# Each section is one test, device_info::values::NAME, and one heading of `clproof info`.
sections:
  - name: platform
    title: Platform
    clause: "OpenCL API, clGetPlatformInfo: the Platform Queries table"
    queries:
      - {name: CL_PLATFORM_NAME, id: 0x0902, type: string, format: &not_blank '\S'}
      - {name: CL_PLATFORM_VENDOR, id: 0x0903, type: string, format: *not_blank}
      - {name: CL_PLATFORM_VERSION, id: 0x0901, type: string,
         format: &version '^OpenCL (1\.[012]|2\.[012]|3\.[01]) '}
      - {name: CL_PLATFORM_NUMERIC_VERSION, id: 0x0906, type: cl_version, when: platform_versioning}
      - {name: CL_PLATFORM_PROFILE, id: 0x0900, type: string, format: &profile '^(FULL|EMBEDDED)_PROFILE$'}
      - {name: CL_PLATFORM_EXTENSIONS, id: 0x0904, type: string, separator: " ", format: &identifier '^[A-Za-z_][A-Za-z0-9_]*$',
         should: [it is unique]}
      - {name: CL_PLATFORM_EXTENSIONS_WITH_VERSION, id: 0x0907, type: "cl_name_version[]", when: platform_versioning,
         format: *identifier, must: [it is unique]}
      - {name: CL_PLATFORM_HOST_TIMER_RESOLUTION, id: 0x0905, type: cl_ulong, unit: ns, when: platform 2.1+,
         must: [if not platform 3.0+ then it >= 1]}
      - {name: CL_PLATFORM_ICD_SUFFIX_KHR, id: 0x0920, type: string, when: platform cl_khr_icd}
      - {name: CL_PLATFORM_UNLOADABLE_KHR, id: 0x0921, type: cl_bool, when: platform cl_khr_icd_unloadable}

  - name: identity
    title: Device
    queries:
      - {name: CL_DEVICE_NAME, id: 0x102B, type: string, format: *not_blank}
      - {name: CL_DEVICE_VENDOR, id: 0x102C, type: string, format: *not_blank}
      # A PCI vendor ID, or one of Khronos's, which count up from 0x10000.
      - {name: CL_DEVICE_VENDOR_ID, id: 0x1001, type: cl_uint, unit: hex, must: [if 3.0+ then it >= 1 and it <= 0x10FFF]}
      - name: CL_DEVICE_TYPE
        id: 0x1000
        type: cl_device_type
        must:
          - it >= 1
          - if 3.0+ then it is a power of two and it lacks CL_DEVICE_TYPE_DEFAULT
      - {name: CL_DEVICE_VERSION, id: 0x102F, type: string, format: *version}
      - {name: CL_DEVICE_NUMERIC_VERSION, id: 0x105E, type: cl_version, when: versioning}
      - {name: CL_DRIVER_VERSION, id: 0x102D, type: string, format: *not_blank}
      - {name: CL_DEVICE_PROFILE, id: 0x102E, type: string, format: *profile}
      - {name: CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED, id: 0x1072, type: string, when: 3.0+}
      # A context has been created on it, which an unavailable device must refuse.
      - {name: CL_DEVICE_AVAILABLE, id: 0x1027, type: cl_bool, must: [it]}
      - {name: CL_DEVICE_PLATFORM, id: 0x1031, type: cl_platform_id, must: [it]}
      - {name: CL_DEVICE_UUID, id: 0x106A, type: uuid, when: uuids}
      - {name: CL_DRIVER_UUID, id: 0x106B, type: uuid, when: uuids}
      - {name: CL_DEVICE_LUID_VALID, id: 0x106C, type: cl_bool, when: uuids}
      - {name: CL_DEVICE_LUID, id: 0x106D, type: luid, when: uuids, varies: not CL_DEVICE_LUID_VALID}
      - {name: CL_DEVICE_NODE_MASK, id: 0x106E, type: cl_uint, unit: hex, when: uuids, varies: not CL_DEVICE_LUID_VALID,
         must: [if CL_DEVICE_LUID_VALID then it is a power of two]}
      - {name: CL_DEVICE_PCI_BUS_INFO_KHR, id: 0x410F, type: cl_device_pci_bus_info_khr, when: cl_khr_pci_bus_info}

  - name: execution
    title: Execution
    queries:
      - {name: CL_DEVICE_MAX_COMPUTE_UNITS, id: 0x1002, type: cl_uint, must: [it >= 1]}
      - {name: CL_DEVICE_MAX_CLOCK_FREQUENCY, id: 0x100C, type: cl_uint, unit: MHz, varies: always}
      - {name: CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS, id: 0x1003, type: cl_uint, min: {always: 3}}
      # OpenCL 3.1 also calls this CL_DEVICE_MAX_WORK_GROUP_SIZES.
      - {name: CL_DEVICE_MAX_WORK_ITEM_SIZES, id: 0x1005, type: "size_t[]", min: {always: 1},
         must: [count it == CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS]}
      - {name: CL_DEVICE_MAX_WORK_GROUP_SIZE, id: 0x1004, type: size_t, must: [it >= 1]}
      - {name: CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, id: 0x1067, type: size_t, when: 3.0+,
         should: [it >= 1 and it <= CL_DEVICE_MAX_WORK_GROUP_SIZE]}
      - {name: CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT, id: 0x1065, type: cl_bool, when: 3.0+}
      - {name: CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT, id: 0x1068, type: cl_bool, when: 3.0+}
      - {name: CL_DEVICE_MAX_NUM_SUB_GROUPS, id: 0x105C, type: cl_uint, when: 2.1+,
         min: {opencl_2: 1, 3.1+: 1, cl_khr_subgroups: 1}}
      - name: CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS
        id: 0x105D
        type: cl_bool
        when: 2.1+
        must: [if cl_khr_subgroups then it, if not CL_DEVICE_MAX_NUM_SUB_GROUPS then not it]
      - {name: CL_DEVICE_MAX_NAMED_BARRIER_COUNT_KHR, id: 0x2035, type: cl_uint, when: cl_khr_subgroup_named_barrier,
         min: {always: 8}}
      - {name: CL_DEVICE_EXECUTION_CAPABILITIES, id: 0x1029, type: cl_device_exec_capabilities,
         must: [if not custom then it has CL_EXEC_KERNEL]}
      - {name: CL_DEVICE_MAX_PARAMETER_SIZE, id: 0x1017, type: size_t, unit: bytes, min: {always: 256, full and 1.1+: 1024}}
      - {name: CL_DEVICE_PRINTF_BUFFER_SIZE, id: 0x1049, type: size_t, unit: bytes, when: 1.2+,
         min: {always: 1024, full: 1048576}}
      - {name: CL_DEVICE_PROFILING_TIMER_RESOLUTION, id: 0x1025, type: size_t, unit: ns, should: [it >= 1]}
      - {name: CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR, id: 0x1076, type: cl_device_kernel_clock_capabilities_khr,
         when: cl_khr_kernel_clock}
      - {name: CL_DEVICE_TERMINATE_CAPABILITY_KHR, id: 0x2031, type: cl_device_terminate_capability_khr,
         when: cl_khr_terminate_context}

  - name: memory
    title: Memory
    queries:
      - {name: CL_DEVICE_ADDRESS_BITS, id: 0x100D, type: cl_uint, must: [it == 32 or it == 64]}
      - {name: CL_DEVICE_ENDIAN_LITTLE, id: 0x1026, type: cl_bool}
      - {name: CL_DEVICE_GLOBAL_MEM_SIZE, id: 0x101F, type: cl_ulong, unit: bytes, min: {always: 1}}
      - name: CL_DEVICE_MAX_MEM_ALLOC_SIZE
        id: 0x1010
        type: cl_ulong
        unit: bytes
        min: {always: 1048576, full: 33554432}
        must:
          - if not custom then it >= 1073741824 or it >= CL_DEVICE_GLOBAL_MEM_SIZE / 4
          - it <= CL_DEVICE_GLOBAL_MEM_SIZE
          - if CL_DEVICE_ADDRESS_BITS == 32 then it <= 4294967296
      # The largest type is long16, or int16 without 64-bit integers.
      - {name: CL_DEVICE_MEM_BASE_ADDR_ALIGN, id: 0x1019, type: cl_uint, unit: bits, min: {1.1+: 512, 1.1+ and int64: 1024},
         must: [if not custom then it is a power of two]}
      - {name: CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE, id: 0x101A, type: cl_uint, unit: bytes, min: {1.1+: 64, 1.1+ and int64: 128}}
      - {name: CL_DEVICE_ERROR_CORRECTION_SUPPORT, id: 0x1024, type: cl_bool}
      - {name: CL_DEVICE_HOST_UNIFIED_MEMORY, id: 0x1035, type: cl_bool, when: 1.1+}
      - {name: CL_DEVICE_GLOBAL_MEM_CACHE_TYPE, id: 0x101C, type: cl_device_mem_cache_type}
      - {name: CL_DEVICE_GLOBAL_MEM_CACHE_SIZE, id: 0x101E, type: cl_ulong, unit: bytes,
         should: [if CL_DEVICE_GLOBAL_MEM_CACHE_TYPE then it >= 1]}
      - {name: CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE, id: 0x101D, type: cl_uint, unit: bytes,
         should: [if CL_DEVICE_GLOBAL_MEM_CACHE_TYPE then it is a power of two]}
      - {name: CL_DEVICE_LOCAL_MEM_TYPE, id: 0x1022, type: cl_device_local_mem_type, must: [if not custom then it lacks CL_NONE]}
      - {name: CL_DEVICE_LOCAL_MEM_SIZE, id: 0x1023, type: cl_ulong, unit: bytes,
         min: {always: 1024, full: 16384, full and 1.1+: 32768}}
      - {name: CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, id: 0x1020, type: cl_ulong, unit: bytes, min: {always: 1024, full: 65536}}
      - {name: CL_DEVICE_MAX_CONSTANT_ARGS, id: 0x1021, type: cl_uint, min: {always: 4, full: 8}}
      - {name: CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE, id: 0x104D, type: size_t, unit: bytes, when: 2.0+,
         min: {opencl_2 or it: 65536}}
      - {name: CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE, id: 0x1054, type: size_t, unit: bytes, when: 2.0+,
         zero_unless: CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE}
      - {name: CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT, id: 0x1069, type: cl_bool, when: 3.0+}
      - {name: CL_DEVICE_PREFERRED_INTEROP_USER_SYNC, id: 0x1048, type: cl_bool, when: 1.2+}

  - name: atomics
    title: Shared virtual memory and atomics
    queries:
      - {name: CL_DEVICE_SVM_CAPABILITIES, id: 0x1053, type: cl_device_svm_capabilities, when: 2.0+,
         must: [if opencl_2 and not custom then it has CL_DEVICE_SVM_COARSE_GRAIN_BUFFER]}
      - {name: CL_PLATFORM_SVM_TYPE_CAPABILITIES_KHR, id: 0x0909, type: "cl_svm_capabilities_khr[]",
         when: platform cl_khr_unified_svm, provisional: always}
      - {name: CL_DEVICE_SVM_TYPE_CAPABILITIES_KHR, id: 0x1077, type: "cl_svm_capabilities_khr[]", when: cl_khr_unified_svm,
         provisional: always}
      - name: CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES
        id: 0x1063
        type: cl_device_atomic_capabilities
        when: 3.0+
        must:
          - if not custom then it has CL_DEVICE_ATOMIC_ORDER_RELAXED and it has CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP
          - if it has CL_DEVICE_ATOMIC_ORDER_SEQ_CST then it has CL_DEVICE_ATOMIC_ORDER_ACQ_REL
          - &scopes_nest if it has CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES then it has CL_DEVICE_ATOMIC_SCOPE_DEVICE
      - name: CL_DEVICE_ATOMIC_FENCE_CAPABILITIES
        id: 0x1064
        type: cl_device_atomic_capabilities
        when: 3.0+
        must:
          - if not custom then it has CL_DEVICE_ATOMIC_ORDER_RELAXED and it has CL_DEVICE_ATOMIC_ORDER_ACQ_REL
            and it has CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP
          - *scopes_nest
      - {name: CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT, id: 0x1058, type: cl_uint, unit: bytes, when: 2.0+,
         should: &alignment [it == 0 or it is a power of two]}
      - {name: CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT, id: 0x1059, type: cl_uint, unit: bytes, when: 2.0+, should: *alignment}
      - {name: CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT, id: 0x105A, type: cl_uint, unit: bytes, when: 2.0+, should: *alignment}
      - {name: CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT, id: 0x4231, type: cl_device_fp_atomic_capabilities_ext,
         when: cl_ext_float_atomics}
      - {name: CL_DEVICE_DOUBLE_FP_ATOMIC_CAPABILITIES_EXT, id: 0x4232, type: cl_device_fp_atomic_capabilities_ext,
         when: cl_ext_float_atomics, should: [if not fp64 then it == 0]}
      - {name: CL_DEVICE_HALF_FP_ATOMIC_CAPABILITIES_EXT, id: 0x4233, type: cl_device_fp_atomic_capabilities_ext,
         when: cl_ext_float_atomics, should: [if not cl_khr_fp16 then it == 0]}

  - name: arithmetic
    title: Arithmetic
    queries:
      - name: CL_DEVICE_SINGLE_FP_CONFIG
        id: 0x101B
        type: cl_device_fp_config
        must:
          - if full and not custom then it has CL_FP_ROUND_TO_NEAREST and it has CL_FP_INF_NAN
          - if embedded and not custom then it has CL_FP_ROUND_TO_NEAREST or it has CL_FP_ROUND_TO_ZERO
      - name: CL_DEVICE_DOUBLE_FP_CONFIG
        id: 0x1032
        type: cl_device_fp_config
        when: 1.2+ or cl_khr_fp64
        must:
          - if fp64 and not custom then it has CL_FP_FMA and it has CL_FP_ROUND_TO_NEAREST and it has CL_FP_INF_NAN
            and it has CL_FP_DENORM
          - if fp64 and not custom and not 2.0+ then it has CL_FP_ROUND_TO_ZERO and it has CL_FP_ROUND_TO_INF
      - {name: CL_DEVICE_HALF_FP_CONFIG, id: 0x1033, type: cl_device_fp_config, when: cl_khr_fp16,
         must: [it has CL_FP_ROUND_TO_ZERO or it has CL_FP_ROUND_TO_NEAREST and it has CL_FP_INF_NAN]}
      - name: CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES
        id: 0x1073
        type: cl_device_integer_dot_product_capabilities
        when: 3.1+ or cl_khr_integer_dot_product
        must:
          - if not custom then it has CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_PACKED
          - if cl_khr_integer_dot_product >= 2.0.0 then it has CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT
      - {name: CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_8BIT, id: 0x1074,
         type: cl_device_integer_dot_product_acceleration_properties, when: 3.1+ or cl_khr_integer_dot_product >= 2.0.0}
      - {name: CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_4x8BIT_PACKED, id: 0x1075,
         type: cl_device_integer_dot_product_acceleration_properties, when: 3.1+ or cl_khr_integer_dot_product >= 2.0.0}

  - name: vector_widths
    title: Vector widths
    queries:
      - {name: CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR, id: 0x1006, type: cl_uint, should: &width [it is a power of two]}
      - {name: CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT, id: 0x1007, type: cl_uint, should: *width}
      - {name: CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT, id: 0x1008, type: cl_uint, should: *width}
      - {name: CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG, id: 0x1009, type: cl_uint,
         should: &long_width [if int64 then it is a power of two]}
      - {name: CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT, id: 0x100A, type: cl_uint, should: *width}
      - {name: CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE, id: 0x100B, type: cl_uint, zero_unless: fp64,
         should: &double_width [if fp64 then it is a power of two]}
      - {name: CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF, id: 0x1034, type: cl_uint, when: 1.1+, zero_unless: cl_khr_fp16,
         should: &half_width [if cl_khr_fp16 then it is a power of two]}
      - {name: CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR, id: 0x1036, type: cl_uint, when: 1.1+, should: *width}
      - {name: CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT, id: 0x1037, type: cl_uint, when: 1.1+, should: *width}
      - {name: CL_DEVICE_NATIVE_VECTOR_WIDTH_INT, id: 0x1038, type: cl_uint, when: 1.1+, should: *width}
      - {name: CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG, id: 0x1039, type: cl_uint, when: 1.1+, should: *long_width}
      - {name: CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT, id: 0x103A, type: cl_uint, when: 1.1+, should: *width}
      - {name: CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE, id: 0x103B, type: cl_uint, when: 1.1+, zero_unless: fp64, should: *double_width}
      - {name: CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF, id: 0x103C, type: cl_uint, when: 1.1+, zero_unless: cl_khr_fp16,
         should: *half_width}

  - name: images
    title: Images
    queries:
      - {name: CL_DEVICE_IMAGE_SUPPORT, id: 0x1016, type: cl_bool}
      - {name: CL_DEVICE_MAX_READ_IMAGE_ARGS, id: 0x100E, type: cl_uint, min: {images: 8, images and full: 128},
         zero_unless: &images images or not 3.0+}
      - {name: CL_DEVICE_MAX_WRITE_IMAGE_ARGS, id: 0x100F, type: cl_uint, zero_unless: *images,
         min: {images: 1, images and full: 8, images and 2.0+: 8, images and full and 2.0+: 64}}
      - {name: CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS, id: 0x104C, type: cl_uint, when: 2.0+, zero_unless: *images,
         min: {images and opencl_2 or images and it: 8, images and full and opencl_2 or images and full and it: 64}}
      - {name: CL_DEVICE_MAX_SAMPLERS, id: 0x1018, type: cl_uint, zero_unless: *images, min: {images: 8, images and full: 16}}
      - {name: CL_DEVICE_IMAGE2D_MAX_WIDTH, id: 0x1011, type: size_t, unit: pixels, zero_unless: *images,
         min: &image2d {images: 2048, images and full: 8192, images and full and 2.0+: 16384}}
      - {name: CL_DEVICE_IMAGE2D_MAX_HEIGHT, id: 0x1012, type: size_t, unit: pixels, zero_unless: *images, min: *image2d}
      - {name: CL_DEVICE_IMAGE3D_MAX_WIDTH, id: 0x1013, type: size_t, unit: pixels, zero_unless: *images,
         min: &image3d {images and full or images and 2.0+: 2048}}
      - {name: CL_DEVICE_IMAGE3D_MAX_HEIGHT, id: 0x1014, type: size_t, unit: pixels, zero_unless: *images, min: *image3d}
      - {name: CL_DEVICE_IMAGE3D_MAX_DEPTH, id: 0x1015, type: size_t, unit: pixels, zero_unless: *images, min: *image3d}
      - {name: CL_DEVICE_IMAGE_MAX_BUFFER_SIZE, id: 0x1040, type: size_t, unit: pixels, when: 1.2+, zero_unless: *images,
         min: {images: 2048, images and full: 65536}}
      - {name: CL_DEVICE_IMAGE_MAX_ARRAY_SIZE, id: 0x1041, type: size_t, when: 1.2+, zero_unless: *images,
         min: {images: 256, images and full: 2048}}
      - name: CL_DEVICE_IMAGE_PITCH_ALIGNMENT
        id: 0x104A
        type: cl_uint
        unit: pixels
        when: 2.0+ or cl_khr_image2d_from_buffer
        zero_unless: &from_buffer cl_khr_image2d_from_buffer or not 3.0+
        must: &image_alignment [if images and opencl_2 or images and cl_khr_image2d_from_buffer then it is a power of two]
      - {name: CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT, id: 0x104B, type: cl_uint, unit: pixels,
         when: 2.0+ or cl_khr_image2d_from_buffer, zero_unless: *from_buffer, must: *image_alignment}

  - name: queues
    title: Queues and pipes
    queries:
      # Before OpenCL 2.0 this was CL_DEVICE_QUEUE_PROPERTIES.
      - name: CL_DEVICE_QUEUE_ON_HOST_PROPERTIES
        id: 0x102A
        type: cl_command_queue_properties
        must:
          - if not custom then it has CL_QUEUE_PROFILING_ENABLE
          - it lacks CL_QUEUE_ON_DEVICE and it lacks CL_QUEUE_ON_DEVICE_DEFAULT
      - {name: CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES, id: 0x1070, type: cl_device_device_enqueue_capabilities, when: 3.0+,
         must: [if it has CL_DEVICE_QUEUE_REPLACEABLE_DEFAULT then it has CL_DEVICE_QUEUE_SUPPORTED]}
      - name: CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES
        id: 0x104E
        type: cl_command_queue_properties
        when: 2.0+
        zero_unless: device_queues
        must:
          - if device_queues and not custom then it has CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE and it has CL_QUEUE_PROFILING_ENABLE
      - {name: CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE, id: 0x104F, type: cl_uint, unit: bytes, when: 2.0+,
         zero_unless: device_queues, min: {device_queues: 16384}, should: [it <= CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE]}
      - {name: CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE, id: 0x1050, type: cl_uint, unit: bytes, when: 2.0+, zero_unless: device_queues,
         min: {device_queues: 65536, device_queues and full: 262144}}
      - {name: CL_DEVICE_MAX_ON_DEVICE_QUEUES, id: 0x1051, type: cl_uint, when: 2.0+, zero_unless: device_queues,
         min: {device_queues: 1}}
      - {name: CL_DEVICE_MAX_ON_DEVICE_EVENTS, id: 0x1052, type: cl_uint, when: 2.0+, zero_unless: device_queues,
         min: {device_queues: 1024}}
      - {name: CL_DEVICE_PIPE_SUPPORT, id: 0x1071, type: cl_bool, when: 3.0+}
      - {name: CL_DEVICE_MAX_PIPE_ARGS, id: 0x1055, type: cl_uint, when: 2.0+, zero_unless: pipes, min: {pipes: 16}}
      - {name: CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS, id: 0x1056, type: cl_uint, when: 2.0+, zero_unless: pipes, min: {pipes: 1}}
      - {name: CL_DEVICE_PIPE_MAX_PACKET_SIZE, id: 0x1057, type: cl_uint, unit: bytes, when: 2.0+, zero_unless: pipes,
         min: {pipes: 1024}}

  # The devices under test come from clGetDeviceIDs, so all are root devices.
  - name: partitioning
    title: Partitioning
    queries:
      - {name: CL_DEVICE_PARTITION_MAX_SUB_DEVICES, id: 0x1043, type: cl_uint, when: 1.2+, must: [it <= CL_DEVICE_MAX_COMPUTE_UNITS],
         should: [if CL_DEVICE_PARTITION_PROPERTIES then it >= 2]}
      - {name: CL_DEVICE_PARTITION_PROPERTIES, id: 0x1044, type: "cl_device_partition_property[]", when: 1.2+,
         must: [count it >= 1]}
      - {name: CL_DEVICE_PARTITION_AFFINITY_DOMAIN, id: 0x1045, type: cl_device_affinity_domain, when: 1.2+,
         must: [it iff CL_DEVICE_PARTITION_PROPERTIES has CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN]}
      - {name: CL_DEVICE_PARTITION_TYPE, id: 0x1046, type: "cl_device_partition_property[]", when: 1.2+, must: [not it]}
      - {name: CL_DEVICE_PARENT_DEVICE, id: 0x1042, type: cl_device_id, when: 1.2+, must: [not it]}
      - {name: CL_DEVICE_REFERENCE_COUNT, id: 0x1047, type: cl_uint, when: 1.2+, must: [it == 1]}
      - {name: CL_DEVICE_PARTITION_TYPES_EXT, id: 0x4055, type: "cl_device_partition_property_ext[]", when: cl_ext_device_fission}
      - {name: CL_DEVICE_AFFINITY_DOMAINS_EXT, id: 0x4056, type: "cl_device_partition_property_ext[]", when: cl_ext_device_fission}
      - {name: CL_DEVICE_PARTITION_STYLE_EXT, id: 0x4058, type: "cl_device_partition_property_ext[]", when: cl_ext_device_fission}
      - {name: CL_DEVICE_PARENT_DEVICE_EXT, id: 0x4054, type: cl_device_id, when: cl_ext_device_fission}
      - {name: CL_DEVICE_REFERENCE_COUNT_EXT, id: 0x4057, type: cl_uint, when: cl_ext_device_fission}

  - name: languages
    title: Compiler and languages
    queries:
      - {name: CL_DEVICE_COMPILER_AVAILABLE, id: 0x1028, type: cl_bool, must: [if full and not custom then it]}
      - {name: CL_DEVICE_LINKER_AVAILABLE, id: 0x103E, type: cl_bool, when: 1.2+,
         must: [if full and not custom or CL_DEVICE_COMPILER_AVAILABLE then it]}
      - name: CL_DEVICE_OPENCL_C_VERSION
        id: 0x103D
        type: string
        when: 1.1+
        format: '^$|^OpenCL C (1\.[012]|2\.0|3\.[01]) '
        must:
          - if compiler then it and it >= 1.1
          - if compiler and 1.2+ then it >= 1.2
          - if compiler and opencl_2 then it >= 2.0
      - {name: CL_DEVICE_OPENCL_C_NUMERIC_VERSION_KHR, id: 0x105F, type: cl_version, when: cl_khr_extended_versioning}
      - name: CL_DEVICE_OPENCL_C_ALL_VERSIONS
        id: 0x1066
        type: cl_name_version[]
        when: 3.0+
        versioned_names: true
        format: '^OpenCL C_(1\.[012]|2\.0|3\.[01])$'
        must:
          - if compiler then it has 1.0 and it has 1.1 and it has 1.2 and it has 3.0
          - if compiler and 3.1+ then it has 3.1
        should: [it is unique]
      # Only the features of the core language have a version that the specification fixes.
      - {name: CL_DEVICE_OPENCL_C_FEATURES, id: 0x106F, type: "cl_name_version[]", when: 3.0+, format: *identifier,
         compares: '^__opencl_c_(3d_|atomic_(order|scope)|device_enqueue|fp64|generic_|images|int64|pipes|program_|read_|subgroups|work_)',
         must: [it >= 3.0], should: [it is unique]}
      - {name: CL_DEVICE_CXX_FOR_OPENCL_NUMERIC_VERSION_EXT, id: 0x4230, type: cl_version, when: cl_ext_cxx_for_opencl,
         must: [it >= 1.0]}
      - name: CL_DEVICE_IL_VERSION
        id: 0x105B
        type: string
        separator: " "
        when: 2.1+ or cl_khr_il_program
        format: &il '^\S+_[0-9]+\.[0-9]+$'
        must:
          - if compiler and 2.1+ and not 3.0+ or compiler and 3.1+ or cl_khr_il_program then it has SPIR-V_1.0
          - if compiler and 2.2+ and not 3.0+ or compiler and 3.1+ then it has SPIR-V_1.1 and it has SPIR-V_1.2
          - if compiler and 3.1+ then it has SPIR-V_1.3 and it has SPIR-V_1.4
      - {name: CL_DEVICE_ILS_WITH_VERSION, id: 0x1061, type: "cl_name_version[]", when: versioning, versioned_names: true,
         format: *il, must: [it is unique]}
      - {name: CL_DEVICE_SPIRV_EXTENDED_INSTRUCTION_SETS, id: 0x12B9, type: string_pointers, when: 3.1+ or cl_khr_spirv_queries,
         format: *not_blank}
      - {name: CL_DEVICE_SPIRV_EXTENSIONS, id: 0x12BA, type: string_pointers, when: 3.1+ or cl_khr_spirv_queries, format: *not_blank}
      - {name: CL_DEVICE_SPIRV_CAPABILITIES, id: 0x12BB, type: "cl_uint[]", when: 3.1+ or cl_khr_spirv_queries}
      - {name: CL_DEVICE_SPIR_VERSIONS, id: 0x40E0, type: string, separator: " ", when: cl_khr_spir, format: '^[0-9]+\.[0-9]+$',
         should: [it]}
      - {name: CL_DEVICE_BUILT_IN_KERNELS, id: 0x103F, type: string, separator: ";", when: 1.2+, format: &kernel '^[^\s,;]+$'}
      - {name: CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION, id: 0x1062, type: "cl_name_version[]", when: versioning, format: *kernel,
         must: [it is unique]}

  - name: extensions
    title: Extensions
    queries:
      - {name: CL_DEVICE_EXTENSIONS, id: 0x1030, type: string, separator: " ", format: *identifier, should: [it is unique]}
      - {name: CL_DEVICE_EXTENSIONS_WITH_VERSION, id: 0x1060, type: "cl_name_version[]", when: versioning, format: *identifier,
         must: [it is unique]}

  - name: command_buffers
    title: Command buffers
    clause: "cl_khr_command_buffer and the extensions that build on it: their platform and device queries"
    queries:
      - {name: CL_PLATFORM_COMMAND_BUFFER_CAPABILITIES_KHR, id: 0x0908, type: cl_platform_command_buffer_capabilities_khr,
         when: platform cl_khr_command_buffer_multi_device,
         must: [if it has CL_COMMAND_BUFFER_PLATFORM_AUTOMATIC_REMAP_KHR then it has CL_COMMAND_BUFFER_PLATFORM_REMAP_QUEUES_KHR]}
      - {name: CL_DEVICE_COMMAND_BUFFER_CAPABILITIES_KHR, id: 0x12A9, type: cl_device_command_buffer_capabilities_khr,
         when: cl_khr_command_buffer}
      - {name: CL_DEVICE_COMMAND_BUFFER_REQUIRED_QUEUE_PROPERTIES_KHR, id: 0x12AA, type: cl_command_queue_properties,
         when: cl_khr_command_buffer, must: [it within CL_DEVICE_COMMAND_BUFFER_SUPPORTED_QUEUE_PROPERTIES_KHR]}
      - {name: CL_DEVICE_COMMAND_BUFFER_SUPPORTED_QUEUE_PROPERTIES_KHR, id: 0x129A, type: cl_command_queue_properties,
         when: cl_khr_command_buffer >= 0.9.6, must: [it has CL_QUEUE_PROFILING_ENABLE]}
      - {name: CL_DEVICE_COMMAND_BUFFER_NUM_SYNC_DEVICES_KHR, id: 0x12AB, type: cl_uint, when: cl_khr_command_buffer_multi_device}
      - {name: CL_DEVICE_COMMAND_BUFFER_SYNC_DEVICES_KHR, id: 0x12AC, type: "cl_device_id[]",
         when: cl_khr_command_buffer_multi_device, must: [count it == CL_DEVICE_COMMAND_BUFFER_NUM_SYNC_DEVICES_KHR]}
      - {name: CL_DEVICE_MUTABLE_DISPATCH_CAPABILITIES_KHR, id: 0x12B0, type: cl_mutable_dispatch_fields_khr,
         when: cl_khr_command_buffer_mutable_dispatch}

  - name: external_objects
    title: Semaphores and external memory
    clause: "cl_khr_semaphore, cl_khr_external_semaphore and cl_khr_external_memory: their platform and device queries"
    queries:
      - {name: CL_PLATFORM_SEMAPHORE_TYPES_KHR, id: 0x2036, type: "cl_semaphore_type_khr[]", when: platform cl_khr_semaphore,
         provisional: not cl_khr_semaphore >= 1.0.0, must: [it within CL_DEVICE_SEMAPHORE_TYPES_KHR]}
      - {name: CL_DEVICE_SEMAPHORE_TYPES_KHR, id: 0x204C, type: "cl_semaphore_type_khr[]", when: cl_khr_semaphore,
         provisional: not cl_khr_semaphore >= 1.0.0, must: [if it then it has CL_SEMAPHORE_TYPE_BINARY_KHR]}
      - {name: CL_PLATFORM_SEMAPHORE_IMPORT_HANDLE_TYPES_KHR, id: 0x2037, type: "cl_external_semaphore_handle_type_khr[]",
         when: platform cl_khr_external_semaphore, provisional: &semaphore_draft not cl_khr_external_semaphore >= 1.0.0,
         must: [it within CL_DEVICE_SEMAPHORE_IMPORT_HANDLE_TYPES_KHR]}
      - {name: CL_PLATFORM_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR, id: 0x2038, type: "cl_external_semaphore_handle_type_khr[]",
         when: platform cl_khr_external_semaphore, provisional: *semaphore_draft,
         must: [it within CL_DEVICE_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR]}
      - {name: CL_DEVICE_SEMAPHORE_IMPORT_HANDLE_TYPES_KHR, id: 0x204D, type: "cl_external_semaphore_handle_type_khr[]",
         when: cl_khr_external_semaphore, provisional: *semaphore_draft, must: [it or CL_DEVICE_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR]}
      - {name: CL_DEVICE_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR, id: 0x204E, type: "cl_external_semaphore_handle_type_khr[]",
         when: cl_khr_external_semaphore, provisional: *semaphore_draft}
      - {name: CL_PLATFORM_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR, id: 0x2044, type: "cl_external_memory_handle_type_khr[]",
         when: platform cl_khr_external_memory, provisional: &memory_draft not cl_khr_external_memory >= 1.0.0,
         must: [it within CL_DEVICE_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR]}
      - {name: CL_DEVICE_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR, id: 0x204F, type: "cl_external_memory_handle_type_khr[]",
         when: cl_khr_external_memory, provisional: *memory_draft}
      - {name: CL_DEVICE_EXTERNAL_MEMORY_IMPORT_ASSUME_LINEAR_IMAGES_HANDLE_TYPES_KHR, id: 0x2052,
         type: "cl_external_memory_handle_type_khr[]", when: cl_khr_external_memory >= 0.9.3, provisional: *memory_draft,
         must: [it within CL_DEVICE_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR]}

  # The extension sets no bounds. These are wide enough for every CUDA architecture.
  - name: nv_attributes
    title: NVIDIA attributes
    clause: "cl_nv_device_attribute_query: four cl_uint and three cl_bool attributes, with values that a CUDA device can have"
    queries:
      - {name: CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV, id: 0x4000, type: cl_uint, when: &nv cl_nv_device_attribute_query,
         metric: compute_capability_major, must: [it >= 1 and it <= 31]}
      - {name: CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV, id: 0x4001, type: cl_uint, when: *nv, metric: compute_capability_minor,
         must: [it <= 9]}
      - {name: CL_DEVICE_REGISTERS_PER_BLOCK_NV, id: 0x4002, type: cl_uint, when: *nv, metric: registers_per_block,
         must: [it >= 8192 and it <= 1048576 and it is a power of two]}
      - {name: CL_DEVICE_WARP_SIZE_NV, id: 0x4003, type: cl_uint, when: *nv, metric: warp_size, must: [it == 32]}
      - {name: CL_DEVICE_GPU_OVERLAP_NV, id: 0x4004, type: cl_bool, when: *nv, metric: gpu_overlap}
      - {name: CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV, id: 0x4005, type: cl_bool, when: *nv, metric: kernel_exec_timeout}
      - {name: CL_DEVICE_INTEGRATED_MEMORY_NV, id: 0x4006, type: cl_bool, when: *nv, metric: integrated_memory}

  - name: vendor_extensions
    title: Arm, Imagination and Intel extensions
    clause: "The specification of the vendor extension that adds the query"
    queries:
      - {name: CL_DEVICE_SVM_CAPABILITIES_ARM, id: 0x40B6, type: cl_device_svm_capabilities, when: cl_arm_shared_virtual_memory}
      - {name: CL_DEVICE_SCHEDULING_CONTROLS_CAPABILITIES_ARM, id: 0x41E4, type: cl_device_scheduling_controls_capabilities_arm,
         when: cl_arm_scheduling_controls}
      - {name: CL_DEVICE_SUPPORTED_REGISTER_ALLOCATIONS_ARM, id: 0x41EB, type: "cl_int[]",
         when: CL_DEVICE_SCHEDULING_CONTROLS_CAPABILITIES_ARM has CL_DEVICE_SCHEDULING_REGISTER_ALLOCATION_ARM}
      - {name: CL_DEVICE_MAX_WARP_COUNT_ARM, id: 0x41EA, type: cl_uint,
         when: CL_DEVICE_SCHEDULING_CONTROLS_CAPABILITIES_ARM has CL_DEVICE_SCHEDULING_WARP_THROTTLING_ARM}
      - {name: CL_DEVICE_CONTROLLED_TERMINATION_CAPABILITIES_ARM, id: 0x41EE, type: cl_device_controlled_termination_capabilities_arm,
         when: cl_arm_controlled_kernel_termination}
      - {name: CL_DEVICE_MEMORY_CAPABILITIES_IMG, id: 0x40D8, type: cl_mem_alloc_flags_img, when: cl_img_mem_properties}
      - {name: CL_DEVICE_SCHEDULING_CONTROLS_CAPABILITIES_IMG, id: 0x4222, type: cl_device_scheduling_controls_capabilities_img,
         when: cl_img_scheduling_controls, provisional: always}
      - {name: CL_DEVICE_WORKGROUP_PROTECTION_SVM_CAPABILITIES_IMG, id: 0x40DA, type: cl_device_svm_capabilities,
         when: cl_img_workgroup_protection and 2.0+}
      - {name: CL_DEVICE_WORKGROUP_PROTECTION_DEVICE_ENQUEUE_CAPABILITIES_IMG, id: 0x40DB,
         type: cl_device_device_enqueue_capabilities, when: cl_img_workgroup_protection}
      - {name: CL_DEVICE_SAFETY_MEM_SIZE_IMG, id: 0x40DC, type: cl_ulong, unit: bytes, when: cl_img_workgroup_protection}
      - {name: CL_DEVICE_IP_VERSION_INTEL, id: 0x4250, type: cl_version, when: &intel cl_intel_device_attribute_query}
      - {name: CL_DEVICE_ID_INTEL, id: 0x4251, type: cl_uint, unit: hex, when: *intel}
      - {name: CL_DEVICE_NUM_SLICES_INTEL, id: 0x4252, type: cl_uint, when: *intel}
      - {name: CL_DEVICE_NUM_SUB_SLICES_PER_SLICE_INTEL, id: 0x4253, type: cl_uint, when: *intel}
      - {name: CL_DEVICE_NUM_EUS_PER_SUB_SLICE_INTEL, id: 0x4254, type: cl_uint, when: *intel}
      - {name: CL_DEVICE_NUM_THREADS_PER_EU_INTEL, id: 0x4255, type: cl_uint, when: *intel}
      - {name: CL_DEVICE_FEATURE_CAPABILITIES_INTEL, id: 0x4256, type: cl_device_feature_capabilities_intel, when: *intel}
      - {name: CL_DEVICE_SUB_GROUP_SIZES_INTEL, id: 0x4108, type: "size_t[]", when: cl_intel_required_subgroup_size,
         must: [it >= 1]}
      - {name: CL_DEVICE_QUEUE_FAMILY_PROPERTIES_INTEL, id: 0x418B, type: "cl_queue_family_properties_intel[]",
         when: cl_intel_command_queue_families}
      - {name: CL_DEVICE_PLANAR_YUV_MAX_WIDTH_INTEL, id: 0x417E, type: size_t, unit: pixels, when: cl_intel_planar_yuv}
      - {name: CL_DEVICE_PLANAR_YUV_MAX_HEIGHT_INTEL, id: 0x417F, type: size_t, unit: pixels, when: cl_intel_planar_yuv}
      - {name: CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL, id: 0x4190, type: &usm cl_device_unified_shared_memory_capabilities_intel,
         when: cl_intel_unified_shared_memory}
      - {name: CL_DEVICE_DEVICE_MEM_CAPABILITIES_INTEL, id: 0x4191, type: *usm, when: cl_intel_unified_shared_memory}
      - {name: CL_DEVICE_SINGLE_DEVICE_SHARED_MEM_CAPABILITIES_INTEL, id: 0x4192, type: *usm, when: cl_intel_unified_shared_memory}
      - {name: CL_DEVICE_CROSS_DEVICE_SHARED_MEM_CAPABILITIES_INTEL, id: 0x4193, type: *usm, when: cl_intel_unified_shared_memory}
      - {name: CL_DEVICE_SHARED_SYSTEM_MEM_CAPABILITIES_INTEL, id: 0x4194, type: *usm, when: cl_intel_unified_shared_memory}

# Each group is one test, device_info::agreement::NAME.
agreements:
  - name: versions
    clause: "OpenCL API, Platform and Device Queries tables: a numeric version matches its string, and the OpenCL C version is listed"
    must:
      - CL_PLATFORM_NUMERIC_VERSION == CL_PLATFORM_VERSION
      - CL_DEVICE_NUMERIC_VERSION == CL_DEVICE_VERSION
      - if compiler then CL_DEVICE_OPENCL_C_NUMERIC_VERSION_KHR == CL_DEVICE_OPENCL_C_VERSION
      - if opencl_c_3 then CL_DEVICE_OPENCL_C_ALL_VERSIONS has CL_DEVICE_OPENCL_C_VERSION
      # Only a device with all that OpenCL C 2.0 demands may name a version past 1.2.
      - if opencl_c_3 and CL_DEVICE_OPENCL_C_VERSION >= 2.0 then CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT and pipes and device_queues
        and CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE and CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT
    should:
      - CL_DEVICE_VERSION <= CL_PLATFORM_VERSION

  - name: profiles
    clause: "OpenCL API, CL_PLATFORM_PROFILE and OpenCL Embedded Profile"
    must:
      - if CL_PLATFORM_PROFILE has EMBEDDED_PROFILE then embedded
      - if embedded and 1.2+ and CL_DEVICE_DOUBLE_FP_CONFIG then cles_khr_int64

  - name: lists_with_versions
    clause: "OpenCL API, Platform and Device Queries tables: a list with versions matches the list without"
    must:
      - CL_PLATFORM_EXTENSIONS within CL_PLATFORM_EXTENSIONS_WITH_VERSION
      - CL_PLATFORM_EXTENSIONS_WITH_VERSION within CL_PLATFORM_EXTENSIONS
      - CL_DEVICE_EXTENSIONS within CL_DEVICE_EXTENSIONS_WITH_VERSION
      - CL_DEVICE_EXTENSIONS_WITH_VERSION within CL_DEVICE_EXTENSIONS
      - CL_DEVICE_IL_VERSION within CL_DEVICE_ILS_WITH_VERSION
      - CL_DEVICE_ILS_WITH_VERSION within CL_DEVICE_IL_VERSION
      - CL_DEVICE_BUILT_IN_KERNELS within CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION
      - CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION within CL_DEVICE_BUILT_IN_KERNELS

  - name: required_extensions
    clause: "OpenCL API, Required OpenCL Extensions"
    must:
      - if 1.1+ and not custom then cl_khr_byte_addressable_store
      # The embedded profile of OpenCL 1.x left atomics optional.
      - if 1.1+ and full and not custom or 2.0+ and not custom then cl_khr_global_int32_base_atomics
        and cl_khr_global_int32_extended_atomics and cl_khr_local_int32_base_atomics and cl_khr_local_int32_extended_atomics
      - if 1.2+ then cl_khr_fp64 iff CL_DEVICE_DOUBLE_FP_CONFIG
      - if opencl_2 and images and not custom then cl_khr_3d_image_writes and cl_khr_depth_images and cl_khr_image2d_from_buffer
      - if 3.0+ and not images then not cl_khr_3d_image_writes and not cl_khr_depth_images and not cl_khr_image2d_from_buffer
      - if 3.1+ and not custom then cl_khr_device_uuid and cl_khr_extended_bit_ops and cl_khr_integer_dot_product
        and cl_khr_spirv_queries and cl_khr_suggested_local_work_size
      - if 3.1+ and not custom then cl_khr_subgroup_extended_types and cl_khr_subgroup_rotate and cl_khr_subgroup_shuffle
        and cl_khr_subgroup_shuffle_relative

  - name: extension_dependencies
    clause: "OpenCL API, each extension's Extension and Version Dependencies"
    must:
      - if cl_khr_gl_event or cl_khr_gl_depth_images then cl_khr_gl_sharing
      - if cl_khr_gl_msaa_sharing then cl_khr_gl_depth_images
      - if cl_khr_mipmap_image_writes then cl_khr_mipmap_image
      - if cl_khr_command_buffer or cl_khr_semaphore or cl_ext_immutable_memory_objects or cl_ext_image_raw10_raw12
        or cl_ext_image_unorm_int_2_101010 or cl_ext_image_unsigned_10x6_12x4_14x2 then 1.2+
      - if cl_khr_command_buffer_mutable_dispatch or cl_khr_command_buffer_multi_device then cl_khr_command_buffer
      - if cl_khr_external_semaphore then cl_khr_semaphore
      - if cl_khr_external_semaphore_opaque_fd or cl_khr_external_semaphore_sync_fd or cl_khr_external_semaphore_win32
        or cl_khr_external_semaphore_dx_fence then cl_khr_external_semaphore
      - if cl_khr_external_memory_dma_buf or cl_khr_external_memory_opaque_fd or cl_khr_external_memory_win32
        or cl_khr_external_memory_android_hardware_buffer then cl_khr_external_memory
      - if cl_khr_external_memory or cl_ext_buffer_device_address or cl_ext_image_requirements_info then 3.0+
      - if cl_ext_image_from_buffer then cl_ext_image_requirements_info
      - if cl_ext_float_atomics then 2.0+
      - if cl_ext_cxx_for_opencl then 2.0+ and versioning

  - name: optional_features
    clause: "OpenCL API, Device Queries table and OpenCL 3.0 Backwards Compatibility: what an optional feature depends on"
    must:
      - if CL_DEVICE_PIPE_SUPPORT then CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT
      - if 3.0+ and device_queues then CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT and CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE
      - if opencl_c_3 and __opencl_c_3d_image_writes or opencl_c_3 and __opencl_c_read_write_images then __opencl_c_images
      - if opencl_c_3 and full or opencl_c_3 and CL_DEVICE_ADDRESS_BITS == 64 then __opencl_c_int64
    should:
      - if CL_DEVICE_SVM_CAPABILITIES then CL_DEVICE_SVM_CAPABILITIES has CL_DEVICE_SVM_COARSE_GRAIN_BUFFER
      - if CL_DEVICE_SVM_CAPABILITIES has CL_DEVICE_SVM_ATOMICS then CL_DEVICE_SVM_CAPABILITIES has CL_DEVICE_SVM_FINE_GRAIN_BUFFER
        or CL_DEVICE_SVM_CAPABILITIES has CL_DEVICE_SVM_FINE_GRAIN_SYSTEM

  - name: opencl_c_features
    clause: "OpenCL API, OpenCL 3.0 Backwards Compatibility: CL_DEVICE_OPENCL_C_FEATURES names the features that the other queries report"
    when: opencl_c_3
    must:
      - __opencl_c_images iff images
      - __opencl_c_3d_image_writes iff cl_khr_3d_image_writes
      - __opencl_c_read_write_images iff CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS
      - __opencl_c_fp64 iff CL_DEVICE_DOUBLE_FP_CONFIG
      - __opencl_c_int64 iff int64
      - __opencl_c_pipes iff CL_DEVICE_PIPE_SUPPORT
      - __opencl_c_device_enqueue iff CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES
      - __opencl_c_generic_address_space iff CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT
      - __opencl_c_program_scope_global_variables iff CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE
      - __opencl_c_subgroups iff CL_DEVICE_MAX_NUM_SUB_GROUPS
      - __opencl_c_work_group_collective_functions iff CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT
      - __opencl_c_atomic_order_acq_rel iff CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES has CL_DEVICE_ATOMIC_ORDER_ACQ_REL
      - __opencl_c_atomic_order_seq_cst iff CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES has CL_DEVICE_ATOMIC_ORDER_SEQ_CST
      - __opencl_c_atomic_scope_device iff CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES has CL_DEVICE_ATOMIC_SCOPE_DEVICE
      - __opencl_c_atomic_scope_all_devices iff CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES has CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES
      - if CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES has CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_PACKED
        then __opencl_c_integer_dot_product_input_4x8bit_packed
      - if CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES has CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT
        then __opencl_c_integer_dot_product_input_4x8bit
      - if CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR has CL_DEVICE_KERNEL_CLOCK_SCOPE_DEVICE_KHR then __opencl_c_kernel_clock_scope_device
      - if CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR has CL_DEVICE_KERNEL_CLOCK_SCOPE_WORK_GROUP_KHR
        then __opencl_c_kernel_clock_scope_work_group
      - if CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR has CL_DEVICE_KERNEL_CLOCK_SCOPE_SUB_GROUP_KHR
        then __opencl_c_kernel_clock_scope_sub_group
