/* A read of a variable can give what any write to it gave, unless a write in the same straight run of code settles
   it. That is crude, and enough: specialization has given each call its own variables, and most are written once. */
#include "codegen/legalize/trace.h"

enum { LIMIT_TRACE_STEPS = 1 << 24, SEVERAL_CALLERS = UINT32_MAX };

static void count_step(Tracer *tracer)
{
    if (++tracer->steps > LIMIT_TRACE_STEPS)
        report_fatal(tracer->module->context, tracer->module->at, "",
                     "following resources through the shader passes the limit of %d steps", LIMIT_TRACE_STEPS);
}

const Part *tracer_part(Tracer *tracer, uint32_t index, const Part *rest)
{
    Arena *arena = tracer->module->arena;
    MapValue *slot = map_slot(arena, &tracer->parts, (uint64_t)index << 32 | (rest ? rest->number : 0));
    if (!slot->pointer) {
        Part part = {rest, index, ++tracer->part_count};
        slot->pointer = arena_clone(arena, &part);
    }
    return slot->pointer;
}

const Write *tracer_writes(const Tracer *tracer, Id variable)
{
    return map_get(&tracer->writes, variable).constant;
}

static Id argument_of(const Tracer *tracer, Id parameter)
{
    Id argument = (Id)map_get(&tracer->arguments, parameter).number;
    return argument == SEVERAL_CALLERS ? 0 : argument;
}

/* A pointer that is passed is a whole variable, or an earlier parameter. */
static PointerPath access_through_calls(const Tracer *tracer, Id pointer)
{
    PointerPath access = module_access(tracer->module, pointer);
    while (argument_of(tracer, access.root))
        access.root = argument_of(tracer, access.root);
    return access;
}

static void note_arguments(Tracer *tracer, const Instruction *call)
{
    const IrFunction *callee = tracer->module->ids.items[call->operands[0]].function;
    vector_each (index, &callee->parameters) {
        MapValue *slot = map_slot(tracer->module->arena, &tracer->arguments, callee->parameters.items[index]->result);
        slot->number = slot->number || !callee->body.count ? SEVERAL_CALLERS : call->operands[index + 1];
    }
}

static bool may_write(const Tracer *tracer, const Instruction *instruction, uint32_t operand)
{
    const Module *module = tracer->module;
    switch (instruction->opcode) {
    case SpvOpLoad:
    case SpvOpAccessChain:
    case SpvOpArrayLength:
    case SpvOpImageTexelPointer:
        return false;
    case SpvOpStore:
        return operand == 0;
    case SpvOpExtInst:
        return instruction->operands[0] != module->debug_set;
    case SpvOpFunctionCall: /* a callee with one caller is seen to write the variable itself */
        return !argument_of(
            tracer, module->ids.items[instruction->operands[0]].function->parameters.items[operand - 1]->result);
    default:
        return true;
    }
}

static void note_writes(Tracer *tracer, const Instruction *instruction)
{
    Module *module = tracer->module;
    for (uint32_t index = 0; index < instruction->count; index++) {
        Id pointer = instruction->operands[index];
        if (!instruction->is_id[index] || opcode_of(module, pointer) == SpvOpFunction ||
            !module_is_local(module, module_root(module, pointer)) || !may_write(tracer, instruction, index))
            continue;
        PointerPath access = access_through_calls(tracer, pointer);
        if (access_enters_buffer(&access))
            continue;
        MapValue *list = map_slot(module->arena, &tracer->writes, access.root);
        list->pointer = arena_clone(module->arena, (&(Write){list->pointer, instruction, access}));
    }
}

Tracer tracer_start(Module *module)
{
    Tracer tracer = {module};
    uint32_t run = 0;
    uint32_t order = 0;
    vector_each (number, &module->functions) {
        const Instructions *body = &module->functions.items[number]->body;
        vector_each (index, body) {
            Instruction *instruction = body->items[index];
            run += instruction->opcode == SpvOpLabel || instruction->opcode == SpvOpFunctionCall;
            instruction->run = run;
            instruction->order = ++order;
            if (instruction->opcode == SpvOpFunctionCall)
                note_arguments(&tracer, instruction);
        }
    }
    vector_each (number, &module->functions)
        vector_each (index, &module->functions.items[number]->body)
            note_writes(&tracer, module->functions.items[number]->body.items[index]);
    return tracer;
}

static void follow(Tracer *tracer, Id value, const Part *part)
{
    Arena *arena = tracer->module->arena;
    count_step(tracer);
    MapValue *seen = map_slot(arena, &tracer->visited, (uint64_t)value << 32 | (part ? part->number : 0));
    if (seen->number != tracer->search)
        vector_push(arena, &tracer->pending, (Source){value, part});
    seen->number = tracer->search;
}

typedef enum Overlap { DISJOINT, MAY_COVER, COVERS } Overlap;

/* Takes from the part the indices that the write's pointer has. */
static Overlap overlap(const Module *module, const PointerPath *written, const Part **part)
{
    Overlap result = COVERS;
    for (uint32_t position = 0; position < written->outer && *part; position++, *part = (*part)->next) {
        uint32_t index = module_index(module, written->indices.items[position]);
        if (index == ANY_INDEX || (*part)->index == ANY_INDEX)
            result = MAY_COVER;
        else if (index != (*part)->index)
            return DISJOINT;
    }
    return result;
}

/* Returns whether the write gives all of the part. */
static bool follow_write(Tracer *tracer, const Write *write, const Part *part, Sources *found)
{
    count_step(tracer);
    Overlap how = overlap(tracer->module, &write->access, &part);
    if (how != DISJOINT && write->instruction->opcode == SpvOpStore)
        follow(tracer, write->instruction->operands[1], part);
    else if (how != DISJOINT)
        vector_push(tracer->module->arena, found, (Source){write->access.root, NULL});
    return how == COVERS;
}

static void follow_memory(Tracer *tracer, Id pointer, const Part *part, const Instruction *user, Sources *found)
{
    Module *module = tracer->module;
    PointerPath access = access_through_calls(tracer, pointer);
    for (uint32_t position = access.outer; position-- > 0;)
        part = tracer_part(tracer, module_index(module, access.indices.items[position]), part);
    const Instruction *root = definition_of(module, access.root);
    if (root->opcode != SpvOpVariable || !module_is_local(module, access.root)) {
        vector_push(module->arena, found, (Source){access.root, part});
        return;
    }
    list_each (const Write, write, tracer_writes(tracer, access.root)) {
        count_step(tracer);
        if (write->instruction->run == user->run && write->instruction->order < user->order &&
            follow_write(tracer, write, part, found))
            return;
    }
    list_each (const Write, write, tracer_writes(tracer, access.root))
        follow_write(tracer, write, part, found);
    if (root->count > 1)
        follow(tracer, root->operands[1], part);
    else if (root->operands[0] == SpvStorageClassPrivate)
        vector_push(module->arena, found, (Source){0, NULL});
}

static bool follow_load(Tracer *tracer, const Instruction *load, const Part *part, Sources *found)
{
    PointerPath access = module_access(tracer->module, load->operands[0]);
    if (access_enters_buffer(&access) || (tracer->stops_at && tracer->stops_at(tracer, load)))
        return false;
    follow_memory(tracer, load->operands[0], part, load, found);
    return true;
}

static bool follow_extract(Tracer *tracer, const Instruction *extract, const Part *part)
{
    Id reached;
    uint32_t outer = module_outer_literals(tracer->module, extract, &reached);
    if (extract->count - 1 > outer + 1)
        return false;
    for (uint32_t position = outer; position > 0; position--)
        part = tracer_part(tracer, extract->operands[position], part);
    follow(tracer, extract->operands[0], part);
    return true;
}

static bool follow_construct(Tracer *tracer, const Instruction *construct, const Part *part)
{
    const Module *module = tracer->module;
    bool is_vector = opcode_of(module, construct->type) == SpvOpTypeVector;
    if (traits_of(module, construct->type) & IS_BUFFER)
        follow(tracer, construct->operands[0], NULL);
    uint32_t first = 0;
    for (uint32_t index = 0; part && index < construct->count; index++) {
        /* A vector may be made of smaller ones. */
        uint32_t inner = is_vector ? module_part_count(module, type_of(module, construct->operands[index])) : 0;
        if (part->index == ANY_INDEX)
            follow(tracer, construct->operands[index], inner ? part : part->next);
        else if (part->index - first < MAX(inner, 1))
            follow(tracer, construct->operands[index],
                   inner ? tracer_part(tracer, part->index - first, NULL) : part->next);
        first += MAX(inner, 1);
    }
    return part || (traits_of(module, construct->type) & IS_BUFFER);
}

static bool follow_shuffle(Tracer *tracer, const Instruction *shuffle, const Part *part)
{
    if (!part || part->index >= shuffle->count - 2)
        return false;
    uint32_t component = shuffle->operands[2 + part->index];
    uint32_t split = module_part_count(tracer->module, type_of(tracer->module, shuffle->operands[0]));
    follow(tracer, shuffle->operands[component >= split],
           tracer_part(tracer, component - (component >= split ? split : 0), NULL));
    return true;
}

static void follow_returns(Tracer *tracer, const IrFunction *callee, const Part *part)
{
    vector_each (index, &callee->body) {
        count_step(tracer);
        if (callee->body.items[index]->opcode == SpvOpReturnValue)
            follow(tracer, callee->body.items[index]->operands[0], part);
    }
}

/* False if the value is a source. */
static bool see_through(Tracer *tracer, const Instruction *value, const Part *part, Sources *found)
{
    switch (value->opcode) {
    case SpvOpUndef:
        return true;
    case SpvOpLoad:
        return follow_load(tracer, value, part, found);
    case SpvOpCompositeExtract:
        return follow_extract(tracer, value, part);
    case SpvOpCompositeConstruct:
    case SpvOpConstantComposite:
        return follow_construct(tracer, value, part);
    case SpvOpVectorShuffle:
        return follow_shuffle(tracer, value, part);
    case SpvOpCopyObject:
    case SpvOpCopyLogical:
        follow(tracer, value->operands[0], part);
        return true;
    case SpvOpSelect:
        follow(tracer, value->operands[1], part);
        follow(tracer, value->operands[2], part);
        return true;
    case SpvOpPhi:
        for (uint32_t index = 0; index < value->count; index += 2)
            follow(tracer, value->operands[index], part);
        return true;
    case SpvOpFunctionParameter:
        if (argument_of(tracer, value->result))
            follow(tracer, argument_of(tracer, value->result), part);
        return argument_of(tracer, value->result);
    case SpvOpFunctionCall:
        follow_returns(tracer, tracer->module->ids.items[value->operands[0]].function, part);
        return tracer->module->ids.items[value->operands[0]].function->body.count;
    default:
        return false;
    }
}

static Sources finish_search(Tracer *tracer, Sources found)
{
    while (tracer->pending.count) {
        Source next = vector_pop(&tracer->pending);
        if (!see_through(tracer, definition_of(tracer->module, next.id), next.part, &found))
            vector_push(tracer->module->arena, &found, next);
    }
    return found;
}

Sources trace_value(Tracer *tracer, Id value, const Part *part)
{
    tracer->search++;
    follow(tracer, value, part);
    return finish_search(tracer, (Sources){0});
}

Sources trace_memory(Tracer *tracer, Id pointer, const Instruction *user)
{
    Sources found = {0};
    tracer->search++;
    follow_memory(tracer, pointer, NULL, user, &found);
    return finish_search(tracer, found);
}
