/* cl_ext_buffer_device_address. Numbers stand for the names that older headers lack. */
void make_addressed(struct object *object)
{
    cl_mem_properties properties[] = {0x5000 /* CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT */, CL_TRUE, 0};
    cl_ulong start;
    cl_int error;
    extension_function("clSetKernelArgDevicePointerEXT");
    object->guard = guard_for(object->size);
    object->memory = clCreateBufferWithProperties(context, properties, CL_MEM_READ_WRITE, object->size + object->guard, NULL, &error);
    check(error, "clCreateBufferWithProperties");
    check(clGetMemObjectInfo(object->memory, 0x5001 /* CL_MEM_DEVICE_ADDRESS_EXT */, sizeof start, &start, NULL), "clGetMemObjectInfo");
    check(clEnqueueWriteBuffer(queue, object->memory, CL_TRUE, 0, object->size + object->guard, object->bytes, 0, NULL, NULL),
          "clEnqueueWriteBuffer");
    object->shared = (void *)(uintptr_t)start;
    object->transfer = transfer_buffer;
}

void set_addressed(cl_kernel kernel, cl_uint index, const void *pointer)
{
    cl_int (*set_pointer)(cl_kernel, cl_uint, cl_ulong);
    *(void **)&set_pointer = extension_function("clSetKernelArgDevicePointerEXT");
    check(set_pointer(kernel, index, (uintptr_t)pointer), "clSetKernelArgDevicePointerEXT");
}
