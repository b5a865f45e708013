/* The scopes in which the parser looks up the roles of names. */
#include "frontend/hlsl/roles.h"

typedef VECTOR(RoleScope *) RoleScopes;

struct RoleScope {
    RoleScope *parent;
    Map names;             /* a Name to its NameRole; and each scope in `bases`, to any pointer */
    RoleScopes bases;      /* whose names count as its own */
    RoleScopes used;       /* by `using namespace` */
    RoleScope *also;       /* gets its declarations too: a template's merged scope, or what holds an unscoped enum */
    uint32_t depth;        /* the parser's, while it is open */
    uint32_t search;       /* the latest that came by */
    bool holds_parameters; /* of a template */
    /* The parser cannot tell which specialization Box<int>::x is in, so it looks into all of them at once. */
    bool is_merged;
    bool has_dependent_base;
    bool in_struct;
};

/* The vectors are kept from one search to the next, so that a search allocates nothing. */
struct RoleSearch {
    RoleScope *global;
    uint32_t number;
    RoleScopes reached;
    RoleScopes used;
};

static RoleScope *new_scope(Parser *parser, RoleScope *parent)
{
    RoleScope *scope = arena_new(&parser->context->arena, RoleScope);
    scope->parent = parent;
    scope->depth = parser->outer_scopes.count;
    scope->in_struct = parent && parent->in_struct;
    return scope;
}

void roles_start(Parser *parser)
{
    parser->role_search = arena_new(&parser->context->arena, struct RoleSearch);
    parser->roles = parser->role_search->global = new_scope(parser, NULL);
}

RoleScope *role_global_scope(const Parser *parser)
{
    return parser->role_search->global;
}

bool role_in_struct(const Parser *parser)
{
    return parser->roles->in_struct;
}

/* Lookup. */

static NameRole *own_role(const RoleScope *scope, const Name *name)
{
    return map_get(&scope->names, map_key(name)).pointer;
}

static void reach(Parser *parser, RoleScopes *reached, const RoleScopes *more)
{
    vector_each (index, more) {
        if (more->items[index]->search != parser->role_search->number)
            vector_push(&parser->context->arena, reached, more->items[index]);
        more->items[index]->search = parser->role_search->number;
    }
}

/* Among those scopes and all that they derive from or use, the nearest first. */
static const NameRole *find_among(Parser *parser, const RoleScopes *scopes, const Name *name)
{
    RoleScopes *reached = &parser->role_search->reached;
    reached->count = 0;
    reach(parser, reached, scopes);
    vector_each (next, reached) {
        const RoleScope *scope = reached->items[next];
        if (own_role(scope, name))
            return own_role(scope, name);
        reach(parser, reached, &scope->bases);
        reach(parser, reached, &scope->used);
    }
    return NULL;
}

NameRole role_find_in(Parser *parser, RoleScope *scope, const Name *name)
{
    const NameRole *role = scope ? own_role(scope, name) : NULL;
    parser->role_search->number++;
    if (!role && scope)
        role = find_among(parser, &(RoleScopes){&scope, 1, 1}, name);
    return role ? *role : (NameRole){0};
}

static bool encloses(const RoleScope *outer, const RoleScope *inner)
{
    while (inner && inner != outer)
        inner = inner->parent;
    return inner;
}

NameRole role_find_around(Parser *parser, RoleScope *scope, const Name *name)
{
    NameRole role = {0};
    for (; scope && !role.role && !role.inner && !encloses(scope, parser->roles); scope = scope->parent)
        if (!scope->holds_parameters)
            role = role_find_in(parser, scope, name);
    return role;
}

/* What a using-directive brings in counts as declared in the nearest namespace that holds both it and the directive. */
static NameRole find_in_namespace(const RoleScope *scope, const RoleScopes *used, const Name *name)
{
    NameRole role = own_role(scope, name) ? *own_role(scope, name) : (NameRole){0};
    vector_each (index, used) {
        const NameRole *other = own_role(used->items[index], name);
        if (!other || !encloses(scope, used->items[index]))
            continue;
        if (!role.role && !role.inner)
            role = *other;
        else if (role.role & other->role & ROLE_VALUE) /* overloads */
            role.role |= other->role;
    }
    return role;
}

NameRole role_find(Parser *parser, const Name *name)
{
    if ((name->role & ROLE_VALUE) || !(name->role & EVER_DECLARED))
        return (NameRole){name->role & ROLE_VALUE};
    RoleScopes *used = &parser->role_search->used;
    used->count = 0;
    const NameRole *in_dependent_base = NULL;
    parser->role_search->number++;
    for (const RoleScope *scope = parser->roles; scope; scope = scope->parent) {
        uint32_t next = used->count;
        for (reach(parser, used, &scope->used); next < used->count; next++)
            reach(parser, used, &used->items[next]->used);
        NameRole role = find_in_namespace(scope, used, name);
        if (role.role || role.inner)
            return role;
        const NameRole *inherited = scope->bases.count ? find_among(parser, &scope->bases, name) : NULL;
        if (inherited && !scope->has_dependent_base)
            return *inherited;
        if (!in_dependent_base)
            in_dependent_base = inherited;
    }
    return in_dependent_base ? *in_dependent_base : (NameRole){0};
}

/* Of the steps before `end`. */
static NameRole role_of_steps(Parser *parser, const Path *path, const Path *end)
{
    NameRole role = path->name ? role_find(parser, path->name) : (NameRole){.inner = role_global_scope(parser)};
    for (path = path->next; path != end; path = path->next)
        role = role_find_in(parser, role.inner, path->name);
    return role;
}

NameRole role_of_path(Parser *parser, const Path *path)
{
    return role_of_steps(parser, path, NULL);
}

RoleScope *role_scope_of_type(Parser *parser, const TypeSyntax *type)
{
    const Path *path = type->record ? type->record->path : type->path;
    return path && type->kind != TYPE_SYNTAX_KEYWORD ? role_of_path(parser, path).inner : NULL;
}

/* Declarations. */

/* A block has no RoleScope until it declares more than a value. */
static RoleScope *innermost_scope(Parser *parser)
{
    if (parser->roles->depth != parser->outer_scopes.count)
        parser->roles = new_scope(parser, parser->roles);
    return parser->roles;
}

static bool follows_parameters(const Parser *parser)
{
    return parser->roles->holds_parameters && parser->roles->depth == parser->outer_scopes.count;
}

static RoleScope *declaring_scope(Parser *parser)
{
    RoleScope *scope = innermost_scope(parser);
    while (scope->holds_parameters)
        scope = scope->parent;
    return scope;
}

static NameRole combined(const RoleScope *scope, NameRole earlier, NameRole later)
{
    if (earlier.role & later.role & ROLE_VALUE) /* an overload that is no template leaves the name a template's */
        later.role |= earlier.role;
    if (!scope->is_merged)
        return (NameRole){later.role, later.inner ? later.inner : earlier.inner};
    if ((earlier.role ^ later.role) & (ROLE_TYPE | ROLE_VALUE))
        return (NameRole){0};
    return (NameRole){later.role, earlier.inner == later.inner ? later.inner : NULL};
}

static void declare_in(Parser *parser, RoleScope *scope, Name *name, NameRole role)
{
    Arena *arena = &parser->context->arena;
    name->role |= EVER_DECLARED;
    if (role.role != ROLE_VALUE)
        name->role |= EVER_MORE;
    if (role.role & ROLE_TEMPLATE)
        name->role |= scope->in_struct ? EVER_TEMPLATE | EVER_MEMBER_TEMPLATE : EVER_TEMPLATE;
    if (name->role & ROLE_VALUE) /* it hides a local value */
        parser_declare(parser, name, 0);
    for (; scope; scope = scope->also) {
        MapValue *slot = map_slot(arena, &scope->names, map_key(name));
        NameRole *earlier = slot->pointer;
        if (earlier)
            *earlier = combined(scope, *earlier, role);
        else
            slot->pointer = arena_clone(arena, &role);
    }
}

void role_declare(Parser *parser, Name *name, NameRole role)
{
    if (!name)
        return;
    if (parser->scope_kind == SCOPE_LOCAL && role.role == ROLE_VALUE) {
        parser_declare(parser, name, ROLE_VALUE);
        return;
    }
    if (follows_parameters(parser))
        role.role |= ROLE_TEMPLATE;
    declare_in(parser, declaring_scope(parser), name, role);
}

void role_declare_parameter(Parser *parser, Name *name, uint32_t role)
{
    if (name)
        declare_in(parser, innermost_scope(parser), name, (NameRole){role});
}

void role_declare_record(Parser *parser, const Path *path)
{
    if (!path || path->next || path->has_arguments)
        return;
    RoleScope *scope = declaring_scope(parser);
    const NameRole *earlier = own_role(scope, path->name);
    RoleScope *inner = earlier && earlier->inner ? earlier->inner : new_scope(parser, scope);
    inner->is_merged |= follows_parameters(parser);
    role_declare(parser, path->name, (NameRole){ROLE_TYPE, inner});
}

void role_declare_enumerator(Parser *parser, Name *name)
{
    declare_in(parser, parser->roles, name, (NameRole){ROLE_VALUE});
}

void role_use_namespace(Parser *parser, const Path *path)
{
    RoleScope *used = role_of_path(parser, path).inner;
    RoleScope *scope = innermost_scope(parser);
    if (used && !map_slot(&parser->context->arena, &scope->names, map_key(used))->number++)
        vector_push(&parser->context->arena, &scope->used, used);
}

/* Scopes. */

static void enter(Parser *parser, RoleScope *scope)
{
    scope->depth = parser->outer_scopes.count;
    parser->roles = scope;
}

Scope role_open_namespace(Parser *parser, const Path *path)
{
    RoleScope *scope = declaring_scope(parser);
    Scope outer = parser_open_scope(parser, SCOPE_NAMESPACE);
    if (!path) { /* what a namespace with no name declares is seen around it */
        RoleScope *unnamed = new_scope(parser, scope);
        unnamed->also = scope;
        scope = unnamed;
    }
    for (; path; path = path->next) {
        if (!path->name)
            continue;
        const NameRole *earlier = own_role(scope, path->name);
        bool is_reopened = earlier && earlier->inner && earlier->inner->parent == scope;
        RoleScope *inner = is_reopened ? earlier->inner : new_scope(parser, scope);
        if (!is_reopened)
            declare_in(parser, scope, path->name, (NameRole){.inner = inner});
        scope = inner;
    }
    enter(parser, scope);
    return outer;
}

static void add_base(Parser *parser, RoleScope *scope, RoleScope *base)
{
    if (base && base != scope && !map_slot(&parser->context->arena, &scope->names, map_key(base))->number++)
        vector_push(&parser->context->arena, &scope->bases, base);
}

/* Opens the scopes that qualify the path, up to the global one, in one that is as deep as the parser now is. */
static void enter_qualifiers(Parser *parser, const Path *path)
{
    const Path *last = path;
    while (last && last->next)
        last = last->next;
    if (last == path)
        return;
    RoleScope *qualifier = role_of_steps(parser, path, last).inner;
    RoleScope *scope = new_scope(parser, parser->roles);
    for (; qualifier && !encloses(qualifier, parser->roles); qualifier = qualifier->parent)
        if (!qualifier->holds_parameters)
            add_base(parser, scope, qualifier);
    enter(parser, scope);
}

Scope role_open_member(Parser *parser, const Path *path)
{
    Scope outer = parser_open_scope(parser, SCOPE_LOCAL);
    enter_qualifiers(parser, path);
    return outer;
}

static bool in_template(const RoleScope *scope)
{
    while (scope && !(scope->holds_parameters && scope->names.count))
        scope = scope->parent;
    return scope;
}

static bool has_template_arguments(const Path *path)
{
    while (path && !path->has_arguments)
        path = path->next;
    return path;
}

/* The body has a scope of its own, and what it declares goes into the one that :: looks into as well. */
static RoleScope *open_body(Parser *parser, const RecordSyntax *record)
{
    RoleScope *named = record->path ? role_of_path(parser, record->path).inner : NULL;
    enter_qualifiers(parser, record->path);
    enter(parser, new_scope(parser, parser->roles));
    parser->roles->also = named;
    return parser->roles;
}

Scope role_open_record(Parser *parser, const RecordSyntax *record)
{
    NameRole own = record->path ? role_of_path(parser, record->path) : (NameRole){0};
    Scope outer = parser_open_scope(parser, SCOPE_RECORD);
    RoleScope *body = open_body(parser, record);
    body->in_struct = true;
    list_each (const TypeSyntax, base, record->bases) {
        RoleScope *inherited = role_scope_of_type(parser, base);
        body->has_dependent_base |= has_template_arguments(base->path) && in_template(body);
        add_base(parser, body, inherited);
        if (body->also)
            add_base(parser, body->also, inherited);
    }
    if (own.role & ROLE_TYPE) /* the injected class name, which a derived struct inherits */
        declare_in(parser, body, record->name, own);
    return outer;
}

Scope role_open_enum(Parser *parser, const RecordSyntax *record)
{
    RoleScope *around = declaring_scope(parser);
    Scope outer = parser_open_scope(parser, parser->scope_kind);
    RoleScope *body = open_body(parser, record);
    if (!record->is_scoped && !body->also)
        body->also = around;
    else if (!record->is_scoped && body->also->parent == around)
        body->also->also = around;
    return outer;
}

Scope role_open_template(Parser *parser)
{
    Scope outer = parser_open_scope(parser, parser->scope_kind);
    innermost_scope(parser)->holds_parameters = true;
    return outer;
}
