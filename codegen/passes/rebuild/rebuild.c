/* One round: plans the source functions, and builds an instance for each root and for each call that stays. */
#include "codegen/passes/rebuild/rebuild.h"

static void build_instance(Rebuild *rebuild, IrInstance *instance)
{
    Ir *ir = rebuild->ir;
    rebuild->state = arena_new(ir->arena, IrWrite);
    for (IrMemory memory = 0; memory < MEMORY_COUNT; memory++)
        rebuild->memory[memory] = (IrCell){.held = ++rebuild->versions, .kind = CELL_VERSION};
    call_start_instance(rebuild, instance);
    rebuild_walk(rebuild);
    assert(!rebuild->scope);
    while (rebuild->local_statics.count)
        vector_pop(&rebuild->local_statics)->image = 0;
    if (rebuild->optimizer->has_failed)
        return;
    rebuild->optimizer->has_progressed |= pass_find_live(ir, instance->result);
    pass_schedule(ir, instance->result);
}

void pass_rebuild(Optimizer *optimizer)
{
    Ir *ir = &optimizer->ir;
    Rebuild rebuild = {.builder = {ir}, .ir = ir, .optimizer = optimizer};
    if (!plan_calls(&rebuild)) {
        optimizer->has_failed = true;
        return;
    }
    if (optimizer->settings->legalizes)
        resources_prepare(&rebuild);
    if (optimizer->dispatches)
        dispatch_prepare(&rebuild);
    plan_cells(&rebuild);
    vector_each (index, &ir->entries)
        ir->entries.items[index].function = call_root_instance(&rebuild, ir->entries.items[index].function);
    vector_each (index, &ir->functions)
        if (ir->functions.items[index]->head->marks & IR_KEPT)
            call_root_instance(&rebuild, ir->functions.items[index]);
    for (uint32_t index = 0; index < rebuild.instances.count && !optimizer->has_failed; index++)
        build_instance(&rebuild, rebuild.instances.items[index]);
    ir->functions.count = 0;
    vector_each (index, &rebuild.instances) {
        rebuild.instances.items[index]->result->head->number = index;
        vector_push(ir->arena, &ir->functions, rebuild.instances.items[index]->result);
    }
    optimizer->round++;
}
