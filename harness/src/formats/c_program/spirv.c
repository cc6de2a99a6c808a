cl_program from_il(const void *module, size_t size)
{
    cl_int error;
    cl_program program = clCreateProgramWithIL(context, module, size, &error);
    if (error == CL_INVALID_OPERATION)
        quit(2, "the device takes no SPIR-V");
    check(error, "clCreateProgramWithIL");
    return program;
}
