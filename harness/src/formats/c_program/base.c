#define _POSIX_C_SOURCE 200809L
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Memory starts as POISON wherever nothing fills it, and GUARD bytes of it follow what a kernel may write. */
enum { POISON = 0xa5, GUARD = 256 };

/* The host's copy of a value or an object. `transfer` moves it to the device, or back. */
struct object {
    unsigned char *bytes;
    size_t size, guard, extent[3];
    cl_mem memory;
    void *shared;
    void (*transfer)(struct object *, int to_device);
};
struct span { uint64_t low, high; };
/* A value of the kind 'i', 'u' or 'f'. With no spans it must be as in the unoptimised build. A bound of -1 is none. */
struct expected {
    const char *words; size_t size; char kind;
    size_t count; const struct span *spans;
    double ulp, absolute, relative;
};

/* THE FACTS */

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;

/* The test itself, which is at the end of this file. It returns the bits of the value in question. */
static uint64_t run(const char *more_options);

/* THE DEVICE */

static void check(cl_int error, const char *call)
{
    if (error != CL_SUCCESS) {
        printf("%s returned %d\n", call, error);
        for (const cl_int *allowed = allowed_errors; *allowed; allowed++)
            if (error == *allowed && queue && clFinish(queue) == CL_SUCCESS)
                quit(0, "the test allows this error");
        quit(1, "a valid call was refused");
    }
}

cl_program build(cl_program program, const char *options, const char *more_options)
{
    char *all_options = allocate(strlen(options) + strlen(more_options) + 1), *log;
    size_t log_size = 0;
    cl_int error = clBuildProgram(program, 1, &device, strcat(strcpy(all_options, options), more_options), NULL, NULL);
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &log_size);
    log = allocate(log_size + 1);
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, log_size, log, NULL);
    if (error != CL_SUCCESS)
        puts(log);
    if (build_error) {
        int refused = error == CL_BUILD_PROGRAM_FAILURE || error == CL_INVALID_BUILD_OPTIONS;
        quit(!refused || !strstr(log, build_error), "the build must fail, with the expected text in its log");
    }
    check(error, "clBuildProgram");
    free(log);
    free(all_options);
    return program;
}

/* Ends the program unless the device answers a query with something else than zero or nothing. */
void require(cl_device_info query, const char *lack)
{
    cl_ulong answer[1024] = {0};
    if (clGetDeviceInfo(device, query, sizeof answer, answer, NULL) != CL_SUCCESS || !answer[0])
        quit(2, lack);
}

cl_program from_source(const char *source)
{
    cl_int error;
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &error);
    check(error, "clCreateProgramWithSource");
    return program;
}

struct object poisoned(size_t size)
{
    return (struct object){.bytes = memset(allocate(size + GUARD), POISON, size + GUARD), .size = size};
}

/* Stores `count` values of `size` bytes, in vectors of `width`, taken in turn from the `length` that are listed. */
void fill(struct object *object, size_t offset, size_t count, size_t width, size_t size, size_t length, const void *values)
{
    for (size_t i = 0; i < count; i++)
        memcpy(object->bytes + offset + (width == 3 ? i + i / 3 : i) * size, (const char *)values + i % length * size, size);
}

/* Stores the last `size` bytes of a file. */
void load(struct object *object, size_t offset, size_t size, const char *name)
{
    FILE *file = fopen(name, "rb");
    if (!file || fseek(file, -(long)size, SEEK_END) || !fread(object->bytes + offset, size, 1, file))
        quit(2, "the .npy files must be in the current folder");
    fclose(file);
}

/* An object has no guard where that would take it past a limit of the device. */
size_t guard_for(size_t size)
{
    const cl_device_info queries[] = {CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, CL_DEVICE_MAX_MEM_ALLOC_SIZE};
    for (int i = 0; i < 2; i++) {
        cl_ulong limit = 0;
        clGetDeviceInfo(device, queries[i], sizeof limit, &limit, NULL);
        if (size <= limit && limit < size + GUARD)
            return 0;
    }
    return GUARD;
}

void transfer_buffer(struct object *object, int to_device)
{
    if (to_device)
        check(clEnqueueWriteBuffer(queue, object->memory, CL_TRUE, 0, object->size, object->bytes, 0, NULL, NULL),
              "clEnqueueWriteBuffer");
    else
        check(clEnqueueReadBuffer(queue, object->memory, CL_TRUE, 0, object->size + object->guard, object->bytes, 0, NULL, NULL),
              "clEnqueueReadBuffer");
}

void make_buffer(struct object *object, cl_mem_flags flags)
{
    cl_int error;
    object->guard = flags & CL_MEM_READ_ONLY ? 0 : guard_for(object->size);
    object->memory = clCreateBuffer(context, flags | CL_MEM_COPY_HOST_PTR, object->size + object->guard, object->bytes, &error);
    check(error, "clCreateBuffer");
    object->transfer = transfer_buffer;
}

void make_sub_buffer(struct object *object, const struct object *parent, size_t origin)
{
    cl_int error;
    cl_buffer_region region = {origin, object->size};
    object->memory = clCreateSubBuffer(parent->memory, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &error);
    if (error == CL_MISALIGNED_SUB_BUFFER_OFFSET)
        quit(2, "no sub-buffer can start there on this device");
    check(error, "clCreateSubBuffer");
    object->transfer = transfer_buffer;
}

/* Updates the host's copy, and checks the guard. */
void read_back(struct object *object)
{
    object->transfer(object, 0);
    for (size_t at = object->size; at < object->size + GUARD; at++)
        if (object->bytes[at] != POISON)
            quit(1, "there was a write past the end of an object");
}

uint64_t bits_at(const struct object *object, size_t offset)
{
    uint64_t bits = 0;
    memcpy(&bits, object->bytes + offset, expected.size);
    return bits;
}

cl_kernel kernel_of(cl_program program, const char *name)
{
    cl_int error;
    cl_kernel kernel = clCreateKernel(program, name, &error);
    check(error, "clCreateKernel");
    return kernel;
}

void set(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    check(clSetKernelArg(kernel, index, size, value), "clSetKernelArg");
}

void launch(cl_kernel kernel, cl_uint dimensions, const size_t *offset, const size_t *global, const size_t *local)
{
    check(clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, 0, NULL, NULL), "clEnqueueNDRangeKernel");
}

static int precision(void) { return expected.size == 2 ? 11 : expected.size == 4 ? 24 : 53; }
static int greatest_exponent(void) { return expected.size == 2 ? 15 : expected.size == 4 ? 127 : 1023; }
static uint64_t sign_bit(void) { return (uint64_t)1 << (expected.size * 8 - 1) % 64; }

/* An integer's bits, moved so that they compare as its values do. */
static uint64_t ordered(uint64_t bits) { return expected.kind == 'i' ? bits ^ sign_bit() : bits; }

static double real(uint64_t bits)
{
    uint64_t one = (uint64_t)1 << (precision() - 1), fraction = bits % one;
    int field = (int)((bits & ~sign_bit()) / one), bias = greatest_exponent();
    double sign = bits & sign_bit() ? -1 : 1;
    if (expected.kind != 'f')
        return expected.kind == 'i' && sign < 0 ? -(double)(2 * sign_bit() - bits) : (double)bits;
    if (field > 2 * bias)
        return fraction ? NAN : sign * INFINITY;
    return sign * ldexp((double)(field ? one + fraction : fraction), (field ? field : 1) - bias - precision() + 1);
}

static int in_order(uint64_t low, uint64_t high)
{
    return expected.kind == 'f' ? real(low) <= real(high) : ordered(low) <= ordered(high);
}

static int is_near(uint64_t right, uint64_t actual)
{
    double wanted = real(right), got = real(actual), distance = fabs(wanted - got), unit = 0;
    if (right == actual || !isfinite(wanted) || !isfinite(got))
        return right == actual || (isnan(wanted) && isnan(got));
    if (expected.kind == 'f')
        unit = ldexp(1, (int)fmax(logb(wanted), 1 - greatest_exponent()) - precision() + 1);
    else
        distance = (double)(in_order(right, actual) ? ordered(actual) - ordered(right) : ordered(right) - ordered(actual));
    return (expected.ulp >= 0 && distance <= expected.ulp * unit) || distance <= expected.absolute
        || (expected.relative >= 0 && distance <= expected.relative * fabs(wanted));
}

static void show(const char *what, uint64_t bits) { printf("%s %.17g (0x%llx)\n", what, real(bits), (unsigned long long)bits); }

int main(int argc, char **argv)
{
    cl_int error;
    int is_right = 0;
    device = choose_device(argc, argv);
    context = clCreateContext(NULL, 1, &device, NULL, NULL, &error);
    check(error, "clCreateContext");
    queue = clCreateCommandQueue(context, device, 0, &error);
    check(error, "clCreateCommandQueue");
    uint64_t actual = run("");
    if (!expected.words)
        quit(0, "the test runs to its end");
    printf("%s\n", expected.words);
    show("got", actual);
    if (!expected.spans) {
        uint64_t unoptimised = run(" -cl-opt-disable");
        show("with -cl-opt-disable", unoptimised);
        is_right = is_near(unoptimised, actual);
    }
    for (size_t i = 0; i != expected.count; i++) {
        uint64_t low = expected.spans[i].low, high = expected.spans[i].high;
        is_right |= (low != high && in_order(low, actual) && in_order(actual, high)) || is_near(low, actual) || is_near(high, actual);
    }
    quit(!is_right, is_right ? "the value is right" : "the value is wrong");
}
