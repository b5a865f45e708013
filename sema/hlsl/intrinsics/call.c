/* A call of an intrinsic or a built-in method: chooses the row whose signature fits, and expands it. */
#include "sema/hlsl/intrinsics/call.h"

static Object image_class(Image image)
{
    if (image.kind == IMAGE_STORAGE)
        return image.multisampled ? OBJECT_STORAGE_MS : OBJECT_STORAGE_IMAGE;
    if (image.kind == IMAGE_SUBPASS)
        return image.multisampled ? OBJECT_SUBPASS_MS : OBJECT_SUBPASS;
    if (image.kind != IMAGE_TEXTURE && image.kind != IMAGE_COMBINED)
        return OBJECT_NONE;
    if (image.multisampled)
        return OBJECT_MULTISAMPLED;
    if (image.dimension == DIM_BUFFER)
        return OBJECT_TYPED_BUFFER;
    if (image.dimension == DIM_CUBE)
        return OBJECT_CUBE;
    return image.dimension == DIM_2D ? OBJECT_TEXTURE_2D : OBJECT_TEXTURE_1D_3D;
}

static Object buffer_class(const HlslWord *word)
{
    switch (word->class_) {
    case HLSL_STRUCTURED_BUFFER:
        return word->writable ? OBJECT_RW_STRUCTURED : OBJECT_STRUCTURED;
    case HLSL_BYTE_BUFFER:
        return word->writable ? OBJECT_RW_BYTES : OBJECT_BYTES;
    default:
        return word->class_ == HLSL_APPEND_BUFFER ? OBJECT_APPEND : OBJECT_CONSUME;
    }
}

Object object_class(const Node *node)
{
    if (node->type->kind == TYPE_IMAGE)
        return image_class(node->type->image);
    if (node->type->kind == TYPE_RAY_QUERY)
        return OBJECT_RAY_QUERY;
    if (node->type->kind == TYPE_REFERENCE)
        return OBJECT_POINTER;
    const HlslWord *word = hlsl_buffer_word(node->type);
    if (word)
        return buffer_class(word);
    return hlsl_is_stream(node) ? OBJECT_STREAM : OBJECT_NONE;
}

IntrinsicCall call_start(Hlsl *hlsl, Location at, const char *name)
{
    return (IntrinsicCall){.hlsl = hlsl, .sema = &hlsl->sema, .arena = hlsl->arena, .at = at, .name = name};
}

Node *call_finish(IntrinsicCall *call, Node *value)
{
    if (value && node_is_error(value))
        return value;
    if (value && call->after.count) {
        Node *result = value->type->kind == TYPE_VOID ? NULL : call_save(call, "@result", value);
        if (!result)
            call_run(call, value);
        value = result;
    }
    vector_each (index, &call->after)
        call_run(call, call->after.items[index]);
    if (!call->before)
        return value;
    if (value) {
        call_run(call, value);
        call->before->type = value->type;
    }
    return call->before;
}

Node *expand_operation(IntrinsicCall *call)
{
    return call_builtin(call, call->row->operation, call->result, call->arguments, call->count);
}

Node *expand_unsupported(IntrinsicCall *call)
{
    return call_refuse(call, "Vulkan has nothing that does the same");
}

static bool splits_by_row(const IntrinsicCall *call)
{
    if (!call->row->types || (call->row->types & WHOLE_MATRIX))
        return false;
    for (uint32_t index = 0; index < call->count; index++)
        if (call->arguments[index]->type->kind == TYPE_MATRIX)
            return true;
    return false;
}

void call_note_misfit(const IntrinsicCall *call, IntrinsicMisfit misfit)
{
    const char *fault = misfit.is_extra ? "is one too many" : "is missing";
    if (!misfit.is_extra && misfit.argument < call->count)
        fault =
            arena_format(call->arena, "cannot be '%s'", sema_spell(call->sema, call->arguments[misfit.argument]->type));
    report_note(call->hlsl->context, NO_LOCATION, "candidate: %s: argument %u %s",
                intrinsic_declaration(call->arena, misfit.row, call->object), misfit.argument + 1, fault);
}

/* Lists the first few of the rows that come nearest. */
static void note_nearest_rows(const IntrinsicCall *call, const Intrinsic *first, const Name *name, Object object)
{
    enum { MOST_LISTED = 3 };
    uint32_t least = UINT32_MAX;
    for (const Intrinsic *row = first; intrinsic_is(row, name); row++)
        if ((row->objects & object) == object && row->expand != expand_unsupported)
            least = MIN(least, signature_misfit(call, row).distance);
    uint32_t listed = 0;
    for (const Intrinsic *row = first; intrinsic_is(row, name) && listed < MOST_LISTED; row++) {
        if ((row->objects & object) != object || row->expand == expand_unsupported)
            continue;
        IntrinsicMisfit misfit = signature_misfit(call, row);
        if (misfit.distance == least) {
            call_note_misfit(call, misfit);
            listed++;
        }
    }
}

static NOINLINE Node *report_misfit(IntrinsicCall *call, const Intrinsic *first, const Name *name, Object object)
{
    Text types = {.arena = call->arena};
    for (uint32_t index = 0; index < call->count; index++)
        text_format(&types, "%s%s", index ? ", " : "", sema_spell(call->sema, call->arguments[index]->type));
    Node *error = call_error(call, "cannot be called with (%s)", text_string(&types));
    note_nearest_rows(call, first, name, object);
    return error;
}

static bool check_version(IntrinsicCall *call)
{
    const Settings *settings = call->hlsl->settings;
    uint32_t needed = call->row->spirv_version;
    if (!settings->target.spirv_version || settings->target.spirv_version >= needed)
        return true;
    call_error(call, "needs a target environment of Vulkan %s or later", needed == SPIRV_1_3 ? "1.1" : "1.2");
    return false;
}

static Node *call_row(IntrinsicCall *call, const Intrinsic *first, const Name *name, Object object)
{
    for (uint32_t index = 0; index < call->count; index++)
        if (node_is_error(call->arguments[index]))
            return call->arguments[index];
    for (const Intrinsic *row = first; !call->row; row++) {
        if (!intrinsic_is(row, name))
            return report_misfit(call, first, name, object);
        if ((row->objects & object) == object && signature_misfit(call, row).distance == 0)
            call->row = row;
    }
    if (!check_version(call) || !signature_bind(call))
        return node_error(call->arena, call->at);
    if (call->row->stages)
        call_needs_stage(call, call->row->stages);
    Expander *expand = call->row->expand ? call->row->expand : expand_operation;
    return call_finish(call, splits_by_row(call) ? call_by_parts(call, expand) : expand(call));
}

static const TemplateArgument *template_arguments(const Path *path)
{
    while (path->next)
        path = path->next;
    return path->arguments;
}

void hlsl_intrinsics_start(Hlsl *hlsl)
{
    hlsl->intrinsics = arena_new(hlsl->arena, HlslIntrinsics);
}

bool hlsl_is_intrinsic(Hlsl *hlsl, const Name *name)
{
    return intrinsic_find(hlsl, name, OBJECT_NONE) != NULL;
}

Node *hlsl_call_intrinsic(Hlsl *hlsl, const Expr *call, const Name *name, Node **arguments, uint32_t count)
{
    IntrinsicCall intrinsic = call_start(hlsl, call->at, name->text);
    intrinsic.arguments = arguments;
    intrinsic.count = count;
    if (call->callee->kind == EXPR_PATH)
        intrinsic.template_arguments = template_arguments(call->callee->path);
    const Intrinsic *first = intrinsic_find(hlsl, name, OBJECT_NONE);
    assert(first);
    return call_row(&intrinsic, first, name, OBJECT_NONE);
}

bool hlsl_is_object(Hlsl *hlsl, const Node *node)
{
    (void)hlsl;
    return object_class(node) != OBJECT_NONE || texel_is_pending(node);
}

static NOINLINE Node *report_no_method(IntrinsicCall *call, Object object)
{
    if (!object)
        return call_error(call, "a mip level or a sample takes subscripts, and has no methods");
    Node *error = call_error(call, "'%s' has no such method",
                             object == OBJECT_STREAM ? "stream" : sema_spell(call->sema, call->object->type));
    const char *nearest = intrinsic_nearest_method(call->name, object);
    if (nearest)
        report_note(call->hlsl->context, call->at, "did you mean '%s'?", nearest);
    return error;
}

Node *hlsl_call_method(Hlsl *hlsl, const Expr *call, Node *object, const Path *method, Node **arguments, uint32_t count)
{
    IntrinsicCall intrinsic = call_start(hlsl, call->at, method->name->text);
    intrinsic.object = object;
    intrinsic.arguments = arguments;
    intrinsic.count = count;
    intrinsic.template_arguments = template_arguments(method);
    Object class_ = object_class(object);
    const Intrinsic *row = class_ ? intrinsic_find(hlsl, method->name, class_) : NULL;
    return row ? call_row(&intrinsic, row, method->name, class_) : report_no_method(&intrinsic, class_);
}

Node *hlsl_object_index(Hlsl *hlsl, Location at, Node *object, Node *index)
{
    if (node_is_error(index))
        return index;
    IntrinsicCall call = call_start(hlsl, at, "[");
    call.object = object;
    Object class_ = object_class(object);
    if (class_ & (OBJECT_STRUCTURED | OBJECT_RW_STRUCTURED))
        return buffer_subscript(&call, index);
    if ((class_ & OBJECT_WITH_TEXELS) || texel_is_pending(object))
        return call_finish(&call, texel_subscript(&call, index));
    return call_error(&call, "'%s' takes no subscript", sema_spell(call.sema, object->type));
}
