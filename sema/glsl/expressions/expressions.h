/* GLSL's expressions and implicit conversions. No function here returns NULL unless it says so. */
#ifndef SHC_SEMA_GLSL_EXPRESSIONS_EXPRESSIONS_H
#define SHC_SEMA_GLSL_EXPRESSIONS_EXPRESSIONS_H

#include "sema/glsl/glsl.h"

extern const LanguageRules glsl_rules;

Node *glsl_expression(Glsl *glsl, const Expr *expression);
/* The same for an rvalue: it also checks that the expression may be read. */
Node *glsl_value(Glsl *glsl, const Expr *expression, const char *token);
/* The same where glslang makes no check, so that only --pedantic does: in an index, a condition or a `return`. */
Node *glsl_lenient_value(Glsl *glsl, const Expr *expression, const char *token);
/* An expression statement. NULL for a function's bare name, `update;`, which does nothing. */
Node *glsl_discarded_value(Glsl *glsl, const Expr *expression);
/* Analyses the initializer of a variable of the type. A braced list becomes a constructor, whose type has any unsized
   dimensions filled in: `float a[] = {1, 2}` gives a float[2]. Any other expression is not yet converted. `at` is the
   variable's name, the location that glslang gives those constructors. */
Node *glsl_initializer_at(Glsl *glsl, Location at, const Expr *initializer, const Type *type);
/* The node converted implicitly to the type, or NULL, with nothing reported, if it does not convert. */
Node *glsl_convert(Glsl *glsl, Location at, Node *node, const Type *to);
/* Whether one scalar type converts implicitly to another, under the version and extensions at that place. */
bool glsl_scalar_converts(Glsl *glsl, Location at, Scalar from, Scalar to);

/* Each reports an error about `token` and returns false where the access is not allowed. */
bool glsl_check_writable(Glsl *glsl, Location at, const char *token, Node *node);
bool glsl_check_readable(Glsl *glsl, Location at, const char *token, Node *node);
bool glsl_check_readable_if_pedantic(Glsl *glsl, Location at, const char *token, Node *node);

/* Reports an error if the type is, or contains, a storage-only type; see glsl_has_arithmetic. */
bool glsl_check_arithmetic(Glsl *glsl, Location at, const Type *type, const char *feature);
/* The same for a struct or array that is copied whole. */
bool glsl_check_whole_copy(Glsl *glsl, Location at, const Type *type, const char *feature);
/* Reports an error if the node is a sampler constructor, `sampler2D(t, s)`, which only a built-in function may take. */
bool glsl_check_not_sampler_constructor(Glsl *glsl, Location at, const char *token, const Node *node);

#endif
