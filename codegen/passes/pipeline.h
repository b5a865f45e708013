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

/* Gives the module itself if there is nothing to do, or nothing that can be done. Otherwise its words stay as they are,
   and it learns which variables are used. What cannot be made legal is reported. */
Binary binary_run_passes(Context *context, Binary *lowered, const PassSettings *settings);

#endif
