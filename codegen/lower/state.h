/* The state of lowering one unit, which the built-in functions do not see: the ids that have been given to symbols and
   types, and the stacks that stand in for recursion. */
#ifndef SHC_CODEGEN_LOWER_STATE_H
#define SHC_CODEGEN_LOWER_STATE_H

#include "ast/layout.h"
#include "codegen/lower/lower.h"
#include "codegen/spirv/blocks.h"

/* An operator whose left operand is being lowered. With a stack of these, `a + b + c + ...` takes no recursion. */
typedef struct PendingOperator {
    const Node *node;
    bool is_specializing;
} PendingOperator;

/* An `if` or ?: whose `else` is being lowered. With a stack of these, an `else if` chain takes no recursion. */
typedef struct PendingSelection {
    const Node *node;
    Selection selection;
    Id result; /* the variable of a ?: */
} PendingSelection;

/* An argument of a call that has been evaluated. */
typedef struct Argument {
    Access access;
    Id value; /* if it has been loaded already */
} Argument;

/* A user function and the SPIR-V function that it becomes. */
typedef struct Callable {
    const Function *function;
    const Node *definition; /* NULL for an entry point */
    Routine *routine;
    Words globals; /* the variables that it names, kept where lists_used_globals says so */
    Id debug_scope;
    bool is_described;
    const EntryPoint *entry; /* the first that reaches it, when there are several */
    struct Callable *next;   /* of the same function; see callable_for_layouts */
} Callable;

typedef struct LoweringState {
    Id *symbol_ids;       /* by Symbol.id */
    Callable **callables; /* by Function.id */
    Callable *current;
    VECTOR(Callable *) variants; /* see callable_for_layouts */
    Words globals;               /* every global variable, in order of id */
    Id shape_types[SCALAR_COUNT][MAX_COMPONENTS + 1];
    Map struct_types;         /* the SPIR-V struct of a Record in each layout; see struct.c */
    Map struct_bulks;         /* a struct's nesting depth and member count, for SPIR-V's limits */
    Map member_indices;       /* Record to the index that each member has in SPIR-V, where they differ */
    Map reference_types;      /* from a Referent to its ReferenceType */
    Map constant_ids;         /* large constants, by their values */
    Map offsets;              /* for physical storage: of a member, or between the elements of an array */
    Map transposed_types;     /* the arrays that hold a matrix's rows; see is_transposed_type */
    bool reshapes_matrices;   /* some block may hold a matrix in another shape than a value has */
    bool needs_inlining;      /* see Binary */
    bool decorates_coherence; /* with Coherent or Volatile */
    uint32_t type_depth;
    Id heaps[2]; /* of resources, of samplers */
    Id heap_bytes;
    Map heap_views;    /* by Symbol.id */
    Map shifted_heaps; /* by Symbol.id */
    Map heap_shapes;   /* see heap_layout.c */
    Words shared_blocks;
    Map initial_values; /* by Symbol.id, in a module with no entry point */
    Map builtin_inputs; /* by SpvBuiltIn */

    Words operands; /* a stack of the operand lists that are being gathered */
    VECTOR(Argument) arguments;
    VECTOR(PendingOperator) operators;
    VECTOR(PendingSelection) selections;
    BlockIndex break_target;
    BlockIndex continue_target;
    uint32_t control_depth;
    uint32_t objects_passed; /* the linker objects that lower_derived has declared, in constant.c */
    uint32_t depth;          /* of lower_access */

    struct Effects *effects;
    struct Debug *debug; /* NULL without debug information */
} LoweringState;

static inline bool lowering_is_hlsl(const Lowering *lowering)
{
    return lowering->unit->language == LANGUAGE_HLSL;
}

/* Whether buffers are in the StorageBuffer class, and not Uniform with BufferBlock. */
static inline bool uses_storage_buffers(const Lowering *lowering)
{
    return lowering->unit->uses_storage_buffer || lowering->builder->version >= SPIRV_1_3;
}

/* Whether each OpEntryPoint lists only the globals that its call tree uses, rather than all. That is so if others may
   exist: another entry point's, or those of an HLSL library's uncalled functions. */
static inline bool lists_used_globals(const Lowering *lowering)
{
    return lowering->unit->entries.count > 1 ||
           (lowering_is_hlsl(lowering) && stage_is(lowering->entry->stage, IN_RAY_STAGES));
}

/* A built-in function of ast/functions.def, rather than an operator or a statement. */
static inline bool is_function_operation(Operation operation)
{
    _Static_assert(OP_DEFAULT + 1 == OP_RADIANS, "the functions come straight after the last operator");
    return operation > OP_DEFAULT;
}

static inline void require_feature(Builder *builder, SpvCapability capability, const char *extension)
{
    require_capability(builder, capability);
    require_extension(builder, extension);
}

/* The operand stack gathers lists of unknown length: take operands_mark, push each, and pop_operands from the mark. */
static inline void push_operand(Lowering *lowering, uint32_t word)
{
    vector_push(lowering->builder->arena, &lowering->state->operands, word);
}

static inline uint32_t operands_mark(const Lowering *lowering)
{
    return lowering->state->operands.count;
}

/* Pops the operands from `start` on. They last until the next is pushed. */
static inline Words pop_operands(Lowering *lowering, uint32_t start)
{
    Words *stack = &lowering->state->operands;
    assert(start <= stack->count);
    Words popped = {.items = stack->items + start, .count = stack->count - start};
    stack->count = start;
    return popped;
}

static inline Id pop_composite(Lowering *lowering, Id type, uint32_t start)
{
    Words parts = pop_operands(lowering, start);
    return emit_composite(lowering->builder, type, parts.items, parts.count);
}

#endif
