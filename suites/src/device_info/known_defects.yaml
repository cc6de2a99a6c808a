# Each was confirmed with clinfo or a short C program. A message is as narrow as the defect, so that
# another fault in the same query is still reported.
version: 1
expectations:
  - driver: Portable Computing Language
    versions: &pocl { from: "3.1", to: "7.1" }
    tests: [device_info::values::queues]
    message: "^CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES: expected a size of 8 bytes, got 4 bytes$"
    reason: CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES has 4 bytes
    clause: "OpenCL API, Device Queries table: cl_device_device_enqueue_capabilities is a cl_bitfield, of 8 bytes"

  - driver: Portable Computing Language
    versions: *pocl
    tests: [device_info::compiler::default_language]
    message: '^no -cl-std, __OPENCL_C_VERSION__: expected 120, got the value "300"$'
    reason: without -cl-std, programs are compiled as OpenCL C 3.0
    clause: "OpenCL API, Options Controlling the OpenCL C Version: the default is the highest OpenCL C 1.x"

  - driver: Portable Computing Language
    versions: *pocl
    tests: [device_info::compiler::newest_language]
    message: ", cl_khr_depth_images: expected no such macro"
    reason: the compiler defines cl_khr_depth_images, which the device does not report
    clause: &extension_macros "OpenCL C, Preprocessor Directives for Optional Extensions: an extension's macro is defined if and only if it is supported"

  - driver: Portable Computing Language
    versions: *pocl
    tests: [device_info::agreement::platform_extensions]
    message: &platform_list "got a list without .*cl_khr_byte_addressable_store"
    reason: &platform_reason the platform does not list its devices' extensions
    clause: &platform_clause "OpenCL API, CL_PLATFORM_EXTENSIONS: each extension that all devices support must be reported"

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "3.1" }
    tests: [device_info::agreement::opencl_c_features]
    message: "got CL_DEVICE_OPENCL_C_FEATURES without __opencl_c_atomic_scope_all_devices; "
    reason: the all-devices atomic scope is reported without its OpenCL C feature
    clause: "OpenCL API, OpenCL 3.0 Backwards Compatibility, Memory Consistency Model"

  - driver: Portable Computing Language
    versions: { from: "5.0", to: "7.1" }
    tests: [device_info::values::memory]
    message: "^CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE: expected at least 65536 .*, got 64000$"
    reason: CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE is 64,000 bytes
    clause: "OpenCL API, Device Queries table: the minimum is 64 KB"

  - driver: Portable Computing Language
    versions: { from: "6.0", to: "7.1" }
    tests: [device_info::values::command_buffers]
    message: "^CL_DEVICE_COMMAND_BUFFER_SYNC_DEVICES_KHR: .* got nothing written there$"
    reason: the size of an empty CL_DEVICE_COMMAND_BUFFER_SYNC_DEVICES_KHR is not returned
    clause: "OpenCL API, clGetDeviceInfo: param_value_size_ret returns the size of the data"

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [device_info::values::vendor_extensions]
    message: 'got CL_DEVICE_SUB_GROUP_SIZES_INTEL including \[0\]$'
    reason: 0 is listed as a sub-group size
    clause: "cl_intel_required_subgroup_size: the query returns the sub-group sizes that the device supports"

  - driver: Portable Computing Language
    versions: *pocl
    tests: [device_info::values::images]
    message: '^CL_DEVICE_IMAGE2D_MAX_(WIDTH|HEIGHT): expected at least 16384 .*, got (4096|8192)$'
    reason: with little memory, the largest 2D image is below the minimum
    clause: "OpenCL API, Device Queries table: the minimum is 16384"
    shown_when: the device has little memory, as with POCL_MEMORY_LIMIT=2

  - driver: Portable Computing Language
    versions: { from: "5.0", to: "5.0" }
    tests: [device_info::values::languages]
    message: 'got CL_DEVICE_IL_VERSION without SPIR-V_1.0$'
    reason: cl_khr_il_program is reported without SPIR-V 1.0
    clause: "OpenCL SPIR-V Environment: a device with cl_khr_il_program supports SPIR-V 1.0"
    shown_when: it is built with SPIR-V, and so reports that extension

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [device_info::agreement::opencl_c_features]
    message: "got CL_DEVICE_OPENCL_C_FEATURES without __opencl_c_kernel_clock_scope_(device|work_group|sub_group)$"
    reason: the kernel clock's scopes are reported without their OpenCL C features
    clause: "OpenCL API, clGetDeviceInfo: each bit of CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR has its feature macro"

  - driver: rusticl
    versions: &mesa { from: "22.3", to: "22.3" }
    tests: [device_info::values::identity]
    message: "got CL_DEVICE_VENDOR_ID = 0$"
    reason: llvmpipe's vendor ID is 0
    clause: "OpenCL API, CL_DEVICE_VENDOR_ID: a PCI or a Khronos vendor ID"

  - driver: rusticl
    versions: *mesa
    tests: [device_info::values::languages]
    message: 'got CL_DEVICE_OPENCL_C_FEATURES including \[(__opencl_c_\w+ 1\.0\.0(, )?)+\]$'
    reason: OpenCL C features have the version 1.0.0
    clause: "OpenCL API, CL_DEVICE_OPENCL_C_FEATURES: a feature of OpenCL C 3.0 has the version 3.0.0"

  - driver: rusticl
    versions: *mesa
    tests: [device_info::agreement::platform_extensions]
    message: *platform_list
    reason: *platform_reason
    clause: *platform_clause

  - driver: rusticl
    versions: *mesa
    tests: [device_info::device_ids::by_type]
    message: "^CL_DEVICE_TYPE_DEFAULT, number of devices: expected 1, got 0$"
    reason: a platform with only llvmpipe has no default device
    clause: "OpenCL API, Device Types table: one device must be returned as CL_DEVICE_TYPE_DEFAULT"

  - driver: rusticl
    versions: *mesa
    tests: [device_info::limits::oversized_work_groups]
    message: '^a work-group of \[\d+, 2, 1\], .*expected CL_INVALID_WORK_GROUP_SIZE, got CL_SUCCESS$'
    reason: the total size of a work-group is not checked
    clause: "OpenCL API, clEnqueueNDRangeKernel: CL_INVALID_WORK_GROUP_SIZE"

  - driver: rusticl
    versions: *mesa
    tests: [device_info::limits::base_alignment]
    message: &misaligned "expected an address that is a multiple of 128, got one that ends in 0x[0-9a-f]?[4c]0$"
    reason: &misaligned_reason llvmpipe's buffers are aligned to only 64 bytes
    clause: &misaligned_clause "OpenCL C, Alignment of Types: a kernel's pointer argument is aligned for its type, and long16 has 128 bytes"

  - driver: Clover
    versions: *mesa
    tests: [device_info::limits::base_alignment]
    message: *misaligned
    reason: *misaligned_reason
    clause: *misaligned_clause

  - driver: Clover
    versions: *mesa
    tests: [device_info::compiler::newest_language]
    message: ", cl_khr_(3d_image_writes|int64_base_atomics|int64_extended_atomics): expected no such macro"
    reason: &unreported the compiler defines extensions that the device does not report
    clause: *extension_macros

  - driver: Oclgrind
    versions: &oclgrind { from: "21.10", to: "21.10" }
    tests: [device_info::compiler::newest_language]
    message: ", cl_khr_(depth_images|fp16|gl_msaa_sharing): expected no such macro"
    reason: *unreported
    clause: *extension_macros

  - driver: Oclgrind
    versions: *oclgrind
    tests: [device_info::values::execution]
    message: "^CL_DEVICE_PRINTF_BUFFER_SIZE: expected at least 1048576 .*, got 1024$"
    reason: the printf buffer has 1 KB
    clause: "OpenCL API, CL_DEVICE_PRINTF_BUFFER_SIZE: the full profile's minimum is 1 MB"

  - driver: Oclgrind
    versions: *oclgrind
    tests: [device_info::values::memory]
    message: "^CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE: expected at least 128 .*, got 1$"
    reason: CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE is 1
    clause: "OpenCL API, CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE: the full profile's minimum is the size of long16"

  - driver: Oclgrind
    versions: *oclgrind
    tests: [device_info::device_ids::errors]
    message: "^neither a list nor a count: expected CL_INVALID_VALUE, got CL_SUCCESS$"
    reason: clGetDeviceIDs accepts NULL for both devices and num_devices
    clause: "OpenCL API, clGetDeviceIDs: CL_INVALID_VALUE"

  - driver: NVIDIA CUDA
    versions: &nvidia { from: "580", to: "580" }
    tests: [device_info::compiler::newest_language]
    message: ', cl_khr_mipmap_image: expected no such macro'
    reason: the compiler defines cl_khr_mipmap_image, which the device does not report
    clause: "OpenCL C, Preprocessor Directives for Optional Extensions: an extension's macro is defined if and only if it is supported"

  - driver: NVIDIA CUDA
    versions: *nvidia
    tests: [device_info::compiler::default_language]
    message: '^no -cl-std, __OPENCL_C_VERSION__: expected 120, got the value "300"$'
    reason: without -cl-std, programs are compiled as OpenCL C 3.0
    clause: "OpenCL API, Options Controlling the OpenCL C Version: the default is the highest OpenCL C 1.x"

  - driver: NVIDIA CUDA
    versions: *nvidia
    tests: [device_info::limits::oversized_work_groups]
    message: '^a work-group of \[1, 1, 65\].*got CL_INVALID_KERNEL_ARGS'
    reason: a work-group too deep in its third dimension gets the wrong code
    clause: "OpenCL API, clEnqueueNDRangeKernel: a local size above CL_DEVICE_MAX_WORK_ITEM_SIZES is CL_INVALID_WORK_ITEM_SIZE"

  # Khronos has been asked whether OpenCL 3.x should have a lower minimum. Its text has 64 up to 3.1.1.
  - driver: NVIDIA CUDA
    versions: *nvidia
    tests: [device_info::values::images]
    message: '^CL_DEVICE_MAX_WRITE_IMAGE_ARGS: expected at least 64 .*, got 32$'
    reason: CL_DEVICE_MAX_WRITE_IMAGE_ARGS is 32
    clause: "OpenCL API, Device Queries table: with images, the full profile's minimum is 64 since OpenCL 2.0, and 3.x keeps it"

  - driver: NVIDIA CUDA
    versions: *nvidia
    tests: [device_info::values::queues]
    message: '^CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES: expected a size of 8 bytes, got 4 bytes$'
    reason: CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES has 4 bytes
    clause: "OpenCL API, Device Queries table: cl_device_device_enqueue_capabilities is a cl_bitfield, of 8 bytes"

  - driver: NVIDIA CUDA
    versions: *nvidia
    tests: [device_info::values::external_objects]
    message: '^CL_(PLATFORM|DEVICE)_SEMAPHORE_TYPES_KHR: expected CL_SUCCESS, got CL_INVALID_VALUE'
    reason: cl_khr_semaphore 1.0.0 is reported, but its queries are refused
    clause: "cl_khr_semaphore: CL_PLATFORM_SEMAPHORE_TYPES_KHR and CL_DEVICE_SEMAPHORE_TYPES_KHR"

  - driver: NVIDIA CUDA
    versions: *nvidia
    tests: [device_info::agreement::extension_dependencies]
    message: 'got CL_DEVICE_EXTENSIONS without cl_khr_gl_sharing$'
    reason: cl_khr_gl_event is reported without cl_khr_gl_sharing
    clause: "cl_khr_gl_event, Extension and Version Dependencies"

  - driver: NVIDIA CUDA
    versions: *nvidia
    tests: [device_info::*_calls::size_only]
    message: 'param_value_size 1, NULL param_value: expected CL_SUCCESS, got CL_INVALID_VALUE'
    reason: param_value_size is checked though param_value is NULL
    clause: "OpenCL API, clGetPlatformInfo and clGetDeviceInfo: too small a size is an error only when param_value is not NULL"
    shown_by: device_info::device_calls::size_only

  - driver: NVIDIA CUDA
    versions: *nvidia
    tests: [device_info::*_calls::exact_buffer, device_info::*_calls::null_size_pointer, device_info::*_calls::repeated]
    message: 'param_value_size 0: expected CL_SUCCESS, got CL_INVALID_VALUE'
    reason: an empty answer cannot be read with a size of 0
    clause: "OpenCL API, clGetPlatformInfo and clGetDeviceInfo: only a size less than the answer's is an error"
    shown_by: device_info::device_calls::exact_buffer

  - driver: NVIDIA CUDA
    versions: *nvidia
    tests: [device_info::platform_calls::short_buffer]
    message: '^CL_PLATFORM_(NUMERIC_VERSION|EXTENSIONS_WITH_VERSION|HOST_TIMER_RESOLUTION), param_value_size \d+: expected CL_INVALID_VALUE, got CL_SUCCESS$'
    reason: three platform queries accept a buffer that is too small
    clause: "OpenCL API, clGetPlatformInfo: a size less than the answer's is CL_INVALID_VALUE"

  - driver: NVIDIA CUDA
    versions: *nvidia
    tests: [device_info::device_ids::by_type]
    message: '^CL_DEVICE_TYPE_CUSTOM: expected CL_DEVICE_NOT_FOUND, got CL_INVALID_DEVICE_TYPE'
    reason: CL_DEVICE_TYPE_CUSTOM is refused as an unknown type
    clause: "OpenCL API, clGetDeviceIDs: it is a valid type from OpenCL 1.2 on"

  - driver: NVIDIA CUDA
    versions: *nvidia
    tests: [device_info::compiler::every_language]
    message: '^-cl-std=CL1\.[12], __OPENCL_VERSION__: .* got the value "1[12]0"$'
    reason: __OPENCL_VERSION__ follows -cl-std
    clause: "OpenCL C, Preprocessor Directives and Macros: __OPENCL_VERSION__ is the version that the device supports"
    shown_by: device_info::compiler::every_language --level full
