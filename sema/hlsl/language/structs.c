/* Structs, with their bases, bitfields, static members and methods; and enums. */
#include "sema/hlsl/dispatch.h"
#include "sema/hlsl/expressions/access.h"
#include "sema/hlsl/language/definitions.h"
#include "sema/hlsl/language/names.h"
#include "sema/hlsl/language/types.h"
#include "sema/hlsl/resources/resources.h"

/* A struct whose members are being read. */
typedef struct Body {
    HlslScope *scope;
    Record *record;
    uint32_t bits_used; /* of the last member, if it holds bitfields; else 0 */
    VECTOR(HlslFunction *) methods;
} Body;

Record *hlsl_new_record(Hlsl *hlsl, Location at, Name *name)
{
    Record *record = arena_new(hlsl->arena, Record);
    record->name = name ? name : name_of(hlsl->context, "");
    record->at = at;
    record->extra = arena_new(hlsl->arena, HlslRecord);
    return record;
}

HlslScope *hlsl_struct_scope(const Type *type)
{
    const HlslRecord *extra = type_is_record(type) ? type->record->extra : NULL;
    return extra ? extra->scope : NULL;
}

bool hlsl_derives_from(const Type *derived, const Type *base)
{
    const HlslScope *wanted = base->kind == TYPE_STRUCT ? hlsl_struct_scope(base) : NULL;
    for (const HlslScope *scope = hlsl_struct_scope(derived); wanted && scope; scope = scope->base)
        if (scope == wanted)
            return true;
    return false;
}

Node *hlsl_base_part(Hlsl *hlsl, Location at, Node *object, const HlslScope *base)
{
    const HlslScope *scope = hlsl_struct_scope(object->type);
    for (; scope && scope != base; scope = scope->base)
        if (scope->base)
            object = hlsl_part(hlsl, at, object, 0);
    return scope ? object : NULL;
}

HlslScope *hlsl_new_struct(Hlsl *hlsl, Location at, Name *name)
{
    Map *known = &hlsl->language->struct_names;
    HlslScope *scope = hlsl_new_scope(hlsl, hlsl_frame(hlsl)->scope, name ? hlsl_scoped_name(hlsl, name) : NULL);
    /* glslang names a struct without its namespace. Types are told apart by name, so a second one needs it. */
    if (name && map_slot(hlsl->arena, known, map_key(name))->number++)
        name = scope->name;
    Record *record = hlsl_new_record(hlsl, at, name);
    ((HlslRecord *)record->extra)->scope = scope;
    scope->type = type_of_record(hlsl->arena, TYPE_STRUCT, record);
    return scope;
}

static bool is_incomplete(const Type *type)
{
    const HlslScope *scope = hlsl_struct_scope(type_innermost(type));
    return scope && !scope->is_complete;
}

/* A buffer may be named before its element is complete, as in a parameter of one of the element's own methods. */
bool hlsl_check_complete(Hlsl *hlsl, Location at, const char *token, const Type *type)
{
    const Type *inner = type;
    for (; inner->kind == TYPE_ARRAY; inner = inner->element) {
        if (inner != type && type_is_unsized(inner)) {
            report_error(hlsl->context, at, token, "only an array's first dimension can lack a size");
            return false;
        }
    }
    const Type *held = hlsl_buffer_word(inner) ? type_part(inner, 0)->element : inner;
    if (is_incomplete(held))
        report_error(hlsl->context, at, token, "the struct '%s' is incomplete",
                     sema_spell(&hlsl->sema, type_innermost(held)));
    else if (held != inner && (holds_resource(held) || type_contains_opaque(held)))
        report_error(hlsl->context, at, token, "a buffer's element must be data of a fixed size");
    else
        return true;
    return false;
}

/* Reports why a struct cannot hold the type, if it cannot, and keeps track of how deep the struct is. */
static bool check_member_type(Hlsl *hlsl, Body *body, Location at, const Name *name, const Type *type)
{
    uint32_t depth = 1;
    if (!hlsl_check_complete(hlsl, at, name->text, type))
        return false;
    if (type_is_unsized(type) && !type_is_opaque(type_innermost(type)) && type_innermost(type)->kind != TYPE_BLOCK) {
        report_error(hlsl->context, at, name->text, "a member that is an array needs a size");
        return false;
    }
    for (; type->kind == TYPE_ARRAY; type = type->element)
        depth++;
    const HlslScope *inner = hlsl_struct_scope(type);
    if (type->kind == TYPE_VOID || type->kind == TYPE_STRING) {
        report_error(hlsl->context, at, name->text, "a member cannot have the type '%s'",
                     sema_spell(&hlsl->sema, type));
        return false;
    }
    depth += inner ? inner->depth : 0;
    if (depth > LIMIT_NESTING)
        report_fatal(hlsl->context, at, name->text, "types are nested more than %d deep", LIMIT_NESTING);
    body->scope->depth = MAX(body->scope->depth, depth);
    return !type_is_error(type);
}

static HlslField *add_field(Hlsl *hlsl, Body *body, const Type *type)
{
    HlslField *field = arena_new(hlsl->arena, HlslField);
    *field = (HlslField){.owner = body->scope, .type = type, .member = body->record->members.count - 1};
    vector_push(hlsl->arena, &body->scope->fields, field);
    return field;
}

static void add_member(Hlsl *hlsl, Body *body, Location at, Name *name, const HlslDeclared *declared)
{
    Qualifiers draft = declared->qualifiers;
    if (draft.storage != STORAGE_BUFFER)
        draft.storage = STORAGE_TEMPORARY;
    Member member = {.name = name, .type = declared->type, .at = at};
    member.qualifiers = qualifiers_keep(hlsl->arena, &draft);
    vector_push(hlsl->arena, &body->record->members, member);
    body->bits_used = 0;
}

/* As in DXC, a bitfield joins the one before it if both have one type and it fits. */
static HlslField *add_bitfield(Hlsl *hlsl, Body *body, const Declarator *declarator, const HlslDeclared *declared)
{
    HlslDeclared word = *declared; /* a bool is a bit of a uint */
    if (word.type == type_scalar(SCALAR_BOOL))
        word.type = type_scalar(SCALAR_UINT);
    const Type *type = word.type;
    bool is_named = declarator->name->length;
    const char *token = is_named ? declarator->name->text : ":";
    int64_t width = 0;
    if (!hlsl_constant_integer(hlsl, declarator->bit_width, &width))
        return NULL;
    if (type->kind != TYPE_SCALAR || !scalar_is_integer(type->scalar)) {
        report_error(hlsl->context, declarator->at, token, "a bitfield must have an integer type");
        return NULL;
    }
    uint32_t bits = scalar_bits(type->scalar);
    if (width < (is_named ? 1 : 0) || width > bits) {
        report_error(hlsl->context, declarator->at, token, "a bitfield's width must be from 1 to %u", bits);
        return NULL;
    }
    if (width == 0) {
        body->bits_used = 0;
        return NULL;
    }
    if (!body->bits_used || vector_last(&body->record->members).type != type || body->bits_used + width > bits)
        add_member(hlsl, body, declarator->at, declarator->name, &word);
    uint32_t offset = body->bits_used;
    body->bits_used += (uint32_t)width;
    body->scope->has_bitfields = true;
    if (!is_named)
        return NULL;
    HlslField *field = add_field(hlsl, body, declared->type);
    const SourceType *source = declared->qualifiers.source;
    field->is_zero_extended = source && source->kind == SOURCE_ENUM && ((const HlslScope *)source->head)->has_no_sign;
    field->offset = (uint8_t)offset;
    field->width = (uint8_t)width;
    return field;
}

static void declare_field(Hlsl *hlsl, Body *body, const Declarator *declarator, const HlslDeclared *declared)
{
    HlslField *field = NULL;
    if (declarator->initializer)
        report_warning(hlsl->context, declarator->at, declarator->name->text, "a member's initializer is ignored");
    if (declarator->bit_width) {
        field = add_bitfield(hlsl, body, declarator, declared);
    } else if (check_member_type(hlsl, body, declarator->at, declarator->name, declared->type)) {
        add_member(hlsl, body, declarator->at, declarator->name, declared);
        field = add_field(hlsl, body, declared->type);
    }
    if (!declarator->name->length)
        return;
    if (field)
        field->source = declared->qualifiers.source;
    Symbol *symbol = symbol_new(hlsl->context, field ? SYMBOL_MEMBER : SYMBOL_VARIABLE, declarator->at,
                                declarator->name, field ? field->type : type_error(), TEMPORARY);
    symbol->extra = field;
    hlsl_bind(hlsl, declarator->at, declarator->name, symbol);
}

/* In `uint a : N`, a name is a width where it names an integer constant, and else a semantic. With glslang's flags,
   where it could only be a semantic, it stays one unless its value fits. */
static const Declarator *with_named_width(Hlsl *hlsl, const Declarator *declarator, const Type *type)
{
    const Annotation *first = declarator->annotations;
    if (!first || first->kind != ANNOTATION_SEMANTIC || declarator->bit_width || type->kind != TYPE_SCALAR ||
        !scalar_is_integer(type->scalar))
        return declarator;
    const Symbol *symbol = hlsl_find(hlsl, first->name, NAME_VALUE);
    if (!symbol || symbol->type->kind != TYPE_SCALAR || !scalar_is_integer(symbol->type->scalar))
        return declarator;
    const Constant *value = qualifiers_folded(symbol->qualifiers)
                                ? symbol->value
                                : map_get(&hlsl->language->known, map_key(symbol)).constant;
    if (!value || (!hlsl->conventions.strict && (value->integer < 1 || value->integer > scalar_bits(type->scalar))))
        return declarator;
    Expr width = {.kind = EXPR_NAME, .first = first->at, .at = first->at, .last = first->at, .name = first->name};
    Declarator *bitfield = arena_clone(&hlsl->context->scratch, declarator);
    bitfield->bit_width = arena_clone(&hlsl->context->scratch, &width);
    bitfield->annotations = first->next;
    return bitfield;
}

static NOINLINE void declare_fields(Hlsl *hlsl, Body *body, const Decl *declaration, const HlslDeclared *base)
{
    list_each (const Declarator, declarator, declaration->declarators) {
        HlslDeclared declared = hlsl_declarator_type(hlsl, base, declarator);
        if (declared.is_static) {
            hlsl_declare_static_member(hlsl, declarator, &declared);
            continue;
        }
        const Declarator *field = with_named_width(hlsl, declarator, declared.type);
        hlsl_annotate(hlsl, &declared, declaration->attributes, field->annotations);
        declare_field(hlsl, body, field, &declared);
    }
}

static NOINLINE void inherit(Hlsl *hlsl, Body *body, const TypeSyntax *syntax)
{
    HlslDeclared declared = hlsl_declared_type(hlsl, syntax);
    HlslScope *base = declared.type->kind == TYPE_STRUCT ? hlsl_struct_scope(declared.type) : NULL;
    if (type_is_error(declared.type) || (base && base->is_interface)) /* which adds no data */
        return;
    if (!base || body->scope->base) {
        report_error(hlsl->context, syntax->at, sema_spell(&hlsl->sema, declared.type), "%s",
                     base ? "a struct can have only one base" : "a base must be a struct");
        return;
    }
    if (!check_member_type(hlsl, body, syntax->at, declared.type->record->name, declared.type))
        return;
    body->scope->base = base;
    add_member(hlsl, body, syntax->at, declared.type->record->name, &declared);
    add_field(hlsl, body, declared.type);
}

static void declare_member(Hlsl *hlsl, Body *body, const Decl *member)
{
    if (member->kind == DECL_VARIABLES) {
        HlslDeclared base = hlsl_declared_type(hlsl, member->type);
        declare_fields(hlsl, body, member, &base);
    } else if (member->kind == DECL_FUNCTION) {
        HlslFunction *method = hlsl_declare_function(hlsl, member);
        if (method && member->body)
            vector_push(&hlsl->context->scratch, &body->methods, method);
    } else {
        hlsl_declare(hlsl, member);
    }
}

void hlsl_define_struct(Hlsl *hlsl, HlslScope *scope, const RecordSyntax *syntax)
{
    Body body = {.scope = scope, .record = scope->type->record};
    scope->is_interface = syntax->is_interface;
    list_each (const TypeSyntax, base, syntax->bases)
        inherit(hlsl, &body, base);
    HlslFrame outer = hlsl_enter(hlsl, scope);
    list_each (const Decl, member, syntax->members)
        declare_member(hlsl, &body, member);
    hlsl_close_struct(hlsl, body.record);
    scope->is_complete = true;
    hlsl_leave(hlsl, &outer);
    /* A template's methods wait for a call, since they need not make sense for every instance. */
    if (!scope->template)
        vector_each (index, &body.methods)
            hlsl_define_waiting(hlsl, body.methods.items[index]);
}

static HlslScope *declare_struct(Hlsl *hlsl, const RecordSyntax *syntax)
{
    const Symbol *earlier = NULL;
    if (syntax->name)
        earlier = (syntax->has_body ? hlsl_find_here : hlsl_find)(hlsl, syntax->name, NAME_TYPE);
    HlslScope *scope = earlier && earlier->kind == SYMBOL_TYPE ? hlsl_struct_scope(earlier->type) : NULL;
    if (scope && !(scope->is_complete && syntax->has_body))
        return scope;
    scope = hlsl_new_struct(hlsl, syntax->at, syntax->name);
    if (syntax->name) {
        HlslDeclared declared = hlsl_plain(scope->type);
        hlsl_bind_type(hlsl, syntax->at, syntax->name, &declared, scope);
    }
    return scope;
}

HlslDeclared hlsl_struct_type(Hlsl *hlsl, const TypeSyntax *syntax)
{
    HlslScope *scope = declare_struct(hlsl, syntax->record);
    if (syntax->record->has_body)
        hlsl_define_struct(hlsl, scope, syntax->record);
    return hlsl_plain(scope->type);
}

HlslScope *hlsl_type_scope(Hlsl *hlsl, const HlslDeclared *declared)
{
    (void)hlsl;
    const SourceType *source = declared->qualifiers.source;
    if (source && source->kind == SOURCE_ENUM && declared->type->kind == TYPE_SCALAR)
        return (HlslScope *)source->head;
    return hlsl_struct_scope(declared->type);
}

static void declare_enumerators(Hlsl *hlsl, const RecordSyntax *syntax, HlslScope *scope, const HlslDeclared *declared)
{
    HlslFrame *frame = hlsl_frame(hlsl);
    int64_t value = 0;
    scope->has_no_sign = !syntax->bases && !syntax->is_scoped;
    list_each (const Declarator, enumerator, syntax->enumerators) {
        frame->scope = scope;
        if (enumerator->initializer)
            hlsl_constant_integer(hlsl, enumerator->initializer, &value);
        frame->scope = scope->parent;
        Constant constant = constant_integer(declared->type->scalar, (uint64_t)value);
        Symbol *symbol =
            hlsl_new_constant(hlsl, enumerator->at, enumerator->name, constant, declared->qualifiers.source);
        HlslFrame outer = hlsl_enter(hlsl, scope);
        bool is_new = hlsl_bind(hlsl, enumerator->at, enumerator->name, symbol);
        hlsl_leave(hlsl, &outer);
        if (is_new && !syntax->is_scoped)
            hlsl_bind(hlsl, enumerator->at, enumerator->name, symbol);
        scope->has_no_sign &= value >= 0;
        value = (int64_t)((uint64_t)value + 1);
    }
}

/* An enum is its underlying integer type, with its name among the qualifiers and a scope for its enumerators. */
HlslDeclared hlsl_enum_type(Hlsl *hlsl, const TypeSyntax *syntax)
{
    const RecordSyntax *record = syntax->record;
    const Symbol *earlier = record->name && !record->has_body ? hlsl_find(hlsl, record->name, NAME_TYPE) : NULL;
    if (earlier && earlier->kind == SYMBOL_TYPE)
        return hlsl_type_of_symbol(earlier);
    HlslDeclared declared = hlsl_plain(type_scalar(SCALAR_INT));
    const Type *stated = record->bases ? hlsl_declared_type(hlsl, record->bases).type : declared.type;
    if (stated->kind == TYPE_SCALAR && scalar_is_integer(stated->scalar))
        declared.type = stated;
    else if (!type_is_error(stated))
        report_error(hlsl->context, record->at, "enum", "the underlying type must be an integer type");
    if (!record->has_body)
        return declared;
    HlslScope *scope = hlsl_new_scope(hlsl, hlsl_frame(hlsl)->scope, NULL);
    declared.qualifiers.source =
        source_leaf(hlsl, SOURCE_ENUM, scope, source_scalar_of(hlsl_source_of(hlsl, &declared)));
    source_facts(hlsl, declared.qualifiers.source)->name =
        hlsl_scoped_name(hlsl, record->name ? record->name : name_of(hlsl->context, "enum"));
    if (record->name)
        hlsl_bind_type(hlsl, record->at, record->name, &declared, scope);
    declare_enumerators(hlsl, record, scope, &declared);
    return declared;
}
