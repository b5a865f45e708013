/* Reads the signatures of the intrinsic tables, and fits a call's arguments to one. call.h gives their language. */
#include "sema/hlsl/intrinsics/call.h"
#include "sema/hlsl/order.h"

typedef enum TypeForm {
    FORM_ANY,
    FORM_VOID,
    FORM_NUMERIC,
    FORM_SAMPLER,
    FORM_COMPARISON_SAMPLER,
    FORM_EITHER_SAMPLER,
} TypeForm;

/* The sizes that are not written as a number. */
typedef enum Size {
    SIZE_LINKED = MAX_COMPONENTS + 1,
    SIZE_AXES,
    SIZE_COORDINATE,
    SIZE_LOCATION, /* a coordinate, and then its mip level if the texture has levels */
} Size;

typedef enum SlotDirection { DIRECTION_IN, DIRECTION_OUT, DIRECTION_TARGET } SlotDirection;

/* A parameter or a result. */
typedef struct Slot {
    uint8_t form;      /* TypeForm */
    uint8_t scalar;    /* Scalar; SCALAR_NONE for T's */
    uint8_t size;      /* components, or a Size */
    uint8_t role;      /* OperandRole */
    uint8_t direction; /* SlotDirection */
    uint8_t row_count; /* of a matrix; else 0 */
    bool keeps_scalar;
} Slot;

enum { MAX_SLOTS = 10 };

typedef struct IntrinsicSignature {
    Slot result;
    Slot parameters[MAX_SLOTS];
    uint32_t count;
    uint32_t required;
    bool takes_more;
} IntrinsicSignature;

typedef struct SlotWord {
    char text[12];
    Slot slot;
} SlotWord;

#define NUMERIC(scalar_, size_, role_)                                                                                 \
    {                                                                                                                  \
        .form = FORM_NUMERIC, .scalar = (scalar_), .size = (size_), .role = (role_)                                    \
    }

static const SlotWord slot_words[] = {
    {"T", NUMERIC(SCALAR_NONE, SIZE_LINKED, ROLE_NONE)},
    {"S", NUMERIC(SCALAR_NONE, 1, ROLE_NONE)},
    {"weight", {.form = FORM_NUMERIC, .size = SIZE_LINKED, .keeps_scalar = true}},
    {"any", {.form = FORM_ANY}},
    {"void", {.form = FORM_VOID}},
    {"bool", NUMERIC(SCALAR_BOOL, 1, ROLE_NONE)},
    {"int", NUMERIC(SCALAR_INT, 1, ROLE_NONE)},
    {"uint", NUMERIC(SCALAR_UINT, 1, ROLE_NONE)},
    {"float", NUMERIC(SCALAR_FLOAT, 1, ROLE_NONE)},
    {"double", NUMERIC(SCALAR_DOUBLE, 1, ROLE_NONE)},
    {"half", NUMERIC(SCALAR_FLOAT16, 1, ROLE_NONE)},
    {"short", NUMERIC(SCALAR_INT16, 1, ROLE_NONE)},
    {"ushort", NUMERIC(SCALAR_UINT16, 1, ROLE_NONE)},
    {"ulong", NUMERIC(SCALAR_UINT64, 1, ROLE_NONE)},
    {"sampler", {.form = FORM_SAMPLER, .role = ROLE_SAMPLER}},
    {"comparer", {.form = FORM_COMPARISON_SAMPLER, .role = ROLE_SAMPLER}},
    {"either", {.form = FORM_EITHER_SAMPLER, .role = ROLE_SAMPLER}},
    {"coordinate", NUMERIC(SCALAR_FLOAT, SIZE_COORDINATE, ROLE_COORDINATE)},
    {"direction", NUMERIC(SCALAR_FLOAT, SIZE_AXES, ROLE_COORDINATE)},
    {"location", NUMERIC(SCALAR_INT, SIZE_LOCATION, ROLE_COORDINATE)},
    {"reference", NUMERIC(SCALAR_FLOAT, 1, ROLE_REFERENCE)},
    {"level", NUMERIC(SCALAR_FLOAT, 1, ROLE_LEVEL)},
    {"sample", NUMERIC(SCALAR_INT, 1, ROLE_LEVEL)},
    {"ddx", NUMERIC(SCALAR_FLOAT, SIZE_AXES, ROLE_DDX)},
    {"ddy", NUMERIC(SCALAR_FLOAT, SIZE_AXES, ROLE_DDY)},
    {"offset", NUMERIC(SCALAR_INT, SIZE_AXES, ROLE_OFFSET)},
    {"clamp", NUMERIC(SCALAR_FLOAT, 1, ROLE_CLAMP)},
    {"bias", NUMERIC(SCALAR_FLOAT, 1, ROLE_BIAS)},
    {"status", NUMERIC(SCALAR_UINT, 1, ROLE_STATUS)},
};

static bool skip(const char **text, const char *prefix)
{
    const char *next = *text;
    for (; *prefix; prefix++, next++)
        if (*next != *prefix)
            return false;
    *text = next;
    return true;
}

static bool is_size_digit(char character)
{
    return character >= '1' && character <= '0' + MAX_COMPONENTS;
}

static SlotDirection read_direction(const char **text)
{
    if (skip(text, "out "))
        return DIRECTION_OUT;
    return skip(text, "target ") ? DIRECTION_TARGET : DIRECTION_IN;
}

static Slot read_slot(const char **text)
{
    SlotDirection direction = read_direction(text);
    /* Where one word begins another, the longer stands first. */
    const SlotWord *word = slot_words;
    while (!skip(text, word->text)) {
        word++;
        assert(word < slot_words + COUNT_OF(slot_words));
    }
    Slot slot = word->slot;
    slot.direction = direction;
    if (skip(text, "#"))
        slot.size = SIZE_LINKED;
    else if (is_size_digit(**text))
        slot.size = *(*text)++ - '0';
    if (skip(text, "x")) {
        slot.row_count = slot.size;
        slot.size = *(*text)++ - '0';
    }
    return slot;
}

/* `absent` has a bit for each OperandRole that is left out. */
static IntrinsicSignature read_signature(const char *text, uint32_t absent)
{
    IntrinsicSignature signature = {.required = MAX_SLOTS};
    signature.result = read_slot(&text);
    skip(&text, "(");
    while (*text != ')' && *text != ']') {
        if (skip(&text, "["))
            signature.required = signature.count;
        if (skip(&text, "...")) {
            signature.takes_more = true;
            break;
        }
        Slot slot = read_slot(&text);
        assert(signature.count < MAX_SLOTS);
        if (!(absent & BIT(slot.role)))
            signature.parameters[signature.count++] = slot;
        skip(&text, ", ");
    }
    signature.required = MIN(signature.required, signature.count);
    return signature;
}

/* A cube takes no offset, and a vk::SampledTexture no sampler. */
static uint32_t absent_roles(const IntrinsicCall *call)
{
    if (!call->object || call->object->type->kind != TYPE_IMAGE)
        return 0;
    Image image = call->object->type->image;
    return (image.dimension == DIM_CUBE ? BIT(ROLE_OFFSET) : 0) |
           (image.kind == IMAGE_COMBINED ? BIT(ROLE_SAMPLER) : 0);
}

/* Parsed on first use. */
static const IntrinsicSignature *signature_of(const IntrinsicCall *call, const Intrinsic *row)
{
    uint32_t absent = absent_roles(call);
    /* Each set of absent roles has a key of its own within the row's bytes. */
    uint64_t key = map_key(row) + (absent & BIT(ROLE_OFFSET) ? 1 : 0) + (absent & BIT(ROLE_SAMPLER) ? 2 : 0);
    MapValue *known = map_slot(call->arena, &call->hlsl->intrinsics->signatures, key);
    if (!known->constant) {
        IntrinsicSignature signature = read_signature(row->signature, absent);
        known->constant = arena_clone(call->arena, &signature);
    }
    return known->constant;
}

static const Type *sampler_type(const IntrinsicCall *call, Slot slot)
{
    Image sampler = {.kind = IMAGE_SAMPLER, .shadow = slot.form == FORM_COMPARISON_SAMPLER};
    return type_image(call->arena, SCALAR_NONE, sampler);
}

static bool slot_accepts(const IntrinsicCall *call, const Intrinsic *row, Slot slot, const Type *type)
{
    if (slot.form == FORM_NUMERIC)
        return type_is_numeric(type) && !(type->kind == TYPE_MATRIX && (row->types & NO_MATRIX));
    if (slot.form == FORM_ANY)
        return type->kind != TYPE_VOID;
    if (type->kind != TYPE_IMAGE || type->image.kind != IMAGE_SAMPLER)
        return hlsl_descriptor_converts(type, sampler_type(call, slot));
    if (slot.form == FORM_COMPARISON_SAMPLER)
        return type->image.shadow;
    return slot.form == FORM_EITHER_SAMPLER || !type->image.shadow || !call->hlsl->conventions.strict;
}

IntrinsicMisfit signature_misfit(const IntrinsicCall *call, const Intrinsic *row)
{
    const IntrinsicSignature *signature = signature_of(call, row);
    uint32_t matched = MIN(call->count, signature->count);
    IntrinsicMisfit misfit = {.row = row, .argument = matched};
    if (call->count < signature->required)
        misfit.distance = signature->required - call->count;
    else if (!signature->takes_more)
        misfit.distance = call->count - matched;
    misfit.is_extra = call->count > matched;
    for (uint32_t index = matched; index-- > 0;)
        if (!slot_accepts(call, row, signature->parameters[index], call->arguments[index]->type))
            misfit = (IntrinsicMisfit){.row = row, .distance = misfit.distance + 1, .argument = index};
    return misfit;
}

/* What stands in for a scalar that an intrinsic does not take, best first. */
static Scalar substitute_scalar(Scalar scalar, uint32_t types)
{
    enum { CHOICES = 5 };
    static const uint8_t for_signed[CHOICES] = {SCALAR_INT, SCALAR_INT16, SCALAR_UINT, SCALAR_FLOAT, SCALAR_DOUBLE};
    static const uint8_t for_unsigned[CHOICES] = {SCALAR_UINT, SCALAR_UINT16, SCALAR_INT, SCALAR_FLOAT, SCALAR_DOUBLE};
    static const uint8_t for_float[CHOICES] = {SCALAR_FLOAT, SCALAR_DOUBLE, SCALAR_FLOAT16, SCALAR_UINT, SCALAR_INT};
    const uint8_t *choices = scalar_is_unsigned(scalar) ? for_unsigned : for_signed;
    if (scalar_is_float(scalar))
        choices = for_float;
    for (uint32_t index = 0; index < CHOICES; index++)
        if ((types >> choices[index]) & 1)
            return choices[index];
    return SCALAR_BOOL;
}

Scalar signature_scalar(Hlsl *hlsl, Node *const *values, uint32_t count, uint32_t types)
{
    Scalar scalar = hlsl_common_scalar(hlsl, values, count);
    /* glslang computes the intrinsics of 16-bit floats in 32 bits. */
    if (scalar == SCALAR_FLOAT16 && hlsl->conventions.widens_half_intrinsics && (types & FLOAT32))
        return SCALAR_FLOAT;
    return (types >> scalar) & 1 ? scalar : substitute_scalar(scalar, types);
}

/* Scalars widen to the others' shape, and the others are cut down to the smallest. */
static const Type *narrower_shape(const Type *shape, const Type *type)
{
    if (type->kind != TYPE_MATRIX && type->rows == 1)
        return shape;
    if (shape->rows * shape->columns == 1)
        return type;
    if (shape->kind == TYPE_MATRIX && type->kind == TYPE_MATRIX && type->rows * type->columns > 1)
        return type_matrix(type->scalar, MIN(shape->columns, type->columns), MIN(shape->rows, type->rows));
    return shape->kind == TYPE_VECTOR && type->kind == TYPE_VECTOR && type->rows < shape->rows ? type : shape;
}

/* The type that T stands for in this call. */
static const Type *linked_type(const IntrinsicCall *call, const IntrinsicSignature *signature)
{
    Node *voters[MAX_SLOTS];
    uint32_t voter_count = 0;
    const Type *shape = type_scalar(SCALAR_FLOAT);
    for (uint32_t index = 0; index < MIN(call->count, signature->count); index++) {
        Slot slot = signature->parameters[index];
        if (slot.form != FORM_NUMERIC || slot.direction != DIRECTION_IN)
            continue;
        if (slot.scalar == SCALAR_NONE)
            voters[voter_count++] = call->arguments[index];
        if (slot.size == SIZE_LINKED)
            shape = narrower_shape(shape, call->arguments[index]->type);
    }
    if (!voter_count)
        return shape;
    return type_with_scalar(call->arena, shape, signature_scalar(call->hlsl, voters, voter_count, call->row->types));
}

static uint32_t slot_size(const IntrinsicCall *call, Slot slot)
{
    switch (slot.size) {
    case SIZE_AXES:
        return image_axis_count(call->object->type);
    case SIZE_COORDINATE:
        return image_coordinate_count(call->object->type);
    case SIZE_LOCATION:
        return image_coordinate_count(call->object->type) + ((object_class(call->object) & OBJECT_MIPMAPPED) != 0);
    default:
        return slot.size;
    }
}

/* NULL unless the slot is numeric or void. */
static const Type *slot_type(const IntrinsicCall *call, Slot slot, const Type *linked)
{
    if (slot.form != FORM_NUMERIC)
        return slot.form == FORM_VOID ? type_void() : NULL;
    Scalar scalar = slot.scalar == SCALAR_NONE ? linked->scalar : slot.scalar;
    if (slot.size == SIZE_LINKED)
        return type_with_scalar(call->arena, linked, scalar);
    if (slot.row_count)
        return type_matrix(scalar, slot.row_count, slot.size);
    return type_scalar_or_vector(scalar, slot_size(call, slot));
}

/* Whether an operation can write straight to the node, as often as it needs to. */
static bool is_plain_target(IntrinsicCall *call, Node *node)
{
    for (Node *part = node; node_is_access(part); part = part->left)
        if (part->operation == OP_VECTOR_SWIZZLE || part->operation == OP_MATRIX_SWIZZLE)
            return false;
    return node_base(node)->kind == NODE_SYMBOL && !node_has_side_effects(call->sema, node);
}

/* The argument itself, or a temporary that is assigned to it afterwards. */
static Node *bind_output(IntrinsicCall *call, Node *argument, const Type *type)
{
    if (argument->type == type && is_plain_target(call, argument))
        return argument;
    Node *temporary = call_temporary(call, "tempArg", type);
    Node *assignment = call_assign(call, argument, temporary);
    vector_push(call->arena, &call->after, assignment);
    return node_is_error(assignment) ? assignment : temporary;
}

static Node *bind_argument(IntrinsicCall *call, Slot slot, const Type *type, Node *argument)
{
    if (slot.role == ROLE_SAMPLER && hlsl_is_descriptor(argument->type))
        type = sampler_type(call, slot);
    if (slot.direction == DIRECTION_IN)
        return type ? call_convert(call, argument, type) : argument;
    if (!hlsl_check_writable(call->hlsl, call->at, call->name, argument))
        return node_error(call->arena, call->at);
    if (!type || (slot.direction == DIRECTION_TARGET && type->kind != TYPE_MATRIX))
        return argument;
    return bind_output(call, argument, type);
}

/* An expander may use the arguments in any order, and may write an output before it has read every subscript. */
static void order_arguments(IntrinsicCall *call, const IntrinsicSignature *signature)
{
    OrderedOperands operands = {.items = call->arguments, .count = call->count};
    for (uint32_t index = 0; index < MIN(call->count, signature->count); index++)
        if (signature->parameters[index].direction != DIRECTION_IN)
            operands.lvalues |= BIT(index);
    if (call->row->expand || operands.lvalues)
        hlsl_order_operands(call->hlsl, operands, &call->before);
    bool changes_object = call->row->objects & (OBJECT_RW_STRUCTURED | OBJECT_CONSUME | OBJECT_RAY_QUERY);
    if (operands.lvalues || changes_object)
        hlsl_note_write(call->hlsl);
}

bool signature_bind(IntrinsicCall *call)
{
    const IntrinsicSignature *signature = signature_of(call, call->row);
    const Type *linked = linked_type(call, signature);
    call->result = slot_type(call, signature->result, linked);
    if (call->hlsl->conventions.ordered_operands)
        order_arguments(call, signature);
    for (uint32_t index = 0; index < MIN(call->count, signature->count); index++) {
        Slot slot = signature->parameters[index];
        if (slot.keeps_scalar && call->arguments[index]->type->kind == TYPE_SCALAR)
            slot.size = 1;
        Node *argument = bind_argument(call, slot, slot_type(call, slot, linked), call->arguments[index]);
        if (node_is_error(argument)) {
            IntrinsicMisfit misfit = {.row = call->row, .argument = index};
            if (slot.direction == DIRECTION_IN)
                call_note_misfit(call, misfit);
            return false;
        }
        call->arguments[index] = argument;
        call->roles[slot.role] = argument;
    }
    return true;
}
