/* The ends of source blocks. A branch whose condition is known becomes a jump, and its construct is never opened. */
#include "codegen/passes/rebuild/rebuild.h"

enum { UNDECIDED = -1, FEW_PHIS = 16 };

void branch_define_phis(Rebuild *rebuild, const IrBlock *source)
{
    list_each (IrValue, phi, source->phis)
        rebuild_define(rebuild, phi, cell_value(rebuild, phi->cell));
}

/* The phis take their values all at once. `room` has space for FEW_PHIS. */
static const Id *phi_values(Rebuild *rebuild, const IrBlock *from, const IrBlock *to, Id *room)
{
    if (!to->phis)
        return room;
    uint32_t count = 0, index = ir_source_index(to, from);
    list_each (const IrValue, phi, to->phis)
        count++;
    Id *values = count > FEW_PHIS ? arena_array(rebuild->ir->scratch, Id, count) : room;
    count = 0;
    list_each (const IrValue, phi, to->phis)
        values[count++] = rebuild_fit(rebuild, rebuild_lookup(rebuild, phi->operands[index]), phi->cell->type);
    return values;
}

static bool is_back_edge(const IrBlock *from, const IrBlock *to)
{
    return to->index <= from->index;
}

/* Makes the edge from the result's block, which has ended, for the source's edge. */
static void add_edge(Rebuild *rebuild, const IrBlock *source, const IrBlock *target, IrBlock *from, uint32_t slot)
{
    const IrWrite *state = rebuild->state;
    Id room[FEW_PHIS];
    rebuild->builder.block = from;
    const Id *values = phi_values(rebuild, source, target, room);
    list_each (const IrValue, phi, target->phis)
        cell_set(rebuild, phi->cell, *values++);
    IrLoop *loop = rebuild->frame->loop;
    if (!is_back_edge(source, target))
        label_add_edge(rebuild, label_for(target), from, slot);
    else if (loop->header)
        loop_close(rebuild, from, slot);
    else
        label_add_edge(rebuild, &loop->again, from, slot);
    rebuild->builder.block = NULL;
    if (from->target_count > 1)
        cells_restore(rebuild, state);
}

static void take_branch(Rebuild *rebuild, const IrBlock *source, uint32_t slot)
{
    add_edge(rebuild, source, source->targets[slot], rebuild_end_block(rebuild, rebuild->ir->branch, 1), 0);
}

static IrValue *new_exit(Rebuild *rebuild, const IrValue *source, Id *operands)
{
    IrDraft draft = rebuild_draft(rebuild, source, operands);
    IrValue *exit = ir_new_value(rebuild->ir, &draft);
    exit->position = debug_position(rebuild, source->position);
    return exit;
}

static IrBlock *end_header(Rebuild *rebuild, const IrBlock *source, IrValue *exit)
{
    rebuild_leave_header(rebuild);
    IrBlock *header = rebuild_end_block(rebuild, exit, source->target_count);
    header->control = source->control;
    header->control_count = source->control_count;
    return header;
}

/* A return within the tail is a jump to its merge block, which comes after the rest of the function. */
static void open_selection(Rebuild *rebuild, const IrBlock *source, IrBlock *header)
{
    IrFrame *frame = rebuild->frame;
    if (!frame->call || frame->function->plan->returns != RETURNS_IN_TAILS || !block_plan(source)->holds_return) {
        construct_open(rebuild, SCOPE_SELECTION, header, label_for(source->merge));
        return;
    }
    IrScope *tail = construct_open(rebuild, SCOPE_TAIL, header, arena_new(rebuild->ir->scratch, IrLabel));
    tail->source = source;
    tail->outer_exit = frame->exit;
    frame->exit = tail->merge;
}

void branch_close_tails(Rebuild *rebuild, uint32_t first_index)
{
    IrFrame *frame = rebuild->frame;
    for (const IrScope *tail = rebuild->scope; tail && tail->kind == SCOPE_TAIL; tail = rebuild->scope) {
        if (tail->merge != frame->exit || tail->source->index < first_index)
            return;
        frame->exit = tail->outer_exit;
        if (label_arrive(rebuild, tail->merge))
            label_jump(rebuild, frame->exit);
    }
}

/* Which of a conditional branch's targets is sure to be taken. */
static int decided_side(Rebuild *rebuild, const IrBlock *source, Id condition)
{
    const IrLoop *loop = rebuild->frame->loop;
    if (loop && !loop->header && loop->test == source && (loop->is_exact || loop->trip == loop->repeats))
        return loop->trip == loop->repeats ? loop->leaving_side : !loop->leaving_side;
    uint64_t truth;
    if (!ir_splat_of(rebuild->ir, condition, &truth))
        return UNDECIDED;
    bool is_selection = source->merge && !ir_is_loop(source);
    bool drops_back_edge = loop && loop->header && is_back_edge(source, source->targets[truth]);
    return drops_back_edge || (is_selection && block_plan(source->merge)->is_left_early) ? UNDECIDED : !truth;
}

static void translate_conditional(Rebuild *rebuild, const IrBlock *source)
{
    Ir *ir = rebuild->ir;
    Id condition = rebuild_lookup(rebuild, source->exit->operands[0]);
    int side = decided_side(rebuild, source, condition);
    if (side != UNDECIDED) {
        take_branch(rebuild, source, side);
        return;
    }
    IrValue *exit = new_exit(rebuild, source->exit, &condition);
    bool is_negated = ir_opcode(ir, condition) == SpvOpLogicalNot;
    if (is_negated)
        exit->operands[0] = ir_value(ir, condition)->operands[0];
    bool is_selection = source->merge && !ir_is_loop(source);
    IrBlock *from = is_selection ? end_header(rebuild, source, exit) : rebuild_end_block(rebuild, exit, 2);
    if (is_selection)
        open_selection(rebuild, source, from);
    for (uint32_t slot = 0; slot < 2; slot++)
        add_edge(rebuild, source, source->targets[slot], from, slot ^ is_negated);
}

static int decided_case(const Ir *ir, const IrValue *exit, Id selector)
{
    uint64_t bits;
    if (!ir_splat_of(ir, selector, &bits))
        return exit->count == 1 ? 0 : UNDECIDED;
    uint32_t width = ir_width(ir, ir_type_of(ir, selector));
    uint32_t stride = width > 32 ? 3 : 2;
    for (uint32_t at = 1; at < exit->count; at += stride) {
        uint64_t high = width > 32 ? exit->operands[at + 1] : 0;
        if (((high << 32 | exit->operands[at]) & ir_width_mask(width)) == bits)
            return (int)exit->operands[at + stride - 1];
    }
    return 0;
}

static void translate_switch(Rebuild *rebuild, const IrBlock *source)
{
    Ir *ir = rebuild->ir;
    int slot = decided_case(ir, source->exit, rebuild_lookup(rebuild, source->exit->operands[0]));
    if (slot != UNDECIDED) {
        construct_open_wrapper(rebuild, label_for(source->merge));
        take_branch(rebuild, source, slot);
        return;
    }
    IrValue *exit = new_exit(rebuild, source->exit, arena_array(ir->scratch, Id, source->exit->count));
    IrBlock *header = end_header(rebuild, source, exit);
    construct_open(rebuild, SCOPE_SWITCH, header, label_for(source->merge));
    for (uint32_t index = 0; index < source->target_count; index++)
        add_edge(rebuild, source, source->targets[index], header, index);
}

static void translate_ending(Rebuild *rebuild, const IrValue *source)
{
    rebuild_leave_header(rebuild);
    IrValue *exit = new_exit(rebuild, source, arena_array(rebuild->ir->scratch, Id, source->count));
    if (exit->opcode == SpvOpReturnValue)
        exit->operands[0] = rebuild_fit(rebuild, exit->operands[0], rebuild->builder.function->head->type);
    rebuild_end_block(rebuild, exit, 0);
}

void branch_translate(Rebuild *rebuild, IrBlock *source)
{
    uint32_t opcode = source->exit->opcode;
    rebuild->builder.marks = 0;
    if (opcode == SpvOpBranch)
        take_branch(rebuild, source, 0);
    else if (opcode == SpvOpBranchConditional)
        translate_conditional(rebuild, source);
    else if (opcode == SpvOpSwitch)
        translate_switch(rebuild, source);
    else if (rebuild->frame->call && (opcode == SpvOpReturn || opcode == SpvOpReturnValue))
        call_return(rebuild, source->exit);
    else
        translate_ending(rebuild, source->exit);
}
