/* The names of types: mangled, and as each language writes them. */
#include "ast/tree.h"

static const struct {
    char mangled[8];
    char prefix[8]; /* before "vec", "mat" or "sampler" */
} scalars[SCALAR_COUNT] = {
    [SCALAR_BOOL] = {"b", "b"},
    [SCALAR_INT8] = {"i8", "i8"},
    [SCALAR_UINT8] = {"u8", "u8"},
    [SCALAR_INT16] = {"i16", "i16"},
    [SCALAR_UINT16] = {"u16", "u16"},
    [SCALAR_INT] = {"i", "i"},
    [SCALAR_UINT] = {"u", "u"},
    [SCALAR_INT64] = {"i64", "i64"},
    [SCALAR_UINT64] = {"u64", "u64"},
    [SCALAR_FLOAT16] = {"f16", "f16"},
    [SCALAR_FLOAT] = {"f", ""},
    [SCALAR_DOUBLE] = {"d", "d"},
    [SCALAR_BFLOAT16] = {"bf16", "bf16"},
    [SCALAR_FLOAT_E5M2] = {"fe5m2", "fe5m2"},
    [SCALAR_FLOAT_E4M3] = {"fe4m3", "fe4m3"},
    [SCALAR_FLOAT_E2M1] = {"fe2m1", "fe2m1"},
    [SCALAR_FLOAT_E3M2] = {"fe3m2", "fe3m2"},
    [SCALAR_FLOAT_E2M3] = {"fe2m3", "fe2m3"},
    [SCALAR_FLOAT_UE8M0] = {"fue8m0", "fue8m0"},
    [SCALAR_FLOAT_MXINT8] = {"fmxint8", "fmxint8"},
};

static const struct {
    char mangled[12];
    char glsl[28];
} kinds[TYPE_KIND_COUNT] = {
    [TYPE_ERROR] = {"?", "<error>"},
    [TYPE_VOID] = {"", "void"},
    [TYPE_VECTOR] = {"v", ""},
    [TYPE_MATRIX] = {"m", ""},
    [TYPE_STRUCT] = {"struct-", ""},
    [TYPE_BLOCK] = {"block-", ""},
    [TYPE_ATOMIC_COUNTER] = {"au", "atomic_uint"},
    [TYPE_ACCELERATION_STRUCTURE] = {"as", "accelerationStructureEXT"},
    [TYPE_RAY_QUERY] = {"rq", "rayQueryEXT"},
    [TYPE_HIT_OBJECT_NV] = {"ho", "hitObjectNV"},
    [TYPE_HIT_OBJECT_EXT] = {"hoEXT", "hitObjectEXT"},
    [TYPE_REFERENCE] = {"", "reference"},
    [TYPE_STRING] = {"", "string"},
    [TYPE_FUNCTION] = {"", "function"},
    [TYPE_COOPERATIVE_MATRIX] = {"", "coopmat"},
    [TYPE_COOPERATIVE_MATRIX_NV] = {"", "coopmatNV"},
    [TYPE_COOPERATIVE_VECTOR] = {"coopvec", "coopvecNV"},
    [TYPE_LONG_VECTOR] = {"", "vector"},
    [TYPE_TENSOR_LAYOUT] = {"tl", "tensorLayoutNV"},
    [TYPE_TENSOR_VIEW] = {"tv", "tensorViewNV"},
    [TYPE_TENSOR] = {"T", "tensorARM"},
    [TYPE_SPIRV] = {"spv-t", "spirv_type"},
};

static const char dimension_names[][8] = {"", "1D", "2D", "3D", "Cube", "2DRect", "Buffer"};

/* A name longer than this is cut, since one that spells out nested structs can grow exponentially. */
enum { LONGEST_MANGLED_NAME = 16 * 1024 };

static void mangle_part(Text *text, const Type *type);

static void mangle_image(Text *text, const Type *type)
{
    static const char kind_letters[] = {
        [IMAGE_SAMPLER] = 'p', [IMAGE_TEXTURE] = 't', [IMAGE_COMBINED] = 's',
        [IMAGE_STORAGE] = 'I', [IMAGE_SUBPASS] = 'I', [IMAGE_ATTACHMENT] = 'I',
    };
    static const char dimensions[][3] = {"", "1", "2", "3", "C", "R2", "B"};
    Image image = type->image;
    if (image.kind != IMAGE_SAMPLER)
        text_append(text, scalars[type->scalar].prefix);
    text_append_char(text, kind_letters[image.kind]);
    text_append(text, image.arrayed ? "A" : "");
    text_append(text, image.shadow ? "S" : "");
    text_append(text, image.external ? "E" : "");
    text_append(text, image.yuv ? "Y" : "");
    text_append(text, image.kind == IMAGE_SUBPASS ? "P" : dimensions[image.dimension]);
    if (type->element && type_is_record(type->element))
        text_format(text, "-tx-struct%u-", type->element->record->texel_number);
    else if (type->element && type->element->rows < MAX_COMPONENTS)
        text_append_integer(text, type->element->rows);
    text_append(text, image.multisampled ? "M" : "");
}

static void mangle_record(Text *text, const Record *record)
{
    text_append(text, record->name ? record->name->text : "");
    for (uint32_t i = 0; i < record->members.count && text->length < LONGEST_MANGLED_NAME; i++) {
        if (record->members.items[i].hidden)
            continue;
        text_append_char(text, '-');
        mangle_part(text, record->members.items[i].type);
    }
}

/* For a specialization constant, glslang prints the leading digits of an internal id, which never differ. */
static void mangle_extent(Text *text, const Extent *extent, const char brackets[2])
{
    text_append_char(text, brackets[0]);
    if (extent->specialized)
        text_append(text, "s216172782");
    else
        text_append_integer(text, extent->size);
    text_append_char(text, brackets[1]);
}

static void mangle_part(Text *text, const Type *type)
{
    const Type *inner = type_innermost(type);
    text_append(text, kinds[inner->kind].mangled);
    if (inner->kind == TYPE_IMAGE)
        mangle_image(text, inner);
    else if (type_is_record(inner))
        mangle_record(text, inner->record);
    else
        text_append(text, scalars[inner->scalar].mangled);
    if (inner->kind == TYPE_MATRIX)
        text_append_char(text, (char)('0' + inner->columns));
    text_append_char(text, (char)('0' + (type_is_numeric(inner) ? inner->rows : 1)));
    if (inner->kind == TYPE_COOPERATIVE_MATRIX_NV && inner->parameters)
        text_format(text, "<%u>", scalar_bits(inner->scalar));
    if (inner->kind >= TYPE_COOPERATIVE_MATRIX && inner->parameters)
        vector_each (i, &inner->parameters->values)
            mangle_extent(text, &inner->parameters->values.items[i], "<>");
    for (; type != inner; type = type->element)
        mangle_extent(text, type->extent, "[]");
}

void type_mangle(Text *text, const Type *type)
{
    mangle_part(text, type);
    text_append_char(text, ';');
}

void type_append_image_name(Text *text, const Type *type)
{
    static const char kind_names[][16] = {
        [IMAGE_SAMPLER] = "sampler", [IMAGE_TEXTURE] = "texture",      [IMAGE_COMBINED] = "sampler",
        [IMAGE_STORAGE] = "image",   [IMAGE_SUBPASS] = "subpassInput", [IMAGE_ATTACHMENT] = "attachmentEXT",
    };
    Image image = type->image;
    if (image.kind == IMAGE_SAMPLER || image.external || image.yuv) {
        text_append(text, image.yuv ? "__samplerExternal2DY2YEXT" : image.external ? "samplerExternalOES" : "sampler");
        return;
    }
    text_append(text, scalars[type->scalar].prefix);
    text_append(text, kind_names[image.kind]);
    text_append(text, image.kind >= IMAGE_SUBPASS ? "" : dimension_names[image.dimension]);
    text_append(text, image.multisampled ? "MS" : "");
    text_append(text, image.arrayed ? "Array" : "");
    text_append(text, image.shadow ? "Shadow" : "");
}

const char *scalar_prefix(Scalar scalar)
{
    return scalars[scalar].prefix;
}

static void spell_parameters(Text *text, const Type *type)
{
    const char *separator = "<";
    if (type->scalar) {
        text_format(text, "<%s", scalar_name(type->scalar));
        separator = ", ";
    }
    vector_each (i, &type->parameters->values) {
        text_format(text, "%s%u", separator, type->parameters->values.items[i].size);
        separator = ", ";
    }
    text_append(text, *separator == ',' ? ">" : "");
}

static void spell_glsl(Text *text, const Type *type)
{
    if (type->kind == TYPE_SCALAR) {
        text_append(text, scalar_name(type->scalar));
    } else if (type->kind == TYPE_VECTOR) {
        text_format(text, "%svec%d", scalar_prefix(type->scalar), type->rows);
    } else if (type->kind == TYPE_MATRIX) {
        text_format(text, "%smat%d", scalar_prefix(type->scalar), type->columns);
        if (type->rows != type->columns)
            text_format(text, "x%d", type->rows);
    } else if (type->kind == TYPE_IMAGE) {
        type_append_image_name(text, type);
    } else if (type_is_record(type)) {
        text_append(text, type->record->name && type->record->name->length ? type->record->name->text : "<unnamed>");
    } else if (type->kind == TYPE_REFERENCE && type->referent && type->referent->block) {
        spell_glsl(text, type->referent->block);
    } else {
        text_append(text, kinds[type->kind].glsl);
        if (type->kind >= TYPE_COOPERATIVE_MATRIX && type->parameters)
            spell_parameters(text, type);
    }
}

static void spell_hlsl(Text *text, const Type *type);

static void spell_hlsl_image(Text *text, const Type *type)
{
    Image image = type->image;
    if (image.kind == IMAGE_SAMPLER) {
        text_append(text, image.shadow ? "SamplerComparisonState" : "SamplerState");
        return;
    }
    text_append(text, image.kind == IMAGE_STORAGE ? "RW" : "");
    if (image.kind == IMAGE_SUBPASS)
        text_append(text, "SubpassInput");
    else if (image.dimension == DIM_BUFFER)
        text_append(text, "Buffer");
    else
        text_format(text, "%s%s", image.kind == IMAGE_COMBINED ? "sampler" : "Texture",
                    dimension_names[image.dimension]);
    text_format(text, "%s%s", image.multisampled ? "MS" : "", image.arrayed ? "Array" : "");
    if (type->element) {
        text_append_char(text, '<');
        spell_hlsl(text, type->element);
        text_append_char(text, '>');
    }
}

static void spell_hlsl(Text *text, const Type *type)
{
    if (type->kind == TYPE_VECTOR)
        text_format(text, "%s%d", scalar_name(type->scalar), type->rows);
    else if (type->kind == TYPE_MATRIX)
        text_format(text, "%s%dx%d", scalar_name(type->scalar), type->columns, type->rows);
    else if (type->kind == TYPE_IMAGE)
        spell_hlsl_image(text, type);
    else if (type->kind == TYPE_ACCELERATION_STRUCTURE)
        text_append(text, "RaytracingAccelerationStructure");
    else if (type->kind == TYPE_RAY_QUERY)
        text_append(text, "RayQuery");
    else
        spell_glsl(text, type);
}

static const char *spelling(Arena *arena, const Type *type, void (*spell)(Text *, const Type *))
{
    Text text = {.arena = arena};
    spell(&text, type_innermost(type));
    for (; type->kind == TYPE_ARRAY; type = type->element) {
        const Node *specialized = type->extent->specialized;
        if (specialized)
            text_format(&text, "[%s]", specialized->kind == NODE_SYMBOL ? specialized->symbol->name->text : "...");
        else if (type->extent->size)
            text_format(&text, "[%u]", type->extent->size);
        else
            text_append(&text, "[]");
    }
    return text_string(&text);
}

const char *type_glsl_spelling(Arena *arena, const Type *type)
{
    return spelling(arena, type, spell_glsl);
}

const char *type_hlsl_spelling(Arena *arena, const Type *type)
{
    return spelling(arena, type, spell_hlsl);
}
