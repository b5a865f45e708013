/* The state of a function body's analysis, and what the files that analyse bodies share. */
#ifndef SHC_SEMA_GLSL_STATEMENTS_BODY_H
#define SHC_SEMA_GLSL_STATEMENTS_BODY_H

#include "sema/glsl/statements/statements.h"

typedef struct GlslBody {
    uint32_t control_depth; /* selections, loops and switches around the current statement */
    uint32_t loop_depth;
    uint32_t switch_depth;
    bool returns_value;
    bool entry_has_returned;
    Map function_symbols;  /* by name */
    Map prototyped;        /* ESSL 100: the functions that have had a prototype */
    Map converted_lengths; /* the nodes of `a.length()` that convert a uint specialization constant to int */
    Map loop_indices;      /* the induction variables of `for` loops */
    Nodes limited_indices; /* subscripts that may use only constants and induction variables */
} GlslBody;

/* The statements of a compound, in the current scope; NULL if they do nothing. */
Node *glsl_statement_list(Glsl *glsl, const Stmt *compound);

/* Applies [[...]] to a selection, switch or loop, which may be NULL. */
void glsl_statement_attributes(Glsl *glsl, const Attribute *attributes, Node *statement);
void glsl_function_attributes(Glsl *glsl, const Attribute *attributes, Function *function);

/* The limits of ESSL 1.00's appendix A, which a resource configuration can switch on. */
void glsl_check_inductive_loop(Glsl *glsl, Location at, Node *start, const Loop *loop);
void glsl_note_variable_index(Glsl *glsl, Node *base, Node *index);
void glsl_check_limited_indices(Glsl *glsl);

#endif
