# Faults for the suite `objects` to catch.
- name: context_count_stays_one
  does: a context's reference count is always 1
  clause: "clRetainContext: it increments the count"
  suite: objects
- name: context_forgets_its_properties
  does: CL_CONTEXT_PROPERTIES is empty
  clause: "clGetContextInfo: it is the list given at creation"
  suite: objects
- name: sub_device_forgets_its_partition
  does: CL_DEVICE_PARTITION_TYPE is always empty
  clause: "clGetDeviceInfo: it is the list that made the sub-device"
  suite: objects
- name: queue_hides_out_of_order
  does: CL_QUEUE_PROPERTIES lacks the out-of-order bit
  clause: "clGetCommandQueueInfo: it is the properties given at creation"
  suite: objects
- name: queue_forgets_its_property_list
  does: CL_QUEUE_PROPERTIES_ARRAY is empty
  clause: "clGetCommandQueueInfo: it is the list given at creation"
  suite: objects
- name: mirrored_sampler_reads_as_repeat
  does: a sampler with mirrored repeat reports CL_ADDRESS_REPEAT
  clause: "clGetSamplerInfo: CL_SAMPLER_ADDRESSING_MODE"
  suite: objects
- name: sampler_default_is_clamp_to_edge
  does: a sampler without an addressing property clamps to the edge
  clause: "clCreateSamplerWithProperties: the default is CL_ADDRESS_CLAMP"
  suite: objects
- name: destructors_run_oldest_first
  does: a memory object's destructor callbacks run in the order of their registration
  clause: "clSetMemObjectDestructorCallback: they run in reverse order"
  suite: objects
- name: destructor_runs_at_first_release
  does: a memory object's destructor callbacks run at its first release, even if it is retained
  clause: "clSetMemObjectDestructorCallback: they run when it is deleted"
  suite: objects
- name: context_destructor_never_runs
  does: a context's destructor callbacks are dropped
  clause: "clSetContextDestructorCallback: they run when it is destroyed"
  suite: objects
- name: sub_device_has_no_parent
  does: CL_DEVICE_PARENT_DEVICE is always NULL
  clause: "clGetDeviceInfo: a sub-device names its parent"
  suite: objects
- name: sub_device_claims_all_units
  does: a sub-device reports its parent's compute units
  clause: "clCreateSubDevices: each has the units asked for"
  suite: objects
- name: threads_lose_commands
  does: one in four commands that follow another thread's in their context does nothing
  clause: "Multiple Host Threads: API calls are thread-safe"
  suite: objects
- name: threads_lose_releases
  does: one in four releases of a memory object that follow another thread's in its context is lost
  clause: "Multiple Host Threads: API calls are thread-safe"
  suite: objects
- name: recorded_copy_ignores_source_offset
  does: a copy in a command buffer reads from the start of its source
  clause: "clCommandCopyBufferKHR: it copies from src_offset"
  suite: objects
- name: every_second_replay_is_lost
  does: every second command buffer that is enqueued completes without running
  clause: "clEnqueueCommandBufferKHR: it submits the recorded commands"
  suite: objects
