/* Execution modes. One that a function asks for belongs to each entry point that reaches the function. */
#include "sema/hlsl/spirv/attributes.h"
#include "sema/link/liveness.h"

void inline_request_mode(Hlsl *hlsl, const Function *function, SpirvAnnotation mode)
{
    vector_push(hlsl->arena, &inline_state(hlsl)->modes, (RequestedMode){function, mode});
}

void hlsl_spirv_statement(Hlsl *hlsl, const Attribute *attributes)
{
    inline_check_places(hlsl, attributes, PLACE_STATEMENT);
    const SpirvAnnotation *needs = inline_annotations(hlsl, attributes, false, NULL);
    inline_note_use(hlsl, needs);
    list_each (const SpirvAnnotation, need, needs)
        inline_request_mode(hlsl, hlsl->sema.function, *need);
}

static Node *id_operand(Hlsl *hlsl, const char *token, Node *node)
{
    node = build_folded(&hlsl->sema, node);
    if (node_is_error(node) || qualifiers_constant(node->qualifiers))
        return node;
    return sema_error(&hlsl->sema, node->at, token, "an operand must be a constant or a specialization constant");
}

Node *hlsl_spirv_execution_mode(Hlsl *hlsl, Location at, SpirvOperandForm form, Node **arguments, uint32_t count)
{
    assert(count > 0 && arguments[0]->type == type_scalar(SCALAR_UINT));
    const char *token = form == SPIRV_IDS ? "vk::ext_execution_mode_id" : "vk::ext_execution_mode";
    Node **operands = arena_array(hlsl->arena, Node *, count);
    for (uint32_t index = 0; index < count; index++) {
        bool is_id = index > 0 && form == SPIRV_IDS;
        operands[index] = (is_id ? id_operand : inline_literal)(hlsl, token, arguments[index]);
        if (node_is_error(operands[index]))
            return operands[index];
    }
    SpirvAnnotation mode = {.form = form, .number = (uint32_t)operands[0]->values->natural};
    mode.operands = operands + 1;
    mode.operand_count = count - 1;
    inline_request_mode(hlsl, hlsl->sema.function, mode);
    return node_sequence(hlsl->arena, at);
}

/* Equal modes have one key, so that a mode that several functions ask for is stated once. */
static const Name *mode_key(Hlsl *hlsl, const SpirvAnnotation *mode)
{
    Text key = {.arena = &hlsl->context->scratch};
    text_format(&key, "%u %u", mode->form, mode->number);
    for (uint32_t index = 0; index < mode->operand_count; index++) {
        const Node *operand = mode->operands[index];
        if (operand->kind == NODE_SYMBOL)
            text_format(&key, " @%u", operand->symbol->id);
        else if (operand->kind == NODE_CONSTANT && operand->type->kind == TYPE_SCALAR)
            text_format(&key, " %llu", (unsigned long long)constant_bits(*operand->values));
        else
            text_format(&key, " %p", (const void *)operand);
    }
    return name_of(hlsl->context, text_string(&key));
}

static void give_modes(Hlsl *hlsl, EntryPoint *entry)
{
    const bool *is_called = called_functions(hlsl->context, hlsl->sema.unit, entry);
    Map stated = {0};
    SpirvAnnotation **end = &entry->modes.spirv;
    while (*end)
        end = &(*end)->next;
    vector_each (index, &hlsl->inline_spirv->modes) {
        const RequestedMode *request = &hlsl->inline_spirv->modes.items[index];
        if (request->function && !is_called[request->function->id])
            continue;
        if (map_slot(hlsl->arena, &stated, map_key(mode_key(hlsl, &request->mode)))->number++)
            continue;
        *end = arena_clone(hlsl->arena, &request->mode);
        end = &(*end)->next;
        *end = NULL;
    }
}

void hlsl_spirv_finish(Hlsl *hlsl)
{
    const Unit *unit = hlsl->sema.unit;
    if (!hlsl->inline_spirv || !hlsl->inline_spirv->modes.count)
        return;
    vector_each (index, &unit->entries)
        if (unit->entries.items[index]->function)
            give_modes(hlsl, unit->entries.items[index]);
}
