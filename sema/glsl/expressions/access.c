/* GLSL's subscripts, member selections, swizzles and length(). */
#include "ast/layout.h"
#include "sema/glsl/declarations/declarations.h"
#include "sema/glsl/expressions/operand.h"
#include "sema/glsl/statements/body.h"
#include "support/suggestion.h"

#define INHERITED_MEMORY                                                                                               \
    (QUAL_READONLY | QUAL_WRITEONLY | QUAL_COHERENT | QUAL_VOLATILE | QUAL_NONTEMPORAL | QUAL_RESTRICT)

static const Extension dynamic_indexing[] = {GL_EXT_gpu_shader5, GL_OES_gpu_shader5, GL_ARB_gpu_shader5,
                                             GL_NV_gpu_shader5, NO_EXTENSION};

/* The last member of a buffer, whose length the buffer's size gives. */
static bool ends_buffer(const Glsl *glsl, Location at, const Node *array)
{
    if (array->operation != OP_INDEX_MEMBER)
        return false;
    Storage storage = array->qualifiers->storage;
    if (storage != STORAGE_BUFFER &&
        (storage != STORAGE_UNIFORM || !glsl_enabled(glsl, at, ANY_OF(GL_EXT_uniform_buffer_unsized_array))))
        return false;
    const Type *block = array->left->type;
    if (block->kind == TYPE_REFERENCE)
        block = block->referent->block;
    assert(type_is_record(block));
    return array->right->values[0].natural + 1 == block->record->members.count;
}

static bool is_per_vertex_array(const Glsl *glsl, const Node *array)
{
    return array->kind == NODE_SYMBOL && layout_is_arrayed_io(array->qualifiers, glsl->stage);
}

static bool is_descriptor_array(const Node *array)
{
    const Type *inner = type_innermost(array->type);
    Storage storage = array->qualifiers->storage;
    if (inner->kind == TYPE_BLOCK)
        return storage == STORAGE_UNIFORM || storage == STORAGE_BUFFER;
    return type_is_opaque(inner) && inner->kind != TYPE_ATOMIC_COUNTER;
}

static void check_runtime_array(Glsl *glsl, Location at, const Node *array)
{
    assert(type_is_unsized(array->type));
    if (ends_buffer(glsl, at, array) || array->qualifiers->builtin == BUILTIN_SAMPLE_MASK)
        return;
    if (is_per_vertex_array(glsl, array))
        report_error(
            glsl->context, at, "[",
            "the array must be sized by a redeclaration or layout qualifier before it is indexed by a variable");
    else if (is_descriptor_array(array))
        glsl_require_extension(glsl, at, ANY_OF(GL_EXT_nonuniform_qualifier, GL_EXT_descriptor_heap),
                               "a variable index into an unsized array");
    else
        report_error(glsl->context, at, "[",
                     "the array must be redeclared with a size before it is indexed by a variable");
}

static uint32_t sample_mask_size(const Glsl *glsl)
{
    return ((uint32_t)MAX(glsl->sema.settings->resources.MaxSamples, 1) + 31) / 32;
}

static void check_variable_index(Glsl *glsl, Location at, const Node *base)
{
    if (type_is_unsized(base->type)) {
        check_runtime_array(glsl, at, base);
        base->type->extent->runtime = true;
        /* A stage's interface has no run-time arrays, so the linker gives this one its whole size. */
        if (base->qualifiers->builtin == BUILTIN_SAMPLE_MASK)
            base->type->extent->implicit_size = sample_mask_size(glsl);
    }
    const Type *inner = type_innermost(base->type);
    Storage storage = base->qualifiers->storage;
    if (inner->kind == TYPE_BLOCK && storage == STORAGE_BUFFER)
        glsl_require(glsl, base->at, 110, 0, NULL, "a variable index into an array of buffer blocks");
    else if (inner->kind == TYPE_BLOCK && storage == STORAGE_UNIFORM)
        glsl_require(glsl, base->at, 400, 320, dynamic_indexing, "a variable index into an array of uniform blocks");
    else if (glsl->stage == STAGE_FRAGMENT && storage == STORAGE_OUTPUT && base->type->kind == TYPE_ARRAY &&
             base->qualifiers->builtin != BUILTIN_SAMPLE_MASK && base->qualifiers->builtin != BUILTIN_FRAG_DATA)
        glsl_require(glsl, base->at, 110, 0, NULL, "a variable index into an array of fragment outputs");
    else if (inner->kind == TYPE_IMAGE && glsl->dialect->version >= 130)
        glsl_require(glsl, base->at, 400, 320, dynamic_indexing, "a variable index into an array of samplers");
}

/* A size that is computed from specialization constants is not folded. */
static bool has_known_default(const Extent *extent)
{
    const Node *size = extent->specialized;
    return !size || (size->kind == NODE_SYMBOL && !size->symbol->specialized);
}

/* How many parts a constant index may choose from. */
static uint64_t index_bound(const Glsl *glsl, const Node *base)
{
    const Resources *resources = &glsl->sema.settings->resources;
    const Type *type = base->type;
    if (type_is_numeric(type))
        return type_part_count(type);
    if (type->kind == TYPE_COOPERATIVE_VECTOR || type->kind == TYPE_LONG_VECTOR) {
        const Extent *extent = &type->parameters->values.items[0];
        return extent->specialized ? INT32_MAX : extent->size;
    }
    if (type->kind != TYPE_ARRAY || !has_known_default(type->extent))
        return INT32_MAX;
    if (type->extent->size)
        return type->extent->size;
    switch (base->qualifiers->builtin) {
    case BUILTIN_CLIP_DISTANCE:
        return (uint64_t)resources->MaxClipDistances;
    case BUILTIN_CULL_DISTANCE:
        return (uint64_t)resources->MaxCullDistances;
    case BUILTIN_SAMPLE_MASK:
        return sample_mask_size(glsl);
    default:
        return base->qualifiers->storage == STORAGE_BUFFER ? INT64_MAX : INT32_MAX;
    }
}

/* Returns the index, or zero in place of one that is out of range. */
static Node *check_constant_index(Glsl *glsl, Location at, const Node *base, Node *index)
{
    assert(index->kind == NODE_CONSTANT);
    Constant value = index->values[0];
    if (value.natural >= index_bound(glsl, base)) {
        Text text = {.arena = glsl->arena};
        text_append_integer(&text, value.integer);
        report_error(glsl->context, at, "[", "index %s is out of range for '%s'", text_string(&text),
                     glsl_spell(glsl, base));
        return node_int(glsl->arena, index->at, 0);
    }
    if (!type_is_unsized(base->type) || value.natural >= INT32_MAX)
        return index;
    Extent *extent = base->type->extent;
    if (!extent->implicit_size && base->kind == NODE_SYMBOL)
        vector_push(glsl->arena, &glsl->sema.unit->implied_extents, extent);
    extent->implicit_size = MAX(extent->implicit_size, (uint32_t)value.natural + 1);
    return index;
}

static bool is_index(Glsl *glsl, Location at, const Type *type)
{
    if (type->kind != TYPE_SCALAR || !scalar_is_integer(type->scalar))
        return false;
    if (scalar_bits(type->scalar) == 64)
        return glsl_enabled(glsl, at, ANY_OF(GL_EXT_shader_64bit_indexing));
    return glsl_scalar_converts(glsl, at, type->scalar, SCALAR_INT) ||
           glsl_scalar_converts(glsl, at, type->scalar, SCALAR_UINT);
}

Node *glsl_index(Glsl *glsl, const Expr *expression)
{
    Location at = expression->at;
    Node *base = glsl_expression(glsl, expression->left);
    Node *index = glsl_lenient_value(glsl, expression->right, "[");
    if (node_is_error(base))
        return base;
    if (!node_is_error(index) && !is_index(glsl, at, index->type))
        index = sema_error(&glsl->sema, index->at, "[", "scalar integer expression required, not '%s'",
                           glsl_spell(glsl, index));
    if (node_is_error(index))
        return index;

    TypeKind kind = base->type->kind;
    if (kind == TYPE_REFERENCE)
        return glsl_reference_arithmetic(glsl, at, OP_ADD, base, index);
    if (kind != TYPE_VECTOR && kind != TYPE_MATRIX && kind != TYPE_ARRAY && !type_is_cooperative(base->type))
        return sema_error(&glsl->sema, at, "[", "'%s' is not an array, a matrix or a vector", glsl_spell(glsl, base));
    if (kind == TYPE_VECTOR)
        glsl_check_arithmetic(glsl, at, base->type, "[");
    if (kind == TYPE_ARRAY)
        glsl_use_array(glsl, at, base);
    if (index->kind == NODE_CONSTANT) {
        index = check_constant_index(glsl, at, base, index);
    } else {
        check_variable_index(glsl, at, base);
        glsl_note_variable_index(glsl, base, index);
    }
    return build_index(&glsl->sema, at, base, index);
}

/* Fills `components`; returns what is wrong with the selection, or NULL. */
static const char *read_swizzle(const Name *selection, uint32_t size, uint8_t *components)
{
    static const char letters[] = "xyzwrgbastpq";
    if (selection->length > MAX_COMPONENTS)
        return "vector swizzle too long";
    size_t set = 0;
    for (uint32_t i = 0; i < selection->length; i++) {
        const char *letter = strchr(letters, selection->text[i]);
        if (!letter)
            return "unknown swizzle selection";
        size_t position = (size_t)(letter - letters);
        if (i && position / MAX_COMPONENTS != set)
            return "vector swizzle selectors not from the same set";
        set = position / MAX_COMPONENTS;
        components[i] = position % MAX_COMPONENTS;
        if (components[i] >= size)
            return "vector swizzle selection out of range";
    }
    return NULL;
}

static Node *swizzle(Glsl *glsl, Location at, Node *base, const Name *selection)
{
    bool of_scalar = base->type->kind == TYPE_SCALAR;
    if (of_scalar)
        glsl_require(glsl, at, 420, 0, ANY_OF(GL_ARB_shading_language_420pack), "scalar swizzle");
    uint8_t components[MAX_COMPONENTS];
    const char *problem = read_swizzle(selection, base->type->rows, components);
    if (problem)
        return sema_error(&glsl->sema, at, selection->text, "%s", problem);
    if (selection->length > 1)
        glsl_check_arithmetic(glsl, at, base->type, "swizzle");
    if (!of_scalar)
        return build_swizzle(&glsl->sema, at, base, components, selection->length);
    if (selection->length == 1)
        return base;
    return build_constructor(&glsl->sema, at, type_vector(base->type->scalar, selection->length), &base, 1);
}

static NOINLINE Node *no_such_field(Glsl *glsl, Location at, const Node *base, const Record *record, const Name *name)
{
    Node *error = sema_error(&glsl->sema, at, name->text, "no such field in '%s'", glsl_spell(glsl, base));
    Suggestion suggestion = {.typed = name->text};
    vector_each (i, &record->members)
        suggestion_consider(&suggestion, record->members.items[i].name->text);
    report_unknown_name(glsl->context, suggestion.best);
    return error;
}

static Node *field(Glsl *glsl, Location at, Node *base, const Name *name)
{
    const Type *type = base->type->kind == TYPE_REFERENCE ? base->type->referent->block : base->type;
    if (!type)
        return sema_error(&glsl->sema, at, name->text, "'%s' is not defined yet", glsl_spell(glsl, base));
    assert(type_is_record(type));
    int member = record_find(type->record, name);
    if (member < 0)
        return no_such_field(glsl, at, base, type->record, name);
    if (base->type->kind == TYPE_BLOCK)
        glsl_use_member(glsl, at, base, (uint32_t)member);
    if (base->type->kind == TYPE_REFERENCE)
        glsl_check_readable_if_pedantic(glsl, at, ".", base);
    Node *node = build_member(&glsl->sema, at, base, (uint32_t)member);
    uint64_t inherited = base->qualifiers->flags & INHERITED_MEMORY;
    if (inherited)
        node->qualifiers = qualifiers_with_flags(glsl->arena, node->qualifiers, inherited);
    const Qualifiers *block = base->type->kind == TYPE_REFERENCE ? base->type->referent->qualifiers : TEMPORARY;
    if (layout_has(block, LAYOUT_REFERENCE_ALIGN))
        node->qualifiers = qualifiers_with_layout(glsl->arena, node->qualifiers, LAYOUT_REFERENCE_ALIGN,
                                                  block->layout[LAYOUT_REFERENCE_ALIGN]);
    return node;
}

Node *glsl_member(Glsl *glsl, const Expr *expression)
{
    Location at = expression->at;
    const Name *name = expression->member->name;
    Node *base = glsl_expression(glsl, expression->object);
    index_member(glsl->context, base, expression->member);
    switch (base->type->kind) {
    case TYPE_ERROR:
        return base;
    case TYPE_STRUCT:
    case TYPE_BLOCK:
    case TYPE_REFERENCE:
        return field(glsl, at, base, name);
    default:
        break;
    }
    if (name_is(name, "length"))
        return sema_error(&glsl->sema, at, name->text, "a method must be called, as in length()");
    if (base->type->kind == TYPE_SCALAR || base->type->kind == TYPE_VECTOR)
        return swizzle(glsl, at, base, name);
    return sema_error(&glsl->sema, at, name->text, "'%s' has no fields", glsl_spell(glsl, base));
}

static Node *extent_length(Glsl *glsl, Location at, const Extent *extent, Scalar scalar)
{
    if (!extent->specialized)
        return node_scalar(glsl->arena, at, constant_integer(scalar, extent->size));
    Node *length = build_conversion(&glsl->sema, node_copy(glsl->arena, extent->specialized), scalar);
    if (extent->specialized->type->scalar != scalar)
        map_slot(glsl->arena, &glsl->body->converted_lengths, map_key(length))->number = true;
    return length;
}

static Node *array_length(Glsl *glsl, Location at, Node *array, Scalar scalar)
{
    glsl_require(glsl, at, 120, 300, ANY_OF(GL_3DL_array_objects), "length()");
    glsl_use_array(glsl, at, array);
    if (!type_is_unsized(array->type))
        return extent_length(glsl, at, array->type->extent, scalar);
    if (array->qualifiers->builtin == BUILTIN_SAMPLE_MASK)
        return node_scalar(glsl->arena, at, constant_integer(scalar, sample_mask_size(glsl)));
    if (ends_buffer(glsl, at, array) && array->left->type->kind == TYPE_REFERENCE)
        return sema_error(&glsl->sema, at, "length", "an unsized array has no known length through a reference");
    if (ends_buffer(glsl, at, array))
        return node_unary(glsl->arena, array->at, OP_ARRAY_LENGTH, type_scalar(scalar), array);
    return sema_error(&glsl->sema, at, "length", "the array must first be sized by %s",
                      is_per_vertex_array(glsl, array) ? "a redeclaration or layout qualifier" : "its declaration");
}

Node *glsl_method(Glsl *glsl, const Expr *call)
{
    assert(call->kind == EXPR_CALL && call->callee->kind == EXPR_MEMBER);
    Location at = call->last;
    const Name *name = call->callee->member->name;
    Node *object = glsl_expression(glsl, call->callee->object);
    index_member(glsl->context, object, call->callee->member);
    if (node_is_error(object))
        return object;
    bool is_wide = name_is(name, "length64");
    if (!is_wide && !name_is(name, "length"))
        return sema_error(&glsl->sema, call->callee->at, name->text, "no such method; length() is the only one");
    if (is_wide)
        glsl_require_extension(glsl, at, ANY_OF(GL_EXT_shader_64bit_indexing), name->text);
    if (call->arguments)
        return sema_error(&glsl->sema, at, name->text, "the method takes no arguments");

    const Type *type = object->type;
    Scalar scalar = is_wide ? SCALAR_INT64 : SCALAR_INT;
    if (type->kind == TYPE_ARRAY)
        return array_length(glsl, at, object, scalar);
    if (type_is_cooperative(type))
        return build_conversion(
            &glsl->sema, node_unary(glsl->arena, object->at, OP_ARRAY_LENGTH, type_scalar(SCALAR_INT), object), scalar);
    if (type->kind != TYPE_VECTOR && type->kind != TYPE_MATRIX)
        return sema_error(&glsl->sema, at, name->text, "'%s' has no length", glsl_spell(glsl, object));
    glsl_require(glsl, at, 420, 0, ANY_OF(GL_ARB_shading_language_420pack), "length() of a vector or matrix");
    return node_scalar(glsl->arena, at, constant_integer(scalar, type_part_count(type)));
}
