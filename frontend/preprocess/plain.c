#include "frontend/preprocess/plain.h"

enum {
    B = CHARACTER_BLANK,
    E = CHARACTER_LINE_END,
    L = CHARACTER_LETTER,
    D = CHARACTER_DIGIT | CHARACTER_JOINS,
    A = CHARACTER_PUNCTUATOR,
    J = CHARACTER_PUNCTUATOR | CHARACTER_JOINS,
};

/* clang-format off */
const uint8_t character_classes[256] = {
    ['\t'] = B, ['\n'] = E, ['\r'] = E,
    [0x20] =
    B, J, 0, 0, 0, J, J, 0, A, A, J, J, A, J, J, J, /*  !"#$%&'()*+,-./ */
    D, D, D, D, D, D, D, D, D, D, J, A, J, J, J, A, /* 0123456789:;<=>? */
    0, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, /* @ABCDEFGHIJKLMNO */
    L, L, L, L, L, L, L, L, L, L, L, A, 0, A, J, L, /* PQRSTUVWXYZ[\]^_ */
    0, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, /* `abcdefghijklmno */
    L, L, L, L, L, L, L, L, L, L, L, A, J, A, A, 0, /* pqrstuvwxyz{|}~ */
};
/* clang-format on */

/* The end of a line comment that no dialect would continue; or NULL. */
static const char *past_plain_comment(const char *cursor, const char *limit)
{
    const char *end = scan_to_line_end(cursor, limit), *last = end - 1;
    while (*last == ' ' || *last == '\t')
        last--;
    return *last == '\\' ? NULL : end;
}

/* The end of the line end or comment that has been found, if it is plain; or NULL. */
static const char *past_gap(PlainToken *token, const char *limit, bool crosses_lines)
{
    const char *end = token->lexeme.end;
    if (token->kind == TOKEN_NEWLINE && crosses_lines) {
        token->gap |= GAP_BREAK | GAP_NEWLINE;
        return end;
    }
    if (token->kind == TOKEN_LINE_COMMENT)
        return past_plain_comment(end, limit);
    if (token->kind != TOKEN_BLOCK_COMMENT || !(end = scan_block_comment(end, limit)))
        return NULL;
    if (memchr(token->lexeme.start, '\n', (size_t)(end - token->lexeme.start)))
        token->gap |= GAP_BREAK;
    return end;
}

void scan_plain(const char *cursor, const char *limit, bool crosses_lines, PlainToken *token)
{
    const char *start = cursor;
    token->gap = 0;
    do
        token->kind = (uint8_t)scan_token(cursor, limit, &token->lexeme);
    while (token->kind >= TOKEN_NEWLINE && (cursor = past_gap(token, limit, crosses_lines)));
    Lexeme lexeme = token->lexeme;
    token->gap |= lexeme.start != start ? GAP_SPACE : 0;
    if (token->kind >= TOKEN_NEWLINE || token->kind == '#' || *lexeme.end == '\\' ||
        lexeme.end - lexeme.start > LIMIT_TOKEN_LENGTH)
        token->kind = TOKEN_END;
}
