/* Scopes and frames, the binding of names in them, namespaces and `using`. lookup.h finds what is bound here. */
#ifndef SHC_SEMA_HLSL_LANGUAGE_NAMES_H
#define SHC_SEMA_HLSL_LANGUAGE_NAMES_H

#include "sema/hlsl/language/lookup.h"

static inline NameClass hlsl_name_class(const Symbol *symbol)
{
    if (symbol->kind == SYMBOL_FUNCTION)
        return NAME_FUNCTION;
    bool is_type = symbol->kind == SYMBOL_TYPE || symbol->kind == SYMBOL_NAMESPACE || symbol->kind == SYMBOL_TEMPLATE;
    return is_type ? NAME_TYPE : NAME_VALUE;
}

/* Global variables are bound in shared sema, where suggestions for a mistyped name come from. */
static inline bool hlsl_binds_in_sema(const HlslScope *scope, NameClass class_)
{
    return !scope->parent && class_ == NAME_VALUE;
}

/* A function that is declared in a block belongs to the enclosing namespace. */
static inline bool hlsl_binds_in_block(Hlsl *hlsl, NameClass class_)
{
    return class_ != NAME_FUNCTION && hlsl_in_block(hlsl);
}

HlslScope *hlsl_new_scope(Hlsl *hlsl, HlslScope *parent, Name *name);
/* Starts a frame in the scope, and returns the one to give to hlsl_leave. */
HlslFrame hlsl_enter(Hlsl *hlsl, HlslScope *scope);
/* The same for code that stands elsewhere in the source, and so sees nothing of the open functions. */
HlslFrame hlsl_enter_apart(Hlsl *hlsl, HlslScope *scope);
void hlsl_leave(Hlsl *hlsl, const HlslFrame *outer);
/* What qualifies a declared name, as the S of `void S::f()`. NULL, reported, if there is none. */
HlslScope *hlsl_owner_scope(Hlsl *hlsl, const Path *path);
/* The scope for a definition of one of the owner's members that stands outside it. It sees the owner and the structs
   around that, then the parameters of the definition's own template<...>, and then the namespaces. */
HlslScope *hlsl_definition_scope(Hlsl *hlsl, HlslScope *owner);

const Path *path_last(const Path *path);
Name *hlsl_path_name(Hlsl *hlsl, const Path *path);
/* Reports that the path names no variable, type or function. */
Node *hlsl_report_unknown(Hlsl *hlsl, const Path *path, const char *what);

/* `scope` is what :: looks into after the name, or NULL. */
Symbol *hlsl_new_type_name(Hlsl *hlsl, Location at, Name *name, const HlslDeclared *declared, HlslScope *scope);
Symbol *hlsl_bind_type(Hlsl *hlsl, Location at, Name *name, const HlslDeclared *declared, HlslScope *scope);
/* An enumerator, or a template's value parameter. */
Symbol *hlsl_new_constant(Hlsl *hlsl, Location at, Name *name, Constant value, const SourceType *type);
void hlsl_declare_namespace(Hlsl *hlsl, const Decl *declaration);
/* Binds the members of a cbuffer that stands in a namespace in the global scope too, where their names are free. */
void hlsl_leak_members(Hlsl *hlsl, const Decl *block);
void hlsl_declare_using(Hlsl *hlsl, const Decl *declaration);
/* Whether a using-declaration past the horizon brought the symbol into that scope, or the function or template into
   those overloads. */
bool hlsl_is_used_after(Hlsl *hlsl, const void *where, const void *used, uint32_t horizon);

#endif
