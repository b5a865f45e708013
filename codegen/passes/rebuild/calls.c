/* Calls. An inlined one pushes a frame. One that stays goes to an instance of the function: SPIR-V can pass only a
   whole variable of the parameter's own type, so the instance makes any other pointer itself, from the same global and
   from indices that it takes as parameters. Its shape says how, and calls with one shape share an instance. */
#include "codegen/passes/rebuild/rebuild.h"

/* A shape is a word for each argument, or for a pointer that is made in the callee, a tree of them in preorder. */
typedef enum IrShapeTag {
    SHAPE_PASSED,   /* then the type */
    SHAPE_GLOBAL,   /* then the id of a variable or a constant */
    SHAPE_CHAIN,    /* then the number of operands, and their shapes */
    SHAPE_RESOURCE, /* then the type, and the shapes of the two numbers */
} IrShapeTag;

typedef struct IrCallShape {
    Words shape;
    Words signature; /* the result's type, and those of what is passed */
    Words arguments; /* the function, and what is passed */
} IrCallShape;

static void push_frame(Rebuild *rebuild, IrFunction *function, IrValue *call)
{
    Ir *ir = rebuild->ir;
    IrPlan *plan = function->plan;
    Id inlined_at = call && ir->debug_set ? debug_inlined_at(rebuild) : 0;
    IrLabel *exit = call ? arena_new(ir->scratch, IrLabel) : NULL;
    vector_push(ir->scratch, &rebuild->frames,
                (IrFrame){function, call, function->blocks.items[0]->first, NULL, exit, inlined_at});
    rebuild->frame = &vector_last(&rebuild->frames);
    plan->is_active = true;
    plan->at = 0;
    plan->result = (IrCell){.type = rebuild_plain_type(rebuild, function->head->type),
                            .function = function,
                            .end = UINT32_MAX,
                            .kind = CELL_VALUE,
                            .marks = function->head->marks & IR_RELAXED};
    vector_each (index, &plan->cells)
        plan->cells.items[index]->held = 0;
    vector_each (index, &function->variables)
        if (function->variables.items[index]->opcode == SpvOpVariable)
            variable_start(rebuild, function->variables.items[index]);
}

void call_inline(Rebuild *rebuild, IrValue *call)
{
    IrFunction *callee = ir_callee(rebuild->ir, call->operands[0]);
    vector_each (index, &callee->parameters)
        rebuild_define(rebuild, callee->parameters.items[index], rebuild_lookup(rebuild, call->operands[1 + index]));
    push_frame(rebuild, callee, call);
    if (callee->plan->returns == RETURNS_ANYWHERE)
        construct_open_wrapper(rebuild, rebuild->frame->exit);
}

void call_return(Rebuild *rebuild, const IrValue *exit)
{
    IrCell *result = &rebuild->frame->function->plan->result;
    if (exit->opcode == SpvOpReturnValue)
        cell_set(rebuild, result, rebuild_fit(rebuild, rebuild_lookup(rebuild, exit->operands[0]), result->type));
    label_jump(rebuild, rebuild->frame->exit);
}

void call_finish_frame(Rebuild *rebuild)
{
    IrValue *call = rebuild->frame->call;
    IrPlan *plan = rebuild->frame->function->plan;
    if (call)
        branch_close_tails(rebuild, 0);
    bool returns = call && label_arrive(rebuild, rebuild->frame->exit);
    plan->is_active = false;
    rebuild->frame = --rebuild->frames.count ? &vector_last(&rebuild->frames) : NULL;
    if (returns && ir_opcode(rebuild->ir, call->type) != SpvOpTypeVoid)
        rebuild_define(rebuild, call, cell_value(rebuild, &plan->result));
}

static void add_shape(Ir *ir, IrCallShape *call, IrShapeTag tag, uint32_t word)
{
    vector_push(ir->scratch, &call->shape, tag);
    vector_push(ir->scratch, &call->shape, word);
}

static void add_passed(Ir *ir, IrCallShape *call, Id type, Id argument)
{
    add_shape(ir, call, SHAPE_PASSED, type);
    vector_push(ir->scratch, &call->signature, type);
    vector_push(ir->scratch, &call->arguments, argument);
}

static void add_pointer(Ir *ir, IrCallShape *call, const IrValue *pointer)
{
    if (pointer->opcode == IR_OP_RESOURCE) {
        add_shape(ir, call, SHAPE_RESOURCE, pointer->type);
        add_passed(ir, call, ir_uint_type(ir), pointer->operands[0]);
        add_passed(ir, call, ir_uint_type(ir), pointer->operands[1]);
    } else if (!pointer->block) {
        add_shape(ir, call, SHAPE_GLOBAL, pointer->id);
    } else if (!ir_is_chain(pointer)) {
        add_passed(ir, call, pointer->type, pointer->id);
    } else {
        add_shape(ir, call, SHAPE_CHAIN, pointer->count);
        add_pointer(ir, call, ir_operand(ir, pointer, 0));
        Id type = ir_pointee(ir, ir_operand(ir, pointer, 0));
        for (uint32_t at = 1; at < pointer->count; at++) {
            Id index = pointer->operands[at];
            if (ir_opcode(ir, type) == SpvOpTypeStruct)
                add_shape(ir, call, SHAPE_GLOBAL, index);
            else
                add_passed(ir, call, ir_type_of(ir, index), index);
            type = ir_part_type(ir, type, ir_index(ir, index));
        }
    }
}

static void add_argument(Rebuild *rebuild, IrCallShape *call, const IrValue *parameter, Id argument)
{
    Ir *ir = rebuild->ir;
    const IrValue *value = ir_value(ir, argument);
    if (!ir_pointee(ir, parameter)) {
        Id type = rebuild_plain_type(rebuild, parameter->type);
        add_passed(ir, call, type, rebuild_fit(rebuild, argument, type));
    } else if (value->type == parameter->type &&
               (!rebuild->optimizer->settings->legalizes || ir_type_is(ir, value->type, IR_DATA))) {
        add_passed(ir, call, value->type, argument);
    } else {
        add_pointer(ir, call, value);
    }
}

static IrCallShape start_shape(Rebuild *rebuild, const IrFunction *source)
{
    IrCallShape call = {0};
    Id type = rebuild_plain_type(rebuild, source->head->type);
    vector_push(rebuild->ir->scratch, &call.shape, source->head->id);
    vector_push(rebuild->ir->scratch, &call.signature, type);
    vector_push(rebuild->ir->scratch, &call.arguments, 0);
    return call;
}

static IrFunction *instance_for(Rebuild *rebuild, IrFunction *source, const IrCallShape *call)
{
    Ir *ir = rebuild->ir;
    size_t size = call->shape.count * sizeof(uint32_t);
    MapValue *slot = map_slot(ir->scratch, &rebuild->instances_by_shape, hash_bytes(call->shape.items, size));
    list_each (const IrInstance, known, slot->pointer)
        if (known->shape.count == call->shape.count && memcmp(known->shape.items, call->shape.items, size) == 0)
            return known->result;
    IrInstance *instance = arena_new(ir->scratch, IrInstance);
    *instance = (IrInstance){source, arena_new(ir->arena, IrFunction), call->shape, slot->pointer};
    slot->pointer = instance;
    Id signature = ir_intern(ir, SpvOpTypeFunction, 0, (IrList){call->signature.items, call->signature.count}, 0);
    IrValue *head = instance->result->head = ir_new_value(
        ir, &(IrDraft){SpvOpFunction, call->signature.items[0], IR_LIST(source->head->operands[0], signature), 1});
    head->marks = source->head->marks;
    head->origin = source->head->origin;
    vector_push(ir->scratch, &rebuild->instances, instance);
    return instance->result;
}

IrFunction *call_root_instance(Rebuild *rebuild, IrFunction *source)
{
    Ir *ir = rebuild->ir;
    IrCallShape call = start_shape(rebuild, source);
    vector_each (index, &source->parameters) {
        Id type = source->parameters.items[index]->type;
        const IrValue *pointer = ir_value(ir, type);
        if (pointer->opcode == SpvOpTypePointer && pointer->operands[0] == SpvStorageClassFunction)
            type = ir_pointer_type(ir, SpvStorageClassFunction, rebuild_plain_type(rebuild, pointer->operands[1]));
        add_passed(ir, &call, rebuild_plain_type(rebuild, type), 0);
    }
    return instance_for(rebuild, source, &call);
}

Id call_outlined(Rebuild *rebuild, const IrValue *source)
{
    IrFunction *callee = ir_callee(rebuild->ir, source->operands[0]);
    IrCallShape call = start_shape(rebuild, callee);
    vector_each (index, &callee->parameters)
        add_argument(rebuild, &call, callee->parameters.items[index],
                     rebuild_lookup(rebuild, source->operands[1 + index]));
    IrValue *head = instance_for(rebuild, callee, &call)->head;
    call.arguments.items[0] = head->id;
    if (call.signature.count > 256)
        rebuild_fail(rebuild, "a function would have more than the limit of 255 parameters");
    memory_change_all(rebuild);
    IrDraft draft = {SpvOpFunctionCall,
                     head->type,
                     {call.arguments.items, call.arguments.count},
                     .marks = source->marks & IR_RELAXED};
    return ir_append(&rebuild->builder, &draft)->id;
}

/* Makes what the shape at `*next` describes. */
static Id make_shaped(Rebuild *rebuild, const uint32_t **next)
{
    Ir *ir = rebuild->ir;
    IrShapeTag tag = *(*next)++;
    uint32_t word = *(*next)++;
    if (tag == SHAPE_GLOBAL)
        return word;
    if (tag == SHAPE_PASSED) {
        IrValue *parameter =
            ir_append(&rebuild->builder, &(IrDraft){SpvOpFunctionParameter, word, .effect = IR_ORDERED});
        parameter->origin = 0;
        vector_push(ir->arena, &rebuild->builder.function->parameters, parameter);
        return parameter->id;
    }
    uint32_t count = tag == SHAPE_CHAIN ? word : 2;
    Id *operands = arena_array(ir->scratch, Id, count);
    for (uint32_t index = 0; index < count; index++)
        operands[index] = make_shaped(rebuild, next);
    if (tag == SHAPE_RESOURCE)
        return resources_locate(rebuild, operands[0], operands[1], word);
    return memory_chain(rebuild, operands[0], (IrList){operands + 1, count - 1}, 0);
}

void call_start_instance(Rebuild *rebuild, IrInstance *instance)
{
    const uint32_t *next = instance->shape.items + 1;
    ir_start_function(&rebuild->builder, instance->result, instance->source->plan->inlined_size);
    vector_each (index, &instance->source->parameters) {
        IrValue *source = instance->source->parameters.items[index];
        IrValue *made = ir_value(rebuild->ir, make_shaped(rebuild, &next));
        if (made->opcode == SpvOpFunctionParameter) {
            made->origin = source->origin;
            made->marks = source->marks;
        }
        rebuild_define(rebuild, source, made->id);
    }
    push_frame(rebuild, instance->source, NULL);
}
