# A valid call of each entry point, and the changes that make it invalid.
#
# valid     the arguments, by the registry's names. Those left out are 0 or NULL. An argument is a number, null,
#           a constant, a fixture of fixtures.rs, a [list], { text: }, { ints: [32-bit numbers] } or { foreign: fixture }
# unmade    why the valid call is not made here
# errors    when: the condition in words, unless it is only that arguments are NULL or 0; with: the arguments that change;
#           gives: every code that applies; since, before: the versions that have the error; needs, lacks: each a `Need`;
#           hazardous: a driver that takes the call may be damaged; wrong_kind: the call has a handle of another kind,
#           which a driver need not notice, so the test is a skip
#
# table.rs adds null_PARAMETER and foreign_PARAMETER for each object, four errors for a wait list and two for a query.
# An entry of the same name replaces one of those, and `{}` leaves it out.
# Bad flags, regions and formats are in buffer_flags, images, svm and pipes; device queries are in device_info.
# A loader may take a NULL platform for its default one, so clUnloadPlatformCompiler has no entry.
# 0x0fff and bit 50 belong to nobody in the registry.

# Platforms and devices

clGetPlatformIDs:
  valid: { num_entries: 1, platforms: memory, num_platforms: memory }
  errors:
    no_entries: { with: { num_entries: 0 }, gives: &value [CL_INVALID_VALUE] }
    no_outputs: { with: { platforms: null, num_platforms: null }, gives: *value }

clGetDeviceInfo:
  valid: { device: device, param_name: CL_DEVICE_TYPE, <<: &answer { param_value_size: 256, param_value: memory } }

clCreateSubDevices:
  since: [1, 2]
  needs: [partition_equally]
  valid: { in_device: device, properties: [CL_DEVICE_PARTITION_EQUALLY, 1, 0], num_devices_ret: memory }
  errors:
    unknown_property: { when: a property is unknown, with: { properties: [0x0fff, 1, 0] }, gives: *value }
    too_few_entries:
      { when: the list has room for fewer devices than are made, with: { num_devices: 1, out_devices: memory }, gives: *value }
    no_units:
      when: a sub-device is to have no compute unit
      with: { properties: [CL_DEVICE_PARTITION_EQUALLY, 0, 0] }
      gives: &bad_partition [CL_INVALID_VALUE, CL_DEVICE_PARTITION_FAILED, CL_INVALID_DEVICE_PARTITION_COUNT]
    too_many_units:
      when: a sub-device is to have more compute units than the device
      with: { properties: [CL_DEVICE_PARTITION_EQUALLY, too_many_units, 0] }
      gives: *bad_partition
    count_too_large:
      when: the counts add up to more compute units than the device has
      with: { properties: [CL_DEVICE_PARTITION_BY_COUNTS, too_many_units, 0, 0] }
      gives: [CL_INVALID_DEVICE_PARTITION_COUNT]
      needs: [partition_by_counts]
    unsupported:
      when: the device cannot be partitioned in that way
      gives: [CL_INVALID_VALUE, CL_DEVICE_PARTITION_FAILED]
      lacks: [partition_equally]

clRetainDevice: { since: [1, 2], valid: { device: device } }
clReleaseDevice: { since: [1, 2], valid: { device: device }, unmade: &counted it would change a reference count }

clGetHostTimer:
  since: [2, 1]
  needs: [timers]
  valid: { device: device, host_timestamp: memory }
  errors:
    null_host_timestamp: &null_host_timestamp { with: { host_timestamp: null }, gives: *value }
    unsupported: &no_timers { when: the platform has no timers, gives: &operation [CL_INVALID_OPERATION], lacks: [timers] }

clGetDeviceAndHostTimer:
  since: [2, 1]
  needs: [timers]
  valid: { device: device, device_timestamp: memory, host_timestamp: memory }
  errors:
    null_device_timestamp: { with: { device_timestamp: null }, gives: *value }
    null_host_timestamp: *null_host_timestamp
    unsupported: *no_timers

# Contexts

clCreateContext:
  valid: { properties: [CL_CONTEXT_PLATFORM, platform, 0], num_devices: 1, devices: [device] }
  errors:
    unknown_property: &unknown_property
      when: a property is unknown
      with: { properties: [CL_CONTEXT_PLATFORM, platform, 0x0fff, 1, 0] }
      gives: [CL_INVALID_PROPERTY]
      since: [1, 1]
    repeated_property: &repeated_property
      when: a property is given twice
      with: { properties: [CL_CONTEXT_PLATFORM, platform, CL_CONTEXT_PLATFORM, platform, 0] }
      gives: [CL_INVALID_PROPERTY]
      since: [1, 1]
    null_platform: &null_platform
      when: CL_CONTEXT_PLATFORM is NULL
      with: { properties: [CL_CONTEXT_PLATFORM, null, 0] }
      gives: [CL_INVALID_PLATFORM, CL_INVALID_PROPERTY]
    null_devices: { with: { devices: null }, gives: *value }
    no_devices: &no_devices { with: { num_devices: 0 }, gives: *value }
    null_device:
      { when: a device of the list is NULL, with: { num_devices: 2, devices: [device, null] }, gives: &device [CL_INVALID_DEVICE] }
    user_data_alone: &user_data_alone { when: user_data comes without pfn_notify, with: { user_data: memory }, gives: *value }

clCreateContextFromType:
  valid: { properties: [CL_CONTEXT_PLATFORM, platform, 0], device_type: device_type }
  errors:
    unknown_property: *unknown_property
    repeated_property: *repeated_property
    null_platform: *null_platform
    user_data_alone: *user_data_alone
    unknown_type:
      when: device_type is unknown
      with: { device_type: &bit_50 0x4000000000000 }
      gives: [CL_INVALID_DEVICE_TYPE, CL_DEVICE_NOT_FOUND]
    absent_type:
      when: the platform has no device of that type
      with: { device_type: absent_device_type }
      gives: [CL_DEVICE_NOT_FOUND, CL_DEVICE_NOT_AVAILABLE]

clRetainContext: { valid: { context: context }, unmade: *counted }
clReleaseContext: { valid: { context: context }, unmade: *counted }
clGetContextInfo: { valid: { context: context, param_name: CL_CONTEXT_DEVICES, <<: *answer } }

clSetContextDestructorCallback:
  since: [3, 0]
  valid: { context: context, pfn_notify: function }
  errors:
    null_pfn_notify: &null_pfn_notify { with: { pfn_notify: null }, gives: *value, hazardous: true }

# Queues

clCreateCommandQueue:
  valid: { context: context, device: device }
  errors:
    stranger_device: &stranger_device
      { when: the device does not belong to the context, with: { device: stranger_device }, gives: *device }
    unknown_property: { when: a property is unknown, with: { properties: *bit_50 }, gives: *value }
    unsupported_property:
      when: the device lacks a property that is asked for
      with: { properties: CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE }
      gives: [CL_INVALID_QUEUE_PROPERTIES]
      lacks: [out_of_order]

clCreateCommandQueueWithProperties:
  since: [2, 0]
  valid: { context: context, device: device, properties: [CL_QUEUE_PROPERTIES, 0, 0] }
  errors:
    stranger_device: *stranger_device
    unknown_property: { when: a property is unknown, with: { properties: [0x0fff, 1, 0] }, gives: *value }
    unknown_bit:
      { when: CL_QUEUE_PROPERTIES has an unknown bit, with: { properties: [CL_QUEUE_PROPERTIES, *bit_50, 0] }, gives: *value }
    size_of_host_queue:
      when: a queue on the host is given CL_QUEUE_SIZE
      with: { properties: [CL_QUEUE_SIZE, 1024, 0] }
      gives: &bad_properties [CL_INVALID_VALUE, CL_INVALID_QUEUE_PROPERTIES]
    in_order_on_device:
      when: a queue on the device is not out of order
      with: { properties: [CL_QUEUE_PROPERTIES, CL_QUEUE_ON_DEVICE, 0] }
      gives: *bad_properties
    default_on_host:
      when: CL_QUEUE_ON_DEVICE_DEFAULT comes without CL_QUEUE_ON_DEVICE
      with: { properties: [CL_QUEUE_PROPERTIES, CL_QUEUE_ON_DEVICE_DEFAULT, 0] }
      gives: *bad_properties
    unsupported_property:
      when: the device lacks a property that is asked for
      with: { properties: [CL_QUEUE_PROPERTIES, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, 0] }
      gives: [CL_INVALID_QUEUE_PROPERTIES]
      lacks: [out_of_order]

clRetainCommandQueue: { valid: { command_queue: queue }, unmade: *counted }
clReleaseCommandQueue: { valid: { command_queue: queue }, unmade: *counted }
clFlush: { valid: { command_queue: queue } }
clFinish: { valid: { command_queue: queue } }

clGetCommandQueueInfo:
  valid: { command_queue: queue, param_name: CL_QUEUE_CONTEXT, <<: *answer }
  errors:
    size_of_host_queue:
      when: CL_QUEUE_SIZE is asked of a queue on the host
      with: { param_name: CL_QUEUE_SIZE }
      gives: [CL_INVALID_COMMAND_QUEUE]
      since: [3, 0]

# Buffers

clCreateBuffer: { valid: { context: context, size: 256 } }

clCreateBufferWithProperties:
  since: [3, 0]
  valid: { context: context, properties: [0], size: 256 }
  errors:
    unknown_property: { when: a property is unknown, with: { properties: [0x0fff, 1, 0] }, gives: [CL_INVALID_PROPERTY] }

clCreateSubBuffer:
  since: [1, 1]
  valid: { buffer: buffer, buffer_create_type: CL_BUFFER_CREATE_TYPE_REGION, buffer_create_info: [0, 16] }
  errors:
    unknown_type: { when: buffer_create_type is unknown, with: { buffer_create_type: 0x0fff }, gives: *value }
    null_info: { with: { buffer_create_info: null }, gives: *value }
    image_as_buffer: &image_as_buffer { with: { buffer: image }, wrong_kind: true }

clRetainMemObject: { valid: { memobj: buffer }, unmade: *counted }
clReleaseMemObject: { valid: { memobj: buffer }, unmade: *counted }
clGetMemObjectInfo: { valid: { memobj: buffer, param_name: CL_MEM_SIZE, <<: *answer } }

clSetMemObjectDestructorCallback:
  since: [1, 1]
  valid: { memobj: buffer, pfn_notify: function }
  errors: { null_pfn_notify: *null_pfn_notify }

clEnqueueReadBuffer:
  valid: &transfer { command_queue: queue, buffer: buffer, size: 16, ptr: memory }
  errors: &transfer_errors
    null_ptr: &null_ptr { with: { ptr: null }, gives: *value, hazardous: true }
    image_as_buffer: *image_as_buffer

clEnqueueWriteBuffer: { valid: *transfer, errors: *transfer_errors }

clEnqueueReadBufferRect:
  since: [1, 1]
  valid: &rectangle
    { command_queue: queue, buffer: buffer, buffer_origin: &origin [0, 0, 0], host_origin: *origin, region: &region [4, 2, 1], ptr: memory }
  errors: *transfer_errors

clEnqueueWriteBufferRect: { since: [1, 1], valid: *rectangle, errors: *transfer_errors }

clEnqueueCopyBuffer:
  valid: { command_queue: queue, src_buffer: buffer, dst_buffer: buffer, size: 16 }
  errors: &copy_errors
    image_as_src_buffer: { with: { src_buffer: image }, wrong_kind: true }
    image_as_dst_buffer: { with: { dst_buffer: image }, wrong_kind: true }

clEnqueueCopyBufferRect:
  since: [1, 1]
  valid: { command_queue: queue, src_buffer: buffer, dst_buffer: buffer, src_origin: *origin, dst_origin: *origin, region: *region }
  errors: *copy_errors

clEnqueueFillBuffer:
  since: [1, 2]
  valid: { command_queue: queue, buffer: buffer, pattern: memory, pattern_size: 4, size: 16 }
  errors:
    null_pattern: &null_pattern { with: { pattern: null }, gives: *value }
    image_as_buffer: *image_as_buffer

clEnqueueMapBuffer:
  valid: { command_queue: queue, buffer: buffer, map_flags: CL_MAP_READ, size: 16 }
  errors: { image_as_buffer: *image_as_buffer }

clEnqueueUnmapMemObject:
  valid: { command_queue: queue, memobj: mapped_buffer, mapped_ptr: mapped_pointer }
  unmade: the fixture unmaps itself
  errors:
    null_memobj: { with: { memobj: null }, gives: [CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE] }
    foreign_memobj:
      { when: memobj belongs to another context, with: { memobj: { foreign: buffer } }, gives: [CL_INVALID_CONTEXT, CL_INVALID_VALUE] }
    null_mapped_ptr: { with: { mapped_ptr: null }, gives: *value, hazardous: true }

clEnqueueMigrateMemObjects:
  since: [1, 2]
  valid: { command_queue: queue, num_mem_objects: 2, mem_objects: [buffer, buffer] }
  errors:
    null_mem_objects: { with: { mem_objects: null }, gives: *value }
    null_object:
      { when: an object of the list is NULL, with: { mem_objects: [buffer, null] }, gives: &mem_object [CL_INVALID_MEM_OBJECT] }
    foreign_object:
      when: an object of the list belongs to another context
      with: { mem_objects: [buffer, { foreign: buffer }] }
      gives: &context [CL_INVALID_CONTEXT]

# Images and samplers

clGetSupportedImageFormats:
  needs: [images]
  valid: { context: context, flags: CL_MEM_READ_ONLY, image_type: CL_MEM_OBJECT_IMAGE2D, num_image_formats: memory }
  errors:
    no_entries: { when: image_formats is given and num_entries is 0, with: { image_formats: memory }, gives: *value }

clCreateImage2D:
  needs: [images]
  valid: { context: context, image_format: &rgba { ints: [CL_RGBA, CL_UNORM_INT8] }, image_width: 8, image_height: 8 }
  errors: &format_errors
    null_image_format: { with: { image_format: null }, gives: [CL_INVALID_IMAGE_FORMAT_DESCRIPTOR] }

clCreateImage3D:
  needs: [images]
  valid: { context: context, image_format: *rgba, image_width: 8, image_height: 8, image_depth: 2 }
  unmade: an embedded device need not have 3D images
  errors: *format_errors

clGetImageInfo: { valid: { image: image, param_name: CL_IMAGE_WIDTH, <<: *answer } }

clEnqueueReadImage:
  valid: &image_transfer { command_queue: queue, image: image, origin: *origin, region: *region, ptr: memory }
  errors: &image_transfer_errors
    null_origin: &null_origin { with: { origin: null }, gives: *value, since: [3, 0] }
    null_region: &null_region { with: { region: null }, gives: *value, since: [3, 0] }
    null_ptr: *null_ptr

clEnqueueWriteImage: { valid: *image_transfer, errors: *image_transfer_errors }

clEnqueueFillImage:
  since: [1, 2]
  valid: { command_queue: queue, image: image, fill_color: memory, origin: *origin, region: *region }
  errors:
    null_origin: *null_origin
    null_region: *null_region
    null_fill_color: { with: { fill_color: null }, gives: *value }

clEnqueueCopyImage:
  valid: { command_queue: queue, src_image: image, dst_image: image, src_origin: *origin, dst_origin: *origin, region: *region }
  errors:
    null_src_origin: &null_src_origin { with: { src_origin: null }, gives: *value, since: [3, 0] }
    null_dst_origin: &null_dst_origin { with: { dst_origin: null }, gives: *value, since: [3, 0] }
    null_region: *null_region

clEnqueueCopyImageToBuffer:
  valid: { command_queue: queue, src_image: image, dst_buffer: buffer, src_origin: *origin, region: *region }
  errors: { null_src_origin: *null_src_origin, null_region: *null_region }

clEnqueueCopyBufferToImage:
  valid: { command_queue: queue, src_buffer: buffer, dst_image: image, dst_origin: *origin, region: *region }
  errors: { null_dst_origin: *null_dst_origin, null_region: *null_region }

clEnqueueMapImage:
  valid:
    { command_queue: queue, image: image, map_flags: CL_MAP_READ, origin: *origin, region: *region, image_row_pitch: memory }
  errors:
    null_origin: *null_origin
    null_region: *null_region
    null_image_row_pitch: { with: { image_row_pitch: null }, gives: *value }

clCreateSampler:
  needs: [images]
  valid: { context: context, addressing_mode: CL_ADDRESS_CLAMP, filter_mode: CL_FILTER_NEAREST }
  errors:
    unknown_addressing_mode: { when: the addressing mode is unknown, with: { addressing_mode: 0x0fff }, gives: *value }
    unknown_filter_mode: { when: the filter mode is unknown, with: { filter_mode: 0x0fff }, gives: *value }
    unsupported: &no_images { when: no device of the context has images, gives: *operation, lacks: [images] }

clCreateSamplerWithProperties:
  since: [2, 0]
  needs: [images]
  valid: { context: context, sampler_properties: [CL_SAMPLER_FILTER_MODE, CL_FILTER_NEAREST, 0] }
  errors:
    unknown_property: { when: a property is unknown, with: { sampler_properties: [0x0fff, 1, 0] }, gives: *value }
    unknown_addressing_mode:
      { when: the addressing mode is unknown, with: { sampler_properties: [CL_SAMPLER_ADDRESSING_MODE, 0x0fff, 0] }, gives: *value }
    unknown_filter_mode:
      { when: the filter mode is unknown, with: { sampler_properties: [CL_SAMPLER_FILTER_MODE, 0x0fff, 0] }, gives: *value }
    repeated_property:
      when: a property is given twice
      with: { sampler_properties: [CL_SAMPLER_FILTER_MODE, CL_FILTER_NEAREST, CL_SAMPLER_FILTER_MODE, CL_FILTER_NEAREST, 0] }
      gives: *value
    unsupported: *no_images

clRetainSampler: { valid: { sampler: sampler }, unmade: *counted }
clReleaseSampler: { valid: { sampler: sampler }, unmade: *counted }
clGetSamplerInfo: { valid: { sampler: sampler, param_name: CL_SAMPLER_CONTEXT, <<: *answer } }

# Shared virtual memory

clEnqueueSVMMemcpy: { needs: [svm], valid: { command_queue: queue, dst_ptr: svm, src_ptr: svm, size: 16 } }
clEnqueueSVMMemFill:
  needs: [svm]
  valid: { command_queue: queue, svm_ptr: svm, pattern: memory, pattern_size: 4, size: 16 }
  errors: { null_pattern: *null_pattern }
clEnqueueSVMMap:
  { needs: [svm], valid: { command_queue: queue, flags: CL_MAP_READ, svm_ptr: svm, size: 16 }, unmade: it would stay mapped }
clEnqueueSVMUnmap: { needs: [svm], valid: { command_queue: queue, svm_ptr: mapped_svm }, unmade: the fixture unmaps itself }
clEnqueueSVMMigrateMem: { since: [2, 1], needs: [svm], valid: { command_queue: queue, num_svm_pointers: 1, svm_pointers: [svm] } }
clEnqueueSVMFree:
  needs: [svm]
  valid: { command_queue: queue, num_svm_pointers: 1, svm_pointers: [svm], pfn_free_func: function }
  errors:
    uncounted_pointers: { with: { num_svm_pointers: 0 }, gives: *value }
    null_svm_pointers: { with: { svm_pointers: null }, gives: *value }

# Programs

clCreateProgramWithSource:
  valid: { context: context, count: 2, strings: [&blank { text: " " }, *blank] }
  errors:
    no_strings: { with: { count: 0 }, gives: *value }
    null_strings: { with: { strings: null }, gives: *value }
    null_string: { when: a string of the list is NULL, with: { strings: [*blank, null] }, gives: *value }

clCreateProgramWithBinary:
  valid: { context: context, num_devices: 1, device_list: [device], lengths: [binary_size], binaries: [binary] }
  errors:
    no_devices: *no_devices
    null_device_list: &null_device_list { with: { device_list: null }, gives: *value }
    null_device: &null_device { when: a device of the list is NULL, with: { device_list: [null] }, gives: *device }
    stranger_device: &stranger_listed
      { when: the device does not belong to the context, with: { device_list: [stranger_device] }, gives: *device }
    null_lengths: { with: { lengths: null }, gives: *value }
    zero_length: { when: a length is 0, with: { lengths: [0] }, gives: *value }
    null_binaries: { with: { binaries: null }, gives: *value }
    null_binary: { when: a binary of the list is NULL, with: { binaries: [null] }, gives: *value }

clCreateProgramWithBuiltInKernels:
  since: [1, 2]
  valid: { context: context, num_devices: 1, device_list: [device], kernel_names: { text: clproof_no_such_kernel } }
  unmade: few devices have built-in kernels
  errors:
    unknown_name: { when: no device has a built-in kernel of that name, gives: *value }
    null_context: { with: { context: null }, gives: [CL_INVALID_CONTEXT, CL_INVALID_VALUE] }
    null_names: { with: { kernel_names: null }, gives: *value }
    no_devices: *no_devices
    null_device_list: *null_device_list

clCreateProgramWithIL:
  since: [2, 1]
  needs: [il]
  valid: { context: context, il: il, length: il_size }
  errors:
    null_il: { with: { il: null }, gives: *value }
    zero_length: { with: { length: 0 }, gives: *value }
    malformed: { when: the bytes are no module of an intermediate language, with: { il: memory, length: 64 }, gives: *value }
    unsupported: { when: no device of the context takes an intermediate language, gives: *operation, lacks: [il] }

clRetainProgram: { valid: { program: source_program }, unmade: *counted }
clReleaseProgram: { valid: { program: source_program }, unmade: *counted }

clSetProgramReleaseCallback:
  since: [2, 2]
  valid: { program: source_program, pfn_notify: function }
  unmade: only OpenCL 2.2 has it
  errors:
    null_program: { with: { program: null }, gives: [CL_INVALID_PROGRAM, CL_INVALID_OPERATION] }
    null_pfn_notify: { with: { pfn_notify: null }, gives: [CL_INVALID_VALUE, CL_INVALID_OPERATION], hazardous: true }

clSetProgramSpecializationConstant:
  since: [2, 2]
  needs: [il, compiler]
  valid: { program: il_program, spec_id: 7, spec_size: 4, spec_value: memory }
  errors:
    source_program:
      { when: the program was not made from an intermediate language, with: { program: source_program }, gives: [CL_INVALID_PROGRAM] }
    unknown_id: { when: the module has no constant with that spec_id, with: { spec_id: 8 }, gives: [CL_INVALID_SPEC_ID] }
    wrong_size: { when: spec_size is not the size of the constant, with: { spec_size: 2 }, gives: *value }
    null_value: { with: { spec_value: null }, gives: *value }
    unsupported:
      when: no device of the program takes an intermediate language
      with: { program: source_program }
      gives: [CL_INVALID_OPERATION, CL_INVALID_PROGRAM]
      lacks: [il]

# Where bad options or inputs leave nothing to build, the condition of CL_..._PROGRAM_FAILURE holds too.
clBuildProgram:
  needs: [compiler]
  valid: &build { program: source_program, num_devices: 1, device_list: [device] }
  errors:
    <<: &build_errors
      no_devices: *no_devices
      null_device_list: *null_device_list
      null_device: *null_device
      stranger_device: *stranger_listed
      user_data_alone: *user_data_alone
    unknown_option:
      when: an option is unknown
      with: { options: &unknown_option { text: -clproof-no-such-option } }
      gives: [CL_INVALID_BUILD_OPTIONS, CL_BUILD_PROGRAM_FAILURE]
    kernel_attached: &kernel_attached
      { when: the program has a kernel object, with: { program: program_with_kernel }, gives: *operation, hazardous: true }
    linked_program:
      when: the program was made by clLinkProgram
      with: { program: linked_program }
      gives: [CL_INVALID_OPERATION, CL_BUILD_PROGRAM_FAILURE]
    no_compiler: &no_compiler { when: the device has no compiler, gives: [CL_COMPILER_NOT_AVAILABLE], lacks: [compiler] }

clCompileProgram:
  since: [1, 2]
  needs: [compiler]
  valid: *build
  errors:
    <<: *build_errors
    unknown_option:
      when: an option is unknown
      with: { options: *unknown_option }
      gives: [CL_INVALID_COMPILER_OPTIONS, CL_COMPILE_PROGRAM_FAILURE]
    kernel_attached: *kernel_attached
    binary_program:
      when: the program has no source to compile
      with: { program: binary_program }
      gives: [CL_INVALID_OPERATION, CL_COMPILE_PROGRAM_FAILURE]
    uncounted_headers:
      when: headers are given and num_input_headers is 0
      with: { input_headers: [source_program], header_include_names: &names [{ text: a.h }] }
      gives: *value
    null_headers:
      when: headers are counted and input_headers is NULL
      with: { num_input_headers: 1, header_include_names: *names }
      gives: *value
    null_header_names:
      when: headers are counted and header_include_names is NULL
      with: { num_input_headers: 1, input_headers: [source_program] }
      gives: *value
    foreign_header:
      when: a header belongs to another context
      with: { num_input_headers: 1, input_headers: [{ foreign: source_program }], header_include_names: *names }
      gives: *context
      since: [3, 1]
    no_compiler: *no_compiler

clLinkProgram:
  since: [1, 2]
  needs: [linker]
  valid: { context: context, num_devices: 1, device_list: [device], num_input_programs: 1, input_programs: [compiled_program] }
  errors:
    <<: *build_errors
    no_programs: { with: { num_input_programs: 0 }, gives: *value }
    null_programs: { with: { input_programs: null }, gives: *value }
    null_program: { when: a program of the list is NULL, with: { input_programs: [null] }, gives: [CL_INVALID_PROGRAM] }
    foreign_program:
      when: a program of the list belongs to another context
      with: { input_programs: [{ foreign: compiled_program }] }
      gives: *context
      since: [3, 1]
    unknown_option:
      when: an option is unknown
      with: { options: *unknown_option }
      gives: &link_options [CL_INVALID_LINKER_OPTIONS, CL_LINK_PROGRAM_FAILURE]
    link_options_alone:
      when: -enable-link-options comes without -create-library
      with: { options: { text: -enable-link-options } }
      gives: *link_options
    one_not_compiled:
      when: only some of the programs are compiled for the device
      with: { num_input_programs: 2, input_programs: [compiled_program, source_program] }
      gives: [CL_INVALID_OPERATION, CL_LINK_PROGRAM_FAILURE]

clGetProgramInfo:
  valid: { program: source_program, param_name: CL_PROGRAM_CONTEXT, <<: *answer }
  errors:
    kernels_unbuilt:
      when: the kernels of an unbuilt program are counted
      with: { param_name: CL_PROGRAM_NUM_KERNELS }
      gives: &executable [CL_INVALID_PROGRAM_EXECUTABLE]
      since: [1, 2]
    names_unbuilt:
      when: the kernels of an unbuilt program are listed
      with: { param_name: CL_PROGRAM_KERNEL_NAMES }
      gives: *executable
      since: [1, 2]
    kernels_failed:
      when: the kernels of a program whose build failed are counted
      with: { program: failed_program, param_name: CL_PROGRAM_NUM_KERNELS }
      gives: *executable
      since: [1, 2]

clGetProgramBuildInfo:
  valid: { program: source_program, device: device, param_name: CL_PROGRAM_BUILD_STATUS, <<: *answer }
  errors: { stranger_device: *stranger_device }

# Kernels

clCreateKernel:
  valid: { program: program, kernel_name: { text: advance } }
  errors:
    <<: &no_executable
      unbuilt: { when: the program is not built, with: { program: source_program }, gives: *executable }
      failed: { when: the program's build has failed, with: { program: failed_program }, gives: *executable }
      only_compiled: { when: the program is compiled but not linked, with: { program: compiled_program }, gives: *executable }
    null_name: { with: { kernel_name: null }, gives: *value }
    unknown_name:
      when: no kernel has that name
      with: { kernel_name: { text: clproof_no_such_kernel } }
      gives: &kernel_name [CL_INVALID_KERNEL_NAME]
    start_of_name: { when: the name is only the start of a kernel's, with: { kernel_name: { text: advanc } }, gives: *kernel_name }
    longer_name: { when: the name only starts with a kernel's, with: { kernel_name: { text: advanced } }, gives: *kernel_name }
    other_letter_case:
      { when: the name is a kernel's in another letter case, with: { kernel_name: { text: Advance } }, gives: *kernel_name }

clCreateKernelsInProgram:
  valid: { program: idle_program, num_kernels_ret: memory }
  errors:
    <<: *no_executable
    too_few_entries:
      { when: the list has room for fewer kernels than the program has, with: { num_kernels: 2, kernels: memory }, gives: *value }

clCloneKernel: { since: [2, 1], valid: { source_kernel: kernel } }
clRetainKernel: { valid: { kernel: kernel }, unmade: *counted }
clReleaseKernel: { valid: { kernel: kernel }, unmade: *counted }
clGetKernelInfo: { valid: { kernel: kernel, param_name: CL_KERNEL_CONTEXT, <<: *answer } }

clSetKernelArg:
  # The list is as long as long_handle says.
  valid: { kernel: kernel, arg_index: 0, arg_size: handle_size, arg_value: [buffer, null, null, null] }
  errors:
    index_too_large: { when: arg_index is past the last argument, with: { arg_index: 2 }, gives: &index [CL_INVALID_ARG_INDEX] }
    short_handle: { when: arg_size is less than that of a cl_mem, with: { arg_size: 2 }, gives: &size [CL_INVALID_ARG_SIZE] }
    long_handle: { when: arg_size is more than that of a cl_mem, with: { arg_size: 16 }, gives: *size }
    short_number:
      { when: arg_size is less than that of the argument's type, with: { arg_index: 1, arg_size: 2, arg_value: memory }, gives: *size }
    long_number:
      { when: arg_size is more than that of the argument's type, with: { arg_index: 1, arg_size: 8, arg_value: memory }, gives: *size }
    null_number:
      when: arg_value is NULL for an argument that is passed by value
      with: { arg_index: 1, arg_size: 4, arg_value: null }
      gives: &argument [CL_INVALID_ARG_VALUE]
      before: [3, 1]
    empty_local:
      when: arg_size is 0 for a local argument
      with: { kernel: local_kernel, arg_size: 0, arg_value: null }
      gives: *size
      before: [3, 1]
    value_for_local:
      { when: a local argument is given a value, with: { kernel: local_kernel, arg_value: memory }, gives: *argument, before: [3, 1] }
    foreign_buffer:
      { when: the buffer belongs to another context, with: { arg_value: [{ foreign: buffer }] }, gives: *context, since: [3, 1] }
    image_as_buffer: { when: a pointer argument is given an image, with: { arg_value: [image] }, gives: *mem_object, since: [3, 1] }
    buffer_as_image: { when: an image argument is given a buffer, with: { kernel: image_kernel }, gives: *mem_object, since: [3, 1] }
    null_image:
      when: an image argument is given NULL
      with: { kernel: image_kernel, arg_value: [null] }
      gives: [CL_INVALID_MEM_OBJECT, CL_INVALID_ARG_VALUE]
    write_only_image_read:
      when: a read_only argument is given a CL_MEM_WRITE_ONLY image
      with: { kernel: image_kernel, arg_value: [write_only_image] }
      gives: *argument
      since: [1, 2]
    read_only_image_written:
      when: a write_only argument is given a CL_MEM_READ_ONLY image
      with: { kernel: image_kernel, arg_index: 1, arg_value: [read_only_image] }
      gives: *argument
      since: [1, 2]
    null_sampler:
      when: a sampler argument is given NULL
      with: { kernel: image_kernel, arg_index: 2, arg_value: [null] }
      gives: [CL_INVALID_SAMPLER, CL_INVALID_ARG_VALUE]
    short_sampler:
      when: arg_size is less than that of a cl_sampler
      with: { kernel: image_kernel, arg_index: 2, arg_size: 2, arg_value: [sampler] }
      gives: *size

clGetKernelArgInfo:
  since: [1, 2]
  valid: { kernel: described_kernel, param_name: CL_KERNEL_ARG_ADDRESS_QUALIFIER, <<: *answer }
  errors:
    index_too_large: { when: arg_index is past the last argument, with: { arg_index: 2 }, gives: *index }

clGetKernelWorkGroupInfo:
  valid: { kernel: kernel, param_name: CL_KERNEL_WORK_GROUP_SIZE, <<: *answer }
  errors:
    stranger_device: *stranger_device
    global_size_of_own_kernel:
      when: CL_KERNEL_GLOBAL_WORK_SIZE is asked of a kernel that is not built in, on a device that is not custom
      with: { device: device, param_name: CL_KERNEL_GLOBAL_WORK_SIZE }
      gives: *value
      since: [1, 2]

clGetKernelSubGroupInfo:
  since: [2, 1]
  needs: [sub_groups]
  valid:
    <<: *answer
    kernel: kernel
    device: device
    param_name: CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE
    input_value_size: handle_size
    input_value: [1]
  errors:
    # NULL stands for a kernel's only device.
    null_device: {}
    stranger_device: *stranger_device
    null_input: { with: { input_value: null }, gives: *value }
    empty_input: { with: { input_value_size: 0 }, gives: *value }
    unsupported: { when: the device has no sub-groups, gives: *operation, lacks: [sub_groups] }

clGetKernelSuggestedLocalWorkSize:
  since: [3, 1]
  valid: { command_queue: queue, kernel: kernel, work_dim: 1, global_work_size: [2], suggested_local_work_size: memory }
  errors:
    <<: &range_errors
      unset_arguments: &unset_arguments { when: no argument is set, with: { kernel: unset_kernel }, gives: [CL_INVALID_KERNEL_ARGS] }
      last_argument_unset: &last_argument_unset
        { when: the last argument is not set, with: { kernel: partly_set_kernel }, gives: [CL_INVALID_KERNEL_ARGS] }
      too_many_dimensions:
        when: work_dim is above CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS
        with: { work_dim: too_many_dimensions, global_work_size: [1, 1, 1, 1, 1, 1, 1, 1] }
        gives: [CL_INVALID_WORK_DIMENSION]
      offset_wraps:
        when: an offset and its size add up to more than a size_t holds
        with: { global_work_offset: [-1] }
        gives: [CL_INVALID_GLOBAL_OFFSET]
    null_global_size: { with: { global_work_size: null }, gives: &global_size [CL_INVALID_GLOBAL_WORK_SIZE] }
    zero_global_size: { when: a global size is 0, with: { global_work_size: [0] }, gives: *global_size }
    null_suggestion: { with: { suggested_local_work_size: null }, gives: *value }

clEnqueueNDRangeKernel:
  valid: { command_queue: queue, kernel: kernel, work_dim: 1, global_work_size: [2] }
  errors:
    <<: *range_errors
    no_dimensions: { with: { work_dim: 0 }, gives: [CL_INVALID_WORK_DIMENSION] }
    local_argument_unset: { when: a local argument is not set, with: { kernel: local_kernel }, gives: [CL_INVALID_KERNEL_ARGS] }
    null_global_size: { with: { global_work_size: null }, gives: *global_size, before: [2, 1] }
    zero_global_size: { when: a global size is 0, with: { global_work_size: [0] }, gives: *global_size, before: [2, 1] }
    zero_local_size:
      { when: a local size is 0, with: { local_work_size: [0] }, gives: &group_size [CL_INVALID_WORK_GROUP_SIZE], since: [3, 1] }
    uneven_groups:
      when: work-groups must be uniform and the local size does not divide the global size
      with: { global_work_size: [3], local_work_size: [2] }
      gives: *group_size
      needs: [!work_group_size 2]
    uneven_groups_in_y:
      when: work-groups must be uniform and the second local size does not divide its global size
      with: { work_dim: 2, global_work_size: [1, 3], local_work_size: [1, 2] }
      gives: *group_size
      needs: [!work_group_size 2]
    not_the_required_size:
      when: the local size is not the kernel's reqd_work_group_size
      with: { kernel: pairs_kernel, local_work_size: [1] }
      gives: *group_size
    required_size_in_y:
      when: the local size has the kernel's reqd_work_group_size in another order
      with: { kernel: pairs_kernel, work_dim: 2, global_work_size: [2, 2], local_work_size: [1, 2] }
      gives: *group_size

clEnqueueTask:
  valid: { command_queue: queue, kernel: kernel }
  errors:
    unset_arguments: *unset_arguments
    last_argument_unset: *last_argument_unset
    not_the_required_size:
      { when: the local size is not the kernel's reqd_work_group_size, with: { kernel: pairs_kernel }, gives: *group_size }

clEnqueueNativeKernel:
  needs: [native_kernels]
  valid: { command_queue: queue, user_func: function, args: memory, cb_args: 16 }
  errors:
    null_function: { with: { user_func: null }, gives: *value }
    null_args: { when: args is NULL and cb_args is not 0, with: { args: null }, gives: *value }
    empty_args: { when: args is given and cb_args is 0, with: { cb_args: 0 }, gives: *value }
    null_lists: { when: memory objects are counted and their lists are NULL, with: { num_mem_objects: 1 }, gives: *value }
    uncounted_list: { when: mem_list is given and num_mem_objects is 0, with: { mem_list: [buffer] }, gives: *value }
    unsupported: { when: the device runs no native kernels, gives: *operation, lacks: [native_kernels] }

# Events

clCreateUserEvent: { since: [1, 1], valid: { context: context } }
clRetainEvent: { valid: { event: event }, unmade: *counted }
clReleaseEvent: { valid: { event: event }, unmade: *counted }
clGetEventInfo: { valid: { event: event, param_name: CL_EVENT_COMMAND_TYPE, <<: *answer } }

clSetUserEventStatus:
  since: [1, 1]
  valid: { event: user_event, execution_status: 0 }
  unmade: the fixture completes itself
  errors:
    event_of_a_command: { with: { event: event }, wrong_kind: true }
    running: { when: the status is CL_RUNNING, with: { execution_status: CL_RUNNING }, gives: *value }
    submitted: { when: the status is CL_SUBMITTED, with: { execution_status: CL_SUBMITTED }, gives: *value }
    already_set: { when: the status has been set before, with: { event: complete_user_event }, gives: *operation }

clSetEventCallback:
  since: [1, 1]
  valid: { event: event, command_exec_callback_type: 0, pfn_notify: function }
  errors:
    null_pfn_notify: *null_pfn_notify
    queued: { when: the callback is for CL_QUEUED, with: { command_exec_callback_type: CL_QUEUED }, gives: *value }
    negative_status: { when: the callback is for a negative status, with: { command_exec_callback_type: -1 }, gives: *value }

clWaitForEvents:
  valid: { num_events: 2, event_list: [event, event] }
  errors: &list_errors
    no_events: { with: { num_events: 0 }, gives: *value }
    null_event_list: { with: { event_list: null }, gives: *value }
    foreign_event:
      { when: an event of the list belongs to another context, with: { event_list: [event, { foreign: event }] }, gives: *context }
    null_event: { when: an event of the list is NULL, with: { event_list: [event, null] }, gives: [CL_INVALID_EVENT] }

clEnqueueWaitForEvents:
  valid: { command_queue: queue, num_events: 2, event_list: [event, event] }
  errors:
    <<: *list_errors
    null_event: { when: an event of the list is NULL, with: { event_list: [event, null] }, gives: [CL_INVALID_EVENT], before: [1, 2] }

clGetEventProfilingInfo:
  valid: { event: profiled_event, param_name: CL_PROFILING_COMMAND_END, <<: *answer }
  errors:
    not_profiled:
      when: the queue lacks CL_QUEUE_PROFILING_ENABLE
      with: { event: event }
      gives: &unavailable [CL_PROFILING_INFO_NOT_AVAILABLE]
    user_event: { when: the event is a user event, with: { event: complete_user_event }, gives: *unavailable }

clEnqueueMarker:
  valid: { command_queue: queue, event: memory }
  unmade: nothing would release its event
  errors:
    null_event: { with: { event: null }, gives: *value }

clEnqueueBarrier: { valid: { command_queue: queue } }
clEnqueueMarkerWithWaitList: { since: [1, 2], valid: { command_queue: queue } }
clEnqueueBarrierWithWaitList: { since: [1, 2], valid: { command_queue: queue } }
