#include "sema/link/query.h"

#include "ast/layout.h"

typedef struct QueryEntry {
    const Name *name;
    const Qualifiers *qualifiers;
    int64_t offset;
    uint32_t gl_type;
    uint64_t size;
    int32_t index;
    int32_t member_count;
    Stages stages;
    uint64_t array_stride;
    uint64_t top_level_stride;
} QueryEntry;

typedef enum ListKind {
    UNIFORMS,
    UNIFORM_BLOCKS,
    BUFFER_VARIABLES,
    BUFFER_BLOCKS,
    INPUTS,
    OUTPUTS,
    LIST_COUNT
} ListKind;

typedef struct List {
    VECTOR(QueryEntry) entries;
    Map places; /* by name: one more than the index */
} List;

typedef struct Query {
    Context *context;
    QueryOptions options;
    List lists[LIST_COUNT];
    Stage stage;
    Stage first_stage;
    Stage last_stage;
    bool is_use; /* the walk is in code, and not among the linker objects */
    uint64_t listed_elements;
    Map handled; /* the nodes within an access that has been taken whole */
} Query;

/* A value that is being followed down to the things that OpenGL lists. */
typedef struct MemberWalk {
    const char *name;
    const Type *type;
    const Qualifiers *qualifiers;
    const Qualifiers *layout; /* of what the walk last branched at, which lays out the arrays below */
    bool in_block;            /* whether that was a block, whose arrays glslang names with no index */
    bool at_buffer_top;       /* no array of a buffer block has been entered yet */
    bool is_buffer;
    bool is_active;
    int64_t offset; /* -1 outside a block */
    int32_t block;
    uint32_t used_size;
    uint64_t top_level_stride;
} MemberWalk;

/* Whether OpenGL lists it as one thing: anything but a struct or an array of arrays. */
static bool is_listed_whole(const Type *type)
{
    return !type_is_record(type_innermost(type)) && !(type->kind == TYPE_ARRAY && type->element->kind == TYPE_ARRAY);
}

/* Here glslang lays shared and packed blocks out as std430. */
static LayoutRules rules_of(const Qualifiers *layout, const Qualifiers *own)
{
    bool is_named = layout->packing == PACKING_STD140 || layout->packing == PACKING_SCALAR;
    return (LayoutRules){.packing = is_named ? layout->packing : PACKING_STD430,
                         .row_major = (own->matrix ? own : layout)->matrix == MATRIX_ROW_MAJOR};
}

static uint64_t stride_of(const MemberWalk *cursor)
{
    if (type_innermost(cursor->type)->kind == TYPE_BLOCK)
        return 0;
    if (cursor->offset < 0 && type_is_opaque(cursor->type->element)) /* a unit's number, not a 64-bit handle */
        return sizeof(int32_t);
    return layout_footprint(cursor->type, rules_of(cursor->layout, cursor->qualifiers)).stride;
}

/* The member's offset; and where it ends. */
static uint64_t member_offset(const Record *record, const Qualifiers *layout, uint32_t index, uint64_t *end)
{
    uint64_t offset = *end = 0;
    for (uint32_t i = 0; i <= index && i < record->members.count; i++)
        offset = layout_place_member(&record->members.items[i], rules_of(layout, layout), end);
    return offset;
}

static QueryEntry *find_entry(Query *query, ListKind kind, const char *name, bool *is_new)
{
    Arena *arena = &query->context->arena;
    List *list = &query->lists[kind];
    const Name *key = name_of(query->context, name);
    MapValue *place = map_slot(arena, &list->places, map_key(key));
    if ((*is_new = !place->number)) {
        vector_push(arena, &list->entries, (QueryEntry){.name = key, .member_count = -1});
        place->number = list->entries.count;
    }
    return &list->entries.items[place->number - 1];
}

static const char *suffixed(Query *query, const char *name, uint32_t index)
{
    return arena_format(&query->context->arena, "%s[%u]", name, index);
}

static const char *dotted(Query *query, const char *name, const Member *member)
{
    return arena_format(&query->context->arena, "%s%s%s", name, *name ? "." : "", member->name->text);
}

static uint32_t outer_size(const Type *type)
{
    return type->kind == TYPE_ARRAY ? type->extent->size : 1;
}

static void add_variable(Query *query, const MemberWalk *cursor)
{
    bool is_array = cursor->type->kind == TYPE_ARRAY, is_new;
    const char *name = is_array && query->options.basic_array_suffix ? suffixed(query, cursor->name, 0) : cursor->name;
    QueryEntry *entry = find_entry(
        query, cursor->is_buffer && query->options.separate_buffers ? BUFFER_VARIABLES : UNIFORMS, name, &is_new);
    uint32_t size = cursor->used_size ? cursor->used_size : outer_size(cursor->type);
    if (is_new) {
        entry->qualifiers = cursor->qualifiers;
        entry->offset = cursor->offset;
        entry->gl_type = gl_type_of(cursor->type);
        entry->index = cursor->block;
        entry->array_stride = is_array ? stride_of(cursor) : 0;
        entry->top_level_stride = cursor->top_level_stride ? cursor->top_level_stride : entry->array_stride;
    }
    if (is_new || size > 1)
        entry->size = MAX(entry->size, size);
    if (cursor->is_active && query->options.all_block_variables)
        entry->stages |= 1U << query->stage;
}

static MemberWalk member_of(Query *query, MemberWalk cursor, uint32_t index)
{
    const Record *record = cursor.type->record;
    uint64_t end;
    if (cursor.offset >= 0)
        cursor.offset += (int64_t)member_offset(record, cursor.qualifiers, index, &end);
    cursor.name = dotted(query, cursor.name, &record->members.items[index]);
    cursor.type = record->members.items[index].type;
    cursor.qualifiers = record->members.items[index].qualifiers;
    return cursor;
}

static MemberWalk element_of(Query *query, MemberWalk cursor, uint32_t index, uint64_t stride, bool is_named)
{
    if (query->options.strict_array_suffix && cursor.at_buffer_top)
        index = 0;
    if (is_named || query->options.strict_array_suffix) {
        cursor.name = suffixed(query, cursor.name, index);
        cursor.offset += cursor.offset >= 0 ? (int64_t)(stride * index) : 0;
    }
    cursor.type = cursor.type->element;
    cursor.top_level_stride = cursor.top_level_stride ? cursor.top_level_stride : stride;
    cursor.at_buffer_top = false;
    return cursor;
}

static MemberWalk branched(MemberWalk cursor)
{
    cursor.layout = cursor.qualifiers;
    cursor.in_block = cursor.type->kind == TYPE_BLOCK;
    return cursor;
}

static uint32_t listed_elements(Query *query, const MemberWalk *cursor)
{
    uint32_t count = query->options.strict_array_suffix && cursor->at_buffer_top ? 1 : MAX(outer_size(cursor->type), 1);
    query->listed_elements += count;
    if (query->listed_elements > LIMIT_QUERIED_ELEMENTS)
        report_fatal(query->context, NO_LOCATION, cursor->name, "-q lists at most %d elements of arrays",
                     LIMIT_QUERIED_ELEMENTS);
    return count;
}

/* Lists everything within the value. */
static void expand(Query *query, MemberWalk cursor)
{
    if (is_listed_whole(cursor.type)) {
        add_variable(query, &cursor);
        return;
    }
    cursor.used_size = 0;
    if (cursor.type->kind == TYPE_ARRAY) {
        uint64_t stride = cursor.offset >= 0 ? stride_of(&cursor) : 0;
        for (uint32_t i = 0, count = listed_elements(query, &cursor); i < count; i++)
            expand(query, branched(element_of(query, cursor, i, stride, true)));
        return;
    }
    cursor.at_buffer_top &= cursor.type->kind == TYPE_BLOCK;
    vector_each (i, &cursor.type->record->members)
        expand(query, branched(member_of(query, cursor, i)));
}

/* Follows the accesses, which are in order from the last; a variable index stands for every element. */
static void follow(Query *query, MemberWalk cursor, Node *const *accesses, uint32_t count)
{
    while (count--) {
        const Node *access = accesses[count];
        if (access->operation == OP_INDEX_MEMBER) {
            cursor = member_of(query, cursor, (uint32_t)access->right->values->integer);
            cursor.at_buffer_top &= cursor.type->kind == TYPE_ARRAY;
        } else if (type_innermost(cursor.type)->kind == TYPE_BLOCK) {
            cursor.type = cursor.type->element;
        } else if (access->operation == OP_INDEX_DIRECT) {
            cursor = element_of(query, cursor, (uint32_t)access->right->values->integer, stride_of(&cursor),
                                !cursor.in_block);
        } else {
            for (uint32_t i = 0, elements = listed_elements(query, &cursor); i < elements; i++)
                follow(query, branched(element_of(query, cursor, i, stride_of(&cursor), !cursor.in_block)), accesses,
                       count);
            return;
        }
    }
    expand(query, cursor);
}

static int32_t count_listed(const Query *query, const Type *type, bool at_buffer_top)
{
    if (!type_is_record(type_innermost(type)))
        return 1;
    if (type->kind == TYPE_ARRAY) {
        bool counts_once = type_is_unsized(type) || (at_buffer_top && query->options.strict_array_suffix);
        return (int32_t)MIN((int64_t)(counts_once ? 1 : type->extent->size) * count_listed(query, type->element, false),
                            INT32_MAX);
    }
    int64_t count = 0;
    for (uint32_t i = 0; i < type->record->members.count && count < LIMIT_OBJECT_SCALARS; i++)
        count += count_listed(query, type->record->members.items[i].type, at_buffer_top && type->kind == TYPE_BLOCK);
    return (int32_t)MIN(count, INT32_MAX);
}

/* Returns the index of the block, or of the first in an array of them. */
static int32_t add_block(Query *query, const Symbol *symbol, const Type *type, const char *name)
{
    if (type->kind == TYPE_ARRAY) {
        int32_t first = add_block(query, symbol, type->element, suffixed(query, name, 0));
        for (uint32_t i = 1; i < type->extent->size; i++)
            add_block(query, symbol, type->element, suffixed(query, name, i));
        return first;
    }
    bool is_buffer = symbol->qualifiers->storage == STORAGE_BUFFER, is_new;
    ListKind kind = is_buffer && query->options.separate_buffers ? BUFFER_BLOCKS : UNIFORM_BLOCKS;
    QueryEntry *entry = find_entry(query, kind, name, &is_new);
    if (is_new) {
        entry->qualifiers = symbol->qualifiers;
        entry->offset = -1;
        entry->gl_type = UINT32_MAX;
        entry->index = (int32_t)query->lists[kind].entries.count - 1;
        entry->member_count = count_listed(query, type, is_buffer);
        member_offset(type->record, symbol->qualifiers, UINT32_MAX - 1, &entry->size);
    }
    entry->stages |= query->is_use ? 1U << query->stage : 0;
    return entry->index;
}

static MemberWalk start_at(Query *query, const Symbol *symbol)
{
    const Type *inner = type_innermost(symbol->type);
    MemberWalk cursor = {symbol->name->text, symbol->type, symbol->qualifiers,
                         symbol->qualifiers, .offset = -1, .block = -1};
    cursor.is_active = query->is_use;
    cursor.is_buffer = symbol->qualifiers->storage == STORAGE_BUFFER;
    if (inner->kind == TYPE_BLOCK) {
        cursor.block = add_block(query, symbol, symbol->type, inner->record->name->text);
        cursor.name = symbol->is_anonymous ? "" : inner->record->name->text;
        cursor.offset = 0;
        cursor.in_block = true;
        cursor.at_buffer_top = cursor.is_buffer;
    }
    return cursor;
}

static void expand_block(Query *query, MemberWalk cursor, bool is_active)
{
    cursor.type = type_innermost(cursor.type);
    cursor.is_active = is_active;
    expand(query, cursor);
}

static bool names_uniform_or_buffer(const Node *node)
{
    return node->kind == NODE_SYMBOL && (node->symbol->qualifiers->storage == STORAGE_UNIFORM ||
                                         node->symbol->qualifiers->storage == STORAGE_BUFFER);
}

static void mark_handled(Query *query, const Node *node)
{
    map_slot(&query->context->arena, &query->handled, map_key(node))->number = true;
}

static void visit_access(Query *query, Node *top)
{
    Node *base = node_base(top);
    if (type_is_numeric(top->left->type) || !names_uniform_or_buffer(base))
        return;
    Nodes accesses = {0};
    for (Node *access = top; access != base; access = access->left) {
        mark_handled(query, access);
        if (access->left->type->kind == TYPE_REFERENCE)
            accesses.count = 0;
        else if (!is_listed_whole(access->left->type))
            vector_push(&query->context->arena, &accesses, access);
    }
    mark_handled(query, base);
    MemberWalk cursor = start_at(query, base->symbol);
    if (cursor.block >= 0 && query->options.all_block_variables)
        expand_block(query, cursor, false);
    if (top->operation == OP_INDEX_DIRECT && is_listed_whole(top->left->type))
        cursor.used_size = (uint32_t)top->right->values->integer + 1;
    follow(query, cursor, accesses.items, accesses.count);
}

static void add_interface(Query *query, ListKind kind, const char *name, const Type *type, const Qualifiers *qualifiers)
{
    if (query->options.unwrap_io_blocks && !is_listed_whole(type)) {
        for (uint32_t i = 0; i < MAX(type_part_count(type), 1); i++) {
            const Member *member = type->kind == TYPE_ARRAY ? NULL : &type->record->members.items[i];
            if (member && !member->hidden)
                add_interface(query, kind, dotted(query, name, member), member->type, member->qualifiers);
            else if (!member)
                add_interface(query, kind, suffixed(query, name, i), type->element, qualifiers);
        }
        return;
    }
    bool is_new,
        has_suffix = query->options.unwrap_io_blocks && query->options.basic_array_suffix && type->kind == TYPE_ARRAY;
    QueryEntry *entry = find_entry(query, kind, has_suffix ? suffixed(query, name, 0) : name, &is_new);
    entry->qualifiers = qualifiers;
    entry->gl_type = gl_type_of(type);
    entry->size = outer_size(type);
    entry->stages |= 1U << query->stage;
}

static void visit_interface(Query *query, const Symbol *symbol, ListKind kind)
{
    const Type *inner = type_innermost(symbol->type);
    if (query->options.unwrap_io_blocks && inner->kind == TYPE_BLOCK)
        add_interface(query, kind, symbol->is_anonymous ? "" : inner->record->name->text, inner, symbol->qualifiers);
    else
        add_interface(query, kind, symbol->name->text, symbol->type, symbol->qualifiers);
}

static void visit_symbol(Query *query, const Node *node)
{
    const Symbol *symbol = node->symbol;
    Storage storage = symbol->qualifiers->storage;
    if (names_uniform_or_buffer(node) && type_innermost(symbol->type)->kind == TYPE_BLOCK) {
        bool is_shared = symbol->qualifiers->packing == PACKING_STD140 || symbol->qualifiers->packing == PACKING_SHARED;
        if (is_shared &&
            (storage == STORAGE_BUFFER ? query->options.shared_std140_ssbo : query->options.shared_std140_ubo))
            expand_block(query, start_at(query, symbol), query->is_use);
    } else if (names_uniform_or_buffer(node) && query->is_use) {
        expand(query, start_at(query, symbol));
    } else if (!query->is_use && query->options.all_io_variables &&
               (storage == STORAGE_INPUT || storage == STORAGE_OUTPUT)) {
        if (query->stage == (storage == STORAGE_INPUT ? query->first_stage : query->last_stage))
            visit_interface(query, symbol, storage == STORAGE_INPUT ? INPUTS : OUTPUTS);
    } else if (query->is_use && storage == STORAGE_INPUT && query->stage == query->first_stage) {
        visit_interface(query, symbol, INPUTS);
    } else if (query->is_use && storage == STORAGE_OUTPUT && query->stage == query->last_stage) {
        visit_interface(query, symbol, OUTPUTS);
    }
}

static bool visit(void *state, Node *node)
{
    Query *query = state;
    if (map_get(&query->handled, map_key(node)).number)
        return true;
    if (node->kind == NODE_SYMBOL)
        visit_symbol(query, node);
    else if (node_is_access(node))
        visit_access(query, node);
    return true;
}

/* Unless all block variables are asked for, glslang gives each stage everything that is listed by its end. */
static void query_stage(Query *query, Unit *unit)
{
    query->is_use = true;
    node_walk(query->context, unit->root, visit, query);
    query->is_use = false;
    node_walk(query->context, unit->objects, visit, query);
    _Static_assert(UNIFORMS == 0, "the loop takes two steps: to the uniforms and to the buffer variables");
    for (ListKind kind = UNIFORMS; kind <= BUFFER_VARIABLES && !query->options.all_block_variables;
         kind += BUFFER_VARIABLES)
        vector_each (i, &query->lists[kind].entries)
            query->lists[kind].entries.items[i].stages |= 1U << query->stage;
}

static void print_entry(Query *query, Text *out, ListKind kind, const QueryEntry *entry)
{
    const Qualifiers *qualifiers = entry->qualifiers;
    text_format(out, "%s: offset %lld, type %x, size %llu, index %d, binding %d, stages %u", entry->name->text,
                (long long)entry->offset, entry->gl_type, (unsigned long long)entry->size, entry->index,
                layout_has(qualifiers, LAYOUT_BINDING) ? (int32_t)qualifiers->layout[LAYOUT_BINDING] : -1,
                entry->stages);
    if (kind == UNIFORM_BLOCKS) {
        const Name *counter = name_format(query->context, "%s@count", entry->name->text);
        uint64_t place = map_get(&query->lists[kind].places, map_key(counter)).number;
        if (place)
            text_format(out, ", counter %u", (uint32_t)place - 1);
    }
    if (entry->member_count >= 0)
        text_format(out, ", numMembers %d", entry->member_count);
    if (entry->array_stride)
        text_format(out, ", arrayStride %llu", (unsigned long long)entry->array_stride);
    if (entry->top_level_stride)
        text_format(out, ", topLevelArrayStride %llu", (unsigned long long)entry->top_level_stride);
    text_append_char(out, '\n');
}

static void print_workgroup(Text *out, const Unit *compute)
{
    const uint32_t *size =
        compute && compute->entries.count ? &compute->entries.items[0]->modes.values[MODE_LOCAL_SIZE_X] : NULL;
    for (int i = 0; size && size[0] > 1 && i < 3; i++)
        if (size[i] > 1)
            text_format(out, "Local size %c: %u\n", 'X' + i, size[i]);
    text_append(out, size && size[0] > 1 ? "\n" : "");
}

void query_program(Context *context, Text *out, const Program *program, QueryOptions options)
{
    static const char titles[LIST_COUNT][16] = {"Uniform",      "Uniform block",  "Buffer variable",
                                                "Buffer block", "Pipeline input", "Pipeline output"};
    Query query = {.context = context, .options = options, .first_stage = STAGE_VERTEX, .last_stage = STAGE_FRAGMENT};
    for (Stage stage = 0, seen = 0; options.intermediate_io && stage < STAGE_COUNT; stage++) {
        if (program->stages[stage]) {
            query.first_stage = seen++ ? query.first_stage : stage;
            query.last_stage = stage;
        }
    }
    for (query.stage = 0; query.stage < STAGE_COUNT; query.stage++)
        if (program->stages[query.stage])
            query_stage(&query, program->stages[query.stage]);
    for (ListKind kind = 0; kind < LIST_COUNT; kind++) {
        text_format(out, "%s reflection:\n", titles[kind]);
        vector_each (i, &query.lists[kind].entries)
            print_entry(&query, out, kind, &query.lists[kind].entries.items[i]);
        text_append_char(out, '\n');
    }
    print_workgroup(out, program->stages[STAGE_COMPUTE]);
}
