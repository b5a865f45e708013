/* Subscripts, members, bitfields, and the swizzles of scalars, vectors and matrices. */
#include "sema/hlsl/expressions/access.h"
#include "sema/hlsl/expressions/calls.h"
#include "sema/hlsl/expressions/expressions.h"
#include "sema/hlsl/expressions/operators.h"
#include "sema/hlsl/intrinsics/intrinsics.h"
#include "sema/hlsl/language/names.h"
#include "sema/hlsl/language/types.h"
#include "sema/hlsl/resources/resources.h"

Node *hlsl_part(Hlsl *hlsl, Location at, Node *whole, uint32_t index)
{
    if (!type_is_numeric(whole->type) && hlsl_is_flattened(hlsl, whole))
        return hlsl_flattened_part(hlsl, at, whole, index);
    if (type_is_record(whole->type))
        return build_member(&hlsl->sema, at, whole, index);
    return build_index(&hlsl->sema, at, whole, node_int(hlsl->arena, at, (int32_t)index));
}

Node *hlsl_matrix_component(Hlsl *hlsl, Location at, Node *matrix, uint32_t row, uint32_t column)
{
    assert(matrix->type->kind == TYPE_MATRIX && row < matrix->type->columns && column < matrix->type->rows);
    Node *vector = hlsl_part(hlsl, at, node_copy(hlsl->arena, matrix), row);
    return vector->type->kind == TYPE_SCALAR ? vector : hlsl_part(hlsl, at, vector, column);
}

const HlslPlace *hlsl_place_of(Hlsl *hlsl, const Node *node)
{
    return map_get(&hlsl->expressions->places, map_key(node)).constant;
}

/* Shifts the field up to the top of its word and then down, which sign-extends a signed one. */
static Node *read_bitfield(Hlsl *hlsl, Location at, const HlslPlace *place)
{
    const HlslField *field = place->bitfield;
    uint32_t bits = scalar_bits(field->type->scalar);
    assert(field->offset + field->width <= bits);
    uint32_t spare = bits - field->width;
    Node *word = node_copy(hlsl->arena, place->base);
    if (field->is_zero_extended)
        word = build_conversion(&hlsl->sema, word, scalar_integer(bits, false));
    Node *raised =
        build_binary(&hlsl->sema, at, OP_SHIFT_LEFT, word, node_uint(hlsl->arena, at, spare - field->offset));
    Node *value = build_binary(&hlsl->sema, at, OP_SHIFT_RIGHT, raised, node_uint(hlsl->arena, at, spare));
    return build_conversion(&hlsl->sema, value, field->type->scalar);
}

static Node *read_matrix_swizzle(Hlsl *hlsl, Location at, const HlslPlace *place)
{
    Node *prelude = NULL;
    Node *matrix = hlsl_evaluate_once(hlsl, place->base, &prelude);
    Node *components[MAX_COMPONENTS];
    for (uint32_t index = 0; index < place->count; index++)
        components[index] = hlsl_matrix_component(hlsl, at, matrix, place->rows[index], place->columns[index]);
    const Type *type = type_vector(matrix->type->scalar, place->count);
    return hlsl_after(hlsl, prelude, build_constructor(&hlsl->sema, at, type, components, place->count));
}

Node *hlsl_read_place(Hlsl *hlsl, Location at, const HlslPlace *place)
{
    Node *value = place->bitfield ? read_bitfield(hlsl, at, place) : read_matrix_swizzle(hlsl, at, place);
    const HlslPlace *kept = arena_clone(hlsl->arena, place);
    map_slot(hlsl->arena, &hlsl->expressions->places, map_key(value))->constant = kept;
    return value;
}

/* glslang gives these indices the matrix's own qualifiers. */
static Node *matrix_part(Hlsl *hlsl, Location at, Node *whole, uint32_t index)
{
    if (whole->type->kind == TYPE_SCALAR)
        return whole;
    Node *part = hlsl_part(hlsl, at, whole, index);
    if (part->kind == NODE_BINARY)
        part->qualifiers = whole->qualifiers;
    return part;
}

static Node *matrix_swizzle(Hlsl *hlsl, Location at, const HlslPlace *place)
{
    bool is_row = place->count == place->base->type->rows;
    for (uint32_t index = 0; index < place->count; index++)
        is_row &= place->rows[index] == place->rows[0] && place->columns[index] == index;
    if (place->count > 1 && !is_row)
        return hlsl_read_place(hlsl, at, place);
    Node *row = matrix_part(hlsl, at, place->base, place->rows[0]);
    return place->count == 1 ? matrix_part(hlsl, at, row, place->columns[0]) : row;
}

/* _m00 counts from 0 and _11 from 1. */
static bool parse_matrix_swizzle(const char *text, HlslPlace *place)
{
    const Type *type = place->base->type;
    for (; *text == '_' && place->count < MAX_COMPONENTS; text += 2) {
        char first = text[1] == 'm' ? '0' : '1';
        text += text[1] == 'm' ? 2 : 1;
        if (text[0] < first || text[0] >= first + type->columns || text[1] < first || text[1] >= first + type->rows)
            return false;
        place->rows[place->count] = (uint8_t)(text[0] - first);
        place->columns[place->count++] = (uint8_t)(text[1] - first);
    }
    return !*text;
}

/* Returns how many components the name selects, or 0 if it is no swizzle of so many. */
static uint32_t parse_swizzle(const Name *name, uint32_t size, uint8_t *components)
{
    const char *letters = strchr("xyzw", name->text[0]) ? "xyzw" : "rgba";
    if (name->length > MAX_COMPONENTS)
        return 0;
    for (uint32_t index = 0; index < name->length; index++) {
        const char *letter = memchr(letters, name->text[index], size);
        if (!letter)
            return 0;
        components[index] = (uint8_t)(letter - letters);
    }
    return name->length;
}

static Node *select_components(Hlsl *hlsl, Location at, Node *base, const uint8_t *components, uint32_t count)
{
    const HlslPlace *place = hlsl_place_of(hlsl, base);
    if (place && !place->bitfield) {
        HlslPlace narrowed = {.base = place->base, .count = count};
        for (uint32_t index = 0; index < count; index++) {
            narrowed.rows[index] = place->rows[components[index]];
            narrowed.columns[index] = place->columns[components[index]];
        }
        return matrix_swizzle(hlsl, at, &narrowed);
    }
    if (base->type->rows > 1 || (base->type->kind == TYPE_VECTOR && count == 1))
        return build_swizzle(&hlsl->sema, at, base, components, count);
    if (count == 1)
        return base;
    Scalar scalar = base->type->scalar;
    if (base->type->kind == TYPE_VECTOR)
        base = build_constructor(&hlsl->sema, at, type_scalar(scalar), &base, 1);
    return build_constructor(&hlsl->sema, at, type_vector(scalar, count), &base, 1);
}

static Node *swizzle(Hlsl *hlsl, Node *base, const Path *member)
{
    HlslPlace place = {.base = base};
    if (base->type->kind == TYPE_MATRIX) {
        if (parse_matrix_swizzle(member->name->text, &place))
            return matrix_swizzle(hlsl, member->at, &place);
    } else {
        uint32_t count = parse_swizzle(member->name, base->type->rows, place.columns);
        if (count)
            return select_components(hlsl, member->at, base, place.columns, count);
    }
    return sema_error(&hlsl->sema, member->at, member->name->text, "not a swizzle of '%s'",
                      sema_spell(&hlsl->sema, base->type));
}

Node *hlsl_field(Hlsl *hlsl, Location at, Node *object, const HlslField *field)
{
    Node *member = hlsl_part(hlsl, at, object, field->member);
    if (field->width)
        member = hlsl_read_place(hlsl, at, &(HlslPlace){.base = member, .bitfield = field});
    return hlsl_typed(hlsl, member, field->source);
}

/* `make().count` still calls make, unless only the constant is wanted. */
static Node *static_member(Hlsl *hlsl, Location at, Node *object, Symbol *member)
{
    Node *value = hlsl_use_symbol(hlsl, at, member);
    if (hlsl->language->needs_constant || !node_has_side_effects(&hlsl->sema, object))
        return value;
    return hlsl_typed(hlsl, build_comma(&hlsl->sema, at, object, value), value->qualifiers->source);
}

static Node *record_member(Hlsl *hlsl, Node *object, const Path *path)
{
    const Path *last = path_last(path);
    HlslScope *scope = path->next ? hlsl_path_scope(hlsl, path) : hlsl_struct_scope(object->type);
    Symbol *symbol = scope ? hlsl_find_in(hlsl, scope, last->name, NAME_VALUE) : NULL;
    if (symbol && symbol->kind == SYMBOL_VARIABLE)
        return static_member(hlsl, last->at, object, symbol);
    const HlslField *field = symbol && !symbol->container ? symbol->extra : NULL;
    Node *owner = field ? hlsl_base_part(hlsl, last->at, object, field->owner) : NULL;
    if (owner && owner->type->record->members.count == field->owner->type->record->members.count)
        return hlsl_field(hlsl, last->at, owner, field);
    int index = path->next ? -1 : record_find(object->type->record, last->name);
    if (index >= 0)
        return hlsl_part(hlsl, last->at, object, (uint32_t)index);
    return sema_error(&hlsl->sema, last->at, last->name->text, "'%s' has no such member",
                      sema_spell(&hlsl->sema, object->type));
}

Node *hlsl_member(Hlsl *hlsl, Node *object, const Path *member)
{
    const Type *type = object->type;
    const Path *last = path_last(member);
    if (node_is_error(object))
        return object;
    if (hlsl_is_object(hlsl, object))
        return hlsl_object_member(hlsl, last->at, object, last->name);
    if (type_is_record(type))
        return record_member(hlsl, object, member);
    if (type_is_numeric(type))
        return swizzle(hlsl, object, last);
    if (type->kind == TYPE_ARRAY && type->extent->size && name_is(last->name, "Length"))
        return node_uint(hlsl->arena, last->at, type->extent->size);
    return sema_error(&hlsl->sema, last->at, last->name->text, "'%s' has no members", sema_spell(&hlsl->sema, type));
}

static Node *integer_index(Hlsl *hlsl, Location at, Node *index)
{
    if (!is_single_component(index->type))
        return sema_error(&hlsl->sema, at, "[", "an index must be a scalar, not '%s'",
                          sema_spell(&hlsl->sema, index->type));
    if (scalar_is_integer(index->type->scalar) && index->type->kind != TYPE_MATRIX)
        return index;
    return hlsl_convert(hlsl, at, index, type_scalar(SCALAR_UINT));
}

/* SPIR-V holds a float1 as a scalar, which takes no index. */
static Node *only_component(Hlsl *hlsl, const Node *vector)
{
    Node *only = node_copy(hlsl->arena, vector);
    only->type = type_scalar(vector->type->scalar);
    return only;
}

/* HLSL 2016 only warns of a constant subscript past the end of an array. DXC does not check an array of one element
   that ends a struct at all, since C uses one for a member of variable length. */
static bool tolerates_index(const Hlsl *hlsl, const Node *array)
{
    if (array->type->kind != TYPE_ARRAY || !hlsl->conventions.strict)
        return false;
    bool ends_struct = array->operation == OP_INDEX_MEMBER && array->kind == NODE_BINARY &&
                       array->right->values->natural + 1 == type_part_count(array->left->type);
    return hlsl->settings->hlsl.version == 2016 || (ends_struct && array->type->extent->size == 1);
}

static Node *constant_index(Hlsl *hlsl, Location at, Node *base, Node *index)
{
    const Type *type = base->type;
    int64_t value = index->values->integer;
    bool is_open = type_is_unsized(type) || (type->kind == TYPE_ARRAY && type->extent->specialized);
    bool is_outside = value < 0 || value >= (is_open ? INT32_MAX : type_part_count(type));
    if (is_outside && !is_open && tolerates_index(hlsl, base)) {
        report_warning(hlsl->context, at, "[", "index %lld is out of range for '%s'; the nearest element is used",
                       (long long)value, sema_spell(&hlsl->sema, type));
        return hlsl_part(hlsl, at, base, value < 0 ? 0 : type_part_count(type) - 1);
    }
    if (is_outside)
        return sema_error(&hlsl->sema, at, "[", "index %lld is out of range for '%s'", (long long)value,
                          sema_spell(&hlsl->sema, type));
    if (type_is_unsized(type))
        type->extent->implicit_size = MAX(type->extent->implicit_size, (uint32_t)value + 1);
    if (type->kind == TYPE_VECTOR && hlsl_place_of(hlsl, base))
        return select_components(hlsl, at, base, &(uint8_t){(uint8_t)value}, 1);
    if (type->kind == TYPE_VECTOR && type->rows == 1 && base->kind == NODE_SYMBOL)
        return only_component(hlsl, base);
    if (type->kind == TYPE_ARRAY && hlsl_is_flattened(hlsl, base))
        return hlsl_flattened_part(hlsl, at, base, (uint32_t)value);
    return build_index(&hlsl->sema, at, base, index);
}

Node *hlsl_index(Hlsl *hlsl, Location at, Node *base, Node *index)
{
    const Type *type = base->type;
    if (node_is_error(base) || node_is_error(index))
        return node_error(hlsl->arena, at);
    if (hlsl_is_object(hlsl, base))
        return hlsl_object_index(hlsl, at, base, index);
    if (hlsl_is_heap(type))
        return hlsl_heap_descriptor(hlsl, at, base, index);
    Node *overloaded = type_is_record(type) ? hlsl_call_operator(hlsl, at, "[]", (Node *[]){base, index}, 2) : NULL;
    if (overloaded)
        return overloaded;
    if (type->kind != TYPE_ARRAY && type->kind != TYPE_MATRIX && type->kind != TYPE_VECTOR)
        return sema_error(&hlsl->sema, at, "[", "'%s' cannot be indexed", sema_spell(&hlsl->sema, type));
    index = integer_index(hlsl, at, index);
    if (node_is_error(index))
        return index;
    if (index->kind == NODE_CONSTANT)
        return constant_index(hlsl, at, base, index);
    if (type->kind == TYPE_VECTOR && type->rows == 1) {
        Node *only = constant_index(hlsl, at, base, node_int(hlsl->arena, at, 0));
        return node_has_side_effects(&hlsl->sema, index) ? build_comma(&hlsl->sema, at, index, only) : only;
    }
    if (type_is_unsized(type))
        type->extent->runtime = true;
    Node *element = build_index(&hlsl->sema, at, hlsl_whole(hlsl, base), index);
    if (base->kind == NODE_CONSTANT && (index->qualifiers->flags & QUAL_SPEC_CONSTANT)) /* as glslang shows it */
        element->qualifiers = CONSTANT;
    return element;
}
