/* Reads flags by a table, whichever syntax it is. */
#include <stdlib.h>

#include "driver/flags/flags.h"
#include "support/suggestion.h"

const FlagTable *flags_of(shc_syntax syntax)
{
    if (syntax == SHC_SYNTAX_DXC)
        return &dxc_flags;
    return syntax == SHC_SYNTAX_GLSLC ? &glslc_flags : &glslang_flags;
}

_Noreturn void arguments_reject(Arguments *arguments, const char *format, ...)
{
    shc_options *options = arguments->options;
    Text message = {.arena = arguments->arena};
    text_format(&message, "%s: ", arguments->word);
    va_list list;
    va_start(list, format);
    text_format_list(&message, format, list);
    va_end(list);
    options->error = text_string(&message);
    context_unwind(arguments->arena->context, UNWOUND_BY_ERROR);
}

const char *arguments_take(Arguments *arguments, const char *what)
{
    if (arguments->next == arguments->end)
        arguments_reject(arguments, "expected %s after it", what);
    return *arguments->next++;
}

uint32_t arguments_number(Arguments *arguments, const char *word)
{
    size_t digits = strspn(word, "0123456789");
    unsigned long long number = strtoull(word, NULL, 10);
    if (!digits || word[digits] || number > INT32_MAX)
        arguments_reject(arguments, "expected a number, not '%s'", word);
    return (uint32_t)number;
}

uint32_t arguments_choice(Arguments *arguments, const Flag *flag)
{
    assert(flag->value[0] == '{');
    const char *choice = flag->value + 1;
    for (uint32_t index = 0; *choice; index++) {
        size_t length = strcspn(choice, "|}");
        if (strncmp(choice, arguments->value, length) == 0 && !arguments->value[length])
            return index;
        choice += length + 1;
    }
    arguments_reject(arguments, "expected %s", flag->value);
}

typedef struct FlagMatch {
    const Flag *flag;
    size_t length; /* of the name that matched */
} FlagMatch;

/* The name's length if the word starts with it, or else 0. glslang takes its long flags in either letter case, and DXC
   takes / for -. */
static size_t matching_length(shc_syntax syntax, const char *word, const char *name)
{
    bool folds_case = syntax == SHC_SYNTAX_GLSLANG && name[1] == '-';
    size_t i = 1;
    for (; name[i] && name[i] != '|'; i++)
        if (word[i] != name[i] && !(folds_case && word[i] > '@' && (word[i] ^ ' ') == name[i]))
            return 0;
    return i;
}

static const char *next_name(const char *name)
{
    const char *bar = strchr(name, '|');
    return bar ? bar + 1 : NULL;
}

/* A whole name beats a prefix, and a longer prefix a shorter one. */
static void match_table(shc_syntax syntax, const FlagTable *table, const char *word, FlagMatch *best)
{
    for (const Flag *flag = table->flags; flag < table->flags + table->count; flag++) {
        bool takes_rest = flag->form != FORM_ALONE && flag->form != FORM_SEPARATE;
        for (const char *name = flag->names; name && *name; name = next_name(name)) {
            size_t length = name[1] == word[1] ? matching_length(syntax, word, name) : 0;
            if (length <= best->length || (word[length] && !takes_rest))
                continue;
            *best = (FlagMatch){flag, length};
            if (!word[length])
                return;
        }
    }
}

static void suggest_from(Arguments *arguments, const FlagTable *table, Suggestion *suggestion)
{
    for (const Flag *flag = table->flags; flag < table->flags + table->count; flag++) {
        for (const char *name = flag->names; *name; name += *name == '|') {
            size_t length = strcspn(name, "|");
            suggestion_consider(suggestion, arena_string(arguments->arena, name, length));
            name += length;
        }
    }
}

static _Noreturn void reject_unknown(Arguments *arguments)
{
    size_t length = strcspn(arguments->word, "=");
    Arena *arena = arguments->arena;
    Suggestion suggestion = {.typed = arena_string(arena, arguments->word, length + (arguments->word[length] == '='))};
    suggest_from(arguments, flags_of(arguments->options->syntax), &suggestion);
    suggest_from(arguments, &common_flags, &suggestion);
    if (suggestion.best)
        arguments_reject(arguments, "unrecognized command-line option; did you mean '%s'?", suggestion.best);
    arguments_reject(arguments, "unrecognized command-line option");
}

static void apply(Arguments *arguments, FlagMatch match)
{
    const char *const *first = arguments->next - 1;
    const char *rest = arguments->word + match.length;
    Form form = match.flag->form;
    if (form == FORM_EITHER && arguments->options->syntax == SHC_SYNTAX_DXC)
        rest += strspn(rest, " \t"); /* callers of its library pass "-T ps_6_0" as one argument */
    if (form == FORM_JOINED && !*rest)
        arguments_reject(arguments, "expected %s joined to it, with no space", match.flag->value);
    if (form == FORM_SEPARATE || (form == FORM_EITHER && !*rest))
        arguments->value = arguments_take(arguments, match.flag->value);
    else
        arguments->value = form == FORM_ALONE ? NULL : rest;
    match.flag->action(arguments, match.flag);
    for (const char *const *word = first; word != arguments->next && !(match.flag->field & IN_COMMAND); word++)
        vector_push(arguments->arena, &arguments->options->settings.flag_words, *word);
}

/* In DXC's syntax /Zi is a flag, but /Data/x.hlsl is a file and not -D. */
static bool is_slash_flag(const char *word, FlagMatch match)
{
    return match.flag &&
           (!word[match.length] || !strchr(word + 1, '/') || word[match.length] == '/' || strchr(word, '='));
}

static void read_word(Arguments *arguments)
{
    shc_options *options = arguments->options;
    const char *word = arguments->word = *arguments->next++;
    bool has_dash = word[0] == '-' && word[1], has_slash = word[0] == '/' && options->syntax == SHC_SYNTAX_DXC;
    FlagMatch match = {0};
    if (has_dash || has_slash)
        match_table(options->syntax, flags_of(options->syntax), word, &match);
    bool is_whole = match.flag && !word[match.length];
    if (!is_whole && (has_dash || (has_slash && word[1] == '-')))
        match_table(options->syntax, &common_flags, word, &match);
    if (has_dash && !match.flag)
        reject_unknown(arguments);
    if (has_dash || is_slash_flag(word, match)) {
        apply(arguments, match);
        return;
    }
    shc_input input = {.path = word};
    if (options->syntax == SHC_SYNTAX_GLSLC) { /* there a stage or language holds for the files after it */
        input.stage = options->stage;
        input.language = options->language;
        vector_push(arguments->arena, &arguments->draft->entry_names, options->settings.entry_name);
    }
    vector_push(arguments->arena, &arguments->draft->inputs, input);
}

void arguments_read_all(Arguments *arguments)
{
    while (arguments->next != arguments->end)
        read_word(arguments);
}
