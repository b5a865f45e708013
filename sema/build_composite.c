/* Builds the expressions that take a value apart or put one together: accesses, constructors and calls. */
#include "sema/fold.h"
#include "sema/qualify.h"

static Node *constant_part(Sema *sema, Location at, const Node *base, uint32_t index, const Qualifiers *qualifiers)
{
    Node *node = node_constant(sema->arena, at, type_part(base->type, index), fold_part(base, index));
    node->qualifiers = qualifiers_plain(STORAGE_CONST, qualifiers->precision);
    return node;
}

/* As in glslang, an element keeps its array's layout, interpolation and built-in meaning. */
static const Qualifiers *element_qualifiers(Sema *sema, const Qualifiers *base)
{
    if (base == qualifiers_plain(base->storage, base->precision))
        return qualifiers_temporary(base);
    MapValue *known = map_slot(sema->arena, &sema->element_qualifiers, map_key(base));
    if (!known->constant) {
        Qualifiers draft = *base;
        draft.storage = STORAGE_TEMPORARY;
        draft.flags &= ~(QUAL_SPEC_CONSTANT | QUAL_NONUNIFORM);
        known->constant = qualifiers_keep(sema->arena, &draft);
    }
    return known->constant;
}

Node *build_index(Sema *sema, Location at, Node *base, Node *index)
{
    if (node_is_error(base) || node_is_error(index))
        return node_error(sema->arena, at);
    bool is_direct = index->kind == NODE_CONSTANT;
    bool has_one_value = base->type->kind == TYPE_COOPERATIVE_MATRIX || base->type->kind == TYPE_COOPERATIVE_MATRIX_NV;
    if (is_direct && base->kind == NODE_CONSTANT && has_one_value)
        return constant_part(sema, at, base, 0, base->qualifiers);
    if (is_direct && base->kind == NODE_CONSTANT && index->values[0].natural < type_part_count(base->type))
        return constant_part(sema, at, base, (uint32_t)index->values[0].natural, base->qualifiers);
    Operation operation = is_direct ? OP_INDEX_DIRECT : OP_INDEX_INDIRECT;
    Node *node = node_binary(sema->arena, at, operation, type_part(base->type, 0), base, index);
    node->qualifiers = element_qualifiers(sema, base->qualifiers);
    /* OpSpecConstantOp extracts by a literal index alone. */
    if (is_direct)
        qualify_from_operands(sema, node);
    else if ((base->qualifiers->flags | index->qualifiers->flags) & QUAL_NONUNIFORM)
        node->qualifiers = qualifiers_with_flags(sema->arena, node->qualifiers, QUAL_NONUNIFORM);
    return node;
}

static Node *index_selector(Sema *sema, uint32_t index)
{
    if (index >= COUNT_OF(sema->indices))
        return node_int(sema->arena, NO_LOCATION, (int32_t)index);
    if (!sema->indices[index])
        sema->indices[index] = node_int(sema->arena, NO_LOCATION, (int32_t)index);
    return sema->indices[index];
}

static Node *swizzle_selector(Sema *sema, const uint8_t *components, uint32_t count)
{
    Node *indices[MAX_COMPONENTS] = {0};
    uint64_t key = count;
    for (uint32_t i = 0; i < count; i++) {
        indices[i] = index_selector(sema, components[i]);
        key = key << 8 | components[i];
    }
    if (count == 1)
        return indices[0];
    MapValue *known = map_slot(sema->arena, &sema->swizzles, key);
    if (!known->pointer)
        known->pointer = node_list(sema->arena, NO_LOCATION, OP_SEQUENCE, type_void(), indices, count);
    return known->pointer;
}

Node *build_member(Sema *sema, Location at, Node *base, uint32_t member)
{
    if (node_is_error(base))
        return base;
    const Type *record = base->type->kind == TYPE_REFERENCE ? base->type->referent->block : base->type;
    const Member *selected = &record->record->members.items[member];
    if (base->kind == NODE_CONSTANT)
        return constant_part(sema, at, base, member, selected->qualifiers);
    Node *index = index_selector(sema, member);
    Node *node = node_binary(sema->arena, at, OP_INDEX_MEMBER, selected->type, base, index);
    node->qualifiers = selected->qualifiers;
    qualify_from_operands(sema, node);
    return node;
}

Node *build_swizzle(Sema *sema, Location at, Node *base, const uint8_t *components, uint32_t count)
{
    if (node_is_error(base))
        return base;
    const Type *type = type_scalar_or_vector(base->type->scalar, count);
    if (base->kind == NODE_CONSTANT) {
        Constant *values = arena_array(sema->arena, Constant, count);
        for (uint32_t i = 0; i < count; i++)
            values[i] = base->values[components[i]];
        return node_constant(sema->arena, at, type, values);
    }
    Node *right = swizzle_selector(sema, components, count);
    Node *node = node_binary(sema->arena, at, count == 1 ? OP_INDEX_DIRECT : OP_VECTOR_SWIZZLE, type, base, right);
    node->qualifiers = qualifiers_temporary(base->qualifiers);
    if (node_is_specialized(base))
        qualify_specialized(sema, node);
    if (base->qualifiers->flags & QUAL_NONUNIFORM)
        node->qualifiers = qualifiers_with_flags(sema->arena, node->qualifiers, QUAL_NONUNIFORM);
    return node;
}

static bool any_is_error(Node *const *nodes, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (node_is_error(nodes[i]))
            return true;
    return false;
}

static bool has_specialized_size(const Type *type)
{
    return type_is_cooperative(type) && type->parameters->values.items[0].specialized;
}

static bool all_are_constant_nodes(Node *const *nodes, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (nodes[i]->kind != NODE_CONSTANT || has_specialized_size(nodes[i]->type))
            return false;
    return count > 0;
}

/* A specialization constant is made of scalars and vectors by conversions that OpSpecConstantOp has. */
static bool constructor_specializes(const Type *type, Node *const *arguments, uint32_t count)
{
    bool is_float = scalar_is_float(type->scalar);
    bool is_vector = type->kind == TYPE_VECTOR || type->kind == TYPE_LONG_VECTOR;
    if (is_float ? !is_vector || type->scalar != SCALAR_FLOAT : !is_vector && type->kind != TYPE_SCALAR)
        return false;
    return nodes_are_specialized(arguments, count);
}

static bool mixes_kinds(const Type *type, Node *const *arguments, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (scalar_is_float(type->scalar) ? scalar_is_integer(arguments[i]->type->scalar)
                                          : scalar_is_float(arguments[i]->type->scalar))
            return true;
    return false;
}

Node *build_constructor(Sema *sema, Location at, const Type *type, Node *const *arguments, uint32_t count)
{
    if (type_is_error(type) || any_is_error(arguments, count))
        return node_error(sema->arena, at);
    Node *node = node_list(sema->arena, at, OP_CONSTRUCT, type, arguments, count);
    Node **parts = node->list.items;
    if (type_is_numeric(type) || type->kind == TYPE_LONG_VECTOR || type->kind == TYPE_COOPERATIVE_VECTOR) {
        for (uint32_t i = 0; i < count; i++) {
            parts[i] = build_explicit_conversion(sema, parts[i], type->scalar);
            if (!parts[i])
                return NULL;
        }
        /* A conversion alone is enough, though glslang still constructs a long vector from it. */
        if (count == 1 && parts[0] != arguments[0] && type->kind != TYPE_LONG_VECTOR &&
            type_equal(parts[0]->type, type))
            return parts[0];
        if (count == 1)
            node->at = arguments[0]->at;
    }
    if (all_are_constant_nodes(parts, count) && (!type_is_cooperative(type) || type_part_count(type))) {
        if (!sema_check_object_size(sema, at, type))
            return node_error(sema->arena, at);
        const Constant *values = fold_constructor(sema->arena, type, parts, count);
        if (values)
            return node_constant(sema->arena, node->at, type, values);
    }
    /* glslang does not look past a constant of the other kind of number, as in vec2(special, 1). Outside a function,
       where that would refuse a valid constant, we do. */
    if (constructor_specializes(type, parts, count) && !(sema->function && mixes_kinds(type, arguments, count)))
        qualify_specialized(sema, node);
    return node;
}

Node *build_builtin(Sema *sema, Location at, Operation operation, const Type *type, const Qualifiers *qualifiers,
                    Node *const *arguments, uint32_t count)
{
    if (any_is_error(arguments, count))
        return node_error(sema->arena, at);
    if (count == 1)
        at = arguments[0]->at;
    if (all_are_constant_nodes(arguments, count) && fold_is_customary(operation, type)) {
        const Constant *values = fold_function(sema->arena, operation, type, arguments, count);
        if (values) {
            Node *constant = node_constant(sema->arena, at, type, values);
            constant->qualifiers = qualifiers_plain(STORAGE_CONST, qualifiers->precision);
            return constant;
        }
    }
    Node *node = count == 1 ? node_unary(sema->arena, at, operation, type, arguments[0])
                            : node_list(sema->arena, at, operation, type, arguments, count);
    node->qualifiers = qualifiers;
    return node;
}

Node *build_call(Sema *sema, Location at, Function *function, Node *const *arguments, uint32_t count)
{
    if (any_is_error(arguments, count))
        return node_error(sema->arena, at);
    bool is_instruction = function->spirv_opcode >= 0;
    Operation operation = is_instruction ? OP_SPIRV_INSTRUCTION : OP_CALL;
    Node *node = node_list(sema->arena, at, operation, function->result, arguments, count);
    node->qualifiers = function->result_qualifiers;
    node->function = function;
    if (is_instruction)
        return node;
    Call call = {function, at};
    if (sema->function)
        vector_push(sema->arena, &sema->function->calls, call);
    else
        vector_push(sema->arena, &sema->unit->initializer_calls, call);
    return node;
}

/* It follows the order of functions.def, where the functions of their arguments alone come first. */
bool operation_has_side_effects(Operation operation)
{
    if (operation == OP_CALL || operation == OP_SPIRV_INSTRUCTION || operation_assigns(operation) ||
        (operation >= OP_POST_INCREMENT && operation <= OP_PRE_DECREMENT))
        return true;
    if (operation == OP_MODF || operation == OP_FREXP || (operation >= OP_UADD_CARRY && operation <= OP_IMUL_EXTENDED))
        return true;
    bool reads_image = (operation >= OP_IMAGE_SIZE && operation <= OP_IMAGE_LOAD_LOD) || operation == OP_SUBPASS_LOAD ||
                       operation == OP_SUBPASS_LOAD_MS ||
                       (operation >= OP_TEXTURE_SIZE && operation <= OP_TEXEL_FETCH_OFFSET);
    return operation >= OP_EMIT_VERTEX && !reads_image;
}

static bool find_side_effect(void *state, Node *node)
{
    bool *found = state;
    *found |= operation_has_side_effects(node->operation);
    return !*found;
}

bool node_has_side_effects(Sema *sema, Node *node)
{
    bool found = false;
    if (node->kind != NODE_SYMBOL && node->kind != NODE_CONSTANT)
        node_walk(sema->context, node, find_side_effect, &found);
    return found;
}
