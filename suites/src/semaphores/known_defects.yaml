version: 1
expectations:
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [semaphores::signal::payload, semaphores::signal::payload_list, semaphores::signal::several]
    message: '^CL_SEMAPHORE_PAYLOAD_KHR .*expected 1, got 0$'
    reason: 'the payload of a signalled semaphore is 0'
    clause: 'cl_khr_semaphore, CL_SEMAPHORE_PAYLOAD_KHR: it is 1 for a binary semaphore that is signalled'
    shown_by: semaphores::signal::payload
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [semaphores::query::not_exportable]
    message: '^CL_SEMAPHORE_EXPORT\w+: expected CL_SUCCESS, got CL_INVALID_VALUE'
    reason: 'the queries of how a semaphore can be exported are refused'
    clause: 'cl_khr_external_semaphore, clGetSemaphoreInfoKHR: CL_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR and CL_SEMAPHORE_EXPORTABLE_KHR'
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [semaphores::errors::create::repeated_property, semaphores::errors::create::no_device]
    message: 'got CL_SUCCESS$'
    reason: 'a semaphore may have a repeated property, or an empty list of devices'
    clause: 'cl_khr_semaphore, clCreateSemaphoreWithPropertiesKHR: CL_INVALID_PROPERTY and CL_INVALID_DEVICE'
    shown_by: semaphores::errors::create::repeated_property
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [semaphores::external_memory::acquire::nothing, semaphores::external_memory::release::nothing]
    message: '^expected CL_SUCCESS, got CL_INVALID_VALUE'
    reason: 'acquiring or releasing no external objects is refused'
    clause: 'cl_khr_external_memory, clEnqueueAcquireExternalMemObjectsKHR: with no objects, it succeeds after its wait list'
    shown_by: semaphores::external_memory::acquire::nothing
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [semaphores::external_memory::acquire::ordinary_buffer, semaphores::external_memory::release::ordinary_buffer]
    message: '^expected CL_INVALID_MEM_OBJECT, got CL_SUCCESS$'
    reason: 'an ordinary buffer can be acquired and released as external memory'
    clause: 'cl_khr_external_memory, clEnqueueAcquireExternalMemObjectsKHR: CL_INVALID_MEM_OBJECT'
    shown_by: semaphores::external_memory::acquire::ordinary_buffer
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [semaphores::external_memory::acquire::null_event, semaphores::external_memory::release::null_event]
    message: '^expected CL_INVALID_EVENT_WAIT_LIST, got CL_INVALID_EVENT '
    reason: 'a NULL event in the wait list of an acquire or a release gives CL_INVALID_EVENT'
    clause: 'cl_khr_external_memory, clEnqueueAcquireExternalMemObjectsKHR: CL_INVALID_EVENT_WAIT_LIST'
    shown_by: semaphores::external_memory::acquire::null_event
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [semaphores::external_memory::devices_without_handle]
    message: '^expected CL_INVALID_PROPERTY, got CL_SUCCESS$'
    reason: 'a buffer may have a list of devices without an external handle'
    clause: 'cl_khr_external_memory, clCreateBufferWithProperties: CL_INVALID_PROPERTY'
