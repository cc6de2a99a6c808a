// An application for `clproof record`. Each word of its command line names a way of using OpenCL.
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { COUNT = 1024, BYTES = COUNT * sizeof(int) };

static const char *SOURCE =
    "kernel void add(global int *to, global const int *from, int more) {\n"
    "    to[get_global_id(0)] = from[get_global_id(0)] + more;\n"
    "}\n"
    "kernel void loop(global int *to, global const int *from, int more) {\n"
    "    int n = 0;\n"
    "    do { n++; } while (n < more);\n"
    "    to[get_global_id(0)] = n;\n"
    "}\n"
    "kernel void fault(global int *to, global const int *from, int more) { to[(long)more << 40] = 1; }\n"
    "typedef float real;\n"
    "kernel void wave(global real *x, local int *spare, global int *none) { x[get_global_id(0)] = sin(1.0f + get_global_id(0)); }\n"
    "kernel void look(read_only image2d_t from, sampler_t how, write_only image2d_t to) {\n"
    "    int2 at = (int2)(get_global_id(0), 0);\n"
    "    write_imageui(to, at, read_imageui(from, how, at - (int2)(1, 0)));\n"
    "}\n";

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static cl_program program;
static int numbers[COUNT];

#define CHECK(call) ((call) == CL_SUCCESS ? (void)0 : (fprintf(stderr, "line %d failed\n", __LINE__), exit(9)))

static cl_program built(const char *source, const char *options) {
    cl_program own = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    CHECK(clBuildProgram(own, 0, NULL, options, NULL, NULL));
    return own;
}

static cl_mem buffer(cl_mem_flags flags) { return clCreateBuffer(context, flags | CL_MEM_COPY_HOST_PTR, BYTES, numbers, NULL); }

static cl_event launch(cl_command_queue in, cl_program of, const char *name, cl_mem to, cl_mem from, int more, cl_event after) {
    cl_kernel kernel = clCreateKernel(of, name, NULL);
    cl_event event;
    CHECK(clSetKernelArg(kernel, 0, sizeof to, &to) | clSetKernelArg(kernel, 1, sizeof from, &from) | clSetKernelArg(kernel, 2, sizeof more, &more));
    CHECK(clEnqueueNDRangeKernel(in, kernel, 1, NULL, (size_t[]){256}, NULL, after != NULL, after ? &after : NULL, &event));
    CHECK(clReleaseKernel(kernel));
    return event;
}

static void print(cl_mem memory, size_t at) {
    int value;
    CHECK(clEnqueueReadBuffer(queue, memory, CL_TRUE, at * sizeof value, sizeof value, &value, 0, NULL, NULL));
    printf("%d\n", value);
}

static void run(cl_program of, const char *name, int more) {
    cl_mem memory = buffer(0);
    launch(queue, of, name, memory, memory, more, NULL);
    print(memory, 5);
}

static cl_mem part(cl_mem whole, size_t first) {
    return clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){first * sizeof(int), 256 * sizeof(int)}, NULL);
}

static void aliases(void) {
    cl_mem whole = buffer(0);
    launch(queue, program, "add", part(whole, 256), part(whole, 512), 1, NULL);
    launch(queue, program, "add", part(whole, 512), whole, 2, NULL);
    print(whole, 256), print(whole, 512);
}

static void host_memory(void) {
    static int own[COUNT];
    cl_mem hidden = buffer(CL_MEM_HOST_NO_ACCESS), shared = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, BYTES, own, NULL);
    int *mapped = clEnqueueMapBuffer(queue, shared, CL_TRUE, CL_MAP_WRITE, 0, BYTES, 0, NULL, NULL, NULL);
    mapped[5] = 70;
    CHECK(clEnqueueUnmapMemObject(queue, shared, mapped, 0, NULL, NULL));
    launch(queue, program, "add", hidden, shared, 1, NULL);
    launch(queue, program, "add", shared, hidden, 1, NULL);
    print(shared, 5);
}

static void images(void) {
    cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT8};
    cl_image_desc shape = {.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 64, .image_height = 2};
    cl_mem from = clCreateImage(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR | CL_MEM_HOST_NO_ACCESS, &format, &shape, numbers, NULL);
    cl_mem to = clCreateImage(context, CL_MEM_WRITE_ONLY | CL_MEM_COPY_HOST_PTR, &format, &shape, numbers, NULL);
    cl_sampler how = clCreateSampler(context, CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST, NULL);
    cl_kernel kernel = clCreateKernel(program, "look", NULL);
    CHECK(clSetKernelArg(kernel, 0, sizeof from, &from) | clSetKernelArg(kernel, 1, sizeof how, &how) | clSetKernelArg(kernel, 2, sizeof to, &to));
    CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, (size_t[]){64}, NULL, 0, NULL, NULL) | clFinish(queue));
}

static void floats(void) {
    cl_mem memory = buffer(0);
    cl_kernel kernel = clCreateKernel(program, "wave", NULL);
    CHECK(clSetKernelArg(kernel, 0, sizeof memory, &memory) | clSetKernelArg(kernel, 1, 8, NULL) | clSetKernelArg(kernel, 2, sizeof memory, NULL));
    CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, (size_t[]){8}, (size_t[]){512}, (size_t[]){8}, 0, NULL, NULL) | clFinish(queue));
}

// The input is written, and the launches may start, only after both are enqueued.
static void user_event(void) {
    cl_command_queue other = clCreateCommandQueue(context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, NULL);
    cl_event gate = clCreateUserEvent(context, NULL);
    cl_mem memory = buffer(0);
    cl_event last = launch(other, program, "add", memory, memory, 2, launch(other, program, "add", memory, memory, 1, gate));
    CHECK(clEnqueueWriteBuffer(queue, memory, CL_TRUE, 0, sizeof(int), &(int){4000}, 0, NULL, NULL));
    CHECK(clSetUserEventStatus(gate, CL_COMPLETE) | clWaitForEvents(1, &last));
    print(memory, 0);
    cl_command_type type;
    CHECK(clGetEventInfo(last, CL_EVENT_COMMAND_TYPE, sizeof type, &type, NULL));
    printf("%x\n", type);
}

static void CL_CALLBACK on_end(cl_event event, cl_int status, void *done) {
    cl_mem memory = buffer(0);
    launch(queue, program, "add", memory, memory, 1, NULL);
    *(volatile int *)done = 1;
}

static void callback(void) {
    static volatile int done;
    cl_mem memory = buffer(0);
    cl_event gate = clCreateUserEvent(context, NULL);
    CHECK(clSetEventCallback(launch(queue, program, "add", memory, memory, 1, gate), CL_COMPLETE, on_end, (void *)&done));
    CHECK(clSetUserEventStatus(gate, CL_COMPLETE));
    while (!done) continue;
    CHECK(clFinish(queue));
}

static void *thread(void *memory) {
    cl_command_queue own = clCreateCommandQueue(context, device, 0, NULL);
    for (int round = 0; round < 5; round++) launch(own, program, "add", memory, memory, 1, NULL);
    CHECK(clFinish(own));
    return NULL;
}

static void threads(void) {
    pthread_t all[2];
    cl_mem memories[2] = {buffer(0), buffer(0)};
    for (int at = 0; at < 2; at++) pthread_create(&all[at], NULL, thread, memories[at]);
    for (int at = 0; at < 2; at++) pthread_join(all[at], NULL), print(memories[at], 5);
}

// The header is another for each build, and is gone afterwards.
static void headers(void) {
    const char *source = "#include \"more.h\"\nkernel void add(global int *to, global int *from, int more) { to[get_global_id(0)] = MORE; }";
    for (int round = 1; round <= 2; round++) {
        FILE *file = fopen("include/more.h", "w");
        fprintf(file, "#define MORE %d\n", round), fclose(file);
        cl_program own = built(source, "-I include");
        remove("include/more.h");
        run(own, "add", 0);
    }
    cl_program own = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    cl_program header = clCreateProgramWithSource(context, 1, (const char *[]){"#define MORE 3\n"}, NULL, NULL);
    CHECK(clCompileProgram(own, 0, NULL, "", 1, &header, (const char *[]){"more.h"}, NULL, NULL));
    run(clLinkProgram(context, 0, NULL, "", 1, &own, NULL, NULL, NULL), "add", 0);
}

// It keeps its program in a cache, as many applications do.
static void cached(void) {
    static unsigned char binary[1 << 22];
    FILE *file = fopen("cache", "rb");
    size_t size = file ? fread(binary, 1, sizeof binary, file) : 0;
    if (!file) {
        CHECK(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL));
        CHECK(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof(void *), (unsigned char *[]){binary}, NULL));
        fwrite(binary, 1, size, file = fopen("cache", "wb"));
    }
    fclose(file);
    cl_program own = clCreateProgramWithBinary(context, 1, &device, &size, (const unsigned char *[]){binary}, NULL, NULL);
    CHECK(clBuildProgram(own, 0, NULL, "", NULL, NULL));
    run(own, "add", 1);
}

static void shared_memory(void) {
    void *memory = clSVMAlloc(context, 0, BYTES, 0);
    cl_kernel kernel = clCreateKernel(program, "add", NULL);
    CHECK(clSetKernelArgSVMPointer(kernel, 0, memory) | clSetKernelArgSVMPointer(kernel, 1, memory) | clSetKernelArg(kernel, 2, sizeof(int), numbers));
    CHECK(clEnqueueTask(queue, kernel, 0, NULL, NULL) | clFinish(queue));
}

int main(int count, char **words) {
    cl_platform_id platform;
    CHECK(clGetPlatformIDs(1, &platform, NULL) | clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    queue = clCreateCommandQueue(context, device, 0, NULL);
    program = built(SOURCE, NULL);
    for (int at = 0; at < COUNT; at++) numbers[at] = at;
    for (int at = 1; at < count; at++) {
#define WAY(name, statement) if (!strcmp(words[at], #name)) statement
        WAY(add, run(program, "add", 1));
        WAY(loop, run(program, "loop", 3));
        WAY(once, run(program, "loop", 0));
        WAY(fault, run(program, "fault", 1));
        WAY(aliases, aliases());
        WAY(host_memory, host_memory());
        WAY(images, images());
        WAY(floats, floats());
        WAY(user_event, user_event());
        WAY(callback, callback());
        WAY(threads, threads());
        WAY(headers, headers());
        WAY(cached, cached());
        WAY(shared_memory, shared_memory());
    }
    fputs("done\n", stderr);
    return 7;
}
