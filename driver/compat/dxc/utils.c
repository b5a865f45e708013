/* IDxcUtils, the older IDxcLibrary, and the include handler that reads files. */
#include <errno.h>

#include "driver/compat/dxc/classes.h"
#include "driver/compat/dxc/system.h"
#include "support/limits.h"

static HRESULT check_bytes(const void *bytes, uint32_t size, IDxcBlob **blob)
{
    if (!com_clear(blob))
        return E_POINTER;
    return bytes || !size ? S_OK : E_INVALIDARG;
}

static HRESULT give_blob(IDxcBlob *made, IDxcBlob **blob)
{
    *blob = made;
    return made ? S_OK : E_OUTOFMEMORY;
}

static HRESULT STDCALL copy_bytes(void *self, const void *bytes, uint32_t size, uint32_t code_page, IDxcBlob **blob)
{
    HRESULT status = check_bytes(bytes, size, blob);
    DxcBuffer contents = {bytes, size, code_page};
    return FAILED(status) ? status : give_blob(blob_copy(com_allocator(self), contents), blob);
}

static HRESULT STDCALL pin_bytes(void *self, const void *bytes, uint32_t size, uint32_t code_page, IDxcBlob **blob)
{
    HRESULT status = check_bytes(bytes, size, blob);
    DxcBuffer contents = {bytes, size, code_page};
    return FAILED(status) ? status : give_blob(blob_borrow(com_allocator(self), contents, NULL), blob);
}

static HRESULT STDCALL adopt_bytes(void *self, const void *bytes, IMalloc *owner, uint32_t size, uint32_t code_page,
                                   IDxcBlob **blob)
{
    HRESULT status = check_bytes(bytes, size, blob);
    DxcBuffer contents = {bytes, size, code_page};
    return FAILED(status) ? status : give_blob(blob_adopt(com_allocator(self), contents, owner), blob);
}

static HRESULT STDCALL take_part(void *self, IDxcBlob *whole, uint32_t offset, uint32_t size, IDxcBlob **blob)
{
    if (!com_clear(blob) || !whole)
        return E_POINTER;
    DxcBuffer contents = blob_contents(whole);
    if ((uint64_t)offset + size > contents.size)
        return E_INVALIDARG;
    DxcBuffer part = {offset ? (const char *)contents.bytes + offset : contents.bytes, size, contents.code_page};
    return give_blob(blob_borrow(com_allocator(self), part, whole), blob);
}

static HRESULT status_of_errno(int cause)
{
    if (cause == ENOMEM)
        return E_OUTOFMEMORY;
    if (cause == EINVAL)
        return E_INVALIDARG;
    return cause == EACCES ? E_ACCESSDENIED : E_FILE_NOT_FOUND;
}

/* A larger file could not be compiled, and a device such as /dev/zero has no end. */
static HRESULT read_all(FILE *file, Bytes *contents)
{
    enum { STEP = 16 * 1024 };
    for (char *end; !feof(file) && (end = bytes_reserve(contents, STEP));) {
        bytes_set_length(contents, contents->length + fread(end, 1, STEP, file));
        if (ferror(file) || contents->length > (size_t)LIMIT_MEMORY_MIB << 20)
            return E_FAIL;
    }
    return contents->has_failed ? E_OUTOFMEMORY : S_OK;
}

static HRESULT STDCALL load_file(void *self, const wchar_t *path, uint32_t *code_page, IDxcBlob **blob)
{
    if (!com_clear(blob) || !path)
        return E_POINTER;
    FILE *file = open_wide_path(path);
    if (!file)
        return status_of_errno(errno);
    Bytes bytes = {0};
    HRESULT status = read_all(file, &bytes);
    fclose(file);
    DxcBuffer contents = {bytes.data, bytes.length, code_page ? *code_page : DXC_CP_ACP};
    if (!FAILED(status))
        status = give_blob(blob_copy(com_allocator(self), contents), blob);
    bytes_free(&bytes);
    return status;
}

static HRESULT STDCALL load_source(void *self, const wchar_t *path, IDxcBlob **source)
{
    return load_file(self, path, NULL, source);
}

static HRESULT STDCALL make_handler(void *self, IDxcIncludeHandler **handler)
{
    static const IDxcIncludeHandlerMethods methods = {UNKNOWN_METHODS, load_source};
    static const ComClass class_ = {{{&methods, {&IID_IDxcIncludeHandler}}}};
    if (!com_clear(handler))
        return E_POINTER;
    return com_hand_over(com_new(&class_, com_allocator(self), sizeof(ComObject)), &IID_IDxcIncludeHandler, handler);
}

static HRESULT STDCALL make_stream(void *self, IDxcBlob *blob, IStream **stream)
{
    if (!com_clear(stream) || !blob)
        return E_POINTER;
    return com_hand_over(stream_new(com_allocator(self), blob), &IID_IStream, stream);
}

static HRESULT convert(void *self, IDxcBlob *blob, uint32_t code_page, IDxcBlob **converted)
{
    if (!com_clear(converted) || !blob)
        return E_POINTER;
    Bytes text = {0};
    HRESULT status = append_decoded(&text, blob_contents(blob));
    if (!FAILED(status))
        status = blob_of_text(com_allocator(self), text.data, text.length, code_page, converted);
    bytes_free(&text);
    return status;
}

static HRESULT STDCALL convert_to_utf8(void *self, IDxcBlob *blob, IDxcBlob **text)
{
    return convert(self, blob, DXC_CP_UTF8, text);
}

static HRESULT STDCALL convert_to_wide(void *self, IDxcBlob *blob, IDxcBlob **text)
{
    return convert(self, blob, DXC_CP_WIDE, text);
}

static HRESULT STDCALL build_arguments(void *self, const wchar_t *name, const wchar_t *entry_point,
                                       const wchar_t *profile, const wchar_t **words, uint32_t count,
                                       const DxcDefine *defines, uint32_t define_count, IDxcCompilerArgs **arguments)
{
    DxcCommandParts parts = {name, entry_point, profile, words, count, defines, define_count};
    return dxc_build_arguments(com_allocator(self), &parts, arguments);
}

/* These three read DXIL. */
static HRESULT STDCALL get_container_part(void *self, const DxcBuffer *shader, uint32_t part, void **bytes,
                                          uint32_t *size)
{
    (void)self, (void)shader, (void)part;
    com_clear(bytes);
    if (size)
        *size = 0;
    return E_NOTIMPL;
}

static HRESULT STDCALL make_reflection(void *self, const DxcBuffer *shader, const GUID *id, void **reflection)
{
    (void)self, (void)shader, (void)id;
    com_clear(reflection);
    return E_NOTIMPL;
}

static HRESULT STDCALL get_database_contents(void *self, IDxcBlob *database, IDxcBlob **hash, IDxcBlob **container)
{
    (void)self, (void)database;
    com_clear(hash);
    com_clear(container);
    return E_NOTIMPL;
}

/* An object's allocator is fixed when DxcCreateInstance2 makes it. */
static HRESULT STDCALL set_allocator(void *self, IMalloc *allocator)
{
    (void)self, (void)allocator;
    return E_NOTIMPL;
}

static const IDxcUtilsMethods utils_methods = {
    .unknown = UNKNOWN_METHODS,
    .CreateBlobFromBlob = take_part,
    .CreateBlobFromPinned = pin_bytes,
    .MoveToBlob = adopt_bytes,
    .CreateBlob = copy_bytes,
    .LoadFile = load_file,
    .CreateReadOnlyStreamFromBlob = make_stream,
    .CreateDefaultIncludeHandler = make_handler,
    .GetBlobAsUtf8 = convert_to_utf8,
    .GetBlobAsWide = convert_to_wide,
    .GetDxilContainerPart = get_container_part,
    .CreateReflection = make_reflection,
    .BuildArguments = build_arguments,
    .GetPDBContents = get_database_contents,
};

static const IDxcLibraryMethods library_methods = {
    .unknown = UNKNOWN_METHODS,
    .SetMalloc = set_allocator,
    .CreateBlobFromBlob = take_part,
    .CreateBlobFromFile = load_file,
    .CreateBlobWithEncodingFromPinned = pin_bytes,
    .CreateBlobWithEncodingOnHeapCopy = copy_bytes,
    .CreateBlobWithEncodingOnMalloc = adopt_bytes,
    .CreateIncludeHandler = make_handler,
    .CreateStreamFromBlobReadOnly = make_stream,
    .GetBlobAsUtf8 = convert_to_utf8,
    .GetBlobAsWide = convert_to_wide,
};

void *dxc_utils_new(IMalloc *allocator)
{
    static const ComClass class_ = {{{&utils_methods, {&IID_IDxcUtils}}, {&library_methods, {&IID_IDxcLibrary}}}};
    return com_new(&class_, allocator, sizeof(ComObject));
}
