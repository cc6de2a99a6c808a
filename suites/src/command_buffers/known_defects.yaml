version: 1
expectations:
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [command_buffers::launch::sampler]
    status: timeout
    message: 'the test to end'
    reason: 'recording a launch with a sampler argument never returns, or aborts'
    clause: 'cl_khr_command_buffer, clCommandNDRangeKernelKHR: a kernel whose arguments are set is recorded'
    provoke: false

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [command_buffers::enqueue::empty]
    message: 'while it is held back, got CL_COMPLETE$'
    reason: 'a run of an empty command buffer ignores its wait list'
    clause: 'cl_khr_command_buffer, clEnqueueCommandBufferKHR: the events of the wait list complete before the run'

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [command_buffers::event::profiling]
    message: 'a time from start to end that covers'
    reason: 'the timestamps of a run do not cover its commands'
    clause: 'OpenCL API, clGetEventProfilingInfo: START and END are when the command starts and finishes execution'

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "3.1" }
    tests: [command_buffers::copy_rect::sub_buffers]
    status: crash
    message: 'got a crash \(SIGSEGV\)'
    reason: 'a recorded rectangular copy of a sub-buffer crashes'
    clause: 'cl_khr_command_buffer, clCommandCopyBufferRectKHR: as in clEnqueueCopyBufferRect, a sub-buffer is a valid source or destination'

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "3.1" }
    tests: [command_buffers::query::queue_and_context]
    message: '^CL_COMMAND_BUFFER_QUEUES_KHR: expected its queue'
    reason: 'CL_COMMAND_BUFFER_QUEUES_KHR is not the queue'
    clause: 'cl_khr_command_buffer, clGetCommandBufferInfoKHR: it gives the queues of the creation'

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "3.1" }
    tests: [command_buffers::query::queue_and_context]
    message: 'one byte short: expected CL_INVALID_VALUE, got CL_SUCCESS$'
    reason: 'a query of a command buffer accepts too little room'
    clause: 'cl_khr_command_buffer, clGetCommandBufferInfoKHR: a param_value_size that is too small is CL_INVALID_VALUE'

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "3.1" }
    tests: [command_buffers::query::properties]
    message: '0x1298 has 17? bytes'
    reason: 'CL_COMMAND_BUFFER_PROPERTIES_ARRAY_KHR counts one byte for the terminator'
    clause: 'cl_khr_command_buffer, clGetCommandBufferInfoKHR: it gives the properties of the creation'

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "3.1" }
    tests: [command_buffers::errors::create::repeated_property]
    message: 'expected CL_INVALID_VALUE, got CL_SUCCESS$'
    reason: 'a property of a command buffer can be given twice'
    clause: 'cl_khr_command_buffer, clCreateCommandBufferKHR: a repeated property is CL_INVALID_VALUE'

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "3.1" }
    tests:
      - command_buffers::errors::record::unknown_sync_point
      - command_buffers::errors::record::null_sync_points
      - command_buffers::errors::record::no_sync_points
      - command_buffers::errors::record::other_context
    status: crash
    message: '^clCommandNDRangeKernelKHR: .*got a crash \(SIGSEGV\)'
    reason: 'clCommandNDRangeKernelKHR crashes on invalid sync-points and on a kernel of another context'
    clause: 'cl_khr_command_buffer, clCommandNDRangeKernelKHR: an invalid call returns its error'

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "3.1" }
    tests:
      - command_buffers::errors::launch::ranges
      - command_buffers::errors::launch::unset_arguments
    status: crash
    message: 'got a crash \(SIGSEGV\)'
    reason: 'clCommandNDRangeKernelKHR crashes on invalid ranges and on unset arguments'
    clause: 'cl_khr_command_buffer, clCommandNDRangeKernelKHR: it returns the errors of clEnqueueNDRangeKernel'

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [command_buffers::errors::create::null_queue]
    status: crash
    message: 'got a crash \(SIGSEGV\)'
    reason: 'clCreateCommandBufferKHR crashes on a NULL queue'
    clause: 'cl_khr_command_buffer, clCreateCommandBufferKHR: a queue that is not valid is CL_INVALID_COMMAND_QUEUE'

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [command_buffers::errors::record::null_operand]
    status: crash
    message: '^clCommandCopyBufferRectKHR: .*got a crash \(SIGSEGV\)'
    reason: 'clCommandCopyBufferRectKHR crashes on a NULL buffer'
    clause: 'cl_khr_command_buffer, clCommandCopyBufferRectKHR: a buffer that is not valid is CL_INVALID_MEM_OBJECT'

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [command_buffers::errors::record::unknown_property]
    message: 'expected CL_INVALID_VALUE, got CL_SUCCESS$'
    reason: 'the properties of a recorded command are not checked'
    clause: 'cl_khr_command_buffer, Recording Commands to a Command-Buffer: properties that are not valid are CL_INVALID_VALUE'

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests:
      - command_buffers::errors::regions::copy_rect
      - command_buffers::errors::regions::buffer_to_image
      - command_buffers::errors::regions::copy_image
      - command_buffers::errors::regions::image_to_buffer
    message: 'region \[4, 0, 1\]: expected CL_INVALID_VALUE, got CL_SUCCESS$'
    reason: 'a copy of an empty region is recorded'
    clause: 'cl_khr_command_buffer, Recording Commands to a Command-Buffer: a function has the errors of its clEnqueue function, for which no part of a region can be 0'

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [command_buffers::event::queries]
    message: '^CL_EVENT_COMMAND_TYPE: .*got CL_COMMAND_MARKER$'
    reason: 'a run''s event has the type of a marker'
    clause: 'OpenCL API, clGetEventInfo: the event of clEnqueueCommandBufferKHR has the type CL_COMMAND_COMMAND_BUFFER_KHR'

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [command_buffers::query::properties]
    message: '^properties \[\]: .*got CL_INVALID_VALUE from clCreateCommandBufferKHR'
    reason: 'a list of properties that has only its terminator is refused'
    clause: 'cl_khr_command_buffer, clCreateCommandBufferKHR: a property that is not given has its default'

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [command_buffers::query::mutable_command]
    message: 'CL_MUTABLE_COMMAND_PROPERTIES_ARRAY_KHR: .*got \[4755, 2, 0\]$'
    reason: 'a command''s properties are those of its command buffer'
    clause: 'cl_khr_command_buffer_mutable_dispatch, clGetMutableCommandInfoKHR: it gives the properties of the recording'

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [command_buffers::query::mutable_ranges]
    message: 'CL_MUTABLE_DISPATCH_LOCAL_WORK_SIZE_KHR: expected \[0, 0, 0\]'
    reason: 'a launch with no local size reports the driver''s choice'
    clause: 'cl_khr_command_buffer_mutable_dispatch, clGetMutableCommandInfoKHR: a local size that was not set is 0 in each dimension'

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [command_buffers::update::global_size_with_free_groups]
    message: 'got CL_INVALID_VALUE from clUpdateMutableCommandsKHR'
    reason: 'a new global size is held to the local size that the driver chose'
    clause: 'cl_khr_command_buffer_mutable_dispatch, clUpdateMutableCommandsKHR: a global size is valid as it is in clEnqueueNDRangeKernel'

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [command_buffers::update::ranges_while_pending]
    message: 'got CL_INVALID_OPERATION from clUpdateMutableCommandsKHR'
    reason: 'a pending command buffer with simultaneous use cannot be updated'
    clause: 'cl_khr_command_buffer_mutable_dispatch, Mutable Commands: with simultaneous use, an update need not wait for earlier runs'

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [command_buffers::errors::record::mutable_handle]
    message: 'expected CL_INVALID_VALUE, got CL_SUCCESS$'
    reason: 'commands other than launches accept a mutable_handle'
    clause: 'cl_khr_command_buffer, Recording Commands to a Command-Buffer: a mutable_handle that is not NULL is CL_INVALID_VALUE'

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests:
      - command_buffers::errors::update::null_types
      - command_buffers::errors::update::null_configs
      - command_buffers::errors::update::null_command
    status: crash
    message: 'got a crash \(SIGSEGV\)'
    reason: 'an update crashes on a NULL list or command'
    clause: 'cl_khr_command_buffer_mutable_dispatch, clUpdateMutableCommandsKHR: these are CL_INVALID_VALUE and CL_INVALID_MUTABLE_COMMAND_KHR'

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests:
      - command_buffers::errors::update::no_configs
      - command_buffers::errors::update::other_dimensions
      - command_buffers::errors::update::foreign_command
      - command_buffers::errors::update::fixed_field
    message: 'got CL_SUCCESS$'
    reason: 'an update is accepted with a count of 0, other dimensions, another command buffer''s command or a range that is not updatable'
    clause: 'cl_khr_command_buffer_mutable_dispatch, clUpdateMutableCommandsKHR: its errors'

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests:
      - command_buffers::errors::update::uneven_local_size
      - command_buffers::errors::update::uneven_global_size
      - command_buffers::errors::update::fixed_field
      - command_buffers::errors::launch::unsupported_field
    message: 'expected .*CL_INVALID_OPERATION, got CL_INVALID_VALUE from'
    reason: 'sizes that do not divide, and fields that cannot be updated, are refused with the wrong code'
    clause: 'cl_khr_command_buffer_mutable_dispatch, clUpdateMutableCommandsKHR and clCommandNDRangeKernelKHR: their errors'

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [command_buffers::errors::launch::assertion_without_local_size]
    message: 'expected CL_INVALID_VALUE, got CL_SUCCESS$'
    reason: 'the assertion of no additional work-groups is accepted without a local size'
    clause: 'cl_khr_command_buffer_mutable_dispatch, clCommandNDRangeKernelKHR: that assertion with a NULL local_work_size is CL_INVALID_VALUE'

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [command_buffers::errors::update::keeps_nothing]
    message: 'a run after the refusal: the number of work-items in output 0: expected \[64\], got \[288\]$'
    reason: 'a refused update keeps the configs before the invalid one'
    clause: 'cl_khr_command_buffer_mutable_dispatch, clUpdateMutableCommandsKHR: after an error, none of the updates are kept'

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [command_buffers::event::profiling]
    message: 'a time from start to end that covers'
    reason: 'the timestamps of a run do not cover its commands'
    clause: 'OpenCL API, clGetEventProfilingInfo: START and END are when the command starts and finishes execution'

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [command_buffers::errors::update::keeps_nothing]
    message: 'a run after the refusal: the number of work-items in output 0: expected \[64\], got \[288\]$'
    reason: 'a refused update keeps the configs before the invalid one'
    clause: 'cl_khr_command_buffer_mutable_dispatch, clUpdateMutableCommandsKHR: after an error, none of the updates are kept'

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests:
      - command_buffers::errors::update::uneven_local_size
      - command_buffers::errors::update::uneven_global_size
      - command_buffers::errors::launch::ranges
    message: 'expected CL_INVALID_WORK_GROUP_SIZE.*, got CL_SUCCESS$'
    reason: 'the local size of a recorded or updated launch is not checked'
    clause: 'cl_khr_command_buffer, clCommandNDRangeKernelKHR and clUpdateMutableCommandsKHR: they return the errors of clEnqueueNDRangeKernel'

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [command_buffers::errors::update::not_mutable]
    message: '^asking for a launch''s handle: .*got CL_INVALID_VALUE from clCommandNDRangeKernelKHR'
    reason: 'a launch''s handle is refused in a command buffer that is not mutable'
    clause: 'cl_khr_command_buffer_mutable_dispatch, clCommandNDRangeKernelKHR: a mutable_handle is an error only without the extension'

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [command_buffers::errors::record::unknown_property]
    message: '^clCommandBarrierWithWaitListKHR: expected CL_INVALID_VALUE, got CL_SUCCESS$'
    reason: 'the properties of a recorded barrier are not checked'
    clause: 'cl_khr_command_buffer, Recording Commands to a Command-Buffer: properties that are not valid are CL_INVALID_VALUE'

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests:
      - command_buffers::errors::regions::buffer_to_image
      - command_buffers::errors::regions::copy_image
      - command_buffers::errors::regions::image_to_buffer
    message: 'region \[4, 0, 1\]: expected CL_INVALID_VALUE, got CL_SUCCESS$'
    reason: 'a copy of an empty region is recorded'
    clause: 'cl_khr_command_buffer, Recording Commands to a Command-Buffer: a function has the errors of its clEnqueue function, for which no part of a region can be 0'

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [command_buffers::errors::launch::assertion_without_local_size]
    message: 'expected CL_INVALID_VALUE, got CL_SUCCESS$'
    reason: 'the assertion of no additional work-groups is accepted without a local size'
    clause: 'cl_khr_command_buffer_mutable_dispatch, clCommandNDRangeKernelKHR: that assertion with a NULL local_work_size is CL_INVALID_VALUE'
