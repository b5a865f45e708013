#include "support/text.h"

#include <stdio.h>
#include <stdlib.h>

#include "support/limits.h"
#include "support/vector.h"

enum { FIRST_CAPACITY = 48 };

/* Room for `length` more bytes and a terminator. */
static char *reserve(Text *text, size_t length)
{
    if (UNLIKELY(length >= text->capacity - text->length))
        text->bytes =
            vector_grow(text->arena, text->bytes, &text->capacity, MAX(text->length + length + 1, FIRST_CAPACITY), 1);
    return text->bytes + text->length;
}

void text_append_bytes(Text *text, const char *bytes, size_t length)
{
    if (length)
        memcpy(reserve(text, length), bytes, length);
    text->length += (uint32_t)length;
}

void text_append(Text *text, const char *string)
{
    text_append_bytes(text, string, strlen(string));
}

void text_append_char(Text *text, char character)
{
    *reserve(text, 1) = character;
    text->length++;
}

void text_append_spaces(Text *text, size_t count)
{
    memset(reserve(text, count), ' ', count);
    text->length += (uint32_t)count;
}

void text_append_integer(Text *text, int64_t value)
{
    char digits[24];
    char *first = digits + sizeof digits;
    uint64_t magnitude = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    do
        *--first = (char)('0' + magnitude % 10);
    while (magnitude /= 10);
    if (value < 0)
        *--first = '-';
    text_append_bytes(text, first, (size_t)(digits + sizeof digits - first));
}

void text_format_list(Text *text, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    char *end = reserve(text, 0);
    size_t room = text->capacity - text->length;
    int length = vsnprintf(end, room, format, again);
    va_end(again);
    if (length < 0)
        return;
    if ((size_t)length >= room)
        vsnprintf(reserve(text, (size_t)length), (size_t)length + 1, format, arguments);
    text->length += (uint32_t)length;
}

void text_format(Text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_format_list(text, format, arguments);
    va_end(arguments);
}

static bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

void text_append_double(Text *text, char conversion, int precision, double value)
{
    uint32_t start = text->length;
    if (conversion == 'f')
        text_format(text, "%.*f", precision, value);
    else if (conversion == 'e')
        text_format(text, "%.*e", precision, value);
    else
        text_format(text, "%.*g", precision, value);

    /* Whatever follows the first digits, up to the next digit, is the locale's decimal point. */
    char *point = text->bytes + start + (text->bytes[start] == '-');
    if (!is_digit(*point))
        return;
    point += strspn(point, "0123456789");
    if (*point == '\0' || *point == 'e')
        return;
    size_t width = strcspn(point, "0123456789");
    *point = '.';
    memmove(point + 1, point + width, strlen(point + width));
    text->length -= (uint32_t)width - 1;
}

size_t text_utf8_length(const char *string)
{
    const unsigned char *bytes = (const unsigned char *)string;
    if (bytes[0] < 0x80)
        return 1;
    size_t length = bytes[0] < 0xc2 ? 0 : bytes[0] < 0xe0 ? 2 : bytes[0] < 0xf0 ? 3 : bytes[0] < 0xf5 ? 4 : 0;
    unsigned low = bytes[0] == 0xe0 ? 0xa0 : bytes[0] == 0xf0 ? 0x90 : 0x80;
    unsigned high = bytes[0] == 0xed ? 0x9f : bytes[0] == 0xf4 ? 0x8f : 0xbf;
    for (size_t i = 1; i < length; i++, low = 0x80, high = 0xbf)
        if (bytes[i] < low || bytes[i] > high)
            return 0;
    return length;
}

void text_append_json(Text *text, const char *string)
{
    text_append_char(text, '"');
    while (*string) {
        size_t length = text_utf8_length(string);
        if (length == 0)
            text_append(text, "\\ufffd");
        else if (*string == '"' || *string == '\\')
            text_format(text, "\\%c", *string);
        else if ((unsigned char)*string < ' ')
            text_format(text, "\\u%04x", (unsigned)*string);
        else
            text_append_bytes(text, string, length);
        string += MAX(length, 1);
    }
    text_append_char(text, '"');
}

const char *text_string(Text *text)
{
    *reserve(text, 0) = '\0';
    return text->bytes;
}

static int lower_case(char character)
{
    return character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character;
}

/* Digits that fit 53 bits, scaled by a power of ten that is exact, round correctly in one operation. */
static bool convert_short_decimal(const char *digits, size_t count, long exponent, double *value)
{
    static const double powers[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    if (count > 15 || labs(exponent) >= (long)COUNT_OF(powers))
        return false;
    int64_t mantissa = 0;
    for (size_t i = 0; i < count; i++)
        mantissa = mantissa * 10 + (digits[i] - '0');
    *value = exponent < 0 ? (double)mantissa / powers[-exponent] : (double)mantissa * powers[exponent];
    return true;
}

static long read_exponent(const char *at, const char *end)
{
    enum { BEYOND_ANY_DOUBLE = 1000000 };
    long magnitude = 0;
    for (const char *digit = at; digit < end; digit++)
        if (is_digit(*digit) && magnitude < BEYOND_ANY_DOUBLE)
            magnitude = magnitude * 10 + (*digit - '0');
    return at < end && *at == '-' ? -magnitude : magnitude;
}

/* strtod takes the decimal point from the locale, so it is given the digits without one and a shifted exponent. */
double text_to_double(const char *digits, size_t length)
{
    char plain[LIMIT_TOKEN_LENGTH + 32];
    bool is_hex = length > 1 && lower_case(digits[1]) == 'x';
    const char *at = digits, *end = digits + MIN(length, LIMIT_TOKEN_LENGTH);
    size_t count = 0;
    long exponent = 0, step = 0;
    for (; at < end && lower_case(*at) != (is_hex ? 'p' : 'e'); at++) {
        if (*at == '.') {
            step = is_hex ? 4 : 1;
            continue;
        }
        plain[count++] = *at;
        exponent -= step;
    }
    if (at < end)
        exponent += read_exponent(at + 1, end);
    double value;
    if (!is_hex && convert_short_decimal(plain, count, exponent, &value))
        return value;
    snprintf(plain + count, sizeof plain - count, "%c%ld", is_hex ? 'p' : 'e', exponent);
    return strtod(plain, NULL);
}

bool text_equal_ignoring_case(const char *left, const char *right)
{
    for (; *left && lower_case(*left) == lower_case(*right); left++)
        right++;
    return *left == *right;
}
