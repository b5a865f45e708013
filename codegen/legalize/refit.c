/* Repairs types. A pointer that now leads to another variable has that variable's storage class and layout, and a
   texture has its variable's format; what is loaded or stored through it is converted where the layouts differ. */
#include "codegen/legalize/passes.h"

static Id convert(Module *module, Id value, Id type);

/* A buffer keeps a bool as an integer. */
static void convert_bools(Module *module, Id result, Id value, Id type, bool to_bool)
{
    Id integer = to_bool ? type_of(module, value) : type;
    uint32_t count = module_part_count(module, integer);
    Id constants[2];
    for (uint32_t truth = 0; truth < 2; truth++) {
        Id scalar =
            module_intern(module, SpvOpConstant, count ? module_part_type(module, integer, 0) : integer, LIST(truth));
        const Id parts[] = {scalar, scalar, scalar, scalar};
        constants[truth] =
            count ? module_intern(module, SpvOpConstantComposite, integer, (IdList){parts, count}) : scalar;
    }
    if (to_bool)
        module_emit_as(module, result, SpvOpINotEqual, type, LIST(value, constants[0]));
    else
        module_emit_as(module, result, SpvOpSelect, type, LIST(value, constants[1], constants[0]));
}

static bool is_bools(const Module *module, Id type)
{
    return opcode_of(module, opcode_of(module, type) == SpvOpTypeVector ? module_part_type(module, type, 0) : type) ==
           SpvOpTypeBool;
}

static void convert_as(Module *module, Id result, Id value, Id type)
{
    Id from = type_of(module, value);
    uint32_t count = module_part_count(module, type);
    if (is_bools(module, from) != is_bools(module, type)) {
        convert_bools(module, result, value, type, is_bools(module, type));
        return;
    }
    if (opcode_of(module, type) != opcode_of(module, from) || count != module_part_count(module, from) ||
        (opcode_of(module, type) != SpvOpTypeStruct && opcode_of(module, type) != SpvOpTypeArray))
        report_fatal(module->context, module->at, "",
                     "a resource is used here with another type than it is declared with");
    Id *parts = arena_array(module->arena, Id, count);
    for (uint32_t index = 0; index < count; index++) {
        Id part = module_emit(module, SpvOpCompositeExtract, module_part_type(module, from, index), LIST(value, index));
        parts[index] = convert(module, part, module_part_type(module, type, index));
    }
    module_emit_as(module, result, SpvOpCompositeConstruct, type, (IdList){parts, count});
}

static Id convert(Module *module, Id value, Id type)
{
    if (!type || type_of(module, value) == type)
        return value;
    Id result = module_new_id(module);
    convert_as(module, result, value, type);
    return result;
}

static void refit_chain(Module *module, Instruction *chain)
{
    Id base = type_of(module, chain->operands[0]);
    Id type = module_pointee(module, base);
    for (uint32_t index = 1; index < chain->count; index++)
        type = module_part_type(module, type, module_index(module, chain->operands[index]));
    if (type && (type != module_pointee(module, chain->type) ||
                 module_storage(module, base) != module_storage(module, chain->type)))
        chain->type = module_pointer_type(module, module_storage(module, base), type);
}

/* Gives the instruction the type that it really makes, and converts that to the one that its users expect. */
static bool refit_result(Module *module, Instruction *instruction, Id actual)
{
    if (!actual || actual == instruction->type)
        return false;
    if (traits_of(module, actual) & HOLDS_RESOURCE) {
        instruction->type = actual;
        return false;
    }
    Instruction *copy = module_copy(module, instruction, module_new_id(module));
    copy->type = actual;
    module_append(module, copy);
    convert_as(module, instruction->result, copy->result, instruction->type);
    return true;
}

/* Before SPIR-V 1.4, OpSelect takes no composite but a vector, with as many conditions. */
static Id select_by_parts(Module *module, Id result, Id type, Id condition, const Id *values)
{
    uint32_t count = module_part_count(module, type);
    Id *parts = arena_array(module->arena, Id, count);
    for (uint32_t index = 0; index < count; index++) {
        Id part_type = module_part_type(module, type, index);
        Id pair[2];
        for (uint32_t side = 0; side < 2; side++)
            pair[side] = module_emit(module, SpvOpCompositeExtract, part_type, LIST(values[side], index));
        parts[index] = select_by_parts(module, module_new_id(module), part_type, condition, pair);
    }
    if (count)
        module_emit_as(module, result, SpvOpCompositeConstruct, type, (IdList){parts, count});
    else
        module_emit_as(module, result, SpvOpSelect, type, LIST(condition, values[0], values[1]));
    return result;
}

static bool refit_select(Module *module, const Instruction *select)
{
    if (module->version >= SPIRV_1_4 || !module_part_count(module, select->type) ||
        opcode_of(module, type_of(module, select->operands[0])) != SpvOpTypeBool)
        return false;
    select_by_parts(module, select->result, select->type, select->operands[0], select->operands + 1);
    return true;
}

static void mark_nonuniform(Module *module, Id id)
{
    if (!module_is_decorated(module, id, SpvDecorationNonUniform))
        module_annotate(module, module_make(module, SpvOpDecorate, 0, 0, LIST(id, SpvDecorationNonUniform)));
}

/* Vulkan wants the decoration on the pointer or the image that is finally used. */
static void pass_on_nonuniform(Module *module, const Instruction *instruction)
{
    bool is_chain = instruction->opcode == SpvOpAccessChain;
    if (!is_chain && instruction->opcode != SpvOpImageTexelPointer &&
        !(traits_of(module, instruction->type) & IS_RESOURCE))
        return;
    bool varies = is_chain && instruction->count > 1 && map_get(&module->nonuniform, instruction->operands[0]).number &&
                  module_index(module, instruction->operands[1]) == ANY_INDEX;
    for (uint32_t index = 0; index < (instruction->opcode == SpvOpSampledImage ? 2U : 1U); index++)
        varies |=
            instruction->count && module_is_decorated(module, instruction->operands[index], SpvDecorationNonUniform);
    if (varies)
        mark_nonuniform(module, instruction->result);
}

static bool visit(void *state, Instruction *instruction)
{
    Module *module = state;
    Id first = instruction->count && instruction->is_id[0] ? type_of(module, instruction->operands[0]) : 0;
    if (module->nonuniform.count)
        pass_on_nonuniform(module, instruction);
    switch (instruction->opcode) {
    case SpvOpAccessChain:
        refit_chain(module, instruction);
        return false;
    case SpvOpLoad:
        return refit_result(module, instruction, module_pointee(module, first));
    case SpvOpStore:
        instruction->operands[1] = convert(module, instruction->operands[1], module_pointee(module, first));
        return false;
    case SpvOpCopyLogical:
        instruction->opcode = first == instruction->type ? SpvOpCopyObject : SpvOpCopyLogical;
        return false;
    case SpvOpCopyObject:
        return refit_result(module, instruction, first);
    case SpvOpSampledImage:
        return refit_result(module, instruction, module_intern(module, SpvOpTypeSampledImage, 0, LIST(first)));
    case SpvOpImage:
        return refit_result(module, instruction, module_part_type(module, first, 0));
    case SpvOpSelect:
        return refit_select(module, instruction);
    default:
        return false;
    }
}

static void refit_signature(Module *module, IrFunction *function)
{
    Words types = {0};
    vector_push(module->arena, &types, function->head->type);
    vector_each (index, &function->parameters)
        vector_push(module->arena, &types, function->parameters.items[index]->type);
    function->head->operands[1] = module_intern(module, SpvOpTypeFunction, 0, (IdList){types.items, types.count});
}

void legalize_refit(Module *module)
{
    vector_each (index, &module->functions)
        refit_signature(module, module->functions.items[index]);
    module_rewrite(module, visit, module);
}
