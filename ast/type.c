/* The constant types, the making of the others, and their comparison and search. */
#include "ast/type.h"

#include "ast/tree.h"

/* ROW(scalar, bits, name) */
#define SCALARS(ROW)                                                                                                   \
    ROW(SCALAR_NONE, 32, "void")                                                                                       \
    ROW(SCALAR_BOOL, 32, "bool")                                                                                       \
    ROW(SCALAR_INT8, 8, "int8_t")                                                                                      \
    ROW(SCALAR_UINT8, 8, "uint8_t")                                                                                    \
    ROW(SCALAR_INT16, 16, "int16_t")                                                                                   \
    ROW(SCALAR_UINT16, 16, "uint16_t")                                                                                 \
    ROW(SCALAR_INT, 32, "int")                                                                                         \
    ROW(SCALAR_UINT, 32, "uint")                                                                                       \
    ROW(SCALAR_INT64, 64, "int64_t")                                                                                   \
    ROW(SCALAR_UINT64, 64, "uint64_t")                                                                                 \
    ROW(SCALAR_FLOAT16, 16, "float16_t")                                                                               \
    ROW(SCALAR_FLOAT, 32, "float")                                                                                     \
    ROW(SCALAR_DOUBLE, 64, "double")                                                                                   \
    ROW(SCALAR_BFLOAT16, 16, "bfloat16_t")                                                                             \
    ROW(SCALAR_FLOAT_E5M2, 8, "floate5m2_t")                                                                           \
    ROW(SCALAR_FLOAT_E4M3, 8, "floate4m3_t")                                                                           \
    ROW(SCALAR_FLOAT_E2M1, 4, "floate2m1_t")                                                                           \
    ROW(SCALAR_FLOAT_E3M2, 6, "floate3m2_t")                                                                           \
    ROW(SCALAR_FLOAT_E2M3, 6, "floate2m3_t")                                                                           \
    ROW(SCALAR_FLOAT_UE8M0, 8, "floatue8m0_t")                                                                         \
    ROW(SCALAR_FLOAT_MXINT8, 8, "floatmxint8_t")

#define SHAPE(type_kind, of, column_count, row_count)                                                                  \
    {                                                                                                                  \
        .kind = (type_kind), .scalar = (of), .rows = (row_count), .columns = (column_count)                            \
    }
#define ONE_TO_FOUR(kind, of, columns)                                                                                 \
    SHAPE(kind, of, columns, 1), SHAPE(kind, of, columns, 2), SHAPE(kind, of, columns, 3), SHAPE(kind, of, columns, 4)
#define VECTORS(of, ...) [of] = {SHAPE(TYPE_SCALAR, of, 1, 1), ONE_TO_FOUR(TYPE_VECTOR, of, 1)},
#define MATRICES(of, ...)                                                                                              \
    [of] = {{ONE_TO_FOUR(TYPE_MATRIX, of, 1)},                                                                         \
            {ONE_TO_FOUR(TYPE_MATRIX, of, 2)},                                                                         \
            {ONE_TO_FOUR(TYPE_MATRIX, of, 3)},                                                                         \
            {ONE_TO_FOUR(TYPE_MATRIX, of, 4)}},
#define BARE(kind) [kind] = SHAPE(kind, SCALAR_NONE, 1, 1)
#define FACTS(of, bits, name) [of] = {bits, name},

const Type vector_types[SCALAR_COUNT][MAX_COMPONENTS + 1] = {SCALARS(VECTORS)};
const Type matrix_types[SCALAR_COUNT][MAX_COMPONENTS][MAX_COMPONENTS] = {SCALARS(MATRICES)};
const Type bare_types[TYPE_KIND_COUNT] = {
    BARE(TYPE_ERROR),
    BARE(TYPE_VOID),
    BARE(TYPE_ATOMIC_COUNTER),
    BARE(TYPE_ACCELERATION_STRUCTURE),
    BARE(TYPE_RAY_QUERY),
    BARE(TYPE_HIT_OBJECT_NV),
    BARE(TYPE_HIT_OBJECT_EXT),
    BARE(TYPE_REFERENCE),
    BARE(TYPE_STRING),
    BARE(TYPE_FUNCTION),
    BARE(TYPE_COOPERATIVE_MATRIX),
    BARE(TYPE_COOPERATIVE_MATRIX_NV),
    BARE(TYPE_COOPERATIVE_VECTOR),
    BARE(TYPE_LONG_VECTOR),
    BARE(TYPE_TENSOR_LAYOUT),
    BARE(TYPE_TENSOR_VIEW),
    BARE(TYPE_TENSOR),
    BARE(TYPE_SPIRV),
};

static const struct {
    uint8_t bits;
    char name[15];
} scalars[SCALAR_COUNT] = {SCALARS(FACTS)};

uint32_t scalar_bits(Scalar scalar)
{
    return scalars[scalar].bits;
}

Scalar format_scalar(ImageFormat format)
{
    static const uint8_t texels[FORMAT_COUNT] = {
#define FORMAT(id, name, scalar, ...) [FORMAT_##id] = (scalar),
#include "ast/formats.def"
#undef FORMAT
    };
    return texels[format];
}

Scalar scalar_integer(uint32_t bits, bool is_signed)
{
    Scalar with_sign = bits == 8 ? SCALAR_INT8 : bits == 16 ? SCALAR_INT16 : bits == 32 ? SCALAR_INT : SCALAR_INT64;
    return is_signed ? with_sign : with_sign + 1;
}

const char *scalar_name(Scalar scalar)
{
    return scalars[scalar].name;
}

static Type *type_new(Arena *arena, TypeKind kind)
{
    Type *type = arena_new(arena, Type);
    type->kind = kind;
    type->rows = type->columns = 1;
    return type;
}

const Type *type_array_of_extent(Arena *arena, const Type *element, Extent *extent)
{
    Type *type = type_new(arena, TYPE_ARRAY);
    type->element = element;
    type->extent = extent;
    return type;
}

const Type *type_array(Arena *arena, const Type *element, uint32_t size)
{
    Extent *extent = arena_new(arena, Extent);
    extent->size = size;
    return type_array_of_extent(arena, element, extent);
}

const Type *type_of_record(Arena *arena, TypeKind kind, Record *record)
{
    assert(kind == TYPE_STRUCT || kind == TYPE_BLOCK);
    Type *type = type_new(arena, kind);
    type->record = record;
    return type;
}

const Type *type_image(Arena *arena, Scalar sampled, Image image)
{
    Type *type = type_new(arena, TYPE_IMAGE);
    type->scalar = sampled;
    type->image = image;
    return type;
}

const Type *type_with_scalar(Arena *arena, const Type *type, Scalar scalar)
{
    switch (type->kind) {
    case TYPE_ERROR:
        return type;
    case TYPE_SCALAR:
        return type_scalar(scalar);
    case TYPE_VECTOR:
        return type_vector(scalar, type->rows);
    case TYPE_MATRIX:
        return type_matrix(scalar, type->columns, type->rows);
    case TYPE_ARRAY:
        return type_array_of_extent(arena, type_with_scalar(arena, type->element, scalar), type->extent);
    default: {
        Type *copy = arena_clone(arena, type);
        copy->scalar = scalar;
        return copy;
    }
    }
}

const Type *type_with_innermost(Arena *arena, const Type *type, const Type *innermost)
{
    if (type->kind != TYPE_ARRAY)
        return innermost;
    return type_array_of_extent(arena, type_with_innermost(arena, type->element, innermost), type->extent);
}

const Type *type_part(const Type *type, uint32_t index)
{
    assert(!type_is_record(type) || index < type->record->members.count);
    if (type->kind == TYPE_ARRAY)
        return type->element;
    if (type_is_record(type))
        return type->record->members.items[index].type;
    if (type->kind == TYPE_MATRIX)
        return type_vector(type->scalar, type->rows);
    return type->scalar ? type_scalar(type->scalar) : type_error();
}

uint32_t type_part_count(const Type *type)
{
    switch (type->kind) {
    case TYPE_SCALAR:
    case TYPE_VECTOR:
        return type->rows;
    case TYPE_MATRIX:
        return type->columns;
    case TYPE_ARRAY:
        return type->extent->size;
    case TYPE_STRUCT:
    case TYPE_BLOCK:
        return type->record->members.count;
    case TYPE_COOPERATIVE_VECTOR:
    case TYPE_LONG_VECTOR:
        return type->parameters && type->parameters->values.count ? type->parameters->values.items[0].size : 0;
    default:
        return 0;
    }
}

static uint32_t saturate(uint64_t count)
{
    return (uint32_t)MIN(count, UINT32_MAX);
}

/* A struct's count is kept, since nested structs can hold exponentially many scalars. A block's members may still be
   resized, and no struct holds a block. */
static uint32_t record_scalar_count(const Type *type)
{
    Record *record = type->record;
    if (type->kind == TYPE_BLOCK || record->counted_members != record->members.count) {
        uint64_t count = 0;
        vector_each (i, &record->members)
            count += type_scalar_count(record->members.items[i].type);
        record->scalar_count = saturate(count);
        record->counted_members = record->members.count;
    }
    return record->scalar_count;
}

uint32_t type_scalar_count(const Type *type)
{
    if (type_is_numeric(type))
        return (uint32_t)type->rows * type->columns;
    if (type_is_record(type))
        return record_scalar_count(type);
    if (type->kind == TYPE_ARRAY)
        return saturate((uint64_t)type->extent->size * type_scalar_count(type->element));
    return MAX(type_part_count(type), 1);
}

int record_find(const Record *record, const Name *name)
{
    vector_each (i, &record->members)
        if (record->members.items[i].name == name)
            return (int)i;
    return -1;
}

static bool specializations_equal(const Node *left, const Node *right)
{
    if (!left || !right || left == right)
        return left == right;
    return left->kind == NODE_SYMBOL && right->kind == NODE_SYMBOL && left->symbol == right->symbol;
}

static bool extents_equal(const Extent *left, const Extent *right)
{
    return left->size == right->size && specializations_equal(left->specialized, right->specialized);
}

static bool operands_equal(TypeOperand left, TypeOperand right)
{
    if (left.type || right.type)
        return left.type && right.type && type_equal(left.type, right.type);
    if (left.constant->kind == NODE_CONSTANT && right.constant->kind == NODE_CONSTANT)
        return constant_equal(left.constant->values[0], right.constant->values[0]);
    return specializations_equal(left.constant, right.constant);
}

static bool parameters_equal(const TypeParameters *left, const TypeParameters *right)
{
    if (!left || !right || left == right)
        return left == right;
    if (left->values.count != right->values.count || left->spirv_opcode != right->spirv_opcode ||
        left->spirv_operands.count != right->spirv_operands.count)
        return false;
    vector_each (i, &left->values)
        if (!extents_equal(&left->values.items[i], &right->values.items[i]))
            return false;
    vector_each (i, &left->spirv_operands)
        if (!operands_equal(left->spirv_operands.items[i], right->spirv_operands.items[i]))
            return false;
    return true;
}

static uint32_t next_visible(const Record *record, uint32_t index)
{
    while (index < record->members.count && record->members.items[index].hidden)
        index++;
    return index;
}

static bool members_equal(const Record *left, const Record *right)
{
    uint32_t i = next_visible(left, 0), j = next_visible(right, 0);
    for (; i < left->members.count && j < right->members.count;
         i = next_visible(left, i + 1), j = next_visible(right, j + 1)) {
        const Member *one = &left->members.items[i], *other = &right->members.items[j];
        if (one->name != other->name || !type_equal(one->type, other->type))
            return false;
    }
    return i == left->members.count && j == right->members.count;
}

/* A struct remembers the last one found equal to it, so that nested structs are compared once. */
static bool records_equal(TypeKind kind, Record *left, const Record *right)
{
    /* HLSL's buffers of one type share their members, and each is named after its variable. */
    if (left == right || left->equal == right || (left->members.items && left->members.items == right->members.items))
        return true;
    if (left->name != right->name || !members_equal(left, right))
        return false;
    if (kind == TYPE_STRUCT)
        left->equal = right;
    return true;
}

/* By name, since a block may refer to itself. */
static bool referents_equal(const Referent *left, const Referent *right)
{
    if (!left || !right || left == right)
        return left == right;
    return left->block && right->block && left->block->record->name == right->block->record->name &&
           left->block->record->name->length;
}

static bool images_equal(const Type *left, const Type *right)
{
    if (memcmp(&left->image, &right->image, sizeof left->image) != 0)
        return false;
    return !left->element || !right->element || type_equal(left->element, right->element);
}

bool type_equal(const Type *left, const Type *right)
{
    if (left == right)
        return true;
    if (left->kind != right->kind || left->scalar != right->scalar)
        return false;
    if (type_is_numeric(left))
        return left->rows == right->rows && left->columns == right->columns;
    switch (left->kind) {
    case TYPE_ARRAY:
        return extents_equal(left->extent, right->extent) && type_equal(left->element, right->element);
    case TYPE_STRUCT:
    case TYPE_BLOCK:
        return records_equal(left->kind, left->record, right->record);
    case TYPE_IMAGE:
        return images_equal(left, right);
    case TYPE_REFERENCE:
        return referents_equal(left->referent, right->referent);
    default:
        if (left->element && right->element && !type_equal(left->element, right->element))
            return false;
        return parameters_equal(left->parameters, right->parameters);
    }
}

typedef struct TypeSearch {
    bool (*test)(const Type *);
    Scalar scalar; /* sought where there is no test */
    Record *visited;
} TypeSearch;

/* Where the search resumes in the struct; NULL if it is small, or remembers too many searches already. */
static uint32_t *search_progress(const TypeSearch *search, const Type *type)
{
    enum { FEW_MEMBERS = 64 };
    Record *record = type->record;
    if (type->kind != TYPE_STRUCT || record->members.count <= FEW_MEMBERS)
        return NULL;
    if (record->searched_members != record->members.items) {
        memset(record->searches, 0, sizeof record->searches);
        record->searched_members = record->members.items;
    }
    uintptr_t sought = search->test ? (uintptr_t)search->test : (uintptr_t)search->scalar + 1;
    for (RecordSearch *each = record->searches; each < record->searches + RECORD_SEARCHES; each++) {
        if (!each->sought || each->sought == sought) {
            each->sought = sought;
            return &each->passed;
        }
    }
    return NULL;
}

/* The records that a search has entered are marked by chaining them, and the first points at itself. */
static bool search_type(TypeSearch *search, const Type *type)
{
    for (;; type = type->element) {
        if (search->test ? search->test(type) : type->scalar == search->scalar && type->kind != TYPE_IMAGE)
            return true;
        if (type->kind != TYPE_ARRAY)
            break;
    }
    if (!type_is_record(type) || type->record->visited)
        return false;
    Record *record = type->record;
    record->visited = search->visited ? search->visited : record;
    search->visited = record;
    uint32_t from_start = 0;
    uint32_t *next = search_progress(search, type);
    for (next = next ? next : &from_start; *next < record->members.count; ++*next)
        if (!record->members.items[*next].hidden && search_type(search, record->members.items[*next].type))
            return true;
    return false;
}

static bool run_search(TypeSearch search, const Type *type)
{
    bool found = search_type(&search, type);
    for (Record *record = search.visited, *next; record && record->visited; record = next) {
        next = record->visited;
        record->visited = NULL;
    }
    return found;
}

bool type_contains(const Type *type, bool (*test)(const Type *))
{
    return run_search((TypeSearch){.test = test}, type);
}

bool type_contains_opaque(const Type *type)
{
    return !type_is_numeric(type) && type_contains(type, type_is_opaque);
}

bool type_contains_scalar(const Type *type, Scalar scalar)
{
    return run_search((TypeSearch){.scalar = scalar}, type);
}
