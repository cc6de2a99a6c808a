void make_pipe(struct object *object, cl_uint packet_size, cl_uint packets)
{
    cl_int error;
    object->memory = clCreatePipe(context, 0, packet_size, packets, NULL, &error);
    check(error, "clCreatePipe");
}
