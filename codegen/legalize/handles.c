/* Once nothing uses a copy of a resource as a resource, the copies that are left can be numbers: which variable, and
   which element of it. A struct that held resources is then an ordinary one. */
#include "codegen/legalize/passes.h"

typedef struct Handles {
    Module *module;
    Id type;
    Map plain; /* from a type that holds or points to resources to the one that has handles instead */
} Handles;

static Id plain_type(const Handles *handles, Id type)
{
    Id plain = (Id)map_get(&handles->plain, type).number;
    return plain ? plain : type;
}

static Id make_plain_type(Handles *handles, const Instruction *type)
{
    Module *module = handles->module;
    if (traits_of(module, type->result) & IS_RESOURCE)
        return handles->type;
    if (type->opcode == SpvOpTypePointer) {
        Id pointee = plain_type(handles, type->operands[1]);
        return pointee == type->operands[1] || holds_descriptors(type->operands[0])
                   ? 0
                   : module_pointer_type(module, type->operands[0], pointee);
    }
    if (!(traits_of(module, type->result) & HOLDS_RESOURCE))
        return 0;
    Instruction *plain =
        module_make(module, type->opcode, 0, module_new_id(module), (IdList){type->operands, type->count});
    for (uint32_t index = 0; index < plain->count; index++)
        plain->operands[index] = plain_type(handles, plain->operands[index]);
    module_copy_annotations(module, type->result, plain->result, false);
    module_add_global(module, plain);
    return plain->result;
}

static void make_handle(Handles *handles, const Instruction *load)
{
    Module *module = handles->module;
    PointerPath access = module_access(module, load->operands[0]);
    Id parts[] = {[HANDLE_VARIABLE] = module_uint(module, access.root), [HANDLE_ELEMENT] = 0};
    parts[HANDLE_ELEMENT] =
        access.outer ? module_emit_as_uint(module, access.indices.items[0]) : module_uint(module, 0);
    module_emit_as(module, load->result, SpvOpCompositeConstruct, handles->type, (IdList){parts, COUNT_OF(parts)});
}

/* A buffer and its array have the same handle, so the step from one to the other is dropped. This needs the types as
   they were. */
static bool visit_buffer_step(void *state, Instruction *instruction)
{
    Handles *handles = state;
    Module *module = handles->module;
    Id reached;
    if (instruction->is_bound)
        return false;
    if (instruction->opcode == SpvOpLoad || instruction->opcode == SpvOpStore) {
        PointerPath access = module_access(module, instruction->operands[0]);
        if (module_is_local(module, access.root) && access.outer < access.indices.count)
            instruction->operands[0] =
                module_emit_access(module, access.root, (IdList){access.indices.items, access.outer});
    } else if (instruction->opcode == SpvOpCompositeExtract) {
        instruction->count = 1 + module_outer_literals(module, instruction, &reached);
        instruction->opcode = instruction->count == 1 ? SpvOpCopyObject : SpvOpCompositeExtract;
    } else if (instruction->opcode == SpvOpCompositeConstruct && (traits_of(module, instruction->type) & IS_BUFFER)) {
        instruction->opcode = SpvOpCopyObject;
    }
    return false;
}

static bool visit_value(void *state, Instruction *instruction)
{
    Handles *handles = state;
    Module *module = handles->module;
    if (instruction->is_bound || plain_type(handles, instruction->type) == instruction->type)
        return false;
    if (instruction->opcode == SpvOpLoad && (traits_of(module, instruction->type) & IS_RESOURCE) &&
        !module_is_local(module, module_root(module, instruction->operands[0]))) {
        make_handle(handles, instruction);
        return true;
    }
    instruction->type = plain_type(handles, instruction->type);
    return false;
}

static void retype(const Handles *handles, const Instructions *list)
{
    vector_each (index, list)
        list->items[index]->type = plain_type(handles, list->items[index]->type);
}

/* A null constant or an undefined value must come after its new type. */
static void move_changed_values_last(const Handles *handles)
{
    Module *module = handles->module;
    Instructions globals = module->globals;
    module->globals = (Instructions){0};
    for (uint32_t pass = 0; pass < 2; pass++)
        vector_each (index, &globals)
            if ((plain_type(handles, globals.items[index]->type) != globals.items[index]->type) == pass)
                vector_push(module->arena, &module->globals, globals.items[index]);
}

void legalize_handles(Module *module)
{
    Handles handles = {module, module_intern(module, SpvOpTypeVector, 0, LIST(module_uint_type(module), 2))};
    module_rewrite(module, visit_buffer_step, &handles);
    uint32_t count = module->globals.count;
    for (uint32_t index = 0; index < count; index++) {
        const Instruction *global = module->globals.items[index];
        Id plain = global->result ? make_plain_type(&handles, global) : 0;
        if (plain)
            map_slot(module->arena, &handles.plain, global->result)->number = plain;
    }
    move_changed_values_last(&handles);
    retype(&handles, &module->globals);
    vector_each (index, &module->functions) {
        IrFunction *function = module->functions.items[index];
        function->head->type = plain_type(&handles, function->head->type);
        retype(&handles, &function->parameters);
        retype(&handles, &function->locals);
    }
    module_rewrite(module, visit_value, &handles);
}
