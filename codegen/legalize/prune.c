/* Removes what is dead: first within functions, and at the very end among the globals. */
#include "codegen/legalize/passes.h"

enum { DEBUG_DECLARE = 28, DEBUG_VALUE = 29, DEBUG_SUBJECT = 3 };

typedef struct LocalStore {
    struct LocalStore *next;
    const Instruction *instruction;
} LocalStore;

typedef struct LiveIds {
    Module *module;
    bool *is_live; /* by id */
    Words pending;
    Map stores; /* by variable; they come alive with it */
} LiveIds;

/* Runs of opcodes whose only effect is their result. */
static const uint16_t pure_opcodes[][2] = {
    {SpvOpUndef, SpvOpUndef},
    {SpvOpImageTexelPointer, SpvOpLoad},
    {SpvOpAccessChain, SpvOpArrayLength},
    {SpvOpVectorExtractDynamic, SpvOpImageRead},
    {SpvOpImage, SpvOpFwidthCoarse},
    {SpvOpPhi, SpvOpPhi},
    {SpvOpImageSparseSampleImplicitLod, SpvOpImageSparseTexelsResident},
    {SpvOpImageSparseRead, SpvOpImageSparseRead},
    {SpvOpCopyLogical, SpvOpCopyLogical},
};

static bool is_pure(const Module *module, const Instruction *instruction)
{
    if (instruction->opcode == SpvOpExtInst)
        return instruction->operands[0] == module->glsl_set && instruction->operands[1] != GLSLstd450Modf &&
               instruction->operands[1] != GLSLstd450Frexp;
    for (size_t index = 0; index < COUNT_OF(pure_opcodes); index++)
        if (instruction->opcode >= pure_opcodes[index][0] && instruction->opcode <= pure_opcodes[index][1])
            return true;
    return false;
}

/* The variable or value that a debug instruction describes, which it does not keep alive; or 0. */
static Id debug_subject(const Module *module, const Instruction *instruction)
{
    bool has_subject = instruction->opcode == SpvOpExtInst && instruction->operands[0] == module->debug_set &&
                       (instruction->operands[1] == DEBUG_DECLARE || instruction->operands[1] == DEBUG_VALUE);
    return has_subject ? instruction->operands[DEBUG_SUBJECT] : 0;
}

/* The shader's own variable that a store writes; or 0. A store into a buffer through a copy of it is not one. */
static Id stored_variable(const Module *module, const Instruction *instruction)
{
    if (instruction->opcode != SpvOpStore)
        return 0;
    Id root = module_root(module, instruction->operands[0]);
    if (opcode_of(module, root) != SpvOpVariable || !module_is_local(module, root))
        return 0;
    if (!traits_of(module, module_pointee(module, type_of(module, root))))
        return root;
    PointerPath access = module_access(module, instruction->operands[0]);
    return access_enters_buffer(&access) ? 0 : root;
}

static void mark(LiveIds *liveness, Id id)
{
    if (id && !liveness->is_live[id]) {
        liveness->is_live[id] = true;
        vector_push(liveness->module->arena, &liveness->pending, id);
    }
}

static void mark_operands(LiveIds *liveness, const Instruction *instruction)
{
    mark(liveness, instruction->type);
    for (uint32_t index = 0; index < instruction->count; index++)
        if (instruction->is_id[index])
            mark(liveness, instruction->operands[index]);
}

static void propagate(LiveIds *liveness)
{
    while (liveness->pending.count) {
        Id id = vector_pop(&liveness->pending);
        if (definition_of(liveness->module, id))
            mark_operands(liveness, definition_of(liveness->module, id));
        list_each (const LocalStore, store, map_get(&liveness->stores, id).constant)
            mark_operands(liveness, store->instruction);
    }
}

static void mark_effects(LiveIds *liveness, const IrFunction *function)
{
    Module *module = liveness->module;
    vector_each (index, &function->body) {
        const Instruction *instruction = function->body.items[index];
        Id variable = stored_variable(module, instruction);
        if (variable) {
            MapValue *list = map_slot(module->arena, &liveness->stores, variable);
            list->pointer = arena_clone(module->arena, (&(LocalStore){list->pointer, instruction}));
        } else if (!is_pure(module, instruction) && !debug_subject(module, instruction)) {
            mark(liveness, instruction->result);
            mark_operands(liveness, instruction);
        }
    }
}

static bool survives(const LiveIds *liveness, const Instruction *instruction)
{
    const Module *module = liveness->module;
    Id subject = debug_subject(module, instruction);
    if (subject && instruction->operands[1] == DEBUG_DECLARE && opcode_of(module, subject) != SpvOpFunctionParameter &&
        (opcode_of(module, subject) != SpvOpVariable ||
         definition_of(module, subject)->operands[0] != SpvStorageClassFunction))
        return false;
    Id owner = subject ? subject : instruction->result ? instruction->result : stored_variable(module, instruction);
    return !owner || liveness->is_live[owner];
}

static void keep_survivors(const LiveIds *liveness, Instructions *list)
{
    uint32_t kept = 0;
    vector_each (index, list)
        if (survives(liveness, list->items[index]))
            list->items[kept++] = list->items[index];
    list->count = kept;
}

void legalize_prune(Module *module)
{
    LiveIds liveness = {module, arena_array(module->arena, bool, module->ids.count)};
    vector_each (index, &module->functions)
        mark_effects(&liveness, module->functions.items[index]);
    propagate(&liveness);
    vector_each (index, &module->functions) {
        keep_survivors(&liveness, &module->functions.items[index]->body);
        keep_survivors(&liveness, &module->functions.items[index]->locals);
    }
}

/* What the application can see stays, used or not, unless Vulkan forbids its type. */
static bool is_kept_global(const Module *module, const Instruction *global)
{
    if (global->opcode == SpvOpVariable)
        return global->operands[0] != SpvStorageClassPrivate &&
               !(traits_of(module, module_pointee(module, global->type)) & HOLDS_IN_STRUCT);
    return !global->result || global->opcode == SpvOpExtInst || global->opcode == SpvOpExtInstWithForwardRefsKHR ||
           module_is_decorated(module, global->result, SpvDecorationSpecId) ||
           module_is_decorated(module, global->result, SpvDecorationBuiltIn);
}

static void mark_whole(LiveIds *liveness, const Instruction *instruction)
{
    mark(liveness, instruction->result);
    mark_operands(liveness, instruction);
}

static void mark_list(LiveIds *liveness, const Instructions *list)
{
    vector_each (index, list)
        mark_whole(liveness, list->items[index]);
}

/* From SPIR-V 1.4 on, an entry point lists every global that it uses. */
static Instruction *update_interface(const LiveIds *liveness, const Instruction *entry)
{
    Module *module = liveness->module;
    Words operands = {0};
    for (uint32_t index = 0; index < entry->count; index++)
        if (!entry->is_id[index] || liveness->is_live[entry->operands[index]])
            vector_push(module->arena, &operands, entry->operands[index]);
    for (uint32_t index = 0; module->version >= SPIRV_1_4 && index < module->new_privates.count; index++)
        if (liveness->is_live[module->new_privates.items[index]])
            vector_push(module->arena, &operands, module->new_privates.items[index]);
    return module_make(module, SpvOpEntryPoint, 0, 0, (IdList){operands.items, operands.count});
}

static void sweep_annotations(const LiveIds *liveness, Instructions *annotations)
{
    uint32_t kept = 0;
    vector_each (index, annotations) {
        Instruction *annotation = annotations->items[index];
        bool is_live = true;
        for (uint32_t operand = 0; operand < annotation->count; operand++)
            is_live &= !annotation->is_id[operand] || liveness->is_live[annotation->operands[operand]];
        if (is_live)
            annotations->items[kept++] = annotation;
    }
    annotations->count = kept;
}

void legalize_sweep(Module *module)
{
    LiveIds liveness = {module, arena_array(module->arena, bool, module->ids.count)};
    vector_each (index, &module->preamble)
        if (module->preamble.items[index]->opcode != SpvOpEntryPoint)
            mark_whole(&liveness, module->preamble.items[index]);
    vector_each (index, &module->globals)
        if (is_kept_global(module, module->globals.items[index]))
            mark_whole(&liveness, module->globals.items[index]);
    vector_each (index, &module->functions) {
        const IrFunction *function = module->functions.items[index];
        mark_whole(&liveness, function->head);
        mark_list(&liveness, &function->parameters);
        mark_list(&liveness, &function->locals);
        mark_list(&liveness, &function->body);
    }
    propagate(&liveness);
    keep_survivors(&liveness, &module->globals);
    sweep_annotations(&liveness, &module->annotations);
    vector_each (index, &module->preamble)
        if (module->preamble.items[index]->opcode == SpvOpEntryPoint)
            module->preamble.items[index] = update_interface(&liveness, module->preamble.items[index]);
}
