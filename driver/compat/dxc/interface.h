/* DXC's COM interfaces, as its dxcapi.h and WinAdapter.h publish them, in C. Programs keep using those headers: this
   one only has to agree with them in values and layout.

   An interface pointer points at a pointer to a table of methods, each of which takes the interface pointer first. */
#ifndef SHC_DRIVER_COMPAT_DXC_INTERFACE_H
#define SHC_DRIVER_COMPAT_DXC_INTERFACE_H

#include "driver/compat/layer.h"

#if defined(_WIN32) && defined(__i386__)
#define STDCALL __attribute__((stdcall))
#define THISCALL __attribute__((thiscall))
#else
#define STDCALL
#define THISCALL
#endif

#ifdef _WIN32
typedef int BOOL;
#else
typedef bool BOOL;
#endif
typedef unsigned long ULONG;
typedef int32_t HRESULT;

#define S_OK ((HRESULT)0)
#define S_FALSE ((HRESULT)1)
#define E_NOTIMPL ((HRESULT)0x80004001)
#define E_NOINTERFACE ((HRESULT)0x80004002)
#define E_POINTER ((HRESULT)0x80004003)
#define E_FAIL ((HRESULT)0x80004005)
#define E_FILE_NOT_FOUND ((HRESULT)0x80070002)
#define E_ACCESSDENIED ((HRESULT)0x80070005)
#define E_OUTOFMEMORY ((HRESULT)0x8007000E)
#define E_INVALIDARG ((HRESULT)0x80070057)
#define REGDB_E_CLASSNOTREG ((HRESULT)0x80040154)
#define FAILED(status) ((status) < 0)

typedef struct GUID {
    uint32_t first;
    uint16_t second;
    uint16_t third;
    uint8_t bytes[8];
} GUID;

#define GUID_BYTE(bytes, index) (uint8_t)(UINT64_C(bytes) >> (56 - 8 * (index)))
#define GUID_VALUE(first, second, third, bytes)                                                                        \
    {                                                                                                                  \
        first, second, third,                                                                                          \
        {                                                                                                              \
            GUID_BYTE(bytes, 0), GUID_BYTE(bytes, 1), GUID_BYTE(bytes, 2), GUID_BYTE(bytes, 3), GUID_BYTE(bytes, 4),   \
                GUID_BYTE(bytes, 5), GUID_BYTE(bytes, 6), GUID_BYTE(bytes, 7)                                          \
        }                                                                                                              \
    }

#define GUID_OF(name, ...) extern const GUID name;
#include "driver/compat/dxc/guids.def"
#undef GUID_OF

/* Code pages. With DXC_CP_ACP a byte order mark tells the encoding, and without one the bytes are taken as they are. */
enum {
    DXC_CP_ACP = 0,
    DXC_CP_UTF16 = 1200,
    DXC_CP_UTF32 = 12000,
    DXC_CP_UTF8 = 65001,
    DXC_CP_WIDE = sizeof(wchar_t) == 2 ? DXC_CP_UTF16 : DXC_CP_UTF32,
};

typedef enum DXC_OUT_KIND {
    DXC_OUT_NONE,
    DXC_OUT_OBJECT,
    DXC_OUT_ERRORS,
    DXC_OUT_DISASSEMBLY = 5,
    DXC_OUT_HLSL,
    DXC_OUT_TEXT,
} DXC_OUT_KIND;

typedef struct DxcBuffer {
    const void *bytes;
    size_t size;
    uint32_t code_page;
} DxcBuffer;

typedef struct DxcDefine {
    const wchar_t *name;
    const wchar_t *value; /* may be NULL */
} DxcDefine;

/* IStream's STATSTG. */
typedef struct StreamStatus {
    wchar_t *name;
    uint32_t type;
    uint64_t size;
    uint32_t times[6];
    uint32_t mode;
    uint32_t locks;
    GUID class_id;
    uint32_t state;
    uint32_t reserved;
} StreamStatus;

#define INTERFACE(name)                                                                                                \
    typedef struct name {                                                                                              \
        const struct name##Methods *methods;                                                                           \
    } name

INTERFACE(IUnknown);
INTERFACE(IMalloc);
INTERFACE(IStream);
INTERFACE(IDxcBlob); /* stands for IDxcBlobEncoding, IDxcBlobUtf8 and IDxcBlobWide too */
INTERFACE(IDxcIncludeHandler);
INTERFACE(IDxcCompilerArgs);
INTERFACE(IDxcUtils);
INTERFACE(IDxcLibrary);
INTERFACE(IDxcResult);   /* and IDxcOperationResult */
INTERFACE(IDxcCompiler); /* and IDxcCompiler2 */
INTERFACE(IDxcCompiler3);
INTERFACE(IDxcVersionInfo); /* and IDxcVersionInfo2 */
INTERFACE(IDxcVersionInfo3);
#undef INTERFACE

#define METHOD(Result, name, ...) Result(STDCALL *name)(__VA_ARGS__) /* NOLINT(bugprone-macro-parentheses) */

typedef struct IUnknownMethods {
    METHOD(HRESULT, QueryInterface, void *self, const GUID *id, void **found);
    METHOD(ULONG, AddRef, void *self);
    METHOD(ULONG, Release, void *self);
} IUnknownMethods;

/* It goes on with methods that shc does not call. */
typedef struct IMallocMethods {
    IUnknownMethods unknown;
    METHOD(void *, Alloc, void *self, size_t size);
    METHOD(void *, Realloc, void *self, void *block, size_t size);
    METHOD(void, Free, void *self, void *block);
} IMallocMethods;

typedef struct IStreamMethods {
    IUnknownMethods unknown;
    METHOD(HRESULT, Read, void *self, void *bytes, ULONG size, ULONG *read);
    METHOD(HRESULT, Write, void *self, const void *bytes, ULONG size, ULONG *written);
    METHOD(HRESULT, Seek, void *self, int64_t distance, uint32_t origin, uint64_t *position);
    METHOD(HRESULT, SetSize, void *self, uint64_t size);
    METHOD(HRESULT, CopyTo, void *self, IStream *target, uint64_t size, uint64_t *read, uint64_t *written);
    METHOD(HRESULT, Commit, void *self, uint32_t flags);
    METHOD(HRESULT, Revert, void *self);
    METHOD(HRESULT, LockRegion, void *self, uint64_t offset, uint64_t size, uint32_t kind);
    METHOD(HRESULT, UnlockRegion, void *self, uint64_t offset, uint64_t size, uint32_t kind);
    METHOD(HRESULT, Stat, void *self, StreamStatus *status, uint32_t flags);
    METHOD(HRESULT, Clone, void *self, IStream **clone);
} IStreamMethods;

typedef struct IDxcBlobMethods {
    IUnknownMethods unknown;
    METHOD(void *, GetBufferPointer, void *self);
    METHOD(size_t, GetBufferSize, void *self);
    /* Only in an IDxcBlobEncoding. */
    METHOD(HRESULT, GetEncoding, void *self, BOOL *is_known, uint32_t *code_page);
    /* Only in an IDxcBlobUtf8 or an IDxcBlobWide, whose size counts a terminator and whose length does not. */
    METHOD(void *, GetStringPointer, void *self);
    METHOD(size_t, GetStringLength, void *self);
} IDxcBlobMethods;

typedef struct IDxcIncludeHandlerMethods {
    IUnknownMethods unknown;
    METHOD(HRESULT, LoadSource, void *self, const wchar_t *path, IDxcBlob **source);
} IDxcIncludeHandlerMethods;

typedef struct IDxcCompilerArgsMethods {
    IUnknownMethods unknown;
    METHOD(const wchar_t **, GetArguments, void *self);
    METHOD(uint32_t, GetCount, void *self);
    METHOD(HRESULT, AddArguments, void *self, const wchar_t **words, uint32_t count);
    METHOD(HRESULT, AddArgumentsUTF8, void *self, const char **words, uint32_t count);
    METHOD(HRESULT, AddDefines, void *self, const DxcDefine *defines, uint32_t count);
} IDxcCompilerArgsMethods;

typedef struct IDxcUtilsMethods {
    IUnknownMethods unknown;
    METHOD(HRESULT, CreateBlobFromBlob, void *self, IDxcBlob *whole, uint32_t offset, uint32_t size, IDxcBlob **blob);
    METHOD(HRESULT, CreateBlobFromPinned, void *self, const void *bytes, uint32_t size, uint32_t code_page,
           IDxcBlob **blob);
    METHOD(HRESULT, MoveToBlob, void *self, const void *bytes, IMalloc *owner, uint32_t size, uint32_t code_page,
           IDxcBlob **blob);
    METHOD(HRESULT, CreateBlob, void *self, const void *bytes, uint32_t size, uint32_t code_page, IDxcBlob **blob);
    METHOD(HRESULT, LoadFile, void *self, const wchar_t *path, uint32_t *code_page, IDxcBlob **blob);
    METHOD(HRESULT, CreateReadOnlyStreamFromBlob, void *self, IDxcBlob *blob, IStream **stream);
    METHOD(HRESULT, CreateDefaultIncludeHandler, void *self, IDxcIncludeHandler **handler);
    METHOD(HRESULT, GetBlobAsUtf8, void *self, IDxcBlob *blob, IDxcBlob **text);
    METHOD(HRESULT, GetBlobAsWide, void *self, IDxcBlob *blob, IDxcBlob **text);
    METHOD(HRESULT, GetDxilContainerPart, void *self, const DxcBuffer *shader, uint32_t part, void **bytes,
           uint32_t *size);
    METHOD(HRESULT, CreateReflection, void *self, const DxcBuffer *shader, const GUID *id, void **reflection);
    METHOD(HRESULT, BuildArguments, void *self, const wchar_t *name, const wchar_t *entry_point, const wchar_t *profile,
           const wchar_t **words, uint32_t count, const DxcDefine *defines, uint32_t define_count,
           IDxcCompilerArgs **arguments);
    METHOD(HRESULT, GetPDBContents, void *self, IDxcBlob *database, IDxcBlob **hash, IDxcBlob **container);
} IDxcUtilsMethods;

typedef struct IDxcLibraryMethods {
    IUnknownMethods unknown;
    METHOD(HRESULT, SetMalloc, void *self, IMalloc *allocator);
    METHOD(HRESULT, CreateBlobFromBlob, void *self, IDxcBlob *whole, uint32_t offset, uint32_t size, IDxcBlob **blob);
    METHOD(HRESULT, CreateBlobFromFile, void *self, const wchar_t *path, uint32_t *code_page, IDxcBlob **blob);
    METHOD(HRESULT, CreateBlobWithEncodingFromPinned, void *self, const void *bytes, uint32_t size, uint32_t code_page,
           IDxcBlob **blob);
    METHOD(HRESULT, CreateBlobWithEncodingOnHeapCopy, void *self, const void *bytes, uint32_t size, uint32_t code_page,
           IDxcBlob **blob);
    METHOD(HRESULT, CreateBlobWithEncodingOnMalloc, void *self, const void *bytes, IMalloc *owner, uint32_t size,
           uint32_t code_page, IDxcBlob **blob);
    METHOD(HRESULT, CreateIncludeHandler, void *self, IDxcIncludeHandler **handler);
    METHOD(HRESULT, CreateStreamFromBlobReadOnly, void *self, IDxcBlob *blob, IStream **stream);
    METHOD(HRESULT, GetBlobAsUtf8, void *self, IDxcBlob *blob, IDxcBlob **text);
    METHOD(HRESULT, GetBlobAsWide, void *self, IDxcBlob *blob, IDxcBlob **text);
} IDxcLibraryMethods;

typedef struct IDxcResultMethods {
    IUnknownMethods unknown;
    METHOD(HRESULT, GetStatus, void *self, HRESULT *status);
    METHOD(HRESULT, GetResult, void *self, IDxcBlob **output);
    METHOD(HRESULT, GetErrorBuffer, void *self, IDxcBlob **log);
    /* Not in an IDxcOperationResult. */
    METHOD(BOOL, HasOutput, void *self, DXC_OUT_KIND kind);
    METHOD(HRESULT, GetOutput, void *self, DXC_OUT_KIND kind, const GUID *id, void **output, IDxcBlob **name);
    uint32_t(THISCALL *GetNumOutputs)(void *self);
    DXC_OUT_KIND(THISCALL *GetOutputByIndex)(void *self, uint32_t index);
    DXC_OUT_KIND(THISCALL *PrimaryOutput)(void *self);
} IDxcResultMethods;

typedef struct IDxcCompilerMethods {
    IUnknownMethods unknown;
    METHOD(HRESULT, Compile, void *self, IDxcBlob *source, const wchar_t *name, const wchar_t *entry_point,
           const wchar_t *profile, const wchar_t **words, uint32_t count, const DxcDefine *defines,
           uint32_t define_count, IDxcIncludeHandler *handler, IDxcResult **result);
    METHOD(HRESULT, Preprocess, void *self, IDxcBlob *source, const wchar_t *name, const wchar_t **words,
           uint32_t count, const DxcDefine *defines, uint32_t define_count, IDxcIncludeHandler *handler,
           IDxcResult **result);
    METHOD(HRESULT, Disassemble, void *self, IDxcBlob *program, IDxcBlob **text);
    /* Only in an IDxcCompiler2. */
    METHOD(HRESULT, CompileWithDebug, void *self, IDxcBlob *source, const wchar_t *name, const wchar_t *entry_point,
           const wchar_t *profile, const wchar_t **words, uint32_t count, const DxcDefine *defines,
           uint32_t define_count, IDxcIncludeHandler *handler, IDxcResult **result, wchar_t **debug_name,
           IDxcBlob **debug_blob);
} IDxcCompilerMethods;

typedef struct IDxcCompiler3Methods {
    IUnknownMethods unknown;
    METHOD(HRESULT, Compile, void *self, const DxcBuffer *source, const wchar_t **words, uint32_t count,
           IDxcIncludeHandler *handler, const GUID *id, void **result);
    METHOD(HRESULT, Disassemble, void *self, const DxcBuffer *program, const GUID *id, void **result);
} IDxcCompiler3Methods;

typedef struct IDxcVersionInfoMethods {
    IUnknownMethods unknown;
    METHOD(HRESULT, GetVersion, void *self, uint32_t *major, uint32_t *minor);
    METHOD(HRESULT, GetFlags, void *self, uint32_t *flags);
    /* Only in an IDxcVersionInfo2. */
    METHOD(HRESULT, GetCommitInfo, void *self, uint32_t *count, char **hash);
} IDxcVersionInfoMethods;

typedef struct IDxcVersionInfo3Methods {
    IUnknownMethods unknown;
    METHOD(HRESULT, GetCustomVersionString, void *self, char **version);
} IDxcVersionInfo3Methods;

#undef METHOD

/* IUnknown's methods, on any interface pointer. */
static inline HRESULT com_query(void *self, const GUID *id, void *found)
{
    return (*(const IUnknownMethods **)self)->QueryInterface(self, id, found);
}

/* These two take NULL. */
static inline void com_retain(void *self)
{
    if (self)
        (*(const IUnknownMethods **)self)->AddRef(self);
}

static inline void com_release(void *self)
{
    if (self)
        (*(const IUnknownMethods **)self)->Release(self);
}

EXPORTED HRESULT STDCALL DxcCreateInstance(const GUID *class_id, const GUID *id, void **instance);
EXPORTED HRESULT STDCALL DxcCreateInstance2(IMalloc *allocator, const GUID *class_id, const GUID *id, void **instance);

#endif
