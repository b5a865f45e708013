/* Lowers a source type to a tree type with its qualifiers, and recovers the one from the other. */
#include "sema/hlsl/expressions/expressions.h"
#include "sema/hlsl/resources/resources.h"

typedef struct ScalarLowering {
    uint8_t wide;    /* Scalar */
    uint8_t native;  /* Scalar, with -enable-16bit-types */
    bool is_minimum; /* 32 bits of relaxed precision, where it is wide */
} ScalarLowering;

static const ScalarLowering scalar_lowerings[SOURCE_SCALAR_COUNT] = {
    [SOURCE_BOOL] = {SCALAR_BOOL, SCALAR_BOOL},
    [SOURCE_INT16] = {SCALAR_INT16, SCALAR_INT16},
    [SOURCE_UINT16] = {SCALAR_UINT16, SCALAR_UINT16},
    [SOURCE_INT] = {SCALAR_INT, SCALAR_INT},
    [SOURCE_UINT] = {SCALAR_UINT, SCALAR_UINT},
    [SOURCE_INT64] = {SCALAR_INT64, SCALAR_INT64},
    [SOURCE_UINT64] = {SCALAR_UINT64, SCALAR_UINT64},
    [SOURCE_FLOAT16] = {SCALAR_FLOAT16, SCALAR_FLOAT16},
    [SOURCE_FLOAT] = {SCALAR_FLOAT, SCALAR_FLOAT},
    [SOURCE_DOUBLE] = {SCALAR_DOUBLE, SCALAR_DOUBLE},
    [SOURCE_HALF] = {SCALAR_FLOAT, SCALAR_FLOAT16},
    [SOURCE_MIN16FLOAT] = {SCALAR_FLOAT, SCALAR_FLOAT16, true},
    [SOURCE_MIN10FLOAT] = {SCALAR_FLOAT, SCALAR_FLOAT16, true},
    [SOURCE_MIN16INT] = {SCALAR_INT, SCALAR_INT16, true},
    [SOURCE_MIN12INT] = {SCALAR_INT, SCALAR_INT16, true},
    [SOURCE_MIN16UINT] = {SCALAR_UINT, SCALAR_UINT16, true},
    [SOURCE_INT8_PACKED] = {SCALAR_UINT, SCALAR_UINT},
    [SOURCE_UINT8_PACKED] = {SCALAR_UINT, SCALAR_UINT},
};

/* The source scalar that a tree scalar stands for unless Qualifiers.source says otherwise. */
static const uint8_t own_scalars[SCALAR_COUNT] = {
    [SCALAR_BOOL] = SOURCE_BOOL,   [SCALAR_INT8] = SOURCE_INT16,      [SCALAR_UINT8] = SOURCE_UINT16,
    [SCALAR_INT16] = SOURCE_INT16, [SCALAR_UINT16] = SOURCE_UINT16,   [SCALAR_INT] = SOURCE_INT,
    [SCALAR_UINT] = SOURCE_UINT,   [SCALAR_INT64] = SOURCE_INT64,     [SCALAR_UINT64] = SOURCE_UINT64,
    [SCALAR_FLOAT] = SOURCE_FLOAT, [SCALAR_FLOAT16] = SOURCE_FLOAT16, [SCALAR_DOUBLE] = SOURCE_DOUBLE,
};

static Scalar tree_scalar(const Hlsl *hlsl, SourceScalar scalar)
{
    const ScalarLowering *lowering = &scalar_lowerings[scalar];
    return hlsl->settings->hlsl.native_16bit_types ? lowering->native : lowering->wide;
}

SourceScalar hlsl_keyword_scalar(const Hlsl *hlsl, const HlslWord *word)
{
    bool is_float = scalar_is_float(word->scalar);
    switch (word->width) {
    case HLSL_HALF:
        return hlsl->settings->hlsl.native_16bit_types ? SOURCE_FLOAT16 : SOURCE_HALF;
    case HLSL_MINIMUM:
        if (is_float)
            return SOURCE_MIN16FLOAT;
        return scalar_is_signed(word->scalar) ? SOURCE_MIN16INT : SOURCE_MIN16UINT;
    case HLSL_LEAST:
        return is_float ? SOURCE_MIN10FLOAT : SOURCE_MIN12INT;
    case HLSL_PACKED:
        return scalar_is_signed(word->scalar) ? SOURCE_INT8_PACKED : SOURCE_UINT8_PACKED;
    default:
        return own_scalars[word->scalar];
    }
}

/* What Qualifiers.source holds for a value of the type. */
static const SourceType *detail_of(const SourceType *type)
{
    while (type->kind == SOURCE_CONST || type->kind == SOURCE_ARRAY || type->kind == SOURCE_VECTOR ||
           type->kind == SOURCE_MATRIX)
        type = type->parts[0];
    if (type->kind == SOURCE_SCALAR)
        return own_scalars[scalar_lowerings[type->number].wide] == type->number ? NULL : type;
    return type->kind == SOURCE_ENUM || type->kind == SOURCE_OBJECT ? type : NULL;
}

/* From source types to the tree. */

static HlslDeclared lowered_numeric(Hlsl *hlsl, const SourceType *type)
{
    SourceScalar written = source_scalar_of(type);
    Scalar scalar = tree_scalar(hlsl, written);
    HlslDeclared declared = {.type = type_scalar(scalar), .qualifiers.source = detail_of(type)};
    if (scalar_lowerings[written].is_minimum && !hlsl->settings->hlsl.native_16bit_types)
        declared.qualifiers.precision = PRECISION_MEDIUM;
    if (type->kind == SOURCE_VECTOR)
        declared.type = type_vector(scalar, (uint32_t)type->parts[1]->number);
    else if (type->kind == SOURCE_MATRIX)
        declared.type = type_matrix(scalar, (uint32_t)type->parts[1]->number, (uint32_t)type->parts[2]->number);
    return declared;
}

static const Type *with_source_dimensions(Hlsl *hlsl, const SourceType *array, const Type *element)
{
    if (array->kind != SOURCE_ARRAY)
        return element;
    const SourceType *size = array->count > 1 ? array->parts[1] : NULL;
    const Type *type = type_array(hlsl->arena, with_source_dimensions(hlsl, array->parts[0], element),
                                  size ? (uint32_t)size->number : 0);
    if (size && size->head)
        type->extent->specialized = size->facts->specialized;
    return type;
}

HlslDeclared hlsl_lowered(Hlsl *hlsl, const SourceType *type)
{
    assert(!type->is_dependent);
    bool is_reference = type->kind == SOURCE_REFERENCE;
    if (is_reference)
        type = type->parts[0];
    const SourceType *whole = source_unqualified(type);
    const SourceType *element = whole;
    while (element->kind == SOURCE_ARRAY)
        element = element->parts[0];
    HlslDeclared declared = {.type = type_error()};
    if (source_component(element))
        declared = lowered_numeric(hlsl, element);
    else if (element->facts && element->facts->lowered)
        declared = *element->facts->lowered;
    else if (element->kind == SOURCE_VOID || element->kind == SOURCE_STRING)
        declared.type = type_bare(element->kind == SOURCE_VOID ? TYPE_VOID : TYPE_STRING);
    declared.type = with_source_dimensions(hlsl, whole, declared.type);
    declared.is_const = type->kind == SOURCE_CONST;
    declared.is_reference = is_reference;
    return declared;
}

/* From the tree to source types. */

static bool is_component_of(const Hlsl *hlsl, const SourceType *detail, const Type *numeric)
{
    return detail && (detail->kind == SOURCE_SCALAR || detail->kind == SOURCE_ENUM) &&
           tree_scalar(hlsl, (SourceScalar)detail->number) == numeric->scalar;
}

static const SourceType *shaped(Hlsl *hlsl, const SourceType *component, const Type *shape)
{
    if (shape->kind == TYPE_VECTOR) {
        const SourceType *parts[] = {component, source_integer(hlsl, shape->rows)};
        return source_term(hlsl, (SourceHead){.kind = SOURCE_VECTOR}, parts, COUNT_OF(parts));
    }
    const SourceType *parts[] = {component, source_integer(hlsl, shape->columns), source_integer(hlsl, shape->rows)};
    return source_term(hlsl, (SourceHead){.kind = SOURCE_MATRIX}, parts, COUNT_OF(parts));
}

static const SourceType *numeric_source(Hlsl *hlsl, const Type *type, const SourceType *detail)
{
    bool has_detail = is_component_of(hlsl, detail, type);
    const SourceType *component = has_detail ? detail : source_scalar(hlsl, own_scalars[type->scalar]);
    if (type->kind == TYPE_SCALAR)
        return component;
    if (has_detail)
        return shaped(hlsl, component, type);
    MapValue *known = map_slot(hlsl->arena, &hlsl->language->plain_sources, map_key(type));
    if (!known->constant)
        known->constant = shaped(hlsl, component, type);
    return known->constant;
}

static const SourceType *array_source(Hlsl *hlsl, const Type *type, const SourceType *detail)
{
    const SourceType *parts[2] = {hlsl_source_type(hlsl, type->element, detail)};
    Node *specialized = type->extent->specialized;
    const void *identity = specialized;
    if (specialized && specialized->kind == NODE_SYMBOL)
        identity = specialized->symbol;
    parts[1] = source_leaf(hlsl, SOURCE_INTEGER, identity, type->extent->size);
    if (specialized)
        source_facts(hlsl, parts[1])->specialized = specialized;
    return source_term(hlsl, (SourceHead){.kind = SOURCE_ARRAY}, parts, type_is_unsized(type) ? 1 : 2);
}

/* A struct's variants, and the blocks that have its members, share its HlslRecord. */
static const SourceType *struct_source(Hlsl *hlsl, const Type *type)
{
    HlslRecord *record = type->record->extra;
    if (record && record->source)
        return record->source;
    const SourceType *source = source_leaf(hlsl, SOURCE_STRUCT, record ? (const void *)record : type->record, 0);
    SourceFacts *facts = source_facts(hlsl, source);
    HlslDeclared lowered = {.type = record && record->scope ? record->scope->type : type};
    facts->name = lowered.type->record->name;
    facts->lowered = arena_clone(hlsl->arena, &lowered);
    if (record)
        record->source = source;
    return source;
}

int64_t hlsl_keyword_class(const HlslWord *word)
{
    const Image *image = &word->image;
    const uint8_t fields[] = {word->class_,     word->writable, word->ordered,       image->kind,
                              image->dimension, image->arrayed, image->multisampled, image->shadow};
    int64_t number = 0;
    for (size_t index = 0; index < COUNT_OF(fields); index++)
        number = (number << 6) | fields[index];
    return number;
}

static const SourceType *new_object(Hlsl *hlsl, SourceHead head, const Name *name, const SourceType *const *parts,
                                    uint32_t count, HlslDeclared *declared)
{
    const SourceType *object = source_term(hlsl, head, parts, count);
    SourceFacts *facts = source_facts(hlsl, object);
    declared->qualifiers.source = object;
    if (!facts->lowered) {
        facts->name = name;
        facts->lowered = arena_clone(hlsl->arena, declared);
    }
    return object;
}

const SourceType *source_object(Hlsl *hlsl, const Name *name, const SourceType *const *parts, uint32_t count,
                                HlslDeclared *declared)
{
    return new_object(hlsl, (SourceHead){SOURCE_OBJECT, name, 0}, name, parts, count, declared);
}

/* The tree type of what stands first between an object's <>, or NULL if that is no type. */
static const Type *content_type(const Type *type, HlslClass class_)
{
    switch (class_) {
    case HLSL_STRUCTURED_BUFFER:
    case HLSL_APPEND_BUFFER:
    case HLSL_CONSUME_BUFFER:
        return type_part(type, 0)->element;
    case HLSL_CONSTANT_BUFFER:
    case HLSL_TEXTURE_BUFFER:
    case HLSL_POINT_STREAM:
    case HLSL_LINE_STREAM:
    case HLSL_TRIANGLE_STREAM:
        return type;
    default:
        return type->element;
    }
}

/* StructuredBuffer<row_major float2x2> is laid out unlike StructuredBuffer<float2x2>, so it is another type. */
static bool has_own_matrix_order(const HlslDeclared *declared, const Type *content)
{
    return hlsl_buffer_word(declared->type) && type_innermost(content)->kind == TYPE_MATRIX &&
           declared->type->record->members.items[0].qualifiers->matrix != declared->qualifiers.matrix;
}

void hlsl_identify_object(Hlsl *hlsl, HlslDeclared *declared, const Name *name, const HlslWord *word, int64_t samples)
{
    const Type *type = declared->type;
    const Type *content = content_type(type, word->class_);
    const SourceType *parts[2];
    uint32_t count = 0;
    if (content)
        parts[count++] = hlsl_source_type(hlsl, content, declared->qualifiers.source);
    if (word->image.multisampled)
        parts[count++] = source_integer(hlsl, samples);
    else if (type->kind == TYPE_ARRAY && (word->class_ == HLSL_INPUT_PATCH || word->class_ == HLSL_OUTPUT_PATCH))
        parts[count++] = source_integer(hlsl, type->extent->size);
    else if (type->kind == TYPE_RAY_QUERY && type->parameters)
        parts[count++] = source_integer(hlsl, type->parameters->values.items[0].size);
    SourceHead head = {SOURCE_OBJECT, NULL, hlsl_keyword_class(word)};
    if (type->kind == TYPE_IMAGE && type->image.kind == IMAGE_SAMPLER) /* `sampler` is SamplerState */
        head.number = hlsl_keyword_class(&(HlslWord){HLSL_SAMPLER, .image = type->image});
    if (content && has_own_matrix_order(declared, content))
        head.number = ~head.number;
    SourceFacts *facts = new_object(hlsl, head, name, parts, count, declared)->facts;
    if (!facts->keyword)
        facts->keyword = arena_clone(hlsl->arena, word);
}

static HlslWord keyword_of(const Type *type)
{
    if (type->kind == TYPE_IMAGE)
        return (HlslWord){HLSL_TEXTURE, .writable = type->image.kind == IMAGE_STORAGE, .image = type->image};
    if (type->kind == TYPE_BLOCK)
        return *hlsl_buffer_word(type);
    return (HlslWord){type->kind == TYPE_RAY_QUERY ? HLSL_RAY_QUERY : HLSL_ACCELERATION_STRUCTURE};
}

/* For an object that no declaration gave its type, such as an intrinsic's result. */
static const SourceType *undeclared_object(Hlsl *hlsl, const Type *type)
{
    HlslDeclared declared = {.type = type};
    const char *spelling = sema_spell(&hlsl->sema, type);
    const Name *name = name_intern(hlsl->context, spelling, strcspn(spelling, "<"));
    if (type->kind == TYPE_REFERENCE) {
        const SourceType *parts[] = {hlsl_source_type(hlsl, type_part(type->referent->block, 0), NULL),
                                     source_integer(hlsl, type->referent->qualifiers->layout[LAYOUT_REFERENCE_ALIGN])};
        return source_object(hlsl, name_of(hlsl->context, "vk::BufferPointer"), parts, COUNT_OF(parts), &declared);
    }
    if (type->kind != TYPE_BLOCK && !type_is_opaque(type))
        return new_object(hlsl, (SourceHead){SOURCE_OBJECT, type, 0}, name, NULL, 0, &declared);
    HlslWord word = keyword_of(type);
    if (type->kind == TYPE_BLOCK)
        declared.qualifiers = *type->record->members.items[0].qualifiers;
    hlsl_identify_object(hlsl, &declared, name, &word, 0);
    return declared.qualifiers.source;
}

/* A patch is an array and a stream is its vertex, so for these the kind alone does not tell. */
static bool is_class_of(const SourceType *detail, const Type *type)
{
    if (!detail || detail->kind != SOURCE_OBJECT)
        return false;
    const Type *lowered = detail->facts->lowered->type;
    return lowered->kind == type->kind &&
           (type->kind == TYPE_IMAGE || type->kind == TYPE_BLOCK || type_equal(lowered, type));
}

const SourceType *hlsl_source_type(Hlsl *hlsl, const Type *type, const SourceType *detail)
{
    if (is_class_of(detail, type))
        return detail;
    switch (type->kind) {
    case TYPE_ERROR:
        return source_leaf(hlsl, SOURCE_ERROR, NULL, 0);
    case TYPE_VOID:
        return source_leaf(hlsl, SOURCE_VOID, NULL, 0);
    case TYPE_STRING:
        return source_leaf(hlsl, SOURCE_STRING, NULL, 0);
    case TYPE_SCALAR:
    case TYPE_VECTOR:
    case TYPE_MATRIX:
        return numeric_source(hlsl, type, detail);
    case TYPE_ARRAY:
        return array_source(hlsl, type, detail);
    default:
        return type_is_record(type) && !hlsl_buffer_word(type) ? struct_source(hlsl, type)
                                                               : undeclared_object(hlsl, type);
    }
}

const SourceType *hlsl_type_of(Hlsl *hlsl, const Node *node)
{
    return hlsl_source_type(hlsl, node->type, node->qualifiers->source);
}

const SourceType *hlsl_source_of(Hlsl *hlsl, const HlslDeclared *declared)
{
    const SourceType *type = hlsl_source_type(hlsl, declared->type, declared->qualifiers.source);
    if (declared->is_const)
        type = source_const(hlsl, type);
    return declared->is_reference ? source_term(hlsl, (SourceHead){.kind = SOURCE_REFERENCE}, &type, 1) : type;
}

Node *hlsl_typed(Hlsl *hlsl, Node *node, const SourceType *type)
{
    const SourceType *detail = type ? detail_of(type) : NULL;
    if (detail && detail->kind != SOURCE_OBJECT && !is_component_of(hlsl, detail, type_innermost(node->type)))
        detail = NULL;
    if (node->qualifiers->source != detail) {
        Qualifiers draft = *node->qualifiers;
        draft.source = detail;
        node->qualifiers = qualifiers_keep(hlsl->arena, &draft);
    }
    return node;
}

const SourceType *hlsl_shared_component(Hlsl *hlsl, Node *const *operands, uint32_t count)
{
    const SourceType *shared = NULL;
    Scalar highest = SCALAR_NONE;
    for (uint32_t index = 0; index < count; index++) {
        const Type *type = operands[index]->type;
        if (!type_is_numeric(type) || type->scalar < highest || hlsl_is_unsuffixed(hlsl, operands[index]))
            continue;
        const SourceType *own = operands[index]->qualifiers->source;
        if (!is_component_of(hlsl, own, type) || own->kind == SOURCE_ENUM)
            own = NULL;
        if (type->scalar > highest || !own || (shared && own->number < shared->number))
            shared = own;
        highest = type->scalar;
    }
    return shared;
}
