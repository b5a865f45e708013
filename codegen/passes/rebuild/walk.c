/* The walk itself, and what becomes of each instruction. It keeps its own stack of frames, and does not recurse. */
#include "codegen/passes/rebuild/rebuild.h"

enum { FEW_OPERANDS = 16, FEW_USES = 2 };

void rebuild_fail(Rebuild *rebuild, const char *why)
{
    Optimizer *optimizer = rebuild->optimizer;
    optimizer->failure = why;
    optimizer->failed_at = ir_location(rebuild->ir, rebuild->builder.origin);
    longjmp(rebuild->failure, 1);
}

Id rebuild_lookup_slowly(Rebuild *rebuild, IrValue *source)
{
    Ir *ir = rebuild->ir;
    if (source->block && (source->flags & IR_REMADE)) {
        IrBuilder saved = rebuild->builder;
        Id image = rebuild_translate(rebuild, source);
        rebuild->builder.marks = saved.marks;
        rebuild->builder.origin = saved.origin;
        if (source->marks & IR_NON_UNIFORM)
            mark_non_uniform(ir, image);
        return image;
    }
    if (source->block)
        return source->flags & IR_CARRIED ? cell_value(rebuild, source->cell) : ir_undefined(ir, source->type);
    if (source->opcode == SpvOpFunction)
        return call_root_instance(rebuild, ir_callee(ir, source->id))->head->id;
    return variable_of_static(rebuild, source);
}

void rebuild_define(Rebuild *rebuild, IrValue *source, Id image)
{
    source->image = image;
    if (source->marks & IR_NON_UNIFORM)
        mark_non_uniform(rebuild->ir, image);
    if (source->flags & IR_CARRIED)
        cell_set(rebuild, source->cell, rebuild_fit(rebuild, image, source->cell->type));
}

IrDraft rebuild_draft(Rebuild *rebuild, const IrValue *source, Id *room)
{
    for (uint32_t index = 0; index < source->count; index++) {
        uint32_t operand = source->operands[index];
        room[index] = ir_is_id(source->literals, index) ? rebuild_lookup(rebuild, operand) : operand;
    }
    return (IrDraft){source->opcode,           source->type,
                     {room, source->count},    source->literals,
                     .effect = source->effect, .marks = source->marks & ~IR_NON_UNIFORM};
}

Id rebuild_fit(Rebuild *rebuild, Id value, Id type)
{
    Ir *ir = rebuild->ir;
    if (ir_type_of(ir, value) == type)
        return value;
    if (ir_type_is(ir, type, IR_IS_HANDLE))
        return resources_handle_of(rebuild, value, type);
    if (rebuild->optimizer->settings->legalizes && is_loaded_array_of_resources(ir, ir_value(ir, value)))
        value = resources_handles_at(rebuild, ir_value(ir, value)->operands[0]);
    Id fitted = ir_convert(&rebuild->builder, value, type);
    if (fitted)
        return fitted;
    rebuild_fail(rebuild, "a resource is used here with another type than it is declared with");
}

static Id translate_chain(Rebuild *rebuild, const IrValue *source, const IrDraft *draft)
{
    Ir *ir = rebuild->ir;
    Id base = draft->operands.items[0];
    IrList indices = {draft->operands.items + 1, draft->operands.count - 1};
    const IrValue *declared = ir_operand(ir, source, 0);
    Id whole = ir_pointee(ir, declared);
    SpvStorageClass storage = ir_storage(ir, ir_value(ir, base));
    bool is_own = storage == SpvStorageClassFunction || storage == SpvStorageClassPrivate;
    if (!is_own || rebuild_plain_type(rebuild, whole) == whole)
        return memory_chain(rebuild, base, indices, ir_type_of(ir, base) == declared->type ? source->type : 0);
    uint32_t outside = indices_outside_buffer(ir, whole, indices, false);
    Id pointer = memory_chain(rebuild, base, (IrList){indices.items, outside}, 0);
    if (outside == indices.count || ir_type_is(ir, ir_pointee(ir, source), IR_IS_BUFFER_ARRAY))
        return pointer;
    for (uint32_t at = 0; at < outside; at++)
        whole = ir_part_type(ir, whole, ir_index(ir, indices.items[at]));
    IrList inside = {indices.items + outside, indices.count - outside};
    return resources_enter(rebuild, memory_load(rebuild, pointer, NULL), whole, inside);
}

/* A chain with a decoration of its own, such as BlockMatchTextureQCOM, shares it with no equal chain. */
static Id keep_decorations(Rebuild *rebuild, const IrValue *source, Id pointer)
{
    const IrValue *chain = ir_value(rebuild->ir, pointer);
    if (!(source->marks & IR_DECORATED) || !ir_is_chain(chain))
        return pointer;
    IrDraft draft = ir_draft_of(chain);
    draft.marks |= IR_DECORATED;
    rebuild->builder.origin = source->origin;
    return ir_append(&rebuild->builder, &draft)->id;
}

static bool is_worth_splitting(const Ir *ir, const IrValue *load)
{
    if (!load->uses || !ir_is_aggregate(ir, load->type) || !ir_type_is(ir, load->type, IR_DATA) ||
        (load->flags & IR_CARRIED))
        return false;
    return load->uses < WHOLE_USE && (load->uses <= FEW_USES || 3 * load->uses <= 2 * ir_value(ir, load->type)->number);
}

/* Where only parts of an aggregate are used, and they leave much of it out, each is loaded by itself. That is done
   here, since the memory may have changed by the time that the walk comes to the extractions. */
static void split_load(Rebuild *rebuild, const IrValue *source, Id loaded)
{
    Ir *ir = rebuild->ir;
    bool is_split = ir_opcode(ir, loaded) == SpvOpLoad && memory_address_of(rebuild, loaded);
    for (IrValue *extract = ir_value(ir, source->number); extract->id; extract = ir_value(ir, extract->number)) {
        Id part = loaded;
        for (uint32_t at = 1; is_split && at < extract->count; at++)
            part = ir_extract(&rebuild->builder, part, extract->operands[at]);
        Id address = is_split ? memory_address_of(rebuild, part) : 0;
        extract->flags = address ? extract->flags | IR_IS_LOADED : extract->flags & ~IR_IS_LOADED;
        if (address)
            extract->image = memory_load(rebuild, address, NULL);
    }
}

static Id translate_load(Rebuild *rebuild, const IrValue *source, const IrDraft *draft)
{
    Id loaded = memory_load(rebuild, draft->operands.items[0], draft);
    if (ir_type_is(rebuild->ir, source->type, IR_HOLDS_RESOURCE))
        return loaded;
    loaded = rebuild_fit(rebuild, loaded, source->type);
    if (is_worth_splitting(rebuild->ir, source))
        split_load(rebuild, source, loaded);
    return loaded;
}

static bool copies_resources(const Ir *ir, const IrValue *source)
{
    uint32_t opcode = source->opcode;
    if (opcode == SpvOpCompositeExtract)
        return ir_type_is(ir, ir_operand(ir, source, 0)->type, IR_HOLDS_RESOURCE);
    bool copies = (opcode >= SpvOpCompositeConstruct && opcode <= SpvOpCopyObject) || opcode == SpvOpCopyLogical ||
                  opcode == SpvOpSelect;
    return copies && ir_type_is(ir, source->type, IR_HOLDS_RESOURCE);
}

static bool names_counter(const Ir *ir, const IrValue *source)
{
    const IrValue *buffer = source->opcode == SpvOpBitcast ? ir_operand(ir, source, 0) : NULL;
    return buffer && (ir_type_is(ir, buffer->type, IR_IS_BUFFER) || buffer->opcode == IR_OP_RESOURCE);
}

static bool may_use_resources(uint32_t opcode)
{
    return opcode == SpvOpExtInst || opcode == SpvOpImageTexelPointer || opcode == SpvOpArrayLength ||
           (opcode >= SpvOpSampledImage && opcode <= SpvOpImageQuerySamples) ||
           (opcode >= SpvOpImageSparseSampleImplicitLod && opcode != SpvOpCopyLogical);
}

static bool has_non_uniform_operand(const Ir *ir, const IrDraft *draft)
{
    for (uint32_t index = 0; index < draft->operands.count; index++)
        if (ir_is_id(draft->literals, index) && (ir_value(ir, draft->operands.items[index])->marks & IR_NON_UNIFORM))
            return true;
    return false;
}

static Id translate_operation(Rebuild *rebuild, const IrValue *source, IrDraft *draft, Id *operands)
{
    Ir *ir = rebuild->ir;
    const Optimizer *optimizer = rebuild->optimizer;
    if (optimizer->settings->legalizes && copies_resources(ir, source))
        return resources_translate_copy(rebuild, source, draft);
    if (optimizer->settings->legalizes && names_counter(ir, source))
        return resources_counter(rebuild, operands[0], source->type);
    Id widened = source->opcode == SpvOpBitcast ? resources_widen(rebuild, draft) : 0;
    if (widened)
        return widened;
    if (may_use_resources(source->opcode)) {
        Id replaced = images_translate(rebuild, draft, operands);
        if (replaced)
            return replaced;
    }
    if (draft->marks & IR_DECORATED)
        draft->effect = MIN(draft->effect, IR_ORDERED);
    if (draft->effect == IR_EFFECT)
        memory_change_all(rebuild);
    rebuild->builder.marks = draft->marks & (IR_RELAXED | IR_PRECISE);
    Id made = ir_make(&rebuild->builder, draft);
    rebuild->builder.marks = 0;
    /* Folding may leave out the operand that has the mark. */
    if (optimizer->spreads_non_uniform && !ir_is_aggregate(ir, source->type) && source->opcode > SpvOpCopyObject &&
        passes_on_non_uniform(ir, source) && has_non_uniform_operand(ir, draft))
        mark_non_uniform(ir, made);
    return made;
}

Id rebuild_translate(Rebuild *rebuild, const IrValue *source)
{
    if (source->opcode == SpvOpFunctionCall)
        return call_outlined(rebuild, source);
    Id room[FEW_OPERANDS];
    Id *operands = source->count > FEW_OPERANDS ? arena_array(rebuild->ir->scratch, Id, source->count) : room;
    IrDraft draft = rebuild_draft(rebuild, source, operands);
    if (source->origin)
        rebuild->builder.origin = source->origin;
    switch (source->opcode) {
    case SpvOpLoad:
        return translate_load(rebuild, source, &draft);
    case SpvOpStore:
        memory_store(rebuild, operands[0], operands[1], &draft);
        return 0;
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain:
        return keep_decorations(rebuild, source, translate_chain(rebuild, source, &draft));
    case SpvOpUndef:
        return ir_undefined(rebuild->ir, rebuild_plain_type(rebuild, source->type));
    case IR_OP_RESOURCE:
        return resources_locate(rebuild, operands[0], operands[1], source->type);
    case IR_OP_SPILL:
    case IR_OP_HANDLE:
        return ir_share(&rebuild->builder, &draft);
    default:
        return translate_operation(rebuild, source, &draft, operands);
    }
}

static void visit_instruction(Rebuild *rebuild, IrValue *source)
{
    if (source->position)
        rebuild->builder.position = debug_position(rebuild, source->position);
    if (UNLIKELY(source->flags & IR_IS_DEBUG))
        debug_translate(rebuild, source);
    else if (source->opcode == SpvOpFunctionCall && !ir_callee(rebuild->ir, source->operands[0])->plan->is_outlined)
        call_inline(rebuild, source);
    else if (UNLIKELY(source->flags & IR_DISPATCHED))
        rebuild_define(rebuild, source, dispatch_translate(rebuild, source));
    else if (source->flags & IR_IS_LOADED)
        rebuild_define(rebuild, source, source->image);
    else if (!(source->flags & IR_UNBOUND))
        rebuild_define(rebuild, source, rebuild_translate(rebuild, source));
}

/* Returns whether control reaches the source block that the frame is at. That may go back to a loop's header. */
static bool enter_block(Rebuild *rebuild)
{
    IrFrame *frame = rebuild->frame;
    IrPlan *plan = frame->function->plan;
    IrBlock *block = frame->function->blocks.items[plan->at];
    const IrLoop *loop = frame->loop;
    if (loop && block == loop->source->merge && loop_repeat(rebuild)) {
        plan->at = loop->source->index;
        return true;
    }
    if (!block->is_reachable && frame->call)
        branch_close_tails(rebuild, block->dominator->index);
    if (loop && loop->header && block == loop->source->continue_target)
        loop_start_continue(rebuild);
    else
        label_arrive(rebuild, label_for(block));
    if (!rebuild->builder.block)
        return false;
    if (ir_is_loop(block))
        loop_enter(rebuild, block);
    else
        branch_define_phis(rebuild, block);
    return true;
}

static void leave_block(Rebuild *rebuild)
{
    IrFrame *frame = rebuild->frame;
    const IrBlocks *blocks = &frame->function->blocks;
    IrPlan *plan = frame->function->plan;
    if (rebuild->builder.block)
        branch_translate(rebuild, blocks->items[plan->at]);
    while (++plan->at < blocks->count) {
        if (enter_block(rebuild)) {
            frame->next = blocks->items[plan->at]->first;
            return;
        }
    }
    call_finish_frame(rebuild);
}

void rebuild_walk(Rebuild *rebuild)
{
    while (rebuild->frame) {
        IrValue *source = rebuild->frame->next;
        if (source && rebuild->builder.block) {
            rebuild->frame->next = source->next;
            visit_instruction(rebuild, source);
        } else {
            leave_block(rebuild);
        }
    }
}
