/* The result's blocks and constructs. A block is made when the walk arrives at its label, unless the one edge there
   can simply go on. SPIR-V can break out of one construct at a time, so a jump out of several makes a detour through
   each one's merge block, where a phi of bools tells it from the edges that end there. */
#include "codegen/passes/rebuild/rebuild.h"

IrBlock *rebuild_end_block(Rebuild *rebuild, IrValue *exit, uint32_t target_count)
{
    IrBlock *block = rebuild->builder.block;
    block->exit = exit;
    if (target_count > block->target_count)
        block->targets = arena_array(rebuild->ir->arena, IrBlock *, target_count);
    block->target_count = target_count;
    rebuild->builder.block = NULL;
    return block;
}

static IrBlock *add_block(Rebuild *rebuild, uint32_t source_count)
{
    IrBlock *block = rebuild->builder.block = ir_add_block(rebuild->ir, rebuild->builder.function);
    block->is_reachable = source_count > 0;
    block->sources.items = arena_array(rebuild->ir->arena, IrBlock *, source_count);
    block->sources.capacity = source_count;
    return block;
}

static void link_edge(IrBlock *from, uint32_t slot, IrBlock *to)
{
    from->targets[slot] = to;
    to->sources.items[to->sources.count++] = from;
}

IrBlock *rebuild_start_block(Rebuild *rebuild, IrBlock *from, uint32_t slot)
{
    IrBlock *block = add_block(rebuild, 1);
    link_edge(from, slot, block);
    ir_set_dominator(block, from);
    return block;
}

void rebuild_leave_header(Rebuild *rebuild)
{
    if (rebuild->scope && rebuild->scope->header == rebuild->builder.block)
        rebuild_start_block(rebuild, rebuild_end_block(rebuild, rebuild->ir->branch, 1), 0);
}

/* The label itself, or the merge block of the construct that is in the way. A loop can be left from within a switch. */
static IrLabel *first_stop(const Rebuild *rebuild, IrLabel *label)
{
    const IrScope *target = label->scope;
    if (!target || target->kind < SCOPE_SWITCH || target->kind == SCOPE_LOOP)
        return label;
    return rebuild->scope->breakable->merge;
}

void label_add_edge(Rebuild *rebuild, IrLabel *label, IrBlock *from, uint32_t slot)
{
    IrLabel *stop = first_stop(rebuild, label);
    if (stop->last && stop->last->from == from) { /* a phi could not tell the two edges apart */
        rebuild_start_block(rebuild, from, slot);
        from = rebuild_end_block(rebuild, rebuild->ir->branch, 1);
        slot = 0;
    }
    IrEdge *edge = arena_new(rebuild->ir->scratch, IrEdge);
    *edge = (IrEdge){from, slot, rebuild->state, rebuild->scope, stop == label ? NULL : label};
    *(stop->last ? &stop->last->next : &stop->first) = edge;
    stop->last = edge;
    stop->count++;
    stop->has_detours |= stop != label;
}

void label_jump(Rebuild *rebuild, IrLabel *label)
{
    label_add_edge(rebuild, label, rebuild_end_block(rebuild, rebuild->ir->branch, 1), 0);
}

IrScope *construct_open(Rebuild *rebuild, IrScopeKind kind, IrBlock *header, IrLabel *merge)
{
    _Static_assert(SCOPE_SELECTION < SCOPE_SWITCH && SCOPE_TAIL < SCOPE_SWITCH, "selections cannot be broken out of");
    IrScope *scope = arena_new(rebuild->ir->scratch, IrScope);
    *scope = (IrScope){kind, header, merge, rebuild->scope, scope, rebuild->ir->values.count};
    if (kind < SCOPE_SWITCH)
        scope->breakable = scope->outer ? scope->outer->breakable : NULL;
    merge->scope = rebuild->scope = scope;
    return scope;
}

void construct_open_wrapper(Rebuild *rebuild, IrLabel *merge)
{
    Ir *ir = rebuild->ir;
    rebuild_leave_header(rebuild);
    Id zero = ir_uint(ir, 0);
    IrValue *exit = ir_new_value(ir, &(IrDraft){SpvOpSwitch, 0, IR_LIST(zero), IR_IDS(1)});
    IrBlock *header = rebuild_end_block(rebuild, exit, 1);
    construct_open(rebuild, SCOPE_WRAPPER, header, merge);
    rebuild_start_block(rebuild, header, 0);
}

static bool can_go_on(const Rebuild *rebuild, const IrLabel *label)
{
    const IrEdge *edge = label->first;
    return label->count == 1 && edge->from->exit == rebuild->ir->branch && edge->scope == rebuild->scope &&
           edge->from == vector_last(&rebuild->builder.function->blocks);
}

static void go_on(Rebuild *rebuild, const IrEdge *edge)
{
    rebuild->builder.block = edge->from;
    cells_restore(rebuild, edge->state);
}

static void join_edges(Rebuild *rebuild, const IrLabel *label, const IrScope *closed)
{
    if (label->count > 1)
        cells_compare(rebuild, label);
    if (label->count == 2 && closed && closed->kind < SCOPE_SWITCH && selection_flatten(rebuild, closed))
        return;
    IrBlock *block = add_block(rebuild, label->count);
    IrBlock *dominator = label->count ? NULL : closed->header;
    list_each (const IrEdge, edge, label->first) {
        link_edge(edge->from, edge->slot, block);
        dominator = ir_common_dominator(dominator, edge->from);
    }
    ir_set_dominator(block, dominator);
    if (closed)
        closed->header->merge = block;
    if (label->count > 1)
        cells_join(rebuild, label->count, 0);
    else if (label->count)
        cells_restore(rebuild, label->first->state);
    else
        rebuild_end_block(rebuild, ir_new_value(rebuild->ir, &(IrDraft){SpvOpUnreachable}), 0);
}

/* A phi that is true on the edges which want to go on to the label. It counts them off. */
static Id detour_flag(Rebuild *rebuild, const IrLabel *label, const IrLabel *wanted, IrBlock *join, uint32_t *left)
{
    Ir *ir = rebuild->ir;
    Id *flags = arena_array(ir->scratch, Id, label->count);
    uint32_t count = 0;
    list_each (IrEdge, edge, label->first) {
        flags[count++] = ir_bool(ir, edge->wanted == wanted);
        if (edge->wanted == wanted) {
            edge->wanted = NULL;
            --*left;
        }
    }
    if (!*left)
        return 0;
    IrValue *phi =
        ir_append(&rebuild->builder, &(IrDraft){SpvOpPhi, ir_bool_type(ir, 1), {flags, count}, .effect = IR_PINNED});
    phi->block = join;
    return phi->id;
}

static void finish_detours(Rebuild *rebuild, const IrLabel *label)
{
    IrBlock *join = rebuild->builder.block;
    uint32_t left = label->count;
    list_each (const IrEdge, edge, label->first) {
        IrLabel *wanted = edge->wanted;
        if (!wanted)
            continue;
        Id flag = detour_flag(rebuild, label, wanted, join, &left);
        if (!flag) {
            label_jump(rebuild, wanted);
            return;
        }
        IrValue *exit = ir_new_value(rebuild->ir, &(IrDraft){SpvOpBranchConditional, 0, IR_LIST(flag)});
        IrBlock *from = rebuild_end_block(rebuild, exit, 2);
        label_add_edge(rebuild, wanted, from, 0);
        rebuild_start_block(rebuild, from, 1);
    }
}

bool label_arrive(Rebuild *rebuild, IrLabel *label)
{
    assert(!rebuild->builder.block);
    if (!label->count && !label->scope)
        return false;
    IrScope *closed = label->scope && label->scope->merge == label ? label->scope : NULL;
    assert(!closed || closed == rebuild->scope);
    bool is_needless = closed && closed->kind == SCOPE_WRAPPER && (!label->count || can_go_on(rebuild, label));
    bool goes_on = is_needless || (!label->scope && can_go_on(rebuild, label));
    if (closed)
        rebuild->scope = closed->outer;
    if (is_needless) {
        closed->header->exit = rebuild->ir->branch;
        rebuild->optimizer->gains += GAIN_OF_CONSTRUCT;
    }
    if (!goes_on)
        join_edges(rebuild, label, closed);
    else if (label->count)
        go_on(rebuild, label->first);
    if (label->has_detours)
        finish_detours(rebuild, label);
    *label = (IrLabel){0};
    return rebuild->builder.block;
}
