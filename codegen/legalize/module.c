/* Reads a module into its editable form, edits it, and writes it back. */
#include "codegen/legalize/module.h"

enum { LIMIT_IDS = 0x3fffff }; /* SPIR-V's own */

Id module_new_id(Module *module)
{
    if (module->ids.count >= LIMIT_IDS)
        report_fatal(module->context, module->at, "", "making the module legal passes the limit of %d ids", LIMIT_IDS);
    vector_push(module->arena, &module->ids, (IdFacts){0});
    return module->ids.count - 1;
}

static Instruction *decode(Module *module, const uint32_t *words, OperandWalk *walk)
{
    Instruction *instruction = arena_new(module->arena, Instruction);
    uint32_t opcode = reader_opcode(words);
    uint32_t first = 1;
    instruction->opcode = opcode;
    instruction->type = grammar_has_result_type(opcode) ? words[first++] : 0;
    instruction->result = grammar_has_result(opcode) ? words[first++] : 0;
    instruction->count = reader_length(words) - first;
    instruction->operands = arena_duplicate(module->arena, words + first, instruction->count * sizeof(uint32_t));
    instruction->is_id = arena_array(module->arena, bool, instruction->count);
    instruction->at = module->at;
    for (Operand operand; grammar_next_operand(walk, &operand);)
        if (operand.class_ == OPERAND_ID)
            instruction->is_id[operand.offset - first] = true;
    if (instruction->result)
        module->ids.items[instruction->result].definition = instruction;
    return instruction;
}

static void encode(Arena *arena, Words *words, uint32_t opcode, Id type, Id result, IdList operands)
{
    uint32_t length = 1 + (type != 0) + (result != 0) + operands.count;
    vector_reserve(arena, words, length);
    words->items[words->count++] = length << SpvWordCountShift | opcode;
    if (type)
        words->items[words->count++] = type;
    if (result)
        words->items[words->count++] = result;
    for (uint32_t index = 0; index < operands.count; index++)
        words->items[words->count++] = operands.items[index];
}

Instruction *module_make(Module *module, uint32_t opcode, Id type, Id result, IdList operands)
{
    if (operands.count > SpvOpCodeMask - 3)
        report_fatal(module->context, module->at, "", "making the module legal passes SPIR-V's limit on operands");
    Words words = {0};
    encode(module->arena, &words, opcode, type, result, operands);
    OperandWalk walk;
    grammar_walk(&walk, words.items, 1);
    return decode(module, words.items, &walk);
}

Instruction *module_copy(Module *module, const Instruction *instruction, Id result)
{
    Instruction *copy = arena_clone(module->arena, instruction);
    copy->operands = arena_duplicate(module->arena, instruction->operands, instruction->count * sizeof(uint32_t));
    copy->result = result;
    if (result)
        module->ids.items[result].definition = copy;
    if (result != instruction->result)
        module_copy_annotations(module, instruction->result, result, true);
    return copy;
}

void module_annotate(Module *module, Instruction *annotation)
{
    IdFacts *target = &module->ids.items[annotation->operands[0]];
    annotation->next_annotation = target->annotations;
    target->annotations = annotation;
    vector_push(module->arena, &module->annotations, annotation);
}

static bool is_name(uint32_t opcode)
{
    return opcode == SpvOpName || opcode == SpvOpMemberName;
}

static bool is_decoration(uint32_t opcode)
{
    return opcode == SpvOpDecorate || opcode == SpvOpMemberDecorate || opcode == SpvOpDecorateId ||
           opcode == SpvOpDecorateString || opcode == SpvOpMemberDecorateString;
}

void module_copy_annotations(Module *module, Id from, Id to, bool decorations)
{
    for (Instruction *item = module->ids.items[from].annotations; item; item = item->next_annotation) {
        if (!is_name(item->opcode) && (!decorations || item->operands[1] == SpvDecorationLinkageAttributes))
            continue;
        Instruction *copy = module_copy(module, item, 0);
        copy->operands[0] = to;
        module_annotate(module, copy);
    }
}

bool module_is_decorated(const Module *module, Id id, SpvDecoration decoration)
{
    for (const Instruction *item = module->ids.items[id].annotations; item; item = item->next_annotation)
        if (item->opcode == SpvOpDecorate && item->operands[1] == (uint32_t)decoration)
            return true;
    return false;
}

void module_append(Module *module, Instruction *instruction)
{
    if (instruction->opcode == SpvOpLabel)
        module->label = instruction->result;
    vector_push(module->arena, &module->function->body, instruction);
}

void module_emit_as(Module *module, Id result, uint32_t opcode, Id type, IdList operands)
{
    module_append(module, module_make(module, opcode, type, result, operands));
}

Id module_emit(Module *module, uint32_t opcode, Id type, IdList operands)
{
    Id result = type ? module_new_id(module) : 0;
    module_emit_as(module, result, opcode, type, operands);
    return result;
}

bool module_has(const Module *module, bool (*test)(const Module *module, const Instruction *instruction))
{
    vector_each (number, &module->functions)
        vector_each (index, &module->functions.items[number]->body)
            if (test(module, module->functions.items[number]->body.items[index]))
                return true;
    return false;
}

/* A phi names the block that branches to it, which is the last of those that a block was split into. */
static void rename_split_blocks(const IrFunction *function, const Map *last_labels)
{
    vector_each (index, &function->body) {
        Instruction *phi = function->body.items[index];
        for (uint32_t parent = 1; phi->opcode == SpvOpPhi && phi->is_old && parent < phi->count; parent += 2)
            if (map_get(last_labels, phi->operands[parent]).number)
                phi->operands[parent] = (Id)map_get(last_labels, phi->operands[parent]).number;
    }
}

static void rewrite_function(Module *module, IrFunction *function, bool (*visit)(void *, Instruction *), void *state)
{
    Instructions body = function->body;
    Map last_labels = {0};
    Id label = 0;
    function->body = (Instructions){0};
    vector_reserve(module->arena, &function->body, body.count);
    module->function = function;
    vector_each (index, &body) {
        Instruction *instruction = body.items[index];
        module->at = instruction->at;
        label = instruction->opcode == SpvOpLabel ? instruction->result : label;
        instruction->is_old = true;
        if (!visit(state, instruction))
            module_append(module, instruction);
        if (module->label != label)
            map_slot(module->arena, &last_labels, label)->number = module->label;
    }
    if (last_labels.count)
        rename_split_blocks(function, &last_labels);
}

void module_rewrite(Module *module, bool (*visit)(void *state, Instruction *instruction), void *state)
{
    vector_each (index, &module->functions)
        rewrite_function(module, module->functions.items[index], visit, state);
}

static void read_outside_functions(Module *module, const Reader *reader, const uint32_t *words,
                                   Instruction *instruction)
{
    uint32_t opcode = instruction->opcode;
    if (opcode == SpvOpExtInstImport) {
        const char *name = reader_string(reader, words, 2);
        if (strcmp(name, "GLSL.std.450") == 0)
            module->glsl_set = instruction->result;
        else if (strstr(name, "Shader.DebugInfo"))
            module->debug_set = instruction->result;
    }
    if (is_name(opcode) || is_decoration(opcode))
        module_annotate(module, instruction);
    else if (opcode == SpvOpModuleProcessed)
        vector_push(module->arena, &module->annotations, instruction);
    else if (module->globals.count || opcode == SpvOpTypeForwardPointer ||
             (instruction->result && opcode != SpvOpString && opcode != SpvOpExtInstImport))
        module_add_global(module, instruction);
    else
        vector_push(module->arena, &module->preamble, instruction);
}

static void read_into_function(Module *module, Instruction *instruction)
{
    IrFunction *function = module->function;
    if (instruction->opcode == SpvOpFunction) {
        function = module->function = arena_new(module->arena, IrFunction);
        function->head = instruction;
        module->ids.items[instruction->result].function = function;
        vector_push(module->arena, &module->functions, function);
    } else if (instruction->opcode == SpvOpFunctionEnd) {
        module->function = NULL;
    } else if (instruction->opcode == SpvOpFunctionParameter) {
        vector_push(module->arena, &function->parameters, instruction);
    } else if (instruction->opcode == SpvOpVariable) {
        vector_push(module->arena, &function->locals, instruction);
    } else {
        if (instruction->opcode == SpvOpAccessChain && instruction->count > 1 &&
            (module_is_decorated(module, instruction->result, SpvDecorationNonUniform) ||
             module_is_decorated(module, instruction->operands[1], SpvDecorationNonUniform)))
            map_slot(module->arena, &module->nonuniform, module_root(module, instruction->result))->number = 1;

        module_append(module, instruction);
    }
}

Module module_read(Context *context, const Binary *binary, const Reader *reader)
{
    Module module = {.context = context, .arena = &context->scratch, .version = binary->words.items[HEADER_VERSION]};
    vector_reserve(module.arena, &module.ids, 2 * reader->bound);
    module.ids.count = reader->bound;
    for (const uint32_t *words = reader->first; words < reader->end; words = reader_next(words)) {
        uint32_t opcode = reader_opcode(words);
        /* Outside a block, a line would end up on whatever came to follow it. */
        if ((opcode == SpvOpLine || opcode == SpvOpNoLine) && !(module.function && module.function->body.count))
            continue;
        Id result = reader_result(words);
        if (result && result < binary->origins.count && binary->origins.items[result] != NO_LOCATION)
            module.at = binary->origins.items[result];
        OperandWalk walk;
        reader_walk(reader, &walk, words);
        Instruction *instruction = decode(&module, words, &walk);
        if (module.function || opcode == SpvOpFunction)
            read_into_function(&module, instruction);
        else
            read_outside_functions(&module, reader, words, instruction);
    }
    return module;
}

static void write_instruction(Module *module, Binary *binary, const Instruction *instruction)
{
    encode(&module->context->arena, &binary->words, instruction->opcode, instruction->type, instruction->result,
           (IdList){instruction->operands, instruction->count});
    if (instruction->result)
        binary->origins.items[instruction->result] = instruction->at;
}

/* Passes append to each section as they go, so it is sorted here into what must come first, second and third. */
static uint32_t rank_of(uint32_t opcode)
{
    if (opcode == SpvOpVariable || opcode == SpvOpModuleProcessed)
        return 1;
    return opcode == SpvOpExtInst || opcode == SpvOpExtInstWithForwardRefsKHR || is_decoration(opcode) ? 2 : 0;
}

static void write_section(Module *module, Binary *binary, const Instructions *section)
{
    for (uint32_t rank = 0; rank <= 2; rank++)
        vector_each (index, section)
            if (rank_of(section->items[index]->opcode) == rank)
                write_instruction(module, binary, section->items[index]);
}

static void write_function(Module *module, Binary *binary, const IrFunction *function)
{
    write_instruction(module, binary, function->head);
    write_section(module, binary, &function->parameters);
    vector_each (index, &function->body) {
        write_instruction(module, binary, function->body.items[index]);
        if (index == 0)
            write_section(module, binary, &function->locals);
    }
    write_instruction(module, binary, &(Instruction){.opcode = SpvOpFunctionEnd});
}

void module_write(Module *module, Binary *binary)
{
    uint32_t bound = module->ids.count;
    binary->words.count = HEADER_WORDS;
    binary->words.items[HEADER_BOUND] = bound;
    binary->origins = (Words){arena_array(&module->context->arena, uint32_t, bound), bound, bound};
    write_section(module, binary, &module->preamble);
    write_section(module, binary, &module->annotations);
    write_section(module, binary, &module->globals);
    vector_each (index, &module->functions)
        write_function(module, binary, module->functions.items[index]);
}
