/* What DXC calls a resource in the module, which engines look up: names such as `type.StructuredBuffer.Light`, and with
   -fspv-reflect its HLSL type. */
#include "sema/hlsl/resources/state.h"

enum { DECORATION_USER_TYPE = 5636 };

/* `float`, `uint64`, `half` */
static const char *scalar_label(Hlsl *hlsl, const SourceType *numeric)
{
    static const char *const sized[SOURCE_SCALAR_COUNT] = {
        [SOURCE_INT16] = "int16",   [SOURCE_UINT16] = "uint16", [SOURCE_INT64] = "int64",
        [SOURCE_UINT64] = "uint64", [SOURCE_FLOAT16] = "half",
    };
    SourceScalar scalar = source_scalar_of(numeric);
    return sized[scalar] ? sized[scalar] : source_spelling(hlsl, source_scalar(hlsl, scalar));
}

/* Without its namespaces and its template's arguments. */
static const Name *bare_name(Hlsl *hlsl, const Name *name)
{
    size_t end = strcspn(name->text, "<"), start = end;
    while (start > 0 && name->text[start - 1] != ':')
        start--;
    return name_intern(hlsl->context, name->text + start, end - start);
}

/* `v4float` for a float4, `mat4v3float` for a float4x3, and a struct's own name. */
static const char *content_label(Hlsl *hlsl, const Type *type, const SourceType *detail)
{
    if (type_is_record(type))
        return bare_name(hlsl, type->record->name)->text;
    if (!type_is_numeric(type))
        return "";
    const char *scalar = scalar_label(hlsl, hlsl_source_type(hlsl, type, detail));
    uint32_t count = type_scalar_count(type);
    if (type->rows > 1 && type->columns > 1)
        return arena_format(hlsl->arena, "mat%uv%u%s", type->columns, type->rows, scalar);
    return count > 1 ? arena_format(hlsl->arena, "v%u%s", count, scalar) : scalar;
}

/* What stands between an object's <>; NULL if it takes nothing there. */
static const Type *content_type(Hlsl *hlsl, const Type *object)
{
    const HlslWord *word = hlsl_buffer_word(object);
    if (word)
        return word->class_ == HLSL_BYTE_BUFFER ? NULL : type_part(object, 0)->element;
    if (object->kind == TYPE_BLOCK)
        return type_of_record(hlsl->arena, TYPE_STRUCT, object->record);
    return object->kind == TYPE_IMAGE ? object->element : NULL;
}

/* `texture2dms:<float4,8>` */
static const Name *user_type(Hlsl *hlsl, const Path *written, const HlslDeclared *object)
{
    Text text = {.arena = &hlsl->context->scratch};
    for (const char *letter = written->name->text; *letter; letter++)
        text_append_char(&text, *letter >= 'A' && *letter <= 'Z' ? (char)(*letter - 'A' + 'a') : *letter);
    const Type *content = content_type(hlsl, object->type);
    if (!written->arguments || !content)
        return name_of(hlsl->context, text_string(&text));
    text_format(&text, ":<%s", source_spelling(hlsl, hlsl_source_type(hlsl, content, object->qualifiers.source)));
    int64_t samples = 0;
    if (written->arguments->next && hlsl_integer_argument(hlsl, written->at, written->arguments->next, &samples))
        text_format(&text, ",%lld", (long long)samples);
    return name_format(hlsl->context, "%s>", text_string(&text));
}

static bool records_user_types(const Hlsl *hlsl)
{
    return hlsl->conventions.records_user_types && hlsl->settings->hlsl.functionality1;
}

void label_object_type(Hlsl *hlsl, const Path *written, HlslDeclared *object)
{
    const Type *type = object->type;
    bool is_sampler = type->kind == TYPE_IMAGE && type->image.kind == IMAGE_SAMPLER;
    if (records_user_types(hlsl) && is_resource(type) && !is_sampler)
        notes_edit(hlsl, &object->qualifiers)->user_type = user_type(hlsl, written, object);
    if (!hlsl->conventions.dotted_names || type->kind != TYPE_BLOCK)
        return;
    const Type *content = content_type(hlsl, type);
    const char *class_ = written->name->text;
    if (name_is(written->name, "RasterizerOrderedByteAddressBuffer"))
        class_ = "RWByteAddressBuffer";
    type->record->module_name = content ? name_format(hlsl->context, "type.%s.%s", class_,
                                                      content_label(hlsl, content, object->qualifiers.source))
                                        : name_format(hlsl->context, "type.%s", class_);
    if (hlsl_buffer_word(type))
        type->record->members.items[0].module_name = name_of(hlsl->context, "");
}

void label_unbound_struct(Hlsl *hlsl, const Symbol *block, const Type *content)
{
    const char *class_ = block->qualifiers->flags & QUAL_PUSH_CONSTANT ? "PushConstant" : "ShaderRecordBufferKHR";
    if (content->kind == TYPE_BLOCK)
        class_ = "ConstantBuffer";
    if (hlsl->conventions.dotted_names)
        block->type->record->module_name =
            name_format(hlsl->context, "type.%s.%s", class_, bare_name(hlsl, content->record->name)->text);
}

void label_cbuffer(Hlsl *hlsl, Symbol *block)
{
    Record *record = type_innermost(block->type)->record;
    if (records_user_types(hlsl)) {
        Qualifiers draft = *block->qualifiers;
        notes_edit(hlsl, &draft)->user_type =
            name_of(hlsl->context, draft.storage == STORAGE_BUFFER ? "tbuffer" : "cbuffer");
        block->qualifiers = qualifiers_keep(hlsl->arena, &draft);
    }
    if (!hlsl->conventions.dotted_names)
        return;
    record->module_name = name_format(hlsl->context, "type.%s", record->name->text);
    if (block->is_anonymous)
        block->module_name = record->name;
}

void label_counter(Hlsl *hlsl, const Symbol *buffer)
{
    const Variable *variable = buffer->extra;
    if (!hlsl->conventions.dotted_names || !variable || !variable->counter)
        return;
    Record *record = type_innermost(variable->counter->type)->record;
    variable->counter->module_name = name_format(hlsl->context, "counter.var.%s", bare_name(hlsl, buffer->name)->text);
    record->module_name = name_of(hlsl->context, "type.ACSBuffer.counter");
    record->members.items[0].module_name = name_of(hlsl->context, "counter");
}

void label_namespace_members(Hlsl *hlsl)
{
    vector_each (index, &hlsl->resources->descriptors) {
        Symbol *resource = hlsl->resources->descriptors.items[index];
        if (hlsl->conventions.dotted_names && !resource->module_name && strchr(resource->name->text, ':'))
            resource->module_name = bare_name(hlsl, resource->name);
    }
}

static void decorate_user_type(Hlsl *hlsl, Symbol *resource, const Name *type)
{
    Constant text = {.string = type->text};
    Node *operand = node_constant(hlsl->arena, resource->at, type_bare(TYPE_STRING), arena_clone(hlsl->arena, &text));
    Qualifiers draft = *resource->qualifiers;
    SpirvAnnotation decoration = {.form = SPIRV_STRINGS, .number = DECORATION_USER_TYPE, .operand_count = 1};
    decoration.operands = arena_array(hlsl->arena, Node *, 1);
    decoration.operands[0] = operand;
    decoration.next = draft.decorations ? arena_clone(hlsl->arena, draft.decorations) : NULL;
    draft.decorations = arena_clone(hlsl->arena, &decoration);
    resource->qualifiers = qualifiers_keep(hlsl->arena, &draft);
}

void record_user_types(Hlsl *hlsl)
{
    Unit *unit = hlsl->sema.unit;
    bool has_any = false;
    for (uint32_t index = 0; records_user_types(hlsl) && index < hlsl->resources->descriptors.count; index++) {
        Symbol *resource = hlsl->resources->descriptors.items[index];
        const Name *type = notes_of(resource->qualifiers)->user_type;
        if (type)
            decorate_user_type(hlsl, resource, type);
        has_any |= type != NULL;
    }
    if (!has_any)
        return;
    vector_push(hlsl->arena, &unit->spirv_extensions, "SPV_GOOGLE_hlsl_functionality1");
    vector_push(hlsl->arena, &unit->spirv_extensions, "SPV_GOOGLE_user_type");
}
