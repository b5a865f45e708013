/* Reads literals. The scanner has found their ends, and nothing else. */
#include "frontend/preprocess/literal.h"

#include <math.h>

#include "frontend/preprocess/gate.h"

enum { OF_GLSL = 1, OF_HLSL = 2, OF_BOTH = 3 };

typedef struct SuffixRule {
    char letters[8];
    uint8_t languages;
    uint8_t scalar;
    uint8_t suffix;
} SuffixRule;

static const SuffixRule integer_suffixes[] = {
    {"", OF_BOTH, SCALAR_INT, SUFFIX_NONE},      {"u", OF_BOTH, SCALAR_UINT, SUFFIX_UNSIGNED},
    {"l", OF_BOTH, SCALAR_INT64, SUFFIX_LONG},   {"ul", OF_BOTH, SCALAR_UINT64, SUFFIX_LONG},
    {"s", OF_BOTH, SCALAR_INT16, SUFFIX_SHORT},  {"us", OF_BOTH, SCALAR_UINT16, SUFFIX_SHORT},
    {"ll", OF_HLSL, SCALAR_INT64, SUFFIX_LONG},  {"ull", OF_HLSL, SCALAR_UINT64, SUFFIX_LONG},
    {"lu", OF_HLSL, SCALAR_UINT64, SUFFIX_LONG}, {"llu", OF_HLSL, SCALAR_UINT64, SUFFIX_LONG},
    {"f", OF_HLSL, SCALAR_FLOAT, SUFFIX_FLOAT},  {"h", OF_HLSL, SCALAR_FLOAT16, SUFFIX_HALF},
    {"", 0, SCALAR_NONE, SUFFIX_NONE},
};

static const SuffixRule float_suffixes[] = {
    {"", OF_BOTH, SCALAR_FLOAT, SUFFIX_NONE},
    {"f", OF_BOTH, SCALAR_FLOAT, SUFFIX_FLOAT},
    {"lf", OF_BOTH, SCALAR_DOUBLE, SUFFIX_LONG},
    {"hf", OF_BOTH, SCALAR_FLOAT16, SUFFIX_HALF},
    {"l", OF_HLSL, SCALAR_DOUBLE, SUFFIX_LONG},
    {"h", OF_HLSL, SCALAR_FLOAT16, SUFFIX_HALF},
    {"fe2m1", OF_GLSL, SCALAR_FLOAT_E2M1, SUFFIX_NONE},
    {"fe3m2", OF_GLSL, SCALAR_FLOAT_E3M2, SUFFIX_NONE},
    {"fe2m3", OF_GLSL, SCALAR_FLOAT_E2M3, SUFFIX_NONE},
    {"fue8m0", OF_GLSL, SCALAR_FLOAT_UE8M0, SUFFIX_NONE},
    {"fmxint8", OF_GLSL, SCALAR_FLOAT_MXINT8, SUFFIX_NONE},
    {"", 0, SCALAR_NONE, SUFFIX_NONE},
};

static void refuse(Preprocessor *preprocessor, const Token *token, const char *why)
{
    report_error(preprocessor->context, token->at, token->length < 80 ? token_spelling(preprocessor, token) : "", "%s",
                 why);
}

/* The rule for the letters from `start` on; after an error, the one for no suffix. */
static const SuffixRule *read_suffix(Preprocessor *preprocessor, const Token *token, const char *start,
                                     const SuffixRule *rules)
{
    size_t length = (size_t)(token->text + token->length - start);
    if (!length)
        return rules;
    char letters[sizeof rules->letters] = {0};
    for (size_t index = 0; index < MIN(length, sizeof letters); index++)
        letters[index] = (char)(start[index] | 0x20);
    for (const SuffixRule *rule = rules; rule->languages; rule++)
        if (memcmp(letters, rule->letters, sizeof letters) == 0 &&
            (rule->languages & (preprocessor->is_hlsl ? OF_HLSL : OF_GLSL)))
            return rule;
    refuse(preprocessor, token,
           strcmp(length < sizeof letters ? letters : "", "f") == 0 ? "a float needs a point or an exponent"
                                                                    : "the number has a suffix that is not known");
    return rules;
}

/* 16 for anything but a hexadecimal digit. */
static uint32_t digit_value(char character)
{
    if (character >= '0' && character <= '9')
        return (uint32_t)(character - '0');
    character |= 0x20;
    return character >= 'a' && character <= 'f' ? (uint32_t)(character - 'a' + 10) : 16;
}

static const char *past_digits(const char *cursor, const char *end, uint32_t base)
{
    while (cursor < end && digit_value(*cursor) < base)
        cursor++;
    return cursor;
}

static const char *past_exponent(const char *cursor, const char *end, char letter)
{
    if (cursor == end || (*cursor | 0x20) != letter)
        return cursor;
    const char *digits = cursor + 1 + (cursor + 1 < end && (cursor[1] == '+' || cursor[1] == '-'));
    const char *past = past_digits(digits, end, 10);
    return past > digits ? past : cursor;
}

static Literal read_float(Preprocessor *preprocessor, const Token *token, const char *digits_end)
{
    const char infinity[] = "1.#INF";
    bool is_infinite = token->length >= strlen(infinity) && token->text[2] == '#';
    if (is_infinite && !preprocessor->is_hlsl)
        refuse(preprocessor, token, "only HLSL spells infinity so");
    const SuffixRule *rule =
        read_suffix(preprocessor, token, is_infinite ? token->text + strlen(infinity) : digits_end, float_suffixes);
    double value = is_infinite ? HUGE_VAL : text_to_double(token->text, (size_t)(digits_end - token->text));
    return (Literal){constant_real(rule->scalar, value), rule->suffix};
}

static uint64_t read_digits(Preprocessor *preprocessor, const Token *token, Lexeme digits, uint32_t base)
{
    uint64_t value = 0;
    if (digits.start == digits.end)
        refuse(preprocessor, token, "the number has no digits");
    for (const char *cursor = digits.start; cursor < digits.end; cursor++) {
        uint32_t digit = digit_value(*cursor);
        if (digit >= base || (value >> 59 && value > (UINT64_MAX - digit) / base)) {
            refuse(preprocessor, token,
                   digit >= base ? "an octal number has only the digits 0 to 7" : "the number is too big");
            return 1;
        }
        value = value * base + digit;
    }
    return value;
}

static Literal read_integer(Preprocessor *preprocessor, const Token *token, Lexeme digits, uint32_t base)
{
    const SuffixRule *rule = read_suffix(preprocessor, token, digits.end, integer_suffixes);
    if (scalar_is_float(rule->scalar))
        return read_float(preprocessor, token, digits.end);
    uint64_t value = read_digits(preprocessor, token, digits, base);
    /* HLSL's conventions choose a type that holds the value. */
    if (preprocessor->is_hlsl && rule->suffix != SUFFIX_SHORT) {
        Scalar scalar = rule->scalar == SCALAR_UINT && value > UINT32_MAX ? SCALAR_UINT64 : rule->scalar;
        return (Literal){{.natural = value, .scalar = scalar}, rule->suffix};
    }
    if (rule->suffix != SUFFIX_LONG && value > (rule->suffix == SUFFIX_SHORT && base == 10 ? UINT16_MAX : UINT32_MAX))
        refuse(preprocessor, token, "the number is too big");
    return (Literal){constant_integer(rule->scalar, value), rule->suffix};
}

/* 0xff, or in HLSL the float 0x1.8p-1. */
static Literal read_hexadecimal(Preprocessor *preprocessor, const Token *token)
{
    const char *end = token->text + token->length;
    const char *whole_end = past_digits(token->text + 2, end, 16);
    const char *digits_end = whole_end < end && *whole_end == '.' ? past_digits(whole_end + 1, end, 16) : whole_end;
    const char *exponent_end = past_exponent(digits_end, end, 'p');
    bool has_digits = digits_end - (token->text + 2) > (digits_end != whole_end);
    if (exponent_end != digits_end && has_digits && preprocessor->is_hlsl)
        return read_float(preprocessor, token, exponent_end);
    return read_integer(preprocessor, token, (Lexeme){token->text + 2, whole_end}, 16);
}

static Literal read_number(Preprocessor *preprocessor, const Token *token)
{
    const char *text = token->text;
    const char *end = text + token->length;
    if (token->length > 1 && text[0] == '0' && (text[1] | 0x20) == 'x')
        return read_hexadecimal(preprocessor, token);
    if (token->length > 1 && text[0] == '0' && (text[1] | 0x20) == 'b' && preprocessor->is_hlsl)
        return read_integer(preprocessor, token, (Lexeme){text + 2, past_digits(text + 2, end, 2)}, 2);
    const char *whole_end = past_digits(text, end, 10);
    const char *cursor = whole_end;
    if (cursor < end && *cursor == '.')
        cursor = past_digits(cursor + 1, end, 10);
    cursor = past_exponent(cursor, end, 'e');
    if (cursor != whole_end)
        return read_float(preprocessor, token, cursor);
    return read_integer(preprocessor, token, (Lexeme){text, whole_end}, text[0] == '0' ? 8 : 10);
}

/* Appends what the escape after a backslash means, and returns its end. */
static const char *read_escape(Preprocessor *preprocessor, const Token *token, const char *cursor, Text *text)
{
    static const char letters[] = "abfnrtv";
    const char *end = token->text + token->length - 1;
    if (is_line_end(*cursor))
        return scan_past_line_end(cursor);
    uint32_t base = *cursor == 'x' ? 16 : 8;
    const char *digits = cursor + (base == 16);
    const char *past = past_digits(digits, base == 16 ? end : MIN(end, digits + 3), base);
    if (past > digits || base == 16) {
        text_append_char(text, (char)read_digits(preprocessor, token, (Lexeme){digits, past}, base));
        return past;
    }
    const char *letter = strchr(letters, *cursor);
    if (!letter && !strchr("\\'\"?", *cursor) && !preprocessor->is_hlsl)
        refuse(preprocessor, token, "the string has an escape that is not known");
    text_append_char(text, (char)(letter ? "\a\b\f\n\r\t\v"[letter - letters] : *cursor));
    return cursor + 1;
}

static const char *read_quoted(Preprocessor *preprocessor, const Token *token)
{
    Text text = {.arena = &preprocessor->context->arena};
    for (const char *cursor = token->text + 1; cursor < token->text + token->length - 1;) {
        if (*cursor == '\\')
            cursor = read_escape(preprocessor, token, cursor + 1, &text);
        else
            text_append_char(&text, *cursor++);
    }
    return text_string(&text);
}

Literal literal_read(Preprocessor *preprocessor, const Token *token)
{
    if (token->kind == TOKEN_NUMBER)
        return read_number(preprocessor, token);
    const char *string = read_quoted(preprocessor, token);
    if (token->kind == TOKEN_CHARACTER)
        return (Literal){.constant = constant_integer(SCALAR_INT, (unsigned char)string[0])};
    return (Literal){.constant = {.string = string, .scalar = SCALAR_NONE}};
}

static const uint8_t literal_gates[SCALAR_COUNT] = {
    [SCALAR_NONE] = GATE_STRING_LITERAL,
    [SCALAR_UINT] = GATE_SINCE_130,
    [SCALAR_INT16] = GATE_INT16_LITERAL,
    [SCALAR_UINT16] = GATE_INT16_LITERAL,
    [SCALAR_INT64] = GATE_INT64,
    [SCALAR_UINT64] = GATE_INT64,
    [SCALAR_FLOAT16] = GATE_FLOAT16_MATH,
    [SCALAR_DOUBLE] = GATE_DOUBLE_LITERAL,
    [SCALAR_FLOAT_E2M1] = GATE_FLOAT_E2M1,
    [SCALAR_FLOAT_E3M2] = GATE_FLOAT_E3M2,
    [SCALAR_FLOAT_E2M3] = GATE_FLOAT_E2M3,
    [SCALAR_FLOAT_UE8M0] = GATE_FLOAT_UE8M0,
    [SCALAR_FLOAT_MXINT8] = GATE_FLOAT_MXINT8,
};

void literal_check_dialect(Preprocessor *preprocessor, const Token *token, Literal literal)
{
    Gate gate = literal_gates[literal.constant.scalar];
    if (literal.suffix == SUFFIX_FLOAT && !preprocessor->settings->relaxed_errors)
        gate = GATE_FLOAT_SUFFIX;
    if (gate != GATE_ALWAYS && gate_state(preprocessor, gate) != GATE_IS_OPEN)
        report_error(preprocessor->context, token->at, token_spelling(preprocessor, token), "such a literal needs %s",
                     gate_requirement(preprocessor, gate));
}
