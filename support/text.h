/* A growing string, and the conversions between numbers and text. None of it depends on the locale. */
#ifndef SHC_SUPPORT_TEXT_H
#define SHC_SUPPORT_TEXT_H

#include <stdarg.h>

#include "support/arena.h"

/* Start with `Text text = {.arena = arena};`. */
typedef struct Text {
    Arena *arena;
    char *bytes;
    uint32_t length;
    uint32_t capacity;
} Text;

void text_append_bytes(Text *text, const char *bytes, size_t length);
void text_append(Text *text, const char *string);
void text_append_char(Text *text, char character);
void text_append_spaces(Text *text, size_t count);
void text_append_integer(Text *text, int64_t value);
/* Floating-point conversions follow the host's locale here: use text_append_double for them. */
void text_format(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_format_list(Text *text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
/* Like printf's "%.<precision><conversion>", where conversion is 'f', 'e' or 'g'. */
void text_append_double(Text *text, char conversion, int precision, double value);
/* A quoted JSON string. Bytes that are not UTF-8 become U+FFFD. */
void text_append_json(Text *text, const char *string);
/* The contents with a terminating zero, valid until the text next grows. */
const char *text_string(Text *text);

/* The nearest double to a decimal or 0x literal, given without sign or suffix. */
double text_to_double(const char *digits, size_t length);
/* The length of the UTF-8 character that the string starts with, or 0 if it starts with none. */
size_t text_utf8_length(const char *string);
/* ASCII letters compare equal in either case. */
bool text_equal_ignoring_case(const char *left, const char *right);

#endif
