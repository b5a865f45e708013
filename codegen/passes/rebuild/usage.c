/* One look at each source function, callees first. It gives a cell to each variable, with what is done to it, to each
   phi, and to each value that is used outside its loop or switch: unrolling and early returns add paths out of those.
 */
#include "codegen/passes/rebuild/rebuild.h"

typedef struct IrUsage {
    Rebuild *rebuild;
    Ir *ir;
    IrFunction *function;
    IrBlock *block;
} IrUsage;

static IrCell *add_cell(IrUsage *usage, IrValue *source, Id type)
{
    IrCell *cell = source->cell = arena_new(usage->ir->scratch, IrCell);
    cell->source = source;
    cell->type = rebuild_plain_type(usage->rebuild, type);
    cell->function = usage->function;
    cell->marks = source->marks & IR_RELAXED;
    if (usage->function)
        vector_push(usage->ir->scratch, &usage->function->plan->cells, cell);
    return cell;
}

static void add_carrier(IrUsage *usage, IrValue *value)
{
    IrCell *cell = add_cell(usage, value, value->type);
    cell->home = cell->last_use = value->block;
}

static void note_reference(IrUsage *usage, IrCell *cell, bool sets_all)
{
    if (!cell->function)
        return;
    if (!cell->last_use && sets_all)
        cell->home = usage->block;
    else if (cell->home && cell->last_use != usage->block && !ir_dominates(cell->home, usage->block))
        cell->home = NULL;
    if (!cell->last_use || cell->last_use->index < usage->block->index)
        cell->last_use = usage->block;
}

/* These cannot pass through a phi, and can be made again wherever their operands are. */
static bool can_be_remade(const Ir *ir, const IrValue *value)
{
    if (value->opcode == SpvOpLoad)
        return ir_storage(ir, ir_operand(ir, value, 0)) == SpvStorageClassUniformConstant &&
               ir_type_is(ir, value->type, IR_IS_RESOURCE);
    return value->effect >= IR_GUARDED && !ir_type_is(ir, value->type, IR_DATA) &&
           (ir_pointee(ir, value) || value->opcode == SpvOpSampledImage || value->opcode == SpvOpImage ||
            value->opcode == SpvOpConvertUToAccelerationStructureKHR);
}

static void note_distant_use(IrUsage *usage, IrValue *value)
{
    Ir *ir = usage->ir;
    if (!value->block)
        return;
    bool is_outside = usage->block->index >= block_plan(value->block)->reach;
    if (is_outside && can_be_remade(ir, value))
        value->flags |= IR_REMADE;
    if (value->flags & IR_REMADE) {
        for (uint32_t index = 0; index < value->count; index++)
            if (ir_is_id(value->literals, index))
                note_distant_use(usage, ir_operand(ir, value, index));
        return;
    }
    if (!is_outside || !ir_type_is(ir, rebuild_plain_type(usage->rebuild, value->type), IR_DATA))
        return;
    if (!value->cell)
        add_carrier(usage, value);
    value->flags |= IR_CARRIED;
    value->cell->kind = CELL_VALUE;
    note_reference(usage, value->cell, false);
}

static inline void note_use(IrUsage *usage, IrValue *value, uint32_t weight)
{
    if (!value->block)
        return;
    value->uses = MIN(value->uses + weight, WHOLE_USE);
    if (value->block != usage->block || (value->flags & IR_REMADE))
        note_distant_use(usage, value);
}

/* The cell of the variable or parameter that a value points into, or NULL. */
static IrCell *pointed_cell(const IrValue *pointer)
{
    IrCell *cell = pointer->cell;
    return cell && (cell->source->opcode == SpvOpVariable || cell->source->opcode == SpvOpFunctionParameter) ? cell
                                                                                                             : NULL;
}

static void note_access(IrUsage *usage, const IrValue *pointer, uint32_t uses, bool sets_all)
{
    IrCell *cell = pointed_cell(pointer);
    if (!cell)
        return;
    bool is_part = pointer != cell->source;
    if (is_part && (uses & USE_STORE))
        uses |= USE_PART_STORE;
    if (is_part && (pointer->flags & IR_DYNAMIC))
        uses |= (uses & USE_LOAD ? USE_DYNAMIC_LOAD : 0) | (uses & USE_STORE ? USE_DYNAMIC_STORE : 0);
    cell->usage |= uses;
    note_reference(usage, cell, sets_all && !is_part);
    if ((uses & USE_STORE) && cell->home != usage->block)
        cell->usage |= USE_LATER_STORE;
    if (cell->function)
        return;
    IrPlan *plan = usage->function->plan;
    if (plan->is_shared)
        cell->usage |= USE_ESCAPE;
    if ((uses & USE_STORE) && cell->stamp != usage->rebuild->stamp) {
        cell->stamp = usage->rebuild->stamp;
        plan->stores_statics = true;
        vector_push(usage->ir->scratch, &plan->stored_statics, cell);
    }
}

uint32_t indices_outside_buffer(const Ir *ir, Id type, IrList indices, bool are_literal)
{
    for (uint32_t at = 0; at < indices.count && ir_type_is(ir, type, IR_HOLDS_RESOURCE); at++) {
        if (ir_type_is(ir, type, IR_IS_RESOURCE))
            return at;
        type = ir_part_type(ir, type, are_literal ? indices.items[at] : ir_index(ir, indices.items[at]));
    }
    return indices.count;
}

static void note_chain(IrUsage *usage, IrValue *chain)
{
    Ir *ir = usage->ir;
    const IrValue *base = ir_operand(ir, chain, 0);
    chain->cell = pointed_cell(base);
    if (!chain->cell)
        return;
    Id whole = ir_pointee(ir, base);
    uint32_t outside = indices_outside_buffer(ir, whole, ir_operands(chain, 1), false);
    chain->flags |= base->block ? base->flags & IR_DYNAMIC : 0;
    for (uint32_t index = 1; index <= outside; index++)
        if (!ir_is_constant(ir_operand(ir, chain, index)))
            chain->flags |= IR_DYNAMIC;
    if (ir_type_is(ir, whole, IR_COOPERATIVE) && !ir_type_is(ir, ir_pointee(ir, chain), IR_COOPERATIVE))
        note_access(usage, chain, USE_LOAD | USE_STORE | USE_ESCAPE, false);
    /* It reads a handle, and leads into the buffer that that names. */
    if (outside + 1U < chain->count && !ir_type_is(ir, ir_pointee(ir, chain), IR_IS_BUFFER_ARRAY)) {
        note_access(usage, chain, USE_LOAD, false);
        chain->cell = NULL;
    }
}

static void note_call(IrUsage *usage, const IrValue *call)
{
    const IrFunction *callee = ir_callee(usage->ir, call->operands[0]);
    usage->function->plan->stores_statics |= callee->plan->stores_statics;
    vector_each (index, &callee->parameters) {
        const IrCell *parameter = callee->parameters.items[index]->cell;
        uint32_t uses = parameter ? parameter->usage : USE_LOAD | USE_STORE | USE_ESCAPE;
        note_access(usage, ir_operand(usage->ir, call, 1 + index), uses | (callee->plan->is_outlined ? USE_ESCAPE : 0),
                    false);
    }
}

static void note_other_pointer(IrUsage *usage, const IrValue *user, const IrValue *pointer)
{
    Ir *ir = usage->ir;
    bool reads_handle = usage->rebuild->optimizer->settings->legalizes && user->opcode != SpvOpCopyObject &&
                        ir_type_is(ir, ir_pointee(ir, pointer), IR_IS_RESOURCE);
    note_access(usage, pointer, reads_handle ? USE_LOAD : USE_LOAD | USE_STORE | USE_ESCAPE, false);
}

static void note_instruction(IrUsage *usage, IrValue *value)
{
    Ir *ir = usage->ir;
    uint32_t understood = 0; /* operands that may be pointers without escaping */
    uint32_t weight = value->opcode == SpvOpCompositeExtract ? 1 : WHOLE_USE;
    if (value->opcode == SpvOpLoad || value->opcode == SpvOpStore) {
        bool stores = value->opcode == SpvOpStore;
        note_access(usage, ir_operand(ir, value, 0), stores ? USE_STORE : USE_LOAD, stores);
        understood = 1;
        value->number = 0;
    } else if (value->opcode == SpvOpCompositeExtract && ir_operand(ir, value, 0)->opcode == SpvOpLoad) {
        value->number = ir_operand(ir, value, 0)->number;
        ir_operand(ir, value, 0)->number = value->id;
    } else if (ir_is_chain(value)) {
        note_chain(usage, value);
        understood = 1;
    } else if (value->opcode == SpvOpFunctionCall) {
        note_call(usage, value);
        understood = value->count;
    } else if (value->flags & IR_IS_DEBUG) {
        understood = value->count;
        weight = 0;
    }
    for (uint32_t index = 0; index < value->count; index++) {
        if (!ir_is_id(value->literals, index))
            continue;
        IrValue *operand = ir_operand(ir, value, index);
        note_use(usage, operand, weight);
        if (index >= understood && operand->cell)
            note_other_pointer(usage, value, operand);
    }
}

/* A phi uses its operands at the ends of its sources. */
static void note_phi_operands(IrUsage *usage, const IrBlock *block)
{
    list_each (IrValue, phi, block->phis) {
        vector_each (index, &block->sources) {
            IrValue *operand = ir_operand(usage->ir, phi, index);
            usage->block = block->sources.items[index];
            note_use(usage, operand, WHOLE_USE);
            if (operand->cell)
                note_other_pointer(usage, phi, operand);
        }
    }
}

/* A value that a loop's next trip may read matters to the loop's end. */
static void find_end(IrCell *cell)
{
    if (!cell->last_use)
        return;
    cell->end = cell->last_use->index;
    for (const IrBlock *loop = cell->last_use->loop; loop; loop = loop->construct ? loop->construct->loop : NULL) {
        if (cell->home && ir_holds_block(loop, cell->home))
            break;
        cell->end = loop->merge->index;
    }
}

static void plan_function(IrUsage *usage)
{
    Ir *ir = usage->ir;
    IrFunction *function = usage->function;
    usage->rebuild->stamp++;
    vector_each (index, &function->parameters) {
        IrValue *parameter = function->parameters.items[index];
        if (ir_pointee(ir, parameter) && !ir_type_is(ir, parameter->type, IR_DATA))
            add_cell(usage, parameter, 0);
    }
    vector_each (index, &function->variables) {
        IrValue *variable = function->variables.items[index];
        if (variable->opcode == SpvOpVariable)
            add_cell(usage, variable, ir_pointee(ir, variable))->last_use =
                variable->count > 1 ? variable->block : NULL;
    }
    vector_each (index, &function->blocks) {
        IrBlock *block = usage->block = function->blocks.items[index];
        list_each (IrValue, phi, block->phis) {
            add_cell(usage, phi, phi->type)->last_use = block;
            phi->cell->kind = CELL_VALUE;
        }
        list_each (IrValue, value, block->first)
            note_instruction(usage, value);
        note_instruction(usage, block->exit);
    }
    vector_each (index, &function->blocks)
        note_phi_operands(usage, function->blocks.items[index]);
    vector_each (index, &function->plan->cells)
        find_end(function->plan->cells.items[index]);
}

void plan_cells(Rebuild *rebuild)
{
    Ir *ir = rebuild->ir;
    IrUsage usage = {rebuild, ir};
    vector_each (index, &ir->globals) {
        IrValue *global = ir->globals.items[index];
        if (global->opcode == SpvOpVariable && global->operands[0] == SpvStorageClassPrivate) {
            add_cell(&usage, global, ir_pointee(ir, global));
            global->image = 0;
        }
    }
    vector_each (index, &rebuild->order) {
        usage.function = rebuild->order.items[index];
        plan_function(&usage);
    }
}
