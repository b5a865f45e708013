/* Name lookup, as in C++: blocks, then structs and namespaces from the innermost out, then what the language declares.

   Within a template it has C++'s two phases. It does not see what a namespace declares after the template, except by
   argument-dependent lookup, nor the members of a base that depends on a parameter. Where that finds nothing, and the
   code is not a substitution that may fail, it looks again without those rules.

   Each function returns NULL, with nothing reported, if there is no such name. */
#ifndef SHC_SEMA_HLSL_LANGUAGE_LOOKUP_H
#define SHC_SEMA_HLSL_LANGUAGE_LOOKUP_H

#include "sema/hlsl/language/state.h"

#define NO_HORIZON UINT32_MAX

typedef struct VisibleOverloads {
    const HlslOverloads *overloads;
    uint32_t horizon; /* those with this id or a later one are not visible */
} VisibleOverloads;

/* What the name in a call may mean. */
typedef struct FoundFunctions {
    VECTOR(VisibleOverloads) sets; /* more than one through using-directives and argument-dependent lookup */
    Symbol *variable;              /* a nearer variable with an operator(), which hides them all */
    bool are_members;              /* they are a struct's, and hide intrinsics and what the arguments would find */
} FoundFunctions;

/* It reports a name that two using-directives make ambiguous, unless `at` is NO_LOCATION. */
Symbol *hlsl_find(Hlsl *hlsl, Location at, const Name *name, NameClass class_);
/* What the innermost block or scope itself declares. */
Symbol *hlsl_find_here(Hlsl *hlsl, const Name *name, NameClass class_);
Symbol *hlsl_find_own(Hlsl *hlsl, HlslScope *scope, const Name *name, NameClass class_);
/* After `scope::`, so through bases and using-directives. */
Symbol *hlsl_find_in(Hlsl *hlsl, HlslScope *scope, const Name *name, NameClass class_);
/* It instantiates the templates on the way, which may report errors. */
Symbol *hlsl_find_path(Hlsl *hlsl, const Path *path, NameClass class_);

/* The scope that all steps but the last name. */
HlslScope *hlsl_path_scope(Hlsl *hlsl, const Path *path);
/* The scope that one step names within `scope`, which is NULL for a first step. */
HlslScope *hlsl_step_scope(Hlsl *hlsl, HlslScope *scope, const Path *step);
/* The template that the path or step names, whatever its arguments. */
HlslTemplate *hlsl_find_template(Hlsl *hlsl, const Path *path);
HlslTemplate *hlsl_find_step_template(Hlsl *hlsl, HlslScope *scope, const Path *step);

/* Whether one name cannot stand for both. Two typedefs of one type do not clash, and functions overload. */
bool hlsl_symbols_clash(Hlsl *hlsl, const Symbol *one, const Symbol *other);

FoundFunctions hlsl_find_functions(Hlsl *hlsl, const Path *path);
/* The same, without the rules of two-phase lookup. */
FoundFunctions hlsl_find_any_functions(Hlsl *hlsl, const Path *path);
FoundFunctions hlsl_find_functions_in(Hlsl *hlsl, HlslScope *scope, const Name *name);
/* The operator functions that are no struct's members. */
FoundFunctions hlsl_find_free_functions(Hlsl *hlsl, const Name *name);
void hlsl_add_found(Hlsl *hlsl, FoundFunctions *found, const HlslOverloads *overloads, uint32_t horizon);

#endif
