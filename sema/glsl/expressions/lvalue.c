/* What a GLSL expression may write, and what it may read. */
#include "sema/glsl/expressions/operand.h"
#include "sema/glsl/storage.h"

/* The variable, or the member of an anonymous block, that an access starts from; NULL if there is none. */
static const char *variable_name(const Node *node)
{
    const Node *access = NULL;
    for (; node_is_access(node); node = node->left)
        access = node;
    if (node->kind != NODE_SYMBOL)
        return NULL;
    if (node->symbol->is_anonymous && access && access->operation == OP_INDEX_MEMBER)
        return node->type->record->members.items[access->right->values[0].natural].name->text;
    return node->symbol->name->text;
}

static const char *why_storage_is_fixed(const Glsl *glsl, const Qualifiers *qualifiers)
{
    switch (qualifiers->storage) {
    case STORAGE_CONST:
    case STORAGE_READ_ONLY:
        return "can't modify a const";
    case STORAGE_UNIFORM:
        return "can't modify a uniform";
    case STORAGE_INPUT:
        return "can't modify shader input";
    case STORAGE_BUFFER:
        if (qualifiers->flags & QUAL_READONLY)
            return "can't modify a readonly buffer";
        return qualifiers->flags & QUAL_SHADER_RECORD ? "can't modify a shader record" : NULL;
    case STORAGE_HIT_ATTRIBUTE:
        return glsl->stage != STAGE_INTERSECTION ? "can't modify a hit attribute in this stage" : NULL;
    case STORAGE_TASK_PAYLOAD:
        return glsl->stage == STAGE_MESH ? "can't modify the task payload in a mesh shader" : NULL;
    default:
        break;
    }
    if (qualifiers->builtin == BUILTIN_FRAG_DEPTH && dialect_is_es(glsl->dialect) &&
        (glsl->entry->modes.flags & MODE_EARLY_FRAGMENT_TESTS))
        return "can't modify gl_FragDepth with early_fragment_tests";
    return NULL;
}

static bool repeats_component(const Node *swizzle)
{
    assert(swizzle->operation == OP_VECTOR_SWIZZLE);
    uint32_t seen = 0;
    vector_each (i, &swizzle->right->list) {
        uint32_t bit = 1U << swizzle->right->list.items[i]->values[0].natural;
        if (seen & bit)
            return true;
        seen |= bit;
    }
    return false;
}

static bool writes_another_vertex(const Glsl *glsl, const Node *access)
{
    const Node *array = access->left;
    bool is_subscript = access->operation == OP_INDEX_DIRECT || access->operation == OP_INDEX_INDIRECT;
    if (glsl->stage != STAGE_TESS_CONTROL || !is_subscript || array->kind != NODE_SYMBOL)
        return false;
    if (array->qualifiers->storage != STORAGE_OUTPUT || (array->qualifiers->flags & QUAL_PATCH))
        return false;
    return access->right->kind != NODE_SYMBOL || access->right->qualifiers->builtin != BUILTIN_INVOCATION_ID;
}

/* A reference that is kept in a readonly buffer may still be written through. */
static bool points_at_readonly(const Node *access)
{
    const Node *reference = access->left;
    assert(reference->type->kind == TYPE_REFERENCE);
    const Record *block = reference->type->referent->block->record;
    return (block->members.items[access->right->values[0].natural].qualifiers->flags & QUAL_READONLY) ||
           (reference->kind == NODE_SYMBOL && (reference->qualifiers->flags & QUAL_READONLY));
}

static bool is_immutable_handle(const Glsl *glsl, Location at, const Type *type)
{
    if (type->kind == TYPE_IMAGE)
        return !glsl_enabled(glsl, at, ANY_OF(GL_ARB_bindless_texture));
    return type->kind == TYPE_ATOMIC_COUNTER || type->kind == TYPE_ACCELERATION_STRUCTURE;
}

static const char *why_not_writable(const Glsl *glsl, Location at, const Node *node)
{
    if (is_immutable_handle(glsl, at, node->type))
        return "can't modify an opaque object";
    for (bool is_in_buffer = false;; node = node->left) {
        if (node->kind == NODE_SYMBOL && storage_is_heap(node->qualifiers->storage) && !is_in_buffer)
            return "can't modify a descriptor heap";
        is_in_buffer |= node->operation == OP_INDEX_MEMBER && buffer_type_qualifiers(node->left->type);
        if (node->operation == OP_INDEX_MEMBER && node->left->type->kind == TYPE_REFERENCE)
            return glsl_is_pedantic(glsl) && points_at_readonly(node) ? "can't modify a readonly buffer" : NULL;
        const char *reason = why_storage_is_fixed(glsl, node->qualifiers);
        if (reason || node->kind == NODE_SYMBOL)
            return reason;
        if (!node_is_access(node))
            return "can't modify a computed value";
        if (node->operation == OP_VECTOR_SWIZZLE && repeats_component(node))
            return "can't modify a swizzle that repeats a component";
        if (writes_another_vertex(glsl, node))
            return "a tessellation control shader must index a per-vertex output with gl_InvocationID to write it";
    }
}

static bool refuse(Glsl *glsl, Location at, const char *token, const Node *node, const char *heading,
                   const char *reason)
{
    const char *name = variable_name(node);
    if (name)
        report_error(glsl->context, at, token, "%s%s: '%s'", heading, reason, name);
    else
        report_error(glsl->context, at, token, "%s%s", heading, reason);
    return false;
}

bool glsl_check_writable(Glsl *glsl, Location at, const char *token, Node *node)
{
    if (node_is_error(node))
        return false;
    const char *reason = why_not_writable(glsl, at, node);
    if (reason)
        return refuse(glsl, at, token, node, "l-value required: ", reason);
    if (node->qualifiers->builtin == BUILTIN_FRAG_DEPTH)
        glsl->entry->modes.flags |= MODE_DEPTH_REPLACING;
    if (node->qualifiers->builtin == BUILTIN_FRAG_STENCIL_REF)
        glsl->entry->modes.flags |= MODE_STENCIL_REPLACING;
    return true;
}

/* In `writeonly Words sink`, the qualifier is about the memory that sink points to. Loading sink reads none of it. */
static bool is_reference_variable(const Node *node)
{
    while (node_is_access(node) && node->left->type->kind == TYPE_ARRAY)
        node = node->left;
    return node->kind == NODE_SYMBOL && type_innermost(node->type)->kind == TYPE_REFERENCE;
}

static const char *why_not_readable(const Node *node)
{
    if (type_is_opaque(type_innermost(node->type)) || is_reference_variable(node))
        return NULL;
    if (node->kind == NODE_SYMBOL && (node->qualifiers->flags & QUAL_EXPLICIT_INTERPOLATION))
        return "can't read from an explicitly interpolated input";
    for (;; node = node->left) {
        if (node->qualifiers->flags & QUAL_WRITEONLY)
            return "can't read from a writeonly object";
        if (!node_is_access(node))
            return NULL;
    }
}

bool glsl_check_readable(Glsl *glsl, Location at, const char *token, Node *node)
{
    const char *reason = why_not_readable(node);
    return !reason || refuse(glsl, at, token, node, "", reason);
}

bool glsl_check_readable_if_pedantic(Glsl *glsl, Location at, const char *token, Node *node)
{
    return !glsl_is_pedantic(glsl) || glsl_check_readable(glsl, at, token, node);
}
