/* IDxcResult: a status, and blobs by kind. */
#include <string.h>

#include "driver/compat/dxc/classes.h"

typedef struct ResultOutput {
    DXC_OUT_KIND kind;
    IDxcBlob *blob;
    IDxcBlob *name; /* may be NULL */
} ResultOutput;

typedef struct OperationResult {
    ComObject object;
    HRESULT status;
    uint32_t count;
    ResultOutput outputs[3];
} OperationResult;

static const ResultOutput *find_output(void *self, DXC_OUT_KIND kind)
{
    const OperationResult *result = com_object(self);
    for (uint32_t i = 0; i < result->count; i++)
        if (result->outputs[i].kind == kind)
            return &result->outputs[i];
    return NULL;
}

static HRESULT STDCALL get_status(void *self, HRESULT *status)
{
    const OperationResult *result = com_object(self);
    if (!status)
        return E_POINTER;
    *status = result->status;
    return S_OK;
}

static BOOL STDCALL has_output(void *self, DXC_OUT_KIND kind)
{
    return find_output(self, kind) != NULL;
}

static HRESULT STDCALL get_output(void *self, DXC_OUT_KIND kind, const GUID *id, void **blob, IDxcBlob **name)
{
    com_clear(name);
    if (!com_clear(blob))
        return E_POINTER;
    const ResultOutput *output = find_output(self, kind);
    HRESULT status = output ? com_query(output->blob, id, blob) : E_INVALIDARG;
    if (!FAILED(status) && name) {
        *name = output->name;
        com_retain(*name);
    }
    return status;
}

static uint32_t THISCALL get_output_count(void *self)
{
    const OperationResult *result = com_object(self);
    return result->count;
}

static DXC_OUT_KIND THISCALL get_kind(void *self, uint32_t index)
{
    const OperationResult *result = com_object(self);
    return index < result->count ? result->outputs[index].kind : DXC_OUT_NONE;
}

static DXC_OUT_KIND THISCALL get_primary_kind(void *self)
{
    return get_kind(self, 0);
}

static HRESULT STDCALL get_primary(void *self, IDxcBlob **blob)
{
    return get_output(self, get_primary_kind(self), &IID_IDxcBlob, (void **)blob, NULL);
}

static HRESULT STDCALL get_errors(void *self, IDxcBlob **blob)
{
    return get_output(self, DXC_OUT_ERRORS, &IID_IDxcBlobEncoding, (void **)blob, NULL);
}

static void finish_result(ComObject *object)
{
    OperationResult *result = (OperationResult *)object;
    for (uint32_t i = 0; i < result->count; i++) {
        com_release(result->outputs[i].blob);
        com_release(result->outputs[i].name);
    }
}

IDxcResult *dxc_result_new(IMalloc *allocator)
{
    static const IDxcResultMethods methods = {
        UNKNOWN_METHODS, get_status,       get_primary, get_errors,       has_output,
        get_output,      get_output_count, get_kind,    get_primary_kind,
    };
    static const ComClass class_ = {{{&methods, {&IID_IDxcResult, &IID_IDxcOperationResult}}}, finish_result};
    return com_new(&class_, allocator, sizeof(OperationResult));
}

void dxc_result_set_status(IDxcResult *result, HRESULT status)
{
    ((OperationResult *)com_object(result))->status = status;
}

HRESULT dxc_result_add(IDxcResult *result, DXC_OUT_KIND kind, IDxcBlob *blob, const char *name)
{
    OperationResult *object = com_object(result);
    assert(object->count < COUNT_OF(object->outputs));
    if (!blob)
        return E_OUTOFMEMORY;
    ResultOutput *output = &object->outputs[object->count++];
    *output = (ResultOutput){kind, blob};
    return name ? blob_of_text(com_allocator(result), name, strlen(name), DXC_CP_WIDE, &output->name) : S_OK;
}
