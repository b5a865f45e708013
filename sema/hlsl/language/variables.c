/* Local, static and groupshared variables, constants, and the choice of which globals are uniform. */
#include "sema/hlsl/dispatch.h"
#include "sema/hlsl/expressions/access.h"
#include "sema/hlsl/expressions/expressions.h"
#include "sema/hlsl/expressions/operators.h"
#include "sema/hlsl/inline_spirv.h"
#include "sema/hlsl/intrinsics/intrinsics.h"
#include "sema/hlsl/language/definitions.h"
#include "sema/hlsl/language/names.h"
#include "sema/hlsl/language/types.h"
#include "sema/hlsl/resources/resources.h"
#include "sema/hlsl/templates/templates.h"

/* What one declaration's initializers come to. Each is an OP_SEQUENCE or NULL. */
typedef struct Initializers {
    Node *here;
    Node *at_start; /* of the shader */
} Initializers;

typedef struct Knowing {
    const Map *known;
    bool has_unknown;
} Knowing;

static void add_initializer(Hlsl *hlsl, Node **sequence, Location at, Node *statement)
{
    if (!statement)
        return;
    hlsl_run_first(hlsl, sequence, statement);
    (*sequence)->at = at;
}

static bool find_variable_use(void *state, Node *node)
{
    bool *found = state;
    if (node->kind == NODE_SYMBOL)
        *found |= node->qualifiers->storage != STORAGE_UNIFORM && !qualifiers_constant(node->qualifiers);
    return !*found;
}

/* Whether the value would be the same at the start of the shader as at any later time. */
static bool is_invariant(Hlsl *hlsl, Node *value)
{
    bool uses_variable = false;
    node_walk(hlsl->context, value, find_variable_use, &uses_variable);
    return !uses_variable && !node_has_side_effects(&hlsl->sema, value);
}

/* if (!initialized) { variable = value; initialized = true; } */
static void initialize_on_first_pass(Hlsl *hlsl, Symbol *variable, Node *assignment, Initializers *initializers)
{
    Arena *arena = hlsl->arena;
    Location at = variable->at;
    const char *name = arena_format(arena, "%s@initialized", variable->name->text);
    Symbol *flag = sema_temporary(&hlsl->sema, at, name, type_scalar(SCALAR_BOOL),
                                  qualifiers_plain(STORAGE_GLOBAL, PRECISION_NONE));
    Node *clear = hlsl_initialize(hlsl, at, flag, node_scalar(arena, at, constant_bool(false)));
    add_initializer(hlsl, &initializers->at_start, at, clear);

    Node *first_pass = node_sequence(arena, at);
    node_append(arena, first_pass, assignment);
    node_append(arena, first_pass, hlsl_initialize(hlsl, at, flag, node_scalar(arena, at, constant_bool(true))));
    Node *is_first = build_unary(&hlsl->sema, at, OP_LOGICAL_NOT, node_symbol(arena, at, flag));
    add_initializer(hlsl, &initializers->here, at, node_selection(arena, at, type_void(), is_first, first_pass, NULL));
}

static void initialize(Hlsl *hlsl, Symbol *variable, Node *value, Initializers *initializers)
{
    Node *assignment = hlsl_initialize(hlsl, variable->at, variable, value);
    if (variable->qualifiers->storage == STORAGE_SHARED)
        hlsl_needs_stage(hlsl, variable->at, variable->name->text, IN_WORKGROUP_STAGES);
    if (hlsl_in_block(hlsl) && variable->qualifiers->storage != STORAGE_GLOBAL)
        add_initializer(hlsl, &initializers->here, variable->at, assignment);
    else if (!hlsl_in_block(hlsl) || is_invariant(hlsl, value))
        add_initializer(hlsl, &initializers->at_start, variable->at, assignment);
    else
        initialize_on_first_pass(hlsl, variable, assignment, initializers);
}

/* Returns whether the value is all there is to the constant, so that nothing need be run. */
static bool settle_constant(Hlsl *hlsl, Symbol *variable, const HlslDeclared *declared, Node *value)
{
    const Qualifiers *constant = hlsl_private_qualifiers(hlsl, declared, STORAGE_CONST);
    if (value->kind == NODE_CONSTANT) {
        variable->qualifiers = constant;
        variable->value = value->values;
        return true;
    }
    if (value->qualifiers->flags & QUAL_SPEC_CONSTANT) {
        variable->qualifiers = qualifiers_with_flags(hlsl->arena, constant, QUAL_SPEC_CONSTANT);
        variable->specialized = value;
        return true;
    }
    return false;
}

static Storage storage_of(Hlsl *hlsl, const HlslDeclared *declared)
{
    if (declared->qualifiers.storage == STORAGE_SHARED)
        return STORAGE_SHARED;
    if (declared->is_static || !hlsl_in_block(hlsl))
        return STORAGE_GLOBAL;
    return declared->is_const && !type_contains_opaque(declared->type) ? STORAGE_READ_ONLY : STORAGE_TEMPORARY;
}

static bool find_unknown(void *state, Node *node)
{
    Knowing *knowing = state;
    knowing->has_unknown |= node->kind == NODE_SYMBOL && !map_get(knowing->known, map_key(node->symbol)).constant;
    return !knowing->has_unknown;
}

/* A const that stays a variable in the tree may still have a value, for array sizes and other such places. */
static void remember_value(Hlsl *hlsl, const Symbol *variable, const Expr *initializer, Node *value)
{
    Knowing knowing = {.known = &hlsl->language->known};
    node_walk(hlsl->context, value, find_unknown, &knowing);
    if (knowing.has_unknown)
        return;
    if (value->kind != NODE_CONSTANT && initializer->kind != EXPR_BRACES && !node_has_side_effects(&hlsl->sema, value))
        value = hlsl_convert(hlsl, variable->at, hlsl_constant(hlsl, initializer), variable->type);
    if (value && value->kind == NODE_CONSTANT)
        map_slot(hlsl->arena, &hlsl->language->known, map_key(variable))->constant = value->values;
}

/* Returns whether nothing need be run. glslang makes a plain variable of a `const static`, where the later word wins,
   and a local of a `static const` whose value is not constant: that is right if the value never changes. */
static bool declare_constant(Hlsl *hlsl, Symbol *variable, const Declarator *declarator, const HlslDeclared *declared,
                             Node *value)
{
    bool stays_variable = declared->is_static_last && hlsl->conventions.const_static_is_variable &&
                          !(hlsl_frame(hlsl)->scope->type && !hlsl_in_block(hlsl));
    if (value && !stays_variable && settle_constant(hlsl, variable, declared, value))
        return true;
    map_slot(hlsl->arena, &hlsl->language->read_only, map_key(variable))->number = true;
    if (!value || !type_is_numeric(type_innermost(variable->type)))
        return false;
    if (declarator->initializer)
        remember_value(hlsl, variable, declarator->initializer, value);
    if (declared->is_static && !stays_variable && hlsl_in_block(hlsl) && is_invariant(hlsl, value))
        variable->qualifiers = hlsl_private_qualifiers(hlsl, declared, STORAGE_READ_ONLY);
    return false;
}

static Node *initial_value(Hlsl *hlsl, const Declarator *declarator, const HlslDeclared *declared,
                           const Qualifiers *qualifiers)
{
    const char *token = declarator->name->text;
    if (declarator->initializer && qualifiers->storage == STORAGE_SHARED &&
        hlsl->conventions.ignores_shared_initializers) {
        report_named_warning(hlsl->context, WARNING_IGNORED_ATTRIBUTES, declarator->at, token,
                             "a groupshared variable's initializer is ignored");
        return NULL;
    }
    if (declarator->initializer)
        return hlsl_initializer_for(hlsl, declarator->at, declarator->initializer, declared->type, qualifiers);
    if (type_is_unsized(declared->type))
        return sema_error(&hlsl->sema, declarator->at, token, "an array needs a size or an initializer");
    if (!declared->is_const || type_is_error(declared->type) || type_contains_opaque(declared->type) ||
        declared->type->kind == TYPE_SPIRV)
        return NULL;
    report_named_warning(hlsl->context, WARNING_NOT_IN_DXC, declarator->at, token,
                         "a constant with no initializer is zero");
    return hlsl_zero(hlsl, declarator->at, declared->type);
}

static Symbol *declare_variable(Hlsl *hlsl, const Declarator *declarator, const HlslDeclared *declared,
                                Initializers *initializers)
{
    bool is_local = hlsl_in_block(hlsl);
    const Qualifiers *qualifiers = hlsl_private_qualifiers(hlsl, declared, storage_of(hlsl, declared));
    Name *name = is_local ? declarator->name : hlsl_scoped_name(hlsl, declarator->name);
    Symbol *variable = symbol_new(hlsl->context, SYMBOL_VARIABLE, declarator->at, name, declared->type, qualifiers);
    bool binds_first = hlsl->conventions.scope_starts_at_declarator;
    if (binds_first)
        hlsl_bind(hlsl, declarator->at, declarator->name, variable);
    Node *value = initial_value(hlsl, declarator, declared, qualifiers);
    if (value && type_is_unsized(declared->type))
        variable->type = value->type;
    if (!binds_first)
        hlsl_bind(hlsl, declarator->at, declarator->name, variable);
    if (value && node_is_error(value)) {
        if (declared->is_const)
            variable->type = type_error();
        return variable;
    }
    bool is_settled = declared->is_const && declare_constant(hlsl, variable, declarator, declared, value);
    if (!is_local)
        sema_add_linker_object(&hlsl->sema, variable);
    if (value && !is_settled)
        initialize(hlsl, variable, value, initializers);
    return variable;
}

/* A string is a name for its text, which only printf can use. */
static void declare_string(Hlsl *hlsl, const Declarator *declarator, bool is_const)
{
    Symbol *string =
        symbol_new(hlsl->context, SYMBOL_VARIABLE, declarator->at, declarator->name, type_bare(TYPE_STRING), CONSTANT);
    Constant empty = {.string = ""};
    string->value = arena_clone(hlsl->arena, &empty);
    if (declarator->initializer) {
        Node *value = hlsl_expression(hlsl, declarator->initializer);
        if (value->type->kind == TYPE_STRING && value->kind == NODE_CONSTANT)
            string->value = value->values;
        else if (!node_is_error(value))
            report_error(hlsl->context, declarator->at, declarator->name->text, "expected a string");
    } else if (hlsl->conventions.strict) {
        report_error(hlsl->context, declarator->at, declarator->name->text, "a string needs an initializer");
    }
    hlsl_bind(hlsl, declarator->at, declarator->name, string);
    if (is_const && !hlsl_in_block(hlsl))
        sema_add_linker_object(&hlsl->sema, string);
}

/* Direct3D makes a uniform of any global that is not static. glslang makes a constant of an initialized const. */
static bool is_uniform(Hlsl *hlsl, const Declarator *declarator, const HlslDeclared *declared)
{
    const Qualifiers *qualifiers = &declared->qualifiers;
    if (hlsl_in_block(hlsl) || qualifiers->storage == STORAGE_SHARED)
        return false;
    if (layout_has(qualifiers, LAYOUT_CONSTANT_ID))
        return !declared->is_static || !hlsl->conventions.strict;
    if (declared->is_static)
        return false;
    return !declared->is_const || !declarator->initializer || qualifiers->storage == STORAGE_UNIFORM ||
           hlsl->conventions.const_globals_are_uniform;
}

static bool is_unsized_resources(const Type *type)
{
    return type_is_unsized(type) && type_is_opaque(type_innermost(type));
}

/* Reports what no variable may be, and returns whether the declaration can go on. */
static bool check_variable(Hlsl *hlsl, const Declarator *declarator, const HlslDeclared *declared)
{
    const Type *element = type_innermost(declared->type);
    Storage storage = declared->qualifiers.storage;
    const char *problem = NULL;
    if (element->kind == TYPE_VOID)
        problem = "a variable cannot be void";
    else if (storage >= STORAGE_PARAMETER_IN && storage <= STORAGE_PARAMETER_INOUT)
        problem = "in and out apply only to parameters";
    else if (storage == STORAGE_SHARED && hlsl_in_block(hlsl))
        problem = "a groupshared variable must be global";
    else if ((hlsl_in_block(hlsl) || declared->is_static) && element->kind == TYPE_STRUCT &&
             type_contains(element, is_unsized_resources))
        problem = "only a uniform can hold an array of resources that has no size";
    else if (declarator->bit_width)
        problem = "only a struct's member can be a bitfield";
    if (problem)
        report_error(hlsl->context, declarator->at, declarator->name->text, "%s", problem);
    return !problem && !type_is_error(element) &&
           hlsl_check_complete(hlsl, declarator->at, declarator->name->text,
                               declarator->initializer ? element : declared->type);
}

static NOINLINE void declare_one(Hlsl *hlsl, const Decl *declaration, const Declarator *declarator,
                                 const HlslDeclared *base, Initializers *initializers)
{
    HlslDeclared *declared = hlsl_variable_type(hlsl, declaration, base, declarator);
    if (!check_variable(hlsl, declarator, declared)) {
        hlsl_bind(
            hlsl, declarator->at, declarator->name,
            symbol_new(hlsl->context, SYMBOL_VARIABLE, declarator->at, declarator->name, type_error(), TEMPORARY));
        return;
    }
    if (type_innermost(declared->type)->kind == TYPE_STRING) {
        declare_string(hlsl, declarator, declared->is_const);
        return;
    }
    HlslDeclared annotated = *declared;
    if (declaration->attributes || declarator->annotations)
        hlsl_annotate(hlsl, &annotated, declaration->attributes, declarator->annotations);
    if (declaration->attributes && hlsl_spirv_variable(hlsl, declarator, &annotated, declaration->attributes))
        return;
    if (!is_uniform(hlsl, declarator, &annotated)) {
        declared->qualifiers.decorations = annotated.qualifiers.decorations;
        hlsl_check_private_attributes(hlsl, declarator->at, &annotated);
        declare_variable(hlsl, declarator, declared, initializers);
        return;
    }
    hlsl_declare_uniform(hlsl, declarator, &annotated);
}

void hlsl_declare_static_member(Hlsl *hlsl, const Declarator *declarator, HlslDeclared *declared)
{
    /* `static S zero;` may stand within S. */
    const HlslScope *type = hlsl_struct_scope(type_innermost(declared->type));
    bool is_early = type && !type->is_complete && !declarator->initializer;
    if (!is_early && !check_variable(hlsl, declarator, declared))
        return;
    bool is_const = declared->is_const;
    declared->is_const &= declarator->initializer != NULL; /* its value may follow the struct */
    Initializers initializers = {0};
    Symbol *member = declare_variable(hlsl, declarator, declared, &initializers);
    map_slot(hlsl->arena, &hlsl->language->read_only, map_key(member))->number = is_const;
    node_append(hlsl->arena, hlsl->sema.unit->root, initializers.at_start);
}

/* Adds what a declaration runs at the start of the shader, which may be NULL. The instances that it calls have statics
   of their own, which must be set first. */
static void append_start(Hlsl *hlsl, Node *sequence)
{
    const HlslFrame *frame = hlsl_frame(hlsl);
    bool is_top_level = !hlsl->language->nesting && !hlsl_in_block(hlsl) && frame->scope->is_namespace;
    if (sequence && is_top_level && !frame->instantiation)
        hlsl_define_wanted(hlsl);
    node_append(hlsl->arena, hlsl->sema.unit->root, sequence);
}

/* The `= value` of `T Struct::member = value;`. */
typedef struct MemberDefinition {
    const Declarator *declarator;
    HlslDeclared declared;
    HlslScope *scope;
} MemberDefinition;

static void initialize_member(Hlsl *hlsl, Symbol *member, const MemberDefinition *definition)
{
    const Declarator *declarator = definition->declarator;
    Initializers initializers = {0};
    HlslFrame outer = hlsl_enter_apart(hlsl, definition->scope);
    Node *value = hlsl_initializer_for(hlsl, declarator->at, declarator->initializer, member->type, member->qualifiers);
    bool may_fold = definition->declared.is_const && !member->is_referenced;
    if (!node_is_error(value) && !(may_fold && settle_constant(hlsl, member, &definition->declared, value)))
        initialize(hlsl, member, value, &initializers);
    hlsl_leave(hlsl, &outer);
    append_start(hlsl, initializers.at_start);
}

void hlsl_want_member(Hlsl *hlsl, Symbol *member)
{
    const MemberDefinition *definition = map_get(&hlsl->language->waiting_members, map_key(member)).constant;
    if (!definition)
        return;
    map_slot(hlsl->arena, &hlsl->language->waiting_members, map_key(member))->constant = NULL;
    Attempt attempt = hlsl_attempt(hlsl);
    initialize_member(hlsl, member, definition);
    hlsl_keep_errors(hlsl, attempt);
}

/* A template's definition waits for the member's first use, and until then an explicit specialization may replace it.
 */
static NOINLINE void define_static_member(Hlsl *hlsl, const Decl *declaration, const HlslDeclared *declared)
{
    const Declarator *declarator = declaration->declarators;
    HlslScope *scope = hlsl_path_scope(hlsl, declaration->path);
    Symbol *member = scope ? hlsl_find_in(hlsl, scope, declarator->name, NAME_VALUE) : NULL;
    if (!member || member->kind != SYMBOL_VARIABLE) {
        hlsl_report_unknown(hlsl, declaration->path, "static member");
        return;
    }
    const TemplateHead *head = hlsl_frame(hlsl)->scope->head;
    bool is_generic = head && head->count;
    if (!declarator->initializer ||
        (is_generic && map_get(&hlsl->language->specialized_members, map_key(member)).number))
        return;
    if (member->value) {
        report_error(hlsl->context, declarator->at, declarator->name->text, "redefinition");
        return;
    }
    MemberDefinition definition = {declarator, *declared, hlsl_definition_scope(hlsl, scope)};
    bool waits = is_generic && !member->is_referenced;
    if (head) {
        map_slot(hlsl->arena, &hlsl->language->specialized_members, map_key(member))->number = !is_generic;
        const MemberDefinition *kept = waits ? arena_clone(hlsl->arena, &definition) : NULL;
        map_slot(hlsl->arena, &hlsl->language->waiting_members, map_key(member))->constant = kept;
    }
    if (!waits)
        initialize_member(hlsl, member, &definition);
}

Node *hlsl_declare_variables(Hlsl *hlsl, const Decl *declaration)
{
    const HlslDeclared *base = hlsl_base_type(hlsl, declaration);
    Initializers initializers = {0};
    if (declaration->path && declaration->path->next) {
        define_static_member(hlsl, declaration, hlsl_variable_type(hlsl, declaration, base, declaration->declarators));
    } else {
        list_each (const Declarator, declarator, declaration->declarators) {
            declare_one(hlsl, declaration, declarator, base, &initializers);
            if (base && base->is_static && (!base->is_const || base->is_static_last) && hlsl_in_block(hlsl))
                hlsl->sema.unit->last_static_local = declarator->at;
        }
    }
    append_start(hlsl, initializers.at_start);
    return initializers.here;
}
