version: 1
expectations:
  # Portable Computing Language
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "3.1" }
    tests: [objects::context::null_properties]
    status: crash
    message: '^CL_CONTEXT_PROPERTIES.*got a crash'
    reason: 'CL_CONTEXT_PROPERTIES of a context without properties crashes'
    clause: 'OpenCL API, clGetContextInfo: with no properties, the size is 0'
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "5.0" }
    tests: [objects::queue::set_property]
    status: crash
    message: '^clSetCommandQueueProperty: .*got a crash'
    reason: 'clSetCommandQueueProperty crashes'
    clause: 'OpenCL API, clSetCommandQueueProperty: it changes the properties or returns an error'
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [objects::sampler::property_list]
    message: '^properties NULL: .*got CL_INVALID_VALUE'
    reason: 'a sampler with NULL properties is refused'
    clause: 'OpenCL API, clCreateSamplerWithProperties: NULL properties give the defaults'
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [objects::two_sub_devices::*]
    message: '(_DEVICES: .*got (1|other handles \(1 in all.*)|the status of each: .*|it lists no binary for the device)$'
    reason: 'a context of sub-devices has their parent in their place'
    clause: 'OpenCL API, clGetContextInfo: CL_CONTEXT_DEVICES lists the devices and sub-devices in the context'
    shown_by: objects::two_sub_devices::builds
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "3.1" }
    tests: [objects::outlives::queue_its_sub_device]
    status: crash
    message: 'got a crash'
    reason: 'a released sub-device is freed while a queue still uses it'
    clause: 'OpenCL API, clReleaseDevice: a device is deleted only once the objects attached to it are released'
  # NVIDIA CUDA
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [objects::context::*]
    message: 'a NULL param_value with a size of 1: expected CL_SUCCESS, got CL_INVALID_VALUE$'
    reason: 'clGetContextInfo checks param_value_size though param_value is NULL'
    clause: 'OpenCL API, clGetContextInfo: a small size is an error only if param_value is not NULL'
    shown_by: objects::context::from_type::all
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [objects::context::repeated_device]
    message: 'got CL_INVALID_(DEVICE|VALUE) from clCreateContext$'
    reason: 'a device that is listed twice is refused'
    clause: 'OpenCL API, clCreateContext: duplicate devices are ignored'
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [objects::context::two_properties]
    message: 'got CL_INVALID_VALUE from clCreateContext$'
    reason: 'CL_CONTEXT_INTEROP_USER_SYNC is refused'
    clause: 'OpenCL API, clCreateContext: it is a supported property from OpenCL 1.2 on'
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [objects::queue::property_list]
    message: '^an empty list, CL_QUEUE_PROPERTIES_ARRAY: expected \[0\], got \[\]'
    reason: 'an empty list of queue properties is given back as none'
    clause: 'OpenCL API, clGetCommandQueueInfo: a list that was not NULL is given back'
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [objects::sampler::property_list]
    status: crash
    message: '^properties NULL: .*got a crash'
    reason: 'a sampler with NULL properties crashes'
    clause: 'OpenCL API, clCreateSamplerWithProperties: NULL properties give the defaults'
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [objects::queue::bits, objects::queue::property_list]
    message: 'CL_QUEUE_DEVICE_DEFAULT: .*has 4 bytes'
    reason: 'CL_QUEUE_DEVICE_DEFAULT has 4 bytes'
    clause: 'OpenCL API, clGetCommandQueueInfo: it is a cl_command_queue'
  # rusticl
  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [objects::context::null_properties]
    message: '^CL_CONTEXT_PROPERTIES: expected the 0 entries that were given, got 1 '
    reason: 'a context without properties lists a terminator'
    clause: 'OpenCL API, clGetContextInfo: with no properties, the size is 0'
  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [objects::queue::bits, objects::queue::property_list]
    message: 'expected CL_PROFILING_INFO_NOT_AVAILABLE, got CL_SUCCESS$'
    reason: 'a queue without profiling gives timestamps'
    clause: 'OpenCL API, clGetEventProfilingInfo: CL_PROFILING_INFO_NOT_AVAILABLE'
  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [objects::queue::set_property]
    status: crash
    message: '^clSetCommandQueueProperty: .*got a crash'
    reason: 'clSetCommandQueueProperty crashes'
    clause: 'OpenCL API, clSetCommandQueueProperty: it changes the properties or returns an error'
  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [objects::destructor::kernel_argument]
    provoke: false
    message: 'expected \[1, 2, 3\], got \[\]'
    reason: 'a kernel keeps its buffer argument alive'
    clause: 'OpenCL API, clSetKernelArg: a kernel holds no reference to its arguments'
  # Clover
  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [objects::context::repeated_device]
    message: '^CL_CONTEXT_(NUM_)?DEVICES: .*got (2|other handles \(2 in all)'
    reason: 'a device that is listed twice is in the context twice'
    clause: 'OpenCL API, clCreateContext: duplicate devices are ignored'
  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [objects::queue::set_property]
    status: crash
    message: '^clSetCommandQueueProperty: .*got a crash'
    reason: 'clSetCommandQueueProperty crashes'
    clause: 'OpenCL API, clSetCommandQueueProperty: it changes the properties or returns an error'
  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [objects::destructor::pending_command]
    message: 'got one before the command could start'
    reason: 'a buffer is deleted while a command needs it'
    clause: 'OpenCL API, clReleaseMemObject: an object is deleted once its commands have finished'
  # Oclgrind
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [objects::context::repeated_device]
    message: 'got CL_INVALID_(DEVICE|VALUE) from clCreateContext$'
    reason: 'a device that is listed twice is refused'
    clause: 'OpenCL API, clCreateContext: duplicate devices are ignored'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [objects::context::two_properties]
    message: '^CL_CONTEXT_PROPERTIES: expected the 5 entries'
    reason: 'CL_CONTEXT_PROPERTIES is cut short at a value of 0'
    clause: 'OpenCL API, clGetContextInfo: it gives the properties as they were given'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [objects::queue::bits, objects::queue::property_list]
    message: 'expected CL_PROFILING_INFO_NOT_AVAILABLE, got CL_SUCCESS$'
    reason: 'a queue without profiling gives timestamps'
    clause: 'OpenCL API, clGetEventProfilingInfo: CL_PROFILING_INFO_NOT_AVAILABLE'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [objects::queue::set_property]
    message: '^old_properties: '
    reason: 'clSetCommandQueueProperty succeeds and does nothing'
    clause: 'OpenCL API, clSetCommandQueueProperty: it changes the properties or returns an error'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [objects::threads::own_queues, objects::threads::one_queue, objects::threads::builds]
    status: crash
    message: 'got a crash'
    reason: 'kernels launched from several threads abort the process'
    clause: 'OpenCL API, Multiple Host Threads: API calls are thread-safe'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [objects::threads::reference_counts]
    message: '^the count: expected 100001'
    reason: 'reference counts lose changes made by several threads'
    clause: 'OpenCL API, Multiple Host Threads: API calls are thread-safe'
    shown_when: two threads meet in a race
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [objects::two_devices::builds]
    message: '(the status of each: .*|it lists no binary for the device|CL_INVALID_VALUE from clCreateProgramWithBinary)$'
    reason: on a platform of two devices, a build for one counts for both, and leaves the other without a binary
    clause: OpenCL API, clBuildProgram; it builds for the devices in device_list
