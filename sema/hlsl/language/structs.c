/* Structs, with their bases, bitfields, static members and methods. */
#include "sema/hlsl/dispatch.h"
#include "sema/hlsl/expressions/access.h"
#include "sema/hlsl/language/definitions.h"
#include "sema/hlsl/language/names.h"
#include "sema/hlsl/language/types.h"
#include "sema/hlsl/resources/resources.h"
#include "sema/hlsl/templates/templates.h"

/* A struct whose members are being read. */
typedef struct Body {
    HlslScope *scope;
    Record *record;
    uint32_t bits_used; /* of the last member, if it holds bitfields; else 0 */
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
    bool is_taken = name && map_slot(hlsl->arena, known, map_key(name))->number++;
    Record *record = hlsl_new_record(hlsl, at, is_taken ? scope->name : name);
    ((HlslRecord *)record->extra)->scope = scope;
    scope->type = type_of_record(hlsl->arena, TYPE_STRUCT, record);
    scope->symbol = hlsl_new_type_name(hlsl, at, name, &(HlslDeclared){.type = scope->type}, scope);
    scope->is_local = hlsl_in_block(hlsl);
    scope->in_template &= !scope->is_local; /* its methods must be analysed while the function's names are bound */
    return scope;
}

void hlsl_complete_type(Hlsl *hlsl, Location at, const Type *type)
{
    type = type_innermost(type);
    if (type->kind == TYPE_STRUCT)
        hlsl_complete_struct(hlsl, at, hlsl_struct_scope(type));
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
    const HlslScope *scope = hlsl_struct_scope(type_innermost(held));
    if (is_incomplete(held) && scope->template && !scope->is_started)
        report_error(hlsl->context, at, token, "the template is not defined for '%s'", scope->type->record->name->text);
    else if (is_incomplete(held))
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
    const Symbol *symbol = hlsl_find(hlsl, first->at, first->name, NAME_VALUE);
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

static NOINLINE void declare_data_member(Hlsl *hlsl, Body *body, const Decl *declaration, const Declarator *declarator,
                                         HlslDeclared *declared)
{
    const Declarator *field = with_named_width(hlsl, declarator, declared->type);
    hlsl_annotate(hlsl, declared, declaration->attributes, field->annotations);
    declare_field(hlsl, body, field, declared);
}

/* Instances nest through these frames, so what is large is in the scratch arena and not on the stack. */
static void declare_fields(Hlsl *hlsl, Body *body, const Decl *declaration)
{
    const HlslDeclared *base = hlsl_base_type(hlsl, declaration);
    list_each (const Declarator, declarator, declaration->declarators) {
        HlslDeclared *declared = hlsl_variable_type(hlsl, declaration, base, declarator);
        if (declared->is_static)
            hlsl_declare_static_member(hlsl, declarator, declared);
        else
            declare_data_member(hlsl, body, declaration, declarator, declared);
    }
}

static NOINLINE void inherit(Hlsl *hlsl, Body *body, const TypeSyntax *syntax)
{
    hlsl_frame(hlsl)->names_dependent = false;
    HlslDeclared declared;
    hlsl_read_type(hlsl, &declared, syntax);
    hlsl_complete_type(hlsl, syntax->at, declared.type);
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
    body->scope->has_dependent_base = hlsl_frame(hlsl)->names_dependent;
    add_member(hlsl, body, syntax->at, declared.type->record->name, &declared);
    add_field(hlsl, body, declared.type);
}

static void declare_member(Hlsl *hlsl, Body *body, const Decl *member)
{
    if (member->kind == DECL_VARIABLES) {
        declare_fields(hlsl, body, member);
    } else if (member->kind == DECL_FUNCTION) {
        HlslFunction *method = hlsl_declare_function(hlsl, member);
        if (method && member->body && !method->is_instance)
            vector_push(hlsl->arena, &hlsl->language->methods, method);
    } else {
        hlsl_declare(hlsl, member);
    }
}

/* A method's body sees all of its struct, and all of the structs around that. */
static NOINLINE void define_methods(Hlsl *hlsl, const HlslScope *scope, uint32_t first)
{
    HlslLanguage *language = hlsl->language;
    if (scope->parent->type && !scope->parent->is_complete && !scope->is_local)
        return;
    for (uint32_t index = first; index < language->methods.count; index++)
        if (language->methods.items[index]->waiting)
            hlsl_define_waiting(hlsl, language->methods.items[index]);
    language->methods.count = first;
}

void hlsl_define_struct(Hlsl *hlsl, HlslScope *scope, const RecordSyntax *syntax)
{
    Body body = {.scope = scope, .record = scope->type->record};
    uint32_t first_method = hlsl->language->methods.count;
    scope->is_started = true;
    scope->is_interface = syntax->is_interface;
    list_each (const TypeSyntax, base, syntax->bases)
        inherit(hlsl, &body, base);
    HlslFrame outer = hlsl_enter(hlsl, scope);
    list_each (const Decl, member, syntax->members)
        declare_member(hlsl, &body, member);
    hlsl_close_struct(hlsl, body.record);
    scope->is_complete = true;
    hlsl_leave(hlsl, &outer);
    define_methods(hlsl, scope, first_method);
}

/* `struct S;` and `struct S {...}` are about this scope's S. Elsewhere `struct S` is the nearest one. */
static HlslScope *plain_struct(Hlsl *hlsl, const RecordSyntax *syntax, bool stands_alone)
{
    const Symbol *earlier = NULL;
    if (syntax->name && (syntax->has_body || stands_alone))
        earlier = hlsl_find_here(hlsl, syntax->name, NAME_TYPE);
    else if (syntax->name)
        earlier = hlsl_find(hlsl, syntax->at, syntax->name, NAME_TYPE);
    HlslScope *scope = earlier && earlier->kind == SYMBOL_TYPE ? hlsl_struct_scope(earlier->type) : NULL;
    if (scope && !((scope->is_started || scope->waiting) && syntax->has_body)) {
        index_symbol(hlsl->context, syntax->at, syntax->name, earlier);
        return scope;
    }
    scope = hlsl_new_struct(hlsl, syntax->at, syntax->name);
    if (syntax->name)
        hlsl_bind(hlsl, syntax->at, syntax->name, scope->symbol);
    return scope;
}

/* struct A::B {...}, which defines what A has declared. NULL after an error. */
static HlslScope *qualified_struct(Hlsl *hlsl, const RecordSyntax *syntax)
{
    const char *token = syntax->name->text;
    if (path_last(syntax->path)->has_arguments) {
        report_error(hlsl->context, syntax->at, token, "a specialization needs 'template<>' before it");
        return NULL;
    }
    HlslScope *owner = hlsl_owner_scope(hlsl, syntax->path);
    const Symbol *earlier = owner ? hlsl_find_own(hlsl, owner, syntax->name, NAME_TYPE) : NULL;
    HlslScope *scope = earlier && earlier->kind == SYMBOL_TYPE ? hlsl_struct_scope(earlier->type) : NULL;
    if (scope && !scope->is_started) {
        scope->parent = hlsl_definition_scope(hlsl, owner);
        return scope;
    }
    if (owner)
        report_error(hlsl->context, syntax->at, token, "%s",
                     scope ? "redefinition" : "no such struct is declared there");
    return NULL;
}

const Symbol *hlsl_declare_struct(Hlsl *hlsl, const RecordSyntax *record, bool stands_alone)
{
    bool is_plain = !record->path || (!record->path->next && !record->path->has_arguments);
    assert(is_plain || record->has_body);
    HlslScope *scope = is_plain ? plain_struct(hlsl, record, stands_alone) : qualified_struct(hlsl, record);
    if (!scope)
        return NULL;
    /* One that is nested in a template need not make sense for every instance. */
    if (record->has_body && hlsl_frame(hlsl)->scope->in_template && scope->in_template && record->name)
        scope->waiting = record;
    else if (record->has_body)
        hlsl_define_struct(hlsl, scope, record);
    return scope->symbol;
}

HlslScope *hlsl_type_scope(const HlslDeclared *declared)
{
    const SourceType *source = declared->qualifiers.source;
    if (source && source->kind == SOURCE_ENUM && declared->type->kind == TYPE_SCALAR)
        return (HlslScope *)source->head;
    return hlsl_struct_scope(declared->type);
}
