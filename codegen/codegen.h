/* The back end's face to the driver: a linked unit in, SPIR-V words out, and the words as text. */
#ifndef SHC_CODEGEN_CODEGEN_H
#define SHC_CODEGEN_CODEGEN_H

#include "ast/unit.h"
#include "codegen/spirv/binary.h"

/* What comes after the lowering. */
typedef struct Sequel {
    bool has_passes;
    bool needs_tree; /* else Context.tree is released before the module is put together, which lowers the peak */
} Sequel;

/* Reports an error for whatever cannot be expressed. */
Binary codegen_lower(Context *context, const Settings *settings, const Unit *unit, Sequel sequel);

#endif
