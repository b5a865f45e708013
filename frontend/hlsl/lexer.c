/* Gives HLSL's grammar its tokens: keywords, of which many are such only in their place, and the brackets of
   templates. It drops what belongs to effects. */
#include "frontend/hlsl/lexer_state.h"

static const uint16_t punctuators[' '] = {
#define PUNCTUATOR(id) [TOKEN_##id] = HLSL_##id,
#include "frontend/preprocess/punctuators.def"
#undef PUNCTUATOR
};

/* Joins `operator` and its sign into one name. */
static Name *operator_name(HlslLexer *lexer)
{
    const Token *next = peek(lexer, 0);
    if (next->kind < TOKEN_INCREMENT || next->kind == ';')
        return name_of(lexer->parser->context, "operator");
    Token sign = take(lexer);
    const char *closing = sign.kind == '(' ? ")" : sign.kind == '[' ? "]" : "";
    if (*closing && peek(lexer, 0)->kind == (uint8_t)*closing)
        take(lexer);
    return name_format(lexer->parser->context, "operator%.*s%s", sign.length, sign.text, closing);
}

/* `unsigned int3` is uint3, and `unsigned` alone is uint. */
static Name *unsigned_name(HlslLexer *lexer)
{
    Context *context = lexer->parser->context;
    const Token *next = peek(lexer, 0);
    const char *sign = word_token(lexer, next) == BUILT_IN_TYPE ? strstr(next->name->text, "int") : NULL;
    if (!sign)
        return name_of(context, "uint");
    Name *type = take(lexer).name;
    if (sign > type->text && sign[-1] == 'u')
        return type;
    return name_format(context, "%.*su%s", (int)(sign - type->text), type->text, sign);
}

/* Drops an effect's `technique name { ... }`. */
static void skip_technique(HlslLexer *lexer)
{
    for (uint32_t depth = 0; peek(lexer, 0)->kind != TOKEN_END;) {
        uint8_t kind = take(lexer).kind;
        depth += kind == '{';
        if (kind == '}' && depth-- <= 1)
            return;
    }
}

static bool annotation_follows(HlslLexer *lexer)
{
    return peek(lexer, 0)->kind == '>' || peek(lexer, 0)->kind == ';' ||
           (is_type_word(lexer, peek(lexer, 0)) && peek(lexer, 1)->kind == TOKEN_NAME);
}

/* Drops an effect's `< string name = "value"; >`, whose < has been taken. */
static void skip_annotations(HlslLexer *lexer)
{
    uint8_t previous = '<';
    for (uint32_t depth = 1; depth && peek(lexer, 0)->kind != TOKEN_END;) {
        uint8_t kind = take(lexer).kind;
        if (kind == '<' && annotation_follows(lexer))
            depth++;
        else if (kind == '>' && (previous == ';' || previous == '<'))
            depth--;
        previous = kind;
    }
}

/* Drops the rest of an effect's `BlendState name { ... };` or `texture name < ... >;`, which no function can use. */
static void skip_effect_object(HlslLexer *lexer)
{
    for (uint32_t depth = 0; peek(lexer, 0)->kind != TOKEN_END && (depth || peek(lexer, 0)->kind != ';');) {
        uint8_t kind = take(lexer).kind;
        depth += (kind == '{') - (kind == '}' && depth);
        if (kind == '<' && annotation_follows(lexer))
            skip_annotations(lexer);
    }
}

static bool starts_declaration(const HlslLexer *lexer, const Name *name)
{
    return !name->role &&
           (!lexer->previous || lexer->previous == ';' || lexer->previous == '{' || lexer->previous == '}');
}

static bool starts_effect_part(const HlslLexer *lexer, const Name *name)
{
    return lexer->parser->scope_kind == SCOPE_NAMESPACE && starts_declaration(lexer, name);
}

static bool in_template_parameters(const HlslLexer *lexer)
{
    return lexer->brackets.count && vector_last(&lexer->brackets).kind == BRACKET_PARAMETERS;
}

/* Whether `typename` says that a path names a type, and does not declare a parameter. */
static bool is_typename_hint(HlslLexer *lexer)
{
    if (!in_template_parameters(lexer) || lexer->previous == '=' || peek(lexer, 0)->kind == TOKEN_SCOPE)
        return true;
    return peek(lexer, 0)->kind == TOKEN_NAME && (peek(lexer, 1)->kind == TOKEN_SCOPE || peek(lexer, 1)->kind == '<');
}

enum { SKIPPED = -1 };

static int lex_keyword(HLSL_STYPE *value, HlslLexer *lexer, Word word, Location at)
{
    switch (word.token) {
    case HLSL_JUMP:
        value->HLSL_JUMP = word.value;
        break;
    case HLSL_LITERAL:
        value->HLSL_LITERAL = syntax_literal(lexer->parser, at, (Literal){.constant = constant_bool(word.value)});
        break;
    case HLSL_SIZEOF:
        return peek(lexer, 0)->kind == '(' ? HLSL_SIZEOF : HLSL_BARE_SIZEOF;
    case HLSL_STRUCT:
        return in_template_parameters(lexer) && lexer->previous != '=' ? HLSL_TYPENAME : HLSL_STRUCT;
    case HLSL_TYPENAME:
        lexer->path.after_typename = is_typename_hint(lexer);
        return lexer->path.after_typename ? SKIPPED : HLSL_TYPENAME;
    case HLSL_DECLTYPE:
        continue_path(lexer, true);
        break;
    case HLSL_QUALIFIER: /* extern template */
        return word.value == WORD_EXTERN && word_token(lexer, peek(lexer, 0)) == HLSL_TEMPLATE ? SKIPPED : word.token;
    case HLSL_TEMPLATE:
        lexer->after_template = lexer->previous == '.' || lexer->previous == HLSL_SCOPE;
        return lexer->after_template ? SKIPPED : HLSL_TEMPLATE;
    default:
        break;
    }
    return word.token;
}

static int lex_word(HLSL_STYPE *value, HlslLexer *lexer, const Token *token)
{
    Name *name = token->name;
    Word word = *parser_word(lexer->parser, name);
    value->HLSL_NAME = name;
    if (word.token > LAST_LEXER_WORD)
        return lex_keyword(value, lexer, word, token->at);
    bool is_member = lexer->previous == '.' || lexer->previous == HLSL_SCOPE;
    if (word.token == CONTEXTUAL_QUALIFIER && !is_member && peek(lexer, 0)->kind == TOKEN_NAME &&
        !is_declared_type(lexer, name))
        return HLSL_QUALIFIER;
    if (word.token == CONTEXTUAL_CALL && !is_member && (lexer->previous == ':' || !name->role) &&
        lexer->previous != HLSL_TYPE_NAME && peek(lexer, 0)->kind == '(')
        return lex_keyword(value, lexer, (Word){.token = word.value}, token->at);
    if (word.token == TECHNIQUE_WORD && starts_effect_part(lexer, name)) {
        skip_technique(lexer);
        return SKIPPED;
    }
    if (word.token == EFFECT_TYPE && starts_declaration(lexer, name) && peek(lexer, 0)->kind == TOKEN_NAME &&
        peek(lexer, 1)->kind != '(') {
        report_named_warning(lexer->parser->context, WARNING_EFFECTS_SYNTAX, token->at, name->text,
                             "an effect's object is ignored");
        skip_effect_object(lexer);
        return SKIPPED;
    }
    if (word.token == SUBOBJECT_TYPE && starts_effect_part(lexer, name) && peek(lexer, 0)->kind == TOKEN_NAME &&
        peek(lexer, 1)->kind == '=') {
        skip_effect_object(lexer);
        return SKIPPED;
    }
    if (word.token == INTERFACE_WORD && !name->role && peek(lexer, 0)->kind == TOKEN_NAME &&
        peek(lexer, 1)->kind == '{')
        return HLSL_INTERFACE;
    if (word.token == OPERATOR_WORD && !name->role && peek(lexer, 0)->kind == TOKEN_NAME)
        report_fatal(lexer->parser->context, token->at, "operator", "conversion operators are unsupported");
    if (word.token == OPERATOR_WORD)
        value->HLSL_NAME = operator_name(lexer);
    else if (word.token == UNSIGNED_WORD)
        value->HLSL_NAME = unsigned_name(lexer);
    return lex_name(lexer, value->HLSL_NAME);
}

static void open_bracket(HlslLexer *lexer, BracketKind kind)
{
    vector_push(&lexer->parser->context->arena, &lexer->brackets, (Bracket){kind, lexer->path});
    lexer->state = OUTSIDE_PATH;
    lexer->path = (PathSoFar){0};
}

static void close_bracket(HlslLexer *lexer)
{
    Bracket bracket = vector_pop(&lexer->brackets);
    if (bracket.kind == BRACKET_ARGUMENTS || bracket.kind == BRACKET_OPERAND) {
        lexer->state = AFTER_STEP;
        lexer->path = bracket.path;
    }
}

static int lex_less(HlslLexer *lexer)
{
    if (lexer->state == BEFORE_ARGUMENTS || lexer->previous == HLSL_TEMPLATE) {
        open_bracket(lexer, lexer->state == BEFORE_ARGUMENTS ? BRACKET_ARGUMENTS : BRACKET_PARAMETERS);
        return HLSL_OPEN_ANGLE;
    }
    if (!annotation_follows(lexer))
        return '<';
    skip_annotations(lexer);
    return SKIPPED;
}

/* Takes one > from the next token, which may be >> or >=. */
static int close_angle(HlslLexer *lexer)
{
    Token *next = peek(lexer, 0);
    lexer->parser->token = *next;
    if (next->kind == '>')
        take(lexer);
    else
        *next = (Token){.kind = next->text[1], .length = 1, .at = next->at, .text = next->text + 1};
    close_bracket(lexer);
    return HLSL_CLOSE_ANGLE;
}

static bool closes_angle(HlslLexer *lexer)
{
    BracketKind open = lexer->brackets.count ? vector_last(&lexer->brackets).kind : BRACKET_PLAIN;
    if (open != BRACKET_ARGUMENTS && open != BRACKET_PARAMETERS)
        return false;
    uint8_t kind = peek(lexer, 0)->kind;
    return kind == '>' || kind == TOKEN_SHIFT_RIGHT || kind == TOKEN_GREATER_EQUAL;
}

/* Adjacent strings are one, as in C. */
static Literal read_strings(HlslLexer *lexer, const Token *first)
{
    Preprocessor *preprocessor = lexer->parser->preprocessor;
    Text text = {.arena = &lexer->parser->context->arena};
    text_append(&text, literal_read(preprocessor, first).constant.string);
    while (peek(lexer, 0)->kind == TOKEN_STRING) {
        Token token = take(lexer);
        text_append(&text, literal_read(preprocessor, &token).constant.string);
    }
    return (Literal){.constant = {.string = text_string(&text), .scalar = SCALAR_NONE}};
}

/* Whether what follows a member's colon can only be a width. A lone name is left for sema to look up. */
static bool width_follows(HlslLexer *lexer)
{
    int before = lexer->before_previous;
    bool follows_type = lexer->previous == HLSL_TYPE_NAME && (before == ';' || before == '{' || before == '}');
    const Token *first = peek(lexer, 0);
    if (follows_type || lexer->previous == ',' || first->kind != TOKEN_NAME || word_token(lexer, first) == HLSL_SIZEOF)
        return true;
    uint8_t next = peek(lexer, 1)->kind;
    return (next && strchr("+-*/%&|^?[.", next)) || next == TOKEN_SCOPE || next == TOKEN_SHIFT_LEFT ||
           next == TOKEN_SHIFT_RIGHT || (next == '(' && word_token(lexer, first) == BUILT_IN_TYPE) ||
           (next == '<' && (role_find(lexer->parser, first->name).role & ROLE_TEMPLATE));
}

static int lex_colon(HlslLexer *lexer)
{
    if (lexer->open_questions) {
        lexer->open_questions--;
        return ':';
    }
    return lexer->parser->scope_kind == SCOPE_RECORD && !lexer->in_record_head && width_follows(lexer) ? HLSL_WIDTH
                                                                                                       : ':';
}

static int lex_token(HLSL_STYPE *value, HlslLexer *lexer, const Token *token)
{
    Parser *parser = lexer->parser;
    switch (token->kind) {
    case TOKEN_NAME:
        return lex_word(value, lexer, token);
    case TOKEN_NUMBER:
    case TOKEN_CHARACTER:
        value->HLSL_LITERAL = syntax_literal(parser, token->at, literal_read(parser->preprocessor, token));
        return HLSL_LITERAL;
    case TOKEN_STRING:
        value->HLSL_LITERAL = syntax_literal(parser, token->at, read_strings(lexer, token));
        return HLSL_LITERAL;
    case TOKEN_COMPOUND_ASSIGN:
        value->HLSL_COMPOUND_ASSIGN = parser_compound_assignment(token);
        break;
    case TOKEN_SCOPE:
        continue_path(lexer, false);
        break;
    case '?':
        lexer->open_questions++;
        break;
    case ':':
        return lex_colon(lexer);
    case ';':
        lexer->open_questions = 0;
        lexer->brackets.count = 0;
        lexer->in_record_head = false;
        lexer->member_of = NULL;
        break;
    case '{':
        lexer->in_record_head = false;
        lexer->member_of = NULL;
        break;
    case '<':
        return lex_less(lexer);
    case '(':
    case '[':
        if (lexer->brackets.count || lexer->previous == HLSL_DECLTYPE)
            open_bracket(lexer, lexer->previous == HLSL_DECLTYPE ? BRACKET_OPERAND : BRACKET_PLAIN);
        break;
    case ')':
    case ']':
        if (lexer->brackets.count)
            close_bracket(lexer);
        break;
    default:
        break;
    }
    return token->kind < COUNT_OF(punctuators) ? punctuators[token->kind] : token->kind;
}

static int next_symbol(HLSL_STYPE *value, HlslLexer *lexer)
{
    Parser *parser = lexer->parser;
    if (lexer->state == AFTER_STEP && peek(lexer, 0)->kind != TOKEN_SCOPE)
        return end_path(lexer);
    parser->previous = parser->token;
    if (closes_angle(lexer))
        return close_angle(lexer);
    if (lexer->ahead_count)
        parser->token = take(lexer);
    else
        parser_read(parser, &parser->token);
    return lex_token(value, lexer, &parser->token);
}

int hlsl_lex(HLSL_STYPE *value, Span *span, Parser *parser)
{
    int symbol = SKIPPED;
    while (symbol == SKIPPED)
        symbol = next_symbol(value, parser->hlsl);
    span_set(span, parser->token.at, parser->token.at, 0);
    parser->hlsl->in_record_head |= symbol == HLSL_STRUCT || symbol == HLSL_ENUM;
    parser->hlsl->before_previous = parser->hlsl->previous;
    parser->hlsl->previous = symbol;
    return symbol;
}

uint32_t hlsl_foresee(Parser *parser, int *codes, uint32_t most)
{
    HlslLexer *lexer = parser->hlsl;
    HlslLexer copy = *lexer;
    copy.brackets.items = NULL;
    copy.brackets.count = copy.brackets.capacity = 0;
    vector_each (i, &lexer->brackets)
        vector_push(&parser->context->arena, &copy.brackets, lexer->brackets.items[i]);
    parser->hlsl = &copy;
    uint32_t count = 0;
    while (count < most && (!count || codes[count - 1]))
        codes[count++] = hlsl_lex(&(HLSL_STYPE){0}, &(Span){0}, parser);
    parser->hlsl = lexer;
    return count;
}

void parse_hlsl(Preprocessor *preprocessor, DeclSink sink)
{
    Parser parser = parser_start(preprocessor, sink, hlsl_word);
    HlslLexer lexer = {.parser = &parser};
    parser.hlsl = &lexer;
    roles_start(&parser);
    hlsl_parse(&parser);
    parser_finish(&parser);
}
