# Legal compilers, timers and runtimes that must cause no failure.
- name: errors_just_inside_bounds
  does: f32 sin, tan, exp and log are too small by all the whole ULPs that their bounds leave
  clause: OpenCL C, Relative Error as ULPs
  touches: [math::tan::f32, math::exp::f32]
- name: other_nan_payloads
  does: sqrt, acos and conversion to f32 give quiet NaNs with another sign and payload
  clause: "OpenCL C, INF, NaN, and Denormalized Numbers: no payload is prescribed"
  touches: [math::sqrt::f32, conversions::f64::to_f32]
- name: mad_is_fused
  does: mad is fma
  clause: "OpenCL C, Math Functions: mad is an fma, or a multiplication and an addition"
  touches: [math::mad::f32, peak::compute::f32]
- name: flushes_in_some_functions
  does: says that it may flush f32 subnormals, and does so only in exp's result and log's argument
  clause: OpenCL C, Edge Case Behavior in Flush To Zero Mode
  touches: [math::exp::f32, math::log::f32]
- name: coarse_half_and_native_functions
  does: half_exp and half_recip keep 11 bits of their mantissas, and native_sin and native_exp2 keep 6
  clause: "OpenCL C, Relative Error as ULPs: 8192 ULP, and implementation-defined"
  touches: [math::half_recip::f32, math::native_sin::f32]
- name: junk_where_undefined
  does: clamp with crossed limits, smoothstep with crossed edges, mix outside 0 to 1, and half_sin and mul24 outside their domains give 77
  clause: "OpenCL C, Math, Integer and Common Functions: those results are undefined"
  touches: [math::smoothstep::f32, math::mix::f32, math::half_sin::f32, integer::mul24]
- name: junk_out_of_range
  does: f32 to int or uchar without _sat gives 77 out of range
  clause: "OpenCL C, Out-of-Range Behavior and Saturated Conversions: implementation-defined"
  touches: [conversions::f32::to_i32]
- name: other_ilogb_codes
  does: FP_ILOGB0 is -INT_MAX and FP_ILOGBNAN is INT_MIN
  clause: "OpenCL C, Floating-point Macros and Pragmas: each has two allowed values"
  touches: [math::ilogb::f32]
- name: weak_exchange_fails_spuriously
  does: a weak compare-exchange of a global atomic_int fails about every other time
  clause: "OpenCL C, The atomic_compare_exchange Functions: the weak ones may fail spuriously"
  touches: [atomics::c11::int]
- name: work_items_run_backwards
  does: runs work-groups, and the items of each, from last to first
  clause: "Execution Model: no order among work-items is defined"
  touches: [work_items::ids::2d, atomics::legacy::int]
- name: coarse_timer
  does: has a timer that ticks once a millisecond, and says so
  clause: "clGetDeviceInfo: CL_DEVICE_PROFILING_TIMER_RESOLUTION has no limit"
  touches: [peak::timer, peak::launch, events::profiling, events::timestamps::write]
- name: timer_starts_late
  does: has a timer that started 2^63 nanoseconds ago
  clause: "clGetEventProfilingInfo: a 64-bit counter with no stated origin"
  touches: [peak::timer, events::profiling, events::timestamps::write]
- name: chooses_groups_of_one
  does: uses work-groups of one item when it may choose
  clause: "clEnqueueNDRangeKernel: the implementation determines the local size"
  touches: [work_items::ids::1d]
- name: late_event_callbacks
  does: calls event callbacks 30 ms late, from another thread
  clause: "clSetEventCallback: callbacks may be asynchronous, in any order"
  touches: [events::callback]
- name: late_destructor_callbacks
  does: calls destructor callbacks 30 ms late, in order, from another thread
  clause: "clSetMemObjectDestructorCallback: callbacks may be asynchronous"
  touches: [objects::destructor]
- name: late_build_callbacks
  does: calls a build's callback 30 ms after clBuildProgram returns, from another thread
  clause: "clBuildProgram: the callback may be asynchronous"
  touches: [programs::build::notify]
- name: other_launch_error_code
  does: checks each dimension of a work-group before its total, and a launch's wait list before all else
  clause: "Error codes: no precedence among errors is defined"
  touches: [api_errors::clEnqueueNDRangeKernel]
- name: out_of_order_keeps_order
  does: runs an out-of-order queue's commands in order
  clause: "Out-of-Order Execution: commands may run in any order"
  touches: [events::order, events::barrier, events::marker, objects::queue]
- name: no_out_of_order_queues
  does: has no out-of-order queues and no native kernels
  clause: "clGetDeviceInfo: only profiling and CL_EXEC_KERNEL are required"
  touches: [events::order, events::barrier, objects::queue, api_errors::clEnqueueNativeKernel]
- name: never_seen_running
  does: reports a running command as submitted
  clause: "clGetEventInfo: a status may be stale when it is returned"
  touches: [events::status, events::callback]
- name: chatty_build_logs
  does: "has a log that says \"error\" for a good build"
  clause: "clGetProgramBuildInfo: the log's contents are not specified"
  touches: [programs::source::built, programs::build::again, programs::options::warnings]
- name: few_image_formats
  does: has only R and RGBA formats without SNORM, and BGRA UNORM_INT8
  clause: Minimum List of Supported Image Formats
  touches: [images::formats::required::2d, images::copy::3d, images::invalid::command::copy]
- name: image_maps_are_padded
  does: maps images into memory of its own, with wider rows and slices
  clause: "clEnqueueMapImage: it returns the pitches"
  touches: [images::map]
- name: coarse_svm_only
  does: has only coarse-grained SVM
  clause: "clGetDeviceInfo: fine-grained SVM is optional"
  touches: [svm::alloc, svm::copy]
- name: command_buffers_of_a_later_version
  does: reports cl_khr_command_buffer 7.0.0
  clause: "Versioning: a new major version may change or remove functions"
  touches: [objects::command_buffer, objects::platform]
- name: pools_released_buffers
  does: keeps the memory of released buffers of up to 1 MiB, 16 MiB at most
  clause: "clReleaseMemObject: nothing says when a deleted object's memory returns to the system"
  touches: ["endurance::leak::buffers", "endurance::leak::alloc_host_ptr", "endurance::leak::sub_buffers", "endurance::leak::contexts", "endurance::reuse::"]
- name: pools_released_events
  does: keeps 512 bytes for each of the last 4,096 releases of events
  clause: "clReleaseEvent: nothing says when a deleted event's memory returns to the system"
  touches: ["endurance::leak::event", "endurance::leak::user_events", "endurance::leak::mappings", "endurance::leak::queues"]
- name: starts_its_threads_lazily
  does: starts a thread for every 256 commands until it has 8, and keeps them
  clause: "Execution Model: the host threads of a runtime are not specified"
  touches: ["endurance::leak::transfers", "endurance::leak::launches", "endurance::leak::queues", "endurance::leak::contexts"]
