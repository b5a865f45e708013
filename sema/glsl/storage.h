/* Groups of storage classes that GLSL's rules treat alike. */
#ifndef SHC_SEMA_GLSL_STORAGE_H
#define SHC_SEMA_GLSL_STORAGE_H

#include "ast/type.h"

_Static_assert(STORAGE_TEMPORARY == 0 && STORAGE_GLOBAL == 1 && STORAGE_CONST == 2,
               "declarations compare with these to find the variables that are in no interface");
_Static_assert(STORAGE_HIT_OBJECT_ATTRIBUTE_EXT - STORAGE_PAYLOAD == 6, "the storages of ray data are consecutive");

/* `uniform` or `buffer`: memory that the application binds. */
static inline bool storage_is_memory(Storage storage)
{
    return storage == STORAGE_UNIFORM || storage == STORAGE_BUFFER;
}

/* A ray payload, callable data or a hit attribute. */
static inline bool storage_is_ray_data(Storage storage)
{
    return storage >= STORAGE_PAYLOAD && storage <= STORAGE_HIT_OBJECT_ATTRIBUTE_EXT;
}

/* A stage's `in` or `out`. */
static inline bool storage_is_varying(Storage storage)
{
    return storage == STORAGE_INPUT || storage == STORAGE_OUTPUT;
}

/* For a struct that `layout(buffer_type) buffer Name { ... };` declared, that block's qualifiers; else NULL. */
static inline const Qualifiers *buffer_type_qualifiers(const Type *type)
{
    return type->kind == TYPE_STRUCT ? type->record->extra : NULL;
}

#endif
