/* GLSL's built-ins as an editor offers them. Signatures are spelled in the specification's generic notation, such as
   `genFType mix(genFType, genFType, float)` and `gvec4 texture(gsampler2D, vec2)`. */
#include "sema/terms.h"
#include "sema/glsl/builtins/signature.h"
#include "sema/glsl/declarations/declarations.h"

/* A scalar of 8, 16 or 64 bits is listed only where the shader has asked for such types. */
static bool is_listed_scalar(const Glsl *glsl, Scalar scalar)
{
    if (scalar == SCALAR_DOUBLE)
        return dialect_since(glsl->dialect, 400, NEVER);
    if (scalar == SCALAR_INT64 || scalar == SCALAR_UINT64)
        return glsl_enabled(glsl, NO_LOCATION,
                            ANY_OF(GL_EXT_shader_explicit_arithmetic_types, GL_ARB_gpu_shader_int64,
                                   GL_EXT_shader_explicit_arithmetic_types_int64));
    return scalar <= SCALAR_DOUBLE && glsl_has_arithmetic(glsl, NO_LOCATION, scalar);
}

static void append_generic(Text *text, Shape shape, Scalar scalar)
{
    const char *prefix = scalar_prefix(scalar);
    if (shape == SHAPE_N) {
        text_format(text, "gen%c%sType", *prefix ? *prefix - 'a' + 'A' : 'F', *prefix ? prefix + 1 : "");
        return;
    }
    bool is_matrix = shape == SHAPE_CXR || shape == SHAPE_RXC || shape == SHAPE_CXC;
    text_format(text, "%s%s", prefix, is_matrix ? "mat" : "vec");
}

static void append_type(Text *text, const SignatureInstance *instance, const Pattern *pattern)
{
    bool has_any_texels = instance->image && !instance->signature->texel_scalars && !instance->image->image.shadow;
    if (pattern->element == ELEMENT_VOID || pattern->element == ELEMENT_ANY || pattern->element == ELEMENT_LIKE) {
        text_append(text, pattern->element == ELEMENT_VOID ? "void" : "T");
        return;
    }
    const Type *type = signature_instance_type(instance, pattern);
    bool is_generic = pattern->element != ELEMENT_OBJECT && pattern->shape >= SHAPE_N && pattern->shape <= SHAPE_CXC;
    if (has_any_texels && (pattern->element == ELEMENT_I || pattern->element == ELEMENT_G))
        text_append_char(text, 'g');
    if (!type)
        text_append(text, "T");
    else if (is_generic)
        append_generic(text, pattern->shape, type->scalar);
    else
        text_append(text, type->kind == TYPE_SCALAR && has_any_texels && pattern->element == ELEMENT_G
                              ? "scalar"
                              : type_glsl_spelling(text->arena, type));
}

static void append_parameter(Text *text, const SignatureInstance *instance, const Pattern *pattern)
{
    text_append(text, pattern->is_optional ? "[" : "");
    if (pattern->flags & (PATTERN_OUT | PATTERN_WRITTEN | PATTERN_INOUT))
        text_append(text, pattern->flags & PATTERN_INOUT ? "inout " : "out ");
    append_type(text, instance, pattern);
    if (pattern->length == ANY_LENGTH)
        text_append(text, "[]");
    else if (pattern->length)
        text_format(text, "[%u]", pattern->length);
    text_append(text, pattern->repeats ? "..." : "");
    text_append(text, pattern->is_optional ? "]" : "");
}

static const char *spell(Arena *arena, const SignatureInstance *instance)
{
    Text text = {.arena = arena};
    append_type(&text, instance, instance->patterns);
    text_format(&text, " %s(", instance->name);
    const char *separator = "";
    for (uint32_t i = 1; i <= instance->signature->parameter_count; i++) {
        if (!signature_instance_has(instance, &instance->patterns[i]))
            continue;
        text_append(&text, separator);
        append_parameter(&text, instance, &instance->patterns[i]);
        separator = ", ";
    }
    text_append_char(&text, ')');
    return text_string(&text);
}

static void add_instance(const SignatureInstance *instance, Vocabulary *vocabulary)
{
    if (vocabulary_wants(vocabulary, instance->name))
        vocabulary_add(vocabulary, TERM_FUNCTION, instance->name, spell(vocabulary->arena, instance));
}

static Image image_of(ImageKind kind, ImageForm form)
{
    Image image = {.kind = kind, .dimension = DIM_2D};
    if (form <= FORM_BUFFER) {
        image.dimension = DIM_1D + form / FORM_2D;
        image.arrayed = form & FORM_1D_ARRAY;
        image.shadow = form & FORM_1D_SHADOW;
    }
    image.multisampled = form == FORM_2D_MS || form == FORM_2D_MS_ARRAY;
    image.arrayed |= form == FORM_2D_MS_ARRAY;
    if (kind == IMAGE_SUBPASS || kind == IMAGE_ATTACHMENT)
        image.dimension = DIM_NONE;
    return image;
}

/* The signature's image in the step-th form, or NULL if it lacks that one. The plain 2D form comes first, as the one
   that stands for the function. A texture parameter takes samplers too. */
static const Type *nth_image(Arena *arena, const Signature *signature, uint32_t step)
{
    ImageForm form = (step + FORM_2D) % FORM_EXTERNAL;
    if (!((signature->forms >> form) & 1))
        return NULL;
    ImageKind kind = signature->images & ACCEPTS_SAMPLER ? IMAGE_COMBINED : IMAGE_SAMPLER;
    while (!((signature->images >> kind) & 1))
        kind++;
    Scalar texel = SCALAR_FLOAT;
    while (signature->texel_scalars && !((signature->texel_scalars >> texel) & 1))
        texel = (texel + 1) % SCALAR_COUNT;
    return type_image(arena, texel, image_of(kind, form));
}

static void add_images(SignatureInstance instance, Vocabulary *vocabulary)
{
    for (uint32_t step = 0; step < FORM_EXTERNAL && vocabulary_wants(vocabulary, instance.name); step++) {
        instance.image = nth_image(vocabulary->arena, instance.signature, step);
        if (instance.image)
            add_instance(&instance, vocabulary);
    }
}

const char *glsl_spell_signature(Arena *arena, SignatureInstance instance)
{
    for (uint32_t step = 0; step < FORM_EXTERNAL && instance.signature->images && !instance.image; step++)
        instance.image = nth_image(arena, instance.signature, step);
    return spell(arena, &instance);
}

static void add_signature(SignatureInstance instance, Vocabulary *vocabulary)
{
    static const uint8_t commonest_first[] = {SCALAR_NONE,   SCALAR_FLOAT,   SCALAR_INT,   SCALAR_UINT,   SCALAR_BOOL,
                                              SCALAR_DOUBLE, SCALAR_FLOAT16, SCALAR_INT64, SCALAR_UINT64, SCALAR_INT16,
                                              SCALAR_UINT16, SCALAR_INT8,    SCALAR_UINT8};
    uint32_t scalars = instance.signature->scalars ? instance.signature->scalars : 1U << SCALAR_NONE;
    for (size_t i = 0; i < COUNT_OF(commonest_first); i++) {
        instance.scalar = commonest_first[i];
        if (!((scalars >> instance.scalar) & 1) || !is_listed_scalar(instance.glsl, instance.scalar))
            continue;
        if (!instance.signature->images)
            add_instance(&instance, vocabulary);
        else if (instance.scalar != SCALAR_FLOAT16)
            add_images(instance, vocabulary);
    }
}

void glsl_list_terms(void *state, Vocabulary *vocabulary)
{
    static const char attributes[][32] = {
        "unroll",  "dont_unroll",  "loop",   "dependency_infinite",  "dependency_length",
        "flatten", "dont_flatten", "branch", "maximally_reconverges"};
    Glsl *glsl = state;
    TypeKind object = vocabulary->object ? vocabulary->object->type->kind : TYPE_VOID;
    if (vocabulary->place == PLACE_CODE) {
        glsl_list_variable_terms(glsl, vocabulary);
        signature_list(glsl, vocabulary, add_signature);
    } else if (vocabulary->place == PLACE_LAYOUT) {
        glsl_list_layout_terms(glsl, vocabulary);
    } else if (vocabulary->place == PLACE_ATTRIBUTE) {
        for (size_t i = 0; i < COUNT_OF(attributes); i++)
            vocabulary_add(vocabulary, TERM_KEYWORD, attributes[i], NULL);
    } else if (object == TYPE_ARRAY || object == TYPE_VECTOR || object == TYPE_MATRIX) {
        vocabulary_add(vocabulary, TERM_FUNCTION, "length", "int length()");
    }
}
