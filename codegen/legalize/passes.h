/* The passes that make a module legal, in the order in which legalize.c first runs them. */
#ifndef SHC_CODEGEN_LEGALIZE_PASSES_H
#define SHC_CODEGEN_LEGALIZE_PASSES_H

#include "codegen/legalize/module.h"

typedef struct Survey {
    const uint32_t *fault; /* the first instruction that Vulkan forbids, or NULL */
    const char *why;
    bool has_bare_statics;
} Survey;

/* One look at the words, which changes nothing. */
Survey legalize_survey(const Reader *reader);

/* Copies a function for each different way in which it is called, so that no pointer to a resource is passed. */
void legalize_specialize(Module *module);

/* Leaves each array of resources one dimension, and loads such arrays element by element. */
void legalize_flatten(Module *module);
/* Drops values that nothing uses, and variables that nothing reads. */
void legalize_prune(Module *module);
/* Makes each interpolant a pointer to the input that it was read from. */
void legalize_interpolants(Module *module);
/* Makes each texel offset a constant. */
void legalize_offsets(Module *module);
/* Makes each use of a resource go straight to its variable. */
void legalize_resources(Module *module);
/* Turns each resource that is still copied about into plain data. */
void legalize_handles(Module *module);
/* Gives each instruction the type and the NonUniform decoration that follow from its new operands. */
void legalize_refit(Module *module);
/* Drops the types, constants and statics that nothing uses, and all that names what is gone. */
void legalize_sweep(Module *module);
/* Gives a zero initializer to each static that may be read before it is written. */
void legalize_statics(Context *context, const Reader *reader, Binary *binary);

/* A handle is a vector of two integers. */
enum { HANDLE_VARIABLE, HANDLE_ELEMENT };

/* Where the mask of image operands stands in an instruction that may have no Offset; 0 for any other. */
uint32_t offset_mask_position(uint32_t opcode);

static inline bool is_interpolation(uint32_t number)
{
    return number >= GLSLstd450InterpolateAtCentroid && number <= GLSLstd450InterpolateAtOffset;
}

static inline bool has_variable_offset(const Module *module, const Instruction *instruction)
{
    (void)module;
    uint32_t mask = offset_mask_position(instruction->opcode);
    return mask && mask < instruction->count && (instruction->operands[mask] & SpvImageOperandsOffsetMask);
}

static inline bool interpolates_value(const Module *module, const Instruction *instruction)
{
    return instruction->opcode == SpvOpExtInst && instruction->operands[0] == module->glsl_set &&
           is_interpolation(instruction->operands[1]) &&
           !module_pointee(module, type_of(module, instruction->operands[2]));
}

/* Whether a pointer into such memory may be an argument. */
static inline bool may_be_passed(SpvStorageClass storage, bool is_whole_variable)
{
    return storage == SpvStorageClassUniformConstant || storage == SpvStorageClassPhysicalStorageBuffer ||
           (is_whole_variable && (storage == SpvStorageClassFunction || storage == SpvStorageClassPrivate ||
                                  storage == SpvStorageClassWorkgroup));
}

static inline bool holds_descriptors(SpvStorageClass storage)
{
    return storage == SpvStorageClassUniformConstant || storage == SpvStorageClassUniform ||
           storage == SpvStorageClassStorageBuffer;
}

#endif
