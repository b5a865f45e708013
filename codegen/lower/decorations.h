/* The decorations that qualifiers give to variables, parameters and struct members. */
#ifndef SHC_CODEGEN_LOWER_DECORATIONS_H
#define SHC_CODEGEN_LOWER_DECORATIONS_H

#include "codegen/lower/state.h"

/* An id, or one member of a struct type. */
typedef struct Decorated {
    Id id;
    int32_t member; /* -1 for the id itself */
} Decorated;

void decorate_target(Builder *builder, Decorated target, SpvDecoration decoration);
void decorate_target_with(Builder *builder, Decorated target, SpvDecoration decoration, uint32_t value);
void decorate_interpolation(Lowering *lowering, Decorated target, uint64_t flags);
void decorate_memory(Lowering *lowering, Decorated target, uint64_t flags);
/* The memory qualifiers of a buffer reference that its variable or parameter cannot be decorated with. */
uint64_t undecorated_reference_flags(const Builder *builder);
/* What variables and members have in common: the semantic, NV's viewport qualifiers, and spirv_decorate. */
void decorate_extensions(Lowering *lowering, Decorated target, const Qualifiers *qualifiers);

#endif
