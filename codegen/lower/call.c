/* User functions: their signatures, and calls of them. */
#include "codegen/lower/body.h"
#include "codegen/lower/constant.h"
#include "codegen/lower/debug/debug.h"
#include "codegen/lower/inline_spirv.h"
#include "codegen/lower/variable.h"

enum { MAX_VARIANTS = 1024 }; /* of one function */

typedef enum Passing {
    BY_VALUE,
    BY_COPY,      /* a pointer to a variable of the caller, copied in and out */
    BY_REFERENCE, /* a pointer to the argument itself */
} Passing;

static Passing passing_of(const Lowering *lowering, const Name *name, const Type *type, const Qualifiers *qualifiers)
{
    Storage storage = qualifiers->storage;
    if (lowering_is_hlsl(lowering)) {
        if (type_innermost(type)->kind == TYPE_BLOCK || type->kind == TYPE_RAY_QUERY || name_is(name, "@this"))
            return BY_REFERENCE;
        if (type->kind == TYPE_SPIRV) /* it may be a pointer, which as a value would pass for the variable */
            return BY_COPY;
        if (storage == STORAGE_UNIFORM)
            return BY_VALUE;
    } else if (!type_is_numeric(type) && type_contains_opaque(type)) {
        return BY_REFERENCE;
    }
    return storage == STORAGE_READ_ONLY || storage == STORAGE_CONST ? BY_VALUE : BY_COPY;
}

static Passing parameter_passing(const Lowering *lowering, const Parameter *parameter)
{
    return passing_of(lowering, parameter->name, parameter->type, parameter->qualifiers);
}

static Id parameter_type(Lowering *lowering, const Symbol *symbol)
{
    Id type = lower_type(lowering, symbol->type, symbol->qualifiers);
    Passing passing = passing_of(lowering, symbol->name, symbol->type, symbol->qualifiers);
    if (passing == BY_VALUE)
        return type;
    SpvStorageClass storage =
        passing == BY_COPY ? SpvStorageClassFunction : lower_storage_class(lowering, symbol->type, symbol->qualifiers);
    return pointer_type(lowering->builder, storage, type);
}

static void declare_parameter(Lowering *lowering, const Symbol *symbol, Id id)
{
    Builder *builder = lowering->builder;
    uint64_t flags = symbol->qualifiers->flags;
    name_id(builder, id, symbol->name ? symbol->name->text : "");
    mark(builder, id, precision_marks(symbol->qualifiers->precision));
    const Type *type = type_innermost(symbol->type);
    bool is_reference = type->kind == TYPE_REFERENCE;
    bool is_memory = is_reference || type->kind == TYPE_BLOCK || type->kind == TYPE_TENSOR ||
                     type->kind == TYPE_SPIRV || (type->kind == TYPE_IMAGE && type->image.kind == IMAGE_STORAGE);
    Passing passing = passing_of(lowering, symbol->name, symbol->type, symbol->qualifiers);
    uint64_t undecorated = is_memory ? 0 : QUAL_READONLY | QUAL_WRITEONLY;
    if (is_reference)
        undecorated = undecorated_reference_flags(builder);
    if (passing != BY_VALUE || is_reference)
        decorate_memory(lowering, (Decorated){id, -1}, flags & ~undecorated);
    if (lowering_is_hlsl(lowering))
        decorate_annotated(lowering, (Decorated){id, -1}, symbol->qualifiers->decorations);
    if (is_reference && passing == BY_COPY)
        decorate(builder, id, flags & QUAL_RESTRICT ? SpvDecorationRestrictPointer : SpvDecorationAliasedPointer);
    else if (is_reference)
        decorate(builder, id, flags & QUAL_RESTRICT ? SpvDecorationRestrict : SpvDecorationAliased);
}

static void export_function(Builder *builder, const Function *function, Id id)
{
    require_capability(builder, SpvCapabilityLinkage);
    append_instruction(builder, SECTION_DECORATIONS, SpvOpDecorate, WORDS(id, SpvDecorationLinkageAttributes),
                       function->name->text, WORDS(SpvLinkageTypeExport));
}

static const Nodes *parameters_of(const Node *definition)
{
    return &definition->list.items[0]->list;
}

static Callable *new_callable(Lowering *lowering, const Node *definition, Id result, const Id *types, bool is_exported)
{
    Builder *builder = lowering->builder;
    const Function *function = definition->function;
    const Nodes *parameters = parameters_of(definition);
    Callable *callable = arena_new(builder->arena, Callable);
    callable->function = function;
    callable->definition = definition;
    callable->routine = routine_new(builder, result, types, parameters->count);
    Id id = callable->routine->id;
    name_id(builder, id, function->mangled->text);
    mark(builder, id, precision_marks(function->result_qualifiers->precision));
    if (lowering_is_hlsl(lowering))
        decorate_annotated(lowering, (Decorated){id, -1}, function->result_qualifiers->decorations);
    if (function->inlining)
        routine_set_control(callable->routine, function->inlining == INLINE_ALWAYS ? SpvFunctionControlInlineMask
                                                                                   : SpvFunctionControlDontInlineMask);
    if (is_exported)
        export_function(builder, function, id);
    vector_each (at, parameters)
        declare_parameter(lowering, parameters->items[at]->symbol, callable->routine->first_parameter + at);
    return callable;
}

void bind_parameters(Lowering *lowering, const Callable *callable)
{
    const Nodes *parameters = parameters_of(callable->definition);
    vector_each (at, parameters)
        lowering->state->symbol_ids[parameters->items[at]->symbol->id] = callable->routine->first_parameter + at;
}

void declare_function(Lowering *lowering, const Node *definition)
{
    const Function *function = definition->function;
    const Nodes *parameters = parameters_of(definition);
    uint32_t start = operands_mark(lowering);
    vector_each (at, parameters)
        push_operand(lowering, parameter_type(lowering, parameters->items[at]->symbol));
    Id result = lower_type(lowering, function->result, function->result_qualifiers);
    Words types = pop_operands(lowering, start);
    bool is_exported = function->is_exported || lowering->settings->no_link;
    Callable *callable = new_callable(lowering, definition, result, types.items, is_exported);
    lowering->state->callables[function->id] = callable;
    bind_parameters(lowering, callable);
}

Id lower_function_id(Lowering *lowering, const Function *function)
{
    const Callable *callable = lowering->state->callables[function->id];
    if (!callable)
        report_fatal(lowering->context, lowering->builder->at, function->name->text, "the function has no body");
    return callable->routine->id;
}

static bool copies_out(const Parameter *parameter)
{
    return parameter->qualifiers->storage == STORAGE_PARAMETER_OUT ||
           parameter->qualifiers->storage == STORAGE_PARAMETER_INOUT;
}

/* A mesh shader cannot read its outputs. */
static bool copies_in(const Parameter *parameter, const Node *argument)
{
    if (parameter->qualifiers->storage != STORAGE_PARAMETER_OUT)
        return true;
    const Node *base = argument;
    while (node_is_access(base))
        base = base->left;
    return (argument->qualifiers->flags & QUAL_KEEPS_VALUE) && base->qualifiers->storage != STORAGE_OUTPUT;
}

/* An argument in place may point into any storage class, and legalization then binds the parameter to it. */
static Passing argument_passing(const Lowering *lowering, const Parameter *parameter, const Node *node,
                                const Access *access)
{
    bool is_in_place = (node->qualifiers->flags & QUAL_IN_PLACE) && copies_out(parameter) && access_has_pointer(access);
    return is_in_place ? BY_REFERENCE : parameter_passing(lowering, parameter);
}

/* glslang reads the variables that are copied in only after it has evaluated all the arguments. That is kept wherever
   it cannot be told from reading each in its turn. */
static void evaluate_arguments(Lowering *lowering, const Node *call)
{
    bool is_changed[MAX_PARAMETERS];
    find_changed_arguments(lowering, call, is_changed);
    vector_each (at, &call->list) {
        const Node *node = call->list.items[at];
        const Parameter *parameter = &call->function->parameters.items[at];
        Argument argument = {0};
        lower_access(lowering, node, &argument.access);
        Passing passing = argument_passing(lowering, parameter, node, &argument.access);
        if (passing == BY_VALUE || (passing == BY_COPY && copies_in(parameter, node) && is_changed[at])) {
            Access source = argument.access;
            argument.value = access_load(lowering, &source, node);
        }
        vector_push(lowering->builder->arena, &lowering->state->arguments, argument);
    }
}

/* Why a parameter cannot point at this opaque argument, or NULL. */
static const char *why_not_passable(const Node *node, const Access *access)
{
    const Type *type = type_innermost(node->type);
    bool is_private = type->kind >= TYPE_RAY_QUERY && type->kind <= TYPE_HIT_OBJECT_EXT;
    bool is_attachment = type->kind == TYPE_IMAGE && type->image.kind == IMAGE_ATTACHMENT;
    if ((is_private || is_attachment) && access->index_count)
        return "a parameter cannot point at an element of this array";
    if (access->heap || (node->qualifiers->flags & QUAL_TILE_ATTACHMENT))
        return "a parameter cannot point into this storage";
    return node->qualifiers->format ? "the image has a format, which a parameter cannot have" : NULL;
}

/* Such a call is valid once it has been inlined. */
static void check_handle(Lowering *lowering, const Node *node, const Access *access)
{
    const Settings *settings = lowering->settings;
    const char *fault = why_not_passable(node, access);
    if (!fault)
        return;
    if (settings->legalize && (settings->inlines_image_calls || !node->qualifiers->format))
        lowering->state->needs_inlining = true;
    else
        report_invalid_module(lowering->context, node->at, "", fault);
}

/* Gives what the call takes for one argument. */
static Id pass_argument(Lowering *lowering, const Node *node, const Parameter *parameter, Argument argument)
{
    Builder *builder = lowering->builder;
    Passing passing = argument_passing(lowering, parameter, node, &argument.access);
    if (passing == BY_REFERENCE && !lowering_is_hlsl(lowering))
        check_handle(lowering, node, &argument.access);
    if (passing == BY_REFERENCE)
        return access_pointer(lowering, &argument.access);
    Marks precision = precision_marks(parameter->qualifiers->precision);
    Id type = lower_type(lowering, parameter->type, parameter->qualifiers);
    if (passing == BY_VALUE && type == type_of(builder, argument.value) && precision == result_precision(node))
        return argument.value;
    Id copy = lower_temporary(lowering, precision, type, passing == BY_VALUE ? "arg" : "param", 0);
    if (copies_in(parameter, node)) {
        Access target = access_of_pointer(copy);
        Id value = argument.value ? argument.value : access_load(lowering, &argument.access, node);
        access_store(lowering, &target, node, value);
    }
    return passing == BY_VALUE ? mark(builder, emit_load(builder, copy), precision) : copy;
}

/* Whether the parameter points at the argument, and memory may hold that in another shape than a value has. */
static bool depends_on_layout(const Lowering *lowering, const Parameter *parameter, const Node *node,
                              const Access *access)
{
    return type_innermost(parameter->type)->kind != TYPE_BLOCK &&
           argument_passing(lowering, parameter, node, access) == BY_REFERENCE &&
           type_contains(parameter->type, type_is_array_of_rows);
}

static bool has_parameter_types(const Builder *builder, const Callable *callable, const Id *types, uint32_t count)
{
    for (uint32_t at = 0; at < count; at++)
        if (type_of(builder, callable->routine->first_parameter + at) != types[at])
            return false;
    return true;
}

/* Legalization binds a parameter to its argument index for index, but a buffer may hold an `int2x3` transposed, or a
   `float1x3` as a vector. So the call goes to a variant of the function, whose parameters have the types in memory. */
static NOINLINE const Callable *callable_for_layouts(Lowering *lowering, const Node *call, const Argument *arguments)
{
    Builder *builder = lowering->builder;
    Callable *plain = lowering->state->callables[call->function->id];
    Id types[MAX_PARAMETERS] = {0};
    vector_each (at, &call->list) {
        const Access *access = &arguments[at].access;
        Id parameter = plain->routine->first_parameter + at;
        types[at] = type_of(builder, parameter);
        if (depends_on_layout(lowering, &call->function->parameters.items[at], call->list.items[at], access))
            types[at] = pointer_type(builder, storage_class_of(builder, parameter), access_type(lowering, access));
    }
    uint32_t count = 0;
    for (const Callable *known = plain; known; known = known->next, count++)
        if (has_parameter_types(builder, known, types, call->list.count))
            return known;
    if (count > MAX_VARIANTS)
        report_fatal(lowering->context, call->at, call->function->name->text,
                     "its arguments pass the limit of %d combinations of layouts", MAX_VARIANTS);
    Callable *variant = new_callable(lowering, plain->definition, plain->routine->result_type, types, false);
    variant->entry = plain->entry;
    variant->next = plain->next;
    plain->next = variant;
    vector_push(builder->arena, &lowering->state->variants, variant);
    return variant;
}

static NOINLINE Id emit_call(Lowering *lowering, const Node *call, uint32_t first)
{
    Builder *builder = lowering->builder;
    LoweringState *state = lowering->state;
    const Parameter *parameters = call->function->parameters.items;
    Id passed[1 + MAX_PARAMETERS];
    passed[0] = lower_function_id(lowering, call->function);
    if (UNLIKELY(state->reshapes_matrices) && call->list.count && state->callables[call->function->id]->definition)
        passed[0] = callable_for_layouts(lowering, call, state->arguments.items + first)->routine->id;
    vector_each (at, &call->list)
        passed[1 + at] =
            pass_argument(lowering, call->list.items[at], &parameters[at], state->arguments.items[first + at]);
    Id result = emit(builder, SpvOpFunctionCall, type_of(builder, passed[0]), passed, 1 + call->list.count);
    mark(builder, result, result_precision(call) | nonuniform_marks(lowering, call->qualifiers->flags));
    vector_each (at, &call->list) {
        if (!copies_out(&parameters[at]))
            continue;
        Access target = state->arguments.items[first + at].access;
        if (argument_passing(lowering, &parameters[at], call->list.items[at], &target) != BY_COPY)
            continue;
        Id value = mark(builder, emit_load(builder, passed[1 + at]),
                        nonuniform_marks(lowering, parameters[at].qualifiers->flags));
        access_store(lowering, &target, call->list.items[at], value);
    }
    return result;
}

Id lower_call(Lowering *lowering, const Node *node)
{
    uint32_t first = lowering->state->arguments.count;
    if (UNLIKELY(node->function == lowering->entry->function) && !lowering->settings->no_link)
        report_error(lowering->context, node->at, node->function->name->text, "an entry point cannot be called");
    if (node->list.count > MAX_PARAMETERS)
        builder_refuse(lowering->builder, "arguments of a call", MAX_PARAMETERS);
    evaluate_arguments(lowering, node);
    lower_set_location(lowering, node->at);
    Id result = emit_call(lowering, node, first);
    lowering->state->arguments.count = first;
    return result;
}
