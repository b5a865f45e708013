/* Declares a built-in variable, constant, block or struct when a shader first names it, and checks each use. */
#include "sema/glsl/builtins/variable.h"
#include "sema/glsl/builtins/signature.h"
#include "sema/glsl/builtins/variable_table.h"
#include "sema/glsl/declarations/state.h"
#include "sema/glsl/declarations/variables.h"

/* The Symbol.extra of a built-in variable or block. */
typedef struct BuiltinState {
    const BuiltinRow *row; /* NULL for a block */
    bool is_adopted;
} BuiltinState;

/* The set of each Condition that holds for this unit. */
static uint32_t conditions_met(const Glsl *glsl)
{
    const Dialect *dialect = glsl->dialect;
    bool is_compatible = dialect->profile == PROFILE_COMPATIBILITY;
    uint32_t last_legacy_version = glsl_for_spirv(glsl) ? 130 : 140;
    uint32_t met = glsl_for_vulkan(glsl) ? ONLY_VULKAN : ONLY_NOT_VULKAN;
    if (!glsl_for_spirv(glsl))
        met |= ONLY_NOT_SPIRV;
    if (!glsl_is_es(glsl) && (is_compatible || dialect->version <= last_legacy_version))
        met |= ONLY_LEGACY;
    if (is_compatible || !dialect_since(dialect, 420, 300))
        met |= ONLY_UNREMOVED;
    if (!dialect_since(dialect, 150, 310))
        met |= ONLY_BEFORE_BLOCKS;
    return met;
}

static bool row_applies(const Glsl *glsl, const BuiltinRow *row)
{
    return stage_is(glsl->stage, row->stages) && dialect_since(glsl->dialect, row->desktop, row->es) &&
           !(row->conditions & ~conditions_met(glsl));
}

static bool aggregate_applies(const Glsl *glsl, const AggregateRow *row)
{
    return stage_is(glsl->stage, row->stages) && dialect_since(glsl->dialect, row->desktop, row->es) &&
           !(row->conditions & ~conditions_met(glsl));
}

static int32_t resource_at(const Glsl *glsl, size_t offset)
{
    int32_t value;
    memcpy(&value, (const char *)glsl_resources(glsl) + offset, sizeof value);
    return value;
}

static Symbol *aggregate_symbol(Glsl *glsl, Aggregate aggregate);

static const Type *row_element_type(Glsl *glsl, const BuiltinRow *row)
{
    if (row->aggregate)
        return aggregate_symbol(glsl, row->aggregate)->type;
    if (row->columns > 1)
        return type_matrix(row->scalar, row->columns, row->rows);
    return type_scalar_or_vector(row->scalar, row->rows);
}

static const Type *row_type(Glsl *glsl, const BuiltinRow *row)
{
    const Type *type = row_element_type(glsl, row);
    if (row->size >= FIRST_LIMIT)
        type = type_array(glsl->arena, type, (uint32_t)MAX(resource_at(glsl, (size_t)row->size - FIRST_LIMIT), 1));
    else if (row->size)
        type = type_array(glsl->arena, type, row->size == UNSIZED ? 0 : (uint32_t)row->size);
    if (row->role == ROLE_PER_VIEW)
        type = type_array(glsl->arena, type, (uint32_t)MAX(glsl_resources(glsl)->MaxMeshViewCountNV, 1));
    return type;
}

static uint64_t role_flags(BuiltInRole role, Stage stage)
{
    switch (role) {
    case ROLE_IN:
        return stage == STAGE_FRAGMENT ? QUAL_SMOOTH : 0;
    case ROLE_FLAT:
    case ROLE_MOBILE:
        if (stage == STAGE_FRAGMENT)
            return QUAL_FLAT;
        return role == ROLE_MOBILE && stage_is(stage, IN_RAY_STAGES & ~IN_RAHIT) ? QUAL_VOLATILE : 0;
    case ROLE_OUT:
        return stage == STAGE_VERTEX ? QUAL_SMOOTH : 0;
    case ROLE_OWN_IN:
    case ROLE_OWN_OUT:
        return QUAL_OWN_STORAGE;
    case ROLE_PER_VIEW:
        return QUAL_PER_VIEW;
    case ROLE_PATCH:
        return QUAL_PATCH;
    default:
        return 0;
    }
}

static Storage role_storage(BuiltInRole role, Stage stage)
{
    if (role <= ROLE_OWN_IN || (role == ROLE_PATCH && stage == STAGE_TESS_EVALUATION))
        return STORAGE_INPUT;
    if (role <= ROLE_PATCH)
        return STORAGE_OUTPUT;
    if (role == ROLE_UNIFORM)
        return STORAGE_UNIFORM;
    return role == ROLE_FIELD ? STORAGE_GLOBAL : STORAGE_CONST;
}

/* A built-in output is on stream 0, whatever the default is when it is first named. */
static void set_output_defaults(const Glsl *glsl, Qualifiers *qualifiers)
{
    if (qualifiers->storage == STORAGE_OUTPUT && glsl->stage == STAGE_GEOMETRY)
        layout_set(qualifiers, LAYOUT_STREAM, 0);
}

static Qualifiers row_qualifiers(const Glsl *glsl, const BuiltinRow *row)
{
    Qualifiers qualifiers = {.flags = role_flags(row->role, glsl->stage),
                             .storage = role_storage(row->role, glsl->stage),
                             .builtin = row->builtin};
    if (glsl->obeys_precision && (glsl_is_es(glsl) || row->has_desktop_precision))
        qualifiers.precision = row->precision;
    if (qualifiers.storage == STORAGE_OUTPUT && glsl->dialect->pragmas[PRAGMA_INVARIANT_ALL] != NO_LOCATION)
        qualifiers.flags |= QUAL_INVARIANT;
    return qualifiers;
}

static const Constant *row_value(Glsl *glsl, const BuiltinRow *row)
{
    Constant *values = arena_array(glsl->arena, Constant, row->rows);
    for (uint32_t index = 0; index < row->rows; index++) {
        int32_t value = row->role == ROLE_ONES ? 1 : row->number;
        if (row->role == ROLE_LIMIT)
            value = resource_at(glsl, (size_t)row->number + index * sizeof(int32_t));
        values[index] = constant_convert(constant_integer(SCALAR_INT, (uint64_t)value), row->scalar);
    }
    return values;
}

static Symbol *new_builtin(Glsl *glsl, Name *name, const Type *type, Qualifiers qualifiers, const BuiltinRow *row)
{
    set_output_defaults(glsl, &qualifiers);
    Symbol *symbol =
        symbol_new(glsl->context, SYMBOL_VARIABLE, NO_LOCATION, name, type, qualifiers_keep(glsl->arena, &qualifiers));
    symbol->is_builtin = true;
    BuiltinState *state = symbol->extra = arena_new(glsl->arena, BuiltinState);
    state->row = row;
    return symbol;
}

static bool is_member_of(const Glsl *glsl, const BuiltinRow *row, Aggregate aggregate)
{
    return (row->number >> aggregate & 1) && row_applies(glsl, row);
}

static Record *aggregate_record(Glsl *glsl, Aggregate aggregate)
{
    const AggregateRow *owner = builtin_aggregate_row(aggregate);
    Record *record = arena_new(glsl->arena, Record);
    record->name = name_of(glsl->context, owner->name);
    BuiltinRows rows = builtin_member_rows();
    vector_each (index, &rows) {
        const BuiltinRow *row = &rows.items[index];
        if (!is_member_of(glsl, row, aggregate))
            continue;
        Qualifiers qualifiers = row_qualifiers(glsl, row);
        if (owner->storage) {
            qualifiers.storage = owner->storage;
            qualifiers.flags &=
                QUAL_PER_VIEW | (aggregate == AGGREGATE_VERTEX_OUT ? QUAL_OWN_STORAGE | QUAL_INVARIANT : 0);
            qualifiers.flags |= owner->is_per_primitive ? QUAL_PER_PRIMITIVE : 0;
            set_output_defaults(glsl, &qualifiers);
        }
        Member member = {name_of(glsl->context, row->name), row_type(glsl, row),
                         qualifiers_keep(glsl->arena, &qualifiers), .extra = row};
        vector_push(glsl->arena, &record->members, member);
        /* The block may never be a linker object, so the linker would not find these. */
        if (type_is_unsized(member.type))
            vector_push(glsl->arena, &glsl->sema.unit->implied_extents, member.type->extent);
    }
    return record;
}

static Symbol *declare_block(Glsl *glsl, const AggregateRow *row, Record *record)
{
    const Type *type = type_of_record(glsl->arena, TYPE_BLOCK, record);
    Qualifiers qualifiers = {.storage = row->storage, .flags = row->is_per_primitive ? QUAL_PER_PRIMITIVE : 0};
    if (row->instance[0]) {
        bool is_patch = row->storage == STORAGE_INPUT && glsl->stage != STAGE_GEOMETRY;
        type = type_array(glsl->arena, type, is_patch ? (uint32_t)MAX(glsl_resources(glsl)->MaxPatchVertices, 1) : 0);
        Symbol *block = new_builtin(glsl, name_of(glsl->context, row->instance), type, qualifiers, NULL);
        scope_bind_at(&glsl->sema, BUILTIN_DEPTH, block->name, block);
        return block;
    }
    /* Until it is adopted, the block has the number that glslang gives it among the built-ins. */
    Symbol *block = new_builtin(glsl, name_of(glsl->context, "anon@1"), type, qualifiers, NULL);
    block->is_anonymous = true;
    vector_each (index, &record->members)
        scope_bind_at(&glsl->sema, BUILTIN_DEPTH, record->members.items[index].name,
                      glsl_member_symbol(glsl, block, index));
    return block;
}

/* A block's variable, or a struct's type. */
static Symbol *aggregate_symbol(Glsl *glsl, Aggregate aggregate)
{
    const AggregateRow *row = builtin_aggregate_row(aggregate);
    Symbol *symbol = map_get(&glsl->declarations->builtin_aggregates, aggregate).pointer;
    if (symbol)
        return symbol;
    Record *record = aggregate_record(glsl, aggregate);
    if (row->storage) {
        symbol = declare_block(glsl, row, record);
    } else {
        symbol = symbol_new(glsl->context, SYMBOL_TYPE, NO_LOCATION, record->name,
                            type_of_record(glsl->arena, TYPE_STRUCT, record), TEMPORARY);
        scope_bind_at(&glsl->sema, BUILTIN_DEPTH, record->name, symbol);
    }
    return map_slot(glsl->arena, &glsl->declarations->builtin_aggregates, aggregate)->pointer = symbol;
}

static bool aggregate_declares(const Glsl *glsl, Aggregate aggregate, const Name *name)
{
    const AggregateRow *row = builtin_aggregate_row(aggregate);
    if (!aggregate_applies(glsl, row))
        return false;
    if (!row->storage || row->instance[0])
        return name_is(name, row->storage ? row->instance : row->name);
    BuiltinRows rows = builtin_member_rows();
    vector_each (index, &rows)
        if (is_member_of(glsl, &rows.items[index], aggregate) && name_is(name, rows.items[index].name))
            return true;
    return false;
}

Symbol *glsl_builtin_block(Glsl *glsl, const Name *block_name, Storage storage)
{
    for (Aggregate aggregate = AGGREGATE_NONE + 1; storage && aggregate < AGGREGATE_COUNT; aggregate++) {
        const AggregateRow *row = builtin_aggregate_row(aggregate);
        if (row->storage == storage && name_is(block_name, row->name) && aggregate_applies(glsl, row))
            return aggregate_symbol(glsl, aggregate);
    }
    return NULL;
}

/* The name that this one is another spelling of, or NULL. */
static const char *alias_of(const Glsl *glsl, const Name *name)
{
    static const struct {
        char name[16];
        char meaning[20];
        Stages stages;
        bool needs_relaxed_rules;
    } aliases[] = {
        {"gl_HitTEXT", "gl_RayTmaxEXT", IN_RAHIT | IN_RCHIT, false},
        {"gl_HitTNV", "gl_RayTmaxNV", IN_RAHIT | IN_RCHIT, false},
        {"gl_VertexID", "gl_VertexIndex", IN_VERT, true},
        {"gl_InstanceID", "gl_InstanceIndex", IN_VERT, true},
    };
    for (size_t index = 0; index < COUNT_OF(aliases); index++) {
        bool applies = stage_is(glsl->stage, aliases[index].stages) &&
                       (!aliases[index].needs_relaxed_rules || glsl_is_relaxed(glsl));
        if (applies && name_is(name, aliases[index].name))
            return aliases[index].meaning;
    }
    return NULL;
}

/* SPIR-V has no built-in for a fragment's color. */
static Qualifiers plain_color_output(Glsl *glsl, const BuiltinRow *row)
{
    Qualifiers qualifiers = *qualifiers_plain(STORAGE_OUTPUT, row_qualifiers(glsl, row).precision);
    layout_set(&qualifiers, LAYOUT_LOCATION, 0);
    return qualifiers;
}

static Symbol *declare_from_rows(Glsl *glsl, Name *name)
{
    const char *stem = name->text + strlen("gl_");
    BuiltinRows rows = builtin_variable_rows();
    vector_each (index, &rows) {
        const BuiltinRow *row = &rows.items[index];
        if (row->name[0] != stem[0] || strcmp(row->name, stem) != 0 || !row_applies(glsl, row))
            continue;
        Qualifiers qualifiers = row_qualifiers(glsl, row);
        if (row->builtin == BUILTIN_FRAG_COLOR && glsl_for_spirv(glsl))
            qualifiers = plain_color_output(glsl, row);
        Symbol *symbol = new_builtin(glsl, name, row_type(glsl, row), qualifiers, row);
        if (symbol->qualifiers->storage == STORAGE_CONST)
            symbol->value = row_value(glsl, row);
        return symbol;
    }
    return NULL;
}

Symbol *glsl_lookup(Glsl *glsl, Location at, Name *name)
{
    if (name->binding || !name_is_reserved(name))
        return scope_find(name);
    for (Aggregate aggregate = AGGREGATE_NONE + 1; aggregate < AGGREGATE_COUNT; aggregate++) {
        if (aggregate_declares(glsl, aggregate, name)) {
            aggregate_symbol(glsl, aggregate);
            return scope_find(name);
        }
    }
    const char *alias = alias_of(glsl, name);
    Symbol *symbol = alias ? glsl_lookup(glsl, at, name_of(glsl->context, alias)) : declare_from_rows(glsl, name);
    if (symbol)
        scope_bind_at(&glsl->sema, BUILTIN_DEPTH, name, symbol);
    return symbol;
}

bool glsl_is_adopted(const Symbol *symbol)
{
    assert(symbol->is_builtin && symbol->kind == SYMBOL_VARIABLE);
    return ((const BuiltinState *)symbol->extra)->is_adopted;
}

void glsl_adopt_builtin(Glsl *glsl, Symbol *symbol, bool is_listed)
{
    if (symbol->kind == SYMBOL_MEMBER)
        symbol = symbol->container;
    BuiltinState *state = symbol->extra;
    if (state->is_adopted)
        return;
    state->is_adopted = true;
    if (symbol->is_anonymous)
        glsl_name_anonymous(glsl, symbol);
    if (is_listed)
        glsl_add_linkage(glsl, symbol);
}

/* In some stages glslang does not ask for the extension of its built-in variables and constants. */
static bool is_extension_waived(const Glsl *glsl, Extension extension)
{
    static const struct {
        Extension extension;
        Stages desktop;
        Stages es;
    } waivers[] = {
        {GL_ARB_shader_ballot, IN_TESC | IN_TESE | IN_GEOM, 0},
        {GL_EXT_blend_func_extended, 0, IN_ALL_STAGES & ~IN_FRAG},
        {GL_EXT_fragment_shading_rate, IN_TESC | IN_TESE, IN_TESC | IN_TESE},
        {GL_KHR_memory_scope_semantics, 0, IN_ALL_STAGES & ~IN_FRAG},
        {GL_NV_linear_swept_spheres, IN_RAHIT | IN_RCHIT, 0},
    };
    for (size_t index = 0; !glsl_is_pedantic(glsl) && index < COUNT_OF(waivers); index++)
        if (waivers[index].extension == extension)
            return stage_is(glsl->stage, glsl_is_es(glsl) ? waivers[index].es : waivers[index].desktop);
    return false;
}

static void check_row(Glsl *glsl, Location at, const BuiltinRow *row, const Name *name)
{
    if (row && row->extensions[0] && !is_extension_waived(glsl, row->extensions[0]))
        glsl_require(glsl, at, row->core_desktop, row->core_es, row->extensions, name->text);
}

static void use_member(Glsl *glsl, Location at, const Member *member)
{
    check_row(glsl, at, member->extra, member->name);
    glsl_forbid(glsl, member->hidden, at, member->name->text, "was left out when its block was redeclared");
}

static void check_index_primitive(Glsl *glsl, Location at, const Symbol *symbol)
{
    static const uint16_t indices[PRIMITIVE_ISOLINES + 1] = {
        [PRIMITIVE_POINTS] = BUILTIN_PRIMITIVE_POINT_INDICES_EXT,
        [PRIMITIVE_LINES] = BUILTIN_PRIMITIVE_LINE_INDICES_EXT,
        [PRIMITIVE_TRIANGLES] = BUILTIN_PRIMITIVE_TRIANGLE_INDICES_EXT,
    };
    BuiltIn builtin = symbol->qualifiers->builtin;
    if (builtin_is_primitive_indices(builtin))
        glsl_forbid(glsl, indices[glsl->entry->modes.values[MODE_OUTPUT_PRIMITIVE]] != builtin, at, symbol->name->text,
                    "needs an earlier layout(...) out that names its kind of primitive");
}

void glsl_use_member(Glsl *glsl, Location at, Node *base, uint32_t member)
{
    if (base->type->kind == TYPE_BLOCK)
        use_member(glsl, at, &base->type->record->members.items[member]);
}

void glsl_use_variable(Glsl *glsl, Location at, Symbol *symbol)
{
    Symbol *variable = symbol->kind == SYMBOL_MEMBER ? symbol->container : symbol;
    symbol->is_referenced = variable->is_referenced = true;
    /* Only the Vulkan memory model can make one access through a pointer coherent. */
    if (symbol->type->kind == TYPE_REFERENCE && (symbol->qualifiers->flags & (QUAL_ANY_COHERENT | QUAL_NONPRIVATE)))
        glsl->sema.unit->uses_vulkan_memory_model = true;
    if (!variable->is_builtin) {
        glsl_keep_global(glsl, symbol);
        return;
    }
    if (symbol->kind == SYMBOL_MEMBER)
        use_member(glsl, at, &variable->type->record->members.items[symbol->member_index]);
    else
        check_row(glsl, at, ((const BuiltinState *)symbol->extra)->row, symbol->name);
    glsl->sema.unit->uses_opacity_micromaps |= name_is(symbol->name, "gl_RayFlagsForceOpacityMicromap2StateEXT");
    check_index_primitive(glsl, at, symbol);
    /* glslang lists a built-in among the linker objects if the linker may have to size it, but not a patch's gl_in,
     nor a block that `#pragma STDGL invariant(all)` has changed. */
    bool is_patch = variable->type->kind == TYPE_ARRAY && variable->type->extent->size;
    if (!glsl_is_adopted(variable) && !is_patch && type_contains(variable->type, type_is_unsized))
        glsl_adopt_builtin(glsl, variable, !(variable->is_anonymous && glsl->dialect->pragmas[PRAGMA_INVARIANT_ALL]));
}

/* glslang ends a vertex shader's linker objects with these two, used or not. */
void glsl_builtins_finish(Glsl *glsl)
{
    static const char names[][16] = {"gl_VertexID", "gl_InstanceID"};
    if (glsl->stage != STAGE_VERTEX || (glsl_for_vulkan(glsl) && !glsl_is_relaxed(glsl)))
        return;
    for (size_t index = 0; index < COUNT_OF(names); index++) {
        bool is_listed = dialect_since(glsl->dialect, index ? 140 : 130, 300) ||
                         (index && glsl->dialect->requested[GL_EXT_draw_instanced]);
        Symbol *symbol = is_listed ? glsl_lookup(glsl, NO_LOCATION, name_of(glsl->context, names[index])) : NULL;
        if (symbol && symbol->is_builtin)
            glsl_adopt_builtin(glsl, symbol, true);
    }
}

static void list_row(Glsl *glsl, Vocabulary *vocabulary, const BuiltinRow *row, const char *name)
{
    bool is_enabled = !row->extensions[0] || dialect_since(glsl->dialect, row->core_desktop, row->core_es) ||
                      glsl_enabled(glsl, NO_LOCATION, row->extensions);
    if (!is_enabled || !vocabulary_wants(vocabulary, name))
        return;
    Storage storage = role_storage(row->role, glsl->stage);
    const char *type = sema_spell(&glsl->sema, row_type(glsl, row));
    vocabulary_add(vocabulary, storage == STORAGE_CONST ? TERM_CONSTANT : TERM_VARIABLE, name,
                   arena_format(glsl->arena, "%s %s %s", storage_name(storage), type, name));
}

void glsl_list_variable_terms(Glsl *glsl, Vocabulary *vocabulary)
{
    for (Aggregate aggregate = AGGREGATE_NONE + 1; aggregate < AGGREGATE_COUNT; aggregate++) {
        const AggregateRow *block = builtin_aggregate_row(aggregate);
        if (!block->storage || !aggregate_applies(glsl, block))
            continue;
        if (block->instance[0])
            vocabulary_add(
                vocabulary, TERM_VARIABLE, block->instance,
                arena_format(glsl->arena, "%s %s %s[]", storage_name(block->storage), block->name, block->instance));
        BuiltinRows members = builtin_member_rows();
        for (uint32_t index = 0; !block->instance[0] && index < members.count; index++)
            if (is_member_of(glsl, &members.items[index], aggregate))
                list_row(glsl, vocabulary, &members.items[index], members.items[index].name);
    }
    BuiltinRows rows = builtin_variable_rows();
    vector_each (index, &rows)
        if (row_applies(glsl, &rows.items[index]))
            list_row(glsl, vocabulary, &rows.items[index], arena_format(glsl->arena, "gl_%s", rows.items[index].name));
}
