/* What all of shc's COM objects have: a count of references, an allocator, and a face for each table of methods. */
#ifndef SHC_DRIVER_COMPAT_DXC_OBJECT_H
#define SHC_DRIVER_COMPAT_DXC_OBJECT_H

#include <stdatomic.h>

#include "driver/compat/dxc/interface.h"

enum { MOST_FACES = 4, MOST_IDS_OF_A_FACE = 3 };

typedef struct ComObject ComObject;

/* What an interface pointer points at. */
typedef struct ComFace {
    const void *methods;
    ComObject *object;
} ComFace;

typedef struct ComClass {
    /* An interface shares its face with those that it derives from. The first face is the object's IUnknown. */
    struct {
        const void *methods;
        const GUID *ids[MOST_IDS_OF_A_FACE];
    } faces[MOST_FACES];
    void (*finish)(ComObject *object); /* releases what the object holds; may be NULL */
} ComClass;

/* The first member of each object. So a pointer to the object is also one to its first interface. */
struct ComObject {
    ComFace faces[MOST_FACES];
    const ComClass *class_;
    IMalloc *allocator; /* DxcCreateInstance2's, which what the object makes inherits; NULL for malloc */
    atomic_ulong references;
};

/* Zeroed, and with one reference. NULL if memory runs out. */
void *com_new(const ComClass *class_, IMalloc *allocator, size_t size);
/* Gives a new object's interface to the caller, and drops the first reference. A NULL object means E_OUTOFMEMORY. */
HRESULT com_hand_over(void *object, const GUID *id, void *found);
void *com_allocate(IMalloc *allocator, size_t size);
void com_free(IMalloc *allocator, void *block);
bool guid_equal(const GUID *left, const GUID *right);

/* The object that one of its interface pointers belongs to. */
static inline void *com_object(void *self)
{
    return ((ComFace *)self)->object;
}

static inline IMalloc *com_allocator(void *self)
{
    return ((ComFace *)self)->object->allocator;
}

/* Clears an output parameter for an interface pointer, as COM asks even of a call that fails. False if it is NULL. */
bool com_clear(void *output);

HRESULT STDCALL com_query_method(void *self, const GUID *id, void **found);
ULONG STDCALL com_retain_method(void *self);
ULONG STDCALL com_release_method(void *self);
#define UNKNOWN_METHODS                                                                                                \
    {                                                                                                                  \
        com_query_method, com_retain_method, com_release_method                                                        \
    }

#endif
