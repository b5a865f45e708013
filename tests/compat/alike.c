/* A client of shaderc and of glslang's C interface, which prints what it sees. It must print alike.golden with the
   original libraries and with shc's. So it leaves out the generator word and the wording of messages, which differ. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef ORIGINAL_HEADERS
#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>
#include <shaderc/shaderc.h>
#else
#include "driver/compat/glslang/interface.h"
#include "driver/compat/shaderc/interface.h"
#endif

#define VERSION "#version 450\n"
#define EMPTY_MAIN "void main() {}\n"
#define VULKAN_1(minor) (1U << 22 | (minor) << 12)
#define SPIRV_1(minor) (1U << 16 | (minor) << 8)

static const char textured[] =
    VERSION "layout(binding = 1) uniform texture2D map;\nuniform sampler state;\n"
            "uniform Tint { vec4 tint; };\nlayout(location = 0) out vec4 color;\n"
            "void main() { color = max(tint, texture(sampler2D(map, state), vec2(GAIN))); }\n";
static const char hlsl[] = "Texture2D map : register(t1); SamplerState state : register(s2);\n"
                           "float4 shade(float2 uv : UV) : SV_Target { return map.Sample(state, uv); }\n";

static const char *header_text(const char *name)
{
    static const char *const headers[][2] = {
        {"outer.h", "#include <inner.h>\nfloat outer;\n"},
        {"inner.h", "float inner;\n"},
        {"broken.h", "\nfloat broken = nothing;\n"},
        {"stage.h", "#pragma shader_stage(compute)\n"},
    };
    for (size_t i = 0; i < sizeof headers / sizeof *headers; i++)
        if (strcmp(name, headers[i][0]) == 0)
            return headers[i][1];
    return NULL;
}

static void print_words(const uint32_t *words, size_t count)
{
    enum { GENERATOR = 2 };
    uint32_t hash = 0;
    for (size_t i = 0; i < count; i++)
        hash = (hash ^ (i == GENERATOR ? 0 : words[i])) * 16777619U;
    if (count)
        printf("  SPIR-V %x, %zu words, hash %08x\n", words[1], count, hash);
}

/* For a module that an optimizer has been over: its entry point's name, and its bindings and sets. */
static void print_interface(const uint32_t *words, size_t count)
{
    enum { HEADER = 5, OP_ENTRY_POINT = 15, OP_DECORATE = 71, BINDING = 33, DESCRIPTOR_SET = 34 };
    if (!count)
        return;
    for (const uint32_t *at = words + HEADER; at < words + count; at += *at >> 16) {
        if ((*at & 0xffff) == OP_ENTRY_POINT)
            printf("  entry point %s, model %u\n", (const char *)(at + 3), at[1]);
        if ((*at & 0xffff) == OP_DECORATE && (at[2] == BINDING || at[2] == DESCRIPTOR_SET))
            printf("  %s %u\n", at[2] == BINDING ? "binding" : "set", at[3]);
    }
}

/* The first message up to its wording: its place, its severity, and the stage that was being linked. */
static void print_first_message(const char *log)
{
    size_t length = strcspn(log, "\n");
    const char *const ends[] = {"stage:", "error:", "warning:", ": '"};
    for (size_t i = 0; i < sizeof ends / sizeof *ends; i++) {
        const char *end = strstr(log, ends[i]);
        if (end && end < log + length) {
            length = (size_t)(end - log) + strlen(ends[i]);
            break;
        }
    }
    if (length)
        printf("  %.*s%s\n", (int)length, log, strstr(log, "no such header") ? " with the callback's reason" : "");
}

/* shaderc */

static int includes_held;

static shaderc_include_result *resolve(void *user, const char *name, int type, const char *includer, size_t depth)
{
    printf("  %s: %s, type %d, from %s, depth %zu\n", (const char *)user, name, type, includer, depth);
    const char *text = header_text(name);
    size_t length = text ? strlen(name) : 0;
    shaderc_include_result *result = malloc(sizeof *result + length);
    if (!result)
        abort();
    text = text ? text : "no such header";
    /* The name has a length, and so needs no terminator. NOLINTNEXTLINE(bugprone-not-null-terminated-result) */
    *result = (shaderc_include_result){memcpy(result + 1, name, length), length, text, strlen(text), NULL};
    includes_held++;
    return result;
}

static void release(void *user, shaderc_include_result *result)
{
    (void)user;
    includes_held--;
    free(result);
}

static shaderc_compiler_t compiler;
static shaderc_compile_options_t options; /* each compile uses these up */

static void finish(shaderc_compilation_result_t result)
{
    printf("  status %d, %zu errors, %zu warnings, %d includes held\n",
           (int)shaderc_result_get_compilation_status(result), shaderc_result_get_num_errors(result),
           shaderc_result_get_num_warnings(result), includes_held);
    print_first_message(shaderc_result_get_error_message(result));
    shaderc_result_release(result);
    shaderc_compile_options_release(options);
    options = shaderc_compile_options_initialize();
    shaderc_compile_options_set_include_callbacks(options, resolve, release, (void *)"include");
}

static void compile_as(const char *title, int kind, const char *text, void (*print)(const uint32_t *, size_t))
{
    printf("shaderc: %s\n", title);
    shaderc_compilation_result_t result =
        shaderc_compile_into_spv(compiler, text, strlen(text), (shaderc_shader_kind)kind, "in.vert", "shade", options);
    print((const void *)shaderc_result_get_bytes(result), shaderc_result_get_length(result) / 4);
    finish(result);
}

static void compile(const char *title, const char *text)
{
    compile_as(title, shaderc_fragment_shader, text, print_words);
}

static void define(const char *name, const char *value)
{
    shaderc_compile_options_add_macro_definition(options, name, strlen(name), value, value ? strlen(value) : 0);
}

static void try_messages(void)
{
    static const char warns[] = VERSION "#extension GL_no_such : warn\n" EMPTY_MAIN;
    compile("null options", VERSION EMPTY_MAIN);
    compile("two errors", VERSION "void main() {\nx = 1;\ny = 2; }\n");
    compile("no main", VERSION);
    compile("a warning", warns);
    shaderc_compile_options_set_warnings_as_errors(options);
    compile("warnings as errors", warns);
    shaderc_compile_options_set_warnings_as_errors(options);
    shaderc_compile_options_set_suppress_warnings(options);
    compile("suppressed warnings", warns);
    compile("includes", VERSION "#include \"outer.h\"\n" EMPTY_MAIN);
    compile("an error in an include", VERSION "#include \"broken.h\"\n" EMPTY_MAIN);
    compile("a missing include", VERSION "#include \"absent.h\"\n" EMPTY_MAIN);
}

static void try_stages(void)
{
    static const char pragma[] =
        VERSION "#if 0\n#pragma shader_stage(vertex)\n#endif\n#pragma shader_stage(compute)\n" EMPTY_MAIN;
    compile_as("a forced stage", shaderc_vertex_shader, pragma, print_interface);
    compile_as("a default stage and a pragma", shaderc_glsl_default_vertex_shader, pragma, print_interface);
    compile_as("an inferred stage", shaderc_glsl_infer_from_source, VERSION "#include \"stage.h\"\n" EMPTY_MAIN,
               print_interface);
    compile_as("a bad pragma", shaderc_glsl_infer_from_source, VERSION "#pragma shader_stage(pixel)\n",
               print_interface);
    for (int kind = 0; kind <= shaderc_glsl_default_task_shader + 2; kind++) {
        bool is_bare = kind == 3 || kind == 4 || kind == 10 || kind == 11 || kind == 27 || kind == 29;
        if (is_bare) /* these stages do not link without layout qualifiers */
            continue;
        shaderc_compile_options_set_target_env(options, shaderc_target_env_vulkan, VULKAN_1(2));
        compile_as("each kind", kind, "#version 460\n#extension GL_EXT_ray_tracing : enable\n" EMPTY_MAIN,
                   print_interface);
    }
}

static void try_glsl_options(void)
{
    define("GAIN", "1");
    define("GAIN", "2 \\\n + 3");
    shaderc_compile_options_set_auto_bind_uniforms(options, true);
    shaderc_compile_options_set_nan_clamp(options, true);
    shaderc_compile_options_set_binding_base(options, shaderc_uniform_kind_texture, 10);
    shaderc_compile_options_set_binding_base_for_stage(options, shaderc_fragment_shader, shaderc_uniform_kind_buffer,
                                                       20);
    shaderc_compile_options_set_binding_base_for_stage(options, shaderc_vertex_shader, shaderc_uniform_kind_sampler,
                                                       30);
    shaderc_compile_options_t clone = shaderc_compile_options_clone(options);
    compile("macros and binding bases", textured);
    shaderc_compile_options_release(options);
    options = clone;
    shaderc_compile_options_set_auto_bind_uniforms(options, false);
    compile("a clone, with a switch turned off", textured);

    shaderc_compile_options_set_target_env(options, shaderc_target_env_vulkan, VULKAN_1(3));
    shaderc_compile_options_set_target_spirv(options, (shaderc_spirv_version)SPIRV_1(4));
    compile("a target", VERSION EMPTY_MAIN);
    shaderc_compile_options_set_target_env(options, shaderc_target_env_opengl, 450);
    shaderc_compile_options_set_auto_map_locations(options, true);
    compile("OpenGL", VERSION "uniform float u; out float x; void main() { x = u; }\n");
    shaderc_compile_options_set_vulkan_rules_relaxed(options, true);
    shaderc_compile_options_set_auto_bind_uniforms(options, true);
    compile("relaxed rules", VERSION "uniform float u; layout(location = 0) out float x; void main() { x = u; }\n");
    shaderc_compile_options_set_forced_version_profile(options, 310, shaderc_profile_es);
    compile("a forced version", EMPTY_MAIN);
    static const char limits[] = VERSION "layout(location = 0) out int x; void main() { x = gl_MaxDrawBuffers; }\n";
    compile("default limits", limits);
    shaderc_compile_options_set_limit(options, (shaderc_limit)11, 5);
    compile("a limit", limits);
    for (int level = shaderc_optimization_level_size; level <= shaderc_optimization_level_performance; level++) {
        define("GAIN", "1");
        shaderc_compile_options_set_auto_bind_uniforms(options, true);
        shaderc_compile_options_set_optimization_level(options, (shaderc_optimization_level)level);
        compile_as("optimizing", shaderc_fragment_shader, textured, print_interface);
    }
}

static void try_hlsl_options(void)
{
    shaderc_compile_options_set_source_language(options, shaderc_source_language_hlsl);
    shaderc_compile_options_set_binding_base(options, shaderc_uniform_kind_texture, 10);
    shaderc_compile_options_set_hlsl_register_set_and_binding(options, "s2", "4", "5");
    shaderc_compile_options_set_hlsl_register_set_and_binding_for_stage(options, shaderc_vertex_shader, "t1", "6", "7");
    compile_as("HLSL", shaderc_fragment_shader, hlsl, print_interface);
}

static void try_text(void)
{
    static const char text[] = VERSION "int i = SIZE + EMPTY 1;\n" EMPTY_MAIN;
    puts("shaderc: preprocessing");
    define("SIZE", "4");
    define("EMPTY", NULL);
    shaderc_compilation_result_t result = shaderc_compile_into_preprocessed_text(
        compiler, text, strlen(text), shaderc_glsl_infer_from_source, "in.vert", "main", options);
    printf("%.*s", (int)shaderc_result_get_length(result), shaderc_result_get_bytes(result));
    finish(result);

    puts("shaderc: assembly");
    result = shaderc_compile_into_spv_assembly(compiler, VERSION EMPTY_MAIN, strlen(VERSION EMPTY_MAIN),
                                               shaderc_compute_shader, "in.vert", "main", options);
    const char *assembly = shaderc_result_get_bytes(result), *bound = strstr(assembly, "; Bound");
    printf("%.*s", (int)(shaderc_result_get_length(result) - (size_t)(bound - assembly)), bound);
    finish(result);

    const char *const spellings[] = {"450core", "310es", "140", "450compatibility", "123", "450x", "es", ""};
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++) {
        int version;
        shaderc_profile profile;
        if (shaderc_parse_version_profile(spellings[i], &version, &profile))
            printf("shaderc: '%s' is %d, %d\n", spellings[i], version, (int)profile);
    }
    unsigned version, revision;
    shaderc_get_spv_version(&version, &revision);
    printf("shaderc: SPIR-V %x, revision %u\n", version, revision);
}

/* glslang */

static glsl_include_result_t *include_any(void *user, const char *name, const char *includer, size_t depth)
{
    printf("  %s: %s, from '%s', depth %zu\n", (const char *)user, name, includer, depth);
    const char *text = header_text(name);
    glsl_include_result_t *result = text ? malloc(sizeof *result + strlen(name) + 1) : NULL;
    if (result) {
        *result = (glsl_include_result_t){memcpy(result + 1, name, strlen(name) + 1), text, strlen(text)};
        includes_held++;
    }
    return result;
}

static int free_include(void *user, glsl_include_result_t *result)
{
    (void)user;
    includes_held--;
    free(result);
    return 0;
}

static glslang_input_t input_of(glslang_stage_t stage, const char *code)
{
    return (glslang_input_t){
        .language = GLSLANG_SOURCE_GLSL,
        .stage = stage,
        .client = GLSLANG_CLIENT_VULKAN,
        .client_version = VULKAN_1(1),
        .target_language = GLSLANG_TARGET_SPV,
        .target_language_version = SPIRV_1(3),
        .code = code,
        .default_version = 450,
        .default_profile = GLSLANG_NO_PROFILE,
        .resource = glslang_default_resource(),
        .callbacks = {include_any, include_any, free_include},
        .callbacks_ctx = (void *)"include",
    };
}

static void set_nothing(glslang_shader_t *shader, glslang_stage_t stage)
{
    (void)shader;
    (void)stage;
}

static void set_mapping(glslang_shader_t *shader, glslang_stage_t stage)
{
    glslang_shader_set_preamble(shader, stage == GLSLANG_STAGE_VERTEX ? "#define GAIN 1\n" : "#define GAIN 2\n");
    glslang_shader_set_options(shader, GLSLANG_SHADER_AUTO_MAP_BINDINGS | GLSLANG_SHADER_AUTO_MAP_LOCATIONS);
    glslang_shader_shift_binding(shader, GLSLANG_RESOURCE_TYPE_TEXTURE, 10);
    glslang_shader_shift_binding_for_set(shader, GLSLANG_RESOURCE_TYPE_SAMPLER, 20, 0);
}

static void set_relaxed(glslang_shader_t *shader, glslang_stage_t stage)
{
    (void)stage;
    glslang_shader_set_options(shader, GLSLANG_SHADER_VULKAN_RULES_RELAXED);
    glslang_shader_set_default_uniform_block_name(shader, "Loose");
    glslang_shader_set_default_uniform_block_set_and_binding(shader, 2, 3);
}

static void set_hlsl(glslang_shader_t *shader, glslang_stage_t stage)
{
    (void)stage;
    glslang_shader_set_entry_point(shader, "shade");
    glslang_shader_set_resource_set_binding(shader, (const char *[]){"3"}, 1);
}

static bool maps_by_name;

static int map_io(glslang_program_t *program)
{
    if (!maps_by_name)
        return glslang_program_map_io(program);
    glslang_mapper_t *mapper = glslang_glsl_mapper_create();
    glslang_resolver_t *resolver = glslang_glsl_resolver_create(program, GLSLANG_STAGE_VERTEX);
    int is_mapped = glslang_program_map_io_with_resolver_and_mapper(program, resolver, mapper);
    glslang_glsl_resolver_delete(resolver);
    glslang_glsl_mapper_delete(mapper);
    return is_mapped;
}

static void link_and_generate(glslang_program_t *program, const glslang_input_t *inputs, size_t count)
{
    int is_linked = glslang_program_link(program, (int)inputs->messages) && map_io(program);
    printf("  linked %d\n", is_linked);
    print_first_message(glslang_program_get_info_log(program));
    for (size_t i = 0; is_linked && i < count; i++) {
        glslang_program_SPIRV_generate(program, inputs[i].stage);
        size_t size = glslang_program_SPIRV_get_size(program);
        (inputs->language == GLSLANG_SOURCE_HLSL ? print_interface
                                                 : print_words)(glslang_program_SPIRV_get_ptr(program), size);
        printf("  messages %d\n", glslang_program_SPIRV_get_messages(program) != NULL);
    }
}

/* VkFFT's sequence of calls, with mapping. */
static void build(const char *title, const glslang_input_t *inputs, size_t count,
                  void (*set)(glslang_shader_t *, glslang_stage_t))
{
    printf("glslang: %s\n", title);
    glslang_shader_t *shaders[2];
    glslang_program_t *program = glslang_program_create();
    int is_parsed = 1;
    for (size_t i = 0; i < count; i++) {
        shaders[i] = glslang_shader_create(&inputs[i]);
        set(shaders[i], inputs[i].stage);
        int is_preprocessed = glslang_shader_preprocess(shaders[i], &inputs[i]);
        is_parsed &= is_preprocessed && glslang_shader_parse(shaders[i], &inputs[i]);
        printf("  preprocessed %d, parsed %d, %d includes held\n", is_preprocessed, is_parsed, includes_held);
        print_first_message(glslang_shader_get_info_log(shaders[i]));
        printf("%s", glslang_shader_get_info_debug_log(shaders[i]));
        glslang_program_add_shader(program, shaders[i]);
    }
    if (is_parsed)
        link_and_generate(program, inputs, count);
    glslang_program_delete(program);
    for (size_t i = 0; i < count; i++)
        glslang_shader_delete(shaders[i]);
}

static void build_one(const char *title, const char *code)
{
    glslang_input_t input = input_of(GLSLANG_STAGE_COMPUTE, code);
    build(title, &input, 1, set_nothing);
}

static void try_glslang(void)
{
#define INCLUDING VERSION "#extension GL_GOOGLE_include_directive : require\n"
    build_one("a kernel", VERSION "layout(binding = 0) buffer B { vec2 v[]; }; void main() { v[0] = v[1].yx; }\n");
    build_one("the default version", "// #version 310 es\n" EMPTY_MAIN);
    build_one("an error", VERSION "\nvoid main() { x = 1; }\n");
    build_one("#error", VERSION "#error stop\n");
    build_one("no main", VERSION);
    build_one("an error in an include", INCLUDING "#include \"broken.h\"\n" EMPTY_MAIN);
    build_one("a missing include", INCLUDING "#include \"absent.h\"\n" EMPTY_MAIN);
    build_one("includes",
              INCLUDING "#extension GL_GOOGLE_cpp_style_line_directive : require\n#include \"outer.h\"\n" EMPTY_MAIN);

    glslang_input_t inputs[] = {
        input_of(GLSLANG_STAGE_FRAGMENT, textured),
        input_of(GLSLANG_STAGE_VERTEX,
                 VERSION "uniform Place { vec4 place; };\nvoid main() { gl_Position = place * GAIN; }\n")};
    build("two stages, each with a preamble", inputs, 2, set_mapping);
    inputs[0].code = VERSION "uniform float u; layout(location = 0) out float x; void main() { x = u; }\n";
    build("relaxed rules", inputs, 1, set_relaxed);
    inputs[0].code = VERSION EMPTY_MAIN;
    inputs[0].messages = GLSLANG_MSG_AST_BIT;
    build("the tree", inputs, 1, set_nothing);
    inputs[0].code = hlsl;
    inputs[0].language = GLSLANG_SOURCE_HLSL;
    inputs[0].messages = GLSLANG_MSG_READ_HLSL_BIT;
    build("HLSL", inputs, 1, set_hlsl);
}

static void try_glslang_mapper(void)
{
    glslang_input_t inputs[] = {
        input_of(GLSLANG_STAGE_VERTEX, VERSION
                 "uniform sampler2D own, shared_; layout(binding = 0) uniform Place { vec4 place; } both;\n"
                 "in vec4 p; out mat2 a; out vec4 b; layout(location = 1) out vec4 c;\n"
                 "void main() { a = mat2(b = c = both.place + texture(own, p.xy) + texture(shared_, p.zw)); }\n"),
        input_of(GLSLANG_STAGE_FRAGMENT,
                 VERSION "uniform sampler2D other, shared_; layout(binding = 0) uniform Place { vec4 place; } both;\n"
                         "in vec4 b; in mat2 a; out vec4 color;\n"
                         "void main() { color = both.place + texture(other, a[0]) + texture(shared_, b.xy); }\n"),
    };
    maps_by_name = true;
    build("the GLSL mapper", inputs, 2, set_mapping);
    maps_by_name = false;
}

static void try_glslang_limits(void)
{
    char text[] = "MaxComputeWorkGroupSizeX 16\nMaxDualSourceDrawBuffersEXT 3 whileLoops 0\n";
    glslang_resource_t *resource = glslang_resource();
    *resource = *glslang_default_resource();
    glslang_decode_resource_limits(resource, text);
    uint32_t words[sizeof *resource / 4] = {0};
    memcpy(words, resource, sizeof words - 3); /* without the padding */
    printf("glslang: limits\n");
    print_words(words, sizeof words / 4);
    glslang_input_t input = input_of(GLSLANG_STAGE_COMPUTE, VERSION "layout(local_size_x = 32) in;\n" EMPTY_MAIN);
    input.resource = resource;
    build("a limit", &input, 1, set_nothing);
    const char *defaults = glslang_default_resource_string();
    printf("glslang: %zu bytes of limits\n", strlen(defaults));
    free((void *)defaults);
}

int main(void)
{
    compiler = shaderc_compiler_initialize();
    try_messages();
    try_stages();
    try_glsl_options();
    try_hlsl_options();
    try_text();
    shaderc_compile_options_release(options);
    shaderc_compiler_release(compiler);

    glslang_initialize_process();
    try_glslang();
    try_glslang_mapper();
    try_glslang_limits();
    glslang_finalize_process();
    return 0;
}
