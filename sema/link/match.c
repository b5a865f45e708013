/* Whether two shaders declare an object alike. */
#include "sema/link/linker.h"

typedef struct Match {
    Linker *linker;
    const char *name;
    bool across_stages;
    Map compared; /* the records that have been, so that nested structs take linear time */
} Match;

static bool mismatch(const Match *match, const char *what)
{
    link_error(match->linker, match->name, "%s must match between the shaders that declare it", what);
    return false;
}

static bool match_extents(const Match *match, Extent *first, Extent *second)
{
    if (first->size && second->size)
        return first->size == second->size || mismatch(match, "array sizes");
    uint32_t size = MAX(first->size, second->size);
    uint32_t implicit_size = MAX(first->implicit_size, second->implicit_size);
    if (size && implicit_size > size) {
        link_error(match->linker, match->name, "one shader indexes the array past the size of %u that another gives it",
                   size);
        return false;
    }
    if (size) {
        *(first->size ? second : first) = *(first->size ? first : second);
        return true;
    }
    first->implicit_size = second->implicit_size = implicit_size;
    first->runtime = second->runtime = first->runtime || second->runtime;
    return true;
}

static bool match_types(Match *match, const Type *first, const Type *second);

static bool match_members(Match *match, const Record *first, const Record *second)
{
    MapValue *compared = map_slot(match->linker->arena, &match->compared, map_key(first));
    if (compared->constant == second)
        return true;
    compared->constant = second;
    if (first->members.count != second->members.count)
        return mismatch(match, "the number of members");
    vector_each (i, &first->members) {
        const Member *ours = &first->members.items[i];
        const Member *theirs = &second->members.items[i];
        if (ours->name != theirs->name) {
            link_error(match->linker, match->name, "member %u is '%s' in one shader and '%s' in another", i + 1,
                       ours->name->text, theirs->name->text);
            return false;
        }
        if (!ours->hidden && !theirs->hidden && !match_types(match, ours->type, theirs->type))
            return false;
    }
    return true;
}

static bool match_types(Match *match, const Type *first, const Type *second)
{
    for (; first->kind == TYPE_ARRAY && second->kind == TYPE_ARRAY; first = first->element, second = second->element)
        if (!match_extents(match, first->extent, second->extent))
            return false;
    if (type_is_record(first) && first->kind == second->kind && first->record->name == second->record->name)
        return match_members(match, first->record, second->record);
    if (type_equal(first, second))
        return true;
    Arena *arena = match->linker->arena;
    link_error(match->linker, match->name, "types must match, but one shader has '%s' and another '%s'",
               type_glsl_spelling(arena, first), type_glsl_spelling(arena, second));
    return false;
}

/* Each stage redeclares as much of a built-in block as it likes. */
static void match_builtin_members(Match *match, const Record *first, const Record *second)
{
    vector_each (i, &first->members) {
        const Member *ours = &first->members.items[i];
        int index = record_find(second, ours->name);
        if (index >= 0 && ours->type->kind == TYPE_ARRAY && !ours->hidden && !second->members.items[index].hidden)
            match_types(match, ours->type, second->members.items[index].type);
    }
}

static bool match_layouts(const Match *match, const Qualifiers *first, const Qualifiers *second)
{
    static const struct {
        uint8_t key; /* LayoutKey */
        const char *name;
    } keys[] = {
        {LAYOUT_LOCATION, "locations"}, {LAYOUT_COMPONENT, "components"}, {LAYOUT_INDEX, "indices"},
        {LAYOUT_BINDING, "bindings"},   {LAYOUT_OFFSET, "offsets"},       {LAYOUT_CONSTANT_ID, "constant ids"},
    };
    if (first->matrix != second->matrix || first->packing != second->packing)
        return mismatch(match, "memory layouts");
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        LayoutKey key = keys[i].key;
        if (key == LAYOUT_CONSTANT_ID && match->across_stages)
            continue;
        /* A location implies a component and an index. */
        LayoutKey stated = key == LAYOUT_COMPONENT || key == LAYOUT_INDEX ? LAYOUT_LOCATION : key;
        if (layout_has(first, stated) && layout_has(second, stated) && first->layout[key] != second->layout[key])
            return mismatch(match, keys[i].name);
    }
    return true;
}

/* From one stage to the next. */
static bool is_passed(const Qualifiers *qualifiers)
{
    return qualifiers->storage == STORAGE_INPUT || qualifiers->storage == STORAGE_OUTPUT;
}

static bool match_qualifiers(const Match *match, const Qualifiers *first, const Qualifiers *second)
{
    uint64_t different = first->flags ^ second->flags;
    if (different & QUAL_ANY_MEMORY)
        return mismatch(match, "memory qualifiers");
    if (first->format != second->format)
        return mismatch(match, "image formats");
    if (first->precision != second->precision && !(match->across_stages && is_passed(first)))
        return mismatch(match, "precision qualifiers");
    if (!match->across_stages) {
        if (first->storage != second->storage)
            return mismatch(match, "storage qualifiers");
        if (different & (QUAL_INVARIANT | QUAL_PRECISE))
            return mismatch(match, "invariant and precise");
        if (different & (QUAL_ANY_INTERPOLATION | QUAL_ANY_AUXILIARY))
            return mismatch(match, "interpolation and auxiliary qualifiers");
    }
    return match_layouts(match, first, second);
}

static bool match_values(const Match *match, const Symbol *first, const Symbol *second)
{
    uint32_t count = first->value && second->value ? type_scalar_count(first->type) : 0;
    for (uint32_t i = 0; i < count; i++)
        if (!constant_equal(first->value[i], second->value[i]))
            return mismatch(match, "initializers");
    return true;
}

bool link_match_objects(Linker *linker, Declared first, Declared second, bool across_stages)
{
    Match match = {.linker = linker, .name = object_name(first.symbol)->text, .across_stages = across_stages};
    const Record *ours = object_block(first.symbol);
    const Record *theirs = object_block(second.symbol);
    if (across_stages && first.symbol->is_builtin) {
        if (ours && theirs)
            match_builtin_members(&match, ours, theirs);
        return true;
    }
    if (!match_types(&match, first.type, second.type) ||
        !match_qualifiers(&match, first.symbol->qualifiers, second.symbol->qualifiers))
        return false;
    if (!is_passed(first.symbol->qualifiers) && first.symbol->is_anonymous != second.symbol->is_anonymous)
        return mismatch(&match, "having an instance name");
    for (uint32_t i = 0; ours && i < ours->members.count; i++)
        if (!match_layouts(&match, ours->members.items[i].qualifiers, theirs->members.items[i].qualifiers))
            return false;
    return match_values(&match, first.symbol, second.symbol);
}

static void describe_instance(Text *text, Declared block)
{
    text_format(text, "\n    %s stage: Block: %s Instance: %s: \"\"", stage_name(block.stage),
                object_name(block.symbol)->text, block.symbol->name->text);
}

/* The lines that follow the message are glslang's. */
void link_warn_of_instance_names(Linker *linker, Declared first, Declared second)
{
    if (first.symbol->name == second.symbol->name || (first.symbol->is_anonymous && second.symbol->is_anonymous))
        return;
    Text text = {.arena = linker->arena};
    describe_instance(&text, first);
    describe_instance(&text, second);
    report_warning(linker->context, NO_LOCATION, "", "one block has different instance names%s", text_string(&text));
}

static bool starts_with(const Name *name, const char *prefix)
{
    return strncmp(name->text, prefix, strlen(prefix)) == 0;
}

bool link_is_gathered_block(const Linker *linker, const Symbol *object)
{
    const Settings *settings = linker->settings;
    if (!settings->relaxed_vulkan || !object->is_anonymous)
        return false;
    const char *uniforms = settings->default_uniform_block.name;
    const char *counters = settings->atomic_counter_block.name;
    return name_is(object_name(object), uniforms ? uniforms : "gl_DefaultUniformBlock") ||
           starts_with(object_name(object), counters ? counters : "gl_AtomicCounterBlock");
}

void link_gather_members(Linker *linker, Record *whole, const Record *part)
{
    vector_each (i, &part->members) {
        const Member *member = &part->members.items[i];
        int index = record_find(whole, member->name);
        Match match = {.linker = linker, .name = member->name->text};
        if (index < 0)
            vector_push(linker->arena, &whole->members, *member);
        else
            match_types(&match, whole->members.items[index].type, member->type);
    }
}

typedef struct Renumbering {
    Arena *arena;
    const Record *before;
    const Record *after;
    Map done; /* a node may be in the tree twice */
} Renumbering;

static bool renumber_member(void *state, Node *node)
{
    Renumbering *block = state;
    if (node->operation != OP_INDEX_MEMBER || node->left->type->kind != TYPE_BLOCK ||
        node->left->type->record != block->before || map_slot(block->arena, &block->done, map_key(node))->number++)
        return true;
    const Name *name = block->before->members.items[node->right->values[0].natural].name;
    uint32_t index = (uint32_t)record_find(block->after, name);
    node->right = node_scalar(block->arena, node->right->at, constant_integer(node->right->type->scalar, index));
    return true;
}

void link_adopt_members(Linker *linker, Unit *unit, Symbol *block, const Record *whole)
{
    Record *record = object_block(block);
    if (record == whole)
        return;
    Renumbering renumbering = {.arena = linker->arena, .before = record, .after = whole};
    node_walk(linker->context, unit->root, renumber_member, &renumbering);
    *record = (Record){.name = record->name, .at = record->at, .extra = record->extra};
    vector_each (i, &whole->members)
        vector_push(linker->arena, &record->members, whole->members.items[i]);
}
