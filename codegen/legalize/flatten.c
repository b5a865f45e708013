/* Vulkan's arrays of descriptors have one dimension, and are read an element at a time. */
#include "codegen/legalize/passes.h"

enum { LIMIT_COPIED_RESOURCES = 4096 };

typedef struct Flattener {
    Module *module;
    Map nested; /* from a variable to the array of arrays that it was */
    uint32_t loaded;
} Flattener;

static bool is_array(const Module *module, Id type)
{
    return opcode_of(module, type) == SpvOpTypeArray || opcode_of(module, type) == SpvOpTypeRuntimeArray;
}

static void flatten_variable(Flattener *flattener, Instruction *variable)
{
    Module *module = flattener->module;
    Id nested = module_pointee(module, variable->type);
    if (!is_array(module, nested) || !is_array(module, module_part_type(module, nested, 0)))
        return;
    uint64_t count = 1;
    Id element = nested;
    for (; is_array(module, element); element = module_part_type(module, element, 0))
        count = MIN(count * module_part_count(module, element), INT32_MAX);
    Id length = count ? module_uint(module, (uint32_t)count) : 0;
    Id flat = module_new_id(module);
    module_add_global(module, count ? module_make(module, SpvOpTypeArray, 0, flat, LIST(element, length))
                                    : module_make(module, SpvOpTypeRuntimeArray, 0, flat, LIST(element)));
    variable->type = module_pointer_type(module, variable->operands[0], flat);
    map_slot(module->arena, &flattener->nested, variable->result)->number = nested;
}

/* outer * length + inner */
static Id combine_indices(Module *module, Id outer, Id array, Id inner)
{
    uint32_t length = module_part_count(module, array);
    if (module_index(module, outer) != ANY_INDEX && module_index(module, inner) != ANY_INDEX)
        return module_uint(module, module_index(module, outer) * length + module_index(module, inner));
    Id type = module_uint_type(module);
    Id scale = module_uint(module, length);
    outer = module_emit_as_uint(module, outer);
    inner = module_emit_as_uint(module, inner);
    Id scaled = module_emit(module, SpvOpIMul, type, LIST(outer, scale));
    return module_emit(module, SpvOpIAdd, type, LIST(scaled, inner));
}

/* A pointer into the variable as it is now, from indices into the variable as it was. */
static Id flat_pointer(Flattener *flattener, Id variable, const Words *indices)
{
    Module *module = flattener->module;
    Words flat = {0};
    Id array = (Id)map_get(&flattener->nested, variable).number;
    vector_each (position, indices) {
        Id index = indices->items[position];
        if (position && is_array(module, array))
            flat.items[0] = combine_indices(module, flat.items[0], array, index);
        else
            vector_push(module->arena, &flat, index);
        array = is_array(module, array) ? module_part_type(module, array, 0) : 0;
    }
    return module_emit_access(module, variable, (IdList){flat.items, flat.count});
}

static void load_elements(Flattener *flattener, Id result, Id type, PointerPath *access)
{
    Module *module = flattener->module;
    if (!is_array(module, type)) {
        Id pointer = flat_pointer(flattener, access->root, &access->indices);
        module_emit_as(module, result, SpvOpLoad, type, LIST(pointer));
        return;
    }
    uint32_t count = module_part_count(module, type);
    if (!count || (flattener->loaded += MIN(count, LIMIT_COPIED_RESOURCES + 1)) > LIMIT_COPIED_RESOURCES)
        report_fatal(module->context, module->at, "",
                     "an array of resources that is copied needs a fixed size, within the limit of %d",
                     LIMIT_COPIED_RESOURCES);
    Id *elements = arena_array(module->arena, Id, count);
    for (uint32_t index = 0; index < count; index++) {
        Id constant = module_uint(module, index);
        vector_push(module->arena, &access->indices, constant);
        elements[index] = module_new_id(module);
        load_elements(flattener, elements[index], module_part_type(module, type, 0), access);
        access->indices.count--;
    }
    module_emit_as(module, result, SpvOpCompositeConstruct, type, (IdList){elements, count});
}

static bool is_whole_array(const Module *module, const Instruction *instruction)
{
    if (instruction->opcode != SpvOpLoad || !is_array(module, instruction->type) ||
        (traits_of(module, instruction->type) & (HOLDS_RESOURCE | IS_RESOURCE)) != HOLDS_RESOURCE)
        return false;
    return !module_is_local(module, module_root(module, instruction->operands[0]));
}

static bool visit(void *state, Instruction *instruction)
{
    Flattener *flattener = state;
    Module *module = flattener->module;
    if (is_whole_array(module, instruction)) {
        PointerPath access = module_access(module, instruction->operands[0]);
        flattener->loaded = 0;
        load_elements(flattener, instruction->result, instruction->type, &access);
        return true;
    }
    for (uint32_t index = 0;
         flattener->nested.count && instruction->opcode != SpvOpAccessChain && index < instruction->count; index++) {
        Id *operand = &instruction->operands[index];
        if (instruction->is_id[index] && map_get(&flattener->nested, module_root(module, *operand)).number) {
            PointerPath access = module_access(module, *operand);
            *operand = flat_pointer(flattener, access.root, &access.indices);
        }
    }
    return false;
}

void legalize_flatten(Module *module)
{
    Flattener flattener = {module};
    vector_each (index, &module->globals) {
        Instruction *global = module->globals.items[index];
        if (global->opcode == SpvOpVariable && holds_descriptors(global->operands[0]))
            flatten_variable(&flattener, global);
    }
    module_rewrite(module, visit, &flattener);
}
