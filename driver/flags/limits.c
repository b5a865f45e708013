/* Resource limits as text: pairs of a name and a number, as in a .conf file. */
#include "driver/flags/flags.h"

static const struct {
    char name[48];
    uint16_t offset;
} limit_names[] = {
#define RESOURCE(name, value) {#name, offsetof(Resources, name)},
#include "ast/resources.def"
#undef RESOURCE
};

static const char *next_limit_word(Arguments *arguments, const char **text)
{
    static const char blanks[] = " \t\r\n\xef\xbb\xbf";
    *text += strspn(*text, blanks);
    size_t length = strcspn(*text, blanks);
    *text += length;
    return arena_string(arguments->arena, *text - length, length);
}

void arguments_set_limits(Arguments *arguments, const char *text)
{
    for (const char *name; *(name = next_limit_word(arguments, &text));) {
        size_t row = 0;
        while (row < COUNT_OF(limit_names) && strcmp(name, limit_names[row].name) != 0)
            row++;
        if (row == COUNT_OF(limit_names))
            arguments_reject(arguments, "'%s' is not a resource limit", name);
        const char *word = next_limit_word(arguments, &text);
        int32_t magnitude = (int32_t)arguments_number(arguments, word + (*word == '-'));
        int32_t value = *word == '-' ? -magnitude : magnitude;
        memcpy((char *)&arguments->options->settings.resources + limit_names[row].offset, &value, sizeof value);
    }
}

void flags_list_limits(Text *text, shc_syntax syntax)
{
    shc_options defaults;
    options_start(&defaults, syntax);
    for (size_t row = 0; row < COUNT_OF(limit_names); row++) {
        int32_t value;
        memcpy(&value, (const char *)&defaults.settings.resources + limit_names[row].offset, sizeof value);
        bool is_maximum = limit_names[row].name[0] == 'M'; /* the others are ESSL 100's switches */
        if (is_maximum || syntax != SHC_SYNTAX_GLSLC)
            text_format(text, "%s %d\n", limit_names[row].name, value);
    }
    if (syntax != SHC_SYNTAX_GLSLC)
        text_append_char(text, '\n');
}
