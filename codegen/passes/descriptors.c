/* Each change retypes a variable together with the pointers into it and the loads from it. */
#include "codegen/passes/descriptors.h"

#include "codegen/ir/types.h"
#include "codegen/passes/passes.h"

enum { IMAGE_FORMAT = 6 };

static bool is_from(const Ir *ir, IrValue *pointer, const IrValue *variable)
{
    return ir_root(ir, pointer) == variable;
}

/* The type of one of the variable's descriptors. */
static const IrValue *descriptor_type(const Ir *ir, const IrValue *variable)
{
    Id type = ir_pointee(ir, variable);
    return ir_value(ir, ir_is_array(ir, type) ? ir_part_type(ir, type, 0) : type);
}

static bool is_passed_by(const Ir *ir, const IrValue *call, const IrValue *variable)
{
    for (uint32_t index = 1; index < call->count; index++) {
        IrValue *argument = ir_operand(ir, call, index);
        if (is_from(ir, argument->opcode == SpvOpLoad ? ir_operand(ir, argument, 0) : argument, variable))
            return true;
    }
    return false;
}

/* Then the type of a parameter would have to change too. */
static bool is_passed(const Ir *ir, const IrValue *variable)
{
    vector_each (index, &ir->functions) {
        ir_each_value(value, ir->functions.items[index])
        {
            if (value->opcode == SpvOpFunctionCall && is_passed_by(ir, value, variable))
                return true;
        }
    }
    return false;
}

static Id array_like(Ir *ir, const IrValue *array, Id element)
{
    IrDraft draft = ir_draft_of(array);
    IrValue *type = ir_new_value(ir, &draft);
    type->operands[0] = element;
    ir_add_global(ir, type);
    return type->id;
}

/* It must follow its new type, and its old place is left empty. */
static void move_to_end(Ir *ir, IrValue *variable)
{
    vector_each (index, &ir->globals)
        if (ir->globals.items[index] == variable)
            ir->globals.items[index] = ir_new_value(ir, &(IrDraft){SpvOpNop});
    ir_add_global(ir, variable);
}

/* Gives the variable, the pointers into it and the loads from it another type of descriptor. */
static void retype(Ir *ir, IrValue *variable, Id descriptor)
{
    Id pointer = ir_pointer_type(ir, SpvStorageClassUniformConstant, descriptor);
    const IrValue *held = ir_value(ir, ir_pointee(ir, variable));
    Id whole = ir_is_array(ir, held->id) ? array_like(ir, held, descriptor) : descriptor;
    variable->type = ir_pointer_type(ir, SpvStorageClassUniformConstant, whole);
    move_to_end(ir, variable);
    vector_each (index, &ir->functions) {
        ir_each_value(value, ir->functions.items[index])
        {
            if (ir_is_chain(value) && is_from(ir, value, variable))
                value->type = pointer;
            else if (value->opcode == SpvOpLoad && is_from(ir, ir_operand(ir, value, 0), variable))
                value->type = descriptor;
        }
    }
}

/* Combined image samplers. */

static bool share_decoration(const Ir *ir, Id left, Id right, SpvDecoration decoration)
{
    const uint32_t *of_left = ir_decoration(ir, left, decoration), *of_right = ir_decoration(ir, right, decoration);
    return of_left && of_right && of_left[3] == of_right[3];
}

static bool share_binding(const Ir *ir, Id left, Id right)
{
    return share_decoration(ir, left, right, SpvDecorationDescriptorSet) &&
           share_decoration(ir, left, right, SpvDecorationBinding);
}

static Id index_of(const IrValue *pointer)
{
    return ir_is_chain(pointer) ? pointer->operands[1] : 0;
}

/* Whether both values are loaded from one descriptor. */
static bool are_halves(const Ir *ir, const IrValue *texture, const IrValue *sampler)
{
    if (texture->opcode != SpvOpLoad || sampler->opcode != SpvOpLoad)
        return false;
    IrValue *left = ir_operand(ir, texture, 0), *right = ir_operand(ir, sampler, 0);
    return index_of(left) == index_of(right) &&
           share_binding(ir, ir_root(ir, left)->origin, ir_root(ir, right)->origin);
}

/* The load's users want the image alone, so it turns into the OpImage of a new load, which is returned. */
static IrValue *split_load(Ir *ir, IrValue *load)
{
    IrDraft draft = ir_draft_of(load);
    IrValue *pair = ir_new_value(ir, &draft);
    pair->position = load->position;
    pair->block = load->block;
    pair->flags = load->flags;
    pair->next = load;
    pair->block->size++;
    load->opcode = SpvOpImage;
    load->effect = ir_effect_of(SpvOpImage);
    load->type = ir_value(ir, pair->type)->operands[0];
    load->count = 1;
    load->operands[0] = pair->id;
    return pair;
}

static void use_own_sampler(const Ir *ir, IrValue *combination)
{
    const IrValue *image = ir_operand(ir, combination, 0);
    if (image->opcode != SpvOpImage || !are_halves(ir, ir_operand(ir, image, 0), ir_operand(ir, combination, 1)))
        return;
    combination->opcode = SpvOpCopyObject;
    combination->count = 1;
    combination->operands[0] = image->operands[0];
    combination->type = ir_type_of(ir, image->operands[0]);
}

static void combine_in(Ir *ir, IrBlock *block, const IrValue *texture)
{
    for (IrValue **link = &block->first; *link; link = &(*link)->next) {
        IrValue *value = *link;
        if (value->opcode == SpvOpLoad && is_from(ir, ir_operand(ir, value, 0), texture))
            *link = split_load(ir, value);
        else if (value->opcode == SpvOpSampledImage)
            use_own_sampler(ir, value);
    }
}

static void combine(Ir *ir, IrValue *texture)
{
    const Words *halves = &ir->source->combined_variables;
    retype(ir, texture, ir_intern(ir, SpvOpTypeSampledImage, 0, IR_LIST(descriptor_type(ir, texture)->id), 0));
    vector_each (index, &ir->functions) {
        const IrBlocks *blocks = &ir->functions.items[index]->blocks;
        vector_each (block, blocks)
            combine_in(ir, blocks->items[block], texture);
    }
    vector_each (index, halves)
        if (halves->items[index] != texture->id && share_binding(ir, halves->items[index], texture->id))
            ir_value(ir, halves->items[index])->marks &= ~IR_KEPT;
}

bool pass_combine_samplers(Ir *ir)
{
    bool has_combined = false;
    vector_each (index, &ir->source->combined_variables) {
        IrValue *variable = ir_value(ir, ir->source->combined_variables.items[index]);
        if (descriptor_type(ir, variable)->opcode != SpvOpTypeImage || is_passed(ir, variable))
            continue;
        combine(ir, variable);
        has_combined = true;
    }
    return has_combined;
}

void pass_use_both_halves(const Ir *ir, bool *is_used)
{
    const Words *halves = &ir->source->combined_variables;
    vector_each (left, halves)
        vector_each (right, halves)
            if (is_used[halves->items[left]] && share_binding(ir, halves->items[left], halves->items[right]))
                is_used[halves->items[right]] = true;
}

/* Formats. */

static SpvImageFormat atomic_format(const IrValue *texel)
{
    if (texel->opcode == SpvOpTypeFloat)
        return SpvImageFormatR32f;
    bool is_signed = texel->operands[1];
    if (texel->operands[0] == 64)
        return is_signed ? SpvImageFormatR64i : SpvImageFormatR64ui;
    return is_signed ? SpvImageFormatR32i : SpvImageFormatR32ui;
}

static void give_format(Ir *ir, IrValue *variable)
{
    if (variable->opcode != SpvOpVariable)
        return;
    const IrValue *image = descriptor_type(ir, variable);
    if (image->opcode != SpvOpTypeImage || image->operands[IMAGE_FORMAT] != SpvImageFormatUnknown ||
        is_passed(ir, variable))
        return;
    Id *operands = arena_duplicate(ir->arena, image->operands, image->count * sizeof(Id));
    operands[IMAGE_FORMAT] = atomic_format(ir_operand(ir, image, 0));
    retype(ir, variable, ir_intern(ir, SpvOpTypeImage, 0, (IrList){operands, image->count}, image->literals));
}

void pass_format_atomic_images(Ir *ir)
{
    vector_each (index, &ir->functions) {
        ir_each_value(value, ir->functions.items[index])
        {
            if (value->opcode == SpvOpImageTexelPointer)
                give_format(ir, ir_root(ir, ir_operand(ir, value, 0)));
        }
    }
}
