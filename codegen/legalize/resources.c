/* Rewrites each instruction that uses a resource, as opposed to copying it, so that it reads the resource's own
   variable. The copy that it used is consulted, as a handle, only for what the tracer cannot tell. */
#include "codegen/legalize/dispatch.h"
#include "codegen/legalize/passes.h"
#include "codegen/legalize/trace.h"

enum { MOST_SITES = 8 };

/* One resource among what an instruction uses. */
typedef struct Site {
    Id id;          /* the value, the pointer to or into a copy, or the OpCompositeExtract that reads a buffer's data */
    Id handle;      /* made when first needed */
    Words elements; /* for each variable of its Choice, the id of the index; 0 if that is no array */
} Site;

typedef struct ResourceBinder {
    Module *module;
    Tracer tracer;
    const Instruction *user;
    Site sites[MOST_SITES];
    Choice choices[MOST_SITES];
    uint32_t count;
    bool failed;
} ResourceBinder;

/* These only move a value, and do so with a handle just as well. */
static bool is_copy(uint32_t opcode)
{
    return opcode == SpvOpCopyObject || opcode == SpvOpCopyLogical || opcode == SpvOpSelect || opcode == SpvOpPhi ||
           opcode == SpvOpCompositeConstruct || opcode == SpvOpCompositeExtract || opcode == SpvOpCompositeInsert ||
           opcode == SpvOpFunctionCall || opcode == SpvOpReturnValue;
}

/* These cannot pass through a phi, so they are made again beside each use. */
static bool is_derived(const Module *module, const Instruction *instruction)
{
    while (instruction->opcode == SpvOpCopyObject)
        instruction = definition_of(module, instruction->operands[0]);
    return instruction->opcode == SpvOpSampledImage || instruction->opcode == SpvOpImage ||
           instruction->opcode == SpvOpImageTexelPointer;
}

static bool reads_buffer_data(const Module *module, const Instruction *instruction)
{
    Id reached;
    return instruction->opcode == SpvOpCompositeExtract && !(traits_of(module, instruction->type) & HOLDS_RESOURCE) &&
           module_outer_literals(module, instruction, &reached) < instruction->count - 1;
}

static bool is_bound_load(const Module *module, const Instruction *value)
{
    return value->opcode == SpvOpLoad && !module_is_local(module, module_root(module, value->operands[0]));
}

static bool is_pointer(const Module *module, Id id)
{
    return opcode_of(module, id) != SpvOpFunction && module_pointee(module, type_of(module, id));
}

static bool points_to_copy(const Module *module, Id id, bool must_enter)
{
    Id root = module_root(module, id);
    if (!is_pointer(module, id) || !module_is_local(module, root) ||
        !traits_of(module, module_pointee(module, type_of(module, root))))
        return false;
    PointerPath access = module_access(module, id);
    return must_enter ? access_enters_buffer(&access) : traits_of(module, access.outer_type) & IS_RESOURCE;
}

static Id handle_part(ResourceBinder *binder, Site *site, uint32_t part)
{
    Module *module = binder->module;
    if (!site->handle && is_pointer(module, site->id)) {
        PointerPath access = module_access(module, site->id);
        site->handle = module_emit_load(
            module, module_emit_access(module, access.root, (IdList){access.indices.items, access.outer}));
    }
    Id extract = module_emit(module, SpvOpCompositeExtract, module_uint_type(module), LIST(site->handle, part));
    definition_of(module, extract)->is_bound = true;
    return extract;
}

static void refuse(ResourceBinder *binder, const char *why)
{
    if (!binder->failed)
        report_error(binder->module->context, binder->user->at, "", "%s", why);
    binder->failed = true;
}

static void choose_among(ResourceBinder *binder, Site *site, Choice *choice, const Sources *sources)
{
    Module *module = binder->module;
    Id variable_element = 0;
    vector_each (index, sources) {
        Source source = sources->items[index];
        if (!source.id || opcode_of(module, source.id) == SpvOpConstantNull)
            continue;
        if (opcode_of(module, source.id) != SpvOpVariable ||
            !holds_descriptors(definition_of(module, source.id)->operands[0])) {
            refuse(binder, "the resource that is used here does not come from a global one, as Vulkan requires");
            return;
        }
        uint32_t position = choice_add(module, choice, source.id);
        Id element = source.part && source.part->index != ANY_INDEX ? module_uint(module, source.part->index) : 0;
        if (position == site->elements.count)
            vector_push(module->arena, &site->elements, element);
        if (source.part && (!element || site->elements.items[position] != element)) {
            variable_element = variable_element ? variable_element : handle_part(binder, site, HANDLE_ELEMENT);
            site->elements.items[position] = variable_element;
        }
    }
    if (!choice->values.count)
        refuse(binder, "the resource that is used here is never given a value");
    if (choice->values.count > 1)
        choice->selector = handle_part(binder, site, HANDLE_VARIABLE);
}

/* `value` is the resource, or 0 if `id` points to it. */
static void add_site(ResourceBinder *binder, Id id, Id value)
{
    if (binder->count == MOST_SITES) {
        refuse(binder, "too many resources are used at once");
        return;
    }
    Site *site = &binder->sites[binder->count];
    Choice *choice = &binder->choices[binder->count++];
    *site = (Site){.id = id, .handle = value};
    *choice = (Choice){0};
    Sources sources =
        value ? trace_value(&binder->tracer, value, NULL) : trace_memory(&binder->tracer, id, binder->user);
    choose_among(binder, site, choice, &sources);
}

/* Returns whether any operand must be made again. */
static bool find_sites(ResourceBinder *binder, const Instruction *instruction)
{
    Module *module = binder->module;
    bool moves_memory = instruction->opcode == SpvOpLoad || instruction->opcode == SpvOpStore;
    bool found = false;
    for (uint32_t index = 0; index < (moves_memory ? 1 : instruction->count); index++) {
        const Instruction *operand =
            instruction->is_id[index] ? definition_of(module, instruction->operands[index]) : NULL;
        if (!operand)
            continue;
        if (is_derived(module, operand))
            find_sites(binder, operand);
        else if (points_to_copy(module, operand->result, moves_memory))
            add_site(binder, operand->result, 0);
        else if (!(traits_of(module, operand->type) & IS_RESOURCE))
            continue;
        else if (!is_bound_load(module, operand))
            add_site(binder, operand->result, operand->result);
        found = true;
    }
    return found;
}

/* A pointer to the variable that the site's choice has taken, and on through `inner`. */
static Id bound_pointer(ResourceBinder *binder, uint32_t site, IdList inner)
{
    Module *module = binder->module;
    const Choice *choice = &binder->choices[site];
    Words indices = {0};
    if (binder->sites[site].elements.items[choice->taken])
        vector_push(module->arena, &indices, binder->sites[site].elements.items[choice->taken]);
    for (uint32_t index = 0; index < inner.count; index++)
        vector_push(module->arena, &indices, inner.items[index]);
    return module_emit_access(module, choice->values.items[choice->taken], (IdList){indices.items, indices.count});
}

static Id bound_site(ResourceBinder *binder, uint32_t site)
{
    Module *module = binder->module;
    Id id = binder->sites[site].id;
    if (is_pointer(module, id)) {
        PointerPath access = module_access(module, id);
        uint32_t inner = access.indices.count - access.outer;
        return bound_pointer(binder, site, (IdList){inner ? access.indices.items + access.outer : NULL, inner});
    }
    Id value = module_emit_load(module, bound_pointer(binder, site, NO_OPERANDS));
    definition_of(module, value)->is_bound = true;
    return value;
}

static Id bound_operand(ResourceBinder *binder, Id id);

static void emit_bound(ResourceBinder *binder, const Instruction *instruction, Id result)
{
    Instruction *copy = module_copy(binder->module, instruction, result);
    copy->is_bound = true;
    for (uint32_t index = 0; index < copy->count; index++)
        if (copy->is_id[index])
            copy->operands[index] = bound_operand(binder, copy->operands[index]);
    module_append(binder->module, copy);
}

static Id bound_operand(ResourceBinder *binder, Id id)
{
    Module *module = binder->module;
    for (uint32_t site = 0; site < binder->count; site++)
        if (binder->sites[site].id == id)
            return bound_site(binder, site);
    const Instruction *operand = definition_of(module, id);
    if (!operand || (!is_derived(module, operand) && !(traits_of(module, operand->type) & IS_RESOURCE)))
        return id;
    Id result = module_new_id(module);
    emit_bound(binder, operand, result);
    return result;
}

static void emit_use(void *state, const Dispatch *dispatch, Id result)
{
    emit_bound(state, dispatch->original, result);
}

static void emit_buffer_read(void *state, const Dispatch *dispatch, Id result)
{
    ResourceBinder *binder = state;
    Module *module = binder->module;
    const Instruction *extract = dispatch->original;
    Id reached;
    uint32_t outer = module_outer_literals(module, extract, &reached);
    Words inner = {0};
    /* The buffer's array stands for the buffer, so its index may have been left out. */
    for (uint32_t index = outer + !(traits_of(module, reached) & IS_BUFFER_ARRAY); index < extract->count; index++) {
        Id constant = module_uint(module, index == outer ? 0 : extract->operands[index]);
        vector_push(module->arena, &inner, constant);
    }
    Id pointer = bound_pointer(binder, 0, (IdList){inner.items, inner.count});
    module_emit_as(module, result, SpvOpLoad, extract->type, LIST(pointer));
}

/* The buffer whose data an OpCompositeExtract reads. */
static Id extracted_buffer(Module *module, const Instruction *extract)
{
    Id buffer;
    uint32_t outer = module_outer_literals(module, extract, &buffer);
    return outer ? module_emit(module, SpvOpCompositeExtract, buffer, (IdList){extract->operands, 1 + outer})
                 : extract->operands[0];
}

static bool assigns_global(const Module *module, const Instruction *store)
{
    return store->opcode == SpvOpStore && (traits_of(module, type_of(module, store->operands[1])) & HOLDS_RESOURCE) &&
           !module_is_local(module, module_root(module, store->operands[0]));
}

/* A global that is passed as `inout` is copied back to itself. */
static bool changes_nothing(ResourceBinder *binder, const Instruction *store)
{
    Source target = trace_memory(&binder->tracer, store->operands[0], store).items[0];
    Sources sources = trace_value(&binder->tracer, store->operands[1], NULL);
    vector_each (index, &sources)
        if (sources.items[index].id &&
            (sources.items[index].id != target.id || sources.items[index].part != target.part))
            return false;
    return !target.part || target.part->index != ANY_INDEX;
}

static bool visit(void *state, Instruction *instruction)
{
    ResourceBinder *binder = state;
    Module *module = binder->module;
    Dispatch dispatch = {instruction, binder->choices, 0, emit_use, binder};
    binder->user = instruction;
    binder->count = 0;
    binder->failed = false;
    if (assigns_global(module, instruction)) {
        if (!changes_nothing(binder, instruction))
            refuse(binder, "a global resource cannot be assigned to; make it static");
        return true;
    }
    if (reads_buffer_data(module, instruction)) {
        add_site(binder, instruction->result, extracted_buffer(module, instruction));
        dispatch.emit_case = emit_buffer_read;
    } else if (is_copy(instruction->opcode) || instruction->opcode == SpvOpAccessChain ||
               is_derived(module, instruction) ||
               (instruction->opcode == SpvOpExtInst && instruction->operands[0] == module->debug_set) ||
               !find_sites(binder, instruction)) {
        return false;
    }
    dispatch.count = binder->count;
    if (!binder->failed)
        dispatch_emit(module, &dispatch);
    return !binder->failed;
}

void legalize_resources(Module *module)
{
    ResourceBinder binder = {module, tracer_start(module)};
    module_rewrite(module, visit, &binder);
}
