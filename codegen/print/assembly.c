/* Prints a module in the standard assembly form, with the friendly names that spirv-dis chooses. */
#include <math.h>

#include "ast/constant.h"
#include "codegen/spirv/reader.h"

enum { OPCODE_COLUMN = 15 };

typedef struct Assembly {
    Context *context;
    Reader reader;
    const char **names; /* by id */
    Map uses;           /* for each name that is taken, one more than the next suffix to try */
} Assembly;

/* Such as 0x1.8p+128: infinities and NaNs show the exponent of their encoding. */
static void append_hex_float(Text *out, uint64_t bits, int fraction_bits, int exponent_bits)
{
    uint64_t fraction = bits & (BIT(fraction_bits) - 1), encoded = (bits >> fraction_bits) & (BIT(exponent_bits) - 1);
    int exponent = (int)encoded - ((1 << (exponent_bits - 1)) - 1), digits = (fraction_bits + 3) / 4;
    bool is_zero = !encoded && !fraction;
    if (!encoded && fraction) {
        for (exponent++; !(fraction & BIT(fraction_bits)); fraction <<= 1)
            exponent--;
        fraction -= BIT(fraction_bits);
    }
    fraction <<= 4 * digits - fraction_bits;
    for (; fraction && fraction % 16 == 0; fraction /= 16)
        digits--;
    text_format(out, "%s0x%d", bits & BIT(fraction_bits + exponent_bits) ? "-" : "", !is_zero);
    if (fraction)
        text_format(out, ".%0*llx", digits, (unsigned long long)fraction);
    text_format(out, "p%+d", is_zero ? 0 : exponent);
}

/* SPIR-V's float types. The last is the one that any other is taken for. */
typedef struct FloatFormat {
    uint32_t width;
    uint32_t encoding; /* SpvFPEncoding, or IEEE_754 */
    int exponent_bits;
    const char *name; /* spirv-dis's */
} FloatFormat;

enum { IEEE_754 = INT32_MAX };

static const FloatFormat *float_format(const uint32_t *type)
{
    static const FloatFormat formats[] = {
        {32, IEEE_754, 8, "float"},
        {16, IEEE_754, 5, "half"},
        {16, SpvFPEncodingBFloat16KHR, 8, "bfloat16"},
        {8, SpvFPEncodingFloat8E4M3EXT, 4, "fp8e4m3"},
        {8, SpvFPEncodingFloat8E5M2EXT, 5, "fp8e5m2"},
        {4, SpvFPEncodingFloat4E2M1EXT, 2, "fp4e2m1"},
        {6, SpvFPEncodingFloat6E3M2EXT, 3, "fp6e3m2"},
        {6, SpvFPEncodingFloat6E2M3EXT, 2, "fp6e2m3"},
        {8, SpvFPEncodingFloat8UnsignedE8M0EXT, 0, "fp8e8m0"},
        {8, SpvFPEncodingMXInt8EXT, 0, "mxint8"},
        {64, IEEE_754, 11, "double"},
    };
    uint32_t encoding = reader_length(type) > 3 ? type[3] : IEEE_754;
    size_t at = 0;
    while (at + 1 < COUNT_OF(formats) && (formats[at].width != type[2] || formats[at].encoding != encoding))
        at++;
    return &formats[at];
}

static void append_float(Text *out, const uint32_t *type, uint64_t bits)
{
    uint32_t width = type[2];
    int exponent_bits = float_format(type)->exponent_bits;
    if (!exponent_bits) { /* these two are not laid out as IEEE's formats are, and show as the float that they equal */
        Scalar scalar = type[3] == SpvFPEncodingMXInt8EXT ? SCALAR_FLOAT_MXINT8 : SCALAR_FLOAT_UE8M0;
        append_hex_float(out, constant_bits(constant_real(SCALAR_FLOAT, constant_from_bits(scalar, bits).real)), 23, 8);
        return;
    }
    double value = constant_from_bits(width == 64 ? SCALAR_DOUBLE : SCALAR_FLOAT, bits).real;
    if (width >= 32 && (value == 0 || (width == 64 ? isnormal(value) : isnormal((float)value))))
        text_append_double(out, 'g', width == 64 ? 17 : 9, value);
    else
        append_hex_float(out, bits, (int)width - 1 - exponent_bits, exponent_bits);
}

static void append_number(Text *out, const uint32_t *type, const uint32_t *words, uint32_t count)
{
    uint64_t bits = words[0] | (count > 1 ? (uint64_t)words[1] << 32 : 0);
    if (reader_opcode(type) == SpvOpTypeFloat && float_format(type)->width == type[2])
        append_float(out, type, bits);
    else if (reader_opcode(type) == SpvOpTypeInt && type[3])
        text_append_integer(out, count > 1 ? (int64_t)bits : (int32_t)bits);
    else
        text_format(out, "%llu", (unsigned long long)bits);
}

static const char *id_name(Assembly *assembly, Id id)
{
    bool is_named = id < assembly->reader.bound && assembly->names[id];
    return is_named ? assembly->names[id] : arena_format(assembly->reader.arena, "%u", id);
}

static MapValue *uses_of(Assembly *assembly, const char *name)
{
    return map_slot(assembly->reader.arena, &assembly->uses, map_key(name_of(assembly->context, name)));
}

/* The first suggestion for an id stands, made into an identifier that no other id has. */
static void suggest_name(Assembly *assembly, Id id, const char *suggestion)
{
    if (!suggestion || !id || id >= assembly->reader.bound || assembly->names[id])
        return;
    char *base = arena_format(assembly->reader.arena, "%s", *suggestion ? suggestion : "_");
    for (char *at = base; *at; at++)
        if (!(*at >= '0' && *at <= '9') && !((*at | ' ') >= 'a' && (*at | ' ') <= 'z'))
            *at = '_';
    const char *name = base;
    while (uses_of(assembly, name)->number)
        name = arena_format(assembly->reader.arena, "%s_%u", base, (unsigned)uses_of(assembly, base)->number++ - 1);
    uses_of(assembly, name)->number = 1;
    assembly->names[id] = name;
}

static const char *builtin_suggestion(Assembly *assembly, uint32_t builtin)
{
    static const char glsl_names[][24] = {
        "Position",
        "PointSize",
        "",
        "ClipDistance",
        "CullDistance",
        "VertexID",
        "InstanceID",
        "PrimitiveID",
        "InvocationID",
        "Layer",
        "ViewportIndex",
        "TessLevelOuter",
        "TessLevelInner",
        "TessCoord",
        "PatchVertices",
        "FragCoord",
        "PointCoord",
        "FrontFacing",
        "SampleID",
        "SamplePosition",
        "SampleMask",
        "",
        "FragDepth",
        "HelperInvocation",
        "NumWorkGroups",
        "WorkGroupSize",
        "WorkGroupID",
        "LocalInvocationID",
        "GlobalInvocationID",
        "LocalInvocationIndex",
    };
    const char *name = grammar_enumerant_name(KIND_BuiltIn, builtin);
    if (builtin < COUNT_OF(glsl_names))
        return arena_format(assembly->reader.arena, "gl_%s", glsl_names[builtin]);
    if (builtin == SpvBuiltInVertexIndex || builtin == SpvBuiltInInstanceIndex || builtin == SpvBuiltInBaseInstance)
        return arena_format(assembly->reader.arena, "gl_%s", name);
    if (builtin >= SpvBuiltInSubgroupEqMask && builtin <= SpvBuiltInSubgroupLtMask)
        return arena_format(assembly->reader.arena, "%sKHR", name);
    return builtin < SpvBuiltInVertexIndex ? name : NULL;
}

static const char *integer_name(uint32_t width)
{
    if (width == 8)
        return "char";
    if (width == 16)
        return "short";
    return width == 32 ? "int" : "long";
}

static const char *scalar_suggestion(Assembly *assembly, const uint32_t *type)
{
    if (reader_opcode(type) == SpvOpTypeInt)
        return arena_format(assembly->reader.arena, "%s%s", type[3] ? "" : "u", integer_name(type[2]));
    return float_format(type)->name;
}

static const char *constant_suggestion(Assembly *assembly, const uint32_t *constant)
{
    Text text = {.arena = assembly->reader.arena};
    text_format(&text, "%s_", id_name(assembly, constant[1]));
    append_number(&text, reader_definition(&assembly->reader, constant[1]), constant + 3, reader_length(constant) - 3);
    for (uint32_t i = 0; i < text.length; i++)
        if (text.bytes[i] == '-')
            text.bytes[i] = 'n';
    return text_string(&text);
}

static const char *storage_class_name(uint32_t value)
{
    const char *name = grammar_enumerant_name(KIND_StorageClass, value);
    return name ? name : "StorageClass";
}

static const char *result_suggestion(Assembly *assembly, const uint32_t *at, Id result)
{
    Arena *arena = assembly->reader.arena;
    switch (reader_opcode(at)) {
    case SpvOpTypeVoid:
        return "void";
    case SpvOpTypeBool:
        return "bool";
    case SpvOpTypeInt:
    case SpvOpTypeFloat:
        return scalar_suggestion(assembly, at);
    case SpvOpTypeVector:
        return arena_format(arena, "v%u%s", at[3], id_name(assembly, at[2]));
    case SpvOpTypeMatrix:
        return arena_format(arena, "mat%u%s", at[3], id_name(assembly, at[2]));
    case SpvOpTypeArray:
        return arena_format(arena, "_arr_%s_%s", id_name(assembly, at[2]), id_name(assembly, at[3]));
    case SpvOpTypeRuntimeArray:
        return arena_format(arena, "_runtimearr_%s", id_name(assembly, at[2]));
    case SpvOpTypePointer:
        return arena_format(arena, "_ptr_%s_%s", storage_class_name(at[2]), id_name(assembly, at[3]));
    case SpvOpTypeUntypedPointerKHR:
        return arena_format(arena, "_ptr_%s", storage_class_name(at[2]));
    case SpvOpTypeStruct:
        return arena_format(arena, "_struct_%u", result);
    case SpvOpConstantTrue:
        return "true";
    case SpvOpConstantFalse:
        return "false";
    case SpvOpConstant:
        return constant_suggestion(assembly, at);
    default:
        return id_name(assembly, result);
    }
}

static void choose_names(Assembly *assembly)
{
    const Reader *reader = &assembly->reader;
    for (const uint32_t *at = reader->first; at < reader->end; at = reader_next(at)) {
        Id result = reader_result(at);
        if (result)
            suggest_name(assembly, result, result_suggestion(assembly, at, result));
        else if (reader_opcode(at) == SpvOpName)
            suggest_name(assembly, at[1], reader_string(reader, at, 2));
        else if (reader_opcode(at) == SpvOpDecorate && at[2] == SpvDecorationBuiltIn && reader_length(at) > 3)
            suggest_name(assembly, at[1], builtin_suggestion(assembly, at[3]));
    }
}

static void append_word(Text *out, const char *name, uint32_t value)
{
    if (name)
        text_append(out, name);
    else
        text_append_integer(out, value);
}

static void append_mask(Text *out, OperandKind kind, uint32_t mask)
{
    if (!mask)
        append_word(out, grammar_enumerant_name(kind, 0), 0);
    for (uint32_t bit = 1; bit; bit <<= 1) {
        if (mask & bit) {
            text_append(out, mask & (bit - 1) ? "|" : "");
            append_word(out, grammar_enumerant_name(kind, bit), bit);
        }
    }
}

static void append_quoted(Text *out, const char *string)
{
    text_append_char(out, '"');
    for (; *string; string++) {
        text_append(out, *string == '"' || *string == '\\' ? "\\" : "");
        text_append_char(out, *string);
    }
    text_append_char(out, '"');
}

static void append_literal(const Reader *reader, Text *out, const uint32_t *instruction, Operand operand)
{
    const uint32_t *words = instruction + operand.offset;
    if (operand.kind == KIND_LiteralExtInstInteger) {
        const char *set = reader_string(reader, reader_definition(reader, words[-1]), 2);
        append_word(out, grammar_extended_name(set, *words), *words);
    } else if (operand.kind == KIND_LiteralSpecConstantOpInteger) {
        append_word(out, grammar_opcode_name(*words), *words);
    } else if (operand.class_ == OPERAND_TYPED_LITERAL) {
        append_number(out, reader_definition(reader, instruction[1]), words, operand.length);
    } else if (reader_opcode(instruction) == SpvOpSwitch) {
        append_number(out, reader_type_of(reader, instruction[1]), words, operand.length);
    } else {
        text_append_integer(out, *words);
    }
}

static void print_instruction(Assembly *assembly, Text *out, const uint32_t *instruction)
{
    Id result = reader_result(instruction);
    size_t width = result ? strlen(id_name(assembly, result)) + strlen("% = ") : 0;
    text_append_spaces(out, OPCODE_COLUMN - MIN(width, OPCODE_COLUMN));
    if (result)
        text_format(out, "%%%s = ", id_name(assembly, result));
    text_append(out, "Op");
    append_word(out, grammar_opcode_name(reader_opcode(instruction)), reader_opcode(instruction));

    OperandWalk walk;
    reader_walk(&assembly->reader, &walk, instruction);
    for (Operand operand; grammar_next_operand(&walk, &operand);) {
        uint32_t word = instruction[operand.offset];
        if (operand.class_ == OPERAND_RESULT)
            continue;
        text_append_char(out, ' ');
        if (operand.class_ <= OPERAND_ID)
            text_format(out, "%%%s", id_name(assembly, word));
        else if (operand.class_ == OPERAND_STRING)
            append_quoted(out, reader_string(&assembly->reader, instruction, operand.offset));
        else if (operand.class_ == OPERAND_ENUM)
            append_word(out, grammar_enumerant_name(operand.kind, word), word);
        else if (operand.class_ == OPERAND_MASK)
            append_mask(out, operand.kind, word);
        else
            append_literal(&assembly->reader, out, instruction, operand);
    }
    text_append_char(out, '\n');
}

void binary_print_assembly(Context *context, Text *out, const Binary *binary)
{
    const uint32_t *header = binary->words.items;
    Assembly assembly = {.context = context, .reader = reader_new(&context->scratch, binary)};
    assembly.names = arena_array(&context->scratch, const char *, assembly.reader.bound);
    choose_names(&assembly);
    text_format(out, "; SPIR-V\n; Version: %u.%u\n", header[HEADER_VERSION] >> 16,
                (header[HEADER_VERSION] >> 8) & 0xff);
    /* Tool 0 is the one that the registry reserves under Khronos's name for any unregistered tool. */
    uint32_t tool = header[HEADER_GENERATOR] >> 16;
    text_append(out, tool ? arena_format(&context->scratch, "; Generator: Unknown(%u)", tool) : "; Generator: Khronos");
    text_format(out, "; %u\n; Bound: %u\n; Schema: %u\n", header[HEADER_GENERATOR] & 0xffff, header[HEADER_BOUND],
                header[HEADER_SCHEMA]);
    for (const uint32_t *at = assembly.reader.first; at < assembly.reader.end; at = reader_next(at))
        print_instruction(&assembly, out, at);
}
