/* Vulkan takes only a constant texel offset, but in a gather. HLSL takes whatever becomes constant once calls are
   inlined and loops unrolled. So the values that each component can have are worked out, and switched over. */
#include "codegen/legalize/dispatch.h"
#include "codegen/legalize/passes.h"
#include "codegen/legalize/values.h"

enum { MOST_DIMENSIONS = 3, COORDINATE = 1 };

/* The operand that the Offset bit brings. */
static uint32_t offset_position(const Instruction *instruction)
{
    uint32_t position = offset_mask_position(instruction->opcode);
    uint32_t mask = instruction->operands[position];
    return position + 1 + !!(mask & SpvImageOperandsBiasMask) + !!(mask & SpvImageOperandsLodMask) +
           2 * !!(mask & SpvImageOperandsGradMask);
}

static void emit_constant_offset(void *state, const Dispatch *dispatch, Id result)
{
    Module *module = state;
    Instruction *copy = module_copy(module, dispatch->original, result);
    Id *offset = &copy->operands[offset_position(copy)];
    Id type = type_of(module, *offset);
    Id scalar = dispatch->count > 1 ? module_part_type(module, type, 0) : type;
    Id components[MOST_DIMENSIONS] = {0};
    for (uint32_t index = 0; index < dispatch->count; index++) {
        const Choice *choice = &dispatch->choices[index];
        components[index] = module_intern(module, SpvOpConstant, scalar, LIST(choice->values.items[choice->taken]));
    }
    *offset = dispatch->count > 1
                  ? module_intern(module, SpvOpConstantComposite, type, (IdList){components, dispatch->count})
                  : components[0];
    copy->operands[offset_mask_position(copy->opcode)] ^= SpvImageOperandsOffsetMask | SpvImageOperandsConstOffsetMask;
    module_append(module, copy);
}

/* A fetch counts in texels, so any offset can simply be added. An array's layer takes none. */
static void add_to_coordinate(Module *module, const Instruction *fetch)
{
    uint32_t position = offset_position(fetch);
    Id offset = fetch->operands[position];
    Id type = type_of(module, fetch->operands[COORDINATE]);
    if (module_part_count(module, type) != module_part_count(module, type_of(module, offset))) {
        Id scalar = module_part_type(module, type, 0);
        Id zero = module_intern(module, SpvOpConstant, scalar, LIST(0));
        offset = module_emit(module, SpvOpCompositeConstruct, type, LIST(offset, zero));
    }
    Words operands = {0};
    for (uint32_t index = 0; index < fetch->count; index++)
        if (index != position)
            vector_push(module->arena, &operands, fetch->operands[index]);
    operands.items[COORDINATE] = module_emit(module, SpvOpIAdd, type, LIST(fetch->operands[COORDINATE], offset));
    operands.items[offset_mask_position(fetch->opcode)] &= ~(uint32_t)SpvImageOperandsOffsetMask;
    module_emit_as(module, fetch->result, fetch->opcode, fetch->type, (IdList){operands.items, operands.count});
}

static bool visit(void *state, Instruction *instruction)
{
    Values *values = state;
    Module *module = values->tracer.module;
    if (!has_variable_offset(module, instruction))
        return false;
    if (instruction->opcode == SpvOpImageFetch || instruction->opcode == SpvOpImageSparseFetch) {
        add_to_coordinate(module, instruction);
        return true;
    }
    Id offset = instruction->operands[offset_position(instruction)];
    Id type = type_of(module, offset);
    uint32_t count = MIN(module_part_count(module, type), MOST_DIMENSIONS);
    Choice choices[MOST_DIMENSIONS] = {0};
    for (uint32_t index = 0; index < MAX(count, 1); index++) {
        if (!values_find(values, &choices[index], offset, count ? tracer_part(&values->tracer, index, NULL) : NULL)) {
            report_error(module->context, instruction->at, "",
                         "a texel offset must be made of constants and the counters of loops with constant bounds");
            return false;
        }
        choices[index].selector =
            count ? module_emit(module, SpvOpCompositeExtract, module_part_type(module, type, 0), LIST(offset, index))
                  : offset;
    }
    dispatch_emit(module, &(Dispatch){instruction, choices, MAX(count, 1), emit_constant_offset, module});
    return true;
}

static bool is_gather(const Module *module, const Instruction *instruction)
{
    (void)module;
    return instruction->opcode == SpvOpImageGather || instruction->opcode == SpvOpImageDrefGather ||
           instruction->opcode == SpvOpImageSparseGather || instruction->opcode == SpvOpImageSparseDrefGather;
}

/* The variable offsets asked for a feature that the device now need not have. */
static void drop_gather_capability(Instructions *preamble)
{
    uint32_t kept = 0;
    vector_each (index, preamble)
        if (preamble->items[index]->opcode != SpvOpCapability ||
            preamble->items[index]->operands[0] != SpvCapabilityImageGatherExtended)
            preamble->items[kept++] = preamble->items[index];
    preamble->count = kept;
}

void legalize_offsets(Module *module)
{
    Values values;
    values_start(&values, module);
    module_rewrite(module, visit, &values);
    if (!module_has(module, is_gather))
        drop_gather_capability(&module->preamble);
}
