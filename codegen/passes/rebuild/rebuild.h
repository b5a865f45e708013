/* The main pass. It walks each function's blocks in order and builds the function anew, so that inlining, unrolling,
   promoting variables to SSA values, folding and value numbering all happen in one walk, and a branch that is ruled out
   is never visited. The function that is walked is the source; what is built is the result. */
#ifndef SHC_CODEGEN_PASSES_REBUILD_REBUILD_H
#define SHC_CODEGEN_PASSES_REBUILD_REBUILD_H

#include "codegen/ir/build.h"
#include "codegen/passes/passes.h"

/* IrCell.usage: what is done with a variable, or through a pointer parameter. */
enum {
    USE_LOAD = 1,
    USE_STORE = 2,
    USE_PART_STORE = 4,
    USE_DYNAMIC_LOAD = 8,
    USE_DYNAMIC_STORE = 16,
    USE_LATER_STORE = 64, /* outside the block that first sets it, so that it may need phis */
    USE_ESCAPE = 32,      /* anything else */
};

/* For Optimizer.gains. */
enum { GAIN_OF_CONSTRUCT = 3, GAIN_OF_UNROLLING = 1000 };

typedef enum IrCellKind {
    CELL_UNUSED,
    CELL_VALUE,   /* it holds a promoted variable, a phi, a carried value or a function's result */
    CELL_VERSION, /* it holds a number that changes whenever some memory may */
} IrCellKind;

/* Something that has one value at each point of the walk. Where control flow joins, cells that differ get phis. */
typedef struct IrCell {
    uint32_t held; /* 0 for undefined */
    Id type;
    IrValue *source;
    IrFunction *function; /* the source function whose own it is, or NULL */
    IrBlock *home;        /* a block that sets all of it and dominates every use, or NULL */
    IrBlock *last_use;
    uint32_t end; /* the index of the last block in which its value matters */
    uint32_t stamp;
    uint8_t usage;
    uint8_t kind;
    uint8_t marks;
    const IrValue *declaration; /* its DebugDeclare */
    uint32_t declared_at;
} IrCell;

/* A change to a cell. Each follows an earlier one, so together they form a tree, and any of them is a snapshot. */
typedef struct IrWrite {
    IrCell *cell;
    const struct IrWrite *earlier;
    uint32_t before;
    uint32_t after;
    uint32_t depth;
} IrWrite;

/* A branch to a block that is yet to be made. */
typedef struct IrEdge {
    IrBlock *from;
    uint32_t slot; /* in its targets */
    const IrWrite *state;
    const struct IrScope *scope;
    struct IrLabel *wanted; /* where it goes on to, if it had to break out of a construct first */
    struct IrEdge *next;
} IrEdge;

typedef struct IrLabel {
    IrEdge *first;
    IrEdge *last;
    uint32_t count;
    bool has_detours;
    struct IrScope *scope; /* whose merge block or continue target it will be */
} IrLabel;

typedef enum IrScopeKind {
    SCOPE_SELECTION,
    SCOPE_TAIL, /* a selection that runs on to the end of an inlined function */
    SCOPE_SWITCH,
    SCOPE_WRAPPER, /* a switch with one case, there only to be broken out of */
    SCOPE_LOOP,
} IrScopeKind;

/* A construct of the result that is still open. */
typedef struct IrScope {
    IrScopeKind kind;
    IrBlock *header;
    IrLabel *merge;
    struct IrScope *outer;
    struct IrScope *breakable; /* the innermost loop or switch, which may be this */
    Id first_id;               /* of the values that are made inside it */
    const IrBlock *source;     /* a tail's header */
    IrLabel *outer_exit;       /* where a tail's returns go on to */
} IrScope;

/* What the walk knows of a source block. */
typedef struct IrBlockPlan {
    IrLabel label;
    uint32_t reach; /* a use of its values from the block with this index on is outside their loop or switch */
    bool holds_return;
    bool is_left_early; /* a merge block that a conditional branch within the selection goes to */
} IrBlockPlan;

typedef enum IrReturns {
    RETURNS_AT_END,
    RETURNS_IN_TAILS, /* after each selection with a return, one path is left */
    RETURNS_ANYWHERE,
} IrReturns;

/* An OpFunctionCall, or another instruction that names a function. */
typedef struct IrCall {
    const IrValue *value;
    IrFunction *callee;
} IrCall;

/* What the walk knows of a source function. */
typedef struct IrPlan {
    VECTOR(IrCall) calls;
    VECTOR(IrCell *) cells;
    VECTOR(IrCell *) stored_statics;
    IrBlockPlan *blocks;
    IrCell result;
    IrReturns returns;
    uint32_t size;
    uint32_t inlined_size;
    uint32_t nesting; /* of constructs, once its calls are inlined */
    uint32_t callers;
    uint32_t stamp;
    bool is_root;      /* an entry point, exported, or named other than by a call */
    bool is_outlined;  /* calls of it stay calls */
    bool is_shared;    /* it runs as part of a function that is not an entry point */
    bool is_irregular; /* it may be left other than at its end, which a continue construct may not */
    bool is_in_continue;
    bool needs_inlining; /* to be legal */
    bool stores_statics; /* or something that it calls does */
    bool is_active;
    uint32_t at; /* while it is active, the index of the block that is being walked */
} IrPlan;

typedef struct IrLoopPhi {
    IrCell *cell;
    Id phis; /* one, or a construction of them */
} IrLoopPhi;

/* A source loop that is being walked. */
typedef struct IrLoop {
    IrBlock *source;
    struct IrLoop *outer;
    IrBlock *header; /* in the result; NULL if the loop is unrolled */
    VECTOR(IrLoopPhi) carried;
    IrValues phis;

    const IrBlock *test; /* whose branch ends the last trip */
    int leaving_side;
    uint32_t repeats; /* how often the back edge is taken */
    uint32_t trip;
    bool is_exact; /* the test ends no trip before that */
    bool wraps_trips;
    IrLabel again;
} IrLoop;

/* A source function that is being walked. */
typedef struct IrFrame {
    IrFunction *function;
    IrValue *call; /* NULL unless it is being inlined */
    IrValue *next;
    IrLoop *loop;
    IrLabel *exit;
    Id inlined_at;
    uint32_t source_position; /* the latest, and what it became */
    uint32_t position;
} IrFrame;

/* A function of the result: a source function, with its pointer arguments bound as one kind of call has them. */
typedef struct IrInstance {
    IrFunction *source;
    IrFunction *result;
    Words shape;
    struct IrInstance *next; /* with the same hash */
} IrInstance;

typedef enum IrMemory { MEMORY_BUFFERS, MEMORY_WORKGROUP, MEMORY_OTHER, MEMORY_COUNT } IrMemory;

typedef struct Rebuild {
    IrBuilder builder;
    Ir *ir;
    Optimizer *optimizer;
    VECTOR(IrFunction *) order; /* the source functions that are used, each after those that it calls */
    VECTOR(IrInstance *) instances;
    Map instances_by_shape;
    VECTOR(IrFrame) frames;
    IrFrame *frame;
    IrScope *scope;
    const IrWrite *state;
    IrCell memory[MEMORY_COUNT];
    uint32_t versions;
    uint32_t stamp;
    IrValues local_statics; /* those that have an image in the function that is being built */
    VECTOR(const IrWrite *) redone;
    VECTOR(IrCell *) changed;
    Words joined;
    Map inflows; /* for dispatching */
    Map choices;
    IrValues seen;
    jmp_buf failure;
} Rebuild;

static inline IrBlockPlan *block_plan(const IrBlock *block)
{
    return &block->function->plan->blocks[block->index];
}

static inline IrLabel *label_for(const IrBlock *block)
{
    return &block_plan(block)->label;
}

/* plan.c: decides what is inlined. */

bool plan_calls(Rebuild *rebuild);

/* usage.c: finds how variables are used, and which values need cells. It counts in `uses` the extractions from each
   value, and WHOLE_USE for any other use. Those from a load are listed from it on, by their ids in `number`. */

enum { WHOLE_USE = 1024 };

void plan_cells(Rebuild *rebuild);
/* How many of a chain's indices lead to a buffer whose data the others enter; all of them if there is none. */
uint32_t indices_outside_buffer(const Ir *ir, Id type, IrList indices, bool are_literal);

/* walk.c */

/* Abandons the round. That is an error only if the module needs repair. */
_Noreturn void rebuild_fail(Rebuild *rebuild, const char *why);
Id rebuild_lookup_slowly(Rebuild *rebuild, IrValue *source);
/* Says what a source value has become. */
void rebuild_define(Rebuild *rebuild, IrValue *source, Id image);
Id rebuild_translate(Rebuild *rebuild, const IrValue *source);
/* `room` has space for the source's operands. */
IrDraft rebuild_draft(Rebuild *rebuild, const IrValue *source, Id *room);
/* Converts a value to another layout, or a resource to a handle. */
Id rebuild_fit(Rebuild *rebuild, Id value, Id type);
void rebuild_walk(Rebuild *rebuild);

static inline Id rebuild_lookup(Rebuild *rebuild, Id id)
{
    IrValue *source = ir_value(rebuild->ir, id);
    if (UNLIKELY(!source->image || (source->block && (source->flags & (IR_CARRIED | IR_REMADE)))))
        return rebuild_lookup_slowly(rebuild, source);
    return source->image;
}

/* cells.c */

void cell_set(Rebuild *rebuild, IrCell *cell, uint32_t held);
Id cell_value(Rebuild *rebuild, const IrCell *cell);
void cells_restore(Rebuild *rebuild, const IrWrite *state);
/* Lists in `changed` the live cells that differ among the edges, with their values by edge in `joined`. */
void cells_compare(Rebuild *rebuild, const IrLabel *label);
/* Gives each of those a phi in the current block, or with a condition a select. */
void cells_join(Rebuild *rebuild, uint32_t edge_count, Id condition);
Id cells_merge(Rebuild *rebuild, Id type, Id *values, uint32_t count, Id condition);
bool cells_merge_by_parts(const Ir *ir, Id type, const Id *values, uint32_t count);

/* labels.c */

/* Ends the current block, and returns it. */
IrBlock *rebuild_end_block(Rebuild *rebuild, IrValue *exit, uint32_t target_count);
/* Starts the block that a target leads to. */
IrBlock *rebuild_start_block(Rebuild *rebuild, IrBlock *from, uint32_t slot);
/* A loop's header can head no other construct, and must end in a branch. */
void rebuild_leave_header(Rebuild *rebuild);
void label_add_edge(Rebuild *rebuild, IrLabel *label, IrBlock *from, uint32_t slot);
void label_jump(Rebuild *rebuild, IrLabel *label);
/* Goes on from the label, and closes the construct that it ends. Returns whether control gets there. */
bool label_arrive(Rebuild *rebuild, IrLabel *label);
IrScope *construct_open(Rebuild *rebuild, IrScopeKind kind, IrBlock *header, IrLabel *merge);
void construct_open_wrapper(Rebuild *rebuild, IrLabel *merge);

/* selects.c: replaces the selection that ends at the label, if its arms are cheap. cells_compare has run. */

bool selection_flatten(Rebuild *rebuild, const IrScope *scope);

/* branches.c */

void branch_translate(Rebuild *rebuild, IrBlock *source);
void branch_define_phis(Rebuild *rebuild, const IrBlock *source);
/* Closes the tails of the innermost frame that begin at or after a block. */
void branch_close_tails(Rebuild *rebuild, uint32_t first_index);

/* loops.c */

void loop_enter(Rebuild *rebuild, IrBlock *header);
void loop_start_continue(Rebuild *rebuild);
void loop_close(Rebuild *rebuild, IrBlock *from, uint32_t slot);
/* At the loop's merge block. Returns whether another trip has begun instead. */
bool loop_repeat(Rebuild *rebuild);

/* trips.c: whether to unroll the loop. If so, it says how in the IrLoop. */

bool loop_count_trips(Rebuild *rebuild, IrLoop *loop);

/* calls.c */

IrFunction *call_root_instance(Rebuild *rebuild, IrFunction *source);
void call_start_instance(Rebuild *rebuild, IrInstance *instance);
void call_inline(Rebuild *rebuild, IrValue *call);
Id call_outlined(Rebuild *rebuild, const IrValue *source);
void call_return(Rebuild *rebuild, const IrValue *exit);
void call_finish_frame(Rebuild *rebuild);

/* variables.c */

void variable_start(Rebuild *rebuild, IrValue *variable);
Id variable_of_static(Rebuild *rebuild, IrValue *variable);
Id variable_read(Rebuild *rebuild, Id whole, IrList indices);
void variable_write(Rebuild *rebuild, IrCell *cell, IrList indices, Id value);

/* memory.c */

Id memory_chain(Rebuild *rebuild, Id base, IrList indices, Id type);
/* `id` is the pointer. `access` is the source's instruction, for its memory operands, or NULL. */
Id memory_load(Rebuild *rebuild, Id id, const IrDraft *access);
void memory_store(Rebuild *rebuild, Id id, Id value, IrDraft *access);
/* A pointer to memory that the value was loaded from and that still holds it; or 0. */
Id memory_address_of(Rebuild *rebuild, Id id);
void memory_change(Rebuild *rebuild, IrCell *version);
void memory_change_all(Rebuild *rebuild);

/* resources.c */

void resources_prepare(Rebuild *rebuild);
Id resources_plain_type_slowly(Rebuild *rebuild, Id type);
/* The handle of a resource; and those of the resources that a pointer to descriptors leads to. */
Id resources_handle_of(Rebuild *rebuild, Id resource, Id handle_type);
Id resources_handles_at(Rebuild *rebuild, Id pointer);
/* A pointer to what a handle names, and on through `indices` from the buffer or array that it stood for. */
Id resources_enter(Rebuild *rebuild, Id handle, Id stood_for, IrList indices);
Id resources_locate(Rebuild *rebuild, Id variable, Id element, Id pointer_type);
/* The resource itself for a handle, the same for a pointer to one, and any other value unchanged. */
Id resources_bind(Rebuild *rebuild, Id id);
/* A pointer to the counter of a buffer that a handle or a pointer names. Lowering asks for one with an OpBitcast. */
Id resources_counter(Rebuild *rebuild, Id buffer, Id pointer_type);
/* wide_views.c: for an OpBitcast, the pointer to 64 bits that begin at a byte address buffer's word; or else 0. */
Id resources_widen(Rebuild *rebuild, const IrDraft *cast);
Id resources_flatten(Rebuild *rebuild, const IrValue *nested, IrList indices);
/* For an instruction that copies resources, or composites that hold them. */
Id resources_translate_copy(Rebuild *rebuild, const IrValue *source, IrDraft *draft);

static inline bool is_loaded_array_of_resources(const Ir *ir, const IrValue *value)
{
    return value->opcode == SpvOpLoad && ir_is_array(ir, value->type) && ir_type_is(ir, value->type, IR_HOLDS_RESOURCE);
}

/* The type with handles in place of resources. */
static inline Id rebuild_plain_type(Rebuild *rebuild, Id type)
{
    bool changes = rebuild->optimizer->settings->legalizes && ir_type_is(rebuild->ir, type, IR_HOLDS_RESOURCE);
    return changes ? resources_plain_type_slowly(rebuild, type) : type;
}

/* images.c: gives an image instruction its operands' types, and a constant offset. It may replace an interpolation. */

Id images_translate(Rebuild *rebuild, IrDraft *draft, Id *operands);

/* dispatch.c and choices.c */

void dispatch_prepare(Rebuild *rebuild);
Id dispatch_translate(Rebuild *rebuild, const IrValue *source);
void choices_prepare(Rebuild *rebuild);
/* The constants that an IR_OP_RESOURCE's variable can be. */
Words choices_of_resource(Rebuild *rebuild, const IrValue *resource);
/* The constants that a source value can be; none if they are not known. */
Words choices_of_number(Rebuild *rebuild, Id value);

/* debug.c */

uint32_t debug_position(Rebuild *rebuild, uint32_t source_position);
Id debug_inlined_at(Rebuild *rebuild);
void debug_translate(Rebuild *rebuild, const IrValue *source);
void debug_note_write(Rebuild *rebuild, const IrCell *cell, IrList indices, Id value);

#endif
