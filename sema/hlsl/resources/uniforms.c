/* What the application supplies: resources, $Global, cbuffers, and push and specialization constants. */
#include "ast/layout.h"
#include "sema/hlsl/dispatch.h"
#include "sema/hlsl/resources/state.h"

#define QUAL_UNBOUND (QUAL_PUSH_CONSTANT | QUAL_SHADER_RECORD)

Variable *variable_of(Hlsl *hlsl, Symbol *symbol)
{
    if (!symbol->extra)
        symbol->extra = arena_new(hlsl->arena, Variable);
    return symbol->extra;
}

/* A library's entry points are not all known yet. */
static bool may_trace_rays(const Hlsl *hlsl)
{
    const Unit *unit = hlsl->sema.unit;
    vector_each (index, &unit->entries) {
        if (stage_is(unit->entries.items[index]->stage, IN_RAY_STAGES))
            return true;
    }
    return unit->dialect.stage == STAGE_COUNT && hlsl->settings->entries.count == 0;
}

static void check_unbound_block(Hlsl *hlsl, Symbol *block)
{
    if (block->type->kind != TYPE_BLOCK || hlsl_buffer_word(block->type)) {
        report_error(hlsl->context, block->at, block->name->text, "a push constant or shader record cannot be a '%s'",
                     sema_spell(&hlsl->sema, block->type));
        return;
    }
    const char *name = block->type->record->name->text;
    if (layout_has(block->qualifiers, LAYOUT_BINDING) && notes_of(block->qualifiers)->has_vulkan_binding)
        report_error(hlsl->context, block->at, name, "a push constant or shader record cannot have a binding");
    Qualifiers draft = *block->qualifiers;
    layout_clear(&draft, LAYOUT_BINDING);
    layout_clear(&draft, LAYOUT_SET);
    block->qualifiers = qualifiers_keep(hlsl->arena, &draft);
    if ((draft.flags & QUAL_SHADER_RECORD) && !may_trace_rays(hlsl))
        report_error(hlsl->context, block->at, name, "only a ray tracing stage has a shader record");
    if (!(draft.flags & QUAL_PUSH_CONSTANT))
        return;
    if (hlsl->resources->push_constants && hlsl->conventions.strict)
        report_error(hlsl->context, block->at, name, "there can be only one push constant block");
    hlsl->resources->push_constants = block;
}

/* Makes the variable part of the module. */
static void add_resource(Hlsl *hlsl, Symbol *symbol)
{
    HlslResources *resources = hlsl->resources;
    const Qualifiers *qualifiers = symbol->qualifiers;
    if (qualifiers->flags & QUAL_UNBOUND)
        check_unbound_block(hlsl, symbol);
    else
        vector_push(hlsl->arena, &resources->descriptors, symbol);
    sema_add_linker_object(&hlsl->sema, symbol);

    resources->has_ordered_resource |= notes_of(qualifiers)->is_ordered;
}

bool has_ordered_resource(const Hlsl *hlsl)
{
    return hlsl->resources->has_ordered_resource;
}

static Symbol *new_anonymous_block(Hlsl *hlsl, Location at, Record *record, const Qualifiers *qualifiers)
{
    Name *name = name_format(hlsl->context, "anon@%u", hlsl->sema.unit->anonymous_count++);
    Symbol *block =
        symbol_new(hlsl->context, SYMBOL_VARIABLE, at, name, type_of_record(hlsl->arena, TYPE_BLOCK, record),
                   qualifiers_keep(hlsl->arena, qualifiers));
    block->is_anonymous = true;
    label_cbuffer(hlsl, block);
    return block;
}

static Symbol *member_symbol(Hlsl *hlsl, Symbol *block, uint32_t index)
{
    const Member *member = &block->type->record->members.items[index];
    Symbol *symbol =
        symbol_new(hlsl->context, SYMBOL_MEMBER, member->at, member->name, member->type, member->qualifiers);
    symbol->container = block;
    symbol->member_index = index;
    return symbol;
}

/* $Global */

static Symbol *globals_block(Hlsl *hlsl, Location at)
{
    HlslResources *resources = hlsl->resources;
    if (!resources->globals) {
        const char *name = hlsl->conventions.globals_name;
        Qualifiers qualifiers = block_qualifiers(hlsl, at, STORAGE_UNIFORM);
        Record *record = hlsl_new_record(hlsl, at, name_of(hlsl->context, name));
        resources->globals = new_anonymous_block(hlsl, at, record, &qualifiers);
        add_resource(hlsl, resources->globals);
    }
    return resources->globals;
}

static void bind_globals(Hlsl *hlsl, Symbol *block, const Notes *notes)
{
    Qualifiers draft = *block->qualifiers;
    layout_set(&draft, LAYOUT_BINDING, notes->globals_binding.value);
    if (notes->globals_set.is_stated)
        layout_set(&draft, LAYOUT_SET, notes->globals_set.value);
    block->qualifiers = qualifiers_keep(hlsl->arena, &draft);
    const Nodes *objects = &hlsl->sema.unit->objects->list;
    if (vector_last(objects)->symbol == block)
        vector_last(objects)->qualifiers = block->qualifiers;
}

static Symbol *declare_global_constant(Hlsl *hlsl, Location at, Name *name, const HlslDeclared *declared)
{
    Symbol *block = globals_block(hlsl, at);
    const Notes *notes = notes_of(&declared->qualifiers);
    if (notes->globals_binding.is_stated)
        bind_globals(hlsl, block, notes);
    Qualifiers inherited = {.storage = STORAGE_UNIFORM};
    if (type_innermost(declared->type)->kind == TYPE_MATRIX && default_majorness(hlsl, at) != block->qualifiers->matrix)
        inherited.matrix = default_majorness(hlsl, at);
    Member member = {name, declared->type, &declared->qualifiers, at};
    member = block_member(hlsl, &member, &inherited);
    /* It has no effect, but glslang's tree shows it. */
    if (layout_has(&declared->qualifiers, LAYOUT_BINDING) && hlsl->conventions.members_show_bindings)
        member.qualifiers = qualifiers_with_layout(hlsl->arena, member.qualifiers, LAYOUT_BINDING,
                                                   declared->qualifiers.layout[LAYOUT_BINDING]);
    Record *record = block->type->record;
    vector_push(hlsl->arena, &record->members, member);
    return member_symbol(hlsl, block, record->members.count - 1);
}

/* Resources. */

static void check_subpass_input(Hlsl *hlsl, const Symbol *symbol)
{
    const Type *type = type_innermost(symbol->type);
    bool is_subpass = type->kind == TYPE_IMAGE && type->image.kind == IMAGE_SUBPASS;
    /* DXC allows it, for an attachment that the application leaves unused. */
    if (is_subpass && !layout_has(symbol->qualifiers, LAYOUT_ATTACHMENT) &&
        !hlsl->conventions.optional_attachment_index)
        report_error(hlsl->context, symbol->at, symbol->name->text, "a subpass input needs vk::input_attachment_index");
    else if (!is_subpass && layout_has(symbol->qualifiers, LAYOUT_ATTACHMENT))
        report_error(hlsl->context, symbol->at, symbol->name->text, "only a subpass input has an attachment index");
}

static Symbol *declare_resource(Hlsl *hlsl, Location at, Name *name, const HlslDeclared *declared)
{
    const Type *type = declared->type;
    Qualifiers qualifiers = declared->qualifiers;
    qualifiers.semantic = NULL;
    qualifiers.builtin = BUILTIN_NONE;
    layout_clear(&qualifiers, LAYOUT_OFFSET);
    if (type_is_unsized(type) && hlsl->conventions.keeps_unsized_arrays)
        type->extent->runtime = true;
    if (type_innermost(type)->kind == TYPE_BLOCK) {
        type = block_named(hlsl, type, name);
        if (!(qualifiers.flags & QUAL_UNBOUND))
            qualifiers.storage = block_storage(type, &qualifiers);
    } else {
        qualifiers.storage = STORAGE_UNIFORM;
    }
    Symbol *symbol =
        symbol_new(hlsl->context, SYMBOL_VARIABLE, at, name, type, qualifiers_keep(hlsl->arena, &qualifiers));
    check_subpass_input(hlsl, symbol);
    add_resource(hlsl, symbol);
    declare_counter(hlsl, symbol);
    label_counter(hlsl, symbol);
    return symbol;
}

Symbol *declare_supplied(Hlsl *hlsl, Location at, Name *name, const HlslDeclared *declared)
{
    if (is_resource(declared->type) || hlsl_is_opaque_inline_type(type_innermost(declared->type)))
        return declare_resource(hlsl, at, name, declared);
    if (holds_resource(declared->type))
        return declare_flattened(hlsl, at, name, declared);
    if (type_is_unsized(declared->type) || type_contains_opaque(declared->type))
        report_error(hlsl->context, at, name->text, "a constant buffer cannot hold a value of type '%s'",
                     sema_spell(&hlsl->sema, declared->type));
    return declare_global_constant(hlsl, at, name, declared);
}

/* Push constants and shader records. */

static void make_unbound(Qualifiers *block)
{
    block->packing = PACKING_STD430;
    block->storage = block->flags & QUAL_SHADER_RECORD ? STORAGE_BUFFER : STORAGE_UNIFORM;
}

/* glslang lays out a push constant cbuffer by std430 proper, without HLSL's tighter vectors, and states the offsets. */
static void state_strict_offsets(Hlsl *hlsl, Record *record, const Qualifiers *block)
{
    if (!hlsl->conventions.std430_push_constants)
        return;
    LayoutRules rules = layout_rules(hlsl->settings, block);
    rules.relaxed = false;
    uint64_t end = 0;
    record->members.items = arena_duplicate(hlsl->arena, record->members.items, record->members.count * sizeof(Member));
    record->members.capacity = record->members.count;
    vector_each (index, &record->members) {
        Member *member = &record->members.items[index];
        uint32_t offset = (uint32_t)layout_place_member(member, rules, &end);
        member->qualifiers = qualifiers_with_layout(hlsl->arena, member->qualifiers, LAYOUT_OFFSET, offset);
    }
}

static Symbol *declare_unbound(Hlsl *hlsl, Location at, Name *name, HlslDeclared *declared)
{
    const Type *type = declared->type;
    if (!type_is_record(type) || hlsl_buffer_word(type) || (type->kind == TYPE_STRUCT && holds_resource(type))) {
        report_error(hlsl->context, at, name->text,
                     "a push constant or shader record must be a struct of data, a ConstantBuffer or a cbuffer");
        return symbol_new(hlsl->context, SYMBOL_VARIABLE, at, name, type_error(), TEMPORARY);
    }
    Qualifiers *block = &declared->qualifiers;
    make_unbound(block);
    if (block->matrix == MATRIX_NONE)
        block->matrix = default_majorness(hlsl, at);
    declared->type = block_of_struct(hlsl, type, block);
    Symbol *symbol = declare_resource(hlsl, at, name, declared);
    if (symbol->type->kind == TYPE_BLOCK)
        label_unbound_struct(hlsl, symbol, type);
    if (type->kind == TYPE_BLOCK)
        state_strict_offsets(hlsl, symbol->type->record, block);
    return symbol;
}

/* Specialization constants. */

static const Constant *specialization_default(Hlsl *hlsl, const Declarator *declarator, const HlslDeclared *declared)
{
    const char *name = declarator->name->text;
    if (declared->type->kind != TYPE_SCALAR) {
        report_error(hlsl->context, declarator->at, name, "a specialization constant must be a scalar");
        return NULL;
    }
    Node *value = declarator->initializer ? hlsl_initializer(hlsl, declarator->initializer, declared->type) : NULL;
    if (value && value->kind == NODE_CONSTANT)
        return value->values;
    if (!value || !node_is_error(value))
        report_error(hlsl->context, declarator->at, name, "a specialization constant needs a constant default value");
    return NULL;
}

static Symbol *declare_specialization(Hlsl *hlsl, const Declarator *declarator, Name *name,
                                      const HlslDeclared *declared)
{
    uint32_t id = declared->qualifiers.layout[LAYOUT_CONSTANT_ID];
    const Constant *value = specialization_default(hlsl, declarator, declared);
    if (!value)
        return symbol_new(hlsl->context, SYMBOL_VARIABLE, declarator->at, name, type_error(), TEMPORARY);
    if (map_slot(hlsl->arena, &hlsl->resources->constant_ids, id + 1)->number++ &&
        !hlsl->conventions.shared_constant_ids)
        report_error(hlsl->context, declarator->at, name->text, "constant_id %u is already in use", id);
    Qualifiers qualifiers = {.storage = STORAGE_CONST, .flags = QUAL_SPEC_CONSTANT};
    layout_set(&qualifiers, LAYOUT_CONSTANT_ID, id);
    Symbol *symbol = symbol_new(hlsl->context, SYMBOL_VARIABLE, declarator->at, name, declared->type,
                                qualifiers_keep(hlsl->arena, &qualifiers));
    symbol->value = value;
    sema_add_linker_object(&hlsl->sema, symbol);
    return symbol;
}

static void ignore_initializer(Hlsl *hlsl, const Declarator *declarator)
{
    if (declarator->initializer && declarator->initializer->kind != EXPR_STATE)
        report_named_warning(
            hlsl->context, WARNING_VK_IGNORED_FEATURES, declarator->at, declarator->name->text,
            "the application supplies this value, so its initializer is ignored; did you mean 'static'?");
}

void hlsl_declare_uniform(Hlsl *hlsl, const Declarator *declarator, HlslDeclared *declared)
{
    Location at = declarator->at;
    Name *name = hlsl_scoped_name(hlsl, declarator->name);
    Symbol *symbol = NULL;
    bool has_binding = holds_resource(declared->type) || hlsl_is_opaque_inline_type(type_innermost(declared->type));
    if (!type_is_error(declared->type))
        check_attribute_places(hlsl, at, &declared->qualifiers, has_binding ? ON_RESOURCE : ON_CONSTANT);
    if (type_is_error(declared->type)) {
        symbol = symbol_new(hlsl->context, SYMBOL_VARIABLE, at, name, type_error(), TEMPORARY);
    } else if (layout_has(&declared->qualifiers, LAYOUT_CONSTANT_ID)) {
        symbol = declare_specialization(hlsl, declarator, name, declared);
    } else {
        if (type_is_unsized(declared->type) && declarator->initializer && !holds_resource(declared->type))
            declared->type = hlsl_initializer(hlsl, declarator->initializer, declared->type)->type;
        ignore_initializer(hlsl, declarator);
        if (declared->qualifiers.flags & QUAL_UNBOUND)
            symbol = declare_unbound(hlsl, at, name, declared);
        else if (must_flatten(hlsl, declared->type))
            symbol = declare_flattened(hlsl, at, name, declared);
        else
            symbol = declare_supplied(hlsl, at, name, declared);
    }
    hlsl_bind(hlsl, at, declarator->name, symbol);
}

void hlsl_check_private_attributes(Hlsl *hlsl, Location at, const HlslDeclared *annotated)
{
    check_attribute_places(hlsl, at, &annotated->qualifiers, ON_VARIABLE);
}

/* cbuffer and tbuffer. */

static bool has_word(const QualifierSyntax *qualifiers, QualifierWord word)
{
    list_each (const QualifierSyntax, qualifier, qualifiers) {
        if (qualifier->word == word)
            return true;
    }
    return false;
}

typedef struct BlockDraft {
    HlslDeclared block;
    Record *record;
    Symbol *anonymous; /* NULL if it has an instance name */
} BlockDraft;

static bool check_block_member(Hlsl *hlsl, const Declarator *declarator, const Type *type)
{
    TypeKind kind = type_innermost(type)->kind;
    if (kind != TYPE_VOID && kind != TYPE_STRING && (holds_resource(type) || !type_contains_opaque(type)))
        return hlsl_check_complete(hlsl, declarator->at, declarator->name->text, type);
    report_error(hlsl->context, declarator->at, declarator->name->text,
                 "a constant buffer cannot hold a value of type '%s'", sema_spell(&hlsl->sema, type));
    return false;
}

static void add_block_members(Hlsl *hlsl, BlockDraft *draft, const Decl *declaration)
{
    HlslDeclared base = hlsl_declared_type(hlsl, declaration->type);
    list_each (const Declarator, declarator, declaration->declarators) {
        HlslDeclared declared = hlsl_declarator_type(hlsl, &base, declarator);
        if (!check_block_member(hlsl, declarator, declared.type))
            declared.type = type_error();
        hlsl_annotate(hlsl, &declared, declaration->attributes, declarator->annotations);
        if (type_is_error(declared.type) || holds_resource(declared.type) ||
            layout_has(&declared.qualifiers, LAYOUT_CONSTANT_ID)) {
            hlsl_declare_uniform(hlsl, declarator, &declared);
            continue;
        }
        check_attribute_places(hlsl, declarator->at, &declared.qualifiers, ON_MEMBER);
        ignore_initializer(hlsl, declarator);
        if (type_is_unsized(declared.type) && draft->block.qualifiers.storage != STORAGE_BUFFER)
            report_error(hlsl->context, declarator->at, declarator->name->text, "an array in a cbuffer needs a size");
        Member member = {declarator->name, declared.type, &declared.qualifiers, declarator->at};
        member = block_member(hlsl, &member, &draft->block.qualifiers);
        vector_push(hlsl->arena, &draft->record->members, member);
        if (draft->anonymous)
            hlsl_bind(hlsl, member.at, member.name,
                      member_symbol(hlsl, draft->anonymous, draft->record->members.count - 1));
    }
}

static void declare_instance(Hlsl *hlsl, const Declarator *instance, BlockDraft *draft)
{
    draft->block.type = type_of_record(hlsl->arena, TYPE_BLOCK, draft->record);
    const Type *type = hlsl_declarator_type(hlsl, &draft->block, instance).type;
    Symbol *block = symbol_new(hlsl->context, SYMBOL_VARIABLE, instance->at, instance->name, type,
                               qualifiers_keep(hlsl->arena, &draft->block.qualifiers));
    label_cbuffer(hlsl, block);
    add_resource(hlsl, block);
    hlsl_bind(hlsl, instance->at, instance->name, block);
}

/* DXC gives the register of a cbuffer that holds only resources to the first of them. */
static void pass_on_register(Hlsl *hlsl, const Qualifiers *block, uint32_t first)
{
    if (first >= hlsl->resources->descriptors.count || !layout_has(block, LAYOUT_BINDING))
        return;
    Symbol *resource = hlsl->resources->descriptors.items[first];
    if (layout_has(resource->qualifiers, LAYOUT_BINDING))
        return;
    Qualifiers draft = *resource->qualifiers;
    inherit_binding(hlsl, &draft, block);
    resource->qualifiers = qualifiers_keep(hlsl->arena, &draft);
}

static HlslDeclared block_heading(Hlsl *hlsl, const Decl *declaration)
{
    bool is_texture = has_word(declaration->qualifiers, WORD_BUFFER);
    HlslDeclared block = {.type = type_void()};
    /* The #pragma pack_matrix in force at the closing brace governs the whole block. */
    block.qualifiers = constant_block_qualifiers(hlsl, declaration->record->last, is_texture);
    list_each (const QualifierSyntax, qualifier, declaration->qualifiers) {
        if (qualifier->word == WORD_LAYOUT)
            hlsl_annotate(hlsl, &block, NULL, &(Annotation){.kind = ANNOTATION_LAYOUT, .layout = qualifier->arguments});
        else if (qualifier->word == WORD_ROW_MAJOR || qualifier->word == WORD_COLUMN_MAJOR)
            block.qualifiers.matrix = qualifier->word == WORD_ROW_MAJOR ? MATRIX_COLUMN_MAJOR : MATRIX_ROW_MAJOR;
    }
    hlsl_annotate(hlsl, &block, declaration->attributes, declaration->annotations);
    if (declaration->declarators)
        hlsl_annotate(hlsl, &block, NULL, declaration->declarators->annotations);
    check_attribute_places(hlsl, declaration->at, &block.qualifiers, ON_RESOURCE);
    block.qualifiers.semantic = NULL;
    layout_clear(&block.qualifiers, LAYOUT_OFFSET);
    if (block.qualifiers.flags & QUAL_UNBOUND)
        make_unbound(&block.qualifiers);
    return block;
}

void hlsl_declare_block(Hlsl *hlsl, const Decl *declaration)
{
    const RecordSyntax *body = declaration->record;
    BlockDraft draft = {.block = block_heading(hlsl, declaration)};
    draft.record = hlsl_new_record(hlsl, body->at, body->name ? body->name : name_of(hlsl->context, ""));
    const Declarator *instance = declaration->declarators;
    if (!instance || !instance->name)
        draft.anonymous = new_anonymous_block(hlsl, declaration->at, draft.record, &draft.block.qualifiers);
    uint32_t first_resource = hlsl->resources->descriptors.count;
    list_each (const Decl, member, body->members) {
        if (member->kind == DECL_VARIABLES && !has_word(member->type->qualifiers, WORD_STATIC))
            add_block_members(hlsl, &draft, member);
        else
            hlsl_declare(hlsl, member);
    }
    if (draft.record->members.count == 0 && hlsl->conventions.drops_empty_cbuffers) {
        pass_on_register(hlsl, &draft.block.qualifiers, first_resource);
        return;
    }
    if (draft.block.qualifiers.flags & QUAL_PUSH_CONSTANT)
        state_strict_offsets(hlsl, draft.record, &draft.block.qualifiers);
    if (draft.anonymous)
        add_resource(hlsl, draft.anonymous);
    else
        declare_instance(hlsl, instance, &draft);
}
