/* Scopes and name lookup: blocks, structs, namespaces and using-directives. */
#ifndef SHC_SEMA_HLSL_LANGUAGE_NAMES_H
#define SHC_SEMA_HLSL_LANGUAGE_NAMES_H

#include "sema/hlsl/language/state.h"

HlslScope *hlsl_new_scope(Hlsl *hlsl, HlslScope *parent, Name *name);
/* Starts a frame in the scope, and returns the one to give to hlsl_leave. */
HlslFrame hlsl_enter(Hlsl *hlsl, HlslScope *scope);
void hlsl_leave(Hlsl *hlsl, const HlslFrame *outer);
/* Each of these lookups returns NULL, with nothing reported, if there is no such name. */
Symbol *hlsl_find(Hlsl *hlsl, const Name *name, NameClass class_);
Symbol *hlsl_find_here(Hlsl *hlsl, const Name *name, NameClass class_);
Symbol *hlsl_find_in(Hlsl *hlsl, HlslScope *scope, const Name *name, NameClass class_);
Symbol *hlsl_find_path(Hlsl *hlsl, const Path *path, NameClass class_);
/* The scope that all steps but the last name. */
HlslScope *hlsl_path_scope(Hlsl *hlsl, const Path *path);
const Path *path_last(const Path *path);
Name *hlsl_path_name(Hlsl *hlsl, const Path *path);
/* Reports that the path names no variable, type or function. */
Node *hlsl_report_unknown(Hlsl *hlsl, const Path *path, const char *what);
Symbol *hlsl_bind_type(Hlsl *hlsl, Location at, Name *name, const HlslDeclared *declared, HlslScope *scope);
Symbol *hlsl_new_constant(Hlsl *hlsl, Location at, Name *name, Constant value, const SourceType *source);
void hlsl_declare_namespace(Hlsl *hlsl, const Decl *declaration);
void hlsl_declare_using(Hlsl *hlsl, const Decl *declaration);

#endif
