version: 1
expectations:
  # Portable Computing Language
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "3.1" }
    tests: [api_errors::clBuildProgram::linked_program]
    message: 'got CL_SUCCESS$'
    reason: 'clBuildProgram, linked program: the call succeeds'
    clause: 'OpenCL API, clBuildProgram: CL_INVALID_OPERATION'
  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [api_errors::clBuildProgram::linked_program]
    message: 'got CL_SUCCESS$'
    reason: 'clBuildProgram, linked program: the call succeeds'
    clause: 'OpenCL API, clBuildProgram: CL_INVALID_OPERATION'
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [api_errors::clBuildProgram::null_device, api_errors::clCompileProgram::null_device]
    status: crash
    message: 'got a crash'
    reason: 'clBuildProgram and clCompileProgram, NULL device: a crash'
    clause: 'OpenCL API, clBuildProgram and clCompileProgram: CL_INVALID_DEVICE'
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [api_errors::clCompileProgram::null_header_names, api_errors::clCompileProgram::null_headers]
    status: crash
    message: 'got a crash'
    reason: 'clCompileProgram, NULL header names and NULL headers: a crash'
    clause: 'OpenCL API, clCompileProgram: CL_INVALID_VALUE'
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [api_errors::clCompileProgram::uncounted_headers]
    message: 'got CL_SUCCESS$'
    reason: 'clCompileProgram, uncounted headers: the call succeeds'
    clause: 'OpenCL API, clCompileProgram: CL_INVALID_VALUE'
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "5.0" }
    tests: [api_errors::clCreateCommandQueueWithProperties::default_on_host]
    message: 'got CL_SUCCESS$'
    reason: 'clCreateCommandQueueWithProperties, default on host: the call succeeds'
    clause: 'OpenCL API, clCreateCommandQueueWithProperties: CL_INVALID_VALUE or CL_INVALID_QUEUE_PROPERTIES'
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "5.0" }
    tests: [api_errors::clCreateCommandQueueWithProperties::in_order_on_device]
    status: crash
    message: 'got a crash \(the process exited'
    reason: 'clCreateCommandQueueWithProperties, in order on device: the driver ends the process'
    clause: 'OpenCL API, clCreateCommandQueueWithProperties: CL_INVALID_VALUE or CL_INVALID_QUEUE_PROPERTIES'
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [api_errors::clCreateCommandQueueWithProperties::size_of_host_queue]
    message: 'got CL_SUCCESS$'
    reason: 'clCreateCommandQueueWithProperties, size of host queue: the call succeeds'
    clause: 'OpenCL API, clCreateCommandQueueWithProperties: CL_INVALID_VALUE or CL_INVALID_QUEUE_PROPERTIES'
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [api_errors::clCreateContextFromType::absent_type]
    message: 'it set CL_DEVICE_NOT_FOUND but did not return NULL$'
    reason: 'clCreateContextFromType, absent type: CL_DEVICE_NOT_FOUND comes with an object that is not NULL'
    clause: 'OpenCL API, clCreateContextFromType: CL_DEVICE_NOT_FOUND or CL_DEVICE_NOT_AVAILABLE, with a NULL result'
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [api_errors::clCreateContextFromType::unknown_type]
    message: 'it set CL_DEVICE_NOT_FOUND but did not return NULL$'
    reason: 'clCreateContextFromType, unknown type: CL_DEVICE_NOT_FOUND comes with an object that is not NULL'
    clause: 'OpenCL API, clCreateContextFromType: CL_INVALID_DEVICE_TYPE or CL_DEVICE_NOT_FOUND, with a NULL result'
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [api_errors::clCreateKernel::only_compiled]
    message: 'got CL_INVALID_KERNEL_NAME from'
    reason: 'clCreateKernel, only compiled: the call returns CL_INVALID_KERNEL_NAME'
    clause: 'OpenCL API, clCreateKernel: CL_INVALID_PROGRAM_EXECUTABLE'
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [api_errors::clCreateKernelsInProgram::only_compiled]
    message: 'got CL_SUCCESS$'
    reason: 'clCreateKernelsInProgram, only compiled: the call succeeds'
    clause: 'OpenCL API, clCreateKernelsInProgram: CL_INVALID_PROGRAM_EXECUTABLE'
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [api_errors::clCreateProgramWithBinary::null_binaries]
    status: crash
    message: 'got a crash'
    reason: 'clCreateProgramWithBinary, NULL binaries: a crash'
    clause: 'OpenCL API, clCreateProgramWithBinary: CL_INVALID_VALUE'
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "5.0" }
    tests: [api_errors::clCreateProgramWithIL::unsupported]
    message: 'got CL_INVALID_VALUE from'
    reason: 'clCreateProgramWithIL, on a device without the feature: the call returns CL_INVALID_VALUE'
    clause: 'OpenCL API, clCreateProgramWithIL: CL_INVALID_OPERATION'
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [api_errors::clCreateProgramWithSource::null_strings]
    status: crash
    message: 'got a crash'
    reason: 'clCreateProgramWithSource, NULL strings: a crash'
    clause: 'OpenCL API, clCreateProgramWithSource: CL_INVALID_VALUE'
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests:
      - api_errors::clCreateSampler::unknown_addressing_mode
      - api_errors::clCreateSampler::unknown_filter_mode
      - api_errors::clCreateSamplerWithProperties::unknown_addressing_mode
      - api_errors::clCreateSamplerWithProperties::unknown_filter_mode
    message: 'got CL_SUCCESS$'
    reason: 'clCreateSampler and clCreateSamplerWithProperties, unknown addressing mode and unknown filter mode: the call succeeds'
    clause: 'OpenCL API, clCreateSampler and clCreateSamplerWithProperties: CL_INVALID_VALUE'
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests:
      - api_errors::clEnqueueCopyBufferRect::null_dst_buffer
      - api_errors::clEnqueueCopyBufferRect::null_src_buffer
      - api_errors::clEnqueueCopyImageToBuffer::null_dst_buffer
    status: crash
    message: 'got a crash'
    reason: 'clEnqueueCopyBufferRect and clEnqueueCopyImageToBuffer, NULL dst buffer and NULL src buffer: a crash'
    clause: 'OpenCL API, clEnqueueCopyBufferRect and clEnqueueCopyImageToBuffer: CL_INVALID_MEM_OBJECT'
  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [api_errors::clEnqueueCopyImage::null_dst_image, api_errors::clEnqueueCopyImage::null_src_image]
    status: crash
    message: 'got a crash'
    reason: 'clEnqueueCopyImage, NULL dst image and NULL src image: a crash'
    clause: 'OpenCL API, clEnqueueCopyImage: CL_INVALID_MEM_OBJECT'
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [api_errors::clEnqueueNDRangeKernel::foreign_event, api_errors::clEnqueueTask::foreign_event]
    message: 'got CL_SUCCESS$'
    reason: 'clEnqueueNDRangeKernel and clEnqueueTask, foreign event: the call succeeds'
    clause: 'OpenCL API, clEnqueueNDRangeKernel and clEnqueueTask: CL_INVALID_CONTEXT'
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests:
      - api_errors::clEnqueueNDRangeKernel::null_event
      - api_errors::clEnqueueNDRangeKernel::uncounted_wait_list
      - api_errors::clEnqueueTask::null_event
      - api_errors::clEnqueueTask::uncounted_wait_list
    message: 'got CL_SUCCESS$'
    reason: 'clEnqueueNDRangeKernel and clEnqueueTask, NULL event and uncounted wait list: the call succeeds'
    clause: 'OpenCL API, clEnqueueNDRangeKernel and clEnqueueTask: CL_INVALID_EVENT_WAIT_LIST'
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [api_errors::clEnqueueNDRangeKernel::null_kernel, api_errors::clEnqueueTask::null_kernel]
    status: crash
    message: 'got a crash'
    reason: 'clEnqueueNDRangeKernel and clEnqueueTask, NULL kernel: a crash'
    clause: 'OpenCL API, clEnqueueNDRangeKernel and clEnqueueTask: CL_INVALID_KERNEL'
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [api_errors::clEnqueueNDRangeKernel::null_wait_list, api_errors::clEnqueueTask::null_wait_list]
    status: crash
    message: 'got a crash'
    reason: 'clEnqueueNDRangeKernel and clEnqueueTask, NULL wait list: a crash'
    clause: 'OpenCL API, clEnqueueNDRangeKernel and clEnqueueTask: CL_INVALID_EVENT_WAIT_LIST'
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [api_errors::clEnqueueNDRangeKernel::offset_wraps]
    message: 'got CL_SUCCESS$'
    reason: 'clEnqueueNDRangeKernel, offset wraps: the call succeeds'
    clause: 'OpenCL API, clEnqueueNDRangeKernel: CL_INVALID_GLOBAL_OFFSET'
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "5.0" }
    tests: [api_errors::clEnqueueSVMMemFill::null_pattern]
    status: crash
    message: 'got a crash'
    reason: 'clEnqueueSVMMemFill, NULL pattern: a crash'
    clause: 'OpenCL API, clEnqueueSVMMemFill: CL_INVALID_VALUE'
  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [api_errors::clEnqueueSVMMemcpy::foreign_event]
    status: crash
    message: 'got a crash'
    reason: 'clEnqueueSVMMemcpy, foreign event: a crash'
    clause: 'OpenCL API, clEnqueueSVMMemcpy: CL_INVALID_CONTEXT'
  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [api_errors::clEnqueueSVMMemcpy::null_event]
    status: crash
    message: 'got a crash'
    reason: 'clEnqueueSVMMemcpy, NULL event: a crash'
    clause: 'OpenCL API, clEnqueueSVMMemcpy: CL_INVALID_EVENT_WAIT_LIST'
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [api_errors::clEnqueueWaitForEvents::no_events, api_errors::clEnqueueWaitForEvents::null_event_list]
    message: 'got CL_INVALID_EVENT_WAIT_LIST from'
    reason: 'clEnqueueWaitForEvents, no events and NULL event list: the call returns CL_INVALID_EVENT_WAIT_LIST'
    clause: 'OpenCL API, clEnqueueWaitForEvents: CL_INVALID_VALUE'
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "5.0" }
    tests: [api_errors::clEnqueueWaitForEvents::valid]
    status: crash
    message: 'got a crash \(the process exited'
    reason: 'clEnqueueWaitForEvents, a valid call: the driver ends the process'
    clause: 'OpenCL API, clEnqueueWaitForEvents: a valid call succeeds'
  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [api_errors::clEnqueueWaitForEvents::valid]
    message: 'got CL_INVALID_OPERATION from'
    reason: 'clEnqueueWaitForEvents, a valid call: the call returns CL_INVALID_OPERATION'
    clause: 'OpenCL API, clEnqueueWaitForEvents: a valid call succeeds'
  - driver: Portable Computing Language
    versions: { from: "5.0", to: "7.1" }
    tests: [api_errors::clGetKernelSubGroupInfo::empty_input, api_errors::clGetKernelSubGroupInfo::null_input]
    message: 'got CL_SUCCESS$'
    reason: 'clGetKernelSubGroupInfo, empty input and NULL input: the call succeeds'
    clause: 'OpenCL API, clGetKernelSubGroupInfo: CL_INVALID_VALUE'
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [api_errors::clLinkProgram::null_program]
    status: crash
    message: 'got a crash'
    reason: 'clLinkProgram, NULL program: a crash'
    clause: 'OpenCL API, clLinkProgram: CL_INVALID_PROGRAM'
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [api_errors::clSetKernelArg::null_image]
    message: 'got CL_SUCCESS$'
    reason: 'clSetKernelArg, NULL image: the call succeeds'
    clause: 'OpenCL API, clSetKernelArg: CL_INVALID_MEM_OBJECT or CL_INVALID_ARG_VALUE'
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [api_errors::clSetKernelArg::null_sampler]
    message: 'got CL_SUCCESS$'
    reason: 'clSetKernelArg, NULL sampler: the call succeeds'
    clause: 'OpenCL API, clSetKernelArg: CL_INVALID_SAMPLER or CL_INVALID_ARG_VALUE'
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [api_errors::clSetKernelArg::read_only_image_written, api_errors::clSetKernelArg::write_only_image_read]
    message: 'got CL_SUCCESS$'
    reason: 'clSetKernelArg, read only image written and write only image read: the call succeeds'
    clause: 'OpenCL API, clSetKernelArg: CL_INVALID_ARG_VALUE'
  - driver: Portable Computing Language
    versions: { from: "5.0", to: "7.1" }
    tests: [api_errors::clSetProgramSpecializationConstant::null_value]
    status: crash
    message: 'got a crash'
    reason: 'clSetProgramSpecializationConstant, NULL value: a crash'
    clause: 'OpenCL API, clSetProgramSpecializationConstant: CL_INVALID_VALUE'
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "5.0" }
    tests: [api_errors::clSetProgramSpecializationConstant::unsupported]
    status: crash
    message: 'got a crash'
    reason: 'clSetProgramSpecializationConstant, on a device without the feature: a crash'
    clause: 'OpenCL API, clSetProgramSpecializationConstant: CL_INVALID_OPERATION or CL_INVALID_PROGRAM'
  # NVIDIA CUDA
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [api_errors::clBuildProgram::linked_program]
    message: 'got CL_SUCCESS$'
    reason: 'clBuildProgram, linked program: the call succeeds'
    clause: 'OpenCL API, clBuildProgram: CL_INVALID_OPERATION'
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests:
      - api_errors::clBuildProgram::null_device
      - api_errors::clCompileProgram::null_device
      - api_errors::clLinkProgram::null_device
    status: crash
    message: 'got a crash'
    reason: 'clBuildProgram, clCompileProgram and clLinkProgram, NULL device: a crash'
    clause: 'OpenCL API, clBuildProgram, clCompileProgram and clLinkProgram: CL_INVALID_DEVICE'
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [api_errors::clCompileProgram::kernel_attached]
    message: 'got CL_SUCCESS$'
    reason: 'clCompileProgram, kernel attached: the call succeeds'
    clause: 'OpenCL API, clCompileProgram: CL_INVALID_OPERATION'
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [api_errors::clCreateCommandQueueWithProperties::unknown_property]
    message: 'got CL_SUCCESS$'
    reason: 'clCreateCommandQueueWithProperties, unknown property: the call succeeds'
    clause: 'OpenCL API, clCreateCommandQueueWithProperties: CL_INVALID_VALUE'
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [api_errors::clCreateContext::null_platform]
    status: crash
    message: 'got a crash'
    reason: 'clCreateContext, NULL platform: a crash'
    clause: 'OpenCL API, clCreateContext: CL_INVALID_PLATFORM or CL_INVALID_PROPERTY'
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [api_errors::clCreateContext::repeated_property, api_errors::clCreateContextFromType::repeated_property]
    message: 'got CL_SUCCESS$'
    reason: 'clCreateContext and clCreateContextFromType, repeated property: the call succeeds'
    clause: 'OpenCL API, clCreateContext and clCreateContextFromType: CL_INVALID_PROPERTY'
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [api_errors::clCreateContext::unknown_property, api_errors::clCreateContextFromType::unknown_property]
    message: 'got CL_INVALID_VALUE from'
    reason: 'clCreateContext and clCreateContextFromType, unknown property: the call returns CL_INVALID_VALUE'
    clause: 'OpenCL API, clCreateContext and clCreateContextFromType: CL_INVALID_PROPERTY'
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [api_errors::clCreateContext::user_data_alone, api_errors::clCreateContextFromType::user_data_alone]
    message: 'got CL_SUCCESS$'
    reason: 'clCreateContext and clCreateContextFromType, user data alone: the call succeeds'
    clause: 'OpenCL API, clCreateContext and clCreateContextFromType: CL_INVALID_VALUE'
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [api_errors::clCreateProgramWithIL::unsupported]
    status: crash
    message: 'NULL for errcode_ret.*got a crash'
    reason: 'clCreateProgramWithIL, on a device without the feature: a crash if errcode_ret is NULL'
    clause: 'OpenCL API, clCreateProgramWithIL: CL_INVALID_OPERATION'
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests:
      - api_errors::clCreateSamplerWithProperties::repeated_property
      - api_errors::clCreateSamplerWithProperties::unknown_property
    status: crash
    message: 'NULL for errcode_ret.*got a crash'
    reason: 'clCreateSamplerWithProperties, repeated property and unknown property: a crash if errcode_ret is NULL'
    clause: 'OpenCL API, clCreateSamplerWithProperties: CL_INVALID_VALUE'
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests:
      - api_errors::clCreateSamplerWithProperties::unknown_addressing_mode
      - api_errors::clCreateSamplerWithProperties::unknown_filter_mode
      - api_errors::clEnqueueCopyBufferToImage::null_dst_origin
      - api_errors::clEnqueueCopyBufferToImage::null_region
      - api_errors::clEnqueueCopyImage::null_dst_origin
      - api_errors::clEnqueueCopyImage::null_region
      - api_errors::clEnqueueCopyImage::null_src_origin
      - api_errors::clEnqueueCopyImageToBuffer::null_region
      - api_errors::clEnqueueCopyImageToBuffer::null_src_origin
      - api_errors::clEnqueueFillBuffer::null_pattern
      - api_errors::clEnqueueFillImage::null_origin
      - api_errors::clEnqueueFillImage::null_region
      - api_errors::clEnqueueMapImage::null_origin
      - api_errors::clEnqueueMapImage::null_region
      - api_errors::clEnqueueReadImage::null_origin
      - api_errors::clEnqueueReadImage::null_region
      - api_errors::clEnqueueWriteImage::null_origin
      - api_errors::clEnqueueWriteImage::null_region
      - api_errors::clLinkProgram::null_programs
    status: crash
    message: 'got a crash'
    reason: 'clCreateSamplerWithProperties and 9 more, NULL dst origin, NULL origin, NULL pattern, NULL programs, NULL region, NULL src origin, unknown addressing mode and unknown filter mode: a crash'
    clause: 'OpenCL API, the errors of each: CL_INVALID_VALUE'
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests:
      - api_errors::clEnqueueBarrierWithWaitList::null_event
      - api_errors::clEnqueueCopyBuffer::null_event
      - api_errors::clEnqueueCopyBufferRect::null_event
      - api_errors::clEnqueueCopyBufferToImage::null_event
      - api_errors::clEnqueueCopyImage::null_event
      - api_errors::clEnqueueCopyImageToBuffer::null_event
      - api_errors::clEnqueueFillBuffer::null_event
      - api_errors::clEnqueueFillImage::null_event
      - api_errors::clEnqueueMarkerWithWaitList::null_event
      - api_errors::clEnqueueMigrateMemObjects::null_event
      - api_errors::clEnqueueNDRangeKernel::null_event
      - api_errors::clEnqueueReadBuffer::null_event
      - api_errors::clEnqueueReadBufferRect::null_event
      - api_errors::clEnqueueReadImage::null_event
      - api_errors::clEnqueueSVMFree::null_event
      - api_errors::clEnqueueSVMMap::null_event
      - api_errors::clEnqueueSVMMemFill::null_event
      - api_errors::clEnqueueSVMMemcpy::null_event
      - api_errors::clEnqueueSVMMigrateMem::null_event
      - api_errors::clEnqueueSVMUnmap::null_event
      - api_errors::clEnqueueTask::null_event
      - api_errors::clEnqueueUnmapMemObject::null_event
      - api_errors::clEnqueueWriteBuffer::null_event
      - api_errors::clEnqueueWriteBufferRect::null_event
      - api_errors::clEnqueueWriteImage::null_event
    message: 'got CL_INVALID_EVENT from'
    reason: 'clEnqueueBarrierWithWaitList and 24 more, NULL event: the call returns CL_INVALID_EVENT'
    clause: 'OpenCL API, the errors of each: CL_INVALID_EVENT_WAIT_LIST'
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests:
      - api_errors::clEnqueueCopyBufferToImage::null_dst_image
      - api_errors::clEnqueueCopyImage::null_dst_image
      - api_errors::clEnqueueCopyImage::null_src_image
      - api_errors::clEnqueueCopyImageToBuffer::null_src_image
      - api_errors::clEnqueueFillImage::null_image
      - api_errors::clEnqueueMapImage::null_image
      - api_errors::clEnqueueReadImage::null_image
      - api_errors::clEnqueueWriteImage::null_image
    status: crash
    message: 'got a crash'
    reason: 'clEnqueueCopyBufferToImage and 6 more, NULL dst image, NULL image and NULL src image: a crash'
    clause: 'OpenCL API, the errors of each: CL_INVALID_MEM_OBJECT'
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [api_errors::clEnqueueMapBuffer::null_event, api_errors::clEnqueueMapImage::null_event]
    status: crash
    message: 'got a crash'
    reason: 'clEnqueueMapBuffer and clEnqueueMapImage, NULL event: a crash'
    clause: 'OpenCL API, clEnqueueMapBuffer and clEnqueueMapImage: CL_INVALID_EVENT_WAIT_LIST'
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [api_errors::clEnqueueMapBuffer::null_wait_list, api_errors::clEnqueueMapImage::null_wait_list]
    message: 'got CL_INVALID_VALUE from'
    reason: 'clEnqueueMapBuffer and clEnqueueMapImage, NULL wait list: the call returns CL_INVALID_VALUE'
    clause: 'OpenCL API, clEnqueueMapBuffer and clEnqueueMapImage: CL_INVALID_EVENT_WAIT_LIST'
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [api_errors::clEnqueueMapBuffer::uncounted_wait_list, api_errors::clEnqueueMapImage::uncounted_wait_list]
    message: 'got CL_SUCCESS$'
    reason: 'clEnqueueMapBuffer and clEnqueueMapImage, uncounted wait list: the call succeeds'
    clause: 'OpenCL API, clEnqueueMapBuffer and clEnqueueMapImage: CL_INVALID_EVENT_WAIT_LIST'
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [api_errors::clEnqueueMapImage::null_image_row_pitch]
    message: 'got CL_SUCCESS$'
    reason: 'clEnqueueMapImage, NULL image row pitch: the call succeeds'
    clause: 'OpenCL API, clEnqueueMapImage: CL_INVALID_VALUE'
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests:
      - api_errors::clEnqueueNDRangeKernel::foreign_kernel
      - api_errors::clEnqueueTask::foreign_kernel
      - api_errors::clWaitForEvents::foreign_event
    message: 'got CL_SUCCESS$'
    reason: 'clEnqueueNDRangeKernel, clEnqueueTask and clWaitForEvents, foreign event and foreign kernel: the call succeeds'
    clause: 'OpenCL API, clEnqueueNDRangeKernel, clEnqueueTask and clWaitForEvents: CL_INVALID_CONTEXT'
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [api_errors::clEnqueueNDRangeKernel::offset_wraps]
    message: 'got CL_OUT_OF_RESOURCES from'
    reason: 'clEnqueueNDRangeKernel, offset wraps: the call returns CL_OUT_OF_RESOURCES'
    clause: 'OpenCL API, clEnqueueNDRangeKernel: CL_INVALID_GLOBAL_OFFSET'
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [api_errors::clEnqueueSVMMap::foreign_event]
    message: 'got CL_OUT_OF_RESOURCES from'
    reason: 'clEnqueueSVMMap, foreign event: the call returns CL_OUT_OF_RESOURCES'
    clause: 'OpenCL API, clEnqueueSVMMap: CL_INVALID_CONTEXT'
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [api_errors::clEnqueueSVMUnmap::foreign_event]
    message: 'got CL_INVALID_VALUE from'
    reason: 'clEnqueueSVMUnmap, foreign event: the call returns CL_INVALID_VALUE'
    clause: 'OpenCL API, clEnqueueSVMUnmap: CL_INVALID_CONTEXT'
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [api_errors::clEnqueueUnmapMemObject::foreign_event]
    message: '^releasing an object: .* from clEnqueueUnmapMemObject$'
    reason: 'clEnqueueUnmapMemObject, foreign event: the refused call unmaps all the same'
    clause: 'OpenCL API, clEnqueueUnmapMemObject: CL_INVALID_CONTEXT'
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [api_errors::clGetKernelArgInfo::index_too_large]
    message: 'got CL_INVALID_VALUE from'
    reason: 'clGetKernelArgInfo, index too large: the call returns CL_INVALID_VALUE'
    clause: 'OpenCL API, clGetKernelArgInfo: CL_INVALID_ARG_INDEX'
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests:
      - api_errors::clLinkProgram::no_devices
      - api_errors::clLinkProgram::no_programs
      - api_errors::clLinkProgram::null_device_list
      - api_errors::clLinkProgram::user_data_alone
    message: 'got CL_LINK_PROGRAM_FAILURE from'
    reason: 'clLinkProgram, no devices, no programs, NULL device list and user data alone: the call returns CL_LINK_PROGRAM_FAILURE'
    clause: 'OpenCL API, clLinkProgram: CL_INVALID_VALUE'
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [api_errors::clLinkProgram::null_program]
    message: 'got CL_LINK_PROGRAM_FAILURE from'
    reason: 'clLinkProgram, NULL program: the call returns CL_LINK_PROGRAM_FAILURE'
    clause: 'OpenCL API, clLinkProgram: CL_INVALID_PROGRAM'
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [api_errors::clSetKernelArg::empty_local]
    message: 'got CL_SUCCESS$'
    reason: 'clSetKernelArg, empty local: the call succeeds'
    clause: 'OpenCL API, clSetKernelArg: CL_INVALID_ARG_SIZE'
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [api_errors::clSetKernelArg::read_only_image_written, api_errors::clSetKernelArg::write_only_image_read]
    message: 'got CL_SUCCESS$'
    reason: 'clSetKernelArg, read only image written and write only image read: the call succeeds'
    clause: 'OpenCL API, clSetKernelArg: CL_INVALID_ARG_VALUE'
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [api_errors::clSetUserEventStatus::already_set]
    message: 'got CL_SUCCESS$'
    reason: 'clSetUserEventStatus, already set: the call succeeds'
    clause: 'OpenCL API, clSetUserEventStatus: CL_INVALID_OPERATION'
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [api_errors::clSetUserEventStatus::running, api_errors::clSetUserEventStatus::submitted]
    message: 'got CL_SUCCESS$'
    reason: 'clSetUserEventStatus, running and submitted: the call succeeds'
    clause: 'OpenCL API, clSetUserEventStatus: CL_INVALID_VALUE'
  # Intel(R) OpenCL
  - driver: Intel(R) OpenCL
    versions: { from: "2026", to: "2026" }
    tests: [api_errors::clBuildProgram::linked_program]
    message: 'got CL_SUCCESS$'
    reason: 'clBuildProgram, linked program: the call succeeds'
    clause: 'OpenCL API, clBuildProgram: CL_INVALID_OPERATION'
  - driver: Intel(R) OpenCL
    versions: { from: "2026", to: "2026" }
    tests: [api_errors::clCompileProgram::foreign_header]
    message: 'got CL_INVALID_PROGRAM from'
    reason: 'clCompileProgram, foreign header: the call returns CL_INVALID_PROGRAM'
    clause: 'OpenCL API, clCompileProgram: CL_INVALID_CONTEXT'
  - driver: Intel(R) OpenCL
    versions: { from: "2026", to: "2026" }
    tests: [api_errors::clCompileProgram::null_device]
    status: crash
    message: 'got a crash'
    reason: 'clCompileProgram, NULL device: a crash'
    clause: 'OpenCL API, clCompileProgram: CL_INVALID_DEVICE'
  - driver: Intel(R) OpenCL
    versions: { from: "2026", to: "2026" }
    tests: [api_errors::clCreateBufferWithProperties::unknown_property]
    message: 'got CL_SUCCESS$'
    reason: 'clCreateBufferWithProperties, unknown property: the call succeeds'
    clause: 'OpenCL API, clCreateBufferWithProperties: CL_INVALID_PROPERTY'
  - driver: Intel(R) OpenCL
    versions: { from: "2026", to: "2026" }
    tests: [api_errors::clCreateContext::no_devices]
    message: 'got CL_SUCCESS$'
    reason: 'clCreateContext, no devices: the call succeeds'
    clause: 'OpenCL API, clCreateContext: CL_INVALID_VALUE'
    shown_when: the loader passes the call on, as ocl-icd does
  - driver: Intel(R) OpenCL
    versions: { from: "2026", to: "2026" }
    tests: [api_errors::clCreateKernelsInProgram::only_compiled]
    status: crash
    message: 'got a crash'
    reason: 'clCreateKernelsInProgram, only compiled: a crash'
    clause: 'OpenCL API, clCreateKernelsInProgram: CL_INVALID_PROGRAM_EXECUTABLE'
  - driver: Intel(R) OpenCL
    versions: { from: "2026", to: "2026" }
    tests:
      - api_errors::clCreateProgramWithBuiltInKernels::unknown_name
      - api_errors::clEnqueueFillImage::null_origin
      - api_errors::clEnqueueFillImage::null_region
      - api_errors::clEnqueueReadImage::null_origin
      - api_errors::clEnqueueReadImage::null_region
      - api_errors::clEnqueueWriteImage::null_origin
      - api_errors::clEnqueueWriteImage::null_region
    status: crash
    message: 'got a crash'
    reason: 'clCreateProgramWithBuiltInKernels and 3 more, NULL origin, NULL region and unknown name: a crash'
    clause: 'OpenCL API, the errors of each: CL_INVALID_VALUE'
  - driver: Intel(R) OpenCL
    versions: { from: "2026", to: "2026" }
    tests: [api_errors::clCreateSubDevices::too_few_entries]
    message: 'got CL_DEVICE_PARTITION_FAILED from'
    reason: 'clCreateSubDevices, too few entries: the call returns CL_DEVICE_PARTITION_FAILED'
    clause: 'OpenCL API, clCreateSubDevices: CL_INVALID_VALUE'
  - driver: Intel(R) OpenCL
    versions: { from: "2026", to: "2026" }
    tests:
      - api_errors::clEnqueueCopyBuffer::foreign_event
      - api_errors::clEnqueueCopyBufferRect::foreign_event
      - api_errors::clEnqueueCopyBufferToImage::foreign_event
      - api_errors::clEnqueueCopyImage::foreign_event
      - api_errors::clEnqueueCopyImageToBuffer::foreign_event
      - api_errors::clEnqueueFillBuffer::foreign_event
      - api_errors::clEnqueueFillImage::foreign_event
      - api_errors::clEnqueueMapBuffer::foreign_event
      - api_errors::clEnqueueMapImage::foreign_event
      - api_errors::clEnqueueMigrateMemObjects::foreign_event
      - api_errors::clEnqueueNDRangeKernel::foreign_event
      - api_errors::clEnqueueNativeKernel::foreign_event
      - api_errors::clEnqueueReadBuffer::foreign_event
      - api_errors::clEnqueueReadBufferRect::foreign_event
      - api_errors::clEnqueueReadImage::foreign_event
      - api_errors::clEnqueueSVMFree::foreign_event
      - api_errors::clEnqueueSVMMap::foreign_event
      - api_errors::clEnqueueSVMMemFill::foreign_event
      - api_errors::clEnqueueSVMMemcpy::foreign_event
      - api_errors::clEnqueueSVMMigrateMem::foreign_event
      - api_errors::clEnqueueSVMUnmap::foreign_event
      - api_errors::clEnqueueTask::foreign_event
      - api_errors::clEnqueueUnmapMemObject::foreign_event
      - api_errors::clEnqueueWriteBuffer::foreign_event
      - api_errors::clEnqueueWriteBufferRect::foreign_event
      - api_errors::clEnqueueWriteImage::foreign_event
    message: 'it gave an event with CL_INVALID_CONTEXT$'
    reason: 'clEnqueueCopyBuffer and 25 more, foreign event: the refused call gives an event'
    clause: 'OpenCL API, Event Objects: a command that is refused gives no event'
  - driver: Intel(R) OpenCL
    versions: { from: "2026", to: "2026" }
    tests:
      - api_errors::clEnqueueCopyBuffer::null_event
      - api_errors::clEnqueueCopyBuffer::null_wait_list
      - api_errors::clEnqueueCopyBuffer::uncounted_wait_list
      - api_errors::clEnqueueCopyBufferRect::null_event
      - api_errors::clEnqueueCopyBufferRect::null_wait_list
      - api_errors::clEnqueueCopyBufferRect::uncounted_wait_list
      - api_errors::clEnqueueCopyBufferToImage::null_event
      - api_errors::clEnqueueCopyBufferToImage::null_wait_list
      - api_errors::clEnqueueCopyBufferToImage::uncounted_wait_list
      - api_errors::clEnqueueCopyImage::null_event
      - api_errors::clEnqueueCopyImage::null_wait_list
      - api_errors::clEnqueueCopyImage::uncounted_wait_list
      - api_errors::clEnqueueCopyImageToBuffer::null_event
      - api_errors::clEnqueueCopyImageToBuffer::null_wait_list
      - api_errors::clEnqueueCopyImageToBuffer::uncounted_wait_list
      - api_errors::clEnqueueFillBuffer::null_event
      - api_errors::clEnqueueFillImage::null_event
      - api_errors::clEnqueueMigrateMemObjects::null_event
      - api_errors::clEnqueueNDRangeKernel::null_event
      - api_errors::clEnqueueNDRangeKernel::null_wait_list
      - api_errors::clEnqueueNDRangeKernel::uncounted_wait_list
      - api_errors::clEnqueueNativeKernel::null_event
      - api_errors::clEnqueueNativeKernel::null_wait_list
      - api_errors::clEnqueueNativeKernel::uncounted_wait_list
      - api_errors::clEnqueueReadBuffer::null_event
      - api_errors::clEnqueueReadBufferRect::null_event
      - api_errors::clEnqueueReadBufferRect::null_wait_list
      - api_errors::clEnqueueReadBufferRect::uncounted_wait_list
      - api_errors::clEnqueueReadImage::null_event
      - api_errors::clEnqueueReadImage::null_wait_list
      - api_errors::clEnqueueReadImage::uncounted_wait_list
      - api_errors::clEnqueueSVMMigrateMem::null_event
      - api_errors::clEnqueueTask::null_event
      - api_errors::clEnqueueTask::null_wait_list
      - api_errors::clEnqueueTask::uncounted_wait_list
      - api_errors::clEnqueueUnmapMemObject::null_event
      - api_errors::clEnqueueUnmapMemObject::null_wait_list
      - api_errors::clEnqueueUnmapMemObject::uncounted_wait_list
      - api_errors::clEnqueueWriteBuffer::null_event
      - api_errors::clEnqueueWriteBufferRect::null_event
      - api_errors::clEnqueueWriteBufferRect::null_wait_list
      - api_errors::clEnqueueWriteBufferRect::uncounted_wait_list
      - api_errors::clEnqueueWriteImage::null_event
      - api_errors::clEnqueueWriteImage::null_wait_list
      - api_errors::clEnqueueWriteImage::uncounted_wait_list
    message: 'it gave an event with CL_INVALID_EVENT_WAIT_LIST$'
    reason: 'clEnqueueCopyBuffer and 18 more, NULL event, NULL wait list and uncounted wait list: the refused call gives an event'
    clause: 'OpenCL API, Event Objects: a command that is refused gives no event'
  - driver: Intel(R) OpenCL
    versions: { from: "2026", to: "2026" }
    tests: [api_errors::clEnqueueFillImage::null_fill_color]
    message: 'got CL_SUCCESS$'
    reason: 'clEnqueueFillImage, NULL fill color: the call succeeds'
    clause: 'OpenCL API, clEnqueueFillImage: CL_INVALID_VALUE'
  - driver: Intel(R) OpenCL
    versions: { from: "2026", to: "2026" }
    tests: [api_errors::clEnqueueMarker::null_event]
    message: 'got CL_SUCCESS$'
    reason: 'clEnqueueMarker, NULL event: the call succeeds'
    clause: 'OpenCL API, clEnqueueMarker: CL_INVALID_VALUE'
  - driver: Intel(R) OpenCL
    versions: { from: "2026", to: "2026" }
    tests: [api_errors::clEnqueueNDRangeKernel::offset_wraps]
    message: 'got CL_SUCCESS$'
    reason: 'clEnqueueNDRangeKernel, offset wraps: the call succeeds'
    clause: 'OpenCL API, clEnqueueNDRangeKernel: CL_INVALID_GLOBAL_OFFSET'
  - driver: Intel(R) OpenCL
    versions: { from: "2026", to: "2026" }
    tests: [api_errors::clEnqueueUnmapMemObject::foreign_event]
    message: '^releasing an object: .* from clEnqueueUnmapMemObject$'
    reason: 'clEnqueueUnmapMemObject, foreign event: the refused call unmaps all the same'
    clause: 'OpenCL API, clEnqueueUnmapMemObject: CL_INVALID_CONTEXT'
  - driver: Intel(R) OpenCL
    versions: { from: "2026", to: "2026" }
    tests:
      - api_errors::clEnqueueUnmapMemObject::null_event
      - api_errors::clEnqueueUnmapMemObject::null_wait_list
      - api_errors::clEnqueueUnmapMemObject::uncounted_wait_list
    message: '^releasing an object: .* from clEnqueueUnmapMemObject$'
    reason: 'clEnqueueUnmapMemObject, NULL event, NULL wait list and uncounted wait list: the refused call unmaps all the same'
    clause: 'OpenCL API, clEnqueueUnmapMemObject: CL_INVALID_EVENT_WAIT_LIST'
  - driver: Intel(R) OpenCL
    versions: { from: "2026", to: "2026" }
    tests: [api_errors::clGetKernelArgInfo::index_too_large]
    message: 'got CL_INVALID_VALUE from'
    reason: 'clGetKernelArgInfo, index too large: the call returns CL_INVALID_VALUE'
    clause: 'OpenCL API, clGetKernelArgInfo: CL_INVALID_ARG_INDEX'
  - driver: Intel(R) OpenCL
    versions: { from: "2026", to: "2026" }
    tests:
      - api_errors::clGetKernelSuggestedLocalWorkSize::foreign_kernel
      - api_errors::clGetKernelSuggestedLocalWorkSize::last_argument_unset
      - api_errors::clGetKernelSuggestedLocalWorkSize::null_global_size
      - api_errors::clGetKernelSuggestedLocalWorkSize::null_kernel
      - api_errors::clGetKernelSuggestedLocalWorkSize::null_suggestion
      - api_errors::clGetKernelSuggestedLocalWorkSize::offset_wraps
      - api_errors::clGetKernelSuggestedLocalWorkSize::too_many_dimensions
      - api_errors::clGetKernelSuggestedLocalWorkSize::unset_arguments
      - api_errors::clGetKernelSuggestedLocalWorkSize::valid
      - api_errors::clGetKernelSuggestedLocalWorkSize::zero_global_size
    status: crash
    message: 'got a crash'
    reason: 'clGetKernelSuggestedLocalWorkSize is missing from the dispatch table, so any call through a loader of OpenCL 3.1 crashes'
    clause: 'OpenCL API, clGetKernelSuggestedLocalWorkSize: it is core in OpenCL 3.1'
  - driver: Intel(R) OpenCL
    versions: { from: "2026", to: "2026" }
    tests: [api_errors::clLinkProgram::foreign_program]
    message: 'it set CL_INVALID_PROGRAM but did not return NULL$'
    reason: 'clLinkProgram, foreign program: CL_INVALID_PROGRAM comes with an object that is not NULL'
    clause: 'OpenCL API, clLinkProgram: CL_INVALID_CONTEXT, with a NULL result'
  - driver: Intel(R) OpenCL
    versions: { from: "2026", to: "2026" }
    tests: [api_errors::clLinkProgram::link_options_alone]
    message: 'got CL_SUCCESS$'
    reason: 'clLinkProgram, link options alone: the call succeeds'
    clause: 'OpenCL API, clLinkProgram: CL_INVALID_LINKER_OPTIONS'
  - driver: Intel(R) OpenCL
    versions: { from: "2026", to: "2026" }
    tests: [api_errors::clLinkProgram::null_program]
    message: 'it set CL_INVALID_PROGRAM but did not return NULL$'
    reason: 'clLinkProgram, NULL program: CL_INVALID_PROGRAM comes with an object that is not NULL'
    clause: 'OpenCL API, clLinkProgram: CL_INVALID_PROGRAM, with a NULL result'
  - driver: Intel(R) OpenCL
    versions: { from: "2026", to: "2026" }
    tests: [api_errors::clLinkProgram::one_not_compiled]
    message: 'it set CL_INVALID_OPERATION but did not return NULL$'
    reason: 'clLinkProgram, one not compiled: CL_INVALID_OPERATION comes with an object that is not NULL'
    clause: 'OpenCL API, clLinkProgram: CL_INVALID_OPERATION, with a NULL result'
  - driver: Intel(R) OpenCL
    versions: { from: "2026", to: "2026" }
    tests: [api_errors::clLinkProgram::unknown_option]
    message: 'it set CL_INVALID_LINKER_OPTIONS but did not return NULL$'
    reason: 'clLinkProgram, unknown option: CL_INVALID_LINKER_OPTIONS comes with an object that is not NULL'
    clause: 'OpenCL API, clLinkProgram: CL_INVALID_LINKER_OPTIONS, with a NULL result'
  - driver: Intel(R) OpenCL
    versions: { from: "2026", to: "2026" }
    tests: [api_errors::clSetKernelArg::foreign_buffer]
    message: 'got CL_INVALID_MEM_OBJECT from'
    reason: 'clSetKernelArg, foreign buffer: the call returns CL_INVALID_MEM_OBJECT'
    clause: 'OpenCL API, clSetKernelArg: CL_INVALID_CONTEXT'
  # rusticl
  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [api_errors::clBuildProgram::linked_program]
    message: 'got CL_SUCCESS$'
    reason: 'clBuildProgram, linked program: the call succeeds'
    clause: 'OpenCL API, clBuildProgram: CL_INVALID_OPERATION'
  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests:
      - api_errors::clCreateCommandQueueWithProperties::default_on_host
      - api_errors::clCreateCommandQueueWithProperties::in_order_on_device
    message: 'got CL_SUCCESS$'
    reason: 'clCreateCommandQueueWithProperties, default on host and in order on device: the call succeeds'
    clause: 'OpenCL API, clCreateCommandQueueWithProperties: CL_INVALID_VALUE or CL_INVALID_QUEUE_PROPERTIES'
  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [api_errors::clCreateCommandQueueWithProperties::unknown_bit]
    message: 'got CL_SUCCESS$'
    reason: 'clCreateCommandQueueWithProperties, unknown bit: the call succeeds'
    clause: 'OpenCL API, clCreateCommandQueueWithProperties: CL_INVALID_VALUE'
  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [api_errors::clCreateCommandQueueWithProperties::unknown_property]
    message: 'got CL_INVALID_PROPERTY from'
    reason: 'clCreateCommandQueueWithProperties, unknown property: the call returns CL_INVALID_PROPERTY'
    clause: 'OpenCL API, clCreateCommandQueueWithProperties: CL_INVALID_VALUE'
  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [api_errors::clCreateCommandQueueWithProperties::unsupported_property]
    message: 'got CL_SUCCESS$'
    reason: 'clCreateCommandQueueWithProperties, unsupported property: the call succeeds'
    clause: 'OpenCL API, clCreateCommandQueueWithProperties: CL_INVALID_QUEUE_PROPERTIES'
  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [api_errors::clCreateKernelsInProgram::only_compiled]
    message: 'got CL_SUCCESS$'
    reason: 'clCreateKernelsInProgram, only compiled: the call succeeds'
    clause: 'OpenCL API, clCreateKernelsInProgram: CL_INVALID_PROGRAM_EXECUTABLE'
  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests:
      - api_errors::clCreateProgramWithBuiltInKernels::no_devices
      - api_errors::clCreateProgramWithBuiltInKernels::null_device_list
      - api_errors::clCreateProgramWithBuiltInKernels::null_names
      - api_errors::clCreateProgramWithBuiltInKernels::unknown_name
    status: crash
    message: 'got a crash'
    reason: 'clCreateProgramWithBuiltInKernels, no devices, NULL device list, NULL names and unknown name: a crash'
    clause: 'OpenCL API, clCreateProgramWithBuiltInKernels: CL_INVALID_VALUE'
  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [api_errors::clCreateSubDevices::unsupported]
    status: crash
    message: 'got a crash'
    reason: 'clCreateSubDevices, on a device without the feature: a crash'
    clause: 'OpenCL API, clCreateSubDevices: CL_INVALID_VALUE or CL_DEVICE_PARTITION_FAILED'
  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [api_errors::clEnqueueMarker::null_event]
    message: 'got CL_SUCCESS$'
    reason: 'clEnqueueMarker, NULL event: the call succeeds'
    clause: 'OpenCL API, clEnqueueMarker: CL_INVALID_VALUE'
  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [api_errors::clEnqueueNativeKernel::unsupported]
    status: crash
    message: 'got a crash'
    reason: 'clEnqueueNativeKernel, on a device without the feature: a crash'
    clause: 'OpenCL API, clEnqueueNativeKernel: CL_INVALID_OPERATION'
  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [api_errors::clEnqueueWaitForEvents::foreign_event]
    status: crash
    message: 'got a crash'
    reason: 'clEnqueueWaitForEvents, foreign event: a crash'
    clause: 'OpenCL API, clEnqueueWaitForEvents: CL_INVALID_CONTEXT'
  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [api_errors::clEnqueueWaitForEvents::no_events, api_errors::clEnqueueWaitForEvents::null_event_list]
    status: crash
    message: 'got a crash'
    reason: 'clEnqueueWaitForEvents, no events and NULL event list: a crash'
    clause: 'OpenCL API, clEnqueueWaitForEvents: CL_INVALID_VALUE'
  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [api_errors::clEnqueueWaitForEvents::valid]
    status: crash
    message: 'got a crash'
    reason: 'clEnqueueWaitForEvents, a valid call: a crash'
    clause: 'OpenCL API, clEnqueueWaitForEvents: a valid call succeeds'
  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [api_errors::clGetEventProfilingInfo::not_profiled]
    message: 'got CL_SUCCESS$'
    reason: 'clGetEventProfilingInfo, not profiled: the call succeeds'
    clause: 'OpenCL API, clGetEventProfilingInfo: CL_PROFILING_INFO_NOT_AVAILABLE'
  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests:
      - api_errors::clGetProgramInfo::kernels_failed
      - api_errors::clGetProgramInfo::kernels_unbuilt
      - api_errors::clGetProgramInfo::names_unbuilt
    message: 'got CL_SUCCESS$'
    reason: 'clGetProgramInfo, kernels failed, kernels unbuilt and names unbuilt: the call succeeds'
    clause: 'OpenCL API, clGetProgramInfo: CL_INVALID_PROGRAM_EXECUTABLE'
  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [api_errors::clLinkProgram::link_options_alone, api_errors::clLinkProgram::unknown_option]
    message: 'got CL_SUCCESS$'
    reason: 'clLinkProgram, link options alone and unknown option: the call succeeds'
    clause: 'OpenCL API, clLinkProgram: CL_INVALID_LINKER_OPTIONS'
  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [api_errors::clSetKernelArg::null_sampler]
    message: 'got CL_SUCCESS$'
    reason: 'clSetKernelArg, NULL sampler: the call succeeds'
    clause: 'OpenCL API, clSetKernelArg: CL_INVALID_SAMPLER or CL_INVALID_ARG_VALUE'
  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [api_errors::clSetKernelArg::read_only_image_written, api_errors::clSetKernelArg::write_only_image_read]
    message: 'got CL_SUCCESS$'
    reason: 'clSetKernelArg, read only image written and write only image read: the call succeeds'
    clause: 'OpenCL API, clSetKernelArg: CL_INVALID_ARG_VALUE'
  # Clover
  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [api_errors::clCreateCommandQueue::unsupported_property]
    message: 'got CL_SUCCESS$'
    reason: 'clCreateCommandQueue, unsupported property: the call succeeds'
    clause: 'OpenCL API, clCreateCommandQueue: CL_INVALID_QUEUE_PROPERTIES'
  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [api_errors::clCreateKernel::failed]
    message: 'got CL_INVALID_KERNEL_NAME from'
    reason: 'clCreateKernel, failed: the call returns CL_INVALID_KERNEL_NAME'
    clause: 'OpenCL API, clCreateKernel: CL_INVALID_PROGRAM_EXECUTABLE'
  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [api_errors::clCreateKernelsInProgram::failed]
    message: 'got CL_SUCCESS$'
    reason: 'clCreateKernelsInProgram, failed: the call succeeds'
    clause: 'OpenCL API, clCreateKernelsInProgram: CL_INVALID_PROGRAM_EXECUTABLE'
  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [api_errors::clCreateSampler::unknown_addressing_mode, api_errors::clCreateSampler::unknown_filter_mode]
    message: 'got CL_SUCCESS$'
    reason: 'clCreateSampler, unknown addressing mode and unknown filter mode: the call succeeds'
    clause: 'OpenCL API, clCreateSampler: CL_INVALID_VALUE'
  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [api_errors::clEnqueueNDRangeKernel::not_the_required_size, api_errors::clEnqueueTask::not_the_required_size]
    message: 'got CL_SUCCESS$'
    reason: 'clEnqueueNDRangeKernel and clEnqueueTask, not the required size: the call succeeds'
    clause: 'OpenCL API, clEnqueueNDRangeKernel and clEnqueueTask: CL_INVALID_WORK_GROUP_SIZE'
  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [api_errors::clEnqueueNDRangeKernel::null_global_size]
    status: crash
    message: 'got a crash'
    reason: 'clEnqueueNDRangeKernel, NULL global size: a crash'
    clause: 'OpenCL API, clEnqueueNDRangeKernel: CL_INVALID_GLOBAL_WORK_SIZE'
  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [api_errors::clEnqueueNDRangeKernel::offset_wraps]
    message: 'got CL_SUCCESS$'
    reason: 'clEnqueueNDRangeKernel, offset wraps: the call succeeds'
    clause: 'OpenCL API, clEnqueueNDRangeKernel: CL_INVALID_GLOBAL_OFFSET'
  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [api_errors::clEnqueueNDRangeKernel::required_size_in_y]
    message: 'got CL_SUCCESS$'
    reason: 'clEnqueueNDRangeKernel, required size in y: the call succeeds'
    clause: 'OpenCL API, clEnqueueNDRangeKernel: CL_INVALID_WORK_GROUP_SIZE'
  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [api_errors::clEnqueueNDRangeKernel::zero_global_size]
    message: 'got CL_SUCCESS$'
    reason: 'clEnqueueNDRangeKernel, zero global size: the call succeeds'
    clause: 'OpenCL API, clEnqueueNDRangeKernel: CL_INVALID_GLOBAL_WORK_SIZE'
  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [api_errors::clEnqueueUnmapMemObject::foreign_memobj]
    message: 'got CL_SUCCESS$'
    reason: 'clEnqueueUnmapMemObject, foreign memobj: the call succeeds'
    clause: 'OpenCL API, clEnqueueUnmapMemObject: CL_INVALID_CONTEXT or CL_INVALID_VALUE'
  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [api_errors::clEnqueueUnmapMemObject::null_mapped_ptr]
    message: 'got CL_SUCCESS$'
    reason: 'clEnqueueUnmapMemObject, NULL mapped ptr: the call succeeds'
    clause: 'OpenCL API, clEnqueueUnmapMemObject: CL_INVALID_VALUE'
  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [api_errors::clSetKernelArg::null_image, api_errors::clSetKernelArg::null_sampler, api_errors::clSetKernelArg::short_sampler]
    status: crash
    message: 'got a crash \(SIGABRT\)'
    reason: the compiler aborts on a kernel that takes an image and a sampler
    clause: OpenCL API, clBuildProgram; a valid program builds, or the call returns an error
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [api_errors::clBuildProgram::kernel_attached, api_errors::clCompileProgram::kernel_attached]
    message: 'got CL_SUCCESS$'
    reason: 'clBuildProgram and clCompileProgram, kernel attached: the call succeeds'
    clause: 'OpenCL API, clBuildProgram and clCompileProgram: CL_INVALID_OPERATION'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [api_errors::clBuildProgram::linked_program]
    message: 'got CL_SUCCESS$'
    reason: 'clBuildProgram, linked program: the call succeeds'
    clause: 'OpenCL API, clBuildProgram: CL_INVALID_OPERATION'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [api_errors::clCompileProgram::binary_program]
    message: 'got CL_SUCCESS$'
    reason: 'clCompileProgram, binary program: the call succeeds'
    clause: 'OpenCL API, clCompileProgram: CL_INVALID_OPERATION'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [api_errors::clCompileProgram::null_header_names, api_errors::clCompileProgram::null_headers]
    status: crash
    message: 'got a crash'
    reason: 'clCompileProgram, NULL header names and NULL headers: a crash'
    clause: 'OpenCL API, clCompileProgram: CL_INVALID_VALUE'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [api_errors::clCompileProgram::uncounted_headers]
    message: 'got CL_SUCCESS$'
    reason: 'clCompileProgram, uncounted headers: the call succeeds'
    clause: 'OpenCL API, clCompileProgram: CL_INVALID_VALUE'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [api_errors::clCompileProgram::unknown_option]
    message: 'got CL_BUILD_PROGRAM_FAILURE from'
    reason: 'clCompileProgram, unknown option: the call returns CL_BUILD_PROGRAM_FAILURE'
    clause: 'OpenCL API, clCompileProgram: CL_INVALID_COMPILER_OPTIONS'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [api_errors::clCreateCommandQueue::unknown_property]
    message: 'got CL_SUCCESS$'
    reason: 'clCreateCommandQueue, unknown property: the call succeeds'
    clause: 'OpenCL API, clCreateCommandQueue: CL_INVALID_VALUE'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [api_errors::clCreateContext::null_device]
    message: 'got CL_INVALID_VALUE from'
    reason: 'clCreateContext, NULL device: the call returns CL_INVALID_VALUE'
    clause: 'OpenCL API, clCreateContext: CL_INVALID_DEVICE'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests:
      - api_errors::clCreateContext::repeated_property
      - api_errors::clCreateContext::unknown_property
      - api_errors::clCreateContextFromType::repeated_property
      - api_errors::clCreateContextFromType::unknown_property
    message: 'got CL_SUCCESS$'
    reason: 'clCreateContext and clCreateContextFromType, repeated property and unknown property: the call succeeds'
    clause: 'OpenCL API, clCreateContext and clCreateContextFromType: CL_INVALID_PROPERTY'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [api_errors::clCreateKernel::failed, api_errors::clCreateKernel::unbuilt]
    message: 'got CL_INVALID_KERNEL_NAME from'
    reason: 'clCreateKernel, failed and unbuilt: the call returns CL_INVALID_KERNEL_NAME'
    clause: 'OpenCL API, clCreateKernel: CL_INVALID_PROGRAM_EXECUTABLE'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [api_errors::clCreateKernel::only_compiled, api_errors::clCreateKernelsInProgram::only_compiled]
    message: 'got CL_SUCCESS$'
    reason: 'clCreateKernel and clCreateKernelsInProgram, only compiled: the call succeeds'
    clause: 'OpenCL API, clCreateKernel and clCreateKernelsInProgram: CL_INVALID_PROGRAM_EXECUTABLE'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [api_errors::clCreateProgramWithBinary::null_binary]
    status: crash
    message: 'got a crash'
    reason: 'clCreateProgramWithBinary, NULL binary: a crash'
    clause: 'OpenCL API, clCreateProgramWithBinary: CL_INVALID_VALUE'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [api_errors::clCreateProgramWithBinary::zero_length]
    message: 'got CL_INVALID_BINARY from'
    reason: 'clCreateProgramWithBinary, zero length: the call returns CL_INVALID_BINARY'
    clause: 'OpenCL API, clCreateProgramWithBinary: CL_INVALID_VALUE'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [api_errors::clCreateProgramWithSource::null_string]
    status: crash
    message: 'got a crash'
    reason: 'clCreateProgramWithSource, NULL string: a crash'
    clause: 'OpenCL API, clCreateProgramWithSource: CL_INVALID_VALUE'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [api_errors::clEnqueueMigrateMemObjects::null_object]
    message: 'got CL_SUCCESS$'
    reason: 'clEnqueueMigrateMemObjects, NULL object: the call succeeds'
    clause: 'OpenCL API, clEnqueueMigrateMemObjects: CL_INVALID_MEM_OBJECT'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests:
      - api_errors::clEnqueueBarrierWithWaitList::foreign_event
      - api_errors::clEnqueueCopyBuffer::foreign_dst_buffer
      - api_errors::clEnqueueCopyBuffer::foreign_event
      - api_errors::clEnqueueCopyBuffer::foreign_src_buffer
      - api_errors::clEnqueueCopyBufferRect::foreign_dst_buffer
      - api_errors::clEnqueueCopyBufferRect::foreign_event
      - api_errors::clEnqueueCopyBufferRect::foreign_src_buffer
      - api_errors::clEnqueueCopyBufferToImage::foreign_dst_image
      - api_errors::clEnqueueCopyBufferToImage::foreign_event
      - api_errors::clEnqueueCopyBufferToImage::foreign_src_buffer
      - api_errors::clEnqueueCopyImage::foreign_dst_image
      - api_errors::clEnqueueCopyImage::foreign_event
      - api_errors::clEnqueueCopyImage::foreign_src_image
      - api_errors::clEnqueueCopyImageToBuffer::foreign_dst_buffer
      - api_errors::clEnqueueCopyImageToBuffer::foreign_event
      - api_errors::clEnqueueCopyImageToBuffer::foreign_src_image
      - api_errors::clEnqueueFillBuffer::foreign_buffer
      - api_errors::clEnqueueFillBuffer::foreign_event
      - api_errors::clEnqueueFillImage::foreign_event
      - api_errors::clEnqueueFillImage::foreign_image
      - api_errors::clEnqueueMapBuffer::foreign_buffer
      - api_errors::clEnqueueMapBuffer::foreign_event
      - api_errors::clEnqueueMapImage::foreign_event
      - api_errors::clEnqueueMapImage::foreign_image
      - api_errors::clEnqueueMarkerWithWaitList::foreign_event
      - api_errors::clEnqueueMigrateMemObjects::foreign_event
      - api_errors::clEnqueueMigrateMemObjects::foreign_object
      - api_errors::clEnqueueNDRangeKernel::foreign_event
      - api_errors::clEnqueueNDRangeKernel::foreign_kernel
      - api_errors::clEnqueueNativeKernel::foreign_event
      - api_errors::clEnqueueReadBuffer::foreign_buffer
      - api_errors::clEnqueueReadBuffer::foreign_event
      - api_errors::clEnqueueReadBufferRect::foreign_buffer
      - api_errors::clEnqueueReadBufferRect::foreign_event
      - api_errors::clEnqueueReadImage::foreign_event
      - api_errors::clEnqueueReadImage::foreign_image
      - api_errors::clEnqueueTask::foreign_event
      - api_errors::clEnqueueTask::foreign_kernel
      - api_errors::clEnqueueUnmapMemObject::foreign_event
      - api_errors::clEnqueueWaitForEvents::foreign_event
      - api_errors::clEnqueueWriteBuffer::foreign_buffer
      - api_errors::clEnqueueWriteBuffer::foreign_event
      - api_errors::clEnqueueWriteBufferRect::foreign_buffer
      - api_errors::clEnqueueWriteBufferRect::foreign_event
      - api_errors::clEnqueueWriteImage::foreign_event
      - api_errors::clEnqueueWriteImage::foreign_image
      - api_errors::clWaitForEvents::foreign_event
    message: 'got CL_SUCCESS$'
    reason: 'clEnqueueBarrierWithWaitList and 23 more, an object of another context: the call succeeds'
    clause: 'OpenCL API, the errors of each: CL_INVALID_CONTEXT'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests:
      - api_errors::clEnqueueBarrierWithWaitList::null_event
      - api_errors::clEnqueueBarrierWithWaitList::null_wait_list
      - api_errors::clEnqueueCopyBuffer::null_event
      - api_errors::clEnqueueCopyBuffer::null_wait_list
      - api_errors::clEnqueueCopyBufferRect::null_event
      - api_errors::clEnqueueCopyBufferRect::null_wait_list
      - api_errors::clEnqueueCopyBufferToImage::null_event
      - api_errors::clEnqueueCopyBufferToImage::null_wait_list
      - api_errors::clEnqueueCopyImage::null_event
      - api_errors::clEnqueueCopyImage::null_wait_list
      - api_errors::clEnqueueCopyImageToBuffer::null_event
      - api_errors::clEnqueueCopyImageToBuffer::null_wait_list
      - api_errors::clEnqueueFillBuffer::null_event
      - api_errors::clEnqueueFillBuffer::null_wait_list
      - api_errors::clEnqueueFillImage::null_event
      - api_errors::clEnqueueFillImage::null_wait_list
      - api_errors::clEnqueueMapBuffer::null_event
      - api_errors::clEnqueueMapBuffer::null_wait_list
      - api_errors::clEnqueueMapImage::null_event
      - api_errors::clEnqueueMapImage::null_wait_list
      - api_errors::clEnqueueMarkerWithWaitList::null_event
      - api_errors::clEnqueueMarkerWithWaitList::null_wait_list
      - api_errors::clEnqueueMigrateMemObjects::null_event
      - api_errors::clEnqueueMigrateMemObjects::null_wait_list
      - api_errors::clEnqueueNDRangeKernel::null_event
      - api_errors::clEnqueueNDRangeKernel::null_wait_list
      - api_errors::clEnqueueNativeKernel::null_event
      - api_errors::clEnqueueNativeKernel::null_wait_list
      - api_errors::clEnqueueReadBuffer::null_event
      - api_errors::clEnqueueReadBuffer::null_wait_list
      - api_errors::clEnqueueReadBufferRect::null_event
      - api_errors::clEnqueueReadBufferRect::null_wait_list
      - api_errors::clEnqueueReadImage::null_event
      - api_errors::clEnqueueReadImage::null_wait_list
      - api_errors::clEnqueueTask::null_event
      - api_errors::clEnqueueTask::null_wait_list
      - api_errors::clEnqueueUnmapMemObject::null_event
      - api_errors::clEnqueueUnmapMemObject::null_wait_list
      - api_errors::clEnqueueWriteBuffer::null_event
      - api_errors::clEnqueueWriteBuffer::null_wait_list
      - api_errors::clEnqueueWriteBufferRect::null_event
      - api_errors::clEnqueueWriteBufferRect::null_wait_list
      - api_errors::clEnqueueWriteImage::null_event
      - api_errors::clEnqueueWriteImage::null_wait_list
    status: crash
    message: 'got a crash'
    reason: 'clEnqueueBarrierWithWaitList and 21 more, NULL event and NULL wait list: a crash'
    clause: 'OpenCL API, the errors of each: CL_INVALID_EVENT_WAIT_LIST'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests:
      - api_errors::clEnqueueBarrierWithWaitList::uncounted_wait_list
      - api_errors::clEnqueueCopyBuffer::uncounted_wait_list
      - api_errors::clEnqueueCopyBufferRect::uncounted_wait_list
      - api_errors::clEnqueueCopyBufferToImage::uncounted_wait_list
      - api_errors::clEnqueueCopyImage::uncounted_wait_list
      - api_errors::clEnqueueCopyImageToBuffer::uncounted_wait_list
      - api_errors::clEnqueueFillBuffer::uncounted_wait_list
      - api_errors::clEnqueueFillImage::uncounted_wait_list
      - api_errors::clEnqueueMapBuffer::uncounted_wait_list
      - api_errors::clEnqueueMapImage::uncounted_wait_list
      - api_errors::clEnqueueMarkerWithWaitList::uncounted_wait_list
      - api_errors::clEnqueueMigrateMemObjects::uncounted_wait_list
      - api_errors::clEnqueueNDRangeKernel::uncounted_wait_list
      - api_errors::clEnqueueNativeKernel::uncounted_wait_list
      - api_errors::clEnqueueReadBuffer::uncounted_wait_list
      - api_errors::clEnqueueReadBufferRect::uncounted_wait_list
      - api_errors::clEnqueueReadImage::uncounted_wait_list
      - api_errors::clEnqueueTask::uncounted_wait_list
      - api_errors::clEnqueueUnmapMemObject::uncounted_wait_list
      - api_errors::clEnqueueWriteBuffer::uncounted_wait_list
      - api_errors::clEnqueueWriteBufferRect::uncounted_wait_list
      - api_errors::clEnqueueWriteImage::uncounted_wait_list
    message: 'got CL_SUCCESS$'
    reason: 'clEnqueueBarrierWithWaitList and 21 more, uncounted wait list: the call succeeds'
    clause: 'OpenCL API, the errors of each: CL_INVALID_EVENT_WAIT_LIST'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [api_errors::clEnqueueMarker::null_event]
    message: 'got CL_SUCCESS$'
    reason: 'clEnqueueMarker, NULL event: the call succeeds'
    clause: 'OpenCL API, clEnqueueMarker: CL_INVALID_VALUE'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [api_errors::clEnqueueMigrateMemObjects::null_mem_objects]
    message: 'got CL_SUCCESS$'
    reason: 'clEnqueueMigrateMemObjects, NULL mem objects: the call succeeds'
    clause: 'OpenCL API, clEnqueueMigrateMemObjects: CL_INVALID_VALUE'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [api_errors::clEnqueueNDRangeKernel::null_kernel, api_errors::clEnqueueTask::null_kernel]
    status: crash
    message: 'got a crash'
    reason: 'clEnqueueNDRangeKernel and clEnqueueTask, NULL kernel: a crash'
    clause: 'OpenCL API, clEnqueueNDRangeKernel and clEnqueueTask: CL_INVALID_KERNEL'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [api_errors::clEnqueueNDRangeKernel::offset_wraps]
    message: 'got CL_SUCCESS$'
    reason: 'clEnqueueNDRangeKernel, offset wraps: the call succeeds'
    clause: 'OpenCL API, clEnqueueNDRangeKernel: CL_INVALID_GLOBAL_OFFSET'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [api_errors::clEnqueueNDRangeKernel::zero_global_size]
    message: 'got CL_SUCCESS$'
    reason: 'clEnqueueNDRangeKernel, zero global size: the call succeeds'
    clause: 'OpenCL API, clEnqueueNDRangeKernel: CL_INVALID_GLOBAL_WORK_SIZE'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [api_errors::clEnqueueUnmapMemObject::foreign_memobj]
    message: 'got CL_SUCCESS$'
    reason: 'clEnqueueUnmapMemObject, foreign memobj: the call succeeds'
    clause: 'OpenCL API, clEnqueueUnmapMemObject: CL_INVALID_CONTEXT or CL_INVALID_VALUE'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [api_errors::clEnqueueWaitForEvents::no_events]
    message: 'got CL_SUCCESS$'
    reason: 'clEnqueueWaitForEvents, no events: the call succeeds'
    clause: 'OpenCL API, clEnqueueWaitForEvents: CL_INVALID_VALUE'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [api_errors::clEnqueueWaitForEvents::null_event_list]
    status: crash
    message: 'got a crash'
    reason: 'clEnqueueWaitForEvents, NULL event list: a crash'
    clause: 'OpenCL API, clEnqueueWaitForEvents: CL_INVALID_VALUE'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [api_errors::clGetEventProfilingInfo::not_profiled]
    message: 'got CL_SUCCESS$'
    reason: 'clGetEventProfilingInfo, not profiled: the call succeeds'
    clause: 'OpenCL API, clGetEventProfilingInfo: CL_PROFILING_INFO_NOT_AVAILABLE'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [api_errors::clGetKernelWorkGroupInfo::short_param_value, api_errors::clGetKernelWorkGroupInfo::unknown_param_name]
    message: 'got CL_INVALID_DEVICE from'
    reason: 'clGetKernelWorkGroupInfo, short param value and unknown param name: the call returns CL_INVALID_DEVICE'
    clause: 'OpenCL API, clGetKernelWorkGroupInfo: CL_INVALID_VALUE'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [api_errors::clGetKernelWorkGroupInfo::valid]
    message: 'got CL_INVALID_DEVICE from'
    reason: 'clGetKernelWorkGroupInfo, a valid call: the call returns CL_INVALID_DEVICE'
    clause: 'OpenCL API, clGetKernelWorkGroupInfo: a valid call succeeds'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [api_errors::clGetProgramBuildInfo::null_device]
    message: 'got CL_SUCCESS$'
    reason: 'clGetProgramBuildInfo, NULL device: the call succeeds'
    clause: 'OpenCL API, clGetProgramBuildInfo: CL_INVALID_DEVICE'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [api_errors::clLinkProgram::link_options_alone, api_errors::clLinkProgram::unknown_option]
    message: 'got CL_SUCCESS$'
    reason: 'clLinkProgram, link options alone and unknown option: the call succeeds'
    clause: 'OpenCL API, clLinkProgram: CL_INVALID_LINKER_OPTIONS'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [api_errors::clLinkProgram::no_programs]
    message: 'got CL_SUCCESS$'
    reason: 'clLinkProgram, no programs: the call succeeds'
    clause: 'OpenCL API, clLinkProgram: CL_INVALID_VALUE'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [api_errors::clLinkProgram::null_program]
    status: crash
    message: 'got a crash'
    reason: 'clLinkProgram, NULL program: a crash'
    clause: 'OpenCL API, clLinkProgram: CL_INVALID_PROGRAM'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [api_errors::clLinkProgram::null_programs]
    status: crash
    message: 'got a crash'
    reason: 'clLinkProgram, NULL programs: a crash'
    clause: 'OpenCL API, clLinkProgram: CL_INVALID_VALUE'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [api_errors::clLinkProgram::one_not_compiled]
    status: crash
    message: 'got a crash'
    reason: 'clLinkProgram, one not compiled: a crash'
    clause: 'OpenCL API, clLinkProgram: CL_INVALID_OPERATION'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [api_errors::clSetKernelArg::empty_local, api_errors::clSetKernelArg::short_sampler]
    message: 'got CL_SUCCESS$'
    reason: 'clSetKernelArg, empty local and short sampler: the call succeeds'
    clause: 'OpenCL API, clSetKernelArg: CL_INVALID_ARG_SIZE'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [api_errors::clSetKernelArg::null_image]
    message: 'got CL_SUCCESS$'
    reason: 'clSetKernelArg, NULL image: the call succeeds'
    clause: 'OpenCL API, clSetKernelArg: CL_INVALID_MEM_OBJECT or CL_INVALID_ARG_VALUE'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [api_errors::clSetKernelArg::null_number]
    status: crash
    message: 'got a crash'
    reason: 'clSetKernelArg, NULL number: a crash'
    clause: 'OpenCL API, clSetKernelArg: CL_INVALID_ARG_VALUE'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [api_errors::clSetKernelArg::null_sampler]
    status: crash
    message: 'got a crash'
    reason: 'clSetKernelArg, NULL sampler: a crash'
    clause: 'OpenCL API, clSetKernelArg: CL_INVALID_SAMPLER or CL_INVALID_ARG_VALUE'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests:
      - api_errors::clSetKernelArg::read_only_image_written
      - api_errors::clSetKernelArg::value_for_local
      - api_errors::clSetKernelArg::write_only_image_read
    message: 'got CL_SUCCESS$'
    reason: 'clSetKernelArg, read only image written, value for local and write only image read: the call succeeds'
    clause: 'OpenCL API, clSetKernelArg: CL_INVALID_ARG_VALUE'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [api_errors::clWaitForEvents::null_event]
    status: crash
    message: 'got a crash'
    reason: 'clWaitForEvents, NULL event: a crash'
    clause: 'OpenCL API, clWaitForEvents: CL_INVALID_EVENT'
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [api_errors::clBuildProgram::stranger_device, api_errors::clCompileProgram::stranger_device]
    message: 'got CL_(BUILD|COMPILE)_PROGRAM_FAILURE'
    reason: on a platform of two devices, a build for one outside the context fails as a build
    clause: OpenCL API, clBuildProgram and clCompileProgram; CL_INVALID_DEVICE
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "3.1" }
    tests: [api_errors::clGetProgramBuildInfo::stranger_device]
    message: 'got CL_SUCCESS'
    reason: on a platform of two devices, a program answers for one outside its context
    clause: OpenCL API, clGetProgramBuildInfo; CL_INVALID_DEVICE
