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
    {"shader_64bit_indexing", true, PRAGMA_64_BIT_INDEXING},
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

/* glslc's. The driver has looked ahead for the first one, and has made its stage the unit's. */
static void run_shader_stage(Preprocessor *preprocessor, Location at, const Token *tokens)
{
    const char *word = sole_argument(tokens);
    Stage stage = word ? stage_of_word(word) : STAGE_COUNT;
    if (stage == STAGE_COUNT)
        report_error(preprocessor->context, at, "#pragma",
                     "shader_stage takes a stage, such as (vertex) or (fragment)");
    else if (stage != preprocessor->dialect->stage)
        report_error(preprocessor->context, at, "#pragma",
                     "the stage is already %s: shader_stage comes before any code, and names one stage",
                     stage_name(preprocessor->dialect->stage));
    if (preprocessor->named_stage == STAGE_COUNT)
        preprocessor->named_stage = stage;
}

void pragma_run(Preprocessor *preprocessor, Location at, const Token *tokens)
{
    if (tokens->kind != TOKEN_NAME)
        return;
    if (token_is(tokens, "once"))
        map_slot(&preprocessor->context->arena, &preprocessor->once,
                 map_key(source_identity(preprocessor->file.segment.file)))
            ->number = 1;
    else if (token_is(tokens, "shader_stage") && preprocessor->settings->obeys_stage_pragma)
        run_shader_stage(preprocessor, at, tokens);
    else if (preprocessor->is_hlsl)
        hlsl_pragma_run(preprocessor, at, tokens);
    else
        run_glsl_pragma(preprocessor, at, tokens);
}

void directive_pragma(Preprocessor *preprocessor, Location at)
{
    directive_read_line(preprocessor);
    const Token *tokens = preprocessor->line.items;
    if (preprocessor->printer)
        print_directive(preprocessor, at, "#pragma", hlsl_pragma_expanded(preprocessor, tokens));
    pragma_run(preprocessor, at, tokens);
}
