/* Starts a unit: its dialect, its predefined macros, and the preamble that -D, -U and -P make. */
#include "frontend/preprocess/preprocessor.h"

/* A value ends at its first line end, so that it cannot add directives. */
static void append_one_line(Text *text, const char *string)
{
    text_append_bytes(text, string, strcspn(string, "\r\n"));
}

static SourceFile *make_preamble(Context *context, const Settings *settings)
{
    Text text = {.arena = &context->arena};
    vector_each (index, &settings->macros) {
        const MacroSetting *macro = &settings->macros.items[index];
        text_append(&text, macro->value ? "#define " : "#undef ");
        append_one_line(&text, macro->name);
        text_append_char(&text, ' ');
        append_one_line(&text, macro->value ? macro->value : "");
        text_append(&text, " \n"); /* the space keeps a final backslash from joining the next line */
    }
    text_append(&text, settings->preamble ? settings->preamble : "");
    SourceFile *file = arena_new(&context->arena, SourceFile);
    *file = (SourceFile){.name = "<command line>", .text = text_string(&text), .length = text.length};
    return file;
}

Preprocessor *preprocessor_new(Context *context, const Settings *settings, Includer includer, SourceFile *source,
                               Dialect *dialect)
{
    Preprocessor *preprocessor = arena_new(&context->arena, Preprocessor);
    preprocessor->context = context;
    preprocessor->settings = settings;
    preprocessor->includer = includer;
    preprocessor->dialect = dialect;
    preprocessor->is_hlsl = settings->language == LANGUAGE_HLSL;
    dialect->states.items = arena_new(&context->arena, DialectState);
    dialect->states.count = dialect->states.capacity = 1;

    reader_enter(preprocessor, source, NO_LOCATION);
    version_settle(preprocessor, source);
    macros_predefine(preprocessor);
    if (settings->macros.count || settings->preamble) {
        reader_enter(preprocessor, make_preamble(context, settings), NO_LOCATION);
        /* glslang's tree numbers it as the source string before the shader's. */
        preprocessor->file.segment.string_number = -1;
        reader_start_segment(preprocessor);
    }
    return preprocessor;
}
