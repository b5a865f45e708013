/* Implicit conversions: of scalars, of shapes, and of whole structs and arrays. */
#ifndef SHC_SEMA_HLSL_EXPRESSIONS_CONVERSION_H
#define SHC_SEMA_HLSL_EXPRESSIONS_CONVERSION_H

#include "sema/hlsl/language/state.h"

typedef enum ShapeChange {
    SHAPE_SAME,
    SHAPE_REGROUPED, /* as many components in another form: float1 and float, float4 and float2x2 */
    SHAPE_SPLAT,
    SHAPE_TRUNCATED,
    SHAPE_TRUNCATED_TO_SCALAR,
    SHAPE_IMPOSSIBLE,
} ShapeChange;

extern const LanguageRules hlsl_rules;
bool hlsl_converts(const Type *from, const Type *to);
ShapeChange hlsl_shape_change(const Type *from, const Type *to);
Node *hlsl_convert_scalar(Hlsl *hlsl, Node *node, Scalar to);
/* Splats or truncates a numeric value; NULL if it cannot be. A new node has the qualifiers. */
Node *hlsl_reshape(Hlsl *hlsl, Node *node, const Type *shape, const Qualifiers *qualifiers);
/* The implicit conversion for an assignment or initialization of something with these qualifiers. If there is none,
   reports an error about the token or, where that is NULL, the type. */
Node *hlsl_convert_to(Hlsl *hlsl, Location at, const char *token, Node *node, const Type *to,
                      const Qualifiers *qualifiers);

#endif
