/* The builder's functions and blocks. The words of all blocks go into one vector as they are emitted; a block is a
   list of spans of it, and the blocks are put in order when the module is finished. */
#ifndef SHC_CODEGEN_SPIRV_BLOCKS_H
#define SHC_CODEGEN_SPIRV_BLOCKS_H

#include "codegen/spirv/builder.h"

enum { MAX_PARAMETERS = 255 }; /* one of SPIR-V's universal limits */

/* A range of Builder.code, and the index of its block's next span. */
struct WordRange {
    uint32_t start;
    uint32_t end;
    uint32_t next;
};

struct Block {
    Id label;
    uint32_t first_span;
    uint32_t last_span;
    uint32_t first_edge; /* into Builder.edges */
    uint32_t edge_count;
    BlockIndex merge; /* of a header */
    BlockIndex continue_target;
    uint8_t visit; /* see finish.c */
};

/* A SPIR-V function. (`Function` is the tree's.) */
struct Routine {
    Id id;
    Id result_type;
    Id first_parameter;
    Words head; /* up to the entry block's label */
    Words variables;
    uint32_t variable_count;
    BlockIndex entry;
    BlockIndex current; /* where its code goes on */
};

/* Makes a function with an empty entry block. Its parameters' ids are consecutive. */
Routine *routine_new(Builder *builder, Id result_type, const Id *parameter_types, uint32_t count);
/* Before anything else is added to its head. */
void routine_set_control(Routine *routine, uint32_t control);
/* Makes it the current function, and resumes emitting in its current block. */
void routine_enter(Builder *builder, Routine *routine);
/* Ends the current block with a return. */
void routine_finish(Builder *builder);

BlockIndex block_new(Builder *builder);
void block_enter(Builder *builder, BlockIndex index);

static inline Id block_label(const Builder *builder, BlockIndex block)
{
    return builder->blocks.items[block].label;
}

/* Each of these ends the current block: enter another before emitting more. */
void emit_branch(Builder *builder, BlockIndex target);
void emit_conditional_branch(Builder *builder, Id condition, BlockIndex if_true, BlockIndex if_false);
/* `cases` holds, for each case, its literal (two words for a 64-bit selector) and then its BlockIndex. */
void emit_switch(Builder *builder, Id selector, uint32_t control, BlockIndex merge, BlockIndex fallback, Words *cases);

/* A `break` or `continue`: goes on in a new, unreachable block. */
void emit_jump(Builder *builder, BlockIndex target);
void emit_loop_merge(Builder *builder, BlockIndex merge, BlockIndex continue_target, const uint32_t *control,
                     uint32_t count);

/* An `if` that is being built. */
typedef struct Selection {
    BlockIndex header;
    BlockIndex merge;
    uint32_t false_label_at; /* in the code */
} Selection;

Selection selection_begin(Builder *builder, Id condition, uint32_t control);
void selection_else(Builder *builder, const Selection *selection);
void selection_end(Builder *builder, const Selection *selection);

/* Emits an OpLine, or a DebugScope and a DebugLine, if the position has changed since the block's last. */
void emit_position(Builder *builder);
/* Appends an instruction with no position before it. Its type is 0 if it has no result. */
Id emit_unplaced(Builder *builder, SpvOp opcode, Id type, const uint32_t *operands, uint32_t count);

/* For the builder's own files. */
Contents contents_of_new_type(Builder *builder, Id type);
/* Adds the capabilities and decorations that follow from the instructions as a whole. */
void builder_deduce_features(Builder *builder);

#endif
