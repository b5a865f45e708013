/* The arithmetic of GL_EXT_buffer_reference2, which is done on addresses as 64-bit integers. */
#include "ast/layout.h"
#include "sema/glsl/expressions/operand.h"

enum { DEFAULT_REFERENCE_ALIGNMENT = 16 };

/* The size of what it points at, rounded up to the reference's alignment. */
static uint64_t stride_of(const Glsl *glsl, const Referent *referent)
{
    const Qualifiers *qualifiers = referent->qualifiers;
    LayoutRules rules = layout_rules(glsl->sema.settings, qualifiers);
    uint64_t end = 0;
    vector_each (i, &referent->block->record->members)
        layout_place_member(&referent->block->record->members.items[i], rules, &end);
    uint64_t alignment = layout_has(qualifiers, LAYOUT_REFERENCE_ALIGN)
                             ? MAX(1, qualifiers->layout[LAYOUT_REFERENCE_ALIGN])
                             : DEFAULT_REFERENCE_ALIGNMENT;
    return (end + alignment - 1) / alignment * alignment;
}

static Node *address_of(Glsl *glsl, Node *reference)
{
    return glsl_reinterpret_address(glsl, OP_POINTER_TO_UINT64, type_scalar(SCALAR_UINT64), reference);
}

static Node *distance(Glsl *glsl, Location at, Node *left, Node *right, uint64_t stride)
{
    Sema *sema = &glsl->sema;
    Node *from = build_conversion(sema, address_of(glsl, left), SCALAR_INT64);
    Node *to = build_conversion(sema, address_of(glsl, right), SCALAR_INT64);
    Node *bytes = build_binary(sema, at, OP_SUBTRACT, from, to);
    return build_binary(sema, at, OP_DIVIDE, bytes,
                        node_scalar(glsl->arena, at, constant_integer(SCALAR_INT64, stride)));
}

static Node *byte_offset(Glsl *glsl, Location at, Node *count, uint64_t stride)
{
    Sema *sema = &glsl->sema;
    count = build_conversion(sema, build_conversion(sema, count, SCALAR_INT64), SCALAR_UINT64);
    Node *size = node_scalar(glsl->arena, at, constant_integer(SCALAR_UINT64, stride));
    return build_binary(sema, at, OP_MULTIPLY, count, size);
}

Node *glsl_reference_arithmetic(Glsl *glsl, Location at, Operation operation, Node *left, Node *right)
{
    Node *reference = left->type->kind == TYPE_REFERENCE ? left : right;
    assert(reference->type->kind == TYPE_REFERENCE);
    Node *other = reference == left ? right : left;
    bool measures = operation == OP_SUBTRACT && type_equal(left->type, right->type);
    bool moves = other->type->kind == TYPE_SCALAR && scalar_is_integer(other->type->scalar) &&
                 (operation == OP_ADD || reference == left);
    if (!measures && !moves)
        return NULL;
    if (!glsl_require_extension(glsl, at, ANY_OF(GL_EXT_buffer_reference2), "buffer reference arithmetic"))
        return glsl_failed(glsl, at);
    const Referent *referent = reference->type->referent;
    if (!referent->block || !referent->block->record->members.count || type_contains(referent->block, type_is_unsized))
        return sema_error(&glsl->sema, at, glsl_spell(glsl, reference),
                          "arithmetic needs the size of the buffer, which is incomplete or has an unsized array");

    uint64_t stride = stride_of(glsl, referent);
    if (measures)
        return distance(glsl, at, left, right, stride);
    Node *address = address_of(glsl, reference);
    Node *offset = byte_offset(glsl, at, other, stride);
    Node *moved = reference == left ? build_binary(&glsl->sema, at, operation, address, offset)
                                    : build_binary(&glsl->sema, at, operation, offset, address);
    Node *node = glsl_reinterpret_address(glsl, OP_UINT64_TO_POINTER, reference->type, moved);
    if (!qualifiers_constant(reference->qualifiers))
        node->qualifiers = reference->qualifiers;
    return node;
}
