/* Tells the grammar whether a name or a path such as a::b<c> is a type, and whether a < opens template arguments. The
   name's role says so. Where that is not known, as for a member of a template's parameter or of an object, or for one
   that its struct declares later, the tokens after it do. Sema takes a type that was parsed as a value wherever the
   syntax allows either. */
#include "frontend/hlsl/lexer_state.h"

static bool takes_arguments(const HlslWord *type)
{
    _Static_assert(HLSL_VECTOR_TEMPLATE == HLSL_MATRIX + 1, "the classes that take no arguments come first");
    return type->class_ > HLSL_MATRIX && type->class_ != HLSL_SAMPLER && type->class_ != HLSL_DX9_SAMPLER;
}

/* What the language makes of a word that the shader has not declared. */
static NameRole builtin_role(HlslLexer *lexer, Name *name)
{
    const Word *word = parser_word(lexer->parser, name);
    if (word->token == BUILT_IN_TYPE)
        return (NameRole){ROLE_TYPE | (takes_arguments(word->hlsl) ? ROLE_TEMPLATE : 0)};
    return (NameRole){word->token == PREDECLARED ? word->value : 0};
}

static bool is_known(NameRole role)
{
    return role.role || role.inner;
}

static NameRole declared_role(HlslLexer *lexer, const Name *name)
{
    NameRole role = role_find_around(lexer->parser, lexer->member_of, name);
    return is_known(role) ? role : role_find(lexer->parser, name);
}

static NameRole unqualified_role(HlslLexer *lexer, Name *name)
{
    NameRole role = name->role ? declared_role(lexer, name) : (NameRole){0};
    return is_known(role) ? role : builtin_role(lexer, name);
}

bool is_declared_type(HlslLexer *lexer, const Name *name)
{
    return (name->role & EVER_MORE) && (declared_role(lexer, name).role & ROLE_TYPE);
}

bool is_type_word(HlslLexer *lexer, const Token *token)
{
    return token->kind == TOKEN_NAME && (unqualified_role(lexer, token->name).role & ROLE_TYPE);
}

/* Whether the tokens after the next, which is a <, are a type and then the end of a template's argument. */
static bool type_argument_follows(HlslLexer *lexer)
{
    if (!is_type_word(lexer, peek(lexer, 1)))
        return word_token(lexer, peek(lexer, 1)) == UNSIGNED_WORD;
    uint8_t next = peek(lexer, 2)->kind;
    return next == '>' || next == ',' || next == TOKEN_SHIFT_RIGHT;
}

/* What lies between a < and the > that would close it. */
typedef struct AngleScan {
    uint32_t angles;
    uint32_t brackets;
    bool has_operator;
    bool has_comma;
    bool is_unclosed;
} AngleScan;

static bool may_be_template(HlslLexer *lexer, const Token *token)
{
    return token->kind == TOKEN_NAME &&
           ((token->name->role & EVER_TEMPLATE) || (builtin_role(lexer, token->name).role & ROLE_TEMPLATE));
}

static void scan_past(HlslLexer *lexer, AngleScan *scan, uint32_t index)
{
    uint8_t kind = peek(lexer, index)->kind;
    bool closes_bracket = kind == ')' || kind == ']';
    if (kind == TOKEN_END || kind == ';' || kind == '{' || kind == '}' || (closes_bracket && !scan->brackets))
        scan->is_unclosed = true;
    else if (kind == '(' || kind == '[' || closes_bracket)
        scan->brackets += closes_bracket ? -1U : 1;
    else if (scan->brackets || kind == TOKEN_NAME || kind == TOKEN_NUMBER || kind == TOKEN_SCOPE)
        return;
    else if (kind == '<' && may_be_template(lexer, peek(lexer, index - 1)))
        scan->angles++;
    else if (kind == '>')
        scan->angles--;
    else if (kind == TOKEN_SHIFT_RIGHT && (scan->angles > 1 || lexer->brackets.count))
        scan->angles -= MIN(scan->angles, 2);
    else if (kind == ',')
        scan->has_comma = true;
    else
        scan->has_operator = true;
}

/* Whether the next token, a <, has a > before the statement or the brackets around it end. */
static bool is_closed(HlslLexer *lexer)
{
    AngleScan scan = {.angles = 1};
    for (uint32_t index = 1; index < LOOKAHEAD && !scan.is_unclosed; index++) {
        uint8_t kind = peek(lexer, index)->kind;
        if (!scan.brackets && (kind == '>' || kind == TOKEN_SHIFT_RIGHT || kind == TOKEN_GREATER_EQUAL))
            return true;
        scan_past(lexer, &scan, index);
    }
    return !scan.is_unclosed;
}

/* For a name whose role is not known, before a <. In `x.get<3>()` the arguments are closed and a call follows. Unless
   the name is some template's, they must also be simple, so that `v.x < 1 & v.y > (0)` stays two comparisons. */
static bool arguments_follow(HlslLexer *lexer, const Name *name)
{
    bool is_member = lexer->previous == '.' || lexer->state == BEFORE_STEP;
    bool is_likely = name->role & (is_member ? EVER_MEMBER_TEMPLATE : EVER_TEMPLATE);
    bool may_have_commas = is_likely || is_type_word(lexer, peek(lexer, 1));
    AngleScan scan = {.angles = 1};
    uint32_t index = 1;
    for (; scan.angles; index++) {
        if (index + 1 == LOOKAHEAD)
            return is_likely;
        uint8_t kind = peek(lexer, index)->kind;
        bool is_logical = !scan.brackets && (kind == TOKEN_LOGICAL_AND || kind == TOKEN_LOGICAL_OR || kind == '?');
        scan_past(lexer, &scan, index);
        if (scan.is_unclosed || is_logical || (scan.has_operator && !is_likely) || (scan.has_comma && !may_have_commas))
            return false;
    }
    const Token *after = peek(lexer, index);
    if (after->kind == '(' || after->kind == TOKEN_SCOPE)
        return true;
    bool ends_operand = after->kind == ';' || after->kind == ',' || after->kind == ')' || after->kind == '{';
    bool starts_declaration = lexer->state == BEFORE_STEP && is_identifier(lexer, after);
    return ends_operand || (is_likely && starts_declaration);
}

static bool opens_arguments(HlslLexer *lexer, const Name *name, NameRole role)
{
    if (peek(lexer, 0)->kind != '<')
        return false;
    if (lexer->after_template || lexer->path.after_typename || type_argument_follows(lexer))
        return true;
    if (!role.role)
        return arguments_follow(lexer, name);
    /* A member that is declared later hides a template, and so does an object's own `Load`. */
    bool may_be_hidden = lexer->previous == '.' || (lexer->state != BEFORE_STEP && role_in_struct(lexer->parser));
    return (role.role & ROLE_TEMPLATE) && (!may_be_hidden || is_closed(lexer));
}

static NameRole step_role(HlslLexer *lexer, Name *name)
{
    uint8_t next = peek(lexer, 0)->kind;
    if (lexer->state == BEFORE_STEP) {
        NameRole role = role_find_in(lexer->parser, lexer->path.role.inner, name);
        bool is_builtin = lexer->path.role.inner == role_global_scope(lexer->parser) ||
                          parser_word(lexer->parser, name)->token == PREDECLARED;
        return is_known(role) || !is_builtin ? role : builtin_role(lexer, name);
    }
    if (lexer->previous == '.' && next != TOKEN_SCOPE) {
        bool is_method = next == '<' && builtin_role(lexer, name).role == ROLE_TEMPLATE;
        return (NameRole){is_method ? ROLE_TEMPLATE : 0};
    }
    bool is_word = parser_word(lexer->parser, name)->token != 0;
    if (!is_word && next != '<' && !(name->role & EVER_MORE))
        return (NameRole){ROLE_VALUE};
    NameRole role = unqualified_role(lexer, name);
    /* glslang lets a variable be named `half` or `matrix` and the type still be used. */
    bool is_used_as_type = next == '(' || (next == '<' && type_argument_follows(lexer));
    if (role.role == ROLE_VALUE && is_used_as_type && parser_word(lexer->parser, name)->token == BUILT_IN_TYPE)
        return (NameRole){ROLE_TYPE};
    return role;
}

/* Whether a parenthesis after the symbol is its own, as in `if (a) b = 1;`. */
static bool takes_parentheses(int symbol)
{
    return symbol == HLSL_IF || symbol == HLSL_WHILE || symbol == HLSL_SWITCH || symbol == HLSL_NAME ||
           symbol == HLSL_IS_VALUE || symbol == HLSL_TYPE_NAME || symbol == HLSL_IS_TYPE || symbol == HLSL_DECLTYPE;
}

static void start_path(HlslLexer *lexer)
{
    lexer->path = (PathSoFar){
        .after_typename = lexer->path.after_typename,
        .follows_type = lexer->previous == HLSL_TYPE_NAME || lexer->previous == HLSL_IS_TYPE,
        .follows_parenthesis = lexer->previous == '(' && !takes_parentheses(lexer->before_previous),
    };
}

void continue_path(HlslLexer *lexer, bool is_decltype)
{
    if (lexer->state == OUTSIDE_PATH) {
        start_path(lexer);
        lexer->path.role = is_decltype ? (NameRole){ROLE_TYPE} : (NameRole){.inner = role_global_scope(lexer->parser)};
    }
    lexer->state = is_decltype ? OUTSIDE_PATH : BEFORE_STEP;
}

static bool is_operator(int kind)
{
    return kind > 0 && kind <= '~' && strchr("+-*/%&|^?!~", kind);
}

/* In a method, a member that is declared later may hide a type. What stands beside the name shows that it does. */
static bool is_operand(HlslLexer *lexer, const Token *next)
{
    if (lexer->parser->scope_kind != SCOPE_LOCAL || lexer->state != OUTSIDE_PATH || !role_in_struct(lexer->parser))
        return false;
    bool assigns_or_compares = next->kind == '=' || next->kind == TOKEN_COMPOUND_ASSIGN || next->kind == TOKEN_EQUAL ||
                               next->kind == TOKEN_NOT_EQUAL || next->kind == TOKEN_INCREMENT ||
                               next->kind == TOKEN_DECREMENT;
    bool follows_operator = is_operator(lexer->previous) || lexer->previous == HLSL_RETURN || lexer->previous == '[';
    return is_operator(next->kind) || assigns_or_compares || (follows_operator && next->kind != '(');
}

/* `a b` declares b, whatever else `a` has been. A type has no `.` after it. */
static bool names_type(HlslLexer *lexer)
{
    const Token *next = peek(lexer, 0);
    if (lexer->path.after_typename || is_identifier(lexer, next))
        return true;
    return (lexer->path.role.role & ROLE_TYPE) && next->kind != '.' && !is_operand(lexer, next);
}

/* `(a) 1` can only be a cast, and so can `(T::type) x`. */
static bool is_cast(HlslLexer *lexer, bool is_path)
{
    if (!lexer->path.follows_parenthesis || peek(lexer, 0)->kind != ')')
        return false;
    const Token *operand = peek(lexer, 1);
    return operand->kind == TOKEN_NUMBER || (is_path && !lexer->path.role.role && is_identifier(lexer, operand));
}

static NOINLINE int lex_step(HlslLexer *lexer, Name *name)
{
    if (lexer->state == OUTSIDE_PATH)
        start_path(lexer);
    lexer->path.qualifier = lexer->path.role.inner;
    NameRole role = step_role(lexer, name);
    lexer->path.role = role;
    bool has_arguments = opens_arguments(lexer, name, role);
    bool is_qualifier = peek(lexer, 0)->kind == TOKEN_SCOPE &&
                        (role.inner || !(builtin_role(lexer, name).role & ROLE_TYPE) || is_declared_type(lexer, name));
    lexer->after_template = false;
    if (has_arguments || is_qualifier || lexer->state == BEFORE_STEP) {
        lexer->state = has_arguments ? BEFORE_ARGUMENTS : AFTER_STEP;
        return HLSL_STEP;
    }
    bool is_type = lexer->previous != '.' && (names_type(lexer) || is_cast(lexer, false));
    lexer->path.after_typename = false;
    return is_type ? HLSL_TYPE_NAME : HLSL_NAME;
}

/* Most names are a value's or a built-in type's beyond doubt, and need no lookup. */
int lex_name(HlslLexer *lexer, Name *name)
{
    uint8_t next = peek(lexer, 0)->kind;
    if (lexer->state != OUTSIDE_PATH || lexer->path.after_typename || lexer->after_template || next == '<' ||
        next == TOKEN_SCOPE)
        return lex_step(lexer, name);
    if (lexer->previous == '.')
        return HLSL_NAME;
    uint16_t word = parser_word(lexer->parser, name)->token;
    if (word == BUILT_IN_TYPE && !name->role && (next == TOKEN_NAME || next == '('))
        return HLSL_TYPE_NAME;
    bool may_be_type =
        word || (name->role & EVER_MORE) || next == TOKEN_NAME || (next == ')' && lexer->previous == '(');
    return may_be_type ? lex_step(lexer, name) : HLSL_NAME;
}

int end_path(HlslLexer *lexer)
{
    bool is_type = names_type(lexer) || is_cast(lexer, true);
    if (lexer->path.follows_type && lexer->parser->scope_kind != SCOPE_LOCAL)
        lexer->member_of = lexer->path.qualifier;
    lexer->state = OUTSIDE_PATH;
    lexer->path.after_typename = false;
    return is_type ? HLSL_IS_TYPE : HLSL_IS_VALUE;
}
