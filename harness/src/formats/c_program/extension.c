void *extension_function(const char *name)
{
    cl_platform_id platform;
    check(clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof platform, &platform, NULL), "clGetDeviceInfo");
    void *function = clGetExtensionFunctionAddressForPlatform(platform, name);
    if (!function)
        quit(2, "the device lacks this kind of shared memory");
    return function;
}
