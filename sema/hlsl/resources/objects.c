/* The types of HLSL's built-in objects: samplers, textures, buffers, patches, streams and the ray objects. */
#include "ast/layout.h"
#include "sema/hlsl/resources/state.h"

static HlslDeclared refused(Hlsl *hlsl, const TypeSyntax *syntax, const char *why)
{
    report_error(hlsl->context, syntax->at, syntax->path->name->text, "%s", why);
    return (HlslDeclared){.type = type_error()};
}

/* The first of `count` template arguments, which is a type. */
static HlslDeclared content_of(Hlsl *hlsl, const TypeSyntax *syntax, uint32_t count)
{
    uint32_t given = 0;
    list_each (const TemplateArgument, argument, syntax->path->arguments)
        given++;
    if (given != count)
        return refused(hlsl, syntax, count == 1 ? "expected one type between < and >" : "expected <type, size>");
    HlslDeclared content = hlsl_type_argument(hlsl, syntax->at, syntax->path->arguments);
    TypeKind kind = type_innermost(content.type)->kind;
    if (kind == TYPE_VOID || kind == TYPE_STRING || holds_resource(content.type) ||
        type_contains_opaque(content.type) || type_is_unsized(content.type))
        return refused(hlsl, syntax, "its element must be data of a fixed size");
    return content;
}

/* Textures. */

typedef struct Texel {
    Scalar scalar; /* SCALAR_NONE if the type cannot be a texel */
    uint32_t components;
} Texel;

static Texel texel_of(const Type *type)
{
    if (type_is_numeric(type))
        return (Texel){type->scalar, type_scalar_count(type)};
    Texel whole = {SCALAR_NONE, 0};
    if (type->kind != TYPE_STRUCT || type_scalar_count(type) > MAX_COMPONENTS)
        return whole;
    vector_each (index, &type->record->members) {
        Texel part = texel_of(type->record->members.items[index].type);
        if (part.scalar == SCALAR_NONE || (index > 0 && part.scalar != whole.scalar))
            return (Texel){SCALAR_NONE, 0};
        whole = (Texel){part.scalar, whole.components + part.components};
    }
    return whole;
}

/* Vulkan's images hold 32-bit values or 64-bit integers. */
static Scalar sampled_scalar(Scalar scalar)
{
    if (scalar_is_float(scalar))
        return SCALAR_FLOAT;
    return scalar_integer(MAX(scalar_bits(scalar), 32), scalar_is_signed(scalar));
}

/* `half` and the min16 types, which have 32 bits without -enable-16bit-types. */
static bool is_nominally_narrow(const HlslDeclared *content)
{
    const SourceType *component = content->qualifiers.source;
    bool is_half = component && component->kind == SOURCE_SCALAR && component->number == SOURCE_HALF;
    return is_half || content->qualifiers.precision != PRECISION_NONE;
}

static Scalar narrow_scalar(Scalar scalar)
{
    return scalar_is_float(scalar) ? SCALAR_FLOAT16 : scalar_integer(16, scalar_is_signed(scalar));
}

static bool has_format(Image image)
{
    return image.kind == IMAGE_STORAGE || image.dimension == DIM_BUFFER;
}

static ImageFormat implied_format(Hlsl *hlsl, Texel texel)
{
    static const uint8_t formats[SCALAR_COUNT][MAX_COMPONENTS] = {
        [SCALAR_FLOAT] = {FORMAT_R32F, FORMAT_RG32F, FORMAT_RGBA32F, FORMAT_RGBA32F},
        [SCALAR_INT] = {FORMAT_R32I, FORMAT_RG32I, FORMAT_RGBA32I, FORMAT_RGBA32I},
        [SCALAR_UINT] = {FORMAT_R32UI, FORMAT_RG32UI, FORMAT_RGBA32UI, FORMAT_RGBA32UI},
        [SCALAR_FLOAT16] = {FORMAT_R16F, FORMAT_RG16F, FORMAT_RGBA16F, FORMAT_RGBA16F},
        [SCALAR_INT16] = {FORMAT_R16I, FORMAT_RG16I, FORMAT_RGBA16I, FORMAT_RGBA16I},
        [SCALAR_UINT16] = {FORMAT_R16UI, FORMAT_RG16UI, FORMAT_RGBA16UI, FORMAT_RGBA16UI},
        [SCALAR_INT64] = {FORMAT_R64I},
        [SCALAR_UINT64] = {FORMAT_R64UI},
    };
    if (hlsl->settings->no_storage_format || (hlsl->conventions.three_components_lack_format && texel.components == 3))
        return FORMAT_NONE;
    return formats[texel.scalar == SCALAR_BOOL ? SCALAR_UINT : texel.scalar][texel.components - 1];
}

static HlslDeclared image_type(Hlsl *hlsl, const TypeSyntax *syntax, Image image)
{
    HlslDeclared content = {.type = type_vector(SCALAR_FLOAT, MAX_COMPONENTS)};
    const TemplateArgument *argument = syntax->path->arguments;
    if (argument)
        content = hlsl_type_argument(hlsl, syntax->at, argument);
    const Type *element = content.type;
    if (type_is_error(element) || !hlsl_check_complete(hlsl, syntax->at, syntax->path->name->text, element))
        return (HlslDeclared){.type = type_error()};
    int64_t samples = 0;
    if (argument && argument->next && !image.multisampled)
        return refused(hlsl, syntax, "only a multisampled texture takes a second template argument");
    if (argument && argument->next)
        hlsl_integer_argument(hlsl, syntax->at, argument->next, &samples);

    Texel texel = texel_of(element);
    if (texel.scalar == SCALAR_NONE || texel.components > MAX_COMPONENTS)
        return refused(hlsl, syntax, "a texel must be at most four components of one scalar type");
    if (texel.scalar == SCALAR_DOUBLE)
        return refused(hlsl, syntax, "Vulkan has no images of doubles");
    if (hlsl->conventions.strict && element->kind == TYPE_STRUCT &&
        (image.kind != IMAGE_TEXTURE || image.dimension == DIM_BUFFER))
        return refused(hlsl, syntax, "its texel must be a scalar or a vector");

    if (element->kind == TYPE_STRUCT) {
        MapValue *number = map_slot(hlsl->arena, &hlsl->resources->texel_structs, map_key(element->record));
        if (!number->number)
            number->number = ++hlsl->resources->texel_struct_count;
        element->record->texel_number = (uint32_t)number->number - 1;
    }
    Type *type = arena_clone(hlsl->arena, type_image(hlsl->arena, sampled_scalar(texel.scalar), image));
    type->element = element;
    if (hlsl->conventions.narrow_formats && is_nominally_narrow(&content))
        texel.scalar = narrow_scalar(texel.scalar);
    HlslDeclared declared = {.type = type, .qualifiers.source = content.qualifiers.source};
    if (has_format(image)) {
        declared.qualifiers.format = implied_format(hlsl, texel);
        map_slot(hlsl->arena, &hlsl->resources->formats, map_key(type))->number = declared.qualifiers.format;
    }
    return declared;
}

static HlslDeclared texture_type(Hlsl *hlsl, const TypeSyntax *syntax)
{
    return image_type(hlsl, syntax, syntax->hlsl_word->image);
}

static HlslDeclared sampler_type(Hlsl *hlsl, const TypeSyntax *syntax)
{
    Image image = syntax->hlsl_word->image;
    if (syntax->hlsl_word->class_ == HLSL_DX9_SAMPLER && hlsl->settings->hlsl.dx9_compatible) {
        image.kind = IMAGE_COMBINED;
        image.dimension = image.dimension == DIM_NONE ? DIM_2D : image.dimension;
        return image_type(hlsl, syntax, image);
    }
    Image sampler = {.kind = IMAGE_SAMPLER, .shadow = image.shadow};
    return (HlslDeclared){.type = type_image(hlsl->arena, SCALAR_NONE, sampler)};
}

/* Buffers. */

/* Buffers of one kind and one element share their member list, and so their SPIR-V type. */
static const Record *shared_members(Hlsl *hlsl, Location at, const HlslDeclared *content, const Qualifiers *block,
                                    const HlslWord *word)
{
    uint32_t kind = word->class_ == HLSL_CONSUME_BUFFER ? HLSL_APPEND_BUFFER : word->class_;
    if (hlsl->conventions.dotted_names) /* the type is named after the class */
        kind = (word->class_ << 1) | word->ordered;
    uint32_t majorness = (block->matrix * (MATRIX_COLUMN_MAJOR + 1U)) + content->qualifiers.matrix;
    Name *name = type_key(hlsl, content->type, (majorness << 8) | (kind << 1) | ((block->flags & QUAL_READONLY) != 0));
    const Record *shared = map_get(&hlsl->resources->buffer_members, map_key(name)).constant;
    if (shared)
        return shared;
    Member data = {name_of(hlsl->context, "@data"), type_array(hlsl->arena, content->type, 0), &content->qualifiers,
                   at};
    data = block_member(hlsl, &data, block);
    data.type->extent->implicit_size = 1;
    Record *record = arena_new(hlsl->arena, Record);
    vector_push(hlsl->arena, &record->members, data);
    lay_out_when_complete(hlsl, &record->members.items[0]);
    map_slot(hlsl->arena, &hlsl->resources->buffer_members, map_key(name))->constant = record;
    return record;
}

static bool is_read_only(const HlslWord *buffer)
{
    return !buffer->writable && (buffer->class_ == HLSL_BYTE_BUFFER || buffer->class_ == HLSL_STRUCTURED_BUFFER);
}

static HlslDeclared buffer_type(Hlsl *hlsl, const TypeSyntax *syntax)
{
    const HlslWord *word = syntax->hlsl_word;
    bool holds_bytes = word->class_ == HLSL_BYTE_BUFFER;
    HlslDeclared content = holds_bytes ? (HlslDeclared){.type = type_scalar(SCALAR_UINT)} : content_of(hlsl, syntax, 1);
    if (type_is_error(content.type))
        return content;
    HlslDeclared declared = {.qualifiers = block_qualifiers(hlsl, syntax->at, STORAGE_BUFFER)};
    if (is_read_only(word))
        declared.qualifiers.flags |= QUAL_READONLY;
    declared.qualifiers.source = content.qualifiers.source;
    Record *record = hlsl_new_record(hlsl, syntax->at, name_of(hlsl->context, ""));
    record->members = shared_members(hlsl, syntax->at, &content, &declared.qualifiers, word)->members;
    ((HlslRecord *)record->extra)->object = arena_clone(hlsl->arena, word);
    declared.type = type_of_record(hlsl->arena, TYPE_BLOCK, record);
    return declared;
}

const HlslWord *hlsl_buffer_word(const Type *type)
{
    const HlslRecord *record = type->kind == TYPE_BLOCK ? type->record->extra : NULL;
    return record ? record->object : NULL;
}

uint32_t hlsl_buffer_stride(Hlsl *hlsl, const Type *buffer)
{
    assert(hlsl_buffer_word(buffer));
    const Member *data = &buffer->record->members.items[0];
    return (uint32_t)layout_footprint(data->type, layout_rules(hlsl->settings, data->qualifiers)).stride;
}

static HlslDeclared constant_buffer_type(Hlsl *hlsl, const TypeSyntax *syntax)
{
    HlslDeclared content = content_of(hlsl, syntax, 1);
    if (type_is_error(content.type))
        return content;
    if (content.type->kind != TYPE_STRUCT)
        return refused(hlsl, syntax, "its content must be a struct");
    if (!hlsl_check_complete(hlsl, syntax->at, syntax->path->name->text, content.type))
        return (HlslDeclared){.type = type_error()};
    bool is_texture = syntax->hlsl_word->class_ == HLSL_TEXTURE_BUFFER;
    Qualifiers block = constant_block_qualifiers(hlsl, syntax->at, is_texture);
    return (HlslDeclared){.type = block_of_struct(hlsl, content.type, &block), .qualifiers = block};
}

Qualifiers resource_qualifiers(Hlsl *hlsl, Location at, const Type *type)
{
    assert(is_resource(type) && type->kind != TYPE_ARRAY);
    Qualifiers qualifiers = {0};
    if (type->kind == TYPE_IMAGE)
        qualifiers.format = (uint8_t)map_get(&hlsl->resources->formats, map_key(type)).number;
    if (type->kind != TYPE_BLOCK)
        return qualifiers;
    const HlslWord *word = hlsl_buffer_word(type);
    if (!word)
        return constant_block_qualifiers(hlsl, at, block_storage(type, TEMPORARY) == STORAGE_BUFFER);
    qualifiers = block_qualifiers(hlsl, at, STORAGE_BUFFER);
    if (is_read_only(word))
        qualifiers.flags |= QUAL_READONLY;
    return qualifiers;
}

/* Patches, streams and rays. */

static HlslDeclared patch_type(Hlsl *hlsl, const TypeSyntax *syntax)
{
    HlslDeclared content = content_of(hlsl, syntax, 2);
    int64_t points = 0;
    if (type_is_error(content.type) || !hlsl_integer_argument(hlsl, syntax->at, syntax->path->arguments->next, &points))
        return (HlslDeclared){.type = type_error()};
    if (points < 1 || points > MAX_PATCH_POINTS)
        return refused(hlsl, syntax, "a patch has from 1 to 32 control points");
    HlslDeclared declared = {.type = type_array(hlsl->arena, content.type, (uint32_t)points)};
    declared.qualifiers.source = content.qualifiers.source;
    bool is_input = syntax->hlsl_word->class_ == HLSL_INPUT_PATCH;
    notes_edit(hlsl, &declared.qualifiers)->role = is_input ? ROLE_INPUT_PATCH : ROLE_OUTPUT_PATCH;
    return declared;
}

static HlslDeclared stream_type(Hlsl *hlsl, const TypeSyntax *syntax)
{
    static const uint8_t primitives[] = {[HLSL_POINT_STREAM] = PRIMITIVE_POINTS,
                                         [HLSL_LINE_STREAM] = PRIMITIVE_LINE_STRIP,
                                         [HLSL_TRIANGLE_STREAM] = PRIMITIVE_TRIANGLE_STRIP};
    HlslDeclared declared = {.type = content_of(hlsl, syntax, 1).type};
    Notes *notes = notes_edit(hlsl, &declared.qualifiers);
    notes->role = ROLE_STREAM;
    notes->primitive = primitives[syntax->hlsl_word->class_];
    return declared;
}

bool hlsl_is_stream(const Node *node)
{
    return node->kind == NODE_SYMBOL && notes_of(node->qualifiers)->role == ROLE_STREAM;
}

static HlslDeclared acceleration_structure_type(Hlsl *hlsl, const TypeSyntax *syntax)
{
    if (syntax->path->arguments)
        return refused(hlsl, syntax, "takes no template arguments");
    return (HlslDeclared){.type = type_bare(TYPE_ACCELERATION_STRUCTURE)};
}

/* The flags travel with the type, so that they survive members, elements and parameters. */
static HlslDeclared ray_query_type(Hlsl *hlsl, const TypeSyntax *syntax)
{
    int64_t flags = 0;
    if (!syntax->path->arguments)
        return refused(hlsl, syntax, "expected ray flags between < and >");
    hlsl_integer_argument(hlsl, syntax->at, syntax->path->arguments, &flags);
    Type *type = arena_clone(hlsl->arena, type_bare(TYPE_RAY_QUERY));
    TypeParameters *parameters = arena_new(hlsl->arena, TypeParameters);
    vector_push(hlsl->arena, &parameters->values, (Extent){.size = (uint32_t)flags});
    type->parameters = parameters;
    return (HlslDeclared){.type = type};
}

uint32_t hlsl_ray_query_flags(const Node *query)
{
    return query->type->parameters ? query->type->parameters->values.items[0].size : 0;
}

HlslDeclared hlsl_object_type(Hlsl *hlsl, const TypeSyntax *syntax)
{
    static HlslDeclared (*const makers[])(Hlsl *, const TypeSyntax *) = {
        [HLSL_SAMPLER] = sampler_type,
        [HLSL_DX9_SAMPLER] = sampler_type,
        [HLSL_TEXTURE] = texture_type,
        [HLSL_STRUCTURED_BUFFER] = buffer_type,
        [HLSL_APPEND_BUFFER] = buffer_type,
        [HLSL_CONSUME_BUFFER] = buffer_type,
        [HLSL_BYTE_BUFFER] = buffer_type,
        [HLSL_CONSTANT_BUFFER] = constant_buffer_type,
        [HLSL_TEXTURE_BUFFER] = constant_buffer_type,
        [HLSL_INPUT_PATCH] = patch_type,
        [HLSL_OUTPUT_PATCH] = patch_type,
        [HLSL_POINT_STREAM] = stream_type,
        [HLSL_LINE_STREAM] = stream_type,
        [HLSL_TRIANGLE_STREAM] = stream_type,
        [HLSL_ACCELERATION_STRUCTURE] = acceleration_structure_type,
        [HLSL_RAY_QUERY] = ray_query_type,
    };
    const HlslWord *word = syntax->hlsl_word;
    if (word->class_ >= COUNT_OF(makers) || !makers[word->class_])
        return refused(hlsl, syntax, "this type is not supported");
    HlslDeclared declared = makers[word->class_](hlsl, syntax);
    label_object_type(hlsl, syntax->path, &declared);
    if (word->ordered) {
        declared.qualifiers.flags |= QUAL_COHERENT;
        notes_edit(hlsl, &declared.qualifiers)->is_ordered = true;
    }
    return declared;
}
