/* Reads the attributes of inline SPIR-V that add a decoration, a capability or an extension. */
#include "sema/hlsl/spirv/attributes.h"

enum { ANYWHERE = PLACE_FUNCTION | PLACE_PARAMETER | PLACE_VARIABLE | PLACE_ALIAS };

static const struct {
    const char *name;
    uint32_t places;
} rules[INLINE_ATTRIBUTE_COUNT] = {
    [INLINE_CAPABILITY] = {"ext_capability", ANYWHERE | PLACE_STATEMENT},
    [INLINE_EXTENSION] = {"ext_extension", ANYWHERE | PLACE_STATEMENT},
    [INLINE_DECORATE] = {"ext_decorate", ANYWHERE},
    [INLINE_DECORATE_ID] = {"ext_decorate_id", ANYWHERE},
    [INLINE_DECORATE_STRING] = {"ext_decorate_string", ANYWHERE},
    [INLINE_INSTRUCTION] = {"ext_instruction", PLACE_FUNCTION},
    [INLINE_TYPE_DEF] = {"ext_type_def", PLACE_FUNCTION},
    [INLINE_EXECUTION_MODE] = {"spvexecutionmode", PLACE_FUNCTION},
    [INLINE_REFERENCE] = {"ext_reference", PLACE_PARAMETER},
    [INLINE_LITERAL] = {"ext_literal", PLACE_PARAMETER},
    [INLINE_STORAGE_CLASS] = {"ext_storage_class", PLACE_VARIABLE | PLACE_PARAMETER},
    [INLINE_BUILTIN_INPUT] = {"ext_builtin_input", PLACE_VARIABLE},
    [INLINE_BUILTIN_OUTPUT] = {"ext_builtin_output", PLACE_VARIABLE},
};

/* The decorations that shc assigns by itself unless they are stated, and so must know about. */
static const struct {
    uint32_t decoration;
    LayoutKey key;
} layout_decorations[] = {
    {30, LAYOUT_LOCATION},
    {31, LAYOUT_COMPONENT},
    {32, LAYOUT_INDEX},
    {35, LAYOUT_OFFSET},
};

HlslInlineSpirv *inline_state(Hlsl *hlsl)
{
    if (!hlsl->inline_spirv)
        hlsl->inline_spirv = arena_new(hlsl->arena, HlslInlineSpirv);
    return hlsl->inline_spirv;
}

InlineAttribute inline_attribute_of(const Attribute *attribute)
{
    InlineAttribute kind = name_is(attribute->space, "vk") ? 0 : INLINE_ATTRIBUTE_COUNT;
    while (kind < INLINE_ATTRIBUTE_COUNT && !name_is(attribute->name, rules[kind].name))
        kind++;
    return kind;
}

const Attribute *inline_attribute_find(const Attribute *attributes, InlineAttribute kind)
{
    list_each (const Attribute, attribute, attributes)
        if (inline_attribute_of(attribute) == kind)
            return attribute;
    return NULL;
}

void inline_check_places(Hlsl *hlsl, const Attribute *attributes, InlinePlace place)
{
    list_each (const Attribute, attribute, attributes) {
        InlineAttribute kind = inline_attribute_of(attribute);
        if (kind != INLINE_ATTRIBUTE_COUNT && !(rules[kind].places & place))
            report_error(hlsl->context, attribute->at, rules[kind].name, "this attribute does not apply here");
    }
}

bool inline_number(Hlsl *hlsl, const Attribute *attribute, const Expr *argument, uint32_t greatest, uint32_t *value)
{
    int64_t number = -1;
    if (argument && !hlsl_constant_integer(hlsl, argument, &number))
        return false;
    if (number < 0 || number > greatest) {
        report_error(hlsl->context, attribute->at, attribute->name->text, "expected a number from 0 to %u", greatest);
        return false;
    }
    *value = (uint32_t)number;
    return true;
}

Node *inline_literal(Hlsl *hlsl, const char *token, Node *node)
{
    node = build_folded(&hlsl->sema, node);
    bool is_single = node->type->kind == TYPE_SCALAR || node->type->kind == TYPE_STRING;
    if (node_is_error(node) || (node->kind == NODE_CONSTANT && is_single))
        return node;
    return sema_error(&hlsl->sema, node->at, token, "a literal operand must be a scalar constant");
}

/* NULL after an error. */
static Node *read_operand(Hlsl *hlsl, const Attribute *attribute, const Expr *argument, SpirvOperandForm form)
{
    const char *token = attribute->name->text;
    Node *operand = hlsl_expression(hlsl, argument);
    if (form == SPIRV_IDS)
        operand = build_folded(&hlsl->sema, operand);
    else
        operand = inline_literal(hlsl, token, operand);
    bool wants_string = form == SPIRV_STRINGS || form == SPIRV_EXTENSION;
    if (node_is_error(operand))
        return NULL;
    if (wants_string && operand->type->kind != TYPE_STRING)
        report_error(hlsl->context, operand->at, token, "expected a string");
    else if (operand->kind != NODE_SYMBOL && !qualifiers_constant(operand->qualifiers))
        report_error(hlsl->context, operand->at, token, "an id operand must be a constant or a variable");
    else
        return operand;
    return NULL;
}

/* NULL after an error, and for an attribute that is no annotation. */
static SpirvAnnotation *read_annotation(Hlsl *hlsl, const Attribute *attribute)
{
    static const uint8_t forms[] = {
        [INLINE_CAPABILITY] = SPIRV_CAPABILITY,   [INLINE_EXTENSION] = SPIRV_EXTENSION,
        [INLINE_DECORATE] = SPIRV_LITERALS,       [INLINE_DECORATE_ID] = SPIRV_IDS,
        [INLINE_DECORATE_STRING] = SPIRV_STRINGS,
    };
    InlineAttribute kind = inline_attribute_of(attribute);
    if (kind >= COUNT_OF(forms))
        return NULL;
    SpirvAnnotation annotation = {.form = forms[kind]};
    const Expr *first = attribute->arguments;
    if (kind != INLINE_EXTENSION) {
        if (!inline_number(hlsl, attribute, first, INT32_MAX, &annotation.number))
            return NULL;
        first = first->next;
    }
    Nodes operands = {0};
    list_each (const Expr, argument, first) {
        Node *operand = read_operand(hlsl, attribute, argument, annotation.form);
        if (!operand)
            return NULL;
        vector_push(hlsl->arena, &operands, operand);
    }
    if ((kind == INLINE_CAPABILITY && operands.count) || (kind == INLINE_EXTENSION && operands.count != 1)) {
        report_error(hlsl->context, attribute->at, attribute->name->text, "expected one argument");
        return NULL;
    }
    annotation.operands = operands.items;
    annotation.operand_count = operands.count;
    return arena_clone(hlsl->arena, &annotation);
}

static const SpirvAnnotation *prepend(SpirvAnnotation *annotation, const SpirvAnnotation *rest)
{
    annotation->next = (SpirvAnnotation *)rest; /* a list is never changed once it is made, so tails are shared */
    return annotation;
}

const SpirvAnnotation *inline_annotations(Hlsl *hlsl, const Attribute *attributes, bool decorations,
                                          const SpirvAnnotation *rest)
{
    list_each (const Attribute, attribute, attributes) {
        InlineAttribute kind = inline_attribute_of(attribute);
        bool is_wanted = decorations || kind == INLINE_CAPABILITY || kind == INLINE_EXTENSION;
        SpirvAnnotation *annotation = is_wanted ? read_annotation(hlsl, attribute) : NULL;
        if (annotation)
            rest = prepend(annotation, rest);
    }
    return rest;
}

const SpirvAnnotation *hlsl_spirv_needs(Hlsl *hlsl, const SpirvAnnotation *annotations)
{
    const SpirvAnnotation *needs = NULL;
    list_each (const SpirvAnnotation, annotation, annotations)
        if (annotation->form == SPIRV_CAPABILITY || annotation->form == SPIRV_EXTENSION)
            needs = prepend(arena_clone(hlsl->arena, annotation), needs);
    return needs;
}

void inline_note_use(Hlsl *hlsl, const SpirvAnnotation *annotations)
{
    enum { CAPABILITY_VULKAN_MEMORY_MODEL = 5345 };
    Unit *unit = hlsl->sema.unit;
    list_each (const SpirvAnnotation, annotation, annotations)
        if (annotation->form == SPIRV_CAPABILITY && annotation->number == CAPABILITY_VULKAN_MEMORY_MODEL)
            unit->uses_vulkan_memory_model = unit->uses_storage_buffer = true;
}

static bool sets_layout(Qualifiers *qualifiers, const SpirvAnnotation *decoration)
{
    bool has_number = decoration->form == SPIRV_LITERALS && decoration->operand_count == 1 &&
                      scalar_is_integer(decoration->operands[0]->type->scalar);
    for (uint32_t index = 0; has_number && index < COUNT_OF(layout_decorations); index++) {
        if (layout_decorations[index].decoration == decoration->number) {
            layout_set(qualifiers, layout_decorations[index].key, (uint32_t)decoration->operands[0]->values->natural);
            return true;
        }
    }
    return false;
}

bool hlsl_spirv_is_attribute(const Attribute *attribute)
{
    return inline_attribute_of(attribute) != INLINE_ATTRIBUTE_COUNT;
}

void hlsl_spirv_attribute(Hlsl *hlsl, HlslDeclared *declared, const Attribute *attribute)
{
    SpirvAnnotation *annotation = read_annotation(hlsl, attribute);
    if (!annotation || sets_layout(&declared->qualifiers, annotation))
        return;
    inline_note_use(hlsl, annotation);
    declared->qualifiers.decorations = prepend(annotation, declared->qualifiers.decorations);
}

/* What an inline type needs stays with the type, which may be passed on as a template argument. */
void hlsl_spirv_alias(Hlsl *hlsl, HlslDeclared *declared, const Attribute *attributes)
{
    inline_check_places(hlsl, attributes, PLACE_ALIAS);
    declared->qualifiers.decorations = inline_annotations(hlsl, attributes, true, declared->qualifiers.decorations);
    const Type *type = type_innermost(declared->type);
    if (type->kind == TYPE_SPIRV) {
        TypeParameters *parameters = (TypeParameters *)type->parameters;
        parameters->spirv_needs = inline_annotations(hlsl, attributes, false, parameters->spirv_needs);
    }
}
