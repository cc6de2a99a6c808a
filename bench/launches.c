// Sets four arguments and launches a tiny kernel, over and over, and prints the microseconds for each launch.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <time.h>

enum { ROUNDS = 15, LAUNCHES = 2000 };

int main(void) {
    const char *source = "kernel void add(global int *x, global int *y, int a, int b) { y[get_global_id(0)] = x[0] + a + b; }";
    cl_platform_id platform;
    cl_device_id device;
    char name[256];
    if (clGetPlatformIDs(1, &platform, NULL) || clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL)) return 1;
    clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name, name, NULL);
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
    cl_kernel kernel = clCreateKernel(program, "add", NULL);
    cl_mem x = clCreateBuffer(context, 0, 256, NULL, NULL), y = clCreateBuffer(context, 0, 256, NULL, NULL);
    double least = 1e30;
    for (int round = 0; round < ROUNDS; round++) {
        struct timespec start, end;
        clock_gettime(CLOCK_MONOTONIC, &start);
        for (int at = 0; at < LAUNCHES; at++) {
            cl_int status = clSetKernelArg(kernel, 0, sizeof x, &x) | clSetKernelArg(kernel, 1, sizeof y, &y) |
                            clSetKernelArg(kernel, 2, sizeof at, &at) | clSetKernelArg(kernel, 3, sizeof at, &round);
            if (status || clEnqueueNDRangeKernel(queue, kernel, 1, NULL, (size_t[]){64}, NULL, 0, NULL, NULL)) return 1;
        }
        clFinish(queue);
        clock_gettime(CLOCK_MONOTONIC, &end);
        double each = ((end.tv_sec - start.tv_sec) * 1e6 + (end.tv_nsec - start.tv_nsec) / 1e3) / LAUNCHES;
        least = each < least ? each : least;
    }
    printf("%f %s\n", least, name);
    return 0;
}
