/* libdxcompiler: its objects, its encodings, and its errors. */
#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "driver/compat/dxc/interface.h"
#include "tests/unit/memory.h"

#define CALL(object, method, ...) ((object)->methods->method((object), __VA_ARGS__))
#define GET(object, method) ((object)->methods->method(object))
#define WIDE_WORDS(...) (const wchar_t *[]){__VA_ARGS__}, sizeof((const wchar_t *[]){__VA_ARGS__}) / sizeof(wchar_t *)
#define PIXEL L"-spirv", L"-T", L"ps_6_0"

static const char plain[] = "float4 main() : SV_Target { return 1; }\n";
static const char including[] = "#include \"gain.h\"\nint main() : SV_Target { return GAIN * SCALE; }\n";

static void *create(const GUID *class_id, const GUID *id)
{
    void *instance;
    cr_assert_eq(DxcCreateInstance(class_id, id, &instance), S_OK);
    return instance;
}

static DxcBuffer text_of(const char *text)
{
    return (DxcBuffer){text, strlen(text), DXC_CP_UTF8};
}

/* Has one file, under `path`. It answers any other path with `failure`, and no blob. */
typedef struct OneFile {
    IDxcIncludeHandler face;
    const wchar_t *path;
    DxcBuffer contents;
    HRESULT failure;
} OneFile;

static HRESULT STDCALL load_source(void *self, const wchar_t *path, IDxcBlob **source)
{
    const OneFile *file = self;
    if (wcscmp(path, file->path) != 0)
        return file->failure;
    IDxcUtils *utils;
    HRESULT status = DxcCreateInstance(&CLSID_DxcUtils, &IID_IDxcUtils, (void **)&utils);
    if (utils)
        status = CALL(utils, CreateBlob, file->contents.bytes, (uint32_t)file->contents.size, file->contents.code_page,
                      source);
    com_release(utils);
    return status;
}

static const IDxcIncludeHandlerMethods handler_methods = {.LoadSource = load_source};

static IDxcResult *compile(DxcBuffer source, OneFile *file, const wchar_t **words, uint32_t count)
{
    IDxcCompiler3 *compiler = create(&CLSID_DxcCompiler, &IID_IDxcCompiler3);
    IDxcResult *result;
    cr_assert_eq(
        CALL(compiler, Compile, &source, words, count, file ? &file->face : NULL, &IID_IDxcResult, (void **)&result),
        S_OK);
    com_release(compiler);
    return result;
}

/* These two release the result. */
static void expect_text(IDxcResult *result, HRESULT expected, DXC_OUT_KIND kind, const char *words)
{
    HRESULT status;
    IDxcBlob *text;
    cr_assert_eq(CALL(result, GetStatus, &status), S_OK);
    cr_assert_eq(CALL(result, GetOutput, kind, &IID_IDxcBlobUtf8, (void **)&text, NULL), S_OK);
    com_release(result);
    const char *string = GET(text, GetStringPointer);
    cr_assert(strstr(string, words), "%s", string);
    cr_assert_eq(GET(text, GetStringLength), strlen(string));
    cr_assert_eq(status, expected, "%s", string);
    com_release(text);
}

static void expect_constant(IDxcResult *result, uint32_t constant)
{
    IDxcBlob *object, *errors;
    cr_assert_eq(CALL(result, GetErrorBuffer, &errors), S_OK);
    cr_assert_eq(GET(errors, GetBufferSize), 0, "%s", (char *)GET(errors, GetBufferPointer));
    cr_assert_eq(CALL(result, GetResult, &object), S_OK);
    const uint32_t *words = GET(object, GetBufferPointer), *end = words + GET(object, GetBufferSize) / 4;
    while (words < end && *words != constant)
        words++;
    cr_assert(words < end);
    com_release(errors);
    com_release(object);
    com_release(result);
}

static void use_outputs(void)
{
    IDxcResult *result = compile(text_of(plain), NULL, WIDE_WORDS(PIXEL, L"-Fo", L"\u00e9.spv", L"-Fc", L"a.txt"));
    IDxcBlob *blob, *name;
    cr_assert(GET(result, PrimaryOutput) == DXC_OUT_OBJECT && GET(result, GetNumOutputs) == 3);
    cr_assert(CALL(result, HasOutput, DXC_OUT_ERRORS) && !CALL(result, HasOutput, DXC_OUT_HLSL));
    cr_assert_eq(CALL(result, GetOutputByIndex, 3), DXC_OUT_NONE);
    cr_assert_eq(CALL(result, GetOutput, DXC_OUT_TEXT, &IID_IDxcBlob, (void **)&blob, &name), E_INVALIDARG);
    cr_assert_eq(CALL(result, GetOutput, DXC_OUT_OBJECT, &IID_IDxcBlobUtf8, (void **)&blob, NULL), E_NOINTERFACE);
    cr_assert_eq(CALL(result, GetOutput, DXC_OUT_OBJECT, &IID_IDxcBlob, (void **)&blob, &name), S_OK);
    cr_assert_eq(*(uint32_t *)GET(blob, GetBufferPointer), 0x07230203);
    cr_assert_eq(wcscmp(GET(name, GetStringPointer), L"\u00e9.spv"), 0);
    com_release(blob);
    com_release(name);
    expect_text(result, S_OK, DXC_OUT_DISASSEMBLY, "OpEntryPoint Fragment");

    expect_text(compile(text_of("A\n"), NULL, WIDE_WORDS(L"-DA=12", L"-P")), S_OK, DXC_OUT_HLSL, "12");
    expect_text(compile(text_of(""), NULL, WIDE_WORDS(L"--help")), S_OK, DXC_OUT_TEXT, "-spirv");
    result = compile(text_of("?"), NULL, WIDE_WORDS(PIXEL, L"-encoding", L"wide"));
    cr_assert_eq(CALL(result, GetOutput, DXC_OUT_ERRORS, &IID_IDxcBlobWide, (void **)&blob, NULL), S_OK);
    cr_assert(wcsstr(GET(blob, GetStringPointer), L"hlsl.hlsl:1:1: error"));
    com_release(blob);
    com_release(result);
}

Test(dxc, a_result_has_its_outputs)
{
    run_without_leaks(use_outputs);
}

static void make_mistakes(void)
{
    DxcBuffer source = text_of(plain);
    expect_text(compile(source, NULL, WIDE_WORDS(L"-Tps_6_0")), E_INVALIDARG, DXC_OUT_ERRORS, "only SPIR-V, not DXIL");
    expect_text(compile(source, NULL, WIDE_WORDS(PIXEL, L"-fno-such")), E_INVALIDARG, DXC_OUT_ERRORS, "-fno-such");
    expect_text(compile(source, NULL, WIDE_WORDS(PIXEL, NULL)), E_INVALIDARG, DXC_OUT_ERRORS, "null");
    expect_text(compile(source, NULL, WIDE_WORDS(PIXEL, L"-D\xd800")), E_INVALIDARG, DXC_OUT_ERRORS, "Unicode");
    expect_text(compile((DxcBuffer){"\xff\xfe\x00\xd8x", 5}, NULL, WIDE_WORDS(PIXEL)), E_INVALIDARG, DXC_OUT_ERRORS,
                "encoding");
    expect_text(compile((DxcBuffer){"x", 1, 77777}, NULL, WIDE_WORDS(PIXEL)), E_INVALIDARG, DXC_OUT_ERRORS, "encoding");
    expect_text(compile(text_of("\nstatic int x = y;"), NULL, WIDE_WORDS(PIXEL, L"fx/a.hlsl")), E_FAIL, DXC_OUT_ERRORS,
                "fx/a.hlsl:2:16: error");

    IDxcCompiler3 *compiler = create(&CLSID_DxcCompiler, &IID_IDxcCompiler3);
    void *made = compiler;
    cr_assert_eq(CALL(compiler, Compile, NULL, NULL, 0, NULL, &IID_IDxcResult, &made), E_INVALIDARG);
    cr_assert_null(made);
    cr_assert_eq(CALL(compiler, Compile, &source, NULL, 1, NULL, &IID_IDxcResult, &made), E_INVALIDARG);
    cr_assert_eq(CALL(compiler, Compile, &source, NULL, 0, NULL, &IID_IDxcResult, NULL), E_INVALIDARG);
    cr_assert_eq(CALL(compiler, Compile, &source, NULL, 0, NULL, &IID_IDxcBlob, &made), E_NOINTERFACE);
    cr_assert_eq(CALL(compiler, Disassemble, &source, &IID_IDxcResult, &made), E_NOTIMPL);
    com_release(compiler);
    cr_assert_eq(DxcCreateInstance(&CLSID_DxcValidator, &IID_IUnknown, &made), E_NOTIMPL);
    cr_assert_eq(DxcCreateInstance(&IID_IUnknown, &IID_IUnknown, &made), REGDB_E_CLASSNOTREG);
    cr_assert_eq(DxcCreateInstance(&CLSID_DxcUtils, &IID_IDxcCompiler3, &made), E_NOINTERFACE);
    cr_assert_eq(DxcCreateInstance(&CLSID_DxcUtils, &IID_IDxcUtils, NULL), E_POINTER);
    cr_assert_eq(DxcCreateInstance2(NULL, &CLSID_DxcUtils, &IID_IDxcUtils, &made), E_INVALIDARG);
}

Test(dxc, mistakes_give_the_interfaces_errors)
{
    run_without_leaks(make_mistakes);
}

static void include_files(void)
{
    static const uint16_t marked[] = u"\ufeff#define GAIN 3001 // \u00e9\n";
    static const wchar_t wide[] = L"#define GAIN 3001\n";
    const DxcBuffer encodings[] = {
        {marked, sizeof marked}, {wide, sizeof wide, DXC_CP_WIDE}, {"#define GAIN 3001 // \xe9\n", 23, 1252}};
    OneFile file = {{&handler_methods}, L"./common/gain.h"};
    for (size_t i = 0; i < COUNT_OF(encodings); i++) {
        file.contents = encodings[i];
        file.failure = i ? E_FAIL : S_OK;
        expect_constant(compile(text_of(including), &file, WIDE_WORDS(PIXEL, L"-Icommon", L"-DSCALE=7")), 21007);
    }
    expect_text(compile(text_of(including), &file, WIDE_WORDS(PIXEL)), E_FAIL, DXC_OUT_ERRORS, "gain.h");
    expect_text(compile(text_of(including), NULL, WIDE_WORDS(PIXEL)), E_FAIL, DXC_OUT_ERRORS, "gain.h");
    file.contents = (DxcBuffer){"\x00\xd8", 2, DXC_CP_UTF16};
    expect_text(compile(text_of(including), &file, WIDE_WORDS(PIXEL, L"common/a.hlsl")), E_FAIL, DXC_OUT_ERRORS,
                "not valid in its encoding");
}

Test(dxc, includes_come_from_the_handler_in_any_encoding)
{
    run_without_leaks(include_files);
}

static void use_blobs(void)
{
    IDxcUtils *utils = create(&CLSID_DxcUtils, &IID_IDxcUtils);
    IDxcBlob *whole, *part, *wide, *narrow, *failed;
    cr_assert_eq(CALL(utils, MoveToBlob, memcpy(malloc(6), "(\xc3\xa9\xff)", 6), NULL, 5, DXC_CP_UTF8, &whole), S_OK);
    cr_assert_eq(CALL(utils, GetBlobAsWide, whole, &failed), E_INVALIDARG);
    cr_assert_eq(CALL(utils, CreateBlobFromBlob, whole, UINT32_MAX, 2, &failed), E_INVALIDARG);
    cr_assert_eq(com_query(whole, &IID_IDxcBlobUtf8, &failed), E_NOINTERFACE);
    cr_assert_eq(CALL(utils, CreateBlobFromBlob, whole, 1, 2, &part), S_OK);
    com_release(whole);
    cr_assert_eq(CALL(utils, GetBlobAsWide, part, &wide), S_OK);
    cr_assert(GET(wide, GetStringLength) == 1 && wcscmp(GET(wide, GetStringPointer), L"\u00e9") == 0);
    cr_assert_eq(CALL(utils, GetBlobAsUtf8, wide, &narrow), S_OK);
    cr_assert_str_eq(GET(narrow, GetStringPointer), "\xc3\xa9");
    cr_assert_eq(GET(narrow, GetBufferSize), 3);
    cr_assert_eq(CALL(utils, CreateBlob, NULL, 1, 0, &failed), E_INVALIDARG);
    cr_assert_eq(CALL(utils, CreateBlobFromPinned, "", 1, 0, NULL), E_POINTER);
    cr_assert_eq(CALL(utils, LoadFile, L"no such file", NULL, &failed), E_FILE_NOT_FOUND);
    cr_assert_eq(CALL(utils, LoadFile, L".", NULL, &failed), E_FAIL);
    cr_assert_eq(CALL(utils, CreateReflection, NULL, &IID_IUnknown, (void **)&failed), E_NOTIMPL);
    void *used[] = {part, wide, narrow, utils};
    for (size_t i = 0; i < COUNT_OF(used); i++)
        com_release(used[i]);
}

Test(dxc, blobs_convert_and_keep_their_bytes)
{
    run_without_leaks(use_blobs);
}

static void use_stream(void)
{
    IDxcLibrary *library = create(&CLSID_DxcUtils, &IID_IDxcLibrary);
    IDxcBlob *blob;
    IStream *stream, *clone;
    cr_assert_eq(CALL(library, CreateBlobWithEncodingFromPinned, "abcdef", 6, DXC_CP_ACP, &blob), S_OK);
    cr_assert_eq(CALL(library, CreateStreamFromBlobReadOnly, blob, &stream), S_OK);
    com_release(blob);
    char bytes[8] = "";
    ULONG count;
    StreamStatus status;
    cr_assert(CALL(stream, Stat, &status, 0) == S_OK && status.size == 6);
    cr_assert_eq(CALL(stream, Seek, -1, 0, NULL), E_INVALIDARG);
    cr_assert_eq(CALL(stream, Seek, -2, 2, NULL), S_OK);
    cr_assert_eq(CALL(stream, Clone, &clone), S_OK);
    cr_assert(CALL(clone, Read, bytes, 7, &count) == S_FALSE && count == 2);
    cr_assert_str_eq(bytes, "ef");
    cr_assert_eq(CALL(stream, CopyTo, clone, 1, NULL, NULL), E_ACCESSDENIED);
    com_release(clone);
    com_release(stream);
    com_release(library);
}

Test(dxc, a_stream_reads_a_blob)
{
    run_without_leaks(use_stream);
}

Test(dxc, one_object_has_the_compilers_and_the_version)
{
    IDxcVersionInfo *version = create(&CLSID_DxcCompiler, &IID_IDxcVersionInfo2);
    uint32_t major, minor, count;
    char *hash;
    cr_assert(CALL(version, GetVersion, &major, &minor) == S_OK && major == 1 && minor >= 8);
    cr_assert(CALL(version, GetCommitInfo, &count, &hash) == S_OK && strncmp(hash, "shc-", 4) == 0);
    free(hash);
    void *older, *first, *second;
    cr_assert_eq(com_query(version, &IID_IDxcCompiler2, &older), S_OK);
    cr_assert(com_query(version, &IID_IUnknown, &first) == S_OK && com_query(older, &IID_IUnknown, &second) == S_OK);
    cr_assert_eq(first, second);
    com_release(first);
    com_release(second);
    com_release(older);
    cr_assert_eq(version->methods->unknown.Release(version), 0);
}

Test(dxc, a_failed_call_adds_no_arguments)
{
    IDxcUtils *utils = create(&CLSID_DxcUtils, &IID_IDxcUtils);
    IDxcCompilerArgs *list;
    const DxcDefine defines[] = {{L"A", L"1"}, {L"B"}, {NULL}};
    cr_assert_eq(CALL(utils, BuildArguments, L"a.hlsl", NULL, L"ps_6_0", WIDE_WORDS(L"-spirv"), defines, 2, &list),
                 S_OK);
    cr_assert_eq(CALL(list, AddDefines, defines, 3), E_INVALIDARG);
    cr_assert_eq(CALL(list, AddArgumentsUTF8, (const char *[]){"-Zi", "\xff"}, 2), E_INVALIDARG);
    const wchar_t *expected[] = {L"a.hlsl", L"-T", L"ps_6_0", L"-spirv", L"-D", L"A=1", L"-D", L"B"};
    cr_assert_eq(GET(list, GetCount), COUNT_OF(expected));
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        cr_assert_eq(wcscmp(GET(list, GetArguments)[i], expected[i]), 0);
    com_release(list);
    com_release(utils);
}

/* An IMalloc over malloc, which counts. */
typedef struct CountingAllocator {
    IMalloc face;
    ULONG references;
    long blocks;
} CountingAllocator;

static ULONG STDCALL retain_allocator(void *self)
{
    return ++((CountingAllocator *)self)->references;
}

static ULONG STDCALL release_allocator(void *self)
{
    return --((CountingAllocator *)self)->references;
}

static void *STDCALL allocate(void *self, size_t size)
{
    void *block = malloc(size);
    ((CountingAllocator *)self)->blocks += block != NULL;
    return block;
}

static void STDCALL deallocate(void *self, void *block)
{
    ((CountingAllocator *)self)->blocks--;
    free(block);
}

/* Through the older interfaces, which go through the newer. */
static bool compile_with_an_allocator(void)
{
    static const IMallocMethods methods = {{NULL, retain_allocator, release_allocator}, allocate, NULL, deallocate};
    CountingAllocator allocator = {{&methods}};
    OneFile file = {{&handler_methods}, L"./gain.h", text_of("#define GAIN 3001\n")};
    IDxcLibrary *library = NULL;
    IDxcCompiler *compiler = NULL;
    IDxcBlob *source = NULL;
    IDxcResult *result = NULL;
    HRESULT status = DxcCreateInstance2(&allocator.face, &CLSID_DxcUtils, &IID_IDxcLibrary, (void **)&library);
    if (library)
        status = CALL(library, CreateBlobWithEncodingOnHeapCopy, including, sizeof including, DXC_CP_UTF8, &source);
    if (source)
        status = DxcCreateInstance2(&allocator.face, &CLSID_DxcCompiler, &IID_IDxcCompiler, (void **)&compiler);
    if (compiler)
        status = CALL(compiler, Compile, source, NULL, L"main", L"ps_6_0", WIDE_WORDS(L"-spirv", L"-Foa.spv"),
                      &(DxcDefine){L"SCALE", L"7"}, 1, &file.face, &result);
    com_release(library);
    com_release(source);
    com_release(compiler);
    cr_assert_eq(status, result ? S_OK : E_OUTOFMEMORY);
    if (result) {
        cr_assert_gt(allocator.blocks, 0);
        expect_constant(result, 21007);
    }
    cr_assert(allocator.blocks == 0 && allocator.references == 0);
    return status == S_OK;
}

Test(dxc, running_out_of_memory_is_reported)
{
    starve(compile_with_an_allocator);
}
