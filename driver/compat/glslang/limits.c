/* The resource limits of glslang's C interface: its struct, and the text of a .conf file. */
#include <stdlib.h>
#include <string.h>

#include "driver/compat/glslang/shader.h"

static const char limit_names[][48] = {
#define RESOURCE(name, value) #name,
#include "ast/resources.def"
#undef RESOURCE
};

_Static_assert(COUNT_OF(limit_names) == GLSLANG_NUMBER_LIMITS + GLSLANG_BOOLEAN_LIMITS, "a field for each limit");

/* The one list of values fills both arrays, so it has no inner braces. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmissing-braces"
static const glslang_resource_t default_limits = {
#define RESOURCE(name, value) (value),
#include "ast/resources.def"
#undef RESOURCE
};
#pragma GCC diagnostic pop

static int limit_of(const glslang_resource_t *resource, size_t row)
{
    return row < GLSLANG_NUMBER_LIMITS ? resource->numbers[row] : resource->booleans[row - GLSLANG_NUMBER_LIMITS];
}

void write_glslang_limits(Bytes *text, const glslang_resource_t *resource)
{
    for (size_t row = 0; resource && row < COUNT_OF(limit_names); row++)
        if (limit_of(resource, row) != limit_of(&default_limits, row))
            bytes_format(text, "%s %d\n", limit_names[row], limit_of(resource, row));
}

/* The interface hands out one struct for the whole process to fill in. The library itself never reads it. */
glslang_resource_t *glslang_resource(void)
{
    static glslang_resource_t shared;
    return &shared;
}

const glslang_resource_t *glslang_default_resource(void)
{
    return &default_limits;
}

/* The caller frees it. */
const char *glslang_default_resource_string(void)
{
    Bytes text = {0};
    for (size_t row = 0; row < COUNT_OF(limit_names); row++)
        bytes_format(&text, "%s %d\n", limit_names[row], limit_of(&default_limits, row));
    if (text.has_failed)
        bytes_free(&text);
    return text.data;
}

static void set_limit(glslang_resource_t *resource, const char *name, size_t length, int value)
{
    for (size_t row = 0; row < COUNT_OF(limit_names); row++) {
        if (strlen(limit_names[row]) != length || strncmp(limit_names[row], name, length) != 0)
            continue;
        if (row < GLSLANG_NUMBER_LIMITS)
            resource->numbers[row] = value;
        else
            resource->booleans[row - GLSLANG_NUMBER_LIMITS] = value != 0;
    }
}

/* As glslang does, passes over an unknown name, and stops at a name that no number follows. */
void glslang_decode_resource_limits(glslang_resource_t *resource, char *text)
{
    static const char blanks[] = " \t\r\n";
    while (resource && text) {
        char *name = text + strspn(text, blanks);
        size_t length = strcspn(name, blanks);
        long value = strtol(name + length, &text, 10);
        if (text == name + length)
            return;
        set_limit(resource, name, length, (int)value);
    }
}
