/* Looks up the generated tables of SPIR-V's grammar, and walks an instruction's operands by them. */
#include "codegen/spirv/grammar.h"

#include <string.h>

enum { REPEATED = 0x8000, OMISSIBLE = 0x4000 };

/* An instruction or an enumerant. */
typedef struct Row {
    uint32_t value;
    uint32_t name;
    uint16_t first_operand;
    uint16_t operand_count;
} Row;

/* A run of rows, in order of value. */
typedef struct RowRange {
    uint16_t first;
    uint16_t count;
} RowRange;

typedef struct KindRow {
    char name[47];
    uint8_t class_;
    RowRange enumerants;
    bool is_pair;
    uint16_t pair[2];
} KindRow;

typedef struct SetRow {
    char name[44];
    RowRange instructions;
} SetRow;

/* One for each Row. */
typedef struct NeedsRow {
    uint16_t first_capability;
    uint16_t extension; /* into extension_names */
    uint8_t capability_count;
    uint8_t minor_version;
} NeedsRow;

#include "codegen/spirv/grammar.inc"

static const Row *find_row(RowRange range, uint32_t value)
{
    uint32_t low = range.first, high = low + range.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (rows[middle].value == value)
            return &rows[middle];
        if (rows[middle].value < value)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

static const Row *find_instruction(uint32_t opcode)
{
    if (opcode >= COUNT_OF(common_opcode_rows))
        return find_row(instruction_rows, opcode);
    const Row *row = &rows[common_opcode_rows[opcode]];
    return row->value == opcode ? row : NULL;
}

static GrammarNeeds needs_of(const Row *row)
{
    enum { MAJOR_ONE = 1 << 16, MINOR_SHIFT = 8 };
    if (!row)
        return (GrammarNeeds){0};
    const NeedsRow *needs = &needs_rows[row - rows];
    return (GrammarNeeds){
        .capabilities = needed_capabilities + needs->first_capability,
        .capability_count = needs->capability_count,
        .extension = needs->extension ? extension_names + needs->extension : NULL,
        .version = MAJOR_ONE | (uint32_t)needs->minor_version << MINOR_SHIFT,
    };
}

GrammarNeeds grammar_opcode_needs(uint32_t opcode)
{
    return needs_of(find_instruction(opcode));
}

GrammarNeeds grammar_enumerant_needs(OperandKind kind, uint32_t value)
{
    return needs_of(find_row(kind_rows[kind].enumerants, value));
}

static void expect(OperandWalk *walk, uint16_t kind)
{
    if (walk->depth < COUNT_OF(walk->pending))
        walk->pending[walk->depth++] = kind;
}

/* Pending operands form a stack, so a row's go on from its last. */
static void expect_operands(OperandWalk *walk, const Row *row, uint32_t skipped)
{
    for (uint32_t i = row ? row->operand_count : 0; i > skipped; i--)
        expect(walk, operand_kinds[row->first_operand + i - 1]);
}

void grammar_walk(OperandWalk *walk, const uint32_t *instruction, uint32_t case_words)
{
    uint32_t opcode = instruction[0] & SpvOpCodeMask;
    walk->words = instruction;
    walk->offset = 1;
    walk->case_words = opcode == SpvOpSwitch ? case_words : 1;
    walk->depth = 0;
    expect_operands(walk, find_instruction(opcode), 0);
}

static OperandKind next_kind(OperandWalk *walk)
{
    if (!walk->depth)
        return KIND_LiteralInteger;
    uint16_t pending = walk->pending[walk->depth - 1];
    OperandKind kind = pending & ~(REPEATED | OMISSIBLE);
    walk->depth -= !(pending & REPEATED);
    if (!kind_rows[kind].is_pair)
        return kind;
    expect(walk, kind_rows[kind].pair[1]);
    return kind_rows[kind].pair[0];
}

static uint32_t string_length(const uint32_t *words, uint32_t available)
{
    uint32_t length = 1;
    while (length < available && !grammar_ends_string(words[length - 1]))
        length++;
    return length;
}

/* The operands that the value of this one brings with it. */
static void expect_parameters(OperandWalk *walk, const Operand *operand)
{
    uint32_t value = walk->words[operand->offset];
    RowRange enumerants = kind_rows[operand->kind].enumerants;
    if (operand->class_ == OPERAND_ENUM) {
        expect_operands(walk, find_row(enumerants, value), 0);
    } else if (operand->class_ == OPERAND_MASK) {
        for (uint32_t bit = 1U << 31; value && bit; bit >>= 1)
            if (value & bit)
                expect_operands(walk, find_row(enumerants, bit), 0);
    } else if (operand->kind == KIND_LiteralSpecConstantOpInteger) {
        expect_operands(walk, find_instruction(value), 2);
    }
}

bool grammar_next_operand(OperandWalk *walk, Operand *operand)
{
    uint32_t count = walk->words[0] >> SpvWordCountShift;
    if (walk->offset >= count)
        return false;
    bool is_surplus = !walk->depth;
    OperandKind kind = next_kind(walk);
    uint32_t available = count - walk->offset;
    *operand = (Operand){kind, kind_rows[kind].class_, walk->offset, 1, is_surplus};
    if (operand->class_ == OPERAND_STRING)
        operand->length = string_length(walk->words + walk->offset, available);
    else if (operand->class_ == OPERAND_TYPED_LITERAL)
        operand->length = available;
    else if (kind == KIND_LiteralInteger)
        operand->length = MIN(walk->case_words, available);
    else if (operand->class_ > OPERAND_ID)
        expect_parameters(walk, operand);
    walk->offset += operand->length;
    return true;
}

bool grammar_lacks_operand(const OperandWalk *walk)
{
    return walk->depth && !(walk->pending[walk->depth - 1] & (REPEATED | OMISSIBLE));
}

uint32_t grammar_result_offset(uint32_t opcode)
{
    const Row *row = find_instruction(opcode);
    if (!row)
        return 0;
    OperandKind first = operand_kinds[row->operand_count ? row->first_operand : 0];
    return (row->operand_count != 0) * (2 * (first == KIND_IdResultType) + (first == KIND_IdResult));
}

bool grammar_has_result(uint32_t opcode)
{
    return grammar_result_offset(opcode) != 0;
}

bool grammar_has_result_type(uint32_t opcode)
{
    return grammar_result_offset(opcode) == 2;
}

static const char *name_of_row(const Row *row)
{
    return row ? names + row->name : NULL;
}

const char *grammar_opcode_name(uint32_t opcode)
{
    const char *name = name_of_row(find_instruction(opcode));
    return name ? name + strlen("Op") : NULL;
}

const char *grammar_enumerant_name(OperandKind kind, uint32_t value)
{
    return name_of_row(find_row(kind_rows[kind].enumerants, value));
}

const char *grammar_extended_name(const char *set, uint32_t number)
{
    for (size_t i = 0; i < COUNT_OF(set_rows); i++)
        if (strcmp(set, set_rows[i].name) == 0)
            return name_of_row(find_row(set_rows[i].instructions, number));
    return NULL;
}

const char *grammar_kind_name(OperandKind kind)
{
    return kind_rows[kind].name;
}
