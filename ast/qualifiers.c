/* The plain qualifiers, lasting copies of the others, and the words for them. */
#include "ast/qualifiers.h"

#define PLAIN(kind, name)                                                                                              \
    [kind] = {{.storage = (kind)},                                                                                     \
              {.storage = (kind), .precision = PRECISION_LOW},                                                         \
              {.storage = (kind), .precision = PRECISION_MEDIUM},                                                      \
              {.storage = (kind), .precision = PRECISION_HIGH}},
#define NAME(kind, name) [kind] = {name},

#define STORAGES(ROW)                                                                                                  \
    ROW(STORAGE_TEMPORARY, "temp")                                                                                     \
    ROW(STORAGE_GLOBAL, "global")                                                                                      \
    ROW(STORAGE_CONST, "const")                                                                                        \
    ROW(STORAGE_INPUT, "in")                                                                                           \
    ROW(STORAGE_OUTPUT, "out")                                                                                         \
    ROW(STORAGE_UNIFORM, "uniform")                                                                                    \
    ROW(STORAGE_BUFFER, "buffer")                                                                                      \
    ROW(STORAGE_SHARED, "shared")                                                                                      \
    ROW(STORAGE_SPIRV, "spirv_storage_class")                                                                          \
    ROW(STORAGE_PAYLOAD, "rayPayloadNV")                                                                               \
    ROW(STORAGE_PAYLOAD_IN, "rayPayloadInNV")                                                                          \
    ROW(STORAGE_HIT_ATTRIBUTE, "hitAttributeNV")                                                                       \
    ROW(STORAGE_CALLABLE_DATA, "callableDataNV")                                                                       \
    ROW(STORAGE_CALLABLE_DATA_IN, "callableDataInNV")                                                                  \
    ROW(STORAGE_HIT_OBJECT_ATTRIBUTE_NV, "hitObjectAttributeNV")                                                       \
    ROW(STORAGE_HIT_OBJECT_ATTRIBUTE_EXT, "hitObjectAttributeEXT")                                                     \
    ROW(STORAGE_TASK_PAYLOAD, "taskPayloadSharedEXT")                                                                  \
    ROW(STORAGE_TILE_IMAGE, "tileImageEXT")                                                                            \
    ROW(STORAGE_RESOURCE_HEAP, "resourceheap")                                                                         \
    ROW(STORAGE_SAMPLER_HEAP, "samplerheap")                                                                           \
    ROW(STORAGE_PARAMETER_IN, "in")                                                                                    \
    ROW(STORAGE_PARAMETER_OUT, "out")                                                                                  \
    ROW(STORAGE_PARAMETER_INOUT, "inout")                                                                              \
    ROW(STORAGE_READ_ONLY, "const (read only)")

const Qualifiers plain_qualifiers[STORAGE_COUNT][PRECISION_HIGH + 1] = {STORAGES(PLAIN)};

static const char storage_names[STORAGE_COUNT][24] = {STORAGES(NAME)};

static const char format_names[FORMAT_COUNT][16] = {
    "none",
#define FORMAT(id, name, ...) name,
#include "ast/formats.def"
#undef FORMAT
};

bool qualifiers_have_layout(const Qualifiers *qualifiers)
{
    return qualifiers->stated || qualifiers->packing || qualifiers->matrix || qualifiers->format ||
           (qualifiers->flags & QUAL_ANY_LAYOUT) || qualifiers->heap_offset;
}

static bool is_plain(const Qualifiers *qualifiers)
{
    return !qualifiers->flags && !qualifiers_have_layout(qualifiers) && !qualifiers->builtin &&
           !qualifiers->spirv_storage_class && !qualifiers->decorations && !qualifiers->semantic &&
           !qualifiers->source && !qualifiers->extra;
}

const Qualifiers *qualifiers_keep(Arena *arena, const Qualifiers *draft)
{
    return is_plain(draft) ? qualifiers_plain(draft->storage, draft->precision) : arena_clone(arena, draft);
}

const Qualifiers *qualifiers_with_precision(Arena *arena, const Qualifiers *qualifiers, Precision precision)
{
    if (is_plain(qualifiers))
        return qualifiers_plain(qualifiers->storage, precision);
    Qualifiers *copy = arena_clone(arena, qualifiers);
    copy->precision = precision;
    return copy;
}

const Qualifiers *qualifiers_with_storage(Arena *arena, const Qualifiers *qualifiers, Storage storage)
{
    if (is_plain(qualifiers))
        return qualifiers_plain(storage, qualifiers->precision);
    Qualifiers *copy = arena_clone(arena, qualifiers);
    copy->storage = storage;
    return copy;
}

const Qualifiers *qualifiers_with_flags(Arena *arena, const Qualifiers *qualifiers, uint64_t flags)
{
    Qualifiers draft = *qualifiers;
    draft.flags |= flags;
    return qualifiers_keep(arena, &draft);
}

const Qualifiers *qualifiers_with_layout(Arena *arena, const Qualifiers *qualifiers, LayoutKey key, uint32_t value)
{
    Qualifiers *copy = arena_clone(arena, qualifiers);
    layout_set(copy, key, value);
    return copy;
}

const char *storage_name(Storage storage)
{
    return storage_names[storage];
}

const char *precision_name(Precision precision)
{
    static const char names[][8] = {"", "lowp", "mediump", "highp"};
    return names[precision];
}

const char *packing_name(Packing packing)
{
    static const char names[][8] = {"none", "shared", "std140", "std430", "packed", "scalar"};
    return names[packing];
}

const char *format_name(ImageFormat format)
{
    return format_names[format];
}
