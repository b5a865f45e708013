/* Prints a module as glslang's -H does. */
#include "ast/constant.h"
#include "codegen/spirv/reader.h"

typedef struct Listing {
    Reader reader;
    Text *out;
    const char **nicknames; /* by id: a name, or a word for a type */
    Words open_merges;      /* the constructs that are indented, innermost last */
    Id next_merge;
} Listing;

/* Where glslang's name for something is not the grammar's current one. */
typedef struct Renaming {
    uint16_t kind;
    uint16_t value;
    char name[60];
} Renaming;

enum { CASE_COLUMN = 37 };

#define OPCODE KIND_LiteralSpecConstantOpInteger
#define OLDER_OP(name)                                                                                                 \
    {                                                                                                                  \
        OPCODE, SpvOp##name, #name                                                                                     \
    }
#define OLDER(kind, name)                                                                                              \
    {                                                                                                                  \
        KIND_##kind, Spv##kind##name, #name                                                                            \
    }
#define OLDER_BIT(kind, name)                                                                                          \
    {                                                                                                                  \
        KIND_##kind, Spv##kind##name##Mask, #name                                                                      \
    }
#define PREFIXED(kind, name)                                                                                           \
    {                                                                                                                  \
        KIND_##kind, Spv##kind##name, #kind #name                                                                      \
    }

static const Renaming renamings[] = {
#include "codegen/print/listing_names.def"
};

/* glslang prints the operands of these kinds as plain numbers. */
static const char numeric_kinds[][28] = {
    "PackedVectorFormat",
    "FPEncoding",
    "CooperativeMatrixReduce",
    "TensorOperands",
};

static const char *enumerant_name(OperandKind kind, uint32_t value)
{
    for (size_t i = 0; i < COUNT_OF(renamings); i++)
        if (renamings[i].kind == kind && renamings[i].value == value)
            return renamings[i].name;
    const char *name = kind == OPCODE ? grammar_opcode_name(value) : grammar_enumerant_name(kind, value);
    return name ? name : "Bad";
}

static const char *nickname(const Listing *listing, Id id)
{
    return id < listing->reader.bound && listing->nicknames[id] ? listing->nicknames[id] : "";
}

static const char *float_nickname(const uint32_t *type)
{
    uint32_t width = type[2];
    switch (reader_length(type) > 3 ? type[3] : UINT32_MAX) {
#define FLOAT_ENCODING(scalar, bits, encoding, ...)                                                                    \
    case SpvFPEncoding##encoding:                                                                                      \
        return scalar_name(SCALAR_##scalar);
#include "codegen/spirv/float_encodings.def"
#undef FLOAT_ENCODING
    default:
        break;
    }
    if (width == 16)
        return "float16_t";
    return width == 64 ? "float64_t" : "float";
}

/* "i8vec3" from "int8_t", "bf16vec2" from "bfloat16_t". */
static const char *vector_nickname(Listing *listing, const uint32_t *type)
{
    const char *scalar = nickname(listing, type[2]);
    const uint32_t *component = reader_definition(&listing->reader, type[2]);
    bool has_bare_name = strncmp(scalar, "floate", strlen("floate")) == 0;
    Text text = {.arena = listing->reader.arena};
    text_append_bytes(&text, scalar, strncmp(scalar, "bf", 2) == 0 ? 2 : *scalar != '\0');
    if (reader_length(component) > 2 && component[2] != 32 && !has_bare_name)
        text_append_integer(&text, component[2]);
    text_append(&text, "vec");
    if (reader_opcode(type) == SpvOpTypeVector && ((type[3] >= 2 && type[3] <= 4) || type[3] == 8 || type[3] == 16))
        text_append_integer(&text, type[3]);
    return text_string(&text);
}

static const char *type_nickname(Listing *listing, const uint32_t *instruction)
{
    switch (reader_opcode(instruction)) {
    case SpvOpTypeInt:
        return instruction[2] == 32 ? "int" : arena_format(listing->reader.arena, "int%u_t", instruction[2]);
    case SpvOpTypeFloat:
        return float_nickname(instruction);
    case SpvOpTypeBool:
        return "bool";
    case SpvOpTypeStruct:
        return "struct";
    case SpvOpTypePointer:
    case SpvOpTypeUntypedPointerKHR:
        return "ptr";
    case SpvOpTypeVector:
        return vector_nickname(listing, instruction);
    default:
        return NULL;
    }
}

static void append_id(const Listing *listing, Text *text, Id id)
{
    text_append_integer(text, id);
    if (*nickname(listing, id))
        text_format(text, "(%s)", nickname(listing, id));
}

static void print_column(Listing *listing, Id id, uint32_t width, char after)
{
    Text *out = listing->out;
    uint32_t start = out->length;
    if (id)
        append_id(listing, out, id);
    uint32_t length = out->length - start;
    if (length < width) {
        text_append_spaces(out, width - length);
        memmove(out->bytes + start + width - length, out->bytes + start, length);
        memset(out->bytes + start, ' ', width - length);
    }
    text_append_char(out, id ? after : ' ');
}

static void print_margin(Listing *listing, Id result, Id type)
{
    print_column(listing, result, 16, ':');
    print_column(listing, type, 12, ' ');
    text_append_spaces(listing->out, 2 * (size_t)listing->open_merges.count);
}

/* glslang shortens MatrixASignedComponentsKHR and its kin. */
static const char *without_matrix_prefix(const char *name)
{
    return strncmp(name, "Matrix", strlen("Matrix")) == 0 ? name + strlen("Matrix") : name;
}

static void print_mask(Text *out, OperandKind kind, uint32_t mask)
{
    if (!mask)
        text_append(out, "None");
    for (uint32_t bit = 1; bit; bit <<= 1)
        if (mask & bit)
            text_format(out, "%s ", without_matrix_prefix(enumerant_name(kind, bit)));
}

static bool is_numeric(OperandKind kind)
{
    for (size_t i = 0; i < COUNT_OF(numeric_kinds); i++)
        if (strcmp(grammar_kind_name(kind), numeric_kinds[i]) == 0)
            return true;
    return false;
}

static void print_numbers(Text *out, const uint32_t *words, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        text_append_spaces(out, i > 0);
        text_append_integer(out, words[i]);
    }
}

/* A mask ends in a space. Its parameters follow that at once, but any other operand after a space of its own. */
static void print_operands(Listing *listing, const uint32_t *instruction, uint32_t numbers_from)
{
    Text *out = listing->out;
    OperandWalk walk;
    reader_walk(&listing->reader, &walk, instruction);
    uint32_t opcode = reader_opcode(instruction);
    bool spaced = false;
    for (Operand operand; grammar_next_operand(&walk, &operand);) {
        const uint32_t *words = instruction + operand.offset;
        if (operand.class_ < OPERAND_ID)
            continue;
        text_append_spaces(out, !spaced);
        spaced = false;
        if (operand.offset >= numbers_from || (operand.class_ >= OPERAND_ENUM && is_numeric(operand.kind))) {
            print_numbers(out, words, operand.length);
        } else if (operand.class_ == OPERAND_ID || (opcode == SpvOpSpecConstantOp && operand.offset > 3)) {
            append_id(listing, out, *words);
        } else if (operand.class_ == OPERAND_STRING) {
            text_format(out, " \"%s\"", reader_string(&listing->reader, instruction, operand.offset));
        } else if (operand.class_ == OPERAND_ENUM) {
            text_append(out, enumerant_name(operand.kind, *words));
        } else if (operand.class_ == OPERAND_MASK) {
            bool addresses_tensor = strcmp(grammar_kind_name(operand.kind), "TensorAddressingOperands") == 0;
            text_append_spaces(out, addresses_tensor && !words[-1]);
            print_mask(out, operand.kind, *words);
            spaced =
                *words && (operand.kind == KIND_ImageOperands || operand.kind == KIND_MemoryAccess || addresses_tensor);
        } else {
            print_numbers(out, words, operand.length);
        }
    }
}

static void print_image_type(Listing *listing, const uint32_t *instruction)
{
    static const char *const usages[] = {" runtime", " sampled", " nonsampled"};
    Text *out = listing->out;
    text_append_char(out, ' ');
    append_id(listing, out, instruction[2]);
    text_format(out, " %s%s%s%s%s format:%s", enumerant_name(KIND_Dim, instruction[3]), instruction[4] ? " depth" : "",
                instruction[5] ? " array" : "", instruction[6] ? " multi-sampled" : "",
                usages[instruction[7] < COUNT_OF(usages) ? instruction[7] : 0],
                enumerant_name(KIND_ImageFormat, instruction[8]));
}

static void print_extended(Listing *listing, const uint32_t *instruction)
{
    Text *out = listing->out;
    const char *name = grammar_extended_name(nickname(listing, instruction[3]), instruction[4]);
    text_append_char(out, ' ');
    append_id(listing, out, instruction[3]);
    text_format(out, " %u(%s)", instruction[4], name ? name : "Bad");
    for (uint32_t i = 5; i < reader_length(instruction); i++) {
        text_append_char(out, ' ');
        append_id(listing, out, instruction[i]);
    }
}

static void print_switch(Listing *listing, const uint32_t *instruction)
{
    Text *out = listing->out;
    for (uint32_t i = 1; i <= 2; i++) {
        text_append_char(out, ' ');
        append_id(listing, out, instruction[i]);
    }
    text_append_spaces(out, reader_length(instruction) > 3);
    OperandWalk walk;
    reader_walk(&listing->reader, &walk, instruction);
    for (Operand operand; grammar_next_operand(&walk, &operand);) {
        if (operand.class_ == OPERAND_LITERAL) {
            text_append_char(out, '\n');
            text_append_spaces(out, CASE_COLUMN + 2 * (size_t)listing->open_merges.count);
            text_append(out, "case ");
            print_numbers(out, instruction + operand.offset, operand.length);
            text_append(out, ": ");
        } else if (operand.offset > 2) {
            append_id(listing, out, instruction[operand.offset]);
        }
    }
}

/* The operands from this offset on are printed as numbers, whatever the grammar says of them. */
static uint32_t first_plain_number(const uint32_t *instruction)
{
    uint32_t opcode = reader_opcode(instruction);
    if (opcode == SpvOpDecorate || opcode == SpvOpMemberDecorate) {
        uint32_t offset = opcode == SpvOpDecorate ? 2 : 3;
        return instruction[offset] == SpvDecorationLinkageAttributes ? offset + 1 : UINT32_MAX;
    }
    return opcode == SpvOpExecutionMode ? 3 : UINT32_MAX;
}

static void track_nesting(Listing *listing, const uint32_t *instruction)
{
    uint32_t opcode = reader_opcode(instruction);
    if (opcode == SpvOpLoopMerge || opcode == SpvOpSelectionMerge) {
        listing->next_merge = instruction[1];
    } else if ((opcode == SpvOpBranchConditional || opcode == SpvOpSwitch) && listing->next_merge) {
        vector_push(listing->reader.arena, &listing->open_merges, listing->next_merge);
        listing->next_merge = 0;
    }
}

static void learn_nickname(Listing *listing, const uint32_t *instruction, Id result)
{
    uint32_t opcode = reader_opcode(instruction);
    Id named = opcode == SpvOpName ? instruction[1] : result;
    if (!named || named >= listing->reader.bound)
        return;
    if (opcode == SpvOpName || opcode == SpvOpExtInstImport)
        listing->nicknames[named] = reader_string(&listing->reader, instruction, 2);
    else if (!*nickname(listing, named))
        listing->nicknames[named] = type_nickname(listing, instruction);
}

static void print_instruction(Listing *listing, const uint32_t *instruction)
{
    uint32_t opcode = reader_opcode(instruction);
    bool is_misread =
        opcode == SpvOpWritePackedPrimitiveIndices4x8NV; /* glslang takes its operands for a type and a result */
    Id result = is_misread ? instruction[2] : reader_result(instruction);
    if (opcode == SpvOpLabel && listing->open_merges.count && vector_last(&listing->open_merges) == result)
        listing->open_merges.count--;
    print_margin(listing, result, is_misread || grammar_has_result_type(opcode) ? instruction[1] : 0);
    text_append(listing->out, enumerant_name(OPCODE, opcode));
    if (opcode == SpvOpTypeImage)
        print_image_type(listing, instruction);
    else if (opcode == SpvOpExtInst || opcode == SpvOpExtInstWithForwardRefsKHR)
        print_extended(listing, instruction);
    else if (opcode == SpvOpSwitch)
        print_switch(listing, instruction);
    else if (opcode == SpvOpConstantDataKHR)
        text_format(listing->out, "  \"%s\"", reader_string(&listing->reader, instruction, 3));
    else if (!is_misread)
        print_operands(listing, instruction, first_plain_number(instruction));
    text_append_char(listing->out, '\n');
    track_nesting(listing, instruction);
    learn_nickname(listing, instruction, result);
}

void binary_print_listing(Context *context, Text *out, const Binary *binary)
{
    const uint32_t *header = binary->words.items;
    Listing listing = {.reader = reader_new(&context->scratch, binary), .out = out};
    listing.nicknames = arena_array(&context->scratch, const char *, listing.reader.bound);
    text_format(out, "// Module Version %x\n// Generated by (magic number): %x\n// Id's are bound by %u\n\n",
                header[HEADER_VERSION], header[HEADER_GENERATOR], header[HEADER_BOUND]);
    for (const uint32_t *at = listing.reader.first; at < listing.reader.end; at = reader_next(at))
        print_instruction(&listing, at);
}
