/* Implicit conversions, and what each costs in overload resolution. */
#ifndef SHC_SEMA_HLSL_EXPRESSIONS_CONVERSION_H
#define SHC_SEMA_HLSL_EXPRESSIONS_CONVERSION_H

#include "sema/hlsl/language/state.h"

extern const LanguageRules hlsl_rules;
bool hlsl_converts(const Type *from, const Type *to);
/* The rank of an argument's implicit conversion, 0 for an exact match. The ranks of a call's arguments add up. */
uint64_t hlsl_conversion_cost(Hlsl *hlsl, const Node *node, const Type *to);
Node *hlsl_convert_scalar(Hlsl *hlsl, Node *node, Scalar to);
/* Splats or truncates a numeric value; NULL if it cannot be. A new node has the qualifiers. */
Node *hlsl_reshape(Hlsl *hlsl, Node *node, const Type *shape, const Qualifiers *qualifiers);
/* The implicit conversion for an assignment or initialization of something with these qualifiers. If there is none,
   reports an error about the token or, where that is NULL, the type. */
Node *hlsl_convert_to(Hlsl *hlsl, Location at, const char *token, Node *node, const Type *to,
                      const Qualifiers *qualifiers);

#endif
