/* The objects of DXC's interface, other than blobs. Each function that makes one gives NULL if memory runs out. */
#ifndef SHC_DRIVER_COMPAT_DXC_CLASSES_H
#define SHC_DRIVER_COMPAT_DXC_CLASSES_H

#include "driver/compat/dxc/blob.h"

/* Those that DxcCreateInstance makes. */
void *dxc_compiler_new(IMalloc *allocator);
void *dxc_utils_new(IMalloc *allocator);
void *dxc_arguments_new(IMalloc *allocator);

/* A command line in the parts that BuildArguments and IDxcCompiler take. The three strings may be NULL. */
typedef struct DxcCommandParts {
    const wchar_t *name;
    const wchar_t *entry_point;
    const wchar_t *profile;
    const wchar_t **words;
    uint32_t count;
    const DxcDefine *defines;
    uint32_t define_count;
} DxcCommandParts;

HRESULT dxc_build_arguments(IMalloc *allocator, const DxcCommandParts *parts, IDxcCompilerArgs **arguments);

/* A result starts with no outputs. */
IDxcResult *dxc_result_new(IMalloc *allocator);
void dxc_result_set_status(IDxcResult *result, HRESULT status);
/* Takes the blob over; NULL means that memory ran out. The first output is the primary one.
   `name`, in UTF-8, may be NULL. */
HRESULT dxc_result_add(IDxcResult *result, DXC_OUT_KIND kind, IDxcBlob *blob, const char *name);

/* One call of IDxcCompiler3::Compile. */
typedef struct DxcRequest {
    IMalloc *allocator;
    shc_session *session; /* may be NULL */
    DxcBuffer source;
    const wchar_t **words;
    uint32_t count;
    IDxcIncludeHandler *handler; /* may be NULL */
} DxcRequest;

/* Fills in the result. What is wrong with the flags or the shader goes into that, and is no failure of the call. */
HRESULT dxc_compile(const DxcRequest *request, IDxcResult *result);

#endif
