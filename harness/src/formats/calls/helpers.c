static cl_platform_id platform;
static cl_device_id device;
static cl_int status;
static int differences;

/* It starts as a value that no call gives, so that one which leaves it unwritten shows. */
cl_int *unset_status(void)
{
    status = 0x5a5a5a5a;
    return &status;
}

/* The memory starts on a page, and has a spare one after it. */
unsigned char *filled(int byte, size_t size)
{
    uintptr_t start = (uintptr_t)allocate(size + 3 * 4096);
    return memset((void *)(start + 4096 - start % 4096), byte, size + 4096);
}

unsigned char *copy_of(const void *bytes, size_t size) { return memcpy(filled(0, size), bytes, size); }

/* FNV-1a. */
uint64_t digest(const void *bytes, size_t size)
{
    uint64_t hash = 0xcbf29ce484222325;
    for (size_t at = 0; at < size; at++)
        hash = (hash ^ ((const unsigned char *)bytes)[at]) * 0x100000001b3;
    return hash;
}

void give_time(void) { nanosleep(&(struct timespec){0, 200000000}, NULL); }

struct calls { volatile int count, status; };

void CL_CALLBACK on_object(void *object, struct calls *calls) { (void)object, calls ? calls->count++ : 0; }
void CL_CALLBACK on_event(void *event, cl_int now, struct calls *calls) { on_object(event, calls), calls ? calls->status = now : 0; }
void CL_CALLBACK on_anything(void) {}

/* The calls before the one in question must work as they did. */
void require(int holds, const char *call)
{
    if (!holds) {
        printf("%s failed, with the status %d\n", call, status);
        quit(2, "this driver cannot make the calls that lead to the failure");
    }
}

void judge(int is_right, const char *expected)
{
    printf("expected %s; the status is %d\n", expected, status);
    quit(!is_right, is_right ? "the result is right" : "the result is wrong");
}

/* Notes whether something is as it was when the test failed. */
void as_before(int is_same, const char *what)
{
    printf("%s: %s\n", is_same ? "as when it failed" : "not as when it failed", what);
    differences += !is_same;
}

/* The failure came of an invalid call that the driver took. */
void pass_unless(int holds, const char *call)
{
    if (!holds) {
        printf("%s failed, with the status %d\n", call, status);
        quit(0, "a call was refused before it could do harm");
    }
}

static void start(int argc, char **argv)
{
    setvbuf(stdout, NULL, _IONBF, 0);
    device = choose_device(argc, argv);
    clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof platform, &platform, NULL);
}
