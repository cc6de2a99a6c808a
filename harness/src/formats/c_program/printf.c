#include <unistd.h>

static FILE *captured;
static int usual_output;

void capture_output(void)
{
    check(clFinish(queue), "clFinish");
    fflush(stdout);
    captured = tmpfile();
    usual_output = dup(STDOUT_FILENO);
    if (!captured || usual_output < 0 || dup2(fileno(captured), STDOUT_FILENO) < 0)
        quit(2, "standard output cannot be taken");
}

static int by_text(const void *one, const void *other) { return strcmp(*(char *const *)one, *(char *const *)other); }

/* The lines of a text, and then NULL. */
static char **lines_of(const char *text, int is_ordered)
{
    char *next = strcpy(allocate(strlen(text) + 2), text), **lines = allocate((strlen(text) + 1) * sizeof *lines);
    size_t count = 0;
    for (; *next; next += strlen(next) + 1) {
        lines[count++] = next;
        next[strcspn(next, "\n")] = 0;
    }
    if (!is_ordered)
        qsort(lines, count, sizeof *lines, by_text);
    return lines;
}

/* The lines of several work-items come in any order. */
void expect_output(const char *wanted, int is_ordered)
{
    cl_int error = clFinish(queue);
    fflush(NULL);
    dup2(usual_output, STDOUT_FILENO);
    check(error, "clFinish");
    fseek(captured, 0, SEEK_END);
    size_t size = (size_t)ftell(captured);
    char *text = allocate(size + 1);
    rewind(captured);
    text[fread(text, 1, size, captured)] = 0;
    printf("expected the text:\n%s\ngot:\n%s\n", wanted, text);
    for (char **one = lines_of(wanted, is_ordered), **other = lines_of(text, is_ordered); *one || *other; one++, other++)
        if (!*one || !*other || strcmp(*one, *other))
            quit(1, "the text is wrong");
}
