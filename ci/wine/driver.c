// Stands in for a driver, since Wine's OpenCL.dll loads none. It claims that library's platforms as its own.
// With STAND_IN=empty it has none, and with STAND_IN=crash it crashes.
#include <stdlib.h>
#include <string.h>
#include <windows.h>

typedef int (*PlatformIds)(unsigned, void **, unsigned *);

static int is(const char *mode) { return getenv("STAND_IN") && !strcmp(getenv("STAND_IN"), mode); }

__declspec(dllexport) int clGetPlatformIDs(unsigned room, void **platforms, unsigned *count) {
    if (is("crash")) *(volatile int *)8 = 1;
    if (is("empty")) return -1001;
    return ((PlatformIds)GetProcAddress(LoadLibraryA("OpenCL.dll"), "clGetPlatformIDs"))(room, platforms, count);
}

__declspec(dllexport) PlatformIds clGetExtensionFunctionAddress(const char *name) {
    return strcmp(name, "clIcdGetPlatformIDsKHR") ? NULL : clGetPlatformIDs;
}
