void transfer_fine(struct object *object, int to_device)
{
    check(clFinish(queue), "clFinish");
    memcpy(to_device ? object->shared : object->bytes, to_device ? object->bytes : object->shared, object->size + object->guard);
}

void transfer_coarse(struct object *object, int to_device)
{
    cl_map_flags flags = to_device ? CL_MAP_WRITE : CL_MAP_READ;
    check(clEnqueueSVMMap(queue, CL_TRUE, flags, object->shared, object->size + object->guard, 0, NULL, NULL), "clEnqueueSVMMap");
    memcpy(to_device ? object->shared : object->bytes, to_device ? object->bytes : object->shared, object->size + object->guard);
    check(clEnqueueSVMUnmap(queue, object->shared, 0, NULL, NULL), "clEnqueueSVMUnmap");
}

/* With `flags` of 0 it is the system's own memory. */
void make_shared(struct object *object, cl_device_svm_capabilities needed, cl_svm_mem_flags flags)
{
    cl_device_svm_capabilities capabilities = 0;
    clGetDeviceInfo(device, CL_DEVICE_SVM_CAPABILITIES, sizeof capabilities, &capabilities, NULL);
    if ((capabilities & needed) != needed)
        quit(2, "the device lacks this kind of shared memory");
    object->guard = guard_for(object->size);
    if (flags)
        object->shared = clSVMAlloc(context, flags, object->size + object->guard, 0);
    else if (posix_memalign(&object->shared, 4096, object->size + object->guard))
        quit(2, "out of memory");
    if (!object->shared)
        quit(1, "clSVMAlloc returned NULL");
    object->transfer = flags == CL_MEM_READ_WRITE ? transfer_coarse : transfer_fine;
    object->transfer(object, 1);
}

void *address(const struct object *object, size_t offset) { return (char *)object->shared + offset; }

void set_shared(cl_kernel kernel, cl_uint index, const void *pointer)
{
    check(clSetKernelArgSVMPointer(kernel, index, pointer), "clSetKernelArgSVMPointer");
}
