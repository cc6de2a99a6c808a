version: 1
expectations:
  # Portable Computing Language
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "5.0" }
    tests: [events::barrier::wait_for_events]
    status: crash
    message: 'got a crash \(the process exited'
    reason: 'clEnqueueWaitForEvents is not implemented, and ends the process'
    clause: 'OpenCL API, clEnqueueWaitForEvents: later commands wait for the events listed'
  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [events::barrier::wait_for_events]
    message: 'got CL_INVALID_OPERATION from clEnqueueWaitForEvents'
    reason: 'clEnqueueWaitForEvents is refused'
    clause: 'OpenCL API, clEnqueueWaitForEvents: later commands wait for the events listed'
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [events::info::task]
    message: '^CL_EVENT_COMMAND_TYPE: expected CL_COMMAND_TASK, got CL_COMMAND_NDRANGE_KERNEL$'
    reason: 'a task''s event has the type CL_COMMAND_NDRANGE_KERNEL'
    clause: 'OpenCL API, clGetEventInfo: the event of clEnqueueTask is CL_COMMAND_TASK'
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "5.0" }
    tests: [events::callback::terminated]
    provoke: false
    message: 'the callbacks that were called: expected \[0\], got \[\]'
    reason: 'a terminated command''s callback is never called'
    clause: 'OpenCL API, clSetEventCallback: the callback for CL_COMPLETE is called with an error code when the command is terminated'
  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [events::callback::terminated]
    message: 'expected a negative event_command_status, got CL_COMPLETE'
    reason: 'a terminated command''s callback is given CL_COMPLETE'
    clause: 'OpenCL API, clSetEventCallback: the callback for CL_COMPLETE is called with an error code when the command is terminated'
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "5.0" }
    tests: [events::failed_event::read]
    status: timeout
    provoke: false
    message: 'got no answer'
    reason: 'a blocking read that waits for a failed event never returns'
    clause: 'OpenCL API, clEnqueueReadBuffer: to wait for a failed event is CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST'
  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [events::failed_event::read]
    message: 'got CL_SUCCESS$'
    reason: 'a blocking read that waits for a failed event succeeds'
    clause: 'OpenCL API, clEnqueueReadBuffer: to wait for a failed event is CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST'
  # NVIDIA CUDA
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [events::callback::terminated]
    message: 'expected a negative event_command_status, got CL_COMPLETE'
    reason: 'a terminated command''s callback is given CL_COMPLETE'
    clause: 'OpenCL API, clSetEventCallback: the callback for CL_COMPLETE is called with an error code when the command is terminated'
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [events::failed_event::read]
    message: 'got CL_OUT_OF_RESOURCES from clEnqueueReadBuffer'
    reason: 'a blocking read that waits for a failed event returns that event''s status'
    clause: 'OpenCL API, clEnqueueReadBuffer: to wait for a failed event is CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST'
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [events::failed_event::wait]
    message: 'got CL_SUCCESS$'
    reason: 'clWaitForEvents succeeds on a failed user event'
    clause: 'OpenCL API, clWaitForEvents: to wait for a failed event is CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST'
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [events::profiling::pending]
    message: 'expected CL_PROFILING_INFO_NOT_AVAILABLE, got CL_SUCCESS'
    reason: 'a command that is not complete has timestamps'
    clause: 'OpenCL API, clGetEventProfilingInfo: CL_PROFILING_INFO_NOT_AVAILABLE until the command is complete'
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [events::profiling::queued_while_held]
    message: 'expected QUEUED and START of a held command to differ'
    reason: 'a held command''s QUEUED is the time when it was let go'
    clause: 'OpenCL API, clGetEventProfilingInfo: a timestamp is the device''s time in nanoseconds when the command reached that stage'
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests:
      - events::timestamps::barrier
      - events::timestamps::migrate
      - events::timestamps::svm_migrate
      - events::timestamps::svm_free
    message: 'expected an end no earlier than that of the command before'
    reason: 'a barrier, a migration or a free of SVM ends before the command in front of it'
    clause: 'OpenCL API, clGetEventProfilingInfo: a timestamp is the device''s time in nanoseconds when the command reached that stage'
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [events::held_back::migrate, events::terminated::migrate]
    status: crash
    message: '^((waiting for a|the) user event|waiting for the terminated command): .*got a crash'
    reason: 'a migration that waits for a user event crashes'
    clause: 'OpenCL API, clEnqueueMigrateMemObjects: it takes a wait list'
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [events::held_back::svm_migrate, events::held_back::svm_free, events::held_back::migrate]
    message: '(held command|not held|command of its own queue|another queue''s command).*, the target: expected \['
    reason: 'a migration, or a free of SVM, is complete before the copy that it waits for'
    clause: 'OpenCL API, Execution Model: a command is complete only after its wait list, and on an in-order queue every earlier command'
  # Intel(R) OpenCL
  - driver: Intel(R) OpenCL
    versions: { from: "2026", to: "2026" }
    tests: [events::failed_event::read]
    message: 'got CL_SUCCESS$'
    reason: 'a blocking read that waits for a failed event succeeds'
    clause: 'OpenCL API, clEnqueueReadBuffer: to wait for a failed event is CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST'
  - driver: Intel(R) OpenCL
    versions: { from: "2026", to: "2026" }
    tests: [events::profiling::pending]
    message: 'expected CL_PROFILING_INFO_NOT_AVAILABLE, got CL_SUCCESS'
    reason: 'a command that is not complete has timestamps'
    clause: 'OpenCL API, clGetEventProfilingInfo: CL_PROFILING_INFO_NOT_AVAILABLE until the command is complete'
  # rusticl
  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [events::barrier::wait_for_events]
    status: crash
    message: 'got a crash'
    reason: 'clEnqueueWaitForEvents crashes'
    clause: 'OpenCL API, clEnqueueWaitForEvents: later commands wait for the events listed'
  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [events::info::task]
    message: '^CL_EVENT_COMMAND_TYPE: expected CL_COMMAND_TASK, got CL_COMMAND_NDRANGE_KERNEL$'
    reason: 'a task''s event has the type CL_COMMAND_NDRANGE_KERNEL'
    clause: 'OpenCL API, clGetEventInfo: the event of clEnqueueTask is CL_COMMAND_TASK'
  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [events::callback::terminated]
    provoke: false
    message: 'the callbacks that were called: expected \[0\], got \[\]'
    reason: 'a terminated command''s callback is never called'
    clause: 'OpenCL API, clSetEventCallback: the callback for CL_COMPLETE is called with an error code when the command is terminated'
  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [events::profiling::pending]
    message: 'expected CL_PROFILING_INFO_NOT_AVAILABLE, got CL_SUCCESS'
    reason: 'a command that is not complete has timestamps'
    clause: 'OpenCL API, clGetEventProfilingInfo: CL_PROFILING_INFO_NOT_AVAILABLE until the command is complete'
  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests:
      - events::profiling::units
      - events::profiling::kernels
      - events::profiling::markers
      - events::profiling::queued_while_held
    message: 'got (\d|the reverse, by \d ns)$'
    reason: 'timestamps are the constants 0 to 3'
    clause: 'OpenCL API, clGetEventProfilingInfo: a timestamp is the device''s time in nanoseconds when the command reached that stage'
  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [events::wait::finish, events::marker::*, events::barrier::*]
    message: '(got a return before that|expected CL_COMPLETE after the wait, got CL_(SUBMITTED|QUEUED|RUNNING))$'
    reason: 'clFinish does not wait for commands that have been flushed'
    clause: 'OpenCL API, clFinish: it blocks until all of the queue''s commands are complete'
    shown_by: events::barrier::empty_list
  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [events::callback::submitted::after, events::callback::running::after]
    message: 'as event_command_status, got CL_COMPLETE$'
    reason: 'a late callback is given the event''s present status'
    clause: 'OpenCL API, clSetEventCallback: event_command_status is the status that the callback was registered for'
  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [events::info::write_image, events::info::fill_image]
    message: '^CL_EVENT_COMMAND_TYPE: expected CL_COMMAND_(WRITE_IMAGE, got CL_COMMAND_WRITE_BUFFER_RECT|FILL_IMAGE, got CL_COMMAND_FILL_BUFFER)$'
    reason: 'the event of an image''s write or fill has the type of a buffer command'
    clause: 'OpenCL API, clGetEventInfo: Event Command Types'
  # Clover
  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [events::failed_event::read]
    message: 'got CL_SUCCESS$'
    reason: 'a blocking read that waits for a failed event succeeds'
    clause: 'OpenCL API, clEnqueueReadBuffer: to wait for a failed event is CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST'
  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [events::terminated::*, events::callback::terminated]
    message: 'got CL_(EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST|INVALID_OPERATION) from clSetUserEventStatus'
    reason: 'clSetUserEventStatus returns an error when it terminates a command'
    clause: 'OpenCL API, clSetUserEventStatus: a negative status terminates the commands that wait on the event'
    shown_by: events::callback::terminated
  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [events::order::in_order_held, events::order::several_queues]
    message: '(read|buffer) \d+: expected \['
    reason: 'a held launch takes the arguments that were set last'
    clause: 'OpenCL API, clSetKernelArg: a launch has the arguments that were set when it was enqueued'
  # Oclgrind
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [events::info::task]
    message: '^CL_EVENT_COMMAND_TYPE: expected CL_COMMAND_TASK, got CL_COMMAND_NDRANGE_KERNEL$'
    reason: 'a task''s event has the type CL_COMMAND_NDRANGE_KERNEL'
    clause: 'OpenCL API, clGetEventInfo: the event of clEnqueueTask is CL_COMMAND_TASK'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [events::profiling::pending]
    message: 'expected CL_PROFILING_INFO_NOT_AVAILABLE, got CL_SUCCESS'
    reason: 'a command that is not complete has timestamps'
    clause: 'OpenCL API, clGetEventProfilingInfo: CL_PROFILING_INFO_NOT_AVAILABLE until the command is complete'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [events::callback::*::after]
    provoke: false
    message: 'expected \[0, 1\], got \[\]'
    reason: 'a callback set on a complete event is never called'
    clause: 'OpenCL API, clSetEventCallback: a callback is called once the status is equal to or past its own'
    shown_by: events::callback::complete::after
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [events::failed_event::read]
    message: 'got CL_SUCCESS$'
    reason: 'a blocking read that waits for a failed event succeeds'
    clause: 'OpenCL API, clEnqueueReadBuffer: to wait for a failed event is CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST'
