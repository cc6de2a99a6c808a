# For tests.rs: devices with the least that their version and profile allow. Each starts from the
# one that it is `like`. An answer that is not given is zero or empty. Every number under
# `minimums` must be accepted, and one less must not.

- name: embedded 1.0
  answers:
    CL_PLATFORM_NAME: a
    CL_PLATFORM_VENDOR: a
    CL_PLATFORM_VERSION: "OpenCL 1.2 "
    CL_PLATFORM_PROFILE: FULL_PROFILE
    CL_DEVICE_NAME: a
    CL_DEVICE_VENDOR: a
    CL_DRIVER_VERSION: a
    CL_DEVICE_TYPE: 4
    CL_DEVICE_AVAILABLE: 1
    CL_DEVICE_VERSION: "OpenCL 1.0 "
    CL_DEVICE_PROFILE: EMBEDDED_PROFILE
    CL_DEVICE_PLATFORM: 4096
    CL_DEVICE_MAX_WORK_ITEM_SIZES: [1, 1, 1]
    CL_DEVICE_EXECUTION_CAPABILITIES: 1
    CL_DEVICE_ADDRESS_BITS: 32
    CL_DEVICE_GLOBAL_MEM_SIZE: 1048576
    CL_DEVICE_MEM_BASE_ADDR_ALIGN: 512
    CL_DEVICE_LOCAL_MEM_TYPE: 2
    CL_DEVICE_SINGLE_FP_CONFIG: 8
    CL_DEVICE_QUEUE_ON_HOST_PROPERTIES: 2
  minimums:
    CL_DEVICE_MAX_COMPUTE_UNITS: 1
    CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS: 3
    CL_DEVICE_MAX_WORK_GROUP_SIZE: 1
    CL_DEVICE_MAX_PARAMETER_SIZE: 256
    CL_DEVICE_MAX_MEM_ALLOC_SIZE: 1048576
    CL_DEVICE_LOCAL_MEM_SIZE: 1024
    CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE: 1024
    CL_DEVICE_MAX_CONSTANT_ARGS: 4

- name: embedded 1.2
  like: embedded 1.0
  answers:
    CL_DEVICE_VERSION: "OpenCL 1.2 "
    CL_DEVICE_EXTENSIONS: cl_khr_byte_addressable_store
    CL_DEVICE_PARTITION_PROPERTIES: [0]
  minimums:
    CL_DEVICE_MEM_BASE_ADDR_ALIGN: 512
    CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE: 64
    CL_DEVICE_PRINTF_BUFFER_SIZE: 1024
    CL_DEVICE_REFERENCE_COUNT: 1

- name: full 1.0
  like: embedded 1.0
  answers:
    CL_DEVICE_PROFILE: FULL_PROFILE
    CL_DEVICE_GLOBAL_MEM_SIZE: 0x200000000
    CL_DEVICE_SINGLE_FP_CONFIG: 6
  minimums:
    CL_DEVICE_COMPILER_AVAILABLE: 1
    CL_DEVICE_MAX_MEM_ALLOC_SIZE: 0x40000000
    CL_DEVICE_LOCAL_MEM_SIZE: 16384
    CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE: 65536
    CL_DEVICE_MAX_CONSTANT_ARGS: 8

- name: full 1.2
  like: full 1.0
  answers:
    CL_DEVICE_VERSION: "OpenCL 1.2 "
    CL_DEVICE_OPENCL_C_VERSION: "OpenCL C 1.2 "
    CL_DEVICE_EXTENSIONS: cl_khr_byte_addressable_store cl_khr_global_int32_base_atomics cl_khr_global_int32_extended_atomics
      cl_khr_local_int32_base_atomics cl_khr_local_int32_extended_atomics
    CL_DEVICE_GLOBAL_MEM_SIZE: 0x20000000
    CL_DEVICE_PARTITION_PROPERTIES: [0]
  minimums:
    CL_DEVICE_LINKER_AVAILABLE: 1
    CL_DEVICE_MAX_MEM_ALLOC_SIZE: 0x8000000
    CL_DEVICE_MAX_PARAMETER_SIZE: 1024
    CL_DEVICE_LOCAL_MEM_SIZE: 32768
    CL_DEVICE_MEM_BASE_ADDR_ALIGN: 1024
    CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE: 128
    CL_DEVICE_PRINTF_BUFFER_SIZE: 1048576
    CL_DEVICE_REFERENCE_COUNT: 1

- name: full 1.2 with images
  like: full 1.2
  answers:
    CL_DEVICE_IMAGE_SUPPORT: 1
  minimums:
    CL_DEVICE_MAX_READ_IMAGE_ARGS: 128
    CL_DEVICE_MAX_WRITE_IMAGE_ARGS: 8
    CL_DEVICE_MAX_SAMPLERS: 16
    CL_DEVICE_IMAGE2D_MAX_WIDTH: 8192
    CL_DEVICE_IMAGE2D_MAX_HEIGHT: 8192
    CL_DEVICE_IMAGE3D_MAX_WIDTH: 2048
    CL_DEVICE_IMAGE3D_MAX_HEIGHT: 2048
    CL_DEVICE_IMAGE3D_MAX_DEPTH: 2048
    CL_DEVICE_IMAGE_MAX_BUFFER_SIZE: 65536
    CL_DEVICE_IMAGE_MAX_ARRAY_SIZE: 2048

- name: full 2.0 with images
  like: full 1.2 with images
  answers:
    CL_DEVICE_VERSION: "OpenCL 2.0 "
    CL_DEVICE_OPENCL_C_VERSION: "OpenCL C 2.0 "
    CL_DEVICE_EXTENSIONS: cl_khr_byte_addressable_store cl_khr_global_int32_base_atomics cl_khr_global_int32_extended_atomics
      cl_khr_local_int32_base_atomics cl_khr_local_int32_extended_atomics cl_khr_3d_image_writes cl_khr_depth_images
      cl_khr_image2d_from_buffer
  minimums:
    CL_DEVICE_MAX_WRITE_IMAGE_ARGS: 64
    CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS: 64
    CL_DEVICE_IMAGE2D_MAX_WIDTH: 16384
    CL_DEVICE_IMAGE2D_MAX_HEIGHT: 16384
    CL_DEVICE_IMAGE_PITCH_ALIGNMENT: 1
    CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT: 1
    CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE: 65536
    CL_DEVICE_SVM_CAPABILITIES: 1
    CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES: 3
    CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE: 16384
    CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE: 262144
    CL_DEVICE_MAX_ON_DEVICE_QUEUES: 1
    CL_DEVICE_MAX_ON_DEVICE_EVENTS: 1024
    CL_DEVICE_MAX_PIPE_ARGS: 16
    CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS: 1
    CL_DEVICE_PIPE_MAX_PACKET_SIZE: 1024

- name: full 3.0
  like: full 1.2
  answers:
    CL_DEVICE_VERSION: "OpenCL 3.0 "
    CL_DEVICE_NUMERIC_VERSION: 0xC00007
    CL_DEVICE_VENDOR_ID: 0x10DE
    CL_DEVICE_EXTENSIONS_WITH_VERSION: [cl_khr_byte_addressable_store 1.0, cl_khr_global_int32_base_atomics 1.0,
      cl_khr_global_int32_extended_atomics 1.0, cl_khr_local_int32_base_atomics 1.0, cl_khr_local_int32_extended_atomics 1.0]
    CL_DEVICE_OPENCL_C_ALL_VERSIONS: [OpenCL C 1.0, OpenCL C 1.1, OpenCL C 1.2, OpenCL C 3.0]
    CL_DEVICE_OPENCL_C_FEATURES: [__opencl_c_int64 3.0]
  minimums:
    CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES: 17
    CL_DEVICE_ATOMIC_FENCE_CAPABILITIES: 19

- name: NVIDIA 1.2
  like: full 1.2
  answers:
    CL_DEVICE_EXTENSIONS: cl_khr_byte_addressable_store cl_khr_global_int32_base_atomics cl_khr_global_int32_extended_atomics
      cl_khr_local_int32_base_atomics cl_khr_local_int32_extended_atomics cl_nv_device_attribute_query
  minimums:
    CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV: 1
    CL_DEVICE_REGISTERS_PER_BLOCK_NV: 8192
    CL_DEVICE_WARP_SIZE_NV: 32
