version: 1
expectations:
  # Portable Computing Language
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "3.1" }
    tests: [endurance::leak::work_group_sizes, endurance::leak::distinct_programs]
    message: '^the process''s (memory mappings|heap memory): expected growth that levels off'
    reason: 'the code of each kernel and work-group size stays mapped after its program is released'
    clause: 'OpenCL API, clReleaseProgram: a program is deleted once its count is zero and its kernels are deleted'
    shown_by: endurance::leak::work_group_sizes
  # Intel(R) OpenCL
  - driver: Intel(R) OpenCL
    versions: { from: "2026", to: "2026" }
    tests: [endurance::leak::small::binaries]
    message: '^the process''s heap memory: expected growth that levels off, got \d+ B more'
    reason: 'each build of a binary leaks up to some hundred bytes'
    clause: 'OpenCL API, clReleaseProgram: a program is deleted once its count is zero and its kernels are deleted'
  - driver: Intel(R) OpenCL
    versions: { from: "2026", to: "2026" }
    tests: [endurance::sequence::reduced::parent_after_sub_buffer, endurance::sequence::two_sub_devices]
    status: flake
    kinds: [wrong_data]
    message: '(of|to|global|constant) [AEF] [^\n]*, the (mapped bytes|host''s memory): expected|contents of [AEF]: expected'
    reason: 'on two sub-devices, a buffer and its sub-buffer can miss each other''s writes'
    clause: 'OpenCL API, clEnqueueMapBuffer: the mapped region holds the latest bytes once the map is complete'
    shown_by: endurance::sequence::reduced::parent_after_sub_buffer
  # NVIDIA CUDA
  # After the driver has unmapped a block of 32 MiB, it reserves the last 2 MiB again, if an allocation lay there.
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [endurance::leak::svm]
    message: '^the process''s (memory mappings|address space): expected growth that levels off, got (0\.0\d|([6-9]|1\d)\d(\.\d+)? KiB) more'
    reason: 'clSVMFree leaves some mappings of 2 MiB behind, which are never used again'
    clause: 'OpenCL API, clSVMFree: it frees what clSVMAlloc has allocated'
    shown_when: the allocations happen to reach the end of a block, as in about one run of three
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [endurance::sequence::threads_on_one_queue]
    status: crash
    message: 'got a crash \(SIGSEGV\)'
    reason: 'a migration that waits behind another thread''s command crashes, as one that waits for a user event does'
    clause: 'OpenCL API, Multiple Host Threads: API calls are thread-safe'
  # rusticl
  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [endurance::leak::small::binaries]
    message: '^the process''s heap memory: expected growth that levels off, got \d+ B more'
    reason: 'each build of a binary leaks up to some hundred bytes'
    clause: 'OpenCL API, clReleaseProgram: a program is deleted once its count is zero and its kernels are deleted'
  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [endurance::count::events]
    message: 'expected CL_COMPLETE after clFinish, got CL_(SUBMITTED|QUEUED|RUNNING)$'
    reason: 'clFinish does not wait for commands that have been flushed'
    clause: 'OpenCL API, clFinish: it blocks until all of the queue''s commands are complete'
  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [endurance::chain::markers]
    status: crash
    message: 'got a crash \(SIG(SEGV|ABRT)\)'
    reason: 'deleting a long chain of events overflows the stack'
    clause: 'OpenCL API, clEnqueueMarkerWithWaitList: it succeeds, or returns CL_OUT_OF_RESOURCES or CL_OUT_OF_HOST_MEMORY'
  # Clover
  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [endurance::leak::small::binaries]
    message: '^the process''s heap memory: expected growth that levels off, got \d+ B more'
    reason: 'each build of a binary leaks up to some hundred bytes'
    clause: 'OpenCL API, clReleaseProgram: a program is deleted once its count is zero and its kernels are deleted'
  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [endurance::deep_queue::*]
    status: crash
    message: 'got a crash \(SIG(SEGV|ABRT)\)'
    reason: 'completing a user event that holds back a deep queue overflows the stack'
    clause: 'OpenCL API, clSetUserEventStatus: the commands that wait for the event then run'
    shown_by: endurance::deep_queue::writes
  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [endurance::chain::three_queues]
    message: 'launches have changed in turn: expected \['
    reason: 'a held launch takes the arguments that were set last'
    clause: 'OpenCL API, clSetKernelArg: a launch has the arguments that were set when it was enqueued'
  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [endurance::sequence::threads_on_one_queue]
    status: crash
    message: 'got a crash'
    reason: 'threads that share a queue crash'
    clause: 'OpenCL API, Multiple Host Threads: API calls are thread-safe'
  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [endurance::reuse::images_and_samplers]
    status: crash
    message: 'got a crash \(SIGABRT\)'
    reason: 'the compiler aborts on any image function'
    clause: 'OpenCL C, Image Read and Write Functions: a device with images has them'
  # Oclgrind
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [endurance::leak::small::binaries]
    message: '^the process''s heap memory: expected growth that levels off, got (\d+ B|1(\.\d+)? KiB) more'
    reason: 'each build of a binary leaks about a KiB'
    clause: 'OpenCL API, clReleaseProgram: a program is deleted once its count is zero and its kernels are deleted'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [endurance::sequence::threads, endurance::sequence::threads_on_one_queue]
    status: crash
    message: 'got a crash'
    reason: 'kernels launched from several threads abort the process'
    clause: 'OpenCL API, Multiple Host Threads: API calls are thread-safe'
    shown_by: endurance::sequence::threads
