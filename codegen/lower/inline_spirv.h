/* What GL_EXT_spirv_intrinsics and HLSL's inline SPIR-V put into a module: instructions, decorations, and the
   capabilities and extensions that they need. */
#ifndef SHC_CODEGEN_LOWER_INLINE_SPIRV_H
#define SHC_CODEGEN_LOWER_INLINE_SPIRV_H

#include "codegen/lower/decorations.h"
#include "codegen/spirv/grammar.h"

/* Requires the capabilities and extensions among the annotations. */
void require_stated(Lowering *lowering, const SpirvAnnotation *annotations);
/* In HLSL, requires what the grammar says that an opcode or an enumerant needs, unless the module has that already. */
void require_for_opcode(Lowering *lowering, uint32_t opcode);
void require_for_enumerant(Lowering *lowering, OperandKind kind, uint32_t value);

/* The decorations among the annotations, with what they need. */
void decorate_annotated(Lowering *lowering, Decorated target, const SpirvAnnotation *annotations);
void state_annotated_modes(Lowering *lowering, Id entry_function, const SpirvAnnotation *modes);
/* The built-in that a decoration names, or NO_SPIRV_BUILTIN. */
uint32_t annotated_builtin(const Qualifiers *qualifiers);

Id lower_inline_type(Lowering *lowering, const TypeParameters *parameters);
Id lower_spirv_instruction(Lowering *lowering, const Node *node);

#endif
