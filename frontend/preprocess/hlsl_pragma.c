/* HLSL's pragmas: the order of matrices, the levels of warnings, and the stack of macros. */
#include "frontend/preprocess/preprocessor.h"

static uint32_t token_count(const Token *tokens)
{
    uint32_t count = 0;
    while (tokens[count].kind != TOKEN_END)
        count++;
    return count;
}

/* The token in `(token)`, if there is that and no more. */
static const Token *sole_operand(const Token *tokens, TokenKind kind)
{
    bool fits = token_count(tokens) == 3 && tokens[0].kind == '(' && tokens[1].kind == kind && tokens[2].kind == ')';
    return fits ? &tokens[1] : NULL;
}

static const char *contents(Preprocessor *preprocessor, const Token *string)
{
    return arena_string(&preprocessor->context->arena, string->text + 1, string->length - 2U);
}

static void ignore(Preprocessor *preprocessor, Location at, const char *usage)
{
    report_named_warning(preprocessor->context, WARNING_IGNORED_PRAGMAS, at, "#pragma", "%s", usage);
}

static void run_pack_matrix(Preprocessor *preprocessor, Location at, const Token *tokens)
{
    const Token *operand = sole_operand(tokens, TOKEN_NAME);
    bool by_rows = operand && text_equal_ignoring_case(operand->name->text, "row_major");
    if (!by_rows && !(operand && text_equal_ignoring_case(operand->name->text, "column_major")))
        ignore(preprocessor, at, "pack_matrix takes (row_major) or (column_major)");
    if (operand)
        dialect_change(preprocessor, at)->pack_matrix = by_rows ? MATRIX_ROW_MAJOR : MATRIX_COLUMN_MAJOR;
}

static bool set_level(Preprocessor *preprocessor, WarningPolicy *policy, const Token *tokens)
{
    static const struct {
        char word[8];
        WarningLevel level;
    } levels[] = {{"ignored", WARNING_IS_OFF},
                  {"warning", WARNING_IS_ON},
                  {"error", WARNING_IS_ERROR},
                  {"fatal", WARNING_IS_ERROR}};
    for (size_t index = 0; index < COUNT_OF(levels); index++) {
        if (token_is(tokens, levels[index].word) && tokens[1].kind == TOKEN_STRING &&
            strncmp(tokens[1].text, "\"-W", 3) == 0) {
            warning_policy_set(policy, contents(preprocessor, &tokens[1]) + 2, levels[index].level);
            return true;
        }
    }
    return false;
}

/* What follows `#pragma dxc diagnostic`: push, pop, or such as ignored "-Wconversion". */
static void run_diagnostic(Preprocessor *preprocessor, Location at, const Token *tokens)
{
    Context *context = preprocessor->context;
    WarningPolicy policy = warning_policy_at(context, at);
    if (token_is(tokens, "push")) {
        vector_push(&context->arena, &preprocessor->pushed_policies, policy);
        return;
    }
    if (token_is(tokens, "pop") && preprocessor->pushed_policies.count)
        policy = vector_pop(&preprocessor->pushed_policies);
    else if (!set_level(preprocessor, &policy, tokens))
        return; /* DXC too says nothing, unless -Wunknown-pragmas asks */
    policy.from = at;
    warning_policy_start(context, policy);
}

static void pop_macro(Preprocessor *preprocessor, Location at, Name *name)
{
    PushedMacro *items = preprocessor->pushed_macros.items;
    for (uint32_t index = preprocessor->pushed_macros.count; index--;) {
        if (items[index].name != name)
            continue;
        name->macro = items[index].macro;
        memmove(items + index, items + index + 1, (--preprocessor->pushed_macros.count - index) * sizeof *items);
        return;
    }
    ignore(preprocessor, at, "pop_macro has no push_macro before it");
}

static void run_macro_stack(Preprocessor *preprocessor, Location at, const Token *tokens)
{
    const Token *operand = sole_operand(tokens + 1, TOKEN_STRING);
    if (!operand) {
        ignore(preprocessor, at, "push_macro and pop_macro take (\"NAME\")");
        return;
    }
    Name *name = name_of(preprocessor->context, contents(preprocessor, operand));
    if (token_is(tokens, "push_macro"))
        vector_push(&preprocessor->context->arena, &preprocessor->pushed_macros, (PushedMacro){name, name->macro});
    else
        pop_macro(preprocessor, at, name);
}

void hlsl_pragma_run(Preprocessor *preprocessor, Location at, const Token *tokens)
{
    assert(tokens->kind == TOKEN_NAME);
    bool names_compiler = token_is(tokens, "dxc") || token_is(tokens, "clang") || token_is(tokens, "GCC");
    if (text_equal_ignoring_case(tokens->name->text, "pack_matrix"))
        run_pack_matrix(preprocessor, at, hlsl_pragma_expanded(preprocessor, tokens) + 1);
    else if (names_compiler && token_is(&tokens[1], "diagnostic"))
        run_diagnostic(preprocessor, at, tokens + 2);
    else if (token_is(tokens, "push_macro") || token_is(tokens, "pop_macro"))
        run_macro_stack(preprocessor, at, tokens);
}

const Token *hlsl_pragma_expanded(Preprocessor *preprocessor, const Token *tokens)
{
    if (!preprocessor->settings->hlsl.dxc || !token_is(tokens, "pack_matrix") || macro_of(preprocessor, tokens->name))
        return tokens;
    return expand_tokens(preprocessor, tokens, token_count(tokens)).items;
}
