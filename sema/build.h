/* Builds typed expressions as glslang shapes them: picks the operation and the result type, folds constants, and
   carries precision and specialization-constantness. Which conversions are implicit is each language's business, and
   is done first: these take operands that already agree.

   None reports an error. An error operand gives an error node; operands that do not fit give NULL. */
#ifndef SHC_SEMA_BUILD_H
#define SHC_SEMA_BUILD_H

#include "sema/sema.h"

/* vector<T, 2> to vector<T, 4> are other spellings of the plain vectors. Any other type is given back. */
const Type *type_plain(const Type *type);
/* Whether two types of numbers differ in their scalars at most. */
bool types_share_shape(Sema *sema, const Type *left, const Type *right);

/* A use of a variable, or of an anonymous block's member: a constant node if it is a compile-time constant. */
Node *build_reference(Sema *sema, Location at, Symbol *symbol);
/* A scalar or a string that the shader wrote. */
Node *build_literal(Sema *sema, Location at, Constant value);
/* A constant of the type with the value in every component, as `vec3(1)` is. */
Node *build_filled(Sema *sema, Location at, const Type *type, Constant value);
/* The same shape with another scalar type; the node itself if it has that already. */
Node *build_conversion(Sema *sema, Node *node, Scalar to);
/* A conversion that the shader wrote, `float(i)`. It has its operand's precision; an implicit one has its context's. */
Node *build_explicit_conversion(Sema *sema, Node *node, Scalar to);
/* An explicit one that is not folded, for a type that the module may store but has no constants of. */
Node *build_unfolded_conversion(Sema *sema, Node *node, Scalar to);

Node *build_unary(Sema *sema, Location at, Operation operation, Node *operand);
/* The operands have one scalar type, but for shifts. Either may be a scalar beside a vector or matrix. OP_MULTIPLY is
   the product of linear algebra, and becomes OP_MATRIX_TIMES_VECTOR and so on. */
Node *build_binary(Sema *sema, Location at, Operation operation, Node *left, Node *right);
/* OP_MULTIPLY by component, of matrices too. */
Node *build_component_product(Sema *sema, Location at, Node *left, Node *right);
/* The same for OP_ASSIGN and the compound assignments. It does not check that `target` can be written. */
Node *build_assignment(Sema *sema, Location at, Operation operation, Node *target, Node *value);
/* OP_ADD for OP_ADD_ASSIGN, and so on; OP_NONE for OP_ASSIGN. */
Operation operation_of_assignment(Operation assignment);
/* The two values have one type. A vector condition selects by component. */
Node *build_ternary(Sema *sema, Location at, Node *condition, Node *then, Node *otherwise);
Node *build_comma(Sema *sema, Location at, Node *left, Node *right);

/* Direct if the index is a constant node, which the caller has checked against the bounds. */
Node *build_index(Sema *sema, Location at, Node *base, Node *index);
Node *build_member(Sema *sema, Location at, Node *base, uint32_t member);
/* Of a vector. One component gives a direct index. */
Node *build_swizzle(Sema *sema, Location at, Node *base, const uint8_t *components, uint32_t count);

/* For a numeric type, converts each argument to its scalar; for an array or struct, the arguments are its parts. The
   caller has checked their number. */
Node *build_constructor(Sema *sema, Location at, const Type *type, Node *const *arguments, uint32_t count);
/* A built-in function: a unary node, at its argument's location, if there is one argument; else a list. It folds if it
   can, and otherwise has `qualifiers`. */
Node *build_builtin(Sema *sema, Location at, Operation operation, const Type *type, const Qualifiers *qualifiers,
                    Node *const *arguments, uint32_t count);
/* A call of a user function, recorded in the call graph. */
Node *build_call(Sema *sema, Location at, Function *function, Node *const *arguments, uint32_t count);

/* Gives the precision to the node and, downwards, to each operand that has none of its own. */
void propagate_precision(Sema *sema, Node *node, Precision precision);
/* Gives a list node, and its operands that have none, the highest of its operands' precisions. */
void merge_list_precision(Sema *sema, Node *list);

/* Where a constant is required: the node folded with every built-in function that has a constant result, of which
   glslang folds only some, and through any STORAGE_READ_ONLY variable that has a value. If that does not give a
   constant, the node itself. */
Node *build_folded(Sema *sema, Node *node);
/* Whether it may write something, or call a function. */
bool operation_has_side_effects(Operation operation);
/* Whether evaluating it may write something, or call a function. */
bool node_has_side_effects(Sema *sema, Node *node);

#endif
