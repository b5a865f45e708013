#include "driver/lsp/guess.h"

#include <stdlib.h>
#include <strings.h>

typedef struct StageSign {
    const char *word;
    shc_stage stage;
} StageSign;

static bool is_among(const char *word, const char *const *words)
{
    while (*words && !text_equal_ignoring_case(word, *words))
        words++;
    return *words;
}

static bool has_any_word(const File *file, const char *const *words)
{
    while (*words && !file_has_word(file, *words))
        words++;
    return *words;
}

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

static shc_stage stage_of_part(const char *part, size_t length)
{
    static const StageSign short_names[] = {
        {"vs", SHC_STAGE_VERTEX},          {"vsh", SHC_STAGE_VERTEX},   {"hs", SHC_STAGE_TESS_CONTROL},
        {"ds", SHC_STAGE_TESS_EVALUATION}, {"gs", SHC_STAGE_GEOMETRY},  {"ps", SHC_STAGE_FRAGMENT},
        {"fs", SHC_STAGE_FRAGMENT},        {"fsh", SHC_STAGE_FRAGMENT}, {"cs", SHC_STAGE_COMPUTE},
        {"csh", SHC_STAGE_COMPUTE},        {"ms", SHC_STAGE_MESH},      {"as", SHC_STAGE_TASK},
    };
    for (shc_stage stage = SHC_STAGE_VERTEX; shc_stage_suffix(stage); stage++)
        if (strlen(shc_stage_suffix(stage)) == length && strncasecmp(shc_stage_suffix(stage), part, length) == 0)
            return stage;
    for (size_t i = 0; i < COUNT_OF(short_names); i++)
        if (strlen(short_names[i].word) == length && strncasecmp(short_names[i].word, part, length) == 0)
            return short_names[i].stage;
    return SHC_STAGE_AUTOMATIC;
}

static bool is_upper(char character)
{
    return character >= 'A' && character <= 'Z';
}

/* The last part that names one, as in blur.comp, blur.comp.glsl, blur_cs.hlsl or blurCS_wide.hlsl. */
static shc_stage stage_of_name(const char *path)
{
    shc_stage stage = SHC_STAGE_AUTOMATIC;
    for (const char *part = path_base_name(path); *part; part += strspn(part, "._-")) {
        size_t length = strcspn(part, "._-");
        shc_stage named = stage_of_part(part, length);
        const char *end = part + length;
        if (!named && length > 2 && !is_upper(end[-3]) && is_upper(end[-2]) && is_upper(end[-1]))
            named = stage_of_part(end - 2, 2);
        stage = named ? named : stage;
        part = end;
    }
    return stage;
}

NameKind guess_name_kind(const char *path)
{
    const char *suffix = path_suffix(path);
    if (is_among(suffix, WORDS("h", "hh", "hpp", "inc", "inl", "hlsli", "fxh", "ush", "glsli", "glslh", "glslinc")))
        return NAME_HEADER;
    bool names_stage =
        stage_of_part(suffix, strlen(suffix)) && !is_among(suffix, WORDS("cs", "as", "ps", "hs", "ms", "csh"));
    return names_stage || is_among(suffix, WORDS("glsl", "hlsl", "fx", "usf")) ? NAME_SHADER : NAME_OTHER;
}

long glsl_version_of(const File *file)
{
    for (uint32_t at = 0; (at = file_find_word(file, "version", at)) < file->length; at++) {
        uint32_t start = at;
        while (start && (file->text[start - 1] == ' ' || file->text[start - 1] == '\t'))
            start--;
        if (start && file->text[start - 1] == '#')
            return MAX(strtol(file->text + at + strlen("version"), NULL, 10), 1);
    }
    return 0;
}

shc_language guess_language(const File *file)
{
    const char *suffix = path_suffix(file->path);
    if (is_among(suffix, WORDS("hlsl", "hlsli", "fx", "fxh", "usf", "ush")))
        return SHC_LANGUAGE_HLSL;
    if (is_among(suffix, WORDS("glsl", "glsli", "glslh", "glslinc")) || glsl_version_of(file))
        return SHC_LANGUAGE_GLSL;
    bool looks_like_glsl = has_any_word(file, WORDS("vec2", "vec3", "vec4", "mat4", "gl_Position"));
    bool looks_like_hlsl =
        has_any_word(file, WORDS("float2", "float3", "float4", "float4x4", "cbuffer", "numthreads", "register"));
    if (looks_like_glsl != looks_like_hlsl)
        return looks_like_glsl ? SHC_LANGUAGE_GLSL : SHC_LANGUAGE_HLSL;
    return file->document && file->document->language ? file->document->language : SHC_LANGUAGE_GLSL;
}

static shc_stage first_sign(const File *file, const StageSign *signs)
{
    while (signs->word && !file_has_word(file, signs->word))
        signs++;
    return signs->stage;
}

shc_stage guess_stage(const File *file, shc_language language)
{
    static const StageSign glsl_signs[] = {
        {"EmitMeshTasksEXT", SHC_STAGE_TASK},
        {"max_primitives", SHC_STAGE_MESH},
        {"local_size_x", SHC_STAGE_COMPUTE},
        {"local_size_x_id", SHC_STAGE_COMPUTE},
        {"gl_GlobalInvocationID", SHC_STAGE_COMPUTE},
        {"gl_LocalInvocationID", SHC_STAGE_COMPUTE},
        {"EmitVertex", SHC_STAGE_GEOMETRY},
        {"gl_TessCoord", SHC_STAGE_TESS_EVALUATION},
        {"gl_TessLevelOuter", SHC_STAGE_TESS_CONTROL},
        {"reportIntersectionEXT", SHC_STAGE_INTERSECTION},
        {"ignoreIntersectionEXT", SHC_STAGE_ANY_HIT},
        {"hitAttributeEXT", SHC_STAGE_CLOSEST_HIT},
        {"rayPayloadInEXT", SHC_STAGE_MISS},
        {"callableDataInEXT", SHC_STAGE_CALLABLE},
        {"gl_LaunchIDEXT", SHC_STAGE_RAY_GENERATION},
        {"gl_Position", SHC_STAGE_VERTEX},
        {NULL, SHC_STAGE_FRAGMENT},
    };
    static const StageSign hlsl_signs[] = {
        {"DispatchMesh", SHC_STAGE_TASK},
        {"outputtopology", SHC_STAGE_AUTOMATIC},
        {"numthreads", SHC_STAGE_COMPUTE},
        {NULL, SHC_STAGE_AUTOMATIC},
    };
    bool is_hlsl = language == SHC_LANGUAGE_HLSL;
    if (is_hlsl && (!strstr(file->text, " main(") || strstr(file->text, "[shader(")))
        return SHC_STAGE_AUTOMATIC;
    shc_stage stage = stage_of_name(file->path);
    return stage ? stage : first_sign(file, is_hlsl ? hlsl_signs : glsl_signs);
}

bool guess_is_header(const File *file)
{
    if (guess_name_kind(file->path) == NAME_HEADER)
        return true;
    if (guess_language(file) == SHC_LANGUAGE_GLSL)
        return !glsl_version_of(file);
    return !stage_of_name(file->path) && !strstr(file->text, " main(") && !strstr(file->text, "[shader(") &&
           !strstr(file->text, "[numthreads");
}

/* `uniform vec4 color;`, which Vulkan allows only in a block. */
static bool has_loose_uniform(const File *file)
{
    static const char *const types[] = {"float", "int ", "uint ", "bool", "vec", "ivec", "uvec", "mat"};
    for (uint32_t at = 0; (at = file_find_word(file, "uniform", at)) < file->length; at++) {
        const char *type = file->text + at + strlen("uniform");
        type += strspn(type, " \t");
        for (size_t i = 0; i < COUNT_OF(types) && type[strcspn(type, ";{")] == ';'; i++)
            if (strncmp(type, types[i], strlen(types[i])) == 0)
                return true;
    }
    return false;
}

bool guess_is_for_opengl(const File *file)
{
    if (has_any_word(file, WORDS("push_constant", "constant_id", "gl_VertexIndex", "gl_InstanceIndex")) ||
        strstr(file->text, "set =") || strstr(file->text, "set="))
        return false;
    long version = glsl_version_of(file);
    bool is_old = version >= 100 && version < 420 && version != 310 && version != 320;
    return is_old || has_any_word(file, WORDS("gl_FragColor", "gl_VertexID", "gl_InstanceID")) ||
           has_loose_uniform(file);
}
