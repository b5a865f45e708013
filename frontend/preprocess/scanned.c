#include "frontend/preprocess/scanned.h"

#include <stdlib.h>

#include "frontend/frontend.h"

typedef struct Prescan {
    Context context; /* its own, since what it makes belongs to no compile */
    VECTOR(ScannedToken) tokens;
    Map numbers; /* from a Name to its number, counted from 1 */
} Prescan;

static uint32_t number_of(Prescan *prescan, Lexeme word)
{
    const Name *name = name_intern(&prescan->context, word.start, (size_t)(word.end - word.start));
    MapValue *slot = map_slot(&prescan->context.arena, &prescan->numbers, map_key(name));
    if (!slot->number)
        slot->number = prescan->numbers.count;
    return (uint32_t)slot->number - 1;
}

/* Where the reader will most likely be when it has dealt with what is not plain. */
static const char *past_other(const char *start, const char *limit)
{
    Lexeme lexeme;
    TokenKind kind = scan_token(start, limit, &lexeme);
    if (kind == TOKEN_BLOCK_COMMENT) /* it is never closed */
        return limit;
    return kind == TOKEN_LINE_COMMENT ? scan_to_line_end(lexeme.end, limit) : lexeme.end;
}

static void scan_all(Prescan *prescan, const char *text, const char *limit)
{
    Arena *arena = &prescan->context.arena;
    const char *cursor = text + byte_order_mark_length(text);
    vector_push(arena, &prescan->tokens, (ScannedToken){.end = (uint32_t)(cursor - text)});
    while (cursor != limit) {
        PlainToken plain;
        scan_plain(cursor, limit, true, &plain);
        cursor = plain.kind == TOKEN_END ? past_other(plain.lexeme.start, limit) : plain.lexeme.end;
        uint32_t name = plain.kind == TOKEN_NAME ? number_of(prescan, plain.lexeme) : 0;
        ScannedToken token = {(uint32_t)(plain.lexeme.start - text), (uint32_t)(cursor - text), name, plain.kind,
                              plain.gap};
        vector_push(arena, &prescan->tokens, token);
    }
    vector_push(arena, &prescan->tokens, (ScannedToken){(uint32_t)(limit - text), UINT32_MAX});
}

static bool scan_guarded(Prescan *prescan, const char *text, size_t length)
{
    jmp_buf unwind;
    context_start(&prescan->context, &unwind);
    if (setjmp(unwind))
        return false;
    scan_all(prescan, text, text + length);
    return true;
}

ScannedFile *frontend_scan(const char *text, size_t length, size_t *bytes)
{
    assert(text[length] == 0);
    Prescan prescan = {0};
    ScannedFile *file = NULL;
    if (scan_guarded(&prescan, text, length)) {
        size_t size = prescan.tokens.count * sizeof(ScannedToken);
        *bytes = sizeof *file + size;
        if ((file = malloc(*bytes))) {
            file->name_count = prescan.numbers.count;
            memcpy(file->tokens, prescan.tokens.items, size);
        }
    }
    context_release(&prescan.context);
    return file;
}
