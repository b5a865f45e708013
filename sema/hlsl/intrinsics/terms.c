/* HLSL's intrinsics, methods, semantics and attributes as an editor offers them. */
#include "sema/terms.h"
#include "sema/hlsl/intrinsics/call.h"

/* The system values as Microsoft spells them, with their usual types; then the customary names of vertex data. */
static const char *const semantics[] = {
    "float4 SV_Position",
    "float4 SV_Target",
    "float4 SV_Target0",
    "float4 SV_Target1",
    "float4 SV_Target2",
    "float4 SV_Target3",
    "uint3 SV_DispatchThreadID",
    "uint3 SV_GroupID",
    "uint3 SV_GroupThreadID",
    "uint SV_GroupIndex",
    "uint SV_VertexID",
    "uint SV_InstanceID",
    "uint SV_PrimitiveID",
    "bool SV_IsFrontFace",
    "float SV_Depth",
    "float SV_DepthGreaterEqual",
    "float SV_DepthLessEqual",
    "uint SV_StencilRef",
    "uint SV_SampleIndex",
    "uint SV_Coverage",
    "uint SV_InnerCoverage",
    "float3 SV_Barycentrics",
    "float SV_ClipDistance",
    "float SV_CullDistance",
    "bool SV_CullPrimitive",
    "uint SV_RenderTargetArrayIndex",
    "uint SV_ViewportArrayIndex",
    "uint SV_ViewID",
    "uint SV_ShadingRate",
    "int SV_StartVertexLocation",
    "uint SV_StartInstanceLocation",
    "uint SV_GSInstanceID",
    "uint SV_OutputControlPointID",
    "float3 SV_DomainLocation",
    "float[] SV_TessFactor",
    "float[] SV_InsideTessFactor",
    "POSITION",
    "NORMAL",
    "TANGENT",
    "BINORMAL",
    "COLOR",
    "TEXCOORD",
    "BLENDINDICES",
    "BLENDWEIGHT",
    "register(slot, [space])",
    "packoffset(register.component)",
    NULL,
};

static const char *const attributes[] = {
    "numthreads(x, y, z)",
    "shader(stage)",
    "unroll",
    "loop",
    "branch",
    "flatten",
    "earlydepthstencil",
    "domain(domain)",
    "partitioning(spacing)",
    "outputtopology(topology)",
    "outputcontrolpoints(count)",
    "patchconstantfunc(function)",
    "maxvertexcount(count)",
    "instance(count)",
    "vk::binding(binding, [set])",
    "vk::counter_binding(binding)",
    "vk::location(location)",
    "vk::index(index)",
    "vk::builtin(name)",
    "vk::offset(bytes)",
    "vk::constant_id(id)",
    "vk::input_attachment_index(index)",
    "vk::image_format(format)",
    "vk::push_constant",
    "vk::shader_record_ext",
    "vk::combinedImageSampler",
    "vk::post_depth_coverage",
    "vk::early_and_late_tests",
    NULL,
};

/* A declaration's name is the word before its parenthesis, or else its last. */
static void add_declarations(Vocabulary *vocabulary, const char *const *declarations)
{
    for (; *declarations; declarations++) {
        const char *end = *declarations + strcspn(*declarations, "(");
        const char *start = end;
        while (start > *declarations && start[-1] != ' ')
            start--;
        vocabulary_add(vocabulary, TERM_KEYWORD, arena_string(vocabulary->arena, start, (size_t)(end - start)),
                       *declarations);
    }
}

typedef enum TexelSize { SIZE_FIXED, SIZE_OF_AXES, SIZE_OF_COORDINATE, SIZE_WITH_LEVEL } TexelSize;

/* The words of call.h's signatures that are not HLSL's own. */
static const struct {
    char word[12];
    char type[24];
    uint8_t size; /* TexelSize */
    bool is_name; /* the word also names the parameter */
} signature_words[] = {
    {"weight", "T"},
    {"target", "out"},
    {"short", "int16_t"},
    {"ushort", "uint16_t"},
    {"ulong", "uint64_t"},
    {"sampler", "SamplerState"},
    {"comparer", "SamplerComparisonState"},
    {"coordinate", "float", SIZE_OF_COORDINATE, true},
    {"direction", "float", SIZE_OF_AXES, true},
    {"location", "int", SIZE_WITH_LEVEL, true},
    {"reference", "float", SIZE_FIXED, true},
    {"level", "float", SIZE_FIXED, true},
    {"sample", "int", SIZE_FIXED, true},
    {"ddx", "float", SIZE_OF_AXES, true},
    {"ddy", "float", SIZE_OF_AXES, true},
    {"offset", "int", SIZE_OF_AXES, true},
    {"clamp", "float", SIZE_FIXED, true},
    {"bias", "float", SIZE_FIXED, true},
    {"status", "uint", SIZE_FIXED, true},
};

static uint32_t size_for(const Node *object, TexelSize size)
{
    if (size == SIZE_FIXED || !object || object->type->kind != TYPE_IMAGE)
        return 1;
    if (size == SIZE_OF_AXES)
        return image_axis_count(object->type);
    return image_coordinate_count(object->type) +
           (size == SIZE_WITH_LEVEL && (object_class(object) & OBJECT_MIPMAPPED));
}

static void append_word(Text *text, const Node *object, const char *word, size_t length)
{
    for (size_t i = 0; i < COUNT_OF(signature_words); i++) {
        if (strlen(signature_words[i].word) != length || strncmp(signature_words[i].word, word, length) != 0)
            continue;
        text_append(text, signature_words[i].type);
        if (size_for(object, signature_words[i].size) > 1)
            text_append_integer(text, size_for(object, signature_words[i].size));
        if (signature_words[i].is_name)
            text_format(text, " %s", signature_words[i].word);
        return;
    }
    text_append_bytes(text, word, length);
}

const char *intrinsic_declaration(Arena *arena, const Intrinsic *row, const Node *object)
{
    Text text = {.arena = arena};
    const char *at = row->signature;
    if (strncmp(at, "any(", strlen("any(")) == 0 && object && object->type->kind == TYPE_IMAGE) {
        text_append(&text, "texel");
        at += strlen("any");
    }
    while (*at) {
        size_t length = strspn(at, "abcdefghijklmnopqrstuvwxyz");
        if (length)
            append_word(&text, object, at, length);
        else if (*at == '(')
            text_format(&text, " %s(", row->name);
        else
            text_append_char(&text, *at == '#' ? 'N' : *at);
        at += MAX(length, 1);
    }
    return text_string(&text);
}

/* What the rows that take `any` really take. A name here stands for all that start with it, and the first that fits
   counts. */
static const struct {
    uint32_t objects;
    const char *name;
    const char *result;
    const char *parameters;
} loose_signatures[] = {
    {OBJECT_NONE, "mul", "T", "left, right"},
    {OBJECT_NONE, "select", "T", "boolN condition, T then, T otherwise"},
    {OBJECT_NONE, "transpose", "matrix<T, C, R>", "matrix<T, R, C>"},
    {OBJECT_NONE, "InterlockedCompareExchange", "void", "inout T target, T expected, T value, out T original"},
    {OBJECT_NONE, "InterlockedCompareStore", "void", "inout T target, T expected, T value"},
    {OBJECT_NONE, "Interlocked", "void", "inout T target, T value, [out T original]"},
    {OBJECT_NONE, "DispatchMesh", "void", "uint groupsX, uint groupsY, uint groupsZ, T payload"},
    {OBJECT_NONE, "TraceRay", "void",
     "RaytracingAccelerationStructure scene, uint flags, uint instanceMask, uint hitGroupOffset, uint hitGroupStride, "
     "uint missIndex, RayDesc ray, inout T payload"},
    {OBJECT_RAY_QUERY, "TraceRayInline", "void",
     "RaytracingAccelerationStructure scene, uint flags, uint instanceMask, RayDesc ray"},
    {OBJECT_BYTES | OBJECT_RW_BYTES, "Load", "uintN", "uint address"},
    {OBJECT_RW_BYTES, "Store", "void", "uint address, T value"},
    {OBJECT_RW_BYTES, "InterlockedCompareExchange", "void", "uint address, T expected, T value, out T original"},
    {OBJECT_RW_BYTES, "InterlockedCompareStore", "void", "uint address, T expected, T value"},
    {OBJECT_RW_BYTES, "Interlocked", "void", "uint address, T value, [out T original]"},
    {OBJECT_STRUCTURED | OBJECT_RW_STRUCTURED, "Load", "T", "uint index"},
    {OBJECT_SAMPLED, "GetDimensions", "void", "[uint level], out width, [out height], [out depth], [out levels]"},
    {OBJECT_WITH_TEXELS, "GetDimensions", "void", "out width, [out height], [out depth]"},
};

const char *intrinsic_prototype(Arena *arena, const Intrinsic *row, const Node *object)
{
    uint32_t class_ = object ? object_class(object) : OBJECT_NONE;
    for (size_t i = 0; i < COUNT_OF(loose_signatures) && strstr(row->signature, "any"); i++) {
        bool has_class = class_ ? loose_signatures[i].objects & class_ : !loose_signatures[i].objects;
        if (has_class && strncmp(row->name, loose_signatures[i].name, strlen(loose_signatures[i].name)) == 0)
            return arena_format(arena, "%s %s(%s)", loose_signatures[i].result, row->name,
                                loose_signatures[i].parameters);
    }
    return intrinsic_declaration(arena, row, object);
}

void hlsl_list_terms(void *state, Vocabulary *vocabulary)
{
    (void)state;
    if (vocabulary->place == PLACE_CODE) {
        intrinsic_list(vocabulary, OBJECT_NONE);
        hlsl_list_predeclared(vocabulary);
    } else if (vocabulary->place == PLACE_MEMBER && object_class(vocabulary->object)) {
        intrinsic_list(vocabulary, object_class(vocabulary->object));
    } else if (vocabulary->place == PLACE_SEMANTIC || vocabulary->place == PLACE_ATTRIBUTE) {
        add_declarations(vocabulary, vocabulary->place == PLACE_SEMANTIC ? semantics : attributes);
    }
}
