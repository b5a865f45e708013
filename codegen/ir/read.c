/* Reads instructions into values. Names and decorations stay words, and lines and scopes become positions. */
#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>

#include "codegen/ir/flow.h"
#include "codegen/ir/reading.h"
#include "codegen/ir/types.h"

/* An instruction that is too short has zeros for its first operands, so that the verifier can look at them. */
enum { MOST_IDS = 4194304, PADDED_OPERANDS = 4 };

static bool names_id(IrReading *reading, const uint32_t *words, uint32_t offset)
{
    bool is_valid = offset < reader_length(words) && words[offset] && words[offset] < reading->ir->source_bound;
    if (!is_valid)
        reading_fail(reading, "an instruction lacks an id, or has one that is out of bounds");
    return is_valid;
}

/* The mask of an instruction's literals, by the grammar. Its operands begin at the word `first`. */
static NOINLINE uint32_t find_literals(IrReading *reading, const uint32_t *words, uint32_t first)
{
    if (!grammar_opcode_name(reader_opcode(words)))
        reading_give_up(reading, "an instruction is unknown");
    uint32_t literals = UINT32_MAX;
    OperandWalk walk;
    grammar_walk(&walk, words, 1);
    for (Operand operand; grammar_next_operand(&walk, &operand);) {
        if (operand.offset < first)
            continue;
        if (operand.is_surplus)
            reading_give_up(reading, "an instruction has more operands than the grammar knows");
        uint32_t index = operand.offset - first;
        bool is_id = operand.class_ == OPERAND_ID;
        bool is_enumerant = operand.class_ == OPERAND_ENUM;
        if (is_enumerant && walk.offset < reader_length(words) && operand.kind != KIND_StorageClass &&
            !grammar_enumerant_name(operand.kind, words[operand.offset]))
            reading_give_up(reading, "an operand is unknown");
        if (index < 32 && is_id)
            literals &= ~(1U << index);
        else if (index >= 32 && is_id != ir_is_id(literals, index))
            reading_give_up(reading, "an instruction has too many kinds of operand");
    }
    return literals;
}

static NOINLINE IrForm find_form(uint32_t opcode)
{
    return (IrForm){1 + grammar_result_offset(opcode), ir_effect_of(opcode), ir_leading_ids(opcode),
                    grammar_opcode_name(opcode) != NULL};
}

static IrForm form_of(IrReading *reading, uint32_t opcode)
{
    if (opcode >= COUNT_OF(reading->forms))
        return find_form(opcode);
    if (!reading->forms[opcode].first)
        reading->forms[opcode] = find_form(opcode);
    return reading->forms[opcode];
}

static uint32_t literals_of(IrReading *reading, const uint32_t *words, IrForm form)
{
    uint32_t opcode = reader_opcode(words);
    uint32_t count = reader_length(words) - form.first;
    bool has_no_operands = form.is_known && !form.leading_ids && !count; /* such as a label */
    if (opcode == SpvOpConstant || opcode == SpvOpString || has_no_operands)
        return IR_IDS(0);
    if (opcode == SpvOpVariable || opcode == SpvOpTypePointer)
        return 1;
    if (opcode == SpvOpExtInst)
        return 2;
    if (form.leading_ids && count <= form.leading_ids)
        return 0;
    if (opcode >= SpvOpVectorShuffle && opcode <= SpvOpCompositeInsert)
        return IR_IDS(form.leading_ids);
    return find_literals(reading, words, form.first);
}

static IrValue *read_value(IrReading *reading, const uint32_t *words)
{
    Ir *ir = reading->ir;
    uint32_t opcode = reader_opcode(words);
    IrForm form = form_of(reading, opcode);
    uint32_t first = form.first;
    bool has_result = first > 1, has_type = first > 2;
    if (has_result && (!names_id(reading, words, 1) || !names_id(reading, words, first - 1)))
        return NULL;
    uint32_t count = reader_length(words) - first;
    IrValue *value = arena_allocate(ir->arena, sizeof *value + MAX(count, PADDED_OPERANDS) * sizeof(uint32_t));
    value->opcode = opcode;
    value->count = count;
    value->effect = form.effect;
    value->type = has_type ? words[1] : 0;
    value->literals = literals_of(reading, words, form);
    for (uint32_t index = 0; index < count; index++) {
        value->operands[index] = words[first + index];
        if (words[first + index] >= ir->source_bound && ir_is_id(value->literals, index))
            names_id(reading, words, first + index);
    }
    if (!has_result) {
        value->id = ir->values.count;
        vector_push(ir->arena, &ir->values, value);
    } else if (ir_opcode(ir, words[first - 1]) == SpvOpNop) {
        value->id = value->origin = words[first - 1];
        value->marks = reading->marks[value->id];
        ir->values.items[value->id] = value;
    } else {
        reading_fail(reading, "an id is defined twice");
    }
    return reading->fault.why ? NULL : value;
}

static uint32_t builtin_marks(uint32_t builtin)
{
    switch (builtin) {
    case SpvBuiltInWorkgroupSize:
    case SpvBuiltInSampleId: /* having either of these makes the shader run for each sample */
    case SpvBuiltInSamplePosition:
        return IR_KEPT;
    case SpvBuiltInHelperInvocation:
    case SpvBuiltInRayTmaxKHR:
    case SpvBuiltInSMIDNV:
    case SpvBuiltInWarpIDNV:
        return IR_CHANGING;
    default:
        return 0;
    }
}

static uint32_t decoration_marks(uint32_t decoration, uint32_t argument)
{
    switch (decoration) {
    case SpvDecorationRelaxedPrecision:
        return IR_RELAXED;
    case SpvDecorationNoContraction:
        return IR_PRECISE;
    case SpvDecorationNonUniform:
        return IR_NON_UNIFORM;
    case SpvDecorationVolatile:
    case SpvDecorationCoherent:
        return IR_DECORATED | IR_VOLATILE;
    case SpvDecorationBufferBlock:
        return IR_DECORATED | IR_BUFFER_BLOCK;
    case SpvDecorationBuiltIn:
        return IR_DECORATED | builtin_marks(argument);
    case SpvDecorationSpecId:
    case SpvDecorationSample:
    case SpvDecorationLinkageAttributes:
        return IR_DECORATED | IR_KEPT;
    default:
        return IR_DECORATED;
    }
}

static void check_ids(IrReading *reading, const uint32_t *words)
{
    uint32_t literals = find_literals(reading, words, 1);
    for (uint32_t offset = 1; offset < reader_length(words); offset++)
        if (ir_is_id(literals, offset - 1))
            names_id(reading, words, offset);
}

static void read_note(IrReading *reading, const uint32_t *words)
{
    uint32_t opcode = reader_opcode(words);
    uint32_t length = reader_length(words);
    if (length < 3)
        reading_fail(reading, "a name or a decoration is cut short");
    if (!names_id(reading, words, 1) || reading->fault.why)
        return;
    if (opcode == SpvOpDecorate) {
        uint32_t marks = decoration_marks(words[2], length > 3 ? words[3] : 0);
        reading->marks[words[1]] |= marks;
        if (!(marks & IR_DECORATED))
            return;
    } else if (opcode == SpvOpMemberDecorate) {
        reading->marks[words[1]] |= length > 3 ? decoration_marks(words[3], 0) & IR_VOLATILE : 0;
    } else if (!ir_is_literal_note(words)) {
        reading->marks[words[1]] |= IR_DECORATED;
        check_ids(reading, words);
    }
    IrNote *note = arena_new(reading->ir->arena, IrNote);
    *note = (IrNote){words, reading->ir->notes[words[1]]};
    reading->ir->notes[words[1]] = note;
}

static void read_entry(IrReading *reading, const uint32_t *words)
{
    uint32_t at = 3;
    while (at < reader_length(words) && !grammar_ends_string(words[at]))
        at++;
    if (at >= reader_length(words))
        reading_fail(reading, "an entry point has no name");
    for (uint32_t offset = at + 1; offset < reader_length(words); offset++)
        names_id(reading, words, offset);
    if (names_id(reading, words, 2))
        vector_push(reading->ir->arena, &reading->ir->entries, (IrEntry){words, at + 1, words[2]});
}

static void note_capability(Ir *ir, uint32_t capability)
{
    if (capability == SpvCapabilityInt8)
        ir->integer_widths |= 8;
    else if (capability == SpvCapabilityInt16)
        ir->integer_widths |= 16;
    else if (capability == SpvCapabilityFloat16)
        ir->float_widths |= 16;
    else if (capability == SpvCapabilitySignedZeroInfNanPreserve || capability == SpvCapabilityFloatControls2)
        ir->keeps_special_floats = true;
    else if (capability == SpvCapabilityRoundingModeRTZ || capability == SpvCapabilityDenormFlushToZero)
        ir->has_other_rounding = true;
}

static void read_preamble(IrReading *reading, const uint32_t *words)
{
    uint32_t opcode = reader_opcode(words);
    if (reader_length(words) < (opcode == SpvOpExecutionModeId ? 3 : 2))
        reading_fail(reading, "an instruction is cut short");
    else if (opcode == SpvOpCapability)
        note_capability(reading->ir, words[1]);
    else if (opcode == SpvOpExecutionMode)
        names_id(reading, words, 1);
    else if (opcode == SpvOpExecutionModeId || opcode == SpvOpSource)
        check_ids(reading, words);
    vector_push(reading->ir->arena, &reading->ir->preamble, words);
}

/* The operands of another set's instructions might be literals. */
static void note_import(IrReading *reading, const uint32_t *words)
{
    const char *name = reader_string(&(Reader){.arena = reading->ir->arena}, words, 2);
    if (strcmp(name, "GLSL.std.450") == 0)
        reading->ir->glsl_set = words[1];
    else if (strcmp(name, "NonSemantic.Shader.DebugInfo.100") == 0)
        reading->ir->debug_set = words[1];
    else if (strncmp(name, "NonSemantic.", 12) != 0 && strncmp(name, "SPV_AMD_", 8) != 0)
        reading_give_up(reading, "a set of extended instructions is unknown");
}

static void start_function(IrReading *reading, IrValue *head)
{
    Ir *ir = reading->ir;
    reading->function = arena_new(ir->arena, IrFunction);
    reading->function->head = head;
    reading->branches.count = 0;
    head->number = ir->functions.count;
    vector_push(ir->arena, &ir->functions, reading->function);
}

static void read_declaration(IrReading *reading, const uint32_t *words)
{
    IrValue *value = read_value(reading, words);
    if (!value)
        return;
    if (value->opcode == SpvOpFunction) {
        start_function(reading, value);
        return;
    }
    bool is_code = value->opcode > SpvOpFunction && value->opcode <= SpvOpUnreachable;
    if (is_code && value->opcode != SpvOpVariable && value->opcode != SpvOpDecorationGroup)
        reading_fail(reading, "an instruction is outside any function");
    else if (value->opcode == SpvOpDecorationGroup || (!value->origin && value->opcode != SpvOpTypeForwardPointer))
        reading_give_up(reading, "a declaration is unknown");
    if (value->opcode == SpvOpExtInstImport)
        note_import(reading, words);
    ir_adopt_global(reading->ir, value);
}

static void read_global(IrReading *reading, const uint32_t *words)
{
    switch (reader_opcode(words)) {
    case SpvOpName:
    case SpvOpMemberName:
    case SpvOpDecorate:
    case SpvOpMemberDecorate:
    case SpvOpDecorateId:
    case SpvOpMemberDecorateIdEXT:
    case SpvOpDecorateString:
    case SpvOpMemberDecorateString:
        read_note(reading, words);
        break;
    case SpvOpEntryPoint:
        read_entry(reading, words);
        break;
    case SpvOpCapability:
    case SpvOpExtension:
    case SpvOpMemoryModel:
    case SpvOpExecutionMode:
    case SpvOpExecutionModeId:
    case SpvOpSource:
    case SpvOpSourceContinued:
    case SpvOpSourceExtension:
    case SpvOpModuleProcessed:
        read_preamble(reading, words);
        break;
    case SpvOpLine:
    case SpvOpNoLine:
        break;
    default:
        read_declaration(reading, words);
    }
}

/* Returns whether the instruction only says where those after it are from. */
static bool read_position(IrReading *reading, const uint32_t *words)
{
    uint32_t opcode = reader_opcode(words);
    uint32_t length = reader_length(words);
    bool is_debug = opcode == SpvOpExtInst && length >= 5 && words[3] == reading->ir->debug_set;
    uint32_t number = is_debug ? words[4] : 0;
    if (opcode == SpvOpLine || number == NonSemanticShaderDebugInfo100DebugLine) {
        reading->position.line = words;
        if (length != (is_debug ? 10 : 4))
            reading_fail(reading, "a line is cut short");
    } else if (opcode == SpvOpNoLine || number == NonSemanticShaderDebugInfo100DebugNoLine) {
        reading->position.line = NULL;
    } else if (number == NonSemanticShaderDebugInfo100DebugScope ||
               number == NonSemanticShaderDebugInfo100DebugNoScope) {
        reading->position.scope = length > 5 ? words[5] : 0;
        reading->position.inlined_at = length > 6 ? words[6] : 0;
    } else {
        return false;
    }
    check_ids(reading, words);
    reading->has_moved = true;
    return true;
}

static uint32_t current_position(IrReading *reading)
{
    Ir *ir = reading->ir;
    if (reading->has_moved)
        vector_push(ir->arena, &ir->positions, reading->position);
    reading->has_moved = false;
    return ir->positions.count - 1;
}

static bool is_terminator(uint32_t opcode)
{
    return (opcode >= SpvOpBranch && opcode <= SpvOpUnreachable) || opcode == SpvOpTerminateInvocation ||
           opcode == SpvOpIgnoreIntersectionKHR || opcode == SpvOpTerminateRayKHR || opcode == SpvOpEmitMeshTasksEXT ||
           opcode == SpvOpAbortKHR;
}

static void start_block(IrReading *reading, IrValue *label)
{
    IrBlock *block = reading->block = label->block = ir_add_block(reading->ir, reading->function);
    reading->tail = &block->first;
    reading->phi_tail = &block->phis;
    vector_push(reading->ir->arena, &reading->branches, (IrBranches){0});
}

static void classify_extended(const Ir *ir, IrValue *value)
{
    if (value->operands[0] == ir->glsl_set) {
        value->effect = ir_extended_effect(value->operands[1]);
    } else if (value->operands[0] == ir->debug_set) {
        value->effect = IR_ORDERED;
        value->flags |= IR_IS_DEBUG;
    }
}

static void place_instruction(IrReading *reading, IrValue *value)
{
    Ir *ir = reading->ir;
    value->block = reading->block;
    value->position = current_position(reading);
    if (value->opcode == SpvOpExtInst)
        classify_extended(ir, value);
    reading->block->size += !(value->flags & IR_IS_DEBUG);
    if (value->opcode == SpvOpVariable) {
        vector_push(ir->arena, &reading->function->variables, value);
    } else if (value->opcode == SpvOpPhi) {
        *reading->phi_tail = value;
        reading->phi_tail = &value->next;
    } else if (is_terminator(value->opcode)) {
        reading->block->exit = value;
        reading->block = NULL;
    } else {
        *reading->tail = value;
        reading->tail = &value->next;
    }
}

static void read_in_block(IrReading *reading, const uint32_t *words)
{
    uint32_t opcode = reader_opcode(words);
    if (opcode == SpvOpSelectionMerge || opcode == SpvOpLoopMerge) {
        vector_last(&reading->branches).merge = words;
    } else if (opcode >= SpvOpBranch && opcode <= SpvOpSwitch) {
        vector_last(&reading->branches).exit = words;
        reading->block = NULL;
    } else if (opcode == SpvOpLabel || (opcode >= SpvOpFunction && opcode <= SpvOpFunctionEnd)) {
        reading_fail(reading, "a block has no end");
    } else if (opcode != SpvOpNop) {
        IrValue *value = read_value(reading, words);
        if (value)
            place_instruction(reading, value);
    }
}

static void finish_function(IrReading *reading)
{
    IrFunction *function = reading->function;
    if (!function->blocks.count) {
        reading_give_up(reading, "a function is imported");
        return;
    }
    vector_each (index, &function->parameters)
        function->parameters.items[index]->block = function->blocks.items[0];
    reading_link_blocks(reading);
    reading->function = NULL;
    reading->has_moved = reading->position.line || reading->position.scope;
    reading->position = (IrPosition){0};
}

static void read_between_blocks(IrReading *reading, const uint32_t *words)
{
    uint32_t opcode = reader_opcode(words);
    bool is_parameter = opcode == SpvOpFunctionParameter && !reading->function->blocks.count;
    if (opcode == SpvOpFunctionEnd) {
        finish_function(reading);
        return;
    }
    if (opcode != SpvOpLabel && !is_parameter)
        reading_fail(reading, "an instruction is outside any block");
    IrValue *value = read_value(reading, words);
    if (value && is_parameter)
        vector_push(reading->ir->arena, &reading->function->parameters, value);
    else if (value)
        start_block(reading, value);
}

static void start_module(Ir *ir)
{
    IrValue *nothing = arena_allocate(ir->arena, sizeof *nothing + PADDED_OPERANDS * sizeof(uint32_t));
    vector_reserve(ir->arena, &ir->values, 3 * ir->source_bound);
    while (ir->values.count < ir->source_bound)
        ir->values.items[ir->values.count++] = nothing;
    ir->notes = arena_array(ir->arena, IrNote *, ir->source_bound);
    ir->integer_widths = ir->float_widths = 32 | 64;
    ir->branch = ir_new_value(ir, &(IrDraft){SpvOpBranch});
    vector_push(ir->arena, &ir->positions, (IrPosition){0});
}

static void find_entry_functions(IrReading *reading)
{
    Ir *ir = reading->ir;
    vector_each (index, &ir->entries) {
        IrEntry *entry = &ir->entries.items[index];
        if (ir_opcode(ir, entry->source) == SpvOpFunction)
            entry->function = ir_callee(ir, entry->source);
        else
            reading_fail(reading, "an entry point is not a function");
    }
}

IrFault ir_read(Ir *ir, Context *context, Arena *arena, const Binary *binary)
{
    const uint32_t *words = binary->words.items;
    if (binary->words.count < HEADER_WORDS || words[HEADER_MAGIC] != SpvMagicNumber)
        return (IrFault){"it does not begin as SPIR-V does", true};
    if (!words[HEADER_BOUND] || words[HEADER_BOUND] > MOST_IDS)
        return (IrFault){"its bound on ids is out of range", true};
    *ir = (Ir){context, arena, arena, binary, words[HEADER_VERSION], words[HEADER_BOUND]};
    start_module(ir);
    IrReading reading = {ir, .marks = arena_array(arena, uint8_t, ir->source_bound)};
    const uint32_t *end = words + binary->words.count;
    for (const uint32_t *at = words + HEADER_WORDS; at < end && !reading.fault.is_malformed; at += reader_length(at)) {
        if (!reader_length(at) || reader_length(at) > (size_t)(end - at))
            return (IrFault){"an instruction has a wrong length", true};
        if (reading.fault.why) /* the module is handed back as it is, so all its lengths must be right */
            continue;
        if (!reading.function)
            read_global(&reading, at);
        else if (read_position(&reading, at))
            continue;
        else if (reading.block)
            read_in_block(&reading, at);
        else
            read_between_blocks(&reading, at);
    }
    if (reading.function)
        reading_fail(&reading, "a function has no end");
    if (!reading.fault.why)
        find_entry_functions(&reading);
    return reading.fault;
}
