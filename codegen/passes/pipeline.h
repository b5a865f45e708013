/* Legalizes and optimizes a finished module. It never sees a tree. docs/optimizer.md describes it. */
#ifndef SHC_CODEGEN_PASSES_PIPELINE_H
#define SHC_CODEGEN_PASSES_PIPELINE_H

#include "codegen/spirv/binary.h"

typedef struct PassSettings {
    bool legalizes; /* the module is from HLSL, and may need repair */
    bool optimizes; /* otherwise a module that needs no repair keeps its words */
    bool prefers_size;
    bool keeps_bindings;
    bool keeps_interface;
    bool follows_qualifiers; /* NonUniform and precise follow values, as DXC has it, even with no other repair */
} PassSettings;

/* Replaces the module's words, and leaves the old ones as they were. It reports what cannot be made legal. */
void binary_run_passes(Context *context, Binary *binary, const PassSettings *settings);

#endif
