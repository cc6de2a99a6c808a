# Faults for the suite `api_errors` to catch.
- name: repeated_context_property_accepted
  does: a context's properties may be repeated or unknown
  clause: "clCreateContext: CL_INVALID_PROPERTY"
  suite: api_errors
- name: user_data_without_callback_accepted
  does: clBuildProgram takes user_data without a callback
  clause: "clBuildProgram: CL_INVALID_VALUE"
  suite: api_errors
- name: unknown_queue_bits_accepted
  does: clCreateCommandQueue ignores unknown property bits
  clause: "clCreateCommandQueue: CL_INVALID_VALUE"
  suite: api_errors
- name: bad_sampler_property_accepted
  does: an unknown or repeated property of a sampler is ignored
  clause: "clCreateSamplerWithProperties: CL_INVALID_VALUE"
  suite: api_errors
- name: argument_past_the_last_accepted
  does: setting an argument that the kernel lacks succeeds
  clause: "clSetKernelArg: CL_INVALID_ARG_INDEX"
  suite: api_errors
- name: wrong_argument_size_has_wrong_code
  does: an argument of the wrong size gives CL_INVALID_VALUE
  clause: "clSetKernelArg: CL_INVALID_ARG_SIZE"
  suite: api_errors
- name: unset_arguments_accepted
  does: a launch with an unset argument succeeds, and does nothing
  clause: "clEnqueueNDRangeKernel: CL_INVALID_KERNEL_ARGS"
  suite: api_errors
- name: four_dimensions_have_wrong_code
  does: a launch with too many dimensions gives CL_INVALID_VALUE
  clause: "clEnqueueNDRangeKernel: CL_INVALID_WORK_DIMENSION"
  suite: api_errors
- name: uneven_groups_accepted
  does: a local size that does not divide the global size is ignored
  clause: "clEnqueueNDRangeKernel: CL_INVALID_WORK_GROUP_SIZE"
  suite: api_errors
- name: fill_accepts_missing_wait_list
  does: a buffer fill takes a count of events without a list
  clause: "clEnqueueFillBuffer: CL_INVALID_EVENT_WAIT_LIST"
  suite: api_errors
- name: image_copy_accepts_empty_wait_list
  does: an image copy takes a list of events with a count of 0
  clause: "clEnqueueCopyImage: CL_INVALID_EVENT_WAIT_LIST"
  suite: api_errors
- name: copy_accepts_another_context
  does: a buffer copy with an object of another context succeeds, and does nothing
  clause: "clEnqueueCopyBuffer: CL_INVALID_CONTEXT"
  suite: api_errors
- name: waiting_for_nothing_succeeds
  does: clWaitForEvents takes a count of 0
  clause: "clWaitForEvents: CL_INVALID_VALUE"
  suite: api_errors
- name: user_event_set_twice
  does: a user event's status may be set again
  clause: "clSetUserEventStatus: CL_INVALID_OPERATION"
  suite: api_errors
- name: unprofiled_event_gives_zeros
  does: an event without profiling gives times of 0
  clause: "clGetEventProfilingInfo: CL_PROFILING_INFO_NOT_AVAILABLE"
  suite: api_errors
- name: unknown_kernel_has_wrong_code
  does: an unknown kernel name gives CL_INVALID_VALUE
  clause: "clCreateKernel: CL_INVALID_KERNEL_NAME"
  suite: api_errors
- name: null_kernel_name_crashes
  does: clCreateKernel dies of SIGSEGV without a name
  clause: "clCreateKernel: CL_INVALID_VALUE"
  suite: api_errors
- name: rebuild_with_kernels_accepted
  does: building a program that has kernels succeeds
  clause: "clBuildProgram: CL_INVALID_OPERATION"
  suite: api_errors
- name: sampler_query_ignores_short_buffer
  does: clGetSamplerInfo succeeds with too little room
  clause: "clGetSamplerInfo: CL_INVALID_VALUE"
  suite: api_errors
- name: spirv_unknown_constant_accepted
  does: setting a specialisation constant that the module lacks succeeds
  clause: "clSetProgramSpecializationConstant: CL_INVALID_SPEC_ID"
  driver: current_pocl
  suite: api_errors
