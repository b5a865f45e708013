/* IStream, read-only, over a blob. */
#include <string.h>

#include "driver/compat/dxc/blob.h"

typedef struct BlobStream {
    ComObject object;
    IDxcBlob *blob;
    DxcBuffer contents;
    size_t position;
} BlobStream;

/* Moves past up to `*size` bytes, and gives where they start and how many there are. */
static const char *take(BlobStream *stream, uint64_t *size)
{
    const char *start = stream->contents.size ? (const char *)stream->contents.bytes + stream->position : "";
    *size = MIN(*size, stream->contents.size - stream->position);
    stream->position += (size_t)*size;
    return start;
}

static HRESULT STDCALL read_bytes(void *self, void *bytes, ULONG size, ULONG *read)
{
    if (!bytes)
        return E_POINTER;
    uint64_t count = size;
    const char *start = take(com_object(self), &count);
    memcpy(bytes, start, (size_t)count);
    if (read)
        *read = (ULONG)count;
    return count == size ? S_OK : S_FALSE;
}

static HRESULT STDCALL copy_to(void *self, IStream *target, uint64_t size, uint64_t *read, uint64_t *written)
{
    if (!target)
        return E_POINTER;
    const char *start = take(com_object(self), &size);
    ULONG count = 0;
    HRESULT status = target->methods->Write(target, start, (ULONG)size, &count);
    if (read)
        *read = size;
    if (written)
        *written = count;
    return status;
}

static HRESULT STDCALL seek(void *self, int64_t distance, uint32_t origin, uint64_t *position)
{
    BlobStream *stream = com_object(self);
    const uint64_t origins[] = {0, stream->position, stream->contents.size};
    if (origin >= COUNT_OF(origins))
        return E_INVALIDARG;
    uint64_t target = origins[origin] + (uint64_t)distance; /* one before the start wraps round past the end */
    if (target > stream->contents.size)
        return E_INVALIDARG;
    stream->position = (size_t)target;
    if (position)
        *position = target;
    return S_OK;
}

static HRESULT STDCALL get_status(void *self, StreamStatus *status, uint32_t flags)
{
    enum { STGTY_STREAM = 2 };
    (void)flags;
    const BlobStream *stream = com_object(self);
    if (!status)
        return E_POINTER;
    *status = (StreamStatus){.type = STGTY_STREAM, .size = stream->contents.size};
    return S_OK;
}

static HRESULT STDCALL clone_stream(void *self, IStream **clone)
{
    const BlobStream *stream = com_object(self);
    if (!com_clear(clone))
        return E_POINTER;
    BlobStream *copy = (BlobStream *)stream_new(com_allocator(self), stream->blob);
    if (copy)
        copy->position = stream->position;
    return com_hand_over(copy, &IID_IStream, clone);
}

static HRESULT STDCALL refuse_write(void *self, const void *bytes, ULONG size, ULONG *written)
{
    (void)self, (void)bytes, (void)size;
    if (written)
        *written = 0;
    return E_ACCESSDENIED;
}

static HRESULT STDCALL refuse_resize(void *self, uint64_t size)
{
    (void)self, (void)size;
    return E_ACCESSDENIED;
}

static HRESULT STDCALL refuse_lock(void *self, uint64_t offset, uint64_t size, uint32_t kind)
{
    (void)self, (void)offset, (void)size, (void)kind;
    return E_NOTIMPL;
}

/* There are never any changes to commit or to revert. */
static HRESULT STDCALL commit(void *self, uint32_t flags)
{
    (void)self, (void)flags;
    return S_OK;
}

static HRESULT STDCALL revert(void *self)
{
    (void)self;
    return S_OK;
}

static void finish_stream(ComObject *object)
{
    com_release(((BlobStream *)object)->blob);
}

IStream *stream_new(IMalloc *allocator, IDxcBlob *blob)
{
    static const IStreamMethods methods = {
        UNKNOWN_METHODS, read_bytes, refuse_write, seek,        refuse_resize, copy_to,
        commit,          revert,     refuse_lock,  refuse_lock, get_status,    clone_stream,
    };
    static const ComClass class_ = {{{&methods, {&IID_IStream, &IID_ISequentialStream}}}, finish_stream};
    BlobStream *stream = com_new(&class_, allocator, sizeof *stream);
    if (stream) {
        stream->blob = blob;
        stream->contents = blob_contents(blob);
        com_retain(blob);
    }
    return (IStream *)stream;
}
