/* What the files that lower declarations, expressions and statements share among themselves. */
#ifndef SHC_CODEGEN_LOWERING_STATE_H
#define SHC_CODEGEN_LOWERING_STATE_H

#include "ast/layout.h"
#include "codegen/blocks.h"
#include "codegen/lower.h"

/* A left operand whose operator waits for it. */
typedef struct PendingOperator {
    const Node *node;
    bool is_specializing;
} PendingOperator;

/* An `if` or ?: whose `else` is being lowered. */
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

typedef struct Callable {
    const Function *function;
    Routine *routine;
    Words globals; /* the variables that it names, kept where lists_used_globals says so */
    Id debug_scope;
    bool is_described;
    const EntryPoint *entry; /* the first that reaches it, when there are several */
} Callable;

typedef struct LoweringState {
    Id *symbol_ids;       /* by Symbol.id */
    Callable **callables; /* by Function.id */
    Callable *current;
    Words globals; /* every global variable, in order of id */
    Id shape_types[SCALAR_COUNT][MAX_COMPONENTS + 1];
    Map struct_types;       /* see lower_struct.c */
    Map struct_bulks;       /* likewise */
    Map member_indices;     /* Record to the index that each member has in SPIR-V, where they differ */
    Map reference_types;    /* from a Referent to its ReferenceType */
    Map constant_ids;       /* large constants, by their values */
    Map offsets;            /* for physical storage: of a member, or between the elements of an array */
    Map transposed_types;   /* see lower_type.c */
    bool reshapes_matrices; /* some block may hold a matrix in another shape than a value has */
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
    uint32_t objects_passed; /* see lower_derived */
    uint32_t depth;          /* of lower_access */

    struct Effects *effects;
    struct Debug *debug; /* NULL without debug information */
} LoweringState;

static inline bool lowering_is_hlsl(const Lowering *lowering)
{
    return lowering->unit->language == LANGUAGE_HLSL;
}

static inline bool lowering_requested(const Lowering *lowering, Extension extension)
{
    return lowering->unit->dialect.requested[extension];
}

/* Whether buffers are in the StorageBuffer class, and not Uniform with BufferBlock. */
static inline bool uses_storage_buffers(const Lowering *lowering)
{
    return lowering->unit->uses_storage_buffer || lowering->builder->version >= SPIRV_1_3;
}

/* Whether the module may have variables that an entry point must not list: another's, or those of an HLSL library's
   uncalled functions. */
static inline bool lists_used_globals(const Lowering *lowering)
{
    return lowering->unit->entries.count > 1 ||
           (lowering_is_hlsl(lowering) && stage_is(lowering->entry->stage, IN_RAY_STAGES));
}

static inline void require_feature(Builder *builder, SpvCapability capability, const char *extension)
{
    require_capability(builder, capability);
    require_extension(builder, extension);
}

/* The operand stack: note its count, push, use operands_from, and set the count back. */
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
    Words popped = {.items = stack->items + start, .count = stack->count - start};
    stack->count = start;
    return popped;
}

static inline Id pop_composite(Lowering *lowering, Id type, uint32_t start)
{
    Words parts = pop_operands(lowering, start);
    return emit_composite(lowering->builder, type, parts.items, parts.count);
}

/* lower_type.c and lower_struct.c */

/* What a type takes from the variable and the blocks that it is in. */
typedef struct TypeSetting {
    const Qualifiers *qualifiers; /* its own */
    uint64_t inherited;           /* flags */
    Packing packing;              /* PACKING_NONE where there is no explicit layout */
    MatrixLayout matrix;
    bool relaxed;
    bool is_last_in_buffer;
    Map *struct_types; /* where its structs are kept, if not with all the others */
    bool as_columns;   /* a matrix is to be an array even if SPIR-V has a type for it */
    bool in_heap;
    bool defers_referent;

} TypeSetting;

Id lower_type_within(Lowering *lowering, const Type *type, TypeSetting setting);
Id lower_struct_type(Lowering *lowering, const Type *type, TypeSetting setting);
TypeSetting member_setting(const Type *type, uint32_t index, TypeSetting outer);
/* Whether the lowering of the block that a reference points at has begun. */
bool is_referent_followed(const Lowering *lowering, const Referent *referent);
LayoutRules setting_rules(const Lowering *lowering, TypeSetting setting);
/* A size, stride or offset as a literal; an error if it does not fit. */
uint32_t checked_size(Lowering *lowering, uint64_t size);
/* Whether SPIR-V has a matrix type for it. Any other matrix is an array of its columns. */
bool is_native_matrix(const Type *type);
/* Of either form, given that the type is a numeric one. */
static inline bool is_matrix_type(const Builder *builder, Id type)
{
    return opcode_of(builder, type) == SpvOpTypeMatrix || opcode_of(builder, type) == SpvOpTypeArray;
}

/* Whether the type is such an array that holds rows instead, as a row-major block needs. */
bool is_transposed_type(const Lowering *lowering, Id type);
bool member_is_emitted(const Lowering *lowering, const Member *member);
uint32_t emitted_member_index(const Lowering *lowering, const Type *type, uint32_t index);
/* Member 0 stands for the stride of an array. */
void note_offset(Lowering *lowering, Id type, uint32_t member, uint32_t offset);
uint32_t noted_offset(const Lowering *lowering, Id type, uint32_t member);

/* lower_constant.c */
Id lower_scalar_constant(Lowering *lowering, Constant value);
/* The value in every component of a scalar or vector type. */
Id smeared_constant(Lowering *lowering, Id type, Id scalar);
Id lower_constant_symbol(Lowering *lowering, const Symbol *symbol);
Id lower_extent(Lowering *lowering, const Extent *extent);
/* One dimension of the workgroup size: a new specialization constant if it has an id. */
Id lower_workgroup_dimension(Lowering *lowering, uint32_t axis);
/* Pushes a constant as the literal operand of an instruction. */
void push_literal(Lowering *lowering, const Node *node);

/* lower_variable.c */

SpvStorageClass lower_storage_class(Lowering *lowering, const Type *type, const Qualifiers *qualifiers);
/* Takes a SpvBuiltIn. */
bool is_volatile_builtin(const Lowering *lowering, uint32_t builtin);
/* Declares it on first use. */
Id lower_symbol(Lowering *lowering, const Symbol *symbol);
void lower_symbol_access(Lowering *lowering, const Node *node, Access *access);
/* A variable of the current function that the source does not name. */
Id lower_temporary(Lowering *lowering, Marks marks, Id type, const char *name, Id initializer);

/* lower_heap.c and heap_layout.c */
bool is_heap_variable(const Qualifiers *qualifiers);
/* The heap that the variable is a view of. */
Id declare_heap(Lowering *lowering, const Symbol *symbol);
void heap_start_access(Lowering *lowering, const Node *node, Id variable, Access *access);
/* After each step of an access: goes from a buffer's descriptor into the buffer. */
void heap_follow(Lowering *lowering, const Node *node, Access *access);
Id heap_emit_chain(Lowering *lowering, const Access *access, const Id *indices);
Id buffer_descriptor_type(Lowering *lowering, const Qualifiers *qualifiers);
bool holds_descriptors(const Lowering *lowering, Id type);
Id descriptor_array_type(Lowering *lowering, const Type *type, Id element, TypeSetting setting);
Id descriptor_struct_type(Lowering *lowering, const Type *type, Words popped, TypeSetting setting);

/* decorations.c */

/* An id, or one member of a struct type. */
typedef struct Decorated {
    Id id;
    int32_t member; /* -1 for the id itself */
} Decorated;

void decorate_target(Builder *builder, Decorated target, SpvDecoration decoration);
void decorate_target_with(Builder *builder, Decorated target, SpvDecoration decoration, uint32_t value);
void decorate_interpolation(Lowering *lowering, Decorated target, uint64_t flags);
void decorate_memory(Lowering *lowering, Decorated target, uint64_t flags);
/* What variables and members have in common: the semantic, NV's viewport qualifiers, and spirv_decorate. */
void decorate_extensions(Lowering *lowering, Decorated target, const Qualifiers *qualifiers);
/* Pushes the operands of a spirv_decorate or spirv_execution_mode. */
void push_annotation_operands(Lowering *lowering, const SpirvAnnotation *annotation);

/* lower_builtin.c */
enum { NO_SPIRV_BUILTIN = SpvBuiltInMax };
/* Asks for what the built-in needs, but for a block's member leaves some of that to its first use. */
uint32_t lower_builtin(Lowering *lowering, BuiltIn builtin, bool is_member);
void lower_builtin_member_use(Lowering *lowering, BuiltIn builtin);
/* The type that SPIR-V gives the variable, where that is not its type in the source; else 0. */
Id builtin_forced_type(Lowering *lowering, const Symbol *symbol);
Id builtin_load_forced(Lowering *lowering, const Symbol *symbol, Id variable);

/* access.c */
void access_push_swizzle(Lowering *lowering, Access *access, const uint8_t *components, uint32_t count);
/* Indexes a vector by a value. */
void access_push_component(Access *access, Id component);
/* What the indices lead to, before any swizzle. */
Id access_chain_type(const Lowering *lowering, const Access *access);
/* These load and store what is in memory, with no conversion. */
Id access_read(Lowering *lowering, Access *access, Marks marks);
void access_write(Lowering *lowering, Access *access, Id value);

/* lower_index.c */
/* Applies an index, a member selection or a swizzle. */
void lower_access_step(Lowering *lowering, const Node *node, Access *access);
Id lower_array_length(Lowering *lowering, const Node *node);

/* relayout.c */
/* The same value in a type that differs from its own only in layout. */
Id convert_layout(Lowering *lowering, Id value, Id type);

/* An error if an object is too large to be handled piece by piece. */
void check_piecewise(Lowering *lowering, const Type *type);

/* effects.c */
/* Sets is_changed[i] if evaluating a later argument of the call may change the variable that argument i names. */
void find_changed_arguments(Lowering *lowering, const Node *call, bool *is_changed);

/* lower_operator.c */
Id lower_unary_operator(Lowering *lowering, Operation operation, Marks marks, Id type, Scalar operand, Id value);

/* lower_construct.c, lower_call.c, lower_statement.c */
Id lower_construct(Lowering *lowering, const Node *node);
Id lower_call(Lowering *lowering, const Node *node);
Id lower_spirv_instruction(Lowering *lowering, const Node *node);
void declare_function(Lowering *lowering, const Node *definition);
void lower_statement(Lowering *lowering, const Node *node);
/* Gives the value of a ?:. */
void lower_selection(Lowering *lowering, const Node *node, Access *access);
void lower_switch(Lowering *lowering, const Node *node);
void lower_loop(Lowering *lowering, const Node *node);
void lower_branch(Lowering *lowering, const Node *node);
Id lower_short_circuit(Lowering *lowering, const Node *node, Id left);

/* lower_entry.c */
void lower_entry_modes(Lowering *lowering, const EntryPoint *entry, Id function);
/* EXT_mesh_shader if the shader asked for it, else NV_mesh_shader. */
void require_mesh_shading(Lowering *lowering);
/* For --emit-point-size. */
void lower_default_point_size(Lowering *lowering);
void lower_entry_point(Lowering *lowering, const EntryPoint *entry, const Callable *callable);

/* lower.c */
typedef VECTOR(const Function *) Functions;
/* The entry point's function and all that it may call, each once. */
Functions reach_from_entry(Lowering *lowering, const EntryPoint *entry);

#endif
