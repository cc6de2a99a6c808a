//! The entry points that the layer intercepts.

use std::ffi::{c_char, c_void};

use opencl_sys::*;

use super::host::load;
use super::intercept::intercept;
pub use super::intercept::{Call, Outcome};
use crate::objects::platform_of as of;

type ContextCallback = Option<unsafe extern "C" fn(*const c_char, *const c_void, usize, *mut c_void)>;
type ObjectCallback = Option<unsafe extern "C" fn(*mut c_void, *mut c_void)>;
type EventCallback = Option<unsafe extern "C" fn(cl_event, cl_int, *mut c_void)>;
type FreeCallback = Option<unsafe extern "C" fn(cl_command_queue, cl_uint, *mut *mut c_void, *mut c_void)>;
type NativeKernel = Option<unsafe extern "C" fn(*mut c_void)>;

intercept! {
    PlatformInfo = clGetPlatformInfo(
        object: cl_platform_id, param: cl_uint, size: usize, value: *mut c_void, size_ret: *mut usize
    ) -> status, on object;
    DeviceInfo = clGetDeviceInfo(
        object: cl_device_id, param: cl_uint, size: usize, value: *mut c_void, size_ret: *mut usize
    ) -> status, on of::device(object);
    ContextInfo = clGetContextInfo(
        object: cl_context, param: cl_uint, size: usize, value: *mut c_void, size_ret: *mut usize
    ) -> status, on of::context(object);
    QueueInfo = clGetCommandQueueInfo(
        object: cl_command_queue, param: cl_uint, size: usize, value: *mut c_void, size_ret: *mut usize
    ) -> status, on of::queue(object);
    MemInfo = clGetMemObjectInfo(
        object: cl_mem, param: cl_uint, size: usize, value: *mut c_void, size_ret: *mut usize
    ) -> status, on of::buffer(object);
    EventInfo = clGetEventInfo(
        object: cl_event, param: cl_uint, size: usize, value: *mut c_void, size_ret: *mut usize
    ) -> status, on of::event(object);
    ProgramInfo = clGetProgramInfo(
        object: cl_program, param: cl_uint, size: usize, value: *mut c_void, size_ret: *mut usize
    ) -> status, on of::program(object);
    KernelInfo = clGetKernelInfo(
        object: cl_kernel, param: cl_uint, size: usize, value: *mut c_void, size_ret: *mut usize
    ) -> status, on of::kernel(object);
    WorkGroupInfo = clGetKernelWorkGroupInfo(
        object: cl_kernel, device: cl_device_id, param: cl_uint, size: usize, value: *mut c_void,
        size_ret: *mut usize
    ) -> status, on of::kernel(object);
    ArgInfo = clGetKernelArgInfo(
        object: cl_kernel, index: cl_uint, param: cl_uint, size: usize, value: *mut c_void, size_ret: *mut usize
    ) -> status, on of::kernel(object);
    ProfilingInfo = clGetEventProfilingInfo(
        object: cl_event, param: cl_uint, size: usize, value: *mut c_void, size_ret: *mut usize
    ) -> status, on of::event(object);
    SamplerInfo = clGetSamplerInfo(
        object: cl_sampler, param: cl_uint, size: usize, value: *mut c_void, size_ret: *mut usize
    ) -> status, on of::sampler(object);
    ImageInfo = clGetImageInfo(
        object: cl_mem, param: cl_uint, size: usize, value: *mut c_void, size_ret: *mut usize
    ) -> status, on of::buffer(object);
    PipeInfo = clGetPipeInfo(
        object: cl_mem, param: cl_uint, size: usize, value: *mut c_void, size_ret: *mut usize
    ) -> status, on of::buffer(object);
    BuildInfo = clGetProgramBuildInfo(
        object: cl_program, device: cl_device_id, param: cl_uint, size: usize, value: *mut c_void,
        size_ret: *mut usize
    ) -> status, on of::program(object);

    FunctionAddress = clGetExtensionFunctionAddressForPlatform(
        platform: cl_platform_id, name: *const c_char
    ) -> pointer, on platform;
    DeviceIds = clGetDeviceIDs(
        platform: cl_platform_id, kind: cl_device_type, room: cl_uint, devices: *mut cl_device_id,
        count: *mut cl_uint
    ) -> status, on platform;
    CreateContext = clCreateContext(
        properties: *const cl_context_properties, count: cl_uint, devices: *const cl_device_id,
        callback: ContextCallback, user_data: *mut c_void
    ) -> object, on of::device(load(devices).unwrap_or_default());
    CreateContextFromType = clCreateContextFromType(
        properties: *const cl_context_properties, kind: cl_device_type, callback: ContextCallback,
        user_data: *mut c_void
    ) -> object, on of::properties(properties);
    OnContextDestruction = clSetContextDestructorCallback(
        context: cl_context, callback: ObjectCallback, user_data: *mut c_void
    ) -> status, on of::context(context);
    CreateQueue = clCreateCommandQueue(
        context: cl_context, device: cl_device_id, properties: cl_command_queue_properties
    ) -> object, on of::context(context);
    CreateQueueWithProperties = clCreateCommandQueueWithProperties(
        context: cl_context, device: cl_device_id, properties: *const cl_queue_properties
    ) -> object, on of::context(context);
    SetDefaultQueue = clSetDefaultDeviceCommandQueue(
        context: cl_context, device: cl_device_id, queue: cl_command_queue
    ) -> status, on of::context(context);
    ReleaseQueue = clReleaseCommandQueue(queue: cl_command_queue) -> status, on of::queue(queue);
    Flush = clFlush(queue: cl_command_queue) -> status, on of::queue(queue);
    Finish = clFinish(queue: cl_command_queue) -> status, on of::queue(queue);
    Wait = clWaitForEvents(
        count: cl_uint, events: *const cl_event
    ) -> status, on of::event(load(events).unwrap_or_default());
    CreateUserEvent = clCreateUserEvent(context: cl_context) -> object, on of::context(context);
    SetUserEvent = clSetUserEventStatus(event: cl_event, status: cl_int) -> status, on of::event(event);
    OnStatus = clSetEventCallback(
        event: cl_event, status: cl_int, callback: EventCallback, user_data: *mut c_void
    ) -> status, on of::event(event);
    RetainEvent = clRetainEvent(event: cl_event) -> status, on of::event(event);
    ReleaseEvent = clReleaseEvent(event: cl_event) -> status, on of::event(event);

    CreateSubDevices = clCreateSubDevices(
        device: cl_device_id, properties: *const cl_device_partition_property, room: cl_uint,
        devices: *mut cl_device_id, count: *mut cl_uint
    ) -> status, on of::device(device);
    SvmAlloc = clSVMAlloc(
        context: cl_context, flags: cl_svm_mem_flags, size: usize, alignment: cl_uint
    ) -> pointer, on of::context(context);
    SvmFree = clSVMFree(context: cl_context, ptr: *mut c_void) -> nothing, on of::context(context);
    CreatePipe = clCreatePipe(
        context: cl_context, flags: cl_mem_flags, packet_size: cl_uint, packets: cl_uint,
        properties: *const cl_pipe_properties
    ) -> object, on of::context(context);
    CreateSampler = clCreateSampler(
        context: cl_context, normalized: cl_bool, addressing: cl_addressing_mode, filter: cl_filter_mode
    ) -> object, on of::context(context);
    CreateSamplerWithProperties = clCreateSamplerWithProperties(
        context: cl_context, properties: *const cl_sampler_properties
    ) -> object, on of::context(context);
    CreateImage = clCreateImage(
        context: cl_context, flags: cl_mem_flags, format: *const cl_image_format, shape: *const cl_image_desc,
        ptr: *mut c_void
    ) -> object, on of::context(context);
    CreateImageWithProperties = clCreateImageWithProperties(
        context: cl_context, properties: *const cl_mem_properties, flags: cl_mem_flags,
        format: *const cl_image_format, shape: *const cl_image_desc, ptr: *mut c_void
    ) -> object, on of::context(context);
    CreateImage2d = clCreateImage2D(
        context: cl_context, flags: cl_mem_flags, format: *const cl_image_format, width: usize,
        height: usize, row_pitch: usize, ptr: *mut c_void
    ) -> object, on of::context(context);
    CreateImage3d = clCreateImage3D(
        context: cl_context, flags: cl_mem_flags, format: *const cl_image_format, width: usize,
        height: usize, depth: usize, row_pitch: usize, slice_pitch: usize, ptr: *mut c_void
    ) -> object, on of::context(context);
    ImageFormats = clGetSupportedImageFormats(
        context: cl_context, flags: cl_mem_flags, kind: cl_mem_object_type, room: cl_uint,
        formats: *mut cl_image_format, count: *mut cl_uint
    ) -> status, on of::context(context);

    Create = clCreateBuffer(
        context: cl_context, flags: cl_mem_flags, size: usize, ptr: *mut c_void
    ) -> object, on of::context(context);
    CreateWithProperties = clCreateBufferWithProperties(
        context: cl_context, properties: *const cl_mem_properties, flags: cl_mem_flags, size: usize,
        ptr: *mut c_void
    ) -> object, on of::context(context);
    CreateSub = clCreateSubBuffer(
        parent: cl_mem, flags: cl_mem_flags, kind: cl_buffer_create_type, region: *const c_void
    ) -> object, on of::buffer(parent);
    Release = clReleaseMemObject(buffer: cl_mem) -> status, on of::buffer(buffer);
    OnDestruction = clSetMemObjectDestructorCallback(
        buffer: cl_mem, callback: ObjectCallback, user_data: *mut c_void
    ) -> status, on of::buffer(buffer);

    CreateProgram = clCreateProgramWithSource(
        context: cl_context, count: cl_uint, strings: *mut *const c_char, lengths: *const usize
    ) -> object, on of::context(context);
    CreateFromBinary = clCreateProgramWithBinary(
        context: cl_context, count: cl_uint, devices: *const cl_device_id, lengths: *const usize,
        binaries: *mut *const u8, statuses: *mut cl_int
    ) -> object, on of::context(context);
    CreateFromIl = clCreateProgramWithIL(
        context: cl_context, il: *const c_void, length: usize
    ) -> object, on of::context(context);
    SetSpecConstant = clSetProgramSpecializationConstant(
        program: cl_program, id: cl_uint, size: usize, value: *const c_void
    ) -> status, on of::program(program);
    RetainProgram = clRetainProgram(program: cl_program) -> status, on of::program(program);
    ReleaseProgram = clReleaseProgram(program: cl_program) -> status, on of::program(program);
    Build = clBuildProgram(
        program: cl_program, count: cl_uint, devices: *const cl_device_id, options: *const c_char,
        callback: ObjectCallback, user_data: *mut c_void
    ) -> status, on of::program(program);
    Compile = clCompileProgram(
        program: cl_program, count: cl_uint, devices: *const cl_device_id, options: *const c_char,
        header_count: cl_uint, headers: *const cl_program, header_names: *mut *const c_char,
        callback: ObjectCallback, user_data: *mut c_void
    ) -> status, on of::program(program);
    CreateKernel = clCreateKernel(
        program: cl_program, name: *const c_char
    ) -> object, on of::program(program);
    CloneKernel = clCloneKernel(kernel: cl_kernel) -> object, on of::kernel(kernel);
    SetSvmArg = clSetKernelArgSVMPointer(
        kernel: cl_kernel, index: cl_uint, ptr: *const c_void
    ) -> status, on of::kernel(kernel);
    SetExecInfo = clSetKernelExecInfo(
        kernel: cl_kernel, param: cl_uint, size: usize, value: *const c_void
    ) -> status, on of::kernel(kernel);
    SetArg = clSetKernelArg(
        kernel: cl_kernel, index: cl_uint, size: usize, value: *const c_void
    ) -> status, on of::kernel(kernel);

    Read = clEnqueueReadBuffer(
        queue: cl_command_queue, buffer: cl_mem, blocking: cl_bool, offset: usize, size: usize, ptr: *mut c_void,
        waits: cl_uint, wait_list: *const cl_event, event: *mut cl_event
    ) -> status, on of::queue(queue);
    Write = clEnqueueWriteBuffer(
        queue: cl_command_queue, buffer: cl_mem, blocking: cl_bool, offset: usize, size: usize, ptr: *const c_void,
        waits: cl_uint, wait_list: *const cl_event, event: *mut cl_event
    ) -> status, on of::queue(queue);
    CopyBuffer = clEnqueueCopyBuffer(
        queue: cl_command_queue, from: cl_mem, to: cl_mem, from_offset: usize, to_offset: usize, size: usize,
        waits: cl_uint, wait_list: *const cl_event, event: *mut cl_event
    ) -> status, on of::queue(queue);
    Fill = clEnqueueFillBuffer(
        queue: cl_command_queue, buffer: cl_mem, pattern: *const c_void, pattern_size: usize, offset: usize,
        size: usize, waits: cl_uint, wait_list: *const cl_event, event: *mut cl_event
    ) -> status, on of::queue(queue);
    ReadRect = clEnqueueReadBufferRect(
        queue: cl_command_queue, buffer: cl_mem, blocking: cl_bool, origin: *const usize, host_origin: *const usize,
        region: *const usize, row_pitch: usize, slice_pitch: usize, host_row_pitch: usize, host_slice_pitch: usize,
        ptr: *mut c_void, waits: cl_uint, wait_list: *const cl_event, event: *mut cl_event
    ) -> status, on of::queue(queue);
    WriteRect = clEnqueueWriteBufferRect(
        queue: cl_command_queue, buffer: cl_mem, blocking: cl_bool, origin: *const usize, host_origin: *const usize,
        region: *const usize, row_pitch: usize, slice_pitch: usize, host_row_pitch: usize, host_slice_pitch: usize,
        ptr: *const c_void, waits: cl_uint, wait_list: *const cl_event, event: *mut cl_event
    ) -> status, on of::queue(queue);
    CopyRect = clEnqueueCopyBufferRect(
        queue: cl_command_queue, from: cl_mem, to: cl_mem, from_origin: *const usize, to_origin: *const usize,
        region: *const usize, from_row_pitch: usize, from_slice_pitch: usize, to_row_pitch: usize,
        to_slice_pitch: usize, waits: cl_uint, wait_list: *const cl_event, event: *mut cl_event
    ) -> status, on of::queue(queue);
    Map = clEnqueueMapBuffer(
        queue: cl_command_queue, buffer: cl_mem, blocking: cl_bool, flags: cl_map_flags, offset: usize, size: usize,
        waits: cl_uint, wait_list: *const cl_event, event: *mut cl_event
    ) -> object, on of::queue(queue);
    Unmap = clEnqueueUnmapMemObject(
        queue: cl_command_queue, buffer: cl_mem, ptr: *mut c_void,
        waits: cl_uint, wait_list: *const cl_event, event: *mut cl_event
    ) -> status, on of::queue(queue);
    Migrate = clEnqueueMigrateMemObjects(
        queue: cl_command_queue, count: cl_uint, buffers: *const cl_mem, flags: cl_mem_migration_flags,
        waits: cl_uint, wait_list: *const cl_event, event: *mut cl_event
    ) -> status, on of::queue(queue);
    Launch = clEnqueueNDRangeKernel(
        queue: cl_command_queue, kernel: cl_kernel, dimensions: cl_uint, offset: *const usize, global: *const usize,
        local: *const usize, waits: cl_uint, wait_list: *const cl_event, event: *mut cl_event
    ) -> status, on of::queue(queue);
    LaunchNative = clEnqueueNativeKernel(
        queue: cl_command_queue, function: NativeKernel, arguments: *mut c_void, size: usize, count: cl_uint,
        buffers: *const cl_mem, places: *mut *const c_void, waits: cl_uint, wait_list: *const cl_event,
        event: *mut cl_event
    ) -> status, on of::queue(queue);
    Marker = clEnqueueMarkerWithWaitList(
        queue: cl_command_queue, waits: cl_uint, wait_list: *const cl_event, event: *mut cl_event
    ) -> status, on of::queue(queue);
    Barrier = clEnqueueBarrierWithWaitList(
        queue: cl_command_queue, waits: cl_uint, wait_list: *const cl_event, event: *mut cl_event
    ) -> status, on of::queue(queue);

    ReadImage = clEnqueueReadImage(
        queue: cl_command_queue, image: cl_mem, blocking: cl_bool, origin: *const usize,
        region: *const usize, row_pitch: usize, slice_pitch: usize, ptr: *mut c_void, waits: cl_uint,
        wait_list: *const cl_event, event: *mut cl_event
    ) -> status, on of::queue(queue);
    WriteImage = clEnqueueWriteImage(
        queue: cl_command_queue, image: cl_mem, blocking: cl_bool, origin: *const usize,
        region: *const usize, row_pitch: usize, slice_pitch: usize, ptr: *const c_void, waits: cl_uint,
        wait_list: *const cl_event, event: *mut cl_event
    ) -> status, on of::queue(queue);
    CopyImage = clEnqueueCopyImage(
        queue: cl_command_queue, from: cl_mem, to: cl_mem, from_origin: *const usize,
        to_origin: *const usize, region: *const usize, waits: cl_uint, wait_list: *const cl_event,
        event: *mut cl_event
    ) -> status, on of::queue(queue);
    FillImage = clEnqueueFillImage(
        queue: cl_command_queue, image: cl_mem, colour: *const c_void, origin: *const usize,
        region: *const usize, waits: cl_uint, wait_list: *const cl_event, event: *mut cl_event
    ) -> status, on of::queue(queue);
    ImageToBuffer = clEnqueueCopyImageToBuffer(
        queue: cl_command_queue, image: cl_mem, buffer: cl_mem, origin: *const usize, region: *const usize,
        offset: usize, waits: cl_uint, wait_list: *const cl_event, event: *mut cl_event
    ) -> status, on of::queue(queue);
    BufferToImage = clEnqueueCopyBufferToImage(
        queue: cl_command_queue, buffer: cl_mem, image: cl_mem, offset: usize, origin: *const usize,
        region: *const usize, waits: cl_uint, wait_list: *const cl_event, event: *mut cl_event
    ) -> status, on of::queue(queue);
    MapImage = clEnqueueMapImage(
        queue: cl_command_queue, image: cl_mem, blocking: cl_bool, flags: cl_map_flags, origin: *const usize,
        region: *const usize, row_pitch: *mut usize, slice_pitch: *mut usize, waits: cl_uint,
        wait_list: *const cl_event, event: *mut cl_event
    ) -> object, on of::queue(queue);

    SvmCopy = clEnqueueSVMMemcpy(
        queue: cl_command_queue, blocking: cl_bool, to: *mut c_void, from: *const c_void, size: usize,
        waits: cl_uint, wait_list: *const cl_event, event: *mut cl_event
    ) -> status, on of::queue(queue);
    SvmFill = clEnqueueSVMMemFill(
        queue: cl_command_queue, ptr: *mut c_void, pattern: *const c_void, pattern_size: usize, size: usize,
        waits: cl_uint, wait_list: *const cl_event, event: *mut cl_event
    ) -> status, on of::queue(queue);
    SvmMap = clEnqueueSVMMap(
        queue: cl_command_queue, blocking: cl_bool, flags: cl_map_flags, ptr: *mut c_void, size: usize,
        waits: cl_uint, wait_list: *const cl_event, event: *mut cl_event
    ) -> status, on of::queue(queue);
    SvmUnmap = clEnqueueSVMUnmap(
        queue: cl_command_queue, ptr: *mut c_void, waits: cl_uint, wait_list: *const cl_event,
        event: *mut cl_event
    ) -> status, on of::queue(queue);
    SvmMigrate = clEnqueueSVMMigrateMem(
        queue: cl_command_queue, count: cl_uint, pointers: *mut *const c_void, sizes: *const usize,
        flags: cl_mem_migration_flags, waits: cl_uint, wait_list: *const cl_event, event: *mut cl_event
    ) -> status, on of::queue(queue);
    SvmFreeLater = clEnqueueSVMFree(
        queue: cl_command_queue, count: cl_uint, pointers: *mut *mut c_void, callback: FreeCallback,
        user_data: *mut c_void, waits: cl_uint, wait_list: *const cl_event, event: *mut cl_event
    ) -> status, on of::queue(queue);
}
