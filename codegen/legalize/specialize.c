/* Rebuilds the call tree from the entry points down. A pointer that may not be passed, or that leads to a resource, is
   bound instead: the callee is copied, and the copy reaches the variable itself. Shaders do not recurse, so a local can
   become a static for that, and an index can be handed over in one. Functions that nothing calls are left behind. */
#include "codegen/legalize/passes.h"

enum { LIMIT_COPIED_INSTRUCTIONS = 1 << 20 };

typedef struct Specializer {
    Module *module;
    Map shared;        /* from a function's id to its plain instance */
    Map specialized;   /* from a hash of a function and its bindings to the instance */
    Map wants_context; /* the functions whose arguments will be traced, and so need one caller each */
    uint32_t copied;
} Specializer;

typedef struct BoundPointer {
    bool is_bound;
    PointerPath access; /* an index that is not constant is the static that holds it */
} BoundPointer;

typedef struct Caller {
    struct Caller *next;
    Id function;
} Caller;

static void find_traced_functions(Specializer *specializer)
{
    Module *module = specializer->module;
    Map callers = {0};
    Words pending = {0};
    vector_each (number, &module->functions) {
        const IrFunction *function = module->functions.items[number];
        vector_each (index, &function->body) {
            const Instruction *instruction = function->body.items[index];
            if (has_variable_offset(module, instruction) || interpolates_value(module, instruction))
                vector_push(module->arena, &pending, function->head->result);
            if (instruction->opcode != SpvOpFunctionCall)
                continue;
            MapValue *list = map_slot(module->arena, &callers, instruction->operands[0]);
            list->pointer = arena_clone(module->arena, (&(Caller){list->pointer, function->head->result}));
        }
    }
    while (pending.count) {
        Id function = vector_pop(&pending);
        if (map_slot(module->arena, &specializer->wants_context, function)->number++)
            continue;
        list_each (const Caller, caller, map_get(&callers, function).constant)
            vector_push(module->arena, &pending, caller->function);
    }
}

static bool wants_context(const Specializer *specializer, const IrFunction *function)
{
    const Module *module = specializer->module;
    vector_each (index, &function->parameters)
        if (traits_of(module, function->parameters.items[index]->type) & HOLDS_RESOURCE)
            return true;
    return function->parameters.count && map_get(&specializer->wants_context, function->head->result).number;
}

/* `renamed` is NULL for the instance that keeps the function's ids. */
static Instruction *copy_renamed(Module *module, const Instruction *instruction, const Map *renamed)
{
    if (!renamed)
        return module_copy(module, instruction, instruction->result);
    Instruction *copy = module_copy(module, instruction, (Id)map_get(renamed, instruction->result).number);
    for (uint32_t index = 0; index < copy->count; index++)
        if (copy->is_id[index] && map_get(renamed, copy->operands[index]).number)
            copy->operands[index] = (Id)map_get(renamed, copy->operands[index]).number;
    return copy;
}

static void copy_list(Module *module, Instructions *to, const Instructions *from, uint32_t first, const Map *renamed)
{
    for (uint32_t index = first; index < from->count; index++) {
        Instruction *copy = copy_renamed(module, from->items[index], renamed);
        vector_push(module->arena, to, copy);
    }
}

static IrFunction *add_instance(Module *module, const IrFunction *original, const Map *renamed)
{
    IrFunction *instance = arena_new(module->arena, IrFunction);
    instance->head = copy_renamed(module, original->head, renamed);
    copy_list(module, &instance->locals, &original->locals, 0, renamed);
    vector_push(module->arena, &module->functions, instance);
    return instance;
}

static Id shared_instance(Specializer *specializer, Id id)
{
    Module *module = specializer->module;
    if (map_slot(module->arena, &specializer->shared, id)->number++)
        return id;
    const IrFunction *original = module->ids.items[id].function;
    IrFunction *instance = add_instance(module, original, NULL);
    copy_list(module, &instance->parameters, &original->parameters, 0, NULL);
    copy_list(module, &instance->body, &original->body, 0, NULL);
    return id;
}

static void rename_results(Module *module, const Instructions *list, Map *renamed)
{
    vector_each (index, list)
        if (list->items[index]->result)
            map_slot(module->arena, renamed, list->items[index]->result)->number = module_new_id(module);
}

/* At the start of the instance, makes the pointer that a parameter was. */
static Id reach_binding(Module *module, const PointerPath *access)
{
    Words indices = {0};
    vector_each (position, &access->indices) {
        Id index = access->indices.items[position];
        if (opcode_of(module, index) == SpvOpVariable)
            index = module_emit_load(module, index);
        vector_push(module->arena, &indices, index);
    }
    return module_emit_access(module, access->root, (IdList){indices.items, indices.count});
}

static Id specialized_instance(Specializer *specializer, const IrFunction *original, const BoundPointer *bindings)
{
    Module *module = specializer->module;
    specializer->copied += original->body.count + original->locals.count;
    if (specializer->copied > LIMIT_COPIED_INSTRUCTIONS)
        report_fatal(module->context, module->at, "",
                     "copying functions for the resources passed to them passes the limit of %d instructions",
                     LIMIT_COPIED_INSTRUCTIONS);
    Map renamed = {0};
    map_slot(module->arena, &renamed, original->head->result)->number = module_new_id(module);
    rename_results(module, &original->parameters, &renamed);
    rename_results(module, &original->locals, &renamed);
    rename_results(module, &original->body, &renamed);

    IrFunction *caller = module->function;
    Id caller_label = module->label;
    IrFunction *instance = module->function = add_instance(module, original, &renamed);
    module_append(module, copy_renamed(module, original->body.items[0], &renamed));
    vector_each (index, &original->parameters) {
        const Instruction *parameter = original->parameters.items[index];
        if (bindings[index].is_bound) {
            Id pointer = reach_binding(module, &bindings[index].access);
            map_slot(module->arena, &renamed, parameter->result)->number = pointer;
        } else {
            Instruction *copy = copy_renamed(module, parameter, &renamed);
            vector_push(module->arena, &instance->parameters, copy);
        }
    }
    copy_list(module, &instance->body, &original->body, 1, &renamed);
    module->function = caller;
    module->label = caller_label;
    return instance->head->result;
}

static void make_static(Module *module, Instruction *variable)
{
    variable->type = module_pointer_type(module, SpvStorageClassPrivate, module_pointee(module, variable->type));
    variable->operands[0] = SpvStorageClassPrivate;
    module_add_global(module, variable);
    vector_push(module->arena, &module->new_privates, variable->result);
}

static BoundPointer bind(Module *module, Id argument, Id parameter_type)
{
    BoundPointer binding = {.access = module_access(module, argument)};
    Instruction *root = definition_of(module, binding.access.root);
    if (!module_pointee(module, parameter_type) || root->opcode != SpvOpVariable)
        return binding;
    SpvStorageClass storage = root->operands[0];
    bool holds_resource = traits_of(module, module_pointee(module, root->type)) & HOLDS_RESOURCE;
    /* A local copy of a constant buffer may be passed where the buffer itself is expected. */
    bool is_local_copy =
        storage == SpvStorageClassFunction && module_storage(module, parameter_type) == SpvStorageClassUniform;
    if (storage == SpvStorageClassFunction && (holds_resource || is_local_copy))
        make_static(module, root);
    binding.is_bound =
        holds_resource || is_local_copy ||
        (storage != SpvStorageClassFunction && (root->type != parameter_type || !may_be_passed(storage, true)));
    return binding;
}

/* Hands each variable index over in a static. Returns the key under which the instance can be shared. */
static uint64_t pass_indices(Module *module, BoundPointer *binding, uint32_t position, uint64_t key)
{
    PointerPath *access = &binding->access;
    key = hash_bytes((uint64_t[]){key, position, access->root}, 3 * sizeof(uint64_t));
    vector_each (step, &access->indices) {
        Id *index = &access->indices.items[step];
        if (module_index(module, *index) == ANY_INDEX) {
            Id holder = module_new_variable(module, SpvStorageClassPrivate, type_of(module, *index));
            module_emit(module, SpvOpStore, 0, LIST(holder, *index));
            *index = holder;
        }
        key = hash_bytes((uint64_t[]){key, *index}, 2 * sizeof(uint64_t));
    }
    return key;
}

static Id choose_instance(Specializer *specializer, const IrFunction *callee, BoundPointer *bindings)
{
    Module *module = specializer->module;
    uint64_t key = callee->head->result;
    bool binds = false;
    vector_each (index, &callee->parameters) {
        binds |= bindings[index].is_bound;
        if (bindings[index].is_bound)
            key = pass_indices(module, &bindings[index], index, key);
    }
    if (wants_context(specializer, callee))
        return specialized_instance(specializer, callee, bindings);
    if (!binds)
        return shared_instance(specializer, callee->head->result);
    Id instance = (Id)map_get(&specializer->specialized, key).number;
    if (!instance)
        instance = specialized_instance(specializer, callee, bindings);
    map_slot(module->arena, &specializer->specialized, key)->number = instance;
    return instance;
}

/* Part of a local, or data of another layout, is passed in a local of its own and copied back. */
static Id stand_in(Module *module, Id argument, Id parameter_type)
{
    if (module_storage(module, parameter_type) != SpvStorageClassFunction ||
        (module_root(module, argument) == argument && type_of(module, argument) == parameter_type))
        return argument;
    Id copy = module_new_variable(module, SpvStorageClassFunction, module_pointee(module, parameter_type));
    Id value = module_emit_load(module, argument);
    module_emit(module, SpvOpStore, 0, LIST(copy, value));
    return copy;
}

static bool visit_call(void *state, Instruction *call)
{
    Specializer *specializer = state;
    Module *module = specializer->module;
    if (call->opcode != SpvOpFunctionCall)
        return false;
    const IrFunction *callee = module->ids.items[call->operands[0]].function;
    if (!callee->body.count) {
        shared_instance(specializer, call->operands[0]);
        return false;
    }
    const Id *arguments = call->operands + 1;
    BoundPointer *bindings = arena_array(module->arena, BoundPointer, callee->parameters.count);
    Id *passed = arena_array(module->arena, Id, callee->parameters.count);
    Words operands = {0};
    vector_push(module->arena, &operands, 0);
    vector_each (index, &callee->parameters) {
        Id type = callee->parameters.items[index]->type;
        bindings[index] = bind(module, arguments[index], type);
        passed[index] = bindings[index].is_bound ? arguments[index] : stand_in(module, arguments[index], type);
        if (!bindings[index].is_bound)
            vector_push(module->arena, &operands, passed[index]);
    }
    operands.items[0] = choose_instance(specializer, callee, bindings);
    module_emit_as(module, call->result, SpvOpFunctionCall, call->type, (IdList){operands.items, operands.count});
    vector_each (index, &callee->parameters) {
        if (passed[index] == arguments[index])
            continue;
        Id value = module_emit_load(module, passed[index]);
        module_emit(module, SpvOpStore, 0, LIST(arguments[index], value));
    }
    return true;
}

static void drop_new_statics(Instructions *locals)
{
    uint32_t kept = 0;
    vector_each (index, locals)
        if (locals->items[index]->operands[0] == SpvStorageClassFunction)
            locals->items[kept++] = locals->items[index];
    locals->count = kept;
}

void legalize_specialize(Module *module)
{
    Specializer specializer = {module};
    find_traced_functions(&specializer);
    uint32_t original_count = module->functions.count;
    IrFunction **originals = module->functions.items;
    memset(&module->functions, 0, sizeof module->functions);
    vector_each (index, &module->preamble)
        if (module->preamble.items[index]->opcode == SpvOpEntryPoint)
            shared_instance(&specializer, module->preamble.items[index]->operands[1]);
    for (uint32_t index = 0; index < original_count; index++)
        if (module_is_decorated(module, originals[index]->head->result, SpvDecorationLinkageAttributes))
            shared_instance(&specializer, originals[index]->head->result);
    /* The list grows as calls are met. */
    module_rewrite(module, visit_call, &specializer);
    vector_each (index, &module->functions) {
        IrFunction *function = module->functions.items[index];
        drop_new_statics(&function->locals);
        module->ids.items[function->head->result].function = function;
    }
}
