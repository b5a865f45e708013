/* A GLSL call while it is analysed: its arguments, the overload that was chosen, and the checks of built-ins. */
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
    Location named_at;
    Location at;           /* the closing parenthesis */
    Location arguments_at; /* where glslang reports a fault of any one argument */
    Node **arguments;
    uint32_t count;
    BuiltinMatch builtin; /* set if the callee is a built-in */
} CallSite;

/* Reports an error about the callee, and returns false. */
bool reject_call(const CallSite *call, const char *format, ...) PRINTF_LIKE(2, 3);

/* call_arguments.c */

/* Checks that an argument may be read or written as the parameter's direction says, and converts an input. */
bool call_pass_argument(CallSite *call, uint32_t index, const Type *type, Storage direction, uint64_t memory);

/* Copy-out for `out` arguments that need a conversion. With `void f(out int)` and `float a[2]`, `f(a[i++])` becomes
   `(tempIndex = i++, f(tempArg), a[tempIndex] = float(tempArg))`. */
typedef struct Staging {
    Nodes before;
    Nodes after;
} Staging;

/* Replaces an output argument with a temporary, which is converted and copied to it after the call. */
void call_stage_output(CallSite *call, Staging *staging, uint32_t index, const Type *type, Precision precision);
/* Evaluates the arguments up to `last`, or the indices of those that are lvalues, into temporaries, if the call's
   side effects could change them. `function` is NULL for a built-in. */
void call_fix_arguments(CallSite *call, Staging *staging, const Function *function, uint32_t last);
/* Wraps the call's node in the comma expression that the staging needs, if any. */
Node *call_unstage(CallSite *call, Staging *staging, Node *node);

/* builtins/call.c */

Node *build_builtin_call(CallSite *call);
/* Sets the precision of an operation and of its result, and propagates it to operands that have none. */
void call_set_precision(Glsl *glsl, Node *node, Precision operation, Precision result);

/* builtins/call_checks.c, call_memory.c and call_cooperative.c. Each reports any error and then returns false. */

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
