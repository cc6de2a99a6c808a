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

/* The memory ends where a page starts that cannot be touched. */
unsigned char *fenced(int byte, size_t size)
{
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    uintptr_t start = (uintptr_t)allocate(size + 3 * page);
    unsigned char *end = (unsigned char *)((start + size) / page * page + page);
    if (mprotect(end, page, PROT_NONE))
        quit(2, "no page can be protected");
    return memset(end - size, byte, size);
}

void nap(long milliseconds) { nanosleep(&(struct timespec){0, milliseconds * 1000000}, NULL); }
void give_time(void) { nap(200); }

/* Callbacks come on any thread. */
struct calls { int count, status; };
static int callbacks_due;

int now(int *counter) { return __atomic_load_n(counter, __ATOMIC_SEQ_CST); }
int add(int *counter, int amount) { return __atomic_fetch_add(counter, amount, __ATOMIC_SEQ_CST); }

void count_call(void *object, struct calls *calls)
{
    (void)object;
    if (calls && add(&calls->count, 1) == 0)
        add(&callbacks_due, -1);
}

void CL_CALLBACK on_event(cl_event event, cl_int reached, void *calls)
{
    if (calls)
        __atomic_store_n(&((struct calls *)calls)->status, reached, __ATOMIC_SEQ_CST);
    count_call(event, calls);
}

void CL_CALLBACK on_program(cl_program program, void *calls) { count_call(program, calls); }
void CL_CALLBACK on_memory(cl_mem memory, void *calls) { count_call(memory, calls); }
void CL_CALLBACK on_context(cl_context context, void *calls) { count_call(context, calls); }
void CL_CALLBACK on_error(const char *text, const void *more, size_t size, void *data) { (void)text, (void)more, (void)size, (void)data; }
void CL_CALLBACK on_free(cl_command_queue queue, cl_uint count, void **all, void *data) { (void)queue, (void)count, (void)all, (void)data; }
void CL_CALLBACK native_kernel(void *arguments) { (void)arguments; }

/* As in the test, the driver has ten seconds for what it owes. */
void await_callbacks(void)
{
    for (int naps = 0; naps < 1000 && now(&callbacks_due) > 0; naps++)
        nap(10);
}

void await_event(cl_event event)
{
    cl_int reached = CL_QUEUED;
    for (int naps = 0; naps < 1000 && reached > CL_COMPLETE; naps++) {
        if (clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof reached, &reached, NULL))
            return;
        nap(10);
    }
}

/* The calls before the one in question must work as they did. */
void require(int holds, const char *call)
{
    if (!holds) {
        printf("%s failed, with the status %d\n", call, status);
        quit(2, "this driver cannot make the calls that lead to the failure");
    }
}

/* Each driver takes only its own binaries. */
struct binary { unsigned char *bytes; size_t size; };

struct binary binary_of(cl_program program, size_t index)
{
    size_t sizes[256] = {0}, room = 0;
    unsigned char *all[256] = {0};
    status = clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof sizes, sizes, &room);
    require(status == CL_SUCCESS && room <= sizeof sizes && index < room / sizeof *sizes, "clGetProgramInfo");
    for (size_t at = 0; at < room / sizeof *sizes; at++)
        all[at] = filled(0, sizes[at]);
    status = clGetProgramInfo(program, CL_PROGRAM_BINARIES, room, all, NULL);
    require(status == CL_SUCCESS, "clGetProgramInfo");
    return (struct binary){all[index], sizes[index]};
}

void judge(int is_right, const char *expected)
{
    printf("expected %s; the status is %d\n", expected, status);
    quit(!is_right, is_right ? "the result is right" : "the result is wrong");
}

/* Whether a call may rightly get this code on one device and not on another. */
int is_of_limits(cl_int code)
{
    return code == CL_INVALID_BUFFER_SIZE || code == CL_INVALID_IMAGE_SIZE || code == CL_INVALID_WORK_DIMENSION ||
           code == CL_INVALID_WORK_GROUP_SIZE || code == CL_INVALID_WORK_ITEM_SIZE ||
           code == CL_INVALID_DEVICE_PARTITION_COUNT || code == CL_MISALIGNED_SUB_BUFFER_OFFSET;
}

/* The sizes in the calls were chosen for the device that failed. */
void judge_code(int is_right, int expects_a_limit, const char *expected)
{
    char name[1024] = "";
    clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name, name, NULL);
    if (!is_right && (expects_a_limit || is_of_limits(status)) && !strstr(name, device_name)) {
        printf("expected %s; the status is %d\n", expected, status);
        quit(2, "this is another device, whose limits may make that right");
    }
    judge(is_right, expected);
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
