#include "tests/fuzz/target.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FLAG_SETS = 8, MOST_FLAGS = 16, MOST_SOURCES = 4, STAGES = SHC_STAGE_MESH, TEXTS = 3 };

/* Enough to pass the limit on nesting. With no bound, two #include lines would make each run take seconds. */
enum { MOST_INCLUDES = 150 };

typedef struct Target {
    const char *name;
    shc_language language;
    const char *flags[FLAG_SETS];
} Target;

static const Target targets[] = {
    {"preprocess",
     SHC_LANGUAGE_AUTOMATIC,
     {"-E", "-E -D", "--glslc -E -DA=B(A)", "--dxc -P", "-V --amb --aml -g", "-V -D -e main -gVS",
      "--glslc -std=310es -DF(x)=x##x", "-l -C -d"}},
    {"glsl",
     SHC_LANGUAGE_GLSL,
     {"-V --amb --aml --target-env vulkan1.3", "-V --amb --aml -R -gVS", "-G --amb --aml -g", "-l -i -q",
      "-V --amb --aml", "-V --amb --aml --target-env vulkan1.2 --iy --zero-initialize --emit-point-size --ku -gV",
      "-V --amb --aml --target-env vulkan1.1 --lto --validate-io --nan-clamp --hlsl-offsets -q",
      "--glslc -fauto-bind-uniforms -fauto-map-locations --target-env=vulkan1.4 -g"}},
    {"hlsl",
     SHC_LANGUAGE_HLSL,
     {"-V --amb --aml -e main", "-V --amb --aml -e main -i --hlsl-dx9-compatible --fua -gV",
      "--dxc -spirv -Tcs_6_6 -enable-16bit-types -fspv-target-env=vulkan1.3",
      "--dxc -spirv -Tlib_6_6 -fspv-target-env=vulkan1.2", "--dxc -spirv -Tcs_6_0 -HV 2018 -Zpr -fspv-reflect -Zi",
      "--dxc -spirv -Tcs_6_8 -fspv-target-env=vulkan1.2 -fvk-use-dx-layout -fvk-invert-y -fspv-debug=vulkan",
      "-V --amb --aml -e main --target-env vulkan1.3 --hlsl-enable-16bit-types -fhlsl_functionality1 --iy -q",
      "-V --amb --aml -e main --auto-sampled-textures --zero-initialize --hlsl-iomap --stb 8 -g"}},
    {"specialize",
     SHC_LANGUAGE_AUTOMATIC,
     {"-V", "-V -Os", "-V -g0", "-V", "-V -Os", "--glslc -fpreserve-bindings", "-V", "--dxc -fspv-preserve-interface"}},
};

static const Target *find_target(const char *name)
{
    for (size_t i = 0; i < sizeof targets / sizeof *targets; i++)
        if (strcmp(targets[i].name, name) == 0)
            return &targets[i];
    abort();
}

const char *fuzz_flags(const char *target, const uint8_t *input)
{
    return find_target(target)->flags[input[1] % FLAG_SETS];
}

static shc_options *options_of(const char *line, const char *last)
{
    char text[256], *rest = NULL;
    const char *flags[MOST_FLAGS];
    size_t count = 0;
    snprintf(text, sizeof text, "%s", line);
    shc_syntax syntax = SHC_SYNTAX_GLSLANG;
    for (const char *flag = strtok_r(text, " ", &rest); flag; flag = strtok_r(NULL, " ", &rest)) {
        if (strcmp(flag, "--dxc") == 0)
            syntax = SHC_SYNTAX_DXC;
        else if (strcmp(flag, "--glslc") == 0)
            syntax = SHC_SYNTAX_GLSLC;
        else
            flags[count++] = flag;
    }
    if (last)
        flags[count++] = last;
    shc_options *options = shc_options_new(syntax);
    if (!options || shc_options_add(options, flags, count))
        abort();
    return options;
}

static size_t split_sources(const uint8_t *input, size_t size, shc_language language, shc_source *sources)
{
    static const char *const names[MOST_SOURCES] = {"first", "second", "third", "fourth"};
    const uint8_t *text = input + FUZZ_HEADER_SIZE, *end = input + size;
    uint8_t stage = input[0];
    for (size_t count = 0;; count++) {
        const uint8_t *feed = memchr(text, '\f', (size_t)(end - text));
        bool is_last = language != SHC_LANGUAGE_GLSL || !feed || feed + 1 == end || count + 1 == MOST_SOURCES;
        sources[count] = (shc_source){names[count], (const char *)text, (size_t)((is_last ? end : feed) - text),
                                      SHC_STAGE_VERTEX + stage % STAGES, language};
        if (is_last)
            return count + 1;
        stage = feed[1];
        text = feed + 2;
    }
}

typedef struct Includer {
    const shc_source *source;
    int count;
} Includer;

/* Every #include names the input itself. */
static bool include_self(void *user, const shc_include *include, shc_source *found)
{
    Includer *includer = user;
    *found = *includer->source;
    found->name = include->name;
    return ++includer->count <= MOST_INCLUDES;
}

static const char *optimization_flag(const char *flags, const uint8_t *input, bool optimizes)
{
    if (strncmp(flags, "--dxc", strlen("--dxc")) == 0)
        return optimizes ? NULL : "-O0";
    if (!optimizes || !(strstr(flags, "-V") || strstr(flags, "-G") || strstr(flags, "--glslc")))
        return NULL;
    return input[1] >= 0xe0 ? "-Os" : "-O";
}

static shc_result *specialize(const char *flags, const uint8_t *input, size_t size)
{
    const shc_specialization constants[] = {{0, input[0]}, {1, input[0] % 2}, {2, (uint64_t)input[0] << 24}};
    size_t count = (size - FUZZ_HEADER_SIZE) / sizeof(uint32_t);
    uint32_t *words = malloc(count * sizeof *words + 1);
    if (!words)
        abort();
    memcpy(words, input + FUZZ_HEADER_SIZE, count * sizeof *words);
    shc_options *options = options_of(flags, NULL);
    shc_result *result = shc_specialize(options, words, count, constants, input[1] >= 0x80 ? 3 : 0);
    shc_options_free(options);
    free(words);
    return result;
}

static shc_result *compile(const char *target, const uint8_t *input, size_t size, bool optimizes)
{
    const char *flags = fuzz_flags(target, input);
    shc_language language = find_target(target)->language;
    shc_source sources[MOST_SOURCES];
    size_t count = split_sources(input, size, language, sources);
    shc_options *options = options_of(flags, optimization_flag(flags, input, optimizes));
    Includer includer = {sources, 0};
    if (language == SHC_LANGUAGE_AUTOMATIC)
        shc_options_set_includer(options, include_self, &includer);
    shc_result *result = shc_compile(options, sources, count);
    shc_options_free(options);
    return result;
}

shc_result *fuzz_compile(const char *target, const uint8_t *input, size_t size, bool optimizes)
{
    bool is_module = strcmp(target, "specialize") == 0;
    shc_result *result =
        is_module ? specialize(fuzz_flags(target, input), input, size) : compile(target, input, size, optimizes);
    if (shc_result_status(result) != SHC_OK && !shc_result_diagnostic(result, 0))
        abort();
    shc_result_text(result, SHC_TEXT_LISTING + input[1] / FLAG_SETS % TEXTS, 0);
    return result;
}
