#include "sema/hlsl/language/lookup.h"
#include "sema/hlsl/intrinsics/intrinsics.h"
#include "sema/hlsl/language/names.h"
#include "sema/hlsl/language/types.h"
#include "sema/hlsl/templates/templates.h"

typedef struct Lookup {
    Hlsl *hlsl;
    const Name *name;
    NameClass class_;
    bool is_lenient; /* without the rules of two-phase lookup */
    bool skips_structs;
    FoundFunctions *functions; /* NULL unless it is for a call */
    uint32_t horizon;

    bool has_hidden; /* those rules kept something from it */
    Symbol *symbol;
    const Symbol *rival; /* as near as `symbol`, and something else */
} Lookup;

static Lookup new_lookup(Hlsl *hlsl, const Name *name, NameClass class_)
{
    return (Lookup){hlsl, name, class_, .horizon = NO_HORIZON};
}

/* One scope. */

/* The innermost of shared sema's bindings whose depth lies in the range. */
static Symbol *find_bound(const Name *name, NameClass class_, uint32_t lowest, uint32_t highest)
{
    for (const Binding *binding = name->binding; binding && binding->depth >= lowest; binding = binding->outer)
        if (binding->depth <= highest && hlsl_name_class(binding->symbol) == class_)
            return binding->symbol;
    return NULL;
}

Symbol *hlsl_find_own(Hlsl *hlsl, HlslScope *scope, const Name *name, NameClass class_)
{
    if (hlsl_binds_in_sema(scope, class_))
        return find_bound(name, class_, BUILTIN_DEPTH, GLOBAL_DEPTH);
    Symbol *symbol = map_get(&scope->names[class_], map_key(name)).pointer;
    return symbol || !scope->head ? symbol : hlsl_find_parameter(hlsl, scope, name, class_);
}

Symbol *hlsl_find_here(Hlsl *hlsl, const Name *name, NameClass class_)
{
    uint32_t depth = scope_depth(&hlsl->sema);
    if (hlsl_binds_in_block(hlsl, class_))
        return find_bound(name, class_, depth, depth);
    return hlsl_find_own(hlsl, hlsl_frame(hlsl)->scope, name, class_);
}

void hlsl_add_found(Hlsl *hlsl, FoundFunctions *found, const HlslOverloads *overloads, uint32_t horizon)
{
    enum { MOST_COMPARED = 8 }; /* a set that is there twice only takes longer */
    for (uint32_t index = 0; index < MIN(found->sets.count, MOST_COMPARED); index++) {
        VisibleOverloads *earlier = &found->sets.items[index];
        if (earlier->overloads == overloads) {
            earlier->horizon = MAX(earlier->horizon, horizon);
            return;
        }
    }
    vector_push(&hlsl->context->scratch, &found->sets, (VisibleOverloads){overloads, horizon});
}

bool hlsl_symbols_clash(Hlsl *hlsl, const Symbol *one, const Symbol *other)
{
    if (one == other || one->kind == SYMBOL_FUNCTION)
        return false;
    if (one->kind != SYMBOL_TYPE || other->kind != SYMBOL_TYPE)
        return true;
    HlslDeclared types[] = {hlsl_type_of_symbol(one), hlsl_type_of_symbol(other)};
    return hlsl_source_of(hlsl, &types[0]) != hlsl_source_of(hlsl, &types[1]);
}

static void take(Lookup *lookup, Symbol *symbol, uint32_t horizon)
{
    if (!lookup->symbol)
        lookup->symbol = symbol;
    else if (hlsl_symbols_clash(lookup->hlsl, lookup->symbol, symbol))
        lookup->rival = symbol;
    if (lookup->functions && symbol->kind == SYMBOL_FUNCTION)
        hlsl_add_found(lookup->hlsl, lookup->functions, symbol->extra, horizon);
    else if (lookup->functions)
        lookup->functions->variable = symbol;
}

/* A variable hides a function only if it can be called, since glslang lets the two share a name. */
static bool may_find_callable(const Lookup *lookup)
{
    return lookup->functions && lookup->hlsl->language->call_operator;
}

static Symbol *if_callable(Hlsl *hlsl, Symbol *variable)
{
    HlslScope *scope = variable ? hlsl_struct_scope(variable->type) : NULL;
    while (scope && !hlsl_find_own(hlsl, scope, hlsl->language->call_operator, NAME_FUNCTION))
        scope = scope->base;
    return scope ? variable : NULL;
}

/* Returns whether the scope itself has the name. */
static bool look_in(Lookup *lookup, HlslScope *scope)
{
    Hlsl *hlsl = lookup->hlsl;
    Symbol *symbol = hlsl_find_own(hlsl, scope, lookup->name, lookup->class_);
    if (!symbol && may_find_callable(lookup))
        symbol = if_callable(hlsl, hlsl_find_own(hlsl, scope, lookup->name, NAME_VALUE));
    if (!symbol && lookup->class_ == NAME_TYPE && scope->symbol && scope->symbol->name == lookup->name)
        symbol = scope->symbol; /* the injected class name */
    if (!symbol)
        return false;
    uint32_t horizon = scope->is_namespace ? lookup->horizon : NO_HORIZON;
    if (symbol->id >= horizon || hlsl_is_used_after(hlsl, scope, symbol, horizon)) {
        lookup->has_hidden = true;
        return false;
    }
    take(lookup, symbol, horizon);
    return true;
}

static void look_in_struct(Lookup *lookup, HlslScope *scope)
{
    while (scope && !look_in(lookup, scope))
        scope = scope->base;
    if (scope && scope->type && lookup->functions)
        lookup->functions->are_members = true;
}

/* Using-directives. */

/* Adds what the scope's directives nominate to the namespaces that this search has reached. */
static void nominate(Lookup *lookup, const HlslScope *scope)
{
    HlslLanguage *language = lookup->hlsl->language;
    vector_each (index, &scope->directives) {
        UsingDirective directive = scope->directives.items[index];
        if (scope->is_namespace && directive.id >= lookup->horizon) {
            lookup->has_hidden = true;
        } else if (directive.nominated->search != language->searches) {
            directive.nominated->search = language->searches;
            vector_push(lookup->hlsl->arena, &language->reached, directive.nominated);
        }
    }
}

static void start_search(HlslLanguage *language)
{
    language->searches++;
    language->reached.count = 0;
}

/* After `A::`, a namespace's directives count only if it lacks the name itself. */
static void look_in_namespace(Lookup *lookup, HlslScope *scope)
{
    HlslLanguage *language = lookup->hlsl->language;
    if (look_in(lookup, scope))
        return;
    start_search(language);
    nominate(lookup, scope);
    vector_each (next, &language->reached)
        if (!look_in(lookup, language->reached.items[next]))
            nominate(lookup, language->reached.items[next]);
}

static bool encloses(const HlslScope *outer, const HlslScope *inner)
{
    while (inner && inner != outer)
        inner = inner->parent;
    return inner;
}

/* A nominated namespace's names count as declared in the nearest namespace that holds both it and the directive. */
static void look_in_nominated(Lookup *lookup, const HlslScope *scope)
{
    HlslLanguage *language = lookup->hlsl->language;
    uint32_t next = language->reached.count;
    for (nominate(lookup, scope); next < language->reached.count; next++)
        nominate(lookup, language->reached.items[next]);
    for (uint32_t index = 0; scope->is_namespace && index < language->reached.count; index++)
        if (encloses(scope, language->reached.items[index]))
            look_in(lookup, language->reached.items[index]);
}

/* Unqualified names. */

/* That of the outermost template around the frame. */
static uint32_t frame_horizon(Hlsl *hlsl)
{
    uint32_t horizon = NO_HORIZON;
    for (const HlslScope *scope = hlsl_frame(hlsl)->scope; scope; scope = scope->parent)
        if (scope->head)
            horizon = scope->head->horizon;
    return horizon;
}

/* A struct that is defined in a function sees that function's types and constants. */
static void look_in_outer_function(Lookup *lookup)
{
    const HlslFrame *frame = hlsl_frame(lookup->hlsl);
    Symbol *symbol = find_bound(lookup->name, lookup->class_, frame->outer_floor + 1, frame->floor);
    if (symbol && (lookup->class_ != NAME_VALUE || qualifiers_folded(symbol->qualifiers)))
        take(lookup, symbol, NO_HORIZON);
}

/* `void f(T a, __decltype(a) b)` */
static Symbol *find_parameter(Hlsl *hlsl, const Function *signature, const Name *name)
{
    vector_each (index, &signature->parameters) {
        const Parameter *parameter = &signature->parameters.items[index];
        if (parameter->name == name)
            return symbol_new(hlsl->context, SYMBOL_VARIABLE, parameter->at, parameter->name, parameter->type,
                              parameter->qualifiers);
    }
    return NULL;
}

static void look_in_enclosing(Lookup *lookup, HlslScope *scope)
{
    if (scope->stands_for)
        scope = scope->stands_for;
    if (scope->type && lookup->skips_structs)
        return;
    if (scope->has_dependent_base && !lookup->is_lenient) {
        lookup->has_hidden = true;
        if (look_in(lookup, scope) && lookup->functions)
            lookup->functions->are_members = true;
    } else {
        look_in_struct(lookup, scope);
    }
    hlsl_frame(lookup->hlsl)->names_dependent |= lookup->symbol && scope->in_template;
    if (!lookup->symbol && scope->is_local)
        look_in_outer_function(lookup);
}

static void look_up(Lookup *lookup)
{
    Hlsl *hlsl = lookup->hlsl;
    const HlslFrame *frame = hlsl_frame(hlsl);
    Symbol *local = find_bound(lookup->name, lookup->class_, frame->floor + 1, UINT32_MAX);
    if (!local && may_find_callable(lookup))
        local = if_callable(hlsl, find_bound(lookup->name, NAME_VALUE, frame->floor + 1, UINT32_MAX));
    if (!local && frame->signature && lookup->class_ == NAME_VALUE && frame->is_unevaluated)
        local = find_parameter(hlsl, frame->signature, lookup->name);
    if (local)
        take(lookup, local, NO_HORIZON);
    start_search(hlsl->language);
    for (HlslScope *scope = frame->scope; scope && !lookup->symbol; scope = scope->parent) {
        look_in_enclosing(lookup, scope);
        if (scope->directives.count || hlsl->language->reached.count)
            look_in_nominated(lookup, scope);
    }
}

/* The scope is NULL for an unqualified name. */
static void look_up_in(Lookup *lookup, HlslScope *scope)
{
    lookup->horizon = lookup->is_lenient ? NO_HORIZON : frame_horizon(lookup->hlsl);
    if (!scope)
        look_up(lookup);
    else if (scope->is_namespace)
        look_in_namespace(lookup, scope);
    else
        look_in_struct(lookup, scope);
}

static Symbol *find_builtin(Hlsl *hlsl, const Name *name, NameClass class_)
{
    Symbol *symbol = class_ == NAME_FUNCTION ? NULL : hlsl_builtin_symbol(hlsl, name);
    return symbol && hlsl_name_class(symbol) == class_ ? symbol : NULL;
}

static NOINLINE Symbol *find_name(Hlsl *hlsl, Location at, HlslScope *scope, const Name *name, NameClass class_)
{
    Lookup lookup = new_lookup(hlsl, name, class_);
    look_up_in(&lookup, scope);
    if (!lookup.symbol && (!scope || !scope->parent))
        lookup.symbol = find_builtin(hlsl, name, class_);
    if (!lookup.symbol && lookup.has_hidden && !hlsl_frame(hlsl)->is_substituting) {
        lookup.is_lenient = true;
        look_up_in(&lookup, scope);
    }
    if (lookup.rival && at != NO_LOCATION) {
        report_error(hlsl->context, at, name->text, "the name is ambiguous");
        report_note(hlsl->context, lookup.symbol->at, "it may be this one");
        report_note(hlsl->context, lookup.rival->at, "or this one");
    }
    return lookup.symbol;
}

Symbol *hlsl_find(Hlsl *hlsl, Location at, const Name *name, NameClass class_)
{
    Symbol *local = find_bound(name, class_, hlsl_frame(hlsl)->floor + 1, UINT32_MAX);
    return local ? local : find_name(hlsl, at, NULL, name, class_);
}

Symbol *hlsl_find_in(Hlsl *hlsl, HlslScope *scope, const Name *name, NameClass class_)
{
    return scope ? find_name(hlsl, NO_LOCATION, scope, name, class_) : NULL;
}

/* Paths. */

static HlslScope *scope_of_symbol(const Symbol *symbol)
{
    bool has_scope = symbol && symbol->extra && (symbol->kind == SYMBOL_TYPE || symbol->kind == SYMBOL_NAMESPACE);
    return has_scope ? ((const HlslTypeName *)symbol->extra)->scope : NULL;
}

/* Within its own body a template's name is the instance, until it has arguments. */
static HlslTemplate *template_of_symbol(const Symbol *symbol)
{
    if (symbol && symbol->kind == SYMBOL_TEMPLATE)
        return symbol->extra;
    const HlslScope *scope = scope_of_symbol(symbol);
    return scope && scope->symbol == symbol ? scope->template : NULL;
}

static Symbol *find_step(Hlsl *hlsl, HlslScope *scope, const Path *step, NameClass class_)
{
    Symbol *symbol = find_name(hlsl, step->at, scope, step->name, class_);
    index_symbol(hlsl->context, step->at, step->name, symbol);
    HlslTemplate *template = template_of_symbol(symbol);
    if (template && (step->has_arguments || symbol->kind == SYMBOL_TEMPLATE))
        return hlsl_instantiate(hlsl, step, template);
    return symbol;
}

HlslTemplate *hlsl_find_step_template(Hlsl *hlsl, HlslScope *scope, const Path *step)
{
    const Symbol *symbol = find_name(hlsl, step->at, scope, step->name, NAME_TYPE);
    index_symbol(hlsl->context, step->at, step->name, symbol);
    return template_of_symbol(symbol);
}

HlslTemplate *hlsl_find_template(Hlsl *hlsl, const Path *path)
{
    HlslScope *scope = hlsl_path_scope(hlsl, path);
    return scope || !path->next ? hlsl_find_step_template(hlsl, scope, path_last(path)) : NULL;
}

static NOINLINE HlslScope *scope_of_operand(Hlsl *hlsl, const Path *step)
{
    HlslDeclared declared = hlsl_decltype(hlsl, step->operand);
    return hlsl_type_scope(&declared);
}

HlslScope *hlsl_step_scope(Hlsl *hlsl, HlslScope *scope, const Path *step)
{
    if (!step->name)
        return &hlsl->language->global;
    scope = step->operand ? scope_of_operand(hlsl, step) : scope_of_symbol(find_step(hlsl, scope, step, NAME_TYPE));
    hlsl_complete_struct(hlsl, step->at, scope);
    if (!scope || !scope->type || scope->is_started)
        return scope;
    hlsl_check_complete(hlsl, step->at, step->name->text, scope->type);
    return NULL;
}

HlslScope *hlsl_path_scope(Hlsl *hlsl, const Path *path)
{
    HlslScope *scope = NULL;
    for (; path->next; path = path->next) {
        scope = hlsl_step_scope(hlsl, scope, path);
        if (!scope)
            break;
    }
    return scope;
}

Symbol *hlsl_find_path(Hlsl *hlsl, const Path *path, NameClass class_)
{
    HlslScope *scope = hlsl_path_scope(hlsl, path);
    Symbol *symbol = scope || !path->next ? find_step(hlsl, scope, path_last(path), class_) : NULL;
    if (symbol || !path->next || (scope && scope->type))
        return symbol;
    return find_builtin(hlsl, hlsl_path_name(hlsl, path), class_);
}

/* Functions. */

static FoundFunctions find_functions(Hlsl *hlsl, const Path *path, bool is_lenient)
{
    FoundFunctions found = {0};
    const Path *last = path_last(path);
    Lookup lookup = new_lookup(hlsl, last->name, NAME_FUNCTION);
    lookup.functions = &found;
    lookup.is_lenient = is_lenient;
    HlslScope *scope = hlsl_path_scope(hlsl, path);
    if (scope || !path->next)
        look_up_in(&lookup, scope);
    index_symbol(hlsl->context, last->at, last->name, lookup.symbol);
    return found;
}

FoundFunctions hlsl_find_functions(Hlsl *hlsl, const Path *path)
{
    return find_functions(hlsl, path, false);
}

FoundFunctions hlsl_find_any_functions(Hlsl *hlsl, const Path *path)
{
    return find_functions(hlsl, path, true);
}

FoundFunctions hlsl_find_functions_in(Hlsl *hlsl, HlslScope *scope, const Name *name)
{
    FoundFunctions found = {0};
    Lookup lookup = new_lookup(hlsl, name, NAME_FUNCTION);
    lookup.functions = &found;
    if (scope)
        look_up_in(&lookup, scope);
    return found;
}

FoundFunctions hlsl_find_free_functions(Hlsl *hlsl, const Name *name)
{
    FoundFunctions found = {0};
    Lookup lookup = new_lookup(hlsl, name, NAME_FUNCTION);
    lookup.functions = &found;
    lookup.skips_structs = lookup.is_lenient = true;
    look_up(&lookup);
    return found;
}
