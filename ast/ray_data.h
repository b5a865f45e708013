/* Finds a ray payload, callable data or hit-object attribute by its location, which is how GLSL's calls name one. */
#ifndef SHC_AST_RAY_DATA_H
#define SHC_AST_RAY_DATA_H

#include "ast/unit.h"

/* An index of a unit's linker objects, which keeps up as they grow. A zeroed one is ready. */
typedef struct RayData {
    Map objects;
    uint32_t indexed_count;
} RayData;

/* The variable's symbol node, or NULL. STORAGE_PAYLOAD and STORAGE_CALLABLE_DATA find their incoming kinds too. */
const Node *ray_data_find(Arena *arena, RayData *data, const Unit *unit, Storage storage, uint32_t location);

#endif
