/* Types and qualifiers, in the words of glslang's tree dump. */
#include "ast/dump.h"

typedef struct FlagWord {
    uint64_t flag;
    char word[32];
} FlagWord;

static const FlagWord words_before_storage[] = {
    {QUAL_INVARIANT, "invariant"},
    {QUAL_PRECISE, "noContraction"},
    {QUAL_CENTROID, "centroid"},
    {QUAL_SMOOTH, "smooth"},
    {QUAL_FLAT, "flat"},
    {QUAL_NOPERSPECTIVE, "noperspective"},
    {QUAL_EXPLICIT_INTERPOLATION, "__explicitInterpAMD"},
    {QUAL_PER_VERTEX_NV, "pervertexNV"},
    {QUAL_PER_VERTEX_EXT, "pervertexEXT"},
    {QUAL_PER_PRIMITIVE, "perprimitiveNV"},
    {QUAL_PER_VIEW, "perviewNV"},
    {QUAL_PER_TASK, "taskNV"},
    {QUAL_PATCH, "patch"},
    {QUAL_SAMPLE, "sample"},
    {QUAL_COHERENT, "coherent"},
    {QUAL_DEVICE_COHERENT, "devicecoherent"},
    {QUAL_QUEUE_FAMILY_COHERENT, "queuefamilycoherent"},
    {QUAL_WORKGROUP_COHERENT, "workgroupcoherent"},
    {QUAL_SUBGROUP_COHERENT, "subgroupcoherent"},
    {QUAL_SHADER_CALL_COHERENT, "shadercallcoherent"},
    {QUAL_NONPRIVATE, "nonprivate"},
    {QUAL_VOLATILE, "volatile"},
    {QUAL_NONTEMPORAL, "nontemporal"},
    {QUAL_RESTRICT, "restrict"},
    {QUAL_READONLY, "readonly"},
    {QUAL_WRITEONLY, "writeonly"},
    {QUAL_SPEC_CONSTANT, "specialization-constant"},
    {QUAL_NONUNIFORM, "nonuniform"},
    {QUAL_NULL_INITIALIZED, "null-init"},
    {QUAL_SPIRV_BY_REFERENCE, "spirv_by_reference"},
    {QUAL_SPIRV_LITERAL, "spirv_literal"},
};

static const FlagWord last_layout_words[] = {
    {QUAL_SHADER_RECORD, "shaderRecordNV"},
    {QUAL_HIT_OBJECT_RECORD_NV, "hitobjectshaderrecordnv"},
    {QUAL_HIT_OBJECT_RECORD_EXT, "hitobjectshaderrecordext"},
    {QUAL_BINDLESS_SAMPLER, "layoutBindlessSampler"},
    {QUAL_BINDLESS_IMAGE, "layoutBindlessImage"},
    {QUAL_BUFFER_TYPE, "buffer_type"},
    {QUAL_DESCRIPTOR_HEAP, "descriptor_heap"},
};

static void dump_word(Text *out, bool is_present, const char *word)
{
    if (is_present) {
        text_append_char(out, ' ');
        text_append(out, word);
    }
}

static void dump_flags(Text *out, uint64_t flags, const FlagWord *words, size_t count)
{
    for (size_t i = 0; flags && i < count; i++)
        dump_word(out, flags & words[i].flag, words[i].word);
}

static void dump_value(Text *out, const Qualifiers *qualifiers, LayoutKey key, const char *name)
{
    if (layout_has(qualifiers, key))
        text_format(out, " %s=%d", name, (int32_t)qualifiers->layout[key]);
}

/* Every output has a transform feedback buffer, so that alone is not shown. */
static bool shows_layout(const Qualifiers *qualifiers)
{
    uint32_t hidden_keys = 1U << LAYOUT_XFB_BUFFER | 1U << LAYOUT_ATTACHMENT | 1U << LAYOUT_CONSTANT_ID |
                           1U << LAYOUT_SECONDARY_VIEW_OFFSET | 1U << LAYOUT_REFERENCE_ALIGN;
    uint64_t shown_flags = QUAL_PUSH_CONSTANT | QUAL_BUFFER_REFERENCE | QUAL_SHADER_RECORD;
    return (qualifiers->stated & ~hidden_keys) || qualifiers->packing || qualifiers->matrix || qualifiers->format ||
           (qualifiers->flags & shown_flags);
}

static void dump_layout(Text *out, const Qualifiers *qualifiers)
{
    text_append(out, "layout(");
    dump_value(out, qualifiers, LAYOUT_LOCATION, "location");
    dump_value(out, qualifiers, LAYOUT_COMPONENT, "component");
    dump_value(out, qualifiers, LAYOUT_INDEX, "index");
    dump_value(out, qualifiers, LAYOUT_SET, "set");
    dump_value(out, qualifiers, LAYOUT_BINDING, "binding");
    dump_value(out, qualifiers, LAYOUT_STREAM, "stream");
    dump_word(out, qualifiers->matrix, qualifiers->matrix == MATRIX_ROW_MAJOR ? "row_major" : "column_major");
    dump_word(out, qualifiers->packing, packing_name(qualifiers->packing));
    dump_value(out, qualifiers, LAYOUT_OFFSET, "offset");
    dump_value(out, qualifiers, LAYOUT_ALIGN, "align");
    dump_word(out, qualifiers->format, format_name(qualifiers->format));
    if (layout_has(qualifiers, LAYOUT_XFB_OFFSET))
        dump_value(out, qualifiers, LAYOUT_XFB_BUFFER, "xfb_buffer");
    dump_value(out, qualifiers, LAYOUT_XFB_OFFSET, "xfb_offset");
    dump_value(out, qualifiers, LAYOUT_XFB_STRIDE, "xfb_stride");
    dump_value(out, qualifiers, LAYOUT_ATTACHMENT, "input_attachment_index");
    dump_value(out, qualifiers, LAYOUT_CONSTANT_ID, "constant_id");
    dump_word(out, qualifiers->flags & QUAL_PUSH_CONSTANT, "push_constant");
    dump_value(out, qualifiers, LAYOUT_BANK, "bank");
    dump_value(out, qualifiers, LAYOUT_MEMBER_OFFSET, "member_offset");
    dump_word(out, qualifiers->flags & QUAL_BUFFER_REFERENCE, "buffer_reference");
    dump_value(out, qualifiers, LAYOUT_REFERENCE_ALIGN, "buffer_reference_align");
    dump_word(out, qualifiers->flags & QUAL_PASSTHROUGH, "passthrough");
    dump_word(out, qualifiers->flags & QUAL_VIEWPORT_RELATIVE, "layoutViewportRelative");
    dump_value(out, qualifiers, LAYOUT_SECONDARY_VIEW_OFFSET, "layoutSecondaryViewportRelativeOffset");
    dump_flags(out, qualifiers->flags, last_layout_words, COUNT_OF(last_layout_words));
    dump_value(out, qualifiers, LAYOUT_DESCRIPTOR_STRIDE, "descriptor_stride");
    dump_value(out, qualifiers, LAYOUT_DESCRIPTOR_SIZE, "descriptor_size");
    if (qualifiers->heap_offset && qualifiers->heap_offset->kind == NODE_CONSTANT)
        text_format(out, " heap_offset=%d", (int32_t)qualifiers->heap_offset->values[0].integer);
    text_append_char(out, ')');
}

static void dump_decoration_operand(Text *out, const Node *operand)
{
    const Constant *value = operand->kind == NODE_CONSTANT ? operand->values
                            : operand->kind == NODE_SYMBOL ? operand->symbol->value
                                                           : NULL;
    text_append(out, ", ");
    if (!value) {
        text_append(out, operand->symbol->name->text);
        return;
    }
    if (value->scalar == SCALAR_NONE)
        text_append(out, value->string);
    else if (scalar_is_float(value->scalar))
        text_append_double(out, 'f', 6, value->real);
    else
        text_append_integer(out, value->integer);
}

static void dump_decorations(Text *out, const SpirvAnnotation *decorations)
{
    static const char suffixes[][8] = {[SPIRV_LITERALS] = "", [SPIRV_IDS] = "_id", [SPIRV_STRINGS] = "_string"};
    list_each (const SpirvAnnotation, decoration, decorations) {
        if (decoration->form >= COUNT_OF(suffixes))
            continue;
        text_format(out, "spirv_decorate%s(%u", suffixes[decoration->form], decoration->number);
        for (uint32_t i = 0; i < decoration->operand_count; i++)
            dump_decoration_operand(out, decoration->operands[i]);
        text_append(out, ") ");
    }
}

static void dump_extents(Text *out, const Type *type)
{
    for (const Type *array = type; array->kind == TYPE_ARRAY; array = array->element) {
        const Extent *extent = array->extent;
        if (extent->size)
            text_format(out, " %u-element array of", extent->size);
        else if (array != type && extent->implicit_size)
            text_format(out, " %u-element array of", extent->implicit_size);
        else if (array != type)
            text_append(out, " unsized-element array of");
        else if (extent->runtime)
            text_append(out, " runtime-sized array of");
        else
            text_format(out, " unsized %u-element array of", MAX(extent->implicit_size, 1));
    }
}

/* The word before a type's <parameters>, and the one after them where it has no scalar. */
static const struct {
    char before[16];
    char after[24];
} kind_words[TYPE_KIND_COUNT] = {
    [TYPE_ERROR] = {"", "void"},
    [TYPE_VOID] = {"", "void"},
    [TYPE_STRUCT] = {"", "structure"},
    [TYPE_BLOCK] = {"", "block"},
    [TYPE_ATOMIC_COUNTER] = {"", "atomic_uint"},
    [TYPE_ACCELERATION_STRUCTURE] = {"", "accelerationStructureNV"},
    [TYPE_RAY_QUERY] = {"", "rayQueryEXT"},
    [TYPE_HIT_OBJECT_NV] = {"", "unknown type"},
    [TYPE_HIT_OBJECT_EXT] = {"", "unknown type"},
    [TYPE_REFERENCE] = {"", "reference"},
    [TYPE_STRING] = {"", "string"},
    [TYPE_FUNCTION] = {"", "unknown type"},
    [TYPE_COOPERATIVE_MATRIX] = {" coopmat", "coopmat"},
    [TYPE_COOPERATIVE_VECTOR] = {" coopvecNV", "coopvecNV"},
    [TYPE_LONG_VECTOR] = {" vector", "vector"},
    [TYPE_TENSOR_LAYOUT] = {" tensorLayoutNV", "tensorLayoutNV"},
    [TYPE_TENSOR_VIEW] = {" tensorViewNV", "tensorViewNV"},
    [TYPE_TENSOR] = {"", "tensorARM"},
    [TYPE_SPIRV] = {"", "spirv_type"},
};

static void dump_parameters(Text *out, const Type *type)
{
    if (type->kind < TYPE_COOPERATIVE_MATRIX || !type->parameters || !type->parameters->values.count)
        return;
    text_append(out, kind_words[type->kind].before);
    text_append_char(out, '<');
    if (type->kind == TYPE_COOPERATIVE_MATRIX_NV)
        text_format(out, "%u, ", scalar_bits(type->scalar));
    vector_each (i, &type->parameters->values)
        text_format(out, "%s%d", i ? ", " : "", (int32_t)type->parameters->values.items[i].size);
    text_append_char(out, '>');
}

static void dump_members(Text *out, const Record *record)
{
    const char *separator = "";
    text_append_char(out, '{');
    vector_each (i, &record->members) {
        const Member *member = &record->members.items[i];
        if (member->hidden)
            continue;
        text_append(out, separator);
        dump_type(out, member->type, member->qualifiers);
        dump_word(out, true, member->name->text);
        separator = ", ";
    }
    text_append_char(out, '}');
}

static const char *storage_word(const Qualifiers *qualifiers)
{
    static const struct {
        uint16_t builtin;
        char word[22];
    } own_words[] = {
        {BUILTIN_POSITION, "gl_Position"},      {BUILTIN_POINT_SIZE, "gl_PointSize"},
        {BUILTIN_CLIP_VERTEX, "gl_ClipVertex"}, {BUILTIN_VERTEX_ID, "gl_VertexId"},
        {BUILTIN_INSTANCE_ID, "gl_InstanceId"}, {BUILTIN_FACE, "gl_FrontFacing"},
        {BUILTIN_FRAG_COORD, "gl_FragCoord"},   {BUILTIN_POINT_COORD, "gl_PointCoord"},
        {BUILTIN_FRAG_COLOR, "fragColor"},      {BUILTIN_FRAG_DATA, "fragColor"},
        {BUILTIN_FRAG_DEPTH, "gl_FragDepth"},   {BUILTIN_FRAG_STENCIL_REF, "gl_FragStencilRefARB"},
    };
    Storage storage = qualifiers->storage;
    if ((qualifiers->flags & QUAL_OWN_STORAGE) && (storage == STORAGE_INPUT || storage == STORAGE_OUTPUT))
        for (size_t i = 0; i < COUNT_OF(own_words); i++)
            if (own_words[i].builtin == qualifiers->builtin)
                return own_words[i].word;
    return storage == STORAGE_TILE_IMAGE || storage_is_heap(storage) ? "unknown qualifier" : storage_name(storage);
}

void dump_type(Text *out, const Type *type, const Qualifiers *qualifiers)
{
    const Type *inner = type_innermost(type);
    dump_decorations(out, qualifiers->decorations);
    if (shows_layout(qualifiers))
        dump_layout(out, qualifiers);
    dump_flags(out, qualifiers->flags, words_before_storage, COUNT_OF(words_before_storage));
    dump_word(out, true, storage_word(qualifiers));
    dump_extents(out, type);
    dump_parameters(out, inner);
    dump_word(out, qualifiers->precision, precision_name(qualifiers->precision));
    if (inner->kind == TYPE_MATRIX)
        text_format(out, " %dX%d matrix of", inner->columns, inner->rows);
    else if (inner->kind == TYPE_VECTOR)
        text_format(out, " %d-component vector of", inner->rows);
    text_append_char(out, ' ');
    if (inner->kind == TYPE_IMAGE)
        type_append_image_name(out, inner);
    else
        text_append(out, inner->scalar ? scalar_name(inner->scalar)
                                       : kind_words[inner->element ? inner->element->kind : inner->kind].after);
    dump_word(out, qualifiers->builtin, builtin_name(qualifiers->builtin));
    if (type_is_record(inner))
        dump_members(out, inner->record);
}
