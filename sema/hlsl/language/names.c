/* Name lookup: blocks, then structs and namespaces from the innermost out, then what the language itself declares. */
#include "sema/hlsl/language/names.h"
#include "sema/hlsl/dispatch.h"
#include "sema/hlsl/intrinsics/intrinsics.h"
#include "sema/hlsl/language/definitions.h"
#include "sema/hlsl/language/templates.h"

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

static NameClass class_of(const Symbol *symbol)
{
    switch (symbol->kind) {
    case SYMBOL_FUNCTION:
        return NAME_FUNCTION;
    case SYMBOL_TYPE:
    case SYMBOL_NAMESPACE:
    case SYMBOL_TEMPLATE:
        return NAME_TYPE;
    default:
        return NAME_VALUE;
    }
}

HlslScope *hlsl_new_scope(Hlsl *hlsl, HlslScope *parent, Name *name)
{
    HlslScope *scope = arena_new(hlsl->arena, HlslScope);
    scope->parent = parent;
    scope->name = name;
    return scope;
}

HlslFrame hlsl_enter(Hlsl *hlsl, HlslScope *scope)
{
    HlslFrame outer = *hlsl_frame(hlsl);
    *hlsl_frame(hlsl) =
        (HlslFrame){.scope = scope, .floor = scope_depth(&hlsl->sema), .instantiation = outer.instantiation};
    hlsl->sema.function = NULL;
    return outer;
}

void hlsl_leave(Hlsl *hlsl, const HlslFrame *outer)
{
    *hlsl_frame(hlsl) = *outer;
    hlsl->sema.function = outer->function;
}

/* The innermost of shared sema's bindings whose depth lies in the range. */
static Symbol *find_bound(const Name *name, NameClass class_, uint32_t lowest, uint32_t highest)
{
    for (const Binding *binding = name->binding; binding && binding->depth >= lowest; binding = binding->outer)
        if (binding->depth <= highest && class_of(binding->symbol) == class_)
            return binding->symbol;
    return NULL;
}

/* Global variables are bound in shared sema, where suggestions for a mistyped name come from. */
static bool is_bound_in_sema(const HlslScope *scope, NameClass class_)
{
    return !scope->parent && class_ == NAME_VALUE;
}

static Symbol *find_own(const HlslScope *scope, const Name *name, NameClass class_)
{
    if (is_bound_in_sema(scope, class_))
        return find_bound(name, class_, BUILTIN_DEPTH, GLOBAL_DEPTH);
    return map_get(&scope->names[class_], map_key(name)).pointer;
}

static Symbol *find_in_used(Hlsl *hlsl, HlslScope *scope, const Name *name, NameClass class_)
{
    Arena *scratch = &hlsl->context->scratch;
    uint32_t search = ++hlsl->language->searches;
    VECTOR(HlslScope *) reached = {0};
    vector_push(scratch, &reached, scope);
    scope->search = search;
    vector_each (next, &reached) {
        const HlslScope *user = reached.items[next];
        vector_each (index, &user->used) {
            HlslScope *used = user->used.items[index];
            if (used->search == search)
                continue;
            used->search = search;
            Symbol *symbol = find_own(used, name, class_);
            if (symbol)
                return symbol;
            vector_push(scratch, &reached, used);
        }
    }
    return NULL;
}

Symbol *hlsl_find_in(Hlsl *hlsl, HlslScope *scope, const Name *name, NameClass class_)
{
    for (; scope; scope = scope->base) {
        Symbol *symbol = find_own(scope, name, class_);
        if (!symbol && scope->used.count)
            symbol = find_in_used(hlsl, scope, name, class_);
        if (symbol)
            return symbol;
    }
    return NULL;
}

static Symbol *find_builtin(Hlsl *hlsl, const Name *name, NameClass class_)
{
    Symbol *symbol = class_ == NAME_FUNCTION ? NULL : hlsl_builtin_symbol(hlsl, name);
    return symbol && class_of(symbol) == class_ ? symbol : NULL;
}

/* A struct that is defined in a function sees that function's types and constants. */
static Symbol *find_in_outer_function(const HlslFrame *frame, const Name *name, NameClass class_)
{
    if (frame->floor == GLOBAL_DEPTH || frame->instantiation)
        return NULL;
    Symbol *symbol = find_bound(name, class_, GLOBAL_DEPTH + 1, frame->floor);
    return symbol && (class_ != NAME_VALUE || qualifiers_folded(symbol->qualifiers)) ? symbol : NULL;
}

Symbol *hlsl_find(Hlsl *hlsl, const Name *name, NameClass class_)
{
    const HlslFrame *frame = hlsl_frame(hlsl);
    Symbol *symbol = find_bound(name, class_, frame->floor + 1, UINT32_MAX);
    for (HlslScope *scope = frame->scope; !symbol && scope; scope = scope->parent) {
        if (!scope->parent)
            symbol = find_in_outer_function(frame, name, class_);
        if (!symbol)
            symbol = hlsl_find_in(hlsl, scope, name, class_);
    }
    return symbol ? symbol : find_builtin(hlsl, name, class_);
}

/* A function that is declared in a block belongs to the enclosing namespace. */
static bool binds_in_block(Hlsl *hlsl, NameClass class_)
{
    return class_ != NAME_FUNCTION && hlsl_in_block(hlsl);
}

Symbol *hlsl_find_here(Hlsl *hlsl, const Name *name, NameClass class_)
{
    uint32_t depth = scope_depth(&hlsl->sema);
    if (binds_in_block(hlsl, class_))
        return find_bound(name, class_, depth, depth);
    return find_own(hlsl_frame(hlsl)->scope, name, class_);
}

bool hlsl_bind(Hlsl *hlsl, Location at, Name *name, Symbol *symbol)
{
    index_symbol(hlsl->context, at, name, symbol);
    NameClass class_ = class_of(symbol);
    HlslScope *scope = hlsl_frame(hlsl)->scope;
    const Symbol *earlier = hlsl_find_here(hlsl, name, class_);
    if (earlier && earlier != symbol && !earlier->is_builtin &&
        !map_get(&hlsl->language->leaked, map_key(earlier)).number) {
        report_error(hlsl->context, at, name->text, "redefinition");
        report_note(hlsl->context, earlier->at, "the earlier definition is here");
        return false;
    }
    if (binds_in_block(hlsl, class_))
        scope_bind(&hlsl->sema, name, symbol);
    else if (is_bound_in_sema(scope, class_))
        scope_bind_at(&hlsl->sema, GLOBAL_DEPTH, name, symbol);
    else
        map_slot(hlsl->arena, &scope->names[class_], map_key(name))->pointer = symbol;
    return true;
}

Symbol *hlsl_bind_type(Hlsl *hlsl, Location at, Name *name, const HlslDeclared *declared, HlslScope *scope)
{
    Symbol *symbol = symbol_new(hlsl->context, SYMBOL_TYPE, at, name, declared->type, TEMPORARY);
    HlslTypeName meaning = {*declared, scope};
    symbol->extra = arena_clone(hlsl->arena, &meaning);
    hlsl_bind(hlsl, at, name, symbol);
    return symbol;
}

Symbol *hlsl_new_constant(Hlsl *hlsl, Location at, Name *name, Constant value, const SourceType *source)
{
    const Qualifiers *qualifiers =
        qualifiers_keep(hlsl->arena, &(Qualifiers){.storage = STORAGE_CONST, .source = source});
    Symbol *symbol = symbol_new(hlsl->context, SYMBOL_VARIABLE, at, name, type_scalar(value.scalar), qualifiers);
    symbol->value = arena_clone(hlsl->arena, &value);
    return symbol;
}

Name *hlsl_scoped_name(Hlsl *hlsl, Name *name)
{
    const HlslScope *scope = hlsl_frame(hlsl)->scope;
    while (scope && !scope->name)
        scope = scope->parent;
    return scope ? name_format(hlsl->context, "%s::%s", scope->name->text, name->text) : name;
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

/* Applies a step's <arguments>. Within its own body a template's name is the instance, until it has arguments. */
static Symbol *with_arguments(Hlsl *hlsl, const Path *step, Symbol *symbol)
{
    if (!symbol || class_of(symbol) != NAME_TYPE)
        return symbol;
    if (symbol->kind == SYMBOL_TEMPLATE)
        return hlsl_instantiate(hlsl, step, symbol->extra);
    const HlslTypeName *meaning = symbol->extra;
    if (step->has_arguments && meaning && meaning->scope && meaning->scope->template)
        return hlsl_instantiate(hlsl, step, meaning->scope->template);
    return symbol;
}

static Symbol *find_step(Hlsl *hlsl, HlslScope *scope, const Path *step, NameClass class_)
{
    Symbol *symbol = scope ? hlsl_find_in(hlsl, scope, step->name, class_) : hlsl_find(hlsl, step->name, class_);
    index_symbol(hlsl->context, step->at, step->name, symbol);
    return with_arguments(hlsl, step, symbol);
}

static HlslScope *scope_of_symbol(const Symbol *symbol)
{
    bool has_scope = symbol && symbol->extra && (symbol->kind == SYMBOL_TYPE || symbol->kind == SYMBOL_NAMESPACE);
    return has_scope ? ((const HlslTypeName *)symbol->extra)->scope : NULL;
}

HlslScope *hlsl_path_scope(Hlsl *hlsl, const Path *path)
{
    HlslScope *scope = NULL;
    for (; path->next; path = path->next) {
        scope = path->name ? scope_of_symbol(find_step(hlsl, scope, path, NAME_TYPE)) : &hlsl->language->global;
        if (!scope)
            break;
    }
    return scope;
}

Symbol *hlsl_find_path(Hlsl *hlsl, const Path *path, NameClass class_)
{
    HlslScope *scope = hlsl_path_scope(hlsl, path);
    Symbol *symbol = scope || !path->next ? find_step(hlsl, scope, path_last(path), class_) : NULL;
    return symbol || !path->next ? symbol : find_builtin(hlsl, hlsl_path_name(hlsl, path), class_);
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
    if (!path->next)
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
        return scope_of_symbol(symbol);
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
    HlslFrame outer = *hlsl_frame(hlsl);
    list_each (const Path, step, declaration->path)
        hlsl_enter(hlsl, open_namespace(hlsl, step));
    list_each (const Decl, member, declaration->members) {
        hlsl_declare(hlsl, member);
        hlsl_define_wanted(hlsl);
    }
    hlsl_leave(hlsl, &outer);
}

/* In a block the effect lasts to its end, where the statement puts the frame's scope back. */
static void open_scope_for_using(Hlsl *hlsl)
{
    HlslFrame *frame = hlsl_frame(hlsl);
    if (hlsl_in_block(hlsl))
        frame->scope = hlsl_new_scope(hlsl, frame->scope, NULL);
}

static void use_functions(Hlsl *hlsl, const Path *last, const HlslOverloads *used)
{
    HlslOverloads *overloads = hlsl_overloads_here(hlsl, last->at, last->name);
    if (overloads == used)
        return;
    vector_each (index, &used->signatures)
        vector_push(hlsl->arena, &overloads->signatures, used->signatures.items[index]);
    vector_each (index, &used->templates)
        vector_push(hlsl->arena, &overloads->templates, used->templates.items[index]);
}

static bool use_name(Hlsl *hlsl, const Path *path)
{
    HlslScope *scope = hlsl_path_scope(hlsl, path);
    const Path *last = path_last(path);
    bool found = false;
    for (NameClass class_ = NAME_VALUE; scope && class_ < NAME_CLASS_COUNT; class_++) {
        Symbol *symbol = hlsl_find_in(hlsl, scope, last->name, class_);
        if (symbol && class_ == NAME_FUNCTION)
            use_functions(hlsl, last, symbol->extra);
        else if (symbol)
            hlsl_bind(hlsl, last->at, last->name, symbol);
        found |= symbol != NULL;
    }
    return found;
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
    if (!symbol || symbol->kind != SYMBOL_NAMESPACE)
        hlsl_report_unknown(hlsl, declaration->path, "namespace");
    else if (alias)
        hlsl_bind(hlsl, alias->at, alias->name, symbol);
    else
        vector_push(hlsl->arena, &hlsl_frame(hlsl)->scope->used, scope_of_symbol(symbol));
}
