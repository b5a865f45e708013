#include "driver/compat/layer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 256 };

char *bytes_reserve(Bytes *bytes, size_t count)
{
    bytes->has_failed |= count > SIZE_MAX / 4 - bytes->length;
    if (bytes->has_failed)
        return NULL;
    size_t needed = bytes->length + count + 1;
    if (needed > bytes->capacity) {
        size_t capacity = MAX(needed, MAX(2 * bytes->capacity, FIRST_CAPACITY));
        char *grown = realloc(bytes->data, capacity);
        bytes->has_failed = !grown;
        if (!grown)
            return NULL;
        bytes->data = grown;
        bytes->capacity = capacity;
        grown[bytes->length] = '\0';
    }
    return bytes->data + bytes->length;
}

void bytes_set_length(Bytes *bytes, size_t length)
{
    assert(length < bytes->capacity);
    bytes->length = length;
    bytes->data[length] = '\0';
}

void bytes_append(Bytes *bytes, const void *data, size_t count)
{
    char *end = count ? bytes_reserve(bytes, count) : NULL;
    if (!end)
        return;
    memcpy(end, data, count);
    bytes_set_length(bytes, bytes->length + count);
}

void bytes_join(Bytes *bytes, const Bytes *other)
{
    bytes->has_failed |= other->has_failed;
    bytes_append(bytes, other->data, other->length);
}

static PRINTF_LIKE(2, 0) void format_list(Bytes *bytes, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    char *end = bytes_reserve(bytes, length < 0 ? SIZE_MAX : (size_t)length);
    if (!end)
        return;
    vsnprintf(end, (size_t)length + 1, format, arguments);
    bytes->length += (size_t)length;
}

void bytes_format(Bytes *bytes, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    format_list(bytes, format, arguments);
    va_end(arguments);
}

void bytes_assign(Bytes *bytes, const char *string)
{
    Bytes copy = {0}; /* the string may be a part of the old contents */
    bytes_append(&copy, string, string ? strlen(string) : 0);
    bytes_free(bytes);
    *bytes = copy;
}

const char *bytes_string(const Bytes *bytes)
{
    return bytes->data ? bytes->data : "";
}

bool bytes_equal(const Bytes *left, const Bytes *right)
{
    return !left->has_failed && !right->has_failed && left->length == right->length &&
           memcmp(bytes_string(left), bytes_string(right), left->length) == 0;
}

void bytes_free(Bytes *bytes)
{
    free(bytes->data);
    *bytes = (Bytes){0};
}

void flags_add(Bytes *flags, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    format_list(flags, format, arguments);
    va_end(arguments);
    bytes_append(flags, "", 1);
}

void flags_add_bits(Bytes *flags, uint32_t mask, const BitFlag *table, size_t count)
{
    for (const BitFlag *row = table; row < table + count; row++)
        if (mask & row->bit)
            bytes_append(flags, row->flag, strlen(row->flag) + 1);
}

const char **flags_to_words(const Bytes *flags, size_t *count)
{
    *count = 0;
    if (flags->has_failed)
        return NULL;
    for (size_t at = 0; at < flags->length; at++)
        *count += !flags->data[at];
    const char **words = calloc(*count + 1, sizeof *words), *next = flags->data;
    for (size_t i = 0; words && i < *count; i++, next += strlen(next) + 1)
        words[i] = next;
    return words;
}

shc_options *flags_to_options(const Bytes *flags, shc_syntax syntax)
{
    size_t count;
    const char **words = flags_to_words(flags, &count);
    shc_options *options = words ? shc_options_new(syntax) : NULL;
    if (options && is_memory_error(shc_options_add(options, words, count))) {
        shc_options_free(options);
        options = NULL;
    }
    free((void *)words);
    return options;
}

bool is_memory_error(const char *error)
{
    return error && strncmp(error, "out of memory", strlen("out of memory")) == 0;
}

uint32_t vulkan_minor_version(uint32_t version)
{
    enum { NEWEST_MINOR = 4, MAJOR_SHIFT = 22, MINOR_SHIFT = 12 };
    for (uint32_t minor = 1; minor <= NEWEST_MINOR; minor++)
        if (version == (1U << MAJOR_SHIFT | minor << MINOR_SHIFT))
            return minor;
    return 0;
}

void append_glslang_message(Bytes *log, const shc_diagnostic *diagnostic)
{
    const char *linking = diagnostic->linking;
    if (linking)
        bytes_format(log, "Linking %s stage%s: ", linking, strstr(linking, " and ") ? "s" : "");
    bool always_quotes = diagnostic->file && !linking && diagnostic->severity != SHC_NOTE;
    if (*diagnostic->token || always_quotes)
        bytes_format(log, "'%s' : ", diagnostic->token);
    bytes_format(log, "%s\n", diagnostic->message);
}
