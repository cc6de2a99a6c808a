# Faults for the suite `command_buffers` to catch, and then legal oddities that it must pass.
- name: recorded_launch_loses_third_offset
  does: a recorded launch has no global offset in its third dimension
  clause: "clCommandNDRangeKernelKHR: global_work_offset gives the offset in each of work_dim dimensions"
  driver: current_pocl
  suite: command_buffers
- name: recorded_fill_repeats_16_bytes
  does: a recorded fill repeats only the first 16 bytes of a longer pattern
  clause: "clCommandFillBufferKHR: the pattern has pattern_size bytes"
  driver: current_pocl
  suite: command_buffers
- name: recorded_rectangle_packs_its_slices
  does: a recorded copy of a rectangle ignores the destination's slice pitch
  clause: "clCommandCopyBufferRectKHR: dst_slice_pitch is the length of each slice of the destination"
  driver: current_pocl
  suite: command_buffers
- name: recorded_image_read_ignores_offset
  does: a recorded copy from an image writes to the start of its buffer
  clause: "clCommandCopyImageToBufferKHR: it copies to dst_offset"
  driver: current_pocl
  suite: command_buffers
- name: recorded_image_fill_starts_at_top
  does: a recorded fill of an image starts in its first row
  clause: "clCommandFillImageKHR: origin is where the region starts"
  driver: current_pocl
  suite: command_buffers
- name: recorded_svm_copy_drops_its_tail
  does: a recorded SVM copy of more than 4 bytes copies only whole 4-byte words
  clause: "clCommandSVMMemcpyKHR: it copies size bytes"
  driver: current_pocl
  suite: command_buffers
- name: long_recording_loses_launches
  does: a command buffer runs only its first 256 launches
  clause: "clEnqueueCommandBufferKHR: it submits the recorded commands"
  driver: current_pocl
  suite: command_buffers
- name: kernel_recorded_again_keeps_arguments
  does: a kernel that is recorded twice in a command buffer has its first arguments both times
  clause: "clCommandNDRangeKernelKHR: a command has the arguments that the kernel had when it was recorded"
  driver: current_pocl
  suite: command_buffers
- name: later_argument_reaches_recording
  does: a command buffer that holds only launches uses arguments that were set after it was finalised
  clause: "clCommandNDRangeKernelKHR: a command has the arguments that the kernel had when it was recorded"
  driver: current_pocl
  suite: command_buffers
- name: launch_waits_for_one_sync_point
  does: a recorded launch waits only for the first of its sync points
  clause: "clCommandNDRangeKernelKHR: the sync points of the wait list complete before the command runs"
  driver: current_pocl
  suite: command_buffers
- name: recorded_barrier_without_list_dropped
  does: a recorded barrier with no wait list and no sync point orders nothing
  clause: "clCommandBarrierWithWaitListKHR: it waits for all earlier commands, and blocks later ones"
  driver: current_pocl
  suite: command_buffers
- name: replay_waits_for_one_event
  does: a command buffer waits only for the first event of its list
  clause: "clEnqueueCommandBufferKHR: the events of the wait list complete before it runs"
  driver: current_pocl
  suite: command_buffers
- name: replay_ignores_another_queue
  does: a command buffer always runs on the queue that it was created with
  clause: "clEnqueueCommandBufferKHR: it runs on the given queues"
  driver: current_pocl
  suite: command_buffers
- name: fill_recorded_after_finalising
  does: recording a fill in a finalised command buffer reports success
  clause: "clCommandFillBufferKHR: CL_INVALID_OPERATION if the command buffer has been finalised"
  driver: current_pocl
  suite: command_buffers
- name: command_buffer_properties_lose_end
  does: CL_COMMAND_BUFFER_PROPERTIES_ARRAY_KHR omits the closing zero
  clause: "clGetCommandBufferInfoKHR: it returns the properties argument of clCreateCommandBufferKHR"
  driver: current_pocl
  suite: command_buffers
- name: update_reaches_only_first_command
  does: an update applies only the first of its configurations
  clause: "clUpdateMutableCommandsKHR: on success, all of the commands have been updated"
  driver: current_pocl
  suite: command_buffers
- name: update_of_size_drops_new_offset
  does: an update of both the global size and the offset keeps the old offset
  clause: "cl_mutable_dispatch_config_khr: a global_work_offset that is not NULL replaces the command's"
  driver: current_pocl
  suite: command_buffers
- name: update_ignores_local_size
  does: an update keeps the old local size
  clause: "cl_mutable_dispatch_config_khr: a local_work_size that is not NULL replaces the command's"
  driver: current_pocl
  suite: command_buffers
- name: update_never_shrinks_a_launch
  does: an update to a smaller first dimension keeps the old global size
  clause: "cl_mutable_dispatch_config_khr: a global_work_size that is not NULL replaces the command's"
  driver: current_pocl
  suite: command_buffers
- name: only_first_update_is_applied
  does: every update of a command buffer after the first does nothing
  clause: "clUpdateMutableCommandsKHR: it changes the commands for future enqueues"
  driver: current_pocl
  suite: command_buffers
- name: update_before_finalising_accepted
  does: an update of a command buffer that is still recording reports success
  clause: "clUpdateMutableCommandsKHR: CL_INVALID_OPERATION if the command buffer has not been finalised"
  driver: current_pocl
  suite: command_buffers
- name: mutable_local_size_reads_global
  does: CL_MUTABLE_DISPATCH_LOCAL_WORK_SIZE_KHR gives the global size
  clause: "clGetMutableCommandInfoKHR: it returns the command's local work size"
  driver: current_pocl
  suite: command_buffers
- name: sync_points_are_scattered
  does: its sync points are large numbers that are not in order
  clause: "cl_khr_command_buffer: a sync point is an id that is unique in its command buffer"
  driver: current_pocl
  touches: ["command_buffers::"]
- name: no_simultaneous_use
  does: cannot enqueue a command buffer that is still pending, and says so
  clause: "CL_DEVICE_COMMAND_BUFFER_CAPABILITIES_KHR: simultaneous use is optional"
  driver: current_pocl
  touches: ["command_buffers::"]
- name: local_size_is_not_mutable
  does: cannot update a launch's local size, and says so
  clause: "CL_DEVICE_MUTABLE_DISPATCH_CAPABILITIES_KHR: it lists the fields that the device can update"
  driver: current_pocl
  touches: ["command_buffers::"]
