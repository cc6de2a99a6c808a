# Faults for the suite `endurance` to catch: each needs a history to show.
- name: write_leaks_host_memory
  does: each write to a buffer leaks 256 bytes of host memory
  clause: "clReleaseEvent: an event is deleted once its command has completed and nothing refers to it"
  report: kpet/clvk 433
  suite: endurance
- name: pinned_buffer_leaks_a_mapping
  does: each CL_MEM_ALLOC_HOST_PTR buffer leaves a memory mapping behind
  clause: "clReleaseMemObject: the object is deleted when its count is zero and its commands have finished"
  suite: endurance
- name: context_leaks_a_descriptor
  does: each context leaves a file descriptor open
  clause: "clReleaseContext: the context is deleted when its count is zero and its objects are released"
  report: CNugteren/CLBlast 307
  suite: endurance
- name: queue_leaks_a_thread
  does: each queue leaves a thread behind, and after 2,048 none can be made
  clause: "clReleaseCommandQueue: the queue is deleted when its count is zero and its commands have finished"
  suite: endurance
- name: map_count_wraps_at_8_bits
  does: counts an object's maps in 8 bits, and refuses to unmap one that has 256
  clause: "clEnqueueUnmapMemObject: each map increments the mapped count, and each unmap decrements it"
  suite: endurance
- name: command_numbers_turn_negative
  does: numbers a queue's commands in a signed 16 bits; while that is negative, a wait for one event returns at once
  clause: "clWaitForEvents: it waits for the commands to complete"
  suite: endurance
- name: launch_65536_is_lost
  does: every 65,536th launch on a queue does nothing
  clause: "clEnqueueNDRangeKernel: it enqueues a command to execute the kernel"
  suite: endurance
- name: full_queue_drops_launches
  does: a launch on a queue with 4,096 unfinished launches succeeds and does nothing
  clause: "clEnqueueNDRangeKernel: it enqueues the kernel, or returns CL_OUT_OF_RESOURCES"
  suite: endurance
- name: wait_lists_end_at_255_events
  does: launches, markers, barriers and plain buffer commands ignore a wait list's events past the 255th
  clause: "Event wait lists: the events must complete before the command is executed"
  suite: endurance
- name: long_chain_of_events_crashes
  does: crashes on setting a user event that holds back a chain of more than 2,000 wait lists, as if it recursed
  clause: "clSetUserEventStatus: it sets the status, and no limit on what waits for it is given"
  suite: endurance
- name: program_cache_reads_one_kib
  does: a source with the length and the first 1,024 bytes of an earlier one gets that one's code
  clause: "clBuildProgram: it builds an executable from the program's source"
  suite: endurance
- name: program_cache_ignores_macro_values
  does: a source built again with other values for the same -D names gets the first values
  clause: "Preprocessor Options: -D name=definition defines the macro"
  suite: endurance
- name: program_cache_ignores_included_files
  does: a build with the same source and options gets the first text of a file that it includes through -I
  clause: "Preprocessor Options: -I adds a directory to be searched for header files"
  report: inducer/pyopencl 18
  suite: endurance
- name: argument_cache_compares_8_bytes
  does: an argument of more than 8 bytes keeps its old value if the first 8 have not changed
  clause: "clSetKernelArg: the value is used by later launches until it is changed"
  suite: endurance
- name: launch_keeps_the_last_offset
  does: a launch without offsets gets those of the kernel's last launch, if that had the same global size
  clause: "clEnqueueNDRangeKernel: if global_work_offset is NULL, the ids start at 0"
  suite: endurance
- name: finish_skips_another_threads_commands
  does: clFinish only flushes if other threads enqueued all the commands since the last one
  clause: "clFinish: it blocks until all previously queued commands have completed"
  suite: endurance
