/* Builds the call of a built-in function once its overload is known: extensions, arguments, result and precision. */
#include "sema/glsl/expressions/call_site.h"
#include "sema/glsl/expressions/expressions.h"

static bool check_extension(const CallSite *call)
{
    const SignatureAvailability *availability = call->builtin.availability;
    if (dialect_since(call->glsl->dialect, availability->desktop_core, availability->es_core))
        return true;
    return glsl_require(call->glsl, call->at, availability->desktop_core, availability->es_core,
                        availability->extensions, call->name->text);
}

static bool check_arithmetic(const CallSite *call, const Type *type)
{
    return !type_is_numeric(type) || glsl_check_arithmetic(call->glsl, call->at, type, call->name->text);
}

static bool pass_argument(CallSite *call, uint32_t index)
{
    const Formal *formal = &call->builtin.formals[index];
    const Pattern *pattern = formal->pattern;
    Storage direction =
        pattern->flags & (PATTERN_WRITTEN | PATTERN_ASSIGNED) ? STORAGE_PARAMETER_OUT : pattern_storage(pattern);
    uint64_t memory = QUAL_ANY_COHERENT | QUAL_VOLATILE | QUAL_NONTEMPORAL;
    if (pattern->flags & PATTERN_READONLY)
        memory |= QUAL_READONLY;
    /* glslang lets an atomic update `writeonly` memory, and shaders that count into such a buffer rely on it. */
    if ((pattern->flags & PATTERN_WRITEONLY) || pattern->rule == RULE_TARGET ||
        (pattern->rule == RULE_ATOMIC && call->builtin.operation != OP_ATOMIC_LOAD))
        memory |= QUAL_WRITEONLY;
    if (!check_arithmetic(call, call->arguments[index]->type))
        return false;
    return pattern->rule == RULE_VERTEX_PARAMETER || call_pass_argument(call, index, formal->type, direction, memory);
}

/* Precision. */

void call_set_precision(Glsl *glsl, Node *node, Precision operation, Precision result)
{
    const Qualifiers *qualifiers = node->qualifiers;
    if (qualifiers->precision)
        node->qualifiers = qualifiers_with_precision(glsl->arena, qualifiers, PRECISION_NONE);
    propagate_precision(&glsl->sema, node, operation);
    node->precision = operation;
    if (node->qualifiers->precision != result)
        node->qualifiers = qualifiers_with_precision(glsl->arena, qualifiers, result);
}

/* That of a parameter, which shows where the argument is a constructed sampler and so has none. */
static Precision default_sampler_precision(const Type *type)
{
    Image image = type->image;
    bool has_default = type->scalar == SCALAR_FLOAT && (image.dimension == DIM_2D || image.dimension == DIM_CUBE) &&
                       !image.arrayed && !image.shadow && !image.multisampled;
    return has_default ? PRECISION_LOW : PRECISION_NONE;
}

static Precision operation_precision(const CallSite *call)
{
    Precision precision = PRECISION_NONE;
    for (uint32_t i = 0; i < call->count; i++) {
        const Pattern *pattern = call->builtin.formals[i].pattern;
        if (pattern->flags & PATTERN_ASIDE)
            continue;
        precision = MAX(precision, call->arguments[i]->qualifiers->precision);
        if (pattern->flags)
            precision = MAX(precision, pattern_precision(call->glsl, pattern));
        else if (pattern->element == ELEMENT_I && !precision && dialect_is_es(call->glsl->dialect))
            precision = default_sampler_precision(call->arguments[i]->type);
    }
    return precision;
}

static bool has_texel_precision(Operation operation)
{
    return (operation >= OP_TEXTURE && operation <= OP_TEXTURE_FOOTPRINT_GRAD_CLAMP) || operation == OP_IMAGE_LOAD ||
           operation == OP_IMAGE_LOAD_LOD || operation == OP_IMAGE_STORE || operation == OP_IMAGE_STORE_LOD;
}

/* glslang gives a precision even to a result that is void. */
static Precision result_precision(const CallSite *call, const Node *node, Precision operation)
{
    if (node->kind == NODE_LIST && has_texel_precision(node->operation))
        return call->arguments[0]->qualifiers->precision;
    if (node->type->scalar == SCALAR_BOOL)
        return PRECISION_NONE;
    return node->qualifiers->precision ? node->qualifiers->precision : operation;
}

/* The node. */

/* glslang gives an ordinary function of long or cooperative vectors a temporary result with no precision. */
static bool has_vector_with_parameters(const CallSite *call)
{
    for (uint32_t i = 0; call->builtin.signature->takes_long && i < call->count; i++)
        if (type_is_cooperative(call->arguments[i]->type))
            return true;
    return false;
}

/* What glslang adds to a tensor access that states no operands: a uint that prints as an int. */
static Node *no_tensor_operands(Glsl *glsl)
{
    Node *zero = node_int(glsl->arena, NO_LOCATION, 0);
    zero->type = type_scalar(SCALAR_UINT);
    return zero;
}

static Node *build_operation(const CallSite *call, Operation operation, const Type *type, uint32_t count)
{
    Glsl *glsl = call->glsl;
    const Pattern *result = call->builtin.result.pattern;
    const Qualifiers *qualifiers = qualifiers_plain(STORAGE_GLOBAL, pattern_precision(glsl, result));
    Node *node = build_builtin(&glsl->sema, call->at, operation, type, qualifiers, call->arguments, count);
    if (node->kind == NODE_CONSTANT)
        return node;
    if (has_vector_with_parameters(call)) {
        node->qualifiers = TEMPORARY;
        node->precision = glsl->obeys_precision ? operation_precision(call) : PRECISION_NONE;
        return node;
    }
    if (glsl->obeys_precision) {
        Precision precision = operation_precision(call);
        call_set_precision(glsl, node, precision, result_precision(call, node, precision));
    }
    /* A result whose type comes from an argument takes that argument's precision, and is a temporary. */
    if (result->element == ELEMENT_LIKE)
        node->qualifiers = qualifiers_temporary(call->arguments[result->shape - SHAPE_1]->qualifiers);
    if ((operation == OP_TENSOR_READ || operation == OP_TENSOR_WRITE) &&
        count == call->builtin.signature->required_count)
        node_append(glsl->arena, node, no_tensor_operands(glsl));
    return node;
}

/* f(a, b, target) as target = f(a, b). */
static Node *build_assigned(const CallSite *call)
{
    Node *target = call->arguments[call->count - 1];
    /* An array that an expression sizes has another SPIR-V type at each mention, so it stays an argument. glslang
       drops the assignment instead. */
    const Node *size = target->type->kind == TYPE_ARRAY ? target->type->extent->specialized : NULL;
    if (size && size->kind != NODE_SYMBOL)
        return build_operation(call, call->builtin.operation, type_void(), call->count);
    Node *value = build_operation(call, call->builtin.operation, target->type, call->count - 1);
    value->qualifiers = qualifiers_temporary(target->qualifiers);
    return build_assignment(&call->glsl->sema, call->at, OP_ASSIGN, target, value);
}

/* Under relaxed Vulkan rules a counter is a uint in a buffer. A decrement returns the new value. */
static Node *build_relaxed_counter(const CallSite *call)
{
    Sema *sema = &call->glsl->sema;
    Operation operation = call->builtin.operation;
    if (operation == OP_ATOMIC_COUNTER)
        return call->arguments[0];
    bool increments = operation == OP_ATOMIC_COUNTER_INCREMENT;
    Node *arguments[] = {call->arguments[0], node_uint(sema->arena, call->at, increments ? 1 : UINT32_MAX)};
    const Qualifiers *qualifiers = qualifiers_plain(STORAGE_GLOBAL, arguments[0]->qualifiers->precision);
    Node *sum = build_builtin(sema, call->at, OP_ATOMIC_ADD, arguments[0]->type, qualifiers, arguments, 2);
    return increments ? sum : build_binary(sema, call->at, OP_SUBTRACT, sum, node_uint(sema->arena, call->at, 1));
}

static bool is_staged(const CallSite *call, uint32_t index)
{
    const Formal *formal = &call->builtin.formals[index];
    return (formal->pattern->flags & PATTERN_STAGED) ||
           ((formal->pattern->flags & PATTERN_OUT) && !type_equal(formal->type, call->arguments[index]->type));
}

static Node *build_with_outputs(CallSite *call)
{
    Staging staging = {0};
    uint32_t staged_end = call->count;
    while (staged_end && !is_staged(call, staged_end - 1))
        staged_end--;
    if (staged_end)
        call_fix_arguments(call, &staging, NULL, staged_end - 1);
    Node *node = build_operation(call, call->builtin.operation, call->builtin.result.type, call->count);
    for (uint32_t i = 0; i < staged_end; i++) {
        const Formal *formal = &call->builtin.formals[i];
        if (!is_staged(call, i))
            continue;
        bool is_generic = formal->pattern->flags & PATTERN_STAGED;
        call_stage_output(call, &staging, i, formal->type,
                          is_generic ? call->arguments[i]->qualifiers->precision
                                     : pattern_precision(call->glsl, formal->pattern));
        node->list.items[i] = call->arguments[i];
    }
    return call_unstage(call, &staging, node);
}

Node *build_builtin_call(CallSite *call)
{
    bool is_valid = check_extension(call) && check_arithmetic(call, call->builtin.result.type);
    for (uint32_t i = 0; is_valid && i < call->count; i++)
        is_valid = pass_argument(call, i);
    if (!is_valid || !call_check_builtin(call))
        return node_error(call->glsl->arena, call->at);
    if (call->builtin.signature->check == CHECK_RELAXED_COUNTER)
        return build_relaxed_counter(call);
    if (call->count && (call->builtin.formals[call->count - 1].pattern->flags & PATTERN_ASSIGNED))
        return build_assigned(call);
    return build_with_outputs(call);
}
