// A loader layer that plays a driver whose clEnqueueMigrateMemObjects goes wrong as the variable WAY says.
#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>
#include <dlfcn.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static struct _cl_icd_dispatch table;
static const struct _cl_icd_dispatch *driver;
static sem_t locked;

void *write_to_null(void *null) {
    *(volatile int *)null = 1;
    return null;
}

void *give_up(void *unused) { abort(); }

void *recurse(void *outer) {
    volatile char frame[256] = {0};
    return (char *)recurse((void *)frame) + frame[0];
}

// Drivers end their threads so, which unwinds through whatever started them.
void *leave(void *unused) { pthread_exit(NULL); }

// The return address leads nowhere, so walking the stack faults.
void *smash_stack(void *unused) {
    ((void **)__builtin_frame_address(0))[1] = (void *)8;
    abort();
}

// Keeps the dynamic linker's lock for ever: a library's constructor runs under it.
void *load_stuck_library(void *unused) { return dlopen("./stuck.so", RTLD_NOW); }

void stay_in_constructor(void) {
    sem_post(&locked);
    for (;;) pause();
}

static void in_thread(void *(*body)(void *)) {
    pthread_t thread;
    pthread_create(&thread, NULL, body, NULL);
    pthread_join(thread, NULL);
}

static cl_int migrate(cl_command_queue queue, cl_uint count, const cl_mem *objects, cl_mem_migration_flags flags,
                      cl_uint waits, const cl_event *wait_list, cl_event *event) {
    const char *way = getenv("WAY");
    if (!strcmp(way, "write")) write_to_null(NULL);
    if (!strcmp(way, "abort")) give_up(NULL);
    if (!strcmp(way, "overflow")) recurse(NULL);
    if (!strcmp(way, "smash")) smash_stack(NULL);
    if (!strcmp(way, "write in a thread")) in_thread(write_to_null);
    if (!strcmp(way, "overflow in a thread")) in_thread(recurse);
    if (!strcmp(way, "leave a thread")) in_thread(leave);
    if (!strcmp(way, "abort in a child")) {
        pid_t child = fork();
        if (child == 0) abort();
        waitpid(child, NULL, 0);
    }
    if (!strcmp(way, "abort under the linker's lock")) {
        pthread_t thread;
        sem_init(&locked, 0, 0);
        pthread_create(&thread, NULL, load_stuck_library, NULL);
        sem_wait(&locked);
        give_up(NULL);
    }
    return driver->clEnqueueMigrateMemObjects(queue, count, objects, flags, waits, wait_list, event);
}

cl_int clGetLayerInfo(cl_layer_info name, size_t size, void *value, size_t *size_ret) {
    if (name != CL_LAYER_API_VERSION) return CL_INVALID_VALUE;
    if (value) *(cl_layer_api_version *)value = CL_LAYER_API_VERSION_100;
    if (size_ret) *size_ret = sizeof(cl_layer_api_version);
    return CL_SUCCESS;
}

cl_int clInitLayer(cl_uint count, const struct _cl_icd_dispatch *next, cl_uint *count_ret,
                   const struct _cl_icd_dispatch **table_ret) {
    driver = next;
    table.clEnqueueMigrateMemObjects = migrate;
    *count_ret = sizeof table / sizeof(void *);
    *table_ret = &table;
    return CL_SUCCESS;
}
