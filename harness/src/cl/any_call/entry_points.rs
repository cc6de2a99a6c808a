//! The core entry points that have error codes, each as a struct of its arguments for
//! [`Context::invoke`](crate::cl::Context::invoke). Names are the registry's, and an argument that is
//! left at its default is 0 or NULL.

// A parameter that is no number has a relation: the method of `Argument` that says what it may be.

use super::Arguments;
use super::extent::{described_image, image_region, rectangle, whole_image};
use super::object::Kind::{Context, Device, Event, Kernel, Mem, Platform, Program, Queue, Sampler};
use super::row::entry_points;
use super::value::Value;
use crate::cl::call::{call, raw};

entry_points! {
    clBuildProgram(
        program: is(Program), num_devices, device_list: objects(Device, num_devices), options: text,
        pfn_notify: function, user_data: opaque
    ) -> status;
    clCloneKernel(source_kernel: is(Kernel)) -> create(Kernel);
    clCompileProgram(
        program: is(Program), num_devices, device_list: objects(Device, num_devices), options: text,
        num_input_headers, input_headers: objects(Program, num_input_headers),
        header_include_names: texts(num_input_headers), pfn_notify: function, user_data: opaque
    ) -> status;
    clCreateBuffer(context: is(Context), flags, size, host_ptr: writes(size)) -> create(Mem);
    clCreateBufferWithProperties(
        context: is(Context), properties: memory_properties, flags, size, host_ptr: writes(size)
    ) -> create(Mem);
    clCreateCommandQueue(context: is(Context), device: is(Device), properties) -> create(Queue);
    clCreateCommandQueueWithProperties(
        context: is(Context), device: is(Device), properties: properties
    ) -> create(Queue);
    clCreateContext(
        properties: context_properties, num_devices, devices: objects(Device, num_devices),
        pfn_notify: function, user_data: opaque
    ) -> create(Context);
    clCreateContextFromType(
        properties: context_properties, device_type, pfn_notify: function, user_data: opaque
    ) -> create(Context);
    clCreateImage(
        context: is(Context), flags, image_format: image_format, image_desc: image_desc,
        host_ptr: writes(described_image(image_format, image_desc))
    ) -> create(Mem);
    clCreateImage2D(
        context: is(Context), flags, image_format: image_format, image_width, image_height, image_row_pitch,
        host_ptr: writes(whole_image(image_format, image_width, image_height, 1, image_row_pitch, 0))
    ) -> create(Mem);
    clCreateImage3D(
        context: is(Context), flags, image_format: image_format, image_width, image_height, image_depth,
        image_row_pitch, image_slice_pitch,
        host_ptr: writes(whole_image(image_format, image_width, image_height, image_depth, image_row_pitch, image_slice_pitch))
    ) -> create(Mem);
    clCreateImageWithProperties(
        context: is(Context), properties: memory_properties, flags, image_format: image_format,
        image_desc: image_desc, host_ptr: writes(described_image(image_format, image_desc))
    ) -> create(Mem);
    clCreateKernel(program: is(Program), kernel_name: text) -> create(Kernel);
    clCreateKernelsInProgram(
        program: is(Program), num_kernels, kernels: writes_sizes(num_kernels), num_kernels_ret: writes(4)
    ) -> status;
    clCreatePipe(
        context: is(Context), flags, pipe_packet_size, pipe_max_packets, properties: pipe_properties
    ) -> create(Mem);
    clCreateProgramWithBinary(
        context: is(Context), num_devices, device_list: objects(Device, num_devices),
        lengths: reads_sizes(num_devices), binaries: regions(num_devices, lengths),
        binary_status: writes_array(num_devices, 4)
    ) -> create(Program);
    clCreateProgramWithBuiltInKernels(
        context: is(Context), num_devices, device_list: objects(Device, num_devices), kernel_names: text
    ) -> create(Program);
    clCreateProgramWithIL(context: is(Context), il: reads(length), length) -> create(Program);
    clCreateProgramWithSource(
        context: is(Context), count, strings: sources(count, lengths), lengths: reads_sizes(count)
    ) -> create(Program);
    clCreateSampler(context: is(Context), normalized_coords, addressing_mode, filter_mode) -> create(Sampler);
    clCreateSamplerWithProperties(context: is(Context), sampler_properties: properties) -> create(Sampler);
    clCreateSubBuffer(
        buffer: is(Mem), flags, buffer_create_type, buffer_create_info: reads_sizes(2)
    ) -> create(Mem);
    clCreateSubDevices(
        in_device: is(Device), properties: partition, num_devices, out_devices: writes_sizes(num_devices),
        num_devices_ret: writes(4)
    ) -> status;
    clCreateUserEvent(context: is(Context)) -> create(Event);
    clEnqueueBarrier(command_queue: is(Queue)) -> status;
    clEnqueueBarrierWithWaitList(
        command_queue: is(Queue), num_events_in_wait_list,
        event_wait_list: objects(Event, num_events_in_wait_list)
    ) -> enqueue;
    clEnqueueCopyBuffer(
        command_queue: is(Queue), src_buffer: is(Mem), dst_buffer: is(Mem), src_offset, dst_offset, size,
        num_events_in_wait_list, event_wait_list: objects(Event, num_events_in_wait_list)
    ) -> enqueue;
    clEnqueueCopyBufferRect(
        command_queue: is(Queue), src_buffer: is(Mem), dst_buffer: is(Mem), src_origin: reads_sizes(3),
        dst_origin: reads_sizes(3), region: reads_sizes(3), src_row_pitch, src_slice_pitch, dst_row_pitch,
        dst_slice_pitch, num_events_in_wait_list, event_wait_list: objects(Event, num_events_in_wait_list)
    ) -> enqueue;
    clEnqueueCopyBufferToImage(
        command_queue: is(Queue), src_buffer: is(Mem), dst_image: is(Mem), src_offset,
        dst_origin: reads_sizes(3), region: reads_sizes(3), num_events_in_wait_list,
        event_wait_list: objects(Event, num_events_in_wait_list)
    ) -> enqueue;
    clEnqueueCopyImage(
        command_queue: is(Queue), src_image: is(Mem), dst_image: is(Mem), src_origin: reads_sizes(3),
        dst_origin: reads_sizes(3), region: reads_sizes(3), num_events_in_wait_list,
        event_wait_list: objects(Event, num_events_in_wait_list)
    ) -> enqueue;
    clEnqueueCopyImageToBuffer(
        command_queue: is(Queue), src_image: is(Mem), dst_buffer: is(Mem), src_origin: reads_sizes(3),
        region: reads_sizes(3), dst_offset, num_events_in_wait_list,
        event_wait_list: objects(Event, num_events_in_wait_list)
    ) -> enqueue;
    clEnqueueFillBuffer(
        command_queue: is(Queue), buffer: is(Mem), pattern: reads(pattern_size), pattern_size, offset, size,
        num_events_in_wait_list, event_wait_list: objects(Event, num_events_in_wait_list)
    ) -> enqueue;
    clEnqueueFillImage(
        command_queue: is(Queue), image: is(Mem), fill_color: reads(16), origin: reads_sizes(3),
        region: reads_sizes(3), num_events_in_wait_list,
        event_wait_list: objects(Event, num_events_in_wait_list)
    ) -> enqueue;
    clEnqueueMapBuffer(
        command_queue: is(Queue), buffer: is(Mem), blocking_map, map_flags, offset, size,
        num_events_in_wait_list, event_wait_list: objects(Event, num_events_in_wait_list)
    ) -> map(buffer);
    clEnqueueMapImage(
        command_queue: is(Queue), image: is(Mem), blocking_map, map_flags, origin: reads_sizes(3),
        region: reads_sizes(3), image_row_pitch: writes_sizes(1), image_slice_pitch: writes_sizes(1),
        num_events_in_wait_list, event_wait_list: objects(Event, num_events_in_wait_list)
    ) -> map(image);
    clEnqueueMarker(command_queue: is(Queue), event: writes_sizes(1)) -> status;
    clEnqueueMarkerWithWaitList(
        command_queue: is(Queue), num_events_in_wait_list,
        event_wait_list: objects(Event, num_events_in_wait_list)
    ) -> enqueue;
    clEnqueueMigrateMemObjects(
        command_queue: is(Queue), num_mem_objects, mem_objects: objects(Mem, num_mem_objects), flags,
        num_events_in_wait_list, event_wait_list: objects(Event, num_events_in_wait_list)
    ) -> enqueue;
    clEnqueueNDRangeKernel(
        command_queue: is(Queue), kernel: is(Kernel), work_dim, global_work_offset: reads_sizes(work_dim),
        global_work_size: reads_sizes(work_dim), local_work_size: reads_sizes(work_dim),
        num_events_in_wait_list, event_wait_list: objects(Event, num_events_in_wait_list)
    ) -> enqueue;
    clEnqueueNativeKernel(
        command_queue: is(Queue), user_func: function, args: reads(cb_args), cb_args, num_mem_objects,
        mem_list: objects(Mem, num_mem_objects), args_mem_loc: places_in(args, cb_args, num_mem_objects),
        num_events_in_wait_list, event_wait_list: objects(Event, num_events_in_wait_list)
    ) -> enqueue;
    clEnqueueReadBuffer(
        command_queue: is(Queue), buffer: is(Mem), blocking_read, offset, size, ptr: writes(size),
        num_events_in_wait_list, event_wait_list: objects(Event, num_events_in_wait_list)
    ) -> enqueue;
    clEnqueueReadBufferRect(
        command_queue: is(Queue), buffer: is(Mem), blocking_read, buffer_origin: reads_sizes(3),
        host_origin: reads_sizes(3), region: reads_sizes(3), buffer_row_pitch, buffer_slice_pitch,
        host_row_pitch, host_slice_pitch,
        ptr: writes(rectangle(host_origin, region, host_row_pitch, host_slice_pitch)),
        num_events_in_wait_list, event_wait_list: objects(Event, num_events_in_wait_list)
    ) -> enqueue;
    clEnqueueReadImage(
        command_queue: is(Queue), image: is(Mem), blocking_read, origin: reads_sizes(3),
        region: reads_sizes(3), row_pitch, slice_pitch,
        ptr: writes(image_region(ptr, image, region, row_pitch, slice_pitch)), num_events_in_wait_list,
        event_wait_list: objects(Event, num_events_in_wait_list)
    ) -> enqueue;
    clEnqueueSVMFree(
        command_queue: is(Queue), num_svm_pointers, svm_pointers: freed_by(pfn_free_func, num_svm_pointers),
        pfn_free_func: function, user_data: opaque, num_events_in_wait_list,
        event_wait_list: objects(Event, num_events_in_wait_list)
    ) -> enqueue;
    clEnqueueSVMMap(
        command_queue: is(Queue), blocking_map, flags, svm_ptr: writes(size), size, num_events_in_wait_list,
        event_wait_list: objects(Event, num_events_in_wait_list)
    ) -> enqueue;
    clEnqueueSVMMemFill(
        command_queue: is(Queue), svm_ptr: writes(size), pattern: reads(pattern_size), pattern_size, size,
        num_events_in_wait_list, event_wait_list: objects(Event, num_events_in_wait_list)
    ) -> enqueue;
    clEnqueueSVMMemcpy(
        command_queue: is(Queue), blocking_copy, dst_ptr: writes(size), src_ptr: reads(size), size,
        num_events_in_wait_list, event_wait_list: objects(Event, num_events_in_wait_list)
    ) -> enqueue;
    clEnqueueSVMMigrateMem(
        command_queue: is(Queue), num_svm_pointers, svm_pointers: regions(num_svm_pointers, sizes),
        sizes: reads_sizes(num_svm_pointers), flags, num_events_in_wait_list,
        event_wait_list: objects(Event, num_events_in_wait_list)
    ) -> enqueue;
    clEnqueueSVMUnmap(
        command_queue: is(Queue), svm_ptr: writes(0), num_events_in_wait_list,
        event_wait_list: objects(Event, num_events_in_wait_list)
    ) -> enqueue;
    clEnqueueTask(
        command_queue: is(Queue), kernel: is(Kernel), num_events_in_wait_list,
        event_wait_list: objects(Event, num_events_in_wait_list)
    ) -> enqueue;
    clEnqueueUnmapMemObject(
        command_queue: is(Queue), memobj: is(Mem), mapped_ptr: opaque, num_events_in_wait_list,
        event_wait_list: objects(Event, num_events_in_wait_list)
    ) -> enqueue;
    clEnqueueWaitForEvents(
        command_queue: is(Queue), num_events, event_list: objects(Event, num_events)
    ) -> status;
    clEnqueueWriteBuffer(
        command_queue: is(Queue), buffer: is(Mem), blocking_write, offset, size, ptr: reads(size),
        num_events_in_wait_list, event_wait_list: objects(Event, num_events_in_wait_list)
    ) -> enqueue;
    clEnqueueWriteBufferRect(
        command_queue: is(Queue), buffer: is(Mem), blocking_write, buffer_origin: reads_sizes(3),
        host_origin: reads_sizes(3), region: reads_sizes(3), buffer_row_pitch, buffer_slice_pitch,
        host_row_pitch, host_slice_pitch,
        ptr: reads(rectangle(host_origin, region, host_row_pitch, host_slice_pitch)), num_events_in_wait_list,
        event_wait_list: objects(Event, num_events_in_wait_list)
    ) -> enqueue;
    clEnqueueWriteImage(
        command_queue: is(Queue), image: is(Mem), blocking_write, origin: reads_sizes(3),
        region: reads_sizes(3), input_row_pitch, input_slice_pitch,
        ptr: reads(image_region(ptr, image, region, input_row_pitch, input_slice_pitch)),
        num_events_in_wait_list, event_wait_list: objects(Event, num_events_in_wait_list)
    ) -> enqueue;
    clFinish(command_queue: is(Queue)) -> status;
    clFlush(command_queue: is(Queue)) -> status;
    clGetCommandQueueInfo(
        command_queue: is(Queue), param_name, param_value_size, param_value: writes(param_value_size),
        param_value_size_ret: writes_sizes(1)
    ) -> status;
    clGetContextInfo(
        context: is(Context), param_name, param_value_size, param_value: writes(param_value_size),
        param_value_size_ret: writes_sizes(1)
    ) -> status;
    clGetDeviceAndHostTimer(
        device: is(Device), device_timestamp: writes(8), host_timestamp: writes(8)
    ) -> status;
    clGetDeviceIDs(
        platform: is(Platform), device_type, num_entries, devices: writes_sizes(num_entries),
        num_devices: writes(4)
    ) -> status;
    clGetDeviceInfo(
        device: is(Device), param_name, param_value_size, param_value: writes(param_value_size),
        param_value_size_ret: writes_sizes(1)
    ) -> status;
    clGetEventInfo(
        event: is(Event), param_name, param_value_size, param_value: writes(param_value_size),
        param_value_size_ret: writes_sizes(1)
    ) -> status;
    clGetEventProfilingInfo(
        event: is(Event), param_name, param_value_size, param_value: writes(param_value_size),
        param_value_size_ret: writes_sizes(1)
    ) -> status;
    clGetHostTimer(device: is(Device), host_timestamp: writes(8)) -> status;
    clGetImageInfo(
        image: is(Mem), param_name, param_value_size, param_value: writes(param_value_size),
        param_value_size_ret: writes_sizes(1)
    ) -> status;
    clGetKernelArgInfo(
        kernel: is(Kernel), arg_index, param_name, param_value_size, param_value: writes(param_value_size),
        param_value_size_ret: writes_sizes(1)
    ) -> status;
    clGetKernelInfo(
        kernel: is(Kernel), param_name, param_value_size, param_value: writes(param_value_size),
        param_value_size_ret: writes_sizes(1)
    ) -> status;
    clGetKernelSubGroupInfo(
        kernel: is(Kernel), device: is(Device), param_name, input_value_size,
        input_value: reads(input_value_size), param_value_size, param_value: writes(param_value_size),
        param_value_size_ret: writes_sizes(1)
    ) -> status;
    clGetKernelSuggestedLocalWorkSize(
        command_queue: is(Queue), kernel: is(Kernel), work_dim, global_work_offset: reads_sizes(work_dim),
        global_work_size: reads_sizes(work_dim), suggested_local_work_size: writes_sizes(work_dim)
    ) -> status;
    clGetKernelWorkGroupInfo(
        kernel: is(Kernel), device: is(Device), param_name, param_value_size,
        param_value: writes(param_value_size), param_value_size_ret: writes_sizes(1)
    ) -> status;
    clGetMemObjectInfo(
        memobj: is(Mem), param_name, param_value_size, param_value: writes(param_value_size),
        param_value_size_ret: writes_sizes(1)
    ) -> status;
    clGetPipeInfo(
        pipe: is(Mem), param_name, param_value_size, param_value: writes(param_value_size),
        param_value_size_ret: writes_sizes(1)
    ) -> status;
    clGetPlatformIDs(num_entries, platforms: writes_sizes(num_entries), num_platforms: writes(4)) -> status;
    clGetPlatformInfo(
        platform: is(Platform), param_name, param_value_size, param_value: writes(param_value_size),
        param_value_size_ret: writes_sizes(1)
    ) -> status;
    clGetProgramBuildInfo(
        program: is(Program), device: is(Device), param_name, param_value_size,
        param_value: writes(param_value_size), param_value_size_ret: writes_sizes(1)
    ) -> status;
    clGetProgramInfo(
        program: is(Program), param_name, param_value_size,
        param_value: program_info(program, param_name, param_value_size),
        param_value_size_ret: writes_sizes(1)
    ) -> status;
    clGetSamplerInfo(
        sampler: is(Sampler), param_name, param_value_size, param_value: writes(param_value_size),
        param_value_size_ret: writes_sizes(1)
    ) -> status;
    clGetSupportedImageFormats(
        context: is(Context), flags, image_type, num_entries, image_formats: writes_array(num_entries, 8),
        num_image_formats: writes(4)
    ) -> status;
    clLinkProgram(
        context: is(Context), num_devices, device_list: objects(Device, num_devices), options: text,
        num_input_programs, input_programs: objects(Program, num_input_programs), pfn_notify: function,
        user_data: opaque
    ) -> create(Program);
    clReleaseCommandQueue(command_queue: is(Queue)) -> release(command_queue);
    clReleaseContext(context: is(Context)) -> release(context);
    clReleaseDevice(device: is(Device)) -> release(device);
    clReleaseEvent(event: is(Event)) -> release(event);
    clReleaseKernel(kernel: is(Kernel)) -> release(kernel);
    clReleaseMemObject(memobj: is(Mem)) -> release(memobj);
    clReleaseProgram(program: is(Program)) -> release(program);
    clReleaseSampler(sampler: is(Sampler)) -> release(sampler);
    clRetainCommandQueue(command_queue: is(Queue)) -> retain(command_queue);
    clRetainContext(context: is(Context)) -> retain(context);
    clRetainDevice(device: is(Device)) -> retain(device);
    clRetainEvent(event: is(Event)) -> retain(event);
    clRetainKernel(kernel: is(Kernel)) -> retain(kernel);
    clRetainMemObject(memobj: is(Mem)) -> retain(memobj);
    clRetainProgram(program: is(Program)) -> retain(program);
    clRetainSampler(sampler: is(Sampler)) -> retain(sampler);
    clSetContextDestructorCallback(context: is(Context), pfn_notify: function, user_data: opaque) -> status;
    clSetDefaultDeviceCommandQueue(
        context: is(Context), device: is(Device), command_queue: is(Queue)
    ) -> status;
    clSetEventCallback(
        event: is(Event), command_exec_callback_type, pfn_notify: function, user_data: opaque
    ) -> status;
    clSetKernelArg(
        kernel: is(Kernel), arg_index, arg_size, arg_value: kernel_argument(kernel, arg_index, arg_size)
    ) -> status;
    clSetKernelArgSVMPointer(kernel: is(Kernel), arg_index, arg_value: kept_by(kernel, 0)) -> status;
    clSetKernelExecInfo(
        kernel: is(Kernel), param_name, param_value_size, param_value: kept_by(kernel, param_value_size)
    ) -> status;
    clSetMemObjectDestructorCallback(memobj: is(Mem), pfn_notify: function, user_data: opaque) -> status;
    clSetProgramReleaseCallback(program: is(Program), pfn_notify: function, user_data: opaque) -> status;
    clSetProgramSpecializationConstant(
        program: is(Program), spec_id, spec_size, spec_value: reads(spec_size)
    ) -> status;
    clSetUserEventStatus(event: is(Event), execution_status) -> status;
    clUnloadPlatformCompiler(platform: is(Platform)) -> status;
    clWaitForEvents(num_events, event_list: objects(Event, num_events)) -> status;
}
