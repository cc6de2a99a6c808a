//! The entry points that the layer intercepts.

use std::ffi::{c_char, c_void};

use opencl_sys::*;

use super::host::load;
use super::intercept::intercept;
pub use super::intercept::{Call, Outcome};
use crate::objects::platform_of as of;

type ContextCallback = Option<unsafe extern "C" fn(*const c_char, *const c_void, usize, *mut c_void)>;
type ObjectCallback = Option<unsafe extern "C" fn(*mut c_void, *mut c_void)>;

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
    CreateQueue = clCreateCommandQueue(
        context: cl_context, device: cl_device_id, properties: cl_command_queue_properties
    ) -> object, on of::context(context);
    CreateQueueWithProperties = clCreateCommandQueueWithProperties(
        context: cl_context, device: cl_device_id, properties: *const cl_queue_properties
    ) -> object, on of::context(context);
    ReleaseQueue = clReleaseCommandQueue(queue: cl_command_queue) -> status, on of::queue(queue);
    Flush = clFlush(queue: cl_command_queue) -> status, on of::queue(queue);
    Finish = clFinish(queue: cl_command_queue) -> status, on of::queue(queue);
    Wait = clWaitForEvents(
        count: cl_uint, events: *const cl_event
    ) -> status, on of::event(load(events).unwrap_or_default());
    CreateUserEvent = clCreateUserEvent(context: cl_context) -> object, on of::context(context);
    SetUserEvent = clSetUserEventStatus(event: cl_event, status: cl_int) -> status, on of::event(event);
    ReleaseEvent = clReleaseEvent(event: cl_event) -> status, on of::event(event);

    CreateSubDevices = clCreateSubDevices(
        device: cl_device_id, properties: *const cl_device_partition_property, room: cl_uint,
        devices: *mut cl_device_id, count: *mut cl_uint
    ) -> status, on of::device(device);
    SvmAlloc = clSVMAlloc(
        context: cl_context, flags: cl_svm_mem_flags, size: usize, alignment: cl_uint
    ) -> pointer, on of::context(context);
    CreateImage = clCreateImage(
        context: cl_context, flags: cl_mem_flags, format: *const cl_image_format, shape: *const cl_image_desc,
        ptr: *mut c_void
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
    Build = clBuildProgram(
        program: cl_program, count: cl_uint, devices: *const cl_device_id, options: *const c_char,
        callback: ObjectCallback, user_data: *mut c_void
    ) -> status, on of::program(program);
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
    Marker = clEnqueueMarkerWithWaitList(
        queue: cl_command_queue, waits: cl_uint, wait_list: *const cl_event, event: *mut cl_event
    ) -> status, on of::queue(queue);
    Barrier = clEnqueueBarrierWithWaitList(
        queue: cl_command_queue, waits: cl_uint, wait_list: *const cl_event, event: *mut cl_event
    ) -> status, on of::queue(queue);
}
