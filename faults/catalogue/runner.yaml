# Drivers that are hard on the runner. Their behaviour is in src/seeded/runner.rs.
- name: crash
  does: clEnqueueMigrateMemObjects dies of SIGSEGV
  clause: "clEnqueueMigrateMemObjects: a valid call returns CL_SUCCESS"
  suite: buffer_flags
- name: compiler_crashes_on_one_type
  does: the compiler dies of SIGSEGV on a rotate of ushort, and refuses one of long16
  clause: "clBuildProgram: a valid program builds"
  suite: integer
- name: hang
  does: clEnqueueMigrateMemObjects never returns
  clause: "clEnqueueMigrateMemObjects: a valid call returns CL_SUCCESS"
  suite: buffer_flags
- name: lost_device
  does: >-
    from the first clEnqueueMigrateMemObjects on, buffer and kernel commands, waits and new contexts fail,
    in every process that shares CLPROOF_FAULT_LOG
  clause: "clCreateContext: CL_DEVICE_NOT_AVAILABLE"
  runner: ends that device's run with the rest marked as not run, and goes on with other devices
- name: listing_crash
  does: clGetDeviceIDs dies of SIGSEGV
  clause: "clGetDeviceIDs: a valid call returns CL_SUCCESS or CL_DEVICE_NOT_FOUND"
  runner: names the broken driver and lists the others
- name: query_crash
  does: clGetDeviceInfo dies of SIGSEGV on CL_DEVICE_SVM_CAPABILITIES
  clause: "clGetDeviceInfo: a valid call returns CL_SUCCESS"
  runner: names the query, and fails only the tests that depend on its answer
- name: no_devices
  does: every platform answers CL_DEVICE_NOT_FOUND
  clause: "clGetDeviceIDs: CL_DEVICE_NOT_FOUND"
  runner: says that there is no device
- name: trace
  does: adds a line to calls.log, in the current folder, for each buffer, build, transfer and launch
  clause: nothing is changed
  runner: makes the calls that its options ask for
- name: discrete_gpu
  does: the device says that it is a GPU with memory of its own
  clause: nothing is changed
  runner: lets tests that are known to fail share a worker, and blames none for what another did to it
- name: garbage
  does: floods stdout and stderr with NUL, ESC, invalid UTF-8 and lines that look like results
  clause: nothing forbids a driver to print
  touches: [device_info]
- name: hostile_name
  does: the device's name holds markup, quotes, a comma, ESC and U+FFFF
  clause: "CL_DEVICE_NAME: any string"
  touches: [device_info]
