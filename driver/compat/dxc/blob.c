#include "driver/compat/dxc/blob.h"

#include <string.h>
#include <wchar.h>

#include "driver/compat/dxc/system.h"

typedef struct Blob {
    ComObject object;
    DxcBuffer contents;
    void *keeper;    /* an interface that keeps the bytes alive, or their IMalloc; or NULL */
    bool owns_bytes; /* they were adopted */
    _Alignas(uint64_t) char copy[];
} Blob;

static size_t character_size(uint32_t code_page)
{
    if (code_page == DXC_CP_UTF32)
        return sizeof(uint32_t);
    return code_page == DXC_CP_UTF16 ? sizeof(uint16_t) : 1;
}

static bool is_terminated(DxcBuffer contents)
{
    size_t size = character_size(contents.code_page);
    return contents.size >= size && contents.size % size == 0 &&
           memcmp((const char *)contents.bytes + contents.size - size, &(uint32_t){0}, size) == 0;
}

static void *STDCALL get_pointer(void *self)
{
    const Blob *blob = com_object(self);
    return (void *)blob->contents.bytes;
}

static size_t STDCALL get_size(void *self)
{
    const Blob *blob = com_object(self);
    return blob->contents.size;
}

static HRESULT STDCALL get_encoding(void *self, BOOL *is_known, uint32_t *code_page)
{
    const Blob *blob = com_object(self);
    if (!is_known || !code_page)
        return E_POINTER;
    *is_known = blob->contents.code_page != DXC_CP_ACP;
    *code_page = blob->contents.code_page;
    return S_OK;
}

static size_t STDCALL get_string_length(void *self)
{
    const Blob *blob = com_object(self);
    return blob->contents.size ? blob->contents.size / character_size(blob->contents.code_page) - 1 : 0;
}

static void finish_blob(ComObject *object)
{
    Blob *blob = (Blob *)object;
    if (blob->owns_bytes && blob->keeper)
        com_free(blob->keeper, (void *)blob->contents.bytes);
    else if (blob->owns_bytes)
        task_free((void *)blob->contents.bytes);
    com_release(blob->keeper);
}

static const IDxcBlobMethods blob_methods = {UNKNOWN_METHODS, get_pointer, get_size,
                                             get_encoding,    get_pointer, get_string_length};

static const ComClass plain_class = {{{&blob_methods, {&IID_IDxcBlob, &IID_IDxcBlobEncoding}}}, finish_blob};
static const ComClass utf8_class = {{{&blob_methods, {&IID_IDxcBlob, &IID_IDxcBlobEncoding, &IID_IDxcBlobUtf8}}},
                                    finish_blob};
static const ComClass wide_class = {{{&blob_methods, {&IID_IDxcBlob, &IID_IDxcBlobEncoding, &IID_IDxcBlobWide}}},
                                    finish_blob};

/* Only terminated text is a string. */
static Blob *blob_new(IMalloc *allocator, DxcBuffer contents, size_t copy_size)
{
    const ComClass *class_ = &plain_class;
    if (contents.code_page == DXC_CP_UTF8 && is_terminated(contents))
        class_ = &utf8_class;
    if (contents.code_page == DXC_CP_WIDE && is_terminated(contents))
        class_ = &wide_class;
    Blob *blob = copy_size < SIZE_MAX / 2 ? com_new(class_, allocator, sizeof *blob + copy_size) : NULL;
    if (blob)
        blob->contents = contents;
    return blob;
}

/* Zeros follow the copy, for the many programs that read any blob as a string. */
IDxcBlob *blob_copy(IMalloc *allocator, DxcBuffer contents)
{
    Blob *blob = blob_new(allocator, contents, contents.size + sizeof(uint32_t));
    if (blob)
        blob->contents.bytes = contents.size ? memcpy(blob->copy, contents.bytes, contents.size) : blob->copy;
    return (IDxcBlob *)blob;
}

IDxcBlob *blob_borrow(IMalloc *allocator, DxcBuffer contents, void *keeper)
{
    Blob *blob = blob_new(allocator, contents, 0);
    if (blob) {
        blob->keeper = keeper;
        com_retain(keeper);
    }
    return (IDxcBlob *)blob;
}

IDxcBlob *blob_adopt(IMalloc *allocator, DxcBuffer contents, IMalloc *owner)
{
    Blob *blob = (Blob *)blob_borrow(allocator, contents, owner);
    if (blob)
        blob->owns_bytes = true;
    return (IDxcBlob *)blob;
}

static HRESULT conversion_status(const Bytes *out, bool is_valid)
{
    if (out->has_failed)
        return E_OUTOFMEMORY;
    return is_valid ? S_OK : E_INVALIDARG;
}

/* An empty string has a size of 0, since programs test that to see whether there were errors. */
HRESULT blob_of_text(IMalloc *allocator, const char *text, size_t length, uint32_t code_page, IDxcBlob **blob)
{
    assert(code_page == DXC_CP_UTF8 || code_page == DXC_CP_WIDE);
    Bytes string = {0};
    bool is_valid = true;
    if (code_page == DXC_CP_UTF8)
        bytes_append(&string, text, length);
    else
        is_valid = append_converted(&string, code_page, text, length, DXC_CP_UTF8);
    bytes_append(&string, &(uint32_t){0}, character_size(code_page));
    HRESULT status = conversion_status(&string, is_valid);
    *blob = FAILED(status) ? NULL : blob_copy(allocator, (DxcBuffer){string.data, string.length, code_page});
    bytes_free(&string);
    if (!*blob)
        return FAILED(status) ? status : E_OUTOFMEMORY;
    if (!length)
        ((Blob *)*blob)->contents.size = 0;
    return S_OK;
}

DxcBuffer blob_contents(IDxcBlob *blob)
{
    DxcBuffer contents = {blob->methods->GetBufferPointer(blob), blob->methods->GetBufferSize(blob), DXC_CP_ACP};
    IDxcBlob *encoded = NULL;
    if (FAILED(com_query(blob, &IID_IDxcBlobEncoding, &encoded)) || !encoded)
        return contents;
    union {
        BOOL flag;
        uint32_t room; /* some programs' BOOL is larger than DXC's own */
    } is_known = {.room = 0};
    uint32_t code_page = DXC_CP_ACP;
    if (!FAILED(encoded->methods->GetEncoding(encoded, &is_known.flag, &code_page)) && is_known.room)
        contents.code_page = code_page;
    com_release(encoded);
    return contents;
}

static DxcBuffer without_mark(DxcBuffer contents)
{
    static const DxcBuffer marks[] = {
        {"\xef\xbb\xbf", 3, DXC_CP_UTF8}, {"\xff\xfe\0\0", 4, DXC_CP_UTF32}, {"\xff\xfe", 2, DXC_CP_UTF16}};
    for (const DxcBuffer *mark = marks; mark < marks + COUNT_OF(marks); mark++) {
        bool may_apply = contents.code_page == DXC_CP_ACP || contents.code_page == mark->code_page;
        if (may_apply && contents.size >= mark->size && memcmp(contents.bytes, mark->bytes, mark->size) == 0)
            return (DxcBuffer){(const char *)contents.bytes + mark->size, contents.size - mark->size, mark->code_page};
    }
    return contents;
}

HRESULT append_decoded(Bytes *text, DxcBuffer contents)
{
    if (!contents.bytes && contents.size)
        return E_INVALIDARG;
    contents = without_mark(contents);
    while (is_terminated(contents))
        contents.size -= character_size(contents.code_page);
    if (contents.code_page != DXC_CP_ACP && contents.code_page != DXC_CP_UTF8)
        return conversion_status(
            text, append_converted(text, DXC_CP_UTF8, contents.bytes, contents.size, contents.code_page));
    bytes_append(text, contents.bytes, contents.size);
    return conversion_status(text, true);
}

HRESULT append_wide_string(Bytes *text, const wchar_t *string)
{
    if (!string)
        return E_INVALIDARG;
    return append_decoded(text, (DxcBuffer){string, wcslen(string) * sizeof *string, DXC_CP_WIDE});
}
