/* Makes a function's instructions. Each is folded as it is made, and replaced by an equal one if that is available. A
   new instruction is in no block's list: the scheduler places those that turn out to be needed. */
#ifndef SHC_CODEGEN_IR_BUILD_H
#define SHC_CODEGEN_IR_BUILD_H

#include "codegen/ir/flow.h"
#include "codegen/ir/types.h"

typedef struct IrBuilder {
    Ir *ir;
    IrFunction *function;
    IrBlock *block; /* NULL where no control flow reaches */
    IrTable known;
    uint32_t table_room; /* the most slots that it has had */
    /* What new instructions get. */
    uint32_t position;
    Id origin;
    uint8_t marks;
} IrBuilder;

/* build.c */

void ir_start_function(IrBuilder *builder, IrFunction *function, uint32_t expected_size);
Id ir_make(IrBuilder *builder, IrDraft *draft);
/* For an instruction whose operands are all ids. */
Id ir_op(IrBuilder *builder, uint32_t opcode, Id type, IrList operands);
/* Without folding. */
Id ir_share(IrBuilder *builder, const IrDraft *draft);
/* Without folding or sharing. */
IrValue *ir_append(IrBuilder *builder, const IrDraft *draft);

/* Each of these gives a simpler value for the draft, or 0. */

/* fold.c: where all operands are constants. */
Id ir_fold_constants(Ir *ir, const IrDraft *draft);
double ir_real(uint64_t bits, uint32_t width);
uint64_t ir_real_bits(double real, uint32_t width);
/* algebra.c: by an identity of arithmetic or logic. It may instead reorder the draft's operands in `room`. */
Id ir_simplify(IrBuilder *builder, IrDraft *draft, Id room[2]);
/* composites.c: of an instruction that takes composites apart or puts them together. */
Id ir_simplify_composite(IrBuilder *builder, const IrDraft *draft);

/* composites.c */

Id ir_extract(IrBuilder *builder, Id composite, uint32_t index);
Id ir_insert(IrBuilder *builder, Id composite, uint32_t index, Id part);
Id ir_construct(IrBuilder *builder, Id type, IrList parts);
/* To a type of the same shape and another layout, in which a bool may be an integer. 0 if the shapes differ. */
Id ir_convert(IrBuilder *builder, Id value, Id type);
/* With a scalar condition, and for any type of data. */
Id ir_select(IrBuilder *builder, Id condition, Id if_true, Id if_false);

/* vectors.c */

/* A component of a vector, or a scalar, whose lane is then IR_WHOLE. An id of 0 is undefined. */
typedef struct IrLane {
    Id id;
    uint32_t lane;
} IrLane;

enum { IR_WHOLE = UINT8_MAX };

/* Where a vector's component comes from, looking through constructions, insertions and shuffles. */
IrLane ir_trace_lane(const Ir *ir, Id vector, uint32_t lane);
Id ir_extract_lane(IrBuilder *builder, Id vector, uint32_t lane);
/* For a construction, an insertion or a shuffle that makes a numeric vector. */
Id ir_simplify_vector(IrBuilder *builder, const IrDraft *draft);
/* The scalar that each component of a vector is, or 0. */
Id ir_smeared_scalar(const Ir *ir, Id vector);

#endif
