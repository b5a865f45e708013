/* If-conversion. A selection whose arms only compute a few values that are safe to compute anyway becomes an OpSelect
   for each value that they change. One whose arms do nothing at all goes the same way. */
#include "codegen/passes/rebuild/rebuild.h"

/* In instructions that would run whichever way the condition goes. */
enum { USUAL_COST = 8, FLATTENED_COST = 64 };

typedef struct IrSpeculation {
    const Ir *ir;
    Id first_id;
    int32_t left; /* of the cost that is allowed */
    uint32_t count;
    IrValue *seen[FLATTENED_COST + 1];
} IrSpeculation;

static void add_cost(IrSpeculation *speculation, Id id)
{
    const Ir *ir = speculation->ir;
    IrValue *value = ir_resolve(ir, id);
    if (value->id < speculation->first_id || !value->block || (value->flags & IR_VISITED) || speculation->left < 0)
        return;
    if (value->effect != IR_PURE) {
        speculation->left = -1;
        return;
    }
    value->flags |= IR_VISITED;
    speculation->seen[speculation->count++] = value;
    speculation->left -= value->opcode == SpvOpExtInst ? 2 : 1;
    for (uint32_t index = 0; index < value->count; index++)
        if (ir_is_id(value->literals, index))
            add_cost(speculation, value->operands[index]);
}

/* What cells_merge will take as the part, or the whole if that is an extraction from it. */
static Id known_part(const Ir *ir, Id whole, uint32_t index)
{
    const IrValue *value = ir_value(ir, whole);
    return value->opcode == SpvOpCompositeConstruct ? value->operands[index] : whole;
}

static void add_select(IrSpeculation *speculation, Id type, const Id pair[2])
{
    const Ir *ir = speculation->ir;
    if (pair[0] == pair[1] || speculation->left < 0)
        return;
    if (cells_merge_by_parts(ir, type, pair, 2)) {
        for (uint32_t index = 0; index < ir_part_count(ir, type); index++) {
            const Id parts[] = {known_part(ir, pair[0], index), known_part(ir, pair[1], index)};
            add_select(speculation, ir_part_type(ir, type, index), parts);
        }
        return;
    }
    bool is_simple = ir_type_is(ir, type, IR_NUMERIC);
    if (!is_simple &&
        (ir->version < SPIRV_1_4 || ir_type_is(ir, type, IR_COOPERATIVE) || !ir_type_is(ir, type, IR_DATA)))
        speculation->left = -1;
    add_cost(speculation, pair[0]);
    add_cost(speculation, pair[1]);
}

static bool is_cheap(Rebuild *rebuild, const IrScope *scope)
{
    const IrBlock *header = scope->header;
    uint32_t control = header->control_count ? header->control[0] : 0;
    IrSpeculation speculation;
    speculation.ir = rebuild->ir;
    speculation.first_id = scope->first_id;
    speculation.left = control & SpvSelectionControlFlattenMask ? FLATTENED_COST : USUAL_COST;
    speculation.count = 0;
    vector_each (row, &rebuild->changed) {
        const IrCell *cell = rebuild->changed.items[row];
        const Id *pair = rebuild->joined.items + 2 * row;
        if (pair[0] != pair[1] && (cell->kind == CELL_VERSION || (control & SpvSelectionControlDontFlattenMask)))
            speculation.left = -1;
        add_select(&speculation, cell->type, pair);
    }
    for (uint32_t index = 0; index < speculation.count; index++)
        speculation.seen[index]->flags &= ~IR_VISITED;
    return speculation.left >= 0;
}

/* The side of the header's branch that an edge to the merge block is on; -1 if it has done anything on the way. */
static int side_of(const Rebuild *rebuild, const IrBlock *header, const IrEdge *edge)
{
    const IrBlock *arm = edge->from;
    if (arm == header)
        return (int)edge->slot;
    if (arm->has_effects || arm->exit != rebuild->ir->branch || arm->sources.count != 1 ||
        arm->sources.items[0] != header)
        return -1;
    return header->targets[1] == arm;
}

bool selection_flatten(Rebuild *rebuild, const IrScope *scope)
{
    IrBlocks *blocks = &rebuild->builder.function->blocks;
    IrBlock *header = scope->header;
    const IrEdge *first = scope->merge->first, *second = scope->merge->last;
    uint32_t arms = (first->from != header) + (second->from != header);
    int side = side_of(rebuild, header, first);
    if (blocks->count != header->index + 1 + arms || side < 0 || side_of(rebuild, header, second) < 0 ||
        !is_cheap(rebuild, scope))
        return false;
    while (arms--)
        vector_pop(blocks)->is_removed = true;
    for (uint32_t row = 0; side && row < rebuild->changed.count; row++) {
        Id *pair = rebuild->joined.items + 2 * row;
        Id if_false = pair[0];
        pair[0] = pair[1];
        pair[1] = if_false;
    }
    header->control_count = 0;
    header->targets[0] = header->targets[1] = NULL;
    rebuild->builder.block = header;
    cells_join(rebuild, 2, header->exit->operands[0]);
    return true;
}
