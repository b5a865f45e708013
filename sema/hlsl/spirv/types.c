/* The class templates of the vk namespace: inline types and their operands, and combined image samplers. */
#include "sema/hlsl/spirv/attributes.h"

enum { GREATEST_OPCODE = 0xffff };

typedef struct VulkanType {
    const char *name;
    HlslDeclared (*make)(Hlsl *hlsl, const Path *step, const struct VulkanType *row);
    Image image;
} VulkanType;

/* The arguments of one as they are read, which are its identity. */
typedef struct TypeArguments {
    Hlsl *hlsl;
    const Path *step;
    const TemplateArgument *next;
    VECTOR(const SourceType *) parts;
    bool has_failed;
} TypeArguments;

static HlslDeclared refuse(TypeArguments *arguments, const char *why)
{
    if (!arguments->has_failed)
        report_error(arguments->hlsl->context, arguments->step->at, arguments->step->name->text, "%s", why);
    arguments->has_failed = true;
    return (HlslDeclared){.type = type_error()};
}

static const TemplateArgument *take(TypeArguments *arguments)
{
    const TemplateArgument *argument = arguments->next;
    if (argument)
        arguments->next = argument->next;
    return argument;
}

static HlslDeclared take_type(TypeArguments *arguments)
{
    Hlsl *hlsl = arguments->hlsl;
    HlslDeclared declared = hlsl_type_argument(hlsl, arguments->step->at, take(arguments));
    const SourceType *source = hlsl_source_of(hlsl, &declared);
    vector_push(&hlsl->context->scratch, &arguments->parts, source);
    arguments->has_failed |= type_is_error(declared.type);
    return declared;
}

static int64_t take_integer(TypeArguments *arguments)
{
    Hlsl *hlsl = arguments->hlsl;
    int64_t value = 0;
    arguments->has_failed |= !hlsl_integer_argument(hlsl, arguments->step->at, take(arguments), &value);
    const SourceType *source = source_integer(hlsl, value);
    vector_push(&hlsl->context->scratch, &arguments->parts, source);
    return value;
}

static Name *class_name(Hlsl *hlsl, const char *name)
{
    return name_format(hlsl->context, "vk::%s", name);
}

/* The class with the arguments that were read. If it was made before, that one holds. */
static HlslDeclared identified(TypeArguments *arguments, HlslDeclared declared)
{
    Hlsl *hlsl = arguments->hlsl;
    if (arguments->next)
        refuse(arguments, "too many template arguments");
    if (arguments->has_failed)
        return (HlslDeclared){.type = type_error()};
    const Name *name = class_name(hlsl, arguments->step->name->text);
    return hlsl_lowered(hlsl, source_object(hlsl, name, arguments->parts.items, arguments->parts.count, &declared));
}

static HlslDeclared inline_type(Hlsl *hlsl, const TypeParameters *parameters)
{
    Type *type = arena_clone(hlsl->arena, type_bare(TYPE_SPIRV));
    type->parameters = parameters;
    return (HlslDeclared){.type = type};
}

static bool is_class(Hlsl *hlsl, const HlslDeclared *declared, const char *name)
{
    const SourceType *source = declared->qualifiers.source;
    return declared->type->kind == TYPE_SPIRV && source && source->head == class_name(hlsl, name);
}

/* Operands. Each is a type of no opcode that holds its constant. */

static HlslDeclared operand_type(TypeArguments *arguments, Node *constant)
{
    Hlsl *hlsl = arguments->hlsl;
    TypeParameters *parameters = arena_new(hlsl->arena, TypeParameters);
    vector_push(hlsl->arena, &parameters->spirv_operands, (TypeOperand){.constant = constant});
    return identified(arguments, inline_type(hlsl, parameters));
}

static Node *constant_of(const HlslDeclared *operand)
{
    return operand->type->parameters->spirv_operands.items[0].constant;
}

static HlslDeclared make_integral_constant(Hlsl *hlsl, const Path *step, const VulkanType *row)
{
    (void)row;
    TypeArguments arguments = {hlsl, step, step->arguments};
    const Type *type = take_type(&arguments).type;
    int64_t value = take_integer(&arguments);
    if (type->kind != TYPE_SCALAR || scalar_is_float(type->scalar))
        return refuse(&arguments, "the first argument must be an integer type or bool");
    Constant constant = constant_convert(constant_integer(SCALAR_INT64, (uint64_t)value), type->scalar);
    return operand_type(&arguments, node_scalar(hlsl->arena, step->at, constant));
}

static HlslDeclared make_literal(Hlsl *hlsl, const Path *step, const VulkanType *row)
{
    (void)row;
    TypeArguments arguments = {hlsl, step, step->arguments};
    HlslDeclared inner = take_type(&arguments);
    if (!is_class(hlsl, &inner, "integral_constant"))
        return refuse(&arguments, "the argument must be a vk::integral_constant");
    Node *literal = node_copy(hlsl->arena, constant_of(&inner));
    literal->flags |= NODE_LITERAL;
    return operand_type(&arguments, literal);
}

/* Inline types. */

static bool lacks_opcode(const Type *type)
{
    return type->kind == TYPE_SPIRV && !type->parameters->spirv_opcode;
}

/* Since no operand may be such a type, none can come to hold itself. */
bool inline_is_undefined(const Type *type)
{
    return type_contains(type, lacks_opcode);
}

/* The back end looks into SPIR-V's own types, so these must have their operands: a Type, a Literal or a Constant. */
bool inline_has_required_operands(const TypeParameters *parameters)
{
    static const char patterns[][8] = {
        [21] = "LL", [22] = "L",  [23] = "TL", [24] = "TL", [25] = "TLLLLLL",
        [27] = "T",  [28] = "TC", [29] = "T",  [32] = "LT", [33] = "T",
    };
    const char *pattern = parameters->spirv_opcode < COUNT_OF(patterns) ? patterns[parameters->spirv_opcode] : "";
    for (uint32_t index = 0; pattern[index]; index++) {
        if (index >= parameters->spirv_operands.count)
            return false;
        const TypeOperand *operand = &parameters->spirv_operands.items[index];
        bool is_literal = operand->constant && (operand->constant->flags & NODE_LITERAL);
        if ((pattern[index] == 'T') != (operand->type != NULL) || (pattern[index] == 'L') != is_literal)
            return false;
    }
    return true;
}

static HlslDeclared with_operands(TypeArguments *arguments, int64_t opcode, TypeParameters *parameters)
{
    Hlsl *hlsl = arguments->hlsl;
    if (opcode < 1 || opcode > GREATEST_OPCODE)
        return refuse(arguments, "the first argument must be an opcode");
    parameters->spirv_opcode = (uint32_t)opcode;
    while (arguments->next) {
        HlslDeclared given = take_type(arguments);
        TypeOperand operand = {.type = given.type};
        if (is_class(hlsl, &given, "integral_constant") || is_class(hlsl, &given, "Literal"))
            operand = (TypeOperand){.constant = constant_of(&given)};
        else if (inline_is_undefined(given.type))
            return refuse(arguments, "an operand is a vk::ext_type that is not defined yet");
        vector_push(hlsl->arena, &parameters->spirv_operands, operand);
    }
    if (!inline_has_required_operands(parameters))
        return refuse(arguments, "these are not the operands that the opcode takes");
    return identified(arguments, inline_type(hlsl, parameters));
}

static HlslDeclared make_opaque_type(Hlsl *hlsl, const Path *step, const VulkanType *row)
{
    (void)row;
    TypeArguments arguments = {hlsl, step, step->arguments};
    int64_t opcode = take_integer(&arguments);
    return with_operands(&arguments, opcode, arena_new(hlsl->arena, TypeParameters));
}

static HlslDeclared make_sized_type(Hlsl *hlsl, const Path *step, const VulkanType *row)
{
    (void)row;
    TypeArguments arguments = {hlsl, step, step->arguments};
    int64_t opcode = take_integer(&arguments);
    int64_t size = take_integer(&arguments);
    int64_t alignment = take_integer(&arguments);
    if (size < 0 || size > INT32_MAX || alignment < 0 || alignment > INT32_MAX || (alignment & (alignment - 1)))
        return refuse(&arguments, "expected a size in bytes, and an alignment that is a power of two");
    TypeParameters *parameters = arena_new(hlsl->arena, TypeParameters);
    parameters->spirv_size = (uint32_t)size;
    parameters->spirv_alignment = (uint32_t)MAX(alignment, 1);
    return with_operands(&arguments, opcode, parameters);
}

TypeParameters *inline_numbered_type(Hlsl *hlsl, uint32_t number)
{
    MapValue *slot = map_slot(hlsl->arena, &inline_state(hlsl)->numbered_types, (uint64_t)number + 1);
    if (!slot->pointer) {
        TypeParameters *parameters = arena_new(hlsl->arena, TypeParameters);
        vector_push(hlsl->arena, &parameters->values, (Extent){.size = number}); /* which tells it from the others */
        slot->pointer = parameters;
    }
    return slot->pointer;
}

static HlslDeclared make_numbered_type(Hlsl *hlsl, const Path *step, const VulkanType *row)
{
    (void)row;
    TypeArguments arguments = {hlsl, step, step->arguments};
    uint32_t number = (uint32_t)take_integer(&arguments);
    return identified(&arguments, inline_type(hlsl, inline_numbered_type(hlsl, number)));
}

/* A value with no variable of its own, which is what any local becomes when it is optimized. */
static HlslDeclared make_result_id(Hlsl *hlsl, const Path *step, const VulkanType *row)
{
    (void)row;
    return hlsl_type_argument(hlsl, step->at, step->arguments);
}

static HlslDeclared make_sampled_texture(Hlsl *hlsl, const Path *step, const VulkanType *row)
{
    HlslWord word = {HLSL_TEXTURE, .image = row->image};
    TypeSyntax syntax = {.kind = TYPE_SYNTAX_KEYWORD, .at = step->at, .path = step, .hlsl_word = &word};
    HlslDeclared declared = hlsl_declared_type(hlsl, &syntax);
    const SourceType *keyword = declared.qualifiers.source;
    if (!type_is_error(declared.type))
        source_object(hlsl, class_name(hlsl, row->name), keyword->parts, keyword->count, &declared);
    return declared;
}

#define SAMPLED(name, ...)                                                                                             \
    {                                                                                                                  \
        "SampledTexture" name, make_sampled_texture,                                                                   \
        {                                                                                                              \
            IMAGE_COMBINED, __VA_ARGS__                                                                                \
        }                                                                                                              \
    }

static const VulkanType vulkan_types[] = {
    {"SpirvType", make_sized_type},
    {"SpirvOpaqueType", make_opaque_type},
    {"integral_constant", make_integral_constant},
    {"Literal", make_literal},
    {"ext_type", make_numbered_type},
    {"ext_result_id", make_result_id},
    SAMPLED("1D", DIM_1D),
    SAMPLED("1DArray", DIM_1D, .arrayed = true),
    SAMPLED("2D", DIM_2D),
    SAMPLED("2DArray", DIM_2D, .arrayed = true),
    SAMPLED("2DMS", DIM_2D, .multisampled = true),
    SAMPLED("2DMSArray", DIM_2D, .arrayed = true, .multisampled = true),
    SAMPLED("3D", DIM_3D),
    SAMPLED("CUBE", DIM_CUBE),
    SAMPLED("CUBEArray", DIM_CUBE, .arrayed = true),
};

static const VulkanType *find_vulkan_type(const Name *name)
{
    for (uint32_t index = 0; index < COUNT_OF(vulkan_types); index++)
        if (name_is(name, vulkan_types[index].name))
            return &vulkan_types[index];
    return NULL;
}

bool hlsl_is_vulkan_type(const Name *name)
{
    return find_vulkan_type(name) != NULL;
}

HlslDeclared hlsl_vulkan_type(Hlsl *hlsl, const Path *step)
{
    const VulkanType *row = find_vulkan_type(step->name);
    assert(row);
    return row->make(hlsl, step, row);
}
