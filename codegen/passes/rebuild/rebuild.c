/* One round: plans the source functions, and builds an instance for each root and for each call that stays. */
#include "codegen/passes/rebuild/rebuild.h"

static void build_instance(Rebuild *rebuild, IrInstance *instance)
{
    Ir *ir = rebuild->ir;
    rebuild->state = arena_new(ir->scratch, IrWrite);
    for (IrMemory memory = 0; memory < MEMORY_COUNT; memory++)
        rebuild->memory[memory] = (IrCell){.held = ++rebuild->versions, .kind = CELL_VERSION};
    call_start_instance(rebuild, instance);
    rebuild_walk(rebuild);
    assert(!rebuild->scope);
    while (rebuild->local_statics.count)
        vector_pop(&rebuild->local_statics)->image = 0;
    rebuild->optimizer->gains += GAIN_OF_CONSTRUCT * pass_find_live(ir, instance->result);
    pass_schedule(ir, instance->result);
}

static void rebuild_module(Rebuild *rebuild)
{
    Ir *ir = rebuild->ir;
    Optimizer *optimizer = rebuild->optimizer;
    if (!plan_calls(rebuild))
        rebuild_fail(rebuild, "a function is recursive");
    if (optimizer->settings->legalizes)
        resources_prepare(rebuild);
    if (optimizer->dispatches)
        dispatch_prepare(rebuild);
    plan_cells(rebuild);
    vector_each (index, &ir->entries)
        ir->entries.items[index].function = call_root_instance(rebuild, ir->entries.items[index].function);
    vector_each (index, &ir->functions)
        if (ir->functions.items[index]->head->marks & IR_KEPT)
            call_root_instance(rebuild, ir->functions.items[index]);
    vector_each (index, &rebuild->instances)
        build_instance(rebuild, rebuild->instances.items[index]);
    ir->functions.count = 0;
    vector_each (index, &rebuild->instances) {
        rebuild->instances.items[index]->result->head->number = index;
        vector_push(ir->arena, &ir->functions, rebuild->instances.items[index]->result);
    }
    optimizer->round++;
}

void pass_rebuild(Optimizer *optimizer)
{
    Rebuild rebuild = {.builder = {&optimizer->ir}, .ir = &optimizer->ir, .optimizer = optimizer};
    if (!setjmp(rebuild.failure))
        rebuild_module(&rebuild);
    arena_reset(optimizer->ir.scratch);
}
