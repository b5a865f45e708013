/* Passes the arguments of a GLSL call: what each may drop, its conversion, and the temporaries of converted outputs. */
#include "sema/glsl/expressions/call_site.h"
#include "sema/glsl/expressions/expressions.h"

_Static_assert(QUAL_DEVICE_COHERENT == QUAL_COHERENT << 1 && QUAL_QUEUE_FAMILY_COHERENT == QUAL_COHERENT << 2 &&
                   QUAL_WORKGROUP_COHERENT == QUAL_COHERENT << 3 && QUAL_SUBGROUP_COHERENT == QUAL_COHERENT << 4 &&
                   QUAL_SHADER_CALL_COHERENT == QUAL_COHERENT << 5,
               "from the widest scope on, so that subtracting QUAL_COHERENT gives the mask of all wider ones");

static bool is_output(Storage direction)
{
    return direction == STORAGE_PARAMETER_OUT || direction == STORAGE_PARAMETER_INOUT;
}

/* A parameter may lack `restrict` and `nonprivate`; any other memory qualifier it must repeat or strengthen. */
static bool check_kept_qualifiers(const CallSite *call, uint64_t argument, uint64_t parameter)
{
    static const struct {
        uint64_t flag;
        uint64_t implied_by;
        char name[20];
    } kept[] = {
        {QUAL_VOLATILE, 0, "volatile"},
        {QUAL_NONTEMPORAL, 0, "nontemporal"},
        {QUAL_COHERENT, QUAL_DEVICE_COHERENT, "coherent"},
        {QUAL_DEVICE_COHERENT, QUAL_COHERENT, "devicecoherent"},
        {QUAL_QUEUE_FAMILY_COHERENT, QUAL_WORKGROUP_COHERENT - QUAL_COHERENT, "queuefamilycoherent"},
        {QUAL_WORKGROUP_COHERENT, QUAL_SUBGROUP_COHERENT - QUAL_COHERENT, "workgroupcoherent"},
        {QUAL_SUBGROUP_COHERENT, QUAL_SHADER_CALL_COHERENT - QUAL_COHERENT, "subgroupcoherent"},
        {QUAL_READONLY, 0, "readonly"},
        {QUAL_WRITEONLY, 0, "writeonly"},
    };
    for (size_t i = 0; i < COUNT_OF(kept); i++) {
        if ((argument & kept[i].flag) && !(parameter & (kept[i].flag | kept[i].implied_by))) {
            report_error(call->glsl->context, call->arguments_at, kept[i].name,
                         "an argument cannot drop this memory qualifier when it is passed to %s", call->name->text);
            return false;
        }
    }
    return true;
}

static bool stands_for_memory(const Type *type)
{
    if (type->kind == TYPE_REFERENCE || type_innermost(type)->kind == TYPE_TENSOR)
        return true;
    return type_contains_opaque(type) && type_innermost(type)->kind != TYPE_ATOMIC_COUNTER;
}

bool call_pass_argument(CallSite *call, uint32_t index, const Type *type, Storage direction, uint64_t memory)
{
    assert(index < call->count);
    Glsl *glsl = call->glsl;
    Node *argument = call->arguments[index];
    if (is_output(direction) && !glsl_check_writable(glsl, call->arguments_at, "assign", argument))
        return false;
    uint64_t flags = argument->qualifiers->flags;
    if ((flags & QUAL_ANY_MEMORY) && stands_for_memory(argument->type))
        return check_kept_qualifiers(call, flags, memory);
    bool is_read = direction != STORAGE_PARAMETER_OUT && !(memory & (QUAL_WRITEONLY | QUAL_SPIRV_BY_REFERENCE));
    if (is_read && !glsl_check_readable_if_pedantic(glsl, call->arguments_at, call->name->text, argument))
        return false;
    if (is_output(direction) || argument->type == type || type_equal(argument->type, type))
        return true;
    Node *converted = glsl_convert(glsl, call->at, argument, type);
    if (!converted)
        return reject_call(call, "argument %u cannot be converted from '%s' to '%s'", index + 1,
                           sema_spell(&glsl->sema, argument->type), sema_spell(&glsl->sema, type));
    call->arguments[index] = converted;
    return true;
}

/* Appends `variable = value`, and returns another use of the variable. */
static Node *hold(CallSite *call, Nodes *steps, const char *name, const Qualifiers *qualifiers, Node *value)
{
    Sema *sema = &call->glsl->sema;
    Symbol *variable = sema_temporary(sema, call->at, name, value->type, qualifiers);
    Node *assignment = build_assignment(sema, call->at, OP_ASSIGN, node_symbol(sema->arena, call->at, variable), value);
    vector_push(sema->arena, steps, assignment);
    return node_symbol(sema->arena, call->at, variable);
}

void call_stage_output(CallSite *call, Staging *staging, uint32_t index, const Type *type, Precision precision)
{
    Sema *sema = &call->glsl->sema;
    Node *target = call->arguments[index];
    Symbol *variable = sema_temporary(sema, call->at, "tempArg", type, qualifiers_plain(STORAGE_TEMPORARY, precision));
    Node *value = glsl_convert(call->glsl, call->at, node_symbol(sema->arena, call->at, variable), target->type);
    Node *assignment = value ? build_assignment(sema, target->at, OP_ASSIGN, target, value) : NULL;
    if (assignment)
        vector_push(sema->arena, &staging->after, assignment);
    else
        reject_call(call, "output %u cannot be converted to '%s'", index + 1, sema_spell(sema, target->type));
    call->arguments[index] = node_symbol(sema->arena, call->at, variable);
}

static bool has_variable_index(const Node *node)
{
    for (; node_is_access(node); node = node->left)
        if (node->operation == OP_INDEX_INDIRECT)
            return true;
    return false;
}

static void fix_indices(CallSite *call, Staging *staging, Node *argument)
{
    Nodes indexings = {0};
    for (Node *node = argument; node_is_access(node); node = node->left)
        if (node->operation == OP_INDEX_INDIRECT)
            vector_push(&call->glsl->context->scratch, &indexings, node);
    while (indexings.count) {
        Node *indexing = vector_pop(&indexings);
        Qualifiers held = *qualifiers_temporary(indexing->right->qualifiers);
        held.flags = indexing->right->qualifiers->flags & QUAL_NONUNIFORM;
        indexing->right =
            hold(call, &staging->before, "tempIndex", qualifiers_keep(call->glsl->arena, &held), indexing->right);
    }
}

static Storage direction_of(const CallSite *call, const Function *function, uint32_t index)
{
    if (function)
        return function->parameters.items[index].qualifiers->storage;
    return pattern_storage(call->builtin.formals[index].pattern);
}

static bool could_move_an_output(const CallSite *call, const Function *function, uint32_t last)
{
    bool is_indexed = false;
    bool has_effects = function != NULL;
    uint32_t output_count = 0;
    for (uint32_t i = 0; i < call->count; i++) {
        bool writes = is_output(direction_of(call, function, i));
        output_count += writes;
        is_indexed |= writes && i <= last && has_variable_index(call->arguments[i]);
        has_effects |= node_has_side_effects(&call->glsl->sema, call->arguments[i]);
    }
    return is_indexed && (has_effects || output_count > 1);
}

/* glslang evaluates the l-value of a converted output only after the call, which GLSL says to do before it. */
void call_fix_arguments(CallSite *call, Staging *staging, const Function *function, uint32_t last)
{
    assert(last < call->count);
    if (!could_move_an_output(call, function, last))
        return;
    for (uint32_t i = 0; i <= last; i++) {
        Node *argument = call->arguments[i];
        bool is_in_place = !function && argument->type->kind == TYPE_ARRAY;
        if (is_in_place || is_output(direction_of(call, function, i)) || type_contains_opaque(argument->type))
            fix_indices(call, staging, argument);
        else if (!qualifiers_constant(argument->qualifiers))
            call->arguments[i] =
                hold(call, &staging->before, "tempArg", qualifiers_temporary(argument->qualifiers), argument);
    }
}

Node *call_unstage(CallSite *call, Staging *staging, Node *node)
{
    if (!staging->after.count || node_is_error(node))
        return node;
    Arena *arena = call->glsl->arena;
    Nodes *steps = &staging->before;
    const Qualifiers *qualifiers = node->qualifiers;
    Node *result = NULL;
    if (node->type->kind == TYPE_VOID)
        vector_push(arena, steps, node);
    else
        result = hold(call, steps, "tempReturn", qualifiers, node);
    Node *comma = node_list(arena, call->at, OP_COMMA, node->type, steps->items, steps->count);
    vector_each (i, &staging->after)
        node_append(arena, comma, staging->after.items[i]);
    node_append(arena, comma, result);
    comma->qualifiers = qualifiers;
    return comma;
}
