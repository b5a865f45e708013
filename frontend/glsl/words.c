/* GLSL's keywords and reserved words. The regular names of numeric and image types are taken apart, not listed. */
#include "frontend/glsl/glsl.tab.h"
#include "frontend/preprocess/gate.h"
#include "frontend/word.h"

/* The value of a type is its TypeKind. */
static const Keyword keywords[] = {
    {"__explicitInterpAMD", GLSL_QUALIFIER, GATE_EXPLICIT_VERTEX, WORD_EXPLICIT_INTERP_AMD},
    {"accelerationStructureEXT", GLSL_TYPE, GATE_RAY_SCENE, TYPE_ACCELERATION_STRUCTURE},
    {"accelerationStructureNV", GLSL_TYPE, GATE_RAY_NV, TYPE_ACCELERATION_STRUCTURE},
    {"active", GLSL_NAME, GATE_RESERVED, 0},
    {"asm", GLSL_NAME, GATE_RESERVED, 0},
    {"atomic_uint", GLSL_TYPE, GATE_ATOMIC_COUNTER, TYPE_ATOMIC_COUNTER},
    {"attribute", GLSL_QUALIFIER, GATE_ATTRIBUTE, WORD_ATTRIBUTE},
    {"break", GLSL_JUMP, GATE_ALWAYS, OP_BREAK},
    {"buffer", GLSL_QUALIFIER, GATE_BUFFER, WORD_BUFFER},
    {"callableDataEXT", GLSL_QUALIFIER, GATE_RAY_STORAGE, WORD_CALLABLE_DATA_EXT},
    {"callableDataInEXT", GLSL_QUALIFIER, GATE_RAY_STORAGE, WORD_CALLABLE_DATA_IN_EXT},
    {"callableDataInNV", GLSL_QUALIFIER, GATE_RAY_NV, WORD_CALLABLE_DATA_IN_NV},
    {"callableDataNV", GLSL_QUALIFIER, GATE_RAY_NV, WORD_CALLABLE_DATA_NV},
    {"case", GLSL_CASE, GATE_ALWAYS, 0},
    {"cast", GLSL_NAME, GATE_RESERVED, 0},
    {"centroid", GLSL_QUALIFIER, GATE_SINCE_120, WORD_CENTROID},
    {"class", GLSL_NAME, GATE_RESERVED, 0},
    {"coherent", GLSL_QUALIFIER, GATE_MEMORY, WORD_COHERENT},
    {"common", GLSL_NAME, GATE_RESERVED, 0},
    {"const", GLSL_QUALIFIER, GATE_ALWAYS, WORD_CONST},
    {"continue", GLSL_JUMP, GATE_ALWAYS, OP_CONTINUE},
    {"coopmat", GLSL_TYPE, GATE_COOPERATIVE_MATRIX, TYPE_COOPERATIVE_MATRIX},
    {"coopvecNV", GLSL_TYPE, GATE_COOPERATIVE_VECTOR, TYPE_COOPERATIVE_VECTOR},
    {"default", GLSL_DEFAULT, GATE_SWITCH, 0},
    {"demote", GLSL_JUMP, GATE_DEMOTE, OP_DEMOTE},
    {"devicecoherent", GLSL_QUALIFIER, GATE_MEMORY, WORD_DEVICECOHERENT},
    {"discard", GLSL_JUMP, GATE_ALWAYS, OP_KILL},
    {"do", GLSL_DO, GATE_ALWAYS, 0},
    {"else", GLSL_ELSE, GATE_ALWAYS, 0},
    {"enum", GLSL_NAME, GATE_RESERVED, 0},
    {"extern", GLSL_NAME, GATE_RESERVED, 0},
    {"external", GLSL_NAME, GATE_RESERVED, 0},
    {"false", GLSL_LITERAL, GATE_ALWAYS, false},
    {"fcoopmatNV", GLSL_TYPE, GATE_COOPERATIVE_FLOAT_NV, TYPE_COOPERATIVE_MATRIX_NV},
    {"filter", GLSL_NAME, GATE_RESERVED, 0},
    {"fixed", GLSL_NAME, GATE_RESERVED, 0},
    {"flat", GLSL_QUALIFIER, GATE_FLAT, WORD_FLAT},
    {"for", GLSL_FOR, GATE_ALWAYS, 0},
    {"fvec2", GLSL_NAME, GATE_RESERVED, 0},
    {"fvec3", GLSL_NAME, GATE_RESERVED, 0},
    {"fvec4", GLSL_NAME, GATE_RESERVED, 0},
    {"gl_DepthRangeParameters", GLSL_TYPE_NAME, GATE_ALWAYS, 0},
    {"gl_FogParameters", GLSL_TYPE_NAME, GATE_ALWAYS, 0},
    {"gl_LightModelParameters", GLSL_TYPE_NAME, GATE_ALWAYS, 0},
    {"gl_LightModelProducts", GLSL_TYPE_NAME, GATE_ALWAYS, 0},
    {"gl_LightProducts", GLSL_TYPE_NAME, GATE_ALWAYS, 0},
    {"gl_LightSourceParameters", GLSL_TYPE_NAME, GATE_ALWAYS, 0},
    {"gl_MaterialParameters", GLSL_TYPE_NAME, GATE_ALWAYS, 0},
    {"gl_PointParameters", GLSL_TYPE_NAME, GATE_ALWAYS, 0},
    {"gl_TextureFootprint2DNV", GLSL_TYPE_NAME, GATE_ALWAYS, 0},
    {"gl_TextureFootprint3DNV", GLSL_TYPE_NAME, GATE_ALWAYS, 0},
    {"goto", GLSL_NAME, GATE_RESERVED, 0},
    {"half", GLSL_NAME, GATE_RESERVED, 0},
    {"highp", GLSL_PRECISION_QUALIFIER, GATE_PRECISION, WORD_HIGHP},
    {"hitAttributeEXT", GLSL_QUALIFIER, GATE_RAY_STORAGE, WORD_HIT_ATTRIBUTE_EXT},
    {"hitAttributeNV", GLSL_QUALIFIER, GATE_RAY_NV, WORD_HIT_ATTRIBUTE_NV},
    {"hitObjectAttributeEXT", GLSL_QUALIFIER, GATE_REORDER_EXT, WORD_HIT_OBJECT_ATTRIBUTE_EXT},
    {"hitObjectAttributeNV", GLSL_QUALIFIER, GATE_REORDER_NV, WORD_HIT_OBJECT_ATTRIBUTE_NV},
    {"hitObjectEXT", GLSL_TYPE, GATE_REORDER_EXT, TYPE_HIT_OBJECT_EXT},
    {"hitObjectNV", GLSL_TYPE, GATE_REORDER_NV, TYPE_HIT_OBJECT_NV},
    {"hvec2", GLSL_NAME, GATE_RESERVED, 0},
    {"hvec3", GLSL_NAME, GATE_RESERVED, 0},
    {"hvec4", GLSL_NAME, GATE_RESERVED, 0},
    {"icoopmatNV", GLSL_TYPE, GATE_COOPERATIVE_INT_NV, TYPE_COOPERATIVE_MATRIX_NV},
    {"if", GLSL_IF, GATE_ALWAYS, 0},
    {"ignoreIntersectionEXT", GLSL_JUMP, GATE_RAY_EXT, OP_IGNORE_INTERSECTION},
    {"in", GLSL_QUALIFIER, GATE_ALWAYS, WORD_IN},
    {"inline", GLSL_NAME, GATE_INLINE, 0},
    {"inout", GLSL_QUALIFIER, GATE_ALWAYS, WORD_INOUT},
    {"input", GLSL_NAME, GATE_RESERVED, 0},
    {"interface", GLSL_NAME, GATE_RESERVED, 0},
    {"invariant", GLSL_QUALIFIER, GATE_INVARIANT, WORD_INVARIANT},
    {"layout", GLSL_LAYOUT, GATE_LAYOUT, WORD_LAYOUT},
    {"long", GLSL_NAME, GATE_RESERVED, 0},
    {"lowp", GLSL_PRECISION_QUALIFIER, GATE_PRECISION, WORD_LOWP},
    {"mediump", GLSL_PRECISION_QUALIFIER, GATE_PRECISION, WORD_MEDIUMP},
    {"namespace", GLSL_NAME, GATE_RESERVED, 0},
    {"noinline", GLSL_NAME, GATE_INLINE, 0},
    {"nonprivate", GLSL_QUALIFIER, GATE_MEMORY, WORD_NONPRIVATE},
    {"nontemporal", GLSL_QUALIFIER, GATE_NONTEMPORAL, WORD_NONTEMPORAL},
    {"nonuniformEXT", GLSL_NONUNIFORM, GATE_NONUNIFORM, WORD_NONUNIFORM},
    {"noperspective", GLSL_QUALIFIER, GATE_NOPERSPECTIVE, WORD_NOPERSPECTIVE},
    {"out", GLSL_QUALIFIER, GATE_ALWAYS, WORD_OUT},
    {"output", GLSL_NAME, GATE_RESERVED, 0},
    {"packed", GLSL_NAME, GATE_PACKED, 0},
    {"partition", GLSL_NAME, GATE_RESERVED, 0},
    {"patch", GLSL_QUALIFIER, GATE_PATCH, WORD_PATCH},
    {"perprimitiveEXT", GLSL_QUALIFIER, GATE_MESH_EXT, WORD_PERPRIMITIVE_EXT},
    {"perprimitiveNV", GLSL_QUALIFIER, GATE_MESH_NV, WORD_PERPRIMITIVE_NV},
    {"pervertexEXT", GLSL_QUALIFIER, GATE_PER_VERTEX_EXT, WORD_PERVERTEX_EXT},
    {"pervertexNV", GLSL_QUALIFIER, GATE_PER_VERTEX_NV, WORD_PERVERTEX_NV},
    {"perviewNV", GLSL_QUALIFIER, GATE_MESH_NV, WORD_PERVIEW_NV},
    {"precise", GLSL_QUALIFIER, GATE_PRECISE, WORD_PRECISE},
    {"precision", GLSL_PRECISION, GATE_PRECISION, 0},
    {"public", GLSL_NAME, GATE_RESERVED, 0},
    {"queuefamilycoherent", GLSL_QUALIFIER, GATE_MEMORY, WORD_QUEUEFAMILYCOHERENT},
    {"rayPayloadEXT", GLSL_QUALIFIER, GATE_RAY_STORAGE, WORD_RAY_PAYLOAD_EXT},
    {"rayPayloadInEXT", GLSL_QUALIFIER, GATE_RAY_STORAGE, WORD_RAY_PAYLOAD_IN_EXT},
    {"rayPayloadInNV", GLSL_QUALIFIER, GATE_RAY_NV, WORD_RAY_PAYLOAD_IN_NV},
    {"rayPayloadNV", GLSL_QUALIFIER, GATE_RAY_NV, WORD_RAY_PAYLOAD_NV},
    {"rayQueryEXT", GLSL_TYPE, GATE_RAY_QUERY, TYPE_RAY_QUERY},
    {"readonly", GLSL_QUALIFIER, GATE_MEMORY, WORD_READONLY},
    {"resource", GLSL_NAME, GATE_RESOURCE, 0},
    {"resourceheap", GLSL_QUALIFIER, GATE_HEAP, WORD_RESOURCE_HEAP},
    {"restrict", GLSL_QUALIFIER, GATE_MEMORY, WORD_RESTRICT},
    {"return", GLSL_RETURN, GATE_ALWAYS, 0},
    {"sample", GLSL_QUALIFIER, GATE_SAMPLE, WORD_SAMPLE},
    {"sampler3DRect", GLSL_NAME, GATE_RESERVED, 0},
    {"samplerheap", GLSL_QUALIFIER, GATE_HEAP, WORD_SAMPLER_HEAP},
    {"shadercallcoherent", GLSL_QUALIFIER, GATE_MEMORY, WORD_SHADERCALLCOHERENT},
    {"shared", GLSL_QUALIFIER, GATE_SINCE_140, WORD_SHARED},
    {"short", GLSL_NAME, GATE_RESERVED, 0},
    {"sizeof", GLSL_NAME, GATE_RESERVED, 0},
    {"smooth", GLSL_QUALIFIER, GATE_SINCE_130, WORD_SMOOTH},
    {"spirv_by_reference", GLSL_QUALIFIER, GATE_SPIRV_INTRINSICS, WORD_SPIRV_BY_REFERENCE},
    {"spirv_decorate", GLSL_SPIRV_QUALIFIER, GATE_SPIRV_INTRINSICS, WORD_SPIRV_DECORATE},
    {"spirv_decorate_id", GLSL_SPIRV_QUALIFIER, GATE_SPIRV_INTRINSICS, WORD_SPIRV_DECORATE_ID},
    {"spirv_decorate_string", GLSL_SPIRV_QUALIFIER, GATE_SPIRV_INTRINSICS, WORD_SPIRV_DECORATE_STRING},
    {"spirv_execution_mode", GLSL_SPIRV_QUALIFIER, GATE_SPIRV_INTRINSICS, WORD_SPIRV_EXECUTION_MODE},
    {"spirv_execution_mode_id", GLSL_SPIRV_QUALIFIER, GATE_SPIRV_INTRINSICS, WORD_SPIRV_EXECUTION_MODE_ID},
    {"spirv_instruction", GLSL_SPIRV_QUALIFIER, GATE_SPIRV_INTRINSICS, WORD_SPIRV_INSTRUCTION},
    {"spirv_literal", GLSL_QUALIFIER, GATE_SPIRV_INTRINSICS, WORD_SPIRV_LITERAL},
    {"spirv_storage_class", GLSL_SPIRV_QUALIFIER, GATE_SPIRV_INTRINSICS, WORD_SPIRV_STORAGE_CLASS},
    {"spirv_type", GLSL_SPIRV_TYPE, GATE_SPIRV_INTRINSICS, 0},
    {"static", GLSL_NAME, GATE_RESERVED, 0},
    {"struct", GLSL_STRUCT, GATE_ALWAYS, 0},
    {"subgroupcoherent", GLSL_QUALIFIER, GATE_MEMORY, WORD_SUBGROUPCOHERENT},
    {"subroutine", GLSL_SUBROUTINE, GATE_SUBROUTINE, WORD_SUBROUTINE},
    {"superp", GLSL_NAME, GATE_SUPERP, 0},
    {"switch", GLSL_SWITCH, GATE_SWITCH, 0},
    {"taskNV", GLSL_QUALIFIER, GATE_MESH_NV, WORD_TASK_NV},
    {"taskPayloadSharedEXT", GLSL_QUALIFIER, GATE_MESH_EXT, WORD_TASK_PAYLOAD_SHARED_EXT},
    {"template", GLSL_NAME, GATE_RESERVED, 0},
    {"tensorARM", GLSL_TYPE, GATE_TENSOR, TYPE_TENSOR},
    {"tensorLayoutNV", GLSL_TYPE, GATE_COOPERATIVE_MATRIX_2, TYPE_TENSOR_LAYOUT},
    {"tensorViewNV", GLSL_TYPE, GATE_COOPERATIVE_MATRIX_2, TYPE_TENSOR_VIEW},
    {"terminateInvocation", GLSL_JUMP, GATE_TERMINATE, OP_TERMINATE_INVOCATION},
    {"terminateRayEXT", GLSL_JUMP, GATE_RAY_EXT, OP_TERMINATE_RAY},
    {"this", GLSL_NAME, GATE_RESERVED, 0},
    {"tileImageEXT", GLSL_QUALIFIER, GATE_TILE_IMAGE, WORD_TILE_IMAGE_EXT},
    {"true", GLSL_LITERAL, GATE_ALWAYS, true},
    {"typedef", GLSL_NAME, GATE_RESERVED, 0},
    {"ucoopmatNV", GLSL_TYPE, GATE_COOPERATIVE_INT_NV, TYPE_COOPERATIVE_MATRIX_NV},
    {"uniform", GLSL_QUALIFIER, GATE_ALWAYS, WORD_UNIFORM},
    {"union", GLSL_NAME, GATE_RESERVED, 0},
    {"unsigned", GLSL_NAME, GATE_RESERVED, 0},
    {"using", GLSL_NAME, GATE_RESERVED, 0},
    {"varying", GLSL_QUALIFIER, GATE_ATTRIBUTE, WORD_VARYING},
    {"vector", GLSL_TYPE, GATE_LONG_VECTOR, TYPE_LONG_VECTOR},
    {"void", GLSL_TYPE, GATE_ALWAYS, TYPE_VOID},
    {"volatile", GLSL_QUALIFIER, GATE_VOLATILE, WORD_VOLATILE},
    {"while", GLSL_WHILE, GATE_ALWAYS, 0},
    {"workgroupcoherent", GLSL_QUALIFIER, GATE_MEMORY, WORD_WORKGROUPCOHERENT},
    {"writeonly", GLSL_QUALIFIER, GATE_MEMORY, WORD_WRITEONLY},
};

typedef struct NumericFamily {
    char prefix[8]; /* of "vec" and "mat" */
    char scalar_name[14];
    uint8_t scalar;
    uint8_t gate;
    uint8_t matrix_gate; /* GATE_RESERVED where there are no matrices */
} NumericFamily;

static const NumericFamily numeric_families[] = {
    {"", "float", SCALAR_FLOAT, GATE_ALWAYS, GATE_ALWAYS},
    {"i", "int", SCALAR_INT, GATE_ALWAYS, GATE_RESERVED},
    {"u", "uint", SCALAR_UINT, GATE_SINCE_130, GATE_RESERVED},
    {"b", "bool", SCALAR_BOOL, GATE_ALWAYS, GATE_RESERVED},
    {"d", "double", SCALAR_DOUBLE, GATE_DOUBLE, GATE_DOUBLE_MATRIX},
    {"i8", "int8_t", SCALAR_INT8, GATE_INT8, GATE_RESERVED},
    {"u8", "uint8_t", SCALAR_UINT8, GATE_INT8, GATE_RESERVED},
    {"i16", "int16_t", SCALAR_INT16, GATE_INT16, GATE_RESERVED},
    {"u16", "uint16_t", SCALAR_UINT16, GATE_INT16, GATE_RESERVED},
    {"i32", "int32_t", SCALAR_INT, GATE_INT32, GATE_RESERVED},
    {"u32", "uint32_t", SCALAR_UINT, GATE_INT32, GATE_RESERVED},
    {"i64", "int64_t", SCALAR_INT64, GATE_INT64, GATE_RESERVED},
    {"u64", "uint64_t", SCALAR_UINT64, GATE_INT64, GATE_RESERVED},
    {"f16", "float16_t", SCALAR_FLOAT16, GATE_FLOAT16, GATE_FLOAT16_MATH},
    {"f32", "float32_t", SCALAR_FLOAT, GATE_FLOAT32, GATE_FLOAT32},
    {"f64", "float64_t", SCALAR_DOUBLE, GATE_FLOAT64, GATE_FLOAT64},
    {"bf16", "bfloat16_t", SCALAR_BFLOAT16, GATE_BFLOAT16, GATE_RESERVED},
    {"fe5m2", "floate5m2_t", SCALAR_FLOAT_E5M2, GATE_FLOAT_E5M2, GATE_RESERVED},
    {"fe4m3", "floate4m3_t", SCALAR_FLOAT_E4M3, GATE_FLOAT_E4M3, GATE_RESERVED},
    {"fe2m1", "floate2m1_t", SCALAR_FLOAT_E2M1, GATE_FLOAT_E2M1, GATE_RESERVED},
    {"fe3m2", "floate3m2_t", SCALAR_FLOAT_E3M2, GATE_FLOAT_E3M2, GATE_RESERVED},
    {"fe2m3", "floate2m3_t", SCALAR_FLOAT_E2M3, GATE_FLOAT_E2M3, GATE_RESERVED},
    {"fue8m0", "floatue8m0_t", SCALAR_FLOAT_UE8M0, GATE_FLOAT_UE8M0, GATE_RESERVED},
    {"fmxint8", "floatmxint8_t", SCALAR_FLOAT_MXINT8, GATE_FLOAT_MXINT8, GATE_RESERVED},
};

/* What follows "sampler", "texture" or "image". A gate is GATE_RESERVED where there is no such type. */
typedef struct ImageShape {
    char text[12];
    Image image;
    uint8_t sampler_gate;
    uint8_t shadow_gate;
    uint8_t integer_gate;
    uint8_t storage_gate;
} ImageShape;

static const ImageShape image_shapes[] = {
    {"1DArray",
     {.dimension = DIM_1D, .arrayed = true},
     GATE_SAMPLER_1D_ARRAY,
     GATE_SAMPLER_1D_ARRAY,
     GATE_INT_SAMPLER_1D,
     GATE_DESKTOP_IMAGE},
    {"1D", {.dimension = DIM_1D}, GATE_SAMPLER_1D, GATE_SAMPLER_1D, GATE_INT_SAMPLER_1D, GATE_DESKTOP_IMAGE},
    {"2DArray",
     {.dimension = DIM_2D, .arrayed = true},
     GATE_SAMPLER_2D_ARRAY,
     GATE_SAMPLER_2D_ARRAY,
     GATE_SINCE_130,
     GATE_IMAGE},
    {"2DMSArray",
     {.dimension = DIM_2D, .arrayed = true, .multisampled = true},
     GATE_SAMPLER_MS_ARRAY,
     GATE_RESERVED,
     GATE_SAMPLER_MS_ARRAY,
     GATE_IMAGE_MS},
    {"2DMS",
     {.dimension = DIM_2D, .multisampled = true},
     GATE_SAMPLER_MS,
     GATE_RESERVED,
     GATE_SAMPLER_MS,
     GATE_IMAGE_MS},
    {"2DRect",
     {.dimension = DIM_RECT},
     GATE_SAMPLER_RECT,
     GATE_SAMPLER_RECT,
     GATE_INT_SAMPLER_RECT,
     GATE_DESKTOP_IMAGE},
    {"2D", {.dimension = DIM_2D}, GATE_ALWAYS, GATE_SAMPLER_2D_SHADOW, GATE_SINCE_130, GATE_IMAGE},
    {"3D", {.dimension = DIM_3D}, GATE_SAMPLER_3D, GATE_RESERVED, GATE_SINCE_130, GATE_IMAGE},
    {"CubeArray",
     {.dimension = DIM_CUBE, .arrayed = true},
     GATE_SAMPLER_CUBE_ARRAY,
     GATE_SAMPLER_CUBE_ARRAY,
     GATE_SAMPLER_CUBE_ARRAY,
     GATE_IMAGE_CUBE_ARRAY},
    {"Cube", {.dimension = DIM_CUBE}, GATE_ALWAYS, GATE_SINCE_130, GATE_SINCE_130, GATE_IMAGE},
    {"Buffer",
     {.dimension = DIM_BUFFER},
     GATE_SAMPLER_BUFFER,
     GATE_RESERVED,
     GATE_INT_SAMPLER_BUFFER,
     GATE_IMAGE_BUFFER},
};

static const struct {
    char text[28];
    uint8_t scalar;
    uint8_t gate;
    Image image;
} irregular_images[] = {
    {"sampler", SCALAR_NONE, GATE_VULKAN, {.kind = IMAGE_SAMPLER}},
    {"samplerShadow", SCALAR_NONE, GATE_VULKAN, {.kind = IMAGE_SAMPLER, .shadow = true}},
    {"samplerExternalOES", SCALAR_FLOAT, GATE_EXTERNAL_IMAGE, {IMAGE_COMBINED, DIM_2D, .external = true}},
    {"__samplerExternal2DY2YEXT", SCALAR_FLOAT, GATE_YUV, {IMAGE_COMBINED, DIM_2D, .yuv = true}},
};

static Word type_word(Gate gate, const Type *type)
{
    return gate == GATE_RESERVED ? (Word){0} : (Word){.token = GLSL_TYPE, .gate = gate, .type = type};
}

/* 2, 3 or 4; else 0. */
static uint32_t size_digit(char character)
{
    return character >= '2' && character <= '4' ? (uint32_t)(character - '0') : 0;
}

static Word matrix_word(const NumericFamily *family, const char *sizes)
{
    uint32_t columns = size_digit(sizes[0]);
    if (columns && !sizes[1])
        return type_word(family->matrix_gate, type_matrix(family->scalar, columns, columns));
    if (!columns || sizes[1] != 'x' || !size_digit(sizes[2]) || sizes[3])
        return (Word){0};
    Gate gate = family->matrix_gate == GATE_ALWAYS ? GATE_SINCE_120 : family->matrix_gate;
    return type_word(gate, type_matrix(family->scalar, columns, size_digit(sizes[2])));
}

static Gate image_gate(const ImageShape *shape, Image image, Scalar scalar)
{
    if (image.shadow &&
        (image.kind != IMAGE_COMBINED || !scalar_is_float(scalar) || shape->shadow_gate == GATE_RESERVED))
        return GATE_RESERVED;
    if (scalar == SCALAR_FLOAT16)
        return GATE_FLOAT16_FETCH;
    if (scalar == SCALAR_INT64 || scalar == SCALAR_UINT64)
        return image.kind == IMAGE_STORAGE ? GATE_IMAGE_INT64 : GATE_RESERVED;
    if (image.kind == IMAGE_STORAGE)
        return shape->storage_gate;
    if (image.kind != IMAGE_COMBINED)
        return image.kind == IMAGE_ATTACHMENT ? GATE_TILE_IMAGE : GATE_VULKAN;
    return image.shadow ? shape->shadow_gate : scalar == SCALAR_FLOAT ? shape->sampler_gate : shape->integer_gate;
}

static Word image_word(Arena *arena, Scalar scalar, const char *text)
{
    const ImageShape *shape = image_shapes;
    Image image = {0};
    if (take_prefix(&text, "subpassInput")) {
        image = (Image){.kind = IMAGE_SUBPASS, .multisampled = take_prefix(&text, "MS")};
    } else if (scalar != SCALAR_FLOAT16 && take_prefix(&text, "attachmentEXT")) {
        image.kind = IMAGE_ATTACHMENT;
    } else {
        ImageKind kind = take_prefix(&text, "sampler")   ? IMAGE_COMBINED
                         : take_prefix(&text, "texture") ? IMAGE_TEXTURE
                         : take_prefix(&text, "image")   ? IMAGE_STORAGE
                                                         : IMAGE_SAMPLER;
        if (kind == IMAGE_SAMPLER)
            return (Word){0};
        while (!take_prefix(&text, shape->text))
            if (++shape == image_shapes + COUNT_OF(image_shapes))
                return (Word){0};
        image = shape->image;
        image.kind = kind;
        image.shadow = take_prefix(&text, "Shadow");
    }
    return *text ? (Word){0} : type_word(image_gate(shape, image, scalar), type_image(arena, scalar, image));
}

static bool has_images(const NumericFamily *family)
{
    return family < numeric_families + 3 || family->gate == GATE_INT64 || family->gate == GATE_FLOAT16;
}

static Word family_word(Arena *arena, const NumericFamily *family, const char *text)
{
    if (leading_bytes(text) == leading_bytes(family->scalar_name) && strcmp(text, family->scalar_name) == 0)
        return type_word(family->gate, type_scalar(family->scalar));
    if (!take_prefix(&text, family->prefix))
        return (Word){0};
    if (take_prefix(&text, "vec"))
        return size_digit(text[0]) && !text[1]
                   ? type_word(family->gate, type_vector(family->scalar, size_digit(text[0])))
                   : (Word){0};
    if (take_prefix(&text, "mat"))
        return matrix_word(family, text);
    return has_images(family) ? image_word(arena, family->scalar, text) : (Word){0};
}

static Word listed_word(Arena *arena, const Keyword *keyword)
{
    Word word = {keyword->token, keyword->gate, keyword->value};
    if (word.token != GLSL_TYPE)
        return word;
    word.type = type_bare(keyword->value);
    if (keyword->value == TYPE_COOPERATIVE_MATRIX_NV) {
        Type *type = arena_clone(arena, word.type);
        type->scalar = keyword->text[0] == 'f' ? SCALAR_FLOAT : keyword->text[0] == 'i' ? SCALAR_INT : SCALAR_UINT;
        word.type = type;
    }
    return word;
}

/* Most names are no type, and that shows at once: a type has no capital among its first four characters, and starts
   with one of a few letters. */
static bool may_be_type(const char *text)
{
    const uint64_t small_letters = UINT64_C(0x20202020) << 32,
                   capitals = ~leading_bytes(text) & leading_bytes(text) >> 1;
    return !(capitals & small_letters) && starts_with_any(text, "abdfimstuv");
}

Word glsl_word(Arena *arena, const char *text)
{
    if (text[0] < '_' || !text[1])
        return (Word){0};
    const Keyword *keyword = keyword_find(keywords, COUNT_OF(keywords), sizeof(Keyword), text);
    if (keyword)
        return listed_word(arena, keyword);
    /* The first family has no prefix, and the others' start with these letters. */
    size_t family_count = !may_be_type(text) ? 0 : starts_with_any(text, "bdfiu") ? COUNT_OF(numeric_families) : 1;
    for (size_t index = 0; index < family_count; index++) {
        if (index && text[0] != numeric_families[index].prefix[0])
            continue;
        Word word = family_word(arena, &numeric_families[index], text);
        if (word.token)
            return word;
    }
    for (size_t index = 0; index < COUNT_OF(irregular_images); index++)
        if (text[0] == irregular_images[index].text[0] && strcmp(text, irregular_images[index].text) == 0)
            return type_word(irregular_images[index].gate,
                             type_image(arena, irregular_images[index].scalar, irregular_images[index].image));
    return (Word){0};
}

static void list_if_open(const Preprocessor *preprocessor, Vocabulary *vocabulary, const char *text)
{
    Word word = glsl_word(vocabulary->arena, name_of(preprocessor->context, text)->text);
    bool is_word = word.token && word.token != GLSL_NAME && word.token != GLSL_TYPE_NAME;
    if (is_word && gate_state(preprocessor, word.gate) == GATE_IS_OPEN)
        vocabulary_add(vocabulary, word.token == GLSL_TYPE ? TERM_TYPE : TERM_KEYWORD, text, NULL);
}

/* Makes up each name that might be a type of the family, and lets glsl_word judge it. */
static void list_family(const Preprocessor *preprocessor, Vocabulary *vocabulary, const NumericFamily *family)
{
    static const char shapes[][16] = {"vec2",   "vec3",   "vec4",         "mat2",          "mat3",
                                      "mat4",   "mat2x3", "mat2x4",       "mat3x2",        "mat3x4",
                                      "mat4x2", "mat4x3", "subpassInput", "subpassInputMS"};
    static const char kinds[][8] = {"sampler", "texture", "image"};
    Arena *arena = vocabulary->arena;
    list_if_open(preprocessor, vocabulary, family->scalar_name);
    for (size_t index = 0; index < COUNT_OF(shapes); index++)
        list_if_open(preprocessor, vocabulary, arena_format(arena, "%s%s", family->prefix, shapes[index]));
    for (size_t index = 0; has_images(family) && index < COUNT_OF(kinds) * COUNT_OF(image_shapes); index++) {
        const char *name = arena_format(arena, "%s%s%s", family->prefix, kinds[index / COUNT_OF(image_shapes)],
                                        image_shapes[index % COUNT_OF(image_shapes)].text);
        list_if_open(preprocessor, vocabulary, name);
        list_if_open(preprocessor, vocabulary, arena_format(arena, "%sShadow", name));
    }
}

void glsl_list_keywords(const Preprocessor *preprocessor, Vocabulary *vocabulary)
{
    for (size_t index = 0; index < COUNT_OF(keywords); index++)
        list_if_open(preprocessor, vocabulary, keywords[index].text);
    for (size_t index = 0; index < COUNT_OF(numeric_families); index++)
        if (gate_state(preprocessor, numeric_families[index].gate) == GATE_IS_OPEN)
            list_family(preprocessor, vocabulary, &numeric_families[index]);
    for (size_t index = 0; index < COUNT_OF(irregular_images); index++)
        list_if_open(preprocessor, vocabulary, irregular_images[index].text);
}
