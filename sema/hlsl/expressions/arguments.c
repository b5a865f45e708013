/* Passing arguments to a chosen function: defaults, conversions on the way in and out, and a method's object. */
#include "sema/hlsl/expressions/access.h"
#include "sema/hlsl/expressions/calls.h"
#include "sema/hlsl/expressions/conversion.h"
#include "sema/hlsl/expressions/expressions.h"
#include "sema/hlsl/expressions/in_place.h"
#include "sema/hlsl/expressions/operators.h"
#include "sema/hlsl/expressions/state.h"
#include "sema/hlsl/inline_spirv.h"
#include "sema/hlsl/intrinsics/intrinsics.h"
#include "sema/hlsl/order.h"
#include "sema/hlsl/resources/resources.h"
#include "sema/hlsl/stages/stages.h"
#include "sema/hlsl/templates/templates.h"

/* A call being built. Each of the two is an OP_SEQUENCE or NULL. */
typedef struct ArgumentPassing {
    Location at;
    Node *before;
    Node *after;
    uint32_t out_count;
    bool may_assign_buffers; /* whether the callee may assign to a parameter that is a buffer */
    const Symbol *holder;    /* the variable that holds a method's object, unless that is a whole local */
} ArgumentPassing;

/* The call may write the variable that another out argument is indexed by, before that argument is written. */
static Node *with_indices_held(Hlsl *hlsl, ArgumentPassing *passing, Node *target)
{
    if (!node_is_access(target))
        return target;
    Node *copy = node_copy(hlsl->arena, target);
    copy->left = with_indices_held(hlsl, passing, target->left);
    if (target->operation == OP_INDEX_INDIRECT)
        copy->right = hlsl_hold(hlsl, target->at, "@index", target->right, &passing->before);
    return copy;
}

/* For `twice((Other)s)`: a copy of the cast's value, which goes back into s. */
static Node *copy_of_cast(Hlsl *hlsl, ArgumentPassing *passing, const Node *cast, Node **write_back)
{
    Location at = cast->at;
    Node *operand = hlsl_cast_operand(hlsl, cast);
    if (!hlsl_check_writable(hlsl, passing->at, "out", operand))
        return node_error(hlsl->arena, at);
    operand = with_indices_held(hlsl, passing, operand);
    Node *value = hlsl_cast(hlsl, at, node_copy(hlsl->arena, operand), cast->type);
    Node *copy = hlsl_hold(hlsl, at, "tempArg", value, &passing->before);
    *write_back = hlsl_store_through_cast(hlsl, at, operand, node_copy(hlsl->arena, copy));
    return copy;
}

static Node *pass_out(Hlsl *hlsl, ArgumentPassing *passing, const Parameter *parameter, Node *argument)
{
    Location at = argument->at;
    if (hlsl_cast_operand(hlsl, argument)) {
        Node *write_back = NULL;
        Node *copy = pass_out(hlsl, passing, parameter, copy_of_cast(hlsl, passing, argument, &write_back));
        if (write_back)
            hlsl_run_first(hlsl, &passing->after, write_back);
        return copy;
    }
    argument = hlsl_target(hlsl, argument, &passing->before);
    bool is_object = type_is_opaque(type_innermost(argument->type)) || hlsl_is_stream(argument);
    if (!is_object &&
        !hlsl_check_writable(hlsl, passing->at, parameter->name ? parameter->name->text : "out", argument))
        return node_error(hlsl->arena, at);
    /* DXC lets a global resource be an out argument, which the function then cannot change. */
    if (is_object && node_base(argument)->qualifiers->storage == STORAGE_UNIFORM &&
        hlsl->conventions.uniform_out_arguments)
        return hlsl_hold(hlsl, at, "tempArg", argument, &passing->before);
    if (hlsl_derives_from(argument->type, parameter->type))
        argument = hlsl_convert(hlsl, at, argument, parameter->type);
    const Node *base = node_base(argument);
    bool overlaps_object = !is_object && base->kind == NODE_SYMBOL && base->symbol == passing->holder;
    if (type_equal(argument->type, parameter->type) && !overlaps_object && !hlsl_place_of(hlsl, argument) &&
        !hlsl_is_texel(argument) && !hlsl_is_flattened(hlsl, argument))
        return argument;

    Symbol *temporary = sema_temporary(&hlsl->sema, at, "tempArg", parameter->type, TEMPORARY);
    bool keeps_value = hlsl->conventions.in_place_arguments && type_equal(argument->type, parameter->type) &&
                       !hlsl_is_texel(argument) && !hlsl_is_flattened(hlsl, argument);
    bool passes_in = parameter->qualifiers->storage == STORAGE_PARAMETER_INOUT || keeps_value;
    if (passes_in || node_has_side_effects(&hlsl->sema, argument))
        argument = hlsl_stable_target(hlsl, argument, &passing->before);
    if (passing->out_count > 1 && !hlsl_is_flattened(hlsl, argument))
        argument = with_indices_held(hlsl, passing, argument);
    if (passes_in) {
        Node *value = hlsl_convert_to(hlsl, at, "inout", node_copy(hlsl->arena, argument), parameter->type, TEMPORARY);
        hlsl_run_first(hlsl, &passing->before, hlsl_initialize(hlsl, at, temporary, value));
    }
    Node *result = node_symbol(hlsl->arena, passing->at, temporary);
    hlsl_run_first(hlsl, &passing->after, hlsl_assign(hlsl, at, OP_ASSIGN, argument, result));
    return node_symbol(hlsl->arena, passing->at, temporary);
}

/* A buffer is lowered to a pointer, and yet is passed by value: the callee's assignments to the parameter must not
   reach the argument, nor its assignments to a static reach the parameter. */
static bool needs_own_copy(const ArgumentPassing *passing, Node *argument)
{
    if (type_innermost(argument->type)->kind != TYPE_BLOCK || type_is_unsized(argument->type))
        return false;
    const Node *base = node_base(argument);
    return passing->may_assign_buffers || (base->kind == NODE_SYMBOL && base->qualifiers->storage == STORAGE_GLOBAL);
}

static Node *pass(Hlsl *hlsl, ArgumentPassing *passing, const Parameter *parameter, Node *argument)
{
    if (!argument)
        return node_copy(hlsl->arena, parameter->default_value);
    if (passes_out(parameter))
        return pass_out(hlsl, passing, parameter, argument);
    argument =
        hlsl_whole(hlsl, hlsl_convert_to(hlsl, passing->at, NULL, argument, parameter->type, parameter->qualifiers));
    if ((parameter->qualifiers->flags & QUAL_IN_PLACE) || !needs_own_copy(passing, argument))
        return argument;
    Node *copying = NULL;
    Node *copy = hlsl_hold(hlsl, argument->at, "tempArg", argument, &copying);
    hlsl_run_first(hlsl, &passing->before, copying);
    return copy;
}

static bool is_own_variable(Hlsl *hlsl, const Node *node)
{
    Storage storage = node->qualifiers->storage;
    return node->kind == NODE_SYMBOL && node->type->kind == TYPE_STRUCT && !hlsl_is_flattened(hlsl, node) &&
           (storage == STORAGE_TEMPORARY || (storage >= STORAGE_PARAMETER_IN && storage <= STORAGE_PARAMETER_INOUT));
}

static bool may_write_object(const HlslFunction *method)
{
    return method->writes_this || !method->function->definition;
}

/* The copy goes back before the out arguments do. */
static Node *copy_object(Hlsl *hlsl, ArgumentPassing *passing, const HlslFunction *method, Node *object)
{
    Location at = passing->at;
    Symbol *copy = sema_temporary(&hlsl->sema, at, "@object", method->owner->type, TEMPORARY);
    Node *value = hlsl_convert(hlsl, at, node_copy(hlsl->arena, object), copy->type);
    hlsl_run_first(hlsl, &passing->before, hlsl_initialize(hlsl, at, copy, value));
    if (may_write_object(method) && hlsl_is_writable(hlsl, object)) {
        WriteBack write_back = {method, node_sequence(hlsl->arena, at)};
        node_append(hlsl->arena, write_back.sequence, hlsl_store(hlsl, at, object, node_symbol(hlsl->arena, at, copy)));
        vector_push(hlsl->arena, &hlsl->expressions->write_backs, write_back);
        if (!passing->after)
            passing->after = node_sequence(hlsl->arena, at);
        vector_insert(hlsl->arena, &passing->after->list, 0, write_back.sequence);
    }
    return node_symbol(hlsl->arena, at, copy);
}

static Node *pass_object(Hlsl *hlsl, ArgumentPassing *passing, const HlslFunction *method, Node *object)
{
    if (is_own_variable(hlsl, object))
        return object;
    if (!hlsl_object_goes_in_place(hlsl, object))
        return copy_object(hlsl, passing, method, object);
    hlsl->sema.unit->passes_objects_in_place = true;
    return object;
}

/* A method that hands its own object to one that writes it writes it too. */
static void note_object(Hlsl *hlsl, const HlslFunction *method, Node *object)
{
    const HlslFrame *frame = hlsl_frame(hlsl);
    const Node *base = node_base(object);
    if (base->kind == NODE_SYMBOL && base->symbol == frame->this_ && may_write_object(method))
        ((HlslFunction *)frame->function->extra)->writes_this = true;
}

void hlsl_drop_needless_write_backs(Hlsl *hlsl)
{
    vector_each (index, &hlsl->expressions->write_backs) {
        const WriteBack *write_back = &hlsl->expressions->write_backs.items[index];
        if (!write_back->method->writes_this)
            write_back->sequence->list.count = 0;
    }
}

/* (before, tempReturn = call, after, tempReturn) */
static Node *surround(Hlsl *hlsl, ArgumentPassing *passing, Node *call)
{
    if (!passing->after)
        return hlsl_after(hlsl, passing->before, call);
    Node *result = NULL;
    if (call->type->kind == TYPE_VOID)
        hlsl_run_first(hlsl, &passing->before, call);
    else
        result = hlsl_hold(hlsl, passing->at, "tempReturn", call, &passing->before);
    vector_each (index, &passing->after->list)
        hlsl_run_first(hlsl, &passing->before, passing->after->list.items[index]);
    if (result)
        return hlsl_after(hlsl, passing->before, result);
    const Nodes *steps = &passing->before->list;
    return node_list(hlsl->arena, passing->at, OP_COMMA, type_void(), steps->items, steps->count);
}

/* The object, if there is one, and then the arguments, with what must be evaluated early in temporaries. */
static Node **ordered_operands(Hlsl *hlsl, ArgumentPassing *passing, const HlslFunction *callee, Node *object,
                               Node *const *arguments, uint32_t count)
{
    uint32_t first = object ? 1 : 0;
    OrderedOperands operands = {.count = first + count, .lvalues = first, .callee = callee->function};
    operands.items = arena_array(&hlsl->context->scratch, Node *, operands.count + 1);
    operands.items[0] = object;
    for (uint32_t index = 0; index < count; index++) {
        operands.items[first + index] = arguments[index];
        if (passes_out(&callee->signature->parameters.items[index]))
            operands.lvalues |= BIT(MIN(first + index, LAST_LVALUE_BIT));
    }
    hlsl_order_operands(hlsl, operands, &passing->before);
    hlsl_note_write(hlsl);
    return operands.items;
}

static bool has_shared_parameter(const Function *function)
{
    vector_each (index, &function->parameters)
        if (function->parameters.items[index].qualifiers->flags & QUAL_IN_PLACE)
            return true;
    return false;
}

static bool may_assign_buffers(const Hlsl *hlsl, const Function *callee)
{
    return !callee->definition || map_get(&hlsl->expressions->buffer_assigners, map_key(callee)).number;
}

/* The instruction may write through the pointer, and needs it to lead to the caller's own memory. */
static Node *pass_address(Hlsl *hlsl, Location at, const Parameter *parameter, Node *argument)
{
    if (!type_equal(argument->type, parameter->type) || hlsl_place_of(hlsl, argument) || hlsl_is_texel(argument) ||
        (argument->operation == OP_VECTOR_SWIZZLE && argument->type->kind == TYPE_VECTOR))
        return sema_error(&hlsl->sema, at, parameter->name ? parameter->name->text : "ext_reference",
                          "an operand by reference must be a variable of type '%s', or a part of one",
                          sema_spell(&hlsl->sema, parameter->type));
    if (hlsl_is_writable(hlsl, argument))
        hlsl_check_writable(hlsl, at, "", argument);
    hlsl_require_in_place(hlsl, argument);
    return argument;
}

/* A function with vk::ext_instruction takes its operands as they are, with no copies. */
static Node *pass_operands(Hlsl *hlsl, Location at, const HlslFunction *callee, Node *object, Node *const *arguments,
                           uint32_t count)
{
    const Function *signature = callee->signature;
    Node **operands = arena_array(&hlsl->context->scratch, Node *, signature->parameters.count + 1);
    uint32_t operand_count = 0;
    if (object)
        operands[operand_count++] = object;
    vector_each (index, &signature->parameters) {
        const Parameter *parameter = &signature->parameters.items[index];
        ArgumentPassing passing = {.at = at};
        Node *operand = index < count ? arguments[index] : NULL;
        if (operand && (parameter->qualifiers->flags & QUAL_SPIRV_BY_REFERENCE))
            operand = pass_address(hlsl, at, parameter, operand);
        else
            operand = pass(hlsl, &passing, parameter, operand);
        if (node_is_error(operand))
            return operand;
        operands[operand_count++] = hlsl_after(hlsl, passing.before, operand);
    }
    hlsl_note_write(hlsl);
    return hlsl_spirv_instruction(hlsl, at, callee->function, operands, operand_count);
}

Node *hlsl_pass_arguments(Hlsl *hlsl, Location at, HlslFunction *callee, Node *object, Node *const *arguments,
                          uint32_t count)
{
    if (callee->function->spirv_opcode >= 0)
        return pass_operands(hlsl, at, callee, object, arguments, count);
    const Function *signature = callee->signature;
    ArgumentPassing passing = {.at = at, .may_assign_buffers = may_assign_buffers(hlsl, callee->function)};
    if (hlsl->conventions.ordered_operands) {
        Node **operands = ordered_operands(hlsl, &passing, callee, object, arguments, count);
        arguments = object ? operands + 1 : operands;
        object = object ? operands[0] : NULL;
    }
    Node **passed = arena_array(&hlsl->context->scratch, Node *, signature->parameters.count + 1);
    uint32_t passed_count = object ? 1 : 0;
    bool copies_object = object && !is_own_variable(hlsl, object);
    vector_each (index, &signature->parameters)
        passing.out_count += passes_out(&signature->parameters.items[index]);
    if (callee->is_instance)
        hlsl_want_body(hlsl, at, callee);
    if (object)
        note_object(hlsl, callee, object);
    if (copies_object)
        object = hlsl_stable_target(hlsl, object, &passing.before);
    if (copies_object && node_base(object)->kind == NODE_SYMBOL)
        passing.holder = node_base(object)->symbol;
    vector_each (index, &signature->parameters) {
        const Parameter *parameter = &signature->parameters.items[index];
        Node *argument = pass(hlsl, &passing, parameter, index < count ? arguments[index] : NULL);
        if (node_is_error(argument))
            return argument;
        /* An argument may change the object, so it runs before that is copied. */
        if (copies_object && !passes_out(parameter) && node_has_side_effects(&hlsl->sema, argument))
            argument = hlsl_hold(hlsl, at, "@once", argument, &passing.before);
        passed[passed_count++] = argument;
    }
    if (object)
        passed[0] = pass_object(hlsl, &passing, callee, object);
    Node *call = build_call(&hlsl->sema, at, callee->function, passed, passed_count);
    if (node_is_error(call))
        return call;
    hlsl_expand_arguments(hlsl, call);
    if (passing.out_count && (hlsl->conventions.in_place_arguments || has_shared_parameter(signature)))
        vector_push(hlsl->arena, &hlsl->expressions->output_calls, call);
    return hlsl_typed(hlsl, surround(hlsl, &passing, call), signature->result_qualifiers->source);
}
