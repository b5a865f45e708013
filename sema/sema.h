/* The state of analysis that both languages share, and the rules in which they differ. */
#ifndef SHC_SEMA_SEMA_H
#define SHC_SEMA_SEMA_H

#include "ast/index_log.h"
#include "ast/unit.h"

typedef struct Sema Sema;

/* Shared sema asks these, and never which language it is compiling. */
typedef struct LanguageRules {
    const char *(*spell_type)(Arena *arena, const Type *type);
    /* Whether an argument of one type may be passed as another. */
    bool (*converts)(Sema *sema, Location at, const Type *from, const Type *to);
    /* Whether passing `from` as `to` is a strictly better match than passing it as `other`. */
    bool (*converts_better)(Sema *sema, const Type *from, const Type *to, const Type *other);
    bool compares_components; /* a comparison of vectors gives a vector */
} LanguageRules;

/* One declaration of a name. A name's bindings form a stack, innermost first. */
typedef struct Binding {
    Symbol *symbol;
    struct Binding *outer;
    uint32_t depth;
} Binding;

/* Depth 0 holds the built-ins that the shader has named so far; GLOBAL_DEPTH holds its own globals. */
enum { BUILTIN_DEPTH = 0, GLOBAL_DEPTH = 1 };

typedef struct Scopes {
    VECTOR(Name *) declared; /* the local names in scope, in order */
    Words starts;            /* where each open local scope begins in `declared` */
    Binding *spare;
    uint32_t suggestions; /* how many were looked for */
} Scopes;

struct Sema {
    Context *context;
    Arena *arena;
    const Settings *settings;
    const LanguageRules *rules;
    Unit *unit;
    const Dialect *dialect;
    Scopes scopes;
    Function *function;     /* whose body is being analysed, or NULL */
    Map signatures;         /* overload.h's: the function of each mangled name */
    Map element_qualifiers; /* by those of the array */
    Node *indices[16];      /* the selectors that have been made: see Node.right */
    Map swizzles;
    const Constant *literals[32]; /* recent ones, which others with the same value share */
};

void sema_start(Sema *sema, Context *context, const Settings *settings, const LanguageRules *rules, Unit *unit);

/* Reports an error and returns an error node, for `return sema_error(...)`. */
Node *sema_error(Sema *sema, Location at, const char *token, const char *format, ...) PRINTF_LIKE(4, 5);

static inline const char *sema_spell(Sema *sema, const Type *type)
{
    return sema->rules->spell_type(sema->arena, type);
}

/* A variable that the compiler makes, in no scope. */
Symbol *sema_temporary(Sema *sema, Location at, const char *name, const Type *type, const Qualifiers *qualifiers);
/* Appends the variable to the unit's linker objects. */
void sema_add_linker_object(Sema *sema, Symbol *symbol);
/* Whether a value of the type is small enough to be handled piece by piece; reports the limit if it is not. */
bool sema_check_object_size(Sema *sema, Location at, const Type *type);

void scope_open(Sema *sema);
void scope_close(Sema *sema);

static inline uint32_t scope_depth(const Sema *sema)
{
    return GLOBAL_DEPTH + sema->scopes.starts.count;
}

static inline Symbol *scope_find(const Name *name)
{
    return name->binding ? name->binding->symbol : NULL;
}

/* What the innermost scope itself declares under the name, or NULL. */
Symbol *scope_find_here(const Sema *sema, const Name *name);
/* Binds a name in the innermost scope, replacing what that scope had under it. */
void scope_bind(Sema *sema, Name *name, Symbol *symbol);
/* The same at BUILTIN_DEPTH or GLOBAL_DEPTH, beneath any local declarations. */
void scope_bind_at(Sema *sema, uint32_t depth, Name *name, Symbol *symbol);
/* Calls report_unknown_name with the nearest name in scope. */
void scope_suggest(Sema *sema, const Name *name);

#endif
