/* #pragma. One that is not known is ignored, as both languages require. */
#include "frontend/preprocess/preprocessor.h"

static const struct {
    char name[30];
    bool needs_spirv;
    Pragma pragma;
} switches[] = {
    {"use_storage_buffer", true, PRAGMA_STORAGE_BUFFER},
    {"use_vulkan_memory_model", true, PRAGMA_VULKAN_MEMORY_MODEL},
    {"use_variable_pointers", true, PRAGMA_VARIABLE_POINTERS},
    {"use_replicated_composites", true, PRAGMA_REPLICATED_COMPOSITES},
    {"promote_uint32_indices", true, PRAGMA_PROMOTE_INDICES},
    {"glslang_binary_double_output", false, PRAGMA_BINARY_DOUBLE_OUTPUT},
};

/* The word in `name(word)`, if the tokens are that and no more. */
static const char *sole_argument(const Token *tokens)
{
    if (tokens[1].kind == '(' && tokens[2].kind == TOKEN_NAME && tokens[3].kind == ')' && tokens[4].kind == TOKEN_END)
        return tokens[2].name->text;
    return NULL;
}

static void set_pragma(Preprocessor *preprocessor, Location at, Pragma pragma)
{
    if (preprocessor->dialect->pragmas[pragma] == NO_LOCATION)
        preprocessor->dialect->pragmas[pragma] = at;
}

static void run_switch(Preprocessor *preprocessor, Location at, const Token *tokens)
{
    const Settings *settings = preprocessor->settings;
    for (size_t index = 0; index < COUNT_OF(switches); index++) {
        Pragma pragma = switches[index].pragma;
        if (!token_is(tokens, switches[index].name) || (switches[index].needs_spirv && !settings->target.spirv_version))
            continue;
        if (tokens[1].kind != TOKEN_END)
            report_error(preprocessor->context, at, "#pragma", "nothing may follow %s", switches[index].name);
        if (pragma == PRAGMA_VARIABLE_POINTERS && settings->target.spirv_version < SPIRV_1_3)
            report_error(preprocessor->context, at, "#pragma", "%s needs SPIR-V 1.3", switches[index].name);
        set_pragma(preprocessor, at, pragma);
    }
}

static void run_glsl_pragma(Preprocessor *preprocessor, Location at, const Token *tokens)
{
    if (token_is(tokens, "optimize") || token_is(tokens, "debug")) {
        /* Any other word between the parentheses makes it a pragma that is not known. */
        if (preprocessor->line.count != 4 || tokens[1].kind != '(' ||
            ((token_is(&tokens[2], "on") || token_is(&tokens[2], "off")) && tokens[3].kind != ')'))
            report_error(preprocessor->context, at, "#pragma", "%s takes (on) or (off)", tokens->name->text);
    } else if (token_is(tokens, "STDGL")) {
        if (token_is(&tokens[1], "invariant") && sole_argument(&tokens[1]) && token_is(&tokens[3], "all"))
            set_pragma(preprocessor, at, PRAGMA_INVARIANT_ALL);
    } else {
        run_switch(preprocessor, at, tokens);
    }
}

/* The same, through any macros that each stand for one word. */
static const char *expanded_argument(Preprocessor *preprocessor, const Token *tokens)
{
    Name *word = sole_argument(tokens) ? tokens[2].name : NULL;
    for (uint32_t depth = 0; word && depth < LIMIT_NESTING; depth++) {
        const Macro *macro = macro_of(preprocessor, word);
        if (!macro || macro->kind != MACRO_OBJECT || macro->length != 1 || macro->body->kind != TOKEN_NAME)
            break;
        word = macro->body->name;
    }
    return word ? word->text : NULL;
}

static void run_pack_matrix(Preprocessor *preprocessor, Location at, const Token *tokens)
{
    const char *layout = expanded_argument(preprocessor, tokens);
    bool by_rows = layout && text_equal_ignoring_case(layout, "row_major");
    if (!by_rows && !(layout && text_equal_ignoring_case(layout, "column_major")))
        report_warning(preprocessor->context, at, "#pragma", "pack_matrix takes (row_major) or (column_major)");
    if (layout)
        dialect_change(preprocessor, at)->pack_matrix = by_rows ? MATRIX_ROW_MAJOR : MATRIX_COLUMN_MAJOR;
}

void directive_pragma(Preprocessor *preprocessor, Location at)
{
    directive_read_line(preprocessor);
    print_directive(preprocessor, at, "#pragma");
    const Token *tokens = preprocessor->line.items;
    if (tokens->kind != TOKEN_NAME)
        return;
    if (token_is(tokens, "once"))
        map_slot(&preprocessor->context->arena, &preprocessor->once, map_key(preprocessor->file.segment.file))->number =
            1;
    else if (!preprocessor->is_hlsl)
        run_glsl_pragma(preprocessor, at, tokens);
    else if (text_equal_ignoring_case(tokens->name->text, "pack_matrix"))
        run_pack_matrix(preprocessor, at, tokens);
}
