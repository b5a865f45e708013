/* IDxcCompilerArgs: a growing list of wide strings. A call that fails adds nothing. */
#include <string.h>
#include <wchar.h>

#include "driver/compat/dxc/classes.h"

typedef struct ArgumentList {
    ComObject object;
    wchar_t **words;
    uint32_t count;
    uint32_t capacity;
} ArgumentList;

static bool make_room(ArgumentList *list)
{
    if (list->count < list->capacity)
        return true;
    uint32_t capacity = MAX(2 * list->capacity, 16);
    wchar_t **words = com_allocate(list->object.allocator, capacity * sizeof *words);
    if (!words)
        return false;
    for (uint32_t i = 0; i < list->count; i++)
        words[i] = list->words[i];
    com_free(list->object.allocator, (void *)list->words);
    list->words = words;
    list->capacity = capacity;
    return true;
}

/* Adds `start`, or if there is a value, `start=value`. */
static HRESULT add_word(ArgumentList *list, const wchar_t *start, const wchar_t *value)
{
    if (!start)
        return E_INVALIDARG;
    size_t length = wcslen(start), rest = value ? 1 + wcslen(value) : 0;
    wchar_t *word = make_room(list) ? com_allocate(list->object.allocator, (length + rest + 1) * sizeof *word) : NULL;
    if (!word)
        return E_OUTOFMEMORY;
    wmemcpy(word, start, length + 1);
    if (value) {
        word[length] = L'=';
        wmemcpy(word + length + 1, value, rest);
    }
    list->words[list->count++] = word;
    return S_OK;
}

static HRESULT add_flag(ArgumentList *list, const wchar_t *flag, const wchar_t *name, const wchar_t *value)
{
    HRESULT status = add_word(list, flag, NULL);
    return FAILED(status) ? status : add_word(list, name, value);
}

static HRESULT add_utf8_word(ArgumentList *list, const char *word)
{
    IDxcBlob *wide = NULL;
    HRESULT status = word ? blob_of_text(list->object.allocator, word, strlen(word), DXC_CP_WIDE, &wide) : E_INVALIDARG;
    if (wide)
        status = add_word(list, wide->methods->GetStringPointer(wide), NULL);
    com_release(wide);
    return status;
}

static void shorten(ArgumentList *list, uint32_t count)
{
    while (list->count > count)
        com_free(list->object.allocator, list->words[--list->count]);
}

static HRESULT undo_on_failure(ArgumentList *list, uint32_t earlier_count, HRESULT status)
{
    if (FAILED(status))
        shorten(list, earlier_count);
    return status;
}

static HRESULT STDCALL add_words(void *self, const wchar_t **words, uint32_t count)
{
    ArgumentList *list = com_object(self);
    uint32_t earlier_count = list->count;
    HRESULT status = count && !words ? E_INVALIDARG : S_OK;
    for (uint32_t i = 0; i < count && !FAILED(status); i++)
        status = add_word(list, words[i], NULL);
    return undo_on_failure(list, earlier_count, status);
}

static HRESULT STDCALL add_utf8_words(void *self, const char **words, uint32_t count)
{
    ArgumentList *list = com_object(self);
    uint32_t earlier_count = list->count;
    HRESULT status = count && !words ? E_INVALIDARG : S_OK;
    for (uint32_t i = 0; i < count && !FAILED(status); i++)
        status = add_utf8_word(list, words[i]);
    return undo_on_failure(list, earlier_count, status);
}

static HRESULT STDCALL add_defines(void *self, const DxcDefine *defines, uint32_t count)
{
    ArgumentList *list = com_object(self);
    uint32_t earlier_count = list->count;
    HRESULT status = count && !defines ? E_INVALIDARG : S_OK;
    for (uint32_t i = 0; i < count && !FAILED(status); i++)
        status = add_flag(list, L"-D", defines[i].name, defines[i].value);
    return undo_on_failure(list, earlier_count, status);
}

static const wchar_t **STDCALL get_words(void *self)
{
    const ArgumentList *list = com_object(self);
    return (const wchar_t **)list->words;
}

static uint32_t STDCALL get_count(void *self)
{
    const ArgumentList *list = com_object(self);
    return list->count;
}

static void finish_list(ComObject *object)
{
    ArgumentList *list = (ArgumentList *)object;
    shorten(list, 0);
    com_free(object->allocator, (void *)list->words);
}

void *dxc_arguments_new(IMalloc *allocator)
{
    static const IDxcCompilerArgsMethods methods = {UNKNOWN_METHODS, get_words,      get_count,
                                                    add_words,       add_utf8_words, add_defines};
    static const ComClass class_ = {{{&methods, {&IID_IDxcCompilerArgs}}}, finish_list};
    return com_new(&class_, allocator, sizeof(ArgumentList));
}

static HRESULT add_parts(ArgumentList *list, const DxcCommandParts *parts)
{
    HRESULT status = S_OK;
    if (parts->name && *parts->name)
        status = add_word(list, parts->name, NULL);
    if (!FAILED(status) && parts->entry_point && *parts->entry_point)
        status = add_flag(list, L"-E", parts->entry_point, NULL);
    if (!FAILED(status) && parts->profile && *parts->profile)
        status = add_flag(list, L"-T", parts->profile, NULL);
    if (!FAILED(status))
        status = add_words(list, parts->words, parts->count);
    return FAILED(status) ? status : add_defines(list, parts->defines, parts->define_count);
}

HRESULT dxc_build_arguments(IMalloc *allocator, const DxcCommandParts *parts, IDxcCompilerArgs **arguments)
{
    if (!com_clear(arguments))
        return E_POINTER;
    ArgumentList *list = dxc_arguments_new(allocator);
    HRESULT status = list ? add_parts(list, parts) : E_OUTOFMEMORY;
    if (FAILED(status))
        com_release(list);
    else
        *arguments = (IDxcCompilerArgs *)list;
    return status;
}
