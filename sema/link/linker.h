/* What the parts of the linker share. */
#ifndef SHC_SEMA_LINK_LINKER_H
#define SHC_SEMA_LINK_LINKER_H

#include "sema/link/link.h"

typedef struct Linker {
    Context *context;
    Arena *arena;
    const Settings *settings;
} Linker;

/* Link errors have no line: they are about declarations in several places, or in none. */
#define link_error(linker, token, ...) report_error((linker)->context, NO_LOCATION, token, __VA_ARGS__)

static inline Symbol *object_at(const Unit *unit, uint32_t index)
{
    return unit->objects->list.items[index]->symbol;
}

/* The record of a block or an array of blocks, or NULL. */
static inline Record *object_block(const Symbol *object)
{
    const Type *type = type_innermost(object->type);
    return type->kind == TYPE_BLOCK ? type->record : NULL;
}

/* A block is known to other shaders by its own name, not by its instance's. */
static inline const Name *object_name(const Symbol *object)
{
    return object_block(object) ? object_block(object)->name : object->name;
}

/* One declaration of an object, without the per-vertex dimension where stages are compared. */
typedef struct Declared {
    const Symbol *symbol;
    const Type *type;
    Stage stage;
} Declared;

static inline Declared declared_in(const Symbol *symbol, Stage stage)
{
    return (Declared){symbol, symbol->type, stage};
}

/* Reports where two declarations of one global disagree. If they agree, an unsized array takes the other's size. */
bool link_match_objects(Linker *linker, Declared first, Declared second, bool across_stages);
void link_warn_of_instance_names(Linker *linker, Declared first, Declared second);

/* Relaxed Vulkan rules gather loose uniforms and atomic counters into blocks, to which every unit adds. */
bool link_is_gathered_block(const Linker *linker, const Symbol *object);
/* Appends to `whole` the members of `part` that it lacks. */
void link_gather_members(Linker *linker, Record *whole, const Record *part);
/* Gives the unit's block all the members of `whole`, in that order. */
void link_adopt_members(Linker *linker, Unit *unit, Symbol *block, const Record *whole);

void link_merge_units(Linker *linker, Unit *unit, Unit **others, uint32_t count);
void link_check_calls(Linker *linker, Unit *unit);
void link_check_stage(Linker *linker, Unit *unit);

#endif
