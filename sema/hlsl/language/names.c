/* Scopes and frames, the binding of names in them, namespaces and `using`. */
#include "sema/hlsl/language/names.h"
#include "sema/hlsl/dispatch.h"
#include "sema/hlsl/language/lookup.h"

/* What DXC offers and shc does not, by the start of its name. */
static const struct {
    char prefix[24];
    char feature[24];
} unsupported_names[] = {
    {"ResourceDescriptorHeap", "a descriptor heap"},
    {"SamplerDescriptorHeap", "a descriptor heap"},
    {"DispatchNodeInput", "a work graph"},
    {"RWDispatchNodeInput", "a work graph"},
    {"GroupNode", "a work graph"},
    {"RWGroupNode", "a work graph"},
    {"ThreadNode", "a work graph"},
    {"RWThreadNode", "a work graph"},
    {"NodeOutput", "a work graph"},
    {"EmptyNode", "a work graph"},
};

HlslScope *hlsl_new_scope(Hlsl *hlsl, HlslScope *parent, Name *name)
{
    HlslScope *scope = arena_new(hlsl->arena, HlslScope);
    scope->parent = parent;
    scope->name = name;
    scope->in_template = parent->in_template;
    return scope;
}

HlslFrame hlsl_enter(Hlsl *hlsl, HlslScope *scope)
{
    HlslFrame outer = *hlsl_frame(hlsl);
    outer.caller = hlsl->sema.function;
    *hlsl_frame(hlsl) = (HlslFrame){.scope = scope,
                                    .floor = scope_depth(&hlsl->sema),
                                    .outer_floor = outer.outer_floor,
                                    .instantiation = outer.instantiation};
    hlsl->sema.function = NULL;
    return outer;
}

HlslFrame hlsl_enter_apart(Hlsl *hlsl, HlslScope *scope)
{
    HlslFrame outer = hlsl_enter(hlsl, scope);
    hlsl_frame(hlsl)->outer_floor = hlsl_frame(hlsl)->floor;
    return outer;
}

void hlsl_leave(Hlsl *hlsl, const HlslFrame *outer)
{
    *hlsl_frame(hlsl) = *outer;
    hlsl->sema.function = outer->caller;
}

/* A copy of the scopes of template parameters that are open, within that namespace. */
static HlslScope *parameters_within(Hlsl *hlsl, const HlslScope *open, HlslScope *namespace)
{
    if (open->is_namespace)
        return namespace;
    HlslScope *parent = parameters_within(hlsl, open->parent, namespace);
    if (!open->head)
        return parent;
    HlslScope *copy = arena_clone(hlsl->arena, open);
    copy->parent = parent;
    return copy;
}

static HlslScope *stand_in(Hlsl *hlsl, HlslScope *scope)
{
    if (scope->is_namespace)
        return parameters_within(hlsl, hlsl_frame(hlsl)->scope, scope);
    HlslScope *parent = stand_in(hlsl, scope->parent);
    if (scope->head)
        return parent;
    HlslScope *own = hlsl_new_scope(hlsl, parent, scope->name);
    own->stands_for = scope->stands_for ? scope->stands_for : scope;
    return own;
}

HlslScope *hlsl_definition_scope(Hlsl *hlsl, HlslScope *owner)
{
    return owner->in_template || hlsl_frame(hlsl)->scope->in_template ? stand_in(hlsl, owner) : owner;
}

HlslScope *hlsl_owner_scope(Hlsl *hlsl, const Path *path)
{
    assert(path->next);
    uint32_t errors = hlsl->context->diagnostics.error_count;
    HlslScope *owner = hlsl_path_scope(hlsl, path);
    if (!owner && errors == hlsl->context->diagnostics.error_count)
        hlsl_report_unknown(hlsl, path, "struct or namespace");
    return owner;
}

bool hlsl_bind(Hlsl *hlsl, Location at, Name *name, Symbol *symbol)
{
    index_symbol(hlsl->context, at, name, symbol);
    NameClass class_ = hlsl_name_class(symbol);
    HlslScope *scope = hlsl_frame(hlsl)->scope;
    const Symbol *earlier = hlsl_find_here(hlsl, name, class_);
    if (earlier && earlier != symbol && !earlier->is_builtin &&
        !map_get(&hlsl->language->leaked, map_key(earlier)).number) {
        report_error(hlsl->context, at, name->text, "redefinition");
        report_note(hlsl->context, earlier->at, "the earlier definition is here");
        return false;
    }
    if (hlsl_binds_in_block(hlsl, class_))
        scope_bind(&hlsl->sema, name, symbol);
    else if (hlsl_binds_in_sema(scope, class_))
        scope_bind_at(&hlsl->sema, GLOBAL_DEPTH, name, symbol);
    else
        map_slot(hlsl->arena, &scope->names[class_], map_key(name))->pointer = symbol;
    return true;
}

Symbol *hlsl_new_type_name(Hlsl *hlsl, Location at, Name *name, const HlslDeclared *declared, HlslScope *scope)
{
    Symbol *symbol = symbol_new(hlsl->context, SYMBOL_TYPE, at, name, declared->type, TEMPORARY);
    HlslTypeName *meaning = symbol->extra = arena_new(hlsl->arena, HlslTypeName);
    meaning->declared = *declared;
    meaning->scope = scope;
    return symbol;
}

Symbol *hlsl_bind_type(Hlsl *hlsl, Location at, Name *name, const HlslDeclared *declared, HlslScope *scope)
{
    Symbol *symbol = hlsl_new_type_name(hlsl, at, name, declared, scope);
    hlsl_bind(hlsl, at, name, symbol);
    return symbol;
}

Symbol *hlsl_new_constant(Hlsl *hlsl, Location at, Name *name, Constant value, const SourceType *type)
{
    Node *typed = hlsl_typed(hlsl, node_scalar(hlsl->arena, at, value), type);
    Symbol *symbol = symbol_new(hlsl->context, SYMBOL_VARIABLE, at, name, typed->type, typed->qualifiers);
    symbol->value = typed->values;
    map_slot(hlsl->arena, &hlsl->language->enumerators, map_key(symbol))->number = true;
    return symbol;
}

Name *hlsl_scoped_name(Hlsl *hlsl, Name *name)
{
    const HlslScope *scope = hlsl_frame(hlsl)->scope;
    while (scope && !scope->name)
        scope = scope->parent;
    return scope ? name_join(hlsl->context, scope->name, "::", name) : name;
}

const Path *path_last(const Path *path)
{
    while (path->next)
        path = path->next;
    return path;
}

Name *hlsl_path_name(Hlsl *hlsl, const Path *path)
{
    if (!path->name)
        path = path->next;
    if (!path->next)
        return path->name;
    Text text = {.arena = &hlsl->context->scratch};
    for (; path; path = path->next)
        text_format(&text, path->next ? "%s::" : "%s", path->name->text);
    return name_of(hlsl->context, text_string(&text));
}

Node *hlsl_report_unknown(Hlsl *hlsl, const Path *path, const char *what)
{
    const Name *name = hlsl_path_name(hlsl, path);
    Location at = path_last(path)->at;
    for (size_t index = 0; index < COUNT_OF(unsupported_names); index++) {
        const char *prefix = unsupported_names[index].prefix;
        if (strncmp(name->text, prefix, strlen(prefix)) == 0)
            return sema_error(&hlsl->sema, at, name->text, "%s is unsupported", unsupported_names[index].feature);
    }
    Node *error = sema_error(&hlsl->sema, at, name->text, "unknown %s", what);
    if (!path->next && !hlsl_frame(hlsl)->is_substituting)
        scope_suggest(&hlsl->sema, name);
    return error;
}

static HlslScope *open_namespace(Hlsl *hlsl, const Path *step)
{
    HlslScope *outer = hlsl_frame(hlsl)->scope;
    if (!step || !step->name)
        return outer;
    Symbol *symbol = hlsl_find_here(hlsl, step->name, NAME_TYPE);
    index_symbol(hlsl->context, step->at, step->name, symbol);
    if (symbol && symbol->kind == SYMBOL_NAMESPACE)
        return ((const HlslTypeName *)symbol->extra)->scope;
    HlslScope *scope = hlsl_new_scope(hlsl, outer, hlsl_scoped_name(hlsl, step->name));
    scope->is_namespace = true;
    HlslDeclared nothing = hlsl_plain(type_error());
    hlsl_bind_type(hlsl, step->at, step->name, &nothing, scope)->kind = SYMBOL_NAMESPACE;
    return scope;
}

void hlsl_declare_namespace(Hlsl *hlsl, const Decl *declaration)
{
    if (hlsl_in_block(hlsl)) {
        report_error(hlsl->context, declaration->first, "namespace", "cannot be inside a function");
        return;
    }
    HlslFrame outer = hlsl_enter(hlsl, hlsl_frame(hlsl)->scope);
    list_each (const Path, step, declaration->path)
        hlsl_frame(hlsl)->scope = open_namespace(hlsl, step);
    list_each (const Decl, member, declaration->members)
        hlsl_declare(hlsl, member);
    hlsl_leave(hlsl, &outer);
}

void hlsl_leak_members(Hlsl *hlsl, const Decl *block)
{
    HlslScope *global = &hlsl->language->global;
    if (hlsl_frame(hlsl)->scope == global || !hlsl->conventions.namespace_leaks_cbuffers)
        return;
    list_each (const Decl, member, block->record->members) {
        list_each (const Declarator, declarator, member->kind == DECL_VARIABLES ? member->declarators : NULL) {
            Symbol *symbol = hlsl_find_here(hlsl, declarator->name, NAME_VALUE);
            if (!symbol || hlsl_find_own(hlsl, global, declarator->name, NAME_VALUE))
                continue;
            scope_bind_at(&hlsl->sema, GLOBAL_DEPTH, declarator->name, symbol);
            map_slot(hlsl->arena, &hlsl->language->leaked, map_key(symbol))->number = true;
        }
    }
}

/* In a block the effect lasts to its end, where the statement puts the frame's scope back. */
static void open_scope_for_using(Hlsl *hlsl)
{
    HlslFrame *frame = hlsl_frame(hlsl);
    if (hlsl_in_block(hlsl))
        frame->scope = hlsl_new_scope(hlsl, frame->scope, NULL);
}

/* What a using-declaration brings into a scope is older than the declaration. A template between the two must not see
   it there. */
static void note_use(Hlsl *hlsl, const void *where, const void *used)
{
    const SourceType *key = source_leaf(hlsl, SOURCE_LIST, where, (int64_t)map_key(used));
    MapValue *id = map_slot(hlsl->arena, &hlsl->language->using_declarations, map_key(key));
    if (!id->number)
        id->number = ++hlsl->context->symbol_count;
}

bool hlsl_is_used_after(Hlsl *hlsl, const void *where, const void *used, uint32_t horizon)
{
    if (horizon == NO_HORIZON || !hlsl->language->using_declarations.count)
        return false;
    const SourceType *key = source_find(hlsl, (SourceHead){SOURCE_LIST, where, (int64_t)map_key(used)}, NULL, 0);
    return key && map_get(&hlsl->language->using_declarations, map_key(key)).number > horizon;
}

static void use_symbol(Hlsl *hlsl, const Path *last, Symbol *symbol)
{
    const Symbol *earlier = symbol ? hlsl_find_here(hlsl, last->name, hlsl_name_class(symbol)) : NULL;
    if (symbol && (!earlier || hlsl_symbols_clash(hlsl, earlier, symbol))) {
        hlsl_bind(hlsl, last->at, last->name, symbol);
        note_use(hlsl, hlsl_frame(hlsl)->scope, symbol);
    }
}

static void use_functions(Hlsl *hlsl, const Path *last, const HlslOverloads *used)
{
    HlslOverloads *overloads = hlsl_overloads_in(hlsl, hlsl_frame(hlsl)->scope, last->at, last->name);
    if (overloads == used)
        return;
    vector_each (index, &used->signatures) {
        hlsl_add_overload(hlsl, overloads, used->signatures.items[index]->extra);
        note_use(hlsl, overloads, used->signatures.items[index]);
    }
    vector_each (index, &used->templates) {
        hlsl_add_template_overload(hlsl, overloads, used->templates.items[index]);
        note_use(hlsl, overloads, used->templates.items[index]);
    }
}

static bool use_name(Hlsl *hlsl, const Path *path)
{
    HlslScope *scope = hlsl_path_scope(hlsl, path);
    const Path *last = path_last(path);
    FoundFunctions functions = hlsl_find_functions_in(hlsl, scope, last->name);
    vector_each (index, &functions.sets)
        use_functions(hlsl, last, functions.sets.items[index].overloads);
    Symbol *value = hlsl_find_in(hlsl, scope, last->name, NAME_VALUE);
    Symbol *type = hlsl_find_in(hlsl, scope, last->name, NAME_TYPE);
    use_symbol(hlsl, last, value);
    use_symbol(hlsl, last, type);
    return functions.sets.count || value || type;
}

/* The namespaces of the language's own names, which are not in their scopes. */
static bool is_builtin_namespace(const Path *path)
{
    return !path->next && (name_is(path->name, "dx") || name_is(path->name, "vk"));
}

void hlsl_declare_using(Hlsl *hlsl, const Decl *declaration)
{
    open_scope_for_using(hlsl);
    if (declaration->kind == DECL_USING) {
        if (!use_name(hlsl, declaration->path))
            hlsl_report_unknown(hlsl, declaration->path, "name");
        return;
    }
    Symbol *symbol = hlsl_find_path(hlsl, declaration->path, NAME_TYPE);
    const Declarator *alias = declaration->declarators;
    if (!symbol && !alias && is_builtin_namespace(declaration->path))
        return;
    if (!symbol || symbol->kind != SYMBOL_NAMESPACE)
        hlsl_report_unknown(hlsl, declaration->path, "namespace");
    else if (alias)
        hlsl_bind(hlsl, alias->at, alias->name, symbol);
    else
        vector_push(hlsl->arena, &hlsl_frame(hlsl)->scope->directives,
                    (UsingDirective){((const HlslTypeName *)symbol->extra)->scope, hlsl->context->symbol_count++});
}
