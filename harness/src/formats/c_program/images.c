void transfer_image(struct object *object, int to_device)
{
    const size_t origin[3] = {0};
    if (to_device)
        check(clEnqueueWriteImage(queue, object->memory, CL_TRUE, origin, object->extent, 0, 0, object->bytes, 0, NULL, NULL),
              "clEnqueueWriteImage");
    else
        check(clEnqueueReadImage(queue, object->memory, CL_TRUE, origin, object->extent, 0, 0, object->bytes, 0, NULL, NULL),
              "clEnqueueReadImage");
}

static void require_format(cl_mem_flags flags, cl_mem_object_type type, cl_image_format format)
{
    cl_image_format formats[1024];
    cl_uint count = 0;
    clGetSupportedImageFormats(context, flags, type, 1024, formats, &count);
    for (cl_uint i = 0; i < count && i < 1024; i++)
        if (!memcmp(&formats[i], &format, sizeof format))
            return;
    quit(2, "the device lacks this format of image");
}

/* `extent` has the size in each coordinate, the layers of an array among them. */
void make_image(struct object *object, cl_mem_flags flags, cl_image_format format, cl_image_desc shape, const size_t extent[3])
{
    char version[256] = "";
    void *host = object->bytes;
    cl_int error;
    require_format(flags, shape.image_type, format);
    clGetDeviceInfo(device, CL_DEVICE_VERSION, sizeof version, version, NULL);
    if (shape.image_type == CL_MEM_OBJECT_IMAGE1D_BUFFER) {
        shape.buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, object->size, host, &error);
        check(error, "clCreateBuffer");
        host = NULL;
    } else {
        flags |= CL_MEM_COPY_HOST_PTR;
    }
    if (strcmp(version, "OpenCL 1.2") >= 0)
        object->memory = clCreateImage(context, flags, &format, &shape, host, &error);
    else if (shape.image_type == CL_MEM_OBJECT_IMAGE3D)
        object->memory = clCreateImage3D(context, flags, &format, extent[0], extent[1], extent[2], 0, 0, host, &error);
    else
        object->memory = clCreateImage2D(context, flags, &format, extent[0], extent[1], 0, host, &error);
    check(error, "clCreateImage");
    memcpy(object->extent, extent, sizeof object->extent);
    object->transfer = transfer_image;
}

cl_sampler make_sampler(cl_bool normalized, cl_addressing_mode addressing, cl_filter_mode filter)
{
    cl_int error;
    cl_sampler sampler = clCreateSampler(context, normalized, addressing, filter, &error);
    check(error, "clCreateSampler");
    return sampler;
}
