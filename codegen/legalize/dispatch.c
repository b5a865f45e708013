/* Makes one nested OpSwitch for each choice. The selectors are mostly constant once a driver has inlined and unrolled.
 */
#include "codegen/legalize/dispatch.h"

enum { LIMIT_CASES = 1024 };

static _Noreturn void report_many_cases(Module *module)
{
    report_fatal(module->context, module->at, "",
                 "the resources or offsets here can be combined in more than the limit of %d ways", LIMIT_CASES);
}

uint32_t choice_add(Module *module, Choice *choice, uint32_t value)
{
    vector_each (index, &choice->values)
        if (choice->values.items[index] == value)
            return index;
    if (choice->values.count == LIMIT_CASES)
        report_many_cases(module);
    vector_push(module->arena, &choice->values, value);
    return choice->values.count - 1;
}

static void emit_choices(Module *module, const Dispatch *dispatch, uint32_t first, Id result)
{
    while (first < dispatch->count && dispatch->choices[first].values.count == 1)
        first++;
    if (first == dispatch->count) {
        dispatch->emit_case(dispatch->state, dispatch, result);
        return;
    }
    Choice *choice = &dispatch->choices[first];
    Id merge = module_new_id(module);
    /* The selector, the default, and then pairs. The first value is the default's. */
    Id *targets = arena_array(module->arena, Id, 2 * choice->values.count);
    Id *incoming = arena_array(module->arena, Id, 2 * choice->values.count);
    vector_each (index, &choice->values) {
        targets[2 * index] = index ? choice->values.items[index] : choice->selector;
        targets[2 * index + 1] = module_new_id(module);
    }
    module_emit(module, SpvOpSelectionMerge, 0, LIST(merge, SpvSelectionControlMaskNone));
    module_emit(module, SpvOpSwitch, 0, (IdList){targets, 2 * choice->values.count});
    vector_each (index, &choice->values) {
        module_emit_as(module, targets[2 * index + 1], SpvOpLabel, 0, NO_OPERANDS);
        choice->taken = index;
        incoming[2 * index] = result ? module_new_id(module) : 0;
        emit_choices(module, dispatch, first + 1, incoming[2 * index]);
        incoming[2 * index + 1] = module->label;
        module_emit(module, SpvOpBranch, 0, LIST(merge));
    }
    module_emit_as(module, merge, SpvOpLabel, 0, NO_OPERANDS);
    if (result && opcode_of(module, dispatch->original->type) != SpvOpTypeVoid)
        module_emit_as(module, result, SpvOpPhi, dispatch->original->type,
                       (IdList){incoming, 2 * choice->values.count});
}

void dispatch_emit(Module *module, const Dispatch *dispatch)
{
    uint32_t cases = 1;
    for (uint32_t index = 0; index < dispatch->count; index++)
        if ((cases *= dispatch->choices[index].values.count) > LIMIT_CASES)
            report_many_cases(module);
    emit_choices(module, dispatch, 0, dispatch->original->result);
}
