/* Types, constants and pointers of a module that is being edited. */
#include "codegen/legalize/module.h"

uint8_t type_traits(uint32_t opcode, IdList operands, const uint8_t *traits, size_t stride)
{
    uint8_t held = 0;
    switch (opcode) {
    case SpvOpTypeImage:
    case SpvOpTypeSampler:
    case SpvOpTypeSampledImage:
    case SpvOpTypeAccelerationStructureKHR:
        return IS_RESOURCE | HOLDS_RESOURCE;
    case SpvOpTypeArray:
    case SpvOpTypeRuntimeArray:
        held = traits[operands.items[0] * stride] & (HOLDS_RESOURCE | HOLDS_IN_STRUCT);
        return held || opcode == SpvOpTypeArray ? held : IS_RESOURCE | HOLDS_RESOURCE | IS_BUFFER_ARRAY;
    case SpvOpTypeStruct:
        if (operands.count && (traits[operands.items[operands.count - 1] * stride] & IS_BUFFER_ARRAY))
            return operands.count == 1 ? IS_RESOURCE | HOLDS_RESOURCE | IS_BUFFER : 0;
        for (uint32_t index = 0; index < operands.count; index++)
            held |= traits[operands.items[index] * stride];
        return held & HOLDS_RESOURCE ? HOLDS_RESOURCE | HOLDS_IN_STRUCT : 0;
    default:
        return 0;
    }
}

static uint64_t key_of(uint32_t opcode, Id type, IdList operands)
{
    const uint64_t parts[] = {opcode, type,
                              operands.count ? hash_bytes(operands.items, operands.count * sizeof(Id)) : 0};
    return hash_bytes(parts, sizeof parts);
}

/* The slot of the instruction, or a free one. */
static MapValue *interned_slot(Module *module, uint32_t opcode, Id type, IdList operands)
{
    for (uint64_t key = key_of(opcode, type, operands);; key++) {
        MapValue *slot = map_slot(module->arena, &module->interned, key);
        const Instruction *known = slot->pointer;
        if (!known || (known->opcode == opcode && known->type == type && known->count == operands.count &&
                       (!operands.count || memcmp(known->operands, operands.items, operands.count * sizeof(Id)) == 0)))
            return slot;
    }
}

static bool is_interned(uint32_t opcode)
{
    return (opcode >= SpvOpTypeVoid && opcode <= SpvOpTypeSampledImage) || opcode == SpvOpTypePointer ||
           opcode == SpvOpTypeFunction || opcode == SpvOpConstant || opcode == SpvOpConstantComposite;
}

void module_add_global(Module *module, Instruction *global)
{
    IdList operands = {global->operands, global->count};
    vector_push(module->arena, &module->globals, global);
    module->ids.items[global->result].traits =
        type_traits(global->opcode, operands, &module->ids.items->traits, sizeof(IdFacts));
    if (is_interned(global->opcode))
        interned_slot(module, global->opcode, global->type, operands)->pointer = global;
}

Id module_intern(Module *module, uint32_t opcode, Id type, IdList operands)
{
    const Instruction *known = interned_slot(module, opcode, type, operands)->pointer;
    if (known)
        return known->result;
    Id id = module_new_id(module);
    module_add_global(module, module_make(module, opcode, type, id, operands));
    return id;
}

Id module_uint_type(Module *module)
{
    return module_intern(module, SpvOpTypeInt, 0, LIST(32, 0));
}

Id module_uint(Module *module, uint32_t value)
{
    return module_intern(module, SpvOpConstant, module_uint_type(module), LIST(value));
}

Id module_pointer_type(Module *module, SpvStorageClass storage, Id pointee)
{
    return module_intern(module, SpvOpTypePointer, 0, LIST(storage, pointee));
}

Id module_new_variable(Module *module, SpvStorageClass storage, Id pointee)
{
    Id type = module_pointer_type(module, storage, pointee);
    Instruction *variable = module_make(module, SpvOpVariable, type, module_new_id(module), LIST(storage));
    if (storage == SpvStorageClassFunction) {
        vector_push(module->arena, &module->function->locals, variable);
    } else {
        module_add_global(module, variable);
        vector_push(module->arena, &module->new_privates, variable->result);
    }
    return variable->result;
}

Id module_pointee(const Module *module, Id pointer_type)
{
    return opcode_of(module, pointer_type) == SpvOpTypePointer ? definition_of(module, pointer_type)->operands[1] : 0;
}

SpvStorageClass module_storage(const Module *module, Id pointer_type)
{
    return opcode_of(module, pointer_type) == SpvOpTypePointer ? definition_of(module, pointer_type)->operands[0]
                                                               : SpvStorageClassMax;
}

Id module_part_type(const Module *module, Id type, uint32_t index)
{
    const Instruction *composite = definition_of(module, type);
    if (!composite || !composite->count || !composite->is_id[0])
        return 0;
    if (composite->opcode != SpvOpTypeStruct)
        return composite->operands[0];
    return index < composite->count ? composite->operands[index] : 0;
}

uint32_t module_part_count(const Module *module, Id type)
{
    const Instruction *composite = definition_of(module, type);
    switch (opcode_of(module, type)) {
    case SpvOpTypeStruct:
        return composite->count;
    case SpvOpTypeVector:
    case SpvOpTypeMatrix:
        return composite->operands[1];
    case SpvOpTypeArray:
        return module_index(module, composite->operands[1]) == ANY_INDEX ? 0
                                                                         : module_index(module, composite->operands[1]);
    default:
        return 0;
    }
}

uint32_t module_index(const Module *module, Id index)
{
    return opcode_of(module, index) == SpvOpConstant ? definition_of(module, index)->operands[0] : ANY_INDEX;
}

static bool is_chain(uint32_t opcode)
{
    return opcode == SpvOpAccessChain || opcode == SpvOpInBoundsAccessChain;
}

Id module_root(const Module *module, Id pointer)
{
    while (is_chain(opcode_of(module, pointer)))
        pointer = definition_of(module, pointer)->operands[0];
    return pointer;
}

PointerPath module_access(const Module *module, Id pointer)
{
    PointerPath access = {.root = pointer};
    while (is_chain(opcode_of(module, access.root))) {
        const Instruction *chain = definition_of(module, access.root);
        for (uint32_t index = 1; index < chain->count; index++)
            vector_insert(module->arena, &access.indices, index - 1, chain->operands[index]);
        access.root = chain->operands[0];
    }
    access.outer_type = module_pointee(module, type_of(module, access.root));
    while (access.outer < access.indices.count && !(traits_of(module, access.outer_type) & IS_RESOURCE))
        access.outer_type =
            module_part_type(module, access.outer_type, module_index(module, access.indices.items[access.outer++]));
    return access;
}

Id module_emit_access(Module *module, Id root, IdList indices)
{
    if (!indices.count)
        return root;
    Words operands = {0};
    vector_push(module->arena, &operands, root);
    Id type = module_pointee(module, type_of(module, root));
    for (uint32_t index = 0; index < indices.count; index++) {
        type = module_part_type(module, type, module_index(module, indices.items[index]));
        vector_push(module->arena, &operands, indices.items[index]);
    }
    type = module_pointer_type(module, module_storage(module, type_of(module, root)), type);
    return module_emit(module, SpvOpAccessChain, type, (IdList){operands.items, operands.count});
}

Id module_emit_load(Module *module, Id pointer)
{
    return module_emit(module, SpvOpLoad, module_pointee(module, type_of(module, pointer)), LIST(pointer));
}

Id module_emit_as_uint(Module *module, Id index)
{
    Id uint = module_uint_type(module);
    Id type = type_of(module, index);
    if (type == uint)
        return index;
    return module_emit(module, definition_of(module, type)->operands[0] == 32 ? SpvOpBitcast : SpvOpUConvert, uint,
                       LIST(index));
}

uint32_t module_outer_literals(const Module *module, const Instruction *extract, Id *reached)
{
    uint32_t outer = 0;
    *reached = type_of(module, extract->operands[0]);
    while (outer + 1 < extract->count && !(traits_of(module, *reached) & IS_RESOURCE))
        *reached = module_part_type(module, *reached, extract->operands[++outer]);
    return outer;
}
