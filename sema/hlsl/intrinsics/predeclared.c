/* The constants and types that HLSL declares for its intrinsics. Each is made when a shader first names it. */
#include "sema/hlsl/intrinsics/call.h"

enum { SKIP_TRIANGLES = 0x100, SKIP_PROCEDURAL = 0x200 };

typedef struct NamedConstant {
    const char *name;
    uint32_t value;
} NamedConstant;

static const NamedConstant constants[] = {
    {"RAY_FLAG_NONE", 0},
    {"RAY_FLAG_FORCE_OPAQUE", 0x1},
    {"RAY_FLAG_FORCE_NON_OPAQUE", 0x2},
    {"RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH", 0x4},
    {"RAY_FLAG_SKIP_CLOSEST_HIT_SHADER", 0x8},
    {"RAY_FLAG_CULL_BACK_FACING_TRIANGLES", 0x10},
    {"RAY_FLAG_CULL_FRONT_FACING_TRIANGLES", 0x20},
    {"RAY_FLAG_CULL_OPAQUE", 0x40},
    {"RAY_FLAG_CULL_NON_OPAQUE", 0x80},
    {"RAY_FLAG_SKIP_TRIANGLES", SKIP_TRIANGLES},
    {"RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES", SKIP_PROCEDURAL},
    {"HIT_KIND_TRIANGLE_FRONT_FACE", 0xfe},
    {"HIT_KIND_TRIANGLE_BACK_FACE", 0xff},
    {"COMMITTED_NOTHING", 0},
    {"COMMITTED_TRIANGLE_HIT", 1},
    {"COMMITTED_PROCEDURAL_PRIMITIVE_HIT", 2},
    {"CANDIDATE_NON_OPAQUE_TRIANGLE", 0},
    {"CANDIDATE_PROCEDURAL_PRIMITIVE", 1},
    {"UAV_MEMORY", MEMORY_UAV},
    {"GROUP_SHARED_MEMORY", MEMORY_GROUP_SHARED},
    {"NODE_INPUT_MEMORY", MEMORY_NODE_INPUT},
    {"NODE_OUTPUT_MEMORY", MEMORY_NODE_OUTPUT},
    {"ALL_MEMORY", MEMORY_ALL},
    {"GROUP_SYNC", BARRIER_GROUP_SYNC},
    {"GROUP_SCOPE", BARRIER_GROUP_SCOPE},
    {"DEVICE_SCOPE", BARRIER_DEVICE_SCOPE},
    {"vk::CrossDeviceScope", SCOPE_CROSS_DEVICE},
    {"vk::DeviceScope", SCOPE_DEVICE},
    {"vk::WorkgroupScope", SCOPE_WORKGROUP},
    {"vk::SubgroupScope", SCOPE_SUBGROUP},
    {"vk::InvocationScope", SCOPE_INVOCATION},
    {"vk::QueueFamilyScope", SCOPE_QUEUE_FAMILY},
};

/* A struct of float scalars and vectors; with no members, another name for uint. */
typedef struct NamedType {
    const char *name;
    struct {
        const char *name;
        uint32_t size;
    } members[4];
} NamedType;

static const NamedType types[] = {
    {"RayDesc", {{"Origin", 3}, {"TMin", 1}, {"Direction", 3}, {"TMax", 1}}},
    {"BuiltInTriangleIntersectionAttributes", {{"barycentrics", 2}}},
    {.name = "RAY_FLAG"},
    {.name = "MEMORY_TYPE_FLAG"},
    {.name = "BARRIER_SEMANTIC_FLAG"},
    {.name = "COMMITTED_STATUS"},
    {.name = "CANDIDATE_TYPE"},
};

static const Type *make_type(Hlsl *hlsl, Name *name, const NamedType *row)
{
    if (!row->members[0].name)
        return type_scalar(SCALAR_UINT);
    Record *record = hlsl_new_record(hlsl, NO_LOCATION, name);
    for (uint32_t index = 0; index < COUNT_OF(row->members) && row->members[index].name; index++) {
        Member member = {.name = name_of(hlsl->context, row->members[index].name),
                         .type = type_scalar_or_vector(SCALAR_FLOAT, row->members[index].size),
                         .qualifiers = TEMPORARY};
        vector_push(hlsl->arena, &record->members, member);
    }
    hlsl_close_struct(hlsl, record);
    return type_of_record(hlsl->arena, TYPE_STRUCT, record);
}

static Symbol *make_symbol(Hlsl *hlsl, Name *name)
{
    for (uint32_t index = 0; index < COUNT_OF(constants); index++) {
        if (!name_is(name, constants[index].name))
            continue;
        Symbol *symbol =
            symbol_new(hlsl->context, SYMBOL_VARIABLE, NO_LOCATION, name, type_scalar(SCALAR_UINT), CONSTANT);
        hlsl->intrinsics->skips_primitives |=
            constants[index].value == SKIP_TRIANGLES || constants[index].value == SKIP_PROCEDURAL;
        symbol->value = node_uint(hlsl->arena, NO_LOCATION, constants[index].value)->values;
        return symbol;
    }
    for (uint32_t index = 0; index < COUNT_OF(types); index++)
        if (name_is(name, types[index].name))
            return symbol_new(hlsl->context, SYMBOL_TYPE, NO_LOCATION, name, make_type(hlsl, name, &types[index]),
                              TEMPORARY);
    return hlsl_heap_symbol(hlsl, name);
}

Symbol *hlsl_builtin_symbol(Hlsl *hlsl, const Name *name)
{
    Symbol *symbol = map_get(&hlsl->intrinsics->symbols, map_key(name)).pointer;
    if (symbol)
        return symbol;
    symbol = make_symbol(hlsl, name_of(hlsl->context, name->text));
    if (symbol) {
        symbol->is_builtin = true;
        map_slot(hlsl->arena, &hlsl->intrinsics->symbols, map_key(name))->pointer = symbol;
    }
    return symbol;
}

void hlsl_list_predeclared(Vocabulary *vocabulary)
{
    for (uint32_t index = 0; index < COUNT_OF(constants); index++)
        vocabulary_add(
            vocabulary, TERM_CONSTANT, constants[index].name,
            arena_format(vocabulary->arena, "const uint %s = %u", constants[index].name, constants[index].value));
    for (uint32_t index = 0; index < COUNT_OF(types); index++)
        vocabulary_add(vocabulary, TERM_TYPE, types[index].name, NULL);
    vocabulary_add(vocabulary, TERM_VARIABLE, "ResourceDescriptorHeap", NULL);
    vocabulary_add(vocabulary, TERM_VARIABLE, "SamplerDescriptorHeap", NULL);
}
