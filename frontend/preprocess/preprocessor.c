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
    preprocessor->named_stage = STAGE_COUNT;
    extensions_start(preprocessor);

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

Stage frontend_stage_pragma(Context *context, const Settings *settings, Includer includer, SourceFile *source,
                            bool reads_all)
{
    Diagnostics diagnostics = context->diagnostics;
    uint32_t segment_count = context->sources.segments.count, expansion_count = context->sources.expansions.count;
    uint32_t call_count = context->sources.macro_calls.count;
    Dialect dialect = {.stage = STAGE_VERTEX};
    Preprocessor *preprocessor = preprocessor_new(context, settings, includer, source, &dialect);
    Token token;
    do
        preprocessor_next(preprocessor, &token);
    while (reads_all && token.kind != TOKEN_END && preprocessor->named_stage == STAGE_COUNT);

    /* The compile proper reads the text again, and reports what is wrong with it. */
    uint32_t reported_count = diagnostics.reported.count;
    diagnostics.reported = context->diagnostics.reported;
    diagnostics.reported.count = reported_count;
    context->diagnostics = diagnostics;
    context->sources.segments.count = segment_count;
    context->sources.expansions.count = expansion_count;
    context->sources.macro_calls.count = call_count;
    names_forget_meanings(context);
    return preprocessor->named_stage;
}
