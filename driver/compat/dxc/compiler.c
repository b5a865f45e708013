/* DxcCreateInstance, and the compiler object: IDxcCompiler3, the older IDxcCompiler and IDxcCompiler2, and its version.
 */
#include <stdio.h>

#include "driver/compat/dxc/classes.h"
#include "driver/compat/dxc/system.h"

typedef struct CompilerObject {
    ComObject object;
    shc_session *session;
} CompilerObject;

static HRESULT STDCALL compile(void *self, const DxcBuffer *source, const wchar_t **words, uint32_t count,
                               IDxcIncludeHandler *handler, const GUID *id, void **found)
{
    if (!com_clear(found) || !source || (!source->bytes && source->size) || (count && !words))
        return E_INVALIDARG;
    const CompilerObject *compiler = com_object(self);
    DxcRequest request = {com_allocator(self), compiler->session, *source, words, count, handler};
    IDxcResult *result = dxc_result_new(request.allocator);
    HRESULT status = result ? dxc_compile(&request, result) : E_OUTOFMEMORY;
    if (!FAILED(status))
        return com_hand_over(result, id, found);
    com_release(result);
    return status;
}

/* `flag`, unless it is NULL, is one more argument. */
static HRESULT compile_parts(void *self, IDxcBlob *source, const DxcCommandParts *parts, const wchar_t *flag,
                             IDxcIncludeHandler *handler, IDxcResult **result)
{
    if (!com_clear(result) || !source)
        return E_INVALIDARG;
    IDxcCompilerArgs *list;
    HRESULT status = dxc_build_arguments(com_allocator(self), parts, &list);
    if (!FAILED(status) && flag)
        status = list->methods->AddArguments(list, &flag, 1);
    DxcBuffer contents = blob_contents(source);
    if (!FAILED(status))
        status = compile(self, &contents, list->methods->GetArguments(list), list->methods->GetCount(list), handler,
                         &IID_IDxcOperationResult, (void **)result);
    com_release(list);
    return status;
}

static HRESULT STDCALL compile_blob(void *self, IDxcBlob *source, const wchar_t *name, const wchar_t *entry_point,
                                    const wchar_t *profile, const wchar_t **words, uint32_t count,
                                    const DxcDefine *defines, uint32_t define_count, IDxcIncludeHandler *handler,
                                    IDxcResult **result)
{
    DxcCommandParts parts = {name, entry_point, profile, words, count, defines, define_count};
    return compile_parts(self, source, &parts, NULL, handler, result);
}

/* SPIR-V's debug information is in the module, so there is no blob of it. */
static HRESULT STDCALL compile_with_debug(void *self, IDxcBlob *source, const wchar_t *name, const wchar_t *entry_point,
                                          const wchar_t *profile, const wchar_t **words, uint32_t count,
                                          const DxcDefine *defines, uint32_t define_count, IDxcIncludeHandler *handler,
                                          IDxcResult **result, wchar_t **debug_name, IDxcBlob **debug_blob)
{
    com_clear((void *)debug_name);
    com_clear(debug_blob);
    return compile_blob(self, source, name, entry_point, profile, words, count, defines, define_count, handler, result);
}

static HRESULT STDCALL preprocess(void *self, IDxcBlob *source, const wchar_t *name, const wchar_t **words,
                                  uint32_t count, const DxcDefine *defines, uint32_t define_count,
                                  IDxcIncludeHandler *handler, IDxcResult **result)
{
    DxcCommandParts parts = {name, NULL, NULL, words, count, defines, define_count};
    return compile_parts(self, source, &parts, L"-P", handler, result);
}

/* These two read DXIL. A module's assembly is the DXC_OUT_DISASSEMBLY of a compile with -Fc. */
static HRESULT STDCALL disassemble(void *self, const DxcBuffer *program, const GUID *id, void **result)
{
    (void)self, (void)program, (void)id;
    com_clear(result);
    return E_NOTIMPL;
}

static HRESULT STDCALL disassemble_blob(void *self, IDxcBlob *program, IDxcBlob **text)
{
    (void)self, (void)program;
    com_clear(text);
    return E_NOTIMPL;
}

/* That of the DXC whose language shc follows. */
static HRESULT STDCALL get_version(void *self, uint32_t *major, uint32_t *minor)
{
    (void)self;
    if (!major || !minor)
        return E_INVALIDARG;
    *major = 1;
    *minor = 9;
    return S_OK;
}

static HRESULT STDCALL get_flags(void *self, uint32_t *flags)
{
    (void)self;
    if (!flags)
        return E_INVALIDARG;
    *flags = 0;
    return S_OK;
}

static HRESULT STDCALL get_version_string(void *self, char **version)
{
    enum { ROOM = 64 };
    (void)self;
    if (!version)
        return E_INVALIDARG;
    *version = task_allocate(ROOM);
    if (!*version)
        return E_OUTOFMEMORY;
    snprintf(*version, ROOM, "shc-%s", shc_version());
    return S_OK;
}

/* Engines key their shader caches on this, so it must differ from every DXC's. */
static HRESULT STDCALL get_commit(void *self, uint32_t *count, char **hash)
{
    if (!count)
        return E_INVALIDARG;
    *count = 0;
    return get_version_string(self, hash);
}

static void finish_compiler(ComObject *object)
{
    shc_session_free(((CompilerObject *)object)->session);
}

void *dxc_compiler_new(IMalloc *allocator)
{
    static const IDxcCompiler3Methods current = {UNKNOWN_METHODS, compile, disassemble};
    static const IDxcCompilerMethods older = {UNKNOWN_METHODS, compile_blob, preprocess, disassemble_blob,
                                              compile_with_debug};
    static const IDxcVersionInfoMethods version = {UNKNOWN_METHODS, get_version, get_flags, get_commit};
    static const IDxcVersionInfo3Methods version_string = {UNKNOWN_METHODS, get_version_string};
    static const ComClass class_ = {{
                                        {&current, {&IID_IDxcCompiler3}},
                                        {&older, {&IID_IDxcCompiler, &IID_IDxcCompiler2}},
                                        {&version, {&IID_IDxcVersionInfo, &IID_IDxcVersionInfo2}},
                                        {&version_string, {&IID_IDxcVersionInfo3}},
                                    },
                                    finish_compiler};
    CompilerObject *compiler = com_new(&class_, allocator, sizeof *compiler);
    if (compiler)
        compiler->session = shc_session_new(COMPILER_SESSION_BYTES); /* compiles work without one too */
    return compiler;
}

static HRESULT create_instance(IMalloc *allocator, const GUID *class_id, const GUID *id, void **instance)
{
    static const struct {
        const GUID *id;
        void *(*make)(IMalloc *allocator); /* NULL for a class that works only on DXIL */
    } classes[] = {
        {&CLSID_DxcCompiler, dxc_compiler_new},
        {&CLSID_DxcUtils, dxc_utils_new},
        {&CLSID_DxcCompilerArgs, dxc_arguments_new},
        {&CLSID_DxcLinker},
        {&CLSID_DxcDiaDataSource},
        {&CLSID_DxcValidator},
        {&CLSID_DxcAssembler},
        {&CLSID_DxcContainerReflection},
        {&CLSID_DxcOptimizer},
        {&CLSID_DxcContainerBuilder},
        {&CLSID_DxcPdbUtils},
    };
    for (size_t i = 0; i < COUNT_OF(classes); i++)
        if (guid_equal(class_id, classes[i].id))
            return classes[i].make ? com_hand_over(classes[i].make(allocator), id, instance) : E_NOTIMPL;
    return REGDB_E_CLASSNOTREG;
}

HRESULT STDCALL DxcCreateInstance(const GUID *class_id, const GUID *id, void **instance)
{
    return com_clear(instance) ? create_instance(NULL, class_id, id, instance) : E_POINTER;
}

HRESULT STDCALL DxcCreateInstance2(IMalloc *allocator, const GUID *class_id, const GUID *id, void **instance)
{
    if (!com_clear(instance))
        return E_POINTER;
    return allocator ? create_instance(allocator, class_id, id, instance) : E_INVALIDARG;
}
