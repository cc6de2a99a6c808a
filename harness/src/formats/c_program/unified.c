/* cl_intel_unified_shared_memory. */
void transfer_unified(struct object *object, int to_device)
{
    cl_int (*copy)(cl_command_queue, cl_bool, void *, const void *, size_t, cl_uint, const cl_event *, cl_event *);
    *(void **)&copy = extension_function("clEnqueueMemcpyINTEL");
    check(copy(queue, CL_TRUE, to_device ? object->shared : object->bytes, to_device ? object->bytes : object->shared,
               object->size + object->guard, 0, NULL, NULL), "clEnqueueMemcpyINTEL");
}

/* `query` has the capabilities for this kind. Without an `allocator` it is the system's own memory. */
void make_unified(struct object *object, cl_device_info query, const char *allocator, cl_device_id owner)
{
    void *(*for_host)(cl_context, const cl_ulong *, size_t, cl_uint, cl_int *);
    void *(*for_device)(cl_context, cl_device_id, const cl_ulong *, size_t, cl_uint, cl_int *);
    cl_int error = CL_SUCCESS;
    require(query, "the device lacks this kind of shared memory");
    object->guard = guard_for(object->size);
    if (!allocator) {
        if (posix_memalign(&object->shared, 4096, object->size + object->guard))
            quit(2, "out of memory");
    } else if (strstr(allocator, "Host")) {
        *(void **)&for_host = extension_function(allocator);
        object->shared = for_host(context, NULL, object->size + object->guard, 0, &error);
    } else {
        *(void **)&for_device = extension_function(allocator);
        object->shared = for_device(context, owner, NULL, object->size + object->guard, 0, &error);
    }
    check(error, allocator);
    object->transfer = allocator && strstr(allocator, "Device") ? transfer_unified : transfer_fine;
    object->transfer(object, 1);
}

void set_unified(cl_kernel kernel, cl_uint index, const void *pointer)
{
    cl_int (*set_pointer)(cl_kernel, cl_uint, const void *);
    *(void **)&set_pointer = extension_function("clSetKernelArgMemPointerINTEL");
    check(set_pointer(kernel, index, pointer), "clSetKernelArgMemPointerINTEL");
}
