/* Lowers the typed tree to SPIR-V. This header is all that the built-in functions (builtins/) see of the rest: how to
   evaluate an expression, to load or store an lvalue, and to get a type. The rest of the state is in state.h. */
#ifndef SHC_CODEGEN_LOWER_LOWER_H
#define SHC_CODEGEN_LOWER_LOWER_H

#include "ast/unit.h"
#include "codegen/spirv/builder.h"

/* How memory is to be accessed: the QUAL_ANY_MEMORY and QUAL_NONUNIFORM flags, and this one. */
typedef uint32_t Memory;
#define MEMORY_IMAGE ((Memory)BIT(31))

typedef struct HeapAccess HeapAccess;

/* An lvalue (or a part of an rvalue) whose indices have been evaluated, but that has not been loaded or stored to yet.
   In `s.rows[i].zyx[j]`, the base is `s`, the indices are `rows` and `i`, the swizzle is `zyx`, and the dynamic
   component is `j`. It may be copied and kept. */
typedef struct Access {
    const HeapAccess *heap; /* NULL unless the base is a descriptor heap */
    Id base;
    uint32_t last_index; /* into Lowering.indices; 0 for none */
    uint32_t index_count;
    Id pointer; /* the access chain, once it has been emitted */
    Id component;
    Id transposed_column; /* the first index into a matrix that is stored by rows, held until the second */
    Id chain_type;        /* the type that the indices select; 0 while there are none */
    Memory memory;        /* gathered along the chain */
    /* Through a buffer reference, the bitwise or of its alignment and each offset so far: the lowest set bit is the
       access's alignment. `alignment` counts an array's stride, as glslang does; `true_alignment` counts the stride
       times the index, where that is a constant. */
    uint32_t alignment;
    uint32_t true_alignment;
    uint8_t swizzle[MAX_COMPONENTS];
    uint8_t swizzle_count;
    bool is_value; /* the base is not a pointer */
} Access;

/* The indices of an Access are a linked list from the last to the first, so that copies of it can share a prefix. */
typedef struct IndexLink {
    Id index;
    uint32_t previous;
} IndexLink;

typedef struct Lowering {
    Builder *builder;
    Context *context;
    const Settings *settings;
    const Unit *unit;
    const EntryPoint *entry; /* the one that the current function belongs to, or else the first */
    Id glsl_std;             /* the GLSL.std.450 import */
    bool vulkan_memory_model;
    bool uses_device_scope;   /* in a barrier or an atomic */
    Location model_needed_at; /* a scope or semantics that only the Vulkan memory model has */
    VECTOR(IndexLink) indices;
    struct LoweringState *state;     /* see codegen/lower/state.h */
    struct FunctionState *functions; /* of the built-in functions; made on first need */
} Lowering;

static inline bool lowering_requested(const Lowering *lowering, Extension extension)
{
    return lowering->unit->dialect.requested[extension] || lowering->unit->used_extensions[extension];
}

/* Evaluates an expression and loads it. Gives 0 for a void one. */
Id lower_value(Lowering *lowering, const Node *node);
/* Evaluates an expression without loading it. */
void lower_access(Lowering *lowering, const Node *node, Access *access);
/* `node` is the one that the access came from. Bools in blocks are converted, and so are aggregates whose layout
   differs from the target's. */
Id access_load(Lowering *lowering, Access *access, const Node *node);
void access_store(Lowering *lowering, Access *access, const Node *node, Id value);
/* Emits the access chain. What is left of a swizzle is ignored: ask access_has_pointer first. */
Id access_pointer(Lowering *lowering, Access *access);
/* False for a value, and for a swizzle of several components. */
bool access_has_pointer(const Access *access);
/* The type that a load would give, with the layout of the memory that it is in. */
Id access_type(Lowering *lowering, const Access *access);
void access_push_index(Lowering *lowering, Access *access, Id index);

static inline Access access_of_pointer(Id pointer)
{
    return (Access){.base = pointer};
}

static inline void access_set_value(Access *access, Id value)
{
    *access = (Access){.base = value, .is_value = true};
}

/* The type of a node's value, with the image format and block layout of its qualifiers. */
Id lower_node_type(Lowering *lowering, const Node *node);
Id lower_type(Lowering *lowering, const Type *type, const Qualifiers *qualifiers);
Id lower_scalar_type(Lowering *lowering, Scalar scalar);
/* From type_scalar_count(type) values. */
Id lower_constant(Lowering *lowering, const Type *type, const Constant *values);

static inline Marks precision_marks(Precision precision)
{
    return precision == PRECISION_LOW || precision == PRECISION_MEDIUM ? MARK_RELAXED : 0;
}

/* MARK_RELAXED by the precision of the node's result. */
static inline Marks result_precision(const Node *node)
{
    return precision_marks(node->qualifiers->precision);
}

/* MARK_RELAXED by the precision that the node's operation is done in. */
static inline Marks operation_precision(const Node *node)
{
    return precision_marks(node->precision ? node->precision : node->qualifiers->precision);
}

/* ++ or --, prefix or postfix. */
static inline bool is_step_operation(Operation operation)
{
    _Static_assert(OP_PRE_DECREMENT - OP_POST_INCREMENT == 3, "the four are adjacent");
    return operation >= OP_POST_INCREMENT && operation <= OP_PRE_DECREMENT;
}

/* == != < > <= >=, on whole values or by component. */
static inline bool is_comparing_operation(Operation operation)
{
    _Static_assert(OP_GREATER_EQUAL - OP_EQUAL == 7, "the eight are adjacent");
    return operation >= OP_EQUAL && operation <= OP_GREATER_EQUAL;
}

/* Whether an item of a list is the same variable as the one before it. In constructors and texture functions, glslang
   then loads it only once. */
static inline bool repeats_variable(const Node *list, uint32_t index)
{
    Node *const *items = list->list.items;
    return index && items[index]->kind == NODE_SYMBOL && items[index - 1]->kind == NODE_SYMBOL &&
           items[index]->symbol->id == items[index - 1]->symbol->id;
}

/* MARK_NONUNIFORM, with its capability, if the flags (a Qualifiers' or a Memory) have QUAL_NONUNIFORM. */
Marks nonuniform_marks(Lowering *lowering, uint64_t flags);
/* MARK_NO_CONTRACTION if the node's result flows into something `precise`. */
Marks contraction_marks(const Lowering *lowering, const Node *node);

/* An operator of ast/operators.def on values, by column for matrices. `operands` is the scalar that picks the
   opcode. */
Id lower_binary_operator(Lowering *lowering, Operation operation, Marks marks, Id type, Scalar operands, Id left,
                         Id right);
/* Between scalar types, of the same shape. */
Id lower_conversion(Lowering *lowering, Marks marks, Id type, Scalar to, Scalar from, Id value);

/* The node's own flags, with what they imply. Or them with those of its Access. */
Memory memory_of(const Node *node);
/* Each of these asks for the capabilities that its answer needs. The masks are 0 without the Vulkan memory model, and
   else have both the Available and the Visible bit: clear the one that does not apply. */
SpvScope memory_scope(Lowering *lowering, Memory memory);
uint32_t memory_access_mask(Lowering *lowering, Memory memory);
uint32_t memory_image_operands(Lowering *lowering, Memory memory);

/* Sets the source location of the next instructions. As in glslang, an operator sets its own after its operands. */
void lower_set_location(Lowering *lowering, Location at);
/* The OpFunction of a user function; for a node of TYPE_FUNCTION, use lower_value. */
Id lower_function_id(Lowering *lowering, const Function *function);

/* Lowers a unary, binary or list node whose operation is in ast/functions.def, operands and result type included.
   Gives 0 if it has no result. */
Id lower_function(Lowering *lowering, const Node *node);
/* Whether such a node may write to its operand. */
bool function_writes_operand(const Node *node, uint32_t index);

#endif
