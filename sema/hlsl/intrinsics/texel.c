/* The subscripts of textures and typed buffers, as values and as the targets of assignments. */
#include "sema/hlsl/intrinsics/call.h"

/* Marks the void sequence that stands for `texture.mips` or `texture.sample`: the texture, and then the level or sample
   once that is known. */
static const Qualifiers pending_qualifiers = {0};

bool texel_is_pending(const Node *node)
{
    return node->qualifiers == &pending_qualifiers;
}

Node *hlsl_object_member(Hlsl *hlsl, Location at, Node *object, const Name *member)
{
    Object wanted = OBJECT_NONE;
    if (name_is(member, "mips"))
        wanted = OBJECT_MIPMAPPED;
    else if (name_is(member, "sample"))
        wanted = OBJECT_WITH_SAMPLES;
    if (texel_is_pending(object))
        return sema_error(&hlsl->sema, at, member->text,
                          "a mip level or a sample takes subscripts, and has no members");
    if (!(object_class(object) & wanted))
        return sema_error(&hlsl->sema, at, member->text, "'%s' has no such member",
                          sema_spell(&hlsl->sema, object->type));
    Node *pending = node_list(hlsl->arena, at, OP_SEQUENCE, type_void(), &object, 1);
    pending->qualifiers = &pending_qualifiers;
    return pending;
}

/* glslang keeps a signed coordinate signed, and one with components to spare whole. */
static Node *coordinate_of(IntrinsicCall *call, Node *index)
{
    const Type *type = index->type;
    uint32_t size = image_coordinate_count(call->object->type);
    if (type_is_numeric(type) && type->kind != TYPE_MATRIX)
        size = MAX(size, type->rows);
    Scalar scalar = type->scalar == SCALAR_INT ? SCALAR_INT : SCALAR_UINT;
    return call_convert(call, index, type_scalar_or_vector(scalar, size));
}

Node *texel_subscript(IntrinsicCall *call, Node *index)
{
    Node *level = NULL;
    if (texel_is_pending(call->object)) {
        Node *pending = call->object;
        if (pending->list.count == 1) {
            level = buffer_index(call, index);
            node_append(call->arena, pending, level);
            return node_is_error(level) ? level : pending;
        }
        call->object = pending->list.items[0];
        level = pending->list.items[1];
    }
    Node *coordinate = coordinate_of(call, index);
    if (node_is_error(coordinate))
        return coordinate;
    const Type *image = call->object->type;
    Object object = object_class(call->object);
    /* glslang gives a buffer a level too. */
    if (!level && object != OBJECT_STORAGE_IMAGE)
        level = node_int(call->arena, call->at, 0);
    bool is_vector = image->element->kind == TYPE_SCALAR || image->element->kind == TYPE_VECTOR;
    const Type *type = is_vector ? type_with_scalar(call->arena, image->element, image->scalar)
                                 : type_vector(image->scalar, MAX_COMPONENTS);
    Operation operation = object & OBJECT_ANY_STORAGE_IMAGE ? OP_IMAGE_LOAD : OP_TEXEL_FETCH;
    Node *texel = node_list(call->arena, call->at, operation, type, NODES(call->object, coordinate));
    node_append(call->arena, texel, level);
    return is_vector ? call_as(call, texel, image->element->scalar) : texture_result(call, texel);
}

static bool is_image_load(const Node *node)
{
    return node->kind == NODE_LIST && node->operation == OP_IMAGE_LOAD;
}

/* A texel that the image holds as another scalar, such as a bool, is converted as it is loaded. */
static bool is_converted_load(const Node *node)
{
    return node->kind == NODE_UNARY && node->operation == OP_CONVERT && is_image_load(node->operand) &&
           node->type == node->operand->list.items[0]->type->element;
}

bool hlsl_is_texel(const Node *node)
{
    while (node_is_access(node))
        node = node->left;
    return is_image_load(node) || is_converted_load(node);
}

Node *texel_load(Node *texel)
{
    assert(hlsl_is_texel(texel));
    Node *whole = node_base(texel);
    return is_image_load(whole) ? whole : whole->operand;
}

/* Applies the texel's swizzles and subscripts to another vector: `image[p].xy` gives `vector.xy`. */
static Node *select_from(IntrinsicCall *call, Node *texel, Node *vector)
{
    if (!node_is_access(texel))
        return node_copy(call->arena, vector);
    Node *selection = node_copy(call->arena, texel);
    selection->left = select_from(call, texel->left, vector);
    return selection;
}

/* The components' own index, such as that of texel[i++], runs once. */
static Node *share_selectors(IntrinsicCall *call, Node *texel)
{
    if (!node_is_access(texel))
        return texel;
    Node *selection = node_copy(call->arena, texel);
    selection->left = share_selectors(call, texel->left);
    if (texel->operation == OP_INDEX_INDIRECT)
        selection->right = call_share(call, texel->right);
    return selection;
}

static void write_texel(IntrinsicCall *call, const Node *load, Node *vector)
{
    Node *value = call_as(call, vector, load->type->scalar);
    Node *store = node_list(call->arena, call->at, OP_IMAGE_STORE, type_void(), load->list.items, load->list.count);
    node_append(call->arena, store, value);
    call_run(call, store);
}

static Node *overwrite(IntrinsicCall *call, Node *texel, Node *value)
{
    Node *vector = value;
    if (value->kind != NODE_SYMBOL || node_is_access(texel)) {
        vector = call_temporary(call, "storeTemp", node_base(texel)->type);
        call_run(call, call_assign(call, select_from(call, texel, vector), value));
    }
    write_texel(call, texel_load(texel), vector);
    return select_from(call, texel, vector);
}

/* Reads the whole texel, changes the components and writes it back. */
static Node *update(IntrinsicCall *call, Operation operation, Node *texel, Node *value)
{
    Node *original = texel_load(texel);
    Node *image = call_share_place(call, original->list.items[0]);
    Node *coordinate = call_save(call, "coordTemp", original->list.items[1]);
    Node *load = node_list(call->arena, original->at, OP_IMAGE_LOAD, original->type, NODES(image, coordinate));
    if (image->type->image.multisampled)
        node_append(call->arena, load, call_save(call, "@sample", original->list.items[2]));
    texel = share_selectors(call, texel);
    bool yields_old = operation == OP_POST_INCREMENT || operation == OP_POST_DECREMENT;
    Node *loaded = call_as(call, load, node_base(texel)->type->scalar);
    Node *result = call_save(call, yields_old ? "storeTempPre" : "storeTemp", loaded);
    Node *vector = yields_old ? call_save(call, "storeTempPost", result) : result;
    Node *target = select_from(call, texel, vector);
    Node *change = value ? hlsl_assign(call->hlsl, call->at, operation, target, value)
                         : hlsl_unary(call->hlsl, call->at, operation, target);
    if (node_is_error(change))
        return change;
    call_run(call, change);
    write_texel(call, load, vector);
    return select_from(call, texel, result);
}

Node *hlsl_store_texel(Hlsl *hlsl, Location at, Operation operation, Node *texel, Node *value)
{
    IntrinsicCall call = call_start(hlsl, at, "[");
    bool is_whole = texel->type->rows == node_base(texel)->type->rows;
    bool overwrites = operation == OP_ASSIGN && is_whole;
    return call_finish(&call, overwrites ? overwrite(&call, texel, value) : update(&call, operation, texel, value));
}
