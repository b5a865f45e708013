/* HLSL's keywords and built-in type names. The regular names of numeric types are taken apart, not listed. */
#include "frontend/hlsl/lexer.h"
#include "frontend/preprocess/preprocessor.h"

static const Keyword keywords[] = {
    {"BARRIER_SEMANTIC_FLAG", PREDECLARED, 0, ROLE_TYPE},
    {"BlendState", EFFECT_TYPE, 0, 0},
    {"BufferPointer", PREDECLARED, 0, ROLE_TYPE | ROLE_TEMPLATE},
    {"BuiltInTriangleIntersectionAttributes", PREDECLARED, 0, ROLE_TYPE},
    {"CANDIDATE_TYPE", PREDECLARED, 0, ROLE_TYPE},
    {"COMMITTED_STATUS", PREDECLARED, 0, ROLE_TYPE},
    {"ComputeShader", EFFECT_TYPE, 0, 0},
    {"DepthStencilState", EFFECT_TYPE, 0, 0},
    {"DepthStencilView", EFFECT_TYPE, 0, 0},
    {"DomainShader", EFFECT_TYPE, 0, 0},
    {"GeometryShader", EFFECT_TYPE, 0, 0},
    {"GlobalRootSignature", SUBOBJECT_TYPE, 0, 0},
    {"HullShader", EFFECT_TYPE, 0, 0},
    {"Literal", PREDECLARED, 0, ROLE_TYPE | ROLE_TEMPLATE},
    {"Load", PREDECLARED, 0, ROLE_TEMPLATE},
    {"LocalRootSignature", SUBOBJECT_TYPE, 0, 0},
    {"MEMORY_TYPE_FLAG", PREDECLARED, 0, ROLE_TYPE},
    {"PixelShader", EFFECT_TYPE, 0, 0},
    {"ProceduralPrimitiveHitGroup", SUBOBJECT_TYPE, 0, 0},
    {"RAY_FLAG", PREDECLARED, 0, ROLE_TYPE},
    {"RasterizerState", EFFECT_TYPE, 0, 0},
    {"RawBufferLoad", PREDECLARED, 0, ROLE_TEMPLATE},
    {"RawBufferStore", PREDECLARED, 0, ROLE_TEMPLATE},
    {"RayDesc", PREDECLARED, 0, ROLE_TYPE},
    {"RaytracingPipelineConfig", SUBOBJECT_TYPE, 0, 0},
    {"RaytracingPipelineConfig1", SUBOBJECT_TYPE, 0, 0},
    {"RaytracingShaderConfig", SUBOBJECT_TYPE, 0, 0},
    {"RenderTargetView", EFFECT_TYPE, 0, 0},
    {"SampledTexture1D", PREDECLARED, 0, ROLE_TYPE | ROLE_TEMPLATE},
    {"SampledTexture1DArray", PREDECLARED, 0, ROLE_TYPE | ROLE_TEMPLATE},
    {"SampledTexture2D", PREDECLARED, 0, ROLE_TYPE | ROLE_TEMPLATE},
    {"SampledTexture2DArray", PREDECLARED, 0, ROLE_TYPE | ROLE_TEMPLATE},
    {"SampledTexture2DMS", PREDECLARED, 0, ROLE_TYPE | ROLE_TEMPLATE},
    {"SampledTexture2DMSArray", PREDECLARED, 0, ROLE_TYPE | ROLE_TEMPLATE},
    {"SampledTexture3D", PREDECLARED, 0, ROLE_TYPE | ROLE_TEMPLATE},
    {"SampledTextureCUBE", PREDECLARED, 0, ROLE_TYPE | ROLE_TEMPLATE},
    {"SampledTextureCUBEArray", PREDECLARED, 0, ROLE_TYPE | ROLE_TEMPLATE},
    {"SpirvOpaqueType", PREDECLARED, 0, ROLE_TYPE | ROLE_TEMPLATE},
    {"SpirvType", PREDECLARED, 0, ROLE_TYPE | ROLE_TEMPLATE},
    {"StateObjectConfig", SUBOBJECT_TYPE, 0, 0},
    {"Store", PREDECLARED, 0, ROLE_TEMPLATE},
    {"SubobjectToExportsAssociation", SUBOBJECT_TYPE, 0, 0},
    {"Technique", TECHNIQUE_WORD, 0, 0},
    {"Texture", EFFECT_TYPE, 0, 0},
    {"TriangleHitGroup", SUBOBJECT_TYPE, 0, 0},
    {"VertexShader", EFFECT_TYPE, 0, 0},
    {"_Static_assert", CONTEXTUAL_CALL, 0, HLSL_STATIC_ASSERT},
    {"__decltype", HLSL_DECLTYPE, 0, 0},
    {"break", HLSL_JUMP, 0, OP_BREAK},
    {"case", HLSL_CASE, 0, 0},
    {"cbuffer", HLSL_BLOCK, 0, WORD_UNIFORM},
    {"center", CONTEXTUAL_QUALIFIER, 0, WORD_LINEAR},
    {"centroid", CONTEXTUAL_QUALIFIER, 0, WORD_CENTROID},
    {"class", HLSL_STRUCT, 0, 0},
    {"column_major", HLSL_QUALIFIER, 0, WORD_COLUMN_MAJOR},
    {"const", HLSL_QUALIFIER, 0, WORD_CONST},
    {"continue", HLSL_JUMP, 0, OP_CONTINUE},
    {"decltype", CONTEXTUAL_CALL, 0, HLSL_DECLTYPE},
    {"default", HLSL_DEFAULT, 0, 0},
    {"discard", HLSL_JUMP, 0, OP_KILL},
    {"do", HLSL_DO, 0, 0},
    {"else", HLSL_ELSE, 0, 0},
    {"enum", HLSL_ENUM, 0, 0},
    {"export", CONTEXTUAL_QUALIFIER, 0, WORD_EXPORT},
    {"ext_result_id", PREDECLARED, 0, ROLE_TYPE | ROLE_TEMPLATE},
    {"ext_type", PREDECLARED, 0, ROLE_TYPE | ROLE_TEMPLATE},
    {"extern", HLSL_QUALIFIER, 0, WORD_EXTERN},
    {"false", HLSL_LITERAL, 0, false},
    {"for", HLSL_FOR, 0, 0},
    {"fxgroup", TECHNIQUE_WORD, 0, 0},
    {"globallycoherent", CONTEXTUAL_QUALIFIER, 0, WORD_GLOBALLYCOHERENT},
    {"groupshared", HLSL_QUALIFIER, 0, WORD_GROUPSHARED},
    {"if", HLSL_IF, 0, 0},
    {"in", HLSL_QUALIFIER, 0, WORD_IN},
    {"indices", CONTEXTUAL_QUALIFIER, 0, WORD_INDICES},
    {"inline", HLSL_QUALIFIER, 0, WORD_INLINE},
    {"inout", HLSL_QUALIFIER, 0, WORD_INOUT},
    {"integral_constant", PREDECLARED, 0, ROLE_TYPE | ROLE_TEMPLATE},
    {"interface", INTERFACE_WORD, 0, 0},
    {"layout", CONTEXTUAL_CALL, 0, HLSL_LAYOUT},
    {"line", CONTEXTUAL_QUALIFIER, 0, WORD_LINE},
    {"lineadj", CONTEXTUAL_QUALIFIER, 0, WORD_LINEADJ},
    {"linear", CONTEXTUAL_QUALIFIER, 0, WORD_LINEAR},
    {"namespace", HLSL_NAMESPACE, 0, 0},
    {"nointerpolation", HLSL_QUALIFIER, 0, WORD_NOINTERPOLATION},
    {"noperspective", CONTEXTUAL_QUALIFIER, 0, WORD_NOPERSPECTIVE},
    {"operator", OPERATOR_WORD, 0, 0},
    {"out", HLSL_QUALIFIER, 0, WORD_OUT},
    {"packoffset", CONTEXTUAL_CALL, 0, HLSL_PACKOFFSET},
    {"payload", CONTEXTUAL_QUALIFIER, 0, WORD_PAYLOAD},
    {"pixelshader", EFFECT_TYPE, 0, 0},
    {"point", CONTEXTUAL_QUALIFIER, 0, WORD_POINT},
    {"precise", CONTEXTUAL_QUALIFIER, 0, WORD_PRECISE},
    {"primitives", CONTEXTUAL_QUALIFIER, 0, WORD_PRIMITIVES},
    {"register", CONTEXTUAL_CALL, 0, HLSL_REGISTER},
    {"reinterpret_pointer_cast", PREDECLARED, 0, ROLE_TEMPLATE},
    {"reordercoherent", CONTEXTUAL_QUALIFIER, 0, WORD_GLOBALLYCOHERENT}, /* a weaker promise, which this one keeps */
    {"return", HLSL_RETURN, 0, 0},
    {"row_major", HLSL_QUALIFIER, 0, WORD_ROW_MAJOR},
    {"sample", CONTEXTUAL_QUALIFIER, 0, WORD_SAMPLE},
    {"sampler_state", HLSL_SAMPLER_STATE, 0, 0},
    {"shared", CONTEXTUAL_QUALIFIER, 0, WORD_SHARED},
    {"sizeof", HLSL_SIZEOF, 0, 0},
    {"snorm", CONTEXTUAL_QUALIFIER, 0, WORD_SNORM},
    {"static", HLSL_QUALIFIER, 0, WORD_STATIC},
    {"static_assert", CONTEXTUAL_CALL, 0, HLSL_STATIC_ASSERT},
    {"static_pointer_cast", PREDECLARED, 0, ROLE_TEMPLATE},
    {"struct", HLSL_STRUCT, 0, 0},
    {"switch", HLSL_SWITCH, 0, 0},
    {"tbuffer", HLSL_BLOCK, 0, WORD_BUFFER},
    {"technique", TECHNIQUE_WORD, 0, 0},
    {"technique10", TECHNIQUE_WORD, 0, 0},
    {"technique11", TECHNIQUE_WORD, 0, 0},
    {"template", HLSL_TEMPLATE, 0, 0},
    {"texture", EFFECT_TYPE, 0, 0},
    {"this", HLSL_THIS, 0, 0},
    {"triangle", CONTEXTUAL_QUALIFIER, 0, WORD_TRIANGLE},
    {"triangleadj", CONTEXTUAL_QUALIFIER, 0, WORD_TRIANGLEADJ},
    {"true", HLSL_LITERAL, 0, true},
    {"typedef", HLSL_TYPEDEF, 0, 0},
    {"typename", HLSL_TYPENAME, 0, 0},
    {"uniform", HLSL_QUALIFIER, 0, WORD_UNIFORM},
    {"unorm", CONTEXTUAL_QUALIFIER, 0, WORD_UNORM},
    {"unsigned", UNSIGNED_WORD, 0, 0},
    {"using", HLSL_USING, 0, 0},
    {"vertexshader", EFFECT_TYPE, 0, 0},
    {"vertices", CONTEXTUAL_QUALIFIER, 0, WORD_VERTICES},
    {"volatile", HLSL_QUALIFIER, 0, WORD_VOLATILE},
    {"while", HLSL_WHILE, 0, 0},
};

typedef struct TypeRow {
    char text[32];
    HlslWord word;
} TypeRow;

/* In strcmp order. The RW and RasterizerOrdered forms are made from these. */
static const TypeRow types[] = {
    {"AppendStructuredBuffer", {HLSL_APPEND_BUFFER, .writable = true}},
    {"Buffer", {HLSL_TEXTURE, .image = {IMAGE_TEXTURE, DIM_BUFFER}}},
    {"ByteAddressBuffer", {HLSL_BYTE_BUFFER}},
    {"ConstantBuffer", {HLSL_CONSTANT_BUFFER}},
    {"ConsumeStructuredBuffer", {HLSL_CONSUME_BUFFER, .writable = true}},
    {"InputPatch", {HLSL_INPUT_PATCH}},
    {"LineStream", {HLSL_LINE_STREAM}},
    {"OutputPatch", {HLSL_OUTPUT_PATCH}},
    {"PointStream", {HLSL_POINT_STREAM}},
    {"RayQuery", {HLSL_RAY_QUERY}},
    {"RaytracingAccelerationStructure", {HLSL_ACCELERATION_STRUCTURE}},
    {"SamplerComparisonState", {HLSL_SAMPLER, .image = {IMAGE_SAMPLER, .shadow = true}}},
    {"SamplerState", {HLSL_SAMPLER, .image = {IMAGE_SAMPLER}}},
    {"StructuredBuffer", {HLSL_STRUCTURED_BUFFER}},
    {"SubpassInput", {HLSL_TEXTURE, .image = {IMAGE_SUBPASS}}},
    {"SubpassInputMS", {HLSL_TEXTURE, .image = {IMAGE_SUBPASS, .multisampled = true}}},
    {"Texture1D", {HLSL_TEXTURE, .image = {IMAGE_TEXTURE, DIM_1D}}},
    {"Texture1DArray", {HLSL_TEXTURE, .image = {IMAGE_TEXTURE, DIM_1D, .arrayed = true}}},
    {"Texture2D", {HLSL_TEXTURE, .image = {IMAGE_TEXTURE, DIM_2D}}},
    {"Texture2DArray", {HLSL_TEXTURE, .image = {IMAGE_TEXTURE, DIM_2D, .arrayed = true}}},
    {"Texture2DMS", {HLSL_TEXTURE, .image = {IMAGE_TEXTURE, DIM_2D, .multisampled = true}}},
    {"Texture2DMSArray", {HLSL_TEXTURE, .image = {IMAGE_TEXTURE, DIM_2D, .arrayed = true, .multisampled = true}}},
    {"Texture3D", {HLSL_TEXTURE, .image = {IMAGE_TEXTURE, DIM_3D}}},
    {"TextureBuffer", {HLSL_TEXTURE_BUFFER}},
    {"TextureCube", {HLSL_TEXTURE, .image = {IMAGE_TEXTURE, DIM_CUBE}}},
    {"TextureCubeArray", {HLSL_TEXTURE, .image = {IMAGE_TEXTURE, DIM_CUBE, .arrayed = true}}},
    {"TriangleStream", {HLSL_TRIANGLE_STREAM}},
    {"auto", {HLSL_AUTO}},
    {"int8_t4_packed", {HLSL_SCALAR, SCALAR_INT, HLSL_PACKED, 1, 1}},
    {"matrix", {HLSL_MATRIX_TEMPLATE}},
    {"sampler", {HLSL_DX9_SAMPLER, .image = {IMAGE_SAMPLER}}},
    {"sampler1D", {HLSL_DX9_SAMPLER, .image = {IMAGE_COMBINED, DIM_1D}}},
    {"sampler2D", {HLSL_DX9_SAMPLER, .image = {IMAGE_COMBINED, DIM_2D}}},
    {"sampler3D", {HLSL_DX9_SAMPLER, .image = {IMAGE_COMBINED, DIM_3D}}},
    {"samplerCUBE", {HLSL_DX9_SAMPLER, .image = {IMAGE_COMBINED, DIM_CUBE}}},
    {"string", {HLSL_STRING}},
    {"uint8_t4_packed", {HLSL_SCALAR, SCALAR_UINT, HLSL_PACKED, 1, 1}},
    {"vector", {HLSL_VECTOR_TEMPLATE}},
    {"void", {HLSL_VOID}},
};

/* A name comes before any that it starts with. */
static const struct {
    char text[12];
    uint8_t scalar;
    uint8_t width;
} scalars[] = {
    {"float16_t", SCALAR_FLOAT16, HLSL_EXACT},
    {"float32_t", SCALAR_FLOAT, HLSL_EXACT},
    {"float64_t", SCALAR_DOUBLE, HLSL_EXACT},
    {"float", SCALAR_FLOAT, HLSL_EXACT},
    {"int16_t", SCALAR_INT16, HLSL_EXACT},
    {"int32_t", SCALAR_INT, HLSL_EXACT},
    {"int64_t", SCALAR_INT64, HLSL_EXACT},
    {"int", SCALAR_INT, HLSL_EXACT},
    {"uint16_t", SCALAR_UINT16, HLSL_EXACT},
    {"uint32_t", SCALAR_UINT, HLSL_EXACT},
    {"uint64_t", SCALAR_UINT64, HLSL_EXACT},
    {"uint", SCALAR_UINT, HLSL_EXACT},
    {"bool", SCALAR_BOOL, HLSL_EXACT},
    {"half", SCALAR_FLOAT16, HLSL_HALF},
    {"double", SCALAR_DOUBLE, HLSL_EXACT},
    {"dword", SCALAR_UINT, HLSL_EXACT},
    {"min16float", SCALAR_FLOAT16, HLSL_MINIMUM},
    {"min10float", SCALAR_FLOAT16, HLSL_LEAST},
    {"min16int", SCALAR_INT16, HLSL_MINIMUM},
    {"min12int", SCALAR_INT16, HLSL_LEAST},
    {"min16uint", SCALAR_UINT16, HLSL_MINIMUM},
};

static bool take_size(const char **cursor, uint8_t *size)
{
    if (**cursor < '1' || **cursor > '4')
        return false;
    *size = (uint8_t)(*(*cursor)++ - '0');
    return true;
}

static bool read_numeric_type(const char *text, HlslWord *word)
{
    for (size_t index = 0; index < COUNT_OF(scalars); index++) {
        if (!take_prefix(&text, scalars[index].text))
            continue;
        *word = (HlslWord){HLSL_SCALAR, scalars[index].scalar, scalars[index].width, .rows = 1, .columns = 1};
        if (take_size(&text, &word->rows))
            word->class_ = take_prefix(&text, "x") ? HLSL_MATRIX : HLSL_VECTOR;
        return (word->class_ != HLSL_MATRIX || take_size(&text, &word->columns)) && !*text;
    }
    return false;
}

static bool read_listed_type(const char *text, HlslWord *word)
{
    bool ordered = take_prefix(&text, "RasterizerOrdered");
    bool writable = ordered || take_prefix(&text, "RW");
    char rest[sizeof types->text] = "";
    if (writable)
        text = strncpy(rest, text, sizeof rest - 1);
    const TypeRow *row = keyword_find(types, COUNT_OF(types), sizeof(TypeRow), text);
    if (!row)
        return false;
    *word = row->word;
    if (!writable)
        return true;
    word->writable = true;
    word->ordered = ordered;
    if (word->class_ != HLSL_TEXTURE)
        return word->class_ == HLSL_STRUCTURED_BUFFER || word->class_ == HLSL_BYTE_BUFFER;
    word->image.kind = IMAGE_STORAGE;
    return row->word.image.kind == IMAGE_TEXTURE && word->image.dimension != DIM_CUBE;
}

Word hlsl_word(Arena *arena, const char *text)
{
    if (!text[1])
        return (Word){0};
    const Keyword *keyword = keyword_find(keywords, COUNT_OF(keywords), sizeof(Keyword), text);
    if (keyword)
        return (Word){.token = keyword->token, .value = keyword->value};
    HlslWord word;
    /* Most names are no type, and their first letter tells so. */
    bool may_be_numeric = starts_with_any(text, "bdfhimu");
    bool may_be_listed = text[0] <= 'Z' || starts_with_any(text, "aimsuv");
    if ((may_be_numeric && read_numeric_type(text, &word)) || (may_be_listed && read_listed_type(text, &word)))
        return (Word){.token = BUILT_IN_TYPE, .hlsl = arena_clone(arena, &word)};
    return (Word){0};
}

static void list_numeric_types(Vocabulary *vocabulary, const char *scalar)
{
    static const char shapes[][4] = {"", "2", "3", "4", "2x2", "2x3", "2x4", "3x2", "3x3", "3x4", "4x2", "4x3", "4x4"};
    for (size_t index = 0; index < COUNT_OF(shapes); index++)
        vocabulary_add(vocabulary, TERM_TYPE, arena_format(vocabulary->arena, "%s%s", scalar, shapes[index]), NULL);
}

/* The words of effects are left out, and so are those that sema declares. */
void hlsl_list_keywords(const Preprocessor *preprocessor, Vocabulary *vocabulary)
{
    static const char prefixes[][20] = {"", "RW", "RasterizerOrdered"};
    for (const Keyword *keyword = keywords; keyword < keywords + COUNT_OF(keywords); keyword++)
        if (keyword->token != EFFECT_TYPE && keyword->token != TECHNIQUE_WORD && keyword->token != PREDECLARED)
            vocabulary_add(vocabulary, TERM_KEYWORD, keyword->text, NULL);
    for (size_t index = 0; index < COUNT_OF(scalars); index++)
        list_numeric_types(vocabulary, scalars[index].text);
    for (size_t index = 0; index < COUNT_OF(prefixes) * COUNT_OF(types); index++) {
        const char *name = name_format(preprocessor->context, "%s%s", prefixes[index / COUNT_OF(types)],
                                       types[index % COUNT_OF(types)].text)
                               ->text;
        HlslWord word;
        if (read_listed_type(name, &word))
            vocabulary_add(vocabulary, TERM_TYPE, name, NULL);
    }
}
