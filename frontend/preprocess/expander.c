/* Replaces macros as C does. A replacement is replayed token by token, so only arguments within arguments recurse. */
#include "ast/index_log.h"
#include "frontend/preprocess/preprocessor.h"

typedef struct Invocation {
    const Name *name;
    Macro *macro;
    Tokens arguments;
    uint32_t first_end; /* its place in argument_ends */
} Invocation;

typedef struct TokenRange {
    const Token *first;
    const Token *end;
} TokenRange;

static Tokens take_buffer(Preprocessor *preprocessor)
{
    return preprocessor->spare_buffers.count ? vector_pop(&preprocessor->spare_buffers) : (Tokens){0};
}

static void give_buffer(Preprocessor *preprocessor, Tokens buffer)
{
    buffer.count = 0;
    if (buffer.capacity)
        vector_push(&preprocessor->context->arena, &preprocessor->spare_buffers, buffer);
}

static void count_tokens(Preprocessor *preprocessor, size_t count)
{
    preprocessor->expanded_tokens += (uint32_t)count;
    if (preprocessor->expanded_tokens > LIMIT_EXPANDED_TOKENS)
        report_fatal(preprocessor->context, preprocessor->invoked_at, "",
                     "macros expand to more than the limit of %d tokens", LIMIT_EXPANDED_TOKENS);
}

static void push_replay(Preprocessor *preprocessor, TokenRange range, Macro *macro, Tokens buffer)
{
    count_tokens(preprocessor, (size_t)(range.end - range.first) + 1);
    vector_push(&preprocessor->context->arena, &preprocessor->replays, (Replay){range.first, range.end, macro, buffer});
    if (macro)
        macro->expanding = true;
}

/* The replay that the next token comes from, or NULL for the reader. The end of an argument is not passed. */
static inline Replay *current_replay(Preprocessor *preprocessor)
{
    while (preprocessor->replays.count) {
        Replay *replay = &vector_last(&preprocessor->replays);
        if (replay->next != replay->end || !replay->macro)
            return replay;
        replay->macro->expanding = false;
        give_buffer(preprocessor, replay->buffer);
        preprocessor->replays.count--;
    }
    return NULL;
}

static inline void read_token(Preprocessor *preprocessor, Token *token)
{
    Replay *replay = current_replay(preprocessor);
    if (!replay) {
        reader_next(preprocessor, token);
        return;
    }
    *token = replay->next != replay->end ? *replay->next++ : (Token){.kind = TOKEN_END, .text = ""};
    if (!(token->flags & IN_ARGUMENT))
        token->at = preprocessor->invoked_at;
    token->flags |= FROM_MACRO | preprocessor->pending_flags;
    preprocessor->pending_flags = 0;
    if (token->kind == TOKEN_NAME && token->name->macro && token->name->macro->expanding)
        token->flags |= NEVER_EXPANDS;
}

NOINLINE void preprocessor_next_unexpanded(Preprocessor *preprocessor, Token *token)
{
    read_token(preprocessor, token);
}

static bool parenthesis_follows(Preprocessor *preprocessor)
{
    const Replay *replay = current_replay(preprocessor);
    if (replay)
        return replay->next != replay->end && replay->next->kind == '(';
    const OpenFile *file = &preprocessor->file;
    return *scan_past_blanks(file->cursor, file->limit, !preprocessor->in_directive) == '(';
}

static _Noreturn void report_deep_invocations(Preprocessor *preprocessor, const Name *name)
{
    report_fatal(preprocessor->context, preprocessor->invoked_at, name->text,
                 "macro arguments are nested deeper than the limit of %d", LIMIT_NESTING);
}

/* Reads from the opening parenthesis to the closing one, which is left in `token`. */
static bool read_arguments(Preprocessor *preprocessor, Invocation *invocation, Token *token)
{
    Arena *arena = &preprocessor->context->arena;
    const Macro *macro = invocation->macro;
    uint32_t commas_left = macro->variadic ? macro->parameter_count - 1 : UINT32_MAX;
    uint32_t depth = 0;
    uint32_t braces = 0;
    Location at = preprocessor->invoked_at;
    read_token(preprocessor, token); /* the opening parenthesis */
    for (read_token(preprocessor, token); token->kind != TOKEN_END; read_token(preprocessor, token)) {
        bool separates = token->kind == ',' && commas_left && !braces;
        if (depth == 0 && (token->kind == ')' || separates)) {
            vector_push(arena, &preprocessor->argument_ends, invocation->arguments.count);
            if (token->kind == ')')
                return true;
            commas_left--;
            continue;
        }
        depth += (token->kind == '(') - (token->kind == ')');
        if (depth > LIMIT_NESTING)
            report_deep_invocations(preprocessor, invocation->name);
        /* In glslang's HLSL, unlike C, braces keep an initializer list in one argument. */
        if (preprocessor->is_hlsl && !preprocessor->settings->hlsl.dxc && !macro->variadic)
            braces += (token->kind == '{') - (token->kind == '}' && braces);
        if (!(token->flags & FROM_MACRO))
            token->flags |= IN_ARGUMENT;
        vector_push(arena, &invocation->arguments, *token);
    }
    report_error(preprocessor->context, at, invocation->name->text, "the macro's arguments are never closed");
    return false;
}

static bool check_argument_count(Preprocessor *preprocessor, const Invocation *invocation, Location at)
{
    const Macro *macro = invocation->macro;
    uint32_t given = preprocessor->argument_ends.count - invocation->first_end;
    if (given == macro->parameter_count || (given == 1 && !macro->parameter_count && !invocation->arguments.count))
        return true;
    if (macro->variadic && given + 1 == macro->parameter_count) {
        vector_push(&preprocessor->context->arena, &preprocessor->argument_ends, invocation->arguments.count);
        return true;
    }
    report_error(preprocessor->context, at, invocation->name->text, "too %s arguments: the macro takes %u, not %u",
                 given < macro->parameter_count ? "few" : "many", (unsigned)macro->parameter_count, (unsigned)given);
    return false;
}

static TokenRange argument_of(const Preprocessor *preprocessor, const Invocation *invocation, uint32_t parameter)
{
    assert(invocation->first_end + parameter < preprocessor->argument_ends.count);
    const Token *tokens = invocation->arguments.items;
    const uint32_t *end = &preprocessor->argument_ends.items[invocation->first_end + parameter];
    return tokens ? (TokenRange){tokens + (parameter ? end[-1] : 0), tokens + *end} : (TokenRange){0};
}

static void append_unexpanded(Preprocessor *preprocessor, Tokens *out, TokenRange range)
{
    count_tokens(preprocessor, (size_t)(range.end - range.first));
    for (const Token *token = range.first; token != range.end; token++)
        vector_push(&preprocessor->context->arena, out, *token);
}

static void append_expanded(Preprocessor *preprocessor, const Invocation *invocation, Tokens *out, TokenRange range)
{
    if (++preprocessor->argument_depth > LIMIT_NESTING)
        report_deep_invocations(preprocessor, invocation->name);
    push_replay(preprocessor, range, NULL, (Tokens){0});
    Token token;
    for (preprocessor_next(preprocessor, &token); token.kind != TOKEN_END; preprocessor_next(preprocessor, &token))
        vector_push(&preprocessor->context->arena, out, token);
    assert(!vector_last(&preprocessor->replays).macro);
    preprocessor->replays.count--;
    preprocessor->argument_depth--;
}

Tokens expand_tokens(Preprocessor *preprocessor, const Token *tokens, uint32_t count)
{
    Tokens out = {0};
    if (count) {
        preprocessor->invoked_at = tokens->at;
        const Invocation invocation = {.name = name_of(preprocessor->context, "")};
        append_expanded(preprocessor, &invocation, &out, (TokenRange){tokens, tokens + count});
    }
    vector_push(&preprocessor->context->arena, &out, (Token){.kind = TOKEN_END, .text = ""});
    out.count--;
    return out;
}

void append_escaped(Text *text, const char *bytes, size_t length)
{
    for (size_t index = 0; index < length; index++) {
        if (bytes[index] == '"' || bytes[index] == '\\')
            text_append_char(text, '\\');
        text_append_char(text, bytes[index]);
    }
}

static void make_token_of_text(Preprocessor *preprocessor, Token *token, TokenKind kind, Text *text)
{
    const char *start = text_string(text);
    reader_make_token(preprocessor, token, kind, (Lexeme){start, start + text->length});
}

/* Replaces the tokens from `start` on by one string. In GLSL, glslang drops the quotes of a string among them. */
static NOINLINE void stringify(Preprocessor *preprocessor, Tokens *out, uint32_t start)
{
    Text text = {.arena = &preprocessor->context->arena};
    text_append_char(&text, '"');
    for (uint32_t index = start; index < out->count && text.length <= LIMIT_TOKEN_LENGTH; index++) {
        const Token *token = &out->items[index];
        if (index > start && (token->flags & AFTER_SPACE))
            text_append_char(&text, ' ');
        if (token->kind == TOKEN_STRING && !preprocessor->is_hlsl)
            text_append_bytes(&text, token->text + 1, token->length - 2U);
        else
            append_escaped(&text, token_text(token), token->length);
    }
    text_append_char(&text, '"');
    Token string = {.at = preprocessor->invoked_at};
    make_token_of_text(preprocessor, &string, TOKEN_STRING, &text);
    out->count = start;
    vector_push(text.arena, out, string);
}

/* Joins the token at `index` to the one before it. */
static NOINLINE void paste(Preprocessor *preprocessor, Tokens *out, uint32_t index)
{
    assert(index > 0 && index < out->count);
    Token *left = &out->items[index - 1];
    const Token *right = left + 1;
    char joined[2 * LIMIT_TOKEN_LENGTH + 1];
    size_t length = (size_t)left->length + right->length;
    memcpy(joined, token_text(left), left->length);
    memcpy(joined + left->length, token_text(right), right->length);
    joined[length] = 0;

    Lexeme lexeme;
    TokenKind kind = scan_token(joined, joined + length, &lexeme);
    if (lexeme.end != joined + length || kind >= TOKEN_NEWLINE) {
        /* Shaders written for FXC paste a dot to a member's name, and get the two tokens. */
        if (!preprocessor->is_hlsl)
            report_error(preprocessor->context, preprocessor->invoked_at, "##", "'%s' is not one token", joined);
        return;
    }
    if (kind != TOKEN_NAME) {
        lexeme.start = arena_string(&preprocessor->context->arena, joined, length);
        lexeme.end = lexeme.start + length;
    }
    left->at = preprocessor->invoked_at;
    left->flags &= AFTER_SPACE;
    reader_make_token(preprocessor, left, kind, lexeme);
    memmove(left + 1, left + 2, (--out->count - index) * sizeof(Token));
}

/* Appends what the body's token at `item` stands for, and returns the next. `pasted` says that ## precedes it. */
static const Token *append_operand(Preprocessor *preprocessor, const Invocation *invocation, Tokens *out,
                                   const Token *item, bool pasted)
{
    const Token *end = invocation->macro->body + invocation->macro->length;
    uint32_t start = out->count;
    uint8_t space = item->flags & AFTER_SPACE;
    bool stringified = item->kind == '#' && item + 1 != end && item[1].kind == TOKEN_PARAMETER;
    item += stringified;
    if (item->kind != TOKEN_PARAMETER) {
        vector_push(&preprocessor->context->arena, out, *item);
        return item + 1;
    }
    pasted |= item + 1 != end && item[1].kind == TOKEN_PASTE;
    TokenRange argument = argument_of(preprocessor, invocation, item->parameter);
    /* Unlike C, glslang expands the operand of # in GLSL, and, as FXC does, the operands of ## in HLSL. */
    const HlslSettings *hlsl = &preprocessor->settings->hlsl;
    bool pastes_as_written = !preprocessor->is_hlsl || (hlsl->dxc && !hlsl->legacy_macro_expansion);
    bool is_taken_as_written = stringified ? preprocessor->is_hlsl : pasted && pastes_as_written;
    if (is_taken_as_written)
        append_unexpanded(preprocessor, out, argument);
    else
        append_expanded(preprocessor, invocation, out, argument);
    if (stringified)
        stringify(preprocessor, out, start);
    if (out->count > start)
        out->items[start].flags = (out->items[start].flags & ~AFTER_SPACE) | space;
    return item + 1;
}

/* `, ## __VA_ARGS__` keeps its comma only where there are such arguments. */
static bool is_comma_before_rest(const Macro *macro, const Token *operand)
{
    return macro->variadic && operand[-2].kind == ',' && operand->kind == TOKEN_PARAMETER &&
           operand->parameter == macro->parameter_count - 1;
}

/* The ) that ends a `__VA_OPT__(...)` that starts at the item; NULL if none does. */
static const Token *optional_end(const Macro *macro, const Token *item)
{
    const Token *end = macro->body + macro->length;
    if (!token_is(item, "__VA_OPT__") || ++item == end || item->kind != '(')
        return NULL;
    for (uint32_t depth = 0; item != end; item++) {
        depth += (item->kind == '(') - (item->kind == ')');
        if (!depth)
            return item;
    }
    return NULL;
}

/* Whether the variable arguments come to any token. `out` lends the room to find out in. */
static bool has_rest(Preprocessor *preprocessor, const Invocation *invocation, Tokens *out)
{
    uint32_t start = out->count;
    append_expanded(preprocessor, invocation, out,
                    argument_of(preprocessor, invocation, invocation->macro->parameter_count - 1));
    bool has_tokens = out->count > start;
    out->count = start;
    return has_tokens;
}

/* C23's `__VA_OPT__(tokens)` gives the tokens only if there are variable arguments. Returns the item that substitution
   goes on from; `*closing` is the ) of the one that it is in, or NULL. */
static const Token *past_optional(Preprocessor *preprocessor, const Invocation *invocation, Tokens *out,
                                  const Token *item, const Token **closing)
{
    if (item == *closing) {
        *closing = NULL;
        return item + 1;
    }
    const Token *end = *closing ? NULL : optional_end(invocation->macro, item);
    if (!end)
        return item;
    *closing = end;
    return has_rest(preprocessor, invocation, out) ? item + 2 : end;
}

static Tokens substitute(Preprocessor *preprocessor, const Invocation *invocation)
{
    const Macro *macro = invocation->macro;
    const Token *end = macro->body + macro->length;
    Tokens out = take_buffer(preprocessor);
    uint32_t left_start = 0; /* of what a ## would take as its left operand, which may be empty */
    const Token *closing = NULL;
    for (const Token *item = macro->body; item != end;) {
        uint32_t start = out.count;
        const Token *next = macro->variadic ? past_optional(preprocessor, invocation, &out, item, &closing) : item;
        if (next != item) {
            item = next;
            continue;
        }
        if (item->kind != TOKEN_PASTE) {
            left_start = start;
            item = append_operand(preprocessor, invocation, &out, item, false);
            continue;
        }
        item++;
        if (item == macro->body + 1 || item == end) {
            report_error(preprocessor->context, preprocessor->invoked_at, "##", "cannot start or end a macro");
            continue;
        }
        if (macro->variadic && (item == closing || optional_end(macro, item))) {
            report_error(preprocessor->context, preprocessor->invoked_at, "##",
                         "is unsupported at the edge of __VA_OPT__");
            continue;
        }
        bool drops_comma = is_comma_before_rest(macro, item);
        item = append_operand(preprocessor, invocation, &out, item, true);
        if (drops_comma)
            out.count -= out.count == start;
        else if (start > left_start && out.count > start)
            paste(preprocessor, &out, start);
    }
    return out;
}

/* glslang expands an argument that the body drops too, and so finds any invocation there that is never closed. */
static void check_dropped_arguments(Preprocessor *preprocessor, const Invocation *invocation)
{
    Tokens dropped = take_buffer(preprocessor);
    for (uint32_t index = 0; index < invocation->macro->parameter_count; index++)
        if (!invocation->macro->parameters[index].is_used)
            append_expanded(preprocessor, invocation, &dropped, argument_of(preprocessor, invocation, index));
    give_buffer(preprocessor, dropped);
}

static NOINLINE Tokens apply_operator(Preprocessor *preprocessor, const Invocation *invocation)
{
    Tokens out = take_buffer(preprocessor);
    operator_apply(preprocessor, invocation->macro, invocation->arguments, &out);
    return out;
}

static void remember_expansion(Preprocessor *preprocessor, const Name *name, const Macro *macro)
{
    SourceMap *map = &preprocessor->context->sources;
    Location at = preprocessor->invoked_at;
    uint32_t count = map->expansions.count;
    bool is_full = count >= MOST_EXPANSIONS_KEPT && map->expansions.items[count - MOST_EXPANSIONS_KEPT].at == at;
    if (macro->at != NO_LOCATION && !is_full && (!count || vector_last(&map->expansions).at <= at))
        vector_push(&preprocessor->context->arena, &map->expansions,
                    (Expansion){at, macro->at, name, preprocessor->replays.count});
}

static void replay_replacement(Preprocessor *preprocessor, const Token *name, const Invocation *invocation)
{
    Macro *macro = invocation->macro;
    remember_expansion(preprocessor, name->name, macro);
    index_macro(preprocessor->context, name->name, name->at, macro->at, preprocessor->invoked_at);
    Tokens buffer = {0};
    TokenRange range = {macro->body, macro->body + macro->length};
    if (macro->parameter_count || macro->has_pastes) {
        if (!preprocessor->is_hlsl)
            check_dropped_arguments(preprocessor, invocation);
        buffer = macro->operator_ ? apply_operator(preprocessor, invocation) : substitute(preprocessor, invocation);
        range = buffer.items ? (TokenRange){buffer.items, buffer.items + buffer.count} : (TokenRange){0};
    }
    push_replay(preprocessor, range, macro, buffer);
    preprocessor->pending_flags = name->flags & AFTER_SPACE;
}

/* For an invocation whose closing parenthesis is the file's own. */
static void remember_call(Preprocessor *preprocessor, Location last)
{
    Location first = preprocessor->invoked_at;
    if (preprocessor->line_break > first)
        preprocessor->invoked_at = last;
    vector_push(&preprocessor->context->arena, &preprocessor->context->sources.macro_calls,
                (MacroCall){first, last, preprocessor->invoked_at});
}

static void invoke_function(Preprocessor *preprocessor, const Token *name, Macro *macro)
{
    Invocation invocation = {name->name, macro, take_buffer(preprocessor), preprocessor->argument_ends.count};
    Token closing;
    if (read_arguments(preprocessor, &invocation, &closing) &&
        check_argument_count(preprocessor, &invocation, name->at)) {
        if (!(closing.flags & FROM_MACRO))
            remember_call(preprocessor, closing.at);
        replay_replacement(preprocessor, name, &invocation);
    }
    preprocessor->argument_ends.count = invocation.first_end;
    give_buffer(preprocessor, invocation.arguments);
}

/* GLSL's __FILE__ is a number, unless an extension lets #line give names. glslang's -E always prints the name. */
static bool file_macro_is_string(const Preprocessor *preprocessor, const Place *place)
{
    return !source_name_is_number(place->name) &&
           (preprocessor->is_hlsl || preprocessor->printer ||
            preprocessor_enables(preprocessor, GL_GOOGLE_cpp_style_line_directive));
}

static NOINLINE void replace_by_value(Preprocessor *preprocessor, Token *token, MacroKind kind)
{
    Place place = source_place(preprocessor->context, token->at);
    Text text = {.arena = &preprocessor->context->arena};
    bool is_string = kind == MACRO_FILE && file_macro_is_string(preprocessor, &place);
    if (is_string) {
        text_append_char(&text, '"');
        append_escaped(&text, place.name, strlen(place.name));
        text_append_char(&text, '"');
    } else if (kind == MACRO_COUNTER) {
        text_append_integer(&text, preprocessor->counter++);
    } else {
        text_append_integer(&text, (uint32_t)(kind == MACRO_LINE ? place.line : place.string_number));
    }
    make_token_of_text(preprocessor, token, is_string ? TOKEN_STRING : TOKEN_NUMBER, &text);
}

/* False if the token, which may have been changed, stands. */
static bool expand(Preprocessor *preprocessor, Token *token, Macro *macro)
{
    if (token->flags & NEVER_EXPANDS)
        return false;
    if (macro->kind != MACRO_OBJECT && macro->kind != MACRO_FUNCTION) {
        replace_by_value(preprocessor, token, macro->kind);
        return false;
    }
    if (macro->kind == MACRO_FUNCTION && !parenthesis_follows(preprocessor))
        return false;
    /* _Pragma acts where it ends up, and so neither within an argument nor, under -E, at all. */
    if (macro->operator_ == OPERATOR_PRAGMA && (preprocessor->argument_depth || preprocessor->printer))
        return false;
    if (!(token->flags & IN_ARGUMENT))
        preprocessor->invoked_at = token->at;
    if (macro->kind == MACRO_FUNCTION)
        invoke_function(preprocessor, token, macro);
    else
        replay_replacement(preprocessor, token, &(Invocation){.name = token->name, .macro = macro});
    return true;
}

static inline bool may_be_macro(const Token *token)
{
    return token->kind == TOKEN_NAME && (token->name->macro || macro_may_be_predefined(token->name));
}

/* Replaces the token, and then the first of what replaces it, until one stands. */
static NOINLINE void expand_fully(Preprocessor *preprocessor, Token *token)
{
    for (;;) {
        Macro *macro = token->kind == TOKEN_NAME ? macro_of(preprocessor, token->name) : NULL;
        if (!macro || !expand(preprocessor, token, macro))
            return;
        read_token(preprocessor, token);
    }
}

void preprocessor_next(Preprocessor *preprocessor, Token *token)
{
    if (preprocessor->replays.count)
        preprocessor_next_unexpanded(preprocessor, token);
    else
        reader_next(preprocessor, token);
    if (may_be_macro(token))
        expand_fully(preprocessor, token);
}
