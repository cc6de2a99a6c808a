# Semaphores. The emulation is in src/semaphores/, and the behaviour on top of it in src/seeded/semaphores.rs.

# Legal drivers
- name: emulated_semaphores
  does: has binary semaphores, which opaque file descriptors share within a process
  clause: cl_khr_semaphore, cl_khr_external_semaphore and cl_khr_external_semaphore_opaque_fd
  driver: emulated_semaphores
  touches: ["semaphores::", device_info]
- name: semaphores_block_the_host
  does: returns from a signal or a wait only once the command has run
  clause: "clEnqueueSignalSemaphoresKHR and clEnqueueWaitSemaphoresKHR: either may block"
  driver: emulated_semaphores
  touches: ["semaphores::"]

# Faults
- name: semaphore_signal_waits_for_one_event
  does: a signal waits for only the first event of its wait list
  clause: "clEnqueueSignalSemaphoresKHR: it signals after all events of its list have completed"
  driver: emulated_semaphores
  suite: semaphores
- name: semaphore_wait_ignores_its_wait_list
  does: a wait ends once its semaphores are signaled, whatever its events do
  clause: "clEnqueueWaitSemaphoresKHR: it waits for the events and for the semaphores"
  driver: emulated_semaphores
  suite: semaphores
- name: semaphore_signal_overtakes_its_queue
  does: a semaphore is signaled ahead of the earlier commands of an in-order queue, though the signal's event is not
  clause: "Execution model: an in-order queue runs its commands in the order of enqueueing"
  driver: emulated_semaphores
  suite: semaphores
- name: semaphore_wait_heeds_only_the_first
  does: a wait for several semaphores ends once the first is signaled
  clause: "clEnqueueWaitSemaphoresKHR: it ends when all of its semaphores have been signaled"
  driver: emulated_semaphores
  suite: semaphores
- name: copy_overtakes_a_semaphore_wait
  does: a copy that directly follows a wait runs at once, as on an engine that the wait does not stop
  clause: "Execution model: an in-order queue runs its commands in the order of enqueueing"
  report: ROCm/rocm-systems 6632
  driver: emulated_semaphores
  suite: semaphores
- name: reused_semaphore_holds_nothing_back
  does: each wait for a semaphore after the first ends without its signal
  clause: "cl_khr_semaphore: a semaphore can be signaled and waited on many times"
  driver: emulated_semaphores
  suite: semaphores
- name: imported_semaphore_holds_nothing_back
  does: a wait for an imported semaphore ends without its signal
  clause: "Importing semaphore external handles: semaphores that share a payload act as one"
  report: ROCm/rocm-systems 6632
  driver: emulated_semaphores
  suite: semaphores
- name: semaphore_in_use_cannot_be_released
  does: the last release is refused while a command uses the semaphore
  clause: "clReleaseSemaphoreKHR: the semaphore is deleted once the commands that use it have finished"
  driver: emulated_semaphores
  suite: semaphores
- name: semaphore_payload_is_set_when_enqueued
  does: the payload reads 1 as soon as a signal is enqueued
  clause: "clEnqueueSignalSemaphoresKHR: the state changes when the command completes"
  driver: emulated_semaphores
  suite: semaphores
- name: semaphore_properties_put_the_type_first
  does: the query of properties moves the type to the front
  clause: "clGetSemaphoreInfoKHR: CL_SEMAPHORE_PROPERTIES_KHR keeps the order given"
  driver: emulated_semaphores
  suite: semaphores
- name: semaphore_wait_has_wrong_type
  does: a wait's event has the command type of a barrier
  clause: "clGetEventInfo: a wait's command type is CL_COMMAND_SEMAPHORE_WAIT_KHR"
  driver: emulated_semaphores
  suite: semaphores
- name: binary_semaphore_refuses_a_payload
  does: a signal with a payload above 1 is refused
  clause: "clEnqueueSignalSemaphoresKHR: the payloads are ignored if no semaphore needs one"
  driver: emulated_semaphores
  suite: semaphores
- name: semaphore_signal_checks_one_context
  does: a signal checks the context of only its first semaphore
  clause: "clEnqueueSignalSemaphoresKHR: CL_INVALID_CONTEXT if any semaphore is of another context"
  driver: emulated_semaphores
  suite: semaphores
- name: semaphore_type_may_be_repeated
  does: a property list may name the type twice
  clause: "clCreateSemaphoreWithPropertiesKHR: CL_INVALID_PROPERTY for a name that is given more than once"
  driver: emulated_semaphores
  suite: semaphores
