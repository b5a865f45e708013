/* The types that declarations name or define, and the checks of which storage may hold which type. */
#ifndef SHC_SEMA_GLSL_DECLARATIONS_TYPES_H
#define SHC_SEMA_GLSL_DECLARATIONS_TYPES_H

#include "sema/glsl/declarations/draft.h"

/* type_syntax.c */
/* Adds a declarator's dimensions to a type. In `float[] a, b` each variable gets its own unsized Extent. */
const Type *glsl_array_type(Glsl *glsl, const Type *element, const ArraySyntax *dimensions);
/* An array size or a type parameter, of at least `minimum`. After an error it is 1. */
Extent glsl_extent(Glsl *glsl, const Expr *size, uint32_t minimum, const char *what);
/* How many elements all its dimensions have, saturating; an unsized one counts as 1. */
uint32_t glsl_element_count(const Type *type);
/* Reports an array with any unsized dimension. */
void glsl_require_sizes(Glsl *glsl, Location at, const Type *type);
/* Reports a void variable or member, which gets the error type. */
void glsl_check_void(Glsl *glsl, Draft *draft);
/* Reports 8- and 16-bit types where only their storage extensions are on. */
void glsl_check_small_types(Glsl *glsl, Location at, const Type *type);
/* The members of a struct or block, with their qualifiers as written and their precisions. */
Record *glsl_record(Glsl *glsl, const RecordSyntax *syntax, bool is_block);

/* type_parameters.c */
/* A keyword type with its parameters: `coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseA>`. */
const Type *glsl_parameterized_type(Glsl *glsl, const TypeSyntax *syntax);

/* spirv_intrinsics.c */
const Type *glsl_spirv_type(Glsl *glsl, const TypeSyntax *syntax);

/* interface_check.c */
/* The types and qualifiers that each storage class and stage allow a global. */
void glsl_check_global(Glsl *glsl, Location at, const Type *type, const Qualifiers *qualifiers);
/* Whether no input or output may hold the type. */
bool glsl_cannot_vary(const Type *type);
/* Whether its components are 4-bit or 6-bit floats, which have no layout in memory. */
bool glsl_is_sub_byte(const Type *type);
/* Where opaque and cooperative types may live. */
void glsl_check_residence(Glsl *glsl, const Draft *draft);
void glsl_check_array(Glsl *glsl, const Draft *draft);
void glsl_check_array_sizes(Glsl *glsl, const Draft *draft, bool may_be_unsized);

/* vertex_array.c */
/* Reports an input or output that lacks its dimension for vertices, and sizes those that need no layout. */
void glsl_shape_vertex_array(Glsl *glsl, const Draft *draft);
/* If the stage's layout sizes the variable, it does so from now on. */
void glsl_track_vertex_array(Glsl *glsl, Symbol *symbol);
void glsl_fit_vertex_array(Glsl *glsl, Location at, const Symbol *symbol);
void glsl_fit_vertex_arrays(Glsl *glsl, Location at);
/* Checks and sizes the dimension for views of a perviewNV variable or member. */
void glsl_size_view_dimension(Glsl *glsl, const Draft *draft, bool is_member);

#endif
