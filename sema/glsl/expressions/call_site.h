/* What the parts of call analysis share: one call on its way from arguments to a node. */
#ifndef SHC_SEMA_GLSL_EXPRESSIONS_CALL_SITE_H
#define SHC_SEMA_GLSL_EXPRESSIONS_CALL_SITE_H

#include "ast/ray_data.h"
#include "sema/glsl/builtins/signature.h"

typedef struct GlslCalls {
    VECTOR(Formal) formals; /* of the built-in being matched; matching never nests */
    RayData ray_data;
    Location first_derivative; /* outside a fragment shader */
    bool began_interlock;
    bool ended_interlock;
} GlslCalls;

typedef struct CallSite {
    Glsl *glsl;
    Name *name;
    Location at;           /* the closing parenthesis */
    Location arguments_at; /* where glslang reports a fault of any one argument */
    Node **arguments;
    uint32_t count;
    BuiltinMatch builtin; /* if that is what is called */
} CallSite;

/* Reports an error about the callee, and returns false. */
bool reject_call(const CallSite *call, const char *format, ...) PRINTF_LIKE(2, 3);

/* call_arguments.c */

/* Checks that an argument may be read or written as the parameter's direction says, and converts an input. */
bool call_pass_argument(CallSite *call, uint32_t index, const Type *type, Storage direction, uint64_t memory);

/* Outputs that go through a temporary, and what must be evaluated before the call so that they stay in place. */
typedef struct Staging {
    Nodes before;
    Nodes after;
} Staging;

/* Replaces an output argument with a temporary, which is converted and copied to it after the call. */
void call_stage_output(CallSite *call, Staging *staging, uint32_t index, const Type *type, Precision precision);
/* Evaluates the indices of the arguments up to `last` now, where evaluating the call could change them. */
void call_fix_arguments(CallSite *call, Staging *staging, const Function *function, uint32_t last);
/* The call's node, with the staging around it. */
Node *call_unstage(CallSite *call, Staging *staging, Node *node);

/* call_builtin.c */

Node *build_builtin_call(CallSite *call);
/* Sets the precision of an operation and of its result, and hands it down to operands that have none. */
void call_set_precision(Glsl *glsl, Node *node, Precision operation, Precision result);

/* call_checks.c, call_memory.c and call_cooperative.c. Each reports what it finds and then returns false. */

bool call_check_builtin(CallSite *call);

bool check_atomic(CallSite *call, Node **argument);
bool check_atomic_image(CallSite *call, Node **argument);
bool check_semantics(CallSite *call);

bool check_memory_array(CallSite *call, Node **argument);
bool check_target_array(CallSite *call, Node **argument);
bool check_wide_offset(CallSite *call, Node **argument);
bool check_decoder(CallSite *call, Node **argument);
bool check_matrix_product(CallSite *call);
bool check_matrix_transpose(CallSite *call);
bool check_vector_product(CallSite *call);
bool check_outer_product(CallSite *call);
bool check_reduction(CallSite *call);
bool check_per_element(CallSite *call);
bool check_tensor_creation(CallSite *call);
bool check_tensor_dimensions(CallSite *call);
bool check_tensor_access(CallSite *call);
bool check_array_bitcast(CallSite *call);

/* Whether two cooperative types of one kind may have the same scope and size. Their uses may differ. */
bool cooperative_shapes_agree(const Type *left, const Type *right);

#endif
