/* Loops. One that stays a loop gets a phi for each cell that it may change, before its body is walked; those that turn
   out trivial are forwarded when the back edge is made. One that is unrolled is walked once for each trip. */
#include "codegen/passes/rebuild/rebuild.h"

static Id add_phis(Rebuild *rebuild, IrLoop *loop, Id initial, bool by_parts)
{
    Ir *ir = rebuild->ir;
    IrBuilder *builder = &rebuild->builder;
    Id type = ir_type_of(ir, initial);
    if (!ir_is_aggregate(ir, type) || !(by_parts || ir_type_is(ir, type, IR_IS_HANDLE))) {
        IrValue *phi = ir_append(builder, &(IrDraft){SpvOpPhi, type, IR_LIST(initial, initial), .effect = IR_ORDERED,
                                                     .marks = builder->marks});
        vector_push(ir->scratch, &loop->phis, phi);
        return phi->id;
    }
    uint32_t count = ir_part_count(ir, type);
    Id *parts = arena_array(ir->scratch, Id, count);
    for (uint32_t index = 0; index < count; index++)
        parts[index] = add_phis(rebuild, loop, ir_extract(builder, initial, index), by_parts);
    return ir_share(builder, &(IrDraft){SpvOpCompositeConstruct, type, {parts, count}, .effect = IR_PURE});
}

static void carry_round(Rebuild *rebuild, IrLoop *loop, IrCell *cell)
{
    rebuild->builder.marks = cell->marks;
    Id phis = add_phis(rebuild, loop, cell_value(rebuild, cell), cell->usage & USE_PART_STORE);
    vector_push(rebuild->ir->scratch, &loop->carried, (IrLoopPhi){cell, phis});
    cell_set(rebuild, cell, phis);
    rebuild->builder.marks = 0;
}

/* `named` is the cell of the variable or parameter that the source stores through. */
static void note_store(Rebuild *rebuild, IrLoop *loop, const IrCell *named)
{
    if (!named || (named->source->opcode != SpvOpVariable && named->source->opcode != SpvOpFunctionParameter))
        return;
    Ir *ir = rebuild->ir;
    IrCell *cell = ir_root(ir, ir_value(ir, rebuild_lookup(rebuild, named->source->id)))->cell;
    if (!cell || cell->stamp == rebuild->stamp)
        return;
    cell->stamp = rebuild->stamp;
    bool is_set_in_loop = cell->home && cell == named && ir_holds_block(loop->source, cell->home);
    if (cell->kind == CELL_VERSION)
        memory_change(rebuild, cell);
    else if (cell->kind == CELL_VALUE && !is_set_in_loop)
        carry_round(rebuild, loop, cell);
}

static void note_statics(Rebuild *rebuild, IrLoop *loop, IrFunction *callee)
{
    Ir *ir = rebuild->ir;
    VECTOR(IrFunction *) pending = {0};
    vector_push(ir->scratch, &pending, callee);
    while (pending.count) {
        IrPlan *plan = vector_pop(&pending)->plan;
        if (plan->stamp == rebuild->stamp || !plan->stores_statics)
            continue;
        plan->stamp = rebuild->stamp;
        vector_each (index, &plan->stored_statics)
            note_store(rebuild, loop, plan->stored_statics.items[index]);
        vector_each (index, &plan->calls)
            vector_push(ir->scratch, &pending, plan->calls.items[index].callee);
    }
}

static void note_call(Rebuild *rebuild, IrLoop *loop, const IrValue *call)
{
    IrFunction *callee = ir_callee(rebuild->ir, call->operands[0]);
    vector_each (index, &callee->parameters) {
        const IrCell *parameter = callee->parameters.items[index]->cell;
        if (parameter && (parameter->usage & USE_STORE))
            note_store(rebuild, loop, ir_operand(rebuild->ir, call, 1 + index)->cell);
    }
    if (callee->plan->stores_statics)
        note_statics(rebuild, loop, callee);
}

static void note_stores(Rebuild *rebuild, IrLoop *loop)
{
    const IrBlock *source = loop->source;
    rebuild->stamp++;
    for (uint32_t index = source->index; index < source->merge->index; index++) {
        list_each (const IrValue, value, source->function->blocks.items[index]->first) {
            if (value->opcode == SpvOpStore)
                note_store(rebuild, loop, ir_operand(rebuild->ir, value, 0)->cell);
            else if (value->opcode == SpvOpFunctionCall)
                note_call(rebuild, loop, value);
        }
    }
}

static void open_loop(Rebuild *rebuild, IrLoop *loop)
{
    IrBlock *source = loop->source;
    IrBlock *header = loop->header =
        rebuild_start_block(rebuild, rebuild_end_block(rebuild, rebuild->ir->branch, 1), 0);
    header->control = source->control;
    header->control_count = source->control_count;
    label_for(source->continue_target)->scope = construct_open(rebuild, SCOPE_LOOP, header, label_for(source->merge));
    list_each (IrValue, phi, source->phis)
        carry_round(rebuild, loop, phi->cell);
    branch_define_phis(rebuild, source);
    note_stores(rebuild, loop);
    memory_change_all(rebuild); /* other invocations may write meanwhile */
}

/* Whether the edges to the loop's merge block or continue target need no construct to break out of. */
static bool is_reached_plainly(const IrLoop *loop, const IrBlock *target)
{
    if (target->sources.count != 1)
        return !target->sources.count;
    IrBlock *from = target->sources.items[0];
    bool is_decided = loop->test && loop->is_exact;
    if (from == loop->test)
        return is_decided;
    bool is_arm_of_test =
        is_decided && from->construct == loop->test && from == loop->test->targets[loop->leaving_side];
    return from->target_count == 1 && (ir_owner(from) == loop->source || is_arm_of_test);
}

static void start_trip(Rebuild *rebuild, IrLoop *loop)
{
    if (loop->wraps_trips)
        construct_open_wrapper(rebuild, label_for(loop->source->continue_target));
    branch_define_phis(rebuild, loop->source);
}

void loop_enter(Rebuild *rebuild, IrBlock *header)
{
    IrLoop *loop = arena_new(rebuild->ir->scratch, IrLoop);
    loop->source = header;
    loop->outer = rebuild->frame->loop;
    rebuild->frame->loop = loop;
    if (!loop_count_trips(rebuild, loop)) {
        open_loop(rebuild, loop);
        return;
    }
    rebuild->optimizer->gains += GAIN_OF_UNROLLING;
    loop->wraps_trips = !is_reached_plainly(loop, header->continue_target);
    if (loop->wraps_trips || !is_reached_plainly(loop, header->merge))
        construct_open_wrapper(rebuild, label_for(header->merge));
    start_trip(rebuild, loop);
}

/* A loop has a continue target even if nothing goes there. */
void loop_start_continue(Rebuild *rebuild)
{
    IrLoop *loop = rebuild->frame->loop;
    IrLabel *label = label_for(loop->source->continue_target);
    if (label->count) {
        label_arrive(rebuild, label);
        loop->header->continue_target = rebuild->builder.block;
        return;
    }
    *label = (IrLabel){0};
    rebuild->builder.block = loop->header->continue_target = ir_add_block(rebuild->ir, rebuild->builder.function);
    ir_set_dominator(rebuild->builder.block, loop->header);
    rebuild_end_block(rebuild, rebuild->ir->branch, 1)->targets[0] = loop->header;
    rebuild->optimizer->gains += GAIN_OF_UNROLLING;
}

static void close_phis(Rebuild *rebuild, Id phis, Id value)
{
    IrValue *node = ir_value(rebuild->ir, phis);
    if (phis == value)
        return;
    if (node->opcode == SpvOpPhi) {
        node->operands[1] = value;
        return;
    }
    for (uint32_t index = 0; index < node->count; index++)
        close_phis(rebuild, node->operands[index], ir_extract(&rebuild->builder, value, index));
}

void loop_close(Rebuild *rebuild, IrBlock *from, uint32_t slot)
{
    IrLoop *loop = rebuild->frame->loop;
    from->targets[slot] = loop->header;
    vector_push(rebuild->ir->arena, &loop->header->sources, from);
    vector_each (index, &loop->carried)
        close_phis(rebuild, loop->carried.items[index].phis, cell_value(rebuild, loop->carried.items[index].cell));
}

static void forward_trivial_phis(Rebuild *rebuild, const IrLoop *loop)
{
    Ir *ir = rebuild->ir;
    vector_each (index, &loop->phis) {
        IrValue *phi = loop->phis.items[index];
        const IrValue *repeated = ir_resolve(ir, phi->operands[1]);
        if (repeated != phi && repeated != ir_resolve(ir, phi->operands[0]) && repeated->opcode != SpvOpUndef)
            continue;
        phi->opcode = IR_OP_FORWARD;
        if (phi->marks & IR_NON_UNIFORM)
            mark_non_uniform(ir, phi->operands[0]);
        rebuild->optimizer->gains += GAIN_OF_CONSTRUCT;
    }
}

bool loop_repeat(Rebuild *rebuild)
{
    IrLoop *loop = rebuild->frame->loop;
    if (loop->header) {
        const IrBlock *header = loop->header;
        if (header->continue_target->is_reachable && header->sources.count < 2)
            rebuild_fail(rebuild, "the step of a loop never ends");
        forward_trivial_phis(rebuild, loop);
    } else if (label_arrive(rebuild, &loop->again)) {
        loop->trip++;
        assert(loop->trip <= loop->repeats);
        start_trip(rebuild, loop);
        return true;
    }
    rebuild->frame->loop = loop->outer;
    return false;
}
