/* Gives specialization constants their values. That is done on the words, so that it holds even for a module that the
   IR does not understand. What is computed from them is then folded in the IR. */
#include "codegen/passes/specialize.h"

#include "codegen/ir/build.h"
#include "codegen/ir/words.h"

typedef struct Specializing {
    Context *context;
    const PassSettings *settings;
    Map values; /* from an id in the module to its Specialization */
    Map types;  /* from an id to the words of a scalar type */
    Words words;
} Specializing;

static bool parse_integer(const char *text, uint32_t width, uint64_t *bits)
{
    bool is_negative = *text == '-';
    text += is_negative;
    bool is_hexadecimal = text[0] == '0' && (text[1] == 'x' || text[1] == 'X');
    uint64_t base = is_hexadecimal ? 16 : 10, size = 0;
    text += is_hexadecimal ? 2 : 0;
    size_t length = strspn(text, is_hexadecimal ? "0123456789abcdefABCDEF" : "0123456789");
    for (size_t at = 0; at < length; at++) {
        uint64_t digit = text[at] <= '9' ? text[at] - '0' : (text[at] | ' ') - 'a' + 10;
        if (size > (UINT64_MAX - digit) / base)
            return false;
        size = size * base + digit;
    }
    *bits = is_negative ? -size : size;
    return length && !text[length] && size <= (is_negative ? BIT(width - 1) : ir_width_mask(width));
}

static bool parse_real(const char *text, uint32_t width, uint64_t *bits)
{
    bool is_negative = *text == '-';
    text += is_negative;
    size_t whole = strspn(text, "0123456789");
    size_t fraction = text[whole] == '.' ? strspn(text + whole + 1, "0123456789") : 0;
    size_t length = whole + (text[whole] == '.') + fraction;
    if (text[length] == 'e' || text[length] == 'E') {
        size_t start = length + 1 + (text[length + 1] == '-' || text[length + 1] == '+');
        size_t digits = strspn(text + start, "0123456789");
        length = digits ? start + digits : length;
    }
    if (!(whole + fraction) || text[length] || length > LIMIT_TOKEN_LENGTH)
        return false;
    double real = text_to_double(text, length);
    *bits = ir_real_bits(is_negative ? -real : real, width);
    return ir_real(*bits, width) - ir_real(*bits, width) == 0; /* it is finite */
}

static bool parse_value(const char *text, const uint32_t *type, uint64_t *bits)
{
    if (reader_opcode(type) == SpvOpTypeBool) {
        *bits = strcmp(text, "true") == 0 || strcmp(text, "1") == 0;
        return *bits || strcmp(text, "false") == 0 || strcmp(text, "0") == 0;
    }
    if (reader_opcode(type) == SpvOpTypeInt)
        return parse_integer(text, type[2], bits);
    return reader_length(type) == 3 && parse_real(text, type[2], bits);
}

static void append(Specializing *specializing, const uint32_t *words, uint32_t count)
{
    Words *out = &specializing->words;
    vector_reserve(&specializing->context->arena, out, count);
    memcpy(out->items + out->count, words, count * sizeof *words);
    out->count += count;
}

static void append_constant(Specializing *specializing, const uint32_t *words, const Specialization *value,
                            const uint32_t *type)
{
    uint64_t bits = value->bits;
    if (value->text && !parse_value(value->text, type, &bits))
        report_error(specializing->context, NO_LOCATION, value->text,
                     "--specialize: this is not a value of the type of constant %u", value->id);
    uint32_t opcode = bits ? SpvOpConstantTrue : SpvOpConstantFalse, length = 3;
    if (reader_opcode(type) != SpvOpTypeBool) {
        bool is_signed = reader_opcode(type) == SpvOpTypeInt && reader_length(type) > 3 && type[3];
        bits &= ir_width_mask(type[2]);
        bits = is_signed ? (uint64_t)ir_signed(bits, type[2]) : bits;
        opcode = SpvOpConstant;
        length = type[2] > 32 ? 5 : 4;
    }
    const uint32_t constant[] = {length << SpvWordCountShift | opcode, words[1], words[2], (uint32_t)bits, bits >> 32};
    append(specializing, constant, length);
}

/* The last one counts. */
static const Specialization *value_for(const PassSettings *settings, uint32_t id)
{
    for (size_t index = settings->specialization_count; index--;)
        if (settings->specializations[index].id == id)
            return &settings->specializations[index];
    return NULL;
}

static bool is_scalar_type(const uint32_t *words)
{
    uint32_t opcode = reader_opcode(words), length = reader_length(words);
    if (opcode == SpvOpTypeInt || opcode == SpvOpTypeFloat)
        return length >= 3 && words[2] >= 1 && words[2] <= 64;
    return opcode == SpvOpTypeBool && length == 2;
}

static void specialize_instruction(Specializing *specializing, const uint32_t *words)
{
    Arena *arena = &specializing->context->scratch;
    uint32_t opcode = reader_opcode(words), length = reader_length(words);
    bool names_constant = opcode == SpvOpDecorate && length == 4 && words[2] == SpvDecorationSpecId;
    const Specialization *value = names_constant ? value_for(specializing->settings, words[3]) : NULL;
    if (value) {
        map_slot(arena, &specializing->values, words[1])->constant = value;
        return;
    }
    if (is_scalar_type(words))
        map_slot(arena, &specializing->types, words[1])->constant = words;
    bool is_constant = opcode >= SpvOpSpecConstantTrue && opcode <= SpvOpSpecConstant && length >= 3;
    value = is_constant ? map_get(&specializing->values, words[2]).constant : NULL;
    const uint32_t *type = value ? map_get(&specializing->types, words[1]).constant : NULL;
    if (type)
        append_constant(specializing, words, value, type);
    else
        append(specializing, words, length);
}

Words specialize_words(Context *context, const Words *words, const PassSettings *settings)
{
    Specializing specializing = {context, settings};
    uint32_t at = MIN(words->count, HEADER_WORDS);
    vector_reserve(&context->arena, &specializing.words, words->count + 1);
    if (at)
        append(&specializing, words->items, at);
    while (at < words->count && reader_opcode(words->items + at) != SpvOpFunction) {
        uint32_t length = reader_length(words->items + at);
        if (!length || length > words->count - at)
            break;
        specialize_instruction(&specializing, words->items + at);
        at += length;
    }
    if (at < words->count)
        append(&specializing, words->items + at, words->count - at);
    return specializing.words;
}

static bool has_constant_operands(const Ir *ir, const IrValue *value)
{
    for (uint32_t index = 0; index < value->count; index++)
        if (ir_is_id(value->literals, index) && !ir_is_constant(ir_operand(ir, value, index)))
            return false;
    return true;
}

/* The constant that an OpSpecConstantOp of constants comes to, or NULL. */
static const IrValue *fold_operation(IrBuilder *builder, const IrValue *global)
{
    Ir *ir = builder->ir;
    uint32_t opcode = global->operands[0];
    bool is_foldable = (opcode >= SpvOpVectorShuffle && opcode <= SpvOpCompositeInsert) ||
                       (opcode >= SpvOpConvertFToU && opcode <= SpvOpNot);
    if (global->count < 2 || !is_foldable || !ir_type_is(ir, global->type, IR_DATA))
        return NULL;
    IrDraft draft = {opcode, global->type, ir_operands(global, 1), (uint32_t)((int32_t)global->literals >> 1),
                     .effect = IR_PURE};
    if (ir_type_fault(ir, ir_new_value(ir, &draft)))
        return NULL;
    const IrValue *folded = ir_value(ir, ir_make(builder, &draft));
    return ir_is_constant(folded) ? folded : NULL;
}

/* It keeps its id, which decorations and execution modes may name. */
static IrValue *as_constant(Ir *ir, const IrValue *global, const IrValue *constant)
{
    IrDraft draft = ir_draft_of(constant);
    draft.marks = global->marks;
    IrValue *copy = ir_new_value(ir, &draft);
    ir->values.count--;
    copy->id = copy->origin = global->id;
    return ir->values.items[global->id] = copy;
}

/* The globals are listed anew, so that a constant which folding makes comes before what needs it. */
const char *fold_specializations(Ir *ir)
{
    IrValues globals = ir->globals;
    IrBuilder builder = {ir};
    ir_start_function(&builder, arena_new(ir->arena, IrFunction), 0);
    ir->globals = (IrValues){0};
    ir->interned = (IrTable){0};
    vector_each (index, &globals) {
        IrValue *global = globals.items[index];
        bool is_computed = global->opcode == SpvOpSpecConstantComposite || global->opcode == SpvOpSpecConstantOp;
        if (is_computed && has_constant_operands(ir, global)) {
            const IrValue *folded = global->opcode == SpvOpSpecConstantOp ? fold_operation(&builder, global) : NULL;
            if (folded)
                global = as_constant(ir, global, folded);
            else if (global->opcode == SpvOpSpecConstantComposite)
                global->opcode = SpvOpConstantComposite;
        }
        global->flags = 0;
        ir_adopt_global(ir, global);
        uint64_t length;
        if (global->opcode == SpvOpTypeArray && ir_splat_of(ir, global->operands[1], &length) &&
            ir_signed(length, ir_width(ir, ir_operand(ir, global, 1)->type)) <= 0)
            return "the constants give an array a length that is not positive";
    }
    return NULL;
}
