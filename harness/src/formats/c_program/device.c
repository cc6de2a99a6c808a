static int has_quit;

static void quit(int code, const char *why)
{
    has_quit = 1;
    printf("%s: %s\n", code == 0 ? "PASS" : code == 1 ? "FAIL" : "NOT RUN", why);
    exit(code);
}

static void *allocate(size_t size)
{
    void *memory = calloc(size, 1);
    if (!memory)
        quit(2, "out of memory");
    return memory;
}

/* A driver may end the process itself, with any code. */
static void fail_unless_quit(void)
{
    if (!has_quit) {
        puts("FAIL: the driver ended the process");
        fflush(stdout);
        _Exit(1);
    }
}

/* The device with these indices, or else the one that failed, or else the first. */
static cl_device_id choose_device(int argc, char **argv)
{
    cl_platform_id platforms[64];
    cl_device_id devices[64], chosen = NULL;
    cl_uint platform_count = 0;
    char name[1024] = "";
    int is_named = 0;
    atexit(fail_unless_quit);
    if (argc != 1 && argc != 3)
        quit(2, "give the index of a platform and that of a device, or neither");
    clGetPlatformIDs(64, platforms, &platform_count);
    for (cl_uint p = 0; p < platform_count && p < 64; p++) {
        cl_uint count = 0;
        clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, 64, devices, &count);
        for (cl_uint d = 0; d < count && d < 64 && !is_named; d++) {
            clGetDeviceInfo(devices[d], CL_DEVICE_NAME, sizeof name, name, NULL);
            is_named = argc == 3 ? atoi(argv[1]) == (int)p && atoi(argv[2]) == (int)d : !!strstr(name, device_name);
            if (is_named || (!chosen && argc == 1))
                chosen = devices[d];
        }
    }
    if (!chosen)
        quit(2, "there is no such OpenCL device");
    clGetDeviceInfo(chosen, CL_DEVICE_NAME, sizeof name, name, NULL);
    printf("device: %s\n", name);
    return chosen;
}
