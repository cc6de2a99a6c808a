cl_program from_il(const void *module, size_t size)
{
    cl_int error;
    cl_program program = clCreateProgramWithIL(context, module, size, &error);
    check(error, "clCreateProgramWithIL");
    return program;
}
