/* Legalizes and optimizes a finished module. It never sees a tree. docs/optimizer.md describes it. */
#ifndef SHC_CODEGEN_PASSES_PIPELINE_H
#define SHC_CODEGEN_PASSES_PIPELINE_H

#include "codegen/spirv/binary.h"

/* The value of a specialization constant. */
typedef struct Specialization {
    uint32_t id;
    uint64_t bits;
    const char *text; /* if not NULL, it is read as the constant's type in place of the bits */
} Specialization;

typedef struct PassSettings {
    const Specialization *specializations;
    size_t specialization_count;
    bool is_foreign; /* the module is not shc's own, and it is an error if it is malformed */
    bool legalizes;  /* the module is from HLSL, and may need repair */
    bool optimizes;  /* otherwise a module that needs no repair keeps its words */
    bool prefers_size;
    bool keeps_bindings;
    bool keeps_interface;
    bool follows_qualifiers; /* NonUniform follows values, as DXC has it, even with no other repair */
} PassSettings;

/* Gives the module itself if there is nothing to do, or nothing that can be done. Otherwise its words stay as they are,
   and it learns which variables are used. What cannot be made legal is reported. */
Binary binary_run_passes(Context *context, Binary *lowered, const PassSettings *settings);

#endif
