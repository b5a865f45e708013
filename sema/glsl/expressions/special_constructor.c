/* The constructors that extensions add: of samplers, references, acceleration structures and cooperative matrices. */
#include "sema/glsl/expressions/operand.h"

static Node *cannot_construct(Glsl *glsl, Location at, const Type *type, const char *needs)
{
    return sema_error(&glsl->sema, at, sema_spell(&glsl->sema, type), "the constructor takes %s", needs);
}

static bool is_uvec2(const Type *type)
{
    return type == type_vector(SCALAR_UINT, 2);
}

static Node *reinterpret(Glsl *glsl, Operation operation, const Type *type, Node *argument)
{
    return node_unary(glsl->arena, argument->at, operation, type, argument);
}

Node *glsl_reinterpret_address(Glsl *glsl, Operation operation, const Type *type, Node *argument)
{
    if (argument->kind == NODE_CONSTANT)
        return node_constant(glsl->arena, argument->at, type, argument->values);
    return reinterpret(glsl, operation, type, argument);
}

static bool is_texture_of(const Type *texture, const Type *sampler)
{
    return texture->kind == TYPE_IMAGE && texture->image.kind == IMAGE_TEXTURE && texture->scalar == sampler->scalar &&
           texture->image.dimension == sampler->image.dimension && texture->image.arrayed == sampler->image.arrayed &&
           texture->image.multisampled == sampler->image.multisampled;
}

static Node *construct_image(Glsl *glsl, Location at, const Type *type, Node **arguments, uint32_t count)
{
    const Type *first = arguments[0]->type;
    if (count == 1 && (is_uvec2(first) || first == type_vector(SCALAR_INT, 2))) {
        glsl_require_extension(glsl, at, ANY_OF(GL_ARB_bindless_texture), "a sampler or image from a handle");
        return reinterpret(glsl, OP_PACK_UINT_2X32, type, arguments[0]);
    }
    if (type->image.kind != IMAGE_COMBINED)
        return NULL;
    if (count != 2 || !is_texture_of(first, type) || arguments[1]->type->kind != TYPE_IMAGE ||
        arguments[1]->type->image.kind != IMAGE_SAMPLER)
        return cannot_construct(glsl, at, type, "a texture of the same dimensions and sampled type, and a sampler");
    /* SPIR-V says on the texture that it is compared with. */
    if (arguments[1]->type->image.shadow) {
        Image image = first->image;
        image.shadow = true;
        arguments[0]->type = type_image(glsl->arena, first->scalar, image);
    }
    return node_list(glsl->arena, at, OP_CONSTRUCT, type, arguments, count);
}

static Node *construct_reference(Glsl *glsl, Location at, const Type *type, Node *argument)
{
    if (argument->type->kind == TYPE_REFERENCE)
        return glsl_reinterpret_address(glsl, OP_CONSTRUCT, type, argument);
    if (argument->type == type_scalar(SCALAR_UINT64))
        return glsl_reinterpret_address(glsl, OP_UINT64_TO_POINTER, type, argument);
    if (!is_uvec2(argument->type))
        return cannot_construct(glsl, at, type, "a reference, a uint64_t or a uvec2");
    glsl_require_extension(glsl, at, ANY_OF(GL_EXT_buffer_reference_uvec2), "conversion of a uvec2 to a reference");
    return reinterpret(glsl, OP_UVEC2_TO_POINTER, type, argument);
}

static Node *construct_acceleration_structure(Glsl *glsl, Location at, const Type *type, Node *argument)
{
    if (argument->type != type_scalar(SCALAR_UINT64) && !is_uvec2(argument->type))
        return cannot_construct(glsl, at, type, "a uint64_t or a uvec2");
    glsl_require_extension(glsl, at, ANY_OF(GL_EXT_ray_tracing, GL_EXT_ray_query),
                           "acceleration structure constructor");
    return reinterpret(
        glsl, is_uvec2(argument->type) ? OP_UVEC2_TO_ACCELERATION_STRUCTURE : OP_UINT64_TO_ACCELERATION_STRUCTURE, type,
        argument);
}

static Node *construct_address(Glsl *glsl, Location at, const Type *type, Node *handle)
{
    if (handle->type->kind == TYPE_IMAGE) {
        if (!is_uvec2(type) && type != type_vector(SCALAR_INT, 2))
            return NULL;
        glsl_require_extension(glsl, at, ANY_OF(GL_ARB_bindless_texture), "the handle of a sampler or image");
        return reinterpret(glsl, OP_PACK_UINT_2X32, type, handle);
    }
    if (type == type_scalar(SCALAR_UINT64))
        return glsl_reinterpret_address(glsl, OP_POINTER_TO_UINT64, type, handle);
    if (!is_uvec2(type))
        return NULL;
    glsl_require_extension(glsl, at, ANY_OF(GL_EXT_buffer_reference_uvec2), "conversion of a reference to a uvec2");
    return reinterpret(glsl, OP_POINTER_TO_UVEC2, type, handle);
}

static bool same_parameter(const Extent *left, const Extent *right)
{
    if (!left->specialized || !right->specialized)
        return left->size == right->size && left->specialized == right->specialized;
    return left->specialized->kind != NODE_SYMBOL || right->specialized->kind != NODE_SYMBOL ||
           left->specialized->symbol == right->specialized->symbol;
}

/* GL_NV_cooperative_matrix2 lets an accumulator become an operand, and the maintenance extension the reverse too. */
static bool use_converts(const Glsl *glsl, Location at, const Extent *from, const Extent *to)
{
    enum { USE_ACCUMULATOR = 2 };
    if (glsl_enabled(glsl, at, ANY_OF(GL_EXT_cooperative_matrix_maintenance1)))
        return from->size == USE_ACCUMULATOR || to->size == USE_ACCUMULATOR;
    return from->size == USE_ACCUMULATOR && glsl_enabled(glsl, at, ANY_OF(GL_NV_cooperative_matrix2));
}

/* The scope and the size must agree. */
static bool matrix_converts(const Glsl *glsl, Location at, const Type *from, const Type *to)
{
    enum { USE_INDEX = 3 };
    uint32_t count = to->parameters->values.count;
    if (from->kind != to->kind || from->parameters->values.count != count)
        return false;
    const Extent *source = from->parameters->values.items;
    const Extent *target = to->parameters->values.items;
    for (uint32_t i = 0; i < count; i++) {
        bool may_differ = i == USE_INDEX && use_converts(glsl, at, &source[i], &target[i]);
        if (!may_differ && !same_parameter(&source[i], &target[i]))
            return false;
    }
    return true;
}

static bool changes_use(const Type *from, const Type *to)
{
    return from->kind == TYPE_COOPERATIVE_MATRIX &&
           vector_last(&from->parameters->values).size != vector_last(&to->parameters->values).size;
}

static Node *construct_cooperative_matrix(Glsl *glsl, Location at, const Type *type, Node *argument)
{
    glsl->sema.unit->uses_vulkan_memory_model = true;
    if (argument->type->kind == TYPE_SCALAR) {
        Node *value = build_conversion(&glsl->sema, argument, type->scalar);
        if (value->kind == NODE_CONSTANT)
            return node_constant(glsl->arena, value->at, type, value->values);
        return node_list(glsl->arena, value->at, OP_CONSTRUCT, type, &value, 1);
    }
    if (!matrix_converts(glsl, at, argument->type, type))
        return cannot_construct(glsl, at, type, "a scalar, or a cooperative matrix of the same scope, size and use");
    if (argument->kind == NODE_CONSTANT)
        return node_constant(glsl->arena, argument->at, type,
                             build_conversion(&glsl->sema, argument, type->scalar)->values);
    if (type_equal(argument->type, type))
        return argument;
    /* Only an instruction that converts the components can change the use on the way. */
    Scalar from = argument->type->scalar;
    bool keeps_bits =
        scalar_is_integer(from) && scalar_is_integer(type->scalar) && scalar_bits(from) == scalar_bits(type->scalar);
    if (from == type->scalar || (keeps_bits && changes_use(argument->type, type)))
        return node_list(glsl->arena, argument->at, OP_CONSTRUCT, type, &argument, 1);
    return reinterpret(glsl, OP_CONVERT, type, argument);
}

Node *glsl_construct_special(Glsl *glsl, Location at, const Type *type, Node **arguments, uint32_t count)
{
    assert(count > 0);
    Node *first = arguments[0];
    if (type_is_numeric(type)) {
        bool is_handle = first->type->kind == TYPE_REFERENCE || first->type->kind == TYPE_IMAGE;
        return count == 1 && is_handle ? construct_address(glsl, at, type, first) : NULL;
    }
    Node *(*construct)(Glsl *, Location, const Type *, Node *) = NULL;
    switch (type->kind) {
    case TYPE_IMAGE:
        return construct_image(glsl, at, type, arguments, count);
    case TYPE_REFERENCE:
        construct = construct_reference;
        break;
    case TYPE_ACCELERATION_STRUCTURE:
        construct = construct_acceleration_structure;
        break;
    case TYPE_COOPERATIVE_MATRIX:
    case TYPE_COOPERATIVE_MATRIX_NV:
        construct = construct_cooperative_matrix;
        break;
    default:
        return NULL;
    }
    return count == 1 ? construct(glsl, at, type, first) : cannot_construct(glsl, at, type, "one argument");
}

Node *glsl_nonuniform(Glsl *glsl, const Expr *call)
{
    if (call->argument_count != 1)
        return sema_error(&glsl->sema, call->last, "nonuniformEXT", "takes one argument");
    Node *node = glsl_value(glsl, call->arguments, "nonuniformEXT");
    if (node->type->kind == TYPE_STRING || node->type->kind == TYPE_VOID || type_is_unsized(node->type))
        return sema_error(&glsl->sema, call->last, "nonuniformEXT", "cannot take '%s'", glsl_spell(glsl, node));
    Node *copy = reinterpret(glsl, OP_COPY_OBJECT, node->type, node);
    copy->qualifiers = qualifiers_with_flags(glsl->arena, qualifiers_temporary(node->qualifiers), QUAL_NONUNIFORM);
    return copy;
}
