/* A SPIR-V module in SSA form. Instructions keep SPIR-V's opcodes and operands. A function's blocks stand in structured
   order, in which each construct is a contiguous range from its header up to its merge block. Everything lives in one
   arena, and an id is never reused. docs/optimizer.md has the overview. */
#ifndef SHC_CODEGEN_IR_IR_H
#define SHC_CODEGEN_IR_IR_H

#include "codegen/spirv/reader.h"

/* Opcodes that only the IR has. */
enum {
    IR_OP_FORWARD = 0xFF00, /* stands for its operand: a phi that turned out trivial, or a load of what was stored */
    IR_OP_SPILL,            /* a pointer to a read-only copy of its operand, through which that can be indexed */
    IR_OP_HANDLE,           /* the handle of a resource that does not come from a variable */
    IR_OP_RESOURCE,         /* a pointer to the resource that a handle's two numbers name */
};

/* How freely an instruction may be removed, shared and moved. Each class allows what the one before it does. */
typedef enum IrEffect {
    IR_EFFECT,  /* nothing: it has a side effect, or is not understood */
    IR_ORDERED, /* it is removed if unused: a wave operation, a read of a storage image */
    IR_PINNED,  /* an equal one that dominates it replaces it: a derivative, a load from writable memory */
    IR_GUARDED, /* it may run later, but not where the source would not run it: a division, a load of a uniform */
    IR_PURE,    /* it may run anywhere that its operands are available */
} IrEffect;

/* IrValue.marks: decorations. The first three are held only here, and the others sum up the value's notes. */
enum {
    IR_RELAXED = 1,
    IR_PRECISE = 2,
    IR_NON_UNIFORM = 4,
    IR_DECORATED = 8,     /* it has any other */
    IR_VOLATILE = 16,     /* Volatile or Coherent; for a type, on any member within it */
    IR_BUFFER_BLOCK = 32, /* for an array, on its element */
    IR_CHANGING = 64,     /* a built-in input that an instruction can change, such as HelperInvocation */
    IR_KEPT = 128,        /* it means something even if no instruction uses it */
};

/* IrValue.flags of a type. A buffer is a block whose one member is a runtime array of data. */
enum {
    IR_NUMERIC = 1,         /* a scalar or short vector that can be folded */
    IR_DATA = 2,            /* it may be undefined, and may pass through a phi */
    IR_COOPERATIVE = 4,     /* it is or holds a value that a subgroup shares */
    IR_HOLDS_ADDRESS = 8,   /* it is or holds a pointer to physical storage */
    IR_IS_RESOURCE = 16,    /* an image, a sampler, an acceleration structure, a buffer or a buffer's array */
    IR_HOLDS_RESOURCE = 32, /* it is or holds one */
    IR_IS_BUFFER = 64,
    IR_IS_BUFFER_ARRAY = 128,
    IR_IS_UNSIZED = 1024, /* an array of resources with no size, which counts as one */
    IR_IS_HANDLE = 256,   /* the two numbers that stand for a resource */
};

/* IrValue.flags of an instruction in a function. */
enum {
    IR_LIVE = 1,
    IR_IS_DEBUG = 2,     /* it describes its operands, and does not keep them alive */
    IR_STAYS_HOME = 4,   /* a derivative depends on it, so it must not sink into divergent control flow */
    IR_DYNAMIC = 8,      /* an access chain with an index that is not a constant */
    IR_CARRIED = 16,     /* it is used outside its loop or switch, and gets there through its cell */
    IR_REMADE = 32,      /* it is made again at each use */
    IR_UNBOUND = 64,     /* it derives from an IR_OP_RESOURCE */
    IR_DISPATCHED = 128, /* it becomes a switch over what its operands can be */
    IR_IS_LOADED = 256,  /* an extraction from a load, which has loaded its part */
    IR_VISITED = 512,    /* for one search, which clears it again */
};

typedef struct IrBlock IrBlock;
typedef struct IrFunction IrFunction;

/* An instruction: a type, a constant, a variable, or one in a function. One with no result has an id all the same. */
typedef struct IrValue {
    uint16_t opcode;
    uint16_t count;
    uint8_t effect; /* IrEffect */
    uint8_t marks;
    uint16_t flags;
    Id id;
    Id type;
    Id origin;         /* the id in the source module whose names, decorations and location it has; or 0 */
    uint32_t position; /* in Ir.positions */
    uint32_t literals; /* bit N is set if operand N is not an id; the last bit stands for all that follow */
    uint32_t number;   /* a load's version of memory, a type's leaves, a function's index, a flattened variable */
    Id image;          /* what it has become in the function that is being rebuilt */
    uint32_t uses;
    IrBlock *block; /* NULL for a global */
    struct IrValue *next;
    struct IrCell *cell;
    uint32_t operands[]; /* after the type and the result */
} IrValue;

typedef VECTOR(IrValue *) IrValues;
typedef VECTOR(IrBlock *) IrBlocks;

struct IrBlock {
    IrValue *phis; /* each has an operand for each of `sources` */
    IrValue *first;
    /* The terminator, less its labels. An OpSwitch has its selector, and then for each case the literal and an index
       into `targets`, whose first is the default. */
    IrValue *exit;
    IrBlock **targets; /* distinct, for an OpSwitch */
    IrBlocks sources;  /* the reachable predecessors; a loop's header has its entry first */
    IrBlock *merge;    /* for a header */
    IrBlock *continue_target;
    const uint32_t *control; /* a header's selection or loop control, and its parameters */
    IrFunction *function;

    IrBlock *dominator;
    IrBlock *ancestor;  /* a dominator further up, which makes searches logarithmic */
    IrBlock *construct; /* the header of the innermost construct that holds it, other than its own */
    IrBlock *loop;      /* the header of the innermost loop that holds it, which may be itself */
    uint32_t index;
    uint32_t depth; /* in the dominator tree */
    uint32_t size;  /* its instructions */
    uint16_t target_count;
    uint8_t control_count;
    bool is_reachable; /* otherwise it is an empty merge block or continue target, which only its header names */
    bool is_removed;
    bool is_kept;       /* for a header: its construct does something */
    bool is_structural; /* a merge block or a continue target */
    bool has_effects;
    bool must_unroll;
};

struct IrFunction {
    IrValue *head; /* the OpFunction */
    IrValues parameters;
    IrValues variables; /* and spills; neither kind of variable is in a block's list, but a spill's store is */
    IrBlocks blocks;
    Id first_id; /* of the values that it was built from, which are consecutive */
    struct IrPlan *plan;
};

typedef struct IrEntry {
    const uint32_t *words; /* its OpEntryPoint */
    uint32_t interface_at; /* where the ids begin in those */
    Id source;             /* the function's id in them */
    IrFunction *function;
} IrEntry;

/* A name or a decoration, as the source module has it. */
typedef struct IrNote {
    const uint32_t *words;
    struct IrNote *next;
} IrNote;

/* Where in the shader an instruction is from. */
typedef struct IrPosition {
    const uint32_t *line; /* an OpLine or a DebugLine, or NULL */
    Id scope;
    Id inlined_at;
} IrPosition;

typedef struct IrSlot {
    uint32_t hash;
    Id id;
} IrSlot;

/* A set of values, found by their contents. */
typedef struct IrTable {
    IrSlot *slots;
    uint32_t count;
    uint32_t capacity;
} IrTable;

typedef struct Ir {
    Context *context;
    Arena *arena;
    Arena *scratch; /* for what one pass needs; its owner may reset it between them */
    const Binary *source;
    uint32_t version;
    uint32_t source_bound;
    IrValues values; /* by id; an id that nothing defines has an OpNop */
    IrValues globals;
    VECTOR(IrFunction *) functions;
    VECTOR(IrEntry) entries;
    VECTOR(const uint32_t *) preamble; /* capabilities, extensions, the memory model, modes and sources */
    IrNote **notes;                    /* by id in the source module */
    VECTOR(IrPosition) positions;
    IrTable interned; /* types and constants */
    IrValue *branch;  /* the exit of every block that ends in OpBranch */
    Id glsl_set;
    Id debug_set;
    uint32_t integer_widths; /* the widths that the capabilities allow arithmetic in, as a mask */
    uint32_t float_widths;
    bool keeps_special_floats; /* an execution mode gives NaN, infinity and -0 their meaning */
    bool has_other_rounding;   /* one rounds or flushes otherwise than the host does */
} Ir;

typedef struct IrList {
    const uint32_t *items;
    uint32_t count;
} IrList;

#define IR_LIST(...)                                                                                                   \
    ((IrList){(const uint32_t[]){__VA_ARGS__}, sizeof((const uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t)})
#define IR_NONE ((IrList){0})

/* The IrValue.literals of an instruction whose first `count` operands are its ids. */
#define IR_IDS(count) (UINT32_MAX << (count))

/* An instruction that is yet to be made. */
typedef struct IrDraft {
    uint32_t opcode;
    Id type;
    IrList operands;
    uint32_t literals;
    uint32_t version;
    uint8_t effect;
    uint8_t marks;
} IrDraft;

static inline IrValue *ir_value(const Ir *ir, Id id)
{
    assert(id < ir->values.count);
    return ir->values.items[id];
}

static inline uint32_t ir_opcode(const Ir *ir, Id id)
{
    return ir_value(ir, id)->opcode;
}

static inline Id ir_type_of(const Ir *ir, Id id)
{
    return ir_value(ir, id)->type;
}

static inline IrValue *ir_operand(const Ir *ir, const IrValue *value, uint32_t index)
{
    return ir_value(ir, value->operands[index]);
}

static inline IrList ir_operands(const IrValue *value, uint32_t first)
{
    return (IrList){value->operands + first, value->count - first};
}

static inline bool ir_is_id(uint32_t literals, uint32_t index)
{
    return !(literals >> MIN(index, 31) & 1);
}

static inline bool ir_type_is(const Ir *ir, Id type, uint32_t traits)
{
    return ir_value(ir, type)->flags & traits;
}

static inline bool ir_is_constant(const IrValue *value)
{
    return value->opcode >= SpvOpConstantTrue && value->opcode <= SpvOpConstantNull;
}

static inline bool ir_is_chain(const IrValue *value)
{
    return value->opcode == SpvOpAccessChain || value->opcode == SpvOpInBoundsAccessChain;
}

static inline bool ir_is_extended(const IrValue *value, Id set, uint32_t number)
{
    return value->opcode == SpvOpExtInst && value->operands[0] == set && value->operands[1] == number;
}

/* Whether a name or a decoration has no id but its target. */
static inline bool ir_is_literal_note(const uint32_t *words)
{
    uint32_t opcode = reader_opcode(words);
    return opcode == SpvOpName || opcode == SpvOpMemberName || opcode == SpvOpDecorate || opcode == SpvOpMemberDecorate;
}

static inline IrValue *ir_resolve(const Ir *ir, Id id)
{
    IrValue *value = ir_value(ir, id);
    while (value->opcode == IR_OP_FORWARD)
        value = ir_operand(ir, value, 0);
    return value;
}

/* The variable, or other pointer, that access chains start from. */
static inline IrValue *ir_root(const Ir *ir, IrValue *pointer)
{
    while (ir_is_chain(pointer))
        pointer = ir_operand(ir, pointer, 0);
    return pointer;
}

static inline IrFunction *ir_callee(const Ir *ir, Id function)
{
    return ir->functions.items[ir_value(ir, function)->number];
}

/* values.c */

IrValue *ir_new_value(Ir *ir, const IrDraft *draft);
/* The slot of the value that equals the draft, or an empty one, which the caller must fill with an id. */
IrSlot *ir_table_slot(Ir *ir, IrTable *table, const IrDraft *draft);
IrDraft ir_draft_of(const IrValue *value);
/* Where in the shader an id of the source module is from. */
Location ir_location(const Ir *ir, Id origin);
/* The words of a decoration of an id in the source module, or NULL. */
const uint32_t *ir_decoration(const Ir *ir, Id origin, SpvDecoration decoration);

/* opcodes.c */

IrEffect ir_effect_of(uint32_t opcode);
IrEffect ir_extended_effect(uint32_t glsl_instruction);
/* How many operands are sure to be ids. */
uint32_t ir_leading_ids(uint32_t opcode);
bool ir_takes_derivatives(const Ir *ir, const IrValue *value);
/* Where the mask of image operands stands, after the type and the result; 0 if the instruction can have none. */
uint32_t ir_image_mask_position(uint32_t opcode);

#endif
