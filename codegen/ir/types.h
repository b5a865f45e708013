/* The IR's types and constants. Those that SPIR-V allows only once are interned, so equal ones have one id. */
#ifndef SHC_CODEGEN_IR_TYPES_H
#define SHC_CODEGEN_IR_TYPES_H

#include "codegen/ir/ir.h"

enum { IR_MOST_LANES = 4, IR_ANY_INDEX = INT32_MAX };

/* The bits of each component of a constant, zero-extended. */
typedef struct IrLanes {
    uint32_t count;
    uint64_t bits[IR_MOST_LANES];
} IrLanes;

/* Lists a type, constant or variable, and works out a type's traits. */
void ir_add_global(Ir *ir, IrValue *global);
/* The same for one from the source module. Its image is the first that equals it. */
void ir_adopt_global(Ir *ir, IrValue *global);
Id ir_intern(Ir *ir, uint32_t opcode, Id type, IrList operands, uint32_t literals);

Id ir_uint_type(Ir *ir);
/* A bool, or a vector of them. */
Id ir_bool_type(Ir *ir, uint32_t lanes);
Id ir_vector_type(Ir *ir, Id scalar, uint32_t lanes);
Id ir_pointer_type(Ir *ir, SpvStorageClass storage, Id pointee);
/* 0 where the type has no such part. */
Id ir_part_type(const Ir *ir, Id type, uint32_t index);
/* 0 for a scalar, and where it is not known. */
uint32_t ir_part_count(const Ir *ir, Id type);

/* What a pointer value points to; 0 for any other value. */
static inline Id ir_pointee(const Ir *ir, const IrValue *pointer)
{
    const IrValue *type = ir_value(ir, pointer->type);
    return type->opcode == SpvOpTypePointer ? type->operands[1] : 0;
}

static inline SpvStorageClass ir_storage(const Ir *ir, const IrValue *pointer)
{
    const IrValue *type = ir_value(ir, pointer->type);
    return type->opcode == SpvOpTypePointer ? type->operands[0] : SpvStorageClassMax;
}

static inline bool ir_holds_descriptors(SpvStorageClass storage)
{
    return storage == SpvStorageClassUniformConstant || storage == SpvStorageClassUniform ||
           storage == SpvStorageClassStorageBuffer;
}

static inline bool ir_is_aggregate(const Ir *ir, Id type)
{
    return ir_opcode(ir, type) == SpvOpTypeStruct || ir_opcode(ir, type) == SpvOpTypeArray;
}

static inline bool ir_is_array(const Ir *ir, Id type)
{
    return ir_opcode(ir, type) == SpvOpTypeArray || ir_opcode(ir, type) == SpvOpTypeRuntimeArray;
}

static inline uint32_t ir_lane_count(const Ir *ir, Id type)
{
    const IrValue *value = ir_value(ir, type);
    return value->opcode == SpvOpTypeVector ? value->operands[1] : 1;
}

static inline const IrValue *ir_scalar_type(const Ir *ir, Id type)
{
    const IrValue *value = ir_value(ir, type);
    return value->opcode == SpvOpTypeVector ? ir_operand(ir, value, 0) : value;
}

/* Of a numeric type's components. */
static inline uint32_t ir_width(const Ir *ir, Id type)
{
    const IrValue *scalar = ir_scalar_type(ir, type);
    return scalar->opcode == SpvOpTypeBool ? 1 : scalar->operands[0];
}

static inline uint64_t ir_width_mask(uint32_t width)
{
    return width >= 64 ? UINT64_MAX : BIT(width) - 1;
}

static inline int64_t ir_signed(uint64_t bits, uint32_t width)
{
    return (int64_t)(bits >> (width - 1) & 1 ? bits | ~ir_width_mask(width) : bits);
}

Id ir_uint(Ir *ir, uint32_t value);
Id ir_bool(Ir *ir, bool value);
Id ir_undefined(Ir *ir, Id type);
Id ir_zero(Ir *ir, Id type);
/* A numeric constant with these bits in each component. */
Id ir_splat(Ir *ir, Id type, uint64_t bits);
Id ir_constant(Ir *ir, Id type, const IrLanes *lanes);
/* Each fails unless the value is a numeric constant, and the second also unless its components are equal. */
bool ir_lanes_of(const Ir *ir, Id value, IrLanes *lanes);
bool ir_splat_of(const Ir *ir, Id value, uint64_t *bits);
/* The value of a constant index, or IR_ANY_INDEX. One that is too large for any type gives IR_ANY_INDEX - 1. */
uint32_t ir_index(const Ir *ir, Id index);

#endif
