#include "driver/compat/dxc/object.h"

#include <stdlib.h>
#include <string.h>

#define GUID_OF(name, ...) const GUID name = GUID_VALUE(__VA_ARGS__);
#include "driver/compat/dxc/guids.def"

bool guid_equal(const GUID *left, const GUID *right)
{
    return left && right && memcmp(left, right, sizeof *left) == 0;
}

void *com_allocate(IMalloc *allocator, size_t size)
{
    return allocator ? allocator->methods->Alloc(allocator, size) : malloc(size);
}

void com_free(IMalloc *allocator, void *block)
{
    if (!allocator)
        free(block);
    else if (block)
        allocator->methods->Free(allocator, block);
}

void *com_new(const ComClass *class_, IMalloc *allocator, size_t size)
{
    assert(size >= sizeof(ComObject));
    ComObject *object = com_allocate(allocator, size);
    if (!object)
        return NULL;
    memset(object, 0, size);
    for (size_t i = 0; i < MOST_FACES; i++)
        object->faces[i] = (ComFace){class_->faces[i].methods, object};
    object->class_ = class_;
    object->allocator = allocator;
    atomic_init(&object->references, 1);
    com_retain(allocator);
    return object;
}

HRESULT com_hand_over(void *object, const GUID *id, void *found)
{
    HRESULT status = object ? com_query(object, id, found) : E_OUTOFMEMORY;
    com_release(object);
    return status;
}

/* The output's own type is some other pointer's, so it is written as bytes. */
static void store_pointer(void *output, void *pointer)
{
    memcpy(output, &pointer, sizeof pointer);
}

bool com_clear(void *output)
{
    if (output)
        store_pointer(output, NULL);
    return output != NULL;
}

static ComFace *face_with_id(ComObject *object, const GUID *id)
{
    for (size_t face = 0; face < MOST_FACES; face++)
        for (size_t i = 0; i < MOST_IDS_OF_A_FACE; i++)
            if (guid_equal(id, object->class_->faces[face].ids[i]))
                return &object->faces[face];
    return guid_equal(id, &IID_IUnknown) ? &object->faces[0] : NULL;
}

HRESULT STDCALL com_query_method(void *self, const GUID *id, void **found)
{
    if (!com_clear(found))
        return E_POINTER;
    ComFace *face = face_with_id(com_object(self), id);
    if (!face)
        return E_NOINTERFACE;
    com_retain_method(face);
    store_pointer(found, face);
    return S_OK;
}

ULONG STDCALL com_retain_method(void *self)
{
    ComObject *object = com_object(self);
    return atomic_fetch_add(&object->references, 1) + 1;
}

ULONG STDCALL com_release_method(void *self)
{
    ComObject *object = com_object(self);
    ULONG left = atomic_fetch_sub(&object->references, 1) - 1;
    if (left)
        return left;
    IMalloc *allocator = object->allocator;
    if (object->class_->finish)
        object->class_->finish(object);
    com_free(allocator, object);
    com_release(allocator);
    return 0;
}
