/* Writes the functions first. That numbers the globals which they need, and only those are then written. */
#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>

#include "codegen/ir/types.h"
#include "codegen/ir/writing.h"

enum { DEBUG_VARIABLE_OPERAND = 9, MOST_IDS = 4194303 };

static bool is_global_variable(const IrValue *value)
{
    return !value->block && (value->opcode == SpvOpVariable || value->opcode == SpvOpUntypedVariableKHR);
}

uint32_t writing_number(IrWriting *writing, Id id)
{
    Ir *ir = writing->ir;
    IrValue *value = ir_value(ir, id);
    if (writing->function && (is_global_variable(value) || value->opcode == SpvOpFunction)) {
        uint32_t function = writing->function->head->number;
        if (writing->referrers[id] != function + 1)
            vector_push(ir->arena, &writing->references[function], id);
        writing->referrers[id] = function + 1;
    }
    if (!writing->numbers[id]) {
        writing->numbers[id] = writing->bound++;
        if (!value->block)
            vector_push(ir->arena, &writing->reached, value);
    }
    return writing->numbers[id];
}

uint32_t *writing_start(IrWriting *writing, Words *out, uint32_t opcode, uint32_t length)
{
    if (UNLIKELY(length > UINT16_MAX))
        report_fatal(writing->ir->context, NO_LOCATION, "", "an instruction has more than the limit of 65535 words");
    vector_reserve(writing->ir->arena, out, length);
    uint32_t *words = out->items + out->count;
    out->count += length;
    words[0] = length << SpvWordCountShift | opcode;
    return words + 1;
}

void writing_put_value(IrWriting *writing, Words *out, const IrValue *value)
{
    bool has_type = value->type;
    bool has_result = has_type || (!value->block && grammar_has_result(value->opcode));
    uint32_t *words = writing_start(writing, out, value->opcode, 1U + has_type + has_result + value->count);
    if (has_type)
        *words++ = writing_number(writing, value->type);
    if (has_result)
        *words++ = writing_number(writing, value->id);
    for (uint32_t index = 0; index < value->count; index++) {
        uint32_t operand = value->operands[index];
        words[index] = ir_is_id(value->literals, index) ? writing_number(writing, operand) : operand;
    }
}

static uint32_t *put_copy(IrWriting *writing, Words *out, const uint32_t *words)
{
    uint32_t *copy = writing_start(writing, out, reader_opcode(words), reader_length(words)) - 1;
    return memcpy(copy, words, reader_length(words) * sizeof *words);
}

/* The first `kept` ids are left for the caller to fill in. */
static uint32_t *put_renumbered(IrWriting *writing, Words *out, const uint32_t *words, uint32_t kept)
{
    uint32_t *copy = put_copy(writing, out, words);
    OperandWalk walk;
    grammar_walk(&walk, words, 1);
    for (Operand operand; grammar_next_operand(&walk, &operand);)
        if ((operand.class_ == OPERAND_ID || operand.class_ == OPERAND_RESULT_TYPE) && operand.offset > kept)
            copy[operand.offset] = writing_number(writing, words[operand.offset]);
    return copy;
}

uint32_t *writing_put_words(IrWriting *writing, Words *out, const uint32_t *words)
{
    return put_renumbered(writing, out, words, 0);
}

static bool names_counter(const uint32_t *words)
{
    return reader_opcode(words) == SpvOpDecorateId && words[2] == SpvDecorationCounterBuffer &&
           reader_length(words) > 3;
}

static void put_note(IrWriting *writing, const uint32_t *words, uint32_t number)
{
    uint32_t opcode = reader_opcode(words);
    if (opcode == SpvOpName || opcode == SpvOpMemberName)
        put_copy(writing, &writing->names, words)[1] = number;
    else if (opcode == SpvOpDecorate || opcode == SpvOpMemberDecorate)
        put_copy(writing, &writing->decorations, words)[1] = number;
    else if (!names_counter(words) || writing->numbers[words[3]])
        put_renumbered(writing, &writing->decorations, words, 1)[1] = number;
}

static void put_marks(IrWriting *writing, uint32_t marks, uint32_t number)
{
    static const SpvDecoration decorations[] = {SpvDecorationRelaxedPrecision, SpvDecorationNoContraction,
                                                SpvDecorationNonUniform};
    _Static_assert(IR_RELAXED == 1 && IR_PRECISE == 2 && IR_NON_UNIFORM == 4, "the table is in the order of the bits");
    for (uint32_t bit = 0; bit < COUNT_OF(decorations); bit++) {
        if (!(marks >> bit & 1))
            continue;
        uint32_t *words = writing_start(writing, &writing->decorations, SpvOpDecorate, 3);
        words[0] = number;
        words[1] = decorations[bit];
    }
}

/* A value that was made for another has that one's origin, for its location, but not its notes. */
void writing_put_notes(IrWriting *writing, const IrValue *value)
{
    uint32_t number = writing->numbers[value->id];
    if (value->marks)
        put_marks(writing, value->marks, number);
    bool has_notes = !value->block || (value->marks & IR_DECORATED) || value->opcode == SpvOpVariable ||
                     value->opcode == SpvOpFunctionParameter;
    for (const IrNote *note = has_notes ? writing->ir->notes[value->origin] : NULL; note; note = note->next)
        put_note(writing, note->words, number);
}

/* The reader lists an id's notes last first. */
static void reverse_notes(IrNote **notes)
{
    IrNote *reversed = NULL;
    for (IrNote *note = *notes, *next; note; note = next) {
        next = note->next;
        note->next = reversed;
        reversed = note;
    }
    *notes = reversed;
}

static void reach_operands(IrWriting *writing, const IrValue *global)
{
    if (global->type)
        writing_number(writing, global->type);
    for (uint32_t index = 0; index < global->count; index++)
        if (ir_is_id(global->literals, index))
            writing_number(writing, global->operands[index]);
}

/* The description of a variable goes with the variable. */
static bool is_wanted_debug_information(const IrWriting *writing, const IrValue *global)
{
    const Ir *ir = writing->ir;
    if (global->opcode != SpvOpExtInst && global->opcode != SpvOpExtInstWithForwardRefsKHR)
        return false;
    if (ir_is_extended(global, ir->debug_set, NonSemanticShaderDebugInfo100DebugInlinedAt))
        return false;
    if (!ir_is_extended(global, ir->debug_set, NonSemanticShaderDebugInfo100DebugGlobalVariable) ||
        global->count <= DEBUG_VARIABLE_OPERAND)
        return true;
    const IrValue *variable = ir_operand(ir, global, DEBUG_VARIABLE_OPERAND);
    return !is_global_variable(variable) || writing->numbers[variable->id];
}

static void put_functions(IrWriting *writing)
{
    Ir *ir = writing->ir;
    vector_each (index, &ir->entries)
        writing_number(writing, ir->entries.items[index].function->head->id);
    vector_each (index, &ir->functions)
        if (ir->functions.items[index]->head->marks & IR_KEPT)
            writing_number(writing, ir->functions.items[index]->head->id);
    vector_each (index, &writing->reached)
        if (writing->reached.items[index]->opcode == SpvOpFunction)
            writing_put_function(writing, ir_callee(ir, writing->reached.items[index]->id));
    writing->function = NULL;
}

static void reach_globals(IrWriting *writing)
{
    Ir *ir = writing->ir;
    vector_each (index, &ir->globals) {
        const IrValue *global = ir->globals.items[index];
        if ((global->marks & IR_KEPT) || is_wanted_debug_information(writing, global))
            writing_number(writing, global->id);
    }
    vector_each (index, &writing->reached) {
        const IrValue *global = writing->reached.items[index];
        if (global->opcode != SpvOpFunction)
            reach_operands(writing, global);
        writing_put_notes(writing, global);
    }
}

/* Marks, in `referrers`, the variables that the function and all that it calls use, and lists them. */
static void find_used_variables(IrWriting *writing, const IrFunction *function, uint32_t stamp, Words *used)
{
    Ir *ir = writing->ir;
    used->count = 0;
    vector_push(ir->arena, used, function->head->id);
    vector_each (index, used) {
        const IrValue *value = ir_value(ir, used->items[index]);
        const Words *references = value->opcode == SpvOpFunction ? &writing->references[value->number] : &(Words){0};
        vector_each (reference, references) {
            Id id = references->items[reference];
            if (writing->referrers[id] != stamp)
                vector_push(ir->arena, used, id);
            writing->referrers[id] = stamp;
        }
    }
}

static bool is_interface(const Ir *ir, const IrValue *value)
{
    return is_global_variable(value) && (ir->version >= SPIRV_1_4 || value->operands[0] == SpvStorageClassInput ||
                                         value->operands[0] == SpvStorageClassOutput);
}

/* An entry point lists what it listed, if it uses that or that is kept, and then whatever else it uses. */
static void put_entry(IrWriting *writing, Words *out, const IrEntry *entry, uint32_t stamp, Words *used)
{
    Ir *ir = writing->ir;
    find_used_variables(writing, entry->function, stamp, used);
    uint32_t start = out->count;
    vector_reserve(ir->arena, out, reader_length(entry->words) + used->count);
    memcpy(out->items + start, entry->words, entry->interface_at * sizeof(uint32_t));
    out->items[start + 2] = writing->numbers[entry->function->head->id];
    out->count += entry->interface_at;
    for (uint32_t at = entry->interface_at; at < reader_length(entry->words); at++) {
        Id id = entry->words[at];
        if (writing->referrers[id] == stamp || (ir_value(ir, id)->marks & IR_KEPT))
            out->items[out->count++] = writing->numbers[id];
        writing->referrers[id] = 0;
    }
    vector_each (index, used)
        if (writing->referrers[used->items[index]] == stamp && is_interface(ir, ir_value(ir, used->items[index])))
            out->items[out->count++] = writing->numbers[used->items[index]];
    out->items[start] = (out->count - start) << SpvWordCountShift | SpvOpEntryPoint;
}

static void put_modes(IrWriting *writing, Words *out)
{
    Ir *ir = writing->ir;
    Map functions = {0};
    vector_each (index, &ir->entries)
        map_slot(ir->arena, &functions, ir->entries.items[index].source)->number =
            writing->numbers[ir->entries.items[index].function->head->id];
    vector_each (index, &ir->preamble) {
        const uint32_t *words = ir->preamble.items[index];
        if (reader_opcode(words) == SpvOpExecutionMode)
            put_copy(writing, out, words)[1] = map_get(&functions, words[1]).number;
        else if (reader_opcode(words) == SpvOpExecutionModeId)
            put_renumbered(writing, out, words, 1)[1] = map_get(&functions, words[1]).number;
    }
}

static void put_preamble(IrWriting *writing, Words *out, uint32_t first_opcode, uint32_t last_opcode)
{
    vector_each (index, &writing->ir->preamble) {
        const uint32_t *words = writing->ir->preamble.items[index];
        if (reader_opcode(words) == SpvOpSource && first_opcode == SpvOpSourceContinued)
            writing_put_words(writing, out, words);
        else if (reader_opcode(words) >= first_opcode && reader_opcode(words) <= last_opcode)
            put_copy(writing, out, words);
    }
}

/* The sections that have globals. */
typedef struct IrSections {
    Words imports;
    Words strings;
    Words declarations;
} IrSections;

static IrSections put_globals(IrWriting *writing)
{
    Ir *ir = writing->ir;
    IrSections sections = {0};
    IrValues descriptions = {0}; /* of variables, which a pass may have moved to follow a new type */
    vector_each (index, &ir->globals) {
        IrValue *global = ir->globals.items[index];
        if (!writing->numbers[global->opcode == SpvOpTypeForwardPointer ? global->operands[0] : global->id])
            continue;
        if (global->opcode == SpvOpExtInstImport)
            writing_put_value(writing, &sections.imports, global);
        else if (ir_is_extended(global, ir->debug_set, NonSemanticShaderDebugInfo100DebugGlobalVariable))
            vector_push(ir->arena, &descriptions, global);
        else
            writing_put_value(writing, global->opcode == SpvOpString ? &sections.strings : &sections.declarations,
                              global);
    }
    vector_each (index, &descriptions)
        writing_put_value(writing, &sections.declarations, descriptions.items[index]);
    return sections;
}

static Words join(Arena *arena, const Words *const *parts, uint32_t count)
{
    Words joined = {0};
    size_t size = 0;
    for (uint32_t index = 0; index < count; index++)
        size += parts[index]->count;
    vector_reserve(arena, &joined, size);
    for (uint32_t index = 0; index < count; index++) {
        if (parts[index]->count)
            memcpy(joined.items + joined.count, parts[index]->items, parts[index]->count * sizeof(uint32_t));
        joined.count += parts[index]->count;
    }
    return joined;
}

static Words put_head(IrWriting *writing)
{
    Ir *ir = writing->ir;
    if (writing->bound > MOST_IDS)
        report_fatal(ir->context, NO_LOCATION, "", "the module has more than the limit of %d ids", MOST_IDS);
    Words head = {0};
    for (uint32_t index = 0; index < HEADER_WORDS; index++)
        vector_push(ir->arena, &head, index == HEADER_BOUND ? writing->bound : ir->source->words.items[index]);
    put_preamble(writing, &head, SpvOpCapability, SpvOpCapability);
    put_preamble(writing, &head, SpvOpExtension, SpvOpExtension);
    return head;
}

static IrWriting start_writing(Ir *ir)
{
    uint32_t count = ir->values.count;
    for (Id id = 0; id < ir->source_bound; id++)
        reverse_notes(&ir->notes[id]);
    return (IrWriting){ir, arena_array(ir->arena, uint32_t, count), 1,
                       .references = arena_array(ir->arena, Words, ir->functions.count),
                       .referrers = arena_array(ir->arena, uint32_t, count)};
}

Words ir_write(Ir *ir, Arena *arena, bool *is_used, void (*fit_preamble)(Ir *ir, const IrValues *globals))
{
    IrWriting writing = start_writing(ir);
    Words entries = {0}, modes = {0}, sources = {0}, used = {0};
    put_functions(&writing);
    vector_each (index, &writing.reached)
        is_used[writing.reached.items[index]->origin] = true;
    put_modes(&writing, &modes);
    put_preamble(&writing, &sources, SpvOpSourceContinued, SpvOpSourceExtension);
    reach_globals(&writing);
    fit_preamble(ir, &writing.reached);
    put_preamble(&writing, &writing.names, SpvOpModuleProcessed, SpvOpModuleProcessed);
    put_preamble(&writing, &entries, SpvOpMemoryModel, SpvOpMemoryModel);
    vector_each (index, &ir->entries)
        put_entry(&writing, &entries, &ir->entries.items[index], ir->functions.count + 1 + index, &used);
    IrSections sections = put_globals(&writing);
    Words head = put_head(&writing);
    const Words *parts[] = {&head,          &sections.imports,    &entries,
                            &modes,         &sections.strings,    &sources,
                            &writing.names, &writing.decorations, &sections.declarations,
                            &writing.code};
    return join(arena, parts, COUNT_OF(parts));
}
