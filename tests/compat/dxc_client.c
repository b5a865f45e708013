/* Loads libdxcompiler as an engine does, and compiles a file through it: dxc_client LIBRARY FILE [ARGUMENT]...
   It prints each include and the errors on standard error, and writes the module to standard output. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

#include "driver/compat/dxc/interface.h"

/* The library exports no identifiers, so a client has its own. */
#define GUID_OF(name, ...) const GUID name = GUID_VALUE(__VA_ARGS__);
#include "driver/compat/dxc/guids.def"

typedef HRESULT STDCALL CreateInstance(const GUID *class_id, const GUID *id, void **instance);

/* Wraps the default handler to see the dependencies. It lives on the stack, so it counts no references. */
typedef struct IncludeRecorder {
    IDxcIncludeHandler face;
    IDxcIncludeHandler *files;
} IncludeRecorder;

static HRESULT STDCALL load_source(void *self, const wchar_t *path, IDxcBlob **source)
{
    IDxcIncludeHandler *files = ((IncludeRecorder *)self)->files;
    HRESULT status = files->methods->LoadSource(files, path, source);
    if (!FAILED(status))
        fprintf(stderr, "include %ls\n", path);
    return status;
}

static void check(HRESULT status)
{
    if (FAILED(status))
        abort();
}

static int report(IDxcResult *result)
{
    IDxcBlob *errors, *object;
    HRESULT status;
    check(result->methods->GetStatus(result, &status));
    check(result->methods->GetOutput(result, DXC_OUT_ERRORS, &IID_IDxcBlobUtf8, (void **)&errors, NULL));
    check(result->methods->GetOutput(result, DXC_OUT_OBJECT, &IID_IDxcBlob, (void **)&object, NULL));
    com_release(result);
    fputs(errors->methods->GetStringPointer(errors), stderr);
    fwrite(object->methods->GetBufferPointer(object), 1, object->methods->GetBufferSize(object), stdout);
    com_release(errors);
    com_release(object);
    return FAILED(status);
}

int main(int count, char **words)
{
    void *library = count > 2 ? dlopen(words[1], RTLD_NOW) : NULL;
    union {
        void *symbol;
        CreateInstance *call;
    } create = {library ? dlsym(library, "DxcCreateInstance") : NULL};
    if (!create.symbol)
        return 2;
    IDxcUtils *utils;
    IDxcCompiler3 *compiler;
    IDxcCompilerArgs *list;
    check(create.call(&CLSID_DxcUtils, &IID_IDxcUtils, (void **)&utils));
    check(create.call(&CLSID_DxcCompiler, &IID_IDxcCompiler3, (void **)&compiler));
    check(create.call(&CLSID_DxcCompilerArgs, &IID_IDxcCompilerArgs, (void **)&list));
    check(list->methods->AddArgumentsUTF8(list, (const char **)words + 2, (uint32_t)count - 2));
    const wchar_t **arguments = list->methods->GetArguments(list);

    static const IDxcIncludeHandlerMethods methods = {.LoadSource = load_source};
    IncludeRecorder recorder = {{&methods}};
    IDxcBlob *file;
    IDxcResult *result;
    check(utils->methods->CreateDefaultIncludeHandler(utils, &recorder.files));
    check(utils->methods->LoadFile(utils, arguments[0], NULL, &file));
    DxcBuffer source = {file->methods->GetBufferPointer(file), file->methods->GetBufferSize(file), DXC_CP_ACP};
    check(compiler->methods->Compile(compiler, &source, arguments, list->methods->GetCount(list), &recorder.face,
                                     &IID_IDxcResult, (void **)&result));
    void *used[] = {file, recorder.files, list, compiler, utils};
    for (size_t i = 0; i < COUNT_OF(used); i++)
        com_release(used[i]);
    return report(result);
}
