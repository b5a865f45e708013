#include "driver/compat/dxc/system.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <wchar.h>

enum { PAGE_UTF16 = 1200, PAGE_UTF32 = 12000, PAGE_UTF8 = 65001 };

#ifdef _WIN32

#include <objbase.h>
#include <windows.h>

static bool append_widened(Bytes *out, const char *text, int size, uint32_t from)
{
    wchar_t *end = (void *)bytes_reserve(out, (size_t)size * sizeof *end);
    int count = end ? MultiByteToWideChar(from, MB_ERR_INVALID_CHARS, text, size, end, size) : 0;
    if (count)
        bytes_set_length(out, out->length + (size_t)count * sizeof *end);
    return count != 0;
}

static bool append_narrowed(Bytes *out, const wchar_t *text, int count)
{
    int room = 3 * count;
    char *end = bytes_reserve(out, (size_t)room);
    int size = end ? WideCharToMultiByte(PAGE_UTF8, WC_ERR_INVALID_CHARS, text, count, end, room, NULL, NULL) : 0;
    if (size)
        bytes_set_length(out, out->length + (size_t)size);
    return size != 0;
}

bool append_converted(Bytes *out, uint32_t to, const void *text, size_t size, uint32_t from)
{
    if (!size || size > INT_MAX / 4 || (from == PAGE_UTF16 && size % sizeof(wchar_t)))
        return !size;
    if (to == PAGE_UTF16)
        return append_widened(out, text, (int)size, from);
    if (from == PAGE_UTF16)
        return append_narrowed(out, text, (int)(size / sizeof(wchar_t)));
    Bytes wide = {0};
    bool is_valid =
        append_widened(&wide, text, (int)size, from) && append_converted(out, to, wide.data, wide.length, PAGE_UTF16);
    out->has_failed |= wide.has_failed;
    bytes_free(&wide);
    return is_valid;
}

FILE *open_wide_path(const wchar_t *path)
{
    return _wfopen(path, L"rb");
}

void *task_allocate(size_t size)
{
    return CoTaskMemAlloc(size);
}

void task_free(void *block)
{
    CoTaskMemFree(block);
}

#else

#include <iconv.h>

typedef struct EncodingName {
    char text[16];
} EncodingName;

static EncodingName encoding_name(uint32_t code_page)
{
    static const struct {
        uint32_t code_page;
        EncodingName name;
    } names[] = {{PAGE_UTF8, {"UTF-8"}}, {PAGE_UTF16, {"UTF-16LE"}}, {PAGE_UTF32, {"WCHAR_T"}}};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (names[i].code_page == code_page)
            return names[i].name;
    EncodingName name;
    snprintf(name.text, sizeof name.text, "CP%u", code_page);
    return name;
}

bool append_converted(Bytes *out, uint32_t to, const void *text, size_t size, uint32_t from)
{
    enum { MOST_GROWTH = 4 }; /* a byte is at most one character, of four bytes */
    size_t room = size > SIZE_MAX / MOST_GROWTH ? SIZE_MAX : MOST_GROWTH * size;
    char *end = bytes_reserve(out, room), *next = (char *)text;
    if (!end)
        return false;
    iconv_t converter = iconv_open(encoding_name(to).text, encoding_name(from).text);
    if ((intptr_t)converter == -1) {
        out->has_failed = errno == ENOMEM;
        return false;
    }
    bool is_valid = !size || iconv(converter, &next, &size, &end, &room) != (size_t)-1;
    iconv_close(converter);
    bytes_set_length(out, (size_t)(end - out->data));
    return is_valid;
}

FILE *open_wide_path(const wchar_t *path)
{
    Bytes narrow = {0};
    bool is_valid = append_converted(&narrow, PAGE_UTF8, path, wcslen(path) * sizeof *path, PAGE_UTF32);
    errno = narrow.has_failed ? ENOMEM : EINVAL;
    FILE *file = is_valid ? fopen(narrow.data, "rb") : NULL;
    int cause = errno;
    bytes_free(&narrow);
    errno = cause;
    return file;
}

void *task_allocate(size_t size)
{
    return malloc(size);
}

void task_free(void *block)
{
    free(block);
}

#endif
