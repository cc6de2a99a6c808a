//! One row for each signature of each function, with the names and types of the registry (`cl.xml`).

use crate::function::functions;
use opencl_sys::*;
use std::ffi::c_void;

functions! {
    "cl_khr_command_buffer", versions [(0, 9, 0)..(0, 9, 9), (1, 0, 0)..(1, 1, 0)] {
        CreateCommandBuffer = clCreateCommandBufferKHR(
            num_queues: cl_uint, queues: *const cl_command_queue,
            properties: *const cl_command_buffer_properties_khr
        ) -> object;
        FinalizeCommandBuffer = clFinalizeCommandBufferKHR(command_buffer: cl_command_buffer_khr) -> status;
        RetainCommandBuffer = clRetainCommandBufferKHR(command_buffer: cl_command_buffer_khr) -> status;
        GetCommandBufferInfo = clGetCommandBufferInfoKHR(
            command_buffer: cl_command_buffer_khr, param_name: cl_command_buffer_info_khr,
            param_value_size: usize, param_value: *mut c_void, param_value_size_ret: *mut usize
        ) -> status;
        ReleaseCommandBuffer = clReleaseCommandBufferKHR(command_buffer: cl_command_buffer_khr) -> status;
        EnqueueCommandBuffer = clEnqueueCommandBufferKHR(
            num_queues: cl_uint, queues: *mut cl_command_queue, command_buffer: cl_command_buffer_khr,
            num_events_in_wait_list: cl_uint, event_wait_list: *const cl_event, event: *mut cl_event
        ) -> status;
        CommandNdRangeKernel = clCommandNDRangeKernelKHR(
            command_buffer: cl_command_buffer_khr, command_queue: cl_command_queue,
            properties: *const cl_command_properties_khr, kernel: cl_kernel, work_dim: cl_uint,
            global_work_offset: *const usize, global_work_size: *const usize, local_work_size: *const usize,
            num_sync_points_in_wait_list: cl_uint, sync_point_wait_list: *const cl_sync_point_khr,
            sync_point: *mut cl_sync_point_khr, mutable_handle: *mut cl_mutable_command_khr
        ) -> status;
    }

    // Version 0.9.5 gave `properties` to every function that records a command.
    "cl_khr_command_buffer", versions [(0, 9, 0)..(0, 9, 5)] {
        CommandCopyBufferBefore095 = clCommandCopyBufferKHR(
            command_buffer: cl_command_buffer_khr, command_queue: cl_command_queue,
            src_buffer: cl_mem, dst_buffer: cl_mem, src_offset: usize, dst_offset: usize, size: usize,
            num_sync_points_in_wait_list: cl_uint, sync_point_wait_list: *const cl_sync_point_khr,
            sync_point: *mut cl_sync_point_khr, mutable_handle: *mut cl_mutable_command_khr
        ) -> status;
        CommandBarrierWithWaitListBefore095 = clCommandBarrierWithWaitListKHR(
            command_buffer: cl_command_buffer_khr, command_queue: cl_command_queue,
            num_sync_points_in_wait_list: cl_uint, sync_point_wait_list: *const cl_sync_point_khr,
            sync_point: *mut cl_sync_point_khr, mutable_handle: *mut cl_mutable_command_khr
        ) -> status;
        CommandCopyBufferRectBefore095 = clCommandCopyBufferRectKHR(
            command_buffer: cl_command_buffer_khr, command_queue: cl_command_queue,
            src_buffer: cl_mem, dst_buffer: cl_mem, src_origin: *const usize, dst_origin: *const usize,
            region: *const usize, src_row_pitch: usize, src_slice_pitch: usize,
            dst_row_pitch: usize, dst_slice_pitch: usize,
            num_sync_points_in_wait_list: cl_uint, sync_point_wait_list: *const cl_sync_point_khr,
            sync_point: *mut cl_sync_point_khr, mutable_handle: *mut cl_mutable_command_khr
        ) -> status;
        CommandCopyBufferToImageBefore095 = clCommandCopyBufferToImageKHR(
            command_buffer: cl_command_buffer_khr, command_queue: cl_command_queue,
            src_buffer: cl_mem, dst_image: cl_mem, src_offset: usize, dst_origin: *const usize,
            region: *const usize,
            num_sync_points_in_wait_list: cl_uint, sync_point_wait_list: *const cl_sync_point_khr,
            sync_point: *mut cl_sync_point_khr, mutable_handle: *mut cl_mutable_command_khr
        ) -> status;
        CommandCopyImageBefore095 = clCommandCopyImageKHR(
            command_buffer: cl_command_buffer_khr, command_queue: cl_command_queue,
            src_image: cl_mem, dst_image: cl_mem, src_origin: *const usize, dst_origin: *const usize,
            region: *const usize,
            num_sync_points_in_wait_list: cl_uint, sync_point_wait_list: *const cl_sync_point_khr,
            sync_point: *mut cl_sync_point_khr, mutable_handle: *mut cl_mutable_command_khr
        ) -> status;
        CommandCopyImageToBufferBefore095 = clCommandCopyImageToBufferKHR(
            command_buffer: cl_command_buffer_khr, command_queue: cl_command_queue,
            src_image: cl_mem, dst_buffer: cl_mem, src_origin: *const usize, region: *const usize,
            dst_offset: usize,
            num_sync_points_in_wait_list: cl_uint, sync_point_wait_list: *const cl_sync_point_khr,
            sync_point: *mut cl_sync_point_khr, mutable_handle: *mut cl_mutable_command_khr
        ) -> status;
        CommandFillBufferBefore095 = clCommandFillBufferKHR(
            command_buffer: cl_command_buffer_khr, command_queue: cl_command_queue,
            buffer: cl_mem, pattern: *const c_void, pattern_size: usize, offset: usize, size: usize,
            num_sync_points_in_wait_list: cl_uint, sync_point_wait_list: *const cl_sync_point_khr,
            sync_point: *mut cl_sync_point_khr, mutable_handle: *mut cl_mutable_command_khr
        ) -> status;
        CommandFillImageBefore095 = clCommandFillImageKHR(
            command_buffer: cl_command_buffer_khr, command_queue: cl_command_queue,
            image: cl_mem, fill_color: *const c_void, origin: *const usize, region: *const usize,
            num_sync_points_in_wait_list: cl_uint, sync_point_wait_list: *const cl_sync_point_khr,
            sync_point: *mut cl_sync_point_khr, mutable_handle: *mut cl_mutable_command_khr
        ) -> status;
    }
    "cl_khr_command_buffer", versions [(0, 9, 4)..(0, 9, 5)] {
        CommandSVMMemcpyBefore095 = clCommandSVMMemcpyKHR(
            command_buffer: cl_command_buffer_khr, command_queue: cl_command_queue,
            dst_ptr: *mut c_void, src_ptr: *const c_void, size: usize,
            num_sync_points_in_wait_list: cl_uint, sync_point_wait_list: *const cl_sync_point_khr,
            sync_point: *mut cl_sync_point_khr, mutable_handle: *mut cl_mutable_command_khr
        ) -> status;
        CommandSVMMemFillBefore095 = clCommandSVMMemFillKHR(
            command_buffer: cl_command_buffer_khr, command_queue: cl_command_queue,
            svm_ptr: *mut c_void, pattern: *const c_void, pattern_size: usize, size: usize,
            num_sync_points_in_wait_list: cl_uint, sync_point_wait_list: *const cl_sync_point_khr,
            sync_point: *mut cl_sync_point_khr, mutable_handle: *mut cl_mutable_command_khr
        ) -> status;
    }
    "cl_khr_command_buffer", versions [(0, 9, 5)..(0, 9, 9), (1, 0, 0)..(1, 1, 0)] {
        CommandCopyBuffer = clCommandCopyBufferKHR(
            command_buffer: cl_command_buffer_khr, command_queue: cl_command_queue,
            properties: *const cl_command_properties_khr,
            src_buffer: cl_mem, dst_buffer: cl_mem, src_offset: usize, dst_offset: usize, size: usize,
            num_sync_points_in_wait_list: cl_uint, sync_point_wait_list: *const cl_sync_point_khr,
            sync_point: *mut cl_sync_point_khr, mutable_handle: *mut cl_mutable_command_khr
        ) -> status;
        CommandBarrierWithWaitList = clCommandBarrierWithWaitListKHR(
            command_buffer: cl_command_buffer_khr, command_queue: cl_command_queue,
            properties: *const cl_command_properties_khr,
            num_sync_points_in_wait_list: cl_uint, sync_point_wait_list: *const cl_sync_point_khr,
            sync_point: *mut cl_sync_point_khr, mutable_handle: *mut cl_mutable_command_khr
        ) -> status;
        CommandCopyBufferRect = clCommandCopyBufferRectKHR(
            command_buffer: cl_command_buffer_khr, command_queue: cl_command_queue,
            properties: *const cl_command_properties_khr,
            src_buffer: cl_mem, dst_buffer: cl_mem, src_origin: *const usize, dst_origin: *const usize,
            region: *const usize, src_row_pitch: usize, src_slice_pitch: usize,
            dst_row_pitch: usize, dst_slice_pitch: usize,
            num_sync_points_in_wait_list: cl_uint, sync_point_wait_list: *const cl_sync_point_khr,
            sync_point: *mut cl_sync_point_khr, mutable_handle: *mut cl_mutable_command_khr
        ) -> status;
        CommandCopyBufferToImage = clCommandCopyBufferToImageKHR(
            command_buffer: cl_command_buffer_khr, command_queue: cl_command_queue,
            properties: *const cl_command_properties_khr,
            src_buffer: cl_mem, dst_image: cl_mem, src_offset: usize, dst_origin: *const usize,
            region: *const usize,
            num_sync_points_in_wait_list: cl_uint, sync_point_wait_list: *const cl_sync_point_khr,
            sync_point: *mut cl_sync_point_khr, mutable_handle: *mut cl_mutable_command_khr
        ) -> status;
        CommandCopyImage = clCommandCopyImageKHR(
            command_buffer: cl_command_buffer_khr, command_queue: cl_command_queue,
            properties: *const cl_command_properties_khr,
            src_image: cl_mem, dst_image: cl_mem, src_origin: *const usize, dst_origin: *const usize,
            region: *const usize,
            num_sync_points_in_wait_list: cl_uint, sync_point_wait_list: *const cl_sync_point_khr,
            sync_point: *mut cl_sync_point_khr, mutable_handle: *mut cl_mutable_command_khr
        ) -> status;
        CommandCopyImageToBuffer = clCommandCopyImageToBufferKHR(
            command_buffer: cl_command_buffer_khr, command_queue: cl_command_queue,
            properties: *const cl_command_properties_khr,
            src_image: cl_mem, dst_buffer: cl_mem, src_origin: *const usize, region: *const usize,
            dst_offset: usize,
            num_sync_points_in_wait_list: cl_uint, sync_point_wait_list: *const cl_sync_point_khr,
            sync_point: *mut cl_sync_point_khr, mutable_handle: *mut cl_mutable_command_khr
        ) -> status;
        CommandFillBuffer = clCommandFillBufferKHR(
            command_buffer: cl_command_buffer_khr, command_queue: cl_command_queue,
            properties: *const cl_command_properties_khr,
            buffer: cl_mem, pattern: *const c_void, pattern_size: usize, offset: usize, size: usize,
            num_sync_points_in_wait_list: cl_uint, sync_point_wait_list: *const cl_sync_point_khr,
            sync_point: *mut cl_sync_point_khr, mutable_handle: *mut cl_mutable_command_khr
        ) -> status;
        CommandFillImage = clCommandFillImageKHR(
            command_buffer: cl_command_buffer_khr, command_queue: cl_command_queue,
            properties: *const cl_command_properties_khr,
            image: cl_mem, fill_color: *const c_void, origin: *const usize, region: *const usize,
            num_sync_points_in_wait_list: cl_uint, sync_point_wait_list: *const cl_sync_point_khr,
            sync_point: *mut cl_sync_point_khr, mutable_handle: *mut cl_mutable_command_khr
        ) -> status;
        CommandSVMMemcpy = clCommandSVMMemcpyKHR(
            command_buffer: cl_command_buffer_khr, command_queue: cl_command_queue,
            properties: *const cl_command_properties_khr,
            dst_ptr: *mut c_void, src_ptr: *const c_void, size: usize,
            num_sync_points_in_wait_list: cl_uint, sync_point_wait_list: *const cl_sync_point_khr,
            sync_point: *mut cl_sync_point_khr, mutable_handle: *mut cl_mutable_command_khr
        ) -> status;
        CommandSVMMemFill = clCommandSVMMemFillKHR(
            command_buffer: cl_command_buffer_khr, command_queue: cl_command_queue,
            properties: *const cl_command_properties_khr,
            svm_ptr: *mut c_void, pattern: *const c_void, pattern_size: usize, size: usize,
            num_sync_points_in_wait_list: cl_uint, sync_point_wait_list: *const cl_sync_point_khr,
            sync_point: *mut cl_sync_point_khr, mutable_handle: *mut cl_mutable_command_khr
        ) -> status;
    }

    // Before version 0.9.2, an update was a linked list of structures.
    "cl_khr_command_buffer_mutable_dispatch", versions [(0, 9, 2)..(0, 9, 6)] {
        UpdateMutableCommands = clUpdateMutableCommandsKHR(
            command_buffer: cl_command_buffer_khr, num_configs: cl_uint,
            config_types: *const cl_command_buffer_update_type_khr, configs: *mut *const c_void
        ) -> status;
        GetMutableCommandInfo = clGetMutableCommandInfoKHR(
            command: cl_mutable_command_khr, param_name: cl_mutable_command_info_khr,
            param_value_size: usize, param_value: *mut c_void, param_value_size_ret: *mut usize
        ) -> status;
    }

    "cl_khr_semaphore", versions [(0, 9, 0)..(0, 9, 2), (1, 0, 0)..(2, 0, 0)] {
        CreateSemaphoreWithProperties = clCreateSemaphoreWithPropertiesKHR(
            context: cl_context, sema_props: *const cl_semaphore_properties_khr
        ) -> object;
        EnqueueWaitSemaphores = clEnqueueWaitSemaphoresKHR(
            command_queue: cl_command_queue, num_sema_objects: cl_uint, sema_objects: *const cl_semaphore_khr,
            sema_payload_list: *const cl_semaphore_payload_khr,
            num_events_in_wait_list: cl_uint, event_wait_list: *const cl_event, event: *mut cl_event
        ) -> status;
        EnqueueSignalSemaphores = clEnqueueSignalSemaphoresKHR(
            command_queue: cl_command_queue, num_sema_objects: cl_uint, sema_objects: *const cl_semaphore_khr,
            sema_payload_list: *const cl_semaphore_payload_khr,
            num_events_in_wait_list: cl_uint, event_wait_list: *const cl_event, event: *mut cl_event
        ) -> status;
        GetSemaphoreInfo = clGetSemaphoreInfoKHR(
            sema_object: cl_semaphore_khr, param_name: cl_semaphore_info_khr,
            param_value_size: usize, param_value: *mut c_void, param_value_size_ret: *mut usize
        ) -> status;
        RetainSemaphore = clRetainSemaphoreKHR(sema_object: cl_semaphore_khr) -> status;
        ReleaseSemaphore = clReleaseSemaphoreKHR(sema_object: cl_semaphore_khr) -> status;
    }
    "cl_khr_external_semaphore", versions [(0, 9, 0)..(0, 9, 3), (1, 0, 0)..(2, 0, 0)] {
        GetSemaphoreHandleForType = clGetSemaphoreHandleForTypeKHR(
            sema_object: cl_semaphore_khr, device: cl_device_id,
            handle_type: cl_external_semaphore_handle_type_khr,
            handle_size: usize, handle_ptr: *mut c_void, handle_size_ret: *mut usize
        ) -> status;
    }
    "cl_khr_external_semaphore_sync_fd", versions [(0, 9, 2)..(0, 9, 3), (1, 0, 0)..(2, 0, 0)] {
        ReImportSemaphoreSyncFd = clReImportSemaphoreSyncFdKHR(
            sema_object: cl_semaphore_khr, reimport_props: *mut cl_semaphore_reimport_properties_khr, fd: i32
        ) -> status;
    }
    "cl_khr_external_memory", versions [(0, 9, 0)..(0, 9, 4), (1, 0, 0)..(2, 0, 0)] {
        EnqueueAcquireExternalMemObjects = clEnqueueAcquireExternalMemObjectsKHR(
            command_queue: cl_command_queue, num_mem_objects: cl_uint, mem_objects: *const cl_mem,
            num_events_in_wait_list: cl_uint, event_wait_list: *const cl_event, event: *mut cl_event
        ) -> status;
        EnqueueReleaseExternalMemObjects = clEnqueueReleaseExternalMemObjectsKHR(
            command_queue: cl_command_queue, num_mem_objects: cl_uint, mem_objects: *const cl_mem,
            num_events_in_wait_list: cl_uint, event_wait_list: *const cl_event, event: *mut cl_event
        ) -> status;
    }

    "cl_khr_suggested_local_work_size", versions [(1, 0, 0)..(2, 0, 0)] {
        GetKernelSuggestedLocalWorkSize = clGetKernelSuggestedLocalWorkSizeKHR(
            command_queue: cl_command_queue, kernel: cl_kernel, work_dim: cl_uint,
            global_work_offset: *const usize, global_work_size: *const usize,
            suggested_local_work_size: *mut usize
        ) -> status;
    }

    "cl_intel_unified_shared_memory", versions [(1, 0, 0)..(2, 0, 0)] {
        HostMemAlloc = clHostMemAllocINTEL(
            context: cl_context, properties: *const cl_mem_properties_intel, size: usize, alignment: cl_uint
        ) -> object;
        DeviceMemAlloc = clDeviceMemAllocINTEL(
            context: cl_context, device: cl_device_id, properties: *const cl_mem_properties_intel,
            size: usize, alignment: cl_uint
        ) -> object;
        SharedMemAlloc = clSharedMemAllocINTEL(
            context: cl_context, device: cl_device_id, properties: *const cl_mem_properties_intel,
            size: usize, alignment: cl_uint
        ) -> object;
        MemFree = clMemFreeINTEL(context: cl_context, ptr: *mut c_void) -> status;
        MemBlockingFree = clMemBlockingFreeINTEL(context: cl_context, ptr: *mut c_void) -> status;
        GetMemAllocInfo = clGetMemAllocInfoINTEL(
            context: cl_context, ptr: *const c_void, param_name: cl_mem_info_intel,
            param_value_size: usize, param_value: *mut c_void, param_value_size_ret: *mut usize
        ) -> status;
        SetKernelArgMemPointer = clSetKernelArgMemPointerINTEL(
            kernel: cl_kernel, arg_index: cl_uint, arg_value: *const c_void
        ) -> status;
        EnqueueMemFill = clEnqueueMemFillINTEL(
            command_queue: cl_command_queue, dst_ptr: *mut c_void,
            pattern: *const c_void, pattern_size: usize, size: usize,
            num_events_in_wait_list: cl_uint, event_wait_list: *const cl_event, event: *mut cl_event
        ) -> status;
        EnqueueMemcpy = clEnqueueMemcpyINTEL(
            command_queue: cl_command_queue, blocking: cl_bool,
            dst_ptr: *mut c_void, src_ptr: *const c_void, size: usize,
            num_events_in_wait_list: cl_uint, event_wait_list: *const cl_event, event: *mut cl_event
        ) -> status;
        EnqueueMigrateMem = clEnqueueMigrateMemINTEL(
            command_queue: cl_command_queue, ptr: *const c_void, size: usize, flags: cl_mem_migration_flags,
            num_events_in_wait_list: cl_uint, event_wait_list: *const cl_event, event: *mut cl_event
        ) -> status;
        EnqueueMemAdvise = clEnqueueMemAdviseINTEL(
            command_queue: cl_command_queue, ptr: *const c_void, size: usize, advice: cl_mem_advice_intel,
            num_events_in_wait_list: cl_uint, event_wait_list: *const cl_event, event: *mut cl_event
        ) -> status;
    }

    // Before version 1.0.2, `arg_value` pointed to the address.
    "cl_ext_buffer_device_address", versions [(1, 0, 2)..(2, 0, 0)] {
        SetKernelArgDevicePointer = clSetKernelArgDevicePointerEXT(
            kernel: cl_kernel, arg_index: cl_uint, arg_value: cl_mem_device_address_ext
        ) -> status;
    }
}
