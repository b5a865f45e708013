/* Evaluates the expressions of #if and #line: with 32-bit integers in GLSL, and as C does in HLSL. */
#include "ast/index_log.h"
#include "frontend/preprocess/literal.h"
#include "frontend/preprocess/preprocessor.h"

typedef struct Value {
    uint64_t bits;
    bool is_unsigned;
} Value;

typedef struct Evaluator {
    Preprocessor *preprocessor;
    Token *token;
    uint32_t depth;
    uint32_t unused; /* how many of the enclosing operands are not evaluated */
    bool failed;
} Evaluator;

enum { LOWEST_PRECEDENCE = 1, UNARY_PRECEDENCE = 11 };

static const uint8_t precedences[TOKEN_NEWLINE] = {
    [TOKEN_LOGICAL_OR] = 1,
    [TOKEN_LOGICAL_AND] = 2,
    ['|'] = 3,
    ['^'] = 4,
    ['&'] = 5,
    [TOKEN_EQUAL] = 6,
    [TOKEN_NOT_EQUAL] = 6,
    ['<'] = 7,
    ['>'] = 7,
    [TOKEN_LESS_EQUAL] = 7,
    [TOKEN_GREATER_EQUAL] = 7,
    [TOKEN_SHIFT_LEFT] = 8,
    [TOKEN_SHIFT_RIGHT] = 8,
    ['+'] = 9,
    ['-'] = 9,
    ['*'] = 10,
    ['/'] = 10,
    ['%'] = 10,
};

static void advance(Evaluator *evaluator)
{
    preprocessor_next(evaluator->preprocessor, evaluator->token);
}

static Value fail(Evaluator *evaluator, const char *expected)
{
    const Token *token = evaluator->token;
    if (!evaluator->failed && token->kind == TOKEN_STRAY)
        report_stray_token(evaluator->preprocessor, token);
    else if (!evaluator->failed)
        report_error(evaluator->preprocessor->context, token->at, token_spelling(evaluator->preprocessor, token),
                     "the directive's expression needs %s here", expected);
    evaluator->failed = true;
    return (Value){0};
}

static Value wrap(const Evaluator *evaluator, uint64_t bits, bool is_unsigned)
{
    if (evaluator->preprocessor->is_hlsl)
        return (Value){bits, is_unsigned};
    return (Value){.bits = (uint64_t)(int64_t)(int32_t)(uint32_t)bits};
}

static Value evaluate_defined(Evaluator *evaluator)
{
    Preprocessor *preprocessor = evaluator->preprocessor;
    Token *token = evaluator->token;
    if ((token->flags & FROM_MACRO) && !preprocessor->is_hlsl)
        report_tolerable(preprocessor, token->at, "defined", "cannot come out of a macro");
    preprocessor_next_unexpanded(preprocessor, token);
    bool parenthesized = token->kind == '(';
    if (parenthesized)
        preprocessor_next_unexpanded(preprocessor, token);
    if (token->kind != TOKEN_NAME)
        return fail(evaluator, "a macro's name");
    const Macro *macro = macro_of(preprocessor, token->name);
    index_macro(preprocessor->context, token->name, token->at, macro ? macro->at : NO_LOCATION, NO_LOCATION);
    Value value = {.bits = macro != NULL};
    if (parenthesized) {
        advance(evaluator);
        if (token->kind != ')')
            return fail(evaluator, "a closing parenthesis");
    }
    return value;
}

/* A name that is left after expansion. */
static Value evaluate_name(Evaluator *evaluator)
{
    Preprocessor *preprocessor = evaluator->preprocessor;
    const Token *token = evaluator->token;
    if (token_is(token, "defined"))
        return evaluate_defined(evaluator);
    if (preprocessor->is_hlsl)
        return (Value){.bits = token_is(token, "true")};
    if (macro_of(preprocessor, token->name))
        return fail(evaluator, "a value, which this macro does not give");
    if (dialect_is_es(preprocessor->dialect) && !evaluator->unused)
        report_tolerable(preprocessor, token->at, token->name->text, "ESSL does not take an undefined macro as 0");
    return (Value){0};
}

static Value evaluate_literal(Evaluator *evaluator)
{
    Constant constant = literal_read(evaluator->preprocessor, evaluator->token).constant;
    if (!scalar_is_integer(constant.scalar))
        return fail(evaluator, "an integer");
    return wrap(evaluator, constant.natural, scalar_is_unsigned(constant.scalar));
}

static Value evaluate_binary(Evaluator *evaluator, uint32_t least_precedence);
static Value evaluate_choice(Evaluator *evaluator);

static Value evaluate_operand(Evaluator *evaluator)
{
    uint8_t kind = evaluator->token->kind;
    Value value;
    if (kind == '+' || kind == '-' || kind == '~' || kind == '!') {
        advance(evaluator);
        value = evaluate_binary(evaluator, UNARY_PRECEDENCE);
        if (kind == '!')
            return (Value){.bits = !value.bits};
        if (kind == '-')
            return wrap(evaluator, 0 - value.bits, value.is_unsigned);
        return wrap(evaluator, kind == '~' ? ~value.bits : value.bits, value.is_unsigned);
    }
    if (kind == '(') {
        advance(evaluator);
        value = evaluate_choice(evaluator);
        if (evaluator->token->kind != ')')
            return fail(evaluator, "a closing parenthesis");
    } else if (kind == TOKEN_NAME) {
        value = evaluate_name(evaluator);
    } else if (kind == TOKEN_NUMBER || (kind == TOKEN_CHARACTER && evaluator->preprocessor->is_hlsl)) {
        value = evaluate_literal(evaluator);
    } else {
        return fail(evaluator, "a value");
    }
    if (!evaluator->failed)
        advance(evaluator);
    return value;
}

static uint64_t divide(bool wants_remainder, Value left, Value right, bool is_unsigned)
{
    assert(right.bits != 0);
    if (is_unsigned)
        return wants_remainder ? left.bits % right.bits : left.bits / right.bits;
    if (right.bits == UINT64_MAX)
        return wants_remainder ? 0 : 0 - left.bits;
    int64_t dividend = (int64_t)left.bits;
    return (uint64_t)(wants_remainder ? dividend % (int64_t)right.bits : dividend / (int64_t)right.bits);
}

/* A count that is negative or too large shifts every bit out. */
static uint64_t shift(bool leftwards, Value value, uint64_t count)
{
    uint64_t fill = !leftwards && !value.is_unsigned && (int64_t)value.bits < 0 ? UINT64_MAX : 0;
    if (count >= 64)
        return fill;
    return leftwards ? value.bits << count : ((value.bits ^ fill) >> count) ^ fill;
}

static bool is_less(Value left, Value right)
{
    return left.is_unsigned || right.is_unsigned ? left.bits < right.bits : (int64_t)left.bits < (int64_t)right.bits;
}

static bool compare(uint8_t kind, Value left, Value right)
{
    switch (kind) {
    case TOKEN_LOGICAL_OR:
        return left.bits || right.bits;
    case TOKEN_LOGICAL_AND:
        return left.bits && right.bits;
    case TOKEN_EQUAL:
        return left.bits == right.bits;
    case TOKEN_NOT_EQUAL:
        return left.bits != right.bits;
    case '<':
        return is_less(left, right);
    case '>':
        return is_less(right, left);
    case TOKEN_LESS_EQUAL:
        return !is_less(right, left);
    default:
        assert(kind == TOKEN_GREATER_EQUAL);
        return !is_less(left, right);
    }
}

static Value apply(Evaluator *evaluator, const Token *operator_, Value left, Value right)
{
    bool is_unsigned = left.is_unsigned || right.is_unsigned;
    switch (operator_->kind) {
    case '|':
        return wrap(evaluator, left.bits | right.bits, is_unsigned);
    case '^':
        return wrap(evaluator, left.bits ^ right.bits, is_unsigned);
    case '&':
        return wrap(evaluator, left.bits & right.bits, is_unsigned);
    case '+':
        return wrap(evaluator, left.bits + right.bits, is_unsigned);
    case '-':
        return wrap(evaluator, left.bits - right.bits, is_unsigned);
    case '*':
        return wrap(evaluator, left.bits * right.bits, is_unsigned);
    case TOKEN_SHIFT_LEFT:
    case TOKEN_SHIFT_RIGHT:
        return wrap(evaluator, shift(operator_->kind == TOKEN_SHIFT_LEFT, left, right.bits), left.is_unsigned);
    case '/':
    case '%':
        /* The one quotient that overflows is 0 in glslang. */
        if (!evaluator->preprocessor->is_hlsl && (int64_t)left.bits == INT32_MIN && right.bits == UINT64_MAX)
            return (Value){0};
        if (right.bits)
            return wrap(evaluator, divide(operator_->kind == '%', left, right, is_unsigned), is_unsigned);
        if (!evaluator->unused && !evaluator->failed)
            report_error(evaluator->preprocessor->context, operator_->at, operator_->kind == '%' ? "%" : "/",
                         "division by zero");
        return left;
    default:
        return (Value){.bits = compare(operator_->kind, left, right)};
    }
}

static void descend(Evaluator *evaluator)
{
    if (++evaluator->depth > 2 * LIMIT_NESTING)
        report_fatal(evaluator->preprocessor->context, evaluator->token->at, "",
                     "the expression is nested deeper than the limit of %d", LIMIT_NESTING);
}

static Value evaluate_binary(Evaluator *evaluator, uint32_t least_precedence)
{
    descend(evaluator);
    Value left = evaluate_operand(evaluator);
    while (!evaluator->failed && precedences[evaluator->token->kind] >= least_precedence) {
        Token operator_ = *evaluator->token;
        bool decided = operator_.kind == (left.bits ? TOKEN_LOGICAL_OR : TOKEN_LOGICAL_AND);
        advance(evaluator);
        evaluator->unused += decided;
        Value right = evaluate_binary(evaluator, precedences[operator_.kind] + 1U);
        evaluator->unused -= decided;
        left = apply(evaluator, &operator_, left, right);
    }
    evaluator->depth--;
    return left;
}

static Value evaluate_branch(Evaluator *evaluator, bool is_chosen)
{
    advance(evaluator);
    evaluator->unused += !is_chosen;
    Value value = evaluate_choice(evaluator);
    evaluator->unused -= !is_chosen;
    return value;
}

/* Only HLSL has ?: here. */
static Value evaluate_choice(Evaluator *evaluator)
{
    descend(evaluator);
    Value value = evaluate_binary(evaluator, LOWEST_PRECEDENCE);
    if (!evaluator->failed && evaluator->token->kind == '?' && evaluator->preprocessor->is_hlsl) {
        Value then = evaluate_branch(evaluator, value.bits);
        Value otherwise =
            evaluator->token->kind == ':' ? evaluate_branch(evaluator, !value.bits) : fail(evaluator, "a colon");
        value = (Value){value.bits ? then.bits : otherwise.bits, then.is_unsigned || otherwise.is_unsigned};
    }
    evaluator->depth--;
    return value;
}

bool condition_evaluate(Preprocessor *preprocessor, Token *token, int64_t *value)
{
    Evaluator evaluator = {.preprocessor = preprocessor, .token = token};
    *value = (int64_t)evaluate_choice(&evaluator).bits;
    return !evaluator.failed;
}
