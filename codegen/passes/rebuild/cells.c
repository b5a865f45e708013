/* SSA construction. Only one state of the cells exists at a time; an edge remembers the latest write, and the state is
   moved there by undoing and redoing. So a join costs what its paths have changed, however many cells there are. */
#include "codegen/passes/rebuild/rebuild.h"

enum { MOST_MERGED_PARTS = 256, FEW_EDGES = 8 };

void cell_set(Rebuild *rebuild, IrCell *cell, uint32_t held)
{
    if (cell->held == held)
        return;
    IrWrite *write = arena_new(rebuild->ir->scratch, IrWrite);
    *write = (IrWrite){cell, rebuild->state, cell->held, held, rebuild->state->depth + 1};
    rebuild->state = write;
    cell->held = held;
}

Id cell_value(Rebuild *rebuild, const IrCell *cell)
{
    return cell->held ? ir_resolve(rebuild->ir, cell->held)->id : ir_undefined(rebuild->ir, cell->type);
}

static void note_change(Rebuild *rebuild, IrCell *cell)
{
    if (cell->stamp == rebuild->stamp)
        return;
    cell->stamp = rebuild->stamp;
    vector_push(rebuild->ir->scratch, &rebuild->changed, cell);
}

/* Returns the latest state that the two have in common. */
static const IrWrite *move_to(Rebuild *rebuild, const IrWrite *state, bool notes_changes)
{
    const IrWrite *from = rebuild->state;
    rebuild->state = state;
    rebuild->redone.count = 0;
    while (from != state) {
        bool undoes = from->depth >= state->depth;
        if (notes_changes)
            note_change(rebuild, undoes ? from->cell : state->cell);
        if (undoes) {
            from->cell->held = from->before;
            from = from->earlier;
        } else {
            vector_push(rebuild->ir->scratch, &rebuild->redone, state);
            state = state->earlier;
        }
    }
    while (rebuild->redone.count) {
        const IrWrite *write = vector_pop(&rebuild->redone);
        write->cell->held = write->after;
    }
    return from;
}

void cells_restore(Rebuild *rebuild, const IrWrite *state)
{
    if (state != rebuild->state)
        move_to(rebuild, state, false);
}

static bool is_live(const Rebuild *rebuild, const IrCell *cell, const IrLabel *label)
{
    const IrFunction *function = cell->function;
    if (!function)
        return cell->kind != CELL_UNUSED;
    const IrPlan *plan = function->plan;
    if (!plan->is_active || cell->end < plan->at)
        return false;
    if (!cell->home || function != rebuild->frame->function || label->has_detours || plan->at >= function->blocks.count)
        return true;
    const IrBlock *join = function->blocks.items[plan->at];
    return label != label_for(join) || (cell->home != join && ir_dominates(cell->home, join));
}

/* Where each of many edges changes another variable, the phis grow as the square of the source. */
static void spend_on_phis(Rebuild *rebuild, uint64_t operands)
{
    Optimizer *optimizer = rebuild->optimizer;
    optimizer->is_over_budget = operands > optimizer->phi_budget;
    if (optimizer->is_over_budget)
        rebuild_fail(rebuild, "too many variables meet");
    optimizer->phi_budget -= operands;
}

void cells_compare(Rebuild *rebuild, const IrLabel *label)
{
    rebuild->stamp++;
    rebuild->changed.count = 0;
    cells_restore(rebuild, label->last->state);
    const IrWrite *common = rebuild->state;
    list_each (const IrEdge, edge, label->first) {
        const IrWrite *shared = move_to(rebuild, edge->state, true);
        common = shared->depth < common->depth ? shared : common;
    }
    uint32_t count = 0;
    vector_each (index, &rebuild->changed)
        if (is_live(rebuild, rebuild->changed.items[index], label))
            rebuild->changed.items[count++] = rebuild->changed.items[index];
    rebuild->changed.count = count;
    if (label->count > FEW_EDGES && !rebuild->optimizer->is_cautious)
        spend_on_phis(rebuild, (uint64_t)count * label->count);
    vector_reserve(rebuild->ir->scratch, &rebuild->joined, (size_t)count * label->count);
    uint32_t column = 0;
    for (const IrEdge *edge = count ? label->first : NULL; edge; edge = edge->next, column++) {
        cells_restore(rebuild, edge->state);
        for (uint32_t row = 0; row < count; row++)
            rebuild->joined.items[row * label->count + column] = rebuild->changed.items[row]->held;
    }
    cells_restore(rebuild, common);
}

bool cells_merge_by_parts(const Ir *ir, Id type, const Id *values, uint32_t count)
{
    if (!ir_is_aggregate(ir, type) || ir_part_count(ir, type) > MOST_MERGED_PARTS)
        return false;
    for (uint32_t index = 0; index < count; index++)
        if (ir_opcode(ir, values[index]) == SpvOpCompositeConstruct)
            return true;
    return ir_type_is(ir, type, IR_IS_HANDLE);
}

static Id merge_parts(Rebuild *rebuild, Id type, const Id *values, uint32_t count, Id condition)
{
    Ir *ir = rebuild->ir;
    uint32_t part_count = ir_part_count(ir, type);
    Id *parts = arena_array(ir->scratch, Id, part_count + count);
    Id *column = parts + part_count;
    for (uint32_t part = 0; part < part_count; part++) {
        for (uint32_t index = 0; index < count; index++)
            column[index] = ir_extract(&rebuild->builder, values[index], part);
        parts[part] = cells_merge(rebuild, ir_part_type(ir, type, part), column, count, condition);
    }
    return ir_construct(&rebuild->builder, type, (IrList){parts, part_count});
}

/* An undefined value may be taken to be any other that is available. */
Id cells_merge(Rebuild *rebuild, Id type, Id *values, uint32_t count, Id condition)
{
    Ir *ir = rebuild->ir;
    IrBuilder *builder = &rebuild->builder;
    const IrValue *only = NULL;
    bool differ = false, has_undefined = false;
    for (uint32_t index = 0; index < count; index++) {
        const IrValue *value = ir_resolve(ir, values[index] ? values[index] : ir_undefined(ir, type));
        values[index] = value->id;
        has_undefined |= value->opcode == SpvOpUndef;
        if (value->opcode != SpvOpUndef) {
            differ |= only && only != value;
            only = value;
        }
    }
    if (!only)
        return values[0];
    if (!differ && (!has_undefined || !only->block ||
                    (only->block != builder->block && ir_dominates(only->block, builder->block))))
        return only->id;
    if (cells_merge_by_parts(ir, type, values, count))
        return merge_parts(rebuild, type, values, count, condition);
    if (condition)
        return ir_select(builder, condition, values[0], values[1]);
    return ir_share(builder, &(IrDraft){SpvOpPhi,
                                        type,
                                        {values, count},
                                        .version = builder->block->index,
                                        .effect = IR_PINNED,
                                        .marks = builder->marks});
}

static uint32_t merge_versions(Rebuild *rebuild, const uint32_t *versions, uint32_t count)
{
    for (uint32_t index = 1; index < count; index++)
        if (versions[index] != versions[0])
            return ++rebuild->versions;
    return versions[0];
}

void cells_join(Rebuild *rebuild, uint32_t edge_count, Id condition)
{
    vector_each (row, &rebuild->changed) {
        IrCell *cell = rebuild->changed.items[row];
        uint32_t *values = rebuild->joined.items + row * edge_count;
        rebuild->builder.marks = cell->marks;
        if (cell->kind == CELL_VERSION)
            cell_set(rebuild, cell, merge_versions(rebuild, values, edge_count));
        else
            cell_set(rebuild, cell, cells_merge(rebuild, cell->type, values, edge_count, condition));
    }
    rebuild->builder.marks = 0;
}
