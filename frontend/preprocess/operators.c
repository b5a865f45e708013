/* The operators that DXC has from clang and from C99: __has_include and its kin, which give 0 or 1, and _Pragma. */
#include "frontend/preprocess/preprocessor.h"

static const char *spelling_of(Preprocessor *preprocessor, Tokens tokens)
{
    Text text = {.arena = &preprocessor->context->arena};
    vector_each (index, &tokens)
        text_append_bytes(&text, token_text(&tokens.items[index]), tokens.items[index].length);
    return text_string(&text);
}

static bool is_listed(const char *word, const char *words)
{
    size_t length = strlen(word);
    for (const char *at = words; length && (at = strstr(at, word)); at += length)
        if ((at == words || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
            return true;
    return false;
}

static bool has_include(Preprocessor *preprocessor, Tokens arguments)
{
    Header header;
    const char *spelling = spelling_of(preprocessor, arguments);
    size_t length = strlen(spelling);
    Location at = preprocessor->invoked_at;
    if (length > 2 && spelling[0] == '<' && spelling[length - 1] == '>') /* macros mean nothing in there */
        return header_find(preprocessor, at,
                           (Header){arena_string(&preprocessor->context->arena, spelling + 1, length - 2), true});
    if (header_of_tokens(preprocessor, expand_tokens(preprocessor, arguments.items, arguments.count).items, &header))
        return header_find(preprocessor, at, header);
    report_error(preprocessor->context, at, "__has_include", "expected a file's name, between \"\" or <>");
    return false;
}

static bool has_feature(Preprocessor *preprocessor, Tokens arguments)
{
    return is_listed(spelling_of(preprocessor, arguments), "hlsl_vk_buffer_pointer");
}

static bool has_cpp_attribute(Preprocessor *preprocessor, Tokens arguments)
{
    const char *name = spelling_of(preprocessor, arguments);
    return strncmp(name, "vk::", 4) == 0 &&
           is_listed(name + 4,
                     "aliased_pointer binding builtin combinedImageSampler constant_id counter_binding "
                     "depth_unchanged early_and_late_tests ext_builtin_input ext_builtin_output ext_capability "
                     "ext_decorate ext_decorate_id "
                     "ext_decorate_string ext_extension ext_instruction ext_literal ext_reference ext_storage_class "
                     "ext_type_def "
                     "image_format index input_attachment_index location offset post_depth_coverage push_constant "
                     "shader_record_ext shader_record_nv");
}

static bool has_warning(Preprocessor *preprocessor, Tokens arguments)
{
    const char *quoted = spelling_of(preprocessor, arguments);
    if (strncmp(quoted, "\"-W", 3) != 0 || strlen(quoted) < 4)
        return false;
    const char *name = arena_string(&preprocessor->context->arena, quoted + 3, strlen(quoted) - 4);
    return warning_policy_set(&(WarningPolicy){0}, name, WARNING_IS_ON);
}

/* HLSL has none of GCC's attributes and built-ins. */
static bool has_nothing(Preprocessor *preprocessor, Tokens arguments)
{
    (void)preprocessor;
    (void)arguments;
    return false;
}

static const char *unquoted(Arena *arena, const Token *string)
{
    Text text = {.arena = arena};
    for (const char *at = string->text + 1; at < string->text + string->length - 1; at++) {
        at += at[0] == '\\' && (at[1] == '"' || at[1] == '\\');
        text_append_char(&text, *at);
    }
    return text_string(&text);
}

/* _Pragma("pack_matrix(row_major)") */
static void run_pragma(Preprocessor *preprocessor, Tokens arguments)
{
    Arena *arena = &preprocessor->context->arena;
    Location at = preprocessor->invoked_at;
    arguments = expand_tokens(preprocessor, arguments.items, arguments.count);
    if (arguments.count != 1 || arguments.items->kind != TOKEN_STRING) {
        report_error(preprocessor->context, at, "_Pragma", "expected a string");
        return;
    }
    Lexeme lexeme = {.end = unquoted(arena, arguments.items)};
    const char *limit = lexeme.end + strlen(lexeme.end);
    Tokens tokens = {0};
    do {
        Token token = {.at = at};
        TokenKind kind = scan_token(scan_past_blanks(lexeme.end, limit, true), limit, &lexeme);
        reader_make_token(preprocessor, &token, kind, lexeme);
        vector_push(arena, &tokens, token);
    } while (vector_last(&tokens).kind != TOKEN_END);
    pragma_run(preprocessor, at, tokens.items);
}

static const struct {
    char name[28];
    bool (*test)(Preprocessor *preprocessor, Tokens arguments);
} operators[] = {
    {"_Pragma", NULL},
    {"__has_include", has_include},
    {"__has_feature", has_feature},
    {"__has_extension", has_feature},
    {"__has_cpp_attribute", has_cpp_attribute},
    {"__has_warning", has_warning},
    {"__has_attribute", has_nothing},
    {"__has_builtin", has_nothing},
    {"__has_declspec_attribute", has_nothing},
};

void operators_predefine(Preprocessor *preprocessor)
{
    static const Token no_body[1];
    Context *context = preprocessor->context;
    MacroParameter *parameter = arena_new(&context->arena, MacroParameter);
    size_t count = preprocessor->settings->hlsl.dxc ? COUNT_OF(operators) : 1;
    for (size_t index = 0; index < count; index++) {
        Macro *macro = name_of(context, operators[index].name)->macro = arena_new(&context->arena, Macro);
        *macro = (Macro){.kind = MACRO_FUNCTION,
                         .variadic = true,
                         .operator_ = (uint8_t)(index + 1),
                         .parameter_count = 1,
                         .parameters = parameter,
                         .body = no_body};
    }
}

void operator_apply(Preprocessor *preprocessor, const Macro *macro, Tokens arguments, Tokens *out)
{
    assert(macro->operator_ && macro->operator_ <= COUNT_OF(operators));
    bool (*test)(Preprocessor *, Tokens) = operators[macro->operator_ - 1].test;
    if (!test) {
        run_pragma(preprocessor, arguments);
        return;
    }
    Token answer = {.kind = TOKEN_NUMBER, .length = 1, .text = test(preprocessor, arguments) ? "1" : "0"};
    vector_push(&preprocessor->context->arena, out, answer);
}
