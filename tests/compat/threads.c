/* Threads that share what the original libraries let them share: shaderc's compiler and options, and DXC's compiler,
   include handler and blobs. glslang's objects belong to one thread each. All must get the same words each time. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "driver/compat/dxc/interface.h"
#include "driver/compat/glslang/interface.h"
#include "driver/compat/shaderc/interface.h"

enum { THREADS = 6, ROUNDS = 30 };

static const char glsl[] =
    "#version 450\n#extension GL_GOOGLE_include_directive : enable\n#ifdef INCLUDES\n"
    "#include \"shared.h\"\n#endif\nlayout(location = 0) out vec4 color;\nvoid main() { color = vec4(1); }\n";
static const char hlsl[] = "#include \"shared.h\"\nfloat4 main(float2 uv : UV) : SV_Target { return twice(uv.x); }\n";
static const char header[] = "float twice(float x) { return 2 * x; }\n";

typedef struct Shared {
    IDxcIncludeHandler handler; /* first, since its method finds the rest from it */
    IDxcBlob *header;
    IDxcCompiler3 *dxc;
    shaderc_compiler_t shaderc;
    shaderc_compile_options_t options;
    uint32_t expected;
} Shared;

/* 0 for no module. */
static uint32_t hash_of(const void *bytes, size_t size)
{
    uint32_t hash = 0;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * 16777619U;
    return hash;
}

static shaderc_include_result *resolve(void *user, const char *name, int type, const char *includer, size_t depth)
{
    static shaderc_include_result result = {"shared.h", 8, header, sizeof header - 1};
    (void)user, (void)name, (void)type, (void)includer, (void)depth;
    return &result;
}

static HRESULT STDCALL load_source(void *self, const wchar_t *path, IDxcBlob **source)
{
    (void)path;
    *source = ((Shared *)self)->header;
    com_retain(*source);
    return S_OK;
}

static uint32_t through_shaderc(Shared *shared)
{
    shaderc_compilation_result_t result = shaderc_compile_into_spv(
        shared->shaderc, glsl, strlen(glsl), shaderc_fragment_shader, "a.frag", "main", shared->options);
    uint32_t hash = hash_of(shaderc_result_get_bytes(result), shaderc_result_get_length(result));
    shaderc_result_release(result);
    return hash;
}

static uint32_t through_glslang(void)
{
    glslang_input_t input = {GLSLANG_SOURCE_GLSL, GLSLANG_STAGE_FRAGMENT, GLSLANG_CLIENT_VULKAN, .code = glsl};
    glslang_shader_t *shader = glslang_shader_create(&input);
    glslang_program_t *program = glslang_program_create();
    glslang_shader_parse(shader, &input);
    glslang_program_add_shader(program, shader);
    glslang_program_link(program, 0);
    glslang_program_SPIRV_generate(program, input.stage);
    uint32_t hash = hash_of(glslang_program_SPIRV_get_ptr(program), 4 * glslang_program_SPIRV_get_size(program));
    glslang_program_delete(program);
    glslang_shader_delete(shader);
    return hash;
}

static uint32_t through_dxc(Shared *shared)
{
    const wchar_t *words[] = {L"-spirv", L"-Tps_6_0"};
    IDxcResult *result;
    IDxcBlob *object;
    com_retain(shared->dxc);
    HRESULT status = shared->dxc->methods->Compile(shared->dxc, &(DxcBuffer){hlsl, sizeof hlsl}, words, 2,
                                                   &shared->handler, &IID_IDxcResult, (void **)&result);
    com_release(shared->dxc);
    if (FAILED(status) || FAILED(result->methods->GetResult(result, &object)))
        return 0;
    uint32_t hash = hash_of(object->methods->GetBufferPointer(object), object->methods->GetBufferSize(object));
    com_release(object);
    com_release(result);
    return hash;
}

static uint32_t through_all(Shared *shared)
{
    uint32_t hashes[] = {through_shaderc(shared), through_glslang(), through_dxc(shared)};
    return hashes[0] && hashes[1] && hashes[2] ? hash_of(hashes, sizeof hashes) : 0;
}

static void *compile_often(void *argument)
{
    Shared *shared = argument;
    for (int i = 0; i < ROUNDS; i++)
        if (through_all(shared) != shared->expected)
            return NULL;
    return argument;
}

int main(void)
{
    static const IDxcIncludeHandlerMethods methods = {.LoadSource = load_source};
    Shared shared = {
        {&methods}, .shaderc = shaderc_compiler_initialize(), .options = shaderc_compile_options_initialize()};
    shaderc_compile_options_set_include_callbacks(shared.options, resolve, NULL, NULL);
    shaderc_compile_options_add_macro_definition(shared.options, "INCLUDES", 8, NULL, 0);
    IDxcUtils *utils;
    if (FAILED(DxcCreateInstance(&CLSID_DxcCompiler, &IID_IDxcCompiler3, (void **)&shared.dxc)) ||
        FAILED(DxcCreateInstance(&CLSID_DxcUtils, &IID_IDxcUtils, (void **)&utils)) ||
        FAILED(utils->methods->CreateBlob(utils, header, sizeof header, DXC_CP_UTF8, &shared.header)))
        return EXIT_FAILURE;
    shared.expected = through_all(&shared);

    pthread_t threads[THREADS];
    int started = 0, passed = 0;
    while (shared.expected && started < THREADS && pthread_create(&threads[started], NULL, compile_often, &shared) == 0)
        started++;
    for (int i = 0; i < started; i++) {
        void *agreed = NULL;
        pthread_join(threads[i], &agreed);
        passed += agreed != NULL;
    }
    com_release(utils);
    com_release(shared.header);
    com_release(shared.dxc);
    shaderc_compile_options_release(shared.options);
    shaderc_compiler_release(shared.shaderc);
    printf("compat threads: %d passed, %d failed\n", passed, THREADS - passed);
    return passed == THREADS ? EXIT_SUCCESS : EXIT_FAILURE;
}
